//! Proofs in a form that can be checked without trusting the search.

pub mod certificate;

use crate::commands::Checked;
use crate::read;
use crate::trusted::expr::Claim;

/// The claim that `check` answered, as its explicit form spells it: with its domain, and an interval in place of `≈`.
pub fn explicit_reading(checked: &Checked) -> Result<Claim, String> {
    explicit_claim(checked.json()["reading"].as_str().unwrap_or_default())
}

/// Reads a claim whose explicit form reads back to the same tree, so that what is printed is what is checked.
pub fn explicit_claim(text: &str) -> Result<Claim, String> {
    let claim = read::claim(text).map_err(|error| format!("the claim cannot be read: {error}"))?.value;
    let printed = claim.to_string();
    let is_stable = printed == text || read::claim(&printed).is_ok_and(|again| again.value == claim);
    if is_stable { Ok(claim) } else { Err("the claim does not read back as it is printed".into()) }
}
