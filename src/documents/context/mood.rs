//! Whether a sentence asserts a formula, assumes it or defines something by it.

use super::cues::Cue;
use super::outline::{FORMULA, Sentence};
use crate::prose::Role;

/// Words that may stand between "for" or "with" and the formula that they govern.
const REACH: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// After "suppose".
    Assumed,
    /// After "if" or "where", or beside "or".
    Conditional,
    /// After "let".
    Defining,
    /// After "prove that", or in a theorem.
    Claimed,
    /// After "so" or "we have".
    Derived,
    Plain,
}

/// The mood of the formula at a word of a sentence. The nearest cue before it decides.
pub fn of(sentences: &[Sentence], at: usize, word: usize) -> Mood {
    let sentence = &sentences[at];
    let lead_in =
        || sentence.place.lead_in.and_then(|lead_in| governing(&sentences[lead_in], sentences[lead_in].words.len()));
    let is_repeated = sentence.found.first().is_some_and(|first| first.cue == Cue::Again && first.words.start == 0);
    let before = at.checked_sub(1).map(|before| &sentences[before]).filter(|_| is_repeated);
    if before.is_some_and(|before| before.cues.has(Cue::Assume)) {
        return Mood::Assumed;
    }
    let own = governing(sentence, word);
    if own != Some(Mood::Assumed) && is_an_alternative(sentence, word) {
        return Mood::Conditional;
    }
    match (own.or_else(|| lead_in().filter(|mood| *mood != Mood::Derived)), sentence.place.role) {
        (None | Some(Mood::Derived), Some(Role::Theorem)) => Mood::Claimed,
        (None | Some(Mood::Derived), Some(Role::Definition)) => Mood::Defining,
        (mood, _) => mood.unwrap_or(Mood::Plain),
    }
}

/// Whether it is one part of "A or B", where neither is asserted.
fn is_an_alternative(sentence: &Sentence, word: usize) -> bool {
    let at = |offset: isize| word.checked_add_signed(offset).and_then(|at| sentence.words.get(at)).map_or("", |it| it);
    let is_or = |offset: isize| ["or", "ou", "或"].contains(&at(offset));
    at(-1) == "either" || is_or(1) || (is_or(-1) && at(-2) != ",")
}

fn governing(sentence: &Sentence, word: usize) -> Option<Mood> {
    for found in sentence.found.iter().rev().filter(|found| found.words.end <= word) {
        let between = &sentence.words[found.words.end..word];
        // In "if A, B" the comma ends the condition.
        let is_closed =
            between.iter().skip(1).any(|word| word == ",") && between.last().is_none_or(|last| last != "and");
        let is_near =
            between.iter().filter(|word| ![FORMULA, "and", "et", ","].contains(&word.as_str())).count() <= REACH;
        match found.cue {
            Cue::Assume => return Some(Mood::Assumed),
            Cue::Leaning if between == [","] && sentence.cues.has(Cue::Assume) => return Some(Mood::Assumed),
            Cue::Satisfies if sentence.found.first().is_some_and(|first| first.cue == Cue::Claim) => {}
            Cue::If | Cue::Satisfies if !is_closed => return Some(Mood::Conditional),
            // As in "defined for n ≥ 1 by".
            Cue::Where if between.iter().any(|word| word == "by" || word == "par") => {}
            Cue::Where if is_near && !is_closed => return Some(Mood::Conditional),
            Cue::Define => return Some(Mood::Defining),
            Cue::Claim | Cue::Statement => return Some(Mood::Claimed),
            Cue::So => return Some(Mood::Derived),
            _ => {}
        }
    }
    None
}
