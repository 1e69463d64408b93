//! Reads CSV and TSV, with whichever delimiter the file has.

use itertools::Itertools;

use super::grid::{Cell, Row, Unreadable};
use super::titles;
use crate::trusted::limits::SHEET_CELLS;

/// The delimiter is judged on this many rows.
const SAMPLE_ROWS: usize = 100;

/// The rows that hold something, and their delimiter. `names` are titles that the user has given.
pub fn read(text: &str, names: &[&str]) -> Result<(Vec<Row>, u8), Unreadable> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let (delimiter, text) = match first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        Some([declared]) => (*declared, rest),
        _ => (delimiter(&text, names), &*text),
    };
    let mut rows = rows(text, delimiter, usize::MAX)?;
    rows.retain(|row| row.filled() > 0 && !is_markdown_frame(row));
    Ok((rows, delimiter))
}

/// A code fence, or the rule below the header of a table.
fn is_markdown_frame(row: &Row) -> bool {
    let is_rule = |cell: &Cell| cell.is_blank() || cell.text().trim_matches([' ', ':']).starts_with("---");
    (row.filled() == 1 && row.cell(0).text().starts_with("```")) || (row.filled() > 1 && row.cells.iter().all(is_rule))
}

/// The delimiter that sets the most titles apart, or else that splits the most rows alike.
fn delimiter(text: &str, names: &[&str]) -> u8 {
    let is_title = |cell: &&Cell| {
        let text = cell.text();
        titles::is_title(&text) || names.iter().any(|name| titles::is_same(name, &text))
    };
    let score = |delimiter: &u8| {
        let rows = rows(text, *delimiter, SAMPLE_ROWS).unwrap_or_default();
        let titles = rows.iter().map(|row| row.cells.iter().filter(is_title).count()).max().unwrap_or(0);
        let widths = rows.iter().map(|row| row.cells.len()).filter(|width| *width > 1).counts();
        let alike = widths.into_values().max().unwrap_or(0);
        // Below a lone title, the bars and commas are the pupils' own.
        let is_split = rows
            .iter()
            .find(|row| row.cells.iter().any(|cell| is_title(&cell)))
            .is_none_or(|header| header.cells.len() > 1);
        let alike = if is_split && alike * 2 >= rows.len() { alike } else { 0 };
        (titles, alike, alike == 0 && *delimiter == b',')
    };
    [b'|', b',', b';', b'\t'].into_iter().max_by_key(score).unwrap_or(b',')
}

fn rows(text: &str, delimiter: u8, most: usize) -> Result<Vec<Row>, Unreadable> {
    let rows = records(text, delimiter, most)?;
    // A quote that a pupil left open would swallow the rows below it, up to the end or to the next stray quote.
    let is_unclosed = text.matches('"').count() % 2 == 1;
    let swallows = |row: &Row| {
        row.cells.iter().any(|cell| {
            let text = cell.text();
            let widths = text.trim_end().lines().skip(1).map(|line| line.split(char::from(delimiter)).count());
            let widths = widths.filter(|width| *width > 1).collect_vec();
            if is_unclosed {
                !widths.is_empty()
            } else {
                widths.iter().filter(|it| **it == row.cells.len()).count() > 1
            }
        })
    };
    if !rows.iter().any(swallows) {
        return Ok(rows);
    }
    let (mut rows, mut cells) = (Vec::new(), 0);
    for (line, number) in text.lines().zip(1..).take(most) {
        for row in records(line, delimiter, 1)? {
            cells = counted(cells, row.cells.len())?;
            rows.push(Row { number, ..row });
        }
    }
    Ok(rows)
}

fn records(text: &str, delimiter: u8, most: usize) -> Result<Vec<Row>, Unreadable> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut cells, mut number) = (0, 0);
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(|error| Unreadable::NotText(error.to_string()))?;
        cells = counted(cells, record.len())?;
        // The reader passes over empty lines, which a spreadsheet numbers.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes().iter().skip(start).take_while(|byte| **byte == b'\n').count();
        Ok(Row { number, cells: record.iter().map(|cell| Cell::Text(cell.into())).collect() })
    };
    reader.records().take(most).map(row).collect()
}

fn counted(cells: usize, more: usize) -> Result<usize, Unreadable> {
    Some(cells + more).filter(|cells| *cells <= SHEET_CELLS).ok_or(Unreadable::TooManyCells)
}
