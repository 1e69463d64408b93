//! A fitted rule, written as a textbook would write it.

use itertools::{Itertools, iproduct};

use super::Sequence;
use super::rule::{Family, Rule};
use super::solve::{Solution, solve};
use crate::terms::order::InOrder;
use crate::terms::shapes::{self, linear_combination, multiple};
use crate::terms::tree::sum_of;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Function, Node, Point};
use crate::trusted::kernel::{self, Value};
use crate::{forms, guess};

/// Two sequences of the shapes that are compared here are the same if this many terms are.
const COMPARED: usize = 12;

/// How to work out `u(n)`: in closed form, by a recurrence, or both.
#[derive(Clone, Debug)]
pub struct Formula {
    pub closed: Option<Expr>,
    /// The first terms, then the step. Empty for a rule that needs no earlier term.
    pub recurrence: Vec<Definition>,
}

fn n() -> Expr {
    Expr::letter("n")
}

/// A term of the fitted sequence.
pub fn u(index: Expr) -> Expr {
    Expr::new(Node::Apply("u".into(), vec![index]))
}

/// The polynomial in `n` with these coefficients, the constant first, over a common denominator.
pub fn polynomial(coefficients: &[Rational]) -> Expr {
    let denominator = coefficients.iter().fold(Rational::ONE, |common, next| common.gcd(next)).recip();
    let power = |degree| if degree == 0 { Expr::int(1) } else { shapes::power(&n(), degree as i64) };
    let terms = coefficients.iter().enumerate().rev().map(|(degree, next)| (next * &denominator, power(degree)));
    shapes::quotient(linear_combination(terms), Expr::number(&denominator))
}

fn quotient(top: &[Rational], bottom: &[Rational], budget: &Budget) -> Expr {
    forms::factored(&(polynomial(top) / polynomial(bottom)), budget)
}

impl Formula {
    pub(super) fn of(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Self {
        let closed = match rule.family() {
            Family::Polynomial => Some(forms::factored(&polynomial(&rule.extra), budget)),
            Family::Quotient => Some(quotient(&rule.extra, &rule.divisor, budget)),
            // `100(11/10)ⁿ⁻¹` shows its first term and its ratio, which the shortest form would hide.
            Family::Geometric if !rule.multipliers[0][0].is_integer() && !sequence.terms[0].recip().is_integer() => {
                Some(multiple(
                    &sequence.terms[0],
                    Expr::number(&rule.multipliers[0][0]).pow(&n().plus(-sequence.start)),
                ))
            }
            Family::Geometric | Family::Recurrence => {
                by_roots(rule, sequence, budget).or_else(|| by_name(rule, sequence, budget))
            }
            Family::Ratio => by_name(rule, sequence, budget),
        };
        Self { closed, recurrence: recurrence(rule, sequence, budget) }
    }

    /// In the explicit form: an expression in `n`, after its `let`s.
    pub fn explicit(&self) -> String {
        match &self.closed {
            Some(closed) => closed.to_string(),
            None => format!("{}; {}", self.recurrence.iter().format("; "), u(n())),
        }
    }
}

fn recurrence(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Vec<Definition> {
    let order = rule.multipliers.len();
    let clause = |pattern, body| Definition { name: "u".into(), patterns: vec![pattern], body };
    let step = match rule.family() {
        Family::Polynomial | Family::Quotient => return Vec::new(),
        Family::Geometric | Family::Recurrence => {
            let earlier = rule.multipliers.iter().enumerate().rev();
            let earlier = earlier.map(|(shift, multiplier)| (multiplier[0].clone(), u(n().plus(shift as i64))));
            sum_of([linear_combination(earlier), polynomial(&rule.extra)])
        }
        Family::Ratio => {
            let ratio = quotient(&rule.multipliers[0], &rule.divisor, budget);
            match ratio.node() {
                Node::Div(top, bottom) if top.as_i64() == Some(1) => u(n()) / bottom,
                Node::Div(top, bottom) => top * u(n()) / bottom,
                _ => ratio * u(n()),
            }
        }
    };
    let first_terms = sequence.terms.iter().take(order).enumerate();
    let starts = first_terms.map(|(at, term)| clause(Expr::number(&sequence.index(at)), Expr::number(term)));
    starts.chain([clause(n().plus(order as i64), step)]).collect()
}

/// A sum of polynomials times powers, where all the roots of the characteristic polynomial are rational.
fn by_roots(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Option<Expr> {
    let homogeneous = rule.multipliers.iter().map(|multiplier| -&multiplier[0]).chain([Rational::ONE]).collect_vec();
    // Each coefficient of the added polynomial gives a further root of 1.
    let characteristic = rule.extra.iter().fold(homogeneous, |polynomial, _| {
        guess::differences(&[&[Rational::ZERO][..], &polynomial, &[Rational::ZERO]].concat())
    });
    let basis = guess::solutions(&characteristic, &n().plus(-sequence.start), budget).ok()??;
    if basis.iter().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Call(..))) {
        return None;
    }
    let first_terms = sequence.terms.iter().enumerate().take(characteristic.len());
    let values = first_terms.map(|(at, term)| (sequence.index(at), term.clone())).collect_vec();
    let formula = guess::combination(&basis, &"n".into(), &values, budget).ok()??;
    Some(forms::tidy(&formula, budget))
}

/// A multiple of a built-in sequence, perhaps shifted, plus a constant.
fn by_name(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Option<Expr> {
    let call = |function, arguments: &[Expr]| Expr::call(function, arguments.to_vec());
    let is_fibonacci = rule.multipliers == [[Rational::ONE], [Rational::ONE]] && rule.extra.len() <= 1;
    let named = match rule.family() {
        Family::Recurrence if is_fibonacci => vec![call(Function::Fib, &[n()]), call(Function::Lucas, &[n()])],
        Family::Ratio => {
            let central = call(Function::Binomial, &[Expr::int(2) * n(), n()]);
            vec![n().factorial(), Expr::int(1) / n().factorial(), call(Function::Catalan, &[n()]), central]
        }
        _ => return None,
    };
    let constant = rule.extra.first().map_or(Rational::ZERO, |extra| -extra);
    let terms = sequence.terms.iter().cloned().chain(rule.continued(sequence, COMPARED)?).take(COMPARED);
    let terms = terms.map(|term| term - &constant).collect_vec();
    let shifted = iproduct!((-8_i64..=8).in_order_of(|shift| shift.abs()), &named);
    let multiples = shifted.filter_map(|(shift, named)| {
        let candidate = named.substitute(&"n".into(), &n().plus(shift));
        let equation = |(at, term): (usize, &Rational)| {
            let point = Point::from([("n".into(), sequence.index(at))]);
            let Ok(Value::Exact(value)) = kernel::evaluate(&candidate, &[], &point, 0, budget) else {
                return (at, vec![Rational::ZERO, Rational::ONE]);
            };
            (at, vec![value, term.clone()])
        };
        let Ok(Solution::Unique(mut times)) = solve(1, terms.iter().enumerate().map(equation), budget) else {
            return None;
        };
        Some((times.pop()?, candidate))
    });
    let (times, candidate) = multiples.min_by_key(|(times, _)| (!times.is_one(), times.bits()))?;
    Some(forms::tidy(&(Expr::number(&times) * candidate + Expr::number(&constant)), budget))
}
