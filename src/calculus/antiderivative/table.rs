//! The standard integrals.

use super::{Found, Integrator, Method};
use crate::calculus::of;
use crate::calculus::term::{Term, simplified};
use crate::trusted::expr::{Expr, Function, Name, Node};

/// The highest odd power of a secant or a cosecant that is reduced.
const HIGHEST_SECANT: i64 = 15;

pub(super) fn ln_abs(u: &Expr) -> Expr {
    of(Function::Ln, &of(Function::Abs, u))
}

/// `∫ secⁿ u du` or `∫ cscⁿ u du`, for odd `n`, by the reduction formula.
fn odd_secant(function: Function, u: &Expr, n: i64) -> Expr {
    let (int, own) = (Expr::int, of(function, u));
    let (ratio, sign) = match function {
        Function::Cos => (of(Function::Tan, u), 1),
        _ => (of(Function::Cos, u) / &own, -1),
    };
    if n == 1 {
        return int(sign) * ln_abs(&(int(1) / own + ratio));
    }
    let lower = simplified(&odd_secant(function, u, n - 2));
    let lower = lower.terms().iter().map(|term| int(n - 2) * term / int(n - 1));
    Expr::add_all([int(sign) * ratio * own.pow(&int(2 - n)) / int(n - 1)].into_iter().chain(lower))
}

impl Integrator<'_> {
    pub(super) fn table(&mut self, f: &Expr, x: &Name) -> Found {
        use Function::{Abs, Cos, Ln, Root, Sin, Tan};
        let (int, term) = (Expr::int, Term::of(f));
        let [(base, exponent)] = &term.factors[..] else { return None };
        let (u, result) = match (base.node(), exponent.as_i64()) {
            _ if !base.mentions(x) => (exponent, f / of(Ln, base)),
            _ if exponent.mentions(x) => return None,
            (Node::Call(function, arguments), Some(n)) => {
                let u = &arguments[0];
                let result = match (function, n) {
                    (Sin, 1) => -of(Cos, u),
                    (Cos, 1) => of(Sin, u),
                    (Tan, 1) => -ln_abs(&of(Cos, u)),
                    (Tan, -1) => ln_abs(&of(Sin, u)),
                    (Cos, -2) => of(Tan, u),
                    (Sin, -2) => -(of(Cos, u) / base),
                    (Sin | Cos, ..=-1) if n % 2 != 0 && n >= -HIGHEST_SECANT => odd_secant(*function, u, -n),
                    (Abs, 1..) => u * f / int(n.checked_add(1)?),
                    (Root, _) if !arguments[1].mentions(x) => {
                        let raised = simplified(&(exponent + &arguments[1]));
                        (raised.as_i64() != Some(0)).then(|| &arguments[1] * u * f / raised)?
                    }
                    _ => return None,
                };
                (u, result)
            }
            (_, Some(-1)) => (base, ln_abs(base)),
            _ => (base, base.pow(&exponent.plus(1)) / exponent.plus(1)),
        };
        let slope = self.linear_slope(u, x)?;
        let is_sum = f.terms().len() > 1;
        (!is_sum).then(|| (Expr::add_all(simplified(&result).terms().iter().map(|own| own / &slope)), Method::Table))
    }

    /// `∫ e^(ax) sin(bx) dx`, and the same with a cosine or another base.
    pub(super) fn cyclic(&mut self, f: &Expr, x: &Name) -> Found {
        use Function::{Cos, Ln, Sin};
        let term = Term::of(f);
        let [(base, exponent), (wave, once)] = &term.factors[..] else { return None };
        let Node::Call(function @ (Sin | Cos), arguments) = wave.node() else { return None };
        (!base.mentions(x) && once.as_i64() == Some(1)).then_some(())?;
        let (a, b) = (self.linear_slope(exponent, x)? * of(Ln, base), self.linear_slope(&arguments[0], x)?);
        let other = if *function == Sin { -of(Cos, &arguments[0]) } else { of(Sin, &arguments[0]) };
        Some((base.pow(exponent) * (&a * wave + &b * other) / (&a * &a + &b * &b), Method::Cyclic))
    }
}
