//! Marks a sheet of answers to one question. `right` needs a theorem, and `wrong` a refutation.

mod cell;
mod mistakes;
mod question;
mod report;
mod sheet;
#[cfg(test)]
mod tests;
mod workbook;

pub use question::{Mark, Marked, Question};
pub use report::MarkedSheet;
pub use sheet::{Sheet, SheetError};

use crate::trusted::budget::Budget;

/// Marks a CSV, TSV or XLSX file, with a fresh budget for each different answer.
pub fn mark_answers(
    bytes: &[u8],
    question: &Question,
    column: Option<&str>,
    budget: impl Fn() -> Budget,
) -> Result<MarkedSheet, SheetError> {
    let sheet = Sheet::read(bytes, column, question)?;
    let marks = sheet.different_answers().into_iter().map(|answer| question.mark(answer, &budget())).collect();
    Ok(MarkedSheet::new(sheet, question, marks))
}
