//! Pieces side by side with their labels, in characters and in SVG.

use itertools::Itertools;

use super::Piece;
use crate::output::render::{Block, Figure, Line};

/// Both kinds of drawing are laid out in characters, of which a cell takes two.
const SHELF_WIDTH: usize = 78;
const GAP: usize = 3;

/// In SVG units.
const CHARACTER: usize = 8;
const CELL: usize = 2 * CHARACTER;

/// Drawings in rows that fit a page.
pub struct Gallery {
    shelves: Vec<Vec<Exhibit>>,
}

struct Exhibit {
    grid: Vec<Vec<bool>>,
    /// The lines below the drawing. They are numbers, and so need no escaping.
    labels: Vec<String>,
    width: usize,
}

impl Gallery {
    pub fn new<'a>(pieces: impl IntoIterator<Item = (&'a Piece, Vec<String>)>) -> Self {
        let mut shelves: Vec<Vec<Exhibit>> = Vec::new();
        for (piece, labels) in pieces {
            let width = labels.iter().map(String::len).fold(2 * piece.outline().width as usize - 1, usize::max) + GAP;
            let exhibit = Exhibit { grid: piece.grid(), labels, width };
            match shelves.last_mut() {
                Some(shelf) if shelf_width(shelf) + width <= SHELF_WIDTH + GAP => shelf.push(exhibit),
                _ => shelves.push(vec![exhibit]),
            }
        }
        Self { shelves }
    }

    /// One figure for each row, so that a page can break between them.
    pub fn figures(&self) -> impl Iterator<Item = Block> {
        self.shelves.iter().map(|shelf| {
            let svg = svg(std::slice::from_ref(shelf), "Polyominoes");
            Block::Figure(Figure { svg, drawing: characters(shelf), caption: Line::default() })
        })
    }

    /// The whole gallery as one picture. The title is plain words.
    pub fn svg(&self, title: &str) -> String {
        svg(&self.shelves, title)
    }
}

fn shelf_width(shelf: &[Exhibit]) -> usize {
    shelf.iter().map(|exhibit| exhibit.width).sum()
}

/// The rows of the highest piece, and the lines of the longest label.
fn shelf_heights(shelf: &[Exhibit]) -> (usize, usize) {
    shelf.iter().fold((0, 0), |(rows, labels), it| (rows.max(it.grid.len()), labels.max(it.labels.len())))
}

fn characters(shelf: &[Exhibit]) -> String {
    let (rows, labels) = shelf_heights(shelf);
    let part = |exhibit: &Exhibit, line: usize| match (line + exhibit.grid.len()).checked_sub(rows) {
        _ if line >= rows => exhibit.labels.get(line - rows).cloned().unwrap_or_default(),
        Some(row) => exhibit.grid[row].iter().map(|&filled| if filled { '#' } else { '.' }).join(" "),
        None => String::new(),
    };
    let line = |line| shelf.iter().map(|it| format!("{:1$}", part(it, line), it.width)).join("").trim_end().to_owned();
    (0..rows + labels).map(line).join("\n")
}

fn svg(shelves: &[Vec<Exhibit>], title: &str) -> String {
    let (mut body, mut top) = (Vec::new(), CHARACTER);
    for shelf in shelves {
        let (rows, labels) = shelf_heights(shelf);
        let (mut left, floor) = (CHARACTER, top + rows * CELL);
        for exhibit in shelf {
            let path = squares(&exhibit.grid, left, floor - exhibit.grid.len() * CELL);
            body.push(format!(r##"<path d="{path}" fill="#93c5fd" stroke="#1e3a8a"/>"##));
            for (line, label) in (1..).zip(&exhibit.labels) {
                body.push(format!(r#"<text x="{left}" y="{}">{label}</text>"#, floor + line * CELL));
            }
            left += exhibit.width * CHARACTER;
        }
        top = floor + (labels + 1) * CELL;
    }
    let width = shelves.iter().map(|shelf| shelf_width(shelf)).max().unwrap_or(0) * CHARACTER;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{top}\" \
         viewBox=\"0 0 {width} {top}\" font-family=\"monospace\" font-size=\"12\" fill=\"currentColor\">\n\
         <title>{title}</title>\n{}\n</svg>\n",
        body.join("\n")
    )
}

/// A path round each cell.
fn squares(grid: &[Vec<bool>], left: usize, top: usize) -> String {
    let cells =
        grid.iter().enumerate().flat_map(|(row, cells)| cells.iter().positions(|it| *it).map(move |at| (row, at)));
    cells.map(|(row, column)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", left + column * CELL, top + row * CELL)).join("")
}
