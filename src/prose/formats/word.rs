//! Word files, as text with a paragraph on each line and the equations in LaTeX.

use std::io::{Cursor, Read};

use itertools::Itertools;
use roxmltree::Node;

use crate::prose::error::Error;
use crate::trusted::limits::{FILE_BYTES, NESTING};

pub fn text(bytes: &[u8]) -> Result<String, Error> {
    let broken = |error: &dyn std::fmt::Display| Error::Word(error.to_string());
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    let part = archive.by_name("word/document.xml").map_err(|_| broken(&"it has no word/document.xml"))?;
    let mut xml = Vec::new();
    part.take(FILE_BYTES as u64 + 1).read_to_end(&mut xml).map_err(|error| broken(&error))?;
    let xml = crate::read::decode(&xml)?;
    if nesting(&xml) > NESTING {
        return Err(broken(&format_args!("its elements are nested more than {NESTING} deep")));
    }
    let tree = roxmltree::Document::parse(&xml).map_err(|error| broken(&error))?;
    let paragraphs = tree.descendants().filter(|node| name(*node) == "p");
    // The paragraph separator does what an empty line does, and keeps line numbers those of the paragraphs.
    Ok(paragraphs.map(|paragraph| words(paragraph).replace(['\n', '\r'], " ")).join("\u{2029}\n"))
}

/// A bound on the depth of the elements, found before the parser, which recurses, is let loose on them.
fn nesting(xml: &str) -> usize {
    let change = |tag: &str| match tag.split_once('>') {
        _ if tag.starts_with('/') => -1,
        Some((inside, _))
            if tag.starts_with(['?', '!']) || inside.ends_with('/') && inside.matches('"').count() % 2 == 0 =>
        {
            0
        }
        _ => 1,
    };
    let depths = xml.split('<').skip(1).scan(0_usize, |depth, tag| {
        *depth = depth.saturating_add_signed(change(tag));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn child<'a, 'x>(node: Node<'a, 'x>, wanted: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| name(*child) == wanted)
}

/// A setting of an element, such as `chr` in the `naryPr` of a `nary`.
fn property<'a>(node: Node<'a, '_>, wanted: &str) -> Option<&'a str> {
    let setting = child(child(node, &format!("{}Pr", name(node)))?, wanted)?;
    setting.attributes().find(|attribute| attribute.name() == "val").map_or(Some("1"), |value| Some(value.value()))
}

fn words(node: Node) -> String {
    let part = |part: Node| match name(part) {
        "t" => part.text().unwrap_or_default().to_owned(),
        "tab" | "br" => "\t".into(),
        "noBreakHyphen" => "-".into(),
        // A picture or an old equation object may be part of a formula, which must not close up over it.
        "sym" | "object" | "drawing" | "pict" => "□".into(),
        "oMath" => format!("\\({}\\)", latex(part)),
        "p" | "pPr" | "del" | "moveFrom" => String::new(),
        _ => words(part),
    };
    let text: String = node.children().map(part).collect();
    match property(node, "vertAlign") {
        Some("superscript") => format!("^({text})"),
        Some("subscript") => format!("_({text})"),
        _ => text,
    }
}

/// An element of Office Math as LaTeX.
fn latex(node: Node) -> String {
    let part = |wanted: &str| child(node, wanted).map(latex).unwrap_or_default();
    let all = |wanted: &'static str| node.children().filter(move |child| name(*child) == wanted).map(latex);
    let script = |mark: char, text: String| if text.is_empty() { text } else { format!("{mark}{{{text}}}") };
    match name(node) {
        "t" => node.text().unwrap_or_default().to_owned(),
        "r" => match all("t").collect::<String>() {
            text if property(node, "nor").is_some() || is_words(&text) => format!("\\text{{{text}}}"),
            text => text.replace('{', "\\{").replace('}', "\\}").replace('%', "\\%"),
        },
        "f" if property(node, "type") == Some("noBar") => format!("\\binom{{{}}}{{{}}}", part("num"), part("den")),
        "f" => format!("\\frac{{{}}}{{{}}}", part("num"), part("den")),
        "sSup" | "sSub" | "sSubSup" => part("e") + &script('_', part("sub")) + &script('^', part("sup")),
        "rad" => match part("deg") {
            degree if degree.is_empty() => format!("\\sqrt{{{}}}", part("e")),
            degree => format!("\\sqrt[{degree}]{{{}}}", part("e")),
        },
        "nary" => {
            let sign = match property(node, "chr") {
                Some("∑") => "\\sum",
                Some("∏") => "\\prod",
                other => other.unwrap_or("\\int"),
            };
            format!("{sign}{}{} {}", script('_', part("sub")), script('^', part("sup")), part("e"))
        }
        "d" => delimited(node, all("e").join(property(node, "sepChr").unwrap_or("|"))),
        "func" => format!("{} {}", part("fName"), part("e")),
        "limLow" => part("e") + &script('_', part("lim")),
        "eqArr" => all("e").join(" \\\\ "),
        "m" => format!("\\begin{{matrix}}{}\\end{{matrix}}", all("mr").join(" \\\\ ")),
        "mr" => all("e").join(" & "),
        "acc" | "bar" | "sPre" | "limUpp" => format!("\\overline{{{}}}", part("e")),
        other if other.ends_with("Pr") || other == "del" => String::new(),
        _ => node.children().map(latex).collect(),
    }
}

/// Whether a run in an equation is a phrase such as " for all ".
fn is_words(text: &str) -> bool {
    text.contains(' ') && text.trim().len() > 1 && text.chars().all(|it| it.is_alphabetic() || it == ' ')
}

fn delimited(node: Node, inside: String) -> String {
    let only = child(node, "e")
        .and_then(|e| e.children().filter(|it| it.is_element() && !name(*it).ends_with("Pr")).exactly_one().ok());
    match (property(node, "begChr").unwrap_or("("), property(node, "endChr").unwrap_or(")")) {
        ("(", ")") if only.is_some_and(|only| property(only, "type") == Some("noBar")) => inside,
        ("{", "") => format!("\\begin{{cases}}{inside}\\end{{cases}}"),
        ("{", "}") => format!("\\{{{inside}\\}}"),
        (left, right) => format!("{left}{inside}{right}"),
    }
}
