//! Claims with `≠`: one side is always the larger, or no factor of the difference can be 0.

use super::signs;
use crate::explain::link::Link;
use crate::explain::rewrite::{Ring, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::links::equation;
use crate::terms::tree::{has_fold, sum_of};
use crate::trusted::algebra::Poly;
use crate::trusted::expr::{Chain, Condition, Expr, Relation};

/// The `<` or `>` that holds in place of a `≠` with letters in it.
pub fn as_strict(sheet: &Sheet, link: &Link) -> Option<Link> {
    let has_letters = link.sides().iter().any(|side| !side.is_closed());
    (link.relation == Relation::Ne && has_letters).then_some(())?;
    let strict = [Relation::Gt, Relation::Lt].map(|relation| Link { relation, ..link.clone() });
    strict.into_iter().find(|strict| sheet.prove(&strict.statement()).is_some())
}

/// Factorises the difference of the sides, and says why no factor is 0.
pub fn show(sheet: &mut Sheet, link: &Link) -> Option<()> {
    (!link.sides().into_iter().any(has_fold)).then_some(())?;
    let gap = if link.right.as_i64() == Some(0) { link.left.clone() } else { &link.left - &link.right };
    let moves = sheet.algebra.factorising(&gap);
    if !moves.is_empty() {
        sheet.say(say!(TakeTheDifference));
        sheet.chain(None, &gap, &moves)?;
    }
    let product = end_of(&gap, &moves);
    let (_, above) = sheet.algebra.term(&product).split_at_line();
    for (factor, _) in &above.powers {
        not_zero(sheet, factor)?;
    }
    let statement = Chain::new(product, Relation::Ne, Expr::int(0));
    match above.powers.len() {
        0 => sheet.assert(say!(NumeratorNotZero, &statement), &statement),
        1 => sheet.prove(&statement).map(drop),
        _ => sheet.assert(say!(NoFactorZero, &statement), &statement),
    }
}

fn not_zero(sheet: &mut Sheet, factor: &Expr) -> Option<()> {
    let statement = Chain::new(factor.clone(), Relation::Ne, Expr::int(0));
    let excludes = |condition: &&Condition| match condition.as_chain().and_then(Chain::as_link) {
        Some((left, Relation::Ne, right)) => sheet.algebra.constant(&((left - right) / factor)).is_some(),
        _ => false,
    };
    if let Some(condition) = sheet.scope.conditions.iter().find(excludes).cloned() {
        return sheet.assert(say!(SinceThen, condition, &statement), &statement);
    }
    if let Some((divisor, split)) = with_remainder(sheet, factor) {
        return sheet.assert(say!(NotAMultiple, equation(factor, &split), divisor), &statement);
    }
    let strict = as_strict(sheet, &Link::new(factor.clone(), Relation::Ne, Expr::int(0)))?;
    sheet.say(say!(HasOneSign, factor));
    signs::compare(sheet, &strict)
}

/// `2` and `2(m − n) + 1`, for a polynomial in integers whose constant spoils a common factor.
fn with_remainder(sheet: &Sheet, factor: &Expr) -> Option<(Expr, Expr)> {
    let ring = Ring::over(&sheet.algebra, &[factor]);
    let poly = ring.poly(factor)?;
    let is_integer = |var| ring.atom(var).as_letter().is_some_and(|letter| sheet.scope.integers.contains(letter));
    let constant = poly.constant_term();
    let rest = &poly - Poly::from(constant.clone());
    let divisor = Some(rest.content().abs()).filter(|divisor| !divisor.is_zero() && divisor.is_integer())?;
    (poly.vars().into_iter().all(is_integer) && !(&constant / &divisor).is_integer()).then_some(())?;
    let multiple = Expr::number(&divisor) * ring.polynomial(&rest.scaled(&divisor.recip()));
    Some((Expr::number(&divisor), sum_of([multiple, Expr::number(&constant)])))
}
