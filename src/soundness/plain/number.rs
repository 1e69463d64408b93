//! Exact fractions, and floats that carry a generous bound on their error.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use self::Gap::{Undefined, Unsure};
use self::Number::{Exact, Float, Small};

/// The relative error that is allowed for one operation on floats: about a thousand times the true one.
const ROUNDING: f64 = 1e-13;

const MOST_BITS: u64 = 8000;

/// The longest product or recurrence behind a built-in function.
const MOST_STEPS: i64 = 1500;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Small(i64),
    /// Any other rational.
    Exact(BigRational),
    /// A value and its error.
    Float(f64, f64),
}

/// Why there is no number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    Undefined,
    /// Too large, too slow or too close for this evaluator.
    Unsure,
}

pub type Result<T = Number> = std::result::Result<T, Gap>;

impl From<BigRational> for Number {
    fn from(value: BigRational) -> Self {
        value.numer().to_i64().filter(|_| value.is_integer()).map_or(Exact(value), Small)
    }
}

impl Number {
    pub fn from_decimal(text: &str) -> Self {
        let places = text.split_once('.').map_or(0, |(_, decimals)| decimals.len() as u32);
        BigRational::new(text.replace('.', "").parse().unwrap(), BigInt::from(10).pow(places)).into()
    }

    pub fn float(value: f64, error: f64) -> Result {
        let error = error + value.abs() * ROUNDING + f64::MIN_POSITIVE;
        if error.is_finite() { Ok(Float(value, error)) } else { Err(Unsure) }
    }

    pub fn exact(&self) -> Option<BigRational> {
        match self {
            Small(value) => Some(BigInt::from(*value).into()),
            Exact(value) => Some(value.clone()),
            Float(..) => None,
        }
    }

    pub fn rough(&self) -> (f64, f64) {
        let value = match self {
            Small(value) => *value as f64,
            Exact(value) => value.to_f64().unwrap_or(f64::NAN),
            Float(value, error) => return (*value, *error),
        };
        (value, value.abs() * ROUNDING + f64::MIN_POSITIVE)
    }

    pub fn integer(&self) -> Result<BigInt> {
        match self {
            Float(value, error) => Err(if (value - value.round()).abs() > *error { Undefined } else { Unsure }),
            _ => self.exact().filter(BigRational::is_integer).map(|value| value.to_integer()).ok_or(Undefined),
        }
    }

    /// An integer that is small enough to count up to.
    pub fn index(&self) -> Result<i64> {
        self.integer()?.to_i64().filter(|index| (-MOST_STEPS..=MOST_STEPS).contains(index)).ok_or(Unsure)
    }

    fn natural(&self) -> Result<i64> {
        if self.sign()?.is_lt() { Err(Undefined) } else { self.index() }
    }

    pub fn compare(&self, other: &Self) -> Result<Ordering> {
        if let (Small(a), Small(b)) = (self, other) {
            return Ok(a.cmp(b));
        }
        self.operate("-", other)?.sign()
    }

    fn sign(&self) -> Result<Ordering> {
        match self {
            Small(value) => Ok(value.cmp(&0)),
            Exact(value) => Ok(if value.is_negative() { Ordering::Less } else { Ordering::Greater }),
            Float(value, error) if value.abs() > *error => Ok(value.total_cmp(&0.0)),
            Float(..) => Err(Unsure),
        }
    }

    /// One of `+`, `-`, `*` and `/`.
    pub fn operate(&self, operator: &str, other: &Self) -> Result {
        let small = match (self, operator, other) {
            (_, "/", _) if other.sign()?.is_eq() => return Err(Undefined),
            (Small(0), "*" | "/", _) | (_, "*", Small(0)) => Some(0),
            (Small(a), "+", Small(b)) => a.checked_add(*b),
            (Small(a), "-", Small(b)) => a.checked_sub(*b),
            (Small(a), "*", Small(b)) => a.checked_mul(*b),
            (Small(a), "/", Small(b)) if a.checked_rem(*b) == Some(0) => a.checked_div(*b),
            _ => None,
        };
        if let Some(small) = small {
            return Ok(Small(small));
        }
        if let (Some(a), Some(b)) = (self.exact(), other.exact()) {
            let whole = a.is_integer() && b.is_integer();
            let value: BigRational = match operator {
                "+" if whole => (a.numer() + b.numer()).into(),
                "*" if whole => (a.numer() * b.numer()).into(),
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                _ => a / b,
            };
            return if bits(&value) > MOST_BITS { Err(Unsure) } else { Ok(value.into()) };
        }
        let ((a, da), (b, db)) = (self.rough(), other.rough());
        match operator {
            "+" => Self::float(a + b, da + db),
            "-" => Self::float(a - b, da + db),
            "*" => Self::float(a * b, a.abs() * db + b.abs() * da + da * db),
            _ => Self::float(a / b, (da + (a / b).abs() * db) / (b.abs() - db).max(0.0)),
        }
    }

    fn plus(&self, offset: i64) -> Result {
        self.operate("+", &Small(offset))
    }

    /// A function that is monotone around this number.
    fn through(&self, function: impl Fn(f64) -> f64) -> Result {
        let (x, error) = self.rough();
        let value = function(x);
        Self::float(value, (function(x + error) - value).abs() + (function(x - error) - value).abs())
    }

    fn power(&self, exponent: &Self) -> Result {
        match (self, exponent.integer()) {
            (Small(0), _) => {
                [Err(Undefined), Ok(Small(1)), Ok(Small(0))][(exponent.sign()? as i8 + 1) as usize].clone()
            }
            (Small(1), _) => Ok(Small(1)),
            (Small(-1), Ok(times)) => Ok(Small(if times.is_odd() { -1 } else { 1 })),
            (_, Ok(times)) => {
                let times = times.to_i16().ok_or(Unsure)?;
                match self.exact() {
                    Some(base) if bits(&base) * u64::from(times.unsigned_abs()) > MOST_BITS => Err(Unsure),
                    Some(base) => Ok(base.pow(times.into()).into()),
                    None if times < 0 => Small(1).operate("/", &self.power(&Small(-i64::from(times)))?),
                    None => (0..times).try_fold(Small(1), |power, _| power.operate("*", self)),
                }
            }
            (_, Err(gap)) if self.sign()?.is_lt() => Err(gap),
            _ => self.through(f64::ln)?.operate("*", exponent)?.through(f64::exp),
        }
    }

    fn square_root(&self) -> Result {
        if self.sign()?.is_lt() {
            return Err(Undefined);
        }
        let root = |value: &BigRational| BigRational::new(value.numer().sqrt(), value.denom().sqrt());
        match self.exact().filter(|value| root(value).pow(2) == *value) {
            Some(square) => Ok(root(&square).into()),
            None => self.through(f64::sqrt),
        }
    }

    fn floor(&self) -> Result {
        match (self.exact(), self.integer()) {
            (Some(value), _) => Ok(value.floor().into()),
            (None, Err(Undefined)) => Ok(Small(self.rough().0.floor() as i64)),
            _ => Err(Unsure),
        }
    }

    fn negated(&self) -> Result {
        Small(0).operate("-", self)
    }

    fn binomial(&self, k: i64) -> Result {
        let step = |value: Self, j: i64| value.operate("*", &self.plus(-j)?)?.operate("/", &Small(j + 1));
        (0..k).try_fold(Small((k >= 0).into()), step)
    }

    /// The term of the Fibonacci recurrence that starts with `first` and 1.
    fn recurrence(&self, first: i64) -> Result {
        let (n, mut this, mut next) = (self.index()?, Small(first), Small(1));
        for _ in 0..n.abs() {
            (this, next) =
                if n > 0 { (next.clone(), this.operate("+", &next)?) } else { (next.operate("-", &this)?, this) };
        }
        Ok(this)
    }

    /// An operator or a built-in function.
    pub fn call(name: &str, arguments: &[Self]) -> Result {
        match (name, arguments) {
            ("+" | "-" | "*" | "/", [a, b]) => a.operate(name, b),
            ("^", [base, exponent]) => base.power(exponent),
            ("factorial", [n]) => (1..=n.natural()?).try_fold(Small(1), |value, k| value.operate("*", &Small(k))),
            ("binomial", [top, k]) => top.binomial(k.index()?),
            ("fib", [n]) => n.recurrence(0),
            ("lucas", [n]) => n.recurrence(2),
            ("catalan", [n]) => Small(2 * n.natural()?).binomial(n.index()?)?.operate("/", &n.plus(1)?),
            ("harmonic", [n]) => Self::call(name, &[n.clone(), Small(1)]),
            ("harmonic", [n, _]) if n.natural()? > 200 => Err(Unsure),
            ("harmonic", [n, r]) => {
                (1..=n.natural()?).try_fold(Small(0), |sum: Self, k| sum.operate("+", &Small(k).power(&r.negated()?)?))
            }
            ("floor", [x]) => x.floor(),
            ("ceil", [x]) => x.negated()?.floor()?.negated(),
            ("abs", [Float(value, error)]) => Ok(Float(value.abs(), *error)),
            ("abs", [x]) => Self::call("max", &[x.clone(), x.negated()?]),
            ("min" | "max", [first, rest @ ..]) => rest.iter().try_fold(first.clone(), |best, other| {
                Ok(if best.compare(other)?.is_lt() == (name == "min") { best } else { other.clone() })
            }),
            ("gcd", [a, b]) => Ok(BigRational::from(a.integer()?.gcd(&b.integer()?)).into()),
            ("totient", [Small(n @ -100_000..=100_000)]) => {
                Ok(Small((1..=n.abs()).filter(|k| k.gcd(n) == 1).count() as i64))
            }
            ("totient", [n]) => n.integer().and(Err(Unsure)),
            ("mod", [a, b]) => a.operate("-", &b.operate("*", &a.operate("/", b)?.floor()?)?),
            ("sqrt", [x]) => x.square_root(),
            ("exp" | "cos", [Small(0)]) => Ok(Small(1)),
            ("sin" | "arctan", [Small(0)]) | ("ln", [Small(1)]) => Ok(Small(0)),
            ("exp", [x]) => x.through(f64::exp),
            ("ln", [x]) if x.sign()?.is_le() => Err(Undefined),
            ("ln", [x]) => x.through(f64::ln),
            ("sin", [x]) => Self::float(x.rough().0.sin(), x.rough().1),
            ("cos", [x]) => Self::float(x.rough().0.cos(), x.rough().1),
            ("tan", [_]) => Self::call("sin", arguments)?.operate("/", &Self::call("cos", arguments)?),
            ("arctan", [x]) => x.through(f64::atan),
            _ => Err(Unsure),
        }
    }
}

pub fn bits(value: &BigRational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}
