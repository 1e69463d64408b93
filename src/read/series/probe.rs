//! Compares terms by their values at a few points. This only guides the reading: it never decides a verdict.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::Surroundings;
use crate::sample;
use crate::terms::order::OrderBy;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Kind, Name, Point, Relation};
use crate::trusted::kernel::{self, Value};

const STEPS: u64 = 2_000_000;
const STEPS_FOR_ONE_VALUE: u64 = 20_000;
const BITS: u32 = 64;

/// The first value of the largest letter, and the step down to the next letter, at each point. The parities differ,
/// and the last point has the letters in the other order.
const SAMPLES: [(i64, i64); 3] = [(13, 4), (16, 5), (7, -2)];

pub struct Probe<'a> {
    pub index: &'a Name,
    pub allows_halves: bool,
    definitions: &'a [Definition],
    points: Vec<Point>,
    budget: Budget,
}

impl<'a> Probe<'a> {
    pub fn new<'t>(terms: impl Iterator<Item = &'t Expr>, index: &'a Name, around: &Surroundings<'a>) -> Self {
        let definitions = around.definitions;
        let mut letters: BTreeSet<Name> = terms.flat_map(Expr::letters).collect();
        letters.extend(definitions.iter().flat_map(Definition::parameters));
        letters.retain(|letter| !definitions.iter().any(|value| value.name == *letter && value.patterns.is_empty()));
        // `n` is usually the largest letter, so it comes first.
        let mut letters: Vec<Name> = letters.into_iter().collect();
        letters.order_by(|letter| !matches!(&**letter, "n" | "N"));
        let value = |(first, step): (i64, i64), position: i64| {
            let value = if first - step * position >= 2 { first - step * position } else { first + position };
            match around.parity {
                Some(parity) => value + i64::from((value % 2 == 1) != (parity == Kind::Odd)),
                None => value,
            }
        };
        let point =
            |sample| letters.iter().zip(0..).map(|(letter, at)| (letter.clone(), value(sample, at).into())).collect();
        let points = SAMPLES.into_iter().take(if letters.is_empty() { 1 } else { SAMPLES.len() }).map(point).collect();
        Self { index, allows_halves: around.parity.is_some(), definitions, points, budget: Budget::steps(STEPS) }
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget.spent() > STEPS
    }

    fn values(&self, expr: &Expr) -> impl Iterator<Item = Option<Value>> {
        let expr = sample::with_stand_ins(expr, self.definitions);
        self.points.iter().map(move |point| {
            self.budget.spend(expr.size() as u64).ok()?;
            // A huge value is given up before it is worked out, so what it would have cost is not charged.
            let own = Budget::steps(STEPS_FOR_ONE_VALUE);
            let value = kernel::evaluate(&expr, self.definitions, point, BITS, &own).ok();
            self.budget.spend(own.spent().min(STEPS_FOR_ONE_VALUE / 10)).ok()?;
            value
        })
    }

    /// The value at the first point, where it is exact.
    pub fn exact(&self, expr: &Expr) -> Option<Rational> {
        if let Value::Exact(value) = self.values(expr).next()?? { Some(value) } else { None }
    }

    /// Whether the expression is at least this large at some point.
    pub fn reaches(&self, expr: &Expr, least: usize) -> bool {
        let least = Rational::from(least as i64);
        self.values(expr).flatten().any(|value| matches!(value, Value::Exact(value) if value >= least))
    }

    /// Whether the two agree at every point where both have a value, and there is such a point.
    pub fn same(&self, left: &Expr, right: &Expr) -> bool {
        self.compared(left, right) == Some(true)
    }

    /// As [`Probe::same`], or nothing where they have no values to compare.
    pub fn compared(&self, left: &Expr, right: &Expr) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        let [one, other] = [left, right].map(|it| sample::with_stand_ins(it, self.definitions));
        let estimator = sample::Estimator::new(self.definitions);
        self.budget.spend((one.size() + other.size()) as u64).ok()?;
        let orders: Option<Vec<_>> = self
            .points
            .iter()
            .map(|at| estimator.order(&one, &other, at))
            .take_while_inclusive(|it| *it == Some(Ordering::Equal))
            .collect();
        if let Some(orders) = orders {
            return Some(orders.iter().all(|it| it.is_eq()));
        }
        let pairs = self.values(left).zip(self.values(right)).filter_map(|(left, right)| left.zip(right));
        let mut overlaps = pairs.map(|(left, right)| sample::compare(&left, Relation::Eq, &right) != Some(false));
        Some(overlaps.next()? && overlaps.all(|overlaps| overlaps))
    }
}
