//! How the program ends.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::commands::Verdict;
use crate::output::render::printable;

/// The status that a shell gives a program whose reader has gone away.
const CLOSED_PIPE: u8 = 141;

/// What the results come to. Of several, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Unknown,
    Refuted,
    Error,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Proved | Verdict::Computed | Verdict::Conjecture | Verdict::Skipped => Self::Success,
            Verdict::Unknown | Verdict::None => Self::Unknown,
            Verdict::Refuted => Self::Refuted,
            Verdict::Error => Self::Error,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Refuted => 1,
            Exit::Error => 2,
            Exit::Unknown => 3,
        })
    }
}

/// What stops a whole command.
#[derive(Debug)]
pub enum Failure {
    /// For standard error, after `error: `.
    Message(String),
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        let Self::Message(message) = self else { return CLOSED_PIPE.into() };
        let red = anstyle::AnsiColor::Red.on_default().bold();
        let lines: Vec<String> = message.lines().map(printable).collect();
        // With standard error gone too, there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{red}error{red:#}: {}", lines.join("\n"));
        Exit::Error.into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}
