//! Tells the header from the titles above it and from the pupils below it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::grid::{Cell, Row};
use super::titles;

/// The header is looked for in this many rows, and the width of the table is judged on that many.
const TITLE_ROWS: usize = 20;
const SAMPLE_ROWS: usize = 100;

/// What pupils write for want of an answer.
const EXCUSES: [&str; 12] = [
    "no answer",
    "idk",
    "know",
    "no idea",
    "not sure",
    "absent",
    "n/a",
    "blank",
    "pas de réponse",
    "sais pas",
    "jsp",
    "?",
];

/// Where the table starts.
pub enum Top {
    Header(usize),
    /// There is no header.
    FirstPupil(usize),
}

/// `names` are titles that the user has given.
pub fn top(rows: &[Row], names: &[&str]) -> Top {
    // A number or a letter may be the place of a column, and so tells nothing of a row that holds it.
    let is_named = |text: &str| {
        names.iter().any(|name| name.len() > 1 && name.parse::<usize>().is_err() && titles::is_same(name, text))
    };
    let evidence =
        |row: &Row| row.cells.iter().map(Cell::text).filter(|it| titles::is_title(it) || is_named(it)).count();
    let is_pupil = |row: &Row| row.cells.iter().any(looks_like_an_answer);
    let has_gap_below = |at: usize| rows.get(at + 1).is_some_and(|next| next.number > rows[at].number + 1);
    let leading = || rows.iter().enumerate().take(TITLE_ROWS);

    let may_be_header = |(at, row): &(usize, &Row)| {
        let cuts_off = |above: &Row| is_pupil(above) && above.filled() >= row.filled();
        match evidence(row) {
            0 => false,
            1 => *at == 0 || has_gap_below(at - 1) || !rows[..*at].iter().any(cuts_off),
            _ => true,
        }
    };
    let best = leading().filter(may_be_header).max_by_key(|(at, row)| (evidence(row), row.filled(), Reverse(*at)));
    let usual = rows
        .iter()
        .take(SAMPLE_ROWS)
        .map(Row::filled)
        .counts()
        .into_iter()
        .max_by_key(|(filled, count)| (*count, *filled));
    let usual = usual.map_or(0, |(filled, _)| filled);
    // A lone `Question 1` above a wider table is its heading, unless only the first title is missing.
    if let Some((at, _)) = best.filter(|(_, row)| row.width() >= usual.min(2) || !has_names_below(rows, row)) {
        return Top::Header(at);
    }

    let is_heading = |(at, row): &(usize, &Row)| {
        let next = rows.get(at + 1).filter(|next| !is_pupil(next) && next.filled() >= row.filled());
        let is_lone = row.width() < usual.min(2) && !resembles(row, rows.get(at + 1));
        is_lone || next.is_some_and(|next| has_gap_below(*at) || (next.width() > row.width() && !is_pupil(row)))
    };
    let at = leading().find(|row| !is_heading(row)).map_or(0, |(at, _)| at);
    let is_excuse = |cell: &Cell| {
        let text = cell.text().trim().to_lowercase();
        text.len() < 20 && EXCUSES.iter().any(|excuse| text == *excuse || (excuse.len() > 1 && text.contains(excuse)))
    };
    match rows.get(at) {
        Some(row) if is_pupil(row) || row.cells.iter().any(is_excuse) || resembles(row, rows.get(at + 1)) => {
            Top::FirstPupil(at)
        }
        _ => Top::Header(at),
    }
}

fn has_names_below(rows: &[Row], title: &Row) -> bool {
    let mut below = rows.iter().filter(|row| row.number > title.number).take(SAMPLE_ROWS);
    below.all(|row| !looks_like_an_answer(row.cell(0)))
}

/// Whether two rows start with codes of one kind, as `P1` and `P2` are.
fn resembles(row: &Row, next: Option<&Row>) -> bool {
    let stem = |row: &Row| {
        let text = row.cell(0).text();
        text.contains(char::is_numeric).then(|| text.replace(char::is_numeric, ""))
    };
    stem(row).is_some() && stem(row) == next.and_then(stem)
}

/// A number or a formula, as against words or a code such as `9A`.
fn looks_like_an_answer(cell: &Cell) -> bool {
    let text = cell.text();
    let is_word = |run: &str| run.chars().count() > 3 && !["sqrt", "frac", "dfrac", "cdot", "times"].contains(&run);
    let is_number = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    is_number
        || (text.contains(['+', '^', '*', '=', '²', '³']) && !text.split(|it: char| !it.is_alphabetic()).any(is_word))
}
