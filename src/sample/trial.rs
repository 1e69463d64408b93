//! Tries a claim at points of its domain: the edges first, and then points in general position.

use itertools::Itertools;

use super::estimate::Truth;
use super::evaluate::Estimator;
use super::roots::System;
use super::values::{Values, seed};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Kind, Name, Proposition, Relation};

/// Points that are drawn and, of those in the domain, how many are tried.
const DRAWN: u32 = 120;
const TRIED: usize = 16;

/// At how many points a claim held, failed, had an undefined side, and could not be estimated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub holds: usize,
    pub fails: usize,
    pub undefined: usize,
    pub unknown: usize,
}

impl Tally {
    pub fn seems_true(self) -> bool {
        self.holds > 0 && self.fails == 0
    }
}

impl FromIterator<Truth> for Tally {
    fn from_iter<Truths: IntoIterator<Item = Truth>>(truths: Truths) -> Self {
        let mut tally = Self::default();
        for truth in truths {
            *match truth {
                Truth::Holds => &mut tally.holds,
                Truth::Fails => &mut tally.fails,
                Truth::Undefined => &mut tally.undefined,
                Truth::Unknown => &mut tally.unknown,
            } += 1;
        }
        tally
    }
}

pub fn test(claim: &Claim<Formula>) -> Tally {
    truths(claim).collect()
}

/// How the claim fares at each point in turn. An implication is tried only where its premise holds.
pub fn truths(claim: &Claim<Formula>) -> impl Iterator<Item = Truth> {
    let premises = match &claim.statement {
        Formula::Implies(premise, _) => alternatives(premise),
        Formula::Iff(left, right) => [alternatives(left), alternatives(right)].concat(),
        _ => vec![Vec::new()],
    };
    let estimator = estimator(claim);
    premises
        .into_iter()
        .flat_map(move |premise| points(claim, premise))
        .map(move |at| estimator.formula(&claim.statement, &at))
}

pub fn estimator<S: Proposition>(claim: &Claim<S>) -> Estimator<'_> {
    let is_complex = claim.conditions.iter().any(|it| matches!(it, Condition::Is(_, kind) if !kind.is_real()));
    Estimator { is_complex, ..Estimator::new(&claim.definitions) }
}

/// The formula as alternatives, each of some chains that hold together. What cannot be put so asks for nothing.
fn alternatives(formula: &Formula) -> Vec<Vec<&Chain>> {
    match formula {
        Formula::Chain(chain) => vec![vec![chain]],
        Formula::Or(parts) => parts.iter().flat_map(alternatives).collect(),
        Formula::And(parts) => {
            parts.iter().map(alternatives).multi_cartesian_product().map(|all| all.concat()).take(TRIED).collect()
        }
        Formula::Implies(..) | Formula::Iff(..) => vec![Vec::new()],
    }
}

/// Points that meet the claim's conditions and these further chains. Equations among them are solved.
pub fn points<'a, S: Proposition>(claim: &'a Claim<S>, further: Vec<&'a Chain>) -> impl Iterator<Item = Values> {
    let (estimator, letters, integers) = (estimator(claim), claim.letters(), claim.integer_letters());
    let chains = claim.conditions.iter().filter_map(Condition::as_chain).chain(further).collect_vec();
    let kind = |letter: &Name| {
        let stated = claim.conditions.iter().filter_map(|it| match it {
            Condition::Is(name, kind) if name == letter => Some(*kind),
            _ => None,
        });
        let telling = stated.rev().find(|kind| !kind.is_real() || matches!(kind, Kind::Even | Kind::Odd));
        telling.unwrap_or(if integers.contains(letter) { Kind::Integer } else { Kind::Real })
    };
    let bounds = |letter: &Name| {
        let own = chains.iter().filter(|chain| chain.sides().any(|side| side.mentions(letter)));
        let sides = own.flat_map(|chain| chain.sides()).filter(|side| side.is_closed());
        sides
            .filter_map(|side: &Expr| estimator.estimate(side, &Values::default()).ok()?.number().ok()?.real().ok())
            .collect_vec()
    };
    let axes = letters.iter().map(|letter| (letter.clone(), kind(letter), bounds(letter))).collect_vec();
    let equations =
        chains.iter().copied().filter(|chain| chain.links().all(|(_, relation, _)| relation == Relation::Eq));
    let mut system = System::new(estimator, equations.clone(), &|letter| kind(letter) == Kind::Real);
    if system.unknowns.len() < system.equations.len() {
        system = System::new(estimator, equations, &|letter| kind(letter).is_real());
    }
    let rounds = match () {
        () if letters.is_empty() => 1,
        () if system.equations.is_empty() => DRAWN,
        () => 2 * TRIED as u32,
    };
    let point = move |round: u32| {
        let mut at = Values::new(round);
        for (place, (letter, kind, bounds)) in axes.iter().enumerate() {
            at.set_kind(letter, *kind);
            drawn(letter, *kind, bounds, round, place).into_iter().for_each(|value| at.set(letter, value));
        }
        let at = if system.equations.is_empty() { at } else { system.solution(at)? };
        let is_of_its_kind = |(letter, kind, _): &(Name, Kind, _)| match (kind, at.get(letter).integer()) {
            (Kind::Even | Kind::Odd, whole) => whole.is_ok_and(|whole| (whole % 2 == 0) == (*kind == Kind::Even)),
            (kind, whole) => !kind.is_integer() || whole.is_ok(),
        };
        let is_inside =
            axes.iter().all(is_of_its_kind) && chains.iter().all(|it| estimator.chain(it, &at) == Truth::Holds);
        is_inside.then_some(at)
    };
    (0..rounds).filter_map(point).take(TRIED)
}

/// A value at or near one of the letter's bounds, or `None` for its value in general position.
fn drawn(letter: &str, kind: Kind, bounds: &[f64], round: u32, place: usize) -> Option<f64> {
    let chance = seed(letter, round + 1000);
    let bound = bounds.get(chance as usize % bounds.len().max(1)).copied();
    if kind.is_integer() {
        // The first rounds are the corners of a small box, and the next ones walk away from it.
        let step = match round {
            0..8 => i64::from((round >> (place % 3)) & 1) + i64::from(round / 4 * 2),
            _ if round % 3 == 2 => return None,
            _ => (chance >> 8) as i64 % 14 - 4,
        };
        return Some(bound.unwrap_or(0.0).floor() + step as f64);
    }
    let (bound, share) =
        (bound.filter(|_| kind == Kind::Real && round % 2 == 1)?, ((chance >> 8) % 97 + 2) as f64 / 101.0);
    Some(match round / 2 % 4 {
        0 => bound + 2.0 * share,
        1 => bound - 2.0 * share,
        2 => bound * share,
        _ => bound + (bounds[(chance >> 16) as usize % bounds.len()] - bound) * share,
    })
}
