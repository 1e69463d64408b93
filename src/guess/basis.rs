//! A formula as a combination of simple sequences, and the sequences that solve a linear recurrence.

use itertools::Itertools;

use crate::cas::{factor, nullspace};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Point};
use crate::trusted::kernel::evaluate;
use crate::trusted::limits::Limit;

const STEPS_FOR_A_VALUE: u64 = 200_000;

/// The linear relations between the columns, each among the earliest columns that it can be.
fn relations(rows: impl Iterator<Item = Vec<Rational>>, budget: &Budget) -> Result<Vec<Vec<Rational>>, Limit> {
    let found = nullspace(rows.map(|row| row.into_iter().map(Poly::from).collect()).collect(), budget)?;
    Ok(found.iter().map(|weights| weights.iter().map(Poly::constant_term).collect()).collect())
}

fn polynomial<'a>(coefficients: impl Iterator<Item = &'a Rational>, var: Var) -> Poly {
    coefficients.zip(0..).map(|(coefficient, power)| Poly::from(Monomial::power(var, power)).scaled(coefficient)).sum()
}

/// The combination of the basis that takes each value at its point, if there is one.
pub fn combination(
    basis: &[Expr],
    letter: &Name,
    values: &[(Rational, Rational)],
    budget: &Budget,
) -> Result<Option<Expr>, Limit> {
    let row = |(at, value): &(Rational, Rational)| {
        let point = Point::from([(letter.clone(), at.clone())]);
        basis.iter().map(|element| value_at(element, &point, budget)).chain([Some(-value)]).collect()
    };
    let Some(rows) = values.iter().map(row).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let mut weights = relations(rows.into_iter(), budget)?.pop().unwrap_or_default();
    let Some(scale) = weights.pop().filter(|last| !last.is_zero()) else { return Ok(None) };
    let terms = basis.iter().zip(weights).filter(|(_, weight)| !weight.is_zero());
    Ok(Some(Expr::add_all(terms.map(|(element, weight)| Expr::number(&(weight / &scale)) * element))))
}

/// An element with surds takes integer values, which an interval pins down.
fn value_at(element: &Expr, point: &Point, budget: &Budget) -> Option<Rational> {
    let value = evaluate(element, &[], point, 1024, &budget.at_most(STEPS_FOR_A_VALUE)).ok()?;
    value.exact().cloned().or_else(|| Some(value.high().floor()).filter(|whole| whole >= value.low()))
}

/// The numerator and denominator, of so many coefficients each, of a rational function that takes the values.
pub fn quotient(
    values: &[(Rational, Rational)],
    coefficients: usize,
    var: Var,
    budget: &Budget,
) -> Result<Option<[Poly; 2]>, Limit> {
    let row = |(n, value): &(Rational, Rational)| {
        let powers = std::iter::successors(Some(Rational::ONE), |power| Some(power * n)).take(coefficients);
        powers.flat_map(|power| [-(&power * value), power]).collect()
    };
    let lowest = relations(values.iter().map(row), budget)?.into_iter().next();
    Ok(lowest.map(|weights| [1, 0].map(|first| polynomial(weights[first..].iter().step_by(2), var))))
}

/// The characteristic polynomial, constant first, of the shortest linear recurrence that leaves so many terms spare.
pub fn shortest_recurrence(terms: &[Rational], spare: usize, budget: &Budget) -> Result<Option<Vec<Rational>>, Limit> {
    let windows = terms.windows(terms.len().saturating_sub(spare) / 2 + 1);
    Ok(relations(windows.map(<[_]>::to_vec), budget)?.into_iter().next())
}

/// A basis of the solutions of a recurrence, as expressions in `n`, unless a factor of its polynomial is past quadratic.
pub fn solutions(characteristic: &[Rational], n: &Expr, budget: &Budget) -> Result<Option<Vec<Expr>>, Limit> {
    let mut basis = Vec::new();
    for (factor, times) in factor(&polynomial(characteristic.iter(), 0), budget)?.1 {
        let solutions = match &factor.coefficients(0).iter().map(Poly::constant_term).collect_vec()[..] {
            [constant, _] if constant.is_zero() => Vec::new(),
            [constant, slope] if (constant + slope).is_zero() => vec![Expr::int(1)],
            [constant, slope] => vec![Expr::number(&-(constant / slope)).pow(n)],
            [constant, middle, leading] if leading.is_one() => quadratic_solutions(&-middle, constant, n),
            _ => return Ok(None),
        };
        let times_powers = solutions.iter().cartesian_product(0..times);
        basis.extend(times_powers.map(|(solution, power)| solution * n.pow(&Expr::int(power.into()))));
    }
    Ok(Some(basis))
}

/// Two integer sequences that obey `u(n+2) = sum·u(n+1) − product·u(n)`: Fibonacci numbers if possible, or surds.
fn quadratic_solutions(sum: &Rational, product: &Rational, n: &Expr) -> Vec<Expr> {
    let lucas = std::iter::successors(Some((1_i64, 3_i64)), |(a, b)| Some((*b, a + b))).map(|(own, _)| own);
    for (stride, lucas) in (1..=8).zip(lucas) {
        let ratio = sum / Rational::from(lucas);
        if &ratio * &ratio * Rational::from(if stride % 2 == 0 { 1 } else { -1 }) == *product {
            let fibonacci =
                |ahead| Expr::number(&ratio).pow(n) * Expr::call(Function::Fib, [(Expr::int(stride) * n).plus(ahead)]);
            return vec![fibonacci(0), fibonacci(1)];
        }
    }
    let discriminant = sum * sum - Rational::from(4) * product;
    let root = Expr::call(Function::Sqrt, [Expr::number(&discriminant)]);
    let [larger, smaller] =
        [Expr::number(sum) + &root, Expr::number(sum) - &root].map(|top| (top / Expr::int(2)).pow(n));
    if discriminant.is_positive() { vec![&larger + &smaller, (larger - smaller) / root] } else { Vec::new() }
}
