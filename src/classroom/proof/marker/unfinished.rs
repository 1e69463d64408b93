//! Working that does not reach the goal: where it went astray, and whether it certainly stops short.

use super::Marker;
use super::working::{Link, Role, Run};
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::{has_fold, is_far_from, uses_sequence};
use crate::classroom::proof::known::composed;
use crate::classroom::proof::script::Says;
use crate::output::render::prose;
use crate::trusted::expr::{Chain, Expr, Relation};

impl Marker<'_> {
    /// Notes a step that is true as far as it goes, but adds the wrong term, and says whether there is one.
    pub(super) fn check_next_term(&mut self) -> bool {
        let goal = self.goal();
        let (Some((left, Relation::Eq, right)), [assumed]) = (goal.as_link(), self.known.hypotheses.as_slice()) else {
            return false;
        };
        let Some(wanted) = self.by_hypothesis(left).filter(|_| has_fold(left)) else { return false };
        let is_right = |side: &Expr| [left, right, &wanted].iter().any(|it| self.sampler.agree(side, it));
        let mut working = self.runs.iter().filter(|run| run.is_working() && !run.is_aside);
        let Some(first) = working
            .next()
            .filter(|first| !is_right(&first.head.meant) && !working.any(|run| is_right(&run.head.meant)))
        else {
            return false;
        };
        let head = &first.head.meant;
        let extends = head.terms().len() > 1 && assumed.sides().any(|side| self.sampler.agree(&head.terms()[0], side));
        if !(extends || head.as_fold().is_some()) || assumed.sides().any(|side| self.sampler.agree(head, side)) {
            return false;
        }
        let same = Chain::new(head.clone(), Relation::Eq, wanted.clone());
        let Some(failure) = self.known.failure(&same).filter(|_| self.sampler.ratio(head, &wanted).is_none()) else {
            return false;
        };
        let wanted = prose!["the left side of the next case, which comes to ", self.tidied(&wanted)];
        let message = prose!["This is not ", wanted, ": they differ at ", &failure.at, "."];
        self.note_omission(Some(first.line), Kind::FalseLine, message);
        true
    }

    pub(super) fn note_unfinished(&mut self) {
        if let Some(line) = self.runs.iter().filter(|run| run.is_working()).find_map(turning_line) {
            return self.note_omission(
                Some(line),
                Kind::FalseLine,
                prose!["The signs of this chain point both ways, so it says nothing of its two ends."],
            );
        }
        let mut steps = self
            .runs
            .iter()
            .filter(|run| !run.is_aside)
            .flat_map(|run| &run.links)
            .filter(|link| link.role == Role::Step);
        let Some(last) = steps.next_back() else {
            let is_certain = self.is_induction && !self.says_from(0, cues::ARGUMENT) && !self.has_leap();
            let kind = if is_certain { Kind::UnfinishedStep } else { Kind::Unclear };
            return self.note_omission(None, kind, prose!["No working leads to ", self.shown_goal(), "."]);
        };
        let is_said = self.progress.says_sides_agree
            || self.progress.announced.is_some_and(|it| !it.is_aim)
            || self.says_it_matches(last.line);
        let is_certain = self.is_induction && self.stops_short(last) && !is_said && !self.has_leap();
        let end = prose![&last.right.written, format!(" on line {}", last.line)];
        let message = prose!["The working stops at ", end, ", and never reaches ", self.shown_goal(), "."];
        self.note_omission(None, if is_certain { Kind::UnfinishedStep } else { Kind::Unclear }, message);
    }

    fn has_leap(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind == Kind::Leap)
    }

    /// Whether real work is left after the last step, and no words stand in for it.
    fn stops_short(&self, last: &Link) -> bool {
        let end = &last.right.meant;
        let is_open = |side: &Expr| has_fold(side) || uses_sequence(side);
        let is_one_bare_chain =
            self.runs.iter().filter(|run| run.is_working()).count() == 1 && !self.says_from(last.line, cues::REASON);
        match self.goal().as_link() {
            Some((left, Relation::Eq, right)) => {
                let is_on_the_way = self.sampler.agree(end, right)
                    || self.by_hypothesis(left).is_some_and(|it| self.sampler.agree(end, &it));
                let has_work_left = is_far_from(end, right) || (is_open(end) && !is_open(right));
                is_on_the_way && has_work_left && !self.is_plainly(end, right)
            }
            Some((_, Relation::Divides, subject)) => {
                let is_called_multiple =
                    self.script.iter().any(|it| it.line >= last.line && matches!(it.says, Says::Multiple { .. }));
                let is_argued = is_called_multiple || self.says_from(last.line, cues::ARGUMENT);
                is_one_bare_chain && self.sampler.agree(end, subject) && !is_argued
            }
            Some((.., right)) => is_one_bare_chain && !self.sampler.agree(end, right),
            None => false,
        }
    }

    /// Whether words such as "which is the formula" come straight after this line.
    fn says_it_matches(&self, line: usize) -> bool {
        let mut near = self.script.iter().filter(|it| (line..=line + 1).contains(&it.line));
        near.any(|it| cues::PRONOUN.is_in(it.before.split(' ').next().unwrap_or_default()))
            && self.says_from(line, cues::MATCHES)
    }
}

/// The line on which a chain of inequalities turns round.
fn turning_line(run: &Run) -> Option<usize> {
    let mut so_far = Some(Relation::Eq);
    let turns = |link: &&Link| {
        so_far = so_far.and_then(|before| composed(before, link.relation));
        so_far.is_none() && link.relation != Relation::Ne
    };
    run.links.iter().find(turns).map(|link| link.line)
}
