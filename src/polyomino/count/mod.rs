//! How many pieces there are of each size.
//!
//! The fixed pieces come from a transfer matrix. By Burnside's lemma, the one-sided and the free pieces are the
//! average number of fixed pieces that the four turns, or all eight symmetries of the square, leave unchanged.

mod frontier;
mod symmetric;
mod transfer;

use symmetric::Motion;

use super::{Error, Task};
use crate::budget::Budget;
use crate::limits::{Limit, POLYOMINO_COUNT_CELLS};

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
    counts_up_to(cells, budget, |_, _| {})?.pop().ok_or(Error::NoCells)
}

/// The counts for each size from 1 to `largest`, on one thread. `progress` hears how many parts of the work are
/// done, and how many there are.
pub fn counts_up_to(
    largest: usize,
    budget: &Budget,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Counts>, Error> {
    let parts = parts(largest)?;
    let mut tallies = Vec::new();
    for &part in &parts {
        tallies.push((part, part.count(largest, budget)?));
        progress(tallies.len(), parts.len());
    }
    Ok(burnside(largest, &tallies))
}

/// As [`counts_up_to`], on all threads of the current pool and with no budget.
#[cfg(feature = "cli")]
pub fn counts_in_parallel(largest: usize, progress: impl Fn(usize, usize) + Sync) -> Result<Vec<Counts>, Error> {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use rayon::iter::{ParallelBridge, ParallelIterator};

    let parts = parts(largest)?;
    let done = AtomicUsize::new(0);
    progress(0, parts.len());
    // A bridge hands the parts out in order, so that the long ones start first.
    let tallies = parts.iter().par_bridge().map(|&part| {
        let tally = part.count(largest, &Budget::until(|| false))?;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, parts.len());
        Ok((part, tally))
    });
    Ok(burnside(largest, &tallies.collect::<Result<Vec<_>, Limit>>()?))
}

/// A share of the work that needs no other.
#[derive(Clone, Copy, Debug)]
enum Part {
    ShorterSide(u32),
    UnchangedBy(Motion),
}

impl Part {
    fn count(self, largest: usize, budget: &Budget) -> Result<Vec<u64>, Limit> {
        match self {
            Self::ShorterSide(width) => transfer::fixed_pieces(width, largest as u32, budget),
            Self::UnchangedBy(motion) => symmetric::unchanged_pieces(motion, largest as u32, budget),
        }
    }
}

/// All the parts, roughly the longest first.
fn parts(largest: usize) -> Result<Vec<Part>, Error> {
    Task::Count.admit(largest)?;
    let widest = largest.div_ceil(2) as u32;
    let (wide, narrow) = (widest * 2 / 3 + 1..=widest, 1..=widest * 2 / 3);
    let symmetric = Motion::ALL.map(Part::UnchangedBy);
    Ok(wide.rev().map(Part::ShorterSide).chain(symmetric).chain(narrow.rev().map(Part::ShorterSide)).collect())
}

fn burnside(largest: usize, tallies: &[(Part, Vec<u64>)]) -> Vec<Counts> {
    let of_size = |cells: usize| {
        let (mut fixed, mut turned, mut mirrored) = (0, 0, 0);
        for (part, tally) in tallies {
            match part {
                Part::ShorterSide(_) => fixed += tally[cells],
                Part::UnchangedBy(motion) if motion.is_mirror() => mirrored += motion.variants() * tally[cells],
                Part::UnchangedBy(motion) => turned += motion.variants() * tally[cells],
            }
        }
        Counts { cells, fixed, one_sided: (fixed + turned) / 4, free: (fixed + turned + mirrored) / 8 }
    };
    (1..=largest).map(of_size).collect()
}
