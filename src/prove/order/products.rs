//! Polynomial inequalities as sums of products of facts and squares, on the whole domain or interval by interval.

use itertools::Itertools;

use crate::cas::cone;
use crate::prove::search::{Effort, NO_METHOD, Search, Step};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::expr::Function;
use crate::trusted::kernel::{Fact, Goal, Is, Law};

/// An interval is halved at most about this many times.
const FINEST_CUT: u64 = 12;
const MOST_PRODUCTS: usize = 700;
const HIGHEST_DEGREE: u32 = 8;
const CONE_STEPS: u64 = 1_500_000;

/// Facts multiplied together, and by the square of `root`.
struct Product {
    facts: Vec<Poly>,
    root: Poly,
    value: Poly,
}

impl Search {
    pub(super) fn by_products_of_facts(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let nonlinear =
            goal.context.facts.iter().filter(|fact| {
                fact.is != Is::NonZero && fact.poly.total_degree() > 1 && self.is_polynomial(&fact.poly)
            });
        let vars = nonlinear.map(|fact| &fact.poly).chain([aim]).flat_map(Poly::vars).in_order().dedup().collect_vec();
        let degree = aim.total_degree().max(2);
        if self.effort == Effort::Quick || degree > HIGHEST_DEGREE || vars.len() > 6 || self.grows(aim) {
            return Err(NO_METHOD);
        }
        let mut goal = self.with_atom_bounds(goal)?;
        let mut circles = Vec::new();
        for angle in vars.iter().filter_map(|&var| self.call_of(var, Function::Cos)).collect_vec() {
            goal = self.have_law(&goal, Law::Pythagoras, [self.expr(&angle[0])])?;
            circles.extend(goal.context.facts.last().into_iter().flat_map(|fact| [fact.poly.clone(), -&fact.poly]));
        }
        let is_usable = |fact: &&std::rc::Rc<Fact>| {
            matches!(fact.is, Is::NonNegative | Is::Positive) && fact.poly.vars().iter().any(|var| vars.contains(var))
        };
        let facts = goal.context.facts.iter().filter(is_usable).map(|fact| fact.poly.clone()).unique().collect_vec();
        let facts = facts
            .iter()
            .filter(|fact| {
                !facts.iter().any(|other| (*fact - other).as_constant().is_some_and(|slack| slack.is_positive()))
            })
            .cloned()
            .chain(circles)
            .collect_vec();
        let monomials = (0..=degree as usize / 2).flat_map(|size| vars.iter().combinations_with_replacement(size));
        let monomials = monomials
            .map(|chosen| {
                Poly::from(
                    chosen.into_iter().fold(Monomial::default(), |all, var| all.times(&Monomial::power(*var, 1))),
                )
            })
            .collect_vec();
        let binomials = monomials.iter().tuple_combinations().flat_map(|(a, b)| [a - b, a + b]);
        let roots = monomials.iter().cloned().chain(binomials).collect_vec();
        let is_homogeneous =
            |poly: &Poly| poly.terms().iter().all(|(monomial, _)| monomial.total_degree() == poly.total_degree());
        let only_top = is_homogeneous(aim) && facts.iter().all(is_homogeneous);
        let mut products = Vec::new();
        for chosen in (0..=degree as usize)
            .flat_map(|size| facts.iter().cloned().combinations_with_replacement(size))
            .take(MOST_PRODUCTS)
        {
            let product = self.product_of(&chosen)?;
            for root in roots.iter().filter(|root| product.total_degree() + 2 * root.total_degree() <= degree) {
                let value = &product * root * root;
                if products.len() < MOST_PRODUCTS
                    && (!only_top || (is_homogeneous(&value) && value.total_degree() == degree))
                {
                    products.push(Product { facts: chosen.clone(), root: root.clone(), value });
                }
            }
        }
        let margin = if goal.aim.is == Is::Positive { Rational::new(1, 1 << 40) } else { Rational::ZERO };
        let generators = products.iter().map(|product| product.value.clone()).collect_vec();
        let weights =
            cone(&(aim - Poly::from(margin)), &generators, &self.budget().at_most(CONE_STEPS))?.ok_or(NO_METHOD)?;
        let mut known = goal;
        for (product, _) in products.iter().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
            known =
                self.have(&known, &product.value, Is::NonNegative, |search, goal| search.prove_product(goal, product))?;
        }
        self.linear(&known)
    }

    fn prove_product(&mut self, goal: &Goal, product: &Product) -> Step {
        let mut rest = goal.clone();
        for fact in &product.facts {
            let [first, quotient] = self.split_product(&rest, fact)?;
            self.linear(&first)?;
            rest = quotient;
        }
        self.by_law(&rest, Law::Square, [self.expr(&product.root)])
    }

    /// Cuts the range of the one letter in two. Short pieces and far ones are easy.
    pub(super) fn by_intervals(&mut self, goal: &Goal) -> Step {
        let [var] = goal.aim.poly.vars()[..] else { return Err(NO_METHOD) };
        let letter = self
            .letter_of(var)
            .filter(|_| self.effort > Effort::Quick && goal.aim.poly.total_degree() > 1)
            .ok_or(NO_METHOD)?;
        let (low, high) = self.bounds_of(&goal.context, &letter);
        let two = Rational::from(2);
        let outwards = |from: &Rational| from.abs() * Rational::from(3) + Rational::from(4);
        let cut = match (low, high) {
            (Some(low), Some(high)) => {
                if goal.context.integers.contains(&letter) && &high - &low <= Rational::from(16) {
                    return self.each_value(goal, &(Poly::var(var) - Poly::from(low)));
                }
                if goal.aim.is != Is::NonZero && self.succeeds(|search| search.by_products_of_facts(goal)) {
                    return Ok(());
                }
                let cut = (low + high) / two;
                if cut.denom().bits() > FINEST_CUT {
                    return Err(NO_METHOD);
                }
                cut
            }
            (Some(low), None) => outwards(&low) + low,
            (None, Some(high)) => &high - outwards(&high),
            (None, None) => Rational::ZERO,
        };
        let cases = self.split(goal, &Fact { poly: Poly::var(var) - Poly::from(cut), is: Is::NonNegative })?;
        if !cases.iter().all(|case| self.is_plausible(case)) {
            return Err(NO_METHOD);
        }
        cases.iter().try_for_each(|case| self.prove(case))
    }
}
