//! A product as a number and powers, with its brackets left closed.

use itertools::Itertools;

use super::Algebra;
use crate::terms::order::OrderBy;
use crate::terms::tree::{alike, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Name, Node};

/// A power of a number is left as a power once it has more bits than this.
const EVALUATED_BITS: u64 = 24;

/// The most terms that a product is multiplied out into.
const MOST_TERMS: usize = 200;

/// Factorials whose arguments are at most this far apart cancel.
const FACTORIAL_REACH: i64 = 8;

#[derive(Clone, Debug)]
pub struct Term {
    pub coefficient: Rational,
    /// Bases and exponents. An exponent that starts with a minus sign puts its base below the line.
    pub powers: Vec<(Expr, Expr)>,
}

impl From<Rational> for Term {
    fn from(coefficient: Rational) -> Self {
        Self { coefficient, powers: Vec::new() }
    }
}

impl Term {
    /// The powers that are chosen, and the rest with the coefficient.
    pub fn split(&self, is_chosen: impl Fn(&Expr, &Expr) -> bool) -> (Self, Self) {
        let (chosen, rest) = self.powers.iter().cloned().partition(|(base, exponent)| is_chosen(base, exponent));
        (
            Self { coefficient: Rational::ONE, powers: chosen },
            Self { coefficient: self.coefficient.clone(), powers: rest },
        )
    }

    /// The part that has the letter, and the part that is constant.
    pub fn split_on(&self, letter: &Name) -> (Self, Self) {
        self.split(|base, exponent| base.mentions(letter) || exponent.mentions(letter))
    }

    /// The powers below the line, and the rest with the coefficient.
    pub fn split_at_line(&self) -> (Self, Self) {
        self.split(|_, exponent| below_line(exponent).is_some())
    }

    pub fn has_denominator(&self) -> bool {
        self.powers.iter().any(|(_, exponent)| below_line(exponent).is_some())
    }

    /// In a textbook's order: signs, letters, brackets from small to large, then powers and functions.
    pub fn sorted(mut self) -> Self {
        self.powers.order_by(|(base, exponent)| {
            let rank = match base.node() {
                _ if base.as_i64() == Some(-1) => 0,
                Node::Letter(_) if exponent.as_number().is_some() => 1,
                Node::Add(_) => 2,
                Node::Call(..) | Node::Apply(..) | Node::Fold(_) => 4,
                _ => 3,
            };
            let constant = base.terms().last().and_then(Expr::as_number);
            (
                rank,
                base.terms().first().map(|first| (first.size() > 3, first.size() > 1)),
                base.terms().len(),
                constant,
                base.clone(),
            )
        });
        self
    }
}

/// The exponent that a power has below the line, if that is where it goes.
fn below_line(exponent: &Expr) -> Option<Expr> {
    match (exponent.as_number(), exponent.node()) {
        (Some(value), _) => value.is_negative().then(|| Expr::number(&-value)),
        (_, Node::Neg(inner)) => Some(inner.clone()),
        _ => None,
    }
}

impl Algebra {
    /// The expression as a product of tidy factors.
    pub fn term(&self, expr: &Expr) -> Term {
        let mut term = Term::from(Rational::ONE);
        self.gather(expr, 1, &mut term);
        term
    }

    fn gather(&self, expr: &Expr, times: i64, term: &mut Term) {
        match expr.node() {
            _ if self.is_kept_whole(expr) => self.multiply(term, expr, &Expr::int(times)),
            Node::Number(value) => match value.pow(times) {
                Ok(power) if times.abs() <= 1 || power.bits() <= EVALUATED_BITS => {
                    term.coefficient = &term.coefficient * power;
                }
                _ => term.powers.push((expr.clone(), Expr::int(times))),
            },
            Node::Neg(inner) => {
                if times % 2 != 0 {
                    term.coefficient = -&term.coefficient;
                }
                self.gather(inner, times, term);
            }
            Node::Mul(factors) => factors.iter().for_each(|factor| self.gather(factor, times, term)),
            Node::Div(top, bottom) => {
                self.gather(top, times, term);
                self.gather(bottom, -times, term);
            }
            Node::Pow(base, exponent) => {
                let exponent = below_line(exponent).map_or_else(|| self.index(exponent), |size| -self.index(&size));
                match exponent.as_i64().and_then(|power| i32::try_from(power.checked_mul(times)?).ok()) {
                    Some(power) => self.gather(base, power.into(), term),
                    None => self.multiply(term, &self.bracket(base), &self.scaled_exponent(&exponent, times)),
                }
            }
            _ => match self.bracket(expr) {
                tidy if matches!(
                    tidy.node(),
                    Node::Number(_) | Node::Neg(_) | Node::Mul(_) | Node::Div(..) | Node::Pow(..)
                ) =>
                {
                    self.gather(&tidy, times, term);
                }
                tidy => self.multiply(term, &tidy, &Expr::int(times)),
            },
        }
    }

    fn scaled_exponent(&self, exponent: &Expr, times: i64) -> Expr {
        match (times, below_line(exponent)) {
            (1, _) => exponent.clone(),
            (-1, Some(opposite)) => opposite,
            (-1, None) => -exponent,
            _ => self.exponent(&(Expr::int(times) * exponent)),
        }
    }

    /// An exponent collected, with a minus sign outside where all its letters have one.
    pub(super) fn exponent(&self, exponent: &Expr) -> Expr {
        let collected = self.expanded(exponent);
        let mut letters = collected.terms().iter().filter(|term| term.as_number().is_none()).peekable();
        let is_negative = letters.peek().is_some() && letters.all(|term| matches!(term.node(), Node::Neg(_)));
        let shortest = |exponent: Expr| {
            if exponent.has(|it| matches!(it.node(), Node::Div(..))) { self.factored(&exponent) } else { exponent }
        };
        if is_negative { -shortest(self.expanded(&-collected)) } else { shortest(collected) }
    }

    pub(super) fn multiply(&self, term: &mut Term, base: &Expr, exponent: &Expr) {
        let place = term.powers.iter().position(|(own, _)| alike(own, base));
        let exponent = match place.map(|place| term.powers.remove(place).1) {
            Some(own) => match (own.as_number(), exponent.as_number()) {
                (Some(own), Some(added)) => Expr::number(&(own + added)),
                _ => self.exponent(&(own + exponent)),
            },
            None => exponent.clone(),
        };
        let whole = if base.as_i64() == Some(-1) { self.parity(&exponent) } else { exponent.as_i64() };
        match (base.as_number(), whole) {
            (_, Some(0)) => {}
            (Some(value), _) if value.is_one() => {}
            (Some(_), Some(power)) => self.gather(base, power, term),
            _ => term.powers.insert(place.unwrap_or(term.powers.len()), (base.clone(), exponent)),
        }
    }

    pub fn times(&self, left: &Term, right: &Term) -> Term {
        let mut product = Term { coefficient: &left.coefficient * &right.coefficient, powers: left.powers.clone() };
        right.powers.iter().for_each(|(base, exponent)| self.multiply(&mut product, base, exponent));
        product
    }

    /// The quotient, with factorials cancelled too.
    pub fn over(&self, top: &Term, bottom: &Term) -> Term {
        let powers = bottom.powers.iter().map(|(base, exponent)| (base.clone(), self.scaled_exponent(exponent, -1)));
        let mut quotient = self.times(top, &Term { coefficient: bottom.coefficient.recip(), powers: powers.collect() });
        while let Some((larger, smaller, gap, sign)) = self.cancelling_factorials(&quotient) {
            self.multiply(&mut quotient, &larger.factorial(), &Expr::int(-sign));
            self.multiply(&mut quotient, &smaller.factorial(), &Expr::int(sign));
            (0..gap).for_each(|step| self.gather(&larger.plus(-step), sign, &mut quotient));
        }
        quotient
    }

    /// The arguments of two factorials on opposite sides of the line, their gap, and the side of the larger.
    fn cancelling_factorials(&self, term: &Term) -> Option<(Expr, Expr, i64, i64)> {
        let factorials = term.powers.iter().filter_map(|(base, exponent)| {
            Some((base.as_call(Function::Factorial)?.first()?, exponent.as_i64()?.signum()))
        });
        factorials.clone().cartesian_product(factorials).find_map(|((larger, side), (smaller, other_side))| {
            let gap =
                self.gap(larger, smaller).filter(|gap| (1..=FACTORIAL_REACH).contains(gap) && side != other_side)?;
            Some((larger.clone(), smaller.clone(), gap, side))
        })
    }

    pub fn written(&self, term: &Term) -> Expr {
        let size = self.number(&term.coefficient.abs());
        let (top, bottom) = match size.node() {
            Node::Div(top, bottom) => (top.clone(), bottom.clone()),
            _ => (size.clone(), Expr::int(1)),
        };
        let [mut top, mut bottom] =
            [top, bottom].map(|number| Vec::from_iter((number.as_i64() != Some(1)).then_some(number)));
        let raised =
            |base: &Expr, exponent: &Expr| if exponent.as_i64() == Some(1) { base.clone() } else { base.pow(exponent) };
        for (base, exponent) in &term.powers {
            match below_line(exponent) {
                Some(exponent) => bottom.push(raised(base, &exponent)),
                None => top.push(raised(base, exponent)),
            }
        }
        let size = if bottom.is_empty() { Expr::mul_all(top) } else { Expr::mul_all(top) / Expr::mul_all(bottom) };
        match &term.coefficient {
            zero if zero.is_zero() => Expr::int(0),
            negative if negative.is_negative() => -size,
            _ => size,
        }
    }

    /// The term with `2/2ⁿ⁺¹` as `1/2ⁿ`.
    pub fn absorbed(&self, term: &Term) -> Term {
        let mut term = term.clone();
        for (base, exponent) in term.powers.clone() {
            let divides = |value: &Rational| {
                value > &Rational::ONE && (Rational::from(term.coefficient.numer()) / value).is_integer()
            };
            let has_offset = below_line(&exponent).is_some_and(|size| size.terms().len() > 1);
            if let Some(value) = base.as_number().filter(|value| has_offset && value.is_integer() && divides(value)) {
                term.coefficient = term.coefficient / value;
                self.multiply(&mut term, &base, &Expr::int(1));
            }
        }
        term
    }

    /// The tidy product of two expressions.
    pub fn product(&self, left: &Expr, right: &Expr) -> Expr {
        self.written(&self.term(&(left * right)))
    }

    /// The terms that multiplying out the chosen brackets gives, before any are collected.
    pub fn multiplied_out(&self, expr: &Expr, opens: &impl Fn(&Expr) -> bool) -> Option<Vec<Term>> {
        let mut all = Vec::new();
        for summand in signed_terms(expr) {
            let is_open = |base: &Expr, exponent: &Expr| {
                matches!(base.node(), Node::Add(_)) && exponent.as_i64().is_some_and(|power| power > 0) && opens(base)
            };
            let (brackets, rest) = self.term(&summand).split(is_open);
            let mut terms = vec![rest];
            for (base, exponent) in &brackets.powers {
                // A power of a bracket is expanded in one go, as from Pascal's triangle.
                let bracket =
                    if exponent.as_i64() == Some(1) { base.clone() } else { self.expanded(&base.pow(exponent)) };
                if *exponent != Expr::int(1) && !matches!(bracket.node(), Node::Add(_)) {
                    terms.iter_mut().for_each(|term| *term = self.times(term, &self.term(&bracket)));
                    continue;
                }
                let inner = self.multiplied_out(&bracket, opens)?;
                if terms.len() * inner.len() > MOST_TERMS {
                    return None;
                }
                terms = terms.iter().cartesian_product(&inner).map(|(left, right)| self.times(left, right)).collect();
            }
            all.extend(terms.into_iter().filter(|term| !term.coefficient.is_zero()).map(Term::sorted));
        }
        Some(all)
    }

    pub fn sum(&self, terms: &[Term]) -> Expr {
        Expr::add_all(terms.iter().map(|term| self.written(term)))
    }

    /// The greatest factor that the terms share, over their least common denominator.
    pub fn common_factor(&self, terms: &[Term]) -> Term {
        let size = terms.iter().fold(Rational::ZERO, |size, term| size.gcd(&term.coefficient));
        let are_negative = terms.iter().all(|term| term.coefficient.is_negative());
        let mut common = Term::from(if are_negative { -size } else { size });
        let mut seen: Vec<&Expr> = Vec::new();
        for (base, _) in terms.iter().flat_map(|term| &term.powers) {
            if seen.iter().any(|earlier| self.is_kin(earlier, base)) {
                continue;
            }
            seen.push(base);
            let zero = (base.clone(), Expr::int(0));
            let own = |term: &Term| term.powers.iter().find(|(own, _)| self.is_kin(own, base)).unwrap_or(&zero).clone();
            let least = terms.iter().map(own).reduce(|least, next| self.lesser_power(least, next));
            common.powers.extend(least.filter(|(_, exponent)| exponent.as_i64() != Some(0)));
        }
        common.sorted()
    }

    /// Whether two bases are the same, or are factorials of which one divides the other.
    fn is_kin(&self, left: &Expr, right: &Expr) -> bool {
        match (left.as_call(Function::Factorial), right.as_call(Function::Factorial)) {
            (Some([left]), Some([right])) => self.gap(left, right).is_some_and(|gap| gap.abs() <= FACTORIAL_REACH),
            _ => alike(left, right),
        }
    }

    fn lesser_power(&self, left: (Expr, Expr), right: (Expr, Expr)) -> (Expr, Expr) {
        let gap = self.exponent(&(&left.1 - &right.1));
        if let (Some(0), Some([own]), Some([other])) =
            (gap.as_i64(), left.0.as_call(Function::Factorial), right.0.as_call(Function::Factorial))
        {
            let is_smaller = self.gap(own, other).is_some_and(|gap| gap < 0);
            return if is_smaller == below_line(&left.1).is_none() { left } else { right };
        }
        let is_mixed = gap.terms().iter().any(|term| term.as_number().is_none() && matches!(term.node(), Node::Neg(_)));
        match below_line(&gap) {
            Some(_) => left,
            None if is_mixed => (left.0, Expr::int(0)),
            None => right,
        }
    }
}
