//! Equations, inequalities and systems. Each line is proved to follow from the one above, and the answer is proved
//! equivalent to the question, so that no solution is lost or gained.

mod isolate;
mod polynomial;
mod signs;
mod step;
mod systems;

use itertools::Itertools;

use super::algebra::decimals;
use super::algebra::logarithms::as_power;
use super::form::{Form, is_solved};
use super::shapes::{has, in_degrees};
use super::working::Working;
use crate::explain::Say as Usual;
use crate::output::render::{Line, Step};
use crate::output::wording::{Phrase, say, wording};
use crate::prove;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Name, Node, Point, Relation};
use crate::trusted::kernel::{NoValue, Theorem, Value, evaluate};
use crate::trusted::limits::SOLUTION_LINES;
use step::{Deduction, Solver};

/// The steps for the search for all solutions, after which the working may still reach them.
const SEARCH_STEPS: u64 = 20_000_000;

/// The steps for one line, and how many lines may go unproved before the working is given up.
const LINE_STEPS: u64 = 1_500_000;
const MOST_SKIPPED: usize = 2;

wording! { Say {
    Both: "both must hold", "les deux doivent être vraies";
    Satisfies: "Check: {0} satisfies the equation.", "Vérification : {0} convient.";
    Undefined: "Check: at {0} a side of the equation has no value, so it is rejected.", "Vérification : pour {0}, un membre n'est pas défini ; on l'écarte.";
    Unequal: "Check: at {0} the sides are {1} and {2}, so it is rejected.", "Vérification : pour {0}, les membres valent {1} et {2} ; on l'écarte.";
    Rejected: "Check: {0} does not satisfy the equation as it was set, so it is rejected.", "Vérification : {0} ne vérifie pas l'équation de départ ; on l'écarte.";
    OutOfRange: "{0} is not in the given range.", "{0} n'est pas dans le domaine donné.";
    Always: "This is always true.", "C'est toujours vrai.";
    Never: "This is never true.", "C'est impossible.";
    Together: "put the cases together", "on réunit les conditions";
    Solutions: "solve, by computer", "résolution par ordinateur";
} }

/// Writes the working, and gives the solutions with the theorem that they are all that there are.
pub fn solve(working: &mut Working, formula: &Formula, unknowns: &[Name]) -> Option<(Formula, Theorem<Formula>)> {
    let letters = formula.sides().flat_map(Expr::letters).unique();
    let parameters =
        letters.filter(|letter| !unknowns.contains(letter) && !working.is_unit(&letter.into())).collect_vec();
    let search = |working: &mut Working| {
        let solved = prove::solve(&working.claim(formula), unknowns, &working.budget.at_most(SEARCH_STEPS)).ok()?;
        working.provisos.extend(solved.provided.iter().cloned());
        Some(solved)
    };
    // With parameters the search goes first, to find what must not be 0. Under a root, the letters of a formula are
    // taken to be sizes, and the answer says so.
    let is_unknown = |part: &&Expr| part.as_letter().is_some_and(|letter| unknowns.contains(letter));
    let is_once = formula.sides().flat_map(Expr::walk).filter(is_unknown).count() == 1;
    let is_radical = |part: &Expr| as_power(part).is_some_and(|(base, _)| unknowns.iter().any(|it| base.mentions(it)));
    let are_sizes = is_once && formula.sides().any(|side| has(side, is_radical));
    let mut searched = (!parameters.is_empty() && !are_sizes).then(|| search(working)).flatten();
    if searched.is_none() {
        let free = parameters.iter().filter(|letter| {
            working.conditions.iter().all(|it| it.as_chain().is_none() || !it.letters().contains(*letter))
        });
        let positive = free.map(|letter| Condition::new(letter.into(), Relation::Gt, Expr::int(0))).collect_vec();
        working.provisos.extend(positive);
    }
    let reached = match unknowns {
        [unknown] if !systems::is_system(formula) => single(working, formula, unknown),
        _ => systems::solve(working, formula, unknowns),
    };
    let own = reached.clone().filter(|own| is_solved(own, unknowns));
    let proved = |working: &Working, own: Formula| {
        Some((own.clone(), working.prove_within(formula.clone().iff(own), SEARCH_STEPS)?))
    };
    // Several inequalities may say something simpler together, which the search finds.
    let is_final = |own: &Formula| own.as_chain().is_some() || is_finite(own);
    if let Some(solved) = own.clone().filter(is_final).and_then(|own| proved(working, own)) {
        return Some(solved);
    }
    searched = searched.or_else(|| search(working));
    let Some(solved) = searched else { return proved(working, own.filter(|own| !is_final(own))?) };
    if reached.as_ref() != Some(&solved.solutions) && solved.solutions.sides().next().is_some() {
        working.write(
            shown(&solved.solutions),
            if own.is_some() { Say::Together } else { Say::Solutions },
            Some(solved.theorem.clone()),
        );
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
        let has_range = working.conditions.iter().any(|it| it.as_chain().is_some() && it.letters().contains(unknown));
        if has_range && working.assert(say!(OutOfRange, &candidate), never(candidate.clone())).is_some() {
            continue;
        }
        let holds = candidate.clone().implies(formula.clone());
        if is_reversible || working.assert(say!(Satisfies, &candidate), holds).is_some() {
            kept.push(candidate);
        } else {
            working.assert(
                rejection(working, formula, &candidate, unknown),
                never(Formula::And(vec![formula.clone(), candidate.clone()])),
            )?;
        }
    }
    Some(Formula::any(kept))
}

/// Why a value is no solution.
fn rejection(working: &Working, formula: &Formula, candidate: &Formula, unknown: &Name) -> Phrase {
    let value = candidate.sides().last().filter(|value| value.letters().is_empty());
    let sides =
        value.and_then(|value| formula.sides().map(|side| side.substitute(unknown, value)).collect_array::<2>());
    let Some(sides) = sides else { return say!(Rejected, candidate) };
    let values = sides.each_ref().map(|side| evaluate(side, &[], &Point::new(), 64, &working.budget));
    match values {
        [Ok(Value::Exact(left)), Ok(Value::Exact(right))] => say!(Unequal, candidate, left, right),
        [Err(NoValue::Undefined(_)), _] | [_, Err(NoValue::Undefined(_))] => say!(Undefined, candidate),
        _ => say!(Rejected, candidate),
    }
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
fn shown(formula: &Formula) -> Step {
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
fn deduce(working: &mut Working, start: &Formula, unknown: &Name) -> (Formula, bool) {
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
            is_reversible &= is_equivalent;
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
    let reason = Line::joined(reasons.into_iter().unique_by(Line::plain), "; ");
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
                    in_degrees(&decimals::round(working, letter, &degrees, precision, in_degrees)?)
                }
                false => decimals::round(working, letter, value, precision, Expr::clone)?,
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
