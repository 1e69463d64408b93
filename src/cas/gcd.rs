//! Greatest common divisors of polynomials in several variables.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::division::{is_constant, primitive, quotient, size, split_content};
use super::modular::Field;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// The greatest common divisor, primitive and with a positive leading coefficient. That of 0 and 0 is 0.
pub fn gcd(left: &Poly, right: &Poly, budget: &Budget) -> Result<Poly, Limit> {
    budget.spend(size(left) + size(right))?;
    if left.is_zero() || right.is_zero() || left == right {
        return Ok(primitive(if left.is_zero() { right } else { left }));
    }
    if is_constant(left) || is_constant(right) {
        return Ok(Poly::int(1));
    }
    let ((left_monomial, left), (right_monomial, right)) =
        (left.split_common_monomial(), right.split_common_monomial());
    let (small, large) = if left.total_degree() <= right.total_degree() { (left, right) } else { (right, left) };
    let common = gcd_of_primitive(primitive(&small), &primitive(&large), budget)?;
    Ok(common * Poly::from(left_monomial.gcd(&right_monomial)))
}

/// The greatest common divisor of any number of polynomials.
pub(super) fn gcd_of_all<'a>(polys: impl IntoIterator<Item = &'a Poly>, budget: &Budget) -> Result<Poly, Limit> {
    let mut polys: Vec<&Poly> = polys.into_iter().filter(|poly| !poly.is_zero()).collect();
    polys.sort_by_cached_key(|poly| (poly.total_degree(), poly.terms().len()));
    let mut common = Poly::ZERO;
    for poly in polys {
        common = gcd(&common, poly, budget)?;
        if is_constant(&common) {
            break;
        }
    }
    Ok(common)
}

fn gcd_of_primitive(small: Poly, large: &Poly, budget: &Budget) -> Result<Poly, Limit> {
    let vars = small.vars();
    let bounds: Vec<u32> =
        vars.iter().map(|&var| degree_bound(&small, large, var, budget)).collect::<Result<_, _>>()?;
    if bounds.iter().all(|&bound| bound == 0) {
        return Ok(Poly::int(1));
    }
    let may_divide = vars.iter().zip(&bounds).all(|(&var, &bound)| bound == small.degree(var));
    if may_divide && quotient(large, &small, budget)?.is_some() {
        return Ok(small);
    }
    let unshared = large.vars().into_iter().find(|var| !vars.contains(var));
    let absent = unshared.or(vars.iter().zip(&bounds).find(|(_, bound)| **bound == 0).map(|(&var, _)| var));
    match absent {
        Some(var) => gcd_of_all(small.coefficients(var).iter().chain(&large.coefficients(var)), budget),
        None => by_evaluation(&small, large, budget),
    }
}

/// A bound, nearly always exact, on the gcd's degree in one variable.
fn degree_bound(left: &Poly, right: &Poly, var: Var, budget: &Budget) -> Result<u32, Limit> {
    let degrees = (left.degree(var), right.degree(var));
    budget.spend(size(left) + size(right) + u64::from(degrees.0) * u64::from(degrees.1) / 4)?;
    let field = Field::LARGE;
    Ok(match (field.image(left, var), field.image(right, var)) {
        (Some(left), Some(right)) => field.gcd(left, right).len() as u32 - 1,
        _ => degrees.0.min(degrees.1),
    })
}

/// The heuristic of Char, Geddes and Gonnet, over the integers: put a large number for a variable, take the gcd
/// of the values, and read its digits in that base as coefficients. It is right if it divides both.
fn by_evaluation(left: &Poly, right: &Poly, budget: &Budget) -> Result<Poly, Limit> {
    let bits = height(left).max(height(right));
    budget.spend(size(left) + size(right) + (bits / 256).pow(2))?;
    let ((left_content, left), (right_content, right)) = (split_content(left), split_content(right));
    let content = left_content.gcd(&right_content);
    let Some(&var) = left.vars().last().filter(|_| !is_constant(&right)) else { return Ok(content.into()) };
    let mut base = (BigInt::one() << (height(&left).min(height(&right)) + 6)) + 29;
    loop {
        let (left_value, right_value) = (at(&left, var, &base, budget)?, at(&right, var, &base, budget)?);
        if !left_value.is_zero() && !right_value.is_zero() {
            let common = by_evaluation(&left_value, &right_value, budget)?;
            let candidate = primitive(&from_digits(&common, var, &base, budget)?);
            if quotient(&left, &candidate, budget)?.is_some() && quotient(&right, &candidate, budget)?.is_some() {
                return Ok(candidate.scaled(&content));
            }
        }
        base = (&base << (base.bits() / 4 + 2)) + 7;
    }
}

/// The bits of the longest coefficient.
pub(super) fn height(poly: &Poly) -> u64 {
    poly.terms().iter().map(|(_, value)| value.bits()).max().unwrap_or(0)
}

/// Puts an integer for a variable.
pub(super) fn at(poly: &Poly, var: Var, value: &BigInt, budget: &Budget) -> Result<Poly, Limit> {
    let value = Rational::from(value.clone());
    let mut sum = Poly::ZERO;
    for coefficient in poly.coefficients(var).into_iter().rev() {
        budget.spend(1 + size(&sum).saturating_mul(value.cost()))?;
        sum = sum.scaled(&value) + coefficient;
        if let Some((_, leading)) = sum.terms().last() {
            leading.clone().within_limit()?;
        }
    }
    Ok(sum)
}

/// The residue that is nearest to zero.
pub(super) fn balanced(value: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = value.mod_floor(modulus);
    if (&residue << 1) > *modulus { residue - modulus } else { residue }
}

/// Undoes [`at`], for a polynomial whose coefficients were whole and less than half of `base`.
pub(super) fn from_digits(poly: &Poly, var: Var, base: &BigInt, budget: &Budget) -> Result<Poly, Limit> {
    let mut terms = Vec::new();
    for (monomial, value) in poly.terms() {
        let (mut rest, mut power) = (value.numer(), 0);
        while !rest.is_zero() {
            budget.spend((4 + rest.bits() / 256) * (1 + base.bits() / 256))?;
            let digit = balanced(&rest, base);
            rest = (rest - &digit) / base;
            terms.push((monomial.times(&Monomial::power(var, power)), digit.into()));
            power += 1;
        }
    }
    Ok(terms.into_iter().collect())
}
