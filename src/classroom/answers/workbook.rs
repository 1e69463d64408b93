//! Reads and writes Excel workbooks.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Cursor, Read, Write};

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::sheet::{Grid, SheetError};
use crate::output::print::escape_html;
use crate::trusted::limits::{SHEET_CELLS, WORKBOOK_BYTES};

/// The first bytes of a zip archive, and of the binary format that Excel used before 2007.
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

fn unreadable(cause: impl ToString) -> SheetError {
    SheetError::Unreadable(format!(
        "this is not a readable .xlsx workbook ({}); save it as .xlsx or .csv",
        cause.to_string()
    ))
}

/// The rows of each sheet. A formula is given as typed, since `=n*(n+1)/2` has no value in a spreadsheet.
pub fn grids(bytes: &[u8]) -> Result<Vec<Grid>, SheetError> {
    if bytes.starts_with(OLD_EXCEL) {
        return Err(unreadable("it is in the old format, or has a password"));
    }
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut grids = Vec::new();
    for name in workbook.sheet_names() {
        match cells(&mut workbook, &name) {
            Ok(cells) => grids.push(grid(cells)?),
            Err(XlsxError::NotAWorksheet(_)) => {}
            Err(error) => return Err(unreadable(error)),
        }
    }
    Ok(grids)
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = WORKBOOK_BYTES;
    for at in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(at).map_err(unreadable)?.take(room + 1), &mut io::sink())
            .map_err(unreadable)?;
        let too_large =
            || SheetError::Unreadable(format!("the workbook unpacks to more than {} MB", WORKBOOK_BYTES >> 20));
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// The cells that hold something, by row and column. One far-off cell then costs no more than a near one.
fn cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<BTreeMap<(u32, u32), String>, XlsxError> {
    let mut cells = BTreeMap::new();
    let mut values = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = values.next_cell()?.filter(|_| cells.len() <= SHEET_CELLS) {
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::DateTime(time) => {
                let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
            other => calamine::Data::from(other.clone()).to_string(),
        };
        cells.insert(cell.get_position(), text);
    }
    drop(values);
    let mut formulas = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = formulas.next_formula()?.filter(|_| cells.len() <= SHEET_CELLS) {
        let formula = cell.get_value();
        let refers_to_cells = formula
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_uppercase() && (pair[1].is_ascii_digit() || pair[1] == b'$'));
        if !formula.is_empty() && !refers_to_cells {
            cells.insert(cell.get_position(), format!("={formula}"));
        }
    }
    Ok(cells)
}

fn grid(cells: BTreeMap<(u32, u32), String>) -> Result<Grid, SheetError> {
    let width = cells.keys().map(|(_, column)| *column as usize + 1).max().unwrap_or(0);
    let (mut grid, mut last_row) = (Grid::new(), None);
    for ((row, column), text) in cells {
        if last_row.replace(row) != Some(row) {
            if width.saturating_mul(grid.len() + 1) > SHEET_CELLS {
                return Err(SheetError::TooLarge);
            }
            grid.push(vec![String::new(); width]);
        }
        if let Some(cells) = grid.last_mut() {
            cells[column as usize] = text;
        }
    }
    Ok(grid)
}

const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// A workbook of one sheet, in which every cell is text.
pub fn write(rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut data = String::new();
    for (number, row) in (1..).zip(rows) {
        let _ = write!(data, r#"<row r="{number}">"#);
        for cell in row {
            let text: String = cell
                .chars()
                .filter(|it| (!it.is_control() || matches!(it, '\n' | '\t')) && !matches!(it, '\u{fffe}' | '\u{ffff}'))
                .collect();
            let _ = write!(data, r#"<c t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#, escape_html(&text));
        }
        data.push_str("</row>");
    }
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let content = |part: &str, kind: &str| {
        format!(
            r#"<Override PartName="{part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#
        )
    };
    let (book, sheet) = (content("/xl/workbook.xml", "sheet.main"), content("/xl/worksheets/sheet1.xml", "worksheet"));
    let parts = [
        (
            "[Content_Types].xml",
            format!(
                r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{book}{sheet}</Types>"#
            ),
        ),
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="Marks" sheetId="1" r:id="rId1"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/worksheets/sheet1.xml",
            format!(
                r#"<worksheet xmlns="{SCHEMAS}/spreadsheetml/2006/main"><sheetData>{data}</sheetData></worksheet>"#
            ),
        ),
    ];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(name, SimpleFileOptions::default())?;
        write!(archive, r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>{xml}"#)?;
    }
    Ok(archive.finish()?.into_inner())
}
