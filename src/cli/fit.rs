//! `sissa fit`

use std::path::Path;

use clap::Args;

use super::{Context, Exit, Failure, files};
use crate::commands::{self, Fault};
use crate::output::wording::Language;

/// Conjecture a formula for the given terms
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa fit 1 5 14 30 55 91
  sissa fit 0, 1, 3, 7, 15, 31 --from 0
  sissa fit terms.csv")]
pub struct Arguments {
    /// The terms, with spaces or commas between them; or a file of them, or - for standard input
    #[arg(required = true, value_name = "TERM")]
    terms: Vec<String>,

    /// The value of n at the first term [default: 1, or what a file's first column says]
    #[arg(long, value_name = "N")]
    from: Option<i64>,

    /// The language of the working: en or fr
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let is_file = |name: &String| name == "-" || Path::new(name).exists() || files::looks_like_a_path(name);
        let (text, file) = match self.terms.as_slice() {
            [name] if is_file(name) => match context.read_text(Path::new(name)) {
                Ok(text) => (text, Some(name.as_str())),
                Err(message) => return context.answer("", None, Err(Fault::new(message))),
            },
            terms => (terms.join(" "), None),
        };
        context.answer(&text, file, commands::fit(&text, self.from, self.lang, &context.budget()))
    }
}
