//! An inequality between a product or quotient and 0, settled by a table of signs.

use itertools::Itertools;

use super::step::related;
use crate::exercises::algebra::surds;
use crate::exercises::polynomials::coefficients;
use crate::exercises::working::Working;
use crate::output::print::Math;
use crate::output::render::{Line, Table};
use crate::output::wording::{say, wording};
use crate::terms::order::OrderBy;
use crate::terms::shapes::{root, top_and_bottom};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Name, Point, Relation};
use crate::trusted::kernel::{Value, evaluate};

wording! { Say {
    Critical: "The sign can change only at {0}:", "Le signe ne peut changer qu'en {0} :";
    NoZero: "{0} is never 0, since no factor has a real root, so it keeps one sign:", "{0} ne s'annule pas, car aucun facteur n'a de racine réelle ; son signe est constant :";
    Everywhere: "all {0}", "tout {0}";
} }

/// A value at which a factor is 0.
struct Critical {
    exact: Expr,
    /// A rational number so near it that it orders such values.
    near: Rational,
    is_pole: bool,
}

fn near(working: &Working, expr: &Expr) -> Option<Rational> {
    match evaluate(expr, &[], &Point::new(), 128, &working.budget).ok()? {
        Value::Exact(value) | Value::Between(value, _) => Some(value),
    }
}

/// Writes the table, and gives the solutions.
pub fn settle(working: &mut Working, formula: &Formula, unknown: &Name) -> Option<Formula> {
    let (whole, relation, zero) = formula.as_chain()?.as_link()?;
    (zero.as_i64() == Some(0) && relation.mirrored() != relation && whole.as_letter().is_none()).then_some(())?;
    let (algebra, x) = (working.algebra.clone(), Expr::from(unknown));
    let (top, bottom) = top_and_bottom(whole);
    let (mut factors, mut critical) = (Vec::new(), Vec::new());
    for (side, is_pole) in [(top, false), (bottom, true)] {
        for (factor, _) in algebra.factors(&side)?.powers {
            let zeros = match coefficients(&algebra, &factor, unknown)?.as_slice() {
                [offset, slope] => vec![Expr::number(&(-offset / slope))],
                [c, b, a] => {
                    let gap = Some(b * b - Rational::from(4) * a * c)
                        .filter(Rational::is_positive)
                        .map(|it| root(Expr::number(&it), 2));
                    let zero =
                        |gap: Expr| surds::normal(working, &((Expr::number(&-b) + gap) / Expr::number(&(a + a))));
                    gap.into_iter().flat_map(|gap| [zero(-&gap), zero(gap)]).collect()
                }
                _ => return None,
            };
            for exact in zeros {
                critical.push(Critical { near: near(working, &exact)?, exact, is_pole });
            }
            factors.push(factor);
        }
    }
    critical.order_by(|it| (it.near.clone(), !it.is_pole));
    critical.dedup_by_key(|it| it.near.clone());
    let ends =
        [None].into_iter().chain(critical.iter().map(Some)).chain([None]).tuple_windows::<(_, _)>().collect_vec();
    let between = |low: Option<(&Critical, Relation)>, high: Option<(&Critical, Relation)>| match (low, high) {
        (Some((low, lower)), Some((high, upper))) => {
            Chain { first: low.exact.clone(), rest: vec![(lower, x.clone()), (upper, high.exact.clone())] }.into()
        }
        (Some((low, lower)), None) => related(x.clone(), lower.mirrored(), low.exact.clone()),
        (None, Some((high, upper))) => related(x.clone(), upper, high.exact.clone()),
        (None, None) => Formula::TRUE,
    };
    let subjects = factors.iter().filter(|factor| *factor != whole).unique().chain([whole]).collect_vec();
    let mut table =
        Table::new(vec![Line::default()], subjects.iter().map(|subject| vec![Line::from(*subject)]).collect());
    let (mut statements, mut holds) = (Vec::new(), Vec::new());
    for (low, high) in &ends {
        let inside = match (low, high) {
            (Some(low), Some(high)) => (&low.near + &high.near) / Rational::from(2),
            (Some(low), None) => &low.near + Rational::ONE,
            (None, Some(high)) => &high.near - Rational::ONE,
            (None, None) => Rational::ZERO,
        };
        let interval = between(low.map(|it| (it, Relation::Lt)), high.map(|it| (it, Relation::Lt)));
        table.header.push(if critical.is_empty() {
            working.line(say!(Everywhere, &x))
        } else {
            Math::from(&interval).into()
        });
        let mut signs = Vec::new();
        for (row, subject) in table.rows.iter_mut().zip(&subjects) {
            let is_positive = algebra.value(&subject.substitute(unknown, &Expr::number(&inside)))?.is_positive();
            row.push(Math::symbol(if is_positive { '+' } else { '−' }).into());
            signs.push((
                is_positive,
                related((*subject).clone(), if is_positive { Relation::Gt } else { Relation::Lt }, Expr::int(0)),
            ));
        }
        holds.push(signs.last()?.0 == matches!(relation, Relation::Gt | Relation::Ge));
        statements.push(interval.implies(Formula::all(signs.into_iter().map(|(_, sign)| sign))));
    }
    let values =
        working.language.listed(critical.iter().map(|it| Chain::new(x.clone(), Relation::Eq, it.exact.clone())));
    working.say(if critical.is_empty() { say!(NoZero, whole) } else { say!(Critical, values) });
    working.table(table, statements)?;

    let is_included = |point: &Critical| matches!(relation, Relation::Le | Relation::Ge) && !point.is_pole;
    let closed = |point| (point, if is_included(point) { Relation::Le } else { Relation::Lt });
    let (mut parts, mut start) = (Vec::new(), None);
    for (place, (low, high)) in ends.iter().enumerate() {
        let next_holds = holds.get(place + 1) == Some(&true);
        if holds[place] {
            let from = *start.get_or_insert(*low);
            if !(next_holds && high.is_some_and(is_included)) {
                parts.push(between(from.map(closed), high.map(closed)));
                start = None;
            }
        } else if let Some(point) = high.filter(|point| is_included(point) && !next_holds) {
            parts.push(related(x.clone(), Relation::Eq, point.exact.clone()));
        }
    }
    Some(Formula::any(parts))
}
