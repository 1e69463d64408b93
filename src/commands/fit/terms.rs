//! The terms of a sequence, as people type them in a line or keep them in a file.

use itertools::Itertools;

use super::cells::{self, Row, looks_numeric};
use crate::commands::{Fault, numeric};
use crate::fit::Sequence;
use crate::guess::differences;
use crate::output::wording::{Language, Wording, say, wording};
use crate::read::{self, Context};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::limits::FIT_TERMS;

wording! { Say {
    NoTerms: "there are no terms", "il n’y a aucun terme";
    Example: "for example: 1 5 14 30 55 91", "par exemple : 1 5 14 30 55 91";
    TooMany: "past a limit: there are more than {0} terms", "limite dépassée : il y a plus de {0} termes";
    Hundred: "the first hundred are plenty", "les cent premiers suffisent";
    FarStart: "n must start within {0} of 0", "le premier n doit être à moins de {0} de 0";
    NotNumber: "this term is not a whole number, a fraction or a decimal", "ce terme n’est ni un entier, ni une fraction, ni un décimal";
    Gap: "a term is missing here", "il manque un terme ici";
    InOrder: "give the terms before the gap, or those after it", "donnez les termes d’avant, ou ceux d’après";
    Ragged: "some lines have two numbers, and some only one", "certaines lignes ont deux nombres, d’autres un seul";
    NoIndex: "the column for n must count up in ones", "la colonne de n doit augmenter de 1 en 1";
    Alone: "or give the terms alone", "ou donnez les termes seuls";
    Several: "there are several columns of terms", "il y a plusieurs colonnes de termes";
    KeepOne: "keep just one, beside the column for n", "n’en gardez qu’une, à côté de celle de n";
    TwoWays: "this may be one list, or n beside the terms", "ce peut être une seule liste, ou n à côté des termes";
    AddTitles: "give n and the terms a title each, or put the terms alone on one line",
        "donnez un titre à n et aux termes, ou mettez les termes seuls sur une ligne";
} }

const INDEX_TITLES: &str = "n k i x index position rank rang";
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten zéro un deux trois quatre cinq sept \
    huit neuf dix pi π e";

/// A fault that has no place in the text, and its hint.
type Refusal = (Wording, Wording);

/// Reads a list, a column, or a table with a column or row for `n`. Titles, labels and columns of words are skipped.
pub(super) fn sequence(text: &str, start: Option<i64>, language: Language, budget: &Budget) -> Result<Sequence, Fault> {
    let refused = |(fault, hint): Refusal| Fault::new(language.text(fault)).hint(language.text(hint));
    let too_many = || Fault::new(language.text(say!(TooMany, FIT_TERMS.to_string()))).hint(language.text(Say::Hundred));
    let table = Table::read(text).map_err(refused)?;
    if table.rows.iter().map(Vec::len).sum::<usize>() > 2 * FIT_TERMS {
        return Err(too_many());
    }
    let term = |cell: &&str| {
        let start = cell.as_ptr() as usize - text.as_ptr() as usize;
        let fault = || {
            if cell.is_empty() { refused((Say::Gap, Say::InOrder)) } else { Fault::new(language.text(Say::NotNumber)) }
        };
        number(cell, budget).ok_or_else(|| Fault { span: Some(start..start + cell.len()), ..fault() })
    };
    let numbers = table.rows.iter().map(|row| row.iter().map(term).try_collect()).try_collect()?;
    let (listed_start, terms) = table.arranged(numbers).map_err(refused)?;
    let start = start.or(listed_start).unwrap_or(1);
    match terms.len() {
        0 => Err(refused((Say::NoTerms, Say::Example))),
        count if count > FIT_TERMS => Err(too_many()),
        _ if i32::try_from(start).is_err() => Err(Fault::new(language.text(say!(FarStart, i32::MAX.to_string())))),
        _ => Ok(Sequence { start, terms }),
    }
}

/// The cells that should hold numbers.
struct Table<'a> {
    rows: Vec<Vec<&'a str>>,
    /// The titles of its columns or, for two rows, of those. None if it has none.
    titles: Vec<&'a str>,
    /// Whether it is one list, broken into lines.
    is_list: bool,
}

impl<'a> Table<'a> {
    fn read(text: &'a str) -> Result<Self, Refusal> {
        let table = Self::of(cells::rows(text, false));
        if !cells::may_be_a_column(text) {
            return Ok(table);
        }
        // `1,121` may be one number, or n and a term.
        let is_pair = |row: &Vec<&str>| row.len() == 2 && !row[1].starts_with('0');
        let firsts = table.rows.iter().map(|row| row.first()?.parse().ok()).collect::<Option<Vec<_>>>();
        let may_be_pairs = table.rows.iter().all(is_pair) && firsts.is_some_and(|it| first_index(&it).is_some());
        match table.titles.len() {
            2 if may_be_pairs => Ok(table),
            0 if may_be_pairs => Err((Say::TwoWays, Say::AddTitles)),
            _ => Ok(Self::of(cells::rows(text, true))),
        }
    }

    fn of(mut lines: Vec<Row<'a>>) -> Self {
        let is_title = |row: &Row| {
            let numbers = row.cells.iter().filter(|cell| !cell.is_empty() && !is_label(cell)).count();
            let ends_in_terms = row.cells.iter().rev().take_while(|cell| looks_numeric(cell)).count() > 1;
            numbers == 0
                || (!ends_in_terms
                    && !row.runs_on
                    && (numbers == 1 || 2 * numbers < row.cells.len())
                    && row.cells.len() > 1)
        };
        let top = lines.iter().position(|row| !is_title(row)).unwrap_or(0);
        let mut titles = lines.drain(..top).next_back().map_or(Vec::new(), |row| row.cells);
        let is_list = lines.split_last().is_some_and(|(last, others)| {
            !others.is_empty() && others.iter().all(|row| row.runs_on) && (!last.runs_on || others[0].cells.len() > 2)
        });
        let mut rows = lines.into_iter().map(|row| row.cells).collect_vec();
        if rows.len() > 2 && !is_list {
            let width = rows.iter().map(Vec::len).max().unwrap_or(0);
            let has_number =
                |column: &usize| rows.iter().any(|row| row.get(*column).is_some_and(|it| looks_numeric(it)));
            let kept = (0..width).filter(has_number).collect_vec();
            let pick = |row: &Vec<&'a str>| kept.iter().map_while(|column| row.get(*column).copied()).collect();
            return Self { titles: pick(&titles), rows: rows.iter().map(pick).collect(), is_list };
        }
        titles.clear();
        let is_lone = is_list || rows.len() == 1;
        for row in rows.iter_mut().take(if is_lone { 1 } else { 2 }) {
            let labels = row.iter().take_while(|cell| is_label(cell)).count();
            // A single letter before a lone list may stand for its first term.
            if labels < row.len() && !(is_lone && labels == 1 && row[0].chars().count() == 1) {
                titles.extend(row.drain(..labels).next());
            }
        }
        Self { rows, titles, is_list }
    }

    /// The terms, and the first `n` where a column or a row counts up beside them.
    fn arranged(&self, rows: Vec<Vec<Rational>>) -> Result<(Option<i64>, Vec<Rational>), Refusal> {
        let column = |column: usize| rows.iter().filter_map(|row| row.get(column).cloned()).collect_vec();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let is_index =
            |title: &&str| INDEX_TITLES.split(' ').any(|it| it.eq_ignore_ascii_case(title.trim_end_matches(':')));
        let index = self.titles.iter().position(is_index).filter(|_| self.titles.len() == 2);
        let paired = |mut both: [Vec<Rational>; 2]| {
            both.rotate_left(index.unwrap_or(0));
            let [indices, terms] = both;
            Ok((Some(first_index(&indices).ok_or((Say::NoIndex, Say::Alone))?), terms))
        };
        match rows.as_slice() {
            _ if self.is_list => Ok((None, rows.concat())),
            [_, _] if self.titles.is_empty() && first_index(&rows.concat()).is_some() && width > 2 => {
                Err((Say::TwoWays, Say::AddTitles))
            }
            [upper, lower]
                if self.titles.len() == 2
                    || (upper.len() == lower.len() && width > 2 && first_index(upper).is_some()) =>
            {
                paired([upper.clone(), lower.clone()])
            }
            [_, _, _, ..] if width == 2 && column(1).len() < rows.len() => Err((Say::Ragged, Say::Alone)),
            [_, _, _, ..] if width == 2 => paired([column(0), column(1)]),
            [_, _, _, ..] if width > 2 && first_index(&column(0)).is_some() => Err((Say::Several, Say::KeepOne)),
            _ => Ok((None, rows.concat())),
        }
    }
}

/// Whether a cell is a word or a name, and not a term mistyped (`l4`), spelt out (`one`) or left blank (`?`).
fn is_label(cell: &str) -> bool {
    let is_mistyped = cell.chars().all(|it| it.is_ascii_digit() || "lIOo".contains(it));
    let is_number = NUMBER_WORDS.split(' ').any(|word| word == cell.to_lowercase()) || cell.starts_with("sqrt");
    matches!(cell, "=" | ":") || (cell.starts_with(char::is_alphabetic) && !is_mistyped && !is_number)
}

fn first_index(indices: &[Rational]) -> Option<i64> {
    differences(indices).iter().all(Rational::is_one).then(|| indices.first()?.to_i64()).flatten()
}

fn number(cell: &str, budget: &Budget) -> Option<Rational> {
    if let Some((whole, fraction)) = cells::as_mixed_number(cell) {
        let size = number(whole, budget)?.abs() + number(fraction, budget)?;
        return Some(if whole.starts_with(['-', '−']) { -size } else { size });
    }
    cell.parse().ok().or_else(|| {
        let expr = read::expression_in(cell, &Context::default()).ok()?.value;
        numeric::evaluate(&expr, &[], numeric::BITS, budget).ok()?.exact().cloned()
    })
}
