//! The one tree: expressions, claims and their letters. It keeps what the user wrote; normal forms are made from it.

mod binders;
mod build;
mod claim;
mod explicit;
mod formula;
mod letters;
mod parse;
mod signature;
mod substitute;
mod tree;

pub use binders::Scope;
pub use claim::{Chain, Claim, Condition, Definition, Kind, Relation};
pub use formula::{Formula, Proposition};
pub use signature::{Domain, Function};
pub use tree::{
    Antiderivative, Approach, Cases, Derivative, Expr, Fold, FoldKind, Integral, LimitOf, Look, Name, Node,
};

/// Values for letters, in alphabetical order.
pub type Point = std::collections::BTreeMap<Name, crate::trusted::algebra::Rational>;
