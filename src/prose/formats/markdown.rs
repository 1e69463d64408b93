//! Markdown. The library finds the code and the structure; its idea of mathematics is too strict for real books.

use pulldown_cmark::{CodeBlockKind, Event as Found, Options, Parser, Tag, TagEnd};

use super::elements::without_entities;
use super::myst::{Fence, fences};
use super::page::{OBJECT, Page};
use crate::prose::role::Role;
use crate::prose::stream::{Event, Stream};
use crate::prose::traced::{Span, Traced};
use crate::terms::order::OrderBy;

/// What takes the place of a part of the text.
enum Edit {
    Text(&'static str),
    Mark(Event),
    Formula { inside: Span, is_display: bool },
}

pub fn read(stream: &mut Stream, mut text: Traced) {
    text.blank(quote_marks(&text));
    // A note of MkDocs that can be folded starts with question marks.
    text.blank(text.match_indices("\n??? ").map(|(at, _)| at + 1..at + 4).collect::<Vec<_>>());
    let (written, mut edits) = (text.clone(), Vec::new());
    for fence in fences(&written) {
        let (span, edit) = match fence {
            Fence::Open(span, role) => (span, Edit::Mark(role.map_or(Event::Break, Event::Open))),
            Fence::Close(span, role) => (span, Edit::Mark(role.map_or(Event::Break, Event::Close))),
            Fence::Maths(span, inside) => (span, Edit::Formula { inside, is_display: true }),
        };
        text.blank([span.clone()]);
        edits.push((span, edit));
    }
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TABLES;
    for (found, span) in Parser::new_ext(&text, options).into_offset_iter() {
        edit(&text, found, span, &mut edits);
    }
    edits.order_by(|(span, _)| span.start);
    let (mut page, mut copied) = (Page::default(), 0);
    for (span, edit) in edits {
        page.text.push_all(&without_entities(text.part(copied..span.start.max(copied))));
        match edit {
            Edit::Mark(event) => page.mark(event),
            _ if span.start < copied => {}
            Edit::Text(other) => page.text.push_instead(other, text.origin(span.clone())),
            Edit::Formula { inside, is_display } => page.formula(written.part(inside), is_display),
        }
        copied = copied.max(span.end);
    }
    page.text.push_all(&without_entities(text.part(copied..text.len())));
    page.read_with_tex(stream);
}

fn edit(text: &str, found: Found, span: Span, edits: &mut Vec<(Span, Edit)>) {
    let (written, Span { start, end }) = (&text[span.clone()], span.clone());
    let mark = |at: usize, event: Event| (at..at, Edit::Mark(event));
    let hidden = |span: Span| (span, Edit::Text(" "));
    match found {
        // An indented block with dollars in it is the body of a note, in the dialects that have those.
        Found::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if written.contains('$') => {
            edits.extend(fenced_lines(written, start).into_iter().map(hidden));
        }
        Found::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => edits.push((span, Edit::Text("\n\n"))),
        Found::Code(_) => {
            let ticks = written.len() - written.trim_start_matches('`').len();
            let formula = Edit::Formula { inside: start + ticks..end - ticks, is_display: false };
            edits.push(match &text[..start] {
                before if before.ends_with('$') && text[end..].starts_with('$') => (start - 1..end + 1, formula),
                before if before.ends_with("{math}") => (start - "{math}".len()..end, formula),
                _ => (span, Edit::Text(OBJECT)),
            });
        }
        Found::Start(Tag::Image { .. }) => edits.push((span, Edit::Text(OBJECT))),
        Found::Start(Tag::Strikethrough) if written.starts_with("~~") => edits.push(hidden(span)),
        // Pandoc's `H~2~O`.
        Found::Start(Tag::Strikethrough) if !written.contains(' ') => edits.push((span, Edit::Text(OBJECT))),
        Found::FootnoteReference(_) => edits.push(hidden(span)),
        Found::InlineHtml(tag) => edits.extend(inline_html(text, &tag, span)),
        Found::Start(Tag::HtmlBlock) if written.trim_start().starts_with("<!--") => {
            edits.push(hidden(start..written.find("-->").map_or(end, |offset| start + offset + 3)));
        }
        Found::Start(Tag::Link { .. }) => edits.extend(written.rfind("](").map(|at| hidden(start + at..end))),
        Found::Start(Tag::Heading { level, .. }) if written.trim_start().starts_with('#') => {
            edits.extend([mark(start, Event::Heading(level as u8)), mark(end, Event::Break)]);
        }
        Found::Start(Tag::List(_)) => edits.push(mark(start, Event::Open(Role::List))),
        Found::End(TagEnd::List(_)) => edits.push(mark(end, Event::Close(Role::List))),
        Found::Start(Tag::Item) => {
            // After the bullet, which in a display is a sign.
            let indent = written.len() - written.trim_start().len();
            let bullet = written[indent..].find(char::is_whitespace).unwrap_or(0);
            edits.push(mark(start + indent + bullet, Event::Next(Role::Item)));
        }
        Found::Start(Tag::Table(_)) => edits.push(mark(start, Event::Open(Role::Table))),
        Found::End(TagEnd::Table) => edits.push(mark(end, Event::Close(Role::Table))),
        Found::Start(Tag::TableHead | Tag::TableRow) => edits.push(mark(start, Event::Next(Role::Row))),
        Found::Start(Tag::TableCell) => edits.extend([mark(start, Event::Next(Role::Cell)), mark(end, Event::Break)]),
        _ => {}
    }
}

fn inline_html(text: &str, tag: &str, span: Span) -> Option<(Span, Edit)> {
    let name = tag.trim_start_matches('<').split([' ', '>']).next().unwrap_or_default();
    let other = match name {
        _ if name.starts_with("!--") => " ",
        "sup" => "^(",
        "sub" => "_(",
        "/sup" | "/sub" => ")",
        "br" | "br/" => " \n ",
        "img" => OBJECT,
        "del" | "s" | "strike" => {
            let line = text[span.end..].split('<').next().unwrap_or_default();
            return Some((span.start..span.end + line.len(), Edit::Text("")));
        }
        "/del" | "/s" | "/strike" | "em" | "/em" | "strong" | "/strong" | "span" | "/span" | "/b" | "/i" => "",
        _ => return None,
    };
    Some((span, Edit::Text(other)))
}

/// The `>` signs that start lines of a quotation, and not rows of a formula.
fn quote_marks(text: &str) -> Vec<Span> {
    let (mut found, mut start, mut in_display) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let length = line.len() - line.trim_start_matches([' ', '>']).len();
        if !in_display && line[..length].contains('>') {
            found.push(start..start + length);
        } else {
            in_display = !line.trim().is_empty() && in_display != (line.matches("$$").count() % 2 == 1);
        }
        start += line.len();
    }
    found
}

/// The lines of a block that are between fences.
fn fenced_lines(block: &str, mut start: usize) -> Vec<Span> {
    let (mut found, mut is_inside) = (Vec::new(), false);
    for line in block.split_inclusive('\n') {
        let is_fence = line.trim_start().starts_with("```");
        if is_inside || is_fence {
            found.push(start..start + line.len());
        }
        is_inside ^= is_fence;
        start += line.len();
    }
    found
}
