//! Linear forms such as `2n - k + 1`: all the algebra that placing a term in a series needs.

use std::collections::BTreeMap;

use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name, Node};

/// A constant plus multiples of expressions that are not themselves linear.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear {
    pub constant: Rational,
    multiples: BTreeMap<Expr, Rational>,
}

impl Linear {
    pub fn constant(constant: Rational) -> Self {
        Self { constant, multiples: BTreeMap::new() }
    }

    pub fn of(expr: &Expr) -> Self {
        let opaque = || Self { constant: Rational::ZERO, multiples: [(expr.clone(), Rational::ONE)].into() };
        match expr.node() {
            Node::Number(value) => Self::constant(value.clone()),
            Node::Neg(inner) => Self::of(inner).scaled(&-Rational::ONE),
            Node::Add(terms) => terms.iter().fold(Self::constant(Rational::ZERO), |sum, term| sum.add(&Self::of(term))),
            Node::Mul(factors) => {
                let times = |product: Self, factor: Self| match (product.as_constant(), factor.as_constant()) {
                    (Some(scale), _) => Some(factor.scaled(scale)),
                    (_, scale) => scale.map(|scale| product.scaled(scale)),
                };
                factors.iter().map(Self::of).try_fold(Self::constant(Rational::ONE), times).unwrap_or_else(opaque)
            }
            Node::Div(top, bottom) => match bottom.as_number().filter(|bottom| !bottom.is_zero()) {
                Some(bottom) => Self::of(top).scaled(&bottom.recip()),
                None => opaque(),
            },
            _ => opaque(),
        }
    }

    pub fn as_constant(&self) -> Option<&Rational> {
        self.multiples.is_empty().then_some(&self.constant)
    }

    pub fn is_integral(&self) -> bool {
        self.constant.is_integer() && self.multiples.values().all(Rational::is_integer)
    }

    /// Whether it is made of letters and numbers alone.
    fn is_plain(&self) -> bool {
        self.multiples.keys().all(|part| part.as_letter().is_some())
    }

    /// Whether it grows without bound as each of its letters does.
    pub fn rises(&self) -> bool {
        self.is_plain() && self.multiples.values().all(Rational::is_positive)
    }

    /// Whether it falls, or stays as it is, as each of its parts grows.
    pub fn falls(&self) -> bool {
        self.multiples.values().all(Rational::is_negative)
            && (!self.multiples.is_empty() || self.constant.is_negative())
    }

    pub fn add(&self, other: &Self) -> Self {
        let mut multiples = self.multiples.clone();
        for (part, more) in &other.multiples {
            let sum = multiples.remove(part).unwrap_or(Rational::ZERO) + more;
            multiples.extend((!sum.is_zero()).then(|| (part.clone(), sum)));
        }
        Self { constant: &self.constant + &other.constant, multiples }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.add(&other.scaled(&-Rational::ONE))
    }

    pub fn plus(&self, offset: i64) -> Self {
        Self { constant: &self.constant + Rational::from(offset), multiples: self.multiples.clone() }
    }

    pub fn scaled(&self, scale: &Rational) -> Self {
        let multiples =
            self.multiples.iter().filter(|_| !scale.is_zero()).map(|(part, size)| (part.clone(), size * scale));
        Self { constant: &self.constant * scale, multiples: multiples.collect() }
    }

    /// The `b` and `a` of `b·index + a`, where `b` is not zero.
    pub fn in_terms_of(&self, index: &Name) -> Option<(Rational, Self)> {
        let mut rest = self.clone();
        let slope = rest.multiples.remove(&Expr::from(index))?;
        rest.multiples.keys().all(|part| !part.mentions(index)).then_some((slope, rest))
    }

    /// As one would write it: what is added before what is subtracted, and over one denominator.
    pub fn to_expr(&self) -> Expr {
        let unit = self.multiples.values().fold(Rational::ONE.gcd(&self.constant), |unit, size| unit.gcd(size));
        if !unit.is_one() && !self.multiples.is_empty() {
            return self.scaled(&unit.recip()).to_expr() / Expr::number(&unit.recip());
        }
        let term = |(part, size): (&Expr, &Rational)| match size.abs() {
            size if size.is_one() => part.clone(),
            size => Expr::mul_all([Expr::number(&size)].into_iter().chain(part.factors().iter().cloned())),
        };
        let mut terms: Vec<_> = self.multiples.iter().filter(|(_, size)| size.is_positive()).map(term).collect();
        let leads = terms.is_empty() && self.constant.is_positive();
        terms.extend(leads.then(|| Expr::number(&self.constant)));
        terms.extend(self.multiples.iter().filter(|(_, size)| size.is_negative()).map(|multiple| -term(multiple)));
        terms.extend((!leads && !self.constant.is_zero()).then(|| Expr::number(&self.constant)));
        Expr::add_all(terms)
    }
}

/// The expression with like terms collected in each linear part that `is_wanted` accepts.
pub fn collected(expr: &Expr, is_wanted: &impl Fn(&Expr) -> bool) -> Expr {
    if expr.depth() == 1 || !is_wanted(expr) {
        return expr.clone();
    }
    if matches!(expr.node(), Node::Add(_) | Node::Mul(_) | Node::Neg(_)) {
        let linear = Linear::of(expr);
        if linear.is_plain() && linear.is_integral() {
            return linear.to_expr();
        }
    }
    expr.map_children(|child| collected(child, is_wanted))
}

/// `expr + offset`, collected.
pub fn shifted(expr: &Expr, offset: i64) -> Expr {
    if offset == 0 { expr.clone() } else { Linear::of(expr).plus(offset).to_expr() }
}
