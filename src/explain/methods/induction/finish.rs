//! Ways from what the assumption gives to the aim, where plain algebra is not enough.

use itertools::Itertools;

use crate::explain::Method;
use crate::explain::link::Link;
use crate::explain::methods::{cases, standard_sums};
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::tree::{has_call, has_fold, replace};
use crate::trusted::expr::{Chain, Expr, FoldKind, Function, Relation};

/// The lines between two equal expressions, by way of the standard results for the sums in them.
pub fn through_sums(sheet: &mut Sheet, from: &Expr, to: &Expr) -> Option<Vec<Move>> {
    (has_fold(from) || has_fold(to)).then_some(())?;
    let (mut moves, backward) = (standard_sums::quoting(sheet, from)?, standard_sums::quoting(sheet, to)?);
    moves.extend(sheet.bridge(&end_of(from, &moves), &end_of(to, &backward))?);
    let earlier = std::iter::once(to).chain(backward.iter().map(|step| &step.to));
    let undone =
        earlier.zip(&backward).map(|(line, step)| Move::equal(line.clone(), step.reason.clone())).collect_vec();
    moves.extend(undone.into_iter().rev());
    Some(moves)
}

/// One line between two equal expressions, which takes cases or Binet's formula to prove first.
pub fn through_lemma(sheet: &mut Sheet, from: &Expr, to: &Expr) -> Option<Vec<Move>> {
    let needed = Link::new(from.clone(), Relation::Eq, to.clone());
    let method = match () {
        () if has_fold(from) => return None,
        () if has_call(from, &[Function::Fib, Function::Lucas]) => Method::Binet,
        () if cases::has_cases(&needed) => Method::Cases,
        () => return None,
    };
    sheet.lemma_by(&needed.statement(), Some(method))?;
    Some(vec![Move::equal(to.clone(), say!(FromAbove))])
}

/// Bounds a block of new terms by their number times the one at an end.
pub fn block_bounded(sheet: &Sheet, reached: &Expr, aim: &Link) -> Option<Move> {
    let (block, fold) = reached.terms().iter().find_map(|term| Some((term, term.as_fold()?)))?;
    (aim.is_inequality() && fold.kind == FoldKind::Sum && !has_fold(&aim.right)).then_some(())?;
    let (relation, count) = (aim.weak_relation(), sheet.algebra.simplest(&(&fold.high - &fold.low).plus(1)));
    [&fold.high, &fold.low].into_iter().find_map(|end| {
        let term = sheet.algebra.term_at(fold, end);
        let bound = Expr::mul_all([count.clone(), term.clone()]);
        sheet.prove(&Chain::new(block.clone(), relation, bound.clone()))?;
        let reason = say!(EachTerm, &count, Chain::new(fold.body.clone(), relation, term));
        Some(Move { relation, ..Move::equal(replace(reached, block, &bound), reason) })
    })
}

/// The lines that end an inequality whose aim differs by a number from what is reached.
pub fn with_room_to_spare(sheet: &Sheet, reached: &Expr, aim: &Link) -> Option<Vec<Move>> {
    let spare = aim.is_inequality().then(|| sheet.algebra.expanded(&(reached - &aim.right)))?;
    (spare.letters().is_empty() && sheet.knows(reached, aim.relation, &aim.right)).then_some(())?;
    let reason = match spare.as_number().filter(|_| !aim.right.is_closed()) {
        Some(spare) => say!(DifferenceIs, sheet.algebra.number(&spare.abs())),
        None => say!(Nothing),
    };
    let mut moves = sheet.bridge(reached, &sheet.algebra.simplest(reached))?;
    moves.push(Move { relation: aim.relation, ..Move::equal(aim.right.clone(), reason) });
    Some(moves)
}
