//! One file of a document.

use std::sync::Arc;

use super::traced::Span;
use crate::read;

/// The text that places refer to. For a Word file it has a paragraph on each line.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: Arc<str>,
    line_starts: Vec<usize>,
    /// For a file whose lines its author cannot see, each heading with its offset.
    headings: Option<Vec<(usize, String)>>,
}

/// Bytes before a place in which words are looked for, and how many of those are given.
const NEAR: usize = 600;
const WORDS: usize = 6;

/// A place in a Word file.
pub struct Landmark<'a> {
    pub heading: Option<&'a str>,
    /// The last words before it, if there are any.
    pub words: String,
}

impl Source {
    pub(super) fn new(name: &str, text: &str) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.into(), text: text.into(), line_starts, headings: None }
    }

    pub(super) fn made_from(name: &str, text: &str, headings: Vec<(usize, String)>) -> Self {
        Self { headings: Some(headings), ..Self::new(name, text) }
    }

    /// Where a byte is, if a line's number would not tell its author.
    pub fn landmark(&self, offset: usize) -> Option<Landmark<'_>> {
        let headings = self.headings.as_ref()?;
        let heading = headings[..headings.partition_point(|(start, _)| *start <= offset)].last();
        let before = self.text.get(heading.map_or(0, |(start, title)| offset.min(start + title.len()))..offset)?;
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
        // Words that Word's own search can find: of one paragraph, and with no equation among them.
        let is_word = |it: &&str| it.chars().all(|it| it.is_alphanumeric() || ",.;:'’-".contains(it));
        let has_word = |it: &&str| it.chars().filter(|it| it.is_alphabetic()).count() > 2 && is_word(it);
        let near = near.replace('\n', " ¶ ");
        let tokens: Vec<&str> = near.split_whitespace().collect();
        let end = tokens.iter().rposition(has_word).map_or(0, |at| at + 1);
        let count = tokens[..end].iter().rev().take(WORDS).take_while(|it| is_word(it)).count();
        Some(Landmark { heading: heading.map(|(_, title)| &**title), words: tokens[end - count..end].join(" ") })
    }

    /// The number of the line that a byte is on, from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// The number of the character that a byte is in its line, from 1.
    pub fn column(&self, offset: usize) -> usize {
        1 + self.text.get(self.line_span(offset).start..offset).map_or(0, |before| before.chars().count())
    }

    /// The bytes of the line that a byte is on.
    pub fn line_span(&self, offset: usize) -> Span {
        let line = self.line(offset);
        self.line_starts[line - 1]..self.line_starts.get(line).copied().unwrap_or(self.text.len())
    }
}

/// The text of a file, with the line ends of old Macs made the usual ones.
pub fn decoded(bytes: &[u8]) -> Result<String, read::ReadError> {
    let text = read::decode(bytes)?;
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

impl std::fmt::Display for Landmark<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.heading, &*self.words) {
            (Some(heading), "") => write!(out, "under “{heading}”"),
            (Some(heading), words) => write!(out, "under “{heading}”, after “{words}”"),
            (None, "") => write!(out, "near the start"),
            (None, words) => write!(out, "after “{words}”"),
        }
    }
}
