//! Plain algebra: work from one side to the other, show the sign of the difference, or take out the divisor.

use super::{Outcome, signs, unequal};
use crate::explain::link::{Link, has_fold};
use crate::explain::rewrite::{alike, rewritten, sum_of};
use crate::explain::sheet::{Move, Sheet, end_of};
use crate::explain::wording::{Say, say};
use crate::trusted::expr::{Chain, Expr, Node, Relation};

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    match link.relation {
        Relation::Eq => identity(sheet, link)?,
        Relation::Ne => unequal::show(sheet, link)?,
        Relation::Divides => multiple(sheet, link, Vec::new())?,
        _ if link.is_inequality() && !link.sides().into_iter().any(has_fold) => signs::compare(sheet, link)?,
        _ => return None,
    }
    Some(say!(Hence))
}

/// Starts from the side that has more to work out.
fn identity(sheet: &mut Sheet, link: &Link) -> Option<()> {
    let is_worked_out = |side: &Expr| {
        side.walk().all(|part| !matches!(part.node(), Node::Call(..) | Node::Apply(..)))
            && alike(side, &sheet.algebra.expanded(side))
    };
    let has_more_fractions = link.right.terms().len() > 1
        && link.left.terms().len() == 1
        && sheet.algebra.term(&link.left).has_denominator()
        && !is_worked_out(&link.right);
    let link = if is_worked_out(&link.left) && !is_worked_out(&link.right) || has_more_fractions {
        link.flipped()
    } else {
        link.clone()
    };
    sheet.join(&link, power_written_out(sheet, &link.left).unwrap_or_default(), Vec::new())
}

/// Where a whole side is the square or cube of a bracket, expanding it is the point, and is done term by term.
fn power_written_out(sheet: &Sheet, side: &Expr) -> Option<Vec<Move>> {
    let Node::Pow(bracket, exponent) = side.node() else { return None };
    let power =
        exponent.as_i64().filter(|power| (2..=4).contains(power) && (2..=3).contains(&bracket.terms().len()))?;
    let others = if power == 2 { bracket.clone() } else { sheet.algebra.expanded(&bracket.pow(&Expr::int(power - 1))) };
    let pairs = itertools::iproduct!(bracket.terms(), others.terms());
    let terms =
        Expr::add_all(pairs.map(|(left, right)| sheet.algebra.written(&sheet.algebra.term(&(left * right)).sorted())));
    let mut moves =
        vec![Move::equal(bracket * sheet.algebra.tidy(&bracket.pow(&Expr::int(power - 1))), say!(AsProduct))];
    moves.extend((power > 2).then(|| Move::equal(bracket * others.clone(), say!(Expand))));
    moves.push(Move::equal(terms, say!(MultiplyOut)));
    Some(moves)
}

/// The quotient, if it is plainly an integer: it has no fraction in it.
pub fn whole_quotient(sheet: &Sheet, multiple: &Expr, divisor: &Expr) -> Option<Expr> {
    let is_whole = |quotient: &Expr| {
        let outside_calls = rewritten(quotient, &mut |part| {
            matches!(part.node(), Node::Call(..) | Node::Apply(..)).then(|| Expr::int(1))
        });
        !outside_calls.walk().any(|part| matches!(part.node(), Node::Div(..)))
    };
    let by_terms = sum_of(multiple.terms().iter().map(|term| sheet.algebra.simplest(&(term / divisor))));
    [by_terms, sheet.algebra.simplest(&(multiple / divisor))].into_iter().filter(is_whole).min_by_key(Expr::size)
}

/// Shows that the right side is the left side times an integer, after the given moves.
pub fn multiple(sheet: &mut Sheet, link: &Link, mut moves: Vec<Move>) -> Option<()> {
    let reached = end_of(&link.right, &moves);
    let quotient = whole_quotient(sheet, &reached, &link.left)?;
    let product = &link.left * &quotient;
    if reached.terms().len() > 1 && !alike(&reached, &sheet.algebra.expanded(&reached)) {
        moves.push(Move::equal(sheet.algebra.expanded(&reached), say!(ExpandAndCollect)));
    }
    moves.push(Move::equal(product.clone(), say!(TakeOut, &link.left)));
    sheet.chain(None, &link.right, &moves)?;
    sheet.prove(&Chain::new(link.left.clone(), Relation::Divides, product)).map(drop)
}
