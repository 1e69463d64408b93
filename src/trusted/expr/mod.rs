//! The one tree: expressions, claims and their letters. It keeps what the user wrote; normal forms are made from it.

mod build;
mod claim;
mod explicit;
mod letters;
mod substitute;
mod tree;

pub use claim::{Chain, Claim, Condition, Definition, Kind, Relation};
pub use tree::{Expr, Fold, FoldKind, Function, Look, Name, Node};

/// Values for letters, in alphabetical order.
pub type Point = std::collections::BTreeMap<Name, crate::trusted::algebra::Rational>;
