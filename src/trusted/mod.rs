//! All that a verdict rests on. It uses no other module, which the `sissa-trusted` package shows by compiling it alone.

// A new node or function must not be given a meaning by default.
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm))]

pub mod algebra;
pub mod budget;
pub mod expr;
pub mod kernel;
pub mod limits;
