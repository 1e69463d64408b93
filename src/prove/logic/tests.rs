//! Formulas and questions, each with the answer that it must get.

use itertools::Itertools;

use super::*;

fn rows(table: &str) -> impl Iterator<Item = (Claim<Formula>, Vec<&str>)> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut cells = line.split(" ;; ");
        let claim = cells.next().unwrap().parse().unwrap_or_else(|error| panic!("{line}: {error}"));
        (claim, cells.collect())
    })
}

fn budget() -> Budget {
    Budget::steps(20_000_000)
}

/// The verdict in a few words.
fn answer(claim: &Claim<Formula>) -> String {
    match check_formula(claim, &budget()).verdict {
        Verdict::Proved(proved) => {
            ["proved".into()].into_iter().chain(proved.provisos.iter().map(|it| it.condition.to_string())).join(", ")
        }
        Verdict::Refuted(falsified) => {
            let at = falsified.at.iter().map(|(letter, value)| format!("{letter} = {value}")).join(", ");
            let correction = falsified.correction.map(|it| format!(" ;; {}", it.theorem.claim()));
            format!("{:?} at {at}{}", falsified.direction, correction.unwrap_or_default())
        }
        Verdict::Unknown(_) => "unknown".into(),
        Verdict::Invalid(reason) => reason,
    }
}

#[test]
fn formulas_get_their_verdicts() {
    let mut wrong = rows(include_str!("formulas.txt")).filter_map(|(claim, expected)| {
        let (answer, expected) =
            (answer(&claim), if expected.is_empty() { "proved".into() } else { expected.join(" ;; ") });
        (answer != expected).then(|| format!("{claim} ;; {answer}\n"))
    });
    let wrong = wrong.join("");
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn questions_get_their_solutions() {
    let mut wrong = rows(include_str!("questions.txt")).filter_map(|(claim, cells)| {
        let unknowns = cells[0].split(", ").map(Name::from).collect_vec();
        let answer = match solve(&claim, &unknowns, &budget()) {
            Ok(solved) => Claim::new(solved.solutions).given(solved.provided).to_string(),
            Err(unknown) => unknown.reason,
        };
        (Some(&&*answer) != cells.get(1)).then(|| format!("{claim} ;; {} ;; {answer}\n", cells[0]))
    });
    let wrong = wrong.join("");
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn a_step_between_equations_takes_few_steps() {
    for text in ["3*x + 5 = 20 <=> 3*x = 15", "f(x) + a*y^7 = b <=> 2*f(x) = 2*b - 2*a*y^7", "x/4 < y <=> -x > -4*y"] {
        assert!(prove_formula(&text.parse().unwrap(), &Budget::steps(5_000)).is_ok(), "{text}");
    }
}
