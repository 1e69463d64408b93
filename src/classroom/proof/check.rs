//! Gives one step its tick, cross or query, with the number that shows a slip and the line as it should be.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cues;
use super::form::{alike, divisors, factors, is_condition, signed_terms};
use super::ledger::{Ledger, Step};
use super::marks::Kind;
use super::notation::Trust;
use super::script::{Joint, Mood};
use super::wording::Say;
use crate::classroom::value_at;
use crate::output::render::{Line, prose};
use crate::output::wording::{Phrase, say};
use crate::prove::Proved;
use crate::sample::{self, Truth};
use crate::terms::links::ends;
use crate::terms::slips::slips;
use crate::terms::tree::{has_fold, has_sequence, replace};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Function, Name, Node, Point, Proposition, Relation};
use crate::trusted::kernel::{evaluate, holds};
use crate::working::{self, Effort, Failure, Judgement, Scope};
use crate::{calculus, forms};

/// How many of the lines above a step may draw on.
const RECENT_FACTS: usize = 6;

/// A number in a line is taken to be out by at most this much.
const LARGEST_SLIP: i64 = 12;

const STEPS_FOR_A_VALUE: u64 = 300_000;
const STEPS_FOR_A_STEP: u64 = 500_000;
const STEPS_FOR_A_LEAP: u64 = 3_000_000;

/// `x = 2, y = 3`
pub fn point(at: &BTreeMap<Name, Expr>) -> Line {
    Line::joined(at.iter().map(|(letter, value)| Chain::new(letter.into(), Relation::Eq, value.clone())), ", ")
}

pub fn at_point(expr: &Expr, at: &BTreeMap<Name, Expr>) -> Expr {
    expr.substitute_all(&at.clone().into_iter().collect_vec())
}

impl Ledger<'_> {
    /// What is known with these further links, and the share of the budget that one line may take.
    fn with(&self, given: &[Chain], effort: Effort) -> (Scope, Budget) {
        let mut scope = self.scope.clone();
        scope.assumptions.extend(given.iter().cloned().map(Formula::from));
        (scope, self.budget.at_most(if effort == Effort::Step { STEPS_FOR_A_STEP } else { STEPS_FOR_A_LEAP }))
    }

    pub fn judge(&self, line: impl Into<Formula>, given: &[Chain], effort: Effort) -> Judgement {
        let (scope, budget) = self.with(given, effort);
        working::judge(&scope, &line.into(), effort, &budget)
    }

    /// As [`Ledger::judge`], where no counterexample is wanted.
    fn proof(&self, line: impl Into<Formula>, given: &[Chain], effort: Effort) -> Option<Proved<Formula>> {
        let (scope, budget) = self.with(given, effort);
        let claim = scope.claim(&line.into());
        let is_rounded = claim.statement.chains().iter().any(|it| ends(it).1 == Relation::Approx);
        (is_rounded || !sample::truths(&claim).contains(&Truth::Fails))
            .then(|| working::establish(&claim, effort, &budget).ok())?
    }

    pub fn proves(&self, line: impl Into<Formula>, given: &[Chain], effort: Effort) -> bool {
        self.proof(line, given, effort).is_some()
    }

    /// Proves a line from the ranges of its letters alone, as a hypothesis that it does not need can hinder the search.
    fn judge_alone(&self, line: &Chain, effort: Effort) -> Option<Judgement> {
        let (mut scope, budget) = self.with(&[], effort);
        scope.assumptions.retain(|it| it.as_chain().is_some_and(is_condition));
        let claim =
            (scope.assumptions.len() < self.scope.assumptions.len()).then(|| scope.claim(&line.clone().into()))?;
        let proved = sample::test(&claim).seems_true().then(|| working::establish(&claim, effort, &budget).ok())??;
        Some(Judgement::Holds(Box::new(proved)))
    }

    /// Refutes a line without those assumptions that are true anyway, as a hypothesis of a true claim is.
    fn refute_alone(&self, line: &Chain) -> Option<Judgement> {
        let (mut scope, budget) = self.with(&[], Effort::Anything);
        let others = scope.assumptions.extract_if(.., |it| !it.as_chain().is_some_and(is_condition)).collect_vec();
        let judge = |line: &Formula| working::judge(&scope, line, Effort::Anything, &budget);
        let is_true = |it: &Formula| matches!(judge(it), Judgement::Holds(proved) if proved.provisos.is_empty());
        let is_worth = !others.is_empty() && sample::test(&scope.claim(&line.clone().into())).fails > 0;
        (is_worth && others.iter().all(is_true))
            .then(|| judge(&line.clone().into()))
            .filter(|it| matches!(it, Judgement::Fails(_)))
    }

    /// Case analysis copes with bounds that are irrational, as those of a table of signs may be.
    fn judge_as_implication(&self, line: &Chain, given: &[Chain]) -> Option<Judgement> {
        let premise = (!given.is_empty()).then(|| Formula::all(given.iter().cloned().map(Formula::from)))?;
        Some(Judgement::Holds(Box::new(self.proof(premise.implies(line.clone().into()), &[], Effort::Anything)?)))
    }

    /// Putting in one side of an assumption for the other is one step, however long its proof.
    fn judge_as_substitution(&self, step: &Step) -> Option<Judgement> {
        let equations = self.scope.assumptions.iter().filter_map(Formula::as_chain).map(ends);
        let mut put_in = equations.filter(|it| it.1 == Relation::Eq).map(|it| replace(&step.left.meant, it.0, it.2));
        put_in.any(|line| line != step.left.meant && alike(&line, &step.right.meant, &self.sampler)).then_some(())?;
        Some(Judgement::Holds(Box::new(self.proof(step.asserted.clone(), &[], Effort::Anything)?)))
    }

    /// Two limits that are infinite are equal only by way of that infinity.
    fn judge_as_infinite(&self, step: &Step) -> Option<Judgement> {
        let is_limit = |side: &Expr| matches!(side.node(), Node::Limit(_));
        let infinity =
            (step.is_equation() && step.asserted.sides().all(is_limit)).then(|| Expr::new(Node::Infinity))?;
        let tends_to = |side: &Expr, end: &Expr| {
            self.proof(Chain::new(side.clone(), Relation::Eq, end.clone()), &[], Effort::Anything)
        };
        let proved = [infinity.clone(), -infinity]
            .iter()
            .find_map(|end| tends_to(&step.left.meant, end).and_then(|_| tends_to(&step.right.meant, end)))?;
        Some(Judgement::Holds(Box::new(proved)))
    }

    /// Judges a line as one step from the last few lines.
    pub fn judge_from_facts(&self, line: &Chain) -> Judgement {
        let recent = &self.facts[self.facts.len().saturating_sub(RECENT_FACTS)..];
        let mut groups = recent.chunks(1).rev().chain((recent.len() > 1).then_some(recent));
        groups
            .find_map(|given| self.proof(line.clone(), given, Effort::Step))
            .map_or(Judgement::Open, |proved| Judgement::Holds(Box::new(proved)))
    }

    /// The "when `x = 0`" that follows the current statement. Working that goes on from above has no such limit.
    pub fn qualifiers(&self) -> Vec<Chain> {
        let mut later = self.script[self.at + 1..].iter().take_while(|it| it.line == self.statement().line);
        let qualifier = later.next().filter(|it| it.joint == Joint::Qualifier && !self.statement().continues());
        let links = qualifier.map(|it| it.links()).unwrap_or_default().into_iter();
        let links = links.filter(is_condition).map(|link| link.map(|side| self.meant(side)));
        links
            .filter(|link| link.sides().all(|side| self.names.unknown(side).is_none()))
            .filter(|link| !self.proves(link.clone(), &[], Effort::Step))
            .collect()
    }

    /// Marks a step, and says whether it holds. With `Effort::Anything`, it need not follow in one move.
    pub fn check(&mut self, step: &Step, effort: Effort) -> bool {
        let (line, statement, given) = (step.line, self.statement(), self.qualifiers());
        let is_identity = step.is_equation() && step.left.meant == step.right.meant;
        let judgement = (!is_identity).then(|| match self.judge(step.asserted.clone(), &given, effort) {
            Judgement::Open => self
                .judge_alone(&step.asserted, effort)
                .or_else(|| self.judge_as_infinite(step))
                .or_else(|| self.refute_alone(&step.asserted))
                .or_else(|| self.judge_as_implication(&step.asserted, &given))
                .or_else(|| self.judge_as_substitution(step))
                .unwrap_or_else(|| self.judge_from_facts(&step.asserted)),
            judgement => judgement,
        });
        let holds = matches!(judgement, None | Some(Judgement::Holds(_)));
        // A letter that an identity above has shown to be general stays so in the rest of its chain.
        let is_general = |name: &Name| {
            let has_it = |link: &Chain| link.sides().all(|side| side.mentions(name));
            let is_above = |it: &Step| it.run == step.run && self.facts.contains(&it.asserted) && has_it(&it.asserted);
            has_it(&step.asserted) && self.steps.iter().any(is_above)
        };
        let unknown = step.asserted.sides().filter_map(|side| self.names.unknown(side)).find(|name| !is_general(name));
        let trust = step.left.trust.max(step.right.trust);
        let is_in_words = statement.sides().len() > 1
            && (cues::OPERATION.ends(&statement.before)
                || (cues::OPERATION.starts(&statement.after)
                    && self.script.get(self.at + 1).is_some_and(|next| !next.is_aside)));
        match judgement {
            None => self.accept(step, &[], given.is_empty()),
            Some(Judgement::Holds(proved)) => {
                let provisos = proved.provisos.into_iter().map(|proviso| proviso.condition).collect_vec();
                self.accept(step, &provisos, given.is_empty());
            }
            _ if step.is_aside && unknown.is_some() => return false,
            // A rule that is quoted beside the working, such as `y′ = y(ln y)′`, has letters of its own.
            _ if step.is_aside && step.right.written.has(|it| matches!(it.node(), Node::Derivative(_))) => {
                return false;
            }
            _ if let Some(name) = unknown => self.marks.note(line, Kind::Unreadable, [say!(UnknownName, &name)]),
            _ if trust > Trust::AsTyped => self.marks.note(line, Kind::Unreadable, [say!(Unmatched)]),
            _ if is_in_words => self.marks.note(line, Kind::Unreadable, [say!(PartInWords)]),
            Some(Judgement::Fails(_)) if statement.is_denied() => self.marks.tick(line, None),
            _ if self.carries_on(step) => {}
            Some(Judgement::Fails(failure)) => self.cross(step, &failure),
            Some(Judgement::Open) if statement.mood == Mood::Aim => {}
            Some(Judgement::Open) => {
                let is_true = effort == Effort::Step && self.proves(step.asserted.clone(), &given, Effort::Anything);
                let shown = step.sign.between(&step.left.written, &step.right.written);
                self.marks.note(line, Kind::Leap, [if is_true { say!(Leap, &shown) } else { say!(Unproved, &shown) }]);
            }
        }
        holds
    }

    /// Says how a side was read, if that is not as it was typed.
    pub fn note_readings(&mut self, step: &Step) {
        for side in
            [&step.left, &step.right].into_iter().skip(usize::from(step.is_implicit || self.statement().continues()))
        {
            match side.trust {
                Trust::AsTyped => {}
                Trust::Mended => self.marks.remark(step.line, say!(ReadAs, &side.written)),
                Trust::Regrouped => self.marks.note(step.line, Kind::Unclear, [say!(NeedsBrackets, &side.written)]),
            }
        }
    }

    fn accept(&mut self, step: &Step, provisos: &[Condition], is_general: bool) {
        let slip = self.slips.iter().rfind(|(_, run, _)| *run == step.run).map(|(.., line)| *line);
        self.marks.tick(step.line, slip);
        self.note_readings(step);
        // Nobody stops to exclude the zeros of a sine in an identity.
        let is_wave = |part: &Expr| matches!(part.node(), Node::Call(Function::Sin | Function::Cos | Function::Tan, _));
        let needed =
            provisos.iter().filter_map(Condition::as_chain).filter(|it| !it.sides().flat_map(Expr::walk).any(is_wave));
        for proviso in needed {
            let Some(granted) = self.provisos.clone() else { break };
            match (self.judge(proviso.clone(), &granted, Effort::Anything), ends(proviso)) {
                (Judgement::Holds(_), _) => {}
                (Judgement::Fails(_), (left, Relation::Ne, right)) => {
                    let divisor = if right.as_i64() == Some(0) { left.clone() } else { left - right };
                    self.marks.note(step.line, Kind::DivisionByZero, [say!(DividesByZero, &divisor)]);
                }
                _ => self.marks.note(step.line, Kind::Unclear, [say!(Needs, proviso)]),
            }
        }
        if is_general && step.left.meant != step.right.meant {
            self.facts.push(step.asserted.clone());
        }
    }

    /// Ticks a line that follows from an earlier slip, as an examiner would.
    fn carries_on(&mut self, step: &Step) -> bool {
        let recent = self.slips.iter().rev().take(2).filter(|(_, run, _)| *run != step.run);
        let follows = |(slip, ..): &&(Chain, usize, usize)| {
            !slip.sides().all(|side| side.is_closed())
                && self.proves(step.asserted.clone(), std::slice::from_ref(slip), Effort::Step)
        };
        let Some(&(_, _, origin)) = recent.clone().find(follows) else { return false };
        self.slips.push((step.asserted.clone(), step.run, origin));
        self.marks.tick(step.line, Some(origin));
        true
    }

    pub fn cross(&mut self, step: &Step, failure: &Failure) {
        let is_zero = |expr: &&Expr| {
            self.holds_at(&Chain::new((*expr).clone(), Relation::Eq, Expr::int(0)), failure) == Some(true)
        };
        if failure.is_undefined() {
            return match step.asserted.sides().flat_map(divisors).find(is_zero) {
                Some(divisor) => self.marks.note(step.line, Kind::DivisionByZero, [say!(DividesByZero, divisor)]),
                None => self.marks.note(step.line, Kind::Unclear, [say!(NoValue)]),
            };
        }
        let above = self.facts.last().filter(|above| ends(above).1 == Relation::Eq && !self.statement().continues());
        let cancelled = above.into_iter().flat_map(Chain::sides).flat_map(factors).find(|factor| is_zero(&factor));
        let is_differentiated = step.asserted.first != step.left.meant && step.is_equation();
        let (kind, advice) = match cancelled {
            Some(factor) => (Kind::DivisionByZero, Some(say!(CancelsZero, &factor))),
            None => (Kind::FalseLine, self.repaired(step).map(|right| say!(ShouldEndIn, &right))),
        };
        let sentences =
            is_differentiated.then(|| say!(Differentiated)).into_iter().chain([self.evidence(&step.asserted, failure)]);
        self.marks.note(step.line, kind, sentences.chain(advice));
        let origin = self.slips.iter().find(|(.., line)| *line == step.line).map_or(step.line, |(.., line)| *line);
        self.slips.push((step.asserted.clone(), step.run, origin));
    }

    pub fn holds_at(&self, link: &Chain, failure: &Failure) -> Option<bool> {
        let closed = link.map(|side| at_point(side, &failure.at));
        holds(&closed, &self.scope.definitions, &Point::new(), &self.budget.at_most(STEPS_FOR_A_VALUE)).ok()
    }

    /// A sentence such as "At k = 1 this says 5 = 4."
    pub fn evidence(&self, link: &Chain, failure: &Failure) -> Phrase {
        let value = |side: &Expr| {
            let budget = self.budget.at_most(STEPS_FOR_A_VALUE);
            let closed = at_point(&calculus::carried_out(side, &budget), &failure.at);
            value_at(&closed, &self.scope.definitions, &Point::new(), &budget)
        };
        let (left, relation, right) = ends(link);
        let values = value(left).zip(value(right)).map(|(left, right)| match relation {
            Relation::Divides => self.marks.language.line(say!(SaysMultiple, right, left)),
            _ => prose![left.then(relation).then(right)],
        });
        match (values, failure.at.is_empty()) {
            (Some(values), true) => say!(Says, values),
            (Some(values), false) => say!(SaysAt, point(&failure.at), values),
            (None, true) => say!(False),
            (None, false) => say!(FalseAt, point(&failure.at)),
        }
    }

    /// A right side close to the written one that does equal the left side.
    fn repaired(&self, step: &Step) -> Option<Expr> {
        let (left, written) = (&step.left, &step.right.written);
        if !step.is_equation() || step.right.is_label() {
            return None;
        }
        let worked_out = Some(calculus::carried_out(&left.meant, self.budget)).filter(|it| *it != left.meant);
        let is_open = |side: &Expr| !side.is_closed() && (has_fold(side) || has_sequence(side));
        let own = worked_out.unwrap_or_else(|| {
            if left.is_label() || self.names.meaning(&left.written).size() == 1 || left.written.size() < 3 {
                left.meant.clone()
            } else {
                left.written.clone()
            }
        });
        let is_multiplied_out = signed_terms(written).len() > 1;
        let fresh = if is_multiplied_out { forms::expanded(&own, self.budget) } else { forms::tidy(&own, self.budget) };
        let value = evaluate(&left.meant, &self.scope.definitions, &Point::new(), 64, self.budget)
            .ok()
            .and_then(|it| it.exact().map(Expr::number));
        let fresh = value.clone().or(Some(fresh).filter(|fresh| !is_open(fresh) && *fresh != left.written));
        let near = if written.as_number().is_some() { Vec::new() } else { slips(written, LARGEST_SLIP) };
        let fits = |candidate: &Expr| {
            let right =
                super::ledger::Side { meant: self.meant(candidate), written: candidate.clone(), trust: Trust::AsTyped };
            let link = self.step(left.clone(), &step.sign, right, step.run).asserted;
            let (one, _, other) = ends(&link);
            (self.sampler.agree(one, other) || (near.len() < 60 && self.seems(link.clone())))
                && self.proves(link.clone(), &[], Effort::Anything)
        };
        near.iter().cloned().chain(fresh).find(fits)
    }

    /// Marks each expression that stood as a line of working, but was not equal to the one above. It is a slip if
    /// the main working never comes back from it, and otherwise it may be a side calculation.
    pub fn check_strays(&mut self, may_be_slips: bool) {
        let mut is_astray = false;
        for stray in std::mem::take(&mut self.strays) {
            let (step, later) = (&stray.step, &self.steps[stray.after..]);
            let comes_back = later.iter().any(|it| self.main_runs.contains(&it.run) && !it.is_definition());
            let earlier = self.steps[..stray.after].iter().flat_map(|it| [&it.left.written, &it.right.written]);
            let is_copied = earlier.flat_map(Expr::walk).any(|part| *part == step.right.written)
                || step.right.written.size() == 1 && !may_be_slips;
            let is_last = self.script[stray.at + 1..].iter().all(|it| it.sides().is_empty());
            let is_line =
                self.script[stray.at].opens_row || (is_last && self.labels.iter().all(|[left, right]| left == right));
            self.at = stray.at;
            let is_heading =
                step.right.written.size() == 3 && !is_last && self.subject.is_some() && self.names.variable.is_none();
            let is_given_matrix = matches!(step.right.written.node(), Node::Matrix(_))
                && step.left.meant.has(|part| *part == step.right.meant);
            if is_heading || is_given_matrix || (!may_be_slips && !self.statement().after.is_empty()) {
                // It is only spoken of, as in "k + 1:" and "√x needs x ≥ 0".
            } else if may_be_slips && is_line && !comes_back && (is_astray || self.main_runs.contains(&step.run)) {
                self.check(step, Effort::Anything);
                is_astray = true;
            } else if !(is_copied || step.right.meant.letters().is_empty() && comes_back) {
                self.marks.note(step.line, Kind::Unclear, [say!(Stray, &step.right.written)]);
            }
        }
    }
}
