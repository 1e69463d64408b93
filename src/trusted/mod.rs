//! All that a verdict rests on. It uses no other module, which the `sissa-trusted` package shows by compiling it alone.

pub mod algebra;
pub mod budget;
pub mod expr;
pub mod kernel;
pub mod limits;
