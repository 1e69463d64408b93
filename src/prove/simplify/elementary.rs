//! Logarithms and arctangents.

use itertools::Itertools;

use crate::prove::search::{NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::{Goal, Is, Law, Rule, Source};

/// Primes below this are split off a number under a logarithm.
const SMALL_PRIMES: i64 = 1000;

/// The most logarithms, counted with their coefficients, that are merged into one.
const MOST_LOGARITHMS: i64 = 16;

/// The most additions of arctangents on one sheet.
const ARCTANGENT_STEPS: usize = 40;

impl Search {
    /// Splits the logarithm of a product or a power.
    pub(super) fn simplify_ln(&mut self, sheet: &mut Sheet, argument: &Poly) -> Step<bool> {
        let whole = self.expr(argument);
        if *whole.node() == Node::E {
            return Ok(self.try_law(sheet, Law::LnE, []));
        }
        let power = match (argument.as_var(), argument.as_constant()) {
            (Some(var), _) => self.power_of(var).or_else(|| Some((self.inverse_of(var)?, Poly::int(-1)))),
            (_, Some(value)) if value.recip().is_integer() => Some((value.recip().into(), Poly::int(-1))),
            _ => None,
        };
        if let Some((base, exponent)) = power {
            return Ok(self.try_law(sheet, Law::LnPower, [self.expr(&base), self.expr(&exponent)]));
        }
        let fraction = self.fraction(argument)?;
        let (scale, factors) = &*self.factor(&fraction.top)?;
        let top = Rational::from(scale.abs().numer());
        let prime = (2..SMALL_PRIMES)
            .map(Rational::from)
            .take_while(|prime| *prime <= top)
            .find(|prime| (&top / prime).is_integer());
        let numbers = [prime.unwrap_or(top), scale.abs()]
            .into_iter()
            .filter(|number| number.is_positive() && !number.is_one())
            .map(Poly::from);
        let bottoms: Vec<Poly> =
            fraction.bottom.iter().map(|(factor, _)| self.kernel.atoms.inverse(factor)).try_collect()?;
        let signed =
            factors.iter().map(|(factor, _)| factor).chain(&bottoms).flat_map(|factor| [factor.clone(), -factor]);
        for part in numbers.chain(signed).filter(|part| part != argument).collect_vec() {
            if self.knows(&sheet.context, &part, Is::Positive) {
                let rest = self.quotient(argument, &part)?;
                return Ok(self.try_law(sheet, Law::LnProduct, [whole, self.expr(&part), self.fraction_expr(&rest)]));
            }
        }
        Ok(false)
    }

    /// `Σ cᵢ ln uᵢ + r = 0` if the product of the `uᵢ^cᵢ` and `e^r` is 1, as for `ln(√2 + 1) + ln(√2 − 1)`.
    pub(in crate::prove) fn by_merging_logarithms(&mut self, goal: &Goal) -> Step {
        let (logarithms, rest): (Vec<_>, Vec<_>) = goal.aim.poly.terms().iter().cloned().partition(|(monomial, _)| {
            Poly::from(monomial.clone()).as_var().is_some_and(|var| self.call_of(var, Function::Ln).is_some())
        });
        let (logarithms, rest): (Poly, Poly) = (logarithms.into_iter().collect(), rest.into_iter().collect());
        if logarithms.is_zero()
            || self.calls(&rest, Function::Ln)
            || !self.atoms_in([&rest]).iter().all(|var| self.letter_of(*var).is_some())
        {
            return Err(NO_METHOD);
        }
        let (scale, mut known) = (logarithms.content().recip(), goal.clone());
        let (mut products, mut counted) = ([Expr::int(1), Expr::int(1)], 0);
        let mut factors = Vec::new();
        for (monomial, weight) in logarithms.scaled(&scale).terms() {
            let times = weight.abs().to_i64().filter(|times| counted + times <= MOST_LOGARITHMS).ok_or(NO_METHOD)?;
            counted += times;
            let argument = self.expr(&self.parts(monomial.powers()[0].0)[0]);
            factors.extend(std::iter::repeat_n((usize::from(weight.is_negative()), argument), times as usize));
        }
        if !rest.is_zero() {
            let (e, exponent) = (Expr::new(Node::E), self.expr(&rest.scaled(&-scale)));
            known = self.have_law(&known, Law::LnPower, [e.clone(), exponent.clone()])?;
            known = self.step(&known, Rule::RewriteEverywhere(Source::Law(Law::LnE, Vec::new())))?;
            factors.push((1, e.pow(&exponent)));
        }
        for (side, factor) in factors {
            let product = &products[side] * &factor;
            let arguments = [product.clone(), std::mem::replace(&mut products[side], product), factor];
            known = self.have_law(&known, Law::LnProduct, arguments)?;
        }
        let [left, right] = products;
        let letter = self.new_letter(&goal.context, "u", &[&left, &right]);
        let equal = Source::Congruence { template: Expr::call(Function::Ln, [(&letter).into()]), letter, left, right };
        let known = self.step_by(&known, Rule::Have(equal), |search, premise| {
            let apart = search.step(premise, Rule::Forget(goal.context.facts.len()))?;
            search.prove(&apart)
        })?;
        self.linear(&known)
    }

    /// Adds arctangents two at a time, as in Euclid's algorithm on their coefficients.
    pub fn merge_arctangents(&mut self, sheet: &mut Sheet) -> Step {
        for _ in 0..ARCTANGENT_STEPS {
            let terms = sheet.polys[0].terms().iter().filter_map(|(monomial, value)| {
                Some((
                    value.clone(),
                    self.call_of(Poly::from(monomial.clone()).as_var()?, Function::Arctan)?.swap_remove(0),
                ))
            });
            let terms = terms.sorted_by_key(|(value, _)| value.abs()).collect_vec();
            let mut merged = false;
            for ((weight, x), (other_weight, y)) in terms.iter().tuple_combinations() {
                let y = if weight.is_negative() == other_weight.is_negative() { -y } else { y.clone() };
                let gap = self.quotient(&(x - &y), &self.times(x, &y)?.plus(1))?;
                let arguments: [Expr; 3] = [self.expr(x), self.fraction_expr(&gap), self.expr(&y)];
                if self.try_law(sheet, Law::ArctanSum, arguments) {
                    merged = true;
                    break;
                }
            }
            if !merged {
                break;
            }
            self.simplify(sheet)?;
        }
        Ok(())
    }
}
