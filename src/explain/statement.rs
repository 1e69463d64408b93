//! A claim and its domain, in words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::link::equation;
use super::sheet::Sheet;
use super::wording::say;
use crate::expr::{Chain, Claim, Condition, Definition, Expr, Fold, FoldKind, Kind, Look, Name, Node, Relation};
use crate::print::Math;
use crate::render::{Line, prose};

impl Sheet {
    /// The chain as a clause: `7 divides 8ⁿ − 1`.
    pub fn clause(&self, statement: &Chain) -> Line {
        match statement.as_link() {
            Some((divisor, Relation::Divides, multiple)) => self.line(say!(Divides, divisor, multiple)),
            _ => statement.into(),
        }
    }

    /// The statement with its domain: `2ⁿ > n² for all integers n ≥ 5`.
    pub fn in_full(&self, claim: &Claim) -> Line {
        let domain = self.domain(claim);
        if domain.is_empty() {
            self.clause(&claim.statement)
        } else {
            prose![self.clause(&claim.statement), " ", domain]
        }
    }

    /// `for all integers n ≥ 1 and all real r ≠ 1`, or nothing for a claim with no letters.
    pub fn domain(&self, claim: &Claim) -> Line {
        let integers = claim.integer_letters();
        let reals = &claim.letters() - &integers;
        let stated = claim.conditions.iter().filter(|it| !matches!(it, Condition::Is(_, Kind::Integer | Kind::Real)));
        let (on_integers, on_reals): (Vec<_>, Vec<_>) = stated.partition(|it| it.letters().is_disjoint(&reals));
        let groups = [(&integers, on_integers, true), (&reals, on_reals, false)].into_iter();
        let phrases = groups.filter(|(letters, ..)| !letters.is_empty()).map(|(letters, conditions, are_integers)| {
            let parity = conditions
                .iter()
                .find_map(|it| if let Condition::Is(_, kind) = it { Some(*kind) } else { None })
                .filter(|_| letters.len() == 1);
            let others = conditions.into_iter().filter(|it| parity.is_none() || it.as_chain().is_some()).collect_vec();
            let listed = self.letters_with(letters, &others);
            self.line(match (are_integers, letters.len()) {
                _ if parity == Some(Kind::Even) => say!(EveryEven, listed),
                _ if parity == Some(Kind::Odd) => say!(EveryOdd, listed),
                (true, 1) => say!(EveryInteger, listed),
                (true, _) => say!(AllIntegers, listed),
                (false, 1) => say!(EveryReal, listed),
                (false, _) => say!(AllReals, listed),
            })
        });
        let all = self.listed(phrases);
        if all.is_empty() { all } else { self.line(say!(For, all)) }
    }

    /// `n ≥ 1, m ≥ 0` where each condition brings in its own letters, and otherwise `k, n with 0 ≤ k ≤ n`.
    fn letters_with(&self, letters: &BTreeSet<Name>, conditions: &[&Condition]) -> Line {
        let is_simple = |chain: &Chain| {
            chain.first.as_letter().is_some()
                && chain.sides().all(|side| side.as_letter().is_some() || side.letters().is_empty())
        };
        let named = conditions.iter().flat_map(|condition| condition.letters()).collect_vec();
        if named.iter().all_unique() && conditions.iter().all(|condition| condition.as_chain().is_some_and(is_simple)) {
            let free = letters.iter().filter(|letter| !named.contains(letter)).map(Math::from);
            return Math::list(free.chain(conditions.iter().map(|condition| Math::from(*condition)))).into();
        }
        self.line(say!(With, Math::list(letters), self.conditions(conditions.iter().copied())))
    }

    pub fn conditions<'a>(&self, conditions: impl IntoIterator<Item = &'a Condition>) -> Line {
        self.listed(conditions.into_iter().map(|condition| match condition {
            Condition::Is(letter, Kind::Even) => self.line(say!(Even, letter)),
            Condition::Is(letter, Kind::Odd) => self.line(say!(Odd, letter)),
            _ => condition.into(),
        }))
    }

    /// `a, b and c`
    pub fn listed(&self, items: impl IntoIterator<Item = impl Into<Line>>) -> Line {
        let mut items: Vec<Line> = items.into_iter().map(Into::into).collect();
        match items.pop() {
            Some(last) if !items.is_empty() => self.line(say!(And, Line::joined(items, ", "), last)),
            last => last.unwrap_or_default(),
        }
    }

    /// Says what the claim's own symbols and the standard sequences in it mean.
    pub fn introduce(&mut self, claim: &Claim) {
        use crate::expr::Function::{Fib, Harmonic, Lucas};
        if !claim.definitions.is_empty() {
            let as_typed = |definition: &Definition| {
                let is_subscripted = |part: &Expr| matches!((part.node(), part.look()), (Node::Apply(name, _), Look::Subscript) if *name == definition.name);
                let head =
                    Expr::written(Node::Apply(definition.name.clone(), definition.patterns.clone()), Look::Subscript);
                let has_subscripts = claim.expressions().flat_map(Expr::walk).any(is_subscripted);
                if has_subscripts { equation(&head, &definition.body).into() } else { Line::from(definition) }
            };
            self.say(say!(Given, self.listed(claim.definitions.iter().map(as_typed))));
        }
        let n = Expr::letter("n");
        for function in [Fib, Lucas, Harmonic] {
            let at = |index: Expr| Expr::call(function, [index]);
            if !claim.expressions().flat_map(Expr::walk).any(|part| matches!(part.as_call(function), Some([_]))) {
                continue;
            }
            let firsts =
                (0..2).filter_map(|index| Some(equation(&at(Expr::int(index)), &self.exact(&at(Expr::int(index)))?)));
            let rule = equation(&at(n.plus(2)), &(at(n.plus(1)) + at(n.clone())));
            let rules = self.listed(firsts.chain([rule]));
            let reciprocals = Fold {
                kind: FoldKind::Sum,
                index: "k".into(),
                low: Expr::int(1),
                high: n.clone(),
                body: Expr::int(1) / Expr::letter("k"),
            };
            self.say(match function {
                Fib => say!(Fibonacci, rules),
                Lucas => say!(Lucas, rules),
                _ => say!(Harmonic, equation(&at(n.clone()), &self.algebra.dotted(&reciprocals, 1))),
            });
        }
    }
}
