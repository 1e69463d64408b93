//! Certificates as lines of JSON: writing one for a proved claim, and replaying one with no search.
//!
//! The format is described in `docs/certificates.md`, and a file that was once written must be read for good.

mod spelling;
mod terms;
#[cfg(test)]
mod tests;
mod words;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{explicit_claim, explicit_reading};
use crate::commands::{self, Checked, Fault};
use crate::output::render::{Block, Inline, Line, Page, prose};
use crate::prove::{self, Outcome, Proved, Proviso, Verdict};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Kind};
use crate::trusted::kernel::{self, Certificate, Rejected, Rejection, Rule, Theorem};
use crate::trusted::limits::Limit;
use spelling::Spelt;
use terms::{Reader, Writer};

const FORMAT: &str = "sissa-certificate";
const VERSION: u64 = 1;

/// Why a line proves nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the line is cut short")]
    Cut,
    #[error("this is not a sissa certificate")]
    Foreign,
    #[error("the certificate has version {0}, and this program reads version {VERSION}")]
    Version(u64),
    #[error("{0}")]
    Damaged(String),
    #[error("step {number} fails: {why}")]
    Step { number: usize, why: String },
    #[error(transparent)]
    Limit(Limit),
}

/// A theorem that a certificate was just seen to prove.
#[derive(Clone, Debug)]
pub struct Rechecked {
    pub theorem: Theorem,
    shown: Checked,
}

/// The certificate of a claim that `check` has proved.
pub fn write(checked: &Checked, budget: &Budget) -> Result<Json, String> {
    match prove::decide(&explicit_reading(checked)?, budget).verdict {
        Verdict::Proved(proved) => {
            let provided = proved.provisos.iter().map(|proviso| proviso.condition.to_string()).collect_vec();
            let line = spelt(proved.theorem.claim(), &provided, proved.theorem.certificate());
            Rechecked::of(&line, budget).map_err(|refusal| refusal.to_string())?;
            Ok(line)
        }
        Verdict::Unknown(unknown) => Err(unknown.reason),
        Verdict::Invalid(reason) => Err(reason),
        Verdict::Refuted(_) => Err("the claim has no exact form".into()),
    }
}

fn spelt(claim: &Claim, provided: &[String], certificate: &Certificate) -> Json {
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
        match object["version"].as_u64().filter(|_| object["format"] == FORMAT) {
            Some(VERSION) => {}
            Some(other) => return Err(Refusal::Version(other)),
            None => return Err(Refusal::Foreign),
        }
        let claim =
            explicit_claim(object["claim"].as_str().ok_or_else(|| lacks("claim"))?).map_err(Refusal::Damaged)?;
        let (stated, provisos) =
            without_provisos(&claim, object["provided"].as_array().ok_or_else(|| lacks("provided"))?)?;
        let whole = with_whole_domain(&claim);
        let theorem = kernel::check(&whole.with_kinds(), steps(object)?, budget).map_err(|it| refusal(it, object))?;
        let theorem = theorem.with_kinds_apart(whole.conditions.len());
        let provisos = provisos.into_iter().map(|condition| Proviso { condition, excluded: Vec::new() }).collect();
        let proved = Proved { theorem: theorem.clone(), provisos, method: "replaying its certificate", also: None };
        let outcome = Outcome { reading: with_whole_domain(&stated), verdict: Verdict::Proved(Box::new(proved)) };
        Ok(Self { theorem, shown: outcome.into() })
    }

    /// The fields of `check`. The reading has the provisos among its conditions, so that it is true as it stands.
    pub fn json(&self) -> Json {
        let mut object = self.shown.json();
        object["reading"] = self.theorem.claim().to_string().into();
        object
    }

    pub fn checked(&self) -> &Checked {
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

/// The claim with `n integer` for each integer letter that no condition names: the kernel knows no default start.
fn with_whole_domain(claim: &Claim) -> Claim {
    let named = claim.conditions.iter().flat_map(Condition::letters).collect();
    claim.given((&claim.integer_letters() - &named).into_iter().map(|letter| Condition::Is(letter, Kind::Integer)))
}

/// The claim less its last conditions, and those, if `provided` lists them.
fn without_provisos(claim: &Claim, provided: &[Json]) -> Result<(Claim, Vec<Condition>), Refusal> {
    let mut stated = claim.clone();
    let provisos = stated.conditions.split_off(claim.conditions.len().saturating_sub(provided.len()));
    let is_listed = provisos.iter().map(|proviso| Json::from(proviso.to_string())).collect_vec() == provided;
    let has_same_letters = stated.letters() == claim.letters() && stated.integer_letters() == claim.integer_letters();
    if !is_listed || !has_same_letters {
        return Err(Refusal::Damaged("`provided` does not list the last conditions of the claim".into()));
    }
    if provisos.iter().any(|proviso| proviso.letters().is_subset(&claim.integer_letters())) {
        return Err(Refusal::Damaged("a condition in `provided` names no real letter".into()));
    }
    Ok((stated, provisos))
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
