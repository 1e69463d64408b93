//! Lean 4 files that state claims and prove them from the core library alone.
//!
//! The proofs are made afresh, not translated from certificates, and use only the lemmas of `lemmas.lean`, `omega` and
//! `decide`. Every side condition is first checked here, so a claim is either left out or accepted by Lean.

mod induct;
mod rewrite;
mod ring;
mod scope;
mod sign;
mod term;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;

use crate::commands::Checked;
use crate::output::render::printable;
use crate::trusted::budget::Budget;

/// What every file begins with: the definitions that statements use, and the lemmas that proofs use.
pub const PRELUDE: &str = concat!(include_str!("definitions.lean"), "\n", include_str!("lemmas.lean"));

/// The theorems `claim_NUMBER` and `claim_NUMBER_defined` for a claim that `check` has proved, or why there are none.
pub fn theorems<S>(
    number: usize,
    title: Option<&str>,
    checked: &Checked<S>,
    budget: &Budget,
) -> Result<String, String> {
    let claim = checked.theorem()?.claim().as_chain().ok_or("connectives are not exported")?;
    let text = theorem::theorems(&format!("claim_{number}"), &claim, budget);
    let text = text.map_err(|reason| budget.spend(0).err().map_or(reason, |limit| limit.to_string()))?;
    let title = title.map(|title| format!("{title}: ")).unwrap_or_default();
    Ok(format!("{}{text}", comment(&format!("{title}{claim}"))))
}

/// A line comment. Whatever the text is, it cannot end early.
pub fn comment(text: &str) -> String {
    format!("-- {}\n", printable(&text.replace(['\n', '\r'], " ")))
}
