//! How heavy a formula looks.

use crate::terms::shapes::is_sum;
use crate::trusted::expr::{Expr, Function, Node};

/// Whether there is anything to multiply out.
pub(super) fn has_brackets(expr: &Expr) -> bool {
    expr.has(|part| match part.node() {
        Node::Mul(factors) => factors.iter().any(is_sum),
        Node::Pow(base, exponent) => is_sum(base) && exponent.as_i64().is_some(),
        _ => false,
    })
}

/// About two for each letter or numeral, and more for brackets, fraction bars and a leading minus.
pub(super) fn cost(expr: &Expr) -> u64 {
    let bracketed = |part: &Expr| cost(part) + if is_sum(part) { 1 + u64::from(has_brackets(part)) } else { 0 };
    match expr.node() {
        Node::Number(value) => 2 + value.bits() / 5,
        Node::Add(terms) => {
            let signed = terms.iter().enumerate().map(|(place, term)| match term.node() {
                Node::Neg(inner) if place > 0 => bracketed(inner),
                _ => cost(term),
            });
            signed.sum::<u64>() + terms.len().saturating_sub(1) as u64
        }
        Node::Neg(inner) => 4 + bracketed(inner),
        Node::Mul(factors) => factors.iter().map(bracketed).sum(),
        Node::Div(top, bottom) => 3 + cost(top) + cost(bottom),
        Node::Pow(base, exponent) => {
            let base = match base.as_number() {
                Some(number) if number.is_integer() => 2 + u64::from(number.is_negative()),
                Some(_) => 5,
                None => bracketed(base),
            };
            base + cost(exponent) - u64::from(is_sum(exponent))
        }
        Node::Call(Function::Factorial, arguments) => 3 + arguments.iter().map(cost).sum::<u64>(),
        _ => 2 + expr.children().into_iter().map(cost).sum::<u64>(),
    }
}
