//! Decides what to do with each link of each formula.
//!
//! Proving is harmless, so a link is tried under every likely meaning and domain (`links`). An alarm is not: one that
//! holds under none of them is refuted only if `alarm` finds that it is plainly asserted. The rest is skipped.

mod alarm;
mod arithmetic;
mod domain;
mod glossary;
mod links;
mod probe;
mod repair;
mod sense;

use std::ops::Range;

use self::links::State;
pub use self::repair::Edit;
use super::context::Statement;
use super::directives::Directives;
use crate::trusted::expr::{Claim, Condition};

/// What is to be done with the stretch of a formula from one side to another.
pub struct Decision {
    pub statement: usize,
    pub sides: (usize, usize),
    pub plan: Plan,
}

#[derive(Clone, Debug)]
pub enum Plan {
    Skip(String),
    /// A claim that seems true.
    Prove {
        claim: Claim,
        /// The same on a safer domain, in case there is no proof of that.
        narrower: Option<Claim>,
        /// The conditions that its sentence states. Any others are assumed.
        stated: Vec<Condition>,
        /// Whether a counterexample beyond the points that were tried would be an alarm.
        is_plain: bool,
    },
    /// A claim that is plainly asserted and seems false.
    Refute {
        claim: Claim,
        repair: Option<Repair>,
    },
}

/// A small change to the text after which a claim seems true.
#[derive(Clone, Debug)]
pub struct Repair {
    /// Each with the place of its side in the formula.
    pub edits: Vec<(usize, Edit)>,
    pub claim: Claim,
}

pub fn decisions(statements: &[Statement], directives: &Directives) -> Vec<Decision> {
    let links = links::all(statements, directives);
    let mut decisions: Vec<Decision> = Vec::new();
    for (at, link) in links.iter().enumerate() {
        let suspect = alarm::Suspect { statements, links: &links, decided: &decisions, at, sense: 0 };
        let plan = match &link.state {
            State::Skipped(reason) => Plan::Skip(reason.clone()),
            State::Holds(claim) => {
                let narrower = domain::narrower(claim);
                Plan::Prove {
                    claim: claim.clone(),
                    narrower,
                    stated: link.conditions.stated.clone(),
                    is_plain: suspect.is_plainly_universal(),
                }
            }
            State::Fails if decisions.last().is_some_and(|last| suspect.is_explained_by(last)) => {
                Plan::Skip("it starts from the misprint before it".into())
            }
            State::Fails => suspect.alarm().unwrap_or_else(Plan::Skip),
        };
        decisions.push(Decision { statement: link.statement, sides: link.sides, plan });
    }
    decisions
}

/// The places of the statements, at most so many each way, whose sentences lie in a range.
fn in_sentences(statements: &[Statement], at: usize, sentences: Range<usize>) -> Range<usize> {
    const MOST: usize = 60;
    let start = statements.partition_point(|statement| statement.sentence < sentences.start);
    let end = statements.partition_point(|statement| statement.sentence < sentences.end);
    start.max(at.saturating_sub(MOST))..end.min(at + MOST)
}
