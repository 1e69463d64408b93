//! Why nothing in a file could be read.

use crate::read::ReadError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A whole message that names the file.
    #[error("{0}")]
    File(String),
    #[error("XML that is not PreTeXt or CNXML, and has no MathML")]
    OtherXml,
    #[error("this build of sissa does not read Typst")]
    #[cfg(not(feature = "typst"))]
    NoTypst,
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error("not a Jupyter notebook: {0}")]
    Notebook(String),
    #[error("not a readable Word file: {0}")]
    Word(String),
}

impl Error {
    /// Whether the file is sound, but not of a kind that is read.
    pub fn is_of_another_kind(&self) -> bool {
        match self {
            Self::OtherXml => true,
            #[cfg(not(feature = "typst"))]
            Self::NoTypst => true,
            _ => false,
        }
    }
}
