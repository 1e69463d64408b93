//! Writes one product: which factors join, which way round each bracket goes, and their order.

use itertools::Itertools;

use super::atoms::{Atom, Rank};
use super::cost::cost;
use super::{Attempt, GaveUp, Style, Writer};
use crate::cas::{Fraction, factor};
use crate::terms::order::{InOrder, OrderBy};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Node};

/// A constant times distinct factors to powers other than 0.
#[derive(Clone, PartialEq)]
pub(super) struct Product {
    pub constant: Rational,
    pub factors: Vec<(Poly, i64)>,
}

/// What becomes of the minus of a negative product.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Minus {
    /// It is left for the sum, in which it reads well.
    Shown,
    /// It goes into a bracket or a power of -1, if there is one.
    Hidden,
}

/// The kinds of factor, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    NumericRoot,
    Sign,
    Letter,
    Bracket,
    /// A real letter after brackets of counters, as in `(n - 1)d`.
    LateLetter,
    Power,
    Call,
    LongBracket,
}

/// A written term of a sum.
#[derive(Clone)]
pub(super) struct Term {
    pub is_negative: bool,
    /// The term without its sign.
    pub size: Expr,
    pub rank: Rank,
}

/// A written factor.
pub(super) struct Factor {
    pub place: Place,
    pub expr: Expr,
    pub is_below: bool,
}

impl Factor {
    /// A factor to a whole power, in the denominator if that is negative.
    fn new(place: Place, base: Expr, exponent: i64) -> Self {
        let expr = if exponent.abs() == 1 { base } else { base.pow(&Expr::int(exponent.abs())) };
        Self { place, expr, is_below: exponent < 0 }
    }
}

impl Product {
    pub fn of(value: &Fraction, budget: &Budget) -> Attempt<Self> {
        let (constant, above) = factor(&value.top, budget)?;
        let below = value.bottom.iter().map(|(base, exponent)| (base.clone(), -i64::from(*exponent)));
        let factors = above.into_iter().map(|(base, exponent)| (base, exponent.into())).chain(below).collect();
        Ok(Self { constant, factors })
    }

    pub fn exponent(&self, base: &Poly) -> i64 {
        self.factors.iter().find(|(own, _)| own == base).map_or(0, |(_, exponent)| *exponent)
    }

    pub fn multiply(&mut self, base: &Poly, exponent: i64) {
        let total = self.exponent(base) + exponent;
        self.factors.retain(|(own, _)| own != base);
        self.factors.extend((total != 0).then(|| (base.clone(), total)));
        self.factors.sort();
    }

    /// The factors that are single atoms, with their exponents.
    pub fn atoms(&self) -> Vec<(Var, i64)> {
        self.factors.iter().filter_map(|(base, exponent)| Some((base.as_var()?, *exponent))).collect()
    }
}

/// `constant` times the pieces, without its sign.
pub(super) fn assembled(constant: &Rational, pieces: &[Factor]) -> Expr {
    let side = |number: Rational, is_below: bool| {
        let factors = pieces.iter().filter(|piece| piece.is_below == is_below).in_order_of(|piece| piece.place);
        let number = (!number.is_one()).then(|| Expr::number(&number));
        Expr::mul_all(number.into_iter().chain(factors.map(|piece| piece.expr.clone())))
    };
    let (top, bottom) = (side(constant.abs().numer().into(), false), side(constant.denom().into(), true));
    if bottom.as_i64() == Some(1) { top } else { top / bottom }
}

impl Writer<'_> {
    pub fn term(&mut self, mut product: Product, minus: Minus) -> Attempt<Term> {
        self.budget.spend(20 * (1 + product.factors.len() as u64))?;
        for (var, exponent) in product.atoms() {
            if let Atom::Reciprocal(inner) = *self.atom(var) {
                product.multiply(&Poly::var(var), -exponent);
                product.multiply(&Poly::var(inner), -exponent);
            }
        }
        let rank = self.product_rank(&product);
        self.join_fibonacci_numbers(&mut product)?;
        let forms = self.factorial_forms(product).into_iter().map(|form| self.written(form, minus));
        let forms: Vec<(bool, Expr)> = forms.try_collect()?;
        let (is_negative, size) = forms.into_iter().min_by_key(|(_, size)| cost(size)).ok_or(GaveUp)?;
        Ok(Term { is_negative, size, rank })
    }

    fn product_rank(&self, product: &Product) -> Rank {
        let (mut growth, mut degree, mut letters) = (0_i64, 0, Vec::new());
        for (base, exponent) in &product.factors {
            let leading = base.terms().iter().map(|(monomial, _)| self.rank(monomial)).max().unwrap_or_default();
            growth = growth.saturating_add(leading.0.saturating_mul(*exponent));
            degree += leading.1 * exponent;
            letters.extend(leading.2.into_iter().map(|(letter, own)| (letter, own * exponent)));
        }
        // Beside real letters, counters are mere coefficients: `2a + (n - 1)d`.
        let real = product.factors.iter().filter(|(base, _)| self.has_real_letter(base));
        let real_degree: i64 = real.map(|(base, exponent)| i64::from(base.total_degree()) * exponent).sum();
        if self.style == Style::Tidy && real_degree > 0 {
            degree = real_degree;
        }
        (growth, degree, letters.into_iter().in_order().rev().collect())
    }

    /// Whether the product is negative, and its size.
    fn written(&mut self, mut product: Product, minus: Minus) -> Attempt<(bool, Expr)> {
        let mut pieces = self.take_symbolic_powers(&mut product)?;
        if self.style == Style::Tidy {
            self.join_conjugates(&mut product)?;
            self.form_tangents(&mut product);
        }
        self.turn_brackets(&mut product);
        let mut sign_exponent = self.take_signs(&mut product);
        pieces.extend(self.take_exponentials(&mut product, &mut sign_exponent)?);
        if minus == Minus::Hidden && product.constant.is_negative() {
            if sign_exponent.is_zero() {
                self.hide_minus(&mut product);
            } else {
                (sign_exponent, product.constant) = (sign_exponent.plus(1), -&product.constant);
            }
        }
        if !sign_exponent.is_zero() {
            pieces.push(Factor::new(Place::Sign, Expr::int(-1).pow(&self.argument(&sign_exponent.into())?), 1));
        }
        self.join_numeric_roots(&mut product);
        product.factors.order_by(|(base, _)| self.factor_order(base));
        let brackets = product.factors.iter().filter(|(base, exponent)| *exponent > 0 && base.as_var().is_none());
        let counts =
            brackets.map(|(base, _)| base.vars().into_iter().all(|var| self.is_counter(var))).all_equal_value();
        for (base, exponent) in &product.factors {
            let mut piece = self.piece(base, *exponent)?;
            if piece.place == Place::Letter && counts == Ok(true) && !piece.is_below && self.has_real_letter(base) {
                piece.place = Place::LateLetter;
            }
            pieces.push(piece);
        }
        Ok((product.constant.is_negative(), assembled(&product.constant, &pieces)))
    }

    /// Multiplies `(r - 1)(r + 1)` back into `r^2 - 1`, and `(2^n - 1)(2^n + 1)` into `4^n - 1`.
    fn join_conjugates(&self, product: &mut Product) -> Attempt<()> {
        let brackets = product.factors.iter().filter(|(base, _)| base.as_var().is_none()).cloned();
        for ((vars, exponent), family) in brackets.into_group_map_by(|(base, exponent)| (base.vars(), *exponent)) {
            if !(2..=8).contains(&family.len()) {
                continue;
            }
            let whole = family.iter().try_fold(Poly::int(1), |whole, (base, _)| whole.times(base, self.budget))?;
            let is_bare = whole.terms().iter().all(|(_, value)| value.abs().is_one());
            if whole.terms().len() == 2 && (is_bare || !vars.into_iter().all(|var| self.is_counter(var))) {
                family.iter().for_each(|(base, _)| product.multiply(base, -exponent));
                product.multiply(&whole, exponent);
            }
        }
        Ok(())
    }

    /// `sin(x)/cos(x)` is `tan(x)`. Its reciprocal is left, as `1/tan(x)` is undefined at more points.
    fn form_tangents(&mut self, product: &mut Product) {
        for (var, times) in product.atoms() {
            let Some(angle) = self.argument_of(Function::Sin, var).cloned() else { continue };
            let cosine = self.call(Function::Cos, [angle.clone()]);
            if times > 0 && product.exponent(&cosine) == -times {
                product.multiply(&Poly::var(var), -times);
                product.multiply(&cosine, times);
                product.multiply(&self.call(Function::Tan, [angle]), times);
            }
        }
    }

    pub fn has_real_letter(&self, poly: &Poly) -> bool {
        poly.vars().into_iter().any(|var| self.is_letter(var) && !self.is_counter(var))
    }

    /// Makes each bracket lead with a positive term, except that a series has `(1 - x)^2` below the bar.
    fn turn_brackets(&self, product: &mut Product) {
        for (base, exponent) in product.factors.iter_mut().filter(|(base, _)| base.as_var().is_none()) {
            let is_of_series =
                *exponent < 0 && *exponent % 2 == 0 && base.vars().len() == 1 && self.has_real_letter(base);
            if if is_of_series { base.constant_term().is_negative() } else { self.leads_negative(base) } {
                *base = -&*base;
                if *exponent % 2 != 0 {
                    product.constant = -&product.constant;
                }
            }
        }
    }

    /// Turns a difference round, so that `-1/(x - 1)` becomes `1/(1 - x)`.
    fn hide_minus(&self, product: &mut Product) {
        let is_difference = |base: &Poly| base.terms().iter().any(|(_, value)| value.is_negative());
        let candidates = product.factors.iter_mut().filter(|(base, exponent)| exponent % 2 != 0 && is_difference(base));
        if let Some((base, _)) = candidates.max_by_key(|(base, exponent)| (self.has_real_letter(base), *exponent < 0)) {
            *base = -&*base;
            product.constant = -&product.constant;
        }
    }

    /// Simple factors first: `n(n - 1)(n + 2)(2n + 1)(n^2 + 1)`.
    fn factor_order(&self, base: &Poly) -> impl Ord + use<> {
        let shifted = base.as_var().and_then(|var| match self.atom(var) {
            Atom::Call(function, arguments) => Some((*function, &arguments.first()?.top)),
            _ => None,
        });
        let (function, poly) = (shifted.map(|(function, _)| function), shifted.map_or(base, |(_, argument)| argument));
        let name = |var| if let Atom::Letter(letter) = self.atom(var) { Some(letter.clone()) } else { None };
        let letters = poly.vars().into_iter().map(name).in_order().collect_vec();
        let (slopes, constant) = (poly.terms().iter().filter(|(monomial, _)| !monomial.is_one()), poly.constant_term());
        let slope = slopes.map(|(_, value)| value.abs()).max();
        (function, poly.total_degree(), letters.len(), letters, slope, constant.abs(), constant)
    }

    fn piece(&mut self, base: &Poly, exponent: i64) -> Attempt<Factor> {
        let Some(var) = base.as_var() else {
            let place = if self.is_plain(base) { Place::Bracket } else { Place::LongBracket };
            return Ok(Factor::new(place, self.sum(base)?, exponent));
        };
        Ok(match self.atom(var).clone() {
            Atom::Letter(letter) => Factor::new(Place::Letter, letter, exponent),
            Atom::Other(expr) => Factor::new(Place::Call, expr, exponent),
            Atom::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).try_collect()?;
                Factor::new(Place::Call, Expr::new(Node::Call(function, arguments)), exponent)
            }
            Atom::Root(base, degree) => {
                let place = if base.as_constant().is_some() { Place::NumericRoot } else { Place::Power };
                let (base, size) = (self.argument(&base.into())?, Rational::new(exponent.abs(), degree.into()));
                let is_square_root = size == Rational::new(1, 2);
                let root =
                    if is_square_root { Expr::call(Function::Sqrt, [base]) } else { base.pow(&Expr::number(&size)) };
                Factor::new(place, root, exponent.signum())
            }
            // These have been taken out of the product by now.
            Atom::Sign(_) | Atom::Exponential(..) | Atom::Power(..) | Atom::Reciprocal(_) => return Err(GaveUp),
        })
    }
}
