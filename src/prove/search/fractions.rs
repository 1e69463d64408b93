//! Denominators: clearing them in a goal, and reading a normal form as one fraction.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{NO_METHOD, Search, Sheet, Split, Step};
use crate::cas::{self, Fraction, grouped};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Fact, Goal, Is, Multiple, Rule};

pub type Factorisation = (Rational, Vec<(Poly, u32)>);

impl Search {
    pub fn factor(&mut self, poly: &Poly) -> Step<Rc<Factorisation>> {
        if let Some(known) = self.factorisations.get(poly) {
            return Ok(known.clone());
        }
        let found = Rc::new(cas::factor(poly, &self.budget())?);
        self.factorisations.insert(poly.clone(), found.clone());
        Ok(found)
    }

    /// The polynomial as one fraction, as if no denominator could be 0.
    pub fn fraction(&mut self, poly: &Poly) -> Step<Fraction> {
        let budget = self.budget();
        let mut parts = Vec::new();
        for (inverses, coefficient) in grouped(poly, |var| self.inverse_of(var).is_some()) {
            let mut part = Fraction::from(coefficient);
            for &(var, exponent) in inverses.powers() {
                let inner = self.fraction(&self.inverse_of(var).unwrap_or_default())?;
                let (scale, bottom) = &*self.factor(&inner.top)?;
                let inverse = Fraction {
                    top: inner.denominator().scaled(&scale.recip()),
                    bottom: bottom.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect(),
                };
                part = part.mul(&inverse.pow(exponent as i32, &budget)?, &budget)?;
            }
            parts.push(part);
        }
        if parts.len() <= 1 {
            return Ok(parts.pop().unwrap_or_else(|| Poly::ZERO.into()));
        }
        let (tops, bottom) = cas::common_denominator(&parts, &budget)?;
        Ok(Fraction::from(tops.into_iter().sum::<Poly>()).mul(&Fraction { top: Poly::int(1), bottom }, &budget)?)
    }

    /// The normal form of a fraction.
    pub fn unfraction(&self, fraction: &Fraction) -> Step<Poly> {
        fraction.bottom.iter().try_fold(fraction.top.clone(), |product, (factor, exponent)| {
            self.times(&product, &self.kernel.atoms.inverse(factor)?.pow(*exponent, &self.budget())?)
        })
    }

    /// The polynomial over one denominator, in lowest terms.
    pub fn cancelled(&mut self, poly: &Poly) -> Step<Poly> {
        let fraction = self.fraction(poly)?;
        self.unfraction(&fraction)
    }

    pub fn quotient(&mut self, top: &Poly, bottom: &Poly) -> Step<Fraction> {
        let (top, bottom) = (self.fraction(top)?, self.fraction(bottom)?);
        Ok(top.div(&bottom, &self.budget())?)
    }

    /// Clears each denominator that is known to allow it. One that is not leaves a case split on the sheet.
    pub fn clear(&mut self, goal: &Goal, sheet: &mut Sheet) -> Step<Goal> {
        let (mut goal, mut kept) = (goal.clone(), Vec::new());
        loop {
            // An atom is newer than those inside it, so the last is an outermost one.
            let mut inverses = goal.aim.poly.vars().into_iter().rev().filter(|var| !kept.contains(var));
            let Some((var, inner)) = inverses.find_map(|var| Some((var, self.inverse_of(var)?))) else {
                return Ok(goal);
            };
            let is_order = matches!(goal.aim.is, Is::NonNegative | Is::Positive);
            let signs = [inner.clone(), -&inner].into_iter().take(1 + usize::from(is_order));
            let rules: Vec<_> = signs.map(|signed| Rule::Clear(self.expr(&signed))).collect();
            match rules
                .into_iter()
                .find_map(|rule| self.insisting(|search| search.attempt(|search| search.step(&goal, rule))))
            {
                Some(cleared) => goal = cleared,
                None => {
                    kept.push(var);
                    self.split_to_clear(sheet, &inner, is_order)?;
                }
            }
        }
    }

    /// If the newest fact is an inequality with a denominator of known sign, adds the same with none.
    pub fn with_newest_fact_cleared(&mut self, goal: Goal) -> Step<Goal> {
        let fact = goal.context.facts.len().checked_sub(1).ok_or(NO_METHOD)?;
        let Fact { poly, is } = &*goal.context.facts[fact];
        let denominator = self.fraction(poly)?.denominator();
        if denominator.as_constant().is_some() || !matches!(is, Is::NonNegative | Is::Positive) {
            return Ok(goal);
        }
        for factor in [denominator.clone(), -denominator] {
            let product = self.cancelled(&self.times(poly, &factor)?)?;
            let multiple = Multiple { fact, factor: self.expr(&factor), strict: *is == Is::Positive };
            let from_the_fact = |search: &mut Self, product: &Goal| {
                let rest = search.insisting(|search| search.step(product, Rule::Subtract(vec![multiple.clone()])))?;
                let rest = search.step(&rest, Rule::Strengthen(Is::Zero))?;
                search.prove(&rest)
            };
            if let Some(known) = self.attempt(|search| search.have(&goal, &product, *is, from_the_fact)) {
                return Ok(known);
            }
        }
        Ok(goal)
    }

    fn split_to_clear(&mut self, sheet: &mut Sheet, denominator: &Poly, is_order: bool) -> Step {
        let factorial = denominator.as_var().and_then(|var| self.call_of(var, Function::Factorial));
        if let Some([argument]) = factorial.as_deref() {
            sheet.might_try(Split::Case(Fact { poly: argument.clone(), is: Is::NonNegative }));
            return Ok(());
        }
        for (factor, _) in &self.factor(denominator)?.1 {
            let is_decided = |search: &mut Self, is| {
                search.knows(&sheet.context, factor, is) || search.knows(&sheet.context, &-factor, is)
            };
            if !is_decided(self, Is::NonZero) && !self.entails(&sheet.context, factor, Is::Zero) {
                sheet.needs_cases_on(factor, Is::NonZero);
            } else if is_order && !is_decided(self, Is::NonNegative) {
                sheet.needs_cases_on(factor, Is::Positive);
            }
        }
        Ok(())
    }

    /// A product of factors, written so that its normal form keeps the denominators apart.
    pub fn fraction_expr(&self, fraction: &Fraction) -> Expr {
        let bottom =
            fraction.bottom.iter().map(|(factor, exponent)| self.expr(factor).pow(&Expr::int((*exponent).into())));
        self.expr(&fraction.top) / Expr::mul_all(bottom)
    }
}
