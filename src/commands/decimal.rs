//! Exact numbers, and numbers between two bounds, written in decimals.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::output::print::{self, Math};
pub(super) use crate::terms::decimal::{magnitude, power_of_ten};
use crate::terms::decimal::{numeral, shifted};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Relation};
use crate::trusted::kernel::Value;

/// Significant digits of a value that is shown in passing.
const SHOWN_DIGITS: usize = 10;

/// An exact number of more bits than this, about 60 digits, is shown in passing by its first digits.
const SHOWN_BITS: u64 = 200;

/// A number to so many significant digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rounded {
    is_negative: bool,
    digits: String,
    /// The power of ten that the first digit stands for.
    exponent: i64,
    /// Whether nothing was lost.
    pub is_exact: bool,
}

impl Rounded {
    /// Rounds a half away from zero, as schools do.
    pub fn new(value: &Rational, digits: usize) -> Self {
        let exponent = magnitude(value);
        let (top, bottom) = shifted(value, exponent + 1 - digits as i64);
        let (whole, rest) = top.div_rem(&bottom);
        let is_exact = rest == BigInt::ZERO;
        let mut written = (if rest * 2 >= bottom { whole + 1 } else { whole }).to_string();
        let carried = written.len() > digits;
        written.truncate(if is_exact { written.trim_end_matches('0').len().max(1) } else { digits });
        Self { is_negative: value.is_negative(), digits: written, exponent: exponent + i64::from(carried), is_exact }
    }

    /// The value to so many digits, if its bounds agree on them.
    pub fn of(value: &Value, digits: usize) -> Option<Self> {
        let (low, high) = match value {
            Value::Exact(value) => return Some(Self::new(value, digits)),
            Value::Between(low, high) => (low, high),
        };
        let [low, high] = [low, high].map(|bound| {
            let rounded = Self::new(bound, digits);
            let zeros = "0".repeat(digits - rounded.digits.len());
            Self { digits: rounded.digits + &zeros, is_exact: false, ..rounded }
        });
        (low == high).then_some(low)
    }

    /// Whether its first digit is the units digit, so that scientific notation adds nothing.
    pub fn is_in_units(&self) -> bool {
        self.exponent == 0
    }

    fn sign(&self) -> &'static str {
        if self.is_negative { "-" } else { "" }
    }

    fn mantissa(&self) -> String {
        let (first, rest) = self.digits.split_at(1);
        if rest.is_empty() { first.into() } else { format!("{first}.{rest}") }
    }

    /// The digits with no power of ten and no sign, unless that needs many zeros, or zeros that are not known.
    fn positional(&self) -> Option<String> {
        let digits = &self.digits;
        match usize::try_from(self.exponent + 1) {
            Ok(0) | Err(_) if self.exponent >= -7 => {
                Some(format!("0.{}{digits}", "0".repeat((-self.exponent - 1) as usize)))
            }
            Ok(whole @ 1..) if whole < digits.len() => Some(format!("{}.{}", &digits[..whole], &digits[whole..])),
            Ok(whole @ 1..) if whole == digits.len() || whole <= if self.is_exact { 21 } else { 4 } => {
                Some(digits.clone() + &"0".repeat(whole - digits.len()))
            }
            _ => None,
        }
    }

    /// `1.844674407 × 10¹⁹`, for JSON.
    pub fn scientific_text(&self) -> String {
        format!("{}{} × 10{}", self.sign(), self.mantissa(), print::superscript(self.exponent))
    }

    /// `0.125` or `1.8e19`, for JSON.
    pub fn text(&self) -> String {
        let size = self.positional().unwrap_or_else(|| format!("{}e{}", self.mantissa(), self.exponent));
        format!("{}{size}", self.sign())
    }

    fn signed(&self, digits: &str) -> Expr {
        let size = numeral(digits);
        if self.is_negative { -size } else { size }
    }

    pub fn scientific(&self) -> Math {
        Math::from(self.signed(&self.mantissa()))
            .then(Math::sign('×'))
            .then(Expr::int(10).pow(&Expr::int(self.exponent)))
    }

    /// In the ordinary way where that is short, or else in scientific notation.
    pub fn math(&self) -> Math {
        self.positional().map_or_else(|| self.scientific(), |digits| self.signed(&digits).into())
    }

    /// `=` or `≈`.
    pub fn relation(&self) -> Relation {
        if self.is_exact { Relation::Eq } else { Relation::Approx }
    }
}

/// A number that prints with just these digits.
/// A number in the middle of what is known about the value.
pub(super) fn middle(value: &Value) -> Rational {
    match value {
        Value::Exact(value) => value.clone(),
        Value::Between(low, high) => (low + high) / Rational::from(2),
    }
}

/// The value to as many digits as are sure, up to a limit; 0 if none is.
fn best_digits(value: &Value, digits: usize) -> Rounded {
    let zero = || Rounded { is_exact: false, ..Rounded::new(&Rational::ZERO, 1) };
    (1..=digits).rev().find_map(|digits| Rounded::of(value, digits)).unwrap_or_else(zero)
}

/// A value in passing, with the `=` or `≈` that goes before it.
pub(super) fn shown(value: &Value) -> (Relation, Math) {
    shown_to(value, SHOWN_DIGITS)
}

pub(super) fn shown_to(value: &Value, digits: usize) -> (Relation, Math) {
    match value {
        Value::Exact(exact) if exact.bits() <= SHOWN_BITS => (Relation::Eq, exact.into()),
        _ => in_decimals(value, digits),
    }
}

pub(super) fn in_decimals(value: &Value, digits: usize) -> (Relation, Math) {
    let rounded = best_digits(value, digits);
    (rounded.relation(), rounded.math())
}

/// A value in a table: alone if it is exact, or else after `≈`.
pub(super) fn cell(value: &Value) -> Math {
    match shown(value) {
        (Relation::Eq, number) => number,
        (relation, number) => Math::from(relation).then(number),
    }
}

/// A value for JSON and CSV: exact, or else to the digits that are sure.
pub(super) fn field(value: &Value) -> String {
    match value {
        Value::Exact(exact) => exact.to_string(),
        Value::Between(..) => best_digits(value, 15).text(),
    }
}

/// The fewest digits, and no fewer than usual, at which two values look different.
pub(super) fn telling_digits(left: &Value, right: &Value) -> usize {
    let differ = |digits: &usize| best_digits(left, *digits) != best_digits(right, *digits);
    [SHOWN_DIGITS, 15, 20, 30, 50].into_iter().find(differ).unwrap_or(SHOWN_DIGITS)
}
