//! Finds the column that answers a question. In doubt it asks, since marks for the wrong column look like any others.

use itertools::Itertools;

use super::question::Question;
use super::sheet::titles::{self, Role};
use super::sheet::{Sheet, column_letters};
use crate::terms::order::InOrder;

/// A column is judged on this many rows, and no more columns than that are judged.
const SAMPLE: usize = 100;

/// Why no column was chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoColumn {
    /// None has this name; with the names that there are.
    Missing(String, Vec<String>),
    /// Any of these may be meant.
    Doubt(Vec<String>),
    /// Nothing on the sheet looks like answers; with the names of its columns.
    NoAnswers(Vec<String>),
}

/// For each column, what `--column` would take: its title if that is its alone, or else its letters.
fn names(sheet: &Sheet, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
    let name = |column| {
        let title = sheet.title(column);
        if !title.is_empty() && titled(sheet, &title).len() == 1 { title } else { column_letters(column) }
    };
    columns.into_iter().take(30).map(name).collect()
}

pub fn all_names(sheet: &Sheet) -> Vec<String> {
    names(sheet, 0..sheet.width)
}

fn titled(sheet: &Sheet, name: &str) -> Vec<usize> {
    (0..sheet.width).filter(|at| titles::is_same(&sheet.title(*at), name)).collect()
}

/// The column with this title, with this question's label (`Q1` for `1. Factorise …`), or at these letters.
pub fn named(sheet: &Sheet, name: &str) -> Result<usize, NoColumn> {
    let mut found = titled(sheet, name);
    if found.is_empty()
        && let Some((label, "")) = titles::label(name)
    {
        let has_label = |at: &usize| titles::label(&sheet.title(*at)).is_some_and(|(own, _)| own == label);
        found = (0..sheet.width).filter(has_label).collect();
    }
    if found.is_empty() {
        found.extend((0..sheet.width).find(|at| column_letters(*at) == name));
    }
    match found[..] {
        [only] => Ok(only),
        [] => Err(NoColumn::Missing(name.into(), all_names(sheet))),
        _ => Err(NoColumn::Doubt(names(sheet, found))),
    }
}

/// As [`named`], but a number that is no column's title counts the columns from 1.
pub fn named_or_numbered(sheet: &Sheet, name: &str) -> Result<usize, NoColumn> {
    match name.parse::<usize>() {
        Ok(number) if titled(sheet, name).is_empty() && (1..=sheet.width).contains(&number) => Ok(number - 1),
        _ => named(sheet, name),
    }
}

/// The one column that can hold the answers, and whether its title says so.
pub fn guessed(sheet: &Sheet, question: &Question) -> Result<(usize, bool), NoColumn> {
    let asks = |at: &usize| {
        let title = sheet.title(*at);
        titles::is_same(titles::label(&title).map_or(&title, |(_, rest)| rest), &question.text)
    };
    if let Ok(only) = (0..sheet.width).filter(asks).exactly_one() {
        return Ok((only, true));
    }
    let suiting =
        |at: &usize| sheet.rows.iter().take(SAMPLE).filter(|row| question.suits(&row.cell(*at).text())).count();
    let (answers, unknown) = (sheet.with_role(Role::Answers), sheet.with_role(Role::Unknown));
    // `Q1` is only a label, so beside it a column of unknown meaning is a rival. Beside `Answer` it is not.
    let is_label = |at: &usize| titles::label(&sheet.title(*at)).is_some();
    let has_rivals = answers.iter().all(is_label);
    if let ([only], false) = (&answers[..], has_rivals) {
        // "Write your answer on the next sheet" is no title.
        return Ok((*only, titles::is_title(&sheet.title(*only)) || suiting(only) > 0));
    }
    let candidates = answers.iter().chain(unknown.iter().filter(|_| has_rivals)).copied().in_order();
    let counts = candidates.take(SAMPLE).map(|at| (at, suiting(&at))).collect_vec();
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0);
    let likely = counts.iter().filter(|(_, count)| *count * 4 > most).map(|(at, _)| *at).collect_vec();
    match (&likely[..], &answers[..]) {
        ([only], _) if answers.is_empty() || answers.contains(only) => Ok((*only, !answers.is_empty())),
        ([], [only]) => Ok((*only, true)),
        ([], []) if sheet.width == 1 => Ok((0, false)),
        ([], []) => Err(NoColumn::NoAnswers(all_names(sheet))),
        ([] | [_], _) => Err(NoColumn::Doubt(names(sheet, likely.into_iter().chain(answers).in_order()))),
        _ => Err(NoColumn::Doubt(names(sheet, likely))),
    }
}
