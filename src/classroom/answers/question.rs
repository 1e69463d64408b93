//! A question, worked out once, and the mark of one answer to it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cell;
use super::mistakes::Mistakes;
use crate::classroom::value_at;
use crate::commands::Fault;
use crate::output::render::{Line, prose};
use crate::prove::{self, Methods, Verdict};
use crate::read::{self, Context};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Name, Node, Point, Relation};
use crate::trusted::kernel::{self, Disproof, Failure, NoValue, Value, evaluate, is_in_domain};
use crate::trusted::limits::ANSWER_CHARS;

/// The points at which every answer is tried before a proof is looked for.
const TRIAL_POINTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Right,
    Wrong,
    Review,
}

#[derive(Clone, Debug)]
pub struct Marked {
    pub mark: Mark,
    pub why: Line,
    /// For a wrong answer, its first values: answers that share them make the same mistake.
    pub(super) values: Vec<Rational>,
}

pub struct Question {
    /// `expression = expression`, with the definitions and the domain.
    pub(super) domain: Claim,
    /// The proved `expression = closed form`, if one was found.
    pub(super) solved: Option<Claim>,
    /// The first points of the domain, and the right value at each.
    pub(super) table: Vec<(Point, Value)>,
    letters: BTreeSet<Name>,
    context: Context,
    mistakes: Mistakes,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Review => "review",
        }
    }
}

impl Marked {
    pub(super) fn review(why: impl Into<Line>) -> Self {
        Self { mark: Mark::Review, why: why.into(), values: Vec::new() }
    }

    fn right(why: Line) -> Self {
        Self { mark: Mark::Right, why, values: Vec::new() }
    }
}

impl Question {
    /// Reads the expression that the class was asked to work out, and finds its closed form.
    pub fn new(text: &str, budget: &Budget) -> Result<Self, Fault> {
        let read::Question { definitions, expr, conditions } = read::question(text)?.value;
        let context = Context::with_definitions(definitions.clone());
        let statement = Chain::new(expr.clone(), Relation::Eq, expr.clone());
        let domain = prove::with_domain(&Claim { definitions, statement, conditions });
        let is_open = has_no_closed_form(&expr);
        let found = is_open.then(|| prove::find(&expr, &domain.definitions, &domain.conditions, budget).ok()).flatten();
        let solved = found.map(|found| found.whole.theorem.claim().clone());
        let formula = solved.as_ref().map_or(&expr, |solved| &solved.statement.rest[0].1);
        let mut table = Vec::new();
        for at in points(solved.as_ref().unwrap_or(&domain), budget) {
            match evaluate(formula, &domain.definitions, &at, 128, budget) {
                Ok(value) => table.push((at, value)),
                Err(NoValue::Undefined(cause)) if domain.letters() == domain.integer_letters() => {
                    return Err(Fault::new(format!("the question has no value: {cause}")));
                }
                Err(_) => {}
            }
        }
        let mistakes = Mistakes::new(&domain, &table, budget);
        Ok(Self { letters: domain.letters(), domain, solved, table, context, mistakes })
    }

    pub(super) fn expr(&self) -> &Expr {
        &self.domain.statement.first
    }

    /// Whether a cell looks like an attempt at this question, and not like a name or a score.
    pub(super) fn suits(&self, cell: &str) -> bool {
        let answer = cell::answer(cell, &self.context).ok().filter(|_| cell.len() <= ANSWER_CHARS);
        answer.as_ref().and_then(|answer| answer.sides.last()?.first()).is_some_and(|expr| {
            let letters = self.in_own_letters(expr).letters();
            letters.is_subset(&self.letters) && letters.is_empty() == self.letters.is_empty()
        })
    }

    /// Marks the text of one cell.
    pub fn mark(&self, cell: &str, budget: &Budget) -> Marked {
        if cell.chars().nth(ANSWER_CHARS).is_some() {
            return Marked::review(format!("longer than the limit of {ANSWER_CHARS} characters"));
        }
        let sides = match cell::answer(cell, &self.context) {
            Ok(answer) => answer.sides,
            Err(why) => return Marked::review(why),
        };
        let is_question = |expr: &Expr| has_no_closed_form(expr) || expr == self.expr();
        let answers = sides.iter().filter(|readings| !readings.first().is_some_and(is_question));
        let marks = answers.map(|readings| self.mark_readings(readings, cell, budget)).collect_vec();
        match marks.last() {
            None if sides.is_empty() => Marked::review("no answer"),
            None => Marked::review("the question again, or another sum: not worked out"),
            Some(last) if marks.iter().all(|other| other.mark == last.mark) => last.clone(),
            Some(last) => Marked::review(prose!["its sides do not all get the same mark; the last: ", &last.why]),
        }
    }

    /// Right if any reading is, and wrong only if all are.
    fn mark_readings(&self, readings: &[Expr], cell: &str, budget: &Budget) -> Marked {
        let mut marks = Vec::new();
        for (position, reading) in readings.iter().enumerate() {
            let marked = self.mark_formula(&self.in_own_letters(reading), cell, budget);
            match marked.mark {
                Mark::Right if position > 0 => return Marked::right(prose!["read as ", reading]),
                Mark::Right => return marked,
                _ => marks.push(marked),
            }
        }
        let unsure = marks.iter().position(|marked| marked.mark == Mark::Review);
        marks.into_iter().nth(unsure.unwrap_or(0)).unwrap_or_else(|| Marked::review("no answer"))
    }

    /// The answer with `N` taken for `n`.
    fn in_own_letters(&self, answer: &Expr) -> Expr {
        let own = |letter: Name| {
            let same =
                self.letters.iter().find(|own| own.eq_ignore_ascii_case(&letter) && !self.letters.contains(&letter))?;
            Some((letter, same.into()))
        };
        answer.substitute_all(&answer.letters().into_iter().filter_map(own).collect_vec())
    }

    fn mark_formula(&self, answer: &Expr, cell: &str, budget: &Budget) -> Marked {
        let letters = answer.letters();
        if let Some(stranger) = letters.difference(&self.letters).next() {
            let own = self.letters.iter().exactly_one().ok().filter(|_| letters.len() == 1 && answer.size() > 1);
            return match own
                .map(|own| (own, self.mark_formula(&answer.substitute(stranger, &own.into()), cell, budget)))
            {
                Some((own, Marked { mark: Mark::Right, .. })) => {
                    Marked::review(prose!["right, but with ", stranger, " for ", own])
                }
                Some((own, marked)) => {
                    Marked { why: prose!["with ", own, " for ", stranger, ", ", &marked.why], ..marked }
                }
                None => Marked::review(prose!["the letter ", stranger, " is not in the question"]),
            };
        }
        let equation = |of: &Claim, side: &Expr| of.stating(Chain::new(side.clone(), Relation::Eq, answer.clone()));
        let shortest = self
            .solved
            .as_ref()
            .map_or_else(|| equation(&self.domain, self.expr()), |it| equation(it, &it.statement.rest[0].1));
        let differs = |(at, right): &&(Point, Value)| {
            let value = evaluate(answer, &self.domain.definitions, at, 128, budget);
            value.is_ok_and(|value| value.high() < right.low() || value.low() > right.high())
        };
        if let Some((at, _)) = self.table.iter().find(differs)
            && kernel::refute(
                &shortest.with_kinds(),
                &Disproof { at: at.clone(), link: 0, failure: Failure::Evaluation },
                budget,
            )
            .is_ok()
        {
            return self.wrong(answer, &shortest, at, cell, budget);
        }
        if prove::prove(&shortest, Methods::Algebra, budget).is_ok() {
            return Marked::right(Line::default());
        }
        match prove::decide(&shortest, budget).verdict {
            Verdict::Proved(proved) if proved.provisos.is_empty() => Marked::right(Line::default()),
            Verdict::Proved(proved) => {
                Marked::right(prose!["provided ", Line::joined(proved.provisos.iter().map(|it| &it.condition), ", ")])
            }
            Verdict::Refuted(refuted) => self.wrong(answer, &shortest, refuted.refutation.at(), cell, budget),
            Verdict::Unknown(unknown) => Marked::review(format!("neither proved nor refuted: {}", unknown.reason)),
            Verdict::Invalid(why) => Marked::review(why),
        }
    }

    fn wrong(&self, answer: &Expr, refuted: &Claim, at: &Point, cell: &str, budget: &Budget) -> Marked {
        let definitions = &self.domain.definitions;
        let value = |(at, _): &(Point, Value)| {
            evaluate(answer, definitions, at, 128, budget).ok().map(|value| value.low().clone())
        };
        let values: Vec<Rational> = self.table.iter().map(value).collect::<Option<_>>().unwrap_or_default();
        if let ([value], [(_, right)]) = (values.as_slice(), self.table.as_slice())
            && super::mistakes::is_cut_by_spreadsheet(cell, value, right.low())
        {
            return Marked::review("right as far as it goes, but the spreadsheet seems to have rounded it");
        }
        let place = if at.is_empty() { Line::default() } else { prose!["fails at ", at, ": "] };
        let failure = match [&refuted.statement.first, answer].map(|side| value_at(side, definitions, at, budget)) {
            [Some(right), Some(given)] => prose![place, right, ", not ", given],
            _ => prose![place, "it has no value"],
        };
        let failure = if at.is_empty() { prose!["the value is ", failure] } else { failure };
        let why = match self.mistakes.diagnosis(self, answer, &values, budget) {
            Some(diagnosis) => prose![diagnosis, "; ", failure],
            None => failure,
        };
        Marked { mark: Mark::Wrong, why, values }
    }
}

fn has_no_closed_form(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..)))
}

/// The first points of a claim's domain.
fn points(claim: &Claim, budget: &Budget) -> Vec<Point> {
    let (letters, integers) = (claim.letters(), claim.integer_letters());
    let reach = if letters.len() == 1 { 120 } else { 8 };
    let value = |letter: &Name, rank: i64| match (integers.contains(letter), rank % 2) {
        (true, _) => Rational::from(rank),
        (false, 0) => Rational::from(2 + rank / 2),
        (false, _) => Rational::new(1, 2 + rank / 2),
    };
    let ranks = letters
        .iter()
        .map(|_| 0..reach)
        .multi_cartesian_product()
        .take(5000)
        .sorted_by_key(|ranks| ranks.iter().sum::<i64>());
    let all = ranks
        .map(|ranks| letters.iter().zip(ranks).map(|(letter, rank)| (letter.clone(), value(letter, rank))).collect());
    all.filter(|at| is_in_domain(claim, at, budget)).take(TRIAL_POINTS * letters.len().max(1)).collect()
}
