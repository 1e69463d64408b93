//! Seeded properties of sums, against adding up their terms.

use quickcheck::{Gen, QuickCheck};

use super::*;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Point};
use crate::trusted::kernel::{Value, evaluate};

type Coefficients = (i8, i8, i8, i8);

fn run(property: fn(Coefficients, u8, u8) -> bool) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 2024)).tests(30).quickcheck(property);
}

/// A quadratic times a power, as text and as its partial sum up to `n`.
fn series((a, b, c, ratio): Coefficients) -> (String, impl Fn(i64) -> Rational) {
    let [a, b, c, ratio] = [a % 9, b % 9, c % 9, ratio % 4].map(i64::from);
    let total =
        move |n: i64| Rational::from((1..=n).map(|k| (a * k * k + b * k + c) * ratio.pow(k as u32)).sum::<i64>());
    (format!("sum((({a})*k^2 + ({b})*k + ({c}))*({ratio})^k, k = 1..n)"), total)
}

fn closed_form(sum: &str) -> Expr {
    let asked = read::question(sum).unwrap().value;
    find(&asked.expr, &[], &[], &Budget::default()).unwrap().whole.theorem.claim().statement.rest[0].1.clone()
}

fn agrees(formula: &Expr, total: impl Fn(i64) -> Rational) -> bool {
    let value = |n: i64| evaluate(formula, &[], &Point::from([("n".into(), n.into())]), 64, &Budget::default());
    (1..=15).all(|n| value(n) == Ok(Value::Exact(total(n))))
}

#[test]
fn a_found_closed_form_agrees_with_brute_force() {
    run(|coefficients, _, _| {
        let (sum, total) = series(coefficients);
        agrees(&closed_form(&sum), total)
    });
}

#[test]
fn a_changed_formula_is_proved_only_if_brute_force_agrees() {
    run(|coefficients, place, digit| {
        let (sum, total) = series(coefficients);
        let mut formula = closed_form(&sum).to_string();
        let digits: Vec<usize> =
            formula.match_indices(|symbol: char| symbol.is_ascii_digit()).map(|(at, _)| at).collect();
        if let Some(&at) = digits.get(usize::from(place) % digits.len().max(1)) {
            formula.replace_range(at..=at, &(1 + digit % 9).to_string());
        }
        let changed = claim(&format!("{sum} = {formula}"));
        let is_proved = matches!(decide(&changed, &Budget::default()).verdict, Verdict::Proved(_));
        is_proved == agrees(&changed.statement.rest[0].1, total)
    });
}

#[test]
fn renaming_a_bound_letter_changes_no_verdict() {
    fn is_unchanged((term, rest, total, _): Coefficients, first: u8, second: u8) -> bool {
        let pick = |choices: &[&'static str], at: usize| choices[at % choices.len()];
        let term = pick(&["2^#", "#!", "(-1)^#", "binomial(3, #)", "#^2"], term.unsigned_abs().into());
        let rest = pick(&["r^2 - r", "x^2 - x", "n^2 - n", "abs(a) - a^2"], rest.unsigned_abs().into());
        let outcome = |at: u8| {
            let letter = pick(&["r", "x", "n", "a", "i", "k"], at.into());
            let text = format!("sum({term}, # = 0..3) + {rest} >= sum({term}, # = 0..3) - {}", total.rem_euclid(2));
            let outcome = decide(&claim(&text.replace('#', letter)), &Budget::default());
            (std::mem::discriminant(&outcome.verdict), outcome.reading.conditions)
        };
        outcome(first) == outcome(second)
    }
    run(is_unchanged);
}
