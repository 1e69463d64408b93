//! The rules of differentiation.

use super::by_other_functions;
use crate::trusted::expr::{Derivative, Expr, Fold, FoldKind, Function, Integral, Name, Node};
use crate::trusted::kernel::{Context, Kernel, Rejection};

const NO_RULE: Rejection = Rejection::Unsupported("the derivative of this function");

impl Kernel {
    /// The derivative of this order in `x`, and its guard: an expression that is defined on an open set of `x` only,
    /// on which `body` is smooth and the derivative is right. The guard of `√x` holds `1/(2√x)`.
    pub fn differentiate(&self, context: &Context, body: &Expr, x: &Name, order: i64) -> Result<[Expr; 2], Rejection> {
        let (mut rules, mut result) = (Rules { kernel: self, context, x, guards: Vec::new() }, body.clone());
        for taken in 0..order {
            // Without the normal form, each derivative would be several times as long as the last.
            result = if taken == 0 { result } else { self.atoms.expr(&self.atoms.normal(&result)?) };
            rules.guards.push(result.clone());
            result = rules.derivative(&result)?;
        }
        Ok([result, Expr::add_all(rules.guards)])
    }
}

struct Rules<'a> {
    kernel: &'a Kernel,
    context: &'a Context,
    x: &'a Name,
    guards: Vec<Expr>,
}

impl Rules<'_> {
    fn guarded(&mut self, guard: Expr) -> Expr {
        self.guards.push(guard.clone());
        guard
    }

    /// A derivative in a bound letter, taken at `at`.
    fn inner(&mut self, body: &Expr, variable: &Name, order: i64, at: &Expr) -> Result<Expr, Rejection> {
        let [result, guard] = self.kernel.differentiate(self.context, body, variable, order)?;
        self.guards.push(guard.substitute(variable, at));
        Ok(result.substitute(variable, at))
    }

    fn derivative(&mut self, f: &Expr) -> Result<Expr, Rejection> {
        use Function::*;
        let (x, int, of) = (self.x, Expr::int, |function, u: &Expr| Expr::call(function, [u.clone()]));
        self.kernel.atoms.budget().spend(1 + f.size() as u64 / 8)?;
        let mut terms = Vec::new();
        match f.node() {
            _ if !f.mentions(x) => {}
            Node::Letter(_) => terms.push(int(1)),
            Node::Add(parts) => terms = parts.iter().map(|part| self.derivative(part)).collect::<Result<_, _>>()?,
            Node::Neg(u) => terms.push(-self.derivative(u)?),
            Node::Mul(factors) => {
                for (place, factor) in factors.iter().enumerate().filter(|(_, factor)| factor.mentions(x)) {
                    let mut product = factors.clone();
                    product[place] = self.derivative(factor)?;
                    terms.push(Expr::mul_all(product));
                }
            }
            Node::Div(u, v) if !v.mentions(x) => terms.push(self.derivative(u)? / v),
            Node::Div(u, v) => terms.push((self.derivative(u)? * v - u * self.derivative(v)?) / v.pow(&int(2))),
            Node::Pow(u, c) if !c.mentions(x) => {
                if !self.kernel.is_integer(self.context, &self.kernel.atoms.normal(c)?)? {
                    self.guards.push(int(1) / u);
                }
                terms.push(c * u.pow(&c.plus(-1)) * self.derivative(u)?);
            }
            Node::Pow(u, v) if *u.node() == Node::E => terms.push(f * self.derivative(v)?),
            Node::Pow(u, v) => {
                terms.push(f * (self.derivative(v)? * self.guarded(of(Ln, u)) + v * self.derivative(u)? / u));
            }
            // Each function is smooth just where the formula for its derivative is defined.
            Node::Call(function, arguments) => {
                let u = arguments.first().filter(|_| function.takes(arguments.len())).ok_or(NO_RULE)?;
                let outer = match function {
                    Sqrt => int(1) / (int(2) * f),
                    Root if !arguments[1].mentions(x) => f / (&arguments[1] * u),
                    Exp => f.clone(),
                    Ln if let Some([inner]) = u.as_call(Abs) => return Ok(self.derivative(inner)? / inner),
                    Ln => int(1) / u,
                    Sin => of(Cos, u),
                    Cos => -of(Sin, u),
                    Tan => int(1) / of(Cos, u).pow(&int(2)),
                    Arcsin => int(1) / of(Sqrt, &(int(1) - u.pow(&int(2)))),
                    Arctan => int(1) / (int(1) + u.pow(&int(2))),
                    Abs => u / f,
                    Floor => int(0) / (u - f),
                    Arccos | Ceil | Max | Min => {
                        return self.derivative(&by_other_functions(*function, arguments).ok_or(NO_RULE)?);
                    }
                    Root | Factorial | Gamma | Binomial | Fib | Lucas | Catalan | Harmonic | Gcd | Mod => {
                        return Err(NO_RULE);
                    }
                    Re | Im | Conj | Arg | Det | Trace | Transpose | Dot | Cross | Norm => return Err(NO_RULE),
                };
                terms.push(self.guarded(outer) * self.derivative(u)?);
            }
            Node::Fold(fold @ Fold { kind: FoldKind::Sum, low, high, .. })
                if !fold.is_infinite() && !low.mentions(x) && !high.mentions(x) =>
            {
                let index = self.kernel.new_letter(self.context, &fold.index, &[f]);
                let inside = self.kernel.with_new_integer(self.context, &index, &[])?;
                let parts = self.kernel.differentiate(&inside, &fold.term(&(&index).into()), x, 1)?;
                let [sum, guard] = parts.map(|term| Expr::fold(FoldKind::Sum, &index, low, high, &term));
                self.guards.push(guard);
                terms.push(sum);
            }
            Node::Derivative(Derivative { variable, body, order, at }) => {
                let first = self.inner(body, variable, order.as_i64().filter(|n| *n >= 0).ok_or(NO_RULE)?, at)?;
                // The body must be defined near the point as `x` moves too, even a part that its derivative has lost.
                self.derivative(&Expr::add_all([body.substitute(variable, at), at.clone()]))?;
                self.guards.push(first.clone());
                terms.push(self.derivative(&first)?);
            }
            // The fundamental theorem of calculus, for an integrand that is smooth at each bound that moves.
            Node::Integral(Integral { variable, body, low, high }) if variable == x || !body.mentions(x) => {
                for (bound, sign) in [(high, 1), (low, -1)].into_iter().filter(|(bound, _)| bound.mentions(x)) {
                    self.inner(body, variable, 1, bound)?;
                    terms.push(int(sign) * body.substitute(variable, bound) * self.derivative(bound)?);
                }
            }
            Node::Number(_) | Node::Pi | Node::E | Node::Infinity => {}
            Node::Apply(..) | Node::Fold(_) | Node::Count(..) | Node::Matrix(_) | Node::Cases(_) => {
                return Err(NO_RULE);
            }
            Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) => return Err(NO_RULE),
        }
        Ok(Expr::add_all(terms))
    }
}
