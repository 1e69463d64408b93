//! Facts that bound an unknown, and the elimination of that unknown from them, after Fourier and Motzkin.

use itertools::Itertools;

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use super::infer::is_order;
use crate::prove::search::{Effort, Search};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::Name;
use crate::trusted::kernel::{Goal, Is, Statement};

/// The steps for showing that a polynomial with no root in closed form keeps one sign.
const SIGN_STEPS: u64 = 300_000;

/// `letter − value` is positive, not negative or not 0; or, for an upper bound, `value − letter` is.
pub(super) struct Bound {
    pub letter: Name,
    pub value: Poly,
    pub is_lower: bool,
    pub is: Is,
}

/// An end of an interval.
#[derive(Clone)]
pub(super) struct End {
    pub value: Poly,
    pub number: Rational,
    pub is_strict: bool,
}

/// Whether two estimates are of one number.
pub(super) fn are_close(a: &Rational, b: &Rational) -> bool {
    (a - b).abs() * Rational::from(1_i64 << 62) <= a.abs()
}

impl Analysis<'_> {
    /// The fact as a bound on the first unknown in it.
    pub fn bound(&self, pending: &Pending) -> Option<Bound> {
        let letter = self.unknowns_in(&pending.fact.poly).into_iter().next()?;
        let (slope, rest) = self.search.linear_in(&pending.fact.poly, self.search.letter_var(&letter).ok()?)?;
        let (value, is) = (rest.scaled(&-slope.recip()), pending.fact.is);
        (is_order(is) || is == Is::NonZero).then(|| Bound { letter, value, is_lower: slope.is_positive(), is })
    }

    /// The lower and upper bounds on a letter, each with its place.
    pub fn bounds(&self, case: &Case, letter: &Name) -> Vec<(usize, Bound)> {
        let all = case.pending().into_iter().filter_map(|pending| Some((pending.place, self.bound(&pending)?)));
        all.filter(|(_, bound)| bound.letter == *letter && is_order(bound.is)).collect()
    }

    /// The greatest lower and the least upper bound among those that are numbers.
    pub fn tightest(&mut self, case: &Case, letter: &Name) -> [Option<End>; 2] {
        let mut ends = [None, None::<End>];
        for (_, Bound { value, is_lower, is, .. }) in self.bounds(case, letter) {
            let Some(number) = self.number(&value) else { continue };
            let (end, is_strict) = (&mut ends[usize::from(!is_lower)], is == Is::Positive);
            let is_tighter = end.as_ref().is_none_or(|old| {
                if are_close(&old.number, &number) { is_strict } else { (number > old.number) == is_lower }
            });
            if is_tighter {
                *end = Some(End { value, number, is_strict });
            }
        }
        ends
    }

    /// Adds that a lower bound is below an upper one, unless numbers show that it is.
    pub fn compare_bounds(&mut self, case: &Case, pending: &Pending) -> Move {
        let lower = self.bound(pending).filter(|bound| bound.is_lower && is_order(bound.is)).ok_or(Halt::Stuck)?;
        for (place, upper) in self.bounds(case, &lower.letter) {
            let gap = &upper.value - &lower.value;
            let is = if [lower.is, upper.is].contains(&Is::Positive) { Is::Positive } else { Is::NonNegative };
            let is_idle = upper.is_lower || case.compared.contains(&(pending.place, place));
            if !is_idle && gap.is_zero() && is == Is::NonNegative {
                let pinned = self.search.have(&case.goal, &pending.fact.poly, Is::Zero, Search::concluded)?;
                return Ok(case.with_goal(pinned).without(pending.place).without(place));
            }
            if !is_idle && self.number(&gap).is_none_or(|gap| !is.describes(&gap)) {
                let mut next = case.with_goal(self.search.have(&case.goal, &gap, is, Search::concluded)?);
                next.compared.push((pending.place, place));
                return Ok(next);
            }
        }
        Err(Halt::Stuck)
    }

    /// Splits `x ≠ a` into `x < a` and `x > a`.
    pub fn either_side(&mut self, case: &Case, pending: &Pending) -> Move {
        if pending.fact.is != Is::NonZero {
            return Err(Halt::Stuck);
        }
        self.sign(case, &pending.fact.poly)?;
        Ok(case.clone().without(pending.place))
    }

    /// Settles a fact in one unknown that cannot be solved, if its sign is the same between the bounds.
    pub fn of_one_sign(&mut self, case: &Case, old: &Pending) -> Move {
        let poly = &old.fact.poly;
        let letter = self.unknowns_in(poly).into_iter().exactly_one().map_err(|_| Halt::Stuck)?;
        if case.goal.context.integers.contains(&letter) && !self.search.is_polynomial(poly) {
            return Err(Halt::Stuck);
        }
        let ends = self.tightest(case, &letter).into_iter().zip([true, false]);
        let hypotheses = ends.filter_map(|(end, is_lower)| {
            let (End { value, is_strict, .. }, own) = (end?, (&letter).into());
            let (left, right) =
                if is_lower { (own, self.search.expr(&value)) } else { (self.search.expr(&value), own) };
            Some(Statement { left, right, is: if is_strict { Is::Positive } else { Is::NonNegative } })
        });
        let hypotheses = hypotheses.collect_vec();
        // A weak sign settles only a fact that is weak the same way, or strict the other way.
        let weak = match old.fact.is {
            Is::NonNegative => Some((poly.clone(), Is::NonNegative)),
            Is::Positive => Some((-poly, Is::NonNegative)),
            _ => None,
        };
        for (signed, is) in [(poly.clone(), Is::Positive), (-poly, Is::Positive)].into_iter().chain(weak) {
            let lemma = (hypotheses.clone(), Statement::that(&self.search.expr(&signed), is));
            let in_general = |search: &mut Search, goal: &Goal| {
                search.within(SIGN_STEPS, |search| search.with_effort(Effort::Algebra, |search| search.prove(goal)))
            };
            let settled = self.first_move(&[&|analysis| {
                analysis.settle_by(case, old, (&signed, is), |search, goal| {
                    let known = search.have_real_lemma(goal, lemma.clone(), Vec::new(), in_general)?;
                    search.concluded(&known)
                })
            }]);
            if settled.is_ok() {
                return settled;
            }
        }
        Err(Halt::Stuck)
    }
}
