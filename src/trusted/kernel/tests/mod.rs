//! Claims are text and certificates are written by hand, except that plain linear goals are closed unasked.

mod analysis;
mod definitions;
mod laws;
mod logic;
mod lower;
mod normal;
mod obligations;
mod rules;
mod series;
mod sources;
mod total;
mod verdicts;

use itertools::Itertools;

use super::*;
use crate::read;
use crate::trusted::expr::{Claim, Condition, Expr, Name, Node};
use Expected::{Fails, Needs, Passes};

/// What the kernel makes of a certificate.
#[derive(Clone, Copy, Debug)]
enum Expected {
    Passes,
    /// Every rule fits, and this is the first goal that is left.
    Needs(&'static str),
    /// The claim or the last rule is refused with this message.
    Fails(&'static str),
}

/// The goal that a series or a count has a value.
const A_VALUE: &str = "a value";
const NOT_EVIDENT: Expected = Fails("the goal is not evident");
const IN_USE: Expected = Fails("the new letter is already in use");
const TOO_DEEP: Expected = Fails("the work is nested too deeply");

fn claim(text: &str) -> Claim {
    let with_functions =
        read::Context { functions: ["f", "g", "h"].map(Into::into).into(), ..read::Context::default() };
    read::claim(text)
        .or_else(|_| read::claim_in(text, &with_functions))
        .unwrap_or_else(|error| panic!("{text}: {error:?}"))
        .value
        .with_kinds()
}

fn expr(text: &str) -> Expr {
    if text == "inf" { Expr::new(Node::Infinity) } else { claim(&format!("{text} = 0")).statement.first }
}

/// One link, or `whole x`.
fn statement(text: &str) -> Statement {
    match text.strip_prefix("whole ") {
        Some(number) => Statement::that(&expr(number), Is::Integer),
        None => Statement::of_link(claim(text).statement.as_link().unwrap()).unwrap(),
    }
}

/// A count of these letters, which the reader would refuse if there are none or one is repeated.
fn count(letters: &[&str], conditions: &str) -> Expr {
    let conditions = claim(&format!("0 = 0 for {conditions}")).conditions;
    Expr::new(Node::Count(names(letters), conditions.iter().filter_map(Condition::as_chain).cloned().collect()))
}

fn names(letters: &[&str]) -> Vec<Name> {
    letters.iter().copied().map(Name::from).collect()
}

fn values(pairs: &[(&str, &str)]) -> Vec<(Name, Expr)> {
    pairs.iter().map(|(letter, value)| (Name::from(*letter), expr(value))).collect()
}

fn law(law: Law, arguments: &[&str]) -> Source {
    Source::Law(law, arguments.iter().map(|argument| expr(argument)).collect())
}

fn proved(text: &str) -> Source {
    Source::Proved(statement(text))
}

fn subtract(fact: usize, factor: &str) -> Rule {
    Rule::Subtract(vec![Multiple { fact, factor: expr(factor), strict: false }])
}

/// Sums in `k`.
fn termwise([low, high]: [&str; 2], parts: &[(&str, &str)], antidifference: &str, is: Is) -> Source {
    let parts = parts.iter().map(|(coefficient, body)| (expr(coefficient), expr(body))).collect();
    let (low, high, antidifference) = (expr(low), expr(high), expr(antidifference));
    Source::Termwise(Termwise { index: "k".into(), low, high, parts, antidifference, is })
}

/// Rules for a goal that is evident once one or two facts are subtracted, or whose facts clash as plainly.
fn closing(kernel: &Kernel, goal: &Goal) -> Option<Vec<Rule>> {
    let facts = &goal.context.facts;
    let multiple =
        |fact: usize, factor| Multiple { fact, factor: Expr::int(factor), strict: facts[fact].is == Is::Positive };
    let singles = (0..facts.len()).cartesian_product([1, -1, 2]).map(|(fact, factor)| vec![multiple(fact, factor)]);
    let pairs = (0..facts.len()).tuple_combinations().map(|(a, b)| vec![multiple(a, 1), multiple(b, 1)]);
    let is = if goal.aim.is == Is::NonZero { Is::Positive } else { goal.aim.is };
    let openings = [
        vec![Rule::Strengthen(is)],
        vec![Rule::Strengthen(if is == Is::Integer { Is::Zero } else { is }), Rule::Contradict],
    ];
    let linear = singles
        .chain(pairs)
        .cartesian_product(openings)
        .map(|(multiples, opening)| [opening, vec![Rule::Subtract(multiples), Rule::Evident]].concat());
    [vec![Rule::Evident]].into_iter().chain(linear).find(|rules| {
        let left = rules.iter().try_fold(vec![goal.clone()], |goals, rule| kernel.apply(&goals[0], rule));
        left.is_ok_and(|goals| goals.is_empty())
    })
}

/// The script with the closing rules put in, and the first goal that it leaves.
fn completed(kernel: &Kernel, mut goals: Vec<Goal>, script: &[Rule]) -> (Vec<Rule>, Option<Goal>) {
    let (mut rules, mut script) = (Vec::new(), script.iter().cloned());
    goals.reverse();
    while let Some(goal) = goals.pop() {
        if let Some(closing) = closing(kernel, &goal) {
            rules.extend(closing);
            continue;
        }
        let Some(rule) = script.next() else { return (rules, Some(goal)) };
        let premises = kernel.apply(&goal, &rule);
        rules.push(rule);
        let Ok(premises) = premises else { break };
        goals.extend(premises.into_iter().rev());
    }
    rules.extend(script);
    (rules, None)
}

fn budget() -> Budget {
    Budget::steps(300_000)
}

/// Completes the script for the `goals` of a claim, and compares what `judge` makes of it with what is expected.
#[track_caller]
fn assert_judged(
    claim: &Claim,
    script: &[Rule],
    expected: Expected,
    goals: impl FnOnce(&Kernel) -> Result<Vec<Goal>, Rejection>,
    judge: impl FnOnce(Vec<Rule>) -> Result<(), Rejected>,
) {
    let kernel = Kernel::new(&claim.definitions, &budget());
    let start = kernel.as_ref().ok().and_then(|kernel| Some(completed(kernel, goals(kernel).ok()?, script)));
    let (rules, left) = start.unwrap_or_default();
    let steps = rules.len();
    let verdict = judge(rules).map_err(|rejected| (rejected.step, rejected.why.to_string()));
    let left = left.zip(kernel.ok());
    let shown = left.as_ref().map(|(goal, kernel)| kernel.statement(&goal.aim));
    let is_met = match (expected, &verdict, &left) {
        (Passes, Ok(()), _) => true,
        (Fails(message), Err((step, why)), _) => why == message && *step == steps.checked_sub(1),
        (Needs(text), Err((step, why)), Some((goal, kernel))) if why == "a goal is left unproved" => {
            let aim = || kernel.goal(&goal.context, &statement(text)).unwrap().aim;
            *step == Some(steps)
                && if text == A_VALUE { goal.is_existence } else { !goal.is_existence && goal.aim == aim() }
        }
        _ => false,
    };
    assert!(is_met, "{claim}: expected {expected:?}, got {verdict:?} of {steps} rules, leaving {shown:?}");
}

#[track_caller]
fn assert_claim(claim: &Claim, script: &[Rule], expected: Expected) {
    let judge = |rules| check(claim, Certificate::Rules(rules), &budget()).map(drop);
    assert_judged(claim, script, expected, |kernel| Ok(kernel.claim_goals(claim)?.concat()), judge);
}

#[track_caller]
fn case(text: &str, script: &[Rule], expected: Expected) {
    assert_claim(&claim(text), script, expected);
}

/// Tries to derive something on the way to a false claim, with an integer `n ≥ 1` and no other facts.
#[track_caller]
fn derives(source: Source, expected: Expected) {
    case("0 = 1 for n >= 1", &[Rule::Have(source)], expected);
}
