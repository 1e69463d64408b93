//! `check`: from a claim as it was read to its verdict.
//!
//! The prover decides. Around it, this module settles what it never sees: rival readings, `≈`, and enumerations.

mod approximate;
mod enumerated;
mod show;

pub(crate) use enumerated::is_enumerated;
pub(super) use enumerated::{refuse_enumerations, with_counts};

use super::Verdict;
use super::phrases::{self, dispute};
use crate::output::render::{Line, prose};
use crate::prove::{self, Change, Outcome, Proviso, Side, Unknown};
use crate::read::{Ambiguity, Reading};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Point, Relation};
use approximate::Approximation;

/// The answer to one claim.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The reading that the verdict is about, with its whole domain.
    pub reading: Claim,
    pub finding: Finding,
    /// How the text was read, where that may surprise.
    pub notes: Vec<Line>,
    approximations: Vec<Approximation>,
    /// The counts that were enumerated, such as `polyominoes(10) = 4655`.
    enumerated: Vec<Chain>,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Proved(Proof),
    Refuted(Box<Counterexample>),
    Unknown(Unknown),
    Invalid(String),
}

/// What there is to say about a theorem.
#[derive(Clone, Debug)]
pub struct Proof {
    pub method: &'static str,
    pub classical: Vec<&'static str>,
    pub provisos: Vec<Proviso>,
    pub also: Option<Chain>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub at: Point,
    /// The link of the reading's chain that fails, from 0.
    pub link: usize,
    pub left: Side,
    pub right: Side,
    pub correction: Option<Corrected>,
}

/// A proved claim close to the false one.
#[derive(Clone, Debug)]
pub struct Corrected {
    pub claim: Claim,
    pub change: Change,
}

/// Proves or refutes a claim. It is refuted only if every reading that people would defend is.
pub fn check(reading: &Reading<Claim>, budget: &Budget) -> Checked {
    let mut checked = decide(&reading.value, budget);
    if checked.verdict() != Verdict::Refuted {
        return Checked { notes: phrases::notes_and_rivals(reading, |rival| rival.into()), ..checked };
    }
    checked.notes = phrases::notes(reading);
    let mut undecided = None;
    for rival in &reading.rivals {
        let other = decide(&rival.value, budget);
        let usual = prose![dispute(rival.about), "; read as ", &reading.value, " it is false"];
        match other.verdict() {
            Verdict::Proved | Verdict::Computed => return Checked { notes: vec![usual], ..other },
            Verdict::Unknown => undecided = undecided.or(Some(Checked { notes: vec![usual], ..other })),
            _ if rival.about == Ambiguity::Edge => {}
            _ => checked.notes.push(prose![dispute(rival.about), "; read as ", &rival.value, " it fails too"]),
        }
    }
    undecided.unwrap_or(checked)
}

fn decide(claim: &Claim, budget: &Budget) -> Checked {
    enumerated::decide(claim, budget, |claim| {
        if claim.statement.links().any(|(_, relation, _)| relation == Relation::Approx) {
            approximate::decide(claim, budget)
        } else {
            prove::check(claim, budget).into()
        }
    })
}

impl From<Outcome> for Checked {
    fn from(outcome: Outcome) -> Self {
        let finding = match outcome.verdict {
            prove::Verdict::Proved(proved) => Finding::Proved(Proof {
                method: proved.method,
                classical: proved.theorem.classical().to_vec(),
                provisos: proved.provisos,
                also: proved.also,
            }),
            prove::Verdict::Refuted(refuted) => Finding::Refuted(Box::new(Counterexample {
                at: refuted.refutation.at().clone(),
                link: refuted.refutation.link(),
                left: refuted.left,
                right: refuted.right,
                correction: refuted
                    .correction
                    .map(|it| Corrected { claim: it.theorem.claim().clone(), change: it.change }),
            })),
            prove::Verdict::Unknown(unknown) => Finding::Unknown(unknown),
            prove::Verdict::Invalid(reason) => Finding::Invalid(reason),
        };
        Self::new(outcome.reading, finding)
    }
}

impl Checked {
    fn new(reading: Claim, finding: Finding) -> Self {
        Self { reading, finding, notes: Vec::new(), approximations: Vec::new(), enumerated: Vec::new() }
    }

    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Proved(_) if self.enumerated.is_empty() => Verdict::Proved,
            Finding::Proved(_) => Verdict::Computed,
            Finding::Refuted(_) => Verdict::Refuted,
            Finding::Unknown(_) => Verdict::Unknown,
            Finding::Invalid(_) => Verdict::Error,
        }
    }

    /// The conditions on real letters that a proof needed, beyond those of the reading.
    pub fn provisos(&self) -> &[Proviso] {
        if let Finding::Proved(proof) = &self.finding { &proof.provisos } else { &[] }
    }
}

impl Finding {
    fn unknown(reason: impl Into<String>) -> Self {
        Self::Unknown(Unknown { reason: reason.into(), tested: 0, limit: None })
    }
}
