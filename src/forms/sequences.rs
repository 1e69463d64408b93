//! Finds factorials, binomial coefficients and Fibonacci numbers among the factors of a product.

use itertools::Itertools;

use super::atoms::{Atom, as_poly, without_constant};
use super::product::Product;
use super::{Attempt, Style, Writer};
use crate::cas::Fraction;
use crate::cas::split_content;
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::Function;

/// The most ways of taking factors into factorials that are compared.
const MOST_FORMS: usize = 48;

/// The largest `s` for which `fib(n + s)` is related to `fib(n)`.
const LARGEST_SHIFT: i64 = 12;

/// The largest `d` for which `fib(d*n)` is looked for.
const LARGEST_MULTIPLE: u32 = 4;

/// The Fibonacci or Lucas number at a small index.
fn number(function: Function, index: i64) -> i64 {
    let start = if function == Function::Fib { (0, 1) } else { (2, 1) };
    (0..index.abs()).fold(start, |(a, b), _| if index > 0 { (b, a + b) } else { (b - a, a) }).0
}

/// `function(multiple*n + shift)` in terms of `fib(n)` and `fib(n + 1)`, as `φ^n = fib(n) φ + fib(n - 1)` gives it.
fn in_basis(function: Function, multiple: u32, shift: i64, [this, next]: &[Poly; 2]) -> Poly {
    if multiple == 0 {
        return Poly::int(number(function, shift));
    }
    let lower = |shift| in_basis(function, multiple - 1, shift, &[this.clone(), next.clone()]);
    this * lower(shift + 1) + (next - this) * lower(shift)
}

impl Writer<'_> {
    /// The product itself, and what it becomes as its factorials take in factors and form binomial coefficients.
    pub fn factorial_forms(&mut self, product: Product) -> Vec<Product> {
        let (mut forms, mut done) = (vec![product], 0);
        while let Some(form) = forms.get(done).cloned().filter(|_| forms.len() < MOST_FORMS) {
            for (argument, times) in self.factorials(&form) {
                let (next, side) = (argument.plus(1), times.signum());
                let (scale, factor) = split_content(&next);
                if form.exponent(&factor).signum() == side && self.style != Style::Expanded {
                    let mut raised = form.clone();
                    raised.constant = if side > 0 { raised.constant / scale } else { raised.constant * scale };
                    raised.multiply(&factor, -side);
                    raised.multiply(&self.call(Function::Factorial, [argument]), -side);
                    raised.multiply(&self.call(Function::Factorial, [next]), side);
                    if !forms.contains(&raised) {
                        forms.push(raised);
                    }
                }
            }
            for moved in self.neighbouring_binomials(&form) {
                if !forms.contains(&moved) {
                    forms.push(moved);
                }
            }
            done += 1;
        }
        if self.style == Style::Tidy {
            forms.iter_mut().for_each(|form| while self.form_binomial(form) {});
        }
        forms
    }

    /// The products in which a binomial coefficient has taken in the ratio to a neighbour in Pascal's triangle.
    fn neighbouring_binomials(&mut self, product: &Product) -> Vec<Product> {
        let mut forms = Vec::new();
        for (var, times) in product.atoms() {
            let Atom::Call(Function::Binomial, arguments) = self.atom(var).clone() else { continue };
            let Some((Some(n), Some(k))) = arguments.iter().map(as_poly).collect_tuple() else { continue };
            let gap = n - k;
            let moves = [
                ((0, 1), gap.clone(), k.plus(1)),
                ((1, 1), n.plus(1), k.plus(1)),
                ((1, 0), n.plus(1), gap.plus(1)),
                ((0, -1), k.clone(), gap.plus(1)),
                ((-1, -1), k.clone(), n.clone()),
                ((-1, 0), gap, n.clone()),
            ];
            for ((down, right), top, bottom) in moves {
                let ((top_scale, top), (bottom_scale, bottom)) = (split_content(&top), split_content(&bottom));
                if times > 0 && product.exponent(&top) > 0 && product.exponent(&bottom) < 0 {
                    let mut moved = product.clone();
                    moved.constant = moved.constant * bottom_scale / top_scale;
                    let neighbour = self.call(Function::Binomial, [n.plus(down), k.plus(right)]);
                    for (base, exponent) in [(top, -1), (bottom, 1), (Poly::var(var), -1), (neighbour, 1)] {
                        moved.multiply(&base, exponent);
                    }
                    forms.push(moved);
                }
            }
        }
        forms
    }

    /// The arguments of the factorials, with their exponents.
    fn factorials(&self, product: &Product) -> Vec<(Poly, i64)> {
        let factorial = |(var, times)| Some((self.argument_of(Function::Factorial, var)?.clone(), times));
        product.atoms().into_iter().filter_map(factorial).collect()
    }

    /// Turns one `(a + b)!/(a! b!)`, or its reciprocal, into a binomial coefficient. Says whether there was one.
    fn form_binomial(&mut self, product: &mut Product) -> bool {
        let factorials = self.factorials(product);
        let found =
            factorials.iter().cartesian_product(&factorials).find_map(|((whole, times), (part, part_times))| {
                let (other, other_times) = factorials.iter().find(|(other, _)| part + other == *whole)?;
                let available =
                    if part == other { part_times.abs() / 2 } else { part_times.abs().min(other_times.abs()) };
                let is_opposite = times * part_times < 0 && times * other_times < 0;
                (is_opposite && available > 0)
                    .then(|| (whole, [part, other], times.signum() * available.min(times.abs())))
            });
        let Some((whole, parts, times)) = found else { return false };
        product.multiply(&self.call(Function::Factorial, [whole.clone()]), -times);
        for part in parts {
            product.multiply(&self.call(Function::Factorial, [part.clone()]), times);
        }
        let lower = std::cmp::min_by_key(parts[0], parts[1], |part| (part.vars().len(), part.terms().len()));
        product.multiply(&self.call(Function::Binomial, [whole.clone(), lower.clone()]), times);
        true
    }

    fn fibonacci_basis(&mut self, index: &Poly) -> [Poly; 2] {
        [0, 1].map(|shift| self.call(Function::Fib, [index.plus(shift)]))
    }

    /// `fib(n + s)` or `lucas(n + s)` in terms of `fib(n)` and `fib(n + 1)`.
    pub fn in_fibonacci_basis(&mut self, function: Function, arguments: &[Fraction]) -> Option<Poly> {
        let applies = self.style == Style::Tidy && matches!(function, Function::Fib | Function::Lucas);
        let index = as_poly(arguments.first()?).filter(|index| applies && index.as_constant().is_none())?;
        let shift = index.constant_term().to_i64().filter(|shift| shift.abs() <= LARGEST_SHIFT)?;
        Some(in_basis(function, 1, shift, &self.fibonacci_basis(&without_constant(index))))
    }

    /// The `n` for which the polynomial is made of `fib(n)` and `fib(n + 1)` alone, with all terms of one degree.
    fn fibonacci_index(&self, poly: &Poly) -> Option<Poly> {
        let index = |var: Var| self.argument_of(Function::Fib, var).map(without_constant);
        let is_homogeneous = poly.terms().iter().map(|(monomial, _)| monomial.total_degree()).all_equal();
        poly.vars().into_iter().map(index).all_equal_value().ok().flatten().filter(|_| is_homogeneous)
    }

    /// The polynomial as a multiple of one Fibonacci or Lucas number.
    fn as_one_number(&mut self, poly: &Poly, index: &Poly) -> Option<(Rational, Poly)> {
        let multiple =
            Some(poly.total_degree()).filter(|degree| *degree <= LARGEST_MULTIPLE && poly.terms().len() > 1)?;
        let (basis, (scale, shape)) = (self.fibonacci_basis(index), split_content(poly));
        let shifts = (-LARGEST_SHIFT..=LARGEST_SHIFT).in_order_of(|shift| shift.abs());
        let (shift, function, own_scale) =
            shifts.cartesian_product([Function::Fib, Function::Lucas]).find_map(|(shift, function)| {
                let (own_scale, own_shape) = split_content(&in_basis(function, multiple, shift, &basis));
                (own_shape == shape).then_some((shift, function, own_scale))
            })?;
        Some((scale / own_scale, self.call(function, [index.scaled(&i64::from(multiple).into()).plus(shift)])))
    }

    /// `fib(n) + fib(n + 1)` is `fib(n + 2)`, and `fib(n) lucas(n)` is `fib(2n)`.
    pub fn join_fibonacci_numbers(&mut self, product: &mut Product) -> Attempt<()> {
        let indexed = product
            .factors
            .iter()
            .filter_map(|(base, times)| Some(((self.fibonacci_index(base)?, *times), base.clone())));
        let families = indexed.filter(|_| self.style == Style::Tidy).into_group_map();
        for ((index, times), family) in families.into_iter().in_order() {
            let whole = family.iter().try_fold(Poly::int(1), |whole, base| whole.times(base, self.budget))?;
            let joined = if family.len() > 1 { self.as_one_number(&whole, &index) } else { None };
            let replacements = match joined {
                Some(number) => vec![(family, number)],
                None => family
                    .into_iter()
                    .filter_map(|base| Some((vec![base.clone()], self.as_one_number(&base, &index)?)))
                    .collect(),
            };
            for (bases, (scale, number)) in replacements {
                bases.iter().for_each(|base| product.multiply(base, -times));
                product.multiply(&number, times);
                product.constant = &product.constant * scale.pow(times)?;
            }
        }
        Ok(())
    }
}
