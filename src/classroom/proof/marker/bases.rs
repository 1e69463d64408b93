//! Whether the values that a proof checks are true, are worked out, and are enough to start its induction.

use itertools::Itertools;

use super::Marker;
use super::induction::Example;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::known::{at_least, links};
use crate::expr::{Chain, Condition, Expr, Point, Relation};
use crate::kernel::holds;
use crate::render::{Line, prose};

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
        let Some(hypothesis) = &self.hypothesis else { return };
        let (first, last) =
            (hypothesis.offsets.first().copied().unwrap_or(0), hypothesis.offsets.last().copied().unwrap_or(0));
        let letter = hypothesis.letter.clone();
        let line_of =
            |value: i64| self.examples.iter().find(|example| example.value == value).map(|example| example.line);
        let (Some(&lowest), Some(&highest)) = (bases.first(), bases.last()) else {
            let is_false = self.holds_at(start) == Some(false);
            let remark = if is_false { ", and the claim is false there." } else { "." };
            let has_arithmetic = self
                .runs
                .iter()
                .any(|run| run.line < hypothesis.line && !run.links.is_empty() && run.head.meant.letters().is_empty());
            let kind = if has_arithmetic { Kind::Unclear } else { Kind::MissingBase };
            return self.note_omission(
                None,
                kind,
                prose!["There is no base case: ", self.case(start), " is never checked", remark],
            );
        };
        let (lowest_line, unworked) = (
            line_of(lowest),
            bases.iter().find(|value| !self.is_worked(**value)).map(|value| (*value, line_of(*value))),
        );
        let is_in_range = |value: &i64| {
            let at = |condition: &Chain| {
                condition.map(|side| {
                    self.task.letter.as_ref().map_or(side.clone(), |it| side.substitute(it, &Expr::int(*value)))
                })
            };
            let mut conditions = self.task.claim.conditions.iter().filter_map(Condition::as_chain).map(at);
            conditions.all(|it| holds(&it, &[], &Point::new(), &self.known.budget) != Ok(false))
        };
        let missed = (start..lowest).take(3).find(is_in_range);
        let stated =
            self.bounds.iter().rev().find(|(bounded, ..)| *bounded == letter).map(|(_, bound, line)| (*bound, *line));
        if let Some(missed) = missed {
            let kind = if self.task.start_is_stated { Kind::WrongBase } else { Kind::Unclear };
            self.note_omission(
                lowest_line,
                kind,
                prose!["The base case is ", self.case(lowest), ", so ", self.case(missed), " is never covered."],
            );
        } else if highest - lowest < last - first {
            let message = prose![
                format!("The step uses {} earlier cases, so ", last - first + 1),
                self.case(highest + 1),
                " must be checked too."
            ];
            self.note_omission(None, Kind::MissingBase, message);
        } else if let Some((bound, line)) = stated.filter(|(bound, _)| bound + last > highest.max(start - 1)) {
            let gap = self.case(highest + self.stride());
            self.note_omission(
                Some(line),
                Kind::WrongBase,
                prose!["The step is only for ", at_least(&letter, bound), ", so nothing reaches ", gap, "."],
            );
        }
        if let Some((value, line)) = unworked {
            self.note_at(line, Kind::Unclear, prose!["The two sides are not worked out for ", self.case(value), "."]);
        }
        if let Some((bound, line)) = self.progress.concluded_from.filter(|(bound, _)| *bound < lowest.min(start)) {
            self.note_at(
                Some(line),
                Kind::Unclear,
                prose!["The conclusion takes in ", self.case(bound), ", which is not covered."],
            );
        }
    }
}
