//! Whether a link that holds under no reading is a misprint.
//!
//! Most such links are not: they are equations to solve, hypotheses and what follows from them. So an alarm needs all
//! of three things. Nothing in the words or the notation may cast doubt on it. It must fail almost everywhere, so
//! that no unstated condition can save it. And something must show that it was meant as an identity.
//!
//! A link that is one number away from the truth needs less, if the document bears that out (`corroboration`).

mod arbitrary;
mod calculation;
mod chain;
mod corroboration;
mod dots;
mod doubts;
mod freedom;
mod identity;
mod slips;

use itertools::Itertools;

use super::glossary::clause;
use super::links::{Link, chains, may_be_first_value};
use super::probe::{Probe, Sample, Truth};
use super::sense::Sense;
use super::{Decision, Plan, domain};
use crate::documents::context::{Mood, Statement, Term};
use crate::trusted::expr::{Claim, Expr, Function, Look, Node, Relation};

/// Nodes in the smallest link that is more likely an identity than an equation.
const SUBSTANTIAL: usize = 7;

type Doubt<T = ()> = Result<T, String>;

fn unless(is_doubtful: bool, reason: &str) -> Doubt {
    if is_doubtful { Err(reason.into()) } else { Ok(()) }
}

#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub statements: &'a [Statement],
    pub links: &'a [Link],
    /// One for each link before this one.
    pub decided: &'a [Decision],
    pub at: usize,
    /// The place among the link's senses of the one in which it is taken.
    pub sense: usize,
}

impl Suspect<'_> {
    fn link(&self) -> &Link {
        &self.links[self.at]
    }

    fn statement(&self) -> &Statement {
        &self.statements[self.link().statement]
    }

    fn sense(&self) -> &Sense {
        &self.link().senses[self.sense]
    }

    fn text(&self, side: usize) -> &str {
        &self.statement().formula.sides[side].text
    }

    /// The link with these sides, in its sense and with no domain.
    fn claim(&self, left: &Expr, right: &Expr) -> Option<Claim> {
        let chain = chains(self.statement(), self.link().sides.1, left, right).pop()?;
        Some(self.link().senses.get(self.sense)?.claim(&chain))
    }

    pub fn is_plainly_universal(&self) -> bool {
        let terms = self
            .link()
            .terms(self.statement())
            .filter(|(left, right)| left.rivals.is_empty() && right.rivals.is_empty());
        let claim = terms.and_then(|(left, right)| self.claim(&left.expr, &right.expr));
        claim.is_some_and(|claim| {
            self.link().is_pinned(self.statement(), &claim)
                && self.is_asserted().is_ok()
                && self.is_understood(&claim).is_ok()
        })
    }

    pub fn alarm(&self) -> Doubt<Plan> {
        let Some((left, right)) = self.link().terms(self.statement()) else { return self.misfit_in_dots() };
        unless(self.holds_with_dots_as_products(), "its full stops may be signs of multiplication")?;
        self.as_it_stands(left, right).or_else(|doubt| self.corroborated(left, right).ok_or(doubt))
    }

    fn as_it_stands(&self, left: &Term, right: &Term) -> Doubt<Plan> {
        let claim = self.claim(&left.expr, &right.expr).ok_or("it cannot be stated")?;
        let is_first_value = clause(&left.expr, &right.expr).is_some_and(|it| may_be_first_value(&it));
        unless(
            is_first_value
                && self.link().sides.0 == 0
                && (self.statement().is_alone() || self.statement().mood != Mood::Derived),
            "a definition",
        )?;
        self.is_understood(&claim)?;
        self.is_asserted()?;
        let relation = claim.statement.rest[0].0;
        unless(matches!(relation, Relation::Approx | Relation::Ne), "it is not exact")?;
        if claim.letters().is_empty() {
            return self.false_arithmetic(claim, left, right);
        }
        if self.link().is_pinned(self.statement(), &claim) {
            let stated = domain::stated(&claim, &self.link().conditions);
            let truths = Probe::new(&stated).truths(Sample::Edges).collect_vec();
            let is_literal = self.sense().is_literal() && left.rivals.is_empty() && right.rivals.is_empty();
            if is_literal
                && truths.contains(&Truth::Fails)
                && !truths.contains(&Truth::Undefined)
                && self.is_free(&claim).is_ok()
            {
                return Ok(Plan::Refute {
                    repair: self
                        .repair(left, right)
                        .filter(|_| relation == Relation::Eq && Probe::new(&stated).fails_throughout()),
                    claim: stated,
                });
            }
        }
        let safest = self.on_safest_domain(&claim);
        if let Some(plan) = self.for_arbitrary_integer(&safest, left, right) {
            return Ok(plan);
        }
        unless(
            !Probe::new(&safest).fails_throughout(),
            "it holds for some values only, under a condition that was not found",
        )?;
        let repair = if relation == Relation::Eq {
            self.identity(&claim, left, right)?
        } else {
            self.universal(&claim).map(|()| None)?
        };
        Ok(Plan::Refute { claim: safest, repair })
    }

    fn on_safest_domain(&self, claim: &Claim) -> Claim {
        let conditions = &self.link().conditions;
        domain::degenerate(claim, conditions).unwrap_or_else(|| domain::safest(claim, conditions))
    }

    /// Whether the link has logarithms or rounding, or its chain has orders of growth: there, `=` is used loosely.
    fn has_estimates(&self, claim: &Claim) -> bool {
        let is_rough = |part: &Expr| {
            matches!(
                part.node(),
                Node::Call(Function::Ln | Function::Floor | Function::Ceil | Function::Mod | Function::Gcd, _)
            )
        };
        claim.statement.sides().flat_map(Expr::walk).any(is_rough) || self.statement().terms.iter().any(Result::is_err)
    }
}

fn has_fold(expr: &Expr) -> bool {
    expr.walk().any(|part| part.as_fold().is_some())
}

/// Whether it has dots and no general term, so that their rule is a guess from the first terms.
fn has_guessed_rule(claim: &Claim) -> bool {
    let is_guessed = |part: &Expr| matches!(part.look(), Look::Dots { trailing, .. } if trailing.is_empty());
    claim.statement.sides().flat_map(Expr::walk).any(is_guessed)
}

/// Whether a sum or a product runs over a range that varies, or for ever.
fn has_series(claim: &Claim) -> bool {
    let folds = claim.statement.sides().flat_map(Expr::walk).filter_map(Expr::as_fold);
    folds
        .into_iter()
        .any(|fold| fold.is_infinite() || !fold.high.letters().is_empty() || !fold.low.letters().is_empty())
}

/// Whether it has the functions of counting, which are seldom in an equation to solve.
fn is_counting(claim: &Claim) -> bool {
    use Function::{Binomial, Catalan, Factorial, Fib, Harmonic, Lucas};
    let is_counting = |part: &Expr| {
        matches!(part.node(), Node::Fold(_) | Node::Call(Binomial | Factorial | Fib | Lucas | Catalan | Harmonic, _))
    };
    claim.statement.sides().flat_map(Expr::walk).any(is_counting)
}
