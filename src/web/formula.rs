//! What is typed into the page's main box: a claim to check and explain, or an expression to work out.

use super::card::{self, Advice, Card, Refusal};
use super::plot::Plot;
use super::session::Session;
use crate::commands::{self, Checked, Fault, Finding, Spelling, Verdict};
use crate::explain::{self, Language, Method};
use crate::output::print;
use crate::output::render::{self, Block, Inline, Line, Page, prose};
use crate::read::{self, ErrorKind, Question, Reading};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr};

/// A larger formula is not typeset at each keystroke.
const LARGEST_PREVIEW: usize = 2_000;

/// The terms that are written out below a closed form.
const FIRST_TERMS: usize = 8;

enum Typed {
    Claim(Reading<Claim>),
    Expression(Question),
}

fn read(text: &str) -> Result<Typed, Refusal> {
    match read::claim(text) {
        Err(error) if error.kind == ErrorKind::NoRelation => Ok(Typed::Expression(read::question(text)?.value)),
        reading => Ok(Typed::Claim(reading?)),
    }
}

pub fn typeset(text: &str) -> Result<Card, Refusal> {
    Ok(match read(text)? {
        Typed::Claim(Reading { value, .. }) if value.statement.sides().all(is_small) => Card::headed(value.statement),
        Typed::Expression(question) if is_small(&question.expr) => Card::headed(question.expr),
        _ => Card::headed("a long formula"),
    })
}

fn is_small(expr: &Expr) -> bool {
    expr.size() <= LARGEST_PREVIEW
}

pub fn answer(text: &str, method: Option<Method>, session: &Session) -> Result<Card, Refusal> {
    match read(text)? {
        Typed::Claim(reading) => Ok(claim(&reading, method, session.language, session.budget)),
        Typed::Expression(question) => Ok(expression(text, &question, session.budget)?),
    }
}

fn claim(reading: &Reading<Claim>, method: Option<Method>, language: Language, budget: &dyn Fn() -> Budget) -> Card {
    let checked = commands::check(reading, &budget());
    let mut card = Card::of(checked.page(), language);
    if let Some((solution, used)) = solution(&checked, method, language, &budget()) {
        // The prover's own method would be taken for that of the solution below it.
        let mut details = checked.details();
        details.retain(|line| used.is_none() || !line.plain().starts_with("method: "));
        if let Some(asked) = method.filter(|asked| checked.verdict() == Verdict::Proved && used != Some(*asked)) {
            details.push(prose!["the method “", asked.name(), "” does not apply to this claim"]);
        }
        card.details = card::paragraph(Line::joined(details, Inline::Break));
        let title = if checked.verdict() == Verdict::Proved { "Worked solution" } else { "Why it is false" };
        card.add(title.into(), &solution, false);
        card.latex = render::latex_fragment(&solution);
        card.method = used.map(|used| used.name().into());
    }
    if let Finding::Refuted(counterexample) = &checked.finding {
        card.plot = Plot::around(&checked.reading, counterexample, &budget());
        let correction = counterexample.correction.as_ref();
        card.advice = correction.map(|it| Advice::Correction { text: as_typed(&it.claim) });
    }
    card
}

/// The working behind a verdict and its method: the one that was asked for or, where that does not apply, the usual one.
fn solution(
    checked: &Checked,
    method: Option<Method>,
    language: Language,
    budget: &Budget,
) -> Option<(Page, Option<Method>)> {
    matches!(checked.verdict(), Verdict::Proved | Verdict::Refuted).then_some(())?;
    let by = |method| explain::explain(&checked.reading, method, language, budget);
    let derivation = by(method).or_else(|_| by(None)).ok()?;
    let agrees = Checked::from(derivation.outcome.clone()).verdict() == checked.verdict();
    agrees.then(|| (derivation.page(), derivation.method))
}

pub fn methods(text: &str, budget: &Budget) -> Result<Vec<&'static str>, Fault> {
    let claim = commands::check(&read::claim(text)?, budget).reading;
    // No claim suits every method, and a refusal lists those that do apply.
    let refusal = |method| explain::explain(&claim, Some(method), Language::default(), budget).err();
    let applicable = Method::ALL.into_iter().rev().find_map(refusal).map(|refusal| refusal.applicable);
    Ok(applicable.into_iter().flatten().map(Method::name).collect())
}

fn expression(text: &str, question: &Question, budget: &dyn Fn() -> Budget) -> Result<Card, Fault> {
    let (value, has_letters) =
        (commands::value(text, Spelling::default(), &budget()), !question.expr.letters().is_empty());
    let report = match value {
        Err(_) if has_letters => commands::find(text, &budget())?,
        value => value?,
    };
    let found = report.json.first().and_then(|json| read::claim(json["formula"].as_str()?).ok());
    let mut card = Card::of(report.page, Language::English);
    card.advice = found.map(|found| Advice::Proof { text: as_typed(&found.value) });
    if let Ok(expansion) = commands::expand(text, "", Some(FIRST_TERMS), &budget())
        && expansion.report.page.blocks.iter().any(|block| matches!(block, Block::Table(_)))
    {
        card.add("Term by term".into(), &expansion.report.page, false);
    }
    Ok(card)
}

/// A claim as a person would type it, if that reads back the same, and otherwise in the explicit form.
pub fn as_typed(claim: &Claim) -> String {
    let friendly = print::ascii(claim);
    if means(&friendly, claim) { friendly } else { claim.to_string() }
}

/// Whether the text, with nothing around it, is read as this claim.
pub fn means(text: &str, claim: &Claim) -> bool {
    read::claim(text).is_ok_and(|reading| reading.value.to_string() == claim.to_string())
}
