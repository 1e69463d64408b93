use super::*;
use crate::trusted::expr::{Approach, Chain, Claim, Condition, Expr, Formula, Function, Kind, Name, Node, Relation};

fn expr(text: &str) -> Expr {
    crate::read::expression_in(text, &Default::default()).unwrap().value
}

fn chain(text: &str) -> Formula {
    crate::read::claim(text).unwrap().value.statement.into()
}

fn seems_equal(left: Expr, right: &str) -> bool {
    test(&Claim::new(Chain::new(left, Relation::Eq, expr(right)).into())).seems_true()
}

#[test]
fn a_claim_is_tried_on_its_whole_domain() {
    let seems_true = |text: &str| test(&crate::read::claim(text).unwrap().value.into()).seems_true();
    for text in [
        "(x+1)^2 = x^2 + 2x + 1",
        "2^n > n^2 for n >= 5",
        "sum(x^k, k = 0..inf) = 1/(1-x) for abs(x) < 1",
        "let a(0) = 1; let a(n+1) = 2a(n); a(n) = 2^n for n >= 0",
        "(-8)^(1/3) = -2",
        "x^3 = 2x + 1 for x^2 = x + 1",
    ] {
        assert!(seems_true(text), "{text}");
    }
    for text in ["sqrt(x^2) = x", "2^n > n^2 for n >= 4", "2^64 = 18446744073709551615", "n^3 >= n for n integer"] {
        assert!(!seems_true(text), "{text}");
    }
}

#[test]
fn calculus_is_estimated() {
    let (x, infinity): (Name, _) = ("x".into(), Expr::new(Node::Infinity));
    let cases = [
        (expr("sin(x)").derivative(&x, &Expr::int(4)), "sin(x)", "-sin(x)"),
        (expr("x e^(-x)").integral(&x, &Expr::int(0), &infinity), "1", "1.01"),
        (expr("1/sqrt(x)").integral(&x, &Expr::int(0), &Expr::int(1)), "2", "1.99"),
        (expr("sin(x)/x").limit(&x, &Expr::int(0), Approach::Real), "1", "0.99"),
        (expr("(2x+1)/(x-3)").limit(&x, &infinity, Approach::Real), "2", "2.1"),
    ];
    for (left, right, wrong) in cases {
        assert!(seems_equal(left.clone(), right) && !seems_equal(left, wrong), "{right}");
    }
}

#[test]
fn matrices_and_complex_numbers_are_estimated() {
    let matrix = Expr::new(Node::Matrix(vec![vec![expr("1"), expr("x")], vec![expr("3"), expr("4")]]));
    assert!(seems_equal(Expr::call(Function::Det, [matrix.pow(&Expr::int(-1))]), "1/(4 - 3x)"));
    let claim = Claim::new(chain("(1+j)^2 = 2j")).given([Condition::Is("j".into(), Kind::Imaginary)]);
    assert!(test(&claim).seems_true());
}

#[test]
fn an_implication_is_tried_at_the_roots_of_its_premise() {
    let follows = |from: &str, to: Formula| test(&Claim::new(chain(from).implies(to))).seems_true();
    assert!(follows("3x + 5 = 20", chain("x = 5")) && !follows("3x + 5 = 20", chain("3x = 25")));
    assert!(follows("x^2 = 4", Formula::any([chain("x = 2"), chain("x = -2")])) && !follows("x^2 = 4", chain("x = 2")));
    assert!(follows("(x - 3)^2 = 0", chain("x = 3")) && follows("y = 2x + b", chain("x = (y - b)/2")));
}
