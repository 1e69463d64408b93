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
pub use limit::{LimitReason, LimitRule, limit_working};
pub use pattern::nth_derivative;
pub use term::simplified;

use self::radicals::trigonometric_forms;
use crate::forms::factored;
use crate::sample::{Estimator, Values};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Kernel};

/// The derivative, with like terms collected, or as one factored fraction if that is shorter.
pub fn derivative(expr: &Expr, x: &Name, budget: &Budget) -> Option<Expr> {
    let plain = slope(expr, x, budget)?;
    let has_both = [Function::Sin, Function::Cos].iter().all(|wave| plain.has(|part| part.as_call(*wave).is_some()));
    let forms =
        if has_both { trigonometric_forms(&plain, budget).into_iter().skip(1).take(2).collect() } else { Vec::new() };
    // Pythagoras's identity is used only where it saves much: `sin x/(1 + cos x)` has the derivative `1/(1 + cos x)`.
    let reduced = forms.iter().map(|form| factored(form, budget)).filter(|form| 3 * form.size() <= 2 * plain.size());
    [plain.clone(), factored(&plain, budget)].into_iter().chain(reduced).min_by_key(Expr::size)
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
