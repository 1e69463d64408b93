//! Marks in LaTeX, and users' text made safe for it.

use itertools::Itertools;

use super::mark::{Fence, Mark};
use super::symbols::{LOWERED, RAISED, in_latex};
use crate::trusted::expr::FoldKind;

/// The functions that LaTeX has a command for.
const COMMANDS: [&str; 18] = [
    "arcsin", "arccos", "sinh", "cosh", "tanh", "sec", "arg", "det", "lim", "sin", "cos", "tan", "arctan", "exp", "ln",
    "min", "max", "gcd",
];

/// The letters from `¡` to `ž` that the T1 font encoding lacks.
const NOT_IN_T1: &str = "ĦħĸĿŀŉŦŧ";

pub(super) fn write(mark: &Mark) -> String {
    let mut out = String::new();
    append(mark, &mut out);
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

fn append(mark: &Mark, out: &mut String) {
    let text = match mark {
        Mark::Row(marks) => return marks.iter().for_each(|mark| append(mark, out)),
        Mark::Number(digits) => digits.replace(',', "{,}").replace(' ', r"\,"),
        Mark::Letter(name) if name.chars().count() == 1 => name.chars().map(sign).collect(),
        Mark::Letter(name) if name.chars().all(|it| it.is_ascii_alphanumeric()) => format!("\\mathit{{{name}}}"),
        Mark::Letter(name) => format!("\\textit{{{}}}", escape(name)),
        Mark::Function(name) if COMMANDS.contains(name) => format!("\\{name}"),
        Mark::Function(name) => format!("\\operatorname{{{name}}}"),
        Mark::Words(words) => format!("\\text{{{}}}", escape(words)),
        Mark::Operator(operator) => format!(" {} ", sign(*operator)),
        Mark::Symbol(symbol @ ('×' | '·')) => format!(" {} ", sign(*symbol)),
        Mark::Symbol(symbol) => sign(*symbol),
        Mark::Separator(separator) => format!("{separator}\\, "),
        Mark::Fenced(Fence::Brace, inner) => format!("\\left\\{{{}\\right.", write(inner)),
        Mark::Fenced(fence, inner) => {
            let (open, close) = fence.signs();
            let (left, right) = if inner.is_tall() { (r"\left", r"\right") } else { ("", "") };
            push(&format!("{left}{}", sign(open)), out);
            append(inner, out);
            format!("{right}{}", sign(close))
        }
        Mark::Power(base, exponent) => format!("{}^{{{}}}", write(base), write(exponent)),
        Mark::Subscript(base, index) if matches!(**base, Mark::Subscript(..)) => {
            format!("{{{}}}_{{{}}}", write(base), write(index))
        }
        Mark::Subscript(base, index) => format!("{}_{{{}}}", write(base), write(index)),
        Mark::Root(inner) => format!("\\sqrt{{{}}}", write(inner)),
        Mark::Fraction(top, bottom) => format!("\\frac{{{}}}{{{}}}", write(top), write(bottom)),
        Mark::Binomial(top, bottom) => format!("\\binom{{{}}}{{{}}}", write(top), write(bottom)),
        Mark::Bounded(sign, low, high) => {
            let script = |place, bound: String| if bound.is_empty() { bound } else { format!("{place}{{{bound}}}") };
            format!("{}{}{} ", write(sign), script('_', write(low)), script('^', write(high)))
        }
        Mark::Under(name, below) => format!("{}_{{{}}} ", write(name), write(below)),
        Mark::Radical(degree, inner) => format!("\\sqrt[{{{}}}]{{{}}}", write(degree), write(inner)),
        Mark::Overline(inner) => format!("\\overline{{{}}}", write(inner)),
        Mark::Table(rows) => {
            let rows: Vec<String> = rows.iter().map(|row| row.iter().map(write).join(" & ")).collect();
            // A bracket at the start of a row would be read as an option of `\\`.
            let rows = rows.iter().map(|row| if row.starts_with('[') { format!("{{}}{row}") } else { row.clone() });
            format!("\\begin{{matrix}} {} \\end{{matrix}}", rows.format(r" \\ "))
        }
        Mark::Big(kind, start, end) => {
            let command = if *kind == FoldKind::Sum { r"\sum" } else { r"\prod" };
            let end = end.as_ref().map(|end| format!("^{{{}}}", write(end))).unwrap_or_default();
            format!("{command}_{{{}}}{end} ", write(start))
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
