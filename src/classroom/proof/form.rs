//! Whether two expressions are written in the same form, as `(k+1)(k+1+1)/2` and `½(k+2)(k+1)` are.
//!
//! Every line of a valid step is equal to its goal, so only the form can tell whether the writer got there.

use crate::sample::Sampler;
use crate::terms::links::ends;
use crate::terms::tree::{has_fold, has_sequence};
use crate::trusted::expr::{Chain, Expr, Fold, Function, Node, Relation};

/// The same value, and the same terms made of the same factors. Constants and linear terms may be moved about.
pub fn alike(one: &Expr, other: &Expr, sampler: &Sampler) -> bool {
    if one == other {
        return true;
    }
    if let (Node::Matrix(one), Node::Matrix(other)) = (one.node(), other.node()) {
        return one.len() == other.len()
            && one.iter().flatten().zip(other.iter().flatten()).all(|(one, other)| alike(one, other, sampler));
    }
    if !sampler.agree(one, other) || folds(one).len() != folds(other).len() {
        return false;
    }
    let same_factor = |one: &Expr, other: &Expr| {
        sampler.ratio(one, other).is_some()
            && has_sequence(one) == has_sequence(other)
            && one.size().abs_diff(other.size()) <= 8
    };
    let same_term = |one: &Expr, other: &Expr| pair_off(factors(one), factors(other), same_factor);
    let curved =
        |expr: &Expr| terms(expr).into_iter().filter(|term| degree(term).is_none_or(|degree| degree > 1)).collect();
    has_fold(one) || pair_off(curved(one), curved(other), same_term)
}

/// Whether `written` is `model` copied out, with at most a little tidying.
pub fn copies(written: &Expr, model: &Expr, sampler: &Sampler) -> bool {
    let powers = |expr: &Expr| -> Vec<Expr> {
        let all = terms(expr).into_iter().flat_map(|term| factors(&term));
        all.filter(|factor| matches!(factor.node(), Node::Pow(..))).collect()
    };
    alike(written, model, sampler)
        && (has_fold(model)
            || (written.size() <= model.size() + 3
                && terms(written).len() <= terms(model).len()
                && pair_off(powers(written), powers(model), |one, other| sampler.agree(one, other))))
}

/// Whether real work is left between `written` and `target`: factorising, or collecting terms.
pub fn is_far_from(written: &Expr, target: &Expr) -> bool {
    let (have, want) = (terms(written), terms(target));
    let is_product = matches!(want.as_slice(), [only] if factors(only).len() >= 2);
    is_product || have.len() > want.len()
}

/// Whether the form alone shows that the expression is not negative, as with a sum of squares.
pub fn is_plainly_not_negative(expr: &Expr) -> bool {
    match expr.node() {
        Node::Number(_) => true,
        Node::Pow(_, exponent) => exponent.as_i64().is_some_and(|exponent| exponent % 2 == 0),
        Node::Add(_) | Node::Mul(_) | Node::Div(..) => expr.children().into_iter().all(is_plainly_not_negative),
        _ => false,
    }
}

fn pair_off(one: Vec<Expr>, mut other: Vec<Expr>, same: impl Fn(&Expr, &Expr) -> bool) -> bool {
    let all_paired =
        one.iter().all(|item| other.iter().position(|it| same(item, it)).map(|at| other.swap_remove(at)).is_some());
    all_paired && other.is_empty()
}

/// The terms, with no regard to signs or to a constant factor of the whole.
pub fn terms(expr: &Expr) -> Vec<Expr> {
    match factors(expr).as_slice() {
        [only] if matches!(only.node(), Node::Add(_)) => signed_terms(only),
        _ => vec![expr.clone()],
    }
}

/// The terms with their signs, out of any brackets that only group them.
pub fn signed_terms(expr: &Expr) -> Vec<Expr> {
    match expr.node() {
        Node::Add(terms) => terms.iter().flat_map(signed_terms).collect(),
        Node::Neg(inner) => signed_terms(inner).into_iter().map(|term| -term).collect(),
        _ => vec![expr.clone()],
    }
}

/// The factors that hold a letter. A small power is repeated, and a divisor becomes its reciprocal.
pub fn factors(expr: &Expr) -> Vec<Expr> {
    match expr.node() {
        _ if expr.is_closed() => Vec::new(),
        Node::Neg(inner) => factors(inner),
        Node::Mul(parts) => parts.iter().flat_map(factors).collect(),
        Node::Div(top, bottom) => {
            factors(top).into_iter().chain(factors(bottom).into_iter().map(|factor| Expr::int(1) / factor)).collect()
        }
        Node::Pow(base, exponent) => match (exponent.as_i64(), factors(base)) {
            (Some(times @ 1..=8), inner) if inner.len() <= 8 => (0..times).flat_map(|_| inner.clone()).collect(),
            _ => vec![expr.clone()],
        },
        _ => vec![expr.clone()],
    }
}

/// The total degree of a polynomial, as it is written.
pub fn degree(expr: &Expr) -> Option<i64> {
    match expr.node() {
        _ if expr.is_closed() => Some(0),
        Node::Letter(_) => Some(1),
        Node::Neg(inner) => degree(inner),
        Node::Add(terms) => terms.iter().try_fold(0, |most, term| Some(degree(term)?.max(most))),
        Node::Mul(factors) => factors.iter().try_fold(0_i64, |sum, factor| sum.checked_add(degree(factor)?)),
        Node::Div(top, bottom) if bottom.is_closed() => degree(top),
        Node::Pow(base, exponent) => degree(base)?.checked_mul(exponent.as_i64().filter(|it| *it >= 0)?),
        _ => None,
    }
}

pub fn folds(expr: &Expr) -> Vec<&Fold> {
    expr.walk().filter_map(Expr::as_fold).collect()
}

/// Whether a link only limits a letter, as `n ≥ 5`, `x = 0` and "`n` is odd" do.
pub fn is_condition(link: &Chain) -> bool {
    let is_plain =
        |side: &Expr| side.is_closed() || side.as_call(Function::Abs).map_or(side, |it| &it[0]).as_letter().is_some();
    let has_letter = link.sides().any(|side| !side.is_closed());
    match ends(link) {
        (_, Relation::Divides, multiple) => has_letter && multiple.size() <= 4 && degree(multiple) == Some(1),
        (left, ..) => has_letter && (link.sides().all(is_plain) || left.as_call(Function::Mod).is_some()),
    }
}

/// What each division in an expression divides by.
pub fn divisors(expr: &Expr) -> impl Iterator<Item = &Expr> {
    expr.walk().filter_map(|part| if let Node::Div(_, below) = part.node() { Some(below) } else { None })
}
