//! PreTeXt, and HTML with MathJax. One forgiving tokenizer reads both, so a stray tag costs nothing else.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::running;
use crate::prose::blocks::Role;
use crate::prose::stream::{Event as Mark, Stream};
use crate::prose::tex::is_among;
use crate::prose::traced::{Span, Traced};

enum Event {
    /// With the whole tag as written.
    Start(String, Span),
    End(String),
    Text(Traced),
}

/// The tags and the text between them. An element that closes itself starts and ends.
fn events(file: &str, is_html: bool) -> Vec<Event> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(is_html);
    let (mut events, mut at) = (Vec::new(), 0);
    let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    for token in Tokenizer::new_with_emitter(file, emitter).flatten() {
        let span = match &token {
            Token::StartTag(tag) => tag.span,
            Token::EndTag(tag) => tag.span,
            Token::Comment(comment) => comment.span,
            Token::Doctype(doctype) => doctype.span,
            Token::String(_) | Token::Error(_) => continue,
        };
        events.extend(file.get(at..span.start).map(|text| Event::Text(decoded(text, at))));
        at = span.end.max(at);
        match token {
            Token::StartTag(tag) => {
                events.push(Event::Start(name(&tag.name), span.start..span.end));
                events.extend(tag.self_closing.then(|| Event::End(name(&tag.name))));
            }
            Token::EndTag(tag) => events.push(Event::End(name(&tag.name))),
            _ => {
                let data =
                    file.get(span.start..span.end).and_then(|it| it.strip_prefix("<![CDATA[")?.strip_suffix("]]>"));
                events.extend(data.map(|data| Event::Text(Traced::copied(data, span.start + "<![CDATA[".len()))));
            }
        }
    }
    events.extend(file.get(at..).map(|text| Event::Text(decoded(text, at))));
    events
}

/// Text with its entities replaced.
fn decoded(text: &str, offset: usize) -> Traced {
    let (mut out, mut copied) = (Traced::default(), 0);
    for (start, _) in text.match_indices('&') {
        let length = 1 + text[start + 1..].bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'#').count();
        if text[start + length..].starts_with(';')
            && let Some(Token::String(value)) =
                Tokenizer::new(&text[start..=start + length]).flatten().find(|token| matches!(token, Token::String(_)))
        {
            out.push_copy(&text[copied..start], offset + copied);
            copied = start + length + 1;
            out.push_instead(&String::from_utf8_lossy(&value), offset + start..offset + copied);
        }
    }
    out.push_copy(&text[copied..], offset + copied);
    out
}

/// Takes the events up to the end of the element that has just started.
fn content(events: &mut impl Iterator<Item = Event>, element: &str) -> Vec<Event> {
    let mut depth = 1_usize;
    let is_inside = |event: &Event| {
        match event {
            Event::Start(name, _) if name == element => depth += 1,
            Event::End(name) if name == element => depth -= 1,
            _ => {}
        }
        depth > 0
    };
    events.take_while(is_inside).collect()
}

const PRETEXT_HIDDEN: &str = "idx c cd cline pre program console sage latex-image asymptote sageplot description \
    notation pg-code setup url latex-image-preamble";
const PRETEXT_SECTIONS: &str = "chapter section subsection subsubsection paragraphs exercises appendix worksheet";

pub fn read_pretext(stream: &mut Stream, file: &str) {
    let mut events = events(file, false).into_iter();
    while let Some(event) = events.next() {
        match event {
            Event::Text(text) => stream.words(&text),
            Event::Start(name, tag) => match &*name {
                "m" | "me" | "men" | "md" | "mdn" | "macros" => {
                    stream.latex(pretext_formula(content(&mut events, &name)), name != "m");
                }
                "li" | "cell" | "task" => stream.push(Mark::Next(Role::Item)),
                "q" | "sq" => stream.words(" “"),
                // The statement of a true-or-false question.
                "statement" if file.get(tag).is_some_and(|tag| tag.contains("correct")) => {
                    stream.words(" true or false ")
                }
                _ if is_among(&name, PRETEXT_HIDDEN) => drop(content(&mut events, &name)),
                _ if is_among(&name, PRETEXT_SECTIONS) => stream.push(Mark::Heading(1)),
                _ => stream.push(Role::named(&name).map_or(Mark::Words(" ".into()), Mark::Open)),
            },
            Event::End(name) if is_among(&name, "p title caption") => stream.push(Mark::Break),
            Event::End(name) => stream.events.extend(Role::named(&name).map(Mark::Close)),
        }
    }
}

fn pretext_formula(content: Vec<Event>) -> Traced {
    let mut formula = Traced::default();
    for event in content {
        match event {
            Event::Text(text) => formula.push_all(&text),
            Event::Start(name, _) if name == "intertext" => formula.push_filler("\\intertext{"),
            Event::End(name) if name == "intertext" => formula.push_filler("}"),
            Event::End(name) if name == "mrow" => formula.push_filler(" \\\\ "),
            // A blank to fill in is an unknown.
            Event::Start(name, tag) if is_among(&name, "fillin var") => formula.push_instead(" \\square ", tag),
            _ => {}
        }
    }
    formula
}

const HTML_HIDDEN: &str = "script style pre code kbd samp textarea svg title nav del s strike";
const HTML_CODE: [&str; 4] = ["lstlisting", "verbatim", "sourceCode", "monospace"];
const HTML_BLOCKS: &str = "p div blockquote section article table tr dt dd figure figcaption hr h1 h2 h3 h4 h5 h6";

pub fn read_html(stream: &mut Stream, file: &str) {
    let (mut text, mut marks) = (Traced::default(), Vec::new());
    let mut events = events(file, true).into_iter();
    while let Some(event) = events.next() {
        match event {
            Event::Text(more) => text.push_all(&more),
            Event::Start(name, tag) => {
                let has = |word: &str| file.get(tag.clone()).is_some_and(|tag| tag.contains(word));
                match &*name {
                    "script" if has("math/tex") => push_formula(&mut text, content(&mut events, &name)),
                    "math" => push_formula(&mut text, tex_annotation(content(&mut events, &name), file)),
                    "span" if has("katex-html") => drop(content(&mut events, &name)),
                    "span" | "div" | "td" | "table" if HTML_CODE.iter().any(|class| has(class)) => {
                        drop(content(&mut events, &name))
                    }
                    // The bar of a root or of a recurring decimal, which plain text cannot show.
                    "span" if has("overline") => text.push_instead("□", tag),
                    "sup" => text.push_instead("^(", tag),
                    "sub" => text.push_instead("_(", tag),
                    "br" => text.push_filler(" \n "),
                    "li" | "td" | "th" => marks.push((text.len(), Mark::Next(Role::Item))),
                    "ol" | "ul" => marks.push((text.len(), Mark::Open(Role::List))),
                    "h1" | "h2" | "h3" | "h4" => marks.push((text.len(), Mark::Heading(1))),
                    _ if is_among(&name, HTML_HIDDEN) => drop(content(&mut events, &name)),
                    _ if is_among(&name, HTML_BLOCKS) => marks.push((text.len(), Mark::Break)),
                    _ => {}
                }
            }
            Event::End(name) if is_among(&name, "sup sub") => text.push_filler(")"),
            Event::End(name) if is_among(&name, "ol ul") => marks.push((text.len(), Mark::Close(Role::List))),
            Event::End(name) if is_among(&name, HTML_BLOCKS) => marks.push((text.len(), Mark::Break)),
            Event::End(_) => {}
        }
    }
    running::read(stream, &text, marks);
}

/// The LaTeX that KaTeX, Pandoc and MediaWiki keep inside their MathML.
fn tex_annotation(mathml: Vec<Event>, file: &str) -> Vec<Event> {
    let is_tex = |event: &Event| matches!(event, Event::Start(_, tag) if file.get(tag.clone()).is_some_and(|tag| tag.contains("x-tex")));
    content(&mut mathml.into_iter().skip_while(|event| !is_tex(event)).skip(1), "annotation")
}

fn push_formula(text: &mut Traced, content: Vec<Event>) {
    text.push_filler("\\(");
    text.push_all(&pretext_formula(content));
    text.push_filler("\\)");
}
