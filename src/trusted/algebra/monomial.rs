//! Products of powers of variables.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use smallvec::SmallVec;

/// A variable of a polynomial. The kernel gives one to each atom.
pub type Var = u32;

/// Variables with positive exponents, highest variable first, in lexicographic order. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monomial(Repr);

const FEW: usize = 4;

/// `Many` holds only what `Few` cannot, and `Few` is padded with zeros, so equal monomials are equal values.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Repr {
    Few(u8, [(Var, u32); FEW]),
    Many(Rc<[(Var, u32)]>),
}

type Powers = SmallVec<[(Var, u32); 16]>;

impl Monomial {
    fn of(powers: &[(Var, u32)]) -> Self {
        Self(match powers.len() {
            length @ 0..=FEW => {
                Repr::Few(length as u8, std::array::from_fn(|place| powers.get(place).copied().unwrap_or_default()))
            }
            _ => Repr::Many(powers.into()),
        })
    }

    pub fn power(var: Var, exponent: u32) -> Self {
        if exponent > 0 { Self::of(&[(var, exponent)]) } else { Self::default() }
    }

    pub fn is_one(&self) -> bool {
        matches!(self.0, Repr::Few(0, _))
    }

    /// Each variable with its exponent, highest variable first.
    pub fn powers(&self) -> &[(Var, u32)] {
        match &self.0 {
            Repr::Few(length, powers) => &powers[..usize::from(*length).min(FEW)],
            Repr::Many(powers) => powers,
        }
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.powers().iter().find(|(own, _)| *own == var).map_or(0, |(_, exponent)| *exponent)
    }

    pub fn total_degree(&self) -> u32 {
        self.powers().iter().map(|(_, exponent)| exponent).sum()
    }

    /// The exponent of a variable, and the monomial without it.
    pub fn without(&self, var: Var) -> (u32, Self) {
        match (self.powers().iter().position(|(own, _)| *own == var), &self.0) {
            (None, _) => (0, self.clone()),
            (Some(place), Repr::Few(length, powers)) => {
                let later = |at: usize| powers.get(at + usize::from(at >= place)).copied().unwrap_or_default();
                (powers[place].1, Self(Repr::Few(length - 1, std::array::from_fn(later))))
            }
            (Some(place), Repr::Many(powers)) => (powers[place].1, self.split(|own| own == var).1),
        }
    }

    /// The part whose variables are chosen, and the rest.
    pub fn split(&self, mut is_chosen: impl FnMut(Var) -> bool) -> (Self, Self) {
        let (mut chosen, mut rest) = (Powers::new(), Powers::new());
        for power in self.powers() {
            if is_chosen(power.0) { chosen.push(*power) } else { rest.push(*power) }
        }
        match (&chosen[..], &rest[..]) {
            ([], _) => (Self::default(), self.clone()),
            (_, []) => (self.clone(), Self::default()),
            (chosen, rest) => (Self::of(chosen), Self::of(rest)),
        }
    }

    #[inline(never)]
    fn merge(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        let (mut merged, mut left, mut right) = (Powers::new(), self.powers(), other.powers());
        loop {
            let (var, a, b) = match (left.first(), right.first()) {
                (None, None) => return Self::of(&merged),
                (Some(&(x, a)), Some(&(y, b))) if x == y => (x, a, b),
                (Some(&(x, a)), Some(&(y, _))) if x > y => (x, a, 0),
                (Some(&(x, a)), None) => (x, a, 0),
                (_, Some(&(y, b))) => (y, 0, b),
            };
            (left, right) = (&left[usize::from(a > 0)..], &right[usize::from(b > 0)..]);
            if combine(a, b) > 0 {
                merged.push((var, combine(a, b)));
            }
        }
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        match (self.is_one(), other.is_one()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            (false, false) => self.merge(other, |a, b| a + b),
        }
    }

    pub fn raised(&self, exponent: u32) -> Self {
        self.merge(&Self::default(), |own, _| own * exponent)
    }

    pub fn gcd(&self, other: &Self) -> Self {
        self.merge(other, u32::min)
    }

    /// The quotient, where `divisor` divides this monomial.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let divides = divisor.powers().iter().all(|&(var, exponent)| self.degree(var) >= exponent);
        divides.then(|| self.merge(divisor, |a, b| a - b))
    }
}

impl Default for Monomial {
    fn default() -> Self {
        Self::of(&[])
    }
}

impl Ord for Monomial {
    fn cmp(&self, other: &Self) -> Ordering {
        self.powers().cmp(other.powers())
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Monomial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.powers().hash(state);
    }
}
