//! Factors in one variable, by Zassenhaus's method: factor modulo a prime, lift to a high power, and try products.

use itertools::Itertools;
use num_bigint::BigInt;

use super::dense::Dense;
use super::gcd::balanced;
use super::modular::{Field, Image, trimmed};
use crate::sample::scramble;
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Above this degree no factors are looked for. It must be less than 64, as sets of degrees are words.
const HIGHEST_DEGREE: usize = 48;

/// Primes whose factorisations are compared.
const PRIMES_TRIED: usize = 4;

/// Splits a primitive polynomial that has no linear or repeated factor.
pub(super) fn nonlinear_factors(poly: &Dense, budget: &Budget) -> Result<Vec<Dense>, Limit> {
    let degree = poly.degree();
    if !(4..=HIGHEST_DEGREE).contains(&degree) {
        return Ok(vec![poly.clone()]);
    }
    // Bit d is set while a proper factor may have the degree d.
    let mut possible: u64 = (1 << (degree - 1)) - 4;
    let (mut field, mut tried) = (Field(2), Vec::new());
    while tried.len() < PRIMES_TRIED {
        field = Field::above(field.0);
        budget.spend(poly.size() + (degree as u64).pow(3) / 2)?;
        let image = field.monic(&poly.image(field));
        if image.len() == poly.0.len() && field.is_square_free(&image) {
            let groups = by_degree(field, image);
            let degrees = groups.iter().flat_map(|(own, product)| vec![*own; (product.len() - 1) / own]).collect_vec();
            possible &= degrees.iter().fold(1, |sums, own| sums | (sums << own));
            if possible == 0 {
                return Ok(vec![poly.clone()]);
            }
            tried.push((degrees.len(), field, groups));
        }
    }
    let (_, field, groups) = tried.swap_remove(tried.iter().position_min_by_key(|(count, ..)| *count).unwrap_or(0));
    // Mignotte's bound on the coefficients of a factor, times the leading coefficient.
    let needed_bits = poly.height() + degree as u64 + 8;
    let mut moduli = vec![BigInt::from(field.0)];
    while let Some(last) = moduli.last().filter(|last| last.bits() <= needed_bits) {
        moduli.push(last * last);
    }
    let mut lifted = Vec::new();
    for (own, product) in groups {
        for factor in of_equal_degree(field, product, own, budget)? {
            lifted.push(lift(poly, &factor, field, &moduli[1..], budget)?);
        }
    }
    recombine(poly.clone(), lifted, &moduli[moduli.len() - 1], possible, budget)
}

/// For each degree, the product of the irreducible factors that have it.
fn by_degree(field: Field, mut rest: Image) -> Vec<(usize, Image)> {
    let (mut groups, mut power, mut degree) = (Vec::new(), vec![0, 1], 1);
    while 2 * degree < rest.len() {
        power = field.power(&power, field.0, &rest);
        let product = field.gcd(rest.clone(), field.difference(&power, &[0, 1]));
        if product.len() > 1 {
            rest = field.div_rem(rest, &product).0;
            groups.push((degree, product));
        }
        degree += 1;
    }
    groups.extend((rest.len() > 1).then(|| (rest.len() - 1, rest)));
    groups
}

/// Splits a product of irreducible factors of one degree, by the method of Cantor and Zassenhaus.
fn of_equal_degree(field: Field, product: Image, degree: usize, budget: &Budget) -> Result<Vec<Image>, Limit> {
    let (mut waiting, mut factors, mut seeds) = (vec![product], Vec::new(), 0..);
    while let Some(product) = waiting.pop() {
        if product.len() == degree + 1 {
            factors.push(product);
            continue;
        }
        budget.spend((product.len().pow(2) * degree * 2) as u64)?;
        let random = trimmed(seeds.by_ref().take(product.len() - 1).map(|seed| scramble(seed) % field.0).collect());
        let norm = (1..degree).fold(random.clone(), |norm, _| {
            field.div_rem(field.product(&field.power(&norm, field.0, &product), &random), &product).1
        });
        let part = field.gcd(product.clone(), field.difference(&field.power(&norm, field.0 / 2, &product), &[1]));
        waiting.extend([field.div_rem(product, &part).0, part].into_iter().filter(|part| part.len() > 1));
    }
    Ok(factors)
}

/// Hensel's lifting of one monic factor, through moduli of which each is the square of the one before.
fn lift(poly: &Dense, factor: &[u64], field: Field, moduli: &[BigInt], budget: &Budget) -> Result<Dense, Limit> {
    let mut inverse = Dense::from_image(&field.inverse(field.div_rem(poly.image(field), factor).0, factor));
    let mut factor = Dense::from_image(factor);
    for modulus in moduli {
        budget.spend((8 * poly.0.len() * factor.0.len()) as u64 * (1 + modulus.bits() / 256).pow(2))?;
        let reduced = |poly: Dense| poly.div_rem_modulo(&factor, modulus).1;
        let (others, error) = poly.div_rem_modulo(&factor, modulus);
        let correction = reduced(others.times(&inverse)).map(|value| -value).plus(&Dense::from_image(&[2]));
        inverse = reduced(inverse.times(&correction));
        factor = factor.plus(&reduced(inverse.times(&error))).modulo(modulus);
    }
    Ok(factor)
}

/// Finds the products of lifted factors that are true factors, smallest first.
fn recombine(
    mut rest: Dense,
    mut lifted: Vec<Dense>,
    modulus: &BigInt,
    possible_degrees: u64,
    budget: &Budget,
) -> Result<Vec<Dense>, Limit> {
    let (mut factors, mut count) = (Vec::new(), 1);
    'sizes: while 2 * count <= lifted.len() {
        for chosen in (0..lifted.len()).combinations(count) {
            let degree: usize = chosen.iter().map(|&place| lifted[place].degree()).sum();
            budget.spend(count as u64)?;
            if (possible_degrees >> degree) & 1 == 0 {
                continue;
            }
            budget.spend((degree as u64 + 2).pow(2) * (1 + modulus.bits() / 256).pow(2))?;
            let times = |product: Dense, &place: &usize| product.times(&lifted[place]).modulo(modulus);
            let product = chosen.iter().fold(Dense(vec![rest.leading()]), times);
            let candidate = product.map(|value| balanced(value, modulus)).primitive();
            if let Some(quotient) = rest.over(&candidate) {
                rest = quotient;
                factors.push(candidate);
                chosen.iter().rev().for_each(|&place| drop(lifted.remove(place)));
                continue 'sizes;
            }
        }
        count += 1;
    }
    factors.push(rest);
    Ok(factors)
}
