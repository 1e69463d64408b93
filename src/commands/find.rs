//! `find`: a closed form, proved.

use itertools::Itertools;
use serde_json::json;

use super::{Fault, Report, Verdict, numeric, phrases};
use crate::output::print::Math;
use crate::output::render::{Line, prose};
use crate::output::wording::Language::English;
use crate::prove::{self, Found};
use crate::read;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim};

/// The closed form of the expression in this text.
pub fn find(text: &str, budget: &Budget) -> Result<Report, Fault> {
    let reading = read::question(text)?;
    let (question, notes) = (&reading.value, phrases::notes_and_rivals(&reading, |rival| (&rival.expr).into()));
    super::counts::refuse_enumerations(&numeric::as_claim(question))?;
    Ok(match prove::find(&question.expr, &question.definitions, &question.conditions, budget) {
        Ok(found) => proved(&found, &notes),
        Err(unknown) => {
            let json = json!({
                "verdict": Verdict::Unknown.word(),
                "formula": null,
                "provided": [],
                "reason": unknown.reason,
                "notes": phrases::plain(&notes),
            });
            let mut details = phrases::setting(&prove::with_domain(&numeric::as_claim(question)), None, English);
            details.extend(phrases::unknown(&unknown, English).into_iter().chain(phrases::labelled_notes(&notes)));
            let subject =
                prose!["no closed form was found for ", phrases::unless_huge(&question.expr, [&question.expr])];
            Report::brief(Verdict::Unknown, json, subject, details)
        }
    })
}

fn proved(found: &Found, notes: &[Line]) -> Report {
    let Found { whole, cases } = found;
    let theorem = whole.theorem.claim();
    let is_proviso = |condition| whole.provisos.iter().any(|proviso| proviso.condition == condition);
    let conditions = theorem.conditions.iter().filter(|condition| !is_proviso((*condition).clone())).cloned().collect();
    let stated = Claim { conditions, ..theorem.clone() };
    let json = json!({
        "verdict": Verdict::Proved.word(),
        "formula": theorem.to_string(),
        "provided": whole.provisos.iter().map(|proviso| proviso.condition.to_string()).collect_vec(),
        "closed_form": numeric::formula(whole).to_string(),
        "cases": cases.iter().map(|case| case.claim().to_string()).collect_vec(),
        "method": whole.method,
        "classical": whole.theorem.classical(),
        "notes": phrases::plain(notes),
    });
    let mut details = phrases::setting(&stated, whole.also.as_ref(), English);
    details.extend(cases.iter().map(|case| case_line(case.claim(), &stated)));
    details.extend(whole.provisos.iter().map(|proviso| phrases::proviso(proviso, &stated.statement.first, English)));

    details.extend(phrases::method(whole.method, whole.theorem.classical(), English));
    details.extend(phrases::labelled_notes(notes));
    Report::brief(Verdict::Proved, json, phrases::unless_huge(&stated.statement, stated.statement.sides()), details)
}

/// `if n ≥ m, it is …`
fn case_line(case: &Claim, whole: &Claim) -> Line {
    let own = case.conditions.iter().filter(|condition| !whole.conditions.contains(condition));
    let Chain { first, rest } = &case.statement;
    prose!["if ", Math::list(own), ", it is ", rest.last().map_or(first, |(_, formula)| formula)]
}
