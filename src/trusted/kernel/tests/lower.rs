//! Lowering keeps every place where a claim is undefined, and refuses what has no one meaning.

use super::budget;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Claim, Formula, Point};
use crate::trusted::kernel::{Disproof, Failure, NoValue, Rejection, holds, lower, refute};

fn parsed(text: &str) -> Claim<Formula> {
    text.parse().unwrap()
}

fn point(values: &[(&str, i64)]) -> Point {
    values.iter().map(|(name, value)| ((*name).into(), Rational::from(*value))).collect()
}

fn truth(text: &str, values: &[(&str, i64)]) -> Result<bool, NoValue> {
    let real = lower(&parsed(text).as_chain().unwrap(), true, &budget()).unwrap();
    holds(&real.statement, &real.definitions, &point(values), &budget())
}

#[test]
fn what_cancels_must_still_be_defined() {
    let zero = [("re(z)", 0), ("im(z)", 0), ("x", 0)];
    for text in [
        "0*(1/z) = 0 for z complex",
        "re(i/x) = 0 for i imaginary",
        "0*arg(z) = 0 for z complex",
        "trace([[1, 1/x], [0, 1]]) = 2",
        "[[1/x]]^0 = [[1]]",
        "0*[[x, 0], [0, 1]]^(-1) = 0",
        "sum(re(i/(k - 2)), k = 1..3) = 0 for i imaginary",
    ] {
        assert!(matches!(truth(text, &zero), Err(NoValue::Undefined(_))), "{text}");
    }
}

#[test]
fn every_part_of_every_entry_is_compared() {
    for (text, expected) in [
        ("1 + i = 1 for i imaginary", false),
        ("1 + i != 1 for i imaginary", true),
        ("i^2 = -1 = i^6 for i imaginary", true),
        ("[[1, 2], [3, 4]] = [[1, 2], [3, 5]]", false),
        ("[[0, 1], [0, 0]]*[[0, 0], [1, 0]] = [[0, 0], [1, 0]]*[[0, 1], [0, 0]]", false),
        ("sum(i, i = 1..3) = 6 + 0*i for i imaginary", true),
        ("cross([[1, 0, 0]], [[0, 1, 0]]) = [[0, 0, 1]]", true),
        ("det([[0, 1, 0], [1, 0, 0], [0, 0, 1]]) = -1", true),
    ] {
        assert_eq!(truth(text, &[]), Ok(expected), "{text}");
    }
    assert_eq!(truth("(1 + i)^n = -i/2 for i imaginary, n integer", &[("n", -2)]), Ok(true));
}

#[test]
fn what_has_no_one_meaning_is_refused() {
    for (text, is_malformed) in [
        ("i > 0 for i imaginary", true),
        ("[[1, 2]]*[[1, 2]] = 0", true),
        ("[[1, 2]] + 1 = [[2, 3]]", true),
        ("det([[1, 2]]) = 0", true),
        ("z = z for z complex, z real", true),
        ("sqrt(z) = sqrt(z) for z complex", false),
        ("ln(i) = 0 for i imaginary", false),
        ("i^(1/2) = 1 for i imaginary", false),
        ("dot([[i]], [[i]]) = 1 for i imaginary", false),
        ("sum((k + i)^n, k = 1..m) = 0 for i imaginary", false),
        ("let a(0) = i; let a(n + 1) = a(n); a(n) = 0 for i imaginary", false),
        ("1 = 0 for sqrt(x) = i, i imaginary", false),
        ("sqrt(x) = i => x = 5 for i imaginary", false),
        ("(1 + i)^x = 2 => x = 5 for i imaginary", false),
    ] {
        let claim = parsed(text);
        let why = lower(&claim, claim.as_chain().is_some(), &budget()).unwrap_err();
        assert_eq!(matches!(why, Rejection::Malformed(_)), is_malformed, "{text}: {why}");
    }
}

#[test]
fn a_side_with_no_real_value_refutes_no_complex_claim() {
    let claim = parsed("sqrt(x)^2 = x + 0*i for i imaginary").as_chain().unwrap();
    let disproof = Disproof { at: point(&[("x", -1)]), link: 0, failure: Failure::Evaluation };
    assert!(refute(&claim, &disproof, &budget()).is_err());
}
