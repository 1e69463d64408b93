//! What a `let` means: it ends, it is defined, it captures nothing, and it agrees with evaluation.

use super::*;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Point, Relation};
use Rule::{Have, Rewrite};

fn unfold(call: &str) -> Rule {
    Rewrite(law(Law::Unfold, &[call]))
}

#[test]
fn a_clause_unfolds_only_where_no_other_applies() {
    let lets = "let f(0) = 0; let f(1) = 5; let f(4) = 9; let f(n+1) = f(n) + 1";
    case(&format!("{lets}; f(n) = f(n-1) + 1 for n >= 5"), &[unfold("f(n)")], Passes);
    case(&format!("{lets}; 5 = 1"), &[unfold("f(1)")], Needs("5 = 1"));
    case(&format!("{lets}; 5 = 1 for n >= 2"), &[unfold("f(n)")], Needs("n != 4"));
    case(&format!("{lets}; 5 = 1 for n >= 1, n != 4"), &[unfold("f(n)")], Needs("n >= 2"));
    case(&format!("{lets}; 5 = 1"), &[unfold("f(11/2)")], Needs("whole 11/2"));
    for call in ["x", "g(1)", "f(1, 2)"] {
        case(&format!("{lets}; 5 = 1"), &[unfold(call)], Fails("not a call of a sequence"));
    }
    case("let f(0) = 0; 5 = 1", &[unfold("f(1)")], Fails("the sequence has no general clause"));
}

#[test]
fn a_recursion_must_end() {
    for (lets, expected) in [
        ("let f(0) = 0; let f(n) = f(n-1) + sum(f(k), k = 0..n-1)", Passes),
        ("let f(0) = 0; let g(0) = 0; let f(n) = g(n-1); let g(n) = f(n)", Passes),
        ("let f(0) = 0; let g(0) = 0; let f(n) = g(n+1); let g(n) = 1/(n - 5)", Passes),
        ("let f(0) = 0; let f(n) = f(n) + 1", Needs("0 > 0")),
        ("let f(0) = 0; let f(n) = f(n+1)", Needs("-1 > 0")),
        ("let f(0) = 0; let f(n) = f(j-1) + 1", Needs("k > j - 1")),
        ("let f(0) = f(0) + 1", Needs("0 > 0")),
        ("let f(0) = 0; let f(n) = sum(f(k), k = 0..n) + 1", Needs("j > k")),
        ("let f(0) = 0; let f(n) = sum(1, k = 0..f(n))", Needs("0 > 0")),
        ("let f(0) = 0; let f(n) = count(x : x = 0, f(n) = 0)", Needs("0 > 0")),
        ("let f(0) = 0; let g(0) = 0; let f(n) = g(n) + 1; let g(n) = f(n)", Needs("0 > 0")),
        ("let f(0) = 0; let g(0) = 0; let f(n) = g(n-1); let g(n) = f(n+1) + 1", Needs("-1 >= 0")),
        ("let f(0) = 0; let g(n) = f(n); let f(n) = g(n) + 1", Needs("0 > 0")),
        ("let c = f(1); let f(0) = 0; let f(n) = c + 1", Needs("j > 1")),
    ] {
        case(&format!("{lets}; 0 = 0"), &[], expected);
    }
    let endless = Fails("a `let` refers to itself and has no first value, so it never ends");
    case("let f(n) = f(n+1); f(1) = f(1)", &[], endless);
    case("let f(n) = g(n); let g(n) = f(n); f(1) = f(1)", &[], endless);
}

#[test]
fn a_definition_cannot_show_that_it_ends() {
    let nested = "let f(0) = 0; let f(n) = f(f(0)); 0 = 0";
    let circular = Fails("a definition is used to show that it ends");
    let (conclusion, values) = (statement("f(0) = 0"), vec![]);
    let lemma = Have(Source::Lemma { integers: vec![], hypotheses: vec![], conclusion, values });
    case(nested, &[unfold("f(0)")], circular);
    case(nested, std::slice::from_ref(&lemma), Needs("f(0) = 0"));
    case(nested, &[lemma, unfold("f(0)")], circular);
    case(nested, &[Rewrite(Source::Value(expr("f(0)")))], Fails("the expression has no exact value"));
}

#[test]
fn a_call_is_defined_at_every_earlier_index() {
    for (text, expected) in [
        ("let f(0) = 0; let f(n+1) = f(n)/(n-3); f(n) = f(n) for n >= 5", Needs("j != 4")),
        ("let f(0) = 0; let f(n+1) = f(n)*(3-n)!; f(n) = f(n) for 0 <= n <= 4", Passes),
        ("let f(0) = 0; let f(n+1) = f(n)*(3-n)!; f(n) = f(n) for 0 <= n <= 5", Needs("4 >= j")),
        ("let f(0) = 1/x; let f(n+1) = f(n); f(n) = f(n) for n >= 1", Needs("x != 0")),
        ("let f(2) = 0; let f(n+1) = f(n); f(n) = f(n) for n >= 1", Needs("n >= 2")),
        ("let f(0) = 0; let f(n+1) = f(n); f(n/2) = f(n/2) for n >= 1", Needs("whole n/2")),
        ("let f(0) = 0; let f(n+2) = f(n); f(n) = f(n) for n >= 1", Needs("j >= 2")),
        ("let f(0) = 0; let f(1) = 1; f(1) = 1", Passes),
        ("let f(0) = 0; let f(1) = 1; f(n) = f(n) for 0 <= n <= 2", Needs("0 > 0")),
        ("let f(0) = 0; let g(0) = 0; let f(n+1) = g(n); let g(n+1) = f(n)/n; f(n) = f(n) for n >= 3", Needs("j != 1")),
        (
            "let f(0) = 0; let g(0) = 0; let f(n) = g(n+1); let g(n) = (5-n)!; f(n) = f(n) for 0 <= n <= 5",
            Needs("5 >= k"),
        ),
        ("let f(0) = 0; let g(0) = 1/0; let f(n) = f(n-1); let g(n) = f(n); f(n) = f(n) for n >= 0", Passes),
        ("let f(x) = 1; f(1/y) = 1 for y real", Needs("y != 0")),
        ("let c = 1/x; c = c", Needs("x != 0")),
    ] {
        case(text, &[], expected);
    }
}

#[test]
fn a_recursion_in_two_arguments_must_fall_and_be_defined_in_every_column() {
    let lets = "let f(0, k) = 1/k; let f(n+1, k) = f(n, k+1)";
    case(&format!("{lets}; f(2, 1) = 1/3"), &[], Passes);
    case(&format!("{lets}; f(2, -2) = f(2, -2)"), &[], Needs("k != 0"));
    case(&format!("{lets}; f(n, 1) = f(n, 1) for n >= 0"), &[], Needs("k != 0"));
    case("let f(0, k) = k; let f(n+1, k) = f(n, k+1); f(n, 1) = f(n, 1) for n >= -1", &[], Needs("n >= 0"));
    let unsupported = Fails("there is no rule for a recursion whose first argument does not fall");
    case("let f(0, k) = 1; let f(n, k) = f(n, k-1) + 1; f(n, 1) = f(n, 1) for n >= 0", &[], unsupported);
    let mut diagonal = claim("let f(n, k) = 1; f(1, 2) = 1");
    diagonal.definitions[0].patterns[1] = expr("n");
    assert_claim(&diagonal, &[], Needs("0 > 0"));
}

#[test]
fn substitution_reaches_the_parameters_of_a_sequence() {
    let lets = "let c = x; let g(0) = c; let g(n+1) = g(n); let f(0) = g(0); let f(n+1) = f(n)";
    let at_zero = Source::Lemma {
        integers: vec![],
        hypotheses: vec![statement("x = 0")],
        conclusion: statement("f(0, x) = 0"),
        values: values(&[("x", "0")]),
    };
    case(&format!("{lets}; f(0) = x"), &[unfold("f(0, x)"), unfold("g(0, x)")], Passes);
    case(&format!("{lets}; f(0) = 0"), &[Have(at_zero), unfold("f(0, x)"), unfold("g(0, x)")], Needs("f(0, x) = 0"));
    case(&format!("{lets}; f(0) = 0"), &[unfold("f(0)")], Fails("not a call of a sequence"));
}

#[test]
fn writing_out_agrees_with_evaluation() {
    let point: Point = [("k", 10), ("j", 20), ("x", 3)].map(|(name, value)| (name.into(), value.into())).into();
    for (text, expected) in [
        ("let c = k; sum(c + k, k = 1..3)", 36),
        ("let c = k; sum(c + j + k, k = 1..3)", 96),
        ("let k = 5; sum(k, k = 1..k)", 15),
        ("let x = 5; let f(x) = x + 1; f(1) + x", 7),
        ("let c = x; let f(x) = c + x; f(1)", 4),
        ("let f(y) = 1; f(x + 1) + f(x - 3)", 2),
        ("let f(n) = sum(n, k = 1..3); sum(f(k), k = 1..2)", 9),
        ("let g(a, b) = a - b; let f(a, b) = g(b, a); f(1, 7)", 6),
        ("let f(n+2) = n; let g(n-2) = n; 10*f(5) + g(5)", 37),
    ] {
        let claim = claim(&format!("{text} = 0"));
        let written_out =
            Definitions::new(&claim.definitions, &budget()).unwrap().expand(&claim.statement.first).unwrap();
        for (side, lets) in [(&claim.statement.first, &claim.definitions[..]), (&written_out, &[])] {
            assert_eq!(
                evaluate(side, lets, &point, 64, &budget()),
                Ok(Value::Exact(Rational::from(expected))),
                "{text}"
            );
        }
    }
}

#[test]
fn a_counted_letter_captures_no_letter_of_a_definition() {
    let claim = claim("let c = x; count(x, y : x < c, y < x + k) = 0");
    let kernel = Kernel::new(&claim.definitions, &budget()).unwrap();
    let written_out = kernel.definitions.expand(&claim.statement.first).unwrap();
    assert_eq!(kernel.atoms.normal(&written_out), kernel.atoms.normal(&expr("count(a, b : a < x, b < a + k)")));
}

#[test]
fn definitions_without_one_meaning_are_refused() {
    let refused = |clauses: &[(&[&str], Expr)], side: Expr, why| {
        let clause = |(patterns, body): &(&[&str], Expr)| Definition {
            name: "f".into(),
            patterns: patterns.iter().map(|pattern| expr(pattern)).collect(),
            body: body.clone(),
        };
        let statement = Chain::new(side, Relation::Eq, expr("1"));
        assert_claim(
            &Claim { definitions: clauses.iter().map(clause).collect(), ..Claim::new(statement) },
            &[],
            Fails(why),
        );
    };
    let (one, two, call) = (expr("1"), expr("2"), expr("f(1)"));
    refused(&[(&["1"], one.clone()), (&["1"], two.clone())], call.clone(), "a value is defined twice");
    refused(&[(&["n"], one.clone()), (&["n + 1"], two.clone())], call.clone(), "a value is defined twice");
    refused(&[(&["1"], one.clone()), (&["2/2"], two)], call.clone(), "a value is defined twice");
    refused(&[(&["n"], Expr::letter("#argument0"))], call.clone(), "a name in a `let` begins with #");
    refused(&[(&["n", "m"], one.clone())], call.clone(), "a function has the wrong number of arguments");
    let ignoring = Expr::new(Node::Apply("f".into(), vec![expr("inf")]));
    refused(&[(&["n"], one.clone())], ignoring, "inf can only end a sum or a product");
    for head in ["2n", "n + m", "1/2", "n + 9223372036854775807"] {
        let why = "the head of a `let` takes an integer, a letter, or a letter plus an integer";
        refused(&[(&[head], one.clone())], call.clone(), why);
    }
}

#[test]
fn a_call_without_arguments_is_not_a_named_value() {
    let (lets, call) = (claim("let c = 1; c = 1").definitions, Expr::new(Node::Apply("c".into(), vec![])));
    assert_eq!(
        evaluate(&call, &lets, &Point::new(), 64, &budget()),
        Err(NoValue::Undecided("a call has no arguments"))
    );
}

#[test]
fn writing_out_is_limited_in_size_and_depth() {
    let is_written_out = |levels: usize, first: &str, body: fn(usize) -> String| {
        let lets = (0..levels).map(|level| format!("let f{}(x) = {}; ", level + 1, body(level))).join("");
        let claim = claim(&format!("let f0(x) = {first}; {lets}f{levels}(y) = 0"));
        let written_out =
            Definitions::new(&claim.definitions, &Budget::default()).unwrap().expand(&claim.statement.first);
        written_out.map(drop).map_err(|why| assert_eq!(why, Limit::Nesting.into())).is_ok()
    };
    let twice = |level| format!("f{level}(f{level}(x))");
    let (wide, deep) = (["x"; 22].join(" + "), "sin(".repeat(150) + "x" + &")".repeat(150));
    assert!(is_written_out(1, &wide, twice));
    assert!(!is_written_out(2, &wide, twice));
    assert!(is_written_out(1, &deep, twice));
    assert!(!is_written_out(2, &deep, twice));
    assert!(is_written_out(150, "x", |level| format!("f{level}(x)")));
    assert!(!is_written_out(210, "x + 1", |level| format!("f{level}(x)")));
}

#[test]
fn writing_out_draws_on_the_budget() {
    let lets = (1..60).map(|level| format!("let f{level}(x) = f{0}(f{0}(x)); ", level - 1)).join("");
    case(&format!("let f0(x) = x; {lets}f59(y) = y"), &[], Fails("the allowed number of steps ran out"));
}
