//! Equations, inequalities and systems. Each line is proved to follow from the one above, and the answer is proved
//! equivalent to the question, so that no solution is lost or gained.

mod isolate;
mod polynomial;
mod signs;
mod step;
mod systems;

use itertools::Itertools;

use super::algebra::decimals;
use super::form::{Form, is_solved};
use super::shapes::in_degrees;
use super::working::Working;
use crate::explain::Say as Usual;
use crate::output::render::{Line, Step};
use crate::output::wording::{say, wording};
use crate::prove;
use crate::trusted::expr::{Chain, Expr, Formula, Name, Node, Relation};
use crate::trusted::kernel::Theorem;
use crate::trusted::limits::SOLUTION_LINES;
use step::{Deduction, Solver};

wording! { Say {
    Both: "both must hold", "les deux doivent être vraies";
    Satisfies: "Check: {0} satisfies the equation.", "Vérification : {0} convient.";
    Rejected: "Check: {0} does not satisfy the equation as it was set, so it is rejected.", "Vérification : {0} ne vérifie pas l'équation de départ ; on l'écarte.";
    OutOfRange: "{0} is not in the given range.", "{0} n'est pas dans le domaine donné.";
    Always: "This is always true.", "C'est toujours vrai.";
    Never: "This is never true.", "C'est impossible.";
    Together: "put the cases together", "on réunit les conditions";
    Solutions: "solve, by computer", "résolution par ordinateur";
} }

/// Writes the working, and gives the solutions with the theorem that they are all that there are.
pub fn solve(working: &mut Working, formula: &Formula, unknowns: &[Name]) -> Option<(Formula, Theorem<Formula>)> {
    let searched = prove::solve(&working.claim(formula), unknowns, &working.budget).ok();
    working.provisos.extend(searched.iter().flat_map(|solved| solved.provided.clone()));
    let reached = match unknowns {
        [unknown] if !systems::is_system(formula) => single(working, formula, unknown),
        _ => systems::solve(working, formula, unknowns),
    };
    let is_plain =
        |own: &Formula| is_solved(own, unknowns) && (searched.is_none() || own.as_chain().is_some() || is_finite(own));
    let own =
        reached.clone().filter(is_plain).and_then(|own| Some((working.prove(formula.clone().iff(own.clone()))?, own)));
    if let Some((theorem, own)) = own {
        return Some((own, theorem));
    }
    let solved = searched?;
    if reached.as_ref() != Some(&solved.solutions) && !solved.solutions.sides().next().is_none() {
        let reason = if reached.is_some_and(|own| is_solved(&own, unknowns)) { Say::Together } else { Say::Solutions };
        working.write(shown(&solved.solutions), reason, Some(solved.theorem.clone()));
    }
    Some((solved.solutions, solved.theorem))
}

/// Whether there are only equations in it.
fn is_finite(formula: &Formula) -> bool {
    use crate::trusted::expr::Proposition;
    formula.chains().iter().flat_map(|chain| chain.links()).all(|(_, relation, _)| relation == Relation::Eq)
}

fn single(working: &mut Working, formula: &Formula, unknown: &Name) -> Option<Formula> {
    working.write(shown(formula), Usual::Nothing, None);
    let (reached, is_reversible) = deduce(working, formula, unknown);
    let is_listed = is_solved(&reached, std::slice::from_ref(unknown)) && is_finite(&reached);
    if !is_listed || is_reversible && working.conditions.iter().all(|it| it.as_chain().is_none()) {
        return Some(reached);
    }
    let mut kept = Vec::new();
    for candidate in cases(&reached) {
        let never = |formula: Formula| formula.implies(Formula::FALSE);
        if working.assert(say!(OutOfRange, &candidate), never(candidate.clone())).is_some() {
            continue;
        }
        let holds = candidate.clone().implies(formula.clone());
        if is_reversible || working.assert(say!(Satisfies, &candidate), holds).is_some() {
            kept.push(candidate);
        } else {
            working
                .assert(say!(Rejected, &candidate), never(Formula::And(vec![formula.clone(), candidate.clone()])))?;
        }
    }
    Some(Formula::any(kept))
}

/// The alternatives of a formula.
pub fn cases(formula: &Formula) -> Vec<Formula> {
    if let Formula::Or(parts) = formula {
        parts.iter().flat_map(cases).unique().collect()
    } else {
        vec![formula.clone()]
    }
}

/// A relation is aligned at its sign.
fn shown(formula: &Formula) -> Step {
    match formula.as_chain().and_then(Chain::as_link) {
        Some((left, relation, right)) => Step::new(left, relation, right),
        None => Step::start(formula),
    }
}

/// Writes line after line for as long as a rule applies. Gives the last, and whether every step can be undone.
fn deduce(working: &mut Working, start: &Formula, unknown: &Name) -> (Formula, bool) {
    let (mut formula, mut is_reversible, mut count) = (start.clone(), true, 0);
    while count < SOLUTION_LINES {
        let mut solver = Solver { working, unknown, used: None };
        let lines = next_lines(&mut solver, &formula);
        working.used = solver.used.or(working.used);
        if lines.is_empty() {
            break;
        }
        for Deduction { formula: next, reason, display } in lines {
            count += 1;
            let equivalence = working.prove(formula.clone().iff(next.clone()));
            is_reversible &= equivalence.is_some();
            let Some(theorem) = equivalence.or_else(|| working.prove(formula.clone().implies(next.clone()))) else {
                return (formula, is_reversible);
            };
            if next.sides().next().is_none() {
                let verdict = working.line(if next == Formula::TRUE { Say::Always } else { Say::Never });
                let why = working.line(reason).plain();
                let sentence = if why.is_empty() {
                    verdict
                } else {
                    format!("{}: {why}.", verdict.plain().trim_end_matches('.')).into()
                };
                working.parts.push(crate::explain::Part::Sentence(sentence, Some(theorem)));
            } else {
                working.write(display.unwrap_or_else(|| shown(&next)), reason, Some(theorem));
            }
            formula = next;
        }
    }
    let settled = signs::settle(working, &formula, unknown);
    (settled.unwrap_or(formula), is_reversible)
}

/// The next lines of one relation, or one line in which each of several goes a step on.
fn next_lines(solver: &mut Solver, formula: &Formula) -> Vec<Deduction> {
    let (parts, is_conjunction) = match formula {
        Formula::Chain(chain) => {
            let Some((left, relation, right)) = chain.as_link() else {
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
    let reason = Line::joined(reasons.into_iter().unique_by(Line::plain), "; ");
    Vec::from_iter((next != *formula).then(|| Deduction::new(next, say!(Usual::Itself, reason))))
}

/// The solutions with each value rounded as the form asks.
pub fn rounded(working: &mut Working, solutions: &Formula, form: Form) -> Option<Formula> {
    let Form::Rounded(precision) = form else { return None };
    match solutions {
        Formula::Chain(chain) => {
            let (letter, _, value): (&Expr, _, _) =
                chain.as_link().filter(|(_, relation, _)| *relation == Relation::Eq)?;
            let near = match working.uses_degrees() {
                true => {
                    let degrees = Expr::mul_all([Expr::int(180), value.clone()]) / Expr::new(Node::Pi);
                    in_degrees(&decimals::round(working, &degrees, &degrees, precision)?)
                }
                false => decimals::round(working, letter, value, precision)?,
            };
            Some(Chain::new(letter.clone(), Relation::Approx, near).into())
        }
        Formula::And(parts) => {
            parts.iter().map(|part| rounded(working, part, form)).collect::<Option<_>>().map(Formula::And)
        }
        Formula::Or(parts) => {
            parts.iter().map(|part| rounded(working, part, form)).collect::<Option<_>>().map(Formula::Or)
        }
        Formula::Implies(..) | Formula::Iff(..) => None,
    }
}
