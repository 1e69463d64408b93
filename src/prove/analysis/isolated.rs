//! Statements of antiderivatives, which need not hold at the isolated points where a root or a modulus has a corner.

use itertools::Itertools;

use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Goal, Is, Law, Rule};

/// The highest derivative that may show a zero to be isolated.
const HIGHEST_ORDER: u32 = 8;

/// Expressions that are 0 at each point where this one is defined but may not be smooth, the innermost first.
fn corners(expr: &Expr, found: &mut Vec<Expr>) {
    use Function::{Abs, Arccos, Arcsin, Ln, Max, Min, Root, Sqrt};
    let inside_logarithm = expr.as_call(Ln).and_then(|arguments| arguments[0].as_call(Abs));
    inside_logarithm.map_or(expr, |inner| &inner[0]).children().into_iter().for_each(|part| corners(part, found));
    if let Some([inner]) = inside_logarithm {
        return corners(inner, found);
    }
    match expr.node() {
        Node::Call(Abs | Sqrt | Root, arguments) => found.push(arguments[0].clone()),
        Node::Call(Arcsin | Arccos, arguments) => found.push(Expr::int(1) - arguments[0].pow(&Expr::int(2))),
        Node::Call(Max | Min, arguments) => found.push(&arguments[0] - &arguments[1]),
        Node::Pow(base, exponent) if exponent.as_i64().is_none() => found.push(base.clone()),
        _ => {}
    }
}

impl Search {
    /// The goal with `1 − v² ≥ 0`, from the facts `1 + v ≥ 0` and `1 − v ≥ 0` that an arcsine gives.
    fn with_product_of_gaps(&mut self, goal: &Goal, u: &Expr) -> Step<Goal> {
        let v = u.walk().find_map(|part| if let Node::Pow(base, _) = part.node() { Some(base) } else { None });
        let factors = v.map(|v| Rule::Factor(v.plus(1), Expr::int(1) - v)).ok_or(NO_METHOD)?;
        self.have(goal, &self.normal(u)?, Is::NonNegative, |search, product| {
            search.apply(product, factors.clone())?.iter().try_for_each(|gap| search.linear(gap))
        })
    }

    pub(in crate::prove) fn but_for_isolated_points(&mut self, goal: &Goal, x: &Name) -> Step {
        let (mut goal, mut zeros) = (goal.clone(), Vec::new());
        for var in goal.aim.poly.vars() {
            if let Node::Derivative(derivative) = self.atom(var).expr.node() {
                corners(&derivative.body.substitute(&derivative.variable, &derivative.at), &mut zeros);
            }
        }
        for u in zeros.into_iter().filter(|u| u.mentions(x)).unique() {
            let poly = self.normal(&u)?;
            let flat = |order: &u32| {
                let slope = self.kernel.differentiate(&goal.context, &u, x, (*order + 1).into());
                slope.ok().and_then(|[slope, _]| self.normal(&slope).ok()).is_some_and(|slope| slope.is_zero())
            };
            let is_polynomial =
                poly.vars().iter().all(|var| self.letter_of(*var).is_some() || !self.atom(*var).expr.mentions(x));
            let orders = (1..=HIGHEST_ORDER)
                .filter(|_| is_polynomial)
                .find(flat)
                .into_iter()
                .chain([1, 2])
                .unique()
                .collect_vec();
            if self.entails(&goal.context, &poly, Is::Positive) {
                continue;
            }
            let apart = orders.into_iter().find_map(|order| {
                self.attempt(|search| {
                    search.step_by(&goal, Rule::Isolated { zeros_of: u.clone(), order }, Self::analytic_premise)
                })
            });
            goal = apart.unwrap_or(goal);
            if !self.entails(&goal.context, &poly, Is::NonNegative)
                && let Some(known) = self.attempt(|search| search.with_product_of_gaps(&goal, &u))
            {
                goal = known;
            }
            let strict = Self::law_rule(Law::Strict, [u]);
            goal = self.attempt(|search| search.step_by(&goal, strict, Self::linear)).unwrap_or(goal);
        }
        self.is_doomed = false;
        self.note("differentiating the antiderivative");
        self.prove(&Goal { but_for_isolated: None, ..goal })
    }
}
