//! The customary names in working on a progression: `a`, `d`, `r`, `u₅` and `S₁₀`.

use itertools::Itertools;

use super::ledger::Ledger;
use super::marks::Kind;
use super::script::Statement;
use super::wording::Say;
use crate::exercises::{self, Answer, Goal, Progression, Question};
use crate::output::wording::say;
use crate::trusted::expr::{Expr, Node};

/// The most numbered terms that are compared with the progression.
const MOST_TERMS: usize = 12;

/// `d` is the common difference of a progression, and `r` its common ratio.
pub fn name_step(ledger: &mut Ledger, terms: &[Expr]) {
    let differences = terms.windows(2).map(|pair| &pair[1] - &pair[0]).collect::<Vec<_>>();
    let ratios = terms.windows(2).map(|pair| &pair[1] / &pair[0]).collect();
    for (letter, steps) in [("d", differences), ("r", ratios)] {
        if let [first, others @ ..] = steps.as_slice()
            && !others.is_empty()
            && others.iter().all(|other| ledger.seem_equal(first, other))
            && ledger.names.is_new(letter)
        {
            ledger.names.name(&letter.into(), first);
        }
    }
}

/// In `a = 4, d = 4` the `a` is most likely the first term. It has other uses, so another value is only queried.
pub fn query_first_term(ledger: &mut Ledger, terms: &[Expr]) {
    let script = ledger.script;
    let given = |letters: &'static [&str]| {
        script.iter().filter_map(move |statement| {
            let (letter, value) = statement.equation()?;
            (letters.contains(&&**letter) && value.is_closed()).then_some((statement.line, value))
        })
    };
    let beside_step = given(&["a"]).find(|(line, _)| given(&["d", "r"]).any(|(other, _)| other == *line));
    if let Some(((line, value), first)) = beside_step.zip(terms.first())
        && !ledger.seem_equal(value, first)
    {
        ledger.marks.note(line, Kind::Unclear, [say!(FirstTerm, first)]);
    }
}

/// Queries a value for `u₅` or `S₁₀` that is not that of the progression, whether its terms count from 1 or from 0.
pub fn query_numbered_terms(ledger: &mut Ledger, question: &Question, progression: &Progression) {
    let stated = ledger.script.iter().filter_map(numbered_term).take(MOST_TERMS).collect_vec();
    let first_misfit = |start: i64| {
        stated.iter().find_map(|(statement, is_summed, index)| {
            let asked =
                Progression { is_summed: *is_summed, position: Expr::int(index + 1 - start), ..progression.clone() };
            let asked = Question { goal: Goal::Sequence(asked), form: None, ..question.clone() };
            let sides = statement.sides();
            let written = ledger.names.meaning(sides.last()?);
            match exercises::solve(&asked, ledger.marks.language, ledger.budget).answer {
                Some(Answer::Value(value)) if written.is_closed() && !ledger.seem_equal(&value, &written) => {
                    Some((statement.line, say!(TermIs, sides[0], &value)))
                }
                _ => None,
            }
        })
    };
    if let Some((line, sentence)) = first_misfit(1).filter(|_| first_misfit(0).is_some()) {
        ledger.marks.note(line, Kind::Unclear, [sentence]);
    }
}

/// For a chain that starts with `u₅` or `S₁₀`, whether that is a sum, and its number.
fn numbered_term(statement: &Statement) -> Option<(&Statement, bool, i64)> {
    let head = statement.links().into_iter().next()?.first;
    let (name, index) = match head.node() {
        Node::Apply(name, index) => (&**name, index.first()?.as_i64()?),
        _ => head
            .as_letter()?
            .split_once('_')
            .and_then(|(name, index)| Some((name, index.parse::<u16>().ok()?.into())))?,
    };
    (matches!(name, "u" | "U" | "a" | "t" | "T" | "S") && index < 1 << 16).then_some((statement, name == "S", index))
}
