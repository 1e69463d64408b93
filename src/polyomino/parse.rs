//! Reads a piece from its number, its name or a drawing.

use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Error, Piece, Task};
use crate::trusted::limits::POLYOMINO_PIECE_CELLS;

const FILLED: &str = "#Xx*1Oo@█■▓⬛";
const EMPTY: &str = ".0_- ·□░⬜";

/// The families by size, and the letters by which their members are known.
const FAMILIES: [(&str, &[(&str, &str)]); 5] = [
    ("monomino", &[("", "#")]),
    ("domino", &[("", "##")]),
    ("tromino", &[("i", "###"), ("l", "#./##"), ("v", "#./##")]),
    (
        "tetromino",
        &[
            ("i", "####"),
            ("j", ".#/.#/##"),
            ("l", "#./#./##"),
            ("o", "##/##"),
            ("s", ".##/##."),
            ("t", "###/.#."),
            ("z", "##./.##"),
        ],
    ),
    (
        "pentomino",
        &[
            ("f", ".##/##./.#."),
            ("i", "#####"),
            ("l", "#./#./#./##"),
            ("n", "##../.###"),
            ("p", "##/##/#."),
            ("t", "###/.#./.#."),
            ("u", "#.#/###"),
            ("v", "#../#../###"),
            ("w", "#../##./.##"),
            ("x", ".#./###/.#."),
            ("y", "..#./####"),
            ("z", "##./.#./.##"),
        ],
    ),
];

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        let is_decimal = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        // A leading 0 marks the rows of binary digits, run together.
        let binary = word.strip_prefix("0b").or(word.strip_prefix('0'));
        match binary.filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| b"01".contains(&byte))) {
            Some(digits) => from_number(digits, 2),
            None if is_decimal => from_number(word, 10),
            None => from_drawing(drawing_named(word).unwrap_or(text)),
        }
    }
}

fn drawing_named(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    FAMILIES.iter().find_map(|(family, members)| {
        let letter = name.strip_suffix(family).or(name.strip_prefix(family))?;
        members.iter().find(|(known, _)| *known == letter).map(|(_, drawing)| *drawing)
    })
}

fn from_number(digits: &str, radix: u32) -> Result<Piece, Error> {
    let fits = digits.len() <= POLYOMINO_PIECE_CELLS.pow(2);
    let number = fits.then(|| BigUint::parse_bytes(digits.as_bytes(), radix)).flatten();
    let number = number.ok_or(Error::TooManyCells(Task::Draw))?;
    let size = number.count_ones() as u32;
    Task::Draw.admit(size as usize)?;
    let ones = (0..number.bits() as u32).filter(|&place| number.bit(place.into()));
    let piece = Piece::new(ones.map(|place| (place / size, place % size)));
    if piece.is_joined() { Ok(piece) } else { Err(Error::LooseNumber(number.to_string(), piece.size())) }
}

fn from_drawing(text: &str) -> Result<Piece, Error> {
    let text = text.replace("\\n", "\n").replace("\r\n", "\n").replace('\t', " ");
    let row_ends = ['\n', '\r', '/', '|', ';', ','];
    let is_one_line = !text.trim().contains(row_ends);
    // On one line, spaces part the rows of `001 111` but the cells of `# # #`.
    let spaces_end_rows = is_one_line && text.split_whitespace().any(|word| word.chars().count() > 1);
    let rows = text.split(|it| row_ends.contains(&it) || spaces_end_rows && it == ' ');
    let mut cells = Vec::new();
    for (row, line) in rows.filter(|line| !(spaces_end_rows && line.is_empty())).enumerate() {
        for (column, character) in line.chars().enumerate() {
            if FILLED.contains(character) {
                // A piece counts from the bottom right.
                cells.push((u32::MAX - row as u32, u32::MAX - column as u32));
                Task::Draw.admit(cells.len())?;
            } else if !EMPTY.contains(character) {
                return Err(Error::NotACell(character, row + 1));
            }
        }
    }
    Task::Draw.admit(cells.len())?;
    let is_spaced_out = text.contains(' ') && cells.iter().map(|(_, column)| column % 2).all_equal();
    let piece = Piece::new(cells.iter().map(|&(row, column)| (row, if is_spaced_out { column / 2 } else { column })));
    if piece.is_joined() { Ok(piece) } else { Err(Error::LooseDrawing) }
}
