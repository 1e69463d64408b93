//! The trusted kernel: only it can make a [`Theorem`] or a [`Refutation`].

use crate::algebra::Rational;
use crate::budget::Budget;
use crate::expr::{Claim, Definition, Expr, Point};
use crate::limits::Limit;

/// A claim that holds, with both sides defined, at every point that meets its conditions.
#[derive(Clone, Debug)]
pub struct Theorem {
    claim: Claim,
    classical: Vec<&'static str>,
}

impl Theorem {
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The classical theorems that the proof rests on, by name.
    pub fn classical(&self) -> &[&'static str] {
        &self.classical
    }
}

/// A point of a claim's domain at which the claim fails or is undefined.
#[derive(Clone, Debug)]
pub struct Refutation {
    at: Point,
    link: usize,
}

impl Refutation {
    pub fn at(&self) -> &Point {
        &self.at
    }

    /// The link of the chain that fails, from 0.
    pub fn link(&self) -> usize {
        self.link
    }
}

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
