//! The shapes that school mathematics has names for: a numeral, a fraction, a root, a logarithm.

use super::tree::{rewritten, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Fold, Function, Look, Name, Node};
use crate::trusted::kernel::{self, infinite_sign};

/// A decimal is written out to at most this many places.
const MOST_PLACES: usize = 60;

/// The value of a numeral, with or without a minus sign.
pub fn as_numeral(expr: &Expr) -> Option<Rational> {
    let size = if let Node::Neg(size) = expr.node() { size } else { expr };
    matches!(size.node(), Node::Number(_)).then(|| expr.as_number())?
}

/// The top and bottom of a numeral or of a fraction of numerals, not cancelled.
pub fn as_ratio(expr: &Expr) -> Option<(Rational, Rational)> {
    match expr.node() {
        Node::Div(top, bottom) => Some((as_numeral(top)?, as_numeral(bottom).filter(|bottom| !bottom.is_zero())?)),
        Node::Neg(inner) if matches!(inner.node(), Node::Div(..)) => {
            as_ratio(inner).map(|(top, bottom)| (-top, bottom))
        }
        _ => Some((as_numeral(expr)?, Rational::ONE)),
    }
}

/// Whether this is a numeral, or a fraction in its lowest terms.
pub fn is_plain_number(expr: &Expr) -> bool {
    let is_lowest = |(top, bottom): (Rational, Rational)| {
        top.is_integer() && bottom.is_integer() && bottom > Rational::ONE && top.gcd(&bottom).is_one()
    };
    as_numeral(expr).is_some() || as_ratio(expr).is_some_and(is_lowest)
}

/// The number as a decimal of at least so many places, if it ends.
pub fn decimal(value: &Rational, least_places: usize) -> Option<Expr> {
    let scaled = |places: usize| Some(value.abs() * Rational::from(10).pow(places as i64).ok()?);
    let places = (least_places..=MOST_PLACES).find(|places| scaled(*places).is_some_and(|it| it.is_integer()))?;
    Some(if places == 0 { Expr::number(value) } else { super::decimal::with_places(value, places) })
}

pub fn is_sum(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Add(_))
}

pub fn is_quotient(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Div(..)) && as_logarithm(expr).is_none() && !is_spelt(expr)
}

/// Whether this prints as something other than its tree, as `1/cos(x)` may as `sec(x)`.
pub fn is_spelt(expr: &Expr) -> bool {
    matches!(expr.look(), Look::Named(..))
}

pub fn is_infinite(expr: &Expr) -> bool {
    infinite_sign(expr).is_some()
}

/// Whether there is a minus sign in front, and the rest.
pub fn without_sign(expr: &Expr) -> (bool, Expr) {
    match expr.node() {
        _ if is_spelt(expr) => (false, expr.clone()),
        Node::Neg(inner) => {
            let (is_negative, size) = without_sign(inner);
            (!is_negative, size)
        }
        Node::Mul(factors) if matches!(factors[0].node(), Node::Neg(_)) => {
            let (is_negative, first) = without_sign(&factors[0]);
            (is_negative, Expr::mul_all(std::iter::once(first).chain(factors[1..].iter().cloned())))
        }
        Node::Div(top, bottom) if without_sign(top).0 => (true, without_sign(top).1 / bottom),
        _ => (false, expr.clone()),
    }
}

pub fn with_sign(is_negative: bool, size: Expr) -> Expr {
    if is_negative { -size } else { size }
}

pub fn negated(expr: &Expr) -> Expr {
    let (is_negative, size) = without_sign(expr);
    with_sign(!is_negative && size.as_i64() != Some(0), size)
}

/// The product, with no factor 1 and with any minus signs gathered in front.
pub fn product(factors: impl IntoIterator<Item = Expr>) -> Expr {
    let (signs, sizes): (Vec<_>, Vec<_>) = factors.into_iter().map(|factor| without_sign(&factor)).unzip();
    let sizes = sizes.iter().flat_map(Expr::factors).filter(|factor| factor.as_i64() != Some(1)).cloned();
    with_sign(signs.into_iter().filter(|sign| *sign).count() % 2 == 1, Expr::mul_all(sizes))
}

/// `top/bottom`, or the top alone over 1.
pub fn quotient(top: Expr, bottom: Expr) -> Expr {
    if bottom.as_i64() == Some(1) { top } else { top / bottom }
}

/// `base^exponent`, or the base alone to the power 1.
pub fn power(base: &Expr, exponent: i64) -> Expr {
    if exponent == 1 { base.clone() } else { base.pow(&Expr::int(exponent)) }
}

/// `coefficient × factor`, with no factor 1 and with the sign and the denominator outside.
pub fn multiple(coefficient: &Rational, factor: Expr) -> Expr {
    let [top, bottom] =
        [coefficient.numer(), coefficient.denom()].map(|part| Expr::number(&Rational::from(part).abs()));
    with_sign(coefficient.is_negative(), quotient(product([top, factor]), bottom))
}

/// The sum of each coefficient times its factor, less the terms that are 0.
pub fn linear_combination(parts: impl IntoIterator<Item = (Rational, Expr)>) -> Expr {
    let terms = parts.into_iter().filter(|(coefficient, _)| !coefficient.is_zero());
    Expr::add_all(terms.map(|(coefficient, factor)| multiple(&coefficient, factor)))
}

pub fn gcd(a: &Expr, b: &Expr) -> Expr {
    Expr::call(Function::Gcd, [a.clone(), b.clone()])
}

/// What stands above and below the line of a product of fractions.
pub fn top_and_bottom(expr: &Expr) -> (Expr, Expr) {
    match expr.node() {
        Node::Div(top, bottom) if is_quotient(expr) => {
            let ((a, b), (c, d)) = (top_and_bottom(top), top_and_bottom(bottom));
            (product([a, d]), product([b, c]))
        }
        Node::Pow(base, exponent) if is_quotient(base) && exponent.as_i64() > Some(0) && !base.is_closed() => {
            let (top, bottom) = top_and_bottom(base);
            (if top.as_i64() == Some(1) { top } else { top.pow(exponent) }, bottom.pow(exponent))
        }
        Node::Neg(inner) => {
            let (top, bottom) = top_and_bottom(inner);
            (negated(&top), bottom)
        }
        Node::Mul(factors) => {
            let (tops, bottoms): (Vec<_>, Vec<_>) = factors.iter().map(top_and_bottom).unzip();
            (product(tops), product(bottoms))
        }
        _ => (expr.clone(), Expr::int(1)),
    }
}

/// The radicand and the degree of a root.
pub fn as_root(expr: &Expr) -> Option<(&Expr, i64)> {
    match expr.node() {
        Node::Call(Function::Sqrt, arguments) => Some((arguments.first()?, 2)),
        Node::Call(Function::Root, arguments) => {
            Some((arguments.first()?, arguments.get(1)?.as_i64().filter(|degree| (2..=64).contains(degree))?))
        }
        _ => None,
    }
}

pub fn root(radicand: Expr, degree: i64) -> Expr {
    match degree {
        1 => radicand,
        2 => Expr::call(Function::Sqrt, [radicand]),
        _ => Expr::call(Function::Root, [radicand, Expr::int(degree)]),
    }
}

pub fn has_root(expr: &Expr) -> bool {
    expr.has(|part| as_root(part).is_some())
}

/// The argument and the base of a logarithm.
pub fn as_logarithm(expr: &Expr) -> Option<(&Expr, Expr)> {
    match expr.node() {
        Node::Call(Function::Ln, arguments) => Some((arguments.first()?, Expr::new(Node::E))),
        Node::Div(top, bottom) => {
            Some((top.as_call(Function::Ln)?.first()?, bottom.as_call(Function::Ln)?.first()?.clone()))
        }
        _ => None,
    }
}

/// The logarithm of another argument, to the same base and written in the same way.
pub fn logarithm_like(model: &Expr, argument: Expr) -> Expr {
    let natural = Expr::call(Function::Ln, [argument.clone()]);
    match model.node() {
        Node::Div(_, bottom) => {
            (natural / bottom).with_look(Look::Named("log", vec![argument, bottom.children()[0].clone()]))
        }
        _ => natural,
    }
}

/// With `sec x` and the like written out. Logarithms and degrees stay.
pub fn spelt_out(expr: &Expr) -> Expr {
    match expr.look() {
        Look::Named("log" | "°", _) => expr.clone(),
        Look::Named(..) => expr.with_look(Look::Plain).map_children(spelt_out),
        _ => expr.map_children(spelt_out),
    }
}

/// An angle that is given, and printed, in degrees.
pub fn in_radians(angle: &Expr) -> Expr {
    (angle * Expr::new(Node::Pi) / Expr::int(180)).with_look(Look::Named("°", vec![angle.clone()]))
}

pub fn is_in_degrees(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.look(), Look::Named("°", _)))
}

pub fn is_recurring(expr: &Expr) -> bool {
    matches!(expr.look(), Look::Named("…", _))
}

/// Whether `i` is free here and stands as √−1 does.
pub fn is_imaginary_unit(expr: &Expr) -> bool {
    let indexes = |part: &Expr| match part.node() {
        Node::Apply(..) | Node::Fold(_) | Node::Call(Function::Factorial | Function::Binomial, _) => part.mentions("i"),
        _ => false,
    };
    expr.mentions("i") && !expr.has(indexes)
}

/// The only letter or, of several, the one that is usually the variable.
pub fn main_letter(expr: &Expr) -> Option<Name> {
    let mut letters = expr.letters();
    let usual = ["x", "t", "theta", "θ", "z"].into_iter().find(|letter| letters.contains(*letter));
    if letters.len() == 1 { letters.pop_first() } else { usual.map(Name::from) }
}

/// Without the brackets that precedence does not need.
pub fn unbracketed(expr: &Expr) -> Expr {
    if matches!(expr.look(), Look::Named(..) | Look::Dots { .. }) {
        return expr.clone();
    }
    let inner = expr.map_children(unbracketed);
    if matches!(inner.look(), Look::Bracketed) { inner.with_look(Look::Plain) } else { inner }
}

/// With each bracket that is merely added opened.
pub fn flattened(expr: &Expr) -> Expr {
    if is_spelt(expr) {
        return expr.clone();
    }
    let inner = expr.map_children(flattened);
    if is_sum(&inner) { Expr::add_all(signed_terms(&inner)) } else { inner }
}

/// Replaces each innermost part for which `change` has a value.
pub fn innermost(expr: &Expr, change: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
    rewritten(expr, &mut |part| change(part).filter(|_| part.walk().skip(1).all(|inner| change(inner).is_none())))
}

pub fn is_trigonometric(part: &Expr) -> bool {
    angle_of(part).is_some()
}

/// The argument of a sine, a cosine or a tangent.
pub fn angle_of(expr: &Expr) -> Option<&Expr> {
    match expr.node() {
        Node::Call(Function::Sin | Function::Cos | Function::Tan, arguments) => arguments.first(),
        _ => None,
    }
}

/// `φ(n)`, printed by that name.
pub fn totient(n: &Expr) -> Expr {
    let count = kernel::totient(n, &Expr::fresh_name("k", |name| n.mentions(name)));
    count.with_look(Look::Named("totient", vec![n.clone()]))
}

/// The term at each divisor, if this is a sum or product over the divisors of its upper bound.
pub fn divisor_term(fold: &Fold) -> Option<&Expr> {
    let Node::Cases(cases) = fold.body.node() else { return None };
    let (_, term) = cases.branches.first().filter(|_| !fold.high.mentions(&fold.index))?;
    (kernel::over_divisors(fold.kind, &fold.index, &fold.high, term).as_fold() == Some(fold)).then_some(term)
}
