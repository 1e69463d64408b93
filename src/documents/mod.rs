//! Checks the formulas of a whole document, and raises an alarm only on what is plainly asserted.
//!
//! `containers` turns each kind of file into prose and mathematics, `formulas` splits the mathematics into chains,
//! `context` reads the words around them, and `judge` decides what to prove, to refute and to skip. Each decision
//! becomes a [`Task`], and tasks can be checked in any order or at the same time.

mod containers;
mod context;
mod directives;
mod finding;
mod formulas;
mod judge;
mod source;
mod task;
#[cfg(test)]
mod tests;
mod tex;
mod traced;

use std::sync::Arc;

use self::containers::{Piece, Stream};
use self::directives::Directives;
pub use self::finding::Finding;
pub use self::source::Source;
pub use self::task::Task;
use crate::read::ReadError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Latex,
    Markdown,
    Notebook,
    Pretext,
    Html,
    Word,
    Text,
}

impl Kind {
    /// The kind of document that a file's name says it is, if any.
    pub fn of(name: &str) -> Option<Self> {
        Some(match &*name.rsplit_once('.')?.1.to_lowercase() {
            "tex" | "ltx" => Self::Latex,
            "md" | "markdown" | "qmd" | "rmd" => Self::Markdown,
            "ipynb" => Self::Notebook,
            "ptx" => Self::Pretext,
            "html" | "htm" | "xhtml" => Self::Html,
            "docx" => Self::Word,
            "txt" => Self::Text,
            _ => return None,
        })
    }
}

/// Why nothing in a file could be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error("not a Jupyter notebook: {0}")]
    Notebook(String),
    #[error("not a readable Word file: {0}")]
    Word(String),
}

/// Given the name of a file and a path that it includes, the name and the bytes of that file, or why there are none.
pub type Include<'a> = &'a mut dyn FnMut(&str, &str) -> Result<(String, Vec<u8>), String>;

/// A document, cut into prose and mathematics.
pub struct Document(Stream);

impl Document {
    pub fn read(name: &str, kind: Kind, bytes: &[u8], include: Include) -> Result<Self, Error> {
        Stream::read(name, kind, bytes, include).map(Self)
    }

    /// As [`Document::read`], where there are no other files.
    pub fn read_alone(name: &str, kind: Kind, bytes: &[u8]) -> Result<Self, Error> {
        Self::read(name, kind, bytes, &mut |_, _| Err("only this file is at hand".into()))
    }

    /// The names of the files that it includes.
    pub fn included(&self) -> impl Iterator<Item = &str> {
        self.0.sources.iter().skip(1).map(|source| &*source.name)
    }

    /// What there is to check or to report, file by file and in order.
    pub fn tasks(self) -> Vec<Task> {
        let (faults, pieces): (Vec<_>, Vec<_>) =
            self.0.pieces.into_iter().partition(|piece| matches!(piece, Piece::Fault(..)));
        let statements = context::statements(pieces);
        let mut directives = Directives::find(&self.0.sources, &statements);
        let sources: Vec<_> = self.0.sources.into_iter().map(Arc::new).collect();
        let faults = faults.into_iter().filter_map(|piece| {
            if let Piece::Fault(file, span, cause) = piece { Some((file, span, cause)) } else { None }
        });
        let mut tasks: Vec<_> = faults
            .chain(directives.faults.drain(..))
            .map(|(file, span, cause)| (file, Task::of_fault(&sources[file], span, cause)))
            .collect();
        for decision in judge::decisions(&statements, &directives) {
            let formula = &statements[decision.statement].formula;
            tasks.push((formula.file, Task::of_decision(&sources[formula.file], formula, decision)));
        }
        tasks.sort_by_key(|(file, task)| (*file, task.line));
        tasks.into_iter().map(|(_, task)| task).collect()
    }
}
