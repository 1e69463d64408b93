//! Several sums at once: a combination whose terms telescope together, and Zeilberger's recurrences.

use itertools::Itertools;

use super::Range;
use crate::cas::divide;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Split, Step};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Name};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Rule};

/// Sums of a polynomial whose ranges differ only at the ends, over the range that they share.
pub struct Family {
    pub range: Range,
    /// Each sum, its coefficient and its term.
    members: Vec<(Var, Poly, Poly)>,
}

impl Family {
    pub fn sums(&self) -> Vec<Var> {
        self.members.iter().map(|(sum, ..)| *sum).collect()
    }
}

impl Search {
    /// The finite sums that a polynomial is linear in.
    pub fn linear_sums(&self, poly: &Poly) -> Vec<Var> {
        let is_sum = |var: Var| self.fold_of(var).is_some_and(|fold| fold.kind == FoldKind::Sum && !fold.is_infinite());
        let is_linear = |var: Var| poly.degree(var) == 1 && !poly.coefficients(var)[1].vars().into_iter().any(is_sum);
        poly.vars().into_iter().filter(|&var| is_sum(var) && is_linear(var)).collect()
    }

    /// Those of `sums` whose ranges are like that of the first.
    pub fn family(&self, poly: &Poly, sums: &[Var], index: &Name) -> Step<Family> {
        let (low, high) = sums.first().and_then(|&first| self.range_of(first)).ok_or(NO_METHOD)?;
        let mut family = Family { range: Range { index: index.clone(), low, high }, members: Vec::new() };
        for &sum in sums {
            let ((low, high), fold) = self.range_of(sum).zip(self.fold_of(sum)).ok_or(NO_METHOD)?;
            let offsets = Self::offset(&low, &family.range.low).zip(Self::offset(&family.range.high, &high));
            if let Some((below, above)) = offsets.filter(|(below, above)| below.abs().max(above.abs()) <= 32) {
                family.range = family.range.shrunk(below.max(0), above.max(0));
                family.members.push((
                    sum,
                    poly.coefficients(sum).swap_remove(1),
                    self.normal(&fold.term(&index.into()))?,
                ));
            }
        }
        Ok(family)
    }

    /// The term of the one sum that a family makes.
    pub fn combined_term(&self, family: &Family) -> Step<Poly> {
        family.members.iter().map(|(_, coefficient, term)| self.times(coefficient, term)).sum()
    }

    pub fn index_for(&self, goal: &Goal) -> Name {
        self.new_letter(&goal.context, "k", &[&self.expr(&goal.aim.poly)])
    }

    /// Gives a sum in the aim other terms. `method` proves each old term equal to the new one.
    pub fn with_terms(
        &mut self,
        goal: &Goal,
        sum: &Fold,
        new: impl FnOnce(&Expr) -> Expr,
        method: impl FnMut(&mut Self, &Goal) -> Step,
    ) -> Step<Goal> {
        let (range, old) = self.open_fold(&goal.context, sum)?;
        let parts = [(Poly::int(1), old), (Poly::int(-1), self.normal(&new(&(&range.index).into()))?)];
        self.step_by(goal, Rule::Rewrite(self.termwise(&range, &parts, &Poly::ZERO, Is::Zero)), method)
    }

    /// Proves an inequality between sums over one range term by term, with the rest of it shared among the terms.
    pub fn by_comparing_terms(&mut self, goal: &Goal) -> Step {
        let (aim, sums) = (&goal.aim.poly, self.linear_sums(&goal.aim.poly));
        let family = self.family(aim, &sums, &self.index_for(goal))?;
        let Range { index, low, high } = &family.range;
        let is_shared = |sum: &Var| self.range_of(*sum) == Some((low.clone(), high.clone()));
        if self.effort < Effort::Full || sums.len() < 2 || !sums.iter().all(is_shared) {
            return Err(NO_METHOD);
        }
        let rest = family.members.iter().fold(aim.clone(), |rest, (sum, weight, _)| rest - weight * Poly::var(*sum));
        let share = divide(&rest, &family.range.length()).unwrap_or_default();
        let parts = family.members.iter().map(|(_, weight, term)| (weight.clone(), term.clone())).collect_vec();
        let antidifference = -share * Poly::var(self.letter_var(index)?);
        let source = self.termwise(&family.range, &parts, &antidifference, Is::NonNegative);
        let known = self.step(goal, Rule::Have(source))?;
        let rest = self.subtract_and_forget(&known)?;
        self.side(&rest)
    }

    /// Proves an equation whose sums, taken together, telescope. One may need shifting or reversing first.
    pub fn merge_sums(&mut self, goal: &Goal) -> Step {
        let sums = self.linear_sums(&goal.aim.poly);
        let Some((&first, others)) = sums.split_first().filter(|(_, others)| !others.is_empty()) else {
            return Err(NO_METHOD);
        };
        let (low, high) = self.range_of(first).ok_or(NO_METHOD)?;
        for is_reversed in [false, true] {
            let is_proved = self.succeeds(|search| {
                let mut sheet = Sheet::of_goal(goal, false);
                for &other in others {
                    let (other_low, other_high) = search.range_of(other).ok_or(NO_METHOD)?;
                    let (law, by) =
                        if is_reversed { (Law::Reverse, &other_low + &high) } else { (Law::Shift, &other_low - &low) };
                    if Self::offset(&(other_high - other_low), &(&high - &low)).is_some()
                        && (is_reversed || by.as_constant().is_none())
                    {
                        search.try_law(&mut sheet, law, [search.atom(other).expr.clone(), search.expr(&by)]);
                    }
                }
                let goal = sheet.goal(goal);
                let sums = search.linear_sums(&goal.aim.poly);
                if sums.is_empty() {
                    return search.prove(&goal);
                }
                let family = search.family(&goal.aim.poly, &sums, &search.index_for(&goal))?;
                let term = search.combined_term(&family)?;
                let found = search.telescope(&goal.context, &family.range, &[term])?.ok_or(NO_METHOD)?;
                let antidifference = search.quotient(&found.antidifference, &found.coefficients[0])?;
                search.eliminate_family(&goal, &family, &search.unfraction(&antidifference)?)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// Proves an equation by telescoping a family of its sums, and then proving what is left.
    pub fn eliminate_family(&mut self, goal: &Goal, family: &Family, antidifference: &Poly) -> Step {
        let term = self.combined_term(family)?;
        let mut goal = goal.clone();
        for _ in 0..4 {
            let range = match self.telescoping_range(&goal.context, &family.range, &term, antidifference)? {
                Ok((range, rules)) if self.knows(&goal.context, &range.length(), Is::NonNegative) => {
                    return self.subtract_telescoped(&goal, family, &range, antidifference, rules);
                }
                Ok((range, _)) => Fact { poly: range.length(), is: Is::NonNegative },
                Err(Split::Case(fact)) => fact,
                Err(_) => break,
            };
            goal = self.except(&goal, &range.poly, range.is)?;
        }
        Err(NO_METHOD)
    }

    fn subtract_telescoped(
        &mut self,
        goal: &Goal,
        family: &Family,
        range: &Range,
        antidifference: &Poly,
        rules: Vec<Rule>,
    ) -> Step {
        let mut sheet = Sheet::of_goal(goal, false);
        let longest_first = family
            .members
            .iter()
            .in_order_of(|(sum, ..)| self.range_of(*sum).map(|(low, high)| (low - high).constant_term()));
        for (sum, ..) in longest_first {
            self.shorten(&mut sheet, &self.fold_of(*sum).ok_or(NO_METHOD)?, range)?;
        }
        let parts =
            family.members.iter().map(|(_, coefficient, term)| (coefficient.clone(), term.clone())).collect_vec();
        let source = self.termwise(range, &parts, antidifference, Is::Zero);
        let mut goals = self.apply(&sheet.goal(goal), Rule::Have(source))?;
        let (known, _) = (goals.pop().ok_or(NO_METHOD)?, goals.pop());
        goals.iter().try_for_each(|premise| self.side(premise))?;
        self.trail.extend(rules);
        let rest = self.subtract_and_forget(&known)?;
        self.prove(&rest)
    }

    /// The recurrence in `letter` of the least order for a family of sums, and its antidifference.
    /// `shifts[i]` is the polynomial at `letter − i`.
    pub fn zeilberger(
        &mut self,
        context: &Context,
        shifts: &[Poly],
        sums: &[Var],
        letter: &Name,
        index: &Name,
    ) -> Step<Option<(Vec<Poly>, Poly)>> {
        let family = self.family(&shifts[0], sums, index)?;
        let term = self.combined_term(&family)?;
        let terms: Vec<Poly> = (0..shifts.len() as i64).map(|back| self.shifted(&term, letter, -back)).try_collect()?;
        let found = self.telescope(context, &family.range, &terms)?;
        Ok(found
            .filter(|found| !found.coefficients[0].is_zero())
            .map(|found| (found.coefficients, found.antidifference)))
    }
}
