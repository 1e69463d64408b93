//! Formulas for the n-th derivative.

use itertools::Itertools;

use super::ring::{coefficients, partial_fractions};
use super::term::{Term, simplified};
use super::{fraction, of, slope};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Node};

/// The n-th derivative of a sum of exponentials, sines, cosines, logarithms and partial fractions of linear functions.
/// An exponential may have a polynomial factor. With a logarithm or a constant term, the formula is for `n ≥ 1`.
pub fn nth_derivative(f: &Expr, x: &Name, n: &Expr, budget: &Budget) -> Option<Expr> {
    let f = simplified(f);
    let f = partial_fractions(&f, x, budget).unwrap_or(f);
    let terms = f.terms().iter().filter(|term| term.mentions(x)).map(|term| {
        let (constant, varying) = Term::of(term).split(x);
        Some(constant.expr() * of_product(&varying, x, n, budget)?)
    });
    Some(simplified(&Expr::add_all(terms.collect::<Option<Vec<_>>>()?)))
}

fn of_product(term: &Term, x: &Name, n: &Expr, budget: &Budget) -> Option<Expr> {
    let (int, linear) = (Expr::int, |u: &Expr| slope(u, x, budget).filter(|slope| !slope.mentions(x)));
    if let Some(place) = term.factors.iter().position(|(base, _)| !base.mentions(x)) {
        // Leibniz's rule.
        let ((base, exponent), polynomial) = (&term.factors[place], term.without(&[place]));
        let (rate, degree) = (linear(exponent)? * of(Function::Ln, base), coefficients(&polynomial, x, budget)?.len());
        let slopes = std::iter::successors(Some(polynomial), |last| slope(last, x, budget)).take(degree).collect_vec();
        let choose = |k: i64| Expr::mul_all((0..k).map(|taken| n.plus(-taken) / int(taken + 1)));
        let terms = slopes.iter().zip(0..).map(|(own, k)| choose(k) * own / rate.pow(&int(k)));
        return Some(rate.pow(n) * Expr::add_all(terms) * base.pow(exponent));
    }
    let [(base, exponent)] = &term.factors[..] else { return None };
    Some(match (base.node(), exponent.as_i64()?) {
        (Node::Call(function @ (Function::Sin | Function::Cos), angle), 1) => {
            linear(&angle[0])?.pow(n) * of(*function, &(&angle[0] + n * Expr::new(Node::Pi) * fraction(1, 2)))
        }
        (Node::Call(Function::Ln, u), 1) => -((-linear(&u[0])?).pow(n) * n.plus(-1).factorial() / u[0].pow(n)),
        (_, power @ -20..=-1) => {
            let rising = n.plus(-power - 1).factorial() / int((1..-power).product());
            (-linear(base)?).pow(n) * rising / base.pow(&n.plus(-power))
        }
        _ => return None,
    })
}
