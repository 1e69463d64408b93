//! Claims that are half words: "`n³ − n` is divisible by 3". Each becomes a congruence.

use super::outline::{FORMULA, Sentence};
use crate::prose::words;
use crate::prose::{Side, Sign, SignKind};

/// The words between an expression and its divisor.
const MULTIPLE: [&str; 9] = [
    "is divisible by",
    "is always divisible by",
    "is a multiple of",
    "is always a multiple of",
    "est divisible par",
    "est un multiple de",
    "est multiple de",
    "能被",
    "可以被",
];

/// Each with its remainder.
const PARITY: [(&str, &str); 8] = [
    ("is even", "0"),
    ("is always even", "0"),
    ("is odd", "1"),
    ("is always odd", "1"),
    ("est pair", "0"),
    ("est impair", "1"),
    ("是偶数", "0"),
    ("是奇数", "1"),
];

pub fn rewrite(sentence: &mut Sentence) {
    for position in 0..sentence.formulas.len() {
        let Some(Wording { text, modulus, remainder, words }) = wording(sentence, position) else { continue };
        let formula = &mut sentence.formulas[position].1;
        let mut right = Side { modulus: Some(modulus), ..Side::default() };
        right.text.push_filler(remainder);
        formula.signs.push(Sign { kind: SignKind::Congruent, text, origin: 0..0 });
        formula.sides.push(right);
        sentence.found.retain(|found| !words.contains(&found.words.start));
        sentence.cues = sentence.found.iter().map(|found| found.cue).collect();
    }
}

struct Wording {
    text: String,
    modulus: String,
    remainder: &'static str,
    words: std::ops::Range<usize>,
}

fn wording(sentence: &Sentence, position: usize) -> Option<Wording> {
    let (at, formula) = &sentence.formulas[position];
    let is_expression =
        formula.signs.is_empty() && formula.sides[0].text.contains(['+', '-', '−', '^', '(', '!', '²', '³']);
    let before = at.checked_sub(1).map(|before| sentence.words[before].as_str());
    if !is_expression || matches!(before, Some("and" | "or" | "et")) {
        return None;
    }
    let after = |phrase: &str| {
        let phrase: Vec<_> = words(phrase).collect();
        sentence.words[at + 1..].starts_with(&phrase).then_some(at + 1 + phrase.len())
    };
    if let Some((phrase, remainder, end)) =
        PARITY.iter().find_map(|(phrase, remainder)| Some((phrase, remainder, after(phrase)?)))
    {
        return Some(Wording { text: (*phrase).into(), modulus: "2".into(), remainder, words: *at..end });
    }
    if let Some((phrase, end)) = MULTIPLE.iter().find_map(|phrase| Some((phrase, after(phrase)?))) {
        let modulus = divisor(sentence, end)?;
        // In Chinese the verb comes after the divisor.
        let last = if phrase.is_ascii() { end } else { end + 1 };
        return Some(Wording { text: format!("{phrase} {modulus}"), modulus, remainder: "0", words: *at..last + 1 });
    }
    let modulus = divisor(sentence, at.checked_sub(2).filter(|_| matches!(before, Some("divides" | "divise")))?)?;
    Some(Wording { text: format!("is divisible by {modulus}"), modulus, remainder: "0", words: at - 1..*at })
}

/// The number or the expression at a word.
fn divisor(sentence: &Sentence, at: usize) -> Option<String> {
    let is_numeral = |at: usize| sentence.words.get(at).is_some_and(|word| word.bytes().all(|it| it.is_ascii_digit()));
    let goes_on =
        |words: &[String]| words.first().is_some_and(|word| ["or", "ou", "plus", "minus"].contains(&word.as_str()));
    if is_numeral(at + 1) || (is_numeral(at) && is_numeral(at + 2)) || sentence.words.get(at + 1..).is_some_and(goes_on)
    {
        return None;
    }
    match sentence.words.get(at)? {
        word if word == FORMULA => {
            let (_, formula) =
                sentence.formulas.iter().find(|(word, formula)| *word == at && formula.signs.is_empty())?;
            Some(formula.sides[0].text.to_string())
        }
        word => is_numeral(at).then(|| word.clone()),
    }
}
