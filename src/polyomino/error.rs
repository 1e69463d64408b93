//! Why a question about polyominoes is refused.

use super::Rectangle;
use crate::trusted::limits::{self, Limit};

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
    #[error("the number {0} is not a polyomino: in rows of {1} binary digits, its 1s are not joined edge to edge")]
    LooseNumber(String, usize),
    #[error("the cells of the drawing are not all joined edge to edge")]
    LooseDrawing,
    #[error(
        "`{0}` in row {1} is not a cell: give a number such as 23, a name such as L-tetromino, \
         or rows of # and . such as ..#/###"
    )]
    NotACell(char, usize),
    #[error("expected a rectangle such as 4x4")]
    NotARectangle,
    #[error("a {0} rectangle has no quarters: both sides must be even")]
    OddSide(Rectangle),
    #[error("a piece with a {0} outline has from {least} to {most} cells", least = .0.fewest_cells(), most = .0.area())]
    WrongSizeForOutline(Rectangle),
    #[error(
        "pieces are classed by quarters up to a limit of {} cells, or at any size in a rectangle of up to {} cells",
        limits::POLYOMINO_TABLE_CELLS,
        limits::POLYOMINO_QUARTERS_AREA
    )]
    TooManyQuartered,
    #[error("found no table: expected a line of sizes, such as `n 1 2 3`, above rows that start like `2×3` or `Total`")]
    NoTable,
    #[error("line {0} lies inside the table, but starts with neither a rectangle such as `2×3` nor `Total`")]
    StrayLine(usize),
    #[error("line {0} has a cell with no size above it: the header needs a whole number over each column")]
    StrayCell(usize),
    #[error(transparent)]
    Stopped(#[from] Limit),
}
