//! Single links of a chain: making them, turning them, and reading bounds from them.

use crate::trusted::expr::{Chain, Expr, Function, Name, Relation};

pub fn equation(left: &Expr, right: &Expr) -> Chain {
    Chain::new(left.clone(), Relation::Eq, right.clone())
}

/// `n = 1`
pub fn setting(letter: &Name, value: &Expr) -> Chain {
    equation(&letter.into(), value)
}

pub fn at_least(letter: &Name, bound: i64) -> Chain {
    Chain::new(letter.into(), Relation::Ge, Expr::int(bound))
}

/// Each link of a chain as a chain of its own.
pub fn links(chain: &Chain) -> impl Iterator<Item = Chain> {
    chain.links().map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()))
}

/// The left side, the relation and the right side of a chain's first link.
pub fn ends(link: &Chain) -> (&Expr, Relation, &Expr) {
    link.links().next().unwrap_or((&link.first, Relation::Eq, &link.first))
}

/// Whether a link is `model` again, perhaps with its sides exchanged.
pub fn same_link(link: &Chain, model: &Chain, same: impl Fn(&Expr, &Expr) -> bool) -> bool {
    let ((left, relation, right), model) = (ends(link), ends(model));
    let is = |left, relation, right| relation == model.1 && same(left, model.0) && same(right, model.2);
    is(left, relation, right) || (relation != Relation::Divides && is(right, relation.mirrored(), left))
}

/// For an inequality, the larger side less the smaller, and whether it is strict.
pub fn gap(link: &Chain) -> Option<(Expr, bool)> {
    match ends(link) {
        (left, relation @ (Relation::Gt | Relation::Ge), right) => Some((left - right, relation == Relation::Gt)),
        (left, relation @ (Relation::Lt | Relation::Le), right) => Some((right - left, relation == Relation::Lt)),
        _ => None,
    }
}

/// What two relations in a row say of their ends, if anything.
pub fn composed(first: Relation, second: Relation) -> Option<Relation> {
    use Relation::{Eq, Ge, Gt, Le, Lt};
    match (first, second) {
        (Eq, other) | (other, Eq) => Some(other),
        (Ge, Ge) | (Le, Le) => Some(first),
        (Gt | Ge, Gt | Ge) => Some(Gt),
        (Lt | Le, Lt | Le) => Some(Lt),
        _ => None,
    }
}

/// The link that holds just where this one fails.
pub fn negated(link: &Chain) -> Chain {
    let (left, relation, right) = ends(link);
    match opposite(relation) {
        Some(opposite) => Chain::new(left.clone(), opposite, right.clone()),
        None if relation == Relation::Approx => Chain::new(left.clone(), Relation::Ne, right.clone()),
        None if left.as_i64() == Some(2) => Chain::new(left.clone(), relation, right.plus(-1)),
        None => Chain::new(Expr::call(Function::Mod, [right.clone(), left.clone()]), Relation::Ne, Expr::int(0)),
    }
}

pub fn opposite(relation: Relation) -> Option<Relation> {
    Some(match relation {
        Relation::Eq => Relation::Ne,
        Relation::Ne => Relation::Eq,
        Relation::Lt => Relation::Ge,
        Relation::Le => Relation::Gt,
        Relation::Gt => Relation::Le,
        Relation::Ge => Relation::Lt,
        Relation::Divides | Relation::Approx => return None,
    })
}

/// The letter and its first integer value, for a link such as `k > 2`.
pub fn lower_bound(link: &Chain) -> Option<(&Name, i64)> {
    let (letter, is_strict, bound) = match ends(link) {
        (left, relation @ (Relation::Ge | Relation::Gt), right) => (left, relation == Relation::Gt, right),
        (left, relation @ (Relation::Le | Relation::Lt), right) => (right, relation == Relation::Lt, left),
        _ => return None,
    };
    Some((letter.as_letter()?, i64::from(i32::try_from(bound.as_i64()?).ok()?) + i64::from(is_strict)))
}
