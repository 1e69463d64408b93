//! Complex numbers and matrices whose parts are polynomials.

use itertools::Itertools;

use super::Lowers;
use super::components::Quantity;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::kernel::Rejection;

pub(super) const SHAPES: Rejection = Rejection::Malformed("the sizes of the matrices do not fit");

#[derive(Clone)]
pub(super) struct Complex {
    pub re: Poly,
    pub im: Poly,
}

/// Rows of equal length, none empty.
pub(super) type Rows = Vec<Vec<Complex>>;

impl From<Poly> for Complex {
    fn from(re: Poly) -> Self {
        Self { re, im: Poly::ZERO }
    }
}

impl std::iter::Sum for Complex {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Poly::ZERO.into(), |sum: Self, term| Self { re: sum.re + term.re, im: sum.im + term.im })
    }
}

impl Complex {
    pub fn scaled(&self, factor: &Rational) -> Self {
        Self { re: self.re.scaled(factor), im: self.im.scaled(factor) }
    }

    pub fn conjugate(&self) -> Self {
        Self { re: self.re.clone(), im: -&self.im }
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Lowers<Self> {
        let re = self.re.times(&other.re, budget)? - self.im.times(&other.im, budget)?;
        Ok(Self { re, im: self.re.times(&other.im, budget)? + self.im.times(&other.re, budget)? })
    }
}

pub(super) fn dot(left: &[Complex], right: &[Complex], budget: &Budget) -> Lowers<Complex> {
    if left.len() == right.len() { left.iter().zip(right).map(|(a, b)| a.times(b, budget)).sum() } else { Err(SHAPES) }
}

impl Quantity {
    pub fn rows(&self) -> Rows {
        match self {
            Self::Number(number) => vec![vec![number.clone()]],
            Self::Matrix(rows) => rows.clone(),
        }
    }

    pub fn map(&self, mut change: impl FnMut(&Complex) -> Lowers<Complex>) -> Lowers<Self> {
        Ok(match self {
            Self::Number(number) => Self::Number(change(number)?),
            Self::Matrix(rows) => {
                Self::Matrix(rows.iter().map(|row| row.iter().map(&mut change).collect()).try_collect()?)
            }
        })
    }

    pub fn negated(&self) -> Self {
        self.map(|entry| Ok(entry.scaled(&(-1).into()))).unwrap_or_else(|_| self.clone())
    }

    /// The number 0 stands for a zero matrix of any size, and a matrix of one entry for a number.
    pub fn plus(&self, other: &Self) -> Lowers<Self> {
        let (left, right) = (self.rows(), other.rows());
        match (self, other) {
            (Self::Number(zero), sum) | (sum, Self::Number(zero)) if zero.re.is_zero() && zero.im.is_zero() => {
                Ok(sum.clone())
            }
            _ if (left.len(), left[0].len()) != (right.len(), right[0].len()) => Err(SHAPES),
            _ => {
                let mut others = right.into_iter().flatten();
                self.map(|entry| Ok([entry.clone()].into_iter().chain(others.next()).sum()))
            }
        }
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Lowers<Self> {
        match (self, other) {
            (Self::Number(factor), scaled) | (scaled, Self::Number(factor)) => {
                scaled.map(|it| it.times(factor, budget))
            }
            (Self::Matrix(rows), Self::Matrix(_)) => {
                let columns = other.columns();
                let row = |row: &Vec<Complex>| columns.iter().map(|column| dot(row, column, budget)).collect();
                Ok(Self::Matrix(rows.iter().map(row).try_collect()?))
            }
        }
    }

    pub fn columns(&self) -> Rows {
        let rows = self.rows();
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
    }

    /// The number of rows of a square matrix.
    fn order(&self) -> Lowers<usize> {
        let rows = self.rows();
        if rows.len() == rows[0].len() { Ok(rows.len()) } else { Err(Rejection::Malformed("the matrix is not square")) }
    }

    /// 1, or the identity matrix of the same size.
    pub fn identity(&self) -> Lowers<Self> {
        let (order, mut places) = (self.order()?, 0..);
        self.map(|_| Ok(Poly::int(places.next().is_some_and(|place| place % (order + 1) == 0).into()).into()))
    }

    pub fn trace(&self) -> Lowers<Complex> {
        Ok(self.rows().into_iter().flatten().step_by(self.order()? + 1).sum())
    }

    /// Faddeev–LeVerrier: the `c` with `Aⁿ + c₁Aⁿ⁻¹ + … + cₙ = 0`, and the matrix `M` with `AM = −cₙ`.
    pub fn characteristic(&self, budget: &Budget) -> Lowers<(Vec<Complex>, Self)> {
        let (identity, mut coefficients) = (self.identity()?, Vec::new());
        let (mut last, mut next) = (identity.clone(), identity.clone());
        for k in 1..=self.order()? as i64 {
            let product = self.times(&next, budget)?;
            let coefficient = product.trace()?.scaled(&Rational::new(-1, k));
            (last, next) = (next, product.plus(&identity.times(&Self::Number(coefficient.clone()), budget)?)?);
            coefficients.push(coefficient);
        }
        Ok((coefficients, last))
    }
}
