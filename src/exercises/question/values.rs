//! Puts the values and functions that a question gives into what it asks for.

use itertools::Itertools;

use crate::trusted::expr::{Definition, Expr, Node};
use crate::trusted::limits::SOLUTION_LINE_SIZE;

/// Given values are put into one another at most this deep.
const MOST_NESTING: usize = 8;

/// Whether this is a value or a formula, and no clause of a recurrence.
fn is_plain(own: &Definition, all: &[Definition]) -> bool {
    all.iter().filter(|other| other.name == own.name).count() == 1
        && own.patterns.iter().all(|it| it.as_letter().is_some())
}

/// The expression with each given value and function put in. Recurrences stay.
pub fn with_values(expr: &Expr, all: &[Definition]) -> Expr {
    let (numbers, formulas): (Vec<_>, Vec<_>) =
        all.iter().filter(|own| is_plain(own, all)).partition(|it| it.patterns.is_empty() && it.body.is_closed());
    let mut expr = expr.clone();
    for _ in 0..MOST_NESTING {
        if expr.size() <= SOLUTION_LINE_SIZE {
            expr = unfolded(&expr, &formulas);
        }
    }
    expr.substitute_all(&numbers.into_iter().map(|it| (it.name.clone(), it.body.clone())).collect_vec())
}

/// Puts each definition in once. The letters of `y = x²` are meant to be bound by `dy/dx`, so nothing is renamed.
fn unfolded(expr: &Expr, definitions: &[&Definition]) -> Expr {
    let (name, arguments) = match expr.node() {
        Node::Letter(name) => (name, &[][..]),
        Node::Apply(name, arguments) => (name, arguments.as_slice()),
        _ => return expr.map_children(|child| unfolded(child, definitions)),
    };
    match definitions.iter().find(|it| it.name == *name && [0, arguments.len()].contains(&it.patterns.len())) {
        Some(definition) => {
            let letters = definition.patterns.iter().filter_map(Expr::as_letter).cloned();
            definition.body.substitute_all(&letters.zip(arguments.iter().cloned()).collect_vec())
        }
        None => expr.map_children(|child| unfolded(child, definitions)),
    }
}
