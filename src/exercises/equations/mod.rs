//! Equations, inequalities and systems. Each line is proved to follow from the one above, and the answer is proved
//! equivalent to the question, so that no solution is lost or gained.

mod deduce;
mod isolate;
mod polynomial;
mod signs;
mod step;
mod systems;

use itertools::Itertools;

use super::algebra::decimals;
use super::form::{Form, is_solved};
use super::working::Working;
use crate::explain::Say as Usual;
use crate::output::print::Math;
use crate::output::wording::Language;
use crate::output::wording::{Phrase, say, wording};
use crate::prove;
use crate::sample::Values;
use crate::terms::shapes::{as_root, in_radians};
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Name, Node, Point, Relation};
use crate::trusted::kernel::{NoValue, Theorem, Value, evaluate};
use deduce::{cases, deduce, is_finite, shown};

/// The steps for the search for all solutions, after which the working may still reach them.
const SEARCH_STEPS: u64 = 20_000_000;

wording! { Say {
    Satisfies: "Check: {0} satisfies the equation.", "Vérification : {0} convient.";
    Undefined: "Check: at {0} a side of the equation has no value, so it is rejected.", "Vérification : pour {0}, un membre n'est pas défini ; on l'écarte.";
    Unequal: "Check: at {0} the sides are {1} and {2}, so it is rejected.", "Vérification : pour {0}, les membres valent {1} et {2} ; on l'écarte.";
    Rejected: "Check: {0} does not satisfy the equation as it was set, so it is rejected.", "Vérification : {0} ne vérifie pas l'équation de départ ; on l'écarte.";
    OutOfRange: "{0} is not in the given range.", "{0} n'est pas dans le domaine donné.";
    FractionalPower: "A fractional power is taken only of a number that is not negative.", "Une puissance fractionnaire n'est définie que pour un nombre positif ou nul.";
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
    let is_radical = |part: &Expr| as_root(part).is_some_and(|(base, _)| unknowns.iter().any(|it| base.mentions(it)));
    let are_sizes = is_once && formula.sides().any(|side| side.has(is_radical));
    let mut searched = (!parameters.is_empty() && !are_sizes).then(|| search(working)).flatten();
    if searched.is_none() {
        let free = parameters.iter().filter(|letter| {
            working.conditions.iter().all(|it| it.as_chain().is_none() || !it.letters().contains(*letter))
        });
        let positive = free.map(|letter| Condition::new(letter.into(), Relation::Gt, Expr::int(0))).collect_vec();
        working.provisos.extend(positive);
    }
    let is_fractional = |part: &Expr| matches!(part.node(), Node::Pow(base, exponent) if !base.is_closed() && exponent.as_number().is_some_and(|it| !it.is_integer()));
    if formula.sides().any(|side| side.has(is_fractional)) {
        working.say(Say::FractionalPower);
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

fn single(working: &mut Working, formula: &Formula, unknown: &Name) -> Option<Formula> {
    working.write(shown(formula), Usual::Nothing, None);
    let (reached, is_reversible) = deduce(working, formula, unknown);
    let reached = if working.conditions.iter().any(|it| it.as_chain().is_some()) && is_finite(&reached) {
        ascending(&reached)
    } else {
        reached
    };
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

/// The alternatives, in the order of their values.
fn ascending(formula: &Formula) -> Formula {
    let size = |case: &Formula| {
        case.sides().last().and_then(|value| crate::calculus::estimate(value, &Values::new(2))).unwrap_or(0.0)
    };
    Formula::any(cases(formula).into_iter().sorted_by(|one, other| size(one).total_cmp(&size(other))))
}

/// Solved inequalities as a union of intervals: `(−∞, 2) ∪ [3, 5)`.
pub fn as_intervals(solutions: &Formula, language: Language) -> Option<Math> {
    let infinity = Expr::new(Node::Infinity);
    let [open, close] = if language == Language::French { [']', '['] } else { ['(', ')'] };
    let interval = |case: &Formula| {
        let (low, lower, upper, high) = match case.as_chain().map(|chain| (&chain.first, chain.rest.as_slice())) {
            None if *case == Formula::TRUE => (-&infinity, Relation::Lt, Relation::Lt, infinity.clone()),
            Some((low, [(lower, _), (upper, high)])) => (low.clone(), *lower, *upper, high.clone()),
            Some((_, [(upper @ (Relation::Lt | Relation::Le), high)])) => {
                (-&infinity, Relation::Lt, *upper, high.clone())
            }
            Some((_, [(lower @ (Relation::Gt | Relation::Ge), low)])) => {
                (low.clone(), lower.mirrored(), Relation::Lt, infinity.clone())
            }
            Some((_, [(Relation::Eq, point)])) => (point.clone(), Relation::Le, Relation::Le, point.clone()),
            _ => return None,
        };
        let ends = Math::list([low, high]);
        Some(
            Math::symbol(if lower == Relation::Le { '[' } else { open })
                .then(ends)
                .then(Math::symbol(if upper == Relation::Le { ']' } else { close })),
        )
    };
    cases(solutions)
        .iter()
        .map(interval)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .reduce(|all, next| all.then(Math::sign('∪')).then(next))
}

/// Why a value is no solution.
fn rejection(working: &Working, formula: &Formula, candidate: &Formula, unknown: &Name) -> Phrase {
    let value = candidate.sides().last().filter(|value| value.is_closed());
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
                    in_radians(&decimals::round(working, letter, &degrees, precision, in_radians)?)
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
