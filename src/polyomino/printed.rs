//! Reads a table by outline as people paste it: cells parted by tabs, spaces, commas, semicolons, `|` or `&`.

use itertools::Itertools;

use super::outline::Row;
use super::{Error, Task, rectangle};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Size(usize),
    /// The sum of the row.
    Total,
}

impl Column {
    pub fn size(self) -> Option<usize> {
        if let Self::Size(size) = self { Some(size) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct PrintedTable {
    pub columns: Vec<Column>,
    pub rows: Vec<PrintedRow>,
    /// Whether the blank cells were lost in pasting, so that short rows were put where their pieces start.
    pub lost_its_blanks: bool,
}

#[derive(Clone, Debug)]
pub struct PrintedRow {
    pub line: usize,
    pub row: Row,
    /// One for each column.
    pub cells: Vec<String>,
}

pub fn largest_size<'a>(columns: impl IntoIterator<Item = &'a Column>) -> usize {
    columns.into_iter().filter_map(|column| column.size()).max().unwrap_or(0)
}

/// The number in a cell, which may be grouped. A blank or a dash is 0.
pub fn number(cell: &str) -> Option<u64> {
    if cell.chars().all(|it| "-–—·.".contains(it)) {
        return Some(0);
    }
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let groups = whole.split(|it: char| ",.'’".contains(it) || it.is_whitespace()).collect_vec();
    groups.iter().skip(1).all(|group| group.len() == 3).then(|| groups.concat().parse().ok()).flatten()
}

/// The first table in the text. Other text may stand above and below it.
pub fn read(text: &str) -> Result<PrintedTable, Error> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !is_blank_or_rule(line)).collect_vec();
    for (place, (&(_, top), &(_, next))) in lines.iter().tuple_windows().enumerate() {
        for delimiter in DELIMITERS.into_iter().filter(|it| it.is_none_or(|it| top.contains(char::from(it)))) {
            if let Some(header) = header(top, delimiter)
                && Line::read(0, next, delimiter).is_some()
            {
                Task::Table.admit(largest_size(header.iter().map(|(column, _)| column)))?;
                return laid_out(&header, &body(&lines[place + 1..], &header, delimiter)?, delimiter);
            }
        }
    }
    Err(Error::NoTable)
}

/// `None` stands for spaces.
const DELIMITERS: [Option<u8>; 6] = [Some(b'\t'), Some(b'|'), Some(b'&'), Some(b';'), Some(b','), None];

fn is_blank_or_rule(line: &str) -> bool {
    ["\\hline", "\\toprule", "\\midrule", "\\bottomrule"].contains(&line.trim())
        || !line.contains(char::is_alphanumeric)
}

/// A cell that is not blank. Its place is counted in delimiters or, between spaces, in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    text: String,
    start: usize,
    end: usize,
}

fn fields(line: &str, delimiter: Option<u8>) -> Vec<Field> {
    let Some(delimiter) = delimiter else { return words(line) };
    let line = line.split("\\\\").next().unwrap_or(line);
    let record = if line.contains('"') {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
        reader.records().flatten().next().unwrap_or_default()
    } else {
        line.split(char::from(delimiter)).collect()
    };
    let bare = |cell: &str| cell.trim_matches(|it: char| it.is_whitespace() || "*$\"".contains(it)).to_owned();
    let fields = record.iter().enumerate().map(|(start, cell)| Field { text: bare(cell), start, end: start + 1 });
    fields.filter(|field| !field.text.is_empty()).collect()
}

fn words(line: &str) -> Vec<Field> {
    let runs = line.chars().enumerate().chunk_by(|(_, character)| character.is_whitespace());
    let word = |run: Vec<(usize, char)>| {
        let start = run.first().map_or(0, |(at, _)| *at);
        Field { text: run.iter().map(|(_, character)| character).collect(), start, end: start + run.len() }
    };
    runs.into_iter().filter(|(is_space, _)| !is_space).map(|(_, run)| word(run.collect())).collect()
}

fn is_total(text: &str) -> bool {
    ["total", "totals", "sum", "all", "σ"].contains(&text.trim_end_matches(':').to_lowercase().as_str())
}

type Header = Vec<(Column, Field)>;

/// The columns, if the line is some words and then different sizes.
fn header(line: &str, delimiter: Option<u8>) -> Option<Header> {
    let column = |field: &Field| {
        let size = field.text.trim_start_matches(['n', 'N', '=', ' ']);
        let size = number(size).and_then(|size| usize::try_from(size).ok()).filter(|size| *size > 0);
        size.map(Column::Size).or(is_total(&field.text).then_some(Column::Total))
    };
    let fields = fields(line, delimiter).into_iter();
    let titles = fields.skip_while(|field| !matches!(column(field), Some(Column::Size(_))));
    let header: Header = titles.map(|field| Some((column(&field)?, field))).collect::<Option<_>>()?;
    let is_header = !header.is_empty() && header.iter().map(|(column, _)| column).all_unique();
    (is_header && Line::read(0, line, delimiter).is_none()).then_some(header)
}

/// A row of the table, before its cells are matched with columns.
struct Line {
    number: usize,
    row: Row,
    label_end: usize,
    cells: Vec<Field>,
}

impl Line {
    fn read(number: usize, text: &str, delimiter: Option<u8>) -> Option<Self> {
        let mut fields = fields(text, delimiter);
        // Between spaces, a label such as `2 × 3` is three words.
        let longest = if delimiter.is_some() { 1 } else { 3 };
        let label = |words: usize| Some((words, row_named(&fields.get(..words)?.iter().map(|it| &it.text).join(""))?));
        let (words, row) = (1..=longest).find_map(label)?;
        let cells = fields.split_off(words);
        Some(Self { number, row, label_end: fields.last()?.end, cells })
    }

    /// The spaces before each cell.
    fn gaps(&self) -> impl Iterator<Item = usize> {
        let ends = std::iter::once(self.label_end).chain(self.cells.iter().map(|cell| cell.end));
        self.cells.iter().zip(ends).map(|(cell, end)| cell.start - end)
    }
}

fn row_named(label: &str) -> Option<Row> {
    if is_total(label) {
        return Some(Row::Total);
    }
    if label.eq_ignore_ascii_case("symmetric") {
        return Some(Row::Symmetric);
    }
    let [first, second] = rectangle::sides(label)?;
    match (first.as_str(), second.as_str()) {
        ("1", "n") | ("n", "1") => Some(Row::Straight),
        _ => label.trim_end_matches(':').parse().ok().map(Row::Outline),
    }
}

/// The rows down to the first line that is not one. If the table goes on after that line, it is an error.
fn body(lines: &[(usize, &str)], top: &Header, delimiter: Option<u8>) -> Result<Vec<Line>, Error> {
    let (mut rows, mut stray) = (Vec::new(), None);
    for &(place, text) in lines {
        match (Line::read(place, text, delimiter), stray) {
            (Some(line), None) => rows.push(line),
            (Some(line), Some(stray)) if line.cells.iter().all(|cell| number(&cell.text).is_some()) => {
                return Err(Error::StrayLine(stray));
            }
            (None, _) if rows.last().is_some_and(|line| line.row.is_total()) => break,
            // A long table repeats its header on each page.
            (None, _) if header(text, delimiter).is_some_and(|again| again == *top) => {}
            (None, None) if ends_in_numbers(text, delimiter) => return Err(Error::StrayLine(place)),
            (None, None) => stray = Some(place),
            _ => {}
        }
    }
    Ok(rows)
}

/// Whether the line looks like a row, so that a mistyped label does not leave it unchecked. `Table 2` does not.
fn ends_in_numbers(line: &str, delimiter: Option<u8>) -> bool {
    let fields = fields(line, delimiter);
    let numbers = fields.iter().rev().take_while(|field| number(&field.text).is_some()).count();
    fields.len() > 1 && numbers >= if delimiter.is_some() { 1 } else { 2 }
}

/// How the cells of a row find their columns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Delimited,
    /// Each cell starts, or else each cell ends, where its title does.
    Aligned(Edge),
    /// Each tab has become this many spaces.
    Spaces(usize),
    /// Blank cells have vanished.
    Collapsed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Start,
    End,
}

impl Layout {
    fn between_spaces(header: &Header, lines: &[Line]) -> Self {
        let gaps = || lines.iter().flat_map(Line::gaps);
        if gaps().all(|gap| gap == 1) {
            return Self::Collapsed;
        }
        let title_gap = header.iter().tuple_windows().map(|((_, a), (_, b))| b.start - a.end).all_equal_value().ok();
        let tabs = title_gap.filter(|&tab| gaps().all(|gap| gap % tab == 0) && gaps().any(|gap| gap > tab));
        let mut layouts = [Edge::End, Edge::Start].map(Self::Aligned).into_iter().chain(tabs.map(Self::Spaces));
        let fits = |layout: &Self| lines.iter().all(|line| layout.columns(header, line).is_some());
        layouts.find(fits).unwrap_or(Self::Collapsed)
    }

    /// For each cell of the line, the place of its column in the header.
    fn columns(self, header: &Header, line: &Line) -> Option<Vec<usize>> {
        let under = |is_title: &dyn Fn(&Field, &Field) -> bool| {
            line.cells.iter().map(|cell| header.iter().position(|(_, title)| is_title(title, cell))).collect()
        };
        let columns: Option<Vec<usize>> = match self {
            Self::Delimited => {
                // A blank corner cell is easily lost from the start of a paste.
                let lost = line.label_end.saturating_sub(header.first()?.1.start);
                under(&|title, cell| title.start + lost == cell.start)
            }
            Self::Aligned(Edge::Start) => under(&|title, cell| title.start == cell.start),
            Self::Aligned(Edge::End) => under(&|title, cell| title.end == cell.end),
            Self::Spaces(tab) => {
                let after_tabs = |tabs: &mut usize, gap: usize| {
                    *tabs += gap / tab;
                    tabs.checked_sub(1)
                };
                Some(line.gaps().scan(0, after_tabs).collect())
            }
            Self::Collapsed => {
                let first = first_column_with_pieces(header, line);
                Some((first..first + line.cells.len()).collect())
            }
        };
        columns.filter(|columns| columns.iter().all(|column| *column < header.len()))
    }
}

/// Where a row with no blank cells starts.
fn first_column_with_pieces(header: &Header, line: &Line) -> usize {
    let is_written_out =
        line.cells.len() == header.len() || line.cells.first().is_some_and(|cell| number(&cell.text) == Some(0));
    let is_too_small = |column: &Column| match (column, line.row) {
        (Column::Size(size), Row::Outline(outline)) => (*size as u64) < outline.fewest_cells(),
        _ => false,
    };
    if is_written_out { 0 } else { header.iter().take_while(|(column, _)| is_too_small(column)).count() }
}

fn laid_out(header: &Header, lines: &[Line], delimiter: Option<u8>) -> Result<PrintedTable, Error> {
    let layout = if delimiter.is_some() { Layout::Delimited } else { Layout::between_spaces(header, lines) };
    let has_row_totals = header.last().is_some_and(|(column, _)| *column == Column::Total);
    let row = |line: &Line| {
        let mut columns = layout.columns(header, line).ok_or(Error::StrayCell(line.number))?;
        if let Some(last) = columns.last_mut().filter(|_| layout == Layout::Collapsed && has_row_totals) {
            *last = header.len() - 1;
        }
        let mut cells = vec![String::new(); header.len()];
        for (column, cell) in columns.into_iter().zip(&line.cells) {
            cells[column].clone_from(&cell.text);
        }
        Ok(PrintedRow { line: line.number, row: line.row, cells })
    };
    Ok(PrintedTable {
        columns: header.iter().map(|(column, _)| *column).collect(),
        rows: lines.iter().map(row).collect::<Result<_, Error>>()?,
        lost_its_blanks: layout == Layout::Collapsed && lines.iter().any(|line| line.cells.len() < header.len()),
    })
}
