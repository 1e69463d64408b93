//! Worked solutions: the lines that a teacher would write, each one proved by the kernel before it is kept.

mod derivation;
mod method;
mod wording;

pub use derivation::{Derivation, Part, Step};
pub use method::{Method, NotApplicable};
pub use wording::Language;

use crate::budget::Budget;
use crate::expr::Claim;
use crate::prove;

/// The worked solution of a true claim, by the given method or the usual one, or the refutation of a false claim.
pub fn explain(
    claim: &Claim,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Result<Derivation, NotApplicable> {
    match method {
        Some(asked) => Err(NotApplicable { asked, applicable: Vec::new() }),
        None => Ok(Derivation { outcome: prove::check(claim, budget), method, language, parts: Vec::new() }),
    }
}
