//! Algebra as it is done on paper: it keeps brackets, order and the user's spelling, where a normal form would not.
//! Nothing here is trusted; the kernel checks each line that comes of it.

mod moves;
mod ring;
mod steps;
mod term;
mod tidy;
mod trail;

pub use moves::{Move, end_of};
pub use ring::Ring;
pub use steps::Route;
pub use term::Term;

use crate::terms::tree::is_flat_polynomial;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, Look, Name, Node};

/// The habits of one claim's author, and the budget for rewriting.
#[derive(Clone)]
pub struct Algebra {
    budget: Budget,
    /// The brackets of the claim, so that `1 − r` does not come back as `−(r − 1)`.
    spellings: Vec<Expr>,
    has_decimals: bool,
    /// Whether `sec x` and `log₂ x` are kept whole, rather than taken as the quotients that they stand for.
    keeps_names: bool,
}

impl Algebra {
    pub fn new(claim: &Claim, budget: &Budget) -> Self {
        Self { keeps_names: false, ..Self::of(claim.statement.sides(), budget) }
    }

    /// With the habits that these expressions show.
    pub fn of<'a>(written: impl IntoIterator<Item = &'a Expr>, budget: &Budget) -> Self {
        let mut parts: Vec<_> = written.into_iter().flat_map(Expr::walk).collect();
        parts.reverse();
        let is_decimal = |part: &&Expr| matches!(part.node(), Node::Number(value) if !value.is_integer());
        Self {
            budget: budget.clone(),
            keeps_names: true,
            has_decimals: parts.iter().any(is_decimal),
            spellings: parts.into_iter().filter(|part| is_flat_polynomial(part)).cloned().collect(),
        }
    }

    fn is_kept_whole(&self, expr: &Expr) -> bool {
        self.keeps_names && matches!(expr.look(), Look::Named(name, _) if !["°", "…"].contains(name))
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn has_decimals(&self) -> bool {
        self.has_decimals
    }

    /// A number, as a decimal where the claim has decimals and this one ends soon.
    pub fn number(&self, value: &Rational) -> Expr {
        let scaled = value.abs() * Rational::from(1_000_000);
        let Some(millionths) = scaled.to_i64().filter(|_| self.has_decimals && !value.is_integer()) else {
            return Expr::number(value);
        };
        let digits = format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
        let decimal = Expr::written(Node::Number(value.abs()), Look::Digits(digits.trim_end_matches('0').into()));
        if value.is_negative() { -decimal } else { decimal }
    }

    /// Whether two expressions are equal by the laws of fractions, indices and factorials alone.
    pub fn equal(&self, left: &Expr, right: &Expr) -> bool {
        left == right || self.constant(&(left - right)).is_some_and(|gap| gap.is_zero())
    }

    /// The number that the expression comes to, if its letters all cancel.
    pub fn constant(&self, expr: &Expr) -> Option<Rational> {
        let fraction = Ring::over(self, &[expr]).fraction(expr)?;
        if fraction.bottom.is_empty() || fraction.is_zero() { fraction.top.as_constant() } else { None }
    }

    /// `left − right`, if that is an integer.
    pub fn gap(&self, left: &Expr, right: &Expr) -> Option<i64> {
        self.constant(&(left - right))?.to_i64()
    }

    /// Multiplied out, with like terms collected.
    pub fn expanded(&self, expr: &Expr) -> Expr {
        Ring::over(self, &[expr]).expanded(expr).unwrap_or_else(|| expr.clone())
    }

    /// As one fraction in lowest terms, top and bottom factorised.
    pub fn factored(&self, expr: &Expr) -> Expr {
        self.factors(expr).map_or_else(|| expr.clone(), |term| self.written(&term))
    }

    pub fn factors(&self, expr: &Expr) -> Option<Term> {
        let ring = Ring::over(self, &[expr]);
        ring.factored(&ring.fraction(expr)?)
    }

    /// The shorter of the factored and the expanded form.
    pub fn simplest(&self, expr: &Expr) -> Expr {
        let (factored, expanded) = (self.factored(expr), self.expanded(expr));
        if expanded.size() < factored.size() { expanded } else { factored }
    }

    /// The coefficients of a polynomial in the letter, from the constant up. They may hold anything else.
    pub fn coefficients(&self, expr: &Expr, letter: &Name) -> Option<Vec<Expr>> {
        Ring::over(self, &[expr]).coefficients(expr, letter)
    }

    pub fn degree(&self, expr: &Expr, letter: &Name) -> Option<usize> {
        Some(self.coefficients(expr, letter)?.len().saturating_sub(1))
    }

    /// `a` and `b`, where the expression is `a·letter + b` for a number `a` other than 0.
    pub fn linear(&self, expr: &Expr, letter: &Name) -> Option<(Rational, Expr)> {
        let [offset, slope] = self.coefficients(expr, letter)?.try_into().ok()?;
        Some((slope.as_number()?, self.expanded(&offset)))
    }

    /// The quotient of two expressions, if it is free of the letter.
    pub fn ratio(&self, top: &Expr, bottom: &Expr, letter: &Name) -> Option<Expr> {
        let quotient = self.written(&self.factors(&(top / bottom))?);
        (!quotient.mentions(letter) && quotient.as_i64() != Some(0)).then_some(quotient)
    }
}
