//! Partial fractions: the form with unknown numerators, then roots put in and coefficients compared.

use itertools::Itertools;

use crate::cas::nullspace;
use crate::exercises::polynomials::{coefficients, polynomial};
use crate::exercises::working::{Lines, Working};
use crate::explain::{Say as Usual, Term};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::output::wording::{say, wording};
use crate::terms::shapes::{main_letter, power, product, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::sum_of;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Chain, Expr, Name, Relation};

const NAMES: [&str; 12] = ["A", "B", "C", "D", "E", "F", "G", "H", "J", "K", "L", "M"];

wording! { Say {
    Form: "the form of the partial fractions", "forme de la décomposition";
    Clear: "multiply by the denominator", "on multiplie par le dénominateur";
    Compare: "compare the coefficients of {0}", "on identifie les coefficients de {0}";
    Constants: "compare the constants", "on identifie les constantes";
    So: "So {0}.", "Donc {0}.";
} }

/// One unknown constant, which stands as `constant·x^degree/factor^exponent`.
struct Unknown {
    factor: Expr,
    exponent: i64,
    degree: i64,
    /// The coefficients of what it multiplies once the denominators are cleared.
    column: Vec<Rational>,
}

pub fn decompose(working: &mut Working, whole: &Expr) -> Option<Expr> {
    let (algebra, letter) = (working.algebra.clone(), main_letter(whole)?);
    let x = Expr::from(&letter);
    let (top, bottom) = top_and_bottom(&algebra.factored(whole));
    let (mut top, mut quotient_part) = (algebra.expanded(&top), Expr::int(0));
    if algebra.degree(&top, &letter)? >= algebra.degree(&bottom, &letter)? {
        (quotient_part, top) = super::division::long_division(working, &top, &algebra.expanded(&bottom))?;
    }
    let mut unknowns = Vec::new();
    for (factor, count) in algebra.term(&bottom).powers {
        for (exponent, degree) in
            (1..=count.as_i64()?).cartesian_product((0..algebra.degree(&factor, &letter)? as i64).rev())
        {
            let column = coefficients(&algebra, &(power(&x, degree) * &bottom / power(&factor, exponent)), &letter)?;
            unknowns.push(Unknown { factor: factor.clone(), exponent, degree, column });
        }
    }
    (1..=NAMES.len()).contains(&unknowns.len()).then_some(())?;
    let target = coefficients(&algebra, &top, &letter)?;
    let values = solution(working, &unknowns, &target)?;
    let names = values.iter().map(|value| working.name(&NAMES, &Expr::number(value), whole)).collect_vec();
    let groups = (0..unknowns.len()).chunk_by(|place| (&unknowns[*place].factor, unknowns[*place].exponent));
    let groups = groups
        .into_iter()
        .map(|((factor, exponent), places)| (power(factor, exponent), places.collect_vec()))
        .collect_vec();
    let above = |places: &[usize]| {
        Expr::add_all(
            places
                .iter()
                .map(|place| product([names[*place].clone(), algebra.tidy(&power(&x, unknowns[*place].degree))])),
        )
    };

    let proper = &top / &bottom;
    let form = Expr::add_all(groups.iter().map(|(below, places)| above(places) / below));
    let cleared = Expr::add_all(
        groups.iter().map(|(below, places)| product([above(places), algebra.factored(&(&bottom / below))])),
    );
    working.gap();
    for (left, right, reason) in [(&proper, &form, Say::Form), (&top, &cleared, Say::Clear)] {
        let theorem = working.prove_where_defined(Chain::new(left.clone(), Relation::Eq, right.clone()))?;
        working.write(Step::new(left, Math::sign('≡'), right), reason, Some(theorem));
    }
    find_constants(working, &letter, &unknowns, &names, &target)?;
    let found =
        names.iter().zip(&values).map(|(name, value)| Chain::new(name.clone(), Relation::Eq, Expr::number(value)));
    let all = crate::trusted::expr::Formula::all(found.clone().map(Into::into));
    working.assert(say!(So, working.language.listed(found)), all)?;

    let fraction = |(below, places): &(Expr, Vec<usize>)| {
        let above = polynomial(&algebra, &places.iter().rev().map(|place| values[*place].clone()).collect_vec(), &x);
        let scale = places.iter().fold(Rational::ONE, |unit, place| unit.gcd(&values[*place])).recip();
        let (is_negative, above) = without_sign(&algebra.expanded(&(Expr::number(&scale) * above)));
        (above.as_i64() != Some(0))
            .then(|| with_sign(is_negative, above / product([Expr::number(&scale), below.clone()])))
    };
    let mut lines = Lines::new(whole);
    lines.push(sum_of([quotient_part].into_iter().chain(groups.iter().filter_map(fraction))), Usual::Nothing);
    working.chain(None, lines)
}

fn entry(coefficients: &[Rational], degree: usize) -> Rational {
    coefficients.get(degree).cloned().unwrap_or(Rational::ZERO)
}

fn solution(working: &Working, unknowns: &[Unknown], target: &[Rational]) -> Option<Vec<Rational>> {
    let columns = unknowns.iter().map(|unknown| unknown.column.as_slice()).chain([target]);
    let rows =
        (0..unknowns.len()).map(|degree| columns.clone().map(|column| Poly::from(entry(column, degree))).collect());
    let vector = nullspace(rows.collect(), &working.budget).ok()?.pop()?;
    let scale = -vector.last()?.as_constant().filter(|it| !it.is_zero())?;
    vector[..unknowns.len()].iter().map(|entry| Some(entry.as_constant()? / &scale)).collect()
}

/// An equation for each root of a linear factor, and then for as many powers as there are constants left.
fn find_constants(
    working: &mut Working,
    letter: &Name,
    unknowns: &[Unknown],
    names: &[Expr],
    target: &[Rational],
) -> Option<()> {
    let algebra = working.algebra.clone();
    let equation = |weight: &dyn Fn(&[Rational]) -> Rational| {
        let terms = unknowns.iter().zip(names).map(|(unknown, name)| Term {
            coefficient: weight(&unknown.column),
            powers: vec![(name.clone(), Expr::int(1))],
        });
        (Expr::number(&weight(target)), algebra.sum(&terms.filter(|term| !term.coefficient.is_zero()).collect_vec()))
    };
    let zeros = unknowns.iter().filter_map(|unknown| {
        let (slope, offset) = algebra.linear(&unknown.factor, letter)?;
        Some(-offset.as_number()? / slope)
    });
    let zeros = zeros.unique().collect_vec();
    let put = zeros.iter().map(|zero| {
        let at = Chain::new(letter.into(), Relation::Eq, Expr::number(zero));
        (
            equation(&|column| column.iter().rev().fold(Rational::ZERO, |sum, next| sum * zero + next)),
            say!(Usual::Put, at),
        )
    });
    let compared = (zeros.len()..unknowns.len()).rev().map(|degree| {
        let reason = if degree == 0 { say!(Constants) } else { say!(Compare, power(&letter.into(), degree as i64)) };
        (equation(&|column| entry(column, degree)), reason)
    });
    put.chain(compared).try_for_each(|((left, right), reason)| working.row(None, &[left, right], reason))
}
