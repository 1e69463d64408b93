//! Whole turns and whole quotients, as in `sin x = 0` and `a | b`: the integer is named, and then split by its remainders.

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use crate::prove::search::{Search, Split, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Goal, Is, Law, Rule, Source, Statement};

impl Search {
    /// Adds the fact that an integer equals a new letter. `method` proves that it is one.
    fn named(&mut self, goal: &Goal, value: &Expr, method: impl FnMut(&mut Self, &Goal) -> Step) -> Step<(Goal, Name)> {
        let quotient = self.new_letter(&goal.context, "#q", &[value]);
        let rule = Rule::Residues { value: value.clone(), modulus: 1, quotient: quotient.clone() };
        Ok((self.step_by(goal, rule, method)?, quotient))
    }
}

impl Analysis<'_> {
    /// From here on, equations in sines and cosines are solved without bounds on the angle.
    pub fn go_periodic(&mut self, case: &Case, old: &Pending) -> Move {
        let is_circular =
            [Function::Sin, Function::Cos].iter().any(|function| self.search.calls(&old.fact.poly, *function));
        if self.wants_all || case.is_periodic || !is_circular {
            return Err(Halt::Stuck);
        }
        let mut periodic = case.clone();
        periodic.is_periodic = true;
        Ok(periodic)
    }

    /// `sin θ = 0` gives `θ/π = q`.
    pub fn whole_turns(&mut self, case: &Case, old: &Pending, angle: &Poly) -> Move {
        let angle = self.search.expr(angle);
        let law = Search::law_rule(Law::SinZero, [angle.clone()]);
        let (goal, _) = self.search.named(&case.goal, &(angle / Expr::new(Node::Pi)), |search, goal| {
            let known = search.step_by(goal, law.clone(), Search::concluded)?;
            search.evident(&known)
        })?;
        Ok(case.with_goal(goal).without(old.place))
    }

    /// Names the floor in an equation such as `x = a + p·⌊…⌋`, so that it can be solved for `x`. The floor of a
    /// polynomial in integers is left to their remainders.
    pub fn name_floor(&mut self, case: &Case, old: &Pending) -> Move {
        let is_named = |var: &Var| {
            self.search.call_of(*var, Function::Floor).is_some_and(|arguments| {
                let has_real =
                    self.unknowns_in(&arguments[0]).iter().any(|it| !case.goal.context.integers.contains(it));
                has_real || !self.search.is_polynomial(&arguments[0])
            })
        };
        let floor = Poly::var(old.fact.poly.vars().into_iter().find(is_named).ok_or(Halt::Stuck)?);
        if self.wants_all || self.unknowns_in(&floor).is_empty() {
            return Err(Halt::Stuck);
        }
        let floor = self.search.expr(&floor);
        let (goal, name) = self.search.named(&case.goal, &floor, Search::evident)?;
        let equation = Source::Proved(Statement::equal(&floor, &(&name).into()));
        Ok(case.rewritten(self.search.step_by(&goal, Rule::RewriteEverywhere(equation), Search::linear)?))
    }

    /// Simplifies a fact whose only letters are integers, or splits one of them by its remainders.
    pub fn by_remainders(&mut self, case: &Case, old: &Pending) -> Move {
        let poly = &old.fact.poly;
        let has_real = self.unknowns_in(poly).iter().any(|letter| !case.goal.context.integers.contains(letter));
        let is_periodic = [Function::Floor, Function::Sin, Function::Cos].iter().any(|it| self.search.calls(poly, *it));
        let is_sign = |var| self.search.power_of(var).is_some_and(|(base, _)| base.as_i64() == Some(-1));
        if self.wants_all || has_real || !(is_periodic || poly.vars().into_iter().any(is_sign)) {
            return Err(Halt::Stuck);
        }
        for var in self.search.atoms_in([poly]) {
            let Some(argument) = self.search.call_of(var, Function::Floor).and_then(|mut all| all.pop()) else {
                continue;
            };
            let cancelled = self.search.cancelled(&argument)?;
            if cancelled != argument {
                for denominator in
                    argument.vars().into_iter().filter_map(|var| self.search.inverse_of(var)).collect::<Vec<_>>()
                {
                    self.whether(case, &denominator, Is::NonZero)?;
                }
                let (letter, [left, right]) = (Name::from("u"), [&argument, &cancelled].map(|it| self.search.expr(it)));
                let template = Expr::call(Function::Floor, [(&letter).into()]);
                let rule = Rule::RewriteEverywhere(Source::Congruence { template, letter, left, right });
                return Ok(case.rewritten(self.search.step(&case.goal, rule)?));
            }
        }
        let sheet = self.search.simplified_sheet(&case.goal.context, poly)?;
        match sheet.split.or(sheet.last_resort) {
            _ if sheet.polys[0] != *poly => self.restate_equal(case, old, &sheet.polys[0]),
            Some(Split::Residues(letter, modulus)) => Err(Halt::Remainders(letter, modulus)),
            _ => Err(Halt::Stuck),
        }
    }

    /// The case in which an integer leaves each remainder, with the integer put in terms of the quotient.
    pub fn each_remainder(&mut self, case: &Case, letter: &Name, modulus: u32) -> Step {
        let quotient = self.search.new_letter(&case.goal.context, "#q", &[]);
        let mut goals = self
            .search
            .apply(&case.goal, Rule::Residues { value: letter.into(), modulus, quotient: quotient.clone() })?;
        self.search.evident(&goals.remove(0))?;
        for (goal, remainder) in goals.into_iter().zip(0..) {
            let value = self.search.normal(&(Expr::int(modulus.into()) * Expr::from(&quotient)).plus(remainder))?;
            let next = self.with_value(&case.with_goal(goal), letter, value)?;
            self.explore(next)?;
        }
        Ok(())
    }
}
