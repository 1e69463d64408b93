//! `sissa worksheet`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::context::Format;
use super::{Context, Exit, Failure, files};
use crate::classroom::{self, Options, Worksheet};
use crate::explain::Language;
use crate::output::render::{self, Colour, printable};
use crate::read;

/// Make exercises and their answer key from a spec file
#[derive(Args)]
#[command(after_help = "\
Each line of the file sets an exercise:
  title: Sums
  prove by induction: 1 + 3 + 5 + ... + (2n-1) = n^2
  find: sum(a k + b, k = 1..n) with a in 2..6, b in 1..9
  spot: 4 | 5^n - 1

Example:
  sissa worksheet sums.sissa --variants 4 --seed 7 --format latex --output sheet.tex --key key.tex")]
pub struct Arguments {
    /// The spec file, or `-` for standard input
    file: PathBuf,

    /// Sheets to make, each with other coefficients
    #[arg(long, value_name = "N", default_value_t = 1)]
    variants: usize,

    /// The same seed draws the same coefficients
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Write the answer key to this file, and not after the exercises
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,

    /// Leave the answer key out
    #[arg(long, conflicts_with = "key")]
    no_key: bool,

    /// The language of the sheets: en or fr
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let name = self.file.display();
        if self.key.as_deref().is_some_and(|key| {
            std::iter::once(&self.file).chain(&context.output).any(|other| files::is_same_file(key, other))
        }) {
            return Err(Failure::new("--key must name a file of its own, not the input or the --output"));
        }
        let bytes = context.read(&self.file).map_err(Failure::new)?;
        let text = read::decode(&bytes).map_err(|error| Failure::new(format!("{name}: {error}")))?;
        let options = Options { variants: self.variants, seed: self.seed, language: self.lang };
        let sheet = classroom::worksheet(&text, options, || context.budget())
            .map_err(|problem| Failure::new(format!("{name}: {problem}")))?;
        for problem in &sheet.problems {
            Failure::new(format!("{name}: {problem}")).report();
        }
        for repeat in &sheet.repeats {
            writeln!(std::io::stderr(), "{}", printable(&format!("warning: {name}: {repeat}")))?;
        }
        if !sheet.is_empty() {
            self.write(&sheet, context)?;
        }
        Ok(if sheet.problems.is_empty() { Exit::Success } else { Exit::Error })
    }

    fn write(&self, sheet: &Worksheet, context: &Context) -> Result<(), Failure> {
        let mut out = context.output();
        out.emit(|| sheet.json(), || if self.key.is_some() || self.no_key { sheet.exercises() } else { sheet.page() })?;
        out.finish()?;
        let Some(path) = &self.key else { return Ok(()) };
        let key = match context.format {
            Format::Latex => render::latex(&sheet.key()),
            Format::Html => render::html(&sheet.key()),
            Format::Markdown => render::markdown(&sheet.key()),
            _ => render::text(&sheet.key(), Colour::Plain),
        };
        files::write_atomically(path, key.as_bytes())
    }
}
