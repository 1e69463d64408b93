//! Exact values of the trigonometric functions, and simplifying by their identities.

use crate::exercises::working::{Lines, Working};
use crate::explain::{Algebra, Say as Usual, Term};
use crate::output::wording::wording;
use crate::terms::shapes::{
    decimal, in_radians, is_in_degrees, is_quotient, is_trigonometric, negated, power, quotient, root, spelt_out,
};
use crate::terms::tree::{replace, rewritten};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Condition, Expr, Function, Node};

wording! { pub Say {
    Exact: "exact values", "valeurs remarquables";
} }

impl Working {
    pub fn uses_degrees(&self) -> bool {
        self.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides).any(is_in_degrees)
    }

    /// A multiple of π in degrees, if the question uses those.
    pub fn as_angle(&self, angle: &Expr) -> Expr {
        let degrees =
            self.uses_degrees().then(|| self.algebra.constant(&(angle * Expr::int(180) / Expr::new(Node::Pi))));
        degrees.flatten().map_or_else(
            || angle.clone(),
            |degrees| in_radians(&decimal(&degrees, 0).unwrap_or_else(|| Expr::number(&degrees))),
        )
    }
}

pub fn multiple_of_pi(algebra: &Algebra, times: &Rational) -> Expr {
    let (top, bottom) = (Rational::from(times.numer()), Expr::number(&times.denom().into()));
    quotient(algebra.written(&Term { coefficient: top, powers: vec![(Expr::new(Node::Pi), Expr::int(1))] }), bottom)
}

/// The sine of so many twelfths of π, for the angles of the two set squares.
fn sine(twelfths: i64) -> Option<Expr> {
    let half_root = |number| root(Expr::int(number), 2) / Expr::int(2);
    match twelfths.rem_euclid(24) {
        0 => Some(Expr::int(0)),
        2 => Some(Expr::int(1) / Expr::int(2)),
        3 => Some(half_root(2)),
        4 => Some(half_root(3)),
        6 => Some(Expr::int(1)),
        angle @ 7..=12 => sine(12 - angle),
        angle @ 13.. => sine(angle - 12).map(|size| negated(&size)),
        _ => None,
    }
}

fn at(function: Function, twelfths: i64) -> Option<Expr> {
    match (function, twelfths.rem_euclid(12)) {
        (Function::Sin, _) => sine(twelfths),
        (Function::Cos, _) => sine(twelfths.checked_add(6)?),
        (Function::Tan, 0) => Some(Expr::int(0)),
        (Function::Tan, 2) => Some(root(Expr::int(3), 2) / Expr::int(3)),
        (Function::Tan, 3) => Some(Expr::int(1)),
        (Function::Tan, 4) => Some(root(Expr::int(3), 2)),
        (Function::Tan, angle @ 7..) => at(function, 12 - angle).map(|size| negated(&size)),
        _ => None,
    }
}

/// The principal angle at which the function has this value, as a multiple of π, if it is one of the usual angles.
pub fn angle_with(algebra: &Algebra, function: Function, value: &Expr) -> Option<Rational> {
    let range = if function == Function::Cos { 0..=12 } else { -6..=6 };
    range
        .into_iter()
        .find(|twelfths| at(function, *twelfths).is_some_and(|own| algebra.equal(&own, value)))
        .map(|twelfths| Rational::new(twelfths, 12))
}

/// The value of a trigonometric function, or of an inverse one, at one of the usual angles.
pub fn exact_value(working: &Working, part: &Expr) -> Option<Expr> {
    let Node::Call(function, arguments) = part.node() else { return None };
    let (algebra, argument) = (&working.algebra, arguments.first().filter(|it| it.is_closed())?);
    let direct = match function {
        Function::Sin | Function::Cos | Function::Tan => {
            return at(*function, algebra.constant(&(argument * Expr::int(12) / Expr::new(Node::Pi)))?.to_i64()?);
        }
        Function::Arcsin => Function::Sin,
        Function::Arccos => Function::Cos,
        Function::Arctan => Function::Tan,
        _ => return None,
    };
    Some(multiple_of_pi(algebra, &angle_with(algebra, direct, argument)?))
}

pub fn without_tangents(part: &Expr) -> Option<Expr> {
    let angle = part.as_call(Function::Tan)?;
    Some(Expr::call(Function::Sin, angle.to_vec()) / Expr::call(Function::Cos, angle.to_vec()))
}

/// `sin 2x` and `cos 2x` in terms of `x`, where `x` is an angle of the whole too.
pub fn halved(algebra: &Algebra, whole: &Expr, part: &Expr) -> Option<Expr> {
    let Node::Call(function @ (Function::Sin | Function::Cos), arguments) = part.node() else { return None };
    let mut angles = whole.walk().filter(|other| is_trigonometric(other)).map(|other| other.children()[0]);
    let half = angles.find(|angle| algebra.equal(&(Expr::int(2) * *angle), &arguments[0]))?;
    let [sin, cos] = [Function::Sin, Function::Cos].map(|function| Expr::call(function, [half.clone()]));
    Some(if *function == Function::Sin { Expr::int(2) * sin * cos } else { power(&cos, 2) - power(&sin, 2) })
}

/// Each even power of one of sine and cosine in terms of the other.
pub fn by_pythagoras(expr: &Expr, removed: Function) -> Expr {
    let other = if removed == Function::Sin { Function::Cos } else { Function::Sin };
    rewritten(expr, &mut |part| {
        let Node::Pow(base, exponent) = part.node() else { return None };
        let (angle, count) = (base.as_call(removed)?, exponent.as_i64().filter(|count| *count >= 2)?);
        let even = power(&(Expr::int(1) - power(&Expr::call(other, angle.to_vec()), 2)), count / 2);
        Some(if count % 2 == 1 { base * even } else { even })
    })
}

/// Goes by sines and cosines, and keeps the lines only if they end in something shorter.
pub fn simplify(working: &Working, lines: &mut Lines) {
    let (algebra, mut trial) = (&working.algebra, lines.clone());
    trial.push(spelt_out(&trial.last), Usual::Definition);
    trial.apply(Usual::Tangent, without_tangents);
    let whole = trial.last.clone();
    trial.apply(Usual::DoubleAngle, |part| halved(algebra, &whole, part));
    let joined = algebra.simplest(&trial.last);
    if trial.last.has(is_quotient) || joined.size() < trial.last.size() {
        trial.settle(joined, Usual::Simplify);
    }
    let options = [Function::Sin, Function::Cos].map(|removed| by_pythagoras(&trial.last, removed));
    if let Some(best) = options
        .into_iter()
        .min_by_key(|option| algebra.simplest(option).size())
        .filter(|best| algebra.simplest(best).size() < trial.last.size())
    {
        trial.push(best.clone(), Usual::Pythagoras);
        trial.push(algebra.simplest(&best), Usual::Simplify);
    }
    let angle = trial.last.walk().find_map(|part| part.as_call(Function::Sin)).map(<[Expr]>::to_vec);
    if let Some(angle) = angle {
        let [sin, cos, tan] =
            [Function::Sin, Function::Cos, Function::Tan].map(|function| Expr::call(function, angle.clone()));
        let folded = algebra.simplest(&replace(&trial.last, &sin, &(tan * cos)));
        if folded.size() < trial.last.size() {
            trial.push(folded, Usual::Tangent);
        }
    }
    if trial.last.size() < lines.last.size() {
        *lines = trial;
    }
}
