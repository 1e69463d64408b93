//! Formulas in one letter, guessed from values. They count for nothing until they are proved.

use itertools::Itertools;

use crate::cas::nullspace;
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::expr::{Expr, Function, Name, Point};
use crate::trusted::kernel::{Context, Value, evaluate};

const VALUES: i64 = 30;

/// The first values are left out, since a formula often starts late.
const SKIPPED: i64 = 2;

/// A fit must leave this many values spare.
const SPARE: usize = 5;

/// The coefficients in each polynomial of a rational function.
const RATIONAL_TERMS: usize = 5;

/// Values with more bits than this grow faster than any formula that is tried.
const LONGEST_VALUE: u64 = 1500;

struct Table {
    letter: Name,
    rows: Vec<(Rational, Rational)>,
}

impl Search {
    pub(super) fn guesses(&mut self, context: &Context, poly: &Poly) -> Step<Vec<Poly>> {
        let letter = self.expr(poly).letters().into_iter().exactly_one().or(Err(NO_METHOD))?;
        let start = self.bounds_of(context, &letter).0.unwrap_or(Rational::ZERO);
        let mut table = Table { letter: letter.clone(), rows: Vec::new() };
        for n in (SKIPPED..VALUES + SKIPPED).map(|offset| &start + Rational::from(offset)) {
            let value = self.exact_value(&self.expr(poly), &letter, &n).ok_or(NO_METHOD)?;
            if value.bits() > LONGEST_VALUE {
                return Err(NO_METHOD);
            }
            table.rows.push((n, value));
        }
        let (n, one) = (Expr::from(&letter), Expr::int(1));
        for denominator in [one.clone(), n.plus(1), n.plus(2), n.clone(), n.plus(1) * n.plus(2)] {
            let scaled = table
                .rows
                .iter()
                .map(|(at, value)| Some(value * self.exact_value(&denominator, &letter, at)?))
                .collect::<Option<Vec<_>>>();
            if let Some(basis) = self.exponential_basis(&scaled.ok_or(NO_METHOD)?, &letter)?
                && let Some(formula) =
                    self.fitted(&table, basis.into_iter().map(|element| element / &denominator).collect())?
            {
                return Ok(vec![formula]);
            }
        }
        if let Some(formula) = self.rational_fit(&table)? {
            return Ok(vec![formula]);
        }
        let harmonic = |arguments: Vec<Expr>| Expr::call(Function::Harmonic, arguments);
        let (h, central) = (harmonic(vec![n.clone()]), Expr::call(Function::Binomial, [Expr::int(2) * &n, n.clone()]));
        let harmonics = [
            one.clone(),
            h.clone(),
            harmonic(vec![Expr::int(2) * &n]),
            harmonic(vec![n.clone(), Expr::int(2)]),
            &h * &h,
        ];
        let rational = [one.clone(), n.clone(), &n * &n, &one / n.plus(1), &one / n.plus(2)];
        let growing = [one.clone(), n.factorial(), central.clone(), Expr::int(4).pow(&n), Expr::int(2).pow(&n)];
        let over_central = [one.clone(), Expr::int(4).pow(&n) / &central, &central / Expr::int(4).pow(&n)];
        let fibonacci = [0, 1].map(|ahead| Expr::call(Function::Fib, [n.plus(ahead)]));
        let reciprocals = [
            one.clone(),
            &one / (&fibonacci[1] * (&fibonacci[0] + &fibonacci[1])),
            &one / &fibonacci[1],
            &fibonacci[0] / &fibonacci[1],
        ];
        let families: [(&[Expr], &[Expr]); 5] = [
            (&harmonics, &rational),
            (&growing, &rational),
            (&harmonics, std::slice::from_ref(&central)),
            (&over_central, &rational),
            (&reciprocals, &rational[..1]),
        ];
        for (first, second) in families {
            if let Some(formula) =
                self.fitted(&table, first.iter().cartesian_product(second).map(|(a, b)| a * b).collect())?
            {
                return Ok(vec![formula]);
            }
        }
        Ok(Vec::new())
    }

    /// A quotient of two polynomials of low degree that gives the values.
    fn rational_fit(&mut self, table: &Table) -> Step<Option<Poly>> {
        let powers = |n: &Rational| {
            std::iter::successors(Some(Rational::ONE), |power| Some(power * n)).take(RATIONAL_TERMS).collect_vec()
        };
        let row = |(n, value): &(Rational, Rational)| {
            powers(n).into_iter().flat_map(|power| [-(&power * value), power]).map(Poly::from).collect()
        };
        let Some(weights) = nullspace(table.rows.iter().map(row).collect(), &self.budget())?.into_iter().next() else {
            return Ok(None);
        };
        let x = self.letter_var(&table.letter)?;
        let [bottom, top] = [0, 1].map(|first| {
            weights[first..]
                .iter()
                .step_by(2)
                .zip(0..)
                .map(|(weight, power)| weight * Poly::from(Monomial::power(x, power)))
                .sum()
        });
        let fraction = self.quotient(&top, &bottom)?;
        self.unfraction(&fraction).map(Some)
    }

    fn exact_value(&self, expr: &Expr, letter: &Name, at: &Rational) -> Option<Rational> {
        let at = Point::from([(letter.clone(), at.clone())]);
        let value = evaluate(expr, self.kernel.definitions.written(), &at, 64, &self.budget().at_most(200_000));
        value.ok().as_ref().and_then(Value::exact).cloned()
    }

    /// The combination of the basis that gives the values, if there is one.
    fn fitted(&self, table: &Table, basis: Vec<Expr>) -> Step<Option<Poly>> {
        let row = |(at, value): &(Rational, Rational)| {
            let entries = basis.iter().map(|element| self.fit_value(element, &table.letter, at)).chain([Some(-value)]);
            entries.map(|entry| entry.map(Poly::from)).collect::<Option<Vec<_>>>()
        };
        let Some(rows) =
            table.rows.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| rows.len() >= basis.len() + SPARE)
        else {
            return Ok(None);
        };
        let Some(mut weights) = nullspace(rows, &self.budget())?.pop() else { return Ok(None) };
        let Some(scale) = weights.pop().and_then(|last| last.as_constant()).filter(|last| !last.is_zero()) else {
            return Ok(None);
        };
        let terms =
            basis.iter().zip(weights).map(|(element, weight)| self.expr(&weight.scaled(&scale.recip())) * element);
        self.normal(&Expr::add_all(terms)).map(Some)
    }

    /// The value of an element of a basis. Those with surds are integers, which an interval pins down.
    fn fit_value(&self, element: &Expr, letter: &Name, at: &Rational) -> Option<Rational> {
        self.exact_value(element, letter, at).or_else(|| {
            let value = evaluate(
                element,
                &[],
                &Point::from([(letter.clone(), at.clone())]),
                1024,
                &self.budget().at_most(200_000),
            )
            .ok()?;
            Some(value.high().floor()).filter(|whole| whole >= value.low())
        })
    }

    /// The solutions of the shortest recurrence with constant coefficients that the values obey.
    fn exponential_basis(&mut self, values: &[Rational], letter: &Name) -> Step<Option<Vec<Expr>>> {
        let rows = values
            .windows((values.len() - SPARE) / 2 + 1)
            .map(|window| window.iter().cloned().map(Poly::from).collect())
            .collect();
        let Some(shortest) = nullspace(rows, &self.budget())?.into_iter().next() else { return Ok(None) };
        let (x, n) = (self.letter_var(letter)?, Expr::from(letter));
        let characteristic =
            shortest.iter().zip(0..).map(|(value, power)| value * Poly::from(Monomial::power(x, power))).sum();
        let mut basis = Vec::new();
        for (factor, times) in &self.factor(&characteristic)?.1 {
            let coefficients = factor.coefficients(x).iter().map(Poly::constant_term).collect_vec();
            let solutions = match &coefficients[..] {
                [constant, _] if constant.is_zero() => Vec::new(),
                [constant, slope] => vec![Expr::number(&-(constant / slope)).pow(&n)],
                [constant, middle, leading] if leading.is_one() => quadratic_solutions(&-middle, constant, &n),
                _ => return Ok(None),
            };
            basis.extend(
                solutions
                    .iter()
                    .cartesian_product(0..*times)
                    .map(|(solution, power)| solution * n.pow(&Expr::int(power.into()))),
            );
        }
        Ok(Some(basis))
    }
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
