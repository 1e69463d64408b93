//! Version 1 certificates leave the kinds of letters to spelling. The rule that they were written under is frozen here.

use std::collections::BTreeSet;

use crate::trusted::expr::{Claim, Expr, Formula, Function, Name, Node, Relation};

/// The claim of a version 1 certificate as version 2 states it.
pub(super) fn migrated(claim: &Claim<Formula>) -> Option<Claim<Formula>> {
    let chain = claim.statement.as_chain()?;
    let mut integers: BTreeSet<Name> = ["i", "j", "k", "l", "m", "n"].map(Name::from).into();
    let bodies = claim.definitions.iter().map(|definition| &definition.body);
    integers.extend(chain.sides().chain(bodies).flat_map(Expr::walk).flat_map(used_as_integers));
    if chain.links().any(|(_, relation, _)| relation == Relation::Divides) {
        integers.extend(chain.sides().flat_map(Expr::letters));
    }
    Some(super::kinds::with_every_kind(claim, &integers))
}

/// The letters that the top of this expression made integers.
fn used_as_integers(expr: &Expr) -> BTreeSet<Name> {
    use Function::{Binomial, Catalan, Factorial, Fib, Gcd, Harmonic, Lucas, Mod};
    match expr.node() {
        Node::Fold(fold) => &fold.low.letters() | &fold.high.letters(),
        Node::Pow(_, exponent) => &exponent.letters() - &["x", "y", "z", "t"].map(Name::from).into(),
        Node::Call(Binomial, arguments) => arguments.last().map(Expr::letters).unwrap_or_default(),
        Node::Call(Factorial | Fib | Lucas | Catalan | Harmonic | Mod | Gcd, _) | Node::Apply(..) | Node::Count(..) => {
            expr.letters()
        }
        _ => BTreeSet::new(),
    }
}
