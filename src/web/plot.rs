//! The two sides of a false claim near its counterexample, as points for the page to draw. No verdict rests on them.

use serde::Serialize;

use crate::commands::Counterexample;
use crate::output::print;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, Function, Point, Relation};
use crate::trusted::kernel;

/// An integer letter takes this many values, of which up to `INTEGERS_BEFORE` come before the counterexample.
/// With more, a fast growth would hide the first gap.
const INTEGERS: usize = 5;
const INTEGERS_BEFORE: i64 = 3;

/// A real letter goes this far to each side, in steps of `1 / STEPS_IN_UNIT`.
const REACH: i64 = 2;
const STEPS_IN_UNIT: i64 = 16;

/// Precision and work for one value.
const BITS: u32 = 48;
const STEPS: u64 = 50_000;

#[derive(Serialize)]
pub struct Plot {
    letter: String,
    /// The values of the other letters, such as `m = 2`.
    keeping: String,
    discrete: bool,
    /// The letter at the counterexample.
    at: f64,
    names: [&'static str; 2],
    /// The letter and the two sides, where they are defined.
    points: Vec<(f64, Option<f64>, Option<f64>)>,
}

impl Plot {
    /// Nothing, if the claim has no letter or too few values to show a shape.
    pub fn around(claim: &Claim, counterexample: &Counterexample, budget: &Budget) -> Option<Self> {
        let (left, relation, right) = claim.statement.links().nth(counterexample.link)?;
        let (names, sides) = if relation == Relation::Divides {
            (
                ["remainder", "claimed remainder"],
                [Expr::call(Function::Mod, [right.clone(), left.clone()]), Expr::int(0)],
            )
        } else {
            (["left side", "right side"], [left.clone(), right.clone()])
        };
        let (integers, mut others) = (claim.integer_letters(), counterexample.at.clone());
        let letter = integers.iter().max_by_key(|letter| &***letter == "n").or(counterexample.at.keys().next_back())?;
        let (at, discrete) = (others.remove(letter)?, integers.contains(letter));
        let (steps, parts, most) = if discrete {
            (-INTEGERS_BEFORE..=2 * INTEGERS as i64, 1, INTEGERS)
        } else {
            (-REACH * STEPS_IN_UNIT..=REACH * STEPS_IN_UNIT, STEPS_IN_UNIT, usize::MAX)
        };
        let sample = |step| {
            let place = &at + Rational::new(step, parts);
            let point: Point = others.clone().into_iter().chain([(letter.clone(), place.clone())]).collect();
            let value = |side| {
                let value = kernel::evaluate(side, &claim.definitions, &point, BITS, &budget.at_most(STEPS)).ok()?;
                Some(value.low().to_f64()).filter(|value| value.is_finite())
            };
            let is_inside = kernel::is_in_domain(claim, &point, &budget.at_most(STEPS));
            is_inside.then(|| (place.to_f64(), value(&sides[0]), value(&sides[1])))
        };
        let points: Vec<_> = steps.filter_map(sample).take(most).collect();
        let drawn = points.iter().filter(|(_, left, right)| left.or(*right).is_some()).count();
        let (letter, keeping) = (letter.to_string(), print::text(&others));
        // Far out, neighbouring values of the letter round to the same float.
        let is_spread = points.windows(2).all(|pair| pair[0].0 < pair[1].0);
        (drawn > 2 && is_spread).then(|| Self { letter, keeping, discrete, at: at.to_f64(), names, points })
    }
}
