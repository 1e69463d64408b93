//! `fit`: a conjecture for the given terms, with the working that leads to it.

mod cells;
mod terms;
mod working;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::report::entry;
use super::{Fault, Report, Verdict, decimal};
use crate::fit::{self, Conjecture, Family, Misprint, Sequence, u};
use crate::output::print::Math;
use crate::output::render::{Block, Line, Page};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Condition, Expr, Function, Relation};
use crate::trusted::kernel::Value;

wording! { Say {
    Another: "Another rule fits too, and goes on differently:", "Une autre règle convient aussi, et continue autrement :";
    NoRuleForOne: "no simple rule fits the 1 term with one to spare", "un seul terme ne confirme aucune règle";
    NoRule: "no simple rule fits the {0} terms with one to spare",
        "aucune règle simple ne donne ces {0} termes en en laissant un pour la confirmer";
    MoreTerms: "some polynomial fits any terms at all, so that would be no evidence; more terms may help",
        "un polynôme passe toujours par des termes donnés, ce qui ne prouve rien ; essayez avec plus de termes";
    For: "{0} for {1}", "{0} pour {1}";
    Fibonacci: "F is the Fibonacci sequence, 1, 1, 2, 3, … from n = 1", "F est la suite de Fibonacci, 1, 1, 2, 3, … à partir de n = 1";
    Lucas: "L is the Lucas sequence, 1, 3, 4, 7, … from n = 1", "L est la suite de Lucas, 1, 3, 4, 7, … à partir de n = 1";
    TermToTerm: "term to term: {0}", "par récurrence : {0}";
    OneFixes: "1 term fixes this rule, and {1}", "1 terme détermine cette règle, et {1}";
    SomeFix: "{0} terms fix this rule, and {1}", "{0} termes déterminent cette règle, et {1}";
    OneConfirms: "only 1 spare term confirms it", "un seul autre la confirme";
    SomeConfirm: "{0} spare terms confirm it", "{0} autres la confirment";
    Predicts: "it predicts {0} next", "elle prédit ensuite {0}";
    NotProved: "not proved: the first terms never determine a sequence",
        "ce n’est pas une preuve : les premiers termes ne déterminent jamais une suite";
    Mistyped: "Is {0} mistyped?", "{0} est-il une faute de frappe ?";
    Repaired: "with {0} in its place, all the terms fit {1}", "avec {0} à sa place, tous les termes vérifient {1}";
} }

/// Conjectures a formula for the terms in this text. `start` is `n` at the first; without it the text says, or it is 1.
pub fn fit(text: &str, start: Option<i64>, language: Language, budget: &Budget) -> Result<Report, Fault> {
    let sequence = terms::sequence(text, start, language, budget)?;
    let found = fit::fit(&sequence, budget)?;
    let mut page = Page { language: Some(language.tag()), ..Page::default() };
    let mut json = found.conjectures.iter().map(|conjecture| conjecture_json(conjecture, &sequence)).collect_vec();
    match found.conjectures.split_first() {
        Some((best, others)) => {
            page.push(statement(best, &sequence, language));
            page.blocks.extend(working::working(best, &sequence, language));
            for other in others {
                page.paragraph(language.line(Say::Another));
                page.push(statement(other, &sequence, language));
            }
        }
        None => {
            let terms = sequence.terms.len();
            let reason = language.text(if terms == 1 { say!(NoRuleForOne) } else { say!(NoRule, terms.to_string()) });
            json.push(json!({"verdict": Verdict::None.word(), "formula": null, "spare": 0, "from": sequence.start, "reason": reason}));
            let advice = found.misprint.is_none().then(|| language.line(Say::MoreTerms));
            page.push(entry(Verdict::None.of(reason), advice.into_iter().collect()));
            page.push(Block::Table(working::difference_table(&sequence, 3, language)));
        }
    }
    if let (Some(misprint), Some(first)) = (&found.misprint, json.first_mut()) {
        first["mistyped"] = misprint_json(misprint, &sequence);
        // With no rule for the terms as they stand, the slip is the news.
        page.blocks.insert(usize::from(!found.conjectures.is_empty()), misprint_block(misprint, &sequence, language));
    }
    let verdict = if found.conjectures.is_empty() { Verdict::None } else { Verdict::Conjecture };
    Ok(Report { verdict, json, page: page.localised() })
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
fn formula(conjecture: &Conjecture, sequence: &Sequence, language: Language) -> Line {
    let n = Expr::letter("n");
    let rule = match &conjecture.formula.closed {
        Some(closed) => Chain::new(u(n.clone()), Relation::Eq, closed.clone()).into(),
        None => Math::list(&conjecture.formula.recurrence),
    };
    language.line(say!(For, rule, Condition::new(n, Relation::Ge, Expr::int(sequence.start))))
}

fn statement(conjecture: &Conjecture, sequence: &Sequence, language: Language) -> Block {
    let (needed, spare) = (conjecture.rule.parameters(), conjecture.spare);
    let confirm = language.line(if spare == 1 { say!(OneConfirms) } else { say!(SomeConfirm, spare.to_string()) });
    let fix = if needed == 1 { Say::OneFixes } else { Say::SomeFix };
    let has_both = conjecture.formula.closed.is_some() && !conjecture.formula.recurrence.is_empty();
    let calls =
        |function| conjecture.formula.closed.iter().flat_map(Expr::walk).any(|it| it.as_call(function).is_some());
    let details = [
        calls(Function::Fib).then(|| say!(Fibonacci)),
        calls(Function::Lucas).then(|| say!(Lucas)),
        has_both.then(|| say!(TermToTerm, Math::list(&conjecture.formula.recurrence))),
        Some(Phrase { say: fix, with: vec![needed.to_string().into(), confirm] }),
        Some(say!(Predicts, Math::list(conjecture.next.iter().map(number)))),
        Some(say!(NotProved)),
    ];
    let details = details.into_iter().flatten().map(|phrase| language.line(phrase)).collect();
    entry(Verdict::Conjecture.of(formula(conjecture, sequence, language)), details)
}

fn misprint_json(misprint: &Misprint, sequence: &Sequence) -> Json {
    json!({
        "n": sequence.index(misprint.position).to_string(),
        "given": sequence.terms[misprint.position].to_string(),
        "expected": misprint.expected.to_string(),
        "formula": misprint.conjecture.formula.explicit(),
    })
}

fn misprint_block(
    Misprint { position, expected, conjecture }: &Misprint,
    sequence: &Sequence,
    language: Language,
) -> Block {
    let given = Math::from(u(Expr::number(&sequence.index(*position))))
        .then(Relation::Eq)
        .then(number(&sequence.terms[*position]));
    let repaired = say!(Repaired, number(expected), formula(conjecture, sequence, language));
    entry(language.line(say!(Mistyped, given)), vec![language.line(repaired)])
}
