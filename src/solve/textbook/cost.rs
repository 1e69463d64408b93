//! How heavy a formula looks.

use crate::expr::{Expr, Function, Node};

/// About two for each letter or numeral, and more for brackets, fraction bars and a leading minus.
pub(super) fn cost(expr: &Expr) -> u64 {
    let is_sum = |part: &Expr| u64::from(matches!(part.node(), Node::Add(_)));
    let bracketed = |part: &Expr| cost(part) + 2 * is_sum(part);
    match expr.node() {
        Node::Number(value) => 2 + value.bits() / 7,
        Node::Add(terms) => {
            let signed = terms.iter().enumerate().map(|(place, term)| match term.node() {
                Node::Neg(inner) if place > 0 => bracketed(inner),
                _ => cost(term),
            });
            signed.sum::<u64>() + terms.len().saturating_sub(1) as u64
        }
        Node::Neg(inner) => 3 + bracketed(inner),
        Node::Mul(factors) => factors.iter().map(bracketed).sum(),
        Node::Div(top, bottom) => 2 + bracketed(top) + bracketed(bottom),
        Node::Pow(base, exponent) if base.as_i64() == Some(-1) => 3 + cost(exponent),
        Node::Pow(base, exponent) => bracketed(base) + cost(exponent) - is_sum(exponent),
        Node::Call(Function::Factorial, arguments) => 3 + arguments.iter().map(cost).sum::<u64>(),
        _ => 2 + expr.children().into_iter().map(cost).sum::<u64>(),
    }
}
