//! The difference table of a polynomial sum. The degree is known, so the table proves the formula that it fits.

use itertools::Itertools;

use super::Outcome;
use crate::explain::link::Link;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::{Align, Line, Step, Table};
use crate::terms::links::equation;
use crate::terms::tree::sum_of;
use crate::trusted::expr::{Expr, FoldKind, Node, Relation};

const COEFFICIENTS: [&str; 8] = ["a", "b", "c", "d", "f", "g", "h", "p"];

/// The highest degree of a formula whose table fits across a page.
const HIGHEST_DEGREE: usize = 6;

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let (sum, fold) = link.only_fold(FoldKind::Sum)?;
    let n = sum.letters().into_iter().exactly_one().ok().filter(|n| !fold.body.mentions(n) && !fold.low.mentions(n))?;
    let algebra = sheet.algebra.clone();
    let degree = Some(algebra.degree(&fold.body, &fold.index)? + 1).filter(|degree| *degree <= HIGHEST_DEGREE)?;
    algebra.linear(&fold.high, &n)?;
    let first = sheet.range(&n).filter(|range| range.stride == 1)?.first;
    let places = (0..degree as i64 + 3).map(|step| first.plus(step)).collect_vec();
    let table_of = |values: Vec<Expr>| {
        let next =
            |row: &Vec<Expr>| Some(row.iter().tuple_windows().map(|(a, b)| algebra.expanded(&(b - a))).collect_vec());
        std::iter::successors(Some(values), next).take(degree + 1).collect_vec()
    };
    let values = places.iter().map(|at| sheet.exact(&sum.substitute(&n, at))).collect::<Option<Vec<_>>>()?;
    let statements =
        places.iter().zip(&values).map(|(at, value)| equation(&sum.substitute(&n, at), value)).collect_vec();
    let rows = table_of(values);

    let call = Expr::new(Node::Apply(sheet.fresh(&["S", "T", "U"], &[sum]), vec![(&n).into()]));
    sheet.say(say!(DegreeOfSum, equation(&call, sum), degree.to_string(), &n));
    let name = |sheet: &Sheet, order: usize| {
        if order == 0 { Line::from(&call) } else { sheet.line(say!(Differences, order.to_string())) }
    };
    // Each difference stands between the two numbers that it comes from.
    let staggered = |label: Line, row: &[Expr], order: usize| {
        let cells = itertools::intersperse(row.iter().map(Line::from), Line::default());
        std::iter::once(label).chain(std::iter::repeat_n(Line::default(), order)).chain(cells).collect_vec()
    };
    let body = rows.iter().enumerate().map(|(order, row)| staggered(name(sheet, order), row, order)).collect();
    sheet.table(
        Table { align: vec![Align::Left], ..Table::new(staggered((&n).into(), &places, 0), body) },
        &statements,
    )?;

    let found = algebra.coefficients(&sheet.closed_form(sum)?, &n).filter(|all| all.len() == degree + 1)?;
    let names = found.iter().rev().map(|value| sheet.name(&COEFFICIENTS, value)).collect_vec();
    let polynomial = |coefficients: &[Expr]| {
        let powers = (0..=degree as i64).rev().map(|power| Expr::from(&n).pow(&Expr::int(power)));
        sum_of(coefficients.iter().zip(powers).map(|(coefficient, power)| algebra.product(coefficient, &power)))
    };
    let general = polynomial(&names);
    sheet.assert(say!(TryPolynomial, equation(&call, &general)), &equation(sum, &general))?;
    let own_rows = table_of(places.iter().map(|at| algebra.expanded(&general.substitute(&n, at))).collect());
    for ((order, (own, row)), (letter, value)) in
        own_rows.iter().zip(&rows).enumerate().rev().zip(names.iter().zip(found.iter().rev()))
    {
        let (own, number) = (own.first()?, row.first()?);
        let right = Math::from(number).then(sheet.words(say!(CommaSo))).then(equation(letter, value));
        sheet.state_as(
            Step::new(own, Relation::Eq, right),
            say!(Itself, name(sheet, order)),
            &equation(own, number),
        )?;
    }
    let formula = polynomial(&found.into_iter().rev().collect_vec());
    sheet.gap();
    sheet.state_as(Step::new(&call, Relation::Eq, &formula), say!(Nothing), &equation(sum, &formula))?;
    sheet.finish(link, sum, &formula)?;
    Some(say!(Hence))
}
