//! `certify`, `recheck` and `lean`. Lean itself is run by `.ci/lean`.

use std::path::Path;

use super::{Run, sissa, sissa_in};

fn recheck(input: &[u8]) -> Run {
    sissa_in(Path::new("."), &["recheck", "-", "--format", "json"], input)
}

#[test]
fn recheck_accepts_the_certificates_of_the_library() {
    let proved = sissa(&["check", "--format", "json"]).objects();
    let proved: Vec<_> = proved.iter().filter(|answer| answer["verdict"] == "proved").collect();
    let run = recheck(sissa(&["certify"]).stdout.as_bytes());
    assert_eq!((run.code, run.objects().len()), (0, proved.len()));
}

#[test]
fn only_proved_claims_get_a_certificate() {
    let run = sissa(&["certify", "1 + 1 = 3", "1 + 1 = 2", "polyominoes(4) = 5"]);
    assert_eq!((run.code, run.objects().len()), (1, 1));
    assert!(run.stderr.contains("no certificate: 1 + 1 = 3\n  refuted") && run.stderr.contains("enumeration"));
    assert_eq!(sissa(&["certify", "polyominoes(4) = 5"]).code, 3);
    let unreadable = sissa(&["certify", "1 + = 2", "--format", "json"]);
    assert_eq!((unreadable.code, unreadable.stdout.as_str()), (2, ""));
}

#[test]
fn one_bad_line_loses_no_other() {
    let good = sissa(&["certify", "6 | n^3 - n"]).stdout;
    let file = ["\u{feff}", &good, "\r\n", &good[..90], "\n", &good.replace("6 |", "12 |"), &good].concat();
    let run = recheck(file.as_bytes());
    let answers = run.objects();
    let verdicts: Vec<_> =
        answers.iter().map(|it| (it["line"].as_u64().unwrap(), it["verdict"].as_str().unwrap())).collect();
    assert_eq!((run.code, verdicts), (2, vec![(1, "proved"), (3, "error"), (4, "error"), (5, "proved")]));
    assert!(answers[2]["step"].is_u64() && answers[2]["reading"].is_null());
}

#[test]
fn an_empty_file_is_no_success() {
    assert_eq!(recheck(b"\n").code, 2);
}

#[test]
fn every_way_to_a_lean_proof_is_open() {
    let run = sissa(&["lean", "tests/lean/claims.sissa", "--timeout", "120"]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_claim_with_no_lean_form_loses_no_other() {
    let run = sissa(&["lean", "pi > 3", "2^n > n"]);
    assert!(run.stdout.contains("theorem claim_2") && !run.stdout.contains("theorem claim_1"));
    assert!(run.code == 3 && run.stderr.starts_with("not exported: pi > 3"));
}

#[test]
fn no_lean_file_is_written_without_a_theorem() {
    let folder = tempfile::tempdir().unwrap();
    let run = sissa_in(folder.path(), &["lean", "1 + 1 = 3", "--output", "False.lean"], b"");
    assert!(run.code == 1 && !folder.path().join("False.lean").exists());
}

#[test]
fn a_false_condition_cannot_pass_for_a_proviso() {
    let forged = r#"{"format":"sissa-certificate","version":1,"claim":"1 = 2 for 1 = 2","provided":["1 = 2"],"terms":[],"steps":["evident"]}"#;
    let run = crate::sissa_in(std::path::Path::new("."), &["recheck", "-"], forged.as_bytes());
    assert!(run.code != 0 && run.stdout.contains("compares no letter"), "{}{}", run.stdout, run.stderr);
}
