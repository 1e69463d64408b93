//! The free pieces by size and outline: the smallest rectangle from which a piece can be cut.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::grow::each_fixed;
use super::{Error, Rectangle, Tally, Task};
use crate::trusted::budget::Budget;

#[derive(Clone, Debug)]
pub struct OutlineTable {
    pub largest: usize,
    tallies: BTreeMap<(usize, Rectangle), Tally>,
}

/// What one row of the printed table covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Row {
    /// All the rectangles that are one cell high.
    Straight,
    Outline(Rectangle),
    Total,
    /// The symmetric pieces of all outlines.
    Symmetric,
}

impl Row {
    pub(super) fn is_total(self) -> bool {
        matches!(self, Self::Total | Self::Symmetric)
    }

    pub(super) fn covers(self, outline: Rectangle) -> bool {
        match self {
            Self::Straight => outline.height == 1,
            Self::Outline(own) => own.lying() == outline,
            Self::Total | Self::Symmetric => true,
        }
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Straight => out.write_str("1×n"),
            Self::Outline(outline) => outline.fmt(out),
            Self::Total => out.write_str("Total"),
            Self::Symmetric => out.write_str("Symmetric"),
        }
    }
}

impl OutlineTable {
    pub fn up_to(largest: usize, budget: &Budget) -> Result<Self, Error> {
        Task::Table.admit(largest)?;
        let span = largest + 1;
        let mut tallies = vec![Tally::default(); span.pow(3)];
        each_fixed(largest, budget, |piece| {
            let Rectangle { height, width } = piece.outline();
            if height <= width {
                let at = (piece.size() * span + height as usize) * span + width as usize;
                tallies[at].add(piece, if height == width { 1 } else { 2 });
            }
        })?;
        let keys = iproduct!(0..span, 0..span as u32, 0..span as u32);
        let keys = keys.map(|(cells, height, width)| (cells, Rectangle { height, width }));
        Ok(Self { largest, tallies: keys.zip(tallies).filter(|(_, tally)| tally.free() > 0).collect() })
    }

    /// Each size and outline that has pieces. No outline is higher than it is wide.
    pub fn entries(&self) -> impl Iterator<Item = (usize, Rectangle, Tally)> {
        self.tallies.iter().map(|(&(cells, outline), &tally)| (cells, outline, tally))
    }

    /// The rows that have pieces, and then the totals.
    pub(super) fn rows(&self) -> Vec<Row> {
        let outlines = self.entries().map(|(_, outline, _)| outline).filter(|outline| outline.height > 1);
        outlines.map(Row::Outline).chain([Row::Straight, Row::Total, Row::Symmetric]).sorted().dedup().collect()
    }

    /// The number that belongs in a row, under a size.
    pub(super) fn cell(&self, row: Row, cells: usize) -> u64 {
        let covered = self.entries().filter(|&(size, outline, _)| size == cells && row.covers(outline));
        let tally: Tally = covered.map(|(.., tally)| tally).sum();
        if row == Row::Symmetric { tally.symmetric() } else { tally.free() }
    }
}
