//! Spoils one line of a worked solution, for "spot the error".

use itertools::Itertools;

use super::dice::Dice;
use crate::budget::Budget;
use crate::classroom::slips::slips;
use crate::classroom::value_at;
use crate::explain::{Derivation, Part, Step};
use crate::expr::{Chain, Expr, Point, Relation};
use crate::print::Math;
use crate::prove::{self, Verdict};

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

/// The solution with a slip in one of its general equations. The kernel has refuted that line.
pub fn spoiled(derivation: &Derivation, dice: &mut Dice, budget: &Budget) -> Option<Spoiled> {
    let steps = dice.shuffled(derivation.steps().enumerate().collect_vec());
    steps.into_iter().find_map(|(position, step)| {
        let claim = step.theorem.as_ref()?.claim();
        let (left, Relation::Eq, right) = claim.statement.as_link()? else { return None };
        let is_plain = right.walk().all(|part| part.as_fold().is_none()) && !right.letters().is_empty();
        let ends_the_working = derivation.steps().count() == position + 1;
        if step.shown.right != right.into() || !is_plain || ends_the_working || !step.shown.left.is_empty() && step.shown.left != left.into() {
            return None;
        }
        let is_natural = |slip: &Expr| slip.walk().all(|part| part.factors().len() == 1 || part.factors().iter().all(|it| it.as_i64() != Some(1)));
        let has_unit = |slip: &Expr| slip.walk().any(|part| matches!(part.node(), crate::expr::Node::Pow(_, one) | crate::expr::Node::Div(_, one) if one.as_i64() == Some(1)));
        dice.shuffled(slips(right, 1)).into_iter().filter(|slip| is_natural(slip) && !has_unit(slip)).take(4).find_map(|slip| {
            let false_line = claim.stating(Chain::new(left.clone(), Relation::Eq, slip.clone()));
            let Verdict::Refuted(refuted) = prove::decide(&false_line, budget).verdict else { return None };
            let at = refuted.refutation.at().clone();
            let value = |side: &Expr| value_at(side, &claim.definitions, &at, budget);
            let values = [value(left)?, value(&slip)?];
            let mut derivation = derivation.clone();
            let spoilt = steps_mut(&mut derivation).nth(position)?;
            (spoilt.shown.right, spoilt.theorem) = (slip.into(), None);
            Some(Spoiled { derivation, step: position, right: right.clone(), at, values })
        })
    })
}

pub fn steps_mut(derivation: &mut Derivation) -> impl Iterator<Item = &mut Step> {
    derivation
        .parts
        .iter_mut()
        .flat_map(|part| if let Part::Working(steps) = part { steps.as_mut_slice() } else { &mut [] })
}
