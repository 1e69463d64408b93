//! Joins the powers in a product: `6*2^n*3^n` is `6^(n+1)`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::atoms::Atom;
use super::cost::cost;
use super::product::{Factor, Place, Product, assembled};
use super::{Attempt, GaveUp, Writer};
use crate::cas::Fraction;
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function, Node};

/// The bits of the largest base that is made by multiplying out, as `4^n` is from `2^(2n)`.
const BASE_BITS: u64 = 10;

/// A number to a variable power, above or below the bar.
#[derive(Clone)]
struct Exponential {
    base: Rational,
    exponent: Poly,
    is_below: bool,
}

impl Exponential {
    /// The product of these bases to these multiples of `direction`, with the common multiple left in the exponent.
    fn of(powers: &[(Rational, Rational)], direction: &Poly, is_below: bool) -> Attempt<Option<Self>> {
        let common = powers.iter().fold(Rational::ZERO, |common, (_, times)| common.gcd(times));
        let mut base = Rational::ONE;
        for (prime, times) in powers {
            base = base * prime.pow((times / &common).to_i64().ok_or(GaveUp)?)?;
        }
        Ok((!powers.is_empty()).then(|| Self { base, exponent: direction.scaled(&common), is_below }))
    }

    /// The same power with the exponent's whole factor moved into the base, if that stays small.
    fn with_larger_base(&self) -> Option<Self> {
        let times = self.exponent.content().to_i64().filter(|times| (2..=BASE_BITS as i64).contains(times))?;
        let base = self.base.pow(times).ok().filter(|base| base.bits() <= BASE_BITS)?;
        Some(Self { base, exponent: self.exponent.scaled(&Rational::new(1, times)), is_below: self.is_below })
    }

    /// Takes in the constant's numerator or denominator, if that is a power of the base.
    fn absorb(&mut self, constant: &mut Rational) {
        let parts = [constant.abs(), constant.abs().numer().into(), Rational::from(constant.denom()).recip()];
        for part in parts.iter().filter(|part| !part.is_one()) {
            let estimate = (part.to_f64().ln() / self.base.abs().to_f64().ln()).round().clamp(-64.0, 64.0) as i64;
            if let Some(power) = self.base.pow(estimate).ok().filter(|power| power.abs() == *part) {
                *constant = &*constant / power;
                self.exponent = self.exponent.plus(if self.is_below { -estimate } else { estimate });
                return;
            }
        }
    }
}

impl Writer<'_> {
    /// Removes the powers of bases that are not numbers, with the copies of their bases, and writes them.
    pub fn take_symbolic_powers(&mut self, product: &mut Product) -> Attempt<Vec<Factor>> {
        let mut powers: Vec<(Fraction, Poly, bool)> = Vec::new();
        for (var, times) in product.atoms() {
            let Atom::Power(base, exponent) = self.atom(var) else { continue };
            let exponent = exponent.scaled(&times.into());
            match powers.iter_mut().find(|(known, ..)| known == base) {
                Some((_, total, is_below)) => (*total, *is_below) = (&*total + exponent, *is_below && times < 0),
                None => powers.push((base.clone(), exponent, times < 0)),
            }
            product.multiply(&Poly::var(var), -times);
        }
        let mut pieces = Vec::new();
        for (base, exponent, is_below) in powers {
            let written_base = self.base(&base)?;
            let is_e = matches!(written_base.node(), Node::E);
            let is_below = is_below && !is_e;
            let exponent = exponent.plus(self.take_copies(product, &base, is_below)?);
            let exponent = self.argument(&if is_below { -exponent } else { exponent }.into())?;
            let expr = if is_e { Expr::call(Function::Exp, [exponent]) } else { written_base.pow(&exponent) };
            pieces.push(Factor { place: Place::Power, expr, is_below });
        }
        Ok(pieces)
    }

    /// The base of a power, where `1 + x` is more usual than `x + 1`.
    fn base(&mut self, base: &Fraction) -> Attempt<Expr> {
        let written = self.write(base)?;
        Ok(match written.terms() {
            [letter, one] if one.as_i64() == Some(1) && self.has_real_letter(&base.top) => one + letter,
            _ => written,
        })
    }

    /// Removes a whole power of `base`, and returns its exponent. An exponent is lowered only by a copy from below
    /// the bar, which shows that the base is not zero.
    fn take_copies(&self, product: &mut Product, base: &Fraction, is_below: bool) -> Attempt<i64> {
        let base = Product::of(base, self.budget)?;
        let available = || base.factors.iter().map(|(factor, times)| product.exponent(factor) / times);
        let copies = available().min_by_key(|copies| copies.abs()).unwrap_or(0);
        if available().any(|own| own.signum() != copies.signum()) || (is_below && copies > 0) {
            return Ok(0);
        }
        base.factors.iter().for_each(|(factor, times)| product.multiply(factor, -times * copies));
        product.constant = &product.constant / base.constant.pow(copies)?;
        Ok(copies)
    }

    /// Removes the powers of -1, and returns the sum of their exponents.
    pub fn take_signs(&self, product: &mut Product) -> Poly {
        let mut total = Poly::ZERO;
        for (var, times) in product.atoms() {
            if let Atom::Sign(exponent) = self.atom(var) {
                total = total + exponent.scaled(&(times % 2).abs().into());
                product.multiply(&Poly::var(var), -times);
            }
        }
        total
    }

    /// Removes the powers of numbers and writes them. They may take in the constant, and the power of -1.
    pub fn take_exponentials(&mut self, product: &mut Product, sign_exponent: &mut Poly) -> Attempt<Vec<Factor>> {
        let mut by_prime = BTreeMap::<Rational, Poly>::new();
        for (var, times) in product.atoms() {
            if let Atom::Exponential(prime, exponent) = self.atom(var) {
                let total = by_prime.entry(prime.clone()).or_default();
                *total = &*total + exponent.scaled(&times.into());
                product.multiply(&Poly::var(var), -times);
            }
        }
        let mut by_direction = BTreeMap::<Poly, Vec<(Rational, Rational)>>::new();
        for (prime, exponent) in by_prime.into_iter().filter(|(_, exponent)| !exponent.is_zero()) {
            let times = if self.leads_negative(&exponent) { -exponent.content() } else { exponent.content() };
            by_direction.entry(exponent.scaled(&times.recip())).or_default().push((prime, times));
        }
        let mut pieces = Vec::new();
        for (direction, powers) in by_direction {
            let mut written = Vec::new();
            for mut form in self.exponential_forms(&powers, &direction, sign_exponent)? {
                let (mut constant, mut sign) = (product.constant.clone(), sign_exponent.clone());
                if let Some(power) = form.iter_mut().find(|power| !power.is_below && power.exponent == sign) {
                    (power.base, sign) = (-&power.base, Poly::ZERO);
                }
                form.iter_mut().for_each(|power| power.absorb(&mut constant));
                let own: Vec<Factor> = form.iter().map(|power| self.exponential(power)).try_collect()?;
                let weight = cost(&assembled(&constant, &own)) + if sign.is_zero() { 0 } else { 8 };
                written.push((weight, constant, sign, own));
            }
            let (_, constant, sign, own) = written.into_iter().min_by_key(|form| form.0).ok_or(GaveUp)?;
            (product.constant, *sign_exponent) = (constant, sign);
            pieces.extend(own);
        }
        Ok(pieces)
    }

    /// The ways to write primes to multiples of one exponent: `(4/3)^n`, `4^n/3^n` and `2^(2n)/3^n`.
    fn exponential_forms(
        &self,
        powers: &[(Rational, Rational)],
        direction: &Poly,
        sign_exponent: &Poly,
    ) -> Attempt<Vec<Vec<Exponential>>> {
        let above = powers.iter().filter(|(_, times)| times.is_positive()).cloned().collect_vec();
        let below =
            powers.iter().filter(|(_, times)| times.is_negative()).map(|(prime, times)| (prime.clone(), -times));
        let sides =
            [Exponential::of(&above, direction, false)?, Exponential::of(&below.collect_vec(), direction, true)?];
        let spellings = |power: &Exponential| power.with_larger_base().into_iter().chain([power.clone()]).collect_vec();
        let mut forms = Vec::new();
        if sides[1].is_some() && (sides[0].is_some() || direction == sign_exponent) {
            let ratio = Exponential::of(powers, direction, false)?;
            forms.extend(ratio.iter().flat_map(spellings).map(|power| vec![power]));
        }
        forms.extend(sides.iter().flatten().map(spellings).multi_cartesian_product());
        Ok(forms)
    }

    fn exponential(&mut self, power: &Exponential) -> Attempt<Factor> {
        let decimal = self.decimals.iter().find(|(value, _)| *value == power.base);
        let base = decimal.map_or_else(|| Expr::number(&power.base), |(_, written)| written.clone());
        let expr = base.pow(&self.argument(&power.exponent.clone().into())?);
        Ok(Factor { place: Place::Power, expr, is_below: power.is_below })
    }

    /// `sqrt(2)*sqrt(3)` is `sqrt(6)`.
    pub fn join_numeric_roots(&mut self, product: &mut Product) {
        let roots = product.atoms().into_iter().filter_map(|(var, times)| match self.atom(var) {
            Atom::Root(base, degree) => {
                Some(((*degree, times), (var, base.as_constant().filter(Rational::is_positive)?)))
            }
            _ => None,
        });
        for ((degree, times), family) in roots.into_group_map().into_iter().in_order() {
            family.iter().for_each(|(var, _)| product.multiply(&Poly::var(*var), -times));
            let base = family.iter().fold(Rational::ONE, |base, (_, own)| base * own);
            product.multiply(&self.var(Atom::Root(base.into(), degree)), times);
        }
    }
}
