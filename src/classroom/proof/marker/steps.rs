//! What counts as one step: algebra, a definition, the hypothesis, a lemma, or a result that any pupil may quote.

use itertools::Itertools;

use super::Marker;
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::{copies, degree, factors, folds, has_fold, signed_terms, uses_sequence};
use crate::classroom::proof::known::{Known, links};
use crate::forms;
use crate::output::render::prose;
use crate::prove::Methods;
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Node, Relation};

impl Marker<'_> {
    /// Whether the statement follows by algebra, a definition, the hypothesis, or one move on a sum.
    pub(super) fn is_step(&self, asserted: &Chain) -> bool {
        let is_arithmetic = asserted.sides().all(|side| side.letters().is_empty());
        let is_true_by = |known: &Known| known.proves(asserted, &[], Methods::All);
        let is_quoted = || {
            self.is_common_knowledge(asserted)
                && (is_true_by(&self.known) || self.with_room_for_dots(asserted).as_ref().is_some_and(is_true_by))
        };
        let is_known_multiple = || match asserted.as_link() {
            Some((divisor, Relation::Divides, subject)) => self.is_known_multiple(subject, divisor),
            _ => false,
        };
        (is_arithmetic && is_true_by(&self.known))
            || is_known_multiple()
            || self.known.follows(asserted)
            || self.follows_from_lemma(asserted)
            || is_quoted()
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
            (Relation::Divides, _) => degree(right).is_some() || (left.as_i64() == Some(2) && is_shifted_power(right)),
            (Relation::Eq, []) => !uses_sequence(left) && !uses_sequence(right) && !self.is_induction,
            // A sign, or a bound on one growing term: `2^k ≥ 2`, but not `2^k > k^2`.
            (_, []) => {
                let difference = forms::expanded(&(left - right), &self.known.budget);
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
            || (sum.kind == FoldKind::Product && self.says_from(0, cues::ARGUMENT))
    }

    /// Notes a step that uses the case before the one that is assumed.
    pub(super) fn needs_an_earlier_case(&mut self, asserted: &Chain) -> bool {
        let Some(hypothesis) =
            self.hypothesis.as_ref().filter(|it| !it.is_strong && it.offsets.len() == 1 && self.task.order() > 1)
        else {
            return false;
        };
        let (line, Some(earlier)) = (hypothesis.line, self.last_assumed(-1)) else { return false };
        let given = self.known.hypotheses.iter().cloned().chain(links(&self.task.at(&earlier))).collect_vec();
        let needs = self.known.proves(asserted, &given, Methods::Algebra);
        if needs {
            let advice = format!(", which line {line} does not assume. Assume two cases, and check two base cases.");
            self.note(Kind::WrongHypothesis, prose!["This uses the case ", earlier, advice]);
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

/// Whether this is one power and a number, such as `7ᵏ + 1`, whose parity anyone can see.
fn is_shifted_power(expr: &Expr) -> bool {
    let term = signed_terms(expr).into_iter().filter(|term| !term.letters().is_empty()).exactly_one();
    term.is_ok_and(|term| matches!(term.node(), Node::Pow(base, _) if base.as_i64().is_some()))
}
