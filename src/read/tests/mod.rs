mod contexts;
mod files;
mod manual;
mod properties;

use super::{ErrorKind, Question, Reading, Result, formula, question};
use crate::trusted::expr::{Chain, Claim};

/// The explicit form of a claim or of a lone expression, and that of each rival.
fn readings(text: &str) -> Result<Vec<String>> {
    fn all<T>(reading: Reading<T>, show: impl Fn(T) -> String) -> Vec<String> {
        std::iter::once(reading.value).chain(reading.rivals.into_iter().map(|rival| rival.value)).map(show).collect()
    }
    let as_side = |Question { definitions, expr, .. }| {
        Claim { definitions, statement: Chain { first: expr, rest: Vec::new() }, conditions: Vec::new() }.to_string()
    };
    match formula(text) {
        Err(error) if error.kind == ErrorKind::NoRelation => Ok(all(question(text)?, as_side)),
        reading => Ok(all(reading?, |claim| claim.to_string())),
    }
}

/// Checks lines of the form `typed  ⟼  explicit form`, or `typed  ⟼  start of the message`.
fn check_table(table: &str) {
    let mut faults = Vec::new();
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let (typed, expected) = line.split_once('⟼').map(|(typed, expected)| (typed.trim(), expected.trim())).unwrap();
        match readings(typed) {
            Ok(found) if found[0] == expected => assert_eq!(readings(expected).unwrap(), [expected]),
            Err(error) if error.to_string().starts_with(expected) => assert!(typed.get(error.span).is_some()),
            found => faults.push(format!("{typed}\n    expected {expected}\n    found {found:?}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn notation_is_read_as_people_mean_it() {
    check_table(include_str!("notation.txt"));
}

#[test]
fn dots_are_read_by_their_rule_or_refused() {
    check_table(include_str!("series.txt"));
}

#[test]
fn calculus_is_read_as_books_write_it() {
    check_table(include_str!("calculus.txt"));
}

#[test]
fn connectives_and_sets_are_read_as_formulas() {
    check_table(include_str!("logic.txt"));
}

#[test]
fn complex_numbers_and_matrices_are_read_with_their_kinds_and_sizes() {
    check_table(include_str!("algebra.txt"));
}

#[test]
fn every_name_is_understood_or_refused() {
    check_table(include_str!("names.txt"));
}

#[test]
fn the_customs_of_other_fields_are_rival_readings() {
    for (typed, rival) in [
        ("j^2 = -1", "j^2 = -1 for j imaginary"),
        ("2x = 4 => x = 2 and x = 3", "2*x = 4 <=> x = 2 or x = 3"),
        ("sin(x) = 1 => x = 90", "sin(x*pi/180) = 1 => x = 90"),
    ] {
        assert_eq!(readings(typed).unwrap()[1..], readings(rival).unwrap()[..1], "{typed}");
    }
    assert_eq!(readings("j^2 = -1 for j >= 1").unwrap().len(), 1);
}
