//! Exact numbers and sparse polynomials. Trusted: the kernel computes with them.

mod monomial;
mod polynomial;
mod rational;
#[cfg(test)]
mod tests;

pub use monomial::{Monomial, Var};
pub use polynomial::Poly;
pub use rational::Rational;
pub(crate) use rational::operator;
