//! The claims that a command is given: where they come from, and how each is named in the output.

use std::path::Path;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::context::Format;
use super::output::{Output, Place, annotation};
use super::{Context, Failure, files};
use crate::commands::{Checked, Fault, LIBRARY, Topic, Verdict};
use crate::output::render::{Inline, Page, prose};
use crate::read::{self, Reading, Span};
use crate::trusted::expr::{Claim, Formula};

/// Where a command's claims come from.
#[derive(Args)]
pub struct Inputs {
    /// A claim, a file, a folder, or - for standard input [default: the built-in library]
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,

    /// A claim, even if a file has the same name
    #[arg(short = 'e', long = "claim", value_name = "CLAIM")]
    claims: Vec<String>,
}

/// A file that was named, or was met in a folder.
pub struct Input<'a> {
    pub path: &'a Path,
    pub is_named: bool,
    /// Whether it is read as a list of claims, unless it is a document.
    pub holds_claims: bool,
}

/// One claim, or one input that could not be read.
pub struct Task {
    pub file: Option<Arc<str>>,
    pub line: usize,
    pub name: Option<String>,
    /// The whole text that the claim stands in, and its place there.
    source: Arc<str>,
    span: Span,
    pub reading: Result<Reading<Claim<Formula>>, Fault>,
}

impl Inputs {
    pub fn tasks(&self, context: &Context) -> Vec<Task> {
        self.sorted(context, |_| false)
    }

    /// The folders among the arguments.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.arguments.iter().map(Path::new).filter(|path| path.is_dir())
    }

    /// The claims, but for those of the files that `take` deals with.
    pub fn sorted(&self, context: &Context, mut take: impl FnMut(Input) -> bool) -> Vec<Task> {
        if self.arguments.is_empty() && self.claims.is_empty() {
            return LIBRARY.iter().flat_map(Task::of_topic).collect();
        }
        let mut of_file = |path: &Path, is_named: bool| {
            let holds_claims = is_named || is_checkable(path);
            if take(Input { path, is_named, holds_claims }) || !holds_claims {
                Vec::new()
            } else {
                Task::of_file(path, context)
            }
        };
        let mut tasks: Vec<Task> = self.claims.iter().map(|claim| Task::typed(claim)).collect();
        // A claim that was not quoted arrives in pieces.
        if self.arguments.iter().any(|argument| matches!(argument.as_str(), "=" | "≈" | "≠" | "≤" | "≥")) {
            tasks.push(Task::typed(&self.arguments.join(" ")));
            return tasks;
        }
        for argument in &self.arguments {
            let path = Path::new(argument);
            if path.is_dir() {
                for file in files::in_folder(path, |_| true) {
                    tasks.extend(
                        file.map_or_else(|message| vec![Task::unreadable(path, message)], |file| of_file(&file, false)),
                    );
                }
            } else if argument == "-" || path.exists() || files::looks_like_a_path(argument) {
                tasks.extend(of_file(path, true));
            } else {
                tasks.push(Task::typed(argument));
            }
        }
        tasks
    }
}

/// Whether a file that is met in a folder is one to check.
fn is_checkable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sissa"))
}

impl Task {
    fn typed(claim: &str) -> Self {
        let reading = read::formula(claim).map_err(Fault::from);
        Self { file: None, line: 1, name: None, source: claim.into(), span: 0..claim.len(), reading }
    }

    fn unreadable(path: &Path, message: String) -> Self {
        let file = Some(path.to_string_lossy().into());
        Self { file, line: 0, name: None, source: "".into(), span: 0..0, reading: Err(Fault::new(message)) }
    }

    pub fn report_unreadable(
        path: &Path,
        message: String,
        output: &mut Output,
        context: &Context,
    ) -> Result<(), Failure> {
        Self::unreadable(path, message.clone()).report(&Fault::new(message), output, context)
    }

    fn of_file(path: &Path, context: &Context) -> Vec<Self> {
        match context.read_text(path) {
            Ok(text) => Self::of_spec(&path.to_string_lossy(), &text),
            Err(message) => vec![Self::unreadable(path, message)],
        }
    }

    pub fn of_topic(topic: &Topic) -> Vec<Self> {
        Self::of_spec(&topic.file(), topic.text)
    }

    fn of_spec(file: &str, text: &str) -> Vec<Self> {
        let (file, source) = (Arc::<str>::from(file), Arc::<str>::from(text));
        let task = |entry: read::Entry| Self {
            file: Some(file.clone()),
            line: entry.line,
            name: entry.name,
            source: source.clone(),
            span: entry.span,
            reading: entry.reading.map_err(Fault::from),
        };
        read::spec(text).into_iter().map(task).collect()
    }

    /// The claim as it was typed.
    pub fn text(&self) -> &str {
        &self.source[self.span.clone()]
    }

    /// The fields of an answer, after those that say which claim it is.
    pub fn json(&self, answer: serde_json::Value) -> serde_json::Value {
        let line = (self.line > 0).then_some(self.line);
        let mut object = json!({"file": self.file.as_deref(), "line": line, "name": self.name, "claim": self.text()});
        for (field, value) in answer.as_object().into_iter().flatten() {
            object[field] = value.clone();
        }
        object
    }

    pub fn page(&self, checked: &Checked<Formula>) -> Page {
        let Some(file) = &self.file else { return checked.page() };
        let place = Inline::Code(format!("{file}:{}", self.line));
        checked
            .page_at(self.name.as_ref().map_or_else(|| place.clone().into(), |name| prose![name, ", ", place.clone()]))
    }

    pub fn annotation(&self, verdict: Verdict, reason: &str) -> String {
        let message = if self.text().is_empty() { reason.into() } else { format!("{}: {reason}", self.text()) };
        annotation(
            "error",
            self.file.as_deref().map(|file| Place { file, line: self.line, columns: None }),
            verdict.word(),
            &message,
        )
    }

    /// Reports a claim that could not be read: on standard error, and in any format for keeping too.
    pub fn report(&self, fault: &Fault, output: &mut Output, context: &Context) -> Result<(), Failure> {
        if context.format == Format::Github {
            return output.raw(&self.annotation(Verdict::Error, &fault.message));
        }
        if context.format != Format::Text {
            output.emit(|| [self.json(fault.json())], || fault.page(self.text()))?;
        }
        if context.format != Format::Json {
            // The underline is drawn on the whole line, name and all.
            let start = self.source[..self.span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
            let shift = self.span.start - start;
            let shifted =
                Fault { span: fault.span.as_ref().map(|span| span.start + shift..span.end + shift), ..fault.clone() };
            output.complain(&shifted, &self.source[start..self.span.end], self.file.as_deref(), self.line)?;
        }
        Ok(())
    }
}
