//! A count as a sum: fix the letters one at a time, and multiply or add up the number of values left to the others.

use itertools::Itertools;

use crate::explain::laws::functions::whole_parts;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::terms::links::equation;
use crate::terms::tree::{replace, rewritten};
use crate::trusted::expr::{Chain, Condition, Expr, Fold, FoldKind, Function, Name, Node, Relation};

/// The most inequalities that are kept while letters are eliminated.
const MOST_BOUNDS: usize = 40;

/// The values of one letter, given those before it.
struct Slice {
    letter: Name,
    low: Expr,
    high: Expr,
}

/// Says how each count in the expression is made, and gives the line that has sums in their place.
pub fn as_sums(sheet: &mut Sheet, expr: &Expr) -> Option<Vec<Move>> {
    let mut is_done = true;
    let changed = rewritten(expr, &mut |part| {
        let changed = match part.node() {
            Node::Count(names, conditions) => sheet.attempt(|sheet| as_sum(sheet, part, names, conditions)),
            Node::Fold(fold) if fold.body.has(|inner| matches!(inner.node(), Node::Count(..))) => {
                sheet.attempt(|sheet| {
                    sheet.enter(fold);
                    Some(Fold { body: end_of(&fold.body, &as_sums(sheet, &fold.body)?), ..fold.clone() }.into())
                })
            }
            _ => return None,
        };
        is_done &= changed.is_some();
        changed
    });
    is_done.then(|| Vec::from_iter((changed != *expr).then(|| Move::equal(changed, say!(ByCounting)))))
}

fn as_sum(sheet: &mut Sheet, count: &Expr, names: &[Name], conditions: &[Chain]) -> Option<Expr> {
    sheet.scope.integers.extend(names.iter().cloned());
    let (mut names, mut bounds, mut fixed) = (names.to_vec(), Vec::new(), Vec::<(Name, Expr)>::new());
    for (left, relation, right) in conditions.iter().flat_map(Chain::links) {
        match relation {
            Relation::Ge | Relation::Gt => {
                bounds.extend(without_abs((left - right).plus(-i64::from(relation == Relation::Gt))))
            }
            Relation::Le | Relation::Lt => {
                bounds.extend(without_abs((right - left).plus(-i64::from(relation == Relation::Lt))))
            }
            Relation::Eq => {
                let gap = (left - right).substitute_all(&fixed);
                let unit = |name: &Name| sheet.algebra.linear(&gap, name).filter(|(slope, _)| slope.abs().is_one());
                let (place, (slope, offset)) =
                    names.iter().enumerate().rev().find_map(|(place, name)| Some((place, unit(name)?)))?;
                fixed.push((names.remove(place), sheet.algebra.expanded(&(-offset / Expr::number(&slope)))));
            }
            _ => return None,
        }
    }
    let put = |bound: &Expr| fixed.iter().fold(bound.clone(), |bound, (name, value)| bound.substitute(name, value));
    let bounds = bounds.iter().map(|bound| sheet.algebra.expanded(&put(bound))).collect_vec();
    let slices = slices(sheet, &names, bounds)?;

    let (mut total, mut sizes) = (Expr::int(1), Vec::new());
    for Slice { letter, low, high } in slices.iter().rev() {
        let size = (!total.mentions(letter)).then(|| sheet.algebra.expanded(&(high - low).plus(1)));
        total = match &size {
            Some(size) if total.as_i64() == Some(1) => size.clone(),
            Some(size) => Expr::mul_all(std::iter::once(size).chain(total.factors()).cloned()),
            None => Expr::fold(FoldKind::Sum, letter, low, high, &total),
        };
        sizes.push(size);
    }
    sheet.assert(say!(CountInTurn), &equation(count, &total))?;
    for (slice, size) in slices.iter().zip(sizes.iter().rev()) {
        let range = Math::from(&slice.letter).then(Relation::Le).then(&slice.high);
        let reason = size.as_ref().map_or_else(|| say!(AddOver, &slice.letter), |size| say!(SoManyValues, size));
        sheet.show(Step::new(&slice.low, Relation::Le, range), reason);
    }
    for (name, value) in &fixed {
        sheet.show(Step::new(name, Relation::Eq, value), say!(OneValue));
    }
    Some(total)
}

/// `a − |b| ≥ 0` as `a − b ≥ 0` and `a + b ≥ 0`. Only the last absolute value is opened; the others stay in its bounds.
fn without_abs(bound: Expr) -> Vec<Expr> {
    match bound.walk().filter_map(|part| Some((part, part.as_call(Function::Abs)?.first()?))).last() {
        Some((part, inner)) => vec![replace(&bound, part, inner), replace(&bound, part, &-inner)],
        None => vec![bound.clone()],
    }
}

/// The range of each letter, from inequalities `bound ≥ 0`, by eliminating the letters from the last to the first.
fn slices(sheet: &mut Sheet, names: &[Name], bounds: Vec<Expr>) -> Option<Vec<Slice>> {
    let Some((letter, earlier)) = names.split_last() else { return Some(Vec::new()) };
    let (own, mut others): (Vec<_>, Vec<_>) = bounds.into_iter().unique().partition(|bound| bound.mentions(letter));
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    for bound in own.iter().flat_map(|bound| {
        if sheet.algebra.linear(bound, letter).is_some() { vec![bound.clone()] } else { without_abs(bound.clone()) }
    }) {
        let (slope, offset) = sheet.algebra.linear(&bound, letter)?;
        let limit = sheet.algebra.simplest(&(-offset / Expr::number(&slope)));
        if slope.is_positive() { lows.push(limit) } else { highs.push(limit) }
    }
    let room = lows.iter().cartesian_product(&highs).map(|(low, high)| sheet.algebra.expanded(&(high - low)));
    others.extend(room.filter(|room| earlier.iter().any(|name| room.mentions(name))));
    (others.len() <= MOST_BOUNDS).then_some(())?;
    let mut all = slices(sheet, earlier, others)?;
    let (low, high) = sheet.attempt(|sheet| {
        for Slice { letter, low, high } in &all {
            sheet.assume(&Condition::Holds(Chain {
                first: low.clone(),
                rest: vec![(Relation::Le, letter.into()), (Relation::Le, high.clone())],
            }));
        }
        Some((tightest(sheet, lows, Relation::Ge)?, tightest(sheet, highs, Relation::Le)?))
    })?;
    all.push(Slice { letter: letter.clone(), low, high });
    Some(all)
}

/// The bound that implies the others, rounded inwards.
fn tightest(sheet: &Sheet, bounds: Vec<Expr>, tighter: Relation) -> Option<Expr> {
    let (rounding, extreme) =
        if tighter == Relation::Ge { (Function::Ceil, Function::Max) } else { (Function::Floor, Function::Min) };
    let mut kept: Vec<Expr> = Vec::new();
    for bound in bounds.into_iter().unique() {
        if !kept.iter().any(|other| sheet.knows(other, tighter, &bound)) {
            kept.retain(|other| !sheet.knows(&bound, tighter, other));
            kept.push(bound);
        }
    }
    // Going one past a bound adds a slice with nothing in it.
    let slack = if tighter == Relation::Le { 1 } else { -1 };
    if let Some(close) = kept.iter().find(|own| kept.iter().all(|other| sheet.knows(own, tighter, &other.plus(slack))))
    {
        kept = vec![close.clone()];
    }
    let whole = |bound: Expr| {
        let has_fraction = bound.has(|part| matches!(part.node(), Node::Div(..)));
        let ends = [if has_fraction { Expr::call(rounding, [bound]) } else { bound }, Expr::int(0)];
        whole_parts(sheet, &ends).map_or_else(|| ends[0].clone(), |law| law.applied(&ends[0]))
    };
    let mut kept = kept.into_iter().map(whole).collect_vec();
    if kept.len() > 1 { Some(Expr::call(extreme, kept)) } else { kept.pop() }
}
