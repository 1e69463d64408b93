//! `sissa mark`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::context::Format;
use super::{Context, Exit, Failure, answers, files};
use crate::classroom::{self, MarkedProof, Verdict};
use crate::output::render::Page;
use crate::output::wording::Language;
use crate::prose::{Document, Kind};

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

/// Mark a proof, or any written working, line by line
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa mark proof homework.txt
  sissa mark proof class/ --lang fr --format html --output feedback.html

Exit codes: 0 all sound, 1 some work flawed, 2 bad input, 3 some work needs review.")]
struct Proofs {
    /// Text, LaTeX or a Word file that opens with its question; a folder of them; or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The language of the comments: en or fr
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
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
        let (mut out, mut class) = (context.output(), Vec::new());
        let (paths, mut exit) = self.paths(context)?;
        let write = |path: &PathBuf, marked: Result<MarkedProof, String>| {
            let name = path.display().to_string();
            let marked = match marked {
                Ok(marked) => marked,
                Err(message) => {
                    exit = Exit::Error;
                    Failure::new(&message).report();
                    return out
                        .emit(|| [json!({ "file": name, "verdict": "error", "reason": message })], Page::default);
                }
            };
            exit = exit.max(match marked.verdict() {
                Verdict::Sound => Exit::Success,
                Verdict::Review => Exit::Unknown,
                Verdict::Flawed => Exit::Refuted,
            });
            out.emit(|| [with_file(&name, marked.json())], || marked.page((name != "-").then_some(&name)))?;
            class.push((path.file_stem().map_or(name, |stem| stem.to_string_lossy().into()), marked));
            Ok(())
        };
        context.in_order(&paths, |path| self.mark_file(path, context), write)?;
        if class.len() > 1 && context.format != Format::Json {
            out.emit(Vec::new, || classroom::class_summary(&class, self.lang))?;
        }
        out.finish()?;
        Ok(exit)
    }

    /// The files, with the work in each folder in its place. A file of another kind there is named, as it is some
    /// pupil's work that goes unmarked.
    fn paths(&self, context: &Context) -> Result<(Vec<PathBuf>, Exit), Failure> {
        let (mut paths, mut exit) = (Vec::new(), Exit::Success);
        for path in &self.files {
            if !path.is_dir() {
                paths.push(path.clone());
                continue;
            }
            let is_input =
                |path: &Path| !context.output.as_deref().is_some_and(|output| files::is_same_file(output, path));
            let all: Vec<_> = files::in_folder(path, is_input).collect::<Result<_, _>>().map_err(Failure::new)?;
            let is_work = |path: &PathBuf| {
                matches!(
                    Kind::of(&path.to_string_lossy()),
                    Some(Kind::Text | Kind::Markdown | Kind::Latex | Kind::Word)
                )
            };
            let (work, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_work);
            for other in &others {
                eprintln!("warning: {} is not marked: it is not a .txt, .md, .tex or .docx file", other.display());
                exit = Exit::Unknown;
            }
            if work.is_empty() {
                return Err(Failure::new(format!(
                    "{}: this folder holds no .txt, .md, .tex or .docx file",
                    path.display()
                )));
            }
            paths.extend(work);
        }
        Ok((paths, exit))
    }

    fn mark_file(&self, path: &Path, context: &Context) -> Result<MarkedProof, String> {
        let (name, placed) = (path.to_string_lossy(), |error: &dyn Display| format!("{}: {error}", path.display()));
        let text = match Kind::of(&name) {
            Some(Kind::Word) => {
                let document =
                    Document::read_alone(&name, Kind::Word, &context.read(path)?).map_err(|error| placed(&error))?;
                document.sources.first().map(|source| source.text.to_string()).unwrap_or_default()
            }
            _ => context.read_text(path)?,
        };
        classroom::mark_proof(&text, self.lang, &context.budget()).map_err(|error| placed(&error))
    }
}

fn with_file(name: &str, mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.shift_insert(0, "file".into(), name.into());
    }
    object
}
