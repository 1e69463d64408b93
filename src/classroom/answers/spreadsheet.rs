//! A marked quiz as a spreadsheet again: the cells that it came with, and the marks to their right.

use std::io;

use itertools::Itertools;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::mark::Mark;
use super::quiz::Class;
use super::report::{MarkedQuiz, Say};
use super::sheet::titles::all_different;
use super::sheet::{Cell, FileFormat};
use crate::output::wording::Language;

/// The most that Excel holds in a cell.
const CELL_CHARS: usize = 32_767;

/// Whole numbers with more digits lose some in a spreadsheet.
const EXACT_DIGITS: usize = 15;

const COLUMN_PIXELS: u16 = 320;

impl MarkedQuiz {
    /// The titles of all the columns, old and new.
    fn titles(&self, class: &Class) -> Vec<String> {
        let [mark, why, total, review] =
            [Say::MarkTitle, Say::WhyTitle, Say::TotalTitle, Say::ReviewTitle].map(|title| self.say(title).plain());
        let added = if self.quiz.is_single {
            vec![mark, why]
        } else {
            let each =
                class.columns.iter().flat_map(|column| [&mark, &why].map(|title| format!("{} {title}", column.label)));
            [total, review].into_iter().chain(each).collect()
        };
        all_different(class.sheet.column_names().into_iter().chain(added))
    }

    fn added_cells(&self, class: &Class, row: usize) -> impl Iterator<Item = Cell> {
        let totals = [Mark::Right, Mark::Review].map(|mark| Cell::Number(self.points(class, row, mark) as f64));
        let marks = class.columns.iter().map(move |column| self.marked(column, row));
        let marks =
            marks.flat_map(|marked| [self.say(marked.mark.wording()).plain(), marked.why.plain()].map(Cell::Text));
        totals.into_iter().filter(|_| !self.quiz.is_single).chain(marks)
    }

    /// The delimiter that the file came with, if it suits a file named `.csv`, or else the one that Excel expects.
    pub fn csv_delimiter(&self) -> u8 {
        match (self.quiz.format, self.quiz.language) {
            (FileFormat::Delimited(own @ (b',' | b';')), _) => own,
            (_, Language::English) => b',',
            (_, Language::French) => b';',
        }
    }

    /// The rows of all the marked sheets. Several sheets share their columns by title, after one for the sheet's name.
    pub fn csv(&self, delimiter: u8) -> io::Result<String> {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let has_several = self.classes().nth(1).is_some();
        let titles = self.classes().flat_map(|class| self.titles(class)).unique().collect_vec();
        let first = has_several.then(|| self.say(Say::SheetTitle).plain());
        writer.write_record(all_different(first.into_iter().chain(titles.clone())).into_iter().map(as_text))?;
        for class in self.classes() {
            let own = self.titles(class);
            let places = titles.iter().map(|title| own.iter().position(|it| it == title)).collect_vec();
            for (at, row) in class.sheet.rows.iter().enumerate() {
                let given = (0..class.sheet.width).map(|column| row.cell(column).clone());
                let cells = given.chain(self.added_cells(class, at)).collect_vec();
                let texts = places.iter().map(|place| place.map_or(String::new(), |at| cells[at].text().into()));
                writer.write_record(
                    class.sheet.name.clone().filter(|_| has_several).into_iter().chain(texts).map(as_text),
                )?;
            }
        }
        String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
    }

    /// As [`MarkedQuiz::csv`], with the byte order mark without which Excel takes a file for Windows-1252.
    pub fn csv_file(&self, delimiter: u8) -> io::Result<Vec<u8>> {
        let text = self.csv(delimiter)?;
        Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") }.into_bytes())
    }

    /// Every sheet, marked or not, with each cell in its place and of its type. No cell is a formula.
    pub fn xlsx(&self) -> io::Result<Vec<u8>> {
        let mut book = Workbook::new();
        for class in &self.quiz.classes {
            self.fill(book.add_worksheet(), class).map_err(io::Error::other)?;
        }
        book.save_to_buffer().map_err(io::Error::other)
    }

    fn fill(&self, out: &mut Worksheet, class: &Class) -> Result<(), XlsxError> {
        let (sheet, is_marked) = (&class.sheet, !class.columns.is_empty());
        // LibreOffice allows names that Excel does not, and such a sheet keeps the default one.
        out.set_name(sheet.name.clone().unwrap_or(self.say(Say::Marks).plain())).ok();
        out.set_hidden(sheet.is_hidden);
        if self.classes().next().is_some_and(|first| std::ptr::eq(first, class)) {
            out.set_active(true);
        }
        let is_untyped = matches!(self.quiz.format, FileFormat::Delimited(_));
        // A sheet with no header gets one, which moves its rows down.
        let shift = usize::from(is_marked && sheet.header.is_none());
        let top = sheet.header.as_ref().or(sheet.rows.first()).map_or(0, |row| row.number - 1);
        for row in sheet.above.iter().chain(sheet.header.iter().filter(|_| !is_marked)) {
            row.cells.iter().enumerate().try_for_each(|(column, cell)| write(out, row.number - 1, column, cell))?;
        }
        if is_marked {
            let bold = Format::new().set_bold();
            for (column, title) in self.titles(class).into_iter().enumerate() {
                let title = Some(sheet.title(column)).filter(|own| !own.is_empty()).unwrap_or(title);
                out.write_string_with_format(top as u32, column_number(column)?, shortened(&title), &bold)?;
            }
        }
        for (at, row) in sheet.rows.iter().enumerate() {
            let is_answer = |column| class.columns.iter().any(|it| it.at == column);
            for (column, cell) in row.cells.iter().enumerate() {
                let number = as_number(cell).filter(|_| is_untyped && !is_answer(column));
                write(out, row.number - 1 + shift, column, number.as_ref().unwrap_or(cell))?;
            }
            for (cell, column) in self.added_cells(class, at).zip(sheet.width..).filter(|_| is_marked) {
                write(out, row.number - 1 + shift, column, &cell)?;
            }
        }
        out.autofit_to_max_width(COLUMN_PIXELS);
        Ok(())
    }
}

fn column_number(column: usize) -> Result<u16, XlsxError> {
    column.try_into().or(Err(XlsxError::RowColumnLimitError))
}

fn shortened(text: &str) -> &str {
    text.char_indices().nth(CELL_CHARS).map_or(text, |(end, _)| &text[..end])
}

fn write(out: &mut Worksheet, row: usize, column: usize, cell: &Cell) -> Result<(), XlsxError> {
    let (row, column) = (row.try_into().or(Err(XlsxError::RowColumnLimitError))?, column_number(column)?);
    let format = |pattern| Format::new().set_num_format(pattern);
    match cell {
        Cell::Empty => return Ok(()),
        Cell::Number(value) => out.write_number(row, column, *value),
        Cell::Boolean(value) => out.write_boolean(row, column, *value),
        Cell::Time(days) => out.write_number_with_format(row, column, *days, &format("[h]:mm:ss")),
        Cell::Date(text) => match ExcelDateTime::parse_from_str(text) {
            Ok(date) if date.to_excel().fract() == 0.0 => {
                out.write_datetime_with_format(row, column, date, &format("yyyy-mm-dd"))
            }
            Ok(date) => out.write_datetime_with_format(row, column, date, &format("yyyy-mm-dd hh:mm:ss")),
            Err(_) => out.write_string(row, column, text),
        },
        Cell::Text(text) | Cell::Formula(text, _) => out.write_string(row, column, shortened(text)),
    }
    .map(drop)
}

/// The number that a text stands for, if nothing is lost by that: `007` stays text.
fn as_number(cell: &Cell) -> Option<Cell> {
    let text = cell.text();
    let value: f64 = text.parse().ok()?;
    (value.is_finite() && text.len() <= EXACT_DIGITS && value.to_string() == text).then_some(Cell::Number(value))
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && cell.trim().len() > 1
        && cell.trim().parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell }
}
