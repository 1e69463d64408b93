//! Draws other coefficients for a claim, and works out what the rest of it must then be. Nothing here is trusted:
//! every variant is proved before it is set.

use itertools::Itertools;

use super::spec::{Parameters, SetClaim};
use crate::forms::{expanded, factored, tidy};
use crate::prove::{self, Change, Verdict};
use crate::sample::Dice;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Chain, Claim, Condition, Definition, Expr, Fold, FoldKind, Look, Name, Node, Point, Relation,
};
use crate::trusted::kernel::evaluate;

pub fn values(parameters: &Parameters, dice: &mut Dice) -> Vec<(Name, Expr)> {
    parameters.iter().map(|(letter, range)| (letter.clone(), Expr::int(dice.roll(range.clone())))).collect()
}

/// The claim as it is written, with a value drawn for each of its parameters.
pub fn instance(setting: &SetClaim, parameters: &Parameters, dice: &mut Dice, budget: &Budget) -> Option<Claim> {
    let values = values(parameters, dice);
    let claim = if values.is_empty() { setting.claim.clone() } else { with_values(&setting.claim, &values, budget) };
    if setting.is_open { solved(&claim, budget) } else { Some(claim) }
}

fn with_values(claim: &Claim, values: &[(Name, Expr)], budget: &Budget) -> Claim {
    let neat = |expr: &Expr| if expr.terms().len() > 1 { expanded(expr, budget) } else { tidy(expr, budget) };
    let put = |expr: &Expr| {
        let filled = expr.substitute_all(values);
        match filled.as_fold() {
            _ if filled == *expr => filled,
            Some(fold) => with_body(expr, Fold { body: neat(&fold.body), ..fold.clone() }, budget),
            None => neat(&filled),
        }
    };
    let condition = |condition: &Condition| match condition {
        Condition::Holds(chain) => Some(Condition::Holds(chain.map(put))).filter(|it| !it.letters().is_empty()),
        Condition::Is(letter, _) => values.iter().all(|(name, _)| name != letter).then(|| condition.clone()),
    };
    Claim {
        definitions: claim
            .definitions
            .iter()
            .map(|clause| Definition { body: put(&clause.body), ..clause.clone() })
            .collect(),
        statement: claim.statement.map(put),
        conditions: claim.conditions.iter().filter_map(condition).collect(),
    }
}

/// A claim of the same kind with other numbers in it.
pub fn varied(claim: &Claim, dice: &mut Dice, budget: &Budget) -> Option<Claim> {
    let (left, relation, right) = claim.statement.as_link()?;
    let stating = |left: &Expr, right: &Expr| claim.stating(Chain::new(left.clone(), relation, right.clone()));
    match (relation, left.node()) {
        (Relation::Eq, Node::Fold(fold)) => {
            let body = varied_term(fold, dice, budget);
            solved(&stating(&with_body(left, Fold { body, ..fold.clone() }, budget), right), budget)
        }
        (Relation::Eq, Node::Apply(..)) => {
            let clause = |clause: &Definition| Definition { body: redrawn(&clause.body, dice), ..clause.clone() };
            solved(&Claim { definitions: claim.definitions.iter().map(clause).collect(), ..claim.clone() }, budget)
        }
        (Relation::Eq, _) => {
            let left = Some(redrawn(left, dice))
                .filter(|new| new != left && new.walk().all(|part| part.as_fold().is_none()))?;
            let right = if right.terms().len() > 1 { expanded(&left, budget) } else { factored(&left, budget) };
            (left != right).then(|| stating(&left, &right))
        }
        (Relation::Divides, _) => {
            let subject = match (redrawn(right, dice), right.letters().first()) {
                (new, Some(letter)) if new == *right => {
                    expanded(&(new + left * Expr::int(dice.roll(1..=4)) * Expr::from(letter)), budget)
                }
                (new, _) => new,
            };
            Some(stating(&common_divisor(&subject, claim, budget).filter(|_| left.as_i64().is_some())?, &subject))
        }
        _ => {
            let (left, right) = (redrawn(left, dice), redrawn(right, dice));
            from_first_true_value(&Claim { conditions: Vec::new(), ..stating(&left, &right) }, budget)
                .filter(|_| claim.letters().len() == 1)
        }
    }
}

/// The claim with the closed form of its left side on the right.
fn solved(claim: &Claim, budget: &Budget) -> Option<Claim> {
    let left = &claim.statement.first;
    let found = prove::find(left, &claim.definitions, &claim.conditions, budget).ok()?;
    let formula = found.whole.theorem.claim().statement.sides().last()?.clone();
    let provisos = found.whole.provisos.iter().map(|proviso| proviso.condition.clone());
    Some(claim.stating(Chain::new(left.clone(), Relation::Eq, formula)).given(provisos))
}

/// The expression with its coefficients and bases drawn again. Powers, indices and arguments stay.
fn redrawn(expr: &Expr, dice: &mut Dice) -> Expr {
    match expr.node() {
        Node::Number(_) => match expr.as_i64() {
            Some(value @ 0..=1) => Expr::int(dice.roll(value..=4)),
            Some(value @ 2..=99) => Expr::int(dice.roll((value - 3).max(2)..=value + 3)),
            _ => expr.clone(),
        },
        Node::Pow(base, exponent) if base.as_i64() != Some(-1) => redrawn(base, dice).pow(exponent),
        Node::Div(top, bottom) if top.as_i64() == Some(1) => top / redrawn(bottom, dice),
        Node::Add(_) | Node::Neg(_) | Node::Mul(_) | Node::Div(..) => expr.map_children(|child| redrawn(child, dice)),
        _ => expr.clone(),
    }
}

fn varied_term(fold: &Fold, dice: &mut Dice, budget: &Budget) -> Expr {
    let index = Expr::from(&fold.index);
    let is_power = fold.body == index || matches!(fold.body.node(), Node::Pow(base, _) if *base == index);
    let new = redrawn(&fold.body, dice);
    let (times, shift) = (dice.roll(1..=4), dice.roll(1..=3));
    match dice.roll(0..=3) {
        1.. if new != fold.body && !is_power => new,
        0 | 1 if is_power && fold.body != index => factored(&(&fold.body / &index * index.plus(shift)), budget),
        _ if is_power => {
            fold.body.substitute(&fold.index, &tidy(&(Expr::int(times + 1) * &index).plus(-shift.min(times)), budget))
        }
        // Moving every index along keeps a telescoping sum or product telescoping.
        0 | 2 => tidy(&fold.term(&index.plus(shift)), budget),
        _ if fold.kind == FoldKind::Sum => tidy(&(Expr::int(times + 1) * &fold.body), budget),
        _ => new,
    }
}

/// The new sum, written with dots if the old one was.
fn with_body(old: &Expr, fold: Fold, budget: &Budget) -> Expr {
    let Look::Dots { .. } = old.look() else { return fold.into() };
    let is_geometric = matches!(fold.body.node(), Node::Pow(base, _) if base.as_number().is_some());
    let shown = |term: Expr| if is_geometric { expanded(&term, budget) } else { first_term(&term, budget) };
    let leading = (0..3).map(|step| shown(fold.term(&fold.low.plus(step)))).collect();
    let trailing = if fold.is_infinite() { Vec::new() } else { vec![tidy(&fold.term(&fold.high), budget)] };
    Expr::from(fold).with_look(Look::Dots { leading, trailing })
}

/// A term with its sums worked out and its products left to be seen: `3×5`, not `15`.
fn first_term(term: &Expr, budget: &Budget) -> Expr {
    match term.node() {
        Node::Add(parts) if parts.iter().all(|part| part.walk().all(|it| !matches!(it.node(), Node::Div(..)))) => {
            expanded(term, budget)
        }

        _ => term.map_children(|child| first_term(child, budget)),
    }
}

/// The greatest number above 1 that divides the first values of an expression.
fn common_divisor(subject: &Expr, claim: &Claim, budget: &Budget) -> Option<Expr> {
    let letter = claim.letters().into_iter().exactly_one().ok()?;
    let mut common = Rational::from(0);
    for value in 1..=12 {
        let at = Point::from([(letter.clone(), value.into())]);
        common = common.gcd(evaluate(subject, &claim.definitions, &at, 64, budget).ok()?.exact()?);
    }
    (common.is_integer() && common > Rational::from(2)).then(|| Expr::number(&common))
}

/// An inequality, with the range in which it is true.
fn from_first_true_value(claim: &Claim, budget: &Budget) -> Option<Claim> {
    let outcome = prove::check(claim, budget);
    match outcome.verdict {
        Verdict::Proved(_) => Some(outcome.reading),
        Verdict::Refuted(refuted) => {
            let is_early = |condition: &Condition| {
                condition
                    .as_chain()
                    .and_then(Chain::as_link)
                    .is_some_and(|link| link.1 == Relation::Ge && link.2.as_i64().is_some_and(|start| start <= 12))
            };
            let correction = refuted
                .correction
                .filter(|it| matches!(&it.change, Change::Condition(condition) if is_early(condition)))?;
            Some(correction.theorem.claim().clone())
        }
        _ => None,
    }
}
