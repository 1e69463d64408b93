//! Marks a proof.
//!
//! The `outline` says which lines check a value and which set out a hypothesis. `induction` and `cases` are the frames:
//! each says what may be assumed and what must be reached. Inside them every line is a step for the judge, `goal` and
//! `multiples` watch for the goal, and `ending` looks for what is missing.

mod cases;
mod ending;
mod goal;
mod induction;
mod multiples;
mod outline;
mod target;

use itertools::Itertools;

use self::cases::Cases;
use self::ending::Announcement;
use self::induction::Induction;
use self::outline::{Outline, Outliner};
pub use self::target::Target;
use super::cues;
use super::form::{self, alike, copies, degree, folds, is_condition, signed_terms};
use super::ledger::{Ledger, Side, Step};
use super::marks::Kind;
use super::script::{Joint, Mood, Sign, Statement, says_from};
use super::wording::Say;
use crate::forms;
use crate::output::wording::say;
use crate::terms::links::{at_least, ends, same_link};
use crate::terms::tree::{has_fold, has_sequence};
use crate::trusted::expr::{self, Chain, Expr, Fold, FoldKind, Formula, Look, Node, Relation};
use crate::working::{self, Effort, Judgement, Scope};

/// The steps that go into proving or refuting the claim itself.
const STEPS_TO_CONFIRM: u64 = 3_000_000;

const INDEX_LETTERS: [&str; 4] = ["r", "k", "i", "j"];

/// What the question says besides the claim.
#[derive(Default)]
pub struct Terms {
    pub is_induction_asked: bool,
    /// Whether the first value of the letter is certain.
    pub is_start_stated: bool,
    /// Whether it says "for all real x", so that no value may be left out.
    pub is_for_all_reals: bool,
}

struct Proof<'a> {
    ledger: Ledger<'a>,
    target: Target,
    /// What the question gives.
    domain: Scope,
    is_start_stated: bool,
    /// What the kernel makes of the claim.
    truth: Judgement,
    outline: Outline,
    induction: Option<Induction>,
    cases: Cases,
    /// What the working must reach in the current frame.
    goal: Target,
    /// The steps of the general argument, in the current frame.
    working: Vec<Step>,
    /// The links of the goal that were drawn from the lines above them.
    drawn: Vec<Chain>,
    is_reached_in_general: bool,
    announced: Option<Announcement>,
    /// The line of a "we need" that no working has followed.
    wished: Option<usize>,
}

/// `lemmas` have proofs of their own.
pub fn mark(mut ledger: Ledger, target: Target, terms: &Terms, lemmas: &[Target]) {
    let truth =
        working::judge(&ledger.scope, &target.formula(), Effort::Anything, &ledger.budget.at_most(STEPS_TO_CONFIRM));
    ledger.provisos = match &truth {
        _ if terms.is_for_all_reals => Some(Vec::new()),
        Judgement::Holds(proved) => {
            Some(proved.provisos.iter().filter_map(|it| it.condition.as_chain()).cloned().collect())
        }
        _ => None,
    };
    let has_holes = terms.is_for_all_reals && matches!(&truth, Judgement::Holds(proved) if !proved.provisos.is_empty());
    ledger.subject = Some((target.subject(), target.letter.clone().unwrap_or("n".into())));
    let outline =
        Outliner { script: ledger.script, target: &target, ledger: &ledger }.outline(terms.is_induction_asked);
    let mut proof = Proof {
        domain: ledger.scope.clone(),
        ledger,
        goal: target.clone(),
        target,
        is_start_stated: terms.is_start_stated,
        truth: if has_holes { Judgement::Open } else { truth },
        outline,
        induction: None,
        cases: Cases::default(),
        working: Vec::new(),
        drawn: Vec::new(),
        is_reached_in_general: false,
        announced: None,
        wished: None,
    };
    proof.start_step();
    proof.admit_indices();
    proof.admit(lemmas);
    for at in 0..proof.ledger.script.len() {
        proof.ledger.at = at;
        if proof.cases.remark != Some(proof.ledger.statement().sentence) {
            proof.take(proof.ledger.statement());
        }
    }
    proof.finish();
}

impl Proof<'_> {
    /// Lets a free `r` range over the indices of the sum, unless it is the ratio of a progression.
    fn admit_indices(&mut self) {
        let (subject, script) = (self.target.subject(), self.ledger.script);
        let Some(low) = folds(&subject).first().map(|sum| sum.low.as_i64().unwrap_or(1)) else { return };
        let is_progression = script.iter().any(|it| it.equation().is_some_and(|(letter, _)| &**letter == "a"));
        for letter in INDEX_LETTERS.map(expr::Name::from) {
            if self.ledger.names.is_new(&letter) && !(is_progression && &*letter == "r") {
                self.ledger.scope.assumptions.push(at_least(&letter, low).into());
                self.ledger.scope.kinds.insert(letter.clone(), expr::Kind::Integer);
                self.ledger.names.letters.insert(letter);
            }
        }
    }

    /// Puts in force each instance of a lemma that the step could want, if the kernel proves it.
    fn admit(&mut self, lemmas: &[Target]) {
        let letter = self
            .induction
            .as_ref()
            .map(|it| &it.letter)
            .or(self.target.letter.as_ref())
            .map_or(Expr::letter("n"), Expr::from);
        let instances =
            lemmas.iter().cartesian_product([0, 1]).flat_map(|(lemma, offset)| lemma.at(&letter.plus(offset)).links);
        let proved =
            instances.unique().filter(|link| self.ledger.proves(link.clone(), &[], Effort::Anything)).collect_vec();
        self.ledger.scope.assumptions.extend(proved.into_iter().map(Formula::from));
    }

    fn take(&mut self, statement: &Statement) {
        let (at, focus) = (self.ledger.at, self.outline.focus[self.ledger.at]);
        self.ledger.focus = self.target.letter.clone().zip(focus.map(Expr::int)).into_iter().collect();
        let assumed = self.induction.as_ref().map(|it| self.target.at(&Expr::from(&it.letter).plus(it.offsets.1)));
        let cases = focus.map_or_else(
            || [self.goal.clone()].into_iter().chain(assumed).collect(),
            |value| vec![self.target.at(&Expr::int(value))],
        );
        self.ledger.labels = cases.iter().map(Target::sides).collect();
        if at == 0 && self.induction.is_none() {
            self.ledger.start_from(&self.goal.subject(), statement.line);
        }
        self.change_frame(statement);
        if self.outline.labels.contains(&at) || statement.is_qualifier() || self.sets_the_scene(statement) {
            return self.ledger.marks.tick(statement.line, None);
        }
        let is_equation = ends(&self.goal.links[0]).1 != Relation::Divides;
        let anchors = cases[0].sides().into_iter().take(1 + usize::from(is_equation)).collect_vec();
        let named = self.ledger.names.values.len();
        let steps = self.ledger.read(&anchors);
        self.check_row(statement);
        let supposed = steps
            .iter()
            .map(|step| step.witness.as_ref().map_or(&step.asserted, |witness| &witness.1).clone())
            .collect_vec();
        let is_supposable = focus.is_none()
            && !statement.continues()
            && !steps.iter().any(|step| step.is_implicit || step.is_definition());
        if !(is_supposable && self.suppose(supposed, self.ledger.names.values.len().saturating_sub(named))) {
            steps.iter().for_each(|step| self.take_step(step, statement));
        }
    }

    /// Whether a statement asserts nothing new: a range, a list of cases, or the claim of an induction once more.
    fn sets_the_scene(&self, statement: &Statement) -> bool {
        let (script, at, links) = (self.ledger.script, self.ledger.at, statement.links());
        let hypothesis = self.outline.hypothesis.as_ref();
        let is_in_hypothesis = hypothesis.is_some_and(|it| it.statements.contains(&at));
        let is_range = is_in_hypothesis
            || (statement.mood != Mood::If && cues::QUALIFIER.is_in(&statement.before))
            || cues::EVERY.is_in(&statement.before)
            || (hypothesis.is_some()
                && self.working.is_empty()
                && statement.mood != Mood::Reason
                && !(statement.mood == Mood::If && statement.equation().is_some())
                && self.outline.focus[at].is_none());
        let is_index = |letter: &expr::Name| {
            INDEX_LETTERS.contains(&&**letter)
                && self.ledger.names.letters.contains(letter)
                && self.induction.is_none()
                && !self.target.formula().sides().any(|side| side.mentions(letter))
        };
        let is_listed = statement.joint == Joint::Or || script.get(at + 1).is_some_and(|next| next.joint == Joint::Or);
        let is_claim = |(link, own): (&Chain, &Chain)| {
            same_link(&link.map(|side| self.ledger.meant(side)), own, |one, other| {
                alike(one, other, &self.ledger.sampler)
            })
        };
        let is_earlier_case = hypothesis
            .is_some_and(|it| it.strong.as_ref().is_some_and(|index| *index != it.letter && statement.mentions(index)));
        !links.is_empty()
            && ((is_range
                && (is_in_hypothesis
                    || statement.sides().iter().all(|side| self.ledger.names.new_letters(side).is_empty()))
                && links
                    .iter()
                    .all(|link| is_condition(link) && (ends(link).1 != Relation::Divides || !is_in_hypothesis)))
                || statement.equation().is_some_and(|(letter, _)| is_listed || is_index(letter))
                || (is_in_hypothesis && is_earlier_case)
                || (hypothesis.is_some()
                    && !self.ledger.is_continued()
                    && links.len() == self.target.links.len()
                    && links.iter().zip(&self.target.links).all(is_claim)))
    }

    /// Checks `r = 2: 1/2 - 1/3`, a row of a sum that is set out to telescope. It may be a multiple of its term.
    fn check_row(&mut self, statement: &Statement) {
        let (script, subject) = (self.ledger.script, self.target.subject());
        let ratio = |at: usize| {
            let (label, row) = (
                script[at.checked_sub(1)?].equation()?,
                script[at].expression().filter(|_| script[at].joint == Joint::List)?,
            );
            let term = folds(&subject)
                .first()
                .filter(|_| INDEX_LETTERS.contains(&&**label.0) && self.induction.is_none())?
                .term(label.1);
            Some(self.ledger.sampler.ratio(row, &term))
        };
        let Some(own) = ratio(self.ledger.at) else { return };
        if own.is_none() || (0..script.len()).find_map(ratio) != Some(own) {
            self.ledger.marks.note(statement.line, Kind::Unclear, [say!(Stray, statement.sides()[0])]);
        }
    }

    fn take_step(&mut self, step: &Step, statement: &Statement) {
        let (link, sampler) = (&step.asserted, &self.ledger.sampler);
        let is_congruence = matches!(step.sign, Sign::Congruent(_));
        let is_arithmetic = step.is_closed()
            && !is_congruence
            && self.goal_link(link).is_none()
            && self.goal.formula().sides().any(|side| !side.is_closed());
        if !self.ledger.focus.is_empty() {
            let known = self.ledger.marks.findings.len();
            self.ledger.check(step, Effort::Anything);
            let slips = self.ledger.marks.findings[known..]
                .iter_mut()
                .filter(|it| it.kind == Kind::FalseLine && self.induction.is_some());
            return slips.for_each(|slip| slip.kind = Kind::FalseBase);
        }
        let is_hypothesis =
            self.assumed().iter().any(|assumed| same_link(link, assumed, |one, other| alike(one, other, sampler)));
        let is_in_hypothesis =
            self.outline.hypothesis.as_ref().is_some_and(|it| it.statements.contains(&self.ledger.at));
        let is_copy = step.is_implicit
            && copies(&step.right.meant, &step.left.meant, sampler)
            && step.right.written == step.right.meant;
        if is_hypothesis || step.is_definition() || (is_copy && !self.ledger.is_continued() && !statement.opens_row) {
            return self.ledger.marks.tick(step.line, None);
        }
        let stated = step.witness.as_ref().map_or(link, |witness| &witness.1);
        if let Some(goal) = self.goal_link(stated).filter(|_| !is_in_hypothesis) {
            return self.state_goal(step, statement, goal);
        }
        if let Some((letter, divisibility)) = &step.witness {
            let is_integer = Step {
                asserted: divisibility.clone(),
                sign: Sign::Multiple(divisibility.first.clone()),
                right: Side::plain(&Expr::int(0)),
                left: Side::plain(ends(divisibility).2),
                ..step.clone()
            };
            if !self.check(&is_integer) {
                self.ledger.marks.remark(step.line, say!(NotInteger, letter));
            }
        } else if self.take_contrary_step(step) || (step.is_implicit && !self.may_start_with(step)) {
            return;
        } else {
            self.start_midway(step, statement);
            self.check(step);
        }
        let defines_letter = step.witness.is_some() && step.left.written.as_letter().is_some();
        if !is_in_hypothesis && !is_arithmetic && !defines_letter && !is_copy && self.ledger.qualifiers().is_empty() {
            self.wished = (statement.mood == Mood::Aim
                && statement.sides().len() < 4
                && !statement.continues()
                && !step.is_implicit)
                .then_some(step.line);
            self.working.push(step.clone());
        }
    }

    fn check(&mut self, step: &Step) -> bool {
        let link = &step.asserted;
        let previous = self.working.last().map(|it| &it.asserted).or(self.announced.as_ref().map(|it| &it.link));
        let goes_back = self.announced.is_some() && previous.is_some_and(|previous| self.rearranges(previous, link));
        let is_plain = matches!(&step.sign, Sign::Multiple(by) if self.is_visible_multiple(&(&step.left.written - &step.right.written), by));
        let is_by_congruence = matches!(step.sign, Sign::Congruent(_));
        let is_free = step.is_closed() || goes_back || is_plain || is_by_congruence || self.is_common_knowledge(link);
        let effort = if is_free { Effort::Anything } else { Effort::Step };
        // That `5m + 2` is odd does make `m` odd, but a proof has to show it.
        if let (divisor, Relation::Divides, multiple) = ends(link) {
            let kinds = Scope { kinds: self.ledger.scope.kinds.clone(), ..Scope::default() };
            let written = Formula::from(step.sign.between(&step.left.written, &step.right.written));
            let is_shown = is_plain
                || is_by_congruence
                || self.is_known_multiple(multiple, divisor)
                || self.shows_multiple(multiple, divisor)
                || crate::sample::test(&kinds.claim(&written)).fails == 0;
            if !is_shown && degree(multiple).is_some() && self.induction.is_none() && self.ledger.seems(link.clone()) {
                self.ledger.marks.note(step.line, Kind::Leap, [say!(Leap, link)]);
                return true;
            }
        }
        // In `a > b > c` with `b` and `c` the same, the second sign still compares `a`.
        let is_strict_already = matches!(step.sign, Sign::Is(Relation::Gt | Relation::Lt))
            && self.working.iter().any(|it| it.run == step.run && it.sign == step.sign);
        if is_strict_already && self.ledger.sampler.agree(&step.left.meant, &step.right.meant) {
            return self
                .ledger
                .check(&self.ledger.step(step.left.clone(), &Sign::EQUALS, step.right.clone(), step.run), effort);
        }
        // The terms that are written out around dots need room.
        let has_dots = link.sides().flat_map(Expr::walk).any(|part| matches!(part.look(), Look::Dots { .. }));
        let room = self
            .target
            .letter
            .as_ref()
            .zip(self.target.start)
            .filter(|_| has_dots && self.induction.is_none() && !self.ledger.seems(link.clone()));
        let room = room.map(|(letter, start)| Formula::from(at_least(letter, start + 3)));
        let known = self.ledger.scope.assumptions.len();
        self.ledger.scope.assumptions.extend(room);
        let holds = !self.has_fault_of_step(step, effort) && self.ledger.check(step, effort);
        self.ledger.scope.assumptions.truncate(known);
        holds
    }

    /// Whether a chain may start with this value of a side of the goal: it must not be the other side, merely named.
    fn may_start_with(&self, step: &Step) -> bool {
        let [left, right] = self.goal.sides();
        let is_from_goal = step.left.meant == left && !alike(&step.right.meant, &left, &self.ledger.sampler);
        let is_earned = match &self.induction {
            Some(_) => self.uses_hypothesis(&step.right.meant) || (!has_fold(&left) && !has_sequence(&left)),
            None => {
                !has_fold(&left)
                    || self.is_common_knowledge(&step.asserted)
                    || matches!(self.ledger.judge_from_facts(&step.asserted), Judgement::Holds(_))
            }
        };
        !is_from_goal
            || (is_earned
                && (self.ledger.statement().mood != Mood::Aim || self.ledger.statement().is_chain())
                && (!copies(&step.right.meant, &right, &self.ledger.sampler) || has_fold(&left)))
    }

    /// Joins the left side of the goal to a chain that starts one step on from it, with no `LHS =`.
    fn start_midway(&mut self, step: &Step, statement: &Statement) {
        let is_head = !statement.continues()
            && !step.is_implicit
            && !step.is_aside
            && self.working.last().is_none_or(|last| last.run != step.run);
        let [left, right] = self.goal.sides();
        if !is_head
            || step.left.is_label()
            || copies(&step.left.meant, &right, &self.ledger.sampler)
            || !self.ledger.seem_equal(&left, &step.left.meant)
        {
            return;
        }
        let first = Step {
            is_implicit: true,
            ..self.ledger.step(Side::plain(&left), &Sign::EQUALS, step.left.clone(), step.run)
        };
        let effort = if self.is_common_knowledge(&first.asserted) { Effort::Anything } else { Effort::Step };
        if first.left.meant != first.right.meant
            && self.may_start_with(&first)
            && self.ledger.proves(first.asserted.clone(), &[], effort)
        {
            self.working.push(first);
        }
    }

    /// Takes a step that states a link of the goal.
    fn state_goal(&mut self, step: &Step, statement: &Statement, goal: Chain) {
        let is_aim =
            statement.mood == Mood::Aim || statement.after.contains("to show") || statement.after.contains("to prove");
        if !is_aim
            && !self.ledger.seems(goal.clone())
            && matches!(self.ledger.judge(goal.clone(), &[], Effort::Step), Judgement::Fails(_))
        {
            self.check(step);
        } else if self.reaches(&goal)
            || (!is_aim && (self.is_drawn(step, &goal) || (self.ledger.marks.has_fault() && !self.working.is_empty())))
        {
            // A step that the kernel proves only with a proviso is still checked for that.
            if !self.ledger.marks.has_fault()
                && self.ledger.provisos.as_ref().is_some_and(|it| it.is_empty())
                && matches!(self.ledger.judge(goal.clone(), &[], Effort::Anything), Judgement::Holds(proved) if !proved.provisos.is_empty())
            {
                self.ledger.check(step, Effort::Anything);
            }
            self.ledger.marks.tick(step.line, None);
            self.drawn.push(goal);
        } else if step.witness.is_some() && !is_aim && self.induction.is_none() && self.working.is_empty() {
            self.ledger.marks.note(step.line, Kind::AssumesGoal, [say!(AssumesGoal)]);
        } else if self.announced.is_none() && !step.is_implicit {
            let (is_after_working, written) = (!self.working.is_empty(), self.ledger.steps.len());
            self.announced = Some(Announcement { line: step.line, link: goal, is_aim, is_after_working, written });
        } else if !is_aim
            && !step.is_implicit
            && self.announced.as_ref().is_some_and(|it| it.is_aim)
            && !self.working.is_empty()
        {
            self.ledger.marks.note(step.line, Kind::Leap, [say!(StraightToGoal)]);
        }
    }

    /// Whether a link is of a kind that a proof may quote, if it is true.
    fn is_common_knowledge(&self, link: &Chain) -> bool {
        let ((left, relation, right), is_induction) = (ends(link), self.induction.is_some());
        let sums = [left, right].into_iter().flat_map(folds).collect_vec();
        match (relation, sums.as_slice()) {
            (Relation::Divides, _) => degree(right).is_some() || (left.as_i64() == Some(2) && is_shifted_power(right)),
            (Relation::Eq, []) => !has_sequence(left) && !has_sequence(right),
            // A sign, or a bound on one growing term: `2^k ≥ 2`, but not `2^k > k^2`.
            (_, []) => {
                let difference = forms::expanded(&(left - right), self.ledger.budget);
                let terms = signed_terms(&difference).into_iter().filter(|term| !term.is_closed()).collect_vec();
                !has_sequence(&difference) && (terms.len() <= 1 || terms.iter().all(|term| degree(term).is_some()))
            }
            (Relation::Eq, _) if sums.iter().all(|sum| is_standard(sum) && !self.is_sum_of_claim(sum)) => true,
            (Relation::Eq, [only]) => {
                let closed = if has_fold(left) { right } else { left };
                let is_the_answer = self.goal.sides().iter().any(|side| copies(closed, side, &self.ledger.sampler));
                !is_induction
                    && (self.telescopes(only) || (is_standard(only) && !is_the_answer) || self.is_reduced_to_standard())
            }
            (Relation::Eq, _) => !is_induction || (has_fold(left) && has_fold(right)),
            _ => has_fold(left) && has_fold(right),
        }
    }

    fn is_sum_of_claim(&self, sum: &Fold) -> bool {
        let (subject, sampler) = (self.target.subject(), &self.ledger.sampler);
        let terms = |sum: &Fold| [0, 1].map(|step| sum.term(&sum.low.plus(step)));
        folds(&subject)
            .into_iter()
            .any(|own| terms(own).iter().zip(terms(sum)).all(|(one, other)| sampler.agree(one, &other)))
    }

    /// Whether a line above gives the sum of the question in terms of a standard one, as subtracting does.
    fn is_reduced_to_standard(&self) -> bool {
        self.ledger.facts.iter().any(|fact| fact.sides().flat_map(folds).map(is_standard).unique().count() == 2)
    }

    /// Whether the term of a sum is written as a difference, here or in a line above.
    fn telescopes(&self, sum: &Fold) -> bool {
        let is_split = |part: &Expr| {
            signed_terms(part).iter().filter(|it| !it.is_closed()).count() > 1 && degree(part).is_none_or(|it| it > 1)
        };
        let is_difference =
            |term: &Expr| is_split(term) || matches!(form::factors(term).as_slice(), [only] if is_split(only));
        let at_index = |side: &Expr| {
            side.letters().into_iter().map(|letter| side.substitute(&letter, &(&sum.index).into())).collect_vec()
        };
        let splits_the_term = |fact: &Chain| {
            fact.sides().any(is_difference)
                && fact.sides().flat_map(at_index).any(|side| self.ledger.sampler.ratio(&side, &sum.body).is_some())
        };
        is_difference(&sum.body)
            || self.ledger.facts.iter().any(splits_the_term)
            || (sum.kind == FoldKind::Product && says_from(self.ledger.script, 0, cues::ARGUMENT))
    }
}

/// Whether the term is a polynomial or geometric, so that the sum is in every formula book.
fn is_standard(sum: &Fold) -> bool {
    let is_geometric = |factor: &Expr| {
        let power = if let Node::Div(_, bottom) = factor.node() { bottom } else { factor };
        !factor.mentions(&sum.index) || matches!(power.node(), Node::Pow(base, _) if !base.mentions(&sum.index))
    };
    degree(&sum.body).is_some() || form::factors(&sum.body).iter().all(is_geometric)
}

/// Whether this is one power and a number, such as `7ᵏ + 1`, whose parity anyone can see.
fn is_shifted_power(expr: &Expr) -> bool {
    let term = signed_terms(expr).into_iter().filter(|term| !term.is_closed()).exactly_one();
    term.is_ok_and(|term| matches!(term.node(), Node::Pow(base, _) if base.as_i64().is_some()))
}
