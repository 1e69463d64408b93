//! Marks a written proof.
//!
//! `text`, `pieces` and `script` turn prose into statements with roles; `task` finds the question among the first of
//! them; `marker` walks the rest, asking of each whether it follows from what is `known`, and then checks that no part
//! is missing. A fault needs a point at which a line fails, or a part that is certainly absent. `sound` needs a kernel
//! proof of every line.

mod cues;
mod finding;
mod form;
mod known;
mod marker;
mod notation;
mod pieces;
mod script;
mod signs;
mod task;
#[cfg(test)]
mod tests;
mod text;

pub use finding::{Finding, Kind, MarkedProof, Verdict};

use crate::output::render::prose;
use crate::trusted::budget::Budget;
use crate::trusted::limits::{PROOF_CHARS, PROOF_LINE_CHARS};
use script::Statement;
use task::{NoTask, Task};

/// A text that is not marked at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    #[error("there is no proof here")]
    Empty,
    #[error("a proof may have at most {PROOF_CHARS} characters")]
    TooLong,
    #[error("line {0} has more than {PROOF_LINE_CHARS} characters")]
    LineTooLong(usize),
}

/// Marks a proof whose opening lines say what it proves.
pub fn mark_proof(text: &str, budget: &Budget) -> Result<MarkedProof, ProofError> {
    if text.chars().nth(PROOF_CHARS).is_some() {
        return Err(ProofError::TooLong);
    }
    let lines: Vec<String> = text::lines(text).map(String::from).collect();
    if let Some(long) = lines.iter().position(|line| line.chars().count() > PROOF_LINE_CHARS) {
        return Err(ProofError::LineTooLong(long + 1));
    }
    if lines.iter().all(|line| line.trim().is_empty()) {
        return Err(ProofError::Empty);
    }
    let mut marked = MarkedProof { claim: None, fault: None, doubts: Vec::new(), lines };
    let mut script = script::statements(text);
    let mut lemmas = Vec::new();
    while let Some(lemma) = script::take_lemma(&mut script) {
        lemmas.extend(mark_part(&lemma, text, &[], &mut marked, budget));
    }
    marked.claim = mark_part(&script, text, &lemmas, &mut marked, budget).map(|task| task.claim);
    if marked.doubts.iter().any(|doubt| doubt.kind == Kind::Unreadable) || has_doubtful_layout(&marked.lines) {
        marked.doubts.extend(marked.fault.take());
    }
    Ok(marked)
}

/// Whether a dash may be a bullet or carry on the line above, or a number in brackets may be the marks.
fn has_doubtful_layout(lines: &[String]) -> bool {
    let layout = text::pattern(r"^\s*- |\w \(\d\)\s*$");
    lines.iter().any(|line| layout.is_match(line))
}

/// Marks a lemma or the main proof, and returns what it sets out to prove.
fn mark_part(
    script: &[Statement],
    text: &str,
    lemmas: &[Task],
    marked: &mut MarkedProof,
    budget: &Budget,
) -> Option<Task> {
    let mut notation = notation::Notation::new(script);
    match task::task(script, text, &mut notation) {
        Ok(task) => {
            let (fault, doubts) = marker::mark(&task, lemmas, script, notation, budget);
            marked.fault =
                marked.fault.take().into_iter().chain(fault).min_by_key(|fault| fault.line.unwrap_or(usize::MAX));
            marked.doubts.extend(doubts);
            Some(task)
        }
        Err(NoTask(line, why)) => {
            let message = prose!["The question cannot be read: ", why, "."];
            marked.doubts.push(Finding { kind: Kind::Unreadable, line, message });
            None
        }
    }
}
