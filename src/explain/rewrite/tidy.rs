//! Putting a value for a letter, and the small simplifications that nobody writes a line for.

use super::{Algebra, Ring};
use crate::terms::tree::{alike, is_flat_polynomial, is_polynomial, rewritten, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Look, Name, Node, Point};
use crate::trusted::kernel::evaluate;

/// A sum with at most this many terms is written out where its bounds are known.
const WRITTEN_OUT: i64 = 12;

impl Algebra {
    /// The expression at a value of the letter: `(k+1)(k+2)/2`, not `(k+1)((k+1)+1)/2`.
    pub fn at(&self, expr: &Expr, letter: &Name, value: &Expr) -> Expr {
        if expr.mentions(letter) { self.tidy(&expr.substitute(letter, value)) } else { expr.clone() }
    }

    pub fn term_at(&self, fold: &Fold, index: &Expr) -> Expr {
        self.at(&fold.body, &fold.index, index)
    }

    /// Does the arithmetic of numbers and indices, and leaves every other bracket as it is.
    pub fn tidy(&self, expr: &Expr) -> Expr {
        match expr.node() {
            _ if self.is_kept_whole(expr) => expr.clone(),
            Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity => {
                expr.with_look(match expr.look() {
                    Look::Bracketed => Look::Plain,
                    look => look.clone(),
                })
            }
            Node::Add(_) => self.tidy_sum(expr),
            Node::Neg(_) | Node::Mul(_) | Node::Div(..) | Node::Pow(..) => self.written(&self.term(expr)),
            Node::Call(..) | Node::Apply(..) => {
                let call = expr.map_children(|argument| self.index(argument));
                let value = self.value(&call).filter(|value| value.bits() < 32);
                value.map_or(call, |value| Expr::number(&value))
            }
            Node::Fold(fold) => {
                let (low, high) = (self.index(&fold.low), self.index(&fold.high));
                let look = match expr.look() {
                    Look::Dots { leading, trailing } => {
                        let shown = |terms: &[Expr]| terms.iter().map(|term| self.inner_arithmetic(term)).collect();
                        Look::Dots { leading: shown(leading), trailing: shown(trailing) }
                    }
                    _ => Look::Plain,
                };
                Expr::written(
                    Node::Fold(Fold { low, high, body: self.inner_arithmetic(&fold.body), ..fold.clone() }),
                    look,
                )
            }
            _ => expr.clone(),
        }
    }

    /// The exact value of an expression that has no letters and no `let`.
    pub fn value(&self, expr: &Expr) -> Option<Rational> {
        let is_closed = expr.is_closed() && !expr.has(|part| matches!(part.node(), Node::Apply(..)));
        is_closed.then(|| evaluate(expr, &[], &Point::new(), 64, &self.budget).ok()?.exact().cloned())?
    }

    fn tidy_sum(&self, expr: &Expr) -> Expr {
        if let Some(collected) = self.collected_linear(expr) {
            return collected;
        }
        let mut terms: Vec<Expr> = expr.terms().iter().flat_map(|term| signed_terms(&self.tidy(term))).collect();
        let numbers: Vec<Rational> = terms.iter().filter_map(Expr::as_number).collect();
        if numbers.len() > 1 {
            terms.retain(|term| term.as_number().is_none());
            terms.push(self.number(&numbers.into_iter().fold(Rational::ZERO, |sum, number| sum + number)));
        }
        terms.retain(|term| term.as_i64() != Some(0));
        Expr::add_all(terms)
    }

    /// A polynomial of degree at most 1 with whole coefficients, collected. One that already is keeps its order.
    fn collected_linear(&self, expr: &Expr) -> Option<Expr> {
        let ring = is_polynomial(expr).then(|| Ring::over(self, &[expr]))?;
        let poly = ring.poly(expr).filter(|poly| poly.total_degree() <= 1)?;
        if poly.as_constant().is_none() && !poly.content().is_integer() {
            return None;
        }
        let collected = ring.polynomial(&poly);
        Some(if is_flat_polynomial(expr) && alike(expr, &collected) {
            Expr::add_all(expr.terms().iter().map(|term| self.tidy(term)))
        } else {
            collected
        })
    }

    /// An exponent, an argument or a bound: `2k + 2` rather than `2(k+1)`.
    pub fn index(&self, expr: &Expr) -> Expr {
        self.collected_linear(expr).unwrap_or_else(|| self.tidy(expr))
    }

    /// A factor. A polynomial with brackets inside it is multiplied out.
    pub(super) fn bracket(&self, expr: &Expr) -> Expr {
        let tidy = self.tidy(expr);
        let has_inner_bracket = tidy.walk().skip(1).any(|part| matches!(part.node(), Node::Add(_)));
        let is_opened = matches!(tidy.node(), Node::Add(_)) && has_inner_bracket && is_polynomial(&tidy);
        let is_shifted = |part: &Expr| matches!(part.node(), Node::Pow(base, _) if matches!(base.node(), Node::Add(_)));
        if is_opened && tidy.letters().len() == 1 && tidy.has(is_shifted) { self.expanded(&tidy) } else { tidy }
    }

    /// The expression at a value, with only its brackets and indices worked out: `1×2×3/6`.
    pub fn plugged(&self, expr: &Expr, letter: &Name, value: &Expr) -> Expr {
        self.inner_arithmetic(&expr.substitute(letter, value))
    }

    pub fn inner_arithmetic(&self, expr: &Expr) -> Expr {
        let inner = |part: &Expr| match part.node() {
            Node::Add(_) if is_polynomial(part) && part.is_closed() => self.tidy(part),
            Node::Add(_) => self.collected_linear(part).unwrap_or_else(|| self.inner_arithmetic(part)),
            _ => self.inner_arithmetic(part),
        };
        match expr.node() {
            Node::Pow(base, exponent) => inner(base).pow(&self.index(exponent)),
            Node::Call(Function::Floor | Function::Ceil | Function::Mod, _) => {
                expr.map_children(|argument| self.inner_arithmetic(argument))
            }
            Node::Call(..) | Node::Apply(..) => expr.map_children(|argument| self.index(argument)),
            Node::Fold(_) => self.tidy(expr),
            Node::Count(..) => expr.clone(),
            Node::Add(_) if !expr.is_closed() => {
                self.collected_linear(expr).unwrap_or_else(|| expr.map_children(|term| self.inner_arithmetic(term)))
            }
            Node::Mul(factors) => {
                // `1×2` shows where its numbers came from, but `1H₁` and `1x` only puzzle.
                let is_symbolic = |factor: &Expr| {
                    !factor.is_closed()
                        || matches!(factor.node(), Node::Call(function, _) if *function != Function::Factorial)
                        || matches!(factor.node(), Node::Apply(..))
                };
                let factors: Vec<Expr> = factors.iter().map(inner).collect();
                let keeps_ones = !factors.iter().any(is_symbolic);
                Expr::mul_all(factors.into_iter().filter(|factor| keeps_ones || factor.as_i64() != Some(1)))
            }
            _ => expr.map_children(inner),
        }
    }

    /// One term of a series as it is shown among others: `1×2` and `2²`, but `r` for `1·r¹`.
    pub fn shown_term(&self, fold: &Fold, index: &Expr) -> Expr {
        let plugged = self.plugged(&fold.body, &fold.index, index);
        let has_power =
            |power| plugged.has(|part| matches!(part.node(), Node::Pow(_, own) if own.as_i64() == Some(power)));
        match plugged.node() {
            _ if !plugged.letters().is_empty() => self.tidy(&plugged),
            Node::Add(_) => self.tidy(&plugged),
            _ if is_polynomial(&fold.body) && self.degree(&fold.body, &fold.index) == Some(1) => self.tidy(&plugged),
            _ if plugged.has(|part| part.as_i64() == Some(-1)) || has_power(0) => self.tidy(&plugged),
            _ if has_power(1) => rewritten(&plugged, &mut |part| match part.node() {
                Node::Pow(base, exponent) if exponent.as_i64() == Some(1) => Some(base.clone()),
                _ => None,
            }),
            _ => plugged,
        }
    }

    /// The sum or product with its first three terms, dots and its last terms.
    pub fn dotted(&self, fold: &Fold, trailing: i64) -> Expr {
        let term = |index: Expr| self.shown_term(fold, &self.index(&index));
        let leading = (0..3).map(|step| term(fold.low.plus(step))).collect();
        let trailing =
            (0..trailing).rev().filter(|_| !fold.is_infinite()).map(|step| term(fold.high.plus(-step))).collect();
        Expr::written(Node::Fold(fold.clone()), Look::Dots { leading, trailing })
    }

    /// The number of terms, if the bounds fix it.
    pub fn length(&self, fold: &Fold) -> Option<i64> {
        (!fold.is_infinite()).then(|| Some(self.gap(&fold.high, &fold.low)?.checked_add(1)?.max(0)))?
    }

    /// The expression with each short sum or product written term by term.
    pub fn written_out(&self, expr: &Expr) -> Expr {
        rewritten(expr, &mut |part| {
            let fold = part.as_fold()?;
            let length = self.length(fold).filter(|length| *length <= WRITTEN_OUT)?;
            if length == 1 {
                return Some(self.written_out(&self.plugged(&fold.body, &fold.index, &fold.low)));
            }
            let terms =
                (0..length).map(|step| self.written_out(&self.shown_term(fold, &self.index(&fold.low.plus(step)))));
            Some(if fold.kind == FoldKind::Sum { Expr::add_all(terms) } else { Expr::mul_all(terms) })
        })
    }
}
