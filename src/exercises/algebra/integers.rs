//! Prime factors, greatest common divisors, lowest common multiples, and remainders of powers.

use itertools::Itertools;

use crate::exercises::primes::{is_prime, primes};
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{say, wording};
use crate::terms::order::InOrder;
use crate::terms::shapes::{power, with_sign};
use crate::terms::tree::alike;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

wording! { Say {
    DivideOut: "divide by {0}", "on divise par {0}";
    InPowers: "write repeated factors as powers", "on regroupe les facteurs en puissances";
    IsPrime: "{0} is prime: no prime up to its square root divides it.", "{0} est premier : aucun nombre premier inférieur à sa racine carrée ne le divise.";
    InPrimes: "prime factors", "facteurs premiers";
    LowestPowers: "the lowest power of each prime", "la plus petite puissance de chaque facteur premier";
    HighestPowers: "the highest power of each prime", "la plus grande puissance de chaque facteur premier";
    Euclid: "By Euclid's algorithm:", "Par l'algorithme d'Euclide :";
    LastRemainder: "the last remainder that is not 0", "le dernier reste non nul";
    Squaring: "Square again and again, keeping only the remainder on division by {0}:", "On élève au carré plusieurs fois, en ne gardant que le reste modulo {0} :";
    Square: "square the line above", "carré de la ligne précédente";
    SinceExponent: "since {0}", "car {0}";
    WithRemainder: "divide, with remainder", "division euclidienne";
} }

fn in_powers(primes: &[(i64, i64)]) -> Expr {
    Expr::mul_all(primes.iter().filter(|(_, count)| *count > 0).map(|&(prime, count)| power(&Expr::int(prime), count)))
}

pub fn prime_factors(working: &mut Working, mut lines: Lines) -> Option<Expr> {
    super::arithmetic::work_out(working, &mut lines);
    let number = lines.last.as_i64()?;
    let (mut rest, mut taken) = (number.checked_abs().filter(|size| *size > 1)?, Vec::new());
    let all = primes(rest)?;
    for &(prime, count) in &all {
        for _ in 0..count {
            rest /= prime;
            taken.push(Expr::int(prime));
        }
        let factors = taken.iter().cloned().chain((rest > 1).then(|| Expr::int(rest)));
        lines.push(with_sign(number < 0, Expr::mul_all(factors)), say!(DivideOut, Expr::int(prime)));
    }
    lines.push(with_sign(number < 0, in_powers(&all)), Say::InPowers);
    let answer = working.chain(None, lines)?;
    if is_prime(number) {
        working.say(say!(IsPrime, &answer));
    }
    Some(answer)
}

/// The numbers of `gcd(gcd(a, b), c)`.
fn gcd_of(expr: &Expr) -> Option<Vec<i64>> {
    match expr.as_call(Function::Gcd) {
        Some(pair) => Some([gcd_of(&pair[0])?, gcd_of(pair.get(1)?)?].concat()),
        None => Some(vec![expr.as_i64().filter(|number| *number > 0)?]),
    }
}

/// The numbers of a lowest common multiple, which is read as `|ab|/gcd(a, b)`.
fn lcm_of(expr: &Expr) -> Option<Vec<i64>> {
    let Node::Div(top, bottom) = expr.node() else { return Some(vec![expr.as_i64().filter(|number| *number > 0)?]) };
    let [one, other] = bottom.as_call(Function::Gcd)? else { return None };
    let top = top.as_call(Function::Abs).map_or(top, |inner| &inner[0]);
    alike(top, &Expr::mul_all([one.clone(), other.clone()])).then_some(())?;
    Some([lcm_of(one)?, lcm_of(other)?].concat())
}

/// Works out a gcd, an lcm or a remainder of whole numbers. Nothing is written for anything else.
pub fn work_out(working: &mut Working, expr: &Expr) -> Option<Expr> {
    if let Some([dividend, modulus]) = expr.as_call(Function::Mod) {
        return remainder(working, expr, dividend, modulus.as_i64().filter(|it| (2..1 << 31).contains(it))?);
    }
    let several = |numbers: &Vec<i64>| numbers.len() > 1;
    let (numbers, is_gcd) =
        gcd_of(expr).filter(several).map(|it| (it, true)).or_else(|| Some((lcm_of(expr).filter(several)?, false)))?;
    let factored = numbers.iter().map(|number| primes(*number)).collect::<Option<Vec<_>>>();
    let is_easy = |all: &Vec<Vec<(i64, i64)>>| all.iter().flatten().all(|(prime, _)| *prime < 20);
    if let (&[one, other], true) = (numbers.as_slice(), is_gcd)
        && (working.asked == Some(Technique::Euclid)
            || working.asked.is_none() && !factored.as_ref().is_some_and(is_easy))
    {
        return euclid(working, expr, one.max(other), one.min(other));
    }
    let factored = factored?;
    working.used = Some(Technique::PrimeFactors);
    for (number, primes) in numbers.iter().zip(&factored) {
        working.row(None, &[Expr::int(*number), in_powers(primes)], Say::InPrimes)?;
    }
    let all = factored.iter().flatten().map(|(prime, _)| *prime).in_order().dedup().map(|prime| {
        let counts =
            factored.iter().map(|own| own.iter().find(|(own, _)| *own == prime).map_or(0, |(_, count)| *count));
        (prime, if is_gcd { counts.min() } else { counts.max() }.unwrap_or(0))
    });
    let mut lines = Lines::new(expr);
    lines.push(in_powers(&all.collect_vec()), if is_gcd { Say::LowestPowers } else { Say::HighestPowers });
    lines.push(Expr::number(&working.algebra.value(&lines.last)?), Usual::Multiply);
    working.chain(None, lines)
}

fn euclid(working: &mut Working, expr: &Expr, mut larger: i64, mut smaller: i64) -> Option<Expr> {
    working.used = Some(Technique::Euclid);
    working.say(Say::Euclid);
    while smaller > 0 {
        let divided = Expr::int(larger / smaller) * Expr::int(smaller) + Expr::int(larger % smaller);
        working.row(None, &[Expr::int(larger), divided], Usual::Nothing)?;
        (larger, smaller) = (smaller, larger % smaller);
    }
    working.gap();
    working.row(None, &[expr.clone(), Expr::int(larger)], Say::LastRemainder)?;
    Some(Expr::int(larger))
}

fn remainder(working: &mut Working, expr: &Expr, dividend: &Expr, modulus: i64) -> Option<Expr> {
    let Node::Pow(base, exponent) = dividend.node() else {
        let (value, size) = (working.algebra.value(dividend).filter(Rational::is_integer)?, Rational::from(modulus));
        let rest = Expr::number(&value.modulo(&size));
        let divided = Expr::number(&(&value / &size).floor()) * Expr::int(modulus) + &rest;
        working.row(None, &[dividend.clone(), divided], Say::WithRemainder)?;
        return Some(rest);
    };
    let (first, exponent) = (base.as_i64()?.rem_euclid(modulus), exponent.as_i64().filter(|it| *it > 0)?);
    let reduced = |expr: Expr| Expr::call(Function::Mod, [expr, Expr::int(modulus)]);
    working.say(say!(Squaring, Expr::int(modulus)));
    let (mut residue, mut before, mut used) = (first, None, Vec::new());
    for size in (0..=exponent.ilog2()).map(|bit| 1_i64 << bit) {
        let middle = before.map(|before| reduced(power(&Expr::int(before), 2)));
        let reason = if middle.is_some() { Say::Square } else { Usual::Nothing };
        working.row(
            None,
            &[reduced(power(base, size))].into_iter().chain(middle).chain([Expr::int(residue)]).collect_vec(),
            reason,
        )?;
        used.extend((exponent & size != 0).then_some((size, residue)));
        (before, residue) = (Some(residue), residue * residue % modulus);
    }
    let sizes = Chain::new(
        Expr::int(exponent),
        Relation::Eq,
        Expr::add_all(used.iter().rev().map(|(size, _)| Expr::int(*size))),
    );
    let mut lines = Lines::new(expr);
    if used.len() > 1 {
        lines.push(
            reduced(Expr::mul_all(used.iter().rev().map(|(_, residue)| Expr::int(*residue)))),
            say!(SinceExponent, sizes),
        );
    }
    lines.push(Expr::int(used.iter().fold(1, |all, (_, residue)| all * residue % modulus)), Usual::Remainder);
    working.chain(None, lines)
}
