//! Short ways to build expressions. None of them simplifies beyond joining sums to sums and products to products.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Antiderivative, Approach, Derivative, Expr, Fold, FoldKind, Function, Integral, LimitOf, Name, Node};
use crate::trusted::algebra::{Rational, operator};

impl Expr {
    /// A number in the shape that reading its printed form gives: `-3/4` is the negation of 3, over 4.
    pub fn number(value: &Rational) -> Self {
        let whole = |value: Rational| Self::new(Node::Number(value));
        if !value.is_integer() {
            let (top, bottom) = value.parts();
            Self::number(&top) / whole(bottom)
        } else if value.is_negative() {
            -whole(-value)
        } else {
            whole(value.clone())
        }
    }

    pub fn int(value: i64) -> Self {
        // Most rules and laws make a few of these.
        thread_local!(static SMALL: [Expr; 4] = [-1, 0, 1, 2].map(|value: i64| Expr::number(&value.into())));
        match value {
            -1..=2 => SMALL.with(|small| small[(value + 1) as usize].clone()),
            _ => Self::number(&value.into()),
        }
    }

    /// `inf` for 1, and `-inf` for −1.
    pub fn infinity(sign: i64) -> Self {
        if sign < 0 { -Self::new(Node::Infinity) } else { Self::new(Node::Infinity) }
    }

    pub fn letter(name: &str) -> Self {
        Self::new(Node::Letter(name.into()))
    }

    pub fn call(function: Function, arguments: impl IntoIterator<Item = Expr>) -> Self {
        Self::new(Node::Call(function, arguments.into_iter().collect()))
    }

    pub fn pow(&self, exponent: &Expr) -> Self {
        Self::new(Node::Pow(self.clone(), exponent.clone()))
    }

    pub fn factorial(&self) -> Self {
        Self::call(Function::Factorial, [self.clone()])
    }

    /// `self + offset`, written `n - 1` rather than `n + -1`.
    pub fn plus(&self, offset: i64) -> Self {
        match self.as_number() {
            Some(value) => Self::number(&(value + Rational::from(offset))),
            None if offset == 0 => self.clone(),
            None => self + Self::int(offset),
        }
    }

    pub fn fold(kind: FoldKind, index: &Name, low: &Expr, high: &Expr, body: &Expr) -> Self {
        let (index, low, high, body) = (index.clone(), low.clone(), high.clone(), body.clone());
        Self::new(Node::Fold(Fold { kind, index, low, high, body }))
    }

    /// The `order`-th derivative, as a function of the same letter.
    pub fn derivative(&self, variable: &Name, order: &Expr) -> Self {
        let (body, order, at) = (self.clone(), order.clone(), variable.into());
        Self::new(Node::Derivative(Derivative { variable: variable.clone(), body, order, at }))
    }

    pub fn antiderivative(&self, variable: &Name) -> Self {
        let (body, at) = (self.clone(), variable.into());
        Self::new(Node::Antiderivative(Antiderivative { variable: variable.clone(), body, at }))
    }

    pub fn integral(&self, variable: &Name, low: &Expr, high: &Expr) -> Self {
        let (body, low, high) = (self.clone(), low.clone(), high.clone());
        Self::new(Node::Integral(Integral { variable: variable.clone(), body, low, high }))
    }

    pub fn limit(&self, variable: &Name, to: &Expr, approach: Approach) -> Self {
        Self::new(Node::Limit(LimitOf { variable: variable.clone(), body: self.clone(), to: to.clone(), approach }))
    }

    /// The sum of the terms: 0 for none, and the term itself for one.
    pub fn add_all(terms: impl IntoIterator<Item = Expr>) -> Self {
        Self::joined(terms.into_iter().collect(), 0, Node::Add)
    }

    /// The product of the factors: 1 for none, and the factor itself for one.
    pub fn mul_all(factors: impl IntoIterator<Item = Expr>) -> Self {
        Self::joined(factors.into_iter().collect(), 1, Node::Mul)
    }

    fn joined(mut parts: Vec<Expr>, empty: i64, join: fn(Vec<Expr>) -> Node) -> Self {
        if parts.len() > 1 { Self::new(join(parts)) } else { parts.pop().unwrap_or_else(|| Self::int(empty)) }
    }

    /// The terms of a sum, or the expression alone.
    pub fn terms(&self) -> &[Expr] {
        if let Node::Add(terms) = self.node() { terms } else { std::slice::from_ref(self) }
    }

    /// The factors of a product, or the expression alone.
    pub fn factors(&self) -> &[Expr] {
        if let Node::Mul(factors) = self.node() { factors } else { std::slice::from_ref(self) }
    }
}

operator!(Expr, Add, add, |a, b| Expr::add_all(a.terms().iter().chain([b]).cloned()));
operator!(Expr, Sub, sub, |a, b| Expr::add_all(a.terms().iter().cloned().chain([-b])));
operator!(Expr, Mul, mul, |a, b| Expr::mul_all(a.factors().iter().chain([b]).cloned()));
operator!(Expr, Div, div, |a, b| Expr::new(Node::Div(a.clone(), b.clone())));

impl Neg for &Expr {
    type Output = Expr;
    fn neg(self) -> Expr {
        Expr::new(Node::Neg(self.clone()))
    }
}

impl Neg for Expr {
    type Output = Expr;
    fn neg(self) -> Expr {
        -&self
    }
}

impl From<Fold> for Expr {
    fn from(fold: Fold) -> Self {
        Self::new(Node::Fold(fold))
    }
}

impl From<&Name> for Expr {
    fn from(name: &Name) -> Self {
        Self::new(Node::Letter(name.clone()))
    }
}
