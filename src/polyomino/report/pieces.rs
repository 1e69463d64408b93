//! The reports that draw pieces.

use serde_json::{Value, json};

use super::{Report, some};
use crate::output::render::Page;
use crate::polyomino::draw::Gallery;
use crate::polyomino::{Error, Moves, Piece, free_pieces};
use crate::trusted::budget::Budget;

/// The free pieces of one size.
#[derive(Clone, Debug)]
pub struct Listing {
    cells: usize,
    pieces: Vec<Piece>,
}

/// All the orientations of one piece.
#[derive(Clone, Debug)]
pub struct Orientations(pub Piece);

impl Listing {
    pub fn new(cells: usize, budget: &Budget) -> Result<Self, Error> {
        Ok(Self { cells, pieces: free_pieces(cells, budget)? })
    }

    fn title(&self) -> String {
        let ending = if self.pieces.len() == 1 { "polyomino" } else { "polyominoes" };
        format!("{} free {ending} of {}", super::grouped(self.pieces.len() as u64), some(self.cells, "cell"))
    }

    fn gallery(&self) -> Gallery {
        let labels = |rank: usize, piece: &Piece| vec![format!("({rank})"), piece.number().to_string()];
        Gallery::new((1..).zip(&self.pieces).map(|(rank, piece)| (piece, labels(rank, piece))))
    }
}

impl Report for Listing {
    fn json(&self) -> Vec<Value> {
        ranked(&self.pieces)
    }

    fn page(&self) -> Page {
        let mut page = Page { title: Some(self.title()), ..Page::default() };
        page.paragraph(format!("{}. Below a piece stand its rank and its binary number.", self.title()));
        page.blocks.extend(self.gallery().figures());
        page
    }

    fn svg(&self) -> Option<String> {
        Some(self.gallery().svg(&self.title()))
    }
}

impl Orientations {
    fn all(&self) -> Vec<Piece> {
        self.0.orientations(Moves::TurnsAndFlips)
    }

    fn title(&self) -> String {
        format!("Polyomino {}", self.all().first().unwrap_or(&self.0).number())
    }
}

impl Report for Orientations {
    fn json(&self) -> Vec<Value> {
        ranked(&self.all())
    }

    fn page(&self) -> Page {
        let (piece, all, title) = (&self.0, self.all(), self.title());
        let (cells, orientations) = (some(piece.size(), "cell"), some(all.len(), "orientation"));
        let (outline, symmetry) = (piece.outline().lying(), piece.symmetry());
        let mut page = Page::default();
        page.paragraph(format!("{title} has {cells}, a {outline} outline, {symmetry} and {orientations}."));
        page.blocks.extend(numbered(&all).figures());
        Page { title: Some(title), ..page }
    }

    fn svg(&self) -> Option<String> {
        Some(numbered(&self.all()).svg(&self.title()))
    }
}

pub(super) fn numbered(pieces: &[Piece]) -> Gallery {
    Gallery::new(pieces.iter().map(|piece| (piece, vec![piece.number().to_string()])))
}

fn ranked(pieces: &[Piece]) -> Vec<Value> {
    let object = |(rank, piece): (usize, &Piece)| {
        let number = piece.number().to_string();
        json!({"rank": rank, "number": number, "rows": piece.binary_rows()})
    };
    (1..).zip(pieces).map(object).collect()
}
