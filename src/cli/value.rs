//! `sissa value`

use clap::Args;

use super::{Context, Exit, Failure};
use crate::commands::{self, Spelling};

/// Work out a number: exact, grouped, in words and in scientific notation
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa value '2^64 - 1'
  sissa value 'sum(k^2, k = 1..10^12)' --words
  sissa value 'sqrt(2)' --digits 50")]
pub struct Arguments {
    /// An expression with no free letters
    #[arg(required = true, value_name = "EXPR")]
    expression: Vec<String>,

    /// Write the number in words, and nothing else
    #[arg(long)]
    words: bool,

    /// Significant digits in decimals and in scientific notation
    #[arg(long, value_name = "N", default_value_t = Spelling::default().digits)]
    digits: usize,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let (text, spelling) = (
            self.expression.join(" "),
            Spelling { digits: self.digits, words_alone: self.words, ..Spelling::default() },
        );
        context.answer(&text, None, commands::value(&text, spelling, &context.budget()))
    }
}
