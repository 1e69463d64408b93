use quickcheck::{Arbitrary, Gen};

use super::*;
use crate::cas::tests::holds;
use crate::read;
use crate::trusted::expr::Point;
use crate::trusted::kernel::{Atoms, Value, evaluate};

fn parsed(text: &str) -> Expr {
    read::expression_in(text, &read::Context::default()).unwrap().value
}

/// The form in which the prover hands over its answers.
fn raw(expr: &Expr) -> Expr {
    let atoms = Atoms::new(&Budget::default());
    atoms.expr(&atoms.normal(expr).unwrap())
}

/// Each input, after `prepare`, is rewritten as exactly the tree that its expected form reads as.
fn check(rewrite: fn(&Expr, &Budget) -> Expr, prepare: fn(&Expr) -> Expr, cases: &[(&str, &str)]) {
    let results =
        cases.iter().map(|(input, wanted)| (rewrite(&prepare(&parsed(input)), &Budget::default()), parsed(wanted)));
    let wrong: Vec<_> = results.filter(|(found, wanted)| found != wanted).collect();
    assert!(wrong.is_empty(), "found and wanted: {wrong:#?}");
}

#[test]
fn textbook_answers_are_recovered_from_their_normal_forms() {
    let answers = [
        "n*(n+1)*(2*n+1)/6",
        "n^2*(n+1)^2/4",
        "n*(2*n-1)*(2*n+1)/3",
        "n*(n^2-1)/3",
        "m*(m+1)*(3*n-m+1)/6",
        "n*(2*a+(n-1)*d)/2",
        "n/(n+1)",
        "1/18 - 1/(3*(n+1)*(n+2)*(n+3))",
        "(r^n-1)/(r-1)",
        "(x^(2*n)-1)/(x^2-1)",
        "(n*x^(n+1) - (n+1)*x^n + 1)/(1-x)^2",
        "n*x*(1+x)^(n-1)",
        "1/(1-x)",
        "1 - 1/2^n",
        "2 - (n+2)/2^n",
        "(n-1)*2^(n+1) + 2",
        "2^(n+1) - n - 2",
        "n*(n+1)*2^(n-2)",
        "2^(2*n-1)",
        "2^(n*(n+1)/2)",
        "(4^n-1)/3",
        "6^n",
        "(1-(-7)^(n+1))/4",
        "1 - 1/(2^(n+1)-1)",
        "(-1)^(n+1)*ceil(n/2)",
        "(n+1)! - 1",
        "1/2 - (n+1)/(n+2)!",
        "(2*n+1)*binomial(2*n, n)/4^n",
        "catalan(n+1)",
        "fib(n+2) - 1",
        "n*fib(n+2) - fib(n+3) + 2",
        "(n*lucas(n) - fib(n))/5",
        "1 - 1/(fib(n+1)*fib(n+2))",
        "(n+1)*harmonic(n) - n",
        "harmonic(n, 2) - harmonic(n)/(n+1)",
        "min(n,m)*(min(n,m)+1)*(3*max(n,m)-min(n,m)+1)/6",
        "sqrt(n+1) - 1",
        "(exp(n+1)-1)/(e-1)",
        "sin((2*n+1)*x/2)/(2*sin(x/2)) - 1/2",
        "tan(x) - x",
        "sum(2^k/k, k = 1..n) + 1",
    ];
    check(tidy, raw, &answers.map(|answer| (answer, answer)));
}

#[test]
fn neighbouring_atoms_are_joined() {
    let cases = [
        ("r*r^n", "r^(n+1)"),
        ("-(-1)^n", "(-1)^(n+1)"),
        ("(n+1)*(n+2)*n!", "(n+2)!"),
        ("(2*n)!/(n!)^2", "binomial(2*n, n)"),
        ("(n+1-m)*binomial(n+1, m)/(m+1)", "binomial(n+1, m+1)"),
        ("binomial(n, m) + binomial(n, m+1)", "binomial(n+1, m+1)"),
        ("fib(n)^2 + fib(n+1)^2", "fib(2*n+1)"),
        ("fib(n)*lucas(n)", "fib(2*n)"),
        ("harmonic(n) + 1/(n+1)", "harmonic(n+1)"),
        ("sum(1/(k+1), k = 0..n)", "harmonic(n+1)"),
        ("2^(1/2)*3^(1/2)", "sqrt(6)"),
        ("2100*1.05^n - 2100", "2100*(1.05^n - 1)"),
    ];
    check(tidy, Expr::clone, &cases);
}

#[test]
fn what_cannot_be_improved_safely_is_left() {
    let kept = ["(a+b)^5 + c", "(n+1)/(n+1)!", "r^(n+1) - r", "r/r^n", "1/(n-n)", "(x+1)^6000"];
    check(tidy, Expr::clone, &kept.map(|input| (input, input)));
}

#[test]
fn factored_gives_one_fraction() {
    let cases = [
        ("n^3/3 + n^2/2 + n/6", "n*(n+1)*(2*n+1)/6"),
        ("k*(k+1)*(2*k+1)/6 + (k+1)^2", "(k+1)*(k+2)*(2*k+3)/6"),
        ("1 - 1/(n+1)", "n/(n+1)"),
        ("(r^n-1)/(r-1) + r^n", "(r^(n+1)-1)/(r-1)"),
        ("(k+1)! + (k+1)*(k+1)!", "(k+2)!"),
        ("a^2 - b^2", "(a-b)*(a+b)"),
        ("-2*n - 2", "-2*(n+1)"),
        ("x - x", "0"),
    ];
    check(factored, Expr::clone, &cases);
}

#[test]
fn expanded_puts_the_highest_powers_first() {
    let cases = [
        ("n*(n+1)*(2*n+1)/6", "n^3/3 + n^2/2 + n/6"),
        ("(a-b)^3", "a^3 - 3*a^2*b + 3*a*b^2 - b^3"),
        ("(1-2*x)*(1+x)", "-2*x^2 - x + 1"),
        ("2*(2^n - 1) + 1", "2^(n+1) - 1"),
        ("(x+1)^2/x", "x + 2 + 1/x"),
        ("n*(n+3)/(2*(n+1)*(n+2))", "(n^2 + 3*n)/(2*n^2 + 6*n + 4)"),
    ];
    check(expanded, Expr::clone, &cases);
}

/// Sums of products of the pieces that closed forms are made of.
#[derive(Clone, Debug)]
struct ClosedForm(Expr);

impl Arbitrary for ClosedForm {
    fn arbitrary(random: &mut Gen) -> Self {
        let pieces: Vec<&str> = "2 3 4 n m x (n+1) (n+2) (n-m) (2*n+1) (m+1) (x-1) (x+1) 2^n 3^n 4^(n-1) 6^(n+m) \
            2^(n/2) (2/3)^n (-1)^n (-2)^n (-1)^(n+m) x^n x^(n+1) x^(n-1) (1+x)^n (2^n-1) n! (n+1)! (n-1)! (2*n)! m! \
            (n-m)! (2*n+1)! binomial(n,m) binomial(n,m+1) fib(n) fib(n+1) fib(n-2) lucas(n) harmonic(n) abs(n-m) \
            floor(n/2) sqrt(2) sqrt(3) sqrt(x) sqrt(n+1) exp(x) e sin(x) cos(x) sum(k^k,k=1..n)"
            .split_whitespace()
            .collect();
        // A few pieces used again and again are the likeliest to join.
        let few: Vec<Expr> = (0..5).map(|_| parsed(random.choose(&pieces).unwrap())).collect();
        let mut product = |least: u8| {
            let count = least + u8::arbitrary(random) % 3;
            Expr::mul_all((0..count).map(|_| random.choose(&few).unwrap().clone()))
        };
        Self(product(1) / product(0) - product(1) + product(0) * product(0) / product(0))
    }
}

fn bounds(expr: &Expr, point: &Point) -> Option<(Rational, Rational)> {
    Some(match evaluate(expr, &[], point, 64, &Budget::default()).ok()? {
        Value::Exact(value) => (value.clone(), value),
        Value::Between(low, high) => (low, high),
    })
}

#[test]
fn every_form_has_the_value_of_its_input_wherever_that_has_one() {
    fn property(ClosedForm(expr): ClosedForm) {
        for form in [tidy, factored, expanded].map(|rewrite| rewrite(&expr, &Budget::default())) {
            for values in [[5, 2, 3], [0, 0, 0], [1, 3, -2], [-1, 0, 2], [2, 1, 0], [0, 2, 1], [-2, -1, -1]] {
                let point: Point = ["n", "m", "x"].into_iter().zip(values).map(|(k, v)| (k.into(), v.into())).collect();
                if let Some((low, high)) = bounds(&expr, &point) {
                    let agrees = bounds(&form, &point).is_some_and(|own| own.0 <= high && low <= own.1);
                    assert!(agrees, "{expr} became {form}, which differs at {point:?}");
                }
            }
        }
    }
    holds(property as fn(_));
}
