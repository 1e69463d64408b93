//! A page for a terminal or a text file.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Align, Block, Inline, Line, Page, Step, Table, Tone};
use crate::output::print;

/// Paragraphs are wrapped at this column, though never inside a formula.
const PAGE_WIDTH: usize = 100;

/// Reasons line up at most this far in; a longer step pushes only its own reason along.
const REASON_COLUMN: usize = 64;

/// A cell wider than this does not widen its column, so that one long cell is not paid for in every row.
const WIDEST_COLUMN: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

/// The page as lines of text, each with its line ending.
pub fn text(page: &Page, colour: Colour) -> String {
    let lines = Renderer { colour, width: PAGE_WIDTH }.blocks(&page.blocks);
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Text that cannot steer a terminal: control characters, and those that reorder a line, are made visible.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

pub(super) fn visible(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        // The block of Control Pictures starts at U+2400.
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Text with its colour codes, and the columns that it takes up.
#[derive(Clone, Default)]
struct Painted {
    text: String,
    width: usize,
}

impl Painted {
    fn push(&mut self, other: &Painted) {
        self.text.push_str(&other.text);
        self.width += other.width;
    }

    fn padded(&self, width: usize, align: Align) -> String {
        let room = " ".repeat(width.saturating_sub(self.width));
        if align == Align::Left { format!("{}{room}", self.text) } else { format!("{room}{}", self.text) }
    }
}

#[derive(Clone, Copy)]
struct Renderer {
    colour: Colour,
    width: usize,
}

impl Renderer {
    fn blocks(self, blocks: &[Block]) -> Vec<String> {
        let mut lines = Vec::new();
        let mut is_joined = true;
        for block in blocks {
            if !is_joined {
                lines.push(String::new());
            }
            lines.extend(self.block(block));
            is_joined = matches!(block, Block::Paragraph(_)) && lines.last().is_some_and(|last| last.ends_with(':'));
        }
        lines
    }

    fn block(self, block: &Block) -> Vec<String> {
        match block {
            Block::Heading(level, line) => {
                let title = self.paint("1", &line.plain());
                let rule = ["=", "-"]
                    .get(usize::from(level.saturating_sub(1)))
                    .map(|it| it.repeat(title.width.min(self.width)));
                std::iter::once(title.text).chain(rule).collect()
            }
            Block::Paragraph(line) => self.wrapped(line),
            Block::Formula(math) => indented("  ", vec![printable(&print::text(math))]),
            Block::Steps(steps) => indented("  ", self.steps(steps)),
            Block::Table(table) => indented("  ", self.table(table)),
            Block::Bullets(items) => self.list(items, |_| "- ".into()),
            Block::Numbered(items) => self.list(items, |position| format!("{}. ", position + 1)),
            Block::Entry(head, details) => {
                let mut lines = vec![self.line(head).text];
                // Each detail stays on one line, for those who search the output.
                lines.extend(indented("  ", Self { width: usize::MAX, ..self }.blocks(details)));
                lines
            }
            Block::Preformatted(drawing) => drawing.lines().map(printable).collect(),
            Block::Figure(figure) => {
                let caption = (!figure.caption.is_empty()).then(|| self.wrapped(&figure.caption));
                figure.drawing.lines().map(printable).chain(caption.into_iter().flatten()).collect()
            }
            Block::PageBreak => vec!["-".repeat(self.width.min(72))],
        }
    }

    fn narrowed(self, columns: usize) -> Self {
        Self { width: self.width.saturating_sub(columns), ..self }
    }

    fn list(self, items: &[Vec<Block>], marker: impl Fn(usize) -> String) -> Vec<String> {
        let is_airy = items.iter().any(|item| item.len() > 1);
        let mut lines = Vec::new();
        for (position, item) in items.iter().enumerate() {
            if is_airy && position > 0 {
                lines.push(String::new());
            }
            let marker = marker(position);
            lines.extend(indented(&marker, self.narrowed(marker.len()).blocks(item)));
        }
        lines
    }

    fn paint(self, code: &str, text: &str) -> Painted {
        let text = printable(text);
        let width = text.width();
        let is_plain = self.colour == Colour::Plain || code.is_empty() || text.is_empty();
        Painted { text: if is_plain { text } else { format!("\x1b[{code}m{text}\x1b[0m") }, width }
    }

    fn inline(self, inline: &Inline) -> Painted {
        let code = match inline {
            Inline::Emphasis(_) => "3",
            Inline::Strong(_) => "1",
            Inline::Verdict(Tone::Good, _) => "1;32",
            Inline::Verdict(Tone::Bad, _) => "1;31",
            Inline::Verdict(Tone::Unsure, _) => "1;33",
            _ => "",
        };
        self.paint(code, &inline.plain())
    }

    fn line(self, line: &Line) -> Painted {
        let mut whole = Painted::default();
        line.0.iter().for_each(|inline| whole.push(&self.inline(inline)));
        whole
    }

    fn wrapped(self, line: &Line) -> Vec<String> {
        let mut lines = Vec::new();
        for run in line.0.split(|inline| matches!(inline, Inline::Break)) {
            let mut current = Painted::default();
            for word in self.words(run) {
                if current.width > 0 && current.width + word.width > self.width {
                    lines.push(std::mem::take(&mut current).text);
                }
                current.push(&word);
            }
            lines.push(current.text);
        }
        lines
    }

    /// The stretches between which a line may be broken, each with the space after it.
    fn words(self, inlines: &[Inline]) -> Vec<Painted> {
        let (mut words, mut word) = (Vec::new(), Painted::default());
        for inline in inlines {
            let Inline::Text(text) = inline else {
                word.push(&self.inline(inline));
                continue;
            };
            for part in text.split_inclusive(' ') {
                word.push(&self.paint("", part));
                if part.ends_with(' ') {
                    words.push(std::mem::take(&mut word));
                }
            }
        }
        words.push(word);
        words
    }

    fn steps(self, steps: &[Step]) -> Vec<String> {
        let lefts = steps.iter().map(|step| self.paint("", &print::text(&step.left))).collect_vec();
        let left_width = widest(lefts.iter(), WIDEST_COLUMN);
        let working = steps.iter().zip(&lefts).map(|(step, left)| {
            let (sign, right) = (print::text(&step.sign), print::text(&step.right));
            let text = match (left_width, sign.trim()) {
                (0, "") if step.left.is_empty() => right,
                (0, sign) if step.left.is_empty() => format!("{sign} {right}"),
                (_, sign) => format!("{} {sign:1} {right}", left.padded(left_width, Align::Right)),
            };
            self.paint("", &text)
        });
        let working = working.collect_vec();
        let explained = working.iter().zip(steps).filter(|(_, step)| !step.reason.is_empty());
        let column = widest(explained.map(|(line, _)| line), REASON_COLUMN);
        let with_reason = |(line, step): (&Painted, &Step)| {
            format!("{}    {}", line.padded(column, Align::Left), self.paint("2", &step.reason.plain()).text)
        };
        working.iter().zip(steps).map(with_reason).collect()
    }

    fn table(self, table: &Table) -> Vec<String> {
        let header = table.header.iter().map(|title| self.paint("1", &title.plain())).collect_vec();
        let body = table.rows.iter().map(|row| row.iter().map(|cell| self.line(cell)).collect_vec());
        let rows = (!header.is_empty()).then_some(header).into_iter().chain(body).collect_vec();
        let width = |column| widest(rows.iter().filter_map(|row| row.get(column)), WIDEST_COLUMN);
        let widths = (0..table.columns()).map(width).collect_vec();
        let gap = if widths.len() > 8 { " " } else { "   " };
        let line = |row: &Vec<Painted>| {
            let cells = row.iter().zip(&widths).enumerate();
            cells.map(|(column, (cell, width))| cell.padded(*width, table.alignment(column))).join(gap)
        };
        rows.iter().map(line).collect()
    }
}

fn widest<'a>(cells: impl Iterator<Item = &'a Painted>, at_most: usize) -> usize {
    cells.map(|cell| cell.width).filter(|width| *width <= at_most).max().unwrap_or(0)
}

/// The lines with a marker before the first, and as many spaces before the others.
pub(super) fn indented(marker: &str, lines: Vec<String>) -> Vec<String> {
    let blank = " ".repeat(marker.len());
    let prefixes = std::iter::once(marker).chain(std::iter::repeat(blank.as_str()));
    prefixes.zip(lines).map(|(prefix, line)| format!("{prefix}{line}")).collect()
}
