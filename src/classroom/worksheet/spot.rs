//! Spoils one line of a worked solution, for "spot the error".

use itertools::Itertools;

use crate::classroom::value_at;
use crate::explain::{Derivation, Part, Step};
use crate::output::print::Math;
use crate::prove::{self, Verdict};
use crate::sample::Dice;
use crate::terms::slips::slips;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Expr, Node, Point, Relation};

/// A solution with one false line in it.
#[derive(Clone, Debug)]
pub struct Spoiled {
    pub derivation: Derivation,
    /// Which of its steps is false, from 0.
    pub step: usize,
    /// What that step should end in.
    pub right: Expr,
    /// A point at which it fails, and the values there of the side before it and of the spoiled side.
    pub at: Point,
    pub values: [Math; 2],
}

/// The slips that are tried in one line.
const TRIES: usize = 4;

/// The solution with a slip in one of its general equations. The kernel has refuted that line.
pub fn spoiled(derivation: &Derivation, dice: &mut Dice, budget: &Budget) -> Option<Spoiled> {
    // A slip in the last line would only be a misprint of the goal.
    let steps = dice.shuffled(derivation.steps().enumerate().collect_vec().into_iter().dropping_back(1).collect());
    steps.into_iter().find_map(|(position, step)| {
        let claim = step.theorem.as_ref()?.claim();
        let (left, Relation::Eq, right) = claim.statement.as_link()? else { return None };
        let is_formula = right.walk().all(|part| part.as_fold().is_none()) && !right.is_closed();
        let is_as_shown =
            step.shown.right == right.into() && (step.shown.left.is_empty() || step.shown.left == left.into());
        if !is_formula || !is_as_shown {
            return None;
        }
        let refuted = |slip: Expr| {
            let false_line = claim.stating(Chain::new(left.clone(), Relation::Eq, slip.clone()));
            let Verdict::Refuted(refuted) = prove::decide(&false_line, budget).verdict else { return None };
            let at = refuted.refutation.at().clone();
            let value = |side: &Expr| value_at(side, &claim.definitions, &at, budget);
            let values = [value(left)?, value(&slip)?];
            let mut derivation = derivation.clone();
            let spoilt = steps_mut(&mut derivation).nth(position)?;
            (spoilt.shown.right, spoilt.theorem) = (slip.into(), None);
            Some(Spoiled { derivation, step: position, right: right.clone(), at, values })
        };
        dice.shuffled(slips(right, 1)).into_iter().filter(|slip| !has_idle_one(slip)).take(TRIES).find_map(refuted)
    })
}

/// Whether there is a 1 that nobody would write, as in `1k` or `k^1`, which would give the slip away.
fn has_idle_one(expr: &Expr) -> bool {
    expr.has(|part| match part.node() {
        Node::Mul(factors) => factors.iter().any(|factor| factor.as_i64() == Some(1)),
        Node::Pow(_, last) | Node::Div(_, last) => last.as_i64() == Some(1),
        _ => false,
    })
}

pub fn steps_mut(derivation: &mut Derivation) -> impl Iterator<Item = &mut Step> {
    derivation
        .parts
        .iter_mut()
        .flat_map(|part| if let Part::Working(steps) = part { steps.as_mut_slice() } else { &mut [] })
}
