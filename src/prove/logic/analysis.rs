//! Case analysis: facts are restated and split until each case is absurd, or gives each unknown a value or bounds.
//!
//! If every case is absurd, the rules on the trail are a proof. Otherwise the open cases are the solutions of the facts.

use std::cmp::Ordering;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::prove::search::{NO_METHOD, Search, Step, Stuck};
use crate::terms::order::OrderBy;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Function, Name, Point};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Rule, Shape, Source, Statement};

/// The most moves on the way to one case.
const MOST_MOVES: usize = 400;

/// The steps for one move, and for showing that a number is 0.
const MOVE_STEPS: u64 = 1_000_000;
const ZERO_STEPS: u64 = 300_000;

/// The steps for finding that a sum of powers is positive.
const SIGN_STEPS: u64 = 20_000;

/// A goal of absurdity, and what has been made of its facts.
#[derive(Clone)]
pub(super) struct Case {
    pub goal: Goal,
    /// The places of the facts that later ones replace.
    spent: Vec<usize>,
    /// The places of the facts that no law simplifies.
    pub simplest: Vec<usize>,
    /// The places of lower and upper bounds that have been compared.
    pub compared: Vec<(usize, usize)>,
    /// The unknowns that are solved for, each in terms of those that are not.
    pub values: Vec<(Name, Poly)>,
    /// Whether angles need no bounds.
    pub is_periodic: bool,
    moves: usize,
}

/// A fact that is still to be used, with its place in the context.
#[derive(Clone)]
pub(super) struct Pending {
    pub place: usize,
    pub fact: Rc<Fact>,
}

/// Why a move cannot be made.
pub(super) enum Halt {
    /// It depends on whether this holds.
    Split(Fact),
    /// It needs this. Of the parameters of an equation that is a proviso, and otherwise a split.
    Needs(Fact),
    /// It depends on the sign of this.
    Sign(Poly),
    /// It depends on the remainder of an integer letter.
    Remainders(Name, u32),
    Stuck,
}

impl<T: Into<Stuck>> From<T> for Halt {
    fn from(_: T) -> Self {
        Self::Stuck
    }
}

pub(super) type Move<T = Case> = Result<T, Halt>;

type Method<'a> = fn(&mut Analysis<'a>, &Case, &Pending) -> Move;

pub(super) struct Analysis<'a> {
    pub search: &'a mut Search,
    /// In the order in which they are solved for. Any other letter is a parameter.
    pub unknowns: Vec<Name>,
    /// Whether all the open cases are wanted. If not, the first ends the analysis.
    pub wants_all: bool,
    pub open: Vec<Case>,
    /// What was taken to hold of the parameters.
    pub provisos: Vec<Fact>,
    /// The atoms of the square roots that solving a quadratic has brought in, which squaring would only take out again.
    pub own_roots: Vec<Var>,
    numbers: FxHashMap<Poly, Option<Rational>>,
}

impl Case {
    pub fn pending(&self) -> Vec<Pending> {
        let facts =
            self.goal.context.facts.iter().cloned().enumerate().filter(|(place, _)| !self.spent.contains(place));
        facts.map(|(place, fact)| Pending { place, fact }).collect()
    }

    pub fn with_goal(&self, goal: Goal) -> Self {
        Self { goal, ..self.clone() }
    }

    pub fn without(mut self, place: usize) -> Self {
        self.spent.push(place);
        self
    }

    pub fn newest(&self) -> Pending {
        let facts = &self.goal.context.facts;
        Pending { place: facts.len() - 1, fact: facts[facts.len() - 1].clone() }
    }

    /// The case once every fact is rewritten.
    pub fn rewritten(&self, goal: Goal) -> Self {
        Self { goal, simplest: Vec::new(), compared: Vec::new(), ..self.clone() }
    }
}

impl<'a> Analysis<'a> {
    pub fn new(search: &'a mut Search, unknowns: Vec<Name>, wants_all: bool) -> Self {
        Self {
            search,
            unknowns,
            wants_all,
            open: Vec::new(),
            provisos: Vec::new(),
            own_roots: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    /// Goes through the cases in which the goal fails.
    pub fn run(&mut self, goal: &Goal) -> Step {
        let goal = self.search.step(goal, Rule::Contradict)?;
        let (spent, simplest, compared, values) = Default::default();
        self.explore(Case { goal, spent, simplest, compared, values, is_periodic: false, moves: 0 })
    }

    pub fn explore(&mut self, mut case: Case) -> Step {
        while case.moves < MOST_MOVES {
            self.search.budget().spend(50 + 4 * case.goal.context.facts.len() as u64)?;
            if self.search.succeeds(|search| search.contradiction(&case.goal)) {
                return Ok(());
            }
            case.moves += 1;
            match self.next(&mut case) {
                Ok(Some(next)) => case = next,
                Err(Halt::Needs(fact)) if !self.has_unknown(&fact.poly) => {
                    let assumed = [self.search.kernel.statement(&fact)];
                    case.goal.context = self.search.kernel.assuming(&case.goal.context, &assumed)?;
                    let place = case.newest().place;
                    case = case.without(place);
                    self.provisos.push(fact);
                }
                Err(Halt::Split(fact) | Halt::Needs(fact)) => {
                    let [with, without] = self.search.split(&case.goal, &fact)?;
                    self.explore(case.with_goal(with))?;
                    case.goal = without;
                }
                Err(Halt::Sign(poly)) => {
                    for signed in [-&poly, poly.clone()] {
                        let [with, without] =
                            self.search.split(&case.goal, &Fact { poly: signed, is: Is::Positive })?;
                        self.explore(case.with_goal(with))?;
                        case.goal = without;
                        let weak = case.newest().place;
                        case = case.without(weak);
                    }
                    let zero = Search::law_rule(Law::Antisymmetry, [self.search.expr(&poly)]);
                    case.goal = self.search.step_by(&case.goal, zero, Search::linear)?;
                }
                Err(Halt::Remainders(letter, modulus)) => return self.each_remainder(&case, &letter, modulus),
                Ok(None) | Err(Halt::Stuck) => {
                    self.search.budget().spend(0)?;
                    self.open.push(case);
                    return if self.wants_all { Ok(()) } else { Err(NO_METHOD) };
                }
            }
        }
        Err(NO_METHOD)
    }

    /// The first move that applies: numbers first, then equations, then the rest.
    fn next(&mut self, case: &mut Case) -> Move<Option<Case>> {
        let (mut numeric, mut equations, mut others) = (Vec::new(), Vec::new(), Vec::<Pending>::new());
        for pending in case.pending().into_iter().rev() {
            let Fact { poly, is } = &*pending.fact;
            let is_repeated = equations.iter().chain(&others).any(|other: &Pending| other.fact == pending.fact);
            match self.number(poly) {
                Some(value) if is.describes(&value) => case.spent.push(pending.place),
                Some(_) => numeric.push(pending),
                None if is_repeated => case.spent.push(pending.place),
                None if *is == Is::Zero => equations.push(pending),
                None if *is == Is::Integer => {}
                None => others.push(pending),
            }
        }
        let (mut solvable, parametric): (Vec<_>, Vec<_>) =
            equations.into_iter().partition(|equation| self.has_unknown(&equation.fact.poly));
        solvable.order_by(|Pending { fact, .. }| {
            let atoms = self.search.atoms_in([&fact.poly]).into_iter().map(|var| self.search.atom(var));
            let calls =
                atoms.filter(|atom| !atom.is_closed && !matches!(atom.shape, Shape::Letter(_) | Shape::Inverse(_)));
            (calls.count(), self.search.expr(&fact.poly).size())
        });
        let all_equations = [&solvable[..], &parametric].concat();
        others.retain(|other| self.has_unknown(&other.fact.poly));
        let (bounds, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|other| self.bound(other).is_some());
        let stages: [(&[Pending], Method<'a>); 18] = [
            (&numeric, Self::deny),
            (&numeric, Self::reduce),
            (&solvable, Self::substitute),
            (&solvable, Self::reduce),
            (&all_equations, Self::eliminate),
            (&solvable, Self::isolate_any),
            (&bounds, Self::compare_bounds),
            (&others, Self::reduce),
            (&others, Self::isolate_first),
            (&solvable, Self::by_pieces),
            (&others, Self::by_pieces),
            (&solvable, Self::name_floor),
            (&solvable, Self::go_periodic),
            (&solvable, Self::by_remainders),
            (&others, Self::by_remainders),
            (&bounds, Self::either_side),
            (&solvable, Self::of_one_sign),
            (&others, Self::of_one_sign),
        ];
        for (facts, method) in stages {
            for pending in facts {
                let whole = self.search.kernel.atoms.replace_budget(self.search.budget().at_most(MOVE_STEPS));
                let outcome = self.tentatively(|analysis| method(analysis, case, pending));
                self.search.kernel.atoms.replace_budget(whole);
                match outcome {
                    Err(Halt::Stuck) => {}
                    Err(Halt::Needs(fact)) if pending.fact.is != Is::Zero => return Err(Halt::Split(fact)),
                    outcome => return outcome.map(Some),
                }
            }
        }
        Ok(None)
    }

    /// Makes a move, and takes back its rules if it halts.
    fn tentatively(&mut self, method: impl FnOnce(&mut Self) -> Move) -> Move {
        let mark = self.search.trail.len();
        let outcome = method(self);
        self.search.is_doomed = false;
        outcome.inspect_err(|_| self.search.trail.truncate(mark))
    }

    /// The first of some moves that is not stuck.
    pub fn first_move(&mut self, methods: &[&dyn Fn(&mut Self) -> Move]) -> Move {
        let mut outcomes = methods.iter().map(|method| self.tentatively(method));
        outcomes.find(|outcome| !matches!(outcome, Err(Halt::Stuck))).unwrap_or(Err(Halt::Stuck))
    }

    /// Proves the opposite of a false fact about numbers.
    fn deny(&mut self, case: &Case, Pending { place, fact }: &Pending) -> Move {
        let goal = if fact.is == Is::Integer {
            self.search.have_law(&case.goal, Law::FloorIs, vec![self.search.expr(&fact.poly); 2])?
        } else if self.number(&fact.poly).is_some_and(|value| value.is_zero()) {
            self.search.have(&case.goal, &fact.poly, Is::Zero, |search, goal| {
                let alone = search.step(goal, Rule::Forget(0))?;
                search.within(ZERO_STEPS, |search| search.prove(&alone))
            })?
        } else {
            let opposite = Source::Proved(self.search.kernel.statement(fact).opposite()?);
            self.search.step_by(&case.goal, Rule::Have(opposite), Search::evident)?
        };
        Ok(case.with_goal(goal).without(*place))
    }

    /// Puts the value that an equation gives an unknown into every fact.
    fn substitute(&mut self, case: &Case, equation: &Pending) -> Move {
        let Pending { place, fact } = equation;
        let solved = self.unknowns.iter().find_map(|letter| {
            let (slope, rest) = self.search.linear_in(&fact.poly, self.search.letter_var(letter).ok()?)?;
            Some((letter.clone(), rest.scaled(&-slope.recip())))
        });
        let (letter, value) = solved.ok_or(Halt::Stuck)?;
        // A root put into the other facts is harder to be rid of than it is here.
        let is_given = |var: &Var| !self.own_roots.contains(var) && !self.unknowns_in(&Poly::var(*var)).is_empty();
        let roots =
            value.vars().into_iter().filter(|var| self.search.root_of(*var).is_some() && is_given(var)).collect_vec();
        match self.first_move(&[&|analysis| analysis.without_radical(case, equation, &roots)]) {
            Err(Halt::Stuck) => {}
            outcome => return outcome,
        }
        // Powers at a logarithm are hard to simplify, so the other facts lose their powers first.
        let others = case.pending().into_iter().filter(|other| other.place != *place);
        for other in others.filter(|_| self.search.calls(&value, Function::Ln)).collect_vec() {
            match self.without_powers(case, &other, &letter) {
                Err(Halt::Stuck) => {}
                outcome => return outcome,
            }
        }
        let is_integer = case.goal.context.integers.contains(&letter);
        if let Some(number) = self.number(&value).filter(|number| is_integer && !number.is_integer()) {
            // The integer is on one side or the other of its supposed value, which the value then contradicts.
            let gap = Poly::var(self.search.letter_var(&letter)?) - Poly::from(number.ceil());
            self.whether(case, &gap, Is::NonNegative)?;
        }
        Ok(self.with_value(case, &letter, value)?.without(*place))
    }

    /// The case with a value, which the facts give linearly, in place of a letter.
    pub fn with_value(&mut self, case: &Case, letter: &Name, value: Poly) -> Step<Case> {
        let equation = Source::Proved(Statement::equal(&letter.into(), &self.search.expr(&value)));
        let mut next =
            case.rewritten(self.search.step_by(&case.goal, Rule::RewriteEverywhere(equation), Search::linear)?);
        for (_, earlier) in &mut next.values {
            *earlier = self.search.at(earlier, letter, &value)?;
        }
        next.values.push((letter.clone(), value));
        Ok(next)
    }

    /// A number close to the value, if there is no letter in it. It is 0 if the value is too close to 0 to tell.
    pub fn number(&mut self, poly: &Poly) -> Option<Rational> {
        if poly.as_constant().is_some() || !self.search.kernel.atoms.is_closed(poly) {
            return poly.as_constant();
        }
        self.numbers.entry(poly.clone()).or_insert_with(|| self.search.estimate(poly, &Point::new())).clone()
    }

    pub fn unknowns_in(&self, poly: &Poly) -> Vec<Name> {
        self.unknowns.iter().filter(|letter| self.search.mentions(poly, letter)).cloned().collect_vec()
    }

    pub fn has_unknown(&self, poly: &Poly) -> bool {
        !self.wants_all || !self.unknowns_in(poly).is_empty()
    }

    /// Whether something follows from the facts by a linear combination, or from the signs of powers.
    fn is_known(&mut self, case: &Case, poly: &Poly, is: Is) -> bool {
        let has_sign = |var| {
            let atom = self.search.atom(var);
            atom.is_closed || matches!(atom.shape, Shape::Power(..))
        };
        let is_of_one_sign =
            poly.terms().iter().all(|(_, value)| value.is_positive()) || (is == Is::NonZero && poly.terms().len() == 1);
        let is_of_powers = is_of_one_sign && poly.vars().into_iter().all(has_sign);
        let goal = Goal::new(&case.goal.context, poly.clone(), is);
        self.search.aside(|search| search.concluded(&goal)).is_ok()
            || (is_of_powers
                && is != Is::Zero
                && self.search.aside(|search| search.within(SIGN_STEPS, |search| search.premise(&goal))).is_ok())
    }

    pub fn sign(&mut self, case: &Case, poly: &Poly) -> Move<Ordering> {
        if let Some(value) = self.number(poly) {
            return Ok(value.cmp(&Rational::ZERO));
        }
        let signs = [
            (poly, Is::Positive, Ordering::Greater),
            (&-poly, Is::Positive, Ordering::Less),
            (poly, Is::Zero, Ordering::Equal),
        ];
        let known = signs.into_iter().find(|(poly, is, _)| self.is_known(case, poly, *is));
        known.map(|(_, _, sign)| sign).ok_or_else(|| Halt::Sign(poly.clone()))
    }

    /// Whether this holds in the case, or else the split that will tell.
    pub fn whether(&mut self, case: &Case, poly: &Poly, is: Is) -> Move<bool> {
        if let Some(value) = self.number(poly) {
            return Ok(is.describes(&value));
        }
        let fact = Fact { poly: poly.clone(), is };
        let opposite = self.search.kernel.statement(&fact).opposite()?;
        if self.is_known(case, poly, is) {
            Ok(true)
        } else if self.is_known(case, &self.search.kernel.atoms.difference(&opposite)?, opposite.is) {
            Ok(false)
        } else {
            Err(Halt::Split(fact))
        }
    }

    /// As [`Analysis::whether`], for what one would take to hold of a parameter.
    pub fn granted(&mut self, case: &Case, poly: &Poly, is: Is) -> Move<bool> {
        self.whether(case, poly, is).map_err(|halt| if let Halt::Split(fact) = halt { Halt::Needs(fact) } else { halt })
    }
}
