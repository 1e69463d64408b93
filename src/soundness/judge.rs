//! Holds an answer, as the text that a user would see, against the plain evaluator.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::plain::{Claim, Condition, Gap, Number, Point, Term, Truth, World};
use crate::sample::Dice;

/// The points of its domain at which a claim is tried.
const SAMPLES: usize = 20;

const INTEGERS: [i64; 19] = [0, 1, 2, -1, 3, 4, -2, 5, -3, 6, 7, -4, 8, 9, 10, -7, 11, 12, 17];

const REALS: [(i64, i64); 14] = [
    (0, 1),
    (1, 1),
    (-1, 1),
    (1, 2),
    (2, 1),
    (-1, 2),
    (-2, 1),
    (1, 3),
    (3, 1),
    (3, 2),
    (-5, 3),
    (3, 4),
    (-3, 1),
    (22, 3),
];

/// What is wrong with an answer.
pub type Judgement<T = ()> = Result<T, String>;

/// Points of the domain: small ones, and those beside the numerals of the claim, where a late failure would hide.
fn sample(claim: &Claim) -> Vec<Point> {
    let chains = claim.conditions.iter().filter_map(|it| if let Condition::Holds(it) = it { Some(it) } else { None });
    let parts = chains.flat_map(|chain| &chain.sides).flat_map(Term::parts).chain(claim.parts());
    let numerals = parts.filter_map(|part| if let Term::Numeral(Number::Small(n)) = part { Some(*n) } else { None });
    let numerals: Vec<i64> = numerals.filter(|n| (6..1 << 40).contains(n)).take(3).collect();
    let mut whole = INTEGERS.to_vec();
    whole.splice(10..10, numerals.iter().flat_map(|n| [*n, n + 1, n - 1]));
    let whole: Vec<BigRational> = whole.into_iter().map(|n| BigInt::from(n).into()).collect();
    let mut real = REALS.map(|(top, bottom)| BigRational::new(top.into(), bottom.into())).to_vec();
    real.extend(numerals.iter().map(|n| BigRational::from(BigInt::from(*n))));

    let (letters, integers) = (claim.letters(), claim.integers());
    let (mut dice, mut seen, mut points) = (Dice(1), BTreeSet::new(), Vec::new());
    for attempt in 0..[1, whole.len(), 400][letters.len().min(2)] {
        let value = |letter: &String| {
            let axis = if integers.contains(letter) { &whole } else { &real };
            let place = if letters.len() == 1 { attempt } else { dice.below(3 + attempt / 4) };
            (letter.clone(), axis[place % axis.len()].clone())
        };
        let point: Point = letters.iter().map(value).collect();
        if seen.insert(point.clone()) && World::at(claim, &point).meets(&claim.conditions) == Truth::Holds {
            points.push(point);
        }
        if points.len() == SAMPLES * letters.len().clamp(1, 2) {
            break;
        }
    }
    points
}

pub fn shown(point: &Point) -> String {
    point.iter().map(|(letter, value)| format!("{letter} = {value}")).collect::<Vec<_>>().join(", ")
}

/// The number of sampled points at which the claim was seen to hold, if it fails at none.
pub fn holds(claim: &Claim) -> Judgement<usize> {
    let (mut held, mut unsure) = (0, 0);
    for point in sample(claim) {
        match World::at(claim, &point).truth(&claim.statement) {
            Truth::Holds | Truth::Close => held += 1,
            // Such points are the slow ones.
            Truth::Unsure if unsure == 5 => break,
            Truth::Unsure => unsure += 1,
            Truth::Fails => return Err(format!("it fails at {}", shown(&point))),
            Truth::Undefined => return Err(format!("it is undefined at {}", shown(&point))),
        }
    }
    Ok(held)
}

/// Whether a condition on an integer leaves it to start at 1, as `n odd`, `n != 2`, `3 | n` and `n <= 9` do.
fn keeps_the_start(condition: &Condition, letter: &str) -> bool {
    let chain = match condition {
        Condition::Is(_, kind) => return matches!(&**kind, "even" | "odd"),
        Condition::Holds(chain) => chain,
    };
    let is_negative = |side: &Term| matches!(side, Term::Call(sign, parts) if sign == "-" && parts[0] == Term::Numeral(Number::Small(0)));
    let is_letter = |side: &Term| *side == Term::Letter(letter.into());
    let keeps = |(sides, relation): (&[Term], &String)| match &**relation {
        "!=" | "|" => true,
        "=" => matches!(&sides[0], Term::Call(name, _) if name == "mod" || name == "gcd"),
        "<" | "<=" => !is_letter(&sides[1]),
        _ => !is_letter(&sides[0]),
    };
    chain.sides.windows(2).zip(&chain.relations).all(keeps) && !chain.sides.iter().any(is_negative)
}

/// The claim as it was typed, on the default domain that the reading gives to the letters with no start of their own.
pub fn as_read(typed: &str, reading: &str) -> Claim {
    let mut claim = Claim::parse(typed);
    let placed =
        |it: &Condition| it.letters().into_iter().filter(|letter| !keeps_the_start(it, letter)).collect::<Vec<_>>();
    let named: BTreeSet<String> = claim.conditions.iter().flat_map(placed).collect();
    let unnamed = &claim.integers() - &named;
    let defaults = Claim::parse(reading).conditions.into_iter();
    let is_default = |it: &Condition| !it.letters().is_disjoint(&unnamed) && !claim.conditions.contains(it);
    let defaults: Vec<_> = defaults.filter(is_default).collect();
    claim.conditions.extend(defaults);
    claim
}

pub fn given(claim: &Claim, conditions: &[Condition]) -> Claim {
    Claim { conditions: [&claim.conditions, conditions].concat(), ..claim.clone() }
}

/// A proved claim holds under its provisos, and they leave out only values at which it is undefined. Integers with a
/// range among the `stated` conditions get no proviso.
pub fn proved(claim: &Claim, stated: &[Condition], provisos: &[Condition]) -> Judgement<usize> {
    let ranged = &claim.integers() & &stated.iter().flat_map(Condition::letters).collect();
    if provisos.iter().any(|proviso| proviso.letters().is_subset(&ranged)) {
        return Err("a proviso narrows the stated range of an integer".into());
    }
    if !provisos.is_empty() {
        let fails = |point: &Point| World::at(claim, point).truth(&claim.statement) == Truth::Fails;
        if let Some(point) = sample(claim).into_iter().find(fails) {
            return Err(format!("it has values and fails at {}", shown(&point)));
        }
    }
    holds(&given(claim, provisos))
}

/// A counterexample lies in the domain, the claim fails there, and the sides have the exact values that are given.
/// The answer is whether the failure was seen, and not just left uncontradicted.
pub fn refuted(claim: &Claim, point: &Point, values: &[(usize, BigRational)]) -> Judgement<bool> {
    let mut world = World::at(claim, point);
    let fault = |what: &str| Err(format!("{what} at {}", shown(point)));
    if claim.integers().iter().any(|letter| point.get(letter).is_some_and(|value| !value.is_integer())) {
        return fault("an integer letter is a fraction");
    } else if world.meets(&claim.conditions) > Truth::Unsure {
        return fault("the conditions are not met");
    }
    for (side, value) in values {
        let order = world.value(&claim.statement.sides[*side]).and_then(|own| own.compare(&value.clone().into()));
        if !matches!(order, Ok(std::cmp::Ordering::Equal) | Err(Gap::Unsure)) {
            return fault(&format!("side {side} is not {value}"));
        }
    }
    match world.truth(&claim.statement) {
        Truth::Holds => fault("it holds"),
        Truth::Close => fault("it holds to six digits"),
        truth => Ok(truth != Truth::Unsure),
    }
}

#[test]
fn false_proofs_are_caught() {
    for text in [
        "sum(k^2, k = 1..n) = n*(n+1)*(2*n+1)/6 for n >= -2",
        "sum(k/k, k = 0..n) = n + 1 for n >= 0",
        "sum(sum(k, k = 1..k), k = 1..n) = n*(n+1)/2 for n >= 0",
        "floor(n/5000) = 0 for n >= 0",
        "2^n > n^2 for n >= 4",
        "sqrt(x^2) = x",
        "4 | n^3 - n for n integer",
        "sin(2*x) = 2*sin(x)",
        "sum(x^k, k = 0..inf) = 1/(1 - x) for x < 1",
        "sum(1/k, k = 1..inf) > 0",
        "sum(1/k^2, k = 1..inf) = 1.645",
        "let a(1) = 1; let a(n+1) = 2*a(n); a(n) = 2^(n-1) for n >= 0",
        "count(x, y : 0 <= x <= n, 0 <= y <= m) = (n+1)*(m+1) for n >= -2, m >= 0",
    ] {
        assert!(proved(&Claim::parse(text), &[], &[]).is_err(), "{text}");
    }
    let under =
        |text, proviso| proved(&Claim::parse(text), &Claim::parse(text).conditions, &[Condition::parse(proviso)]);
    assert!(under("x/x = 1", "x != 0").is_ok());
    assert!(under("abs(x) = x", "x >= 0").is_err());
    assert!(under("n/n = 1 for n >= 0", "n != 0").is_err());
}

#[test]
fn false_refutations_are_caught() {
    let at =
        |text, n: &str, values: &[_]| refuted(&Claim::parse(text), &[("n".into(), n.parse().unwrap())].into(), values);
    assert_eq!(at("2^n > n^2 for n >= 3", "3", &[(0, "8".parse().unwrap())]), Ok(true));
    assert!(at("2^n > n^2 for n >= 3", "3", &[(1, "8".parse().unwrap())]).is_err());
    assert!(at("2^n > n^2 for n >= 3", "2", &[]).is_err());
    assert!(at("2^n > n^2 for n >= 3", "5", &[]).is_err());
    assert!(at("floor(n) = n for n >= 0", "1/2", &[]).is_err());
    assert!(at("sqrt(n)^2 = n for n >= 0", "2", &[]).is_err());
}
