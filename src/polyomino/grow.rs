//! Redelmeier's method: every fixed piece is grown once, from the first cell of its first row.

use super::piece::{Cell, SYMMETRIES, moved};
use super::{Error, Piece, Rectangle, Task};
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Each free piece of one size, in the orientation with the smallest number and in the order of those numbers.
pub fn free_pieces(cells: usize, budget: &Budget) -> Result<Vec<Piece>, Error> {
    Task::List.admit(cells)?;
    let mut pieces = Vec::new();
    each_fixed(cells, budget, |grown| {
        if grown.size() == cells && grown.outline() == grown.outline().lying() {
            pieces.extend(Some(Piece::new(grown.cells())).filter(Piece::is_least));
        }
    })?;
    pieces.sort_unstable();
    Ok(pieces)
}

/// Visits every fixed piece of up to `largest` cells.
pub(super) fn each_fixed(largest: usize, budget: &Budget, mut visit: impl FnMut(&Grown)) -> Result<(), Limit> {
    let side = largest as u32;
    Grown::start(Rectangle { height: side, width: 2 * side }, side, largest, budget, &mut visit)
}

/// Visits every fixed piece of up to `largest` cells, in each place on the board where it touches the first row.
pub(super) fn each_within(
    board: Rectangle,
    largest: usize,
    budget: &Budget,
    mut visit: impl FnMut(&Grown),
) -> Result<(), Limit> {
    (0..board.width).try_for_each(|column| Grown::start(board, column, largest, budget, &mut visit))
}

/// A number of free pieces, found from their fixed forms: a piece with `s` symmetries has `8/s` of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    eighths: u64,
    symmetric_eighths: u64,
}

impl Tally {
    /// Records a fixed piece that stands for `forms` of them.
    pub(super) fn add(&mut self, piece: &Grown, forms: u64) {
        let symmetries = piece.symmetries();
        self.eighths += forms * symmetries;
        self.symmetric_eighths += if symmetries > 1 { forms * symmetries } else { 0 };
    }

    pub fn free(self) -> u64 {
        self.eighths / 8
    }

    /// The free pieces that some turn or flip leaves unchanged.
    pub fn symmetric(self) -> u64 {
        self.symmetric_eighths / 8
    }
}

impl std::iter::Sum for Tally {
    fn sum<Tallies: Iterator<Item = Self>>(tallies: Tallies) -> Self {
        tallies.fold(Self::default(), |sum, next| Self {
            eighths: sum.eighths + next.eighths,
            symmetric_eighths: sum.symmetric_eighths + next.symmetric_eighths,
        })
    }
}

/// The piece that is being grown. Its board has a margin, so that the first cell is in row 1 and column 1.
pub(super) struct Grown {
    cells: Vec<Cell>,
    first_column: u32,
    last_column: u32,
    last_row: u32,
    stride: u32,
    filled: Vec<bool>,
    /// The cells that have not been candidates yet.
    fresh: Vec<bool>,
    candidates: Vec<Cell>,
}

impl Grown {
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn outline(&self) -> Rectangle {
        Rectangle { height: self.last_row, width: self.last_column + 1 - self.first_column }
    }

    /// The cells, counted from a corner of the outline.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|(row, column)| (row - 1, column - self.first_column))
    }

    /// How many of the eight symmetries of the square leave the piece unchanged.
    fn symmetries(&self) -> u64 {
        let outline = self.outline();
        let is_filled = |(row, column): Cell| self.filled[self.index((row + 1, column + self.first_column))];
        let keeps_outline = |&&[swap, ..]: &&[bool; 3]| !swap || outline.height == outline.width;
        let keeps_cells = |&&symmetry: &&[bool; 3]| self.cells().all(|cell| is_filled(moved(symmetry, outline, cell)));
        1 + SYMMETRIES[1..].iter().filter(keeps_outline).filter(keeps_cells).count() as u64
    }

    fn index(&self, (row, column): Cell) -> usize {
        (row * self.stride + column) as usize
    }

    fn start(
        board: Rectangle,
        column: u32,
        largest: usize,
        budget: &Budget,
        visit: &mut impl FnMut(&Self),
    ) -> Result<(), Limit> {
        let (root, stride) = ((1, column + 1), board.width + 2);
        let is_fresh = |cell: Cell| cell > root && cell.0 <= board.height && (1..=board.width).contains(&cell.1);
        let fresh: Vec<bool> =
            (0..(board.height + 2) * stride).map(|at| is_fresh((at / stride, at % stride))).collect();
        let mut grown = Self {
            cells: Vec::new(),
            first_column: root.1,
            last_column: root.1,
            last_row: 1,
            stride,
            filled: vec![false; fresh.len()],
            fresh,
            candidates: vec![root],
        };
        grown.grow(0, largest, budget, visit)
    }

    /// Takes each candidate from `first` on in turn, and leaves it out from then on.
    fn grow(
        &mut self,
        first: usize,
        largest: usize,
        budget: &Budget,
        visit: &mut impl FnMut(&Self),
    ) -> Result<(), Limit> {
        let end = self.candidates.len();
        let (first_column, last_column, last_row) = (self.first_column, self.last_column, self.last_row);
        budget.spend((end - first) as u64)?;
        for place in first..end {
            let (row, column) = self.candidates[place];
            let at = self.index((row, column));
            (self.first_column, self.last_column) = (first_column.min(column), last_column.max(column));
            self.last_row = last_row.max(row);
            self.filled[at] = true;
            self.cells.push((row, column));
            visit(self);
            if self.size() < largest {
                for next in [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)] {
                    let at = self.index(next);
                    self.candidates.extend(std::mem::take(&mut self.fresh[at]).then_some(next));
                }
                self.grow(place + 1, largest, budget, visit)?;
                for added in end..self.candidates.len() {
                    let at = self.index(self.candidates[added]);
                    self.fresh[at] = true;
                }
                self.candidates.truncate(end);
            }
            self.cells.pop();
            self.filled[at] = false;
        }
        Ok(())
    }
}
