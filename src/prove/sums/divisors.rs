//! Sums over the divisors of a number: pairing `d` with `n/d`, and Gauss's `Σ φ(d) = n`.

use itertools::Itertools;

use super::Range;
use crate::cas::{divide, grouped};
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::terms::shapes::totient;
use crate::terms::tree::rewritten;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, FoldKind, Function, Node};
use crate::trusted::kernel::{Goal, Is, Law, Multiple, Rule, Source, over_divisors};

impl Search {
    /// Proves an equation with sums over divisors in it, or with sums that can be made so.
    pub fn by_divisors(&mut self, goal: &Goal) -> Step {
        let sums = if self.effort == Effort::Full { self.linear_sums(&goal.aim.poly) } else { Vec::new() };
        let mut found = Vec::new();
        for sum in sums {
            let fold = self.fold_of(sum).ok_or(NO_METHOD)?;
            if fold.low.as_i64() != Some(1) || !fold.body.has(is_arithmetical) {
                continue;
            }
            let (range, term) = self.open_fold(&goal.context, &fold)?;
            match self.term_at_divisors(&range, &term)? {
                Some(term) => found.push((sum, range, term)),
                None if self.succeeds(|search| search.by_regrouping(goal, sum, &range, &term)) => return Ok(()),
                None => {}
            }
        }
        let (_, range, _) = found.first().ok_or(NO_METHOD)?;
        let mut parts = Vec::new();
        let index = self.index_for(goal);
        for (sum, own, term) in found.iter().filter(|(_, own, _)| own.high == range.high) {
            let term = self.at(term, &own.index, &Poly::var(self.letter_var(&index)?))?;
            parts.push((goal.aim.poly.coefficients(*sum).swap_remove(1), term));
        }
        self.by_pairing(goal, &Range { index, ..range.clone() }, parts)
    }

    /// 1 where the index divides the end of the range, and 0 elsewhere.
    fn divides(&self, range: &Range) -> Step<Poly> {
        let sum = over_divisors(FoldKind::Sum, &range.index, &self.expr(&range.high), &Expr::int(1));
        self.normal(&sum.as_fold().ok_or(NO_METHOD)?.body)
    }

    /// `f(d)`, where the term is that at a divisor `d` and 0 elsewhere.
    fn term_at_divisors(&self, range: &Range, term: &Poly) -> Step<Option<Poly>> {
        let parts = self.divides(range)?.as_var().and_then(|var| term.coefficients(var).into_iter().collect_tuple());
        Ok(parts.filter(|(elsewhere, _): &(Poly, Poly)| elsewhere.is_zero()).map(|(_, term)| term))
    }

    /// An instance of a law about `Σ f(d)`.
    fn sum_law(&self, law: Law, range: &Range, f: &Poly, others: &[Expr]) -> Source {
        let sum = Expr::fold(FoldKind::Sum, &range.index, &Expr::int(1), &self.expr(&range.high), &self.expr(f));
        Source::Law(law, [&[sum], others].concat())
    }

    /// Makes sums over divisors of `Σ f(gcd(k, n))` and of `Σ f(k)⌊n/k⌋`.
    fn by_regrouping(&mut self, goal: &Goal, sum: Var, range: &Range, term: &Poly) -> Step {
        let (k, n) = (Expr::from(&range.index), self.expr(&range.high));
        let multiples = self.normal(&Expr::call(Function::Floor, [&n / &k]))?.as_var().ok_or(NO_METHOD)?;
        if let [rest, f] = &term.coefficients(multiples)[..]
            && rest.is_zero()
        {
            let nested = self.step(goal, Rule::Rewrite(self.sum_law(Law::Multiples, range, f, &[])))?;
            self.note("counting the multiples of each number");
            return self.prove(&nested);
        }
        let gcds = [[k.clone(), n.clone()], [n, k.clone()]].map(|both| Expr::call(Function::Gcd, both));
        let g = self.new_letter(&goal.context, "g", &[&self.expr(term), &k]);
        let f = rewritten(&self.expr(term), &mut |part| gcds.contains(part).then(|| (&g).into()));
        if f.mentions(&range.index) || !f.mentions(&g) {
            return Err(NO_METHOD);
        }
        let fold = self.fold_of(sum).ok_or(NO_METHOD)?;
        let in_order = |at: &Expr| f.substitute(&g, &gcds[0].substitute(&range.index, at));
        let goal = match self.normal(&in_order(&k))? == *term {
            true => goal.clone(),
            false => self.with_terms(goal, &fold, in_order, Self::prove)?,
        };
        let classes = self.sum_law(Law::GcdClasses, range, &self.normal(&f.substitute(&g, &k))?, &[]);
        let regrouped = self.step(&goal, Rule::Rewrite(classes))?;
        self.note("grouping the terms by their gcd");
        self.prove(&regrouped)
    }

    /// Closes a sum over the divisors of a power of a prime, which are its lower powers, or one of `φ`.
    pub(super) fn close_over_divisors(&mut self, sheet: &mut Sheet, sum: Var, range: &Range, term: &Poly) -> Step {
        let f = self.term_at_divisors(range, term)?.ok_or(NO_METHOD)?;
        if let Some(power) = self.as_power_of_number(&range.high) {
            self.rewrite_by(sheet, self.sum_law(Law::PrimePower, range, &f, &power), Self::side)?;
            self.note("listing the divisors");
            return Ok(());
        }
        let (d, n) = (Expr::from(&range.index), self.expr(&range.high));
        let weights = [&d, &(n / &d)].map(|at| divide(&f, &self.normal(&totient(at)).ok()?));
        let weight = weights.into_iter().flatten().find(|it| !self.mentions(it, &range.index)).ok_or(NO_METHOD)?;
        let is_closed = self.try_equation(sheet, &Poly::var(sum), &(weight * &range.high), Self::by_divisors);
        if is_closed { Ok(()) } else { Err(NO_METHOD) }
    }

    /// `f(n/d)`, with each `n/(n/d)` in it cancelled.
    fn at_cofactor(&mut self, f: &Poly, range: &Range) -> Step<Poly> {
        let moved = self.expr(f).substitute(&range.index, &(self.expr(&range.high) / Expr::from(&range.index)));
        let cancelled = self.cancelled_throughout(&moved);
        self.normal(&cancelled)
    }

    fn cancelled_throughout(&mut self, expr: &Expr) -> Expr {
        let inner = expr.map_children(|part| self.cancelled_throughout(part));
        let is_ratio = matches!(inner.node(), Node::Mul(_) | Node::Div(..));
        let cancelled = is_ratio.then(|| self.normal(&inner).and_then(|poly| self.cancelled(&poly)).ok()).flatten();
        cancelled.map_or(inner, |poly| self.expr(&poly))
    }

    /// Turns each term in `n/d` into one in `d`, and takes out `φ(d)`. What is left must cancel against its value at `n/d`.
    fn by_pairing(&mut self, goal: &Goal, range: &Range, mut parts: Vec<(Poly, Poly)>) -> Step {
        let (d, n) = (Expr::from(&range.index), self.expr(&range.high));
        let whole: Poly = parts.iter().map(|(weight, term)| self.times(weight, term)).sum::<Step<_>>()?;
        let (mut turned, mut rest) = (Poly::ZERO, Poly::ZERO);
        for (calls, weight) in grouped(&whole, |var| self.is_transcendental_in(var, &range.index)) {
            let (calls, term) = (Poly::from(calls.clone()), weight * Poly::from(calls));
            let at_cofactor = self.at_cofactor(&calls, range)?;
            if self.expr(&at_cofactor).size() < self.expr(&calls).size() {
                turned = turned + self.at_cofactor(&term, range)?;
            } else {
                rest = rest + term;
            }
        }
        let phi = self.normal(&totient(&d))?;
        let alone = Monomial::power(phi.as_var().ok_or(NO_METHOD)?, 1);
        let groups = grouped(&(&rest + &turned), |var| self.atom(var).expr.mentions(&range.index));
        let totients = groups.into_iter().find(|(own, _)| *own == alone).map_or(Poly::ZERO, |(_, weight)| weight);
        let rest = rest + &turned - self.times(&totients, &phi)?;
        let rest = if self.cancelled(&rest)?.is_zero() { Poly::ZERO } else { rest };
        let paired = self.times(&totients, &phi)? - turned + rest.scaled(&Rational::new(1, 2));

        // Each law says that two sums are equal, so its multiple joins the one sum that must vanish term by term.
        let at_cofactor = self.normal(&self.expr(&paired).substitute(&range.index, &(&n / &d)))?;
        let (mut goal, first, mut weights) = (goal.clone(), goal.context.facts.len(), Vec::new());
        if !paired.is_zero() {
            goal = self.step(&goal, Rule::Have(self.sum_law(Law::DivisorPairs, range, &paired, &[])))?;
            parts.extend([(Poly::int(-1), paired), (Poly::int(1), at_cofactor)]);
            weights.push(Poly::int(1));
        }
        if !totients.is_zero() {
            goal = self.step(&goal, Rule::Have(self.sum_law(Law::GcdClasses, range, &Poly::int(1), &[])))?;
            parts.push((-&totients, self.normal(&totient(&(&n / &d)))?));
            weights.push(-totients);
        }
        let divides = self.divides(range)?;
        let parts = parts.into_iter().map(|(weight, term)| (weight, term * &divides)).collect_vec();
        let vanishing = self.termwise(range, &parts, &Poly::ZERO, Is::Zero);
        goal = self.step_by(&goal, Rule::Have(vanishing), |search, term| {
            search.with_effort(Effort::Algebra, |search| search.prove(term))
        })?;
        let multiple = |(fact, weight)| Multiple { fact, factor: self.expr(weight), strict: false };
        let multiples = (first..).zip(weights.iter().chain([&Poly::int(1)])).map(multiple).collect();
        let left = self.step(&goal, Rule::Subtract(multiples))?;
        let left = self.step(&left, Rule::Forget(first))?;
        self.note("pairing each divisor d with n/d");
        self.prove(&left)
    }
}

/// Whether a part of a term has to do with divisors.
fn is_arithmetical(part: &Expr) -> bool {
    matches!(part.node(), Node::Call(Function::Floor | Function::Gcd, _))
}
