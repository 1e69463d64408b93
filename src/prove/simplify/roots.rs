//! Roots of products and of perfect powers.

use crate::prove::search::{Effort, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Is, Law, Source};

impl Search {
    /// Writes a root of any degree as a power, or an odd root of a negative number by that of its size.
    pub(super) fn resolve_root(&mut self, sheet: &mut Sheet, radicand: &Poly, degree: &Poly) -> bool {
        let arguments = [self.expr(radicand), self.expr(degree)];
        let is_resolved = self.try_law(sheet, Law::RootAsPower, arguments.clone())
            || (self.knows(&sheet.context, &-radicand, Is::NonNegative)
                && self.try_law(sheet, Law::OddRoot, arguments));
        if !is_resolved {
            let factors = self.factor(radicand).map(|factored| factored.1.clone()).unwrap_or_default();
            let mut odd = factors.iter().filter(|(_, times)| times % 2 == 1).map(|(factor, _)| factor);
            let is_open = |own: &&Poly| {
                ![(*own).clone(), -*own].iter().any(|signed| self.knows(&sheet.context, signed, Is::NonNegative))
            };
            let open = odd.find(is_open).unwrap_or(radicand).clone();
            sheet.needs_cases_on(&open, Is::NonNegative);
        }
        is_resolved
    }

    /// The factors with `−cos² t` for each `(sin t − 1)(sin t + 1)`.
    fn with_squared_cosines(
        &self,
        mut scale: Rational,
        mut factors: Vec<(Poly, u32)>,
    ) -> Step<(Rational, Vec<(Poly, u32)>)> {
        for var in self.atoms_in(factors.iter().map(|(factor, _)| factor)) {
            let Some(angle) = self.call_of(var, Function::Sin) else { continue };
            let pair = [-1, 1].map(|one| factors.iter().position(|(factor, _)| *factor == Poly::var(var).plus(one)));
            if let [Some(below), Some(above)] = pair {
                let times = factors[below].1.min(factors[above].1);
                [below, above].into_iter().for_each(|place| factors[place].1 -= times);
                factors.retain(|(_, left)| *left > 0);
                factors.push((self.normal(&Expr::call(Function::Cos, [self.expr(&angle[0])]))?, 2 * times));
                scale = if times % 2 == 1 { -scale } else { scale };
            }
        }
        Ok((scale, factors))
    }

    /// Writes a square root as the product of those of its factors, with squares taken out.
    pub(super) fn simplify_root(&mut self, sheet: &mut Sheet, var: Var, base: &Poly) -> Step<bool> {
        let Some((_, degree)) = self.root_of(var).filter(|_| base.as_constant().is_none()) else { return Ok(false) };
        // An absolute value in the radicand is resolved first.
        if sheet.split.is_some() && self.calls(base, Function::Abs) {
            return Ok(false);
        }
        let fraction = self.fraction(base)?;
        let (scale, tops) = &*self.factor(&fraction.top)?;
        let (scale, tops) = self.with_squared_cosines(scale.clone(), tops.clone())?;
        if fraction.bottom.is_empty() && matches!(tops[..], [(_, 1)]) {
            return Ok(false);
        }
        let signed = tops
            .iter()
            .map(|(factor, times)| (factor, *times, 1))
            .chain(fraction.bottom.iter().map(|(factor, times)| (factor, *times, -1)));
        let (mut outside, mut inside) = (Vec::new(), Poly::from(scale));
        // Unless the sign of each factor that stays is known, they stay under one root.
        let splits = signed.clone().all(|(factor, times, _)| {
            times % degree == 0
                || [factor.clone(), -factor].iter().any(|own| self.knows(&sheet.context, own, Is::NonNegative))
        });
        let root = |radicand: Expr| radicand.pow(&(Expr::int(1) / Expr::int(degree.into())));
        for (factor, times, side) in signed {
            let whole = Expr::int(side * i64::from(times / degree));
            outside.push(Expr::call(Function::Abs, [self.expr(factor)]).pow(&whole));
            if (times - times % degree) % 2 == 1 && self.knows(&sheet.context, &-factor, Is::NonNegative) {
                inside = -inside;
            }
            let left = (times % degree) as i32;
            match [factor.clone(), -factor]
                .into_iter()
                .find(|signed| splits && left > 0 && self.knows(&sheet.context, signed, Is::NonNegative))
            {
                Some(signed) => {
                    outside.push(root(self.expr(&signed)).pow(&Expr::int(side * i64::from(left))));
                    inside = if signed == *factor || left % 2 == 0 { inside } else { -inside };
                }
                None => {
                    inside =
                        self.normal(&(self.expr(&inside) * self.expr(factor).pow(&Expr::int(side * i64::from(left)))))?
                }
            }
        }
        outside.push(root(self.expr(&inside)));
        let value = Expr::mul_all(outside);
        if self.atoms_in([&self.normal(&value)?]).contains(&var) {
            return Ok(false);
        }
        let source = Source::Law(Law::RootIs, vec![self.expr(base), Expr::int(degree.into()), value]);
        Ok(self.succeeds(|search| {
            search.rewrite_by(sheet, source, |search, goal| {
                search.with_effort(Effort::Algebra, |search| search.prove(goal))
            })
        }))
    }
}
