//! The forms and the methods that a textbook would choose. That they are right is for the kernel to say.

use itertools::Itertools;

use super::limit::LimitWorking;
use super::*;
use crate::trusted::expr::{Claim, Formula};

fn expr(text: &str) -> Expr {
    format!("{text} = 0").parse::<Claim<Formula>>().unwrap().as_chain().unwrap().statement.first
}

/// The first method that is not linearity.
fn main_method(found: &Integration) -> String {
    match &found.method {
        Method::Linear(parts) => main_method(&parts[0].1),
        Method::Table => "table".into(),
        Method::Cyclic => "parts twice".into(),
        Method::Rewritten(why, inner) => format!("{why:?} to {}", inner.integrand),
        Method::Substitution { u, inner } => format!("{} = {u}", inner.variable),
        Method::InverseSubstitution { x, .. } => format!("{} = {x}", found.variable),
        Method::Parts { u, dv, .. } => format!("parts with {u} and {dv}"),
    }
}

#[test]
fn integrals_are_done_by_the_usual_method() {
    let integrands = [
        "3*x^2 - 5/x",
        "(2*x + 1)^5",
        "(x + 1)^2/sqrt(x)",
        "x*(x^2 + 1)^3",
        "x*sqrt(x + 1)",
        "1/(x*ln(x))",
        "1/(1 + sqrt(x))",
        "1/(1 + exp(x))",
        "x*exp(2*x)",
        "x*ln(x)",
        "arctan(x)",
        "exp(x)*sin(x)",
        "(3*x + 5)/(x^2 + x - 2)",
        "(2*x + 3)/(x^2 + 2*x + 5)",
        "sin(x)^2",
        "sin(x)^3*cos(x)^2",
        "tan(x)^2",
        "1/cos(x)^3",
        "sin(3*x)*cos(5*x)",
        "1/(2 + cos(x))",
        "sqrt(9 - x^2)",
        "sqrt(1 + 4*x^2)",
        "sqrt(x^2 - 1)/x",
        "exp(x^2)",
    ];
    let lines = integrands.map(|text| match antiderivative(&expr(text), &"x".into(), &Budget::default()) {
        Some(found) => format!("{text}\n    {}\n    {}", main_method(&found), found.result),
        None => format!("{text}\n    none"),
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn limits_are_worked_by_the_usual_steps() {
    let limits = [
        "limit((x^2 - 4)/(x - 2), x -> 2)",
        "limit((sqrt(x + 1) - 1)/x, x -> 0)",
        "limit(sqrt(4*x^2 + 1)/(5*x - 1), x -> -inf)",
        "limit(sqrt(x^2 + x) - x, x -> inf)",
        "limit(x^3 - 5*x, x -> inf)",
        "limit(abs(x - 2)/(x - 2), x -> 2-)",
        "limit((x + 1)/(x - 1), x -> 1+)",
        "limit((exp(x) - 1 - x)/x^2, x -> 0)",
        "limit(x*ln(x), x -> 0+)",
        "limit((1 + 2/x)^x, x -> inf)",
        "limit(x*sin(1/x), x -> 0)",
        "limit(n^2/2^n, n -> inf, integer)",
    ];
    let lines = limits.map(|text| {
        let Node::Limit(limit) = expr(text).node().clone() else { panic!("not a limit: {text}") };
        let LimitWorking { steps, reason } = limit_working(&limit, false, &Budget::default());
        format!("{text}\n{}    {reason:?}", steps.iter().map(|(rule, next)| format!("    {rule:?}: {next}\n")).join(""))
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn simplifying_keeps_the_value() {
    for text in [
        "sqrt(x^2)",
        "(x^2)^(3/2)/x",
        "sqrt(4*x^2*y)",
        "sqrt(x*y)*sqrt(x*y)",
        "abs(x^2 - x + 1) + abs(x^2 - 3*x + 1)",
        "sqrt(8/27)*2^(-3/2)",
        "exp(2*ln(y^2))*exp(x)/exp(2*x)",
        "-(x - 2*(y - x))",
        "cos(-2*x)*sin(-y)",
    ] {
        for round in 0..8 {
            let [before, after] = [expr(text), simplified(&expr(text))].map(|own| estimate(&own, &Values::new(round)));
            assert!(before.is_none_or(|before| after.is_some_and(|after| (before - after).abs() < 1e-9)), "{text}");
        }
    }
}
