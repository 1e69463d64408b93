//! The formulas for placements, each with the verdict that the prover gave it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::pieces::numbered;
use super::{Report, grouped, some};
use crate::output::print::Math;
use crate::output::render::{Block, Inline, Line, Page, Step, Tone, prose};
use crate::polyomino::Placements;
use crate::prove::{Outcome, Verdict};
use crate::trusted::expr::{Expr, Relation};

/// The verdict's tone and word, and the reason for any but a proof.
fn verdict(outcome: &Outcome) -> (Tone, &'static str, Option<&str>) {
    match &outcome.verdict {
        Verdict::Proved(_) => (Tone::Good, "proved", None),
        Verdict::Refuted(_) => (Tone::Bad, "refuted", None),
        Verdict::Unknown(unknown) => (Tone::Unsure, "unknown", Some(&unknown.reason)),
        Verdict::Invalid(reason) => (Tone::Bad, "error", Some(reason)),
    }
}

fn object(outcome: &Outcome) -> Value {
    let (_, word, reason) = verdict(outcome);
    json!({"verdict": word, "formula": outcome.reading.to_string(), "reason": reason})
}

/// The verdict with its domain, and the right side of the claim.
fn formula(outcome: &Outcome) -> Block {
    let (tone, word, reason) = verdict(outcome);
    let domain = Line::joined(&outcome.reading.conditions, " and ");
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    let right = outcome.reading.statement.sides().skip(1);
    let steps = right.map(|side| Step::new(Math::words("placements"), Relation::Eq, side)).collect();
    Block::Entry(prose![Inline::Verdict(tone, word.into()), " for ", domain, reason], vec![Block::Steps(steps)])
}

impl Report for Placements {
    fn json(&self) -> Vec<Value> {
        let mut result = object(&self.roomy);
        result["orientations"] = self.orientations.iter().map(|piece| piece.number().to_string()).collect();
        result["every_board"] = object(self.general.as_ref().unwrap_or(&self.roomy));
        if let Some(board) = self.board {
            result["placements"] = self.on(board).to_string().into();
        }
        vec![result]
    }

    fn page(&self) -> Page {
        let mut page = Page { title: Some("Placements of a polyomino".into()), ..Page::default() };
        let (n, m) = (Expr::letter("n"), Expr::letter("m"));
        page.paragraph(format!("The piece has {}.", some(self.orientations.len(), "orientation")));
        page.blocks.extend(numbered(&self.orientations).figures());
        page.paragraph(prose![
            "On a board of ",
            n,
            " rows and ",
            m,
            " columns, each orientation goes wherever its outline fits:"
        ]);
        let counts = self.roomy.reading.statement.first.terms().iter().zip(&self.orientations).enumerate();
        let steps = counts.map(|(place, (count, piece))| {
            let step = match place {
                0 => Step::new(Math::words("placements"), Relation::Eq, count),
                _ => Step::next(Math::sign('+'), count),
            };
            step.because(format!("orientation {}", piece.number()))
        });
        page.push(Block::Steps(steps.collect_vec()));
        page.blocks.extend(self.outcomes().map(formula));
        if let Some(board) = self.board {
            page.paragraph(format!("Placements on the {board} board: {}.", grouped(self.on(board))));
        }
        page
    }
}
