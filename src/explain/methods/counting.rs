//! Counting by size: each count becomes a sum, and the sums are standard ones.

use super::counts::as_sums;
use super::{Outcome, divisors, standard_sums};
use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::trusted::expr::{Expr, Node};

/// Whether the link has a count in it, or in a `let` that it uses.
pub fn has_count(sheet: &Sheet, link: &Link) -> bool {
    let defined = sheet.scope.definitions.iter().flat_map(|definition| definition.body.walk());
    link.parts().chain(defined).any(|part: &Expr| matches!(part.node(), Node::Count(..)))
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    if divisors::has_divisors(link) {
        return divisors::write(sheet, link);
    }
    has_count(sheet, link).then_some(())?;
    // The other side may be the very sum that counting gives.
    let direct = sheet.attempt(|sheet| {
        let moves = as_sums(sheet, &link.left).filter(|_| link.is_equation() && link.right.as_fold().is_some())?;
        sheet.join(link, moves, Vec::new())
    });
    direct.or_else(|| standard_sums::both_sides(sheet, link, true))?;
    Some(say!(Hence))
}
