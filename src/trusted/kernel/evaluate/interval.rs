//! Arithmetic on real numbers. Every result encloses the true one, and exact operands give an exact result.

use std::ops::Range;
use std::sync::LazyLock;

use num_bigint::BigInt;
use num_traits::Zero;

use super::{Outcome, Stop, TOO_CLOSE, both};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::FoldKind;
use crate::trusted::limits::{DIGITS, Limit};

/// Bits that are carried beyond those asked for, to absorb rounding.
const GUARD_BITS: u64 = 16;

/// π is worked out once to so many bits, which is enough for nearly every use.
const PI_BITS: u32 = 512;
static PI: LazyLock<Outcome> = LazyLock::new(|| Arithmetic::new(PI_BITS, &Budget::default()).machin());

/// A real number: known exactly, or known to lie between two bounds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Exact(Rational),
    /// The lower bound and the upper. The number may equal either.
    Between(Rational, Rational),
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Exact(value.into())
    }
}

impl Value {
    pub(super) fn between(low: Rational, high: Rational) -> Self {
        if low == high { Self::Exact(low) } else { Self::Between(low, high) }
    }

    pub fn exact(&self) -> Option<&Rational> {
        if let Self::Exact(value) = self { Some(value) } else { None }
    }

    pub fn low(&self) -> &Rational {
        let (Self::Exact(low) | Self::Between(low, _)) = self;
        low
    }

    pub fn high(&self) -> &Rational {
        let (Self::Exact(high) | Self::Between(_, high)) = self;
        high
    }

    /// The integer that this is. If it is certainly none, `cause` says why that leaves no value.
    pub(super) fn integer(&self, cause: &'static str) -> Outcome<Rational> {
        match self {
            Self::Exact(value) if value.is_integer() => Ok(value.clone()),
            _ if self.high().floor() < *self.low() => Err(Stop::Undefined(cause)),
            Self::Exact(_) | Self::Between(..) => Err(Stop::Undecided(TOO_CLOSE)),
        }
    }

    pub(super) fn is_below(&self, other: &Self) -> Outcome<bool> {
        let below = self.high() < other.low();
        if below || self.low() >= other.high() { Ok(below) } else { Err(Stop::Undecided(TOO_CLOSE)) }
    }

    pub(super) fn equals(&self, other: &Self) -> Outcome<bool> {
        match (self, other) {
            (Self::Exact(left), Self::Exact(right)) => Ok(left == right),
            _ if self.high() < other.low() || other.high() < self.low() => Ok(false),
            _ => Err(Stop::Undecided(TOO_CLOSE)),
        }
    }

    pub(super) fn negated(&self) -> Self {
        self.exact().map_or_else(|| Self::Between(-self.high(), -self.low()), |value| Self::Exact(-value))
    }

    pub(super) fn reciprocal(&self) -> Outcome {
        if self.equals(&0.into())? {
            return Err(Stop::Undefined("division by zero"));
        }
        Ok(Self::between(self.high().recip(), self.low().recip()))
    }

    pub(super) fn max(&self, other: &Self) -> Self {
        Self::between(self.low().max(other.low()).clone(), self.high().max(other.high()).clone())
    }

    pub(super) fn abs(&self) -> Self {
        self.max(&self.negated()).max(&0.into())
    }
}

/// A precision, and the budget that work at that precision draws on.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic<'a> {
    bits: u64,
    pub(super) budget: &'a Budget,
}

impl<'a> Arithmetic<'a> {
    pub(super) fn new(bits: u32, budget: &'a Budget) -> Self {
        Self { bits: u64::from(bits).min(3 * DIGITS) + GUARD_BITS, budget }
    }

    pub(super) fn finer(self, extra_bits: u64) -> Self {
        Self { bits: self.bits + extra_bits, ..self }
    }

    /// Pays for a product, a quotient or a gcd of two numbers.
    pub(super) fn pay(self, left: &Rational, right: &Rational) -> Result<(), Limit> {
        let (left, right) = (left.cost(), right.cost());
        self.budget.spend(left.max(right) + left * right / 16)
    }

    /// An interval with short bounds that holds the given one.
    fn rounded(self, low: &Rational, high: &Rational) -> Outcome {
        let down = |bound: &Rational| -> Result<Rational, Limit> {
            self.budget.spend(16 + 4 * bound.cost())?;
            if bound.bits() <= self.bits {
                return Ok(bound.clone());
            }
            let scale = Rational::from(2).pow(self.bits as i64 - binary_exponent(bound))?;
            (Rational::from(floor_of_product(bound, &scale)) / scale).within_limit()
        };
        Ok(if low == high { Value::Exact(low.clone()) } else { Value::Between(down(low)?, -down(&-high)?) })
    }

    pub(super) fn add(self, left: &Value, right: &Value) -> Outcome {
        if left.low().is_integer() && right.low().is_integer() {
            self.budget.spend(left.low().cost().max(right.low().cost()))?;
        } else {
            self.pay(left.low(), right.low())?;
        }
        match (left, right) {
            (Value::Exact(left), Value::Exact(right)) => Ok(Value::Exact(left.checked_add(right, self.budget)?)),
            _ => self.rounded(&(left.low() + right.low()), &(left.high() + right.high())),
        }
    }

    pub(super) fn multiply(self, left: &Value, right: &Value) -> Outcome {
        self.pay(left.low(), right.low())?;
        if let (Value::Exact(left), Value::Exact(right)) = (left, right) {
            return Ok(Value::Exact(left.checked_mul(right, self.budget)?));
        }
        let (a, b, c, d) = (left.low(), left.high(), right.low(), right.high());
        if !a.is_negative() && !c.is_negative() {
            return self.rounded(&(a * c), &(b * d));
        }
        let mut corners = [a * c, a * d, b * c, b * d];
        corners.sort();
        self.rounded(&corners[0], &corners[3])
    }

    pub(super) fn divide(self, top: &Value, bottom: &Value) -> Outcome {
        self.multiply(top, &bottom.reciprocal()?)
    }

    /// A sum or product, taken in halves so that long numbers meet only near the end.
    pub(super) fn fold(self, kind: FoldKind, range: Range<u64>, term: &mut dyn FnMut(u64) -> Outcome) -> Outcome {
        let middle = range.start.midpoint(range.end);
        if range.is_empty() {
            return Ok(i64::from(kind == FoldKind::Product).into());
        } else if middle == range.start {
            return term(middle);
        }
        let (left, right) =
            both(self.fold(kind, range.start..middle, term), || self.fold(kind, middle..range.end, term))?;
        if kind == FoldKind::Sum { self.add(&left, &right) } else { self.multiply(&left, &right) }
    }

    /// The image of an interval under an increasing function.
    fn increasing(self, x: &Value, function: impl Fn(&Rational) -> Outcome) -> Outcome {
        match x {
            Value::Exact(x) => function(x),
            Value::Between(low, high) => self.rounded(function(low)?.low(), function(high)?.high()),
        }
    }

    /// The sum of the series that starts with 1, and in which term `k` is the one before times `x p/q`, for
    /// `(p, q) = ratio(k)`. It needs `0 < p <= q` and `|x p/q| <= 1/2`.
    ///
    /// The terms are counted in whole units. Each inherits half the error of the one before and adds at most one unit
    /// by the rounding of `x` and two by its own, so it is under 8 units out. The terms after one that rounds to 0 add
    /// up to less than 8 units.
    fn series(self, x: &Rational, ratio: impl Fn(u64) -> (u64, u64)) -> Outcome {
        if x.is_zero() {
            return Ok(1.into());
        }
        let places = self.bits + GUARD_BITS;
        let one = Rational::from(BigInt::from(1) << places);
        self.pay(x, &one)?;
        let (x, mut term, mut sum, mut k) = (floor_of_product(x, &one), one.numer(), BigInt::zero(), 0);
        while !term.is_zero() {
            self.pay(&one, &one)?;
            sum += &term;
            k += 1;
            let (p, q) = ratio(k);
            term = term * &x * p / q;
            term = BigInt::from_biguint(term.sign(), term.magnitude() >> places);
        }
        let error = 8 * (k + 2);
        Ok(Value::Between(Rational::from(&sum - error) / &one, Rational::from(sum + error) / one))
    }

    /// The root of a number that is not negative.
    pub(super) fn square_root(self, x: &Value) -> Outcome {
        self.increasing(x, |x| {
            self.pay(x, x)?;
            if let Some(root) = x.root(2) {
                return Ok(Value::Exact(root));
            }
            let scale = Rational::from(2).pow(self.bits as i64 - binary_exponent(x) / 2)?;
            self.pay(&scale, &scale)?;
            let root = Rational::from(floor_of_product(x, &(&scale * &scale)).sqrt());
            Ok(Value::Between(&root / &scale, (root + Rational::ONE) / scale))
        })
    }

    /// Halves the argument until it is at most 1/2, and squares the result as often.
    pub(super) fn exp(self, x: &Value) -> Outcome {
        self.increasing(x, |x| {
            if x.abs() > Rational::from(DIGITS as i64 * 23 / 10) {
                return Err(Limit::Digits.into());
            }
            let halvings = (binary_exponent(x) + 2).max(0);
            let math = self.finer(halvings.unsigned_abs());
            let small = math.series(&(x / Rational::from(2).pow(halvings)?), |k| (1, k))?;
            (0..halvings).try_fold(small, |value, _| math.multiply(&value, &value))
        })
    }

    /// The logarithm of a positive number, as `ln(m) + e ln(2)` with `m` between 1/2 and 2.
    pub(super) fn ln(self, x: &Value) -> Outcome {
        let near_one = |m: Rational| {
            let z = (&m - Rational::ONE) / (m + Rational::ONE);
            self.multiply(&self.series(&(&z * &z), |k| (2 * k - 1, 2 * k + 1))?, &Value::Exact(&z + &z))
        };
        self.increasing(x, |x| {
            self.pay(x, x)?;
            let exponent = binary_exponent(x);
            let twos = self.multiply(&exponent.into(), &near_one(2.into())?)?;
            self.add(&near_one(x / Rational::from(2).pow(exponent)?)?, &twos)
        })
    }

    /// Euler's series up to 1, and `±pi/2 - arctan(1/x)` beyond.
    pub(super) fn arctan(self, x: &Value) -> Outcome {
        self.increasing(x, |x| {
            self.pay(x, x)?;
            if x.abs() > Rational::ONE {
                let right_angle = self.times_pi(Rational::new(if x.is_negative() { -1 } else { 1 }, 2))?;
                return self.add(&right_angle, &self.arctan(&Value::Exact(-x.recip()))?);
            }
            let first = x / (x * x + Rational::ONE);
            self.multiply(&self.series(&(x * &first), |k| (2 * k, 2 * k + 1))?, &Value::Exact(first))
        })
    }

    pub(super) fn pi(self) -> Outcome {
        match &*PI {
            Ok(pi) if self.bits <= PI_BITS.into() => self.rounded(pi.low(), pi.high()),
            _ => self.machin(),
        }
    }

    fn machin(self) -> Outcome {
        let part =
            |times: i64, over| self.multiply(&times.into(), &self.arctan(&Value::Exact(Rational::new(1, over)))?);
        self.add(&part(16, 5)?, &part(-4, 239)?)
    }

    fn times_pi(self, factor: Rational) -> Outcome {
        if factor.is_zero() { Ok(0.into()) } else { self.multiply(&self.pi()?, &Value::Exact(factor)) }
    }

    /// Takes off the nearest multiple of pi. The sine then moves by no more than the width of what is left.
    pub(super) fn sin(self, x: &Value) -> Outcome {
        let math = self.finer(binary_exponent(x.low()).max(0).unsigned_abs());
        let half_turns = (x.low() / math.pi()?.low() + Rational::new(1, 2)).floor();
        let rest = math.add(x, &math.times_pi(-&half_turns)?)?;
        let (start, width) = (rest.low(), rest.high() - rest.low());
        if width > Rational::ONE || start.abs() > Rational::new(5, 3) {
            return Ok(Value::Between(-Rational::ONE, Rational::ONE));
        }
        let ratio = self.series(&-(start * start), |k| (1, 2 * k * (2 * k + 1)))?;
        let sine = self.add(&self.multiply(&ratio, &Value::Exact(start.clone()))?, &Value::between(-&width, width))?;
        let sine = Value::between(sine.low().clone().max(-Rational::ONE), sine.high().clone().min(Rational::ONE));
        Ok(if half_turns.modulo(&2.into()).is_zero() { sine } else { sine.negated() })
    }

    pub(super) fn cos(self, x: &Value) -> Outcome {
        if *x == 0.into() {
            return Ok(1.into());
        }
        let math = self.finer(binary_exponent(x.low()).max(0).unsigned_abs());
        self.sin(&math.add(x, &math.times_pi(Rational::new(1, 2))?)?)
    }
}

/// An `e` for which `|x| / 2^e` lies strictly between 1/2 and 2, unless `x` is 0.
fn binary_exponent(x: &Rational) -> i64 {
    let (top, bottom) = x.parts();
    top.bits() as i64 - bottom.bits() as i64 - i64::from(x.is_zero())
}

/// `floor(x y)`, without the cost of reducing the product.
fn floor_of_product(x: &Rational, y: &Rational) -> BigInt {
    let [(a, b), (c, d)] = [x, y].map(Rational::parts);
    if let [Some(a), Some(b), Some(c), Some(d)] = [a, b, c, d].map(|part| part.to_i64().map(i128::from)) {
        return (a * c).div_euclid(b * d).into();
    }
    num_integer::Integer::div_floor(&(x.numer() * y.numer()), &(x.denom() * y.denom()))
}
