//! Fibonacci numbers at a multiple of another's index, by the addition formula, and beside powers, by Binet's.

use itertools::Itertools;

use super::induction::Induction;
use super::search::{Effort, NO_METHOD, Search, Step};
use crate::cas::divide;
use crate::trusted::algebra::Poly;
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Goal, Is, Rule, Source, Statement};

/// An index is taken apart if it is at most this many times another.
const MOST_TIMES: i64 = 8;

impl Search {
    /// Writes `fib(3n)` by way of `fib(2n)` and `fib(n)`, and proves what comes of it.
    pub(super) fn by_fibonacci_addition(&mut self, goal: &Goal) -> Step {
        let indices = self.atoms_in([&goal.aim.poly]).into_iter().filter_map(|var| self.call_of(var, Function::Fib));
        let varying = |index: &Poly| index - Poly::from(index.constant_term());
        let is_multiple = |large: &Poly, small: &Poly| {
            let times = divide(&varying(large), &varying(small)).and_then(|times| times.as_i64());
            times.is_some_and(|times| (2..=MOST_TIMES).contains(&times))
        };
        let pair = indices.flatten().permutations(2).find(|pair| is_multiple(&pair[0], &pair[1])).ok_or(NO_METHOD)?;
        let part = varying(&pair[1]);
        let lemma = addition(self.expr(&(&pair[0] - &part)), self.expr(&part));
        let next = self.with_effort(Effort::Full, |search| search.step_by(goal, Rule::Rewrite(lemma), Self::prove))?;
        self.prove(&next)
    }

    /// Writes a Fibonacci number by Binet's formula, where it stands beside a power of an irrational number.
    pub(super) fn by_binet(&mut self, goal: &Goal) -> Step {
        let atoms = self.atoms_in([&goal.aim.poly]);
        let is_surd = |base: &Poly| base.as_constant().is_none() && self.kernel.atoms.is_closed(base);
        let mut powers = atoms.iter().filter_map(|var| self.power_of(*var));
        let is_worth = powers.any(|(base, exponent)| is_surd(&base) && exponent.as_constant().is_none());
        let index = atoms.iter().find_map(|var| self.call_of(*var, Function::Fib)?.pop());
        let index = index.filter(|_| is_worth && self.effort == Effort::Full).ok_or(NO_METHOD)?;
        let n = Expr::letter("n");
        let lemma = Source::Lemma {
            integers: vec!["n".into()],
            hypotheses: vec![Statement::that(&n, Is::NonNegative)],
            conclusion: Statement::equal(&Expr::call(Function::Fib, [n.clone()]), &binet(&n)),
            values: vec![("n".into(), self.expr(&index))],
        };
        let next = self.step_by(goal, Rule::Rewrite(lemma), Self::prove)?;
        self.note("Binet's formula");
        self.prove(&next)
    }

    /// Shows that `fib(m)` divides `fib(m·n)`: the index grows by `m` with each step.
    pub(super) fn integer_by_fibonacci_step(&mut self, induction: &Induction) -> Step {
        let (letter, aim) = (&induction.letter, &induction.goal.aim.poly);
        let indices = aim.vars().into_iter().filter_map(|var| self.call_of(var, Function::Fib)).flatten();
        let index = indices.filter(|index| self.mentions(index, letter)).exactly_one().map_err(|_| NO_METHOD)?;
        let before = self.shifted(&index, letter, -1)?;
        let step = Some(&index - &before).filter(|it| it.as_constant().is_none() && !self.mentions(it, letter));
        let (before, step) = (self.expr(&before), self.expr(&step.ok_or(NO_METHOD)?));
        let last = self.expr(&self.shifted(aim, letter, -1)?);
        let goal = self.past_base_cases(induction, 1)?;
        let goal = self.hypothesis(&goal, letter, 1)?;
        let goal = self.step_by(&goal, Rule::Rewrite(addition(before, step.clone())), Self::prove)?;
        let factor = Expr::call(Function::Fib, [step.plus(1)]);
        let rest = self.cancelled(&(&goal.aim.poly - self.normal(&(&factor * &last))?))?;
        let values = [factor, last, self.expr(&rest)];
        let whole = |parts: Vec<Expr>| &parts[0] * &parts[1] + &parts[2];
        let goal = self.change_aim(&goal, &self.normal(&whole(values.to_vec()))?, Self::side)?;
        self.integer_of(&goal, &values, whole, Self::side)
    }
}

pub(super) fn binet(index: &Expr) -> Expr {
    let root = Expr::call(Function::Sqrt, [Expr::int(5)]);
    let [larger, smaller] = [root.plus(1), (-&root).plus(1)].map(|twice| (twice / Expr::int(2)).pow(index));
    (larger - smaller) / root
}

/// `fib(a + b) = fib(a)·fib(b + 1) + fib(a − 1)·fib(b)`, as a lemma that is proved by induction like any other.
fn addition(first: Expr, second: Expr) -> Source {
    let (a, b, fib) = (Expr::letter("a"), Expr::letter("b"), |index| Expr::call(Function::Fib, [index]));
    let expanded = fib(a.clone()) * fib(b.plus(1)) + fib(a.plus(-1)) * fib(b.clone());
    Source::Lemma {
        integers: vec!["a".into(), "b".into()],
        hypotheses: [a.plus(1), b.clone()].map(|index| Statement::that(&index, Is::NonNegative)).into(),
        conclusion: Statement::equal(&fib(a + b), &expanded),
        values: vec![("a".into(), first), ("b".into(), second)],
    }
}
