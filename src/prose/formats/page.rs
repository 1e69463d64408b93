//! Running text in which formulas are still to be found: between dollars or brackets, or with no marks at all.

use crate::prose::plain;
use crate::prose::role::Role;
use crate::prose::stream::{Event, Stream};
use crate::prose::tex::{Delimited, Opener, atom, atoms, starts_paragraph};
use crate::prose::traced::{Span, Traced};

/// What stands for a picture or code in a line of text. A formula must not close up over it.
pub const OBJECT: &str = "□";

#[derive(Default)]
pub struct Page {
    pub text: Traced,
    /// Each with its offset in the text, in order.
    marks: Vec<(usize, Mark)>,
}

enum Mark {
    Event(Event),
    Formula { latex: Traced, is_display: bool },
}

impl Page {
    pub fn of(text: Traced) -> Self {
        Self { text, marks: Vec::new() }
    }

    pub fn mark(&mut self, event: Event) {
        self.marks.push((self.text.len(), Mark::Event(event)));
    }

    pub fn formula(&mut self, latex: Traced, is_display: bool) {
        self.marks.push((self.text.len(), Mark::Formula { latex, is_display }));
    }

    /// Adds a block, whose content `write` adds.
    pub fn block(&mut self, role: Role, write: impl FnOnce(&mut Self)) {
        self.mark(Event::Open(role));
        write(self);
        self.mark(Event::Close(role));
    }

    /// Adds raised or lowered text as plain text has it: `^(…)` or `_(…)`.
    pub fn script(&mut self, is_raised: bool, write: impl FnOnce(&mut Self)) {
        self.text.push_filler(if is_raised { "^(" } else { "_(" });
        write(self);
        self.text.push_filler(")");
    }

    /// Reads a page on which a dollar is only a dollar.
    pub fn read(self, stream: &mut Stream) {
        let mut start = 0;
        for (offset, mark) in self.marks {
            plain::read(stream, &self.text.part(std::mem::replace(&mut start, offset)..offset));
            mark.write(stream);
        }
        plain::read(stream, &self.text.part(start..self.text.len()));
    }

    /// Reads a page with LaTeX in it. Marks that fall inside such a formula are dropped.
    pub fn read_with_tex(self, stream: &mut Stream) {
        let (text, mut marks) = (&self.text, self.marks.into_iter().peekable());
        let (mut start, mut at) = (0, 0);
        let mut end_prose = |stream: &mut Stream, at: usize, next: usize| {
            plain::read(stream, &text.part(std::mem::replace(&mut start, next)..at));
        };
        while at < text.len() {
            while let Some((_, mark)) = marks.next_if(|(offset, _)| *offset <= at) {
                end_prose(stream, at, at);
                mark.write(stream);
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
                        if matches!(mark, Mark::Event(Event::Open(_) | Event::Close(_)) | Mark::Formula { .. }) {
                            mark.write(stream);
                        }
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
        marks.for_each(|(_, mark)| mark.write(stream));
    }
}

impl Mark {
    fn write(self, stream: &mut Stream) {
        match self {
            Self::Event(event) => stream.push(event),
            Self::Formula { latex, is_display } => stream.latex(latex, is_display),
        }
    }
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
    for (at, atom) in atoms(&text[..inside.end], inside.start) {
        if matches!(atom, "\\_" | "\\*") {
            out.push_part(text, copied..at);
            copied = at + 1;
        }
    }
    out.push_part(text, copied..inside.end);
    out
}
