//! Formulas in one letter, guessed from values. They count for nothing until they are proved.

use itertools::Itertools;

use crate::guess;
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::algebra::{Poly, Rational};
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

impl Search {
    pub(super) fn guesses(&mut self, context: &Context, poly: &Poly) -> Step<Vec<Poly>> {
        let letter = self.expr(poly).letters().into_iter().exactly_one().or(Err(NO_METHOD))?;
        let start = self.bounds_of(context, &letter).0.unwrap_or(Rational::ZERO);
        let mut rows = Vec::new();
        for n in (SKIPPED..VALUES + SKIPPED).map(|offset| &start + Rational::from(offset)) {
            let value = self.exact_value(&self.expr(poly), &letter, &n).ok_or(NO_METHOD)?;
            if value.bits() > LONGEST_VALUE {
                return Err(NO_METHOD);
            }
            rows.push((n, value));
        }
        let (n, one) = (Expr::from(&letter), Expr::int(1));
        for denominator in [one.clone(), n.plus(1), n.plus(2), n.clone(), n.plus(1) * n.plus(2)] {
            let scaled = rows.iter().map(|(at, value)| Some(value * self.exact_value(&denominator, &letter, at)?));
            let scaled = scaled.collect::<Option<Vec<_>>>().ok_or(NO_METHOD)?;
            if let Some(characteristic) = guess::shortest_recurrence(&scaled, SPARE, &self.budget())?
                && let Some(basis) = guess::solutions(&characteristic, &n, &self.budget())?
                && let Some(formula) =
                    self.fitted(&letter, &rows, &basis.iter().map(|it| it / &denominator).collect_vec())?
            {
                return Ok(vec![formula]);
            }
        }
        if let Some([top, bottom]) = guess::quotient(&rows, RATIONAL_TERMS, self.letter_var(&letter)?, &self.budget())?
        {
            let fraction = self.quotient(&top, &bottom)?;
            return Ok(vec![self.unfraction(&fraction)?]);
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
                self.fitted(&letter, &rows, &first.iter().cartesian_product(second).map(|(a, b)| a * b).collect_vec())?
            {
                return Ok(vec![formula]);
            }
        }
        Ok(Vec::new())
    }

    fn exact_value(&self, expr: &Expr, letter: &Name, at: &Rational) -> Option<Rational> {
        let at = Point::from([(letter.clone(), at.clone())]);
        let value = evaluate(expr, self.kernel.definitions.written(), &at, 64, &self.budget().at_most(200_000));
        value.ok().as_ref().and_then(Value::exact).cloned()
    }

    fn fitted(&self, letter: &Name, rows: &[(Rational, Rational)], basis: &[Expr]) -> Step<Option<Poly>> {
        if rows.len() < basis.len() + SPARE {
            return Ok(None);
        }
        guess::combination(basis, letter, rows, &self.budget())?.map(|formula| self.normal(&formula)).transpose()
    }
}
