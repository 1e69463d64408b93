//! A worked solution, from which both the page and the JSON are made.

use serde_json::{Value, json};

use super::{Language, Method};
use crate::output::print;
use crate::output::render::{self, Block, Line, Page, Table};
use crate::prove::{Outcome, Verdict};
use crate::trusted::expr::{Chain, Formula, Proposition};
use crate::trusted::kernel::Theorem;

#[derive(Clone, Debug)]
pub struct Derivation {
    /// What checking the claim came to.
    pub outcome: Outcome,
    /// None for a claim that is not proved, or whose proof no method can set out.
    pub method: Option<Method>,
    pub language: Language,
    /// The statement first, and the conclusion last.
    pub parts: Vec<Part>,
    /// How many parts the definitions and the statement take.
    pub(super) opening: usize,
}

#[derive(Clone, Debug)]
pub enum Part<S = Chain> {
    /// A paragraph, with the theorem that it asserts.
    Sentence(Line, Option<Theorem<S>>),
    /// Lines aligned at their signs.
    Working(Vec<Step<S>>),
    /// A table, with the theorems that its cells assert.
    Table(Table, Vec<Theorem<S>>),
}

/// One line of working.
#[derive(Clone, Debug)]
pub struct Step<S = Chain> {
    pub shown: render::Step,
    /// What the line asserts: for `= b` under a line that ends in `a`, that `a = b`. A line that only starts a
    /// chain, names something or states an assumption has none.
    pub theorem: Option<Theorem<S>>,
}

impl Derivation {
    /// Every line of working, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.parts.iter().flat_map(|part| if let Part::Working(steps) = part { steps.as_slice() } else { &[] })
    }

    /// The parts after the statement.
    pub fn working(self) -> impl Iterator<Item = Part<Formula>> {
        self.parts.into_iter().skip(self.opening).map(Part::into)
    }

    pub fn page(&self) -> Page {
        Page {
            title: Some(print::text(&self.outcome.reading.statement)),
            language: Some(self.language.tag()),
            blocks: self.parts.iter().map(Part::block).collect(),
        }
        .localised()
    }

    pub fn json(&self) -> Value {
        let verdict = match self.outcome.verdict {
            Verdict::Proved(_) => "proved",
            Verdict::Refuted(_) => "refuted",
            Verdict::Unknown(_) => "unknown",
            Verdict::Invalid(_) => "error",
        };
        json!({
            "reading": self.outcome.reading.to_string(),
            "verdict": verdict,
            "method": self.method.map(Method::name),
            "steps": self.parts.iter().flat_map(Part::json).collect::<Vec<_>>(),
        })
    }
}

impl From<Part> for Part<Formula> {
    fn from(part: Part) -> Self {
        let widened = |step: Step| Step { shown: step.shown, theorem: step.theorem.map(Into::into) };
        match part {
            Part::Sentence(line, theorem) => Self::Sentence(line, theorem.map(Into::into)),
            Part::Working(steps) => Self::Working(steps.into_iter().map(widened).collect()),
            Part::Table(table, theorems) => Self::Table(table, theorems.into_iter().map(Into::into).collect()),
        }
    }
}

impl<S: Proposition + Into<print::Math>> Part<S> {
    pub fn block(&self) -> Block {
        match self {
            Self::Sentence(line, _) => Block::Paragraph(line.clone()),
            Self::Working(steps) => Block::Steps(steps.iter().map(|step| step.shown.clone()).collect()),
            Self::Table(table, _) => Block::Table(table.clone()),
        }
    }

    pub fn json(&self) -> Vec<Value> {
        match self {
            Self::Sentence(line, theorem) => vec![entry(&line.plain(), "", theorem.as_ref())],
            Self::Working(steps) => steps.iter().map(Step::json).collect(),
            Self::Table(table, theorems) => {
                let cells = |row: &Vec<Line>| row.iter().map(Line::plain).collect::<Vec<_>>().join(" | ");
                let rows = std::iter::once(&table.header).chain(&table.rows).filter(|row| !row.is_empty());
                let text = rows.map(cells).collect::<Vec<_>>().join("\n");
                let asserted =
                    |theorem: &Theorem<S>| entry(&print::text(theorem.claim().statement.clone()), "", Some(theorem));
                std::iter::once(entry::<S>(&text, "", None)).chain(theorems.iter().map(asserted)).collect()
            }
        }
    }
}

impl<S: Proposition> Step<S> {
    fn json(&self) -> Value {
        let shown = &self.shown;
        let text = print::text(shown.left.clone().then(&shown.sign).then(&shown.right));
        entry(text.trim(), &shown.reason.plain(), self.theorem.as_ref())
    }
}

fn entry<S: Proposition>(text: &str, reason: &str, theorem: Option<&Theorem<S>>) -> Value {
    match theorem {
        Some(theorem) => json!({ "text": text, "reason": reason, "claim": theorem.claim().to_string() }),
        None => json!({ "text": text, "reason": reason }),
    }
}
