//! The rational and real roots of polynomials in one variable.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::dense::Dense;
use super::division::{cofactor, derivative, primitive};
use super::gcd::{balanced, gcd};
use super::modular::Field;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Disjoint closed intervals, ascending, one round each distinct real root of a polynomial in `var` alone.
/// A rational root `r` gives `(r, r)`; the other intervals are no wider than 1 and have no integer strictly inside.
pub fn real_root_brackets(poly: &Poly, var: Var, budget: &Budget) -> Result<Vec<(Rational, Rational)>, Limit> {
    debug_assert!(poly.vars().iter().all(|&own| own == var));
    let (exact, rest) = rational_roots(square_free(&Dense::from_poly(&primitive(poly)), budget)?, budget)?;
    let mirrored = Dense(rest.0.iter().zip([1, -1].iter().cycle()).map(|(value, sign)| value * sign).collect());
    let mut brackets = positive_brackets(&rest, budget)?;
    brackets.extend(positive_brackets(&mirrored, budget)?.into_iter().map(|(low, high)| (-high, -low)));
    brackets.sort();
    for place in 0..brackets.len() {
        let next = brackets.get(place + 1).map(|(low, _)| low.clone());
        let (low, high) = &mut brackets[place];
        let is_positive = |at: &Rational| rest.cleared_value(at, rest.degree()).is_positive();
        let starts_positive = is_positive(low);
        while &*high - &*low > Rational::ONE
            || next.as_ref() == Some(high)
            || exact.iter().any(|root| &*low <= root && root <= &*high)
        {
            let middle = (&*low + &*high) * Rational::new(1, 2);
            budget.spend(rest.size() * middle.cost())?;
            let moved = if is_positive(&middle) == starts_positive { &mut *low } else { &mut *high };
            *moved = middle;
        }
    }
    brackets.extend(exact.into_iter().map(|root| (root.clone(), root)));
    brackets.sort();
    Ok(brackets)
}

/// Isolates the positive roots, none of them rational or repeated, by halving and Descartes' rule of signs.
fn positive_brackets(poly: &Dense, budget: &Budget) -> Result<Vec<(Rational, Rational)>, Limit> {
    let sign_changes = |poly: &Dense| {
        poly.0.iter().filter(|value| !value.is_zero()).map(Signed::is_positive).dedup().count().saturating_sub(1)
    };
    let bits = poly.root_bits();
    let bound = Rational::from(BigInt::one() << bits);
    if sign_changes(poly) <= 1 {
        return Ok(vec![(Rational::ZERO, bound); sign_changes(poly)]);
    }
    budget.spend(bits.saturating_mul(poly.size()).saturating_mul(poly.size()) / 256)?;
    // Each interval waits with the polynomial that has the same roots, moved to between 0 and 1.
    let scaled = Dense(poly.0.iter().zip(0_u64..).map(|(value, power)| value << (power * bits)).collect());
    let (mut waiting, mut brackets) = (vec![(scaled, Rational::ZERO, bound)], Vec::new());
    while let Some((poly, low, high)) = waiting.pop() {
        budget.spend(poly.size() * poly.0.len() as u64)?;
        match sign_changes(&Dense(poly.0.iter().rev().cloned().collect()).shifted()) {
            0 => {}
            1 => brackets.push((low, high)),
            _ => {
                let middle = (&low + &high) * Rational::new(1, 2);
                let left = Dense(poly.0.iter().zip((0..poly.0.len()).rev()).map(|(value, gap)| value << gap).collect());
                waiting.push((left.clone().shifted(), middle.clone(), high));
                waiting.push((left, low, middle));
            }
        }
    }
    Ok(brackets)
}

/// The product of the distinct factors of a primitive polynomial.
pub(super) fn square_free(poly: &Dense, budget: &Budget) -> Result<Dense, Limit> {
    if poly.degree() <= 1 {
        return Ok(poly.clone());
    }
    budget.spend(poly.size() + (poly.degree() as u64).pow(2) / 4)?;
    let image = poly.image(Field::LARGE);
    if image.len() == poly.0.len() && Field::LARGE.is_square_free(&image) {
        return Ok(poly.clone());
    }
    let sparse = poly.to_poly(0);
    Ok(Dense::from_poly(&cofactor(&sparse, &gcd(&sparse, &derivative(&sparse, 0), budget)?, budget)?))
}

/// The primitive linear polynomial with this root.
pub(super) fn vanishing_at(root: &Rational) -> Dense {
    Dense(vec![-root.numer(), root.denom()])
}

/// The rational roots of a primitive polynomial with no repeated factor, ascending, and the factor that is left.
/// They are found modulo a small prime and made exact by Newton's method, so no number has to be factored.
pub(super) fn rational_roots(mut poly: Dense, budget: &Budget) -> Result<(Vec<Rational>, Dense), Limit> {
    let mut roots = Vec::new();
    let mut try_root = |poly: &mut Dense, root: Rational| {
        if let Some(rest) = poly.over(&vanishing_at(&root)) {
            *poly = rest;
            roots.push(root);
        }
    };
    if poly.degree() > 2 {
        let (field, residues) = simple_roots(&poly, budget)?;
        for residue in residues {
            if poly.degree() > 2 {
                let root = lift_root(&poly, field, residue, budget)?;
                try_root(&mut poly, root);
            }
        }
    }
    budget.spend(poly.size().saturating_mul(1 + poly.height() / 256))?;
    if let [c, b, a] = &poly.0[..]
        && let Some(root) = Rational::from(b * b - a * c * 4).root(2)
    {
        let root = (root - Rational::from(b.clone())) / Rational::from(a * 2);
        try_root(&mut poly, root);
    }
    if let [b, a] = &poly.0[..] {
        let root = Rational::from(-b) / Rational::from(a.clone());
        try_root(&mut poly, root);
    }
    roots.sort();
    Ok((roots, poly))
}

/// A field in which the polynomial keeps its degree and has no repeated root, and its roots there.
fn simple_roots(poly: &Dense, budget: &Budget) -> Result<(Field, Vec<u64>), Limit> {
    let mut field = Field::above(3 * poly.degree() as u64);
    loop {
        budget.spend(poly.size() + field.0 * poly.0.len() as u64 / 4)?;
        let image = poly.image(field);
        if image.len() == poly.0.len() {
            let slope = field.derivative(&image);
            let roots = (0..field.0).filter(|&at| field.evaluate(&image, at) == 0);
            if let Some(roots) = roots.map(|root| (field.evaluate(&slope, root) != 0).then_some(root)).collect() {
                return Ok((field, roots));
            }
        }
        field = Field::above(field.0 + field.0 / 4);
    }
}

/// The only rational number with this residue that can be a root.
fn lift_root(poly: &Dense, field: Field, residue: u64, budget: &Budget) -> Result<Rational, Limit> {
    let (slope, leading) = (poly.derivative(), poly.leading());
    let needed_bits = leading.bits() + poly.root_bits() + 1;
    let (mut root, mut modulus) = (BigInt::from(residue), BigInt::from(field.0));
    let mut inverse_slope = BigInt::from(field.recip(field.evaluate(&slope.image(field), residue)));
    while modulus.bits() <= needed_bits {
        budget.spend((2 * poly.size()).saturating_mul(1 + modulus.bits() / 128))?;
        let correction = 2 - slope.value_modulo(&root, &modulus) * &inverse_slope;
        inverse_slope = inverse_slope * correction % &modulus;
        modulus = &modulus * &modulus;
        root = (&root - poly.value_modulo(&root, &modulus) * &inverse_slope) % &modulus;
    }
    Ok(Rational::from(balanced(&(root * &leading), &modulus)) / Rational::from(leading))
}
