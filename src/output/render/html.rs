//! A page in HTML, with its mathematics in MathML. It needs no script, font or network.

use super::{Align, Block, Inline, Line, Page, Step, Table, Tone};
use crate::output::print::{self, Math, escape_html};

/// The styles for a fragment that stands inside an element of class `sissa`.
pub const STYLESHEET: &str = include_str!("page.css");

/// A whole page, ready to print.
pub fn html(page: &Page) -> String {
    let language = page.language.unwrap_or("en");
    let title = escape_html(page.title.as_deref().unwrap_or("sissa"));
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
         <style>\nbody {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font-family: Georgia, serif; }}\n\
         {STYLESHEET}</style>\n</head>\n<body>\n<main class=\"sissa\">\n{}</main>\n</body>\n</html>\n",
        html_fragment(page)
    )
}

/// The blocks alone, to go inside another page.
pub fn html_fragment(page: &Page) -> String {
    blocks(&page.blocks)
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(|next| block(next) + "\n").collect()
}

fn block(block: &Block) -> String {
    let list =
        |items: &[Vec<Block>]| items.iter().map(|item| format!("<li>{}</li>\n", blocks(item))).collect::<String>();
    match block {
        Block::Heading(level, title) => format!("<h{level}>{}</h{level}>", line(title)),
        Block::Paragraph(text) => format!("<p>{}</p>", line(text)),
        Block::Formula(math) => format!("<div class=\"formula\">{}</div>", displayed(math)),
        Block::Steps(steps) => {
            let rows: String = steps.iter().map(step).collect();
            format!("<div class=\"wide\"><table class=\"steps\" role=\"presentation\">\n{rows}</table></div>")
        }
        Block::Table(cells) => table(cells),
        Block::Bullets(items) => format!("<ul>\n{}</ul>", list(items)),
        Block::Numbered(items) => format!("<ol>\n{}</ol>", list(items)),
        Block::Entry(head, details) => format!(
            "<section class=\"entry\">\n<p>{}</p>\n<div class=\"details\">\n{}</div>\n</section>",
            line(head),
            blocks(details)
        ),
        Block::Preformatted(drawing) => format!("<pre>\n{}</pre>", escape_html(drawing)),
        Block::Figure(figure) => {
            format!("<figure>{}<figcaption>{}</figcaption></figure>", figure.svg, line(&figure.caption))
        }
        Block::PageBreak => "<hr class=\"page-break\">".into(),
    }
}

fn displayed(math: &Math) -> String {
    if math.is_empty() { String::new() } else { format!("<math displaystyle=\"true\">{}</math>", print::mathml(math)) }
}

fn step(step: &Step) -> String {
    let (left, right) = (displayed(&step.left), displayed(&step.sign.clone().then(&step.right)));
    let reason = line(&step.reason);
    format!("<tr><td class=\"right\">{left}</td><td>{right}</td><td class=\"reason\">{reason}</td></tr>\n")
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[Line]| {
        let cell = |(column, cell)| {
            let class = if table.alignment(column) == Align::Right { " class=\"right\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", line(cell))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let head =
        if table.header.is_empty() { String::new() } else { format!("<thead>{}</thead>", row("th", &table.header)) };
    let body: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!("<div class=\"wide\"><table class=\"data\">\n{head}<tbody>\n{body}</tbody></table></div>")
}

fn line(line: &Line) -> String {
    line.0.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(text) => escape_html(text),
        Inline::Math(math) => format!("<math>{}</math>", print::mathml(math)),
        Inline::Emphasis(text) => format!("<em>{}</em>", escape_html(text)),
        Inline::Strong(text) => format!("<strong>{}</strong>", escape_html(text)),
        Inline::Code(text) => format!("<code>{}</code>", escape_html(text)),
        Inline::Verdict(tone, text) => {
            let class = match tone {
                Tone::Good => "good",
                Tone::Bad => "bad",
                Tone::Unsure => "unsure",
            };
            format!("<strong class=\"verdict {class}\">{}</strong>", escape_html(text))
        }
        Inline::Break => "<br>\n".into(),
    }
}
