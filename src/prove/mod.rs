//! The untrusted search for proofs, counterexamples and closed forms.
//!
//! Most families are one idea: find a recurrence that `left − right` obeys, and check its first values. Each file adds
//! its methods to [`search::Search`], which tries them by the kind of goal: `zero`, `order` or `integer`.

mod algebraic;
mod analysis;
mod attempt;
mod check;
mod correct;
mod domain;
mod fibonacci;
mod find;
mod ideals;
mod induction;
mod integer;
mod logic;
mod lowered;
mod order;
mod outcome;
mod proviso;
mod refute;
mod search;
mod simplify;
mod sums;
mod totients;
mod triangle;
mod zero;

pub use attempt::prove;
pub use check::{at_excluded_value, check, decide, establish};
pub use domain::with_domain;
pub use find::{find, telescoper};
pub use logic::{check_formula, decide_formula, is_inhabited, prove_formula, refute_an_entry, solve};
pub use lowered::cartesian_form;
pub use outcome::{
    Change, Correction, Direction, Falsified, Found, Outcome, Proved, Proviso, Refuted, Side, Solved, Telescoper,
    Unknown, Verdict,
};

pub use crate::forms::{expanded, factored};

/// What a proof may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Methods {
    /// Algebra, signs, the laws of the functions, definitions, the end terms of sums and the stated conditions.
    Algebra,
    /// Induction, summation and limits too.
    All,
}

#[cfg(test)]
mod tests;
