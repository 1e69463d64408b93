//! Files that are dropped on the page: documents, lists of claims, and sheets of answers.

use std::collections::BTreeMap;

use super::card::{self, Card};
use crate::classroom::{MarkedQuiz, Questions, Quiz};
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

pub fn document(name: Option<&str>, bytes: &[u8], budget: &dyn Fn() -> Budget) -> Result<Card, Fault> {
    let entries = match name {
        Some(name) if name.to_lowercase().ends_with(".sissa") => claims(name, bytes, budget)?,
        Some(name) => {
            let unknown = || {
                Fault::new(format!("{name} is not a kind of document that can be checked"))
                    .hint("the kinds are .tex, .md, .docx, .html, .ipynb, .ptx, .txt and .sissa")
            };
            findings(name, Kind::of(name).ok_or_else(unknown)?, bytes, budget)?
        }
        None => findings("pasted", kind_of_pasted(&String::from_utf8_lossy(bytes)), bytes, budget)?,
    };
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
        let (verdict, page) = match entry.reading.map(|reading| commands::check(&reading, &budget())) {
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
    card.add("To correct", &alarms, false);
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

pub fn answers(question: &str, column: Option<&str>, bytes: &[u8], budget: &dyn Fn() -> Budget) -> Result<Card, Fault> {
    let language = crate::output::wording::Language::English;
    let quiz = Quiz::read(bytes, Questions::One { question, column }, language, budget)
        .map_err(|error| Fault::new(error.line(language).plain()))?;
    let marks = quiz.answers.iter().map(|answer| quiz.mark(answer, &budget())).collect();
    let marked = MarkedQuiz::new(quiz, marks);
    let (latex, csv) =
        (render::latex_fragment(&marked.page()), marked.csv(marked.csv_delimiter()).map_err(Fault::new)?);
    let parts = marked.parts();
    let mut card = Card { details: render::html_fragment(&parts.summary), latex, csv: Some(csv), ..Card::default() };
    for (title, page) in [parts.marks].into_iter().chain(parts.details) {
        card.add(title.plain(), &page, false);
    }
    Ok(card)
}
