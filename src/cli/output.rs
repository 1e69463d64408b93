//! Where the results go, and in which format.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use itertools::Itertools;

use super::context::{Context, Format};
use super::{Exit, Failure, files};
use crate::commands::{Fault, Report};
use crate::output::render::{self, Colour, Diagnostic, Page};

/// The results of one command. Nothing is sure to be written until [`Output::finish`].
pub struct Output {
    format: Format,
    colour: Colour,
    sink: Sink,
    /// LaTeX and HTML make one document of all the results.
    document: Page,
    has_results: bool,
    would_overwrite: Arc<AtomicBool>,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write>>),
    File(PathBuf, Vec<u8>),
}

impl Context {
    pub fn output(&self) -> Output {
        let is_coloured = self.output.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let sink = match &self.output {
            Some(path) => Sink::File(path.clone(), Vec::new()),
            None if is_coloured => Sink::Stream(BufWriter::new(Box::new(anstream::stdout()))),
            None => Sink::Stream(BufWriter::new(Box::new(io::stdout()))),
        };
        let colour = if is_coloured { Colour::Ansi } else { Colour::Plain };
        Output {
            format: self.format,
            colour,
            sink,
            document: Page::default(),
            has_results: false,
            would_overwrite: self.would_overwrite.clone(),
        }
    }

    /// Writes the one answer of a command, or the fault in its question, which stands in `source`.
    pub fn answer(&self, source: &str, file: Option<&str>, answer: Result<Report, Fault>) -> Result<Exit, Failure> {
        let mut output = self.output();
        match answer {
            Ok(report) => {
                output.emit(|| report.json, || report.page)?;
                output.finish().map(|()| report.verdict.into())
            }
            Err(fault) if self.format == Format::Json => {
                output.emit(|| [fault.json()], Page::default)?;
                output.finish().map(|()| Exit::Error)
            }
            Err(fault) => output.complain(&fault, source, file, 1).map(|()| Exit::Error),
        }
    }
}

impl Output {
    /// Writes a fault on standard error, underlined in its source if it has a place there.
    pub fn complain(
        &mut self,
        fault: &Fault,
        source: &str,
        file: Option<&str>,
        first_line: usize,
    ) -> Result<(), Failure> {
        self.flush()?;
        let message = Diagnostic { file, first_line, ..fault.diagnostic(source) }.rendered(Colour::Ansi);
        // With standard error gone, the exit code still tells of the fault.
        let _ = writeln!(anstream::stderr(), "{message}");
        Ok(())
    }

    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Writes one result: its JSON objects, one a line, or else its page. Only the one that is needed is made.
    pub fn emit<Objects: IntoIterator<Item = serde_json::Value>>(
        &mut self,
        json: impl FnOnce() -> Objects,
        page: impl FnOnce() -> Page,
    ) -> Result<(), Failure> {
        match self.format {
            Format::Json => json().into_iter().try_for_each(|object| self.raw(&format!("{object}\n"))),
            _ => self.page(page()),
        }
    }

    /// Writes a page that has no counterpart in JSON, such as a summary.
    pub fn page(&mut self, page: Page) -> Result<(), Failure> {
        match self.format {
            Format::Json => Ok(()),
            Format::Text => self.paragraph(&render::text(&page, self.colour)),
            Format::Markdown => self.paragraph(&render::markdown(&page)),
            Format::Latex | Format::Html => {
                self.document.title = self.document.title.take().or(page.title);
                self.document.language = self.document.language.or(page.language);
                self.document.blocks.extend(page.blocks);
                Ok(())
            }
            Format::Csv | Format::Svg | Format::Github => {
                let name = self.format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
                Err(Failure::new(format!("this command has no {name} format: use text, json, markdown, latex or html")))
            }
        }
    }

    /// Writes lines that are already rendered, after an empty line if anything came before.
    pub fn paragraph(&mut self, text: &str) -> Result<(), Failure> {
        if text.is_empty() {
            return Ok(());
        }
        if std::mem::replace(&mut self.has_results, true) {
            self.raw("\n")?;
        }
        self.raw(text)?;
        if text.ends_with('\n') { Ok(()) } else { self.raw("\n") }
    }

    /// Writes text just as it is.
    pub fn raw(&mut self, text: &str) -> Result<(), Failure> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(text.as_bytes())?,
            Sink::File(_, bytes) => bytes.extend(text.as_bytes()),
        }
        Ok(())
    }

    /// Lets the reader see what has been written so far.
    pub fn flush(&mut self) -> Result<(), Failure> {
        if let Sink::Stream(stream) = &mut self.sink {
            stream.flush()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        match self.format {
            _ if self.document.blocks.is_empty() => {}
            Format::Latex => self.raw(&render::latex(&self.document))?,
            _ => self.raw(&render::html(&self.document))?,
        }
        self.flush()?;
        let Sink::File(path, bytes) = &self.sink else { return Ok(()) };
        if self.would_overwrite.load(Ordering::Relaxed) {
            return Err(Failure::new(format!("{} is an input, and an input is never overwritten", path.display())));
        }
        files::write_atomically(path, bytes)
    }
}

/// Where an annotation is shown.
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
    /// The first and the last, which GitHub takes only within one line.
    pub columns: Option<(usize, usize)>,
}

/// A workflow command of GitHub Actions, which shows a message on a line of a file.
pub fn annotation(level: &str, place: Option<Place>, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").split('\n').map(render::printable).join("%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = place.map(|Place { file, line, columns }| {
        let columns = columns.map(|(first, last)| format!("col={first},endColumn={last},")).unwrap_or_default();
        format!("file={},line={},{columns}", property(file.trim_start_matches("./")), line.max(1))
    });
    format!("::{level} {}title={}::{}\n", place.unwrap_or_default(), property(title), data(message))
}
