//! reStructuredText, as Sphinx reads it.

use super::page::{OBJECT, Page};
use crate::prose::role::Role;
use crate::prose::stream::{Event, Stream};
use crate::prose::tex::is_among;
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::NESTING;

/// Directives that hold no prose.
const OPAQUE: &str = "code code-block sourcecode literalinclude raw index toctree meta image include plot tikz graphviz \
    highlight doctest testcode testoutput ipython jupyter-execute contents bibliography parsed-literal role default-role";

pub fn read(stream: &mut Stream, file: &str) {
    let mut start = 0;
    let line = |written: &str| {
        let indent = written.len() - written.trim_start_matches([' ', '\t']).len();
        let columns = written[..indent].bytes().fold(0, |at, it| if it == b'\t' { at / 8 * 8 + 8 } else { at + 1 });
        let span = start + indent..start + written.trim_end().len().max(indent);
        start += written.len();
        Line { indent: columns, span }
    };
    let mut lines: Vec<Line> = file.split_inclusive('\n').map(line).collect();
    let has_maths_default = file.contains("default-role:: math");
    let mut parser = Parser { file, page: Page::default(), underlines: Vec::new(), depth: 0, has_maths_default };
    parser.blocks(&mut lines, &[]);
    parser.page.read(stream);
}

struct Line {
    indent: usize,
    /// Without the spaces around it.
    span: Span,
}

struct Parser<'a> {
    file: &'a str,
    page: Page,
    /// The characters under headings, in the order that they came, which is that of their levels.
    underlines: Vec<(char, bool)>,
    depth: usize,
    has_maths_default: bool,
}

/// How many lines, from the first, are empty or indented further than this.
fn indented(lines: &[Line], indent: usize) -> usize {
    lines.iter().take_while(|line| line.span.is_empty() || line.indent > indent).count()
}

/// The length of the bullet or the number that starts an item, with the spaces after it.
fn bullet(text: &str) -> Option<usize> {
    let (mark, rest) = text.split_once(' ').unwrap_or((text, ""));
    let label = mark.strip_suffix(['.', ')']).map(|label| label.trim_start_matches('('));
    let is_number = label
        .is_some_and(|it| (it.len() == 1 && it != ".") || it.parse::<u8>().is_ok() || is_among(it, "ii iii iv vi"));
    (is_number || matches!(mark, "*" | "-" | "+" | "•")).then(|| text.len() - rest.trim_start().len())
}

/// The character that a line is a row of.
fn rule(text: &str) -> Option<char> {
    let first = text.chars().next().filter(char::is_ascii_punctuation)?;
    (text.len() > 2 && text.chars().all(|it| it == first)).then_some(first)
}

impl<'a> Parser<'a> {
    fn text(&self, line: &Line) -> &'a str {
        &self.file[line.span.clone()]
    }

    /// Reads lines. `items` are the roles of list items at each depth, where they are not the usual one.
    fn blocks(&mut self, mut lines: &mut [Line], items: &[Role]) {
        let mut in_list = false;
        self.depth += 1;
        while let Some(first) = lines.first() {
            let (text, end) = (self.text(first), 1 + indented(&lines[1..], first.indent));
            let bullet = bullet(text).filter(|_| self.depth < NESTING);
            if !text.is_empty() && items.is_empty() && in_list != bullet.is_some() {
                in_list = !in_list;
                self.page.mark(if in_list { Event::Open(Role::List) } else { Event::Close(Role::List) });
            }
            let taken = match bullet {
                _ if text.is_empty() => 1,
                Some(length) => {
                    let role = items.first().copied().unwrap_or(Role::Item);
                    (lines[0].indent, lines[0].span.start) = (lines[0].indent + length, lines[0].span.start + length);
                    self.within(Some(role), &mut lines[..end], items.get(1..).unwrap_or_default());
                    end
                }
                None if (text == ".." || text.starts_with(".. ")) && self.depth < NESTING => {
                    self.explicit(&mut lines[..end]);
                    end
                }
                None => self.heading(lines).unwrap_or_else(|| self.paragraph(lines)),
            };
            let blank = lines[taken..].iter().take_while(|line| line.span.is_empty()).count();
            lines = &mut lines[taken + blank..];
        }
        self.depth -= 1;
        if in_list {
            self.page.mark(Event::Close(Role::List));
        }
    }

    fn within(&mut self, role: Option<Role>, lines: &mut [Line], items: &[Role]) {
        role.into_iter().for_each(|role| self.page.mark(Event::Open(role)));
        self.blocks(lines, items);
        role.into_iter().for_each(|role| self.page.mark(Event::Close(role)));
    }

    fn title(&mut self, start: Event, span: Span) {
        self.page.mark(start);
        self.inline(span);
        self.page.mark(Event::Break);
    }

    /// Reads a heading or a transition, if one comes, and says how many lines it takes.
    fn heading(&mut self, lines: &[Line]) -> Option<usize> {
        let rule_at = |at: usize| lines.get(at).and_then(|line| rule(self.text(line)));
        let has_overline = rule_at(0).is_some();
        let title = usize::from(has_overline);
        let Some(sign) = rule_at(title + 1).filter(|_| !lines[title].span.is_empty()) else {
            return has_overline.then_some(1);
        };
        let style = (sign, has_overline);
        self.underlines.extend((!self.underlines.contains(&style)).then_some(style));
        let level = self.underlines.iter().position(|it| *it == style).unwrap_or(0);
        self.title(Event::Heading(level as u8), lines[title].span.clone());
        Some(title + 2)
    }

    fn paragraph(&mut self, lines: &[Line]) -> usize {
        let count = lines.iter().take_while(|line| !line.span.is_empty() && line.indent == lines[0].indent).count();
        let span = lines[0].span.start..lines[count - 1].span.end;
        let text = &self.file[span.clone()];
        if text.starts_with("+-") || text.starts_with("+=") {
            self.grid(&lines[..count]);
        } else if !text.starts_with(">>>") {
            self.inline(span);
        }
        self.page.mark(Event::Break);
        count + if text.ends_with("::") { indented(&lines[count..], lines[0].indent) } else { 0 }
    }

    /// A table drawn with `+`, `-` and `|`. Each line of a cell is read by itself.
    fn grid(&mut self, lines: &[Line]) {
        self.page.mark(Event::Open(Role::Table));
        for line in lines.iter().filter(|line| self.file[line.span.clone()].starts_with('|')) {
            self.page.mark(Event::Next(Role::Row));
            let mut start = line.span.start + 1;
            for cell in self.text(line)[1..].split(" |") {
                self.page.mark(Event::Next(Role::Cell));
                self.inline(start..start + cell.len());
                start += cell.len() + 2;
            }
        }
        self.page.mark(Event::Close(Role::Table));
    }

    /// What starts with `..`: a directive, a footnote, a target or a comment.
    fn explicit(&mut self, lines: &mut [Line]) {
        let (head, end) = (self.text(&lines[0])[2..].trim_start(), lines[0].span.end);
        if let Some((_, note)) = head.split_once(']').filter(|_| head.starts_with('[')) {
            let indent = lines.get(1).filter(|line| !line.span.is_empty()).map_or(lines[0].indent, |line| line.indent);
            lines[0] = Line { indent, span: end - note.trim_start().len()..end };
            return self.within(Some(Role::Note), lines, &[]);
        }
        let Some((name, argument)) = head.split_once("::").filter(|(name, _)| !name.contains([' ', '|'])) else {
            return;
        };
        let (name, argument) = (name.trim_start_matches("prf:"), end - argument.trim_start().len()..end);
        let is_option = |line: &&Line| self.text(line).starts_with(':') && !self.text(line).contains('`');
        let options = lines[1..].iter().take_while(is_option).count();
        let body = &mut lines[1 + options..];
        match name {
            "math" => self.maths(argument, body),
            "rubric" => self.title(Event::Heading(u8::MAX), argument),
            "list-table" => self.within(Some(Role::Table), body, &[Role::Row, Role::Cell]),
            "figure" => self.within(Some(Role::Note), body, &[]),
            "only" | "container" | "ifconfig" | "rst-class" => self.blocks(body, &[]),
            _ if is_among(name, OPAQUE) => {}
            _ => {
                let title =
                    self.file[argument.clone()].split(' ').next().filter(|_| is_among(name, "admonition topic"));
                let role =
                    Role::named(title.unwrap_or(name)).filter(|role| *role != Role::Hint).unwrap_or(Role::Remark);
                self.page.mark(Event::Open(role));
                self.inline(argument);
                self.page.mark(Event::Break);
                self.blocks(body, &[]);
                self.page.mark(Event::Close(role));
            }
        }
    }

    /// The equations of a `math` directive, with an empty line between each two.
    fn maths(&mut self, argument: Span, body: &[Line]) {
        let spans: Vec<Span> = std::iter::once(argument).chain(body.iter().map(|line| line.span.clone())).collect();
        let (mut formula, mut depth) = (Traced::default(), 0);
        for equation in spans.split(Span::is_empty) {
            let (Some(first), Some(last)) = (equation.first(), equation.last()) else { continue };
            let text = &self.file[first.start..last.end];
            formula.push_filler(if formula.is_empty() || depth > 0 || formula.ends_with("\\\\") {
                " "
            } else {
                " \\\\ "
            });
            formula.push_copy(text, first.start);
            depth += text.matches("\\begin").count() as isize - text.matches("\\end").count() as isize;
        }
        self.page.formula(formula, true);
    }

    /// Text with its roles, such as `` :math:`x` ``.
    fn inline(&mut self, Span { start: mut at, end }: Span) {
        let file = &self.file[..end];
        while let Some(tick) = file[at..].find('`').map(|offset| at + offset) {
            let quote = if file[tick..].starts_with("``") { "``" } else { "`" };
            let inside = tick + quote.len();
            let Some(close) = file[inside..].find(quote).map(|offset| inside + offset) else {
                self.words(at..tick);
                return self.page.text.push_instead(OBJECT, tick..end);
            };
            let named = file[at..tick].strip_suffix(':').and_then(|before| before.rsplit_once(':'));
            let role = named.map(|(_, role)| role).filter(|role| !role.contains(char::is_whitespace));
            self.words(at..role.map_or(tick, |role| tick - role.len() - 2));
            at = close + quote.len();
            let (role, is_link) = match file[at..].strip_prefix(":math:") {
                Some(rest) if role.is_none() => {
                    at = end - rest.len();
                    (Some("math"), false)
                }
                _ => (role, file[at..].starts_with('_')),
            };
            let content = Traced::copied(&file[inside..close], inside);
            match role {
                Some("math" | "m") => self.page.formula(content, false),
                None if self.has_maths_default && quote == "`" && !is_link => self.page.formula(content, false),
                Some(role @ ("sup" | "superscript" | "sub" | "subscript")) => {
                    self.page.script(role.starts_with("sup"), |page| page.text.push_all(&content));
                }
                _ if quote == "``" || role == Some("code") => self.page.text.push_instead(OBJECT, tick..at),
                _ => self.page.text.push_part(&content, 0..content.find('<').unwrap_or(content.len())),
            }
        }
        self.words(at..end);
    }

    /// Adds text, less the escaped spaces that join markup to a word, and the marks of footnotes.
    fn words(&mut self, span: Span) {
        let mut start = span.start;
        for part in self.file[span].split("\\ ") {
            let mut at = start;
            for piece in part.split_inclusive("]_") {
                let shown =
                    piece.strip_suffix("]_").and_then(|it| it.rsplit_once('[')).map_or(piece, |(before, _)| before);
                self.page.text.push_copy(shown, at);
                at += piece.len();
            }
            start += part.len() + 2;
        }
    }
}
