//! Plain algebra: work from one side to the other, show the sign of the difference, or take out the divisor.

use itertools::Itertools;

use super::{Outcome, signs, unequal};
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::tree::{alike, has_fold, rewritten, sum_of};
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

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
    let opening = power_written_out(sheet, &link.left).or_else(|| without_citing_itself(sheet, &link));
    sheet.join(&link, opening.unwrap_or_default(), Vec::new())
}

/// Where the claim is itself a named law, it is derived from the addition formulas or, failing that, openly quoted.
fn without_citing_itself(sheet: &mut Sheet, link: &Link) -> Option<Vec<Move>> {
    let call = |function, angle: Expr| Expr::call(function, [angle]);
    let angle = link.parts().find_map(|part| part.as_call(Function::Sin).or(part.as_call(Function::Cos))?.first());
    let squares = |angle: &Expr| {
        Expr::add_all([Function::Cos, Function::Sin].map(|it| call(it, angle.clone()).pow(&Expr::int(2))))
    };
    if let Some(angle) = angle.filter(|angle| alike(&link.left, &squares(angle)) && link.right.as_i64() == Some(1)) {
        return Some(vec![
            Move::equal(call(Function::Cos, Expr::add_all([angle.clone(), -angle])), say!(AdditionFormula)),
            Move::equal(call(Function::Cos, Expr::int(0)), say!(Simplify)),
            Move::equal(link.right.clone(), say!(KnownAngle)),
        ]);
    }
    let mut moves = sheet.bridge(&link.left, &link.right).filter(|_| !link.left.is_closed())?;
    let law = moves.iter().filter(|step| step.reason.say != Say::Rearrange).exactly_one().ok()?.reason.clone();
    match (law.say, link.left.node()) {
        (Say::DoubleAngle, Node::Call(function, arguments)) => {
            let half = sheet.algebra.tidy(&(&arguments[0] / Expr::int(2)));
            moves[0].reason = say!(AdditionFormula);
            moves.insert(0, Move::equal(call(*function, Expr::add_all([half.clone(), half])), say!(SplitTerms)));
        }
        (Say::AdditionFormula | Say::LogarithmLaw | Say::ArctanLaw, _) => {
            sheet.say(say!(Classical, sheet.line(law)));
            moves.iter_mut().for_each(|step| step.reason = say!(Nothing));
        }
        _ => return None,
    }
    Some(moves)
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
        !outside_calls.has(|part| matches!(part.node(), Node::Div(..)))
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
