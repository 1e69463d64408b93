//! Puts one claim to the library, and hands all that it answers to the judge.

use crate::prove::{self, Proved, Refuted, Side, Verdict};
use crate::sample::Dice;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{self, Node};
use crate::trusted::kernel::{self, NoValue, Theorem, Value};
use num_rational::BigRational;

use super::judge::{self, Judgement};
use super::plain::{Claim, Condition, Point, Truth, World};

/// The columns of the tally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Proved,
    Refuted,
    Unknown,
    /// Not read, or read and found to mean nothing.
    Invalid,
    /// Proved or refuted, but beyond the reach of the plain evaluator.
    Unjudged,
    Corrected,
    Found,
    Wrong,
}

/// What became of one claim.
#[derive(Default)]
pub struct Trial {
    pub marks: Vec<Mark>,
    /// Why there was no verdict.
    pub reason: Option<String>,
}

/// A thorough trial asks for a correction and a closed form too, which takes ten times as long as the verdict.
pub fn run(text: &str, is_true: bool, steps: u64, is_thorough: bool) -> Judgement<Trial> {
    let claim = match crate::read::claim(text) {
        Ok(reading) => reading.value,
        Err(error) if is_true => return Err(format!("not read: {error}")),
        Err(_) => return Ok(Trial { marks: vec![Mark::Invalid], reason: None }),
    };
    let outcome = if is_thorough { prove::check } else { prove::decide }(&claim, &Budget::steps(steps));
    // A change may set an index `i` free, and the plain evaluator has no complex numbers.
    if outcome.reading.conditions.iter().any(|it| matches!(it, expr::Condition::Is(_, expr::Kind::Imaginary))) {
        return Ok(Trial { marks: vec![Mark::Unjudged], reason: None });
    }
    let as_read = || judge::as_read(text, &outcome.reading.to_string());
    let mut trial = Trial::default();
    match &outcome.verdict {
        Verdict::Proved(proof) => {
            trial.marks = proved(text, &as_read(), proof).map_err(|fault| format!("proved, but {fault}"))?;
        }
        Verdict::Refuted(refuted) if is_true => {
            return Err(format!("true, but refuted at {:?}", refuted.refutation.at()));
        }
        Verdict::Refuted(refutation) => {
            trial.marks = refuted(&as_read(), refutation).map_err(|fault| format!("refuted, but {fault}"))?;
        }
        Verdict::Invalid(reason) if is_true => return Err(format!("true, but invalid: {reason}")),
        Verdict::Invalid(_) => trial.marks.push(Mark::Invalid),
        Verdict::Unknown(unknown) => trial = Trial { marks: vec![Mark::Unknown], reason: Some(unknown.reason.clone()) },
    }
    if is_thorough {
        trial.marks.extend(closed_form(&claim, steps)?);
    }
    Ok(trial)
}

fn theorem(what: &str, theorem: &Theorem) -> Judgement<usize> {
    let text = theorem.claim().to_string();
    judge::holds(&Claim::parse(&text)).map_err(|fault| format!("{what} is `{text}`, and {fault}"))
}

fn proved(typed: &str, claim: &Claim, proof: &Proved) -> Judgement<Vec<Mark>> {
    let provisos: Vec<_> = proof.provisos.iter().map(|it| Condition::parse(&it.condition.to_string())).collect();
    let held = judge::proved(claim, &Claim::parse(typed).conditions, &provisos)?;
    if Claim::parse(&proof.theorem.claim().to_string()) != judge::given(claim, &provisos) {
        theorem("the theorem", &proof.theorem)?;
    }
    for (case, value) in proof.provisos.iter().flat_map(|proviso| &proviso.excluded) {
        let excluded = Condition::parse(&case.to_string());
        // A proviso on other letters still applies in this case.
        let others = provisos.iter().filter(|it| it.letters() != excluded.letters());
        let mut there = judge::given(claim, &others.chain([&excluded]).cloned().collect::<Vec<_>>());
        there.statement = Claim::parse(&format!("{} = {value}", proof.theorem.claim().statement.first)).statement;
        judge::holds(&there).map_err(|fault| format!("the left side is said to be {value} at {case}, and {fault}"))?;
    }
    if let Some(also) = &proof.also {
        let (extra, mut wider) = (Condition::parse(&also.to_string()), claim.clone());
        let stated = Claim::parse(typed).conditions;
        wider.conditions.retain(|it| stated.contains(it) || it.letters().is_disjoint(&extra.letters()));
        wider.conditions.push(extra);
        judge::holds(&judge::given(&wider, &provisos)).map_err(|fault| format!("also for {also}, and {fault}"))?;
    }
    Ok([Mark::Proved].into_iter().chain((held == 0).then_some(Mark::Unjudged)).collect())
}

fn refuted(claim: &Claim, refuted: &Refuted) -> Judgement<Vec<Mark>> {
    let at = refuted.refutation.at().iter();
    let point: Point = at.map(|(letter, value)| (letter.to_string(), value.to_string().parse().unwrap())).collect();
    let mut values = Vec::new();
    for (place, side) in (refuted.refutation.link()..).zip([&refuted.left, &refuted.right]) {
        if let Side::Value(Value::Exact(value)) = side {
            values.push((place, value.to_string().parse().unwrap()));
        }
    }
    let mut marks = vec![Mark::Refuted];
    if !judge::refuted(claim, &point, &values)? {
        marks.push(Mark::Unjudged);
    }
    if let Some(correction) = &refuted.correction {
        theorem("the correction", &correction.theorem)?;
        marks.push(Mark::Corrected);
    }
    Ok(marks)
}

/// Asks for a closed form of the left side, where that is a sum, a product, a count or a term of a sequence.
fn closed_form(claim: &expr::Claim, steps: u64) -> Judgement<Option<Mark>> {
    let left = &claim.statement.first;
    if !matches!(left.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..)) {
        return Ok(None);
    }
    let Ok(found) = prove::find(left, &claim.definitions, &claim.conditions, &Budget::steps(steps)) else {
        return Ok(None);
    };
    for formula in [&found.whole.theorem].into_iter().chain(&found.cases) {
        if formula.claim().statement.first != *left {
            return Err(format!("the closed form `{}` is of something else", formula.claim()));
        }
        theorem("the closed form", formula)?;
    }
    Ok(Some(Mark::Found))
}

/// The number of points, in the domain or not, at which both evaluators tell whether the claim holds, if they agree.
pub fn evaluations(text: &str, dice: &mut Dice) -> Judgement<u64> {
    let (plain, mut agreed) = (Claim::parse(text), 0);
    let Ok(claim) = crate::read::claim(text).map(|reading| reading.value) else { return Ok(0) };
    for _ in 0..4 {
        let mut value = || BigRational::new(dice.roll(-2..=7).into(), dice.pick(&[1, 1, 1, 1, 1, 2]).into());
        let point: Point = plain.letters().into_iter().map(|letter| (letter, value())).collect();
        let at = point.iter().map(|(letter, value)| (letter.as_str().into(), value.to_string().parse().unwrap()));
        let theirs = match kernel::holds(&claim.statement, &claim.definitions, &at.collect(), &Budget::steps(50_000)) {
            Ok(true) => Truth::Holds,
            Ok(false) => Truth::Fails,
            Err(NoValue::Undefined(_)) => Truth::Undefined,
            Err(_) => continue,
        };
        match World::at(&plain, &point).truth(&plain.statement) {
            Truth::Close | Truth::Unsure => {}
            ours if ours == theirs => agreed += 1,
            ours => return Err(format!("{theirs:?} against {ours:?} at {}", judge::shown(&point))),
        }
    }
    Ok(agreed)
}
