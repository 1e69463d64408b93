//! Square roots of disguised squares, which are the usual integrands of arc lengths.

use itertools::Itertools;

use super::ring::{MAIN, Ring, cancelled};
use super::term::{Term, as_power, replaced, simplified};
use super::{fraction, of};
use crate::trusted::budget::Budget;
use crate::trusted::expr::Function::{Cos, Sin, Tan};
use crate::trusted::expr::{Expr, Name, Node};

/// The expression with square factors taken out of its roots: `√(1 + tan² x)` is `1/|cos x|`.
pub fn with_squares_taken_out(expr: &Expr, x: &Name, budget: &Budget) -> Expr {
    let expr = expr.map_children(|part| with_squares_taken_out(part, x, budget));
    let expr = with_roots_merged(&expr, x, budget).unwrap_or(expr);
    let (base, exponent) = as_power(&expr);
    if base.terms().len() < 2 || !base.mentions(x) || exponent.as_number().is_none_or(|power| power.denom() != 2.into())
    {
        return expr;
    }
    // The size of what stays under the root.
    let left_inside = |form: &Expr| {
        let odd = Term::of(form).factors.into_iter().filter(|(_, power)| power.as_i64().is_none_or(|n| n % 2 != 0));
        odd.filter(|(base, _)| base.mentions(x) && *base.node() != Node::E).map(|(base, _)| base.size()).sum::<usize>()
    };
    let has_square = |form: &Expr| {
        left_inside(form) == 0 || Term::of(form).factors.iter().any(|(_, n)| n.as_i64().is_some_and(|n| n % 2 == 0))
    };
    let forms = trigonometric_forms(&base, budget)
        .into_iter()
        .filter_map(|form| cancelled(&form, x, budget))
        .filter(has_square);
    forms.min_by_key(left_inside).map_or(expr, |form| simplified(&form.pow(&exponent)))
}

/// A product of square roots as one root, if factors then cancel: `√(r² − x²)·√(1 + x²/(r² − x²))` is `|r|`.
fn with_roots_merged(product: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let term = Term::of(Some(product).filter(|product| product.factors().len() > 1)?);
    let is_root = |(base, power): &(Expr, Expr)| base.mentions(x) && *power == fraction(1, 2);
    let places = Some(term.factors.iter().positions(is_root).collect_vec()).filter(|places| places.len() > 1)?;
    let radicands = Expr::mul_all(places.iter().map(|&place| term.factors[place].0.clone()));
    let merged = cancelled(&radicands, x, budget).filter(|merged| 2 * merged.size() < radicands.size())?;
    Some(simplified(&(term.without(&places) * merged.pow(&fraction(1, 2)))))
}

/// An expression in one angle as it is, without squares of sines, without those of cosines, and in half its angle.
pub fn trigonometric_forms(radicand: &Expr, budget: &Budget) -> Vec<Expr> {
    let angles = radicand.walk().filter_map(|part| match part.node() {
        Node::Call(Sin | Cos | Tan, arguments) => arguments.first(),
        _ => None,
    });
    let Ok(angle) = angles.unique().exactly_one() else { return vec![radicand.clone()] };
    let (int, [sin, cos, tan]) = (Expr::int, [Sin, Cos, Tan].map(|function| of(function, angle)));
    let radicand = simplified(&replaced(radicand, &tan, &(&sin / &cos)));
    let without = |gone: &Expr, kept: &Expr| {
        let mut ring = Ring::new(gone, budget);
        let value = ring.read(&radicand)?;
        let [top, bottom] = [value.top.clone(), value.denominator()].map(|poly| {
            let powers = poly.coefficients(MAIN).into_iter().zip(0..);
            Expr::add_all(
                powers.map(|(own, n)| ring.sum(&own) * gone.pow(&int(n % 2)) * (int(1) - kept * kept).pow(&int(n / 2))),
            )
        });
        Some(simplified(&(top / bottom)))
    };
    let (in_cosines, half) = (without(&sin, &cos), simplified(&(angle * fraction(1, 2))));
    let halved = [int(1) - int(2) * of(Sin, &half).pow(&int(2)), int(2) * of(Cos, &half).pow(&int(2)) - int(1)];
    let halved = halved.map(|value| Some(simplified(&replaced(in_cosines.as_ref()?, &cos, &value))));
    [Some(radicand.clone()), in_cosines, without(&cos, &sin)].into_iter().chain(halved).flatten().collect()
}
