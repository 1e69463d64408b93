//! The real and imaginary parts of each entry of an expression, as polynomials in its real subexpressions.
//!
//! Each such subexpression is an atom. One that cancels is written back as `0*atom`, so that it must still be defined.

use itertools::Itertools;

use super::Lowers;
use super::arithmetic::{Complex, Rows, SHAPES, dot};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Cases, Chain, Condition, Definition, Domain, Expr, FoldKind, Function, Name, Node, Relation, Scope,
};
use crate::trusted::kernel::Rejection;

/// The name that √−1 has once the claim's letters are written out.
pub(super) const UNIT: &str = "√−1";

const NOT_A_NUMBER: Rejection = Rejection::Malformed("a matrix stands where a number is needed");
const REAL_ONLY: Rejection = Rejection::Unsupported("a root, logarithm or other real function of a complex number");

#[derive(Clone)]
pub(super) enum Quantity {
    Number(Complex),
    Matrix(Rows),
}

pub(super) struct Lowering<'a> {
    pub atoms: Vec<Expr>,
    pub definitions: Vec<Definition>,
    pub is_partial: bool,
    pub budget: &'a Budget,
    conditions: &'a [Condition],
    /// Whether the claim has a letter that is not real, so that a root of a negative number has a meaning in it.
    is_complex: bool,
    bound: Vec<Name>,
}

/// Whether there is nothing to lower in an expression whose letters are written out.
pub(super) fn is_real(expr: &Expr) -> bool {
    !expr.has(|part| {
        part.as_letter().is_some_and(|name| &**name == UNIT)
            || matches!(part.node(), Node::Matrix(_))
            || matches!(part.node(), Node::Call(function, _) if matches!(function.domain(0), Domain::Complex | Domain::Matrix))
    })
}

/// Whether this is a root, a logarithm or a power that has a complex value where it has no real one.
fn has_branches(expr: &Expr) -> bool {
    let is_positive = |base: &Expr| *base.node() == Node::E || base.as_number().is_some_and(|it| it.is_positive());
    matches!(expr.node(), Node::Pow(base, exponent) if exponent.as_i64().is_none() && !is_positive(base))
        || matches!(expr.node(), Node::Call(function, at) if !at.first().is_some_and(is_positive) && matches!(
            function.domain(0), Domain::NonNegative | Domain::Positive | Domain::Radicand | Domain::UnitInterval))
}

impl<'a> Lowering<'a> {
    pub fn new(
        definitions: Vec<Definition>,
        conditions: &'a [Condition],
        is_complex: bool,
        budget: &'a Budget,
    ) -> Self {
        let is_partial = is_complex && definitions.iter().flat_map(|clause| clause.body.walk()).any(has_branches);
        Self { atoms: Vec::new(), definitions, is_partial, budget, conditions, is_complex, bound: Vec::new() }
    }

    fn atom(&mut self, expr: Expr) -> Poly {
        let known = self.atoms.iter().position(|atom| *atom == expr);
        self.atoms.extend(known.is_none().then_some(expr));
        Poly::var(known.unwrap_or(self.atoms.len() - 1) as Var)
    }

    pub fn written(&self, poly: &Poly) -> Expr {
        Expr::add_all(poly.terms().iter().map(|(monomial, value)| {
            let powers = monomial.powers().iter().map(|&(var, times)| match &self.atoms[var as usize] {
                atom if times == 1 => atom.clone(),
                atom => atom.pow(&Expr::int(times.into())),
            });
            Expr::mul_all((!value.is_one()).then(|| Expr::number(value)).into_iter().chain(powers))
        }))
    }

    /// The polynomials written out, at least one. The first carries the atoms that none of them has.
    pub fn guarded(&self, polys: &[Poly]) -> Vec<Expr> {
        let kept = polys.iter().flat_map(Poly::vars).collect_vec();
        let lost = (0..).zip(&self.atoms).filter(|(var, _)| !kept.contains(var));
        let first = polys.first().map(|first| self.written(first)).into_iter();
        let first = Expr::add_all(first.chain(lost.map(|(_, atom)| Expr::int(0) * atom)));
        [first].into_iter().chain(polys.iter().skip(1).map(|poly| self.written(poly))).collect()
    }

    /// The expression with no complex number or matrix in it, if it is a real number.
    pub fn real(&mut self, expr: &Expr) -> Lowers<Option<Expr>> {
        if is_real(expr) && !(self.is_complex && expr.has(has_branches)) {
            return Ok(Some(expr.clone()));
        }
        Ok(self.apart(expr)?.and_then(|(re, im)| im.is_none().then_some(re)))
    }

    /// The real part of a number and, unless it is 0, the imaginary part. Both have values just where the number does.
    fn apart(&mut self, expr: &Expr) -> Lowers<Option<(Expr, Option<Expr>)>> {
        let outer = std::mem::take(&mut self.atoms);
        let parts = match self.quantity(expr)? {
            Quantity::Number(Complex { re, im }) => {
                let has_both = !im.is_zero();
                let mut parts = self.guarded(&[re, im]).into_iter();
                parts.next().map(|re| (re, parts.next().filter(|_| has_both)))
            }
            Quantity::Matrix(_) => None,
        };
        self.atoms = outer;
        Ok(parts)
    }

    fn number(&mut self, expr: &Expr) -> Lowers<Complex> {
        self.quantity(expr)?.rows().into_iter().flatten().exactly_one().or(Err(NOT_A_NUMBER))
    }

    fn call(&mut self, function: Function, argument: &Poly) -> Poly {
        self.atom(Expr::call(function, [self.written(argument)]))
    }

    pub fn quantity(&mut self, expr: &Expr) -> Lowers<Quantity> {
        self.budget.spend(1 + expr.size() as u64 / 4 + self.atoms.len() as u64 / 8)?;
        let (number, budget) = (|re: Poly| Quantity::Number(re.into()), self.budget);
        match expr.node() {
            Node::Number(value) => Ok(number(value.clone().into())),
            Node::Letter(name) if &**name == UNIT => Ok(Quantity::Number(Complex { re: Poly::ZERO, im: Poly::int(1) })),
            Node::Letter(_) | Node::Pi | Node::E => Ok(number(self.atom(expr.clone()))),
            Node::Infinity => Err(Rejection::Unsupported("infinity among complex numbers or matrices")),
            Node::Add(terms) => terms.iter().try_fold(number(Poly::ZERO), |sum, it| sum.plus(&self.quantity(it)?)),
            Node::Neg(inner) => Ok(self.quantity(inner)?.negated()),
            Node::Mul(all) => {
                all.iter().try_fold(number(Poly::int(1)), |left, it| left.times(&self.quantity(it)?, budget))
            }
            Node::Div(top, bottom) => {
                let bottom = Quantity::Number(self.number(bottom)?);
                self.quantity(top)?.times(&self.inverse(&bottom)?, budget)
            }
            Node::Pow(base, exponent) => self.power(expr, base, exponent),
            Node::Matrix(rows)
                if rows.is_empty() || rows.iter().any(|it| it.is_empty() || it.len() != rows[0].len()) =>
            {
                Err(Rejection::Malformed("the rows of a matrix differ in length"))
            }
            Node::Matrix(rows) => Ok(Quantity::Matrix(
                rows.iter().map(|row| row.iter().map(|it| self.number(it)).collect()).try_collect()?,
            )),
            Node::Call(function, arguments) if function.takes(arguments.len()) => {
                self.function(expr, *function, arguments)
            }
            Node::Fold(fold) if fold.kind == FoldKind::Sum => self.opaque(expr, true),
            Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) => self.opaque(expr, true),
            Node::Call(..)
            | Node::Apply(..)
            | Node::Fold(_)
            | Node::Count(..)
            | Node::Antiderivative(_)
            | Node::Cases(_) => self.opaque(expr, false),
        }
    }

    /// A node of real parts is an atom. One that is linear in its body, as a sum is, acts on each part of a complex body.
    fn opaque(&mut self, expr: &Expr, is_linear: bool) -> Lowers<Quantity> {
        self.is_partial |= self.is_complex && has_branches(expr);
        let (binders, mut parts, mut imaginary) = (expr.node().binders(), Vec::new(), None);
        let mut scopes = Vec::new();
        expr.node().each_part(|part, scope| scopes.push((part, scope)));
        self.bound.extend_from_slice(binders);
        for (part, scope) in scopes {
            parts.push(if is_linear && scope == Scope::Inside && !is_real(part) {
                let re;
                (re, imaginary) = self.apart(part)?.ok_or(Rejection::Unsupported("calculus or a sum of matrices"))?;
                re
            } else {
                self.real(part)?.ok_or(REAL_ONLY)?
            });
        }
        self.bound.truncate(self.bound.len() - binders.len());
        let mut parts = parts.into_iter();
        let re = expr.node().rebuilt(binders, &mut |part, _| parts.next().unwrap_or_else(|| part.clone()));
        let im = imaginary
            .map(|im| re.rebuilt(binders, &mut |part, scope| if scope == Scope::Inside { &im } else { part }.clone()));
        let im = im.map_or(Poly::ZERO, |im| self.atom(Expr::new(im)));
        Ok(Quantity::Number(Complex { re: self.atom(Expr::new(re)), im }))
    }

    fn function(&mut self, call: &Expr, function: Function, arguments: &[Expr]) -> Lowers<Quantity> {
        use Function::*;
        let (x, budget, unit) = (&arguments[0], self.budget, Expr::letter(UNIT));
        let exp = |exponent: Expr| Expr::new(Node::E).pow(&exponent);
        let mut vector = |of: &Expr| {
            let rows = self.quantity(of)?.rows();
            if rows.len() == 1 || rows[0].len() == 1 { Ok(rows.concat()) } else { Err(SHAPES) }
        };
        let value = match function {
            Dot | Cross => {
                let (u, v) = (vector(x)?, vector(&arguments[1])?);
                if u.iter().chain(&v).any(|entry| !entry.im.is_zero()) {
                    return Err(Rejection::Unsupported("a product of complex vectors, which books define in two ways"));
                } else if function == Dot {
                    dot(&u, &v, budget)?
                } else if (u.len(), v.len()) != (3, 3) {
                    return Err(SHAPES);
                } else {
                    let minor = |a: usize, b: usize| {
                        dot(&[u[a].clone(), u[b].scaled(&(-1).into())], &[v[b].clone(), v[a].clone()], budget)
                    };
                    let mut entries = [minor(1, 2), minor(2, 0), minor(0, 1)].into_iter();
                    return self.quantity(x)?.map(|_| entries.next().unwrap_or(Err(SHAPES)));
                }
            }
            Abs | Norm => {
                let entries = if function == Abs { vec![self.number(x)?] } else { vector(x)? };
                match &entries[..] {
                    [only] if only.im.is_zero() => self.call(Abs, &only.re).into(),
                    _ => self
                        .call(Sqrt, &dot(&entries, &entries.iter().map(Complex::conjugate).collect_vec(), budget)?.re)
                        .into(),
                }
            }
            Re => return self.quantity(x)?.map(|entry| Ok(entry.re.clone().into())),
            Im => return self.quantity(x)?.map(|entry| Ok(entry.im.clone().into())),
            Conj => return self.quantity(x)?.map(|entry| Ok(entry.conjugate())),
            Arg => self.number(x).map(|z| self.atom(argument(self.written(&z.re), self.written(&z.im))))?.into(),
            Transpose => return Ok(Quantity::Matrix(self.quantity(x)?.columns())),
            Trace => self.quantity(x)?.trace()?,
            Det => {
                let (coefficients, _) = self.quantity(x)?.characteristic(budget)?;
                coefficients[coefficients.len() - 1].scaled(&(if coefficients.len() % 2 == 0 { 1 } else { -1 }).into())
            }
            Exp => self.number(&exp(x.clone()))?,
            Sin if self.real(x)?.is_none() => {
                self.number(&((exp(&unit * x) - exp(-&unit * x)) / (Expr::int(2) * &unit)))?
            }
            Cos if self.real(x)?.is_none() => self.number(&((exp(&unit * x) + exp(-&unit * x)) / Expr::int(2)))?,
            // Books take the root of a negative numeral to be the one above the real axis.
            Sqrt if self.is_complex
                && let Some(negative) = x.as_number().filter(|it| it.is_negative()) =>
            {
                Complex { re: Poly::ZERO, im: self.call(Sqrt, &(-negative).into()) }
            }
            Factorial | Gamma | Binomial | Fib | Lucas | Catalan | Harmonic | Gcd | Mod => {
                return self.opaque(call, false);
            }
            Floor | Ceil | Min | Max | Sqrt | Root | Ln => return self.opaque(call, false),
            Sin | Cos | Tan | Arcsin | Arccos | Arctan => return self.opaque(call, false),
        };
        Ok(Quantity::Number(value))
    }

    /// `1/z` is `conj(z)/|z|²`, and `A⁻¹` is `−M/cₙ`: each is defined where the divisor is not 0.
    fn inverse(&mut self, quantity: &Quantity) -> Lowers<Quantity> {
        let (top, divisor) = match quantity {
            Quantity::Number(z) if z.im.is_zero() => {
                let inverse = z.re.as_constant().filter(|it| !it.is_zero()).map(|it| it.recip().into());
                let inverse: Poly = inverse.unwrap_or_else(|| self.atom(Expr::int(1) / self.written(&z.re)));
                return Ok(Quantity::Number(inverse.into()));
            }
            Quantity::Number(z) => (Quantity::Number(z.conjugate()), z.times(&z.conjugate(), self.budget)?),
            Quantity::Matrix(_) => {
                let (coefficients, matrix) = quantity.characteristic(self.budget)?;
                (matrix.negated(), coefficients[coefficients.len() - 1].clone())
            }
        };
        top.times(&self.inverse(&Quantity::Number(divisor))?, self.budget)
    }

    fn power(&mut self, power: &Expr, base: &Expr, exponent: &Expr) -> Lowers<Quantity> {
        let (value, times) = (self.quantity(base)?, self.number(exponent)?);
        if let Some(whole) = times.re.as_i64().filter(|_| times.im.is_zero()) {
            let (mut power, value) = (value.identity()?, if whole < 0 { self.inverse(&value)? } else { value });
            for place in (0..i64::BITS - whole.unsigned_abs().leading_zeros()).rev() {
                power = power.times(&power, self.budget)?;
                power = if whole.unsigned_abs() >> place & 1 == 1 { power.times(&value, self.budget)? } else { power };
            }
            return Ok(power);
        }
        if !has_branches(power) && !times.im.is_zero() {
            // Euler's formula: bˣ⁺ⁱʸ = bˣ(cos(y ln b) + i sin(y ln b)) for b > 0.
            let log = if *base.node() == Node::E {
                Poly::int(1)
            } else {
                self.atom(Expr::call(Function::Ln, [base.clone()]))
            };
            let (angle, size) = (times.im.times(&log, self.budget)?, self.atom(base.pow(&self.written(&times.re))));
            let turn = Complex { re: self.call(Function::Cos, &angle), im: self.call(Function::Sin, &angle) };
            return Ok(Quantity::Number(turn.times(&size.into(), self.budget)?));
        }
        if !times.im.is_zero() || matches!(&value, Quantity::Number(z) if z.im.is_zero()) {
            return self.opaque(power, false);
        }
        if times.re.as_constant().is_some() || self.bound.iter().any(|name| base.mentions(name)) {
            return Err(Rejection::Unsupported("this power of a complex number or a matrix"));
        }
        // Either form is right where it is defined. The first, for exponents from 0, is the easier to prove.
        self.is_partial = true;
        let (n, upward) = (self.written(&times.re), self.powers(&value)?);
        let is_bounded = |name: &Name| {
            self.conditions.iter().filter_map(Condition::as_chain).any(|it| it.sides().any(|side| side.mentions(name)))
        };
        let is_natural = n.letters().iter().all(|name| is_bounded(name) || self.bound.contains(name));
        let mut downward = Vec::new().into_iter();
        if !is_natural {
            let inverse = self.inverse(&value)?;
            downward = self.powers(&inverse)?.into_iter();
        }
        let at = |name: Name, index: Expr| Expr::new(Node::Apply(name, vec![index]));
        let mut parts = upward.into_iter().map(|up| match downward.next() {
            Some(down) => cases([(n.clone(), Relation::Ge, at(up, n.clone()))], Some(at(down, -&n))),
            None => at(up, n.clone()),
        });
        let mut part = || parts.next().map_or(Poly::ZERO, |part| self.atom(part));
        let is_number = matches!(value, Quantity::Number(_));
        value.map(|_| Ok(Complex { re: part(), im: if is_number { part() } else { Poly::ZERO } }))
    }

    /// Defines a sequence for each real part of the powers from 0. By Cayley–Hamilton they all obey the recurrence of
    /// the characteristic polynomial, and `a + bi` multiplies as the matrix `[[a, −b], [b, a]]` does.
    fn powers(&mut self, value: &Quantity) -> Lowers<Vec<Name>> {
        let (rows, wanted) = match value {
            Quantity::Number(z) => {
                (vec![vec![z.re.clone().into(), z.im.clone().into()], vec![(-&z.im).into(), z.re.clone().into()]], 2)
            }
            Quantity::Matrix(rows) if rows.iter().flatten().all(|it| it.im.is_zero()) => {
                (rows.clone(), rows.len().pow(2))
            }
            Quantity::Matrix(_) => return Err(Rejection::Unsupported("a general power of a complex matrix")),
        };
        let (matrix, first) = (Quantity::Matrix(rows), self.definitions.len());
        let (coefficients, _) = matrix.characteristic(self.budget)?;
        let names = (0..wanted).map(|place| Name::from(format!("entry({first}, {place})"))).collect_vec();
        let (mut power, order, index) = (matrix.identity()?, coefficients.len() as i64, Expr::letter("#index"));
        for start in 0..=order {
            for (name, entry) in names.iter().zip(power.rows().concat()) {
                let earlier = (0..order).rev().map(|back| Expr::new(Node::Apply(name.clone(), vec![index.plus(back)])));
                let terms = coefficients.iter().zip(earlier).map(|(c, term)| self.written(&-&c.re) * term);
                let (pattern, body) = match start < order {
                    true => (Expr::int(start), self.written(&entry.re)),
                    false => (index.plus(order), Expr::add_all(terms)),
                };
                self.definitions.push(Definition { name: name.clone(), patterns: vec![pattern], body });
            }
            power = power.times(&matrix, self.budget)?;
        }
        Ok(names)
    }
}

/// Branches whose conditions compare with 0.
fn cases<const N: usize>(branches: [(Expr, Relation, Expr); N], otherwise: Option<Expr>) -> Expr {
    let branches = branches.map(|(left, relation, value)| (Chain::new(left, relation, Expr::int(0)), value)).into();
    Expr::new(Node::Cases(Cases { branches, otherwise }))
}

/// The principal argument of `x + yi`, above −π and up to π. That of 0 is undefined.
fn argument(x: Expr, y: Expr) -> Expr {
    let (pi, slope) = (Expr::new(Node::Pi), Expr::call(Function::Arctan, [&y / &x]));
    let quarter = &pi / Expr::int(2);
    let left = cases([(y.clone(), Relation::Ge, &slope + &pi)], Some(&slope - &pi));
    use Relation::{Gt, Lt};
    cases([(x.clone(), Gt, slope), (x, Lt, left), (y.clone(), Gt, quarter.clone()), (y, Lt, -quarter)], None)
}
