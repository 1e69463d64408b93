//! The same value in other atoms, which may be shorter to write.

use super::atoms::{Atom, as_poly};
use super::{Attempt, Writer};
use crate::cas::Fraction;
use crate::terms::order::OrderBy;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::Function;

/// The most atoms for which variants are made.
const MOST_ATOMS: usize = 6;

/// How far the argument of a harmonic number is raised.
const HARMONIC_STEPS: usize = 3;

impl Writer<'_> {
    pub fn variants(&mut self, value: &Fraction) -> Attempt<Vec<Fraction>> {
        let is_above_only = |var: &Var| value.bottom.iter().all(|(factor, _)| factor.degree(*var) == 0);
        let calls = value.top.vars().into_iter().filter(is_above_only).filter_map(|var| match self.atom(var) {
            Atom::Call(function, arguments) => {
                Some((var, *function, arguments.iter().map(|own| as_poly(own).cloned()).collect::<Option<_>>()?))
            }
            _ => None,
        });
        let calls: Vec<(Var, Function, Vec<Poly>)> = calls.take(MOST_ATOMS).collect();
        let mut variants = Vec::new();
        for (var, function, arguments) in calls {
            match (function, &arguments[..]) {
                (Function::Abs, [difference]) => variants.extend(self.with_min_and_max(value, var, difference)?),
                (Function::Floor, [argument]) => variants.extend(self.with_ceiling(value, var, argument)?),
                (Function::Harmonic, [index, order @ ..]) => {
                    variants.extend(self.with_later_harmonic(value, var, index, order)?)
                }
                (Function::Binomial, [n, k]) => variants.extend(self.with_other_binomials(value, var, n, k)?),
                _ => {}
            }
        }
        Ok(variants)
    }

    /// `|a - b|` is `2 max(a, b) - a - b`, and `a + b - 2 min(a, b)`.
    fn with_min_and_max(&mut self, value: &Fraction, abs: Var, difference: &Poly) -> Attempt<Vec<Fraction>> {
        let budget = self.budget;
        let positive: Poly = difference.terms().iter().filter(|(_, value)| value.is_positive()).cloned().collect();
        let mut sides = [&positive - difference, positive];
        sides.order_by(|side| std::cmp::Reverse(side.terms().iter().map(|(monomial, _)| self.rank(monomial)).max()));
        let [min, max] = [Function::Min, Function::Max].map(|function| self.call(function, sides.clone()));
        let sum = &sides[0] + &sides[1];
        let mut variants = vec![
            value.substitute(abs, &(&max + &max - &sum), budget)?,
            value.substitute(abs, &(sum - &min - &min), budget)?,
        ];
        // A formula that is symmetric in two letters is one in the smaller and the larger of them.
        if let [Some(a), Some(b)] = sides.each_ref().map(Poly::as_var) {
            let ordered = value.substitute(abs, &(&max - &min), budget)?;
            let with = |small, large| ordered.substitute(small, &min, budget)?.substitute(large, &max, budget);
            let symmetric = with(a, b)?;
            variants.extend((symmetric == with(b, a)?).then_some(symmetric));
        }
        Ok(variants)
    }

    /// `floor(-x)` is `-ceil(x)`, and `floor(n/2)` is `n - ceil(n/2)`.
    fn with_ceiling(&mut self, value: &Fraction, floor: Var, argument: &Poly) -> Attempt<Option<Fraction>> {
        let double = argument + argument;
        let same = if self.leads_negative(argument) {
            -self.call(Function::Ceil, [-argument])
        } else if double.content().is_integer() && double.vars().into_iter().all(|var| self.is_counter(var)) {
            double - self.call(Function::Ceil, [argument.clone()])
        } else {
            return Ok(None);
        };
        Ok(Some(value.substitute(floor, &same, self.budget)?))
    }

    /// Pascal's rule, and `catalan(n) = binomial(2n, n) - binomial(2n, n + 1)`, where the value has both terms.
    fn with_other_binomials(&mut self, value: &Fraction, var: Var, n: &Poly, k: &Poly) -> Attempt<Vec<Fraction>> {
        let before = self.call(Function::Binomial, [n.clone(), k.plus(-1)]);
        if before.as_var().is_none_or(|before| value.top.degree(before) == 0) {
            return Ok(Vec::new());
        }
        let mut forms = vec![self.call(Function::Binomial, [n.plus(1), k.clone()]) - &before];
        if n.plus(2) == k + k {
            forms.push(before - self.call(Function::Catalan, [k.plus(-1)]));
        }
        forms.iter().map(|form| Ok(value.substitute(var, form, self.budget)?)).collect()
    }

    /// `harmonic(n)` is `harmonic(n + 1) - 1/(n + 1)`. Only variants with no new denominator are kept.
    fn with_later_harmonic(
        &mut self,
        value: &Fraction,
        var: Var,
        index: &Poly,
        order: &[Poly],
    ) -> Attempt<Vec<Fraction>> {
        let budget = self.budget;
        let power = order.first().map_or(Some(1), Poly::as_i64).and_then(|power| i32::try_from(power).ok());
        let Some(power) = power.filter(|power| (1..10).contains(power)) else { return Ok(Vec::new()) };
        let (mut skipped, mut variants) = (Fraction::default(), Vec::new());
        for later in (1..).map(|step| index.plus(step)).take(HARMONIC_STEPS) {
            skipped = skipped.add(&Fraction::from(later.clone()).pow(-power, budget)?, budget)?;
            let harmonic = self.call(Function::Harmonic, [later].into_iter().chain(order.iter().cloned()));
            let earlier = Fraction::from(harmonic).sub(&skipped, budget)?;
            let mut from_the_top = value.top.coefficients(var).into_iter().rev();
            let top = from_the_top
                .try_fold(Fraction::default(), |sum, own| sum.mul(&earlier, budget)?.add(&own.into(), budget))?;
            let variant = top.mul(&Fraction { top: Poly::int(1), bottom: value.bottom.clone() }, budget)?;
            if variant.bottom.iter().all(|(factor, _)| value.bottom.iter().any(|(known, _)| known == factor)) {
                variants.push(variant);
            }
        }
        Ok(variants)
    }
}
