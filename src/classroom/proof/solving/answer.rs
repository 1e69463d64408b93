//! What can only be judged at the end: which lines lose solutions, and whether the answer has too many.

use itertools::Itertools;

use super::miscopied::with_side;
use super::{Node, Solving};
use crate::classroom::proof::check::{at_point, point};
use crate::classroom::proof::form::factors;
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::wording::Say;
use crate::exercises::is_solved;
use crate::output::wording::{Phrase, say};
use crate::terms::links::{ends, gap};
use crate::terms::slips::slips;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Name, Proposition, Relation};
use crate::working::{Effort, Failure, Judgement};

/// A number in a line is taken to be out by at most this much.
const LARGEST_SLIP: i64 = 12;

impl Solving<'_> {
    pub(super) fn finish(&mut self) {
        self.ledger.focus.clear();
        self.ledger.check_strays(false);
        for parent in 0..self.nodes.len() {
            self.check_cases(parent);
        }
        let crossed =
            self.ledger.marks.findings.iter().filter(|it| it.kind.is_fault()).filter_map(|it| it.line).collect_vec();
        for at in 1..self.nodes.len() {
            let slip = self
                .path(at)
                .skip(1)
                .flat_map(|above| [Some(self.nodes[above].line), self.nodes[above].slip])
                .flatten()
                .find(|line| crossed.contains(line));
            self.ledger.marks.tick(self.nodes[at].line, slip);
        }
        if crossed.is_empty() && self.ends_with_a_free_unknown() {
            self.ledger.marks.is_finished = true;
            return;
        }
        let Some(last) = self.nodes.iter().rposition(|node| node.is_solved) else {
            return self.ledger.marks.note(None, Kind::Unfinished, [say!(Unfinished)]);
        };
        self.ledger.marks.is_finished = true;
        if crossed.is_empty() {
            self.check_answer(last);
            self.check_precision(last);
        } else if let Some(solutions) = self.solutions(&self.problem.formula).filter(|it| !it.chains().is_empty()) {
            self.ledger.marks.remark(None, say!(AnswerShouldBe, &solutions));
        }
    }

    /// Whether the last line gives all the solutions of a system in terms of one of its unknowns.
    fn ends_with_a_free_unknown(&self) -> bool {
        let last = &self.nodes[self.nodes.len() - 1];
        let (given, all) = (last.formula.chains().len(), &self.problem.unknowns);
        self.nodes.len() > 1
            && given < all.len()
            && last.loses.is_none()
            && is_solved(&last.formula, all)
            && self.gives(&last.formula, &self.problem.formula)
    }

    /// Crosses a line under this node that leaves out a solution which no other case picks up.
    fn check_cases(&mut self, parent: usize) {
        let cases = self.cases_of(parent).collect_vec();
        let Some(last) = cases.last() else { return };
        let is_after_slip =
            self.ledger.marks.findings.iter().any(|it| it.kind.is_fault() && it.line <= Some(self.nodes[parent].line));
        let question = (!is_after_slip && !self.is_system()).then(|| self.problem.formula.clone());
        let premise = Formula::all(self.premises(parent).pop().into_iter().chain(question));
        // "Either …, which is impossible, or …": a later line under the same one may take up all that is left.
        let later = self.nodes.iter().filter(|it| it.parent == parent && it.line > last.line && it.supposed.is_none());
        let rest = later.filter(|it| cases.iter().all(|case| case.is_narrower && !case.is_solved) && !it.is_solved);
        let cover = Formula::any(cases.iter().copied().chain(rest).map(|case| case.formula.clone()));
        let letters = premise.sides().flat_map(Expr::letters).unique().filter(|_| self.problem.is_rearranging);
        let positive = letters.map(|letter| Chain::new((&letter).into(), Relation::Gt, Expr::int(0))).collect_vec();
        let has_modulus =
            self.nodes[parent].formula.sides().flat_map(Expr::walk).any(|part| part.as_call(Function::Abs).is_some());
        let slip = cases.iter().find(|case| !case.is_narrower && !has_modulus);
        let (node, failure) = match self.follows(&premise, &cover) {
            Judgement::Fails(_)
                if !positive.is_empty()
                    && self.ledger.proves(premise.implies(cover.clone()), &positive, Effort::Anything) =>
            {
                return self.ledger.scope.assumptions.extend(positive.into_iter().map(Formula::from));
            }
            Judgement::Fails(failure) => (*slip.unwrap_or(last), failure),
            Judgement::Holds(_)
                if let Some((slip, failure)) =
                    slip.filter(|_| cases.len() > 1).and_then(|slip| Some((*slip, slip.loses.clone()?))) =>
            {
                (slip, failure)
            }
            Judgement::Holds(_) => return,
            Judgement::Open => return self.ledger.marks.note(last.line, Kind::Leap, [say!(Unproved, &cover)]),
        };
        // Words may make a case or a remark of a line, and a right answer shows that they did.
        if !node.is_bare && self.ends_rightly() {
            return self.ledger.marks.note(node.line, Kind::Unclear, [say!(Unproved, &node.formula)]);
        }
        let (line, (kind, advice)) = (node.line, self.diagnosis(node, &failure, cases.len()));
        let lost = self.shown(&failure).map(|at| say!(Loses, at, self.nodes[parent].line.to_string()));
        let values = node.formula.as_chain().filter(|_| kind == Kind::FalseLine && !node.is_solved).map(|link| {
            self.ledger.evidence(
                &link.map(|side| at_point(side, &failure.at)),
                &Failure { at: Default::default(), sides: None },
            )
        });
        self.ledger.marks.note(line, kind, lost.into_iter().chain(values).chain(advice));
    }

    /// Whether the last values that are found are the solutions of the question.
    fn ends_rightly(&self) -> bool {
        self.nodes.iter().rfind(|node| node.is_solved).is_some_and(|last| self.is_equivalent_to_question(&last.formula))
    }

    fn shown(&self, failure: &Failure) -> Option<crate::output::render::Line> {
        (!failure.at.is_empty()).then(|| point(&failure.at))
    }

    /// The kind of a line that loses a solution, and a sentence on putting it right.
    fn diagnosis(&self, node: &Node, failure: &Failure, cases: usize) -> (Kind, Option<Phrase>) {
        let above = &self.nodes[node.parent].formula;
        let is_zero =
            |factor: &Expr| self.ledger.seems(Chain::new(at_point(factor, &failure.at), Relation::Eq, Expr::int(0)));
        let cancelled = above
            .as_chain()
            .filter(|_| node.is_narrower && cases == 1)
            .map(ends)
            .filter(|it| it.1 == Relation::Eq && it.2.as_i64() != Some(0));
        if let Some(factor) = cancelled.and_then(|(left, _, right)| {
            factors(left).into_iter().chain(factors(right)).filter(is_zero).min_by_key(Expr::size)
        }) {
            return (Kind::DivisionByZero, Some(say!(CancelsZero, &factor)));
        }
        let turned = node.formula.map_chains(&mut |chain| Chain {
            first: chain.first.clone(),
            rest: chain.rest.iter().map(|(sign, side)| (sign.mirrored(), side.clone())).collect(),
        });
        if node.formula.chains().iter().all(|link| gap(link).is_some()) && self.gives(above, &turned) {
            return (Kind::SignNotTurned, Some(say!(ShouldBe, &turned)));
        }
        let kind = if node.is_narrower && !self.is_inequality() { Kind::LostSolution } else { Kind::FalseLine };
        (kind, self.repaired(node).map(|line| say!(ShouldBe, &line)))
    }

    /// A line one edit from this one that does follow, or else, for an answer, the solutions of the line above.
    fn repaired(&self, node: &Node) -> Option<Formula> {
        let (premise, sides) = (self.premises(node.parent).pop()?, node.formula.sides().collect_vec());
        let edits = sides.iter().enumerate().rev().flat_map(|(place, side)| {
            let flipped = if let crate::trusted::expr::Node::Neg(size) = side.node() { size.clone() } else { -*side };
            slips(side, LARGEST_SLIP).into_iter().chain([flipped]).map(move |new| (place, new))
        });
        let edited = edits.map(|(place, new)| with_side(&node.formula, place, &new));
        let is_equivalent =
            |line: &Formula| self.is_system() || self.ledger.seems(line.clone().implies(premise.clone()));
        let mut fitting = edited
            .take(if node.is_narrower { 0 } else { 200 })
            .filter(|line| self.ledger.seems(premise.clone().implies(line.clone())) && is_equivalent(line));
        fitting
            .find(|line| self.gives(&premise, line))
            .or_else(|| self.solutions(&premise).filter(|it| node.is_solved && !it.chains().is_empty()))
    }

    /// The values that the working ends with, less those that it rejects.
    fn answer(&self, last: usize) -> Formula {
        let is_leaf = |at: &usize| {
            self.nodes[*at].is_solved
                && !(at + 1..self.nodes.len()).any(|later| self.nodes[later].is_solved && self.path(later).contains(at))
        };
        let values = |leaf: usize| {
            let own = &self.nodes[leaf].formula;
            let is_whole = !matches!(own, Formula::Implies(..))
                && self.problem.unknowns.iter().all(|it| own.sides().any(|side| side.mentions(it)));
            let path = self
                .path(leaf)
                .take(if is_whole || !self.is_system() { 1 } else { usize::MAX })
                .map(|at| &self.nodes[at]);
            Formula::all(
                path.filter(|node| node.is_solved)
                    .map(|node| node.formula.clone())
                    .chain(self.nodes[leaf].supposed.clone()),
            )
        };
        let node = &self.nodes[last];
        let sums_up =
            node.loses.is_none() && (node.is_conclusion || self.nodes[node.parent].is_solved || self.is_inequality());
        let sums_up = (sums_up && self.gives(&self.problem.formula, &node.formula))
            || (self.is_inequality() && self.ends_rightly());
        let found = match sums_up && !self.is_system() {
            true => node.formula.clone(),
            false => Formula::any((1..self.nodes.len()).filter(is_leaf).map(values)),
        };
        Formula::all(std::iter::once(found).chain(self.rejections.iter().map(|it| it.0.clone())))
    }

    fn check_answer(&mut self, last: usize) {
        let (answer, line) = (self.answer(last), self.nodes[last].line);
        let is_given = |unknown: &Name| answer.sides().any(|side| side.mentions(unknown)) || answer.chains().is_empty();
        if !self.problem.unknowns.iter().all(is_given) {
            self.ledger.marks.is_finished = false;
            return self.ledger.marks.note(None, Kind::Unfinished, [say!(Unfinished)]);
        }
        let is_one_line =
            self.nodes.iter().all(|node| node.loses.is_none() && node.supposed.is_none()) && self.rejections.is_empty();
        let is_complete = is_one_line || self.gives(&self.problem.formula, &answer);
        let reverses = |at: usize| self.gives(&self.nodes[at].formula, &self.nodes[self.nodes[at].parent].formula);
        let is_reversible = self.problem.is_rearranging && is_one_line && self.path(last).all(reverses);
        // A value outside the range that the question gives is no solution.
        let is_range = |it: &mut Formula| {
            it.sides().any(|side| self.problem.unknowns.iter().any(|unknown| side.mentions(unknown)))
        };
        let is_inequality = self.is_inequality();
        let is_bounded = !self.problem.is_rearranging && !is_inequality;
        let ranges = self.ledger.scope.assumptions.extract_if(.., |it| is_bounded && is_range(it)).collect_vec();
        let question = Formula::all(std::iter::once(self.problem.formula.clone()).chain(ranges));
        let has_parameters =
            question.sides().flat_map(Expr::letters).any(|it| !self.problem.unknowns.contains(&it) && &*it != "i");
        if is_reversible {
            return;
        }
        let judgement = self.follows(&answer, &question);
        // The answer to an inequality may take its range for granted, or have forgotten it.
        let granted = self.ledger.scope.assumptions.extract_if(.., |it| is_inequality && is_range(it)).collect_vec();
        let is_in_range = granted.iter().all(|range| self.gives(&answer, range));
        self.ledger.scope.assumptions.extend(granted);
        let (line, kind, sentences) = match judgement {
            Judgement::Holds(_) if !is_in_range => (None, Kind::Unclear, vec![say!(AnswerUnconfirmed)]),
            Judgement::Holds(_) if is_complete => return,
            Judgement::Holds(_) => (None, Kind::Unfinished, vec![say!(Unfinished)]),
            Judgement::Open => (None, Kind::Unclear, vec![say!(AnswerUnconfirmed)]),
            Judgement::Fails(_) if has_parameters && self.holds_where_defined(&answer, &question) => return,
            Judgement::Fails(_) if has_parameters => (None, Kind::Unclear, vec![say!(AnswerUnconfirmed)]),
            Judgement::Fails(_) if self.is_system() && answer.chains().len() > 2 => {
                (Some(line), Kind::Unclear, vec![say!(Unpaired)])
            }
            Judgement::Fails(failure) => {
                let holds =
                    |at: usize| self.ledger.seems(self.nodes[at].formula.map(|side| at_point(side, &failure.at)));
                let gains = |at: &usize| *at > 0 && holds(*at) && !holds(self.nodes[*at].parent);
                let is_defined = self.problem.formula.sides().all(|side| {
                    self.ledger.seems(Chain::new(
                        at_point(side, &failure.at),
                        Relation::Eq,
                        at_point(side, &failure.at),
                    ))
                });
                let gainer = self
                    .path(last)
                    .filter(gains)
                    .last()
                    .map(|at| &self.nodes[at])
                    .filter(|node| self.is_inequality() || (node.is_equivalence && is_defined));
                let should_be =
                    self.solutions(&question).filter(|it| !it.chains().is_empty()).map(|it| say!(AnswerShouldBe, &it));
                let holder = (1..=last)
                    .rev()
                    .find(|at| self.nodes[*at].is_solved && holds(*at))
                    .map_or(line, |at| self.nodes[at].line);
                let (line, kind, sentence) = match gainer {
                    Some(node) => (
                        node.line,
                        Kind::FalseLine,
                        say!(Gains, point(&failure.at), self.nodes[node.parent].line.to_string()),
                    ),
                    None => (holder, Kind::ExtraneousSolution, say!(Extraneous, point(&failure.at))),
                };
                (Some(line), kind, std::iter::once(sentence).chain(should_be).collect())
            }
        };
        self.ledger.marks.is_finished = kind != Kind::Unfinished;
        self.ledger.marks.note(line, kind, sentences);
    }

    /// A rearranged formula need only be right where the letters are positive and the first one has a meaning.
    fn holds_where_defined(&self, answer: &Formula, question: &Formula) -> bool {
        let letters = question
            .sides()
            .flat_map(Expr::letters)
            .unique()
            .map(|letter| Chain::new((&letter).into(), Relation::Gt, Expr::int(0)));
        let below = question
            .sides()
            .flat_map(crate::classroom::proof::form::divisors)
            .map(|below| Chain::new(below.clone(), Relation::Ne, Expr::int(0)));
        self.ledger.proves(
            answer.clone().implies(question.clone()),
            &letters.chain(below).collect_vec(),
            Effort::Anything,
        )
    }
}
