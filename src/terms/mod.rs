//! Queries on trees.

mod kinds;
