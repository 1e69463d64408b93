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
}

impl Source {
    pub(super) fn new(name: &str, text: &str) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.into(), text: text.into(), line_starts }
    }

    /// The number of the line that a byte is on, from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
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
