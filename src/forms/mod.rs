//! Equal forms of an expression, written as a textbook would print them.
//!
//! An expression is read as a rational function of atoms (`atoms`). That is cut into terms in several ways (`sums`),
//! each term is written as a product (`product`, `powers`, `sequences`), and the shortest result wins (`cost`).
//! A result is defined wherever its input is, except that an empty sum of reciprocals may become `harmonic(-1)`.

mod atoms;
mod cost;
mod powers;
mod product;
mod sequences;
mod sums;
mod variants;

use rustc_hash::FxHashMap;

use self::atoms::Atom;
use self::cost::{cost, has_brackets};
use self::product::Term;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::expr::Expr;
use crate::trusted::limits::Limit;

/// Steps that one expression may take. Looks are not worth more.
const STEPS: u64 = 30_000_000;

/// One fraction with its numerator and denominator factored, such as `n(n+1)(2n+1)/6`.
pub fn factored(expr: &Expr, budget: &Budget) -> Expr {
    rewritten(expr, Style::Factored, budget).unwrap_or_else(|_| expr.clone())
}

/// Multiplied out, with the highest powers first.
pub fn expanded(expr: &Expr, budget: &Budget) -> Expr {
    rewritten(expr, Style::Expanded, budget).unwrap_or_else(|_| expr.clone())
}

/// The form that a textbook would most likely choose, such as `2 - (n+2)/2^n`.
pub fn tidy(expr: &Expr, budget: &Budget) -> Expr {
    // Multiplying out can lose a structure, as in `(a+b)^5 + c`, that no candidate finds again.
    let is_no_worse = |tidied: &Expr| !has_brackets(expr) || cost(tidied) <= cost(expr) * 5 / 4 + 6;
    rewritten(expr, Style::Tidy, budget).ok().filter(is_no_worse).unwrap_or_else(|| expr.clone())
}

fn rewritten(expr: &Expr, style: Style, budget: &Budget) -> Attempt<Expr> {
    let budget = &budget.at_most(STEPS);
    let mut writer = Writer { style, budget, atoms: Vec::new(), decimals: Vec::new(), sums: FxHashMap::default() };
    let value = writer.read(expr)?;
    let value = writer.related(value)?;
    let mut best = writer.write(&value)?;
    if style == Style::Tidy {
        for variant in writer.variants(&value)? {
            best = std::cmp::min_by_key(best, writer.write(&variant)?, cost);
        }
    }
    Ok(best)
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Factored,
    Expanded,
    Tidy,
}

/// A limit was reached, or the expression divides by zero.
struct GaveUp;

impl From<Limit> for GaveUp {
    fn from(_: Limit) -> Self {
        Self
    }
}

type Attempt<T> = Result<T, GaveUp>;

/// What is known while one expression is rewritten.
struct Writer<'a> {
    style: Style,
    budget: &'a Budget,
    /// What each variable stands for.
    atoms: Vec<Atom>,
    /// The bases of powers that were written as decimals.
    decimals: Vec<(Rational, Expr)>,
    /// The polynomials that have been written as sums.
    sums: FxHashMap<Poly, Vec<Term>>,
}

#[cfg(test)]
mod tests;
