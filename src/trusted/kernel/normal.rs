//! The normal form: a polynomial over the rationals in atoms.
//!
//! It uses only laws that hold at all real values of the letters, because every function is made total:
//! `1/0 = 0`; `x^y = 0` where `x ≤ 0` and `y` is not an integer; `z! = Γ(z+1)`, and 0 at its poles; a sum runs over
//! the integers between its bounds; `root(x, n) = x^(1/n)` unless `x < 0` and `n` is odd; `arccos = π/2 − arcsin`;
//! whatever else has no value, a divergent series too, is 0.
//! Atoms may depend on each other, so a normal form that is not zero shows nothing.

use super::atoms::{Atoms, Normal, Shape, room_for_copies, within_limits};
use super::{Is, NO_VALUE, NOT_REAL, Rejection, Statement, Value, evaluate};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Function, Name, Node, Point, Relation};
use crate::trusted::limits::{Limit, WAITING_TERMS};

/// A sum, product or binomial coefficient with at most this many terms is written out.
const WRITTEN_OUT: i64 = 64;

/// Primes below this are split off a numeric base.
const SMALL_PRIMES: i64 = 200;

impl Atoms {
    pub fn normal(&self, expr: &Expr) -> Normal {
        if let Node::Number(value) = expr.node() {
            return Ok(value.clone().into());
        }
        within_limits(expr)?;
        self.remembered(expr, || match expr.node() {
            Node::Letter(name) => self.intern(expr.clone(), Shape::Letter(name.clone())),
            Node::Pi | Node::E => self.intern(expr.clone(), Shape::Constant),
            Node::Number(_) | Node::Infinity => Err(Rejection::Malformed("inf can only end a sum or a product")),
            Node::Add(terms) => Ok(self.normals(terms)?.into_iter().sum()),
            Node::Neg(inner) => Ok(-self.normal(inner)?),
            Node::Mul(factors) => self.product(factors.iter().map(|factor| self.normal(factor))),
            Node::Div(top, bottom) => self.product([self.normal(top), self.reciprocal(bottom)]),
            Node::Pow(base, exponent) => match self.normal(exponent)? {
                exponent if exponent.as_i64().is_some_and(|whole| whole < 0) => {
                    self.power(&self.reciprocal(base)?, &-exponent)
                }
                exponent => self.power(&self.normal(base)?, &exponent),
            },
            Node::Call(function, arguments) if function.takes(arguments.len()) => self.call(*function, arguments),
            Node::Call(..) => Err(Rejection::Malformed("a function has the wrong number of arguments")),
            Node::Apply(name, arguments) => {
                let arguments = self.normals(arguments)?;
                let expr = Expr::new(Node::Apply(name.clone(), self.exprs(&arguments)));
                self.intern(expr, Shape::Apply(arguments))
            }
            Node::Fold(fold) => self.fold(fold),
            Node::Count(names, conditions) => self.count(names, conditions),
            Node::Cases(cases) => {
                let otherwise = cases.otherwise.clone().unwrap_or_else(|| Expr::int(0));
                cases.branches.iter().try_rfold(self.normal(&otherwise)?, |rest, (condition, value)| {
                    let met = self.count(&[], std::slice::from_ref(condition))?;
                    Ok(self.product([Ok(met), Ok(self.normal(value)? - &rest)])? + rest)
                })
            }
            Node::Derivative(_) | Node::Integral(_) | Node::Limit(_) => self.intern(expr.clone(), Shape::Analytic),
            Node::Antiderivative(_) => Err(NO_VALUE),
            Node::Matrix(_) => Err(NOT_REAL),
        })
    }

    /// The normal form of `left − right`.
    pub fn difference(&self, statement: &Statement) -> Normal {
        Ok(self.normal(&statement.left)? - self.normal(&statement.right)?)
    }

    fn normals(&self, exprs: &[Expr]) -> Result<Vec<Poly>, Rejection> {
        let mut terms = 0;
        let normals = exprs.iter().map(|expr| {
            let normal = self.normal(expr)?;
            terms += normal.terms().len();
            if terms > WAITING_TERMS { Err(Limit::PolynomialTerms.into()) } else { Ok(normal) }
        });
        normals.collect()
    }

    fn exprs(&self, polys: &[Poly]) -> Vec<Expr> {
        polys.iter().map(|poly| self.expr(poly)).collect()
    }

    fn product(&self, factors: impl IntoIterator<Item = Normal>) -> Normal {
        let (mut factors, budget) = (factors.into_iter(), self.budget());
        let first = factors.next().unwrap_or_else(|| Ok(Poly::int(1)))?;
        factors.try_fold(first, |product, factor| Ok(product.times(&factor?, &budget)?))
    }

    /// `1/expr`, one written factor at a time, so that a factored denominator stays factored.
    fn reciprocal(&self, expr: &Expr) -> Normal {
        let whole = || self.inverse(&self.normal(expr)?);
        match expr.node() {
            Node::Mul(factors) => self.product(factors.iter().map(|factor| self.reciprocal(factor))),
            Node::Div(top, bottom) => self.product([self.reciprocal(top), self.normal(bottom)]),
            Node::Neg(inner) => Ok(-self.reciprocal(inner)?),
            Node::Pow(base, exponent) if exponent.as_i64().is_some() => self.normal(&base.pow(&-exponent)),
            Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity | Node::Add(_) | Node::Pow(..) => {
                whole()
            }
            Node::Call(..) | Node::Apply(..) | Node::Fold(_) | Node::Count(..) | Node::Cases(_) => whole(),
            Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) | Node::Matrix(_) => {
                whole()
            }
        }
    }

    /// `1/poly`.
    pub fn inverse(&self, poly: &Poly) -> Normal {
        let of = |poly: &Poly| self.intern(Expr::int(1) / self.expr(poly), Shape::Inverse(poly.clone()));
        let (common, rest) = poly.split_common_monomial();
        let (scale, rest) = self.primitive(&rest);
        let powers = common.powers().iter().map(|&(var, exponent)| {
            let inverse =
                if let Shape::Inverse(inner) = &self.get(var).shape { inner.clone() } else { of(&Poly::var(var))? };
            Ok(inverse.pow(exponent, &self.budget())?)
        });
        let first = if rest.as_constant().is_some() { rest } else { of(&rest)? };
        self.product([Ok(first.scaled(&scale.recip()))].into_iter().chain(powers))
    }

    fn whole_power(&self, base: &Poly, exponent: &Rational) -> Normal {
        if let Some(value) = base.as_constant() {
            let sign_only = value.is_integer() && value.abs() <= Rational::ONE && !exponent.is_zero();
            let exponent = if sign_only { exponent.modulo(&2.into()) + Rational::from(2) } else { exponent.clone() };
            let power = value.pow(exponent.to_i64().ok_or(Limit::Digits)?)?;
            self.budget().spend(power.cost())?;
            return Ok(power.into());
        }
        let times = exponent.abs().to_i64().and_then(|times| u32::try_from(times).ok()).ok_or(Limit::Degree)?;
        let base = if exponent.is_negative() { self.inverse(base)? } else { base.clone() };
        Ok(base.pow(times, &self.budget())?)
    }

    fn power_atom(&self, base: &Poly, exponent: Poly) -> Normal {
        self.intern(self.expr(base).pow(&self.expr(&exponent)), Shape::Power(base.clone(), exponent))
    }

    /// `(c·b)^y = c^y·b^y` for `c > 0`, `b^(a/q) = (b^(1/q))^a`, and `(−1)^(y+1) = −(−1)^y`.
    fn power(&self, base: &Poly, exponent: &Poly) -> Normal {
        let constant = exponent.as_constant();
        if let Some(whole) = constant.as_ref().filter(|value| value.is_integer()) {
            return self.whole_power(base, whole);
        }
        let content = if base.is_zero() { Rational::ONE } else { base.content() };
        let base = base.scaled(&content.recip());
        let rest = match (base.as_i64(), constant) {
            (Some(1), _) | (Some(0), Some(_)) => Ok(base),
            _ if self.expr(&base) == Expr::new(Node::E) => self.positive_power(&base, exponent),
            (_, Some(fraction)) => {
                let root = self.power_atom(&base, fraction.parts().1.recip().into())?;
                self.whole_power(&root, &fraction.parts().0)
            }
            (Some(-1), None) => {
                let whole = exponent.constant_term().floor();
                self.product([self.whole_power(&base, &whole), self.power_atom(&base, exponent - Poly::from(whole))])
            }
            _ => self.power_atom(&base, exponent.clone()),
        };
        let primes = small_factors(&content).into_iter();
        let powers = primes.map(|(prime, times)| self.positive_power(&prime.into(), &exponent.scaled(&times.into())));
        self.product(powers.chain([rest]))
    }

    /// A power of a positive constant splits over the terms of its exponent.
    fn positive_power(&self, base: &Poly, exponent: &Poly) -> Normal {
        let whole = exponent.constant_term().floor();
        let rest = exponent - Poly::from(whole.clone());
        let powers = rest.terms().iter().map(|(monomial, value)| {
            let unit = Poly::term(monomial.clone(), value.parts().1.recip());
            self.whole_power(&self.power_atom(base, unit)?, &value.parts().0)
        });
        self.product(powers.chain([self.whole_power(base, &whole)]))
    }

    /// Some functions are defined by others; the rest become atoms.
    fn call(&self, function: Function, written: &[Expr]) -> Normal {
        use Function::*;
        let call = |function, argument: Expr| Expr::call(function, [argument]);
        let binomial = |top: Expr, bottom: Expr| Expr::call(Binomial, [top, bottom]);
        let (two, arguments) = (Expr::int(2), self.normals(written)?);
        let atom = |arguments: Vec<Poly>| {
            self.intern(Expr::call(function, self.exprs(&arguments)), Shape::Call(function, arguments))
        };
        let (x, y, first) = (&written[0], &written[written.len() - 1], &arguments[0]);
        match function {
            Lucas => self.normal(&(call(Fib, x.plus(-1)) + call(Fib, x.plus(1)))),
            Catalan => self.normal(&(binomial(&two * x, x.clone()) - binomial(&two * x, x.plus(1)))),
            Harmonic => {
                let index = Expr::fresh_name("k", |name| y.mentions(name));
                let term = Expr::from(&index).pow(&-if written.len() == 2 { y.clone() } else { Expr::int(1) });
                self.normal(&Expr::fold(FoldKind::Sum, &index, &Expr::int(1), x, &term))
            }
            Gamma => self.normal(&x.plus(-1).factorial()),
            Ceil => self.normal(&-call(Floor, -x)),
            Mod => self.normal(&(x - y * call(Floor, x / y))),
            Min | Max => arguments[1..].iter().try_fold(first.clone(), |best, next| {
                let gap = self.normal(&call(Abs, self.expr(&(&best - next))))?;
                Ok((best + next + if function == Max { gap } else { -gap }).scaled(&Rational::new(1, 2)))
            }),
            Sqrt => self.power(first, &Rational::new(1, 2).into()),
            Exp => self.normal(&Expr::new(Node::E).pow(x)),
            Root if first.as_constant().is_some_and(|value| !value.is_negative())
                || arguments[1].as_i64().is_some_and(|degree| degree % 2 == 0) =>
            {
                self.normal(&x.pow(&(Expr::int(1) / y)))
            }
            Arccos => self.normal(&(Expr::new(Node::Pi) / two - call(Arcsin, x.clone()))),
            Re | Im | Conj | Arg | Det | Trace | Transpose | Dot | Cross | Norm => Err(NOT_REAL),
            Tan => self.normal(&(call(Sin, x.clone()) / call(Cos, x.clone()))),
            Floor => {
                let whole = Poly::from(first.constant_term().floor());
                Ok(if first.as_constant().is_some() { whole } else { atom(vec![first - &whole])? + whole })
            }
            Abs => {
                let (scale, rest) = self.primitive(first);
                Ok(if rest.as_constant().is_some() { rest } else { atom(vec![rest])? }.scaled(&scale.abs()))
            }
            Sin | Cos | Arcsin | Arctan if first.is_zero() => Ok(Poly::int((function == Cos).into())),
            Sin | Cos | Arcsin | Arctan if self.primitive(first).0.is_negative() => {
                atom(vec![-first]).map(|mirrored| if function == Cos { mirrored } else { -mirrored })
            }
            Ln if first.as_i64() == Some(1) => Ok(Poly::ZERO),
            Sin | Cos | Arcsin | Arctan | Ln | Root => atom(arguments),
            Factorial | Binomial | Fib | Gcd => {
                if arguments.iter().all(|argument| argument.as_constant().is_some()) {
                    let call = Expr::call(function, self.exprs(&arguments));
                    if let Ok(Value::Exact(value)) = evaluate(&call, &[], &Point::new(), 64, &self.budget()) {
                        return Ok(value.into());
                    }
                }
                match (function, arguments[arguments.len() - 1].as_i64()) {
                    (Factorial | Binomial, Some(..0)) => Ok(Poly::ZERO),
                    (Binomial, Some(terms @ 0..=WRITTEN_OUT)) => {
                        self.product((0..terms).map(|i| Ok(first.plus(-i).scaled(&Rational::new(1, i + 1)))))
                    }
                    _ => atom(arguments),
                }
            }
        }
    }

    fn fold(&self, fold: &Fold) -> Normal {
        let low = self.normal(&fold.low)?;
        let high = if fold.is_infinite() { None } else { Some(self.normal(&fold.high)?) };
        let length = high.as_ref().and_then(|high| (high - &low).as_i64());
        let written_out = match (low.as_i64(), length) {
            (_, Some(..0)) => Some(0..0),
            (Some(_), Some(last @ 0..WRITTEN_OUT)) => Some(0..last + 1),
            _ => None,
        };
        if let Some(offsets) = written_out {
            room_for_copies(&fold.body, offsets.end)?;
            let terms = offsets.map(|offset| self.normal(&fold.term(&self.expr(&low.plus(offset)))));
            return if fold.kind == FoldKind::Sum { terms.sum() } else { self.product(terms) };
        }
        let mut canonical = fold.clone();
        // Normalising the body can remove sums from it, and so change the name that the index should have.
        for _ in 0..2 {
            let index = bound_names(std::slice::from_ref(&canonical.index), &[&canonical.body]).swap_remove(0);
            canonical.body = self.expr(&self.normal(&canonical.term(&Expr::from(&index)))?);
            canonical.index = index;
        }
        canonical.low = self.expr(&low);
        canonical.high = high.as_ref().map_or(canonical.high, |high| self.expr(high));
        if fold.kind == FoldKind::Sum && canonical.body.as_i64() == Some(0) {
            return Ok(Poly::ZERO);
        }
        self.intern(canonical.into(), Shape::Fold { low, high })
    }

    /// Each condition becomes a comparison with 0, and one that is a true comparison of numbers is dropped.
    fn count(&self, names: &[Name], conditions: &[Chain]) -> Normal {
        let bound = bound_names(names, &conditions.iter().flat_map(Chain::sides).collect::<Vec<_>>());
        let renaming: Vec<_> = names.iter().cloned().zip(bound.iter().map(Expr::from)).collect();
        let mut kept = Vec::new();
        for link in conditions.iter().flat_map(Chain::links) {
            let statement = Statement::of_link(link)?.map(|side| side.substitute_all(&renaming));
            let difference = self.difference(&statement)?;
            match difference.as_constant() {
                Some(value) if statement.is.describes(&value) => {}
                Some(_) => return Ok(Poly::ZERO),
                None => kept.push(Chain::new(self.expr(&difference), statement.is.relation(), Expr::int(0))),
            }
        }
        let always = kept.is_empty() && bound.is_empty();
        if always { Ok(Poly::int(1)) } else { self.intern(Expr::new(Node::Count(bound, kept)), Shape::Count) }
    }
}

impl Is {
    pub fn describes(self, value: &Rational) -> bool {
        match self {
            Self::Zero => value.is_zero(),
            Self::NonZero => !value.is_zero(),
            Self::NonNegative => !value.is_negative(),
            Self::Positive => value.is_positive(),
            Self::Integer => value.is_integer(),
        }
    }

    /// The relation to 0 that says the same. Only an integer divides 0.
    pub fn relation(self) -> Relation {
        match self {
            Self::Zero => Relation::Eq,
            Self::NonZero => Relation::Ne,
            Self::NonNegative => Relation::Ge,
            Self::Positive => Relation::Gt,
            Self::Integer => Relation::Divides,
        }
    }
}

/// Names for bound letters that depend only on how deeply the scope nests, so that equal sums are one atom.
fn bound_names(binders: &[Name], scope: &[&Expr]) -> Vec<Name> {
    fn height(expr: &Expr) -> usize {
        let mut below = 0;
        expr.node().each_child(|child| below = below.max(height(child)));
        below + expr.node().binders().len()
    }
    let first = scope.iter().map(|part| height(part)).max().unwrap_or(0);
    let names = (first..).map(|level| Name::from(format!("#{level}")));
    let captures = |name: &Name| !binders.contains(name) && scope.iter().any(|part| part.mentions(name));
    names.filter(|name| !captures(name)).take(binders.len()).collect()
}

/// A positive number as a product of whole powers of small primes, and of what is left.
fn small_factors(value: &Rational) -> Vec<(Rational, i64)> {
    let (mut factors, (top, bottom)) = (Vec::new(), value.parts());
    for (mut part, sign) in [(top, 1), (bottom, -1)] {
        for prime in (2..SMALL_PRIMES).map(Rational::from) {
            let mut times = 0;
            while part.bits() < 4096 && !part.is_one() && (&part / &prime).is_integer() {
                (part, times) = (part / &prime, times + sign);
            }
            factors.extend((times != 0).then_some((prime, times)));
            if part.is_one() {
                break;
            }
        }
        factors.extend((!part.is_one()).then_some((part, sign)));
    }
    factors
}
