//! Compares expressions by their values at a few points. This finds likenesses quickly, and never decides a mark.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Name, Point};
use crate::trusted::kernel::evaluate;

const POINTS: i64 = 5;
const STEPS_FOR_A_VALUE: u64 = 200_000;

/// Irrational values are known to this many bits, and count as equal when most of them agree.
const BITS: u32 = 320;
const AGREEING_BITS: i64 = 256;

/// Gives each letter the same values in every expression.
pub struct Sampler {
    definitions: Vec<Definition>,
    /// These get fractions, so that `x - n` is never 0 by chance.
    reals: BTreeSet<Name>,
    /// No value is below this.
    lowest: i64,
    budget: Budget,
    seen: RefCell<FxHashMap<Expr, Option<Values>>>,
}

pub type Values = Rc<[Rational]>;

impl Sampler {
    pub fn new(definitions: &[Definition], reals: BTreeSet<Name>, start: i64, budget: &Budget) -> Self {
        let (definitions, lowest) = (definitions.to_vec(), start.clamp(0, 1000) + 2);
        Self { definitions, reals, lowest, budget: budget.clone(), seen: RefCell::default() }
    }

    pub fn values(&self, expr: &Expr) -> Option<Values> {
        let compute = || {
            let mut letters = expr.letters();
            letters.extend(self.definitions.iter().flat_map(Definition::parameters));
            letters.retain(|letter| self.definitions.iter().all(|definition| definition.name != *letter));
            let value = |round| {
                let point: Point =
                    letters.iter().map(|letter| (letter.clone(), self.value_of(letter, round))).collect();
                let value = evaluate(expr, &self.definitions, &point, BITS, &self.budget.at_most(STEPS_FOR_A_VALUE));
                value.ok().map(|value| value.low().clone())
            };
            (0..POINTS).map(value).collect()
        };
        self.seen.borrow_mut().entry(expr.clone()).or_insert_with(compute).clone()
    }

    fn value_of(&self, letter: &Name, round: i64) -> Rational {
        let code: i64 = letter.bytes().map(i64::from).sum();
        let whole = Rational::from(self.lowest + (code + round * (1 + code % 10)) % 11);
        if self.reals.contains(letter) { whole + Rational::new(1, 2 + code % 26) } else { whole }
    }

    pub fn agree(&self, one: &Expr, other: &Expr) -> bool {
        one == other || self.values(one).zip(self.values(other)).is_some_and(|(one, other)| agree(&one, &other))
    }

    /// The value, if it is the same everywhere.
    pub fn constant(&self, expr: &Expr) -> Option<Rational> {
        let values = self.values(expr)?;
        values.iter().tuple_windows().all(|(one, other)| is_close(one, other)).then(|| values[0].clone())
    }

    /// The constant other than 0 that `one` is `other` times.
    pub fn ratio(&self, one: &Expr, other: &Expr) -> Option<Rational> {
        let (one, other) = (self.values(one)?, self.values(other)?);
        let (top, bottom) = one.iter().zip(&*other).find(|(_, bottom)| !is_close(bottom, &0.into()))?;
        let ratio = top / bottom;
        let is_constant = one.iter().zip(&*other).all(|(one, other)| is_close(one, &(other * &ratio)));
        (is_constant && !is_close(&ratio, &0.into())).then_some(ratio)
    }
}

pub fn agree(one: &[Rational], other: &[Rational]) -> bool {
    one.iter().zip(other).all(|(one, other)| is_close(one, other))
}

fn is_close(one: &Rational, other: &Rational) -> bool {
    let is_rounded = one.bits().max(other.bits()) > AGREEING_BITS as u64 && !(one.is_integer() && other.is_integer());
    one == other
        || (is_rounded
            && (one - other).abs().to_f64() <= 0.5_f64.powi(AGREEING_BITS as i32) * (1.0 + one.abs().to_f64()))
}
