//! Inequalities, and showing that a number is not 0.

mod atoms;
mod constraints;
mod growth;
mod logarithms;
mod non_zero;
mod powers;
mod products;
mod radicals;
mod ranges;
mod sequences;
mod shifted;
mod squares;
mod subdivision;

use itertools::Itertools;

use super::search::{Effort, NO_METHOD, Search, Split, Step};
use crate::trusted::algebra::Poly;
use crate::trusted::kernel::{Fact, Goal, Is, Law, Rule};

/// The steps for an induction on the rows of a triangle.
const ROW_STEPS: u64 = 100_000;

impl Search {
    pub(super) fn order(&mut self, goal: &Goal) -> Step {
        let is_linear =
            self.is_linear(&goal.aim.poly) && goal.context.facts.iter().all(|fact| self.is_linear(&fact.poly));
        if self.succeeds(|search| search.by_strictness(goal)) {
            return Ok(());
        } else if is_linear {
            return Err(NO_METHOD);
        }
        let by_shape = [Self::by_even_terms, Self::by_dominant_root, Self::by_phase];
        if by_shape.iter().any(|method| self.succeeds(|search| method(search, goal))) {
            return Ok(());
        }
        if self.succeeds(|search| search.by_bounds(goal)) || self.succeeds(|search| search.by_closed_gap(goal)) {
            return Ok(());
        }
        if goal.aim.poly.as_constant().is_some() {
            return self.first_of(&[&|search| search.refute_a_fact(goal), &|search| search.by_products_of_facts(goal)]);
        }
        if !self.is_plausible(goal) {
            return Err(NO_METHOD);
        }
        // Pascal's rule is of no use once the binomials have become factorials.
        if self.succeeds(|search| search.within(ROW_STEPS, |search| search.by_rows(goal))) {
            return Ok(());
        }
        if self.succeeds(|search| search.by_logarithms(goal)) {
            return Ok(());
        }
        let (reduced, mut sheet) = self.reduced(goal)?;
        let is_new = reduced.aim != goal.aim || reduced.context.facts != goal.context.facts;
        if is_new && self.first_of(&[&|search| search.linear(&reduced), &|search| search.by_bounds(&reduced)]).is_ok() {
            return Ok(());
        }
        if self.effort == Effort::Full && self.succeeds(|search| search.by_tangents_to_roots(&reduced)) {
            return Ok(());
        }
        let is_proved = self.succeeds(|search| {
            let cleared = search.cleared(&reduced, &mut sheet)?;
            search.first_of(&[
                &|search| if cleared.aim == reduced.aim { Err(NO_METHOD) } else { search.by_bounds(&cleared) },
                &|search| search.by_amplitude(&cleared),
                &|search| search.by_factors(&cleared),
                &|search| search.by_squaring(&cleared),
                &|search| search.by_completing_a_square(&cleared),
                &|search| search.by_intervals(&cleared),
                &|search| search.by_subdivision(&cleared),
                &|search| search.by_products_of_facts(&cleared),
                &|search| if search.effort == Effort::Full { search.by_homogenising(&cleared) } else { Err(NO_METHOD) },
                &|search| if search.effort == Effort::Full { search.by_multiplier(&cleared) } else { Err(NO_METHOD) },
            ])
        });
        if is_proved || (!self.is_polynomial(&goal.aim.poly) && self.succeeds(|search| search.by_enclosure(goal))) {
            return Ok(());
        }
        if self.effort == Effort::Quick {
            return Err(NO_METHOD);
        }
        self.first_of(&[
            &|search| search.evident(&reduced),
            &|search| search.use_equation(&reduced),
            &|search| search.by_split(&reduced, sheet.split.as_ref().ok_or(NO_METHOD)?),
            &|search| search.by_raising(&reduced),
            &|search| search.by_size_of_gcd(&reduced),
            &|search| search.by_comparing_powers(&reduced),
            &|search| search.by_tangent(&reduced),
            &|search| search.by_estimating_a_power(&reduced),
            &|search| search.by_enumeration(&reduced),
            &|search| search.by_end_term(&reduced),
            &|search| search.by_comparing_terms(&reduced),
            &|search| search.on_some_letter(&reduced, Self::by_growth),
            &|search| search.by_positive_sequences(&reduced),
            &|search| search.by_bounded_sequence(&reduced),
            &|search| search.by_solved_sequence(&reduced),
            &|search| search.by_binet(&reduced),
            &|search| search.by_sign_of_a_factor(&reduced),
            &|search| search.by_split(&reduced, sheet.last_resort.as_ref().ok_or(NO_METHOD)?),
        ])
    }

    /// Where a product of integers is positive, as in `a·q = b`, splits on whether one of them is.
    fn by_sign_of_a_factor(&mut self, goal: &Goal) -> Step {
        let context = &goal.context;
        let is_whole = |poly: &Poly| self.is_polynomial(poly) && self.is_evident_integer(context, poly);
        let products =
            context.facts.iter().map(|fact| &fact.poly).filter(|poly| poly.total_degree() == 2 && is_whole(poly));
        let factors = products.filter(|_| is_whole(&goal.aim.poly)).flat_map(Poly::vars).map(Poly::var).collect_vec();
        let open = factors
            .into_iter()
            .find(|factor| [factor.plus(-1), -factor].iter().all(|side| !self.entails(context, side, Is::NonNegative)));
        self.by_split(goal, &Split::Case(Fact { poly: open.ok_or(NO_METHOD)?.plus(-1), is: Is::NonNegative }))
    }

    /// What is not 0 and not negative is positive. One of the two must be a fact.
    fn by_strictness(&mut self, goal: &Goal) -> Step {
        let own = self.kernel.atoms.primitive(&goal.aim.poly).1;
        let is_own = |fact: &Fact| fact.is == Is::NonZero && self.kernel.atoms.primitive(&fact.poly).1 == own;
        let is_strict = |fact: &Fact| matches!(fact.is, Is::NonZero | Is::Positive) && fact.poly.total_degree() > 1;
        let is_weak = |fact: &Fact| fact.is == Is::NonNegative && fact.poly == goal.aim.poly;
        let has = |test: &dyn Fn(&Fact) -> bool| goal.context.facts.iter().any(|fact| test(fact));
        let may_be_non_zero = goal.aim.poly.total_degree() > 1 || has(&is_strict);
        if goal.aim.is != Is::Positive || !(has(&is_own) || (has(&is_weak) && may_be_non_zero)) {
            return Err(NO_METHOD);
        }
        self.by_law(goal, Law::Strict, [self.expr(&goal.aim.poly)])
    }

    /// Closes a case by proving the opposite of one of its newest nonlinear facts, from those before it.
    pub(super) fn refute_a_fact(&mut self, goal: &Goal) -> Step {
        let newest = goal.context.facts.iter().rev().take(2).filter(|fact| !self.is_linear(&fact.poly));
        for fact in newest.cloned().collect_vec() {
            let Ok(opposite) = self.kernel.statement(&fact).opposite() else { continue };
            let (poly, is) = (self.kernel.atoms.difference(&opposite)?, opposite.is);
            let is_closed = self.succeeds(|search| {
                let both = search.have(goal, &poly, is, |search, goal| {
                    let place = goal.context.facts.iter().position(|own| *own == fact).unwrap_or(0);
                    let without = search.step(goal, Rule::Forget(place))?;
                    search.side(&without)
                })?;
                search.absurd(&both)
            });
            if is_closed {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }
}
