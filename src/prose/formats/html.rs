//! HTML, with MathJax, KaTeX, MathML or plain formulas.

use super::elements::{Content, Element, Tree};
use super::mathml;
use super::page::{OBJECT, Page};
use crate::prose::role::Role;
use crate::prose::stream::{Event, Stream};
use crate::prose::tex::{Opener, is_among};
use crate::prose::traced::Traced;

/// Classes of what is code, is a copy of a formula, or is no part of its sentence.
const HIDDEN_CLASSES: &str = "katex-html MathJax_Preview lstlisting verbatim sourceCode monospace headerlink eqno \
    footnote-ref footnote-reference footnote-mark footnote-back reference-mark mw-editsection";

pub fn read(stream: &mut Stream, file: &str) {
    let mut page = Page::default();
    children(&mut page, &Tree::of_html(file).reported(stream));
    page.read_with_tex(stream);
}

fn children(page: &mut Page, element: &Element) {
    for child in &element.children {
        match child {
            Content::Text(text) => page.text.push_all(&text.traced()),
            Content::Element(inner) => write(page, inner),
        }
    }
}

fn write(page: &mut Page, element: &Element) {
    let (name, class) = (&*element.name, element.attribute("class").unwrap_or_default());
    let style = element.attribute("style").unwrap_or_default().replace(' ', "");
    let has_class = |list: &str| class.split_whitespace().any(|it| is_among(it, list));
    let is_unseen = ["display:none", "visibility:hidden"].iter().any(|it| style.contains(it))
        || element.attribute("hidden").is_some();
    let is_display = name == "div" || class.contains("display");
    match name {
        // A hidden block is most often a solution that opens on a click.
        _ if has_class(HIDDEN_CLASSES) || style.contains("line-through") || (is_unseen && name == "span") => {}
        "script" => {
            if let Some(kind) = element.attribute("type").filter(|it| it.starts_with("math/tex")) {
                page.formula(element.text(), kind.contains("display"));
            }
        }
        "style" | "pre" | "textarea" | "title" | "nav" | "del" | "s" | "strike" | "template" => {}
        "math" => {
            let (formula, is_display) = mathml::formula(element);
            page.formula(formula, is_display);
        }
        "img" if ["math", "latex", "equation"].iter().any(|it| class.contains(it)) || has_class("tex") => {
            let mut formula = Traced::default();
            let alt = element.attribute("alt").unwrap_or_else(|| "\\square".into());
            formula.push_instead(alt.trim_matches('$'), element.span.clone());
            page.formula(formula, is_display);
        }
        "img" | "svg" | "input" | "object" | "code" | "kbd" | "samp" => {
            page.text.push_instead(OBJECT, element.span.clone())
        }
        "span" | "div" if has_class("math") && is_bare_tex(element) => page.formula(element.text(), is_display),
        // A link that is raised is the mark of a footnote.
        "sup" if element.descendant("a").is_some() => {}
        "a" if element.child("sup").is_some() && element.children.len() == 1 => {}
        "sup" | "sub" => page.script(name == "sup", |page| children(page, element)),
        "br" => page.text.push_filler(" \n "),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            page.mark(Event::Heading(name.as_bytes()[1] - b'0'));
            children(page, element);
            page.mark(Event::Break);
        }
        _ => match role(name, &class) {
            Some(role) => page.block(role, |page| children(page, element)),
            None if is_among(name, "p div blockquote section article dt dd figure hr details summary") => {
                page.mark(Event::Break);
                children(page, element);
                page.mark(Event::Break);
            }
            None => {
                // The bar of a root or of a recurring decimal, which plain text cannot show.
                if style.contains("overline") || class.contains("overline") {
                    page.text.push_instead(OBJECT, element.span.clone());
                }
                children(page, element);
            }
        },
    }
}

fn role(name: &str, class: &str) -> Option<Role> {
    Some(match name {
        "ol" | "ul" => Role::List,
        "li" => Role::Item,
        "table" => Role::Table,
        "tr" => Role::Row,
        "td" | "th" => Role::Cell,
        "figcaption" | "caption" => Role::Note,
        "div" | "article" | "section" | "details" | "aside" => {
            return class.split_whitespace().find_map(Role::of_class);
        }
        _ => return None,
    })
}

/// Whether it holds only LaTeX with no delimiters, as Pandoc writes for KaTeX.
fn is_bare_tex(element: &Element) -> bool {
    element.elements().next().is_none() && Opener::at(element.text().trim_start(), 0).is_none()
}
