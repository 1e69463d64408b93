//! An infinite sum or product, as the limit of a formula for its partial sums or products.

use itertools::Itertools;

use super::{Outcome, signs};
use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, classical, say};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::terms::links::equation;
use crate::terms::tree::{has_call, is_sequence, replace, sum_of};
use crate::trusted::expr::{Chain, Condition, Expr, Fold, FoldKind, Function, Look, Name, Node, Relation};

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let series = link.parts().filter(|part| part.as_fold().is_some_and(Fold::is_infinite)).unique().collect_vec();
    let mut rest = link.clone();
    for whole in &series {
        let is_claimed = link.left == **whole && link.is_equation() && series.len() == 1;
        let value = if is_claimed { link.right.clone() } else { sheet.closed_form(whole)? };
        sheet
            .attempt(|sheet| quoted(sheet, whole, &value))
            .or_else(|| sheet.attempt(|sheet| by_partial_sums(sheet, whole, &value)))?;
        rest = rest.map(|side| replace(side, whole, &value));
    }
    match rest.left == rest.right {
        _ if series.is_empty() => return None,
        true => {}
        false if link.is_equation() => sheet.join(&rest, Vec::new(), Vec::new())?,
        false => signs::compare(sheet, &rest)?,
    }
    Some(say!(Hence))
}

fn by_partial_sums(sheet: &mut Sheet, series: &Expr, value: &Expr) -> Option<()> {
    let fold = series.as_fold()?;
    let n = sheet.fresh_integer(&["n", "N", "m"], &[series]);
    sheet.assume(&Condition::new((&n).into(), Relation::Ge, fold.low.clone()));
    let partial = Fold { high: (&n).into(), ..fold.clone() };
    let partial =
        if matches!(series.look(), Look::Dots { .. }) { sheet.algebra.dotted(&partial, 1) } else { partial.into() };
    let tail = sheet.algebra.simplest(&(sheet.closed_form(&partial)? - value));
    let is_sum = fold.kind == FoldKind::Sum;
    sheet.say(if is_sum { say!(LimitOfSums) } else { say!(LimitOfProducts) });
    let formula = sum_of([value.clone(), tail.clone()]);
    sheet.lemma(&equation(&partial, &formula))?;
    sheet.say(say!(AsLetterGrows, Math::from(&n).then(Math::sign('→')).then(Expr::new(Node::Infinity))));
    let (size, why) =
        (if let Node::Neg(size) = tail.node() { size } else { &tail }, why_it_vanishes(sheet, &tail, &n)?);
    sheet.state_as(Step::new(size, Math::sign('→'), Expr::int(0)), why, &equation(series, value))?;
    sheet.state_as(Step::new(&partial, Math::sign('→'), value), say!(Nothing), &equation(series, value))
}

fn why_it_vanishes(sheet: &Sheet, tail: &Expr, n: &Name) -> Option<Phrase> {
    let is_below = |expr: &Expr| sheet.algebra.written(&sheet.algebra.term(expr).split_at_line().0).mentions(n);
    let by_denominator = tail.terms().iter().all(is_below).then(|| say!(DenominatorWins));
    if has_call(tail, &[Function::Factorial]) || tail.has(is_sequence) {
        return by_denominator;
    }
    let (mut ratios, mut has_factor) = (Vec::new(), false);
    for term in sheet.algebra.multiplied_out(tail, &|_| true)? {
        let (power, rest) = term.split(|_, exponent| exponent.mentions(n));
        let power = sheet.algebra.written(&power);
        let ratio = sheet.algebra.ratio(&power.substitute(n, &Expr::from(n).plus(1)), &power, n);
        let Some(ratio) = ratio.filter(|ratio| !matches!(ratio.as_i64(), Some(1 | -1))) else {
            return by_denominator;
        };
        has_factor |= sheet.algebra.written(&rest).mentions(n);
        let size = if ratio.as_number().is_some_and(|it| it.is_positive()) {
            ratio
        } else {
            Expr::call(Function::Abs, [ratio])
        };
        ratios.push(Chain::new(size, Relation::Lt, Expr::int(1)));
    }
    ratios.iter().try_for_each(|small| sheet.prove(small).map(drop))?;
    let ratios = sheet.language.listed(ratios.into_iter().unique());
    Some(if has_factor { say!(GeometricWins, ratios, n) } else { say!(Since, ratios) })
}

/// A series whose value takes analysis rests on a classical theorem, which is named and not proved.
fn quoted(sheet: &mut Sheet, series: &Expr, value: &Expr) -> Option<()> {
    let theorem = sheet.prove(&equation(series, value)).filter(|theorem| !theorem.classical().is_empty())?;
    let names = theorem.classical().iter().map(|name| sheet.language.line(classical(name)));
    sheet.say(say!(Classical, sheet.language.listed(names)));
    let dotted = sheet.algebra.dotted(series.as_fold()?, 0);
    sheet.row(None, series, &[series.clone(), dotted, value.clone()], say!(Nothing))
}
