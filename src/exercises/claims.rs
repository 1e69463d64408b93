//! The worked proof of a claim. One that states the answer to an exercise is set out as that exercise would be.

use itertools::Itertools;

use super::algebra::simplify::simplify;
use super::form::is_solved;
use super::question::{Task, Technique};
use super::working::{Lines, Working};
use super::{equations, matrices, solution};
use crate::commands::{self, Fault, Report, Verdict};
use crate::explain::{self, Method, Part, Say as Usual};
use crate::output::render::{Line, Page, prose};
use crate::output::wording::{Language, say};
use crate::read::{Reading, Rival};
use crate::terms::shapes::{is_quotient, is_recurring};
use crate::terms::tree::is_calculus;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Function, Name, Node, Relation};

pub fn explain(
    reading: &Reading<Claim<Formula>>,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Result<Report, Fault> {
    let as_chain = as_chain(reading);
    let is_exercise = as_chain.as_ref().is_none_or(|reading| method.is_none() && is_calculation(&reading.value));
    if let Some(chain) = as_chain.as_ref().filter(|_| !is_exercise) {
        return explain::answer(chain, method, language, budget).map_err(Fault::new);
    }
    let checked = commands::check_formula(reading, budget);
    let mut json = checked.json();
    (json["method"], json["steps"]) = (serde_json::Value::Null, serde_json::json!([]));
    let claim = checked.reading.clone();
    let mut working = Working::under(&claim, language, budget);
    working.provisos.extend(checked.provisos().iter().map(|proviso| proviso.condition.clone()));
    let stated = prose![
        &claim.statement,
        Some(language.domain(&claim.given(working.provisos.clone())))
            .filter(|it| !it.is_empty())
            .map_or_else(Line::default, |it| prose![" ", it])
    ];
    let definitions = language.definitions(&claim);
    working.parts.extend((!definitions.is_empty()).then_some(Part::Sentence(definitions, None)));
    working.say(say!(Usual::Prove, &stated));
    let known = working.provisos.len();
    let is_written = checked.verdict() == Verdict::Proved && write(&mut working, &claim.statement).is_some();
    let conclusion = is_written.then(|| working.prove(claim.statement.clone())).flatten();
    if conclusion.is_none() || working.provisos.len() > known {
        return match as_chain.filter(|chain| !is_new(&chain.value)) {
            Some(chain) => explain::answer(&chain, method, language, budget).map_err(Fault::new),
            None => Ok(Report { verdict: checked.verdict(), json: vec![json], page: checked.page() }),
        };
    }
    working.parts.push(Part::Sentence(language.line(say!(Usual::Hence, stated)), conclusion));
    working.parts.retain(|part| !matches!(part, Part::Working(steps) if steps.is_empty()));
    let usual = if claim.letters().is_empty() { Method::Evaluation } else { Method::Algebra };
    json["method"] = working.used.unwrap_or(Technique::Proof(usual)).name().into();
    json["steps"] = working.parts.iter().flat_map(Part::json).collect();
    let title = Some(Line::from(&claim.statement).plain());
    let page = Page { title, language: Some(language.tag()), blocks: working.parts.iter().map(Part::block).collect() };
    Ok(Report { verdict: Verdict::Proved, json: vec![json], page: page.localised() })
}

/// Whether a claim that is false as an identity was more likely meant to be solved, as `3x + 5 = 20` is.
pub fn looks_like_an_equation(claim: &Claim<Formula>, budget: &Budget) -> bool {
    let (Some((left, Relation::Eq, right)), Ok(letter)) =
        (claim.statement.as_chain().and_then(Chain::as_link), claim.letters().into_iter().exactly_one())
    else {
        return false;
    };
    let degrees = [left, right].map(|side| explain::Algebra::of([], budget).degree(side, &letter));
    let is_general =
        |part: &Expr| is_calculus(part) || matches!(part.node(), Node::Fold(_) | Node::Apply(..) | Node::Count(..));
    let is_lopsided = degrees.contains(&Some(0))
        || degrees[0].zip(degrees[1]).is_some_and(|(left, right)| left != right || left == 1);
    is_lopsided && claim.needed_integers().is_empty() && !claim.expressions().any(|expr| expr.has(is_general))
}

/// The reading with no connective, if it has none, or if it is "if …, then …" about more than the value of a letter.
fn as_chain(reading: &Reading<Claim<Formula>>) -> Option<Reading<Claim>> {
    let plain = |claim: &Claim<Formula>| match &claim.statement {
        Formula::Implies(premise, conclusion) => {
            let conclusion = conclusion
                .as_chain()
                .filter(|it| !matches!(it.as_link(), Some((left, Relation::Eq, _)) if left.as_letter().is_some()))?;
            let premises = if let Formula::And(parts) = &**premise { parts.iter().collect() } else { vec![&**premise] };
            let conditions = premises
                .into_iter()
                .map(|it| it.as_chain().cloned().map(Condition::Holds))
                .collect::<Option<Vec<_>>>()?;
            let is_total = |part: &Expr| {
                matches!(part.node(), Node::Number(_) | Node::Letter(_) | Node::Add(_) | Node::Neg(_) | Node::Mul(_))
                    || matches!(part.node(), Node::Pow(_, exponent) if exponent.as_i64() > Some(0))
            };
            claim
                .statement
                .sides()
                .flat_map(Expr::walk)
                .all(is_total)
                .then(|| claim.stating(conclusion.clone()).given(conditions))
        }
        _ => claim.as_chain(),
    };
    let rivals = reading.rivals.iter().map(|rival| Some(Rival { value: plain(&rival.value)?, about: rival.about }));
    Some(Reading {
        value: plain(&reading.value)?,
        notes: reading.notes.clone(),
        rivals: rivals.collect::<Option<_>>()?,
        conventions: reading.conventions.clone(),
    })
}

/// Whether the claim has calculus, matrices or complex numbers, which the methods of `explain` know nothing of.
fn is_new(claim: &Claim) -> bool {
    let is_complex = claim.conditions.iter().any(|it| matches!(it, Condition::Is(_, kind) if !kind.is_real()));
    is_complex || claim.expressions().any(|expr| expr.has(is_calculus) || matrices::has_matrix(expr))
}

/// Whether the claim is an equation whose sides are to be worked out, with a method to show.
fn is_calculation(claim: &Claim) -> bool {
    let has_method = |part: &Expr| match part.node() {
        _ if is_recurring(part) => true,
        Node::Call(Function::Gcd | Function::Mod, _) => true,
        Node::Div(top, bottom) => is_quotient(top) || is_quotient(bottom),
        _ => false,
    };
    let is_arithmetic = claim.letters().is_empty()
        && claim.definitions.is_empty()
        && claim.statement.as_link().is_some_and(|(left, relation, _)| {
            relation == Relation::Eq
                && left.has(has_method)
                && !left.has(|part| matches!(part.node(), Node::Fold(_) | Node::Apply(..)))
        });
    is_arithmetic || is_new(claim)
}

fn write(working: &mut Working, statement: &Formula) -> Option<()> {
    match statement {
        Formula::Chain(chain) => {
            let (left, _, right) = chain.as_link().filter(|(_, relation, _)| *relation == Relation::Eq)?;
            both_sides(working, left, right)
        }
        Formula::Iff(problem, solutions) | Formula::Implies(problem, solutions) => {
            let unknowns: Vec<Name> = solutions.sides().filter_map(Expr::as_letter).unique().cloned().collect();
            (is_solved(solutions, &unknowns) || solutions.sides().next().is_none()).then_some(())?;
            let unknowns =
                if unknowns.is_empty() { problem.sides().flat_map(Expr::letters).unique().collect() } else { unknowns };
            equations::solve(working, problem, &unknowns).map(drop)
        }
        Formula::And(_) | Formula::Or(_) => None,
    }
}

/// Works out each side that has work in it, and then goes from one result to the other.
fn both_sides(working: &mut Working, left: &Expr, right: &Expr) -> Option<()> {
    let (left, right) = if right.has(is_calculus) && !left.has(is_calculus) { (right, left) } else { (left, right) };
    if let Node::Antiderivative(integral) = left.node() {
        let slope = right.derivative(&integral.variable, &Expr::int(1));
        return both_sides(working, &slope, &integral.body);
    }
    let defined = |side: &Expr| super::question::with_values(side, &working.definitions);
    let (left, right) = (defined(left), defined(right));
    let reached = solution::value(working, Task::Evaluate, None, &left).ok()?.1;
    let reached = if working.stop_at(&right) { right.clone() } else { reached };
    let mut other = Lines::new(&right);
    if right.has(is_calculus) || matrices::has_matrix(&right) && !matches!(right.node(), Node::Matrix(_)) {
        other = Lines::new(&solution::value(working, Task::Evaluate, None, &right).ok()?.1);
    } else if working.is_complex(&right) && !working.algebra.equal(&reached, &right) {
        simplify(working, &mut other);
        working.chain(None, other.clone())?;
    }
    let mut last = Lines::new(&reached);
    last.push(other.last, Usual::Rearrange);
    if last.start != last.last && other.start == right && other.moves.is_empty() {
        working.go_on(Default::default(), last)?;
    } else if !last.moves.is_empty() {
        working.row(None, &[last.start, last.last], Usual::Rearrange)?;
    }
    working.prove(Chain::new(reached, Relation::Eq, right)).map(drop)
}
