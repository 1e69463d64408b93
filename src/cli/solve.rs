//! `sissa solve`

use clap::Args;

use super::{Context, Exit, Failure};
use crate::exercises;
use crate::output::wording::Language;

/// Answer an exercise as it is set, with proved working
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa solve 'Factorise fully 6x^2 + 30x + 36'
  sissa solve 'Solve 2x^2 - 7x + 3 = 0 by completing the square'
  sissa solve 'Calculer \\int_0^1 x e^x dx' --format latex -o solution.tex")]
pub struct Arguments {
    /// The question, in English or French. A bare equation is solved, and a bare expression simplified
    #[arg(required = true, value_name = "QUESTION")]
    question: Vec<String>,

    /// The language of the words: en or fr [default: that of the question]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let text = self.question.join(" ");
        let answer = exercises::read(&text).and_then(|question| {
            exercises::answer(&question, self.lang.unwrap_or(question.language), &context.budget())
        });
        context.answer(&text, None, answer)
    }
}
