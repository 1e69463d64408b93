//! Brings the atoms of a sheet to a few that do not depend on each other, by the laws of their functions.

mod angles;
mod elementary;
mod factorials;
mod gcd;
mod pieces;
mod powers;
mod roots;
mod sequences;
mod trigonometry;

use super::search::{Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Law, Shape};

/// Atoms whose arguments differ by more than this are left apart.
const WIDEST_SHIFT: i64 = 128;

impl Search {
    /// Rewrites until no law applies. The splits left on the sheet are those that the final form needs.
    pub fn simplify(&mut self, sheet: &mut Sheet) -> Step {
        loop {
            (sheet.split, sheet.last_resort) = (None, None);
            let atoms = self.atoms_in(sheet.all());
            let terms: usize = sheet.all().map(|poly| poly.terms().len()).sum();
            self.budget().spend((10 + 2 * atoms.len() + terms) as u64)?;
            let mut changed = false;
            for &var in &atoms {
                if self.simplify_atom(sheet, var, &atoms)? {
                    changed = true;
                    break;
                }
            }
            if !changed && !self.align(sheet, &atoms)? {
                return Ok(());
            }
        }
    }

    /// Laws that turn an atom into simpler ones.
    fn simplify_atom(&mut self, sheet: &mut Sheet, var: Var, atoms: &[Var]) -> Step<bool> {
        if self.cancel_argument(sheet, var)? || self.reduce_inner_roots(sheet, var)? {
            return Ok(true);
        }
        match &self.atom(var).shape {
            Shape::Letter(_) | Shape::Constant => Ok(false),
            Shape::Inverse(inner) => self.simplify_inverse(sheet, var, inner),
            Shape::Power(base, exponent) if exponent.as_constant().is_some() => self.simplify_root(sheet, var, base),
            Shape::Power(base, exponent) => self.simplify_power(sheet, var, base, exponent, atoms),
            Shape::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Abs, [inner]) => Ok(self.resolve_abs(sheet, inner)),
                (Function::Floor, _) => self.resolve_floor(sheet, var),
                (Function::Gcd, [a, b]) => self.simplify_gcd(sheet, a, b),
                (Function::Binomial, [top, bottom]) => Ok(self.simplify_binomial(sheet, var, top, bottom, atoms)),
                (Function::Factorial, [argument]) => Ok(self.simplify_factorial(sheet, argument, atoms)),
                (Function::Ln, [argument]) => self.simplify_ln(sheet, argument),
                (Function::Sin | Function::Cos, [angle]) => self.expand_angle(sheet, var, *function, angle, atoms),
                (Function::Arctan, [one]) if one.as_i64() == Some(1) => Ok(self.try_law(sheet, Law::ArctanOne, [])),
                (Function::Arcsin | Function::Arctan, [argument]) => {
                    Ok(self.simplify_inverse_angle(sheet, var, *function, argument))
                }
                (Function::Root, [radicand, degree]) => Ok(self.resolve_root(sheet, radicand, degree)),
                _ => Ok(false),
            },
            Shape::Apply(..) => Ok(self.unfold(sheet, var, atoms)?
                || self.outside_triangle(sheet, var)?
                || self.de_moivre(sheet, var)?),
            Shape::Fold { low, high: Some(high) } => self.simplify_fold(sheet, var, low, high),
            Shape::Fold { .. } => Ok(false),
            Shape::Analytic => Ok(self.work_out(sheet, var)),
            Shape::Count => self.resolve_indicator(sheet, var),
        }
    }

    /// Cancels a letter against its reciprocal, as in `floor((a − m·q)/m)` or `cos(n·π/n)`.
    fn cancel_argument(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        let atom = self.atom(var);
        let Shape::Call(
            function @ (Function::Floor | Function::Sin | Function::Cos | Function::Arcsin | Function::Arctan),
            arguments,
        ) = &atom.shape
        else {
            return Ok(false);
        };
        let mut cancelled = Poly::ZERO;
        for (monomial, value) in arguments[0].terms() {
            let has = |inner: Var| monomial.powers().iter().any(|power| power.0 == inner);
            let cancels = monomial
                .powers()
                .iter()
                .any(|power| self.inverse_of(power.0).and_then(|it| it.as_var()).is_some_and(has));
            let term = Poly::term(monomial.clone(), value.clone());
            cancelled = cancelled + if cancels { self.cancelled(&term)? } else { term };
        }
        Ok(cancelled != arguments[0]
            && self.try_argument(sheet, var, &arguments[0], &cancelled, |it| Expr::call(*function, [it])))
    }

    /// Takes powers of roots out of the argument of a root or an elementary function, as in `√(1 − (x/√(1 + x²))²)`.
    fn reduce_inner_roots(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        use Function::{Arcsin, Arctan, Cos, Ln, Sin};
        let (atom, is_root) = (self.atom(var), self.root_of(var).is_some());
        let argument = match &atom.shape {
            Shape::Call(Sin | Cos | Arcsin | Arctan | Ln, arguments) => &arguments[0],
            Shape::Power(base, _) if is_root => base,
            _ => return Ok(false),
        };
        let inner = self.atoms_in([argument]);
        let roots: Vec<Var> = inner.iter().copied().filter(|own| self.root_of(*own).is_some()).collect();
        if roots.is_empty() && !(is_root && self.calls(argument, Cos)) {
            return Ok(false);
        }
        let fraction = self.fraction(argument)?;
        // A number loses the square roots in its denominator, so that `ln(2/√2 + 1)` becomes `ln(√2 + 1)`.
        let is_square_root =
            |(factor, _): &(Poly, u32)| factor.as_var().and_then(|own| self.root_of(own)).is_some_and(|(_, n)| n == 2);
        let factor = if atom.is_closed && fraction.bottom.iter().all(is_square_root) {
            fraction.denominator()
        } else {
            Poly::int(1)
        };
        let before = [&fraction.top * &factor, fraction.denominator() * factor];
        // A denominator `cos² x` stays, for its root to be taken.
        let mut reduced = |poly: &Poly, atoms: &[Var]| {
            let mut apart = Sheet::new(&sheet.context, vec![poly.clone()]);
            let reducing = |search: &mut Self| {
                while search.reduce_relations(&mut apart, atoms)? {}
                Ok(())
            };
            self.aside(reducing).map(|_| apart.polys.swap_remove(0))
        };
        let after = [
            reduced(&before[0], if before[0].terms().len() > 1 { &inner } else { &roots })?,
            reduced(&before[1], &roots)?,
        ];
        let quotient = self.quotient(&after[0], &after[1])?;
        let new = self.unfraction(&quotient)?;
        let is_simpler = self.atoms_in([&new]).len() < inner.len()
            || (after != before && new != *argument && fraction.bottom.is_empty());
        let template = |argument: Expr| {
            let mut first = Some(argument);
            atom.expr.map_children(|part| first.take().unwrap_or_else(|| part.clone()))
        };
        Ok(is_simpler && self.try_argument(sheet, var, argument, &new, template))
    }

    /// Laws that express one atom by a neighbour.
    fn align(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> Step<bool> {
        Ok(self.align_folds(sheet, atoms)?
            || self.align_fibonacci(sheet, atoms)
            || self.align_floors(sheet, atoms)
            || self.align_binomials(sheet, atoms)
            || self.align_factorials(sheet, atoms)
            || self.align_powers(sheet, atoms)?
            || self.reduce_relations(sheet, atoms)?)
    }

    /// The first arguments of the calls of a function, in classes that differ by integers, each in increasing order.
    fn shift_classes(&self, atoms: &[Var], function: Function) -> Vec<Vec<(Var, Poly)>> {
        let mut classes: Vec<Vec<(Var, Poly)>> = Vec::new();
        for &var in atoms {
            let Some(argument) = self.call_of(var, function).map(|mut arguments| arguments.swap_remove(0)) else {
                continue;
            };
            let is_near = |class: &&mut Vec<(Var, Poly)>| {
                Self::offset(&class[0].1, &argument).is_some_and(|offset| offset.abs() <= WIDEST_SHIFT)
            };
            match classes.iter_mut().find(is_near) {
                Some(class) => class.push((var, argument)),
                None => classes.push(vec![(var, argument)]),
            }
        }
        classes.iter_mut().for_each(|class| class.sort_by_key(|(_, argument)| argument.constant_term()));
        classes
    }

    /// The highest power of an atom anywhere at the top of the sheet.
    fn degree_on(sheet: &Sheet, var: Var) -> u32 {
        sheet.all().map(|poly| poly.degree(var)).max().unwrap_or(0)
    }
}
