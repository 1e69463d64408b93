//! The command line: the only part that touches files, threads, the clock or a terminal. Each command has a file.

mod answers;
mod arguments;
mod certify;
mod check;
mod context;
mod disk;
mod documents;
mod exit;
mod expand;
mod explain;
mod files;
mod find;
mod fit;
mod lean;
mod least;
mod library;
mod manual;
mod mark;
mod output;
mod polyomino;
mod recheck;
mod solve;
mod tasks;
mod threads;
mod value;
mod worksheet;

use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use context::Context;
use exit::{Exit, Failure};

/// Checks textbook formulas and writes their worked solutions.
#[derive(Parser)]
#[command(name = "sissa", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

const EXAMPLES: &str = "\
Examples:
  sissa check '1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6'
  sissa solve 'Solve x^2 - 5x + 6 = 0'
  sissa find '1 + 8 + 27 + ... + n^3'
  sissa fit 1 5 14 30 55 91

Exit codes: 0 all proved, 1 something refuted, 2 bad input or usage, 3 something unknown.";

// Each command's description and example stand on its `Arguments`.
#[derive(Subcommand)]
enum Command {
    Check(check::Arguments),
    Solve(solve::Arguments),
    Expand(expand::Arguments),
    Explain(explain::Arguments),
    Find(find::Arguments),
    Fit(fit::Arguments),
    Value(value::Arguments),
    Least(least::Arguments),
    Library(library::Arguments),
    Mark(mark::Arguments),
    Worksheet(worksheet::Arguments),
    Polyomino(polyomino::Arguments),
    Certify(certify::Arguments),
    Recheck(recheck::Arguments),
    Lean(lean::Arguments),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(&self, context: &Context) -> Result<Exit, Failure> {
        match self {
            Self::Check(arguments) => arguments.run(context),
            Self::Solve(arguments) => arguments.run(context),
            Self::Expand(arguments) => arguments.run(context),
            Self::Explain(arguments) => arguments.run(context),
            Self::Find(arguments) => arguments.run(context),
            Self::Fit(arguments) => arguments.run(context),
            Self::Value(arguments) => arguments.run(context),
            Self::Least(arguments) => arguments.run(context),
            Self::Library(arguments) => arguments.run(context),
            Self::Mark(arguments) => arguments.run(context),
            Self::Worksheet(arguments) => arguments.run(context),
            Self::Polyomino(arguments) => arguments.run(context),
            Self::Certify(arguments) => arguments.run(context),
            Self::Recheck(arguments) => arguments.run(context),
            Self::Lean(arguments) => arguments.run(context),
            Self::Completions(arguments) => arguments.run(context),
            Self::Man(arguments) => arguments.run(context),
        }
    }
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let program = Cli::command();
    let arguments = arguments::untangled(&program, std::env::args_os());
    let cli = Cli::from_arg_matches(&program.get_matches_from(arguments)).unwrap_or_else(|error| error.exit());
    let code = match threads::on_large_stack(|| cli.command.run(&cli.context)) {
        Ok(exit) => exit.into(),
        Err(failure) => failure.report(),
    };
    if cli.context.timed_out.load(Ordering::Relaxed) {
        // With standard error gone, the result still says that the time ran out.
        let _ = writeln!(std::io::stderr(), "hint: the time ran out; --timeout allows more seconds");
    }
    code
}
