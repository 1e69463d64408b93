//! `sissa explain`

use clap::Args;

use super::context::Format;
use super::tasks::{Inputs, Task};
use super::{Context, Exit, Failure};
use crate::exercises::{self, Technique};
use crate::explain::{Language, Method};
use crate::output::render::{Block, Page, prose};

/// Write the worked solution of a claim, or show why it is false
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa explain '1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6'
  sissa explain '1 + 2 + ... + n = n(n+1)/2' --method pairing
  sissa explain '7 | 8^n - 1' --lang fr --format latex -o solution.tex")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// induction, standard-sums, telescoping, multiply-subtract, pairing, differences, algebra, binomial, wz, binet,
    /// cases, limit, counting or evaluation [default: the one that a textbook would choose]
    #[arg(long, short)]
    method: Option<Method>,

    /// The language of the words: en or fr [default: that of an instruction, or else en]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let tasks = self.inputs.tasks(context);
        if tasks.is_empty() {
            return Err(Failure::new("no claims were found"));
        }
        let (mut output, mut exit) = (context.output(), Exit::Success);
        let work = |task: &Task| {
            let (budget, language) = (context.budget(), self.lang.unwrap_or_default());
            match (exercises::read_instructed(task.text()), &task.reading) {
                (Some(Ok(mut question)), _) if task.file.is_none() || task.reading.is_err() => {
                    question.method = self.method.map(Technique::Proof).or(question.method);
                    exercises::answer(&question, self.lang.unwrap_or(question.language), &budget)
                }
                (_, Ok(reading)) => exercises::explain(reading, self.method, language, &budget),
                (_, Err(fault)) => Err(fault.clone()),
            }
        };
        let mut number = 0;
        context.in_order(&tasks, work, |task, answer| {
            number += 1;
            match answer {
                Ok(mut report) => {
                    let has_proviso =
                        report.json.iter().any(|json| json["provided"].as_array().is_some_and(|all| !all.is_empty()));
                    exit = exit.max(if context.strict && has_proviso { Exit::Refuted } else { report.verdict.into() });
                    if tasks.len() > 1 && context.format != Format::Json {
                        let name = task.name.as_ref().map_or(String::new(), |name| format!(". {name}"));
                        report.page.blocks.insert(0, Block::Heading(2, prose![number.to_string(), name]));
                        report.page = Page { title: task.file.as_deref().map(String::from), ..report.page };
                    }
                    output.emit(|| report.json.into_iter().map(|json| task.json(json)), || report.page)?;
                }
                Err(fault) => {
                    exit = Exit::Error;
                    task.report(&fault, &mut output, context)?;
                }
            }
            output.flush()
        })?;
        output.finish()?;
        Ok(exit)
    }
}
