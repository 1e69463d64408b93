use quickcheck::{Arbitrary, Gen};

use super::{Notation, ascii, latex, mathml, text};
use crate::read;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, FoldKind, Function, Point};
use crate::trusted::kernel::{self, Value};

fn claim(typed: &str) -> Claim {
    read::claim(typed).unwrap_or_else(|error| panic!("{typed}: {error}")).value
}

fn expr(typed: &str) -> Expr {
    read::question(typed).unwrap_or_else(|error| panic!("{typed}: {error}")).value.expr
}

#[test]
fn text_is_as_a_textbook_prints_it() {
    for (typed, printed) in [
        ("n*(n+1)*(2*n+1)/6", "n(n+1)(2n+1)/6"),
        ("2^(n-1)", "2ⁿ⁻¹"),
        ("2^(n/2)*x", "2^(n/2)·x"),
        ("1 + 4 + 9 + ... + n^2", "1 + 4 + 9 + … + n²"),
        ("1 - 1/2 + 1/4 - ...", "1 − 1/2 + 1/4 − …"),
        ("(k+1)*(k*(2*k+1) + 6*(k+1))/6", "(k+1)[k(2k+1) + 6(k+1)]/6"),
        ("(k+1)*((k+1)+1)", "(k+1)((k+1)+1)"),
        ("1*2*3/6", "1×2×3/6"),
        ("k*k! + 2*n!", "k·k! + 2·n!"),
        ("(1/2)*n", "(1/2)n"),
        ("(-1)^n - (-x)", "(−1)ⁿ − (−x)"),
        ("l*n + p*i", "l·n + p·i"),
        ("sum(2*k - 1, k = 1..n)", "Σ(k=1..n) (2k−1)"),
        ("sum(k, k = 1..n)^2", "(Σ(k=1..n) k)²"),
        ("fib(n+1)^2 + sqrt(n+1) + floor(n/2)", "Fₙ₊₁² + √(n+1) + ⌊n/2⌋"),
        ("18446744073709551615 + 1.50", "18 446 744 073 709 551 615 + 1.50"),
    ] {
        assert_eq!(text(expr(typed)), printed);
    }
}

#[test]
fn each_notation_spells_the_same_claim() {
    let claim = claim("sum(r^k, k = 0..n-1) = (r^n - 1)/(r - 1) for n >= 0, r != 1");
    assert_eq!(text(&claim), "Σ(k=0..n−1) rᵏ = (rⁿ−1)/(r−1) for n ≥ 0, r ≠ 1");
    assert_eq!(ascii(&claim), "sum(r^k, k = 0..n - 1) = (r^n-1)/(r-1) for n >= 0, r != 1");
    assert_eq!(latex(&claim), r"\sum_{k = 0}^{n - 1} r^{k} = \frac{r^{n} - 1}{r - 1}\text{ for }n \ge 0,\, r \ne 1");
    assert_eq!(mathml(expr("x^2/2")), "<mrow><mfrac><msup><mi>x</mi><mn>2</mn></msup><mn>2</mn></mfrac></mrow>");
}

#[test]
fn whole_claims_read_back() {
    for typed in [
        "let a(0) = 1; let a(n+1) = 2*a(n) + 1; a(n) = 2^(n+1) - 1 for n >= 0",
        "count(s, x : s >= 1, 0 <= x, x + s <= n) = C(n+1, 2) for n >= m >= 1",
        "6 | n^3 - n for n integer",
        "8 | n^2 - 1 for n odd",
        "sum(x^k, k = 0..inf) = 1/(1 - x) for abs(x) < 1",
        "sum(a_(k+1) - a_k, k = 1..n) = a_(n+1) - a_1",
        "1 - 4 + 9 - ... + (-1)^(n+1)*n^2 = (-1)^(n+1)*n*(n+1)/2",
        "1*3*5*...*(2*n-1) = (2*n)!/(2^n*n!)",
        "sin(x)^2 + cos(x)^2 = catalan(1)*lucas(1)*harmonic(1)",
        "2^64 - 1 = 18446744073709551615",
    ] {
        let original = claim(typed);
        for printed in [text(&original), ascii(&original), latex(&original)] {
            assert_eq!(claim(&printed), original, "{printed}");
        }
    }
}

fn random_expr(random: &mut Gen, depth: usize) -> Expr {
    let pick = |random: &mut Gen, choices: usize| usize::arbitrary(random) % choices;
    let index =
        |random: &mut Gen| [expr("n"), expr("n + 1"), expr("2*k"), expr("2"), expr("3")][pick(random, 5)].clone();
    if depth == 0 {
        return expr(["x", "a", "n", "k", "2", "3", "12345", "0.5", "pi", "e"][pick(random, 10)]);
    }
    let part = |random: &mut Gen| {
        let depth = pick(random, depth);
        random_expr(random, depth)
    };
    let one_of = |random: &mut Gen, functions: &[Function]| functions[pick(random, functions.len())];
    match pick(random, 13) {
        0 => part(random) + part(random),
        1 => part(random) - part(random),
        2..=4 => part(random) * part(random),
        5 | 6 => part(random) / part(random),
        7 => -part(random),
        8 => part(random).pow(&index(random)),
        9 => Expr::call(one_of(random, &[Function::Factorial, Function::Fib, Function::Harmonic]), [index(random)]),
        10 => {
            Expr::call(one_of(random, &[Function::Abs, Function::Sqrt, Function::Floor, Function::Sin]), [part(random)])
        }
        11 => Expr::call(Function::Binomial, [part(random), index(random)]),
        _ => {
            let kind = [FoldKind::Sum, FoldKind::Product][pick(random, 2)];
            Expr::fold(kind, &"k".into(), &Expr::int(1), &expr("n"), &part(random))
        }
    }
}

#[test]
fn what_is_printed_reads_back_with_the_same_value() {
    let values = [("x", Rational::new(7, 3)), ("a", Rational::new(5, 11)), ("n", 3.into()), ("k", 2.into())];
    let point: Point = values.into_iter().map(|(letter, value)| (letter.into(), value)).collect();
    let value = |expr: &Expr| kernel::evaluate(expr, &[], &point, 128, &Budget::steps(100_000)).ok();
    let overlap = |first: &Value, second: &Value| first.low() <= second.high() && second.low() <= first.high();
    let mut random = Gen::from_size_and_seed(100, 1);
    let (mut compared, mut faults) = (0, Vec::new());
    for _ in 0..1500 {
        let original = random_expr(&mut random, 4);
        let Some(expected) = value(&original) else { continue };
        compared += 1;
        for notation in [Notation::Unicode, Notation::Ascii, Notation::Latex] {
            let printed = super::Math::from(&original).written(notation);
            match read::question(&printed).map(|reading| reading.value.expr) {
                Ok(back) if value(&back).is_some_and(|value| overlap(&value, &expected)) => {}
                back => faults.push(format!("{original}  printed as  {printed}  read as  {back:?}")),
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(compared > 1000);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(40)].join("\n"));
}

#[test]
fn spelt_out_calls_are_printed_as_they_were_written() {
    let side = read::question("sec^2 x + log_2 8 + sin 75° + sinh(Δx)").unwrap().value.expr;
    assert_eq!(text(&side), "sec²(x) + log₂(8) + sin(75°) + sinh(Δx)");
    assert_eq!(text(side.substitute(&"x".into(), &Expr::int(1))), "sec²(1) + log₂(8) + sin(75°) + sinh(Δx)");
}
