//! `sissa least`

use clap::Args;

use super::{Context, Exit, Failure};
use crate::commands;

/// Find the first n from which an inequality holds, and prove it
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa least '1 + 2 + 4 + ... + 2^(n-1) > 1 million'
  sissa least '2^n > n^2'")]
pub struct Arguments {
    /// An inequality in one letter
    #[arg(required = true)]
    claim: Vec<String>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let text = self.claim.join(" ");
        context.answer(&text, None, commands::least(&text, &context.budget()))
    }
}
