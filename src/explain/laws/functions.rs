//! The laws of whole parts, absolute values, common divisors, powers, logarithms and roots.

use super::rewriting::{Rewriting, free_parts};
use crate::cas::{prime_exponents, prime_powers};
use crate::explain::rewrite::{Ring, Term};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::order::InOrder;
use crate::terms::tree::sum_of;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

/// A positive fraction as primes, each with its power.
fn in_primes(value: &Rational) -> Option<Vec<(Expr, Expr)>> {
    Some(prime_exponents(value)?.into_iter().map(|(prime, power)| (Expr::int(prime), Expr::int(power))).collect())
}

/// Works out each floor, ceiling and remainder whose argument is a whole number plus a constant.
pub fn whole_parts(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    let split = |argument: &Expr| {
        let ring = Ring::over(algebra, &[argument]);
        let poly = ring.poly(argument)?;
        let constant = poly.constant_term();
        let whole = &poly - Poly::from(constant.clone());
        let has_integers = whole
            .vars()
            .into_iter()
            .all(|var| ring.atom(var).as_letter().is_some_and(|it| sheet.scope.integers.contains(it)));
        let written = ring.polynomial(&whole);
        let is_whole = has_integers
            && (whole.content().is_integer()
                || whole.total_degree() > 1 && sheet.knows(&Expr::int(1), Relation::Divides, &written));
        is_whole.then_some((written, constant))
    };
    let fractional = free_parts(ends)
        .into_iter()
        .filter_map(|part| split(part.as_call(Function::Floor).or(part.as_call(Function::Ceil))?.first()?));
    let doubtful =
        fractional.map(|(whole, _)| whole).find(|whole| whole.has(|part| matches!(part.node(), Node::Div(..))));
    Rewriting::everywhere(
        ends,
        doubtful.map_or(say!(WholePart), |whole| say!(AlwaysWhole, algebra.factored(&whole))),
        |part| match part.node() {
            Node::Call(function @ (Function::Floor | Function::Ceil), arguments) => {
                let (whole, constant) = split(arguments.first()?)?;
                Some(sum_of([
                    whole,
                    Expr::number(&if *function == Function::Floor { constant.floor() } else { constant.ceil() }),
                ]))
            }
            _ => None,
        },
    )
    .or_else(|| {
        Rewriting::everywhere(ends, say!(Remainder), |part| {
            let [value, modulus] = part.as_call(Function::Mod)? else { return None };
            let (_, constant) = split(&(value / modulus))?;
            Some(Expr::number(&((&constant - constant.floor()) * modulus.as_number()?)))
        })
    })
}

/// Drops each absolute value, minimum and maximum whose outcome the conditions settle.
pub fn signs(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let at_least = |left: &Expr, right: &Expr| sheet.knows(left, Relation::Ge, right);
    Rewriting::everywhere(ends, say!(InThisCase), |part| match part.node() {
        Node::Call(Function::Abs, arguments) => {
            let inner = arguments.first()?;
            [inner.clone(), sheet.algebra.index(&-inner)].into_iter().find(|value| at_least(value, &Expr::int(0)))
        }
        Node::Call(Function::Max, all) => {
            all.iter().find(|best| all.iter().all(|other| other == *best || at_least(best, other))).cloned()
        }
        Node::Call(Function::Min, all) => {
            all.iter().find(|best| all.iter().all(|other| other == *best || at_least(other, best))).cloned()
        }
        _ => None,
    })
}

/// One step of Euclid's algorithm on two linear expressions.
pub fn euclids_algorithm(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    Rewriting::everywhere(ends, say!(Euclid), |part| {
        let [one, other] = part.as_call(Function::Gcd)? else { return None };
        if [one, other].iter().any(|number| matches!(number.as_i64(), Some(1 | -1))) {
            return Some(Expr::int(1));
        }
        let letter = part.letters().pop_first()?;
        let [one_line, other_line] = [one, other].map(|number| {
            let (slope, offset) = sheet.algebra.linear(number, &letter)?;
            Some((slope, offset.as_number(), number))
        });
        let mut lines = [one_line?, other_line?];
        lines.sort();
        let [(small, _, kept), (large, _, reduced)] = lines;
        let times = Some((large / small).floor()).filter(Rational::is_positive)?;
        let rest = sheet.algebra.index(&(reduced - Expr::number(&times) * kept));
        Some(Expr::call(Function::Gcd, [kept.clone(), rest]))
    })
}

/// `6ⁿ = 2ⁿ3ⁿ`, `(a/b)ⁿ = aⁿ/bⁿ`, `(aᵐ)ⁿ = aᵐⁿ` and `exp(x) = eˣ`.
pub fn bases(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    Rewriting::everywhere(ends, say!(IndexLaw), |part| {
        if let Some([exponent]) = part.as_call(Function::Exp) {
            return Some(Expr::new(Node::E).pow(exponent));
        }
        let Node::Pow(base, exponent) = part.node() else { return None };
        let factors = algebra.factors(base).filter(|_| exponent.as_number().is_none())?;
        let mut powers = factors.powers;
        powers.extend(factors.coefficient.is_negative().then(|| (Expr::int(-1), Expr::int(1))));
        powers.extend(in_primes(&factors.coefficient.abs())?);
        if matches!(powers.as_slice(), [(_, power)] if power.as_i64() == Some(1)) {
            return None;
        }
        let raised = powers.iter().map(|(base, power)| match power.as_i64() {
            Some(power @ ..0) => Expr::int(1) / base.pow(&(Expr::int(-power) * exponent)),
            _ => base.pow(&(power * exponent)),
        });
        Some(algebra.written(&algebra.term(&Expr::mul_all(raised)).sorted()))
    })
}

pub fn logarithms(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let ln = |argument: Expr| Expr::call(Function::Ln, [argument]);
    let as_fraction = Rewriting::everywhere(ends, say!(BracketFraction), |part| {
        let argument = part.as_call(Function::Ln)?.first().filter(|argument| argument.terms().len() > 1)?;
        sheet.algebra.factors(argument).filter(Term::has_denominator).map(|term| ln(sheet.algebra.written(&term)))
    });
    as_fraction.or_else(|| {
        Rewriting::everywhere(ends, say!(LogarithmLaw), |part| {
            let factors = sheet.algebra.factors(part.as_call(Function::Ln)?.first()?)?;
            factors.coefficient.is_positive().then_some(())?;
            let powers = [factors.powers, in_primes(&factors.coefficient)?].concat();
            let is_e = |base: &Expr| *base.node() == Node::E;
            if matches!(powers.as_slice(), [(base, power)] if power.as_i64() == Some(1) && !is_e(base)) {
                return None;
            }
            let term = |(base, power): &(Expr, Expr)| {
                if is_e(base) { power.clone() } else { sheet.algebra.product(power, &ln(base.clone())) }
            };
            Some(sum_of(powers.iter().map(term).in_order_of(|term| matches!(term.node(), Node::Neg(_)))))
        })
    })
}

/// `√8 = 2√2`, and `√2·√3 = √6` by way of the primes.
pub fn roots(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let root = |number| Expr::call(Function::Sqrt, [Expr::int(number)]);
    let primes =
        |part: &Expr| Some(prime_powers(part.as_call(Function::Sqrt)?.first()?.as_i64().filter(|number| *number > 1)?));
    let squares_out = Rewriting::everywhere(ends, say!(SquareFactor), |part| {
        let [outside, inside] = [|power| power / 2, |power| power % 2].map(|share: fn(i64) -> i64| {
            Some(primes(part)?.iter().map(|&(prime, power)| prime.pow(share(power) as u32)).product::<i64>())
        });
        Some(sheet.algebra.product(&Expr::int(outside?), &root(inside?)))
    });
    squares_out
        .or_else(|| {
            Rewriting::everywhere(ends, say!(RootLaw), |part| {
                Some(Expr::mul_all(primes(part)?.into_iter().map(|(prime, _)| root(prime))))
            })
        })
        .or_else(|| root_of_a_square(sheet, ends))
}

/// Where one expression is the root of the other's square: first that square, and then the root of it.
fn root_of_a_square(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    [(&ends[0], &ends[1]), (&ends[1], &ends[0])].into_iter().find_map(|(root, other)| {
        let (inside, square) = (root.as_call(Function::Sqrt)?.first()?, other.pow(&Expr::int(2)));
        (other.terms().len() > 1 && sheet.algebra.equal(inside, &square)).then_some(())?;
        let (new, reason) = match *inside == square {
            true => (other.clone(), say!(Since, Chain::new(other.clone(), Relation::Ge, Expr::int(0)))),
            false => (Expr::call(Function::Sqrt, [square]), say!(CompleteSquare)),
        };
        Some(Rewriting { changes: vec![(root.clone(), new)], reason })
    })
}
