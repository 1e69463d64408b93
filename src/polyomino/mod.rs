//! Polyominoes: pieces made of squares joined edge to edge.

mod count;
mod error;

#[cfg(feature = "cli")]
pub use count::counts_in_parallel;
pub use count::{Counts, counts, counts_up_to};
pub use error::{Error, Task};
