//! Whether the values that a proof checks are true, are worked out, and are enough to start its induction.

use itertools::Itertools;

use super::Marker;
use super::examples::Example;
use super::induction::Hypothesis;
use super::working::Run;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::known::{at_least, links};
use crate::output::render::{Line, prose};
use crate::trusted::expr::{Chain, Condition, Expr, Point, Relation};
use crate::trusted::kernel::holds;

impl Marker<'_> {
    fn case(&self, value: i64) -> Line {
        self.task
            .letter
            .as_ref()
            .map_or(Line::default(), |letter| Chain::new(letter.into(), Relation::Eq, Expr::int(value)).into())
    }

    /// Whether the claim holds at one value of its letter.
    pub(super) fn holds_at(&self, value: i64) -> Option<bool> {
        let statement = self.task.at(&Expr::int(value));
        if statement.sides().all(|side| side.letters().is_empty()) {
            return holds(&statement, &self.known.definitions, &Point::new(), &self.known.budget.at_most(1_000_000))
                .ok();
        }
        Some(self.known.failure_given(&statement, &[]).is_none_or(|failure| failure.undefined.is_some()))
    }

    /// Notes each value that is passed as true although the claim fails there.
    pub(super) fn check_examples(&mut self) {
        let is_false = |example: &&Example| {
            !example.is_denied
                && example.value >= self.task.start
                && (!example.is_late || example.worked.is_some())
                && self.holds_at(example.value) == Some(false)
        };
        let Some(example) = self.examples.iter().find(is_false) else { return };
        let line = example.affirmed.max(example.worked.filter(|_| example.affirmed.is_none())).unwrap_or(example.line);
        let statement = self.task.at(&Expr::int(example.value));
        let evidence =
            links(&statement).find_map(|link| Some(self.evidence(&link, &self.known.failure_given(&link, &[])?)));
        let message = prose!["The claim is false for ", self.case(example.value), ". ", evidence.unwrap_or_default()];
        self.note_at(Some(line), if self.is_induction { Kind::FalseBase } else { Kind::FalseLine }, message);
    }

    /// Whether the value of each side at this example is written down.
    fn is_worked(&self, value: i64) -> bool {
        let statement = self.task.at(&Expr::int(value));
        let written = |side: &Expr| self.checked_values.iter().filter(|it| self.sampler.agree(it, side)).count();
        match statement.as_link() {
            Some((_, Relation::Divides, subject)) => {
                written(subject) > 0 || subject.terms().first().is_some_and(|it| written(it) > 0)
            }
            Some((left, Relation::Eq, _)) => written(left) > 1,
            _ => statement.sides().all(|side| written(side) > 0 || self.task.claim.statement.sides().contains(side)),
        }
    }

    pub(super) fn check_bases(&mut self) {
        let (bases, start) = (self.bases(), self.task.start);
        let Some(step_line) = self.hypothesis.as_ref().map(|hypothesis| hypothesis.line) else { return };
        let (Some(&lowest), Some(&highest)) = (bases.first(), bases.last()) else {
            return self.note_no_base(step_line);
        };
        if let Some((line, kind, message)) = self.gap_in_cover(lowest, highest) {
            self.note_omission(line, kind, message);
        }
        if let Some(&value) = bases.iter().find(|value| !self.is_worked(**value)) {
            let message = prose!["The two sides are not worked out for ", self.case(value), "."];
            self.note_at(self.line_of_example(value), Kind::Unclear, message);
        }
        if let Some((bound, line)) = self.progress.concluded_from.filter(|(bound, _)| *bound < lowest.min(start)) {
            let message = prose!["The conclusion takes in ", self.case(bound), ", which is not covered."];
            self.note_at(Some(line), Kind::Unclear, message);
        }
    }

    fn line_of_example(&self, value: i64) -> Option<usize> {
        self.examples.iter().find(|example| example.value == value).map(|example| example.line)
    }

    fn note_no_base(&mut self, step_line: usize) {
        let start = self.task.start;
        let remark = if self.holds_at(start) == Some(false) { ", and the claim is false there." } else { "." };
        let is_arithmetic =
            |run: &Run| run.line < step_line && !run.links.is_empty() && run.head.meant.letters().is_empty();
        let kind = if self.runs.iter().any(is_arithmetic) { Kind::Unclear } else { Kind::MissingBase };
        let message = prose!["There is no base case: ", self.case(start), " is never checked", remark];
        self.note_omission(None, kind, message);
    }

    /// A value that neither the base cases, from `lowest` to `highest`, nor the step reaches.
    fn gap_in_cover(&self, lowest: i64, highest: i64) -> Option<(Option<usize>, Kind, Line)> {
        let (Hypothesis { letter, offsets, .. }, start) = (self.hypothesis.as_ref()?, self.task.start);
        let (first, last) = (*offsets.first()?, *offsets.last()?);
        if let Some(missed) = (start..lowest).take(3).find(|value| self.is_in_range(*value)) {
            let kind = if self.task.start_is_stated { Kind::WrongBase } else { Kind::Unclear };
            let message =
                prose!["The base case is ", self.case(lowest), ", so ", self.case(missed), " is never covered."];
            return Some((self.line_of_example(lowest), kind, message));
        }
        if highest - lowest < last - first {
            let uses = format!("The step uses {} earlier cases, so ", last - first + 1);
            return Some((None, Kind::MissingBase, prose![uses, self.case(highest + 1), " must be checked too."]));
        }
        let &(_, bound, line) = self.bounds.iter().rfind(|(bounded, ..)| bounded == letter)?;
        let missed = self.case(highest + self.stride());
        let message = prose!["The step is only for ", at_least(letter, bound), ", so nothing reaches ", missed, "."];
        (bound + last > highest.max(start - 1)).then_some((Some(line), Kind::WrongBase, message))
    }

    /// Whether the conditions of the claim let its letter take this value.
    fn is_in_range(&self, value: i64) -> bool {
        let Some(letter) = &self.task.letter else { return true };
        self.task.claim.conditions.iter().filter_map(Condition::as_chain).all(|condition| {
            let at_value = condition.map(|side| side.substitute(letter, &Expr::int(value)));
            holds(&at_value, &[], &Point::new(), &self.known.budget) != Ok(false)
        })
    }
}
