//! Algebraic fractions: to one fraction, in its lowest terms.

use itertools::Itertools;

use crate::exercises::working::{Lines, Working};
use crate::explain::{Algebra, Say as Usual, Term};
use crate::output::wording::{say, wording};
use crate::terms::shapes::{is_quotient, is_sum, product, quotient, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::{alike, signed_terms};
use crate::trusted::expr::{Expr, Node};

/// Fractions are nested at most this deep.
const DEEPEST: usize = 6;

wording! { Say {
    OneFractionEach: "make one fraction of each sum", "on réduit chaque somme au même dénominateur";
    FactoriseBelow: "factorise the denominators", "on factorise les dénominateurs";
    OverCommon: "common denominator {0}", "dénominateur commun {0}";
    ExpandTop: "expand the numerator", "on développe le numérateur";
    CancelFactor: "cancel {0}", "on simplifie par {0}";
    Together: "multiply the tops, and the bottoms", "on multiplie numérateurs et dénominateurs";
} }

pub fn single_fraction(working: &Working, lines: &mut Lines) {
    let algebra = &working.algebra;
    for _ in 0..DEEPEST {
        let whole = lines.last.clone();
        let is_inner_sum = |part: &Expr| is_sum(part) && *part != whole && part.has(is_quotient);
        let is_changed = lines.apply(Say::OneFractionEach, |part| is_inner_sum(part).then(|| lowest(algebra, part)))
            | lines.apply(super::arithmetic::Say::Reciprocal, by_reciprocal);
        if !is_changed {
            break;
        }
    }
    if is_sum(&lines.last) {
        add(algebra, lines);
    }
    cancel(algebra, lines);
}

/// As one fraction, with the numerator multiplied out.
fn lowest(algebra: &Algebra, expr: &Expr) -> Expr {
    let (top, bottom) = top_and_bottom(&algebra.factored(expr));
    quotient(algebra.expanded(&top), bottom)
}

fn by_reciprocal(part: &Expr) -> Option<Expr> {
    let Node::Div(top, bottom) = part.node() else { return None };
    let ((_, below), (over, under)) = (top_and_bottom(top), top_and_bottom(bottom));
    let is_compound = is_quotient(part) && (below.as_i64() != Some(1) || under.as_i64() != Some(1));
    is_compound.then(|| Expr::mul_all(top.factors().iter().cloned().chain([quotient(under, over)])))
}

/// The least common multiple of the denominators of some terms.
pub fn common_denominator(algebra: &Algebra, terms: &[Expr]) -> Option<Expr> {
    let reciprocals = terms
        .iter()
        .map(|term| algebra.factors(&(Expr::int(1) / top_and_bottom(term).1)))
        .collect::<Option<Vec<_>>>()?;
    let common = algebra.common_factor(&reciprocals);
    let common = Term { coefficient: common.coefficient.abs(), ..common };
    Some(top_and_bottom(&algebra.written(&common)).1)
}

/// The term times a multiple of its denominator, with the numerator left as a bracket.
pub fn cleared(algebra: &Algebra, term: &Expr, multiple: &Expr) -> Expr {
    let (top, bottom) = top_and_bottom(term);
    let (is_negative, joined) = without_sign(&product([top, algebra.factored(&(multiple / bottom))]));
    let (brackets, rest): (Vec<_>, Vec<_>) = joined.factors().iter().cloned().partition(|factor| factor.has(is_sum));
    with_sign(
        is_negative,
        product(std::iter::once(algebra.written(&algebra.term(&Expr::mul_all(rest)).sorted())).chain(brackets)),
    )
}

fn add(algebra: &Algebra, lines: &mut Lines) -> Option<()> {
    let factored_below = |term: &Expr| {
        let (is_negative, size) = without_sign(term);
        let (top, bottom) = top_and_bottom(&size);
        let (flips, bottom) = without_sign(&algebra.factored(&bottom));
        with_sign(is_negative != flips, quotient(top, bottom))
    };
    let terms = signed_terms(&lines.last);
    if terms.iter().map(|term| top_and_bottom(term).1).any(|bottom| bottom != top_and_bottom(&terms[0]).1) {
        let factored = Expr::add_all(terms.iter().map(factored_below));
        if !alike(&factored, &lines.last) {
            lines.push(factored, Say::FactoriseBelow);
        }
    }
    let terms = signed_terms(&lines.last);
    let shared = terms.iter().map(|term| top_and_bottom(term).1).all_equal_value().ok();
    let below = shared.or_else(|| common_denominator(algebra, &terms))?;
    let top = Expr::add_all(terms.iter().map(|term| cleared(algebra, term, &below)));
    lines.push(quotient(top.clone(), below.clone()), say!(OverCommon, &below));
    lines.push(quotient(algebra.sum(&algebra.multiplied_out(&top, &|_| true)?), below.clone()), Say::ExpandTop);
    lines.settle(quotient(algebra.expanded(&top), below), Usual::Collect);
    Some(())
}

fn cancel(algebra: &Algebra, lines: &mut Lines) -> Option<()> {
    let result = algebra.factors(&lines.last)?;
    let (top, bottom) = top_and_bottom(&lines.last);
    let removed = without_sign(&algebra.factored(&(&bottom / top_and_bottom(&algebra.written(&result)).1))).1;
    if removed.as_i64() == Some(1) {
        let tidy = |side: &Expr| {
            if is_sum(side) { algebra.expanded(side) } else { algebra.written(&algebra.term(side).sorted()) }
        };
        let joined = quotient(tidy(&top), tidy(&bottom));
        if !alike(&joined, &lines.last) || lines.last.factors().len() > 1 {
            lines.push(joined, if lines.last.factors().len() > 1 { Say::Together } else { Usual::Simplify });
        }
        return Some(());
    }
    let each = |fraction: &Expr| {
        let (top, bottom) = top_and_bottom(fraction);
        quotient(algebra.factored(&top), algebra.factored(&bottom))
    };
    let factored = Expr::mul_all(lines.last.factors().iter().map(each));
    if !alike(&factored, &lines.last) {
        lines.push(factored, Usual::Factorise);
    }
    lines.push(algebra.written(&result), say!(CancelFactor, removed));
    Some(())
}
