//! The laws of logarithms: splitting one, combining several, and working one out.

use itertools::Itertools;

use crate::cas::prime_exponents;
use crate::exercises::working::{Lines, Rule, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{Wording, wording};
use crate::terms::order::InOrder;
use crate::terms::shapes::{
    as_logarithm, as_root, is_spelt, is_sum, logarithm_like, negated, product, quotient, root, top_and_bottom,
    with_sign, without_sign,
};
use crate::terms::tree::signed_terms;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Node};

wording! { Say {
    Product: "the log of a product is a sum, and of a quotient a difference", "le logarithme d'un produit est une somme, celui d'un quotient une différence";
    Power: "the power law", "logarithme d'une puissance";
    AsPower: "write as a power of the base", "on écrit une puissance de la base";
    Undo: "a logarithm undoes a power of its base", "le logarithme et la puissance sont réciproques";
} }

const VALUES: &[(Wording, Rule)] = &[(Say::Undo, undone), (Say::AsPower, as_power_of_base)];

/// Works out each logarithm of a power of its base, and each power whose exponent is a logarithm.
pub fn work_out(working: &Working, lines: &mut Lines) {
    lines.exhaust(working, VALUES);
}

/// The rational power of the base that the number is.
pub fn exponent_for(base: &Rational, number: &Rational) -> Option<Rational> {
    (base.is_positive() && number.is_positive()).then_some(())?;
    let powers = |value: &Rational| Some(prime_exponents(value)?.into_iter().in_order().collect_vec());
    let (own, other) = (powers(base)?, powers(number)?);
    if other.is_empty() {
        return Some(Rational::ZERO);
    }
    let ratios = own.iter().zip(&other).map(|(own, other)| (own.0 == other.0).then(|| Rational::new(other.1, own.1)));
    ratios.into_iter().all_equal_value().ok()?.filter(|_| own.len() == other.len())
}

/// The base and the exponent of a power, however it is written.
pub fn as_power(expr: &Expr) -> Option<(Expr, Expr)> {
    match expr.node() {
        Node::Pow(base, exponent) => Some((base.clone(), exponent.clone())),
        Node::Call(Function::Exp, arguments) => Some((Expr::new(Node::E), arguments.first()?.clone())),
        _ => as_root(expr).map(|(radicand, degree)| (radicand.clone(), Expr::int(1) / Expr::int(degree))),
    }
}

fn undone(_: &Working, part: &Expr) -> Option<Expr> {
    if let Some((argument, base)) = as_logarithm(part) {
        let exponent = as_power(argument).filter(|(own, _)| *own == base).map(|(_, exponent)| exponent);
        return exponent.or((*argument == base).then(|| Expr::int(1)));
    }
    let (base, exponent) = as_power(part)?;
    let (times, logarithm) = as_multiple(&exponent)?;
    let (argument, own) = as_logarithm(&logarithm)?;
    (own == base).then(|| if times.as_i64() == Some(1) { argument.clone() } else { argument.pow(&times) })
}

fn as_power_of_base(working: &Working, part: &Expr) -> Option<Expr> {
    let (argument, base) = as_logarithm(part)?;
    let exponent = match (working.algebra.value(argument), base.as_number()) {
        (Some(number), _) if number.is_one() && (is_spelt(part) || !matches!(part.node(), Node::Call(..))) => {
            Rational::ZERO
        }
        (Some(number), Some(base)) => exponent_for(&base, &number)?,
        _ => {
            let term = working.algebra.term(argument);
            let [(own, exponent)] = term.powers.as_slice() else { return None };
            (*own == base && term.coefficient.is_one()).then(|| exponent.as_number())??
        }
    };
    Some(logarithm_like(part, base.pow(&Expr::number(&exponent))))
}

/// A term as a multiple of a logarithm.
pub fn as_multiple(term: &Expr) -> Option<(Expr, Expr)> {
    match term.node() {
        _ if as_logarithm(term).is_some() => Some((Expr::int(1), term.clone())),
        Node::Neg(inner) => as_multiple(inner).map(|(times, logarithm)| (negated(&times), logarithm)),
        Node::Div(top, bottom) => as_multiple(top)
            .map(|(times, logarithm)| (times / bottom, logarithm))
            .filter(|_| bottom.as_number().is_some()),
        Node::Mul(factors) => {
            let place = factors.iter().positions(|factor| as_multiple(factor).is_some()).exactly_one().ok()?;
            let (times, logarithm) = as_multiple(&factors[place])?;
            Some((product(factors[..place].iter().chain(&factors[place + 1..]).cloned().chain([times])), logarithm))
        }
        _ => None,
    }
}

/// Changes each term that is a multiple of a logarithm into some terms.
fn each_term(lines: &mut Lines, reason: Wording, change: impl Fn(&Expr, &Expr, &Expr) -> Option<Vec<Expr>>) -> bool {
    let changed = signed_terms(&lines.last).into_iter().flat_map(|term| {
        let new =
            as_multiple(&term).and_then(|(times, logarithm)| change(&times, &logarithm, as_logarithm(&logarithm)?.0));
        new.unwrap_or_else(|| vec![term])
    });
    lines.push(Expr::add_all(changed), reason)
}

pub fn split(working: &Working, lines: &mut Lines) {
    let factors = |times: &Expr, logarithm: &Expr, argument: &Expr| {
        let (top, bottom) = top_and_bottom(argument);
        let sides = top.factors().iter().map(|it| (it, false)).chain(bottom.factors().iter().map(|it| (it, true)));
        let term = |(factor, is_below): (&Expr, bool)| {
            product([with_sign(is_below, times.clone()), logarithm_like(logarithm, factor.clone())])
        };
        Some(sides.filter(|(factor, _)| factor.as_i64() != Some(1)).map(term).collect_vec())
            .filter(|terms| !terms.is_empty())
    };
    let power = |times: &Expr, logarithm: &Expr, argument: &Expr| {
        let (base, exponent) = as_power(argument)?;
        Some(vec![product([working.algebra.product(times, &exponent), logarithm_like(logarithm, base)])])
    };
    while each_term(lines, Say::Product, factors) || each_term(lines, Say::Power, power) {}
    work_out(working, lines);
}

pub fn combine(working: &Working, lines: &mut Lines) -> Option<()> {
    let opened = signed_terms(&lines.last).into_iter().flat_map(|term| {
        let (is_negative, size) = without_sign(&term);
        let (sums, others): (Vec<_>, Vec<_>) = size.factors().iter().cloned().partition(is_sum);
        let times = |own: &Expr| with_sign(is_negative, product(others.iter().chain([own]).cloned()));
        if let [sum] = sums.as_slice() {
            sum.terms().iter().map(times).map(|term| product([term])).collect()
        } else {
            vec![term]
        }
    });
    lines.push(Expr::add_all(opened), Usual::MultiplyOut);
    let model = signed_terms(&lines.last).iter().find_map(as_multiple)?.1;
    let base = as_logarithm(&model)?.1;
    let as_logarithms = signed_terms(&lines.last).into_iter().map(|term| match without_sign(&term) {
        (is_negative, size) if size.as_number().is_some() => {
            with_sign(is_negative, logarithm_like(&model, working.algebra.tidy(&base.pow(&size))))
        }
        _ => term,
    });
    lines.push(Expr::add_all(as_logarithms), Say::Undo);
    each_term(lines, Say::Power, |times, logarithm, argument| {
        let (is_negative, size) = without_sign(&working.algebra.tidy(times));
        let raised = match size.as_number().map(|size| size.recip().to_i64()) {
            Some(Some(degree @ 1..)) => root(argument.clone(), degree),
            _ => argument.pow(&size),
        };
        Some(vec![with_sign(is_negative, logarithm_like(logarithm, raised))])
    });
    let mut sides = [Vec::new(), Vec::new()];
    for (is_negative, term) in signed_terms(&lines.last).iter().map(without_sign) {
        sides[usize::from(is_negative)].push(as_logarithm(&term).filter(|(_, own)| *own == base)?.0.clone());
    }
    let [top, bottom] = sides.map(Expr::mul_all);
    let argument = quotient(top, bottom);
    lines.push(logarithm_like(&model, argument.clone()), Say::Product);
    let simpler = working
        .algebra
        .value(&argument)
        .map_or_else(|| working.algebra.factored(&argument), |value| Expr::number(&value));
    if simpler.size() < argument.size() {
        lines.push(logarithm_like(&model, simpler), Usual::Simplify);
    }
    Some(())
}
