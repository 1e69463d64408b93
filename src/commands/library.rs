//! The formulas in `formulas/`, which are built into the program.

use serde_json::json;

use super::{Report, Verdict};
use crate::output::render::{Align, Block, Inline, Line, Page, Table, prose};
use crate::read;

/// One file of the library.
#[derive(Clone, Copy, Debug)]
pub struct Topic {
    /// The name of the file, less `.sissa`.
    pub name: &'static str,
    pub text: &'static str,
}

pub const LIBRARY: &[Topic] = include!(concat!(env!("OUT_DIR"), "/topics.rs"));

impl Topic {
    pub fn file(&self) -> String {
        format!("formulas/{}.sissa", self.name)
    }

    /// The comment on its first line.
    pub fn title(&self) -> &'static str {
        self.text.lines().next().and_then(|line| line.strip_prefix('#')).map_or(self.name, str::trim)
    }

    /// Whether a search for these words finds the formula of this topic that has this name.
    pub fn offers(&self, name: Option<&str>, words: &str) -> bool {
        let words = words.to_lowercase();
        self.name.contains(&words) || name.is_some_and(|name| name.to_lowercase().contains(&words))
    }

    /// The formulas whose topic or name holds these words, ready to read. They are not checked here.
    pub fn browse(&self, words: &str) -> Report {
        let (mut json, mut items) = (Vec::new(), Vec::new());
        for entry in read::spec(self.text) {
            let name = entry.name.unwrap_or_default();
            let (true, Ok(reading)) = (self.offers(Some(&name), words), entry.reading) else { continue };
            let (claim, reading) = (&self.text[entry.span], reading.value);
            json.push(json!({"topic": self.name, "line": entry.line, "name": name, "claim": claim, "reading": reading.to_string()}));
            let label = if name.is_empty() { Line::default() } else { prose![Inline::Strong(name), ": "] };
            items.push(vec![Block::Paragraph(prose![label, reading])]);
        }
        let blocks = if items.is_empty() {
            Vec::new()
        } else {
            vec![Block::Heading(2, self.title().into()), Block::Bullets(items)]
        };
        Report { verdict: Verdict::Computed, json, page: Page::new(blocks) }
    }
}

/// The topics of the library.
pub fn contents() -> Report {
    let topics: Vec<_> = LIBRARY.iter().map(|topic| (topic, read::spec(topic.text).len())).collect();
    let json =
        topics.iter().map(|(topic, count)| json!({"topic": topic.name, "formulas": count, "title": topic.title()}));
    let rows =
        topics.iter().map(|(topic, count)| vec![topic.name.into(), count.to_string().into(), topic.title().into()]);
    let header = ["topic", "formulas", "about"].map(Line::from).into();
    let table = Table { header, rows: rows.collect(), align: vec![Align::Left, Align::Right, Align::Left] };
    Report { verdict: Verdict::Computed, json: json.collect(), page: Page::new(vec![Block::Table(table)]) }
}
