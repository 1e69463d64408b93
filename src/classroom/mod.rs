//! A teacher's chores: marking written proofs, marking sheets of answers, and setting worksheets.

mod answers;
mod proof;
mod worksheet;

pub use answers::{Mark, MarkedQuiz, Questions, Quiz, QuizError};
pub use proof::{LineMark, MarkedLine, MarkedProof, Verdict, class_summary, mark_proof};
pub use worksheet::{Options, Worksheet, worksheet};

use crate::commands::Rounded;
use crate::output::print::Math;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Point};
use crate::trusted::kernel::{Value, evaluate};

/// Exact values with more bits than this are rounded for show.
const SHOWN_BITS: u64 = 200;

/// The value of an expression at a point, fit to quote.
fn value_at(expr: &Expr, definitions: &[Definition], at: &Point, budget: &Budget) -> Option<Math> {
    match evaluate(expr, definitions, at, 128, budget).ok()? {
        Value::Exact(value) if value.bits() <= SHOWN_BITS => Some(value.into()),
        value => Some(Rounded::new(value.low(), 6).math()),
    }
}
