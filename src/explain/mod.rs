//! Worked solutions: the lines that a teacher would write, each one proved by the kernel before it is kept.
//!
//! `choose` tries the `methods` in a textbook's order. A method finds its lines with `rewrite` and `laws`,
//! neither of which is trusted, and writes them on a `sheet`. A line that the kernel does
//! not prove ends the method, and the next is tried.

mod choose;
mod derivation;
mod laws;
mod link;
mod method;
mod methods;
mod refutation;
mod rewrite;
mod sheet;
mod statement;
#[cfg(test)]
mod tests;
mod wording;

pub use crate::output::wording::Language;
pub use derivation::{Derivation, Part, Step};
pub use method::{Method, NotApplicable};
pub use rewrite::{Algebra, Move, Term};
pub use wording::Say;

use itertools::Itertools;

use crate::commands::{self, Checked, Report};
use crate::prove::{self, Proved, Verdict};
use crate::read::Reading;
use crate::terms::links::equation;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Node, Relation};
use sheet::Sheet;
use wording::say;

/// The worked solution of a true claim, by the given method or the usual one, or the refutation of a false claim.
pub fn explain(
    claim: &Claim,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Result<Derivation, NotApplicable> {
    let outcome = prove::check(claim, budget);
    let mut sheet = Sheet::new(&outcome.reading, language, budget);
    sheet.introduce(&outcome.reading);
    let (mut used, opening) = (None, sheet.parts.len() + 1);
    match &outcome.verdict {
        Verdict::Proved(proved) => used = solve(&mut sheet, &outcome.reading, proved, method)?,
        Verdict::Refuted(refuted) => refutation::write(&mut sheet, &outcome.reading, refuted),
        Verdict::Unknown(_) | Verdict::Invalid(_) => {
            sheet.say(say!(Undecided, sheet.language.in_full(&outcome.reading)))
        }
    }
    sheet.parts.retain(|part| !matches!(part, Part::Working(steps) if steps.is_empty()));
    Ok(Derivation { outcome, method: used, language, parts: sheet.parts, opening })
}

/// As [`explain`], for a claim as it was read. What has no worked solution gets the answer that `check` gives.
pub fn answer(
    reading: &Reading<Claim>,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Result<Report, NotApplicable> {
    let is_decided =
        |checked: &Checked| matches!(checked.verdict(), commands::Verdict::Proved | commands::Verdict::Refuted);
    let unexplained = |checked: Checked| {
        let mut json = checked.json();
        (json["method"], json["steps"]) = (serde_json::Value::Null, serde_json::json!([]));
        Report { verdict: checked.verdict(), json: vec![json], page: checked.page() }
    };
    // Rival readings, `≈` and enumerations are for `check` to settle: the prover knows nothing of them.
    let is_approximate = reading.value.statement.links().any(|(_, relation, _)| relation == Relation::Approx);
    let is_enumerated = |part: &Expr| matches!(part.node(), Node::Apply(name, _) if commands::is_enumerated(name));
    let is_for_check = is_approximate || reading.value.expressions().flat_map(Expr::walk).any(is_enumerated);
    let claim = match (is_for_check || !reading.rivals.is_empty()).then(|| commands::check(reading, budget)) {
        Some(checked) if is_for_check || !is_decided(&checked) => return Ok(unexplained(checked)),
        Some(checked) => checked.reading,
        None => reading.value.clone(),
    };
    let claim = from_first_term(&claim, budget).unwrap_or(claim);
    let derivation = explain(&claim, method, language, budget)?;
    let checked = Checked::from(derivation.outcome.clone());
    if !is_decided(&checked) {
        let is_translated = language != Language::English && checked.verdict() == commands::Verdict::Unknown;
        let report = unexplained(checked);
        return Ok(if is_translated { Report { page: derivation.page(), ..report } } else { report });
    }
    let (mut page, mut json, checked_json) = (derivation.page(), derivation.json(), checked.json());
    for other in other_readings(reading, &claim) {
        page.paragraph(language.line(say!(OtherReading, &claim.statement, other)));
    }
    let page = page.localised();
    for field in ["provided", "counterexample", "correction"] {
        json[field] = checked_json[field].clone();
    }
    Ok(Report { verdict: checked.verdict(), json: vec![json], page })
}

/// A claim about a sequence that is given from `u₀` is for `n ≥ 0`, if it states no range and is true there.
fn from_first_term(claim: &Claim, budget: &Budget) -> Option<Claim> {
    let letter = claim.integer_letters().into_iter().exactly_one().ok().filter(|_| claim.conditions.is_empty())?;
    claim.definitions.iter().any(|definition| definition.patterns == [Expr::int(0)]).then_some(())?;
    let wider = claim.given([Condition::new((&letter).into(), Relation::Ge, Expr::int(0))]);
    matches!(prove::decide(&wider, budget).verdict, Verdict::Proved(_)).then_some(wider)
}

/// What else people might take the text to say.
fn other_readings<'a>(reading: &'a Reading<Claim>, taken: &'a Claim) -> Vec<&'a Chain> {
    let rivals = reading.rivals.iter().filter(|rival| rival.about.is_worth_a_note()).unique_by(|rival| rival.about);
    let other = |rival: &'a Claim| if rival.statement == taken.statement { &reading.value } else { rival };
    rivals.map(|rival| &other(&rival.value).statement).collect()
}

fn solve(
    sheet: &mut Sheet,
    reading: &Claim,
    proved: &Proved,
    method: Option<Method>,
) -> Result<Option<Method>, NotApplicable> {
    let claim = proved.theorem.claim();
    sheet.say(say!(Prove, sheet.language.in_full(claim)));
    for (case, value) in proved.provisos.iter().flat_map(|proviso| &proviso.excluded) {
        sheet.attempt(|sheet| {
            sheet.assume(&Condition::Holds(case.clone()));
            sheet.assert(say!(ExcludedCase, case, value), &equation(&reading.statement.first, value))
        });
    }
    proved.provisos.iter().for_each(|proviso| sheet.assume(&proviso.condition));
    sheet.remember(&proved.theorem);
    let solved = choose::solve_chain(sheet, &claim.statement, method);
    if let (Some(asked), None, Ok(())) = (method, &solved, sheet.budget.spend(0)) {
        return Err(NotApplicable { asked, applicable: choose::applicable(sheet, &claim.statement) });
    }
    let (used, conclusion) = solved.unzip();
    let conclusion =
        conclusion.unwrap_or_else(|| if sheet.budget.spend(0).is_err() { say!(OutOfTime) } else { say!(NoWorking) });
    let conclusion = sheet.concluding(conclusion, claim);
    sheet.parts.push(Part::Sentence(conclusion, Some(proved.theorem.clone())));
    Ok(used)
}
