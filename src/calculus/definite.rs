//! A definite integral as pieces, on each of which the integrand has one smooth antiderivative.

use std::f64::consts::PI;

use itertools::Itertools;

use super::antiderivative::{antiderivative_near, inverse};
use super::radicals::with_squares_taken_out;
use super::ring::{cancelled, coefficients};
use super::term::{Term, as_power, simplified};
use super::{estimate, fraction, of, slope};
use crate::sample::{Estimator, Truth, Values};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Integral, Name, Node};
use crate::trusted::kernel::infinite_sign;

/// The most pieces of one integral, and the most points that are tried for a zero.
const MOST_PIECES: usize = 40;
const MOST_TRIALS: f64 = 400.0;

pub struct Pieces {
    /// Whether the lower bound is the greater.
    pub is_reversed: bool,
    /// From the lesser bound on, each antiderivative and the end of its piece.
    pub pieces: Vec<(Expr, Expr)>,
    /// Whether there is one piece, and nothing is singular even at its ends.
    pub is_proper: bool,
}

/// A point, and its value.
type Cut = (Expr, f64);

struct Cutter<'a> {
    x: &'a Name,
    at: &'a Values,
    budget: &'a Budget,
}

/// The pieces as they lie at these values of the other letters.
pub fn pieces(integral: &Integral, at: &Values, budget: &Budget) -> Option<Pieces> {
    let cutter = Cutter { x: &integral.variable, at, budget };
    let (low, high) = (cutter.cut(&integral.low)?, cutter.cut(&integral.high)?);
    let is_reversed = low.1 > high.1;
    let (low, high) = if is_reversed { (high, low) } else { (low, high) };
    let f = simplified(&with_squares_taken_out(&simplified(&integral.body), cutter.x, budget));
    let (cuts, mut is_proper) = cutter.cuts(&(&f + &integral.body), &low, &high)?;
    let mut pieces = Vec::new();
    for (start, end) in cuts.iter().tuple_windows() {
        let whole = antiderivative_near(&cutter.resolved(&f, start, end), cutter.x, at, budget)?.result;
        let (finer, is_smooth) = cutter.cuts(&whole, start, end)?;
        is_proper &= is_smooth;
        pieces.extend(
            finer.iter().tuple_windows().map(|(start, end)| (cutter.resolved(&whole, start, end), end.0.clone())),
        );
    }
    Some(Pieces { is_reversed, pieces, is_proper: is_proper && low.1.is_finite() && high.1.is_finite() })
}

impl Cutter<'_> {
    fn cut(&self, point: &Expr) -> Option<Cut> {
        let infinite = infinite_sign(point).map(|sign| sign as f64 * f64::INFINITY);
        Some((point.clone(), infinite.or_else(|| estimate(point, self.at))?))
    }

    fn with_x(&self, value: f64) -> Values {
        let mut at = self.at.clone();
        at.set(self.x, value);
        at
    }

    /// The ends and the points between at which the expression may not be smooth, and whether there is none even at an end.
    fn cuts(&self, expr: &Expr, low: &Cut, high: &Cut) -> Option<(Vec<Cut>, bool)> {
        let is_near = |a: &Cut, b: &Cut| (a.1 - b.1).abs() < 1e-9;
        let zeros = self.critical(expr).into_iter().flat_map(|part| self.zeros(&part, low.1, high.1));
        let mut inside = zeros.filter_map(|zero| self.cut(&zero)).collect_vec();
        inside.retain(|zero| low.1 - 1e-9 < zero.1 && zero.1 < high.1 + 1e-9);
        let is_smooth = inside.is_empty();
        inside.retain(|zero| !is_near(zero, low) && !is_near(zero, high));
        inside.sort_by(|a, b| a.1.total_cmp(&b.1));
        inside.dedup_by(|a, b| is_near(a, b));
        (inside.len() < MOST_PIECES).then(|| ([vec![low.clone()], inside, vec![high.clone()]].concat(), is_smooth))
    }

    /// Expressions that are 0 wherever this one is not smooth.
    fn critical(&self, expr: &Expr) -> Vec<Expr> {
        use Function::{Abs, Arccos, Arcsin, Ceil, Cos, Floor, Ln, Max, Min, Root, Sin, Sqrt, Tan};
        let critical = expr.walk().filter(|part| part.mentions(self.x)).flat_map(|part| match part.node() {
            Node::Div(_, bottom) => vec![bottom.clone()],
            Node::Pow(base, exponent) if exponent.as_i64().is_none_or(|n| n < 0) => vec![base.clone()],
            Node::Call(Ln | Abs | Sqrt | Root, arguments) => vec![arguments[0].clone()],
            Node::Call(Tan, arguments) => vec![of(Cos, &arguments[0])],
            Node::Call(Floor | Ceil, arguments) => vec![of(Sin, &(Expr::new(Node::Pi) * &arguments[0]))],
            Node::Call(Arcsin | Arccos, arguments) => vec![arguments[0].plus(1), arguments[0].plus(-1)],
            Node::Call(Min | Max, arguments) => arguments.iter().tuple_combinations().map(|(a, b)| a - b).collect(),
            Node::Cases(cases) => {
                cases.branches.iter().flat_map(|(when, _)| when.links()).map(|(a, _, b)| a - b).collect()
            }
            _ => Vec::new(),
        });
        let factors = critical.flat_map(|part| {
            let part = simplified(&part);
            Term::of(&cancelled(&part, self.x, self.budget).unwrap_or(part)).factors
        });
        factors.map(|(base, _)| base).filter(|base| base.mentions(self.x)).unique().collect()
    }

    /// Exact forms of the zeros of one factor. Those of a periodic one are sought between the two values only.
    fn zeros(&self, factor: &Expr, low: f64, high: f64) -> Vec<Expr> {
        let (x, int) = (self.x, Expr::int);
        if let Some([c, b, a]) = coefficients(factor, x, self.budget).as_deref() {
            let root = of(Function::Sqrt, &(b * b - int(4) * a * c));
            return [-b + &root, -b - &root].map(|top| simplified(&(top / (int(2) * a)))).into();
        }
        if let Some((power, value)) = inverse(factor, x, int(0)) {
            let exponent = int(1) / as_power(&power).1;
            let sizes = [value.clone(), -&value].map(|signed| simplified(&signed.pow(&exponent)));
            let signed = sizes.into_iter().flat_map(|size| [size.clone(), simplified(&-size)]);
            return signed.filter(|zero| self.is_zero(factor, zero)).collect();
        }
        // A zero is guessed among the twelfths of π in each angle, and among the integers.
        let angles = factor.walk().filter_map(|part| match part.node() {
            Node::Call(Function::Sin | Function::Cos | Function::Tan, angle) => slope(&angle[0], x, self.budget),
            _ => None,
        });
        let steps =
            angles.filter(|slope| !slope.mentions(x)).map(|slope| Expr::new(Node::Pi) * fraction(1, 12) / slope);
        let (low, high) = (low.max(high.min(0.0) - 4.0 * PI), high.min(low.max(0.0) + 4.0 * PI));
        let trials = steps.chain([int(1)]).unique().flat_map(|step| {
            let size =
                estimate(&step, self.at).filter(|size| (high - low) / size.abs() < MOST_TRIALS).unwrap_or(f64::MAX);
            let ends = [low / size, high / size];
            let multiples = ends[0].min(ends[1]).floor() as i64..=ends[0].max(ends[1]).ceil() as i64;
            multiples.map(move |multiple| int(multiple) * &step)
        });
        trials.filter(|zero| self.is_zero(factor, zero)).map(|zero| simplified(&zero)).collect()
    }

    fn is_zero(&self, expr: &Expr, point: &Expr) -> bool {
        estimate(&expr.substitute(self.x, point), self.at).is_some_and(|value| value.abs() < 1e-10)
    }

    /// The expression with each absolute value, floor and choice as it is between two neighbouring cuts.
    fn resolved(&self, expr: &Expr, start: &Cut, end: &Cut) -> Expr {
        let inside = match (start.1.is_finite(), end.1.is_finite()) {
            (true, true) => 0.47 * start.1 + 0.53 * end.1,
            (true, false) => start.1 + 1.1,
            (false, true) => end.1 - 1.1,
            (false, false) => 0.3,
        };
        // Simplifying a root can bring a new absolute value.
        (0..2).fold(expr.clone(), |expr, _| simplified(&self.resolved_at(&expr, &self.with_x(inside))))
    }

    fn resolved_at(&self, expr: &Expr, at: &Values) -> Expr {
        let expr = expr.map_children(|part| self.resolved_at(part, at));
        let by_value = |a: &&Expr, b: &&Expr| estimate(a, at).unwrap_or(0.0).total_cmp(&estimate(b, at).unwrap_or(0.0));
        let chosen = match expr.node() {
            _ if !expr.mentions(self.x) => None,
            Node::Call(Function::Abs, inner) => {
                estimate(&inner[0], at).map(|value| if value < 0.0 { -&inner[0] } else { inner[0].clone() })
            }
            Node::Call(Function::Floor | Function::Ceil, _) => estimate(&expr, at).map(|value| Expr::int(value as i64)),
            Node::Call(Function::Root, arguments) => estimate(&arguments[0], at).map(|value| {
                let sign = Expr::int(if value < 0.0 { -1 } else { 1 });
                &sign * simplified(&(&sign * &arguments[0])).pow(&(Expr::int(1) / &arguments[1]))
            }),
            Node::Call(Function::Min, arguments) => arguments.iter().min_by(by_value).cloned(),
            Node::Call(Function::Max, arguments) => arguments.iter().max_by(by_value).cloned(),
            Node::Cases(cases) => {
                let taken =
                    cases.branches.iter().find(|(when, _)| Estimator::default().chain(when, at) == Truth::Holds);
                taken.map(|(_, value)| value).or(cases.otherwise.as_ref()).cloned()
            }
            _ => None,
        };
        chosen.unwrap_or(expr)
    }
}
