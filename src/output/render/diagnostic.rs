//! A message that underlines a place in its source, as a compiler's does.

use std::ops::Range;

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::text::{Colour, printable, visible};

/// Bytes of a long line that are shown on each side of the place, and bytes of the place itself.
const CONTEXT_BYTES: usize = 120;
const SPAN_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug)]
pub struct Diagnostic<'a> {
    pub severity: Severity,
    /// The word before the message, if it is not the severity's own: `refuted`.
    pub name: Option<&'a str>,
    pub message: String,
    pub file: Option<&'a str>,
    /// Empty for a message with no place.
    pub source: &'a str,
    /// The number of the line on which `source` starts.
    pub first_line: usize,
    /// The bytes of `source` to underline.
    pub span: Range<usize>,
    /// Words beside the underline.
    pub label: String,
    /// Lines below the source, each with the word before it: `("hint", "add a closing bracket")`.
    pub notes: Vec<(&'a str, String)>,
}

impl<'a> Diagnostic<'a> {
    /// An error at a place in a text that starts on line 1 of no file.
    pub fn error(message: impl Into<String>, source: &'a str, span: Range<usize>) -> Self {
        let (severity, message, label, notes) = (Severity::Error, message.into(), String::new(), Vec::new());
        Self { severity, name: None, message, file: None, source, first_line: 1, span, label, notes }
    }

    /// The lines of the message, the last with no line ending.
    pub fn rendered(&self, colour: Colour) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let level = if self.name.is_some() { level.with_name(self.name) } else { level };
        let (excerpt, span, line) = self.excerpt();
        let label = (!self.label.is_empty()).then(|| printable(&self.label));
        let snippet = Snippet::source(excerpt).line_start(line).path(self.file.map(printable));
        let notes = self.notes.iter().map(|(name, note)| Level::NOTE.with_name(*name).message(printable(note)));
        let report = level
            .primary_title(printable(&self.message))
            .elements(
                (!self.source.is_empty()).then(|| snippet.annotation(AnnotationKind::Primary.span(span).label(label))),
            )
            .elements(notes);
        let renderer = if colour == Colour::Ansi { Renderer::styled() } else { Renderer::plain() };
        renderer.decor_style(DecorStyle::Ascii).render(&[report])
    }

    /// The lines around the place, made printable; the place in them; and the number of the first.
    fn excerpt(&self) -> (String, Range<usize>, usize) {
        let source = self.source;
        let boundary =
            |at: usize| (0..=at.min(source.len())).rev().find(|at| source.is_char_boundary(*at)).unwrap_or(0);
        let start = boundary(self.span.start);
        let end = boundary(self.span.end.clamp(start, start + SPAN_BYTES));
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        // The renderer works out the column from what it is given, so a line is cut only where it is very long.
        let from = if start - line_start > 100 * CONTEXT_BYTES { boundary(start - CONTEXT_BYTES) } else { line_start };
        let after = &source[end..boundary(end + CONTEXT_BYTES)];
        let after = if source[start..end].ends_with('\n') { "" } else { after.lines().next().unwrap_or_default() };
        let shown = |text: &str| text.chars().map(|it| if it == '\n' { it } else { visible(it) }).collect::<String>();
        let (before, place) = (shown(&source[from..start]), shown(&source[start..end]));
        let span = before.len()..before.len() + place.len();
        let line = self.first_line + source[..start].matches('\n').count();
        (before + &place + &shown(after), span, line)
    }
}
