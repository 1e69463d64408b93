//! Cuts a row into words and mathematics.

use crate::trusted::expr::Function;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// In lower case, with no accents, and with spaces for hyphens and apostrophes.
    Words(String),
    Maths(String),
    /// A comma, a colon, or a wide space between two formulas.
    Pause,
    /// The end of a sentence.
    Stop,
    /// The brackets around a remark.
    Open,
    Close,
}

/// What a character is part of.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Word,
    Maths,
    Space,
    Pause,
    Stop,
    Open,
    Close,
}

/// Words of two letters. Any other pair is a product.
const SHORT_WORDS: &str = "am an as at be by do go he if ie ih in is it me my no of ok on or so to up us we ap gp \
    au ce ci de du en et hr il je la le ne ni ou on qu sa se si un ca eq vu va";

const FUNCTIONS: [&str; 12] =
    ["LHS", "RHS", "sec", "csc", "cosec", "cot", "log", "pi", "mod", "binom", "theta", "choose"];

pub const RELATIONS: [char; 7] = ['=', '<', '>', '≤', '≥', '≠', '≡'];

fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || (matches!(character, 'À'..='ÿ' | 'œ') && !matches!(character, '×' | '÷'))
}

fn is_operator(character: char) -> bool {
    RELATIONS.contains(&character) || "+-−–*/^_×·⋅÷|".contains(character)
}

pub fn pieces(row: &str) -> Vec<Piece> {
    let text: Vec<char> = row.chars().collect();
    let mut parts: Vec<Part> =
        text.iter().map(|it| if it.is_whitespace() { Part::Space } else { Part::Maths }).collect();
    mark_words(&text, &mut parts);
    mark_remarks(&text, &mut parts);
    mark_punctuation(&text, &mut parts);
    mark_gaps(&text, &mut parts);
    let mut pieces = Vec::new();
    for (&character, part) in text.iter().zip(parts) {
        match (part, pieces.last_mut()) {
            (Part::Word | Part::Space, Some(Piece::Words(words))) => words.extend(plain(character)),
            (Part::Maths | Part::Space, Some(Piece::Maths(maths))) => maths.push(character),
            (Part::Space, _) => {}
            (Part::Word, _) => pieces.push(Piece::Words(plain(character).collect())),
            (Part::Maths, _) => pieces.push(Piece::Maths(character.into())),
            (Part::Pause, _) => pieces.push(Piece::Pause),
            (Part::Stop, _) => pieces.push(Piece::Stop),
            (Part::Open, _) => pieces.push(Piece::Open),
            (Part::Close, _) => pieces.push(Piece::Close),
        }
    }
    for piece in &mut pieces {
        if let Piece::Words(text) | Piece::Maths(text) = piece {
            *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        }
    }
    pieces
}

fn plain(character: char) -> impl Iterator<Item = char> {
    character.to_lowercase().map(|small| match small {
        'à' | 'â' => 'a',
        'é' | 'è' | 'ê' | 'ë' => 'e',
        'î' | 'ï' => 'i',
        'ô' => 'o',
        'ù' | 'û' => 'u',
        'ç' => 'c',
        '\'' | '-' => ' ',
        other => other,
    })
}

fn mark_words(text: &[char], parts: &mut [Part]) {
    let mut start = 0;
    while start < text.len() {
        let end = start + text[start..].iter().take_while(|it| is_letter(**it)).count();
        if end > start && is_word(&text[..start], &text[start..end], &text[end..]) {
            parts[start..end].fill(Part::Word);
            let goes_on = text.get(end + 1).is_some_and(|next| is_letter(*next));
            match text.get(end) {
                Some('\'') => parts[end] = Part::Word,
                Some('-') if goes_on => parts[end] = Part::Word,
                _ => {}
            }
        }
        start = end.max(start + 1);
    }
}

fn is_word(before: &[char], run: &[char], after: &[char]) -> bool {
    let word: String = run.iter().collect();
    let (touching_before, touching_after) = (before.last().copied(), after.first().copied());
    let previous = before.iter().rev().find(|it| !it.is_whitespace()).copied();
    let next = after.iter().find(|it| !it.is_whitespace()).copied();
    let is_operand = previous.is_some_and(is_operator) || next.is_some_and(is_operator);
    let is_called = matches!(touching_after, Some('(' | '_' | '['));
    let ends_word = |back: usize| before.iter().rev().skip(back).take(2).filter(|it| is_letter(**it)).count() == 2;
    if touching_before == Some('\\') || FUNCTIONS.contains(&&*word) {
        return false;
    }
    if Function::named(&word).is_some() || matches!(&*word, "sum" | "prod" | "Sum") {
        return !is_called && !matches!(&*word, "sin" | "cos" | "tan" | "ln" | "sqrt");
    }
    let is_elided = touching_after == Some('\'') && after.get(1).is_some_and(|it| is_letter(*it));
    let is_clitic = touching_before == Some('\'') && run.len() == 1 && "stdmay".contains(&word);
    if is_elided || is_clitic || !word.is_ascii() || (touching_before == Some('-') && ends_word(1) && run.len() > 1) {
        return true;
    }
    let is_attached = touching_before.is_some_and(|it| it.is_ascii_digit() || is_operator(it) || it == ')')
        || touching_after.is_some_and(|it| !it.is_whitespace() && !",.:;!?)-".contains(it));
    let next_word: String = after.iter().skip(1).take_while(|it| is_letter(**it)).collect();
    let earlier = before.iter().collect::<String>().to_lowercase();
    let is_after = |words: &[&str]| {
        let last = earlier.strip_suffix(' ').and_then(|earlier| earlier.rsplit([' ', '\'']).next());
        last.is_some_and(|last| words.contains(&last))
    };
    match run {
        ['a'] if is_after(&["on", "y"]) => true,
        ['a'] if is_after(&["soit", "soient", "réel", "réels", "entier", "entiers", "nombre", "tout"]) => false,
        ['y'] => next_word == "a",
        ['a' | 'A' | 'I'] => {
            let is_subject = matches!(&*next_word, "is" | "be" | "and" | "est" | "et" | "divides" | "odd" | "even");
            !is_operand && !is_attached && next_word.len() > 1 && !is_subject
        }
        [_] => false,
        [_, _] => {
            let is_listed = SHORT_WORDS.split(' ').any(|short| word.eq_ignore_ascii_case(short));
            let is_product =
                matches!(&*word, "an" | "by" | "un" | "ap" | "am" | "as" | "at" | "ca" | "de") && is_operand;
            is_listed && !is_attached && previous != Some('+') && !(is_product && previous.is_some_and(is_operator))
        }
        [_, _, _] => {
            !((is_attached || is_operand) && (word == "abc" || !word.contains(|it| "aeiouAEIOU".contains(it))))
        }
        _ => true,
    }
}

/// Marks the brackets that hold words or a relation, as in `(since k > 3)`.
fn mark_remarks(text: &[char], parts: &mut [Part]) {
    let mut open: Vec<(usize, bool)> = Vec::new();
    for (at, &character) in text.iter().enumerate() {
        if matches!(character, '(' | '[' | '{') {
            open.push((at, false));
        } else if matches!(character, ')' | ']' | '}') {
            match open.pop() {
                Some((start, true)) => (parts[start], parts[at]) = (Part::Open, Part::Close),
                Some(_) => {}
                None => parts[at] = Part::Pause,
            }
        } else if let Some((start, is_remark)) = open.last_mut() {
            let stands_apart = text[*start] != '{' && (*start == 0 || text[*start - 1].is_whitespace());
            *is_remark |= parts[at] == Part::Word || (stands_apart && RELATIONS.contains(&character));
        }
    }
    for (start, _) in open.into_iter().filter(|(_, is_remark)| *is_remark) {
        parts[start] = Part::Open;
    }
}

fn mark_punctuation(text: &[char], parts: &mut [Part]) {
    let mut depth = 0_usize;
    for at in 0..text.len() {
        let (before, after) = (text.get(at.wrapping_sub(1)).copied(), text.get(at + 1).copied());
        let is_digit = |neighbour: Option<char>| neighbour.is_some_and(|it| it.is_ascii_digit());
        let follows_word = parts[..at].iter().rfind(|part| **part != Part::Space) == Some(&Part::Word);
        let is_spaced_dot = before == Some(' ') && after == Some(' ') && !follows_word;
        match text[at] {
            _ if parts[at] != Part::Maths => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            ',' if is_digit(before) && is_digit(after) => {}
            ',' | ':' | ';' => parts[at] = Part::Pause,
            '.' | '!' | '…' if follows_word => parts[at] = Part::Stop,
            '.' if before != Some('.') && after.is_none_or(char::is_whitespace) && !is_spaced_dot => {
                parts[at] = Part::Stop
            }
            '.' if after.is_none() && before != Some('.') => parts[at] = Part::Stop,
            '?' => parts[at] = Part::Stop,
            _ => {}
        }
    }
}

/// Marks the spaces that part two formulas: wide ones, and those before `LHS` or after `n = 1`.
fn mark_gaps(text: &[char], parts: &mut [Part]) {
    let mut formula = String::new();
    let mut depth = 0_usize;
    for at in 0..text.len() {
        match parts[at] {
            Part::Maths => {
                depth = (depth + usize::from("([{".contains(text[at]))).saturating_sub(")]}".contains(text[at]).into());
                formula.push(text[at]);
            }
            Part::Space if parts.get(at + 1) == Some(&Part::Maths) && depth == 0 => {
                let rest: String = text[at + 1..].iter().take(6).collect();
                let is_dot = |it: char| ".…⋯".contains(it);
                let ends = formula.ends_with(|it| !is_operator(it) && !is_dot(it));
                let is_sign =
                    ["\\cdot", "\\times", "\\ldots", "\\dots", "mod", "x "].iter().any(|it| rest.starts_with(it));
                let follows_sign = ["\\cdot", "\\times", "dots", "mod"].iter().any(|it| formula.ends_with(it));
                let starts = rest.starts_with(|it| !is_operator(it) && !is_dot(it)) && !is_sign && !follows_sign;
                let is_wide = at > 0 && parts[at - 1] == Part::Space;
                let is_case = formula
                    .strip_prefix("n=")
                    .is_some_and(|value| value.parse::<u8>().is_ok() || matches!(value, "k" | "k+1"))
                    && text[at..].iter().any(|it| RELATIONS.contains(it));
                if ends && starts && (is_wide || is_case || rest.starts_with("LHS") || rest.starts_with("RHS")) {
                    parts[at] = Part::Pause;
                    formula.clear();
                }
            }
            Part::Space => {}
            _ => formula.clear(),
        }
    }
}
