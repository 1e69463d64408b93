//! Points at which a formula is false: those of an open case, and simple ones.

use itertools::Itertools;

use super::analysis::{Analysis, Case};
use super::bounds::are_close;
use super::proof::Attempt;
use super::written::complex_values;
use crate::prove::search::Step;
use crate::prove::{Direction, Falsified};
use crate::sample::{Axis, by_size, compare};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Definition, Expr, Formula, Name, Point, Relation};
use crate::trusted::kernel::{self, Is, NoValue, Values, evaluate, is_in_domain};

/// The most points that are taken from one case.
const POINTS_OF_A_CASE: usize = 12;

/// The steps for testing one point, and for proving that a claim fails at it.
const POINT_STEPS: u64 = 100_000;
const PROOF_STEPS: u64 = 2_000_000;

/// The steps for each of the simple points, on average.
const STEPS_A_POINT: u64 = 1_000;

impl Analysis<'_> {
    /// Simple points within the bounds of a case. They need not meet the facts that are unsolved.
    pub fn points(&mut self, case: &Case) -> Vec<Values> {
        let is_free = |letter: &&Name| case.values.iter().all(|(solved, _)| solved != *letter);
        let mut points: Vec<Vec<(Name, Expr)>> = vec![Vec::new()];
        let letters = case
            .goal
            .context
            .integers
            .iter()
            .filter(|it| !self.unknowns.contains(it))
            .chain(self.unknowns.iter().rev());
        for letter in letters.filter(is_free).cloned().collect_vec() {
            let mut longer = Vec::new();
            for point in points {
                let choices = self.choices(case, &letter, &point).into_iter().take(3);
                longer.extend(choices.map(|value| [&point[..], &[(letter.clone(), value)]].concat()));
            }
            longer.truncate(POINTS_OF_A_CASE);
            points = longer;
        }
        let whole = |point: Vec<(Name, Expr)>| {
            let mut values: Values = point.iter().cloned().collect();
            for (letter, value) in &case.values {
                let value = self.search.kernel.atoms.substitute(value, &point).ok()?;
                values.insert(letter.clone(), self.search.written(&Default::default(), &value));
            }
            values.retain(|letter, _| self.unknowns.contains(letter));
            Some(values)
        };
        points.into_iter().filter_map(whole).collect()
    }

    /// Values for a letter within its bounds, given those of the letters after it.
    fn choices(&mut self, case: &Case, letter: &Name, point: &[(Name, Expr)]) -> Vec<Expr> {
        let mut ends = Vec::new();
        for (_, bound) in self.bounds(case, letter) {
            let Ok(value) = self.search.kernel.atoms.substitute(&bound.value, point) else { continue };
            ends.extend(self.number(&value).map(|number| (value, number, bound.is_lower, bound.is)));
        }
        let half = Rational::new(1, 2);
        let small = [0, 1, -1, 2, -2, 3].map(Poly::int);
        let whole = ends.iter().flat_map(|(_, end, ..)| [end.floor() + Rational::ONE, end.ceil() - Rational::ONE]);
        let between = ends.iter().tuple_combinations().map(|(a, b)| (&a.0 + &b.0).scaled(&half));
        let all =
            small.into_iter().chain(whole.map(Poly::from)).chain(between).chain(ends.iter().map(|end| end.0.clone()));
        let is_integer = case.goal.context.integers.contains(letter);
        let inside =
            all.unique().collect_vec().into_iter().filter(|value| {
                let Some(number) = self.number(value).filter(|number| !is_integer || number.is_integer()) else {
                    return false;
                };
                ends.iter().all(|(_, end, is_lower, is)| {
                    if are_close(end, &number) { *is == Is::NonNegative } else { (number > *end) == *is_lower }
                })
            });
        inside.collect_vec().iter().map(|value| self.search.written(&Default::default(), value)).collect()
    }
}

pub(super) struct Tester<'a> {
    claim: &'a Claim<Formula>,
    real: Claim<Formula>,
    axes: Vec<Axis>,
    budget: &'a Budget,
    /// The number of simple points at which the claim held.
    pub tested: usize,
}

impl<'a> Tester<'a> {
    pub fn new(claim: &'a Claim<Formula>, attempt: &mut Attempt, budget: &'a Budget) -> Step<Self> {
        let (real, search) = (attempt.real.clone(), &mut attempt.search);
        let domain = search.kernel.domain(&real)?;
        let axes = real.letters().iter().map(|letter| search.axis(&domain, letter)).collect();
        Ok(Self { claim, real, axes, budget, tested: 0 })
    }

    fn simple_points(&self, count: usize) -> impl Iterator<Item = Point> {
        let allowance = self.budget.at_most(count as u64 * STEPS_A_POINT);
        let points = by_size(self.axes.clone()).take(count).take_while(move |_| allowance.spend(5).is_ok());
        points.filter(|at| is_in_domain(&self.real, at, &self.budget.at_most(POINT_STEPS)))
    }

    pub fn has_a_point(&self, among: usize) -> bool {
        self.simple_points(among).next().is_some()
    }

    /// Whether the conditions are shown to contradict each other.
    pub fn has_no_domain(&self) -> bool {
        let absurd = self.real.stating(Formula::FALSE);
        !self.has_a_point(super::FIRST_POINTS / 4)
            && Attempt::new(&absurd, &self.budget.at_most(POINT_STEPS)).and_then(Attempt::rules).is_ok()
    }

    pub fn among_simple_points(&mut self, count: usize) -> Option<Falsified> {
        let mut tested = 0;
        let falsified = self.simple_points(count).find_map(|at| {
            let is_true = truth(&self.real.statement, &self.real.definitions, &at, self.budget)?;
            tested += usize::from(is_true);
            let values = || at.iter().map(|(letter, value)| (letter.clone(), Expr::number(value))).collect();
            if is_true { None } else { self.refute_at(&values()) }
        });
        self.tested = tested;
        falsified
    }

    /// The kernel's refutation at a point, which gives each complex letter as two real ones.
    pub fn refute_at(&self, real_values: &Values) -> Option<Falsified> {
        let (claim, budget) = (self.claim.with_kinds(), self.budget.at_most(PROOF_STEPS));
        let at = complex_values(&claim, real_values)?;
        let (clause, rules) = (0..kernel::clauses(&claim.statement).ok()?.len()).find_map(|clause| {
            budget.spend(claim.statement.sides().map(Expr::size).sum::<usize>() as u64).ok()?;
            let failure = kernel::failure_at(&claim, &at, clause).ok()?;
            let real = kernel::lower(&failure, false, &budget).ok()?;
            (truth(&real.statement, &real.definitions, &Point::new(), &budget) != Some(false)).then_some(())?;
            Some((clause, Attempt::new(&failure, &budget).and_then(Attempt::rules).ok()?))
        })?;
        let countermodel = kernel::refute_formula(&claim, &at, clause, rules, self.budget).ok()?;
        let (step, direction) = failing_step(&claim.statement, clause)?;
        Some(Falsified { at: countermodel.at().clone(), step: step.clone(), direction, part: None, correction: None })
    }
}

/// The part of a conjunction that a clause comes from, and the way in which that part fails.
fn failing_step(formula: &Formula, mut clause: usize) -> Option<(&Formula, Direction)> {
    let count = |formula: &Formula| kernel::clauses(formula).ok().map(|clauses| clauses.len());
    match formula {
        Formula::And(parts) => {
            for part in parts {
                match clause.checked_sub(count(part)?) {
                    Some(later) => clause = later,
                    None => return failing_step(part, clause),
                }
            }
            None
        }
        Formula::Iff(left, right) if clause >= count(&Formula::Implies(left.clone(), right.clone()))? => {
            Some((formula, Direction::Backward))
        }
        Formula::Implies(..) | Formula::Iff(..) => Some((formula, Direction::Forward)),
        Formula::Chain(_) | Formula::Or(_) => Some((formula, Direction::Whole)),
    }
}

/// Whether a formula seems true at a point. Sides that agree as far as they are computed are taken as equal.
fn truth(formula: &Formula, definitions: &[Definition], at: &Point, budget: &Budget) -> Option<bool> {
    let of = |part: &Formula| truth(part, definitions, at, budget);
    let any = |parts: Vec<Option<bool>>, wanted: bool| {
        if parts.contains(&Some(wanted)) { Some(wanted) } else { parts.iter().all(Option::is_some).then_some(!wanted) }
    };
    match formula {
        Formula::Chain(chain) => any(link_truths(chain, definitions, at, &budget.at_most(POINT_STEPS)), false),
        Formula::And(parts) => any(parts.iter().map(of).collect(), false),
        Formula::Or(parts) => any(parts.iter().map(of).collect(), true),
        Formula::Implies(left, right) => any(vec![of(left).map(|left| !left), of(right)], true),
        Formula::Iff(left, right) => Some(of(left)? == of(right)?),
    }
}

fn link_truths(chain: &Chain, definitions: &[Definition], at: &Point, budget: &Budget) -> Vec<Option<bool>> {
    let values = chain.sides().map(|side| evaluate(side, definitions, at, 96, budget)).collect_vec();
    let link = |(sides, (relation, _)): (_, &(Relation, Expr))| match sides {
        (&Err(NoValue::Undefined(_)), _) | (_, &Err(NoValue::Undefined(_))) => Some(false),
        (Ok(left), Ok(right)) if *relation == Relation::Divides => compare(left, *relation, right),
        (Ok(left), Ok(right)) => {
            compare(left, *relation, right).or(Some(matches!(relation, Relation::Eq | Relation::Le | Relation::Ge)))
        }
        _ => None,
    };
    values.iter().tuple_windows::<(_, _)>().zip(&chain.rest).map(link).collect()
}
