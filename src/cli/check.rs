//! `sissa check`

use clap::Args;

use super::context::Format;
use super::documents::Documents;
use super::tasks::{Inputs, Task};
use super::{Context, Exit, Failure, documents};
use crate::commands::{self, Checked, Fault, Tally, Verdict};
use crate::output::render::{Block, Inline, Line, Page};

/// Prove or refute every claim
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa check '1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6'
  sissa check '2^n > n^2 for n >= 5' '2^10 ≈ 10^3'
  sissa check chapter.tex --verbose
  sissa check formulas/ --format json")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    documents: documents::Options,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let mut documents = Documents::new(&self.documents, self.inputs.folders(), context)?;
        let tasks = self.inputs.sorted(context, |input| documents.take(&input));
        check_with(&tasks, Some(documents), context)
    }
}

/// Checks the claims in parallel, and writes the answers in order with a summary.
pub fn check_all(tasks: &[Task], context: &Context) -> Result<Exit, Failure> {
    check_with(tasks, None, context)
}

fn check_with(tasks: &[Task], documents: Option<Documents>, context: &Context) -> Result<Exit, Failure> {
    let (mut output, mut tally, mut exit) = (context.output(), Tally::default(), Exit::Success);
    let work = |task: &Task| {
        task.reading.as_ref().map(|reading| commands::check_formula(reading, &context.budget())).map_err(Fault::clone)
    };
    context.in_order(tasks, work, |task, answer| {
        let verdict = answer.as_ref().map_or(Verdict::Error, Checked::verdict);
        let fails_strictly = context.strict && answer.as_ref().is_ok_and(|checked| !checked.provisos().is_empty());
        tally.add(verdict);
        exit = exit.max(if fails_strictly { Exit::Refuted } else { verdict.into() });
        match answer {
            Ok(checked) if context.format == Format::Github => {
                let reason = checked.reason().or_else(|| fails_strictly.then(|| "it needs a proviso".into()));
                output.raw(&reason.map(|reason| task.annotation(verdict, &reason)).unwrap_or_default())?;
            }
            Ok(mut checked) => {
                let is_typed_and_false =
                    task.file.is_none() && verdict == Verdict::Refuted && context.format != Format::Json;
                if is_typed_and_false && crate::exercises::looks_like_an_equation(&checked.reading, &context.budget()) {
                    checked.notes.push("`sissa solve` finds the values for which it holds".into());
                }
                checked
                    .notes
                    .extend(fails_strictly.then(|| "--strict fails on a proviso; state it after `for`".into()));
                output.emit(|| [task.json(checked.json())], || task.page(&checked))?;
            }
            Err(fault) => task.report(&fault, &mut output, context)?,
        }
        output.flush()
    })?;
    let mut summary = Vec::new();
    let has_files = documents.as_ref().is_some_and(Documents::has_files);
    if let Some(documents) = documents {
        exit = exit.max(documents.check(&mut output, &mut tally, &mut summary)?);
    }
    summary.insert(0, tally.summary());
    if context.format == Format::Github {
        output.paragraph(&summary.iter().map(Line::plain).collect::<Vec<_>>().join("\n"))?;
    } else if tally.total() != 1 || has_files || tasks.iter().any(|task| task.file.is_some() && task.line > 0) {
        output.page(Page::new(vec![Block::Paragraph(Line::joined(summary, Inline::Break))]))?;
    }
    output.finish()?;
    Ok(exit)
}
