//! Random choices that depend on the seed alone, and so are the same on every machine.

use std::ops::RangeInclusive;

/// The SplitMix64 generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mixed(self.0)
    }

    /// Dice of their own for one of several uses, so that a change to one use leaves the others as they were.
    pub fn branch(mut self, place: usize) -> Self {
        Self(self.draw() ^ place as u64)
    }

    pub fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start().wrapping_add_unsigned(self.draw() % range.start().abs_diff(*range.end()).saturating_add(1))
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        items.sort_by_cached_key(|_| self.draw());
        items
    }
}

#[cfg(test)]
impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        (self.draw() % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// The draw at this place, from the seed 0.
pub fn scramble(place: u64) -> u64 {
    mixed(place.wrapping_add(1).wrapping_mul(GOLDEN))
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

fn mixed(state: u64) -> u64 {
    let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
