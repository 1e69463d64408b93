//! Proofs in a form that can be checked without trusting the search.

pub mod certificate;
