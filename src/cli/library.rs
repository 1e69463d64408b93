//! `sissa library`

use clap::Args;

use super::check::check_all;
use super::tasks::Task;
use super::{Context, Exit, Failure};
use crate::commands::{self, LIBRARY, Topic};

/// Browse the built-in formulas, or check them
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa library
  sissa library chessboard
  sissa library squares --check")]
pub struct Arguments {
    /// A topic, or words from the name of a formula [default: list the topics]
    words: Vec<String>,

    /// Prove the formulas too
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let words = self.words.join(" ");
        if words.is_empty() && !self.check {
            return context.answer("", None, Ok(commands::contents()));
        }
        let wanted = |topic: &Topic| {
            let mut tasks = Task::of_topic(topic);
            tasks.retain(|task| topic.offers(task.name.as_deref(), &words));
            tasks
        };
        let tasks: Vec<Task> = LIBRARY.iter().flat_map(wanted).collect();
        if tasks.is_empty() {
            return Err(Failure::new(format!(
                "nothing in the library is named '{words}'; `sissa library` lists the topics"
            )));
        }
        if self.check {
            return check_all(&tasks, context);
        }
        let mut output = context.output();
        for report in LIBRARY.iter().map(|topic| topic.browse(&words)) {
            output.emit(|| report.json, || report.page)?;
        }
        output.finish()?;
        Ok(Exit::Success)
    }
}
