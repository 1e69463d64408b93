//! Expressions as rational functions of their own parts. Unlike the kernel's normal form it unfolds no function and
//! splits no base, so what is written back has the symbols that went in.

use std::cell::RefCell;
use std::cmp::Reverse;

use itertools::Itertools;

use super::{Algebra, Term};
use crate::cas::{Fraction, factor};
use crate::terms::order::{InOrder, OrderBy};
use crate::terms::tree::{alike, is_flat_polynomial};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, Function, Name, Node};

/// Powers and factorials at most this far apart are written in terms of the lowest.
const REACH: i64 = 12;

pub struct Ring<'a> {
    algebra: &'a Algebra,
    atoms: RefCell<Vec<Atom>>,
    /// The powers with a letter in the exponent, and the factorials, of the expressions that the ring is for.
    growing: Vec<Expr>,
    brackets: Vec<Expr>,
}

struct Atom {
    /// A form that is the same however the arguments are written.
    key: Expr,
    shown: Expr,
}

impl<'a> Ring<'a> {
    pub fn over(algebra: &'a Algebra, exprs: &[&Expr]) -> Self {
        let parts = || exprs.iter().flat_map(|expr| expr.walk());
        let grows = |part: &&Expr| match part.node() {
            Node::Pow(_, exponent) => !exponent.is_closed(),
            _ => part.as_call(Function::Factorial).is_some(),
        };
        Self {
            algebra,
            atoms: RefCell::default(),
            growing: parts().filter(grows).unique().cloned().collect(),
            brackets: parts()
                .filter(|part| is_flat_polynomial(part) && !matches!(part.terms()[0].node(), Node::Neg(_)))
                .cloned()
                .collect(),
        }
    }

    pub fn atom(&self, var: Var) -> Expr {
        self.atoms.borrow()[var as usize].shown.clone()
    }

    fn intern(&self, shown: Expr) -> Fraction {
        let key = self.key(&shown);
        let mut atoms = self.atoms.borrow_mut();
        let place = atoms.iter().position(|atom| atom.key == key).unwrap_or_else(|| {
            atoms.push(Atom { key, shown });
            atoms.len() - 1
        });
        Poly::var(place as Var).into()
    }

    fn key(&self, atom: &Expr) -> Expr {
        let canonical = |part: &Expr| {
            let blind = Algebra { spellings: Vec::new(), ..self.algebra.clone() };
            let ring = Ring { brackets: Vec::new(), ..Ring::over(&blind, &[part]) };
            ring.expanded(part).unwrap_or_else(|| part.clone())
        };
        match atom.node() {
            Node::Fold(fold) => {
                let depth = fold.body.walk().filter(|part| part.as_fold().is_some()).count();
                let index: Name = format!("#{depth}").into();
                Expr::from(Fold { body: fold.term(&Expr::from(&index)), index, ..fold.clone() }).map_children(canonical)
            }
            Node::Count(..) => atom.clone(),
            Node::Call(function @ (Function::Min | Function::Max), all) => {
                Expr::call(*function, all.iter().map(canonical).in_order())
            }
            _ => atom.map_children(canonical),
        }
    }

    pub fn poly(&self, expr: &Expr) -> Option<Poly> {
        self.fraction(expr).filter(|fraction| fraction.bottom.is_empty()).map(|fraction| fraction.top)
    }

    pub fn fraction(&self, expr: &Expr) -> Option<Fraction> {
        let fraction = self.unreduced(expr)?;
        let top = self.reduced(&fraction.top)?;
        if top == fraction.top {
            return Some(fraction);
        }
        Fraction::from(top).mul(&Fraction { top: Poly::int(1), bottom: fraction.bottom }, &self.algebra.budget).ok()
    }

    /// Uses `(√a)² = a` and `((−1)ⁿ)² = 1`.
    fn reduced(&self, poly: &Poly) -> Option<Poly> {
        let (mut poly, budget) = (poly.clone(), &self.algebra.budget);
        for var in poly.vars() {
            let square = match self.atom(var).node() {
                _ if poly.degree(var) < 2 => continue,
                Node::Call(Function::Sqrt, arguments) => self.poly(arguments.first()?),
                Node::Pow(base, _) if base.as_i64() == Some(-1) => Some(Poly::int(1)),
                _ => continue,
            };
            let Some(square) = square else { continue };
            let terms = poly.coefficients(var).into_iter().zip(0_u32..).map(|(coefficient, power)| {
                let odd = if power % 2 == 1 { Poly::var(var) } else { Poly::int(1) };
                (coefficient * odd).times(&square.pow(power / 2, budget).ok()?, budget).ok()
            });
            poly = terms.sum::<Option<Poly>>()?;
        }
        Some(poly)
    }

    fn unreduced(&self, expr: &Expr) -> Option<Fraction> {
        let budget = &self.algebra.budget;
        budget.spend(4).ok()?;
        match expr.node() {
            _ if self.algebra.is_kept_whole(expr) => Some(self.intern(expr.clone())),
            Node::Number(value) => Some(Poly::from(value.clone()).into()),
            Node::Add(terms) => {
                terms.iter().try_fold(Fraction::default(), |sum, term| sum.add(&self.unreduced(term)?, budget).ok())
            }
            Node::Neg(inner) => Some(self.unreduced(inner)?.neg()),
            Node::Mul(factors) => factors.iter().try_fold(Poly::int(1).into(), |product: Fraction, factor| {
                product.mul(&self.unreduced(factor)?, budget).ok()
            }),
            Node::Div(top, bottom) => bottom.factors().iter().try_fold(self.unreduced(top)?, |quotient, factor| {
                quotient.div(&self.unreduced(factor).filter(|factor| !factor.is_zero())?, budget).ok()
            }),
            Node::Pow(base, exponent) => match self.algebra.constant(exponent) {
                Some(power) if power.is_integer() => self.whole_power(base, power.to_i64()?),
                Some(_) => Some(self.intern(expr.clone())),
                None => self.power(base, exponent),
            },
            Node::Letter(_) | Node::Pi | Node::E | Node::Infinity => Some(self.intern(self.algebra.tidy(expr))),
            _ => match (self.rebased(expr), self.algebra.tidy(expr)) {
                (_, tidy) if tidy.as_number().is_some() => self.unreduced(&tidy),
                (Some(rebased), _) => self.unreduced(&rebased),
                (None, tidy) => Some(self.intern(tidy)),
            },
        }
    }

    fn whole_power(&self, base: &Expr, power: i64) -> Option<Fraction> {
        let base = self.unreduced(base)?;
        match base.top.as_constant().filter(|_| base.bottom.is_empty()) {
            Some(value) => Some(Poly::from(value.pow(power).ok()?).into()),
            None => base.pow(power.try_into().ok()?, &self.algebra.budget).ok(),
        }
    }

    /// The exponents that this base has anywhere in the ring's expressions.
    fn exponents_of(&self, base: &Expr) -> Vec<&Expr> {
        let own = self.growing.iter().filter_map(|power| match power.node() {
            Node::Pow(own, exponent) if self.algebra.equal(own, base) => Some(exponent),
            _ => None,
        });
        own.collect()
    }

    /// The lowest of the values and how far this one is above it, if they all differ by small integers.
    fn above_lowest<'e>(&self, value: &Expr, values: &[&'e Expr]) -> Option<(&'e Expr, i64)> {
        let gaps =
            values.iter().map(|other| Some((*other, self.algebra.gap(value, other).filter(|gap| gap.abs() <= REACH)?)));
        gaps.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|(_, gap)| *gap)
    }

    fn power(&self, base: &Expr, exponent: &Expr) -> Option<Fraction> {
        let (budget, tidy_base) = (&self.algebra.budget, self.algebra.tidy(base));
        if tidy_base.as_i64() == Some(1) {
            return Some(Poly::int(1).into());
        }
        let is_sign = tidy_base.as_i64() == Some(-1);
        let anchor = self.above_lowest(exponent, &self.exponents_of(base));
        if let Some((lowest, gap)) =
            anchor.filter(|_| !is_sign || self.algebra.term(&base.pow(exponent)).powers.len() == 1)
        {
            let atom = self.intern(tidy_base.pow(&self.algebra.index(lowest)));
            return atom.mul(&self.whole_power(base, gap)?, budget).ok();
        }
        let Some(parts) = self.poly(exponent).filter(|parts| parts.constant_term().is_integer()) else {
            return Some(self.intern(tidy_base.pow(exponent)));
        };
        parts.terms().iter().try_fold(Poly::int(1).into(), |product: Fraction, (monomial, times)| {
            let whole = Rational::from(times.numer()).to_i64()?;
            let factor = if monomial.is_one() {
                self.whole_power(base, whole)?
            } else if is_sign && whole % 2 == 0 {
                Poly::int(1).into()
            } else {
                let unit = self.polynomial(&Poly::term(monomial.clone(), Rational::from(times.denom()).recip()));
                self.intern(tidy_base.pow(&unit)).pow(if is_sign { 1 } else { whole.try_into().ok()? }, budget).ok()?
            };
            product.mul(&factor, budget).ok()
        })
    }

    /// A power or a factorial in terms of the lowest of its kind: `2×2ᵏ` for `2ᵏ⁺¹`, `(k+1)k!` for `(k+1)!`.
    pub fn rebased(&self, expr: &Expr) -> Option<Expr> {
        if let Node::Pow(base, exponent) = expr.node() {
            let (lowest, gap) = self.above_lowest(exponent, &self.exponents_of(base)).filter(|(_, gap)| *gap > 0)?;
            let step = self.algebra.tidy(&base.pow(&Expr::int(gap)));
            let power = base.pow(&self.algebra.index(lowest));
            return Some(match step.as_i64() {
                Some(1) => power,
                Some(-1) => -power,
                _ => step * power,
            });
        }
        let argument = expr.as_call(Function::Factorial)?.first()?;
        let others = self.growing.iter().filter_map(|other| other.as_call(Function::Factorial)?.first());
        let near = others
            .filter(|other| self.algebra.gap(argument, other).is_some_and(|gap| gap.abs() <= REACH))
            .collect_vec();
        let (lowest, gap) = self.above_lowest(argument, &near).filter(|(_, gap)| *gap > 0)?;
        let factors = (0..gap).map(|step| self.algebra.index(&argument.plus(-step)));
        Some(Expr::mul_all(factors.chain([self.algebra.index(lowest).factorial()])))
    }

    fn monomial(&self, monomial: &Monomial, coefficient: &Rational) -> Term {
        let powers = monomial.powers().iter().map(|&(var, power)| self.atom(var).pow(&Expr::int(power.into())));
        let term = self.algebra.term(&Expr::mul_all(powers));
        Term { coefficient: term.coefficient.clone() * coefficient, ..term }.sorted()
    }

    /// Highest powers first, and letters in alphabetical order.
    fn ordered(&self, poly: &Poly) -> Vec<Term> {
        let rank = |monomial: &Monomial| {
            let atoms =
                monomial.powers().iter().map(|&(var, power)| (self.atom(var), Reverse(power))).in_order().collect_vec();
            let growth: u32 = atoms
                .iter()
                .filter(|(atom, _)| atom.size() > 1 && !atom.letters().is_empty())
                .map(|(_, power)| power.0)
                .sum();
            let is_surd = !atoms.is_empty() && atoms.iter().all(|(atom, _)| atom.letters().is_empty());
            (is_surd, Reverse(growth), Reverse(monomial.total_degree()), atoms)
        };
        let terms = poly.terms().iter().in_order_of(|(monomial, _)| rank(monomial));
        terms.map(|(monomial, coefficient)| self.monomial(monomial, coefficient)).collect()
    }

    pub fn polynomial(&self, poly: &Poly) -> Expr {
        let mut terms = self.ordered(poly);
        // `k + n − m + 1` and `1 − r²`, not `k − m + n + 1` and `−r² + 1`.
        if poly.total_degree() == 1 {
            terms.order_by(|term| (term.powers.is_empty(), term.coefficient.is_negative()));
        }
        let first_positive = terms.iter().position(|term| term.coefficient.is_positive());
        if let Some(place) = first_positive.filter(|_| terms.len() == 2 || poly.total_degree() == 1) {
            terms[..=place].rotate_right(1);
        }
        self.algebra.sum(&terms)
    }

    pub fn expanded(&self, expr: &Expr) -> Option<Expr> {
        let fraction = self.fraction(expr)?;
        if fraction.bottom.is_empty() {
            return Some(self.polynomial(&fraction.top));
        }
        let below = self.factored(&Fraction { top: Poly::int(1), bottom: fraction.bottom.clone() })?;
        Some(if fraction.bottom.iter().all(|(factor, _)| factor.as_var().is_some()) {
            self.algebra
                .sum(&self.ordered(&fraction.top).iter().map(|term| self.algebra.times(term, &below)).collect_vec())
        } else {
            self.algebra.written(&self.algebra.times(&self.algebra.term(&self.polynomial(&fraction.top)), &below))
        })
    }

    pub fn factored(&self, fraction: &Fraction) -> Option<Term> {
        if fraction.is_zero() {
            return Some(Rational::ZERO.into());
        }
        let (constant, above) = factor(&fraction.top, &self.algebra.budget).ok()?;
        let mut term = Term::from(constant);
        let above = above.iter().map(|(factor, power)| (factor, i64::from(*power)));
        for (factor, power) in above.chain(fraction.bottom.iter().map(|(factor, power)| (factor, -i64::from(*power)))) {
            term = self.algebra.times(&term, &self.algebra.term(&self.spelled(factor).pow(&Expr::int(power))));
        }
        Some(term.sorted())
    }

    /// A factor as the author writes it, or its opposite with a minus sign.
    fn spelled(&self, factor: &Poly) -> Expr {
        let (plain, opposite) = (self.polynomial(factor), self.polynomial(&-factor));
        for known in self.algebra.spellings.iter().chain(&self.brackets) {
            if alike(known, &plain) {
                return known.clone();
            } else if alike(known, &opposite) {
                return -known;
            }
        }
        let terms = self.ordered(factor);
        let with_n = terms
            .iter()
            .find(|term| factor.total_degree() == 1 && term.powers.iter().any(|(base, _)| base.mentions("n")));
        if with_n.or(terms.first()).is_some_and(|term| term.coefficient.is_negative()) { -opposite } else { plain }
    }

    pub fn coefficients(&self, expr: &Expr, letter: &Name) -> Option<Vec<Expr>> {
        let fraction = self.fraction(expr)?;
        let var = self.poly(&letter.into())?.as_var()?;
        let has_letter = |other: Var| self.atom(other).mentions(letter);
        let below = fraction.bottom.iter().flat_map(|(factor, _)| factor.vars());
        if below.chain(fraction.top.vars().into_iter().filter(|other| *other != var)).any(has_letter) {
            return None;
        }
        let coefficient = |top: Poly| {
            let part = Fraction::from(top)
                .mul(&Fraction { top: Poly::int(1), bottom: fraction.bottom.clone() }, &self.algebra.budget);
            Some(self.algebra.written(&self.factored(&part.ok()?)?))
        };
        fraction.top.coefficients(var).into_iter().map(coefficient).collect()
    }

    /// The expression as a combination of products of the chosen atoms: each product, with its coefficient.
    pub fn grouped(&self, expr: &Expr, is_chosen: impl Fn(&Expr) -> bool) -> Option<Vec<(Expr, Expr)>> {
        let fraction = self.fraction(expr)?;
        let mut groups: Vec<(Monomial, Poly)> = Vec::new();
        for (monomial, value) in fraction.top.terms().iter().rev() {
            let (chosen, rest) = monomial.split(|var| is_chosen(&self.atom(var)));
            let rest = Poly::term(rest, value.clone());
            match groups.iter_mut().find(|(own, _)| *own == chosen) {
                Some((_, sum)) => *sum = &*sum + rest,
                None => groups.push((chosen, rest)),
            }
        }
        groups.order_by(|(chosen, _)| Reverse(chosen.total_degree()));
        let below = Fraction { top: Poly::int(1), bottom: fraction.bottom };
        let written = |(chosen, top): (Monomial, Poly)| {
            let coefficient = self.factored(&Fraction::from(top).mul(&below, &self.algebra.budget).ok()?)?;
            Some((self.algebra.written(&self.monomial(&chosen, &Rational::ONE)), self.algebra.written(&coefficient)))
        };
        groups.into_iter().map(written).collect()
    }
}

impl Algebra {
    /// The remainder of a polynomial on division by 2, where its letters do not change it.
    pub(super) fn parity(&self, exponent: &Expr) -> Option<i64> {
        let poly = Ring::over(self, &[exponent]).poly(exponent)?;
        let is_even = |value: &Rational| (value / Rational::from(2)).is_integer();
        let is_fixed = poly.terms().iter().all(|(monomial, value)| monomial.is_one() || is_even(value));
        poly.constant_term().modulo(&2.into()).to_i64().filter(|_| is_fixed)
    }
}
