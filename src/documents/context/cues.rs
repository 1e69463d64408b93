//! The words that tell what a formula is, in English, French and Chinese. They are listed in `cues.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::prose::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Cue {
    Assume,
    If,
    /// "Satisfies", which states a condition unless it is to be proved.
    Satisfies,
    /// Governs only a formula that comes at once.
    Where,
    Define,
    Claim,
    So,
    /// "That is", which keeps the mood of what came before.
    Again,
    All,
    Equation,
    Some,
    /// A property of a letter that no condition can state.
    Special,
    Even,
    Odd,
    Not,
    /// Somewhere in the passage, something is false on purpose.
    False,
    /// As `False`, but common in other senses, and so heeded only at close range.
    Suspect,
    /// A proof by contradiction.
    Absurd,
    /// "Another", after which a name may be used again.
    Other,
    Induction,
    /// A claim, or in a book on logic only an example of one.
    Statement,
    Logic,
    /// A step that rests on a hypothesis.
    Leaning,
    /// A step that only rearranges.
    Rewriting,
    Roughly,
    Modular,
    Base,
    /// Objects that are not numbers, or operations that are not the usual ones.
    Algebra,
    /// A formula that gives `+` or `·` a new meaning.
    Redefined,
    /// Words that do arithmetic on what follows them.
    Operator,
    /// Words that do arithmetic on what comes before them.
    Scale,
    Fibonacci,
    Lucas,
    Catalan,
    Harmonic,
    Golden,
    /// Another meaning for `F_n`.
    Fermat,
    Nothing,
    /// A question mark.
    Question,
}

/// A set of cues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues(u64);

impl Cues {
    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|cue| self.has(*cue))
    }

    pub fn without(self, cue: Cue) -> Self {
        Self(self.0 & !(1 << cue as u32))
    }

    pub fn of_text(text: &str) -> Self {
        let words: Vec<_> = words(text).collect();
        find(&words.iter().map(String::as_str).collect::<Vec<_>>()).into_iter().map(|found| found.cue).collect()
    }
}

impl std::ops::BitOr for Cues {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Cue> for Cues {
    fn from_iter<Items: IntoIterator<Item = Cue>>(cues: Items) -> Self {
        Self(cues.into_iter().fold(0, |all, cue| all | (1 << cue as u32)))
    }
}

/// A cue, and the words of the sentence that make it.
#[derive(Clone, Debug)]
pub struct Found {
    pub cue: Cue,
    pub words: std::ops::Range<usize>,
}

type Phrases = FxHashMap<String, Vec<(Vec<String>, Cue)>>;

/// The phrases, by their first word.
static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let mut table = Phrases::default();
    for (cue, phrases) in lines().filter_map(|(name, phrases)| Some((named(name)?, phrases))) {
        for phrase in phrases.split('|').map(|phrase| words(phrase).collect::<Vec<_>>()) {
            table.entry(phrase.first().cloned().unwrap_or_default()).or_default().push((phrase, cue));
        }
    }
    table.insert("?".into(), vec![(vec!["?".into()], Cue::Question)]);
    table
});

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("cues.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'))
}

fn named(name: &str) -> Option<Cue> {
    serde_json::from_value(name.into()).ok()
}

/// The cues among the words of a sentence, in order.
pub fn find(words: &[&str]) -> Vec<Found> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(word) = words.get(at) {
        // French joins its articles to the word.
        let bare = word.strip_prefix("l'").or_else(|| word.strip_prefix("d'")).filter(|_| !PHRASES.contains_key(*word));
        let fits = |phrase: &[String]| words.get(at + 1..at + phrase.len()).is_some_and(|rest| rest == &phrase[1..]);
        let candidates = PHRASES.get(bare.unwrap_or(word)).into_iter().flatten();
        let longest = candidates.filter(|(phrase, _)| fits(phrase)).max_by_key(|(phrase, _)| phrase.len());
        let end = at + longest.map_or(1, |(phrase, _)| phrase.len());
        found.extend(longest.map(|(_, cue)| Found { cue: *cue, words: at..end }));
        at = end;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_list_names_a_cue() {
        assert_eq!(lines().filter(|(name, _)| named(name).is_none()).count(), 0);
    }

    #[test]
    fn the_longest_phrase_wins() {
        let cues = Cues::of_text("It is not hard to see this, if and only if l’équation holds");
        assert!(cues.has(Cue::Equation) && !cues.has_any(&[Cue::Not, Cue::If]));
    }
}
