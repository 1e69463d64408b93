//! For each rule, certificates that pass, and one that is rejected for each side condition.

use super::total::{SAMPLES, Total};
use super::*;
use Rule::{Cases, Clear, Contradict, Evident, Factor, Forget, Have, Rewrite, RewriteEverywhere, Scale};

#[test]
fn evident() {
    for text in ["(x + 1)^2 = x^2 + 2x + 1", "x >= 0 for x > 0", "pi > 3", "pi != 3", "sum(k, k = 1..100) = 5050"] {
        case(text, &[], Passes);
    }
    for text in [
        "x >= 0",
        "0 > 0",
        "0 != 0",
        "-1 >= 0",
        "1 = 0",
        "pi > 4",
        "pi = 3",
        "x > 0 for x >= 0",
        "x >= 0 for y >= 0",
        "f(1) = 0",
    ] {
        case(text, &[Evident], NOT_EVIDENT);
    }
    case("sum(k, k = 1..100) > 5050", &[Evident], NOT_EVIDENT);
    case("0 = 0", &[Evident], Fails("no goal is left"));
    case("0 = 0 = 1", &[], Needs("0 = 1"));
}

#[test]
fn evident_integers() {
    let whole = |text| Source::Proved(Statement::that(&expr(text), Is::Integer));
    for text in
        ["3", "n(n+1)/2", "(n^3 - n)/6*floor(x)", "fib(x) + gcd(x, y)", "count(x : x > 0)", "sum(k, k = 1..100)/2"]
    {
        derives(whole(text), Needs("0 = 1"));
    }
    for text in [
        "1/2",
        "x",
        "n*x",
        "n/2",
        "n + 1/2",
        "n(n-1)/4",
        "n*floor(x)/2",
        "2^n",
        "1/n",
        "abs(x)",
        "pi",
        "sum(k, k = 1..100)/4",
    ] {
        case("0 = 1 for n >= 1, x >= 0", &[Have(whole(text)), Evident], NOT_EVIDENT);
    }
    let known = Have(law(Law::FactorialInteger, &["n"]));
    case("0 = 1 for n >= 1", &[known.clone(), Have(whole("2*n! + 1"))], Needs("0 = 1"));
    case("0 = 1 for n >= 1", &[known, Have(whole("x"))], Needs("whole x"));
}

#[test]
fn facts_about_integers_are_rounded() {
    for text in ["n >= 2 for 2n > 3", "n >= 2 for 2n >= 3", "n >= 2 for n > 1", "n <= 1 for 2n < 4", "0 = 1 for 2n = 3"]
    {
        case(text, &[], Passes);
    }
    for text in [
        "n >= 3 for 2n > 3",
        "n >= 3 for 2n >= 3",
        "n >= 3 for n > 1",
        "n >= 2 for n >= 1",
        "n >= 2 for n/2 >= 1/2",
        "x >= 2 for 2x > 3",
        "n + x >= 1 for n + x > 0",
        "2^n >= 1 for 2^n > 0",
        "0 = 1 for 2n = 4",
        "0 = 1 for 2x = 3",
        "0 = 1 for 2n != 3",
    ] {
        case(text, &[], Needs(text.split(" for ").next().unwrap()));
    }
}

#[test]
fn rewrite() {
    case("sin(x) = sin(y) for x = y", &[Rewrite(proved("x = y"))], Passes);
    case("x^2 = 9 for 2x = 6", &[Rewrite(proved("2x = 6"))], Passes);
    case("x^2*y^2 = 1 for x*y = 1", &[Rewrite(proved("x*y = 1"))], Passes);
    case("sin(x) = sin(y)", &[Rewrite(proved("x = y"))], Needs("x = y"));
    case("x = y for x >= y", &[Rewrite(proved("x >= y"))], Fails("only an equation can rewrite"));
    for equation in ["x + y = 0", "0 = x"] {
        case("x = 0 for x + y = 0", &[Rewrite(proved(equation))], Fails("the left side of a rewrite is not one term"));
    }
    case("sin(y) > 0 for sin(x) > 0, x = y", &[Rewrite(proved("x = y"))], Needs("sin(y) > 0"));
    case("sin(y) > 0 for sin(x) > 0, x = y", &[RewriteEverywhere(proved("x = y"))], Passes);
    case(
        "0 = 1 for x >= 0, x = y",
        &[RewriteEverywhere(proved("x = y")), subtract(2, "1")],
        Fails("there is no such fact"),
    );
    case("sin(y) > 0 for sin(x) >= 0, x = y", &[RewriteEverywhere(proved("x = y"))], Needs("sin(y) > 0"));
}

#[test]
fn forget() {
    case("x^2 >= x for x >= 1", &[Forget(1), subtract(0, "x")], Passes);
    case("x^2 >= x for x >= 1", &[Forget(0), subtract(0, "x")], Fails("there is no such fact"));
}

#[test]
fn subtract_multiples() {
    let strictly = |factor| [Rule::Subtract(vec![Multiple { fact: 0, factor: expr(factor), strict: true }])];
    case("x*y = y for x = 1", &[subtract(0, "y")], Passes);
    case("x*y > 0 for x > 0, y > 0", &strictly("y"), Passes);
    case("x^2 >= x for x <= 1", &[subtract(0, "-x")], Needs("-x >= 0"));
    case("x > 1 for x >= 1", &[subtract(0, "1")], Needs("0 > 0"));
    case("x*y > 0 for x > 0, y >= 0", &strictly("y"), Needs("y > 0"));
    case("x <= 1 for x >= 1", &[subtract(0, "-1")], Fails("the factor has the wrong sign"));
    case("0 > 0 for x > 0", &strictly("0"), Fails("the factor has the wrong sign"));
    case("x = 1 for x >= 1", &[subtract(0, "1")], Fails("the goal is not an inequality"));
    case("x != 1 for x >= 0", &[subtract(0, "1")], Fails("the goal is not an inequality"));
    case("x >= 1 for x != 1", &[subtract(0, "1")], Fails("the fact does not have the sign needed"));
    case("x > 1 for x >= 1", &strictly("1"), Fails("the fact does not have the sign needed"));
    case("x > 1 for x = 1", &strictly("1"), Fails("the fact does not have the sign needed"));
}

#[test]
fn clear() {
    let by_a_square = [Clear(expr("x")), Have(law(Law::Square, &["x - 1"]))];
    case("x/x = 1 for x != 0", &[Clear(expr("x"))], Passes);
    case("(x+1)^2/(2x+2)^2 = 1/4 for x > -1", &[Clear(expr("2x + 2"))], Passes);
    case("x + 1/x >= 2 for x > 0", &by_a_square, Passes);
    case("x + 1/x >= 2 for x != 0", &by_a_square[..1], Needs("x > 0"));
    case("0 = 1", &[Have(proved("n!/n! = 1")), Clear(expr("n!"))], Needs("n! != 0"));
    for denominator in ["0", "2", "1/x", "x*y", "x^2"] {
        case("x = 1", &[Clear(expr(denominator))], Fails("the denominator is not that of one atom"));
    }
}

#[test]
fn scale() {
    case("y = 0 for x*y = 0, x != 0", &[Scale(expr("x"))], Passes);
    case("x = 1", &[Scale(expr("0"))], Needs("0 != 0"));
    case("x >= 0", &[Scale(expr("0"))], Needs("0 > 0"));
    case("x > 0 for x < 0", &[Scale(expr("-1"))], Needs("-1 > 0"));
    case("fib(n/2) = 0", &[Scale(expr("2"))], Fails("an integer goal cannot be scaled"));
}

#[test]
fn factor() {
    let factors = [Factor(expr("x"), expr("y"))];
    case("x*y > 0 for x > 0, y > 0", &factors, Passes);
    case("x*y = 0 for y = 0", &factors, Passes);
    case("x*y = 0 for x != 0", &factors, Needs("y = 0"));
    case("x*y >= 0 for y >= 0", &factors, Needs("x >= 0"));
    case("x*y != 0 for x != 0", &factors, Needs("y != 0"));
    case("x = 0 for y = 0", &factors, Fails("the factors do not multiply to the goal"));
}

#[test]
fn strengthen_takes_just_the_true_implications() {
    let all =
        [Is::Zero, Is::NonZero, Is::NonNegative, Is::Positive, Is::Integer].map(|is| Statement::that(&expr("x"), is));
    let kernel = Kernel::new(&[], &budget()).unwrap();
    for (new, old) in all.iter().cartesian_product(&all) {
        let follows = SAMPLES.iter().all(|&x| !Total::at([("x", x)]).holds(new) || Total::at([("x", x)]).holds(old));
        let goals = kernel.apply(&kernel.goal(&Context::default(), old).unwrap(), &Rule::Strengthen(new.is));
        let expected =
            if follows { Ok(vec![new.is]) } else { Err(Rejection::Misapplied("the new goal is not stronger")) };
        assert_eq!(goals.map(|goals| goals.iter().map(|goal| goal.aim.is).collect()), expected, "{new:?}, {old:?}");
    }
}

#[test]
fn contradict_and_cases() {
    case("x != 0 for x <= -1", &[Contradict], Passes);
    case("x > 0 for x >= 0", &[Contradict], Needs("0 > 0"));
    let by_sign = [Cases(statement("x >= 0")), Rewrite(law(Law::Abs, &["x"])), Rewrite(law(Law::Abs, &["-x"]))];
    case("abs(x) >= 0", &by_sign, Passes);
    case("abs(x) = x", &by_sign, Needs("-x = x"));
    case("x < 0", &by_sign[..1], Needs("x < 0"));
    case("x = 0", &[Cases(statement("whole x"))], Fails("being an integer has no opposite"));
    case("fib(n/2) = 0", &[Contradict], Fails("being an integer has no opposite"));
}

fn residues(value: &str, modulus: u32, quotient: &str) -> Rule {
    Rule::Residues { value: expr(value), modulus, quotient: quotient.into() }
}

#[test]
fn residues_cover_every_integer() {
    let by_parity = [
        residues("n", 2, "q"),
        Rewrite(proved("n = 2q")),
        Rewrite(law(Law::FloorIs, &["q", "q"])),
        Rewrite(proved("n = 2q + 1")),
        Rewrite(law(Law::FloorIs, &["q + 1/2", "q"])),
    ];
    case("2*floor(n/2) >= n - 1", &by_parity, Passes);
    case("2*floor(n/2) = n", &by_parity, Needs("-1 = 0"));
    case("2*floor(x/2) >= x - 1", &[residues("x", 2, "q")], Needs("whole x"));
    case("n = 0", &[residues("n", 0, "q")], Fails("the modulus is out of range"));
    case("n = 0", &[residues("n", u32::MAX, "q")], Fails("the modulus is out of range"));
}

#[test]
fn a_new_letter_is_new() {
    case("n = 2q", &[residues("n", 2, "q")], IN_USE);
    case("n = 0 for q = 0", &[residues("n", 2, "q")], IN_USE);
    case("0 = 1", &[residues("floor(q) + 1", 1, "q")], IN_USE);
    case("0 = 1 for m integer", &[residues("1", 1, "m")], IN_USE);
    let after = |induction| [induction, Forget(0), Have(proved("0 = 1")), residues("n", 2, "x")];
    case("x >= n for n >= 0", &after(induction("0", &[], &[])), IN_USE);
    case("0 = 1 for n >= x", &after(induction("x", &[], &[])), IN_USE);
    case("0 = 1 for n >= 0, n != x", &after(induction("0", &[], &[1])), IN_USE);
}

/// Induction on `n`.
fn induction(start: &str, general: &[&str], keeping: &[usize]) -> Rule {
    Rule::Induction { letter: "n".into(), start: expr(start), general: names(general), keeping: keeping.to_vec() }
}

fn hypothesis(pairs: &[(&str, &str)]) -> Rule {
    Have(Source::Hypothesis(values(pairs)))
}

#[test]
fn induction_proves_a_sum() {
    let script = [
        induction("0", &[], &[]),
        Cases(statement("n >= 1")),
        Rewrite(law(Law::LastTerm, &["sum(k, k = 1..n)"])),
        hypothesis(&[("n", "n - 1")]),
        Rewrite(law(Law::Antisymmetry, &["n"])),
    ];
    case("sum(k, k = 1..n) = n(n+1)/2 for n >= 0", &script, Passes);
    case("sum(k, k = 1..n) = n(n+1)/2 + 1 for n >= 0", &script, Needs("-1 = 0"));
    case("sum(k, k = 1..n) = n(n+1)/2", &script[..1], Needs("n >= 0"));
}

#[test]
fn induction_needs_an_integer_and_a_fixed_start() {
    case(
        "n = 0 for n >= 0, n real",
        &[induction("0", &[], &[])],
        Fails("the letter of an induction is not an integer"),
    );
    case("n = 0", &[induction("n - 1", &[], &[])], Fails("the start of an induction varies with it"));
    case("n = 0 for n >= m", &[induction("m", &["m"], &[])], Fails("the start of an induction varies with it"));
}

#[test]
fn induction_keeps_a_varying_fact_only_as_a_condition_of_the_hypothesis() {
    let step = |start, at: &[_]| [start, Cases(statement("n >= 1")), hypothesis(at)];
    let (earlier, elsewhere) = ([("n", "n - 1")], [("n", "n - 1"), ("x", "-1")]);
    case("n <= 5 for n >= 0, n != 6", &step(induction("0", &[], &[1]), &earlier), Needs("n - 1 != 6"));
    case("x >= 1 for n >= 0, x >= 0", &step(induction("0", &["x"], &[1]), &elsewhere), Needs("-1 >= 0"));
    let asking = |start, fact| [start, Have(proved(fact))];
    case("0 = 1 for n >= 0, n != 6", &asking(induction("0", &[], &[0]), "n != 6"), Needs("n != 6"));
    case("0 = 1 for n >= 0, n != 6", &asking(induction("0", &[], &[1]), "n != 6"), Needs("0 = 1"));
    case("0 = 1 for n >= 0, x >= 0", &asking(induction("0", &["x"], &[]), "x >= 0"), Needs("x >= 0"));
    case("0 = 1 for n >= 0, x >= 0", &asking(induction("0", &[], &[]), "x >= 0"), Needs("0 = 1"));
}

#[test]
fn the_hypothesis_holds_only_at_earlier_integers() {
    let at = |pairs: &[_], expected| {
        let script = [induction("0", &["m", "y"], &[]), Cases(statement("n >= 1")), hypothesis(pairs)];
        case("n + m = x + y for n >= 0", &script, expected);
    };
    at(&[("n", "n - 1"), ("m", "2m"), ("y", "1/2")], Needs("n + m = x + y"));
    at(&[], Needs("0 > 0"));
    at(&[("n", "n + 1")], Needs("-1 > 0"));
    at(&[("n", "n - 2")], Needs("n >= 2"));
    at(&[("n", "n - 1/2")], Needs("whole n - 1/2"));
    at(&[("n", "n - 1"), ("m", "m/2")], Needs("whole m/2"));
    at(&[("n", "n - 1"), ("x", "0")], Fails("a letter is not general"));
    at(&[("n", "n - 1"), ("y", "inf")], Fails("inf is not a value"));
    case("n = 0", &[hypothesis(&[])], Fails("there is no induction"));
    let conclusion = statement("0 = 1");
    let lemma = Have(Source::Lemma { integers: vec![], hypotheses: vec![], conclusion, values: vec![] });
    case("n = 0 for n >= 0", &[induction("0", &[], &[]), lemma, hypothesis(&[])], Fails("there is no induction"));
}

#[test]
fn many_goals_with_many_facts_are_refused() {
    let kernel = Kernel::new(&[], &budget()).unwrap();
    let fact = std::rc::Rc::new(Fact { poly: crate::trusted::algebra::Poly::ZERO, is: Is::Zero });
    let context = Context { facts: vec![fact; crate::trusted::limits::WAITING_TERMS / 4].into(), ..Context::default() };
    assert_eq!(kernel.goals(&context, &vec![statement("x = 0"); 5]).err(), Some(Limit::Nesting.into()));
}

#[test]
fn a_short_certificate_cannot_fill_the_memory() {
    case("(a + b + c + d)^14 = 0", &[residues("1", 10_000, "q")], TOO_DEEP);
    let doubled = |times| (0..times).fold(expr("k"), |tree, _| Expr::new(Node::Add(vec![tree.clone(), tree])));
    let sum =
        |high| Expr::fold(crate::trusted::expr::FoldKind::Sum, &"k".into(), &expr("1"), &expr(high), &doubled(18));
    derives(Source::Proved(Statement::that(&doubled(40), Is::Zero)), TOO_DEEP);
    derives(Source::Proved(Statement::that(&sum("60"), Is::Zero)), TOO_DEEP);
    let kernel = Kernel::new(&[], &budget()).unwrap();
    let blocks = kernel.instance(&Context::default(), Law::Blocks, &[sum("n"), expr("1000"), expr("m")]);
    assert_eq!(blocks.err(), Some(Limit::Nesting.into()));
}
