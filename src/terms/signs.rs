//! The sign that a term is written with.

use crate::trusted::expr::{Expr, Node};

/// Whether a term starts with a minus sign, and the term without it.
pub fn without_sign(term: &Expr) -> (bool, Expr) {
    let first = match term.node() {
        Node::Neg(inner) => return (true, inner.clone()),
        Node::Mul(_) | Node::Div(..) => term.children().first().map(|first| without_sign(first)),
        _ => None,
    };
    let Some((true, first)) = first else { return (false, term.clone()) };
    let mut first = Some(first);
    (true, term.map_children(|child| first.take().unwrap_or_else(|| child.clone())))
}
