//! Pairs the questions with the columns of each sheet, and lists the answers that there are to mark.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::columns::{self, NoColumn};
use super::key;
use super::mark::Marked;
use super::question::Question;
use super::sheet::titles::{self, Role};
use super::sheet::{self, FileFormat, Sheet, Unreadable, column_letters};
use super::stored::{self, Loss, Stored};
use crate::commands::Fault;
use crate::output::render::{Inline, Line};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::terms::order::InOrder;
use crate::trusted::budget::Budget;
use crate::trusted::limits::QUIZ_QUESTIONS;

wording! { Say {
    NoRows: "there are no rows to mark", "il n’y a aucune ligne à corriger";
    Missing: "there is no column {0}; the columns are {1}", "il n’y a pas de colonne {0} ; les colonnes sont {1}";
    Doubt: "it is not clear which column holds the answers: {0}", "la colonne des réponses est incertaine : {0}";
    NoAnswers: "no column looks like answers to this question", "aucune colonne ne semble répondre à cette question";
    NoQuestions: "no column has a question for its title", "aucune colonne n’a une question pour titre";
    TooMany: "there are more than {0} questions", "il y a plus de {0} questions";
    Hidden: "the sheet {0} is hidden, and is not marked", "la feuille {0} est masquée, et n’est pas corrigée";
    SheetLeft: "the sheet {0} is not marked: {1}", "la feuille {0} n’est pas corrigée : {1}";
    OnSheet: "on the sheet {0}, {1}", "sur la feuille {0}, {1}";
    ColumnLeft: "the column {0} is not marked: {1}", "la colonne {0} n’est pas corrigée : {1}";
    NoQuestion: "its title is not a question", "son titre n’est pas une question";
    KeyLine: "line {0} of the key: {1}", "ligne {0} du corrigé : {1}";
    KeyForm: "it should name a column and then its question, as in `Q1: Factorise x^2 - 1`",
        "elle doit nommer une colonne puis sa question, comme dans `Q1 : Factoriser x^2 - 1`";
    KeyTwice: "the column {0} already has a question", "la colonne {0} a déjà une question";
    EmptyKey: "the key holds no question", "le corrigé ne contient aucune question";
} }

/// Where the questions come from.
#[derive(Clone, Copy)]
pub enum Questions<'a> {
    /// `column` is a title, a letter or a number from 1.
    One { question: &'a str, column: Option<&'a str> },
    /// The text of a key.
    Key(&'a str),
    /// The titles of the columns, or of the one that is named.
    Titles { column: Option<&'a str> },
}

#[derive(Clone, Debug)]
pub enum QuizError {
    Unreadable(Unreadable),
    /// Its span is in the text of [`Questions::One`].
    Question(Fault),
    NoRows,
    Column(NoColumn),
    /// With what was tried.
    NoQuestions(Vec<Line>),
    Key(Vec<Line>),
    TooManyQuestions,
}

/// Something that was met and not marked.
pub struct Note {
    pub text: Line,
    /// Whether it is a fault in the input, rather than something that was not meant to be marked.
    pub is_fault: bool,
}

/// A column of answers.
pub(super) struct Column {
    pub at: usize,
    /// A short name for its question: `Q1`.
    pub label: String,
    pub question: usize,
    /// For each row, the place of its answer in [`Quiz::answers`].
    pub answers: Vec<usize>,
}

/// A sheet and its columns of answers, of which it has none if it is not marked.
pub(super) struct Class {
    pub sheet: Sheet,
    pub columns: Vec<Column>,
}

pub struct Quiz {
    pub(super) classes: Vec<Class>,
    pub(super) questions: Vec<Question>,
    pub(super) format: FileFormat,
    pub(super) language: Language,
    /// Whether just one question was asked for.
    pub(super) is_single: bool,
    pub notes: Vec<Note>,
    /// Each different answer to each question, once.
    pub answers: Vec<(usize, Stored)>,
}

impl QuizError {
    pub fn line(&self, language: Language) -> Line {
        let listed = |names: &[String]| Line::joined(names.iter().map(|name| quoted(name)), ", ");
        match self {
            Self::Unreadable(cause) => language.line(cause.phrase()),
            Self::Question(fault) => (&fault.message).into(),
            Self::NoRows => language.line(Say::NoRows),
            Self::Column(NoColumn::Missing(name, all)) => language.line(say!(Missing, quoted(name), listed(all))),
            Self::Column(NoColumn::Doubt(names)) => language.line(say!(Doubt, listed(names))),
            Self::Column(NoColumn::NoAnswers(_)) => language.line(Say::NoAnswers),
            Self::NoQuestions(tried) => Line::joined([language.line(Say::NoQuestions)].iter().chain(tried), "; "),
            Self::Key(faults) => Line::joined(faults, "; "),
            Self::TooManyQuestions => language.line(say!(TooMany, QUIZ_QUESTIONS.to_string())),
        }
    }

    /// The columns of which the user could name one.
    pub fn choices(&self) -> &[String] {
        match self {
            Self::Column(NoColumn::Missing(_, names) | NoColumn::Doubt(names) | NoColumn::NoAnswers(names)) => names,
            _ => &[],
        }
    }
}

pub(super) fn quoted(name: &str) -> Line {
    let name = name.split_whitespace().join(" ");
    Inline::Text(format!(
        "“{}”",
        name.char_indices().nth(80).map_or(name.clone(), |(end, _)| format!("{}…", &name[..end]))
    ))
    .into()
}

impl Quiz {
    /// Reads the file and works out the questions, each with a fresh budget.
    pub fn read(
        bytes: &[u8],
        questions: Questions,
        language: Language,
        budget: &dyn Fn() -> Budget,
    ) -> Result<Self, QuizError> {
        let is_single = matches!(questions, Questions::One { .. } | Questions::Titles { column: Some(_) });
        let (classes, format) = (Vec::new(), FileFormat::Xlsx);
        let mut quiz = Self {
            classes,
            questions: Vec::new(),
            format,
            language,
            is_single,
            notes: Vec::new(),
            answers: Vec::new(),
        };
        let mut key = Vec::new();
        let names = match questions {
            Questions::One { question, column } => {
                quiz.questions.push(Question::new(question, None, language, &budget()).map_err(QuizError::Question)?);
                column.into_iter().chain([question]).collect_vec()
            }
            Questions::Key(text) => {
                key = quiz.read_key(text, budget)?;
                key.iter().map(|entry| entry.column.as_str()).collect()
            }
            Questions::Titles { column } => column.into_iter().collect(),
        };
        let (sheets, format) = sheet::read(bytes, &names).map_err(QuizError::Unreadable)?;
        quiz.format = format;
        let mut columns = |sheet: &Sheet| match questions {
            _ if sheet.is_hidden || sheet.rows.is_empty() => Err(QuizError::NoRows),
            Questions::One { column, .. } => one_column(sheet, column, &quiz.questions[0]),
            Questions::Key(_) => quiz.keyed_columns(sheet, &key),
            Questions::Titles { column } => quiz.titled_columns(sheet, column, budget),
        };
        let found = sheets.iter().map(&mut columns).collect_vec();
        quiz.admit(sheets, found)?;
        quiz.gather_answers();
        Ok(quiz)
    }

    /// Marks one of [`Quiz::answers`].
    pub fn mark(&self, (question, answer): &(usize, Stored), budget: &Budget) -> Marked {
        self.questions[*question].mark(answer, budget)
    }

    fn note(&mut self, phrase: Phrase, is_fault: bool) {
        self.notes.push(Note { text: self.language.line(phrase), is_fault });
    }

    /// The entries that can be marked, in the order of `self.questions`.
    fn read_key(&mut self, text: &str, budget: &dyn Fn() -> Budget) -> Result<Vec<key::KeyEntry>, QuizError> {
        let (mut entries, strays) = key::entries(text);
        if entries.len() > QUIZ_QUESTIONS {
            return Err(QuizError::TooManyQuestions);
        }
        for line in strays {
            self.note(say!(KeyLine, line.to_string(), self.language.line(Say::KeyForm)), true);
        }
        entries.retain(|entry| {
            match Question::new(&entry.question, entry.model.as_deref(), self.language, &budget()) {
                Ok(question) => {
                    if let Some(warning) = &question.warning {
                        self.note(say!(KeyLine, entry.line.to_string(), warning), true);
                    }
                    self.questions.push(question);
                    true
                }
                Err(fault) => {
                    self.note(say!(KeyLine, entry.line.to_string(), fault.message), true);
                    false
                }
            }
        });
        if entries.is_empty() {
            let faults = self.notes.drain(..).map(|note| note.text);
            return Err(QuizError::Key(faults.pad_using(1, |_| self.language.line(Say::EmptyKey)).collect()));
        }
        Ok(entries)
    }

    fn keyed_columns(&mut self, sheet: &Sheet, key: &[key::KeyEntry]) -> Result<Found, QuizError> {
        let (mut found, mut faults) = (Found { is_titled: true, ..Found::default() }, Vec::new());
        for (question, entry) in key.iter().enumerate() {
            let fault = match columns::named(sheet, &entry.column) {
                Ok(at) if found.columns.iter().all(|column| column.at != at) => {
                    found.columns.push(Column { at, label: entry.column.clone(), question, answers: Vec::new() });
                    continue;
                }
                Ok(_) => self.language.line(say!(KeyTwice, quoted(&entry.column))),
                Err(missing) => QuizError::Column(missing).line(self.language),
            };
            faults.push(self.language.line(say!(KeyLine, entry.line.to_string(), fault)));
        }
        if found.columns.is_empty() {
            return Err(QuizError::Key(faults.into_iter().take(1).collect()));
        }
        found.notes = faults.into_iter().map(|text| Note { text, is_fault: true }).collect();
        Ok(found)
    }

    fn titled_columns(
        &mut self,
        sheet: &Sheet,
        only: Option<&str>,
        budget: &dyn Fn() -> Budget,
    ) -> Result<Found, QuizError> {
        let candidates = match only {
            Some(name) => vec![columns::named_or_numbered(sheet, name).map_err(QuizError::Column)?],
            None => {
                [Role::Answers, Role::Unknown].into_iter().flat_map(|role| sheet.with_role(role)).in_order().collect()
            }
        };
        let mut found = Found { is_titled: true, ..Found::default() };
        for at in candidates.into_iter().filter(|at| !sheet.title(*at).is_empty()) {
            let title = sheet.title(at);
            let (label, text) = titles::label(&title).unwrap_or(((found.columns.len() + 1).to_string(), &title));
            let known = self.questions.iter().position(|question| question.text == text);
            if known.is_none() {
                let cause = match Question::from_title(text, self.language, &budget()) {
                    Some(Ok(_)) if self.questions.len() == QUIZ_QUESTIONS => return Err(QuizError::TooManyQuestions),
                    Some(Ok(question)) => Ok(question),
                    Some(Err(fault)) => Err(fault.message.into()),
                    None => Err(self.language.line(Say::NoQuestion)),
                };
                match cause {
                    Ok(question) => self.questions.push(question),
                    Err(cause) => {
                        let text = self.language.line(say!(ColumnLeft, quoted(&title), cause));
                        found.notes.push(Note { text, is_fault: false });
                        continue;
                    }
                }
            }
            let question = known.unwrap_or(self.questions.len() - 1);
            found.columns.push(Column { at, label: format!("Q{label}"), question, answers: Vec::new() });
        }
        if found.columns.is_empty() {
            let tried = found.notes.into_iter().map(|note| note.text).filter(|_| only.is_some());
            return Err(QuizError::NoQuestions(tried.collect()));
        }
        let labels = titles::all_different(found.columns.iter().map(|column| column.label.clone()));
        found.columns.iter_mut().zip(labels).for_each(|(column, label)| column.label = label);
        Ok(found)
    }

    /// Takes in the sheets, and says which are left. It is an error if all are.
    fn admit(&mut self, sheets: Vec<Sheet>, mut found: Vec<Result<Found, QuizError>>) -> Result<(), QuizError> {
        // Beside a sheet that titles its answers, the numbers on another are more likely totals.
        if found.iter().flatten().any(|found| found.is_titled) {
            for untitled in found.iter_mut().filter(|found| found.as_ref().is_ok_and(|found| !found.is_titled)) {
                *untitled = Err(QuizError::Column(NoColumn::NoAnswers(Vec::new())));
            }
        }
        let is_fault =
            |error: &QuizError| matches!(error, QuizError::Column(NoColumn::Doubt(_)) | QuizError::TooManyQuestions);
        if found.iter().all(Result::is_err) {
            let errors = found.into_iter().filter_map(Result::err);
            return Err(errors
                .min_by_key(|it| (!is_fault(it), matches!(it, QuizError::NoRows)))
                .unwrap_or(QuizError::NoRows));
        }
        let has_several = found.iter().flatten().count() > 1;
        for (sheet, found) in sheets.into_iter().zip(found) {
            let name = quoted(sheet.name.as_deref().unwrap_or_default());
            let Found { columns, notes, .. } = found.unwrap_or_else(|error| {
                if sheet.is_hidden {
                    self.note(say!(Hidden, &name), false);
                } else if sheet.width > 0 {
                    self.note(say!(SheetLeft, &name, error.line(self.language)), is_fault(&error));
                }
                Found::default()
            });
            for note in notes {
                if has_several {
                    self.note(say!(OnSheet, &name, note.text), note.is_fault)
                } else {
                    self.notes.push(note)
                }
            }
            self.classes.push(Class { sheet, columns });
        }
        Ok(())
    }

    fn gather_answers(&mut self) {
        let mut places = FxHashMap::default();
        for Class { sheet, columns } in &mut self.classes {
            let expected = sheet.cells_in_a_row().filter(|_| self.format == FileFormat::Delimited(b','));
            if let ([only], Some(expected)) = (&columns[..], expected)
                && only.at + 1 == expected
            {
                sheet.rejoin(only.at);
            }
            sheet.evaluate_besides(&columns.iter().map(|column| column.at).collect_vec());
            // In a list of roots, `2,3` is no decimal.
            let single_values = columns.iter().filter(|column| !self.questions[column.question].takes_a_list());
            let mark =
                stored::decimal_mark(single_values.flat_map(|column| sheet.rows.iter().map(|row| row.cell(column.at))));
            for column in columns {
                for row in &sheet.rows {
                    let mut stored = Stored::of(row.cell(column.at), self.format, mark);
                    if expected.is_some_and(|expected| row.cells.len() > expected) {
                        stored.loss = Loss::Column;
                    }
                    column.answers.push(*places.entry((column.question, stored)).or_insert_with_key(|answer| {
                        self.answers.push(answer.clone());
                        self.answers.len() - 1
                    }));
                }
            }
        }
    }
}

/// The columns of one sheet that are to be marked.
#[derive(Default)]
struct Found {
    columns: Vec<Column>,
    /// Whether their titles, or the user, say that they hold answers.
    is_titled: bool,
    notes: Vec<Note>,
}

fn one_column(sheet: &Sheet, name: Option<&str>, question: &Question) -> Result<Found, QuizError> {
    let found = match name {
        Some(name) => columns::named_or_numbered(sheet, name).map(|at| (at, true)),
        None => columns::guessed(sheet, question),
    };
    let (at, is_titled) = found.map_err(QuizError::Column)?;
    let column = Column { at, label: column_letters(at), question: 0, answers: Vec::new() };
    Ok(Found { columns: vec![column], is_titled, notes: Vec::new() })
}
