//! The formulas for placements, each with the verdict that the prover gave it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::pieces::numbered;
use super::{Report, grouped};
use crate::output::print::Math;
use crate::output::render::{Block, Inline, Page, Step, Tone, prose};
use crate::output::wording::{Language, say, wording};
use crate::polyomino::Placements;
use crate::prove::{Outcome, Verdict};
use crate::trusted::expr::{Expr, Relation};

wording! { Say {
    OneOrientation: "The piece has 1 orientation.", "La pièce a une seule orientation.";
    Orientations: "The piece has {0} orientations.", "La pièce a {0} orientations.";
    Fits: "On a board of {0} rows and {1} columns, each orientation goes wherever its outline fits:",
        "Sur un échiquier de {0} lignes et {1} colonnes, chaque orientation va partout où tient son cadre :";
    Proved: "proved", "démontré";
    For: "{0} for {1}", "{0} pour {1}";
} }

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
fn formula(outcome: &Outcome, language: Language) -> Block {
    let (tone, word, reason) = verdict(outcome);
    let word = if tone == Tone::Good { language.text(Say::Proved) } else { word.into() };
    let domain = language.listed(&outcome.reading.conditions);
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    let right = outcome.reading.statement.sides().skip(1);
    let steps = right.map(|side| Step::new(Math::words("placements"), Relation::Eq, side)).collect();
    Block::Entry(
        prose![language.line(say!(For, Inline::Verdict(tone, word), domain)), reason],
        vec![Block::Steps(steps)],
    )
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
        self.page_in(Language::English)
    }
}

impl Placements {
    pub fn page_in(&self, language: Language) -> Page {
        let mut page = Page {
            title: Some("Placements of a polyomino".into()),
            language: Some(language.tag()),
            blocks: Vec::new(),
        };
        let (n, m) = (Expr::letter("n"), Expr::letter("m"));
        let count = self.orientations.len();
        page.paragraph(language.line(if count == 1 {
            say!(OneOrientation)
        } else {
            say!(Orientations, count.to_string())
        }));
        page.blocks.extend(numbered(&self.orientations).figures());
        page.paragraph(language.line(say!(Fits, n, m)));
        let counts = self.roomy.reading.statement.first.terms().iter().zip(&self.orientations).enumerate();
        let steps = counts.map(|(place, (count, piece))| {
            let step = match place {
                0 => Step::new(Math::words("placements"), Relation::Eq, count),
                _ => Step::next(Math::sign('+'), count),
            };
            step.because(format!("orientation {}", piece.number()))
        });
        page.push(Block::Steps(steps.collect_vec()));
        page.blocks.extend(self.outcomes().map(|outcome| formula(outcome, language)));
        if let Some(board) = self.board {
            page.paragraph(format!("Placements on the {board} board: {}.", grouped(self.on(board))));
        }
        page
    }
}
