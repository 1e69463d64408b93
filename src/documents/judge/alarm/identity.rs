//! Whether a link that fails throughout was meant to hold throughout.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Doubt, SUBSTANTIAL, Suspect, has_guessed_rule, has_series, is_counting, unless};
use crate::documents::context::{Cue, Mood, Term};
use crate::documents::judge::Repair;
use crate::trusted::expr::{Claim, Expr};

const NOT_AN_IDENTITY: &str = "an equation or a step under a hypothesis, not an identity";

impl Suspect<'_> {
    /// Whether an inequality or a divisibility, which fails throughout, is asserted for all values of one integer.
    pub(super) fn universal(&self, claim: &Claim) -> Doubt {
        let (statement, letters) = (self.statement(), claim.letters());
        let cues = statement.cues;
        let is_said = cues.sentence.has(Cue::All) || (statement.mood == Mood::Claimed && has_series(claim));
        let is_whole = letters.len() == 1 && claim.integer_letters() == letters && self.sense().is_literal();
        let is_restricted =
            cues.sentence.has_any(&[Cue::Special, Cue::Even, Cue::Odd, Cue::If, Cue::Some, Cue::Equation]);
        unless(
            !is_said || !is_whole || is_restricted || statement.mood == Mood::Defining,
            "a condition or a step under a hypothesis",
        )?;
        self.is_free(claim)
    }

    /// Whether an equation that fails throughout was meant as an identity, and if so the slip in it.
    pub(super) fn identity(&self, claim: &Claim, left: &Term, right: &Term) -> Doubt<Option<Repair>> {
        let statement = self.statement();
        let (cues, sides) = (statement.cues, claim.statement.sides().map(Expr::letters).collect_vec());
        let has_same_letters = sides[0] == sides[1];
        let is_literal = self.sense().is_literal();
        // Between two expressions that are equal, a third that differs from both is a slip.
        if self.stray_side().is_some() && has_same_letters && is_literal {
            return Ok(self.repair(left, right));
        }
        let is_counting = is_counting(claim);
        let is_series = has_series(claim);
        unless(cues.sentence.has(Cue::Some) || (cues.sentence.has(Cue::Satisfies) && !is_counting), NOT_AN_IDENTITY)?;
        unless(cues.sentence.has(Cue::Equation) && !is_series, "an equation to solve")?;
        unless(
            matches!(statement.mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(),
            "a hypothesis",
        )?;
        let has_constant_side = sides.iter().any(BTreeSet::is_empty);
        unless(!has_same_letters && !has_constant_side && !is_series, NOT_AN_IDENTITY)?;
        let is_about_integers = claim.integer_letters() == claim.letters();
        let is_step = !is_literal && is_about_integers && statement.is_in_an_induction();
        let is_called_so = cues.sentence.has(Cue::All) || statement.mood == Mood::Claimed || is_step;
        let is_in_a_calculation = self.has_true_neighbour();
        if !is_series {
            unless(self.remark().has(Cue::Leaning), "it rests on a hypothesis")?;
            unless(statement.mood == Mood::Defining && !is_counting && statement.is_alone(), "a definition")?;
            unless(
                !is_counting && cues.near.has_any(&[Cue::Modular, Cue::Algebra]),
                "it may not be about ordinary numbers",
            )?;
            unless(
                !is_counting && !is_called_so && !is_in_a_calculation && cues.near.has(Cue::Equation),
                "an equation to solve",
            )?;
            self.is_free(claim)?;
        }
        let repair = self.repair(left, right);
        let size: usize = claim.statement.sides().map(Expr::size).sum();
        let is_bare = [left, right].iter().any(|term| term.expr.as_letter().is_some());
        let is_substantial = !is_bare && size >= SUBSTANTIAL && (is_about_integers || size >= 2 * SUBSTANTIAL);
        let is_elementary =
            is_literal && has_same_letters && !cues.section.has(Cue::Roughly) && !self.has_estimates(claim);
        let is_meant = match &repair {
            Some(_) => is_series || is_called_so || is_in_a_calculation || is_substantial || is_counting || !is_literal,
            None if !is_elementary || has_guessed_rule(claim) => false,
            None if cues.sentence.has_any(&[Cue::Special, Cue::Equation]) => false,
            None => {
                is_series
                    || (is_about_integers && is_substantial && (cues.sentence.has(Cue::All) || is_in_a_calculation))
            }
        };
        unless(!is_meant, NOT_AN_IDENTITY).map(|()| repair)
    }
}
