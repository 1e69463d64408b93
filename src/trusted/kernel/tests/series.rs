//! Limits: their side conditions, and the sequences and series that the kernel takes from analysis.

use super::total::{SAMPLES, Total};
use super::*;
use crate::trusted::expr::Fold;
use Rule::{Have, Rewrite};

const HALVES: &str = "sum((1/2)^k, k = 1..inf)";

pub(super) fn geometric(ratio: &str) -> Null {
    Null::Geometric { ratio: expr(ratio), degree: 0 }
}

/// The partial sum up to `n` is `value + factor·null`, and the factor lies between −1 and 1.
fn convergence(series: &str, value: &str, factor: &str, null: Null) -> Convergence {
    let tails = vec![Tail { factor: expr(factor), bound: expr("1"), null }];
    Convergence { series: expr(series), index: "n".into(), from: expr("0"), value: expr(value), tails }
}

pub(super) fn limit(series: &str, value: &str, factor: &str, null: Null) -> Source {
    Source::Limit(convergence(series, value, factor, null))
}

#[test]
fn a_series_has_a_value_only_by_its_own_limit() {
    let halves = |value| Have(limit(HALVES, value, "-1", geometric("1/2")));
    let summed = Rewrite(termwise(["1", "n"], &[("1", "(1/2)^k")], "-2*(1/2)^k", Is::Zero));
    case(&format!("{HALVES} = 1"), &[halves("1"), summed.clone(), halves("1"), summed.clone()], Passes);
    case(&format!("{HALVES} = 2"), &[halves("2"), summed], Needs("-1 = 0"));
    let doubles = "sum(2^k, k = 0..inf)";
    let claim = format!("{doubles} = -1");
    case(&claim, &[], Needs(A_VALUE));
    case(&claim, &[Have(limit(doubles, "-1", "2", geometric("2")))], Needs("1 > 2"));
    case(&claim, &[halves("1")], Fails("the limit or the box is for another expression"));
    case(&claim, &[Rule::Contradict], Fails("only a limit or a box shows that a value exists"));
    case(&claim, &[Have(proved(&claim))], Fails("only a limit or a box shows that a value exists"));
}

#[test]
fn tails_tend_to_zero() {
    let tail = |factor, null, expected| case("0 = 1", &[Have(limit(HALVES, "1", factor, null))], expected);
    tail("1", geometric("1"), Needs("1 > 1"));
    tail("1", geometric("-1"), Needs("-1 > -1"));
    tail("1", Null::Reciprocal { power: expr("0") }, Needs("0 > 0"));
    tail("n", geometric("1/2"), Needs("1 >= n"));
    tail("-n", geometric("1/2"), Needs("-n >= -1"));
    tail("1", geometric("1 - 1/n"), Fails("a constant varies with the index"));
    let vanishing = |limit| Null::Vanishing { limit: expr(limit) };
    tail("1", vanishing("limit(sin(x), x -> inf)"), Needs(A_VALUE));
    tail("1", vanishing("limit(x, x -> 0)"), Fails("the limit is not at infinity"));
    tail("1", vanishing("limit(n/x, x -> inf)"), Fails("a constant varies with the index"));
    tail("1", vanishing("0"), Fails("not a limit"));
    let remainder = |series, at, stride| Null::Remainder { series, at: expr(at), stride };
    tail("1", remainder(Classical::Zeta2, "0", 0), Fails("the stride is 0"));
    tail("1", remainder(Classical::Logarithm, "1", 1), Needs("1 > 1"));
    tail("1", remainder(Classical::Logarithm, "-2", 1), Needs("-2 >= -1"));
    tail("1", remainder(Classical::Arctangent, "2", 1), Needs("1 >= 2"));
    tail("1", remainder(Classical::Arctangent, "-2", 1), Needs("-2 >= -1"));
}

#[test]
fn the_index_of_a_limit_is_new() {
    let changed = |change: fn(&mut Convergence), expected| {
        let mut convergence = convergence(HALVES, "1", "n", geometric("1/2"));
        change(&mut convergence);
        case("0 = 1", &[Have(Source::Limit(convergence))], expected);
    };
    changed(|limit| limit.value = expr("n"), IN_USE);
    changed(|limit| limit.from = expr("n + 1"), IN_USE);
    changed(|limit| limit.series = expr("sum(n, k = 1..inf)"), IN_USE);
    changed(|limit| limit.series = expr("sum(k, k = 1..9)"), Fails("not a series"));
    changed(|limit| limit.tails[0].bound = expr("n"), Fails("a bound varies with the index"));
}

#[test]
fn a_theorem_names_the_classical_series_that_it_rests_on() {
    let series = "sum(1/k^2, k = 1..inf)";
    let basel = limit(series, "pi^2/6", "1", Null::Remainder { series: Classical::Zeta2, at: expr("0"), stride: 1 });
    let (claim, kernel) = (claim(&format!("{series} = pi^2/6")), Kernel::new(&[], &budget()).unwrap());
    let (rules, _) =
        completed(&kernel, kernel.claim_goals(&claim).unwrap().concat(), &[Have(basel.clone()), Rewrite(basel)]);
    let theorem = check(&claim, Certificate::Rules(rules), &budget()).unwrap();
    assert_eq!(theorem.classical(), ["Euler's solution of the Basel problem"]);
}

fn classical() -> Vec<Classical> {
    use Classical::*;
    vec![
        Exponential,
        Logarithm,
        Arctangent,
        Sine,
        Cosine,
        Zeta2,
        Zeta4,
        Zeta6,
        AlternatingZeta2,
        Binomial(expr("1/3")),
        CentralBinomial,
        Arcsine,
        ArcsineOverRoot,
        ArcsineSquared,
    ]
}

#[test]
fn the_classical_series_have_their_values() {
    for (series, x) in classical().into_iter().cartesian_product(SAMPLES) {
        // The letter `k` tempts the index to capture it.
        let (fold, value, conditions) = series.at(&expr("k"));
        let (last, partial) = (fold.term(&expr("80")), Expr::from(Fold { high: expr("80"), ..fold }));
        let mut total = Total::at([("k", x)]);
        if conditions.iter().all(|condition| total.holds(condition)) {
            let allowed = (80.0 * total.value(&last).abs() + 1e-8).min(1.0 / 80.0);
            // At their ends the terms of two series fall as `k^(-3/2)`, so those left out add up to `2k` times the last.
            let is_slow = matches!(series, Classical::Arcsine | Classical::ArcsineSquared) && x.abs() == 1.0;
            let rest = if is_slow { 160.0 * total.value(&last) } else { 0.0 };
            assert!((total.value(&partial) + rest - total.value(&value)).abs() < allowed, "{series:?} at {x}");
        }
    }
}

#[test]
fn the_null_sequences_are_what_they_say() {
    let (x, atoms) = (expr("x"), Atoms::new(&budget()));
    for (null, expected) in [
        (Null::Geometric { ratio: x.clone(), degree: 2 }, "n^2*x^n"),
        (Null::OverFactorial { ratio: x.clone(), degree: 3 }, "n^3*x^n/n!"),
        (Null::Reciprocal { power: x.clone() }, "n^(-x)"),
        (Null::Remainder { series: Classical::Exponential, at: x, stride: 3 }, "sum(x^k/k!, k = 0..3n) - exp(x)"),
    ] {
        assert_eq!(atoms.normal(&null.sequence(&"n".into()).unwrap().0), atoms.normal(&expr(expected)), "{expected}");
    }
}
