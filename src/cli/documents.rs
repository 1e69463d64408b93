//! The part of `sissa check` that is for documents.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::context::Format;
use super::output::{Output, annotation};
use super::{Context, Exit, Failure, tasks};
use crate::commands::{Tally, Verdict};
use crate::documents::{self, Finding, Task};
use crate::output::render::{Block, Page};
use crate::prose::{Document, Kind};

#[derive(Args, Default)]
#[command(next_help_heading = "Options for documents", about = None, long_about = None)]
pub struct Options {
    /// List every formula of a document, and say why each was skipped
    #[arg(long, short)]
    verbose: bool,

    /// Read every file, and -, as this kind of document: tex, md, ipynb, ptx, html, docx or txt
    #[arg(long = "as", value_name = "KIND", value_parser = kind)]
    kind: Option<Kind>,
}

fn kind(extension: &str) -> Result<Kind, &'static str> {
    Kind::of(&format!(".{extension}")).ok_or("expected tex, md, ipynb, ptx, html, docx or txt")
}

impl Options {
    /// The kind of document that a file is to be read as, if it is one.
    pub fn kind_of(&self, path: &Path) -> Option<Kind> {
        self.kind.or_else(|| Kind::of(&path.to_string_lossy()))
    }

    /// Checks the documents and writes what was found.
    pub fn check(
        &self,
        paths: &[PathBuf],
        context: &Context,
        output: &mut Output,
        tally: &mut Tally,
    ) -> Result<Exit, Failure> {
        let (mut tasks, mut exit) = (Vec::new(), Exit::Success);
        let paths = self.outermost(paths, context)?;
        context.in_order(
            &paths,
            |path| self.read(path, context).map(documents::tasks),
            |path, found| match found {
                Ok(found) => {
                    tasks.extend(found);
                    Ok(())
                }
                Err(message) => {
                    tally.add(Verdict::Error);
                    exit = Exit::Error;
                    tasks::Task::report_unreadable(path, message, output, context)
                }
            },
        )?;
        let mut listed = Vec::new();
        context.in_order(
            &tasks,
            |task: &Task| task.check(&context.budget()),
            |_, finding| {
                let failure = failure(&finding, context.strict);
                tally.add(finding.verdict());
                exit = exit.max(failure);
                self.write(&finding, failure, context.format, output, &mut listed)
            },
        )?;
        flush_list(&mut listed, output)?;
        Ok(exit)
    }

    /// The documents less those that another of them includes, which are checked there, with its macros.
    fn outermost(&self, paths: &[PathBuf], context: &Context) -> Result<Vec<PathBuf>, Failure> {
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let paths = paths.iter().unique_by(|path| identity(path)).cloned().collect_vec();
        let may_include =
            |path: &&PathBuf| paths.len() > 1 && self.kind_of(path) == Some(Kind::Latex) && path.is_file();
        let included = |path: &&PathBuf| {
            let document = self.read(path, context);
            document.iter().flat_map(Document::included).map(|name| identity(Path::new(name))).collect_vec()
        };
        let mut covered = BTreeSet::new();
        context.in_order(&paths.iter().filter(may_include).collect_vec(), included, |path, included| {
            // Of two files that include each other, the first is kept.
            if !covered.contains(&identity(path)) {
                covered.extend(included.into_iter().filter(|other| *other != identity(path)));
            }
            Ok(())
        })?;
        Ok(paths.iter().filter(|path| !covered.contains(&identity(path))).cloned().collect())
    }

    fn read(&self, path: &Path, context: &Context) -> Result<Document, String> {
        let (name, kind) = (path.to_string_lossy(), self.kind_of(path).unwrap_or(Kind::Text));
        let mut include = |from: &str, wanted: &str| {
            let found = included_file(path, Path::new(from), wanted)?;
            Ok((found.to_string_lossy().into_owned(), context.read(&found)?))
        };
        Document::read(&name, kind, &context.read(path)?, &mut include).map_err(|error| format!("{name}: {error}"))
    }

    fn write(
        &self,
        finding: &Finding,
        failure: Exit,
        format: Format,
        output: &mut Output,
        listed: &mut Vec<Block>,
    ) -> Result<(), Failure> {
        let is_listed = self.verbose || failure != Exit::Success;
        match format {
            Format::Json => output.emit(|| [finding.json()], Page::default),
            Format::Github if finding.is_alarm() || is_listed => {
                let level = match failure {
                    Exit::Success if finding.is_alarm() => "warning",
                    Exit::Success => "notice",
                    _ => "error",
                };
                let (task, title) = (finding.task, finding.verdict().word());
                output.raw(&annotation(level, Some((&task.source.name, task.line)), title, &finding.annotation()))
            }
            Format::Text if finding.is_alarm() => {
                flush_list(listed, output)?;
                output.paragraph(&finding.diagnostic().rendered(output.colour()))
            }
            Format::Text if is_listed => {
                listed.push(Block::Entry(finding.brief(), Vec::new()));
                Ok(())
            }
            Format::Text | Format::Github => Ok(()),
            // A report to pass on shows what was proved too.
            _ if finding.is_alarm() || is_listed || finding.verdict() != Verdict::Skipped => {
                output.page(finding.page())
            }
            _ => Ok(()),
        }
    }
}

/// Writes the one-line entries that have gathered, with no empty lines between them.
fn flush_list(listed: &mut Vec<Block>, output: &mut Output) -> Result<(), Failure> {
    let colour = output.colour();
    let lines: String =
        listed.drain(..).map(|entry| crate::output::render::text(&Page::new(vec![entry]), colour)).collect();
    output.paragraph(&lines)
}

/// In a document, only a refutation fails, unless the check is strict.
fn failure(finding: &Finding, is_strict: bool) -> Exit {
    match finding.verdict() {
        Verdict::Refuted => Exit::Refuted,
        Verdict::Unknown | Verdict::Skipped if is_strict => Exit::Unknown,
        _ if is_strict && finding.answer.as_ref().is_ok_and(|checked| !checked.provisos().is_empty()) => Exit::Refuted,
        _ => Exit::Success,
    }
}

/// The file that `\input` names: beside the document, or beside the file that asks. It must be in the document's folder.
fn included_file(document: &Path, from: &Path, wanted: &str) -> Result<PathBuf, String> {
    let beside = |file: &Path, name: &str| file.parent().unwrap_or(Path::new("")).join(name.trim_start_matches("./"));
    let found = [document, from]
        .map(|file| beside(file, wanted))
        .into_iter()
        .find(|path| path.is_file())
        .ok_or("there is no such file")?;
    match (found.canonicalize(), beside(document, ".").canonicalize()) {
        (Ok(file), Ok(folder)) if file.starts_with(&folder) => Ok(found),
        _ => Err("it is outside the document's folder".into()),
    }
}
