//! Decimals as they are written, and the interval that a rounded one stands for.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Look, Node, Relation};
use crate::trusted::limits::DIGITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// −1 is to the nearest ten.
    Places(i64),
    Figures(i64),
}

impl Precision {
    /// The number of decimal places that it gives a value.
    pub fn places(self, value: &Rational) -> i64 {
        match self {
            Self::Places(places) => places,
            Self::Figures(figures) => figures - 1 - magnitude(value),
        }
    }

    /// Whether the numeral is written to just this precision.
    pub fn fits(self, numeral: &Expr) -> bool {
        let digits = match numeral.look() {
            Look::Digits(digits) => digits.to_string(),
            _ => numeral.to_string(),
        };
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i64);
        let figures = digits.replace('.', "");
        let figures = figures.trim_start_matches('0');
        let zeros = if places == 0 { (figures.len() - figures.trim_end_matches('0').len()) as i64 } else { 0 };
        match self {
            Self::Places(wanted) => places == wanted.max(0) && (zeros >= -wanted || figures.is_empty()),
            Self::Figures(wanted) => (figures.len() as i64 - zeros..=figures.len() as i64).contains(&wanted),
        }
    }
}

/// A number as people write an estimate: digits, perhaps with a sign and a power of ten.
pub struct Decimal {
    /// The signed digits, as a number.
    pub digits: Rational,
    /// The last digit that counts stands for ten to this power. Zeros at the end of a whole number do not count.
    last: i64,
    /// The power of ten that the digits are multiplied by.
    scale: i64,
}

impl Decimal {
    pub fn of(expr: &Expr) -> Option<Self> {
        let scaled = |estimate: Self, by: i64| {
            let scale = estimate.scale.checked_add(by).filter(|scale| scale.unsigned_abs() < DIGITS)?;
            Some(Self { scale, ..estimate })
        };
        match expr.node() {
            Node::Number(value) => {
                let digits =
                    if let Look::Digits(digits) = expr.look() { digits.to_string() } else { value.to_string() };
                let last = match digits.split_once('.') {
                    Some((_, decimals)) => -(decimals.len() as i64),
                    None if !value.is_integer() => return None,
                    None if value.is_zero() => 0,
                    None => (digits.len() - digits.trim_end_matches('0').len()) as i64,
                };
                Some(Self { digits: value.clone(), last, scale: 0 })
            }
            Node::Neg(inner) => Self::of(inner).map(|estimate| Self { digits: -&estimate.digits, ..estimate }),
            Node::Pow(..) => scaled(Self { digits: Rational::ONE, last: 0, scale: 0 }, exponent_of_ten(expr)?),
            Node::Div(top, bottom) => scaled(Self::of(top)?, exponent_of_ten(bottom)?.checked_neg()?),
            Node::Mul(factors) => {
                let (first, scales) = factors.split_first()?;
                scales.iter().try_fold(Self::of(first)?, |estimate, scale| scaled(estimate, exponent_of_ten(scale)?))
            }
            _ => None,
        }
    }

    pub fn value(&self) -> Rational {
        &self.digits * power_of_ten(self.scale)
    }

    /// What one in its last place is worth.
    pub fn unit(&self) -> Rational {
        power_of_ten(self.last + self.scale)
    }

    /// Other digits at the same scale, with so many decimal places.
    fn written(&self, digits: &Rational, places: i64) -> Expr {
        let digits = with_places(digits, usize::try_from(places).unwrap_or(0));
        if self.scale == 0 { digits } else { digits * Expr::int(10).pow(&Expr::int(self.scale)) }
    }

    /// Rounding takes in half a unit on each side, and cutting takes in a whole unit away from zero. A lone
    /// significant digit is never cut.
    pub fn interval(&self, subject: &Expr) -> Chain {
        let unit = power_of_ten(self.last);
        let half = &unit / Rational::from(2);
        let rounded_from = |digits: Rational| (Relation::Le, self.written(&digits, 1 - self.last));
        let cut_from = |digits: Rational| (Relation::Lt, self.written(&digits, -self.last));
        let may_be_cut = self.digits.abs() >= &unit * Rational::from(10);
        let (is_cut_up, is_cut_down) =
            (may_be_cut && !self.digits.is_positive(), may_be_cut && !self.digits.is_negative());
        let low = if is_cut_up { cut_from(&self.digits - &unit) } else { rounded_from(&self.digits - &half) };
        let high = if is_cut_down { cut_from(&self.digits + &unit) } else { rounded_from(&self.digits + &half) };
        Chain { first: low.1, rest: vec![(low.0, subject.clone()), high] }
    }

    /// The true value, to as many significant digits as this estimate has.
    pub fn corrected(&self, truth: &Rational) -> Expr {
        let digits = truth / power_of_ten(self.scale);
        let shift = magnitude(&digits) - magnitude(&self.digits);
        let scale = if self.scale == 0 || shift == 0 { self.scale } else { self.scale + shift };
        let last = if scale == self.scale { self.last + shift.min(0) } else { self.last };
        let unit = power_of_ten(last);
        let units = truth / power_of_ten(scale) / &unit;
        let size = (units.abs() + Rational::new(1, 2)).floor() * unit;
        Self { digits: Rational::ZERO, last, scale }.written(&if units.is_negative() { -size } else { size }, -last)
    }
}

fn exponent_of_ten(expr: &Expr) -> Option<i64> {
    match expr.node() {
        Node::Pow(base, exponent) if base.as_i64() == Some(10) => exponent.as_i64(),
        Node::Number(value) if value.is_positive() => {
            Some(magnitude(value)).filter(|exponent| power_of_ten(*exponent) == *value)
        }
        _ => None,
    }
}

/// The side that is estimated, and the estimate. Where both sides can be one, it is that with the coarser digits.
pub fn roles<'a>(left: &'a Expr, right: &'a Expr) -> Option<(&'a Expr, Decimal)> {
    let is_power = |side: &Expr| matches!(side.node(), Node::Pow(..) | Node::Div(..));
    match (Decimal::of(left), Decimal::of(right)) {
        (Some(one), Some(other)) if !is_power(left) && one.last + one.scale > other.last + other.scale => {
            Some((right, one))
        }
        (_, Some(estimate)) => Some((left, estimate)),
        (estimate, None) => Some((right, estimate?)),
    }
}

fn ten_to(exponent: u64) -> BigInt {
    num_traits::pow(BigInt::from(10), exponent as usize)
}

pub fn power_of_ten(exponent: i64) -> Rational {
    let size = Rational::from(ten_to(exponent.unsigned_abs()));
    if exponent < 0 { size.recip() } else { size }
}

/// The size of the number over a power of ten, as a numerator and a denominator that are not in lowest terms.
pub fn shifted(value: &Rational, exponent: i64) -> (BigInt, BigInt) {
    let (top, bottom, shift) = (value.numer().abs(), value.denom(), ten_to(exponent.unsigned_abs()));
    if exponent < 0 { (top * shift, bottom) } else { (top, bottom * shift) }
}

/// The power of ten that the first digit stands for, and 0 for zero.
pub fn magnitude(value: &Rational) -> i64 {
    if value.is_zero() {
        return 0;
    }
    let bits = value.numer().bits() as f64 - value.denom().bits() as f64;
    let mut exponent = ((bits + 1.0) * std::f64::consts::LOG10_2).ceil() as i64;
    let (mut top, bottom) = shifted(value, exponent);
    while top < bottom {
        top *= 10;
        exponent -= 1;
    }
    exponent
}

pub fn numeral(digits: &str) -> Expr {
    Expr::written(Node::Number(digits.parse().unwrap_or(Rational::ZERO)), Look::Digits(digits.into()))
}

/// The number with so many decimal places, of which it has no more.
pub fn with_places(value: &Rational, places: usize) -> Expr {
    let digits = (value.abs() * power_of_ten(places as i64)).floor().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, decimals) = digits.split_at(digits.len() - places);
    let size = numeral(&if places == 0 { digits.clone() } else { format!("{whole}.{decimals}") });
    if value.is_negative() { -size } else { size }
}

/// How many places of a fraction stand before its digits start to recur, and how many recur, if that is a few.
pub fn period(value: &Rational) -> Option<(i64, i64)> {
    const LONGEST: i64 = 12;
    let mut lengths = (0..=LONGEST).flat_map(|fixed| (1..=LONGEST).map(move |period| (fixed, period)));
    lengths.find(|&(fixed, period)| (value * (power_of_ten(fixed + period) - power_of_ten(fixed))).is_integer())
}

/// The expression, whose value is this, printed as a recurring decimal with its period twice over: `0.4545…`.
pub fn as_recurring(expr: &Expr, value: &Rational) -> Option<Expr> {
    let (fixed, period) = period(value).filter(|(fixed, _)| !(value * power_of_ten(*fixed)).is_integer())?;
    let digits = with_places(value, (fixed + (2 * period).max(3)) as usize);
    Some(expr.with_look(Look::Named("…", vec![digits])))
}

/// Whether a number in it is written with a decimal point.
pub fn has_decimal(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.look(), Look::Digits(digits) if digits.contains('.')))
}

/// A number as a decimal, if that comes to an end within a few places.
pub fn terminating(value: &Rational) -> Option<Expr> {
    const MOST_PLACES: usize = 12;
    let places = (0..=MOST_PLACES).find(|places| (value * power_of_ten(*places as i64)).is_integer())?;
    Some(with_places(value, places))
}

/// A number's digits as they were typed.
pub fn spelling(number: &Expr) -> String {
    if let Look::Digits(digits) = number.look() { digits.to_string() } else { number.to_string() }
}
