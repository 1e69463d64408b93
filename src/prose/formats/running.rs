//! Running text with LaTeX between dollars or brackets, as in Markdown, web pages and plain text.

use super::delimiters::{Delimited, Opener, starts_paragraph};
use crate::prose::plain;
use crate::prose::stream::{Event, Stream};
use crate::prose::tex::atom;
use crate::prose::traced::{Span, Traced};

/// Reads the text. Each mark goes in at its offset, unless that is inside a formula. The marks are in order.
pub fn read(stream: &mut Stream, text: &Traced, marks: Vec<(usize, Event)>) {
    let mut marks = marks.into_iter().peekable();
    let (mut start, mut at) = (0, 0);
    let mut end_prose = |stream: &mut Stream, at: usize, next: usize| {
        plain::read(stream, &text.part(std::mem::replace(&mut start, next)..at));
    };
    while at < text.len() {
        while let Some((_, mark)) = marks.next_if(|(offset, _)| *offset <= at) {
            end_prose(stream, at, at);
            stream.push(mark);
        }
        if starts_paragraph(&text[at..]) {
            end_prose(stream, at, at);
            stream.push(Event::Break);
        }
        let Some(opener) = Opener::at(text, at).or_else(|| escaped_opener(text, at)) else {
            at += if text[at..].starts_with("\\\n") { 1 } else { atom(text, at).len() };
            continue;
        };
        match opener.formula(text).filter(|found| !opener.is_dollar() || !is_money(text, found)) {
            Some(found) => {
                end_prose(stream, at, found.end);
                stream.latex(unescaped(text, found.inside), opener.is_display());
                at = found.end;
                while let Some((_, mark)) = marks.next_if(|(offset, _)| *offset < at) {
                    stream.events.extend(matches!(mark, Event::Open(_) | Event::Close(_)).then_some(mark));
                }
            }
            None => {
                if starts_like_a_formula(&text[opener.span.end..]) {
                    stream.skip(text.origin(opener.span.clone()), opener.complaint(text));
                }
                at = opener.span.end;
            }
        }
    }
    end_prose(stream, text.len(), text.len());
    stream.events.extend(marks.map(|(_, mark)| mark));
}

/// `\\(` and `\\[`, as they are typed where Markdown would eat one backslash.
fn escaped_opener(text: &str, at: usize) -> Option<Opener> {
    let pairs = [("\\\\(", "\\\\)"), ("\\\\[", "\\\\]")];
    let (_, closer) = pairs.into_iter().find(|(opener, _)| text[at..].starts_with(opener))?;
    Some(Opener::new(at..at + 3, vec![closer.into()]))
}

/// As in "from $5 to $10".
fn is_money(text: &str, found: &Delimited) -> bool {
    let (inside, is_digit) = (&text[found.inside.clone()], |it: char| it.is_ascii_digit());
    inside.starts_with(is_digit) && text[found.end..].starts_with(is_digit)
}

/// Whether a sign of mathematics comes before the first word, which it does not after a price or a shell's prompt.
fn starts_like_a_formula(text: &str) -> bool {
    let is_price = text.starts_with(|it: char| it.is_ascii_digit() || it == ' ');
    let mut letters = 0;
    let before_words = text.trim_start().chars().take(200).take_while(|it| {
        letters = if it.is_alphabetic() { letters + 1 } else { 0 };
        letters < 3 && *it != '$'
    });
    before_words.into_iter().any(|it| matches!(it, '\\' | '^') || (it == '=' && !is_price))
}

/// A formula less the backslashes that only hide a character from Markdown.
fn unescaped(text: &Traced, inside: Span) -> Traced {
    let (mut out, mut copied) = (Traced::default(), inside.start);
    for (at, atom) in crate::prose::tex::atoms(&text[..inside.end], inside.start) {
        if matches!(atom, "\\_" | "\\*") {
            out.push_part(text, copied..at);
            copied = at + 1;
        }
    }
    out.push_part(text, copied..inside.end);
    out
}
