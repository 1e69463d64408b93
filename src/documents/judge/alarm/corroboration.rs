//! Equations that are one number away from the truth, where the rest of the document bears that out.
//!
//! It is seldom by chance that one changed number turns a false equation into an identity. So each kind of support for
//! that reading lifts some of the doubts that would otherwise keep the alarm silent.

use itertools::Itertools;

use super::doubts::has_usual_letters;
use super::{SUBSTANTIAL, Suspect, has_series, is_counting};
use crate::documents::context::{Cue, Mood, Term};
use crate::documents::judge::domain::{self, Conditions};
use crate::documents::judge::glossary::clause;
use crate::documents::judge::links::Link;
use crate::documents::judge::probe::{Probe, Truth};
use crate::documents::judge::sense::Meaning;
use crate::documents::judge::{Plan, arithmetic};
use crate::prose::Role;
use crate::trusted::expr::{Chain, Claim, Expr, Relation};

/// Links on each side among which a name's meaning may be borne out.
const WITNESS_REACH: usize = 8;

impl Suspect<'_> {
    pub(super) fn corroborated(&self, left: &Term, right: &Term) -> Option<Plan> {
        let (link, cues) = (self.link(), self.statement().cues);
        if !self.is_equation(link.sides.0) || self.is_stated().is_err() || cues.near.has(Cue::Algebra) {
            return None;
        }
        let is_likely = |it: &Self| it.sense == 0 || (it.has_given_values() && it.sense().doubt.is_none());
        let mut suspects = (0..link.senses.len()).map(|sense| Self { sense, ..*self }).filter(is_likely);
        suspects.find_map(|suspect| suspect.with_one_number_wrong(left, right))
    }

    /// Whether the sense puts in values from the text, as after "when `n = 3`".
    fn has_given_values(&self) -> bool {
        self.sense().values.len() > self.link().senses[0].values.len()
    }

    fn with_one_number_wrong(&self, left: &Term, right: &Term) -> Option<Plan> {
        let (statement, (from, to)) = (self.statement(), self.link().sides);
        let claim = self.claim(&left.expr, &right.expr).filter(|it| it.statement.rest[0].0 == Relation::Eq)?;
        let is_arithmetic = claim.letters().is_empty();
        let may_be_modular = statement.cues.near.has(Cue::Modular) && !is_counting(&claim);
        if may_be_modular || has_usual_letters(&claim).is_err() {
            return None;
        }
        let sides = match self.stray_side() {
            Some(side) => vec![side],
            None if self.is_borne_out(&claim, left, right) => {
                [to, from].into_iter().filter(|side| !self.is_confirmed(*side)).collect()
            }
            None => return None,
        };
        let safest = self.on_safest_domain(&claim);
        let probe = Probe::new(&safest);
        let fails_often =
            || probe.fails_often() && !statement.cues.adjacent.has_any(&[Cue::Even, Cue::Odd, Cue::Special]);
        let is_false = match () {
            () if is_arithmetic => probe.is(Truth::Fails) && arithmetic::excuse(&claim, statement).is_none(),
            // A sum that starts or stops in the wrong place is right wherever the terms at fault are 0.
            () if has_series(&claim) && claim.statement.sides().all(|side| !side.letters().is_empty()) => fails_often(),
            // A side between two that are always equal needs no condition.
            () if self.stray_side().is_some() => fails_often() || probe.fails_throughout(),
            () => probe.fails_throughout(),
        };
        let repair = is_false.then(|| self.repair_of_number(&sides))??;
        Some(Plan::Refute { claim: probe.with_examples(), repair: Some(repair) })
    }

    fn is_borne_out(&self, claim: &Claim, left: &Term, right: &Term) -> bool {
        let (statement, is_series) = (self.statement(), has_series(claim));
        let is_large = left.expr.size() + right.expr.size() >= 2 * SUBSTANTIAL && !claim.letters().is_empty();
        let is_bare = [left, right].iter().any(|term| term.expr.as_letter().is_some());
        let is_leaning = self.remark().has(Cue::Leaning) && !is_series && !(is_large && is_counting(claim));
        if is_bare || is_leaning || self.is_meant_to_be_true().is_err() {
            return false;
        }
        // A long formula that nearly holds shows what its names mean, unless it may define one, or they are guesses.
        let is_guess = self.sense().sequences.values().any(|meaning| matches!(meaning, Meaning::Famous(..)));
        let is_telling = is_large && !is_guess && clause(&left.expr, &right.expr).is_none();
        let has_witness = self.has_witness();
        if self.sense().doubt.is_some() && !is_telling && !has_witness {
            return false;
        }
        let is_free = || is_series || self.remark().has(Cue::Rewriting) || self.is_free(claim).is_ok();
        let is_plainly_asserted = self.is_asserted().is_ok()
            && matches!(statement.mood, Mood::Claimed | Mood::Derived | Mood::Plain)
            && !statement.cues.sentence.has_any(&[Cue::Equation, Cue::Some, Cue::Satisfies]);
        let is_supported = match () {
            () if self.is_step_of_calculation(claim, is_large) => true,
            () if is_large && self.remark().has(Cue::Rewriting) => true,
            () if is_telling && !self.sense().is_literal() && self.is_asserted().is_ok() => true,
            () if !is_plainly_asserted => false,
            () if !statement.is_alone() && !statement.cues.near.has(Cue::Equation) && has_constant_gap(claim) => {
                return true;
            }
            () if self.has_given_values() => is_large || self.is_consequence(),
            () if !self.sense().is_literal() => (has_witness && claim.letters().is_empty()) || (is_series && is_large),
            () => {
                !claim.letters().is_empty()
                    && (is_series
                        || is_counting(claim) && matches!(statement.place.role, Some(Role::Theorem | Role::Proof)))
            }
        };
        is_supported && is_free()
    }

    /// Whether true links beside it show that the chain rewrites one expression, whatever its sentence is about.
    fn is_step_of_calculation(&self, claim: &Claim, is_large: bool) -> bool {
        let (cues, is_long) = (self.statement().cues, self.is_in_a_long_calculation());
        match () {
            () if claim.letters().is_empty() => false,
            () if cues.sentence.has_any(&[Cue::Equation, Cue::Some]) => is_large && is_long,
            () if is_large => self.has_true_neighbour(),
            () => is_long && !cues.near.has(Cue::Equation),
        }
    }

    /// Whether it is drawn from the values in its sense: "if `a = 1`, then ...", with no more said of it.
    fn is_consequence(&self) -> bool {
        let statement = self.statement();
        let before = self.links[..self.at].iter().rev().take(WITNESS_REACH).map(|it| &self.statements[it.statement]);
        let gives_value = before.take_while(|other| other.sentence == statement.sentence).any(|other| {
            let letter = other.terms[0].as_ref().ok().and_then(|term| term.expr.as_letter());
            matches!(other.mood, Mood::Conditional | Mood::Assumed | Mood::Defining)
                && self.sense().values.iter().any(|(name, _)| Some(name) == letter)
        });
        let is_said = statement.mood != Mood::Plain || statement.cues.sentence.has(Cue::Where);
        gives_value && is_said && !statement.has_unit && !statement.cues.near.has_any(&[Cue::Logic, Cue::Equation])
    }

    /// Whether its sentence has other formulas on the same sequences, and all of them hold with the same meanings.
    pub(super) fn has_witness(&self) -> bool {
        let (own, sequences) = (self.statement(), &self.sense().sequences);
        let meanings = |link: &'_ Link| link.senses.first().map(|sense| sense.sequences.clone()).unwrap_or_default();
        let places = (self.at.saturating_sub(WITNESS_REACH)..=self.at + WITNESS_REACH).filter(|at| *at != self.at);
        let others = places
            .filter_map(|at| self.links.get(at))
            .filter(|other| self.statements[other.statement].sentence == own.sentence)
            .filter(|other| meanings(other).keys().any(|name| sequences.contains_key(name)))
            .collect_vec();
        !others.is_empty() && others.iter().all(|other| other.holds() && meanings(other) == *sequences)
    }
}

/// Whether its sides differ by the same amount everywhere, so that no hypothesis could make them equal.
fn has_constant_gap(claim: &Claim) -> bool {
    let Some((left, _, right)) = claim.statement.as_link().filter(|_| !claim.letters().is_empty()) else {
        return false;
    };
    let (gap, somewhere) = (left - right, claim.letters().into_iter().zip((2..).map(Expr::int)).collect_vec());
    let constant = claim.stating(Chain::new(gap.clone(), Relation::Eq, gap.substitute_all(&somewhere)));
    Probe::new(&domain::safest(&constant, &Conditions::default())).seems_true()
}
