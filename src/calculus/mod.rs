//! Derivatives, antiderivatives and the steps of a limit, in the form and by the methods that a textbook would choose.
//! Nothing here is trusted: the kernel differentiates each antiderivative, and works out each limit for itself.

mod antiderivative;
mod definite;
mod limit;
mod pattern;
mod radicals;
mod ring;
mod term;

pub use antiderivative::{Integration, Method, Rewriting, antiderivative};
pub use definite::{Pieces, pieces};
pub use limit::{LimitReason, LimitRule, LimitWorking, limit_working};
pub use pattern::nth_derivative;
pub use term::simplified;

use crate::forms::tidy;
use crate::sample::{Estimator, Values};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Kernel};

/// The derivative, with like terms and factors collected.
pub fn derivative(expr: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let plain = slope(expr, x, budget)?;
    let tidied = tidy(&plain, budget);
    Some(if tidied.size() < plain.size() { tidied } else { plain })
}

/// The derivative as the rules leave it, which keeps the factors of the chain rule apart.
fn slope(expr: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let [result, _] = Kernel::new(&[], budget).ok()?.differentiate(&Context::default(), expr, x, 1).ok()?;
    Some(simplified(&result))
}

/// The expression with its derivatives taken and its antiderivatives found. Limits and definite integrals stay.
pub fn carried_out(expr: &Expr, budget: &Budget) -> Expr {
    let expr = expr.map_children(|part| carried_out(part, budget));
    let done = match expr.node() {
        Node::Derivative(inner) => inner.order.as_i64().filter(|order| *order >= 0).and_then(|order| {
            let last = (0..order).try_fold(inner.body.clone(), |f, _| derivative(&f, &inner.variable, budget))?;
            Some(last.substitute(&inner.variable, &inner.at))
        }),
        Node::Antiderivative(inner) => antiderivative(&inner.body, &inner.variable, budget)
            .map(|found| found.result.substitute(&inner.variable, &inner.at)),
        _ => None,
    };
    done.unwrap_or(expr)
}

/// A floating-point value, which is exactly 0 where rounding cannot tell it from 0.
pub fn estimate(expr: &Expr, at: &Values) -> Option<f64> {
    let number = Estimator::default().estimate(expr, at).ok()?.number().ok()?;
    if number.may_be_zero() { Some(0.0) } else { number.real().ok() }
}

fn of(function: Function, argument: &Expr) -> Expr {
    Expr::call(function, [argument.clone()])
}

fn fraction(top: i64, bottom: i64) -> Expr {
    Expr::int(top) / Expr::int(bottom)
}

#[cfg(test)]
mod tests;
