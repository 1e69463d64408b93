//! Claims with connectives, by their clausal form.
//!
//! A link is true where both its sides are defined and its relation holds, and false everywhere else.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::goal::{Context, Goal, within_room};
use super::verdicts::as_chain;
use super::{Is, Kernel, Rejection, Statement, require};
use crate::trusted::algebra::Poly;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Kind, Name, Relation};
use crate::trusted::limits::{CLAUSES, Limit};

/// A number for each letter, as a term such as `√2`.
pub type Values = BTreeMap<Name, Expr>;

/// Where all the hypotheses are true, some conclusion is. Each of them is one link.
#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub hypotheses: Vec<Chain>,
    pub conclusions: Vec<Chain>,
}

/// Clauses that all hold exactly where the formula does. Those of `a => b` come first among those of `a <=> b`.
pub fn clauses(formula: &Formula) -> Result<Vec<Clause>, Limit> {
    signed_clauses(formula, true)
}

/// The clauses of a formula, or of its negation.
fn signed_clauses(formula: &Formula, is_affirmed: bool) -> Result<Vec<Clause>, Limit> {
    let implication = |left: &Formula, right: &Formula| {
        joined(
            [(left, !is_affirmed), (right, is_affirmed)].map(|(part, sign)| signed_clauses(part, sign)),
            !is_affirmed,
        )
    };
    match formula {
        Formula::Chain(chain) => {
            let units = chain.links().map(|(left, relation, right)| {
                let link = vec![Chain::new(left.clone(), relation, right.clone())];
                let (hypotheses, conclusions) = if is_affirmed { (Vec::new(), link) } else { (link, Vec::new()) };
                Ok(vec![Clause { hypotheses, conclusions }])
            });
            joined(units, is_affirmed)
        }
        Formula::And(parts) => joined(parts.iter().map(|part| signed_clauses(part, is_affirmed)), is_affirmed),
        Formula::Or(parts) => joined(parts.iter().map(|part| signed_clauses(part, is_affirmed)), !is_affirmed),
        Formula::Implies(left, right) => implication(left, right),
        Formula::Iff(left, right) if count_of_equivalences(formula) <= CLAUSES.ilog2() as usize => {
            joined([implication(left, right), implication(right, left)], is_affirmed)
        }
        Formula::Iff(..) => Err(Limit::Clauses),
    }
}

/// Each equivalence inside another doubles the work, even where it gives no clause.
fn count_of_equivalences(formula: &Formula) -> usize {
    match formula {
        Formula::Chain(_) => 0,
        Formula::And(parts) | Formula::Or(parts) => parts.iter().map(count_of_equivalences).sum(),
        Formula::Implies(left, right) => count_of_equivalences(left) + count_of_equivalences(right),
        Formula::Iff(left, right) => 1 + count_of_equivalences(left) + count_of_equivalences(right),
    }
}

/// The clauses of the conjunction, or of the disjunction, of some lists of clauses.
fn joined(
    parts: impl IntoIterator<Item = Result<Vec<Clause>, Limit>>,
    is_conjunction: bool,
) -> Result<Vec<Clause>, Limit> {
    let length = |clauses: &[Clause]| -> usize {
        clauses.iter().map(|clause| 1 + clause.hypotheses.len() + clause.conclusions.len()).sum()
    };
    let mut all = if is_conjunction { Vec::new() } else { vec![Clause::default()] };
    for part in parts {
        let part = part?;
        let (old, new) = if is_conjunction { (1, 1) } else { (part.len(), all.len()) };
        if length(&all) * old + length(&part) * new > CLAUSES {
            return Err(Limit::Clauses);
        }
        let either = |(a, b): (&Clause, &Clause)| Clause {
            hypotheses: [&a.hypotheses[..], &b.hypotheses].concat(),
            conclusions: [&a.conclusions[..], &b.conclusions].concat(),
        };
        all = if is_conjunction {
            [all, part].concat()
        } else {
            all.iter().cartesian_product(&part).map(either).collect()
        };
    }
    Ok(all)
}

/// The claim that the values lie in the domain, and that one clause fails there.
pub fn failure_at(claim: &Claim<Formula>, at: &Values, clause: usize) -> Result<Claim<Formula>, Rejection> {
    let is = |name: &Name, kind| claim.conditions.contains(&Condition::Is(name.clone(), kind));
    let (units, letters): (Vec<Name>, Vec<Name>) =
        claim.letters().into_iter().partition(|name| is(name, Kind::Imaginary));
    require(at.keys().eq(&letters), "the point does not give each letter one value")?;
    require(at.values().flat_map(Expr::letters).all(|name| units.contains(&name)), "a value has letters")?;
    let clause = clauses(&claim.statement)?.into_iter().nth(clause);
    let Clause { hypotheses, conclusions } = clause.ok_or(Rejection::Misapplied("there is no such clause"))?;
    // Only a defined number equals itself, and only a real one is at most itself.
    let is_number = |name: &Name| {
        Chain::new(name.into(), if is(name, Kind::Complex) { Relation::Eq } else { Relation::Le }, name.into())
    };
    let kinds = claim.conditions.iter().filter_map(|condition| match condition {
        Condition::Is(name, kind) if kind.is_integer() => {
            Some(Chain::new(Expr::int(1), Relation::Divides, name.into()))
        }
        Condition::Is(name, Kind::Real) => Some(Chain::new(name.into(), Relation::Le, name.into())),
        Condition::Is(..) | Condition::Holds(_) => None,
    });
    let is_about_reals = |condition: &&Condition| !matches!(condition, Condition::Is(_, kind) if !kind.is_real());
    let conditions = claim.conditions.iter().filter(is_about_reals).filter_map(as_chain);
    let met = letters.iter().map(is_number).chain(kinds).chain(conditions).chain(hypotheses).map(Formula::from);
    let unmet = conclusions.into_iter().map(|link| Formula::from(link).implies(Formula::FALSE));
    let values =
        at.iter().map(|(name, value)| Definition { name: name.clone(), patterns: Vec::new(), body: value.clone() });
    let imaginary = claim.conditions.iter().filter(|condition| matches!(condition, Condition::Is(_, Kind::Imaginary)));
    Ok(Claim {
        definitions: values.chain(claim.definitions.iter().cloned()).collect(),
        statement: Formula::And(met.chain(unmet).collect()),
        conditions: imaginary.cloned().collect(),
    })
}

impl Kernel {
    /// The goals of termination, and then those of each clause.
    pub fn formula_goals(&self, claim: &Claim<Formula>) -> Result<Vec<Goal>, Rejection> {
        let (domain, mut goals) = (self.domain(claim)?, self.termination()?);
        for clause in clauses(&claim.statement)? {
            goals.extend(self.clause_goals(&domain, &clause)?);
            within_room(goals.iter().map(Goal::size).sum())?;
        }
        Ok(goals)
    }

    /// Under the hypotheses: each conclusion is defined where it is the first whose relation holds, and the last one's
    /// relation holds where no other does. Those that are sure to be defined are taken first.
    pub fn clause_goals(&self, domain: &Context, clause: &Clause) -> Result<Vec<Goal>, Rejection> {
        let statement = |link: &Chain| Statement::of_link(link.as_link().ok_or(Rejection::Misapplied("not one link"))?);
        let (mut context, mut necessary) = (domain.clone(), Vec::new());
        for link in &clause.hypotheses {
            let link = self.expand_chain(link)?;
            for goal in self.necessary_goals(domain, &link)? {
                if !goal.is_existence && goal.context.facts.len() == domain.facts.len() {
                    context = self.assuming(&context, &[self.statement(&goal.aim)])?;
                }
                necessary.push(goal);
            }
            context = self.assuming(&context, &[statement(&link)?])?;
        }
        let open_goals = |context: &Context, link: &Chain| -> Result<Vec<Goal>, Rejection> {
            let is_same = |goal: &Goal, met: &Goal| {
                (&goal.aim, &goal.written, &goal.context.integers) == (&met.aim, &met.written, &met.context.integers)
                    && goal.is_existence == met.is_existence
                    && goal.context.facts[context.facts.len()..] == met.context.facts[domain.facts.len()..]
            };
            let goals = self.definedness(context, link)?.into_iter();
            Ok(goals.filter(|goal| !necessary.iter().any(|met| is_same(goal, met))).collect())
        };
        let (mut sure, mut doubtful, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        for link in &clause.conclusions {
            let link = self.expand_chain(link)?;
            if open_goals(&context, &link)?.is_empty() { &mut sure } else { &mut doubtful }.push(link);
        }
        let mut last = Goal::new(&context, Poly::ZERO, Is::Positive);
        for link in sure.iter().chain(&doubtful) {
            let relation = statement(link)?;
            goals.extend(open_goals(&self.assuming(&context, std::slice::from_ref(&relation))?, link)?);
            last = self.goal(&context, &relation)?;
            context = self.assuming(&context, &[relation.opposite()?])?;
        }
        goals.push(last);
        Ok(goals)
    }
}
