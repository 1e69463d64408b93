use itertools::Itertools;

use super::{Options, Worksheet, worksheet};
use crate::classroom::mark_proof;
use crate::explain::Language;
use crate::output::render;
use crate::prove::{self, Verdict};
use crate::read;
use crate::trusted::budget::Budget;

const SPEC: &str = include_str!("../../../docs/examples/sums.sissa");

fn made(text: &str, variants: usize, seed: u64) -> Worksheet {
    worksheet(text, Options { variants, seed, language: Language::English }, Budget::default).expect("a worksheet")
}

#[test]
fn every_variant_is_different_and_reads_back_as_a_theorem() {
    let sheet = made(SPEC, 3, 1);
    assert_eq!((&sheet.problems, &sheet.repeats), (&Vec::new(), &Vec::new()));
    let claims = sheet.json().iter().filter_map(|object| object["claim"].as_str().map(String::from)).collect_vec();
    assert_eq!(claims.iter().unique().count(), 18);
    for claim in claims {
        let outcome = prove::decide(&read::claim(&claim).expect("it reads back").value, &Budget::default());
        assert!(matches!(outcome.verdict, Verdict::Proved(_)), "{claim}");
    }
}

#[test]
fn variants_of_a_question_come_out_as_nicely() {
    let sheet = made("Factorise x^2 + 5x + 6\nSolve 3x + 5 = 20\nSimplify (x^2 - 9)/(x + 3)", 4, 1);
    assert_eq!((&sheet.problems, &sheet.repeats), (&Vec::new(), &Vec::new()));
    for object in sheet.json() {
        let (answer, question) = (object["solution"]["answer"].to_string(), object["question"].to_string());
        assert!(!answer.contains('/') && !answer.contains('^'), "{question} has the answer {answer}");
        assert_eq!(question.contains('≠'), object["task"] == "simplify", "{question}");
    }
}

#[test]
fn the_seed_decides_the_variants() {
    let drawn = |seed| made("find: sum(a k + b, k = 1..n) with a in 2..60, b in 1..90", 2, seed).json();
    assert_eq!(drawn(7), drawn(7));
    assert_ne!(drawn(7), drawn(8));
}

#[test]
fn the_exercises_do_not_give_the_answers_away() {
    let sheet = made("find: 1 + 8 + 27 + ... + n^3", 1, 0);
    let has_answer = |page| render::text(&page, render::Colour::Plain).contains("n²(n+1)²/4");
    assert!(has_answer(sheet.key()) && !has_answer(sheet.exercises()));
}

#[test]
fn the_marker_finds_the_error_that_was_planted() {
    for exercise in made("spot: 1 + 3 + 5 + ... + (2n-1) = n^2\nspot: 4 | 5^n - 1", 3, 2).variants.iter().flatten() {
        let spoiled = exercise.spoiled().expect("a spoiled proof");
        let text = render::text(&spoiled.derivation.page(), render::Colour::Plain);
        let line = mark_proof(&text, Language::English, &Budget::default())
            .expect("a proof")
            .fault
            .and_then(|fault| fault.line);
        let planted =
            crate::output::print::text(&spoiled.derivation.steps().nth(spoiled.step).expect("a step").shown.right);
        assert!(line.and_then(|line| text.lines().nth(line - 1)).is_some_and(|line| line.contains(&planted)), "{text}");
    }
}

#[test]
fn a_bad_line_is_reported_and_loses_no_other() {
    let sheet =
        made("prove: 1 + 2 + ... + n = n^2\nprove: (n\nfind: sum(k, k = 1..n) with a in 1..3\n2 | n^2 + n", 1, 0);
    let problems = sheet.problems.iter().map(ToString::to_string).collect_vec();
    assert_eq!(
        [&problems[0], &problems[2]],
        ["line 1: the claim is false at n = 2", "line 3: the formula has no letter a"]
    );
    assert_eq!((problems.len(), sheet.json().len()), (3, 1));
}

#[test]
fn too_few_variants_are_owned_up_to() {
    let sheet = made("find: sum(a k, k = 1..n) with a in 2..3", 3, 0);
    assert_eq!(sheet.repeats[0].to_string(), "line 1: only 2 of 3 variants differ");
    assert_eq!(sheet.json().len(), 3);
}
