//! Whether a link that holds under no reading is a misprint.
//!
//! Most such links are not: they are equations to solve, hypotheses and what follows from them. So an alarm needs all
//! of three things. Nothing in the words or the notation may cast doubt on it. It must fail almost everywhere, so
//! that no unstated condition can save it. And something must show that it was meant as an identity.

mod arbitrary;
mod dots;
mod doubts;
mod slips;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::links::{Link, State, chains};
use super::probe::{Probe, Sample, Truth};
use super::{Decision, Plan, Repair, arithmetic, domain};
use crate::documents::context::{Cue, Cues, Mood, Statement, Term};
use crate::documents::formulas::SignKind;
use crate::expr::{Claim, Expr, Function, Node, Relation};

/// Nodes in the smallest link that is more likely an identity than an equation.
const SUBSTANTIAL: usize = 7;

const NOT_AN_IDENTITY: &str = "an equation or a step under a hypothesis, not an identity";

type Doubt<T = ()> = Result<T, String>;

fn unless(is_doubtful: bool, reason: &str) -> Doubt {
    if is_doubtful { Err(reason.into()) } else { Ok(()) }
}

pub struct Suspect<'a> {
    pub statements: &'a [Statement],
    pub links: &'a [Link],
    /// One for each link before this one.
    pub decided: &'a [Decision],
    pub at: usize,
}

impl Suspect<'_> {
    fn link(&self) -> &Link {
        &self.links[self.at]
    }

    fn statement(&self) -> &Statement {
        &self.statements[self.link().statement]
    }

    fn text(&self, side: usize) -> &str {
        &self.statement().formula.sides[side].text
    }

    /// The link with these sides, in its plainest sense and with no domain.
    fn claim(&self, left: &Expr, right: &Expr) -> Option<Claim> {
        let chain = chains(self.statement(), self.link().sides.1, left, right).pop()?;
        Some(self.link().senses.first()?.claim(&chain))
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

    /// Whether the link fails only because of a misprint in its left side that has just been reported.
    pub fn is_explained_by(&self, last: &Decision) -> bool {
        let Plan::Refute { repair, .. } = &last.plan else { return false };
        let (from, _) = self.link().sides;
        let is_repaired = repair.as_ref().is_some_and(|repair| repair.edits.iter().any(|(side, _)| *side == from));
        last.statement == self.link().statement
            && last.sides.1 == from
            && (is_repaired || self.stray_side() == Some(from))
    }

    pub fn alarm(&self) -> Doubt<Plan> {
        let Some((left, right)) = self.link().terms(self.statement()) else { return self.misfit_in_dots() };
        let claim = self.claim(&left.expr, &right.expr).ok_or("it cannot be stated")?;
        self.is_understood(&claim)?;
        self.is_asserted()?;
        let relation = claim.statement.rest[0].0;
        unless(matches!(relation, Relation::Approx | Relation::Ne), "it is not exact")?;
        if claim.letters().is_empty() {
            return self.false_arithmetic(claim);
        }
        if self.link().is_pinned(self.statement(), &claim) {
            let stated = domain::stated(&claim, &self.link().conditions);
            let truths = Probe::new(&stated).truths(Sample::Edges).collect_vec();
            let is_literal = self.link().senses[0].is_literal() && left.rivals.is_empty() && right.rivals.is_empty();
            if is_literal
                && truths.contains(&Truth::Fails)
                && !truths.contains(&Truth::Undefined)
                && self.is_free(&claim).is_ok()
            {
                return Ok(Plan::Refute {
                    repair: self.repair(left, right).filter(|_| relation == Relation::Eq && fails_throughout(&stated)),
                    claim: stated,
                });
            }
        }
        let conditions = &self.link().conditions;
        let safest = domain::degenerate(&claim, conditions).unwrap_or_else(|| domain::safest(&claim, conditions));
        if let Some(plan) = self.for_arbitrary_integer(&safest, left, right) {
            return Ok(plan);
        }
        unless(!fails_throughout(&safest), "it holds for some values only, under a condition that was not found")?;
        let repair = if relation == Relation::Eq {
            self.identity(&claim, left, right)?
        } else {
            self.universal(&claim).map(|()| None)?
        };
        Ok(Plan::Refute { claim: safest, repair })
    }

    fn false_arithmetic(&self, claim: Claim) -> Doubt<Plan> {
        let statement = self.statement();
        arithmetic::excuse(&claim, statement).map_or(Ok(()), |excuse| Err(excuse.to_owned()))?;
        unless(
            matches!(statement.mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(),
            "a hypothesis",
        )?;
        let is_after_letters = statement.cues.sentence.has(Cue::Equation) && statement.formula.signs.len() == 1;
        unless(is_after_letters && statement.mood != Mood::Derived, "it may be an equation that has no solution")?;
        unless(Probe::new(&claim).truths(Sample::Edges).any(|truth| truth != Truth::Fails), "a side has no value")?;
        let needs_repair = !self.link().senses[0].is_literal();
        let is_series = claim.statement.sides().flat_map(Expr::walk).any(|part| part.as_fold().is_some());
        let wants_repair = needs_repair || self.stray_side().is_some() && !is_series;
        let repair =
            self.link().terms(statement).filter(|_| wants_repair).and_then(|(left, right)| self.repair(left, right));
        unless(needs_repair && repair.is_none(), "a name in it may have another meaning here")?;
        Ok(Plan::Refute { claim, repair })
    }

    /// Whether an inequality or a divisibility, which fails throughout, is asserted for all values of one integer.
    fn universal(&self, claim: &Claim) -> Doubt {
        let (statement, letters) = (self.statement(), claim.letters());
        let cues = statement.cues;
        let is_said = cues.sentence.has(Cue::All) || (statement.mood == Mood::Claimed && has_series(claim));
        let is_whole = letters.len() == 1 && claim.integer_letters() == letters && self.link().senses[0].is_literal();
        let is_restricted =
            cues.sentence.has_any(&[Cue::Special, Cue::Even, Cue::Odd, Cue::If, Cue::Some, Cue::Equation]);
        unless(
            !is_said || !is_whole || is_restricted || statement.mood == Mood::Defining,
            "a condition or a step under a hypothesis",
        )?;
        self.is_free(claim)
    }

    /// Whether an equation that fails throughout was meant as an identity, and if so the slip in it.
    fn identity(&self, claim: &Claim, left: &Term, right: &Term) -> Doubt<Option<Repair>> {
        let statement = self.statement();
        let (cues, sides) = (statement.cues, claim.statement.sides().map(Expr::letters).collect_vec());
        let has_same_letters = sides[0] == sides[1];
        let is_literal = self.link().senses[0].is_literal();
        // Between two expressions that are equal, a third that differs from both is a slip.
        if self.stray_side().is_some() && has_same_letters && is_literal {
            return Ok(self.repair(left, right));
        }
        let is_counting = is_counting(claim);
        let is_series = has_series(claim);
        unless(cues.sentence.has(Cue::Some) || (cues.sentence.has(Cue::Satisfies) && !is_counting), NOT_AN_IDENTITY)?;
        unless(cues.sentence.has(Cue::Equation) && !is_series, "an equation to solve")?;
        unless(
            matches!(statement.mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(),
            "a hypothesis",
        )?;
        let has_constant_side = sides.iter().any(BTreeSet::is_empty);
        unless(!has_same_letters && !has_constant_side && !is_series, NOT_AN_IDENTITY)?;
        let is_called_so = cues.sentence.has(Cue::All) || statement.mood == Mood::Claimed;
        let is_in_a_calculation = self.has_true_neighbour();
        if !is_series {
            let remark = Cues::of_text(&statement.formula.sides[self.link().sides.1].remark);
            unless(remark.has(Cue::Leaning), "it rests on a hypothesis")?;
            unless(
                statement.mood == Mood::Defining && !is_counting && statement.formula.signs.len() == 1,
                "a definition",
            )?;
            unless(
                !is_counting && cues.near.has_any(&[Cue::Modular, Cue::Algebra]),
                "it may not be about ordinary numbers",
            )?;
            unless(
                !is_counting && !is_called_so && !is_in_a_calculation && cues.near.has(Cue::Equation),
                "an equation to solve",
            )?;
            self.is_free(claim)?;
        }
        let repair = self.repair(left, right);
        let size: usize = claim.statement.sides().map(Expr::size).sum();
        let is_bare = [left, right].iter().any(|term| term.expr.as_letter().is_some());
        let is_about_integers = claim.integer_letters() == claim.letters();
        let is_substantial = !is_bare && size >= SUBSTANTIAL && (is_about_integers || size >= 2 * SUBSTANTIAL);
        let is_elementary =
            is_literal && has_same_letters && !cues.section.has(Cue::Roughly) && !self.has_estimates(claim);
        let is_meant = match &repair {
            Some(_) => is_series || is_called_so || is_in_a_calculation || is_substantial || is_counting || !is_literal,
            None if !is_elementary || cues.sentence.has_any(&[Cue::Special, Cue::Equation]) => false,
            None => {
                is_series
                    || (is_about_integers && is_substantial && (cues.sentence.has(Cue::All) || is_in_a_calculation))
            }
        };
        unless(!is_meant, NOT_AN_IDENTITY).map(|()| repair)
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

    fn neighbours(&self) -> impl Iterator<Item = &Link> {
        let near = [self.at.wrapping_sub(1), self.at + 1].into_iter().filter_map(|at| self.links.get(at));
        near.filter(|other| other.statement == self.link().statement)
    }

    fn has_true_neighbour(&self) -> bool {
        self.neighbours().any(Link::holds)
    }

    /// A side of this link that is out of step: the sides before and after it are equal to each other.
    fn stray_side(&self) -> Option<usize> {
        let (statement, link) = (self.statement(), self.link());
        let is_equation = |sign: usize| statement.formula.signs[sign].kind == SignKind::Is(Relation::Eq);
        self.neighbours().filter(|other| matches!(other.state, State::Fails)).find_map(|other| {
            let middle = link.sides.0.max(other.sides.0);
            let (before, after) =
                statement.terms[middle - 1].as_ref().ok().zip(statement.terms[middle + 1].as_ref().ok())?;
            let ends = Link {
                senses: link.senses.iter().chain(&other.senses).cloned().collect(),
                state: State::Fails,
                conditions: link.conditions.clone(),
                ..*link
            };
            (is_equation(middle - 1) && is_equation(middle) && ends.true_reading(statement, before, after).is_some())
                .then_some(middle)
        })
    }
}

/// Whether the claim fails at almost every point, well inside its domain, at which it is defined.
fn fails_throughout(claim: &Claim) -> bool {
    let truths = Probe::new(claim).truths(Sample::Interior).collect_vec();
    let count = |wanted: Truth| truths.iter().filter(|truth| **truth == wanted).count();
    let allowed = if claim.letters().len() == 1 { 1 } else { count(Truth::Fails) / 3 };
    count(Truth::Fails) >= 3 && count(Truth::Holds) <= allowed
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
