//! Binomial coefficients and factorials.

use itertools::Itertools;

use crate::prove::search::{Search, Sheet, Split};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Source, Statement};

/// An argument that can be only this far from 0 on one side is split at 0.
const NEAR_ZERO: i64 = 8;

impl Search {
    /// The binomials whose two arguments differ from these by integers.
    fn binomial_class(&self, atoms: &[Var], top: &Poly, bottom: &Poly) -> Vec<(Poly, Poly)> {
        let binomials =
            atoms.iter().filter_map(|&var| self.call_of(var, Function::Binomial)?.into_iter().collect_tuple());
        let is_near = |a: &Poly, b: &Poly| Self::offset(a, b).is_some_and(|offset| offset.abs() <= super::WIDEST_SHIFT);
        binomials.filter(|(other_top, other_bottom)| is_near(other_top, top) && is_near(other_bottom, bottom)).collect()
    }

    /// A binomial becomes factorials if the tops of its whole class are integers that are not negative.
    pub(super) fn simplify_binomial(
        &mut self,
        sheet: &mut Sheet,
        var: Var,
        top: &Poly,
        bottom: &Poly,
        atoms: &[Var],
    ) -> bool {
        let arguments = [self.expr(top), self.expr(bottom)];
        if self.entails(&sheet.context, &-bottom, Is::Positive) {
            return self.try_law(sheet, Law::BinomialBelowZero, arguments);
        }
        if !self.is_evident_integer(&sheet.context, top) || self.atom(var).is_closed {
            return false;
        }
        let tops = self.binomial_class(atoms, top, bottom).into_iter().map(|(top, _)| top);
        let least = tops.min_by_key(Poly::constant_term).unwrap_or_default();
        if self.knows(&sheet.context, &least, Is::NonNegative) {
            return self.try_law(sheet, Law::BinomialFactorials, arguments);
        }
        if !self.entails(&sheet.context, &-&least, Is::Positive) {
            let split = Split::Case(Fact { poly: least.clone(), is: Is::NonNegative });
            if self.entails(&sheet.context, &least.plus(NEAR_ZERO), Is::NonNegative) {
                sheet.needs(split)
            } else {
                sheet.might_try(split)
            }
        }
        false
    }

    /// Binomials with any top descend to a common one, by steps that divide only by their lower index.
    pub(super) fn align_binomials(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> bool {
        for (top, bottom) in atoms
            .iter()
            .filter_map(|&var| self.call_of(var, Function::Binomial)?.into_iter().collect_tuple())
            .collect_vec()
        {
            let class = self.binomial_class(atoms, &top, &bottom);
            let law = if class.iter().any(|(other, _)| other.constant_term() < top.constant_term()) {
                Law::BinomialBothDown
            } else if class.iter().any(|(other, lower)| *other == top && lower.constant_term() < bottom.constant_term())
            {
                Law::BinomialLowerDown
            } else {
                if !self.entails(&sheet.context, &bottom, Is::NonNegative) {
                    sheet.might_try(Split::Case(Fact { poly: bottom, is: Is::NonNegative }));
                }
                continue;
            };
            if self.try_law(sheet, law, [self.expr(&top), self.expr(&bottom)]) {
                return true;
            }
            let is_natural = self.entails(&sheet.context, &bottom, Is::NonNegative);
            sheet.needs_cases_on(&bottom, if is_natural { Is::Positive } else { Is::NonNegative });
        }
        false
    }

    pub(super) fn simplify_factorial(&mut self, sheet: &mut Sheet, argument: &Poly, atoms: &[Var]) -> bool {
        if let Some(fraction) =
            argument.as_constant().filter(|it| !it.is_integer() && it.abs() < super::WIDEST_SHIFT.into())
        {
            return self.simplify_gamma(sheet, &fraction, atoms);
        }
        if self.entails(&sheet.context, argument, Is::NonNegative)
            || !self.entails(&sheet.context, &(-argument).plus(super::WIDEST_SHIFT), Is::NonNegative)
        {
            return false;
        }
        let is_pole = self.try_law(sheet, Law::FactorialPole, [self.expr(argument)]);
        if !is_pole {
            sheet.needs_cases_on(argument, Is::NonNegative);
        }
        is_pole
    }

    /// The factorial of a fraction steps to one between −1 and 0, where reflection ties `z` to `−1 − z`.
    fn simplify_gamma(&mut self, sheet: &mut Sheet, z: &Rational, atoms: &[Var]) -> bool {
        let mirrored = Poly::from(-z).plus(-1);
        let has_mirror =
            atoms.iter().any(|var| self.call_of(*var, Function::Factorial).is_some_and(|at| at[0] == mirrored));
        match z {
            _ if z.is_positive() => self.try_law(sheet, Law::FactorialDown, [Expr::number(z)]),
            _ if *z < (-1).into() => {
                let [own, next] = [0, 1].map(|step| Expr::number(z).plus(step));
                let equation = Statement::equal(&own.factorial(), &(next.factorial() / &next));
                let stepped = |search: &mut Self, goal: &Goal| search.by_law(goal, Law::FactorialDown, [next]);
                self.succeeds(|search| search.rewrite_by(sheet, Source::Proved(equation), stepped))
            }
            _ if *z == Rational::new(-1, 2) => self.try_law(sheet, Law::GammaHalf, []),
            _ => {
                has_mirror
                    && *z < Rational::new(-1, 2)
                    && self.try_law(sheet, Law::GammaReflection, [Expr::number(z).plus(1)])
            }
        }
    }

    /// Each class goes to its least factorial that is not a denominator or, with none such, to its greatest.
    /// A reciprocal climbs with no condition, which keeps the zeros of `1/k!` at negative `k`.
    pub(super) fn align_factorials(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> bool {
        let classes =
            self.shift_classes(atoms, Function::Factorial).into_iter().filter(|class| class.len() > 1).collect_vec();
        if classes.is_empty() {
            return false;
        }
        let is_reciprocal = |var: Var| self.inverse_of(var).is_some_and(|inner| inner.as_var().is_some());
        let inside = atoms.iter().filter(|&&var| !is_reciprocal(var)).flat_map(|&var| self.parts(var)).collect_vec();
        let plain = sheet.all().chain(&inside).flat_map(Poly::vars).collect_vec();
        for class in classes {
            let target = class.iter().position(|(var, _)| plain.contains(var)).unwrap_or(class.len() - 1);
            if target > 0 && self.try_law(sheet, Law::FactorialUp, [self.expr(&class[0].1)]) {
                return true;
            }
            if target + 1 < class.len() {
                let highest = &class[class.len() - 1].1;
                if self.try_law(sheet, Law::FactorialDown, [self.expr(highest)]) {
                    return true;
                }
                sheet.needs_cases_on(&class[target].1, Is::NonNegative);
            }
        }
        false
    }
}
