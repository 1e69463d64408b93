//! Reads a table of answers as people save it, and finds its header and its column of answers.

use itertools::Itertools;

use super::{Question, workbook};
use crate::read;
use crate::trusted::limits::SHEET_CELLS;

/// The header is looked for in this many rows, and the delimiter and the column are judged on that many.
const TITLE_ROWS: usize = 20;
const SAMPLE_ROWS: usize = 100;

const ANSWER_TITLES: [&str; 10] =
    ["answer", "response", "réponse", "reponse", "formula", "formule", "ans", "solution", "résultat", "result"];

pub type Grid = Vec<Vec<String>>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("{0}")]
    Unreadable(String),
    #[error("there are no rows to mark")]
    Empty,
    #[error("the sheet has more than {SHEET_CELLS} cells")]
    TooLarge,
    #[error("there is no column `{0}`; the columns are {1}")]
    NoSuchColumn(String, String),
    #[error("it is not clear which column holds the answers; name one of {0} with --column")]
    WhichColumn(String),
}

/// The rows below the header that are not empty, all of one width.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The names of the columns, all different.
    pub header: Vec<String>,
    pub rows: Grid,
    /// The column of answers.
    pub column: usize,
    pub delimiter: u8,
}

impl Sheet {
    /// Reads CSV, TSV or XLSX. `column` is a name, a number from 1 or a spreadsheet letter.
    pub fn read(bytes: &[u8], column: Option<&str>, question: &Question) -> Result<Self, SheetError> {
        let is_title = |cell: &str| column.map_or(title_rank(cell).is_some(), |name| same_name(cell, name));
        let has_title = |grid: &Grid| grid.iter().take(TITLE_ROWS).flatten().any(|cell| is_title(cell));
        if workbook::is_workbook(bytes) {
            let mut grids = workbook::grids(bytes)?;
            let chosen = grids.iter().position(has_title).or(grids.iter().position(|grid| grid.len() > 1)).unwrap_or(0);
            return Self::arrange(
                if chosen < grids.len() { grids.swap_remove(chosen) } else { Grid::new() },
                None,
                column,
                question,
            );
        }
        let text = read::decode(bytes).map_err(|error| SheetError::Unreadable(error.to_string()))?;
        let declared = text
            .lines()
            .next()
            .and_then(|first| first.trim_matches('"').strip_prefix("sep="))
            .filter(|it| it.len() == 1);
        let (delimiter, text) = match declared {
            Some(declared) => (declared.as_bytes()[0], text.split_once('\n').map_or("", |(_, rest)| rest)),
            None => (delimiter(&text, is_title), &*text),
        };
        Self::arrange(grid(text, delimiter, usize::MAX)?, Some(delimiter), column, question)
    }

    fn arrange(
        mut grid: Grid,
        delimiter: Option<u8>,
        wanted: Option<&str>,
        question: &Question,
    ) -> Result<Self, SheetError> {
        let is_code_fence = |row: &[String]| filled(row) == 1 && row[0].starts_with("```");
        grid.retain(|row| filled(row) > 0 && !is_code_fence(row));
        let usual = usual_width(&grid).ok_or(SheetError::Empty)?;
        let rank = |cell: &String| {
            wanted.filter(|name| same_name(cell, name)).map(|_| 0).or(title_rank(cell).map(|rank| rank + 1))
        };
        let is_wide = |row: &Vec<String>| filled(row) >= usual.min(2);
        let ranked = grid
            .iter()
            .take(TITLE_ROWS)
            .enumerate()
            .filter_map(|(at, row)| Some((!is_wide(row), row.iter().filter_map(rank).min()?, at)));
        let titled = ranked.filter(|(is_narrow, rank, _)| !is_narrow || *rank <= 1).min().map(|(.., at)| at);
        let top = titled.or(grid.iter().position(is_wide)).unwrap_or(0);
        let mut rows = grid.split_off(top);
        let has_header = titled.is_some() || !rows[0].iter().any(|cell| question.suits(cell));
        let titles = if has_header { rows.remove(0) } else { vec![String::new(); usual] };
        if rows.is_empty() {
            return Err(SheetError::Empty);
        }
        let column = choose_column(&titles, &rows, wanted, question)?;
        if let Some(delimiter) = delimiter.filter(|it| {
            *it == b',' && titles.iter().skip(column + 1).all(|title| title.is_empty()) && column + 1 == titles.len()
        }) {
            rows.iter_mut().for_each(|row| rejoin(row, column, delimiter));
        }
        let width = rows
            .iter()
            .chain([&titles])
            .map(|row| row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1))
            .fold(column + 1, usize::max);
        if width.saturating_mul(rows.len()) > SHEET_CELLS {
            return Err(SheetError::TooLarge);
        }
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        let titles = (0..width).map(|at| {
            titles
                .get(at)
                .map(|title| title.trim())
                .filter(|title| !title.is_empty())
                .map_or(format!("column {}", at + 1), String::from)
        });
        Ok(Self { header: all_different(titles), rows, column, delimiter: delimiter.unwrap_or(b',') })
    }

    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row[self.column].trim())
    }

    /// Each answer once, in the order in which they first come.
    pub fn different_answers(&self) -> Vec<&str> {
        self.answers().unique().collect()
    }
}

/// The names, with a number after each that repeats an earlier one.
pub fn all_different(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    let numbered = |name: String| {
        let mut new = name.clone();
        while let Some(count) = counts.get(&new).and(counts.get(&name)).copied() {
            counts.insert(name.clone(), count + 1);
            new = format!("{name} {}", count + 1);
        }
        counts.insert(new.clone(), 1);
        new
    };
    names.into_iter().map(numbered).collect()
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn usual_width(grid: &Grid) -> Option<usize> {
    let widths = grid.iter().take(SAMPLE_ROWS).map(Vec::len).counts();
    widths.into_iter().max_by_key(|(width, count)| (*count, *width)).map(|(width, _)| width)
}

fn same_name(title: &str, name: &str) -> bool {
    title.trim().to_lowercase() == name.trim().to_lowercase()
}

/// 0 for a title such as "Answer", and 1 for one such as "Your answer to question 2".
fn title_rank(title: &str) -> Option<usize> {
    let title = title.to_lowercase();
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
    let is_among = |titles: &[&str], word: &&str| {
        titles.contains(&word.trim_end_matches(|it: char| it.is_ascii_digit()))
            || titles.contains(&word.trim_end_matches('s'))
    };
    let is_other = |word: &&str| ["correct", "model", "expected", "id", "time", "date", "key"].contains(word);
    match words.as_slice() {
        [only] if is_among(&ANSWER_TITLES[..4], only) => Some(0),
        _ if title.contains(['=', '^', ';', '\t', '|']) || words.iter().any(is_other) => None,
        [only] => is_among(&ANSWER_TITLES, only).then_some(1),
        _ => (words.iter().any(|word| is_among(&ANSWER_TITLES[..6], word)) && !title.contains(',')).then_some(1),
    }
}

fn choose_column(
    titles: &[String],
    rows: &Grid,
    wanted: Option<&str>,
    question: &Question,
) -> Result<usize, SheetError> {
    let listed = |columns: &[usize]| {
        columns
            .iter()
            .map(|at| {
                if titles[*at].trim().is_empty() { format!("{}", at + 1) } else { format!("`{}`", titles[*at].trim()) }
            })
            .take(30)
            .join(", ")
    };
    let all = (0..titles.len()).collect_vec();
    if let Some(name) = wanted {
        let by_letter =
            if let [letter @ b'A'..=b'Z'] = name.as_bytes() { Some(usize::from(letter - b'A')) } else { None };
        let by_place = name
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .or(by_letter)
            .filter(|at| *at < titles.len());
        let named = titles.iter().positions(|title| same_name(title, name)).collect_vec();
        return match named.as_slice() {
            [] => by_place.ok_or_else(|| SheetError::NoSuchColumn(name.into(), listed(&all))),
            [only] => Ok(*only),
            several => Err(SheetError::WhichColumn(several.iter().map(|at| at + 1).join(", "))),
        };
    }
    let titled = all
        .iter()
        .copied()
        .filter(|at| title_rank(&titles[*at]).is_some())
        .min_set_by_key(|at| title_rank(&titles[*at]));
    let candidates = if titled.is_empty() { all } else { titled };
    let suiting = |at: &usize| {
        rows.iter().take(SAMPLE_ROWS).filter(|row| row.get(*at).is_some_and(|cell| question.suits(cell))).count()
    };
    if let [only] = candidates.as_slice() {
        return Ok(*only);
    }
    let counts = candidates.iter().take(SAMPLE_ROWS).map(|at| (*at, suiting(at))).collect_vec();
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0);
    match counts.iter().filter(|(_, count)| *count * 2 > most).map(|(at, _)| *at).collect_vec().as_slice() {
        [only] => Ok(*only),
        [] => Err(SheetError::WhichColumn(listed(&candidates))),
        several => Err(SheetError::WhichColumn(listed(several))),
    }
}

/// Puts back together a last cell such as `C(n,2)` or `1,024` that was typed with no quotes around it.
fn rejoin(row: &mut Vec<String>, column: usize, delimiter: u8) {
    while row.len() > column + 1 && row.last().is_some_and(String::is_empty) {
        row.pop();
    }
    if row.len() > column + 1 {
        let whole = row.split_off(column).join(&char::from(delimiter).to_string());
        row.push(whole);
    }
}

/// The delimiter that sets a title of answers apart, or else that gives the most rows one width.
fn delimiter(text: &str, is_title: impl Fn(&str) -> bool) -> u8 {
    let score = |delimiter: &u8| {
        let grid = grid(text, *delimiter, SAMPLE_ROWS).unwrap_or_default();
        let titled =
            grid.iter().take(TITLE_ROWS).filter(|row| row.iter().any(|cell| is_title(cell))).map(Vec::len).max();
        let width = titled.or(usual_width(&grid)).unwrap_or(0);
        (
            titled.is_some() && width > 1,
            if width > 1 { grid.iter().filter(|row| row.len() >= width).count() } else { 0 },
        )
    };
    [b'|', b';', b'\t', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

fn grid(text: &str, delimiter: u8, most_rows: usize) -> Result<Grid, SheetError> {
    let parse = |text: &str| -> Result<Grid, SheetError> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut cells = 0;
        let row = |record: csv::Result<csv::StringRecord>| {
            let record = record.map_err(|error| SheetError::Unreadable(error.to_string()))?;
            cells += record.len();
            if cells > SHEET_CELLS { Err(SheetError::TooLarge) } else { Ok(record.iter().map(String::from).collect()) }
        };
        reader.records().take(most_rows).map(row).collect()
    };
    let grid = parse(text)?;
    // A quote that is never closed would swallow the rows below it.
    let swallows = |cell: &String| cell.trim_end().lines().skip(1).any(|line| line.contains(char::from(delimiter)));
    if text.matches('"').count() % 2 == 1 && grid.iter().flatten().any(swallows) {
        return text.lines().take(most_rows).map(parse).flatten_ok().collect();
    }
    Ok(grid)
}
