//! `least`: the first `n` from which a claim holds. Evaluation finds it; the prover shows that it is right.

use itertools::Itertools;
use serde_json::json;

use super::{Checked, Fault, Finding, Report, Verdict, counts, numeric, phrases};
use crate::output::render::{Line, prose};
use crate::output::wording::Language::English;
use crate::prove::{self, Unknown};
use crate::read::{self, Ambiguity};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Function, Kind, Name, Node, Point, Relation};
use crate::trusted::kernel::{self, NoValue};

/// Values that are tried one by one, before the steps begin to double.
const NEAR: i64 = 256;

/// How often the step is doubled: enough to pass 10¹⁰⁰.
const DOUBLINGS: usize = 400;

/// Steps for looking further ahead once the claim already holds.
const GLANCE_STEPS: u64 = 50_000;

/// How often the search starts again from a failure that the prover found beyond it.
const RESTARTS: usize = 32;

/// The first value from which the claim in this text always holds.
pub fn least(text: &str, budget: &Budget) -> Result<Report, Fault> {
    let reading = read::claim(text)?;
    // `check` lets a rival speak only where the usual reading fails, but here every reading has an answer of its own.
    let rivals = reading.rivals.iter().filter(|rival| rival.about != Ambiguity::Edge).unique_by(|rival| rival.about);
    let rivals = rivals.map(|rival| prose![phrases::dispute(rival.about), "; some would read ", &rival.value]);
    let notes = phrases::notes(&reading).into_iter().chain(rivals).collect_vec();
    counts::refuse_enumerations(&reading.value)?;
    if reading.value.statement.links().any(|(_, relation, _)| relation == Relation::Approx) {
        return Err(Fault::new("`least` takes an inequality, not ≈"));
    }
    let Ok(letter) = reading.value.letters().into_iter().exactly_one() else {
        return Err(Fault::new("`least` needs a claim with exactly one letter").hint("for example, 2^n > 1 million"));
    };
    let search = Search::new(&reading.value, letter, budget);
    let mut report = match search.run(budget) {
        Ok(threshold) => search.holds_from(&threshold),
        Err(gave_up) => match search.opposite().map(|opposite| opposite.run(budget)) {
            Some(Ok(threshold)) => search.fails_from(&threshold),
            _ => search.unknown(&gave_up),
        },
    };
    report.json.iter_mut().for_each(|object| object["notes"] = phrases::plain(&notes).into());
    if !notes.is_empty() {
        report.page.paragraph(Line::joined(phrases::labelled_notes(&notes), crate::output::render::Inline::Break));
    }
    Ok(report)
}

struct Search {
    /// With its whole domain.
    claim: Claim,
    /// The statement with closed forms for its sums, which are quick to evaluate far out.
    quick: Chain,
    letter: Name,
    start: Rational,
}

struct Threshold {
    at: Rational,
    /// The proof for every value from there on.
    onwards: Checked,
    /// The refutation at the value before, unless the domain has none.
    before: Option<Checked>,
}

struct GaveUp {
    /// Where evaluation puts the threshold.
    likely: Option<Rational>,
    unknown: Unknown,
}

impl GaveUp {
    fn new(likely: Option<Rational>, reason: impl ToString) -> Box<Self> {
        Box::new(Self { likely, unknown: Unknown { reason: reason.to_string(), tested: 0, limit: None } })
    }
}

impl Search {
    fn new(claim: &Claim, letter: Name, budget: &Budget) -> Self {
        let mut claim = prove::with_domain(claim);
        if !claim.integer_letters().contains(&letter) {
            claim.conditions.push(Condition::Is(letter.clone(), Kind::Integer));
        }
        let links = claim.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::links);
        let start = links.filter_map(|link| lower_bound(link, &letter, budget)).max().unwrap_or_else(|| {
            claim.conditions.push(Condition::new(Expr::from(&letter), Relation::Ge, Expr::int(1)));
            Rational::ONE
        });
        let quick = claim.statement.map(|side| {
            let has_series = side.has(|part| matches!(part.node(), Node::Fold(_) | Node::Count(..)));
            let find = || {
                prove::find(side, &claim.definitions, &claim.conditions, &budget.at_most(numeric::OPTIONAL_STEPS)).ok()
            };
            has_series.then(find).flatten().map_or_else(|| side.clone(), |found| numeric::formula(&found.whole).clone())
        });
        Self { claim, quick, letter, start }
    }

    /// The search for the value from which an inequality always fails.
    fn opposite(&self) -> Option<Self> {
        let negated = |chain: &Chain| {
            let (left, relation, right) = chain.as_link()?;
            let pairs = [(Relation::Lt, Relation::Ge), (Relation::Le, Relation::Gt), (Relation::Eq, Relation::Ne)];
            let (_, opposite) =
                pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == relation)?;
            Some(Chain::new(left.clone(), opposite, right.clone()))
        };
        let (claim, quick) = (self.claim.stating(negated(&self.claim.statement)?), negated(&self.quick)?);
        Some(Self { claim, quick, letter: self.letter.clone(), start: self.start.clone() })
    }

    fn point(&self, value: &Rational) -> Point {
        Point::from([(self.letter.clone(), value.clone())])
    }

    /// The first value of the domain from here on, if one is near.
    fn in_domain(&self, from: &Rational, budget: &Budget) -> Option<Rational> {
        let is_in = |value: &Rational| {
            self.claim
                .conditions
                .iter()
                .all(|it| numeric::meets(it, &self.claim.definitions, &self.point(value), budget))
        };
        (0..NEAR).map(|ahead| from + Rational::from(ahead)).find(is_in)
    }

    /// The first value of the domain from here on, if the claim fails there.
    fn failure(&self, from: &Rational, budget: &Budget) -> Result<Option<Rational>, NoValue> {
        let Some(value) = self.in_domain(from, budget) else { return Ok(None) };
        let holds = |chain: &Chain| kernel::holds(chain, &self.claim.definitions, &self.point(&value), budget);
        match holds(&self.quick).or_else(|cause| match cause {
            NoValue::Limit(_) => holds(&self.quick.map(by_logarithms)).map_err(|_| cause),
            _ => Err(cause),
        }) {
            Ok(true) => Ok(None),
            Ok(false) | Err(NoValue::Undefined(_)) => Ok(Some(value)),
            Err(cause) => Err(cause),
        }
    }

    /// The last failure that doubling and bisection meet from here on.
    fn last_failure(&self, from: &Rational, budget: &Budget) -> Result<Option<Rational>, Box<GaveUp>> {
        let doubling = std::iter::successors(Some(Rational::from(NEAR)), |step| Some(step + step)).take(DOUBLINGS);
        let (mut failed, mut held_after) = (None, None);
        for value in (0..NEAR).map(Rational::from).chain(doubling).map(|step| from + step) {
            let allowed = if held_after.is_some() { budget.at_most(GLANCE_STEPS) } else { budget.clone() };
            match self.failure(&value, &allowed) {
                Ok(Some(failure)) => (failed, held_after) = (Some(failure), None),
                Ok(None) => held_after = held_after.or(Some(value)),
                Err(_) if held_after.is_some() => break,
                Err(cause) => {
                    return Err(GaveUp::new(None, format!("it fails as far as it can be evaluated: {cause}")));
                }
            }
        }
        let mut held =
            held_after.ok_or_else(|| GaveUp::new(None, "it still fails at the largest value that was tried"))?;
        let Some(mut failed) = failed else { return Ok(None) };
        while &held - &failed > Rational::ONE {
            let middle = ((&held + &failed) / Rational::from(2)).floor();
            match self.failure(&middle, budget).map_err(|cause| GaveUp::new(None, cause))? {
                Some(failure) => failed = failure,
                None => held = middle,
            }
        }
        Ok(Some(failed))
    }

    /// The claim where its letter stands in this relation to a value, less the lower bounds that this makes idle.
    fn narrowed(&self, relation: Relation, value: &Rational, budget: &Budget) -> Claim {
        let is_idle = |condition: &Condition| {
            condition
                .as_chain()
                .and_then(Chain::as_link)
                .and_then(|link| lower_bound(link, &self.letter, budget))
                .is_some()
        };
        let mut claim = self.claim.clone();
        claim.conditions.retain(|condition| !is_idle(condition));
        claim.given([Condition::new(Expr::from(&self.letter), relation, Expr::number(value))])
    }

    fn run(&self, budget: &Budget) -> Result<Threshold, Box<GaveUp>> {
        let mut known_failure = None;
        for _ in 0..RESTARTS {
            let from = known_failure.as_ref().map_or_else(|| self.start.clone(), |failure| failure + Rational::ONE);
            let failure = self.last_failure(&from, budget)?.or(known_failure);
            let after = failure.as_ref().map_or(from, |failure| failure + Rational::ONE);
            let at =
                self.in_domain(&after, budget).ok_or_else(|| GaveUp::new(None, "it fails at the end of its domain"))?;
            let decide = |relation, value: &Rational| {
                Checked::from(prove::decide(&self.narrowed(relation, value, budget), budget))
            };
            let onwards = decide(Relation::Ge, &at);
            match &onwards.finding {
                Finding::Proved(_) => {
                    let before = failure.map(|failure| decide(Relation::Eq, &failure));
                    if before.as_ref().is_some_and(|before| before.verdict() != Verdict::Refuted) {
                        return Err(GaveUp::new(Some(at), "it is proved from there on, but not refuted just before"));
                    }
                    return Ok(Threshold { at, onwards, before });
                }
                Finding::Refuted(later) => known_failure = later.at.get(&self.letter).cloned(),
                Finding::Falsified(_) => return Err(GaveUp::new(Some(at), "`least` takes a claim with no connective")),
                Finding::Unknown(unknown) => {
                    return Err(Box::new(GaveUp { likely: Some(at), unknown: unknown.clone() }));
                }
                Finding::Invalid(reason) => return Err(GaveUp::new(Some(at), reason)),
            }
        }
        Err(GaveUp::new(None, "it keeps on failing at later values"))
    }

    fn holds_from(&self, Threshold { at, onwards, before }: &Threshold) -> Report {
        let mut json = json!({"verdict": Verdict::Proved.word(), "at": phrases::point_json(&self.point(at))});
        json["reading"] = onwards.reading.to_string().into();
        json["before"] = json!(before.as_ref().map(|before| before.json()["counterexample"].take()));
        let mut details = onwards.details();
        details.push(match before.as_ref().map(|before| &before.finding) {
            Some(Finding::Refuted(failure)) => {
                prose!["it fails just before: ", failure.sentence(&self.claim.statement)]
            }
            _ => "no smaller value was asked about".into(),
        });
        Report::brief(
            Verdict::Proved,
            json,
            prose![&self.claim.statement, " holds from ", &self.point(at), " on"],
            details,
        )
    }

    fn fails_from(&self, Threshold { at, onwards, .. }: &Threshold) -> Report {
        let subject = prose![&self.claim.statement, " fails from ", &self.point(at), " on"];
        let json = json!({"verdict": Verdict::Refuted.word(), "at": null, "reason": subject.plain()});
        Report::brief(Verdict::Refuted, json, subject, vec![prose!["this is proved instead: ", &onwards.reading]])
    }

    fn unknown(&self, gave_up: &GaveUp) -> Report {
        let likely = gave_up.likely.as_ref().map(|at| self.point(at));
        let json = json!({
            "verdict": Verdict::Unknown.word(),
            "at": null,
            "likely": likely.as_ref().map(phrases::point_json),
            "reason": gave_up.unknown.reason,
        });
        let subject = match &likely {
            Some(at) => prose![&self.claim.statement, " seems to hold from ", at, " on"],
            None => prose!["no value was found from which ", &self.claim.statement, " holds"],
        };
        Report::brief(Verdict::Unknown, json, subject, phrases::unknown(&gave_up.unknown, English))
    }
}

/// The least integer that a link such as `n > 4` allows.
fn lower_bound((left, relation, right): (&Expr, Relation, &Expr), letter: &Name, budget: &Budget) -> Option<Rational> {
    let (subject, bound) = match relation {
        Relation::Ge | Relation::Gt => (left, right),
        Relation::Le | Relation::Lt => (right, left),
        _ => return None,
    };
    let bound = kernel::evaluate(bound, &[], &Point::new(), numeric::BITS, budget).ok()?.exact()?.clone();
    let least =
        if matches!(relation, Relation::Gt | Relation::Lt) { bound.floor() + Rational::ONE } else { bound.ceil() };
    (subject.as_letter() == Some(letter)).then_some(least)
}

/// The same value with each power of a positive number as an exponential, which is bounded without all its digits.
fn by_logarithms(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Pow(base, exponent) if base.as_number().is_some_and(|base| base.is_positive()) => {
            Expr::call(Function::Exp, [exponent * Expr::call(Function::Ln, [base.clone()])])
        }
        _ => expr.map_children(by_logarithms),
    }
}
