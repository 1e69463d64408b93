//! `sissa certify`

use std::io::Write;

use clap::Args;

use super::context::Format;
use super::output::Output;
use super::tasks::{Inputs, Task};
use super::{Context, Exit, Failure};
use crate::commands::{self, Checked, Verdict};
use crate::export::certificate;
use crate::output::render::printable;
use crate::trusted::expr::Formula;

/// Write the certificate of each proved claim, as a line of JSON that `recheck` replays
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa certify '2^n > n^2 for n >= 5' --output proof.jsonl
  sissa certify formulas/ | sissa recheck -")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
}

/// Why nothing is written for a claim.
pub struct Omission {
    pub verdict: Verdict,
    pub reason: String,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        if !matches!(context.format, Format::Text | Format::Json) {
            return Err(Failure::new("certificates are written in JSON alone: leave out --format"));
        }
        let (tasks, mut output, mut exit) = (tasks(&self.inputs, context)?, context.output(), Exit::Success);
        let work = |task| {
            let checked = proved(task, context)?;
            certificate::write(&checked, &context.budget())
                .map_err(|reason| Omission { verdict: Verdict::Proved, reason })
        };
        context.in_order(&tasks, work, |task, written| match written {
            Ok(line) => output.raw(&format!("{line}\n")),
            Err(omission) => {
                exit = exit.max(omission.exit());
                omission.tell("no certificate", task, &mut output, context)
            }
        })?;
        output.finish().map(|()| exit)
    }
}

/// The claims to export. It is a fault if there are none.
pub fn tasks(inputs: &Inputs, context: &Context) -> Result<Vec<Task>, Failure> {
    Some(inputs.tasks(context)).filter(|tasks| !tasks.is_empty()).ok_or_else(|| Failure::new("no claims were found"))
}

/// The answer of `check`, if it rests on the kernel alone.
pub fn proved(task: &Task, context: &Context) -> Result<Checked<Formula>, Omission> {
    let reading =
        task.reading.as_ref().map_err(|it| Omission { verdict: Verdict::Error, reason: it.message.clone() })?;
    let checked = commands::check_formula(reading, &context.budget());
    let (verdict, reason) = match checked.verdict() {
        Verdict::Proved if context.strict && !checked.provisos().is_empty() => {
            (Verdict::Refuted, "--strict fails on a proviso; state it after `for`".into())
        }
        Verdict::Proved => return Ok(checked),
        Verdict::Computed => (Verdict::Computed, "it rests on an enumeration outside the kernel".into()),
        verdict => (verdict, format!("{}: {}", verdict.word(), checked.reason().unwrap_or_default())),
    };
    Err(Omission { verdict, reason })
}

impl Omission {
    /// A true claim that could not be exported ends as an unknown one does.
    pub fn exit(&self) -> Exit {
        Exit::from(self.verdict).max(Exit::Unknown)
    }

    /// Says so on standard error, which keeps the exported text clean.
    pub fn tell(&self, heading: &str, task: &Task, output: &mut Output, context: &Context) -> Result<(), Failure> {
        if let (Err(fault), Format::Text) = (&task.reading, context.format) {
            return task.report(fault, output, context);
        }
        output.flush()?;
        let place = task.file.as_ref().map(|file| format!("{file}:{}: ", task.line)).unwrap_or_default();
        let (claim, reason) = (printable(&format!("{place}{:.200}", task.text())), printable(&self.reason));
        // With standard error gone, the exit code still tells of the omission.
        let _ = writeln!(anstream::stderr(), "{heading}: {claim}\n  {reason}");
        Ok(())
    }
}
