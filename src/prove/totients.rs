//! Laws of Euler's `φ`. They are tried before a count is written as a sum, which would hide it.

use itertools::Itertools;

use super::search::{Effort, NO_METHOD, Search, Step};
use crate::cas::divide;
use crate::terms::shapes::totient;
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::{Goal, Law, Rule, Shape, Source, Statement};

impl Search {
    /// `n`, if the atom is `φ(n)`.
    fn totient_of(&self, var: Var) -> Option<Poly> {
        let atom = self.atom(var);
        let Node::Count(names, _) = atom.expr.node() else { return None };
        let gcd = atom.expr.walk().filter_map(|part| part.as_call(Function::Gcd));
        let arguments = gcd.filter(|both| both[0].as_letter() == names.first()).map(|both| &both[1]);
        let is_own = |n: &&Expr| self.normal(&totient(n)).is_ok_and(|own| own.as_var() == Some(var));
        arguments.into_iter().find(is_own).and_then(|n| self.normal(n).ok())
    }

    /// The base and the exponent of `2ⁿ⁺¹`, which the normal form writes `2·2ⁿ`.
    pub(super) fn as_power_of_number(&self, poly: &Poly) -> Option<[Expr; 2]> {
        let [(monomial, scale)] = poly.terms() else { return None };
        let [(var, times)] = monomial.powers() else { return None };
        let (base, exponent) = self.power_of(*var)?;
        let base = base.as_constant()?;
        let shift = (-16..=16).find(|shift| base.pow(*shift).is_ok_and(|power| power == *scale))?;
        Some([Expr::number(&base), self.expr(&exponent.scaled(&i64::from(*times).into()).plus(shift))])
    }

    /// Proves a goal about `φ` of letters from its laws, with no summation.
    pub(super) fn by_totients(&mut self, goal: &Goal) -> Step {
        if !self.sides.iter().any(|side| side.has(|part| matches!(part.node(), Node::Count(..)))) {
            return Err(NO_METHOD);
        }
        let atoms = self.atoms_in(goal.context.facts.iter().map(|fact| &fact.poly).chain([&goal.aim.poly]));
        let arguments = atoms.iter().filter_map(|var| self.totient_of(*var)).collect_vec();
        if arguments.iter().all(|n| n.as_constant().is_some()) || self.kernel.atoms.is_closed(&goal.aim.poly) {
            return Err(NO_METHOD);
        }
        let mut known = goal.clone();
        for n in &arguments {
            let written = self.expr(n);
            let powers = atoms.iter().filter_map(|var| self.power_of(*var));
            let own = self.normal(&totient(&written))?;
            let bases = powers.filter(|(_, exponent)| *exponent == own).map(|(base, _)| base).collect_vec();
            let euler = bases.iter().map(|base| (Law::Euler, vec![self.expr(base), written.clone()]));
            let mut laws = euler.chain([(Law::TotientPositive, vec![written.clone()])]).collect_vec();
            laws.extend(arguments.contains(&-n).then(|| (Law::TotientEven, vec![written.clone()])));
            laws.extend(self.as_power_of_number(n).map(|power| (Law::TotientOfPrimePower, power.into())));
            for (law, arguments) in laws {
                known = self.with_totient_law(&known, law, arguments).unwrap_or(known);
            }
            known = self.attempt(|search| search.with_factors_apart(&known, n, &arguments)).unwrap_or(known);
        }
        self.note("the laws of φ");
        self.first_of(&[&|search| search.linear(&known), &|search| {
            search.without_totients(|search| search.prove(&known))
        }])
    }

    /// Runs a method that neither sums a count nor comes back to [`Search::by_totients`].
    fn without_totients(&mut self, method: impl FnOnce(&mut Self) -> Step) -> Step {
        self.with_effort(Effort::Algebra, method)
    }

    fn with_totient_law(&mut self, goal: &Goal, law: Law, arguments: Vec<Expr>) -> Option<Goal> {
        let by_algebra = |search: &mut Self, premise: &Goal| search.without_totients(|search| search.prove(premise));
        self.attempt(|search| search.step_by(goal, Self::law_rule(law, arguments), by_algebra))
    }

    /// Adds the formula for `φ(ab)`, where `ab` is the argument and `φ(a)` stands in the goal too.
    fn with_factors_apart(&mut self, goal: &Goal, product: &Poly, arguments: &[Poly]) -> Step<Goal> {
        let mut factors = arguments.iter().filter(|a| *a != product && a.as_constant().is_none());
        let is_whole = |b: &Poly| self.is_evident_integer(&goal.context, b);
        let (a, b) = factors.find_map(|a| Some((a, divide(product, a).filter(is_whole)?))).ok_or(NO_METHOD)?;
        let [a, b] = [a, &b].map(|factor| self.expr(factor));
        let common = Expr::call(Function::Gcd, [a.clone(), b.clone()]);
        let written = self.atoms_in([&goal.aim.poly]).into_iter().map(|var| self.atom(var).expr.clone());
        let gcds = written.filter(|atom| atom.as_call(Function::Gcd).is_some());
        let candidates = [Expr::int(1), a.clone(), b.clone()].into_iter().chain(gcds).chain([common]).collect_vec();
        let with_gcd = |g: Expr| self.with_totient_law(goal, Law::TotientOfProduct, vec![a.clone(), b.clone(), g]);
        let mut known = candidates.into_iter().find_map(with_gcd).ok_or(NO_METHOD)?;
        let newest = known.context.facts.last().ok_or(NO_METHOD)?.poly.clone();
        for var in newest.vars() {
            let atom = self.atom(var);
            if atom.is_closed && matches!(atom.shape, Shape::Count) {
                let n = self.totient_of(var).and_then(|n| n.as_i64()).filter(|n| *n < 1000).ok_or(NO_METHOD)?;
                let value = (1..=n).filter(|k| num_integer::gcd(*k, n) == 1).count();
                let equation = Statement::equal(&atom.expr, &Expr::int(value as i64));
                known = self.step_by(&known, Rule::RewriteEverywhere(Source::Proved(equation)), Self::prove)?;
            }
        }
        Ok(known)
    }
}
