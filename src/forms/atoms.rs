//! Reads an expression as a rational function of atoms.

use itertools::Itertools;

use super::{Attempt, GaveUp, Style, Writer, tidy};
use crate::cas::{Fraction, common_denominator};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Node};

/// The letters that stand for integers, in the order in which a sum lists them.
const COUNTERS: [&str; 6] = ["n", "m", "l", "k", "j", "i"];

/// The largest gap across which two factorials, or two powers of one base, are related.
const LARGEST_GAP: i64 = 8;

#[derive(Clone, PartialEq)]
pub(super) enum Atom {
    /// A letter, `pi` or `e`.
    Letter(Expr),
    /// `-1` to a power that has no whole constant term.
    Sign(Poly),
    /// A prime, or a number with no small factor, to a power that is one term.
    Exponential(Rational, Poly),
    /// A base that is not a number, and its exponent.
    Power(Fraction, Poly),
    Root(Poly, u32),
    Call(Function, Vec<Fraction>),
    /// One over another atom. It lets a denominator be spread over the terms of a sum.
    Reciprocal(Var),
    Other(Expr),
}

/// Where a term stands in a sum: the fastest growing first, then by degree, then by its letters.
pub(super) type Rank = (i64, i64, Vec<(i64, i64)>);

pub(super) fn as_poly(value: &Fraction) -> Option<&Poly> {
    value.bottom.is_empty().then_some(&value.top)
}

pub(super) fn without_constant(poly: &Poly) -> Poly {
    poly - Poly::from(poly.constant_term())
}

/// The small prime factors of a positive integer, and what is left, with their exponents.
fn prime_powers(mut rest: Rational) -> Vec<(Rational, i64)> {
    let mut powers = Vec::new();
    for prime in (2..100).map(Rational::from) {
        let mut exponent = 0;
        while exponent < 64 && rest >= prime && (&rest / &prime).is_integer() {
            (rest, exponent) = (rest / &prime, exponent + 1);
        }
        powers.extend((exponent > 0).then_some((prime, exponent)));
    }
    powers.extend((!rest.is_one()).then_some((rest, 1)));
    powers
}

/// The sum or product with a usual letter for its index, in place of a name that the kernel made up.
fn with_plain_index(fold: &Fold) -> Expr {
    if fold.index.starts_with(char::is_alphabetic) {
        return fold.clone().into();
    }
    let index =
        Expr::fresh_name("k", |name| [&fold.body, &fold.low, &fold.high].iter().any(|part| part.mentions(name)));
    Expr::fold(fold.kind, &index, &fold.low, &fold.high, &fold.term(&Expr::from(&index)))
}

impl Writer<'_> {
    pub fn atom(&self, var: Var) -> &Atom {
        &self.atoms[var as usize]
    }

    pub fn var(&mut self, atom: Atom) -> Poly {
        let place = self.atoms.iter().position(|known| *known == atom).unwrap_or_else(|| {
            self.atoms.push(atom);
            self.atoms.len() - 1
        });
        Poly::var(place as Var)
    }

    pub fn call(&mut self, function: Function, arguments: impl IntoIterator<Item = Poly>) -> Poly {
        self.var(Atom::Call(function, arguments.into_iter().map(Fraction::from).collect()))
    }

    /// The first argument, if the variable is a call of `function` on a polynomial.
    pub fn argument_of(&self, function: Function, var: Var) -> Option<&Poly> {
        match self.atom(var) {
            Atom::Call(called, arguments) if *called == function => as_poly(arguments.first()?),
            _ => None,
        }
    }

    pub fn is_letter(&self, var: Var) -> bool {
        matches!(self.atom(var), Atom::Letter(_))
    }

    /// Whether the polynomial has nothing but letters.
    pub fn is_plain(&self, poly: &Poly) -> bool {
        poly.vars().into_iter().all(|var| self.is_letter(var))
    }

    pub fn is_base(&self, var: Var) -> bool {
        self.atoms.iter().any(|atom| matches!(atom, Atom::Power(base, _) if base.top.as_var() == Some(var)))
    }

    pub fn is_counter(&self, var: Var) -> bool {
        matches!(self.atom(var), Atom::Letter(letter) if letter.as_letter().is_some_and(|name| COUNTERS.contains(&&**name)))
    }

    /// Roughly how fast an atom grows, in thousandths of an exponent of `e`.
    fn growth(&self, var: Var) -> i64 {
        match self.atom(var) {
            Atom::Letter(_) => 0,
            Atom::Sign(_) => -1,
            Atom::Root(base, _) if base.as_constant().is_some() => -1,
            Atom::Exponential(base, exponent) => {
                (1e3 * base.to_f64().ln() * exponent.content().to_f64()).min(1e9) as i64
            }
            Atom::Power(_, exponent) if self.leads_negative(exponent) => -5000,
            Atom::Power(..) => 5000,
            Atom::Call(Function::Factorial, _) => 10_000,
            Atom::Call(Function::Fib | Function::Lucas, _) => 481,
            Atom::Reciprocal(inner) => -self.growth(*inner),
            _ => 10,
        }
    }

    /// Real letters in the order of the alphabet come before the counters.
    pub fn precedence(&self, var: Var) -> i64 {
        let Atom::Letter(letter) = self.atom(var) else { return -i64::from(var) };
        let name = letter.as_letter().map_or("", |name| name);
        let spelling = name.bytes().chain([0; 4]).take(4).fold(0, |code, byte| code * 256 + i64::from(byte));
        COUNTERS.iter().position(|counter| *counter == name).map_or(-spelling, |place| -((place as i64 + 1) << 32))
    }

    pub fn rank(&self, monomial: &Monomial) -> Rank {
        let powers = monomial.powers().iter();
        let growth = powers.clone().map(|&(var, exponent)| self.growth(var) * i64::from(exponent)).sum();
        let letters = powers.map(|&(var, exponent)| (self.precedence(var), exponent.into())).in_order().rev().collect();
        (growth, monomial.total_degree().into(), letters)
    }

    /// Whether the term of the highest rank is negative.
    pub fn leads_negative(&self, poly: &Poly) -> bool {
        poly.terms()
            .iter()
            .max_by_key(|(monomial, _)| self.rank(monomial))
            .is_some_and(|(_, value)| value.is_negative())
    }

    pub fn read(&mut self, expr: &Expr) -> Attempt<Fraction> {
        let budget = self.budget;
        budget.spend(1 + self.atoms.len() as u64 / 4)?;
        Ok(match expr.node() {
            Node::Number(value) => Poly::from(value.clone()).into(),
            Node::Letter(_) | Node::Pi | Node::E => self.var(Atom::Letter(Expr::new(expr.node().clone()))).into(),
            Node::Add(terms) => {
                let terms: Vec<Fraction> = terms.iter().map(|term| self.read(term)).try_collect()?;
                let (tops, bottom) = common_denominator(&terms, budget)?;
                Fraction::cancelled(tops.into_iter().sum(), bottom, budget)?
            }
            Node::Neg(inner) => self.read(inner)?.neg(),
            Node::Mul(factors) => factors.iter().try_fold(Poly::int(1).into(), |product: Fraction, factor| {
                Attempt::Ok(product.mul(&self.read(factor)?, budget)?)
            })?,
            Node::Div(top, bottom) => bottom.factors().iter().try_fold(self.read(top)?, |quotient, factor| {
                let divisor = Some(self.read(factor)?).filter(|divisor| !divisor.is_zero()).ok_or(GaveUp)?;
                Attempt::Ok(quotient.div(&divisor, budget)?)
            })?,
            Node::Pow(base, exponent) => self.read_power(base, exponent)?,
            Node::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Sqrt, [base]) => self.read_power(base, &Expr::number(&Rational::new(1, 2)))?,
                (Function::Exp, [exponent]) => self.read_power(&Expr::new(Node::E), exponent)?,
                _ => {
                    let arguments: Vec<Fraction> = arguments.iter().map(|part| self.read(part)).try_collect()?;
                    let in_basis = self.in_fibonacci_basis(*function, &arguments);
                    in_basis.unwrap_or_else(|| self.var(Atom::Call(*function, arguments))).into()
                }
            },
            Node::Fold(fold) if self.style == Style::Tidy => match self.as_harmonic(fold)? {
                Some(harmonic) => harmonic.into(),
                None => self.var(Atom::Other(with_plain_index(fold).map_children(|part| tidy(part, budget)))).into(),
            },
            Node::Apply(name, arguments) => {
                let written = |part| self.read(part).and_then(|value| self.argument(&value));
                let node = Node::Apply(name.clone(), arguments.iter().map(written).try_collect()?);
                self.var(Atom::Other(Expr::written(node, expr.look().clone()))).into()
            }
            _ => self.var(Atom::Other(expr.clone())).into(),
        })
    }

    fn read_power(&mut self, written_base: &Expr, exponent: &Expr) -> Attempt<Fraction> {
        let (base, exponent) = (self.read(written_base)?, self.read(exponent)?);
        let exponent = match as_poly(&exponent) {
            Some(poly) => poly.clone(),
            None => self.write(&exponent).map(|written| self.var(Atom::Other(written)))?,
        };
        let small = |value: Rational| value.to_i64().and_then(|value| i32::try_from(value).ok()).ok_or(GaveUp);
        if let Some(exponent) = exponent.as_constant() {
            let (times, degree) = (small(exponent.numer().into())?, small(exponent.denom().into())?.unsigned_abs());
            let root = match as_poly(&base) {
                _ if base.is_zero() && times < 0 => return Err(GaveUp),
                _ if degree == 1 => base,
                Some(poly) => self.root(poly, degree).into(),
                None => {
                    let whole = self.write(&base).map(|written| self.var(Atom::Other(written)))?;
                    self.root(&whole, degree).into()
                }
            };
            return Ok(root.pow(times, self.budget)?);
        }
        let whole_part = exponent.constant_term().floor();
        let rest = &exponent - Poly::from(whole_part.clone());
        let number = as_poly(&base).and_then(Poly::as_constant).filter(|number| !number.is_zero());
        let Some(number) = number.filter(|_| whole_part.bits() < 6) else {
            return Ok(self.var(Atom::Power(base, exponent)).into());
        };
        if matches!(written_base.node(), Node::Number(_)) && !number.is_integer() {
            self.decimals.push((number.clone(), written_base.clone()));
        }
        let mut power = Fraction::from(Poly::from(number.pow(small(whole_part)?.into())?));
        if number.is_negative() {
            power = power.mul(&self.var(Atom::Sign(rest.clone())).into(), self.budget)?;
        }
        let below = prime_powers(number.denom().into()).into_iter().map(|(prime, times)| (prime, -times));
        for (prime, times) in prime_powers(number.abs().numer().into()).into_iter().chain(below) {
            for (monomial, value) in rest.scaled(&times.into()).terms() {
                let step = Poly::term(monomial.clone(), Rational::from(value.denom()).recip());
                let atom = Fraction::from(self.var(Atom::Exponential(prime.clone(), step)));
                power = power.mul(&atom.pow(small(value.numer().into())?, self.budget)?, self.budget)?;
            }
        }
        Ok(power)
    }

    fn root(&mut self, base: &Poly, degree: u32) -> Poly {
        let exact = base.as_constant().filter(|_| degree < 100).and_then(|number| number.root(degree));
        exact.map_or_else(|| self.var(Atom::Root(base.clone(), degree)), Poly::from)
    }

    /// `harmonic(n, r)`, if the sum is that of `1/k^r` from 1 to `n`, perhaps with its index shifted.
    fn as_harmonic(&mut self, fold: &Fold) -> Attempt<Option<Poly>> {
        let is_plain = |part: &Expr| !matches!(part.node(), Node::Call(..) | Node::Fold(_));
        if fold.kind != FoldKind::Sum || fold.is_infinite() || !fold.body.walk().all(is_plain) {
            return Ok(None);
        }
        let (body, low, high) = (self.read(&fold.body)?, self.read(&fold.low)?, self.read(&fold.high)?);
        let (Some(low), Some(high)) = (low.top.as_i64().filter(|_| low.bottom.is_empty()), as_poly(&high)) else {
            return Ok(None);
        };
        let shift = Poly::int(1) - Poly::int(low);
        let position = self.var(Atom::Letter(Expr::from(&fold.index))) + &shift;
        Ok(match &body.bottom[..] {
            [(base, order)] if *base == position && body.top == Poly::int(1) => {
                let order = (*order > 1).then(|| Poly::int((*order).into()));
                Some(self.call(Function::Harmonic, [high + shift].into_iter().chain(order)))
            }
            _ => None,
        })
    }

    /// Uses what ties atoms together: `(n+1)! = (n+1) n!`, `r^(n+1) = r r^n`, and that powers undo roots.
    pub fn related(&mut self, mut value: Fraction) -> Attempt<Fraction> {
        for var in 0..self.atoms.len() as Var {
            if let Some(lowered) = self.by_lowest_factorial(var).or_else(|| self.by_lowest_power(var)) {
                value = value.substitute(var, &lowered, self.budget)?;
            }
        }
        for var in (0..self.atoms.len() as Var).rev() {
            value = match self.atom(var) {
                Atom::Root(base, degree) => self.without_whole_powers(value, var, base, *degree)?,
                Atom::Sign(_) => self.without_whole_powers(value, var, &Poly::int(1), 2)?,
                _ => value,
            };
        }
        Ok(value)
    }

    /// A factorial in terms of the lowest one that must be defined: `(2n)!` vouches for `n!`.
    fn by_lowest_factorial(&mut self, var: Var) -> Option<Poly> {
        let argument = self.argument_of(Function::Factorial, var)?.clone();
        let direction = without_constant(&argument);
        let others = (0..self.atoms.len() as Var).filter_map(|other| self.argument_of(Function::Factorial, other));
        let gaps = others.filter_map(|other| {
            let scale = direction.content() / without_constant(other).content();
            (&argument - other.scaled(&scale)).as_constant().filter(|_| !scale.is_zero())?.ceil().to_i64()
        });
        let gap = gaps.filter(|gap| (1..=LARGEST_GAP).contains(gap)).max()?;
        let lowest = self.call(Function::Factorial, [argument.plus(-gap)]);
        Some((0..gap).fold(lowest, |product, step| product * argument.plus(-step)))
    }

    fn by_lowest_power(&self, var: Var) -> Option<Poly> {
        let Atom::Power(base, exponent) = self.atom(var) else { return None };
        let gaps = self.atoms.iter().zip(0..).filter_map(|(atom, other)| match atom {
            Atom::Power(same, lower) if same == base => Some(((exponent - lower).as_i64()?, other)),
            _ => None,
        });
        let (gap, lowest) = gaps.filter(|(gap, _)| (1..=LARGEST_GAP).contains(gap)).max()?;
        Some(as_poly(base)?.pow(gap as u32, self.budget).ok()? * Poly::var(lowest))
    }

    /// Puts `base` for each `var^degree`.
    fn without_whole_powers(&self, mut value: Fraction, var: Var, base: &Poly, degree: u32) -> Attempt<Fraction> {
        let (budget, root) = (self.budget, Poly::var(var));
        if let Some(place) = value.bottom.iter().position(|(factor, _)| *factor == root) {
            let exponent = value.bottom.remove(place).1;
            let (whole, left_over) = ((exponent / degree) as i32, (exponent % degree) as i32);
            let left_over = if matches!(self.atom(var), Atom::Sign(_)) { left_over } else { -left_over };
            value = value.mul(&Fraction::from(root).pow(left_over, budget)?, budget)?;
            value = value.mul(&Fraction::from(base.clone()).pow(-whole, budget)?, budget)?;
        }
        if value.top.degree(var) < degree {
            return Ok(value);
        }
        let mut top = Poly::ZERO;
        for (coefficient, power) in value.top.coefficients(var).iter().zip(0..) {
            let reduced = base.pow(power / degree, budget)? * Poly::from(Monomial::power(var, power % degree));
            top = top + coefficient.times(&reduced, budget)?;
        }
        Ok(Fraction::cancelled(top, value.bottom, budget)?)
    }
}
