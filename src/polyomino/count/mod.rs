//! How many pieces there are of each size.
//!
//! The fixed pieces come from a transfer matrix. By Burnside's lemma, the one-sided and the free pieces are the
//! average number of fixed pieces that the four turns, or all eight symmetries of the square, leave unchanged.

mod frontier;
mod symmetric;
#[cfg(test)]
mod tests;
mod transfer;

use symmetric::{Hand, Motion};

use super::{Error, Task};
use crate::trusted::budget::Budget;
use crate::trusted::limits::{Limit, POLYOMINO_COUNT_CELLS};

const _: () = assert!(POLYOMINO_COUNT_CELLS.div_ceil(2) <= frontier::WIDEST as usize);

/// The numbers of pieces of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub cells: usize,
    /// Different unless one slides onto the other.
    pub fixed: u64,
    /// Different unless one slides and turns onto the other.
    pub one_sided: u64,
    /// Different unless one slides, turns and flips onto the other.
    pub free: u64,
}

/// The counts for one size, on one thread.
pub fn counts(cells: usize, budget: &Budget) -> Result<Counts, Error> {
    counts_up_to(cells, budget)?.pop().ok_or(Error::NoCells)
}

/// The counts for each size from 1 to `largest`, on one thread.
pub fn counts_up_to(largest: usize, budget: &Budget) -> Result<Vec<Counts>, Error> {
    let shares = Share::all(largest)?;
    let subtotals = shares.iter().map(|share| share.count(budget)).collect::<Result<Vec<_>, _>>()?;
    Ok(Subtotal::combined(&subtotals))
}

/// A part of a count that needs no other, so that a caller can spread the work over threads and show its progress.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    class: Class,
    largest: u32,
}

#[derive(Clone, Copy, Debug)]
enum Class {
    ShorterSide(u32),
    UnchangedBy(Motion, Hand),
}

/// The fixed pieces of one [`Share`], by number of cells.
#[derive(Clone, Debug)]
pub struct Subtotal {
    class: Class,
    pieces: Vec<u64>,
}

impl Share {
    /// All the shares of a count up to `largest` cells, roughly the longest first.
    pub fn all(largest: usize) -> Result<Vec<Self>, Error> {
        Task::Count.admit(largest)?;
        let largest = largest as u32;
        let widths = (1..=largest.div_ceil(2)).rev().map(Class::ShorterSide);
        // A small count is over too soon to gain from being cut up.
        let hands = if largest > 24 { 8 } else { 1 };
        let symmetric = Motion::ALL
            .into_iter()
            .flat_map(|motion| (0..hands).map(move |index| Class::UnchangedBy(motion, Hand { index, of: hands })));
        Ok(widths.chain(symmetric).map(|class| Self { class, largest }).collect())
    }

    pub fn count(self, budget: &Budget) -> Result<Subtotal, Limit> {
        let pieces = match self.class {
            Class::ShorterSide(width) => transfer::fixed_pieces(width, self.largest, budget)?,
            Class::UnchangedBy(motion, hand) => symmetric::unchanged_pieces(motion, hand, self.largest, budget)?,
        };
        Ok(Subtotal { class: self.class, pieces })
    }
}

impl Subtotal {
    /// The counts for each size, from the subtotals of all the shares.
    pub fn combined(subtotals: &[Self]) -> Vec<Counts> {
        let of_size = |cells: usize| {
            let (mut fixed, mut turned, mut mirrored) = (0, 0, 0);
            for Self { class, pieces } in subtotals {
                match class {
                    Class::ShorterSide(_) => fixed += pieces[cells],
                    Class::UnchangedBy(motion, _) if motion.is_mirror() => {
                        mirrored += motion.variants() * pieces[cells]
                    }
                    Class::UnchangedBy(motion, _) => turned += motion.variants() * pieces[cells],
                }
            }
            Counts { cells, fixed, one_sided: (fixed + turned) / 4, free: (fixed + turned + mirrored) / 8 }
        };
        let sizes = subtotals.iter().map(|subtotal| subtotal.pieces.len()).min().unwrap_or(0);
        (1..sizes).map(of_size).collect()
    }
}
