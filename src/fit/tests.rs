use quickcheck::{Arbitrary, Gen};

use super::*;
use crate::output::print;
use crate::read;
use crate::trusted::expr::Point;
use crate::trusted::kernel::{self, Value};

fn sequence(terms: &str, start: i64) -> Sequence {
    Sequence { start, terms: terms.split(' ').map(|term| term.parse().unwrap()).collect() }
}

fn fitted(sequence: &Sequence) -> Fit {
    fit(sequence, &Budget::default()).unwrap()
}

/// The terms of a formula in the explicit form, by the kernel's evaluator.
fn terms_of(formula: &str, start: i64, count: usize) -> Vec<Rational> {
    let question = read::question(formula).unwrap().value;
    let term = |n: i64| {
        let point = Point::from([("n".into(), n.into())]);
        match kernel::evaluate(&question.expr, &question.definitions, &point, 64, &Budget::default()) {
            Ok(Value::Exact(term)) => term,
            other => panic!("{formula} at {n}: {other:?}"),
        }
    };
    (start..).take(count).map(term).collect()
}

#[test]
fn school_sequences_get_their_usual_formulas() {
    for (terms, start, formula) in [
        ("1 5 14 30 55 91", 1, "n(n+1)(2n+1)/6"),
        ("7 7 7", 1, "7"),
        ("5 8 11", 1, "3n + 2"),
        ("1 2 4 8", 1, "2ⁿ⁻¹"),
        ("3 6 12 24", 1, "3×2ⁿ⁻¹"),
        ("3 6 12 24", 0, "3×2ⁿ"),
        ("-1 2 -4 8", 1, "−(−2)ⁿ⁻¹"),
        ("16 24 36 54", 1, "16(3/2)ⁿ⁻¹"),
        ("1 3 7 15 31", 1, "2ⁿ − 1"),
        ("3 6 11 20 37 70", 1, "2ⁿ + n"),
        ("2 8 24 64 160 384", 1, "n·2ⁿ"),
        ("1 1 2 3 5 8", 1, "Fₙ"),
        ("2 1 3 4 7 11", 1, "Lₙ₋₁"),
        ("1/2 2/3 3/4 4/5 5/6", 1, "n/(n+1)"),
        ("1 2 6 24 120", 1, "n!"),
        ("1 1 2 5 14 42 132", 0, "catalan(n)"),
    ] {
        let best = fitted(&sequence(terms, start)).conjectures.remove(0);
        assert_eq!(best.formula.closed.map(print::text).as_deref(), Some(formula), "{terms}");
    }
}

#[test]
fn terms_that_only_interpolation_fits_get_nothing() {
    for terms in [
        "5",
        "1 2",
        "1 5 14 30",
        "2 3 5 7 11 13",
        "2 3 5 7 11 13 17 19 23 29",
        "3 1 4 1 5 9 2 6",
        "1 1 2 5 12 35 108 369",
    ] {
        let found = fitted(&sequence(terms, 1));
        assert!(found.conjectures.is_empty() && found.misprint.is_none(), "{terms}: {found:?}");
    }
}

#[test]
fn one_wrong_term_is_found_wherever_it_stands() {
    for formula in ["n(n+1)(2n+1)/6", "3*2^n", "fib(n+2)", "2^n - 1", "n!"] {
        let true_terms = Sequence { start: 1, terms: terms_of(formula, 1, 11) };
        for (position, term) in true_terms.terms.iter().enumerate() {
            let found = fitted(&true_terms.with(position, term + Rational::from(10)));
            let misprint = found.misprint.unwrap_or_else(|| panic!("{formula} at {position}"));
            assert_eq!((misprint.position, &misprint.expected), (position, term), "{formula}");
        }
    }
}

#[test]
fn a_dropped_or_doubled_digit_is_found_among_few_terms() {
    for (terms, position) in [("1 8 27 644 125 216", 3), ("1 8 27 64 15 216", 4), ("3 6 12 244 48", 3)] {
        assert_eq!(fitted(&sequence(terms, 1)).misprint.map(|it| it.position), Some(position), "{terms}");
    }
}

#[test]
fn a_random_rule_is_recovered_and_its_formula_gives_the_terms() {
    let mut random = Gen::from_size_and_seed(100, 2);
    let mut small = move || i64::from(u8::arbitrary(&mut random) % 9) - 4;
    for round in 0..90 {
        let [a, b, c, d, start] = [small(), small(), small(), small(), small()];
        let (first, second) = (start, start + 1);
        let hidden = match round % 3 {
            0 => format!("({a})*n^3/6 + ({b})*n^2 + ({c})*n + ({d})"),
            1 => format!("(({a})*n + ({b}))*2^n + ({c})*(-3)^n + ({d})"),
            _ => format!("let v({first}) = {a}; let v({second}) = {b}; let v(n+2) = ({c})*v(n+1) + v(n) + ({d}); v(n)"),
        };
        let expected = terms_of(&hidden, start, 15);
        let found = fitted(&Sequence { start, terms: expected[..12].to_vec() });
        let best = found.conjectures.first().unwrap_or_else(|| panic!("{hidden}"));
        assert_eq!(terms_of(&best.formula.explicit(), start, 15), expected, "{hidden}");
        assert_eq!(best.next, expected[12..], "{hidden}");
    }
}
