//! Every kind of file, as one stream of prose, mathematics and structure.

mod delimiters;
mod latex;
mod macros;
mod markdown;
mod markup;
mod notebook;
mod plain;
mod running;
mod stacked;
mod word;

use super::tex::is_among;
use super::traced::{Span, Traced};
use super::{Error, Include, Kind, Source};
use crate::read;
use crate::trusted::limits::DOCUMENT_FORMULA_BYTES;
use macros::Macros;

/// One thing in a document, in reading order.
#[derive(Debug)]
pub enum Piece {
    Prose(String),
    Maths(Maths),
    /// The start of a list item or a table cell.
    Item,
    Paragraph,
    /// The start of a section, whose title is the next sentence.
    Section,
    Open(Role),
    Close,
    /// Something that could not be read, and why.
    Fault(usize, Span, String),
}

#[derive(Debug)]
pub struct Maths {
    /// Its place among the document's sources.
    pub file: usize,
    pub text: Traced,
    pub dialect: Dialect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Latex,
    /// Found among the words, with no marks around it.
    Plain,
    /// As `Plain`, but it is not certain where it starts or ends.
    Fragment,
}

/// What a block of a document is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Theorem,
    Definition,
    /// An example, an exercise or a remark.
    Example,
    /// A proof or a solution, which belongs to the block before it.
    Proof,
    /// Conjectures, quizzes and algorithms, whose formulas need not be true.
    Unasserted,
    List,
}

impl Role {
    /// The role of a LaTeX environment or a PreTeXt element.
    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let has = |stems: &str| stems.split(' ').any(|stem| name.contains(stem));
        Some(match () {
            () if is_among(&name, "exercises exercisegroup questions reading-questions") => return None,
            () if has("conj choice checkbox quiz qcm vraifaux truefalse algo warning caution mistake") => {
                Self::Unasserted
            }
            () if has("proof preuve demo solution answer correction") || is_among(&name, "sol soln pf hint") => {
                Self::Proof
            }
            () if has("theo thm lem prop cor identity claim fact restatable") => Self::Theorem,
            () if has("def notation") => Self::Definition,
            () if has("exam exem exer exo prob remar question activit investig") || name == "ex" => Self::Example,
            () if has("itemize enum description") || is_among(&name, "ol ul dl parts tasks") => Self::List,
            () => return None,
        })
    }
}

/// The text of a file, with the line ends of old Macs made the usual ones.
fn decoded(bytes: &[u8]) -> Result<String, read::ReadError> {
    let text = read::decode(bytes)?;
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// A document's files and what they hold.
#[derive(Default)]
pub struct Stream {
    pub sources: Vec<Source>,
    pub pieces: Vec<Piece>,
    macros: Macros,
    /// The source that is being read.
    file: usize,
}

impl Stream {
    pub fn read(name: &str, kind: Kind, bytes: &[u8], include: Include) -> Result<Self, Error> {
        let text = if kind == Kind::Word { word::text(bytes)? } else { decoded(bytes)? };
        let mut stream = Self { sources: vec![Source::new(name, &text)], ..Self::default() };
        match kind {
            Kind::Latex => latex::read(&mut stream, include),
            Kind::Markdown => markdown::read(&mut stream, Traced::copied(&text, 0)),
            Kind::Notebook => notebook::read(&mut stream, &text)?,
            Kind::Pretext => markup::read_pretext(&mut stream, &text),
            Kind::Html => markup::read_html(&mut stream, &text),
            Kind::Word | Kind::Text => running::read(&mut stream, &Traced::copied(&text, 0), Vec::new()),
        }
        Ok(stream)
    }

    fn prose(&mut self, words: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Prose(last)) => last.push_str(words),
            _ => self.pieces.push(Piece::Prose(words.into())),
        }
    }

    fn maths(&mut self, text: Traced, dialect: Dialect) {
        let span = text.whole_origin();
        let expanded = match dialect {
            _ if text.len() > DOCUMENT_FORMULA_BYTES => {
                Err(format!("this formula is longer than the limit of {DOCUMENT_FORMULA_BYTES} bytes"))
            }
            Dialect::Latex => self.macros.expand(text),
            Dialect::Plain | Dialect::Fragment => Ok(text),
        };
        match expanded {
            Ok(text) => self.pieces.push(Piece::Maths(Maths { file: self.file, text, dialect })),
            Err(message) => self.fault(span, message),
        }
    }

    fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.pieces.push(Piece::Fault(self.file, span, message.into()));
    }
}
