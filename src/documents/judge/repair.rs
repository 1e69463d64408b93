//! The slips that a writer makes, as changes to the text that would undo them.

use itertools::Itertools;

use crate::prose::Span;
use crate::prose::tex::atoms;

/// No longer side is searched.
const LONGEST: usize = 500;

/// Other text for some bytes of a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// The text after edits that are in order and do not overlap.
    pub fn apply<'a>(edits: impl IntoIterator<Item = &'a Self>, text: &str) -> String {
        let (mut out, mut copied) = (String::new(), 0);
        for edit in edits {
            out += &text[copied..edit.span.start];
            out += &edit.text;
            copied = edit.span.end;
        }
        out + &text[copied..]
    }
}

const DIGITS: [&str; 3] = ["0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"];

/// Each number changed to one near it, the smallest changes first.
pub fn of_numbers(text: &str) -> Vec<Edit> {
    let mut found = Vec::new();
    for digits in DIGITS.iter().filter(|_| text.len() <= LONGEST) {
        let value = |it: char| digits.chars().position(|digit| digit == it);
        for (_, run) in
            text.char_indices().chunk_by(|(_, it)| value(*it).is_some()).into_iter().filter(|(is_number, _)| *is_number)
        {
            let run = run.collect_vec();
            // `\frac12` has two numbers.
            let is_bare = text[..run[0].0].trim_end().ends_with("frac");
            for number in run.chunks(if is_bare { 1 } else { run.len() }).filter(|number| number.len() <= 15) {
                let old = number.iter().fold(0, |all, (_, it)| all * 10 + value(*it).unwrap_or(0) as i64);
                let span = number[0].0..number[0].0 + number.iter().map(|(_, it)| it.len_utf8()).sum::<usize>();
                let others = (old - 3..=old + 3).chain(0..=9).chain([old / 10, old / 2, old * 2, old - 10, old + 10]);
                for new in others.filter(|new| *new >= 0 && *new != old).unique() {
                    let text = new
                        .to_string()
                        .bytes()
                        .filter_map(|digit| digits.chars().nth(usize::from(digit - b'0')))
                        .collect();
                    found.push(((new - old).abs(), Edit { span: span.clone(), text }));
                }
            }
        }
    }
    found.into_iter().sorted_by_key(|(change, _)| *change).map(|(_, edit)| edit).collect()
}

/// A misplaced or missing `!`, a wrong sign, a wrong letter, or an index that is out by one.
pub fn of_symbols(text: &str, letters: &[&str]) -> Vec<Edit> {
    let atoms = atoms(text, 0).filter(|(_, atom)| !atom.trim().is_empty() && text.len() <= LONGEST).collect_vec();
    let mut found = Vec::new();
    for (position, &(at, atom)) in atoms.iter().enumerate() {
        let neighbour = |position: usize| atoms.get(position).map_or("", |(_, atom)| *atom);
        let (before, after) = (neighbour(position.wrapping_sub(1)), neighbour(position + 1));
        let mut replace = |length: usize, text: String| found.push(Edit { span: at..at + length, text });
        match atom {
            "!" if text[at..].starts_with("!)") => replace(2, ")!".into()),
            "!" => replace(1, String::new()),
            ")" if after != "!" && text.contains('!') => replace(1, ")!".into()),
            "+" => replace(1, "-".into()),
            "-" | "−" => replace(atom.len(), "+".into()),
            _ if is_letter(atom) && letters.contains(&atom) => {
                letters.iter().filter(|other| **other != atom).for_each(|other| replace(atom.len(), spaced(other)));
                for shift in ["+1", "-1"] {
                    match (before, after) {
                        ("^" | "_", _) => replace(atom.len(), format!("{{{atom}{shift}}}")),
                        ("{" | "(" | "\\choose", "}" | ")" | "\\choose") => {
                            replace(atom.len(), format!("{atom}{shift}"))
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    found
}

/// Every index of a sum or product changed to one letter.
pub fn of_indices(text: &str, letter: &str) -> Vec<Edit> {
    let atoms = atoms(text, 0).filter(|(_, atom)| !atom.trim().is_empty());
    let indices = atoms
        .tuple_windows()
        .filter(|(below, _, index, equals)| below.1 == "_" && is_letter(index.1) && equals.1 == "=");
    indices.map(|(_, _, (at, index), _)| Edit { span: at..at + index.len(), text: spaced(letter) }).collect()
}

/// The letters of a text as they are written, less those in the names of functions.
pub fn letters(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |at: usize| {
        let run = text[..at].bytes().rev().take(3).take_while(u8::is_ascii_alphabetic).count();
        !text.contains('\\') && run + text[at..].bytes().take(3).take_while(u8::is_ascii_alphabetic).count() > 2
    };
    atoms(text, 0).take(LONGEST).filter(move |(at, atom)| is_letter(atom) && !is_in_word(*at)).map(|(_, atom)| atom)
}

fn is_letter(atom: &str) -> bool {
    atom == "\\ell" || atom.bytes().all(|it| it.is_ascii_lowercase())
}

fn spaced(letter: &str) -> String {
    if letter.starts_with('\\') { format!("{letter} ") } else { letter.into() }
}
