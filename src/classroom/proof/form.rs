//! The shapes of expressions and links. Above all, whether two expressions are written in the same form, as `(k+1)(k+1+1)/2` and `½(k+2)(k+1)` are.
//!
//! Every line of a valid step is equal to its goal, so only the form can tell whether the writer got there.

use crate::sample::Sampler;
use crate::trusted::expr::{Chain, Expr, Fold, Function, Name, Node, Relation};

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
            && uses_sequence(one) == uses_sequence(other)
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
        _ if expr.letters().is_empty() => Vec::new(),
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
        _ if expr.letters().is_empty() => Some(0),
        Node::Letter(_) => Some(1),
        Node::Neg(inner) => degree(inner),
        Node::Add(terms) => terms.iter().try_fold(0, |most, term| Some(degree(term)?.max(most))),
        Node::Mul(factors) => factors.iter().try_fold(0_i64, |sum, factor| sum.checked_add(degree(factor)?)),
        Node::Div(top, bottom) if bottom.letters().is_empty() => degree(top),
        Node::Pow(base, exponent) => degree(base)?.checked_mul(exponent.as_i64().filter(|it| *it >= 0)?),
        _ => None,
    }
}

pub fn folds(expr: &Expr) -> Vec<&Fold> {
    expr.walk().filter_map(Expr::as_fold).collect()
}

pub fn has_fold(expr: &Expr) -> bool {
    expr.walk().any(|part| part.as_fold().is_some())
}

pub fn uses_sequence(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.node(), Node::Apply(..)))
}

/// Each link of a chain as a chain of its own.
pub fn links(chain: &Chain) -> impl Iterator<Item = Chain> {
    chain.links().map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()))
}

/// The left side, the relation and the right side of a chain's first link.
pub fn ends(link: &Chain) -> (&Expr, Relation, &Expr) {
    link.links().next().unwrap_or((&link.first, Relation::Eq, &link.first))
}

/// Whether a link is `model` again, perhaps with its sides exchanged.
pub fn same_link(link: &Chain, model: &Chain, same: impl Fn(&Expr, &Expr) -> bool) -> bool {
    let ((left, relation, right), model) = (ends(link), ends(model));
    let is = |left, relation, right| relation == model.1 && same(left, model.0) && same(right, model.2);
    is(left, relation, right) || (relation != Relation::Divides && is(right, relation.mirrored(), left))
}

/// For an inequality, the larger side less the smaller, and whether it is strict.
pub fn gap(link: &Chain) -> Option<(Expr, bool)> {
    match ends(link) {
        (left, relation @ (Relation::Gt | Relation::Ge), right) => Some((left - right, relation == Relation::Gt)),
        (left, relation @ (Relation::Lt | Relation::Le), right) => Some((right - left, relation == Relation::Lt)),
        _ => None,
    }
}

/// What two relations in a row say of their ends, if anything.
pub fn composed(first: Relation, second: Relation) -> Option<Relation> {
    use Relation::{Eq, Ge, Gt, Le, Lt};
    match (first, second) {
        (Eq, other) | (other, Eq) => Some(other),
        (Ge, Ge) | (Le, Le) => Some(first),
        (Gt | Ge, Gt | Ge) => Some(Gt),
        (Lt | Le, Lt | Le) => Some(Lt),
        _ => None,
    }
}

/// The link that holds just where this one fails.
pub fn negated(link: &Chain) -> Chain {
    let (left, relation, right) = ends(link);
    let opposite = match relation {
        Relation::Divides if left.as_i64() == Some(2) => return Chain::new(left.clone(), relation, right.plus(-1)),
        Relation::Divides => {
            let remainder = Expr::call(Function::Mod, [right.clone(), left.clone()]);
            return Chain::new(remainder, Relation::Ne, Expr::int(0));
        }
        Relation::Eq | Relation::Approx => Relation::Ne,
        Relation::Ne => Relation::Eq,
        Relation::Lt => Relation::Ge,
        Relation::Le => Relation::Gt,
        Relation::Gt => Relation::Le,
        Relation::Ge => Relation::Lt,
    };
    Chain::new(left.clone(), opposite, right.clone())
}

/// Whether a link only limits a letter, as `n ≥ 5`, `x = 0` and "`n` is odd" do.
pub fn is_condition(link: &Chain) -> bool {
    let is_plain = |side: &Expr| {
        side.letters().is_empty() || side.as_call(Function::Abs).map_or(side, |it| &it[0]).as_letter().is_some()
    };
    let has_letter = link.sides().any(|side| !side.letters().is_empty());
    match ends(link) {
        (_, Relation::Divides, multiple) => has_letter && multiple.size() <= 4 && degree(multiple) == Some(1),
        (left, ..) => has_letter && (link.sides().all(is_plain) || left.as_call(Function::Mod).is_some()),
    }
}

/// The letter and its first integer value, for a link such as `k > 2`.
pub fn lower_bound(link: &Chain) -> Option<(&Name, i64)> {
    let (letter, is_strict, bound) = match ends(link) {
        (left, relation @ (Relation::Ge | Relation::Gt), right) => (left, relation == Relation::Gt, right),
        (left, relation @ (Relation::Le | Relation::Lt), right) => (right, relation == Relation::Lt, left),
        _ => return None,
    };
    Some((letter.as_letter()?, i64::from(i32::try_from(bound.as_i64()?).ok()?) + i64::from(is_strict)))
}

/// What each division in an expression divides by.
pub fn divisors(expr: &Expr) -> impl Iterator<Item = &Expr> {
    expr.walk().filter_map(|part| if let Node::Div(_, below) = part.node() { Some(below) } else { None })
}
