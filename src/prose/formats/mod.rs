//! Every kind of file, as one stream of words, mathematics and structure.

mod delimiters;
mod latex;
mod markdown;
mod markup;
mod notebook;
mod running;
mod word;

use super::error::Error;
use super::source::{Source, decoded};
use super::stream::{Include, Stream};
use super::traced::Traced;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Latex,
    Markdown,
    Notebook,
    Pretext,
    Html,
    Word,
    Text,
}

impl Kind {
    /// The kind of document that a file's name says it is, if any.
    pub fn of(name: &str) -> Option<Self> {
        Some(match &*name.rsplit_once('.')?.1.to_lowercase() {
            "tex" | "ltx" => Self::Latex,
            "md" | "markdown" | "qmd" | "rmd" => Self::Markdown,
            "ipynb" => Self::Notebook,
            "ptx" => Self::Pretext,
            "html" | "htm" | "xhtml" => Self::Html,
            "docx" => Self::Word,
            "txt" => Self::Text,
            _ => return None,
        })
    }
}

pub fn read(name: &str, kind: Kind, bytes: &[u8], include: Include) -> Result<Stream, Error> {
    let text = if kind == Kind::Word { word::text(bytes)? } else { decoded(bytes)? };
    let mut stream = Stream { sources: vec![Source::new(name, &text)], ..Stream::default() };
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
