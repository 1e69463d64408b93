//! Generated claims, true and false, with every verdict judged by an evaluator that shares no code with the library.
//!
//! `docs/soundness-tests.md` tells how to run a million of them.

mod analysis;
mod generate;
mod judge;
mod mutate;
mod plain;
mod trial;

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use itertools::Itertools;

use trial::Mark;

use crate::sample::Dice;

/// The stack of a main thread, on which the library must get by.
const STACK_BYTES: usize = 8 << 20;

/// How often each mark was given, by family and by whether the claims are true by construction.
type Tally = BTreeMap<(&'static str, bool), BTreeMap<Mark, u64>>;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

/// Does a job for each item, on all cores.
fn in_parallel<Item>(items: impl Iterator<Item = Item> + Send, job: impl Fn(Item) + Sync) {
    let items = Mutex::new(items);
    let work = || std::iter::from_fn(|| items.lock().unwrap().next()).for_each(&job);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).unwrap();
        }
    });
}

fn is_analysis(family: &str) -> bool {
    analysis::patterns().iter().any(|pattern| pattern.0 == family)
}

/// A claim's family, its text, and its truth where its construction gives that.
fn claim(number: u64, patterns: &[(&'static str, &str)]) -> (&'static str, String, Option<bool>) {
    let mut dice = Dice(number);
    let (family, pattern) = dice.pick(patterns);
    let mut text = match is_analysis(family) {
        true => analysis::fill(pattern, &mut dice),
        false => generate::disguise(generate::fill(pattern, &mut dice), &mut dice),
    };
    let changes = dice.pick(&[0, 0, 0, 1, 1, 1, 1, 2]);
    for _ in 0..changes {
        text = mutate::mutate(&text, &mut dice);
    }
    let is_labelled = changes == 0 && family != generate::TRAPS && !family.ends_with("edges");
    (family, text, is_labelled.then_some(family != analysis::TRAPS))
}

fn print(tally: &Tally) {
    use Mark::{Corrected, Found, Invalid, Proved, Refuted, Unjudged, Unknown, Wrong};
    let columns = [Proved, Refuted, Unknown, Invalid, Unjudged, Corrected, Found, Wrong];
    let row = |title: &str, cell: &dyn Fn(Mark) -> String| {
        println!("{title:24}{}", columns.map(|mark| format!("{:>10}", cell(mark))).concat());
    };
    row("", &|mark| format!("{mark:?}").to_lowercase());
    for ((family, is_true), marks) in tally {
        let title = format!("{family}, {}", if *is_true { "true" } else { "doubtful" });
        row(&title, &|mark| marks.get(&mark).unwrap_or(&0).to_string());
    }
    row("all", &|mark| tally.values().filter_map(|marks| marks.get(&mark)).sum::<u64>().to_string());
}

#[test]
fn no_verdict_is_wrong() {
    let (first, steps, listed) =
        (setting("SISSA_SEED", 0), setting("SISSA_STEPS", 2_000_000), env::var("SISSA_UNKNOWN"));
    let thorough_every = setting("SISSA_THOROUGH", 1);
    let mut patterns = [generate::patterns(), analysis::patterns()].concat();
    let is_chosen = |only: String, family| only == family || (only == "floating" && is_analysis(family));
    patterns.retain(|(family, _)| env::var("SISSA_FAMILY").ok().is_none_or(|only| is_chosen(only, *family)));
    assert!(!patterns.is_empty(), "there is no such family");
    let tally = Mutex::new(Tally::new());
    let numbered = (first..).map(|number| (number, claim(number, &patterns)));
    let different = numbered.unique_by(|(_, (_, text, _))| text.clone());
    in_parallel(different.take(setting("SISSA_CLAIMS", 300) as usize), |(number, (family, text, label))| {
        let (is_true, is_thorough) = (label == Some(true), number.is_multiple_of(thorough_every));
        let trial = catch_unwind(|| match is_analysis(family) {
            true => analysis::run(&text, label, steps, is_thorough),
            false => trial::run(&text, is_true, steps, is_thorough),
        });
        let trial = trial.unwrap_or_else(|_| Err("a panic".into()));
        let trial = trial.unwrap_or_else(|fault| {
            println!("WRONG {number} ({family}): {text}\n    {fault}");
            trial::Trial { marks: vec![Mark::Wrong], reason: None }
        });
        if let (Some(reason), Ok(listed)) = (trial.reason, &listed)
            && (is_true || listed == "all")
        {
            println!("unknown {number} ({family}): {text}    # {reason}");
        }
        for mark in trial.marks {
            *tally.lock().unwrap().entry((family, is_true)).or_default().entry(mark).or_default() += 1;
        }
    });
    let tally = tally.into_inner().unwrap();
    print(&tally);
    assert!(tally.values().all(|marks| !marks.contains_key(&Mark::Wrong)), "a verdict is wrong");
}

#[test]
fn the_patterns_are_true() {
    let (patterns, faults) = (generate::patterns(), Mutex::new(Vec::new()));
    in_parallel(0..setting("SISSA_CLAIMS", 0).max(patterns.len() as u64), |number| {
        let ((family, pattern), mut dice) = (patterns[number as usize % patterns.len()], Dice(number));
        let text = generate::disguise(generate::fill(pattern, &mut dice), &mut dice);
        match judge::holds(&plain::Claim::parse(&text)) {
            _ if family == generate::TRAPS => {}
            Ok(0) => faults.lock().unwrap().push(format!("{text}: no point was tested")),
            Ok(_) => {}
            Err(fault) => faults.lock().unwrap().push(format!("{text}: {fault}")),
        }
    });
    let faults = faults.into_inner().unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The kernel's evaluator stands behind every refutation, so it is held against the plain one directly.
#[test]
fn the_two_evaluators_agree() {
    let (patterns, compared) = (generate::patterns(), AtomicU64::new(0));
    let count = setting("SISSA_CLAIMS", 300);
    in_parallel(0..count, |number| {
        let (_, text, _) = claim(number, &patterns);
        let agreed = trial::evaluations(&text, &mut Dice(number)).unwrap_or_else(|fault| panic!("{text}: {fault}"));
        compared.fetch_add(agreed, Ordering::Relaxed);
    });
    assert!(compared.into_inner() > 2 * count, "too few points were compared");
}

#[test]
fn most_doubtful_claims_are_seen_to_be_false() {
    let (patterns, doubtful, failed) = (generate::patterns(), AtomicU64::new(0), AtomicU64::new(0));
    in_parallel(0..setting("SISSA_CLAIMS", 300), |number| {
        if let (_, text, None) = claim(number, &patterns) {
            doubtful.fetch_add(1, Ordering::Relaxed);
            failed.fetch_add(judge::holds(&plain::Claim::parse(&text)).is_err().into(), Ordering::Relaxed);
        }
    });
    let (doubtful, failed) = (doubtful.into_inner(), failed.into_inner());
    println!("{failed} of {doubtful} doubtful claims fail at a sampled point");
    assert!(2 * failed > doubtful);
}
