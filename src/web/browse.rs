//! The parts of the page that are for looking around: the library, the board and the polyominoes.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::card::{self, Card};
use super::formula;
use crate::commands::{self, Fault, LIBRARY, Topic};
use crate::output::print::{self, Math};
use crate::output::render::{self, Block};
use crate::output::wording::{Language, say, wording};
use crate::polyomino::{self, Listing, Moves, Piece, Placements, Report};
use crate::read;
use crate::trusted::budget::Budget;

wording! { Say {
    Size: "size", "côté";
    Squares: "squares", "carrés";
    SoFar: "so far", "cumul";
    Piece: "Piece {0}", "Pièce {0}";
    Placements: "Ways to place it on a board", "Ses placements sur un échiquier";
} }

const SQUARES_ON_A_BOARD: &str = "count(s, x, y : s >= 1, 0 <= x <= n - s, 0 <= y <= m - s)";

pub fn library(language: Language) -> Json {
    let topics = LIBRARY.iter().map(|topic| json!({"title": topic.title(), "formulas": formulas(topic, language)}));
    json!({"topics": topics.collect_vec()})
}

fn formulas(topic: &Topic, language: Language) -> Vec<Json> {
    let formula = |entry: read::Entry| {
        let (claim, source) = (entry.reading.ok()?.value, topic.text.get(entry.span)?);
        // A line may lean on a `let` further up its file.
        let text = if formula::means(source, &claim) { source.into() } else { formula::as_typed(&claim) };
        let mut math = Math::from(&claim);
        if language == Language::French {
            math.turn_french();
        }
        Some(json!({"name": entry.name.unwrap_or_default(), "text": text, "mathml": print::mathml(&math)}))
    };
    read::spec(topic.text).into_iter().filter_map(formula).collect()
}

/// The squares on a board: a table with a row for each size from 1 up, and the total.
pub fn board(rows: u8, columns: u8, language: Language, budget: &Budget) -> Result<Json, Fault> {
    let expansion = commands::expand(SQUARES_ON_A_BOARD, &format!("n = {rows}, m = {columns}"), None, budget)?;
    let mut blocks =
        expansion.report.page.blocks.into_iter().skip_while(|it| !matches!(it, Block::Table(_))).collect_vec();
    if let Some(Block::Table(table)) = blocks.first_mut() {
        table.header = [Say::Size, Say::Squares, Say::SoFar].map(|title| language.line(title)).into();
    }
    Ok(json!({"html": card::html(blocks)}))
}

pub fn gallery(cells: usize, budget: &Budget) -> Result<Json, polyomino::Error> {
    let (pieces, counts) = (Listing::new(cells, budget)?.json(), polyomino::counts(cells, budget)?);
    Ok(json!({"pieces": pieces, "oneSided": counts.one_sided, "fixed": counts.fixed}))
}

pub fn piece(text: &str, language: Language, budget: &Budget) -> Result<Card, polyomino::Error> {
    let piece: Piece = text.parse()?;
    let page = Placements::new(&piece, Moves::TurnsAndFlips, None, budget).page_in(language);
    let mut card = Card::headed(language.line(say!(Piece, piece.number().to_string())));
    card.latex = render::latex_fragment(&page);
    card.add_titled(Say::Placements, language, &page);
    Ok(card)
}
