//! Marks the solutions of an equation, an inequality or a system, however they are spelt.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::mark::{Mark, Marked, best_reading};
use super::respell::SolutionSpellings;
use super::value::{Expected, Say as Usual, unreadable};
use super::written;
use crate::exercises::{self, Answer, Form, Goal, Solution, Task, is_solved};
use crate::forms;
use crate::output::print;
use crate::output::render::Line;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove::{self, Direction, Verdict};
use crate::read::{self, Context};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Kind, Name, Node, Proposition, Relation};

wording! { Say {
    Lost: "{0} is a solution, and is left out", "{0} est une solution, qui est oubliée";
    Extra: "{0} is not a solution", "{0} n’est pas une solution";
    Other: "these are not the solutions", "ce ne sont pas les solutions";
    NotGiven: "{0} is not given", "la valeur de {0} n’est pas donnée";
    Should: "the answer is {0}", "la réponse est {0}";
    Unsolved: "equivalent, but not solved", "équivalent, mais pas résolu";
    OneSign: "one of several formulas: {0}", "une formule parmi plusieurs : {0}";
    Solutions: "the right solutions, but {0}", "les bonnes solutions, mais {0}";
} }

pub struct SolutionSet {
    /// The solutions, rounded if that is asked for. Where they were not found, the question itself.
    claim: Claim<Formula>,
    unknowns: Vec<Name>,
    /// The value of the unknown, if there is just one.
    only: Option<Expected>,
    set: exercises::Question,
    spellings: SolutionSpellings,
    /// Whether the solutions are numbers of degrees, as the range of the question is.
    is_in_degrees: bool,
    language: Language,
}

impl SolutionSet {
    pub fn new(
        set: &exercises::Question,
        problem: &Formula,
        unknowns: &[Name],
        solution: &Solution,
        language: Language,
        budget: &Budget,
    ) -> Self {
        let conditions = set.conditions.iter().chain(&solution.provisos).cloned().collect();
        let asked = Claim { definitions: set.definitions.clone(), statement: problem.clone(), conditions };
        let mut claim = match &solution.answer {
            Some(Answer::Solutions(solutions)) => asked.stating(solutions.clone()),
            _ => prove::solve(&asked, unknowns, budget)
                .map_or(asked.clone(), |it| asked.given(it.provided).stating(it.solutions)),
        };
        // A listed root that lies outside the range asked for is a mistake, so the range cannot be taken for granted.
        let is_found = is_solved(&claim.statement, unknowns);
        if !is_found || is_list(&claim.statement) {
            let restricts = |condition: &Condition| match condition {
                Condition::Is(_, kind) if !is_found || !kind.is_integer() => false,
                _ => unknowns.iter().any(|unknown| condition.letters().contains(unknown)),
            };
            let (ranges, others): (Vec<_>, Vec<_>) = claim.conditions.into_iter().partition(restricts);
            let ranges =
                ranges.iter().filter_map(Condition::as_chain).filter(|_| !is_found).cloned().map(Formula::from);
            claim = Claim {
                statement: Formula::all([claim.statement].into_iter().chain(ranges)),
                conditions: others,
                ..claim
            };
        }
        let mut bounds = set.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::sides);
        let is_in_degrees = is_found && is_list(&claim.statement) && bounds.any(|side| print::text(side).contains('°'));
        if is_in_degrees {
            claim.statement = claim.statement.map(|side| forms::tidy(&in_degrees(side), budget));
        }
        if is_found && matches!(set.form, Some(Form::Rounded(_))) {
            claim.statement = claim.statement.map(|side| rounded(side, set, budget).unwrap_or_else(|| side.clone()));
        }
        let claim = read::settle(claim).over_the_reals();
        let only = sole_value(&claim.statement, unknowns).map(|value| {
            let about_others =
                claim.conditions.iter().filter(|it| !it.letters().contains(&unknowns[0])).cloned().collect();
            let statement = Chain::new(value.clone(), Relation::Eq, value.clone());
            Expected::new(Claim { conditions: about_others, ..claim.stating(statement) }, language, budget)
        });
        Self {
            claim,
            unknowns: unknowns.into(),
            only,
            is_in_degrees,
            set: set.clone(),
            spellings: SolutionSpellings::new(unknowns),
            language,
        }
    }

    pub fn letters(&self) -> BTreeSet<Name> {
        let asked =
            if let Goal::Solve { formula, .. } = &self.set.goal { letters_of(formula) } else { BTreeSet::new() };
        self.claim.letters().into_iter().chain(self.unknowns.iter().cloned()).chain(asked).collect()
    }

    pub fn suits(&self, text: &str, context: &Context) -> bool {
        self.readings(text, context).is_ok_and(|readings| letters_of(&readings[0]).is_subset(&self.letters()))
    }

    fn give(&self, mark: Mark, why: impl Into<Phrase>) -> Marked {
        mark.because(self.language.line(why))
    }

    fn readings(&self, text: &str, context: &Context) -> Result<Vec<Formula>, Phrase> {
        let is_rounded = matches!(self.set.form, Some(Form::Rounded(_)));
        let text = if is_rounded { text.replace('≈', "=") } else { text.into() };
        let spellings = self.spellings.of(&text);
        let (read, mut errors): (Vec<_>, Vec<_>) =
            spellings.iter().map(|it| read::solutions_in(it, &self.unknowns, context)).partition_result();
        if let Some(error) = errors.pop().filter(|_| read.is_empty()) {
            return Err(unreadable(&text, &error));
        }
        let readings = read.into_iter().flat_map(|reading| {
            let rivals = reading.rivals.into_iter().filter(|rival| rival.about.is_a_convention());
            std::iter::once(reading.value).chain(rivals.map(|rival| rival.value))
        });
        let letters = self.letters();
        let mut all = readings.map(|it| it.map(|side| written::in_own_letters(side, &letters))).collect_vec();
        let has_pi = |side: &Expr| side.has(|part| matches!(part.node(), Node::Pi));
        if self.is_in_degrees {
            all = all
                .iter()
                .map(|it| it.map(|side| if has_pi(side) { in_degrees(side) } else { side.clone() }))
                .collect();
        }
        Ok(all)
    }

    pub fn mark(&self, text: &str, context: &Context, budget: &Budget) -> Marked {
        match self.readings(text, context) {
            Ok(readings) => best_reading(readings.iter().map(|answer| self.mark_reading(answer, text, budget))),
            Err(why) => self.give(Mark::Review, why),
        }
    }

    fn mark_reading(&self, answer: &Formula, text: &str, budget: &Budget) -> Marked {
        let is_complex = self.claim.conditions.iter().any(|it| matches!(it, Condition::Is(_, Kind::Complex)));
        let letters = letters_of(answer);
        let strangers =
            (&letters - &self.letters()).into_iter().filter(|it| !(is_complex && &**it == "i")).collect_vec();
        match (&strangers[..], &self.unknowns[..]) {
            ([], _) => {}
            ([stranger], [own]) if !letters.contains(own) => {
                let marked =
                    self.mark_reading(&answer.map(|side| side.substitute(stranger, &own.into())), text, budget);
                return match marked.mark {
                    Mark::Right => self.give(Mark::Review, say!(Usual::OtherLetter, stranger, own)),
                    _ => Marked {
                        why: self.language.line(say!(Usual::WithOwnLetter, own, stranger, &marked.why)),
                        ..marked
                    },
                };
            }
            ([stranger, ..], _) => return self.give(Mark::Review, say!(Usual::Stranger, stranger)),
        }
        // Of `x = √2 ≈ 1.41` the exact part counts, and `x ≈ 1.41` alone is taken at its word.
        if answer.chains().iter().any(|chain| chain.rest.iter().any(|(sign, _)| *sign == Relation::Approx)) {
            let exact = answer.map_chains(&mut |chain| Chain {
                rest: chain.rest.iter().take_while(|it| it.0 != Relation::Approx).cloned().collect(),
                ..chain.clone()
            });
            let is_whole = exact.chains().iter().all(|chain| !chain.rest.is_empty());
            return self.mark_reading(
                &if is_whole { exact } else { answer.map_chains(&mut as_equation) },
                text,
                budget,
            );
        }
        let marked = match (&self.only, sole_value(answer, &self.unknowns)) {
            (Some(only), Some(value)) if !is_complex => only.mark(value, text, budget),
            _ => self.compare(answer, budget),
        };
        if marked.mark != Mark::Right {
            return marked;
        }
        let lacking = |why| Marked { lacks_form: true, ..self.give(Mark::Wrong, why) };
        let finished = answer.map_chains(&mut ends);
        let finished = if self.only.is_some() { without_working(&finished, &self.unknowns) } else { finished };
        if !is_solved(&finished, &self.unknowns) {
            return lacking(say!(Unsolved));
        }
        let mut values = finished.sides().filter(|side| side.as_letter().is_none() && self.set.is_form_stated);
        match values.find_map(|value| self.set.form_fault(value, budget)) {
            Some(form @ Form::Rounded(_)) => lacking(say!(Usual::Digits, self.language.line(form.description()))),
            Some(form) => lacking(say!(Solutions, self.language.line(form.lack(self.language)))),
            None => marked,
        }
    }

    fn compare(&self, answer: &Formula, budget: &Budget) -> Marked {
        let equivalence = self.claim.stating(self.claim.statement.clone().iff(answer.clone()));
        let falsified = match prove::decide_formula(&read::settle(equivalence).over_the_reals(), budget).verdict {
            Verdict::Proved(_) => return Mark::Right.because(Line::default()),
            Verdict::Refuted(falsified) => falsified,
            Verdict::Unknown(unknown) => return self.give(Mark::Review, say!(Usual::Undecided, unknown.reason)),
            Verdict::Invalid(why) => return Mark::Review.because(why),
        };
        let settings =
            falsified.at.iter().map(|(letter, value)| Chain::new(letter.into(), Relation::Eq, value.clone()));
        let point = Line::joined(settings, ", ");
        let missing = self.unknowns.iter().find(|it| self.unknowns.len() > 1 && !letters_of(answer).contains(*it));
        // A point shows the mistake only if it is written as the question would write it.
        let is_plain = !matches!(self.set.form, Some(Form::Rounded(_))) && falsified.at.len() == self.unknowns.len();
        if let Some(missing) = missing.filter(|_| answer.sides().next().is_some()) {
            return self.give(Mark::Wrong, say!(NotGiven, missing));
        }
        match falsified.direction {
            // A length or a speed is positive, and the question need not say so.
            Direction::Forward if self.set.task == Task::Rearrange && self.is_among_solutions(answer, budget) => {
                self.give(Mark::Review, say!(OneSign, &self.claim.statement))
            }
            _ if !is_plain && is_solved(&self.claim.statement, &self.unknowns) => {
                self.give(Mark::Wrong, say!(Should, &self.claim.statement))
            }
            _ if point.is_empty() => self.give(Mark::Wrong, Say::Other),
            Direction::Forward => self.give(Mark::Wrong, say!(Lost, point)),
            Direction::Backward => self.give(Mark::Wrong, say!(Extra, point)),
            Direction::Whole => self.give(Mark::Wrong, Say::Other),
        }
    }

    fn is_among_solutions(&self, answer: &Formula, budget: &Budget) -> bool {
        let follows = self.claim.stating(answer.clone().implies(self.claim.statement.clone()));
        !matches!(prove::decide_formula(&follows, budget).verdict, Verdict::Refuted(_))
    }
}

fn letters_of(formula: &Formula) -> BTreeSet<Name> {
    formula.sides().flat_map(Expr::letters).collect()
}

fn in_degrees(side: &Expr) -> Expr {
    if side.is_closed() { side * Expr::int(180) / Expr::new(Node::Pi) } else { side.clone() }
}

fn is_list(solutions: &Formula) -> bool {
    solutions.chains().into_iter().flat_map(Chain::links).all(|(_, relation, _)| relation == Relation::Eq)
}

/// The 3 of `x = 3` or `3 = x`.
fn sole_value<'a>(formula: &'a Formula, unknowns: &[Name]) -> Option<&'a Expr> {
    let ([unknown], (left, Relation::Eq, right)) = (unknowns, formula.as_chain()?.as_link()?) else { return None };
    let is_value = |(alone, value): &(&Expr, &Expr)| alone.as_letter() == Some(unknown) && !value.mentions(unknown);
    [(left, right), (right, left)].into_iter().find(is_value).map(|(_, value)| value)
}

/// `x = 3` for `x = 6/2 = 3`.
fn ends(chain: &Chain) -> Chain {
    let last = chain.rest.last().filter(|_| chain.links().all(|(_, relation, _)| relation == Relation::Eq));
    last.map_or_else(|| chain.clone(), |(_, last)| Chain::new(chain.first.clone(), Relation::Eq, last.clone()))
}

/// `x = 4` for `2x = 8, x = 4`, of an equation with one solution.
fn without_working(answer: &Formula, unknowns: &[Name]) -> Formula {
    match answer {
        Formula::And(parts) | Formula::Or(parts) => {
            parts.last().filter(|last| sole_value(last, unknowns).is_some()).unwrap_or(answer).clone()
        }
        _ => answer.clone(),
    }
}

fn as_equation(chain: &Chain) -> Chain {
    let exact = |(relation, side): &(Relation, Expr)| {
        (if *relation == Relation::Approx { Relation::Eq } else { *relation }, side.clone())
    };
    Chain { first: chain.first.clone(), rest: chain.rest.iter().map(exact).collect() }
}

/// A root to the precision that the question asks for.
fn rounded(root: &Expr, set: &exercises::Question, budget: &Budget) -> Option<Expr> {
    let goal = Goal::Value(Some(root.clone()).filter(|root| root.letters().is_empty())?);
    let question = exercises::Question { task: Task::Round, goal, conditions: Vec::new(), method: None, ..set.clone() };
    match exercises::solve(&question, Language::default(), budget).answer? {
        Answer::Value(value) => Some(value),
        Answer::Solutions(_) => None,
    }
}
