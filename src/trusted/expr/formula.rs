//! Chains joined by `and`, `or`, `=>` and `<=>`.

use super::{Chain, Claim, Expr};

/// Within a connective, a chain with an undefined side is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Chain(Chain),
    /// With no parts it is `true`.
    And(Vec<Formula>),
    /// With no parts it is `false`.
    Or(Vec<Formula>),
    Implies(Box<Formula>, Box<Formula>),
    Iff(Box<Formula>, Box<Formula>),
}

/// What a claim can state: one chain, or a formula of them.
pub trait Proposition: Clone + std::fmt::Display {
    fn formula(&self) -> Formula;

    fn chains(&self) -> Vec<&Chain>;

    fn map_chains(&self, change: &mut dyn FnMut(&Chain) -> Chain) -> Self;
}

impl Proposition for Chain {
    fn formula(&self) -> Formula {
        self.clone().into()
    }

    fn chains(&self) -> Vec<&Chain> {
        vec![self]
    }

    fn map_chains(&self, change: &mut dyn FnMut(&Chain) -> Chain) -> Self {
        change(self)
    }
}

impl Proposition for Formula {
    fn formula(&self) -> Formula {
        self.clone()
    }

    fn chains(&self) -> Vec<&Chain> {
        match self {
            Self::Chain(chain) => vec![chain],
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::chains).collect(),
            Self::Implies(left, right) | Self::Iff(left, right) => [left.chains(), right.chains()].concat(),
        }
    }

    fn map_chains(&self, change: &mut dyn FnMut(&Chain) -> Chain) -> Self {
        match self {
            Self::Chain(chain) => Self::Chain(change(chain)),
            Self::And(parts) => Self::And(parts.iter().map(|part| part.map_chains(change)).collect()),
            Self::Or(parts) => Self::Or(parts.iter().map(|part| part.map_chains(change)).collect()),
            Self::Implies(left, right) => left.map_chains(change).implies(right.map_chains(change)),
            Self::Iff(left, right) => left.map_chains(change).iff(right.map_chains(change)),
        }
    }
}

impl Formula {
    pub const TRUE: Self = Self::And(Vec::new());
    pub const FALSE: Self = Self::Or(Vec::new());

    /// The conjunction of the parts, or the part itself if there is one.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        <[Self; 1]>::try_from(Vec::from_iter(parts)).map_or_else(Self::And, |[only]| only)
    }

    /// The disjunction of the parts, or the part itself if there is one.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        <[Self; 1]>::try_from(Vec::from_iter(parts)).map_or_else(Self::Or, |[only]| only)
    }

    pub fn implies(self, conclusion: Self) -> Self {
        Self::Implies(Box::new(self), Box::new(conclusion))
    }

    pub fn iff(self, other: Self) -> Self {
        Self::Iff(Box::new(self), Box::new(other))
    }

    pub fn as_chain(&self) -> Option<&Chain> {
        if let Self::Chain(chain) = self { Some(chain) } else { None }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Expr> {
        self.chains().into_iter().flat_map(Chain::sides)
    }

    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        self.map_chains(&mut |chain| chain.map(&mut change))
    }
}

impl From<Chain> for Formula {
    fn from(chain: Chain) -> Self {
        Self::Chain(chain)
    }
}

impl From<Claim> for Claim<Formula> {
    fn from(Claim { definitions, statement, conditions }: Claim) -> Self {
        Self { definitions, statement: statement.into(), conditions }
    }
}

impl Claim<Formula> {
    /// The same claim, if it has no connective.
    pub fn as_chain(&self) -> Option<Claim> {
        Some(self.stating(self.statement.as_chain()?.clone()))
    }
}
