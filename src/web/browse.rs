//! The parts of the page that are for looking around: the library, the board and the polyominoes.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::card::{self, Card};
use super::formula;
use crate::commands::{self, Fault, LIBRARY, Topic};
use crate::output::print;
use crate::output::render::{self, Block};
use crate::polyomino::{self, Listing, Moves, Orientations, Piece, Placements, Report};
use crate::read;
use crate::trusted::budget::Budget;

const SQUARES_ON_A_BOARD: &str = "count(s, x, y : s >= 1, 0 <= x <= n - s, 0 <= y <= m - s)";

pub fn library() -> Json {
    let topics = LIBRARY.iter().map(|topic| json!({"title": topic.title(), "formulas": formulas(topic)}));
    json!({"topics": topics.collect_vec()})
}

fn formulas(topic: &Topic) -> Vec<Json> {
    let formula = |entry: read::Entry| {
        let (claim, source) = (entry.reading.ok()?.value, topic.text.get(entry.span)?);
        // A line may lean on a `let` further up its file.
        let text = if formula::means(source, &claim) { source.into() } else { formula::as_typed(&claim) };
        Some(json!({"name": entry.name.unwrap_or_default(), "text": text, "mathml": print::mathml(&claim)}))
    };
    read::spec(topic.text).into_iter().filter_map(formula).collect()
}

/// The squares on a board: a table with a row for each size from 1 up, and the total.
pub fn board(rows: u8, columns: u8, budget: &Budget) -> Result<Json, Fault> {
    let expansion = commands::expand(SQUARES_ON_A_BOARD, &format!("n = {rows}, m = {columns}"), None, budget)?;
    let mut blocks =
        expansion.report.page.blocks.into_iter().skip_while(|it| !matches!(it, Block::Table(_))).collect_vec();
    if let Some(Block::Table(table)) = blocks.first_mut() {
        table.header = ["size", "squares", "so far"].map(Into::into).into();
    }
    Ok(json!({"html": card::html(blocks)}))
}

pub fn gallery(cells: usize, budget: &Budget) -> Result<Json, polyomino::Error> {
    let (pieces, counts) = (Listing::new(cells, budget)?.json(), polyomino::counts(cells, budget)?);
    Ok(json!({"pieces": pieces, "oneSided": counts.one_sided, "fixed": counts.fixed}))
}

pub fn piece(text: &str, budget: &Budget) -> Result<Card, polyomino::Error> {
    let piece: Piece = text.parse()?;
    let placements = Placements::new(&piece, Moves::TurnsAndFlips, None, budget).page();
    let description = Orientations(piece).page().blocks.into_iter().take(1).collect();
    let mut card =
        Card { details: card::html(description), latex: render::latex_fragment(&placements), ..Card::default() };
    card.add("Ways to place it on a board", &placements, false);
    Ok(card)
}
