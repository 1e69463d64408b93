//! For each way to derive a statement, certificates that pass, and one that is rejected for each side condition.

use super::series::{geometric, limit};
use super::*;
use Rule::{Cases, Clear, Have, Rewrite};

#[test]
fn value() {
    let sum = "sum(k, k = 1..100)";
    case(&format!("x*{sum} = 5050x"), &[Rewrite(Source::Value(expr(sum)))], Passes);
    derives(Source::Value(expr("0*x")), Fails("the expression has letters"));
    for inexact in ["sqrt(2)", "1/0", "f(1)", "sum(1/2^k, k = 1..inf)"] {
        derives(Source::Value(expr(inexact)), Fails("the expression has no exact value"));
    }
}

#[test]
fn congruence() {
    let equal = |template| {
        [Have(Source::Congruence { template: expr(template), letter: "t".into(), left: expr("k"), right: expr("y") })]
    };
    case("sin(k) = sin(y) for k = y", &equal("sin(t)"), Passes);
    case("sin(k) = sin(y)", &equal("sin(t)"), Needs("k = y"));
    let captured = "sum(k, k = 1..n) = sum(y, k = 1..n)";
    case(&format!("{captured} for k = y"), &equal("sum(t, k = 1..n)"), Needs(captured));
}

fn lemma(integers: &[&str], hypotheses: &[&str], conclusion: &str, at: &[(&str, &str)]) -> Source {
    let (hypotheses, conclusion) = (hypotheses.iter().map(|text| statement(text)).collect(), statement(conclusion));
    Source::Lemma { integers: names(integers), hypotheses, conclusion, values: values(at) }
}

#[test]
fn a_lemma_is_proved_apart_and_used_where_its_hypotheses_hold() {
    let square = [Have(lemma(&[], &["x >= 1"], "x^2 >= x", &[("x", "y")])), subtract(0, "x")];
    case("y^2 >= y for y >= 1", &square, Passes);
    case("y^2 >= y for x >= 1", &square[..1], Needs("y >= 1"));
    case("y >= 1 for x >= 1", &[Have(lemma(&[], &[], "x >= 1", &[("x", "y")]))], Needs("x >= 1"));
    derives(lemma(&["n"], &["n > 0"], "n >= 1", &[("n", "2")]), Needs("0 = 1"));
    derives(lemma(&["n"], &["n > 0"], "n >= 1", &[("n", "1/2")]), Needs("whole 1/2"));
    derives(lemma(&["x"], &[], "whole x", &[]), Needs("whole x"));
    derives(lemma(&[], &[], "whole n", &[("n", "1/2")]), Needs("whole n"));
}

#[test]
fn what_holds_of_every_partial_sum_need_not_hold_of_the_series() {
    let partial = "sum(1/2^k, k = 1..x)";
    let summed = |high| Rewrite(termwise(["1", high], &[("1", "1/2^k")], "-2/2^k", Is::Zero));
    let below_one = |high| Have(lemma(&[], &[], &format!("{partial} < 1"), &[("x", high)]));
    let script = [
        below_one("n"),
        Cases(statement("x >= 1")),
        Have(law(Law::FloorBelow, &["x"])),
        Have(law(Law::FloorAbove, &["x"])),
        Have(law(Law::PowerPositive, &["2", "floor(x)"])),
        Rewrite(law(Law::Split, &[partial, "floor(x)"])),
        Rewrite(law(Law::Empty, &["sum(1/2^k, k = floor(x) + 1..x)"])),
        summed("floor(x)"),
        Clear(expr("2^floor(x)")),
        Rewrite(law(Law::Empty, &[partial])),
    ];
    let positive = Have(law(Law::PowerPositive, &["2", "k"]));
    case("sum(1/2^k, k = 1..n) < 1", &[std::slice::from_ref(&positive), &script].concat(), Passes);
    let converges = Have(limit("sum(1/2^k, k = 1..inf)", "1", "-1", geometric("1/2")));
    case(
        "sum(1/2^k, k = 1..inf) < 1",
        &[positive, converges, summed("n"), below_one("inf")],
        Fails("inf is not a value"),
    );
}

#[test]
fn termwise_telescopes() {
    let odd = |range, antidifference| termwise(range, &[("1", "2k - 1")], antidifference, Is::Zero);
    case("sum(2k - 1, k = 1..n) = n^2 for n >= 0", &[Have(odd(["1", "n"], "(k-1)^2"))], Passes);
    case("sum(2k - 1, k = 3..n) = n^2 - 4 for n >= 2", &[Rewrite(odd(["3", "n"], "(k-1)^2"))], Passes);
    case("sum(2k - 1, k = 1..n) = n^2", &[Have(odd(["1", "n"], "(k-1)^2"))], Needs("n >= 0"));
    derives(odd(["1", "n"], "k^2"), Needs("-2 = 0"));
    derives(odd(["1/2", "n"], "(k-1)^2"), Needs("whole 1/2"));
    derives(odd(["1", "n/2"], "(k-1)^2"), Needs("whole n/2"));
    derives(odd(["1", "inf"], "0"), Fails("the sums are infinite"));
    derives(odd(["inf", "n"], "0"), Fails("inf can only end a sum or a product"));
    derives(odd(["1", "k"], "0"), IN_USE);
    derives(odd(["k", "n"], "0"), IN_USE);
    case("0 = 1 for k = 1/2, k real", &[Have(odd(["1", "2"], "0"))], IN_USE);
}

#[test]
fn termwise_compares() {
    let compared = |low, is| termwise([low, "n"], &[("1", "k"), ("-1", "1")], "0", is);
    case("sum(k, k = 1..n) >= sum(1, k = 1..n)", &[Have(compared("1", Is::NonNegative))], Passes);
    derives(compared("0", Is::NonNegative), Needs("k >= 1"));
    derives(compared("1", Is::Zero), Needs("k = 1"));
    for is in [Is::Positive, Is::NonZero, Is::Integer] {
        derives(compared("2", is), Fails("only = and ≥ can be summed"));
    }
    let linear = termwise(["1", "n"], &[("1", "x*k + 1"), ("-x", "k"), ("-1", "1")], "0", Is::Zero);
    case("sum(x*k + 1, k = 1..n) = x*sum(k, k = 1..n) + sum(1, k = 1..n)", &[Rewrite(linear)], Passes);
    derives(termwise(["1", "n"], &[("1", "k"), ("-k", "1")], "0", Is::Zero), Fails("a coefficient has the index"));
    derives(termwise(["1", "n"], &[], "0", Is::Zero), Fails("there is no sum"));
}

#[test]
fn each_term() {
    let each = |fold, is| Source::EachTerm { fold: expr(fold), index: "j".into(), is };
    let refused = Fails("that does not pass from the terms to the whole");
    case("sum(n - k, k = 1..n) >= 0", &[Have(each("sum(n - k, k = 1..n)", Is::NonNegative))], Passes);
    case("prod(k, k = 1..n) > 0", &[Have(each("prod(k, k = 1..n)", Is::Positive))], Passes);
    derives(each("prod(k, k = 0..n)", Is::NonZero), Needs("j != 0"));
    derives(each("sum(n - k - 1, k = 1..n)", Is::NonNegative), Needs("n >= j + 1"));
    derives(each("sum(k/2, k = 1..n)", Is::Integer), Needs("whole j/2"));
    derives(each("sum(k, k = 1..0)", Is::Positive), refused);
    derives(each("sum(k, k = 1..0)", Is::NonZero), refused);
    derives(each("prod(0, k = 1..0)", Is::Zero), refused);
    derives(each("sum(j, k = 1..n)", Is::NonNegative), refused);
    derives(each("prod(1/2, k = 1..inf)", Is::Positive), Fails("not a finite sum or product"));
}

fn slices(count: &Expr, bounds: &[[&str; 3]]) -> Source {
    let slice = |[index, low, high]: &[&str; 3]| Slice { index: (*index).into(), low: expr(low), high: expr(high) };
    Source::Slices { count: count.clone(), bounds: bounds.iter().map(slice).collect() }
}

#[test]
fn a_count_is_a_sum_over_a_box() {
    let (row, met) = (expr("count(x : 1 <= x, x <= n)"), count(&[], "1 <= k, k <= n"));
    let Source::Termwise(mut ones) = termwise(["1", "n"], &[("1", "1")], "k", Is::Zero) else { unreachable!() };
    ones.parts[0].1 = met.clone();
    let boxed = slices(&row, &[["k", "1", "n"]]);
    let script = [
        Have(boxed.clone()),
        Rewrite(boxed),
        Rewrite(Source::Termwise(ones)),
        Rewrite(Source::Law(Law::Counted, vec![met])),
    ];
    case(&format!("{row} = n for n >= 0"), &script, Passes);
    case(&format!("{row} = n for n >= 0"), &[], Needs(A_VALUE));
    derives(slices(&row, &[["k", "2", "n"]]), Needs("k >= 2"));
    derives(slices(&row, &[["k", "1", "n - 1"]]), Needs("k <= n - 1"));
    derives(slices(&row, &[["k", "1", "inf"]]), Fails("inf can only end a sum or a product"));
    derives(slices(&expr("x"), &[]), Fails("not a count"));
}

#[test]
fn the_letters_of_a_box_are_new_and_come_in_order() {
    let triangle = expr("count(x, y : 1 <= y, y <= x, x <= t)");
    let rows = ["j", "1", "t"];
    let nested = Statement::equal(
        &triangle,
        &Expr::from(crate::trusted::expr::Fold {
            body: Expr::fold(
                crate::trusted::expr::FoldKind::Sum,
                &"k".into(),
                &expr("1"),
                &expr("j"),
                &count(&[], "1 <= k, k <= j, j <= t"),
            ),
            ..expr("sum(0, j = 1..t)").as_fold().unwrap().clone()
        }),
    );
    let script = [Have(Source::Proved(nested)), Have(slices(&triangle, &[rows, ["k", "1", "j"]]))];
    case("0 = 1", &script, Needs("0 = 1"));
    derives(slices(&triangle, &[["j", "k", "t"], ["k", "1", "t"]]), IN_USE);
    derives(slices(&triangle, &[rows, ["k", "1", "k"]]), IN_USE);
    derives(slices(&triangle, &[rows, ["j", "1", "t"]]), IN_USE);
    derives(slices(&triangle, &[["t", "1", "9"], ["k", "1", "9"]]), IN_USE);
    let one_each = Fails("each counted letter needs one range");
    derives(slices(&triangle, &[rows]), one_each);
    derives(slices(&count(&["x", "x"], "1 <= x, x <= t"), &[rows, ["k", "1", "t"]]), one_each);
}
