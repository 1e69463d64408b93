//! Factors of polynomials in several variables, read from the factors of an image in one variable.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::dense::Dense;
use super::division::{cofactor, derivative, divide_out, is_constant, primitive, quotient, size, split_content};
use super::gcd::{at, from_digits, gcd, gcd_of_all, height};
use super::roots::{rational_roots, square_free, vanishing_at};
use super::zassenhaus::nonlinear_factors;
use crate::sample::scramble;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Steps spent on looking for nonlinear factors of one polynomial, before it is left whole.
const NONLINEAR_STEPS: u64 = 2_000_000;

/// Factors with their exponents.
pub type Factors = Vec<(Poly, u32)>;

/// Integers for some variables.
type Point = Vec<(Var, BigInt)>;

/// A constant, and sorted primitive factors with positive leading coefficients. Every linear factor and every
/// repeated factor is found; the rest is split as far as that is cheap.
pub fn factor(poly: &Poly, budget: &Budget) -> Result<(Rational, Factors), Limit> {
    budget.spend(size(poly))?;
    let (constant, rest) = split_content(poly);
    let (monomial, rest) = rest.split_common_monomial();
    let mut factors: Factors = monomial.powers().iter().map(|&(var, exponent)| (Poly::var(var), exponent)).collect();
    let (mut waiting, mut attempt) = (vec![(rest, 1)], 0);
    while let Some((part, exponent)) = waiting.pop() {
        let pieces = match part.total_degree() {
            0 => continue,
            1 => Split::Finished(vec![part]),
            _ => split(part, attempt, budget)?,
        };
        match pieces {
            Split::Finished(pieces) => factors.extend(pieces.into_iter().map(|piece| (piece, exponent))),
            Split::Partly(pieces) => waiting.extend(pieces.into_iter().map(|(piece, times)| (piece, times * exponent))),
        }
        attempt += 1;
    }
    Ok((constant, merged(factors, u32::saturating_add)))
}

/// Sorts factors, and joins the exponents of equal ones.
pub(super) fn merged(factors: impl IntoIterator<Item = (Poly, u32)>, join: fn(u32, u32) -> u32) -> Factors {
    let mut sorted = factors.into_iter().filter(|(_, exponent)| *exponent > 0).sorted().collect_vec();
    sorted.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 = if is_same { join(kept.1, next.1) } else { kept.1 };
        is_same
    });
    sorted
}

enum Split {
    Finished(Vec<Poly>),
    /// Pieces that may split further.
    Partly(Factors),
}

/// One step of factoring. An unlucky point gives the polynomial back, for the next attempt.
fn split(poly: Poly, attempt: u64, budget: &Budget) -> Result<Split, Limit> {
    let mut others = poly.vars();
    let main = others.remove(others.iter().position_min_by_key(|&&var| poly.degree(var)).unwrap_or(0));
    let content = gcd_of_all(&poly.coefficients(main), budget)?;
    if !is_constant(&content) {
        return Ok(Split::Partly(vec![(cofactor(&poly, &content, budget)?, 1), (content, 1)]));
    }
    if poly.degree(main) == 1 {
        return Ok(Split::Finished(vec![poly]));
    }
    let coordinate = |var: Var| scramble((attempt << 32) | u64::from(var)) >> (54 - attempt.min(40));
    let point: Point = others.iter().map(|&var| (var, coordinate(var).into())).collect();
    let whole_image = image_at(&poly, &point, budget)?;
    if whole_image.degree() < poly.degree(main) as usize {
        return Ok(Split::Partly(vec![(poly, 1)]));
    }
    let image = whole_image.primitive();
    let distinct = square_free(&image, budget)?;
    let has_repeats = distinct.degree() < image.degree();
    let (roots, nonlinear) = rational_roots(distinct, budget)?;

    let (mut rest, mut pieces) = (poly, Factors::new());
    for (candidate, most) in tangents(&rest, main, &point, &whole_image, &roots, budget)? {
        let times = divide_out(&mut rest, &candidate, most, budget)?;
        pieces.extend((times > 0).then_some((candidate, times)));
    }
    if pieces.is_empty() && has_repeats {
        pieces = repeated_factors(&mut rest, main, budget)?;
    }
    if has_repeats || !pieces.is_empty() {
        pieces.push((rest, 1));
        return Ok(Split::Partly(pieces));
    }
    let share = budget.at_most(NONLINEAR_STEPS);
    let pieces = match nonlinear_factors(&nonlinear, &share) {
        Ok(pieces) if point.is_empty() => Ok(pieces.iter().map(|piece| piece.to_poly(main)).collect()),
        Ok(pieces) if pieces.len() + roots.len() > 1 => by_large_point(&rest, main, &others, &share),
        _ => Ok(vec![rest.clone()]),
    };
    budget.spend(0)?;
    Ok(Split::Finished(pieces.unwrap_or_else(|_| vec![rest])))
}

fn image_at(poly: &Poly, point: &Point, budget: &Budget) -> Result<Dense, Limit> {
    let image = point.iter().try_fold(poly.clone(), |poly, (var, value)| at(&poly, *var, value, budget))?;
    Ok(Dense::from_poly(&image))
}

/// For each root of the image, its multiplicity and the tangent plane there: the linear factor, if it comes from one.
fn tangents(
    poly: &Poly,
    main: Var,
    point: &Point,
    image: &Dense,
    roots: &[Rational],
    budget: &Budget,
) -> Result<Factors, Limit> {
    if roots.is_empty() || point.is_empty() {
        let most = (image.degree() + 1 - roots.len()) as u32;
        return Ok(roots.iter().map(|root| (vanishing_at(root).to_poly(main), most)).collect());
    }
    let mut gradient = vec![image.derivative()];
    for (var, _) in point {
        gradient.push(image_at(&derivative(poly, *var), point, budget)?);
    }
    let mut planes = Factors::new();
    for root in roots {
        let (mut gradient, mut multiplicity) = (gradient.clone(), 1);
        let value = |slope: &Dense| slope.cleared_value(root, image.degree());
        while value(&gradient[0]).is_zero() {
            budget.spend(image.size() * gradient.len() as u64)?;
            gradient = gradient.iter().map(Dense::derivative).collect();
            multiplicity += 1;
        }
        budget.spend(3 * image.size() * gradient.len() as u64)?;
        let through = point.iter().map(|(var, value)| (*var, Rational::from(value.clone())));
        let offsets =
            [(main, root.clone())].into_iter().chain(through).map(|(var, at)| Poly::var(var) - Poly::from(at));
        let plane: Poly = offsets.zip(&gradient).map(|(offset, slope)| offset.scaled(&value(slope).into())).sum();
        planes.push((primitive(&plane), multiplicity));
    }
    Ok(planes)
}

/// Musser's square-free decomposition. It divides `poly` by all that it returns.
fn repeated_factors(poly: &mut Poly, main: Var, budget: &Budget) -> Result<Factors, Limit> {
    let mut surplus = gcd(poly, &derivative(poly, main), budget)?;
    let mut distinct = cofactor(&std::mem::replace(poly, Poly::int(1)), &surplus, budget)?;
    let (mut pieces, mut exponent) = (Factors::new(), 1);
    while !is_constant(&distinct) {
        let higher = gcd(&distinct, &surplus, budget)?;
        pieces.push((cofactor(&distinct, &higher, budget)?, exponent));
        (surplus, distinct, exponent) = (cofactor(&surplus, &higher, budget)?, higher, exponent + 1);
    }
    Ok(pieces)
}

/// Factors the image at a point so large that the digits of each factor spell out the other variables.
fn by_large_point(poly: &Poly, main: Var, others: &[Var], budget: &Budget) -> Result<Vec<Poly>, Limit> {
    let (mut image, mut point) = (poly.clone(), Point::new());
    let margin = u64::from(poly.total_degree()) + 8;
    for &var in others {
        let base = (BigInt::one() << (height(&image) + margin)) + scramble(var.into()) % 251;
        image = at(&image, var, &base, budget)?;
        point.push((var, base));
    }
    let image = Dense::from_poly(&image);
    budget.spend(image.size().saturating_pow(2))?;
    let (roots, nonlinear) = rational_roots(square_free(&image.primitive(), budget)?, budget)?;
    let (mut rest, mut pieces) = (poly.clone(), Vec::new());
    for piece in roots.iter().map(vanishing_at).chain(nonlinear_factors(&nonlinear, budget)?) {
        // The factor's own leading coefficient is unknown, so it is given that of the whole.
        let scale = image.leading() / piece.leading();
        let digits = piece.map(|value| value * &scale).to_poly(main);
        let multiple =
            point.iter().rev().try_fold(digits, |poly, (var, base)| from_digits(&poly, *var, base, budget))?;
        let candidate = primitive(&cofactor(&multiple, &gcd_of_all(&multiple.coefficients(main), budget)?, budget)?);
        if !is_constant(&candidate)
            && let Some(quotient) = quotient(&rest, &candidate, budget)?
        {
            rest = quotient;
            pieces.push(candidate);
        }
    }
    pieces.extend((!is_constant(&rest)).then_some(rest));
    Ok(pieces)
}
