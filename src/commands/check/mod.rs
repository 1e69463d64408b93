//! `check`: from a claim as it was read to its verdict.
//!
//! The prover decides. Around it, this module settles what it never sees: rival readings, `≈`, and enumerations.

mod approximate;
mod enumerated;
mod result;
mod show;

pub use result::{Checked, Corrected, Counterexample, Finding};

use super::Verdict;
use super::phrases::{self, dispute};
use crate::output::print::Math;
use crate::output::render::prose;
use crate::prove;
use crate::read::{Ambiguity, Reading, Rival};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Formula, Name, Proposition, Relation};

/// Proves or refutes a claim. It is refuted only if every reading that people would defend is.
pub fn check_formula(reading: &Reading<Claim<Formula>>, budget: &Budget) -> Checked<Formula> {
    among_readings(reading, |claim| match claim.as_chain() {
        Some(chain) => {
            let checked = decide(&chain, budget);
            let by_entry = (checked.verdict() == Verdict::Unknown).then(|| prove::refute_an_entry(&chain, budget));
            by_entry.flatten().map_or_else(|| checked.into(), Checked::from)
        }
        None if relations(claim).contains(&Relation::Approx) => {
            Checked::new(claim.clone(), Finding::unknown("≈ is decided only in a claim with no connective"))
        }
        None => prove::check_formula(claim, budget).into(),
    })
}

/// As [`check_formula`], for one chain.
pub fn check(reading: &Reading<Claim>, budget: &Budget) -> Checked {
    among_readings(reading, |claim| decide(claim, budget))
}

fn among_readings<S: Proposition + Into<Math>>(
    reading: &Reading<Claim<S>>,
    decide: impl Fn(&Claim<S>) -> Checked<S>,
) -> Checked<S> {
    let mut checked = decide(&reading.value);
    if checked.verdict() != Verdict::Refuted {
        checked.notes.extend(phrases::notes_and_rivals(reading, |rival| rival.into()));
        return checked;
    }
    checked.notes.extend(phrases::notes(reading));
    let mut undecided = None;
    for rival in &reading.rivals {
        let other = decide(&rival.value);
        let usual = prose![dispute(rival.about), "; read as ", Math::from(&reading.value), " it is false"];
        match other.verdict() {
            Verdict::Proved | Verdict::Computed if is_meant(rival) => return Checked { notes: vec![usual], ..other },
            Verdict::Proved | Verdict::Computed => {
                let finding = Finding::unknown("it is false as it is usually read, and true as some read it");
                let how = format!("write `{}` for the first, or `{}` for the second", reading.value, rival.value);
                let notes = vec![prose![usual, ", and as ", Math::from(&rival.value), " it is true"], how.into()];
                undecided = Some(Checked { notes, ..Checked::new(checked.reading.clone(), finding) });
            }
            Verdict::Unknown => undecided = undecided.or(Some(Checked { notes: vec![usual], ..other })),
            _ if rival.about == Ambiguity::Edge => {}
            _ => checked.notes.push(prose![
                dispute(rival.about),
                "; read as ",
                Math::from(&rival.value),
                " it fails too"
            ]),
        }
    }
    undecided.unwrap_or(checked)
}

/// Whether a less usual reading that holds is what was meant. An inequality may hold by chance, and an equation hardly.
fn is_meant<S: Proposition>(rival: &Rival<Claim<S>>) -> bool {
    let is_exact = |relation: &Relation| matches!(relation, Relation::Eq | Relation::Approx | Relation::Divides);
    let is_about_the_domain =
        matches!(rival.about, Ambiguity::Edge | Ambiguity::OddRoot | Ambiguity::Naturals | Ambiguity::SharedBounds);
    is_about_the_domain || (rival.about.is_a_convention() && relations(&rival.value).iter().all(is_exact))
}

fn relations<S: Proposition>(claim: &Claim<S>) -> Vec<Relation> {
    claim.statement.chains().into_iter().flat_map(Chain::links).map(|(_, relation, _)| relation).collect()
}

fn decide(claim: &Claim, budget: &Budget) -> Checked {
    enumerated::decide(claim, budget, |claim| {
        if relations(claim).contains(&Relation::Approx) {
            return approximate::decide(claim, budget);
        }
        let mut outcome = prove::check(claim, budget);
        if let Some(verdict) = prove::at_excluded_value(claim, &outcome, budget) {
            outcome.verdict = verdict;
        }
        if matches!(outcome.verdict, prove::Verdict::Refuted(_)) && names_constants(claim) {
            let reason = "its numbered letters have no values here; give them with `let`, or add `for … real`";
            return Checked::new(outcome.reading, Finding::unknown(reason));
        }
        outcome.into()
    })
}

/// `B₄ = −1/30` and `p₄ = 7` are about some number that the author has in mind, and not about every real one.
fn names_constants(claim: &Claim) -> bool {
    let letters = claim.letters();
    let is_alone = letters.len() == 1 && claim.statement.sides().all(|it| it.is_closed() || it.as_letter().is_some());
    let is_numbered = |letter: &Name| {
        let (stem, number) = letter.split_once('_').unwrap_or_default();
        (is_alone || (stem.len() == 1 && stem.starts_with(char::is_uppercase))) && number.parse::<u64>().is_ok()
    };
    claim.conditions.is_empty() && !letters.is_empty() && letters.iter().all(is_numbered)
}
