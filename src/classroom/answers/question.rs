//! A question, worked out once, and the mark of one answer to it as the sheet holds that.

use super::mark::{Mark, Marked};
use super::scheme::Scheme;
use super::stored::{Loss, Stored};
use super::{respell, written};
use crate::commands::Fault;
use crate::exercises;
use crate::output::render::{Inline, Line};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::trusted::budget::Budget;
use crate::trusted::limits::ANSWER_CHARS;

wording! { Say {
    TooLong: "longer than the limit of {0} characters", "dépasse la limite de {0} caractères";
    MadeDate: "the spreadsheet has turned this into a date or a time; ask for the answer again",
        "le tableur en a fait une date ou une heure ; redemandez la réponse";
    Shifted: "this row has more cells than the header, so a comma may have moved its answers",
        "cette ligne a plus de cellules que l’en-tête : une virgule a pu décaler ses réponses";
    Respelt: "the value is right, but the spreadsheet has not kept how it was written",
        "la valeur est juste, mais le tableur n’a pas gardé son écriture";
    Raised: "right if it was {0}; raised text cannot be read from an .xls file",
        "juste si c’était {0} ; les exposants d’un fichier .xls ne sont pas lisibles";
    OtherMark: "right only if it means {0}, against the decimal mark of the other answers",
        "juste seulement si cela signifie {0}, contre le séparateur décimal des autres réponses";
    Loose: "wrong as it is written, but right if it means {0}", "faux tel quel, mais juste si cela signifie {0}";
    Blank: "no answer", "pas de réponse";
    NotTheModel: "not the model answer, word for word", "ce n’est pas mot pour mot la réponse du corrigé";
    BadModel: "the model answer is not used, since it is wrong: {0}", "la réponse du corrigé est ignorée, car elle est fausse : {0}";
    WithModel: "{0} (answer: {1})", "{0} (réponse : {1})";
} }

pub struct Question {
    pub text: String,
    pub points: u32,
    /// What is wrong with the model answer.
    pub warning: Option<Line>,
    /// None, if neither the question nor its model answer is mathematics.
    scheme: Option<Scheme>,
    model: Option<String>,
    /// Whether the scheme comes from the model answer, as the question itself could not be read.
    is_by_model: bool,
    language: Language,
}

impl Question {
    pub fn new(text: &str, model: Option<&str>, language: Language, budget: &Budget) -> Result<Self, Fault> {
        let (scheme, is_by_model) = match (Scheme::read(text, language, budget), model) {
            (Err(_), Some(model)) => (Scheme::read(model, language, budget).ok(), true),
            (scheme, _) => (Some(scheme?), false),
        };
        let points = scheme.as_ref().and_then(Scheme::points).unwrap_or(1);
        let mut question =
            Self { text: text.into(), points, warning: None, scheme, model: None, is_by_model, language };
        match model.map(|model| question.mark(&Stored::typed(model), budget)) {
            Some(Marked { mark: Mark::Wrong, lacks_form: false, why, .. }) if !is_by_model => {
                question.warning = Some(language.line(say!(BadModel, why)));
            }
            _ => question.model = model.map(squeezed),
        }
        Ok(question)
    }

    /// The question that a column's title asks, unless it asks none: it needs an instruction, or a sign of arithmetic.
    pub fn from_title(title: &str, language: Language, budget: &Budget) -> Option<Result<Self, Fault>> {
        let is_formula = title.contains(['+', '^', '×', '÷', '²', '³', '√', '=', '∫', '\\']) || title.contains(" - ");
        (is_formula || exercises::read_instructed(title).is_some()).then(|| Self::new(title, None, language, budget))
    }

    /// The question as it was understood, with its answer.
    pub fn shown(&self) -> Line {
        match (&self.scheme, &self.model) {
            (Some(scheme), _) if !self.is_by_model => scheme.shown.clone(),
            (Some(scheme), _) => self.language.line(say!(WithModel, &self.text, &scheme.shown)),
            (None, model) => self.language.line(say!(WithModel, &self.text, model.as_deref().unwrap_or_default())),
        }
    }

    pub fn takes_a_list(&self) -> bool {
        self.scheme.as_ref().is_none_or(Scheme::takes_a_list)
    }

    /// Whether a cell looks like an attempt at this question, and not like a name or a score.
    pub fn suits(&self, cell: &str) -> bool {
        cell.len() <= ANSWER_CHARS && self.scheme.as_ref().is_some_and(|scheme| scheme.suits(cell))
    }

    fn review(&self, why: impl Into<Phrase>) -> Marked {
        Mark::Review.because(self.language.line(why))
    }

    pub fn mark(&self, stored: &Stored, budget: &Budget) -> Marked {
        let text = &stored.text;
        let scheme = match (stored.loss, &self.scheme) {
            _ if text.chars().nth(ANSWER_CHARS).is_some() => {
                return self.review(say!(TooLong, ANSWER_CHARS.to_string()));
            }
            (Loss::Column, _) => return self.review(Say::Shifted),
            _ if self.model.as_ref() == Some(&squeezed(text)) => return Mark::Right.because(Line::default()),
            (Loss::MadeDate, _) => return self.review(Say::MadeDate),
            _ if written::is_blank(text) => return self.review(Say::Blank),
            (_, None) => return self.review(Say::NotTheModel),
            (_, Some(scheme)) => scheme,
        };
        let settled = stored.by_decimal_mark();
        let marked = scheme.mark(settled.as_ref().map_or(text, |[own, _]| own), budget);
        if marked.mark != Mark::Wrong {
            return marked;
        }
        let is_right = |other: &String| scheme.mark(other, budget).mark == Mark::Right;
        if let Some([_, other]) = settled.filter(|[_, other]| stored.loss != Loss::Spelling && is_right(other)) {
            return self.review(say!(OtherMark, other));
        }
        if stored.loss == Loss::Spelling && marked.lacks_form {
            return self.review(Say::Respelt);
        }
        let raised =
            (stored.loss == Loss::Superscripts).then(|| respell::with_a_power(text).into_iter().find(is_right));
        match (raised.flatten(), respell::loosely(text).into_iter().find(is_right)) {
            (Some(raised), _) => self.review(say!(Raised, Inline::Code(raised))),
            (_, Some(meant)) => self.review(say!(Loose, Inline::Code(meant))),
            _ => marked,
        }
    }
}

fn squeezed(text: &str) -> String {
    let text: String = text.trim().trim_end_matches('.').split_whitespace().collect();
    // `X` is not `x`, but `Isosceles` is `isosceles`.
    if text.chars().all(char::is_alphabetic) { text.to_lowercase() } else { text }
}
