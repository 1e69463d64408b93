//! Pieces on one line of text, in Unicode or in ASCII.

use super::piece::Piece;
use super::symbols::{LOWERED, RAISED, Script, in_ascii};
use crate::trusted::expr::FoldKind;

pub(super) fn unicode(piece: &Piece) -> String {
    Writer { is_ascii: false, is_tight: false }.written(piece)
}

pub(super) fn ascii(piece: &Piece) -> String {
    Writer { is_ascii: true, is_tight: false }.written(piece)
}

/// The Unicode text with no spaces around its signs, as in an exponent.
pub(super) fn tight(piece: &Piece) -> String {
    Writer { is_ascii: false, is_tight: true }.written(piece)
}

#[derive(Clone, Copy)]
struct Writer {
    is_ascii: bool,
    is_tight: bool,
}

impl Writer {
    fn written(self, piece: &Piece) -> String {
        let mut out = String::new();
        self.write(piece, &mut out);
        out
    }

    fn sign(self, sign: char, out: &mut String) {
        // Terminal fonts often lack the sign for "divides".
        match in_ascii(sign).filter(|_| self.is_ascii || sign == '∣') {
            Some(spelling) => out.push_str(spelling),
            None => out.push(sign),
        }
    }

    fn write(self, piece: &Piece, out: &mut String) {
        let tight = Self { is_tight: true, ..self };
        match piece {
            Piece::Number(text) | Piece::Words(text) => out.push_str(text),
            Piece::Function(name) => out.push_str(name),
            Piece::Letter(name) => name.chars().for_each(|letter| self.sign(letter, out)),
            Piece::Operator(sign) if self.is_tight => self.sign(*sign, out),
            Piece::Operator(sign) => {
                let is_alone = out.is_empty();
                out.push_str(if is_alone { "" } else { " " });
                self.sign(*sign, out);
                out.push(' ');
            }
            Piece::Symbol(sign) => self.sign(*sign, out),
            Piece::Separator(sign) => out.extend([*sign, ' ']),
            Piece::Row(pieces) => pieces.iter().for_each(|piece| self.write(piece, out)),
            Piece::Fenced(fence, inner) => {
                let (open, close) = fence.signs();
                out.push(open);
                Self { is_tight: self.is_tight || !needs_air(inner), ..self }.write(inner, out);
                out.push(close);
            }
            Piece::Power(base, exponent) => {
                self.write(base, out);
                tight.script('^', &RAISED, exponent, out);
            }
            Piece::Subscript(base, index) => {
                self.write(base, out);
                tight.script('_', &LOWERED, index, out);
            }
            Piece::Root(inner) => {
                out.push('√');
                self.write(inner, out);
            }
            Piece::Fraction(top, bottom) => {
                out.push_str(&format!("({})/({})", self.written(top), self.written(bottom)))
            }
            Piece::Binomial(top, bottom) => {
                out.push_str(&format!("C({}, {})", self.written(top), self.written(bottom)))
            }
            Piece::Big(kind, start, end) => {
                let sign = if *kind == FoldKind::Sum { 'Σ' } else { 'Π' };
                out.push_str(&format!("{sign}({}..{}) ", tight.written(start), tight.written(end)));
            }
        }
    }

    /// An exponent or an index: in small characters where Unicode has them, or else after its mark.
    fn script(self, mark: char, script: &Script, piece: &Piece, out: &mut String) {
        let text = self.written(piece);
        match script.of(&text).filter(|_| !self.is_ascii) {
            Some(small) => out.push_str(&small),
            None if matches!(piece, Piece::Number(_) | Piece::Letter(_)) => out.push_str(&format!("{mark}{text}")),
            None => out.push_str(&format!("{mark}({text})")),
        }
    }
}

/// Whether what stands in a bracket is too busy to be set with no spaces, as `(2n+1)` is.
fn needs_air(inner: &Piece) -> bool {
    let is_busy = |piece: &Piece| match piece {
        Piece::Operator(sign) => !matches!(sign, '+' | '−'),
        Piece::Symbol(sign) => matches!(sign, '…' | '/'),
        Piece::Number(digits) => digits.contains(' '),
        Piece::Big(..) => true,
        _ => false,
    };
    let Piece::Row(pieces) = inner else { return inner.has(&is_busy) };
    let is_shift = matches!(pieces.as_slice(), [_, Piece::Operator(_), Piece::Number(_)]);
    inner.has(&is_busy) || (inner.bracket_depth() > 0 && !is_shift)
}
