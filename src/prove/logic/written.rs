//! Values as an answer gives them.

use crate::forms::tidy;
use crate::prove::search::Search;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Expr, Formula, Function, Kind, Node};
use crate::trusted::kernel::{Context, Values, part_names};

/// Logarithms are joined if the number under the one logarithm has no more bits than this.
const JOINED_BITS: u64 = 64;

impl Search {
    pub(super) fn written(&mut self, context: &Context, value: &Poly) -> Expr {
        let value = self.simplest(context, value).unwrap_or_else(|_| value.clone());
        match value.as_constant() {
            Some(number) => Expr::number(&number),
            None => {
                with_roots_joined(&with_logarithms_joined(&tidy(&self.expr(&value), &self.budget())), &self.budget())
            }
        }
    }
}

/// `√(2E/m)` for `√2·√(E/m)`.
fn with_roots_joined(expr: &Expr, budget: &Budget) -> Expr {
    let expr = expr.map_children(|child| with_roots_joined(child, budget));
    let (is_negative, first) = match expr.factors()[0].node() {
        Node::Neg(size) => (true, size),
        _ => (false, &expr.factors()[0]),
    };
    let factors = [first].into_iter().chain(&expr.factors()[1..]);
    let (roots, others): (Vec<_>, Vec<_>) = factors.partition(|factor| factor.as_call(Function::Sqrt).is_some());
    if roots.len() < 2 {
        return expr;
    }
    let radicand = tidy(&Expr::mul_all(roots.into_iter().map(|root| root.children()[0].clone())), budget);
    let mut factors: Vec<Expr> = others.into_iter().cloned().chain([Expr::call(Function::Sqrt, [radicand])]).collect();
    if is_negative {
        factors[0] = -&factors[0];
    }
    Expr::mul_all(factors)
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
    let (logarithms, others): (Vec<_>, Vec<_>) = expr.terms().iter().partition(|term| as_logarithm(term).is_some());
    let parts: Vec<_> = logarithms.into_iter().filter_map(as_logarithm).collect();
    let unit = parts.iter().fold(Rational::ZERO, |unit, (times, _)| unit.gcd(times));
    let is_negative = parts.iter().all(|(times, _)| times.is_negative());
    let product = parts.iter().try_fold(Rational::ONE, |product, (times, of)| {
        let exponent = (times / &unit).to_i64().filter(|exponent| exponent.unsigned_abs() < JOINED_BITS)?;
        Some(product * of.pow(if is_negative { -exponent } else { exponent }).ok()?)
    });
    let Some(product) = product.filter(|product| parts.len() > 1 && product.bits() <= JOINED_BITS) else { return expr };
    let mut joined = Expr::call(Function::Ln, [Expr::number(&product)]);
    if !Rational::from(unit.numer()).is_one() {
        joined = Expr::number(&unit.numer().into()) * joined;
    }
    if !unit.is_integer() {
        joined = joined / Expr::number(&unit.denom().into());
    }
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
