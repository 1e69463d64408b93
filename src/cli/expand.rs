//! `sissa expand`

use clap::Args;

use super::context::Format;
use super::{Context, Exit, Failure};
use crate::commands;

/// Write a series out term by term, with partial sums
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa expand '1 + 8 + 27 + ... + n^3' --at n=5
  sissa expand '1 + 2 + 4 + ... + 2^63' --format csv
  sissa expand 'count(s, x, y : s >= 1, 0 <= x <= n - s, 0 <= y <= m - s)' --at n=5,m=3")]
pub struct Arguments {
    /// A sum, a product, a count, a recurrence, or brackets to multiply out
    #[arg(required = true, value_name = "EXPR")]
    expression: Vec<String>,

    /// Values for letters; the other letters are kept
    #[arg(long, value_name = "n=8")]
    at: Vec<String>,

    /// How many terms to show
    #[arg(long, value_name = "N")]
    terms: Option<usize>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let text = self.expression.join(" ");
        match commands::expand(&text, &self.at.join(", "), self.terms, &context.budget()) {
            Ok(expansion) if context.format == Format::Csv => write_csv(&expansion.records, context),
            expansion => context.answer(&text, None, expansion.map(|expansion| expansion.report)),
        }
    }
}

fn write_csv(records: &[Vec<String>], context: &Context) -> Result<Exit, Failure> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for record in records {
        writer.write_record(record.iter().map(|field| as_text(field))).map_err(Failure::new)?;
    }
    let mut output = context.output();
    output.raw(&String::from_utf8_lossy(&writer.into_inner().map_err(Failure::new)?))?;
    output.finish()?;
    Ok(Exit::Success)
}

/// A spreadsheet would work out `-r^3` as a formula of its own; in brackets it is text.
fn as_text(field: &str) -> String {
    let is_formula = field.starts_with('-') && field.parse::<f64>().is_err() && field.contains(char::is_alphabetic);
    if is_formula { format!("({field})") } else { field.into() }
}
