//! What is typed into the page's first box: a question to solve, a claim to check and explain, or a number to work out.

use itertools::Itertools;

use super::card::{self, Advice, Card, Refusal};
use super::plot::Plot;
use super::session::Session;
use crate::commands::{self, Checked, Fault, Finding, Spelling, Verdict};
use crate::exercises::{self, Answer, Goal, Question, Task, Technique};
use crate::explain::{self, Method};
use crate::output::print::{self, Math};
use crate::output::render::{self, Block, Inline, Line, Page};
use crate::output::wording::{Language, wording};
use crate::read::{self, Reading};
use crate::sample;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Formula, Look, Proposition, Relation};
use crate::trusted::limits::QUESTION_CHARS;

wording! { Say {
    Long: "a long formula", "une longue formule";
    Solution: "Worked solution", "Solution rédigée";
    WhyFalse: "Why it is false", "Pourquoi c’est faux";
    Terms: "Term by term", "Terme à terme";
    OtherMethod: "the method that was chosen does not apply to this claim", "la méthode choisie ne s’applique pas à cet énoncé";
} }

/// A larger formula is not typeset at each keystroke.
const LARGEST_PREVIEW: usize = 2_000;

/// The terms that are written out below a closed form.
const FIRST_TERMS: usize = 8;

enum Typed {
    /// With the method that its words name.
    Claim(Box<Reading<Claim<Formula>>>, Option<Method>),
    /// With whether it has an instruction.
    Question(Box<Question>, bool),
    /// A bare expression with no letters.
    Number(Expr),
}

fn read(text: &str) -> Result<Typed, Refusal> {
    let refused = |fault| Refusal { fault, advice: Some(Advice::Help) };
    let typed = |question: Question, is_instructed| match (question.goal, question.method) {
        (Goal::Prove(reading), Some(Technique::Proof(method))) => Typed::Claim(reading, Some(method)),
        (Goal::Prove(reading), _) => Typed::Claim(reading, None),
        (goal, _) => Typed::Question(Box::new(Question { goal, ..question }), is_instructed),
    };
    // A claim may be longer than any exercise.
    match exercises::read_instructed(text) {
        Some(Ok(question)) => return Ok(typed(question, true)),
        Some(Err(fault)) if text.chars().count() <= QUESTION_CHARS => return Err(refused(fault)),
        _ => {}
    }
    let claim = match (read::question(text), read::formula(text)) {
        (Ok(bare), _) if bare.value.expr.is_closed() => return Ok(Typed::Number(bare.value.expr)),
        (_, Ok(claim)) if !is_to_solve(&claim.value) => return Ok(Typed::Claim(Box::new(claim), None)),
        (_, Err(error)) if text.chars().count() > QUESTION_CHARS => return Err(refused(error.into())),
        (_, claim) => claim.ok(),
    };
    match (exercises::read(text), claim) {
        (Ok(question), _) => Ok(typed(question, false)),
        (Err(_), Some(claim)) => Ok(Typed::Claim(Box::new(claim), None)),
        (Err(fault), None) => Err(refused(fault)),
    }
}

/// Whether a bare formula is more likely an equation than a claim: it has as many parts as unknowns, and is no identity.
fn is_to_solve(claim: &Claim<Formula>) -> bool {
    let chains = claim.statement.chains();
    let is_equation = chains.iter().flat_map(|chain| chain.links()).all(|(_, relation, _)| relation == Relation::Eq);
    (1..=chains.len()).contains(&claim.letters().len())
        && claim.definitions.is_empty()
        && claim.conditions.iter().all(|condition| condition.as_chain().is_none())
        && if is_equation { claim.needed_integers() } else { claim.integer_letters() }.is_empty()
        && !sample::test(claim).seems_true()
}

pub fn typeset(text: &str, language: Language) -> Result<Card, Refusal> {
    let is_small = |expr: &Expr| expr.size() <= LARGEST_PREVIEW;
    let line: Line = match read(text)? {
        Typed::Claim(reading, _) if reading.value.statement.sides().all(is_small) => {
            Math::from(&reading.value.statement).into()
        }
        Typed::Number(expr) if is_small(&expr) => expr.into(),
        Typed::Question(question, _) => question.statement(&[], language),
        _ => language.line(Say::Long),
    };
    Ok(Card::headed(line))
}

pub fn answer(text: &str, method: Option<Method>, session: &Session) -> Result<Card, Refusal> {
    let (budget, typed) = (&(session.budget)(), read(text)?);
    let mut card = match &typed {
        Typed::Claim(reading, named) => claim(reading, method.or(*named), session, budget),
        Typed::Question(question, is_instructed) => solved(question, (!is_instructed).then_some(text), session, budget),
        Typed::Number(expr) => number(text, expr, session, budget)?,
    };
    if card.is(Verdict::Unknown) && card.advice.is_none() {
        card.advice =
            Some(if budget.spend(0).is_err() { Advice::Longer { text: text.into() } } else { Advice::Simpler });
    }
    Ok(card)
}

/// `bare` is the text, if it has no instruction.
fn solved(question: &Question, bare: Option<&str>, session: &Session, budget: &Budget) -> Card {
    let language = session.language;
    let solution = exercises::solve(question, language, budget);
    let mut page = solution.page();
    let mut card = Card { latex: render::latex_fragment(&page), ..Card::with_verdict(solution.verdict()) };
    // A solution opens with its question and closes with its answer.
    card.subject = card::html(page.blocks.pop().into_iter().collect());
    card.details = card::html(page.blocks.drain(..page.blocks.len().min(1)).collect());
    card.add_titled(Say::Solution, language, &page);
    match (&question.goal, &solution.answer, bare) {
        (Goal::Solve { unknowns, .. }, _, Some(text)) if unknowns.len() == 1 => {
            card.advice = Some(Advice::Identity { text: text.into() })
        }
        (Goal::Value(sum), Some(Answer::Value(formula)), Some(text))
            if question.task == Task::Sum && !sum.letters().is_empty() =>
        {
            let statement = Chain::new(sum.clone(), Relation::Eq, formula.clone()).into();
            let conditions = question.conditions.iter().chain(&solution.provisos).cloned().collect();
            let claim = Claim { definitions: question.definitions.clone(), statement, conditions };
            card.advice = Some(Advice::Proof { text: as_typed(&claim) });
            add_terms(&mut card, text, session);
        }
        _ => {}
    }
    card
}

fn number(text: &str, expr: &Expr, session: &Session, budget: &Budget) -> Result<Card, Fault> {
    let language = session.language;
    let worked = |budget| exercises::read(text).map(|question| solved(&question, None, session, budget));
    let mut card = match commands::value(text, Spelling { language, ..Spelling::default() }, budget) {
        Ok(report) => {
            let sections = worked(budget).map(|card| card.sections).unwrap_or_default();
            Card { sections, ..Card::of(report.page, language) }
        }
        // A limit that is infinite, or a matrix, has an answer but no digits.
        Err(fault)
            if expr.walk().all(|part| !part.is_analytic() && part.as_fold().is_none()) && budget.spend(0).is_ok() =>
        {
            worked(budget).ok().filter(|card| card.is(Verdict::Proved)).ok_or(fault)?
        }
        Err(fault) => worked(budget).or(Err(fault))?,
    };
    if let Look::Dots { leading, trailing } = expr.look()
        && trailing.is_empty()
        && card.is(Verdict::Unknown)
    {
        card.advice = Some(Advice::Sequence { text: leading.iter().join(", ") });
    }
    add_terms(&mut card, text, session);
    Ok(card)
}

/// Adds the table of the first terms of a sum.
fn add_terms(card: &mut Card, text: &str, session: &Session) {
    // `expand` writes only English.
    if session.language == Language::English
        && let Ok(expansion) = commands::expand(text, "", Some(FIRST_TERMS), &(session.budget)())
        && expansion.report.page.blocks.iter().any(|block| matches!(block, Block::Table(_)))
    {
        card.add_titled(Say::Terms, session.language, &expansion.report.page);
    }
}

fn claim(reading: &Reading<Claim<Formula>>, method: Option<Method>, session: &Session, budget: &Budget) -> Card {
    let language = session.language;
    let checked = commands::check_formula(reading, budget);
    let is_proved = checked.verdict() == Verdict::Proved;
    let solution = solution(reading, &checked, method, language, &(session.budget)());
    // The prover's own method would be taken for that of the solution below it.
    let mut details = checked.facts(language, solution.is_none());
    if let Some((_, used)) = &solution
        && is_proved
        && method.is_some_and(|asked| *used != Some(asked))
    {
        details.push(language.line(Say::OtherMethod));
    }
    let entry = Block::Entry(checked.headline(), vec![Block::Paragraph(Line::joined(details, Inline::Break))]);
    let mut card = Card::of(Page { language: Some(language.tag()), ..Page::new(vec![entry]) }.localised(), language);
    if let Some((page, used)) = solution {
        card.add_titled(if is_proved { Say::Solution } else { Say::WhyFalse }, language, &page);
        card.latex = render::latex_fragment(&page);
        card.method = used.map(|used| used.name().into());
    }
    let correction = match &checked.finding {
        Finding::Refuted(counterexample) => {
            card.plot =
                checked.reading.as_chain().and_then(|chain| Plot::around(&chain, counterexample, &(session.budget)()));
            counterexample.correction.as_ref().map(|it| it.claim.clone().into())
        }
        Finding::Falsified(falsified) => falsified.correction.as_ref().map(|it| it.claim.clone()),
        _ => None,
    };
    card.advice = correction.map(|claim| Advice::Correction { text: as_typed(&claim) });
    card
}

/// The working behind a verdict and its method: the one that was asked for or, where that does not apply, the usual one.
fn solution(
    reading: &Reading<Claim<Formula>>,
    checked: &Checked<Formula>,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Option<(Page, Option<Method>)> {
    matches!(checked.verdict(), Verdict::Proved | Verdict::Refuted).then_some(())?;
    let by = |method| exercises::explain(reading, method, language, budget);
    let report = by(method).or_else(|_| by(None)).ok()?;
    let used = report.json.first().and_then(|json| json["method"].as_str()?.parse().ok());
    // A page that opens with a verdict only repeats the card.
    let has_working = !matches!(report.page.blocks.first(), Some(Block::Entry(..)));
    (report.verdict == checked.verdict() && has_working).then_some((report.page, used))
}

pub fn methods(text: &str, budget: &Budget) -> Result<Vec<&'static str>, Refusal> {
    let Typed::Claim(reading, _) = read(text)? else { return Ok(Vec::new()) };
    let Some(claim) = commands::check_formula(&reading, budget).reading.as_chain() else { return Ok(Vec::new()) };
    // No claim suits every method, and a refusal lists those that do apply.
    let refusal = |method| explain::explain(&claim, Some(method), Language::default(), budget).err();
    let applicable = Method::ALL.into_iter().rev().find_map(refusal).map(|refusal| refusal.applicable);
    Ok(applicable.into_iter().flatten().map(Method::name).collect())
}

/// A claim as a person would type it, if that reads back the same, and otherwise in the explicit form.
pub fn as_typed(claim: &Claim<Formula>) -> String {
    let friendly = print::ascii(claim);
    if means(&friendly, claim) { friendly } else { claim.to_string() }
}

/// Whether the text, with nothing around it, is read as this claim.
pub fn means(text: &str, claim: &Claim<Formula>) -> bool {
    read::formula(text).is_ok_and(|reading| reading.value.to_string() == claim.to_string())
}
