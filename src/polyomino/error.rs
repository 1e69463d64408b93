//! Why a question about polyominoes is refused.

use crate::limits::{self, Limit};

/// A kind of work with a largest size of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Count,
    List,
    Table,
    Draw,
}

impl Task {
    /// The most cells in a piece.
    pub fn limit(self) -> usize {
        match self {
            Self::Count => limits::POLYOMINO_COUNT_CELLS,
            Self::List => limits::POLYOMINO_LIST_CELLS,
            Self::Table => limits::POLYOMINO_TABLE_CELLS,
            Self::Draw => limits::POLYOMINO_PIECE_CELLS,
        }
    }

    fn participle(self) -> &'static str {
        match self {
            Self::Count => "counted",
            Self::List => "listed",
            Self::Table => "tabled by outline",
            Self::Draw => "read",
        }
    }

    pub(super) fn admit(self, cells: usize) -> Result<(), Error> {
        match cells {
            0 => Err(Error::NoCells),
            _ if cells > self.limit() => Err(Error::TooManyCells(self)),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a polyomino has at least one cell")]
    NoCells,
    #[error("polyominoes are {} up to a limit of {} cells", .0.participle(), .0.limit())]
    TooManyCells(Task),
    #[error(transparent)]
    Stopped(#[from] Limit),
}
