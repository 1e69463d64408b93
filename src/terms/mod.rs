//! Queries on trees.

mod kinds;
pub mod decimal;
pub mod slips;
