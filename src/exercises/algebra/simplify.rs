//! "Simplify": which of the other tasks an expression calls for.

use itertools::Itertools;

use super::{arithmetic, expand, fractions, indices, logarithms, surds, trigonometry};
use crate::exercises::form::Form;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::terms::shapes::{
    as_logarithm, as_root, has_root, innermost, is_plain_number, is_quotient, is_spelt, is_sum, is_trigonometric,
    spelt_out, top_and_bottom, without_sign,
};
use crate::terms::tree::signed_terms;
use crate::trusted::expr::{Expr, Node};

pub fn simplify(working: &Working, lines: &mut Lines) {
    let is_closed = lines.last.letters().is_empty();
    // A square root that is squared under another root goes first, as in a modulus.
    lines.apply(Usual::WorkOut, |part| {
        let is_squared_root = |inner: &Expr| matches!(inner.node(), Node::Pow(base, two) if two.as_i64() == Some(2) && as_root(base).is_some_and(|(radicand, degree)| degree == 2 && radicand.as_number().is_some_and(|it| it.is_positive())));
        let unsquared = |inner: &Expr| as_root(inner.children().first()?).filter(|_| is_squared_root(inner)).map(|it| it.0.clone());
        as_root(part).map(|_| part.map_children(|radicand| innermost(radicand, &unsquared)))
    });
    for _ in 0..2 {
        logarithms::work_out(working, lines);
        if is_closed && lines.last.has(is_trigonometric) {
            lines.push(spelt_out(&lines.last), Usual::Definition);
        }
        lines.apply(trigonometry::Say::Exact, |part| trigonometry::exact_value(working, part));
        if is_closed {
            arithmetic::work_out(working, lines);
        }
    }
    let expr = &lines.last.clone();
    let is_surd_power = |part: &Expr| matches!(part.node(), Node::Pow(base, exponent) if base.as_i64().is_some() && exponent.as_number().is_some_and(|it| !it.is_integer()));
    let has_letter_below = |part: &Expr| is_quotient(part) && !top_and_bottom(part).1.letters().is_empty();
    let has_sum = outside_exponents(expr, is_sum);
    if is_plain_number(expr) {
    } else if expr.has(|part| as_logarithm(part).is_some()) {
        let mut trial = lines.clone();
        if signed_terms(expr).iter().all(|term| logarithms::as_multiple(term).is_some())
            && is_sum(expr)
            && logarithms::combine(working, &mut trial).is_some()
        {
            logarithms::work_out(working, &mut trial);
            *lines = trial;
        } else if !expr.has(is_spelt) && working.algebra.simplest(expr).size() < expr.size() {
            lines.push(working.algebra.simplest(expr), Usual::Simplify);
        }
    } else if working.is_complex(expr)
        || expr.has(is_surd_power)
        || has_root(expr)
            && (has_sum
                || !outside_exponents(expr, is_lettered_power)
                    && expr
                        .walk()
                        .filter_map(as_root)
                        .filter(|(radicand, _)| !radicand.letters().is_empty())
                        .map(|(_, degree)| degree)
                        .all_equal())
    {
        surds::simplify(working, lines);
    } else if !is_closed && expr.has(is_trigonometric) {
        trigonometry::simplify(working, lines);
    } else if expr.has(|part| part.as_call(crate::trusted::expr::Function::Factorial).is_some()) {
        for step in working.algebra.factorising(expr) {
            lines.push(step.to, step.reason);
        }
    } else if !has_sum && !expr.has(|part| is_quotient(part) && part.children().into_iter().any(is_quotient)) {
        indices::simplify(working, lines);
    } else if expr.has(has_letter_below)
        || !has_sum
        || signed_terms(expr).iter().all(|term| is_quotient(&without_sign(term).1))
    {
        fractions::single_fraction(working, lines);
    } else {
        expand::expand(working, lines);
    }
    if !Form::Simplest.holds(&lines.last, &working.budget) {
        let tidy = crate::forms::tidy(&lines.last, &working.budget);
        if tidy.size() < lines.last.size() && !working.is_complex(&tidy) {
            lines.push(tidy, Usual::Simplify);
        }
    }
}

/// For a calculation that is only the end of a harder task: each part is worked out in one line, and then the whole.
pub fn briskly(working: &Working, lines: &mut Lines) {
    let each = |part: &Expr| match part.node() {
        Node::Neg(inner) => -simplified(working, inner),
        _ => simplified(working, part),
    };
    let result = simplified(working, &lines.last);
    let is_literal = !result.letters().is_empty() && result.has(is_quotient) && !working.is_complex(&result);
    let result = if is_literal {
        std::cmp::min_by_key(result.clone(), working.algebra.simplest(&result), Expr::size)
    } else {
        result
    };
    if matches!(lines.last.node(), Node::Add(_) | Node::Mul(_) | Node::Div(..))
        && lines.last.size() > 6
        && !is_spelt(&lines.last)
    {
        let parts = lines.last.map_children(each);
        let parts = if is_sum(&parts) {
            Expr::add_all(parts.terms().iter().filter(|term| term.as_i64() != Some(0)).cloned())
        } else {
            parts
        };
        lines.push(parts, Usual::WorkOut);
    }
    lines.settle(result, Usual::Simplify);
}

/// The simplest form, with no lines to show for it.
pub fn simplified(working: &Working, expr: &Expr) -> Expr {
    let mut lines = Lines::new(expr);
    simplify(working, &mut lines);
    lines.last
}

/// Whether this is a power of a letter, or a root of one, outside any root.
fn is_lettered_power(part: &Expr) -> bool {
    matches!(part.node(), Node::Pow(base, _) if !base.is_closed() && !has_root(base))
}

fn outside_exponents(expr: &Expr, is_it: fn(&Expr) -> bool) -> bool {
    is_it(expr)
        || match expr.node() {
            Node::Pow(base, _) => outside_exponents(base, is_it),
            Node::Call(..) => false,
            _ => expr.children().into_iter().any(|child| outside_exponents(child, is_it)),
        }
}
