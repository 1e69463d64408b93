//! Where the results go, and in which format.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

use super::context::{Context, Format};
use super::{Failure, files};
use crate::render::{self, Colour, Page};

/// The results of one command. Nothing is sure to be written until [`Output::finish`].
pub struct Output {
    format: Format,
    colour: Colour,
    sink: Sink,
    /// LaTeX and HTML make one document of all the results.
    document: Page,
    has_results: bool,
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
        Output { format: self.format, colour, sink, document: Page::default(), has_results: false }
    }
}

impl Output {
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
        if let Sink::File(path, bytes) = &self.sink { files::write_atomically(path, bytes) } else { Ok(()) }
    }
}
