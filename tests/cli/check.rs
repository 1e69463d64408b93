//! `sissa check` on claims, spec files and folders.

use std::fs;

use serde_json::{Value, json};

use crate::{sissa, sissa_in};

fn answer(claim: &str) -> Value {
    sissa(&["check", claim, "--format", "json"]).objects().remove(0)
}

fn verdicts(objects: &[Value]) -> Vec<&str> {
    objects.iter().map(|object| object["verdict"].as_str().unwrap()).collect()
}

/// True as far as anyone has looked, and beyond any method here.
const OPEN: &str = "sin(n^2)^2 > 1/(n+1)^9";

#[test]
fn the_worst_verdict_gives_the_exit_code() {
    for (claims, code) in [
        (vec!["1 + 1 = 2"], 0),
        (vec!["1 + 1 = 2", OPEN], 3),
        (vec![OPEN, "1 + 1 = 3"], 1),
        (vec!["1 + = 2", "1 + 1 = 3"], 2),
    ] {
        let run = sissa(&[&["check", "--format", "json", "--timeout", "1"], claims.as_slice()].concat());
        assert_eq!((run.code, run.objects().len()), (code, claims.len()), "{claims:?}");
    }
}

#[test]
fn a_refutation_has_both_values_and_a_correction_that_is_proved() {
    let refuted = answer("1 + 4 + 9 + ... + n^2 = n(n+1)(n+2)/6");
    assert_eq!(refuted["counterexample"], json!({"at": {"n": "2"}, "left": "5", "right": "4", "link": 1}));
    assert_eq!(answer(refuted["reading"].as_str().unwrap())["reading"], refuted["reading"]);
    assert_eq!(answer(refuted["correction"].as_str().unwrap())["verdict"], "proved");
}

#[test]
fn a_proviso_is_shown_and_fails_only_under_strict() {
    let claim = "1 + r + r^2 + ... + r^(n-1) = (r^n - 1)/(r - 1)";
    let run = sissa(&["check", claim]);
    assert!(run.stdout.contains("provided r ≠ 1; at r = 1 the sum is n"), "{}", run.stdout);
    assert_eq!((run.code, sissa(&["check", claim, "--strict"]).code), (0, 1));
}

#[test]
fn a_disputed_reading_is_named_and_decides_no_refutation() {
    for claim in ["1 + 2 + ... + n = 1/2n(n+1)", "n * (1/2n) = 1/2"] {
        let answer = answer(claim);
        assert_eq!(answer["verdict"], "proved", "{claim}");
        assert!(answer["notes"].to_string().contains("where the denominator ends"), "{answer}");
    }
    assert_eq!(answer("1/2n = n + 7")["verdict"], "refuted");
}

#[test]
fn approximately_means_rounded_or_cut() {
    for (claim, verdict) in [
        ("2⁶⁴ ≈ 1.844674407 × 10¹⁹", "proved"),
        ("2⁶⁴ ≈ 1.844674408 × 10¹⁹", "refuted"),
        ("(2^64 - 1)/(365.25*24*3600) ≈ 585 billion", "proved"),
        ("(2^64 - 1)/(365.25*24*3600) ≈ 586 billion", "refuted"),
        ("2/3 ≈ 0.67", "proved"),
        ("2/3 ≈ 0.66", "proved"),
        ("2/3 ≈ 0.660", "refuted"),
        ("-2/3 ≈ -0.66", "proved"),
        ("-2/3 ≈ -0.68", "refuted"),
        ("1/3 ≈ 33%", "proved"),
        ("1/3 ≈ 34%", "refuted"),
        ("3.14 ≈ pi", "proved"),
        ("2^10 = 1024 ≈ 1000", "proved"),
        ("2^10 = 1025 ≈ 1000", "refuted"),
        ("pi ≈ 22/7", "unknown"),
        ("(1 + 1/n)^n ≈ 2.718", "unknown"),
    ] {
        assert_eq!(answer(claim)["verdict"], verdict, "{claim}");
    }
    assert_eq!(answer("2^10 ≈ 10^3")["relative_error"], "0.024");
    assert_eq!(answer("pi ≈ 3.15")["correction"], "3.135 <= pi < 3.15");
}

#[test]
fn polyominoes_are_computed_and_never_any_sequence() {
    assert_eq!(answer("polyominoes(10) = 4655")["verdict"], "computed");
    assert_eq!(answer("sum(polyominoes(k), k = 1..5) = 21")["verdict"], "computed");
    assert_eq!(answer("polyominoes(5) = 13")["correction"], "polyominoes(5) = 12");
    assert_eq!(answer("polyominoes(n) >= 1")["verdict"], "unknown");
    assert_eq!(answer("polyominoes(1000) = 1")["verdict"], "error");
}

#[test]
fn a_mistyped_file_name_is_not_taken_for_a_formula() {
    for name in ["chapter.tex", "formulas/chesboard.sissa", "fromulas", "my notes.md"] {
        let run = sissa(&["check", name, "1 + 1 = 2"]);
        assert!(run.stderr.contains(&format!("{name}: no such file")), "{}", run.stderr);
        assert!(run.code == 2 && run.stdout.contains("proved: 1 + 1 = 2"));
    }
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let spec: String = (1..=40).map(|power| format!("2^{power} > {}\n", power * power)).collect();
    let run =
        |jobs| sissa_in(&std::env::temp_dir(), &["check", "-", "--format", "json", "--jobs", jobs], spec.as_bytes());
    let (alone, together) = (run("1"), run("7"));
    assert_eq!(alone.stdout, together.stdout);
    assert_eq!(verdicts(&together.objects())[..5], ["proved", "refuted", "refuted", "refuted", "proved"]);
    assert!(together.objects().iter().zip(1..).all(|(object, line)| object["line"] == line));
}

#[test]
fn a_folder_is_searched_except_where_git_ignores_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("book/drafts")).unwrap();
    for (name, text) in [
        ("book/.gitignore", "drafts/"),
        ("book/drafts/old.sissa", "1 = 2"),
        ("book/b.sissa", "\u{feff}# title\r\nbroken: (1 = 1\r\nfine: 2 = 2\r\n"),
        ("book/a.sissa", "1 = 1"),
        ("book/build.log", "1 = 3"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let json = sissa_in(folder.path(), &["check", "book", "--format", "json"], b"");
    assert_eq!(verdicts(&json.objects()), ["proved", "error", "proved"]);
    let text = sissa_in(folder.path(), &["check", "book"], b"");
    assert!(text.stderr.contains("b.sissa:2:"), "{}", text.stderr);
    assert!(text.stdout.ends_with("2 proved, 1 error\nfiles passed over: 1 .log\n"), "{}", text.stdout);
}

#[test]
fn the_library_is_inside_the_program() {
    let empty = tempfile::tempdir().unwrap();
    let checked = sissa_in(empty.path(), &["library", "chessboard", "--check", "--format", "json"], b"");
    assert!(checked.code == 0 && checked.objects().len() >= 11, "{}", checked.stdout);
    assert!(sissa_in(empty.path(), &["library", "chessboard"], b"").stdout.contains("n(n+1)(2n+1)/6"));
}

#[test]
fn numbered_capitals_are_constants_until_they_are_given_a_range() {
    assert_eq!(answer("B_4 = -1/30")["verdict"], "unknown");
    assert_eq!(answer("B_4 = -1/30 for B_4 real")["verdict"], "refuted");
    assert_eq!(answer("(A_1 + A_2)^2 = A_1^2 + 2 A_1 A_2 + A_2^2")["verdict"], "proved");
}

#[test]
fn what_is_true_as_people_mean_it_is_not_refuted() {
    for claim in [
        r"\sqrt[3]{x^3} = x",
        r"\sqrt[3]{2 + \sqrt{5}} + \sqrt[3]{2 - \sqrt{5}} = 1",
        "gcd(a, b) lcm(a, b) = a b for a >= 0, b >= 0",
        "2n ∤ 2m + 1 for n >= 0, m >= 0",
        r"a^{\log_a x} = x",
        r"a^{\log_b c} = c^{\log_b a}",
        "17 ÷ 5 = 3 r 2",
        "|1 + i| < 2",
        "i^2 < 0",
        "tan(i x) = i tanh(x)",
        "let a(0) = 1; let a(n+1) = i*a(n); a(2) = -1",
        "2^{-1} ≡ 4 (mod 7)",
        "p_4 = 7",
        "φ(p^k) = p^k - p^(k-1)",
        "φ(p q) = (p - 1)(q - 1)",
        "sum(d, d | p) = p + 1",
        "φ(p_1 p_2) = (p_1 - 1)(p_2 - 1)",
        "φ(n) = (p - 1)(q - 1) where n = p q",
        "φ(-1) = 1 - φ(1)",
        r"\sum_{d|6} φ^2(d) = 10",
        r"φ(n) = n \prod_{q|n} (1 - 1/q)",
        r"\phi(0) = 1/\sqrt{2\pi}",
        r"\phi(1) = e^{-1/2}/\sqrt{2\pi}",
        "let n = 3; let f(n) = polyominoes(n); f(5) = 12",
        "let n = 4; sum(polyominoes(n), n = 1..n) = 9",
        "n^2 >= n >= 0*2^n ≈ 0 for n > 0",
    ] {
        assert_ne!(answer(claim)["verdict"], "refuted", "{claim}");
    }
}

#[test]
fn loose_notation_is_proved_when_true_and_refuted_when_false() {
    for (left, right, wrong) in [
        ("5 ÷ 2½ =", "2", "1.25"),
        (r"7\frac12 \div 2\frac12 =", "3", "4"),
        ("2½^2 =", "25/4", "1/2"),
        (r"\sqrt[3]{1 - 9} =", "-2", "2"),
        ("1/1·2 + 1/2·3 + ... + 1/n(n+1) =", "n/(n+1)", "n/(n+2)"),
        (r"\sum_{0 \le k < 5/2} k =", "3", "1"),
        (r"\sum_{1/2 < k \le 7/2} k =", "6", "5"),
        ("lcm(0, 0) =", "0", "1"),
        ("0 ∤", "5", "0"),
        ("0.(3) =", "1/3", "0"),
        ("0.1(6) =", "1/6", "1/7"),
        ("1/2 ÷ 1/4 =", "2", "1/8"),
        ("2/3 : 4/9 =", "3/2", "1/54"),
        ("1/2÷1/4 =", "2", "3"),
        ("1/2 / 1/4 =", "2", "3"),
        ("³√27 =", "3", "9"),
        ("sin 30 =", "1/2", "1/3"),
        ("[x] + [x + 1/2] =", "[2x]", "[3x]"),
        ("a^m/a^n =", "a^(m-n)", "a^(m+n)"),
        ("a^(-n) =", "1/a^n", "a^n"),
        (r"\sum_k \binom{n}{k} =", "2^n", "2n"),
        (r"\sum_{k \ge 0} \binom{n}{2k+1} =", "2^{n-1}", "n"),
        (r"\sum_{k=0}^{n/2} 1 =", "floor(n/2) + 1", "n"),
        ("3/4 of 12 =", "9", "8"),
        ("6 × 10^8 ÷ 3 × 10^4 =", "2 × 10^4", "2 × 10^2"),
        ("sin(180 - x) =", "sin x", "cos x"),
        ("sin A + sin B =", "2 sin (A+B)/2 cos (A-B)/2", "sin (A+B)/2"),
        ("2.7^n + 3.5^n - 5 is divisible by", "24", "48"),
        (r"\prod_{k=1}^n k \prod_{j=1}^n j =", "n!^2", "n!"),
        ("3.14 ≈", "3.14159", "3.2159"),
    ] {
        assert_eq!(answer(&format!("{left} {right}"))["verdict"], "proved", "{left} {right}");
        assert_eq!(answer(&format!("{left} {wrong}"))["verdict"], "refuted", "{left} {wrong}");
    }
}

#[test]
fn a_long_sum_whose_end_is_a_fraction_has_no_value() {
    assert_ne!(sissa(&["value", "sum(k, k = 1..sum(1, j = 1..300001)/2)"]).code, 0);
}
