use itertools::Itertools;
use quickcheck::{Gen, QuickCheck};

use super::rewrite::Move;
use super::sheet::Sheet;
use super::wording::{Say, say};
use super::{Derivation, Language, Method, Part, explain};
use crate::output::print;
use crate::output::render::{self, Colour};
use crate::read;
use crate::terms::links::equation;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr};

fn claim(text: &str) -> Claim {
    read::claim(text).expect("the claim can be read").value
}

fn derivation(text: &str, method: Option<Method>, language: Language) -> Derivation {
    explain(&claim(text), method, language, &Budget::default()).unwrap_or_else(|refusal| panic!("{text}: {refusal}"))
}

/// The page as text, once it is seen to have no blemish and to end in the theorem.
fn handout(text: &str, method: Option<Method>, language: Language) -> String {
    let derivation = derivation(text, method, language);
    let page = render::text(&derivation.page(), Colour::Plain);
    for blemish in ["+ −", "− −", "+−", " 1·", "(1·", "#", "{", "}", "*"] {
        assert!(!page.contains(blemish), "`{blemish}` in\n{page}");
    }
    for (before, step) in derivation.steps().tuple_windows().filter(|(_, step)| step.shown.left.is_empty()) {
        let is_equality = print::text(&step.shown.sign).trim() == "=";
        assert!(!is_equality || step.theorem.is_some(), "a line is not proved in\n{page}");
        assert!(
            !is_equality || print::text(&step.shown.right) != print::text(&before.shown.right),
            "a line repeats in\n{page}"
        );
    }
    if derivation.method.is_some() {
        let Some(Part::Sentence(_, Some(theorem))) = derivation.parts.last() else {
            panic!("no conclusion in\n{page}")
        };
        assert_eq!(theorem.claim().statement, derivation.outcome.reading.statement);
    }
    page
}

fn snapshot(name: &str, content: &str) {
    insta::with_settings!({snapshot_path => "../../snapshots/explain", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, content);
    });
}

fn joined(pages: impl Iterator<Item = String>) -> String {
    pages.collect_vec().join(&format!("\n{}\n\n", "─".repeat(80)))
}

/// Solutions by one method, which must also be the one that is chosen for the `usual` claims.
fn by_method(method: Method, usual: &[&str], on_request: &[&str]) {
    for text in usual {
        assert_eq!(derivation(text, None, Language::English).method, Some(method), "{text}");
    }
    let pages = usual.iter().chain(on_request).map(|text| handout(text, Some(method), Language::English));
    snapshot(method.name(), &joined(pages));
}

#[test]
fn the_chessboard_formulas() {
    let claims = [
        "1+(2x2)+(3x3)+...+(8x8) = 204",
        "1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6",
        "1 + 3 + 6 + ... + n(n+1)/2 = n(n+1)(n+2)/6",
        "(m)(n) + (m-1)(n-1) + (m-2)(n-2) + ... + (1)(n-m+1) = m(m+1)(3n-m+1)/6 for n >= m >= 1",
        "let squares(n, m) = m(m+1)(3n-m+1)/6; squares(n, n) = n(n+1)(2n+1)/6",
        "sum(sum((n-i+1)(m-j+1), j = 1..m), i = 1..n) = C(n+1,2)C(m+1,2)",
        "1 + r + r^2 + ... + r^(n-1) = (r^n - 1)/(r - 1)",
        "1 + 2 + 2² + … + 2⁶³ = 2⁶⁴ − 1",
        "2⁶⁴ − 1 = 18,446,744,073,709,551,615",
        "2⁶⁴ − 1 = 18 446 744 073 709 551 615",
        "1 + 3 + 9 + ... + 3⁶³ = (3⁶⁴ − 1) ÷ 2",
    ];
    snapshot("chessboard", &joined(claims.iter().map(|text| handout(text, None, Language::English))));
}

#[test]
fn induction() {
    let usual = [
        "sum(8k - 5, k = 1..n) = 4n^2 - n",
        "prod(1 - 1/k^2, k = 2..n) = (n+1)/(2n) for n >= 2",
        "let u_0 = 2; let u_1 = 5; let u_(n+2) = 5u_(n+1) - 6u_n; u_n = 2^n + 3^n for n >= 0",
        "sum(fib(k), k = 1..n) = fib(n+2) - 1",
        "sum(harmonic(k), k = 1..n) = (n+1)*harmonic(n) - n",
        "sum(C(k, m), k = m..n) = C(n+1, m+1) for n >= m >= 0",
        "7 | 8^n - 1",
        "6 | n^3 - n for n >= 1",
        "3 | 2^n + 1 for n >= 1, n odd",
        "2^n > n^2 for n >= 5",
        "3^n > n*2^n",
        "(1+x)^n >= 1 + n*x for n >= 0, x >= -1",
        "sum(1/k^2, k = 1..n) < 2",
    ];
    by_method(
        Method::Induction,
        &usual,
        &["sum(k*k!, k = 1..n) = (n+1)! - 1", "sum(C(n,k), k = 0..n) = 2^n for n >= 0"],
    );
}

#[test]
fn standard_sums() {
    let usual = ["sum(r(r+4), r = 1..n) = n(n+1)(2n+13)/6", "sum(k^2, k = n+1..2n) = n(2n+1)(7n+1)/6"];
    by_method(Method::StandardSums, &usual, &["1+(2x2)+(3x3)+...+(8x8) = 204"]);
}

#[test]
fn telescoping() {
    let usual = [
        "1/(1*2) + 1/(2*3) + ... + 1/(n(n+1)) = n/(n+1)",
        "sum(1/(k(k+2)), k = 1..n) = n(3n+5)/(4(n+1)(n+2))",
        "sum(k*k!, k = 1..n) = (n+1)! - 1",
    ];
    by_method(Method::Telescoping, &usual, &["prod(1 + 1/k, k = 1..n) = n + 1"]);
}

#[test]
fn multiply_subtract() {
    let usual = ["sum(k*2^k, k = 1..n) = (n-1)*2^(n+1) + 2", "sum(k/2^k, k = 1..n) = 2 - (n+2)/2^n"];
    by_method(Method::MultiplySubtract, &usual, &[]);
}

#[test]
fn pairing() {
    let usual = ["1 + 2 + 3 + ... + 100 = 5050", "a + (a+d) + (a+2d) + ... + (a+(n-1)d) = n(2a+(n-1)d)/2"];
    by_method(Method::Pairing, &usual, &[]);
}

#[test]
fn differences() {
    by_method(Method::Differences, &[], &["1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6"]);
}

#[test]
fn algebra() {
    let usual = [
        "a^3 + b^3 = (a+b)(a^2 - ab + b^2)",
        "cos(3x) = 4cos(x)^3 - 3cos(x)",
        "x^2 - x + 1 > 0",
        "C(n,2) + C(n+1,2) = n^2",
        "(1 + 1/n)^n < e",
    ];
    by_method(Method::Algebra, &usual, &[]);
}

#[test]
fn binomial() {
    let usual = [
        "sum(k^2*C(n,k), k = 0..n) = n(n+1)*2^(n-2) for n >= 0",
        "sum(C(n,k)/(k+1), k = 0..n) = (2^(n+1) - 1)/(n+1) for n >= 0",
        "sum(C(n,k)^2, k = 0..n) = C(2n,n) for n >= 0",
    ];
    by_method(Method::Binomial, &usual, &[]);
}

#[test]
fn certificate() {
    by_method(Method::Certificate, &[], &["sum(C(n,k)^2, k = 0..n) = C(2n,n) for n >= 0"]);
}

#[test]
fn binet() {
    by_method(Method::Binet, &[], &["fib(2n) = fib(n)*lucas(n)"]);
}

#[test]
fn cases() {
    let usual = [
        "10 | n^5 - n for n integer",
        "floor(n/2)*ceil(n/2) = floor(n^2/4) for n integer",
        "max(a,b) = (a + b + abs(a-b))/2",
    ];
    by_method(Method::Cases, &usual, &[]);
}

#[test]
fn limit() {
    by_method(Method::Limit, &["1/2 + 1/4 + 1/8 + ... = 1", "sum(1/k^2, k = 1..inf) = pi^2/6"], &[]);
}

#[test]
fn counting() {
    let squares = "count(s, x, y : s >= 1, 0 <= x, x + s <= n, 0 <= y, y + s <= m) = m(m+1)(3n-m+1)/6 for n >= m >= 1";
    let divisors = ["sum(totient(d), d | n) = n", "sum(1/d, d | n) = sum(d, d | n)/n", "sum(d, d | 2^n) = 2^(n+1) - 1"];
    by_method(Method::Counting, &[[squares].as_slice(), &divisors].concat(), &[]);
}

#[test]
fn evaluation() {
    by_method(Method::Evaluation, &["1/2 + 1/3 + 1/7 + 1/42 = 1", "3^5 > 2^7", "7 | 2^6 - 1"], &[]);
}

#[test]
fn refutations() {
    let claims = [
        "1 + 4 + ... + n^2 = n(n+1)(n+2)/6",
        "2^n > n^2 for n >= 2",
        "5 | 4^n - 1",
        "sum(1/(k(k-1)), k = 1..n) = 1 - 1/n",
    ];
    snapshot("refutations", &joined(claims.iter().map(|text| handout(text, None, Language::English))));
}

#[test]
fn french() {
    let claims = [
        "1 + 4 + 9 + ... + n^2 = n(n+1)(2n+1)/6",
        "7 | 8^n - 1",
        "1 + r + ... + r^n = (1 - r^(n+1))/(1 - r)",
        "2^n > n^2 for n >= 2",
    ];
    snapshot("french", &joined(claims.iter().map(|text| handout(text, None, Language::French))));
}

#[test]
fn every_format() {
    let derivation = derivation("1 + 3 + 5 + ... + (2n-1) = n^2", None, Language::English);
    snapshot("format_markdown", &render::markdown(&derivation.page()));
    snapshot("format_latex", &render::latex_fragment(&derivation.page()));
    snapshot("format_html", &render::html_fragment(&derivation.page()));
    snapshot("format_json", &format!("{:#}", derivation.json()));
}

#[test]
fn a_method_that_does_not_apply_names_those_that_do() {
    let refusal =
        explain(&claim("1 + 2 + ... + n = n(n+1)/2"), Some(Method::Limit), Language::English, &Budget::default());
    let applicable = [Method::Induction, Method::Telescoping, Method::Pairing, Method::Differences];
    assert_eq!(refusal.err().map(|refusal| refusal.applicable), Some(applicable.to_vec()));
}

#[test]
fn a_false_line_is_refused_with_all_that_led_to_it() {
    let mut sheet = Sheet::new(&claim("n + n = 2n for n >= 1"), Language::English, &Budget::default());
    let n = Expr::letter("n");
    let moves = [Move::equal(Expr::int(2) * &n, say!(Collect)), Move::equal(&n * &n, say!(Simplify))];
    assert!(sheet.attempt(|sheet| sheet.chain(None, &(&n + &n), &moves)).is_none());
    assert!(sheet.parts.is_empty());
    assert!(sheet.assert(say!(Nothing), &equation(&n, &Expr::int(1))).is_none());
    assert!(sheet.chain(None, &(&n + &n), &moves[..1]).is_some());
}

#[test]
fn every_step_reads_back_as_the_claim_that_was_proved() {
    for text in ["7 | 8^n - 1", "sum(1/(k(k+1)), k = 1..n) = n/(n+1)"] {
        for theorem in derivation(text, None, Language::English).steps().filter_map(|step| step.theorem.as_ref()) {
            let written = theorem.claim().to_string();
            let again = crate::prove::prove(&claim(&written), crate::prove::Methods::All, &Budget::default());
            assert!(again.is_ok(), "{written}");
        }
    }
}

#[test]
fn the_sum_of_any_quadratic_is_explained_three_ways() {
    fn explained(a: i8, b: i8, c: i8) -> bool {
        let (a, b, c) = (i64::from(a).abs() % 9 + 1, b % 10, c % 10);
        let text = format!(
            "sum({a}k^2 + ({b})k + ({c}), k = 1..n) = n({}n^2 + ({})n + ({}))/6",
            2 * a,
            3 * (a + i64::from(b)),
            a + 3 * i64::from(b) + 6 * i64::from(c)
        );
        let methods = [Method::Induction, Method::StandardSums, Method::Differences];
        methods.into_iter().all(|method| derivation(&text, Some(method), Language::English).method == Some(method))
    }
    QuickCheck::new().tests(8).rng(Gen::from_size_and_seed(100, 7)).quickcheck(explained as fn(i8, i8, i8) -> bool);
}

#[test]
fn towers_remainders_waves_and_nested_roots() {
    let claims = [
        "2^(n+2) | 3^(2^n) - 1",
        "mod(4^n, 9) = mod(3n + 1, 9)",
        "sin(x)^4 + cos(x)^4 = 1 - sin(2x)^2/2",
        "3 sin(x) + 4 cos(x) <= 5",
        "sqrt(3 + 2 sqrt(2)) = 1 + sqrt(2)",
    ];
    snapshot("second-ideas", &joined(claims.iter().map(|text| handout(text, None, Language::English))));
}

#[test]
fn a_line_too_long_for_the_page_is_broken_in_latex() {
    let latex = |text| render::latex(&derivation(text, None, Language::English).page());
    assert!(latex("fib(3n) = fib(n+1)^3 + fib(n)^3 - fib(n-1)^3").contains("\\\\\n&\\qquad{} + "));
    assert!(!latex("sum(k^2, k = 1..n) = n(n+1)(2n+1)/6").contains("&\\qquad{}"));
}
