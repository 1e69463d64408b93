//! Theorems and refutations, and the only two functions that make them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::goal::{Context, Goal, within_room};
use super::{
    Certificate, Disproof, Divergence, Failure, Is, Kernel, NoValue, Null, Rejection, Rule, Source, Statement, holds,
    require,
};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Function, Kind, Node, Point, Relation};

/// A claim that holds, with its sides defined, at every point that meets its conditions.
#[derive(Clone, Debug)]
pub struct Theorem {
    claim: Claim,
    certificate: Certificate,
    classical: Vec<&'static str>,
}

impl Theorem {
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The classical theorems that the proof rests on, by name.
    pub fn classical(&self) -> &[&'static str] {
        &self.classical
    }
}

/// A point of a claim's domain at which a link fails or is undefined.
#[derive(Clone, Debug)]
pub struct Refutation {
    at: Point,
    link: usize,
}

impl Refutation {
    pub fn at(&self) -> &Point {
        &self.at
    }

    /// The link of the chain that fails, from 0.
    pub fn link(&self) -> usize {
        self.link
    }
}

/// A certificate that the kernel does not accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejected {
    /// The rule that fails, from 0. None if the fault is in the claim, or in its evaluation.
    pub step: Option<usize>,
    pub why: Rejection,
}

impl From<Rejection> for Rejected {
    fn from(why: Rejection) -> Self {
        Self { step: None, why }
    }
}

/// Makes a theorem of a claim, if the certificate proves it.
pub fn check(claim: &Claim, certificate: Certificate, budget: &Budget) -> Result<Theorem, Rejected> {
    let kernel = Kernel::new(&claim.definitions, budget)?;
    let mut classical = BTreeSet::new();
    match &certificate {
        Certificate::Evaluation => {
            require(claim.letters().is_empty(), "the claim has letters")?;
            let outcome = holds(&claim.statement, &claim.definitions, &Point::new(), budget);
            require(outcome == Ok(true), "evaluation does not show that the claim holds")?;
        }
        Certificate::Rules(rules) => {
            kernel.replay(kernel.claim_goals(claim)?.concat(), rules)?;
            for rule in rules {
                if let Rule::Have(Source::Limit(limit))
                | Rule::Rewrite(Source::Limit(limit))
                | Rule::RewriteEverywhere(Source::Limit(limit)) = rule
                {
                    classical.extend(limit.tails.iter().filter_map(|tail| match tail.null {
                        Null::Remainder { series, .. } => Some(series.name()),
                        _ => None,
                    }));
                }
            }
        }
    }
    Ok(Theorem { claim: claim.clone(), certificate, classical: classical.into_iter().collect() })
}

/// Makes a refutation of a claim, if the point is in its domain and the link fails there.
pub fn refute(claim: &Claim, disproof: &Disproof, budget: &Budget) -> Result<Refutation, Rejected> {
    let Disproof { at, link, failure } = disproof;
    let kernel = Kernel::new(&claim.definitions, budget)?;
    require(is_in_domain(claim, at, budget), "the point is not in the domain")?;
    let (left, relation, right) =
        claim.statement.links().nth(*link).ok_or(Rejection::Misapplied("there is no such link"))?;
    let chain = Chain::new(left.clone(), relation, right.clone());
    match failure {
        Failure::Evaluation => {
            let outcome = holds(&chain, &claim.definitions, at, budget);
            require(matches!(outcome, Ok(false) | Err(NoValue::Undefined(_))), "evaluation does not show a failure")?;
        }
        // If the sides are defined they have their total values, and if they are not the claim fails anyway.
        Failure::Opposite(rules) | Failure::Divergence { rules, .. } => {
            kernel.replay(kernel.failure_goals(&chain, at, failure)?, rules)?;
        }
    }
    Ok(Refutation { at: at.clone(), link: *link })
}

/// Whether the point gives each letter a value of its kind, and certainly meets every condition.
pub fn is_in_domain(claim: &Claim, at: &Point, budget: &Budget) -> bool {
    at.keys().eq(&claim.letters())
        && claim.integer_letters().iter().all(|letter| at[letter].is_integer())
        && claim
            .conditions
            .iter()
            .filter_map(as_chain)
            .all(|chain| holds(&chain, &claim.definitions, at, budget) == Ok(true))
}

/// What a condition says beyond the kind of its letter.
fn as_chain(condition: &Condition) -> Option<Chain> {
    let parity = |name, remainder| {
        Chain::new(Expr::call(Function::Mod, [Expr::from(name), Expr::int(2)]), Relation::Eq, Expr::int(remainder))
    };
    match condition {
        Condition::Holds(chain) => Some(chain.clone()),
        Condition::Is(name, Kind::Even) => Some(parity(name, 0)),
        Condition::Is(name, Kind::Odd) => Some(parity(name, 1)),
        Condition::Is(_, Kind::Integer | Kind::Real) => None,
        // No real value is √−1, and the kernel rejects a call of `re` until lowering has removed it.
        Condition::Is(name, Kind::Complex | Kind::Imaginary) => {
            Some(Chain::new(Expr::call(Function::Re, [Expr::from(name)]), Relation::Eq, Expr::int(0)))
        }
    }
}

impl Kernel {
    fn expand_chain(&self, chain: &Chain) -> Result<Chain, Rejection> {
        let rest =
            chain.rest.iter().map(|(relation, side)| Ok::<_, Rejection>((*relation, self.definitions.expand(side)?)));
        Ok(Chain { first: self.definitions.expand(&chain.first)?, rest: rest.try_collect()? })
    }

    /// The claim's integer letters and its conditions.
    pub fn domain(&self, claim: &Claim) -> Result<Context, Rejection> {
        let mut context = Context { integers: claim.integer_letters().into_iter().collect(), ..Context::default() };
        for chain in claim.conditions.iter().filter_map(as_chain) {
            let links: Vec<_> = self.expand_chain(&chain)?.links().map(Statement::of_link).try_collect()?;
            context = self.assuming(&context, &links)?;
        }
        Ok(context)
    }

    /// The goals of termination, of definedness, and of the links.
    pub fn claim_goals(&self, claim: &Claim) -> Result<[Vec<Goal>; 3], Rejection> {
        let (context, chain) = (self.domain(claim)?, self.expand_chain(&claim.statement)?);
        let links: Vec<_> = chain.links().map(Statement::of_link).try_collect()?;
        Ok([self.termination()?, self.definedness(&context, &chain)?, self.goals(&context, &links)?])
    }

    /// A link with the values of a point put for its letters.
    pub fn link_at(&self, link: &Chain, at: &Point) -> Result<Statement, Rejection> {
        let values = at.iter().map(|(name, value)| (name.clone(), Expr::number(value))).collect_vec();
        let link = self.expand_chain(link)?.map(|side| side.substitute_all(&values));
        Statement::of_link(link.as_link().ok_or(Rejection::Misapplied("not one link"))?)
    }

    /// The goals that show that a link fails at a point.
    pub fn failure_goals(&self, link: &Chain, at: &Point, failure: &Failure) -> Result<Vec<Goal>, Rejection> {
        let (statement, mut goals) = (self.link_at(link, at)?, self.termination()?);
        let Failure::Divergence { series, from, test, size, .. } = failure else {
            goals.push(self.goal(&Context::default(), &statement.opposite()?)?);
            return Ok(goals);
        };
        // This refuses `sum(…) = inf`, which says that the series diverges.
        self.atoms.difference(&statement)?;
        let is_reached = is_always_evaluated(series, &statement.left) || is_always_evaluated(series, &statement.right);
        let fold = series.as_fold().filter(|fold| is_reached && fold.is_infinite() && fold.kind == FoldKind::Sum);
        let fold = fold.ok_or(Rejection::Misapplied("the link has no such series"))?;
        require(!size.is_zero(), "the size of the terms is 0")?;
        let (k, relative) = (Expr::from(&fold.index), &fold.body / Expr::number(size));
        let far = self.in_range(&Context::default(), &fold.index, &Expr::number(from), &fold.high)?;
        let large = if *test == Divergence::TermTest { &relative * &relative } else { k * relative };
        goals.push(self.goal(&far, &Statement::that(&large.plus(-1), Is::NonNegative))?);
        Ok(goals)
    }

    fn replay(&self, mut goals: Vec<Goal>, rules: &[Rule]) -> Result<(), Rejected> {
        goals.reverse();
        let mut waiting: usize = goals.iter().map(Goal::size).sum();
        for (step, rule) in rules.iter().enumerate() {
            let mut take_step = || {
                let goal = goals.pop().ok_or(Rejection::Misapplied("no goal is left"))?;
                self.atoms.budget().spend(goal.size() as u64 / 8)?;
                let premises = self.apply(&goal, rule)?;
                waiting = waiting - goal.size() + premises.iter().map(Goal::size).sum::<usize>();
                goals.extend(premises.into_iter().rev());
                within_room(waiting)
            };
            take_step().map_err(|why| Rejected { step: Some(step), why })?;
        }
        require(goals.is_empty(), "a goal is left unproved").map_err(|why| Rejected { step: Some(rules.len()), why })
    }
}

/// Whether `part` stands in `expr` outside every binder, count and choice of cases.
fn is_always_evaluated(part: &Expr, expr: &Expr) -> bool {
    let is_open = expr.node().binders().is_empty() && !matches!(expr.node(), Node::Count(..) | Node::Cases(_));
    part == expr || (is_open && expr.children().into_iter().any(|child| is_always_evaluated(part, child)))
}
