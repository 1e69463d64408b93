//! Exact division of polynomials, and other small operations that the solvers share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::limits::{Limit, POLYNOMIAL_TERMS};

/// The quotient, if the division leaves no remainder.
pub fn divide(dividend: &Poly, divisor: &Poly) -> Option<Poly> {
    quotient(dividend, divisor, &Budget::default()).ok().flatten()
}

/// [`divide`], on a budget.
pub(super) fn quotient(dividend: &Poly, divisor: &Poly, budget: &Budget) -> Result<Option<Poly>, Limit> {
    let Some(((lead, lead_value), tail)) = divisor.terms().split_last() else { return Ok(None) };
    let scale = lead_value.recip();
    budget.spend(dividend.terms().len() as u64)?;
    if lead.is_one() || dividend.is_zero() {
        return Ok(Some(dividend.scaled(&scale)));
    }
    let Some(lowest) = dividend.terms()[0].0.over(&divisor.terms()[0].0) else { return Ok(None) };
    let Some(degree) = dividend.total_degree().checked_sub(divisor.total_degree()) else { return Ok(None) };
    let row_steps = 2 * size(divisor);
    let mut rest: BTreeMap<Monomial, Rational> = dividend.terms().iter().cloned().collect();
    let mut terms = Vec::new();
    while let Some((monomial, value)) = rest.pop_last() {
        let Some(monomial) = monomial.over(lead).filter(|next| *next >= lowest && next.total_degree() <= degree) else {
            return Ok(None);
        };
        let value = value * &scale;
        budget.spend(row_steps.saturating_mul(value.cost()))?;
        if rest.len() + terms.len() > 2 * POLYNOMIAL_TERMS {
            return Err(Limit::PolynomialTerms);
        }
        let negated = -&value;
        for (other, factor) in tail {
            let change = &negated * factor;
            match rest.entry(monomial.times(other)) {
                Entry::Vacant(place) => drop(place.insert(change)),
                Entry::Occupied(mut place) => match place.get() + change {
                    sum if sum.is_zero() => drop(place.remove()),
                    sum => drop(place.insert(sum)),
                },
            }
        }
        terms.push((monomial, value));
    }
    Ok(Some(terms.into_iter().rev().collect()))
}

/// The quotient by a known divisor.
pub(super) fn cofactor(dividend: &Poly, divisor: &Poly, budget: &Budget) -> Result<Poly, Limit> {
    let quotient = quotient(dividend, divisor, budget)?;
    debug_assert!(quotient.is_some(), "{divisor:?} does not divide {dividend:?}");
    Ok(quotient.unwrap_or_default())
}

/// Divides by `divisor` as often as it goes, but `most` times at most, and says how often that was.
pub(super) fn divide_out(poly: &mut Poly, divisor: &Poly, most: u32, budget: &Budget) -> Result<u32, Limit> {
    for times in 0..most {
        match quotient(poly, divisor, budget)? {
            Some(rest) => *poly = rest,
            None => return Ok(times),
        }
    }
    Ok(most)
}

/// Roughly the steps that one pass over the terms takes.
pub(super) fn size(poly: &Poly) -> u64 {
    poly.terms().iter().map(|(_, value)| value.cost()).sum()
}

pub(super) fn is_constant(poly: &Poly) -> bool {
    poly.terms().last().is_none_or(|(monomial, _)| monomial.is_one())
}

pub(super) fn leads_negative(poly: &Poly) -> bool {
    poly.terms().last().is_some_and(|(_, value)| value.is_negative())
}

/// A constant, and the rest: whole coefficients with no common factor, the leading one positive.
pub fn split_content(poly: &Poly) -> (Rational, Poly) {
    let content = if leads_negative(poly) { -poly.content() } else { poly.content() };
    let rest = if content.is_one() { poly.clone() } else { poly.scaled(&content.recip()) };
    (content, rest)
}

pub(super) fn primitive(poly: &Poly) -> Poly {
    split_content(poly).1
}

pub(super) fn derivative(poly: &Poly, var: Var) -> Poly {
    let once = Monomial::power(var, 1);
    let lowered = |(monomial, value): &(Monomial, Rational)| {
        Some((monomial.over(&once)?, value * Rational::from(i64::from(monomial.degree(var)))))
    };
    poly.terms().iter().filter_map(lowered).collect()
}

/// The coefficient of each monomial in the chosen variables.
pub fn grouped(poly: &Poly, mut is_chosen: impl FnMut(Var) -> bool) -> Vec<(Monomial, Poly)> {
    let mut chosen = poly.vars();
    chosen.retain(|var| is_chosen(*var));
    grouped_by(poly, &chosen)
}

fn grouped_by(poly: &Poly, chosen: &[Var]) -> Vec<(Monomial, Poly)> {
    let mut groups = BTreeMap::<Monomial, Vec<_>>::new();
    for (monomial, value) in poly.terms() {
        let (key, rest) = monomial.split(|var| chosen.contains(&var));
        groups.entry(key).or_default().push((rest, value.clone()));
    }
    groups.into_iter().map(|(key, terms)| (key, terms.into_iter().collect())).collect()
}
