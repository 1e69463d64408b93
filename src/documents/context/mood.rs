//! Whether a sentence asserts a formula, supposes it or defines something by it.

use super::outline::{FORMULA, Sentence};
use crate::prose::Role;
use crate::prose::cues::Cue;

/// Words that may stand between "for" or "with" and the formula that they govern.
const REACH: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Supposed,
    /// After "if" or "where".
    Conditional,
    /// After "let".
    Defining,
    /// After "prove that", or in a theorem.
    Claimed,
    /// After "so".
    Derived,
    /// After "we have" or "since".
    Stated,
    Plain,
}

impl Mood {
    /// Whether the formula sets something up, and so need not follow from anything.
    pub fn is_setting(self) -> bool {
        matches!(self, Self::Supposed | Self::Conditional | Self::Defining)
    }
}

/// The mood of the formula at a word of a sentence. The nearest cue before it decides.
pub fn of(sentence: &Sentence, word: usize) -> Mood {
    let introduced = [(Cue::Suppose, Mood::Supposed), (Cue::Claim, Mood::Claimed), (Cue::Define, Mood::Defining)];
    let introduced = || {
        introduced
            .into_iter()
            .find(|(cue, _)| sentence.lead_in.has(*cue) && !sentence.lead_in.has(Cue::Solve))
            .map(|(_, mood)| mood)
    };
    match (governing(sentence, word).or_else(introduced), sentence.place.role) {
        (None | Some(Mood::Derived | Mood::Stated), Some(Role::Theorem)) => Mood::Claimed,
        (None | Some(Mood::Derived | Mood::Stated), Some(Role::Definition)) => Mood::Defining,
        (mood, _) => mood.unwrap_or(Mood::Plain),
    }
}

fn governing(sentence: &Sentence, word: usize) -> Option<Mood> {
    let is_filler = |word: &&String| [FORMULA, "and", "et", "und", "y", "e", ","].contains(&word.as_str());
    sentence.found.iter().rev().filter(|found| found.words.end <= word).find_map(|found| {
        let between = &sentence.words[found.words.end..word];
        // In "if A, B" the comma ends the condition.
        let is_closed =
            between.iter().skip(1).any(|word| word == ",") && between.last().is_none_or(|last| last != "and");
        let is_near = between.iter().filter(|word| !is_filler(word)).count() <= REACH;
        match found.cue {
            Cue::Suppose => Some(Mood::Supposed),
            Cue::If if !is_closed => Some(Mood::Conditional),
            // As in "defined for n ≥ 1 by".
            Cue::Where if between.iter().any(|word| word == "by" || word == "par") => None,
            Cue::Where if is_near && !is_closed => Some(Mood::Conditional),
            Cue::Define => Some(Mood::Defining),
            Cue::Claim => Some(Mood::Claimed),
            Cue::So => Some(Mood::Derived),
            Cue::State => Some(Mood::Stated),
            _ => None,
        }
    })
}
