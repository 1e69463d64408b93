//! The ratio of consecutive hypergeometric terms, in Gosper's form.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cas::divide;
use crate::prove::search::{Search, Step, Stuck};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{FoldKind, Function, Name};
use crate::trusted::kernel::Shape;

/// Factors that are further apart than this are not matched.
const LONGEST_SHIFT: i64 = 256;

/// A rational function as a number times whole powers of irreducible polynomials.
#[derive(Clone)]
pub struct Ratio {
    pub scale: Rational,
    pub factors: BTreeMap<Poly, i32>,
}

/// A ratio as `a(k)/b(k) · c(k+1)/c(k)`, where no factor of `a` is a forward shift of one of `b`.
pub struct GosperForm {
    pub a: Poly,
    pub b: Poly,
    pub c: Vec<Poly>,
}

impl Ratio {
    pub fn one() -> Self {
        Self { scale: Rational::ONE, factors: BTreeMap::new() }
    }

    pub fn multiply(&mut self, other: &Self, exponent: i32) -> Step {
        self.scale = &self.scale * other.scale.pow(exponent.into())?;
        for (factor, times) in &other.factors {
            *self.factors.entry(factor.clone()).or_default() += times * exponent;
        }
        self.factors.retain(|_, times| *times != 0);
        Ok(())
    }

    /// The factors above the line, or those below it, each as often as it occurs.
    pub fn side(&self, above: bool) -> Vec<Poly> {
        let chosen = self.factors.iter().filter(|(_, times)| times.is_positive() == above);
        chosen.flat_map(|(factor, times)| std::iter::repeat_n(factor.clone(), times.unsigned_abs() as usize)).collect()
    }
}

impl Search {
    pub fn as_ratio(&mut self, poly: &Poly) -> Step<Ratio> {
        let fraction = self.fraction(poly)?;
        let (scale, tops) = &*self.factor(&fraction.top)?;
        let above = tops.iter().map(|(factor, times)| (factor.clone(), *times as i32));
        let below = fraction.bottom.iter().map(|(factor, times)| (factor.clone(), -(*times as i32)));
        Ok(Ratio { scale: scale.clone(), factors: above.chain(below).collect() })
    }

    /// Whether the letter occurs only as itself, and in no other atom.
    pub fn is_polynomial_in(&self, poly: &Poly, letter: &Name) -> bool {
        poly.vars().into_iter().all(|var| self.letter_of(var).is_some() || !self.atom(var).expr.mentions(letter))
    }

    /// `atom(k+1)/atom(k)`, where that is a rational function of `k`.
    pub fn step_ratio(&mut self, var: Var, k: &Name) -> Step<Option<Ratio>> {
        let rise = |search: &Self, poly: &Poly| Ok::<_, Stuck>(search.shifted(poly, k, 1)? - poly);
        let factorials = match &self.atom(var).shape {
            Shape::Call(Function::Factorial, arguments) => vec![(arguments[0].clone(), 1)],
            Shape::Call(Function::Binomial, both) => {
                vec![(both[0].clone(), 1), (both[1].clone(), -1), (&both[0] - &both[1], -1)]
            }
            Shape::Power(base, exponent) if !self.mentions(base, k) => {
                let rise = rise(self, exponent)?;
                return if self.mentions(&rise, k) {
                    Ok(None)
                } else {
                    self.as_ratio(&self.normal(&self.expr(base).pow(&self.expr(&rise)))?).map(Some)
                };
            }
            Shape::Fold { low, high: Some(high) }
                if !self.mentions(low, k) && rise(self, high)?.as_i64() == Some(1) =>
            {
                let Some(fold) =
                    self.fold_of(var).filter(|fold| fold.kind == FoldKind::Product && !fold.body.mentions(k))
                else {
                    return Ok(None);
                };
                let ratio = self.as_ratio(&self.normal(&fold.term(&fold.high.plus(1)))?)?;
                return Ok(ratio.factors.keys().all(|factor| self.is_polynomial_in(factor, k)).then_some(ratio));
            }
            _ => return Ok(None),
        };
        let mut ratio = Ratio::one();
        for (argument, exponent) in factorials {
            let Some(steps) = rise(self, &argument)?.as_i64().filter(|steps| steps.abs() <= LONGEST_SHIFT) else {
                return Ok(None);
            };
            for offset in steps.min(0) + 1..=steps.max(0) {
                ratio.multiply(&self.as_ratio(&argument.plus(offset))?, exponent * steps.signum() as i32)?;
            }
        }
        Ok(Some(ratio))
    }

    /// The integer `h` for which `p(k)` is `q(k + h)`, both being primitive with positive leading coefficients.
    pub fn shift_between(&self, p: &Poly, q: &Poly, k: &Name) -> Step<Option<i64>> {
        let var = self.letter_var(k)?;
        let (ps, qs) = (p.coefficients(var), q.coefficients(var));
        let degree = ps.len() - 1;
        if degree == 0 || qs.len() != ps.len() || ps[degree] != qs[degree] {
            return Ok(None);
        }
        let gap = divide(&(&ps[degree - 1] - &qs[degree - 1]), &ps[degree].scaled(&(degree as i64).into()));
        let Some(shift) = gap.and_then(|gap| gap.as_i64()).filter(|shift| shift.abs() <= LONGEST_SHIFT) else {
            return Ok(None);
        };
        Ok((self.shifted(q, k, shift)? == *p).then_some(shift))
    }

    pub fn product_of<'a>(&self, factors: impl IntoIterator<Item = &'a Poly>) -> Step<Poly> {
        factors.into_iter().try_fold(Poly::int(1), |product, factor| self.times(&product, factor))
    }

    pub(super) fn gosper_form(&mut self, ratio: &Ratio, k: &Name) -> Step<GosperForm> {
        let (mut above, mut below, mut c) = (ratio.side(true), ratio.side(false), Vec::new());
        loop {
            let mut pairs = Vec::new();
            for ((i, p), (j, q)) in above.iter().enumerate().cartesian_product(below.iter().enumerate()) {
                pairs.extend(self.shift_between(p, q, k)?.filter(|shift| *shift >= 0).map(|shift| (shift, i, j)));
            }
            let Some((shift, i, j)) = pairs.into_iter().min() else { break };
            let (p, _) = (above.swap_remove(i), below.swap_remove(j));
            for back in 1..=shift {
                c.push(self.shifted(&p, k, -back)?);
            }
        }
        Ok(GosperForm { a: self.product_of(&above)?.scaled(&ratio.scale), b: self.product_of(&below)?, c })
    }
}
