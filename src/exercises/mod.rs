//! Exercises as they are set, and their worked answers.
//!
//! `question` reads the text, and `form` says whether an answer is finished. A task finds its answer and its lines, none
//! of which is trusted, and writes them on a `working`, which proves each. `solution` proves the answer as a whole.

mod algebra;
mod binomial;
mod calculus;
mod claims;
mod complex;
mod equations;
mod form;
mod matrices;
mod polynomials;
mod primes;
mod question;
mod sequences;
mod solution;
mod statement;
#[cfg(test)]
mod tests;
mod working;

pub use claims::{explain, looks_like_an_equation};
pub use form::{Form, is_solved};
pub use question::{Goal, Progression, Question, Task, Technique, read, read_instructed};
pub use solution::{Answer, Solution, solve};

use crate::commands::{Fault, Report};
use crate::output::wording::Language;
use crate::trusted::budget::Budget;

/// The worked answer to a question or, if it asks for a proof, what `explain` makes of its claim.
pub fn answer(question: &Question, language: Language, budget: &Budget) -> Result<Report, Fault> {
    let Goal::Prove(reading) = &question.goal else { return Ok(solve(question, language, budget).report()) };
    let method = if let Some(Technique::Proof(method)) = question.method { Some(method) } else { None };
    let mut report = explain(reading, method, language, budget)?;
    for json in &mut report.json {
        json["task"] = question.task.name().into();
    }
    Ok(report)
}
