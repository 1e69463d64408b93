//! Whether the formulas nearby leave the letters of a link free.

use itertools::Itertools;

use super::{Doubt, Suspect, unless};
use crate::documents::context::{Mood, Statement};
use crate::documents::judge::links::Link;
use crate::documents::judge::probe::Probe;
use crate::documents::judge::{Plan, domain, in_sentences};
use crate::prose::SignKind;
use crate::trusted::expr::{Claim, Condition, Expr, Name, Relation};

/// Sentences before and after a link in which an equation may restrict its letters.
const CONSTRAINTS_REACH: (usize, usize) = (12, 3);

impl Suspect<'_> {
    /// Whether nothing nearby ties the letters of the link down.
    pub(super) fn is_free(&self, claim: &Claim) -> Doubt {
        let (own, statement, letters) = (self.link().statement, self.statement(), claim.letters());
        let (before, after) = CONSTRAINTS_REACH;
        let first = if statement.place.role.is_some() {
            statement.place.unit
        } else {
            statement.sentence.saturating_sub(before)
        };
        let near =
            in_sentences(self.statements, own, first.max(statement.place.section)..statement.sentence + after + 1);
        let is_relevant = |other: &Statement| statement.is_in_view_of(other);
        let is_restricted = self.statements[near.clone()]
            .iter()
            .any(|other| is_relevant(other) && !other.restricts.is_disjoint(&letters));
        let place = |statement: usize| self.links.partition_point(|link| link.statement < statement);
        let is_reported = |at: &usize| self.decided.get(*at).is_some_and(|it| matches!(it.plan, Plan::Refute { .. }));
        let links =
            (place(near.start)..place(near.end)).take(200).filter(|at| !is_reported(at)).map(|at| &self.links[at]);
        let mut others = links
            .filter(|other| other.statement != own && !other.holds() && is_relevant(&self.statements[other.statement]));
        unless(
            is_restricted || others.any(|other| self.constrains(other, claim)),
            "it may follow from an equation or a hypothesis nearby",
        )
    }

    fn constrains(&self, other: &Link, claim: &Claim) -> bool {
        let statement = &self.statements[other.statement];
        let (letters, integers) = (claim.letters(), claim.integer_letters());
        let Some((left, right)) = other.terms(statement) else {
            // What cannot be read may say anything of the letters that can.
            let readable = statement.terms[other.sides.0..=other.sides.1].iter().flatten();
            return readable
                .into_iter()
                .any(|term| term.expr.as_letter().is_some_and(|letter| letters.contains(letter)));
        };
        let theirs = &left.expr.letters() | &right.expr.letters();
        let is_about_sequences = other.senses.first().is_some_and(|sense| sense.doubt.is_some() || !sense.is_literal());
        let is_equation = statement.formula.signs[other.sides.0].kind == SignKind::Is(Relation::Eq);
        match left.expr.as_letter() {
            _ if is_about_sequences || theirs.is_empty() => false,
            // Values for integers are cases, and have been tried. A value that comes later is a solution.
            Some(letter) if is_equation && !right.expr.mentions(letter) => {
                letters.contains(letter)
                    && (!integers.contains(letter)
                        || other.statement > self.link().statement && statement.mood == Mood::Derived)
                    && self.may_hold_at(claim, letter, &right.expr)
            }
            _ if statement.sentence > self.statement().sentence => false,
            _ if !is_equation && claim.statement.rest[0].0 == Relation::Eq => false,
            _ if other.true_reading(statement, left, right).is_some() => false,
            _ => {
                theirs.is_subset(&letters)
                    || theirs.iter().any(|letter| letters.contains(letter) && !integers.contains(letter))
            }
        }
    }

    /// Whether a value of a letter may be the one for which the link is meant.
    fn may_hold_at(&self, claim: &Claim, letter: &Name, value: &Expr) -> bool {
        let reals = &claim.letters() - &claim.integer_letters();
        if value.as_i64().is_none() || reals.iter().any(|other| other != letter) {
            return true;
        }
        let stated = domain::stated(claim, &self.link().conditions);
        let put = |side: &Expr| side.substitute(letter, value);
        let conditions =
            stated.conditions.iter().filter_map(Condition::as_chain).map(|it| Condition::Holds(it.map(put)));
        let case =
            Claim { statement: stated.statement.map(put), conditions: conditions.collect_vec(), ..stated.clone() };
        Probe::new(&case).may_hold()
    }
}
