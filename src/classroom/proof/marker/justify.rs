//! Marks one link: is it false, is it a step, or is it a leap?

use itertools::Itertools;

use super::Marker;
use super::working::{Link, Role, Side};
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::{copies, degree, factors, folds, has_fold, signed_terms, uses_sequence};
use crate::classroom::proof::known::{Failure, Known, at_least, links};
use crate::classroom::proof::script::{Mood, Statement, is_part_in_words};
use crate::expr::{Chain, Expr, Fold, Look, Node, Relation};
use crate::prove::Methods;
use crate::render::{Line, prose};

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
        if statement.mood == Mood::Assume
            && self.is_induction
            && !self.has_working()
            && self.known.failure(&asserted).is_some()
        {
            let wanted = Line::joined(&self.known.hypotheses, " and ");
            let evidence =
                self.known.failure(&asserted).map(|failure| self.evidence(&asserted, &failure)).unwrap_or_default();
            self.note(
                Kind::WrongHypothesis,
                prose!["This is not the statement to be proved. ", evidence, " The hypothesis should be ", wanted, "."],
            );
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

    /// What is known, from a little further on if the dots of a sum need room for the terms that are written out.
    fn with_room_for_dots(&self, asserted: &Chain) -> Option<Known> {
        let has_dots = asserted.sides().flat_map(Expr::walk).any(|part| matches!(part.look(), Look::Dots { .. }));
        let letter = self.task.letter.as_ref().filter(|_| has_dots && !self.is_induction)?;
        let mut known = self.known.clone();
        known.range(letter, self.task.start + 3);
        Some(known)
    }

    /// Notes a point at which the statement fails, and says whether there is one.
    pub(super) fn report_failure(
        &mut self,
        statement: &'a Statement,
        asserted: &Chain,
        link: Option<(&Side, &Link)>,
    ) -> bool {
        if self.known.failure(asserted).is_some_and(|failure| failure.undefined.is_some()) {
            self.take_provisos_ahead();
        }
        let Some(failure) = self.known.failure(asserted) else { return false };
        let roomy = self.with_room_for_dots(asserted).map(|known| known.failure(asserted));
        if matches!(roomy, Some(None)) {
            return false;
        }
        let is_denied = cues::FALSE.is_in(self.words_after()) || cues::FALSE.is_in(&statement.before);
        let has_letters = asserted.sides().any(|side| !side.letters().is_empty());
        if is_denied && (!has_letters || asserted.rest[0].0 == Relation::Divides) {
            return true;
        }
        let evidence = self.evidence(asserted, &failure);
        let is_inside_remark = statement.mood == Mood::If
            || is_part_in_words(statement, self.script.get(self.at + 1))
            || self.is_after_unread_assumption();
        match &failure.undefined {
            _ if is_inside_remark => {
                self.note(Kind::Unclear, prose![evidence, " It may rest on something that was not understood."])
            }
            Some(_) if self.is_induction && self.is_undefined_with_the_claim(&failure) => {
                self.note(
                    Kind::Unclear,
                    prose![
                        evidence,
                        " The claim has no meaning there either, and the proof does not leave that value out."
                    ],
                );
            }
            Some(_) => self.note(Kind::DivisionByZero, prose![evidence, " That value has not been ruled out."]),
            None => {
                let (kind, advice) = self.diagnosis(asserted, &failure, link);
                self.note(kind, prose![evidence, advice]);
            }
        }
        true
    }

    fn is_undefined_with_the_claim(&self, failure: &Failure) -> bool {
        let of_claim = self.known.failure_given(&self.task.claim.statement, &[]).filter(|it| it.undefined.is_some());
        of_claim.is_some_and(|it| {
            it.at
                .iter()
                .any(|(letter, value)| !self.known.integers.contains(letter) && failure.at.get(letter) == Some(value))
        })
    }

    fn is_after_unread_assumption(&self) -> bool {
        let is_assumption =
            |line: usize| self.script.iter().any(|it| it.line == line && matches!(it.mood, Mood::If | Mood::Assume));
        let is_unsettled = |kind: Kind| matches!(kind, Kind::Unreadable | Kind::Unclear);
        !self.is_induction
            && self.findings.iter().any(|finding| is_unsettled(finding.kind) && finding.line.is_some_and(is_assumption))
    }

    /// The kind of a false line, and a sentence on putting it right.
    fn diagnosis(&self, asserted: &Chain, failure: &Failure, link: Option<(&Side, &Link)>) -> (Kind, Line) {
        let is_equation = asserted.rest[0].0 == Relation::Eq;
        if let Some(hypothesis) = self.hypothesis.as_ref().filter(|_| !is_equation && self.example.is_none())
            && let Some(from) = self.known.lower_bound(&hypothesis.letter)
            && let Some(needed) = (from + 1..from + 9).map(|bound| at_least(&hypothesis.letter, bound)).find(|needed| {
                let given = std::slice::from_ref(needed);
                self.known.failure_given(asserted, given).is_none()
            })
        {
            return (
                Kind::NeedsLargerStart,
                prose![" This needs ", needed, ", but only ", at_least(&hypothesis.letter, from), " is known."],
            );
        }
        if let Some(divisor) = self.cancelled_zero(asserted, failure) {
            return (
                Kind::DivisionByZero,
                prose![" The line above has been divided by ", divisor, ", which is 0 there."],
            );
        }
        let kind = if self.example.is_some() && self.is_induction { Kind::FalseBase } else { Kind::FalseLine };
        let repaired = link.filter(|_| is_equation).and_then(|(left, link)| self.repaired(left, &link.right));
        (kind, repaired.map_or(Line::default(), |right| prose![" The line should end in ", right, "."]))
    }

    /// A factor of the line above that is 0 at the failing point, if the line holds wherever it is not.
    fn cancelled_zero(&self, asserted: &Chain, failure: &Failure) -> Option<Expr> {
        let above =
            self.known.facts.last().or(self.known.conditions.last()).filter(|above| above.rest[0].0 == Relation::Eq)?;
        above.sides().flat_map(factors).find(|factor| {
            let not_zero = Chain::new(factor.clone(), Relation::Ne, Expr::int(0));
            crate::kernel::holds(&not_zero, &self.known.definitions, &failure.at, &self.known.budget) == Ok(false)
                && self.known.failure_given(asserted, &[not_zero]).is_none()
        })
    }

    /// Whether the statement follows by algebra, a definition, the hypothesis, or one move on a sum.
    pub(super) fn is_step(&self, asserted: &Chain) -> bool {
        let is_arithmetic = asserted.sides().all(|side| side.letters().is_empty());
        (is_arithmetic && self.known.proves(asserted, &[], Methods::All))
            || matches!(asserted.as_link(), Some((divisor, Relation::Divides, subject)) if self.is_known_multiple(subject, divisor))
            || self.known.follows(asserted)
            || self.follows_from_lemma(asserted)
            || (self.is_common_knowledge(asserted)
                && (self.known.proves(asserted, &[], Methods::All)
                    || self
                        .with_room_for_dots(asserted)
                        .is_some_and(|known| known.proves(asserted, &[], Methods::All))))
    }

    fn follows_from_lemma(&self, asserted: &Chain) -> bool {
        let cases = [0, 1]
            .into_iter()
            .filter_map(|moved| self.last_assumed(moved))
            .chain(self.task.letter.as_ref().map(Expr::from));
        cases.cartesian_product(self.lemmas).any(|(case, lemma)| {
            let instance = lemma.at(&case);
            let given = self.known.hypotheses.iter().cloned().chain([instance.clone()]).collect_vec();
            self.known.proves(asserted, &given, Methods::Algebra) && self.known.proves(&instance, &[], Methods::All)
        })
    }

    /// Whether the statement is of a kind that a proof may quote, if it is true.
    pub(super) fn is_common_knowledge(&self, asserted: &Chain) -> bool {
        let Some((left, relation, right)) = asserted.as_link() else { return false };
        let sums = [left, right].into_iter().flat_map(folds).collect_vec();
        match (relation, sums.as_slice()) {
            (Relation::Divides, _) => degree(right).is_some(),
            (Relation::Eq, []) => !uses_sequence(left) && !uses_sequence(right) && !self.is_induction,
            // A sign, or a bound on one growing term: `2^k ≥ 2`, but not `2^k > k^2`.
            (_, []) => {
                let difference = crate::solve::expanded(&(left - right), &self.known.budget);
                let terms =
                    signed_terms(&difference).into_iter().filter(|term| !term.letters().is_empty()).collect_vec();
                !uses_sequence(&difference) && (terms.len() <= 1 || terms.iter().all(|term| degree(term).is_some()))
            }
            (Relation::Eq, [only]) => {
                let closed = if has_fold(left) { right } else { left };
                let is_the_answer = self.goal().sides().any(|side| copies(closed, side, &self.sampler));
                let is_quoted = (is_standard(only) && !is_the_answer) || self.is_reduced_to_standard();
                self.example.is_some() || (!self.is_induction && (self.telescopes(only) || is_quoted))
            }
            (Relation::Eq, _) => !self.is_induction || (has_fold(left) && has_fold(right)),
            _ => has_fold(left) && has_fold(right),
        }
    }

    /// Whether a line above gives the sum of the question in terms of a standard one, as subtracting does.
    fn is_reduced_to_standard(&self) -> bool {
        let reduces = |fact: &Chain| {
            let sums = fact.sides().flat_map(folds).collect_vec();
            sums.iter().any(|sum| is_standard(sum)) && sums.iter().any(|sum| !is_standard(sum))
        };
        self.known.facts.iter().any(reduces)
    }

    /// Whether the term of a sum is written as a difference, here or in a line above.
    fn telescopes(&self, sum: &Fold) -> bool {
        let is_difference = |term: &Expr| {
            let is_split = |part: &Expr| {
                signed_terms(part).iter().filter(|it| !it.letters().is_empty()).count() > 1
                    && degree(part).is_none_or(|it| it > 1)
            };
            is_split(term) || factors(term).iter().any(is_split) && factors(term).len() == 1
        };
        let at_index = |side: &Expr| {
            side.letters().into_iter().map(|letter| side.substitute(&letter, &(&sum.index).into())).collect_vec()
        };
        let splits_the_term = |fact: &Chain| {
            fact.sides().any(is_difference)
                && fact.sides().flat_map(at_index).any(|side| self.sampler.ratio(&side, &sum.body).is_some())
        };
        is_difference(&sum.body)
            || self.known.facts.iter().any(splits_the_term)
            || (sum.kind == crate::expr::FoldKind::Product && self.says_from(0, cues::ARGUMENT))
    }

    /// Notes a step that uses the case before the one that is assumed.
    fn needs_an_earlier_case(&mut self, asserted: &Chain) -> bool {
        let Some(hypothesis) =
            self.hypothesis.as_ref().filter(|it| !it.is_strong && it.offsets.len() == 1 && self.task.order() > 1)
        else {
            return false;
        };
        let (line, Some(earlier)) = (hypothesis.line, self.last_assumed(-1)) else { return false };
        let given = self.known.hypotheses.iter().cloned().chain(links(&self.task.at(&earlier))).collect_vec();
        let needs = self.known.proves(asserted, &given, Methods::Algebra);
        if needs {
            self.note(
                Kind::WrongHypothesis,
                prose![
                    "This uses the case ",
                    earlier,
                    format!(", which line {line} does not assume. Assume two cases, and check two base cases.")
                ],
            );
        }
        needs
    }
}

/// Whether the term is a polynomial or geometric, so that the sum is in every formula book.
fn is_standard(sum: &Fold) -> bool {
    let is_geometric = |factor: &Expr| {
        let power = if let Node::Div(_, bottom) = factor.node() { bottom } else { factor };
        !factor.mentions(&sum.index) || matches!(power.node(), Node::Pow(base, _) if !base.mentions(&sum.index))
    };
    degree(&sum.body).is_some() || factors(&sum.body).iter().all(is_geometric)
}
