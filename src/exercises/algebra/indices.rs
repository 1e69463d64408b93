//! The laws of indices, on a product or quotient of powers.

use itertools::Itertools;

use super::arithmetic;
use super::logarithms::exponent_for;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{say, wording};
use crate::terms::shapes::{as_root, is_spelt, negated, product, quotient, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::{alike, rewritten};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Look, Node};

/// Powers of powers are nested at most this deep.
const DEEPEST: usize = 6;

wording! { Say {
    Zero: "anything to the power 0 is 1", "toute puissance d'exposant 0 vaut 1";
    RootIsPower: "a root is a fractional power", "une racine est une puissance fractionnaire";
    EachFactor: "raise each factor to the power", "on élève chaque facteur à la puissance";
    PowerOfPower: "a power of a power: multiply the indices", "puissance d'une puissance : on multiplie les exposants";
    SameBase: "same base: add the indices to multiply, subtract to divide", "même base : on ajoute ou on soustrait les exposants";
    InPowers: "write each number as a power of {0}", "on écrit chaque nombre comme une puissance de {0}";
    Numbers: "work out the numbers", "on calcule les coefficients";
} }

pub fn simplify(working: &Working, lines: &mut Lines) {
    let algebra = &working.algebra;
    let exponents = |lines: &mut Lines| {
        let tidied = |part: &Expr| {
            if let Node::Pow(base, exponent) = part.node() { Some(base.pow(&algebra.expanded(exponent))) } else { None }
        };
        let to = rewritten(&lines.last, &mut |part| {
            tidied(part).filter(|_| !part.children()[0].clone().has(|it| matches!(it.node(), Node::Pow(..))))
        });
        lines.push(to, Usual::WorkOut);
    };
    lines.apply(Say::Zero, |part| {
        matches!(part.node(), Node::Pow(_, exponent) if exponent.as_i64() == Some(0)).then(|| Expr::int(1))
    });
    lines.apply(Say::RootIsPower, |part| {
        let (radicand, degree) = as_root(part).filter(|(radicand, _)| !radicand.letters().is_empty())?;
        Some(radicand.pow(&(Expr::int(1) / Expr::int(degree))))
    });
    for _ in 0..DEEPEST {
        if lines.apply(Say::PowerOfPower, power_of_power) {
            exponents(lines);
        } else if !lines.apply(Say::EachFactor, each_factor) {
            break;
        }
    }
    let mut numbers = Lines::new(&lines.last);
    numbers.exhaust(working, &arithmetic::RULES[..4]);
    lines.push(numbers.last, Say::Numbers);
    if let Some(gathered) = gathered(working, &lines.last) {
        lines.push(gathered, Say::SameBase);
        exponents(lines);
    }
    let is_negative = lines.last.has(|part| matches!(part.node(), Node::Pow(_, exponent) if without_sign(exponent).0));
    let result = algebra.written(&algebra.term(&lines.last).sorted());
    if !alike(&result, &lines.last) || result.size() < lines.last.size() {
        lines.push(result, if is_negative { arithmetic::Say::NegativePower } else { Usual::Simplify });
    }
}

fn power_of_power(part: &Expr) -> Option<Expr> {
    let Node::Pow(base, outer) = part.node() else { return None };
    let Node::Pow(base, inner) = base.node() else { return None };
    Some(base.pow(&Expr::mul_all([inner.clone(), outer.clone()])))
}

fn each_factor(part: &Expr) -> Option<Expr> {
    let Node::Pow(base, exponent) = part.node() else { return None };
    match base.node() {
        _ if base.is_closed() || is_spelt(base) => None,
        Node::Mul(factors) => Some(Expr::mul_all(factors.iter().map(|factor| factor.pow(exponent)))),
        Node::Div(top, bottom) => Some(top.pow(exponent) / bottom.pow(exponent)),
        Node::Neg(inner) => Some(with_sign(exponent.as_i64()? % 2 != 0, inner.pow(exponent))),
        _ => None,
    }
}

/// `6x³⁺²y⁴⁻¹`, if some base stands more than once.
fn gathered(working: &Working, expr: &Expr) -> Option<Expr> {
    let (top, bottom) = top_and_bottom(expr);
    let ((top_sign, top), (bottom_sign, bottom)) = (without_sign(&top), without_sign(&bottom));
    let mut number = with_sign(top_sign != bottom_sign, Expr::int(1));
    let mut bases: Vec<(Expr, Vec<Expr>)> = Vec::new();
    for (factor, is_below) in
        top.factors().iter().map(|it| (it, false)).chain(bottom.factors().iter().map(|it| (it, true)))
    {
        let (base, exponent) = match factor.node() {
            _ if factor.as_number().is_some() => {
                number = if is_below { number / factor } else { number * factor };
                continue;
            }
            Node::Pow(base, exponent) => (base.with_look(Look::Plain), exponent.clone()),
            _ => (factor.clone(), Expr::int(1)),
        };
        match bases.iter_mut().find(|(own, _)| alike(own, &base)) {
            Some((_, exponents)) => exponents.push(with_sign(is_below, exponent)),
            None => bases.push((base, vec![if is_below { negated(&exponent) } else { exponent }])),
        }
    }
    bases.iter().any(|(_, exponents)| exponents.len() > 1).then_some(())?;
    let powers = bases.into_iter().map(|(base, exponents)| match Expr::add_all(exponents) {
        exponent if exponent.as_i64() == Some(1) => base,
        exponent => base.pow(&exponent),
    });
    let (above, below) = top_and_bottom(&arithmetic::number(working, &working.algebra.value(&number)?));
    Some(quotient(product([above].into_iter().chain(powers.collect_vec())), below))
}

/// The 2 of the form `2ⁿ`.
pub fn base_of(template: &Expr) -> Option<Rational> {
    if let Node::Pow(base, _) = template.node() { base.as_number() } else { None }
}

/// Writes each number as a power of the base, and then the whole as one power.
pub fn as_power_of(working: &Working, lines: &mut Lines, base: &Rational) -> Option<()> {
    fn in_powers(expr: &Expr, base: &Rational) -> Option<Expr> {
        match (expr.node(), as_root(expr)) {
            (Node::Number(value), _) if value.is_one() => Some(expr.clone()),
            (Node::Number(value), _) if value == base => Some(expr.clone()),
            (Node::Number(value), _) => Some(Expr::number(base).pow(&Expr::number(&exponent_for(base, value)?))),
            (Node::Pow(inner, exponent), _) => Some(in_powers(inner, base)?.pow(exponent)),
            (_, Some((radicand, degree))) => Some(in_powers(radicand, base)?.pow(&(Expr::int(1) / Expr::int(degree)))),
            (Node::Mul(factors), _) => {
                factors.iter().map(|it| in_powers(it, base)).collect::<Option<Vec<_>>>().map(Expr::mul_all)
            }
            (Node::Div(top, bottom), _) => Some(in_powers(top, base)? / in_powers(bottom, base)?),
            _ => None,
        }
    }
    fn exponents(expr: &Expr, is_below: bool) -> Vec<Expr> {
        match expr.node() {
            Node::Mul(factors) => factors.iter().flat_map(|factor| exponents(factor, is_below)).collect(),
            Node::Div(top, bottom) => [exponents(top, is_below), exponents(bottom, !is_below)].concat(),
            Node::Pow(inner, exponent) => {
                vec![with_sign(is_below, product([Expr::add_all(exponents(inner, false)), exponent.clone()]))]
            }
            _ => Vec::from_iter((expr.as_i64() != Some(1)).then(|| with_sign(is_below, Expr::int(1)))),
        }
    }
    let number = Expr::number(base);
    if in_powers(&lines.last, base).is_none() {
        arithmetic::work_out(working, lines);
    }
    lines.push(in_powers(&lines.last, base)?, say!(InPowers, &number));
    let exponent = Expr::add_all(exponents(&lines.last, false));
    lines.push(number.pow(&exponent), Usual::IndexLaw);
    lines.push(number.pow(&working.algebra.expanded(&exponent)), Usual::WorkOut);
    Some(())
}
