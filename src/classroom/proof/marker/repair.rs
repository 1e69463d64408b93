//! The numbers that show a line to be false, and what it should have been.

use itertools::Itertools;

use super::Marker;
use super::working::Side;
use crate::classroom::proof::form::{degree, has_fold, signed_terms, uses_sequence};
use crate::classroom::proof::known::Failure;
use crate::classroom::value_at;
use crate::forms;
use crate::output::render::{Line, prose};
use crate::prove::Methods;
use crate::terms::slips::slips;
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Look, Node, Relation};
use crate::trusted::kernel::evaluate;

impl Marker<'_> {
    /// A sentence such as "At k = 1 this says 5 = 4."
    pub(super) fn evidence(&self, asserted: &Chain, failure: &Failure) -> Line {
        let place = if failure.at.is_empty() { prose!["This"] } else { prose!["At ", &failure.at, " this"] };
        let value = |side: &Expr| value_at(side, &self.known.definitions, &failure.at, &self.known.budget);
        let values =
            asserted.as_link().and_then(|(left, relation, right)| Some((value(left)?, relation, value(right)?)));
        match (&failure.undefined, values) {
            (Some(cause), _) => prose![place, " has no value: ", cause, "."],
            (_, Some((divisor, Relation::Divides, subject))) => {
                prose![place, " says that ", subject, " is a multiple of ", divisor, "."]
            }
            (_, Some((left, relation, right))) => prose![place, " says ", left.then(relation).then(right), "."],
            (_, None) => prose![place, " is false."],
        }
    }

    /// The goal, or just its right side if it is an equation, with `2k + 3` for `2(k+1) + 1`.
    pub(super) fn shown_goal(&self) -> Line {
        let goal = self.goal();
        match goal.as_link() {
            Some((_, Relation::Eq, right)) => self.tidied(right).into(),
            _ => goal.map(|side| self.tidied(side)).into(),
        }
    }

    pub(super) fn tidied(&self, expr: &Expr) -> Expr {
        match expr.node() {
            Node::Add(_) if degree(expr).is_some_and(|degree| degree <= 1) => forms::expanded(expr, &self.known.budget),
            Node::Fold(_) => expr.clone(),
            _ => expr.map_children(|child| self.tidied(child)),
        }
    }

    /// A right side close to the written one that does equal the left side.
    pub(super) fn repaired(&self, left: &Side, right: &Side) -> Option<Expr> {
        let wanted = self.by_hypothesis(&left.meant).unwrap_or_else(|| left.meant.clone());
        let budget = &self.known.budget;
        if wanted.letters().is_empty() {
            let value = evaluate(&wanted, &self.known.definitions, &Default::default(), 64, budget).ok()?;
            return value.exact().map(Expr::number).filter(|_| !right.is_label());
        }
        let fits = |candidate: &Expr| {
            let meant = candidate.substitute_all(&self.names);
            self.sampler.agree(&meant, &wanted)
                && self.known.proves(&Chain::new(wanted.clone(), Relation::Eq, meant), &[], Methods::All)
        };
        let own = if wanted == left.meant { &left.written } else { &wanted };
        let is_closed = !has_fold(own) && !uses_sequence(own) && !left.is_label() || wanted != left.meant;
        let is_multiplied_out = signed_terms(&right.written).len() > 1;
        let tidied = if is_multiplied_out { forms::expanded(own, budget) } else { forms::factored(own, budget) };
        let fresh = if wanted == left.meant { tidied } else { wanted.clone() };
        let fresh = (is_closed && fresh != left.written && !has_fold(&wanted)).then_some(fresh);
        let moved_ends = self.with_moved_end(&right.written);
        slips(&right.written, 12).into_iter().chain(moved_ends).chain(fresh).find(fits)
    }

    /// A sum with its last term one further on, or one further back.
    fn with_moved_end(&self, expr: &Expr) -> Vec<Expr> {
        let Some(sum) = expr.as_fold() else { return Vec::new() };
        let moved = |step: i64| {
            let high = forms::expanded(&sum.high.plus(step), &self.known.budget);
            let term = |index: &Expr| forms::expanded(&sum.term(index), &self.known.budget);
            let look =
                Look::Dots { leading: vec![term(&sum.low), term(&sum.low.plus(1))], trailing: vec![term(&high)] };
            Expr::from(Fold { high, ..sum.clone() }).with_look(look)
        };
        vec![moved(1), moved(-1)]
    }

    /// The expression with the hypothesis used in it: the formula for `k` in place of the sum or term for `k`.
    pub(super) fn by_hypothesis(&self, expr: &Expr) -> Option<Expr> {
        let rewritten = self.rewritten(expr, true);
        (rewritten != *expr && self.example.is_none()).then_some(rewritten)
    }

    fn rewritten(&self, expr: &Expr, may_unfold: bool) -> Expr {
        let equations =
            self.known.hypotheses.iter().filter_map(Chain::as_link).filter(|link| link.1 == Relation::Eq).collect_vec();
        let assumed =
            |part: &Expr| equations.iter().find(|link| self.sampler.agree(link.0, part)).map(|link| link.2.clone());
        let tidy = |index: &Expr| forms::expanded(index, &self.known.budget);
        match expr.node() {
            _ if equations.is_empty() => expr.clone(),
            Node::Fold(sum) => {
                let shorter = Expr::from(Fold { high: sum.high.plus(-1), ..sum.clone() });
                let last = sum.term(&tidy(&sum.high));
                let last = if degree(&last) == Some(1) { tidy(&last) } else { last };
                let longer = assumed(&shorter)
                    .map(|formula| if sum.kind == FoldKind::Sum { formula + last } else { formula * last });
                assumed(expr).or(longer).unwrap_or_else(|| expr.clone())
            }
            Node::Apply(..) => assumed(expr)
                .or_else(|| Some(self.rewritten(&self.by_recurrence(expr).filter(|_| may_unfold)?, false)))
                .unwrap_or_else(|| expr.clone()),
            _ if has_fold(expr) || uses_sequence(expr) => expr.map_children(|child| self.rewritten(child, may_unfold)),
            _ => expr.clone(),
        }
    }

    /// A term of a sequence, in terms of those before it.
    fn by_recurrence(&self, term: &Expr) -> Option<Expr> {
        let Node::Apply(name, arguments) = term.node() else { return None };
        self.known.definitions.iter().filter(|clause| clause.name == *name).find_map(|clause| {
            let ([pattern], [argument]) = (clause.patterns.as_slice(), arguments.as_slice()) else { return None };
            let letter = pattern.letters().pop_first()?;
            let value = argument - pattern.substitute(&letter, &Expr::int(0));
            Some(clause.body.substitute(&letter, &forms::expanded(&value, &self.known.budget)))
        })
    }
}
