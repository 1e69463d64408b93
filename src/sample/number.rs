//! Floating-point numbers, real or complex, that carry a first-order bound on their error.

use std::ops::{Add, Mul, Neg, Sub};

use num_complex::Complex64;

use crate::trusted::expr::Function;

/// The relative error charged for one operation: some fifty roundings, so that bounds need no further margin.
const ROUNDING: f64 = 1e-14;

/// No larger index is counted up to.
const LARGEST_INDEX: i64 = 2000;

/// Why there is no estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEstimate {
    Undefined,
    /// It may have a value, which is too large, too slow or too uncertain to estimate.
    Unknown,
}

pub type Estimated<T = Number> = Result<T, NoEstimate>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: Complex64,
    pub error: f64,
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self::near(value.into(), 0.0)
    }
}

impl Number {
    pub const I: Self = Self { value: Complex64::I, error: 0.0 };

    /// The result of an operation, whose arguments' errors come to `error`.
    pub(super) fn near(value: Complex64, error: f64) -> Self {
        Self { value, error: error + ROUNDING * value.l1_norm() }
    }

    pub fn widened(self, by: f64) -> Self {
        Self { error: self.error + by, ..self }
    }

    pub fn size(self) -> f64 {
        if self.value.im == 0.0 { self.value.re.abs() } else { self.value.norm() }
    }

    pub fn may_be_zero(self) -> bool {
        self.size() <= self.error
    }

    pub fn real(self) -> Estimated<f64> {
        if self.value.im.abs() <= self.error { Ok(self.value.re) } else { Err(NoEstimate::Undefined) }
    }

    pub fn integer(self) -> Estimated<i64> {
        let (value, nearest) = (self.real()?, self.value.re.round());
        match () {
            () if self.error > 0.01 => Err(NoEstimate::Unknown),
            () if (value - nearest).abs() > self.error => Err(NoEstimate::Undefined),
            () => Ok(nearest as i64),
        }
    }

    pub(super) fn finite(self) -> Estimated {
        if self.value.is_finite() && self.error.is_finite() { Ok(self) } else { Err(NoEstimate::Unknown) }
    }

    pub fn reciprocal(self) -> Estimated {
        if self.may_be_zero() {
            return Err(if self.error < 1e-9 { NoEstimate::Undefined } else { NoEstimate::Unknown });
        }
        let value = if self.value.im == 0.0 { self.value.re.recip().into() } else { self.value.finv() };
        Ok(Self::near(value, self.error / self.size() / (self.size() - self.error)))
    }

    /// A negative base takes odd roots as schools do, and even ones only where numbers may be complex.
    pub(super) fn power(self, exponent: Self, is_complex: bool) -> Estimated {
        if let Some(whole) = exponent.integer().ok().and_then(|whole| i32::try_from(whole).ok()) {
            let (base, times) = (if whole < 0 { self.reciprocal()? } else { self }, whole.saturating_abs());
            let value = if base.value.im == 0.0 { base.value.re.powi(times).into() } else { base.value.powi(times) };
            let slope = f64::from(times) * (base.size() + base.error).powi((times - 1).max(0));
            return Self::near(value, slope * base.error).finite();
        }
        if self.may_be_zero() {
            let is_defined = exponent.value.re > 0.0;
            return is_defined
                .then(|| Self::near(0.0.into(), self.error.powf(exponent.value.re)))
                .ok_or(NoEstimate::Undefined);
        }
        if self.real().is_ok_and(|base| base < 0.0) {
            let numerator = |odd: i32| (exponent * f64::from(odd).into()).integer().ok();
            match (3..16).step_by(2).find_map(numerator) {
                Some(top) => return Ok((-self).power(exponent, false)? * if top % 2 == 0 { 1.0 } else { -1.0 }.into()),
                None if !is_complex => return Err(NoEstimate::Undefined),
                None => {}
            }
        }
        (self.logarithm() * exponent).exponential()
    }

    fn logarithm(self) -> Self {
        // The sign of a zero imaginary part must not choose the branch.
        let value = Complex64::new(self.value.re, self.value.im + 0.0);
        Self::near(value.ln(), self.error / self.size())
    }

    fn exponential(self) -> Estimated {
        let value = self.value.exp();
        Self::near(value, value.l1_norm() * self.error).finite()
    }

    fn index(self) -> Estimated<i64> {
        self.integer().and_then(|index| if index.abs() > LARGEST_INDEX { Err(NoEstimate::Unknown) } else { Ok(index) })
    }

    fn natural(self) -> Estimated<i64> {
        self.index().and_then(|index| if index < 0 { Err(NoEstimate::Undefined) } else { Ok(index) })
    }

    fn binomial(self, lower: i64) -> Self {
        let step = |so_far: Self, at: i64| so_far * (self - (at as f64).into()) * (1.0 / (at + 1) as f64).into();
        (0..lower).fold(f64::from(lower >= 0).into(), step)
    }

    /// A value that is an integer within its error counts as that integer.
    fn floor(self) -> Estimated {
        match self.integer() {
            Ok(whole) => Ok((whole as f64).into()),
            Err(NoEstimate::Undefined) => Ok(self.real()?.floor().into()),
            Err(unknown) => Err(unknown),
        }
    }

    /// A built-in function of numbers.
    pub(super) fn call(function: Function, arguments: &[Self], is_complex: bool) -> Estimated {
        let (&x, rest) = arguments.split_first().ok_or(NoEstimate::Unknown)?;
        let second = || rest.first().copied().ok_or(NoEstimate::Unknown);
        let smooth = |value: Complex64, slope: f64| Self::near(value, slope * x.error);
        let wave = x.value.im.cosh();
        let recurrence = |first: f64, next: f64| {
            let (index, pair) = (x.index()?, (first, next));
            let step = |(a, b): (f64, f64), _| if index < 0 { (b - a, a) } else { (b, a + b) };
            Ok(Self::from((0..index.abs()).fold(pair, step).0))
        };
        let value = match function {
            Function::Factorial => (1..=x.natural()?).map(|factor| factor as f64).product::<f64>().into(),
            Function::Gamma if x.real()? < -40.0 => return Err(NoEstimate::Unknown),
            Function::Gamma => {
                // Stirling's series, 60 steps further on.
                let z = x.real()? + 60.0;
                let log =
                    (z - 0.5) * z.ln() - z + 1.0 / (12.0 * z) - 1.0 / (360.0 * z.powi(3)) + 1.0 / (1260.0 * z.powi(5));
                let far = log.exp() * std::f64::consts::TAU.sqrt();
                let far = Self::near(far.into(), far * (1e-12 + z.ln() * x.error));
                (0..60).try_fold(far, |value, step| Ok(value * (x + f64::from(step).into()).reciprocal()?))?
            }
            Function::Binomial => x.binomial(second()?.index()?),
            Function::Fib => recurrence(0.0, 1.0)?,
            Function::Lucas => recurrence(2.0, 1.0)?,
            Function::Catalan => (x + x).binomial(x.natural()?) * (x + 1.0.into()).reciprocal()?,
            Function::Harmonic => {
                let order = rest.first().map_or(Ok(1), |order| order.index())? as i32;
                (1..=x.natural()?).map(|at| (at as f64).powi(-order)).sum::<f64>().into()
            }
            Function::Floor => x.floor()?,
            Function::Ceil => -(-x).floor()?,
            Function::Abs | Function::Norm => smooth(x.size().into(), 1.0),
            Function::Min | Function::Max => rest.iter().try_fold(x, |best, &other| {
                Ok(if (other.real()? < best.real()?) == (function == Function::Min) { other } else { best })
            })?,
            Function::Gcd => (num_integer::gcd(x.integer()?, second()?.integer()?) as f64).into(),
            Function::Mod => match second()?.integer()? {
                0 => return Err(NoEstimate::Undefined),
                modulus => (num_integer::mod_floor(x.integer()?, modulus) as f64).into(),
            },
            Function::Sqrt => x.power(0.5.into(), is_complex)?,
            Function::Root => x.power(second()?.reciprocal()?, is_complex)?,
            Function::Exp => x.exponential()?,
            Function::Ln if x.may_be_zero() || x.real()? < 0.0 => return Err(NoEstimate::Undefined),
            Function::Ln => x.logarithm(),
            Function::Sin => smooth(x.value.sin(), wave),
            Function::Cos => smooth(x.value.cos(), wave),
            Function::Tan => smooth(x.value.sin(), wave) * smooth(x.value.cos(), wave).reciprocal()?,
            Function::Arctan => smooth(x.real()?.atan().into(), 1.0 / (1.0 + x.value.re * x.value.re)),
            Function::Arcsin | Function::Arccos if x.real()?.abs() > 1.0 + x.error => {
                return Err(NoEstimate::Undefined);
            }
            Function::Arcsin | Function::Arccos => {
                let sine = x.real()?.clamp(-1.0, 1.0);
                let angle = if function == Function::Arcsin { sine.asin() } else { sine.acos() };
                smooth(angle.into(), 2.0 / (1.0 - sine * sine + x.error + f64::EPSILON).sqrt())
            }
            Function::Re => smooth(x.value.re.into(), 1.0),
            Function::Im => smooth(x.value.im.into(), 1.0),
            Function::Conj => smooth(x.value.conj(), 1.0),
            Function::Arg => smooth(x.logarithm().value.im.into(), x.reciprocal()?.size()),
            Function::Det | Function::Trace | Function::Transpose | Function::Dot | Function::Cross => {
                return Err(NoEstimate::Unknown);
            }
        };
        value.finite()
    }
}

impl Add for Number {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::near(self.value + other.value, self.error + other.error)
    }
}

impl Sub for Number {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Number {
    type Output = Self;
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl Mul for Number {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::near(self.value * other.value, self.error * (other.size() + other.error) + other.error * self.size())
    }
}
