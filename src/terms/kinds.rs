//! The kinds of the letters for which a claim states none. The kernel takes those as real, so they are stated for it.

use std::collections::BTreeSet;

use crate::trusted::expr::{Chain, Claim, Condition, Expr, Function, Kind, Name, Node, Proposition, Relation};

impl<S: Proposition> Claim<S> {
    /// Those of [`Claim::letters`] that range over the integers: as stated, by need, or by custom.
    pub fn integer_letters(&self) -> BTreeSet<Name> {
        let mut integers = self.needed_integers();
        integers.extend(["i", "j", "k", "l", "m", "n"].map(Name::from));
        integers.extend(self.parts().flat_map(|part| match part.node() {
            Node::Pow(_, exponent) => &exponent.letters() - &["x", "y", "z", "t"].map(Name::from).into(),
            _ => BTreeSet::new(),
        }));
        for condition in &self.conditions {
            if let Condition::Is(name, _) = condition {
                integers.remove(name);
            }
        }
        &(&integers & &self.letters()) | &self.stated_integers()
    }

    /// The letters that stand where only an integer makes sense, as `n` does in `n!`.
    pub fn needed_integers(&self) -> BTreeSet<Name> {
        use Function::{Binomial, Catalan, Factorial, Fib, Gcd, Harmonic, Lucas, Mod};
        let needed = self.parts().flat_map(|part| match part.node() {
            Node::Fold(fold) => &fold.low.letters() | &fold.high.letters(),
            Node::Pow(base, exponent) if base.as_number().is_some_and(|base| base.is_negative()) => exponent.letters(),
            Node::Call(Binomial, arguments) => arguments.last().map(Expr::letters).unwrap_or_default(),
            Node::Call(Factorial | Fib | Lucas | Catalan | Harmonic | Mod | Gcd, _)
            | Node::Apply(..)
            | Node::Count(..) => part.letters(),
            _ => BTreeSet::new(),
        });
        let chains = self.statement.chains().into_iter();
        let divisions = chains.filter(|chain| chain.links().any(|(_, relation, _)| relation == Relation::Divides));
        needed.chain(divisions.flat_map(Chain::sides).flat_map(Expr::letters)).collect()
    }

    /// The claim as the kernel takes it: with a last condition `n integer` for each integer that is not said to be one.
    pub fn with_kinds(&self) -> Self {
        let unstated = &self.integer_letters() - &self.stated_integers();
        self.given(unstated.into_iter().map(|letter| Condition::Is(letter, Kind::Integer)))
    }

    fn parts(&self) -> impl Iterator<Item = &Expr> {
        let sides = self.statement.chains().into_iter().flat_map(Chain::sides);
        sides.chain(self.definitions.iter().map(|definition| &definition.body)).flat_map(Expr::walk)
    }
}
