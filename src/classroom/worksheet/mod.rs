//! Sets exercises from a spec file, in as many variants as are wanted, each proved and with a worked answer.

mod pages;
mod questions;
mod spec;
mod spot;
#[cfg(test)]
mod tests;
mod vary;

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use crate::exercises::{self, Question, Solution};
use crate::explain::{Derivation, Language, Method, explain};
use crate::output::print;
use crate::prove::Verdict;
use crate::sample::Dice;
use crate::terms::order::OrderBy;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Relation};
use crate::trusted::limits::{WORKSHEET_EXERCISES, WORKSHEET_VARIANTS};
use spec::{Demand, Parameters, SetClaim, Subject};
use spot::Spoiled;

/// The draws that are tried for one variant of a claim and of a question, and the steps that each may take.
const DRAWS: usize = 40;
const QUESTION_DRAWS: usize = 200;
const STEPS_FOR_A_DRAW: u64 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub variants: usize,
    pub seed: u64,
    pub language: Language,
}

#[derive(Clone, Debug)]
pub struct Worksheet {
    title: Option<String>,
    notes: Vec<String>,
    language: Language,
    variants: Vec<Vec<Exercise>>,
    /// The lines that set no exercise. They are left out, and the rest stands.
    pub problems: Vec<Problem>,
    /// The exercises for which there were too few variants, so that some sheets share one.
    pub repeats: Vec<Problem>,
}

/// Something that the author should know about the spec file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Clone, Debug)]
struct Exercise {
    line: usize,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Proof(Box<Proof>),
    Question(Box<Question>, Solution),
}

/// An exercise on a claim.
#[derive(Clone, Debug)]
struct Proof {
    demand: Demand,
    /// The method that the exercise asks for.
    method: Option<Method>,
    /// The worked solution of a claim that the kernel has proved.
    solution: Derivation,
    spoiled: Option<Spoiled>,
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

/// Makes the worksheet of a spec file, with a fresh budget for each variant of each exercise.
pub fn worksheet(text: &str, options: Options, budget: impl Fn() -> Budget) -> Result<Worksheet, Problem> {
    let refuse = |message: String| Err(Problem { line: None, message });
    if !(1..=WORKSHEET_VARIANTS).contains(&options.variants) {
        return refuse(format!("the number of variants must be from 1 to {WORKSHEET_VARIANTS}"));
    }
    let spec::Spec { title, notes, settings, mut problems } = spec::spec(text);
    if settings.len() > WORKSHEET_EXERCISES {
        return refuse(format!("a worksheet may have at most {WORKSHEET_EXERCISES} exercises"));
    }
    if settings.is_empty() && problems.is_empty() {
        return refuse("there are no exercises here".into());
    }
    let (mut variants, mut repeats) = (vec![Vec::new(); options.variants], Vec::new());
    for (position, setting) in settings.iter().enumerate() {
        let line = Some(setting.line);
        let drawn = match &setting.subject {
            Subject::Claim(set) => draw_proofs(set, &setting.parameters, position, options, &budget),
            Subject::Question(question) => draw_questions(question, &setting.parameters, position, options, &budget),
        };
        match drawn {
            Ok(drawn) => {
                if drawn.len() < options.variants {
                    repeats.push(Problem {
                        line,
                        message: format!("only {} of {} variants differ", drawn.len(), options.variants),
                    });
                }
                variants
                    .iter_mut()
                    .zip(drawn.iter().cycle())
                    .for_each(|(sheet, content)| sheet.push(Exercise { line: setting.line, content: content.clone() }));
            }
            Err(message) => problems.push(Problem { line, message }),
        }
    }
    problems.order_by(|problem| problem.line);
    Ok(Worksheet { title, notes, language: options.language, variants, problems, repeats })
}

/// The question as it is written, and then as many different ones as are wanted and can be found.
fn draw_questions(
    question: &Question,
    parameters: &Parameters,
    position: usize,
    options: Options,
    budget: &impl Fn() -> Budget,
) -> Result<Vec<Content>, String> {
    let filled =
        |dice: &mut Dice, budget: &Budget| questions::with_values(question, &vary::values(parameters, dice), budget);
    let first = filled(&mut Dice(options.seed).branch(position).branch(0), &budget());
    let original = exercises::solve(&first, options.language, &budget());
    let answer = original.answer.clone().ok_or("no answer to this question was proved")?;
    let mut seen = vec![first.statement(&[], options.language).plain()];
    let mut drawn = vec![Content::Question(Box::new(first.clone()), original.clone())];
    for variant in 1..options.variants {
        let (mut dice, budget) = (Dice(options.seed).branch(position).branch(variant), budget());
        let draw = |_| {
            let budget = budget.at_most(STEPS_FOR_A_DRAW);
            let new = if parameters.is_empty() {
                questions::varied(&first, &answer, &mut dice, &budget)
            } else {
                filled(&mut dice, &budget)
            };
            let words = Some(new.statement(&[], options.language).plain()).filter(|words| !seen.contains(words))?;
            seen.push(words);
            let solution = exercises::solve(&new, options.language, &budget);
            let is_fit = if parameters.is_empty() {
                questions::is_as_nice(&original, &solution)
            } else {
                solution.answer.is_some()
            };
            is_fit.then(|| Content::Question(Box::new(new), solution))
        };
        let Some(new) = (0..QUESTION_DRAWS).find_map(draw) else { break };
        drawn.push(new);
    }
    Ok(drawn)
}

/// As [`draw_questions`], for a claim.
fn draw_proofs(
    setting: &SetClaim,
    parameters: &Parameters,
    position: usize,
    options: Options,
    budget: &impl Fn() -> Budget,
) -> Result<Vec<Content>, String> {
    let mut dice = Dice(options.seed).branch(position).branch(0);
    let first_budget = budget();
    let claim = vary::instance(setting, parameters, &mut dice, &first_budget).ok_or("no closed form was found")?;
    let mut drawn = vec![exercise(setting, &claim, setting.method, options.language, &mut dice, &first_budget)?];
    for variant in 1..options.variants {
        let (mut dice, budget) = (Dice(options.seed).branch(position).branch(variant), budget());
        let first = &drawn[0].solution;
        let draw = |_| {
            let budget = budget.at_most(STEPS_FOR_A_DRAW);
            let claim = match parameters.as_slice() {
                [] => vary::varied(&first.outcome.reading, &mut dice, &budget)?,
                _ => vary::instance(setting, parameters, &mut dice, &budget)?,
            };
            let is_same = |old: &Claim| (&old.statement, &old.definitions) == (&claim.statement, &claim.definitions);
            let size = |claim: &Claim| claim.statement.sides().last().map_or(0, |side| side.size());
            let is_harder = parameters.is_empty() && size(&claim) > size(&first.outcome.reading) * 3 / 2 + 10;
            if is_harder || drawn.iter().any(|old| is_same(&old.solution.outcome.reading)) {
                return None;
            }
            let by = |method| exercise(setting, &claim, method, options.language, &mut dice, &budget).ok();
            [first.method, setting.method].into_iter().find_map(by)
        };
        let Some(new) = (0..DRAWS).find_map(draw) else { break };
        drawn.push(new);
    }
    Ok(drawn.into_iter().map(|proof| Content::Proof(Box::new(proof))).collect())
}

fn exercise(
    setting: &SetClaim,
    claim: &Claim,
    method: Option<Method>,
    language: Language,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Proof, String> {
    let suitable: &[Method] = match setting.demand {
        _ if method.is_some() => &[],
        Demand::Prove => &[],
        // Induction checks a formula, but does not find it.
        Demand::Find => &[Method::StandardSums, Method::MultiplySubtract, Method::Telescoping],
        Demand::Spot => &[Method::Induction],
    };
    let preferred = suitable.iter().find_map(|method| explain(claim, Some(*method), language, budget).ok());
    let solution =
        preferred.map_or_else(|| explain(claim, method, language, budget), Ok).map_err(|error| error.to_string())?;
    match &solution.outcome.verdict {
        Verdict::Proved(_) if solution.method.is_some() => {}
        Verdict::Proved(_) => return Err("the claim is true, but no method sets out its proof for the key".into()),
        Verdict::Refuted(refuted) if refuted.refutation.at().is_empty() => return Err("the claim is false".into()),
        Verdict::Refuted(refuted) => {
            return Err(format!("the claim is false at {}", print::text(refuted.refutation.at())));
        }
        Verdict::Unknown(unknown) => return Err(format!("the claim was not proved: {}", unknown.reason)),
        Verdict::Invalid(why) => return Err(why.clone()),
    }
    if setting.demand == Demand::Find && !matches!(claim.statement.as_link(), Some((_, Relation::Eq, _))) {
        return Err("`find` needs an expression or an equation".into());
    }
    let spoil = || spot::spoiled(&solution, dice, budget).ok_or("its proof has no line of algebra to spoil");
    let spoiled = (setting.demand == Demand::Spot).then(spoil).transpose()?;
    Ok(Proof { demand: setting.demand, method: setting.method, solution, spoiled })
}

impl Exercise {
    fn spoiled(&self) -> Option<&Spoiled> {
        if let Content::Proof(proof) = &self.content { proof.spoiled.as_ref() } else { None }
    }
}

impl Worksheet {
    pub fn is_empty(&self) -> bool {
        self.variants.iter().all(Vec::is_empty)
    }

    /// One object for each exercise of each variant.
    pub fn json(&self) -> Vec<Value> {
        let object = |variant: usize, number: usize, exercise: &Exercise| {
            let (task, claim, solution) = match &exercise.content {
                Content::Proof(proof) => {
                    (proof.demand.name(), Some(proof.solution.outcome.reading.to_string()), proof.solution.json())
                }
                Content::Question(question, solution) => (question.task.name(), None, solution.json()),
            };
            json!({
                "variant": variant,
                "number": number,
                "line": exercise.line,
                "task": task,
                "question": self.instruction(exercise).plain(),
                "claim": claim,
                "verdict": "proved",
                "solution": solution,
                "error": exercise.spoiled().map(|spoiled| json!({
                    "line": spoiled.step + 1,
                    "why": self.correction(spoiled).plain(),
                    "steps": spoiled.derivation.json()["steps"],
                })),
            })
        };
        let sheets = (1..).zip(&self.variants);
        sheets
            .flat_map(|(variant, sheet)| (1..).zip(sheet).map(move |(number, it)| object(variant, number, it)))
            .collect()
    }
}
