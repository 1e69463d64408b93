//! Numerals: grouped digits, decimal points and commas, recurring decimals and `1.5e3`.

use super::{Bracket, Lexer, Numeral, Scope, Symbol};
use crate::read::{Ambiguity, ErrorKind, Result, Span};
use crate::terms::decimal::Precision;
use crate::trusted::algebra::Rational;

/// What may stand between groups of three digits, besides a comma.
const GROUP_SPACES: [&str; 11] =
    [" ", "\u{a0}", "\u{202f}", "\u{2009}", "\\,", "\\ ", "\\;", "~", "'", "’", "\\thinspace "];

pub(super) fn digits(text: &str) -> &str {
    digits_in(text, 10)
}

pub(super) fn digits_in(text: &str, base: u32) -> &str {
    &text[..text.bytes().take_while(|it| char::from(*it).is_digit(base)).count()]
}

/// The digits after one of the separators, and the length of both together.
pub(super) fn group<'a>(text: &'a str, separators: &[&str]) -> Option<(&'a str, usize)> {
    separators.iter().find_map(|separator| {
        let found = digits(text.strip_prefix(separator)?);
        (!found.is_empty()).then_some((found, separator.len() + found.len()))
    })
}

/// All the groups that follow one another, and their whole length.
fn groups<'a>(text: &'a str, separators: &[&str], accept: impl Fn(&str) -> bool) -> (Vec<&'a str>, usize) {
    let (mut found, mut length) = (Vec::new(), 0);
    while let Some((next, more)) = group(&text[length..], separators).filter(|(next, _)| accept(next)) {
        found.push(next);
        length += more;
    }
    (found, length)
}

impl Lexer<'_> {
    pub(super) fn numeral(&mut self) -> Result<()> {
        let start = self.at;
        let mut whole = digits(self.rest()).to_string();
        if self.takes_one_digit() && !whole.is_empty() {
            self.take(Symbol::whole((whole.as_bytes()[0] - b'0').into()), 1);
            return Ok(());
        }
        if self.in_another_base()? {
            return Ok(());
        }
        self.at += whole.len();
        let is_script =
            matches!(self.last(), Symbol::Caret | Symbol::Underscore | Symbol::Frac | Symbol::Binom | Symbol::Arrow);
        let may_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && !is_script;
        if may_group {
            whole += &self.thousands(start);
        }
        let is_subscript = *self.last() == Symbol::Underscore;
        let decimals = if is_subscript { None } else { self.decimals(start, &whole, is_script) };
        let Some(decimals) = decimals else {
            let value = value(&whole, start..self.at)?;
            return self.with_exponent(Numeral { value, decimal: None, is_cut: false }, start);
        };
        let whole = if whole.is_empty() { "0" } else { &whole };
        let (fixed, period, is_cut) = self.recurrence(start, &decimals);
        let span = start..self.at;
        if period.is_empty() {
            let written = format!("{whole}.{decimals}");
            let numeral = Numeral { value: value(&written, span)?, decimal: Some(written.into()), is_cut };
            return self.with_exponent(numeral, start);
        }
        let top =
            value(&format!("{whole}{fixed}{period}"), span.clone())? - value(&format!("{whole}{fixed}"), span.clone())?;
        let bottom = value(&("9".repeat(period.len()) + &"0".repeat(fixed.len())), span.clone())?;
        self.push(Symbol::Number(Numeral { value: top / bottom, decimal: None, is_cut: false }), span);
        Ok(())
    }

    /// Whether TeX takes a single token here, as it does for the 2 of `x^23`, of `\sqrt23` and of `\frac123`.
    fn takes_one_digit(&self) -> bool {
        let before = |back: usize| self.tokens.len().checked_sub(back).map(|at| &self.tokens[at].symbol);
        let is_second_storey =
            matches!(before(2), Some(Symbol::Frac | Symbol::Binom)) && !matches!(self.last(), Symbol::Open(_));
        let is_argument =
            matches!(self.last(), Symbol::Caret | Symbol::Underscore | Symbol::Frac | Symbol::Binom | Symbol::Root(_));
        self.context.is_tex && (is_argument || is_second_storey)
    }

    /// Whether the comma of `(1,2)`, which has just been reached, parts a pair.
    fn is_pair(&mut self, start: usize, length: usize) -> bool {
        is_alone_in_brackets(self.text, self.at)
            && self.has_only_pairs != self.choices.takes_other(Ambiguity::Pair, start..self.at + length)
    }

    /// The further groups of three digits.
    fn thousands(&mut self, start: usize) -> String {
        let rest = self.rest();
        let is_three = |group: &str| group.len() == 3;
        if self.scopes.last() == Some(&Scope::SpacedMatrix) {
            return String::new();
        }
        let (mut found, mut length) = groups(rest, &GROUP_SPACES, is_three);
        if found.is_empty() {
            (found, length) = groups(rest, &["."], is_three);
            found.truncate(if found.len() > 1 { found.len() } else { 0 });
        }
        if found.is_empty() {
            (found, length) = groups(rest, &[",", "{,}", ",\\!"], is_three);
            let Some(first) = found.first() else { return String::new() };
            let is_marked = !rest.starts_with(',') || first.starts_with('0');
            let is_listed = match self.scopes.last() {
                Some(Scope::List) => true,
                _ => self.in_conditions && found.len() == 1,
            };
            if is_listed && !is_marked {
                return String::new();
            }
            let may_be_decimal = found.len() == 1 && group(&rest[length..], &["."]).is_none();
            let span = start..self.at + length;
            let is_turned = may_be_decimal && self.choices.takes_other(Ambiguity::Comma, span);
            if may_be_decimal && self.context.decimal_comma != is_turned {
                return String::new();
            }
        }
        self.at += length;
        found.concat()
    }

    /// The digits after a decimal point or comma, if one comes next.
    fn decimals(&mut self, start: usize, whole: &str, is_script: bool) -> Option<String> {
        let rest = self.rest();
        if [".\\overline", ".\\bar", ".\\dot", ",\\overline"].iter().any(|mark| rest.starts_with(mark))
            && !rest.starts_with(".\\dots")
            || (whole == "0"
                && rest.strip_prefix(['.', ',']).and_then(bracketed_period).is_some()
                && self.scopes.last() != Some(&Scope::List))
        {
            self.at += 1;
            return Some(String::new());
        }
        let (first, length) = group(rest, &[".", "{,}", ","])?;
        let is_point = rest.starts_with('.');
        let mark = if is_point { "." } else { "," };
        let in_a_row = group(&rest[length..], &[mark]).is_some()
            || self.text[..start]
                .strip_suffix(mark)
                .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
        let is_decimal = if is_point {
            let is_product =
                self.may_multiply_by_points && !whole.is_empty() && !first.starts_with('0') && whole != "0";
            whole.is_empty()
                || !(in_a_row || (is_product && self.choices.takes_other(Ambiguity::Point, start..self.at + length)))
        } else {
            let separates = match self.scopes.last() {
                Some(Scope::List | Scope::SpacedMatrix) => true,
                Some(Scope::SemicolonList) => false,
                _ => is_script || self.in_conditions,
            };
            rest.starts_with('{') || !(in_a_row || separates || self.is_pair(start, length))
        };
        if !is_decimal {
            return None;
        }
        self.at += length;
        let mut decimals = first.to_string();
        let mut last = first;
        while let Some((next, length)) = group(self.rest(), &GROUP_SPACES)
            .filter(|(next, _)| last.len() == 3 && next.len() <= 3 && self.scopes.last() != Some(&Scope::SpacedMatrix))
        {
            decimals += next;
            self.at += length;
            last = next;
        }
        Some(decimals)
    }

    /// The decimals that stand once, those that recur, and whether they are instead cut short.
    fn recurrence(&mut self, start: usize, decimals: &str) -> (String, String, bool) {
        let marked = self.marked_period();
        if !marked.is_empty() {
            return (decimals.into(), marked, false);
        }
        let rest = self.rest();
        if let Some(mark) = rest.chars().next().filter(|mark| matches!(mark, '\u{305}' | '\u{307}')) {
            self.at += mark.len_utf8();
            let (fixed, period) = decimals.split_at(decimals.len().saturating_sub(1));
            return (fixed.into(), period.into(), false);
        }
        let dots = ["...", "…", "\\ldots", "\\dots", "\\cdots"].into_iter().find_map(|dots| {
            let is_last = |after: &&str| after.trim_start_matches([' ', '.', '$']).is_empty();
            rest.strip_prefix(dots).or_else(|| rest.trim_start().strip_prefix(dots).filter(is_last))
        });
        let continues_series = |after: &&str| {
            let next = after.trim_start();
            next.starts_with(|c: char| c.is_ascii_digit() || c == '(')
                || (next.starts_with('+') && *self.last() == Symbol::Plus && decimals.len() < 3)
        };
        let Some(after) = dots.map(|after| after.trim_start_matches('.')).filter(|after| !continues_series(after))
        else {
            return (decimals.into(), String::new(), false);
        };
        self.at = self.text.len() - after.len();
        // In `66.6...` the digit is seen to recur, though only one is a decimal.
        let repeats_units = decimals.len() == 1
            && self.text[start..self.at].split(['.', ',']).next().is_some_and(|whole| whole.ends_with(decimals));
        match visible_period(decimals).or((decimals.len() == 1).then_some(("", decimals, repeats_units))) {
            Some((fixed, period, is_plain))
                if is_plain != self.choices.takes_other(Ambiguity::Recurring, start..self.at) =>
            {
                (fixed.into(), period.into(), false)
            }
            _ => (decimals.into(), String::new(), true),
        }
    }

    /// The digits of `\overline{142857}` or `\dot{1}4285\dot{7}`.
    fn marked_period(&mut self) -> String {
        let marked = |text: &str| {
            ["\\overline", "\\bar", "\\dot"].into_iter().find_map(|mark| {
                let argument = text.strip_prefix(mark)?.trim_start();
                let (found, after) = match argument.strip_prefix('{') {
                    Some(inside) => (digits(inside), inside[digits(inside).len()..].strip_prefix('}')?),
                    None => (digits(argument).get(..1)?, &argument[1..]),
                };
                Some((found.to_string(), text.len() - after.len()))
            })
        };
        if let Some(period) = bracketed_period(self.rest()) {
            let end = self.at + period.len() + 2;
            if self.text[..self.at].ends_with(['.', ',']) || self.choices.takes_other(Ambiguity::Period, self.at..end) {
                self.at = end;
                return period.into();
            }
        }
        let Some((mut period, length)) = marked(self.rest()) else { return String::new() };
        self.at += length;
        let between = digits(self.rest());
        if let Some((last, length)) = marked(&self.rest()[between.len()..]) {
            period = period + between + &last;
            self.at += between.len() + length;
        }
        period
    }

    /// Adds the numeral, as `{1.5 × 10^3}` if `e3` follows it.
    fn with_exponent(&mut self, numeral: Numeral, start: usize) -> Result<()> {
        let (rest, mantissa) = (self.rest(), start..self.at);
        let exponent = group(rest, &["e", "E", "e+", "E+", "e-", "E-", "*^"]).filter(|(exponent, length)| {
            let is_signed = length - exponent.len() == 2 && rest.starts_with('e');
            let is_likely = numeral.decimal.is_some() || numeral.value.is_one();
            !is_signed || is_likely != self.choices.takes_other(Ambiguity::Scientific, start..self.at + length)
        });
        let Some((exponent, length)) = exponent else {
            self.push(Symbol::Number(numeral), mantissa);
            return Ok(());
        };
        self.at += length;
        let span = start..self.at;
        let exponent = Numeral { value: value(exponent, span.clone())?, decimal: None, is_cut: false };
        let sign = rest[..length].contains('-').then_some(Symbol::Minus);
        let power =
            [Symbol::Open(Bracket::Group), Symbol::Number(numeral), Symbol::Times, Symbol::whole(10), Symbol::Caret];
        for symbol in power.into_iter().chain(sign).chain([Symbol::Number(exponent), Symbol::Close(Bracket::Group)]) {
            self.push(symbol, span.clone());
        }
        Ok(())
    }
}

/// Whether the comma at this place stands as in `(1,2)`.
fn is_alone_in_brackets(text: &str, comma: usize) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let before = text[..comma].trim_end_matches(is_digit).trim_end_matches(['-', '−', ' ']);
    let after = text[comma + 1..].trim_start_matches(is_digit).trim_start().trim_start_matches("\\right");
    before.ends_with(['(', '[']) && after.starts_with([')', ']'])
}

/// Whether several commas stand between digits, and all as in `(1,2)`. They are then likelier pairs than decimals.
pub(super) fn has_only_pairs(text: &str) -> bool {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let commas =
        || text.match_indices(',').map(|(at, _)| at).filter(|at| is_digit(at.wrapping_sub(1)) && is_digit(at + 1));
    commas().nth(1).is_some() && commas().all(|comma| is_alone_in_brackets(text, comma))
}

/// The remark `(3 s.f.)` or "to 2 decimal places" that starts the text, and its length.
pub fn rounding(text: &str, is_spaced: bool) -> Option<(Precision, usize)> {
    const PLACES: [&str; 6] = ["decimal places", "decimal place", "d.p.", "d.p", "dp", "décimales"];
    const FIGURES: [&str; 9] = [
        "significant figures",
        "significant figure",
        "significant digits",
        "sig. fig.",
        "sig figs",
        "sig fig",
        "s.f.",
        "s.f",
        "sf",
    ];
    let inside = text.strip_prefix('(');
    let bare = inside.unwrap_or(text);
    let worded = ["correct to ", "rounded to ", "to "].iter().find_map(|words| bare.strip_prefix(words));
    let count = digits(worded.unwrap_or(bare));
    let (number, unit) = (count.parse::<u8>().ok()?.into(), worded.unwrap_or(bare)[count.len()..].trim_start());
    let named = |names: &[&'static str]| names.iter().copied().find(|name| unit.starts_with(name));
    let (precision, name) = match named(&PLACES) {
        Some(name) => (Precision::Places(number), name),
        None => (Precision::Figures(number), named(&FIGURES)?),
    };
    let after = &unit[name.len()..];
    let after = if inside.is_some() { after.strip_prefix(')')? } else { after };
    // With no space, word or stop, `(2dp)` may be a product.
    let is_remark = (is_spaced || worded.is_some() || name.len() > 2) && !after.starts_with(char::is_alphanumeric);
    is_remark.then_some((precision, text.len() - after.len()))
}

fn value(written: &str, span: Span) -> Result<Rational> {
    match written.parse::<i64>() {
        Ok(small) => Ok(small.into()),
        Err(_) => written.parse().map_err(|_| ErrorKind::TooManyDigits.at(span)),
    }
}

/// The digits before a block that ends the decimals at least twice, the block, and whether it is plainly no accident.
fn visible_period(decimals: &str) -> Option<(&str, &str, bool)> {
    const LONGEST_PERIOD: usize = 50;
    let splits = (1..=(decimals.len() / 2).min(LONGEST_PERIOD)).filter_map(|length| {
        let period = &decimals[decimals.len() - length..];
        let fixed = decimals.trim_end_matches(period);
        let repeats = (decimals.len() - fixed.len()) / length;
        (repeats >= 2).then_some((fixed, period, repeats >= 3 || fixed.is_empty()))
    });
    splits.min_by_key(|(fixed, ..)| fixed.len())
}

/// The 3 of `0.(3)`.
fn bracketed_period(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    Some(digits(inside)).filter(|period| !period.is_empty() && inside[period.len()..].starts_with(')'))
}
