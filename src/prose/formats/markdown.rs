//! Markdown. The library finds the code and the structure; its idea of mathematics is too strict for real books.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::running;
use crate::prose::blocks::Role;
use crate::prose::stream::{Event as Mark, Stream};
use crate::prose::traced::{Span, Traced};

pub fn read(stream: &mut Stream, mut text: Traced) {
    let (mut hidden, mut marks) = (quote_marks(&text), Vec::new());
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_MATH;
    let mut fences = Vec::new();
    for (event, span) in Parser::new_ext(&text, options).into_offset_iter() {
        let written = &text[span.clone()];
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if matches!(&*language, "math" | "{math}") =>
            {
                fences.push(span);
            }
            // An indented block with dollars in it is the body of a note, in the dialects that have those.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if written.contains('$') => {
                hidden.extend(fenced_lines(written, span.start));
            }
            Event::Code(_) if text[..span.start].ends_with('$') && text[span.end..].starts_with('$') => {
                hidden.extend([span.start..span.start + 1, span.end - 1..span.end]);
            }
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::Image { .. }) | Event::Code(_) => {
                hidden.push(span)
            }
            Event::InlineHtml(tag) if tag.starts_with("<!--") => hidden.push(span),
            Event::Start(Tag::HtmlBlock) if written.trim_start().starts_with("<!--") => {
                hidden.push(span.start..written.find("-->").map_or(span.end, |end| span.start + end + 3));
            }
            Event::Start(Tag::Link { .. }) => hidden.extend(written.rfind("](").map(|at| span.start + at..span.end)),
            Event::Start(Tag::Heading { level, .. }) if written.trim_start().starts_with('#') => {
                marks.extend([(span.start, Mark::Heading(level as u8)), (span.end, Mark::Break)]);
            }
            Event::Start(Tag::List(_)) => marks.push((span.start, Mark::Open(Role::List))),
            Event::End(TagEnd::List(_)) => marks.push((span.end, Mark::Close(Role::List))),
            Event::Start(Tag::Item) => {
                // After the bullet, which in a display is a sign.
                let indent = written.len() - written.trim_start().len();
                marks.push((
                    span.start + indent + written[indent..].find(char::is_whitespace).unwrap_or(0),
                    Mark::Next(Role::Item),
                ));
            }
            _ => {}
        }
    }
    text.blank(hidden);
    marks.sort_by_key(|(offset, _)| *offset);
    running::read(stream, &with_dollars(text, &fences), marks);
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

/// The text with `$$` in place of the fences of each `math` block, and all offsets as they were.
fn with_dollars(text: Traced, blocks: &[Span]) -> Traced {
    let (mut out, mut copied) = (Traced::default(), 0);
    for block in blocks {
        let written = text[block.clone()].trim_end();
        let (opening, closing) = (written.find('\n'), written.trim_end_matches(['`', '~']).len());
        let Some(opening) = opening.filter(|end| *end < closing && written.len() - closing >= 2) else { continue };
        for fence in [block.start..block.start + opening, block.start + closing..block.start + written.len()] {
            out.push_part(&text, copied..fence.start);
            out.push_instead(&(" ".repeat(fence.len().saturating_sub(2)) + "$$"), text.origin(fence.clone()));
            copied = fence.end;
        }
    }
    out.push_part(&text, copied..text.len());
    out
}
