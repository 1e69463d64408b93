//! What every request comes with.

use crate::output::wording::Language;
use crate::trusted::budget::Budget;

pub struct Session<'a> {
    pub language: Language,
    /// Gives a fresh allowance for each claim.
    pub budget: &'a dyn Fn() -> Budget,
    /// Is told how many items of a long job are done, and how many there are.
    pub progress: &'a dyn Fn(usize, usize),
}

impl Session<'_> {
    /// Works on each item with a budget of its own, and tells of the progress.
    pub fn each<'a, Item, Done>(&self, items: &'a [Item], work: impl Fn(&'a Item, &Budget) -> Done) -> Vec<Done> {
        let one = |(done, item)| {
            (self.progress)(done, items.len());
            work(item, &(self.budget)())
        };
        items.iter().enumerate().map(one).collect()
    }
}
