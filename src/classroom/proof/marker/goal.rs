//! Whether the working reaches the goal, and what to make of a line that states it.

use itertools::Itertools;

use super::Marker;
use super::working::{Link, Role, Run, Side};
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::{
    alike, copies, degree, has_fold, is_far_from, is_plainly_not_negative, uses_sequence,
};
use crate::classroom::proof::known::{gap, links};
use crate::classroom::proof::script::{Mood, Statement};
use crate::output::render::prose;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Relation};

/// The inequalities, counted from the last, that may be added up to give the goal.
const RECENT_INEQUALITIES: usize = 14;

#[derive(Default)]
pub struct Progress {
    /// The first line that states the goal before it is reached.
    pub announced: Option<Announcement>,
    /// Other forms of the right side of the goal, which the proof gives as its aim.
    pub targets: Vec<Expr>,
    /// The links of the goal that were drawn from the lines above them.
    pub drawn: Vec<Chain>,
    /// Whether all of them were.
    pub has_arrived: bool,
    /// Whether a line says `LHS = RHS` or `= RHS` with no more ado.
    pub says_sides_agree: bool,
    /// The line of a "we need" that no working has followed.
    pub open_wish: Option<usize>,
    /// The lower bound in the conclusion, and its line.
    pub concluded_from: Option<(i64, usize)>,
    /// The first run of the current case.
    pub case_from: usize,
    /// Whether the goal was reached before any case was opened.
    pub is_reached_in_general: bool,
    /// How many times its term the first row of a telescoping sum is.
    pub row_ratio: Option<Option<Rational>>,
}

#[derive(Clone, Copy)]
pub struct Announcement {
    pub line: usize,
    /// Whether words such as "we need to show" come with it.
    pub is_aim: bool,
    /// Whether any working came before it.
    pub is_after_working: bool,
}

impl<'a> Marker<'a> {
    fn case_runs(&self) -> &[Run] {
        self.runs.get(self.progress.case_from..).unwrap_or_default()
    }

    /// Takes a link of the goal. `is_inside_chain` if it goes on from working.
    pub(super) fn state_goal(&mut self, statement: &'a Statement, asserted: &Chain, is_inside_chain: bool) {
        let is_aim = statement.mood == Mood::Aim
            || self.words_after().contains("to show")
            || self.words_after().contains("to prove");
        let is_after_working = self.runs.iter().any(Run::is_working);
        if self.is_reached() || (!is_aim && self.report_failure(statement, asserted, None)) {
            return;
        }
        let is_drawn = || match asserted.rest[0].0 {
            Relation::Divides => false,
            // Any line at all "gives" an inequality that the kernel proves with none.
            Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge
                if !self.is_induction && self.known.proves(asserted, &[], crate::prove::Methods::Algebra) =>
            {
                let letters =
                    |chain: &Chain| chain.sides().flat_map(Expr::letters).collect::<std::collections::BTreeSet<_>>();
                self.known.facts.iter().any(|fact| letters(fact).is_superset(&letters(asserted)))
            }
            _ => self.known.follows_from_lines(asserted, &[]) || (!self.is_induction && self.is_summed(asserted)),
        };
        if !is_aim && is_after_working && (self.has_fault() || is_drawn()) {
            self.progress.drawn.push(asserted.clone());
            self.progress.has_arrived = self.progress.drawn.len() >= self.goal().rest.len();
        } else if !is_aim
            && (is_inside_chain
                || (self.is_induction
                    && cues::HYPOTHESIS.is_in(&self.sentence_words())
                    && statement.mood != Mood::Assume))
        {
            self.note(Kind::Leap, prose!["This goes straight to the goal, and does not show how."]);
        } else if self.progress.announced.is_none() {
            self.progress.announced = Some(Announcement { line: statement.line, is_aim, is_after_working });
        }
    }

    /// Whether the goal is a sum that the lines above have set out to telescope.
    pub(super) fn is_summed(&self, asserted: &Chain) -> bool {
        asserted.sides().any(has_fold) && self.is_common_knowledge(asserted) && self.is_step(asserted)
    }

    /// Takes "we need to show `LHS = …`" with the right side of the goal in another form.
    pub(super) fn is_aim_in_other_words(&mut self, statement: &'a Statement, left: &Side, link: &Link) -> bool {
        let goal = self.goal();
        let Some((wanted, Relation::Eq, target)) = goal.as_link() else { return false };
        let right = &link.right.meant;
        let is_aim = statement.mood == Mood::Aim
            && link.relation == Relation::Eq
            && !self.is_continued()
            && !has_fold(right)
            && !uses_sequence(right)
            && alike(&left.meant, wanted, &self.sampler)
            && self.sampler.agree(right, target)
            && self.by_hypothesis(wanted).is_some_and(|start| !alike(right, &start, &self.sampler));
        if is_aim {
            self.progress.targets.push(right.clone());
        }
        is_aim
    }

    /// Whether a reader sees at a glance that `written` is `target`, which it equals.
    pub(super) fn is_plainly(&self, written: &Expr, target: &Expr) -> bool {
        !is_far_from(written, target)
            || alike(written, target, &self.sampler)
            || self
                .equal_forms(target)
                .iter()
                .chain(&self.progress.targets)
                .any(|form| alike(written, form, &self.sampler))
            || (degree(written).is_some_and(|degree| degree <= 2) && written.size() <= target.size() + 5)
    }

    /// Every expression that the working joins to this one by equations.
    pub(super) fn equal_forms(&self, start: &Expr) -> Vec<Expr> {
        let equations = self.case_runs().iter().flat_map(|run| run.sides().zip(&run.links));
        let is_usable =
            |link: &Link| link.relation == Relation::Eq && link.modulus.is_none() && link.role != Role::Goal;
        let mut waiting = equations
            .filter(|(_, link)| is_usable(link))
            .map(|(left, link)| [&left.meant, &link.right.meant])
            .collect_vec();
        let mut forms = vec![start.clone()];
        let mut done = 0;
        while let Some(form) = forms.get(done).cloned() {
            let touching = waiting.extract_if(.., |sides| sides.iter().any(|side| alike(side, &form, &self.sampler)));
            forms.extend(touching.flatten().cloned().collect_vec());
            done += 1;
        }
        forms
    }

    pub(super) fn is_reached(&self) -> bool {
        self.progress.has_arrived || links(&self.goal()).all(|link| self.reaches(&link, true))
    }

    /// Whether the working gives one link of the goal. A chain may start from the hypothesis with no `LHS =` before it.
    pub(super) fn reaches(&self, goal: &Chain, may_start_midway: bool) -> bool {
        let Some((left, relation, right)) = goal.as_link() else { return false };
        match relation {
            _ if self.progress.drawn.iter().any(|drawn| self.agree(drawn, goal)) => true,
            Relation::Divides => self.shows_multiple(right, left, self.case_runs()),
            Relation::Eq => {
                let is_sum_worked_out = |head: &Expr| {
                    self.sampler.agree(head, left)
                        && self.is_summed(&Chain::new(left.clone(), Relation::Eq, head.clone()))
                };
                let mut heads =
                    self.case_runs().iter().filter(|run| run.is_working()).map(|run| run.head.meant.clone());
                let midway = match may_start_midway {
                    false => None,
                    true if self.is_induction => self.by_hypothesis(left),
                    true => heads.find(|head| !has_fold(head) && is_sum_worked_out(head)),
                };
                let from_left = std::iter::once(left)
                    .chain(&midway)
                    .flat_map(|start| self.equal_forms(start).into_iter().skip(1))
                    .collect_vec();
                let from_right = std::iter::once(right)
                    .chain(&self.progress.targets)
                    .flat_map(|target| self.equal_forms(target))
                    .collect_vec();
                let is_zero = |(from, relation, to): (&Side, Relation, &Side)| {
                    relation == Relation::Eq
                        && to.meant.as_i64() == Some(0)
                        && alike(&from.meant, &(left - right), &self.sampler)
                };
                from_left.iter().cartesian_product(&from_right).any(|(one, other)| alike(one, other, &self.sampler))
                    || self.case_runs().iter().flat_map(Run::stretches).any(is_zero)
                    || (!from_left.is_empty() && self.case_runs().iter().any(|run| self.tidies_right_side(run, right)))
            }
            _ => gap(left, relation, right)
                .is_some_and(|(wanted, strict)| self.shows_gap(&wanted, strict) || self.shows_squares(&wanted, strict)),
        }
    }

    /// Whether `RHS` means the right side of the line above, which this run brings to the wanted form.
    fn tidies_right_side(&self, run: &Run, wanted: &Expr) -> bool {
        let is_wanted = |link: &Link| alike(&link.right.meant, wanted, &self.sampler);
        let follows_formula = |above: &Run| {
            above.line + 1 == run.line && !above.head.is_label() && self.sampler.agree(&above.last().meant, wanted)
        };
        run.head.written.mentions("RHS")
            && matches!(run.links.as_slice(), [first, .., last] if !is_wanted(first) && is_wanted(last))
            && self.case_runs().iter().filter(|above| above.is_working()).any(follows_formula)
    }

    /// Whether the gap between the sides is written as squares and a number, and words say what its sign then is.
    fn shows_squares(&self, wanted: &Expr, strict: bool) -> bool {
        let is_plain = |form: &Expr| {
            let has_room = form.terms().iter().any(|term| term.as_number().is_some_and(|it| it.is_positive()));
            is_plainly_not_negative(form) && (has_room || !strict) && self.sampler.agree(form, wanted)
        };
        let mut steps = self.case_runs().iter().flat_map(Run::stretches).filter(|stretch| stretch.1 == Relation::Eq);
        self.says_from(0, cues::SIGN) && steps.any(|(.., to)| is_plain(&to.meant))
    }

    /// Whether up to three of the inequalities that were shown add up to the one that is wanted.
    fn shows_gap(&self, wanted: &Expr, strict: bool) -> bool {
        let stretches = self.case_runs().iter().filter(|run| run.is_working()).flat_map(Run::stretches);
        let shown = stretches.filter_map(|(from, relation, to)| gap(&from.meant, relation, &to.meant));
        let shown = shown.unique_by(|(gap, strict)| (self.sampler.values(gap), *strict)).collect_vec();
        let recent = &shown[shown.len().saturating_sub(RECENT_INEQUALITIES)..];
        let gives = |parts: Vec<&(Expr, bool)>| {
            let total = Expr::add_all(parts.iter().map(|(gap, _)| gap.clone()));
            let is_strict_enough = !strict || parts.iter().any(|(_, strict)| *strict);
            (is_strict_enough && self.sampler.ratio(wanted, &total).is_some_and(|ratio| ratio.is_positive()))
                || self.sampler.constant(&(wanted - total)).is_some_and(|spare| spare.is_positive())
        };
        (1..=3).any(|count| recent.iter().combinations(count).any(gives))
    }

    /// Whether the lines after this one work down to something that is obviously true.
    pub(super) fn ends_in_truism(&self, after: usize) -> bool {
        let is_step =
            |run: &&Run| run.line > after && !run.is_aside && run.links.iter().any(|link| link.role != Role::Goal);
        let late_base = self.examples.iter().filter(|it| it.is_late && it.worked.is_some()).map(|it| it.line).min();
        let steps = self.runs.iter().filter(is_step).take_while(|run| late_base.is_none_or(|line| run.line < line));
        steps.last().is_some_and(|run| self.is_truism(run))
    }

    fn is_truism(&self, run: &Run) -> bool {
        let [link] = run.links.as_slice() else { return false };
        let (left, right) = (&run.head.meant, &link.right.meant);
        match gap(left, link.relation, right) {
            _ if run.head.is_label() || link.right.is_label() => false,
            None => copies(left, right, &self.sampler) && copies(right, left, &self.sampler),
            Some((gap, _)) => {
                let is_square = |side: &Expr, other: &Expr| other.as_i64() == Some(0) && is_plainly_not_negative(side);
                self.sampler.constant(&gap).is_some() || is_square(left, right) || is_square(right, left)
            }
        }
    }

    /// Whether the next line only rearranges the goal, with both of its sides kept.
    pub(super) fn rearranges_goal(&self, after: usize) -> bool {
        let goal = self.goal();
        let mut later = self.runs.iter().filter(|run| run.line > after && run.is_working() && !run.is_aside);
        let (Some(run), Some((left, relation, right))) = (later.next(), goal.as_link()) else { return false };
        let [link] = run.links.as_slice() else { return false };
        let (head, end) = (&run.head.meant, &link.right.meant);
        match gap(left, relation, right).zip(gap(head, link.relation, end)) {
            Some(((wanted, _), (shown, _))) => {
                !self.is_truism(run) && self.sampler.ratio(&shown, &wanted).is_some_and(|ratio| ratio.is_positive())
            }
            None => {
                let is_closed = !has_fold(head) && !uses_sequence(head);
                relation == Relation::Eq
                    && is_closed
                    && copies(end, right, &self.sampler)
                    && later.all(|run| run.links.len() == 1)
            }
        }
    }

    /// Whether a chain after this line starts from `LHS` or `RHS`.
    pub(super) fn starts_from_a_side(&self, after: usize) -> bool {
        self.runs.iter().any(|run| run.line > after && run.head.is_label() && run.is_working())
    }

    /// Whether the first chain after this line is about the case that is assumed.
    pub(super) fn returns_to_hypothesis(&self, after: usize) -> bool {
        let first = self.runs.iter().find(|run| run.line > after && run.is_working() && !run.is_aside);
        first.zip(self.known.hypotheses.last()).is_some_and(|(run, assumed)| {
            has_fold(&run.head.meant) && self.sampler.agree(&run.head.meant, &assumed.first)
        })
    }

    /// Whether the lines after this one start afresh from one side of the goal.
    pub(super) fn works_forwards(&self, after: usize) -> bool {
        let goal = self.goal();
        let starts = |run: &Run| {
            let is_from_left = goal
                .sides()
                .take(1)
                .chain(goal.as_link().filter(|link| link.1 == Relation::Divides).map(|link| link.2))
                .any(|side| alike(&run.head.meant, side, &self.sampler));
            is_from_left || run.head.is_label() || run.links.len() > 1
        };
        let is_fresh = |run: &&Run| {
            run.line > after && !run.is_aside && run.links.first().is_some_and(|link| link.role != Role::Goal)
        };
        self.runs.iter().filter(is_fresh).any(starts) || self.progress.has_arrived
    }
}
