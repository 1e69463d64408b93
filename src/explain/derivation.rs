//! A worked solution, from which both the page and the JSON are made.

use serde_json::{Value, json};

use super::{Language, Method};
use crate::output::print;
use crate::output::render::{self, Block, Line, Page, Table};
use crate::prove::{Outcome, Verdict};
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
}

#[derive(Clone, Debug)]
pub enum Part {
    /// A paragraph, with the theorem that it asserts.
    Sentence(Line, Option<Theorem>),
    /// Lines aligned at their signs.
    Working(Vec<Step>),
    /// A table, with the theorems that its cells assert.
    Table(Table, Vec<Theorem>),
}

/// One line of working.
#[derive(Clone, Debug)]
pub struct Step {
    pub shown: render::Step,
    /// What the line asserts: for `= b` under a line that ends in `a`, that `a = b`. A line that only starts a
    /// chain, names something or states an assumption has none.
    pub theorem: Option<Theorem>,
}

impl Derivation {
    /// Every line of working, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.parts.iter().flat_map(|part| if let Part::Working(steps) = part { steps.as_slice() } else { &[] })
    }

    pub fn page(&self) -> Page {
        let block = |part: &Part| match part {
            Part::Sentence(line, _) => Block::Paragraph(line.clone()),
            Part::Working(steps) => Block::Steps(steps.iter().map(|step| step.shown.clone()).collect()),
            Part::Table(table, _) => Block::Table(table.clone()),
        };
        Page {
            title: Some(print::text(&self.outcome.reading.statement)),
            language: Some(self.language.tag()),
            blocks: self.parts.iter().map(block).collect(),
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

impl Part {
    fn json(&self) -> Vec<Value> {
        match self {
            Self::Sentence(line, theorem) => vec![entry(&line.plain(), "", theorem.as_ref())],
            Self::Working(steps) => steps.iter().map(Step::json).collect(),
            Self::Table(table, theorems) => {
                let cells = |row: &Vec<Line>| row.iter().map(Line::plain).collect::<Vec<_>>().join(" | ");
                let rows = std::iter::once(&table.header).chain(&table.rows).filter(|row| !row.is_empty());
                let text = rows.map(cells).collect::<Vec<_>>().join("\n");
                let asserted = |theorem: &Theorem| entry(&print::text(&theorem.claim().statement), "", Some(theorem));
                std::iter::once(entry(&text, "", None)).chain(theorems.iter().map(asserted)).collect()
            }
        }
    }
}

impl Step {
    fn json(&self) -> Value {
        let shown = &self.shown;
        let text = print::text(shown.left.clone().then(&shown.sign).then(&shown.right));
        entry(text.trim(), &shown.reason.plain(), self.theorem.as_ref())
    }
}

fn entry(text: &str, reason: &str, theorem: Option<&Theorem>) -> Value {
    match theorem {
        Some(theorem) => json!({ "text": text, "reason": reason, "claim": theorem.claim().to_string() }),
        None => json!({ "text": text, "reason": reason }),
    }
}
