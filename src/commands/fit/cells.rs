//! Cuts a list or a table of terms into its cells.

use itertools::Itertools;

use crate::trusted::limits::FIT_TERMS;

/// One line. Its cells are slices of the text, and an empty one is a gap between two others.
pub struct Row<'a> {
    pub cells: Vec<&'a str>,
    /// Whether it ends in a comma, as a list does that goes on in the next line.
    pub runs_on: bool,
}

/// The lines that hold anything, less their comments. With `is_column`, a line such as `1,296` is one number.
pub fn rows(text: &str, is_column: bool) -> Vec<Row<'_>> {
    let has_strong =
        lines(text).any(|line| looks_numeric(bare(line)) && bare(line).contains(';')) || text.contains('\t');
    let row = |line| {
        let whole = bare(line);
        let cells = if is_column && looks_numeric(whole) { vec![whole] } else { cells(whole, has_strong) };
        let cells = cells.into_iter().map(bare).take(4 * FIT_TERMS).collect();
        Row { cells, runs_on: str::trim_end(line).ends_with([',', ';']) }
    };
    lines(text).map(row).collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    // A spreadsheet's `#N/A` or `#DIV/0!` stands where a term should.
    let is_error =
        |rest: &str| ["N/A", "DIV", "VAL", "REF", "NUM", "NAME", "NOM"].iter().any(|it| rest.starts_with(it));
    let lines = text.split(['\n', '\r']).map(move |line| match line.split_once('#') {
        Some((before, rest)) if !is_error(rest) => before,
        _ => line,
    });
    lines.filter(|line| !bare(line).is_empty() && !line.starts_with("```")).take(4 * FIT_TERMS)
}

/// Whether each line could be one number, with its digits perhaps in threes.
pub fn may_be_a_column(text: &str) -> bool {
    let is_one_number =
        |line: &str| !line.contains([',', ' ', ';', '\t']) || is_grouped(line, ',') || is_grouped(line, ' ');
    lines(text).count() > 2 && lines(text).map(bare).filter(|line| looks_numeric(line)).all(is_one_number)
}

pub fn looks_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '–', '+', '.', '(']).starts_with(char::is_numeric)
}

/// Whether this is one number with its digits in threes, such as `1,296`.
fn is_grouped(text: &str, separator: char) -> bool {
    let whole = text.trim_start_matches(['-', '−']).split('.').next().unwrap_or_default();
    let mut groups = whole.split(separator).map(|group| is_digits(group).then_some(group.len()));
    whole.contains(separator)
        && !whole.starts_with('0')
        && matches!(groups.next(), Some(Some(1..=3)))
        && groups.all(|size| size == Some(3))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The whole part, with its sign, and the fraction of a number such as `2 1/4`.
pub fn as_mixed_number(text: &str) -> Option<(&str, &str)> {
    let (whole, fraction) = text.split_once(' ')?;
    let (top, bottom) = fraction.split_once('/')?;
    [whole.trim_start_matches(['-', '−']), top, bottom].into_iter().all(is_digits).then_some((whole, fraction))
}

fn cells(line: &str, has_strong_separator: bool) -> Vec<&str> {
    if has_strong_separator {
        return line.split([';', '\t']).collect();
    }
    let is_one_number = |part: &str| line.contains(", ") && (is_grouped(part, ' ') || as_mixed_number(part).is_some());
    let words = line.split(", ").flat_map(|part| match bare(part) {
        whole if whole.is_empty() || is_one_number(whole) => vec![whole],
        _ => part
            .split([' ', ';', '"'])
            .filter(|word| !(word.is_empty() || *word == "," && line.contains([' ', '"'])))
            .collect(),
    });
    let words = words.collect_vec();
    // Where spaces part the terms, a comma inside one marks its thousands or its decimals.
    let is_decimal = |word: &str| {
        let parts = word.trim_start_matches(['-', '−']).split_once(',');
        !line.contains([';', '"'])
            && !line.contains(", ")
            && parts.is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest))
    };
    let is_whole = |word: &str| words.len() > 1 && (is_grouped(bare(word), ',') || is_decimal(word));
    // The commas beside a quoted cell are its separators, and mark no gap.
    let split = |word| if line.contains('"') { str::trim_matches(word, ',') } else { word }.split(',').collect();
    words.iter().flat_map(|word| if is_whole(word) { vec![*word] } else { split(*word) }).collect()
}

/// A cell or a line, less the spaces, quotes, list brackets and closing dots around it.
fn bare(text: &str) -> &str {
    let is_wrapping = |it: char| it.is_whitespace() || "\"'[]{},;…\u{feff}\u{200b}".contains(it);
    let text = text.trim_matches(is_wrapping).trim_end_matches('.').trim_end_matches(is_wrapping);
    let inner =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|inner| !inner.contains(['(', ')']));
    inner.map_or(text, |inner| inner.trim_matches(is_wrapping))
}
