//! Expressions as rational functions of their other parts, for cancelling and for partial fractions.

use itertools::Itertools;

use super::term::{Term, as_power, simplified};
use crate::cas::{Fraction, factor, nullspace};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Name, Node};

/// The highest power that is multiplied out, and the highest degree that is split into partial fractions.
const HIGHEST_POWER: i32 = 24;

/// The variable of the atom that a [`Ring`] is made for.
pub const MAIN: Var = 0;

pub struct Ring<'a> {
    atoms: Vec<Expr>,
    budget: &'a Budget,
}

impl<'a> Ring<'a> {
    pub fn new(main: &Expr, budget: &'a Budget) -> Self {
        Self { atoms: vec![main.clone()], budget }
    }

    fn atom(&mut self, atom: Expr) -> Fraction {
        if !self.atoms.contains(&atom) {
            self.atoms.push(atom.clone());
        }
        Poly::var(self.atoms.iter().position(|own| *own == atom).unwrap_or_default() as Var).into()
    }

    pub fn read(&mut self, expr: &Expr) -> Option<Fraction> {
        let (budget, one) = (self.budget, Fraction::from(Poly::int(1)));
        match expr.node() {
            Node::Number(value) => Some(Poly::from(value.clone()).into()),
            Node::Add(terms) => {
                terms.iter().try_fold(Fraction::default(), |sum, term| sum.add(&self.read(term)?, budget).ok())
            }
            Node::Neg(inner) => Some(self.read(inner)?.neg()),
            Node::Mul(factors) => factors.iter().try_fold(one, |all, own| all.mul(&self.read(own)?, budget).ok()),
            Node::Div(top, bottom) => bottom.factors().iter().try_fold(self.read(top)?, |all, own| {
                all.div(&self.read(own).filter(|divisor| !divisor.is_zero())?, budget).ok()
            }),
            _ => {
                // `x^(3/2)` is the cube of `√x`, and `e^(2x)` the square of `eˣ`.
                let (base, exponent) = as_power(expr);
                let exponent = Term::of(&exponent);
                let times = i32::try_from(exponent.coefficient.numer()).ok().filter(|n| n.abs() <= HIGHEST_POWER)?;
                let unit =
                    Term { coefficient: Rational::from(exponent.coefficient.denom()).recip(), ..exponent }.expr();
                let root = match unit.as_i64() {
                    Some(1) if base != *expr => self.read(&base)?,
                    Some(1) => self.atom(base),
                    _ => self.atom(simplified(&base.pow(&unit))),
                };
                root.pow(times, budget).ok()
            }
        }
    }

    /// As [`Ring::read`], if the letter stands in the main atom alone.
    pub fn read_in(&mut self, expr: &Expr, x: &Name) -> Option<Fraction> {
        self.read(expr).filter(|_| !self.atoms[1..].iter().any(|atom| atom.mentions(x)))
    }

    /// With the highest powers of the main atom first.
    pub fn sum(&self, poly: &Poly) -> Expr {
        let terms = poly.terms().iter().in_order_of(|(monomial, _)| (monomial.degree(MAIN), monomial.total_degree()));
        simplified(&Expr::add_all(terms.rev().map(|(monomial, value)| {
            let powers = monomial.powers().iter().map(|&(var, n)| self.atoms[var as usize].pow(&Expr::int(n.into())));
            Expr::mul_all(powers.chain([Expr::number(value)]))
        })))
    }

    fn product(&self, factors: &[(Poly, u32)]) -> Expr {
        Expr::mul_all(factors.iter().map(|(factor, times)| self.sum(factor).pow(&Expr::int((*times).into()))))
    }

    /// With numerator and denominator factored.
    pub fn write(&self, value: &Fraction) -> Option<Expr> {
        let (number, top) = factor(&value.top, self.budget).ok()?;
        Some(simplified(&(Expr::number(&number) * self.product(&top) / self.product(&value.bottom))))
    }
}

/// One fraction in lowest terms.
pub fn cancelled(expr: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let mut ring = Ring::new(&x.into(), budget);
    let value = ring.read(expr)?;
    ring.write(&value)
}

/// The coefficients of a polynomial in `x`, the constant first.
pub fn coefficients(expr: &Expr, x: &Name, budget: &Budget) -> Option<Vec<Expr>> {
    let mut ring = Ring::new(&x.into(), budget);
    let Fraction { top, bottom } = ring.read_in(expr, x)?;
    bottom.iter().all(|(factor, _)| factor.degree(MAIN) == 0).then_some(())?;
    let over = ring.product(&bottom);
    Some(top.coefficients(MAIN).iter().map(|own| simplified(&(ring.sum(own) / &over))).collect())
}

/// A rational function of `x` as a polynomial plus partial fractions, by comparing coefficients.
pub fn partial_fractions(expr: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let mut ring = Ring::new(&x.into(), budget);
    let Fraction { top, bottom } = ring.read_in(expr, x)?;
    let (bottom, constant): (Vec<_>, Vec<_>) = bottom.into_iter().partition(|(factor, _)| factor.degree(MAIN) > 0);
    let denominator = |bottom: &[(Poly, u32)]| Fraction { top: Poly::int(1), bottom: bottom.to_vec() }.denominator();
    let degree = denominator(&bottom).degree(MAIN);
    (degree > 0 && degree.max(top.degree(MAIN)) <= HIGHEST_POWER as u32).then_some(())?;
    // Each denominator, what it leaves of the whole one, and the number of coefficients in its numerator.
    let mut parts = vec![(Vec::new(), denominator(&bottom), (top.degree(MAIN) + 1).saturating_sub(degree))];
    for (place, (factor, times)) in bottom.iter().enumerate() {
        for power in 1..=*times {
            let mut rest = bottom.clone();
            rest[place].1 -= power;
            parts.push((vec![(factor.clone(), power)], denominator(&rest), factor.degree(MAIN)));
        }
    }
    let power = |n| Poly::from(Monomial::power(MAIN, n));
    let columns = parts.iter().flat_map(|(_, rest, count)| (0..*count).map(move |n| rest * power(n)));
    let columns = columns.chain([-&top]).map(|column| column.coefficients(MAIN)).collect_vec();
    let rows = (0..columns.iter().map(Vec::len).max()?)
        .map(|n| columns.iter().map(|column| column.get(n).cloned().unwrap_or_default()).collect());
    let mut solution = nullspace(rows.collect(), budget).ok()?.pop()?;
    let scale = Fraction::from(solution.pop().filter(|scale| !scale.is_zero())? * denominator(&constant));
    let (mut solution, mut terms) = (solution.into_iter(), Vec::new());
    for (under, _, count) in parts {
        let over: Poly = (0..count).zip(&mut solution).map(|(n, coefficient)| coefficient * power(n)).sum();
        let over = Fraction::from(over).div(&scale, budget).ok()?;
        terms.push(ring.sum(&over.top) / (ring.product(&over.bottom) * ring.product(&under)));
    }
    Some(simplified(&Expr::add_all(terms)))
}
