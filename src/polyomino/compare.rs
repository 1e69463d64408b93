//! Holds a printed table by outline against the computed one.

use itertools::Itertools;

use super::outline::Row;
use super::printed::{self, Column};
use super::{Error, OutlineTable};
use crate::trusted::budget::Budget;

#[derive(Clone, Debug)]
pub struct Comparison {
    /// The cells compared, blank ones too.
    pub(super) checked: usize,
    pub(super) wrong: Vec<WrongCell>,
    /// Rows that have pieces but are not printed. A table may well be an extract, so these are no faults.
    pub(super) absent: Vec<Row>,
    pub(super) lost_its_blanks: bool,
}

#[derive(Clone, Debug)]
pub struct WrongCell {
    pub line: usize,
    pub row: Row,
    pub column: Column,
    pub printed: String,
    pub right: u64,
}

impl Comparison {
    /// Checks every cell of the first table in the text.
    pub fn of(text: &str, budget: &Budget) -> Result<Self, Error> {
        let table = printed::read(text)?;
        let computed = OutlineTable::up_to(printed::largest_size(&table.columns), budget)?;
        let sizes = table.columns.iter().filter_map(|column| column.size()).collect_vec();
        let right = |row, column| match column {
            Column::Size(size) => computed.cell(row, size),
            Column::Total => sizes.iter().map(|&size| computed.cell(row, size)).sum(),
        };
        let mut wrong = Vec::new();
        for printed::PrintedRow { line, row, cells } in &table.rows {
            for (&column, cell) in table.columns.iter().zip(cells) {
                let right = right(*row, column);
                if printed::number(cell) != Some(right) {
                    wrong.push(WrongCell { line: *line, row: *row, column, printed: cell.clone(), right });
                }
            }
        }
        let parts = table.rows.iter().map(|printed| printed.row).filter(|row| !row.is_total()).collect_vec();
        let absent = computed
            .entries()
            .filter(|(size, outline, _)| sizes.contains(size) && !parts.iter().any(|row| row.covers(*outline)))
            .map(|(_, outline, _)| if outline.height == 1 { Row::Straight } else { Row::Outline(outline) });
        Ok(Self {
            checked: table.rows.len() * table.columns.len(),
            wrong,
            absent: if parts.is_empty() { Vec::new() } else { absent.sorted().dedup().collect() },
            lost_its_blanks: table.lost_its_blanks,
        })
    }

    pub fn is_right(&self) -> bool {
        self.wrong.is_empty()
    }
}
