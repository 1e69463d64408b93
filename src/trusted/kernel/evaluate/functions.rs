//! Powers, the built-in functions and the relations, each with its domain.

use super::interval::{Arithmetic, Value};
use super::{NOT_REAL, Outcome, Stop, both, term_count};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{FoldKind, Function, Relation};
use crate::trusted::limits::{DIGITS, Limit};

const NOT_A_HALF: &str = "the gamma function is evaluated at integers and halves only";
const NOT_AN_INDEX: &str = "an index that is not an integer";
const BEYOND_ONE: &str = "the arcsine or arccosine of a number that is not between -1 and 1";
const BAD_DEGREE: &str = "a root whose degree is not a positive integer";

impl Arithmetic<'_> {
    pub(super) fn relate(self, left: &Value, relation: Relation, right: &Value) -> Outcome<bool> {
        self.pay(left.low(), right.low())?;
        match relation {
            Relation::Eq => left.equals(right),
            Relation::Ne => left.equals(right).map(|equal| !equal),
            Relation::Lt => left.is_below(right),
            Relation::Gt => right.is_below(left),
            Relation::Le => right.is_below(left).map(|above| !above),
            Relation::Ge => left.is_below(right).map(|below| !below),
            Relation::Divides => {
                let (divisor, multiple) = integers(left, right, "divisibility of a number that is not an integer")?;
                Ok(if divisor.is_zero() { multiple } else { multiple.modulo(&divisor) }.is_zero())
            }
            Relation::Approx => Err(Stop::Undecided("an approximation has no exact meaning")),
        }
    }

    pub(super) fn call(self, function: Function, arguments: &[Value]) -> Outcome {
        let ([x, others @ ..], true) = (arguments, function.takes(arguments.len())) else {
            return Err(Stop::Undecided("a function has the wrong number of arguments"));
        };
        let last = others.last().unwrap_or(x);
        self.pay(x.low(), last.low())?;
        match function {
            Function::Factorial => {
                let n = x.integer("the factorial of a number that is not an integer")?;
                self.factorial(&not_negative(n, "the factorial of a negative number")?)
            }
            Function::Gamma => self.gamma(x.exact().ok_or(Stop::Undecided(NOT_A_HALF))?),
            Function::Binomial => self.binomial(x, last.integer("a lower index that is not an integer")?),
            Function::Fib => Ok(Value::Exact(self.fibonacci(&x.integer(NOT_AN_INDEX)?)?.0)),
            Function::Lucas => {
                let (this, next) = self.fibonacci(&x.integer(NOT_AN_INDEX)?)?;
                Ok(Value::Exact(&next + &next - this))
            }
            Function::Catalan => {
                let n = not_negative(x.integer(NOT_AN_INDEX)?, "a Catalan number with a negative index")?;
                self.divide(&self.binomial(&Value::Exact(&n + &n), n.clone())?, &Value::Exact(n + Rational::ONE))
            }
            Function::Harmonic => {
                let n = not_negative(x.integer(NOT_AN_INDEX)?, "a harmonic number with a negative index")?;
                let exponent = others.first().map_or((-1).into(), Value::negated);
                self.fold(FoldKind::Sum, 1..term_count(&n)? + 1, &mut |k| self.power(&(k as i64).into(), &exponent))
            }
            Function::Floor => Ok(Value::between(x.low().floor(), x.high().floor())),
            Function::Ceil => Ok(Value::between(x.low().ceil(), x.high().ceil())),
            Function::Abs => Ok(x.abs()),
            Function::Max => Ok(others.iter().fold(x.clone(), |most, other| most.max(other))),
            Function::Min => Ok(others.iter().fold(x.negated(), |most, other| most.max(&other.negated())).negated()),
            Function::Gcd => {
                let (a, b) = integers(x, last, "the gcd of a number that is not an integer")?;
                Ok(Value::Exact(a.gcd(&b)))
            }
            Function::Mod if *last == 0.into() => Err(Stop::Undefined("a remainder on division by zero")),
            Function::Mod => match (x.exact(), last.exact()) {
                (Some(a), Some(b)) if a.is_integer() && b.is_integer() => Ok(Value::Exact(a.modulo(b))),
                _ => Err(Stop::Undecided("a remainder is evaluated for integers only")),
            },
            Function::Sqrt if x.is_below(&0.into())? => Err(Stop::Undefined("the square root of a negative number")),
            Function::Sqrt => self.square_root(x),
            Function::Ln if Value::from(0).is_below(x)? => self.ln(x),
            Function::Ln => Err(Stop::Undefined("the logarithm of a number that is not positive")),
            Function::Exp => self.exp(x),
            Function::Sin => self.sin(x),
            Function::Cos => self.cos(x),
            Function::Tan => self.divide(&self.sin(x)?, &self.cos(x)?),
            Function::Arctan => self.arctan(x),
            Function::Arcsin if Value::from(1).is_below(&x.abs())? => Err(Stop::Undefined(BEYOND_ONE)),
            Function::Arcsin => {
                let cosine = self.square_root(&self.add(&1.into(), &self.multiply(x, x)?.negated())?.max(&0.into()))?;
                self.multiply(&2.into(), &self.arctan(&self.divide(x, &self.add(&1.into(), &cosine)?)?)?)
            }
            Function::Arccos => {
                let arcsine = self.call(Function::Arcsin, arguments)?;
                self.add(&self.divide(&self.pi()?, &2.into())?, &arcsine.negated())
            }
            Function::Root => match last.integer(BAD_DEGREE)? {
                n if !n.is_positive() => Err(Stop::Undefined(BAD_DEGREE)),
                n if !x.is_below(&0.into())? => self.power(x, &Value::Exact(n.recip())),
                n if n.numer().bit(0) => Ok(self.power(&x.negated(), &Value::Exact(n.recip()))?.negated()),
                _ => Err(Stop::Undefined("an even root of a negative number")),
            },
            Function::Re | Function::Im | Function::Conj | Function::Arg | Function::Det | Function::Trace => {
                Err(NOT_REAL)
            }
            Function::Transpose | Function::Dot | Function::Cross | Function::Norm => Err(NOT_REAL),
        }
    }

    pub(super) fn power(self, base: &Value, exponent: &Value) -> Outcome {
        let zero = Value::from(0);
        if let Some(whole) = exponent.exact().filter(|exponent| exponent.is_integer()) {
            return if whole.is_negative() {
                self.whole_power(&base.reciprocal()?, &-whole)
            } else {
                self.whole_power(base, whole)
            };
        }
        if base.is_below(&zero)? {
            let whole = exponent.integer("a fractional power of a negative number")?;
            return self.power(base, &Value::Exact(whole));
        }
        if base.equals(&zero)? {
            // The exponent is not known to be 0, so this is false only where it is certainly negative.
            let positive = !exponent.equals(&zero)? && zero.is_below(exponent)?;
            return if positive { Ok(zero) } else { zero.reciprocal() };
        }
        if let (Some(base), Some(exponent)) = (base.exact(), exponent.exact()) {
            self.pay(base, base)?;
            if let Some(root) = u32::try_from(exponent.denom()).ok().and_then(|degree| base.root(degree)) {
                return self.power(&Value::Exact(root), &Value::Exact(exponent.numer().into()));
            }
        }
        let math = self.finer(32);
        if let Some(twice) = exponent.exact().map(|exponent| exponent + exponent).filter(Rational::is_integer) {
            return self.power(&math.square_root(base)?, &Value::Exact(twice));
        }
        self.exp(&math.multiply(exponent, &math.ln(base)?)?)
    }

    /// A power whose exponent is an integer and not negative.
    fn whole_power(self, base: &Value, exponent: &Rational) -> Outcome {
        if let Some(base) = base.exact() {
            let keeps_size = base.bits() == 1;
            let times = match exponent.to_i64() {
                Some(times) => times,
                None if keeps_size => 2 + i64::from(exponent.numer().bit(0)),
                None => return Err(Limit::Digits.into()),
            };
            self.reserve((base.bits() - 1).saturating_mul(times.unsigned_abs()))?;
            return Ok(Value::Exact(base.pow(times)?));
        }
        let (exponent, mut power) = (exponent.numer(), Value::from(1));
        let math = self.finer(exponent.bits());
        for place in (0..exponent.bits()).rev() {
            let size = power.abs();
            power = math.multiply(&size, &size)?;
            if exponent.bit(place) {
                power = math.multiply(&power, base)?;
            }
        }
        Ok(power)
    }

    /// Pays in advance for a number of about so many bits, or refuses it.
    fn reserve(self, bits: u64) -> Result<(), Limit> {
        if bits > DIGITS * 10 / 3 { Err(Limit::Digits) } else { self.budget.spend(bits / 64 + (bits / 2048).pow(2)) }
    }

    fn factorial(self, n: &Rational) -> Outcome {
        self.falling(&Value::Exact(n.clone()), n)
    }

    /// `Γ(n) = (n − 1)!`, and `Γ(n + 1/2)` is `√π` times or over `|n|` falling factors.
    fn gamma(self, x: &Rational) -> Outcome {
        let steps = x - Rational::new(1, 2);
        if x.is_integer() {
            self.factorial(&not_negative(x - Rational::ONE, "the gamma function at a pole")?)
        } else if !steps.is_integer() {
            Err(Stop::Undecided(NOT_A_HALF))
        } else if steps.is_negative() {
            self.divide(&self.square_root(&self.pi()?)?, &self.falling(&Value::Exact(Rational::new(-1, 2)), &-steps)?)
        } else {
            self.multiply(&self.square_root(&self.pi()?)?, &self.falling(&Value::Exact(x - Rational::ONE), &steps)?)
        }
    }

    /// `top (top - 1) … (top - count + 1)`, where no factor is 0.
    fn falling(self, top: &Value, count: &Rational) -> Outcome {
        let count = term_count(count).or(Err(Limit::Digits))?;
        if let Some(top) = top.exact() {
            self.reserve(count.saturating_mul(top.bits().max(count.max(1).ilog2().into()).saturating_sub(2)))?;
        }
        self.fold(FoldKind::Product, 0..count, &mut |k| self.add(top, &(-(k as i64)).into()))
    }

    fn binomial(self, top: &Value, k: Rational) -> Outcome {
        let k = match top.exact().filter(|top| top.is_integer()) {
            Some(n) if n.is_negative() && k.is_positive() => {
                let size = self.binomial(&Value::Exact(&k - n - Rational::ONE), k.clone())?;
                return Ok(if k.numer().bit(0) { size.negated() } else { size });
            }
            Some(n) if !n.is_negative() => (n - &k).min(k),
            _ => k,
        };
        if k.is_negative() { Ok(0.into()) } else { self.divide(&self.falling(top, &k)?, &self.factorial(&k)?) }
    }

    /// `fib(n)` and `fib(n + 1)`, by doubling the index.
    fn fibonacci(self, n: &Rational) -> Outcome<(Rational, Rational)> {
        let steps = n.to_i64().ok_or(Limit::Digits)?.unsigned_abs();
        self.reserve(steps / 10 * 7)?;
        let (mut this, mut next) = (Rational::ZERO, Rational::ONE);
        for place in (0..u64::BITS - steps.leading_zeros()).rev() {
            self.pay(&next, &next)?;
            (this, next) = (&this * (&next + &next - &this), &this * &this + &next * &next);
            if steps >> place & 1 == 1 {
                (this, next) = (next.clone(), this + next);
            }
        }
        Ok(match (n.is_negative(), steps % 2 == 0) {
            (false, _) => (this, next),
            (true, true) => (-&this, next - this),
            (true, false) => (this.clone(), this - next),
        })
    }
}

fn integers(left: &Value, right: &Value, cause: &'static str) -> Outcome<(Rational, Rational)> {
    both(left.integer(cause), || right.integer(cause))
}

fn not_negative(n: Rational, cause: &'static str) -> Outcome<Rational> {
    if n.is_negative() { Err(Stop::Undefined(cause)) } else { Ok(n) }
}
