//! `sissa mark`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::{Context, Exit, Failure, answers};
use crate::classroom::{self, MarkedProof, Verdict};
use crate::output::render;
use crate::read;

/// Mark written proofs, or a spreadsheet of answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa mark proof homework.txt
  sissa mark answers class.csv --question '1 + 4 + 9 + ... + n^2'")]
pub struct Arguments {
    #[command(subcommand)]
    work: Work,
}

#[derive(Subcommand)]
enum Work {
    Proof(Proofs),
    Answers(answers::Arguments),
}

/// Find the first bad line of a written proof
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa mark proof homework.txt
  sissa mark proof class/*.txt --format html --output feedback.html

Exit codes: 0 all sound, 1 some proof flawed, 2 bad input, 3 some proof needs review.")]
struct Proofs {
    /// A proof in plain text or LaTeX that opens with what it proves, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        match &self.work {
            Work::Proof(proofs) => proofs.run(context),
            Work::Answers(answers) => answers.run(context),
        }
    }
}

impl Proofs {
    fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let (mut out, mut exit) = (context.output(), Exit::Success);
        let write = |path: &PathBuf, marked: Result<MarkedProof, String>| {
            let name = path.display().to_string();
            let marked = match marked {
                Ok(marked) => marked,
                Err(message) => {
                    exit = Exit::Error;
                    Failure::new(&message).report();
                    return out.emit(
                        || [json!({ "file": name, "verdict": "error", "reason": message })],
                        render::Page::default,
                    );
                }
            };
            exit = exit.max(match marked.verdict() {
                Verdict::Sound => Exit::Success,
                Verdict::Review => Exit::Unknown,
                Verdict::Flawed => Exit::Refuted,
            });
            out.emit(|| [with_file(&name, marked.json())], || marked.page((name != "-").then_some(&name)))
        };
        context.in_order(&self.files, |path| mark_file(path, context), write)?;
        out.finish()?;
        Ok(exit)
    }
}

fn mark_file(path: &Path, context: &Context) -> Result<MarkedProof, String> {
    let bytes = context.read(path)?;
    let text = read::decode(&bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    classroom::mark_proof(&text, &context.budget()).map_err(|error| format!("{}: {error}", path.display()))
}

fn with_file(name: &str, mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.shift_insert(0, "file".into(), name.into());
    }
    object
}
