//! The frame of an induction: what its step may use, and whether its base cases start it off.

use itertools::Itertools;

use super::outline::{Hypothesis, Instance, Outliner};
use super::{Proof, STEPS_TO_CONFIRM};
use crate::classroom::proof::cues;
use crate::classroom::proof::ledger::Step;
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::script::{Mood, says_from};
use crate::classroom::proof::wording::Say;
use crate::output::wording::{Phrase, say};
use crate::terms::links::{at_least, ends, lower_bound};
use crate::terms::order::InOrder;
use crate::terms::tree::has_sequence;
use crate::trusted::expr::{self, Chain, Expr, Formula, Name, Node, Relation};
use crate::working::{self, Effort, Judgement};

/// An inequality that holds from at most this much further on only needs a larger start.
const LATER_STARTS: i64 = 8;

/// The step, once its range is settled.
pub struct Induction {
    pub letter: Name,
    pub from: i64,
    /// The first and the last case that is assumed, counted from the letter.
    pub offsets: (i64, i64),
    pub assumed: Vec<Chain>,
}

impl Proof<'_> {
    /// Puts the hypothesis in force, and makes the next case the goal.
    pub(super) fn start_step(&mut self) {
        let (Some(hypothesis), Some(own)) = (&self.outline.hypothesis, self.target.letter.clone()) else { return };
        let (letter, script) = (hypothesis.letter.clone(), self.ledger.script);
        let case = |offset: i64| Expr::from(&letter).plus(offset);
        let mut offsets = hypothesis.offsets.clone();
        let outliner = Outliner { script, target: &self.target, ledger: &self.ledger };
        // To assume the case `k + 1` is only right on the way to `k + 2`.
        if let Some((next, line)) = offsets.pop_if(|(last, _)| *last > 0 && !outliner.speaks_of(&letter, *last + 1)) {
            self.ledger.marks.note(line, Kind::AssumesGoal, [say!(AssumesNext, &case(next), &case(next - 1))]);
        }
        let words = script[hypothesis.statements.clone()]
            .iter()
            .filter(|it| it.mood == Mood::Assume)
            .map(|it| &it.before)
            .join(" ");
        if hypothesis.strong.is_none() && cues::ASSUME.last_in(&words).is_some_and(|at| cues::EVERY.is_in(&words[at..]))
        {
            self.ledger.marks.note(hypothesis.line, Kind::AssumesGoal, [say!(AssumesAll)]);
        }
        let bases = self.bases();
        let last = offsets.last().map_or(0, |it| it.0);
        let depth = self.target.order.max(bases.len() as i64);
        let first = if hypothesis.strong.is_some() { last + 1 - depth } else { offsets.first().map_or(0, |it| it.0) };
        let lowest = bases.first().copied().or(self.target.start).unwrap_or(1) - first;
        let needed = bases.last().map_or(lowest, |top| lowest.max(top - last));
        let from = hypothesis.bound.map_or(needed, |(stated, _)| stated.max(needed));
        let assumed = (first..=last)
            .step_by(self.target.stride as usize)
            .flat_map(|offset| self.target.at(&case(offset)).links)
            .collect_vec();
        let scope = &mut self.ledger.scope;
        let is_bound = |it: &Formula| it.as_chain().and_then(lower_bound).is_some_and(|bound| *bound.0 == own);
        let moved = scope
            .assumptions
            .iter()
            .filter(|it| !is_bound(it))
            .map(|it| it.map(|side| side.substitute(&own, &case(first))));
        let added = moved
            .chain([at_least(&letter, from).into()])
            .chain(assumed.iter().cloned().map(Formula::from))
            .collect_vec();
        scope.assumptions = std::mem::take(&mut scope.assumptions)
            .into_iter()
            .filter(|it| letter != own || !is_bound(it))
            .chain(added)
            .unique()
            .collect();
        scope.kinds.insert(letter.clone(), expr::Kind::Integer);
        self.ledger.names.letters.insert(letter.clone());
        self.goal = self.target.at(&case(last + self.target.stride));
        self.induction = Some(Induction { letter, from, offsets: (first, last), assumed });
        self.grant_signs();
    }

    /// A root or a quotient in a recurrence needs terms of one sign, and nobody stops to say that they are.
    fn grant_signs(&mut self) {
        let needs_sign = |part: &Expr| match part.node() {
            Node::Call(_, arguments) => arguments.iter().any(has_sequence),
            Node::Div(_, below) => has_sequence(below),
            _ => false,
        };
        let is_needed = self.ledger.scope.definitions.iter().flat_map(|clause| clause.body.walk()).any(needs_sign);
        let assumed = self.assumed().iter().filter(|_| is_needed).flat_map(Chain::sides);
        let terms = assumed
            .flat_map(Expr::walk)
            .filter(|part| matches!(part.node(), Node::Apply(..)))
            .unique()
            .cloned()
            .collect_vec();
        for term in terms {
            let signs = [Relation::Gt, Relation::Ge].map(|sign| Chain::new(term.clone(), sign, Expr::int(0)));
            let granted = signs.into_iter().find(|sign| self.ledger.proves(sign.clone(), &[], Effort::Anything));
            self.ledger.scope.assumptions.extend(granted.map(Formula::from));
        }
    }

    pub(super) fn assumed(&self) -> &[Chain] {
        self.induction.as_ref().map_or(&[], |induction| &induction.assumed)
    }

    /// Notes the faults that only a step of an induction can have, and says whether there is one.
    pub(super) fn has_fault_of_step(&mut self, step: &Step, effort: Effort) -> bool {
        let (Some(induction), Some(hypothesis)) = (&self.induction, &self.outline.hypothesis) else { return false };
        let (ledger, link) = (&self.ledger, &step.asserted);
        let (kind, sentences) = if ledger.seems(link.clone()) {
            let earlier = Expr::from(&induction.letter).plus(induction.offsets.0 - 1);
            let is_one_case =
                hypothesis.strong.is_none() && induction.offsets.0 == induction.offsets.1 && self.target.order > 1;
            let room = [at_least(&induction.letter, induction.from + 1)];
            let given = [&room, self.target.at(&earlier).links.as_slice()].concat();
            let needs_it =
                || !ledger.proves(link.clone(), &room, effort) && ledger.proves(link.clone(), &given, Effort::Step);
            if !is_one_case || !needs_it() {
                return false;
            }
            (Kind::WrongHypothesis, vec![say!(UsesEarlierCase, &earlier)])
        } else {
            let is_clear = link.sides().all(|side| ledger.names.unknown(side).is_none())
                && ledger.qualifiers().is_empty()
                && !ledger.statement().is_denied();
            let (true, Judgement::Fails(failure)) = (is_clear, ledger.judge(link.clone(), &[], Effort::Step)) else {
                return false;
            };
            let mut later = (1..=LATER_STARTS).map(|further| at_least(&induction.letter, induction.from + further));
            let holds_from = |needed: &Chain| {
                !matches!(ledger.judge(link.clone(), std::slice::from_ref(needed), Effort::Step), Judgement::Fails(_))
            };
            let evidence = ledger.evidence(link, &failure);
            if hypothesis.statements.contains(&ledger.at) {
                (
                    Kind::WrongHypothesis,
                    vec![evidence, say!(NotHypothesis, ledger.marks.language.listed(&induction.assumed))],
                )
            } else if let Some(needed) =
                later.find(holds_from).filter(|_| !matches!(ends(link).1, Relation::Eq | Relation::Divides))
            {
                (
                    Kind::NeedsLargerStart,
                    vec![evidence, say!(NeedsLargerStart, &needed, &at_least(&induction.letter, induction.from))],
                )
            } else {
                return false;
            }
        };
        self.ledger.marks.note(step.line, kind, sentences);
        self.ledger.slips.push((step.asserted.clone(), step.run, step.line));
        true
    }

    /// How the claim fares at one value of its letter, with the evidence if it fails.
    pub(super) fn at_value(&self, value: i64) -> Result<bool, Phrase> {
        let mut is_proved = true;
        for link in self.target.at(&Expr::int(value)).links.iter().filter(|_| !self.target.is_any) {
            match working::judge(
                &self.domain,
                &link.clone().into(),
                Effort::Anything,
                &self.ledger.budget.at_most(STEPS_TO_CONFIRM),
            ) {
                Judgement::Fails(failure) if !failure.is_undefined() => {
                    return Err(self.ledger.evidence(link, &failure));
                }
                judgement => is_proved &= matches!(judgement, Judgement::Holds(_)),
            }
        }
        Ok(is_proved)
    }

    pub(super) fn checked(&self) -> impl Iterator<Item = &Instance> {
        self.outline.instances.iter().filter(|it| !it.is_denied && (!it.is_late || it.worked.is_some()))
    }

    /// The values that were checked one after another, from the lowest.
    fn bases(&self) -> Vec<i64> {
        let is_usable = |value: &i64| {
            self.target.start.is_none_or(|start| *value >= start) || matches!(self.at_value(*value), Ok(true))
        };
        let values = self.checked().map(|it| it.value).filter(is_usable).in_order().collect_vec();
        let in_a_row =
            1 + values.iter().tuple_windows().take_while(|(one, next)| *next - *one == self.target.stride).count();
        values.into_iter().take(in_a_row).collect()
    }

    /// Notes the first value that is passed as true although the claim fails there.
    pub(super) fn check_instances(&mut self) {
        let in_domain = self.checked().filter(|it| self.is_in_domain(it.value));
        let false_one = in_domain.filter_map(|it| Some((it, self.at_value(it.value).err()?))).next();
        if let Some((instance, evidence)) = false_one {
            let line = instance.affirmed.or(instance.worked).unwrap_or(instance.line);
            let kind = if self.induction.is_some() { Kind::FalseBase } else { Kind::FalseLine };
            let sentences = [say!(FalseBase, &self.target.case(instance.value)), evidence];
            self.ledger.marks.note(line, kind, sentences);
        }
    }

    fn is_in_domain(&self, value: i64) -> bool {
        let Some(letter) = &self.target.letter else { return false };
        let is_met = |condition: &Formula| {
            let at_value = condition.map(|side| side.substitute(letter, &Expr::int(value)));
            at_value.sides().any(|side| !side.is_closed()) || self.ledger.seems(at_value)
        };
        self.domain.assumptions.iter().all(is_met)
    }

    pub(super) fn check_bases(&mut self) {
        let (Some(hypothesis), bases) = (&self.outline.hypothesis, self.bases()) else { return };
        let (script, start) = (self.ledger.script, self.target.start.unwrap_or(1));
        let gap = match bases.first().zip(bases.last()) {
            Some((lowest, highest)) => self.gap_in_cover(hypothesis, *lowest, *highest),
            None => {
                // Arithmetic or words before the step may be a base case that was not recognised.
                let mut before = script[..hypothesis.statements.start].iter();
                let may_be_there = before.any(|it| {
                    cues::TRUE.is_in(&it.before) || (it.is_chain() && it.sides().iter().all(|side| side.is_closed()))
                });
                Some((
                    None,
                    if may_be_there { Kind::Unclear } else { Kind::MissingBase },
                    say!(NoBase, &self.target.case(start)),
                ))
            }
        };
        let (is_unsaid, last_line) =
            (hypothesis.statements.is_empty(), self.working.last().map_or(0, |step| step.line));
        let unworked =
            self.checked().find(|it| bases.contains(&it.value) && it.worked.is_none()).map(|it| (it.line, it.value));
        let marks = &mut self.ledger.marks;
        if let Some((line, kind, sentence)) = gap {
            marks.note(line, kind, [sentence]);
        }
        if let Some((line, value)) = unworked {
            marks.remark(line, say!(BaseNotWorked, &self.target.case(value)));
        }
        if is_unsaid {
            marks.remark(None, say!(NoHypothesis));
        }
        if !says_from(script, last_line, cues::CLOSING) && marks.findings.is_empty() {
            marks.remark(None, say!(NoConclusion));
        }
    }

    /// A value that neither the base cases, from `lowest` to `highest`, nor the step reaches.
    fn gap_in_cover(
        &self,
        hypothesis: &Hypothesis,
        lowest: i64,
        highest: i64,
    ) -> Option<(Option<usize>, Kind, Phrase)> {
        let (first, last) = self.induction.as_ref()?.offsets;
        let (case, line) =
            (|value| self.target.case(value), self.checked().find(|it| it.value == lowest).map(|it| it.line));
        let Some(start) = self.target.start else {
            return Some((line, Kind::Unclear, say!(NoFirstValue, &case(lowest))));
        };
        if (highest + 1..start).take(8).any(|value| self.at_value(value).is_err()) {
            return Some((line, Kind::WrongBase, say!(BaseTooLate, &case(lowest), &case(start))));
        }
        // Whether the natural numbers start at 0 is for the writer to say.
        let from = if self.is_start_stated { start } else { start.max(1) };
        if let Some(missed) = (from..lowest).take(3).find(|value| self.is_in_domain(*value)) {
            let kind = if self.is_start_stated { Kind::WrongBase } else { Kind::Unclear };
            return Some((line, kind, say!(BaseTooLate, &case(lowest), &case(missed))));
        }
        if highest - lowest < last - first {
            return Some((
                None,
                Kind::MissingBase,
                say!(TooFewBases, (last - first + 1).to_string(), &case(highest + 1)),
            ));
        }
        if let Some((bound, line)) =
            hypothesis.bound.filter(|(bound, _)| bound + last > highest.max(start - 1) && highest >= start - 1)
        {
            let sentence = say!(StepTooLate, &at_least(&hypothesis.letter, bound), &case(highest + self.target.stride));
            return Some((Some(line), Kind::WrongBase, sentence));
        }
        let unconfirmed =
            (lowest..=highest).find(|value| self.is_in_domain(*value) && matches!(self.at_value(*value), Ok(false)));
        unconfirmed.map(|value| (line, Kind::Unclear, say!(Unproved, &case(value))))
    }
}
