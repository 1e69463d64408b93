//! A number as a decimal, a fraction, a mixed number or in standard form, and rounding.

use itertools::Itertools;

use super::arithmetic::number;
use crate::exercises::form::Form;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::render::Step;
use crate::output::wording::{say, wording};
use crate::terms::decimal::Precision;
use crate::terms::decimal::{as_recurring, magnitude, period};
use crate::terms::shapes::{as_numeral, decimal, is_recurring, quotient, top_and_bottom, with_sign, without_sign};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Node, Point, Relation};
use crate::trusted::kernel::{Value, evaluate};

/// Bits to which a value is worked out before it is rounded.
const BITS: u32 = 256;

wording! { Say {
    Group: "group the numbers, and the powers of 10", "on regroupe les nombres, et les puissances de 10";
    MovePoint: "move the decimal point", "on déplace la virgule";
    AsDecimal: "divide the top by the bottom", "on divise le numérateur par le dénominateur";
    PlaceValue: "by place value", "fraction décimale";
    Lowest: "cancel the common factor", "on simplifie par le facteur commun";
    WholePart: "divide, with remainder", "division euclidienne";
    Subtract: "subtract: the recurring digits cancel", "on soustrait : les décimales périodiques disparaissent";
    Between: "Since {0}:", "Comme {0} :";
} }

fn ten_to(exponent: i64) -> Option<Rational> {
    Rational::from(10).pow(exponent).ok()
}

fn power_of_ten(exponent: Expr) -> Expr {
    Expr::int(10).pow(&exponent)
}

/// Multiplies and divides numbers in standard form without writing them out. Says whether that is all there is.
pub fn gather_powers_of_ten(working: &Working, lines: &mut Lines) -> Option<()> {
    let (top, bottom) = top_and_bottom(&lines.last);
    let ((is_negative, top), mut exponents) = (without_sign(&top), Vec::new());
    let mut numbers = [Vec::new(), Vec::new()];
    for (side, sign, factors) in [(0, 1, top.factors()), (1, -1, bottom.factors())] {
        for factor in factors {
            match factor.node() {
                Node::Pow(base, exponent) if base.as_i64() == Some(10) => {
                    exponents.push((sign, exponent.as_i64().filter(|it| it.abs() < 1000)?))
                }
                _ => numbers[side].push(as_numeral(factor).map(|_| factor.clone())?),
            }
        }
    }
    (!exponents.is_empty()).then_some(())?;
    let [above, below] = numbers.map(Expr::mul_all);
    let digits = with_sign(is_negative, quotient(above, below));
    let sum = Expr::add_all(exponents.iter().map(|&(sign, exponent)| with_sign(sign < 0, Expr::int(exponent))));
    let value = working.algebra.value(&digits)?;
    let worked = Expr::mul_all([
        decimal(&value, 0).unwrap_or_else(|| number(working, &value)),
        power_of_ten(Expr::number(&working.algebra.value(&sum)?)),
    ]);
    if exponents.len() > 1 {
        lines.push(Expr::mul_all([digits, power_of_ten(sum)]), Say::Group);
    }
    lines.push(worked, Usual::WorkOut);
    Some(())
}

/// Goes on from a number to the same number in the form.
pub fn convert(working: &Working, lines: &mut Lines, form: Form) -> Option<()> {
    let value = working.algebra.value(&lines.last)?;
    match form {
        Form::Decimal => {
            let reason = if lines.last.as_number().is_some() { Say::AsDecimal } else { Say::MovePoint };
            lines.push(decimal(&value, 0).or_else(|| as_recurring(&Expr::number(&value), &value))?, reason);
        }
        Form::Scientific => {
            let exponent = magnitude(&value);
            let digits = decimal(&(&value / ten_to(exponent)?), 0).filter(|_| !value.is_zero())?;
            if lines.last.as_number().is_some() {
                lines.push(decimal(&value, 0)?, Say::AsDecimal);
            }
            lines.push(Expr::mul_all([digits, power_of_ten(Expr::int(exponent))]), Say::MovePoint);
        }
        _ => {
            if as_numeral(&lines.last).is_some() && !value.is_integer() {
                let below = (1..).map_while(ten_to).find(|below| (&value * below).is_integer())?;
                lines.push(Expr::number(&(&value * &below)) / Expr::number(&below), Say::PlaceValue);
            }
            lines.push(Expr::number(&value), Say::Lowest);
            let whole = value.abs().floor();
            if form == Form::MixedNumber && !whole.is_zero() && !value.is_integer() {
                lines.push(
                    with_sign(value.is_negative(), Expr::number(&whole) + Expr::number(&(value.abs() - whole))),
                    Say::WholePart,
                );
            }
        }
    }
    Some(())
}

/// A recurring decimal as a fraction: two multiples of it that differ by a whole number.
pub fn recurring(working: &mut Working, written: &Expr) -> Option<Expr> {
    let value = written.as_number().filter(|_| is_recurring(written))?;
    let (fixed, length) = period(&value)?;
    let x = working.name(&["x"], written, written);
    working.write(Step::new(&x, Relation::Eq, written), Usual::Nothing, None);
    let (larger, smaller) = (ten_to(fixed + length)?, ten_to(fixed)?);
    for scale in [&smaller, &larger].into_iter().filter(|scale| !scale.is_one()) {
        let multiple = &value * scale;
        let forms = [Expr::number(scale) * &x, as_recurring(&Expr::number(&multiple), &multiple)?];
        working.row(None, &forms, say!(Usual::MultiplyBy, Expr::number(scale)))?;
    }
    let gap = larger - smaller;
    let (top, bottom) = (Expr::number(&(&value * &gap)), Expr::number(&gap));
    working.row(None, &[&bottom * &x, top.clone()], Say::Subtract)?;
    working.row(None, &[x, top / &bottom, Expr::number(&value)], say!(Usual::DivideBy, bottom))?;
    Some(Expr::number(&value))
}

/// The rounded value, and the half unit either side of it.
fn rounding(value: &Rational, precision: Precision) -> Option<(Expr, Rational)> {
    let unit = ten_to(-precision.places(value))?;
    let size = (value.abs() / &unit + Rational::new(1, 2)).floor() * &unit;
    let rounded = if value.is_negative() { -size } else { size };
    Some((decimal(&rounded, precision.places(&rounded).max(0) as usize)?, unit / Rational::from(2)))
}

/// Writes `label ≈ 1.41`, having proved that the value lies within half a unit of that. A half goes away from zero.
pub fn round(
    working: &mut Working,
    label: &Expr,
    exact: &Expr,
    precision: Precision,
    in_units: fn(&Expr) -> Expr,
) -> Option<Expr> {
    let bounds = match evaluate(exact, &working.definitions, &Point::new(), BITS, &working.budget).ok()? {
        Value::Exact(value) => vec![value],
        Value::Between(low, high) => vec![low, high],
    };
    let (rounded, half) = bounds.iter().map(|bound| rounding(bound, precision)).all_equal_value().ok()??;
    let middle = rounded.as_number()?;
    let [low, high] = [&middle - &half, &middle + &half].map(|bound| decimal(&bound, 0));
    let (below, above) = if middle.is_negative() { (Relation::Lt, Relation::Le) } else { (Relation::Le, Relation::Lt) };
    let between = Chain { first: low?, rest: vec![(below, exact.clone()), (above, high?)] };
    let reason = Form::Rounded(precision).description();
    working.assert(say!(Between, &between), between.clone())?;
    working.state(Step::new(label, Relation::Approx, in_units(&rounded)), reason, between)?;
    Some(rounded)
}
