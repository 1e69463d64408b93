//! XML and HTML as one kind of tree, with places. Both parsers forgive, so that a stray tag costs nothing else.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use crate::prose::stream::Stream;
use crate::prose::tex::is_among;
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::NESTING;

const VOID: &str = "area base br col embed hr img input link meta param source track wbr";
const INLINE: &str = "a b i u em strong font span small big sup sub tt";
const ENDS_PARAGRAPH: &str = "p div ul ol dl table h1 h2 h3 h4 h5 h6 pre blockquote section hr li dd dt td th tr";

#[derive(Default)]
pub struct Element<'a> {
    /// Without its prefix.
    pub name: Cow<'a, str>,
    /// What stands between the `<` and the `>` of its start tag.
    tag: &'a str,
    /// From its start tag to its end tag.
    pub span: Span,
    pub children: Vec<Content<'a>>,
}

pub enum Content<'a> {
    Element(Element<'a>),
    Text(Text<'a>),
}

pub struct Text<'a> {
    pub written: &'a str,
    offset: usize,
    /// Whether `&` starts an entity, which it does not in CDATA or a script.
    has_entities: bool,
}

impl Text<'_> {
    pub fn traced(&self) -> Traced {
        let text = Traced::copied(self.written, self.offset);
        if self.has_entities { without_entities(text) } else { text }
    }
}

impl<'a> Element<'a> {
    /// The value of an attribute, whatever its prefix, with its entities replaced.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let after_name = self.tag.find(char::is_whitespace)?;
        let mut attributes = Attributes::html(self.tag, after_name);
        let mut sound = attributes.with_checks(false).map_while(Result::ok);
        let found = sound.find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case(name.as_bytes()))?;
        Some(without_entities(Traced::copied(&String::from_utf8_lossy(&found.value), 0)).to_string())
    }

    pub fn has(&self, attribute: &str, value: &str) -> bool {
        self.attribute(attribute).is_some_and(|found| found == value)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element<'a>> {
        self.children
            .iter()
            .filter_map(|child| if let Content::Element(element) = child { Some(element) } else { None })
    }

    pub fn child(&self, name: &str) -> Option<&Element<'a>> {
        self.elements().find(|child| child.name == name)
    }

    /// The first element of this name at any depth.
    pub fn descendant(&self, name: &str) -> Option<&Element<'a>> {
        self.elements().find_map(|child| if child.name == name { Some(child) } else { child.descendant(name) })
    }

    /// All the text inside it.
    pub fn text(&self) -> Traced {
        let mut text = Traced::default();
        for child in &self.children {
            text.push_all(&match child {
                Content::Text(more) => more.traced(),
                Content::Element(element) => element.text(),
            });
        }
        text
    }
}

/// A file's elements, under one with no name.
pub struct Tree<'a> {
    pub root: Element<'a>,
    /// Where reading stopped, and why, if it did.
    pub fault: Option<(Span, String)>,
}

impl<'a> Tree<'a> {
    pub fn of_xml(file: &'a str) -> Self {
        let (mut builder, mut reader) = (Builder::new(file), quick_xml::Reader::from_str(file));
        let settings = reader.config_mut();
        (settings.check_end_names, settings.allow_unmatched_ends, settings.allow_dangling_amp) = (false, true, true);
        let name = |tag: &'a str| tag.split(|it: char| it.is_whitespace() || it == '/').next().unwrap_or_default();
        while builder.fault.is_none() {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let span = start..reader.buffer_position() as usize;
            let inside = |opening: usize| file.get(start + opening..span.end.saturating_sub(1)).unwrap_or_default();
            match event {
                Ok(Event::Text(_) | Event::GeneralRef(_)) => {}
                Ok(Event::Start(_)) => builder.start(local(name(inside(1))).into(), span, false),
                Ok(Event::Empty(_)) => builder.start(local(name(inside(1))).into(), span, true),
                Ok(Event::End(_)) => builder.end(local(name(inside(2))), span),
                Ok(Event::CData(_)) => {
                    builder.pass(span.clone());
                    builder.text(start + "<![CDATA[".len()..span.end - "]]>".len(), false);
                }
                Ok(Event::Eof) => break,
                Ok(_) => builder.pass(span),
                Err(error) => builder.stop(start..start + 1, format!("the XML is broken here ({error})")),
            }
        }
        builder.finish()
    }

    pub fn of_html(file: &'a str) -> Self {
        let (mut builder, mut emitter) = (Builder::new(file), DefaultEmitter::<usize>::new_with_span());
        emitter.naively_switch_states(true);
        let name = |bytes: &[u8]| local(&String::from_utf8_lossy(bytes)).to_owned();
        for token in Tokenizer::new_with_emitter(file, emitter).flatten() {
            match token {
                _ if builder.fault.is_some() => break,
                Token::StartTag(tag) => {
                    let name = name(&tag.name);
                    builder.end_implied(&name, tag.span.start);
                    let is_empty = tag.self_closing || is_among(&name, VOID);
                    builder.start(name.into(), tag.span.start..tag.span.end, is_empty);
                }
                Token::EndTag(tag) => builder.end(&name(&tag.name), tag.span.start..tag.span.end),
                Token::Comment(comment) => builder.pass(comment.span.start..comment.span.end),
                Token::Doctype(doctype) => builder.pass(doctype.span.start..doctype.span.end),
                Token::String(_) | Token::Error(_) => {}
            }
        }
        builder.finish()
    }

    /// The root, once any fault is noted.
    pub fn reported(self, stream: &mut Stream) -> Element<'a> {
        if let Some((span, cause)) = self.fault {
            stream.skip(span, format!("{cause}, so the rest of the file is not read"));
        }
        self.root
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

struct Builder<'a> {
    file: &'a str,
    /// The root and the elements that are open in it.
    open: Vec<Element<'a>>,
    /// The end of the last markup.
    at: usize,
    fault: Option<(Span, String)>,
}

impl<'a> Builder<'a> {
    fn new(file: &'a str) -> Self {
        Self { file, open: vec![Element::default()], at: 0, fault: None }
    }

    fn text(&mut self, span: Span, has_entities: bool) {
        if let (Some(written), Some(parent)) =
            (self.file.get(span.clone()).filter(|it| !it.is_empty()), self.open.last_mut())
        {
            let has_entities = has_entities && parent.name != "script";
            parent.children.push(Content::Text(Text { written, offset: span.start, has_entities }));
        }
    }

    /// Takes the text before some markup.
    fn pass(&mut self, markup: Span) {
        self.text(self.at..markup.start, true);
        self.at = markup.end.max(self.at);
    }

    fn stop(&mut self, span: Span, cause: String) {
        self.pass(span.start..self.file.len());
        self.fault = Some((span.start..self.file.ceil_char_boundary(span.end), cause));
    }

    fn start(&mut self, name: Cow<'a, str>, span: Span, is_empty: bool) {
        if self.open.len() > NESTING {
            return self.stop(span, format!("elements are nested more than {NESTING} deep"));
        }
        self.pass(span.clone());
        let tag = self.file.get(span.start + 1..span.end.saturating_sub(1)).unwrap_or_default();
        let tag = if is_empty { tag.strip_suffix('/').unwrap_or(tag) } else { tag };
        self.open.push(Element { name, tag, span: span.clone(), children: Vec::new() });
        if is_empty {
            self.close_from(self.open.len() - 1, span.end);
        }
    }

    fn end(&mut self, name: &str, span: Span) {
        self.pass(span.clone());
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.close_from(depth, span.end);
        }
    }

    /// Closes what a start tag of HTML ends without saying so, as `<li>` does the item before it.
    fn end_implied(&mut self, name: &str, at: usize) {
        if !is_among(name, ENDS_PARAGRAPH) {
            return;
        }
        let ended = match name {
            "li" => "p li",
            "dd" | "dt" => "p dd dt",
            "td" | "th" => "p td th",
            "tr" => "p td th tr",
            _ => "p",
        };
        let passed = self.open.iter().rev().take_while(|it| is_among(&it.name, INLINE) || is_among(&it.name, ended));
        let depth = passed.enumerate().filter(|(_, it)| is_among(&it.name, ended)).last().map(|(back, _)| back);
        if let Some(back) = depth {
            self.pass(at..at);
            self.close_from(self.open.len() - 1 - back, at);
        }
    }

    fn close_from(&mut self, depth: usize, end: usize) {
        while self.open.len() > depth.max(1)
            && let Some(mut element) = self.open.pop()
            && let Some(parent) = self.open.last_mut()
        {
            element.span.end = end;
            element.children.shrink_to_fit();
            parent.children.push(Content::Element(element));
        }
    }

    fn finish(mut self) -> Tree<'a> {
        let end = self.file.len();
        self.pass(end..end);
        self.close_from(1, end);
        Tree { root: self.open.pop().unwrap_or_default(), fault: self.fault }
    }
}

/// Text with the entities of HTML replaced. Those that a document declares are never looked up, and stay as they are.
pub fn without_entities(text: Traced) -> Traced {
    if !text.contains('&') {
        return text;
    }
    let (mut out, mut copied) = (Traced::default(), 0);
    for (start, _) in text.match_indices('&') {
        let length = 1 + text[start + 1..].bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'#').count();
        let is_string = |token: &Token| matches!(token, Token::String(_));
        if length > 2
            && text[start + length..].starts_with(';')
            && let Some(Token::String(value)) = Tokenizer::new(&text[start..=start + length]).flatten().find(is_string)
            && (value.len() == 1 || !value.ends_with(b";"))
        {
            out.push_part(&text, copied..start);
            copied = start + length + 1;
            out.push_instead(&String::from_utf8_lossy(&value), text.origin(start..copied));
        }
    }
    out.push_part(&text, copied..text.len());
    out
}
