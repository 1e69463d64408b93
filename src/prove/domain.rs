//! The domain of a claim that does not state all of it.

use std::collections::BTreeSet;

use crate::algebra::Rational;
use crate::budget::Budget;
use crate::expr::{Claim, Condition, Expr, Fold, Name, Node, Point, Relation};
use crate::kernel::{Value, evaluate};

/// A default start is looked for among this many values.
const LATEST_START: i64 = 10_000;

/// The integer letters that no condition names.
pub(super) fn unstated_letters(claim: &Claim) -> Vec<Name> {
    let named: BTreeSet<Name> = claim.conditions.iter().flat_map(Condition::letters).collect();
    claim.integer_letters().into_iter().filter(|letter| !named.contains(letter)).collect()
}

/// The claim with a condition added for each integer letter that none names: it starts at 1, or later where a sum
/// or product at the top of a side would be empty before that.
pub fn with_domain(claim: &Claim) -> Claim {
    let unstated = unstated_letters(claim);
    let mut folds = Vec::new();
    claim.statement.sides().for_each(|side| outer_folds(side, &mut folds));
    folds.retain(|fold| !fold.is_infinite());
    let conditions = unstated.iter().flat_map(|letter| {
        let ending_here = folds.iter().filter(|fold| fold.high.mentions(letter));
        let (alone, shared): (Vec<&&Fold>, Vec<_>) =
            ending_here.partition(|fold| (&fold.high - &fold.low).letters().len() == 1);
        let start = alone.iter().filter_map(|fold| first_with_terms(claim, fold, letter)).max().unwrap_or(1);
        // A range from one letter to another has terms from where they meet.
        let meeting = shared
            .into_iter()
            .filter(|fold| fold.high.as_letter().is_some() && !fold.low.mentions(letter))
            .map(|fold| fold.low.clone());
        let mut starts: Vec<Expr> = [Expr::int(start)].into_iter().chain(meeting).collect();
        starts.dedup();
        starts.into_iter().map(|start| Condition::new(letter.into(), Relation::Ge, start))
    });
    claim.given(conditions.collect::<Vec<_>>())
}

fn outer_folds<'a>(expr: &'a Expr, found: &mut Vec<&'a Fold>) {
    match expr.node() {
        Node::Fold(fold) => found.push(fold),
        Node::Count(..) => {}
        node => node.each_child(|child| outer_folds(child, found)),
    }
}

fn first_with_terms(claim: &Claim, fold: &Fold, letter: &Name) -> Option<i64> {
    let (length, budget) = (&fold.high - &fold.low, Budget::steps(1_000_000));
    (1..=LATEST_START).find(|&value| {
        let at = Point::from([(letter.clone(), Rational::from(value))]);
        matches!(evaluate(&length, &claim.definitions, &at, 64, &budget), Ok(Value::Exact(length)) if !length.is_negative())
    })
}
