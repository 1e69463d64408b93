//! The cells of a file, before anything is known of their meaning.

use std::borrow::Cow;

use crate::output::wording::{Phrase, say, wording};
use crate::trusted::limits::{SHEET_CELLS, WORKBOOK_BYTES};

wording! { Say {
    NotText: "{0}", "ce n’est ni un classeur ni un fichier texte ({0})";
    Damaged: "this is not a readable workbook ({0}); save it again as .xlsx or .csv, with no password",
        "ce classeur est illisible ({0}) ; enregistrez-le en .xlsx ou en .csv, sans mot de passe";
    TooManyCells: "the sheet has more than {0} cells", "la feuille a plus de {0} cellules";
    TooManyBytes: "the workbook unpacks to more than {0} MB", "le classeur décompressé dépasse {0} Mo";
} }

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    Boolean(bool),
    /// In ISO 8601.
    Date(String),
    /// A time of day or a length of time, in days.
    Time(f64),
    /// What was typed, such as `=3/4`, and what the spreadsheet made of it.
    Formula(String, Box<Cell>),
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1, as a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

/// One sheet of a workbook, or the whole of a text file.
#[derive(Clone, Debug)]
pub struct Grid {
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Those that hold something.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Delimited(u8),
    Xlsx,
    Ods,
    Xls,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotText(String),
    Damaged(String),
    TooManyCells,
    TooManyBytes,
}

impl Unreadable {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::NotText(cause) => say!(NotText, cause),
            Self::Damaged(cause) => say!(Damaged, cause),
            Self::TooManyCells => say!(TooManyCells, SHEET_CELLS.to_string()),
            Self::TooManyBytes => say!(TooManyBytes, (WORKBOOK_BYTES >> 20).to_string()),
        }
    }
}

impl Cell {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Date(text) | Self::Formula(text, _) => text.into(),
            Self::Number(value) => value.to_string().into(),
            Self::Boolean(value) => value.to_string().into(),
            Self::Time(days) => {
                let seconds = (days * 86_400.0).round() as i64;
                format!("{}:{:02}:{:02}", seconds / 3600, seconds.abs() / 60 % 60, seconds.abs() % 60).into()
            }
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    /// The number of columns up to the last that holds something.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }
}
