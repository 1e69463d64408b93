//! Candidates for the value of an expression with calculus in it, for closed forms and corrections.

use super::{DEEPEST_SPLIT, Obstacle};
use crate::calculus::{self, carried_out, simplified};
use crate::forms::{factored, tidy};
use crate::prove::Methods;
use crate::prove::search::{Search, Split, Step};
use crate::terms::order::OrderBy;
use crate::terms::tree::{is_antiderivative, is_calculus};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Approach, Claim, Expr, LimitOf, Node};
use crate::trusted::kernel::{Context, Tendency};

pub fn has_calculus(expr: &Expr) -> bool {
    expr.has(is_calculus)
}

/// Unproved values of the expression on the domain of a claim, the best first. One may be `inf` or `-inf`.
pub fn candidates(domain: &Claim, expr: &Expr, budget: &Budget) -> Step<Vec<Expr>> {
    let mut search = Search::new(&domain.definitions, Methods::All, budget)?;
    let (context, expanded) = (search.kernel.domain(&domain.with_kinds())?, search.kernel.definitions.expand(expr)?);
    let direct = with_usual_patterns(&carried_out(&expanded, budget), budget);
    if expanded.has(is_antiderivative) {
        let is_taken = |name: &str| expanded.mentions(name);
        let constant =
            Expr::fresh_name(["C", "K", "c"].into_iter().find(|name| !is_taken(name)).unwrap_or("C"), is_taken);
        return Ok(Vec::from_iter((!has_calculus(&direct)).then(|| simplified(&direct) + Expr::from(&constant))));
    }
    let (mut found, context) = (Vec::new(), search.in_general_position(context, &expanded)?);
    if !has_calculus(&direct) && (!direct.letters().is_empty() || simplified(&direct).as_number().is_some()) {
        found.push(std::cmp::min_by_key(simplified(&direct), factored(&direct, budget), Expr::size));
    } else if expanded.is_analytic() {
        match search.analysed(&context, &expanded).as_ref().as_ref().map(|found| found.tendency) {
            Ok(Tendency::Infinity) => return Ok(vec![Expr::infinity(1)]),
            Ok(Tendency::MinusInfinity) => return Ok(vec![Expr::infinity(-1)]),
            _ => {}
        }
    }
    if found.is_empty() {
        let closed = search.in_closed_form(&context, &expanded)?;
        let closed = search.cancelled(&closed)?;
        let plain = simplified(&search.expr(&closed));
        found.extend([tidy(&plain, budget), plain]);
        found.order_by(Expr::size);
    }
    found.retain(|formula| !has_calculus(formula));
    Ok(found)
}

/// How to say that a derivative, an integral or a limit tends nowhere.
pub fn lack_of_value(of: &Expr) -> &'static str {
    match of.node() {
        Node::Derivative(_) => "there is no derivative at that point",
        Node::Integral(_) => "the integral diverges",
        _ => "the limits from the two sides differ",
    }
}

/// Why the expression has no value, where that can be shown.
pub fn why_no_value(domain: &Claim, expr: &Expr, budget: &Budget) -> Option<&'static str> {
    let mut search = Search::new(&domain.definitions, Methods::All, budget).ok()?;
    let (context, of) =
        (search.kernel.domain(&domain.with_kinds()).ok()?, search.kernel.definitions.expand(expr).ok()?);
    match &*search.analysed(&context, &of) {
        Ok(found) => (found.tendency == Tendency::Nowhere).then(|| lack_of_value(&of)),
        Err(_) => search.one_sidedness(&context, &of),
    }
}

impl Search {
    /// Advice for a limit such as that of `√x` at 0, which exists from one side only.
    pub(in crate::prove) fn one_sidedness(&mut self, context: &Context, of: &Expr) -> Option<&'static str> {
        let Node::Limit(LimitOf { variable, body, to, approach: Approach::Real }) = of.node() else { return None };
        let exists = [Approach::FromAbove, Approach::FromBelow]
            .map(|side| self.analysed(context, &body.limit(variable, to, side)).is_ok());
        match exists {
            [true, false] => Some("the limit was found from above only: if that side is meant, put + after the point"),
            [false, true] => Some("the limit was found from below only: if that side is meant, put - after the point"),
            _ => None,
        }
    }

    /// The context without the special values at which a limit or an integral needs a case of its own.
    fn in_general_position(&mut self, mut context: Context, expr: &Expr) -> Step<Context> {
        for part in expr.walk().filter(|part| part.is_analytic() && part.letters().is_subset(&expr.letters())) {
            for _ in 0..DEEPEST_SPLIT {
                let analysed = self.analysed(&context, part);
                let Err(Obstacle { split: Some(Split::Case(fact)), .. }) = &*analysed else { break };
                context = self.kernel.assuming(&context, &[self.kernel.statement(fact)])?;
            }
        }
        Ok(context)
    }
}

fn with_usual_patterns(expr: &Expr, budget: &Budget) -> Expr {
    let pattern = match expr.node() {
        Node::Derivative(it) => calculus::nth_derivative(&it.body, &it.variable, &it.order, budget)
            .filter(|_| !it.order.mentions(&it.variable))
            .map(|formula| formula.substitute(&it.variable, &it.at)),
        _ => None,
    };
    pattern.unwrap_or_else(|| expr.map_children(|part| with_usual_patterns(part, budget)))
}
