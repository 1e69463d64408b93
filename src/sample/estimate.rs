//! The estimate of a value, which is a number or a matrix, and the one comparison of two estimates.

use std::rc::Rc;

use super::number::{Estimated, NoEstimate, Number};
use crate::trusted::expr::{Function, Relation};

/// No larger determinant is expanded, and no higher power of a matrix is taken.
const LARGEST_ORDER: usize = 7;
const HIGHEST_POWER: u64 = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Estimate {
    Number(Number),
    Matrix(Matrix),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    columns: usize,
    /// Row by row.
    entries: Rc<[Number]>,
}

/// How a statement fares at one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Holds,
    Fails,
    Undefined,
    Unknown,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails }
    }
}

impl From<NoEstimate> for Truth {
    fn from(cause: NoEstimate) -> Self {
        if cause == NoEstimate::Undefined { Self::Undefined } else { Self::Unknown }
    }
}

impl<T: Into<Number>> From<T> for Estimate {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl Estimate {
    pub(super) fn matrix(columns: usize, entries: impl IntoIterator<Item = Number>) -> Self {
        Self::Matrix(Matrix { columns: columns.max(1), entries: entries.into_iter().collect() })
    }

    pub fn number(&self) -> Estimated {
        match self.entries() {
            [only] => Ok(*only),
            _ => Err(NoEstimate::Unknown),
        }
    }

    pub fn entries(&self) -> &[Number] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Matrix(matrix) => &matrix.entries,
        }
    }

    /// The size of the largest entry.
    pub fn size(&self) -> f64 {
        self.entries().iter().map(|entry| entry.size()).fold(0.0, f64::max)
    }

    pub fn error(&self) -> f64 {
        self.entries().iter().map(|entry| entry.error).fold(0.0, f64::max)
    }

    pub(super) fn map(&self, change: impl Fn(Number) -> Number) -> Self {
        match self {
            Self::Number(number) => Self::Number(change(*number)),
            Self::Matrix(matrix) => Self::matrix(matrix.columns, matrix.entries.iter().copied().map(change)),
        }
    }

    pub(super) fn scaled(&self, factor: f64) -> Self {
        self.map(|entry| entry * factor.into())
    }

    pub(super) fn plus(&self, other: &Self) -> Estimated<Self> {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => Ok((*one + *other).into()),
            (Self::Matrix(one), Self::Matrix(two)) if (one.columns, one.rows()) == (two.columns, two.rows()) => {
                Ok(Self::matrix(one.columns, one.entries.iter().zip(&*two.entries).map(|(a, b)| *a + *b)))
            }
            _ => Err(NoEstimate::Unknown),
        }
    }

    pub fn minus(&self, other: &Self) -> Estimated<Self> {
        self.plus(&other.map(|entry| -entry))
    }

    pub(super) fn times(&self, other: &Self) -> Estimated<Self> {
        match (self, other) {
            (Self::Number(factor), other) | (other, Self::Number(factor)) => Ok(other.map(|entry| entry * *factor)),
            (Self::Matrix(one), Self::Matrix(two)) if one.columns == two.rows() => {
                let entry = |at: usize| {
                    total((0..one.columns).map(|k| one.at(at / two.columns, k) * two.at(k, at % two.columns)))
                };
                Ok(Self::matrix(two.columns, (0..one.rows() * two.columns).map(entry)))
            }
            _ => Err(NoEstimate::Unknown),
        }
    }

    pub(super) fn power(&self, exponent: Number, is_complex: bool) -> Estimated<Self> {
        let matrix = match self {
            Self::Number(base) => return Ok(base.power(exponent, is_complex)?.into()),
            Self::Matrix(matrix) => matrix.square()?,
        };
        let times =
            exponent.integer().ok().filter(|it| it.unsigned_abs() <= HIGHEST_POWER).ok_or(NoEstimate::Unknown)?;
        let (base, order) = (if times < 0 { matrix.inverse()? } else { self.clone() }, matrix.columns);
        let identity = Self::matrix(order, (0..order * order).map(|at| f64::from(at % (order + 1) == 0).into()));
        (0..times.abs()).try_fold(identity, |so_far, _| so_far.times(&base))
    }

    pub(super) fn call(function: Function, arguments: &[Self], is_complex: bool) -> Estimated<Self> {
        let [Self::Matrix(matrix), rest @ ..] = arguments else {
            let numbers: Estimated<smallvec::SmallVec<[Number; 2]>> = arguments.iter().map(Self::number).collect();
            return Ok(Number::call(function, &numbers?, is_complex)?.into());
        };
        let (one, two) = (&*matrix.entries, rest.first().map_or(&[][..], Self::entries));
        Ok(match function {
            Function::Det => matrix.square()?.determinant().into(),
            Function::Trace => total((0..matrix.square()?.columns).map(|at| matrix.at(at, at))).into(),
            Function::Transpose => {
                Self::matrix(matrix.rows(), (0..one.len()).map(|at| matrix.at(at % matrix.rows(), at / matrix.rows())))
            }
            Function::Dot if one.len() == two.len() => total(one.iter().zip(two).map(|(a, b)| *a * *b)).into(),
            Function::Cross if one.len() == 3 && two.len() == 3 => {
                Self::matrix(matrix.columns, [(1, 2), (2, 0), (0, 1)].map(|(a, b)| one[a] * two[b] - one[b] * two[a]))
            }
            Function::Norm => total(one.iter().map(|entry| *entry * *entry)).power(0.5.into(), false)?.into(),
            _ => return Err(NoEstimate::Unknown),
        })
    }

    /// Values that overlap count as equal, unless their errors are so large that anything would.
    pub fn compare(&self, relation: Relation, other: &Self) -> Truth {
        let compared = || {
            let gap = self.minus(other)?;
            let is_equal = gap.entries().iter().all(|entry| entry.may_be_zero());
            if is_equal && gap.error() > 1e-4 + 0.2 * self.size().max(other.size()) {
                return Err(NoEstimate::Unknown);
            }
            let is_below = || Ok(!is_equal && gap.number()?.real()? < 0.0);
            Ok(match relation {
                Relation::Eq | Relation::Approx => is_equal,
                Relation::Ne => !is_equal,
                Relation::Lt => is_below()?,
                Relation::Le => is_equal || is_below()?,
                Relation::Gt => !is_equal && !is_below()?,
                Relation::Ge => !is_below()?,
                Relation::Divides => match (self.number()?.integer()?, other.number()?.integer()?) {
                    (0, multiple) => multiple == 0,
                    (divisor, multiple) => multiple % divisor == 0,
                },
            })
        };
        compared().map_or_else(|cause: NoEstimate| cause.into(), Truth::from)
    }
}

fn total(terms: impl Iterator<Item = Number>) -> Number {
    terms.fold(0.0.into(), |sum, term| sum + term)
}

impl Matrix {
    fn rows(&self) -> usize {
        self.entries.len() / self.columns
    }

    fn at(&self, row: usize, column: usize) -> Number {
        self.entries[row * self.columns + column]
    }

    fn square(&self) -> Estimated<&Self> {
        (self.rows() == self.columns && self.columns <= LARGEST_ORDER).then_some(self).ok_or(NoEstimate::Unknown)
    }

    fn cofactor(&self, row: usize, column: usize) -> Number {
        let kept = (0..self.entries.len()).filter(|at| at / self.columns != row && at % self.columns != column);
        let minor =
            Self { columns: self.columns - 1, entries: kept.map(|at| self.entries[at]).collect() }.determinant();
        if (row + column).is_multiple_of(2) { minor } else { -minor }
    }

    fn determinant(&self) -> Number {
        if self.columns == 0 {
            1.0.into()
        } else {
            total((0..self.columns).map(|at| self.at(0, at) * self.cofactor(0, at)))
        }
    }

    fn inverse(&self) -> Estimated<Estimate> {
        let (scale, order) = (self.determinant().reciprocal()?, self.columns);
        Ok(Estimate::matrix(order, (0..order * order).map(|at| self.cofactor(at % order, at / order) * scale)))
    }
}
