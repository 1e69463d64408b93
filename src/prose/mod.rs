//! Files as their reader sees them: blocks, sentences and formulas, with places in the author's own source.
//!
//! Each of the `formats` writes words, mathematics and structure to a `stream`, with all marked mathematics as LaTeX.
//! `outline` makes the tree of `blocks` from that, and `formulas` cuts each piece of mathematics into chains.
//! `book` decides which files are read together.

mod blocks;
mod book;
pub mod cues;
mod document;
mod error;
mod files;
mod formats;
mod formulas;
mod numerals;
mod outline;
mod plain;
mod role;
mod source;
mod stacked;
mod stream;
#[cfg(test)]
mod tests;
pub mod tex;
mod traced;
pub mod typed;
mod words;

pub use self::blocks::{Block, Node};
pub use self::book::{Volume, volumes};
pub use self::document::Document;
pub use self::error::Error;
pub use self::files::{Files, InMemory};
pub use self::formats::Kind;
pub use self::formulas::{Formula, Part, Side, Sign, SignKind, size_of_unit};
pub use self::role::Role;
pub use self::source::Source;
pub use self::stream::Dialect;
pub use self::traced::Span;
pub use self::words::words;
