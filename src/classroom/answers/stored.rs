//! An answer as the sheet holds it, which is not always what the pupil typed.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::sheet::{Cell, FileFormat};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stored {
    pub text: String,
    pub loss: Loss,
    /// The mark that the sheet's other answers use, if they agree.
    pub decimal_mark: Option<char>,
}

/// What may have been lost on the way from the pupil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    Nothing,
    /// A number keeps its value, but not its closing zeros or its fraction bar.
    Spelling,
    /// Text from an `.xls` file comes with no superscripts.
    Superscripts,
    /// `3/4` has become the third of April.
    MadeDate,
    /// A stray comma has moved the row's cells along.
    Column,
}

fn pattern(source: &str) -> Option<Regex> {
    Regex::new(source).ok()
}

static DATE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let month = r"(jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[nli]|aug|ao[uû]|sep|oct|nov|d[eé]c)[a-zûé]*\.?";
    let numeric = r"\d\d?[/.]\d\d?[/.](19|20)\d\d|(19|20)\d\d-\d\d-\d\d|\d\d/\d\d/\d\d";
    pattern(&format!(
        r"(?i)^(\d\d?[- ]{month}([- ]\d{{2,4}})?|{month}[- ]\d{{1,4}}|{numeric}|\d\d?:\d\d:\d\d)([ T]\d\d?:[\d:]+)?$"
    ))
});

/// A run of digits with marks among them.
static NUMERAL: LazyLock<Option<Regex>> = LazyLock::new(|| pattern(r"\d+([.,]\d+)+"));

impl Stored {
    pub fn typed(text: &str) -> Self {
        Self { text: text.trim().into(), loss: Loss::Nothing, decimal_mark: None }
    }

    pub fn of(cell: &Cell, format: FileFormat, decimal_mark: Option<char>) -> Self {
        let typed = Self::typed(&cell.text());
        let loss = match cell {
            Cell::Date(_) | Cell::Time(_) => Loss::MadeDate,
            Cell::Number(_) => return Self { loss: Loss::Spelling, decimal_mark: Some('.'), ..typed },
            _ if DATE.as_ref().is_some_and(|date| date.is_match(&typed.text)) => Loss::MadeDate,
            _ if format == FileFormat::Xls => Loss::Superscripts,
            _ => Loss::Nothing,
        };
        Self { loss, decimal_mark, ..typed }
    }

    /// The text with each number such as `2.500` or `7,000` settled: first by the sheet's decimal mark, then by the other.
    pub fn by_decimal_mark(&self) -> Option<[String; 2]> {
        let (own, numeral) = (self.decimal_mark?, NUMERAL.as_ref()?);
        let settled = |is_own: bool| {
            let plain = |found: &Captures| match found[0].split_once(['.', ',']) {
                // Inside brackets, a comma may part two arguments.
                Some((whole, rest)) if is_ambiguous(whole, rest) && !self.text.contains(['(', '[', '{']) => {
                    format!("{whole}{}{rest}", if found[0].contains(own) == is_own { "." } else { "" })
                }
                _ => found[0].to_owned(),
            };
            numeral.replace_all(&self.text, plain).into_owned()
        };
        Some([true, false].map(settled)).filter(|[one, other]| one != other)
    }
}

fn is_ambiguous(whole: &str, rest: &str) -> bool {
    rest.len() == 3 && rest.bytes().all(|it| it.is_ascii_digit()) && whole.len() <= 3 && !whole.starts_with('0')
}

/// The one mark that these cells use where it can only be a decimal mark.
pub fn decimal_mark<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<char> {
    let mark = |cell: &Cell| {
        let Cell::Text(text) = cell else { return None };
        let number = text.trim().trim_start_matches(['-', '−']);
        let (whole, rest) = number.split_once(['.', ','])?;
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        number[whole.len()..]
            .chars()
            .next()
            .filter(|_| is_digits(whole) && is_digits(rest) && !is_ambiguous(whole, rest))
    };
    cells.filter_map(mark).all_equal_value().ok()
}
