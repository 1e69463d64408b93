//! Builds the tree of blocks and sentences from a stream.

use std::mem::take;

use super::blocks::{Block, Node, Sentence};
use super::formulas::{self, Part};
use super::role::Role;
use super::stream::{Dialect, Event, Maths};
use super::tex::is_among;
use super::words::sentence_end;
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, NESTING};

/// A longer run of words and formulas is cut, so that looking around in a sentence costs little.
const LONGEST_SENTENCE: usize = 200;

/// Words that start a sentence after a formula that has no full stop, as any capital does after a display.
const OPENINGS: &str = "Thus So Hence Therefore Now We Donc Ainsi";

pub fn body(events: Vec<Event>, decimal_commas: &[bool]) -> Block {
    let mut outliner = Outliner {
        root: Block::new(Role::Section),
        open: Vec::new(),
        paragraph: Vec::new(),
        sentence: Vec::new(),
        is_title: false,
        is_after_break: false,
        displays: 0,
        interrupted: None,
        notes: Vec::new(),
        decimal_commas,
    };
    joined(events).into_iter().for_each(|event| outliner.take(event));
    outliner.close_from(0);
    outliner.end_paragraph();
    outliner.root
}

/// The events, with a chain that is spread over several displays made one.
fn joined(events: Vec<Event>) -> Vec<Event> {
    let mut out: Vec<Event> = Vec::new();
    // The last mathematics if nothing visible has come since, and how many cells of a table have started since.
    let (mut last_maths, mut cells) = (None, 0);
    for event in events {
        match (event, last_maths.and_then(|at| out.get_mut(at))) {
            (Event::Maths(next), Some(Event::Maths(last))) if goes_on(last, &next, cells) => {
                last.text.push_filler(" \\\\ ");
                last.text.push_all(&next.text);
                cells = 0;
            }
            (event, _) => {
                (last_maths, cells) = match &event {
                    Event::Maths(_) => (Some(out.len()), 0),
                    Event::Open(Role::Cell) | Event::Next(Role::Cell) => (last_maths, cells + 1),
                    Event::Break | Event::Close(Role::Cell) => (last_maths, cells),
                    Event::Words(words) if words.trim().is_empty() && !is_after_plain_tab(words, &out) => {
                        (last_maths, cells)
                    }
                    _ => (None, 0),
                };
                out.push(event);
            }
        }
    }
    out
}

/// In plain text a tab parts the cells of a table.
fn is_after_plain_tab(words: &str, before: &[Event]) -> bool {
    words.contains('\t') && matches!(before.last(), Some(Event::Maths(maths)) if maths.dialect != Dialect::Latex)
}

fn goes_on(last: &Maths, next: &Maths, cells: usize) -> bool {
    let are_alike = last.file == next.file && last.dialect == next.dialect && last.dialect != Dialect::Fragment;
    let goes_on = || match cells {
        0 => formulas::goes_on(&last.text, &next.text),
        _ => {
            let starts_with_sign = next.text.trim_start().starts_with('=') && next.text.trim() != "=";
            cells == 1 && if last.text.trim_end().ends_with('=') { !next.text.contains('=') } else { starts_with_sign }
        }
    };
    are_alike && last.text.len() < DOCUMENT_FORMULA_BYTES && goes_on()
}

/// What closes a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Mark,
    NextOfItsKind,
    Heading(u8),
}

struct Outliner<'a> {
    root: Block,
    open: Vec<(Block, End)>,
    paragraph: Vec<Node>,
    sentence: Vec<Part>,
    is_title: bool,
    /// Whether a paragraph has ended, and so the sentence too unless it goes on through a display.
    is_after_break: bool,
    displays: usize,
    /// The paragraph and the sentence that a note is in.
    interrupted: Option<(Vec<Node>, Vec<Part>)>,
    /// Notes that wait for the end of their paragraph.
    notes: Vec<Node>,
    decimal_commas: &'a [bool],
}

impl Outliner<'_> {
    fn take(&mut self, event: Event) {
        match event {
            Event::Words(text) => self.words(&text),
            Event::Maths(maths) => self.maths(&maths),
            Event::Break if self.is_title => self.end_paragraph(),
            Event::Break => self.is_after_break = true,
            Event::Title => {
                self.end_paragraph();
                self.is_title = true;
            }
            Event::Open(Role::Note) if self.interrupted.is_none() && !self.is_title && !self.is_after_break => {
                let interrupted = (take(&mut self.paragraph), take(&mut self.sentence));
                self.interrupted = Some(interrupted);
                self.open(Role::Note, End::Mark);
            }
            Event::Open(role) => self.open(role, End::Mark),
            Event::Close(role) => {
                let found = self.open.iter().rposition(|(block, end)| block.role == role && *end == End::Mark);
                self.close_from(found.unwrap_or(self.open.len()));
            }
            Event::Next(role) => {
                let floor = self.open.iter().rposition(|(_, end)| *end != End::NextOfItsKind).map_or(0, |at| at + 1);
                let ends = |block: &Block| block.role == role || (is_unit(role) && is_unit(block.role));
                let found = self.open[floor..].iter().position(|(block, _)| ends(block));
                self.close_from(found.map_or(self.open.len(), |at| floor + at));
                self.open(role, End::NextOfItsKind);
            }
            Event::Heading(level) => {
                let is_above = |(_, end): &(Block, End)| match end {
                    End::Heading(other) => *other < level,
                    End::Mark => true,
                    End::NextOfItsKind => false,
                };
                self.close_from(self.open.iter().rposition(is_above).map_or(0, |at| at + 1));
                self.open(Role::Section, End::Heading(level));
                self.is_title = true;
            }
        }
    }

    fn innermost(&mut self) -> &mut Block {
        self.open.last_mut().map_or(&mut self.root, |(block, _)| block)
    }

    /// Past the limit of nesting, blocks follow one another.
    fn open(&mut self, role: Role, end: End) {
        self.close_from(self.open.len().min(NESTING));
        self.open.push((Block::new(role), end));
    }

    fn close_from(&mut self, depth: usize) {
        self.end_paragraph();
        while self.open.len() > depth
            && let Some((mut block, _)) = self.open.pop()
        {
            block.children.shrink_to_fit();
            if block.role == Role::Note
                && let Some(interrupted) = self.interrupted.take()
            {
                (self.paragraph, self.sentence) = interrupted;
                self.notes.push(Node::Block(block));
                if self.open.len() > depth {
                    self.end_paragraph();
                }
                continue;
            }
            // "Proof of Theorem 2" need not be about the theorem above it.
            let is_untitled =
                block.title.iter().all(|part| matches!(part, Part::Words(it) if !it.trim().contains(' ')));
            let siblings = &mut self.innermost().children;
            match siblings.last_mut() {
                _ if block.children.is_empty() && block.title.is_empty() && !is_counted(block.role) => {}
                Some(Node::Block(last)) if block.role.is_response() && is_untitled && is_unit(last.role) => {
                    last.children.push(Node::Block(block));
                }
                _ => siblings.push(Node::Block(block)),
            }
        }
    }

    fn words(&mut self, mut text: &str) {
        let Some(first) = text.chars().find(|it| !it.is_whitespace()) else { return };
        let starts_paragraph =
            !self.is_title && (self.is_after_break || (self.sentence.is_empty() && self.paragraph.is_empty()));
        let is_in_running_text = self.open.iter().all(|(block, end)| *end != End::Mark || block.role == Role::Section);
        if let Some(role) = Role::of_label(text).filter(|_| starts_paragraph && is_in_running_text) {
            self.take(Event::Next(role));
        }
        let is_filled = |part: &&Part| !matches!(part, Part::Words(it) if !it.contains(char::is_alphanumeric));
        let follows_formula = matches!(self.sentence.iter().rfind(is_filled), Some(Part::Formula(_)));
        let goes_on = follows_formula && (first.is_lowercase() || text.trim_start().starts_with("其中"));
        let opening = text.split(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty());
        let follows_display = matches!(self.sentence.last(), Some(Part::Formula(it)) if it.cell.is_some());
        let is_opening = |word: &str| follows_display || is_among(word, OPENINGS);
        if let Some(Part::Formula(formula)) = self.sentence.last_mut().filter(|_| !self.is_after_break)
            && formula.cell.is_none()
            && is_operator(first)
        {
            formula.sides.last_mut().into_iter().for_each(|side| side.is_doubtful = true);
        }
        if take(&mut self.is_after_break) && !goes_on {
            self.end_paragraph();
        } else if follows_formula && first.is_uppercase() && opening.is_some_and(is_opening) {
            self.end_sentence();
        }
        while let Some((words, rest)) = sentence_end(text).filter(|_| !self.is_title) {
            self.push_words(words);
            self.end_sentence();
            text = rest;
        }
        self.push_words(text);
    }

    fn push_words(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.push(Part::Words(text.into()));
        }
    }

    fn maths(&mut self, maths: &Maths) {
        let is_cut = !maths.is_display
            && !self.is_after_break
            && matches!(self.sentence.last(), Some(Part::Words(words)) if ends_in_operator(words));
        if take(&mut self.is_after_break) && self.sentence.is_empty() && !maths.is_display {
            self.end_paragraph();
        }
        self.displays += usize::from(maths.is_display);
        let mut parts = formulas::split(maths, self.displays, self.decimal_commas[maths.file]);
        if let Some(Part::Formula(formula)) = parts.first_mut() {
            formula.sides[0].is_doubtful |= is_cut;
        }
        let has_full_stop = parts.pop_if(|part| matches!(part, Part::Words(words) if words.trim() == ".")).is_some();
        parts.into_iter().for_each(|part| self.push(part));
        if has_full_stop {
            self.end_sentence();
        }
    }

    fn push(&mut self, part: Part) {
        if self.sentence.len() == LONGEST_SENTENCE {
            self.end_sentence();
        }
        self.sentence.push(part);
    }

    fn end_sentence(&mut self) {
        let mut parts = take(&mut self.sentence);
        // A book's formulas are all held at once, and most have room for more sides than they have.
        parts.shrink_to_fit();
        for part in &mut parts {
            if let Part::Formula(formula) = part {
                (formula.sides, formula.signs) = (formula.sides.to_vec(), formula.signs.to_vec());
            }
        }
        if self.is_title {
            self.innermost().title.extend(parts);
        } else if !parts.iter().all(|part| matches!(part, Part::Words(it) if !it.contains(char::is_alphanumeric))) {
            self.paragraph.push(Node::Sentence(Sentence { parts }));
        }
    }

    fn end_paragraph(&mut self) {
        self.end_sentence();
        (self.is_title, self.is_after_break) = (false, false);
        let mut children = take(&mut self.paragraph);
        children.shrink_to_fit();
        if !children.is_empty() {
            self.innermost().children.push(Node::Block(Block { children, ..Block::new(Role::Paragraph) }));
        }
        if self.interrupted.is_none() {
            let notes = take(&mut self.notes);
            self.innermost().children.extend(notes);
        }
    }
}

/// Such a sign in the text beside an equation is part of its formula, as in `1 + $\frac12 = \frac32$`.
fn is_operator(character: char) -> bool {
    matches!(character, '+' | '−' | '×' | '÷' | '⋅' | '^' | '□')
}

fn ends_in_operator(words: &str) -> bool {
    let before_sign = words.trim_end().strip_suffix(['-', '–', '*', '/', '·']).map_or(words, str::trim_end);
    words.trim_end().ends_with(is_operator) || before_sign.ends_with(|it: char| it.is_ascii_digit())
}

/// Whether a proof or a solution can belong to it.
fn is_unit(role: Role) -> bool {
    matches!(role, Role::Theorem | Role::Example | Role::Exercise)
}

/// Whether it is known by its place among its siblings, and so is kept when empty.
fn is_counted(role: Role) -> bool {
    matches!(role, Role::Item | Role::Part | Role::Cell | Role::Exercise)
}
