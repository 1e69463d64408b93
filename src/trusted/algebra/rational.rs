//! Exact rational numbers, in machine words for as long as they fit.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::trusted::budget::Budget;
use crate::trusted::limits::{DIGITS, Limit};

/// The bits of a number with [`DIGITS`] digits.
const MOST_BITS: u64 = DIGITS * 3322 / 1000;

/// A fraction in lowest terms. Division is total: `x / 0` is 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rational(Repr);

/// `Big` holds only what `Small` cannot, so equal numbers have equal representations.
#[derive(Clone)]
enum Repr {
    Small(i64, i64),
    Big(Arc<BigRational>),
}

// `BigRational` compares and hashes by continued fractions, which takes far more time and stack than this.
impl PartialEq for Repr {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Small(a, b), Self::Small(c, d)) => (a, b) == (c, d),
            (Self::Big(a), Self::Big(b)) => (a.numer(), a.denom()) == (b.numer(), b.denom()),
            _ => false,
        }
    }
}

impl Eq for Repr {}

impl Hash for Repr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small(n, d) => (n, d).hash(state),
            Self::Big(big) => (big.numer(), big.denom()).hash(state),
        }
    }
}

impl Rational {
    pub const ZERO: Self = Self(Repr::Small(0, 1));
    pub const ONE: Self = Self(Repr::Small(1, 1));

    pub fn new(numerator: i64, denominator: i64) -> Self {
        match denominator.signum() {
            0 => Self::ZERO,
            sign => Self::from_wide(i128::from(numerator) * i128::from(sign), i128::from(denominator).abs()),
        }
    }

    /// Reduces a fraction whose denominator is positive.
    #[inline]
    fn from_wide(numerator: i128, denominator: i128) -> Self {
        match i64::try_from(numerator) {
            Ok(whole) if denominator == 1 && whole != i64::MIN => Self(Repr::Small(whole, 1)),
            _ => Self::reduced(numerator, denominator),
        }
    }

    fn reduced(numerator: i128, denominator: i128) -> Self {
        if let (Ok(n), Ok(d)) = (i64::try_from(numerator), i64::try_from(denominator))
            && n != i64::MIN
        {
            let common = (n % d).gcd(&d);
            return Self(if common == 1 { Repr::Small(n, d) } else { Repr::Small(n / common, d / common) });
        }
        let common = numerator.gcd(&denominator);
        Self::from_coprime((numerator / common).into(), (denominator / common).into())
    }

    fn from_coprime(numerator: BigInt, denominator: BigInt) -> Self {
        match (numerator.to_i64(), denominator.to_i64()) {
            (Some(0), _) => Self::ZERO,
            (Some(n), Some(d)) if n != i64::MIN => Self(Repr::Small(n, d)),
            _ => Self(Repr::Big(Arc::new(BigRational::new_raw(numerator, denominator)))),
        }
    }

    fn with_parts<T>(&self, use_parts: impl FnOnce(&BigInt, &BigInt) -> T) -> T {
        match &self.0 {
            Repr::Small(n, d) => use_parts(&BigInt::from(*n), &BigInt::from(*d)),
            Repr::Big(big) => use_parts(big.numer(), big.denom()),
        }
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> (Self, Self) {
        match &self.0 {
            Repr::Small(n, d) => (Self(Repr::Small(*n, 1)), Self(Repr::Small(*d, 1))),
            Repr::Big(_) => (self.numer().into(), self.denom().into()),
        }
    }

    pub fn numer(&self) -> BigInt {
        self.with_parts(|n, _| n.clone())
    }

    pub fn denom(&self) -> BigInt {
        self.with_parts(|_, d| d.clone())
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    pub fn is_one(&self) -> bool {
        matches!(self.0, Repr::Small(1, 1))
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, d) => *d == 1,
            Repr::Big(big) => big.denom().is_one(),
        }
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(n, _) => *n < 0,
            Repr::Big(big) => big.numer().is_negative(),
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    /// The value, if it is an integer that fits a machine word.
    pub fn to_i64(&self) -> Option<i64> {
        if let Repr::Small(n, 1) = self.0 { Some(n) } else { None }
    }

    /// A nearby float, for plots and guesses. It never decides a verdict.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(n, d) => *n as f64 / *d as f64,
            Repr::Big(big) => big.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The bits of the longer of numerator and denominator.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(n, d) => u64::from(64 - (n.unsigned_abs() | d.unsigned_abs()).leading_zeros()),
            Repr::Big(big) => big.numer().bits().max(big.denom().bits()),
        }
    }

    /// Roughly the steps that one operation on this number takes.
    #[inline]
    pub fn cost(&self) -> u64 {
        if let Repr::Small(..) = self.0 { 1 } else { self.cost_if_big() }
    }

    #[cold]
    fn cost_if_big(&self) -> u64 {
        // Reducing a fraction takes time that grows with the square of its length.
        4 + if self.is_integer() { self.bits() / 256 } else { self.bits() / 16 + (self.bits() / 1024).pow(2) }
    }

    /// Refuses a number that is too long to go on with.
    pub fn within_limit(self) -> Result<Self, Limit> {
        if self.is_too_long() { Err(Limit::Digits) } else { Ok(self) }
    }

    pub(super) fn is_too_long(&self) -> bool {
        matches!(self.0, Repr::Big(_)) && self.bits() > MOST_BITS
    }

    /// The sum. Unlike `+`, it stops when the budget ends: reducing a vast fraction can take many seconds.
    pub fn checked_add(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        add(self, other, |steps| budget.spend(steps))?.within_limit()
    }

    /// The product, as [`Rational::checked_add`] gives the sum.
    pub fn checked_mul(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        multiply(self, other, |steps| budget.spend(steps))?.within_limit()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// `1/x`, and 0 for 0.
    pub fn recip(&self) -> Self {
        match &self.0 {
            Repr::Small(0, _) => Self::ZERO,
            Repr::Small(n, d) => Self(Repr::Small(d * n.signum(), n.abs())),
            Repr::Big(big) => Self::from_coprime(big.denom() * big.numer().signum(), big.numer().abs()),
        }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Repr::Small(n, d) => Self::from(n.div_euclid(*d)),
            Repr::Big(big) => Self::from(big.numer().div_floor(big.denom())),
        }
    }

    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// The remainder that has the sign of `modulus`.
    pub fn modulo(&self, modulus: &Self) -> Self {
        self - modulus * (self / modulus).floor()
    }

    /// The largest number of which both are whole multiples.
    pub fn gcd(&self, other: &Self) -> Self {
        if let Some(common) = on_integers(self, other, |a, b| Some(if a == 1 { 1 } else { a.gcd(&b) })) {
            return common;
        }
        if let (Repr::Small(a, b), Repr::Small(c, d)) = (&self.0, &other.0) {
            return Self::from_wide(a.gcd(c).into(), i128::from(b / b.gcd(d)) * i128::from(*d));
        }
        self.with_parts(|a, b| other.with_parts(|c, d| Self::from_coprime(gcd(a, c), b / gcd(b, d) * d)))
    }

    /// A whole power, with `0^0 = 1` and `0^-1 = 0`.
    pub fn pow(&self, exponent: i64) -> Result<Self, Limit> {
        let base = if exponent < 0 { self.recip() } else { self.clone() };
        let times = exponent.unsigned_abs();
        if let Repr::Small(n, d) = base.0 {
            let times = if d == 1 && n.abs() <= 1 && times > 2 { 2 - times % 2 } else { times };
            let raised = |part: i64| part.checked_pow(u32::try_from(times).ok()?).filter(|&power| power != i64::MIN);
            if let (Some(n), Some(d)) = (raised(n), raised(d)) {
                return Ok(Self(Repr::Small(n, d)));
            }
        }
        let fits = (base.bits() - 1).saturating_mul(times) <= MOST_BITS;
        let times = u32::try_from(times).ok().filter(|_| fits).ok_or(Limit::Digits)?;
        base.with_parts(|n, d| Self::from_coprime(n.pow(times), d.pow(times))).within_limit()
    }

    /// The root of a number that is not negative, where that root is rational.
    pub fn root(&self, degree: u32) -> Option<Self> {
        let exact = |part: &BigInt| Some(part.nth_root(degree)).filter(|root| root.pow(degree) == *part);
        if self.is_negative() || degree == 0 {
            return None;
        }
        self.with_parts(|n, d| Some(Self::from_coprime(exact(n)?, exact(d)?)))
    }
}

/// Lehmer's gcd: Euclid's steps are found on the leading words and applied to the whole numbers together.
fn lehmer<E>(a: &BigInt, b: &BigInt, pay: impl Fn(u64) -> Result<(), E>) -> Result<BigInt, E> {
    if a.is_one() || b.is_one() {
        return Ok(BigInt::one());
    }
    // The bounds of intervals are fractions over powers of 2.
    if let (Some(twos), Some(others)) = (a.trailing_zeros(), b.trailing_zeros())
        && (twos + 1 == a.bits() || others + 1 == b.bits())
    {
        return Ok(BigInt::one() << twos.min(others));
    }
    let (mut a, mut b) = if a.magnitude() < b.magnitude() { (b.abs(), a.abs()) } else { (a.abs(), b.abs()) };
    while b.bits() > 63 {
        pay(a.bits() >> 16)?;
        let shift = a.bits() - 62;
        let leading = |n: &BigInt| (n >> shift).to_i64().unwrap_or(0);
        let (mut x, mut y, mut p, mut q, mut r, mut s) = (leading(&a), leading(&b), 1_i64, 0_i64, 0_i64, 1_i64);
        while y + r != 0 && y + s != 0 && (x + p) / (y + r) == (x + q) / (y + s) {
            let quotient = (x + p) / (y + r);
            (x, y, p, q, r, s) = (y, x - quotient * y, r, s, p - quotient * r, q - quotient * s);
        }
        (a, b) = if q == 0 { (b.clone(), a % b) } else { (&a * p + &b * q, a * r + b * s) };
    }
    Ok(match b.to_i64() {
        Some(0) | None => a,
        Some(small) => small.gcd(&(a % small).to_i64().unwrap_or(0)).into(),
    })
}

fn free(_steps: u64) -> Result<(), Infallible> {
    Ok(())
}

fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let Ok(common) = lehmer(a, b, free);
    common
}

/// Nearly all arithmetic is on small integers, which is done in line.
#[inline]
fn on_integers(left: &Rational, right: &Rational, operation: fn(i64, i64) -> Option<i64>) -> Option<Rational> {
    let result = operation(left.to_i64()?, right.to_i64()?).filter(|result| *result != i64::MIN)?;
    Some(Rational(Repr::Small(result, 1)))
}

#[inline]
fn add<E>(left: &Rational, right: &Rational, pay: impl Fn(u64) -> Result<(), E>) -> Result<Rational, E> {
    on_integers(left, right, i64::checked_add).map_or_else(|| add_fractions(left, right, pay), Ok)
}

#[inline]
fn multiply<E>(left: &Rational, right: &Rational, pay: impl Fn(u64) -> Result<(), E>) -> Result<Rational, E> {
    on_integers(left, right, i64::checked_mul).map_or_else(|| multiply_fractions(left, right, pay), Ok)
}

#[inline(never)]
fn add_fractions<E>(left: &Rational, right: &Rational, pay: impl Fn(u64) -> Result<(), E>) -> Result<Rational, E> {
    if let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&left.0, &right.0) {
        let [a, b, c, d] = [a, b, c, d].map(i128::from);
        return Ok(if b == d { Rational::from_wide(a + c, b) } else { Rational::from_wide(a * d + c * b, b * d) });
    }
    left.with_parts(|a, b| {
        right.with_parts(|c, d| {
            if b.is_one() && d.is_one() {
                return Ok(Rational::from(a + c));
            }
            let common = lehmer(b, d, &pay)?;
            let (b, d_part) = (b / &common, d / &common);
            let top = a * d_part + c * &b;
            let cancelled = lehmer(&top, &common, &pay)?;
            Ok(Rational::from_coprime(top / &cancelled, b * (d / cancelled)))
        })
    })
}

#[inline(never)]
fn multiply_fractions<E>(left: &Rational, right: &Rational, pay: impl Fn(u64) -> Result<(), E>) -> Result<Rational, E> {
    match (&left.0, &right.0) {
        (&Repr::Small(a, b), &Repr::Small(c, d)) => {
            return Ok(Rational::from_wide(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d)));
        }
        (Repr::Small(1, 1), other) | (other, Repr::Small(1, 1)) => return Ok(Rational(other.clone())),
        _ => {}
    }
    left.with_parts(|a, b| {
        right.with_parts(|c, d| {
            if (b.is_one() && d.is_one()) || a.is_zero() || c.is_zero() {
                return Ok(Rational::from(a * c));
            }
            let (first, second) = (lehmer(a, d, &pay)?, lehmer(c, b, &pay)?);
            Ok(Rational::from_coprime((a / &first) * (c / &second), (b / second) * (d / first)))
        })
    })
}

/// Implements an operator for every mix of values and references.
macro_rules! operator {
    ($type:ty, $trait:ident, $method:ident, $body:expr) => {
        impl $trait<&$type> for &$type {
            type Output = $type;
            #[inline]
            fn $method(self, other: &$type) -> $type {
                let body: fn(&$type, &$type) -> $type = $body;
                body(self, other)
            }
        }
        impl $trait<$type> for &$type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                $trait::$method(self, &other)
            }
        }
        impl $trait<&$type> for $type {
            type Output = $type;
            fn $method(self, other: &$type) -> $type {
                $trait::$method(&self, other)
            }
        }
        impl $trait<$type> for $type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                $trait::$method(&self, &other)
            }
        }
    };
}
pub(crate) use operator;

operator!(Rational, Add, add, |a, b| add(a, b, free).unwrap_or_else(|never| match never {}));
operator!(Rational, Sub, sub, |a, b| a + -b);
operator!(Rational, Mul, mul, |a, b| multiply(a, b, free).unwrap_or_else(|never| match never {}));
operator!(Rational, Div, div, |a, b| a * b.recip());

impl Neg for &Rational {
    type Output = Rational;
    fn neg(self) -> Rational {
        match &self.0 {
            Repr::Small(n, d) => Rational(Repr::Small(-n, *d)),
            Repr::Big(big) => Rational::from_coprime(-big.numer(), big.denom().clone()),
        }
    }
}

impl Neg for Rational {
    type Output = Rational;
    fn neg(self) -> Rational {
        -&self
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) {
            return (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)));
        }
        self.with_parts(|a, b| other.with_parts(|c, d| (a * d).cmp(&(c * b))))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Self {
        Self::from_wide(value.into(), 1)
    }
}

impl From<BigInt> for Rational {
    fn from(value: BigInt) -> Self {
        Self::from_coprime(value, BigInt::one())
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_parts(|n, d| if d.is_one() { write!(out, "{n}") } else { write!(out, "{n}/{d}") })
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Text that is not an integer, a fraction or a decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a number")]
pub struct NotANumber;

impl FromStr for Rational {
    type Err = NotANumber;

    /// Reads `-12`, `3/4` or `0.04`.
    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let digits = |part: &str| {
            let plain = part.len() as u64 <= DIGITS && part.bytes().all(|byte| byte.is_ascii_digit());
            plain.then(|| part.parse::<BigInt>().ok()).flatten().map(Self::from).ok_or(NotANumber)
        };
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let size = if let Some((top, bottom)) = unsigned.split_once('/') {
            digits(top)? / Some(digits(bottom)?).filter(|bottom| !bottom.is_zero()).ok_or(NotANumber)?
        } else if let Some((whole, decimals)) = unsigned.split_once('.') {
            digits(&format!("{whole}{decimals}"))? / Self::from(10).pow(decimals.len() as i64).or(Err(NotANumber))?
        } else {
            digits(unsigned)?
        };
        Ok(if unsigned.len() < text.len() { -size } else { size })
    }
}
