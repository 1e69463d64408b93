//! Checks textbook formulas and writes their worked solutions.
//!
//! [`check`] proves or refutes a claim, [`find`] gives a closed form, and [`explain`] writes a worked solution. Each
//! takes text as people type it, and stops after a fixed amount of work. A small kernel checks every proof, and
//! testing at points never gives [`Verdict::Proved`].
//!
//! ```
//! let answer = sissa::check("1 + 4 + 9 + ... + n² = n(n+1)(2n+1)/6")?;
//! assert_eq!(answer.verdict(), sissa::Verdict::Proved);
//! println!("{answer}");
//! # Ok::<(), sissa::Error>(())
//! ```

// Without the command line, what only it calls is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

mod api;
mod calculus;
mod cas;
mod classroom;
#[cfg(feature = "cli")]
mod cli;
mod commands;
mod documents;
mod exercises;
mod explain;
mod export;
mod fit;
mod forms;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod guess;
mod lean;
mod output;
mod polyomino;
mod prose;
mod prove;
mod read;
mod sample;
#[cfg(test)]
mod soundness;
mod terms;
mod trusted;
mod web;
mod working;

pub use api::{Answer, Error, Format, check, explain, find, solve};
pub use commands::Verdict;

// For this project's own binary and web page. They are no part of the stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
#[doc(hidden)]
pub use web::reply_by_clock as reply_to_page;
