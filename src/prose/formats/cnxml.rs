//! CNXML, in which OpenStax keeps its books, and other XML whose formulas are MathML.

use super::elements::{Content, Element, Tree};
use super::mathml;
use super::page::{OBJECT, Page};
use crate::prose::role::Role;
use crate::prose::stream::{Event, Stream};

pub fn read(stream: &mut Stream, file: &str) {
    if stream.is_checking() {
        let mut page = Page::default();
        children(&mut page, &Tree::of_xml(file).reported(stream));
        page.read(stream);
    }
}

fn role(element: &Element) -> Option<Role> {
    Some(match &*element.name {
        "section" | "sec" | "chapter" | "sect1" | "sect2" => Role::Section,
        "rule" => Role::Theorem,
        "definition" => Role::Definition,
        "example" => Role::Example,
        "exercise" => Role::Exercise,
        "problem" | "statement" => Role::Statement,
        "solution" => Role::Solution,
        "proof" => Role::Proof,
        "note" if element.child("exercise").is_some() => return None,
        "note" | "commentary" => Role::Remark,
        "list" | "itemizedlist" | "orderedlist" => Role::List,
        "item" | "list-item" | "listitem" => Role::Item,
        "table" => Role::Table,
        "row" | "tr" => Role::Row,
        "entry" | "td" | "th" => Role::Cell,
        "footnote" | "fn" | "caption" => Role::Note,
        _ => return None,
    })
}

fn children(page: &mut Page, element: &Element) {
    for child in &element.children {
        match child {
            Content::Text(text) => page.text.push_all(&text.traced()),
            Content::Element(inner) if inner.name == "math" => {
                let (formula, is_display) = mathml::formula(inner);
                page.formula(formula, is_display || matches!(&*element.name, "equation" | "disp-formula"));
            }
            // The letter of a part that stands in no list.
            Content::Element(inner) if inner.name == "span" && inner.has("class", "token") => {
                if element.name != "item" {
                    page.mark(Event::Next(Role::Item));
                }
            }
            Content::Element(inner) => write(page, inner),
        }
    }
}

fn write(page: &mut Page, element: &Element) {
    match &*element.name {
        "metadata" | "label" | "preformat" | "programlisting" | "tex-math" | "colspec" => {}
        "media" | "code" | "inline-graphic" => page.text.push_instead(OBJECT, element.span.clone()),
        "sup" | "sub" => page.script(element.name == "sup", |page| children(page, element)),
        "newline" => page.mark(Event::Break),
        "space" => page.text.push_filler(" "),
        "link" | "xref" if element.children.is_empty() => page.text.push_filler("§"),
        "title" | "para" | "p" | "meaning" | "figure" => {
            page.mark(if element.name == "title" { Event::Title } else { Event::Break });
            children(page, element);
            page.mark(Event::Break);
        }
        _ => match role(element) {
            Some(role) => page.block(role, |page| children(page, element)),
            None => children(page, element),
        },
    }
}
