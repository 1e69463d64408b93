//! What can only be judged at the end: whether each part of the proof is there, and which fault comes first.

use itertools::Itertools;

use super::Marker;
use super::goal::Announcement;
use super::induction::Example;
use super::working::{Role, Run};
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::{Finding, Kind};
use crate::classroom::proof::form::{has_fold, is_far_from, uses_sequence};
use crate::classroom::proof::known::{Failure, at_least, composed, links};
use crate::classroom::proof::script::Says;
use crate::expr::{Chain, Condition, Expr, Point, Relation};
use crate::kernel::holds;
use crate::prove::{self, Verdict};
use crate::render::{Line, prose};

/// The steps that go into proving or refuting the claim itself.
const STEPS_TO_CONFIRM: u64 = 20_000_000;

impl Marker<'_> {
    pub(super) fn verdict(mut self) -> (Option<Finding>, Vec<Finding>) {
        if self.says_from(0, cues::INDIRECT)
            || self.script[..self.task.length].iter().any(|it| cues::INDIRECT.is_in(&it.before))
        {
            let message =
                prose!["Proofs by contradiction, by the contrapositive or by a counterexample are not marked."];
            return (None, vec![Finding { kind: Kind::Unclear, line: None, message }]);
        }
        self.check_examples();
        self.check_goal();
        if self.is_induction {
            self.check_bases();
            self.check_conclusion();
        }
        self.check_claim();
        if let Err(limit) = self.known.budget.spend(0) {
            self.findings.retain(|finding| finding.line.is_some() && finding.kind == Kind::FalseLine);
            self.note_at(None, Kind::Unclear, prose![format!("Marking stopped early: {limit}.")]);
        }
        let place = |finding: &Finding| finding.line.unwrap_or(usize::MAX);
        let (faults, mut doubts): (Vec<_>, Vec<_>) =
            self.findings.into_iter().sorted_by_key(place).partition(|it| it.kind.is_fault());
        let fault = faults.into_iter().next();
        doubts.retain(|doubt| fault.as_ref().is_none_or(|fault| place(doubt) < place(fault)));
        (fault, doubts)
    }

    /// Notes that a part is missing: as a fault if every line was read, and otherwise as a doubt.
    fn note_omission(&mut self, line: Option<usize>, kind: Kind, message: Line) {
        let is_certain = self.findings.iter().all(|finding| finding.kind != Kind::Unreadable);
        self.note_at(line, if is_certain { kind } else { Kind::Unclear }, message);
    }

    fn case(&self, value: i64) -> Line {
        self.task
            .letter
            .as_ref()
            .map_or(Line::default(), |letter| Chain::new(letter.into(), Relation::Eq, Expr::int(value)).into())
    }

    /// Whether the claim holds at one value of its letter.
    pub(super) fn holds_at(&self, value: i64) -> Option<bool> {
        let statement = self.task.at(&Expr::int(value));
        if statement.sides().all(|side| side.letters().is_empty()) {
            return holds(&statement, &self.known.definitions, &Point::new(), &self.known.budget.at_most(1_000_000))
                .ok();
        }
        Some(self.known.failure_given(&statement, &[]).is_none_or(|failure| failure.undefined.is_some()))
    }

    /// Notes each value that is passed as true although the claim fails there.
    fn check_examples(&mut self) {
        let is_false = |example: &&Example| {
            !example.is_denied
                && example.value >= self.task.start
                && (!example.is_late || example.worked.is_some())
                && self.holds_at(example.value) == Some(false)
        };
        let Some(example) = self.examples.iter().find(is_false) else { return };
        let line = example.affirmed.max(example.worked.filter(|_| example.affirmed.is_none())).unwrap_or(example.line);
        let statement = self.task.at(&Expr::int(example.value));
        let evidence =
            links(&statement).find_map(|link| Some(self.evidence(&link, &self.known.failure_given(&link, &[])?)));
        let message = prose!["The claim is false for ", self.case(example.value), ". ", evidence.unwrap_or_default()];
        self.note_at(Some(line), if self.is_induction { Kind::FalseBase } else { Kind::FalseLine }, message);
    }

    /// Whether the value of each side at this example is written down.
    fn is_worked(&self, value: i64) -> bool {
        let statement = self.task.at(&Expr::int(value));
        let written = |side: &Expr| self.checked_values.iter().filter(|it| self.sampler.agree(it, side)).count();
        match statement.as_link() {
            Some((_, Relation::Divides, subject)) => {
                written(subject) > 0 || subject.terms().first().is_some_and(|it| written(it) > 0)
            }
            Some((left, Relation::Eq, _)) => written(left) > 1,
            _ => statement.sides().all(|side| written(side) > 0 || self.task.claim.statement.sides().contains(side)),
        }
    }

    fn check_bases(&mut self) {
        let (bases, start) = (self.bases(), self.task.start);
        let Some(hypothesis) = &self.hypothesis else { return };
        let (first, last) =
            (hypothesis.offsets.first().copied().unwrap_or(0), hypothesis.offsets.last().copied().unwrap_or(0));
        let letter = hypothesis.letter.clone();
        let line_of =
            |value: i64| self.examples.iter().find(|example| example.value == value).map(|example| example.line);
        let (Some(&lowest), Some(&highest)) = (bases.first(), bases.last()) else {
            let is_false = self.holds_at(start) == Some(false);
            let remark = if is_false { ", and the claim is false there." } else { "." };
            let has_arithmetic = self
                .runs
                .iter()
                .any(|run| run.line < hypothesis.line && !run.links.is_empty() && run.head.meant.letters().is_empty());
            let kind = if has_arithmetic { Kind::Unclear } else { Kind::MissingBase };
            return self.note_omission(
                None,
                kind,
                prose!["There is no base case: ", self.case(start), " is never checked", remark],
            );
        };
        let (lowest_line, unworked) = (
            line_of(lowest),
            bases.iter().find(|value| !self.is_worked(**value)).map(|value| (*value, line_of(*value))),
        );
        let is_in_range = |value: &i64| {
            let at = |condition: &Chain| {
                condition.map(|side| {
                    self.task.letter.as_ref().map_or(side.clone(), |it| side.substitute(it, &Expr::int(*value)))
                })
            };
            let mut conditions = self.task.claim.conditions.iter().filter_map(Condition::as_chain).map(at);
            conditions.all(|it| holds(&it, &[], &Point::new(), &self.known.budget) != Ok(false))
        };
        let missed = (start..lowest).take(3).find(is_in_range);
        let stated =
            self.bounds.iter().rev().find(|(bounded, ..)| *bounded == letter).map(|(_, bound, line)| (*bound, *line));
        if let Some(missed) = missed {
            let kind = if self.task.start_is_stated { Kind::WrongBase } else { Kind::Unclear };
            self.note_omission(
                lowest_line,
                kind,
                prose!["The base case is ", self.case(lowest), ", so ", self.case(missed), " is never covered."],
            );
        } else if highest - lowest < last - first {
            let message = prose![
                format!("The step uses {} earlier cases, so ", last - first + 1),
                self.case(highest + 1),
                " must be checked too."
            ];
            self.note_omission(None, Kind::MissingBase, message);
        } else if let Some((bound, line)) = stated.filter(|(bound, _)| bound + last > highest.max(start - 1)) {
            let gap = self.case(highest + self.stride());
            self.note_omission(
                Some(line),
                Kind::WrongBase,
                prose!["The step is only for ", at_least(&letter, bound), ", so nothing reaches ", gap, "."],
            );
        }
        if let Some((value, line)) = unworked {
            self.note_at(line, Kind::Unclear, prose!["The two sides are not worked out for ", self.case(value), "."]);
        }
        if let Some((bound, line)) = self.progress.concluded_from.filter(|(bound, _)| *bound < lowest.min(start)) {
            self.note_at(
                Some(line),
                Kind::Unclear,
                prose!["The conclusion takes in ", self.case(bound), ", which is not covered."],
            );
        }
    }

    fn check_conclusion(&mut self) {
        let last_step =
            self.runs.iter().filter(|run| run.is_working()).flat_map(|run| &run.links).map(|link| link.line).max();
        if !self.says_from(last_step.unwrap_or(0), cues::CLOSING) && !self.has_fault() {
            self.note_at(None, Kind::Unclear, prose!["The proof has no conclusion."]);
        }
    }

    fn check_goal(&mut self) {
        self.close_case();
        if self.is_induction && self.hypothesis.is_none() || !self.has_working() && self.hypothesis.is_none() {
            return self.note_no_argument();
        }
        let is_reached = self.progress.is_reached_in_general || self.cases_cover_everything();
        let is_settled =
            self.progress.announced.is_some_and(|announced| self.check_announcement(announced, is_reached));
        if let Some(line) = self
            .progress
            .open_wish
            .filter(|line| !self.says_from(*line, cues::REASON) && !self.says_from(*line, cues::TRUE))
        {
            self.note_at(Some(line), Kind::Unclear, prose!["This is said to be needed, but it is not shown."]);
        }
        if !is_reached && !is_settled && !self.check_next_term() && !self.check_missing_case() {
            self.note_unfinished();
        }
    }

    /// Notes a step that is true as far as it goes, but adds the wrong term, and says whether there is one.
    fn check_next_term(&mut self) -> bool {
        let goal = self.goal();
        let (Some((left, Relation::Eq, right)), [assumed]) = (goal.as_link(), self.known.hypotheses.as_slice()) else { return false };
        let Some(wanted) = self.by_hypothesis(left).filter(|_| has_fold(left)) else { return false };
        let is_right = |side: &Expr| [left, right, &wanted].iter().any(|it| self.sampler.agree(side, it));
        let mut working = self.runs.iter().filter(|run| run.is_working() && !run.is_aside);
        let Some(first) = working.next().filter(|first| !is_right(&first.head.meant) && !working.any(|run| is_right(&run.head.meant))) else { return false };
        let head = &first.head.meant;
        let extends = head.terms().len() > 1 && assumed.sides().any(|side| self.sampler.agree(&head.terms()[0], side));
        if !(extends || head.as_fold().is_some()) || assumed.sides().any(|side| self.sampler.agree(head, side)) {
            return false;
        }
        let same = Chain::new(head.clone(), Relation::Eq, wanted.clone());
        let Some(failure) = self.known.failure(&same).filter(|_| self.sampler.ratio(head, &wanted).is_none()) else { return false };
        let message = prose!["This is not the left side of the next case, which comes to ", &wanted, ": they differ at ", &failure.at, "."];
        self.note_omission(Some(first.line), Kind::FalseLine, message);
        true
    }

    /// Notes a value that is in none of the cases, and says whether there is one.
    fn check_missing_case(&mut self) -> bool {
        let is_plain = self.findings.is_empty() && !self.says_from(0, cues::LIKEWISE) && self.cases.opened == self.cases.settled.len();
        let is_last_words = self.script.iter().rev().take_while(|it| it.line > self.runs.last().map_or(0, |run| run.line));
        let speaks_of_more = is_last_words.into_iter().any(|it| it.mood == crate::classroom::proof::script::Mood::If || cues::ODD.is_in(&it.before));
        let Some(at) = self.outside_every_case().filter(|_| is_plain && !speaks_of_more) else { return false };
        self.note_omission(None, Kind::MissingCase, prose!["None of the cases covers ", &at, "."]);
        true
    }

    fn note_no_argument(&mut self) {
        let values = self.examples.iter().map(|example| example.value).sorted().join(", ");
        let has_arithmetic = self.runs.iter().any(|run| !run.links.is_empty()) || !values.is_empty();
        let is_general = |it: &&crate::classroom::proof::script::Statement| matches!(&it.says, Says::Mention(text) if text.len() > 1 && text.contains(char::is_alphabetic));
        let is_argued = self.says_from(0, cues::ARGUMENT)
            && self.script[self.task.length..]
                .iter()
                .any(|it| cues::REASON.is_in(&it.before) || it.before.contains("consecuti"))
            || self.script[self.task.length..].iter().any(|it| is_general(&it))
            || self.has_working();
        if has_arithmetic && !is_argued && !self.task.claim.letters().is_empty() {
            let listed = self
                .task
                .letter
                .as_ref()
                .filter(|_| !values.is_empty())
                .map(|letter| prose![" (", letter, " = ", values, ")"]);
            let message = prose![
                "Only examples are checked",
                listed.unwrap_or_default(),
                ". No number of them proves the claim for every value."
            ];
            self.note_omission(None, Kind::ExamplesOnly, message);
        } else {
            self.note_at(None, Kind::Unclear, prose!["No working was found that leads to the claim."]);
        }
    }

    /// Judges a line that states the goal before it is reached, and says whether that settles the matter.
    fn check_announcement(&mut self, announced: Announcement, is_reached: bool) -> bool {
        let (line, goal) = (announced.line, self.goal());
        let is_joined = goal.rest[0].0 == Relation::Eq && !self.progress.has_arrived && self.reaches(&goal, false);
        let is_backwards = !is_joined
            && !self.starts_from_a_side(line)
            && (self.ends_in_truism(line) || (!is_reached && self.returns_to_hypothesis(line)));
        let has_later_steps = self.runs.iter().any(|run| run.line > line && run.is_working());
        let may_be_reversed =
            self.says_from(line, cues::REVERSIBLE) || self.says_from(line + 1, cues::AIM) && announced.is_aim;
        if is_joined || (!is_backwards && self.works_forwards(line) && !may_be_reversed) {
            return false;
        }
        if may_be_reversed && has_later_steps {
            let is_implied = is_reached || links(&goal).all(|link| self.known.follows(&link));
            if !is_implied {
                self.note_at(
                    Some(line),
                    Kind::Unclear,
                    prose!["The proof works back from the goal, and its steps were not shown to reverse."],
                );
            }
        } else if announced.is_after_working && !has_later_steps {
            return false;
        } else if (is_backwards || !has_later_steps) && !announced.is_aim
            || !has_later_steps && !announced.is_after_working
        {
            let rest = if has_later_steps {
                " The lines after it work from the goal, not towards it."
            } else {
                " No working leads to it."
            };
            let is_in_words = !has_later_steps && self.says_from(line, cues::ARGUMENT);
            let kind = if is_in_words { Kind::Unclear } else { Kind::AssumesGoal };
            self.note_omission(Some(line), kind, prose!["This states what has to be proved.", rest]);
        } else if announced.is_aim && !is_backwards {
            return false;
        } else {
            self.note_at(
                Some(line),
                Kind::Unclear,
                prose![
                    "The proof works back from the goal. That is only sound if it says that each step can be reversed."
                ],
            );
        }
        true
    }

    fn note_unfinished(&mut self) {
        let goal = self.goal();
        let turn = |run: &Run| {
            let mut so_far = Some(Relation::Eq);
            run.links
                .iter()
                .find(|link| {
                    so_far = so_far.and_then(|before| composed(before, link.relation));
                    so_far.is_none() && link.relation != Relation::Ne
                })
                .map(|link| link.line)
        };
        if let Some(line) = self.runs.iter().filter(|run| run.is_working()).find_map(turn) {
            return self.note_omission(
                Some(line),
                Kind::FalseLine,
                prose!["The signs of this chain point both ways, so it says nothing of its two ends."],
            );
        }
        let steps = self
            .runs
            .iter()
            .filter(|run| !run.is_aside)
            .flat_map(|run| &run.links)
            .filter(|link| link.role == Role::Step);
        let Some(last) = steps.last() else {
            let kind = if self.is_induction
                && !self.says_from(0, cues::ARGUMENT)
                && self.findings.iter().all(|it| it.kind != Kind::Leap)
            {
                Kind::UnfinishedStep
            } else {
                Kind::Unclear
            };
            return self.note_omission(None, kind, prose!["No working leads to ", self.shown_goal(), "."]);
        };
        let is_said = self.progress.says_sides_agree
            || self.progress.announced.is_some_and(|it| !it.is_aim)
            || self.says_from(last.line, cues::MATCHES) && self.says_on(last.line..=last.line + 1, "which|this");
        let is_open = |side: &Expr| has_fold(side) || uses_sequence(side);
        let stops_short = match goal.as_link() {
            Some((left, Relation::Eq, right)) => {
                let is_on_the_way = self.sampler.agree(&last.right.meant, right)
                    || self.by_hypothesis(left).is_some_and(|it| self.sampler.agree(&last.right.meant, &it));
                is_on_the_way
                    && (is_far_from(&last.right.meant, right) || is_open(&last.right.meant) && !is_open(right))
                    && !self.is_plainly(&last.right.meant, right)
            }
            Some((_, Relation::Divides, _)) | None => false,
            Some((.., right)) => {
                !self.sampler.agree(&last.right.meant, right)
                    && !self.says_from(last.line, cues::REASON)
                    && self.runs.iter().filter(|run| run.is_working()).count() == 1
            }
        };
        let is_certain =
            self.is_induction && stops_short && !is_said && self.findings.iter().all(|it| it.kind != Kind::Leap);
        let message = prose![
            "The working stops at ",
            &last.right.written,
            format!(" on line {}, and never reaches ", last.line), self.shown_goal(), "."
        ];
        self.note_omission(None, if is_certain { Kind::UnfinishedStep } else { Kind::Unclear }, message);
    }

    fn says_on(&self, lines: std::ops::RangeInclusive<usize>, starts: &str) -> bool {
        self.script
            .iter()
            .any(|it| lines.contains(&it.line) && starts.split('|').any(|start| it.before.starts_with(start)))
    }

    fn is_proved_whole(&self, goal: &Chain) -> bool {
        self.progress.drawn.contains(goal) || self.known.follows(goal)
    }

    /// The last guard: a proof of a false claim is never sound, and one of an unproved claim needs its step proved whole.
    fn check_claim(&mut self) {
        if self.findings.iter().any(|finding| finding.kind.is_fault() && finding.line.is_some()) {
            return;
        }
        let claim = self.task.claim.given(self.cases.provisos.iter().cloned().map(Condition::Holds));
        let is_step_proved = self.findings.is_empty() && self.is_induction && links(&self.goal()).all(|link| self.is_proved_whole(&link));
 let steps = if is_step_proved { STEPS_TO_CONFIRM / 100 } else { STEPS_TO_CONFIRM };
 match prove::decide(&claim, &self.known.budget.at_most(steps)).verdict {
            Verdict::Proved(_) => {}
            Verdict::Refuted(refuted) => {
                let link =
                    links(&claim.statement).nth(refuted.refutation.link()).unwrap_or_else(|| claim.statement.clone());
                let failure = Failure { at: refuted.refutation.at().clone(), undefined: None };
                let line = self.findings.iter().filter(|it| it.kind == Kind::Leap).filter_map(|it| it.line).min();
                let is_misread = line.is_none() && self.findings.iter().any(|it| it.kind == Kind::Unreadable);
 if (line.is_some() || !self.has_fault()) && !is_misread {
                    let message =
                        prose!["The claim is false, so the proof cannot be right. ", self.evidence(&link, &failure)];
                    self.note_at(line, Kind::FalseClaim, message);
                }
            }
            _ if !self.findings.is_empty() || is_step_proved || links(&self.goal()).all(|link| self.is_proved_whole(&link)) => {}
            _ => self.note_at(
                None,
                Kind::Unclear,
                prose!["Each line follows, but the claim itself could not be confirmed."],
            ),
        }
    }
}
