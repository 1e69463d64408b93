//! Queries on trees, and edits that need no algebra.

pub mod decimal;
pub mod kinds;
pub mod links;
pub mod order;
pub mod shapes;
pub mod slips;
pub mod tree;
