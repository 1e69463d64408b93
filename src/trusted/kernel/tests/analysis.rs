//! Each side condition of calculus: a tempting argument is refused, or leaves a premise that is false at a given point.

use super::total::Total;
use super::*;
use crate::trusted::expr::{Formula, Point};

fn explicit(text: &str) -> Claim {
    text.parse::<Claim<Formula>>().unwrap_or_else(|error| panic!("{text}: {error}")).as_chain().unwrap()
}

fn term(text: &str) -> Expr {
    explicit(&format!("{text} = 0")).statement.first
}

/// An analysis whose formulas are in `y`.
fn analysis(of: &str, by: Argument, signs: &[&str]) -> Analysis {
    Analysis {
        of: term(of),
        letter: "y".into(),
        by,
        signs: signs.iter().map(|sign| statement(sign)).collect(),
        terms: 4,
    }
}

fn pairs(list: &[(&str, &str)]) -> Vec<(Expr, Expr)> {
    list.iter().map(|(formula, end)| (term(formula), term(end))).collect()
}

fn pieces(list: &[(&str, &str)]) -> Argument {
    Argument::Pieces { is_reversed: false, pieces: pairs(list) }
}

fn expansion() -> Argument {
    Argument::Expansion(Vec::new())
}

/// What an analysis concludes if each premise holds at the point, with `n` an integer. Otherwise why it does not.
fn outcome(analysis: &Analysis, at: &[(&str, f64)]) -> String {
    let kernel = Kernel::new(&[], &budget()).unwrap();
    let context = Context { integers: names(&["n"]).into(), ..Context::default() };
    let (premises, tendency, value) = match kernel.analyse(&context, analysis) {
        Ok(analysed) => analysed,
        Err(why) => return why.to_string(),
    };
    let holds = |fact: &Fact| Total::at(at.iter().copied()).holds(&kernel.statement(fact));
    let fails =
        |goal: &&Goal| !goal.is_existence && goal.context.facts.iter().all(|fact| holds(fact)) && !holds(&goal.aim);
    match (premises.iter().find(fails), tendency) {
        (Some(_), _) => FALSE_PREMISE.into(),
        (_, Tendency::Finite) => format!("{:.4}", Total::at(at.iter().copied()).value(&value) + 0.0),
        _ => format!("{tendency:?}"),
    }
}

const FALSE_PREMISE: &str = "a premise is false";
const NO_DERIVATIVE: &str = "there is no rule for the derivative of this function";
const NO_LIMIT: &str = "there is no rule for the limit of this function";
const TOO_FEW: &str = "the expansion has too few terms";
const UNFIT: &str = "the argument does not fit the expression";

#[test]
fn a_derivative_needs_its_body_smooth_at_the_point() {
    for (of, x, expected) in [
        ("diff(x^2, x)", 3.0, "6.0000"),
        ("diff(x^2, x = 3)", 0.0, "6.0000"),
        ("diff(x^3, x, 2)", 0.0, "0.0000"),
        ("diff(x^n, x)", -1.0, "-2.0000"),
        ("diff(ln(abs(x)), x)", -2.0, "-0.5000"),
        ("diff(root(x, 3), x)", -8.0, "0.0833"),
        ("diff(max(x, 1), x)", 2.0, "1.0000"),
        ("diff(sum(x^k, k = 1..n), x)", 0.0, "1.0000"),
        ("diff(integral(t^2, t = x..2*x), x)", 1.0, "7.0000"),
        ("diff(diff(x^2*t^3, t = x), x)", 1.0, "12.0000"),
        // The derivative has a value at each of these points, but the body has none near it.
        ("diff(ln(x), x)", -1.0, FALSE_PREMISE),
        ("diff(x + 0/x, x)", 0.0, FALSE_PREMISE),
        ("diff(x + ln(-1), x)", 1.0, FALSE_PREMISE),
        ("diff(1/x, x, 0)", 0.0, FALSE_PREMISE),
        ("diff(x^(3/2), x)", 0.0, FALSE_PREMISE),
        ("diff(x^(n/2 + 1/2), x)", 0.0, FALSE_PREMISE),
        ("diff(diff(t + sqrt(x), t = 1), x)", 0.0, FALSE_PREMISE),
        ("diff(x, x = 1/0)", 0.0, FALSE_PREMISE),
        // Corners, cusps and jumps.
        ("diff(abs(x), x)", 0.0, FALSE_PREMISE),
        ("diff(sqrt(x^2), x)", 0.0, FALSE_PREMISE),
        ("diff(root(x, 3), x)", 0.0, FALSE_PREMISE),
        ("diff(arccos(x), x)", 1.0, FALSE_PREMISE),
        ("diff(floor(x), x)", 1.0, FALSE_PREMISE),
        ("diff(min(x, 1), x)", 1.0, FALSE_PREMISE),
        ("diff((x^2)^x, x)", 0.0, FALSE_PREMISE),
        ("diff((-2)^x, x)", 1.0, FALSE_PREMISE),
        ("diff(sum(abs(x - k), k = 1..2), x)", 2.0, FALSE_PREMISE),
        ("diff(integral(floor(t), t = 0..x), x)", 1.0, FALSE_PREMISE),
        ("diff(x!, x)", 1.0, NO_DERIVATIVE),
        ("diff(f(x), x)", 1.0, NO_DERIVATIVE),
        ("diff(root(2, x), x)", 1.0, NO_DERIVATIVE),
        ("diff(sum(x^k, k = 0..inf), x)", 0.0, NO_DERIVATIVE),
        ("diff(sum(k, k = 1..x), x)", 1.0, NO_DERIVATIVE),
        ("diff(integral(x*t, t = 0..x), x)", 1.0, NO_DERIVATIVE),
        ("diff(x, x, -1)", 1.0, UNFIT),
        ("diff(x, x, n)", 1.0, UNFIT),
        ("diff(x*y, x)", 1.0, "the new letter is already in use"),
    ] {
        let at = [("x", x), ("n", 2.0), ("k", 2.0)];
        assert_eq!(outcome(&analysis(of, Argument::Differentiation, &[]), &at), expected, "{of}");
    }
}

#[test]
fn a_difference_quotient_is_taken_from_both_sides() {
    for (of, expected) in [
        ("diff(x*abs(x), x = 0)", "0.0000"),
        ("diff(abs(x), x = 0)", "Nowhere"),
        ("diff(root(x, 3), x = 0)", "Infinity"),
        ("diff(x^(3/2), x = 0)", FALSE_PREMISE),
        ("diff(x^2/x, x = 0)", FALSE_PREMISE),
    ] {
        let signs: &[&str] = if of.contains("root") { &["root(-1, 3) < 0"] } else { &[] };
        let mut analysis = analysis(of, Argument::DifferenceQuotient(Vec::new()), signs);
        analysis.signs.extend(of.contains("3/2").then(|| Statement::that(&term("(-1)^(1/2)"), Is::Positive)));
        assert_eq!(outcome(&analysis, &[]), expected, "{of}");
    }
}

#[test]
fn a_pattern_needs_its_start_its_step_and_an_order_in_range() {
    for (of, from, formula, n, expected) in [
        ("diff(exp(2*x), x, n)", 0, "2^k*exp(2*y)", 3.0, "8.0000"),
        ("diff(exp(2*x), x, n)", 0, "2^(k + 1)*exp(2*y)", 3.0, FALSE_PREMISE),
        ("diff(exp(2*x), x, n)", 0, "3^k*exp(2*y)", 3.0, FALSE_PREMISE),
        ("diff(exp(x) + 1, x, n)", 1, "exp(y)", 0.0, FALSE_PREMISE),
        ("diff(exp(x), x, n/2)", 0, "exp(y)", 3.0, FALSE_PREMISE),
        ("diff(exp(x) + 0/x, x, n)", 0, "exp(y)", 3.0, FALSE_PREMISE),
        ("diff(k*exp(x), x, n)", 0, "k*exp(y)", 3.0, "the new letter is already in use"),
    ] {
        let by = Argument::Pattern { index: "k".into(), from, formula: term(formula) };
        let at = [("x", 0.0), ("y", 0.5), ("k", 1.0), ("n", n)];
        assert_eq!(outcome(&analysis(of, by, &[]), &at), expected, "{of}: {formula}");
    }
}

#[test]
fn an_expansion_gives_the_limit_or_asks_for_what_it_lacks() {
    for (of, signs, expected) in [
        ("limit((x - sin(x))/x^3, x -> 0)", &[][..], "0.1667"),
        ("limit((1 + 1/x)^x, x -> inf)", &[], "2.7183"),
        ("limit(sqrt(x^2 + x) + x, x -> -inf)", &[], "-0.5000"),
        ("limit(x*(arctan(x) - pi/2), x -> inf)", &[], "-1.0000"),
        ("limit(arccos(x)/sqrt(1 - x), x -> 1-)", &[], "the sign of pi + -4*arctan(1) is not given"),
        ("limit(exp(x)/x^9, x -> inf)", &[], "Infinity"),
        ("limit(ln(ln(x)) - ln(x), x -> inf)", &[], "MinusInfinity"),
        ("limit(ln(ln(ln(x))), x -> inf)", &[], "the logarithms nest too deeply"),
        ("limit(x*sin(1/x), x -> 0)", &[], "0.0000"),
        ("limit(floor(x), x -> 1-)", &[], "0.0000"),
        ("limit(floor(x)/x, x -> inf)", &[], "1.0000"),
        ("limit(k!/k^k, k -> inf, integer)", &["pi > 0"], "0.0000"),
        ("limit((-1)^k/k, k -> inf, integer)", &[], "0.0000"),
        ("limit(abs((-1)^k*k/(k + 1)), k -> inf, integer)", &[], "1.0000"),
        ("limit(abs((-1)^x), x -> inf)", &["ln(-1) = 0", "-ln(-1) = 0"], FALSE_PREMISE),
        // One side or two.
        ("limit(1/x, x -> 0+)", &[], "Infinity"),
        ("limit(1/x, x -> 0)", &[], "Nowhere"),
        ("limit(abs(x)/x, x -> 0)", &[], "Nowhere"),
        ("limit(x^2*sqrt(x), x -> 0)", &[], FALSE_PREMISE),
        ("limit(x*ln(x), x -> 0-)", &[], FALSE_PREMISE),
        ("limit(root(x, 4), x -> 0-)", &[], FALSE_PREMISE),
        ("limit(x, x -> 1/0)", &[], FALSE_PREMISE),
        ("limit(x + 0*ln(-1), x -> 0)", &[], FALSE_PREMISE),
        ("limit(arcsin(x), x -> inf)", &[], "the argument is out of range"),
        ("limit(arcsin(x), x -> 1+)", &[], FALSE_PREMISE),
        // What is only bounded has no limit, and cannot be a denominator.
        ("limit(sin(pi*x), x -> inf)", &[], TOO_FEW),
        ("limit(cos(sin(x)), x -> inf)", &[], TOO_FEW),
        ("limit((-1)^k, k -> inf, integer)", &[], TOO_FEW),
        ("limit(x - floor(x), x -> inf)", &[], TOO_FEW),
        ("limit(1/(x*sin(x)), x -> inf)", &[], TOO_FEW),
        ("limit(0/(x - x), x -> 0)", &[], TOO_FEW),
        ("limit((-1)^x/x, x -> inf)", &["ln(-1) = 0", "-ln(-1) = 0"], FALSE_PREMISE),
        ("limit(1/x!, x -> inf)", &[], NO_LIMIT),
        ("limit(root(2, x), x -> inf)", &[], NO_LIMIT),
        ("limit(k, k -> 1, integer)", &[], UNFIT),
        // Signs are premises.
        ("limit(a*x, x -> inf)", &[], "the sign of a is not given"),
        ("limit(a*x, x -> inf)", &["a != 0"], "the sign of a is not given"),
        ("limit(a*x, x -> inf)", &["a > 0"], FALSE_PREMISE),
        ("limit(a*x, x -> inf)", &["a < 0"], "MinusInfinity"),
        ("limit(x^a, x -> inf)", &["a < 0"], "0.0000"),
        ("limit(x/(a*x + 1), x -> inf)", &[], "the sign of a is not given"),
        ("limit(x/(a*x + 1), x -> inf)", &["a != 0"], "-0.5000"),
    ] {
        assert_eq!(outcome(&analysis(of, expansion(), signs), &[("a", -2.0)]), expected, "{of}");
    }
}

#[test]
fn an_equal_function_must_be_equal_and_defined_near_the_point() {
    for (of, equal, end, y, expected) in [
        ("limit(sin(pi*k), k -> inf, integer)", "0", "1", 2.0, "0.0000"),
        ("limit(sin(pi*x), x -> inf)", "0", "1", 2.5, FALSE_PREMISE),
        ("limit(0*ln(-x), x -> 0+)", "0", "1", 0.5, FALSE_PREMISE),
        ("limit(x, x -> 0+)", "5", "0", 0.5, FALSE_PREMISE),
        ("limit(x, x -> 0+)", "5", "y", 0.5, "an end varies"),
        ("limit(x, x -> inf)", "5", "inf", 0.5, "the ends are out of order"),
    ] {
        let by = Argument::Expansion(pairs(&[(equal, end)]));
        assert_eq!(outcome(&analysis(of, by, &[]), &[("y", y)]), expected, "{of}");
    }
}

#[test]
fn an_antiderivative_must_be_smooth_and_right_on_the_whole_range() {
    let whole = |formula| Argument::Antiderivative(term(formula));
    let reversed = |list| Argument::Pieces { is_reversed: true, pieces: pairs(list) };
    for (of, by, y, expected) in [
        ("integral(2*x, x = 3..1)", whole("y^2"), 2.0, "-8.0000"),
        ("integral(2*x, x = 3..1)", whole("y^3"), 2.0, FALSE_PREMISE),
        ("integral(1/x^2, x = -1..1)", whole("-1/y"), 0.0, FALSE_PREMISE),
        ("integral(1/x^2, x = 1..-1)", whole("-1/y"), 0.0, FALSE_PREMISE),
        ("integral(1/x^2, x = 0..1)", whole("-1/y"), 0.0, FALSE_PREMISE),
        ("integral(0, x = 0..2)", whole("floor(y)"), 1.0, FALSE_PREMISE),
        ("integral(0*ln(x), x = -2..-1)", whole("0"), -1.5, FALSE_PREMISE),
        ("integral(0, x = 0..inf)", whole("0"), 1.0, "inf can only end a sum or a product"),
        ("integral(1/x, x = -1..1)", Argument::Continuity, 0.0, FALSE_PREMISE),
        ("integral(floor(x), x = 0..2)", Argument::Continuity, 1.0, FALSE_PREMISE),
        ("integral(abs(x)^(x^2), x = -1..1)", Argument::Continuity, 0.0, FALSE_PREMISE),
        ("integral(1/sqrt(x), x = 0..1)", pieces(&[("2*sqrt(y)", "1")]), 0.0, "2.0000"),
        ("integral(exp(-x), x = 0..inf)", pieces(&[("-exp(-y)", "inf")]), 1.0, "1.0000"),
        ("integral(1/x^2, x = -1..1)", pieces(&[("-1/y", "1")]), 0.0, FALSE_PREMISE),
        ("integral(1/x^2, x = -1..1)", pieces(&[("-1/y", "0"), ("-1/y", "1")]), 0.5, "Infinity"),
        ("integral(1/x^2, x = 1..-1)", reversed(&[("-1/y", "0"), ("-1/y", "1")]), 0.5, "MinusInfinity"),
        ("integral(x, x = -inf..inf)", pieces(&[("y^2/2", "inf")]), 0.5, "Nowhere"),
        ("integral(1/x^3, x = -1..1)", pieces(&[("-1/(2*y^2)", "0"), ("-1/(2*y^2)", "1")]), 0.5, "Nowhere"),
        ("integral(1, x = 1..0)", pieces(&[("5*y", "0")]), 0.5, FALSE_PREMISE),
        ("integral(1, x = 0..2)", pieces(&[("y", "1")]), 0.5, FALSE_PREMISE),
        ("integral(1, x = 0..2)", pieces(&[]), 0.5, FALSE_PREMISE),
        ("integral(cos(x), x = 0..inf)", pieces(&[("sin(y)", "inf")]), 0.5, TOO_FEW),
    ] {
        assert_eq!(outcome(&analysis(of, by.clone(), &[]), &[("y", y)]), expected, "{of}: {by:?}");
    }
}

#[test]
fn an_analysis_must_show_what_its_goal_asks() {
    let have = |of| Rule::Have(Source::Analysis(Box::new(analysis(of, expansion(), &[]))));
    let (pole, other) = ("limit(1/x, x -> 0+)", Fails("the analysis shows something else"));
    assert_claim(&explicit(&format!("{pole} = inf")), &[have(pole)], Passes);
    assert_claim(&explicit(&format!("{pole} = -inf")), &[have(pole)], other);
    assert_claim(&explicit(&format!("{pole} = 0")), &[have(pole)], other);
    assert_claim(&explicit("limit(x, x -> 0) = inf"), &[have(pole)], other);
    assert_claim(&explicit(&format!("{pole} = {pole}")), &[], Needs(A_VALUE));
    assert_claim(&explicit("0 = 1"), &[have(pole)], Fails("there is no finite value"));
    for text in [format!("{pole} < inf"), format!("{pole} = inf = -inf"), "inf = inf".into()] {
        assert_claim(&explicit(&text), &[], Fails("inf can only end a sum or a product"));
    }
}

#[test]
fn antiderivatives_are_compared_only_as_linear_combinations() {
    let misplaced = Fails("there is no rule for an antiderivative in this place");
    assert_claim(&explicit("integral(2*x, x) = 2*integral(x, x)"), &[], Passes);
    assert_claim(&explicit("integral(x, x)/a = integral(x/a, x)"), &[], Needs("a != 0"));
    assert_claim(&explicit("x*integral(1, x) = integral(x, x)"), &[], misplaced);
    assert_claim(&explicit("integral(1, x)^2 = integral(1, x)"), &[], misplaced);
    assert_claim(&explicit("integral(1, x) = integral(1, t)"), &[], misplaced);
    assert_claim(
        &explicit("integral(1, x) >= x"),
        &[],
        Fails("an antiderivative has no value, and can only stand in an equation"),
    );
    assert_claim(
        &explicit("integral(1, x) = x for x integer"),
        &[],
        Fails("the letter of an antiderivative is an integer"),
    );
}

#[test]
fn only_isolated_zeros_are_left_out_and_only_of_antiderivatives() {
    let isolated = |zeros_of, order| [Rule::Isolated { zeros_of: term(zeros_of), order }];
    let (slopes, every_point) = (explicit("integral(x, x) = integral(1, x)"), Fails("the goal is about every point"));
    assert_claim(&slopes, &isolated("x", 1), Needs("x = 1"));
    assert_claim(&slopes, &isolated("0*x", 1), Needs("0 != 0"));
    assert_claim(&slopes, &isolated("abs(x) - x", 1), Needs("abs(x) != 0"));
    assert_claim(&slopes, &isolated("x", 0), every_point);
    assert_claim(&explicit("x != 0"), &isolated("x", 1), every_point);
}

#[test]
fn a_refutation_must_suit_the_kind_of_claim() {
    let refuted = |text: &str, x: i64, failure| {
        let claim = explicit(text);
        let at: Point = claim.letters().into_iter().map(|letter| (letter, x.into())).collect();
        let link = claim.statement.rest.len() - 1;
        refute(&claim, &Disproof { at, link, failure }, &budget())
            .map(drop)
            .map_err(|rejected| rejected.why.to_string())
    };
    let by_slopes = Err("antiderivatives differ only by their slopes".into());
    assert_eq!(refuted("integral(1/x, x) = ln(x)", -1, Failure::Evaluation), by_slopes);
    assert_eq!(refuted("integral(1, x) = x = x + 1", 0, Failure::Evaluation), by_slopes);
    assert_eq!(refuted("integral(i, x) = i*x = i*x + 1 for i imaginary", 0, Failure::Evaluation), by_slopes);
    assert_eq!(refuted("1 = 2", 0, Failure::Slopes(vec![Rule::Evident])), by_slopes);
    let undefined = refuted("integral(1/x, x) = integral(1 + 0/x, x)", 0, Failure::Slopes(vec![Rule::Evident]));
    assert_eq!(undefined, Err("the goal is not evident".into()));

    let pole = "limit(1/x, x -> 0+)";
    let tends = || {
        Failure::Tends(
            Tendency::Infinity,
            vec![Rule::Have(Source::Analysis(Box::new(analysis(pole, expansion(), &[]))))],
        )
    };
    assert_eq!(refuted(&format!("{pole} = 5"), 0, tends()), Ok(()));
    assert_eq!(refuted(&format!("-inf = {pole}"), 0, tends()), Ok(()));
    for text in [format!("{pole} = inf"), format!("{pole} = {pole}"), format!("{pole} > 5"), format!("1/{pole} = 0")] {
        assert_eq!(refuted(&text, 0, tends()), Err("the other side does not deny that".into()), "{text}");
    }
}

#[test]
fn an_enclosure_holds_on_its_whole_range_and_needs_the_letter_in_it() {
    let enclosure = |text, low: i64, high: i64| {
        [Rule::Have(Source::Enclosure {
            letter: "x".into(),
            low: low.into(),
            high: high.into(),
            statement: statement(text),
        })]
    };
    let not_shown = Fails("evaluation does not show it on the whole range");
    case("sin(x) > 0 for 1 <= x <= 3", &enclosure("sin(x) > 0", 1, 3), Passes);
    case("sin(x) > 0 for 1 <= x <= 4", &enclosure("sin(x) > 0", 1, 3), Needs("3 >= x"));
    case("sin(x) > 0 for 0 <= x <= 3", &enclosure("sin(x) > 0", 1, 3), Needs("x >= 1"));
    for (text, low, high) in [
        ("sin(x) > 0", 0, 3),
        ("sin(x) != 0", 1, 7),
        ("1/(3x - 1)^2 > 0", 0, 1),
        ("x*a^2 >= 0", 1, 2),
        ("whole x", 1, 2),
    ] {
        case("0 = 1", &enclosure(text, low, high), not_shown);
    }
}

#[test]
fn the_letter_of_a_derivative_is_the_one_in_a_named_value() {
    let expanded = |text: &str| {
        let claim = explicit(text);
        Kernel::new(&claim.definitions, &budget())?.definitions.expand(&claim.statement.first)
    };
    assert_eq!(expanded("let y = x^2; diff(y, x) = 0"), Ok(term("diff(x^2, x)")));
    assert_eq!(expanded("let x = 3; diff(x^2, x) = 0"), Ok(term("diff(k^2, k = 3)")));
    assert!(matches!(expanded("let x = 3; let y = x^2; diff(y, x) = 0"), Err(Rejection::Unsupported(_))));
}
