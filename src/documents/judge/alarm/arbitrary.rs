//! Links in one integer that may be any at all, so that no equation or condition nearby can excuse them.

use itertools::Itertools;

use super::{Suspect, fails_throughout};
use crate::documents::containers::Role;
use crate::documents::context::{Cue, Mood, Statement, Term};
use crate::documents::formulas::SignKind;
use crate::documents::judge::probe::{Probe, Sample, Truth};
use crate::documents::judge::{Plan, in_sentences};
use crate::expr::{Claim, Expr, Name, Node, Relation};

/// With no larger divisor, the remainders of powers and polynomials repeat within the points that are tried.
const LARGEST_DIVISOR: i64 = 12;

impl Suspect<'_> {
    /// The alarm for a link that is false on its safest domain, if its letter is certainly arbitrary.
    pub(super) fn for_arbitrary_integer(&self, safest: &Claim, left: &Term, right: &Term) -> Option<Plan> {
        let statement = self.statement();
        let letter = safest.letters().into_iter().exactly_one().ok()?;
        let is_plain = safest.integer_letters().contains(&letter)
            && self.link().senses[0].is_literal()
            && left.rivals.is_empty()
            && right.rivals.is_empty()
            && matches!(statement.mood, Mood::Claimed | Mood::Derived | Mood::Plain)
            && !statement.cues.sentence.has_any(&[
                Cue::Special,
                Cue::Even,
                Cue::Odd,
                Cue::If,
                Cue::Some,
                Cue::Equation,
            ]);
        let (first, relation, second) = safest.statement.as_link().filter(|_| is_plain)?;
        let is_step = || self.is_in_an_induction() && !self.has_estimates(safest) && fails_throughout(safest);
        let are_both_varying = first.mentions(&letter) && second.mentions(&letter);
        let repair = match relation {
            Relation::Eq if are_both_varying && statement.formula.signs.len() > 1 && is_step() => {
                Some(self.repair(left, right)?)
            }
            Relation::Eq => return None,
            _ if self.is_for_all_naturals(&letter) && fails_often(safest) && self.is_free(safest).is_ok() => None,
            Relation::Divides if first.as_i64().is_some_and(|it| it <= LARGEST_DIVISOR) => {
                (is_step() && Probe::new(safest).never_holds(&letter)).then_some(None)?
            }
            _ if are_both_varying && !first.walk().chain(second.walk()).any(has_fractional_exponent) => {
                (is_step() && Probe::new(safest).never_holds(&letter)).then_some(None)?
            }
            _ => return None,
        };
        Some(Plan::Refute { claim: safest.clone(), repair })
    }

    /// What follows from a true induction hypothesis is true, unless the proof is by contradiction too.
    fn is_in_an_induction(&self) -> bool {
        let (role, near) = (self.statement().place.role, self.statement().cues.near);
        role == Some(Role::Proof)
            && near.has(Cue::Induction)
            && !near.has_any(&[Cue::Absurd, Cue::Suspect, Cue::Algebra, Cue::Modular, Cue::Roughly])
    }

    /// Whether the sentence says "for all `n ∈ ℕ`", and has no other formula with letters.
    fn is_for_all_naturals(&self, letter: &Name) -> bool {
        let (own, statement) = (self.link().statement, self.statement());
        let sentence = in_sentences(self.statements, own, statement.sentence..statement.sentence + 1);
        let has_letters = |other: &&Statement| {
            other.terms.iter().any(|term| term.as_ref().map_or(true, |term| !term.expr.letters().is_empty()))
        };
        let others = sentence.filter(|at| *at != own).map(|at| &self.statements[at]).filter(has_letters);
        let is_natural = |other: &Statement| {
            matches!(&other.formula.signs[..], [sign] if sign.kind == SignKind::Member)
                && other.terms[0].as_ref().is_ok_and(|term| term.expr.as_letter() == Some(letter))
                && other.formula.sides[1].text.trim_end_matches([' ', '}']).ends_with(['N', 'ℕ'])
                && other.restricts.is_empty()
        };
        others.exactly_one().is_ok_and(|other| other.is_quantified && is_natural(other))
    }
}

/// Whether it fails at more than the first few values, which a book may pass over.
fn fails_often(claim: &Claim) -> bool {
    Probe::new(claim).truths(Sample::Interior).filter(|truth| *truth == Truth::Fails).count() >= 3
}

/// Such a power may overtake another only far beyond the points that are tried.
fn has_fractional_exponent(expr: &Expr) -> bool {
    let is_fraction = |part: &Expr| {
        matches!(part.node(), Node::Div(..)) || part.as_number().is_some_and(|number| !number.is_integer())
    };
    matches!(expr.node(), Node::Pow(_, exponent) if exponent.walk().any(is_fraction))
}
