//! Marks in MathML Core, and users' text made safe for HTML.

use super::mark::{Fence, Mark};
use crate::trusted::expr::FoldKind;

pub(super) fn write(mark: &Mark) -> String {
    let token = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", escape(text));
    let pair = |tag: &str, first: &Mark, second: &Mark| format!("<{tag}>{}{}</{tag}>", write(first), write(second));
    match mark {
        Mark::Number(digits) => token("mn", &digits.replace(' ', "\u{202f}")),
        Mark::Letter(name) => token("mi", name),
        Mark::Function(name) => format!("<mspace width=\"0.1em\"/>{}", token("mi", name)),
        // Browsers drop ordinary spaces at the ends of a token.
        Mark::Words(words) => token("mtext", &words.replace(' ', "\u{a0}")),
        Mark::Symbol(sign @ ('!' | '/' | '⋯' | '…' | '%')) => format!("<mo lspace=\"0\" rspace=\"0\">{sign}</mo>"),
        Mark::Symbol('∞') => token("mi", "∞"),
        Mark::Operator(sign) => format!("<mo form=\"infix\">{}</mo>", escape(&sign.to_string())),
        Mark::Symbol(sign) | Mark::Separator(sign) => token("mo", &sign.to_string()),
        Mark::Row(marks) => format!("<mrow>{}</mrow>", marks.iter().map(write).collect::<String>()),
        Mark::Fenced(Fence::Brace, inner) => format!("<mrow><mo>{{</mo>{}</mrow>", write(inner)),
        Mark::Fenced(fence, inner) => {
            let (open, close) = fence.signs();
            let tag = if inner.is_tall() { "<mo>" } else { "<mo stretchy=\"false\">" };
            format!("<mrow>{tag}{open}</mo>{}{tag}{close}</mo></mrow>", write(inner))
        }
        Mark::Power(base, exponent) => match &**base {
            Mark::Function(name) => format!("<msup>{}{}</msup>", token("mi", name), write(exponent)),
            Mark::Subscript(name, index) => {
                format!("<msubsup>{}{}{}</msubsup>", write(name), write(index), write(exponent))
            }
            _ => pair("msup", base, exponent),
        },
        Mark::Subscript(base, index) => pair("msub", base, index),
        Mark::Root(inner) => format!("<msqrt>{}</msqrt>", write(inner)),
        Mark::Fraction(top, bottom) => pair("mfrac", top, bottom),
        Mark::Binomial(top, bottom) => {
            format!(
                "<mrow><mo>(</mo><mfrac linethickness=\"0\">{}{}</mfrac><mo>)</mo></mrow>",
                write(top),
                write(bottom)
            )
        }
        Mark::Bounded(sign, low, high) => format!("<msubsup>{}{}{}</msubsup>", write(sign), write(low), write(high)),
        Mark::Under(name, below) => format!("<munder><mrow>{}</mrow>{}</munder>", write(name), write(below)),
        Mark::Radical(degree, inner) => pair("mroot", inner, degree),
        Mark::Overline(inner) => format!("<mover accent=\"true\">{}<mo>‾</mo></mover>", write(inner)),
        Mark::Table(rows) => {
            let cells =
                |row: &Vec<Mark>| row.iter().map(|cell| format!("<mtd>{}</mtd>", write(cell))).collect::<String>();
            format!(
                "<mtable>{}</mtable>",
                rows.iter().map(|row| format!("<mtr>{}</mtr>", cells(row))).collect::<String>()
            )
        }
        Mark::Big(kind, start, end) => {
            let sign = if *kind == FoldKind::Sum { '∑' } else { '∏' };
            match end {
                Some(end) => format!("<munderover><mo>{sign}</mo>{}{}</munderover>", write(start), write(end)),
                None => format!("<munder><mo>{sign}</mo>{}</munder>", write(start)),
            }
        }
    }
}

/// Text for an HTML element or a quoted attribute, in which nothing is markup.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            _ if character.is_control() && !character.is_whitespace() => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(character),
        }
    }
    out
}
