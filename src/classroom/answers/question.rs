//! A question, worked out once, and the mark of one answer to it.

use itertools::Itertools;

use super::mark::{Mark, Marked};
use super::stored::{Loss, Stored};
use super::value::Expected;
use super::written;
use crate::commands::Fault;
use crate::output::render::Line;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove;
use crate::read::{self, Context, Convention};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Name, Node, Relation};
use crate::trusted::limits::ANSWER_CHARS;

wording! { Say {
    TooLong: "longer than the limit of {0} characters", "dépasse la limite de {0} caractères";
    MadeDate: "the spreadsheet has turned this into a date or a time; ask for the answer again",
        "le tableur en a fait une date ou une heure ; redemandez la réponse";
    Shifted: "this row has more cells than the header, so a comma may have moved its answers",
        "cette ligne a plus de cellules que l’en-tête : une virgule a pu décaler ses réponses";
    Blank: "no answer", "pas de réponse";
    Words: "words, not a formula", "des mots, pas une formule";
    Unreadable: "cannot be read: {0}", "illisible ({0})";
    NotWorkedOut: "the question again, or another sum: not worked out", "la question recopiée, ou une autre somme : rien n’est calculé";
    SidesDiffer: "its sides do not all get the same mark; the last: {0}", "ses membres ne sont pas tous égaux ; le dernier : {0}";
    ReadAs: "read as {0}", "lu comme {0}";
} }

pub struct Question {
    pub text: String,
    pub points: u32,
    expected: Expected,
    context: Context,
    language: Language,
}

impl Question {
    /// Reads the expression that the class was asked to work out, and finds its closed form.
    pub fn new(text: &str, model: Option<&str>, language: Language, budget: &Budget) -> Result<Self, Fault> {
        let read::Question { definitions, expr, conditions } = read::question(model.unwrap_or(text))?.value;
        let context = Context::with_definitions(definitions.clone());
        let statement = Chain::new(expr.clone(), Relation::Eq, expr.clone());
        let domain = prove::with_domain(&Claim { definitions, statement, conditions });
        let found = is_open(&expr).then(|| prove::find(&expr, &domain.definitions, &domain.conditions, budget).ok());
        let claim = found.flatten().map_or(domain, |found| found.whole.theorem.claim().clone());
        Ok(Self { text: text.into(), points: 1, expected: Expected::new(claim, language, budget), context, language })
    }

    /// The question that a column's title asks, unless the title asks none.
    pub fn from_title(title: &str, language: Language, budget: &Budget) -> Option<Result<Self, Fault>> {
        title.contains(['+', '^']).then(|| Self::new(title, None, language, budget))
    }

    pub fn shown(&self) -> Line {
        let expected = &self.expected;
        if expected.question() == expected.formula() { expected.question().into() } else { (&expected.claim).into() }
    }

    pub fn takes_a_list(&self) -> bool {
        false
    }

    /// Whether a cell looks like an attempt at this question, and not like a name or a score.
    pub fn suits(&self, cell: &str) -> bool {
        let own = &self.expected.letters;
        let last = written::sides(written::bare(cell, own), own).pop().filter(|_| cell.len() <= ANSWER_CHARS);
        last.and_then(|side| self.readings(side).ok()).is_some_and(|readings| {
            let letters = readings[0].letters();
            letters.is_subset(own) && letters.is_empty() == own.is_empty()
        })
    }

    fn review(&self, why: impl Into<Phrase>) -> Marked {
        Mark::Review.because(self.language.line(why))
    }

    pub fn mark(&self, stored: &Stored, budget: &Budget) -> Marked {
        match stored.loss {
            _ if stored.text.chars().nth(ANSWER_CHARS).is_some() => {
                return self.review(say!(TooLong, ANSWER_CHARS.to_string()));
            }
            Loss::MadeDate => return self.review(Say::MadeDate),
            Loss::Column => return self.review(Say::Shifted),
            Loss::Nothing | Loss::Spelling | Loss::Superscripts => {}
        }
        let settled = stored.by_decimal_mark().map(|[own, _]| own);
        let text = written::bare(settled.as_ref().unwrap_or(&stored.text), &self.expected.letters);
        let text = written::in_degrees(text).unwrap_or(text);
        if text.is_empty() {
            return self.review(Say::Blank);
        }
        if written::is_words(text) {
            return self.review(Say::Words);
        }
        let exact = text.split_once('≈').map_or(text, |(exact, _)| exact);
        let sides = written::sides(exact, &self.expected.letters).into_iter().map(|side| self.readings(side));
        let sides: Vec<Vec<Expr>> = match sides.try_collect() {
            Ok(sides) => sides,
            Err(why) => return self.review(why),
        };
        let answers = sides.iter().filter(|readings| !self.is_question_again(&readings[0]));
        let marks = answers.map(|readings| self.mark_readings(readings, &stored.text, budget)).collect_vec();
        match marks.last() {
            None => self.review(Say::NotWorkedOut),
            Some(last) if marks.iter().all(|other| other.mark == last.mark) => last.clone(),
            Some(last) => self.review(say!(SidesDiffer, &last.why)),
        }
    }

    /// A question that is a plain number or has letters is its own model answer.
    fn is_question_again(&self, answer: &Expr) -> bool {
        is_open(answer)
            || (answer == self.expected.question() && answer.letters().is_empty() && answer.as_number().is_none())
    }

    fn readings(&self, text: &str) -> Result<Vec<Expr>, Phrase> {
        let reading = read::question_in(written::bare(text, &self.expected.letters), &self.context);
        let reading = reading.map_err(|error| say!(Unreadable, error.to_string()))?;
        if reading.conventions.iter().any(|convention| matches!(convention, Convention::Word(_))) {
            return Err(say!(Words));
        }
        let all = std::iter::once(reading.value).chain(reading.rivals.into_iter().map(|rival| rival.value));
        Ok(all.map(|it| self.in_own_letters(&it.expr)).collect())
    }

    /// Right if any reading is, and wrong only if all are.
    fn mark_readings(&self, readings: &[Expr], cell: &str, budget: &Budget) -> Marked {
        let mut marks = Vec::new();
        for (position, reading) in readings.iter().enumerate() {
            let marked = self.expected.mark(reading, cell, budget);
            match marked.mark {
                Mark::Right if position > 0 => return Mark::Right.because(self.language.line(say!(ReadAs, reading))),
                Mark::Right => return marked,
                _ => marks.push(marked),
            }
        }
        let unsure = marks.iter().position(|marked| marked.mark == Mark::Review);
        marks.swap_remove(unsure.unwrap_or(0))
    }

    /// The answer with `N` taken for `n`.
    fn in_own_letters(&self, answer: &Expr) -> Expr {
        let letters = &self.expected.letters;
        let own = |letter: Name| {
            let same = letters.iter().find(|own| own.eq_ignore_ascii_case(&letter) && !letters.contains(&letter))?;
            Some((letter, same.into()))
        };
        answer.substitute_all(&answer.letters().into_iter().filter_map(own).collect_vec())
    }
}

fn is_open(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..)))
}
