//! Multiply and subtract, for a geometric series and for one whose terms also have a polynomial factor.

use super::Outcome;
use super::standard_sums::{self, geometric_parts, split_powers};
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::render::Step;
use crate::terms::links::equation;
use crate::terms::order::InOrder;
use crate::terms::tree::{alike, sum_of};
use crate::trusted::expr::{Expr, Fold, FoldKind, Look, Node, Relation};

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let (sum, fold) = link.only_fold(FoldKind::Sum)?;
    let (ratio, degree) = geometric_parts(sheet, fold)?;
    let (power, polynomial) = split_powers(sheet, fold);
    let total = sheet.name(&["S", "T", "U"], sum);
    let (algebra, k) = (sheet.algebra.clone(), Expr::from(&fold.index));
    let later =
        Fold { body: algebra.product(&polynomial, &algebra.at(&power, &fold.index, &k.plus(1))), ..fold.clone() };
    let scaled = algebra.product(&ratio, &total);

    sheet.say(say!(CallTheSum, &total, &ratio));
    let written = if matches!(sum.look(), Look::Dots { .. }) { sum.clone() } else { algebra.dotted(fold, 1) };
    sheet.show(Step::new(&total, Relation::Eq, written), say!(Nothing));
    sheet.equate(&scaled, &algebra.dotted(&later, 2), say!(MultiplyBy, &ratio))?;

    let (first, last) = (algebra.term_at(fold, &fold.low), algebra.term_at(&later, &fold.high));
    let before = algebra.term_at(&later, &fold.low.plus(-1));
    let steps = algebra.simplest(&(&polynomial - polynomial.substitute(&fold.index, &k.plus(-1))));
    let starts_late = degree > 0 && before.as_i64() != Some(0) && sheet.knows(&fold.high, Relation::Ge, &fold.low);
    let low = algebra.index(&fold.low.plus(starts_late.into()));
    let middle =
        (degree > 0).then(|| algebra.dotted(&Fold { low, body: algebra.product(&steps, &power), ..fold.clone() }, 1));
    let front = if degree == 0 || starts_late { first } else { before };

    let falling = Expr::int(1) - &ratio;
    let is_falling = ratio.as_number().map_or_else(
        || link.right.has(|part| alike(part, &falling)) || sheet.knows(&ratio, Relation::Lt, &Expr::int(1)),
        |value| value < 1.into(),
    );
    let (difference, factor, left) = if is_falling || degree > 0 && ratio.as_number().is_none() {
        (
            &total + algebra.tidy(&-&scaled),
            falling,
            sum_of(std::iter::once(front).chain(middle).chain([algebra.tidy(&-last)])),
        )
    } else {
        (
            &scaled - &total,
            ratio.plus(-1),
            sum_of([last, algebra.tidy(&-front)].into_iter().chain(middle.map(|middle| -middle))),
        )
    };
    sheet.equate(&difference, &left, if degree == 0 { say!(SubtractCancel) } else { say!(SubtractPowers) })?;
    let factor = algebra.simplest(&factor);
    let mut moves = standard_sums::worked_out(sheet, &left)?;
    // The tidying is easier before the division than after it.
    let is_tidied_first = degree > 0 && link.left == *sum && link.right.terms().len() == 1 && !link.right.is_closed();
    if is_tidied_first {
        moves.extend(sheet.bridge(&end_of(&left, &moves), &algebra.product(&factor, &link.right))?);
    }
    sheet.go_on(&left, &moves)?;
    let left = end_of(&left, &moves);

    let value = if factor.as_i64() == Some(1) {
        sheet.equate(&total, &left, say!(Simplify))?;
        left
    } else {
        let is_number = factor.as_number().is_some();
        sheet.equate(
            &algebra.product(&factor, &total),
            &left,
            if is_number { say!(Simplify) } else { say!(Factorise) },
        )?;
        let divided = |term: &Expr| algebra.written(&algebra.absorbed(&algebra.term(&(term / &factor))));
        let value = match left.terms() {
            _ if is_tidied_first => link.right.clone(),
            terms if degree > 0 || factor.as_i64() == Some(-1) || link.right.terms().len() > 1 => {
                sum_of(terms.iter().map(divided).in_order_of(|term| matches!(term.node(), Node::Neg(_))))
            }
            _ => divided(&left),
        };
        let shown = Step::new(&total, Relation::Eq, &value);
        sheet.state_as(
            shown,
            if is_number { say!(DivideBy, &factor) } else { say!(DivideByNonZero, &factor) },
            &equation(sum, &value),
        )?;
        value
    };
    match sheet.exact(&value).filter(|_| link.left == *sum && link.right.as_number().is_some()) {
        Some(_) => sheet.go_on(&value, &[Move::equal(link.right.clone(), say!(WorkOut))])?,
        None => sheet.finish(link, sum, &value)?,
    }
    Some(say!(Hence))
}
