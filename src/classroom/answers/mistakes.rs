//! Names the mistake behind an answer that is known to be wrong. The names rest on a few values, the mark does not.

use itertools::Itertools;

use crate::calculus;
use crate::commands::Rounded;
use crate::forms::tidy;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::terms::slips::slips;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Derivative, Expr, Fold, FoldKind, Node, Point, Relation};
use crate::trusted::kernel::{Value, evaluate};

wording! { Say {
    NotFormula: "a number, not a formula", "un nombre, pas une formule";
    ValueAt: "this is the value at {0} only", "c’est seulement la valeur pour {0}";
    TooLarge: "too large by {0}", "trop grand de {0}";
    TooSmall: "too small by {0}", "trop petit de {0}";
    Sign: "the sign is wrong", "erreur de signe";
    Times: "{0} times the right answer", "{0} fois la bonne réponse";
    Reciprocal: "this is upside down", "c’est l’inverse de la bonne réponse";
    Rounded: "rounded to {0} significant figures", "arrondi à {0} chiffres significatifs";
    Inexact: "its decimals are not exact", "ses décimales ne sont pas exactes";
    Slip: "one slip away from {0}", "à une erreur près, c’est {0}";
    TooFew: "this is the {0} to {1}, one term too few", "c’est {0} jusqu’à {1}, avec un terme de moins";
    TooMany: "this is the {0} to {1}, one term too many", "c’est {0} jusqu’à {1}, avec un terme de trop";
    LastTerm: "this is the last term, not the {0}", "c’est le dernier terme, pas {0}";
    NextTerm: "this is the next term, not the {0}", "c’est le terme suivant, pas {0}";
    Sum: "sum", "la somme";
    Product: "product", "le produit";
    FirstLeftOut: "the first term is left out", "le premier terme est oublié";
    TooEarly: "this starts one term too early", "cela commence un terme trop tôt";
    Wholes: "this is the sum of the whole numbers", "c’est la somme des entiers";
    Squares: "this is the sum of the squares", "c’est la somme des carrés";
    Cubes: "this is the sum of the cubes", "c’est la somme des cubes";
    Triangular: "this is the sum of the triangular numbers", "c’est la somme des nombres triangulaires";
    Integrated: "integrated, not differentiated", "intégré au lieu d’être dérivé";
    Unchanged: "not differentiated", "la fonction n’est pas dérivée";
    TermByTerm: "each factor is differentiated on its own", "chaque facteur est dérivé séparément";
    PowerOfSum: "the power is taken of each term on its own", "la puissance est appliquée à chaque terme";
    Shifted: "this is the answer for {0}", "c’est la réponse pour {0}";
    Swapped: "{0} and {1} are the wrong way round", "{0} et {1} sont intervertis";
    OnlyWhen: "this is only right when {0} is {1}", "ce n’est juste que si {0} vaut {1}";
} }

/// The usual wrong answers to one question, each with its values at the question's first points.
pub struct Mistakes(Vec<(Vec<Rational>, Phrase)>);

impl Mistakes {
    pub fn new(domain: &Claim, table: &[(Point, Value)], language: Language, budget: &Budget) -> Self {
        let values = |expr: &Expr| -> Option<Vec<Rational>> {
            let value =
                |(at, _): &(Point, Value)| evaluate(expr, &domain.definitions, at, 128, &budget.at_most(200_000)).ok();
            table.iter().map(|row| Some(value(row)?.low().clone())).collect()
        };
        Self(
            usual_mistakes(domain, language, budget)
                .into_iter()
                .filter_map(|(expr, name)| Some((values(&expr)?, name)))
                .collect(),
        )
    }

    /// What went wrong, for an answer that takes these values at the question's first points.
    pub fn diagnosis(
        &self,
        domain: &Claim,
        table: &[(Point, Value)],
        answer: &Expr,
        values: &[Rational],
        budget: &Budget,
    ) -> Option<Phrase> {
        let first = values.first()?;
        let is_one_out = matches!(table, [(_, right)] if (first - right.low()).abs().is_one());
        let is_close = |(one, other): (&Rational, &Rational)| (one - other).abs().to_f64() < 1e-25;
        if let Some((_, name)) = self.0.iter().find(|(known, _)| known.iter().zip(values).all(is_close) && !is_one_out)
        {
            return Some(name.clone());
        }
        let rights: Vec<&Rational> = table.iter().map(|(_, right)| right.exact()).collect::<Option<_>>()?;
        let pairs = || values.iter().zip(&rights);
        // With one value to go by, any answer is some fraction too large.
        let is_plain = |value: &Rational| value.is_integer() || rights.len() > 1;
        if rights.len() > 1 && answer.letters().is_empty() {
            let at = table.iter().find(|(_, right)| right.exact() == Some(first));
            return Some(at.map_or(say!(NotFormula), |(at, _)| say!(ValueAt, at)));
        }
        let is_small = |value: &Rational| value.bits() <= 8 || rights.len() > 1;
        if let Ok(offset) = pairs().map(|(value, right)| value - *right).all_equal_value()
            && is_small(&offset)
            && is_plain(&offset)
            && (rights.len() > 1 || *first != -rights[0])
        {
            return Some(if offset.is_positive() { say!(TooLarge, offset) } else { say!(TooSmall, offset.abs()) });
        }
        if pairs().all(|(value, right)| (value * *right).is_one()) {
            return Some(say!(Reciprocal));
        }
        if let Ok(Some(ratio)) =
            pairs().filter(|(_, right)| !right.is_zero()).map(|(value, right)| Some(value / *right)).all_equal_value()
            && is_small(&ratio)
            && (is_plain(&ratio) || (!ratio.is_zero() && is_plain(&ratio.recip())))
            && !ratio.is_zero()
        {
            return Some(if ratio == Rational::from(-1) { say!(Sign) } else { say!(Times, ratio) });
        }
        if let [right] = rights.as_slice()
            && let Some(figures) = significant_figures(first, right)
        {
            return Some(say!(Rounded, figures.to_string()));
        }
        let is_right = |expr: &Expr| {
            let value = |at| evaluate(expr, &domain.definitions, at, 64, &budget.at_most(10_000));
            table.iter().rev().all(|(at, right)| value(at).as_ref() == Ok(right))
        };
        let is_long_decimal = |part: &Expr| matches!(part.node(), Node::Number(value) if !value.is_integer() && value.denom() > 10.into());
        if answer.has(is_long_decimal) && rights.len() > 1 {
            return Some(say!(Inexact));
        }
        let mut near = regrouped(answer).into_iter().chain(slips(answer, 2));
        near.find(|slip| answer.size() > 1 && is_right(slip)).map(|slip| say!(Slip, slip))
    }
}

pub fn is_decimal(answer: &Expr) -> bool {
    answer.has(|part| matches!(part.node(), Node::Number(value) if !value.is_integer()))
}

/// `(a - b)/c` for `a - b/c`.
fn regrouped(answer: &Expr) -> Option<Expr> {
    let (last, others) = answer.terms().split_last().filter(|(_, others)| !others.is_empty())?;
    let (quotient, is_subtracted) = if let Node::Neg(inner) = last.node() { (inner, true) } else { (last, false) };
    let Node::Div(top, bottom) = quotient.node() else { return None };
    Some(Expr::add_all(others.iter().cloned().chain([if is_subtracted { -top } else { top.clone() }])) / bottom)
}

fn usual_mistakes(domain: &Claim, language: Language, budget: &Budget) -> Vec<(Expr, Phrase)> {
    let question = &domain.statement.first;
    let mut mistakes = Vec::new();
    if let Some(fold) = question.as_fold().filter(|fold| !fold.is_infinite()) {
        let what = language.line(if fold.kind == FoldKind::Sum { Say::Sum } else { Say::Product });
        let moved = |bound: &Expr, step| tidy(&bound.plus(step), budget);

        let is_counted = fold.low.as_i64() == Some(1);
        for (step, slip) in [(-1, Say::TooFew), (1, Say::TooMany)] {
            let high = moved(&fold.high, step);
            let end = if is_counted { high.clone() } else { fold.term(&high) };
            mistakes.push((
                Fold { high, ..fold.clone() }.into(),
                Phrase { say: slip, with: vec![what.clone(), end.into()] },
            ));
        }
        mistakes.push((fold.term(&fold.high), say!(LastTerm, &what)));
        mistakes.push((fold.term(&fold.high.plus(1)), say!(NextTerm, &what)));
        mistakes.push((Fold { low: fold.low.plus(1), ..fold.clone() }.into(), say!(FirstLeftOut)));
        mistakes.push((Fold { low: fold.low.plus(-1), ..fold.clone() }.into(), say!(TooEarly)));
        let index = Expr::from(&fold.index);
        let triangular = &index * index.plus(1) / Expr::int(2);
        let others = [
            (index.clone(), Say::Wholes),
            (index.pow(&Expr::int(2)), Say::Squares),
            (index.pow(&Expr::int(3)), Say::Cubes),
            (triangular, Say::Triangular),
        ];
        for (body, name) in others.into_iter().filter(|_| fold.kind == FoldKind::Sum) {
            mistakes.push((Fold { body, ..fold.clone() }.into(), name.into()));
        }
    }
    if let Node::Derivative(Derivative { variable, body, .. }) = question.node() {
        let slope = |part: &Expr| calculus::derivative(part, variable, budget);
        let integral = calculus::antiderivative(body, variable, budget);
        mistakes.extend(integral.map(|integral| (integral.result, say!(Integrated))));
        mistakes.push((body.clone(), say!(Unchanged)));
        let separately = match body.node() {
            Node::Mul(factors) => factors
                .iter()
                .map(|it| if it.mentions(variable) { slope(it) } else { Some(it.clone()) })
                .collect::<Option<Vec<_>>>()
                .map(Expr::mul_all),
            Node::Div(top, bottom) => slope(top).zip(slope(bottom)).map(|(top, bottom)| top / bottom),
            _ => None,
        };
        mistakes.extend(separately.map(|slope| (slope, say!(TermByTerm))));
    }
    if let Node::Pow(base, exponent) = question.node()
        && base.terms().len() > 1
    {
        let signed =
            |term: &Expr| if let Node::Neg(inner) = term.node() { -inner.pow(exponent) } else { term.pow(exponent) };
        mistakes.push((Expr::add_all(base.terms().iter().map(signed)), say!(PowerOfSum)));
        mistakes.push((Expr::add_all(base.terms().iter().map(|term| term.pow(exponent))), say!(PowerOfSum)));
    }
    let letters = domain.integer_letters().into_iter().collect_vec();
    for step in [-1, 1] {
        let shifted = letters.iter().map(|letter| (letter.clone(), Expr::from(letter).plus(step))).collect_vec();
        let values = language.listed(shifted.iter().map(|(_, value)| value));
        mistakes.extend((!letters.is_empty()).then(|| (question.substitute_all(&shifted), say!(Shifted, values))));
    }
    if let [one, other] = letters.as_slice() {
        let swapped = question.substitute_all(&[(one.clone(), other.into()), (other.clone(), one.into())]);
        mistakes.push((swapped, say!(Swapped, one, other)));
        for (kept, lost) in [(one, other), (other, one)] {
            mistakes.push((question.substitute(lost, &kept.into()), say!(OnlyWhen, lost, kept)));
        }
    }
    mistakes
}

/// The number of figures to which `value` is `right` rounded.
fn significant_figures(value: &Rational, right: &Rational) -> Option<usize> {
    if value.is_zero() || right.is_zero() {
        return None;
    }
    let is_rounded_to = |figures: &usize| {
        let (given, wanted) = (Rounded::new(value, *figures), Rounded::new(right, *figures));
        let shown = |rounded: &Rounded| rounded.text().parse::<f64>().ok();
        given.relation() == Relation::Eq && shown(&given).is_some() && shown(&given) == shown(&wanted)
    };
    (2..=15).find(is_rounded_to)
}

/// Whether a long number has been through a spreadsheet, which keeps 15 digits and shows `1.84467E+19`.
pub fn is_cut_by_spreadsheet(cell: &str, value: &Rational, right: &Rational) -> bool {
    let is_close = !right.is_zero() && ((value - right) / right).abs().to_f64() < 1e-14;
    let is_shown_short = cell.contains("E+") && significant_figures(value, right).is_some();
    is_shown_short
        || (is_close
            && (cell.ends_with("00") || !value.is_integer())
            && cell.chars().all(|it| it.is_ascii_digit() || it == '.'))
}
