//! What every format is turned into: words, mathematics and marks of structure, in reading order.

use super::blocks::Role;
use super::macros::Macros;
use super::source::Source;
use super::traced::{Span, Traced};
use crate::trusted::limits::DOCUMENT_FORMULA_BYTES;

/// Given the name of a file and a path that it includes, the name and the bytes of that file, or why there are none.
pub type Include<'a> = &'a mut dyn FnMut(&str, &str) -> Result<(String, Vec<u8>), String>;

#[derive(Debug)]
pub enum Event {
    Words(String),
    Maths(Maths),
    Open(Role),
    Close(Role),
    /// Opens a block that has no mark at its end, as `\item` does. It ends at the next of its kind.
    Next(Role),
    /// Opens a section that ends at the next heading of the same or a lower level. Its title follows.
    Heading(u8),
    /// All up to the next `Break` is the title of the innermost block.
    Title,
    /// The end of a paragraph.
    Break,
}

#[derive(Debug)]
pub struct Maths {
    /// Its place among the document's sources.
    pub file: usize,
    pub text: Traced,
    pub dialect: Dialect,
    pub is_display: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Latex,
    /// Found among the words, with no marks around it.
    Plain,
    /// As `Plain`, but it is not certain where it starts or ends.
    Fragment,
}

/// Something that was met and not read.
#[derive(Clone, Debug)]
pub struct Unread {
    pub file: usize,
    pub span: Span,
    pub cause: String,
}

#[derive(Default)]
pub struct Stream {
    pub sources: Vec<Source>,
    pub events: Vec<Event>,
    pub unread: Vec<Unread>,
    pub macros: Macros,
    /// The source that is being read.
    pub file: usize,
}

impl Stream {
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn words(&mut self, words: &str) {
        match self.events.last_mut() {
            Some(Event::Words(last)) => last.push_str(words),
            _ if words.is_empty() => {}
            _ => self.push(Event::Words(words.into())),
        }
    }

    /// Adds LaTeX mathematics, with its macros replaced.
    pub fn latex(&mut self, text: Traced, is_display: bool) {
        let span = text.whole_origin();
        match if text.len() > DOCUMENT_FORMULA_BYTES { Ok(text) } else { self.macros.expand(text) } {
            Ok(text) => self.maths(text, Dialect::Latex, is_display),
            Err(cause) => self.skip(span, cause),
        }
    }

    pub fn maths(&mut self, text: Traced, dialect: Dialect, is_display: bool) {
        if text.len() > DOCUMENT_FORMULA_BYTES {
            let cause = format!("this formula is longer than the limit of {DOCUMENT_FORMULA_BYTES} bytes");
            return self.skip(text.whole_origin(), cause);
        }
        self.push(Event::Maths(Maths { file: self.file, text, dialect, is_display }));
    }

    pub fn skip(&mut self, span: Span, cause: impl Into<String>) {
        self.unread.push(Unread { file: self.file, span, cause: cause.into() });
    }
}
