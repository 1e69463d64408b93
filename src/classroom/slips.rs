//! The small changes that a slip of the pen makes to an expression.

use crate::trusted::expr::{Expr, Node};

/// Larger expressions have too many slips to try.
const LARGEST: usize = 120;

/// Every expression that differs from this one in one sign, or in one number by at most `reach`.
pub fn slips(expr: &Expr, reach: i64) -> Vec<Expr> {
    if expr.size() > LARGEST {
        return Vec::new();
    }
    let mut changed = Vec::new();
    match expr.node() {
        Node::Number(_) => {
            let near = (1..=reach).flat_map(|step| [expr.plus(step), expr.plus(-step)]);
            changed.extend(near.filter(|number| number.as_number().is_some_and(|value| value.is_positive())));
        }
        Node::Add(terms) => changed.extend((1..terms.len()).map(|at| {
            let flipped = if let Node::Neg(inner) = terms[at].node() { inner.clone() } else { -&terms[at] };
            with_child(expr, at, &flipped)
        })),
        Node::Fold(_) | Node::Count(..) => return changed,
        _ => {}
    }
    for (at, child) in expr.children().into_iter().enumerate() {
        changed.extend(slips(child, reach).iter().map(|slip| with_child(expr, at, slip)));
    }
    changed
}

/// The expression with one of its children replaced.
pub fn with_child(expr: &Expr, at: usize, new: &Expr) -> Expr {
    let mut positions = 0..;
    expr.map_children(|child| if positions.next() == Some(at) { new.clone() } else { child.clone() })
}
