//! A page as a LaTeX document, for pdfLaTeX with its standard packages.

use itertools::Itertools;

use super::{Align, Block, Inline, Line, Page, Step, Table};
use crate::output::print::{self, escape_latex};

const PREAMBLE: &str = r"\documentclass[11pt,a4paper,fleqn]{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,longtable}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\LTleft}{2.5em}
% Tables are measured in large pieces, so that one run of LaTeX aligns them.
\setcounter{LTchunksize}{200}
\allowdisplaybreaks
\raggedright
";

/// A step and its reason fit on a line of A4 up to about this many characters of Unicode text.
const CHARACTERS_ACROSS: usize = 88;

/// The whole document.
pub fn latex(page: &Page) -> String {
    format!("{PREAMBLE}\n\\begin{{document}}\n\n{}\n\\end{{document}}\n", latex_fragment(page))
}

/// The body alone, to paste into a document that loads `amsmath`, `amssymb` and `longtable`.
pub fn latex_fragment(page: &Page) -> String {
    blocks(&page.blocks) + "\n"
}

fn blocks(blocks: &[Block]) -> String {
    let mut out = String::new();
    for (position, next) in blocks.iter().enumerate() {
        // An empty line before a display would leave an empty line on the page too.
        let is_display = matches!(next, Block::Formula(_) | Block::Steps(_));
        let follows_text = position > 0 && matches!(blocks[position - 1], Block::Paragraph(_));
        out.push_str(match position {
            0 => "",
            _ if is_display && follows_text => "\n",
            _ => "\n\n",
        });
        out.push_str(&block(next));
    }
    out
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(level, title) => {
            format!("\\{}section*{{{}}}", "sub".repeat(usize::from(*level).clamp(1, 3) - 1), line(title, " "))
        }
        Block::Paragraph(text) => line(text, "\\leavevmode\\\\\n"),
        Block::Formula(math) => format!("\\[ {} \\]", print::latex(math)),
        Block::Steps(working) => environment("align*", &steps(working)),
        Block::Table(cells) => table(cells),
        Block::Bullets(items) => list("itemize", items),
        Block::Numbered(items) => list("enumerate", items),
        Block::Entry(head, details) if details.is_empty() => line(head, " "),
        Block::Entry(head, details) => format!("{}\n{}", line(head, " "), environment("quote", &blocks(details))),
        Block::Preformatted(drawing) => preformatted(drawing),
        Block::Figure(figure) => format!("{}\n\n{}", preformatted(&figure.drawing), line(&figure.caption, " ")),
        Block::PageBreak => r"\clearpage".into(),
    }
}

fn environment(name: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}") }
}

fn list(name: &str, items: &[Vec<Block>]) -> String {
    environment(name, &items.iter().map(|item| format!("\\item {}", blocks(item))).join("\n"))
}

/// A step less its reason, as a row of an alignment.
pub(super) fn working(step: &Step) -> String {
    let [left, sign, right] = [&step.left, &step.sign, &step.right].map(print::latex);
    // After `\\`, a square bracket would be read as an option.
    let guard = if left.starts_with('[') { "{}" } else { "" };
    format!("{guard}{left} &{sign} {right}").trim().to_owned()
}

fn steps(steps: &[Step]) -> String {
    // TeX spaces every sign, even inside a bracket, where the text has them tight.
    let length = |math: &print::Math| {
        let text = print::text(math).replace(" + ", "+").replace(" − ", "−");
        text.chars().count() + 2 * text.matches(['+', '−']).count()
    };
    let widest = |side: fn(&Step) -> &print::Math| steps.iter().map(|step| length(side(step))).max().unwrap_or(0);
    let room = CHARACTERS_ACROSS.saturating_sub(widest(|step| &step.left) + widest(|step| &step.right));
    let are_beside = steps.iter().all(|step| step.reason.plain().chars().count() <= room);
    let across = CHARACTERS_ACROSS.saturating_sub(widest(|step| &step.left)).max(CHARACTERS_ACROSS / 2);
    let working = |step: &Step| in_lines(&working(step), length(&step.right).div_ceil(across));
    let row = |step: &Step| match line(&step.reason, " ") {
        reason if reason.is_empty() => working(step),
        reason if are_beside => format!("{} && \\text{{\\small {reason}}}", working(step)),
        // A tag moves to a line of its own where its step leaves no room.
        reason => format!("{} \\tag*{{\\small {reason}}}", working(step)),
    };
    steps.iter().map(row).join(" \\\\\n")
}

/// A row in so many lines of about one length, broken before signs that are inside no group.
fn in_lines(row: &str, lines: usize) -> String {
    let (mut broken, mut depth, mut start) = (String::new(), 0, 0);
    let right = row.find('&').unwrap_or(0);
    let share = (row.len() - right) / lines.max(1);
    for (at, character) in row.char_indices() {
        let rest = &row[at..];
        depth += i32::from(character == '{' || rest.starts_with(r"\left"));
        depth -= i32::from(character == '}' || rest.starts_with(r"\right"));
        let is_sign = rest.starts_with(" + ") || rest.starts_with(" - ");
        if is_sign && depth == 0 && at.saturating_sub(start.max(right)) >= share {
            broken += " \\\\\n&\\qquad{}";
            start = at;
        }
        broken.push(character);
    }
    broken
}

fn table(table: &Table) -> String {
    if table.columns() == 0 {
        return String::new();
    }
    let column = |column: usize| {
        let is_long = |row: &Vec<Line>| row.get(column).is_some_and(|cell| cell.plain().chars().count() > 45);
        match table.alignment(column) {
            Align::Left if table.rows.iter().any(is_long) => r"p{0.38\linewidth}",
            Align::Left => "l",
            Align::Right => "r",
        }
    };
    let columns: String = (0..table.columns()).map(column).collect();
    let row = |cells: &[Line]| format!("{} \\\\\n", cells.iter().map(|cell| line(cell, " ")).join(" & "));
    let head = if table.header.is_empty() { String::new() } else { row(&table.header) + "\\hline\n" };
    let body: String = table.rows.iter().map(|cells| row(cells)).collect();
    let size = if table.columns() > 10 { r"\small\setlength{\tabcolsep}{2pt}" } else { "" };
    format!(
        "{{{size}\\renewcommand{{\\arraystretch}}{{1.25}}\n\\begin{{longtable}}{{{columns}}}\n{head}{body}\\end{{longtable}}}}"
    )
}

fn preformatted(drawing: &str) -> String {
    let row = |row: &str| format!("\\mbox{{{}}}", escape_latex(row).replace(' ', "~"));
    format!("{{\\ttfamily\n{}\\par}}", drawing.lines().map(row).join("\\\\\n"))
}

fn line(line: &Line, line_break: &str) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escape_latex(text),
        Inline::Math(math) if math.is_empty() => String::new(),
        Inline::Math(math) => format!("\\({}\\)", print::latex(math)),
        Inline::Emphasis(text) => format!("\\emph{{{}}}", escape_latex(text)),
        Inline::Strong(text) | Inline::Verdict(_, text) => format!("\\textbf{{{}}}", escape_latex(text)),
        Inline::Code(text) => format!("\\texttt{{{}}}", escape_latex(text)),
        Inline::Break => line_break.into(),
    };
    line.0.iter().map(inline).collect()
}
