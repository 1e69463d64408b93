//! Points in general position: each letter has the same value in every expression, and no two are related.

use super::number::Number;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Kind, Name};

/// A point. The letters that have not been set take values from their names and the round.
///
/// In rounds 0 and 1 a real letter lies between 0 and 1, in 2 and 3 between 1 and 5, and in 4 and 5 it is negative;
/// later rounds mix these. The letters `n m k j l i` are integers, in that order of size.
#[derive(Clone, Debug, Default)]
pub struct Values {
    round: u32,
    set: Vec<(Name, Number)>,
}

impl Values {
    pub fn new(round: u32) -> Self {
        Self { round, set: Vec::new() }
    }

    pub fn get(&self, letter: &str) -> Number {
        match self.set.iter().find(|(name, _)| **name == *letter) {
            Some((_, value)) => *value,
            None if ORDER.contains(&letter) => (whole(letter, self.round) as f64).into(),
            None => (numerator(letter, self.round) as f64 / DENOMINATOR as f64).into(),
        }
    }

    pub fn set(&mut self, letter: &Name, value: impl Into<Number>) {
        match self.set.iter_mut().find(|(name, _)| name == letter) {
            Some((_, old)) => *old = value.into(),
            None => self.set.push((letter.clone(), value.into())),
        }
    }

    /// Gives a letter a value of this kind.
    pub fn set_kind(&mut self, letter: &Name, kind: Kind) {
        let (whole, real) = (whole(letter, self.round), |round| Number::from(fraction(letter, round).to_f64()));
        let value = match kind {
            Kind::Imaginary => Number::I,
            Kind::Complex => real(self.round) + Number::I * real(self.round + 7),
            Kind::Real => real(self.round),
            Kind::Even => ((whole + whole % 2) as f64).into(),
            Kind::Odd => ((whole | 1) as f64).into(),
            _ => (whole as f64).into(),
        };
        self.set(letter, value);
    }
}

const ORDER: [&str; 6] = ["i", "l", "j", "k", "m", "n"];
const DENOMINATOR: i64 = 101;

pub(super) fn seed(name: &str, round: u32) -> u64 {
    let mix = |state: u64, byte: u8| (state ^ (state >> 29) ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    name.bytes().chain([1, 2]).fold(u64::from(round + 1) << 8, mix) >> 16
}

/// A small positive integer, such that `k ≤ m ≤ n`.
pub(super) fn whole(letter: &str, round: u32) -> i64 {
    let drawn = seed(letter, round);
    match ORDER.iter().position(|name| *name == letter) {
        Some(rank) => [1, 1, 2, 3, 5, 8][rank] + i64::from(round / 2 % 3) + i64::from((round + rank as u32 / 2) % 2),
        None => 2 + (drawn % 5) as i64,
    }
}

fn numerator(letter: &str, round: u32) -> i64 {
    let drawn = seed(letter, round);
    let top = match if round < 6 { u64::from(round / 2) } else { (drawn >> 20) % 3 } {
        0 => 21 + (drawn % 71) as i64,
        1 => 120 + (drawn % 331) as i64,
        _ => -30 - (drawn % 311) as i64,
    };
    top + i64::from(top % DENOMINATOR == 0)
}

pub(super) fn fraction(letter: &str, round: u32) -> Rational {
    Rational::new(numerator(letter, round), DENOMINATOR)
}
