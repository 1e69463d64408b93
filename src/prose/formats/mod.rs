//! Every kind of file, as one stream of words, mathematics and structure.

mod cnxml;
mod elements;
mod html;
mod latex;
mod markdown;
mod mathml;
mod myst;
mod notebook;
mod office_math;
mod page;
mod pretext;
mod rst;
mod symbols;
#[cfg(feature = "typst")]
mod typst;
mod word;

use self::page::Page;
use super::error::Error;
use super::source::{Source, decoded};
use super::stream::{Purpose, Stream};
use super::traced::Traced;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Latex,
    Markdown,
    Notebook,
    /// PreTeXt, CNXML, or other XML with MathML, as its elements show.
    Xml,
    Html,
    Rst,
    Typst,
    Word,
    Text,
}

impl Kind {
    /// The usual ending of each kind, for messages.
    pub const ENDINGS: &str = "tex, md, ipynb, ptx, xml, cnxml, html, rst, typ, docx or txt";

    /// The kind of document that a file's name says it is, if any.
    pub fn of(name: &str) -> Option<Self> {
        Some(match &*name.rsplit_once('.')?.1.to_lowercase() {
            "tex" | "ltx" => Self::Latex,
            "md" | "markdown" | "qmd" | "rmd" | "mdx" | "myst" => Self::Markdown,
            "ipynb" => Self::Notebook,
            "ptx" | "xml" | "cnxml" | "mbx" => Self::Xml,
            "html" | "htm" | "xhtml" => Self::Html,
            "rst" => Self::Rst,
            "typ" => Self::Typst,
            "docx" => Self::Word,
            "txt" => Self::Text,
            _ => return None,
        })
    }

    pub(super) fn has_includes(self) -> bool {
        matches!(self, Self::Latex | Self::Xml | Self::Typst)
    }

    /// Whether an included file has the macros of the file that includes it.
    pub(super) fn shares_macros(self) -> bool {
        matches!(self, Self::Latex | Self::Xml)
    }

    /// A quick test that the main file of a book passes.
    pub(super) fn may_be_main(self, bytes: &[u8]) -> bool {
        let marks: &[&str] =
            if self == Self::Latex { &["\\documentclass", "\\begin{document}"] } else { &["<pretext", "<mathbook"] };
        let text = String::from_utf8_lossy(bytes);
        marks.iter().any(|mark| text.contains(mark))
    }
}

pub fn read(stream: &mut Stream, name: &str, kind: Kind) -> Result<(), Error> {
    let bytes = stream.bytes(name).map_err(Error::File)?;
    if kind == Kind::Word {
        return word::read(stream, name, &bytes);
    }
    let text = stream.enter(Source::new(name, &decoded(&bytes)?), Purpose::Content);
    drop(bytes);
    match kind {
        Kind::Latex => latex::read(stream, &text),
        Kind::Markdown => markdown::read(stream, Traced::copied(&text, 0)),
        Kind::Notebook => notebook::read(stream, &text)?,
        Kind::Xml if name.ends_with(".cnxml") || text.contains("http://cnx.rice.edu/cnxml") => {
            cnxml::read(stream, &text)
        }
        Kind::Xml if !name.ends_with(".xml") || pretext::is_pretext(&text) => pretext::read(stream, &text),
        Kind::Xml if text.contains("/1998/Math/MathML") => cnxml::read(stream, &text),
        Kind::Xml => return Err(Error::OtherXml),
        Kind::Html => html::read(stream, &text),
        Kind::Rst => rst::read(stream, &text),
        #[cfg(feature = "typst")]
        Kind::Typst => typst::read(stream, &text),
        #[cfg(not(feature = "typst"))]
        Kind::Typst => return Err(Error::NoTypst),
        Kind::Word | Kind::Text => Page::of(Traced::copied(&text, 0)).read_with_tex(stream),
    }
    stream.leave();
    Ok(())
}
