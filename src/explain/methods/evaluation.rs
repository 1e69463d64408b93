//! Arithmetic: write the terms out, then do the powers, the products and the sums, a line for each.

use super::Outcome;
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::terms::tree::{has_fold, rewritten};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Node, Relation};

/// The most lines for one side.
const MOST_LINES: usize = 12;

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let values = link.sides().map(|side| sheet.exact(side));
    let [Some(left), Some(right)] = values else { return None };
    let values = Link { left, right, ..link.clone() };
    let mut is_worked = false;
    for ((side, value), label) in link.sides().into_iter().zip(values.sides()).zip(sheet.labels(link)) {
        let moves = working(sheet, side, value)?;
        if !moves.is_empty() {
            is_worked = true;
            sheet.chain((link.relation != Relation::Divides).then_some(label), side, &moves)?;
        }
    }
    if link.relation == Relation::Divides {
        let quotient = sheet.exact(&(&values.right / &values.left))?;
        sheet.gap();
        sheet.equate(&values.right, &(&values.left * quotient), say!(Nothing))?;
    } else if !link.is_equation() && is_worked {
        sheet.assert(say!(AndPlainly, values.statement()), &values.statement())?;
    }
    Some(say!(Hence))
}

fn working(sheet: &Sheet, expr: &Expr, value: &Expr) -> Option<Vec<Move>> {
    let mut moves = sheet.defining(expr);
    let written = sheet.algebra.written_out(&end_of(expr, &moves));
    if has_fold(&written) {
        return sheet.allows_leaps.then(|| vec![Move::equal(value.clone(), say!(ByComputer))]);
    } else if has_fold(&end_of(expr, &moves)) {
        moves.push(Move::equal(written, say!(WriteOut)));
    }
    while moves.len() < MOST_LINES {
        let Some((line, reason)) = next_line(sheet, &end_of(expr, &moves)) else { break };
        moves.push(Move::equal(line, reason));
    }
    if end_of(expr, &moves) != *value {
        moves.push(Move::equal(value.clone(), say!(Simplify)));
    }
    Some(moves)
}

/// Does every operation of the first kind that has only numbers below it.
fn next_line(sheet: &Sheet, expr: &Expr) -> Option<(Expr, Phrase)> {
    let is_ready =
        |part: &Expr| part.as_number().is_none() && part.children().iter().all(|child| child.as_number().is_some());
    let doing = |is_kind: fn(&Node) -> bool, reason: Phrase| {
        let line = rewritten(expr, &mut |part| (is_kind(part.node()) && is_ready(part)).then(|| sheet.exact(part))?);
        (line != *expr).then_some((line, reason))
    };
    doing(|node| matches!(node, Node::Pow(..)), say!(WorkOutPowers))
        .or_else(|| doing(|node| matches!(node, Node::Call(..) | Node::Apply(..)), say!(WorkOut)))
        .or_else(|| doing(|node| matches!(node, Node::Mul(_)), say!(Multiply)))
        .or_else(|| over_one_denominator(sheet, expr))
        .or_else(|| {
            doing(|node| matches!(node, Node::Add(_)), if expr.terms().len() > 2 { say!(AddUp) } else { say!(WorkOut) })
        })
}

fn over_one_denominator(sheet: &Sheet, expr: &Expr) -> Option<(Expr, Phrase)> {
    let values = expr.terms().iter().map(Expr::as_number).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)?;
    let below = values.iter().fold(Rational::ONE, |unit, value| unit.gcd(value)).recip();
    let are_decimals = values.iter().all(|value| !matches!(sheet.algebra.number(&value.abs()).node(), Node::Div(..)));
    let tops = Expr::add_all(values.iter().map(|value| Expr::number(&(value * &below))));
    (!are_decimals).then(|| (tops / Expr::number(&below), say!(CommonDenominator)))
}
