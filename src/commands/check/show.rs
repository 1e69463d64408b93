//! The answer to a claim, as JSON and as a page.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Checked, Corrected, Counterexample, Finding, approximate};
use crate::commands::report::entry;
use crate::commands::{Verdict, decimal, phrases};
use crate::output::print::Math;
use crate::output::render::{Line, Page, prose};
use crate::prove::{Change, Side};
use crate::trusted::expr::{Chain, Claim, Relation};
use crate::trusted::kernel::Value;

/// Fractions of more bits than this are easier to compare as decimals.
const FRACTION_BITS: u64 = 40;

impl Checked {
    /// Every field but `file`, `line` and `claim`, which only the caller knows.
    pub fn json(&self) -> Json {
        let proof = if let Finding::Proved(proof) = &self.finding { Some(proof) } else { None };
        let refuted = if let Finding::Refuted(counterexample) = &self.finding { Some(counterexample) } else { None };
        let mut object = json!({
            "reading": approximate::explicit(&self.reading).to_string(),
            "verdict": self.verdict().word(),
            "provided": self.provisos().iter().map(|proviso| proviso.condition.to_string()).collect_vec(),
            "counterexample": refuted.map(|refuted| refuted.json()),
            "correction": refuted.and_then(|it| it.correction.as_ref()).map(|it| approximate::explicit(&it.claim).to_string()),
            "reason": self.reason(),
            "notes": phrases::plain(&self.notes),
        });
        if let Some(proof) = proof {
            let excluded = proof.provisos.iter().flat_map(|proviso| &proviso.excluded);
            object["method"] = self.method().into();
            object["classical"] = json!(proof.classical);
            object["also"] = json!(proof.also.as_ref().map(Chain::to_string));
            object["excluded"] =
                excluded.map(|(at, left)| json!({"at": at.to_string(), "left": left.to_string()})).collect();
        }
        if let Finding::Unknown(unknown) = &self.finding {
            object["tested"] = unknown.tested.into();
        }
        if let Some(error) = self.approximations.iter().find_map(|it| it.relative_error.as_ref()) {
            object["relative_error"] = error.text().into();
        }
        object
    }

    pub fn page(&self) -> Page {
        Page::new(vec![entry(self.headline(), self.details())])
    }

    /// As [`Checked::page`], with a first detail that says where the claim stands.
    pub fn page_at(&self, place: Line) -> Page {
        Page::new(vec![entry(self.headline(), std::iter::once(place).chain(self.details()).collect())])
    }

    /// The verdict and the statement.
    pub fn headline(&self) -> Line {
        self.verdict().of(phrases::unless_huge(&self.reading.statement, self.reading.statement.sides()))
    }

    /// All the rest, a fact a line.
    pub fn details(&self) -> Vec<Line> {
        let also = if let Finding::Proved(proof) = &self.finding { proof.also.as_ref() } else { None };
        let mut lines = phrases::setting(&self.reading, also);
        for approximation in &self.approximations {
            lines.extend(approximation.interval.as_ref().map(|interval| prose!["reading ≈ as ", interval]));
            lines.extend(
                approximation.percent.as_ref().map(|it| prose!["relative error: ", it.math().then(Math::symbol('%'))]),
            );
        }
        if !self.enumerated.is_empty() {
            lines.push(prose!["enumerated outside the kernel: ", Line::joined(&self.enumerated, ", ")]);
        }
        match &self.finding {
            Finding::Proved(proof) => {
                lines.extend(
                    proof.provisos.iter().map(|proviso| phrases::proviso(proviso, &self.reading.statement.first)),
                );

                lines.extend(phrases::method(self.method(), &proof.classical));
            }
            Finding::Refuted(counterexample) => {
                let standing = if self.enumerated.is_empty() { Verdict::Proved } else { Verdict::Computed };
                let label = if counterexample.at.is_empty() { "" } else { "counterexample: " };
                lines.push(prose![label, counterexample.sentence(&self.reading.statement)]);
                lines.extend(
                    counterexample
                        .correction
                        .as_ref()
                        .map(|correction| prose!["correction: ", correction.line(standing)]),
                );
            }
            Finding::Unknown(unknown) => lines.extend(phrases::unknown(unknown)),
            Finding::Invalid(reason) => lines.push(reason.into()),
        }
        lines.extend(phrases::labelled_notes(&self.notes));
        lines
    }

    fn method(&self) -> &'static str {
        match &self.finding {
            Finding::Proved(proof) if self.enumerated.is_empty() => proof.method,
            _ => "enumeration",
        }
    }

    /// Why the claim is not proved, in one phrase.
    pub fn reason(&self) -> Option<String> {
        match &self.finding {
            Finding::Proved(_) => None,
            Finding::Refuted(counterexample) => Some(counterexample.sentence(&self.reading.statement).plain()),
            Finding::Unknown(unknown) => Some(phrases::lack(unknown)),
            Finding::Invalid(reason) => Some(reason.clone()),
        }
    }
}

impl Counterexample {
    fn json(&self) -> Json {
        let side = |side: &Side| match side {
            Side::Value(value) => decimal::field(value),
            Side::Closed(value) => value.to_string(),
            Side::Undefined(_) => "undefined".into(),
            Side::TooLarge => "too large".into(),
        };
        json!({"at": phrases::point_json(&self.at), "left": side(&self.left), "right": side(&self.right), "link": self.link + 1})
    }

    /// `at n = 2 the left side is 5 but the right side is 4`
    pub fn sentence(&self, statement: &Chain) -> Line {
        let link = statement.links().nth(self.link);
        let mut line = Line::default();
        if let Some((left, relation, right)) = link.filter(|_| statement.rest.len() > 1) {
            line = prose!["in ", Chain::new(left.clone(), relation, right.clone()), ", "];
        }
        if !self.at.is_empty() {
            let is_divisibility = link.is_some_and(|link| link.1 == Relation::Divides);
            line = prose![line, "at ", &self.at, if is_divisibility { ", " } else { " " }];
        }
        prose![line, self.sides(link.map_or(Relation::Eq, |link| link.1))]
    }

    fn sides(&self, relation: Relation) -> Line {
        let (left, right) = match (&self.left, &self.right) {
            (Side::Undefined(cause), _) => return prose!["the left side is undefined: ", cause],
            (_, Side::Undefined(cause)) => return prose!["the right side is undefined: ", cause],
            (Side::Value(left), Side::Value(right)) => (left, right),
            (Side::TooLarge, _) | (_, Side::TooLarge) => return "it fails, with a side too large to write down".into(),
            (left, right) => {
                return prose!["the left side is ", closed(left), " but the right side is ", closed(right)];
            }
        };
        let digits = decimal::telling_digits(left, right);
        let written = |value: &Value| {
            let is_long_fraction =
                value.exact().is_some_and(|exact| !exact.is_integer() && exact.bits() > FRACTION_BITS);
            let in_decimals = relation == Relation::Approx || is_long_fraction;
            if in_decimals { decimal::in_decimals(value, digits) } else { decimal::shown_to(value, digits) }
        };
        let [shown_left, shown_right] = [left, right].map(|value| match written(value) {
            (Relation::Eq, number) => prose![number],
            (_, number) => prose!["about ", number],
        });
        match (relation, left.exact().zip(right.exact())) {
            (Relation::Divides, _) => prose![shown_left, " does not divide ", shown_right],
            (_, Some((left, right))) if left == right => prose!["both sides are ", shown_left],
            (_, Some((left, right))) if shown_left.plain() == shown_right.plain() => {
                let (_, difference) = decimal::shown(&Value::Exact((left - right).abs()));
                prose!["both sides are ", shown_left, ", but they differ by ", difference]
            }
            _ => prose!["the left side is ", shown_left, " but the right side is ", shown_right],
        }
    }
}

impl Corrected {
    /// The claim less its definitions, and what is new in it.
    fn line(&self, standing: Verdict) -> Line {
        let claim = Claim { definitions: Vec::new(), ..self.claim.clone() };
        match &self.change {
            Change::Condition(condition) => {
                prose![claim, " (", standing.word(), "; the new condition is ", condition, ")"]
            }
            Change::Formula | Change::Relation => prose![claim, " (", standing.word(), ")"],
        }
    }
}

/// A side that has a value, beside one that is not a real number.
fn closed(side: &Side) -> Line {
    match side {
        Side::Closed(value) => prose![value],
        Side::Value(value) => match decimal::shown(value) {
            (Relation::Eq, number) => prose![number],
            (_, number) => prose!["about ", number],
        },
        Side::Undefined(_) | Side::TooLarge => Line::default(),
    }
}
