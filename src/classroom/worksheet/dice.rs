//! Random choices that depend on the seed alone, so that a worksheet can be made again on any machine.

use std::ops::RangeInclusive;

/// The SplitMix64 generator.
pub struct Dice(u64);

impl Dice {
    /// Dice of its own for each exercise of each variant: a change to one exercise leaves the others as they were.
    pub fn new(seed: u64, exercise: usize, variant: usize) -> Self {
        [exercise, variant].into_iter().fold(Self(seed), |mut dice, place| Self(dice.next() ^ place as u64))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start().wrapping_add_unsigned(self.next() % range.start().abs_diff(*range.end()).saturating_add(1))
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        items.sort_by_cached_key(|_| self.next());
        items
    }
}
