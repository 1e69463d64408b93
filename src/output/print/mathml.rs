//! Pieces in MathML Core, and users' text made safe for HTML.

use super::piece::Piece;
use crate::trusted::expr::FoldKind;

pub(super) fn write(piece: &Piece) -> String {
    let token = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", escape(text));
    let pair = |tag: &str, first: &Piece, second: &Piece| format!("<{tag}>{}{}</{tag}>", write(first), write(second));
    match piece {
        Piece::Number(digits) => token("mn", &digits.replace(' ', "\u{202f}")),
        Piece::Letter(name) => token("mi", name),
        Piece::Function(name) => format!("<mspace width=\"0.1em\"/>{}", token("mi", name)),
        // Browsers drop ordinary spaces at the ends of a token.
        Piece::Words(words) => token("mtext", &words.replace(' ', "\u{a0}")),
        Piece::Symbol(sign @ ('!' | '/' | '⋯' | '…' | '%')) => format!("<mo lspace=\"0\" rspace=\"0\">{sign}</mo>"),
        Piece::Symbol('∞') => token("mi", "∞"),
        Piece::Operator(sign) => format!("<mo form=\"infix\">{}</mo>", escape(&sign.to_string())),
        Piece::Symbol(sign) | Piece::Separator(sign) => token("mo", &sign.to_string()),
        Piece::Row(pieces) => format!("<mrow>{}</mrow>", pieces.iter().map(write).collect::<String>()),
        Piece::Fenced(fence, inner) => {
            let (open, close) = fence.signs();
            let tag = if inner.is_tall() { "<mo>" } else { "<mo stretchy=\"false\">" };
            format!("<mrow>{tag}{open}</mo>{}{tag}{close}</mo></mrow>", write(inner))
        }
        Piece::Power(base, exponent) => match &**base {
            Piece::Function(name) => format!("<msup>{}{}</msup>", token("mi", name), write(exponent)),
            Piece::Subscript(name, index) => {
                format!("<msubsup>{}{}{}</msubsup>", write(name), write(index), write(exponent))
            }
            _ => pair("msup", base, exponent),
        },
        Piece::Subscript(base, index) => pair("msub", base, index),
        Piece::Root(inner) => format!("<msqrt>{}</msqrt>", write(inner)),
        Piece::Fraction(top, bottom) => pair("mfrac", top, bottom),
        Piece::Binomial(top, bottom) => {
            format!(
                "<mrow><mo>(</mo><mfrac linethickness=\"0\">{}{}</mfrac><mo>)</mo></mrow>",
                write(top),
                write(bottom)
            )
        }
        Piece::Big(kind, start, end) => {
            let sign = if *kind == FoldKind::Sum { '∑' } else { '∏' };
            format!("<munderover><mo>{sign}</mo>{}{}</munderover>", write(start), write(end))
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
