//! Integration by substitution.

use itertools::Itertools;

use super::{Found, Integrator, Method};
use crate::calculus::ring::cancelled;
use crate::calculus::term::{Term, as_power, replaced, simplified};
use crate::calculus::{fraction, of, slope};
use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Name, Node};

/// The part of `u` that is `x` or a whole power of it, and its value where `u = value`, if `x` stands once in `u`.
pub fn inverse(u: &Expr, x: &Name, value: Expr) -> Option<(Expr, Expr)> {
    use Function::{Arccos, Arcsin, Arctan, Cos, Exp, Ln, Root, Sin, Tan};
    let (base, exponent) = as_power(u);
    if base.as_letter() == Some(x) && exponent.as_i64().is_some() {
        return Some((u.clone(), value));
    }
    let inner = u.children().into_iter().filter(|part| part.mentions(x)).exactly_one().ok()?;
    let with = |number| u.map_children(|part| if part == inner { Expr::int(number) } else { part.clone() });
    let value = match u.node() {
        Node::Add(_) => value - with(0),
        Node::Div(top, bottom) if bottom == inner => top / value,
        Node::Neg(_) | Node::Mul(_) | Node::Div(..) => value / with(1),
        _ if base == *inner => value.pow(&(Expr::int(1) / exponent)),
        _ if exponent == *inner => of(Ln, &value) / of(Ln, &base),
        Node::Call(Root, arguments) if arguments[0] == *inner => value.pow(&arguments[1]),
        Node::Call(Ln, _) => of(Exp, &value),
        Node::Call(Arcsin, _) => of(Sin, &value),
        Node::Call(Arccos, _) => of(Cos, &value),
        Node::Call(Arctan, _) => of(Tan, &value),
        _ => return None,
    };
    inverse(inner, x, value)
}

/// The expression with `u` for `arctan(tan u)`, which changes an antiderivative by a constant on each branch.
fn unwound(expr: &Expr) -> Expr {
    let angle = expr.as_call(Function::Arctan).and_then(|arguments| arguments[0].as_call(Function::Tan));
    angle.map_or_else(|| expr.map_children(unwound), |arguments| arguments[0].clone())
}

impl Integrator<'_> {
    /// The first of these letters that is free, counting the variables of the integrals around this one.
    pub(super) fn new_letter(&mut self, wanted: &[&str]) -> Name {
        let is_taken = |name: &str| self.letters.iter().any(|own| **own == *name);
        Expr::fresh_name(
            wanted.iter().chain(&["w", "v", "s", "z"]).find(|name| !is_taken(name)).unwrap_or(&"u"),
            is_taken,
        )
    }

    /// Integrates `g` in the letter that stands for `u`.
    pub(super) fn substituted(&mut self, u: &Expr, letter: &Name, g: &Expr) -> Found {
        self.letters.push(letter.clone());
        let inner = self.integrate(g, letter);
        self.letters.pop();
        let inner = Box::new(inner?);
        Some((unwound(&inner.result.substitute(letter, u)), Method::Substitution { u: u.clone(), inner }))
    }

    /// `f/u′` in the new letter. With `solving`, what remains of `x` is put in terms of it too.
    fn in_new_letter(&self, f: &Expr, x: &Name, u: &Expr, letter: &Name, solving: bool) -> Option<Expr> {
        self.budget.spend(30 * f.size() as u64).ok()?;
        let (t, derivative) = (Expr::from(letter), slope(u, x, self.budget).filter(|own| own.as_i64() != Some(0))?);
        let mut g = simplified(&(replaced(f, u, &t) / derivative));
        let (outer, varying) = Term::of(&g).split(x);
        if varying.factors.iter().any(|(base, _)| base.terms().len() > 1) {
            let reduced =
                cancelled(&varying.expr(), x, self.budget).filter(|own| !own.mentions(x) || own.size() < g.size());
            g = reduced.map_or(g, |reduced| simplified(&(outer.expr() * reduced)));
        }
        g = simplified(&replaced(&g, u, &t));
        if solving && g.mentions(x) {
            let (part, value) = inverse(u, x, t)?;
            g = simplified(&replaced(&g, &part, &simplified(&value)));
        }
        Some(g).filter(|g| !g.mentions(x))
    }

    /// Tries the substitutions that remove `x`, that with the shortest new integrand first.
    fn best_of(&mut self, f: &Expr, x: &Name, candidates: Vec<Expr>, solving: bool) -> Found {
        let letter = self.new_letter(&["u", "t"]);
        let candidates = candidates.into_iter().filter(|u| u.mentions(x) && u.as_letter().is_none()).unique();
        let changed = candidates.filter_map(|u| Some((self.in_new_letter(f, x, &u, &letter, solving)?, u)));
        changed.in_order_of(|(g, _)| g.size()).find_map(|(g, u)| self.substituted(&u, &letter, &g))
    }

    /// The integrand is a function of `u` times `u′`, for a base, an exponent, a call or an argument `u`.
    pub(super) fn reversed_chain_rule(&mut self, f: &Expr, x: &Name) -> Found {
        let candidates = f.walk().flat_map(|part| match (part.node(), as_power(part)) {
            (_, (base, exponent)) if base != *part => vec![base, exponent],
            (Node::Call(Function::Abs, arguments), _) => arguments.clone(),
            (Node::Call(_, arguments), _) => vec![part.clone(), arguments[0].clone()],
            (Node::Div(_, bottom), _) => bottom.factors().iter().map(|factor| as_power(factor).0).collect(),
            _ => Vec::new(),
        });
        let candidates = candidates.filter(|u| u.mentions(x) && self.linear_slope(u, x).is_none()).collect();
        self.best_of(f, x, candidates, false)
    }

    /// A root or a high power of `a·xᵏ + b`, times other powers of `x`: `x√(x + 1)`, or `x³(x² + 1)⁹`.
    pub(super) fn shifted_power(&mut self, f: &Expr, x: &Name) -> Found {
        let factors = Term::of(f).factors;
        let is_awkward =
            |exponent: &Expr| !exponent.mentions(x) && exponent.as_i64().is_none_or(|n| n.unsigned_abs() > 3);
        let is_root = |base: &Expr| base.as_call(Function::Root).map(|arguments| arguments[0].clone());
        let (awkward, others): (Vec<_>, Vec<_>) = factors
            .into_iter()
            .partition(|(base, exponent)| is_root(base).is_some() || (base.terms().len() > 1 && is_awkward(exponent)));
        let [(base, _)] = &awkward[..] else { return None };
        others.iter().all(|(_, exponent)| exponent.as_i64().is_some_and(|n| n > 0)).then_some(())?;
        self.best_of(f, x, vec![is_root(base).unwrap_or(base.clone())], true)
    }

    /// `u` is an exponential, a small power of `x`, or the one root of a linear function that all the others are powers of.
    pub(super) fn power_substitution(&mut self, f: &Expr, x: &Name) -> Found {
        let powers = f.walk().filter(|part| part.mentions(x)).map(as_power).collect_vec();
        let mut candidates = Vec::new();
        for (base, exponent) in powers.iter().filter(|(_, exponent)| exponent.as_i64().is_none()) {
            let alike = powers.iter().filter(|(own, _)| own == base).map(|(_, own)| Term::of(own).coefficient);
            let unit =
                Term { coefficient: alike.fold(Rational::ZERO, |unit, own| unit.gcd(&own)), ..Term::of(exponent) };
            if exponent.mentions(x) && !base.mentions(x) {
                let varying = Expr::add_all(exponent.terms().iter().filter(|part| part.mentions(x)).cloned());
                candidates.extend([base.pow(&unit.expr()), base.pow(&varying)]);
            } else if exponent.as_number().is_some() && self.linear_slope(base, x).is_some() {
                candidates.push(base.pow(&Expr::number(&unit.coefficient.gcd(&Rational::ONE))));
            }
        }
        let (roots, mut others): (Vec<_>, Vec<_>) =
            candidates.iter().map(simplified).partition(|u| as_power(u).0.mentions(x));
        others.extend((2..=5).map(|n| Expr::from(x).pow(&Expr::int(n))));
        let has_logarithm = f.has(|part| part.as_call(Function::Ln).is_some());
        self.best_of(f, x, others, false)
            .or_else(|| self.best_of(f, x, if has_logarithm { Vec::new() } else { roots }, true))
    }

    /// Any root, logarithm or inverse function that can be solved for `x`, and last a linear argument.
    pub(super) fn any_substitution(&mut self, f: &Expr, x: &Name) -> Found {
        use Function::{Arccos, Arcsin, Arctan, Ln, Root};
        let candidates = f.walk().filter_map(|part| match (part.node(), as_power(part)) {
            (Node::Call(Ln | Arcsin | Arccos | Arctan | Root, _), _) => Some(part.clone()),
            (_, (base, exponent)) => {
                let degree = Rational::from(exponent.as_number()?.denom()).to_i64().filter(|degree| *degree > 1)?;
                Some(simplified(&base.pow(&fraction(1, degree))))
            }
        });
        let arguments =
            f.walk().filter(|part| matches!(part.node(), Node::Call(..))).map(|call| call.children()[0].clone());
        let linear = arguments.filter(|u| self.linear_slope(u, x).is_some()).take(1).collect();
        self.best_of(f, x, candidates.collect(), true).or_else(|| self.best_of(f, x, linear, true))
    }
}
