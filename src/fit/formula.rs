//! A fitted rule, written as a textbook would write it.

use itertools::{Itertools, iproduct};

use super::Sequence;
use super::rule::{Family, Rule, value_at};
use super::solve::{Solution, solve};
use crate::prove;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Function, Node, Point};
use crate::trusted::kernel::{self, Value};

/// Two sequences of the shapes that are compared here are the same if this many terms are.
const COMPARED: usize = 12;

/// The largest numerator, and denominator, that is tried for a root of a characteristic polynomial.
const LARGEST_ROOT: (i64, i64) = (100, 12);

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

fn u(index: Expr) -> Expr {
    Expr::new(Node::Apply("u".into(), vec![index]))
}

/// `coefficient × factor`, with no factor of 1 and with the sign and the denominator outside.
fn scaled(coefficient: &Rational, factor: Option<Expr>) -> Expr {
    let Some(factor) = factor else { return Expr::number(coefficient) };
    let (top, bottom) = (Rational::from(coefficient.numer()).abs(), Rational::from(coefficient.denom()));
    let product =
        Expr::mul_all((!top.is_one()).then(|| Expr::number(&top)).into_iter().chain(factor.factors().iter().cloned()));
    let size = if top.is_one() && bottom.is_one() {
        factor
    } else if bottom.is_one() {
        product
    } else {
        product / Expr::number(&bottom)
    };
    if coefficient.is_negative() { -size } else { size }
}

/// The sum of each coefficient times its factor, or the coefficient alone, less the terms that are 0.
pub fn combination(parts: impl IntoIterator<Item = (Rational, Option<Expr>)>) -> Expr {
    let terms = parts.into_iter().filter(|(coefficient, _)| !coefficient.is_zero());
    Expr::add_all(terms.map(|(coefficient, factor)| scaled(&coefficient, factor)))
}

fn sum(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let terms = parts.into_iter().flat_map(|part| part.terms().to_vec());
    Expr::add_all(terms.filter(|term| term.as_i64() != Some(0)))
}

/// The polynomial in `n` with these coefficients, the constant first, over a common denominator.
pub fn polynomial(coefficients: &[Rational]) -> Expr {
    let denominator = coefficients.iter().fold(Rational::ONE, |common, next| common.gcd(next)).recip();
    let power = |degree| match degree {
        0 => None,
        1 => Some(n()),
        _ => Some(n().pow(&Expr::int(degree as i64))),
    };
    let top =
        combination(coefficients.iter().enumerate().rev().map(|(degree, next)| (next * &denominator, power(degree))));
    if denominator.is_one() { top } else { top / Expr::number(&denominator) }
}

fn quotient(top: &[Rational], bottom: &[Rational], budget: &Budget) -> Expr {
    prove::factored(&(polynomial(top) / polynomial(bottom)), budget)
}

impl Formula {
    pub(super) fn of(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Self {
        let closed = match rule.family() {
            Family::Polynomial => Some(prove::factored(&polynomial(&rule.extra), budget)),
            Family::Quotient => Some(quotient(&rule.extra, &rule.divisor, budget)),
            Family::Geometric => Some(geometric(&sequence.terms[0], &rule.multipliers[0][0], sequence.start)),
            Family::Recurrence => by_roots(rule, sequence, budget).or_else(|| by_name(rule, sequence, budget)),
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
            let earlier = earlier.map(|(shift, multiplier)| (multiplier[0].clone(), Some(u(n().plus(shift as i64)))));
            sum([combination(earlier), polynomial(&rule.extra)])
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

/// The sequence that is `first` at `n = start`, as one power where `first` is a power of the ratio.
fn geometric(first: &Rational, ratio: &Rational, start: i64) -> Expr {
    let power = |shift: i64| Some(Expr::number(ratio).pow(&n().plus(shift - start)));
    let mut shifts = [start, 0].into_iter().chain(-8..=64);
    match shifts.find(|shift| ratio.pow(*shift).is_ok_and(|power| power == *first)) {
        Some(shift) => scaled(&Rational::ONE, power(shift)),
        None => scaled(first, power(0)),
    }
}

/// A sum of polynomials times powers, where all the roots of the characteristic polynomial are rational.
fn by_roots(rule: &Rule, sequence: &Sequence, budget: &Budget) -> Option<Expr> {
    let characteristic = rule.multipliers.iter().map(|multiplier| -&multiplier[0]).chain([Rational::ONE]).collect();
    let mut roots = rational_roots(characteristic)?;
    roots.extend(std::iter::repeat_n(Rational::ONE, rule.extra.len()));
    roots.sort_by_key(|root| (root.is_one(), std::cmp::Reverse(root.abs()), root.is_negative()));
    let roots = roots.into_iter().dedup_with_count().collect_vec();

    // The unknowns multiply `nʲ·r^(n − start)`, for each root `r` and each `j` below its multiplicity.
    let equation = |at: usize| {
        let part = |root: &Rational, degree| Some(sequence.index(at).pow(degree).ok()? * root.pow(at as i64).ok()?);
        let parts = roots.iter().flat_map(|(times, root)| (0..*times as i64).map(move |degree| part(root, degree)));
        Some((at, parts.chain([sequence.terms.get(at).cloned()]).collect::<Option<_>>()?))
    };
    let unknowns = rule.multipliers.len() + rule.extra.len();
    let Ok(Solution::Unique(numbers)) = solve(unknowns, (0..unknowns).filter_map(equation), budget) else {
        return None;
    };

    let mut numbers = numbers.into_iter();
    Some(sum(roots.iter().map(|(times, root)| match numbers.by_ref().take(*times).collect_vec().as_slice() {
        coefficients if root.is_one() || coefficients.iter().all(Rational::is_zero) => polynomial(coefficients),
        [first] if first.is_negative() && root.is_positive() => -geometric(&-first, root, sequence.start),
        [first] => geometric(first, root, sequence.start),
        coefficients => times_power(coefficients, root, sequence.start, budget),
    })))
}

/// `p(n)·r^(n − start)`, with a factor `r` of the polynomial moved into the power.
fn times_power(coefficients: &[Rational], root: &Rational, start: i64, budget: &Budget) -> Expr {
    let divided = coefficients.iter().map(|coefficient| coefficient / root).collect_vec();
    let is_simpler = root.abs() > Rational::ONE || coefficients.last().is_some_and(Rational::is_negative);
    let moves = start == 1 && is_simpler && divided.iter().all(Rational::is_integer);
    let (coefficients, shift) = if moves { (divided.as_slice(), 0) } else { (coefficients, -start) };
    prove::factored(&polynomial(coefficients), budget) * Expr::number(root).pow(&n().plus(shift))
}

/// All the roots of a monic polynomial, with repeats, unless one is not a small fraction.
fn rational_roots(mut polynomial: Vec<Rational>) -> Option<Vec<Rational>> {
    let mut roots = Vec::new();
    let (top, bottom) = LARGEST_ROOT;
    let mut candidates = iproduct!(1..=bottom, -top..=top).map(|(bottom, top)| Rational::new(top, bottom)).peekable();
    while polynomial.len() > 2 {
        let candidate = candidates.peek()?;
        if value_at(&polynomial, candidate).is_zero() {
            // Horner's partial values are the coefficients of the quotient.
            polynomial = (1..polynomial.len()).map(|from| value_at(&polynomial[from..], candidate)).collect();
            roots.push(candidate.clone());
        } else {
            candidates.next();
        }
    }
    roots.push(-polynomial.swap_remove(0));
    Some(roots)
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
    let shifted = iproduct!((-8_i64..=8).sorted_by_key(|shift| shift.abs()), &named);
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
    Some(sum([scaled(&times, Some(candidate)), Expr::number(&constant)]))
}
