//! Walks through a proof, statement by statement.
//!
//! `examples`, `induction`, `cases` and `names` take the statements that set the scene. `working` and `resume` join
//! the others into chains, and `justify` marks each link: `failure` if a point refutes it, `steps` if it follows.
//! `goal` watches for the goal. At the end, `bases`, `unfinished` and `structure` look for what is missing.

mod bases;
mod cases;
mod examples;
mod failure;
mod goal;
mod induction;
mod justify;
mod multiples;
mod names;
mod repair;
mod resume;
mod steps;
mod structure;
mod unfinished;
mod working;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cues::{self, Cue};
use super::finding::{Finding, Kind};
use super::form::alike;
use super::known::{Known, links};
use super::notation::Notation;
use super::script::{Says, Sign, Statement, Written};
use super::task::Task;
use crate::output::render::{Line, prose};
use crate::sample::Sampler;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Condition, Expr, Name, Relation};
use cases::Cases;
use examples::Example;
use goal::Progress;
use induction::Hypothesis;
use working::Run;

struct Marker<'a> {
    task: &'a Task,
    /// What the proof has shown on the way, each with a proof of its own.
    lemmas: &'a [Task],
    script: &'a [Statement],
    /// The place in the script of the statement that is being marked.
    at: usize,
    notation: Notation,
    sampler: Sampler,
    known: Known,
    findings: Vec<Finding>,
    is_induction: bool,

    /// The letters that range over a domain, as opposed to those that are `names`.
    letters: BTreeSet<Name>,
    /// Letters that stand for something: the `S` of a sum, the `m` of `5^k - 1 = 4m`.
    names: Vec<(Name, Expr)>,
    /// Each line that checks a value, such as a base case.
    examples: Vec<Example>,
    /// Which of them the lines are about just now.
    example: Option<usize>,
    /// Every side that was written in checking them.
    checked_values: Vec<Expr>,
    /// The last lower bound that was put on each letter before the working began.
    bounds: Vec<(Name, i64, usize)>,
    hypothesis: Option<Hypothesis>,

    /// The chains of working so far, and which of them a line that starts with `=` goes on from.
    runs: Vec<Run>,
    tail: Option<usize>,
    progress: Progress,
    cases: Cases,
}

/// The first fault of a proof, and the doubts before it.
pub fn mark(
    task: &Task,
    lemmas: &[Task],
    script: &[Statement],
    notation: Notation,
    budget: &Budget,
) -> (Option<Finding>, Vec<Finding>) {
    let mut marker = Marker { lemmas, ..Marker::new(task, script, notation, budget) };
    for (at, statement) in script.iter().enumerate().skip(task.length) {
        marker.at = at;
        marker.take(statement);
    }
    marker.verdict()
}

impl<'a> Marker<'a> {
    fn new(task: &'a Task, script: &'a [Statement], notation: Notation, budget: &Budget) -> Self {
        let claim = &task.claim;
        let (letters, integers) = (claim.letters(), claim.integer_letters());
        let known = Known {
            definitions: claim.definitions.clone(),
            conditions: claim.conditions.iter().filter_map(Condition::as_chain).flat_map(links).collect(),
            hypotheses: Vec::new(),
            facts: Vec::new(),
            budget: budget.clone(),
            integers: integers.clone(),
        };
        let is_induction = task.letter.is_some() && script.iter().any(|it| induction::is_sign_of_induction(it, task));
        Self {
            task,
            script,
            at: task.length,
            lemmas: &[],
            notation,
            sampler: Sampler::new(&claim.definitions, &letters - &integers, task.start, budget),
            known,
            findings: Vec::new(),
            is_induction,
            letters,
            names: Vec::new(),
            examples: Vec::new(),
            example: None,
            checked_values: Vec::new(),
            bounds: Vec::new(),
            hypothesis: None,
            runs: Vec::new(),
            tail: None,
            progress: Progress::default(),
            cases: Cases::default(),
        }
    }

    fn take(&mut self, statement: &'a Statement) {
        if self.cases.set_aside.as_ref().is_some_and(|(_, line)| *line < statement.line) {
            self.close_case();
        }
        self.hear_about_example(statement);
        self.hear_about_smaller_cases(statement);
        let taken = match &statement.says {
            Says::Nothing => Ok(()),
            Says::Case(letter, value) => self.take_case(statement, letter.as_deref(), value),
            Says::Mention(text) => self.take_mention(statement, text),
            Says::Chain(written) if self.is_solved_for_roots(written) => Ok(()),
            Says::Chain(_) | Says::Multiple { .. } if self.sets_the_scene(statement) => Ok(()),
            Says::Chain(written) => self.take_chain(statement, written),
            Says::Multiple { subject, divisor, remainder } => {
                self.take_multiple(statement, subject.as_deref(), divisor, *remainder)
            }
        };
        if let Err(why) = taken {
            self.tail = None;
            self.note(Kind::Unreadable, prose!["This cannot be read: ", why, "."]);
        }
    }

    /// Takes a statement that asserts nothing new: a range, a case, the hypothesis, or the claim once more.
    fn sets_the_scene(&mut self, statement: &'a Statement) -> bool {
        self.name_assumed_sum(statement);
        let Ok(chain) = self.notation.chain(&statement.says) else { return false };
        self.take_range(statement, &chain)
            || self.take_hypothesis(statement, &chain)
            || self.take_supposition(statement, &chain)
    }

    /// Whether this is an equation whose roots show where an inequality starts to hold. Nobody asserts it.
    fn is_solved_for_roots(&self, written: &Written) -> bool {
        let is_ordered = |relation: Relation| relation.mirrored() != relation;
        let is_about_roots = |side: &str| side == "0" || self.letters.contains(side);
        self.task.claim.statement.links().all(|(_, relation, _)| is_ordered(relation))
            && written.rest.iter().all(|(sign, _)| *sign == Sign::Plain(Relation::Eq))
            && written.sides().any(is_about_roots)
            && cues::SOLVING.is_in(&self.sentence_words())
    }

    fn line(&self) -> usize {
        self.script.get(self.at).map_or(self.task.line, |statement| statement.line)
    }

    /// Records something about the current line.
    fn note(&mut self, kind: Kind, message: Line) {
        self.note_at(Some(self.line()), kind, message);
    }

    fn note_at(&mut self, line: Option<usize>, kind: Kind, message: Line) {
        if !self.findings.iter().any(|old| old.line == line && old.kind == kind) {
            self.findings.push(Finding { kind, line, message });
        }
    }

    fn has_fault(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind.is_fault())
    }

    /// The statements of the current sentence.
    fn sentence(&self) -> impl Iterator<Item = &'a Statement> + use<'a> {
        let number = self.script.get(self.at).map(|statement| statement.sentence);
        self.script.iter().filter(move |statement| Some(statement.sentence) == number)
    }

    fn sentence_words(&self) -> String {
        self.sentence().map(|statement| &statement.before).join(" ")
    }

    /// The statements before the current one on its line, the nearest first.
    fn earlier_on_line(&self) -> impl Iterator<Item = &'a Statement> + use<'a> {
        let (script, line) = (self.script, self.line());
        script[..self.at].iter().rev().take_while(move |it| it.line == line)
    }

    /// The words that come straight after the current statement, on its line.
    fn words_after(&self) -> &'a str {
        self.script.get(self.at + 1).filter(|next| next.line == self.line()).map_or("", |next| &next.before)
    }

    /// Whether the words of the proof, from this line on, have the cue.
    fn says_from(&self, line: usize, cue: Cue) -> bool {
        self.script[self.task.length..].iter().any(|statement| statement.line >= line && cue.is_in(&statement.before))
    }

    /// Whether two chains say the same, side for side.
    fn agree(&self, one: &Chain, other: &Chain) -> bool {
        one.rest.len() == other.rest.len()
            && one.rest.iter().zip(&other.rest).all(|(one, other)| one.0 == other.0)
            && one.sides().zip(other.sides()).all(|(one, other)| alike(one, other, &self.sampler))
    }
}
