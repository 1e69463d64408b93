//! An answer as the page shows it: a verdict with its details, and then sections of working.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::plot::Plot;
use crate::commands::{Fault, Verdict};
use crate::output::render::{self, Block, Inline, Line, Page, Tone};
use crate::output::wording::{Language, Wording, wording};

wording! { Say {
    Working: "Working", "Détail";
} }

/// A long section goes on the page in parts of this many blocks, or rows of a table.
const BLOCKS_IN_A_PART: usize = 100;
const ROWS_IN_A_PART: usize = 400;

/// Characters shown of the place of a fault, and on each side of it.
const EXCERPT_CHARS: usize = 80;

#[derive(Default, Serialize)]
pub struct Card {
    pub verdict: Option<String>,
    pub tone: Option<&'static str>,
    /// What the verdict is about, and the facts that go with it, in HTML.
    pub subject: String,
    pub details: String,
    pub sections: Vec<Section>,
    pub latex: String,
    /// The method of the worked solution.
    pub method: Option<String>,
    pub plot: Option<Plot>,
    pub advice: Option<Advice>,
    pub downloads: Vec<Download>,
    pub lines: Vec<LineMark>,
}

#[derive(Serialize)]
pub struct Section {
    title: String,
    /// In HTML. The page shows each further one when it is asked for.
    parts: Vec<String>,
    language: &'static str,
    /// Whether it starts closed.
    folded: bool,
}

#[derive(Serialize)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The mark beside one line of some working.
#[derive(Serialize)]
pub struct LineMark {
    pub number: usize,
    pub tone: &'static str,
}

/// What the reader may want to do next. The page puts it in its own words, and with its own controls.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Advice {
    /// To check this claim instead.
    Correction {
        text: String,
    },
    /// To see this claim proved.
    Proof {
        text: String,
    },
    /// To ask whether this equation, which has been solved, holds for every value.
    Identity {
        text: String,
    },
    /// To allow this text more time.
    Longer {
        text: String,
    },
    /// To look for the rule of these terms.
    Sequence {
        text: String,
    },
    Simpler,
    /// To read what can be typed.
    Help,
    /// To say what the class was asked.
    Question,
    /// To name one of these columns.
    Column {
        names: Vec<String>,
    },
}

/// A request that gets no card.
#[derive(Debug)]
pub struct Refusal {
    pub fault: Fault,
    pub advice: Option<Advice>,
}

impl Card {
    /// The page's first entry gives the verdict, and whatever follows it is the working.
    pub fn of(mut page: Page, language: Language) -> Self {
        let mut card = Self { latex: render::latex_fragment(&page), ..Self::default() };
        if let Some(Block::Entry(Line(head), details)) = page.blocks.first() {
            let subject = match head.as_slice() {
                [Inline::Verdict(tone, word), Inline::Text(_colon), subject @ ..] => {
                    (card.verdict, card.tone) = (Some(word.clone()), Some(tone_name(*tone)));
                    subject
                }
                whole => whole,
            };
            card.subject = paragraph(Line(subject.to_vec()));
            card.details = html(details.clone());
            page.blocks.remove(0);
        }
        card.add_titled(Say::Working, language, &page);
        card
    }

    pub fn with_verdict(verdict: Verdict) -> Self {
        Self { verdict: Some(verdict.word().into()), tone: Some(tone_name(verdict.tone())), ..Self::default() }
    }

    pub fn is(&self, verdict: Verdict) -> bool {
        self.verdict.as_deref() == Some(verdict.word())
    }

    /// A card with no verdict of its own.
    pub fn headed(subject: impl Into<Line>) -> Self {
        Self { subject: paragraph(subject.into()), ..Self::default() }
    }

    pub fn add_titled(&mut self, title: Wording, language: Language, page: &Page) {
        self.add(language.text(title), page, false);
    }

    /// Adds an open or a folded section, unless the page is empty.
    pub fn add(&mut self, title: String, page: &Page, folded: bool) {
        let parts = match page.blocks.as_slice() {
            [] => return,
            [Block::Table(table)] => {
                let part = |rows: &[Vec<Line>]| render::Table {
                    header: table.header.clone(),
                    rows: rows.into(),
                    align: table.align.clone(),
                };
                table.rows.chunks(ROWS_IN_A_PART).map(|rows| html(vec![Block::Table(part(rows))])).collect()
            }
            blocks if blocks.iter().all(|block| matches!(block, Block::Entry(..))) => {
                blocks.chunks(BLOCKS_IN_A_PART).map(|blocks| html(blocks.into())).collect()
            }
            _ => vec![render::html_fragment(page)],
        };
        self.sections.push(Section { title, parts, language: page.language.unwrap_or("en"), folded });
    }

    pub fn json(&self) -> Json {
        json!(self)
    }
}

impl Refusal {
    /// `source` is the text that the span of the fault points into.
    pub fn json(&self, source: &str) -> Json {
        let head = |text: &str| text.chars().take(EXCERPT_CHARS).collect::<String>();
        let tail =
            |text: &str| text.chars().skip(text.chars().count().saturating_sub(EXCERPT_CHARS)).collect::<String>();
        let place = self.fault.span.clone().filter(|_| !source.is_empty()).and_then(|span| {
            Some([tail(source.get(..span.start)?), head(source.get(span.clone())?), head(source.get(span.end..)?)])
        });
        json!({"fault": {"message": self.fault.message, "hint": self.fault.hint, "place": place, "advice": self.advice}})
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { fault, advice: None }
    }
}

pub fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Unsure => "unsure",
    }
}

pub fn html(blocks: Vec<Block>) -> String {
    render::html_fragment(&Page::new(blocks))
}

pub fn paragraph(line: Line) -> String {
    html(vec![Block::Paragraph(line)])
}
