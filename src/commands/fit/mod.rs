//! `fit`: a conjecture for the given terms, with the working that leads to it.

mod terms;
mod working;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::report::entry;
use super::{Fault, Report, Verdict, decimal, phrases};
use crate::fit::{self, Conjecture, Family, Misprint, Sequence};
use crate::output::print::Math;
use crate::output::render::{Block, Line, Page, prose};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Condition, Expr, Function, Node, Relation};
use crate::trusted::kernel::Value;

/// Conjectures a formula for the terms in this text. `start` is `n` at the first; without it the text says, or it is 1.
pub fn fit(text: &str, start: Option<i64>, budget: &Budget) -> Result<Report, Fault> {
    let sequence = terms::sequence(text, start, budget)?;
    let found = fit::fit(&sequence, budget)?;
    let mut page = Page::default();
    let mut json = found.conjectures.iter().map(|conjecture| conjecture_json(conjecture, &sequence)).collect_vec();
    match found.conjectures.split_first() {
        Some((best, others)) => {
            page.push(statement(best, &sequence));
            page.blocks.extend(working::working(best, &sequence));
            for other in others {
                page.paragraph("Another rule fits too, and goes on differently:");
                page.push(statement(other, &sequence));
            }
        }
        None => {
            let terms = phrases::counted(sequence.terms.len(), "term");
            let reason = format!("no simple rule fits the {terms} with one to spare");
            let advice = "some polynomial fits any terms at all, so that would be no evidence; more terms may help";
            json.push(json!({"verdict": Verdict::None.word(), "formula": null, "spare": 0, "from": sequence.start, "reason": reason}));
            page.push(entry(
                Verdict::None.of(reason),
                found.misprint.is_none().then(|| advice.into()).into_iter().collect(),
            ));
            page.push(Block::Table(working::difference_table(&sequence, 3)));
        }
    }
    if let (Some(misprint), Some(first)) = (&found.misprint, json.first_mut()) {
        first["mistyped"] = misprint_json(misprint, &sequence);
        page.blocks.insert(1, misprint_block(misprint, &sequence));
    }
    let verdict = if found.conjectures.is_empty() { Verdict::None } else { Verdict::Conjecture };
    Ok(Report { verdict, json, page })
}

fn u(index: Expr) -> Expr {
    Expr::new(Node::Apply("u".into(), vec![index]))
}

fn number(value: &Rational) -> Math {
    decimal::cell(&Value::Exact(value.clone()))
}

fn kind(family: Family) -> &'static str {
    match family {
        Family::Polynomial => "polynomial",
        Family::Geometric => "geometric",
        Family::Recurrence => "linear recurrence",
        Family::Quotient => "rational function",
        Family::Ratio => "hypergeometric",
    }
}

fn conjecture_json(conjecture: &Conjecture, sequence: &Sequence) -> Json {
    json!({
        "verdict": Verdict::Conjecture.word(),
        "formula": conjecture.formula.explicit(),
        "spare": conjecture.spare,
        "from": sequence.start,
        "kind": kind(conjecture.rule.family()),
        "recurrence": conjecture.formula.recurrence.iter().map(ToString::to_string).collect_vec(),
        "next": conjecture.next.iter().map(ToString::to_string).collect_vec(),
    })
}

/// `u(n) = n² for n ≥ 1`, or the recurrence where there is no closed form.
fn formula(conjecture: &Conjecture, sequence: &Sequence) -> Line {
    let n = Expr::letter("n");
    let rule = match &conjecture.formula.closed {
        Some(closed) => Chain::new(u(n.clone()), Relation::Eq, closed.clone()).into(),
        None => Math::list(&conjecture.formula.recurrence),
    };
    prose![rule, " for ", Condition::new(n, Relation::Ge, Expr::int(sequence.start))]
}

fn statement(conjecture: &Conjecture, sequence: &Sequence) -> Block {
    let (needed, spare) = (conjecture.rule.parameters(), conjecture.spare);
    let fix = format!("{} {}", phrases::counted(needed, "term"), if needed == 1 { "fixes" } else { "fix" });
    let confirm = if spare == 1 { "only 1 spare term confirms".into() } else { format!("{spare} spare terms confirm") };
    let has_both = conjecture.formula.closed.is_some() && !conjecture.formula.recurrence.is_empty();
    let calls =
        |function| conjecture.formula.closed.iter().flat_map(Expr::walk).any(|it| it.as_call(function).is_some());
    let details = [
        calls(Function::Fib).then(|| "F is the Fibonacci sequence, 1, 1, 2, 3, … from n = 1".into()),
        calls(Function::Lucas).then(|| "L is the Lucas sequence, 1, 3, 4, 7, … from n = 1".into()),
        has_both.then(|| prose!["term to term: ", Math::list(&conjecture.formula.recurrence)]),
        Some(format!("{fix} this rule, and {confirm} it").into()),
        Some(prose!["it predicts ", Math::list(conjecture.next.iter().map(number)), " next"]),
        Some("not proved: the first terms never determine a sequence".into()),
    ];
    entry(Verdict::Conjecture.of(formula(conjecture, sequence)), details.into_iter().flatten().collect())
}

fn misprint_json(misprint: &Misprint, sequence: &Sequence) -> Json {
    json!({
        "n": sequence.index(misprint.position).to_string(),
        "given": sequence.terms[misprint.position].to_string(),
        "expected": misprint.expected.to_string(),
        "formula": misprint.conjecture.formula.explicit(),
    })
}

fn misprint_block(Misprint { position, expected, conjecture }: &Misprint, sequence: &Sequence) -> Block {
    let given = Math::from(u(Expr::number(&sequence.index(*position))))
        .then(Relation::Eq)
        .then(number(&sequence.terms[*position]));
    let repaired =
        prose!["with ", number(expected), " in its place, all the terms fit ", formula(conjecture, sequence)];
    entry(prose!["Is ", given, " mistyped?"], vec![repaired])
}
