//! Marks written working, line by line.
//!
//! `opening` finds the question, and `script` turns the other lines into statements with roles. The `ledger` joins
//! those into steps, and `check` puts each step to the judge. What the steps must add up to depends on the question:
//! `proving`, `solving` or `rewriting`. A cross needs a point at which a line fails, or a part that is certainly
//! absent. A tick needs a theorem.

mod check;
mod cues;
mod form;
mod in_words;
mod ledger;
mod marks;
mod names;
mod notation;
mod opening;
mod progression;
mod proving;
mod question;
mod report;
mod rewriting;
mod row_operations;
mod script;
mod solving;
#[cfg(test)]
mod tests;
mod wording;

use itertools::Itertools;

use self::in_words::InWords;
use self::ledger::Ledger;
use self::marks::{Asked, Kind, Marks};
pub use self::marks::{LineMark, MarkedLine, MarkedProof, Verdict};
use self::notation::Notation;
use self::proving::{Target, Terms};
pub use self::report::class_summary;
use self::wording::Say;
use crate::exercises::{self, Answer, Form, Goal, Task, Technique};
use crate::explain::Method;
use crate::output::render::prose;
use crate::output::wording::{Language, say};
use crate::prose::typed::{self, Row, Token};
use crate::prove;
use crate::read::{self, Context, Reading};
use crate::sample;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{self, Chain, Claim, Condition, Definition, Expr, Formula, Node};
use crate::trusted::limits::{PROOF_CHARS, PROOF_LINE_CHARS};

/// A text that is not marked at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    #[error("there is no proof here")]
    Empty,
    #[error("a proof may have at most {PROOF_CHARS} characters")]
    TooLong,
    #[error("line {0} has more than {PROOF_LINE_CHARS} characters")]
    LineTooLong(usize),
}

/// Marks working whose opening lines are the question.
pub fn mark_proof(text: &str, language: Language, budget: &Budget) -> Result<MarkedProof, ProofError> {
    if text.chars().nth(PROOF_CHARS).is_some() {
        return Err(ProofError::TooLong);
    }
    if let Some(long) = typed::lines(text).position(|line| line.chars().count() > PROOF_LINE_CHARS) {
        return Err(ProofError::LineTooLong(long + 1));
    }
    if typed::lines(text).all(|line| line.trim().is_empty()) {
        return Err(ProofError::Empty);
    }
    let respelt = notation::with_subscripts(&notation::with_single_exponents(&notation::without_forum_tags(text)));
    let (lines, mut rows) = (typed::lines(&respelt).collect_vec(), typed::rows(&respelt));
    let mut marker = Marker { lines: &lines, marks: Marks::new(language), lemmas: Vec::new(), budget };
    while let Some(lemma) = take_lemma(&mut rows) {
        marker.mark(&lemma);
        marker.marks.is_finished = false;
    }
    let (asked, mut marks) = (marker.mark(&rows), marker.marks);
    if let Err(limit) = budget.spend(0) {
        marks.findings.retain(|finding| finding.kind == Kind::FalseLine);
        marks.note(None, Kind::Unreadable, [say!(Stopped, limit.to_string())]);
    }
    Ok(marks.result(asked, typed::lines(text)))
}

/// Takes out the rows from a heading "Lemma" to "this proves the lemma".
fn take_lemma(rows: &mut Vec<Row>) -> Option<Vec<Row>> {
    let names_lemma = |token: &Token| matches!(token, Token::Words(words) if cues::LEMMA.is_in(words));
    let start = 1 + rows
        .iter()
        .skip(1)
        .position(|row| matches!(row.tokens.first(), Some(Token::Words(words)) if cues::LEMMA.starts(words)))?;
    let last = start + 1 + rows[start + 1..].iter().position(|row| row.tokens.iter().any(names_lemma))?;
    Some(rows.drain(start..=last).collect())
}

struct Marker<'a> {
    lines: &'a [&'a str],
    marks: Marks,
    /// The claims that have had proofs so far.
    lemmas: Vec<Target>,
    budget: &'a Budget,
}

impl Marker<'_> {
    /// Marks a lemma or the main working, and says how its question was read.
    fn mark(&mut self, rows: &[Row]) -> Option<Asked> {
        let (language, budget, first_line) = (self.marks.language, self.budget, rows.first().map(|row| row.line));
        if let Some(in_words) = rows.first().and_then(InWords::read) {
            return self.mark_in_words(&in_words, rows);
        }
        let found = opening::find(self.lines, rows)
            .map_err(|fault| self.marks.note(first_line, Kind::Unreadable, [say!(NoQuestion, fault.message)]));
        let (mut question, mut last_line) = found.ok()?;
        if let Some((guess, line)) = opening::guess(&question, rows, last_line) {
            (question.goal, last_line) = (Goal::Prove(Box::new(guess)), line);
        }
        let (opening, body) = rows.split_at(rows.partition_point(|row| row.line <= last_line));
        let (words, line) = (opening::words(opening), opening.last().map_or(1, |row| row.line));
        if let Goal::Value(_) = question.goal {
            // The name in "Differentiate y = x²" may be used in the working.
            let formulas = opening
                .iter()
                .flat_map(|row| &row.tokens)
                .filter_map(|it| if let Token::Maths(text) = it { Some(text) } else { None });
            let named = formulas
                .filter_map(|text| read::definitions_in(text, &Context::default()).ok())
                .flat_map(|it| it.value);
            let is_new =
                |own: &Definition| own.body.size() > 2 && question.definitions.iter().all(|old| old.name != own.name);
            let named = named.filter(is_new).collect_vec();
            question.definitions.extend(named);
        }
        let precision = if let Some(Form::Rounded(precision)) = question.form { Some(precision) } else { None };
        let solved = || {
            if let Some(Answer::Value(value)) = exercises::solve(&question, language, budget).answer {
                Some(value)
            } else {
                None
            }
        };
        let alone =
            |value: &Expr| question::as_claim(&question, Chain { first: value.clone(), rest: Vec::new() }.into());
        let claim = match &question.goal {
            Goal::Prove(reading) => Some(likeliest(reading)),
            Goal::Solve { formula, .. } => Some(question::as_claim(&question, formula.clone())),
            Goal::Value(value) => Some(alone(value)),
            _ => solved().as_ref().map(alone),
        };
        let Some(claim) = claim else { return self.decline(line) };
        let (scope, names, statement) = question::unpacked(&claim);
        let context = Context {
            decimal_comma: question.language == Language::French,
            ..Context::with_definitions(claim.definitions.clone())
        };
        let has_integral = statement
            .sides()
            .flat_map(Expr::walk)
            .any(|part| matches!(part.node(), Node::Antiderivative(_) | Node::Integral(_)));
        let mut notation = Notation::new(rows, context, &names.letters, has_integral);
        notation.sum = statement.sides().flat_map(form::folds).next().cloned();
        notation.is_proof = matches!(question.goal, Goal::Prove(_)) || notation.sum.is_some();
        notation.unknowns =
            if let Goal::Solve { unknowns, .. } = &question.goal { unknowns.clone() } else { Vec::new() };
        let script = script::statements(body, &notation);
        let target = Target::new(&statement, &scope, &script);
        if script.is_empty() {
            self.marks.note(None, Kind::Unfinished, [say!(NoWorking, &statement)]);
            return None;
        } else if matches!(question.goal, Goal::Prove(_)) && target.is_none() {
            return self.decline(line);
        }
        let start = target.as_ref().and_then(|target| target.start).unwrap_or(0);
        let ledger = Ledger::new(&script, scope, names, start, &mut self.marks, budget);
        let shown = match question.goal {
            Goal::Prove(_) => say!(Claim, prose![&claim]),
            Goal::Solve { .. } | Goal::Value(_) => say!(Question, prose![&claim]),
            _ => say!(Expected, prose![&claim]),
        };
        match (&question.goal, target) {
            (Goal::Prove(reading), Some(target)) => {
                let is_disputed = reading.rivals.iter().any(|rival| rival.value.conditions != reading.value.conditions)
                    && question.language == Language::English;
                let is_of_letter = |it: &Chain| {
                    it.sides().any(|side| side.as_letter().is_some() && side.as_letter() == target.letter.as_ref())
                };
                let terms = Terms {
                    is_induction_asked: question.method == Some(Technique::Proof(Method::Induction)),
                    is_start_stated: reading.value.conditions.iter().filter_map(Condition::as_chain).any(is_of_letter)
                        && !is_disputed,
                    is_for_all_reals: cues::EVERY.is_in(&words)
                        && claim.conditions.iter().any(|it| matches!(it, Condition::Is(_, expr::Kind::Real))),
                };
                proving::mark(ledger, target.clone(), &terms, &self.lemmas);
                self.lemmas.push(target);
            }
            (Goal::Solve { unknowns, .. }, _) => {
                solving::mark(
                    ledger,
                    solving::Problem {
                        formula: statement,
                        unknowns: unknowns.clone(),
                        line,
                        is_rearranging: cues::REARRANGE.is_in(&words),
                        precision,
                    },
                );
            }
            _ => {
                let value = statement.sides().next()?;
                rewriting::mark(ledger, &question, value, precision.and_then(|_| solved()).as_ref(), line);
            }
        }
        Some(Asked { task: question.task.name(), reading: claim.to_string(), shown: language.line(shown) })
    }

    fn mark_in_words(&mut self, in_words: &InWords, rows: &[Row]) -> Option<Asked> {
        let script =
            script::statements(&rows[1..], &Notation::new(rows, Context::default(), &Default::default(), false));
        let (claim, special_line) = in_words.in_letters_of(&script, self.budget);
        let (scope, names, statement) = question::unpacked(&claim);
        let target = Target::new(&statement, &scope, &script)?;
        if let Some(line) = special_line {
            self.marks.note(line, Kind::MissingCase, [say!(SameLetter)]);
        }
        proving::mark(
            Ledger::new(&script, scope, names, 0, &mut self.marks, self.budget),
            target,
            &Terms::default(),
            &[],
        );
        Some(Asked {
            task: Task::Prove.name(),
            reading: claim.to_string(),
            shown: self.marks.language.line(say!(Claim, prose![&claim])),
        })
    }

    fn decline(&mut self, line: usize) -> Option<Asked> {
        self.marks.note(line, Kind::Unreadable, [say!(NotMarked)]);
        None
    }
}

/// The claim with its domain. Where people read it in two ways, it is taken in one that makes it true.
fn likeliest(reading: &Reading<Claim<Formula>>) -> Claim<Formula> {
    let mut all =
        std::iter::once(&reading.value).chain(reading.rivals.iter().map(|rival| &rival.value)).map(prove::with_domain);
    all.find(|claim| sample::test(claim).seems_true()).unwrap_or_else(|| prove::with_domain(&reading.value))
}
