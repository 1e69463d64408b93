//! Rational functions whose denominators stay factored, so that adding and cancelling need no gcd.

use super::division::divide_out;
use super::factor::{Factors, factor, merged};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::budget::Budget;
use crate::trusted::limits::{DEGREE, Limit};

/// A quotient of polynomials in lowest terms. Dividing by zero gives zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fraction {
    pub top: Poly,
    /// Factors and their exponents, as [`factor`] gives them.
    pub bottom: Vec<(Poly, u32)>,
}

impl From<Poly> for Fraction {
    fn from(top: Poly) -> Self {
        Self { top, bottom: Vec::new() }
    }
}

impl Fraction {
    pub fn cancelled(mut top: Poly, mut bottom: Factors, budget: &Budget) -> Result<Self, Limit> {
        for (factor, exponent) in &mut bottom {
            *exponent -= divide_out(&mut top, factor, *exponent, budget)?;
        }
        bottom.retain(|(_, exponent)| *exponent > 0);
        Ok(Self { top, bottom })
    }

    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    /// The denominator, multiplied out.
    pub fn denominator(&self) -> Poly {
        let factors = self.bottom.iter().flat_map(|(factor, exponent)| (0..*exponent).map(move |_| factor));
        factors.fold(Poly::int(1), |product, factor| product * factor)
    }

    pub fn neg(&self) -> Self {
        Self { top: -&self.top, bottom: self.bottom.clone() }
    }

    pub fn add(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let bottom = least_common_multiple([self, other]);
        let top = self.top_over(&bottom, budget)? + other.top_over(&bottom, budget)?;
        // A factor can cancel only if both denominators have it equally often.
        let (shared, kept): (Factors, Factors) =
            bottom.into_iter().partition(|power| self.bottom.contains(power) && other.bottom.contains(power));
        let sum = Self::cancelled(top, shared, budget)?;
        Ok(Self { top: sum.top, bottom: merged(sum.bottom.into_iter().chain(kept), u32::max) })
    }

    pub fn sub(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        self.add(&other.neg(), budget)
    }

    pub fn mul(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let left = Self::cancelled(self.top.clone(), other.bottom.clone(), budget)?;
        let right = Self::cancelled(other.top.clone(), self.bottom.clone(), budget)?;
        let top = left.top.times(&right.top, budget)?;
        Self { top, bottom: merged(left.bottom.into_iter().chain(right.bottom), u32::saturating_add) }.within_limit()
    }

    pub fn div(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let (constant, factors) = factor(&other.top, budget)?;
        let mut quotient = self.mul(&Self { top: constant.recip().into(), bottom: factors }, budget)?;
        for (factor, exponent) in &other.bottom {
            let cancelled = exponent_in(&quotient.bottom, factor).min(*exponent);
            quotient.bottom.iter_mut().filter(|(own, _)| own == factor).for_each(|(_, own)| *own -= cancelled);
            quotient.top = quotient.top.times(&factor.pow(exponent - cancelled, budget)?, budget)?;
        }
        quotient.bottom.retain(|(_, exponent)| *exponent > 0);
        Ok(quotient)
    }

    pub fn pow(&self, exponent: i32, budget: &Budget) -> Result<Self, Limit> {
        let base = if exponent < 0 { &Self::from(Poly::int(1)).div(self, budget)? } else { self };
        let times = exponent.unsigned_abs();
        let bottom = base.bottom.iter().map(|(factor, own)| (factor.clone(), own.saturating_mul(times)));
        Self { top: base.top.pow(times, budget)?, bottom: merged(bottom, u32::max) }.within_limit()
    }

    pub fn substitute(&self, var: Var, value: &Poly, budget: &Budget) -> Result<Self, Limit> {
        let (mut top, mut bottom) = (self.top.substitute(var, value, budget)?, Factors::new());
        for (old, exponent) in &self.bottom {
            if old.degree(var) == 0 {
                bottom.push((old.clone(), *exponent));
                continue;
            }
            let (constant, factors) = factor(&old.substitute(var, value, budget)?, budget)?;
            top = top.scaled(&constant.pow(-i64::from(*exponent))?);
            bottom.extend(factors.into_iter().map(|(new, times)| (new, times.saturating_mul(*exponent))));
        }
        Self::cancelled(top, merged(bottom, u32::saturating_add), budget)?.within_limit()
    }

    /// The numerator that goes with a multiple of the denominator.
    pub fn top_over(&self, bottom: &[(Poly, u32)], budget: &Budget) -> Result<Poly, Limit> {
        let mut top = self.top.clone();
        for (factor, exponent) in bottom {
            for _ in exponent_in(&self.bottom, factor)..*exponent {
                top = top.times(factor, budget)?;
            }
        }
        Ok(top)
    }

    fn within_limit(self) -> Result<Self, Limit> {
        if self.bottom.iter().any(|(_, exponent)| *exponent > DEGREE) { Err(Limit::Degree) } else { Ok(self) }
    }
}

fn exponent_in(factors: &[(Poly, u32)], factor: &Poly) -> u32 {
    factors.iter().find(|(own, _)| own == factor).map_or(0, |(_, exponent)| *exponent)
}

fn least_common_multiple<'a>(fractions: impl IntoIterator<Item = &'a Fraction>) -> Factors {
    merged(fractions.into_iter().flat_map(|fraction| &fraction.bottom).cloned(), u32::max)
}

/// The numerators over the least common denominator, and that denominator's factors.
pub fn common_denominator(fractions: &[Fraction], budget: &Budget) -> Result<(Vec<Poly>, Factors), Limit> {
    let bottom = least_common_multiple(fractions);
    let tops = fractions.iter().map(|fraction| fraction.top_over(&bottom, budget)).collect::<Result<_, _>>()?;
    Ok((tops, bottom))
}
