//! The answer to a claim, as JSON and as a page.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::approximate;
use super::result::{Checked, Corrected, Counterexample, FalseAt, Finding};
use crate::commands::report::entry;
use crate::commands::{decimal, phrases};
use crate::output::print::Math;
use crate::output::render::{Line, Page, prose};
use crate::output::wording::Language::{self, English};
use crate::output::wording::{say, wording};
use crate::prove::{Change, Direction, Side};
use crate::terms::decimal::{has_decimal, terminating};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Formula, Point, Proposition, Relation};
use crate::trusted::kernel::{NoValue, Value, differentiated, evaluate};

/// Fractions of more bits than this are easier to compare as decimals.
const FRACTION_BITS: u64 = 40;

/// The steps for finding why a side is undefined.
const CAUSE_STEPS: u64 = 50_000;

wording! { Say {
    Interval: "reading ≈ as {0}", "≈ se lit {0}";
    RelativeError: "relative error: {0}", "erreur relative : {0}";
    Enumerated: "enumerated outside the kernel: {0}", "dénombré hors du noyau : {0}";
    Counterexample: "counterexample: {0}", "contre-exemple : {0}";
    Correction: "correction: {0} ({1})", "correction : {0} ({1})";
    NewCondition: "{0}; the new condition is {1}", "{0} ; la nouvelle condition est {1}";
    Proved: "proved", "démontrée";
    Computed: "computed", "calculée";
    In: "in {0}, {1}", "dans {0}, {1}";
    At: "at {0} {1}", "pour {0}, {1}";
    AtBeforeMaths: "at {0}, {1}", "pour {0}, {1}";
    Differentiated: "once both sides are differentiated, {0}", "une fois les deux membres dérivés, {0}";
    LeftUndefined: "the left side is undefined: {0}", "le membre de gauche n’est pas défini : {0}";
    RightUndefined: "the right side is undefined: {0}", "le membre de droite n’est pas défini : {0}";
    TooLarge: "it fails, with a side too large to write down", "c’est faux, avec un membre trop grand pour être écrit";
    About: "about {0}", "environ {0}";
    DoesNotDivide: "{0} does not divide {1}", "{0} ne divise pas {1}";
    Both: "both sides are {0}", "les deux membres valent {0}";
    BothBut: "both sides are {0}, but they differ by {1}", "les deux membres valent {0}, mais diffèrent de {1}";
    Sides: "the left side is {0} but the right side is {1}", "le membre de gauche vaut {0}, mais celui de droite {1}";
    False: "it is false", "c’est faux";
    Holds: "{0} holds", "on a {0}";
    Fails: "{0} does not hold", "on n’a pas {0}";
    HoldsBut: "{0} holds but {1} does not", "on a {0}, mais pas {1}";
    Undefined: "{0} ({1})", "{0} ({1})";
    Lost: "{0}: this solution is lost", "{0} : cette solution est perdue";
    Extraneous: "{0}: this solution is extraneous", "{0} : cette solution est étrangère";
} }

impl<S: Proposition + Into<Math>> Checked<S> {
    /// Every field but `file`, `line` and `claim`, which only the caller knows.
    pub fn json(&self) -> Json {
        let (counterexample, correction) = match &self.finding {
            Finding::Refuted(it) => (it.json(), it.correction.as_ref().map(|it| approximate::explicit(&it.claim))),
            Finding::Falsified(it) => (it.json(), it.correction.as_ref().map(|it| it.claim.to_string())),
            _ => (Json::Null, None),
        };
        let mut object = json!({
            "reading": approximate::explicit(&self.reading),
            "verdict": self.verdict().word(),
            "provided": self.provisos().iter().map(|proviso| proviso.condition.to_string()).collect_vec(),
            "counterexample": counterexample,
            "correction": correction,
            "reason": self.reason(),
            "notes": phrases::plain(&self.notes),
        });
        if let Finding::Proved(proof) = &self.finding {
            let excluded = proof.provisos.iter().flat_map(|proviso| &proviso.excluded);
            object["method"] = self.method().into();
            object["classical"] = json!(proof.classical);
            object["also"] = json!(proof.also.as_ref().map(Chain::to_string));
            object["excluded"] =
                excluded.map(|(at, left)| json!({"at": at.to_string(), "left": left.to_string()})).collect();
        }
        if let Finding::Unknown(unknown) = &self.finding {
            object["tested"] = unknown.tested.into();
        }
        if let Some(error) = self.approximations.iter().find_map(|it| it.relative_error.as_ref()) {
            object["relative_error"] = error.text().into();
        }
        object
    }

    pub fn page(&self) -> Page {
        Page::new(vec![entry(self.headline(), self.details())])
    }

    /// As [`Checked::page`], with a first detail that says where the claim stands.
    pub fn page_at(&self, place: Line) -> Page {
        self.page_in(place, English)
    }

    /// As [`Checked::page_at`]. The names of methods are English, and so are left out in another language.
    pub fn page_in(&self, place: Line, language: Language) -> Page {
        let details = std::iter::once(place).chain(self.facts(language, language == English)).collect();
        let blocks = vec![entry(self.verdict().of_in(self.statement(), language), details)];
        Page { title: None, language: Some(language.tag()), blocks }.localised()
    }

    /// The verdict and the statement.
    pub fn headline(&self) -> Line {
        self.verdict().of(self.statement())
    }

    fn statement(&self) -> Line {
        let statement = &self.reading.statement;
        phrases::unless_huge(statement.clone(), statement.chains().into_iter().flat_map(Chain::sides))
    }

    /// All the rest, a fact a line.
    pub fn details(&self) -> Vec<Line> {
        self.facts(English, true)
    }

    /// As [`Checked::details`]. The names of methods, the causes and the reader's notes stay in English.
    pub fn facts(&self, language: Language, with_method: bool) -> Vec<Line> {
        let also = if let Finding::Proved(proof) = &self.finding { proof.also.as_ref() } else { None };
        let mut lines = phrases::setting(&self.reading, also, language);
        for approximation in &self.approximations {
            lines.extend(approximation.interval.as_ref().map(|interval| language.line(say!(Interval, interval))));
            let percent = approximation.percent.as_ref().map(|it| it.math().then(Math::symbol('%')));
            lines.extend(percent.map(|percent| language.line(say!(RelativeError, percent))));
        }
        if !self.enumerated.is_empty() {
            lines.push(language.line(say!(Enumerated, Line::joined(&self.enumerated, ", "))));
        }
        let labelled = |has_point: bool, sentence| {
            if has_point { language.line(say!(Counterexample, sentence)) } else { sentence }
        };
        let standing = language.line(if self.enumerated.is_empty() { Say::Proved } else { Say::Computed });
        match (&self.finding, self.failure(language).unwrap_or_default()) {
            (Finding::Proved(proof), _) => {
                let left = self.reading.statement.chains().first().map(|chain| &chain.first);
                lines.extend(proof.provisos.iter().filter_map(|it| Some(phrases::proviso(it, left?, language))));
                lines.extend(
                    phrases::method(self.method(), &proof.classical, language)
                        .into_iter()
                        .skip(usize::from(!with_method)),
                );
            }
            (Finding::Refuted(it), sentence) => {
                lines.push(labelled(!it.at.is_empty(), sentence));
                lines.extend(it.correction.as_ref().map(|correction| correction.line(standing, language)));
            }
            (Finding::Falsified(it), sentence) => {
                lines.push(labelled(!it.at.is_empty(), sentence));
                lines.extend(it.correction.as_ref().map(|correction| correction.line(standing, language)));
            }
            (Finding::Unknown(unknown), _) => lines.extend(phrases::unknown(unknown, language)),
            (Finding::Invalid(reason), _) => lines.push(reason.into()),
        }
        lines.extend(phrases::labelled_notes(&self.notes));
        lines
    }

    fn method(&self) -> &'static str {
        match &self.finding {
            Finding::Proved(proof) if self.enumerated.is_empty() => proof.method,
            _ => "enumeration",
        }
    }

    /// Where and how the claim fails.
    fn failure(&self, language: Language) -> Option<Line> {
        match &self.finding {
            Finding::Refuted(it) => Some(it.sentence_in(self.reading.statement.chains().first()?, false, language)),
            Finding::Falsified(it) => Some(it.sentence(&self.reading.stating(it.step.clone()), language)),
            _ => None,
        }
    }

    /// Why the claim is not proved, in one phrase.
    pub fn reason(&self) -> Option<String> {
        match &self.finding {
            Finding::Unknown(unknown) => Some(unknown.reason.clone()),
            Finding::Invalid(reason) => Some(reason.clone()),
            _ => self.failure(English).map(|line| line.plain()),
        }
    }
}

impl Counterexample {
    fn json(&self) -> Json {
        let side = |side: &Side| match side {
            Side::Value(value) => decimal::field(value),
            Side::Closed(value) => value.to_string(),
            Side::Undefined(_) => "undefined".into(),
            Side::TooLarge => "too large".into(),
        };
        json!({"at": phrases::point_json(&self.at), "left": side(&self.left), "right": side(&self.right), "link": self.link + 1})
    }

    /// `at n = 2 the left side is 5 but the right side is 4`
    pub fn sentence(&self, statement: &Chain) -> Line {
        self.sentence_in(statement, false, English)
    }

    fn sentence_in(&self, statement: &Chain, is_a_part: bool, language: Language) -> Line {
        let link = statement.links().nth(self.link);
        let relation = link.map_or(Relation::Eq, |link| link.1);
        let mut line = self.sides(
            relation,
            link.is_some_and(|(left, _, right)| has_decimal(left) || has_decimal(right)),
            language,
        );
        // Antiderivatives are compared by their derivatives, in which a constant of integration plays no part.
        let by_slopes = matches!(differentiated(statement), Ok(Some(_)));
        let is_added = |letter: &str| {
            let mut terms = statement.sides().flat_map(Expr::terms).filter(|term| term.mentions(letter));
            by_slopes && terms.all(|term| term.as_letter().is_some())
        };
        let at: Point = self.at.clone().into_iter().filter(|(letter, _)| !is_added(letter)).collect();
        if !at.is_empty() {
            let at = if relation == Relation::Divides { say!(AtBeforeMaths, &at, line) } else { say!(At, &at, line) };
            line = language.line(at);
        }
        if by_slopes {
            line = language.line(say!(Differentiated, line));
        }
        match link.filter(|_| is_a_part || statement.rest.len() > 1) {
            Some((left, _, right)) => language.line(say!(In, Chain::new(left.clone(), relation, right.clone()), line)),
            None => line,
        }
    }

    fn sides(&self, relation: Relation, has_decimals: bool, language: Language) -> Line {
        let roughly = |(relation, number): (Relation, Math)| {
            if relation == Relation::Eq { prose![number] } else { language.line(say!(About, number)) }
        };
        let (left, right) = match (&self.left, &self.right) {
            (Side::Undefined(cause), _) => return language.line(say!(LeftUndefined, cause)),
            (_, Side::Undefined(cause)) => return language.line(say!(RightUndefined, cause)),
            (Side::TooLarge, _) | (_, Side::TooLarge) => return language.line(Say::TooLarge),
            (Side::Value(left), Side::Value(right)) => (left, right),
            (left, right) => {
                let shown = |side: &Side| match side {
                    Side::Closed(value) => prose![value],
                    Side::Value(value) => roughly(decimal::shown(value)),
                    Side::Undefined(_) | Side::TooLarge => Line::default(),
                };
                return language.line(say!(Sides, shown(left), shown(right)));
            }
        };
        let digits = decimal::telling_digits(left, right);
        let written = |value: &Value| {
            let is_long_fraction =
                value.exact().is_some_and(|exact| !exact.is_integer() && exact.bits() > FRACTION_BITS);
            let is_decimal =
                has_decimals && value.exact().is_some_and(|it| !it.is_integer() && terminating(it).is_some());
            let in_decimals = relation == Relation::Approx || is_long_fraction || is_decimal;
            if in_decimals { decimal::in_decimals(value, digits) } else { decimal::shown_to(value, digits) }
        };
        let [shown_left, shown_right] = [left, right].map(|value| roughly(written(value)));
        language.line(match (relation, left.exact().zip(right.exact())) {
            (Relation::Divides, _) => say!(DoesNotDivide, shown_left, shown_right),
            (_, Some((left, right))) if left == right => say!(Both, shown_left),
            (_, Some((left, right))) if shown_left.plain() == shown_right.plain() => {
                say!(BothBut, shown_left, decimal::shown(&Value::Exact((left - right).abs())).1)
            }
            _ => say!(Sides, shown_left, shown_right),
        })
    }
}

impl FalseAt {
    /// The two sides are the truth values of those of an implication or an equivalence.
    fn json(&self) -> Json {
        if let Some((_, counterexample)) = &self.part {
            return counterexample.json();
        }
        let at: Json =
            self.at.iter().map(|(letter, value)| (letter.to_string(), Json::from(value.to_string()))).collect();
        match self.direction {
            Direction::Forward => json!({"at": at, "left": "true", "right": "false", "link": 1}),
            Direction::Backward => json!({"at": at, "left": "false", "right": "true", "link": 1}),
            Direction::Whole => json!({"at": at, "left": null, "right": null, "link": null}),
        }
    }

    /// `at x = 0, x² = 3x holds but x = 3 does not: this solution is lost`
    fn sentence(&self, claim: &Claim<Formula>, language: Language) -> Line {
        if let Some((chain, counterexample)) = &self.part {
            return counterexample.sentence_in(chain, true, language);
        }
        let line = match &claim.statement {
            Formula::Implies(left, right) | Formula::Iff(left, right) => {
                let is_forward = self.direction == Direction::Forward;
                let (holding, failing) = if is_forward { (&**left, &**right) } else { (&**right, &**left) };
                let mut line = language.line(match (*holding == Formula::TRUE, *failing == Formula::FALSE) {
                    (true, true) => Say::False.into(),
                    (true, false) => say!(Fails, failing),
                    (false, true) => say!(Holds, holding),
                    (false, false) => say!(HoldsBut, holding, failing),
                });
                if let Some(cause) = self.undefined(&claim.stating(failing.clone())) {
                    line = language.line(say!(Undefined, line, cause));
                }
                let is_equation = |chain: &&Chain| chain.links().all(|(_, relation, _)| relation == Relation::Eq);
                match claim.statement.chains().iter().all(is_equation) && !self.at.is_empty() {
                    true => language.line(if is_forward { say!(Lost, line) } else { say!(Extraneous, line) }),
                    false => line,
                }
            }
            _ => language.line(Say::False),
        };
        let values = self.at.iter().map(|(letter, value)| Chain::new(letter.into(), Relation::Eq, value.clone()));
        if self.at.is_empty() { line } else { language.line(say!(AtBeforeMaths, Line::joined(values, ", "), line)) }
    }

    /// Why a side of a formula has no value at the point, if one has none.
    fn undefined(&self, claim: &Claim<Formula>) -> Option<String> {
        let (values, budget) = (self.at.clone().into_iter().collect_vec(), Budget::steps(CAUSE_STEPS));
        claim.statement.sides().find_map(|side| {
            match evaluate(&side.substitute_all(&values), &claim.definitions, &Point::new(), 64, &budget) {
                Err(NoValue::Undefined(cause)) => Some(cause),
                _ => None,
            }
        })
    }
}

impl<S: Proposition + Into<Math>> Corrected<S> {
    /// The claim less its definitions, and what is new in it.
    fn line(&self, standing: Line, language: Language) -> Line {
        let claim = Claim { definitions: Vec::new(), ..self.claim.clone() };
        let remark = match &self.change {
            Change::Condition(condition) => language.line(say!(NewCondition, standing, condition)),
            Change::Formula | Change::Relation => standing,
        };
        language.line(say!(Correction, Math::from(&claim), remark))
    }
}
