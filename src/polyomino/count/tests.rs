use super::symmetric::unchanged_pieces;
use super::*;
use crate::polyomino::grow::each_fixed;
use crate::polyomino::{Moves, Piece};

const WHOLE: Hand = Hand { index: 0, of: 1 };

fn unlimited() -> Budget {
    Budget::until(|| false)
}

#[test]
fn counts_agree_with_plain_enumeration() {
    const LARGEST: usize = 9;
    let mut plain: Vec<_> = (1..=LARGEST).map(|cells| Counts { cells, fixed: 0, one_sided: 0, free: 0 }).collect();
    each_fixed(LARGEST, &unlimited(), |grown| {
        let (piece, counts) = (Piece::new(grown.cells()), &mut plain[grown.size() - 1]);
        counts.fixed += 1;
        counts.one_sided += u64::from(piece.orientations(Moves::Turns)[0] == piece);
        counts.free += u64::from(piece.is_least());
    })
    .unwrap();
    // The pruning depends on the largest size, so each is a test of its own.
    for largest in 1..=LARGEST {
        assert_eq!(counts_up_to(largest, &unlimited()).unwrap(), plain[..largest]);
    }
}

#[test]
fn each_width_agrees_with_plain_enumeration() {
    const LARGEST: usize = 12;
    let mut plain = [[0; LARGEST + 1]; LARGEST / 2];
    each_fixed(LARGEST, &unlimited(), |grown| plain[grown.outline().lying().height as usize - 1][grown.size()] += 1)
        .unwrap();
    for (width, plain) in (1..).zip(plain) {
        assert_eq!(transfer::fixed_pieces(width, LARGEST as u32, &unlimited()).unwrap(), plain, "width {width}");
    }
}

/// Pruning bites hardest at the largest size, so a count that is not the largest checks it.
#[test]
fn pruning_loses_no_piece() {
    let roomy = counts_up_to(18, &unlimited()).unwrap();
    for largest in 13..=16 {
        assert_eq!(counts_up_to(largest, &unlimited()).unwrap(), roomy[..largest]);
    }
}

/// From 24 cells on, a ring can hang on to the first cell by a stem.
#[test]
fn pruning_loses_no_ring() {
    for motion in [Motion::QuarterTurnAboutCell, Motion::QuarterTurnAboutCorner] {
        let roomy = unchanged_pieces(motion, WHOLE, 40, &unlimited()).unwrap();
        for largest in 20..=35 {
            assert_eq!(unchanged_pieces(motion, WHOLE, largest, &unlimited()).unwrap(), roomy[..=largest as usize]);
        }
    }
}

#[test]
fn the_hands_of_a_search_add_up_to_the_whole() {
    for (motion, largest) in itertools::iproduct!(Motion::ALL, [12, 13, 17]) {
        let search = |hand| unchanged_pieces(motion, hand, largest, &unlimited()).unwrap();
        let hands = [0, 1, 2].map(|index| search(Hand { index, of: 3 }));
        let sums: Vec<u64> = (0..=largest as usize).map(|cells| hands.iter().map(|hand| hand[cells]).sum()).collect();
        assert_eq!(sums, search(WHOLE), "{motion:?} up to {largest}");
    }
}

/// OEIS A001168, A000988 and A000105.
#[test]
fn eighteen_cells_give_the_published_counts() {
    let published = Counts { cells: 18, fixed: 1_540_820_542, one_sided: 385_221_143, free: 192_622_052 };
    assert_eq!(counts(18, &unlimited()), Ok(published));
}

#[test]
fn a_count_keeps_to_its_limit_and_its_budget() {
    assert_eq!(counts(0, &unlimited()), Err(Error::NoCells));
    assert_eq!(counts(POLYOMINO_COUNT_CELLS + 1, &unlimited()), Err(Error::TooManyCells(Task::Count)));
    assert_eq!(counts(POLYOMINO_COUNT_CELLS, &Budget::steps(10_000)), Err(Error::Stopped(Limit::Steps)));
    assert_eq!(transfer::fixed_pieces(14, 35, &Budget::steps(10_000)), Err(Limit::Steps));
}
