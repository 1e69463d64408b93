//! Factorising: a common factor first, and then the pattern that each bracket has.

use itertools::Itertools;

use crate::exercises::working::{Lines, Working};
use crate::explain::{Algebra, Say as Usual, Term};
use crate::output::wording::{Phrase, say, wording};
use crate::terms::shapes::{flattened, is_sum, power, product, quotient, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::{alike, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Look, Node, Relation};
use crate::trusted::limits::SOLUTION_LINES;

wording! { Say {
    Common: "take out the common factor {0}", "on met {0} en facteur";
    AsSquares: "write as two squares", "on fait apparaître deux carrés";
    Squares: "difference of two squares", "identité remarquable : différence de deux carrés";
    AsCubes: "write as two cubes", "on fait apparaître deux cubes";
    SumOfCubes: "sum of two cubes", "somme de deux cubes";
    DifferenceOfCubes: "difference of two cubes", "différence de deux cubes";
    AsPerfect: "write in the form a² ± 2ab + b²", "on fait apparaître a² ± 2ab + b²";
    Perfect: "a perfect square", "identité remarquable : un carré";
    Pair: "{0} and {1} have product {2} and sum {3}", "{0} et {1} ont pour produit {2} et pour somme {3}";
    Split: "split the middle term: {0}", "on coupe le terme du milieu : {0}";
    InPairs: "factorise in pairs", "on factorise deux par deux";
    FactorTheorem: "it is 0 at {0}, so divide by {1}", "le polynôme s'annule en {0} : on divise par {1}";
} }

/// The lines that split one sum. The last is a product.
type Splitting = Vec<(Expr, Phrase)>;

pub fn factorise(working: &Working, lines: &mut Lines) {
    let algebra = &working.algebra;
    for _ in 0..SOLUTION_LINES {
        let (top, bottom) = top_and_bottom(&lines.last);
        let (is_negative, top) = without_sign(&top);
        let factors = top.factors();
        let found = factors.iter().enumerate().find_map(|(place, factor)| match factor.node() {
            Node::Pow(base, exponent) => {
                Some((place, split(algebra, base).filter(|_| exponent.as_i64() > Some(0))?, exponent.as_i64()?))
            }
            _ => Some((place, split(algebra, factor)?, 1)),
        });
        let Some((place, splitting, exponent)) = found else { break };
        for (line, reason) in splitting {
            let (own_sign, size) = without_sign(&line);
            let raised = size.factors().iter().map(|factor| power(factor, exponent));
            let all = factors[..place].iter().cloned().chain(raised).chain(factors[place + 1..].iter().cloned());
            let sign = is_negative != (own_sign && exponent % 2 == 1);
            lines.push(quotient(with_sign(sign, product(all)), bottom.clone()), reason);
        }
    }
    let gathered = algebra.written(&algebra.term(&lines.last));
    let is_finished = crate::exercises::form::Form::Factorised.holds(&gathered, &working.budget);
    if is_finished {
        lines.settle(gathered, Usual::Simplify)
    } else {
        lines.settle(algebra.factored(&gathered), Usual::Factorise)
    }
}

/// One stage in the factorising of a sum, or nothing if it is done.
fn split(algebra: &Algebra, sum: &Expr) -> Option<Splitting> {
    is_sum(sum).then_some(())?;
    let terms = signed_terms(sum).iter().map(|term| algebra.term(term)).collect_vec();
    let has_brackets = terms.iter().flat_map(|term| &term.powers).any(|(base, _)| is_sum(base));
    let expanded = algebra.expanded(sum);
    let tidied = |reason| (!alike(&expanded, sum)).then(|| vec![(expanded.clone(), reason)]);
    if let Some(lines) = common_factor(algebra, &terms) {
        return Some(lines);
    } else if has_brackets {
        return two_powers(algebra, &terms).or_else(|| tidied(say!(Usual::ExpandAndCollect)));
    }
    let whole = algebra.factors(sum)?;
    if matches!(whole.powers.as_slice(), [(_, power)] if power.as_i64() == Some(1)) || whole.powers.is_empty() {
        return tidied(say!(Usual::Collect));
    }
    two_powers(algebra, &terms)
        .or_else(|| in_pairs(algebra, &terms))
        .or_else(|| tidied(say!(Usual::Collect)))
        .or_else(|| trinomial(algebra, &expanded))
        .or_else(|| factor_theorem(algebra, sum, &whole))
        .or_else(|| Some(vec![(algebra.written(&whole), say!(Usual::Factorise))]))
}

/// What is common to the terms, with the sign of the first where that has the highest power.
fn shared(algebra: &Algebra, terms: &[Term]) -> Term {
    let mut common = algebra.common_factor(terms);
    let degree = |term: &Term| term.powers.iter().filter_map(|(_, exponent)| exponent.as_i64()).sum::<i64>();
    if terms[0].coefficient.is_negative() && terms.iter().all(|term| degree(term) <= degree(&terms[0])) {
        common.coefficient = -common.coefficient.abs();
    }
    common
}

fn outside(algebra: &Algebra, common: &Term, terms: &[Term]) -> Expr {
    let inside = Expr::add_all(
        terms.iter().flat_map(|term| signed_terms(&algebra.written(&algebra.over(term, common).sorted()))),
    );
    let (top, bottom) = top_and_bottom(&algebra.written(common));
    quotient(product([top, inside]), bottom)
}

fn common_factor(algebra: &Algebra, terms: &[Term]) -> Option<Splitting> {
    let common = shared(algebra, terms);
    let is_trivial = common.powers.is_empty()
        && (common.coefficient.is_one()
            || common.coefficient.abs().is_one() && terms.len() == 2 && terms[1].coefficient.is_positive());
    (!is_trivial && !common.coefficient.is_zero())
        .then(|| vec![(outside(algebra, &common, terms), say!(Common, algebra.written(&common)))])
}

/// The term of which this is the square or the cube, whatever its sign.
fn root_of(term: &Term, degree: u32) -> Option<Term> {
    let part = |(base, exponent): &(Expr, Expr)| {
        let exponent = exponent.as_i64().filter(|exponent| exponent % i64::from(degree) == 0)?;
        Some((base.clone(), Expr::int(exponent / i64::from(degree))))
    };
    Some(Term {
        coefficient: term.coefficient.abs().root(degree)?,
        powers: term.powers.iter().map(part).collect::<Option<_>>()?,
    })
}

/// `a² − b²` and `a³ ± b³`.
fn two_powers(algebra: &Algebra, terms: &[Term]) -> Option<Splitting> {
    let [one, other] = terms else { return None };
    let (one, other) = if one.coefficient.is_negative() { (other, one) } else { (one, other) };
    let is_difference = other.coefficient.is_negative();
    let roots = |degree| Some([algebra.written(&root_of(one, degree)?), algebra.written(&root_of(other, degree)?)]);
    if let Some([a, b]) = roots(2).filter(|_| is_difference) {
        let factors = Expr::mul_all([&a - &b, flattened(&(&a + &b))]);
        return Some(vec![(power(&a, 2) - power(&b, 2), say!(AsSquares)), (factors, say!(Squares))]);
    }
    let [a, b] = roots(3)?;
    let rest = [power(&a, 2), with_sign(!is_difference, &a * &b), power(&b, 2)]
        .map(|term| algebra.written(&algebra.term(&term).sorted()));
    Some(vec![
        (power(&a, 3) + with_sign(is_difference, power(&b, 3)), say!(AsCubes)),
        (
            Expr::mul_all([&a + with_sign(is_difference, b), Expr::add_all(rest)]),
            if is_difference { say!(DifferenceOfCubes) } else { say!(SumOfCubes) },
        ),
    ])
}

fn in_pairs(algebra: &Algebra, terms: &[Term]) -> Option<Splitting> {
    let [a, b, c, d] = terms else { return None };
    [[a, b, c, d], [a, c, b, d], [a, d, b, c]].into_iter().find_map(|order| {
        let pairs = [[order[0].clone(), order[1].clone()], [order[2].clone(), order[3].clone()]];
        let first = shared(algebra, &pairs[0]);
        let bracket = algebra.sum(&pairs[0].iter().map(|term| algebra.over(term, &first).sorted()).collect_vec());
        let second = algebra
            .factors(&(algebra.sum(&pairs[1]) / &bracket))
            .filter(|it| !it.has_denominator() && it.coefficient.is_integer())?;
        second.powers.iter().all(|(base, _)| !is_sum(base)).then_some(())?;
        let outsides = [algebra.written(&first), algebra.written(&second)];
        let times = |outside: &Expr| {
            let (is_negative, size) = without_sign(outside);
            with_sign(is_negative, Expr::mul_all(size.factors().iter().chain([&bracket]).cloned()))
        };
        Some(vec![
            (Expr::add_all(outsides.iter().map(times)), say!(InPairs)),
            (Expr::mul_all([Expr::add_all(outsides), bracket.clone()]), say!(Common, bracket.with_look(Look::Plain))),
        ])
    })
}

/// `au² + buv + cv²`, by two numbers with product `ac` and sum `b`.
fn trinomial(algebra: &Algebra, sum: &Expr) -> Option<Splitting> {
    let terms = sum.terms().iter().map(|term| algebra.term(term)).collect_vec();
    let [first, middle, last] = terms.as_slice() else { return None };
    let [u, v] = [first, last].map(|term| root_of(&Term { coefficient: Rational::ONE, ..term.clone() }, 2));
    let (u, v) = (u?, v?);
    algebra.over(middle, &algebra.times(&u, &v)).powers.is_empty().then_some(())?;
    let (a, b, c) = (&first.coefficient, &middle.coefficient, &last.coefficient);
    let gap = Some(b * b - Rational::from(4) * a * c).filter(|it| !it.is_negative())?.root(2)?;
    let [p, q] = [b + &gap, b - &gap].map(|twice| twice / Rational::from(2));
    let scaled = |coefficient: &Rational, term: &Term| Term { coefficient: coefficient.clone(), ..term.clone() };
    if gap.is_zero() {
        let [x, y] = [algebra.written(&root_of(first, 2)?), algebra.written(&root_of(last, 2)?)];
        let spelt = Expr::add_all([
            power(&x, 2),
            with_sign(
                b.is_negative(),
                Expr::mul_all(
                    [Expr::int(2), x.clone(), y.clone()]
                        .map(|it| if it.factors().len() > 1 { it.with_look(Look::Bracketed) } else { it }),
                ),
            ),
            power(&y, 2),
        ]);
        return Some(vec![(spelt, say!(AsPerfect)), (power(&(x + with_sign(b.is_negative(), y)), 2), say!(Perfect))]);
    }
    let pair = |wording| Phrase { say: wording, with: [&p, &q, &(a * c), b].map(Into::into).into() };
    if a.is_one() {
        let bracket = |number: &Rational| algebra.sum(&[u.clone(), scaled(number, &v)]);
        return Some(vec![(Expr::mul_all([bracket(&p), bracket(&q)]), pair(Say::Pair))]);
    }
    let four = [first.clone(), scaled(&p, middle), scaled(&q, middle), last.clone()];
    let product = Chain::new(Expr::number(&p) * Expr::number(&q), Relation::Eq, Expr::number(a) * Expr::number(c));
    Some([vec![(algebra.sum(&four), say!(Split, product))], in_pairs(algebra, &four)?].concat())
}

fn factor_theorem(algebra: &Algebra, sum: &Expr, whole: &Term) -> Option<Splitting> {
    let letter = sum.letters().into_iter().exactly_one().ok()?;
    let linear = whole.powers.iter().filter_map(|(base, _)| {
        let (slope, offset) = algebra.linear(base, &letter)?;
        Some((base, -offset.as_number()? / slope))
    });
    let (factor, zero) = linear.min_by_key(|(_, zero)| (!zero.is_integer(), zero.abs(), zero.is_negative()))?;
    let at = Chain::new((&letter).into(), Relation::Eq, Expr::number(&zero));
    Some(vec![(Expr::mul_all([factor.clone(), algebra.expanded(&(sum / factor))]), say!(FactorTheorem, at, factor))])
}
