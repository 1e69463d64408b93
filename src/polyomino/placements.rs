//! The number of ways to put a piece on a board of `n` rows and `m` columns.
//!
//! An orientation lies on the board exactly when its outline does, so it adds one `count` of the places for the
//! outline's corner. The prover ties the sum of these counts to the formula.

use itertools::Itertools;

use super::{Moves, Piece, Rectangle};
use crate::prove::{self, Outcome};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Function, Node, Relation};

#[derive(Clone, Debug)]
pub struct Placements {
    pub orientations: Vec<Piece>,
    /// A polynomial, for the boards that no orientation overhangs by more than one cell.
    pub roomy: Outcome,
    /// A formula with `max` for all boards, if the polynomial does not cover them.
    pub general: Option<Outcome>,
    /// A board to give the number for.
    pub board: Option<Rectangle>,
}

impl Placements {
    pub fn new(piece: &Piece, moves: Moves, board: Option<Rectangle>, budget: &Budget) -> Self {
        let orientations = piece.orientations(moves);
        let outlines = orientations.iter().map(Piece::outline).collect_vec();
        let least = |side: fn(&Rectangle) -> u32| outlines.iter().map(side).max().map_or(0, |longest| longest - 1);
        let smallest = Rectangle { height: least(|outline| outline.height), width: least(|outline| outline.width) };
        let no_board = Rectangle { height: 0, width: 0 };
        let clamped = |room: Expr| match room.as_letter() {
            Some(_) => room,
            None => Expr::call(Function::Max, [room, Expr::int(0)]),
        };
        let roomy = prove::check(&claim(&outlines, smallest, |room| room), budget);
        let general = (smallest != no_board).then(|| prove::check(&claim(&outlines, no_board, clamped), budget));
        Self { orientations, roomy, general, board }
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        std::iter::once(&self.roomy).chain(&self.general)
    }

    /// The number of placements on one board.
    pub fn on(&self, board: Rectangle) -> u128 {
        let room = |side: u32, extent: u32| u128::from(side.saturating_sub(extent - 1));
        let outlines = self.orientations.iter().map(Piece::outline);
        outlines.map(|outline| room(board.height, outline.height) * room(board.width, outline.width)).sum()
    }
}

/// The counts equal the formula on boards from `smallest` up. `factor` writes the room along one side.
fn claim(outlines: &[Rectangle], smallest: Rectangle, factor: impl Fn(Expr) -> Expr) -> Claim {
    let room = |side: &str, extent: u32| factor(Expr::letter(side).plus(1 - i64::from(extent)));
    let terms = outlines.iter().sorted().dedup_with_count().map(|(times, outline)| {
        let coefficient = (times > 1).then(|| Expr::int(times as i64));
        Expr::mul_all(coefficient.into_iter().chain([room("n", outline.height), room("m", outline.width)]))
    });
    let counts = Expr::add_all(outlines.iter().copied().map(places));
    let at_least = |side: &str, least: u32| Condition::new(Expr::letter(side), Relation::Ge, Expr::int(least.into()));
    Claim::new(Chain::new(counts, Relation::Eq, Expr::add_all(terms)))
        .given([at_least("n", smallest.height), at_least("m", smallest.width)])
}

/// The places for an outline that has `x` columns to its left and `y` rows above it.
fn places(outline: Rectangle) -> Expr {
    let within = |offset: &str, extent: u32, side: &str| {
        let offset = Expr::letter(offset);
        let far_edge = Chain::new(offset.plus(extent.into()), Relation::Le, Expr::letter(side));
        [Chain::new(Expr::int(0), Relation::Le, offset), far_edge]
    };
    let conditions = [within("x", outline.width, "m"), within("y", outline.height, "n")].concat();
    Expr::new(Node::Count(vec!["x".into(), "y".into()], conditions))
}
