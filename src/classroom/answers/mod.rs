//! Marks a class's answers to one question or to a whole quiz. `right` needs a theorem, and `wrong` a refutation or a
//! form other than the one that was asked for.

mod antiderivative;
mod columns;
mod key;
mod mark;
mod mistakes;
mod question;
mod quiz;
mod report;
mod respell;
mod scheme;
mod sheet;
mod solutions;
mod spreadsheet;
mod stored;
#[cfg(test)]
mod tests;
mod value;
mod written;

pub use mark::Mark;
pub use quiz::{Questions, Quiz, QuizError};
pub use report::MarkedQuiz;
