//! Values at a point.

use crate::algebra::Rational;
use crate::budget::Budget;
use crate::expr::{Chain, Definition, Expr, Point};
use crate::limits::Limit;

/// A real number: known exactly, or known to lie between two bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Exact(Rational),
    Between(Rational, Rational),
}

/// Why an expression has no known value at a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoValue {
    /// It certainly has none. The text is a phrase such as "division by zero at k = 1".
    #[error("{0}")]
    Undefined(String),
    /// It may have one, but evaluation cannot tell: an infinite sum, or a bound too close to call.
    #[error("{0}")]
    Undecided(&'static str),
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// The value of an expression at a point, with about `bits` bits where it is not exact.
pub fn evaluate(_: &Expr, _: &[Definition], _: &Point, _bits: u32, _: &Budget) -> Result<Value, NoValue> {
    Err(NoValue::Undecided("no evaluator"))
}

/// Whether every link of a chain holds at a point. Precision is raised until the answer is certain, up to a limit.
pub fn holds(_: &Chain, _: &[Definition], _: &Point, _: &Budget) -> Result<bool, NoValue> {
    Err(NoValue::Undecided("no evaluator"))
}
