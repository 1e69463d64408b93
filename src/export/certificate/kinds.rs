//! The kinds of a certificate's letters: all are stated in the file, and those that go without saying are not printed.

use std::collections::BTreeSet;

use crate::prove::with_domain;
use crate::trusted::expr::{Claim, Condition, Formula, Kind, Name};

/// The claim with a first condition for each letter that has no kind: `integer` for these, and `real` for the rest.
pub(super) fn with_every_kind(claim: &Claim<Formula>, integers: &BTreeSet<Name>) -> Claim<Formula> {
    let has_kind =
        |letter: &Name| claim.conditions.iter().any(|it| matches!(it, Condition::Is(name, _) if name == letter));
    let kinds = claim.letters().into_iter().filter(|letter| !has_kind(letter)).map(|letter| {
        let kind = if integers.contains(&letter) { Kind::Integer } else { Kind::Real };
        Condition::Is(letter, kind)
    });
    Claim { conditions: kinds.chain(claim.conditions.iter().cloned()).collect(), ..claim.clone() }
}

/// The claim less each kind without which `check` would give it the same letters, kinds and domain.
pub(super) fn without_customary_kinds(claim: &Claim<Formula>) -> Claim<Formula> {
    let meaning = |claim: &Claim<Formula>| {
        (claim.letters(), claim.integer_letters(), with_domain(claim).conditions.split_off(claim.conditions.len()))
    };
    let (mut short, meant) = (claim.clone(), meaning(claim));
    for kind in
        claim.conditions.iter().filter(|it| matches!(it, Condition::Is(_, Kind::Integer | Kind::Real))).take(MOST_KINDS)
    {
        let mut shorter = short.clone();
        shorter.conditions.retain(|condition| condition != kind);
        if meaning(&shorter) == meant {
            short = shorter;
        }
    }
    short
}

/// Kinds after so many are printed whether they go without saying or not.
const MOST_KINDS: usize = 30;
