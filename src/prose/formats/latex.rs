//! LaTeX files.

use super::delimiters::{Opener, starts_paragraph};
use crate::prose::blocks::Role;
use crate::prose::source::{Source, decoded};
use crate::prose::stream::{Event, Include, Stream};
use crate::prose::tex::{after_arguments, after_spaces, argument, atom, atoms, is_among, is_command_among, line_end};
use crate::prose::traced::Traced;
use crate::trusted::limits::INCLUDE_DEPTH;

/// Environments that hold code or drawings.
const OPAQUE: &str = "verbatim Verbatim BVerbatim lstlisting minted comment alltt tikzpicture tikzcd picture pspicture \
    asy algorithmic codebox sagesilent sageblock sageverbatim pycode filecontents forest";

/// Commands whose argument is not part of a sentence.
const SILENT: &str = "label ref eqref cref Cref autoref pageref index cite citep citet url href includegraphics texttt \
    hspace vspace documentclass bibliography color textcolor pagestyle";

pub fn read(stream: &mut Stream, include: Include) {
    Scanner { stream, include, depth: 0 }.file(0);
}

struct Scanner<'a, 'b> {
    stream: &'a mut Stream,
    include: Include<'b>,
    depth: usize,
}

impl Scanner<'_, '_> {
    fn file(&mut self, file: usize) {
        let text = self.stream.sources[file].text.clone();
        let outer = std::mem::replace(&mut self.stream.file, file);
        let mut at = 0;
        while at < text.len() {
            at = self.step(&text, at);
        }
        self.stream.file = outer;
    }

    /// Takes in what starts at `at`, and says where it ends.
    fn step(&mut self, text: &str, at: usize) -> usize {
        let first = atom(text, at);
        if let Some(opener) = Opener::at(text, at).or_else(|| self.own_opener(first, at)) {
            return self.formula(text, &opener);
        }
        match first {
            "%" => return line_end(text, at),
            "\n" if starts_paragraph(&text[at..]) => self.stream.push(Event::Break),
            "&" => self.stream.push(Event::Next(Role::Cell)),
            "{" | "}" => {}
            "~" => self.stream.words(" "),
            "`" => self.stream.words("“"),
            _ if first.starts_with('\\') => return self.command(text, at),
            _ => self.stream.words(first),
        }
        at + first.len()
    }

    /// A macro such as `\be` that stands for the start of a display.
    fn own_opener(&self, name: &str, at: usize) -> Option<Opener> {
        let body = self.stream.macros.body(name)?;
        let mut closers = Opener::at(body, 0).filter(|opener| opener.span.end == body.len())?.closers;
        closers.extend(self.stream.macros.names_for(closers.first()?));
        Some(Opener::new(at..at + name.len(), closers))
    }

    fn formula(&mut self, text: &str, opener: &Opener) -> usize {
        let Some(found) = opener.formula(text) else {
            self.stream.skip(opener.span.clone(), opener.complaint(text));
            return opener.span.end;
        };
        self.stream.latex(Traced::copied(&text[found.inside.clone()], found.inside.start), opener.is_display());
        found.end
    }

    fn command(&mut self, text: &str, at: usize) -> usize {
        let name = atom(text, at);
        let after = at + name.len();
        if let Some(end) = self.stream.macros.define(text, at) {
            return end;
        }
        match name {
            "\\begin" | "\\end" => return self.environment(text, after, name == "\\begin").unwrap_or(after),
            "\\input" | "\\include" | "\\subfile" => return self.input(text, at, "tex").unwrap_or(after),
            "\\usepackage" | "\\RequirePackage" => return self.input(text, at, "sty").unwrap_or(after),
            "\\verb" | "\\lstinline" => return after_verbatim(text, after),
            "\\iffalse" => return after_conditional(text, after),
            "\\newenvironment" | "\\renewenvironment" | "\\NewDocumentCommand" => {
                return after_arguments(text, after, 3);
            }
            "\\newtheorem" | "\\mintinline" => return after_arguments(text, after, 2),
            "\\item" | "\\question" | "\\part" | "\\task" => self.stream.push(Event::Next(Role::Item)),
            "\\par" => self.stream.push(Event::Break),
            "\\og" | "\\enquote" => self.stream.words(" “"),
            "\\'" | "\\`" | "\\^" | "\\\"" => {}
            _ if name.ends_with("section") || name.ends_with("chapter") => return self.heading(text, after),
            _ if is_command_among(name, SILENT) => return after_arguments(text, after, 1),
            _ => self.stream.words(" "),
        }
        after
    }

    fn heading(&mut self, text: &str, at: usize) -> usize {
        let end = after_arguments(text, at, 1);
        self.stream.events.extend([Event::Heading(1), Event::Words(text[at..end].into()), Event::Break]);
        end
    }

    fn environment(&mut self, text: &str, at: usize, is_begin: bool) -> Option<usize> {
        let found = argument(text, at)?;
        let name = &text[found.inside.clone()];
        if is_begin && is_among(name.trim_end_matches('*'), OPAQUE) {
            let closer = format!("\\end{{{name}}}");
            let end = text[found.end..].find(&closer).map(|offset| found.end + offset + closer.len());
            if end.is_none() {
                self.stream
                    .skip(found.inside, format!("this `{name}` is never closed, so the rest of the file is not read"));
            }
            return end.or(Some(text.len()));
        }
        match Role::named(name.trim_end_matches('*')) {
            Some(role) => self.stream.push(if is_begin { Event::Open(role) } else { Event::Close(role) }),
            None if name == "frame" => self.stream.push(Event::Break),
            None => self.stream.words(" "),
        }
        Some(found.end)
    }

    /// Reads another file in this place. A package that is not beside the document is TeX's own.
    fn input(&mut self, text: &str, at: usize, extension: &str) -> Option<usize> {
        let after = at + atom(text, at).len();
        let (start, end) = if extension == "tex" && atom(text, after_spaces(text, after)) != "{" {
            let start = after_spaces(text, after);
            (start, text[start..].find(char::is_whitespace).map_or(text.len(), |offset| start + offset))
        } else {
            let end = after_arguments(text, after, 1);
            (after + text[after..end].rfind('{')? + 1, end)
        };
        for name in text[start..end].trim_end_matches('}').split(',').map(str::trim) {
            let has_extension = name.rsplit('/').next().is_some_and(|last| last.contains('.'));
            let path = if has_extension { name.to_owned() } else { format!("{name}.{extension}") };
            if let (Err(cause), "tex") = (self.included(&path, extension == "sty"), extension) {
                self.stream.skip(at..end, format!("`{path}` is not read: {cause}"));
            }
        }
        Some(end)
    }

    fn included(&mut self, path: &str, only_macros: bool) -> Result<(), String> {
        if self.depth == INCLUDE_DEPTH {
            return Err(format!("files are included more than {INCLUDE_DEPTH} deep"));
        }
        let (name, bytes) = (self.include)(&self.stream.sources[self.stream.file].name, path)?;
        if self.stream.sources.iter().any(|source| source.name == name) {
            return Ok(());
        }
        let text = decoded(&bytes).map_err(|error| error.to_string())?;
        let (events, unread) = (self.stream.events.len(), self.stream.unread.len());
        self.stream.sources.push(Source::new(&name, &text));
        self.depth += 1;
        self.file(self.stream.sources.len() - 1);
        self.depth -= 1;
        if only_macros {
            self.stream.events.truncate(events);
            self.stream.unread.truncate(unread);
        }
        Ok(())
    }
}

/// The end of `|code|` or `{code}`.
fn after_verbatim(text: &str, at: usize) -> usize {
    let at = at + usize::from(atom(text, at) == "*");
    let Some(mark) = text[at..].chars().next() else { return at };
    let (start, closer) = (at + mark.len_utf8(), if mark == '{' { '}' } else { mark });
    let end = text[start..].char_indices().find(|(_, it)| [closer, '\n'].contains(it));
    end.map_or(text.len(), |(offset, it)| start + offset + it.len_utf8())
}

/// The end of the branch that `\iffalse` leaves out.
fn after_conditional(text: &str, from: usize) -> usize {
    let mut depth = 0_usize;
    for (at, atom) in atoms(text, from) {
        match atom {
            "\\fi" | "\\else" if depth == 0 => return at + atom.len(),
            "\\fi" => depth -= 1,
            _ if atom.starts_with("\\if") && !is_command_among(atom, "iff ifthenelse") => depth += 1,
            _ => {}
        }
    }
    text.len()
}
