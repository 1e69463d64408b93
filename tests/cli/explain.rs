//! `sissa explain`

use super::sissa;

#[test]
fn the_last_step_in_json_is_the_claim() {
    let run = sissa(&["explain", "1 + 3 + 5 + ... + (2n-1) = n^2", "--format", "json"]);
    let answer = &run.objects()[0];
    assert_eq!((run.code, answer["method"].as_str()), (0, Some("induction")));
    assert_eq!(
        answer["steps"].as_array().and_then(|steps| steps.last()).map(|step| &step["claim"]),
        Some(&answer["reading"])
    );
}

#[test]
fn a_false_claim_exits_as_check_does() {
    let run = sissa(&["explain", "1 + 2 + ... + n = n(n+1)/3", "--format", "json"]);
    assert_eq!((run.code, run.objects()[0]["counterexample"]["at"]["n"].as_str()), (1, Some("1")));
}

#[test]
fn a_bad_claim_hides_no_other() {
    let run = sissa(&["explain", "1 + = 2", "2 + 2 = 4"]);
    assert_eq!(run.code, 2);
    assert!(run.stdout.contains("Hence 2 + 2 = 4."));
}

#[test]
fn an_unknown_method_or_language_lists_the_known_ones() {
    assert!(sissa(&["explain", "1 = 1", "--method", "magic"]).stderr.contains("the methods are induction, "));
    assert!(sissa(&["explain", "1 = 1", "--lang", "de"]).stderr.contains("the languages are en and fr"));
}

#[test]
fn an_enumerated_count_is_not_taken_for_an_unknown_sequence() {
    let run = sissa(&["explain", "polyominoes(5) = 12", "--format", "json"]);
    assert_eq!((run.code, run.objects()[0]["verdict"].as_str()), (0, Some("computed")));
}
