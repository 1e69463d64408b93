//! The trusted kernel: only [`check`] makes a [`Theorem`], and only [`refute`] makes a [`Refutation`].
//!
//! A claim first gives goals that say that it is defined. After that every function is total, and a rule that cancels
//! asks for its own side conditions. Search may use a [`Kernel`] of its own to see what a rule does, but nothing that
//! it computes is kept: each certificate is replayed from the start.

mod analysis;
mod atoms;
mod certificate;
mod definitions;
mod divisors;
mod evaluate;
mod goal;
mod laws;
mod logic;
mod lower;
mod normal;
mod obligations;
mod rules;
mod series;
mod sources;
mod statement;
#[cfg(test)]
mod tests;
mod verdicts;

pub use analysis::{differentiated, infinite_sign};
pub use atoms::{Atom, Atoms, Shape};
pub use certificate::*;
pub use definitions::Definitions;
pub use divisors::{over_divisors, totient};
pub use evaluate::{NoValue, Value, evaluate, holds};
pub use goal::{Context, Fact, Goal};
pub use logic::{Values, clauses, failure_at};
pub use lower::{Components, components, lower, needs_lowering, part_names};
pub use verdicts::{
    Refutation, Rejected, Theorem, check, check_formula, check_with, is_in_domain, refute, refute_formula,
};

use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr};
use crate::trusted::limits::Limit;

/// The atoms and the definitions of one claim.
pub struct Kernel {
    pub atoms: Atoms,
    pub definitions: Definitions,
}

impl Kernel {
    pub fn new(definitions: &[Definition], budget: &Budget) -> Result<Self, Rejection> {
        Ok(Self { atoms: Atoms::new(budget), definitions: Definitions::new(definitions, budget)? })
    }
}

/// Why the kernel does not go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The claim has no meaning.
    #[error("{0}")]
    Malformed(&'static str),
    /// The claim has a meaning, but the kernel has no rule for a part of it.
    #[error("there is no rule for {0}")]
    Unsupported(&'static str),
    /// A rule does not fit its goal.
    #[error("{0}")]
    Misapplied(&'static str),
    /// An expansion cannot go on until the certificate gives the sign of this coefficient.
    #[error("the sign of {0} is not given")]
    SignNeeded(Expr),
    #[error("the expansion has too few terms")]
    TooFewTerms,
    #[error(transparent)]
    Limit(#[from] Limit),
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(Rejection::Misapplied(otherwise)) }
}

const NOT_REAL: Rejection = Rejection::Unsupported("a complex number or a matrix in this place");
const NO_VALUE: Rejection = Rejection::Unsupported("an antiderivative in this place");
