//! Claims with connectives: what may be assumed of a hypothesis, what a conclusion needs, and countermodels.

use super::*;
use crate::trusted::expr::{Formula, Point};

fn formula(text: &str) -> Claim<Formula> {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The closing rules for a claim's goals, and the aim of the first that is not plainly linear.
fn attempt(claim: &Claim<Formula>) -> (Vec<Rule>, Option<String>) {
    let kernel = Kernel::new(&claim.definitions, &budget()).unwrap();
    let (rules, left) = completed(&kernel, kernel.formula_goals(claim).unwrap(), &[]);
    (rules, left.map(|goal| format!("{:?} {}", goal.aim.is, kernel.atoms.expr(&goal.aim.poly))))
}

#[test]
fn a_conclusion_must_be_defined_and_a_hypothesis_is() {
    for (text, left) in [
        ("x = 1 <=> x + 1 = 2", None),
        ("1/x = 2 => x != 0", None),
        ("sqrt(x) = y => x >= 0", None),
        ("x^y = 1 => x^y + 1 = 2", None),
        ("1/x = 1/x or x = 0", None),
        ("x = 0 or 1/x = 1/x", None),
        ("x > 0 => x >= 1", Some("NonNegative x - 1")),
        ("n > 0 => n >= 1", Some("NonNegative n - 1")),
        ("n > 0 => n >= 1 for n integer", None),
        ("x > 1 <=> x > 0", Some("Positive x - 1")),
        ("0 < x < 1 => false", Some("Positive 0")),
        ("true => 1/x = 1/x", Some("NonZero x")),
        ("1/x = 1/x or sqrt(x) = sqrt(x)", Some("NonZero x")),
        ("x^y = 1 => x^z = x^z", Some("NonZero x")),
        // None of these hypotheses is sure to reach its division, or to need a radicand that is not negative.
        ("x^y = 0 => x != 0", Some("NonZero x")),
        ("sum(1/x, k = 1..n) = 0 => x != 0 for n integer", Some("NonZero x")),
        ("cases(y > 0 : 1/x, 0) = 0 => x != 0", Some("NonZero x")),
        ("root(x, n) = y => x >= 0 for n integer", Some("NonNegative x")),
        ("let f(0) = 1; let f(1) = 1/x; f(n) = 1 => x != 0 for n integer", Some("NonZero x")),
    ] {
        let (rules, found) = attempt(&formula(text));
        assert_eq!(found.map(|aim| aim.replace("+ -", "- ")).as_deref(), left, "{text}");
        assert_eq!(
            check_formula(&formula(text), Certificate::Rules(rules), &budget()).is_ok(),
            left.is_none(),
            "{text}"
        );
    }
}

#[test]
fn the_clauses_hold_exactly_where_the_formula_does() {
    fn value(formula: &Formula, at: &Point) -> bool {
        match formula {
            Formula::Chain(chain) => holds(chain, &[], at, &budget()) == Ok(true),
            Formula::And(parts) => parts.iter().all(|part| value(part, at)),
            Formula::Or(parts) => parts.iter().any(|part| value(part, at)),
            Formula::Implies(left, right) => !value(left, at) || value(right, at),
            Formula::Iff(left, right) => value(left, at) == value(right, at),
        }
    }
    let parts = [
        "true",
        "false",
        "x = 0",
        "0 < x < 1/y",
        "(x = 1 or y = 1)",
        "(x = 0 and y = 0)",
        "(x = 0 => y = 0)",
        "(x = 1 <=> y = 0)",
    ];
    for ((left, sign), right) in parts.iter().cartesian_product(["and", "or", "=>", "<=>"]).cartesian_product(parts) {
        let whole = formula(&format!("{left} {sign} {right}")).statement;
        for (x, y) in ["0", "1/2", "1"].iter().cartesian_product(["0", "1"]) {
            let at = Point::from([("x".into(), x.parse().unwrap()), ("y".into(), y.parse().unwrap())]);
            let is_true = |link: &crate::trusted::expr::Chain| value(&link.clone().into(), &at);
            let all = clauses(&whole).unwrap();
            let are_met = all.iter().all(|it| !it.hypotheses.iter().all(is_true) || it.conclusions.iter().any(is_true));
            assert_eq!(are_met, value(&whole, &at), "{whole} at {at:?}");
        }
    }
}

#[test]
fn a_vast_clausal_form_is_refused() {
    let wide = ["x = 0 and y = 0"; 40].join(" or ");
    let deep = (0..60).fold("true".to_owned(), |inner, _| format!("({inner}) <=> true"));
    for text in [wide, deep] {
        assert_eq!(clauses(&formula(&text).statement).err(), Some(Limit::Clauses));
    }
}

#[test]
fn a_countermodel_is_in_the_domain_and_fails_a_clause() {
    let unproved = Some("a goal is left unproved");
    for (text, at, clause, expected) in [
        ("x > 1 <=> x > 2", &[("x", "sqrt(2)")][..], 0, None),
        ("x = 0 => 1/x = 1/x", &[("x", "0")], 1, Some("there is no such clause")),
        ("x > 1 <=> x > 2", &[("x", "sqrt(2)")], 1, unproved),
        ("x > 1 <=> x > 2", &[("x", "3")], 0, unproved),
        ("x > 1 => x > 2 for x integer", &[("x", "3/2")], 0, unproved),
        ("x > 1 => x > 2 for x odd", &[("x", "2")], 0, unproved),
        ("x > 1 => x > 2 for x < 2", &[("x", "2")], 0, unproved),
        ("x = 0 => false for 1/x = 0", &[("x", "0")], 0, unproved),
        ("let c = 1/2; true => false for c integer", &[], 0, unproved),
        ("true => false for x real", &[("x", "1/0")], 0, unproved),
        ("x > 1 => x > y", &[("x", "2")], 0, Some("the point does not give each letter one value")),
        ("x = y => false", &[("x", "y"), ("y", "x")], 0, Some("a value has letters")),
    ] {
        let (claim, at) = (formula(text), values(at).into_iter().collect());
        let rules = failure_at(&claim, &at, clause).map(|failure| attempt(&failure).0).unwrap_or_default();
        let rejected = refute_formula(&claim, &at, clause, rules, &budget()).err();
        assert_eq!(rejected.map(|it| it.why.to_string()).as_deref(), expected, "{text}");
    }
}
