//! `sissa lean`

use clap::Args;
use serde_json::json;

use super::certify::{Omission, proved, tasks};
use super::context::Format;
use super::tasks::{Inputs, Task};
use super::{Context, Exit, Failure};
use crate::commands::Verdict;
use crate::lean;

/// Write a Lean 4 file that states and proves the claims, with no Mathlib
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa lean '1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6' --output Squares.lean && lean Squares.lean
  sissa lean formulas/ --output Formulas.lean")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        if !matches!(context.format, Format::Text | Format::Json) {
            return Err(Failure::new("this command writes Lean: use the text or json format"));
        }
        let numbered: Vec<(Task, usize)> = tasks(&self.inputs, context)?.into_iter().zip(1..).collect();
        let (mut output, mut exit, mut has_prelude) = (context.output(), Exit::Success, false);
        let work = |(task, number): &(Task, usize)| {
            lean::theorems(*number, task.name.as_deref(), &proved(task, context)?, &context.budget())
                .map_err(|reason| Omission { verdict: Verdict::Proved, reason })
        };
        context.in_order(&numbered, work, |(task, _), written| {
            exit = exit.max(written.as_ref().map_or_else(Omission::exit, |_| Exit::Success));
            match written {
                _ if context.format == Format::Json => output.raw(&format!("{}\n", task.json(fields(&written)))),
                Ok(theorems) => {
                    if !std::mem::replace(&mut has_prelude, true) {
                        output.paragraph(lean::PRELUDE)?;
                    }
                    output.paragraph(&theorems)
                }
                Err(omission) => omission.tell("not exported", task, &mut output, context),
            }
        })?;
        // Lean accepts an empty file, which must not pass for a proof.
        if has_prelude || context.format == Format::Json { output.finish().map(|()| exit) } else { Ok(exit) }
    }
}

fn fields(written: &Result<String, Omission>) -> serde_json::Value {
    let (theorems, omission) = (written.as_ref().ok(), written.as_ref().err());
    json!({
        "verdict": omission.map_or(Verdict::Proved, |omission| omission.verdict).word(),
        "exported": theorems.is_some(),
        "lean": theorems,
        "reason": omission.map(|omission| &omission.reason),
    })
}
