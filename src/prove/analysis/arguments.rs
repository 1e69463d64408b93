//! The arguments that are tried for each kind of expression.

use itertools::Itertools;

use super::{Analysed, Obstacle};
use crate::calculus::{self, Pieces, simplified};
use crate::prove::search::{NO_METHOD, Search, Split, Step};
use crate::sample::Values;
use crate::trusted::expr::{Approach, Chain, Derivative, Expr, Function, Integral, LimitOf, Name, Node};
use crate::trusted::kernel::{Argument, Context, Fact, Is, Statement, infinite_sign};

/// A function is put in closed form beyond this value of its variable, or within its reciprocal of a finite point.
const FAR: i64 = 1000;

/// Whether the rules of differentiation may fail where the derivative exists, as they do for `x·|x|` at 0.
fn has_corners(body: &Expr) -> bool {
    use Function::{Abs, Max, Min, Root};
    body.has(|part| matches!(part.node(), Node::Call(Abs | Max | Min | Root, _) | Node::Cases(_)))
}

impl Search {
    pub(super) fn by_some_argument(
        &mut self,
        context: &Context,
        of: &Expr,
        x: &Name,
        obstacle: &mut Obstacle,
    ) -> Step<Analysed> {
        let in_letter = |body: &Expr, variable: &Name| body.substitute(variable, &x.into());
        match of.node() {
            Node::Derivative(derivative) if self.normal(&derivative.order)?.as_constant().is_none() => {
                let pattern = self.pattern(context, derivative, x)?;
                self.argue(context, of, x, pattern, obstacle)
            }
            Node::Derivative(Derivative { variable, body, order, at }) => {
                let by_rules = self.argue(context, of, x, Argument::Differentiation, obstacle);
                // Where the function itself is undefined, no other argument can do better.
                let there = Chain { first: body.substitute(variable, at), rest: Vec::new() };
                let own = self.kernel.definedness(context, &there)?;
                let is_undefined =
                    obstacle.unproved.iter().any(|goal| own.iter().any(|own| own.aim == goal.aim && !own.is_existence));
                if by_rules.is_ok() || is_undefined || !has_corners(body) {
                    obstacle.split = None;
                    return by_rules;
                }
                let (f, below) = (in_letter(body, variable), order.as_i64().ok_or(NO_METHOD)? - 1);
                let f = if below == 0 { f } else { f.derivative(x, &Expr::int(below)) };
                let quotient = (&f - f.substitute(x, at)) / (Expr::from(x) - at);
                self.by_expansion(
                    context,
                    of,
                    x,
                    (&quotient, at, Approach::Real),
                    Argument::DifferenceQuotient,
                    obstacle,
                )
            }
            Node::Limit(LimitOf { variable, body, to, approach }) => self.by_expansion(
                context,
                of,
                x,
                (&in_letter(body, variable), to, *approach),
                Argument::Expansion,
                obstacle,
            ),
            Node::Integral(integral) => {
                let body = in_letter(&integral.body, &integral.variable);
                self.by_antiderivative(
                    context,
                    of,
                    &Integral { variable: x.clone(), body, ..integral.clone() },
                    obstacle,
                )
            }
            _ => Err(NO_METHOD),
        }
    }

    /// The formula for the n-th derivative that the claim itself offers, or else the usual one.
    fn pattern(&mut self, context: &Context, derivative: &Derivative, x: &Name) -> Step<Argument> {
        let Derivative { variable, body, order, at } = derivative;
        let index = self.new_letter(context, "#k", &[body, order, at]);
        let from = self.lower_bound(context, &self.normal(order)?).ok_or(NO_METHOD)?.clamp(0, 8) as u32;
        let offered = order.as_letter().zip(at.as_letter()).and_then(|(order, at)| {
            let is_this = |side: &Expr| matches!(side.node(), Node::Derivative(own) if own == derivative);
            let other =
                self.sides.iter().find(|side| !super::has_calculus(side)).filter(|_| self.sides.iter().any(is_this))?;
            Some(other.substitute_all(&[(order.clone(), (&index).into()), (at.clone(), x.into())]))
        });
        let usual =
            || calculus::nth_derivative(&body.substitute(variable, &x.into()), x, &(&index).into(), &self.budget());
        Ok(Argument::Pattern { formula: offered.or_else(usual).ok_or(NO_METHOD)?, index, from })
    }

    /// Expands the function as it stands, or else the closed form that it has near the point.
    fn by_expansion(
        &mut self,
        context: &Context,
        of: &Expr,
        x: &Name,
        (f, to, approach): (&Expr, &Expr, Approach),
        argument: fn(Vec<(Expr, Expr)>) -> Argument,
        obstacle: &mut Obstacle,
    ) -> Step<Analysed> {
        if let Ok(found) = self.argue(context, of, x, argument(Vec::new()), obstacle) {
            return Ok(found);
        }
        let may_close = |part: &Expr| !part.node().binders().is_empty() || matches!(part.node(), Node::Cases(_));
        let is_symbolic = infinite_sign(to).is_none() && !to.letters().is_empty();
        if (is_symbolic || obstacle.split.is_some()) && !f.has(may_close) {
            return Err(NO_METHOD);
        }
        let sides = match (infinite_sign(to), approach) {
            (Some(sign), _) => vec![-sign],
            (_, Approach::FromAbove) => vec![1],
            (_, Approach::FromBelow) => vec![-1],
            _ => vec![1, -1],
        };
        let inner =
            if approach == Approach::Integers { &self.kernel.with_new_integer(context, x, &[])? } else { context };
        let mut near = Vec::new();
        for side in sides {
            let end = match infinite_sign(to) {
                Some(sign) => Expr::int(sign * FAR),
                None => self.end_of_branch(context, f, x, to, side, obstacle)?,
            };
            let (low, high) = if side > 0 { (to, &end) } else { (&end, to) };
            let range = [(&x.into(), low), (high, &x.into())].map(|(above, below)| Statement::above(above, below));
            let range = range.into_iter().filter(|it| infinite_sign(&it.left).or(infinite_sign(&it.right)).is_none());
            let closed = self.in_closed_form(&self.kernel.assuming(inner, &range.collect_vec())?, f)?;
            let closed = self.cancelled(&closed)?;
            if closed == self.normal(f)? {
                return Err(NO_METHOD);
            }
            near.push((self.expr(&closed), end));
        }
        self.argue(context, of, x, argument(near), obstacle)
    }

    /// A point on one side of `to`, with no change of case before it.
    fn end_of_branch(
        &mut self,
        context: &Context,
        f: &Expr,
        x: &Name,
        to: &Expr,
        side: i64,
        obstacle: &mut Obstacle,
    ) -> Step<Expr> {
        let cases = f.walk().filter_map(|part| if let Node::Cases(cases) = part.node() { Some(cases) } else { None });
        let links = cases.flat_map(|cases| &cases.branches).flat_map(|(condition, _)| condition.links());
        let mut nearest = None;
        for (left, _, right) in links {
            let Some((slope, rest)) = self.linear_in(&self.normal(&(left - right))?, self.letter_var(x)?) else {
                continue;
            };
            let distance = (rest.scaled(&-slope.recip()) - self.normal(to)?).scaled(&side.into());
            if self.knows(context, &distance, Is::Positive) {
                if nearest.as_ref().is_none_or(|other| self.entails(context, &(other - &distance), Is::Positive)) {
                    nearest = Some(distance);
                }
            } else if !self.entails(context, &-&distance, Is::NonNegative) {
                let is = if self.entails(context, &distance, Is::NonNegative) { Is::NonZero } else { Is::Positive };
                obstacle.split = Some(Split::Case(Fact { poly: distance, is }));
                return Err(NO_METHOD);
            }
        }
        Ok(to + Expr::int(side) * nearest.map_or(Expr::int(1) / Expr::int(FAR), |distance| self.expr(&distance)))
    }

    /// Values for the letters that meet the facts, at which none of the given expressions is 0 if that can be helped.
    pub(in crate::prove) fn typical_values(&mut self, context: &Context, about: &Expr) -> Values {
        let letters = Expr::add_all(about.letters().iter().map(Expr::from));
        let points = self.normal(&letters).map(|letters| self.points(context, &letters, 12)).unwrap_or_default();
        let specialness = |at: &&crate::trusted::expr::Point| {
            let special = at.values().map(|value| {
                2 * usize::from(!value.is_positive()) + usize::from(value.is_one()) + 2 * usize::from(value.is_zero())
            });
            special.sum::<usize>() + at.len() - at.values().unique().count()
        };
        let mut values = Values::new(2);
        points
            .iter()
            .min_by_key(specialness)
            .into_iter()
            .flatten()
            .for_each(|(name, value)| values.set(name, value.to_f64()));
        values
    }

    fn by_antiderivative(
        &mut self,
        context: &Context,
        of: &Expr,
        integral: &Integral,
        obstacle: &mut Obstacle,
    ) -> Step<Analysed> {
        let (x, at) = (&integral.variable, self.typical_values(context, of));
        if calculus::estimate(&(&integral.high - &integral.low), &at) == Some(0.0)
            && let Ok(found) =
                self.argue(context, of, x, Argument::Pieces { is_reversed: false, pieces: Vec::new() }, obstacle)
        {
            return Ok(found);
        }
        let pinned = self.solved_letter(context).map(|(name, value)| (name, self.expr(&value)));
        let body = calculus::carried_out(&integral.body.substitute_all(pinned.as_slice()), &self.budget());
        let is_nested = body.has(|part| part.is_analytic() || part.as_fold().is_some());
        let body = if is_nested { self.with_inner_values(context, integral, &body, &at)? } else { body };
        let Some(Pieces { is_reversed, pieces, is_proper }) =
            calculus::pieces(&Integral { body, ..integral.clone() }, &at, &self.budget())
        else {
            return self.argue(context, of, x, Argument::Continuity, obstacle);
        };
        if is_proper
            && let [(formula, _)] = &pieces[..]
            && let Ok(found) = self.argue(context, of, x, Argument::Antiderivative(formula.clone()), obstacle)
        {
            return Ok(found);
        }
        self.argue(context, of, x, Argument::Pieces { is_reversed, pieces }, obstacle)
    }

    /// An integrand with the sums, integrals and limits inside it worked out.
    fn with_inner_values(&mut self, context: &Context, integral: &Integral, body: &Expr, at: &Values) -> Step<Expr> {
        let (x, Integral { low, high, .. }) = (Expr::from(&integral.variable), integral);
        let is_reversed = calculus::estimate(&(high - low), at).is_some_and(|width| width < 0.0);
        let (low, high) = if is_reversed { (high, low) } else { (low, high) };
        let range = [(Statement::above(&x, low), low), (Statement::above(high, &x), high)].into_iter();
        let range = range.filter(|(_, end)| infinite_sign(end).is_none()).map(|(bound, _)| bound).collect_vec();
        let closed = self.in_closed_form(&self.kernel.assuming(context, &range)?, body)?;
        Ok(simplified(&self.expr(&closed)))
    }
}
