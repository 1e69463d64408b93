//! Claims: definitions, a chain of relations, and conditions.

use super::{Expr, Name, Proposition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    /// The left side divides the right side.
    Divides,
    /// `≈`. The kernel never sees it: it is first turned into the interval that it means.
    Approx,
}

/// Expressions joined by relations, such as `0 <= k < n`. It holds when every link does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chain {
    pub first: Expr,
    pub rest: Vec<(Relation, Expr)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Integer,
    Real,
    Even,
    Odd,
    Complex,
    /// The letter is √−1.
    Imaginary,
}

/// One condition after `for`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Holds(Chain),
    Is(Name, Kind),
}

/// One `let`. With no patterns it names a value, and the name is used as a letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    pub name: Name,
    /// Each is an integer, a letter, or a letter plus or minus an integer.
    pub patterns: Vec<Expr>,
    pub body: Expr,
}

/// A statement about every point that meets the conditions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Claim<S = Chain> {
    pub definitions: Vec<Definition>,
    pub statement: S,
    pub conditions: Vec<Condition>,
}

impl Relation {
    /// Its sign in the explicit form.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Eq => "=",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::Divides => "|",
            Self::Approx => "≈",
        }
    }

    /// The relation that holds with the sides of an equation or inequality exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
            Self::Eq | Self::Ne | Self::Divides | Self::Approx => self,
        }
    }
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Integer => "integer",
            Self::Real => "real",
            Self::Even => "even",
            Self::Odd => "odd",
            Self::Complex => "complex",
            Self::Imaginary => "imaginary",
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::Even | Self::Odd)
    }

    pub fn is_real(self) -> bool {
        !matches!(self, Self::Complex | Self::Imaginary)
    }
}

impl Chain {
    pub fn new(left: Expr, relation: Relation, right: Expr) -> Self {
        Self { first: left, rest: vec![(relation, right)] }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Expr> {
        std::iter::once(&self.first).chain(self.rest.iter().map(|(_, side)| side))
    }

    /// Each pair of neighbours, with the relation between them.
    pub fn links(&self) -> impl Iterator<Item = (&Expr, Relation, &Expr)> {
        self.sides().zip(&self.rest).map(|(left, (relation, right))| (left, *relation, right))
    }

    /// The link, if there is just one.
    pub fn as_link(&self) -> Option<(&Expr, Relation, &Expr)> {
        self.links().next().filter(|_| self.rest.len() == 1)
    }

    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        let first = change(&self.first);
        Self { first, rest: self.rest.iter().map(|(relation, side)| (*relation, change(side))).collect() }
    }
}

impl Condition {
    pub fn new(left: Expr, relation: Relation, right: Expr) -> Self {
        Self::Holds(Chain::new(left, relation, right))
    }

    pub fn as_chain(&self) -> Option<&Chain> {
        if let Self::Holds(chain) = self { Some(chain) } else { None }
    }
}

impl<S: Proposition> Claim<S> {
    /// A claim with no definitions and no conditions.
    pub fn new(statement: S) -> Self {
        Self { definitions: Vec::new(), statement, conditions: Vec::new() }
    }

    /// Another statement under the same definitions and conditions.
    pub fn stating<T>(&self, statement: T) -> Claim<T> {
        Claim { definitions: self.definitions.clone(), statement, conditions: self.conditions.clone() }
    }

    /// The same claim under further conditions.
    pub fn given(&self, conditions: impl IntoIterator<Item = Condition>) -> Self {
        let mut narrowed = self.clone();
        narrowed.conditions.extend(conditions);
        narrowed
    }

    /// Every whole expression: the sides, the bodies of the definitions and the sides of the conditions.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides);
        let sides = self.statement.chains().into_iter().flat_map(Chain::sides);
        sides.chain(self.definitions.iter().map(|definition| &definition.body)).chain(conditions)
    }
}
