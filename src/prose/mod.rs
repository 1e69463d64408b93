//! Files as their reader sees them: blocks, sentences and formulas, with places in the author's own source.
//!
//! Each of the `formats` writes words, mathematics and structure to a `stream`, with all marked mathematics as LaTeX.
//! `outline` makes the tree of `blocks` from that, and `formulas` cuts each piece of mathematics into chains.

mod blocks;
pub mod cues;
mod error;
mod formats;
mod formulas;
mod macros;
mod numerals;
mod outline;
mod plain;
mod source;
mod stacked;
mod stream;
pub mod tex;
mod traced;
mod words;

use std::sync::Arc;

pub use self::blocks::{Block, Node, Role, Sentence};
pub use self::error::Error;
pub use self::formats::Kind;
pub use self::formulas::{Cell, Formula, Part, Side, Sign, SignKind};
pub use self::plain::{Segment, split_plain};
pub use self::source::Source;
pub use self::stream::{Dialect, Include, Unread};
pub use self::traced::{Span, Traced};
pub use self::words::{is_ideograph, words};

/// A file and those that it includes.
pub struct Document {
    /// The file itself comes first.
    pub sources: Vec<Arc<Source>>,
    pub body: Block,
    /// What was met and not read.
    pub unread: Vec<Unread>,
}

impl Document {
    pub fn read(name: &str, kind: Kind, bytes: &[u8], include: Include) -> Result<Self, Error> {
        let stream = formats::read(name, kind, bytes, include)?;
        let decimal_commas = numerals::decimal_commas(&stream.events, stream.sources.len());
        let body = outline::body(stream.events, &decimal_commas);
        Ok(Self { sources: stream.sources.into_iter().map(Arc::new).collect(), body, unread: stream.unread })
    }

    /// As [`Document::read`], where there are no other files.
    pub fn read_alone(name: &str, kind: Kind, bytes: &[u8]) -> Result<Self, Error> {
        Self::read(name, kind, bytes, &mut |_, _| Err("only this file is at hand".into()))
    }

    /// The names of the files that it includes.
    pub fn included(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().skip(1).map(|source| &*source.name)
    }
}
