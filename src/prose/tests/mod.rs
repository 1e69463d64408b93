//! Short files of each kind, and the formulas that must be found in them.

mod books;
mod formats;
mod formulas;
mod latex;
#[cfg(feature = "typst")]
mod typst;
mod word;

use itertools::Itertools;

use super::{Block, Dialect, Document, Formula, Kind, Node, Part, Role};

/// Each formula that has a sign, with the roles of the blocks that it is in.
fn formulas<'a>(block: &'a Block, roles: &[Role], found: &mut Vec<(Vec<Role>, &'a Formula)>) {
    for child in &block.children {
        match child {
            Node::Block(inner) if inner.role == Role::Paragraph => formulas(inner, roles, found),
            Node::Block(inner) => formulas(inner, &[roles, &[inner.role]].concat(), found),
            Node::Sentence(sentence) => found.extend(sentence.parts.iter().filter_map(|part| match part {
                Part::Formula(formula) if !formula.signs.is_empty() => Some((roles.to_vec(), formula)),
                _ => None,
            })),
        }
    }
}

/// A formula with no spaces, and with `?` before each side that may be only a part.
fn written(formula: &Formula) -> String {
    let is_cut = formula.dialect == Dialect::Fragment;
    let sides = formula
        .sides
        .iter()
        .map(|side| format!("{}{}", if side.is_doubtful || is_cut { "?" } else { "" }, &*side.text));
    sides.interleave(formula.signs.iter().map(|sign| sign.text.clone())).join("").replace(char::is_whitespace, "")
}

fn read(kind: Kind, text: impl AsRef<[u8]>) -> Document {
    Document::read_alone("sample", kind, text.as_ref()).expect("the sample can be read")
}

fn listed(document: &Document, show: impl Fn(&[Role], &Formula) -> String) -> String {
    let mut found = Vec::new();
    formulas(&document.body, &[], &mut found);
    found.iter().map(|(roles, formula)| show(roles, formula)).join("  ")
}

/// The formulas, with two spaces between.
fn seen(kind: Kind, text: impl AsRef<[u8]>) -> String {
    listed(&read(kind, text), |_, formula| written(formula))
}

/// As [`seen`], each after its blocks and its line: `Example/Solution/3:a=b`.
fn placed(kind: Kind, text: impl AsRef<[u8]>) -> String {
    let document = read(kind, text);
    listed(&document, |roles, formula| {
        let line = document.sources[formula.file].line(formula.origin().start);
        format!("{}{line}:{}", roles.iter().map(|role| format!("{role:?}/")).join(""), written(formula))
    })
}

/// Compares each input with what must come of it, and lists all that differ.
#[track_caller]
fn expect(read: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|(input, wanted)| (input, wanted, read(input)));
    let wrong = outcomes.filter(|(_, wanted, got)| *wanted != got);
    let report = wrong.map(|(input, wanted, got)| format!("{input}\n  wanted {wanted}\n  got    {got}\n")).join("");
    assert!(report.is_empty(), "{report}");
}
