//! Products of powers of variables.

use std::cmp::Ordering;

use itertools::{EitherOrBoth, Itertools};
use smallvec::SmallVec;

/// A variable of a polynomial. The kernel gives one to each atom.
pub type Var = u32;

/// Variables with positive exponents, highest variable first, so that the derived order is lexicographic.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial(SmallVec<[(Var, u32); 4]>);

impl Monomial {
    pub fn power(var: Var, exponent: u32) -> Self {
        Self((exponent > 0).then_some((var, exponent)).into_iter().collect())
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    /// Each variable with its exponent, highest variable first.
    pub fn powers(&self) -> &[(Var, u32)] {
        &self.0
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.0.iter().find(|(own, _)| *own == var).map_or(0, |(_, exponent)| *exponent)
    }

    pub fn total_degree(&self) -> u32 {
        self.0.iter().map(|(_, exponent)| exponent).sum()
    }

    /// The part whose variables are chosen, and the rest.
    pub fn split(&self, mut is_chosen: impl FnMut(Var) -> bool) -> (Self, Self) {
        let (chosen, rest) = self.0.iter().copied().partition(|(var, _)| is_chosen(*var));
        (Self(chosen), Self(rest))
    }

    fn merge(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        let by_var = |a: &&(Var, u32), b: &&(Var, u32)| -> Ordering { b.0.cmp(&a.0) };
        let merged = self.0.iter().merge_join_by(&other.0, by_var).map(|pair| match pair {
            EitherOrBoth::Both(&(var, a), &(_, b)) => (var, combine(a, b)),
            EitherOrBoth::Left(&(var, a)) => (var, combine(a, 0)),
            EitherOrBoth::Right(&(var, b)) => (var, combine(0, b)),
        });
        Self(merged.filter(|(_, exponent)| *exponent > 0).collect())
    }

    pub fn times(&self, other: &Self) -> Self {
        match (&self.0[..], &other.0[..]) {
            ([], powers) | (powers, []) => Self(SmallVec::from_slice(powers)),
            _ => self.merge(other, |a, b| a + b),
        }
    }

    pub fn raised(&self, exponent: u32) -> Self {
        Self(self.0.iter().filter(|_| exponent > 0).map(|&(var, own)| (var, own * exponent)).collect())
    }

    pub fn gcd(&self, other: &Self) -> Self {
        self.merge(other, u32::min)
    }

    /// The quotient, where `divisor` divides this monomial.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let divides = divisor.0.iter().all(|&(var, exponent)| self.degree(var) >= exponent);
        divides.then(|| self.merge(divisor, |a, b| a - b))
    }
}
