//! A claim is proved only where it is defined, as it is written.

use super::*;
use crate::trusted::expr::{Chain, Function, Relation};

#[test]
fn each_partial_function_asks_for_its_domain() {
    for (side, conditions, needed) in [
        ("1/x", "x real", "x != 0"),
        ("0*(1/(x*y))", "x != 0", "y != 0"),
        ("1/x^2", "x real", "x != 0"),
        ("1/x^n", "n >= 0", "x^n != 0"),
        ("1/(1/x)", "x real", "x != 0"),
        ("x^(-2)", "x real", "x != 0"),
        ("x^(1/2)", "x real", "x >= 0"),
        ("x^(-1/2)", "x >= 0", "x > 0"),
        ("x^n", "n integer", "x != 0"),
        ("0^n", "n integer", "0 != 0"),
        ("0^(-1)", "x real", "0 != 0"),
        ("x^y", "y >= 0, x <= 1", "whole y"),
        ("(-2)^x", "x real", "whole x"),
        ("n!", "n integer", "n >= 0"),
        ("(n/2)!", "n >= 0", "whole n/2"),
        ("catalan(n)", "n integer", "n >= 0"),
        ("harmonic(n)", "n integer", "n >= 0"),
        ("harmonic(n, 2)", "n integer", "n >= 0"),
        ("harmonic(n/2, 2)", "n >= 0", "whole n/2"),
        ("harmonic(3, n/2)", "n >= 0", "whole n/2"),
        ("fib(n/2)", "n >= 0", "whole n/2"),
        ("lucas(n/2)", "n >= 0", "whole n/2"),
        ("binomial(x, n/2)", "n >= 0", "whole n/2"),
        ("gcd(n/2, 2)", "n >= 0", "whole n/2"),
        ("gcd(2, n/2)", "n >= 0", "whole n/2"),
        ("mod(n/2, 2)", "n >= 0", "whole n/2"),
        ("mod(2, n/2)", "n >= 1", "whole n/2"),
        ("mod(2, n)", "n >= 0", "n != 0"),
        ("sqrt(x)", "x real", "x >= 0"),
        ("ln(x)", "x >= 0", "x > 0"),
        ("tan(x)", "x real", "cos(x) != 0"),
        ("f(1/x)", "x real", "x != 0"),
        ("sum(k, k = 1..n/2)", "n >= 0", "whole n/2"),
        ("prod(k, k = n/2..inf)", "n >= 0", "whole n/2"),
        ("sum(k, k = 1..floor(1/x))", "x real", "x != 0"),
        ("sum(1/(k - 1), k = 1..n)", "n >= 0", "k != 1"),
        ("sum(1/(n - k), k = 1..n)", "n >= 0", "n != k"),
        ("sum(1/(k - 5), k = 1..inf)", "n >= 0", "k != 5"),
        ("sum(1/k, k = 0..n)", "k >= 1", "j != 0"),
        ("sum(1/x, x = 0..x)", "x >= 1", "k != 0"),
        ("count(x : 1/x > 0)", "x >= 1", "k != 0"),
        ("count(x : 2 | x/2)", "n >= 0", "whole x/2"),
        ("0*sum(k, k = 1..inf)", "n >= 0", A_VALUE),
        ("0*count(x : x > 0)", "n >= 0", A_VALUE),
    ] {
        case(&format!("{side} = {side} for {conditions}"), &[], Needs(needed));
    }
    case("0 = 0 = 0/x", &[], Needs("x != 0"));
    case("1/2 | 1", &[], Needs("whole 1/2"));
    case("0 | 0*n + 1/2", &[], Needs("whole 1/2"));
}

#[test]
fn it_asks_for_no_more() {
    for (side, conditions) in [
        ("1/(x*y^2) + x^(-1)", "x != 0, y != 0"),
        ("x^0 + x^2 + 2^x + (-2)^n + 1/x^0", "x real"),
        ("x^n + 0^n + n! + catalan(n) + harmonic(n, m) + binomial(x, m) + fib(m) + gcd(m, n)", "n >= 0"),
        ("x^(1/2) + sqrt(x)", "x >= 0"),
        ("x^y + ln(x) + x^(-1/2)", "x > 0"),
        ("sum(1/k + (n - k)!, k = 1..n)", "n integer"),
    ] {
        case(&format!("{side} = {side} for {conditions}"), &[], Passes);
    }
}

#[test]
fn the_walk_is_limited_in_depth_and_not_in_length() {
    let kernel = Kernel::new(&[], &budget()).unwrap();
    let walked = |side: Expr| kernel.definedness(&Context::default(), &Chain::new(side, Relation::Eq, expr("0"))).err();
    let nested = |depth| (0..depth).fold(expr("x"), |inner, _| -inner);
    assert_eq!(walked(Expr::add_all(vec![nested(300); 5])), None);
    assert_eq!(walked(nested(810)), Some(Limit::Nesting.into()));
}

#[test]
fn a_claim_without_a_meaning_is_refused() {
    let refused = |side: Expr, relation, why| {
        // The empty sum hides the side from the normal form.
        let hidden = Expr::fold(crate::trusted::expr::FoldKind::Sum, &"k".into(), &expr("1"), &expr("0"), &side);
        assert_claim(&Claim::new(Chain::new(hidden, relation, expr("0"))), &[], Fails(why));
    };
    refused(expr("inf"), Relation::Eq, "inf can only end a sum or a product");
    refused(Expr::call(Function::Sin, []), Relation::Eq, "a function has the wrong number of arguments");
    refused(expr("1"), Relation::Approx, "≈ has no exact meaning");
}
