//! Polynomials in one letter, as a question writes them.

use crate::explain::{Algebra, Term};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name};

/// The coefficients of a polynomial in one letter, from the constant up, if they are numbers.
pub fn coefficients(algebra: &Algebra, expr: &Expr, letter: &Name) -> Option<Vec<Rational>> {
    algebra.coefficients(expr, letter)?.iter().map(Expr::as_number).collect()
}

/// The polynomial in `base` with these coefficients, highest power first.
pub fn polynomial(algebra: &Algebra, coefficients: &[Rational], base: &Expr) -> Expr {
    let terms = coefficients.iter().enumerate().rev().filter(|(_, coefficient)| !coefficient.is_zero());
    Expr::add_all(terms.map(|(degree, coefficient)| {
        let powers = Vec::from_iter((degree > 0).then(|| (base.clone(), Expr::int(degree as i64))));
        algebra.written(&Term { coefficient: coefficient.clone(), powers })
    }))
}

/// The terms with like ones added up, in the order in which they first stand.
pub fn collected(terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let mut all: Vec<Term> = Vec::new();
    for term in terms.into_iter().map(Term::sorted) {
        match all.iter_mut().find(|own| own.powers == term.powers) {
            Some(own) => own.coefficient = &own.coefficient + term.coefficient,
            None => all.push(term),
        }
    }
    all.retain(|term| !term.coefficient.is_zero());
    all
}
