//! A line with indefinite integrals says that the derivatives of its sides are equal.

use itertools::Itertools;

use crate::trusted::expr::{Expr, Fold, FoldKind, Name, Node};

pub fn has_antiderivative(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.node(), Node::Antiderivative(_)))
}

/// The derivative, with no indefinite integral left in it. `None` if one of those is multiplied by a function.
pub fn differentiated(expr: &Expr, variable: &Name) -> Option<Expr> {
    let inner = |part: &Expr| differentiated(part, variable);
    Some(match expr.node() {
        _ if !expr.mentions(variable) && !has_antiderivative(expr) => Expr::int(0),
        _ if !has_antiderivative(expr) => expr.derivative(variable, &Expr::int(1)),
        Node::Antiderivative(integral) if !has_antiderivative(&integral.body) => {
            let body = integral.body.substitute(&integral.variable, &integral.at);
            match integral.at.as_letter() {
                Some(letter) if letter == variable => body,
                _ if integral.at.mentions(variable) => body * inner(&integral.at)?,
                _ => return None,
            }
        }
        Node::Add(terms) => {
            let terms: Vec<_> = terms.iter().map(inner).collect::<Option<_>>()?;
            Expr::add_all(terms.into_iter().filter(|term| term.as_i64() != Some(0)))
        }
        Node::Neg(size) => -inner(size)?,
        Node::Div(top, bottom) if !bottom.mentions(variable) => inner(top)? / bottom,
        Node::Mul(factors) => {
            let (varying, constants): (Vec<_>, Vec<_>) =
                factors.iter().cloned().partition(|factor| factor.mentions(variable) || has_antiderivative(factor));
            Expr::mul_all(constants.into_iter().chain([inner(varying.iter().exactly_one().ok()?)?]))
        }
        Node::Fold(fold) if fold.kind == FoldKind::Sum => Fold { body: inner(&fold.body)?, ..fold.clone() }.into(),
        _ => return None,
    })
}
