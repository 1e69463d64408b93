//! The teacher's tabs: written working, sheets of answers, and worksheets.

use super::card::{self, Advice, Card, Download, Refusal};
use super::session::Session;
use crate::classroom::{self, LineMark, MarkedLine, MarkedQuiz, Options, Questions, Quiz, QuizError, Verdict};
use crate::commands::Fault;
use crate::output::render::{self, Inline, Line, Tone};
use crate::output::wording::wording;

wording! { Say {
    FileName: "marks", "notes";
    SoFar: "right so far", "juste jusqu’ici";
    GoOn: "every line follows, and the work is not finished", "chaque ligne se déduit, et le travail n’est pas fini";
    Ready: "The worksheet is ready to print.", "La fiche est prête à imprimer.";
    Partial: "Some lines are left out of the worksheet.", "Certaines lignes sont écartées de la fiche.";
} }

pub fn working(text: &str, session: &Session) -> Result<Card, Fault> {
    let language = session.language;
    let marked = classroom::mark_proof(text, language, &(session.budget)()).map_err(Fault::new)?;
    let beside = |line: &MarkedLine| {
        let tone = match line.mark? {
            LineMark::Tick => Tone::Good,
            LineMark::Cross => Tone::Bad,
            LineMark::Query => Tone::Unsure,
        };
        Some(card::LineMark { number: line.number, tone: card::tone_name(tone) })
    };
    let mut card = Card {
        lines: marked.lines.iter().filter_map(beside).collect(),
        ..Card::of(marked.page(None).localised(), language)
    };
    // Whoever is still typing has left nothing out yet.
    let is_ticked =
        !card.lines.is_empty() && marked.lines.iter().filter_map(|it| it.mark).all(|it| it == LineMark::Tick);
    if is_ticked && !marked.is_finished && marked.verdict() != Verdict::Sound {
        (card.verdict, card.tone) = (Some(language.text(Say::SoFar)), None);
        card.subject = card::paragraph(language.line(Say::GoOn));
    }
    Ok(card)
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
