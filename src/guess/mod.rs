//! Rules from terms, for `fit`, `find` and the reader of dots. What is guessed here counts for nothing until it is proved.

mod basis;

use itertools::Itertools;

pub use basis::{combination, quotient, shortest_recurrence, solutions};

use crate::trusted::algebra::Rational;

/// The differences of neighbouring terms.
pub fn differences(terms: &[Rational]) -> Vec<Rational> {
    terms.iter().tuple_windows().map(|(term, next)| next - term).collect()
}

/// The ratios of neighbouring terms, with 0 after a term that is 0.
pub fn ratios(terms: &[Rational]) -> Vec<Rational> {
    terms.iter().tuple_windows().map(|(term, next)| if term.is_zero() { Rational::ZERO } else { next / term }).collect()
}
