//! Proofs in forms that can be checked without trusting the search: certificates, and Lean files.

pub mod certificate;
