//! A marked sheet as JSON, as a page, and as a spreadsheet again.

use std::cmp::Reverse;
use std::io;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::sheet::all_different;
use super::{Mark, Marked, Question, Sheet, workbook};
use crate::output::print::Math;
use crate::output::render::{Align, Block, Inline, Line, Page, Table, Tone, prose};
use crate::trusted::expr::Claim;

/// The mistakes that the summary lists.
const COMMON_MISTAKES: usize = 8;

pub struct MarkedSheet {
    sheet: Sheet,
    /// The question, with its closed form if it has one.
    question: Math,
    /// The mark of each different answer, and which of them each row has.
    marks: Vec<Marked>,
    mark_of_row: Vec<usize>,
}

impl MarkedSheet {
    /// `marks` has one mark for each of [`Sheet::different_answers`], in order.
    pub fn new(sheet: Sheet, question: &Question, mut marks: Vec<Marked>) -> Self {
        let places: FxHashMap<&str, usize> = sheet.different_answers().into_iter().zip(0..).collect();
        marks.resize(places.len(), Marked::review("not marked"));
        let mark_of_row = sheet.answers().map(|answer| places[answer]).collect();
        let question = question.solved.as_ref().map_or_else(|| question.expr().into(), |solved: &Claim| solved.into());
        Self { sheet, question, marks, mark_of_row }
    }

    /// Each row's cells, and its mark.
    pub fn rows(&self) -> impl Iterator<Item = (&[String], &Marked)> {
        self.sheet.rows.iter().map(Vec::as_slice).zip(self.mark_of_row.iter().map(|at| &self.marks[*at]))
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.rows().filter(|(_, marked)| marked.mark == mark).count()
    }

    /// One object for each row.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows().map(|(cells, marked)| {
            let row: Map<String, Value> =
                self.sheet.header.iter().cloned().zip(cells.iter().map(|cell| json!(cell))).collect();
            json!({ "row": row, "mark": marked.mark.name(), "why": marked.why.plain() })
        })
    }

    /// The rows, and then the summary.
    pub fn page(&self) -> Page {
        let row = |(cells, marked): (&[String], &Marked)| {
            let tone = match marked.mark {
                Mark::Right => Tone::Good,
                Mark::Wrong => Tone::Bad,
                Mark::Review => Tone::Unsure,
            };
            let cells = cells.iter().map(|cell| Line::from(cell.trim()));
            cells.chain([Inline::Verdict(tone, marked.mark.name().into()).into(), marked.why.clone()]).collect()
        };
        let header = self.header().into_iter().map(Line::from).collect_vec();
        let table = Table { align: vec![Align::Left; header.len()], header, rows: self.rows().map(row).collect() };
        let blocks = std::iter::once(Block::Table(table)).chain(self.summary().blocks).collect();
        Page { title: Some("Marks".into()), ..Page::new(blocks) }
    }

    /// The question, the totals, and the mistakes that most pupils made.
    pub fn summary(&self) -> Page {
        let [right, wrong, review] = [Mark::Right, Mark::Wrong, Mark::Review].map(|mark| self.count(mark));
        let totals = format!("{right} right, {wrong} wrong, {review} to review, of {}.", self.sheet.rows.len());
        let mut page = Page::new(vec![Block::Paragraph(prose!["Question: ", &self.question, Inline::Break, totals])]);
        let wrong =
            self.rows().enumerate().filter(|(_, (_, marked))| marked.mark == Mark::Wrong && !marked.values.is_empty());
        let groups =
            wrong.into_group_map_by(|(_, (_, marked))| &marked.values).into_values().filter(|group| group.len() > 1);
        let row = |group: Vec<(usize, (&[String], &Marked))>| {
            let (_, (cells, marked)) = group[0];
            vec![group.len().to_string().into(), cells[self.sheet.column].trim().into(), marked.why.clone()]
        };
        let rows = groups
            .sorted_by_key(|group| (Reverse(group.len()), group[0].0))
            .take(COMMON_MISTAKES)
            .map(row)
            .collect_vec();
        if !rows.is_empty() {
            let header = ["pupils", "such as", "mistake"].map(Line::from).into();
            page.paragraph("Common mistakes:");
            page.push(Block::Table(Table { header, rows, align: vec![Align::Right, Align::Left, Align::Left] }));
        } else if self.count(Mark::Wrong) > 1 {
            page.paragraph("No two pupils made the same mistake.");
        }
        page
    }

    fn header(&self) -> Vec<String> {
        all_different(self.sheet.header.iter().cloned().chain(["mark".into(), "why".into()]))
    }

    fn grid(&self) -> impl Iterator<Item = Vec<String>> {
        let row = |(cells, marked): (&[String], &Marked)| {
            cells.iter().cloned().chain([marked.mark.name().into(), marked.why.plain()]).collect()
        };
        std::iter::once(self.header()).chain(self.rows().map(row))
    }

    /// The rows with their marks, parted by this delimiter or else by the one that they came with.
    pub fn csv(&self, delimiter: Option<u8>) -> io::Result<String> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter.unwrap_or(self.sheet.delimiter)).from_writer(Vec::new());
        self.grid().try_for_each(|row| writer.write_record(row.into_iter().map(as_text)))?;
        String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
    }

    /// The rows with their marks, as an Excel workbook.
    pub fn xlsx(&self) -> io::Result<Vec<u8>> {
        workbook::write(self.grid())
    }
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && cell.trim().len() > 1
        && cell.trim().parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell }
}
