//! The reports that are tables of numbers.

use std::iter::once;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Report, grouped, some};
use crate::output::render::{Align, Block, Inline, Line, Page, Table, Tone, prose};
use crate::polyomino::compare::WrongCell;
use crate::polyomino::outline::Row;
use crate::polyomino::printed::Column;
use crate::polyomino::{Comparison, Counts, OutlineTable, Quarters};

/// Titles, and rows of a label and numbers. No text in it comes from the user or holds a comma.
struct Sheet {
    titles: Vec<String>,
    rows: Vec<(String, Vec<Option<u64>>)>,
}

impl Sheet {
    fn cells(&self, write: fn(u64) -> String) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(move |(label, numbers)| {
            once(label.clone()).chain(numbers.iter().map(|number| number.map(write).unwrap_or_default())).collect()
        })
    }

    fn csv(&self) -> String {
        once(self.titles.clone()).chain(self.cells(|it| it.to_string())).map(|row| row.join(",") + "\n").collect()
    }

    fn table(&self, labels: Align, write: fn(u64) -> String) -> Block {
        let lines = |cells: &[String]| cells.iter().map(Line::from).collect();
        let rows = self.cells(write).map(|row| lines(&row)).collect();
        Block::Table(Table { header: lines(&self.titles), rows, align: vec![labels] })
    }
}

fn titled(title: &str, blocks: Vec<Block>) -> Page {
    Page { title: Some(title.into()), ..Page::new(blocks) }
}

fn counts_sheet(counts: &[Counts]) -> Sheet {
    let row = |it: &Counts| (it.cells.to_string(), vec![Some(it.fixed), Some(it.one_sided), Some(it.free)]);
    let titles = ["cells", "fixed", "one-sided", "free"].map(String::from).into();
    Sheet { titles, rows: counts.iter().map(row).collect() }
}

impl Report for Vec<Counts> {
    fn json(&self) -> Vec<Value> {
        let object = |counts: &Counts| {
            let [fixed, one_sided, free] = [counts.fixed, counts.one_sided, counts.free].map(|it| it.to_string());
            json!({"cells": counts.cells, "fixed": fixed, "one_sided": one_sided, "free": free})
        };
        self.iter().map(object).collect()
    }

    fn page(&self) -> Page {
        let key = "Fixed pieces may only slide; one-sided pieces may also turn; free pieces may also flip.";
        titled("Polyominoes", vec![counts_sheet(self).table(Align::Right, grouped), Block::Paragraph(key.into())])
    }

    fn csv(&self) -> Option<String> {
        Some(counts_sheet(self).csv())
    }
}

fn outline_sheet(table: &OutlineTable) -> Sheet {
    let sizes = || 1..=table.largest;
    let numbers = |row: Row| sizes().map(|size| Some(table.cell(row, size)).filter(|number| *number > 0)).collect();
    Sheet {
        titles: once("n".into()).chain(sizes().map(|size| size.to_string())).collect(),
        rows: table.rows().into_iter().map(|row| (row.to_string(), numbers(row))).collect(),
    }
}

impl Report for OutlineTable {
    fn json(&self) -> Vec<Value> {
        let objects = self.entries().map(|(cells, outline, tally)| {
            json!({
                "cells": cells, "height": outline.height, "width": outline.width,
                "free": tally.free(), "symmetric": tally.symmetric(),
            })
        });
        objects.collect()
    }

    fn page(&self) -> Page {
        let lead = Block::Paragraph("Free polyominoes of n cells, by outline rectangle:".into());
        titled("Polyominoes by outline", vec![lead, outline_sheet(self).table(Align::Left, |it| it.to_string())])
    }

    fn csv(&self) -> Option<String> {
        Some(outline_sheet(self).csv())
    }
}

fn quarters_sheet(quarters: &Quarters) -> Sheet {
    let cases = quarters.cases.iter().map(|(case, tally)| (case.iter().join(" "), *tally));
    let rows = cases.chain([("Total".into(), quarters.total())]);
    Sheet {
        titles: ["case", "pieces", "symmetric"].map(String::from).into(),
        rows: rows.map(|(label, tally)| (label, vec![Some(tally.free()), Some(tally.symmetric())])).collect(),
    }
}

impl Report for Quarters {
    fn json(&self) -> Vec<Value> {
        let objects = self.cases.iter().map(
            |(case, tally)| json!({"case": case.iter().join(" "), "pieces": tally.free(), "symmetric": tally.symmetric()}),
        );
        objects.collect()
    }

    fn page(&self) -> Page {
        let Self { cells, outline, cases } = self;
        let (pieces, symmetric) = (some(self.total().free() as usize, "free piece"), grouped(self.total().symmetric()));
        let cases = some(cases.len(), "case");
        let lead = format!("{pieces} of {cells} cells with a {outline} outline, {symmetric} symmetric, in {cases}:");
        let key = "A case gives the cells removed from the top left, top right, bottom left and bottom right quarters.";
        let table = quarters_sheet(self).table(Align::Left, grouped);
        titled("Polyominoes by quarters", vec![Block::Paragraph(lead.into()), table, Block::Paragraph(key.into())])
    }

    fn csv(&self) -> Option<String> {
        Some(quarters_sheet(self).csv())
    }
}

impl Comparison {
    fn verdict(&self) -> (Tone, &'static str) {
        if self.is_right() { (Tone::Good, "computed") } else { (Tone::Bad, "refuted") }
    }
}

fn fault(cell: &WrongCell) -> Line {
    let WrongCell { line, row, column, printed, right } = cell;
    let column = match column {
        Column::Size(size) => format!("n = {size}"),
        Column::Total => "total".into(),
    };
    let printed = if printed.is_empty() { prose!["is blank"] } else { prose!["has ", Inline::Code(printed.clone())] };
    prose![format!("line {line}: {row}, {column}, "), printed, format!(" but should be {right}")]
}

impl Report for Comparison {
    fn json(&self) -> Vec<Value> {
        let wrong = self.wrong.iter().map(|cell| {
            json!({
                "line": cell.line, "row": cell.row.to_string(), "cells": cell.column.size(),
                "printed": cell.printed, "right": cell.right,
            })
        });
        vec![json!({
            "verdict": self.verdict().1,
            "checked": self.checked,
            "wrong": wrong.collect_vec(),
            "absent": self.absent.iter().map(Row::to_string).collect_vec(),
        })]
    }

    fn page(&self) -> Page {
        let (tone, verdict) = self.verdict();
        let (verdict, checked) = (Inline::Verdict(tone, verdict.into()), some(self.checked, "cell"));
        let mut page = titled("A table of polyominoes, checked", Vec::new());
        if self.is_right() {
            page.paragraph(prose![verdict, format!(": no cell is wrong, of {checked} checked.")]);
        } else {
            page.paragraph(prose![
                verdict,
                format!(": {}, of {checked} checked:", some(self.wrong.len(), "wrong cell"))
            ]);
            page.push(Block::Bullets(self.wrong.iter().map(|cell| vec![Block::Paragraph(fault(cell))]).collect()));
        }
        if !self.absent.is_empty() {
            page.paragraph(format!("These outlines have pieces but no row: {}.", self.absent.iter().join(", ")));
        }
        if self.lost_its_blanks {
            page.paragraph(
                "The columns do not line up, so each row was read from the first size that its outline allows.",
            );
        }
        page
    }
}
