//! Jensen's transfer matrix: the fixed pieces of one width, counted without being built.
//!
//! Partial pieces with the same [`Frontier`] have the same futures, so only their numbers are kept. Nearly all
//! frontiers are dropped at once, because they cannot be finished with the cells that are left.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::frontier::Frontier;
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;

/// Budget steps for moving one frontier on by one cell.
const STEPS_PER_FRONTIER: u64 = 8;

/// The fixed pieces whose outline has `width` as its shorter side, by number of cells up to `largest`.
pub fn fixed_pieces(width: u32, largest: u32, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let mut pieces = vec![0; largest as usize + 1];
    let (mut layer, mut next) = (Layer::default(), Layer::default());
    layer.add(Frontier::default(), 0, &[1], || Some(largest));
    for row in 0..largest {
        for column in 0..width {
            budget.spend(STEPS_PER_FRONTIER * layer.states.len() as u64)?;
            let ends_row = column + 1 == width;
            let (kink, kink_row) = if ends_row { (0, row + 1) } else { (column + 1, row) };
            let rows_below = width.saturating_sub(kink_row + 1);
            let mut add = |frontier: Frontier, fewest: u32, ways: &[u64]| {
                if ends_row && frontier.is_empty() {
                    return;
                }
                // Mirror images have equally many futures, so they can share one state.
                let frontier = if ends_row { frontier.min(frontier.mirrored(width)) } else { frontier };
                next.add(frontier, fewest, ways, || {
                    largest.checked_sub(frontier.cells_to_finish(width, kink, rows_below))
                });
            };
            for (frontier, fewest, ways) in layer.iter() {
                if let Some(skipped) = frontier.skip(column) {
                    add(skipped, fewest, ways);
                }
                add(frontier.fill(column, width), fewest + 1, ways);
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        // A piece that is longer than wide also stands for its quarter turn.
        let turns = u64::from(row + 1 >= width) + u64::from(row + 1 > width);
        for (_, fewest, ways) in layer.iter().filter(|(frontier, ..)| frontier.is_whole()) {
            for (total, ways) in pieces[fewest as usize..].iter_mut().zip(ways) {
                *total += turns * ways;
            }
        }
    }
    Ok(pieces)
}

/// The frontiers at one cell of the strip, each with its number of partial pieces of each useful size.
#[derive(Default)]
struct Layer {
    states: Vec<State>,
    places: FxHashMap<Frontier, u32>,
    ways: Vec<u64>,
}

/// The numbers for `fewest..=most` cells lie in [`Layer::ways`] from `start` on.
struct State {
    frontier: Frontier,
    start: u32,
    fewest: u8,
    most: u8,
}

impl State {
    fn range(&self) -> std::ops::Range<usize> {
        let start = self.start as usize;
        start..start + usize::from(self.most - self.fewest) + 1
    }
}

impl Layer {
    fn iter(&self) -> impl Iterator<Item = (Frontier, u32, &[u64])> {
        self.states.iter().map(|state| (state.frontier, u32::from(state.fewest), &self.ways[state.range()]))
    }

    fn clear(&mut self) {
        self.states.clear();
        self.places.clear();
        self.ways.clear();
    }

    /// Adds `ways[i]` partial pieces of `fewest + i` cells. For a new frontier, `most` gives the largest size that
    /// can still be finished.
    fn add(&mut self, frontier: Frontier, fewest: u32, ways: &[u64], most: impl FnOnce() -> Option<u32>) {
        let start = self.ways.len();
        let state = match self.places.entry(frontier) {
            Entry::Occupied(place) => &mut self.states[*place.get() as usize],
            Entry::Vacant(place) => {
                let Some(most) = most().filter(|&most| most >= fewest) else { return };
                place.insert(self.states.len() as u32);
                self.states.push(State { frontier, start: start as u32, fewest: fewest as u8, most: most as u8 });
                self.ways.extend((0..=(most - fewest) as usize).map(|i| ways.get(i).copied().unwrap_or(0)));
                return;
            }
        };
        let fewest = fewest as u8;
        if fewest < state.fewest {
            self.ways.resize(start + usize::from(state.fewest - fewest), 0);
            self.ways.extend_from_within(state.range());
            (state.start, state.fewest) = (start as u32, fewest);
        }
        for (total, ways) in self.ways[state.range()].iter_mut().skip(usize::from(fewest - state.fewest)).zip(ways) {
            *total += ways;
        }
    }
}
