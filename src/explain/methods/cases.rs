//! Proof by cases: on remainders, on the sign inside an absolute value, or on the fractional part of a real number.

use itertools::Itertools;

use super::{Outcome, standard_sums};
use crate::cas::prime_powers;
use crate::explain::laws::free_parts;
use crate::explain::laws::functions;
use crate::explain::link::Link;
use crate::explain::rewrite::Move;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::{Align, Line, Table};
use crate::terms::links::{equation, setting};
use crate::terms::tree::{has_call, has_fold, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Condition, Expr, Function, Kind, Name, Node, Relation};

/// The most cases that are written out in full.
const MOST_CASES: i64 = 12;

/// The most columns or rows in a table of remainders.
const LONGEST_TABLE: i64 = 32;

/// The most splits on a sign inside one another.
const DEEPEST_SPLIT: usize = 3;

const STEPPED: [Function; 3] = [Function::Floor, Function::Ceil, Function::Mod];
const PIECEWISE: [Function; 3] = [Function::Abs, Function::Min, Function::Max];

/// Whether the link has something that behaves in one way for some values and in another for others.
pub fn has_cases(link: &Link) -> bool {
    let alternates = |part: &Expr| {
        matches!(part.node(), Node::Pi) || matches!(part.node(), Node::Pow(base, _) if base.as_i64() == Some(-1))
    };
    link.sides().iter().any(|side| has_call(side, &STEPPED) || has_call(side, &PIECEWISE))
        || link.parts().any(alternates)
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    if link.relation == Relation::Divides {
        return sheet.attempt(|sheet| by_table(sheet, link)).or_else(|| by_remainder(sheet, link));
    }
    if let Some(written) = sheet.attempt(|sheet| remainder_table(sheet, link)) {
        return Some(written);
    }
    has_cases(link).then_some(())?;
    sheet
        .attempt(|sheet| by_sign(sheet, link, &[]))
        .or_else(|| by_remainder(sheet, link))
        .or_else(|| by_fractional_part(sheet, link))
}

fn by_sign(sheet: &mut Sheet, link: &Link, earlier: &[Condition]) -> Outcome {
    let ends = [link.left.clone(), link.right.clone()];
    let settled = functions::signs(sheet, &ends).map_or_else(Vec::new, |law| law.changes);
    let (larger, smaller) =
        free_parts(&ends).into_iter().rev().filter(|part| settled.iter().all(|(old, _)| old != *part)).find_map(
            |part| match part.node() {
                Node::Call(Function::Abs, inner) => Some((inner.first()?.clone(), Expr::int(0))),
                Node::Call(Function::Min | Function::Max, all) => all.iter().cloned().next_tuple(),
                _ => None,
            },
        )?;
    for relation in [Relation::Ge, Relation::Lt] {
        sheet.attempt(|sheet| {
            let case = Condition::new(larger.clone(), relation, smaller.clone());
            sheet.assume(&case);
            let all = [earlier, &[case]].concat();
            let may_split = all.len() < DEEPEST_SPLIT;
            let ends = [link.left.clone(), link.right.clone()];
            let left_over =
                functions::signs(sheet, &ends).map_or(ends.clone(), |law| ends.map(|end| law.applied(&end)));
            let is_settled = !may_split || left_over.iter().all(|end| !has_call(end, &PIECEWISE) || has_fold(end));
            let written = sheet.attempt(|sheet| {
                sheet.say(say!(Case, sheet.language.conditions(&all)));
                is_settled.then(|| standard_sums::both_sides(sheet, link, false))?
            });
            written.or_else(|| may_split.then(|| by_sign(sheet, link, &all).map(drop))?)
        })?;
    }
    Some(say!(EveryCase))
}

/// The moduli that may settle the link, the smallest first.
fn moduli(link: &Link) -> impl Iterator<Item = i64> {
    let divisor = link.left.as_i64().filter(|_| link.relation == Relation::Divides);
    let below = link.parts().filter_map(|part| match part.node() {
        Node::Div(_, bottom) => bottom.as_i64(),
        _ => part.as_call(Function::Mod)?.last()?.as_i64(),
    });
    let numbers = below.chain(divisor).chain([2]).filter(|number| (2..=1000).contains(number)).collect_vec();
    let has_primes = move |modulus: &i64| {
        prime_powers(*modulus).iter().all(|(prime, _)| numbers.iter().any(|number| number % prime == 0))
    };
    (2..=MOST_CASES).filter(has_primes)
}

fn by_remainder(sheet: &mut Sheet, link: &Link) -> Outcome {
    let letters = (&link.left.letters() | &link.right.letters())
        .into_iter()
        .filter(|letter| sheet.scope.integers.contains(letter))
        .collect_vec();
    letters.iter().rev().cartesian_product(moduli(link).collect_vec()).find_map(|(n, modulus)| {
        sheet.attempt(|sheet| {
            let q = sheet.fresh_integer(&["q", "p", "t"], &link.sides());
            let value = |remainder: i64| (Expr::int(modulus) * Expr::from(&q)).plus(remainder);
            let remainders = (0..modulus).filter(|remainder| is_allowed(sheet, n, modulus, *remainder)).collect_vec();
            let at = |sheet: &Sheet, remainder: i64| link.map(|side| sheet.algebra.plugged(side, n, &value(remainder)));
            remainders.iter().all(|remainder| comes_out(sheet, &at(sheet, *remainder))).then_some(())?;
            sheet.say(say!(ByRemainder, n, Expr::int(modulus), &q));
            for remainder in remainders {
                sheet.attempt(|sheet| {
                    sheet.say(say!(Case, setting(n, &value(remainder))));
                    let case = at(sheet, remainder);
                    sheet.specialise(n, &value(remainder));
                    standard_sums::both_sides(sheet, &case, false)
                })?;
            }
            Some(say!(EveryCase))
        })
    })
}

/// Whether no whole part is left once the laws have done. Seeing that first saves writing cases in vain.
fn comes_out(sheet: &Sheet, link: &Link) -> bool {
    let mut ends = [link.left.clone(), link.right.clone()];
    for _ in 0..MOST_CASES {
        let Some(law) = functions::whole_parts(sheet, &ends) else { break };
        ends = ends.map(|end| law.applied(&end));
    }
    !ends.iter().any(|end| has_call(end, &STEPPED) && !has_fold(end))
}

/// Whether the letter's parity lets it leave this remainder.
fn is_allowed(sheet: &Sheet, letter: &Name, modulus: i64, remainder: i64) -> bool {
    let excluded = if remainder % 2 == 0 { Kind::Odd } else { Kind::Even };
    modulus % 2 == 1 || !sheet.scope.conditions.contains(&Condition::Is(letter.clone(), excluded))
}

/// A polynomial's remainder depends only on those of its letters, so a table of them settles each prime power.
fn by_table(sheet: &mut Sheet, link: &Link) -> Outcome {
    let chains = sheet.scope.conditions.iter().filter_map(Condition::as_chain).flat_map(Link::all);
    let mut premises = chains.filter(|it| it.relation == Relation::Divides || it.left.as_call(Function::Mod).is_some());
    if let Some(premise) = premises.next() {
        return under_premise(sheet, &premise, link);
    }
    let moduli = prime_powers(link.left.as_i64().filter(|divisor| *divisor > 1)?)
        .into_iter()
        .map(|(prime, power)| prime.pow(power as u32))
        .collect_vec();
    if let [_, _, ..] = moduli.as_slice() {
        let factors = moduli.iter().map(|modulus| Expr::int(*modulus));
        let product = equation(&link.left, &Expr::mul_all(factors.clone()));
        sheet.assert(say!(CoprimeFactors, &product, sheet.language.listed(factors)), &product)?;
    }
    for modulus in moduli {
        table(sheet, &link.right, modulus)?;
        let part = Chain::new(Expr::int(modulus), Relation::Divides, link.right.clone());
        sheet.assert(say!(AllMultiples, Expr::int(modulus), sheet.language.clause(&part)), &part)?;
    }
    Some(say!(Hence))
}

/// "If 2 divides n², it divides n": the remainders that break the conclusion break the premise too.
fn under_premise(sheet: &mut Sheet, premise: &Link, link: &Link) -> Outcome {
    let n = (&premise.right.letters() | &link.right.letters()).into_iter().exactly_one().ok()?;
    let divisors = [premise, link].map(|it| it.left.as_i64().filter(|divisor| (2..=LONGEST_TABLE).contains(divisor)));
    let modulus = num_integer::lcm(divisors[0]?, divisors[1]?);
    let is_polynomial = |it: &&Link| {
        sheet.algebra.degree(&it.right, &n).is_some() && !it.right.has(|part| matches!(part.node(), Node::Div(..)))
    };
    (premise.relation == Relation::Divides && modulus <= LONGEST_TABLE && [premise, link].iter().all(is_polynomial))
        .then_some(())?;
    let remainders = [premise, link].map(|it| Expr::call(Function::Mod, [it.right.clone(), it.left.clone()]));
    let (mut rows, mut statements) = (Vec::new(), Vec::new());
    for at in (0..modulus).map(Expr::int) {
        let cells = remainders.each_ref().map(|remainder| remainder.substitute(&n, &at));
        let values = [sheet.exact(&cells[0])?, sheet.exact(&cells[1])?];
        (values[0].as_i64() != Some(0) || values[1].as_i64() == Some(0)).then_some(())?;
        statements.extend(cells.iter().zip(&values).map(|(cell, value)| equation(cell, value)));
        rows.push([at].into_iter().chain(values).map(Line::from).collect());
    }
    sheet.say(say!(OnlyRemainders, Expr::int(modulus), &premise.right, &n));
    let header = [Expr::from(&n)].into_iter().chain(remainders).map(Line::from).collect();
    sheet.table(Table::new(header, rows), &statements)?;
    sheet.say(say!(
        WhereverZero,
        sheet.language.clause(&premise.statement()),
        sheet.language.clause(&link.statement())
    ));
    Some(say!(Hence))
}

/// `mod(p(n), m)` compared with a number.
fn remainder_table(sheet: &mut Sheet, link: &Link) -> Outcome {
    let [value, modulus] = link.left.as_call(Function::Mod)? else { return None };
    link.right.as_number()?;
    table(sheet, value, modulus.as_i64().filter(|modulus| *modulus > 1)?)?;
    Some(say!(EveryCase))
}

/// The values of a polynomial with whole coefficients at each remainder of its one or two letters.
fn table(sheet: &mut Sheet, polynomial: &Expr, modulus: i64) -> Option<()> {
    let letters = polynomial.letters().into_iter().collect_vec();
    let has_fraction = polynomial.has(|part| matches!(part.node(), Node::Div(..)));
    let is_polynomial = letters.iter().all(|letter| sheet.algebra.degree(polynomial, letter).is_some());
    (is_polynomial && !has_fraction && modulus <= LONGEST_TABLE / letters.len().max(1) as i64).then_some(())?;
    let remainders =
        |letter: &Name| (0..modulus).filter(|it| is_allowed(sheet, letter, modulus, *it)).map(Expr::int).collect_vec();
    let mut statements = Vec::new();
    let mut cell = |expr: Expr| {
        let value = sheet.algebra.value(&expr)?;
        let quotient = (&value / Rational::from(modulus)).floor();
        let remainder = Expr::number(&value.modulo(&modulus.into()));
        let multiple = sum_of([Expr::int(modulus) * Expr::number(&quotient), remainder]);
        statements.push(equation(&expr, &multiple));
        Some((Expr::number(&value), multiple))
    };
    let table = match letters.as_slice() {
        [n] => {
            let rows = remainders(n).into_iter().map(|at| {
                let (value, multiple) = cell(polynomial.substitute(n, &at))?;
                Some(vec![at.into(), value.into(), Math::from(Relation::Eq).then(multiple).into()])
            });
            Table {
                align: vec![Align::Right, Align::Right, Align::Left],
                ..Table::new(vec![n.into(), polynomial.into(), Line::default()], rows.collect::<Option<_>>()?)
            }
        }
        [m, n] => {
            let rows = remainders(m).into_iter().map(|down| {
                let cells = remainders(n)
                    .into_iter()
                    .map(|across| Some(cell(polynomial.substitute(m, &down).substitute(n, &across))?.0.into()));
                std::iter::once(Some(setting(m, &down).into())).chain(cells).collect::<Option<Vec<Line>>>()
            });
            let header =
                std::iter::once(Line::default()).chain(remainders(n).into_iter().map(|at| setting(n, &at).into()));
            Table::new(header.collect(), rows.collect::<Option<_>>()?)
        }
        _ => return None,
    };
    sheet.say(say!(OnlyRemainders, Expr::int(modulus), polynomial, sheet.language.listed(&letters)));
    sheet.table(table, &statements)
}

/// With `m = ⌊x⌋`, each floor of a multiple of `x` is constant between consecutive fractions of one denominator.
fn by_fractional_part(sheet: &mut Sheet, link: &Link) -> Outcome {
    let x = (&link.left.letters() | &link.right.letters())
        .into_iter()
        .exactly_one()
        .ok()
        .filter(|x| !sheet.scope.integers.contains(x))?;
    let lines = link.parts().filter_map(|part| part.as_call(Function::Floor)?.first()).map(|argument| {
        let (slope, offset) =
            sheet.algebra.linear(argument, &x).filter(|(slope, _)| slope.is_integer() && slope.is_positive())?;
        Some(slope.recip().gcd(&(offset.as_number()? / slope)))
    });
    let width = lines.collect::<Option<Vec<_>>>()?.into_iter().reduce(|width, next| width.gcd(&next))?;
    let cases = width.recip().to_i64().filter(|cases| *cases <= MOST_CASES && link.is_equation())?;
    let m = Expr::from(&sheet.fresh_integer(&["m", "n", "q"], &link.sides()));
    sheet.say(say!(ByFractionalPart, equation(&m, &Expr::call(Function::Floor, [(&x).into()]))));
    for case in 0..cases {
        sheet.attempt(|sheet| {
            let [low, high] =
                [case, case + 1].map(|steps| sum_of([m.clone(), Expr::number(&(&width * Rational::from(steps)))]));
            let between = Condition::Holds(Chain {
                first: low.clone(),
                rest: vec![(Relation::Le, (&x).into()), (Relation::Lt, high)],
            });
            sheet.say(say!(Case, &between));
            sheet.assume(&between);
            let worked = |side: &Expr| {
                let ends = [side.substitute(&x, &low), Expr::int(0)];
                Vec::from_iter(
                    functions::whole_parts(sheet, &ends).map(|law| Move::equal(law.applied(&ends[0]), law.reason)),
                )
            };
            let (left, right) = (worked(&link.left), worked(&link.right));
            sheet.join(link, left, right)
        })?;
    }
    Some(say!(EveryCase))
}
