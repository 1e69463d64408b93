//! Sparse polynomials in several variables over the rationals.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Monomial, Rational, Var, operator};
use crate::trusted::budget::Budget;
use crate::trusted::limits::{DEGREE, Limit, POLYNOMIAL_TERMS};

/// The bits from which the product of two numbers looks at the clock as it is reduced.
const LONG_NUMBER: u64 = 1 << 16;

/// Terms in increasing order of monomial, none of them zero, so that equal polynomials are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Poly(Repr);

type Term = (Monomial, Rational);

/// Most polynomials are one term, which needs no allocation. Clones of the others share their terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Repr {
    #[default]
    Zero,
    One(Term),
    Many(Rc<Vec<Term>>),
}

impl Poly {
    pub const ZERO: Self = Self(Repr::Zero);

    /// The terms must be in order already.
    fn of(mut terms: Vec<Term>) -> Self {
        Self(if terms.len() > 1 { Repr::Many(Rc::new(terms)) } else { terms.pop().map_or(Repr::Zero, Repr::One) })
    }

    /// Adds a term above all the others.
    fn push(&mut self, term: Term) {
        match &mut self.0 {
            Repr::Zero => self.0 = Repr::One(term),
            Repr::One(first) => {
                let mut terms = Vec::with_capacity(4);
                terms.extend([first.clone(), term]);
                self.0 = Repr::Many(Rc::new(terms));
            }
            Repr::Many(terms) => Rc::make_mut(terms).push(term),
        }
    }

    /// The change must keep the order, and make no zero.
    fn map(&self, change: impl Fn(&Term) -> Term) -> Self {
        Self(match &self.0 {
            Repr::Zero => Repr::Zero,
            Repr::One(term) => Repr::One(change(term)),
            Repr::Many(terms) => Repr::Many(Rc::new(terms.iter().map(change).collect())),
        })
    }

    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        Self(if coefficient.is_zero() { Repr::Zero } else { Repr::One((monomial, coefficient)) })
    }

    pub fn var(var: Var) -> Self {
        Monomial::power(var, 1).into()
    }

    pub fn int(value: i64) -> Self {
        Rational::from(value).into()
    }

    /// The terms, the constant first and the leading term last.
    pub fn terms(&self) -> &[(Monomial, Rational)] {
        match &self.0 {
            Repr::Zero => &[],
            Repr::One(term) => std::slice::from_ref(term),
            Repr::Many(terms) => terms,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Zero)
    }

    pub fn constant_term(&self) -> Rational {
        self.terms()
            .first()
            .filter(|(monomial, _)| monomial.is_one())
            .map_or(Rational::ZERO, |(_, value)| value.clone())
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.terms().last().is_none_or(|(monomial, _)| monomial.is_one()).then(|| self.constant_term())
    }

    pub fn as_i64(&self) -> Option<i64> {
        self.as_constant()?.to_i64()
    }

    /// The variable, if the polynomial is nothing else.
    pub fn as_var(&self) -> Option<Var> {
        match self.terms() {
            [(monomial, value)] if value.is_one() && monomial.total_degree() == 1 => Some(monomial.powers()[0].0),
            _ => None,
        }
    }

    /// The variables that occur, in increasing order.
    pub fn vars(&self) -> Vec<Var> {
        let (mut low, mut high) = (0_u64, Vec::new());
        self.occurrences().for_each(|var| if var < u64::BITS { low |= 1 << var } else { high.push(var) });
        let mut vars = Vec::with_capacity(low.count_ones() as usize);
        while low != 0 {
            vars.push(low.trailing_zeros());
            low &= low - 1;
        }
        if !high.is_empty() {
            vars.extend(high.into_iter().collect::<BTreeSet<_>>());
        }
        vars
    }

    /// Each variable, once for each term that has it.
    pub fn occurrences(&self) -> impl Iterator<Item = Var> {
        self.terms().iter().flat_map(|(monomial, _)| monomial.powers()).map(|(var, _)| *var)
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.terms().iter().map(|(monomial, _)| monomial.degree(var)).max().unwrap_or(0)
    }

    pub fn total_degree(&self) -> u32 {
        self.terms().iter().map(|(monomial, _)| monomial.total_degree()).max().unwrap_or(0)
    }

    /// The coefficient of each power of `var`, from the power 0 up.
    pub fn coefficients(&self, var: Var) -> Vec<Self> {
        let mut coefficients = Vec::with_capacity(4);
        coefficients.push(Self::ZERO);
        for (monomial, value) in self.terms() {
            let (exponent, rest) = monomial.without(var);
            while coefficients.len() <= exponent as usize {
                coefficients.push(Self::ZERO);
            }
            coefficients[exponent as usize].push((rest, value.clone()));
        }
        coefficients
    }

    /// The positive number that leaves whole coefficients with no common factor when it is divided out.
    pub fn content(&self) -> Rational {
        self.terms().iter().fold(Rational::ZERO, |content, (_, value)| content.gcd(value))
    }

    /// The largest monomial that divides every term, and the quotient.
    pub fn split_common_monomial(&self) -> (Monomial, Self) {
        let common =
            self.terms().iter().map(|(monomial, _)| monomial.clone()).reduce(|a, b| a.gcd(&b)).unwrap_or_default();
        let rest = |(monomial, value): &Term| (monomial.over(&common).unwrap_or_default(), value.clone());
        let rest = if common.is_one() { self.clone() } else { self.map(rest) };
        (common, rest)
    }

    pub fn scaled(&self, factor: &Rational) -> Self {
        self.times_term(&Monomial::default(), factor)
    }

    /// Multiplying by one term keeps the order.
    fn times_term(&self, by: &Monomial, factor: &Rational) -> Self {
        match (factor.to_i64(), by.is_one()) {
            (Some(0), _) => Self::ZERO,
            (Some(1), true) => self.clone(),
            _ => self.map(|(monomial, value)| (monomial.times(by), value * factor)),
        }
    }

    pub fn plus(&self, constant: i64) -> Self {
        self + Self::int(constant)
    }

    /// The product, within the limits and the budget. The operator `*` is for polynomials known to be small.
    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        if let ([(_, left)], [(_, right)]) = (self.terms(), other.terms())
            && left.bits().min(right.bits()) > LONG_NUMBER
            && self.total_degree() + other.total_degree() == 0
        {
            budget.spend(left.cost().max(right.cost()))?;
            return Ok(left.checked_mul(right, budget)?.into());
        }
        let product = multiply(self, other, |steps, terms| {
            if terms > POLYNOMIAL_TERMS { Err(Limit::PolynomialTerms) } else { budget.spend(steps) }
        })?;
        for (monomial, value) in product.terms() {
            if value.is_too_long() {
                return Err(Limit::Digits);
            } else if monomial.powers().iter().any(|(_, exponent)| *exponent > DEGREE) {
                return Err(Limit::Degree);
            }
        }
        Ok(product)
    }

    pub fn pow(&self, exponent: u32, budget: &Budget) -> Result<Self, Limit> {
        if exponent == 1 {
            return Ok(self.clone());
        }
        if let Some(value) = self.as_constant() {
            return Ok(value.pow(exponent.into())?.into());
        }
        if exponent > DEGREE {
            return Err(Limit::Degree);
        }
        // A power of a linear polynomial has a term for each way to share out the exponent.
        let shares = (1..self.terms().len()).fold(1.0, |ways, term| ways * (f64::from(exponent) / term as f64 + 1.0));
        if self.total_degree() == 1 && shares > POLYNOMIAL_TERMS as f64 {
            return Err(Limit::PolynomialTerms);
        }
        let is_low = self.total_degree().saturating_mul(exponent) <= DEGREE;
        match self.terms() {
            [(x, a)] if is_low => {
                let value = a.pow(exponent.into())?;
                budget.spend(value.cost()).map(|()| Self::term(x.raised(exponent), value))
            }
            [(x, a), (y, b)] if is_low => binomial_power((x, a), (y, b), exponent, budget),
            // One factor at a time is quicker than squaring when the base is sparse.
            _ => (0..exponent).try_fold(Self::int(1), |power, _| power.times(self, budget)),
        }
    }

    /// Puts `value` for `var`, by Horner's rule.
    pub fn substitute(&self, var: Var, value: &Self, budget: &Budget) -> Result<Self, Limit> {
        budget.spend(self.terms().len() as u64)?;
        let mut from_the_top = self.coefficients(var).into_iter().rev();
        let leading = from_the_top.next().unwrap_or_default();
        from_the_top.try_fold(leading, |sum, coefficient| Ok(sum.times(value, budget)? + coefficient))
    }
}

/// `(ax + by)ⁿ` by the binomial theorem, each term from the one before.
fn binomial_power(
    (x, a): (&Monomial, &Rational),
    (y, b): (&Monomial, &Rational),
    n: u32,
    budget: &Budget,
) -> Result<Poly, Limit> {
    let (mut terms, mut value, ratio) = (Vec::new(), a.pow(n.into())?, b / a);
    for k in 0..=n {
        budget.spend(value.cost().saturating_mul(ratio.cost()))?;
        let next = (&value * (&ratio * Rational::new((n - k).into(), (k + 1).into()))).within_limit()?;
        terms.push((x.raised(n - k).times(&y.raised(k)), std::mem::replace(&mut value, next)));
    }
    Ok(terms.into_iter().collect())
}

/// The sum, with `signed` of each coefficient on the right.
fn add(left: &Poly, right: &Poly, signed: impl Fn(&Rational) -> Rational) -> Poly {
    match (&left.0, &right.0) {
        (_, Repr::Zero) => return left.clone(),
        (Repr::Zero, _) => return right.map(|(monomial, value)| (monomial.clone(), signed(value))),
        (Repr::One((x, a)), Repr::One((y, b))) if x == y => return Poly::term(x.clone(), a + signed(b)),
        _ => {}
    }
    let (mut terms, mut rest) = (Vec::with_capacity(left.terms().len() + right.terms().len()), left.terms());
    for (monomial, value) in right.terms() {
        let mut value = signed(value);
        while let Some((term, higher)) = rest.split_first() {
            match term.0.cmp(monomial) {
                Ordering::Less => terms.push(term.clone()),
                Ordering::Equal => value = &term.1 + value,
                Ordering::Greater => break,
            }
            rest = higher;
        }
        if !value.is_zero() {
            terms.push((monomial.clone(), value));
        }
    }
    terms.extend_from_slice(rest);
    Poly::of(terms)
}

/// Multiplies row by row, telling `permit` the steps that the next row takes and the terms so far.
fn multiply(left: &Poly, right: &Poly, permit: impl Fn(u64, usize) -> Result<(), Limit>) -> Result<Poly, Limit> {
    let (short, long) = if left.terms().len() <= right.terms().len() { (left, right) } else { (right, left) };
    let row_steps: u64 = long.terms().iter().map(|(_, value)| value.cost()).sum();
    if let [(monomial, value)] = short.terms() {
        return permit(row_steps.saturating_mul(value.cost()), 0).map(|()| long.times_term(monomial, value));
    }
    let (mut merged, mut scattered) = (Poly::ZERO, FxHashMap::<Monomial, Rational>::default());
    for (monomial, value) in short.terms() {
        permit(row_steps.saturating_mul(value.cost()), merged.terms().len() + scattered.len())?;
        // A row is already in order, so a few are merged; many are gathered in a table.
        if short.terms().len() <= 4 {
            merged = long.times_term(monomial, value) + merged;
        } else {
            for (other, factor) in long.terms() {
                let value = value * factor;
                scattered.entry(monomial.times(other)).and_modify(|sum| *sum = &*sum + &value).or_insert(value);
            }
        }
    }
    Ok(if scattered.is_empty() { merged } else { scattered.into_iter().collect() })
}

operator!(Poly, Add, add, |a, b| add(a, b, Rational::clone));
operator!(Poly, Sub, sub, |a, b| add(a, b, |value| -value));
operator!(Poly, Mul, mul, |a, b| multiply(a, b, |_, _| Ok(())).unwrap_or_else(|_| unreachable!("nothing refuses")));

impl Ord for Poly {
    fn cmp(&self, other: &Self) -> Ordering {
        self.terms().cmp(other.terms())
    }
}

impl PartialOrd for Poly {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Poly {
    type Output = Poly;
    fn neg(self) -> Poly {
        self.map(|(monomial, value)| (monomial.clone(), -value))
    }
}

impl Neg for Poly {
    type Output = Poly;
    fn neg(self) -> Poly {
        -&self
    }
}

impl From<Rational> for Poly {
    fn from(value: Rational) -> Self {
        Self::term(Monomial::default(), value)
    }
}

impl From<Monomial> for Poly {
    fn from(monomial: Monomial) -> Self {
        Self::term(monomial, Rational::ONE)
    }
}

/// Adds up terms that come in any order.
impl FromIterator<Term> for Poly {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        gathered(terms.into_iter().collect())
    }
}

fn gathered(mut terms: Vec<Term>) -> Poly {
    terms.sort_by(|a, b| a.0.cmp(&b.0));
    terms.dedup_by(|later, kept| {
        let is_alike = later.0 == kept.0;
        if is_alike {
            kept.1 = &kept.1 + &later.1;
        }
        is_alike
    });
    terms.retain(|(_, value)| !value.is_zero());
    Poly::of(terms)
}

impl std::iter::Sum for Poly {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut parts = parts.fuse();
        // Merging is quicker than sorting for a few parts, but quadratic in their number.
        let few = parts.by_ref().take(4).reduce(|sum, part| sum + part).unwrap_or_default();
        let mut terms = Vec::new();
        parts.for_each(|part| terms.extend_from_slice(part.terms()));
        if terms.is_empty() { few } else { few + gathered(terms) }
    }
}
