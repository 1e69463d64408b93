//! The first and last values of an index, from the inequalities or the terms that give them.

use crate::read::Bounds;
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Chain, Expr, Function, Name, Node, Relation};

/// Whether a bound is an integer by its form, given that its letters are.
pub fn is_whole(bound: &Expr) -> bool {
    use Function::{Abs, Binomial, Catalan, Ceil, Factorial, Fib, Floor, Gcd, Lucas, Max, Min, Mod};
    match bound.node() {
        Node::Number(number) => number.is_integer(),
        Node::Pow(_, exponent) if matches!(exponent.node(), Node::Neg(_)) => false,
        Node::Div(..) | Node::Pi | Node::E => false,
        Node::Call(Floor | Ceil | Factorial | Binomial | Fib | Lucas | Catalan | Gcd | Mod, _) => true,
        Node::Call(function, _) if !matches!(function, Abs | Min | Max) => false,
        _ => bound.children().into_iter().all(is_whole),
    }
}

/// The least integer that a lower bound allows.
pub fn first_from(bound: &Expr, is_excluded: bool) -> Expr {
    let rounding = if is_excluded { Function::Floor } else { Function::Ceil };
    if is_whole(bound) { bound.clone() } else { Expr::call(rounding, [bound.clone()]) }.plus(is_excluded.into())
}

/// The greatest integer that an upper bound allows.
pub fn last_up_to(bound: &Expr, is_excluded: bool) -> Expr {
    let rounding = if is_excluded { Function::Ceil } else { Function::Floor };
    let end = if is_whole(bound) { bound.clone() } else { Expr::call(rounding, [bound.clone()]) };
    if is_excluded && *end.node() != Node::Infinity { before(&end) } else { end }
}

/// The integer before an excluded end: `n` for `n + 1`.
pub fn before(end: &Expr) -> Expr {
    match end.terms() {
        [rest @ .., last] if !rest.is_empty() && last.as_i64() == Some(1) => Expr::add_all(rest.iter().cloned()),
        _ => end.plus(-1),
    }
}

/// The ranges of `0 ≤ k < n`, `1 ≤ i < j ≤ n` and `1 ≤ i, j ≤ n`.
pub fn between(chains: &[Chain]) -> Option<Vec<Bounds>> {
    let is_strict = |relation| match relation {
        Relation::Lt => Some(true),
        Relation::Le => Some(false),
        _ => None,
    };
    let range = |low: &Expr, from, index: &Expr, to, high: &Expr| {
        let (low, high) = (first_from(low, is_strict(from)?), last_up_to(high, is_strict(to)?));
        Some(Bounds { index: index.as_letter()?.clone(), low, high })
    };
    if let [first, middle @ .., last] = chains
        && let (Some((low, from, i)), Some((j, to, high))) = (first.as_link(), last.as_link())
    {
        let listed = middle.iter().map(|chain| chain.rest.is_empty().then_some(&chain.first));
        return [Some(i)]
            .into_iter()
            .chain(listed)
            .chain([Some(j)])
            .map(|index| range(low, from, index?, to, high))
            .collect();
    }
    let mut ranges = Vec::new();
    for chain in chains {
        let (last, high) = chain.rest.last().filter(|_| chain.rest.len() >= 2)?;
        for (low, from, index) in chain.links().take(chain.rest.len() - 1) {
            ranges.push(range(low, from, index, *last, high)?);
        }
    }
    Some(ranges)
}

/// `n`, for a term with a factor such as `C(n, k)` or `C(n, 2k+1)`, which is 0 unless `0 ≤ k ≤ n`.
pub fn last_term_with_a_value(term: &Expr, index: &Name) -> Option<Expr> {
    let is_index = |expr: &Expr| expr.as_letter() == Some(index);
    let is_multiple = |expr: &Expr| matches!(expr.factors(), [step, k] if step.as_i64() > Some(1) && is_index(k));
    let is_step = |bottom: &Expr| match bottom.terms() {
        [only] => is_index(only) || is_multiple(only),
        [multiple, offset] => is_multiple(multiple) && offset.as_i64() == Some(1),
        _ => false,
    };
    let is_natural = |top: &Expr| {
        let is_plain = is_whole(top) && top.walk().all(|part| !matches!(part.node(), Node::Neg(_) | Node::Apply(..)));
        is_plain && top.letters().iter().all(|letter| letter != index && is_customary_integer(letter))
    };
    match term.node() {
        Node::Call(Function::Binomial, parts) => match &parts[..] {
            [top, bottom] if is_natural(top) && is_step(bottom) => Some(top.clone()),
            _ => None,
        },
        Node::Mul(factors) => factors.iter().find_map(|factor| last_term_with_a_value(factor, index)),
        Node::Neg(inner) | Node::Div(inner, _) => last_term_with_a_value(inner, index),
        Node::Pow(base, exponent) if exponent.as_i64() > Some(0) => last_term_with_a_value(base, index),
        _ => None,
    }
}
