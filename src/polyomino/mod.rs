//! Polyominoes: pieces made of squares joined edge to edge.
//!
//! Counts and tables are computed outside the kernel. Only the formula for placements is proved.

mod compare;
mod count;
mod draw;
mod error;
mod grow;
mod outline;
mod parse;
mod piece;
mod placements;
mod printed;
mod quarters;
mod rectangle;
mod report;
#[cfg(test)]
mod tests;

pub use compare::Comparison;
pub use count::{Counts, Share, Subtotal, counts};
pub use error::{Error, Task};
pub use grow::{Tally, free_pieces};
pub use outline::OutlineTable;
pub use piece::{Moves, Piece};
pub use placements::Placements;
pub use quarters::Quarters;
pub use rectangle::Rectangle;
pub use report::{Listing, Orientations, Report};
