//! Closed forms. Candidates come from anywhere; each is then proved as a claim.

mod guess;
mod pieces;
mod products;

use itertools::Itertools;

use super::check::{EXTRA_STEPS, with_provisos};
use super::refute::{AtPoint, Refuter};
use super::search::{NO_METHOD, Search, Step, Stuck};
use super::{Found, Methods, Proved, Telescoper, Unknown, analysis, proviso, with_domain};
use crate::cas::grouped;
use crate::forms::{factored, tidy};
use crate::terms::order::InOrder;
use crate::terms::tree::has_fold;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, FoldKind, Function, Kind, Name, Node, Relation};
use crate::trusted::kernel::{Goal, Is};

/// A candidate is tested at this many points before a proof is sought.
const TRIAL_POINTS: usize = 12;

/// Finds a closed form, and proves it.
pub fn find(
    expr: &Expr,
    definitions: &[Definition],
    conditions: &[Condition],
    budget: &Budget,
) -> Result<Found, Unknown> {
    let statement = Chain::new(expr.clone(), Relation::Eq, expr.clone());
    let question =
        with_domain(&Claim { definitions: definitions.to_vec(), statement, conditions: conditions.to_vec() });
    if crate::trusted::kernel::needs_lowering(&question) {
        let whole = super::lowered::worked_out(&question, expr, budget).map_err(|stuck| stuck.unknown(0, budget))?;
        return Ok(Found { whole, cases: Vec::new() });
    }
    if question.expressions().any(analysis::has_calculus) {
        return worked_out(&question, expr, budget).map_err(|stuck| stuck.unknown(0, budget));
    }
    let converges = convergence_conditions(&question, budget);
    let narrowed = question.given(converges.iter().cloned());
    let (candidates, cases) = candidates(&narrowed, expr, budget).map_err(|stuck| stuck.unknown(0, budget))?;
    let mut stuck = None;
    for formula in shortest_first(&candidates, budget) {
        match proved_formula(&narrowed, expr, &formula, budget) {
            Some(Ok(mut whole)) => {
                whole.provisos.splice(
                    0..0,
                    converges.into_iter().map(|condition| proviso::with_excluded_cases(&question, condition, budget)),
                );
                let has_cases = formula.has(|part| {
                    matches!(
                        part.node(),
                        Node::Call(Function::Min | Function::Max | Function::Floor | Function::Mod | Function::Abs, _)
                    )
                });
                let cases = cases.iter().filter(|_| has_cases).filter_map(|(conditions, raw)| {
                    let case = narrowed.given(conditions.iter().cloned());
                    shortest_first(std::slice::from_ref(raw), budget)
                        .into_iter()
                        .find_map(|formula| proved_formula(&case, expr, &formula, &budget.at_most(EXTRA_STEPS))?.ok())
                });
                return Ok(Found { cases: cases.map(|proved| proved.theorem).collect(), whole });
            }
            Some(Err(why)) => stuck = Some(why),
            None => {}
        }
    }
    Err(stuck.unwrap_or_else(|| Stuck::Lacks(why_none(&narrowed, expr, budget))).unknown(0, budget))
}

/// The value of an expression with calculus in it.
fn worked_out(question: &Claim, expr: &Expr, budget: &Budget) -> Step<Found> {
    let mut stuck = None;
    for formula in analysis::candidates(question, expr, budget)? {
        match proved_formula(question, expr, &formula, budget) {
            Some(Ok(whole)) => return Ok(Found { whole, cases: Vec::new() }),
            Some(Err(why)) => stuck = Some(why),
            None => {}
        }
    }
    Err(analysis::why_no_value(question, expr, budget)
        .map(Stuck::Lacks)
        .or(stuck)
        .unwrap_or(Stuck::Lacks("no closed form was found")))
}

/// Unproved closed forms of an expression on the domain of a claim, the best first.
pub(super) fn formulas(domain: &Claim, expr: &Expr, budget: &Budget) -> Vec<Expr> {
    if analysis::has_calculus(expr) {
        return analysis::candidates(domain, expr, budget).unwrap_or_default();
    }
    let (candidates, _) = candidates(domain, expr, budget).unwrap_or_default();
    shortest_first(&candidates, budget)
}

/// The textbook spelling of each candidate, shortest first, and then the plainer spellings to fall back on.
fn shortest_first(candidates: &[Expr], budget: &Budget) -> Vec<Expr> {
    let tidied = candidates.iter().map(|raw| tidy(raw, budget)).in_order_of(Expr::size);
    tidied
        .chain(candidates.iter().map(|raw| factored(raw, budget)))
        .filter(|formula| !has_fold(formula))
        .unique()
        .collect()
}

/// A formula that holds under further conditions.
type Case = (Vec<Condition>, Expr);

fn candidates(domain: &Claim, expr: &Expr, budget: &Budget) -> Step<(Vec<Expr>, Vec<Case>)> {
    let mut search = Search::new(&domain.definitions, Methods::All, budget)?;
    let context = search.kernel.domain(&domain.with_kinds())?;
    search.wants_formulas = true;
    let poly = search.normal(&search.kernel.definitions.expand(expr)?)?;
    search.closed_forms(&context, &poly)
}

/// None if the formula fails a quick test.
fn proved_formula(domain: &Claim, expr: &Expr, formula: &Expr, budget: &Budget) -> Option<Result<Proved, Stuck>> {
    let mut claim = domain.stating(Chain::new(expr.clone(), Relation::Eq, formula.clone()));
    // A letter that the formula uses as an exponent must stay as real as it was.
    let promoted = &claim.integer_letters() - &domain.integer_letters();
    claim.conditions.extend(promoted.into_iter().map(|letter| Condition::Is(letter, Kind::Real)));
    let mut refuter = Refuter::new(&claim, budget).ok()?;
    let has_reals = claim.letters() != claim.integer_letters();
    for at in refuter.points(20 * TRIAL_POINTS).take(TRIAL_POINTS) {
        match refuter.test_at(&at) {
            AtPoint::Fails(_) => return None,
            AtPoint::Undefined(_) if !has_reals => return None,
            _ => {}
        }
    }
    Some(with_provisos(&claim, budget))
}

/// `|x| < 1` for each series with a geometric ratio `x` that the conditions leave open.
pub(super) fn convergence_conditions(claim: &Claim, budget: &Budget) -> Vec<Condition> {
    let ratios = |search: &mut Search| -> Step<Vec<Condition>> {
        let (context, mut conditions) = (search.kernel.domain(&claim.with_kinds())?, Vec::new());
        for fold in
            claim.statement.sides().flat_map(Expr::walk).filter_map(Expr::as_fold).filter(|fold| fold.is_infinite())
        {
            let term = search.normal(&fold.body)?;
            if search.atoms_in([&term]).into_iter().any(|var| search.call_of(var, Function::Factorial).is_some()) {
                continue;
            }
            for (class, _) in grouped(&term, |var| search.is_transcendental_in(var, &fold.index)) {
                let ratio = search.geometric_ratio(&class, &fold.index)?;
                let is_inside = [ratio.plus(1), (-&ratio).plus(1)].iter().all(|room| {
                    search.aside(|search| search.prove(&Goal::new(&context, room.clone(), Is::Positive))).is_ok()
                });
                if !is_inside && !search.kernel.atoms.is_closed(&ratio) {
                    let (scale, shape) = search.kernel.atoms.primitive(&ratio);
                    let size = Expr::call(Function::Abs, [tidy(&search.expr(&shape), budget)]);
                    conditions.push(Condition::new(size, Relation::Lt, Expr::number(&scale.abs().recip())));
                }
            }
        }
        Ok(conditions.into_iter().unique().collect())
    };
    if !claim.statement.sides().flat_map(Expr::walk).any(|part| *part.node() == Node::Infinity) {
        return Vec::new();
    }
    Search::new(&claim.definitions, Methods::All, budget).and_then(|mut search| ratios(&mut search)).unwrap_or_default()
}

fn diverges(domain: &Claim, expr: &Expr, budget: &Budget) -> bool {
    let claim = domain.stating(Chain::new(expr.clone(), Relation::Eq, Expr::int(0)));
    let refuted = || Refuter::new(&claim, budget).ok()?.within(EXTRA_STEPS, false);
    expr.as_fold().is_some_and(|fold| fold.is_infinite())
        && claim.letters().is_empty()
        && refuted().is_some_and(|refuted| matches!(refuted.left, super::Side::Undefined(_)))
}

/// Gosper's algorithm decides whether a hypergeometric term has a hypergeometric antidifference.
fn why_none(domain: &Claim, expr: &Expr, budget: &Budget) -> &'static str {
    let is_decided = || -> Step<bool> {
        let mut search = Search::new(&domain.definitions, Methods::All, budget)?;
        let (context, fold) = (search.kernel.domain(&domain.with_kinds())?, expr.as_fold().ok_or(NO_METHOD)?);
        let is_indefinite =
            fold.kind == FoldKind::Sum && fold.high.as_letter().is_some_and(|letter| !fold.body.mentions(letter));
        if !is_indefinite {
            return Ok(false);
        }
        let (range, term) = search.open_fold(&context, fold)?;
        let classes = grouped(&term, |var| search.is_transcendental_in(var, &range.index));
        let [(class, _)] = &classes[..] else { return Ok(false) };
        for &(var, _) in class.powers() {
            let var = search.inverse_of(var).and_then(|inner| inner.as_var()).unwrap_or(var);
            if search.step_ratio(var, &range.index)?.is_none() {
                return Ok(false);
            }
        }
        Ok(search.telescope(&context, &range, &[term])?.is_none())
    };
    match is_decided() {
        Ok(true) => "Gosper's algorithm shows that this sum has no hypergeometric closed form",
        _ if diverges(domain, expr, budget) => "the series diverges",
        _ => "no closed form was found",
    }
}

/// An antidifference of the term of a sum or, given a letter to shift, a recurrence of the least order that has one.
pub fn telescoper(sum: &Expr, shifted: Option<&Name>, domain: &Claim, budget: &Budget) -> Option<Telescoper> {
    let mut search = Search::new(&domain.definitions, Methods::All, budget).ok()?;
    let (context, expanded) =
        (search.kernel.domain(&domain.with_kinds()).ok()?, search.kernel.definitions.expand(sum).ok()?);
    let mut fold = expanded.as_fold()?.clone();
    if fold.is_infinite() {
        fold.high = Expr::from(&search.new_letter(&context, "n", &[sum, &(&fold.index).into()]));
    }
    let (range, term) = search.open_fold(&context, &fold).ok()?;
    let orders = if shifted.is_some() { 1..=4 } else { 0..=0 };
    let found = orders.into_iter().find_map(|order| {
        let terms =
            (0..=order).map(|ahead| shifted.map_or(Ok(term.clone()), |letter| search.shifted(&term, letter, ahead)));
        let terms: Vec<_> = terms.try_collect().ok()?;
        search.telescope(&context, &range, &terms).ok()?
    })?;
    let unit = if shifted.is_some() {
        found.coefficients.iter().fold(Rational::ZERO, |all, own| all.gcd(&own.content())).into()
    } else {
        found.coefficients[0].clone()
    };
    let mut written = |poly| {
        let quotient = search.quotient(poly, &unit).and_then(|quotient| search.unfraction(&quotient)).ok()?;
        Some(tidy(&search.expr(&quotient).substitute(&range.index, &(&sum.as_fold()?.index).into()), budget))
    };
    Some(Telescoper {
        coefficients: found.coefficients.iter().map(&mut written).collect::<Option<_>>()?,
        antidifference: written(&found.antidifference)?,
    })
}
