//! Exact numbers and sparse polynomials. Trusted: the kernel computes with them.

mod rational;

pub use rational::Rational;
pub(crate) use rational::operator;
