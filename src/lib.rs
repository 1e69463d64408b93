//! Checks textbook formulas and writes their worked solutions.

pub mod algebra;

pub mod answer;

pub mod budget;

pub mod classroom;

#[cfg(feature = "cli")]
pub mod cli;

pub mod documents;

pub mod explain;

pub mod export;

pub mod expr;

pub mod fit;

pub mod kernel;

pub mod limits;

pub mod polyomino;

pub mod print;

pub mod prove;

pub mod render;

pub mod solve;

pub mod read;

pub mod web;

mod api;

pub use answer::Verdict;
pub use api::{Answer, Error, Format, check, explain, find};
