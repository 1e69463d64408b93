//! Formulas that name an arithmetic other than the usual one, such as `ℤ/7ℤ`.

use super::cues::{Cue, Found};
use super::outline::Sentence;

const FINITE: [&str; 9] = ["Z/", "Zz/", "Z_", "ℤ/", "ℤ_", "Q/", "GF(", "𝔽", "mathbbF"];
const USUAL: [&str; 10] = ["N", "Z", "Q", "R", "Nn", "Zz", "Qq", "Rr", "ℝ", "ℤ"];

/// The cues that the formulas of a sentence amount to.
pub fn named_in(sentence: &Sentence) -> Vec<Found> {
    let cue = |word: usize, text: &str| {
        let bare: String = text.chars().filter(|it| !"\\{} ".contains(*it)).collect();
        let name = bare.trim_start_matches("mathbb").trim_start_matches("mathbf");
        let is_signed = name.contains("Z_") && name.contains(['+', '>', '≥']) || name.contains("Z_ge");
        let is_finite = FINITE.iter().any(|mark| bare.contains(mark)) && !is_signed;
        let is_a_place = word > 0 && ["in", "over", "dans"].contains(&&*sentence.words[word - 1]);
        let is_other = name.starts_with(char::is_uppercase)
            && text != "N"
            && (text.len() == 1 || !USUAL.contains(&name))
            && !name.starts_with("O(");
        match () {
            () if is_a_place && (is_finite || is_other) => Some(Cue::Algebra),
            () => is_finite.then_some(Cue::Modular),
        }
    };
    let last_sides = sentence.formulas.iter().filter_map(|(word, formula)| Some((*word, formula.sides.last()?)));
    last_sides.filter_map(|(word, side)| Some(Found { cue: cue(word, &side.text)?, words: word..word + 1 })).collect()
}
