//! One step, judged once: sampling says which way to look, and the kernel decides.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::scope::Scope;
use crate::prove::{self, Falsified, Methods, Outcome, Proved, Side, Unknown, Verdict};
use crate::sample::{self, Truth};
use crate::terms::decimal;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Name, Point, Proposition, Relation};
use crate::trusted::kernel::{self, NoValue};

/// What a proof of a step may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Algebra, signs and the laws of the functions: what a reader follows unaided.
    Step,
    /// Induction, summation and limits too.
    Anything,
}

#[derive(Clone, Debug)]
pub enum Judgement {
    Holds(Box<Proved<Formula>>),
    Fails(Box<Failure>),
    Open,
}

/// A point that meets every assumption, and at which the kernel has shown the line to be false.
#[derive(Clone, Debug)]
pub struct Failure {
    pub at: BTreeMap<Name, Expr>,
    /// The two sides there, if the line is a chain.
    pub sides: Option<(Side, Side)>,
}

impl Failure {
    /// Whether the line fails because a side has no value.
    pub fn is_undefined(&self) -> bool {
        self.sides.iter().flat_map(|(left, right)| [left, right]).any(|side| matches!(side, Side::Undefined(_)))
    }
}

/// Whether a line holds under what is known. `≈`, and `=` before a rounded decimal, hold to the digits written.
/// A step between relations is an implication, and its failure a solution that is lost.
pub fn judge(scope: &Scope, line: &Formula, effort: Effort, budget: &Budget) -> Judgement {
    let claim = scope.claim(line);
    match decide(&claim, effort, budget).verdict {
        Verdict::Proved(proved) => Judgement::Holds(proved),
        Verdict::Refuted(falsified) => {
            let Falsified { at, part, .. } = *falsified;
            let own = part.filter(|(chain, _)| line.chains().contains(&chain)).map(|(_, it)| (it.left, it.right));
            let sides = own.or_else(|| sides_at(line.as_chain()?, &claim, &at, budget));
            Judgement::Fails(Box::new(Failure { at, sides }))
        }
        Verdict::Unknown(_) | Verdict::Invalid(_) => Judgement::Open,
    }
}

/// As [`judge`], for a claim that carries what is known.
pub fn decide(claim: &Claim<Formula>, effort: Effort, budget: &Budget) -> Outcome<Formula, Falsified> {
    let reading = prove::with_domain(&to_the_digits(claim));
    let seems_false = sample::truths(&reading).any(|truth| truth == Truth::Fails);
    let attempt = (!seems_false).then(|| establish(&reading, effort, budget));
    if let Some(Ok(proved)) = attempt {
        return Outcome { reading, verdict: Verdict::Proved(Box::new(proved)) };
    }
    // Points that meet an equation are found only where it is a premise.
    let is_equation = |it: &Condition| it.as_chain().is_some_and(|it| it.links().all(|link| link.1 == Relation::Eq));
    let (equations, conditions): (Vec<_>, Vec<_>) = reading.conditions.iter().cloned().partition(is_equation);
    let premises = equations.iter().filter_map(Condition::as_chain).cloned().map(Formula::from).collect_vec();
    let implication =
        Claim { conditions, ..reading.stating(Formula::all(premises).implies(reading.statement.clone())) };
    let verdict =
        match prove::decide_formula(if equations.is_empty() { &reading } else { &implication }, budget).verdict {
            Verdict::Proved(_) if let Some(Err(unknown)) = attempt.filter(|_| effort == Effort::Step) => {
                Verdict::Unknown(unknown)
            }
            verdict => verdict,
        };
    Outcome { reading, verdict }
}

/// Looks only for a proof, of a claim that has its domain and has been tried at points already.
pub fn establish(claim: &Claim<Formula>, effort: Effort, budget: &Budget) -> Result<Proved<Formula>, Unknown> {
    let claim = to_the_digits(claim);
    let plain = |theorem, method| Proved { theorem, provisos: Vec::new(), method, also: None };
    let Some(chain) = claim.as_chain() else {
        return prove::prove_formula(&claim, budget).map(|theorem| plain(theorem, "case analysis"));
    };
    let direct = (effort == Effort::Step).then(|| prove::prove(&chain, Methods::Algebra, budget));
    if let Some(Ok(theorem)) = direct {
        return Ok(plain(theorem.into(), "algebra"));
    }
    let Proved { theorem, provisos, method, also } = prove::establish(&chain, budget)?;
    match direct {
        Some(Err(unknown)) if provisos.is_empty() => return Err(unknown),
        Some(_) => {
            drop(prove::prove(&chain.given(provisos.iter().map(|it| it.condition.clone())), Methods::Algebra, budget)?)
        }
        None => {}
    }
    Ok(Proved { theorem: theorem.into(), provisos, method, also })
}

/// The claim with each link to a rounded decimal as the interval that the decimal stands for.
fn to_the_digits(claim: &Claim<Formula>) -> Claim<Formula> {
    let rounded = |chain: &Chain| {
        let (left, relation, right) = chain.as_link()?;
        let (subject, numeral) = decimal::roles(left, right)?;
        let interval = numeral.interval(subject);
        let seems = |chain: &Chain| sample::test(&claim.stating(chain.clone().into())).seems_true();
        let is_rounded = relation == Relation::Eq && !numeral.unit().is_integer() && subject.letters().is_empty();
        (relation == Relation::Approx || (is_rounded && !seems(chain) && seems(&interval))).then_some(interval)
    };
    claim.stating(claim.statement.map_chains(&mut |chain| rounded(chain).unwrap_or_else(|| chain.clone())))
}

fn sides_at(line: &Chain, claim: &Claim<Formula>, at: &BTreeMap<Name, Expr>, budget: &Budget) -> Option<(Side, Side)> {
    let ((left, _, right), values) = (line.as_link()?, at.clone().into_iter().collect_vec());
    let point: Point = at.iter().filter_map(|(letter, value)| Some((letter.clone(), value.as_number()?))).collect();
    let side =
        |side: &Expr| match kernel::evaluate(&side.substitute_all(&values), &claim.definitions, &point, 96, budget) {
            Ok(value) => Some(Side::Value(value)),
            Err(NoValue::Undefined(cause)) => Some(Side::Undefined(cause)),
            Err(_) => None,
        };
    side(left).zip(side(right))
}
