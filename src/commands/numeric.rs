//! The value of an expression with no letters: term by term where that is quick, or else from a proved closed form.

use crate::prove::{self, Proved};
use crate::read::Question;
use crate::terms::tree::values_at;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Name, Node, Point, Relation};
use crate::trusted::kernel::{self, NoValue, Value};
use crate::trusted::limits::Limit;

use super::Fault;

/// Steps of plain evaluation after which a closed form is likely to be quicker.
const QUICK_STEPS: u64 = 100_000;

/// Steps for a closed form that would be welcome, but is not needed.
pub(super) const OPTIONAL_STEPS: u64 = 5_000_000;

/// Bits for a value that is shown in passing.
pub(super) const BITS: u32 = 128;

pub(super) fn evaluate(expr: &Expr, definitions: &[Definition], bits: u32, budget: &Budget) -> Result<Value, NoValue> {
    let plainly = |expr: &Expr, budget: &Budget| kernel::evaluate(expr, definitions, &Point::new(), bits, budget);
    match plainly(expr, &budget.at_most(QUICK_STEPS)) {
        Err(NoValue::Undecided(_) | NoValue::Limit(Limit::Steps | Limit::EvaluatedTerms)) => {
            plainly(&closed(expr, definitions, budget), budget)
        }
        settled => settled,
    }
}

/// The expression, with a proved closed form in place of each sum, product, count and recurrence that has one.
pub(super) fn closed(expr: &Expr, definitions: &[Definition], budget: &Budget) -> Expr {
    if !matches!(expr.node(), Node::Fold(_) | Node::Count(..) | Node::Apply(..)) {
        return expr.map_children(|child| closed(child, definitions, budget));
    }
    let by_general_formula = || {
        let (letter, end, proved) = general_formula(expr, definitions, budget)?;
        let at_end = |chain: &Chain| chain.map(|side| side.substitute(&letter, &end));
        let claim = proved.theorem.claim();
        let applies = |chain| kernel::holds(&at_end(chain), definitions, &Point::new(), budget) == Ok(true);
        claim
            .conditions
            .iter()
            .filter_map(Condition::as_chain)
            .all(applies)
            .then(|| formula(&proved).substitute(&letter, &end))
    };
    let directly = || Some(formula(&prove::find(expr, definitions, &[], budget).ok()?.whole).clone());
    by_general_formula().or_else(directly).unwrap_or_else(|| expr.clone())
}

/// The closed form of a finite series with a letter for its last index: the letter, the index, and the proof.
pub(super) fn general_formula(
    series: &Expr,
    definitions: &[Definition],
    budget: &Budget,
) -> Option<(Name, Expr, Proved)> {
    let fold = series.as_fold().filter(|fold| !fold.is_infinite() && fold.high.letters().is_empty())?;
    evaluate(&fold.high, definitions, BITS, budget).ok()?.exact().filter(|last| last.is_integer())?;
    let is_taken = |name: &str| {
        *fold.index == *name
            || series.mentions(name)
            || definitions.iter().any(|it| *it.name == *name || it.parameters().contains(name))
    };
    let letter = Expr::fresh_name("n", is_taken);
    let general = Expr::fold(fold.kind, &fold.index, &fold.low, &Expr::from(&letter), &fold.body);
    let has_terms = Condition::new(Expr::from(&letter), Relation::Ge, fold.low.clone());
    let found = prove::find(&general, definitions, &[has_terms], &budget.at_most(OPTIONAL_STEPS)).ok()?;
    Some((letter, fold.high.clone(), found.whole))
}

/// The right side of a proved closed form.
pub(super) fn formula(proved: &Proved) -> &Expr {
    let statement = &proved.theorem.claim().statement;
    statement.sides().last().unwrap_or(&statement.first)
}

/// The question as the claim that its expression equals itself, which has the same letters and domain.
pub(super) fn as_claim(question: &Question) -> Claim {
    let statement = Chain { first: question.expr.clone(), rest: Vec::new() };
    Claim { definitions: question.definitions.clone(), statement, conditions: question.conditions.clone() }
}

/// The question with numbers in place of the letters that its conditions fix, as `n = 8` does; and those numbers.
pub(super) fn at_its_point(question: &Question, budget: &Budget) -> Result<(Question, Point), Fault> {
    let mut point = Point::new();
    for chain in question.conditions.iter().filter_map(Condition::as_chain) {
        let (Some(last), true) = (chain.sides().last(), chain.links().all(|link| link.1 == Relation::Eq)) else {
            continue;
        };
        if let Ok(Value::Exact(value)) = kernel::evaluate(last, &question.definitions, &point, BITS, budget) {
            for letter in chain.sides().filter_map(Expr::as_letter) {
                point.entry(letter.clone()).or_insert_with(|| value.clone());
            }
        }
    }
    let values = values_at(&point);
    let mut conditions = Vec::new();
    for condition in &question.conditions {
        match condition {
            _ if !condition.letters().iter().all(|letter| point.contains_key(letter)) => {
                conditions.push(match condition {
                    Condition::Holds(chain) => Condition::Holds(chain.map(|side| side.substitute_all(&values))),
                    kind => kind.clone(),
                })
            }
            _ if meets(condition, &question.definitions, &point, budget) => {}
            _ => return Err(Fault::new(format!("the values given do not meet the condition {condition}"))),
        }
    }
    let definition = |definition: &Definition| {
        let parameters = definition.parameters();
        let values: Vec<_> = values.iter().filter(|(letter, _)| parameters.contains(letter)).cloned().collect();
        Definition { body: definition.body.substitute_all(&values), ..definition.clone() }
    };
    let definitions = question.definitions.iter().map(definition).collect();
    Ok((Question { definitions, expr: question.expr.substitute_all(&values), conditions }, point))
}

/// Whether a point surely meets a condition.
pub(super) fn meets(condition: &Condition, definitions: &[Definition], point: &Point, budget: &Budget) -> bool {
    use crate::trusted::expr::Kind::{Complex, Even, Imaginary, Integer, Odd, Real};
    match condition {
        Condition::Holds(chain) => kernel::holds(chain, definitions, point, budget) == Ok(true),
        Condition::Is(letter, kind) => point.get(letter).is_some_and(|value| match kind {
            Real | Complex => true,
            Imaginary => false,
            Integer => value.is_integer(),
            Even => value.modulo(&2.into()).is_zero(),
            Odd => value.modulo(&2.into()).is_one(),
        }),
    }
}

impl From<NoValue> for Fault {
    fn from(cause: NoValue) -> Self {
        match cause {
            NoValue::Limit(limit) => limit.into(),
            NoValue::Undefined(cause) => Self::new(format!("this is undefined: {cause}")),
            NoValue::Undecided(cause) => Self::new(format!("no value was found: {cause}")),
        }
    }
}

/// The simple fraction that an expression is proved to equal, where its bounds suggest one: `√2·√8` is 4.
pub(super) fn as_fraction(expr: &Expr, bounds: &Value, claim: &Claim, budget: &Budget) -> Option<Rational> {
    let Value::Between(low, high) = bounds else { return None };
    let denominators = (1..=120).map(Rational::from);
    let fraction = denominators.map(|parts| (low * &parts).ceil() / parts).find(|fraction| fraction <= high)?;
    let equal = claim.stating(Chain::new(expr.clone(), Relation::Eq, Expr::number(&fraction)));
    let is_sharp = (high - low) * Rational::from(1 << 30) < Rational::ONE;
    (is_sharp && is_proved(&equal, &budget.at_most(OPTIONAL_STEPS))).then_some(fraction)
}

/// Whether the claim is proved, with no proviso.
pub(super) fn is_proved(claim: &Claim, budget: &Budget) -> bool {
    matches!(prove::decide(claim, budget).verdict, prove::Verdict::Proved(proved) if proved.provisos.is_empty())
}
