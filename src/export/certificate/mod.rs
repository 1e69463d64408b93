//! Certificates as lines of JSON: writing one for a proved claim, and replaying one with no search.
//!
//! The format is described in `docs/certificates.md`, and a file that was once written must be read for good.

mod kinds;
mod spelling;
mod terms;
#[cfg(test)]
mod tests;
mod version1;
mod words;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::commands::{self, Checked, Fault};
use crate::output::render::{Block, Inline, Line, Page, prose};
use crate::prove::{self, Falsified, Outcome, Proved, Proviso, Verdict};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Formula};
use crate::trusted::kernel::{self, Certificate, Rejected, Rejection, Rule};
use crate::trusted::limits::Limit;
use kinds::{with_every_kind, without_customary_kinds};
use spelling::Spelt;
use terms::{Reader, Writer};

const FORMAT: &str = "sissa-certificate";
const VERSION: u64 = 2;

/// The steps for finding a point of a claim's domain.
const DOMAIN_STEPS: u64 = 10_000_000;

/// Why a line proves nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the line is cut short")]
    Cut,
    #[error("this is not a sissa certificate")]
    Foreign,
    #[error("the certificate has version {0}, and this program reads versions up to {VERSION}")]
    Version(u64),
    #[error("{0}")]
    Damaged(String),
    #[error("no point meets the conditions of the claim")]
    EmptyDomain,
    #[error("step {number} fails: {why}")]
    Step { number: usize, why: String },
    #[error(transparent)]
    Limit(Limit),
}

/// A theorem that a certificate was just seen to prove.
#[derive(Clone, Debug)]
pub struct Rechecked {
    /// The claim that it proves, with its provisos, less the kinds that go without saying.
    pub claim: Claim<Formula>,
    shown: Checked<Formula>,
}

/// The certificate of a theorem that `check` has proved. It is replayed as it is written.
pub fn write<S>(checked: &Checked<S>, budget: &Budget) -> Result<Json, String> {
    let theorem = checked.theorem()?;
    let provided = checked.provisos().iter().map(|proviso| proviso.condition.to_string()).collect_vec();
    let claim = with_every_kind(theorem.claim(), &theorem.stated().stated_integers());
    let line = spelt(&claim, &provided, theorem.certificate());
    Rechecked::of(&line, budget).map_err(|refusal| refusal.to_string())?;
    Ok(line)
}

fn spelt(claim: &Claim<Formula>, provided: &[String], certificate: &Certificate) -> Json {
    let mut writer = Writer::default();
    let steps = match certificate {
        Certificate::Evaluation => json!("evaluation"),
        Certificate::Rules(rules) => rules.write(&mut writer),
    };
    let (claim, terms) = (claim.to_string(), writer.finish());
    json!({"format": FORMAT, "version": VERSION, "claim": claim, "provided": provided, "terms": terms, "steps": steps})
}

/// Replays one line through the kernel.
pub fn recheck(line: &str, budget: &Budget) -> Result<Rechecked, Refusal> {
    let object = serde_json::from_str(line).map_err(|error| match error.is_eof() {
        _ if !line.trim_start().starts_with('{') => Refusal::Foreign,
        true => Refusal::Cut,
        false => Refusal::Damaged(format!("the JSON is damaged at column {}", error.column())),
    })?;
    Rechecked::of(&object, budget)
}

impl Rechecked {
    fn of(object: &Json, budget: &Budget) -> Result<Self, Refusal> {
        let claim = claim(object)?;
        let provisos = provisos(&claim, object["provided"].as_array().ok_or_else(|| lacks("provided"))?)?;
        let theorem = kernel::check_formula(&claim, steps(object)?, budget).map_err(|it| refusal(it, object))?;
        // A proviso promises that some point is left, and anything at all is true of no point.
        let is_inhabited = prove::is_inhabited(&claim, &budget.at_most(DOMAIN_STEPS));
        if !is_inhabited.unwrap_or(provisos.is_empty()) {
            return Err(budget.spend(0).map_or_else(Refusal::Limit, |()| Refusal::EmptyDomain));
        }
        let claim = without_customary_kinds(&claim);
        let mut reading = claim.clone();
        reading.conditions.retain(|condition| !provisos.contains(condition));
        let provisos = provisos.into_iter().map(|condition| Proviso { condition, excluded: Vec::new() }).collect();
        let proved = Proved { theorem, provisos, method: "replaying its certificate", also: None };
        let outcome: Outcome<Formula, Falsified> = Outcome { reading, verdict: Verdict::Proved(Box::new(proved)) };
        let mut shown = Checked::from(outcome);
        shown.notes.extend(is_inhabited.is_none().then(|| "no point that meets the conditions was found".into()));
        Ok(Self { claim, shown })
    }

    /// The fields of `check`. The reading has the provisos among its conditions, so that it is true as it stands.
    pub fn json(&self) -> Json {
        let mut object = self.shown.json();
        object["reading"] = self.claim.to_string().into();
        object
    }

    pub fn checked(&self) -> &Checked<Formula> {
        &self.shown
    }
}

impl Refusal {
    pub fn fault(&self) -> Fault {
        match self {
            Self::Limit(limit) => (*limit).into(),
            Self::Foreign => Fault::new(self).hint("`sissa certify` writes certificates, one on each line"),
            _ => Fault::new(format!("rejected: {self}")),
        }
    }

    pub fn json(&self) -> Json {
        let mut object = self.fault().json();
        object["step"] = if let Self::Step { number, .. } = self { json!(number) } else { Json::Null };
        object
    }

    pub fn page_at(&self, place: Line) -> Page {
        let Fault { message, hint, .. } = self.fault();
        let details = Line::joined([place].into_iter().chain(hint.map(|hint| prose!["hint: ", hint])), Inline::Break);
        Page::new(vec![Block::Entry(commands::Verdict::Error.of(message), vec![Block::Paragraph(details)])])
    }
}

fn lacks(field: &str) -> Refusal {
    Refusal::Damaged(format!("the field `{field}` is missing or has the wrong type"))
}

/// The claim of a line, with the kind of each letter stated. In version 2 a letter with none is real.
fn claim(object: &Json) -> Result<Claim<Formula>, Refusal> {
    let version = object["version"].as_u64().filter(|_| object["format"] == FORMAT).ok_or(Refusal::Foreign)?;
    if !(1..=VERSION).contains(&version) {
        return Err(Refusal::Version(version));
    }
    let claim = object["claim"].as_str().ok_or_else(|| lacks("claim"))?.parse();
    let claim = claim.map_err(|error| Refusal::Damaged(format!("the claim is not in the explicit form: {error}")))?;
    if version == 1 {
        return version1::migrated(&claim).ok_or_else(|| Refusal::Damaged("version 1 has no connectives".into()));
    }
    Ok(with_every_kind(&claim, &Default::default()))
}

/// The last conditions of the claim, if `provided` lists them and each compares its letters.
fn provisos(claim: &Claim<Formula>, provided: &[Json]) -> Result<Vec<Condition>, Refusal> {
    let provisos = &claim.conditions[claim.conditions.len().saturating_sub(provided.len())..];
    if provisos.iter().map(|proviso| Json::from(proviso.to_string())).collect_vec() != provided {
        return Err(Refusal::Damaged("`provided` does not list the last conditions of the claim".into()));
    }
    if provisos.iter().any(|proviso| proviso.as_chain().is_none() || proviso.letters().is_empty()) {
        return Err(Refusal::Damaged("a condition in `provided` compares no letter".into()));
    }
    Ok(provisos.to_vec())
}

fn steps(object: &Json) -> Result<Certificate, Refusal> {
    let reader = Reader::new(object["terms"].as_array().ok_or_else(|| lacks("terms"))?).map_err(Refusal::Damaged)?;
    if object["steps"] == "evaluation" {
        return Ok(Certificate::Evaluation);
    }
    let steps = object["steps"].as_array().ok_or_else(|| lacks("steps"))?.iter().zip(1..);
    let rules = steps.map(|(step, number)| Rule::read(step, &reader).map_err(|why| Refusal::Step { number, why }));
    rules.try_collect().map(Certificate::Rules)
}

fn refusal(rejected: Rejected, object: &Json) -> Refusal {
    match rejected {
        Rejected { why: Rejection::Limit(limit @ (Limit::Time | Limit::Steps)), .. } => Refusal::Limit(limit),
        Rejected { step: None, why } => Refusal::Damaged(why.to_string()),
        Rejected { step: Some(place), why } => {
            let step = &object["steps"][place];
            let word = step.as_str().or(step[0].as_str());
            Refusal::Step { number: place + 1, why: word.map_or(why.to_string(), |word| format!("{why} (`{word}`)")) }
        }
    }
}
