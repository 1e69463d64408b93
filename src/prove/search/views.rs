//! Ways to look at a normal form.

use std::rc::Rc;

use super::linear::varying;
use super::{Search, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, Function, Name};
use crate::trusted::kernel::{Atom, Context, Shape};

impl Search {
    pub fn normal(&self, expr: &Expr) -> Step<Poly> {
        Ok(self.kernel.atoms.normal(expr)?)
    }

    pub fn expr(&self, poly: &Poly) -> Expr {
        self.kernel.atoms.expr(poly)
    }

    pub fn atom(&self, var: Var) -> Rc<Atom> {
        self.kernel.atoms.get(var)
    }

    pub fn mentions(&self, poly: &Poly, letter: &str) -> bool {
        self.kernel.atoms.mentions(poly, letter)
    }

    pub fn times(&self, left: &Poly, right: &Poly) -> Step<Poly> {
        Ok(left.times(right, &self.budget())?)
    }

    pub fn letter_var(&self, letter: &Name) -> Step<Var> {
        self.normal(&letter.into())?.as_var().ok_or(super::NO_METHOD)
    }

    pub fn letter_of(&self, var: Var) -> Option<Name> {
        self.atom(var).expr.as_letter().cloned()
    }

    pub fn fold_of(&self, var: Var) -> Option<Fold> {
        self.atom(var).expr.as_fold().cloned()
    }

    /// The arguments, if the atom is a call of `function`.
    pub fn call_of(&self, var: Var, function: Function) -> Option<Vec<Poly>> {
        match &self.atom(var).shape {
            Shape::Call(called, arguments) if *called == function => Some(arguments.clone()),
            _ => None,
        }
    }

    pub fn inverse_of(&self, var: Var) -> Option<Poly> {
        if let Shape::Inverse(inner) = &self.atom(var).shape { Some(inner.clone()) } else { None }
    }

    pub fn power_of(&self, var: Var) -> Option<(Poly, Poly)> {
        if let Shape::Power(base, exponent) = &self.atom(var).shape {
            Some((base.clone(), exponent.clone()))
        } else {
            None
        }
    }

    /// The radicand and the degree, if the atom is a root.
    pub fn root_of(&self, var: Var) -> Option<(Poly, u32)> {
        let (base, exponent) = self.power_of(var)?;
        Some((base, u32::try_from(exponent.as_constant()?.recip().to_i64()?).ok()?))
    }

    pub fn at(&self, poly: &Poly, letter: &Name, value: &Poly) -> Step<Poly> {
        Ok(self.kernel.atoms.substitute(poly, &[(letter.clone(), self.expr(value))])?)
    }

    /// The polynomial with `letter + offset` for the letter.
    pub fn shifted(&self, poly: &Poly, letter: &Name, offset: i64) -> Step<Poly> {
        if offset == 0 {
            return Ok(poly.clone());
        }
        // Whole coefficients spare a gcd at each step.
        let (scale, moved) = (poly.content(), [(letter.clone(), Expr::from(letter).plus(offset))]);
        Ok(self.kernel.atoms.substitute(&poly.scaled(&scale.recip()), &moved)?.scaled(&scale))
    }

    /// The polynomials directly inside an atom. Those under a bound letter are not among them.
    pub fn parts(&self, var: Var) -> Vec<Poly> {
        let mut parts = Vec::new();
        each_part(&self.atom(var).shape, |part| parts.push(part.clone()));
        parts
    }

    /// The atoms of some polynomials and those inside them, inner ones first.
    pub fn atoms_in<'a>(&self, polys: impl IntoIterator<Item = &'a Poly>) -> Vec<Var> {
        let mut found = Vec::with_capacity(16);
        polys.into_iter().for_each(|poly| add_atoms(&mut found, poly));
        self.with_inner_atoms(found)
    }

    /// An atom is newer than those inside it, so one pass from the newest down meets them all.
    fn with_inner_atoms(&self, mut found: Vec<Var>) -> Vec<Var> {
        let mut done = 0;
        while let Some(place) = found.len().checked_sub(done + 1) {
            each_part(&self.atom(found[place]).shape, |part| add_atoms(&mut found, part));
            done += 1;
        }
        found
    }

    /// Whether the only atoms are letters.
    pub fn is_polynomial(&self, poly: &Poly) -> bool {
        poly.occurrences().all(|var| matches!(self.atom(var).shape, Shape::Letter(_)))
    }

    pub fn is_linear(&self, poly: &Poly) -> bool {
        poly.total_degree() <= 1 && self.is_polynomial(poly)
    }

    /// Whether there is a sequence in it, such as `2^n`, `n!` or a sum, so that its sign may need induction.
    pub fn grows(&self, poly: &Poly) -> bool {
        let is_sequence = |var| match &self.atom(var).shape {
            Shape::Power(_, exponent) => exponent.as_constant().is_none() && poly.terms().len() > 1,
            Shape::Call(Function::Factorial, _) => poly.terms().len() > 1,
            Shape::Call(Function::Fib | Function::Binomial, _) | Shape::Apply(..) | Shape::Fold { .. } => true,
            _ => false,
        };
        self.atoms_in([poly]).into_iter().any(is_sequence)
    }

    /// Whether a sequence that a `let` gives is called anywhere in it.
    pub fn has_sequence(&self, poly: &Poly) -> bool {
        self.atoms_in([poly]).into_iter().any(|var| self.kernel.definitions.call(&self.atom(var).expr).is_some())
    }

    /// Whether the function is called anywhere in it.
    pub fn calls(&self, poly: &Poly, function: Function) -> bool {
        self.atoms_in([poly])
            .into_iter()
            .any(|var| matches!(self.atom(var).shape, Shape::Call(called, _) if called == function))
    }

    pub fn is_evident_integer(&self, context: &Context, poly: &Poly) -> bool {
        self.kernel.is_integer(context, poly).unwrap_or(false)
    }

    /// A letter that neither the context nor the expressions use.
    pub fn new_letter(&self, context: &Context, wanted: &str, others: &[&Expr]) -> Name {
        self.kernel.new_letter(context, wanted, others)
    }

    /// The number `a` and the rest `b`, if the polynomial is `a·var + b` and `var` is not hidden in `b`.
    pub fn linear_in(&self, poly: &Poly, var: Var) -> Option<(Rational, Poly)> {
        let [rest, slope] = <[Poly; 2]>::try_from(poly.coefficients(var)).ok()?;
        let is_hidden = match self.letter_of(var) {
            Some(letter) => self.mentions(&rest, &letter),
            None => self.atoms_in([&rest]).contains(&var),
        };
        slope.as_constant().filter(|_| !is_hidden).map(|slope| (slope, rest))
    }

    /// The integer by which two polynomials differ, if they do.
    pub fn offset(left: &Poly, right: &Poly) -> Option<i64> {
        let offset = (varying(left) == varying(right)).then(|| left.constant_term() - right.constant_term())?;
        offset.to_i64().filter(|offset| offset.abs() < 1 << 40)
    }
}

/// Adds the atoms at the top of a polynomial to an ordered list.
fn add_atoms(found: &mut Vec<Var>, poly: &Poly) {
    let bit = |var: Var| 1_u64.checked_shl(var).unwrap_or(0);
    let mut seen = found.iter().fold(0, |seen, var| seen | bit(*var));
    poly.occurrences().for_each(|var| {
        if seen & bit(var) == 0
            && let Err(place) = found.binary_search(&var)
        {
            found.insert(place, var);
            seen |= bit(var);
        }
    });
}

fn each_part(shape: &Shape, mut visit: impl FnMut(&Poly)) {
    match shape {
        Shape::Letter(_) | Shape::Constant | Shape::Count | Shape::Analytic => {}
        Shape::Inverse(inner) => visit(inner),
        Shape::Power(base, exponent) => [base, exponent].into_iter().for_each(visit),
        Shape::Call(_, arguments) | Shape::Apply(arguments) => arguments.iter().for_each(visit),
        Shape::Fold { low, high } => [low].into_iter().chain(high).for_each(visit),
    }
}
