//! The untrusted search for proofs, counterexamples and closed forms.

mod outcome;

pub use outcome::{Change, Correction, Found, Outcome, Proved, Proviso, Refuted, Side, Unknown, Verdict};

use crate::budget::Budget;
use crate::expr::{Claim, Condition, Definition, Expr};

fn unknown() -> Unknown {
    Unknown { reason: "no method applies".into(), tested: 0, limit: None }
}

/// The claim with a condition added for each integer letter that none names.
pub fn with_domain(claim: &Claim) -> Claim {
    claim.clone()
}

/// Proves or refutes a claim, with provisos, corrections and the default domain.
pub fn check(claim: &Claim, _: &Budget) -> Outcome {
    Outcome { reading: with_domain(claim), verdict: Verdict::Unknown(unknown()) }
}

/// As [`check`], but with no correction and no widening of the domain, and so faster.
pub fn decide(claim: &Claim, budget: &Budget) -> Outcome {
    check(claim, budget)
}

/// Finds a closed form, and proves it.
pub fn find(_: &Expr, _: &[Definition], _: &[Condition], _: &Budget) -> Result<Found, Unknown> {
    Err(unknown())
}

/// The expression as one factored fraction, as a textbook prints it. Not proved equal.
pub fn factored(expr: &Expr, _: &Budget) -> Expr {
    expr.clone()
}

/// The expression multiplied out, highest powers first. Not proved equal.
pub fn expanded(expr: &Expr, _: &Budget) -> Expr {
    expr.clone()
}

/// What a proof may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Methods {
    /// Algebra, signs, the laws of the functions, definitions, the end terms of sums and the stated conditions.
    Algebra,
    /// Induction, summation and limits too.
    All,
}

/// Proves a claim exactly as it stands: no default domain, no proviso and no search for a counterexample.
pub fn prove(_: &Claim, _: Methods, _: &Budget) -> Result<crate::kernel::Theorem, Unknown> {
    Err(unknown())
}

/// `Σ coefficients[i]·F(n+i, k) = G(k+1) − G(k)`, for the term `F` of a sum. Found, not proved.
#[derive(Clone, Debug)]
pub struct Telescoper {
    pub coefficients: Vec<Expr>,
    pub antidifference: Expr,
}

/// An antidifference of the term of a sum or, given a letter to shift, a recurrence of the least order that has one.
pub fn telescoper(_sum: &Expr, _shifted: Option<&crate::expr::Name>, _domain: &Claim, _: &Budget) -> Option<Telescoper> {
    None
}
