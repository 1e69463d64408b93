//! The letters of a claim, and which of them are integers.

use std::collections::BTreeSet;

use super::{Chain, Claim, Condition, Definition, Expr, Name, Proposition};

impl Condition {
    /// The letters that the condition names.
    pub fn letters(&self) -> BTreeSet<Name> {
        match self {
            Self::Holds(chain) => chain.sides().flat_map(Expr::letters).collect(),
            Self::Is(name, _) => BTreeSet::from([name.clone()]),
        }
    }
}

impl Definition {
    /// The letters of the body that the head does not bind.
    pub fn parameters(&self) -> BTreeSet<Name> {
        let mut letters = self.body.letters();
        letters.retain(|letter| !self.patterns.iter().any(|pattern| pattern.mentions(letter)));
        letters
    }
}

impl<S: Proposition> Claim<S> {
    fn sides(&self) -> impl Iterator<Item = &Expr> {
        self.statement.chains().into_iter().flat_map(Chain::sides)
    }

    /// The letters that the claim is about: all that are free in it, less those that a `let` names.
    pub fn letters(&self) -> BTreeSet<Name> {
        let mut letters: BTreeSet<Name> = self.definitions.iter().flat_map(Definition::parameters).collect();
        let bounds = self.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides);
        self.sides().chain(bounds).for_each(|side| side.add_letters_to(&mut letters));
        letters.extend(self.conditions.iter().filter(|it| it.as_chain().is_none()).flat_map(Condition::letters));
        for named in self.definitions.iter().filter(|definition| definition.patterns.is_empty()) {
            letters.remove(&named.name);
        }
        letters
    }

    /// Those of [`Claim::letters`] that a condition says are integers. Spelling says nothing of a letter's kind.
    pub fn stated_integers(&self) -> BTreeSet<Name> {
        let stated = self.conditions.iter().filter_map(|condition| match condition {
            Condition::Is(name, kind) if kind.is_integer() => Some(name.clone()),
            Condition::Is(..) | Condition::Holds(_) => None,
        });
        stated.filter(|name| !self.definitions.iter().any(|it| it.patterns.is_empty() && it.name == *name)).collect()
    }
}
