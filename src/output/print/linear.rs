//! Marks on one line of text, in Unicode or in ASCII.

use itertools::Itertools;

use super::mark::Mark;
use super::symbols::{LOWERED, RAISED, Script, in_ascii};
use crate::trusted::expr::FoldKind;

pub(super) fn unicode(mark: &Mark) -> String {
    Writer { is_ascii: false, is_tight: false }.written(mark)
}

pub(super) fn ascii(mark: &Mark) -> String {
    Writer { is_ascii: true, is_tight: false }.written(mark)
}

/// The Unicode text with no spaces around its signs, as in an exponent.
pub(super) fn tight(mark: &Mark) -> String {
    Writer { is_ascii: false, is_tight: true }.written(mark)
}

#[derive(Clone, Copy)]
struct Writer {
    is_ascii: bool,
    is_tight: bool,
}

impl Writer {
    fn written(self, mark: &Mark) -> String {
        let mut out = String::new();
        self.write(mark, &mut out);
        out
    }

    fn sign(self, sign: char, out: &mut String) {
        // Terminal fonts often lack the sign for "divides".
        match in_ascii(sign).filter(|_| self.is_ascii || sign == '∣') {
            Some(spelling) => out.push_str(spelling),
            None => out.push(sign),
        }
    }

    fn write(self, mark: &Mark, out: &mut String) {
        let tight = Self { is_tight: true, ..self };
        match mark {
            Mark::Number(text) | Mark::Words(text) => out.push_str(text),
            Mark::Function(name) => out.push_str(name),
            Mark::Letter(name) => name.chars().for_each(|letter| self.sign(letter, out)),
            Mark::Operator(sign) if self.is_tight => self.sign(*sign, out),
            Mark::Operator(sign) => {
                let is_alone = out.is_empty();
                out.push_str(if is_alone { "" } else { " " });
                self.sign(*sign, out);
                out.push(' ');
            }
            Mark::Symbol(sign) => self.sign(*sign, out),
            Mark::Separator(sign) => out.extend([*sign, ' ']),
            Mark::Row(marks) => marks.iter().for_each(|mark| self.write(mark, out)),
            Mark::Fenced(fence, inner) => {
                let (open, close) = fence.signs();
                out.push(open);
                Self { is_tight: self.is_tight || !needs_air(inner), ..self }.write(inner, out);
                out.push(close);
            }
            Mark::Power(base, exponent) => {
                self.write(base, out);
                tight.script('^', &RAISED, exponent, out);
            }
            Mark::Subscript(base, index) => {
                self.write(base, out);
                tight.script('_', &LOWERED, index, out);
            }
            Mark::Root(inner) => {
                out.push('√');
                self.write(inner, out);
            }
            Mark::Fraction(top, bottom) => out.push_str(&format!("({})/({})", self.written(top), self.written(bottom))),
            Mark::Binomial(top, bottom) => out.push_str(&format!("C({}, {})", self.written(top), self.written(bottom))),
            Mark::Bounded(sign, low, high) => {
                self.write(sign, out);
                match (tight.written(low), tight.written(high)) {
                    (low, high) if high.is_empty() => out.push_str(&format!("_({low})")),
                    (low, high) => match LOWERED.of(&low).zip(RAISED.of(&high)) {
                        Some((low, high)) => out.extend([low, high]),
                        None => out.push_str(&format!("_({low})^({high})")),
                    },
                }
                out.push_str(if **sign == Mark::Symbol('∫') { " " } else { "" });
            }
            Mark::Under(name, below) => out.push_str(&format!("{}({}) ", self.written(name), tight.written(below))),
            Mark::Radical(degree, inner) => {
                out.push_str(&format!("root({}, {})", self.written(inner), self.written(degree)));
            }
            Mark::Overline(inner) => out.push_str(&format!("conj({})", self.written(inner))),
            Mark::Table(rows) => {
                let rows = rows.iter().map(|row| row.iter().map(|cell| self.written(cell)).join(", "));
                out.push_str(&rows.format("; ").to_string());
            }
            Mark::Big(kind, start, end) => {
                let sign = if *kind == FoldKind::Sum { 'Σ' } else { 'Π' };
                let end = end.as_ref().map(|end| format!("..{}", tight.written(end))).unwrap_or_default();
                out.push_str(&format!("{sign}({}{end}) ", tight.written(start)));
            }
        }
    }

    /// An exponent or an index: in small characters where Unicode has them, or else after its sign.
    fn script(self, sign: char, script: &Script, mark: &Mark, out: &mut String) {
        let text = self.written(mark);
        // In small letters, `ln` is not told from `l·n`.
        let has_function = mark.has(&|part| matches!(part, Mark::Function(_)));
        match script.of(&text).filter(|_| !self.is_ascii && !has_function) {
            Some(small) => out.push_str(&small),
            None if matches!(mark, Mark::Number(_) | Mark::Letter(_)) => out.push_str(&format!("{sign}{text}")),
            None => out.push_str(&format!("{sign}({text})")),
        }
    }
}

/// Whether what stands in a bracket is too busy to be set with no spaces, as `(2n+1)` is.
fn needs_air(inner: &Mark) -> bool {
    let is_busy = |mark: &Mark| match mark {
        Mark::Operator(sign) => !matches!(sign, '+' | '−'),
        Mark::Symbol(sign) => matches!(sign, '…' | '/'),
        Mark::Number(digits) => digits.contains(' '),
        Mark::Big(..) => true,
        _ => false,
    };
    let Mark::Row(marks) = inner else { return inner.has(&is_busy) };
    let is_shift = matches!(marks.as_slice(), [_, Mark::Operator(_), Mark::Number(_)]);
    inner.has(&is_busy) || (inner.bracket_depth() > 0 && !is_shift)
}
