//! Names the mistake behind an answer that is known to be wrong. The names rest on a few values, the mark does not.

use itertools::Itertools;

use super::Question;
use crate::commands::Rounded;
use crate::forms::tidy;
use crate::output::render::{Line, prose};
use crate::terms::slips::slips;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, Fold, FoldKind, Node, Point, Relation};
use crate::trusted::kernel::{Value, evaluate};

/// The usual wrong answers to one question, each with its values at the question's first points.
pub struct Mistakes(Vec<(Vec<Rational>, Line)>);

impl Mistakes {
    pub fn new(domain: &Claim, table: &[(Point, Value)], budget: &Budget) -> Self {
        let values = |expr: &Expr| -> Option<Vec<Rational>> {
            let value =
                |(at, _): &(Point, Value)| evaluate(expr, &domain.definitions, at, 128, &budget.at_most(200_000)).ok();
            table.iter().map(|row| value(row)?.exact().cloned()).collect()
        };
        Self(
            usual_mistakes(domain, budget)
                .into_iter()
                .filter_map(|(expr, name)| Some((values(&expr)?, name)))
                .collect(),
        )
    }

    /// What went wrong, for an answer that takes these values at the question's first points.
    pub fn diagnosis(&self, question: &Question, answer: &Expr, values: &[Rational], budget: &Budget) -> Option<Line> {
        let rights: Vec<&Rational> = question.table.iter().map(|(_, right)| right.exact()).collect::<Option<_>>()?;
        let (first, pairs) = (values.first()?, || values.iter().zip(&rights));
        let is_one_out = matches!(rights.as_slice(), [right] if (first - *right).abs().is_one());
        if let Some((_, name)) = self.0.iter().find(|(known, _)| known == values && !is_one_out) {
            return Some(name.clone());
        }
        if rights.len() > 1 && answer.letters().is_empty() {
            let at = question.table.iter().find(|(_, right)| right.exact() == Some(first));
            return Some(
                at.map_or(prose!["a number, not a formula"], |(at, _)| prose!["this is the value at ", at, " only"]),
            );
        }
        let is_small = |value: &Rational| value.bits() <= 8 || rights.len() > 1;
        if let Ok(offset) = pairs().map(|(value, right)| value - *right).all_equal_value()
            && is_small(&offset)
        {
            return Some(prose![if offset.is_positive() { "too large by " } else { "too small by " }, offset.abs()]);
        }
        if let Ok(Some(ratio)) =
            pairs().filter(|(_, right)| !right.is_zero()).map(|(value, right)| Some(value / *right)).all_equal_value()
            && is_small(&ratio)
            && !ratio.is_zero()
        {
            return Some(if ratio == Rational::from(-1) {
                prose!["the sign is wrong"]
            } else {
                prose![ratio, " times the right answer"]
            });
        }
        if let [right] = rights.as_slice()
            && let Some(figures) = significant_figures(first, right)
        {
            return Some(prose![format!("rounded to {figures} significant figures")]);
        }
        let is_right = |expr: &Expr| {
            let value = |at| evaluate(expr, &question.domain.definitions, at, 64, &budget.at_most(10_000));
            question.table.iter().rev().all(|(at, right)| value(at).as_ref() == Ok(right))
        };
        let is_decimal = |part: &Expr| matches!(part.node(), Node::Number(value) if !value.is_integer() && value.denom() > 10.into());
        if answer.walk().any(is_decimal) && rights.len() > 1 {
            return Some(prose!["its decimals are not exact"]);
        }
        let mut near = regrouped(answer).into_iter().chain(slips(answer, 2));
        near.find(|slip| answer.size() > 1 && is_right(slip)).map(|slip| prose!["one slip away from ", slip])
    }
}

/// `(a - b)/c` for `a - b/c`.
fn regrouped(answer: &Expr) -> Option<Expr> {
    let (last, others) = answer.terms().split_last().filter(|(_, others)| !others.is_empty())?;
    let (quotient, is_subtracted) = if let Node::Neg(inner) = last.node() { (inner, true) } else { (last, false) };
    let Node::Div(top, bottom) = quotient.node() else { return None };
    Some(Expr::add_all(others.iter().cloned().chain([if is_subtracted { -top } else { top.clone() }])) / bottom)
}

fn usual_mistakes(domain: &Claim, budget: &Budget) -> Vec<(Expr, Line)> {
    let question = &domain.statement.first;
    let mut mistakes = Vec::new();
    if let Some(fold) = question.as_fold().filter(|fold| !fold.is_infinite()) {
        let what = if fold.kind == FoldKind::Sum { "sum" } else { "product" };
        let moved = |bound: &Expr, step| tidy(&bound.plus(step), budget);

        let is_counted = fold.low.as_i64() == Some(1);
        for (step, slip) in [(-1, "one term too few"), (1, "one term too many")] {
            let high = moved(&fold.high, step);
            let end = if is_counted { high.clone() } else { fold.term(&high) };
            mistakes.push((
                Fold { high, ..fold.clone() }.into(),
                prose![format!("this is the {what} to "), end, format!(", {slip}")],
            ));
        }
        mistakes.push((fold.term(&fold.high), prose![format!("this is the last term, not the {what}")]));
        mistakes.push((fold.term(&fold.high.plus(1)), prose![format!("this is the next term, not the {what}")]));
        mistakes.push((Fold { low: fold.low.plus(1), ..fold.clone() }.into(), prose!["the first term is left out"]));
        mistakes
            .push((Fold { low: fold.low.plus(-1), ..fold.clone() }.into(), prose!["this starts one term too early"]));
        let index = Expr::from(&fold.index);
        let triangular = &index * index.plus(1) / Expr::int(2);
        let others = [
            (index.clone(), "whole numbers"),
            (index.pow(&Expr::int(2)), "squares"),
            (index.pow(&Expr::int(3)), "cubes"),
            (triangular, "triangular numbers"),
        ];
        for (body, name) in others.into_iter().filter(|_| fold.kind == FoldKind::Sum) {
            mistakes.push((Fold { body, ..fold.clone() }.into(), prose![format!("this is the sum of the {name}")]));
        }
    }
    let letters = domain.letters().into_iter().collect_vec();
    for step in [-1, 1] {
        let shifted = letters.iter().map(|letter| (letter.clone(), Expr::from(letter).plus(step))).collect_vec();
        let values = Line::joined(shifted.iter().map(|(_, value)| value), " and ");
        mistakes.extend(
            (!letters.is_empty())
                .then(|| (question.substitute_all(&shifted), prose!["this is the answer for ", values])),
        );
    }
    if let [one, other] = letters.as_slice() {
        let swapped = question.substitute_all(&[(one.clone(), other.into()), (other.clone(), one.into())]);
        mistakes.push((swapped, prose![one, " and ", other, " are the wrong way round"]));
        for (kept, lost) in [(one, other), (other, one)] {
            mistakes.push((
                question.substitute(lost, &kept.into()),
                prose!["this is only right when ", lost, " is ", kept],
            ));
        }
    }
    mistakes
}

/// The number of figures to which `value` is `right` rounded.
fn significant_figures(value: &Rational, right: &Rational) -> Option<usize> {
    if value.is_zero() || right.is_zero() {
        return None;
    }
    let is_rounded_to = |figures: &usize| {
        let (given, wanted) = (Rounded::new(value, *figures), Rounded::new(right, *figures));
        let shown = |rounded: &Rounded| rounded.text().parse::<f64>().ok();
        given.relation() == Relation::Eq && shown(&given).is_some() && shown(&given) == shown(&wanted)
    };
    (2..=15).find(is_rounded_to)
}

/// Whether a long number has been through a spreadsheet, which keeps 15 digits and shows `1.84467E+19`.
pub fn is_cut_by_spreadsheet(cell: &str, value: &Rational, right: &Rational) -> bool {
    let is_close = !right.is_zero() && ((value - right) / right).abs().to_f64() < 1e-14;
    let is_shown_short = cell.contains("E+") && significant_figures(value, right).is_some();
    is_shown_short
        || (is_close
            && (cell.ends_with("00") || !value.is_integer())
            && cell.chars().all(|it| it.is_ascii_digit() || it == '.'))
}
