//! Values as an answer gives them.

use itertools::Itertools;

use crate::cas::divide;
use crate::forms::tidy;
use crate::prove::search::Search;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Claim, Condition, Expr, Formula, Function, Kind, Node};
use crate::trusted::kernel::{Context, Values, part_names};

/// Logarithms are joined if the number under the one logarithm has no more bits than this.
const JOINED_BITS: u64 = 64;

impl Search {
    pub(super) fn written(&mut self, context: &Context, value: &Poly) -> Expr {
        if let Some(root) = self.as_one_root(value) {
            return root;
        }
        let value = self.simplest(context, value).unwrap_or_else(|_| value.clone());
        if let Some(angle) = self.with_arccosine(&value) {
            return angle;
        }
        match value.as_constant() {
            Some(number) => Expr::number(&number),
            None => with_logarithms_joined(&tidy(&self.expr(&value), &self.budget())),
        }
    }

    /// `∛(3V/(4π))` for a product of roots of one degree, which the normal form keeps apart. A root of a rational
    /// number alone is left to be written as `2√3`.
    fn as_one_root(&mut self, value: &Poly) -> Option<Expr> {
        let [(monomial, times)] = value.terms() else { return None };
        let (mut radicands, mut degrees, mut has_number) = (Vec::new(), Vec::new(), false);
        for &(var, exponent) in monomial.powers() {
            let inverted = self.inverse_of(var).and_then(|inner| inner.as_var());
            let (radicand, degree) = self.root_of(inverted.unwrap_or(var))?;
            has_number |= radicand.as_constant().is_some();
            radicands.push(
                self.expr(&radicand).pow(&Expr::int(i64::from(exponent) * if inverted.is_some() { -1 } else { 1 })),
            );
            degrees.push(degree);
        }
        let degree = Expr::int(degrees.into_iter().all_equal_value().ok()?.into());
        let inside = if has_number { times.abs() } else { Rational::ONE };
        let radicand = self.normal(&(Expr::number(&inside).pow(&degree) * Expr::mul_all(radicands))).ok()?;
        let radicand = tidy(&self.expr(Some(&radicand).filter(|it| !self.kernel.atoms.is_closed(it))?), &self.budget());
        let root = match degree.as_i64() {
            Some(2) => Expr::call(Function::Sqrt, [radicand]),
            _ => Expr::call(Function::Root, [radicand, degree]),
        };
        Some(multiple(&(times / inside), root))
    }

    /// `2π − arccos v` for `3π/2 + arcsin v`, where that leaves a simpler multiple of π.
    fn with_arccosine(&mut self, value: &Poly) -> Option<Expr> {
        let (var, of) = value.vars().into_iter().find_map(|var| Some((var, self.call_of(var, Function::Arcsin)?)))?;
        let (times, rest) = self.linear_in(value, var)?;
        let pi = self.normal(&Expr::new(Node::Pi)).ok()?;
        let turns = if rest.is_zero() { Rational::ZERO } else { divide(&rest, &pi)?.as_constant()? };
        let fewer = &turns + &times / Rational::from(2);
        let arccos = Expr::call(Function::Arccos, [tidy(&self.expr(&of[0]), &self.budget())]);
        let terms =
            [(fewer.clone(), Expr::new(Node::Pi)), (-times, arccos)].into_iter().filter(|(by, _)| !by.is_zero());
        (fewer.denom() < turns.denom()).then(|| Expr::add_all(terms.map(|(by, term)| multiple(&by, term))))
    }
}

/// `−3x/2`, with no factor 1.
fn multiple(times: &Rational, term: Expr) -> Expr {
    let [top, bottom] = [times.abs().numer(), times.denom()].map(Rational::from);
    let term = if top.is_one() { term } else { Expr::number(&top) * term };
    let term = if bottom.is_one() { term } else { term / Expr::number(&bottom) };
    if times.is_negative() { -term } else { term }
}

/// The number `c` and the number `a`, if the term is `c·ln a`.
fn as_logarithm(term: &Expr) -> Option<(Rational, Rational)> {
    let scaled = |term: &Expr, by: Rational| as_logarithm(term).map(|(times, of)| (times * by, of));
    match term.node() {
        Node::Call(Function::Ln, of) => Some((Rational::ONE, of.first()?.as_number().filter(Rational::is_positive)?)),
        Node::Neg(inner) => scaled(inner, -Rational::ONE),
        Node::Mul(factors) if factors.len() == 2 => scaled(&factors[1], factors[0].as_number()?),
        Node::Div(top, bottom) => scaled(top, bottom.as_number()?.recip()),
        _ => None,
    }
}

/// `ln 38` for `ln 2 + ln 19`, which is how the laws leave it.
fn with_logarithms_joined(expr: &Expr) -> Expr {
    let expr = expr.map_children(with_logarithms_joined);
    if let Node::Div(top, bottom) = expr.node()
        && let (Some(top), Some(bottom)) = (as_logarithm(top), as_logarithm(bottom))
        && top.1 < Rational::ONE
        && bottom.1 < Rational::ONE
    {
        let [top, bottom] =
            [top, bottom].map(|(times, of)| multiple(&times, Expr::call(Function::Ln, [Expr::number(&of.recip())])));
        return top / bottom;
    }
    let (logarithms, others): (Vec<_>, Vec<_>) = expr.terms().iter().partition(|term| as_logarithm(term).is_some());
    let parts: Vec<_> = logarithms.into_iter().filter_map(as_logarithm).collect();
    let unit = parts.iter().fold(Rational::ZERO, |unit, (times, _)| unit.gcd(times));
    let is_negative = parts.iter().all(|(times, _)| times.is_negative());
    let product = parts.iter().try_fold(Rational::ONE, |product, (times, of)| {
        let exponent = (times / &unit).to_i64().filter(|exponent| exponent.unsigned_abs() < JOINED_BITS)?;
        Some(product * of.pow(if is_negative { -exponent } else { exponent }).ok()?)
    });
    let Some(product) = product.filter(|product| parts.len() > 1 && product.bits() <= JOINED_BITS) else { return expr };
    let joined = multiple(&unit, Expr::call(Function::Ln, [Expr::number(&product)]));
    let others = others.into_iter().cloned();
    if is_negative { Expr::add_all(others.chain([-joined])) } else { Expr::add_all([joined].into_iter().chain(others)) }
}

/// The values with the two parts of each complex letter put together. None if that needs a letter for √−1 and the
/// claim has none.
pub(super) fn complex_values(claim: &Claim<Formula>, parts: &Values) -> Option<Values> {
    let of_kind = |wanted| {
        claim.conditions.iter().filter_map(move |condition| match condition {
            Condition::Is(letter, kind) if *kind == wanted => Some(letter),
            _ => None,
        })
    };
    let mut values = parts.clone();
    for letter in of_kind(Kind::Complex) {
        let [Some(re), Some(im)] = part_names(letter).map(|part| values.remove(&part)) else { continue };
        let unit = of_kind(Kind::Imaginary).next().map(Expr::from);
        let (is_negative, size) = match im.node() {
            Node::Neg(size) => (true, size.clone()),
            Node::Div(top, bottom) if matches!(top.node(), Node::Neg(_)) => (true, top.children()[0] / bottom),
            _ => (false, im.clone()),
        };
        let imaginary = match size.as_i64() {
            Some(0) => None,
            Some(1) => Some(unit?),
            _ => Some(size * unit?),
        };
        let imaginary = imaginary.map(|term| if is_negative { -term } else { term });
        values.insert(
            letter.clone(),
            Expr::add_all(Some(re).filter(|re| re.as_i64() != Some(0)).into_iter().chain(imaginary)),
        );
    }
    Some(values)
}
