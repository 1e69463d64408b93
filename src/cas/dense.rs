//! Polynomials in one variable with whole coefficients, all written out.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::division::primitive;
use super::modular::{Field, Image, trimmed};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};

/// The coefficients from the constant up, the last not zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Dense(pub Vec<BigInt>);

impl Dense {
    pub fn new(mut coefficients: Vec<BigInt>) -> Self {
        while coefficients.last().is_some_and(Zero::is_zero) {
            coefficients.pop();
        }
        Self(coefficients)
    }

    /// Reads a polynomial with whole coefficients and one variable at most.
    pub fn from_poly(poly: &Poly) -> Self {
        let mut coefficients = vec![BigInt::ZERO; poly.total_degree() as usize + 1];
        for (monomial, value) in poly.terms() {
            coefficients[monomial.total_degree() as usize] = value.numer();
        }
        Self::new(coefficients)
    }

    pub fn from_image(image: &[u64]) -> Self {
        Self(image.iter().map(|&value| value.into()).collect())
    }

    pub fn to_poly(&self, var: Var) -> Poly {
        self.0.iter().zip(0..).map(|(value, power)| (Monomial::power(var, power), value.clone().into())).collect()
    }

    pub fn image(&self, field: Field) -> Image {
        trimmed(self.0.iter().map(|value| field.integer(value)).collect())
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn leading(&self) -> BigInt {
        self.0.last().cloned().unwrap_or_default()
    }

    /// The bits of the longest coefficient.
    pub fn height(&self) -> u64 {
        self.0.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    /// Roughly the steps that one pass over the coefficients takes.
    pub fn size(&self) -> u64 {
        self.0.len() as u64 * (2 + self.height() / 256)
    }

    /// Every root is less than 2 to this power in size (Fujiwara's bound).
    pub fn root_bits(&self) -> u64 {
        let leading = self.leading().bits();
        let below = self.0.iter().rev().zip(0..).skip(1);
        1 + below.map(|(value, gap)| (value.bits() + 1).saturating_sub(leading).div_ceil(gap)).max().unwrap_or(0)
    }

    pub fn map(&self, change: impl FnMut(&BigInt) -> BigInt) -> Self {
        Self::new(self.0.iter().map(change).collect())
    }

    pub fn primitive(&self) -> Self {
        Self::from_poly(&primitive(&self.to_poly(0)))
    }

    pub fn derivative(&self) -> Self {
        Self(self.0.iter().zip(0_u32..).skip(1).map(|(value, power)| value * power).collect())
    }

    /// The value times the point's denominator to the power `degree`, which is at least the true degree.
    pub fn cleared_value(&self, at: &Rational, degree: usize) -> BigInt {
        let (top, bottom) = (at.numer(), at.denom());
        let (mut sum, mut scale) = (BigInt::ZERO, BigInt::one());
        for power in (0..=degree).rev() {
            sum *= &top;
            if let Some(value) = self.0.get(power) {
                sum += value * &scale;
            }
            scale *= &bottom;
        }
        sum
    }

    pub fn value_modulo(&self, at: &BigInt, modulus: &BigInt) -> BigInt {
        self.0.iter().rev().fold(BigInt::ZERO, |sum, value| (sum * at + value) % modulus)
    }

    pub fn modulo(&self, modulus: &BigInt) -> Self {
        self.map(|value| value.mod_floor(modulus))
    }

    pub fn plus(&self, other: &Self) -> Self {
        let at = |poly: &Self, power: usize| poly.0.get(power).cloned().unwrap_or_default();
        Self::new((0..self.0.len().max(other.0.len())).map(|power| at(self, power) + at(other, power)).collect())
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = vec![BigInt::ZERO; self.0.len() + other.0.len()];
        for (shift, a) in self.0.iter().enumerate() {
            for (sum, b) in product[shift..].iter_mut().zip(&other.0) {
                *sum += a * b;
            }
        }
        Self::new(product)
    }

    /// Long division, in which `digit` turns the leading coefficient of what is left into one of the quotient.
    fn long_division(&self, divisor: &Self, digit: impl Fn(&BigInt) -> Option<BigInt>) -> Option<(Self, Self)> {
        let mut rest = self.0.clone();
        let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(divisor.degree())];
        for shift in (0..quotient.len()).rev() {
            quotient[shift] = digit(&rest[shift + divisor.degree()])?;
            for (own, other) in rest[shift..].iter_mut().zip(&divisor.0) {
                *own -= &quotient[shift] * other;
            }
        }
        Some((Self::new(quotient), Self::new(rest)))
    }

    /// The quotient by a primitive polynomial, if there is no remainder.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let leading = divisor.0.last()?;
        if !self.0.first()?.is_multiple_of(&divisor.0[0]) {
            return None;
        }
        let digit = |value: &BigInt| Some(value.div_rem(leading)).filter(|(_, rest)| rest.is_zero()).map(|pair| pair.0);
        self.long_division(divisor, digit).filter(|(_, rest)| rest.0.is_empty()).map(|(quotient, _)| quotient)
    }

    /// The quotient and the remainder by a monic polynomial, modulo a number.
    pub fn div_rem_modulo(&self, divisor: &Self, modulus: &BigInt) -> (Self, Self) {
        let (quotient, rest) = self.long_division(divisor, |value| Some(value % modulus)).unwrap_or_default();
        (quotient, rest.modulo(modulus))
    }

    /// Puts `x + 1` for `x`.
    pub fn shifted(mut self) -> Self {
        for start in 0..self.degree() {
            for power in (start..self.degree()).rev() {
                let (low, high) = self.0.split_at_mut(power + 1);
                low[power] += &high[0];
            }
        }
        self
    }
}
