use itertools::Itertools;

use super::form::Form;
use super::{Answer, Solution, Task, answer, read, solve};
use crate::commands::Verdict;
use crate::output::render::{self, Colour};
use crate::output::wording::Language;
use crate::terms::decimal::Precision;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Formula};

fn solution(text: &str) -> Solution {
    let question = read(text).unwrap_or_else(|fault| panic!("{text}: {}", fault.message));
    solve(&question, question.language, &Budget::default())
}

/// The page, once it is seen to have a proved answer and no blemish.
fn handout(text: &str) -> String {
    let question = read(text).unwrap_or_else(|fault| panic!("{text}: {}", fault.message));
    let report = answer(&question, question.language, &Budget::default()).expect("an answer");
    let page = render::text(&report.page, Colour::Plain);
    assert_eq!(report.verdict, Verdict::Proved, "{page}");
    for blemish in ["+ −", "− −", "#", "{", "}", "*", "by computer"] {
        assert!(!page.contains(blemish), "`{blemish}` in\n{page}");
    }
    for step in report.json[0]["steps"].as_array().expect("steps") {
        let goes_on = step["text"].as_str().is_some_and(|text| text.starts_with('='));
        assert!(!goes_on || step["claim"].is_string(), "a line is not proved in\n{page}");
        let claim = step["claim"].as_str().map(|claim| (claim, claim.parse::<Claim<Formula>>()));
        assert!(claim.as_ref().is_none_or(|(_, parsed)| parsed.is_ok()), "{claim:?} does not read back");
    }
    page
}

/// Each paragraph of the file is a topic's name, and then its questions.
#[test]
fn the_working_of_each_topic() {
    for topic in include_str!("topics.txt").split("\n\n") {
        let (name, questions) = topic.split_once('\n').expect("a name and questions");
        let pages = questions.lines().map(handout).join(&format!("\n{}\n\n", "─".repeat(80)));
        insta::with_settings!({snapshot_path => "../../../snapshots/solve", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, pages);
        });
    }
}

#[test]
fn questions_get_these_answers() {
    let rows = include_str!("answers.txt").lines().filter_map(|row| row.split_once(" ;; "));
    let wrong = rows.filter_map(|(question, expected)| {
        let found = solution(question).json()["answer"].as_str().unwrap_or("none").to_owned();
        (found != expected).then(|| format!("{question} ;; {found}"))
    });
    assert_eq!(wrong.collect_vec(), Vec::<String>::new());
}

#[test]
fn what_is_not_wholly_understood_is_refused() {
    for text in [
        "",
        "Solve",
        "Ann has 3 apples and buys 5 more. How many has she now?",
        "A train goes 60 km in 2 hours. Solve 2x = 60",
        "Find the area of a circle of radius 3",
        "Factorise x^2 - 1 and hence solve x^2 = 1",
        "Solve x^2 = 4 graphically",
        "Write 2x + 2",
        "Solve 2x + 3y = 6",
        "Find the nth term of 1, 2",
        "Simplify 2x on the interval [0, 1]",
    ] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn the_parts_of_a_question_are_read() {
    let question = read("Q2 (b) Résoudre x² + 2x = 5 à l'aide du discriminant. (4 points)").expect("a question");
    assert_eq!((question.task, question.marks, question.language), (Task::Solve, Some(4), Language::French));
    assert_eq!(question.method, Some(super::Technique::QuadraticFormula));
    let fault = read("Expand $(x + 1)(x ? 2)$").expect_err("a fault");
    assert_eq!(fault.span.map(|span| span.start), Some(18));
}

#[test]
fn no_part_of_a_question_panics() {
    let text = "1. Given that f(x) = é², find ∫₀¹ f dx in the form a√b using the substitution u = x, for ]0 ; 1[ to 2 d.p. [3]";
    let places = text.char_indices().map(|(place, _)| place).collect_vec();
    for (start, end) in
        places.iter().step_by(7).cartesian_product(places.iter().step_by(5)).filter(|(start, end)| start < end)
    {
        let span = read(&text[*start..*end]).err().and_then(|fault| fault.span);
        assert!(span.is_none_or(|span| text[*start..*end].get(span).is_some()), "{}", &text[*start..*end]);
    }
}

#[test]
fn a_named_method_is_used_or_owned_up_to() {
    let method = |text| solution(text).json()["method"].clone();
    assert_eq!(method("Solve x^2 - 5x + 6 = 0"), "factorising");
    assert_eq!(method("Solve x^2 - 5x + 6 = 0 using the quadratic formula"), "quadratic-formula");
    assert_eq!(method("Solve x + y = 3 and x - y = 1 by substitution"), "substitution");
    assert!(handout("Solve x^2 - 2x - 1 = 0 by factorising").contains("the working is not by factorising"));
    assert!(handout("Prove by induction that sum(1/(r(r+1)), r = 1..n) = n/(n+1)").contains("Base case"));
}

#[test]
fn conditions_that_nothing_meets_prove_nothing() {
    assert!(solution("Simplify x + x, where x > 1 and x < 0").answer.is_none());
    assert!(solution("Simplify ln(x) + ln(-x)").answer.is_none());
    assert!(
        matches!(solution("Solve x^2 = 4 for x > 5").answer, Some(Answer::Solutions(Formula::Or(none))) if none.is_empty())
    );
}

#[test]
fn forms_are_told_apart() {
    let two_places = Form::Rounded(Precision::Places(2));
    for (form, finished, unfinished) in [
        (Form::Simplest, "2/3", &["4/6", "1/3 + 1/3", "2/3 * 1"][..]),
        (Form::Simplest, "2sqrt(3)", &["sqrt(12)", "sqrt(3) + sqrt(3)", "sqrt(2)sqrt(6)"]),
        (Form::Simplest, "(x + 1)/(x - 2)", &["(2x + 2)/(2x - 4)", "(x^2 - 1)/((x - 1)(x - 2))"]),
        (Form::Expanded, "x^2 + 3x + 2", &["(x + 1)(x + 2)", "x^2 + x + 2x + 2", "x(x + 3) + 2"]),
        (Form::Factorised, "2(x - 1)(x + 1)", &["2(x^2 - 1)", "(2x - 2)(x + 1)", "2x^2 - 2"]),
        (Form::PrimeFactors, "2^2 * 3", &["4 * 3", "12"]),
        (Form::SingleFraction, "(2x + 1)/(x(x + 1))", &["1/x + 1/(x + 1)"]),
        (Form::PartialFractions, "1/x + 1/(x + 1)^2", &["(2x + 1)/(x^2 + x)", "x/(x + 1)^2"]),
        (Form::CompletedSquare, "2(x + 1)^2 - 3", &["2x^2 + 4x - 1", "2(x + 1)^2 - 2 - 1"]),
        (Form::RationalDenominator, "sqrt(2)/2", &["1/sqrt(2)", "sqrt(1/2)"]),
        (Form::PositivePowers, "1/x^2", &["x^(-2)", "x/x^3"]),
        (Form::Scientific, "1.2 * 10^4", &["12 * 10^3", "12000"]),
        (two_places, "3.10", &["3.1", "3.104"]),
    ] {
        let holds = |text| {
            form.holds(
                &crate::read::expression_in(text, &Default::default()).expect("it reads").value,
                &Budget::default(),
            )
        };
        assert!(holds(finished), "{finished} is {form:?}");
        unfinished.iter().for_each(|text| assert!(!holds(text), "{text} is not {form:?}"));
    }
}

#[test]
fn no_result_is_cited_to_prove_itself() {
    for (claim, law) in [
        ("Show that C(n,k) + C(n,k+1) = C(n+1,k+1)", "Pascal"),
        ("Show that sin(x)^2 + cos(x)^2 = 1", "Pythagorean"),
        ("Show that sin(2x) = 2sin(x)cos(x)", "double-angle"),
    ] {
        assert!(!handout(claim).contains(law), "{}", handout(claim));
    }
}
