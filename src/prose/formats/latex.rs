//! LaTeX files.

use rustc_hash::FxHashMap;

use crate::prose::files::{folder_of, joined};
use crate::prose::role::Role;
use crate::prose::stream::{Event, Purpose, Stream};
use crate::prose::tex::{
    Opener, after_arguments, after_spaces, after_verbatim, argument, atom, atoms, is_among, optional, starts_paragraph,
    uncommented,
};
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, MACRO_DEPTH};

/// Environments that hold code or drawings.
const OPAQUE: &str = "verbatim Verbatim BVerbatim lstlisting minted comment alltt tikzpicture tikzcd picture pspicture \
    asy algorithmic codebox sagesilent sageblock sageverbatim pycode filecontents forest circuitikz thebibliography";

/// What the use of a macro costs besides its length, so that many short ones are bounded too.
const CALL_COST: usize = 40;

pub fn read(stream: &mut Stream, text: &str) {
    let mut scanner = Scanner {
        stream,
        groups: Vec::new(),
        environments: FxHashMap::default(),
        folders: Vec::new(),
        tables: 0,
        calls: 0,
        expanded: 0,
        stop: None,
    };
    scanner.file(text);
}

/// What a document has said of an environment.
#[derive(Clone, Copy)]
enum Declared {
    Block(Role),
    Opaque,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    File,
    Document,
}

struct Scanner<'a, 'b> {
    stream: &'a mut Stream<'b>,
    /// For each open brace, what its end means.
    groups: Vec<Option<Event>>,
    environments: FxHashMap<String, Declared>,
    /// The folders that `\import` has named, the innermost first.
    folders: Vec<String>,
    tables: usize,
    /// The depth of macros in running text, and the bytes that the outermost has given.
    calls: usize,
    expanded: usize,
    stop: Option<Stop>,
}

impl Scanner<'_, '_> {
    fn file(&mut self, text: &str) {
        let calls = std::mem::take(&mut self.calls);
        self.scan(&Traced::copied(&uncommented(text), 0));
        (self.calls, self.stop) = (calls, self.stop.filter(|stop| *stop == Stop::Document));
    }

    fn scan(&mut self, text: &Traced) {
        let mut at = 0;
        while at < text.len() && self.stop.is_none() {
            at = self.step(text, at);
        }
    }

    /// Takes in what starts at `at`, and says where it ends.
    fn step(&mut self, text: &Traced, at: usize) -> usize {
        let plain =
            text[at..].find(['\\', '$', '\n', '&', '{', '}', '~', '`']).map_or(text.len(), |offset| at + offset);
        if plain > at {
            self.stream.words(&text[at..plain]);
            return plain;
        }
        let first = atom(text, at);
        if let Some(opener) = Opener::at(text, at).or_else(|| self.own_opener(text, at)) {
            return self.formula(text, &opener);
        }
        match first {
            "\n" if starts_paragraph(&text[at..]) => self.stream.push(Event::Break),
            "&" => self.stream.push(Event::Next(Role::Cell)),
            "{" => self.open_group(None),
            "}" => self.close_group(),
            "~" | "\n" => self.stream.words(" "),
            "`" => self.stream.words("“"),
            _ => return self.command(text, at),
        }
        at + first.len()
    }

    fn open_group(&mut self, end: Option<Event>) {
        self.groups.push(end);
        self.stream.macros.open_group();
    }

    fn close_group(&mut self) {
        if let Some(end) = self.groups.pop() {
            end.into_iter().for_each(|event| self.stream.push(event));
            self.stream.macros.close_group();
        }
    }

    /// Reads the argument in braces after a command between two events.
    fn enclose(&mut self, text: &str, after: usize, start: Event, end: Event) -> usize {
        let at = after + usize::from(atom(text, after) == "*");
        let brace = after_spaces(text, optional(text, at).map_or(at, |option| option.end));
        if atom(text, brace) != "{" {
            return after;
        }
        self.stream.push(start);
        self.open_group(Some(end));
        brace + 1
    }

    /// A macro such as `\be`, or the start of the author's own environment, that leaves a display open.
    fn own_opener(&self, text: &str, at: usize) -> Option<Opener> {
        let (name, macros) = (atom(text, at), &self.stream.macros);
        if name == "\\begin" {
            let found = argument(text, at + name.len())?;
            let body = macros.body(&text[at..found.end])?;
            let opener = atoms(body, 0).find_map(|(at, _)| Opener::at(body, at))?;
            let closer = format!("\\end{{{}}}", &text[found.inside]);
            return opener.formula(body).is_none().then(|| Opener::new(at..found.end, vec![closer]));
        }
        let body = macros.body(name)?;
        let mut closers = Opener::at(body, 0).filter(|opener| opener.span.end == body.len())?.closers;
        closers.extend(macros.names_for(closers.first()?));
        Some(Opener::new(at..at + name.len(), closers))
    }

    fn formula(&mut self, text: &Traced, opener: &Opener) -> usize {
        let Some(found) = opener.formula(text) else {
            self.stream.skip(text.origin(opener.span.clone()), opener.complaint(text));
            return opener.span.end;
        };
        self.maths(text.part(found.inside), opener.is_display());
        found.end
    }

    fn maths(&mut self, formula: Traced, is_display: bool) {
        self.stream.macros.open_group();
        self.stream.latex(formula, is_display);
        self.stream.macros.close_group();
    }

    fn command(&mut self, text: &Traced, at: usize) -> usize {
        let name = &atom(text, at)[1..];
        let after = at + 1 + name.len();
        let macros = &mut self.stream.macros;
        if let Some(end) = macros.define(text, at).or_else(|| macros.conditional(text, at, false)) {
            return end;
        }
        let heading = ["chapter", "section", "subsection", "subsubsection"].iter().position(|it| *it == name);
        match name {
            _ if heading.is_some() => {
                return self.enclose(text, after, Event::Heading(heading.unwrap_or(0) as u8), Event::Break);
            }
            "begin" => return self.begin(text, after).unwrap_or(after),
            "end" => return self.end(text, after).unwrap_or(after),
            "input" | "include" | "subfile" | "InputIfFileExists" | "subfileinclude" | "import" | "subimport"
            | "inputfrom" | "subinputfrom" | "includefrom" | "subincludefrom" => {
                return self.input(text, at).unwrap_or(after);
            }
            "usepackage" | "RequirePackage" | "documentclass" | "LoadClass" => {
                return self.packages(text, at).unwrap_or(after);
            }
            "endinput" => self.stop = Some(Stop::File),
            "verb" | "lstinline" | "url" => return after_verbatim(text, after),
            "newtheorem" | "excludecomment" | "excludeversion" | "lstnewenvironment" | "DefineVerbatimEnvironment" => {
                return self.declare(text, after, name == "newtheorem").unwrap_or(after);
            }
            "bgroup" | "begingroup" => self.open_group(None),
            "egroup" | "endgroup" => self.close_group(),
            "item" | "task" => self.stream.push(Event::Next(Role::Item)),
            "question" => self.stream.push(Event::Next(Role::Exercise)),
            "part" if !text[after..].starts_with(['{', '*']) => self.stream.push(Event::Next(Role::Part)),
            "\\" if self.tables > 0 => self.next_row(),
            "par" => self.stream.push(Event::Break),
            "og" | "enquote" => self.stream.words(" “"),
            "'" | "`" | "^" | "\"" | "~" | "-" => {}
            "footnote" | "footnotetext" | "caption" | "marginpar" => {
                return self.enclose(text, after, Event::Open(Role::Note), Event::Close(Role::Note));
            }
            "ensuremath" => {
                let Some(found) = argument(text, after) else { return after };
                self.maths(text.part(found.inside), false);
                return found.end;
            }
            // Struck, deleted and hidden text, and arguments that are no part of a sentence.
            "sout" | "xout" | "deleted" | "phantom" | "hphantom" | "vphantom" | "invisible" | "label" | "ref"
            | "eqref" | "cref" | "Cref" | "autoref" | "pageref" | "index" | "cite" | "citep" | "citet" | "href"
            | "texttt" | "includegraphics" | "hspace" | "vspace" | "bibliography" | "color" | "textcolor"
            | "pagestyle" | "todo" | "hypersetup" | "tikzset" | "tikz" => return after_arguments(text, after, 1),
            "mintinline" | "setlength" | "setcounter" | "multicolumn" => return after_arguments(text, after, 2),
            "replaced" => {
                let Some(new) = argument(text, optional(text, after).map_or(after, |it| it.end)) else { return after };
                self.replace(&text.part(new.inside));
                return after_arguments(text, new.end, 1);
            }
            _ => return self.own_command(text, at..after),
        }
        after
    }

    fn next_row(&mut self) {
        self.stream.push(Event::Next(Role::Row));
        self.stream.push(Event::Next(Role::Cell));
    }

    /// A command that LaTeX does not define, in running text.
    fn own_command(&mut self, text: &Traced, name: Span) -> usize {
        let bare = &text[name.start + 1..name.end];
        let response =
            text[name.end..].starts_with('{').then(|| Role::named(bare)).flatten().filter(|it| it.is_response());
        let Some((replacement, end)) = self.stream.macros.call(text, name.start) else {
            self.stream.words(" ");
            return response
                .map_or(name.end, |role| self.enclose(text, name.end, Event::Open(role), Event::Close(role)));
        };
        self.expanded = if self.calls == 0 { 0 } else { self.expanded };
        response.into_iter().for_each(|role| self.stream.push(Event::Open(role)));
        if !self.replace(&replacement) {
            self.stream.macros.forget(&text[name.clone()]);
            let cause = format!("the macro `\\{bare}` calls itself, or grows past {DOCUMENT_FORMULA_BYTES} bytes");
            self.stream.skip(text.origin(name), cause);
        }
        response.into_iter().for_each(|role| self.stream.push(Event::Close(role)));
        end
    }

    /// Reads what a command stands for, unless that is past the limits.
    fn replace(&mut self, replacement: &Traced) -> bool {
        self.expanded += replacement.len() + CALL_COST;
        let is_allowed = self.calls == 0 || (self.calls < MACRO_DEPTH && self.expanded <= DOCUMENT_FORMULA_BYTES);
        if is_allowed {
            self.calls += 1;
            self.scan(replacement);
            self.calls -= 1;
        }
        is_allowed
    }

    /// `\newtheorem{name}[counter]{Title}`, or the declaration of an environment that is not prose.
    fn declare(&mut self, text: &str, at: usize, is_theorem: bool) -> Option<usize> {
        let name = argument(text, at + usize::from(atom(text, at) == "*"))?;
        let title = argument(text, optional(text, name.end).map_or(name.end, |it| it.end)).filter(|_| is_theorem);
        let role = |title: Span| [title, name.inside.clone()].into_iter().find_map(|it| Role::named(&text[it]));
        let block = title.as_ref().map(|title| Declared::Block(role(title.inside.clone()).unwrap_or(Role::Remark)));
        self.environments.insert(text[name.inside].into(), block.unwrap_or(Declared::Opaque));
        Some(title.map_or(name.end, |it| it.end))
    }

    fn declared(&self, name: &str) -> Option<Declared> {
        let bare = name.trim_end_matches('*');
        match self.environments.get(name) {
            Some(declared) => Some(*declared),
            None if is_among(bare, OPAQUE) => Some(Declared::Opaque),
            None if bare.starts_with("tabu") || bare == "longtable" => Some(Declared::Block(Role::Table)),
            None => Role::named(bare).map(Declared::Block),
        }
    }

    fn begin(&mut self, text: &Traced, at: usize) -> Option<usize> {
        let found = argument(text, at)?;
        let name = &text[found.inside.clone()];
        match self.declared(name) {
            _ if name == "document" => {
                self.stream.is_whole_book |= self.stream.file() == 0 && !text.contains("{subfiles}")
            }
            Some(Declared::Opaque) => {
                let closer = format!("\\end{{{name}}}");
                let end = text[found.end..].find(&closer).map(|offset| found.end + offset + closer.len());
                if end.is_none() && self.calls == 0 {
                    let cause = format!("this `{name}` is never closed, so the rest of the file is not read");
                    self.stream.skip(text.origin(found.inside), cause);
                }
                return end.or(Some(text.len()));
            }
            Some(Declared::Block(role)) => {
                self.stream.macros.open_group();
                self.stream.push(Event::Open(role));
                if role == Role::Table {
                    self.tables += 1;
                    self.next_row();
                    return Some(after_arguments(text, found.end, 1));
                }
                if let Some(title) = optional(text, found.end).filter(|_| text[found.end..].starts_with('[')) {
                    if role != Role::List {
                        self.stream.push(Event::Title);
                        self.replace(&text.part(title.inside));
                        self.stream.push(Event::Break);
                    }
                    return Some(title.end);
                }
            }
            None => {
                self.stream.macros.open_group();
                if name == "frame" { self.stream.push(Event::Break) } else { self.stream.words(" ") }
            }
        }
        Some(found.end)
    }

    fn end(&mut self, text: &str, at: usize) -> Option<usize> {
        let found = argument(text, at)?;
        let name = &text[found.inside];
        if name == "document" {
            self.stop = Some(if self.stream.file() == 0 { Stop::Document } else { Stop::File });
            return Some(found.end);
        }
        if let Some(Declared::Block(role)) = self.declared(name) {
            self.tables = self.tables.saturating_sub(usize::from(role == Role::Table));
            self.stream.push(Event::Close(role));
        }
        self.stream.macros.close_group();
        Some(found.end)
    }

    /// Reads another file in this place.
    fn input(&mut self, text: &Traced, at: usize) -> Option<usize> {
        let command = atom(text, at);
        let mut start = after_spaces(text, at + command.len());
        start += usize::from(atom(text, start) == "*");
        let is_import = command.ends_with("import") || command.ends_with("from");
        if is_import {
            let folder = argument(text, start)?;
            let path = self.path(text, folder.inside);
            let base = self.folders.first().filter(|_| command.starts_with("\\sub"));
            let base = base.map_or_else(|| folder_of(&self.stream.sources[0].name), String::as_str);
            let joined = joined(base, &path);
            self.folders.insert(0, if joined.is_empty() { joined } else { joined + "/" });
            start = folder.end;
        }
        let (inside, end) = match argument(text, start).filter(|_| atom(text, after_spaces(text, start)) == "{") {
            Some(found) => (found.inside, found.end),
            None => {
                let end =
                    text[start..].find(|it: char| it.is_whitespace() || it == '}').map_or(text.len(), |it| start + it);
                (start..end, end)
            }
        };
        let path = self.path(text, inside);
        let with_ending = format!("{path}.tex");
        let shown = if path.rsplit('/').next().is_some_and(|last| last.contains('.')) { &path } else { &with_ending };
        let is_drawing =
            [".pdf_t", ".pdf_tex", ".eps_tex", ".pstex_t", ".tikz", ".pgf"].iter().any(|it| path.ends_with(it));
        if !is_drawing && let Err(cause) = self.include(&[&with_ending, &path], Purpose::Content) {
            self.stream.skip(text.origin(at..end), format!("`{shown}` is not read: {cause}"));
        }
        if is_import {
            self.folders.remove(0);
        }
        Some(end)
    }

    /// A path, with any macros in it replaced.
    fn path(&mut self, text: &Traced, span: Span) -> String {
        let expanded = self.stream.macros.expand(text.part(span.clone()));
        match expanded {
            Ok(expanded) if text[span.clone()].contains('\\') => expanded.replace([' ', '{', '}'], ""),
            _ => text[span].trim().trim_matches('"').into(),
        }
    }

    /// Learns the macros of packages and classes. One that is not beside the document is TeX's own.
    fn packages(&mut self, text: &Traced, at: usize) -> Option<usize> {
        let after = at + atom(text, at).len();
        let names = argument(text, optional(text, after).map_or(after, |option| option.end))?;
        let ending = if atom(text, at).ends_with("lass") { "cls" } else { "sty" };
        for name in self.path(text, names.inside).split(',') {
            self.include(&[&format!("{}.{ending}", name.trim())], Purpose::Macros).ok();
        }
        Some(names.end)
    }

    fn include(&mut self, paths: &[&str], purpose: Purpose) -> Result<(), String> {
        let name = self.stream.find(paths, &self.folders)?;
        if let Some(text) = self.stream.include(&name, purpose)? {
            self.file(&text);
            self.stream.leave();
        }
        Ok(())
    }
}
