//! Marks one link: is it false, is it a step, or is it a leap?

use itertools::Itertools;

use super::Marker;
use super::working::{Link, Role, Side};
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::script::{Mood, Statement};
use crate::output::render::{Line, prose};
use crate::prove::Methods;
use crate::trusted::expr::{Chain, Expr, Look, Relation};

impl<'a> Marker<'a> {
    /// Marks a link that goes on from `left` in the run at `run`, and says what part it plays.
    pub(super) fn take_link(&mut self, statement: &'a Statement, run: usize, left: &Side, link: &Link) -> Role {
        let asserted = link.statement(left);
        let letters = asserted.sides().flat_map(Expr::letters).collect_vec();
        if let Some(unknown) = letters.iter().find(|letter| !self.letters.contains(*letter)) {
            if !self.known.proves(&asserted, &[], Methods::Algebra) {
                self.note(Kind::Unreadable, prose!["It is not clear what ", unknown, " stands for."]);
            }
            return Role::Background;
        }
        if let Some(example) = self.example.and_then(|at| self.examples.get_mut(at)) {
            example.worked = Some(link.line);
            // `LHS = 1` works out one side, where `1 = 1×2/2` and `LHS = RHS = 1` speak of both.
            let is_left_label_only = left.written.mentions("LHS") && left.is_label() && !link.right.is_label();
            if self.runs[run].links.is_empty() && !is_left_label_only {
                self.checked_values.push(left.meant.clone());
            }
            if self.is_rounded(left, link) {
                self.checked_values.push(left.meant.clone());
                return Role::Background;
            }
            self.checked_values.push(link.right.meant.clone());
            self.check(statement, &asserted, Some((left, link)));
            return Role::Background;
        }
        if self.cases.set_aside.is_some() {
            // A remark on a value that the claim leaves out need only be true.
            self.report_failure(statement, &asserted, Some((left, link)));
            return Role::Background;
        }
        let is_trivial =
            left.meant == link.right.meant && link.relation == Relation::Eq && left.written != link.right.written;
        if self.restates_hypothesis(&asserted) || is_trivial || self.defines_witness(left, link) {
            return Role::Background;
        }
        if self.restates_goal(&asserted) || self.is_aim_in_other_words(statement, left, link) {
            let is_inside_chain = self.runs[run].is_working() && !self.runs[run].links.is_empty();
            if left.is_label() && link.right.is_label() && self.has_working() && statement.mood != Mood::Aim {
                self.progress.says_sides_agree = true;
            } else {
                self.state_goal(statement, &asserted, is_inside_chain);
            }
            return Role::Goal;
        }
        if link.right.is_label()
            && !self.is_plainly(&left.meant, &link.right.meant)
            && link.relation == Relation::Eq
            && self.known.failure(&asserted).is_none()
        {
            self.progress.says_sides_agree = true;
            return Role::Goal;
        }
        let is_wished_for =
            statement.mood == Mood::Aim && self.runs[run].links.is_empty() && !left.is_label() && !self.is_continued();
        if statement.mood == Mood::Assume && self.is_wrong_hypothesis(&asserted) {
            return Role::Background;
        }
        if self.is_sloppy_strictness(run, left, link) {
            return Role::Step;
        }
        self.progress.open_wish = is_wished_for.then_some(link.line);
        if self.check(statement, &asserted, Some((left, link))) {
            self.known.facts.push(asserted);
        }
        if letters.is_empty() && !self.goal().sides().all(|side| side.letters().is_empty()) {
            Role::Background
        } else {
            Role::Step
        }
    }

    /// Whether the link gives a value to two places or more, as `1/3 = 0.333` does.
    fn is_rounded(&self, left: &Side, link: &Link) -> bool {
        let places = |side: &Side| match side.written.look() {
            Look::Digits(digits) => i32::try_from(digits.split_once('.')?.1.len()).ok(),
            _ => None,
        };
        let error = self.sampler.constant(&(&left.meant - &link.right.meant)).filter(|_| link.relation == Relation::Eq);
        let places = places(&link.right).or(places(left)).filter(|places| *places >= 2);
        error.zip(places).is_some_and(|(error, places)| error.abs().to_f64() < 0.1_f64.powi(places) * 0.99)
    }

    /// Notes an assumption before the step that fails where the true hypothesis holds.
    fn is_wrong_hypothesis(&mut self, assumed: &Chain) -> bool {
        let is_before_step = self.is_induction && !self.has_working();
        let Some(failure) = is_before_step.then(|| self.known.failure(assumed)).flatten() else { return false };
        let advice = prose![" The hypothesis should be ", Line::joined(&self.known.hypotheses, " and "), "."];
        let evidence = self.evidence(assumed, &failure);
        self.note(Kind::WrongHypothesis, prose!["This is not the statement to be proved. ", evidence, advice]);
        true
    }

    /// Whether the link only says what a quotient is, as `5^k - 1 = 4m` or `5^k = 4m + 1` does before the step.
    fn defines_witness(&self, left: &Side, link: &Link) -> bool {
        let names = |side: &Side| {
            self.names.iter().any(|(name, _)| side.written.mentions(name) && self.known.integers.contains(name))
        };
        link.relation == Relation::Eq
            && (names(left) != names(&link.right))
            && !self.has_working()
            && !self.is_goal_subject(&left.meant)
            && self.is_induction
            && self.sampler.agree(&left.meant, &link.right.meant)
            && self.known.follows(&link.statement(left))
    }

    /// In `a > b > c` with `b` and `c` the same, the second sign still compares `a`.
    fn is_sloppy_strictness(&self, run: usize, left: &Side, link: &Link) -> bool {
        matches!(link.relation, Relation::Gt | Relation::Lt)
            && self.runs[run]
                .links
                .iter()
                .any(|earlier| earlier.relation == link.relation && earlier.role == Role::Step)
            && self.sampler.agree(&left.meant, &link.right.meant)
            && self.known.follows(&Chain::new(left.meant.clone(), Relation::Eq, link.right.meant.clone()))
    }

    /// Notes a statement that is false or is not one step, and says whether it is neither.
    pub(super) fn check(&mut self, statement: &'a Statement, asserted: &Chain, link: Option<(&Side, &Link)>) -> bool {
        if self.report_failure(statement, asserted, link) {
            return false;
        }
        if self.has_fault() || self.is_step(asserted) {
            return true;
        }
        if !self.needs_an_earlier_case(asserted) {
            let is_true = self.known.proves(asserted, &[], Methods::All);
            let verdict = if is_true {
                " is true, but it is more than one step"
            } else {
                " held wherever it was tested, but it was not shown to follow"
            };
            self.note(Kind::Leap, prose![asserted, verdict, " from the lines above."]);
        }
        false
    }
}
