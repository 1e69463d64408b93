//! Text that remembers where each part of it stood in a file.

use std::ops::{Deref, Range};

/// A range of bytes.
pub type Span = Range<usize>;

/// Text made from a file by cutting, joining and replacing.
#[derive(Clone, Debug, Default)]
pub struct Traced {
    text: String,
    runs: Vec<Run>,
}

/// A stretch of the text, up to the next run, and the bytes of the file that it came from.
#[derive(Clone, Debug)]
struct Run {
    start: usize,
    origin: Span,
    is_copy: bool,
}

impl Deref for Traced {
    type Target = str;
    fn deref(&self) -> &str {
        &self.text
    }
}

impl Traced {
    /// Text that stands just so in the file, from `offset` on.
    pub fn copied(text: &str, offset: usize) -> Self {
        let mut traced = Self::default();
        traced.push_copy(text, offset);
        traced
    }

    pub fn push_copy(&mut self, text: &str, offset: usize) {
        match self.runs.last_mut() {
            Some(last) if last.is_copy && last.origin.end == offset => {
                last.origin.end += text.len();
                self.text.push_str(text);
            }
            _ => self.push_run(text, offset..offset + text.len(), true),
        }
    }

    /// Adds text that stands for those bytes of the file.
    pub fn push_instead(&mut self, text: &str, origin: Span) {
        self.push_run(text, origin, false);
    }

    /// Adds text that stands for nothing in the file.
    pub fn push_filler(&mut self, text: &str) {
        self.push_run(text, 0..0, false);
    }

    fn push_run(&mut self, text: &str, origin: Span, is_copy: bool) {
        if !text.is_empty() {
            self.runs.push(Run { start: self.text.len(), origin, is_copy });
            self.text.push_str(text);
        }
    }

    pub fn push_part(&mut self, other: &Self, part: Span) {
        for (span, origin, is_copy) in other.runs_in(part) {
            if is_copy {
                self.push_copy(&other.text[span], origin.start);
            } else {
                self.push_instead(&other.text[span], origin);
            }
        }
    }

    pub fn push_all(&mut self, other: &Self) {
        self.push_part(other, 0..other.len());
    }

    pub fn part(&self, part: Span) -> Self {
        let mut traced = Self::default();
        traced.push_part(self, part);
        traced
    }

    pub fn trimmed(&self) -> Self {
        let end = self.trim_end().len();
        self.part(end - self[..end].trim_start().len()..end)
    }

    /// The bytes of the file that a part of the text came from.
    pub fn origin(&self, part: Span) -> Span {
        let origins = self.runs_in(part).map(|(_, origin, _)| origin).filter(|origin| !origin.is_empty());
        origins.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or(0..0)
    }

    pub fn whole_origin(&self) -> Span {
        self.origin(0..self.len())
    }

    /// Overwrites some bytes with spaces, but for line ends, so that all offsets stay.
    pub fn blank(&mut self, parts: impl IntoIterator<Item = Span>) {
        for part in parts {
            let spaces: String =
                self.text[part.clone()].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect();
            self.text.replace_range(part, &spaces);
        }
    }

    fn runs_in(&self, part: Span) -> impl Iterator<Item = (Span, Span, bool)> {
        let first = self.runs.partition_point(|run| run.start <= part.start).saturating_sub(1);
        self.runs.iter().enumerate().skip(first).map_while(move |(position, run)| {
            let end = self.runs.get(position + 1).map_or(self.text.len(), |next| next.start);
            let span = run.start.max(part.start)..end.min(part.end);
            let in_file = |at: usize| run.origin.start + at - run.start;
            (span.start < span.end).then(|| {
                let origin = if run.is_copy { in_file(span.start)..in_file(span.end) } else { run.origin.clone() };
                (span, origin, run.is_copy)
            })
        })
    }
}
