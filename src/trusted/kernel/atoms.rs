//! The table of atoms: the letters and the irreducible calls that normal forms are polynomials in.

use std::cell::{LazyCell, RefCell};
use std::cmp::Ordering;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Rejection;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Node, Scope};
use crate::trusted::limits::{EXPRESSION_NODES, Limit, NESTING};

pub(super) type Normal = Result<Poly, Rejection>;

const SHORT: usize = 3;

pub struct Atom {
    /// The atom written out, with its parts in normal form.
    pub expr: Expr,
    pub shape: Shape,
    /// Whether it has no free letter.
    pub is_closed: bool,
}

pub enum Shape {
    Letter(Name),
    /// `pi` or `e`.
    Constant,
    Inverse(Poly),
    Power(Poly, Poly),
    Call(Function, Vec<Poly>),
    Apply(Vec<Poly>),
    /// A sum or product; an infinite one has no upper bound.
    Fold {
        low: Poly,
        high: Option<Poly>,
    },
    Count,
    /// A derivative, an integral or a limit, as it was written.
    Analytic,
}

pub struct Atoms {
    table: RefCell<Vec<Rc<Atom>>>,
    normal_forms: RefCell<FxHashMap<Expr, Poly>>,
    written_out: RefCell<FxHashMap<Poly, Expr>>,
    vars: RefCell<FxHashMap<Expr, Var>>,
    budget: RefCell<Budget>,
}

impl Atoms {
    pub fn new(budget: &Budget) -> Self {
        let budget = RefCell::new(budget.clone());
        let normal_forms = RefCell::new(FxHashMap::with_capacity_and_hasher(200, Default::default()));
        Self {
            table: RefCell::default(),
            normal_forms,
            written_out: RefCell::default(),
            vars: RefCell::default(),
            budget,
        }
    }

    pub fn budget(&self) -> Budget {
        self.budget.borrow().clone()
    }

    /// Changes the budget that further work draws on, and gives back the old one.
    pub fn replace_budget(&self, budget: Budget) -> Budget {
        self.budget.replace(budget)
    }

    pub fn get(&self, var: Var) -> Rc<Atom> {
        self.table.borrow()[var as usize].clone()
    }

    pub(super) fn intern(&self, expr: Expr, shape: Shape) -> Result<Poly, Rejection> {
        within_limits(&expr)?;
        self.budget.borrow().spend(expr.size() as u64 / 8)?;
        let mut table = self.table.borrow_mut();
        Ok(Poly::var(*self.vars.borrow_mut().entry(expr.clone()).or_insert_with(|| {
            table.push(Rc::new(Atom { is_closed: expr.is_closed(), expr, shape }));
            (table.len() - 1) as Var
        })))
    }

    pub(super) fn remembered(
        &self,
        expr: &Expr,
        normalise: impl FnOnce() -> Result<Poly, Rejection>,
    ) -> Result<Poly, Rejection> {
        self.budget.borrow().spend(4)?;
        if let Some(known) = self.normal_forms.borrow().get(expr) {
            self.budget.borrow().spend(known.terms().len() as u64 / 8)?;
            return Ok(known.clone());
        }
        // Parts can be shared, so even a tree that was cheap to make can be slow to walk.
        self.budget.borrow().spend(expr.size() as u64 / 64)?;
        let normal = normalise()?;
        self.budget.borrow().spend(normal.terms().len() as u64)?;
        self.normal_forms.borrow_mut().insert(expr.clone(), normal.clone());
        Ok(normal)
    }

    /// The terms in an order that does not depend on when each atom was first met, the constant last.
    fn ordered_terms<'a>(&self, poly: &'a Poly) -> Vec<(Vec<(Expr, u32)>, &'a Rational)> {
        let table = self.table.borrow();
        let written = |monomial: &Monomial| -> Vec<_> {
            monomial
                .powers()
                .iter()
                .map(|&(var, exponent)| (table[var as usize].expr.clone(), exponent))
                .sorted()
                .collect()
        };
        let constant_last = |a: &[_], b: &[_]| -> Ordering { a.is_empty().cmp(&b.is_empty()).then_with(|| a.cmp(b)) };
        let terms = poly.terms().iter().map(|(monomial, value)| (written(monomial), value));
        terms.sorted_by(|a, b| constant_last(&a.0, &b.0)).collect()
    }

    /// A number, and the multiple of `poly` that has coprime whole coefficients and begins with a plus sign.
    pub fn primitive(&self, poly: &Poly) -> (Rational, Poly) {
        let signs = poly.terms().iter().map(|(_, value)| value.is_negative()).all_equal_value();
        let begins_negative =
            signs.unwrap_or_else(|_| self.ordered_terms(poly).first().is_some_and(|it| it.1.is_negative()));
        let scale = if begins_negative { -poly.content() } else { poly.content() };
        (scale.clone(), poly.scaled(&scale.recip()))
    }

    /// A polynomial written out.
    pub fn expr(&self, poly: &Poly) -> Expr {
        let number = |value: Rational| Expr::new(Node::Number(value));
        if let Some(var) = poly.as_var() {
            return self.get(var).expr.clone();
        }
        if let Some(known) = self.written_out.borrow().get(poly) {
            return known.clone();
        }
        let expr = Expr::add_all(self.ordered_terms(poly).into_iter().map(|(powers, value)| {
            let coefficient = (!value.is_one()).then(|| number(value.clone()));
            let raised = |(atom, exponent): (Expr, u32)| {
                if exponent == 1 { atom } else { atom.pow(&number(i64::from(exponent).into())) }
            };
            Expr::mul_all(coefficient.into_iter().chain(powers.into_iter().map(raised)))
        }));
        // The search writes out the same short bounds and arguments again and again.
        if poly.terms().len() <= SHORT {
            self.written_out.borrow_mut().insert(poly.clone(), expr.clone());
        }
        expr
    }

    pub fn is_closed(&self, poly: &Poly) -> bool {
        let table = self.table.borrow();
        poly.occurrences().all(|var| table[var as usize].is_closed)
    }

    pub fn mentions(&self, poly: &Poly, letter: &str) -> bool {
        let table = self.table.borrow();
        poly.occurrences().any(|var| table[var as usize].expr.mentions(letter))
    }

    /// Puts a value for each atom that has one, all at once.
    fn map_atoms(&self, poly: &Poly, value_of: &dyn Fn(&Atom) -> Option<Normal>) -> Normal {
        let (budget, mut values) = (self.budget(), Vec::new());
        for var in poly.vars() {
            if let Some(value) = value_of(&self.get(var)) {
                values.push((var, value?));
            }
        }
        fn put(poly: &Poly, values: &[(Var, Poly)], budget: &Budget) -> Result<Poly, Limit> {
            let Some(((var, value), rest)) = values.split_first().filter(|_| !poly.is_zero()) else {
                return Ok(poly.clone());
            };
            if poly.degree(*var) == 0 {
                return put(poly, rest, budget);
            }
            let mut from_the_top = poly.coefficients(*var).into_iter().rev();
            let leading = put(&from_the_top.next().unwrap_or_default(), rest, budget)?;
            from_the_top.try_fold(leading, |sum, part| Ok(sum.times(value, budget)? + put(&part, rest, budget)?))
        }
        if values.len() > 5 * NESTING {
            return Err(Limit::Nesting.into());
        }
        Ok(put(poly, &values, &budget)?)
    }

    /// Puts values for letters, inside atoms too.
    pub fn substitute(&self, poly: &Poly, values: &[(Name, Expr)]) -> Result<Poly, Rejection> {
        let is_changed = |atom: &Atom| values.iter().any(|(name, _)| atom.expr.mentions(name));
        self.map_atoms(poly, &|atom| is_changed(atom).then(|| self.normal(&atom.expr.substitute_all(values))))
    }

    /// Replaces a monomial by its value. A single atom is replaced inside other atoms too.
    pub fn rewrite(&self, poly: &Poly, pattern: &Monomial, value: &Poly) -> Result<Poly, Rejection> {
        if let [(var, 1)] = pattern.powers() {
            let (pattern, written) = (self.get(*var).expr.clone(), LazyCell::new(|| self.expr(value)));
            return self.map_atoms(poly, &|atom| match pattern.as_letter() {
                _ if atom.expr == pattern => Some(Ok(value.clone())),
                Some(name) => atom.expr.mentions(name).then(|| self.normal(&atom.expr.substitute(name, &written))),
                None if atom.expr.size() > pattern.size() && atom.expr.has(|part| *part == pattern) => {
                    Some(self.normal(&replace(&atom.expr, &pattern, &written)?))
                }
                None => None,
            });
        }
        let budget = self.budget();
        let terms = poly.terms().iter().map(|(monomial, coefficient)| {
            let (mut rest, mut times) = (monomial.clone(), 0);
            while let Some(quotient) = rest.over(pattern).filter(|_| !pattern.is_one()) {
                (rest, times) = (quotient, times + 1);
            }
            Ok(value.pow(times, &budget)?.times(&Poly::term(rest, coefficient.clone()), &budget)?)
        });
        terms.sum()
    }
}

/// Refuses a tree that is too deep or too large to walk. With shared parts, one rewrite can double its size.
pub(super) fn within_limits(expr: &Expr) -> Result<(), Limit> {
    if expr.depth() > 5 * NESTING || expr.size() > EXPRESSION_NODES { Err(Limit::Nesting) } else { Ok(()) }
}

/// Refuses to make so many copies of a term, if together they would be too large.
pub(super) fn room_for_copies(term: &Expr, copies: i64) -> Result<(), Limit> {
    if term.size().saturating_mul(copies as usize) > EXPRESSION_NODES { Err(Limit::Nesting) } else { Ok(()) }
}

/// The expression with `pattern` replaced, if it occurs. A scope that binds a letter of either side is left alone.
fn replace(expr: &Expr, pattern: &Expr, value: &Expr) -> Option<Expr> {
    if expr.size() <= pattern.size() {
        return (expr == pattern).then(|| value.clone());
    }
    let binders = expr.node().binders();
    let is_shut = binders.iter().any(|name| pattern.mentions(name) || value.mentions(name));
    let mut changed = false;
    let node = expr.node().rebuilt(binders, &mut |part, scope| {
        let replaced = if is_shut && scope == Scope::Inside { None } else { replace(part, pattern, value) };
        replaced.inspect(|_| changed = true).unwrap_or_else(|| part.clone())
    });
    changed.then(|| Expr::new(node))
}
