//! `sissa recheck`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::context::Format;
use super::tasks::Task;
use super::{Context, Exit, Failure};
use crate::commands::{Tally, Verdict};
use crate::export::certificate::{self, Rechecked, Refusal};
use crate::output::render::{Block, Inline, Page, prose};

/// Replay certificates through the kernel, with no search, and print what each really proves
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa recheck proofs.jsonl
  sissa certify '6 | n^3 - n' | sissa recheck -")]
pub struct Arguments {
    /// A file that `certify` wrote, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let (mut output, mut tally, mut exit) = (context.output(), Tally::default(), Exit::Success);
        for path in &self.files {
            let file = path.to_string_lossy();
            let has_lines = |text: String| match text.trim() {
                "" => Err(format!("{file}: there is no certificate in it")),
                _ => Ok(text),
            };
            let text = match context.read_text(path).and_then(has_lines) {
                Ok(text) => text,
                Err(message) => {
                    tally.add(Verdict::Error);
                    exit = Exit::Error;
                    Task::report_unreadable(path, message, &mut output, context)?;
                    continue;
                }
            };
            let lines: Vec<(&str, usize)> = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).collect();
            let work = |(line, _): &(&str, usize)| certificate::recheck(line, &context.budget());
            context.in_order(&lines, work, |&(_, line), answer| {
                let verdict = if answer.is_ok() { Verdict::Proved } else { Verdict::Error };
                let fails_strictly =
                    context.strict && answer.as_ref().is_ok_and(|it| !it.checked().provisos().is_empty());
                tally.add(verdict);
                exit = exit.max(if fails_strictly { Exit::Refuted } else { verdict.into() });
                let place = || prose![Inline::Code(format!("{file}:{line}"))];
                let page = || match &answer {
                    Ok(rechecked) => rechecked.checked().page_at(place()),
                    Err(refusal) => refusal.page_at(place()),
                };
                output.emit(|| [json(&file, line, &answer)], page)?;
                output.flush()
            })?;
        }
        if tally.total() > 1 && context.format != Format::Json {
            output.page(Page::new(vec![Block::Paragraph(tally.summary())]))?;
        }
        output.finish().map(|()| exit)
    }
}

fn json(file: &str, line: usize, answer: &Result<Rechecked, Refusal>) -> serde_json::Value {
    let fields = answer.as_ref().map_or_else(Refusal::json, Rechecked::json);
    let mut object = json!({"file": file, "line": line, "claim": fields["reading"]});
    for (field, value) in fields.as_object().into_iter().flatten() {
        object[field] = value.clone();
    }
    object
}
