//! The ways to cut a rational function into terms, and the order of the terms.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::atoms::{Atom, as_poly};
use super::cost::cost;
use super::product::{Minus, Product, Term};
use super::{Attempt, Style, Writer};
use crate::cas::Fraction;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Node};

/// A polynomial with more terms than this is only factored.
const MOST_TERMS_GROUPED: usize = 60;

/// How much lighter a whole part and a remainder must be to be preferred to one fraction.
const REMAINDER_HANDICAP: u64 = 3;

/// What the terms of one group have in common.
#[derive(Clone, Copy)]
enum Grouping {
    /// Their atoms, and the letters that are bases of powers, as in `n x^(n+1) - (n+1) x^n`.
    Atoms,
    /// All but their counters, as in `2a + (n-1) d`.
    AtomsAndRealLetters,
    /// All but their letters and which Fibonacci numbers they have, as in `n (fib(n) + fib(n+1)) + 1`.
    AtomsUpToShifts,
    /// All but which Fibonacci numbers they have.
    AllUpToShifts,
}

/// The minus goes on the first factor, as the reader puts it.
fn negated(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Mul(factors) => {
            Expr::mul_all(factors.iter().enumerate().map(|(place, own)| if place == 0 { -own } else { own.clone() }))
        }
        Node::Div(top, bottom) => negated(top) / bottom,
        _ => -expr,
    }
}

/// The sum, highest rank first, but not starting with a minus if that can be helped.
pub(super) fn joined(terms: &[Term], style: Style) -> Expr {
    let mut terms = terms.iter().sorted_by(|a, b| b.rank.cmp(&a.rank)).collect_vec();
    if style != Style::Expanded && terms.first().is_some_and(|first| first.is_negative) {
        if terms.last().is_some_and(|last| !last.is_negative && last.rank.0 == 0)
            && terms.iter().filter(|term| !term.is_negative).count() == 1
        {
            terms.reverse();
        } else if let Some(place) = terms.iter().position(|term| !term.is_negative) {
            terms[..=place].rotate_right(1);
        }
    }
    Expr::add_all(terms.iter().enumerate().map(|(place, term)| match (term.is_negative, place) {
        (false, _) => term.size.clone(),
        (true, 0) => negated(&term.size),
        (true, _) => -&term.size,
    }))
}

/// The first of the lightest.
fn lightest(candidates: Vec<Vec<Term>>) -> Vec<Term> {
    candidates.into_iter().min_by_key(|terms| cost(&joined(terms, Style::Tidy))).unwrap_or_default()
}

impl Writer<'_> {
    pub fn write(&mut self, value: &Fraction) -> Attempt<Expr> {
        let terms = match self.style {
            _ if value.is_zero() => Vec::new(),
            Style::Factored => vec![self.as_product(value, Minus::Hidden)?],
            Style::Tidy => self.best_terms(value, Minus::Hidden)?,
            Style::Expanded if value.bottom.iter().all(|(factor, _)| factor.as_var().is_some()) => {
                let spread = self.spread(value, |_, _| true);
                self.monomials(&spread.top)?
            }
            Style::Expanded => {
                let mut bottom = Poly::from(Rational::from(value.top.content().denom()));
                if self.leads_negative(&value.denominator()) {
                    bottom = -bottom;
                }
                let (top, bottom) = (&value.top * &bottom, value.denominator() * bottom);
                return Ok(self.sum(&top)? / self.sum(&bottom)?);
            }
        };
        Ok(joined(&terms, self.style))
    }

    /// An exponent or an argument: `2n + 2` is not factored there.
    pub fn argument(&mut self, value: &Fraction) -> Attempt<Expr> {
        match as_poly(value).filter(|poly| poly.total_degree() <= 1 && poly.content().is_integer()) {
            Some(linear) => Ok(joined(&self.monomials(linear)?, Style::Tidy)),
            None => self.write(value),
        }
    }

    /// A polynomial written as a sum, as it stands between brackets.
    pub fn sum(&mut self, poly: &Poly) -> Attempt<Expr> {
        Ok(joined(&self.sum_terms(poly)?, self.style))
    }

    fn sum_terms(&mut self, poly: &Poly) -> Attempt<Vec<Term>> {
        if let Some(known) = self.sums.get(poly) {
            return Ok(known.clone());
        }
        let mut candidates = if self.style == Style::Tidy { self.grouped(&poly.clone().into())? } else { Vec::new() };
        if candidates.is_empty() || poly.vars().into_iter().all(|var| self.is_letter(var) && !self.is_counter(var)) {
            candidates.insert(0, self.monomials(poly)?);
        }
        let best = lightest(candidates);
        self.sums.insert(poly.clone(), best.clone());
        Ok(best)
    }

    fn monomials(&mut self, poly: &Poly) -> Attempt<Vec<Term>> {
        let term = |(monomial, value): &(Monomial, Rational)| {
            let powers = monomial.powers().iter().map(|&(var, exponent)| (Poly::var(var), i64::from(exponent)));
            self.term(Product { constant: value.clone(), factors: powers.collect() }, Minus::Shown)
        };
        poly.terms().iter().map(term).collect()
    }

    fn as_product(&mut self, value: &Fraction, minus: Minus) -> Attempt<Term> {
        self.term(Product::of(value, self.budget)?, minus)
    }

    /// The value as one product; or as its terms, if that product is nothing but a sum.
    fn as_summand(&mut self, value: &Fraction, minus: Minus) -> Attempt<Vec<Term>> {
        let term = self.as_product(value, minus)?;
        match as_poly(value) {
            Some(poly) if matches!(term.size.node(), Node::Add(_)) => self.sum_terms(poly),
            _ => Ok(vec![term]),
        }
    }

    fn best_terms(&mut self, value: &Fraction, minus: Minus) -> Attempt<Vec<Term>> {
        let mut candidates = vec![self.as_summand(value, minus)?];
        if value.top.terms().len() > MOST_TERMS_GROUPED || (value.bottom.is_empty() && self.is_plain(&value.top)) {
            return Ok(candidates.remove(0));
        }
        let spread = self.spread(value, |writer, var| !writer.is_letter(var));
        if spread != *value {
            candidates.extend(self.grouped(&spread)?);
        }
        let decaying =
            self.spread(value, |writer, var| matches!(writer.atom(var), Atom::Exponential(..) | Atom::Power(..)));
        if decaying != *value {
            candidates.push(self.as_summand(&decaying, minus)?);
        }
        candidates.extend(self.grouped(value)?);
        candidates.extend(self.with_plain_part_apart(&spread)?);
        let best = lightest(candidates);
        Ok(match self.with_remainder(value)? {
            Some(terms)
                if cost(&joined(&terms, self.style)) + REMAINDER_HANDICAP < cost(&joined(&best, self.style)) =>
            {
                terms
            }
            _ => best,
        })
    }

    /// Moves the chosen atoms from the denominator into each term of the numerator.
    fn spread(&mut self, value: &Fraction, is_chosen: impl Fn(&Self, Var) -> bool) -> Fraction {
        let mut spread = Fraction::from(value.top.clone());
        for (factor, exponent) in &value.bottom {
            let Some(var) = factor.as_var().filter(|&var| is_chosen(self, var)) else {
                spread.bottom.push((factor.clone(), *exponent));
                continue;
            };
            let reciprocal = self.var(Atom::Reciprocal(var)).as_var().unwrap_or(var);
            let divided = spread.top.terms().iter().map(|(monomial, value)| {
                let (own, rest) = monomial.split(|own| own == var);
                let above = Monomial::power(var, own.total_degree().saturating_sub(*exponent));
                let below = Monomial::power(reciprocal, exponent.saturating_sub(own.total_degree()));
                (rest.times(&above).times(&below), value.clone())
            });
            spread.top = divided.collect();
        }
        spread
    }

    fn group_key(&self, monomial: &Monomial, grouping: Grouping) -> (Monomial, u32) {
        let ignores_shifts = matches!(grouping, Grouping::AtomsUpToShifts | Grouping::AllUpToShifts);
        let (shifting, rest) = monomial.split(|var| ignores_shifts && self.argument_of(Function::Fib, var).is_some());
        let (shared, _) = rest.split(|var| match grouping {
            Grouping::Atoms | Grouping::AtomsUpToShifts => !self.is_letter(var) || self.is_base(var),
            Grouping::AtomsAndRealLetters => !self.is_counter(var),
            Grouping::AllUpToShifts => true,
        });
        (shared, shifting.total_degree())
    }

    /// For each grouping, the sum of the groups, each of them factored.
    fn grouped(&mut self, value: &Fraction) -> Attempt<Vec<Vec<Term>>> {
        use Grouping::{AllUpToShifts, Atoms, AtomsAndRealLetters, AtomsUpToShifts};
        let has_fibonacci = value.top.vars().into_iter().any(|var| self.argument_of(Function::Fib, var).is_some());
        let groupings = [Atoms, AtomsAndRealLetters, AtomsUpToShifts, AllUpToShifts];
        let partitions = groupings[..if has_fibonacci { 4 } else { 2 }].iter().map(|&grouping| {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for term in value.top.terms() {
                groups.entry(self.group_key(&term.0, grouping)).or_default().push(term.clone());
            }
            groups.into_values().map(Poly::from_iter).collect_vec()
        });
        let partitions = partitions.filter(|groups| groups.len() > 1).dedup().collect_vec();
        let mut candidates = Vec::new();
        for groups in partitions.into_iter().filter(|_| value.top.terms().len() <= MOST_TERMS_GROUPED) {
            let mut terms = Vec::new();
            for group in groups {
                let part = Fraction::cancelled(group, value.bottom.clone(), self.budget)?;
                let mut forms = vec![self.as_summand(&part, Minus::Shown)?];
                if let Some(poly) = as_poly(&part).filter(|poly| self.is_plain(poly) && poly.vars().len() == 1) {
                    forms.push(self.monomials(poly)?);
                }
                terms.extend(lightest(forms));
            }
            candidates.push(terms);
        }
        Ok(candidates)
    }

    /// The terms that have only letters, and one product for all the others: `(4^n - 1)/3 + n`.
    fn with_plain_part_apart(&mut self, value: &Fraction) -> Attempt<Option<Vec<Term>>> {
        let is_plain = |(monomial, _): &(Monomial, _)| monomial.powers().iter().all(|&(var, _)| self.is_letter(var));
        let (plain, others): (Vec<_>, Vec<_>) = value.top.terms().iter().cloned().partition(is_plain);
        let has_denominator = !value.bottom.is_empty() || !value.top.content().is_integer();
        if plain.is_empty() || others.is_empty() || !has_denominator {
            return Ok(None);
        }
        let part = |terms: Vec<_>| Fraction::cancelled(terms.into_iter().collect(), value.bottom.clone(), self.budget);
        let (plain, others) = (part(plain)?, part(others)?);
        Ok(Some([self.as_summand(&others, Minus::Shown)?, self.as_summand(&plain, Minus::Shown)?].concat()))
    }

    /// The whole part and what remains: `1/18 - 1/(3(n+1)(n+2)(n+3))`.
    fn with_remainder(&mut self, value: &Fraction) -> Attempt<Option<Vec<Term>>> {
        let one = Fraction::from(Poly::int(1));
        let divisor = one.top_over(&value.bottom, self.budget)?;
        let Some((lead, lead_value)) = divisor.terms().last().filter(|_| !value.bottom.is_empty()) else {
            return Ok(None);
        };
        let (mut whole, mut rest) = (Poly::ZERO, value.top.clone());
        while let Some(step) =
            rest.terms().iter().rev().find_map(|(own, value)| Some(Poly::term(own.over(lead)?, value / lead_value)))
        {
            self.budget.spend(rest.terms().len() as u64)?;
            (rest, whole) = (rest - divisor.times(&step, self.budget)?, whole + step);
        }
        if whole.is_zero() || rest.is_zero() {
            return Ok(None);
        }
        let rest = Fraction { top: rest, bottom: value.bottom.clone() };
        Ok(Some([self.as_summand(&whole.into(), Minus::Shown)?, self.as_summand(&rest, Minus::Shown)?].concat()))
    }
}
