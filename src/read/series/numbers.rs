//! The simple rules that a row of numbers may follow. Each is a formula in an index that is 0 at the first number.

use itertools::Itertools;

use super::linear::Linear;
use crate::guess::{differences, ratios};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name};

/// Every simple rule that gives these numbers. A less usual rule is offered only where a spare number confirms it.
pub fn rules(values: &[Rational], index: &Name) -> Vec<Expr> {
    if let Ok(value) = values.iter().all_equal_value() {
        return vec![Expr::number(value)];
    }
    let mut rules: Vec<Expr> = [arithmetic(values, index), geometric(values, index)].into_iter().flatten().collect();
    rules.extend([2, 3].into_iter().filter_map(|degree| powers(values, degree, index)));
    if values.len() >= 3 {
        let rarer =
            [powers(values, 4, index), factorials(values, index), oblong(values, 1, index), oblong(values, 2, index)];
        rules.extend(rarer.into_iter().flatten());
    }
    if values.len() >= 4 && rules.is_empty() {
        rules.extend([quadratic(values, index), offset_geometric(values, index)].into_iter().flatten());
    }
    rules
}

/// `first + step·index`.
pub fn progression(first: &Linear, step: &Rational, index: &Name) -> Expr {
    first.add(&Linear::of(&index.into()).scaled(step)).to_expr()
}

pub fn arithmetic(values: &[Rational], index: &Name) -> Option<Expr> {
    let step = differences(values).into_iter().all_equal_value().ok()?;
    Some(progression(&Linear::constant(values.first()?.clone()), &step, index))
}

fn ratio(values: &[Rational]) -> Option<Rational> {
    let ratio = ratios(values).into_iter().all_equal_value().ok()?;
    (ratio.is_positive() && !ratio.is_one()).then_some(ratio)
}

pub fn geometric(values: &[Rational], index: &Name) -> Option<Expr> {
    let (first, ratio) = (values.first()?, ratio(values)?);
    let is_division = ratio.recip().is_integer();
    let base = if is_division { ratio.recip() } else { ratio.clone() };
    let offset = (-70..=70).find(|offset| ratio.bits() < 32 && ratio.pow(*offset).as_ref() == Ok(first));
    let power = |exponent: Expr| Expr::number(&base).pow(&exponent);
    Some(match (offset, is_division) {
        (Some(offset), true) if offset < 0 => {
            power(progression(&Linear::constant((-offset).into()), &-Rational::ONE, index))
        }
        (Some(offset), true) => Expr::int(1) / power(Expr::from(index).plus(offset)),
        (Some(offset), false) => power(Expr::from(index).plus(offset)),
        (None, true) => match (0..20).find(|offset| base.pow(*offset) == Ok(first.denom().into())) {
            Some(offset) => Expr::number(&first.numer().into()) / power(Expr::from(index).plus(offset)),
            None => Expr::number(first) * Expr::number(&ratio).pow(&index.into()),
        },
        (None, false) => Expr::number(first) * power(index.into()),
    })
}

fn powers(values: &[Rational], degree: u32, index: &Name) -> Option<Expr> {
    let root = |value: &Rational| (value.is_integer() && !value.is_negative()).then(|| value.root(degree)).flatten();
    let roots: Vec<_> = values.iter().map(root).collect::<Option<_>>()?;
    Some(arithmetic(&roots, index)?.pow(&Expr::int(degree.into())))
}

fn factorials(values: &[Rational], index: &Name) -> Option<Expr> {
    let table: Vec<i64> = (0..=20).map(|size| (1..=size).product()).collect();
    let argument = |value: &Rational| table.iter().rposition(|entry| Some(*entry) == value.to_i64());
    let mut arguments: Vec<Rational> =
        values.iter().map(|value| Some((argument(value)? as i64).into())).collect::<Option<_>>()?;
    // A first 1 may be 0! as well as 1!.
    if arithmetic(&arguments, index).is_none() {
        *arguments.first_mut().filter(|first| first.is_one())? = Rational::ZERO;
    }
    Some(arithmetic(&arguments, index)?.factorial())
}

/// `m(m + 1)/divisor` for consecutive `m`.
fn oblong(values: &[Rational], divisor: i64, index: &Name) -> Option<Expr> {
    let twice_side = |value: &Rational| {
        let square = value * Rational::from(4 * divisor) + Rational::ONE;
        (square.is_positive() && value.is_integer()).then(|| square.root(2)).flatten()
    };
    let sides: Vec<_> = values
        .iter()
        .map(|value| Some((twice_side(value)? - Rational::ONE) / Rational::from(2)))
        .collect::<Option<_>>()?;
    let first = Linear::constant(sides.first().filter(|_| differences(&sides).iter().all(Rational::is_one))?.clone());
    let product = progression(&first, &Rational::ONE, index) * progression(&first.plus(1), &Rational::ONE, index);
    Some(if divisor == 1 { product } else { product / Expr::int(divisor) })
}

fn quadratic(values: &[Rational], index: &Name) -> Option<Expr> {
    let steps = differences(values);
    let half = differences(&steps).into_iter().all_equal_value().ok()? / Rational::from(2);
    let square = Linear::of(&Expr::from(index).pow(&Expr::int(2))).scaled(&half);
    Some(progression(&square.add(&Linear::constant(values.first()?.clone())), &(steps.first()? - &half), index))
}

/// A geometric row with a constant added, such as 1, 3, 7, 15.
fn offset_geometric(values: &[Rational], index: &Name) -> Option<Expr> {
    let steps = differences(values);
    let offset = values.first()? - steps.first()? / (ratio(&steps)? - Rational::ONE);
    let rest: Vec<_> = values.iter().map(|value| value - &offset).collect();
    Some(geometric(&rest, index)? + Expr::number(&offset))
}
