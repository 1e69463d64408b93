//! What a context changes, and what a reading reports.

use itertools::Itertools;

use crate::read::{self, Bounds, Context, Convention, ErrorKind, Hint, Sign, Topic, WordClass};
use crate::trusted::expr::{Expr, Look};

fn defining(text: &str) -> Context {
    Context::with_definitions(read::definitions_in(text, &Context::default()).unwrap().value)
}

fn claim_in(text: &str, context: &Context) -> String {
    read::claim_in(text, context).unwrap().value.to_string()
}

#[test]
fn a_definition_wins_over_the_usual_meaning() {
    let usual = read::claim("F_n > 0").unwrap();
    assert_eq!((usual.value.to_string(), usual.conventions), ("fib(n) > 0".into(), vec![Convention::Fibonacci]));
    let own = read::claim_in("F_n > 0", &defining("F_0 = F_1 = 1, F_n = F_{n-1} + F_{n-2} for n ≥ 2")).unwrap();
    assert_eq!(own.value.to_string(), "let F(0) = 1; let F(1) = 1; let F(n) = F(n - 1) + F(n - 2); F(n) > 0");
    assert!(own.conventions.is_empty());
}

#[test]
fn a_claim_carries_only_the_definitions_that_it_needs() {
    let context = defining("c = 2; k = 5; p(k) = c k; S = 1 + 2 + … + 10");
    assert_eq!(claim_in("p(n+1) > 0", &context), "let c = 2; let p(k) = c*k; p(n + 1) > 0");
    assert_eq!(claim_in("let c = 3; c(n+1) > 0", &context), "let c = 3; c*(n + 1) > 0");
}

#[test]
fn a_context_gives_functions_bounds_and_the_decimal_comma() {
    let bounds = Bounds { index: "r".into(), low: Expr::int(1), high: Expr::letter("n") };
    let context =
        Context { functions: ["u".into()].into(), bounds: Some(bounds), decimal_comma: true, ..Context::default() };
    assert_eq!(claim_in("u(n+1) > 1,125", &context), "u_(n + 1) > 1.125");
    assert_eq!(
        claim_in("Σr(r+3) = Σr² + 3Σr", &context),
        "sum(r*(r + 3), r = 1..n) = sum(r^2, r = 1..n) + 3*sum(r, r = 1..n)"
    );
}

#[test]
fn conditions_are_read_alone() {
    for (typed, expected) in [
        ("n ≥ 5", "n >= 5"),
        (r"for all n \in \N", "n >= 0"),
        ("pour tout entier n ≥ 1", "n >= 1"),
        ("pour tout entier naturel n non nul", "n >= 1"),
        ("n odd", "n odd"),
        ("for all n", ""),
        (r"a \in \mathbb{R} \setminus \{1\}", "a real, a != 1"),
        ("integers 0 ≤ r ≤ n", "r integer, 0 <= r <= n"),
    ] {
        assert_eq!(read::conditions_in(typed, &Context::default()).unwrap().value.iter().join(", "), expected);
    }
}

#[test]
fn a_definition_for_some_cases_only_is_refused() {
    let error = read::definitions_in("f(n) = n/2 for n even", &Context::default()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Unsupported(Topic::Cases));
}

#[test]
fn the_tree_keeps_how_it_was_written() {
    let claim = read::claim("(m)(n) + (m-1)(n-1) + ... + (1)(n-m+1) ≈ 1.50 a_k").unwrap().value;
    let (series, _, right) = claim.statement.as_link().unwrap();
    let Look::Dots { leading, trailing } = series.look() else { panic!("{series} has no dots") };
    assert_eq!((leading.len(), trailing.len()), (2, 1));
    assert!(matches!(leading[0].factors()[0].look(), Look::Bracketed));
    assert!(matches!(right.factors()[0].look(), Look::Digits(digits) if &**digits == "1.50"));
    assert!(matches!(right.factors()[1].look(), Look::Subscript));
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, place) in
        [("n(n+1 = 2", "("), ("n+1) = 2", ")"), ("2 + = 3", "="), ("x = 1 + 2 + ... + 64", "1 + 2 + ... + 64")]
    {
        assert_eq!(&text[read::claim(text).unwrap_err().span], place);
    }
}

#[test]
fn tex_raises_one_token() {
    let tex = Context { is_tex: true, ..Context::default() };
    for (typed, shown) in
        [("x^23", "x^2*3"), (r"\frac123", "1/2*3"), ("2^n!", "(2^n)!"), ("e^2x", "e^2*x"), (r"\sqrt23", "sqrt(2)*3")]
    {
        assert_eq!(read::expression_in(typed, &tex).unwrap().value.to_string(), shown);
    }
    assert_eq!(read::expression_in("x^23", &Context::default()).unwrap().value.to_string(), "x^23");
}

#[test]
fn a_lone_side_takes_its_sign_and_its_functions_from_the_context() {
    let side = |text, context: &Context| read::expression_in(text, context).map(|reading| reading.value.to_string());
    let lower = Context { sign: Some(Sign::Lower), functions: ["y".into()].into(), ..Context::default() };
    assert_eq!(side("a ± b ∓ c", &lower).unwrap(), "a - b + c");
    assert_eq!(side("d/dx (y^2) + y'", &lower).unwrap(), "diff(y(x)^2, x) + diff(y(x), x)");
    assert_eq!(side(r"6ab : 2a + \bar x + \lambda^*", &lower).unwrap(), "6*a*b/(2*a) + x_bar + lambda_star");
    assert_eq!(side("a ± b", &Context::default()).unwrap_err().kind, ErrorKind::Unsupported(Topic::PlusMinus));
}

#[test]
fn solutions_are_read_as_pupils_give_them() {
    for (typed, expected) in [
        ("x = 1, x = 2", "x = 1 or x = 2"),
        ("x = 1 and x = 2", "x = 1 or x = 2"),
        ("x_1 = 1; x_2 = 2", "x = 1 or x = 2"),
        ("1 or -2", "x = 1 or x = -2"),
        ("±3", "x = 3 or x = -3"),
        ("S = {-0,5 ; 2}", "x = -0.5 or x = 2"),
        ("(-inf, 3] U (4,5)", "x <= 3 or 4 < x < 5"),
        ("]1 ; +∞[", "x > 1"),
        ("no solutions", "false"),
        ("all real numbers", "true"),
    ] {
        assert_eq!(read::solutions_in(typed, &["x".into()], &Context::default()).unwrap().value.to_string(), expected);
    }
    let pair = read::solutions_in("(1,2)", &["x".into(), "y".into()], &Context::default());
    assert_eq!(pair.unwrap().value.to_string(), "x = 1 and y = 2");
}

#[test]
fn an_unknown_name_comes_with_the_nearest_known_one() {
    for (typed, nearest) in [("sqr(4) = 2", "sqrt"), ("flor(x) <= x", "floor"), (r"\cso x = 1", "cos")] {
        assert_eq!(read::claim(typed).unwrap_err().hint.as_deref(), Some(&Hint::Nearest(nearest)));
    }
}

#[test]
fn one_vocabulary_says_what_a_word_is() {
    use WordClass::{Constant, Function, Greek, Operator, Prose};
    let classes = ["sec", "lim", "pi", "theta", "mod", "for", "or", "total"].map(read::word_class);
    assert_eq!(classes[..7], [Function, Function, Constant, Greek, Operator, Prose, Prose].map(Some));
    assert_eq!(classes[7], None);
}

#[test]
fn a_letter_is_an_integer_by_need_or_by_custom() {
    for (typed, integers) in [
        ("2^a + (-1)^b + c! > n", "b c n"),
        ("sum(2^r, r = 0..3) + r > 0", ""),
        ("sum(x^k, k = 0..floor(N/2)) > sum(k, k = 1..floor(x))", "N"),
        ("let f(a) = a!; a > 0", ""),
        ("let f(a, b) = a! + b; f(p, q) > 0", "p"),
        ("let u(0) = 1; let u(k+1) = r*u(k); u(s) > 0", "s"),
        ("let N = 2p; N! > 0", "p"),
        ("3 | a => a > x", "a"),
        ("d^p/dx^p e^x = e^x", "p"),
        ("2m = 1 <=> m = 1/2", ""),
    ] {
        assert_eq!(read::formula(typed).unwrap().value.integer_letters().iter().join(" "), integers, "{typed}");
    }
}
