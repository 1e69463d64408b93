//! Tables of answers as people save them.

mod delimited;
mod grid;
mod header;
mod markup;
pub mod titles;
mod workbook;

use itertools::Itertools;

pub use grid::{Cell, FileFormat, Grid, Row, Unreadable};

use crate::read;
use crate::trusted::limits::SHEET_CELLS;
use header::Top;
use titles::Role;

/// The sheets of a CSV, TSV, XLSX, ODS or XLS file. `names` are titles that the user has given.
pub fn read(bytes: &[u8], names: &[&str]) -> Result<(Vec<Sheet>, FileFormat), Unreadable> {
    let (grids, format) = if workbook::is_workbook(bytes) {
        workbook::read(bytes)?
    } else {
        let text = read::decode(bytes).map_err(|error| Unreadable::NotText(error.to_string()))?;
        let (rows, delimiter) = delimited::read(&text, names)?;
        (vec![Grid { name: None, is_hidden: false, rows }], FileFormat::Delimited(delimiter))
    };
    Ok((grids.into_iter().map(|grid| Sheet::new(grid, names)).try_collect()?, format))
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Headings and notes.
    pub above: Vec<Row>,
    pub header: Option<Row>,
    /// One for each pupil.
    pub rows: Vec<Row>,
    pub width: usize,
}

impl Sheet {
    fn new(Grid { name, is_hidden, rows: mut above }: Grid, names: &[&str]) -> Result<Self, Unreadable> {
        let (header, rows) = match header::top(&above, names) {
            Top::Header(at) if at < above.len() => {
                let rows = above.split_off(at + 1);
                (above.pop(), rows)
            }
            Top::Header(at) | Top::FirstPupil(at) => (None, above.split_off(at)),
        };
        let mut sheet = Self { name, is_hidden, above, header, rows, width: 0 };
        sheet.measure();
        if sheet.width.saturating_mul(sheet.rows.len()) > SHEET_CELLS {
            Err(Unreadable::TooManyCells)
        } else {
            Ok(sheet)
        }
    }

    fn measure(&mut self) {
        self.width = self.header.iter().chain(&self.rows).map(Row::width).max().unwrap_or(0);
    }

    /// The title of a column as it is written, which may be empty.
    pub fn title(&self, column: usize) -> String {
        self.header.as_ref().map_or(String::new(), |header| header.cell(column).text().trim().into())
    }

    /// A name for each column, all different.
    pub fn column_names(&self) -> Vec<String> {
        let name = |at| Some(self.title(at)).filter(|title| !title.is_empty()).unwrap_or(format!("column {}", at + 1));
        titles::all_different((0..self.width).map(name))
    }

    pub fn with_role(&self, role: Role) -> Vec<usize> {
        (0..self.width).filter(|at| titles::role(&self.title(*at)) == role).collect()
    }

    /// How many cells a row of a CSV file should have. One with more has a comma that should have been quoted.
    pub fn cells_in_a_row(&self) -> Option<usize> {
        let expected = self.header.as_ref()?.cells.len();
        // Where every row has more, it is the header that is short.
        (expected == 1 || self.rows.len() < 3 || self.rows.iter().any(|row| row.cells.len() <= expected))
            .then_some(expected)
    }

    /// Puts back together each last cell such as `C(n,2)` or `1,024` that was typed with no quotes around it.
    pub fn rejoin(&mut self, last: usize) {
        for row in self.rows.iter_mut().filter(|row| row.cells.len() > last + 1) {
            let end = row.width().max(last + 1);
            let whole = row.cells.split_off(last)[..end - last].iter().map(Cell::text).join(",");
            row.cells.push(Cell::Text(whole));
        }
        self.measure();
    }

    /// Replaces formulas by their values, outside these columns.
    pub fn evaluate_besides(&mut self, columns: &[usize]) {
        for (at, cell) in self.rows.iter_mut().flat_map(|row| row.cells.iter_mut().enumerate()) {
            if let Cell::Formula(_, value) = cell
                && !columns.contains(&at)
                && !value.is_blank()
                && !value.text().starts_with('#')
            {
                *cell = std::mem::take(value);
            }
        }
    }
}

/// `A` for the first column and `AA` for the 27th.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
