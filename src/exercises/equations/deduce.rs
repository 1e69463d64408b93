//! The lines of one equation or inequality, or of several side by side.

use itertools::Itertools;

use super::signs;
use super::step::{Deduction, Solver};
use crate::exercises::form::is_solved;
use crate::exercises::working::Working;
use crate::explain::{Part, Say as Usual};
use crate::output::render::{Line, Step};
use crate::output::wording::{say, wording};
use crate::trusted::expr::{Chain, Formula, Name, Proposition, Relation};
use crate::trusted::limits::SOLUTION_LINES;

wording! { Say {
    Both: "both must hold", "les deux doivent être vraies";
    Always: "This is always true", "C'est toujours vrai";
    Never: "This is never true", "C'est impossible";
    Because: "{0}: {1}.", "{0} : {1}.";
    Alone: "{0}.", "{0}.";
} }

/// The steps for one line, and how many lines may go unproved before the working is given up.
const LINE_STEPS: u64 = 1_500_000;

const MOST_SKIPPED: usize = 2;

/// Whether there are only equations in it.
pub fn is_finite(formula: &Formula) -> bool {
    formula.chains().iter().flat_map(|chain| chain.links()).all(|(_, relation, _)| relation == Relation::Eq)
}

/// The alternatives of a formula.
pub fn cases(formula: &Formula) -> Vec<Formula> {
    if let Formula::Or(parts) = formula {
        parts.iter().flat_map(cases).unique().collect()
    } else {
        vec![formula.clone()]
    }
}

/// A relation is aligned at its first sign.
pub fn shown(formula: &Formula) -> Step {
    match formula.as_chain().and_then(Chain::as_link) {
        Some((left, relation, right)) => Step::new(left, relation, right),
        None => match formula {
            Formula::Or(parts) | Formula::And(parts)
                if let Some((left, relation, right)) =
                    parts.first().and_then(Formula::as_chain).and_then(Chain::as_link) =>
            {
                let rest = [Chain { first: right.clone(), rest: Vec::new() }.into()]
                    .into_iter()
                    .chain(parts[1..].iter().cloned())
                    .collect();
                Step::new(
                    left,
                    relation,
                    if matches!(formula, Formula::Or(_)) { Formula::Or(rest) } else { Formula::And(rest) },
                )
            }
            _ => Step::start(formula),
        },
    }
}

/// Writes line after line for as long as a rule applies. Gives the last, and whether every step can be undone.
pub fn deduce(working: &mut Working, start: &Formula, unknown: &Name) -> (Formula, bool) {
    let (mut formula, mut is_reversible, mut count) = (start.clone(), true, 0);
    let mut seen = vec![start.clone()];
    // A line that is not proved is left out, and the next is proved from the one before it.
    let (mut proved, mut skipped) = (start.clone(), 0);
    while count < SOLUTION_LINES && skipped <= MOST_SKIPPED {
        let mut solver = Solver { working, unknown, used: None };
        let lines = next_lines(&mut solver, &formula);
        working.used = solver.used.or(working.used);
        match lines.last() {
            Some(last) if !seen.contains(&last.formula) || last.reason.say == Usual::Definition => {
                seen.push(last.formula.clone())
            }
            _ => break,
        }
        for Deduction { formula: next, reason, display } in lines {
            (count, formula) = (count + 1, next.clone());
            let equivalence = working.prove_within(proved.clone().iff(next.clone()), LINE_STEPS);
            let is_equivalent = equivalence.is_some();
            let Some(theorem) =
                equivalence.or_else(|| working.prove_within(proved.clone().implies(next.clone()), LINE_STEPS))
            else {
                skipped += 1;
                continue;
            };
            if next == Formula::TRUE && !is_equivalent {
                return (proved, is_reversible);
            }
            is_reversible &= is_equivalent;
            if next.sides().next().is_none() {
                let verdict = working.line(if next == Formula::TRUE { Say::Always } else { Say::Never });
                let why = working.line(reason);
                let sentence =
                    working.line(if why.is_empty() { say!(Alone, verdict) } else { say!(Because, verdict, why) });
                working.parts.push(Part::Sentence(sentence, Some(theorem)));
            } else {
                working.write(display.unwrap_or_else(|| shown(&next)), reason, Some(theorem));
            }
            proved = next;
        }
    }
    (signs::settle(working, &proved, unknown).unwrap_or(proved), is_reversible)
}

/// The next lines of one relation, or one line in which each of several goes a step on.
fn next_lines(solver: &mut Solver, formula: &Formula) -> Vec<Deduction> {
    let (parts, is_conjunction) = match formula {
        Formula::Chain(chain) => {
            let Some((left, relation, right)) = chain.as_link() else {
                if let Some(line) = on_all_three_parts(solver, chain) {
                    return vec![line];
                }
                let links = chain
                    .links()
                    .map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()).into());
                let is_done = is_solved(formula, std::slice::from_ref(solver.unknown));
                return Vec::from_iter((!is_done).then(|| Deduction::new(Formula::all(links), Say::Both)));
            };
            return solver.step(left, relation, right).unwrap_or_default();
        }
        Formula::And(parts) => (parts, true),
        Formula::Or(parts) => (parts, false),
        Formula::Implies(..) | Formula::Iff(..) => return Vec::new(),
    };
    let mut reasons: Vec<Line> = Vec::new();
    let mut advanced = |part: &Formula| {
        let mut lines = solver.at_once(part).map_or_else(|| next_lines(solver, part), |line| vec![line]);
        let Some(last) = lines.pop() else { return part.clone() };
        reasons.push(solver.working.line(lines.into_iter().next().map_or(last.reason, |first| first.reason)));
        last.formula
    };
    let parts = parts.iter().map(&mut advanced).collect_vec();
    let next = match () {
        () if is_conjunction && parts.contains(&Formula::FALSE) => Formula::FALSE,
        () if is_conjunction => Formula::all(parts.into_iter().filter(|part| *part != Formula::TRUE)),
        () if parts.contains(&Formula::TRUE) => Formula::TRUE,
        () => Formula::any(cases(&Formula::Or(parts))),
    };
    let reason = Line::joined(reasons.into_iter().filter(|reason| !reason.is_empty()).unique_by(Line::plain), "; ");
    Vec::from_iter((next != *formula).then(|| Deduction::new(next, say!(Usual::Itself, reason))))
}

/// One step on `a < f(x) < b`, if both ends call for the same.
fn on_all_three_parts(solver: &mut Solver, chain: &Chain) -> Option<Deduction> {
    let [(lower, middle), (upper, high)] = chain.rest.as_slice() else { return None };
    (solver.is_free(&chain.first) && solver.is_free(high) && middle.as_letter().is_none()).then_some(())?;
    let [below] = solver.step(middle, lower.mirrored(), &chain.first)?.try_into().ok()?;
    let [above] = solver.step(middle, *upper, high)?.try_into().ok()?;
    let ((middle, lower, low), (same, upper, high)) =
        (below.formula.as_chain()?.as_link()?, above.formula.as_chain()?.as_link()?);
    let whole = match upper {
        Relation::Lt | Relation::Le => {
            Chain { first: low.clone(), rest: vec![(lower.mirrored(), middle.clone()), (upper, high.clone())] }
        }
        _ => Chain { first: high.clone(), rest: vec![(upper.mirrored(), middle.clone()), (lower, low.clone())] },
    };
    let words = solver.working.line(above.reason.clone());
    (middle == same).then(|| Deduction::new(whole, say!(Usual::Itself, words)))
}
