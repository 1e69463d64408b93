//! The teacher's tabs: written working, sheets of answers, and worksheets.

use super::card::{self, Advice, Card, Download, Refusal};
use super::session::Session;
use crate::classroom::{self, MarkedQuiz, Options, Questions, Quiz, QuizError};
use crate::commands::Fault;
use crate::output::render::{self, Inline, Line};
use crate::output::wording::wording;

wording! { Say {
    FileName: "marks", "notes";
    Ready: "The worksheet is ready to print.", "La fiche est prête à imprimer.";
    Partial: "Some lines are left out of the worksheet.", "Certaines lignes sont écartées de la fiche.";
} }

pub fn working(text: &str, session: &Session) -> Result<Card, Fault> {
    let marked = classroom::mark_proof(text, session.language, &(session.budget)()).map_err(Fault::new)?;
    Ok(Card::of(marked.page(None), session.language))
}

pub fn answers(
    question: Option<&str>,
    column: Option<&str>,
    key: Option<&str>,
    bytes: &[u8],
    session: &Session,
) -> Result<Card, Refusal> {
    let questions = match (key, question) {
        (Some(key), _) => Questions::Key(key),
        (None, Some(question)) => Questions::One { question, column },
        (None, None) => Questions::Titles { column },
    };
    let quiz = Quiz::read(bytes, questions, session.language, session.budget).map_err(|error| {
        let advice = match &error {
            QuizError::Question(fault) => return fault.clone().into(),
            QuizError::Column(_) => Some(Advice::Column { names: error.choices().into() }),
            QuizError::NoQuestions(_) => Some(Advice::Question),
            _ => None,
        };
        Refusal { fault: Fault::new(error.line(session.language).plain()), advice }
    })?;
    let marks = session.each(&quiz.answers, |answer, budget| quiz.mark(answer, budget));
    let marked = MarkedQuiz::new(quiz, marks);
    let files = [("xlsx", marked.xlsx()), ("csv", marked.csv_file(marked.csv_delimiter()))];
    let download = |(extension, bytes): (&str, std::io::Result<_>)| {
        Some(Download { name: format!("{}.{extension}", session.language.text(Say::FileName)), bytes: bytes.ok()? })
    };
    let parts = marked.parts();
    let mut card = Card {
        details: render::html_fragment(&parts.summary),
        latex: render::latex_fragment(&marked.page()),
        downloads: files.into_iter().filter_map(download).collect(),
        ..Card::default()
    };
    for (title, page) in &parts.sections {
        card.add(title.plain(), page, false);
    }
    Ok(card)
}

pub fn worksheet(text: &str, variants: usize, seed: u64, with_key: bool, session: &Session) -> Result<Card, Fault> {
    let language = session.language;
    let sheet = classroom::worksheet(text, Options { variants, seed, language }, session.budget).map_err(Fault::new)?;
    let problems = sheet.problems.iter().chain(&sheet.repeats).map(ToString::to_string);
    let page = if with_key { sheet.page() } else { sheet.exercises() };
    let mut card = Card::headed(language.line(if sheet.problems.is_empty() { Say::Ready } else { Say::Partial }));
    card.details = card::paragraph(Line::joined(problems, Inline::Break));
    if !sheet.is_empty() {
        card.latex = render::latex_fragment(&page);
        card.add(String::new(), &page, false);
    }
    Ok(card)
}
