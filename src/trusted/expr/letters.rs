//! The letters of a claim, and which of them are integers.

use std::collections::BTreeSet;

use super::{Chain, Claim, Condition, Definition, Expr, Function, Kind, Name, Node, Proposition, Relation};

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
        let mut letters: BTreeSet<Name> = self.sides().flat_map(Expr::letters).collect();
        letters.extend(self.definitions.iter().flat_map(Definition::parameters));
        letters.extend(self.conditions.iter().flat_map(Condition::letters));
        for named in self.definitions.iter().filter(|definition| definition.patterns.is_empty()) {
            letters.remove(&named.name);
        }
        letters
    }

    /// Those of [`Claim::letters`] that range over the integers; the others are real.
    pub fn integer_letters(&self) -> BTreeSet<Name> {
        let mut integers: BTreeSet<Name> = ["i", "j", "k", "l", "m", "n"].map(Name::from).into();
        let bodies = self.definitions.iter().map(|definition| &definition.body);
        for part in self.sides().chain(bodies).flat_map(Expr::walk) {
            integers.extend(used_as_integers(part));
        }
        if self
            .statement
            .chains()
            .into_iter()
            .flat_map(Chain::links)
            .any(|(_, relation, _)| relation == Relation::Divides)
        {
            integers.extend(self.sides().flat_map(Expr::letters));
        }
        // A letter that is said to be both real and an integer is an integer.
        let is_stated = |letter: &Name, kind| self.conditions.contains(&Condition::Is(letter.clone(), kind));
        integers
            .retain(|letter| ![Kind::Real, Kind::Complex, Kind::Imaginary].iter().any(|kind| is_stated(letter, *kind)));
        integers.extend(self.conditions.iter().filter_map(|condition| match condition {
            Condition::Is(name, kind) if kind.is_integer() => Some(name.clone()),
            _ => None,
        }));
        &integers & &self.letters()
    }
}

/// The letters that the top of this expression uses where only an integer makes sense.
fn used_as_integers(expr: &Expr) -> BTreeSet<Name> {
    use Function::{Binomial, Catalan, Factorial, Fib, Gcd, Harmonic, Lucas, Mod};
    match expr.node() {
        Node::Fold(fold) => &fold.low.letters() | &fold.high.letters(),
        Node::Pow(_, exponent) => {
            exponent.letters().into_iter().filter(|name| !matches!(&**name, "x" | "y" | "z" | "t")).collect()
        }
        Node::Call(Binomial, arguments) => arguments.last().map(Expr::letters).unwrap_or_default(),
        Node::Call(Factorial | Fib | Lucas | Catalan | Harmonic | Mod | Gcd, _) | Node::Apply(..) | Node::Count(..) => {
            expr.letters()
        }
        _ => BTreeSet::new(),
    }
}
