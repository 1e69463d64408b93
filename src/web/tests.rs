use serde_json::{Value as Json, json};

use crate::trusted::budget::Budget;

fn ask_about(request: &Json, file: &str) -> Json {
    super::reply(&request.to_string(), file.as_bytes(), &|_| Budget::default(), &|_, _| {})
}

fn formula(text: &str, method: &str) -> Json {
    ask_about(&json!({"job": "formula", "text": text, "method": method, "language": "en"}), "")
}

fn book(files: &[(&str, &str)]) -> Json {
    let listed: Vec<_> = files.iter().map(|(name, text)| json!({"name": name, "size": text.len()})).collect();
    ask_about(&json!({"job": "document", "files": listed}), &files.iter().map(|(_, text)| *text).collect::<String>())
}

#[test]
fn a_method_that_does_not_apply_gives_way_to_the_usual_one() {
    let claim = "1 + 2 + ... + n = n(n+1)/2";
    assert_eq!(formula(claim, "pairing")["method"], "pairing");
    let card = formula(claim, "binet");
    assert_eq!(card["method"], formula(claim, "")["method"]);
    assert!(card["details"].as_str().unwrap().contains("does not apply"));
}

#[test]
fn a_plot_holds_both_sides_inside_the_domain() {
    let plot = &formula("1 + 2 + ... + n = n^2", "")["plot"];
    assert_eq!(plot["at"], 2.0);
    assert_eq!(plot["points"][0], json!([1.0, 1.0, 1.0]));
    assert_eq!(plot["points"][3], json!([4.0, 10.0, 16.0]));
    assert_eq!(formula("4 | n^2 + n", "")["plot"]["points"][0], json!([1.0, 2.0, 0.0]));
    assert_eq!(formula("Prove that (x + 1)^2 = x^2 + 1", "")["plot"]["discrete"], false);
    assert_eq!(formula("2 + 2 = 5", "")["plot"], Json::Null);
}

#[test]
fn what_is_offered_next_is_proved() {
    for text in ["1 + 4 + 9 + ... + n^2 = n(n+1)(2n-1)/6", "2^n > n^2", "sum(k 2^k, k = 1..n)"] {
        let offer = &formula(text, "")["advice"];
        assert_eq!(formula(offer["text"].as_str().unwrap(), "")["verdict"], "proved", "{text}");
    }
}

#[test]
fn a_bare_formula_is_solved_unless_it_reads_as_a_claim() {
    for text in ["3n + 1 = 7", "x^2 < 4", "x + y = 3 and x - y = 1"] {
        assert!(formula(text, "")["subject"].as_str().unwrap().contains("Answer"), "{text}");
    }
    for (text, verdict) in
        [("(a + b)^2 = a^2 + b^2", "refuted"), ("2^n > n^2", "refuted"), ("2(x + 1) = 2x + 2", "proved")]
    {
        let card = formula(text, "");
        assert!(card["verdict"] == verdict && !card["subject"].as_str().unwrap().contains("Answer"), "{text}");
    }
}

#[test]
fn a_fault_is_cut_out_of_its_text_by_characters() {
    assert_eq!(formula("2² + § = 5", "")["fault"]["place"], json!(["2² + ", "§", " = 5"]));
}

#[test]
fn a_bad_request_is_a_fault() {
    for request in [json!(null), json!({"job": "fly"}), json!({"job": "gallery", "cells": 99})] {
        assert!(ask_about(&request, "")["fault"]["message"].is_string(), "{request}");
    }
}

#[test]
fn a_bad_line_of_a_list_loses_no_other() {
    let card = book(&[("a.SISSA", "1 + 1 = 2\n1 + = 2\n2 + 2 = 5\n")]);
    let subject = card["subject"].as_str().unwrap();
    assert!(["1 proved", "1 refuted", "1 error"].iter().all(|count| subject.contains(count)), "{subject}");
}

#[test]
fn the_library_is_offered_whole() {
    let topics = ask_about(&json!({"job": "library"}), "");
    for (topic, offered) in crate::commands::LIBRARY.iter().zip(topics["topics"].as_array().unwrap()) {
        assert_eq!(offered["formulas"].as_array().unwrap().len(), crate::read::spec(topic.text).len());
    }
}
