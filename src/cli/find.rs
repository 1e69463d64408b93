//! `sissa find`

use clap::Args;

use super::{Context, Exit, Failure};
use crate::{commands, exercises};

/// Find a closed form, and prove it
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa find '1 + 4 + 9 + ... + n^2'
  sissa find 'sum(k r^k, k = 1..n)'
  sissa find 'let a(0) = 0; let a(n+1) = 2a(n) + 1; a(n)'")]
pub struct Arguments {
    /// A sum, a product, a count or a recurrence, with any conditions after `for`
    #[arg(required = true, value_name = "EXPR")]
    expression: Vec<String>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let text = self.expression.join(" ");
        let answer = match exercises::read_instructed(&text) {
            Some(Ok(question)) => exercises::answer(&question, question.language, &context.budget()),
            _ => commands::find(&text, &context.budget()),
        };
        context.answer(&text, None, answer)
    }
}
