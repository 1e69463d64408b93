//! The ring laws, and agreement with num-rational, on seeded values that cross between words and long numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use super::{Monomial, Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 2024)).tests(cases).quickcheck(property);
}

fn below(source: &mut Gen, bound: usize) -> usize {
    source.choose(&(0..bound).collect::<Vec<_>>()).copied().unwrap()
}

fn integer(source: &mut Gen) -> BigInt {
    let small: BigInt = BigInt::from(below(source, 7)) - 3;
    let size = match below(source, 6) {
        0 | 1 => small,
        2 => i64::arbitrary(source).into(),
        3 | 4 => (BigInt::from(1) << *source.choose(&[31, 32, 62, 63, 63, 63, 64, 126, 127, 128]).unwrap()) + small,
        _ => (0..2 + below(source, 8)).fold(small, |high, _| (high << 64) + u64::arbitrary(source)),
    };
    if bool::arbitrary(source) { -size } else { size }
}

/// One number, as ours and as the reference holds it.
#[derive(Clone, Debug)]
struct Number(Rational, BigRational);

impl Arbitrary for Number {
    fn arbitrary(source: &mut Gen) -> Self {
        let bottom = Some(integer(source)).filter(|bottom| !bottom.is_zero() && below(source, 3) > 0);
        let reference = BigRational::new(integer(source), bottom.unwrap_or(1.into()));
        Self(ours(&reference), reference)
    }
}

fn ours(reference: &BigRational) -> Rational {
    Rational::from(reference.numer().clone()) / Rational::from(reference.denom().clone())
}

/// Equal in value, in lowest terms, and held in the one way in which that value is held.
fn same(found: Rational, reference: BigRational) -> bool {
    (&found.numer(), &found.denom()) == (reference.numer(), reference.denom()) && found == ours(&reference)
}

#[test]
fn arithmetic_agrees_with_the_reference() {
    fn property(Number(a, x): Number, Number(b, y): Number) -> bool {
        same(&a + &b, &x + &y)
            && same(&a - &b, &x - &y)
            && same(&a * &b, &x * &y)
            && same(&a / &b, if y.is_zero() { y.clone() } else { &x / &y })
            && (y.is_zero() || same(a.modulo(&b), &x - &y * (&x / &y).floor()))
            && a.cmp(&b) == x.cmp(&y)
    }
    check(3000, property as fn(_, _) -> _);
}

#[test]
fn functions_of_one_number_agree_with_the_reference() {
    fn property(Number(a, x): Number) -> bool {
        same(-&a, -&x)
            && same(a.abs(), x.abs())
            && same(a.floor(), x.floor())
            && same(a.ceil(), x.ceil())
            && (a.is_zero(), a.is_integer(), a.is_negative()) == (x.is_zero(), x.is_integer(), x.is_negative())
            && a.bits() == x.numer().bits().max(x.denom().bits())
            && a.to_string() == x.to_string()
            && a.to_string().parse() == Ok(a.clone())
            && (x.is_zero() || (-3..=3).all(|times| same(a.pow(times.into()).unwrap(), x.pow(times))))
            && (1..=3).all(|degree| a.abs().pow(degree.into()).unwrap().root(degree) == Some(a.abs()))
    }
    check(1000, property as fn(_) -> _);
}

#[test]
fn gcd_finds_a_planted_factor() {
    fn property(Number(a, x): Number, Number(b, y): Number, Number(c, z): Number) -> bool {
        let (x, y) = (x * &z, y * z);
        same((a * &c).gcd(&(b * c)), BigRational::new(x.numer().gcd(y.numer()), x.denom().lcm(y.denom())))
    }
    check(2000, property as fn(_, _, _) -> _);
}

#[test]
fn gcd_survives_the_longest_run_of_euclid() {
    let (mut this, mut next, factor) = (Rational::ONE, Rational::ONE, Rational::from(3).pow(50).unwrap());
    for _ in 0..600 {
        assert_eq!((&this * &factor).gcd(&(&next * &factor)), factor);
        (this, next) = (next.clone(), this + next);
    }
}

#[test]
fn rationals_form_a_field() {
    fn property(Number(a, _): Number, Number(b, _): Number, Number(c, _): Number) -> bool {
        &a + &b == &b + &a
            && &a * &b == &b * &a
            && (&a + &b) + &c == &a + (&b + &c)
            && (&a * &b) * &c == &a * (&b * &c)
            && &a * (&b + &c) == &a * &b + &a * &c
            && &a + Rational::ZERO == &a * Rational::ONE
            && (&a + -&a).is_zero()
            && (a.is_zero() || (&a * a.recip()).is_one())
    }
    check(1000, property as fn(_, _, _) -> _);
}

#[test]
fn powers_at_the_edges() {
    assert_eq!(Rational::from(-2).pow(63), Ok(i64::MIN.into()));
    assert_eq!(Rational::from(-1).pow(i64::MAX), Ok((-1).into()));
    assert_eq!(Rational::from(-1).pow(i64::MIN), Ok(Rational::ONE));
    assert_eq!(Rational::ZERO.pow(0), Ok(Rational::ONE));
    assert_eq!(Rational::from(2).pow(i64::MAX), Err(Limit::Digits));
    assert_eq!(Rational::new(8, 9).root(2), None);
}

impl Arbitrary for Poly {
    /// Up to seven terms in three variables, so that both ways of multiplying are used.
    fn arbitrary(source: &mut Gen) -> Self {
        let terms = 0..below(source, 8);
        let term = |_| {
            let powers = [0, 1, 2].map(|var| Monomial::power(var, below(source, 3) as u32));
            let small = Rational::from(below(source, 5) as i64 - 2);
            let coefficient = if below(source, 8) == 0 { Number::arbitrary(source).0 } else { small };
            (powers[0].times(&powers[1]).times(&powers[2]), coefficient)
        };
        terms.map(term).collect()
    }
}

fn value(poly: &Poly, at: &[BigRational; 3]) -> BigRational {
    let term = |(monomial, coefficient): &(Monomial, Rational)| {
        let powers = monomial.powers().iter().map(|&(var, exponent)| at[var as usize].pow(exponent as i32));
        powers.product::<BigRational>() * BigRational::new(coefficient.numer(), coefficient.denom())
    };
    poly.terms().iter().map(term).sum()
}

#[test]
fn polynomials_form_a_ring() {
    fn property(a: Poly, b: Poly, c: Poly) -> bool {
        &a + &b == &b + &a
            && &a * &b == &b * &a
            && (&a + &b) + &c == &a + (&b + &c)
            && (&a * &b) * &c == &a * (&b * &c)
            && &a * (&b + &c) == &a * &b + &a * &c
            && &a + Poly::ZERO == &a * Poly::int(1)
            && (&a + -&a).is_zero()
    }
    check(200, property as fn(_, _, _) -> _);
}

#[test]
fn operations_on_polynomials_commute_with_evaluation() {
    fn property(a: Poly, b: Poly, x: i8, y: i8, z: i8) -> bool {
        let (at, budget) = ([x, y, z].map(|part| BigRational::new(part.into(), 2.into())), Budget::default());
        let (u, v) = (value(&a, &at), value(&b, &at));
        let (common, rest) = a.split_common_monomial();
        value(&(&a - &b), &at) == &u - &v
            && value(&a.times(&b, &budget).unwrap(), &at) == &u * &v
            && value(&a.pow(2, &budget).unwrap(), &at) == u.pow(2)
            && value(&a.substitute(1, &b, &budget).unwrap(), &at) == value(&a, &[at[0].clone(), v, at[2].clone()])
            && Poly::from(common) * rest == a
    }
    check(100, property as fn(_, _, _, _, _) -> _);
}

#[test]
fn reducing_a_vast_fraction_stops_with_the_clock() {
    let (top, bottom) = (Rational::from(3).pow(400_000).unwrap(), Rational::from(7).pow(-200_000).unwrap());
    assert_eq!(top.checked_mul(&bottom, &Budget::until(|| true)), Err(Limit::Time));
}
