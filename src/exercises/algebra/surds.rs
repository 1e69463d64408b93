//! Surds and complex numbers. `i` is one more square root: both are multiplied out, and cleared from a denominator
//! by its conjugate.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cas::prime_powers;
use crate::exercises::polynomials::collected;
use crate::exercises::working::{Lines, Working};
use crate::explain::{Say as Usual, Term};
use crate::output::wording::{Phrase, say, wording};
use crate::terms::order::OrderBy;
use crate::terms::shapes::{
    as_root, has_root, innermost, is_quotient, is_sum, negated, power, product, quotient, root, top_and_bottom,
    without_sign,
};
use crate::terms::tree::{alike, signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Condition, Expr, Function, Kind, Node, Relation};

/// A denominator is rationalised at most so many times over.
const MOST_ROUNDS: usize = 4;

wording! { Say {
    SplitRoot: "the root of a quotient", "racine d'un quotient";
    FindSquare: "find the largest square factor", "on fait apparaître le plus grand carré";
    FindPower: "find the largest perfect power", "on fait apparaître la plus grande puissance";
    TakeRoot: "take its root outside", "on sort sa racine";
    Rationalise: "multiply top and bottom by {0}", "on multiplie en haut et en bas par {0}";
    Conjugate: "multiply top and bottom by the conjugate {0}", "on multiplie en haut et en bas par le conjugué {0}";
    Since: "since {0}", "car {0}";
    Parts: "collect real and imaginary parts", "on regroupe parties réelles et imaginaires";
    Like: "collect like surds", "on réduit";
    DivideEach: "divide each part", "on divise chaque terme";
} }

impl Working {
    /// Whether this is √−1.
    pub fn is_unit(&self, expr: &Expr) -> bool {
        expr.as_letter().is_some_and(|letter| self.conditions.contains(&Condition::Is(letter.clone(), Kind::Imaginary)))
    }

    pub fn is_complex(&self, expr: &Expr) -> bool {
        expr.has(|part| self.is_unit(part))
    }

    fn has_surd(&self, expr: &Expr) -> bool {
        has_root(expr) || self.is_complex(expr)
    }
}

pub fn simplify(working: &Working, lines: &mut Lines) {
    lines.apply(Say::SplitRoot, |part| {
        let (radicand, degree) =
            as_root(part).filter(|(radicand, _)| is_quotient(radicand) && !without_sign(radicand).0)?;
        let (top, bottom) = top_and_bottom(radicand);
        Some(root(top, degree) / root(bottom, degree))
    });
    take_out_powers(working, lines);
    let below = |part: &Expr| match part.node() {
        Node::Div(_, bottom) if is_quotient(part) && working.has_surd(bottom) => Some(bottom.clone()),
        _ => None,
    };
    lines.apply(super::arithmetic::Say::NegativePower, |part| match part.node() {
        Node::Pow(base, exponent) if working.has_surd(base) => {
            Some(Expr::int(1) / power(base, exponent.as_i64().filter(|it| *it < 0)?.checked_neg()?))
        }
        _ => None,
    });
    for _ in 0..MOST_ROUNDS {
        if !lines.last.has(|part| below(part).is_some()) {
            break;
        }
        multiply_out(working, lines, &|part| {
            below(part).is_some() && part.walk().skip(1).all(|inner| below(inner).is_none())
        });
        let multiplier = |part: &Expr| multiplier(working, &below(part)?);
        let used = lines.last.walk().filter_map(multiplier).unique().collect_vec();
        let listed = working.language.listed(&used);
        let reason = if used.iter().all(is_sum) { say!(Conjugate, listed) } else { say!(Rationalise, listed) };
        let before = lines.last.clone();
        let times = |part: &Expr| {
            let (Node::Div(top, bottom), by) = (part.node(), multiplier(part)?) else { return None };
            Some((
                product([top.clone(), by.clone()]),
                Expr::mul_all(bottom.factors().iter().chain(by.factors()).cloned()),
            ))
        };
        lines.apply(reason, |part| times(part).map(|(top, bottom)| top / bottom));
        let worked = innermost(&before, &|part| {
            times(part).map(|(top, bottom)| opened(working, &top) / normal(working, &bottom))
        });
        lines.push(worked, Usual::MultiplyOut);
        lines.push(
            innermost(&before, &|part| {
                times(part).map(|(top, bottom)| normal(working, &top) / normal(working, &bottom))
            }),
            reason_for(working, &lines.last),
        );
    }
    let is_fraction = |expr: &Expr| is_quotient(&without_sign(expr).1) && !top_and_bottom(expr).1.letters().is_empty();
    if is_fraction(&lines.last) {
        return lines.settle(working.algebra.written(&working.algebra.term(&lines.last)), Usual::Simplify);
    }
    if !is_quotient(&lines.last) {
        super::expand::by_binomial_theorem(&working.algebra, lines);
        let open = opened(working, &lines.last);
        if !alike(&open, &lines.last) {
            lines.push(
                open,
                if signed_terms(&lines.last).iter().any(|term| term.has(is_sum)) {
                    Usual::MultiplyOut
                } else {
                    Usual::Simplify
                },
            );
        }
    }
    let terms = working.algebra.multiplied_out(&lines.last, &|_| true).unwrap_or_default();
    if terms
        .iter()
        .any(|term| !alike(&working.algebra.written(&reduced(working, term)), &working.algebra.written(term)))
    {
        let each = working.algebra.sum(&terms.iter().map(|term| reduced(working, term)).collect_vec());
        lines.push(each, reason_for(working, &lines.last));
    }
    let reason = match () {
        () if is_quotient(&lines.last) => {
            if working.is_complex(&lines.last) {
                Say::DivideEach
            } else {
                Usual::Simplify
            }
        }
        () if working.is_complex(&lines.last) => Say::Parts,
        () => Say::Like,
    };
    lines.settle(normal(working, &lines.last), reason);
}

fn reason_for(working: &Working, expr: &Expr) -> Phrase {
    let unit = expr.walk().find(|part| matches!(part.node(), Node::Pow(base, _) if working.is_unit(base)));
    match unit.map(|power| power.children()[0].clone()) {
        Some(unit) => say!(Since, Chain::new(power(&unit, 2), Relation::Eq, Expr::int(-1))),
        None if working.is_complex(expr) => say!(Parts),
        None => say!(Usual::Simplify),
    }
}

/// Brings the top and the bottom of each chosen fraction to their simplest forms.
fn multiply_out(working: &Working, lines: &mut Lines, is_chosen: &dyn Fn(&Expr) -> bool) {
    lines.apply(Usual::MultiplyOut, |part| {
        let (Node::Div(top, bottom), true) = (part.node(), is_chosen(part)) else { return None };
        let open = |side: &Expr| if side.walk().skip(1).any(is_sum) { opened(working, side) } else { side.clone() };
        Some(open(top) / open(bottom))
    });
    let reason = reason_for(working, &lines.last);
    let reason = if reason.say == Say::Since { reason } else { say!(Usual::Simplify) };
    lines.apply(reason, |part| {
        let (Node::Div(top, bottom), true) = (part.node(), is_chosen(part)) else { return None };
        let tidy =
            |side: &Expr| Some(normal(working, side)).filter(|new| !alike(new, side)).unwrap_or_else(|| side.clone());
        Some(tidy(top) / tidy(bottom))
    });
}

/// What makes a denominator rational, or nearer to it.
fn multiplier(working: &Working, bottom: &Expr) -> Option<Expr> {
    if let Some(sum) = bottom.factors().iter().find(|factor| is_sum(factor) && working.has_surd(factor)) {
        let surd = sum
            .walk()
            .filter(|part| working.is_unit(part) || as_root(part).is_some_and(|(_, degree)| degree == 2))
            .last()?;
        let flipped = |term: &Expr| if term.has(|part| part == surd) { negated(term) } else { term.clone() };
        return Some(Expr::add_all(sum.terms().iter().map(flipped)));
    }
    let size = without_sign(bottom).1;
    let missing = size.factors().iter().filter_map(|factor| match as_root(factor) {
        Some((radicand, degree)) => Some(root(working.algebra.tidy(&power(radicand, degree - 1)), degree)),
        None => working.is_unit(factor).then(|| factor.clone()),
    });
    Some(Expr::mul_all(missing)).filter(|by| by.as_i64() != Some(1))
}

/// `√45 = √(9×5) = 3√5`
fn take_out_powers(working: &Working, lines: &mut Lines) {
    let algebra = &working.algebra;
    let parts = |part: &Expr| {
        let (radicand, degree) = as_root(part)?;
        let term = if is_sum(radicand) { algebra.factors(radicand)? } else { algebra.term(radicand) };
        let number = term.coefficient.to_i64().filter(|it| *it > 0 || degree % 2 == 1)?;
        let taken = prime_powers(number.checked_abs()?)
            .into_iter()
            .map(|(prime, count)| prime.pow((count / degree) as u32))
            .product::<i64>();
        let powers = term
            .powers
            .iter()
            .filter_map(|(base, exponent)| Some((base, exponent.as_i64()? / degree)))
            .filter(|(_, count)| *count > 0)
            .collect_vec();
        let outside = Term {
            coefficient: (taken * number.signum()).into(),
            powers: powers.iter().map(|(base, count)| ((*base).clone(), Expr::int(*count))).collect(),
        };
        (!outside.coefficient.is_one() || !powers.is_empty()).then_some(())?;
        let perfect = algebra.term(&power(&algebra.written(&outside), degree));
        // A lone odd power under a square root cannot be negative.
        let odd = term
            .powers
            .iter()
            .filter(|(_, exponent)| exponent.as_i64().is_none_or(|it| it % 2 != 0))
            .map(|(base, _)| base)
            .collect_vec();
        let signless = powers.iter().map(|(base, count)| {
            match degree % 2 == 0
                && count % 2 == 1
                && odd != [*base]
                && !working.knows(base, Relation::Ge, &Expr::int(0))
            {
                true => power(&Expr::call(Function::Abs, [(*base).clone()]), *count),
                false => power(base, *count),
            }
        });
        let inside = algebra.written(&algebra.over(&term, &perfect));
        Some((
            algebra.written(&perfect),
            product([Expr::number(&outside.coefficient)].into_iter().chain(signless)),
            inside,
            degree,
        ))
    };
    let before = lines.last.clone();
    let is_square = before.walk().filter_map(as_root).all(|(_, degree)| degree == 2);
    lines.apply(if is_square { Say::FindSquare } else { Say::FindPower }, |part| {
        let (perfect, _, inside, degree) = parts(part).filter(|(_, _, inside, _)| inside.as_i64() != Some(1))?;
        Some(root(Expr::mul_all([perfect, inside]), degree))
    });
    let taken = innermost(&before, &|part| {
        let (_, outside, inside, degree) = parts(part)?;
        Some(if inside.as_i64() == Some(1) { outside } else { product([outside, root(inside, degree)]) })
    });
    lines.push(taken, Say::TakeRoot);
}

/// Multiplied out, with nothing else done.
fn opened(working: &Working, expr: &Expr) -> Expr {
    working.algebra.multiplied_out(expr, &|_| true).map_or_else(|| expr.clone(), |terms| working.algebra.sum(&terms))
}

/// The term with one root of a number, in which nothing is a perfect power, and with `i` at most once.
fn reduced(working: &Working, term: &Term) -> Term {
    let algebra = &working.algebra;
    let (mut result, mut primes, mut unit) =
        (Term::from(term.coefficient.clone()), BTreeMap::<i64, Rational>::new(), None);
    for (base, exponent) in &term.powers {
        let (radicand, degree) = as_root(base).unwrap_or((base, 1));
        let share = exponent.as_number().map(|exponent| exponent / Rational::from(degree));
        match (radicand.as_i64().filter(|number| *number > 0), share, exponent.as_i64()) {
            (Some(number), Some(share), _) if !share.is_integer() || degree > 1 => {
                for (prime, count) in prime_powers(number) {
                    let own = primes.entry(prime).or_insert(Rational::ZERO);
                    *own = &*own + &share * Rational::from(count);
                }
            }
            (_, _, Some(count)) if working.is_unit(base) => {
                result.coefficient = if count.rem_euclid(4) >= 2 { -result.coefficient } else { result.coefficient };
                unit = (count % 2 != 0).then(|| (base.clone(), Expr::int(1)));
            }
            (_, _, Some(count)) if degree > 1 && count >= degree => {
                result = algebra
                    .times(&result, &algebra.term(&(power(radicand, count / degree) * power(base, count % degree))));
            }
            _ => result.powers.push((base.clone(), exponent.clone())),
        }
    }
    let degree = primes.values().fold(Rational::ONE, |unit, share| unit.gcd(share)).recip();
    let mut radicand = Rational::ONE;
    for (prime, share) in primes {
        let raised = |exponent: Rational| Rational::from(prime).pow(exponent.to_i64()?).ok();
        let (Some(outside), Some(inside)) = (raised(share.floor()), raised((&share - share.floor()) * &degree)) else {
            return term.clone();
        };
        (result.coefficient, radicand) = (result.coefficient * outside, radicand * inside);
    }
    let surd = degree
        .to_i64()
        .filter(|_| !radicand.is_one())
        .map(|degree| (root(Expr::number(&radicand), degree), Expr::int(1)));
    result.powers.extend(surd.into_iter().chain(unit));
    result
}

/// `a + b√c` over one denominator, or `a + bi` with each part on its own.
pub fn normal(working: &Working, expr: &Expr) -> Expr {
    let algebra = &working.algebra;
    let all_reduced = |expr: &Expr| {
        Some(algebra.multiplied_out(expr, &|_| true)?.iter().map(|term| reduced(working, term)).collect_vec())
    };
    // Once a root is squared, its radicand may be one more bracket.
    let Some(terms) = all_reduced(expr).and_then(|terms| all_reduced(&algebra.sum(&terms))) else {
        return expr.clone();
    };
    let mut terms = collected(terms);
    terms.order_by(|term| term.powers.iter().any(|(base, _)| has_root(base)));
    let over_one_denominator = |terms: &[Term]| {
        let mut terms = terms.to_vec();
        if terms.len() == 2 && terms[0].coefficient.is_negative() && terms[1].coefficient.is_positive() {
            terms.swap(0, 1);
        }
        let below = terms.iter().fold(Rational::ONE, |unit, term| unit.gcd(&term.coefficient)).recip();
        if terms.len() < 2 || algebra.has_decimals() {
            return algebra.sum(&terms);
        }
        terms.iter_mut().for_each(|term| term.coefficient = &term.coefficient * &below);
        quotient(algebra.sum(&terms), Expr::number(&below))
    };
    let unit = expr.walk().find(|part| working.is_unit(part));
    let (imaginary, real): (Vec<_>, Vec<_>) =
        terms.into_iter().partition(|term| term.powers.iter().any(|(base, _)| Some(base) == unit));
    let (Some(unit), false) = (unit, imaginary.is_empty()) else { return over_one_denominator(&real) };
    let size = over_one_denominator(&imaginary.iter().map(|term| term.split(|base, _| base == unit).1).collect_vec());
    sum_of([over_one_denominator(&real), product([size, unit.clone()])])
}
