//! Links in one integer that may be any at all, so that no equation or condition nearby can excuse them.

use itertools::Itertools;

use super::Suspect;
use crate::documents::context::{Cue, Mood, Statement, Term};
use crate::documents::judge::probe::{Probe, Sample, Truth};
use crate::documents::judge::{Plan, domain, in_sentences};
use crate::prose::SignKind;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Claim, Condition, Expr, Name, Node, Relation};

/// With no larger divisor, the remainders of powers and polynomials repeat within the points that are tried.
const LARGEST_DIVISOR: i64 = 12;

impl Suspect<'_> {
    /// The alarm for a link that is false on its safest domain, if its letter is certainly arbitrary.
    pub(super) fn for_arbitrary_integer(&self, safest: &Claim, left: &Term, right: &Term) -> Option<Plan> {
        let statement = self.statement();
        let letter = safest.letters().into_iter().exactly_one().ok()?;
        // The sentence that states such a goal often goes on: "that is, we must find some quotient".
        let is_goal = statement.mood == Mood::Claimed
            && statement.is_in_an_induction()
            && (statement.cues.sentence.has(Cue::Some) || !statement.cues.sentence.has(Cue::If))
            && safest.statement.rest[0].0 == Relation::Divides;
        let is_plain = safest.integer_letters().contains(&letter)
            && self.sense().is_literal()
            && left.rivals.is_empty()
            && right.rivals.is_empty()
            && matches!(statement.mood, Mood::Claimed | Mood::Derived | Mood::Plain)
            && !statement.cues.sentence.has_any(&[Cue::Special, Cue::Even, Cue::Odd])
            && (is_goal || !statement.cues.sentence.has_any(&[Cue::If, Cue::Some, Cue::Equation]));
        let (first, relation, second) = safest.statement.as_link().filter(|_| is_plain)?;
        let is_step =
            || statement.is_in_an_induction() && !self.has_estimates(safest) && Probe::new(safest).fails_throughout();
        let are_both_varying = first.mentions(&letter) && second.mentions(&letter);
        let repair = match relation {
            Relation::Eq if are_both_varying && statement.formula.signs.len() > 1 && is_step() => {
                Some(self.repair(left, right)?)
            }
            Relation::Eq => return None,
            _ if self.is_for_all_naturals(&letter)
                && Probe::new(safest).fails_often()
                && self.is_free(safest).is_ok() =>
            {
                None
            }
            _ if self.is_impossible_step(safest, &letter) => None,
            _ if let Some(claim) = self.false_in_induction(safest, &letter) => {
                return Some(Plan::Refute { claim, repair: None });
            }
            Relation::Divides if first.as_i64().is_some_and(|it| it <= LARGEST_DIVISOR) => {
                (is_step() && Probe::new(safest).never_holds(&letter, 2)).then_some(None)?
            }
            _ if are_both_varying && !first.walk().chain(second.walk()).any(has_fractional_exponent) => {
                (is_step() && Probe::new(safest).never_holds(&letter, 2)).then_some(None)?
            }
            _ => return None,
        };
        Some(Plan::Refute { claim: safest.clone(), repair })
    }

    /// Whether a calculation ends in an inequality that no integer meets, with nothing assumed that this could disprove.
    fn is_impossible_step(&self, safest: &Claim, letter: &Name) -> bool {
        let (cues, bare) = (self.statement().cues, Claim::new(safest.statement.clone()));
        self.has_true_neighbour()
            && !cues.adjacent.has_any(&[Cue::Assume, Cue::If, Cue::Not, Cue::Equation])
            && !cues.near.has_any(&[Cue::Suspect, Cue::Modular, Cue::Roughly])
            && safest.statement.rest[0].0 != Relation::Divides
            && !safest.statement.sides().flat_map(Expr::walk).any(has_fractional_exponent)
            && !self.has_estimates(safest)
            && Probe::new(&bare).never_holds(letter, -20)
    }

    /// The link on the range that a proof by induction gives to its letter, if it fails there.
    fn false_in_induction(&self, safest: &Claim, letter: &Name) -> Option<Claim> {
        let (own, statement) = (self.link().statement, self.statement());
        let has_cases = statement.cues.near.has_any(&[Cue::Even, Cue::Odd, Cue::Special]);
        if !statement.is_in_an_induction() || has_cases || self.has_estimates(safest) {
            return None;
        }
        let block = &self.statements[in_sentences(self.statements, own, statement.place.unit..usize::MAX)];
        let (mut bounds, mut cases) = (Vec::new(), Vec::new());
        for other in block.iter().filter(|other| other.place.unit == statement.place.unit) {
            for condition in other.bounds.iter().flatten().filter(|it| it.letters().contains(letter)) {
                bounds.push(start(condition, letter)?);
            }
            if let [Ok(name), Ok(value)] = &other.terms[..]
                && other.bounds.is_none()
                && name.expr.as_letter() == Some(letter)
            {
                cases.push(value.expr.as_number()?);
            }
        }
        if bounds.is_empty() {
            // With no start stated, only the goal itself is held to every value but the first few.
            let is_goal = statement.mood == Mood::Claimed && safest.statement.rest[0].0 == Relation::Divides;
            return (is_goal && Probe::new(safest).fails_often()).then(|| safest.clone());
        }
        let start = bounds.into_iter().chain(cases).max().filter(|start| *start > 1.into())?;
        let claim = Claim::new(safest.statement.clone()).given([Condition::new(
            letter.into(),
            Relation::Ge,
            Expr::number(&start),
        )]);
        let fails = Probe::new(&claim).truths(Sample::Edges).contains(&Truth::Fails);
        fails.then_some(claim)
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

/// The least value that a condition such as `k + 1 > 2` leaves to a letter. `None` if it says anything else.
fn start(condition: &Condition, letter: &Name) -> Option<Rational> {
    let (left, relation, right) = condition.as_chain()?.as_link()?;
    match left.terms() {
        [term, offset] if offset.as_i64().is_some() => {
            let bound = Expr::number(&(right.as_number()? - offset.as_number()?));
            domain::lower_bound(&Condition::new(term.clone(), relation, bound), letter)
        }
        _ => domain::lower_bound(condition, letter),
    }
}

/// Such a power may overtake another only far beyond the points that are tried.
fn has_fractional_exponent(expr: &Expr) -> bool {
    let is_fraction = |part: &Expr| {
        matches!(part.node(), Node::Div(..)) || part.as_number().is_some_and(|number| !number.is_integer())
    };
    matches!(expr.node(), Node::Pow(_, exponent) if exponent.walk().any(is_fraction))
}
