//! Standard sums: split a sum into multiples of those whose formulas everybody may quote, from the inside out.

use itertools::Itertools;

use super::partial_fractions::PartialFractions;
use super::{Outcome, counts, signs};
use crate::explain::laws::falling;
use crate::explain::laws::functions;
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::terms::links::{equation, setting};
use crate::terms::order::OrderBy;
use crate::terms::tree::{alike, has_call, has_fold, replace, rewritten, sum_of};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Look, Node, Relation};

/// The most lines that working out the sums of one side may take.
const MOST_LINES: usize = 30;

/// The highest power whose sum is quoted.
const HIGHEST_POWER: i64 = 12;

/// A sum with at most this many terms is written out instead.
const WRITTEN_OUT: i64 = 3;

/// One kind of line. It gives what a sum with no sum inside it becomes, and why.
type Stage = fn(&mut Sheet, &Fold) -> Option<(Expr, Phrase)>;

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let is_quoted = |fold: &Fold| {
        !fold.high.letters().is_empty()
            && fold.low.as_number().is_some()
            && standard(sheet, fold).is_some_and(|(value, _)| !has_call(&value, &[Function::Harmonic]))
    };
    let is_circular = link.left.as_fold().is_some_and(is_quoted) && !has_fold(&link.right) && link.is_equation();
    let has_count = link.parts().any(|part| matches!(part.node(), Node::Count(..)));
    (has_fold(&link.left) && !is_circular && !has_count).then_some(())?;
    // A lemma for the only sum would be the claim itself.
    let is_alone = link
        .left
        .as_fold()
        .is_some_and(|fold| !has_fold(&fold.body) && pieces(sheet, fold).is_none_or(|all| all.len() == 1));
    both_sides(sheet, link, !is_alone || has_fold(&link.right) || !link.is_equation())?;
    Some(say!(Hence))
}

/// Works out the sums, counts and whole parts of both sides, and compares what is left.
pub fn both_sides(sheet: &mut Sheet, link: &Link, may_prove: bool) -> Option<()> {
    let left = settled(sheet, &link.left, may_prove)?;
    let has_whole_parts = functions::whole_parts(sheet, &[link.right.clone(), Expr::int(0)]).is_some();
    if link.is_equation()
        && !has_whole_parts
        && sheet.attempt(|sheet| sheet.join(link, left.clone(), Vec::new())).is_some()
    {
        return Some(());
    }
    let right = settled(sheet, &link.right, may_prove)?;
    if link.is_equation() {
        return (!right.is_empty()).then(|| sheet.join(link, left, right))?;
    }
    if link.relation == Relation::Divides {
        return left.is_empty().then(|| super::algebra::multiple(sheet, link, right))?;
    }
    for ((side, moves), label) in link.sides().into_iter().zip([&left, &right]).zip(sheet.labels(link)) {
        if !moves.is_empty() {
            sheet.chain(Some(label), side, moves)?;
        }
    }
    let rest = Link { left: end_of(&link.left, &left), right: end_of(&link.right, &right), ..link.clone() };
    if alike(&rest.left, &rest.right) && !rest.is_strict() { Some(()) } else { signs::compare(sheet, &rest) }
}

/// The lines that leave no sum in an expression. A sum that is not standard is first proved as a lemma.
pub fn worked_out(sheet: &mut Sheet, expr: &Expr) -> Option<Vec<Move>> {
    settled(sheet, expr, true)
}

/// As [`worked_out`], with no lemma.
pub fn quoting(sheet: &mut Sheet, expr: &Expr) -> Option<Vec<Move>> {
    settled(sheet, expr, false)
}

fn settled(sheet: &mut Sheet, expr: &Expr, may_prove: bool) -> Option<Vec<Move>> {
    let mut moves = sheet.defining(expr);
    moves.extend(counts::as_sums(sheet, &end_of(expr, &moves))?);
    let in_sigma = |part: &Expr| {
        part.as_fold()
            .filter(|_| matches!(part.look(), Look::Dots { .. }))
            .map(|fold| Expr::from(Fold { body: sheet.algebra.tidy(&fold.body), ..fold.clone() }))
    };
    moves.extend(in_sigma(&end_of(expr, &moves)).map(|sum| Move::equal(sum, say!(InSigma))));
    while moves.len() < MOST_LINES {
        let current = end_of(expr, &moves);
        let ends = [current.clone(), Expr::int(0)];
        if let Some(law) = functions::whole_parts(sheet, &ends).or_else(|| functions::signs(sheet, &ends)) {
            let is_whole_part = |part: &Expr| {
                part.as_call(Function::Floor).or(part.as_call(Function::Ceil)).is_some()
                    && law.changes.iter().any(|(old, _)| old == part)
            };
            let divided = rewritten(&current, &mut |part| {
                is_whole_part(part).then(|| part.map_children(|inner| sheet.algebra.expanded(inner)))
            });
            moves.extend((divided != current).then(|| Move::equal(divided, say!(DivideOut))));
            moves.push(Move::equal(law.applied(&current), law.reason));
            continue;
        } else if !has_fold(&current) {
            return Some(moves);
        }
        let mut apply = |stage: Stage, moves: &mut Vec<Move>| {
            let mut reason = None;
            let changed = staged(sheet, &end_of(expr, moves), stage, &mut reason);
            reason.map(|reason| moves.push(Move::equal(changed, reason))).is_some()
        };
        let is_nested = current.walk().filter_map(Expr::as_fold).any(|fold| has_fold(&fold.body));
        if let Some(exchanged) = exchanged(&current) {
            moves.push(Move::equal(exchanged, say!(ExchangeSums)));
        } else if [short, levelled, by_range, reindexed].into_iter().any(|stage| apply(stage, &mut moves))
            || apply(expanded, &mut moves) | apply(split, &mut moves)
            || apply(from_one, &mut moves)
        {
            continue;
        } else if apply(|sheet, fold| standard(sheet, fold), &mut moves) || may_prove && apply(by_lemma, &mut moves) {
            if is_nested {
                apply(simplified, &mut moves);
            }
        } else {
            return None;
        }
    }
    None
}

/// Applies a stage to every innermost sum, under the ranges of the sums around it.
fn staged(sheet: &mut Sheet, expr: &Expr, stage: Stage, reason: &mut Option<Phrase>) -> Expr {
    rewritten(expr, &mut |part| {
        let fold = part.as_fold()?;
        if has_fold(&fold.body) {
            return sheet.attempt(|sheet| {
                sheet.enter(fold);
                let body = staged(sheet, &fold.body, stage, reason);
                Some(if body == fold.body { part.clone() } else { Fold { body, ..fold.clone() }.into() })
            });
        }
        let is_finite_sum = fold.kind == FoldKind::Sum && !fold.is_infinite();
        let changed = is_finite_sum.then(|| sheet.attempt(|sheet| stage(sheet, fold))).flatten();
        Some(changed.map_or_else(
            || part.clone(),
            |(changed, why)| {
                reason.get_or_insert(why);
                changed
            },
        ))
    })
}

/// Sums over `i ≤ j` the other way round, where the term has `j` below the line and `i` only above it.
fn exchanged(expr: &Expr) -> Option<Expr> {
    let outer = expr.as_fold()?;
    let inner =
        outer.body.as_fold().filter(|inner| inner.high == outer.high && inner.low.as_letter() == Some(&outer.index))?;
    let is_hard = |part: &Expr| matches!(part.node(), Node::Div(_, below) if below.mentions(&inner.index) && !below.mentions(&outer.index));
    let first = Fold { high: (&inner.index).into(), body: inner.body.clone(), ..outer.clone() };
    inner.body.has(is_hard).then(|| Fold { low: outer.low.clone(), body: first.into(), ..inner.clone() }.into())
}

fn short(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let length = sheet.algebra.length(fold).filter(|length| *length <= WRITTEN_OUT)?;
    Some((Expr::add_all((0..length).map(|step| sheet.algebra.term_at(fold, &fold.low.plus(step)))), say!(WriteOut)))
}

/// Replaces a whole part that has one value throughout the range, as `⌊√k⌋` has from `m²` to `m² + 2m`.
fn levelled(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let is_whole_part = |part: &&Expr| matches!(part.node(), Node::Call(Function::Floor | Function::Ceil, _));
    let part = fold.body.walk().filter(is_whole_part).find(|part| part.mentions(&fold.index))?;
    let letter = fold.low.letters().into_iter().exactly_one().ok()?;
    // Two values give the value away, if it is linear in the letter.
    let first = |at: i64| sheet.exact(&part.substitute(&fold.index, &fold.low).substitute(&letter, &Expr::int(at)));
    let value = sheet.algebra.index(&(first(4)? + (first(5)? - first(4)?) * Expr::from(&letter).plus(-4)));
    sheet.enter(fold);
    sheet.knows(part, Relation::Eq, &value).then_some(())?;
    let body = replace(&fold.body, part, &value);
    Some((Fold { body, ..fold.clone() }.into(), say!(Throughout, equation(part, &value))))
}

/// Splits the range where an absolute value, a minimum or a maximum changes its formula.
fn by_range(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let algebra = sheet.algebra.clone();
    let (part, gap, [above, below]) =
        fold.body.walk().filter(|part| part.mentions(&fold.index)).find_map(|part| match part.node() {
            Node::Call(Function::Abs, inner) => {
                Some((part, inner.first()?.clone(), [inner.first()?.clone(), algebra.index(&-inner.first()?.clone())]))
            }
            Node::Call(Function::Max, all) if all.len() == 2 => {
                Some((part, &all[0] - &all[1], [all[0].clone(), all[1].clone()]))
            }
            Node::Call(Function::Min, all) if all.len() == 2 => {
                Some((part, &all[0] - &all[1], [all[1].clone(), all[0].clone()]))
            }
            _ => None,
        })?;
    let (slope, offset) = algebra.linear(&gap, &fold.index)?;
    let turn = Expr::call(Function::Floor, [-offset / Expr::number(&slope)]);
    let turn = algebra.index(&functions::whole_parts(sheet, &[turn.clone(), Expr::int(0)])?.applied(&turn));
    let [first, second] = if slope.is_positive() { [below, above] } else { [above, below] };
    let piece = |low: &Expr, high: &Expr, value: &Expr| {
        Expr::from(Fold {
            low: algebra.index(low),
            high: high.clone(),
            body: replace(&fold.body, part, value),
            ..fold.clone()
        })
    };
    Some((
        piece(&fold.low, &turn, &first) + piece(&turn.plus(1), &fold.high, &second),
        say!(SplitRange, setting(&fold.index, &turn)),
    ))
}

/// Takes for the index a factor that runs up from 1, or down to 1.
fn reindexed(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let algebra = sheet.algebra.clone();
    let factors = algebra.term(&fold.body).powers;
    let has_bare_index = factors.iter().any(|(base, _)| base.as_letter() == Some(&fold.index));
    let (factor, is_rising) = factors.iter().filter(|_| !has_bare_index).find_map(|(base, _)| {
        let is_rising = algebra.linear(base, &fold.index).filter(|(slope, _)| slope.abs().is_one())?.0.is_positive();
        let end = if is_rising { &fold.low } else { &fold.high };
        (algebra.at(base, &fold.index, end).as_i64() == Some(1)).then_some((base, is_rising))
    })?;
    Some(counted_from_one(sheet, fold, factor, is_rising))
}

fn counted_from_one(sheet: &mut Sheet, fold: &Fold, counter: &Expr, is_rising: bool) -> (Expr, Phrase) {
    let index = sheet.fresh_integer(&["k", "j", "r", "t", "u", "v"], &[&fold.clone().into()]);
    let (algebra, new) = (&sheet.algebra, Expr::from(&index));
    let old = if is_rising { (&new + &fold.low).plus(-1) } else { (&fold.high - &new).plus(1) };
    let body = algebra.written(&algebra.term(&fold.term(&old)).sorted());
    let high = algebra.index(&(&fold.high - &fold.low).plus(1));
    let reason =
        if is_rising { say!(Put, setting(&index, counter)) } else { say!(PutBackwards, setting(&index, counter)) };
    (Fold { kind: fold.kind, index, low: Expr::int(1), high, body }.into(), reason)
}

/// The term as a combination of simple ones: each with its coefficient, the highest powers first.
fn pieces(sheet: &Sheet, fold: &Fold) -> Option<Vec<(Expr, Expr)>> {
    let (algebra, k) = (&sheet.algebra, &fold.index);
    let body = PartialFractions::of(sheet, &fold.body, k)
        .map_or_else(|| fold.body.clone(), |split| Expr::add_all(split.terms(sheet)));
    let mut all: Vec<(Expr, Expr)> = Vec::new();
    for term in algebra.multiplied_out(&body, &|bracket| bracket.mentions(k))? {
        let (piece, coefficient) = term.split_on(k);
        let (piece, coefficient) = (algebra.written(&piece), algebra.written(&coefficient));
        match all.iter_mut().find(|(_, own)| alike(own, &piece)) {
            Some((sum, _)) => *sum = algebra.simplest(&(&*sum + coefficient)),
            None => all.push((coefficient, piece)),
        }
    }
    all.retain(|(coefficient, _)| coefficient.as_i64() != Some(0));
    all.order_by(|(_, piece)| std::cmp::Reverse(algebra.degree(piece, k).unwrap_or(usize::MAX)));
    Some(all)
}

fn expanded(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let all = pieces(sheet, fold).filter(|all| all.len() > 1)?;
    let body = sum_of(all.iter().map(|(coefficient, piece)| sheet.algebra.product(coefficient, piece)));
    let reason = if PartialFractions::of(sheet, &fold.body, &fold.index).is_some() {
        say!(PartialFractions)
    } else {
        say!(Expand)
    };
    (!alike(&body, &fold.body)).then(|| (Fold { body, ..fold.clone() }.into(), reason))
}

fn split(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let all = pieces(sheet, fold).filter(|_| fold.body.mentions(&fold.index))?;
    let term = |(coefficient, piece): &(Expr, Expr)| {
        let (sum, mut scale) =
            (Expr::from(Fold { body: piece.clone(), ..fold.clone() }), sheet.algebra.term(coefficient));
        let is_negative = scale.coefficient.is_negative();
        scale.coefficient = scale.coefficient.abs();
        let scale = sheet.algebra.written(&scale);
        let size = if scale.as_i64() == Some(1) { sum } else { scale * sum };
        if is_negative { -size } else { size }
    };
    match all.as_slice() {
        [(coefficient, _)] if coefficient.as_i64() == Some(1) => None,
        [only] => Some((term(only), say!(IsConstant, &only.0))),
        _ => Some((Expr::add_all(all.iter().map(term)), say!(SplitSum))),
    }
}

/// The power of the index, if the term is nothing else.
fn power_of_index(sheet: &Sheet, fold: &Fold) -> Option<i64> {
    let term = sheet.algebra.term(&fold.body);
    let (base, power) = term.powers.iter().exactly_one().ok().filter(|_| term.coefficient.is_one())?;
    power.as_i64().filter(|_| base.as_letter() == Some(&fold.index))
}

/// Makes a sum of powers start at 1.
fn from_one(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    power_of_index(sheet, fold).filter(|power| *power > 0 && !matches!(fold.low.as_i64(), Some(0 | 1)))?;
    let before = sheet.algebra.index(&fold.low.plus(-1));
    let up_to = |high: &Expr| Expr::from(Fold { low: Expr::int(1), high: high.clone(), ..fold.clone() });
    if sheet.knows(&before, Relation::Ge, &Expr::int(0)) {
        return Some((up_to(&fold.high) - up_to(&before), say!(DifferenceOfSums)));
    }
    let counter = sheet.algebra.index(&(Expr::from(&fold.index) - before));
    let (shifted, reason) = counted_from_one(sheet, fold, &counter, true);
    Some((shifted, reason))
}

/// The formula for a sum of constants, powers, a geometric series or reciprocals.
fn standard(sheet: &Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let algebra = &sheet.algebra;
    (fold.kind == FoldKind::Sum && !fold.is_infinite()).then_some(())?;
    let length = algebra.index(&algebra.expanded(&(&fold.high - &fold.low).plus(1)));
    if !fold.body.mentions(&fold.index) {
        return Some((algebra.product(&fold.body, &length), say!(StandardSums)));
    }
    if let Some(power) = power_of_index(sheet, fold).filter(|power| (1..=HIGHEST_POWER).contains(power)) {
        let formula = algebra.factored(&sum_of_powers(sheet, &(&fold.index).into(), power));
        let value = algebra.plugged(&formula, &fold.index, &fold.high);
        return matches!(fold.low.as_i64(), Some(0 | 1)).then_some((value, say!(StandardSums)));
    }
    if let Some((ratio, 0)) = geometric_parts(sheet, fold) {
        let (first, one) = (algebra.term_at(fold, &fold.low), Expr::int(1));
        let power =
            algebra.written(&algebra.absorbed(&algebra.term(&(fold.term(&fold.high.plus(1)) / fold.term(&fold.low)))));
        let power = if power.size() <= ratio.size() + length.size() + 3 { power } else { ratio.pow(&length) };
        let is_small = ratio.as_number().is_none_or(|value| value < 1.into());
        let quotient = if is_small { (&one - power) / (&one - &ratio) } else { (power - &one) / (&ratio - &one) };
        return Some((algebra.product(&first, &quotient), say!(GeometricSeries)));
    }
    let term = algebra.term(&fold.body);
    let (base, power) = term.powers.iter().exactly_one().ok().filter(|_| term.coefficient.is_one())?;
    let order = power.as_i64().filter(|power| *power < 0)?;
    let is_rising = algebra.linear(base, &fold.index).filter(|(slope, _)| slope.abs().is_one())?.0.is_positive();
    let (least, most) = if is_rising { (&fold.low, &fold.high) } else { (&fold.high, &fold.low) };
    let harmonic = |at: Expr| {
        algebra
            .tidy(&Expr::call(Function::Harmonic, std::iter::once(at).chain((order < -1).then(|| Expr::int(-order)))))
    };
    let skipped = algebra.tidy(&-harmonic(base.substitute(&fold.index, least).plus(-1)));
    Some((sum_of([harmonic(base.substitute(&fold.index, most)), skipped]), say!(HarmonicSum)))
}

/// `1ᵖ + … + nᵖ`, by way of falling powers, whose sums are falling powers again.
fn sum_of_powers(sheet: &Sheet, n: &Expr, power: i64) -> Expr {
    let mut stirling = vec![1_i64];
    for _ in 0..power {
        let own = stirling.iter().zip(0..).map(|(number, blocks)| number * blocks).chain([0]);
        stirling = own.zip(std::iter::once(&0).chain(&stirling)).map(|(kept, new)| kept + new).collect();
    }
    Expr::add_all(
        stirling
            .iter()
            .zip(1..)
            .map(|(weight, count)| Expr::int(*weight) * falling(sheet, &n.plus(1), count) / Expr::int(count)),
    )
}

fn by_lemma(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let sum = Expr::from(fold.clone());
    let value = sheet.closed_form(&sum)?;
    sheet.lemma(&equation(&sum, &value))?;
    Some((value, say!(FromAbove)))
}

fn simplified(sheet: &mut Sheet, fold: &Fold) -> Option<(Expr, Phrase)> {
    let body = sheet.algebra.factored(&fold.body);
    (fold.body.has(|part| part.terms().len() > 1) && body.size() < fold.body.size())
        .then(|| (Fold { body, ..fold.clone() }.into(), say!(Simplify)))
}

/// The common ratio of a sum's terms, and the degree of the polynomial that each is multiplied by.
pub fn geometric_parts(sheet: &Sheet, fold: &Fold) -> Option<(Expr, usize)> {
    let (power, polynomial) = split_powers(sheet, fold);
    let next = power.substitute(&fold.index, &Expr::from(&fold.index).plus(1));
    let ratio = sheet.algebra.ratio(&next, &power, &fold.index).filter(|ratio| ratio.as_i64() != Some(1))?;
    Some((ratio, sheet.algebra.degree(&polynomial, &fold.index)?))
}

/// The powers that have the index in their exponent, and the rest of the term.
pub fn split_powers(sheet: &Sheet, fold: &Fold) -> (Expr, Expr) {
    let (powers, rest) = sheet.algebra.term(&fold.body).split(|_, exponent| exponent.mentions(&fold.index));
    (sheet.algebra.written(&powers), sheet.algebra.written(&rest))
}
