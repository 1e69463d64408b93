//! `sissa mark`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::context::Format;
use super::{Context, Exit, Failure, files};
use crate::classroom::{self, Mark, MarkedProof, MarkedSheet, Question, Sheet, Verdict};
use crate::output::render::{self, Colour};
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
    Answers(Answers),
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

/// Mark a CSV, TSV or XLSX sheet of answers to one question
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa mark answers class.csv --question '1 + 4 + 9 + ... + n^2'
  sissa mark answers class.xlsx --question 'sum(2^k, k = 0..63)' --column Q2 --output marks.xlsx

An --output that ends in .csv, .tsv or .xlsx gets the same rows with a mark and a reason.
Exit codes: 0 all right, 1 some answer wrong, 2 bad input, 3 some answer needs review.")]
struct Answers {
    /// The sheet, or `-` for standard input
    file: PathBuf,

    /// The expression that the class had to work out
    #[arg(long, short, value_name = "EXPR")]
    question: String,

    /// The column of answers, by name, letter or number [default: found from the sheet]
    #[arg(long, short)]
    column: Option<String>,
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

impl Answers {
    fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let question = Question::new(&self.question, &context.budget()).map_err(|fault| {
            let shown = fault.diagnostic(&self.question).rendered(Colour::Plain);
            Failure::new(format!("in the question: {}", shown.trim_start_matches("error: ")))
        })?;
        if context.output.as_deref().is_some_and(|output| files::is_same_file(output, &self.file)) {
            return Err(Failure::new(format!(
                "{} is an input, and an input is never overwritten",
                self.file.display()
            )));
        }
        let bytes = context.read(&self.file).map_err(Failure::new)?;
        let sheet = Sheet::read(&bytes, self.column.as_deref(), &question);
        let sheet = sheet.map_err(|error| Failure::new(format!("{}: {error}", self.file.display())))?;
        let mut marks = Vec::new();
        let keep = |_, marked| {
            marks.push(marked);
            Ok(())
        };
        context.in_order(&sheet.different_answers(), |answer| question.mark(answer, &context.budget()), keep)?;
        let marked = MarkedSheet::new(sheet, &question, marks);
        write(&marked, context)?;
        let worst = [(Mark::Wrong, Exit::Refuted), (Mark::Review, Exit::Unknown)]
            .into_iter()
            .find(|(mark, _)| marked.count(*mark) > 0);
        Ok(worst.map_or(Exit::Success, |(_, exit)| exit))
    }
}

fn write(marked: &MarkedSheet, context: &Context) -> Result<(), Failure> {
    let extension = context.output.as_deref().and_then(Path::extension).map(|it| it.to_string_lossy().to_lowercase());
    // Without the mark at its start, Excel takes a file for Windows-1252.
    let for_excel = |text: String| if text.is_ascii() { text } else { format!("\u{feff}{text}") }.into_bytes();
    let spreadsheet = match (context.format, extension.as_deref()) {
        (Format::Text | Format::Csv, Some("xlsx")) => Some(marked.xlsx()?),
        (Format::Text | Format::Csv, Some("tsv")) => Some(for_excel(marked.csv(Some(b'\t'))?)),
        (Format::Text | Format::Csv, Some("csv")) => Some(for_excel(marked.csv(None)?)),
        _ => None,
    };
    if let Some((path, bytes)) = context.output.as_deref().zip(spreadsheet) {
        files::write_atomically(path, &bytes)?;
        let summary = render::text(&marked.summary(), Colour::Plain);
        return Ok(std::io::Write::write_all(&mut std::io::stdout(), summary.as_bytes())?);
    }
    let mut out = context.output();
    match context.format {
        Format::Csv => out.raw(&marked.csv(None)?)?,
        _ => out.emit(|| marked.json(), || marked.page())?,
    }
    out.finish()
}
