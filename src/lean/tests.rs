//! What the theorems state. That Lean accepts their proofs is checked by `.ci/lean`.

use itertools::Itertools;

use super::{PRELUDE, comment, theorems};
use crate::commands;
use crate::read;
use crate::trusted::budget::Budget;

fn exported(claim: &str) -> Result<String, String> {
    let budget = Budget::default();
    theorems(1, None, &commands::check(&read::claim(claim).unwrap(), &budget), &budget)
}

/// The theorems on one line, less their proofs.
fn stated(claim: &str) -> String {
    let text = exported(claim).unwrap();
    let statements = text.split("theorem ").skip(1).map(|theorem| theorem.split(" := by").next().unwrap());
    statements.map(|statement| statement.split_whitespace().join(" ")).join("; ")
}

#[test]
fn a_statement_has_its_domain_its_casts_and_its_denominators() {
    assert_eq!(
        stated("sum(1/(k*(k+1)), k = 1..n) = n/(n+1)"),
        "claim_1 (n : Int) (h₁ : n ≥ 1) : \
         sum 1 n (fun k : Int => 1 / ((k : Rat) * ((k : Rat) + 1))) = (n : Rat) / ((n : Rat) + 1); \
         claim_1_defined (n : Int) (h₁ : n ≥ 1) : \
         (∀ k : Int, 1 ≤ k → k ≤ n → (k : Rat) * ((k : Rat) + 1) ≠ 0) ∧ ((n : Rat) + 1 ≠ 0)"
    );
}

#[test]
fn numbers_alone_are_not_left_to_be_natural() {
    assert_eq!(stated("1/2 + 1/3 = 5/6"), "claim_1 : (1 / 2 + 1 / 3 : Rat) = 5 / 6");
}

#[test]
fn a_proviso_is_a_hypothesis() {
    assert!(stated("(x^2 - 1)/(x - 1) = x + 1").starts_with("claim_1 (x : Rat) (h₁ : x ≠ 1) :"));
}

#[test]
fn an_index_hides_no_letter() {
    assert!(stated("sum(n, n = 1..n) = n*(n+1)/2").contains("sum 1 n (fun n' : Int => (n' : Rat))"));
}

#[test]
fn what_has_no_lean_form_is_refused_with_its_cause() {
    for (claim, cause) in [
        ("sum(1/2^k, k = 0..inf) = 2", "real numbers"),
        ("sqrt(x^2) = abs(x)", "real numbers"),
        ("floor(n/2) + ceil(n/2) = n", "`floor`"),
        ("prod(2^k, k = 1..n) = 2^(n*(n+1)/2)", "not linear"),
    ] {
        assert!(exported(claim).unwrap_err().contains(cause), "{claim}");
    }
}

#[test]
fn a_false_claim_gets_no_proof() {
    for claim in ["sum(k, k = 1..n) = n^2", "2^n > n^2 for n >= 2", "12 | n^3 - n", "x + 1/x >= 2 for x != 0"] {
        assert!(exported(claim).is_err(), "{claim}");
    }
}

#[test]
fn a_title_stays_a_comment() {
    assert_eq!(comment("a\naxiom b : False").lines().count(), 1);
}

#[test]
fn the_prelude_takes_nothing_on_trust() {
    assert!(["sorry", "axiom", "native", "import", "unsafe"].iter().all(|word| !PRELUDE.contains(word)));
}
