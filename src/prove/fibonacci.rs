//! Fibonacci numbers at a multiple of another's index, by the addition formula.

use itertools::Itertools;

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
