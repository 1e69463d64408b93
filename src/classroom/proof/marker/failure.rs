//! A line that fails at some point: whether that is certainly a fault, and of what kind.

use super::Marker;
use super::working::{Link, Side};
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::factors;
use crate::classroom::proof::known::{Failure, Known, at_least};
use crate::classroom::proof::script::{Mood, Statement, is_part_in_words};
use crate::output::render::{Line, prose};
use crate::trusted::expr::{Chain, Expr, Look, Relation};
use crate::trusted::kernel::holds;

/// An inequality that holds from at most this much further on only needs a larger start.
const LATER_STARTS: i64 = 8;

impl<'a> Marker<'a> {
    /// What is known, from a little further on if the dots of a sum need room for the terms that are written out.
    pub(super) fn with_room_for_dots(&self, asserted: &Chain) -> Option<Known> {
        let has_dots = asserted.sides().flat_map(Expr::walk).any(|part| matches!(part.look(), Look::Dots { .. }));
        let letter = self.task.letter.as_ref().filter(|_| has_dots && !self.is_induction)?;
        let mut known = self.known.clone();
        known.range(letter, self.task.start + 3);
        Some(known)
    }

    /// Notes a point at which the statement fails, and says whether there is one.
    pub(super) fn report_failure(
        &mut self,
        statement: &'a Statement,
        asserted: &Chain,
        link: Option<(&Side, &Link)>,
    ) -> bool {
        if self.known.failure(asserted).is_some_and(|failure| failure.undefined.is_some()) {
            self.take_provisos_ahead();
        }
        let Some(failure) = self.known.failure(asserted) else { return false };
        let roomy = self.with_room_for_dots(asserted).map(|known| known.failure(asserted));
        if matches!(roomy, Some(None)) {
            return false;
        }
        let is_denied = cues::FALSE.is_in(self.words_after()) || cues::FALSE.is_in(&statement.before);
        let has_letters = asserted.sides().any(|side| !side.letters().is_empty());
        if is_denied && (!has_letters || asserted.rest[0].0 == Relation::Divides) {
            return true;
        }
        let evidence = self.evidence(asserted, &failure);
        let is_inside_remark = statement.mood == Mood::If
            || ["when", "if", "quand", "si"].contains(&self.words_after())
            || is_part_in_words(statement, self.script.get(self.at + 1))
            || self.is_after_unread_assumption();
        match &failure.undefined {
            _ if is_inside_remark => {
                self.note(Kind::Unclear, prose![evidence, " It may rest on something that was not understood."])
            }
            Some(_) if self.is_induction && self.is_undefined_with_the_claim(&failure) => {
                let remark = " The claim has no meaning there either, and the proof does not leave that value out.";
                self.note(Kind::Unclear, prose![evidence, remark]);
            }
            Some(_) => self.note(Kind::DivisionByZero, prose![evidence, " That value has not been ruled out."]),
            None => {
                let (kind, advice) = self.diagnosis(asserted, &failure, link);
                self.note(kind, prose![evidence, advice]);
            }
        }
        true
    }

    fn is_undefined_with_the_claim(&self, failure: &Failure) -> bool {
        let of_claim = self.known.failure_given(&self.task.claim.statement, &[]).filter(|it| it.undefined.is_some());
        of_claim.is_some_and(|it| {
            it.at
                .iter()
                .any(|(letter, value)| !self.known.integers.contains(letter) && failure.at.get(letter) == Some(value))
        })
    }

    pub(super) fn is_after_unread_assumption(&self) -> bool {
        let is_assumption =
            |line: usize| self.script.iter().any(|it| it.line == line && matches!(it.mood, Mood::If | Mood::Assume));
        let is_unsettled = |kind: Kind| matches!(kind, Kind::Unreadable | Kind::Unclear);
        !self.is_induction
            && self.findings.iter().any(|finding| is_unsettled(finding.kind) && finding.line.is_some_and(is_assumption))
    }

    /// The kind of a false line, and a sentence on putting it right.
    fn diagnosis(&self, asserted: &Chain, failure: &Failure, link: Option<(&Side, &Link)>) -> (Kind, Line) {
        let is_equation = asserted.rest[0].0 == Relation::Eq;
        if !is_equation && let Some([needed, known]) = self.larger_start(asserted) {
            return (Kind::NeedsLargerStart, prose![" This needs ", needed, ", but only ", known, " is known."]);
        }
        if let Some(divisor) = self.cancelled_zero(asserted, failure) {
            return (
                Kind::DivisionByZero,
                prose![" The line above has been divided by ", divisor, ", which is 0 there."],
            );
        }
        let kind = if self.example.is_some() && self.is_induction { Kind::FalseBase } else { Kind::FalseLine };
        let repaired = link.filter(|_| is_equation).and_then(|(left, link)| self.repaired(left, &link.right));
        (kind, repaired.map_or(Line::default(), |right| prose![" The line should end in ", right, "."]))
    }

    /// The bound on the letter of the step from which an inequality holds, and the bound that is known.
    fn larger_start(&self, asserted: &Chain) -> Option<[Chain; 2]> {
        let letter = &self.hypothesis.as_ref().filter(|_| self.example.is_none())?.letter;
        let from = self.known.lower_bound(letter)?;
        let mut later = (1..=LATER_STARTS).map(|further| at_least(letter, from + further));
        let needed = later.find(|needed| self.known.failure_given(asserted, std::slice::from_ref(needed)).is_none())?;
        Some([needed, at_least(letter, from)])
    }

    /// A factor of the line above that is 0 at the failing point, if the line holds wherever it is not.
    fn cancelled_zero(&self, asserted: &Chain, failure: &Failure) -> Option<Expr> {
        let above =
            self.known.facts.last().or(self.known.conditions.last()).filter(|above| above.rest[0].0 == Relation::Eq)?;
        above.sides().flat_map(factors).find(|factor| {
            let not_zero = Chain::new(factor.clone(), Relation::Ne, Expr::int(0));
            holds(&not_zero, &self.known.definitions, &failure.at, &self.known.budget) == Ok(false)
                && self.known.failure_given(asserted, &[not_zero]).is_none()
        })
    }
}
