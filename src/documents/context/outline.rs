//! A document as sentences, each with its formulas, its cues and its place in the whole.

use std::mem::take;

use super::cues::{self, Cue, Cues, Found};
use super::structures;
use crate::documents::containers::{Dialect, Maths, Piece, Role};
use crate::documents::formulas::{self, Formula, Part};
use crate::documents::tex::is_among;
use crate::trusted::limits::DOCUMENT_FORMULA_BYTES;

/// A longer run of words and formulas is cut, so that looking around in a sentence costs little.
const LONGEST_SENTENCE: usize = 300;

/// Words that start a sentence, even after a display that has no full stop.
const OPENINGS: &str = "Thus So Hence Therefore Now We Donc Ainsi";

/// The word that stands for a formula.
pub const FORMULA: &str = "\u{fffc}";

#[derive(Debug, Default)]
pub struct Sentence {
    pub words: Vec<String>,
    /// Each with its place among the words.
    pub formulas: Vec<(usize, Formula)>,
    pub found: Vec<Found>,
    pub cues: Cues,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// The first sentence of the section, which is its title.
    pub section: usize,
    /// The first sentence of the theorem with its proof, the exercise with its solution, or the text between those.
    pub unit: usize,
    pub role: Option<Role>,
    /// The sentence that introduces the list that this is in.
    pub lead_in: Option<usize>,
    /// The first sentence of the list item that this is in.
    pub item: Option<usize>,
}

pub fn sentences(pieces: Vec<Piece>) -> Vec<Sentence> {
    let mut outliner = Outliner::default();
    for piece in joined(pieces) {
        outliner.take(piece);
    }
    outliner.end_sentence();
    outliner.done
}

/// The pieces, with a chain that is spread over several displays made one.
fn joined(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut out: Vec<Piece> = Vec::new();
    let mut last_maths = None;
    for piece in pieces {
        match (piece, last_maths.and_then(|at| out.get_mut(at))) {
            (Piece::Maths(next), Some(Piece::Maths(last))) if goes_on(last, &next) => {
                last.text.push_filler(" \\\\ ");
                last.text.push_all(&next.text);
            }
            (piece, _) => {
                last_maths = match &piece {
                    Piece::Maths(_) => Some(out.len()),
                    Piece::Paragraph => last_maths,
                    Piece::Prose(words) if words.trim().is_empty() && !is_after_plain_tab(words, &out) => last_maths,
                    _ => None,
                };
                out.push(piece);
            }
        }
    }
    out
}

/// In plain text a tab parts the cells of a table.
fn is_after_plain_tab(words: &str, before: &[Piece]) -> bool {
    words.contains('\t') && matches!(before.last(), Some(Piece::Maths(maths)) if maths.dialect != Dialect::Latex)
}

fn goes_on(last: &Maths, next: &Maths) -> bool {
    let are_alike = last.file == next.file && last.dialect == next.dialect && last.dialect != Dialect::Fragment;
    are_alike && last.text.len() < DOCUMENT_FORMULA_BYTES && formulas::goes_on(&last.text, &next.text)
}

#[derive(Default)]
struct Outliner {
    done: Vec<Sentence>,
    current: Sentence,
    place: Place,
    /// The blocks that are open, each with the place outside it.
    open: Vec<(Role, Place)>,
    /// The unit of the block that has just closed, which a proof would belong to.
    last_unit: Option<usize>,
    /// Whether a paragraph has ended, and so the sentence too unless it goes on through a display.
    is_after_paragraph: bool,
}

impl Outliner {
    fn take(&mut self, piece: Piece) {
        match piece {
            Piece::Prose(text) => self.prose(&text),
            Piece::Maths(maths) => self.maths(&maths),
            Piece::Item => {
                self.end_sentence();
                if matches!(self.open.last(), Some((Role::List, _))) {
                    self.place.item = Some(self.done.len());
                }
            }
            Piece::Paragraph
                if self.done.len() == self.place.section
                    && self.current.formulas.is_empty()
                    && !self.done.is_empty() =>
            {
                self.end_sentence()
            }
            Piece::Paragraph => self.is_after_paragraph = true,
            Piece::Section => {
                self.end_sentence();
                self.place = Place { section: self.done.len(), unit: self.done.len(), ..Place::default() };
                self.open.clear();
                self.last_unit = None;
            }
            Piece::Open(role) => self.open(role),
            Piece::Close => self.close(),
            Piece::Fault(..) => {}
        }
    }

    fn open(&mut self, role: Role) {
        self.end_sentence();
        self.open.push((role, self.place));
        match role {
            Role::List => self.place.lead_in = self.done.len().checked_sub(1),
            _ if self.place.role == Some(Role::Unasserted) => {}
            _ => {
                if self.place.role.is_none() {
                    self.place.unit = self.last_unit.filter(|_| role == Role::Proof).unwrap_or(self.done.len());
                }
                self.place.role = Some(role);
            }
        }
    }

    fn close(&mut self) {
        self.end_sentence();
        let Some((role, outside)) = self.open.pop() else { return };
        let inside = std::mem::replace(&mut self.place, outside);
        if role != Role::List && outside.role.is_none() {
            self.last_unit = Some(inside.unit);
            self.place.unit = self.done.len();
        }
    }

    fn prose(&mut self, text: &str) {
        let Some(first) = text.chars().find(|it| !it.is_whitespace()) else { return };
        let follows_formula = self.current.words.iter().rfind(|word| *word != ",").is_some_and(|word| word == FORMULA);
        let goes_on = follows_formula && (first.is_lowercase() || text.trim_start().starts_with("其中"));
        let opening = text.split(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty());
        let starts_anew = follows_formula && first.is_uppercase() && opening.is_some_and(|it| is_among(it, OPENINGS));
        if (take(&mut self.is_after_paragraph) && !goes_on) || starts_anew {
            self.end_sentence();
        }
        for word in cues::words(text) {
            let is_short_form = self.current.words.last().is_some_and(|last| is_among(last, "e g cf resp eq fig"));
            match &*word {
                "." if is_short_form => {}
                "." => self.end_sentence(),
                "?" => {
                    self.current.words.push(word);
                    self.end_sentence();
                }
                _ => self.word(word),
            }
        }
    }

    fn maths(&mut self, maths: &Maths) {
        self.is_after_paragraph = false;
        let parts = formulas::split(maths);
        let last = parts.len().saturating_sub(1);
        for (position, part) in parts.into_iter().enumerate() {
            match part {
                Part::Words(words) if position == last && words.trim() == "." => self.end_sentence(),
                Part::Words(words) => cues::words(&words).filter(|word| word != ".").for_each(|word| self.word(word)),
                Part::Formula(formula) => {
                    self.word(FORMULA.into());
                    self.current.formulas.push((self.current.words.len() - 1, formula));
                }
            }
        }
    }

    fn word(&mut self, word: String) {
        if self.current.words.len() == LONGEST_SENTENCE {
            self.end_sentence();
        }
        self.current.words.push(word);
    }

    fn end_sentence(&mut self) {
        self.is_after_paragraph = false;
        let mut sentence = take(&mut self.current);
        if sentence.words.iter().all(|word| word == ",") {
            return;
        }
        sentence.found = cues::find(&sentence.words.iter().map(String::as_str).collect::<Vec<_>>());
        sentence.found.retain(|found| found.cue != Cue::Nothing);
        sentence.found.extend(structures::named_in(&sentence));
        sentence.cues = sentence.found.iter().map(|found| found.cue).collect();
        sentence.place = self.place;
        self.done.push(sentence);
    }
}
