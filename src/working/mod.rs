//! Lines of working, what is known at each, and the judge of one step.
//!
//! Books, pupils and worked solutions differ in what they make of a step, but not in how it is judged: [`judge`] gives
//! a theorem, a refutation or neither. A [`Trial`] only samples, and finds the single edits that would mend a step.

mod integrals;
mod judge;
mod scope;
#[cfg(test)]
mod tests;
mod trial;

pub use integrals::{differentiated, has_antiderivative};
pub use judge::{Effort, Failure, Judgement, decide, establish, judge};
pub use scope::Scope;
pub use trial::{Fit, Quantifier, Repair, Trial};
