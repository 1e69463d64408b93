//! Trying a goal at a few points, to leave a false one alone.

use itertools::Itertools;

use super::Search;
use crate::sample::{Axis, Estimator, by_size, compare};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Chain, Expr, Function, Name, Node, Point, Relation};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Value, evaluate};

/// Candidates looked at, in all, for the points of one context.
const CANDIDATES: usize = 300;

/// The steps that one evaluation may take.
const EVALUATION_STEPS: u64 = 50_000;

impl Search {
    /// An expression that the evaluator can take: calls of sequences lose their parameters again.
    fn as_written(&self, expr: &Expr) -> Expr {
        match (expr.node(), self.kernel.definitions.call(expr)) {
            (Node::Apply(name, _), Some((sequence, ..))) => {
                let written = expr.children().into_iter().take(sequence.arity).map(|it| self.as_written(it));
                Expr::new(Node::Apply(name.clone(), written.collect()))
            }
            _ if self.kernel.definitions.sequences.is_empty() => expr.clone(),
            _ => expr.map_children(|child| self.as_written(child)),
        }
    }

    /// A number close to the value at a point.
    pub fn estimate(&self, poly: &Poly, at: &Point) -> Option<Rational> {
        let expr = self.as_written(&self.expr(poly));
        match evaluate(&expr, self.kernel.definitions.written(), at, 96, &self.budget().at_most(EVALUATION_STEPS))
            .ok()?
        {
            Value::Exact(value) => Some(value),
            Value::Between(low, high) if low.is_positive() || high.is_negative() => Some(low),
            Value::Between(..) => Some(Rational::ZERO),
        }
    }

    /// Whether this is a number that a rough evaluation cannot tell from 0. To show that it `is` 0, finer bounds are no use.
    pub fn is_too_close_to_tell(&self, poly: &Poly, is: Is) -> bool {
        let is_close = |bits| {
            let value =
                evaluate(&self.expr(poly), self.kernel.definitions.written(), &Point::new(), bits, &self.budget());
            matches!(value, Ok(Value::Between(low, high)) if !low.is_positive() && !high.is_negative())
        };
        poly.as_constant().is_none()
            && self.kernel.atoms.is_closed(poly)
            && is_close(8)
            && (is == Is::Zero || is_close(96))
    }

    /// The fact as a comparison that can be tested.
    pub fn testable(&self, fact: &Fact) -> Chain {
        let expr = self.as_written(&self.expr(&fact.poly));
        if fact.is == Is::Integer {
            Chain::new(Expr::int(1), fact.is.relation(), expr)
        } else {
            Chain::new(expr, fact.is.relation(), Expr::int(0))
        }
    }

    /// Whether a comparison holds at a point, if a rough evaluation can tell.
    pub fn test(&self, chain: &Chain, at: &Point) -> Option<bool> {
        let (left, relation, right) = chain.as_link()?;
        // Floating point is far quicker than intervals, though not than small fractions.
        let is_irrational = |part: &Expr| match part.node() {
            Node::Call(function, _) => {
                use Function::{Arccos, Arcsin, Arctan, Cos, Exp, Ln, Root, Sin, Sqrt, Tan};
                matches!(function, Sqrt | Root | Exp | Ln | Sin | Cos | Tan | Arcsin | Arccos | Arctan)
            }
            Node::Pow(_, exponent) => matches!(exponent.node(), Node::Div(..)),
            node => matches!(node, Node::Pi | Node::E),
        };
        let is_unbounded = |part: &Expr| !part.node().binders().is_empty() || matches!(part.node(), Node::Apply(..));
        if relation != Relation::Divides && left.has(is_irrational) && !left.has(is_unbounded) {
            self.budget().spend(8 * left.size() as u64).ok()?;
            if let Some(order) = Estimator::default().order(left, right, at) {
                return compare(&(order as i64).into(), relation, &0.into());
            }
        }
        let value = |side| {
            evaluate(side, self.kernel.definitions.written(), at, 48, &self.budget().at_most(EVALUATION_STEPS)).ok()
        };
        let (left, right) = (value(left)?, value(right)?);
        Some(
            compare(&left, relation, &right)
                .unwrap_or(matches!(relation, Relation::Eq | Relation::Ge | Relation::Divides)),
        )
    }

    /// Small points that meet the facts, with a value for each letter of them and of `about`.
    pub fn points(&mut self, context: &Context, about: &Poly, wanted: usize) -> Vec<Point> {
        let facts = context.facts.iter().filter(|fact| fact.poly.as_constant().is_none()).collect_vec();
        let polys = facts.iter().map(|fact| &fact.poly).chain([about]);
        let letters: Vec<Name> =
            polys.flat_map(Poly::vars).flat_map(|var| self.atom(var).expr.letters()).sorted().dedup().collect();
        let key = (context.into(), letters, wanted);
        if let Some(known) = self.sampled.get(&key) {
            return known.clone();
        }
        let axes = key.1.iter().map(|letter| self.axis(context, letter)).collect_vec();
        let is_met_by_axis = |fact: &Fact| {
            let is_letter = |var| self.atom(var).expr.as_letter().is_some();
            fact.is == Is::NonNegative
                && fact.poly.total_degree() == 1
                && fact.poly.occurrences().exactly_one().is_ok_and(is_letter)
        };
        let tests = facts.iter().filter(|fact| !is_met_by_axis(fact)).map(|fact| self.testable(fact));
        let tests = tests.sorted_by_key(|chain| chain.first.size()).collect_vec();
        let allowance = self.budget().at_most(EVALUATION_STEPS / 2);
        let inside = by_size(axes)
            .take(CANDIDATES)
            .take_while(|_| allowance.spend(1).is_ok())
            .filter(|at| tests.iter().all(|chain| self.test(chain, at) == Some(true)));
        let points = inside.take(wanted).collect_vec();
        if self.budget().spend(0).is_ok() {
            self.sampled.insert(key, points.clone());
        }
        points
    }

    /// The least and the greatest value that the facts about a letter alone allow it.
    pub fn bounds_of(&self, context: &Context, letter: &Name) -> (Option<Rational>, Option<Rational>) {
        let (mut low, mut high) = (None::<Rational>, None::<Rational>);
        let var = self.letter_var(letter).unwrap_or_default();
        for fact in context
            .facts
            .iter()
            .filter(|fact| matches!(fact.is, Is::NonNegative | Is::Positive | Is::Zero) && fact.poly.vars() == [var])
        {
            let Some((slope, rest)) = self.linear_in(&fact.poly, var) else { continue };
            let bound = -rest.constant_term() / &slope;
            if slope.is_positive() || fact.is == Is::Zero {
                low = low.max(Some(bound.clone()));
            }
            if slope.is_negative() || fact.is == Is::Zero {
                high = Some(high.map_or(bound.clone(), |high| high.min(bound)));
            }
        }
        (low, high)
    }

    /// The values to try for a letter.
    pub fn axis(&mut self, context: &Context, letter: &Name) -> Axis {
        let (mut low, high) = self.bounds_of(context, letter);
        let is_integer = context.integers.contains(letter);
        if low.is_none()
            && is_integer
            && let Ok(var) = self.letter_var(letter)
        {
            low = self.lower_bound(context, &Poly::var(var)).map(Rational::from);
        }
        Axis::new(letter, is_integer, low, high)
    }

    /// False if the goal fails at one of a few points.
    pub fn is_plausible(&mut self, goal: &Goal) -> bool {
        let aim = self.testable(&goal.aim);
        let allowance = self.budget().at_most(EVALUATION_STEPS / 5);
        self.points(&goal.context, &goal.aim.poly, if goal.aim.is == Is::Zero { 4 } else { 6 })
            .iter()
            .take_while(|_| allowance.spend(1).is_ok())
            .all(|at| self.test(&aim, at) != Some(false))
    }
}
