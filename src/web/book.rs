//! Files that are dropped on the page: documents, lists of claims, and sheets of answers.

use std::collections::BTreeMap;

use super::card::{self, Card};
use crate::commands::{self, Fault, Tally, Verdict};
use crate::output::render::{self, Block, Inline, Page, Tone, prose};
use crate::prose::{Document, Kind};
use crate::read;
use crate::trusted::budget::Budget;

/// What was found at one place of a file.
struct Entry {
    verdict: Verdict,
    is_alarm: bool,
    page: Page,
}

#[derive(serde::Deserialize)]
pub struct Listed {
    name: String,
    size: usize,
    fault: Option<String>,
}

pub fn text_of(_name: &str, bytes: &[u8], _language: crate::output::wording::Language) -> Result<String, Fault> {
    Ok(read::decode(bytes).map_err(Fault::new)?.into())
}

pub fn check(files: &[Listed], mut bytes: &[u8], session: &super::session::Session) -> Result<Card, Fault> {
    let budget = session.budget;
    let mut entries = Vec::new();
    if files.is_empty() {
        entries = findings("pasted", kind_of_pasted(&String::from_utf8_lossy(bytes)), bytes, budget)?;
    }
    for Listed { name, size, fault } in files {
        let own = bytes.split_off(..*size).filter(|_| fault.is_none()).unwrap_or_default();
        let unknown = || Fault::new(format!("{name} is not a kind of document that can be checked"));
        entries.extend(if name.ends_with(".sissa") {
            claims(name, own, budget)?
        } else {
            findings(name, Kind::of(name).ok_or_else(unknown)?, own, budget)?
        });
    }
    Ok(report(entries))
}

fn kind_of_pasted(text: &str) -> Kind {
    if [r"\documentclass", r"\begin{", r"\section", r"\(", r"\["].iter().any(|sign| text.contains(sign)) {
        Kind::Latex
    } else if text.matches('$').count() > 1 {
        Kind::Markdown
    } else {
        Kind::Text
    }
}

fn findings(name: &str, kind: Kind, bytes: &[u8], budget: &dyn Fn() -> Budget) -> Result<Vec<Entry>, Fault> {
    let document = Document::read_alone(name, kind, bytes).map_err(|error| Fault::new(format!("{name}: {error}")))?;
    let tasks = crate::documents::tasks(document);
    let findings = tasks.iter().map(|task| task.check(&budget()));
    Ok(findings.map(|it| Entry { verdict: it.verdict(), is_alarm: it.is_alarm(), page: it.page() }).collect())
}

fn claims(name: &str, bytes: &[u8], budget: &dyn Fn() -> Budget) -> Result<Vec<Entry>, Fault> {
    let text = read::decode(bytes).map_err(|error| Fault::new(format!("{name}: {error}")))?;
    let check = |entry: read::Entry| {
        let place = prose![Inline::Code(format!("{name}:{}", entry.line)), " ", entry.name.unwrap_or_default()];
        let (verdict, page) = match entry.reading.map(|reading| commands::check_formula(&reading, &budget())) {
            Ok(checked) => (checked.verdict(), checked.page_at(place)),
            Err(error) => {
                let entry = Block::Entry(Verdict::Error.of(error.to_string()), vec![Block::Paragraph(place)]);
                (Verdict::Error, Page::new(vec![entry]))
            }
        };
        Entry { verdict, is_alarm: verdict.tone() == Tone::Bad, page }
    };
    Ok(read::spec(&text).into_iter().map(check).collect())
}

/// The totals, what the author should see, and then the rest by verdict.
fn report(entries: Vec<Entry>) -> Card {
    let (mut tally, mut alarms, mut others) = (Tally::default(), Page::default(), BTreeMap::<Verdict, Page>::new());
    for Entry { verdict, is_alarm, page } in entries {
        tally.add(verdict);
        let group = if is_alarm { &mut alarms } else { others.entry(verdict).or_default() };
        group.blocks.extend(page.blocks);
    }
    let mut card = Card::headed(tally.summary());
    card.add("To correct".into(), &alarms, false);
    for (verdict, page) in &others {
        card.add(format!("{} {}", page.blocks.len(), verdict.word()), page, true);
    }
    let is_all_true = !others.is_empty() && others.keys().all(|verdict| verdict.tone() == Tone::Good);
    let tone = match (alarms.blocks.is_empty(), is_all_true) {
        (false, _) => Tone::Bad,
        (true, true) => Tone::Good,
        (true, false) => Tone::Unsure,
    };
    alarms.paragraph(tally.summary());
    Card { tone: Some(card::tone_name(tone)), latex: render::latex_fragment(&alarms), ..card }
}
