//! The public Rust API. It is text in and text out, so that everything behind it is free to change.

use std::fmt;
use std::ops::Range;

use crate::commands::{self, Fault, Report, Verdict};
use crate::exercises;
use crate::output::render;
use crate::output::wording::Language;
use crate::read;
use crate::trusted::budget::Budget;

/// Proves or refutes a claim, in any notation that sissa reads.
///
/// ```
/// use sissa::Verdict;
///
/// let answer = sissa::check("1 + 3 + 5 + ... + (2n-1) = n²")?;
/// assert_eq!(answer.verdict(), Verdict::Proved);
///
/// let answer = sissa::check(r"\sum_{k=1}^n k = \frac{n(n+2)}{2}")?;
/// assert_eq!(answer.verdict(), Verdict::Refuted);
/// assert!(answer.json().contains(r#""correction":"sum(k, k = 1..n) = n*(n + 1)/2 for n >= 1""#));
/// # Ok::<(), sissa::Error>(())
/// ```
pub fn check(claim: &str) -> Result<Answer, Error> {
    let checked = commands::check_formula(&read::formula(claim).map_err(Fault::from)?, &Budget::default());
    Ok(Answer(Report { verdict: checked.verdict(), json: vec![checked.json()], page: checked.page() }))
}

/// Finds the closed form of a sum, a product, a count or a recurrence, and proves it.
///
/// ```
/// let answer = sissa::find("sum(k^2, k = 1..n)")?;
/// assert!(answer.to_string().contains("n(n+1)(2n+1)/6"));
/// # Ok::<(), sissa::Error>(())
/// ```
pub fn find(expression: &str) -> Result<Answer, Error> {
    Ok(Answer(commands::find(expression, &Budget::default())?))
}

/// Writes the worked solution of a claim in English, by the method that a textbook would choose.
///
/// ```
/// let answer = sissa::explain("7 | 8^n - 1")?;
/// assert!(answer.render(sissa::Format::Latex).starts_with(r"\documentclass"));
/// # Ok::<(), sissa::Error>(())
/// ```
pub fn explain(claim: &str) -> Result<Answer, Error> {
    let budget = Budget::default();
    Ok(Answer(match exercises::read_instructed(claim) {
        Some(Ok(question)) => exercises::answer(&question, Language::English, &budget)?,
        _ => exercises::explain(&read::formula(claim).map_err(Fault::from)?, None, Language::English, &budget)?,
    }))
}

/// Answers an exercise as it is set, with proved working in the language of the question.
///
/// ```
/// let answer = sissa::solve("Factorise fully 2x^2 - 18")?;
/// assert!(answer.json().contains(r#""answer":"2*(x - 3)*(x + 3)""#));
/// # Ok::<(), sissa::Error>(())
/// ```
pub fn solve(question: &str) -> Result<Answer, Error> {
    let question = exercises::read(question)?;
    Ok(Answer(exercises::answer(&question, question.language, &Budget::default())?))
}

/// The answer to one question. It displays as plain text.
#[derive(Clone, Debug)]
pub struct Answer(Report);

/// The ways to write an [`Answer`] for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Unicode text.
    Text,
    /// Markdown with `$` maths.
    Markdown,
    /// A whole LaTeX document.
    Latex,
    /// A whole HTML page with MathML.
    Html,
}

impl Answer {
    /// What came of the question.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict
    }

    /// One JSON object, with the fields that the command of the same name prints.
    pub fn json(&self) -> String {
        self.0.json.first().map(ToString::to_string).unwrap_or_default()
    }

    /// The answer as people read it.
    pub fn render(&self, format: Format) -> String {
        let page = &self.0.page;
        match format {
            Format::Text => render::text(page, render::Colour::Plain),
            Format::Markdown => render::markdown(page),
            Format::Latex => render::latex(page),
            Format::Html => render::html(page),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(Format::Text))
    }
}

/// A question that cannot be read, or that passes a stated limit as it is read.
///
/// ```
/// let error = sissa::check("1 + (2 = 3").unwrap_err();
/// assert!(error.span().is_some());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Fault);

impl Error {
    /// The bytes of the question that are at fault, where the fault has a place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Advice on how to mend the question.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}
