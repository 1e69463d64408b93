//! Sums of rational terms that do not telescope, in harmonic numbers.

use itertools::Itertools;

use super::Range;
use crate::prove::search::{NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::Poly;
use crate::trusted::expr::{Expr, Fold};
use crate::trusted::kernel::{Is, Law};

impl Search {
    /// One step towards `H(n, r)`: partial fractions, then a change of index, then a range that starts at 1.
    pub(super) fn in_harmonic_numbers(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, term: &Poly) -> Step {
        let (k, var) = (&range.index, self.letter_var(&range.index)?);
        let fraction = self.fraction(term)?;
        let poles = fraction
            .bottom
            .iter()
            .filter(|(factor, _)| factor.degree(var) == 1 && self.is_polynomial_in(factor, k))
            .collect_vec();
        let is_rational = self.is_polynomial_in(&fraction.top, k)
            && fraction.bottom.iter().all(|(factor, _)| self.is_polynomial_in(factor, k));
        let has_harmonic = term.vars().into_iter().any(|var| self.fold_of(var).is_some());
        if poles.is_empty() || !(is_rational || has_harmonic) {
            return Err(NO_METHOD);
        }
        let mut remainders = Vec::new();
        for (factor, times) in &poles {
            let inverse = self.kernel.atoms.inverse(factor)?;
            for power in 1..=times + u32::from(has_harmonic) {
                remainders.push(inverse.pow(power, &self.budget())?);
            }
        }
        if let [(factor, _)] = poles[..]
            && remainders.last() == Some(term)
        {
            return self.start_at_one(sheet, fold, range, factor);
        }
        let terms = [&remainders[..], std::slice::from_ref(term)].concat();
        let found = self.telescope(&sheet.context, range, &terms)?.ok_or(NO_METHOD)?;
        let own = &found.coefficients[remainders.len()];
        let mut parts = Vec::new();
        for (coefficient, body) in
            found.coefficients.iter().zip(terms).rev().filter(|(coefficient, _)| !coefficient.is_zero())
        {
            let coefficient = self.quotient(coefficient, own)?;
            parts.push((self.unfraction(&coefficient)?, body));
        }
        let antidifference = self.quotient(&found.antidifference, own)?;
        let source = self.termwise(range, &parts, &self.unfraction(&antidifference)?, Is::Zero);
        if !self.knows(&sheet.context, &range.length(), Is::NonNegative) {
            sheet.needs_cases_on(&range.length(), Is::NonNegative);
        }
        self.rewrite_by(sheet, source, Self::side)?;
        self.note("partial fractions");
        Ok(())
    }

    /// For a term that is a power of `1/factor`.
    fn start_at_one(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, factor: &Poly) -> Step {
        let whole = Expr::from(fold.clone());
        let (slope, rest) = self.linear_in(factor, self.letter_var(&range.index)?).ok_or(NO_METHOD)?;
        if !slope.abs().is_one() {
            return Err(NO_METHOD);
        }
        let root = rest.scaled(&-slope.recip());
        let is_changed = if self.entails(&sheet.context, &(&root - &range.high), Is::Positive) {
            self.try_law(sheet, Law::Reverse, [whole, self.expr(&root)])
        } else if !root.is_zero() {
            self.try_law(sheet, Law::Shift, [whole, self.expr(&root)])
        } else if range.low.as_i64() == Some(1) || !self.is_linear(&range.low) {
            false
        } else {
            let from_one = Fold { low: Expr::int(1), ..fold.clone() };
            let before = Fold { high: fold.low.plus(-1), ..from_one.clone() };
            let value = self.normal(&(Expr::from(from_one.clone()) - Expr::from(before.clone())))?;
            if !self.knows(&sheet.context, &range.length(), Is::NonNegative) {
                sheet.needs_cases_on(&range.length(), Is::NonNegative);
            }
            self.try_equation(sheet, &self.normal(&whole)?, &value, |search, goal| {
                search.by_law(goal, Law::Split, [from_one.into(), before.high])
            })
        };
        if is_changed { Ok(()) } else { Err(NO_METHOD) }
    }
}
