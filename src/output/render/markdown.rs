//! A page in GitHub's Markdown, with its mathematics in LaTeX between dollars.

use itertools::Itertools;

use super::text::{indented, printable};
use super::{Align, Block, Inline, Line, Page, Step, Table};
use crate::output::print;

pub fn markdown(page: &Page) -> String {
    blocks(&page.blocks).iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn blocks(blocks: &[Block]) -> Vec<String> {
    Itertools::intersperse(blocks.iter().map(block), vec![String::new()]).flatten().collect()
}

fn block(block: &Block) -> Vec<String> {
    match block {
        Block::Heading(level, title) => vec![format!("{} {}", "#".repeat(usize::from(*level)), line(title, " "))],
        Block::Paragraph(text) => line(text, "\\\n").lines().map(|line| line.trim_start().to_owned()).collect(),
        Block::Formula(math) => vec!["$$".into(), print::latex(math), "$$".into()],
        Block::Steps(working) => steps(working),
        Block::Table(cells) => table(cells),
        Block::Bullets(items) => items.iter().flat_map(|item| indented("- ", blocks(item))).collect(),
        Block::Numbered(items) => {
            items.iter().zip(1..).flat_map(|(item, number)| indented(&format!("{number}. "), blocks(item))).collect()
        }
        Block::Entry(head, details) => {
            let gap = (!details.is_empty()).then(String::new);
            indented("- ", std::iter::once(line(head, " ")).chain(gap).chain(blocks(details)).collect())
        }
        Block::Preformatted(drawing) => fenced(drawing),
        Block::Figure(figure) => [fenced(&figure.drawing), vec![String::new(), line(&figure.caption, " ")]].concat(),
        Block::PageBreak => vec!["---".into()],
    }
}

fn steps(steps: &[Step]) -> Vec<String> {
    let rows = steps.iter().map(|step| {
        let reason: String = step.reason.0.iter().map(inline_in_formula).collect();
        let reason = if reason.is_empty() { reason } else { format!(" && {reason}") };
        format!("{}{reason} \\\\", super::latex::working(step))
    });
    let open = ["$$", r"\begin{aligned}"].map(String::from);
    open.into_iter().chain(rows).chain([r"\end{aligned}", "$$"].map(String::from)).collect()
}

/// Part of a reason inside a formula. MathJax and KaTeX take Unicode in `\text`, but few of LaTeX's text commands.
fn inline_in_formula(inline: &Inline) -> String {
    let harmless = |character| match character {
        '\\' => '＼',
        '{' => '｛',
        '}' => '｝',
        '$' => '＄',
        '%' => '％',
        '&' => '＆',
        '#' => '＃',
        '_' => '＿',
        '^' => '＾',
        '<' => '＜',
        _ => character,
    };
    match inline {
        Inline::Math(math) => format!("{{{}}}", print::latex(math)),
        _ => format!("\\text{{{}}}", printable(&inline.plain()).chars().map(harmless).collect::<String>()),
    }
}

fn table(table: &Table) -> Vec<String> {
    let row = |cells: &[Line]| {
        let cell = |column| cells.get(column).map(cell).unwrap_or_default();
        format!("| {} |", (0..table.columns()).map(cell).join(" | "))
    };
    let rule = (0..table.columns()).map(|column| if table.alignment(column) == Align::Left { ":--" } else { "--:" });
    let head = [row(&table.header), format!("|{}|", rule.format("|"))];
    head.into_iter().chain(table.rows.iter().map(|cells| row(cells))).collect()
}

/// A bar ends a cell even inside code or a formula.
fn cell(cell: &Line) -> String {
    let part = |part: &Inline| match part {
        Inline::Math(_) => inline(part, " ").replace('|', r"\vert{}"),
        Inline::Code(_) => inline(part, " ").replace('|', r"\|"),
        _ => inline(part, " "),
    };
    cell.0.iter().map(part).collect()
}

fn fenced(text: &str) -> Vec<String> {
    let fence = "`".repeat(longest_backticks(text).max(2) + 1);
    std::iter::once(format!("{fence}text")).chain(text.lines().map(printable)).chain([fence]).collect()
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

fn line(line: &Line, line_break: &str) -> String {
    line.0.iter().map(|part| inline(part, line_break)).collect()
}

fn inline(inline: &Inline, line_break: &str) -> String {
    match inline {
        Inline::Text(text) => escape(text),
        Inline::Math(math) if math.is_empty() => String::new(),
        Inline::Math(math) => format!("${}$", print::latex(math)),
        Inline::Emphasis(text) => format!("*{}*", escape(text)),
        Inline::Strong(text) | Inline::Verdict(_, text) => format!("**{}**", escape(text)),
        Inline::Code(text) => {
            let ticks = "`".repeat(longest_backticks(text) + 1);
            let room = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
            format!("{ticks}{room}{}{room}{ticks}", printable(text))
        }
        Inline::Break => line_break.into(),
    }
}

fn escape(text: &str) -> String {
    let mut out = String::new();
    // A list or an underline can start only where nothing but digits and spaces has come before.
    let (mut at_start, mut after_digit) = (true, false);
    for character in printable(text).chars() {
        let starts_a_block = at_start && ("-+=".contains(character) || (after_digit && ".)".contains(character)));
        if starts_a_block || "\\`*_[]<>#|$&~".contains(character) {
            out.push('\\');
        }
        out.push(character);
        after_digit = character.is_ascii_digit();
        at_start &= after_digit || character == ' ';
    }
    out
}
