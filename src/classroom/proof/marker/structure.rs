//! What can only be judged at the end: whether each part of the proof is there, and which fault comes first.

use itertools::Itertools;

use super::Marker;
use super::goal::Announcement;
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::{Finding, Kind};
use crate::classroom::proof::known::{Failure, links};
use crate::classroom::proof::script::{Mood, Says, Statement};
use crate::output::render::{Line, prose};
use crate::prove::{self, Verdict};
use crate::trusted::expr::{Chain, Condition, Relation};

/// The steps that go into proving or refuting the claim itself.
const STEPS_TO_CONFIRM: u64 = 3_000_000;

impl Marker<'_> {
    pub(super) fn verdict(mut self) -> (Option<Finding>, Vec<Finding>) {
        if let Some(kind) = self.unmarked_kind() {
            let message = prose![kind, " are not marked."];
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
        let is_before_fault = |doubt: &Finding| fault.as_ref().is_none_or(|fault| place(doubt) < place(fault));
        doubts.retain(|doubt| doubt.kind == Kind::Unreadable || is_before_fault(doubt));
        (fault, doubts)
    }

    /// The kind of proof that this is, if it is one that is left to a person.
    fn unmarked_kind(&self) -> Option<&'static str> {
        let starts_at_letter = |it: &Statement| match (&it.says, self.task.letter.as_deref()) {
            (Says::Case(Some(letter), value), Some(own)) if letter == own => {
                self.task.claim.letters().iter().any(|other| **other != *own && value.starts_with(&**other))
            }
            _ => false,
        };
        if self.script.iter().any(|it| cues::INDIRECT.is_in(&it.before)) {
            Some("Proofs by contradiction, by the contrapositive or by a counterexample")
        } else if self.says_from(0, cues::UNWRITTEN_CASE) {
            Some("Cases that are only given in words")
        } else if self.script[self.task.length..]
            .iter()
            .any(|it| matches!(&it.says, Says::Chain(written) if written.first == "N"))
        {
            Some("Proofs that mix N and n")
        } else {
            (self.is_induction && self.script.iter().any(starts_at_letter))
                .then_some("Inductions that start at a letter")
        }
    }

    /// Notes that a part is missing: as a fault if every line was read, and otherwise as a doubt.
    pub(super) fn note_omission(&mut self, line: Option<usize>, kind: Kind, message: Line) {
        let is_certain = self.findings.iter().all(|finding| finding.kind != Kind::Unreadable);
        self.note_at(line, if is_certain { kind } else { Kind::Unclear }, message);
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
        if self.hypothesis.is_none() && (self.is_induction || !self.has_working()) {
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

    /// Notes a value that is in none of the cases, and says whether there is one.
    fn check_missing_case(&mut self) -> bool {
        let is_plain = self.findings.is_empty()
            && !self.says_from(0, cues::LIKEWISE)
            && self.cases.opened == self.cases.settled.len();
        let mut last_words =
            self.script.iter().rev().take_while(|it| it.line > self.runs.last().map_or(0, |run| run.line));
        let speaks_of_more = last_words.any(|it| it.mood == Mood::If || cues::ODD.is_in(&it.before));
        let Some(at) = self.outside_every_case().filter(|_| is_plain && !speaks_of_more) else { return false };
        self.note_omission(None, Kind::MissingCase, prose!["None of the cases covers ", &at, "."]);
        true
    }

    fn note_no_argument(&mut self) {
        let values = self.examples.iter().map(|example| example.value).sorted().join(", ");
        let has_arithmetic = self.runs.iter().any(|run| !run.links.is_empty()) || !values.is_empty();
        let has_own_letter = |text: &str| self.task.letter.as_deref().is_some_and(|letter| text.contains(letter));
        let is_general = |it: &Statement| match &it.says {
            Says::Mention(text) => text.len() > 1 && text.contains(char::is_alphabetic),
            Says::Chain(written) => written.first.is_empty() && written.sides().any(has_own_letter),
            _ => false,
        };
        let body = &self.script[self.task.length..];
        let gives_reason = self.says_from(0, cues::REASON) || body.iter().any(|it| it.before.contains("consecuti"));
        let is_argued =
            (gives_reason && self.says_from(0, cues::ARGUMENT)) || body.iter().any(is_general) || self.has_working();
        let bounds = self.task.claim.conditions.iter().filter_map(Condition::as_chain).flat_map(links);
        let is_finite = bounds.filter(|it| it.sides().any(|side| side.as_letter().is_some())).count() > 1;
        if has_arithmetic && !is_argued && !is_finite && !self.task.claim.letters().is_empty() {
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
            && (self.ends_in_truism(line)
                || self.rearranges_goal(line)
                || (!is_reached && self.returns_to_hypothesis(line)));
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
        } else if !has_later_steps || (is_backwards && !announced.is_aim) {
            let rest = if has_later_steps {
                " The lines after it work from the goal, not towards it."
            } else {
                " No working leads to it."
            };
            let working_words = if self.is_induction { cues::ALGEBRA } else { cues::ARGUMENT };
            let has_congruence = self.runs.iter().flat_map(|run| &run.links).any(|link| link.modulus.is_some());
            let is_in_words = has_congruence || (!has_later_steps && self.says_from(line, working_words));
            let kind = if is_in_words { Kind::Unclear } else { Kind::AssumesGoal };
            self.note_omission(Some(line), kind, prose!["This states what has to be proved.", rest]);
        } else if announced.is_aim && !is_backwards {
            return false;
        } else {
            let why =
                "The proof works back from the goal. That is only sound if it says that each step can be reversed.";
            self.note_at(Some(line), Kind::Unclear, why.into());
        }
        true
    }

    fn is_proved_whole(&self, goal: &Chain) -> bool {
        self.progress.drawn.iter().any(|drawn| self.agree(drawn, goal)) || self.known.follows(goal)
    }

    /// The last guard: a proof of a false claim is never sound, and one of an unproved claim needs its step proved whole.
    fn check_claim(&mut self) {
        if self.findings.iter().any(|finding| finding.kind.is_fault() && finding.line.is_some()) {
            return;
        }
        let claim = self.task.claim.given(self.cases.provisos.iter().cloned().map(Condition::Holds));
        let is_step_proved = self.findings.is_empty()
            && self.is_induction
            && links(&self.goal()).all(|link| self.is_proved_whole(&link));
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
            _ if !self.findings.is_empty()
                || is_step_proved
                || links(&self.goal()).all(|link| self.is_proved_whole(&link)) => {}
            _ => self.note_at(
                None,
                Kind::Unclear,
                prose!["Each line follows, but the claim itself could not be confirmed."],
            ),
        }
    }
}
