//! The domain of a claim that does not state all of it.

use itertools::Itertools;

use super::Methods;
use super::search::Search;
use crate::terms::tree::outer_folds;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Chain, Claim, Condition, Expr, Fold, Function, Kind, Look, Name, Node, Point, Proposition, Relation,
};
use crate::trusted::kernel::{Value, evaluate};

/// A default start is looked for among this many values.
const LATEST_START: i64 = 10_000;
const START_STEPS: u64 = 1_000_000;

/// The integer letters whose start is left to the default.
pub(super) fn unstated_letters<S: Proposition>(claim: &Claim<S>) -> Vec<Name> {
    // In `n < 0 ⇒ …` or `… ⇔ n = −2` the formula itself says where the letter lies.
    let chains = claim.statement.chains();
    let is_placed = |letter: &Name| {
        let is_alone = |chain: &&Chain| chain.sides().any(|side| side.as_letter() == Some(letter));
        let is_comparison = |chain: &&Chain| chain.links().all(|(_, relation, _)| relation != Relation::Divides);
        chains.len() > 1 && chains.iter().copied().filter(is_comparison).any(|chain| is_alone(&chain))
    };
    let is_open = |letter: &Name| claim.conditions.iter().all(|condition| keeps_the_start(condition, letter));
    claim.integer_letters().into_iter().filter(|letter| is_open(letter) && !is_placed(letter)).collect()
}

/// Whether a condition leaves an integer letter to start at 1, as `n odd`, `3 | n`, `n ≠ 2` and `n ≤ 100` do.
fn keeps_the_start(condition: &Condition, letter: &Name) -> bool {
    let chain = match condition {
        Condition::Is(name, kind) => return name != letter || matches!(kind, Kind::Even | Kind::Odd),
        Condition::Holds(chain) => chain,
    };
    let value = |side: &Expr| evaluate(side, &[], &Point::new(), 64, &Budget::steps(START_STEPS));
    let is_negative = |side: &Expr| {
        matches!(side.terms()[0].factors()[0].node(), Node::Neg(_))
            || (side.is_closed() && matches!(value(side), Ok(Value::Exact(it)) if it.is_negative()))
    };
    let keeps = |(left, relation, right): (&Expr, Relation, &Expr)| {
        let (low, high) = if matches!(relation, Relation::Ge | Relation::Gt) { (right, left) } else { (left, right) };
        let leaves_room = high.as_number().is_none_or(|bound| bound > Rational::ONE);
        match relation {
            _ if !left.mentions(letter) && !right.mentions(letter) => true,
            Relation::Divides | Relation::Ne => true,
            Relation::Eq | Relation::Approx => left.as_call(Function::Mod).or(left.as_call(Function::Gcd)).is_some(),
            _ => low.as_letter() == Some(letter) && !high.mentions(letter) && leaves_room,
        }
    };
    !condition.letters().contains(letter) || (chain.links().all(keeps) && !chain.sides().any(is_negative))
}

/// The letters that are integers by custom alone: the mathematics does not need it, and no condition names them.
pub(super) fn customary_letters(claim: &Claim) -> Vec<Name> {
    let is_named = |letter: &Name| claim.conditions.iter().any(|condition| condition.letters().contains(letter));
    (&claim.integer_letters() - &claim.needed_integers()).into_iter().filter(|letter| !is_named(letter)).collect()
}

/// The claim for integer values of the letters in its exponents that are real only for want of a stated kind, and the
/// first of its new conditions.
pub(super) fn with_integer_exponents(claim: &Claim) -> Option<(Claim, Condition)> {
    let exponents = claim.statement.sides().flat_map(Expr::walk).flat_map(|part| match part.node() {
        Node::Pow(base, exponent) if *base.node() != Node::E => exponent.letters(),
        _ => Default::default(),
    });
    let reals = &claim.letters() - &claim.integer_letters();
    let is_stated =
        |letter: &Name| claim.conditions.iter().any(|it| matches!(it, Condition::Is(name, _) if name == letter));
    let is_variable = |letter: &Name| matches!(&**letter, "x" | "y" | "z" | "t");
    let letters =
        exponents.filter(|it| reals.contains(it) && !is_stated(it) && !is_variable(it)).unique().collect_vec();
    let kind = |letter: &Name| Condition::Is(letter.clone(), Kind::Integer);
    let is_open = |letter: &&Name| claim.conditions.iter().all(|condition| keeps_the_start(condition, letter));
    let starts = letters.iter().filter(is_open).map(|letter| Condition::new(letter.into(), Relation::Ge, Expr::int(1)));
    Some((claim.given(letters.iter().map(kind).chain(starts)), kind(letters.first()?)))
}

/// The claim with a start for each integer letter that has none: 1, or later where a sum or product at the top of a
/// side would be empty before that.
pub fn with_domain<S: Proposition>(claim: &Claim<S>) -> Claim<S> {
    let unstated = unstated_letters(claim);
    let folds =
        sides(claim).flat_map(outer_folds).filter_map(Expr::as_fold).filter(|it| !it.is_infinite()).collect_vec();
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
fn with_written_terms<S: Proposition>(mut claim: Claim<S>) -> Claim<S> {
    let parts = sides(&claim).flat_map(Expr::walk).filter(|part| matches!(part.look(), Look::Dots { .. }));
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

fn sides<S: Proposition>(claim: &Claim<S>) -> impl Iterator<Item = &Expr> {
    claim.statement.chains().into_iter().flat_map(Chain::sides)
}

fn first_with_terms<S>(claim: &Claim<S>, fold: &Fold, letter: &Name) -> Option<i64> {
    let (length, budget) = (&fold.high - &fold.low, Budget::steps(START_STEPS));
    (1..=LATEST_START).find(|&value| {
        let at = Point::from([(letter.clone(), Rational::from(value))]);
        matches!(evaluate(&length, &claim.definitions, &at, 64, &budget), Ok(Value::Exact(length)) if !length.is_negative())
    })
}
