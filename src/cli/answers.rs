//! `sissa mark answers`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::context::Format;
use super::{Context, Exit, Failure, files};
use crate::classroom::{Mark, MarkedQuiz, Questions, Quiz, QuizError};
use crate::output::render::{self, Colour, printable};
use crate::output::wording::Language;

/// Mark a spreadsheet of answers to one question, or to a whole quiz
#[derive(Args)]
#[command(after_help = "\
Examples:
  sissa mark answers class.csv --question 'Factorise 2x^2 - 50'
  sissa mark answers class.xlsx --key key.txt --output marks.xlsx
  sissa mark answers form-responses.csv

With neither --question nor --key, the columns whose titles are questions are marked.
An --output that ends in .csv, .tsv or .xlsx gets the same rows with their marks and reasons.
Exit codes: 0 all right, 1 some answer wrong, 2 bad input, 3 some answer needs review.")]
pub struct Arguments {
    /// The sheet (CSV, TSV, XLSX, ODS or XLS), or `-` for standard input
    file: PathBuf,

    /// The question as it was set, or its model answer
    #[arg(long, short)]
    question: Option<String>,

    /// The column of answers, by title, letter or number [default: found from the sheet]
    #[arg(long, short)]
    column: Option<String>,

    /// A file with a line for each column to mark, such as `Q1: Factorise x^2 - 1`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["question", "column"])]
    key: Option<PathBuf>,

    /// The language of the marks and reasons: en or fr
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    lang: Language,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let is_output = |input: &&PathBuf| context.output.as_deref().is_some_and(|it| files::is_same_file(it, input));
        if let Some(input) = self.key.iter().chain([&self.file]).find(is_output) {
            return Err(Failure::new(format!("{} is an input, and an input is never overwritten", input.display())));
        }
        let key = self.key.as_deref().map(|key| context.read_text(key)).transpose().map_err(Failure::new)?;
        let questions = match (&self.question, &key, self.column.as_deref()) {
            (Some(question), _, column) => Questions::One { question, column },
            (_, Some(key), _) => Questions::Key(key),
            (_, _, column) => Questions::Titles { column },
        };
        let bytes = context.read(&self.file).map_err(Failure::new)?;
        let quiz =
            Quiz::read(&bytes, questions, self.lang, &|| context.budget()).map_err(|error| self.failure(&error))?;
        let mut marks = Vec::new();
        let keep = |_, marked| {
            marks.push(marked);
            Ok(())
        };
        context.in_order(&quiz.answers, |answer| quiz.mark(answer, &context.budget()), keep)?;
        let marked = MarkedQuiz::new(quiz, marks);
        self.write(&marked, context)?;
        let exits = [
            (marked.quiz.notes.iter().any(|note| note.is_fault), Exit::Error),
            (marked.has(Mark::Wrong), Exit::Refuted),
            (marked.has(Mark::Review), Exit::Unknown),
        ];
        Ok(exits.into_iter().find(|(applies, _)| *applies).map_or(Exit::Success, |(_, exit)| exit))
    }

    fn failure(&self, error: &QuizError) -> Failure {
        let advice = match error {
            QuizError::Question(fault) => {
                let shown = fault.diagnostic(self.question.as_deref().unwrap_or_default()).rendered(Colour::Plain);
                return Failure::new(format!("in the question: {}", shown.trim_start_matches("error: ")));
            }
            QuizError::Column(_) => "; name one with --column",
            QuizError::NoQuestions(_) => "; give one question with --question, or several with --key",
            _ => "",
        };
        Failure::new(format!("{}: {}{advice}", self.file.display(), error.line(Language::English).plain()))
    }

    fn write(&self, marked: &MarkedQuiz, context: &Context) -> Result<(), Failure> {
        let extension =
            context.output.as_deref().and_then(Path::extension).map(|it| it.to_string_lossy().to_lowercase());
        let spreadsheet = match (context.format, extension.as_deref()) {
            (Format::Text | Format::Csv, Some("xlsx")) => Some(marked.xlsx()?),
            (Format::Text | Format::Csv, Some("tsv")) => Some(marked.csv_file(b'\t')?),
            (Format::Text | Format::Csv, Some("csv")) => Some(marked.csv_file(marked.csv_delimiter())?),
            (Format::Text | Format::Csv, Some("ods" | "xls")) => {
                return Err(Failure::new("marks are written as .xlsx, .csv or .tsv"));
            }
            _ => None,
        };
        if let Some((path, bytes)) = context.output.as_deref().zip(spreadsheet) {
            files::write_atomically(path, &bytes)?;
            return Ok(std::io::stdout().write_all(render::text(&marked.summary(), Colour::Plain).as_bytes())?);
        }
        // A page holds the notes itself.
        for note in marked.quiz.notes.iter().filter(|_| matches!(context.format, Format::Json | Format::Csv)) {
            writeln!(
                std::io::stderr(),
                "{}",
                printable(&format!("note: {}: {}", self.file.display(), note.text.plain()))
            )?;
        }
        let mut out = context.output();
        match context.format {
            Format::Csv => out.raw(&marked.csv(marked.csv_delimiter())?)?,
            _ => out.emit(|| marked.json(), || marked.page())?,
        }
        out.finish()
    }
}
