//! How a pupil would reach a conjecture: the table of differences or ratios, and the equations for the coefficients.

use itertools::Itertools;

use super::{number, u};
use crate::fit::{self, Conjecture, Family, Sequence};
use crate::guess::{differences, ratios};
use crate::output::print::{self, Math};
use crate::output::render::{Align, Block, Line, Step, Table};
use crate::output::wording::{Language, say, wording};
use crate::terms::shapes::linear_combination;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Relation};

wording! { Say {
    Ratios: "ratios", "quotients";
    First: "1st differences", "différences premières";
    Second: "2nd differences", "différences secondes";
    Third: "3rd differences", "différences d’ordre 3";
    Later: "{0}th differences", "différences d’ordre {0}";
    Try: "The {0} are constant, so try {1}. Its own table begins each row with these:",
        "Les {0} sont constantes ; on essaie donc {1}. Les lignes de son tableau commencent par :";
    So: ", so ", ", donc ";
    FirstTerm: "first term", "premier terme";
    PutIn: "put these in", "on remplace";
    Denominator: "common denominator", "même dénominateur";
    Factorise: "factorise", "on factorise";
} }

/// The terms that a table shows, unless its rows need more.
const TABLE_TERMS: usize = 8;

/// Letters for the coefficients of a polynomial, highest power first. Beyond these, the working is left out.
const COEFFICIENTS: [&str; 6] = ["a", "b", "c", "d", "f", "g"];

/// The most rows of differences that are worth printing.
const DEEPEST_TABLE: usize = 10;

pub(super) fn working(conjecture: &Conjecture, sequence: &Sequence, language: Language) -> Vec<Block> {
    match conjecture.rule.family() {
        Family::Polynomial => by_differences(conjecture, sequence, language),
        Family::Geometric | Family::Ratio => {
            vec![Block::Table(staggered(sequence, vec![language.line(Say::Ratios)], ratios))]
        }
        Family::Recurrence | Family::Quotient => vec![Block::Table(difference_table(sequence, 2, language))],
    }
}

fn differences_named(depth: usize, language: Language) -> Line {
    language.line(match depth {
        0 => say!(FirstTerm),
        1 => say!(First),
        2 => say!(Second),
        3 => say!(Third),
        _ => say!(Later, depth.to_string()),
    })
}

pub(super) fn difference_table(sequence: &Sequence, depth: usize, language: Language) -> Table {
    let depth = depth.min(DEEPEST_TABLE).min(sequence.terms.len() - 1);
    staggered(sequence, (1..=depth).map(|depth| differences_named(depth, language)).collect(), differences)
}

/// The terms, and below them rows in which each entry stands between the two that it comes from.
fn staggered(sequence: &Sequence, labels: Vec<Line>, next_row: impl Fn(&[Rational]) -> Vec<Rational>) -> Table {
    let terms = sequence.terms.iter().take(TABLE_TERMS.max(labels.len() + 2)).cloned().collect_vec();
    let spread = |label: Line, indent: usize, values: &[Rational]| {
        let cells = Itertools::intersperse(values.iter().map(|value| number(value).into()), Line::default());
        std::iter::once(label).chain(std::iter::repeat_n(Line::default(), indent)).chain(cells).collect_vec()
    };
    let n = Expr::letter("n");
    let header = spread((&n).into(), 0, &(0..terms.len()).map(|at| sequence.index(at)).collect_vec());
    let labels = std::iter::once(u(n).into()).chain(labels);
    let values = std::iter::successors(Some(terms), |row| Some(next_row(row)));
    let rows = labels.zip(values).enumerate().map(|(indent, (label, values))| spread(label, indent, &values));
    Table { header, rows: rows.collect(), align: vec![Align::Left] }
}

fn by_differences(conjecture: &Conjecture, sequence: &Sequence, language: Language) -> Vec<Block> {
    let coefficients = &conjecture.rule.extra;
    let degree = coefficients.len() - 1;
    let mut blocks = vec![Block::Table(difference_table(sequence, degree.max(1), language))];
    if !(1..COEFFICIENTS.len()).contains(&degree) {
        return blocks;
    }
    let (n, letter) = (Expr::letter("n"), |power: usize| Expr::letter(COEFFICIENTS[degree - power]));
    let term = |power| match power {
        0 => letter(power),
        1 => letter(power) * &n,
        _ => letter(power) * n.pow(&Expr::int(power as i64)),
    };
    let trial = Chain::new(u(n.clone()), Relation::Eq, Expr::add_all((0..=degree).rev().map(term)));
    blocks.push(Block::Paragraph(language.line(say!(Try, differences_named(degree, language), trial))));

    let equation = |depth: usize| {
        let first_difference =
            |values: Vec<Rational>| (0..depth).fold(values, |row, _| differences(&row)).swap_remove(0);
        let powers = |power: usize| {
            (0..=depth).map(|at| sequence.index(at).pow(power as i64).unwrap_or(Rational::ZERO)).collect()
        };
        let left =
            linear_combination((depth..=degree).rev().map(|power| (first_difference(powers(power)), letter(power))));
        let solved = Chain::new(letter(depth), Relation::Eq, Expr::number(&coefficients[depth]));
        let solved =
            if left == solved.first { Math::default() } else { Math::words(language.text(Say::So)).then(solved) };
        let right = Math::from(first_difference(sequence.terms[..=depth].to_vec())).then(solved);
        Step::new(left, Relation::Eq, right).because(differences_named(depth, language))
    };
    blocks.push(Block::Steps((0..=degree).rev().map(equation).collect()));

    let gathered = fit::polynomial(coefficients);
    let reason =
        language.line(if coefficients.iter().all(Rational::is_integer) { Say::PutIn } else { Say::Denominator });
    let factored = conjecture.formula.closed.iter().filter(|closed| print::text(*closed) != print::text(&gathered));
    let factored = factored.map(|closed| Step::next(Relation::Eq, closed).because(language.line(Say::Factorise)));
    blocks.push(Block::Steps(
        std::iter::once(Step::new(u(n), Relation::Eq, &gathered).because(reason)).chain(factored).collect(),
    ));
    blocks
}
