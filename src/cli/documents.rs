//! The part of `sissa check` that is for documents.

use std::path::Path;

use clap::Args;
use rustc_hash::FxHashSet;

use super::context::Format;
use super::disk::Disk;
use super::output::{Output, Place, annotation};
use super::tasks::Input;
use super::threads::with_spinner;
use super::{Context, Exit, Failure, tasks};
use crate::commands::{Fault, Tally, Verdict};
use crate::documents::{self, Finding, Summary, Task};
use crate::output::render::{Block, Line, Page, printable};
use crate::output::wording::Language;
use crate::prose::{self, Error, Files, Kind, Volume};

/// Bytes of a book that takes a noticeable time to read.
const LONG_BOOK: usize = 200_000;

#[derive(Args)]
#[command(next_help_heading = "Options for documents", about = None, long_about = None)]
pub struct Options {
    /// List every formula of a document, and say why each was skipped
    #[arg(long, short)]
    verbose: bool,

    /// Read every file, and -, as this kind of document: tex, md, ipynb, ptx, cnxml, html, rst, typ, docx or txt
    #[arg(long = "as", value_name = "KIND", value_parser = kind)]
    kind: Option<Kind>,

    /// Leave out the files and folders that match, as in a .gitignore file; may be given again
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
}

fn kind(extension: &str) -> Result<Kind, String> {
    Kind::of(&format!(".{extension}")).ok_or_else(|| format!("expected {}", Kind::ENDINGS))
}

/// The documents among the inputs.
pub struct Documents<'a> {
    options: &'a Options,
    context: &'a Context,
    disk: Disk<'a>,
    wanted: Vec<(String, Kind)>,
    /// Those that were arguments, and so must not be passed over.
    named: FxHashSet<String>,
    summary: Summary,
}

impl<'a> Documents<'a> {
    pub fn new<'p>(
        options: &'a Options,
        folders: impl Iterator<Item = &'p Path>,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        let mut disk = Disk::new(context, &options.exclude)?;
        folders.for_each(|folder| disk.add_folder(folder));
        Ok(Self {
            options,
            context,
            disk,
            wanted: Vec::new(),
            named: FxHashSet::default(),
            summary: Summary::default(),
        })
    }

    /// Keeps a file if it is a document, and says whether it has been dealt with.
    pub fn take(&mut self, input: &Input) -> bool {
        let name = input.path.to_string_lossy().into_owned();
        match self.options.kind.or_else(|| Kind::of(&name)) {
            _ if self.disk.is_excluded(&name) => {}
            Some(kind) => {
                self.named.extend(input.is_named.then(|| name.clone()));
                self.wanted.push((name, kind));
            }
            None if input.holds_claims => return false,
            // These are read for their macros.
            None if name.ends_with(".sty") || name.ends_with(".cls") => {}
            None => self.summary.pass_over(&name),
        }
        true
    }

    pub fn has_files(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// Checks the documents and writes what was found. What is to follow the tally is added to `closing`.
    pub fn check(mut self, output: &mut Output, tally: &mut Tally, closing: &mut Vec<Line>) -> Result<Exit, Failure> {
        let (context, mut exit) = (self.context, Exit::Success);
        let (mut tasks, mut is_any_read) = (Vec::new(), tally.total() > 0);
        let volumes = prose::volumes(&self.wanted, &self.disk);
        let read = |volume: &Volume| {
            let document = volume.read(&self.disk)?;
            // Several volumes have a bar of their own.
            if volumes.len() > 1 || document.sources.iter().map(|it| it.text.len()).sum::<usize>() < LONG_BOOK {
                return Ok(documents::tasks(document));
            }
            Ok::<_, Error>(with_spinner(format!("reading {}", printable(&volume.name)), || documents::tasks(document)))
        };
        context.in_order(&volumes, read, |Volume { name, .. }, found| {
            let message = match found {
                Ok(found) => {
                    is_any_read = true;
                    tasks.extend(found);
                    return Ok(());
                }
                Err(error) if (error.is_of_another_kind() || name.ends_with(".xml")) && !self.named.contains(name) => {
                    self.summary.pass_over(name);
                    return Ok(());
                }
                Err(Error::File(message)) => message,
                Err(error) => format!("{name}: {error}"),
            };
            tally.add(Verdict::Error);
            exit = Exit::Error;
            tasks::Task::report_unreadable(Path::new(name), message, output, context)
        })?;
        let (mut listed, mut seen) = (Vec::new(), FxHashSet::default());
        context.in_order(
            &tasks,
            |task: &Task| task.check(&context.budget()),
            |task, finding| {
                // A file is read again where its macros have changed, which most of its formulas do not feel.
                if !seen.insert((&task.source.name, task.span.clone(), &task.text, finding.verdict().word())) {
                    return Ok(());
                }
                let failure = failure(&finding, context.strict);
                tally.add(finding.verdict());
                self.summary.add(&finding);
                exit = exit.max(failure);
                self.options.write(&finding, failure, context.format, output, &mut listed)
            },
        )?;
        flush_list(&mut listed, output)?;
        closing.extend(self.summary.coverage(Language::English));
        match self.summary.passed_over(Language::English) {
            Some(line) if !is_any_read => {
                let fault = Fault::new(format!("no file could be read; {}", line.plain()));
                output.complain(&fault.hint(format!("the kinds that are read are {}", Kind::ENDINGS)), "", None, 0)?;
                exit = Exit::Error;
            }
            Some(line) if context.format == Format::Json => anstream::eprintln!("{}", printable(&line.plain())),
            line => closing.extend(line),
        }
        Ok(exit)
    }
}

impl Options {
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
                output.raw(&annotation(level, Some(place(finding)), finding.verdict().word(), &finding.annotation()))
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
                output.page(finding.page(Language::English))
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

/// The underlined part of a formula, as far as it is on its first line.
fn place<'a>(finding: &'a Finding) -> Place<'a> {
    let (source, span) = (&finding.task.source, finding.underlined());
    let end = span.end.min(source.line_span(span.start).end);
    let length = source.text.get(span.start..end).map_or(0, |text| text.trim_end().chars().count());
    let first = source.column(span.start);
    let has_columns = length > 0 && source.landmark(span.start).is_none();
    Place {
        file: &source.name,
        line: source.line(span.start),
        columns: has_columns.then_some((first, first + length - 1)),
    }
}
