//! Corrections of a false implication or equivalence: the true solutions, a missing condition, or one direction alone.

use itertools::Itertools;

use super::solve::{solve, solved_for};
use super::{is_inhabited, prove_formula};
use crate::prove::{Change, Correction, Direction, Falsified};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Name, Node, Relation};

/// The steps for all the candidates, and for one that is only a guess.
const ALL_STEPS: u64 = 12_000_000;
const GUESS_STEPS: u64 = 300_000;

/// The most expressions whose sign is tried as a missing condition.
const MOST_SUSPECTS: usize = 8;

pub(super) fn correction(
    claim: &Claim<Formula>,
    falsified: &Falsified,
    budget: &Budget,
) -> Option<Correction<Formula>> {
    let (Formula::Implies(left, right) | Formula::Iff(left, right)) = &claim.statement else { return None };
    let budget = &budget.at_most(ALL_STEPS);
    let is_equivalence = matches!(claim.statement, Formula::Iff(..));
    let only_letter = |question: &Formula| {
        let letters = question.sides().flat_map(Expr::letters).filter(|letter| claim.letters().contains(letter));
        Some(vec![letters.unique().exactly_one().ok()?])
    };
    let unknowns = |answer: &Formula, question: &Formula| match solved_for(answer)? {
        none if none.is_empty() => only_letter(question),
        unknowns => Some(unknowns).filter(|_| solved_for(question).is_none()),
    };
    let by_solving = |question: &Formula, unknowns: Vec<Name>, is_first: bool| {
        let solved = solve(&claim.with_kinds().stating(question.clone()), &unknowns, budget).ok()?;
        let (answer, question) = (solved.solutions, question.clone());
        let statement = match (is_equivalence, is_first) {
            (true, true) => question.iff(answer),
            (true, false) => answer.iff(question),
            (false, _) => question.implies(answer),
        };
        let change = match &solved.provided[..] {
            [condition] if statement == claim.statement => Change::Condition(condition.clone()),
            _ => Change::Formula,
        };
        Some(Correction {
            theorem: prove_formula(&claim.stating(statement).given(solved.provided), budget).ok()?,
            change,
        })
    };
    let one_way = || {
        let (from, to) = if falsified.direction == Direction::Backward { (left, right) } else { (right, left) };
        let implication = claim.stating(Formula::Implies(from.clone(), to.clone()));
        Some(Correction { theorem: prove_formula(&implication, budget).ok()?, change: Change::Relation })
    };
    let ways: [&dyn Fn() -> Option<Correction<Formula>>; 6] = [
        &|| by_solving(left, unknowns(right, left)?, true),
        &|| by_solving(right, unknowns(left, right).filter(|_| is_equivalence)?, false),
        &|| one_way().filter(|_| is_equivalence && falsified.direction == Direction::Backward),
        &|| by_condition(claim, left, budget).filter(|_| only_letter(left).is_none() || claim.letters().len() > 1),
        &|| by_solving(left, only_letter(left).filter(|_| solved_for(left).is_none())?, true),
        &one_way,
    ];
    ways.iter().find_map(|way| way())
}

/// A letter or a denominator that must not be 0, or must be positive. The premise must still be possible.
fn by_condition(claim: &Claim<Formula>, premise: &Formula, budget: &Budget) -> Option<Correction<Formula>> {
    let parts = claim.statement.sides().flat_map(Expr::walk);
    let denominators =
        parts.filter_map(|part| if let Node::Div(_, bottom) = part.node() { Some(bottom.clone()) } else { None });
    let letters = claim.letters();
    let is_open = |suspect: &Expr| !suspect.letters().is_empty() && suspect.letters().is_subset(&letters);
    let suspects = denominators.filter(is_open).chain(letters.iter().map(Expr::from)).unique().take(MOST_SUSPECTS);
    let relations = [Relation::Ne, Relation::Ge, Relation::Gt];
    relations.into_iter().cartesian_product(suspects.collect_vec()).find_map(|(relation, suspect)| {
        let condition = Condition::Holds(Chain::new(suspect, relation, Expr::int(0)));
        let narrowed = claim.given([condition.clone()]);
        let theorem = prove_formula(&narrowed, &budget.at_most(GUESS_STEPS)).ok()?;
        let is_vacuous = narrowed.stating(premise.clone().implies(Formula::FALSE));
        let is_useful = is_inhabited(&narrowed, budget) == Some(true)
            && prove_formula(&is_vacuous, &budget.at_most(GUESS_STEPS)).is_err();
        is_useful.then_some(Correction { theorem, change: Change::Condition(condition) })
    })
}
