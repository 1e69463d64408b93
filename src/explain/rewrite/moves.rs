//! The lines of a chain, before they are proved.

use crate::output::wording::Phrase;
use crate::trusted::expr::{Condition, Expr, Relation};

/// One line of a chain, going on from the line before.
#[derive(Clone, Debug)]
pub struct Move {
    pub relation: Relation,
    pub to: Expr,
    pub reason: Phrase,
    /// The assumptions that this line uses.
    pub given: Vec<Condition>,
}

impl Move {
    pub fn equal(to: Expr, reason: Phrase) -> Self {
        Self { relation: Relation::Eq, to, reason, given: Vec::new() }
    }
}

/// Where some moves lead from a start.
pub fn end_of(start: &Expr, moves: &[Move]) -> Expr {
    moves.last().map_or(start, |last| &last.to).clone()
}
