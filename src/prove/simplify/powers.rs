//! Powers with a letter in the exponent. The normal form has already split those of positive numbers.

use itertools::Itertools;

use crate::cas::divide;
use crate::prove::search::{Search, Sheet, Split, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::{Is, Law, Rule};

impl Search {
    /// Whether powers of this base are split by the normal form itself.
    pub fn is_positive_constant(&self, base: &Poly) -> bool {
        base.as_constant().is_some_and(|value| value.is_positive()) || *self.expr(base).node() == Node::E
    }

    fn is_sign(&self, var: Var) -> bool {
        self.power_of(var).is_some_and(|(base, _)| base.as_i64() == Some(-1))
    }

    /// `1/(−1)^n` is `(−1)^n`, and `1/x` is 0 where `x` is.
    pub(super) fn simplify_inverse(&mut self, sheet: &mut Sheet, var: Var, inner: &Poly) -> Step<bool> {
        if let Some((_, exponent)) =
            inner.as_var().filter(|&sign| self.is_sign(sign)).and_then(|sign| self.power_of(sign))
        {
            let arguments = [Expr::int(-1), Expr::int(-1), self.expr(&exponent)];
            return Ok(self.try_equation(sheet, &Poly::var(var), inner, |search, goal| {
                let cleared = search.step(goal, Rule::Clear(search.expr(inner)))?;
                search.by_law(&cleared, Law::PowerOfWholeProduct, arguments)
            }));
        }
        let is_zero =
            sheet.context.facts.iter().any(|fact| fact.is == Is::Zero) && self.entails(&sheet.context, inner, Is::Zero);
        Ok(is_zero && self.try_argument(sheet, var, inner, &Poly::ZERO, |argument| Expr::int(1) / argument))
    }

    pub(super) fn simplify_power(
        &mut self,
        sheet: &mut Sheet,
        var: Var,
        base: &Poly,
        exponent: &Poly,
        atoms: &[Var],
    ) -> Step<bool> {
        let power = self.expr(exponent);
        if base.is_zero() {
            let is_resolved = self.try_law(sheet, Law::PowerOfZero, [power]);
            if !is_resolved {
                let is_natural = self.entails(&sheet.context, exponent, Is::NonNegative);
                sheet.needs_cases_on(exponent, if is_natural { Is::Positive } else { Is::NonZero });
            }
            return Ok(is_resolved);
        }
        if self.is_positive_constant(base) {
            let logarithm = exponent
                .vars()
                .into_iter()
                .find_map(|var| Some((var, self.call_of(var, Function::Ln)?.swap_remove(0))));
            let Some((ln, argument)) = logarithm.filter(|_| base.as_constant().is_none()) else { return Ok(false) };
            let times = exponent.coefficients(ln).swap_remove(1);
            return Ok(self.try_law(sheet, Law::ExpLn, [self.expr(&argument), self.expr(&times)]));
        }
        if base.as_constant().is_some() {
            return Ok(false);
        }
        let lowest = self.cancelled(exponent)?;
        if lowest.vars().len() < exponent.vars().len()
            && self.try_argument(sheet, var, exponent, &lowest, {
                let base = self.expr(base);
                move |exponent| base.pow(&exponent)
            })
        {
            return Ok(true);
        }
        if sheet.context.facts.iter().any(|fact| fact.is == Is::Zero) && self.entails(&sheet.context, base, Is::Zero) {
            return Ok(self.try_argument(sheet, var, base, &Poly::ZERO, |base| base.pow(&power)));
        }
        if let [(monomial, sign)] = base.terms() {
            return self.split_monomial_base(sheet, monomial.powers(), sign, base, &power);
        }
        let others = atoms
            .iter()
            .filter_map(|&var| self.power_of(var))
            .filter(|(other, exponent)| other != base && exponent.as_constant().is_none());
        let others = others
            .map(|(other, _)| other)
            .filter(|other| !self.is_positive_constant(other) && other.as_constant().is_none())
            .collect_vec();
        if others.contains(&-base) && self.kernel.atoms.primitive(base).0.is_negative() {
            return Ok(self.try_law(sheet, Law::PowerOfWholeProduct, [Expr::int(-1), self.expr(&-base), power]));
        }
        if others.is_empty() {
            return Ok(false);
        }
        // With other bases about, this one is split into its factors, which they may share.
        let fraction = self.fraction(base)?;
        let factors = &self.factor(&fraction.top)?.1;
        let Some((first, _)) =
            factors.first().filter(|(_, times)| factors.len() + fraction.bottom.len() > 1 || *times > 1)
        else {
            return Ok(false);
        };
        let rest = self.quotient(base, first)?;
        let rest = self.unfraction(&rest)?;
        let product = self.times(first, &rest)?;
        if product != *base {
            return Ok(self.try_argument(sheet, var, base, &product, |base| base.pow(&power)));
        }
        Ok(self.split_base(sheet, first, &rest, &power))
    }

    fn split_base(&mut self, sheet: &mut Sheet, first: &Poly, rest: &Poly, power: &Expr) -> bool {
        let arguments = [self.expr(first), self.expr(rest), power.clone()];
        [Law::PowerOfWholeProduct, Law::PowerOfProduct]
            .into_iter()
            .any(|law| self.try_law(sheet, law, arguments.clone()))
    }

    fn split_monomial_base(
        &mut self,
        sheet: &mut Sheet,
        powers: &[(Var, u32)],
        sign: &Rational,
        base: &Poly,
        power: &Expr,
    ) -> Step<bool> {
        let (inner, times) = match *powers {
            _ if sign.is_negative() => return Ok(self.split_base(sheet, &Poly::int(-1), &-base, power)),
            [(var, 1)] => match (self.inverse_of(var), self.power_of(var)) {
                (Some(inner), _) => (inner, Poly::int(-1)),
                (_, Some(tower)) => tower,
                _ => return Ok(false),
            },
            [(var, times)] => (Poly::var(var), Poly::int(times.into())),
            _ => {
                let first = Poly::var(powers[0].0);
                return Ok(divide(base, &first).is_some_and(|rest| self.split_base(sheet, &first, &rest, power)));
            }
        };
        let arguments = [self.expr(&inner), self.expr(&times), power.clone()];
        Ok([Law::PowerOfWholePower, Law::PowerOfPower]
            .into_iter()
            .any(|law| self.try_law(sheet, law, arguments.clone())))
    }

    /// Writes the powers of each base as products of as few as can be.
    pub(super) fn align_powers(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> Step<bool> {
        let powers =
            atoms.iter().filter_map(|&var| self.power_of(var)).filter(|(base, _)| !base.is_zero()).collect_vec();
        for base in powers.iter().map(|(base, _)| base).unique() {
            let exponents =
                powers.iter().filter(|(own, _)| own == base).map(|(_, exponent)| exponent.clone()).collect_vec();
            let is_sign = base.as_i64() == Some(-1);
            if exponents.len() < 2 && !is_sign {
                continue;
            }
            let is_natural =
                self.is_positive_constant(base) || exponents.iter().all(|exponent| exponent.as_constant().is_some());
            let changed = if is_natural || self.knows(&sheet.context, base, Is::Positive) {
                self.split_exponents(sheet, base, &exponents, Law::PowerOfSum)
            } else if self.knows(&sheet.context, base, Is::NonZero) {
                self.split_exponents(sheet, base, &exponents, Law::PowerOfWholeSum)
            } else {
                self.lower_exponents(sheet, base, &exponents)
            };
            if changed {
                return Ok(true);
            }
            if let Some(letter) =
                exponents.iter().filter(|_| is_sign).flat_map(Poly::vars).find_map(|var| self.letter_of(var))
            {
                sheet.might_try(Split::Residues(letter, 2));
            }
        }
        Ok(false)
    }

    /// For a base that is not 0: splits off the terms of each exponent, and then their coefficients.
    fn split_exponents(&mut self, sheet: &mut Sheet, base: &Poly, exponents: &[Poly], law: Law) -> bool {
        let x = self.expr(base);
        let tower = if law == Law::PowerOfSum { Law::PowerOfPower } else { Law::PowerOfWholePower };
        let least = exponents.iter().min_by_key(|exponent| exponent.constant_term()).unwrap_or(base);
        let is_one_class =
            least.as_constant().is_none() && exponents.iter().all(|exponent| Self::offset(exponent, least).is_some());
        if let Some(higher) = exponents.iter().find(|exponent| is_one_class && *exponent != least) {
            return self.try_law(sheet, law, [x, self.expr(least), self.expr(&(higher - least))]);
        }
        for exponent in exponents {
            let terms = exponent.terms().iter().map(|(monomial, value)| Poly::term(monomial.clone(), value.clone()));
            let lower =
                exponents.iter().filter(|other| *other < exponent && other.terms().last() == exponent.terms().last());
            for part in terms.chain(lower.cloned()).filter(|_| exponent.terms().len() > 1) {
                if self.try_law(sheet, law, [x.clone(), self.expr(&part), self.expr(&(exponent - &part))]) {
                    return true;
                }
            }
            let [(monomial, value)] = exponent.terms() else { continue };
            let alike = exponents
                .iter()
                .filter_map(|other| other.terms().iter().exactly_one().ok().filter(|(own, _)| own == monomial));
            let unit = alike.fold(Rational::ONE, |unit, (_, value)| unit.gcd(value));
            let arguments =
                [x.clone(), self.expr(&Poly::term(monomial.clone(), unit.clone())), Expr::number(&(value / &unit))];
            if unit != *value && self.try_law_reversed(sheet, tower, arguments) {
                return true;
            }
        }
        false
    }

    /// For a base that may be 0: lowers exponents by whole numbers, while they stay natural.
    fn lower_exponents(&mut self, sheet: &mut Sheet, base: &Poly, exponents: &[Poly]) -> bool {
        let mut is_apart = false;
        for (high, low) in exponents.iter().cartesian_product(exponents) {
            match Self::offset(high, low) {
                Some(offset @ 1..) => {
                    if self.try_law(sheet, Law::PowerOfNaturalSum, [self.expr(base), self.expr(low), Expr::int(offset)])
                    {
                        return true;
                    }
                    let is_near = self.entails(&sheet.context, &low.plus(8), Is::NonNegative)
                        && !self.entails(&sheet.context, low, Is::NonNegative);
                    if is_near {
                        sheet.needs_cases_on(low, Is::NonNegative)
                    } else {
                        sheet.needs_cases_on(base, Is::NonZero)
                    }
                }
                None => is_apart = true,
                _ => {}
            }
        }
        if is_apart {
            sheet.needs_cases_on(base, Is::NonZero);
        }
        false
    }

    /// Uses `((−1)^n)² = 1`, `(√x)² = x` and `cos² = 1 − sin²`.
    pub(super) fn reduce_relations(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> Step<bool> {
        for &var in atoms {
            let degree = Self::degree_on(sheet, var);
            let changed = match (self.root_of(var), self.power_of(var), self.call_of(var, Function::Cos)) {
                _ if degree < 2 => false,
                (Some((base, root)), ..) => {
                    degree >= root
                        && self.insisting(|search| {
                            search.try_law(sheet, Law::Root, [search.expr(&base), Expr::int(root.into())])
                        })
                }
                (_, Some((_, exponent)), _) if self.is_sign(var) => self.try_law_reversed(
                    sheet,
                    Law::PowerOfWholeProduct,
                    [Expr::int(-1), Expr::int(-1), self.expr(&exponent)],
                ),
                (.., Some(angle)) => self.try_law(sheet, Law::Pythagoras, [self.expr(&angle[0])]),
                _ => false,
            };
            if changed {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
