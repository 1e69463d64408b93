//! How the answers to one question are marked: what they must equal, and in which form.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::antiderivative::Antiderivatives;
use super::mark::{Mark, Marked, best_reading};
use super::mistakes::is_decimal;
use super::solutions::SolutionSet;
use super::value::{Expected, Say as Usual, unreadable};
use super::{respell, written};
use crate::commands::Fault;
use crate::exercises::{self, Answer, Form, Goal, Task};
use crate::output::render::{Line, prose};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove;
use crate::read::{self, Context, Reading};
use crate::terms::tree::is_pending;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Kind, Name, Node, Relation};

wording! { Say {
    NoProofs: "a proof is not marked from one cell", "une preuve ne se corrige pas dans une cellule";
    NoAnswer: "no answer to it was found that could be proved", "aucune réponse à cette question n’a pu être démontrée";
    GiveModel: "give its model answer instead", "donnez plutôt sa réponse";
    NotWorkedOut: "the question again, or another sum: not worked out", "la question recopiée, ou une autre somme : rien n’est calculé";
    SidesDiffer: "its sides do not all get the same mark; the last: {0}", "ses membres ne sont pas tous égaux ; le dernier : {0}";
    ReadAs: "read as {0}", "lu comme {0}";
    EqualBut: "equal, but {0}", "égal, mais {0}";
    QuestionAgain: "equal, but only the question again", "égal, mais ce n’est que la question recopiée";
    InDecimals: "equal, but a decimal where a fraction seems to be wanted", "égal, mais décimal alors qu’une fraction semble attendue";
    Unsimplified: "equal, and in the form asked for, but not simplified", "égal, et sous la forme demandée, mais pas simplifié";
    Undone: "not worked out", "pas calculé";
    RoundedTo: "the value {0} is {1}", "le résultat {0} est {1}";
    Constants: "this gives constants, not the whole expression", "ce sont des constantes, pas l’expression entière";
    TwoWays: "the question can be read in two ways; in the usual one, {0}", "la question a deux lectures ; dans l’usuelle, {0}";
} }

enum Target {
    /// One for each reading of the question, the usual one first.
    Value(Vec<Expected>),
    Antiderivative(Antiderivatives),
    Solutions(Box<SolutionSet>),
}

pub struct Scheme {
    /// The question as it was understood, with its answer.
    pub shown: Line,
    target: Target,
    /// The exercise, unless the question is a bare expression, of which any equal form is right.
    set: Option<exercises::Question>,
    /// Whether its words ask for simplifying, beside any other form.
    asks_to_simplify: bool,
    letters: BTreeSet<Name>,
    context: Context,
    language: Language,
}

impl Scheme {
    /// Takes an exercise, a bare equation to solve, or a bare expression: a sum to work out, or a model answer.
    pub fn read(text: &str, language: Language, budget: &Budget) -> Result<Self, Fault> {
        let text = &text.replace('（', " (").replace('）', ")");
        let set = match exercises::read_instructed(text) {
            Some(set) => set?,
            None => match read::question(text).ok().or_else(|| named_formula(text)) {
                Some(reading) => return Self::of_expression(reading, language, budget),
                None => exercises::read(text)?,
            },
        };
        Self::of_exercise(set, text, language, budget)
    }

    fn of_expression(reading: Reading<read::Question>, language: Language, budget: &Budget) -> Result<Self, Fault> {
        let context = Context::with_definitions(reading.value.definitions.clone());
        let domain = |read::Question { definitions, expr, conditions }| {
            let statement = Chain::new(Expr::clone(&expr), Relation::Eq, expr);
            prove::with_domain(&settled(Claim { definitions, statement, conditions }))
        };
        if let Node::Antiderivative(_) = reading.value.expr.node() {
            let shown = (&reading.value.expr).into();
            let target = Antiderivatives::new(domain(reading.value), true, language);
            let letters = target.claim.letters();
            return Ok(Self {
                shown,
                target: Target::Antiderivative(target),
                set: None,
                asks_to_simplify: false,
                letters,
                context,
                language,
            });
        }
        let expected = |question| {
            let domain = domain(question);
            let expr = &domain.statement.first;
            let found =
                expr.has(is_pending).then(|| prove::find(expr, &domain.definitions, &domain.conditions, budget).ok());
            Expected::new(found.flatten().map_or(domain, |found| found.whole.theorem.claim().clone()), language, budget)
        };
        let rivals = reading.rivals.into_iter().filter(|rival| rival.about.is_a_convention()).map(|rival| rival.value);
        let all = std::iter::once(reading.value).chain(rivals).map(expected).collect_vec();
        let usual = &all[0];
        if let Some(cause) = usual.cause_of_no_value(budget) {
            return Err(Fault::new(cause));
        }
        let shown = if usual.question() == usual.formula() { usual.question().into() } else { (&usual.claim).into() };
        Ok(Self {
            shown,
            letters: usual.letters.clone(),
            target: Target::Value(all),
            set: None,
            asks_to_simplify: false,
            context,
            language,
        })
    }

    fn of_exercise(set: exercises::Question, text: &str, language: Language, budget: &Budget) -> Result<Self, Fault> {
        if let Goal::Prove(_) = set.goal {
            return Err(Fault::new(language.text(Say::NoProofs)));
        }
        let solution = exercises::solve(&set, language, budget);
        let conditions = set.conditions.iter().chain(&solution.provisos).cloned().collect_vec();
        let domain = |question: &Expr, value: &Expr| {
            let statement = Chain::new(question.clone(), Relation::Eq, value.clone());
            let claim =
                settled(Claim { definitions: set.definitions.clone(), statement, conditions: conditions.clone() });
            let counts = matches!(set.task, Task::NthTerm | Task::Sum | Task::Count);
            prove::with_domain(&if counts { claim } else { claim.over_the_reals() })
        };
        let value = |question, value| Target::Value(vec![Expected::new(domain(question, value), language, budget)]);
        let is_rounded = matches!(set.form, Some(Form::Rounded(_)));
        let target = match (&set.goal, &solution.answer) {
            (Goal::Solve { formula, unknowns }, _) => {
                Target::Solutions(Box::new(SolutionSet::new(&set, formula, unknowns, &solution, language, budget)))
            }
            (Goal::Value(expr), _) if matches!(expr.node(), Node::Antiderivative(_)) => {
                let asks_for_one =
                    ["an antiderivative", "a primitive", "une primitive"].iter().any(|it| text.contains(it));
                Target::Antiderivative(Antiderivatives::new(domain(expr, expr), !asks_for_one, language))
            }
            (Goal::Value(expr), Some(Answer::Value(answer))) if !is_rounded => value(expr, answer),
            (_, Some(Answer::Value(answer))) => value(answer, answer),
            (Goal::Value(expr), None) if !is_rounded => value(expr, expr),
            _ => return Err(Fault::new(language.text(Say::NoAnswer)).hint(language.text(Say::GiveModel))),
        };
        let letters = match &target {
            Target::Value(all) => all[0].letters.clone(),
            Target::Antiderivative(target) => target.claim.letters(),
            Target::Solutions(target) => target.letters(),
        };
        let asks_to_simplify =
            ["simpl", "lowest", "rédu", "collect"].iter().any(|stem| text.to_lowercase().contains(stem));
        let statement = set.statement(&[], language);
        let shown = if solution.answer.is_some() { prose![statement, " ", solution.conclusion()] } else { statement };
        Ok(Self {
            shown,
            target,
            letters,
            context: Context::with_definitions(set.definitions.clone()),
            set: Some(set),
            asks_to_simplify,
            language,
        })
    }

    pub fn points(&self) -> Option<u32> {
        self.set.as_ref()?.marks
    }

    pub fn takes_a_list(&self) -> bool {
        matches!(self.target, Target::Solutions(_))
    }

    pub fn suits(&self, cell: &str) -> bool {
        let text = written::bare(cell, &self.letters);
        if let Target::Solutions(target) = &self.target {
            return target.suits(text, &self.context);
        }
        let last = written::sides(text, &self.letters).pop().and_then(|side| self.readings(side).ok());
        let wants_number = matches!(&self.target, Target::Value(all) if all[0].formula().letters().is_empty());
        last.is_some_and(|readings| {
            let letters = readings[0].letters();
            if wants_number { letters.is_empty() } else { !letters.is_disjoint(&self.letters) }
        })
    }

    fn give(&self, mark: Mark, why: impl Into<Phrase>) -> Marked {
        mark.because(self.language.line(why))
    }

    pub fn mark(&self, cell: &str, budget: &Budget) -> Marked {
        let cell = respell::without_precision(cell);
        let text = written::bare(&cell, &self.letters);
        // `30°` may be the number 30 with its unit, or the angle π/6.
        let marked = best_reading(written::with_and_without_degrees(text).iter().map(|text| match &self.target {
            Target::Solutions(target) => target.mark(text, &self.context, budget),
            _ => self.mark_chain(text, budget),
        }));
        let is_in_doubt = self.set.as_ref().is_some_and(|set| !set.doubts.is_empty());
        if is_in_doubt && marked.mark == Mark::Wrong && !marked.lacks_form {
            return self.give(Mark::Review, say!(TwoWays, marked.why));
        }
        marked
    }

    /// Every side of a chain must have the right value, and the last the right form too.
    fn mark_chain(&self, text: &str, budget: &Budget) -> Marked {
        let (form, template) = self.set.as_ref().map_or((None, None), |set| (set.form, set.template.as_ref()));
        let head = text.split_once('=').map(|(head, _)| head.trim());
        if template.zip(head).is_some_and(|(template, head)| template.mentions(head) && !self.letters.contains(head)) {
            return self.give(Mark::Review, Say::Constants);
        }
        let text = match text.split_once('≈') {
            Some((exact, rounded)) if exact.trim().is_empty() || matches!(form, Some(Form::Rounded(_))) => rounded,
            Some((exact, _)) => exact,
            None => text,
        };
        let sides = written::sides(text, &self.letters).into_iter().map(|side| self.readings(side));
        let mut sides: Vec<Vec<Expr>> = match sides.try_collect() {
            Ok(sides) => sides,
            Err(why) => return self.give(Mark::Review, why),
        };
        sides.retain(|readings| !is_pending(&readings[0]));
        let Some((last, earlier)) = sides.split_last() else { return self.give(Mark::Review, Say::NotWorkedOut) };
        let marked =
            best_reading(last.iter().enumerate().map(|(place, answer)| match self.mark_whole(answer, text, budget) {
                Marked { mark: Mark::Right, .. } if place > 0 => self.give(Mark::Right, say!(ReadAs, answer)),
                marked => marked,
            }));
        let value = if marked.lacks_form { Mark::Right } else { marked.mark };
        let is_asked =
            |side: &Expr| matches!(self.set.as_ref().map(|set| &set.goal), Some(Goal::Value(asked)) if asked == side);
        let agrees = |side: &Vec<Expr>| {
            is_asked(&side[0]) || best_reading(side.iter().map(|it| self.mark_value(it, text, budget))).mark == value
        };
        if earlier.iter().all(agrees) { marked } else { self.give(Mark::Review, say!(SidesDiffer, marked.why)) }
    }

    fn readings(&self, text: &str) -> Result<Vec<Expr>, Phrase> {
        let text = written::bare(text, &self.letters);
        let text = if matches!(self.target, Target::Antiderivative(_)) {
            written::with_constant_as_letter(text)
        } else {
            text.into()
        };
        if let Some(infinity) = written::as_infinity(&text) {
            return Ok(vec![infinity]);
        }
        let reading = read::question_in(&text, &self.context).map_err(|error| unreadable(&text, &error))?;
        let rivals = reading.rivals.into_iter().filter(|rival| rival.about.is_a_convention()).map(|rival| rival.value);
        Ok(std::iter::once(reading.value)
            .chain(rivals)
            .map(|it| written::in_own_letters(&it.expr, &self.letters))
            .collect())
    }

    fn mark_value(&self, answer: &Expr, text: &str, budget: &Budget) -> Marked {
        match &self.target {
            Target::Value(all) => best_reading(all.iter().map(|expected| expected.mark(answer, text, budget))),
            Target::Antiderivative(target) => target.mark(answer, budget),
            Target::Solutions(_) => self.give(Mark::Review, Usual::Words),
        }
    }

    fn mark_whole(&self, answer: &Expr, text: &str, budget: &Budget) -> Marked {
        let marked = self.mark_value(answer, text, budget);
        let Target::Value(all) = &self.target else { return marked };
        let is_question = answer == all[0].question();
        let Some(set) = &self.set else {
            // A question that has letters, or nothing left to work out, is its own model answer.
            let is_copied = is_question
                && answer.letters().is_empty()
                && !Form::Simplest.holds(answer, budget)
                && answer.as_number().is_none();
            return if is_copied { self.give(Mark::Review, Say::NotWorkedOut) } else { marked };
        };
        let lack = match (marked.mark, set.form) {
            (Mark::Wrong, Some(form @ Form::Rounded(_))) => {
                let why = say!(RoundedTo, self.language.line(form.description()), all[0].formula());
                return Marked { why: self.language.line(why), ..marked };
            }
            (Mark::Right, _) => set.form_fault(answer, budget),
            _ => None,
        };
        let Some(form) = lack else {
            let wants_a_fraction =
                self.asks_to_simplify && set.form == Some(Form::Simplest) && !is_decimal(all[0].question());
            let is_evasive =
                marked.mark == Mark::Right && wants_a_fraction && answer.letters().is_empty() && is_decimal(answer);
            return if is_evasive { self.give(Mark::Review, Say::InDecimals) } else { marked };
        };
        let is_mixed_number =
            Form::MixedNumber.holds(answer, budget) && answer.as_number().is_none() && !text.contains('+');
        let lacking = |why| Marked { lacks_form: true, ..self.give(Mark::Wrong, why) };
        let equal_but = say!(EqualBut, self.language.line(form.lack(self.language)));
        let is_asked_for = set.is_form_stated || form != Form::Simplest || set.task == Task::Simplify;
        match form {
            Form::Rounded(_) => lacking(say!(Usual::Digits, self.language.line(form.description()))),
            _ if is_question => lacking(say!(QuestionAgain)),
            Form::Simplest if is_mixed_number => marked,
            Form::Fraction | Form::SingleFraction if is_mixed_number => self.give(Mark::Review, equal_but),
            _ if !self.asks_to_simplify && form.holds_unsimplified(answer, budget) => {
                self.give(Mark::Review, Say::Unsimplified)
            }
            _ if is_asked_for => lacking(equal_but),
            // Where no form is asked for, `8/10` is an answer and `3/10 + 5/10` is not. The teacher judges the rest.
            _ if answer.as_number().is_some() => self.give(Mark::Right, equal_but),
            _ if all[0].formula().as_number().is_some() && answer.terms().len() > 1 => {
                lacking(say!(EqualBut, self.language.line(Say::Undone)))
            }
            _ => self.give(Mark::Review, equal_but),
        }
    }
}

/// The right side of a model answer such as `y = 2x + 1`.
fn named_formula(text: &str) -> Option<Reading<read::Question>> {
    let (_, formula) = text.split_once('=').filter(|(name, _)| !name.trim().contains(' '))?;
    let reading = read::question(formula).ok()?;
    let letters = reading.value.expr.letters();
    (!letters.is_empty() && written::sides(text, &letters).len() == 1).then_some(reading)
}

/// The claim with the kinds that the reader would give its letters.
fn settled(claim: Claim) -> Claim {
    let conditions = read::settle(claim.clone().into()).conditions;
    let is_unit = |condition: &Condition| matches!(condition, Condition::Is(_, Kind::Imaginary));
    // An answer may have an `i` that the question lacks, as when a real polynomial has complex factors.
    let has_complex = conditions.iter().any(|condition| matches!(condition, Condition::Is(_, Kind::Complex)));
    let unit = (has_complex && !conditions.iter().any(is_unit)).then(|| Condition::Is("i".into(), Kind::Imaginary));
    Claim { conditions, ..claim }.given(unit)
}
