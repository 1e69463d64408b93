//! The search for a certificate. It applies the kernel's own rules to see where they lead, and keeps them on a trail.

mod cases;
mod fractions;
mod linear;
mod sample;
mod sheet;
mod views;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use sheet::{Sheet, Split};

use super::Methods;
use super::analysis::Analyses;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Function, Name, Point};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Kernel, Law, Multiple, Rejection, Rule, Source};
use crate::trusted::limits::{Limit, SEARCH_DEPTH};

/// Why a method gave up.
#[derive(Clone, Debug)]
pub enum Stuck {
    /// What was lacking, as a phrase.
    Lacks(&'static str),
    Rejected(Rejection),
}

pub type Step<T = ()> = Result<T, Stuck>;

pub const NO_METHOD: Stuck = Stuck::Lacks("no method applies");

impl From<Rejection> for Stuck {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<Limit> for Stuck {
    fn from(limit: Limit) -> Self {
        Self::Rejected(limit.into())
    }
}

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// For side conditions: no case split, no summation, and the facts stay as they are.
    Quick,
    Algebra,
    Full,
}

/// A context, as far as a proof can depend on it.
#[derive(Clone, PartialEq, Eq)]
pub struct ContextKey(Rc<[Rc<Fact>]>, Rc<[Name]>);

impl From<&Context> for ContextKey {
    fn from(context: &Context) -> Self {
        Self(context.facts.clone(), context.integers.clone())
    }
}

// Contexts nearly always differ in their newest fact.
impl Hash for ContextKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.len(), self.0.last()).hash(state);
    }
}

type GoalKey = (ContextKey, Fact, Effort);

/// With the letters that need values, and the number of points.
type SampleKey = (ContextKey, Vec<Name>, usize);

type Facts = Rc<[Rc<Fact>]>;

pub struct Search {
    pub kernel: Kernel,
    /// The rules so far. A method that fails may leave some behind, for [`Search::attempt`] to remove.
    pub trail: Vec<Rule>,
    pub effort: Effort,
    /// The most effort that a side condition may get.
    ceiling: Effort,
    depth: usize,
    /// Inductions inside one another.
    pub inductions: usize,
    /// The main idea of each part of the proof so far, with its place on the trail.
    ideas: Vec<(usize, &'static str)>,
    /// Sums whose terms have no antidifference.
    pub open_sums: FxHashSet<Var>,
    /// The last split that a quick proof lacked.
    pub unmet: Option<Split>,
    /// The series that have been summed, under some facts.
    pub limits: FxHashMap<(Facts, Poly), (Source, Vec<Rule>)>,
    /// The derivatives, integrals and limits that have been looked at, under some facts and integer letters.
    pub analyses: FxHashMap<(ContextKey, Expr), Analyses>,
    /// Those that are being looked at, outermost first.
    pub analysing: Vec<Expr>,
    /// The sides of the claim, one of which may be the formula for an n-th derivative on another.
    pub sides: Vec<Expr>,
    /// Whether a closed form is wanted for its own sake, and not only where it is the quickest way to a proof.
    pub wants_formulas: bool,
    /// The number of sums around the term that is being simplified.
    pub inner_sums: usize,
    /// Set while side conditions are ones that a defined expression is sure to meet.
    insists: bool,
    /// Set when an equation is seen to be false, so that no other method is tried on those that led to it.
    pub is_doomed: bool,
    side_proofs: FxHashMap<GoalKey, Option<Rc<[Rule]>>>,
    entailed: FxHashMap<GoalKey, bool>,
    sampled: FxHashMap<SampleKey, Vec<Point>>,
    factorisations: FxHashMap<Poly, Rc<fractions::Factorisation>>,
}

impl Search {
    pub fn new(definitions: &[Definition], methods: Methods, budget: &Budget) -> Step<Self> {
        let effort = if methods == Methods::All { Effort::Full } else { Effort::Algebra };
        Ok(Self {
            kernel: Kernel::new(definitions, budget)?,
            trail: Vec::new(),
            effort,
            ceiling: effort,
            depth: 0,
            inductions: 0,
            ideas: Vec::new(),
            open_sums: FxHashSet::default(),
            unmet: None,
            is_doomed: false,
            insists: false,
            inner_sums: 0,
            wants_formulas: false,
            limits: FxHashMap::default(),
            analyses: FxHashMap::default(),
            analysing: Vec::new(),
            sides: Vec::new(),
            side_proofs: FxHashMap::default(),
            entailed: FxHashMap::default(),
            sampled: FxHashMap::default(),
            factorisations: FxHashMap::default(),
        })
    }

    pub fn budget(&self) -> Budget {
        self.kernel.atoms.budget()
    }

    /// Proves a goal, leaving its rules on the trail.
    pub fn prove(&mut self, goal: &Goal) -> Step {
        self.budget().spend(20)?;
        if self.is_doomed {
            return Err(NO_METHOD);
        }
        if self.depth >= SEARCH_DEPTH {
            return Err(Limit::Nesting.into());
        }
        self.depth += 1;
        let outcome = self.dispatch(goal);
        self.depth -= 1;
        outcome
    }

    pub fn is_at_the_top(&self) -> bool {
        self.depth == 1
    }

    fn dispatch(&mut self, goal: &Goal) -> Step {
        if goal.is_existence {
            return self.existence(goal);
        }
        if self.attempt(|search| search.linear(goal)).is_some() {
            return Ok(());
        }
        if let Some(letter) = &goal.but_for_isolated {
            return self.but_for_isolated_points(goal, letter);
        }
        if self.effort > Effort::Quick && self.settle(goal)? {
            return Ok(());
        }
        if self.effort == Effort::Full && self.succeeds(|search| search.by_totients(goal)) {
            return Ok(());
        }
        match goal.aim.is {
            Is::Zero => self.zero(goal),
            Is::NonZero => self.non_zero(goal),
            Is::NonNegative | Is::Positive => self.order(goal),
            Is::Integer => self.integer(goal),
        }
    }

    /// Runs a method, and takes back its rules if it fails.
    pub fn attempt<T>(&mut self, method: impl FnOnce(&mut Self) -> Step<T>) -> Option<T> {
        let mark = self.trail.len();
        method(self).inspect_err(|_| self.rewind(mark)).ok()
    }

    pub fn succeeds(&mut self, method: impl FnOnce(&mut Self) -> Step) -> bool {
        self.attempt(method).is_some()
    }

    /// Runs a method for its result, and gives its rules instead of keeping them.
    pub fn aside<T>(&mut self, method: impl FnOnce(&mut Self) -> Step<T>) -> Step<(T, Vec<Rule>)> {
        let mark = self.trail.len();
        let outcome = method(self);
        self.is_doomed = false;
        let rules = self.trail.split_off(mark);
        self.rewind(mark);
        Ok((outcome?, rules))
    }

    fn rewind(&mut self, mark: usize) {
        self.trail.truncate(mark);
        self.ideas.retain(|(place, _)| *place <= mark);
    }

    /// Runs a method on a share of the budget, so that a hopeless one leaves time for the next.
    pub fn within<T>(&mut self, steps: u64, method: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let whole = self.kernel.atoms.replace_budget(self.budget().at_most(steps));
        let outcome = method(self);
        self.kernel.atoms.replace_budget(whole);
        outcome
    }

    pub fn with_effort<T>(&mut self, effort: Effort, method: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.effort, effort.min(self.ceiling));
        let outcome = method(self);
        self.effort = outer;
        outcome
    }

    pub fn wanting_formulas<T>(&mut self, method: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.wants_formulas, true);
        let outcome = method(self);
        self.wants_formulas = before;
        outcome
    }

    /// Runs a method whose side conditions are worth an induction of their own.
    pub fn insisting<T>(&mut self, method: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.insists, true);
        let outcome = method(self);
        self.insists = before;
        outcome
    }

    /// Runs a method with every effort allowed.
    pub fn unrestricted<T>(&mut self, method: impl FnOnce(&mut Self) -> T) -> T {
        let ceiling = std::mem::replace(&mut self.ceiling, Effort::Full);
        let outcome = self.with_effort(Effort::Full, method);
        self.ceiling = ceiling;
        outcome
    }

    /// Names the idea behind the rule that was just applied.
    pub fn note(&mut self, idea: &'static str) {
        self.ideas.push((self.trail.len(), idea));
    }

    /// Names the newest idea more exactly.
    pub fn note_instead(&mut self, idea: &'static str) {
        if let Some((_, newest)) = self.ideas.last_mut() {
            *newest = idea;
        }
    }

    /// The first idea on the trail after `mark`.
    pub fn idea_since(&self, mark: usize) -> Option<&'static str> {
        self.ideas.iter().find(|(place, _)| *place > mark).map(|(_, idea)| *idea)
    }

    /// Proves a side condition, quickly or else, where it has a sequence or a power in it, by any method.
    pub fn side(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.linear(goal)) {
            return Ok(());
        }
        let is_linear = self.is_linear(&goal.aim.poly)
            && goal.context.facts.iter().all(|fact| fact.is != Is::NonZero && self.is_linear(&fact.poly));
        if is_linear || goal.aim.poly.as_constant().is_some() {
            return Err(NO_METHOD);
        }
        let has_abs = |fact: &Rc<Fact>| self.calls(&fact.poly, Function::Abs);
        let most = match goal.aim.is {
            Is::Zero => Effort::Quick,
            // Within an induction, each guess at the size of a `let` would start another.
            Is::NonNegative | Is::Positive
                if self.inductions > 0 && !self.insists && self.has_sequence(&goal.aim.poly) =>
            {
                Effort::Quick
            }
            _ if self.grows(&goal.aim.poly) => Effort::Full,
            Is::Integer if !self.is_polynomial(&goal.aim.poly) => Effort::Algebra,
            _ if self.calls(&goal.aim.poly, Function::Abs) => Effort::Algebra,
            Is::NonZero if goal.aim.poly.total_degree() > 1 && goal.context.facts.iter().any(has_abs) => {
                Effort::Algebra
            }
            _ => Effort::Quick,
        };
        let insists = std::mem::take(&mut self.insists);
        let outcome = self.remembered(goal, Effort::Quick).or_else(|_| self.remembered(goal, most));
        self.insists = insists;
        outcome
    }

    fn remembered(&mut self, goal: &Goal, effort: Effort) -> Step {
        let key = ((&goal.context).into(), goal.aim.clone(), effort);
        // Until its proof is found the goal counts as failed, so that it cannot rest on itself.
        let known = self.side_proofs.get(&key).cloned().unwrap_or_else(|| {
            self.side_proofs.insert(key.clone(), None);
            let unmet = self.unmet.take();
            let proof = self.aside(|search| {
                search.with_effort(effort, |search| search.within(SIDE_STEPS, |search| search.prove(goal)))
            });
            self.unmet = unmet;
            let rules = proof.ok().map(|((), rules)| Rc::from(rules));
            self.side_proofs.insert(key, rules.clone());
            rules
        });
        self.trail.extend(known.ok_or(NO_METHOD)?.iter().cloned());
        Ok(())
    }

    /// Whether a side condition can be proved. The proof is not kept.
    pub fn knows(&mut self, context: &Context, poly: &Poly, is: Is) -> bool {
        self.aside(|search| search.side(&Goal::new(context, poly.clone(), is))).is_ok()
    }

    /// Applies a rule, and gives the goals that it leaves.
    pub fn apply(&mut self, goal: &Goal, rule: Rule) -> Step<Vec<Goal>> {
        let goals = self.kernel.apply(goal, &rule)?;
        self.trail.push(rule);
        Ok(goals)
    }

    /// Applies a rule, proves its premises as side conditions, and gives the goal that carries on.
    pub fn step(&mut self, goal: &Goal, rule: Rule) -> Step<Goal> {
        self.step_by(goal, rule, Self::side)
    }

    /// As [`Search::step`], with a given way to prove each premise.
    pub fn step_by(&mut self, goal: &Goal, rule: Rule, mut prove: impl FnMut(&mut Self, &Goal) -> Step) -> Step<Goal> {
        let mut goals = self.apply(goal, rule)?;
        let next = goals.pop().ok_or(NO_METHOD)?;
        goals.iter().try_for_each(|premise| prove(self, premise))?;
        Ok(next)
    }

    pub fn evident(&mut self, goal: &Goal) -> Step {
        self.apply(goal, Rule::Evident).map(drop)
    }

    /// Adds an instance of a law to the facts.
    pub fn have_law(&mut self, goal: &Goal, law: Law, arguments: impl Into<Vec<Expr>>) -> Step<Goal> {
        self.step(goal, Rule::Have(Source::Law(law, arguments.into())))
    }

    /// Adds an instance of a lemma to the facts. The lemma is proved by `method`, and its hypotheses by `side`.
    pub fn have_lemma(
        &mut self,
        goal: &Goal,
        lemma: Source,
        side: fn(&mut Self, &Goal) -> Step,
        method: impl FnOnce(&mut Self, &Goal) -> Step,
    ) -> Step<Goal> {
        let goals = self.apply(goal, Rule::Have(lemma))?;
        let [premises @ .., general, next] = &goals[..] else { return Err(NO_METHOD) };
        premises.iter().try_for_each(|premise| side(self, premise))?;
        method(self, general)?;
        Ok(next.clone())
    }

    /// Adds a statement to the facts, proved by `method`.
    pub fn have(
        &mut self,
        goal: &Goal,
        poly: &Poly,
        is: Is,
        method: impl FnMut(&mut Self, &Goal) -> Step,
    ) -> Step<Goal> {
        let statement = self.kernel.statement(&Fact { poly: poly.clone(), is });
        self.step_by(goal, Rule::Have(Source::Proved(statement)), method)
    }

    /// Closes a goal that is an instance of a law, or a multiple of one.
    pub fn by_law(&mut self, goal: &Goal, law: Law, arguments: impl Into<Vec<Expr>>) -> Step {
        let goal = self.have_law(goal, law, arguments)?;
        self.linear(&goal)
    }

    /// Changes the aim to one that is equal to it, as shown by `method`.
    pub fn change_aim(&mut self, goal: &Goal, poly: &Poly, method: impl FnMut(&mut Self, &Goal) -> Step) -> Step<Goal> {
        let goal = self.have(goal, &(&goal.aim.poly - poly), Is::Zero, method)?;
        self.subtract_and_forget(&goal)
    }

    /// Subtracts the newest fact from the aim. It has then served, and is dropped.
    pub fn subtract_and_forget(&mut self, goal: &Goal) -> Step<Goal> {
        let newest = goal.context.facts.len().checked_sub(1).ok_or(NO_METHOD)?;
        let rest =
            self.step(goal, Rule::Subtract(vec![Multiple { fact: newest, factor: Expr::int(1), strict: false }]))?;
        self.step(&rest, Rule::Forget(newest))
    }
}

/// The steps that one side condition may take.
const SIDE_STEPS: u64 = 1_000_000;
