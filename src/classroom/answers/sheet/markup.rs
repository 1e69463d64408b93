//! What the XML of a workbook says and `calamine` passes over.

use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;

use super::grid::Unreadable;
use crate::output::print::escape_html;
use crate::trusted::limits::SHEET_CELLS;

/// Formatting of a part of a cell that changes what the cell says.
#[derive(Clone, Copy)]
enum Effect {
    Raised,
    Struck,
}

/// The XML with raised text written as a power and struck text left out, if it has any: `2⁶⁴` must not become 264.
pub fn as_seen(xml: &str) -> Option<String> {
    ["superscript", "strike", "text-position", "line-through"].iter().find(|word| xml.contains(*word))?;
    let document = Document::parse(xml).ok()?;
    let styles: FxHashMap<&str, Effect> = document
        .descendants()
        .filter(|node| is(node, "style"))
        .filter_map(|style| Some((attribute(style, "name")?, style.children().find_map(open_document_effect)?)))
        .collect();
    let effect = |run: Node| match run.tag_name().name() {
        "r" => run.children().filter(|node| is(node, "rPr")).flat_map(|it| it.children()).find_map(excel_effect),
        "span" => styles.get(attribute(run, "style-name")?).copied(),
        _ => None,
    };
    let (mut seen, mut copied) = (String::new(), 0);
    for node in document.descendants().filter(Node::is_text) {
        let Some(effect) = node.ancestors().take(3).find_map(effect) else { continue };
        seen.push_str(xml.get(copied..node.range().start)?);
        copied = node.range().end;
        if let (Effect::Raised, Some(text)) = (effect, node.text()) {
            seen.push_str(&escape_html(&raised(text)));
        }
    }
    Some(seen + xml.get(copied..)?)
}

fn excel_effect(property: Node) -> Option<Effect> {
    match (property.tag_name().name(), attribute(property, "val")) {
        ("vertAlign", Some("superscript")) => Some(Effect::Raised),
        ("strike", None | Some("1" | "true")) => Some(Effect::Struck),
        _ => None,
    }
}

fn open_document_effect(properties: Node) -> Option<Effect> {
    let is_raised = |position: &str| !position.starts_with(['0', '-']) && !position.starts_with("sub");
    if attribute(properties, "text-line-through-style").is_some_and(|style| style != "none") {
        return Some(Effect::Struck);
    }
    attribute(properties, "text-position").is_some_and(is_raised).then_some(Effect::Raised)
}

fn raised(text: &str) -> String {
    let power = text.trim();
    let digit = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let written = power.chars().map(digit).collect::<Option<String>>().unwrap_or_else(|| format!("^({power})"));
    text.replacen(power, &written, 1)
}

/// An OpenDocument sheet is read into one block, which a few bytes can make enormous by repeating a row.
pub fn check_extent(xml: &str) -> Result<(), Unreadable> {
    let document = Document::parse(xml).map_err(|error| Unreadable::Damaged(error.to_string()))?;
    let repeats = |node: Node, name| attribute(node, name).and_then(|it| it.parse().ok()).unwrap_or(1_usize);
    let mut cells = 0_usize;
    for table in document.descendants().filter(|node| is(node, "table")) {
        let (mut row_end, mut height, mut width) = (0_usize, 0, 0);
        for row in table.descendants().filter(|node| is(node, "table-row")) {
            row_end = row_end.saturating_add(repeats(row, "number-rows-repeated"));
            let mut column_end = 0_usize;
            for cell in row.children().filter(Node::is_element) {
                column_end = column_end.saturating_add(repeats(cell, "number-columns-repeated"));
                if cell.has_children()
                    || cell.attributes().any(|it| it.name().contains("value") || it.name() == "formula")
                {
                    (height, width) = (row_end, column_end.max(width));
                }
            }
        }
        cells = cells.saturating_add(height.saturating_mul(width));
    }
    if cells > SHEET_CELLS { Err(Unreadable::TooManyCells) } else { Ok(()) }
}

fn is(node: &Node, name: &str) -> bool {
    node.tag_name().name() == name
}

/// An attribute, in whichever namespace.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}
