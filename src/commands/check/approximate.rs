//! `≈`: true when the number written is the other side, rounded or cut to the digits written.

use super::{Checked, Corrected, Counterexample, Finding};
use crate::commands::decimal::{self, Rounded};
use crate::commands::numeric;
use crate::prove::{self, Change, Side};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Kind, Look, Node, Point, Relation};
use crate::trusted::kernel::Value;
use crate::trusted::limits::DIGITS;

/// What one `≈` was taken to mean, and how far off it is.
#[derive(Clone, Debug)]
pub(super) struct Approximation {
    pub interval: Option<Chain>,
    /// The difference over the number written: 1024 is 2.4% off 1000.
    pub relative_error: Option<Rounded>,
    pub percent: Option<Rounded>,
}

/// A number as people write an estimate: digits, perhaps with a sign and a power of ten.
struct Estimate {
    /// The signed digits, as a number.
    digits: Rational,
    /// The last digit that counts stands for ten to this power. Zeros at the end of a whole number do not count.
    last: i64,
    /// The power of ten that the digits are multiplied by.
    scale: i64,
}

impl Estimate {
    fn of(expr: &Expr) -> Option<Self> {
        let scaled = |estimate: Self, by: i64| {
            let scale = estimate.scale.checked_add(by).filter(|scale| scale.unsigned_abs() < DIGITS)?;
            Some(Self { scale, ..estimate })
        };
        match expr.node() {
            Node::Number(value) => {
                let digits =
                    if let Look::Digits(digits) = expr.look() { digits.to_string() } else { value.to_string() };
                let last = match digits.split_once('.') {
                    Some((_, decimals)) => -(decimals.len() as i64),
                    None if !value.is_integer() => return None,
                    None if value.is_zero() => 0,
                    None => (digits.len() - digits.trim_end_matches('0').len()) as i64,
                };
                Some(Self { digits: value.clone(), last, scale: 0 })
            }
            Node::Neg(inner) => Self::of(inner).map(|estimate| Self { digits: -&estimate.digits, ..estimate }),
            Node::Pow(..) => scaled(Self { digits: Rational::ONE, last: 0, scale: 0 }, exponent_of_ten(expr)?),
            Node::Div(top, bottom) => scaled(Self::of(top)?, exponent_of_ten(bottom)?.checked_neg()?),
            Node::Mul(factors) => {
                let (first, scales) = factors.split_first()?;
                scales.iter().try_fold(Self::of(first)?, |estimate, scale| scaled(estimate, exponent_of_ten(scale)?))
            }
            _ => None,
        }
    }

    fn value(&self) -> Rational {
        &self.digits * decimal::power_of_ten(self.scale)
    }

    /// Other digits at the same scale, with so many decimal places.
    fn written(&self, digits: &Rational, places: i64) -> Expr {
        let digits = decimal::with_places(digits, usize::try_from(places).unwrap_or(0));
        if self.scale == 0 { digits } else { digits * Expr::int(10).pow(&Expr::int(self.scale)) }
    }

    /// Rounding takes in half a unit on each side, and cutting takes in a whole unit away from zero.
    fn interval(&self, subject: &Expr) -> Chain {
        let unit = decimal::power_of_ten(self.last);
        let half = &unit / Rational::from(2);
        let rounded_from = |digits: Rational| (Relation::Le, self.written(&digits, 1 - self.last));
        let cut_from = |digits: Rational| (Relation::Lt, self.written(&digits, -self.last));
        let low =
            if self.digits.is_positive() { rounded_from(&self.digits - &half) } else { cut_from(&self.digits - &unit) };
        let high =
            if self.digits.is_negative() { rounded_from(&self.digits + &half) } else { cut_from(&self.digits + &unit) };
        Chain { first: low.1, rest: vec![(low.0, subject.clone()), high] }
    }

    /// The true value, to as many significant digits as this estimate has.
    fn corrected(&self, truth: &Value) -> Expr {
        let digits = decimal::middle(truth) / decimal::power_of_ten(self.scale);
        let shift = decimal::magnitude(&digits) - decimal::magnitude(&self.digits);
        let scale = if self.scale == 0 || shift == 0 { self.scale } else { self.scale + shift };
        let last = if scale == self.scale { self.last + shift.min(0) } else { self.last };
        let unit = decimal::power_of_ten(last);
        let units = decimal::middle(truth) / decimal::power_of_ten(scale) / &unit;
        let size = (units.abs() + Rational::new(1, 2)).floor() * unit;
        Self { digits: Rational::ZERO, last, scale }.written(&if units.is_negative() { -size } else { size }, -last)
    }
}

fn exponent_of_ten(expr: &Expr) -> Option<i64> {
    match expr.node() {
        Node::Pow(base, exponent) if base.as_i64() == Some(10) => exponent.as_i64(),
        Node::Number(value) if value.is_positive() => {
            Some(decimal::magnitude(value)).filter(|exponent| decimal::power_of_ten(*exponent) == *value)
        }
        _ => None,
    }
}

/// The side that is estimated, and the estimate. Where both sides can be one, it is that with the coarser digits.
fn roles<'a>(left: &'a Expr, right: &'a Expr) -> Option<(&'a Expr, Estimate)> {
    let is_power = |side: &Expr| matches!(side.node(), Node::Pow(..) | Node::Div(..));
    match (Estimate::of(left), Estimate::of(right)) {
        (Some(one), Some(other)) if !is_power(left) && one.last + one.scale > other.last + other.scale => {
            Some((right, one))
        }
        (_, Some(estimate)) => Some((left, estimate)),
        (estimate, None) => Some((right, estimate?)),
    }
}

/// The claim with a lone `≈` as the interval that it means, so that it is in the explicit form.
pub(super) fn explicit(claim: &Claim) -> Claim {
    let link = claim.statement.as_link().filter(|(_, relation, _)| *relation == Relation::Approx);
    let interval =
        link.and_then(|(left, _, right)| roles(left, right)).map(|(subject, estimate)| estimate.interval(subject));
    interval.map_or_else(|| claim.clone(), |interval| claim.stating(interval))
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
                Finding::Proved(super::Proof { also: None, ..proof })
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
        let correction = truth.as_ref().and_then(|truth| correction(link, subject, estimate.corrected(truth), budget));
        **refuted = Counterexample { at: Point::new(), link: 0, left, right, correction };
    }
    (finding, Approximation::new(Some(interval), truth.map(|truth| (truth, estimate.value()))))
}

fn correction(link: &Claim, subject: &Expr, estimate: Expr, budget: &Budget) -> Option<Corrected> {
    let interval = Estimate::of(&estimate)?.interval(subject);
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
