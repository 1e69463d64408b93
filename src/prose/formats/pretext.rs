//! PreTeXt.

use super::elements::{Content, Element, Tree};
use super::page::OBJECT;
use crate::prose::files::folder_of;
use crate::prose::role::Role;
use crate::prose::stream::{Event, Purpose, Stream};
use crate::prose::tex::is_among;
use crate::prose::traced::Traced;

/// Elements that only PreTeXt has, or one of which nearly any file of it has.
const SIGNS: &str = "<m> <me <md <pretext <mathbook <docinfo <macros <statement <webwork <xref <xi:include <idx> <p>";

pub fn is_pretext(file: &str) -> bool {
    let has = |sign: &str| {
        file.match_indices(sign)
            .any(|(at, _)| sign.ends_with('>') || file[at + sign.len()..].starts_with(['>', ' ', '\n', '\r', 'n']))
    };
    SIGNS.split(' ').any(has) && !file.contains("/1998/Math/MathML")
}

pub fn read(stream: &mut Stream, file: &str) {
    if stream.is_checking() || file.contains(":include") || file.contains("<macros") || file.contains("<pretext") {
        let root = Tree::of_xml(file).reported(stream);
        children(stream, &root);
    }
}

fn role(element: &Element) -> Option<Role> {
    // A choice, a line to put in order, or the statement of a true-or-false question.
    if element.attribute("correct").is_some() {
        return Some(Role::Unasserted);
    }
    Some(match &*element.name {
        "part" | "chapter" | "section" | "subsection" | "subsubsection" | "paragraphs" | "exercises"
        | "subexercises" | "appendix" | "preface" | "worksheet" | "handout" | "reading-questions" | "slide" => {
            Role::Section
        }
        "theorem" | "lemma" | "corollary" | "proposition" | "claim" | "fact" | "identity" | "axiom" | "principle" => {
            Role::Theorem
        }
        "definition" | "convention" => Role::Definition,
        "example" | "question" | "problem" | "computation" => Role::Example,
        "exercise" | "activity" | "exploration" | "investigation" | "project" => Role::Exercise,
        "remark" | "note" | "observation" | "insight" | "aside" | "assemblage" | "historical" | "technology" => {
            Role::Remark
        }
        "task" | "exercisegroup" => Role::Part,
        "statement" => Role::Statement,
        "hint" => Role::Hint,
        "answer" => Role::Answer,
        "solution" => Role::Solution,
        "proof" => Role::Proof,
        "conjecture" | "algorithm" | "warning" | "choices" | "matches" | "matching" | "cardsort" | "areas"
        | "openproblem" | "openquestion" | "openconjecture" => Role::Unasserted,
        "ol" | "ul" | "dl" => Role::List,
        "li" | "case" => Role::Item,
        "tabular" => Role::Table,
        "row" => Role::Row,
        "cell" => Role::Cell,
        "fn" | "caption" => Role::Note,
        _ => return None,
    })
}

fn children(stream: &mut Stream, element: &Element) {
    for child in &element.children {
        match child {
            Content::Text(text) if stream.is_checking() => stream.words(&text.traced()),
            Content::Text(_) => {}
            Content::Element(inner) => read_element(stream, inner),
        }
    }
}

fn read_element(stream: &mut Stream, element: &Element) {
    match &*element.name {
        "m" | "me" | "men" | "md" | "mdn" if stream.is_checking() => {
            let mut formula = Traced::default();
            push_formula(&mut formula, element);
            stream.latex(formula, element.name != "m");
        }
        "macros" => {
            stream.macros.learn(&element.text());
            element.elements().for_each(|inner| include(stream, inner, Purpose::Macros));
        }
        "docinfo" => {
            element.elements().filter(|it| is_among(&it.name, "macros include")).for_each(|it| read_element(stream, it))
        }
        "include" if !element.has("parse", "text") => include(stream, element, Purpose::Content),
        "include" | "idx" | "cd" | "pre" | "program" | "console" | "sage" | "image" | "latex-image" | "asymptote"
        | "sageplot" | "description" | "shortdescription" | "notation" | "pg-code" | "pg-macros" | "setup" | "url"
        | "evaluation" | "delete" | "stale" | "interactive" | "video" | "biblio" | "shorttitle" | "plaintitle" => {}
        "c" | "fillin" | "var" => stream.words(&format!(" {OBJECT} ")),
        "plus" | "minus" | "times" | "obelus" => stream.words(" + "),
        "title" | "p" | "line" => {
            stream.push(if element.name == "title" { Event::Title } else { Event::Break });
            children(stream, element);
            stream.push(Event::Break);
        }
        name => {
            stream.is_whole_book |= matches!(name, "pretext" | "mathbook") && stream.file() == 0;
            let role = role(element);
            role.into_iter().for_each(|role| stream.push(Event::Open(role)));
            stream.words(if matches!(name, "q" | "sq") { " “" } else { " " });
            children(stream, element);
            role.into_iter().for_each(|role| stream.push(Event::Close(role)));
        }
    }
}

/// Follows `xi:include`, which names a file from the folder of the one that it is in.
fn include(stream: &mut Stream, element: &Element, purpose: Purpose) {
    let Some(path) = element.attribute("href") else { return };
    let found = stream.find(&[&path], &[folder_of(stream.name()).to_owned()]);
    match found.and_then(|name| stream.include(&name, purpose)) {
        Ok(Some(text)) => {
            if purpose == Purpose::Macros {
                stream.macros.learn(&text)
            } else {
                read(stream, &text)
            }
            stream.leave();
        }
        Ok(None) => {}
        Err(cause) => stream.skip(element.span.clone(), format!("`{path}` is not read: {cause}")),
    }
}

fn push_formula(formula: &mut Traced, element: &Element) {
    for child in &element.children {
        let inner = match child {
            Content::Text(text) => {
                formula.push_all(&text.traced());
                continue;
            }
            Content::Element(inner) => inner,
        };
        let (before, after) = match &*inner.name {
            "mrow" => ("", " \\\\ "),
            "intertext" => ("\\intertext{", "}"),
            "m" => ("$", "$"),
            "delete" | "stale" | "idx" | "xref" | "fn" => continue,
            // A blank to fill in, or a value that a program supplies.
            "fillin" | "var" | "eval" => {
                formula.push_instead(" \\square ", inner.span.clone());
                continue;
            }
            _ => (" ", " "),
        };
        formula.push_filler(before);
        push_formula(formula, inner);
        formula.push_filler(after);
    }
}
