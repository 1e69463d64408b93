//! Reads the workbooks of Excel and LibreOffice.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, Xlsx, XlsxError};
use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::grid::{Cell, FileFormat, Grid, Row, Unreadable};
use super::markup;
use crate::trusted::limits::{SHEET_CELLS, WORKBOOK_BYTES};

/// The first bytes of a zip archive, and of the binary format that Excel used before 2007.
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";

/// The cells that hold something, by row and column. One far-off cell then costs no more than a near one.
type Cells = BTreeMap<(u32, u32), Cell>;

type Bytes<'a> = Cursor<&'a [u8]>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

fn damaged(cause: impl ToString) -> Unreadable {
    Unreadable::Damaged(cause.to_string())
}

pub fn read(bytes: &[u8]) -> Result<(Vec<Grid>, FileFormat), Unreadable> {
    if bytes.starts_with(OLD_EXCEL) {
        return Ok((grids(Xls::new(Cursor::new(bytes)).map_err(damaged)?, whole_sheet)?, FileFormat::Xls));
    }
    let (bytes, format) = unpacked(bytes)?;
    let bytes = Cursor::new(bytes.as_slice());
    let grids = match format {
        FileFormat::Ods => grids(Ods::new(bytes).map_err(damaged)?, whole_sheet),
        _ => grids(Xlsx::new(bytes).map_err(damaged)?, |book, name| cell_by_cell(book, name).map_err(damaged)),
    };
    Ok((grids?, format))
}

/// The archive again, within the limits and with its raised digits written as such.
fn unpacked(bytes: &[u8]) -> Result<(Vec<u8>, FileFormat), Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut room, mut format) = (WORKBOOK_BYTES, FileFormat::Xlsx);
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(damaged)?;
        let (name, mut content) = (part.name().to_owned(), Vec::new());
        part.take(room + 1).read_to_end(&mut content).map_err(damaged)?;
        room = room.checked_sub(content.len() as u64).ok_or(Unreadable::TooManyBytes)?;
        if let Ok(xml) = std::str::from_utf8(&content) {
            if name == "content.xml" {
                format = FileFormat::Ods;
                markup::check_extent(xml)?;
            }
            content = markup::as_seen(xml).map_or(content, String::into_bytes);
        }
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(name, stored).map_err(damaged)?;
        copy.write_all(&content).map_err(damaged)?;
    }
    Ok((copy.finish().map_err(damaged)?.into_inner(), format))
}

fn grids<'a, Book: Reader<Bytes<'a>>>(
    mut book: Book,
    cells: impl Fn(&mut Book, &str) -> Result<Cells, Unreadable>,
) -> Result<Vec<Grid>, Unreadable> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect_vec();
    let mut room = SHEET_CELLS;
    let grid = |sheet: calamine::Sheet| {
        let rows = rows(cells(&mut book, &sheet.name)?, &mut room)?;
        Ok(Grid { name: Some(sheet.name), is_hidden: sheet.visible != SheetVisible::Visible, rows })
    };
    sheets.into_iter().map(grid).collect()
}

fn cell_by_cell(book: &mut Xlsx<Bytes>, sheet: &str) -> Result<Cells, XlsxError> {
    let mut cells = Cells::new();
    let mut values = book.worksheet_cells_reader(sheet)?;
    while let Some(next) = values.next_cell()?.filter(|_| cells.len() <= SHEET_CELLS) {
        cells.extend(cell(&next.get_value().clone().into()).map(|cell| (next.get_position(), cell)));
    }
    drop(values);
    let mut formulas = book.worksheet_cells_reader(sheet)?;
    while let Some(next) = formulas.next_formula()?.filter(|_| cells.len() <= SHEET_CELLS) {
        add_formula(&mut cells, next.get_position(), next.get_value());
    }
    Ok(cells)
}

fn whole_sheet<'a, Book>(book: &mut Book, sheet: &str) -> Result<Cells, Unreadable>
where
    Book: Reader<Bytes<'a>, Error: ToString>,
{
    let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
        let (top, left) = start.unwrap_or_default();
        (top + row as u32, left + column as u32)
    };
    let values = book.worksheet_range(sheet).map_err(damaged)?;
    let filled =
        values.used_cells().filter_map(|(row, column, it)| Some((place(values.start(), row, column), cell(it)?)));
    let mut cells = filled.collect();
    let formulas = book.worksheet_formula(sheet).map_err(damaged)?;
    for (row, column, formula) in formulas.used_cells() {
        add_formula(&mut cells, place(formulas.start(), row, column), formula.trim_start_matches("of:"));
    }
    Ok(cells)
}

fn cell(data: &Data) -> Option<Cell> {
    Some(match data {
        Data::Empty => return None,
        Data::Int(value) => Cell::Number(*value as f64),
        Data::Float(value) => Cell::Number(*value),
        Data::Bool(value) => Cell::Boolean(*value),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => Cell::Time(time.as_f64()),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            Cell::Date(format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"))
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::Date(text.clone()),
        Data::String(_) | Data::Error(_) => Cell::Text(data.to_string()),
    })
}

/// A pupil's `=n*(n+1)/2` has no value in a spreadsheet, so a formula that refers to no cell is kept as typed.
fn add_formula(cells: &mut Cells, place: (u32, u32), formula: &str) {
    let is_reference =
        |(one, next): (u8, u8)| one.is_ascii_uppercase() && (next.is_ascii_digit() || b"$:".contains(&next));
    if !formula.is_empty() && !formula.bytes().tuple_windows().any(is_reference) {
        let value = cells.remove(&place).unwrap_or_default();
        cells.insert(place, Cell::Formula(format!("={}", formula.trim_start_matches('=')), Box::new(value)));
    }
}

fn rows(cells: Cells, room: &mut usize) -> Result<Vec<Row>, Unreadable> {
    let mut rows = Vec::new();
    for (row, filled) in &cells.into_iter().chunk_by(|((row, _), _)| *row) {
        let mut cells = Vec::new();
        for ((_, column), cell) in filled {
            *room = room.checked_sub(column as usize + 1 - cells.len()).ok_or(Unreadable::TooManyCells)?;
            cells.resize(column as usize, Cell::Empty);
            cells.push(cell);
        }
        rows.push(Row { number: row as usize + 1, cells });
    }
    rows.retain(|row| row.filled() > 0);
    Ok(rows)
}
