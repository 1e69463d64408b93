//! The options that every command takes.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use crate::trusted::budget::Budget;
use crate::trusted::limits;

#[derive(Args)]
#[command(next_help_heading = "Options for every command", about = None, long_about = None)]
pub struct Context {
    /// How to write the results
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Text)]
    pub format: Format,

    /// Write the results to this file, whole or not at all
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Seconds to spend on one claim
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, default_value_t = limits::SECONDS as f64)]
    timeout: f64,

    /// Fail on a proviso, and on a formula in a document that is unknown or skipped
    #[arg(long, global = true)]
    pub strict: bool,

    /// Set when the output file turns out to be an input too.
    #[arg(skip)]
    pub(super) would_overwrite: Arc<AtomicBool>,

    /// Set when some claim runs out of time.
    #[arg(skip)]
    pub(super) timed_out: Arc<AtomicBool>,
}

// `csv`, `svg` and `github` are for the few commands that look for them before they call `Output::emit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Html,
    Csv,
    Svg,
    Github,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|seconds: &f64| *seconds > 0.0);
    seconds.ok_or("expected a number of seconds above 0")
}

impl Context {
    /// The number of threads that the user allows.
    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// The time for one claim, from now. A budget stays on the thread that made it.
    pub fn budget(&self) -> Budget {
        let (start, allowed) = (Instant::now(), Duration::try_from_secs_f64(self.timeout).unwrap_or(Duration::MAX));
        let timed_out = self.timed_out.clone();
        Budget::until(move || (start.elapsed() > allowed).then(|| timed_out.store(true, Ordering::Relaxed)).is_some())
    }
}
