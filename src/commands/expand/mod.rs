//! `expand`: a series term by term, a sequence value by value, a count size by size, or brackets multiplied out.

mod count;
mod series;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Fault, Report, Verdict, counts, decimal, numeric, phrases};
use crate::output::print::Math;
use crate::output::render::{Block, Inline, Line, Page, Table, prose};
use crate::prove;
use crate::read::{self, Context};
use crate::terms::tree::outer_folds;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Name, Node, Relation};
use crate::trusted::kernel::{NoValue, Value};
use crate::trusted::limits::{EXPANDED_DIGITS, EXPANDED_ROWS};

/// The rows of a sequence that are shown unless more are asked for.
const SEQUENCE_ROWS: usize = 10;

/// An expansion, and its tables for a spreadsheet.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub report: Report,
    /// Each table is its header and then its rows.
    pub records: Vec<Vec<String>>,
}

/// Expands the expression in this text. `at` is values such as `n = 8`, or empty; `rows` is how many terms to show.
pub fn expand(text: &str, at: &str, rows: Option<usize>, budget: &Budget) -> Result<Expansion, Fault> {
    if rows.is_some_and(|rows| !(1..=EXPANDED_ROWS).contains(&rows)) {
        return Err(Fault::new(format!("the number of terms must be from 1 to {EXPANDED_ROWS}")));
    }
    let reading = read::question(text)?;
    let notes = phrases::notes_and_rivals(&reading, |rival| (&rival.expr).into());
    let mut question = reading.value;
    counts::refuse_enumerations(&numeric::as_claim(&question))?;
    let general = question.expr.clone();
    question.conditions.extend(values(at, &numeric::as_claim(&question))?);
    let (question, point) = numeric::at_its_point(&question, budget)?;
    let mut expander = Expander::new(prove::with_domain(&numeric::as_claim(&question)), rows, budget);
    if !point.is_empty() {
        expander.page.paragraph(prose![phrases::unless_huge(&general, [&general]), " at ", &point]);
    }
    if !question.definitions.is_empty() {
        expander.page.paragraph(prose!["Let ", Math::list(&question.definitions)]);
    }
    expander.whole(&question.expr)?;
    if !notes.is_empty() {
        expander.page.paragraph(Line::joined(phrases::labelled_notes(&notes), Inline::Break));
    }
    let Expander { json, page, records, .. } = expander;
    Ok(Expansion { report: Report { verdict: Verdict::Computed, json, page }, records })
}

/// The conditions that `--at` gives. A number alone is the value of the only letter.
fn values(at: &str, claim: &Claim) -> Result<Vec<Condition>, Fault> {
    if at.trim().is_empty() {
        return Ok(Vec::new());
    }
    let letters = claim.letters();
    let sole = letters.iter().exactly_one().ok().filter(|_| !at.contains('='));
    let text = sole.map_or_else(|| at.to_owned(), |letter| format!("{letter} = {at}"));
    let bad = |cause: String| Fault::new(format!("in --at: {cause}")).hint("write it as n=8, or as n=5,m=3");
    let conditions = read::conditions_in(&text, &Context::default()).map_err(|error| bad(error.to_string()))?.value;
    match conditions.iter().flat_map(Condition::letters).find(|letter| !letters.contains(letter)) {
        Some(stranger) => Err(bad(format!("the expression has no free letter {stranger}"))),
        None => Ok(conditions),
    }
}

/// A number, or a formula where letters are kept.
#[derive(Clone)]
enum Amount {
    Number(Value),
    Formula(Expr),
}

impl Amount {
    fn cell(&self) -> Line {
        match self {
            Self::Number(value) => decimal::cell(value).into(),
            Self::Formula(formula) => phrases::unless_huge(formula, [formula]),
        }
    }

    /// With `=` or `≈` before it.
    fn stated(&self) -> Math {
        match self {
            Self::Number(value) => {
                let (relation, number) = decimal::shown(value);
                Math::from(relation).then(number)
            }
            Self::Formula(formula) => Math::from(Relation::Eq).then(formula),
        }
    }

    fn field(&self) -> String {
        match self {
            Self::Number(value) => decimal::field(value),
            Self::Formula(formula) => formula.to_string(),
        }
    }
}

struct Expander<'a> {
    /// The definitions and the domain.
    setting: Claim,
    rows: Option<usize>,
    budget: &'a Budget,
    page: Page,
    json: Vec<Json>,
    records: Vec<Vec<String>>,
    digits: usize,
}

impl<'a> Expander<'a> {
    fn new(setting: Claim, rows: Option<usize>, budget: &'a Budget) -> Self {
        Self { setting, rows, budget, page: Page::default(), json: Vec::new(), records: Vec::new(), digits: 0 }
    }

    fn whole(&mut self, expr: &Expr) -> Result<(), Fault> {
        let parts = outermost_series(expr);
        let has_open_count = parts.iter().any(|part| part.as_fold().is_none() && !self.is_number(part));
        if parts.is_empty() || has_open_count {
            return self.without_series(expr);
        }
        for part in &parts {
            match part.node() {
                Node::Fold(_) => self.series(part)?,
                Node::Count(names, conditions) => self.count(part, names, conditions)?,
                _ => {}
            }
        }
        if parts != [expr] {
            self.conclude(expr);
        }
        Ok(())
    }

    fn without_series(&mut self, expr: &Expr) -> Result<(), Fault> {
        let letters = self.setting.letters();
        let is_bracket = |part: &Expr| part.children().iter().any(|child| matches!(child.node(), Node::Add(_)));
        let is_algebra = |part: &Expr| match part.node() {
            Node::Call(..) | Node::Apply(..) | Node::Count(..) => false,
            Node::Pow(_, part) | Node::Div(_, part) => part.is_closed(),
            _ => true,
        };
        if let (Node::Apply(name, arguments), true) = (expr.node(), letters.is_empty())
            && let [last] = arguments.as_slice()
        {
            let letter = Name::from("n");
            return self.sequence(
                &Expr::new(Node::Apply(name.clone(), vec![(&letter).into()])),
                &letter,
                last.as_i64(),
            );
        }
        match letters.iter().exactly_one() {
            _ if letters.is_empty() => {
                let value = self.amount(expr)?;
                self.page.paragraph(prose![phrases::unless_huge(expr, [expr]), " ", value.stated()]);
                self.json.push(json!({"expression": expr.to_string(), "terms": [], "total": value.field()}));
                Ok(())
            }
            _ if self.rows.is_none() && expr.walk().all(is_algebra) && expr.has(is_bracket) => {
                self.multiplied_out(expr)
            }
            Ok(letter) => self.sequence(expr, letter, None),
            Err(_) => {
                let example = letters
                    .iter()
                    .zip([5, 3, 2].iter().cycle())
                    .map(|(letter, value)| format!("{letter}={value}"))
                    .join(",");
                Err(Fault::new("a table needs values for these letters").hint(format!("add --at {example}")))
            }
        }
    }

    fn multiplied_out(&mut self, expr: &Expr) -> Result<(), Fault> {
        let expanded = prove::expanded(expr, self.budget);
        let equation = Chain::new(expr.clone(), Relation::Eq, expanded.clone());
        if expanded == *expr || !numeric::is_proved(&self.setting.stating(equation.clone()), self.budget) {
            return Err(Fault::new(
                "the brackets could not be multiplied out within the limits on degree, terms and time",
            ));
        }
        self.page.paragraph(&equation);
        self.json.push(json!({"expression": expr.to_string(), "terms": [], "total": expanded.to_string()}));
        self.records
            .extend(["term".into()].into_iter().chain(expanded.terms().iter().map(Expr::to_string)).map(|it| vec![it]));
        Ok(())
    }

    /// The values of an expression in one letter, from the first on.
    fn sequence(&mut self, expr: &Expr, letter: &Name, last: Option<i64>) -> Result<(), Fault> {
        let definitions = self.setting.definitions.clone();
        let first_terms = definitions.iter().filter_map(|it| it.patterns.iter().exactly_one().ok()?.as_i64());
        let first = first_terms.min().unwrap_or(1);
        let wanted = last.and_then(|last| usize::try_from(last.checked_sub(first)?).ok()).map(|gap| gap + 1);
        let shown = self.rows.or(wanted.filter(|wanted| *wanted <= series::WHOLE_UP_TO)).unwrap_or(SEQUENCE_ROWS);
        let is_asked = |at: &i64| {
            // The default domain starts at 1, but a recurrence is shown from its own first term.
            let point = [(letter.clone(), Rational::from(*at))].into();
            *at < 1
                || last.is_some()
                || self.setting.conditions.iter().all(|it| numeric::meets(it, &definitions, &point, self.budget))
        };
        let indices =
            (first..first.saturating_add(2 * EXPANDED_ROWS as i64)).filter(is_asked).take(shown).collect_vec();
        let beyond = last.filter(|last| !indices.contains(last));
        let (mut table, mut terms) = (Table::new(vec![letter.into(), expr.into()], Vec::new()), Vec::new());
        self.records.push(vec![letter.to_string(), "value".into()]);
        for at in indices.into_iter().chain(beyond) {
            let (question, _) = numeric::at_its_point(&self.question_at(expr, letter, at), self.budget)?;
            let (cell, field) =
                match numeric::evaluate(&question.expr, &question.definitions, numeric::BITS, self.budget) {
                    Err(NoValue::Undefined(_)) => ("undefined".into(), "undefined".into()),
                    value => {
                        let amount = Amount::Number(value?);
                        (amount.cell(), amount.field())
                    }
                };
            table.rows.extend((Some(at) == beyond).then(|| vec![Math::symbol('⋮').into()]));
            table.rows.push(vec![Expr::int(at).into(), cell]);
            terms.push(json!({"at": at.to_string(), "value": field}));
            self.record(vec![at.to_string(), field])?;
        }
        self.page.push(Block::Table(table));
        let formula = last.is_none().then(|| self.conclude(expr)).flatten();
        self.json.push(json!({"expression": expr.to_string(), "index": &**letter, "terms": terms, "total": formula}));
        Ok(())
    }

    fn question_at(&self, expr: &Expr, letter: &Name, at: i64) -> read::Question {
        let conditions = vec![Condition::new(letter.into(), Relation::Eq, Expr::int(at))];
        read::Question { definitions: self.setting.definitions.clone(), expr: expr.clone(), conditions }
    }

    fn is_number(&self, expr: &Expr) -> bool {
        let alone =
            Claim { conditions: Vec::new(), ..self.setting.stating(Chain { first: expr.clone(), rest: Vec::new() }) };
        let is_defined = |name: &Name| alone.definitions.iter().any(|definition| definition.name == *name);
        alone.letters().is_empty()
            && expr.walk().all(|part| !matches!(part.node(), Node::Apply(name, _) if !is_defined(name)))
    }

    fn amount(&self, expr: &Expr) -> Result<Amount, Fault> {
        if self.is_number(expr) {
            return Ok(Amount::Number(numeric::evaluate(expr, &self.setting.definitions, numeric::BITS, self.budget)?));
        }
        self.budget.spend(expr.size() as u64)?;
        let divides_by_letters = expr.has(|part| matches!(part.node(), Node::Div(_, bottom) if !bottom.is_closed()));
        Ok(Amount::Formula(if divides_by_letters {
            prove::factored(expr, self.budget)
        } else {
            prove::expanded(expr, self.budget)
        }))
    }

    /// Adds a row for the spreadsheet, and keeps the whole table within its limit.
    fn record(&mut self, row: Vec<String>) -> Result<(), Fault> {
        self.digits += row.iter().map(String::len).sum::<usize>();
        self.records.push(row);
        if self.digits > EXPANDED_DIGITS {
            let message = format!("past a limit: the table would have more than {EXPANDED_DIGITS} digits");
            return Err(Fault::new(message).hint("ask for fewer rows with --terms"));
        }
        Ok(())
    }

    /// Says what the expression comes to, where that is known, and gives it for JSON.
    fn conclude(&mut self, expr: &Expr) -> Option<String> {
        let is_endless = expr.has(|part| matches!(part.node(), Node::Infinity));
        if self.is_number(expr) && !is_endless {
            let total = self.amount(expr).ok()?;
            self.page.paragraph(prose![phrases::unless_huge(expr, [expr]), " ", total.stated()]);
            return Some(total.field());
        }
        let Claim { definitions, conditions, .. } = &self.setting;
        let found =
            prove::find(expr, definitions, conditions, &self.budget.at_most(numeric::OPTIONAL_STEPS)).ok()?.whole;
        let formula = Some(numeric::formula(&found)).filter(|formula| *formula != expr)?;
        self.page.paragraph(Verdict::Proved.of(Claim { definitions: Vec::new(), ..found.theorem.claim().clone() }));
        Some(formula.to_string())
    }
}

fn outermost_series(expr: &Expr) -> Vec<&Expr> {
    outer_folds(expr).into_iter().unique().collect()
}
