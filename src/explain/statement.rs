//! A claim and its domain, in words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::sheet::Sheet;
use super::wording::{Phrase, Say, say};
use crate::output::print::Math;
use crate::output::render::{Line, prose};
use crate::output::wording::Language;
use crate::terms::links::equation;
use crate::trusted::expr::{
    Chain, Claim, Condition, Definition, Expr, Fold, FoldKind, Function, Kind, Look, Name, Node, Proposition, Relation,
};

impl Language {
    /// The chain as a clause: `7 divides 8ⁿ − 1`.
    pub fn clause(self, statement: &Chain) -> Line {
        match statement.as_link() {
            Some((divisor, Relation::Divides, multiple)) => self.line(say!(Divides, divisor, multiple)),
            _ => statement.into(),
        }
    }

    /// The statement with its domain: `2ⁿ > n² for all integers n ≥ 5`.
    pub fn in_full(self, claim: &Claim) -> Line {
        let domain = self.domain(claim);
        if domain.is_empty() {
            self.clause(&claim.statement)
        } else {
            prose![self.clause(&claim.statement), " ", domain]
        }
    }

    /// `for all integers n ≥ 1 and all real r ≠ 1`, or nothing for a claim with no letters.
    pub fn domain<S: Proposition>(self, claim: &Claim<S>) -> Line {
        let integers = claim.integer_letters();
        let is_real = |letter: &Name| {
            !claim
                .conditions
                .iter()
                .any(|it| matches!(it, Condition::Is(own, kind) if own == letter && !kind.is_real()))
        };
        let reals: BTreeSet<Name> = (&claim.letters() - &integers).into_iter().filter(is_real).collect();
        let complex = claim
            .conditions
            .iter()
            .filter_map(|it| if let Condition::Is(letter, Kind::Complex) = it { Some(letter) } else { None });
        let complex =
            Some(Math::list(complex)).filter(|all| !all.is_empty()).map(|all| self.line(say!(AllComplex, all)));
        let stated = claim
            .conditions
            .iter()
            .filter(|it| !matches!(it, Condition::Is(_, Kind::Integer | Kind::Real | Kind::Complex | Kind::Imaginary)));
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
        let all = self.listed(phrases.chain(complex));
        if all.is_empty() { all } else { self.line(say!(For, all)) }
    }

    /// `n ≥ 1, m ≥ 0` where each condition brings in its own letters, and otherwise `k, n with 0 ≤ k ≤ n`.
    fn letters_with(self, letters: &BTreeSet<Name>, conditions: &[&Condition]) -> Line {
        let is_simple = |chain: &Chain| {
            chain.first.as_letter().is_some()
                && chain.sides().all(|side| side.as_letter().is_some() || side.is_closed())
        };
        let named = conditions.iter().flat_map(|condition| condition.letters()).collect_vec();
        if named.iter().all_unique() && conditions.iter().all(|condition| condition.as_chain().is_some_and(is_simple)) {
            let free = letters.iter().filter(|letter| !named.contains(letter)).map(Math::from);
            return Math::list(free.chain(conditions.iter().map(|condition| Math::from(*condition)))).into();
        }
        self.line(say!(With, Math::list(letters), self.conditions(conditions.iter().copied())))
    }

    pub fn conditions<'a>(self, conditions: impl IntoIterator<Item = &'a Condition>) -> Line {
        self.listed(conditions.into_iter().map(|condition| match condition {
            Condition::Is(letter, Kind::Even) => self.line(say!(Even, letter)),
            Condition::Is(letter, Kind::Odd) => self.line(say!(Odd, letter)),
            Condition::Is(letter, Kind::Integer) => self.line(say!(Whole, letter)),
            _ => condition.into(),
        }))
    }

    /// A `let` as an equation, with a subscript if its name has one in these expressions.
    pub fn definition(self, definition: &Definition, written: Vec<&Expr>) -> Line {
        let is_subscripted = |part: &Expr| match (part.node(), part.look()) {
            (Node::Apply(name, _), Look::Subscript) => *name == definition.name,
            _ => false,
        };
        if !written.into_iter().flat_map(Expr::walk).any(is_subscripted) {
            return Line::from(definition);
        }
        let head = Node::Apply(definition.name.clone(), definition.patterns.clone());
        equation(&Expr::written(head, Look::Subscript), &definition.body).into()
    }

    /// "Let u₀ = 1 and uₙ₊₁ = 2uₙ.", or nothing.
    pub fn definitions<S: Proposition>(self, claim: &Claim<S>) -> Line {
        let clauses =
            self.listed(claim.definitions.iter().map(|it| self.definition(it, claim.expressions().collect())));
        if clauses.is_empty() { clauses } else { self.line(say!(Given, clauses)) }
    }
}

impl Sheet {
    /// Says what the claim's own symbols and the standard sequences in it mean.
    pub fn introduce(&mut self, claim: &Claim) {
        if !claim.definitions.is_empty() {
            self.say(say!(Itself, self.language.definitions(claim)));
        }
        for function in [Function::Fib, Function::Lucas, Function::Harmonic, Function::Catalan] {
            let mut parts = claim.expressions().flat_map(Expr::walk);
            if let Some(used) = parts.find(|part| matches!(part.as_call(function), Some([_]))) {
                self.say(self.meaning(function, used.look()));
            }
        }
    }

    fn meaning(&self, function: Function, look: &Look) -> Phrase {
        let (n, k) = (Expr::letter("n"), Name::from("k"));
        let at = |index: Expr| Expr::call(function, [index]).with_look(look.clone());
        match function {
            Function::Harmonic => {
                let body = Expr::int(1) / Expr::from(&k);
                let sum = Fold { kind: FoldKind::Sum, index: k, low: Expr::int(1), high: n.clone(), body };
                say!(Harmonic, equation(&at(n), &self.algebra.dotted(&sum, 1)))
            }
            Function::Catalan => {
                let central = Expr::call(Function::Binomial, [Expr::int(2) * &n, n.clone()]);
                say!(Catalan, equation(&at(n.clone()), &(central / n.plus(1))))
            }
            _ => {
                let firsts = [0, 1].map(|index| at(Expr::int(index)));
                let firsts = firsts.iter().filter_map(|term| Some(equation(term, &self.exact(term)?)));
                let rule = equation(&at(n.plus(2)), &(at(n.plus(1)) + at(n)));
                let rules = self.language.listed(firsts.chain([rule]));
                if function == Function::Fib { say!(Fibonacci, rules) } else { say!(Lucas, rules) }
            }
        }
    }
}
