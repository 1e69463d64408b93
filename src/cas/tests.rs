use itertools::Itertools;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use super::division::primitive;
use super::gcd::gcd;
use super::modular::Field;
use super::*;
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

pub fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(6, 2024)).tests(100).quickcheck(property);
}

fn small(random: &mut Gen, bound: u32) -> i64 {
    i64::from(u32::arbitrary(random) % (2 * bound + 1)) - i64::from(bound)
}

/// A few terms in three variables.
#[derive(Clone, Debug)]
struct Sparse(Poly);

impl Arbitrary for Sparse {
    fn arbitrary(random: &mut Gen) -> Self {
        let terms = (0..=u8::arbitrary(random) % 4).map(|_| {
            let powers = (0..3).map(|var| Monomial::power(var, u32::arbitrary(random) % 5 / 2));
            (powers.fold(Monomial::default(), |a, b| a.times(&b)), small(random, 6).into())
        });
        Self(terms.collect())
    }
}

/// A linear form in five variables.
#[derive(Clone, Debug)]
struct Linear(Poly);

impl Arbitrary for Linear {
    fn arbitrary(random: &mut Gen) -> Self {
        let form: Poly = (0..5).map(|var| Poly::var(var) * Poly::int(small(random, 4) / 2)).sum();
        Self(form.plus(small(random, 5)))
    }
}

fn x() -> Poly {
    Poly::var(0)
}

fn power(base: &Poly, exponent: u32) -> Poly {
    base.pow(exponent, &Budget::default()).unwrap()
}

fn product(factors: impl IntoIterator<Item = Poly>) -> Poly {
    factors.into_iter().fold(Poly::int(1), |a, b| a * b)
}

/// The factors, once they are seen to multiply back.
fn factors(poly: &Poly) -> Vec<(Poly, u32)> {
    let (constant, factors) = factor(poly, &Budget::default()).unwrap();
    assert_eq!(product(factors.iter().map(|(base, times)| power(base, *times))).scaled(&constant), *poly);
    assert!(factors.iter().all(|(base, _)| *base == primitive(base)));
    factors
}

fn degrees(poly: &Poly) -> Vec<(u32, u32)> {
    factors(poly).iter().map(|(base, times)| (base.total_degree(), *times)).sorted().collect()
}

fn dot(left: &[Poly], right: &[Poly]) -> Poly {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// The solutions, once they are seen to be solutions and in echelon form.
fn solutions(rows: &[Vec<Poly>]) -> Vec<Vec<Poly>> {
    let basis = nullspace(rows.to_vec(), &Budget::default()).unwrap();
    let free = basis.iter().map(|vector| vector.iter().rposition(|entry| !entry.is_zero()).unwrap()).collect_vec();
    assert!(free.is_sorted());
    for vector in &basis {
        assert!(rows.iter().all(|row| dot(row, vector).is_zero()));
        assert_eq!(free.iter().filter(|&&column| !vector[column].is_zero()).count(), 1);
        assert_eq!(gcd::gcd_of_all(vector, &Budget::default()), Ok(Poly::int(1)));
    }
    basis
}

/// One equation for each power of `x` in a combination of the columns.
fn equations(columns: &[Poly]) -> Vec<Vec<Poly>> {
    let columns = columns.iter().map(|column| column.coefficients(0)).collect_vec();
    let height = columns.iter().map(Vec::len).max().unwrap();
    (0..height).map(|row| columns.iter().map(|column| column.get(row).cloned().unwrap_or_default()).collect()).collect()
}

#[test]
fn division_undoes_multiplication() {
    holds(
        (|Sparse(a), Sparse(b)| {
            b.as_constant().is_some()
                || (divide(&(&a * &b), &b) == Some(a.clone()) && divide(&(a * &b).plus(1), &b).is_none())
        }) as fn(_, _) -> bool,
    );
}

#[test]
fn gcd_finds_a_planted_factor_and_no_more() {
    fn property(Sparse(a): Sparse, Sparse(b): Sparse, Sparse(common): Sparse) -> bool {
        let coprime = (&a * &b).plus(1);
        gcd(&(a * &common), &(coprime * &common), &Budget::default()) == Ok(primitive(&common))
    }
    holds(property as fn(_, _, _) -> bool);
}

#[test]
fn linear_factors_are_all_found() {
    fn property(forms: Vec<Linear>, Linear(twice): Linear, Sparse(rest): Sparse) -> bool {
        let parts = forms.into_iter().take(4).map(|form| form.0).chain([twice.clone(), twice, rest]).collect_vec();
        let expected = factor::merged(parts.iter().flat_map(factors), u32::saturating_add);
        parts.iter().any(Poly::is_zero) || factors(&product(parts)) == expected
    }
    holds(property as fn(_, _, _) -> bool);
}

#[test]
fn small_nonlinear_factors_are_found() {
    fn property(Sparse(a): Sparse, Sparse(b): Sparse) -> bool {
        let expected = factor::merged([&a, &b].into_iter().flat_map(factors), u32::saturating_add);
        a.is_zero() || b.is_zero() || factors(&(a * b)) == expected
    }
    holds(property as fn(_, _) -> bool);
}

#[test]
fn classical_factorisations() {
    let [a, b, c] = [0, 1, 2].map(Poly::var);
    assert_eq!(degrees(&(power(&a, 4) + power(&a, 2)).plus(1)), [(2, 1), (2, 1)]);
    assert_eq!(degrees(&power(&a, 4).plus(1)), [(4, 1)]);
    assert_eq!(degrees(&(power(&a, 4) + power(&b, 4) * Poly::int(4))), [(2, 1), (2, 1)]);
    assert_eq!(degrees(&(power(&a, 3) + power(&b, 3) + power(&c, 3) - &a * &b * &c * Poly::int(3))), [(1, 1), (2, 1)]);
    assert_eq!(degrees(&power(&a, 30).plus(-1)), [1, 1, 2, 2, 4, 4, 8, 8].map(|degree| (degree, 1)));
    assert_eq!(degrees(&(power(&a, 12) - power(&b, 12))), [1, 1, 2, 2, 2, 4].map(|degree| (degree, 1)));
    assert_eq!(degrees(&(power(&(&a * &a + &b).plus(1), 3) * power(&(&a * &b).plus(2), 2))), [(2, 2), (2, 3)]);
    assert_eq!(degrees(&product((1..=60).map(|root| a.plus(root)))), [(1, 1); 60]);
}

#[test]
fn sums_of_high_powers_are_found_and_factored() {
    for (exponent, expected) in [(100, vec![(1, 1), (1, 1), (1, 1), (98, 1)]), (99, vec![(1, 2), (1, 2), (96, 1)])] {
        let differences = (1..=exponent + 1).map(|k| power(&x(), k) - power(&x().plus(-1), k));
        let basis = solutions(&equations(&differences.chain([-power(&x(), exponent)]).collect_vec()));
        let sum = dot(&basis[0], &(1..=exponent + 1).map(|k| power(&x(), k)).collect_vec());
        assert_eq!(degrees(&sum), expected);
    }
}

#[test]
fn each_real_root_gets_a_bracket_of_its_own() {
    fn property(squares: Vec<u8>, thirds: Vec<i8>) -> bool {
        let quadratics = squares.iter().map(|&square| (x() * x() * Poly::int(4)).plus(-i64::from(square)));
        let lines = thirds.iter().map(|&third| (x() * Poly::int(3)).plus(-i64::from(third)));
        let poly = product(quadratics.chain(lines)) * (x() * x() + x()).plus(1);
        let surds = squares.iter().flat_map(|&square| [-0.5, 0.5].map(|sign| sign * f64::from(square).sqrt()));
        let roots = surds.chain(thirds.iter().map(|&third| f64::from(third) / 3.0));
        let roots = roots.sorted_by(f64::total_cmp).dedup().collect_vec();
        let brackets = real_root_brackets(&poly, 0, &Budget::default()).unwrap();
        brackets.len() == roots.len()
            && brackets.iter().tuple_windows().all(|(a, b)| a.1 < b.0)
            && brackets.iter().zip(roots).all(|((low, high), root)| (low.to_f64()..=high.to_f64()).contains(&root))
    }
    holds(property as fn(_, _) -> bool);
}

#[test]
fn a_planted_dependence_is_found() {
    fn property(seed: u64) -> bool {
        let random = &mut Gen::from_size_and_seed(6, seed);
        let mut entries = |count| (0..count).map(|_| Sparse::arbitrary(random).0).collect_vec();
        let weights = entries(3);
        let rows = (0..5).map(|_| entries(4)).update(|row| row.insert(3, dot(row, &weights))).collect_vec();
        solutions(&rows).iter().any(|vector| !vector[3].is_zero()) && solutions(&rows[..2]).len() >= 3
    }
    holds(property as fn(_) -> bool);
}

#[test]
fn a_dense_system_of_numbers_is_solved() {
    let hilbert = |row: i64| (1..=31).map(|column| Rational::new(1, row + column).into()).collect_vec();
    assert_eq!(solutions(&(0..30).map(hilbert).collect_vec()).len(), 1);
    assert_eq!(solutions(&(0..20).map(hilbert).collect_vec()).len(), 11);
    assert_eq!(solutions(&(0..40).map(hilbert).collect_vec()).len(), 0);
}

#[test]
fn an_unlucky_prime_does_not_change_the_solutions() {
    let prime = Field::LARGE.0 as i64;
    let row = |entries: [i64; 2]| entries.map(Poly::int).to_vec();
    assert_eq!(solutions(&[row([prime, 1])]), [row([-1, prime])]);
    assert!(solutions(&[row([1, 1]), row([1, prime + 1])]).is_empty());
}

#[test]
fn zeilbergers_system_for_dixons_sum_is_solved() {
    let [k, a, b, c] = [0, 1, 2, 3].map(Poly::var);
    let (rising, falling) = ((&a + &k).plus(1), (&a - &k).plus(1));
    let (top, bottom) = (&falling * (&k - &b) * (&c - &k), &rising * (&b + &k) * (&c + &k));
    let columns = [top - bottom, &rising * &falling, (&a + &b).plus(1) * (&a + &c).plus(1)];
    assert_eq!(solutions(&equations(&columns)).len(), 1);
}

#[test]
fn a_point_of_the_cone_is_reached_and_one_outside_is_not() {
    fn property(weighted: Vec<(Linear, u8)>, others: Vec<Linear>) -> bool {
        // Every generator is made non-negative at the origin, so a target that is negative there is outside.
        let upright = |Linear(form): &Linear| if form.constant_term().is_negative() { -form } else { form.clone() };
        let generators = weighted.iter().map(|(form, _)| form).chain(&others).map(upright).collect_vec();
        let target = dot(&generators, &weighted.iter().map(|(_, weight)| Poly::int((*weight).into())).collect_vec());
        let multipliers = cone(&target, &generators, &Budget::default()).unwrap().unwrap();
        let outside = (&target - Poly::from(target.constant_term())).plus(-1);
        !multipliers.iter().any(Rational::is_negative)
            && dot(&generators, &multipliers.into_iter().map(Poly::from).collect_vec()) == target
            && cone(&outside, &generators, &Budget::default()) == Ok(None)
    }
    holds(property as fn(_, _) -> bool);
}

#[test]
fn a_cone_of_products_proves_a_bound() {
    let [a, b] = [0, 1].map(Poly::var);
    let facts = [a.clone(), b.clone(), (-&a).plus(1), (-&b).plus(1), Poly::int(1)];
    let generators = facts.iter().cloned().combinations_with_replacement(5).map(product).collect_vec();
    let bump = &a * &b * (-&a).plus(1) * (-&b).plus(1);
    let reaches = |bound| cone(&(Poly::from(bound) - &bump), &generators, &Budget::default()).unwrap().is_some();
    assert!(reaches(Rational::new(1, 4)));
    assert!(!reaches(Rational::new(1, 17)));
}

#[test]
fn fractions_form_a_field_and_stay_in_lowest_terms() {
    fn property(Sparse(a): Sparse, Linear(b): Linear, Sparse(c): Sparse, Sparse(d): Sparse) -> Result<bool, Limit> {
        let budget = &Budget::default();
        let left = Fraction::from(a).div(&(&b * &d).into(), budget)?;
        let right = Fraction::from(c).div(&(&b * &b).into(), budget)?;
        let shifted = |fraction: &Fraction| fraction.substitute(0, &x().plus(1), budget);
        let (tops, bottom) = common_denominator(&[left.clone(), right.clone()], budget)?;
        let denominator = Fraction { top: Poly::int(1), bottom }.denominator();
        let sum = left.add(&right, budget)?;
        Ok(sum.sub(&right, budget)? == left
            && sum == Fraction::from(&tops[0] + &tops[1]).div(&denominator.into(), budget)?
            && shifted(&sum)? == shifted(&left)?.add(&shifted(&right)?, budget)?
            && left.div(&right, budget)? == left.mul(&right.pow(-1, budget)?, budget)?
            && (right.is_zero() || left.mul(&right, budget)?.div(&right, budget)? == left))
    }
    holds(property as fn(_, _, _, _) -> _);
}

#[test]
fn a_small_budget_stops_the_work() {
    let poly = product((1..=40).map(|root| (x() + Poly::var(1)).plus(root)));
    assert_eq!(factor(&poly, &Budget::steps(5000)), Err(Limit::Steps));
}
