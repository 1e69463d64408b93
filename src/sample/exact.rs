//! Exact values at a few points, for where the numbers themselves are wanted.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::estimate::Truth;
use super::evaluate::Estimator;
use super::values::{Values, fraction, seed};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Definition, Expr, Name, Node, Point, Relation};
use crate::trusted::kernel::evaluate;

const POINTS: u32 = 5;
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
    seen: RefCell<FxHashMap<Expr, Option<Rc<[Rational]>>>>,
}

impl Sampler {
    pub fn new(definitions: &[Definition], reals: BTreeSet<Name>, start: i64, budget: &Budget) -> Self {
        let (definitions, lowest) = (definitions.to_vec(), start.clamp(0, 1000) + 2);
        Self { definitions, reals, lowest, budget: budget.clone(), seen: RefCell::default() }
    }

    fn point(&self, expr: &Expr, round: u32) -> Point {
        let mut letters = expr.letters();
        letters.extend(self.definitions.iter().flat_map(Definition::parameters));
        letters.retain(|letter| self.definitions.iter().all(|definition| definition.name != *letter));
        let value = |letter: &Name| {
            // The stride makes a letter's five values distinct.
            let whole = (seed(letter, 0) + u64::from(round) * (1 + seed(letter, 1) % 10)) % 11;
            let part = if self.reals.contains(letter) { fraction(letter, 0) } else { Rational::ZERO };
            Rational::from(self.lowest + whole as i64) + part
        };
        letters.iter().map(|letter| (letter.clone(), value(letter))).collect()
    }

    pub fn values(&self, expr: &Expr) -> Option<Rc<[Rational]>> {
        let value = |round| {
            let budget = self.budget.at_most(STEPS_FOR_A_VALUE);
            evaluate(expr, &self.definitions, &self.point(expr, round), BITS, &budget).ok().map(|it| it.low().clone())
        };
        self.seen.borrow_mut().entry(expr.clone()).or_insert_with(|| (0..POINTS).map(value).collect()).clone()
    }

    /// Where there are no exact values, as for an integral or a matrix, estimates are compared.
    pub fn agree(&self, one: &Expr, other: &Expr) -> bool {
        let seem_equal = |round| {
            let mut at = Values::new(round);
            self.point(&(one - other), round).iter().for_each(|(letter, value)| at.set(letter, value.to_f64()));
            Estimator::new(&self.definitions).link(one, Relation::Eq, other, &at) == Truth::Holds
        };
        one == other
            || match self.values(one).zip(self.values(other)) {
                Some((one, other)) => agree(&one, &other),
                None => (0..POINTS).all(seem_equal),
            }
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

fn agree(one: &[Rational], other: &[Rational]) -> bool {
    one.iter().zip(other).all(|(one, other)| is_close(one, other))
}

fn is_close(one: &Rational, other: &Rational) -> bool {
    let is_rounded = one.bits().max(other.bits()) > AGREEING_BITS as u64 && !(one.is_integer() && other.is_integer());
    one == other
        || (is_rounded
            && (one - other).abs().to_f64() <= 0.5_f64.powi(AGREEING_BITS as i32) * (1.0 + one.abs().to_f64()))
}

/// Replaces each sequence that has no definition by a formula that takes no value twice and obeys no simple law.
pub fn with_stand_ins(expr: &Expr, definitions: &[Definition]) -> Expr {
    let is_free = |part: &Expr| matches!(part.node(), Node::Apply(name, _) if definitions.iter().all(|known| known.name != *name));
    if !expr.has(is_free) {
        return expr.clone();
    }
    let inner = expr.map_children(|child| with_stand_ins(child, definitions));
    let (Node::Apply(name, arguments), true) = (inner.node(), is_free(expr)) else { return inner };
    let seed = (seed(name, 0) % 1009) as i64;
    let weighted = arguments.iter().zip(1..).map(|(argument, place)| Expr::int(1 + 97 * (place - 1)) * argument);
    Expr::add_all(weighted.chain([Expr::int(1000 + seed)])).pow(&Expr::int(5)) + Expr::int(seed)
}
