//! Queries on trees.

pub mod decimal;
mod kinds;
pub mod slips;
