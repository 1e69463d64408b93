//! Theorems by evaluation, and refutations.

use super::*;
use crate::trusted::expr::{Chain, Point};

#[test]
fn evaluation_proves_only_what_it_shows() {
    let not_shown = Err("evaluation does not show that the claim holds".into());
    for (text, expected) in [
        ("1 + 1 = 2 < pi", Ok(())),
        ("let f(0) = 1; let f(n+1) = 2*f(n); f(10) = 1024", Ok(())),
        ("1 + 1 = 2 > pi", not_shown.clone()),
        ("1/0 = 1/0", not_shown.clone()),
        ("sqrt(2)^2 != 2", not_shown),
        ("sum(x, k = 1..0) = 0", Err("the claim has letters".into())),
    ] {
        let theorem = check(&claim(text), Certificate::Evaluation, &budget());
        assert_eq!(theorem.map(drop).map_err(|rejected| rejected.why.to_string()), expected, "{text}");
    }
}

#[test]
fn conditions_are_assumed_as_they_are_written() {
    case("mod(n, 2) = 0 for n even", &[], Passes);
    case("mod(n, 2) = 1 for n odd", &[], Passes);
    case("mod(n, 2) = 0 for n odd", &[], Needs("mod(n, 2) = 0"));
    case("let c = 2; x > 1 for x > c", &[], Passes);
    case("a >= 1 for a > 0, a integer", &[], Passes);
    case("n >= 1 for n > 0, n real", &[], Needs("n >= 1"));
}

fn point(pairs: &[(&str, &str)]) -> Point {
    pairs.iter().map(|(letter, value)| ((*letter).into(), value.parse().unwrap())).collect()
}

#[test]
fn a_counterexample_is_in_the_domain_and_fails() {
    let (outside, no_failure) = ("the point is not in the domain", "evaluation does not show a failure");
    for (text, at, link, expected) in [
        ("n = n = 1 for n >= 0", &[("n", "2")][..], 1, None),
        ("1/n = 1/n", &[("n", "0")], 0, None),
        ("n = n = 1", &[("n", "2")], 0, Some(no_failure)),
        ("n = n = 1", &[("n", "2")], 2, Some("there is no such link")),
        ("sqrt(x)^2 = x", &[("x", "2")], 0, Some(no_failure)),
        ("f(n) = 1", &[("n", "2")], 0, Some(no_failure)),
        ("n^2 >= n", &[("n", "1/2")], 0, Some(outside)),
        ("n > 0 for n >= 1", &[("n", "0")], 0, Some(outside)),
        ("n != 1 for n even", &[("n", "1")], 0, Some(outside)),
        ("n != 2 for n odd", &[("n", "2")], 0, Some(outside)),
        ("x != 0 for 1/x > 0", &[("x", "0")], 0, Some(outside)),
        ("x != 2 for sqrt(x)^2 < x", &[("x", "2")], 0, Some(outside)),
        ("0 = 1 for n > n", &[], 0, Some(outside)),
        ("let c = 1; c = 2", &[("c", "1")], 0, Some(outside)),
    ] {
        let disproof = Disproof { at: point(at), link, failure: Failure::Evaluation };
        let verdict = refute(&claim(text), &disproof, &budget());
        let verdict = verdict.map(|found| (found.at().clone(), found.link())).map_err(|rejected| rejected.why);
        assert_eq!(verdict, expected.map_or(Ok((point(at), link)), |why| Err(Rejection::Misapplied(why))), "{text}");
    }
}

/// Tries to refute the first link at `x = 2`, or at the empty point.
#[track_caller]
fn refutes(claim: &Claim, failure: impl Fn(Vec<Rule>) -> Failure, script: &[Rule], expected: Expected) {
    let at = if claim.letters().is_empty() { Point::new() } else { point(&[("x", "2")]) };
    let goals = |kernel: &Kernel| kernel.failure_goals(&claim.statement, &at, &failure(Vec::new()));
    let judge =
        |rules| refute(claim, &Disproof { at: at.clone(), link: 0, failure: failure(rules) }, &budget()).map(drop);
    assert_judged(claim, script, expected, goals, judge);
}

#[test]
fn the_opposite_of_a_link_refutes_it() {
    let root = [Rule::Rewrite(law(Law::Root, &["2", "2"]))];
    refutes(&claim("sqrt(x)^2 > x"), Failure::Opposite, &root, Passes);
    refutes(&claim("let c = x; sqrt(c)^2 != 2"), Failure::Opposite, &root, Passes);
    refutes(&claim("sqrt(x)^2 >= x"), Failure::Opposite, &root, Needs("0 > 0"));
    refutes(&claim("let f(0) = f(0) + 1; x = 2"), Failure::Opposite, &[Rule::Forget(0)], Needs("0 > 0"));
    refutes(&claim("let f(0) = f(1); let f(1) = f(0) + 1; x = 2"), Failure::Opposite, &[], Needs("-1 > 0"));
}

fn divergence(series: &str, test: Divergence, size: &str) -> impl Fn(Vec<Rule>) -> Failure {
    move |rules| Failure::Divergence { series: expr(series), from: 3.into(), test, size: size.parse().unwrap(), rules }
}

#[test]
fn a_series_diverges_if_its_terms_stay_large() {
    use Divergence::{HarmonicComparison, TermTest};
    let diverges = |series: &str, test, size, script: &[Rule], expected| {
        refutes(&claim(&format!("0 = 1 + {series}")), divergence(series, test, size), script, expected);
    };
    let clear = [Rule::Clear(expr("k"))];
    diverges("sum(-2, k = 1..inf)", TermTest, "2", &[], Passes);
    diverges("sum(-2/k, k = 1..inf)", HarmonicComparison, "-2", &clear, Passes);
    diverges("sum(1/k, k = 1..inf)", TermTest, "2", &[], Needs("1/k^2/4 >= 1"));
    diverges("sum(1/k^2, k = 1..inf)", HarmonicComparison, "2", &[], Needs("k/k^2/2 >= 1"));
    diverges("sum(0, k = 1..inf)", TermTest, "0", &[], Fails("the size of the terms is 0"));
    diverges("sum(1, k = 1..9)", TermTest, "1", &[], Fails("the link has no such series"));
    diverges("prod(1, k = 1..inf)", TermTest, "1", &[], Fails("the link has no such series"));
}

#[test]
fn a_divergent_series_refutes_only_a_link_that_needs_its_value() {
    let ones = || divergence("sum(1, k = 1..inf)", Divergence::TermTest, "1");
    let absent = Fails("the link has no such series");
    refutes(
        &claim("sum(x - 1, k = 1..inf) = 0"),
        divergence("sum(2 - 1, k = 1..inf)", Divergence::TermTest, "1"),
        &[],
        Passes,
    );
    refutes(&claim("1 + 1 = 2"), ones(), &[], absent);
    refutes(&claim("sum(sum(1, k = 1..inf), j = 1..0) = 0"), ones(), &[], absent);
    refutes(&claim("count(j : sum(1, k = 1..inf) < j) = 0"), ones(), &[], absent);
    let infinite = Chain::new(expr("sum(1, k = 1..inf)"), crate::trusted::expr::Relation::Eq, expr("inf"));
    refutes(&Claim::new(infinite), ones(), &[], Fails("inf can only end a sum or a product"));
}
