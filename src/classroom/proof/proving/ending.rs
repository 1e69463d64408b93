//! What can only be judged at the end: a goal that was stated too soon, working that stops short, and the claim itself.

use itertools::Itertools;

use super::Proof;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{degree, is_far_from};
use crate::classroom::proof::ledger::{Side, Step};
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::script::{Joint, Mood, Sign, Statement, says_from};
use crate::classroom::proof::wording::Say;
use crate::forms;
use crate::output::render::Line;
use crate::output::wording::say;
use crate::terms::links::{composed, ends, gap};
use crate::terms::tree::{has_fold, has_sequence};
use crate::trusted::expr::{Chain, Expr, Formula, Node, Relation};
use crate::working::{Effort, Judgement};

/// A line that states the goal before it is reached.
#[derive(Clone)]
pub struct Announcement {
    pub line: usize,
    pub link: Chain,
    /// Whether words such as "we need to show" come with it.
    pub is_aim: bool,
    pub is_after_working: bool,
    /// How many steps had been written, with it.
    pub written: usize,
}

impl Proof<'_> {
    pub(super) fn finish(&mut self) {
        self.ledger.focus.clear();
        self.close_case();
        let is_claimed = |side: &Expr| self.target.links.iter().flat_map(Chain::sides).contains(side);
        let is_answer = |at: usize| cues::ANSWER.is_in(&self.ledger.script[at].before);
        let answers = self.ledger.strays.iter().positions(|it| is_answer(it.at) && is_claimed(&it.step.right.meant));
        if let Some(answer) = answers.max() {
            self.ledger.strays.remove(answer);
        }
        self.ledger.check_strays(!has_fold(&self.target.subject()));
        self.check_instances();
        let checked = self
            .checked()
            .filter(|it| it.worked.is_some() && self.induction.is_none())
            .map(|it| it.value)
            .collect_vec();
        let values = Formula::any(
            checked
                .iter()
                .filter(|value| matches!(self.at_value(**value), Ok(true)))
                .map(|value| self.target.case(*value).into()),
        );
        let is_finite = !checked.is_empty()
            && matches!(self.ledger.judge(values.clone(), &[], Effort::Anything), Judgement::Holds(_));
        let has_cases = !self.cases.settled.is_empty() && !self.is_reached_in_general;
        self.cases.settled.extend((has_cases && !checked.is_empty()).then_some(values));
        let is_reached = self.is_reached_in_general || is_finite || (has_cases && self.check_cover());
        let is_settled =
            self.announced.clone().is_some_and(|announced| self.check_announcement(&announced, is_reached));
        self.ledger.marks.is_finished |= is_reached;
        if let Some(line) = self
            .wished
            .filter(|line| ![cues::REASON, cues::TRUE].iter().any(|cue| says_from(self.ledger.script, *line, *cue)))
        {
            self.ledger.marks.note(line, Kind::Unclear, [say!(OnlyWished)]);
        }
        if !is_reached && !is_settled && !has_cases && !self.check_next_term() {
            self.note_unfinished();
        }
        self.check_bases();
        self.check_claim();
    }

    /// Judges a line that states the goal before it is reached, and says whether that settles the matter.
    fn check_announcement(&mut self, announced: &Announcement, is_reached: bool) -> bool {
        let Announcement { line, ref link, is_aim, .. } = *announced;
        let (script, sampler) = (self.ledger.script, &self.ledger.sampler);
        let is_base = |step: &Step| {
            script.iter().zip(&self.outline.focus).any(|(it, focus)| it.line == step.line && focus.is_some())
        };
        let later = self.ledger.steps[announced.written..]
            .iter()
            .filter(|step| !step.is_aside && !step.is_implicit && !is_base(step) && !step.is_definition());
        let later = later
            .filter(|step| self.goal_link(&step.asserted).is_none() || self.is_truism(&step.asserted))
            .collect_vec();
        let is_whole =
            |step: &&&Step| later.iter().filter(|it| it.run == step.run).count() == 1 && !step.left.is_label();
        let lines = later.iter().take_while(is_whole).map(|step| &step.asserted).collect_vec();
        let ends_in_truism = lines.last().filter(|last| self.is_truism(last));
        let has_arrows = script
            .iter()
            .any(|it| it.line > line && it.joint == Joint::Implies && it.is_chain() && it.before == "implies");
        let is_sidewise = ends_in_truism.is_some_and(|last| sampler.agree(&last.first, &link.first)) && !has_arrows;
        let returns_to_hypothesis = later.first().is_some_and(|step| {
            has_fold(&step.left.meant) && self.assumed().iter().any(|it| sampler.agree(&it.first, &step.left.meant))
        });
        let is_scaled = |first: &&Chain| sampler.ratio(&first.first, &link.first).is_some_and(|ratio| !ratio.is_one());
        let is_backwards = match gap(link) {
            Some(_) => lines
                .first()
                .is_some_and(|first| self.rearranges(link, first) && (lines.len() == 1 || !self.is_truism(first))),
            None => {
                (ends_in_truism.is_some() && !is_sidewise)
                    || (!is_reached && returns_to_hypothesis)
                    || lines.first().is_some_and(is_scaled)
            }
        };
        let is_said_to_reverse = is_aim || says_from(script, line, cues::REVERSIBLE);
        let steps_reverse = match gap(link) {
            Some(_) => std::iter::once(link)
                .chain(lines.iter().copied())
                .tuple_windows()
                .take_while(|(one, _)| !self.is_truism(one))
                .all(|(one, next)| self.rearranges(next, one) || self.rearranges(one, next)),
            None => true,
        };
        let is_grounded = ends_in_truism.is_some()
            || lines.iter().any(|it| self.is_truism(it))
            || lines.last().is_some_and(|last| {
                self.ledger.proves((*last).clone(), &[], Effort::Step) && says_from(script, line, cues::TRUE)
            });
        let has_slip = self.ledger.marks.findings.iter().any(|it| it.kind.is_fault() && it.line > Some(line));
        let is_in_words =
            says_from(script, line, if self.induction.is_some() { cues::ALGEBRA } else { cues::ARGUMENT })
                || says_from(script, line, cues::HYPOTHESIS);
        let (kind, sentence) = match () {
            () if has_slip => return true,
            () if is_backwards && is_said_to_reverse && steps_reverse && is_grounded => {
                self.ledger.marks.is_finished = true;
                self.ledger.marks.tick(line, None);
                return true;
            }
            () if is_backwards && (is_said_to_reverse || !self.drawn.is_empty()) => (Kind::Unclear, say!(NotReversed)),
            () if is_backwards => (Kind::AssumesGoal, say!(WorksFromGoal)),
            () if is_reached => {
                self.ledger.marks.tick(line, None);
                if is_sidewise && !is_aim {
                    self.ledger.marks.remark(line, say!(BothSides));
                }
                return false;
            }
            () if is_aim || !later.is_empty() || self.ledger.marks.has_fault() => return false,
            () if announced.is_after_working || is_in_words => (Kind::Leap, say!(StraightToGoal)),
            () => (Kind::AssumesGoal, say!(StatesGoal)),
        };
        self.ledger.marks.note(line, kind, [sentence]);
        true
    }

    /// Notes a step that is true as far as it goes, but adds the wrong term, and says whether there is one.
    fn check_next_term(&mut self) -> bool {
        let ([left, _], sampler) = (self.goal.sides(), &self.ledger.sampler);
        let is_sum = self.induction.is_some() && has_fold(&left) && ends(&self.goal.links[0]).1 == Relation::Eq;
        let is_astray = self.working.iter().all(|step| sampler.ratio(&step.left.meant, &left).is_none());
        let first = self
            .working
            .iter()
            .find(|step| !step.is_aside)
            .filter(|first| is_sum && is_astray && first.left.meant.terms().len() > 1);
        let Some(first) = first.filter(|first| self.uses_hypothesis(&first.left.meant)).cloned() else { return false };
        let step =
            Step { line: first.line, ..self.ledger.step(Side::plain(&left), &Sign::EQUALS, first.left, first.run) };
        let Judgement::Fails(failure) = self.ledger.judge(step.asserted.clone(), &[], Effort::Step) else {
            return false;
        };
        self.ledger.cross(&step, &failure);
        true
    }

    fn note_unfinished(&mut self) {
        let script = self.ledger.script;
        let turns = |run: &[Step]| {
            let mut so_far = Some(Relation::Eq);
            let mut ordered = run
                .iter()
                .filter_map(|step| if let Sign::Is(relation) = step.sign { Some((step.line, relation)) } else { None });
            ordered.find(|(_, relation)| {
                so_far = so_far.and_then(|before| composed(before, *relation));
                so_far.is_none() && *relation != Relation::Ne
            })
        };
        let is_doubted = self.ledger.marks.findings.iter().any(|it| !it.kind.is_fault());
        let (line, kind, sentence) = match self.working.iter().rfind(|step| !step.is_aside) {
            _ if let Some((line, _)) = self.working.chunk_by(|one, next| one.run == next.run).find_map(turns) => {
                (Some(line), Kind::FalseLine, say!(TurnsRound))
            }
            _ if self.is_by_contradiction() => (None, Kind::Unclear, say!(NoContradiction)),
            None if self.has_only_examples() => (None, Kind::ExamplesOnly, say!(ExamplesOnly)),
            None => {
                let is_certain = self.outline.hypothesis.as_ref().is_some_and(|it| !it.statements.is_empty())
                    && !says_from(script, 0, cues::ARGUMENT)
                    && !is_doubted;
                (
                    None,
                    if is_certain { Kind::UnfinishedStep } else { Kind::Unclear },
                    say!(NoWorking, self.shown_goal()),
                )
            }
            Some(last) => {
                let near = script.iter().filter(|it| (last.line..=last.line + 1).contains(&it.line));
                let says_it_matches = near.clone().any(|it| cues::PRONOUN.starts(&it.before))
                    && says_from(script, last.line, cues::MATCHES);
                let is_said = says_it_matches || self.announced.as_ref().is_some_and(|it| !it.is_aim);
                let is_certain = self.induction.is_some() && self.stops_short(last) && !is_said && !is_doubted;
                let sentence = say!(StopsAt, &last.right.written, last.line.to_string(), self.shown_goal());
                (None, if is_certain { Kind::UnfinishedStep } else { Kind::Unfinished }, sentence)
            }
        };
        self.ledger.marks.note(line, kind, [sentence]);
    }

    fn has_only_examples(&self) -> bool {
        let script = self.ledger.script;
        let is_general = |it: &Statement| {
            it.expression().is_some_and(|it| it.size() > 1 && !it.is_closed()) || it.mood == Mood::Assume
        };
        let is_argued = says_from(script, 0, cues::REASON) && says_from(script, 0, cues::ARGUMENT)
            || script.iter().any(|it| it.before.contains("consecuti"));
        let has_arithmetic = !self.outline.instances.is_empty() || !self.ledger.steps.is_empty();
        let is_closed = self.ledger.steps.iter().all(Step::is_closed) && self.ledger.marks.findings.is_empty();
        has_arithmetic
            && is_closed
            && !is_argued
            && !script.iter().any(is_general)
            && self.target.formula().sides().any(|side| !side.is_closed())
    }

    /// Whether real work is left after the last step, and no words stand in for it.
    fn stops_short(&self, last: &Step) -> bool {
        let (end, script, sampler) = (&last.right.meant, self.ledger.script, &self.ledger.sampler);
        let is_open = |side: &Expr| has_fold(side) || has_sequence(side);
        let is_one_bare_chain =
            self.working.iter().map(|step| step.run).all_equal() && !says_from(script, last.line, cues::REASON);
        match self.goal.links.iter().exactly_one().map(ends) {
            Ok((left, Relation::Eq, right)) => {
                let is_near = degree(end).is_some_and(|degree| degree <= 2) && end.size() <= right.size() + 5;
                let has_work_left = (is_far_from(end, right) && !is_near) || (is_open(end) && !is_open(right));
                has_work_left && self.ledger.seem_equal(end, left) && self.equal_forms(right).len() == 1
            }
            Ok((_, Relation::Divides, subject)) => {
                is_one_bare_chain
                    && sampler.agree(end, subject)
                    && !says_from(script, last.line, cues::ARGUMENT)
                    && !says_from(script, last.line, cues::MULTIPLE)
            }
            Ok((.., right)) => is_one_bare_chain && !sampler.agree(end, right),
            Err(_) => false,
        }
    }

    /// The goal, or just its right side if it is an equation, with `2k + 3` for `2(k+1) + 1`.
    fn shown_goal(&self) -> Line {
        match self.goal.links.iter().exactly_one().map(ends) {
            Ok((_, Relation::Eq, right)) => self.tidied(right).into(),
            _ => (&self.goal.formula().map(|side| self.tidied(side))).into(),
        }
    }

    fn tidied(&self, expr: &Expr) -> Expr {
        match expr.node() {
            Node::Add(_) if degree(expr).is_some_and(|degree| degree <= 1) => forms::expanded(expr, self.ledger.budget),
            Node::Fold(_) => expr.clone(),
            _ => expr.map_children(|child| self.tidied(child)),
        }
    }

    /// The last guard: a proof of a false claim is never sound, and one of an unproved claim needs its step proved whole.
    fn check_claim(&mut self) {
        let findings = &self.ledger.marks.findings;
        match &self.truth {
            _ if findings.iter().any(|it| it.kind.is_fault()) => {}
            Judgement::Fails(failure) if !failure.is_undefined() => {
                let line = findings.iter().filter(|it| it.kind == Kind::Leap).filter_map(|it| it.line).min();
                let link = self
                    .target
                    .links
                    .iter()
                    .find(|link| self.ledger.holds_at(link, failure) != Some(true))
                    .unwrap_or(&self.target.links[0]);
                let evidence = self.ledger.evidence(link, failure);
                self.ledger.marks.note(line, Kind::FalseClaim, [say!(FalseClaim), evidence]);
            }
            Judgement::Holds(_) => {}
            _ if !findings.is_empty() => {}
            Judgement::Open if self.goal.links.iter().all(|link| self.is_proved_whole(link)) => {}
            _ => self.ledger.marks.note(None, Kind::Unclear, [say!(Unconfirmed)]),
        }
    }

    fn is_proved_whole(&self, goal: &Chain) -> bool {
        let mut stretches = self
            .stretches()
            .into_iter()
            .filter(|it| it.first == goal.first || self.ledger.sampler.agree(&it.first, &goal.first));
        self.ledger.proves(goal.clone(), &[], Effort::Step)
            || matches!(self.ledger.judge_from_facts(goal), Judgement::Holds(_))
            || stretches.any(|it| self.ledger.proves(goal.clone(), &[it], Effort::Step))
    }
}
