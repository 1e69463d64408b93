//! Numerals in another base, such as `1011_2` and `0x2F`.

use super::numerals::{digits, digits_in, group};
use super::{Bracket, Lexer, Symbol};
use crate::read::{ErrorKind, Hint, Result};

/// The most digits of a numeral in another base.
const LONGEST_IN_A_BASE: usize = 64;

const SIXTEEN: [&str; 3] = ["_{16}", "_16", "₁₆"];

/// The digits and the base of a numeral such as `0x2F` that starts the text.
fn prefixed(text: &str) -> Option<(&str, u32)> {
    let prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2), ("0o", 8)];
    let (rest, base) = prefixes.into_iter().find_map(|(prefix, base)| Some((text.strip_prefix(prefix)?, base)))?;
    let written = digits_in(rest, 36);
    ((1..=LONGEST_IN_A_BASE).contains(&written.len()) && digits_in(written, base) == written).then_some((written, base))
}

impl Lexer<'_> {
    /// Reads `1011_2`, `(1011)_2` or `0b1011` as the sum that it stands for, if one comes next.
    pub(super) fn in_another_base(&mut self) -> Result<bool> {
        Ok(self.with_prefix()? || (!self.is_multiple_of_term()? && self.with_subscript()))
    }

    fn with_prefix(&mut self) -> Result<bool> {
        let start = self.at;
        let Some((written, base)) = prefixed(self.rest()) else { return Ok(false) };
        // `0x5` and `0x10` may be products, unless the formula has a numeral that cannot be one.
        let is_sure = |(digits, base): (&str, u32)| base != 16 || digits.contains(char::is_alphabetic);
        let is_among_others = self
            .text
            .match_indices('0')
            .filter(|(at, _)| !self.text[..*at].ends_with(char::is_alphanumeric))
            .filter_map(|(at, _)| prefixed(&self.text[at..]))
            .any(is_sure);
        let end = start + 2 + written.len();
        let after = &self.text[end..];
        let goes_on = after.strip_prefix(['.', ' ']).is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        if is_among_others && !goes_on {
            self.push_places(written, base, end);
            Ok(true)
        } else if is_among_others || written.len() > 1 {
            Err(ErrorKind::Ambiguous(self.text[start..end].into()).at(start..end).hint(Hint::NumeralOrProduct))
        } else {
            Ok(false)
        }
    }

    /// `2F_{16}` is twice a term of a sequence if another of its terms is there, and is refused if none is.
    fn is_multiple_of_term(&self) -> Result<bool> {
        let (start, rest) = (self.at, self.rest());
        let written = digits_in(rest, 16);
        let after = &rest[written.len()..];
        let is_word = self.text[..start].ends_with(char::is_alphanumeric);
        let is_sixteen = |text: &str| SIXTEEN.iter().any(|it| text.starts_with(it));
        let is_unsure = is_sixteen(after)
            && (!after.starts_with('_')
                || written.contains(char::is_lowercase)
                || digits(written).len() + 1 == written.len());
        if !is_unsure || written.len() <= 1 || digits(written) == written || is_word {
            return Ok(false);
        }
        let mut indices = self.text.match_indices(&written[written.len() - 1..]).map(|(at, _)| &self.text[at + 1..]);
        if indices.any(|index| index.starts_with(|it| matches!(it, '_' | '₀'..='ₜ')) && !is_sixteen(index)) {
            return Ok(true);
        }
        Err(ErrorKind::Ambiguous(written.into()).at(start..start + written.len()).hint(Hint::NumeralOrProduct))
    }

    fn with_subscript(&mut self) -> bool {
        let (start, rest) = (self.at, self.rest());
        let written = digits_in(rest, 16);
        let after = &rest[written.len()..];
        let is_bracketed = after.starts_with(')') && *self.last() == Symbol::Open(Bracket::Round);
        let before = self.tokens.len().checked_sub(1 + usize::from(is_bracketed)).map(|at| &self.tokens[at].symbol);
        let Some((base, length)) = group(&after[usize::from(is_bracketed)..], &["_{", "_"]) else { return false };
        let is_braced = length == base.len() + 2;
        let end = start + written.len() + usize::from(is_bracketed) + length + usize::from(is_braced);
        // `(5)_2` is a falling factorial, and `5_3F_2` a hypergeometric series.
        let is_plain = written.len() > 1 + usize::from(is_bracketed) || (base == "10" && !is_bracketed);
        let is_placed = before.is_none_or(|it| !it.ends_operand() && !matches!(it, Symbol::Caret | Symbol::Underscore))
            && (!is_braced || self.text[end - 1..].starts_with('}'))
            && (is_braced || base.len() == 1 || !self.context.is_tex)
            && !self.text[end..].trim_start().starts_with(|it: char| it.is_alphabetic() || it == '^');
        let base = base.parse::<u32>().ok().filter(|base| (2..=16).contains(base));
        let fits = |base: &u32| {
            written.len() <= LONGEST_IN_A_BASE
                && written.chars().all(|it| it.is_digit(*base))
                && (*base == 16 || digits(written) == written)
        };
        let Some(base) = base.filter(|base| is_plain && is_placed && fits(base)) else { return false };
        if is_bracketed {
            self.tokens.pop();
            self.scopes.pop();
        }
        self.push_places(written, base, end);
        true
    }

    /// Adds the sum of each digit times its power of the base, for the text up to `end`.
    fn push_places(&mut self, written: &str, base: u32, end: usize) {
        let start = std::mem::replace(&mut self.at, end);
        let mut sum = vec![Symbol::Open(Bracket::Group)];
        for (digit, place) in written.chars().filter_map(|it| it.to_digit(base)).zip((0..written.len() as i64).rev()) {
            let (digit, base) = (Symbol::whole(digit.into()), Symbol::whole(base.into()));
            sum.extend([digit, Symbol::Times, base, Symbol::Caret, Symbol::whole(place), Symbol::Plus]);
        }
        sum.pop();
        sum.into_iter().chain([Symbol::Close(Bracket::Group)]).for_each(|symbol| self.push(symbol, start..end));
    }
}
