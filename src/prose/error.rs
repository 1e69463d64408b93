//! Why nothing in a file could be read.

use crate::read::ReadError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error("not a Jupyter notebook: {0}")]
    Notebook(String),
    #[error("not a readable Word file: {0}")]
    Word(String),
}
