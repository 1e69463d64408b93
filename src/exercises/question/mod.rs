//! Reads a question as it is set. Every word must belong to a known clause, given or instruction, and all the rest
//! must read as mathematics, so a word problem is refused rather than half read.

mod clauses;
mod givens;
mod goals;
mod instructions;
mod pattern;
mod reader;
mod task;
mod terms;
mod values;

pub use task::{Goal, Growth, Progression, Question, Selection, Task, Technique};
pub use values::with_values;

use crate::commands::Fault;
use crate::output::wording::Language;
use crate::read::Span;
use crate::trusted::limits::QUESTION_CHARS;
use instructions::{INSTRUCTIONS, bare};
use pattern::{OPENINGS, is_prose, matches, places, trimmed};
use reader::{Build, NO_WORD_PROBLEMS, Reader};

/// The instruction starts within so many words, and so many words are tried as the start of the givens after it.
const MOST_PLACES: usize = 60;

/// Reads an exercise, in English or French. A bare equation is to be solved, and a bare expression simplified.
pub fn read(text: &str) -> Result<Question, Fault> {
    read_instructed(text).unwrap_or_else(|| {
        let mut text = text.to_owned();
        let clauses = clauses::take(&mut text);
        let whole = trimmed(&text, 0..text.len());
        let alone = Reader::new(&text, &clauses, Vec::new()).question(bare, std::slice::from_ref(&whole));
        alone.or_else(|fault| {
            let mut splits = places(OPENINGS, &text, whole.clone()).into_iter().take(MOST_PLACES);
            let with_givens = |words: Span| {
                let (subject, givens) = (whole.start..words.start, words.start..whole.end);
                Reader::new(&text, &clauses, vec![givens]).question(bare, &[subject]).ok()
            };
            splits.find_map(with_givens).ok_or_else(|| match is_prose(&text) {
                true => Fault::new("this question is not understood").hint(NO_WORD_PROBLEMS),
                false => fault,
            })
        })
    })
}

/// As [`read`], but nothing unless the text has an instruction, such as `Factorise` or `Prove that`.
pub fn read_instructed(text: &str) -> Option<Result<Question, Fault>> {
    if text.chars().count() > QUESTION_CHARS {
        return Some(Err(Fault::new(format!("the question has more than {QUESTION_CHARS} characters"))));
    }
    let mut text = text.to_owned();
    let clauses = clauses::take(&mut text);
    let whole = trimmed(&text, 0..text.len());
    let splits = places(OPENINGS, &text, whole.clone());
    let mut faults: Vec<(usize, Fault)> = Vec::new();
    // The `sum` of `sum(k, k = 1..n)` is no instruction.
    let is_call = |start: &usize| {
        text[*start..].split_once('(').is_some_and(|(word, _)| {
            crate::read::word_class(word).is_some_and(|class| class != crate::read::WordClass::Prose)
        })
    };
    for start in pattern::words(&text, whole.clone()).take(MOST_PLACES).filter(|start| !is_call(start)) {
        let later = splits.iter().map(|words| words.start).filter(|end| *end > start).take(MOST_PLACES);
        for end in std::iter::once(whole.end).chain(later) {
            let main = trimmed(&text, start..end);
            for (pattern, language, build) in instructions() {
                for holes in matches(pattern, &text, main.clone()) {
                    let reader = Reader::new(&text, &clauses, vec![whole.start..start, end..whole.end]);
                    match reader.question(build, &holes) {
                        Ok(question) => return Some(Ok(Question { language, ..question })),
                        Err(fault) => faults.push((fault.span.as_ref().map_or(whole.end, |span| span.start), fault)),
                    }
                }
            }
        }
    }
    // The reading that got furthest was most likely the one meant, unless it only stumbled on the givens.
    let is_real = |reached: &usize| splits.iter().all(|words| words.start != *reached);
    faults.into_iter().rev().max_by_key(|(reached, _)| (is_real(reached), *reached)).map(|(_, fault)| Err(fault))
}

fn instructions() -> impl Iterator<Item = (&'static str, Language, Build)> {
    let both = |&(english, french, build): &(&'static str, &'static str, Build)| {
        [(english, Language::English, build), (french, Language::French, build)]
    };
    INSTRUCTIONS.iter().flat_map(both).filter(|(pattern, ..)| !pattern.is_empty())
}
