//! The rules that are tried. All have the form `D(n)·u(n+L) = C₀(n)·u(n) + … + C_(L−1)(n)·u(n+L−1) + E(n)`, with
//! polynomials for the divisor `D`, the multipliers `C` and the extra term `E`. A polynomial is the case `L = 0`.

use itertools::{Itertools, iproduct};

use super::Sequence;
use super::solve::{Solution, solve};
use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::limits::{FIT_DEGREE, FIT_ORDER, Limit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Polynomial,
    Geometric,
    /// Linear, with constant multipliers.
    Recurrence,
    /// One polynomial over another.
    Quotient,
    /// Each term is the one before times a quotient of polynomials, as with factorials.
    Ratio,
}

/// A rule whose numbers are not yet known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub order: usize,
    /// How many unknown coefficients each multiplier, the extra term and the monic divisor have.
    multiplier: usize,
    extra: usize,
    divisor: usize,
}

/// A rule with its numbers. Each polynomial is its coefficients, the constant first.
#[derive(Clone, Debug)]
pub struct Rule {
    shape: Shape,
    pub multipliers: Vec<Vec<Rational>>,
    pub extra: Vec<Rational>,
    pub divisor: Vec<Rational>,
}

impl Shape {
    /// Those that so many terms can fix with one to spare.
    pub fn simplest_first(terms: usize) -> impl Iterator<Item = Self> {
        let polynomials = (1..=FIT_DEGREE + 1).map(|extra| Self { order: 0, multiplier: 0, extra, divisor: 0 });
        let recurrences =
            iproduct!(1..=FIT_ORDER, 0..=4).map(|(order, extra)| Self { order, multiplier: 1, extra, divisor: 0 });
        let quotients =
            iproduct!(1..=4, 1..=4).map(|(extra, divisor)| Self { order: 0, multiplier: 0, extra, divisor });
        let ratios = iproduct!(1..=3, 0..=2).skip(1).map(|(multiplier, divisor)| Self {
            order: 1,
            multiplier,
            extra: 0,
            divisor,
        });
        let all = polynomials.chain(recurrences).chain(quotients).chain(ratios);
        all.filter(|shape| shape.parameters() < terms).in_order_of(|shape| (shape.parameters(), shape.family()))
    }

    fn unknowns(self) -> usize {
        self.order * self.multiplier + self.extra + self.divisor
    }

    /// The numbers that fix a sequence of this shape: those of the rule, and the terms that it starts from.
    pub fn parameters(self) -> usize {
        self.unknowns() + self.order
    }

    fn family(self) -> Family {
        match self {
            Self { order: 0, divisor: 0, .. } => Family::Polynomial,
            Self { order: 0, .. } => Family::Quotient,
            Self { order: 1, multiplier: 1, extra: 0, divisor: 0 } => Family::Geometric,
            Self { multiplier: 1, divisor: 0, .. } => Family::Recurrence,
            _ => Family::Ratio,
        }
    }

    /// Whether it is met often enough to look for a misprint with.
    pub fn is_common(self) -> bool {
        self.parameters() <= if self.family() == Family::Polynomial { 9 } else { 6 }
    }

    /// The equation for the unknowns that the terms from this position on give.
    fn equation(self, n: &Rational, terms: &[Rational]) -> Vec<Rational> {
        let times_powers = |first: Rational| std::iter::successors(Some(first), |power| Some(power * n));
        let (earlier, last) = (&terms[..self.order], &terms[self.order]);
        let mut row = earlier.iter().flat_map(|term| times_powers(term.clone()).take(self.multiplier)).collect_vec();
        row.extend(times_powers(Rational::ONE).take(self.extra));
        row.extend(times_powers(-last).take(self.divisor));
        row.extend(times_powers(last.clone()).nth(self.divisor));
        row
    }

    /// Finds the unknowns, making no use of the term at the position `without`.
    pub fn solve(self, sequence: &Sequence, without: Option<usize>, budget: &Budget) -> Result<Solution, Limit> {
        let windows = sequence.terms.windows(self.order + 1).enumerate();
        let usable = windows.filter(|(at, _)| without.is_none_or(|hole| !(*at..=at + self.order).contains(&hole)));
        solve(self.unknowns(), usable.map(|(at, terms)| (at, self.equation(&sequence.index(at), terms))), budget)
    }

    /// What the term at a position has to be, going by the others.
    pub fn term_without(
        self,
        sequence: &Sequence,
        position: usize,
        budget: &Budget,
    ) -> Result<Option<Rational>, Limit> {
        let Solution::Unique(numbers) = self.solve(sequence, Some(position), budget)? else { return Ok(None) };
        let at = position.saturating_sub(self.order);
        let shortfall = |term: Rational| {
            let mut terms = sequence.terms[at..=at + self.order].to_vec();
            terms[position - at] = term;
            let equation = self.equation(&sequence.index(at), &terms);
            let weights = numbers.iter().cloned().chain([-Rational::ONE]);
            equation.iter().zip(weights).fold(Rational::ZERO, |sum, (entry, weight)| sum + entry * weight)
        };
        // The shortfall is linear in the term.
        let (at_zero, at_one) = (shortfall(Rational::ZERO), shortfall(Rational::ONE));
        Ok((at_zero != at_one).then(|| &at_zero / (&at_zero - at_one)))
    }
}

fn value_at(polynomial: &[Rational], n: &Rational) -> Rational {
    polynomial.iter().rev().fold(Rational::ZERO, |value, coefficient| value * n + coefficient)
}

impl Rule {
    pub(super) fn new(shape: Shape, numbers: &[Rational]) -> Self {
        let mut numbers = numbers.iter().cloned();
        let multipliers = (0..shape.order).map(|_| numbers.by_ref().take(shape.multiplier).collect()).collect();
        let extra = numbers.by_ref().take(shape.extra).collect();
        Self { shape, multipliers, extra, divisor: numbers.chain([Rational::ONE]).collect() }
    }

    pub fn family(&self) -> Family {
        self.shape.family()
    }

    /// How many terms it takes to fix the rule and where it starts from.
    pub fn parameters(&self) -> usize {
        self.shape.parameters()
    }

    /// Whether it is too simple to be an accident, even with just one term to confirm it.
    pub(super) fn is_plain(&self) -> bool {
        let mut numbers = self.multipliers.iter().flatten().chain(&self.extra).chain(&self.divisor);
        match self.family() {
            Family::Polynomial | Family::Geometric => true,
            _ => self.parameters() <= 4 && numbers.all(|number| number.is_integer() && number.abs() <= 4.into()),
        }
    }

    /// Whether every term plays a part in it. One that is multiplied by 0 could be anything.
    pub(super) fn is_proper(&self, sequence: &Sequence) -> bool {
        let needed = self.multipliers.first().into_iter().chain([&self.divisor]).collect_vec();
        let mut starts = (0..sequence.terms.len() - self.multipliers.len()).map(|at| sequence.index(at));
        starts.all(|n| needed.iter().all(|polynomial| !value_at(polynomial, &n).is_zero()))
    }

    /// The terms after those of the sequence, unless one of them would divide by zero.
    pub(super) fn continued(&self, sequence: &Sequence, more: usize) -> Option<Vec<Rational>> {
        let (mut terms, order) = (sequence.terms.clone(), self.multipliers.len());
        for _ in 0..more {
            let at = terms.len() - order;
            let n = sequence.index(at);
            let parts =
                self.multipliers.iter().zip(&terms[at..]).map(|(multiplier, term)| value_at(multiplier, &n) * term);
            let total = parts.fold(value_at(&self.extra, &n), |total, part| total + part);
            terms.push(total / Some(value_at(&self.divisor, &n)).filter(|divisor| !divisor.is_zero())?);
        }
        Some(terms.split_off(sequence.terms.len()))
    }
}
