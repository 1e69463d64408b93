use std::collections::BTreeSet;

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};
use serde_json::{Value as Json, json};

use super::spelling::{Spelt, Worded};
use super::terms::{Reader, Writer};
use super::{Refusal, recheck, steps, write};
use crate::commands;
use crate::read;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, Node, Point};
use crate::trusted::kernel::{Certificate, Classical, Is, Law, NoValue, Null, Rule, Source, holds, is_in_domain};

/// These never change. `certify` wrote the first from `claims.sissa`; the second has the steps that search seldom takes.
const VERSION_1: &str = concat!(
    include_str!("../../../tests/certificates/version-1.jsonl"),
    include_str!("../../../tests/certificates/version-1-rare-steps.jsonl"),
);

fn certified(claim: &str) -> Json {
    let budget = Budget::default();
    write(&commands::check_formula(&read::formula(claim).unwrap(), &budget), &budget).unwrap()
}

fn reading(certificate: &Json) -> Result<String, Refusal> {
    recheck(&certificate.to_string(), &Budget::default()).map(|it| it.claim.to_string())
}

fn with(certificate: &Json, field: &str, value: Json) -> Json {
    let mut changed = certificate.clone();
    changed[field] = value;
    changed
}

fn version_1() -> impl Iterator<Item = Json> {
    VERSION_1.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn version_1_is_still_accepted_and_migrates_to_version_2() {
    for line in version_1() {
        let old = recheck(&line.to_string(), &Budget::default()).unwrap_or_else(|why| panic!("{line}: {why}"));
        let new = write(old.checked(), &Budget::default()).unwrap();
        assert_eq!([&new["version"], &new["terms"], &new["steps"]], [&json!(2), &line["terms"], &line["steps"]]);
        assert_eq!(reading(&new).unwrap(), old.claim.to_string());
    }
}

#[test]
fn version_2_is_still_accepted() {
    for line in include_str!("../../../tests/certificates/version-2.jsonl").lines() {
        assert!(recheck(line, &Budget::default()).is_ok(), "{line:.200}");
    }
}

#[test]
fn only_version_1_takes_kinds_from_spelling() {
    let good = certified("n >= 1 for n > 0");
    assert_eq!(good["claim"], "n >= 1 for n integer, n > 0");
    let unstated = with(&good, "claim", json!("n >= 1 for n > 0"));
    assert!(matches!(reading(&unstated), Err(Refusal::Step { .. })));
    assert_eq!(reading(&with(&unstated, "version", json!(1))).unwrap(), "n >= 1 for n > 0");
    let exponent = with(&with(&good, "version", json!(1)), "claim", json!("a + 0*2^a >= 1 for a > 0"));
    assert_eq!(reading(&exponent).unwrap(), "a + 0*2^a >= 1 for a integer, a > 0");
}

#[test]
fn an_empty_domain_proves_nothing() {
    let forged = json!({"format": "sissa-certificate", "version": 2, "claim": "x = x + 1 for x > x", "provided": [], "terms": [], "steps": ["contradict", "evident"]});
    assert_eq!(reading(&forged), Err(Refusal::EmptyDomain));
    assert_eq!(reading(&certified("x^4 = 4 for x^2 = 2")).unwrap(), "x^4 = 4 for x^2 = 2");
}

#[test]
fn connectives_are_certified() {
    let good = certified("sqrt(x + 6) = x <=> x = 3");
    assert_eq!(reading(&good).unwrap(), "sqrt(x + 6) = x <=> x = 3");
    assert!(reading(&with(&good, "claim", json!("sqrt(x + 6) = x <=> x = 3 or x = -2"))).is_err());
    assert!(reading(&with(&good, "version", json!(1))).is_err());
}

#[test]
fn the_manual_names_every_word() {
    let manual = include_str!("../../../docs/certificates.md");
    let kinds = [Node::WORDS, Rule::WORDS, Source::WORDS, Is::WORDS, Null::WORDS, Classical::WORDS, Law::WORDS];
    let missing = kinds.concat().into_iter().filter(|word| !manual.contains(&format!("`{word}`"))).collect_vec();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn trees_that_no_reader_makes_come_back_exactly() {
    let number = |top, bottom| Expr::new(Node::Number(Rational::new(top, bottom)));
    let inner = Expr::new(Node::Add(vec![number(-3, 4), Expr::letter("#0")]));
    let tree = Expr::new(Node::Add(vec![inner.clone(), inner, Expr::new(Node::Mul(vec![])), Expr::int(-3)]));
    let mut writer = Writer::default();
    let place = tree.write(&mut writer);
    assert_eq!(Expr::read(&place, &Reader::new(&writer.finish()).unwrap()), Ok(tree));
}

#[test]
fn a_table_cannot_hold_a_cycle_or_a_vast_tree() {
    let grown =
        |row: fn(usize) -> Json, rows| [json!(["var", "n"])].into_iter().chain((0..rows).map(row)).collect_vec();
    let fault = |rows: &[Json]| Reader::new(rows).err().unwrap();
    assert!(fault(&[json!(["-", 0])]).contains("not in the table"));
    assert!(fault(&grown(|last| json!(["-", last]), 5000)).contains("depth passes"));
    assert!(fault(&grown(|last| json!(["+", [last, last]]), 64)).contains("size passes"));
    assert!(fault(&[json!(["call", "binomial", []])]).contains("number of arguments"));
    let reader = Reader::new(&grown(|last| json!(["+", [last, last]]), 20)).unwrap();
    assert!(reader.term(20).is_ok() && reader.term(20).is_err());
}

#[test]
fn a_refusal_names_its_cause() {
    let good = certified("2^n > n^2 for n >= 5");
    let line = good.to_string();
    assert_eq!(recheck(&line[..line.len() / 2], &Budget::default()).err(), Some(Refusal::Cut));
    assert_eq!(recheck("2^n > n^2", &Budget::default()).err(), Some(Refusal::Foreign));
    assert_eq!(reading(&json!({"verdict": "proved"})), Err(Refusal::Foreign));
    assert_eq!(reading(&with(&good, "version", json!(3))), Err(Refusal::Version(3)));
    assert!(matches!(
        reading(&with(&good, "claim", json!("2^n > n^2 for n integer, n >= 4"))),
        Err(Refusal::Step { .. })
    ));
    assert!(matches!(reading(&with(&good, "steps", json!("evaluation"))), Err(Refusal::Damaged(_))));
    assert!(matches!(reading(&with(&good, "steps", json!([]))), Err(Refusal::Step { number: 1, .. })));
    assert!(matches!(reading(&with(&good, "steps", json!(["trust-me"]))), Err(Refusal::Step { number: 1, .. })));
}

#[test]
fn the_claim_printed_is_the_claim_checked() {
    let good = certified("n + n = 2*n");
    assert_eq!(reading(&good).unwrap(), "n + n = 2*n for n >= 1");
    assert_eq!(reading(&with(&good, "claim", json!("n+n=(2*n)"))).unwrap(), "n + n = 2*n for n real");
    for claim in
        ["n + n = 2n", "Prove that n + n = 2*n", "#0 + #0 = 2*#0", "n + n = 2*n\u{1b}[2K", "n + n ≈ 2*n", "n + n = 3*n"]
    {
        assert!(reading(&with(&good, "claim", json!(claim))).is_err(), "{claim}");
    }
}

#[test]
fn a_proviso_is_part_of_the_claim() {
    let good = certified("sum(r^k, k = 0..n-1) = (r^n - 1)/(r - 1)");
    let shown = recheck(&good.to_string(), &Budget::default()).unwrap().json();
    assert_eq!(shown["provided"], json!(["r != 1"]));
    assert!(shown["reading"].as_str().unwrap().ends_with("for n >= 1, r != 1"));
    assert!(reading(&with(&good, "provided", json!(["r != 2"]))).is_err());
    assert!(reading(&with(&good, "provided", json!([]))).unwrap().ends_with("r != 1"));
}

#[test]
fn an_estimate_is_certified_as_its_interval() {
    assert_eq!(reading(&certified("pi ≈ 3.14")).unwrap(), "3.135 <= pi < 3.15");
}

struct Mutator(Gen);

impl Mutator {
    fn below(&mut self, bound: usize) -> usize {
        // `usize::arbitrary` favours the ends of its range.
        (0..4).fold(0, |all, _| all * 251 + usize::from(u8::arbitrary(&mut self.0))) % bound.max(1)
    }

    /// Changes one digit, sign or relation, or drops the last condition.
    fn claim(&mut self, text: &str) -> String {
        const SWAPS: [(&str, &str); 9] = [
            (" + ", " - "),
            (" - ", " + "),
            (" >= ", " > "),
            (" > ", " >= "),
            (" < ", " > "),
            (" <= ", " < "),
            (" != ", " = "),
            (" >= ", " >= -"),
            (" integer", " real"),
        ];
        let digits =
            text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| (at..at + 1, self.below(6).to_string()));
        let mut edits = digits.collect_vec();
        for (old, new) in SWAPS {
            edits.extend(text.match_indices(old).map(|(at, _)| (at..at + old.len(), new.into())));
        }
        edits.extend(text.rfind(" for ").map(|at| (text.rfind(", ").unwrap_or(0).max(at)..text.len(), String::new())));
        let mut changed = text.to_owned();
        if let Some((place, new)) = edits.get(self.below(edits.len())) {
            changed.replace_range(place.clone(), new);
        }
        changed
    }

    /// Changes one leaf, or drops, repeats or swaps items of one list.
    fn json(&mut self, json: &mut Json) {
        match json {
            Json::Array(items) if !items.is_empty() => {
                let (place, other) = (self.below(items.len()), self.below(items.len()));
                match self.below(12) {
                    0 => drop(items.remove(place)),
                    1 => items.insert(place, items[other].clone()),
                    2 => items.swap(place, other),
                    _ => self.json(&mut items[place]),
                }
            }
            Json::Number(number) => *json = json!((number.as_u64().unwrap() + self.below(7) as u64).saturating_sub(3)),
            Json::Bool(flag) => *flag = !*flag,
            Json::String(word) => {
                let (numbers, letters): (&[&str], &[&str]) = (&["0", "1", "2", "-1", "1/2"], &["n", "k", "x", "#0"]);
                let kinds = [Is::WORDS, Law::WORDS, Rule::WORDS, Node::WORDS, Classical::WORDS];
                let other = if word.parse::<Rational>().is_ok() { numbers } else { letters };
                let kind = kinds.into_iter().find(|kind| kind.contains(&&**word)).unwrap_or(other);
                *word = kind[self.below(kind.len())].into();
            }
            _ => {}
        }
    }

    /// A sampled point of the domain at which the claim is false or undefined.
    fn counterexample(&mut self, claim: &Claim) -> Option<Point> {
        let integers = claim.integer_letters();
        (0..40).find_map(|_| {
            let mut value = |is_integer| Rational::new(self.below(13) as i64 - 4, if is_integer { 1 } else { 2 });
            let at: Point = claim.letters().into_iter().map(|it| (it.clone(), value(integers.contains(&it)))).collect();
            let budget = Budget::steps(50_000);
            let fails = || {
                matches!(
                    holds(&claim.statement, &claim.definitions, &at, &budget),
                    Ok(false) | Err(NoValue::Undefined(_))
                )
            };
            (is_in_domain(claim, &at, &budget) && fails()).then_some(at)
        })
    }
}

/// `SISSA_MUTATIONS` sets the number of changes to each certificate, for a longer run.
#[test]
fn a_changed_certificate_proves_only_what_is_true() {
    let rounds = std::env::var("SISSA_MUTATIONS").map_or(20, |rounds| rounds.parse().unwrap());
    let (mut mutator, mut accepted, mut rejected) = (Mutator(Gen::from_size_and_seed(100, 7)), BTreeSet::new(), 0);
    for line in version_1().filter(|line| matches!(steps(line), Ok(Certificate::Rules(rules)) if rules.len() < 150)) {
        for round in 0..rounds {
            let mut changed = line.clone();
            if round % 4 != 0 {
                changed["claim"] = mutator.claim(line["claim"].as_str().unwrap()).into();
            }
            if round % 2 == 0 {
                let field = ["steps", "terms"][mutator.below(2)];
                mutator.json(&mut changed[field]);
            }
            let Ok(rechecked) = recheck(&changed.to_string(), &Budget::steps(300_000)) else {
                rejected += 1;
                continue;
            };
            let claim = &rechecked.claim.as_chain().unwrap();
            if claim.to_string() != line["claim"] && accepted.insert(claim.to_string()) {
                assert_eq!(mutator.counterexample(claim), None, "{changed}");
            }
        }
    }
    println!("{rejected} rejected, {} other claims proved", accepted.len());
    assert!(!accepted.is_empty() && rejected > accepted.len());
    assert!(mutator.counterexample(&read::claim("2^n > n^2 for n >= 2").unwrap().value).is_some());
}
