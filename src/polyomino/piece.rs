//! One polyomino in one orientation, and its binary number.

use itertools::Itertools;
use num_bigint::BigUint;

use super::Rectangle;

/// A row and a column.
pub(super) type Cell = (u32, u32);

/// The eight symmetries of the square, the four turns first. Each may swap rows with columns, then reverse the
/// rows, then reverse the columns.
pub(super) const SYMMETRIES: [[bool; 3]; 8] = [
    [false, false, false],
    [false, true, true],
    [true, false, true],
    [true, true, false],
    [false, false, true],
    [false, true, false],
    [true, false, false],
    [true, true, true],
];

/// Where a symmetry takes a cell of the outline.
pub(super) fn moved([swap, up_down, left_right]: [bool; 3], outline: Rectangle, (row, column): Cell) -> Cell {
    let Rectangle { height, width } = outline;
    let (row, column, height, width) = if swap { (column, row, width, height) } else { (row, column, height, width) };
    (if up_down { height - 1 - row } else { row }, if left_right { width - 1 - column } else { column })
}

/// What may be done to a piece, besides sliding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    None,
    Turns,
    TurnsAndFlips,
}

/// Pieces of one size are in the order of their numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    /// Counted from the bottom right corner of the outline, the most significant digit of the number first.
    cells: Vec<Cell>,
}

impl Piece {
    /// The piece with these cells, which are different and are counted from the bottom right.
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = cells.into_iter().collect_vec();
        let bottom = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let right = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        cells.iter_mut().for_each(|(row, column)| (*row, *column) = (*row - bottom, *column - right));
        cells.sort_unstable_by(|a, b| b.cmp(a));
        Self { cells }
    }

    pub(super) fn is_joined(&self) -> bool {
        let mut apart = self.cells.clone();
        let mut reached = Vec::from_iter(apart.pop());
        while let Some((row, column)) = reached.pop() {
            reached.extend(apart.extract_if(.., |other| other.0.abs_diff(row) + other.1.abs_diff(column) == 1));
        }
        apart.is_empty()
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn outline(&self) -> Rectangle {
        let extent = |along: fn(&Cell) -> u32| self.cells.iter().map(along).max().map_or(0, |last| last + 1);
        Rectangle { height: extent(|cell| cell.0), width: extent(|cell| cell.1) }
    }

    /// The rows of the outline from the top, each with its cells from the left.
    pub fn grid(&self) -> Vec<Vec<bool>> {
        let Rectangle { height, width } = self.outline();
        let row = |row| (0..width).rev().map(|column| self.cells.contains(&(row, column))).collect();
        (0..height).rev().map(row).collect()
    }

    /// The piece as 1s, pushed to the right in rows of as many digits as it has cells.
    pub fn binary_rows(&self) -> Vec<String> {
        let digits = |row: &Vec<bool>| row.iter().map(|&filled| u8::from(filled)).join("");
        self.grid().iter().map(|row| format!("{:0>width$}", digits(row), width = self.size())).collect()
    }

    /// The binary rows, read as one number.
    pub fn number(&self) -> BigUint {
        let mut number = BigUint::ZERO;
        for &(row, column) in &self.cells {
            number.set_bit(u64::from(row) * self.size() as u64 + u64::from(column), true);
        }
        number
    }

    fn images(&self, moves: Moves) -> impl Iterator<Item = Self> {
        let symmetries = match moves {
            Moves::None => &SYMMETRIES[..1],
            Moves::Turns => &SYMMETRIES[..4],
            Moves::TurnsAndFlips => &SYMMETRIES[..],
        };
        let outline = self.outline();
        symmetries.iter().map(move |&symmetry| Self::new(self.cells.iter().map(|&cell| moved(symmetry, outline, cell))))
    }

    /// The different pieces that the moves make of this one, in the order of their numbers.
    pub fn orientations(&self, moves: Moves) -> Vec<Self> {
        self.images(moves).sorted().dedup().collect()
    }

    /// Whether no other orientation has a smaller number.
    pub(super) fn is_least(&self) -> bool {
        self.images(Moves::TurnsAndFlips).skip(1).all(|image| *self <= image)
    }

    /// The piece's symmetry, as a phrase.
    pub fn symmetry(&self) -> &'static str {
        let unchanged = self.images(Moves::TurnsAndFlips).map(|image| image == *self).collect_vec();
        let (half_turn, quarter_turn) = (unchanged[1], unchanged[2]);
        let (straight_mirror, diagonal_mirror) = (unchanged[4] || unchanged[5], unchanged[6] || unchanged[7]);
        match (straight_mirror, diagonal_mirror) {
            (true, true) => "all the symmetries of a square",
            (true, _) if half_turn => "two mirror lines",
            (true, _) => "one mirror line",
            (_, true) if half_turn => "two diagonal mirror lines",
            (_, true) => "one diagonal mirror line",
            _ if quarter_turn => "quarter-turn symmetry",
            _ if half_turn => "half-turn symmetry",
            _ => "no symmetry",
        }
    }
}
