//! False links with no letters.

use super::{Doubt, Suspect, has_fold, unless};
use crate::documents::context::{Cue, Mood, Term};
use crate::documents::judge::probe::{Probe, Truth};
use crate::documents::judge::{Plan, arithmetic};
use crate::trusted::expr::{Claim, Relation};

impl Suspect<'_> {
    pub(super) fn false_arithmetic(&self, claim: Claim, left: &Term, right: &Term) -> Doubt<Plan> {
        self.is_worked_out(&claim)?;
        unless(!Probe::new(&claim).is(Truth::Fails), "a side has no value")?;
        let to = self.link().sides.1;
        let is_equation = claim.statement.rest[0].0 == Relation::Eq;
        let is_close = arithmetic::is_close(&claim);
        let is_in_a_chain = self.has_true_neighbour() || self.stray_side().is_some();
        let is_literal = self.sense().is_literal();
        let needs_repair = !is_literal || (is_equation && !is_close && !is_in_a_chain);
        let is_stray = self.stray_side().is_some() && !claim.statement.sides().any(has_fold);
        let repair = (needs_repair || is_stray).then(|| self.repair(left, right)).flatten();
        let is_explained = repair.is_some() && (is_literal || is_close || is_in_a_chain || self.has_witness());
        unless(needs_repair && !is_explained, "no slip explains it, so it may mean something else")?;
        // A result that is put right in the text keeps the author's notation.
        let of_result =
            || self.repair_of_number((right.expr.as_i64().is_some() && is_equation).then_some(to).as_slice());
        let repair = if is_literal && !is_stray { of_result() } else { repair.or_else(of_result) };
        Ok(Plan::Refute { claim, repair })
    }

    /// Whether it is given as a calculation, and not as a test that may fail.
    fn is_worked_out(&self, claim: &Claim) -> Doubt {
        let statement = self.statement();
        let (cues, mood) = (statement.cues, statement.mood);
        arithmetic::excuse(claim, statement).map_or(Ok(()), |excuse| Err(excuse.to_owned()))?;
        unless(matches!(mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(), "a hypothesis")?;
        let is_after_letters = cues.sentence.has(Cue::Equation) && statement.is_alone();
        unless(is_after_letters && mood != Mood::Derived, "it may be an equation that has no solution")?;
        let is_comparison = claim.statement.rest[0].0 != Relation::Eq;
        unless(is_comparison && cues.adjacent.has(Cue::Not), "it may be a test that is meant to fail")
    }
}
