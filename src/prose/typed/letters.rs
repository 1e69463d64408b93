//! Which runs of letters are words, and which words stand for a sign.

use itertools::Itertools;

use super::Lexeme;
use crate::prose::plain::Class;
use crate::prose::tex::is_among;
use crate::read::{WordClass, is_short_word, rounding, word_class};
use crate::terms::decimal::Precision;

/// Further words of two letters, and abbreviations, in pupils' working.
const PUPILS_WORDS: &str =
    "am go he ie ih me my ok us ap gp nb au ce ci hr il je ni qu sa ca eq vu va th st nd rd dp sf";

/// Short words that are products too, as in `ax + by`.
const ALSO_PRODUCTS: &str = "am an ap as at by ca de du un va dp";

/// Names of functions that are everyday words, unless a bracket or a subscript follows.
const EVERYDAY: &str = "sum add mul fact sign root diff comb perm bell prod";

/// Phrases that name a side of the claim. The short ones do so only beside a sign.
const SIDES: [(&str, &str, &str); 2] = [
    ("LHS", "lhs|left hand side|left side|membre de gauche", "left|ls|mg|gauche"),
    ("RHS", "rhs|right hand side|right side|membre de droite", "right|rs|md|droite"),
];

/// Phrases that are a sign when they stand between two operands.
const VERBS: [(&str, &str); 10] = [
    (
        "≥",
        "is at least|is greater than or equal to|greater than or equal to|est superieur ou egal a|superieur ou egal a",
    ),
    ("≤", "is at most|is less than or equal to|less than or equal to|est inferieur ou egal a|inferieur ou egal a"),
    (">", "is greater than|is bigger than|is more than|is larger than|greater than|more than|exceeds"),
    ("<", "is less than|is smaller than|less than"),
    ("≠", "is not equal to|does not equal|is not|isn t|cannot be|can t be|est different de|different de"),
    (
        "=",
        "is equal to|equals|vaut|est egal a|est egale a|simplifies to|expands to|factorises to|factorises as|factorizes to",
    ),
    ("∣", "divides|divise|is a factor of"),
    ("×", "times|lots of|copies of|multiplied by|fois"),
    ("+", "plus"),
    ("-", "minus|moins"),
];

/// Operations whose reach is in doubt. They stay in their formula, so that no part of it is judged alone.
const OPERATIONS: &str = "divided by|to the power|to the power of|divise par|puissance";

/// The most lexemes in a remark on rounding.
const LONGEST_REMARK: usize = 10;

/// Words that mean `=` after the name of a side.
const BECOMES: &str = "is equal to|is just|is simply|is|equals|gives|becomes|vaut|est|donne";
const BOTH_SIDES: &str = "both sides are equal to|both sides are|both sides equal|both sides give|each side is|\
    each side equals|les deux membres valent|les deux cotes valent";

/// Gives each run of letters its class, and each word its plain spelling.
pub fn sort(row: &mut Vec<Lexeme>) {
    for at in (0..row.len()).rev() {
        if row[at].class == Class::Letters && row[at].text.starts_with(|it: char| it.is_alphabetic() && it < 'Ͱ') {
            row[at].class = class(row, at);
            if let Some(parts) = compound(&row[at].text, true).filter(|_| row[at].class != Class::Word) {
                row[at].text = parts.join(" ");
            }
        }
    }
    for at in (1..row.len()).rev() {
        if let Some((length, words)) = precision_remark(row, at) {
            row.splice(at..at + length, [Lexeme::new(Class::Word, &words)]);
        }
    }
    for at in 0..row.len() {
        let is_word = |at: usize| row.get(at).is_some_and(|it| it.class == Class::Word);
        let touches = row[at].gap == 0 && row.get(at + 1).is_some_and(|next| next.gap == 0);
        let is_spaced = at > 0 && row.get(at + 1).is_some_and(|next| next.gap > 0);
        let ends_heading = (1..3).contains(&at)
            && (0..at).all(is_word)
            && is_spaced
            && row[at - 1].text.len() > 3
            && !row[at - 1].is_among("then gives equals donc alors thus hence therefore implies");
        let is_hyphen = row[at].is_among("- – —") && (ends_heading || (is_word(at + 1) && (touches || is_spaced)));
        if is_hyphen {
            row[at] = if touches { Lexeme::new(Class::Word, "") } else { Lexeme::new(Class::Comma, ",") };
        } else if row[at].is_among("→ &") {
            row[at] = arrow_or_ampersand(row, at);
        } else if is_word(at) {
            row[at].text = plain(&row[at].text);
        }
    }
    row.retain(|lexeme| !lexeme.text.is_empty());
    let mut at = 0;
    while at < row.len() {
        if let Some((length, signs)) = phrase(row, at) {
            row.splice(at..at + length, signs.into_iter().map(sign));
        } else if let Some(length) = operation(row, at) {
            row[at..at + length].iter_mut().for_each(|word| word.class = Class::Operator);
        }
        at += 1;
    }
}

/// The lexemes from `at` that make a remark such as `(2 d.p.)` after a number, and that remark in plain words.
fn precision_remark(row: &[Lexeme], at: usize) -> Option<(usize, String)> {
    (row[at - 1].class == Class::Number && row[at].is_among("( to correct rounded")).then_some(())?;
    let spaced = |it: &Lexeme| format!("{}{}", if it.gap > 0 { " " } else { "" }, it.text);
    let parts = row[at..].iter().take(LONGEST_REMARK).map(spaced).collect_vec();
    let (precision, bytes) = rounding(parts.concat().trim_start(), row[at].gap > 0)?;
    let length = (1..=parts.len()).find(|length| parts[..*length].concat().trim_start().len() >= bytes)?;
    Some(match precision {
        Precision::Places(places) => (length, format!("to {places} dp")),
        Precision::Figures(figures) => (length, format!("to {figures} sf")),
    })
}

fn sign(text: &str) -> Lexeme {
    let class = match text {
        "LHS" | "RHS" => Class::Letters,
        "×" | "+" | "-" => Class::Operator,
        _ => Class::Relation,
    };
    Lexeme::new(class, text)
}

/// An arrow is "implies", except in a limit. An `&` is "and", except before a sign that it aligns.
fn arrow_or_ampersand(row: &[Lexeme], at: usize) -> Lexeme {
    let is_limit =
        row[at.saturating_sub(4)..at].iter().any(|it| it.class == Class::Function && it.text.contains("lim"));
    match &*row[at].text {
        "&" if row.get(at + 1).is_some_and(|next| next.class.starts_operand()) => Lexeme::new(Class::Word, "and"),
        "&" => Lexeme::new(Class::Word, ""),
        _ if is_limit => Lexeme::new(Class::Operator, "→"),
        _ => Lexeme::new(Class::Word, "leads to"),
    }
}

fn plain(word: &str) -> String {
    let unaccented = |small: char| match small {
        'à' | 'â' => 'a',
        'é' | 'è' | 'ê' | 'ë' => 'e',
        'î' | 'ï' => 'i',
        'ô' => 'o',
        'ù' | 'û' => 'u',
        'ç' => 'c',
        '\'' | '’' => ' ',
        other => other,
    };
    word.to_lowercase().chars().map(unaccented).collect()
}

/// The class of a run of letters. Those after it have theirs already.
fn class(row: &[Lexeme], at: usize) -> Class {
    let (own, before, after) = (&row[at], row.get(at.wrapping_sub(1)), row.get(at + 1));
    let (word, lower) = (&*own.text, own.text.to_lowercase());
    let is_sign = |it: &Lexeme| it.class.joins() && !it.is_among("- – — ∈");
    let is_minus = |it: &Lexeme| it.is_among("- − –");
    let is_operand = [before, after].into_iter().flatten().any(is_sign);
    let is_attached = (own.gap == 0
        && before.is_some_and(|it| is_sign(it) || it.class == Class::Number || it.text == ")"))
        || after
            .is_some_and(|it| it.gap == 0 && (is_sign(it) || it.is_among("( [ ' ² ³") || it.class == Class::Number));
    let has_argument =
        after.is_some_and(|it| it.class.starts_operand() || it.class == Class::Suffix || it.is_among("^ _ |"));
    let is_called = after.is_some_and(|it| it.gap == 0 && it.is_among("( [ _ ^"));
    let is_maths = match (word_class(word), word.chars().count()) {
        _ if matches!(word, "LHS" | "RHS" | "mod") => {
            return if word == "mod" { Class::Operator } else { Class::Letters };
        }
        (_, 1) => word.is_ascii() && (own.is_marked || is_attached || is_operand || !is_little_word(row, at)),
        (Some(WordClass::Function), length) if length > 2 || word == "ln" => {
            let is_plain_name =
                (length <= 4 || lower.starts_with("arc") || lower == "cosec") && !is_among(&lower, EVERYDAY);
            let is_sigma =
                word == "sum" && after.is_some_and(|it| it.is_among("r i")) && before.is_none_or(|it| it.text != "the");
            return if is_called || is_sigma || (is_plain_name && has_argument) {
                Class::Function
            } else {
                Class::Word
            };
        }
        (Some(WordClass::Greek | WordClass::Constant), _) => true,
        _ if !word.is_ascii() || word.contains('\'') => false,
        (_, 2) if is_short_word(word) || is_among(&lower, PUPILS_WORDS) => {
            let follows_sign = before.is_some_and(|it| is_sign(it) || is_minus(it));
            let is_product = follows_sign || is_attached || after.is_some_and(|it| it.text == "=");
            let is_differential =
                word == "du" && before.is_some_and(|it| it.class != Class::Letters || it.text.len() == 1);
            (own.is_marked && !is_among(word, "or ou et if"))
                || (is_among(&lower, ALSO_PRODUCTS) && is_product)
                || (is_differential
                    && (after.is_none_or(|it| it.class == Class::Stop)
                        || row[..at].iter().any(|it| ["∫", "int", r"\int"].contains(&it.text.trim()))))
        }
        (_, 2) => {
            let is_in_product = at > 1 && own.gap == 0 && before.is_some_and(|it| it.text == "(" && it.gap == 0);
            !is_among(word, "LS RS MG MD")
                && (is_attached || is_in_product || is_operand || word != word.to_uppercase() || after.is_none())
        }
        (Some(_), _) => false,
        _ if let Some(parts) = compound(word, is_attached || is_operand || own.is_marked) => {
            return if parts.last().is_some_and(|last| last.len() > 1) { Class::Function } else { Class::Letters };
        }
        (_, 3) if is_among(&lower, "lhs rhs") => false,
        (_, 3) => {
            let has_vowel = is_among(&lower, "why try nth kth rth wts rtp wrt")
                || (lower != "abc" && lower.contains(['a', 'e', 'i', 'o', 'u']));
            let is_factor = own.gap == 0 && before.is_some_and(|it| it.class == Class::Number);
            own.is_marked || is_factor || !has_vowel || after.is_some_and(|it| it.text == "^")
        }
        _ => false,
    };
    if is_maths { Class::Letters } else { Class::Word }
}

/// The article `a`, the pronoun `I`, and the French "on a" and "il y a".
fn is_little_word(row: &[Lexeme], at: usize) -> bool {
    let text = |at: usize| row.get(at).map_or(String::new(), |it| it.text.to_lowercase());
    let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
    let precedes_word = row.get(at + 1).is_some_and(|it| it.class == Class::Word);
    match &*row[at].text {
        "y" => after == "a",
        "a" if is_among(&before, "on y") => true,
        "a" if is_among(&before, "soit soient réel réels entier entiers nombre tout integer real number") => false,
        "a" | "A" | "I" => precedes_word && !is_among(&after, "is be and or est et divides"),
        _ => false,
    }
}

/// The parts of functions and letters that are run together, as in `2cotxcscx`.
fn compound(word: &str, is_among_signs: bool) -> Option<Vec<&str>> {
    let letters = if is_among_signs { "x y z t u v n k A B" } else { "x" };
    let is_function = |name: &str| word_class(name) == Some(WordClass::Function) && !is_among(name, EVERYDAY);
    let (mut parts, mut rest) = (Vec::<&str>::new(), Some(word).filter(|word| word.is_ascii() && word.len() > 2)?);
    while !rest.is_empty() {
        let function = (2..=rest.len().min(6))
            .rev()
            .find(|end| is_function(&rest[..*end]) && (*end > 2 || rest.starts_with("ln")));
        let is_letter = is_among(&rest[..1], letters) && parts.last().is_none_or(|last| last.len() > 1);
        let (part, after) = rest.split_at(function.or(is_letter.then_some(1))?);
        parts.push(part);
        rest = after;
    }
    Some(parts)
}

/// The number of words from `at` that are one of the phrases.
fn matched(row: &[Lexeme], at: usize, phrases: &str) -> Option<usize> {
    let words =
        row.get(at..)?.iter().take(7).take_while(|it| it.class == Class::Word).map(|it| &*it.text).collect_vec();
    (1..=words.len()).rev().find(|length| phrases.split('|').contains(&&*words[..*length].join(" ")))
}

/// The number of words from `at` that are an operation of doubtful reach between two operands.
fn operation(row: &[Lexeme], at: usize) -> Option<usize> {
    row.get(at.wrapping_sub(1)).filter(|it| it.class.ends_operand())?;
    let next = |length: &usize| row.get(at + length).map(|it| it.class);
    let is_followed = |length: &usize| next(length).is_some_and(Class::starts_operand);
    let plain =
        matched(row, at, OPERATIONS).or(part_before(row, at).and(matched(row, at, "of|de"))).filter(is_followed);
    let found = plain.or(matched(row, at, "over|sur").filter(|length| next(length) == Some(Class::Number)));
    found.filter(|_| !is_done_to_both_sides(row, at))
}

/// Whether the row goes on as in "minus 3 from both sides", which is a note and no part of the formula.
fn is_done_to_both_sides(row: &[Lexeme], at: usize) -> bool {
    let mut note = row[at..].iter().take_while(|it| it.class != Class::Relation);
    note.any(|it| it.class == Class::Word && it.is_among("sides side cotes cote membres"))
}

/// Where a percentage or a fraction of two numerals starts that ends before `at`.
fn part_before(row: &[Lexeme], at: usize) -> Option<usize> {
    match &row[..at] {
        [.., last] if last.is_among("½ ⅓ ⅔ ¼ ¾") => Some(at - 1),
        [.., _, last] if last.text == "%" => Some(at - 2),
        [.., top, bar, bottom] if bar.text == "/" && [top, bottom].iter().all(|it| it.class == Class::Number) => {
            Some(at - 3)
        }
        _ => None,
    }
}

/// The words from `at` that stand for signs, and those signs.
fn phrase(row: &[Lexeme], at: usize) -> Option<(usize, Vec<&'static str>)> {
    let before = row.get(at.wrapping_sub(1));
    let starts_operand = |at: usize| row.get(at).is_some_and(|it| it.class.starts_operand() || it.is_among("- − |"));
    let is_equals = |at: usize| row.get(at).is_some_and(|it| it.text == "=");
    let follows_side = before.is_some_and(|it| it.is_among("LHS RHS"));
    for (side, long, short) in SIDES {
        let is_signed = is_equals(at + 1) || (is_equals(at.wrapping_sub(1)) && at + 1 == row.len());
        if let Some(length) = matched(row, at, long).or(matched(row, at, short).filter(|_| is_signed)) {
            return Some((length, vec![side]));
        }
    }
    let becomes = matched(row, at, BECOMES).or((row[at].text == ":").then_some(1)).filter(|_| follows_side);
    if let Some(length) = becomes.filter(|length| starts_operand(at + length)) {
        return Some((length, vec!["="]));
    }
    if let Some(length) = matched(row, at, BOTH_SIDES).filter(|length| starts_operand(at + length)) {
        return Some((length, vec!["LHS", "=", "RHS", "="]));
    }
    before.filter(|it| it.class.ends_operand())?;
    // "Of" binds more tightly than a division before it.
    let is_free = |start: usize| row.get(start.wrapping_sub(1)).is_none_or(|it| !it.is_among("÷ / ^ \\div"));
    if part_before(row, at).is_some_and(is_free) && matched(row, at, "of|de").is_some() && starts_operand(at + 1) {
        return Some((1, vec!["×"]));
    }
    let verb = |(sign, phrases): &(&'static str, &str)| Some((matched(row, at, phrases)?, vec![*sign]));
    let found = VERBS.iter().filter_map(verb).find(|(length, _)| starts_operand(at + length));
    found.filter(|(_, signs)| sign(signs[0]).class == Class::Relation || !is_done_to_both_sides(row, at))
}
