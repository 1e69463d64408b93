//! Inequalities under a nonlinear condition: by a Lagrange multiplier, or made homogeneous by an equation.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cas::divide;
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::kernel::{Goal, Is, Multiple, Rule};

/// The points that bound a multiplier, and the largest denominator that it may have.
const SAMPLES: usize = 150;
const FINEST_MULTIPLIER: i64 = 24;

/// The homogeneous parts, by their degrees.
fn by_degree(poly: &Poly) -> BTreeMap<u32, Poly> {
    let groups = poly.terms().iter().cloned().into_group_map_by(|(term, _)| term.total_degree());
    groups.into_iter().map(|(degree, terms)| (degree, terms.into_iter().collect())).collect()
}

impl Search {
    /// Proves `aim − λ·fact` with no use of the fact, for the simplest `λ` that the values at points allow.
    pub(super) fn by_multiplier(&mut self, goal: &Goal) -> Step {
        let is_curved = |poly: &Poly| poly.total_degree() > 1 && self.is_polynomial(poly);
        let curved =
            goal.context.facts.iter().enumerate().filter(|(_, fact)| is_curved(&fact.poly) && fact.is != Is::NonZero);
        let (place, fact) = curved.exactly_one().or(Err(NO_METHOD))?;
        if !self.is_polynomial(&goal.aim.poly) || fact.is == Is::Integer {
            return Err(NO_METHOD);
        }
        let flat = goal.context.keeping(|other, _| other != place);
        let (mut low, mut high) = ((fact.is != Is::Zero).then_some(Rational::ZERO), None::<Rational>);
        for at in self.points(&flat, &(&goal.aim.poly * &fact.poly), SAMPLES) {
            let [aim, slack] = [&goal.aim.poly, &fact.poly].map(|poly| self.estimate(poly, &at));
            match aim.zip(slack).ok_or(NO_METHOD)? {
                (aim, slack) if slack.is_negative() => low = low.max(Some(aim / slack)),
                (aim, slack) if slack.is_positive() => high = high.into_iter().chain([aim / slack]).min(),
                _ => {}
            }
        }
        let low = low.ok_or(NO_METHOD)?;
        let above = (1..=FINEST_MULTIPLIER).map(|parts| (&low * Rational::from(parts)).ceil() / Rational::from(parts));
        let allowed = above.filter(|it| !it.is_zero() && high.as_ref().is_none_or(|high| it <= high)).unique();
        for multiplier in allowed.take(2).collect_vec() {
            let multiple = Multiple { fact: place, factor: self.expr(&multiplier.into()), strict: false };
            let is_proved = self.succeeds(|search| {
                let rest = search.step(goal, Rule::Subtract(vec![multiple]))?;
                search.note("a Lagrange multiplier");
                search.first_of(&[
                    &|search| search.by_bounds(&rest),
                    &|search| search.by_factors(&rest),
                    &|search| search.by_completing_a_square(&rest),
                    &|search| search.by_subdivision(&rest),
                ])
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// Under an equation between two homogeneous parts, each part of the aim is raised to the highest degree.
    pub(super) fn by_homogenising(&mut self, goal: &Goal) -> Step {
        let parts = by_degree(&goal.aim.poly);
        let equations = goal.context.facts.iter().enumerate().filter(|(_, fact)| fact.is == Is::Zero);
        let (mut place, equation) = equations.exactly_one().or(Err(NO_METHOD))?;
        let fraction = self.fraction(&equation.poly)?;
        let sides = by_degree(&fraction.top).into_iter().collect_tuple();
        let ((lower, low), (upper, high)) = sides.filter(|_| parts.len() > 1).ok_or(NO_METHOD)?;
        if !self.is_polynomial(&goal.aim.poly) || !self.is_polynomial(&fraction.top) {
            return Err(NO_METHOD);
        }
        let (gap, top) = (upper - lower, goal.aim.poly.total_degree());
        if parts.keys().any(|degree| (top - degree) % gap != 0) {
            let classes = [0, 1]
                .map(|parity| parts.iter().filter(|(degree, _)| *degree % 2 == parity).map(|it| it.1.clone()).sum());
            let at = |class: &Poly| class.terms().iter().fold(Rational::ZERO, |sum, (_, value)| sum + value);
            let positive = classes.into_iter().max_by_key(at).filter(|_| gap == 2).ok_or(NO_METHOD)?;
            return self.by_comparing_squares(goal, &positive, Self::prove);
        }
        let mut goal = goal.clone();
        if fraction.top != equation.poly {
            let multiple = Multiple { fact: place, factor: self.expr(&fraction.denominator()), strict: false };
            place = goal.context.facts.len();
            goal = self.have(&goal, &fraction.top, Is::Zero, |search, cleared| {
                let rest = search.step(cleared, Rule::Subtract(vec![multiple.clone()]))?;
                search.side(&rest)
            })?;
        }
        let (low, high) = if self.knows(&goal.context, &low, Is::Positive) { (low, -high) } else { (-low, high) };
        let (budget, most) = (self.budget(), parts.keys().next().map_or(0, |least| (top - least) / gap));
        let mut homogeneous = Poly::ZERO;
        for (degree, part) in &parts {
            let times = (top - degree) / gap;
            homogeneous = homogeneous
                + self.times(&self.times(part, &high.pow(times, &budget)?)?, &low.pow(most - times, &budget)?)?;
        }
        let scaled = self.step(&goal, Rule::Scale(self.expr(&low.pow(most, &budget)?)))?;
        let factor = divide(&(&scaled.aim.poly - homogeneous), &fraction.top).ok_or(NO_METHOD)?;
        let rest = self
            .step(&scaled, Rule::Subtract(vec![Multiple { fact: place, factor: self.expr(&factor), strict: false }]))?;
        self.note("making it homogeneous");
        self.prove(&rest)
    }
}
