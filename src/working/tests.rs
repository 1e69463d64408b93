use super::*;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Formula};

fn line(text: &str) -> Formula {
    crate::read::claim(text).unwrap().value.statement.into()
}

fn holds(scope: &Scope, text: &str, effort: Effort) -> Option<bool> {
    match judge(scope, &line(text), effort, &Budget::default()) {
        Judgement::Holds(_) => Some(true),
        Judgement::Fails(_) => Some(false),
        Judgement::Open => None,
    }
}

#[test]
fn a_line_is_judged_under_what_is_assumed() {
    let scope = Scope { assumptions: vec![line("x + y = 3")], ..Scope::default() };
    assert_eq!(holds(&scope, "2x + 2y = 6", Effort::Step), Some(true));
    assert_eq!(holds(&scope, "2x + y = 6", Effort::Step), Some(false));
}

#[test]
fn a_leap_is_no_step() {
    let leap = "sum(k^2, k = 1..n) = n(n+1)(2n+1)/6";
    assert_eq!(holds(&Scope::default(), leap, Effort::Step), None);
    assert_eq!(holds(&Scope::default(), leap, Effort::Anything), Some(true));
}

#[test]
fn a_decimal_is_right_to_the_digits_written() {
    for (text, is_right) in [("sqrt(2) = 1.414", true), ("sqrt(2) = 1.441", false), ("2/3 ≈ 0.67", true)] {
        assert_eq!(holds(&Scope::default(), text, Effort::Step), Some(is_right), "{text}");
    }
}

#[test]
fn a_lost_root_is_named() {
    let judged = judge(&Scope::default(), &line("x^2 = 3x").implies(line("x = 3")), Effort::Step, &Budget::default());
    assert!(matches!(&judged, Judgement::Fails(failure) if failure.at["x"] == Expr::int(0)), "{judged:?}");
}
