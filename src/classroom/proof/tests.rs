use itertools::Itertools;

use super::{MarkedProof, ProofError, Verdict, mark_proof};
use crate::explain::{Derivation, Language, Method, Part, explain};
use crate::output::print;
use crate::output::render;
use crate::read;
use crate::terms::slips::slips;
use crate::trusted::budget::Budget;
use crate::trusted::expr::Relation;
use crate::trusted::limits;

fn mark(text: &str) -> MarkedProof {
    mark_proof(text, Language::English, &Budget::default()).expect("a proof")
}

/// Each proof of a file, after the words of its label.
fn labelled(file: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let cases = file.split("\n=== ").skip(1).filter_map(|case| case.split_once('\n'));
    cases.map(|(label, proof)| (label.split_whitespace().collect(), proof))
}

fn assert_marked_as_labelled(file: &str) {
    let mismatch = |(label, proof): (Vec<&str>, &str)| {
        let marked = mark(proof);
        let fault = marked.fault.as_ref();
        let line = fault.and_then(|fault| fault.line).map_or("-".into(), |line| line.to_string());
        let found = [marked.verdict().name(), &line, fault.map_or("", |fault| fault.kind.name())];
        (!found.starts_with(&label)).then(|| format!("{proof}\nlabelled {label:?}, but marked {}", marked.json()))
    };
    assert!(labelled(file).count() > 5);
    let mismatches = labelled(file).filter_map(mismatch).join("\n\n");
    assert!(mismatches.is_empty(), "{mismatches}");
}

const SOUND: &str = include_str!("../../../tests/proofs/sound.txt");

#[test]
fn sound_proofs_are_sound() {
    assert_marked_as_labelled(SOUND);
}

#[test]
fn flawed_proofs_have_their_first_bad_line_named() {
    assert_marked_as_labelled(include_str!("../../../tests/proofs/flawed.txt"));
}

#[test]
fn leaps_and_unread_lines_go_to_review() {
    assert_marked_as_labelled(include_str!("../../../tests/proofs/review.txt"));
}

#[test]
fn equations_expressions_and_other_frames_are_marked() {
    assert_marked_as_labelled(include_str!("../../../tests/proofs/working.txt"));
}

/// The mark of each line, with the slip that it follows from.
fn line_marks(text: &str) -> String {
    let shown = |line: &super::marks::MarkedLine| {
        let mark = line.mark.map_or("-", |mark| mark.name());
        line.follows_from.map_or(mark.into(), |slip| format!("{mark}({slip})"))
    };
    mark(text).lines.iter().map(shown).join(" ")
}

#[test]
fn marking_carries_on_after_a_slip() {
    assert_eq!(line_marks("Solve 5x - 3 = 2x + 9\n3x - 3 = 9\n3x = 6\nx = 2"), "- tick cross tick(3)");
    assert_eq!(line_marks("Solve 5x - 3 = 2x + 9\n3x = 6\nx = 3"), "- cross cross");
    assert_eq!(line_marks("Expand (x + 2)^2 + x\n= x^2 + 2x + 4 + x\n= x^2 + 3x + 4"), "- cross tick(2)");
}

#[test]
fn no_fault_is_certain_while_a_line_is_unread() {
    let text = "Solve 5x - 3 = 2x + 9\n3x = 6\nx = 6 @ 3";
    assert_eq!((mark(text).verdict(), line_marks(text)), (Verdict::Review, "- query query".into()));
}

#[test]
fn a_cross_gives_a_number_and_the_line_as_it_should_be_in_both_languages() {
    let fault = |language| {
        let marked = mark_proof("Solve 2x - 5 = 9\n2x = 4\nx = 2", language, &Budget::default()).expect("working");
        marked.fault.expect("a slip").message.plain()
    };
    assert_eq!(
        fault(Language::English),
        "x = 7 fits line 1, but not this one. This says 14 = 4. The line should be 2x = 14."
    );
    assert!(fault(Language::French).ends_with("La ligne devrait être 2x = 14."));
}

const OWN_CLAIMS: [&str; 8] = [
    "1^2 + 2^2 + ... + n^2 = n(n+1)(2n+1)/6",
    "sum(k 2^k, k = 1..n) = (n-1) 2^(n+1) + 2",
    "sum(r^k, k = 0..n) = (r^(n+1) - 1)/(r - 1)",
    "prod(1 - 1/k^2, k = 2..n) = (n+1)/(2n)",
    "7 | 8^n - 1",
    "6 | n^3 - n",
    "2^n > n^2 for n >= 5",
    "let a(0) = 2; let a(1) = 3; let a(n+2) = 3a(n+1) - 2a(n); a(n) = 2^n + 1 for n >= 0",
];

fn own_proof(claim: &str, language: Language) -> Derivation {
    let claim = read::claim(claim).expect("a claim").value;
    explain(&claim, Some(Method::Induction), language, &Budget::default()).expect("induction applies")
}

fn printed(derivation: &Derivation) -> String {
    render::text(&derivation.page(), render::Colour::Plain)
}

#[test]
fn our_own_inductions_are_sound_in_both_languages() {
    for (claim, language) in OWN_CLAIMS.into_iter().cartesian_product([Language::English, Language::French]) {
        let text = printed(&own_proof(claim, language));
        let marked = mark(&text);
        assert_eq!(marked.verdict(), Verdict::Sound, "{text}\n{}", marked.json());
    }
}

#[test]
fn a_spoiled_line_of_our_own_induction_is_named() {
    let mut spoiled_lines = 0;
    for (claim, language) in OWN_CLAIMS.into_iter().zip([Language::English, Language::French].into_iter().cycle()) {
        let derivation = own_proof(claim, language);
        for (position, step) in derivation.steps().enumerate() {
            let link = step.theorem.as_ref().and_then(|theorem| theorem.claim().statement.as_link());
            let Some((_, Relation::Eq, right)) = link.filter(|link| step.shown.right == link.2.into()) else {
                continue;
            };
            let Some(slip) = slips(right, 1).pop().filter(|_| !right.is_closed()) else { continue };
            let mut spoiled = derivation.clone();
            let steps = spoiled
                .parts
                .iter_mut()
                .flat_map(|part| if let Part::Working(steps) = part { steps.as_mut_slice() } else { &mut [] });
            steps.skip(position).take(1).for_each(|step| step.shown.right = (&slip).into());
            let (text, original) = (printed(&spoiled), printed(&derivation));
            let words = |line: &str| line.split_whitespace().join(" ");
            let changed = text.lines().zip(original.lines()).position(|(new, old)| words(new) != words(old));
            let named = mark(&text).fault.and_then(|fault| fault.line);
            assert_eq!(named, changed.map(|at| at + 1), "{} in\n{text}", print::text(&slip));
            spoiled_lines += 1;
        }
    }
    assert!(spoiled_lines > 25, "{spoiled_lines}");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let proof = "Prove 2^n > n for n >= 1\n\nn = 1: 2 > 1\nAssume 2^k > k\n2^(k+1) > 2k > k + 1\nSo true for all n.";
    assert_eq!(mark(proof).json()["first_bad_line"], 5);
    for saved in [proof.replace('\n', "\r\n"), proof.replace('\n', "\r"), format!("\u{feff}{proof}")] {
        assert_eq!(mark(&saved).json(), mark(proof).json());
    }
}

#[test]
fn a_proof_that_is_cut_off_is_marked_without_a_panic() {
    for (_, proof) in labelled(SOUND).step_by(4) {
        for (end, _) in proof.char_indices().skip(10).step_by(61) {
            let marked = mark_proof(&proof[..end], Language::English, &Budget::steps(200_000)).expect("a proof");
            assert!(marked.verdict() != Verdict::Sound || end * 2 > proof.len(), "{}", &proof[..end]);
        }
    }
}

#[test]
fn a_spent_budget_gives_review() {
    let (_, proof) = labelled(SOUND).next().expect("a proof");
    assert_eq!(
        mark_proof(proof, Language::English, &Budget::steps(50)).map(|marked| marked.verdict()),
        Ok(Verdict::Review)
    );
}

#[test]
fn texts_past_the_limits_are_refused() {
    let refusal = |text: &str| mark_proof(text, Language::English, &Budget::default()).err();
    assert_eq!(refusal(" \n"), Some(ProofError::Empty));
    assert_eq!(refusal(&"x\n".repeat(limits::PROOF_CHARS)), Some(ProofError::TooLong));
    assert_eq!(refusal(&format!("x\n{}", "y".repeat(limits::PROOF_LINE_CHARS + 1))), Some(ProofError::LineTooLong(2)));
}
