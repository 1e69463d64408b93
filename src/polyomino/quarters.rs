//! The pieces of one size and outline, classed by how the removed cells fall among the outline's quarters.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::grow::each_within;
use super::{Error, Rectangle, Tally};
use crate::trusted::budget::Budget;
use crate::trusted::limits::{POLYOMINO_QUARTERS_AREA, POLYOMINO_TABLE_CELLS};

/// The cells removed from the top left, top right, bottom left and bottom right quarters.
pub type Case = [u32; 4];

#[derive(Clone, Debug)]
pub struct Quarters {
    pub cells: usize,
    pub outline: Rectangle,
    /// Every way to share out the removed cells, the most uneven first, even if it leaves no piece.
    pub cases: Vec<(Case, Tally)>,
}

impl Quarters {
    pub fn new(cells: usize, outline: Rectangle, budget: &Budget) -> Result<Self, Error> {
        let Rectangle { height, width } = outline;
        if height % 2 == 1 || width % 2 == 1 {
            return Err(Error::OddSide(outline));
        }
        if !(outline.fewest_cells().max(1)..=outline.area()).contains(&(cells as u64)) {
            return Err(Error::WrongSizeForOutline(outline));
        }
        if cells > POLYOMINO_TABLE_CELLS && outline.area() > POLYOMINO_QUARTERS_AREA as u64 {
            return Err(Error::TooManyQuartered);
        }
        let (quarter, is_square) = (height * width / 4, height == width);
        let mut tallies = FxHashMap::<Case, Tally>::default();
        each_within(outline, cells, budget, |piece| {
            if piece.size() == cells && piece.outline() == outline {
                let mut case = [quarter; 4];
                for (row, column) in piece.cells() {
                    case[2 * usize::from(row >= height / 2) + usize::from(column >= width / 2)] -= 1;
                }
                tallies.entry(upright(case, is_square)).or_default().add(piece, if is_square { 1 } else { 2 });
            }
        })?;
        let cases = iproduct!(0..=quarter, 0..=quarter, 0..=quarter, 0..=quarter)
            .map(Case::from)
            .filter(|case| case.iter().sum::<u32>() + cells as u32 == 4 * quarter && upright(*case, is_square) == *case)
            .sorted_by_key(|case| (case.map(Reverse).into_iter().sorted().collect_vec(), Reverse(case[1]), case[2]))
            .map(|case| (case, tallies.get(&case).copied().unwrap_or_default()));
        Ok(Self { cells, outline, cases: cases.collect() })
    }

    pub fn total(&self) -> Tally {
        self.cases.iter().map(|(_, tally)| *tally).sum()
    }
}

/// The greatest of the forms that the rectangle's symmetries give a case.
fn upright([a, b, c, d]: Case, is_square: bool) -> Case {
    let forms = [[a, b, c, d], [b, a, d, c], [c, d, a, b], [d, c, b, a]];
    let transposed = forms.map(|[a, b, c, d]| if is_square { [a, c, b, d] } else { [a, b, c, d] });
    forms.into_iter().chain(transposed).fold([0; 4], Case::max)
}
