//! Checks the formulas of a whole document, and raises an alarm only on what is plainly asserted.
//!
//! `context` reads the words around each formula, and `judge` decides what to prove, to refute and to skip. Each
//! decision becomes a [`Task`], and tasks can be checked in any order or at the same time.

mod context;
mod directives;
mod finding;
mod judge;
mod summary;
mod task;
#[cfg(test)]
mod tests;
mod verdict;

use self::directives::Directives;
pub use self::finding::Finding;
pub use self::summary::Summary;
pub use self::task::Task;
use crate::prose::Document;
use crate::terms::order::OrderBy;

/// What there is to check or to report, file by file and in order.
pub fn tasks(document: Document) -> Vec<Task> {
    let Document { sources, body, unread } = document;
    let mut directives = Directives::find(&sources, &body);
    let faults = unread.into_iter().map(|it| (it.file, it.span, it.cause));
    let mut tasks: Vec<_> = faults
        .chain(directives.faults.drain(..))
        .map(|(file, span, cause)| (file, Task::of_fault(&sources[file], span, cause)))
        .collect();
    for lines in context::sections(body) {
        for decision in judge::decisions(&lines, &directives) {
            let formula = &lines[decision.line].formula;
            tasks.push((formula.file, Task::of_decision(&sources[formula.file], formula, decision)));
        }
    }
    tasks.order_by(|(file, task)| (*file, task.line, task.span.start));
    tasks.into_iter().map(|(_, task)| task).collect()
}
