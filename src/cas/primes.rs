//! Small prime factors.

use crate::trusted::algebra::Rational;

/// Primes below this are split off.
const SMALL_PRIMES: i64 = 1000;

/// The small primes of a positive integer with their exponents, and then whatever is left.
pub fn prime_powers(number: i64) -> Vec<(i64, i64)> {
    let (mut rest, mut powers) = (number, Vec::new());
    for prime in 2..SMALL_PRIMES {
        let mut power = 0;
        while rest > 1 && rest % prime == 0 {
            (rest, power) = (rest / prime, power + 1);
        }
        powers.extend((power > 0).then_some((prime, power)));
    }
    powers.extend((rest > 1).then_some((rest, 1)));
    powers
}

/// As [`prime_powers`] for a positive fraction, whose denominator gives negative exponents.
pub fn prime_exponents(value: &Rational) -> Option<Vec<(i64, i64)>> {
    let (top, bottom) = value.parts();
    let below = prime_powers(bottom.to_i64()?).into_iter().map(|(prime, power)| (prime, -power));
    Some(prime_powers(top.to_i64()?).into_iter().chain(below).collect())
}
