//! What is known at a line, and the two questions to ask of it: does a statement follow, and where does it fail?

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::prove::{Methods, prove};
use crate::read::Context;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Kind, Name, Point, Relation};
use crate::trusted::kernel::{NoValue, holds, is_in_domain};

const STEPS_FOR_A_POINT: u64 = 100_000;
const STEPS_FOR_ALGEBRA: u64 = 500_000;
const STEPS_FOR_A_LEAP: u64 = 3_000_000;
const MOST_POINTS: usize = 600;

/// The values that a letter takes in turn, counted from its lower bound if it has one.
const INTEGERS: [i64; 15] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 21];
const UNBOUNDED_INTEGERS: [i64; 15] = [1, 2, 3, 0, -1, 4, 5, -2, 6, 7, -3, 8, 9, 12, -4];
const REALS: [(i64, i64); 15] = [
    (2, 1),
    (3, 1),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-2, 1),
    (1, 2),
    (-1, 2),
    (4, 1),
    (-3, 1),
    (3, 2),
    (5, 1),
    (1, 10),
    (10, 1),
    (-5, 1),
];

#[derive(Clone)]
pub struct Known {
    /// The sequences of the question.
    pub definitions: Vec<Definition>,
    pub integers: BTreeSet<Name>,
    /// The ranges of the letters, and whatever else the question or the current case gives.
    pub conditions: Vec<Chain>,
    /// The induction hypothesis, once for each case that is assumed.
    pub hypotheses: Vec<Chain>,
    /// The lines that have been justified.
    pub facts: Vec<Chain>,
    pub budget: Budget,
}

/// A point at which a statement fails, although everything that is assumed holds.
pub struct Failure {
    pub at: Point,
    /// Why a side has no value there, if that is how it fails.
    pub undefined: Option<String>,
}

impl Known {
    /// The statement under the conditions that bear on it, and under these further ones.
    pub fn claim(&self, statement: &Chain, given: &[Chain]) -> Claim {
        let mut claim = Claim::new(statement.clone()).given(given.iter().cloned().map(Condition::Holds));
        let mut waiting = self.conditions.clone();
        loop {
            claim.definitions = Context::with_definitions(self.definitions.clone()).needed_by(claim.expressions());
            let letters = claim.letters();
            let bears = |condition: &mut Chain| condition.sides().any(|side| !side.letters().is_disjoint(&letters));
            let bearing = waiting.extract_if(.., bears).map(Condition::Holds).collect_vec();
            if bearing.is_empty() {
                let kind = |letter: &Name| if self.integers.contains(letter) { Kind::Integer } else { Kind::Real };
                return claim.given(letters.iter().map(|letter| Condition::Is(letter.clone(), kind(letter))));
            }
            claim.conditions.splice(..0, bearing);
        }
    }

    pub fn defines(&self, sequence: &Name) -> bool {
        self.definitions.iter().any(|clause| clause.name == *sequence)
    }

    pub fn proves(&self, statement: &Chain, given: &[Chain], methods: Methods) -> bool {
        let steps = if methods == Methods::Algebra { STEPS_FOR_ALGEBRA } else { STEPS_FOR_A_LEAP };
        prove(&self.claim(statement, given), methods, &self.budget.at_most(steps)).is_ok()
    }

    /// Whether the statement is one step from the definitions, the hypothesis and the lines above.
    pub fn follows(&self, statement: &Chain) -> bool {
        let by = |given: &[Chain]| self.proves(statement, given, Methods::Algebra);
        by(&[])
            || (!self.hypotheses.is_empty() && by(&self.hypotheses))
            || self.follows_from_lines(statement, &self.hypotheses)
    }

    /// Whether the statement is one step from the last few lines, with the help of `also`.
    pub fn follows_from_lines(&self, statement: &Chain, also: &[Chain]) -> bool {
        let recent = &self.facts[self.facts.len().saturating_sub(6)..];
        let by = |given: &[Chain]| self.proves(statement, given, Methods::Algebra);
        recent.iter().rev().any(|fact| by(std::slice::from_ref(fact)))
            || (!recent.is_empty() && recent.len() + also.len() > 1 && by(&[recent, also].concat()))
    }

    /// The first small point at which the statement is false or, failing that, undefined.
    pub fn failure(&self, statement: &Chain) -> Option<Failure> {
        let letters: BTreeSet<Name> = statement.sides().flat_map(Expr::letters).collect();
        let bears = |hypothesis: &&Chain| hypothesis.sides().any(|side| !side.letters().is_disjoint(&letters));
        self.failure_given(statement, &self.hypotheses.iter().filter(bears).cloned().collect_vec())
    }

    pub fn failure_given(&self, statement: &Chain, given: &[Chain]) -> Option<Failure> {
        let claim = self.claim(statement, given);
        let mut undefined = None;
        for at in self.points(&claim) {
            let budget = self.budget.at_most(STEPS_FOR_A_POINT);
            match holds(statement, &claim.definitions, &at, &budget) {
                Ok(false) if is_in_domain(&claim, &at, &budget) => return Some(Failure { at, undefined: None }),
                Err(NoValue::Undefined(cause)) if undefined.is_none() && is_in_domain(&claim, &at, &budget) => {
                    undefined = Some(Failure { at, undefined: Some(cause) });
                }
                _ => {}
            }
        }
        undefined
    }

    /// Small values for the claim's letters, the simplest first.
    fn points(&self, claim: &Claim) -> Vec<Point> {
        let letters = claim.letters();
        if letters.is_empty() {
            return vec![Point::new()];
        }
        let fits = |each: &usize| {
            u32::try_from(letters.len()).ok().and_then(|it| each.checked_pow(it)).is_some_and(|all| all <= MOST_POINTS)
        };
        let each = (1..=INTEGERS.len()).rev().find(fits).unwrap_or(1);
        let ranks = letters
            .iter()
            .map(|_| 0..each)
            .multi_cartesian_product()
            .sorted_by_key(|ranks| ranks.iter().sum::<usize>());
        let value = |letter: &Name, rank: usize| match self.lower_bound(letter) {
            _ if !self.integers.contains(letter) => Rational::new(REALS[rank].0, REALS[rank].1),
            Some(bound) => Rational::from(bound) + Rational::from(INTEGERS[rank]),
            None => UNBOUNDED_INTEGERS[rank].into(),
        };
        ranks
            .map(|ranks| {
                letters.iter().zip(ranks).map(|(letter, rank)| (letter.clone(), value(letter, rank))).collect()
            })
            .collect()
    }

    pub fn lower_bound(&self, letter: &Name) -> Option<i64> {
        self.conditions
            .iter()
            .filter_map(lower_bound)
            .filter(|(bounded, _)| bounded == letter)
            .map(|(_, bound)| bound)
            .max()
    }

    /// Makes a letter an integer that starts here.
    pub fn range(&mut self, letter: &Name, from: i64) {
        self.integers.insert(letter.clone());
        self.conditions.retain(|condition| lower_bound(condition).is_none_or(|(bounded, _)| bounded != *letter));
        self.conditions.push(at_least(letter, from));
    }
}

pub fn at_least(letter: &Name, bound: i64) -> Chain {
    Chain::new(letter.into(), Relation::Ge, Expr::int(bound))
}

/// The letter and its first integer value, for a chain such as `k > 2`.
pub fn lower_bound(chain: &Chain) -> Option<(Name, i64)> {
    let (letter, strict, bound) = match chain.as_link()? {
        (left, relation @ (Relation::Ge | Relation::Gt), right) => (left, relation == Relation::Gt, right),
        (left, relation @ (Relation::Le | Relation::Lt), right) => (right, relation == Relation::Lt, left),
        _ => return None,
    };
    Some((letter.as_letter()?.clone(), i64::from(i32::try_from(bound.as_i64()?).ok()?) + i64::from(strict)))
}

/// Each link of a chain as a chain of its own.
pub fn links(chain: &Chain) -> impl Iterator<Item = Chain> {
    chain.links().map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()))
}

/// For an inequality, the larger side less the smaller, and whether it is strict.
pub fn gap(left: &Expr, relation: Relation, right: &Expr) -> Option<(Expr, bool)> {
    match relation {
        Relation::Gt | Relation::Ge => Some((left - right, relation == Relation::Gt)),
        Relation::Lt | Relation::Le => Some((right - left, relation == Relation::Lt)),
        _ => None,
    }
}

/// What two relations in a row say of their ends, if anything.
pub fn composed(first: Relation, second: Relation) -> Option<Relation> {
    use Relation::{Eq, Ge, Gt, Le, Lt};
    match (first, second) {
        (Eq, other) | (other, Eq) => Some(other),
        (Ge, Ge) | (Le, Le) => Some(first),
        (Gt | Ge, Gt | Ge) => Some(Gt),
        (Lt | Le, Lt | Le) => Some(Lt),
        _ => None,
    }
}
