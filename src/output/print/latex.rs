//! Pieces in LaTeX, and users' text made safe for it.

use super::piece::Piece;
use super::symbols::{LOWERED, RAISED, in_latex};
use crate::trusted::expr::FoldKind;

/// The functions that LaTeX has a command for.
const COMMANDS: [&str; 9] = ["sin", "cos", "tan", "arctan", "exp", "ln", "min", "max", "gcd"];

/// The letters from `¡` to `ž` that the T1 font encoding lacks.
const NOT_IN_T1: &str = "ĦħĸĿŀŉŦŧ";

pub(super) fn write(piece: &Piece) -> String {
    let mut out = String::new();
    append(piece, &mut out);
    out.trim().to_owned()
}

fn sign(sign: char) -> String {
    match in_latex(sign) {
        Some(command) => command,
        None if sign.is_ascii_alphanumeric() || "+-=<>!/|()[],;:.*'".contains(sign) => sign.into(),
        None => format!("\\text{{{}}}", escape(&sign.to_string())),
    }
}

/// Adds text, keeping it apart from a command that it would run into.
fn push(text: &str, out: &mut String) {
    let ends_in_command = out.ends_with(|last: char| last.is_ascii_alphabetic())
        && out.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).ends_with('\\');
    if ends_in_command && text.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        out.push(' ');
    }
    out.push_str(text);
}

fn append(piece: &Piece, out: &mut String) {
    let text = match piece {
        Piece::Row(pieces) => return pieces.iter().for_each(|piece| append(piece, out)),
        Piece::Number(digits) => digits.replace(',', "{,}").replace(' ', r"\,"),
        Piece::Letter(name) if name.chars().count() == 1 => name.chars().map(sign).collect(),
        Piece::Letter(name) if name.chars().all(|it| it.is_ascii_alphanumeric()) => format!("\\mathit{{{name}}}"),
        Piece::Letter(name) => format!("\\textit{{{}}}", escape(name)),
        Piece::Function(name) if COMMANDS.contains(name) => format!("\\{name}"),
        Piece::Function(name) => format!("\\operatorname{{{name}}}"),
        Piece::Words(words) => format!("\\text{{{}}}", escape(words)),
        Piece::Operator(operator) => format!(" {} ", sign(*operator)),
        Piece::Symbol(symbol @ ('×' | '·')) => format!(" {} ", sign(*symbol)),
        Piece::Symbol(symbol) => sign(*symbol),
        Piece::Separator(separator) => format!("{separator}\\, "),
        Piece::Fenced(fence, inner) => {
            let (open, close) = fence.signs();
            let (left, right) = if inner.is_tall() { (r"\left", r"\right") } else { ("", "") };
            push(&format!("{left}{}", sign(open)), out);
            append(inner, out);
            format!("{right}{}", sign(close))
        }
        Piece::Power(base, exponent) => format!("{}^{{{}}}", write(base), write(exponent)),
        Piece::Subscript(base, index) if matches!(**base, Piece::Subscript(..)) => {
            format!("{{{}}}_{{{}}}", write(base), write(index))
        }
        Piece::Subscript(base, index) => format!("{}_{{{}}}", write(base), write(index)),
        Piece::Root(inner) => format!("\\sqrt{{{}}}", write(inner)),
        Piece::Fraction(top, bottom) => format!("\\frac{{{}}}{{{}}}", write(top), write(bottom)),
        Piece::Binomial(top, bottom) => format!("\\binom{{{}}}{{{}}}", write(top), write(bottom)),
        Piece::Big(kind, start, end) => {
            let command = if *kind == FoldKind::Sum { r"\sum" } else { r"\prod" };
            format!("{command}_{{{}}}^{{{}}} ", write(start), write(end))
        }
    };
    push(&text, out);
}

/// Text for LaTeX's text mode, in which nothing is a command. A character that pdfLaTeX lacks is shown by its number.
pub fn escape(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', character]),
            '\\' => out.push_str(r"\textbackslash{}"),
            '^' => out.push_str(r"\textasciicircum{}"),
            '~' => out.push_str(r"\textasciitilde{}"),
            // After `\\` or `\item` these would be read as an option.
            '[' | ']' | '*' => out.extend(['{', character, '}']),
            '-' | '<' | '>' | ',' if out.ends_with(character) => out.extend(['{', '}', character]),
            '\n' | '\t' => out.push(' '),
            '\u{a0}' | '\u{202f}' => out.push('~'),
            '█' => out.push_str(r"\rule[-0.3em]{0.525em}{1.2em}"),
            ' '..='~' | '–' | '—' | '‘' | '’' | '“' | '”' | '…' | '•' | '€' => out.push(character),
            _ => out.push_str(&beyond_ascii(character)),
        }
    }
    out
}

fn beyond_ascii(character: char) -> String {
    if let Some(plain) = RAISED.plain(character) {
        format!("\\ensuremath{{{{}}^{{{}}}}}", sign(plain))
    } else if let Some(plain) = LOWERED.plain(character) {
        format!("\\ensuremath{{{{}}_{{{}}}}}", sign(plain))
    } else if let Some(command) = in_latex(character) {
        format!("\\ensuremath{{{command}}}")
    } else if ('¡'..='ž').contains(&character) && !NOT_IN_T1.contains(character) {
        character.into()
    } else {
        format!("{{[}}U+{:04X}{{]}}", u32::from(character))
    }
}
