//! What every format is turned into: words, mathematics and marks of structure, in reading order.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{Files, folder_of, joined};
use super::role::Role;
use super::source::{Source, decoded};
use super::tex::Macros;
use super::traced::{Span, Traced};
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, INCLUDE_DEPTH, INCLUDE_REPEATS};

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

/// Why a file is included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Content,
    Macros,
}

/// What is known of a file that has been read.
struct Visit {
    identity: String,
    purpose: Purpose,
    included_by: Option<usize>,
    count: usize,
    /// [`Macros::changes`] at the end of the last reading.
    changes: usize,
}

pub struct Stream<'a> {
    pub sources: Vec<Source>,
    pub events: Vec<Event>,
    pub unread: Vec<Unread>,
    pub macros: Macros,
    /// Whether the first file is a whole book or article, and so takes no macros from another.
    pub is_whole_book: bool,
    files: &'a dyn Files,
    is_checked: &'a dyn Fn(&str) -> bool,
    /// One for each source, and their places by identity.
    visits: Vec<Visit>,
    places: FxHashMap<String, usize>,
    /// The files that are being read, the innermost last, and whether each is checked.
    open: Vec<(usize, bool)>,
}

impl<'a> Stream<'a> {
    /// The files for whose identity `is_checked` is false give only their macros.
    pub fn new(files: &'a dyn Files, is_checked: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            sources: Vec::new(),
            events: Vec::new(),
            unread: Vec::new(),
            macros: Macros::of_common_packages(),
            is_whole_book: false,
            files,
            is_checked,
            visits: Vec::new(),
            places: FxHashMap::default(),
            open: Vec::new(),
        }
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        self.files.read(name)
    }

    /// The place among the sources of the file that is being read.
    pub fn file(&self) -> usize {
        self.open.last().map_or(0, |(file, _)| *file)
    }

    pub fn name(&self) -> &str {
        &self.sources[self.file()].name
    }

    /// Whether the file that is being read is checked.
    pub fn is_checking(&self) -> bool {
        self.open.last().is_some_and(|(_, is_checked)| *is_checked)
    }

    /// The name of the first of the paths that exists, from these folders, the main file's, or that of the file in hand.
    pub fn find(&self, paths: &[&str], folders: &[String]) -> Result<String, String> {
        let main = &self.sources[0].name;
        let folders = folders.iter().map(String::as_str).chain([folder_of(main), folder_of(self.name())]);
        let mut names = folders.flat_map(|folder| paths.iter().map(move |path| joined(folder, path)));
        let name = names.find(|name| self.files.exists(name)).ok_or("there is no such file")?;
        if self.files.may_include(main, &name) { Ok(name) } else { Err("it is outside the book's folder".into()) }
    }

    /// Starts on an included file and gives its text, unless reading it again could give nothing new.
    pub fn include(&mut self, name: &str, purpose: Purpose) -> Result<Option<Arc<str>>, String> {
        if let Some(&file) = self.places.get(&self.files.identity(name)) {
            let visit = &self.visits[file];
            let is_same =
                visit.changes == self.macros.changes && (visit.purpose == purpose || purpose == Purpose::Macros);
            if is_same || self.open.iter().any(|(open, _)| *open == file) {
                return Ok(None);
            } else if visit.count == INCLUDE_REPEATS {
                return Err(format!("it has been read {INCLUDE_REPEATS} times"));
            }
        }
        if self.open.len() > INCLUDE_DEPTH {
            return Err(format!("files are included more than {INCLUDE_DEPTH} deep"));
        }
        let text = decoded(&self.bytes(name)?).map_err(|error| error.to_string())?;
        Ok(Some(self.enter(Source::new(name, &text), purpose)))
    }

    /// Starts on a file, until [`Stream::leave`], and gives its text.
    pub fn enter(&mut self, source: Source, purpose: Purpose) -> Arc<str> {
        let (identity, text) = (self.files.identity(&source.name), source.text.clone());
        let is_package = self.open.last().is_some_and(|(file, _)| self.visits[*file].purpose == Purpose::Macros);
        let purpose = if is_package { Purpose::Macros } else { purpose };
        let is_checked = purpose == Purpose::Content && (self.is_checked)(&identity);
        let file = *self.places.entry(identity.clone()).or_insert(self.sources.len());
        if file == self.sources.len() {
            let included_by = self.open.last().map(|(file, _)| *file);
            self.visits.push(Visit { identity, purpose, included_by, count: 0, changes: 0 });
            self.sources.push(Source::new(&source.name, ""));
        }
        if is_checked {
            self.sources[file] = source;
        }
        if purpose == Purpose::Content {
            self.visits[file].purpose = purpose;
        }
        self.visits[file].count += 1;
        // What is checked of a book must not run together over what is not.
        if is_checked != self.is_checking() && file > 0 {
            self.events.push(if is_checked { Event::Open(Role::Section) } else { Event::Break });
        }
        self.open.push((file, is_checked));
        text
    }

    pub fn leave(&mut self) {
        let Some((file, is_checked)) = self.open.pop() else { return };
        self.visits[file].changes = self.macros.changes;
        if is_checked && !self.is_checking() && file > 0 {
            self.events.push(Event::Close(Role::Section));
        }
    }

    /// The identity of each file that was read for its content, with the place of the file that includes it.
    pub fn inclusions(self) -> Vec<(String, Option<usize>)> {
        let name =
            |visit: &Visit| if visit.purpose == Purpose::Content { visit.identity.clone() } else { String::new() };
        self.visits.iter().map(|visit| (name(visit), visit.included_by)).collect()
    }

    pub fn push(&mut self, event: Event) {
        if self.is_checking() {
            self.events.push(event);
        }
    }

    pub fn words(&mut self, words: &str) {
        let is_checking = self.is_checking();
        match self.events.last_mut() {
            _ if !is_checking => {}
            Some(Event::Words(last)) => last.push_str(words),
            _ if words.is_empty() => {}
            _ => self.push(Event::Words(words.into())),
        }
    }

    /// Adds LaTeX mathematics, with its macros replaced.
    pub fn latex(&mut self, text: Traced, is_display: bool) {
        if !self.is_checking() {
            return;
        }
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
        self.push(Event::Maths(Maths { file: self.file(), text, dialect, is_display }));
    }

    pub fn skip(&mut self, span: Span, cause: impl Into<String>) {
        if self.is_checking() {
            self.unread.push(Unread { file: self.file(), span, cause: cause.into() });
        }
    }
}
