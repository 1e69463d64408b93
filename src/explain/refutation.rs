//! Why a claim is false: the counterexample worked out, a table up to and past it, and the correction.

use itertools::Itertools;

use super::Part;
use super::link::Link;
use super::sheet::Sheet;
use super::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::{Align, Line, Step, Table};
use crate::prove::{Change, Correction, Refuted, Side};
use crate::terms::links::equation;
use crate::terms::tree::{alike, values_at};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Claim, Expr, Look, Name, Node, Point, Relation};
use crate::trusted::kernel::{Value, holds, is_in_domain};

/// The table has at most this many rows before the counterexample, and after it.
const ROWS_BEFORE: i64 = 4;
const ROWS_AFTER: i64 = 2;

/// A longer number would say nothing in a table.
const LONGEST_CELL_BITS: u64 = 100;

pub fn write(sheet: &mut Sheet, claim: &Claim, refuted: &Refuted) {
    sheet.say(say!(Claim, sheet.language.in_full(claim)));
    let at = refuted.refutation.at();
    let Some((left, relation, right)) = claim.statement.links().nth(refuted.refutation.link()) else { return };
    let link = Link::new(left.clone(), relation, right.clone());
    sheet.say(if at.is_empty() { say!(False) } else { say!(FalseAt, at) });
    sheet.attempt(|sheet| {
        sheet.scope.conditions.clear();
        counterexample(sheet, &link, at, refuted);
        table(sheet, claim, &link, at);
        Some(())
    });
    if let Some(correction) = &refuted.correction {
        correct(sheet, claim, correction);
    }
}

fn put(expr: &Expr, at: &Point) -> Expr {
    expr.substitute_all(&values_at(at))
}

fn counterexample(sheet: &mut Sheet, link: &Link, at: &Point, refuted: &Refuted) {
    let labels = sheet.labels(link);
    let is_division = link.relation == Relation::Divides;
    for ((side, value), label) in link.sides().into_iter().zip([&refuted.left, &refuted.right]).zip(labels) {
        let raw = put(side, at);
        let shown = sheet.algebra.written_out(&sheet.algebra.inner_arithmetic(&raw));
        let label = (!is_division).then_some(label);
        let (sign, value, reason) = match value {
            _ if is_division && side.as_number().is_some() => continue,
            Side::Value(value) => match value.exact() {
                Some(exact) => {
                    let forms = [shown.clone(), sheet.algebra.number(exact)];
                    if sheet.row(label.clone(), &raw, &forms, say!(Nothing)).is_some() {
                        continue;
                    }
                    (Relation::Eq, Some(forms[1].clone().into()), say!(Nothing))
                }
                None => (Relation::Approx, Some(rounded(value)), say!(Nothing)),
            },
            Side::Undefined(cause) => (Relation::Eq, None, say!(Undefined, cause)),
            Side::Closed(value) => (Relation::Eq, Some(value.into()), say!(Nothing)),
            Side::TooLarge => (Relation::Eq, None, say!(TooLarge)),
        };
        // The refutation, which the kernel made, vouches for these values.
        let shown = value.map_or_else(|| Math::from(&shown), |value| Math::from(&shown).then(sign).then(value));
        sheet.show(label.map_or_else(|| Step::start(&shown), |label| Step::new(label, Relation::Eq, &shown)), reason);
    }
    let values = [&refuted.left, &refuted.right].map(|side| {
        if let Side::Value(value) = side { value.exact().map(|it| sheet.algebra.number(it)) } else { None }
    });
    let failure = match (values, link.relation) {
        ([Some(left), Some(right)], Relation::Divides) => sheet.line(say!(DoesNotDivide, left, right)),
        ([Some(left), Some(right)], Relation::Eq) => Chain::new(left, Relation::Ne, right).into(),
        ([Some(left), Some(right)], relation) => sheet.line(say!(IsFalse, Chain::new(left, relation, right))),
        _ if [&refuted.left, &refuted.right].iter().any(|side| matches!(side, Side::Undefined(_))) => {
            sheet.line(say!(NoValue))
        }
        (_, relation) => match sheet.labels(link) {
            [left, right] if link.is_equation() => left.then(Relation::Ne).then(right).into(),
            [left, right] => sheet.line(say!(IsFalse, left.then(relation).then(right))),
        },
    };
    sheet.say(if at.is_empty() { say!(FailsSince, failure) } else { say!(OneIsEnough, failure) });
}

fn rounded(value: &Value) -> Math {
    let number = value.low().to_f64();
    if !(1e-4..1e9).contains(&number.abs()) {
        return Math::words(format!("{number:.8e}"));
    }
    let size = Expr::written(Node::Number(value.low().abs()), Look::Digits(format!("{:.8}", number.abs()).into()));
    if number < 0.0 { (-size).into() } else { size.into() }
}

/// Both sides at the values of the main letter around the counterexample.
fn table(sheet: &mut Sheet, claim: &Claim, link: &Link, at: &Point) -> Option<()> {
    let integers = claim.integer_letters();
    let letter: &Name = integers.iter().max_by_key(|letter| &***letter == "n").or(at.keys().next_back())?;
    let (mut rows, mut statements, mut has_failed) = (Vec::new(), Vec::new(), false);
    for step in -ROWS_BEFORE..=ROWS_AFTER {
        let mut point = at.clone();
        point.insert(letter.clone(), at.get(letter)? + Rational::from(step));
        let values = link.sides().map(|side| sheet.exact(&put(side, &point)));
        let is_short = |value: &Expr| value.as_number().is_some_and(|it| it.bits() <= LONGEST_CELL_BITS);
        let ([Some(left), Some(right)], true) = (values, is_in_domain(claim, &point, &sheet.budget)) else { continue };
        let is_true = holds(&link.statement(), &claim.definitions, &point, &sheet.budget).ok()?;
        if !is_short(&left) || !is_short(&right) || (step < 0 && !is_true) {
            continue;
        }
        let remark = match (is_true, std::mem::replace(&mut has_failed, !is_true) || step > 0) {
            (true, _) => say!(Holds),
            (false, false) => say!(FirstFailure),
            (false, true) => say!(Fails),
        };
        statements.extend([equation(&put(&link.left, &point), &left), equation(&put(&link.right, &point), &right)]);
        rows.push(vec![point.get(letter)?.into(), left.into(), right.into(), sheet.line(remark)]);
    }
    let [left, right] =
        if link.relation == Relation::Divides { link.sides().map(Math::from) } else { sheet.labels(link) };
    let mut header = vec![letter.into(), left.into(), right.into(), Line::default()];
    if link.relation == Relation::Divides && link.left.as_number().is_some() {
        rows.iter_mut().chain([&mut header]).for_each(|row| drop(row.remove(1)));
    }
    let align = (1..header.len()).map(|_| Align::Right).chain([Align::Left]).collect();
    let others: Point =
        at.iter().filter(|(name, _)| *name != letter).map(|(name, value)| (name.clone(), value.clone())).collect();
    let table = Table { align, ..Table::new(header, rows) };
    (table.rows.len() > 2).then_some(())?;
    sheet.attempt(|sheet| {
        if !others.is_empty() {
            sheet.say(say!(Keeping, &others));
        }
        sheet.table(table, &statements)
    })
}

fn correct(sheet: &mut Sheet, claim: &Claim, correction: &Correction) {
    let right = correction.theorem.claim();
    let advice = match &correction.change {
        Change::Condition(condition) => say!(CorrectCondition, sheet.language.conditions([condition])),
        Change::Relation => say!(CorrectRelation),
        Change::Formula => {
            let sides = claim.statement.sides().zip(right.statement.sides()).filter(|(old, new)| old != new);
            let is_bound = |part: &Expr| {
                let fold = claim.statement.first.as_fold();
                fold.is_some_and(|fold| std::ptr::eq(&fold.low, part) || std::ptr::eq(&fold.high, part))
            };
            let is_lone_part = |part: &Expr| {
                let places = claim.statement.sides().flat_map(Expr::walk).filter(|other| *other == part);
                places.count() == 1 && !claim.statement.sides().contains(part)
            };
            match sides.exactly_one().ok().map(|(old, new)| difference(old, new)) {
                Some((old, _)) if is_bound(old) => say!(CorrectBounds),
                Some((old, new)) if is_lone_part(old) => say!(CorrectPart, old, new),
                _ => say!(CorrectFormula),
            }
        }
    };
    let line = sheet.line(say!(Space, sheet.line(advice), sheet.line(say!(Corrected, sheet.language.in_full(right)))));
    sheet.parts.push(Part::Sentence(line, Some(correction.theorem.clone())));
}

/// The smallest parts in which two expressions differ, brackets being kept whole.
fn difference<'a>(old: &'a Expr, new: &'a Expr) -> (&'a Expr, &'a Expr) {
    let (own, other) = (old.children(), new.children());
    let is_same_shape =
        std::mem::discriminant(old.node()) == std::mem::discriminant(new.node()) && own.len() == other.len();
    let is_bracket = old.terms().len() > 1 || matches!(old.node(), Node::Pow(..));
    match own.into_iter().zip(other).filter(|(old, new)| !alike(old, new)).exactly_one() {
        Ok((old, new)) if is_same_shape && !is_bracket => difference(old, new),
        _ => (old, new),
    }
}
