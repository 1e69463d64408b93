//! The proof of a formula, goal by goal: by case analysis, or else by the methods for a single relation.

use itertools::Itertools;

use super::analysis::Analysis;
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::prove::{Methods, lowered};
use crate::terms::order::InOrder;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Formula, Name};
use crate::trusted::kernel::{self, Certificate, Context, Goal, Is, Rule, Theorem, Values};

/// The steps for the case analysis of one goal, and for the other methods on it.
const ANALYSIS_STEPS: u64 = 4_000_000;
const OTHER_STEPS: u64 = 8_000_000;

pub(super) struct Attempt<'a> {
    claim: &'a Claim<Formula>,
    /// The claim about real numbers that the kernel makes of it, with every kind stated.
    pub real: Claim<Formula>,
    pub search: Search,
    pub goals: Vec<Goal>,
    progress: Vec<Progress>,
}

#[derive(Clone)]
enum Progress {
    Untried,
    Proved(Vec<Rule>),
    /// Case analysis stopped at a fact that it could not solve.
    Stuck,
    /// Case analysis ended in a case that real numbers meet.
    False,
}

/// The letters in the order in which to solve for them: `x`, `y` and `z` first, and integers last.
pub(super) fn solving_order(letters: impl IntoIterator<Item = Name>, context: &Context) -> Vec<Name> {
    let rank = |letter: &Name| (context.integers.contains(letter), !letter.starts_with(['x', 'y', 'z']));
    letters.into_iter().in_order_of(rank).collect()
}

impl Search {
    /// Proves a goal by case analysis in all its letters.
    pub(in crate::prove) fn by_case_analysis(&mut self, goal: &Goal) -> Step {
        let polys = goal.context.facts.iter().map(|fact| &fact.poly).chain([&goal.aim.poly]);
        let letters = polys.flat_map(|poly| self.expr(poly).letters()).in_order().dedup();
        let unknowns = solving_order(letters, &goal.context);
        self.is_doomed = false;
        self.within(ANALYSIS_STEPS / 4, |search| Analysis::new(search, unknowns, false).run(goal))
    }

    /// Proves that a radicand is not negative without the newest fact, which is about its root and so seldom helps.
    fn without_the_undefined(&mut self, goal: &Goal) -> Step {
        let newest = goal.context.facts.last().filter(|_| goal.aim.is == Is::NonNegative).ok_or(NO_METHOD)?;
        let is_radicand =
            |var| self.root_of(var).is_some_and(|(base, _)| base.scaled(&goal.aim.poly.content()) == goal.aim.poly);
        if !self.atoms_in([&newest.poly]).into_iter().any(is_radicand) {
            return Err(NO_METHOD);
        }
        let mut rest = self.step(goal, Rule::Forget(goal.context.facts.len() - 1))?;
        // The other conclusions, such as the other sign of the root, are no help either.
        while rest.context.facts.last().is_some_and(|fact| fact.is == Is::NonZero && !self.is_polynomial(&fact.poly)) {
            rest = self.step(&rest, Rule::Forget(rest.context.facts.len() - 1))?;
        }
        self.by_case_analysis(&rest)
    }
}

impl<'a> Attempt<'a> {
    pub fn new(claim: &'a Claim<Formula>, budget: &Budget) -> Step<Self> {
        let real = lowered::real_claim(claim, false, budget)?;
        let search = Search::new(&real.definitions, Methods::All, budget)?;
        let goals = search.kernel.formula_goals(&real)?;
        Ok(Self { claim, real, search, progress: vec![Progress::Untried; goals.len()], goals })
    }

    /// Tries case analysis on one goal, and gives points at which the goal may fail.
    pub fn by_cases(&mut self, place: usize) -> Vec<Values> {
        let (goal, mut points, mut progress) = (&self.goals[place], Vec::new(), Progress::Stuck);
        let unknowns = solving_order(self.real.letters(), &goal.context);
        let proof = self.search.aside(|search| {
            if goal.is_existence || goal.aim.is == Is::Integer {
                return search.obligation(goal);
            }
            if search.succeeds(|search| search.linear(goal)) {
                return Ok(());
            }
            if search.succeeds(|search| search.without_the_undefined(goal)) {
                return Ok(());
            }
            search.within(ANALYSIS_STEPS, |search| {
                let mut analysis = Analysis::new(search, unknowns, false);
                let outcome = analysis.run(goal);
                if let Some(case) = analysis.open.pop() {
                    if goal.context.integers.is_empty() && analysis.unsolved(&case).is_empty() {
                        progress = Progress::False;
                    }
                    points = analysis.points(&case);
                }
                outcome
            })
        });
        self.progress[place] = proof.map_or(progress, |((), rules)| Progress::Proved(rules));
        points
    }

    pub fn is_complete(&self) -> bool {
        self.progress.iter().all(|progress| matches!(progress, Progress::Proved(_)))
    }

    /// The rules for all the goals.
    pub fn rules(mut self) -> Step<Vec<Rule>> {
        let mut all = Vec::new();
        for place in 0..self.goals.len() {
            if matches!(self.progress[place], Progress::Untried) {
                self.by_cases(place);
            }
            let goal = &self.goals[place];
            all.extend(match std::mem::replace(&mut self.progress[place], Progress::Untried) {
                Progress::Proved(rules) => rules,
                Progress::Stuck => {
                    let proof = self.search.aside(|search| search.within(OTHER_STEPS, |search| search.prove(goal)));
                    proof.map_err(|_| NO_METHOD)?.1
                }
                Progress::Untried | Progress::False => return Err(NO_METHOD),
            });
        }
        Ok(all)
    }

    pub fn finish(self) -> Step<Theorem<Formula>> {
        let (claim, budget) = (self.claim, self.search.budget());
        let theorem = kernel::check_formula(&claim.with_kinds(), Certificate::Rules(self.rules()?), &budget);
        Ok(theorem.map_err(|rejected| rejected.why)?.with_kinds_apart(claim.conditions.len()))
    }
}
