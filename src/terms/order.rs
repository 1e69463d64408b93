//! A stable sort for code that is seldom run. The standard one is compiled anew for each use, and a hundred copies of
//! it lengthen the build and the web page.

use std::cmp::Ordering;
use std::vec::IntoIter;

pub trait InOrder: Iterator + Sized {
    fn in_order(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut items: Vec<_> = self.collect();
        let swaps = ranking(items.len(), &|a, b| items[a].cmp(&items[b]));
        arrange(&mut items, &swaps);
        items.into_iter()
    }

    fn in_order_of<Key: Ord>(self, key: impl FnMut(&Self::Item) -> Key) -> IntoIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.order_by(key);
        items.into_iter()
    }
}

impl<Items: Iterator> InOrder for Items {}

pub trait OrderBy<Item> {
    fn order_by<Key: Ord>(&mut self, key: impl FnMut(&Item) -> Key);
}

impl<Item> OrderBy<Item> for [Item] {
    fn order_by<Key: Ord>(&mut self, key: impl FnMut(&Item) -> Key) {
        let keys: Vec<_> = self.iter().map(key).collect();
        arrange(self, &ranking(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

/// The swaps that sort so many items: each place in turn is exchanged with the one given for it.
fn ranking(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An item that was swapped away is found by following where it went.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

fn arrange<Item>(items: &mut [Item], swaps: &[usize]) {
    swaps.iter().enumerate().for_each(|(place, other)| items.swap(place, *other));
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::InOrder;

    #[test]
    fn it_agrees_with_the_standard_sort_even_on_ties() {
        for items in (0..6).permutations(6) {
            assert!(items.iter().in_order().eq(items.iter().sorted()));
            assert!(items.iter().in_order_of(|item| **item % 3).eq(items.iter().sorted_by_key(|item| **item % 3)));
        }
    }
}
