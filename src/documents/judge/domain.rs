//! The domain that a book leaves unsaid.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::probe::{Probe, is_infinite};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Claim, Condition, Expr, Function, Kind, Name, Node, Relation};

/// What the text says of the letters of a formula.
#[derive(Clone, Default)]
pub struct Conditions {
    /// In its own sentence.
    pub stated: Vec<Condition>,
    /// From the sentences before, in groups that may or may not still apply.
    pub earlier: Vec<Vec<Condition>>,
    /// Whether the sentence speaks of even or of odd numbers.
    pub parities: Vec<Kind>,
}

/// The claim on the widest of the likely domains on which it seems true.
pub fn widest(claim: &Claim, conditions: &Conditions) -> Option<Claim> {
    let stated = claim.given(about(claim, &conditions.stated));

    let (integers, reals) = letters(claim);
    let each = |letters: &BTreeSet<Name>, kind: Kind| {
        letters.iter().map(|letter| Condition::Is(letter.clone(), kind)).collect_vec()
    };
    let mut settings = vec![stated.clone()];
    // How its own sentence compares two letters overrules what was said before.
    let is_new = |earlier: &Condition| {
        let overrules =
            |own: &Condition| own == earlier || (own.letters().len() > 1 && own.letters() == earlier.letters());
        !stated.conditions.iter().any(overrules)
    };
    settings
        .extend(conditions.earlier.iter().map(|group| stated.given(about(claim, group).into_iter().filter(is_new))));
    let is_equation = claim.statement.links().all(|(_, relation, _)| relation == Relation::Eq);
    // An inequality is too easily true at a few points, so it is first taken with all that is known.
    if !is_equation && settings.len() > 1 {
        settings.swap(0, 1);
    }
    if is_infinite(&claim.statement) {
        settings.extend([1, 2, 3, 4, 5, 10].map(|inverse| stated.given(small(claim, inverse))));
    }
    settings.push(stated.given(reals.iter().map(|letter| at_least(letter, Relation::Gt, 0))));
    settings.extend(is_equation.then(|| stated.given(each(&reals, Kind::Integer))));
    for (kind, letter) in conditions.parities.iter().cartesian_product(&integers) {
        settings.push(stated.given([Condition::Is(letter.clone(), *kind)]));
    }
    let settings = settings.into_iter().unique().collect_vec();
    let stages = [(0, false), (1, false), (0, true), (1, true)].into_iter().cartesian_product(&settings);
    let tries = stages.chain([(2, true)].into_iter().cartesian_product(&settings));
    let domains = tries.map(|((start, is_proper), setting)| completed(setting, start, is_proper));
    domains.unique().find(|domain| Probe::new(domain).seems_true())
}

/// The claim on a domain so safe that any author would include it.
pub fn safest(claim: &Claim, conditions: &Conditions) -> Claim {
    let stated = claim.given(about(claim, &conditions.stated));
    let is_bounded = |letter: &Name| stated.conditions.iter().any(|condition| condition.letters().contains(letter));
    let positive = letters(claim)
        .1
        .into_iter()
        .filter(|letter| !is_bounded(letter))
        .map(|letter| at_least(&letter, Relation::Gt, 0));
    let convergent = if is_infinite(&claim.statement) { small(claim, 10) } else { Vec::new() };
    completed(&stated.given(positive.chain(convergent)), 1, true)
}

/// The claim on its stated domain, if that has no safest part: it is about binomials that are 0, or empty sums.
pub fn degenerate(claim: &Claim, conditions: &Conditions) -> Option<Claim> {
    (!Probe::new(&safest(claim, conditions)).has_points()).then(|| completed(&stated(claim, conditions), 1, false))
}

/// A claim that has its domain, away from the edges of that, if there is such a part.
pub fn narrower(claim: &Claim) -> Option<Claim> {
    let bare = Claim { conditions: Vec::new(), ..claim.clone() };
    let conditions = Conditions { stated: claim.conditions.clone(), ..Conditions::default() };
    let narrower =
        (!is_infinite(&claim.statement)).then(|| safest(&bare, &conditions)).filter(|narrower| narrower != claim)?;
    Probe::new(&narrower).has_points().then_some(narrower)
}

/// The claim on just the domain that its sentence states.
pub fn stated(claim: &Claim, conditions: &Conditions) -> Claim {
    claim.given(about(claim, &conditions.stated))
}

/// The conditions that are on nothing but letters of the claim.
pub fn about(claim: &Claim, conditions: &[Condition]) -> Vec<Condition> {
    let letters = claim.letters();
    let is_relevant =
        |condition: &&Condition| !condition.letters().is_empty() && condition.letters().is_subset(&letters);
    conditions.iter().filter(is_relevant).unique().cloned().collect()
}

/// The integer letters and the real ones.
fn letters(claim: &Claim) -> (BTreeSet<Name>, BTreeSet<Name>) {
    let integers = claim.integer_letters();
    let reals = &claim.letters() - &integers;
    (integers, reals)
}

fn at_least(letter: &Name, relation: Relation, bound: i64) -> Condition {
    Condition::new(letter.into(), relation, Expr::int(bound))
}

/// That each real letter which is raised to a varying power is near 0, as a power series needs.
fn small(claim: &Claim, inverse: i64) -> Vec<Condition> {
    let parts = claim.statement.sides().flat_map(Expr::walk);
    let bases: BTreeSet<Name> = parts
        .flat_map(|part| match part.node() {
            Node::Pow(base, exponent) if !exponent.letters().is_empty() => base.letters(),
            _ => BTreeSet::new(),
        })
        .collect();
    let bound = Expr::number(&Rational::new(1, inverse));
    (&letters(claim).1 & &bases)
        .iter()
        .map(|letter| Condition::new(Expr::call(Function::Abs, [letter.into()]), Relation::Lt, bound.clone()))
        .collect()
}

/// The least integer that a condition such as `n ≥ 4` or `0 < k` leaves to a letter.
pub fn lower_bound(condition: &Condition, letter: &Name) -> Option<Rational> {
    let (bound, is_strict) = match condition.as_chain()?.as_link()? {
        (left, relation @ (Relation::Ge | Relation::Gt), right) if left.as_letter() == Some(letter) => {
            (right, relation == Relation::Gt)
        }
        (left, relation @ (Relation::Le | Relation::Lt), right) if right.as_letter() == Some(letter) => {
            (left, relation == Relation::Lt)
        }
        _ => return None,
    };
    bound.as_number().map(|bound| if is_strict { bound.floor() + Rational::from(1) } else { bound.ceil() })
}

/// With integers from `start` on and every side defined. A proper domain has no empty sums and no binomials that are 0.
fn completed(claim: &Claim, start: i64, is_proper: bool) -> Claim {
    let (integers, reals) = letters(claim);
    let mut conditions = claim.conditions.clone();
    for letter in &integers {
        let stated = conditions.iter().filter_map(|condition| lower_bound(condition, letter)).max();
        if stated.is_none_or(|bound| start > 0 && bound < start.into()) {
            conditions.retain(|condition| lower_bound(condition, letter).is_none());
            conditions.push(at_least(letter, Relation::Ge, start));
        }
    }
    let needs =
        claim.statement.sides().flat_map(Expr::walk).flat_map(|part| needs(part, &reals, is_proper)).collect_vec();
    let mut completed = Claim { conditions, ..claim.clone() };
    let given = completed.conditions.len();
    completed.conditions.extend(about(claim, &needs));
    for at in (given..completed.conditions.len()).rev() {
        let need = completed.conditions.remove(at);
        if !follows(&completed, &need) {
            completed.conditions.insert(at, need);
        }
    }
    completed
}

/// Whether a condition would seem to add nothing.
fn follows(claim: &Claim, condition: &Condition) -> bool {
    let kinds = claim.integer_letters().into_iter().map(|letter| Condition::Is(letter, Kind::Integer));
    let implication = condition.as_chain().map(|chain| claim.stating(chain.clone()).given(kinds));
    implication.is_some_and(|implication| Probe::new(&implication).seems_true())
}

/// What the top of an expression asks of its letters.
fn needs(expr: &Expr, reals: &BTreeSet<Name>, is_proper: bool) -> Vec<Condition> {
    let subtracts = |expr: &Expr| expr.walk().any(|part| matches!(part.node(), Node::Neg(_)));
    let positive = |expr: &Expr, relation: Relation| {
        (&expr.letters() & reals).iter().map(|letter| at_least(letter, relation, 0)).collect()
    };
    match expr.node() {
        Node::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Factorial | Function::Catalan | Function::Harmonic | Function::Sqrt, [inner])
                if subtracts(inner) =>
            {
                vec![signed(inner, Relation::Ge)]
            }
            (Function::Ln, [inner]) if subtracts(inner) => vec![signed(inner, Relation::Gt)],
            (Function::Ln, [inner]) => positive(inner, Relation::Gt),
            (Function::Binomial, [top, bottom]) if is_proper => {
                vec![signed(bottom, Relation::Ge), Condition::new(bottom.clone(), Relation::Le, top.clone())]
            }
            _ => Vec::new(),
        },
        // A real letter that makes a denominator 0 is the prover's to find, as a proviso.
        Node::Div(_, bottom) => {
            let may_vanish = |factor: &&Expr| {
                matches!(factor.node(), Node::Add(_)) && subtracts(factor) && factor.letters().is_disjoint(reals)
            };
            bottom.factors().iter().filter(may_vanish).map(|factor| signed(factor, Relation::Ne)).collect()
        }
        Node::Fold(fold) if is_proper && !fold.is_infinite() => {
            vec![Condition::new(fold.high.clone(), Relation::Ge, fold.low.clone())]
        }
        _ => Vec::new(),
    }
}

/// `n − k ≥ 0`, written as `n ≥ k`.
fn signed(expr: &Expr, relation: Relation) -> Condition {
    let (added, subtracted): (Vec<Expr>, Vec<Expr>) = expr.terms().iter().partition_map(|term| match term.node() {
        Node::Neg(inner) => itertools::Either::Right(inner.clone()),
        _ => itertools::Either::Left(term.clone()),
    });
    Condition::new(Expr::add_all(added), relation, Expr::add_all(subtracted))
}
