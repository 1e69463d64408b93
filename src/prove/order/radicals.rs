//! Inequalities with square roots, by squaring both sides.

use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::algebra::Poly;
use crate::trusted::kernel::{Goal, Is, Multiple, Rule};

impl Search {
    /// `P ≥ N` follows from `P ≥ 0` and `P² ≥ N²`, since otherwise `(N − P)(N + P)` would be too large.
    pub(super) fn by_squaring(&mut self, goal: &Goal) -> Step {
        let groups = Self::grouped(&goal.aim.poly, |var| self.root_of(var).is_some_and(|(_, degree)| degree == 2));
        let has_sum = goal.aim.poly.vars().into_iter().any(|var| self.fold_of(var).is_some());
        if has_sum || groups.len() < 2 || groups.len() > 4 {
            return Err(NO_METHOD);
        }
        let mut positive = Poly::ZERO;
        for (roots, coefficient) in groups {
            if self.knows(&goal.context, &coefficient, Is::NonNegative) {
                positive = positive + coefficient * Poly::from(roots);
            }
        }
        let negative = &positive - &goal.aim.poly;
        if positive.is_zero() || negative.is_zero() {
            return Err(NO_METHOD);
        }
        let (squares, sum) = (self.times(&goal.aim.poly, &(&positive + &negative))?, &positive + &negative);
        let known = self.have(goal, &squares, goal.aim.is, Self::prove)?;
        let known = self.have(&known, &positive, Is::NonNegative, Self::side)?;
        let opposite = self.step(&known, Rule::Contradict)?;
        let multiple = Multiple {
            fact: known.context.facts.len(),
            factor: self.expr(&sum),
            strict: goal.aim.is == Is::NonNegative,
        };
        let rest = self.step_by(&opposite, Rule::Subtract(vec![multiple]), Self::linear)?;
        self.linear(&rest)
    }
}
