//! Derivatives, integrals and limits, with the rule named on each line.

mod derivative;
mod integral;
mod limit;

use super::algebra::simplify::simplify;
use super::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::terms::tree::{is_calculus, replace};
use crate::trusted::expr::{Expr, Node};

/// Works out each derivative, integral and limit, innermost first, and then what is made of them.
pub fn work_out(working: &mut Working, expr: &Expr) -> Option<Expr> {
    let mut whole = expr.clone();
    while let Some(part) = whole.walk().filter(|part| is_calculus(part)).last().cloned() {
        let value = match part.node() {
            Node::Derivative(node) => derivative::differentiate(working, node),
            Node::Antiderivative(node) => integral::indefinite(working, &node.body, &node.variable, part == *expr),
            Node::Integral(node) => integral::definite(working, &part, node),
            Node::Limit(node) => limit::find(working, &part, node),
            _ => None,
        };
        let value = value.filter(|value| !value.has(is_calculus))?;
        if part == *expr {
            return Some(value);
        }
        whole = replace(&whole, &part, &value);
    }
    let mut lines = Lines::new(expr);
    lines.push(whole, Usual::FromAbove);
    simplify(working, &mut lines);
    working.chain(None, lines)
}
