//! Checks textbook formulas and writes their worked solutions.

pub mod algebra;

pub mod budget;

pub mod expr;

pub mod kernel;

pub mod limits;

pub mod polyomino;

pub mod prove;
