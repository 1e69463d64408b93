//! An answer as the page shows it: a verdict with its details, and then sections of working.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::plot::Plot;
use crate::output::render::{self, Block, Inline, Line, Page, Tone};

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
    pub offer: Option<Offer>,
    /// A marked sheet, to save.
    pub csv: Option<String>,
}

#[derive(Serialize)]
pub struct Section {
    pub title: String,
    pub html: String,
    pub language: &'static str,
    /// Whether it starts closed.
    pub folded: bool,
}

/// A claim that the reader may want to look at next.
#[derive(Serialize)]
pub struct Offer {
    pub label: &'static str,
    pub text: String,
}

impl Card {
    /// The page's first entry gives the verdict, and whatever follows it is the working.
    pub fn of(mut page: Page) -> Self {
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
        card.add("Working", &page, false);
        card
    }

    /// A card with no verdict of its own.
    pub fn headed(subject: impl Into<Line>) -> Self {
        Self { subject: paragraph(subject.into()), ..Self::default() }
    }

    /// Adds a section, unless the page is empty.
    pub fn add(&mut self, title: impl Into<String>, page: &Page, folded: bool) {
        if !page.blocks.is_empty() {
            let (html, language) = (render::html_fragment(page), page.language.unwrap_or("en"));
            self.sections.push(Section { title: title.into(), html, language, folded });
        }
    }

    pub fn json(&self) -> Json {
        json!(self)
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
    // The page has no command-line options to advise.
    render::html_fragment(&Page::new(blocks)).replace(" (--timeout allows more)", "")
}

pub fn paragraph(line: Line) -> String {
    html(vec![Block::Paragraph(line)])
}
