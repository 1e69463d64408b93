//! Inequalities about a sequence that a `let` gives, by way of its sign, a bound or a formula.

use itertools::Itertools;

use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::kernel::{Goal, Is, Statement};

/// A bound is guessed from this many terms.
const SAMPLES: usize = 8;

impl Search {
    fn sequences_in(&self, poly: &Poly) -> Vec<Var> {
        let is_call = |var: &Var| self.kernel.definitions.call(&self.atom(*var).expr).is_some();
        self.atoms_in([poly]).into_iter().filter(is_call).collect()
    }

    /// Shows first that the sequences in the aim are positive, or not negative.
    pub(super) fn by_positive_sequences(&mut self, goal: &Goal) -> Step {
        let mut known = goal.clone();
        if self.effort < Effort::Full || goal.aim.poly.as_var().is_some() {
            return Err(NO_METHOD);
        }
        for own in self.sequences_in(&goal.aim.poly).into_iter().map(Poly::var) {
            if !self.entails(&goal.context, &own, Is::NonNegative) {
                let signed = [Is::Positive, Is::NonNegative].into_iter().find_map(|is| {
                    self.attempt(|search| {
                        search.have(&known, &own, is, |search, goal| search.insisting(|search| search.side(goal)))
                    })
                });
                known = signed.unwrap_or(known);
            }
        }
        if known.context.facts.len() == goal.context.facts.len() { Err(NO_METHOD) } else { self.prove(&known) }
    }

    /// An aim may be too weak for an induction where a bound is not: `a > 0` does not give `3 − 1/a > 0`, but `a ≥ 1` does.
    pub(super) fn by_bounded_sequence(&mut self, goal: &Goal) -> Step {
        let call = self.sequences_in(&goal.aim.poly).into_iter().exactly_one().or(Err(NO_METHOD))?;
        if self.effort < Effort::Full || self.inductions > 1 {
            return Err(NO_METHOD);
        }
        let own = Poly::var(call);
        let terms = self.points(&goal.context, &own, SAMPLES).into_iter().filter_map(|at| self.estimate(&own, &at));
        let (least, most) = terms.minmax().into_option().ok_or(NO_METHOD)?;
        let bounds = [
            &own - Poly::from(least.floor()),
            Poly::from(most.ceil()) - &own,
            &own - Poly::from(least),
            Poly::from(most) - &own,
        ];
        let is_proved = bounds.into_iter().unique().any(|bound| {
            self.succeeds(|search| {
                // The cheap half goes first: most bounds do not give the aim.
                let mut known = goal.clone();
                known.context =
                    search.kernel.assuming(&goal.context, &[Statement::that(&search.expr(&bound), Is::NonNegative)])?;
                let ((), rules) =
                    search.aside(|search| search.with_effort(Effort::Quick, |search| search.prove(&known)))?;
                search.have(goal, &bound, Is::NonNegative, |search, goal| {
                    search.on_some_letter(goal, Self::by_earlier_cases)
                })?;
                search.trail.extend(rules);
                Ok(())
            })
        });
        if is_proved { Ok(()) } else { Err(NO_METHOD) }
    }

    /// Puts a proved formula for the sequence.
    pub(super) fn by_solved_sequence(&mut self, goal: &Goal) -> Step {
        let call = self.sequences_in(&goal.aim.poly).into_iter().next();
        let call = call.filter(|_| self.effort == Effort::Full && self.inductions == 0).ok_or(NO_METHOD)?;
        let mut sheet = Sheet::of_goal(goal, false);
        self.by_formula(&mut sheet, call)?;
        self.prove(&sheet.goal(goal))
    }
}
