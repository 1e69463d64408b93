//! A product as a number and powers, and the light simplification that collects like factors and like terms.
//! It multiplies nothing out, so `(x² + 1)⁵` stays as a substitution needs it.

use itertools::Itertools;

use super::{fraction, of};
use crate::terms::order::{InOrder, OrderBy};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Name, Node};

/// Higher powers of a number are left as powers.
const HIGHEST_POWER: i64 = 200;

/// Powers of the numbers below this are taken out of a root.
const SMALL_FACTORS: i64 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub coefficient: Rational,
    /// Bases and exponents, in the order of printing.
    pub factors: Vec<(Expr, Expr)>,
}

/// The base and the exponent of a power, a square root or an exponential. Anything else is its own first power.
pub fn as_power(expr: &Expr) -> (Expr, Expr) {
    match expr.node() {
        Node::Pow(base, exponent) => (base.clone(), exponent.clone()),
        Node::Call(Function::Sqrt, arguments) => (arguments[0].clone(), fraction(1, 2)),
        Node::Call(Function::Exp, arguments) => (Expr::new(Node::E), arguments[0].clone()),
        _ => (expr.clone(), Expr::int(1)),
    }
}

fn is_even(exponent: &Expr) -> bool {
    exponent.as_i64().is_some_and(|whole| whole % 2 == 0)
}

fn product(a: &Expr, b: &Expr) -> Expr {
    a.as_number().zip(b.as_number()).map_or_else(|| sum(&[a * b]), |(a, b)| Expr::number(&(a * b)))
}

impl Term {
    /// The parts of the expression are taken to be simplified.
    pub fn of(expr: &Expr) -> Self {
        let mut term = Self { coefficient: Rational::ONE, factors: Vec::new() };
        term.include(expr, &Expr::int(1));
        term.factors.order_by(|(base, exponent)| (rank(base, exponent), base.clone()));
        term
    }

    pub fn from_factors(factors: impl IntoIterator<Item = (Expr, Expr)>) -> Self {
        Self { coefficient: Rational::ONE, factors: factors.into_iter().collect() }
    }

    /// The constant multiple, and the factors that have the letter.
    pub fn split(&self, x: &Name) -> (Self, Self) {
        let (varying, factors): (Vec<_>, _) =
            self.factors.iter().cloned().partition(|(base, exponent)| base.mentions(x) || exponent.mentions(x));
        (Self { coefficient: self.coefficient.clone(), factors }, Self::from_factors(varying))
    }

    /// The product of the other factors.
    pub fn without(&self, places: &[usize]) -> Expr {
        let kept = self.factors.iter().enumerate().filter(|(place, _)| !places.contains(place));
        Self { coefficient: self.coefficient.clone(), factors: kept.map(|(_, factor)| factor.clone()).collect() }.expr()
    }

    /// Multiplies by `expr^power`.
    fn include(&mut self, expr: &Expr, power: &Expr) {
        let (whole, (base, exponent)) = (power.as_i64(), as_power(expr));
        if whole == Some(0) {
            return;
        }
        match (expr.node(), expr.as_number()) {
            (_, Some(number)) => self.include_number(&number, power),
            (Node::Neg(inner), _) if whole.is_some() => {
                self.include_number(&-Rational::ONE, power);
                self.include(inner, power);
            }
            (Node::Mul(factors), _) if whole.is_some() => factors.iter().for_each(|factor| self.include(factor, power)),
            (Node::Div(top, bottom), _) if whole.is_some() => {
                self.include(top, power);
                self.include(bottom, &product(&Expr::int(-1), power));
            }
            (Node::Mul(_) | Node::Div(..), _) if self.include_root_of_product(&Self::of(expr), power) => {}
            _ if base != *expr && whole.is_none() && is_even(&exponent) => {
                self.include(&absolute(&base), &product(&exponent, power));
            }
            _ if base != *expr => self.include(&base, &product(&exponent, power)),
            (Node::Call(Function::Abs, arguments), _) if is_even(power) => self.include(&arguments[0], power),
            (Node::E, _) => match &Self::of(power) {
                Self { coefficient, factors } if factors.len() == 1 && factors[0].1.as_i64() == Some(1) => {
                    match factors[0].0.as_call(Function::Ln) {
                        Some([argument]) => self.include(argument, &Expr::number(coefficient)),
                        _ => self.push(expr, power),
                    }
                }
                _ => self.push(expr, power),
            },
            _ => self.push(expr, power),
        }
    }

    /// Takes the root of each factor, if the number's is exact or a factor is a square, and at most one factor can be negative.
    fn include_root_of_product(&mut self, radicand: &Self, power: &Expr) -> bool {
        let degree = power.as_number().and_then(|power| u32::try_from(power.denom()).ok());
        let is_exact = |degree| radicand.coefficient.is_positive() && radicand.coefficient.root(degree).is_some();
        let has_square = radicand.coefficient.is_positive() && radicand.factors.iter().any(|(_, own)| is_even(own));
        let splits = degree.is_some_and(|degree| has_square || is_exact(degree))
            && radicand.factors.iter().filter(|(_, own)| !is_even(own)).count() < 2;
        if splits {
            self.include_number(&radicand.coefficient, power);
            radicand.factors.iter().for_each(|(base, exponent)| self.include(&base.pow(exponent), power));
        }
        splits
    }

    fn include_number(&mut self, number: &Rational, power: &Expr) {
        let exponent = power.as_number().filter(|exponent| exponent.abs() <= Rational::from(HIGHEST_POWER));
        let degree = exponent.as_ref().and_then(|exponent| u32::try_from(exponent.denom()).ok()).filter(|q| *q < 64);
        let raised = |base: &Rational, times: Rational| base.pow(times.to_i64()?).ok();
        let (Some(exponent), Some(degree)) = (exponent, degree) else {
            return if number.is_one() {
            } else {
                self.push(&Expr::number(number), power)
            };
        };
        let root =
            if degree == 1 { Some(number.clone()) } else { number.root(degree).filter(|_| !number.is_negative()) };
        let is_defined = !number.is_zero() || exponent.is_positive();
        if let Some(value) = root.filter(|_| is_defined).and_then(|root| raised(&root, exponent.numer().into())) {
            self.coefficient = &self.coefficient * value;
        } else if !number.is_positive() {
            self.push(&Expr::number(number), power);
        } else if !number.is_integer() {
            self.include_number(&number.numer().into(), power);
            self.include_number(&number.denom().into(), &Expr::number(&-exponent));
        } else {
            let mut perfect = (2..SMALL_FACTORS).filter_map(|small| Rational::from(small).pow(degree.into()).ok());
            let whole = if exponent.is_negative() { exponent.ceil() } else { exponent.floor() };
            if let Some(perfect) = perfect.find(|perfect| (number / perfect).is_integer()) {
                self.include_number(&perfect, power);
                self.include_number(&(number / perfect), power);
            } else {
                self.include_number(number, &Expr::number(&whole));
                self.push(&Expr::number(number), &Expr::number(&(exponent - whole)));
            }
        }
    }

    fn push(&mut self, base: &Expr, power: &Expr) {
        match self.factors.iter().position(|(own, _)| own == base) {
            Some(place) => {
                let (_, earlier) = self.factors.remove(place);
                self.include(base, &sum(&[earlier, power.clone()]));
            }
            None => self.factors.push((base.clone(), power.clone())),
        }
    }

    pub fn expr(&self) -> Expr {
        if self.factors.is_empty() || self.coefficient.is_zero() {
            return Expr::number(&self.coefficient);
        }
        let size = self.coefficient.abs();
        let number = |value: Rational| (!value.is_one()).then(|| Expr::number(&value)).into_iter().collect_vec();
        let (mut top, mut bottom) = (number(size.numer().into()), number(size.denom().into()));
        for (base, exponent) in &self.factors {
            match exponent.as_number().filter(Rational::is_negative) {
                Some(negative) => bottom.push(raised(base, &Expr::number(&-negative))),
                None => top.push(raised(base, exponent)),
            }
        }
        let whole = if bottom.is_empty() { Expr::mul_all(top) } else { Expr::mul_all(top) / Expr::mul_all(bottom) };
        if self.coefficient.is_negative() { -whole } else { whole }
    }
}

fn raised(base: &Expr, exponent: &Expr) -> Expr {
    match exponent.as_number() {
        Some(one) if one.is_one() => base.clone(),
        Some(half) if half == Rational::new(1, 2) => of(Function::Sqrt, base),
        _ => base.pow(exponent),
    }
}

/// Where a factor is written: constants, letters, brackets, exponentials, functions, and roots last.
fn rank(base: &Expr, exponent: &Expr) -> u8 {
    match base.node() {
        _ if base.is_closed() && exponent.is_closed() && !matches!(base.node(), Node::Call(..)) => 0,
        _ if base.as_i64() == Some(-1) => 0,
        _ if exponent.as_number() == Some(Rational::new(1, 2)) => 5,
        Node::Letter(_) if exponent.as_number().is_some() => 1,
        Node::Add(_) if base.has(|part| matches!(part.node(), Node::Call(..))) => 4,
        Node::Letter(_) | Node::Add(_) => 2,
        Node::Call(..) => 4,
        _ => 3,
    }
}

/// The sum of simplified terms, with a number multiplied into a bracket and like terms collected.
fn sum(terms: &[Expr]) -> Expr {
    let mut collected: Vec<Term> = Vec::new();
    let mut waiting = terms.iter().rev().map(Term::of).collect_vec();
    while let Some(term) = waiting.pop() {
        if let [(bracket, exponent)] = &term.factors[..]
            && let (Node::Add(inner), Some(1)) = (bracket.node(), exponent.as_i64())
        {
            let scaled = |own: Term| Term { coefficient: own.coefficient * &term.coefficient, ..own };
            waiting.extend(inner.iter().rev().map(Term::of).map(scaled));
        } else if let Some(like) = collected.iter_mut().find(|like| like.factors == term.factors) {
            like.coefficient = &like.coefficient + term.coefficient;
        } else {
            collected.push(term);
        }
    }
    let written = |term: &Term| match term.factors[..] {
        [] if term.coefficient.is_negative() => -Expr::number(&term.coefficient.abs()),
        _ => term.expr(),
    };
    collected.retain(|term| !term.coefficient.is_zero());
    if matches!(&collected[..], [first, second] if first.coefficient.is_negative() && second.coefficient.is_positive())
    {
        collected.reverse();
    }
    if let [only] = &collected[..] { only.expr() } else { Expr::add_all(collected.iter().map(written)) }
}

/// Whether the terms are `au²`, `bu` and `c`, with `a > 0` and `b² < 4ac`.
fn has_no_real_root(terms: &[Expr]) -> bool {
    let sorted =
        terms.iter().map(Term::of).in_order_of(|term| term.factors.first().and_then(|(_, power)| power.as_i64()));
    sorted.collect_tuple().is_some_and(|(c, b, a)| {
        let is_square = Term::of(&Term::from_factors(b.factors).expr().pow(&Expr::int(2))).factors == a.factors;
        let room = a.coefficient * &c.coefficient * Rational::from(4) - &b.coefficient * &b.coefficient;
        is_square && c.factors.is_empty() && c.coefficient.is_positive() && room.is_positive()
    })
}

fn is_never_negative(expr: &Expr) -> bool {
    match expr.node() {
        Node::Number(value) => !value.is_negative(),
        Node::Pi | Node::E | Node::Call(Function::Sqrt | Function::Exp | Function::Abs, _) => true,
        Node::Add(terms) if has_no_real_root(terms) => true,
        Node::Add(_) | Node::Mul(_) | Node::Div(..) => expr.children().into_iter().all(is_never_negative),
        Node::Pow(base, exponent) => {
            is_even(exponent) || exponent.as_number().is_some_and(|n| !n.is_integer()) || is_never_negative(base)
        }
        _ => false,
    }
}

fn absolute(expr: &Expr) -> Expr {
    match (expr.node(), expr.as_number()) {
        (_, Some(number)) => Expr::number(&number.abs()),
        (Node::Neg(inner), _) => absolute(inner),
        _ if is_never_negative(expr) => expr.clone(),
        _ => of(Function::Abs, expr),
    }
}

/// The expression with like terms and like factors collected. It is equal wherever both are defined.
pub fn simplified(expr: &Expr) -> Expr {
    use Function::{Abs, Arcsin, Arctan, Cos, Exp, Ln, Sin, Sqrt, Tan};
    let expr = expr.map_children(simplified);
    match expr.node() {
        Node::Add(terms) => sum(terms),
        Node::Neg(inner) if matches!(inner.node(), Node::Add(_)) => sum(std::slice::from_ref(&expr)),
        Node::Number(_) | Node::Neg(_) | Node::Mul(_) | Node::Div(..) | Node::Pow(..) => Term::of(&expr).expr(),
        Node::Call(function, arguments) if arguments.len() == 1 => match (function, &arguments[0]) {
            (Sqrt | Exp, _) => Term::of(&expr).expr(),
            (Abs, inner) => absolute(inner),
            (Ln, one) if one.as_i64() == Some(1) => Expr::int(0),
            (Ln, power) if *as_power(power).0.node() == Node::E => as_power(power).1,
            (Sin | Cos | Tan | Arcsin | Arctan, zero) if zero.as_i64() == Some(0) => {
                Expr::int((*function == Cos).into())
            }
            (Sin | Cos | Tan | Arcsin | Arctan, angle) if Term::of(angle).coefficient.is_negative() => {
                let mirrored = of(*function, &simplified(&-angle));
                if *function == Cos { mirrored } else { -mirrored }
            }
            _ => expr.clone(),
        },
        _ => expr,
    }
}

/// The simplified expression with each bracket that `opens` accepts multiplied out, if its power is at most `highest`.
pub fn multiplied_out(expr: &Expr, highest: i64, opens: &dyn Fn(&Expr) -> bool) -> Expr {
    let spread = |term: &Expr| {
        let term = Term::of(term);
        let is_open = |(base, exponent): &(Expr, Expr)| {
            base.terms().len() > 1 && exponent.as_i64().is_some_and(|n| (1..=highest).contains(&n)) && opens(base)
        };
        let brackets = term.factors.iter().positions(is_open).collect_vec();
        brackets.iter().fold(term.without(&brackets), |so_far, &place| {
            let (base, exponent) = &term.factors[place];
            let bracket = multiplied_out(base, highest, opens);
            (0..exponent.as_i64().unwrap_or(1)).fold(so_far, |so_far, _| {
                sum(&so_far.terms().iter().cartesian_product(bracket.terms()).map(|(a, b)| a * b).collect_vec())
            })
        })
    };
    sum(&expr.terms().iter().map(spread).collect_vec())
}

/// The expression with `new` for `old`, and `newᵏ` for each whole power of `old`: `x⁴` is the square of `x²`.
pub fn replaced(expr: &Expr, old: &Expr, new: &Expr) -> Expr {
    let ((base, exponent), (old_base, old_exponent)) = (as_power(expr), as_power(old));
    if expr == old {
        return new.clone();
    }
    if base == old_base && old_base != *old {
        // In `e^(2x + 1)`, the terms of the exponent are taken one by one.
        let ratio = |part: &Expr| simplified(&(part / &old_exponent));
        let (whole, rest): (Vec<_>, Vec<_>) =
            exponent.terms().iter().cloned().partition(|part| ratio(part).as_i64().is_some());
        if ratio(&exponent).as_i64().is_some() {
            return new.pow(&ratio(&exponent));
        } else if !whole.is_empty() {
            return new.pow(&ratio(&Expr::add_all(whole))) * base.pow(&replaced(&Expr::add_all(rest), old, new));
        } else if base != *expr && base.as_letter().is_some() {
            return expr.clone();
        }
    }
    expr.map_children(|part| replaced(part, old, new))
}
