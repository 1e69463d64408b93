//! Equations.

use itertools::Itertools;

use super::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::cas::divide;
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Monomial, Poly, Var};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Goal, Is, Law, Multiple, Rule, Shape, Source, Statement};

/// Rounds of clearing denominators and simplifying what that brings.
const ROUNDS: usize = 6;

/// The burden of a sum, a product, a count or a `let`.
const HEAVIEST: u8 = 3;

impl Search {
    pub(super) fn zero(&mut self, goal: &Goal) -> Step {
        let ways = [Self::divisibility_by_ideals, Self::divisibility];
        if self.effort > Effort::Quick && ways.iter().any(|method| self.succeeds(|search| method(search, goal))) {
            return Ok(());
        }
        if self.succeeds(|search| search.by_divisors(goal)) {
            return Ok(());
        }
        let (reduced, mut sheet) = self.reduced(goal)?;
        if self.succeeds(|search| search.by_algebra(&reduced, &mut sheet)) {
            return Ok(());
        }
        if self.effort == Effort::Quick {
            return self.by_split(&reduced, &sheet.split.or(sheet.last_resort).ok_or(NO_METHOD)?);
        }
        // The claim itself has been tried at points before its proof is sought.
        if !self.is_at_the_top() && !self.is_plausible(&reduced) {
            self.is_doomed = true;
            return Err(NO_METHOD);
        }
        let methods: [&dyn Fn(&mut Self) -> Step; _] = [
            &|search| search.use_equation(&reduced),
            &|search| search.by_split(&reduced, sheet.split.as_ref().ok_or(NO_METHOD)?),
            &|search| search.equation_by_ideals(&reduced, &sheet),
            &|search| search.by_equal_angles(&reduced),
            &|search| if search.effort == Effort::Full { search.by_defining_sum(&reduced) } else { Err(NO_METHOD) },
            &|search| search.by_merging_logarithms(&reduced),
            &|search| search.by_bernoulli_polynomials(&reduced),
            &|search| search.merge_sums(&reduced),
            &|search| search.by_finite_difference(&reduced),
            &|search| search.isolate_root(&reduced),
            &|search| search.by_conjugates(&reduced),
            &|search| search.by_floor_bounds(&reduced),
            &|search| search.by_enumeration(&reduced),
            &|search| {
                // Denominators cancel out of a recurrence for a sum, but would only swell one for other sequences.
                let has_steps =
                    search.atoms_in([&reduced.aim.poly]).into_iter().any(|var| search.burden(var).0 == HEAVIEST);
                let goal = if has_steps { reduced.clone() } else { search.cleared(&reduced, &mut sheet.clone())? };
                search.equation_by_induction(&goal)
            },
            &|search| search.by_induction_without_poles(&reduced, &sheet),
            &|search| search.by_rows(&reduced),
            &|search| search.by_exchanging_sums(&reduced),
            &|search| search.by_fibonacci_addition(&reduced),
            &|search| search.by_split(&reduced, sheet.last_resort.as_ref().ok_or(NO_METHOD)?),
        ];
        self.first_of(&methods)
    }

    /// A proviso such as `sin(x/2ⁿ) ≠ 0` says nothing of the case before, so the induction is on the cleared equation.
    fn by_induction_without_poles(&mut self, goal: &Goal, sheet: &Sheet) -> Step {
        if !goal.context.facts.iter().any(|fact| fact.is == Is::NonZero && !self.is_polynomial(&fact.poly)) {
            return Err(NO_METHOD);
        }
        let cleared = self.cleared(goal, &mut sheet.clone())?;
        if cleared.aim == goal.aim { Err(NO_METHOD) } else { self.equation_by_induction(&cleared) }
    }

    /// Runs the methods in turn until one succeeds.
    pub(super) fn first_of(&mut self, methods: &[&dyn Fn(&mut Self) -> Step]) -> Step {
        for method in methods {
            self.budget().spend(1)?;
            if self.is_doomed {
                break;
            }
            if self.succeeds(method) {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// The goal with its atoms simplified and its sums closed, and the sheet with the splits that it still needs.
    pub(super) fn reduced(&mut self, goal: &Goal) -> Step<(Goal, Sheet)> {
        let with_facts =
            self.effort > Effort::Quick && goal.context.facts.iter().any(|fact| !self.is_polynomial(&fact.poly));
        let mut sheet = Sheet::of_goal(goal, with_facts);
        self.reduce(&mut sheet)?;
        Ok((sheet.goal(goal), sheet))
    }

    /// Clears the denominators of a goal and simplifies, for as long as that changes it.
    pub(super) fn cleared(&mut self, goal: &Goal, splits: &mut Sheet) -> Step<Goal> {
        let mut goal = goal.clone();
        for _ in 0..ROUNDS {
            let cleared = self.clear(&goal, splits)?;
            if cleared.aim == goal.aim || cleared.aim.poly.is_zero() {
                return Ok(cleared);
            }
            let mut sheet = Sheet::of_goal(&cleared, false);
            self.simplify(&mut sheet)?;
            splits.split = splits.split.take().or(sheet.split.take());
            goal = sheet.goal(&cleared);
        }
        Ok(goal)
    }

    fn by_algebra(&mut self, goal: &Goal, splits: &mut Sheet) -> Step {
        let mut sheet = Sheet::of_goal(goal, false);
        self.merge_arctangents(&mut sheet)?;
        let cleared = self.cleared(&sheet.goal(goal), splits)?;
        self.linear(&cleared)
    }

    /// How much is gained by being rid of an atom.
    fn burden(&self, var: Var) -> (u8, usize) {
        let atom = self.atom(var);
        let rank = match atom.shape {
            Shape::Apply(..) | Shape::Fold { .. } | Shape::Count | Shape::Analytic => HEAVIEST,
            Shape::Inverse(_) | Shape::Constant => 0,
            Shape::Letter(_) => 1,
            _ => 2,
        };
        (rank, atom.expr.size())
    }

    /// Eliminates one atom of the aim by an equation among the facts, and proves the rest.
    pub(super) fn use_equation(&mut self, goal: &Goal) -> Step {
        let present = self.atoms_in([&goal.aim.poly]);
        let equations = goal.context.facts.iter().enumerate().filter(|(_, fact)| fact.is == Is::Zero);
        let pivots = equations.flat_map(|(place, fact)| fact.poly.vars().into_iter().map(move |var| (place, var)));
        let pivots = pivots
            .filter(|(_, var)| present.contains(var) && self.burden(*var).0 > 0)
            .in_order_of(|(_, var)| self.burden(*var))
            .rev();
        for (place, var) in pivots.collect_vec() {
            let equation = &goal.context.facts[place].poly;
            // Only the most burdensome atom of an equation is its pivot, so that eliminations cannot undo each other.
            let is_heaviest = equation
                .vars()
                .into_iter()
                .all(|other| !present.contains(&other) || self.burden(other).0 <= self.burden(var).0);
            let next = match self.linear_in(equation, var) {
                _ if !is_heaviest => None,
                Some((slope, rest)) => self.attempt(|search| {
                    let solved = Statement::equal(&search.atom(var).expr, &search.expr(&rest.scaled(&-slope.recip())));
                    search.step_by(goal, Rule::RewriteEverywhere(Source::Proved(solved)), Self::linear)
                }),
                None if equation
                    .vars()
                    .into_iter()
                    .all(|other| (self.burden(other), other) <= (self.burden(var), var)) =>
                {
                    self.attempt(|search| search.remainder_by(goal, place, var))
                }
                None => None,
            };
            if let Some(next) = next {
                return self.prove(&next);
            }
        }
        Err(NO_METHOD)
    }

    /// The pseudo-remainder of the aim by an equation, as polynomials in one atom.
    pub(super) fn remainder_by(&mut self, goal: &Goal, fact: usize, var: Var) -> Step<Goal> {
        let equation = goal.context.facts[fact].poly.coefficients(var);
        let (degree, leading) = (equation.len() as u32 - 1, &equation[equation.len() - 1]);
        let mut rest = goal.clone();
        while let Some(excess) = rest.aim.poly.degree(var).checked_sub(degree) {
            let top =
                rest.aim.poly.coefficients(var).pop().unwrap_or_default() * Poly::from(Monomial::power(var, excess));
            let factor = match divide(&top, leading) {
                Some(factor) => factor,
                None => {
                    rest = self.step(&rest, Rule::Scale(self.expr(leading)))?;
                    top
                }
            };
            rest =
                self.step(&rest, Rule::Subtract(vec![Multiple { fact, factor: self.expr(&factor), strict: false }]))?;
        }
        if rest.aim == goal.aim { Err(NO_METHOD) } else { Ok(rest) }
    }

    /// Proves `a·root + b = 0` by showing that `−b/a` is that root.
    fn isolate_root(&mut self, goal: &Goal) -> Step {
        let is_nested =
            |var: &Var| self.root_of(*var).is_some_and(|(base, _)| base.terms().len() > 1 && !self.is_linear(&base));
        let var = goal.aim.poly.vars().into_iter().rev().find(is_nested).ok_or(NO_METHOD)?;
        let (base, degree) = self.root_of(var).ok_or(NO_METHOD)?;
        let Ok([rest, slope]) = <[Poly; 2]>::try_from(goal.aim.poly.coefficients(var)) else { return Err(NO_METHOD) };
        if !self.kernel.atoms.is_closed(&slope) || self.atoms_in([&rest, &slope]).contains(&var) {
            return Err(NO_METHOD);
        }
        let arguments = vec![self.expr(&base), Expr::int(degree.into()), -self.expr(&rest) / self.expr(&slope)];
        let rest = self.step_by(goal, Rule::Rewrite(Source::Law(Law::RootIs, arguments)), Self::prove)?;
        self.prove(&rest)
    }

    /// Proves an equation about one remainder by showing that a quotient is an integer.
    fn divisibility(&mut self, goal: &Goal) -> Step {
        for var in goal.aim.poly.vars() {
            let Some([quotient]) =
                self.call_of(var, Function::Floor).and_then(|arguments| <[Poly; 1]>::try_from(arguments).ok())
            else {
                continue;
            };
            let Ok([dividend, divisor]) = <[Poly; 2]>::try_from(goal.aim.poly.coefficients(var)) else { continue };
            if divisor.as_constant().is_none()
                && self.fraction(&(&dividend + self.times(&divisor, &quotient)?))?.is_zero()
            {
                let goal = self.except(goal, &divisor, Is::NonZero)?;
                let exact = Source::Law(Law::FloorIs, vec![self.expr(&quotient); 2]);
                let rest = self.step_by(&goal, Rule::Rewrite(exact), Self::prove)?;
                self.note("the quotient is an integer");
                return self.prove(&rest);
            }
        }
        let floors = self.solved_floors(&goal.aim.poly);
        let (argument, value) =
            floors.into_iter().find(|(argument, value)| (argument - value).as_constant().is_some()).ok_or(NO_METHOD)?;
        let known =
            self.step_by(goal, Self::law_rule(Law::FloorIs, [self.expr(&argument), self.expr(&value)]), Self::prove)?;
        self.note("the quotient is an integer");
        self.linear(&known)
    }

    /// Shows that one floor has the value that the aim gives it, from the bounds of the others or of a sequence.
    fn by_floor_bounds(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let floors = aim.vars().into_iter().filter(|var| self.call_of(*var, Function::Floor).is_some()).collect_vec();
        let is_outermost = |var: &Var| !self.atoms_in(&aim.coefficients(*var)).contains(var);
        let var = floors.into_iter().find(is_outermost).ok_or(NO_METHOD)?;
        let [rest, slope] = aim.coefficients(var).try_into().or(Err(NO_METHOD))?;
        if !self.calls(&rest, Function::Floor) && !self.grows(&rest) {
            return Err(NO_METHOD);
        }
        let inverse = self.kernel.atoms.inverse(&slope)?;
        let terms = rest.terms().iter().map(|(monomial, weight)| Poly::term(monomial.clone(), -weight));
        let value: Poly = terms.map(|term| divide(&term, &slope).unwrap_or_else(|| term * &inverse)).sum();
        let arguments = vec![self.expr(&self.parts(var)[0]), self.expr(&value)];
        let rest = self.step_by(goal, Rule::Rewrite(Source::Law(Law::FloorIs, arguments)), Self::prove)?;
        self.side(&rest)
    }

    /// The argument of each floor that an equation can be solved for, and the value that it then has.
    fn solved_floors(&self, equation: &Poly) -> Vec<(Poly, Poly)> {
        let solved = |var| {
            let (slope, rest) = self.linear_in(equation, var)?;
            Some((self.call_of(var, Function::Floor)?.swap_remove(0), rest.scaled(&-slope.recip())))
        };
        equation.vars().into_iter().filter_map(solved).collect()
    }
}
