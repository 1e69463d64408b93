//! Reads the spec file of a worksheet. It is an ordinary spec file in which some names have a meaning.

use std::ops::RangeInclusive;

use super::Problem;
use crate::exercises::{self, Goal, Question, Technique};
use crate::explain::Method;
use crate::read::{self, Context, ErrorKind};
use crate::trusted::expr::{Chain, Claim, Name, Relation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Prove,
    Find,
    Spot,
}

/// One line that sets an exercise.
pub struct Setting {
    pub line: usize,
    pub subject: Subject,
    pub parameters: Parameters,
}

/// The letters that each variant gives a value to.
pub type Parameters = Vec<(Name, RangeInclusive<i64>)>;

pub enum Subject {
    Claim(SetClaim),
    Question(Box<Question>),
}

pub struct SetClaim {
    pub demand: Demand,
    pub method: Option<Method>,
    pub claim: Claim,
    /// Whether only the left side is written, so that the right side has to be found.
    pub is_open: bool,
}

#[derive(Default)]
pub struct Spec {
    pub title: Option<String>,
    pub notes: Vec<String>,
    pub settings: Vec<Setting>,
    pub problems: Vec<Problem>,
}

impl Demand {
    pub fn name(self) -> &'static str {
        match self {
            Self::Prove => "prove",
            Self::Find => "find",
            Self::Spot => "spot",
        }
    }
}

pub fn spec(text: &str) -> Spec {
    let mut spec = Spec::default();
    let (mut plain, mut parameters) = (Vec::new(), Vec::new());
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let (name, rest) =
            line.split_once(':').map_or((String::new(), ""), |(name, rest)| (name.trim().to_lowercase(), rest.trim()));
        let code = line.split('#').next().unwrap_or_default();
        let (formula, ranges) = match &*name {
            "title" | "titre" => {
                spec.title = Some(rest.into());
                ("", Vec::new())
            }
            "note" => {
                spec.notes.push(rest.into());
                ("", Vec::new())
            }
            _ => split_parameters(code),
        };
        plain.push(formula);
        parameters.push(ranges);
    }
    let whole = plain.join("\n");
    for entry in read::spec(&whole) {
        let formula = &whole[entry.span.clone()];
        let read = match entry.reading {
            Ok(reading) => reading
                .value
                .as_chain()
                .map_or_else(|| read::claim(formula).map(|it| it.value), Ok)
                .map(|claim| (claim, false)),
            Err(error) if error.kind == ErrorKind::NoRelation => {
                open_claim(formula, &plain[..entry.line - 1]).map(|claim| (claim, true))
            }
            Err(error) => Err(error),
        };
        let described =
            |error: read::ReadError| error.hint.as_ref().map_or(error.to_string(), |hint| format!("{error}; {hint}"));
        let as_claim = read.map_err(described).and_then(|(claim, is_open)| {
            let (demand, method) = instruction(entry.name.as_deref().unwrap_or_default(), is_open)?;
            Ok(Subject::Claim(SetClaim { demand, method, claim, is_open }))
        });
        let is_named =
            entry.name.as_deref().is_some_and(|name| demand_of(verb_and_method(&name.to_lowercase()).0).is_some());
        let subject = match exercises::read_instructed(plain[entry.line - 1]).filter(|_| !is_named || as_claim.is_err())
        {
            Some(Ok(question)) => asked(question),
            Some(Err(fault)) if !is_named => as_claim.map_err(|_| fault.message),
            _ => as_claim,
        };
        let setting = subject.and_then(|subject| {
            let parameters = std::mem::take(&mut parameters[entry.line - 1]);
            let has = |letter: &Name| match &subject {
                Subject::Claim(set) => set.claim.letters().contains(letter),
                Subject::Question(question) => question.written().iter().any(|expr| expr.mentions(letter)),
            };
            match parameters.iter().find(|(letter, range)| range.is_empty() || !has(letter)) {
                Some((letter, range)) if range.is_empty() => Err(format!("the range of {letter} is empty")),
                Some((letter, _)) => Err(format!("the formula has no letter {letter}")),
                None => Ok(Setting { line: entry.line, subject, parameters }),
            }
        });
        match setting {
            Ok(setting) => spec.settings.push(setting),
            Err(message) => spec.problems.push(Problem { line: Some(entry.line), message }),
        }
    }
    spec
}

/// Takes `with a in 2..5, b in 1..9` off the end of a line.
fn split_parameters(code: &str) -> (&str, Parameters) {
    let range = |text: &str| {
        let (letter, range) = text.split_once(" in ").or(text.split_once(" dans "))?;
        let (low, high) = range.split_once("..")?;
        let bound = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        Some((letter.trim().into(), bound(low)?..=bound(high)?))
    };
    let split = code.rsplit_once(" with ").or(code.rsplit_once(" avec "));
    split
        .and_then(|(formula, ranges)| Some((formula, ranges.split(',').map(range).collect::<Option<_>>()?)))
        .unwrap_or((code, Vec::new()))
}

/// An expression alone, as a claim that it equals itself, under the `let`s of the lines above.
fn open_claim(formula: &str, above: &[&str]) -> Result<Claim, read::ReadError> {
    let mut context = Context::default();
    for line in above
        .iter()
        .filter(|line| ["let ", "soit "].iter().any(|word| line.trim_start().to_lowercase().starts_with(word)))
    {
        if let Ok(reading) = read::definitions_in(line, &context) {
            reading.value.into_iter().for_each(|definition| context.define(definition));
        }
    }
    let read::Question { definitions, expr, conditions } = read::question_in(formula, &context)?.value;
    Ok(Claim { definitions, statement: Chain::new(expr.clone(), Relation::Eq, expr), conditions })
}

/// A line that is a question in words. One that asks for a proof is set as its claim.
fn asked(question: Question) -> Result<Subject, String> {
    let Goal::Prove(reading) = &question.goal else { return Ok(Subject::Question(Box::new(question))) };
    let claim = reading.value.as_chain().ok_or("a claim with `or` or `⇔` is set as an equation to solve")?;
    let method = if let Some(Technique::Proof(method)) = question.method { Some(method) } else { None };
    Ok(Subject::Claim(SetClaim { demand: Demand::Prove, method, claim, is_open: false }))
}

fn verb_and_method(name: &str) -> (&str, Option<&str>) {
    name.split_once(" by ").or(name.split_once(" par ")).map_or((name, None), |(verb, method)| (verb, Some(method)))
}

fn demand_of(verb: &str) -> Option<Demand> {
    match verb.trim() {
        "prove" | "show" | "montrer" | "démontrer" => Some(Demand::Prove),
        "find" | "find the formula" | "trouver" | "calculer" => Some(Demand::Find),
        "spot" | "spot the error" | "erreur" => Some(Demand::Spot),
        _ => None,
    }
}

/// What a name such as `prove by telescoping` asks for. Any other name only names the claim.
fn instruction(name: &str, is_open: bool) -> Result<(Demand, Option<Method>), String> {
    let name = name.to_lowercase();
    let (verb, method) = verb_and_method(&name);
    let Some(demand) = demand_of(verb) else { return Ok((if is_open { Demand::Find } else { Demand::Prove }, None)) };
    Ok((demand, method.map(|method| method.replace("récurrence", "induction").parse()).transpose()?))
}
