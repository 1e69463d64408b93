//! A plain reader and evaluator of the explicit form. It shares no code with the library, so that it can judge it.

mod evaluate;
mod number;
mod parse;

pub use evaluate::{Point, Truth, World};
pub use number::{Gap, Number};
pub use parse::{Claim, Condition, Term, tokens};
