//! The frames that a supposition opens: a case, or the contrary of the goal.

use itertools::Itertools;

use super::Proof;
use crate::classroom::proof::check::point;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::is_condition;
use crate::classroom::proof::ledger::Step;
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::script::{Joint, Mood, Statement, says_from, sentence_words};
use crate::classroom::proof::wording::Say;
use crate::output::wording::say;
use crate::terms::links::{ends, negated};
use crate::trusted::expr::{Chain, Expr, Formula, Name, Relation};
use crate::working::{Effort, Judgement};

/// Remainders are tried one by one up to this modulus.
const LARGEST_MODULUS: i64 = 12;

#[derive(Default)]
pub struct Cases {
    open: Option<Case>,
    /// What each case supposed, with its line.
    opened: Vec<(Vec<Chain>, usize)>,
    /// The cases in which the goal was reached.
    pub settled: Vec<Formula>,
    /// Whether one of them did not use what it supposed, and so may have been a remark.
    has_idle_case: bool,
    /// The sentence that speaks of a value which the claim leaves out.
    pub remark: Option<usize>,
    /// In an indirect proof, what is given and may be contradicted.
    premises: Vec<Chain>,
    /// In a proof by contradiction, the contrary of the goal and each line that is drawn from it.
    pub contrary: Vec<Chain>,
}

struct Case {
    conditions: Vec<Chain>,
    line: usize,
    /// "Without loss of generality": the case with two letters exchanged goes the same way.
    is_symmetric: bool,
    /// The lengths, when it was opened, of the assumptions, the facts, the working and the names.
    outer: [usize; 4],
}

impl Proof<'_> {
    /// Takes "otherwise" and "suppose not", and ends a case where `n = 2k + 1` follows `n = 2k` with a new `k`.
    pub(super) fn change_frame(&mut self, statement: &Statement) {
        if cues::OTHERWISE.is_in(&statement.before) && !self.cases.opened.is_empty() {
            let others = self
                .cases
                .opened
                .iter()
                .filter_map(|(conditions, _)| conditions.iter().exactly_one().ok())
                .map(negated)
                .collect_vec();
            self.open_case(others, statement.line, 0);
        } else if cues::CONTRARY.is_in(&statement.before) && self.induction.is_none() {
            self.suppose_contrary();
        } else if let (Some((letter, value)), Some(case)) = (statement.equation(), &self.cases.open) {
            let is_stale = |(name, meaning): &(Name, Expr)| value.mentions(name) && meaning.mentions(letter);
            let named = self.ledger.names.values.get(case.outer[3]..).unwrap_or_default();
            if named.iter().any(is_stale) && !self.ledger.seem_equal(&letter.into(), &self.ledger.meant(value)) {
                self.close_case();
            }
        }
    }

    /// Takes links that are supposed rather than asserted, and says whether they are. `named` letters came with them.
    pub(super) fn suppose(&mut self, links: Vec<Chain>, named: usize) -> bool {
        let (statement, script) = (self.ledger.statement(), self.ledger.script);
        let words = sentence_words(script, statement);
        let is_other_case = |it: &Statement| {
            it.line != statement.line
                && it.joint == Joint::None
                && it.links().iter().any(|link| is_condition(link) || it.equation().is_some())
                && it.sides().first() == statement.sides().first()
        };
        let is_heading = statement.opens_row
            && statement.mood == Mood::Plain
            && links.iter().all(is_condition)
            && script.iter().any(is_other_case);
        let is_fixed = statement.mood == Mood::Plain && (cues::FIX.is_in(&words) || cues::SYMMETRY.is_in(&words));
        let is_supposed = matches!(statement.mood, Mood::If | Mood::Assume) || is_fixed || is_heading;
        let is_known = |link: &Chain| link.sides().all(|side| self.ledger.names.unknown(side).is_none());
        if !is_supposed
            || links.is_empty()
            || !links.iter().all(is_known)
            || self.outline.hypothesis.as_ref().is_some_and(|it| it.statements.contains(&self.ledger.at))
        {
            return false;
        }
        let is_like = |model: &Chain| links.iter().any(|link| self.says_the_same(link, model));
        let is_indirect = statement.mood == Mood::Assume || says_from(script, 0, cues::INDIRECT);
        let is_direct = self.induction.is_none() && self.cases.contrary.is_empty();
        if is_direct && self.working.is_empty() && statement.mood != Mood::If && self.goal.links.iter().any(is_like) {
            self.ledger.marks.note(statement.line, Kind::AssumesGoal, [say!(AssumesGoal)]);
            self.ledger.scope.assumptions.extend(links.into_iter().map(Formula::from));
        } else if is_direct && is_indirect && self.goal.links.iter().map(negated).any(|it| is_like(&it)) {
            self.suppose_contrary();
        } else if self
            .domain
            .assumptions
            .iter()
            .filter_map(Formula::as_chain)
            .any(|given| ends(given).1 == Relation::Ne && is_like(&negated(given)))
        {
            self.cases.remark = Some(statement.sentence);
        } else if self.cases.contrary.iter().chain(&self.cases.premises).any(is_like) {
            // It is only said again.
        } else if links.iter().all(|link| self.ledger.seems(link.clone()))
            || links.iter().any(|link| link.sides().all(|side| side.is_closed()))
        {
            return false;
        } else if let Some(case) =
            self.cases.open.as_mut().filter(|case| statement.joint == Joint::And && case.line == statement.line)
        {
            case.conditions.extend(links.iter().cloned());
            self.ledger.scope.assumptions.extend(links.into_iter().map(Formula::from));
        } else {
            self.open_case(links, statement.line, named);
            self.cases.open.iter_mut().for_each(|case| case.is_symmetric = cues::SYMMETRY.is_in(&words));
        }
        self.ledger.marks.tick(statement.line, None);
        true
    }

    fn open_case(&mut self, conditions: Vec<Chain>, line: usize, named: usize) {
        let values = &mut self.ledger.names.values;
        let own = values.split_off(values.len().saturating_sub(named));
        self.close_case();
        let ledger = &mut self.ledger;
        let outer = [ledger.scope.assumptions.len(), ledger.facts.len(), self.working.len(), ledger.names.values.len()];
        ledger.names.values.extend(own);
        ledger.scope.assumptions.extend(conditions.iter().cloned().map(Formula::from));
        self.cases.opened.push((conditions.clone(), line));
        self.cases.open = Some(Case { conditions, line, is_symmetric: false, outer });
    }

    pub(super) fn close_case(&mut self) {
        let is_reached = self.is_reached();
        let Some(Case { conditions, line, is_symmetric, outer }) = self.cases.open.take() else {
            self.is_reached_in_general |= is_reached;
            return;
        };
        let ledger = &mut self.ledger;
        let has_witness = ledger.names.values.len() > outer[3];
        ledger.scope.assumptions.truncate(outer[0]);
        ledger.facts.truncate(outer[1]);
        ledger.names.values.truncate(outer[3]);
        let inner = self.working.split_off(outer[2]);
        let later = inner.iter().filter(|step| step.line > line).collect_vec();
        self.drawn.clear();
        if is_reached {
            self.cases.has_idle_case |=
                !has_witness && !later.is_empty() && later.iter().all(|step| self.ledger.seems(step.asserted.clone()));
            let supposed = Formula::all(conditions.into_iter().map(Formula::from));
            self.cases.settled.extend(is_symmetric.then(|| self.exchanged(&supposed)).flatten());
            self.cases.settled.push(supposed);
        }
    }

    /// The case with its two letters exchanged, if that leaves the claim and its domain as they are.
    fn exchanged(&self, case: &Formula) -> Option<Formula> {
        let (one, other) = case.sides().flat_map(Expr::letters).unique().collect_tuple()?;
        let swap = |side: &Expr| side.substitute_all(&[(one.clone(), (&other).into()), (other.clone(), (&one).into())]);
        let is_same = |link: &Chain| self.says_the_same(&link.map(swap), link);
        let is_kept =
            |it: &Formula| matches!(self.ledger.judge(it.map(swap), &[], Effort::Anything), Judgement::Holds(_));
        let is_symmetric = self.goal.links.iter().all(is_same)
            && self.domain.assumptions.iter().all(is_kept)
            && self.domain.kinds.get(&one) == self.domain.kinds.get(&other);
        is_symmetric.then(|| case.map(swap))
    }

    /// From here on the goal is to deny what is given or, if nothing is, to reach something plainly false.
    fn suppose_contrary(&mut self) {
        if !self.cases.contrary.is_empty() || (self.goal.links.len() > 1 && !self.goal.is_any) {
            return;
        }
        let is_premise = |it: &mut Formula| {
            it.as_chain()
                .is_some_and(|link| link.rest.len() == 1 && !is_condition(link) || ends(link).1 == Relation::Divides)
        };
        self.cases.premises =
            self.ledger.scope.assumptions.extract_if(.., is_premise).filter_map(|it| it.as_chain().cloned()).collect();
        self.cases.contrary = self.goal.links.iter().map(negated).collect();
        if !self.cases.premises.is_empty() {
            self.ledger.scope.assumptions.extend(self.cases.contrary.iter().cloned().map(Formula::from));
            (self.goal.links, self.goal.is_any) = (self.cases.premises.iter().map(negated).collect(), true);
        }
    }

    pub(super) fn is_by_contradiction(&self) -> bool {
        !self.cases.contrary.is_empty() && self.cases.premises.is_empty()
    }

    /// Takes a step that rests on what an indirect proof supposes. No point meets that, so none can refute the step:
    /// it must be a rearrangement of a line above.
    pub(super) fn take_contrary_step(&mut self, step: &Step) -> bool {
        let link = &step.asserted;
        let is_premise = self.cases.premises.iter().any(|premise| self.says_the_same(link, premise));
        if !is_premise
            && (!self.is_by_contradiction() || self.ledger.seems(link.clone()) || self.ledger.statement().continues())
        {
            return false;
        }
        let gives = |above: &Chain| {
            self.rearranges(above, link)
                && self.ledger.proves(link.clone(), std::slice::from_ref(above), Effort::Anything)
        };
        if is_premise || self.cases.contrary.iter().rev().take(3).any(gives) {
            self.ledger.marks.tick(step.line, None);
            self.cases.contrary.extend((!is_premise).then(|| link.clone()));
        } else {
            self.ledger.marks.note(step.line, Kind::Leap, [say!(Unproved, link)]);
        }
        true
    }

    /// Whether the cases in which the goal was reached leave nothing out. If some value is certainly left out, it is noted.
    pub(super) fn check_cover(&mut self) -> bool {
        let cover = Formula::any(self.cases.settled.clone());
        match self.ledger.judge(cover.clone(), &[], Effort::Anything) {
            Judgement::Holds(_) => return true,
            Judgement::Fails(failure) => {
                let is_plain = self.ledger.marks.findings.is_empty()
                    && !self.cases.has_idle_case
                    && !says_from(self.ledger.script, 0, cues::LIKEWISE);
                let last_line = self.ledger.steps.last().map_or(0, |step| step.line);
                let speaks_of_more = self
                    .ledger
                    .script
                    .iter()
                    .any(|it| it.line > last_line && (it.mood == Mood::If || cues::ODD.is_in(&it.before)));
                let is_certain = is_plain && !speaks_of_more && self.cases.opened.len() == self.cases.settled.len();
                let kind = if is_certain { Kind::MissingCase } else { Kind::Unclear };
                // An equation between two letters is no case that anyone meant to take.
                let is_tied = |link: &&Chain| {
                    ends(link).1 == Relation::Eq && link.sides().flat_map(Expr::letters).unique().count() > 1
                };
                match self
                    .cases
                    .opened
                    .iter()
                    .exactly_one()
                    .ok()
                    .filter(|(conditions, _)| conditions.iter().any(|it| is_tied(&it)))
                {
                    Some((_, line)) => {
                        self.ledger.marks.note(*line, kind, [say!(SameLetter), say!(OnlyCase, point(&failure.at))])
                    }
                    None => self.ledger.marks.note(None, kind, [say!(MissingCase, point(&failure.at))]),
                }
            }
            Judgement::Open if self.covers_each_remainder(&cover) => return true,
            Judgement::Open => self.ledger.marks.note(None, Kind::Unclear, [say!(Unproved, &cover)]),
        }
        false
    }

    fn covers_each_remainder(&self, cover: &Formula) -> bool {
        let moduli =
            self.cases.settled.iter().filter_map(Formula::as_chain).filter(|it| ends(it).1 == Relation::Divides);
        let modulus = moduli.filter_map(|it| it.first.as_i64()).filter(|it| (2..=LARGEST_MODULUS).contains(it)).max();
        let (Some(modulus), Ok(letter)) = (modulus, cover.sides().flat_map(Expr::letters).unique().exactly_one())
        else {
            return false;
        };
        (0..modulus).all(|remainder| {
            let value = (Expr::int(modulus) * Expr::from(&letter)).plus(remainder);
            let mut cases = self.cases.settled.iter().map(|case| case.map(|side| side.substitute(&letter, &value)));
            let scope = crate::working::Scope {
                kinds: [(letter.clone(), crate::trusted::expr::Kind::Integer)].into(),
                ..Default::default()
            };
            cases.any(|case| {
                matches!(
                    crate::working::judge(&scope, &case, Effort::Anything, self.ledger.budget),
                    Judgement::Holds(_)
                )
            })
        })
    }
}
