//! Long division of polynomials, a term of the quotient a line.

use crate::exercises::polynomials::{coefficients, polynomial};
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{say, wording};
use crate::terms::shapes::{main_letter, product, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::sum_of;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Relation};

wording! { Say {
    Method: "Divide the leading terms, multiply back and subtract, until the degree is too low:",
        "On divise les termes de plus haut degré, on multiplie et on soustrait, tant que le degré le permet :";
    Result: "The quotient is {0}, and the remainder is {1}.", "Le quotient est {0}, et le reste est {1}.";
} }

/// Writes the division, and gives the quotient and the remainder.
pub fn long_division(working: &mut Working, dividend: &Expr, divisor: &Expr) -> Option<(Expr, Expr)> {
    let (algebra, letter) = (working.algebra.clone(), main_letter(divisor)?);
    let (mut rest, below) = (coefficients(&algebra, dividend, &letter)?, coefficients(&algebra, divisor, &letter)?);
    let written = |coefficients: &[Rational]| polynomial(&algebra, coefficients, &(&letter).into());
    let leading =
        |all: &[Rational]| written(&[vec![Rational::ZERO; all.len() - 1], all[all.len() - 1..].to_vec()].concat());
    let mut quotient = vec![Rational::ZERO; (rest.len() + 1).saturating_sub(below.len())];
    working.say(Say::Method);
    while rest.len() >= below.len() {
        let (shift, before, first) = (rest.len() - below.len(), written(&rest), leading(&rest));
        quotient[shift] = rest.last()? / below.last()?;
        rest[shift..].iter_mut().zip(&below).for_each(|(own, other)| *own = &*own - other * &quotient[shift]);
        while rest.last().is_some_and(Rational::is_zero) {
            rest.pop();
        }
        let term = leading(&quotient[..=shift]);
        let (is_negative, size) = without_sign(&term);
        let taken = with_sign(is_negative, Expr::mul_all(size.factors().iter().chain([divisor]).cloned()));
        let found = Chain::new(first / leading(&below), Relation::Eq, term);
        working.row(
            None,
            &[before, Expr::add_all([taken].into_iter().chain((!rest.is_empty()).then(|| written(&rest))))],
            say!(Usual::Itself, found),
        )?;
    }
    let (quotient, rest) = (written(&quotient), written(&rest));
    let whole = Chain::new(dividend.clone(), Relation::Eq, product([quotient.clone(), divisor.clone()]) + &rest);
    working.assert(say!(Result, &quotient, &rest), whole)?;
    working.used = Some(Technique::LongDivision);
    Some((quotient, rest))
}

pub fn divide(working: &mut Working, fraction: &Expr) -> Option<Expr> {
    let (dividend, divisor) = top_and_bottom(fraction);
    let algebra = &working.algebra;
    if divisor.terms().len() == 1 || fraction.letters().len() > 1 {
        let mut lines = Lines::new(fraction);
        let each = |term: &Expr| with_sign(without_sign(term).0, without_sign(term).1 / &divisor);
        match divisor.terms() {
            [_] => _ = lines.push(Expr::add_all(dividend.terms().iter().map(each)), Usual::DivideOut),
            _ => super::fractions::single_fraction(working, &mut lines),
        }
        let each = lines
            .last
            .terms()
            .iter()
            .map(|term| if divisor.terms().len() == 1 { algebra.tidy(term) } else { algebra.expanded(term) });
        lines.settle(sum_of(each.collect::<Vec<_>>()), Usual::Simplify);
        return working.chain(None, lines);
    }
    let (quotient, rest) = long_division(working, &dividend, &divisor)?;
    let left_over =
        (rest.as_i64() != Some(0)).then(|| with_sign(without_sign(&rest).0, without_sign(&rest).1 / &divisor));
    let mut lines = Lines::new(fraction);
    lines.push(sum_of([quotient].into_iter().chain(left_over)), Usual::Nothing);
    working.chain(None, lines)
}
