//! Claims with derivatives, integrals and limits at a point, where exact evaluation gives them no value.

use itertools::Itertools;

use super::{FIRST_CANDIDATES, FIRST_POINTS, MANY_CANDIDATES, POINT_STEPS, Refuter};
use crate::prove::Side;
use crate::prove::analysis::lack_of_value;
use crate::prove::search::{NO_METHOD, Step};
use crate::sample::{Estimator, Truth, Values};
use crate::terms::tree::values_at;
use crate::trusted::expr::{Chain, Expr, Node, Point, Relation};
use crate::trusted::kernel::{Context, Failure, NoValue, Tendency, evaluate, infinite_sign};

/// What one estimate of a claim with derivatives counts as. An integral or a limit counts as ten.
const ESTIMATE_STEPS: u64 = 3000;

impl Refuter<'_> {
    pub(super) fn estimated(&self, at: &Point) -> Truth {
        let mut values = Values::default();
        at.iter().for_each(|(letter, value)| values.set(letter, value.to_f64()));
        let is_slow = |part: &Expr| matches!(part.node(), Node::Integral(_) | Node::Limit(_));
        let weight = 1 + 9 * self.compared.sides().flat_map(Expr::walk).filter(|part| is_slow(part)).count() as u64;
        let is_paid = self.budget.spend(weight * ESTIMATE_STEPS).is_ok();
        if is_paid { Estimator::new(&self.claim.definitions).chain(&self.compared, &values) } else { Truth::Unknown }
    }

    /// Whether floating point finds no failure at a few points in general position, and that the claim holds at some.
    pub fn seems_true(&mut self) -> bool {
        let truths = self.points(FIRST_CANDIDATES).skip(2).step_by(3).take(FIRST_POINTS).map(|at| self.estimated(&at));
        let truths = truths.take_while_inclusive(|truth| *truth != Truth::Fails).collect_vec();
        truths.contains(&Truth::Holds) && !truths.contains(&Truth::Fails)
    }

    /// Whether a statement of antiderivatives has a point at which the derivatives of its sides are defined.
    pub fn has_slopes_somewhere(&mut self) -> bool {
        self.points(MANY_CANDIDATES).any(|at| {
            let values = values_at(&at);
            let Ok(sides) = self.compared.sides().map(|side| self.guarded(side)).collect::<Step<Vec<_>>>() else {
                return false;
            };
            let (all, budget) = (Expr::add_all(sides).substitute_all(&values), self.budget.at_most(POINT_STEPS));
            !matches!(
                evaluate(&all, &self.claim.definitions, &Point::new(), 16, &budget),
                Err(NoValue::Undefined(_) | NoValue::Limit(_))
            )
        })
    }

    /// An expression that is defined just where the rules of differentiation give this one a value.
    fn guarded(&self, expr: &Expr) -> Step<Expr> {
        let Node::Derivative(it) = expr.node() else {
            let parts: Vec<_> = expr.children().into_iter().map(|part| self.guarded(part)).try_collect()?;
            let mut parts = parts.into_iter();
            return Ok(expr.map_children(|part| parts.next().unwrap_or_else(|| part.clone())));
        };
        let order = it.order.as_i64().ok_or(NO_METHOD)?;
        let [_, guard] = self.search.kernel.differentiate(&self.domain, &it.body, &it.variable, order)?;
        Ok(guard.substitute(&it.variable, &it.at))
    }

    /// What a side that is one derivative, integral or limit comes to at a point, and that side there.
    fn tendency(&mut self, side: &Expr, at: &Point) -> Option<(Expr, Tendency)> {
        let there = self.search.kernel.link_at(&Chain::new(side.clone(), Relation::Eq, Expr::int(0)), at).ok()?.left;
        let analysed = there.is_analytic().then(|| self.search.analysed(&Context::default(), &there))?;
        Some((there, analysed.as_ref().as_ref().ok()?.tendency))
    }

    /// A corner at one of many points calls for a proviso, so only a claim about one point fails by having no derivative.
    pub(super) fn tendencies(&mut self, link: &Chain, at: &Point) -> Vec<Failure> {
        let has_many_points = self.has_calculus && self.points(FIRST_CANDIDATES).nth(1).is_some();
        let counts = |side: &&Expr| !has_many_points || !matches!(side.node(), Node::Derivative(_));
        link.sides()
            .filter(counts)
            .filter_map(|side| Some(Failure::Tends(self.tendency(side, at)?.1, Vec::new())))
            .collect()
    }

    /// What to say of a side that has no number for its value.
    pub(super) fn without_a_number(&mut self, side: &Expr, at: &Point) -> Side {
        match self.tendency(side, at) {
            _ if infinite_sign(side).is_some() => Side::Closed(side.clone()),
            None | Some((_, Tendency::Finite)) => Side::TooLarge,
            Some((of, tendency)) if tendency == Tendency::Nowhere || matches!(of.node(), Node::Derivative(_)) => {
                Side::Undefined(lack_of_value(&of).into())
            }
            Some((_, tendency)) => Side::Closed(Expr::infinity(if tendency == Tendency::Infinity { 1 } else { -1 })),
        }
    }
}
