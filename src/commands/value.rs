//! `value`: a number, exact and grouped, in words and in scientific notation.

use itertools::Itertools;
use serde_json::json;

use super::decimal::{self, Rounded};
use super::report::entry;
use super::{Fault, Report, Verdict, counts, numeric, phrases, words};
use crate::output::print::{self, Math, group_digits};
use crate::output::render::{Line, Page, prose};
use crate::output::wording::{Language, say, wording};
use crate::prove;
use crate::read;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Expr, Node, Relation};
use crate::trusted::kernel::{Value, infinite_sign};
use crate::trusted::limits::SIGNIFICANT_DIGITS;

/// Words of more letters than this are written only on request.
const SHOWN_WORDS: usize = 600;

/// How a value is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// Significant digits in scientific notation and in decimals.
    pub digits: usize,
    /// Whether the page holds the words and nothing else.
    pub words_alone: bool,
    /// Numbers have words only in English.
    pub language: Language,
}

impl Default for Spelling {
    fn default() -> Self {
        Self { digits: 10, words_alone: false, language: Language::English }
    }
}

wording! { Say {
    About: "about {0}", "environ {0}";
    InDecimals: "in decimals: {0}", "en écriture décimale : {0}";
    InWords: "in words: {0}", "en lettres : {0}";
    Scientific: "in scientific notation: {0}", "en notation scientifique : {0}";
    OneDigit: "1 digit", "1 chiffre";
    Digits: "{0} digits", "{0} chiffres";
} }

/// The value of the expression in this text.
pub fn value(text: &str, spelling: Spelling, budget: &Budget) -> Result<Report, Fault> {
    if !(1..=SIGNIFICANT_DIGITS).contains(&spelling.digits) {
        return Err(Fault::new(format!("the number of digits must be from 1 to {SIGNIFICANT_DIGITS}")));
    }
    let reading = read::question(text)?;
    let notes = phrases::notes_and_rivals(&reading, |rival| (&rival.expr).into());
    let (question, _) = numeric::at_its_point(&reading.value, budget)?;
    let claim = counts::with_counts(&numeric::as_claim(&question), budget)?;
    if let Some(letter) = claim.letters().first() {
        let hint = format!("add `for {letter} = 8`, or ask `find` for a formula");
        return Err(Fault::new(format!("the letter {letter} has no value")).hint(hint));
    }
    let closed = closed_if_endless(&claim, budget)?;
    let (value, rounded) =
        to_digits(closed.as_ref().unwrap_or(&claim.statement.first), &claim, spelling.digits, budget)?;
    let closed = closed.filter(|_| value.exact().is_none());
    let number = Number { exact: value.exact().map(Exact::new), rounded, closed };

    let language = spelling.language;
    let mut page = Page { language: Some(language.tag()), ..Page::default() };
    if spelling.words_alone {
        page.push(entry(number.words().ok_or_else(|| unnamed(&number))?.into(), Vec::new()));
    } else {
        let mut details =
            phrases::dots([&question.expr], language).into_iter().chain(number.details(language)).collect_vec();
        details.extend(phrases::labelled_notes(&notes));
        let (subject, result) = (phrases::unless_huge(&question.expr, [&question.expr]), number.headline(language));
        let is_repeated = result.plain().strip_prefix("= ") == Some(&subject.plain());
        page.push(entry(if is_repeated { subject } else { prose![subject, " ", result] }, details));
    }
    let mut json = number.json();
    json["reading"] = numeric::as_claim(&question).to_string().into();
    json["notes"] = phrases::plain(&notes).into();
    Ok(Report { verdict: Verdict::Computed, json: vec![json], page: page.localised() })
}

/// The closed form of an expression with an infinite series or calculus in it, which is worth showing.
fn closed_if_endless(claim: &Claim, budget: &Budget) -> Result<Option<Expr>, Fault> {
    let expr = &claim.statement.first;
    if !expr.has(|part| matches!(part.node(), Node::Infinity) || part.is_analytic()) {
        return Ok(None);
    }
    match prove::find(expr, &claim.definitions, &[], budget) {
        Ok(found) => match numeric::formula(&found.whole) {
            end if infinite_sign(end).is_some() => Err(Fault::new(format!("this has no finite value: it is {end}"))),
            formula => Ok(Some(formula.clone())),
        },
        Err(unknown) if expr.has(Expr::is_analytic) => {
            Err(Fault::new(format!("this is not worked out: {}", unknown.reason)))
        }
        Err(unknown) => Err(Fault::new(format!("this infinite series is not summed: {}", unknown.reason))
            .hint("`expand` shows its partial sums")),
    }
}

/// Raises the precision until the digits are sure. They never are for a disguised zero, such as `sin(π)`.
fn to_digits(expr: &Expr, claim: &Claim, digits: usize, budget: &Budget) -> Result<(Value, Rounded), Fault> {
    let enough = 64 + 4 * digits as u32;
    let mut last = Value::from(0);
    for bits in [enough, 2 * enough, 2 * enough + 4096] {
        last = numeric::evaluate(expr, &claim.definitions, bits, budget)?;
        if let Some(rounded) = Rounded::of(&last, digits) {
            return Ok(numeric::as_fraction(expr, &last, claim, budget).map_or((last, rounded), |exact| {
                let rounded = Rounded::new(&exact, digits);
                (Value::Exact(exact), rounded)
            }));
        }
    }
    let exact = numeric::as_fraction(expr, &last, claim, budget).ok_or_else(|| {
        let near = Rounded::new(&decimal::middle(&last), digits + 1).text();
        let near = if last.low().is_positive() == last.high().is_positive() { near.as_str() } else { "0" };
        Fault::new(format!("the value is too close to {near} for its digits to be sure"))
    })?;
    Ok((Value::Exact(exact.clone()), Rounded::new(&exact, digits)))
}

fn unnamed(number: &Number) -> Fault {
    match number.exact {
        Some(_) => Fault::new(format!("numbers have names up to {} digits", words::NAMED_DIGITS)),
        None => Fault::new("only whole numbers and fractions are written in words"),
    }
}

struct Number {
    exact: Option<Exact>,
    rounded: Rounded,
    closed: Option<Expr>,
}

/// A rational with its digits, which for a large one are slow to work out.
struct Exact {
    value: Rational,
    /// The numerator, less its sign, and the denominator unless it is 1.
    parts: Vec<String>,
}

impl Exact {
    fn new(value: &Rational) -> Self {
        let denominator = (!value.is_integer()).then(|| value.denom().to_string());
        Self {
            value: value.clone(),
            parts: std::iter::once(value.numer().magnitude().to_string()).chain(denominator).collect(),
        }
    }

    fn written(&self, minus: &str, part: impl Fn(&str) -> String) -> String {
        let sign = if self.value.is_negative() { minus } else { "" };
        format!("{sign}{}", self.parts.iter().map(|digits| part(digits)).join("/"))
    }

    fn digit_count(&self) -> Option<usize> {
        self.parts.iter().exactly_one().ok().map(String::len)
    }
}

impl Number {
    fn words(&self) -> Option<String> {
        words::in_words(&self.exact.as_ref()?.value)
    }

    fn json(&self) -> serde_json::Value {
        let exact = self.exact.as_ref();
        json!({
            "exact": exact.map(|exact| exact.written("-", str::to_owned)),
            "grouped": exact.map(|exact| exact.written("-", |digits| group_digits(digits, ','))),
            "words": self.words(),
            "scientific": self.rounded.scientific_text(),
            "decimal": self.rounded.text(),
            "digits": exact.and_then(Exact::digit_count),
            "closed_form": self.closed.as_ref().map(Expr::to_string),
        })
    }

    /// From the sign after the expression onwards.
    fn headline(&self, language: Language) -> Line {
        let separator = if language == Language::English { ',' } else { '\u{202f}' };
        let approximately = || Math::from(self.rounded.relation()).then(self.rounded.math());
        match (&self.exact, &self.closed) {
            (Some(exact), _) => format!("= {}", exact.written("−", |digits| group_digits(digits, separator))).into(),
            (None, Some(closed)) => Math::from(Relation::Eq).then(closed).then(approximately()).into(),
            (None, None) => approximately().into(),
        }
    }

    fn details(&self, language: Language) -> Vec<Line> {
        let about =
            |number: Math| if self.rounded.is_exact { number.into() } else { language.line(say!(About, number)) };
        let is_fraction = self.exact.as_ref().is_some_and(|exact| !exact.value.is_integer());
        let (decimals, scientific) = (self.rounded.math(), self.rounded.scientific());
        let in_decimals = is_fraction && print::text(&decimals) != print::text(&scientific);
        let lines = [
            in_decimals.then(|| say!(InDecimals, about(decimals))),
            self.words()
                .filter(|words| words.len() <= SHOWN_WORDS && language == Language::English)
                .map(|words| say!(InWords, words)),
            (!self.rounded.is_in_units()).then(|| say!(Scientific, about(scientific))),
            self.exact
                .as_ref()
                .and_then(Exact::digit_count)
                .map(|count| if count == 1 { say!(OneDigit) } else { say!(Digits, count.to_string()) }),
        ];
        lines.into_iter().flatten().map(|phrase| language.line(phrase)).collect()
    }
}
