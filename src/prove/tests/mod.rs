//! Claims of each family, with the verdict that each must get.

mod properties;

use super::*;
use crate::read;
use crate::trusted::budget::Budget;
use crate::trusted::expr::Claim;

fn claim(text: &str) -> Claim {
    read::claim(text).unwrap_or_else(|error| panic!("{text}: {error}")).value
}

fn verdict(text: &str) -> Verdict {
    check(&claim(text), &Budget::default()).verdict
}

/// The rows of a table, split at ` ==> `.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split(" ==> ").collect())
}

#[test]
fn true_claims_are_proved_with_no_proviso() {
    let is_proved = |text| matches!(decide(&claim(text), &Budget::default()).verdict, Verdict::Proved(proved) if proved.provisos.is_empty());
    let missed: Vec<_> = rows(include_str!("true.txt")).map(|row| row[0]).filter(|text| !is_proved(text)).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn false_claims_get_their_least_counterexample_and_a_correction() {
    for row in rows(include_str!("false.txt")) {
        let Verdict::Refuted(refuted) = verdict(row[0]) else { panic!("not refuted: {}", row[0]) };
        let at: Vec<_> = refuted.refutation.at().iter().map(|(letter, value)| format!("{letter} = {value}")).collect();
        assert_eq!(format!("at {}", at.join(", ")).trim(), row[1], "{}", row[0]);
        if let Some(expected) = row.get(2) {
            assert_eq!(refuted.correction.map(|fix| fix.theorem.claim().to_string()).as_deref(), Some(*expected));
        }
    }
}

#[test]
fn closed_forms_are_written_as_in_a_book() {
    for row in rows(include_str!("found.txt")) {
        let asked = read::question(row[0]).unwrap().value;
        let found = find(&asked.expr, &asked.definitions, &asked.conditions, &Budget::default());
        let formula = found.map(|found| found.whole.theorem.claim().statement.rest[0].1.to_string());
        assert_eq!(formula.unwrap_or_else(|unknown| unknown.reason), row[1], "{}", row[0]);
    }
}

#[test]
fn a_proviso_comes_with_its_excluded_case() {
    let Verdict::Proved(proved) = verdict("sum(r^k, k = 0..n-1) = (r^n - 1)/(r - 1)") else { panic!() };
    let [Proviso { condition, excluded }] = &proved.provisos[..] else { panic!("{:?}", proved.provisos) };
    assert_eq!(condition.to_string(), "r != 1");
    assert_eq!(format!("{}: {}", excluded[0].0, excluded[0].1), "r = 1: n");
    assert_eq!(proved.also.map(|also| also.to_string()).as_deref(), Some("n = 0"));
}

#[test]
fn a_derivative_is_proved_provided_that_it_exists() {
    for (text, expected) in [
        ("diff(sqrt(x), x) = 1/(2sqrt(x))", "x > 0"),
        ("diff(sqrt(4 - x^2), x) = -x/sqrt(4 - x^2)", "-2 < x < 2"),
        ("diff(arccos(1/x), x) = 1/(abs(x)*sqrt(x^2 - 1))", "abs(x) > 1"),
        ("diff(ln(abs(sin(x))), x) = cos(x)/sin(x)", "sin(x) != 0"),
        ("limit(abs(x^(n+1)/(n + 1)!)/abs(x^n/n!), n -> inf) = 0", "x != 0"),
        ("diff(ln(x), x) = 1/x", "x > 0"),
        ("diff(x^pi, x) = pi*x^(pi - 1)", "x > 0"),
        ("diff(ln(x)/ln(b), x) = 1/(x*ln(b))", "x > 0, b > 0, b != 1"),
        ("limit((ln(x + h) - ln(x))/h, h -> 0) = 1/x", "x > 0"),
    ] {
        let Verdict::Proved(proved) = verdict(text) else { panic!("not proved: {text}") };
        assert_eq!(proved.provisos.iter().map(|it| it.condition.to_string()).collect::<Vec<_>>().join(", "), expected);
    }
}

#[test]
fn antiderivatives_that_are_nowhere_defined_are_not_proved_equal() {
    let claim = claim("integral(1, x) = ln(-x^2 - 1) + C");
    assert!(prove(&claim, Methods::All, &Budget::default()).is_err());
}

#[test]
fn a_proviso_covers_every_pole_in_a_range() {
    let Verdict::Proved(proved) = verdict("sum(1/((k+x)(k+x+1)), k = 1..n) = n/((x+1)(x+n+1))") else { panic!() };
    let claim = proved.theorem.claim();
    let is_inside = |x: i64| {
        let at = [("n".into(), 4.into()), ("x".into(), x.into())].into();
        crate::trusted::kernel::is_in_domain(claim, &at, &Budget::default())
    };
    assert_eq!((-7..=1).filter(|x| !is_inside(*x)).collect::<Vec<_>>(), [-5, -4, -3, -2, -1]);
}

#[test]
fn a_domain_with_two_starts_is_not_widened() {
    assert!(
        matches!(verdict("sum(1, k = m..n) = n - m + 1 for m >= 0"), Verdict::Proved(proved) if proved.also.is_none())
    );
}

#[test]
fn an_undefined_side_is_not_given_the_value_of_its_closed_form() {
    let Verdict::Refuted(refuted) = verdict("sum(sum((i - 90)/(i - 90), i = 1..j), j = 1..n) = n(n+1)/2") else {
        panic!()
    };
    assert!(matches!(refuted.left, Side::Undefined(_)));
}

#[test]
fn a_series_with_dots_has_a_first_term() {
    let domain = |text| with_domain(&claim(text)).conditions.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(domain("1 + 2 + ... + m <= n^2 for n >= m"), ["n >= m", "m >= 1"]);
    assert_eq!(domain("1 + 2 + ... + m <= m^2 for m >= 0"), ["m >= 0"]);
    assert_eq!(domain("sum(k, k = 1..m) <= n^2 for n >= m, m integer"), ["n >= m", "m integer"]);
}

#[test]
fn only_a_lower_bound_a_negative_number_or_the_kind_removes_the_start() {
    let has_start = |conditions: &str| {
        let domain = with_domain(&claim(&format!("n^2 = n*n for {conditions}"))).conditions;
        domain.last().is_some_and(|last| last.to_string() == "n >= 1")
    };
    assert!(["n odd", "n <= 100", "3 | n", "n != 5", "x > n"].into_iter().all(has_start));
    assert!(!["n integer", "n >= 0", "n != -5", "n <= 0", "n = 3", "2n > x"].into_iter().any(has_start));
}

#[test]
fn a_pole_refutes_only_where_the_domain_is_stated_or_needed() {
    assert!(matches!(verdict("(k^2 - 9)/(k - 3) = k + 3"), Verdict::Proved(proved) if proved.provisos.len() == 1));
    assert!(matches!(verdict("(k^2 - 9)/(k - 3) = k + 3 for k >= 1"), Verdict::Refuted(_)));
    assert!(matches!(verdict("k!/(k - 3) = k!/(k - 3)"), Verdict::Refuted(_)));
    let is_withdrawn =
        |text| at_excluded_value(&claim(text), &check(&claim(text), &Budget::default()), &Budget::default()).is_some();
    assert!(is_withdrawn("sqrt(x)^2 = x for x real") && !is_withdrawn("sqrt(x)^2 = x"));
    assert!(is_withdrawn("diff(abs(x), x) = sgn(x) for x real"));
}

#[test]
fn a_claim_that_holds_for_integer_exponents_alone_is_corrected_to_them() {
    let Verdict::Refuted(refuted) = verdict("2^a >= a + 1 for a > 0") else { panic!() };
    assert_eq!(refuted.correction.unwrap().theorem.claim().to_string(), "2^a >= a + 1 for a > 0, a integer");
}

#[test]
fn a_classical_theorem_is_named() {
    let Verdict::Proved(proved) = verdict("sum(1/(2k-1)^2, k = 1..inf) = pi^2/8") else { panic!() };
    assert_eq!(proved.theorem.classical(), ["Euler's solution of the Basel problem"]);
}

#[test]
fn what_cannot_be_decided_is_unknown_with_how_far_it_was_tested() {
    let outcome = decide(&claim("m^2 != 61n^2 + 1 for n >= 1, m >= 1"), &Budget::steps(300_000));
    assert!(matches!(outcome.verdict, Verdict::Unknown(unknown) if unknown.tested > 100));
    assert!(matches!(verdict("n = 7 for n > 3, n < 2"), Verdict::Unknown(_)));
    assert!(matches!(verdict("w = 5 for w^2 = -1"), Verdict::Unknown(_)));
    assert!(matches!(verdict("let f(n) = f(n+1); f(1) = 0"), Verdict::Invalid(_)));
}

#[test]
fn a_free_i_may_be_imaginary() {
    for text in ["i^2 = -1", "(1 + i)*(1 - i) = 2", "1/i = -i"] {
        assert!(matches!(verdict(text), Verdict::Proved(_)), "{text}");
        let unsettled = text.parse::<crate::trusted::expr::Claim<crate::trusted::expr::Formula>>().unwrap();
        let outcome = super::decide(&unsettled.as_chain().unwrap(), &Budget::steps(1_000_000));
        assert!(matches!(outcome.verdict, Verdict::Unknown(unknown) if unknown.reason.contains("√−1")), "{text}");
    }
    for text in ["i^2 = -1 for i >= 0", "sum(i^2, k = 1..n) = n(n+1)(2n+1)/6", "fib(i) = i"] {
        assert!(matches!(verdict(text), Verdict::Refuted(_)), "{text}");
    }
}

#[test]
fn a_step_of_algebra_may_not_sum_a_series() {
    let follows = |text| prove(&claim(text), Methods::Algebra, &Budget::default()).is_ok();
    assert!(follows("sum(k, k = 1..n+1) = n(n+1)/2 + n + 1 for n >= 1, sum(k, k = 1..n) = n(n+1)/2"));
    assert!(!follows("sum(k, k = 1..n+1) = n(n+1)/2 + n + 1 for n >= 1"));
}

#[test]
fn a_pole_at_special_real_values_refutes_nothing() {
    let viete = verdict("prod(cos(x/2^k), k = 1..n) = sin(x)/(2^n sin(x/2^n))");
    assert!(matches!(viete, Verdict::Proved(proved) if proved.provisos.len() == 1));
    assert!(!matches!(verdict("sum(1/sin(2^k x), k = 1..n) = cot(x) - cot(2^n x)"), Verdict::Refuted(_)));
    assert!(matches!(verdict("1/x = 1/x for x = 0"), Verdict::Refuted(_)));
}
