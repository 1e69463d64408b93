//! The innocent reasons for which a line of arithmetic may be false as it is read.

use itertools::Itertools;

use super::links::is_numeral;
use super::probe::{Probe, Truth};
use crate::documents::context::{Cue, Statement};
use crate::prose::Dialect;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Claim, Expr, Function, Look, Node, Point, Relation};

/// What one unit is of another.
const CONVERSIONS: [f64; 9] = [7.0, 12.0, 24.0, 60.0, 360.0, 365.0, 3600.0, 1024.0, 1_048_576.0];

/// Why a false claim with no letters may be no misprint.
pub fn excuse(claim: &Claim, statement: &Statement) -> Option<&'static str> {
    let (left, relation, right) = claim.statement.as_link()?;
    let parts = || left.walk().chain(right.walk());
    let numbers = || parts().filter(|part| matches!(part.node(), Node::Number(_)));
    let cues = statement.cues;
    let is_angle =
        |part: &Expr| [Function::Sin, Function::Cos, Function::Tan].iter().any(|it| part.as_call(*it).is_some());
    let is_bracketed = |part: &Expr| matches!(part.look(), Look::Bracketed) && part.as_number().is_some();
    let is_binary = |number: &Expr| number.to_string().bytes().all(|digit| digit <= b'1');
    let is_plain =
        parts().all(|part| matches!(part.node(), Node::Number(_) | Node::Add(_) | Node::Mul(_) | Node::Neg(_)));
    Some(match () {
        () if is_numeral(left) && is_numeral(right) => "it compares two plain numbers",
        () if relation == Relation::Divides && parts().any(|part| matches!(part.node(), Node::Div(..))) => {
            "it may divide modulo a number"
        }
        () if relation == Relation::Divides && parts().any(has_negative_exponent) => "it may divide modulo a number",
        () if parts().any(is_a_matter_of_convention) => "books differ on its value",
        () if parts().any(is_angle) && !parts().any(|part| *part.node() == Node::Pi) => "its angles may be in degrees",
        () if [left, right].iter().any(|side| side.factors().iter().all(is_bracketed)) => {
            "its brackets may be a notation of their own"
        }
        () if is_plain && numbers().all(is_binary) && !is_sum_of_zeros(left) => {
            "it may be binary or Boolean arithmetic"
        }
        () if cues.section.has(Cue::Base) && (2..=16).any(|base| holds_in_base(claim, base)) => {
            "it holds in another base"
        }
        () if statement.formula.dialect != Dialect::Latex && has_lost_exponents(claim) => {
            "it holds with exponents that were lost in copying"
        }
        () if relation == Relation::Eq => return near_miss(claim, statement),
        () => return None,
    })
}

/// Whether the two sides are whole or fractional numbers that a slip of the pen or of the mind could confuse.
pub fn is_close(claim: &Claim) -> bool {
    let probe = Probe::new(claim);
    let values = claim.statement.sides().filter_map(|side| probe.value(side, &Point::new()).ok()?.exact().cloned());
    let Some((one, other)) = values.collect_tuple() else { return false };
    let gap = (&one - &other).abs();
    let (digits, others) = (one.to_string(), other.to_string());
    let is_mistyped = digits.len() > 1
        && digits.len() == others.len()
        && (digits.bytes().zip(others.bytes()).filter(|(digit, other)| digit != other).count() == 1
            || digits.bytes().sorted().eq(others.bytes().sorted()));
    gap == 1.into() || gap * Rational::from(10) <= one.abs() || is_mistyped || has_one_more(&digits, &others)
}

/// Whether two positive sides differ by more than an order of magnitude.
pub fn is_far_out(claim: &Claim) -> bool {
    let probe = Probe::new(claim);
    let values = claim.statement.sides().filter_map(|side| Some(probe.value(side, &Point::new()).ok()?.low().clone()));
    let Some((one, other)) = values.collect_tuple() else { return false };
    let (small, large) = if one < other { (one, other) } else { (other, one) };
    small >= Rational::ONE && large > small * Rational::from(20) && !claim.statement.sides().any(is_power_of_ten)
}

/// Whether one of two long numerals is the other with a digit left out.
fn has_one_more(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let shared = short.bytes().zip(long.bytes()).take_while(|(digit, other)| digit == other).count();
    short.len() > 2 && long.get(shared + 1..) == short.get(shared..)
}

/// `0⁰`, a sum that runs backwards, or a binomial or a remainder of a negative number.
fn is_a_matter_of_convention(expr: &Expr) -> bool {
    match expr.node() {
        Node::Pow(base, exponent) => base.as_i64() == Some(0) && exponent.as_i64() == Some(0),
        Node::Call(Function::Binomial | Function::Mod, arguments) => {
            arguments.iter().any(|it| it.as_i64().is_some_and(i64::is_negative))
        }
        Node::Fold(fold) => {
            fold.low.as_i64().zip(fold.high.as_i64()).is_some_and(|(low, high)| high < low.saturating_sub(1))
        }
        _ => false,
    }
}

fn has_negative_exponent(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Pow(_, exponent) if matches!(exponent.node(), Node::Neg(_)))
}

/// An excuse from how the values of the two sides compare.
fn near_miss(claim: &Claim, statement: &Statement) -> Option<&'static str> {
    let (left, _, right) = claim.statement.as_link()?;
    let probe = Probe::new(claim);
    let (one, other) =
        [left, right].map(|side| probe.value(side, &Point::new()).ok()).into_iter().flatten().collect_tuple()?;
    let gap = (one.low() - other.low()).abs().to_f64();
    let are_whole = [&one, &other].map(|value| value.exact().is_some_and(Rational::is_integer));
    let (small, large) = [&one, &other].map(|value| value.low().abs().to_f64()).into_iter().minmax().into_option()?;
    let is_round = |side: &Expr| {
        is_power_of_ten(side)
            || side
                .factors()
                .iter()
                .any(|it| is_power_of_ten(it) || (is_numeral(it) && it.to_string().ends_with("000")))
    };
    let tolerance = left.walk().chain(right.walk()).filter_map(relative_precision).fold(0.0, f64::max);
    let is_conversion =
        |ratio: f64| (ratio.log10() - ratio.log10().round()).abs() < 1e-9 || CONVERSIONS.contains(&ratio);
    let has_percent = statement.formula.sides.iter().any(|side| side.text.contains('%'));
    let cues = statement.cues;
    let may_be_residue = (cues.section.has(Cue::Modular) || cues.near.has(Cue::Algebra))
        && (gap > small.max(1.0) || are_whole[0] != are_whole[1]);
    Some(match () {
        () if gap <= 1.5 * tolerance * large => "its decimals are rounded or cut",
        () if are_whole[0] != are_whole[1]
            && gap < 1.0
            && ([left, right].into_iter().any(is_numeral))
            && small >= 1.0
            && !is_exact_sum(if are_whole[0] { right } else { left })
            && !is_count(left) =>
        {
            "it may be rounded to a whole number"
        }
        () if is_rounded_odds(right, one.low().to_f64()) || (has_percent && gap < 0.01) => "it may be rounded",
        () if (is_round(left) || is_round(right)) && gap < 0.1 * large && gap > 10.0 => "it may be a round figure",
        () if statement.has_unit && is_conversion(large / small) => "its sides may be in different units",
        () if may_be_residue || (cues.adjacent.has(Cue::Modular) && gap != 1.0) => "it may be modular arithmetic",
        () => return None,
    })
}

/// A sum of fractions, which no one rounds without saying so.
fn is_exact_sum(expr: &Expr) -> bool {
    let is_inexact = |part: &Expr| matches!(part.node(), Node::Call(..)) || relative_precision(part).is_some();
    (expr.terms().len() > 1 || expr.as_fold().is_some()) && !expr.walk().any(is_inexact)
}

/// Whether it is `1/n`, for the nearest large `n` to a chance that is not of that form.
fn is_rounded_odds(side: &Expr, other: f64) -> bool {
    let Node::Div(top, bottom) = side.node() else { return false };
    let odds = bottom.as_i64().filter(|it| top.as_i64() == Some(1) && *it > 12);
    odds.is_some_and(|odds| (odds as f64 - 1.0 / other).abs() < 0.99)
}

/// Nothing but zeros makes 0 in any arithmetic.
fn is_sum_of_zeros(expr: &Expr) -> bool {
    expr.terms().iter().all(|term| term.as_i64() == Some(0))
}

/// A quotient such as `(2⁴ + 2²)/4` or `6!/(2!·4!)`, which is meant to come out exactly.
fn is_count(expr: &Expr) -> bool {
    let Node::Div(top, bottom) = expr.node() else { return false };
    let is_power = |part: &Expr| matches!(part.node(), Node::Pow(..)) && !is_power_of_ten(part);
    let has_factorial = |expr: &Expr| expr.walk().any(|part| part.as_call(Function::Factorial).is_some());
    let has_powers = top.terms().len() > 2 && top.terms().iter().any(is_power) && bottom.as_i64().is_some();
    has_powers || (has_factorial(top) && has_factorial(bottom))
}

fn is_power_of_ten(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Pow(base, _) if base.as_i64() == Some(10))
}

/// One unit in the last place of a decimal, as a share of it.
fn relative_precision(expr: &Expr) -> Option<f64> {
    let (Node::Number(value), Look::Digits(digits)) = (expr.node(), expr.look()) else { return None };
    let places = i32::try_from(digits.split_once('.')?.1.len()).ok()?;
    Some(10_f64.powi(-places) / value.to_f64()).filter(|share| share.is_finite()).map(|share| share.min(0.1))
}

fn holds_with(claim: &Claim, change: &mut dyn FnMut(&Expr, &str) -> Expr) -> bool {
    fn changed(expr: &Expr, change: &mut dyn FnMut(&Expr, &str) -> Expr) -> Expr {
        match expr.node() {
            Node::Number(value) if value.to_i64().is_some() => change(expr, &value.to_string()),
            _ => expr.map_children(|child| changed(child, change)),
        }
    }
    let claim = claim.stating(claim.statement.map(|side| changed(side, change)));
    Probe::new(&claim).is(Truth::Holds)
}

fn holds_in_base(claim: &Claim, base: u32) -> bool {
    holds_with(claim, &mut |number, digits| {
        i64::from_str_radix(digits, base).map_or_else(|_| number.clone(), Expr::int)
    })
}

/// Text from a PDF has `23` for `2³`. Tries each choice of the first numerals, and all of them at once.
fn has_lost_exponents(claim: &Claim) -> bool {
    const CHOSEN: u32 = 6;
    let count =
        claim.statement.sides().flat_map(Expr::walk).filter(|part| part.as_i64().is_some_and(|it| it > 9)).count();
    let has_power = claim.statement.sides().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Pow(..)));
    let all_but_last = (1_u64 << (count.clamp(1, 60) - 1)) - 1;
    let choices = (1..1_u64 << count.min(CHOSEN as usize)).chain([u64::MAX, all_but_last]);
    !has_power
        && choices.cartesian_product([1, 2]).any(|(choice, length)| {
            let mut position = 0;
            holds_with(claim, &mut |number, digits| {
                let is_chosen = digits.len() > 1 && (choice >> position.min(63)) & 1 == 1;
                position += u32::from(digits.len() > 1);
                let (base, exponent) = digits.split_at(digits.len().saturating_sub(length).max(1));
                match (base.parse(), exponent.parse()) {
                    (Ok(base), Ok(exponent)) if is_chosen => Expr::int(base).pow(&Expr::int(exponent)),
                    _ => number.clone(),
                }
            })
        })
}
