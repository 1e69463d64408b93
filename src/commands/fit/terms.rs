//! The terms of a sequence, as people type them in a line or keep them in a file.

use itertools::Itertools;

use crate::commands::{Fault, numeric};
use crate::fit::Sequence;
use crate::read::{self, Context, Span};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::limits::FIT_TERMS;

/// The cells of one line, each with its place in the text.
type Row = Vec<Span>;

/// Reads a list, a column, or a table with a column or row for `n`. Titles, labels and columns of words are skipped.
pub(super) fn sequence(text: &str, start: Option<i64>, budget: &Budget) -> Result<Sequence, Fault> {
    let rows = without_words(rows(text), |cell| looks_numeric(&text[cell.clone()]));
    if rows.iter().map(Vec::len).sum::<usize>() > 2 * FIT_TERMS {
        return Err(too_many());
    }
    let numbers = |row: &Row| row.iter().map(|cell| number(text, cell, budget)).collect::<Result<Vec<_>, _>>();
    let (listed_start, terms) = arranged(rows.iter().map(numbers).try_collect()?)?;
    let start = start.or(listed_start).unwrap_or(1);
    match terms.len() {
        0 => Err(Fault::new("there are no terms").hint("for example: 1 5 14 30 55 91")),
        count if count > FIT_TERMS => Err(too_many()),
        _ if i32::try_from(start).is_err() => Err(Fault::new(format!("n must start within {} of 0", i32::MAX))),
        _ => Ok(Sequence { start, terms }),
    }
}

/// The rows, less titles above them, labels before them, and columns with no number.
fn without_words(mut rows: Vec<Row>, is_number: impl Fn(&Span) -> bool) -> Vec<Row> {
    let is_data = |row: &Row| match row.iter().filter(|cell| is_number(cell)).count() {
        1 => row.len() == 1,
        numbers => 2 * numbers >= row.len(),
    };
    rows.drain(..rows.iter().position(is_data).unwrap_or(0));
    if rows.len() > 2 {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let has_number = |column| rows.iter().any(|row| row.get(column).is_some_and(&is_number));
        let kept = (0..width).filter(|column| has_number(*column)).collect_vec();
        return rows.iter().map(|row| kept.iter().map_while(|column| row.get(*column).cloned()).collect()).collect();
    }
    for row in &mut rows {
        row.drain(..row.iter().position(&is_number).unwrap_or(0));
    }
    rows
}

/// The terms, and the first `n` where a column or a row counts up beside them.
fn arranged(rows: Vec<Vec<Rational>>) -> Result<(Option<i64>, Vec<Rational>), Fault> {
    let column = |column: usize| rows.iter().filter_map(|row| row.get(column).cloned()).collect_vec();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    match rows.as_slice() {
        [indices, terms] if indices.len() == terms.len() && width > 2 && first_index(indices).is_some() => {
            Ok((first_index(indices), terms.clone()))
        }
        [_, _, _, ..] if width == 2 => match (first_index(&column(0)), first_index(&column(1))) {
            _ if column(1).len() < rows.len() => Err(Fault::new("some lines have two numbers, and some only one")),
            (Some(start), _) => Ok((Some(start), column(1))),
            (_, Some(start)) => Ok((Some(start), column(0))),
            _ => Err(Fault::new("one of two columns must count up in ones").hint("or give the terms alone")),
        },
        [_, _, _, ..] if width > 2 && first_index(&column(0)).is_some() => {
            Err(Fault::new("there are several columns of terms").hint("keep just one, beside the column for n"))
        }
        _ => Ok((None, rows.concat())),
    }
}

fn too_many() -> Fault {
    Fault::new(format!("past a limit: there are more than {FIT_TERMS} terms")).hint("the first hundred are plenty")
}

fn first_index(indices: &[Rational]) -> Option<i64> {
    crate::fit::differences(indices).iter().all(Rational::is_one).then(|| indices.first()?.to_i64()).flatten()
}

fn looks_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '–', '+', '.', '(']).starts_with(char::is_numeric)
}

/// Whether this is one number with its digits in threes, such as `1,296`.
fn is_grouped(text: &str, separator: char) -> bool {
    let whole = text.trim_start_matches(['-', '−']).split('.').next().unwrap_or_default();
    let mut groups =
        whole.split(separator).map(|group| group.bytes().all(|byte| byte.is_ascii_digit()).then_some(group.len()));
    whole.contains(separator)
        && !whole.starts_with('0')
        && matches!(groups.next(), Some(Some(1..=3)))
        && groups.all(|size| size == Some(3))
}

/// The lines that hold anything, split at the strongest separator that the text uses.
fn rows(text: &str) -> Vec<Row> {
    let place = |part: &str| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        start..start + part.len()
    };
    let lines = text
        .split(['\n', '\r'])
        .map(|line| bare(line.split('#').next().unwrap_or_default()))
        .filter(|line| !line.is_empty() && !line.starts_with("```"));
    let lines = lines.take(4 * FIT_TERMS).collect_vec();
    // In a column that has plain numbers too, `1,296` and `1 296` are single numbers.
    let is_column = lines.len() > 2
        && lines
            .iter()
            .filter(|line| looks_numeric(line))
            .all(|line| !line.contains([',', ' ', ';', '\t']) || is_grouped(line, ',') || is_grouped(line, ' '));
    let has_strong = lines.iter().any(|line| looks_numeric(line) && line.contains([';', '\t'])) || text.contains('\t');
    let row = |line: &str| -> Row {
        let cells = if is_column && looks_numeric(line) { vec![line] } else { cells(line, has_strong) };
        cells.into_iter().map(bare).filter(|cell| !cell.is_empty()).take(4 * FIT_TERMS).map(place).collect()
    };
    lines.into_iter().map(row).filter(|row| !row.is_empty()).collect()
}

fn cells(line: &str, has_strong_separator: bool) -> Vec<&str> {
    if has_strong_separator {
        return line.split([';', '\t']).collect();
    }
    let is_one_number = |part: &&str| is_grouped(bare(part), ' ') && line.contains(", ");
    let words = line
        .split(", ")
        .flat_map(|part| if is_one_number(&part) { vec![part] } else { part.split([' ', ';', '"']).collect() });
    let words = words.filter(|word| !bare(word).is_empty()).collect_vec();
    let is_spaced = words.len() > 1;
    words
        .into_iter()
        .flat_map(|word| if is_spaced && is_grouped(bare(word), ',') { vec![word] } else { word.split(',').collect() })
        .collect()
}

/// A cell or a line, less the spaces, quotes, list brackets and closing dots around it.
fn bare(text: &str) -> &str {
    let is_wrapping = |it: char| it.is_whitespace() || "\"'[]{},;…\u{feff}\u{200b}".contains(it);
    let text = text.trim_matches(is_wrapping).trim_end_matches('.').trim_end_matches(is_wrapping);
    let inner =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|inner| !inner.contains(['(', ')']));
    inner.map_or(text, |inner| inner.trim_matches(is_wrapping))
}

fn number(text: &str, cell: &Span, budget: &Budget) -> Result<Rational, Fault> {
    let written = &text[cell.clone()];
    if let Ok(plain) = written.parse() {
        return Ok(plain);
    }
    let expr = read::expression_in(written, &Context::default()).ok().map(|reading| reading.value);
    let exact = expr.and_then(|expr| numeric::evaluate(&expr, &[], numeric::BITS, budget).ok()?.exact().cloned());
    exact.ok_or_else(|| Fault {
        span: Some(cell.clone()),
        ..Fault::new("this term is not a whole number, a fraction or a decimal")
    })
}
