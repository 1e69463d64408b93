//! Queries on trees.

pub mod decimal;
pub mod kinds;
pub mod signs;
pub mod slips;
