//! Words and the ends of sentences.

use super::tex::is_among;
use crate::read::{WordClass, word_class};

/// Words whose full stop ends no sentence.
const ABBREVIATIONS: &str = "e g cf resp eq eqn fig vs bzw vgl";

pub fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}')
}

/// The words of a text in lower case, with each Chinese character, and each mark that matters, as one.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let is_letter = |it: char| (it.is_alphanumeric() && !is_ideograph(it)) || matches!(it, '\'' | '’');
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let length = if first.is_alphanumeric() && is_letter(first) {
                rest.find(|it| !is_letter(it)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            let word = &rest[..length];
            rest = &rest[length..];
            let mark = match first {
                _ if first.is_alphanumeric() => {
                    return Some(word.to_lowercase().replace('’', "'").trim_end_matches('\'').into());
                }
                '.' | '!' if rest.starts_with(|it: char| it.is_alphanumeric() || it == ',') => continue,
                '.' | '!' | '。' | '．' | '！' => ".",
                '?' | '？' => "?",
                ',' | ';' | '，' | '；' | ':' | '：' => ",",
                '“' | '"' | '«' | '‘' | '「' => "“",
                _ => continue,
            };
            return Some(mark.into());
        }
    })
}

/// The text of the sentence that ends first, with its question mark but no full stop, and what follows it.
pub fn sentence_end(text: &str) -> Option<(&str, &str)> {
    text.match_indices(['.', '!', '。', '．', '！', '?', '？']).find_map(|(at, mark)| {
        let (before, rest) = (&text[..at], &text[at + mark.len()..]);
        let last_word = before.rsplit(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
        match mark {
            "?" | "？" => Some((&text[..at + mark.len()], rest)),
            "." | "!" if rest.starts_with(|it: char| it.is_alphanumeric() || it == ',') => None,
            "." if is_among(&last_word.to_lowercase(), ABBREVIATIONS) => None,
            _ => Some((before, rest)),
        }
    })
}

/// Whether a word by itself is a function or a Greek letter, and not the same word of a sentence.
pub fn is_name(word: &str) -> bool {
    let is_everyday = word.len() > 6
        || word.starts_with(char::is_uppercase)
        || is_among(word, "add sum root power count limit fact trace sign cross dot norm bell");
    match word_class(word) {
        Some(WordClass::Function) => !is_everyday,
        class => class == Some(WordClass::Greek),
    }
}
