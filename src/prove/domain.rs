//! The domain of a claim that does not state all of it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Methods;
use super::search::Search;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Expr, Fold, Look, Name, Node, Point, Relation};
use crate::trusted::kernel::{Value, evaluate};

/// A default start is looked for among this many values.
const LATEST_START: i64 = 10_000;
const START_STEPS: u64 = 1_000_000;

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
    with_written_terms(claim.given(conditions.collect::<Vec<_>>()))
}

/// A series with dots shows its first term, so it has one where the conditions leave its length with no least value.
fn with_written_terms(mut claim: Claim) -> Claim {
    let parts = claim.statement.sides().flat_map(Expr::walk).filter(|part| matches!(part.look(), Look::Dots { .. }));
    let dotted: Vec<Fold> = parts.filter_map(Expr::as_fold).filter(|fold| !fold.is_infinite()).cloned().collect();
    for fold in dotted {
        let Ok(letter) = (&fold.high - &fold.low).letters().into_iter().exactly_one() else { continue };
        let has_no_start = || {
            let mut search = Search::new(&claim.definitions, Methods::Algebra, &Budget::steps(START_STEPS)).ok()?;
            let context =
                search.kernel.domain(&claim.with_kinds()).ok().filter(|context| context.integers.contains(&letter))?;
            let own = search.normal(&Expr::from(&letter)).ok()?;
            Some(search.bounds_of(&context, &letter).0.is_none() && search.lower_bound(&context, &own).is_none())
        };
        if has_no_start() == Some(true)
            && let Some(start) = first_with_terms(&claim, &fold, &letter)
        {
            claim.conditions.push(Condition::new((&letter).into(), Relation::Ge, Expr::int(start)));
        }
    }
    claim
}

fn outer_folds<'a>(expr: &'a Expr, found: &mut Vec<&'a Fold>) {
    match expr.node() {
        Node::Fold(fold) => found.push(fold),
        Node::Count(..) => {}
        node => node.each_child(|child| outer_folds(child, found)),
    }
}

fn first_with_terms(claim: &Claim, fold: &Fold, letter: &Name) -> Option<i64> {
    let (length, budget) = (&fold.high - &fold.low, Budget::steps(START_STEPS));
    (1..=LATEST_START).find(|&value| {
        let at = Point::from([(letter.clone(), Rational::from(value))]);
        matches!(evaluate(&length, &claim.definitions, &at, 64, &budget), Ok(Value::Exact(length)) if !length.is_negative())
    })
}
