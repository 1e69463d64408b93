//! A document once it is read.

use std::sync::Arc;

use super::blocks::Block;
use super::error::Error;
use super::files::InMemory;
use super::formats::{self, Kind};
use super::source::Source;
use super::stream::{Stream, Unread};
use super::{numerals, outline};

/// A file and those that it includes.
pub struct Document {
    /// The file itself comes first.
    pub sources: Vec<Arc<Source>>,
    pub body: Block,
    /// What was met and not read.
    pub unread: Vec<Unread>,
}

impl Document {
    /// Reads a file where there are no others.
    pub fn read_alone(name: &str, kind: Kind, bytes: &[u8]) -> Result<Self, Error> {
        let files = [(name, bytes)];
        let files = InMemory(&files);
        let mut stream = Stream::new(&files, &|_| true);
        formats::read(&mut stream, name, kind)?;
        Ok(Self::of(stream))
    }

    pub(super) fn of(Stream { sources, events, unread, .. }: Stream) -> Self {
        let decimal_commas = numerals::decimal_commas(&events, sources.len());
        let body = outline::body(events, &decimal_commas);
        Self { sources: sources.into_iter().map(Arc::new).collect(), body, unread }
    }
}
