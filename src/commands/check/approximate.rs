//! `≈`: true when the number written is the other side, rounded or cut to the digits written.

use super::result::{Approximation, Checked, Corrected, Counterexample, Finding, Proof};
use crate::commands::decimal::{self, Rounded};
use crate::commands::numeric;
use crate::prove::{self, Change, Side};
use crate::terms::decimal::{Decimal, roles};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Kind, Point, Proposition, Relation};
use crate::trusted::kernel::Value;

/// The claim in the explicit form, in which a lone `≈` is the interval that it means.
pub(super) fn explicit<S: Proposition>(claim: &Claim<S>) -> String {
    let formula = claim.statement.formula();
    let link = formula.as_chain().and_then(Chain::as_link).filter(|(_, relation, _)| *relation == Relation::Approx);
    let interval =
        link.and_then(|(left, _, right)| roles(left, right)).map(|(subject, estimate)| estimate.interval(subject));
    interval.map_or_else(|| claim.to_string(), |interval| claim.stating(interval).to_string())
}

/// Decides a chain with `≈` in it, link by link.
pub(super) fn decide(claim: &Claim, budget: &Budget) -> Checked {
    let reading = prove::with_domain(claim);
    let mut approximations = Vec::new();
    let mut whole: Option<Finding> = None;
    for (position, (left, relation, right)) in reading.statement.links().enumerate() {
        let link = reading.stating(Chain::new(left.clone(), relation, right.clone()));
        // A letter may be an integer only by its place in another link.
        let integers = &(&reading.integer_letters() & &link.letters()) - &link.integer_letters();
        let link = link.given(integers.into_iter().map(|letter| Condition::Is(letter, Kind::Integer)));
        let mut finding = if relation == Relation::Approx {
            let (finding, approximation) = decide_link(&link, left, right, budget);
            approximations.push(approximation);
            finding
        } else {
            Checked::from(prove::check(&link, budget)).finding
        };
        if let Finding::Refuted(counterexample) = &mut finding {
            counterexample.link = position;
        }
        whole = Some(match (whole, finding) {
            (Some(Finding::Proved(mut proof)), Finding::Proved(more)) => {
                proof.provisos.extend(more.provisos);
                proof.classical.extend(more.classical);
                Finding::Proved(Proof { theorem: None, also: None, ..proof })
            }
            (None | Some(Finding::Proved(_)), finding) | (Some(Finding::Unknown(_)), finding @ Finding::Refuted(_)) => {
                finding
            }
            (Some(earlier), _) => earlier,
        });
    }
    Checked { approximations, ..Checked::new(reading, whole.unwrap_or_else(|| Finding::unknown("nothing is claimed"))) }
}

fn decide_link(link: &Claim, left: &Expr, right: &Expr, budget: &Budget) -> (Finding, Approximation) {
    let roles = roles(left, right).filter(|_| link.letters().is_empty());
    let written = roles.as_ref().map_or(0, |(_, estimate)| estimate.digits.bits());
    let bits = numeric::BITS.saturating_add(u32::try_from(written).unwrap_or(u32::MAX));
    let value = |expr: &Expr| numeric::evaluate(expr, &link.definitions, bits, budget).ok();
    let Some((subject, estimate)) = roles else {
        let values = link.letters().is_empty().then(|| value(left).zip(value(right))).flatten();
        let approximation = Approximation::new(None, values.map(|(truth, guess)| (truth, decimal::middle(&guess))));
        return (Finding::unknown("≈ is decided between a number and its digits, as in π ≈ 3.14"), approximation);
    };
    let (interval, truth) = (estimate.interval(subject), value(subject));
    let mut finding = Checked::from(prove::decide(&link.stating(interval.clone()), budget)).finding;
    if let Finding::Refuted(refuted) = &mut finding {
        let known = if refuted.link == 0 { refuted.right.clone() } else { refuted.left.clone() };
        let sides = (truth.clone().map_or(known, Side::Value), Side::Value(Value::Exact(estimate.value())));
        let (left, right) = if left == subject { sides } else { (sides.1, sides.0) };
        let correction = truth
            .as_ref()
            .and_then(|truth| correction(link, subject, estimate.corrected(&decimal::middle(truth)), budget));
        **refuted = Counterexample { at: Point::new(), link: 0, left, right, correction };
    }
    (finding, Approximation::new(Some(interval), truth.map(|truth| (truth, estimate.value()))))
}

fn correction(link: &Claim, subject: &Expr, estimate: Expr, budget: &Budget) -> Option<Corrected> {
    let interval = Decimal::of(&estimate)?.interval(subject);
    let is_proved = matches!(prove::decide(&link.stating(interval), budget).verdict, prove::Verdict::Proved(_));
    let claim = link.stating(Chain::new(subject.clone(), Relation::Approx, estimate));
    is_proved.then_some(Corrected { claim, change: Change::Formula })
}

impl Approximation {
    fn new(interval: Option<Chain>, truth_and_guess: Option<(Value, Rational)>) -> Self {
        let truth_and_guess = truth_and_guess.filter(|(_, guess)| !guess.is_zero());
        let error = truth_and_guess.map(|(truth, guess)| ((decimal::middle(&truth) - &guess) / guess).abs());
        let percent = error.as_ref().map(|error| Rounded::new(&(error * Rational::from(100)), 2));
        Self { interval, relative_error: error.map(|error| Rounded::new(&error, 4)), percent }
    }
}
