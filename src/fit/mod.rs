//! Conjectures a formula from the first terms of a sequence. Nothing here is proved.
//!
//! Every `rule` that is tried is linear in its unknown numbers, so one solver fits them all. A rule counts only if
//! terms are left over that could have contradicted it.

mod formula;
mod rule;
mod solve;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use formula::{Formula, polynomial, u};
pub use rule::{Family, Rule};

use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::limits::Limit;
use rule::Shape;
use solve::Solution;

/// How many further terms a conjecture predicts.
const PREDICTED: usize = 3;

/// Terms, and the value of `n` at the first.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub start: i64,
    pub terms: Vec<Rational>,
}

#[derive(Clone, Debug)]
pub struct Conjecture {
    pub rule: Rule,
    pub formula: Formula,
    /// The terms that were not needed to fix the rule, and so confirm it.
    pub spare: usize,
    pub next: Vec<Rational>,
}

/// One term that keeps the others from following a simple rule.
#[derive(Clone, Debug)]
pub struct Misprint {
    pub position: usize,
    pub expected: Rational,
    /// What fits once the term is put right.
    pub conjecture: Conjecture,
}

#[derive(Clone, Debug)]
pub struct Fit {
    /// Simplest first. No two predict the same terms.
    pub conjectures: Vec<Conjecture>,
    pub misprint: Option<Misprint>,
}

impl Sequence {
    /// The value of `n` at a position.
    pub fn index(&self, position: usize) -> Rational {
        Rational::from(self.start) + Rational::from(position as i64)
    }

    fn with(&self, position: usize, term: Rational) -> Self {
        let mut changed = self.clone();
        changed.terms[position] = term;
        changed
    }
}

pub fn fit(sequence: &Sequence, budget: &Budget) -> Result<Fit, Limit> {
    let mut conjectures: Vec<Conjecture> = Vec::new();
    for shape in Shape::simplest_first(sequence.terms.len()) {
        // A rule that needs many more numbers than the best is no rival to it.
        if conjectures.first().is_some_and(|best| shape.parameters() > best.rule.parameters() + 2) {
            break;
        }
        if let Some(found) = conjecture(shape, sequence, budget)?
            && conjectures.iter().all(|known| known.next != found.next)
        {
            conjectures.push(found);
        }
    }
    let most = match conjectures.first() {
        None => sequence.terms.len(),
        Some(best) if best.spare == 1 => best.rule.parameters().saturating_sub(1),
        Some(_) => 0,
    };
    Ok(Fit { conjectures, misprint: misprint(sequence, most, budget)? })
}

fn conjecture(shape: Shape, sequence: &Sequence, budget: &Budget) -> Result<Option<Conjecture>, Limit> {
    let Solution::Unique(numbers) = shape.solve(sequence, None, budget)? else { return Ok(None) };
    let rule = Rule::new(shape, &numbers);
    let spare = sequence.terms.len() - shape.parameters();
    let is_confirmed = spare > 1 || rule.is_plain();
    let Some(next) = rule.continued(sequence, PREDICTED).filter(|_| is_confirmed && rule.is_proper(sequence)) else {
        return Ok(None);
    };
    Ok(Some(Conjecture { formula: Formula::of(&rule, sequence, budget), rule, spare, next }))
}

/// The one term whose repair gives the simplest rule, of at most so many parameters.
fn misprint(sequence: &Sequence, most: usize, budget: &Budget) -> Result<Option<Misprint>, Limit> {
    // The repaired term confirms nothing, so a second spare term is needed.
    let shapes = Shape::simplest_first(sequence.terms.len().saturating_sub(1));
    for shape in shapes.filter(|shape| shape.parameters() <= most && shape.is_common()) {
        let Solution::Contradicted(row) = shape.solve(sequence, None, budget)? else { continue };
        // The fault is in the terms that fixed the rule, or in those that contradicted it.
        let suspects = (0..=shape.parameters()).chain(row..=row + shape.order).unique();
        let mut repairs = Vec::new();
        for position in suspects.filter(|position| *position < sequence.terms.len()) {
            let Some(expected) = shape.term_without(sequence, position, budget)? else { continue };
            if let Some(conjecture) = conjecture(shape, &sequence.with(position, expected.clone()), budget)? {
                repairs.push(Misprint { position, expected, conjecture });
            }
        }
        if let Ok(repair) = repairs.into_iter().filter(|repair| repair.is_likely(sequence)).exactly_one() {
            return Ok(Some(repair));
        }
    }
    Ok(None)
}

impl Misprint {
    /// With one true confirmation and any term to choose from, chance alone often offers a repair. It is then
    /// believed only for a plain rule, and if a slip of the hand could have made it.
    fn is_likely(&self, sequence: &Sequence) -> bool {
        let (given, expected) = (&sequence.terms[self.position], &self.expected);
        let (typed, meant) = (given.to_string(), expected.to_string());
        let one_digit =
            typed.len() == meant.len() && typed.bytes().zip(meant.bytes()).filter(|(a, b)| a != b).count() == 1;
        let swapped = typed.bytes().in_order().eq(meant.bytes().in_order());
        let is_slip = one_digit
            || swapped
            || has_a_digit_more(&typed, &meant)
            || has_a_digit_more(&meant, &typed)
            || (given - expected).abs().is_one();
        let rule = &self.conjecture.rule;
        let is_basic = matches!(rule.family(), Family::Polynomial | Family::Geometric);
        self.conjecture.spare > 3
            || (rule.is_plain() && (self.conjecture.spare > 2 || (is_slip && is_basic && sequence.terms.len() > 4)))
    }
}

/// Whether leaving out one digit, or the sign, of the first number gives the second.
fn has_a_digit_more(longer: &str, shorter: &str) -> bool {
    (0..longer.len()).any(|at| [&longer[..at], &longer[at + 1..]].concat() == shorter)
}
