//! Working as people type it: rows of words and mathematics, in plain text, Markdown and LaTeX mixed.
//!
//! A book is searched for the few formulas among its words. Here it is the other way round: whatever is no word is
//! mathematics, a lone `3` too, and nothing may be passed over. `lexemes` strips the markup, `letters` says which runs
//! of letters are words, and `layout` finds bullets, tables, labels, side notes and the gaps between two formulas.

mod layout;
mod letters;
mod lexemes;
#[cfg(test)]
mod tests;

use super::plain::Class;

/// A line of working. One line of a file may hold several, parted by LaTeX's `\\`.
#[derive(Clone, Debug)]
pub struct Row {
    /// The line of the file, from 1.
    pub line: usize,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// In lower case, with no accents, and with spaces for hyphens and apostrophes. Signs of logic are words too.
    Words(String),
    /// Each relation in it is one character, and each side of the claim is `LHS` or `RHS`.
    Maths(String),
    /// A comma, a colon, or a gap between two formulas.
    Pause,
    /// The end of a sentence.
    Stop,
    /// The start and the end of a side note.
    Open,
    Close,
}

#[derive(Clone, Debug)]
struct Lexeme {
    class: Class,
    text: String,
    /// The blanks before it. An edge of `$…$` counts as two.
    gap: usize,
    /// Whether LaTeX marks it as mathematics.
    is_marked: bool,
}

impl Lexeme {
    fn new(class: Class, text: &str) -> Self {
        Self { class, text: text.into(), gap: 1, is_marked: false }
    }

    fn is_among(&self, list: &str) -> bool {
        super::tex::is_among(&self.text, list)
    }
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    lines.map(|line| line.trim_end_matches('\u{2029}'))
}

/// The rows that are not blank. A formula that is wrapped over several lines is one row.
pub fn rows(text: &str) -> Vec<Row> {
    let mut rows = lexemes::rows(&lines(text).collect::<Vec<_>>().join("\n"));
    rows.iter_mut().for_each(|(_, row)| letters::sort(row));
    let rows = layout::unwrapped(layout::without_tables(layout::without_bullets(rows)));
    rows.into_iter().map(|(line, row)| Row { line, tokens: layout::tokens(row) }).collect()
}
