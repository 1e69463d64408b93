//! Looking at and editing trees, with no algebra.

use itertools::Itertools;

use crate::trusted::expr::{Expr, Function, Look, Name, Node, Point};

/// Whether two expressions differ only in the order and grouping of their terms and factors.
pub fn alike(left: &Expr, right: &Expr) -> bool {
    left == right || sorted(left) == sorted(right)
}

fn sorted(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Add(_) => Expr::add_all(signed_terms(expr).iter().map(sorted).sorted()),
        Node::Neg(_) | Node::Mul(_) | Node::Div(..) => {
            let (mut sides, mut is_negative) = ([Vec::new(), Vec::new()], false);
            gather(expr, 0, &mut sides, &mut is_negative);
            let [top, bottom] = sides.map(|factors| Expr::mul_all(factors.into_iter().sorted()));
            let quotient = if bottom.as_i64() == Some(1) { top } else { top / bottom };
            if is_negative { -quotient } else { quotient }
        }
        _ => expr.map_children(sorted),
    }
}

fn gather(expr: &Expr, side: usize, sides: &mut [Vec<Expr>; 2], is_negative: &mut bool) {
    match expr.node() {
        Node::Neg(inner) => {
            *is_negative = !*is_negative;
            gather(inner, side, sides, is_negative);
        }
        Node::Mul(factors) => factors.iter().for_each(|factor| gather(factor, side, sides, is_negative)),
        Node::Div(top, bottom) => {
            gather(top, side, sides, is_negative);
            gather(bottom, 1 - side, sides, is_negative);
        }
        Node::Number(value) if value.is_one() => {}
        _ => sides[side].push(sorted(expr)),
    }
}

/// The terms of a sum, with those of any added bracket among them.
pub fn signed_terms(expr: &Expr) -> Vec<Expr> {
    match expr.node() {
        Node::Add(terms) => terms.iter().flat_map(signed_terms).collect(),
        _ => vec![expr.clone()],
    }
}

/// The sum of the parts, with no zero and no bracket that is merely added.
pub fn sum_of(parts: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::add_all(parts.into_iter().flat_map(|part| signed_terms(&part)).filter(|term| term.as_i64() != Some(0)))
}

/// Replaces each outermost part for which `change` has a value.
pub fn rewritten(expr: &Expr, change: &mut impl FnMut(&Expr) -> Option<Expr>) -> Expr {
    if let Some(changed) = change(expr) {
        return changed;
    }
    let rebuilt = expr.map_children(|child| rewritten(child, change));
    if rebuilt == *expr {
        return expr.clone();
    }
    match rebuilt.node() {
        Node::Mul(factors) => Expr::mul_all(factors.iter().flat_map(Expr::factors).cloned()),
        Node::Add(terms) if matches!(expr.terms()[0].node(), Node::Add(_)) => Expr::add_all(terms.clone()),
        // A bracket that opens a sum does no work.
        Node::Add(terms) => Expr::add_all(terms[0].terms().iter().chain(&terms[1..]).cloned()),
        _ if matches!(rebuilt.look(), Look::Bracketed) => rebuilt.with_look(Look::Plain),
        _ => rebuilt,
    }
}

pub fn replace(expr: &Expr, old: &Expr, new: &Expr) -> Expr {
    rewritten(expr, &mut |part| (part == old).then(|| new.clone()))
}

pub fn has_call(expr: &Expr, functions: &[Function]) -> bool {
    expr.has(|part| matches!(part.node(), Node::Call(function, _) if functions.contains(function)))
}

/// Whether this is a term of a sequence that is given by a recurrence.
pub fn is_sequence(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Apply(..) | Node::Call(Function::Fib | Function::Lucas, _))
}

/// Whether this is a sum of products of numbers and letters.
pub fn is_flat_polynomial(expr: &Expr) -> bool {
    let is_plain = |part: &Expr| match part.node() {
        Node::Number(_) | Node::Letter(_) | Node::Neg(_) | Node::Mul(_) => true,
        Node::Pow(_, exponent) => exponent.as_i64().is_some_and(|power| power > 1),
        _ => false,
    };
    matches!(expr.node(), Node::Add(_)) && expr.walk().skip(1).all(is_plain)
}

/// Whether it is built of numbers and letters by `+`, `−`, `×`, whole powers and division by numbers.
pub fn is_polynomial(expr: &Expr) -> bool {
    expr.walk().all(|part| match part.node() {
        Node::Number(_) | Node::Letter(_) | Node::Neg(_) | Node::Mul(_) | Node::Add(_) => true,
        Node::Pow(_, exponent) => exponent.as_i64().is_some_and(|power| (0..=16).contains(&power)),
        Node::Div(_, bottom) => bottom.as_number().is_some(),
        _ => false,
    })
}

/// Whether there is a sum, a product or a count in it.
pub fn has_fold(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.node(), Node::Fold(_) | Node::Count(..)))
}

/// Whether a sequence, or a function that is not built in, is called in it.
pub fn has_sequence(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.node(), Node::Apply(..)))
}

/// Whether this is a derivative, an antiderivative, an integral or a limit.
pub fn is_calculus(part: &Expr) -> bool {
    part.is_analytic() || is_antiderivative(part)
}

pub fn is_antiderivative(part: &Expr) -> bool {
    matches!(part.node(), Node::Antiderivative(_))
}

/// Whether this is still to be worked out: a sum, a count, a term of a sequence, or calculus.
pub fn is_pending(part: &Expr) -> bool {
    is_calculus(part) || matches!(part.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..))
}

/// The sums, products and counts that are in no other.
pub fn outer_folds(expr: &Expr) -> Vec<&Expr> {
    match expr.node() {
        Node::Fold(_) | Node::Count(..) => vec![expr],
        _ => expr.children().into_iter().flat_map(outer_folds).collect(),
    }
}

/// The values of a point, to be put for its letters.
pub fn values_at(point: &Point) -> Vec<(Name, Expr)> {
    point.iter().map(|(letter, value)| (letter.clone(), Expr::number(value))).collect()
}
