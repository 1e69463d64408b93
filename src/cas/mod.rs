//! Computer algebra for the search. Untrusted: whatever it finds, the kernel checks.

mod cone;
mod dense;
mod division;
mod factor;
mod fraction;
mod gcd;
mod modular;
mod nullspace;
mod primes;
mod roots;
mod zassenhaus;

pub use cone::cone;
pub use division::{divide, grouped, split_content};
pub use factor::{Factors, factor};
pub use fraction::{Fraction, common_denominator};
pub use nullspace::nullspace;
pub use primes::{prime_exponents, prime_powers};
pub use roots::real_root_brackets;

#[cfg(test)]
pub mod tests;
