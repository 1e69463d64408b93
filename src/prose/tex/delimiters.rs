//! Where a piece of LaTeX mathematics starts and ends.

use super::atoms::{argument, atom, atoms, is_among, line_end, starts_paragraph};
use crate::prose::traced::Span;
use crate::trusted::limits::DOCUMENT_FORMULA_BYTES;

const ENVIRONMENTS: &str = "equation align alignat flalign xalignat gather multline eqnarray displaymath math dmath \
    IEEEeqnarray empheq dgroup aligned split gathered";

/// Braces inside one another, past which a formula is taken to be unclosed.
const DEEPEST: usize = 60;

/// Bytes of a paragraph in which dollars are counted.
const LOOKAHEAD: usize = 2000;

/// The mark that opens a formula.
pub struct Opener {
    pub span: Span,
    /// The marks that would close it.
    pub closers: Vec<String>,
    /// Whether the marks belong to the formula, as those of an environment with a column count do.
    keeps_marks: bool,
}

/// A whole formula, and where the text goes on.
pub struct Delimited {
    pub inside: Span,
    pub end: usize,
}

impl Opener {
    pub fn at(text: &str, at: usize) -> Option<Self> {
        let simple = |length: usize, closer: &str| Some(Self::new(at..at + length, vec![closer.into()]));
        match atom(text, at) {
            "$" if atom(text, at + 1) == "$" => simple(2, "$$"),
            "$" => simple(1, "$"),
            "\\(" => simple(2, "\\)"),
            "\\[" => simple(2, "\\]"),
            "\\begin" => {
                let name = argument(text, at + "\\begin".len())?;
                let closers = vec![format!("\\end{{{}}}", &text[name.inside.clone()])];
                let is_maths = is_among(text[name.inside].trim_end_matches('*'), ENVIRONMENTS);
                is_maths.then_some(Self { span: at..name.end, closers, keeps_marks: true })
            }
            _ => None,
        }
    }

    pub fn new(span: Span, closers: Vec<String>) -> Self {
        Self { span, closers, keeps_marks: false }
    }

    pub fn is_dollar(&self) -> bool {
        self.span.len() == 1
    }

    pub fn is_display(&self) -> bool {
        !self.closers.first().is_some_and(|closer| closer == "$" || closer.ends_with(')') || closer == "\\end{math}")
    }

    /// The formula, unless its paragraph ends or another like it starts before it is closed.
    pub fn formula(&self, text: &str) -> Option<Delimited> {
        let (mark, start) = (&text[self.span.clone()], self.span.end);
        let (mut depth, mut environments, mut comment_end) = (0_usize, 0_usize, 0);
        for (at, atom) in atoms(text, start).take_while(|(at, _)| at - start <= 2 * DOCUMENT_FORMULA_BYTES) {
            let rest = &text[at..];
            if at < comment_end {
                continue;
            }
            let is_nested = depth > 0 && self.is_dollar();
            if let Some(closer) = self.closers.iter().find(|closer| !is_nested && starts_with_mark(rest, closer)) {
                let end = at + closer.len();
                let inside = if self.keeps_marks { self.span.start..end } else { start..at };
                return (!self.is_dollar() || !opens_the_next(text, at)).then_some(Delimited { inside, end });
            }
            match atom {
                "{" if depth == DEEPEST => return None,
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "\\begin" if !starts_with_mark(rest, mark) && holds_rows(text, at) => environments += 1,
                "\\end" => environments = environments.saturating_sub(1),
                "%" if !self.is_dollar() && !text[..at].ends_with(|it: char| it.is_ascii_digit()) => {
                    comment_end = line_end(text, at);
                }
                "\n" | "\u{2029}"
                    if starts_paragraph(rest)
                        && environments == 0
                        && !mark.starts_with("\\begin")
                        && !is_spaced_out(text, start, at) =>
                {
                    return None;
                }
                _ if !is_nested && starts_with_mark(rest, mark) => return None,
                _ => {}
            }
        }
        None
    }

    pub fn complaint(&self, text: &str) -> String {
        format!("this `{}` is never closed", &text[self.span.clone()])
    }
}

/// Whether the `\begin` at `at` starts rows, between which TeX allows an empty line.
fn holds_rows(text: &str, at: usize) -> bool {
    let name = argument(text, at + "\\begin".len()).map_or("", |found| &text[found.inside]);
    ["cases", "array", "matrix", "aligned"].iter().any(|it| name.ends_with(it))
}

fn starts_with_mark(text: &str, mark: &str) -> bool {
    text.starts_with(mark) && (!mark.ends_with(|it: char| it.is_ascii_alphabetic()) || atom(text, 0) == mark)
}

/// Whether an empty line is only padding inside a display, as Markdown allows: beside a mark or after a row.
fn is_spaced_out(text: &str, start: usize, at: usize) -> bool {
    let (before, after) = (text[start..at].trim_end(), text[at..].trim_start());
    let is_closer = after.strip_prefix("$$").is_some_and(|rest| rest.starts_with(['\n', '\r']) || rest.is_empty());
    before.is_empty() || before.ends_with("\\\\") || (is_closer && text[start..].starts_with(['\n', '\r']))
}

/// Whether a dollar looks like an opening one, and pairs off with the rest of its paragraph if it is.
fn opens_the_next(text: &str, at: usize) -> bool {
    let rest = &text[at..];
    if !text[..at].ends_with(char::is_whitespace) || rest[1..].starts_with(char::is_whitespace) {
        return false;
    }
    let paragraph = atoms(rest, 0).take_while(|(at, _)| *at < LOOKAHEAD && !starts_paragraph(&rest[*at..]));
    paragraph.filter(|(_, atom)| *atom == "$").count() % 2 == 0
}
