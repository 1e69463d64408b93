//! Values at points, for testing a claim before any search. Nothing here gives a verdict.
//!
//! [`Estimator`] evaluates in floating point with a bound on the error, and knows complex numbers, matrices and
//! calculus. [`test`] tries a whole claim with it. [`Sampler`] gives exact values at the same kind of point, where the
//! numbers themselves are wanted, and [`by_size`] lists the simplest points first, for counterexamples.

mod analysis;
mod dice;
mod estimate;
mod evaluate;
mod exact;
mod number;
mod points;
mod roots;
#[cfg(test)]
mod tests;
mod trial;
mod values;

pub use dice::{Dice, scramble};
pub use estimate::{Estimate, Truth};
pub use evaluate::Estimator;
pub use exact::{Sampler, with_stand_ins};
pub use number::NoEstimate;
pub use points::{Axis, by_size, compare};
pub use roots::System;
pub use trial::{estimator, points, test, truths};
pub use values::Values;
