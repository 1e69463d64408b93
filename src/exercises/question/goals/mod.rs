//! The goal that each instruction sets, from the stretches of text that fill its holes.

mod calculus;
mod equations;
mod expressions;
mod sequences;

pub use calculus::*;
pub use equations::*;
pub use expressions::*;
pub use sequences::*;
