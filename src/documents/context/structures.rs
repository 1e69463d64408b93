//! Formulas that name an arithmetic other than the usual one, such as `ℤ/7ℤ`, or that make one.

use super::cues::{Cue, Found};
use super::outline::Sentence;
use crate::prose::Formula;
use crate::prose::tex::{atoms, is_among};

const FINITE: [&str; 9] = ["Z/", "Zz/", "Z_", "ℤ/", "ℤ_", "Q/", "GF(", "𝔽", "mathbbF"];
const USUAL: [&str; 10] = ["N", "Z", "Q", "R", "Nn", "Zz", "Qq", "Rr", "ℝ", "ℤ"];

/// The cues that the formulas of a sentence amount to.
pub fn named_in(sentence: &Sentence) -> Vec<Found> {
    let is_defining = sentence.found.iter().any(|found| found.cue == Cue::Define);
    let found = |(word, formula): &(usize, Formula)| {
        let is_a_place = *word > 0 && ["in", "over", "dans"].contains(&&*sentence.words[word - 1]);
        let last = &formula.sides.last()?.text;
        let cue = match () {
            () if is_a_place && (is_finite(last) || is_unusual_set(last)) => Cue::Algebra,
            () if is_defining && defines_an_operation(formula) => Cue::Redefined,
            () if is_finite(last) || has_modulus(formula) => Cue::Modular,
            () => return None,
        };
        Some(Found { cue, words: *word..word + 1 })
    };
    sentence.formulas.iter().filter_map(found).collect()
}

fn bare(text: &str) -> String {
    text.chars().filter(|it| !"\\{} ".contains(*it)).collect()
}

fn is_finite(set: &str) -> bool {
    let name = bare(set);
    let is_signed = name.contains("Z_") && name.contains(['+', '>', '≥']) || name.contains("Z_ge");
    FINITE.iter().any(|mark| name.contains(mark)) && !is_signed
}

fn is_unusual_set(set: &str) -> bool {
    let bare = bare(set);
    let name = bare.trim_start_matches("mathbb").trim_start_matches("mathbf");
    name.starts_with(char::is_uppercase)
        && set != "N"
        && (set.len() == 1 || !USUAL.contains(&name))
        && !name.starts_with("O(")
}

fn has_modulus(formula: &Formula) -> bool {
    formula.sides.iter().any(|side| side.modulus.is_some() || side.text.contains("mod"))
}

/// As `a * b = a + b − 1` does.
fn defines_an_operation(formula: &Formula) -> bool {
    let [head, body, ..] = &formula.sides[..] else { return false };
    let head: Vec<_> = atoms(&head.text, 0).map(|(_, atom)| atom).filter(|it| !it.trim().is_empty()).take(4).collect();
    let is_operand = |atom: &str| atom.chars().all(char::is_alphabetic) && body.text.contains(atom);
    matches!(head[..], [left, sign, right]
        if is_among(sign, "+ * × · \\cdot \\times") && is_operand(left) && is_operand(right))
}
