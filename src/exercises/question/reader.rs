//! Reads the mathematics in the holes of one instruction, and makes the question of it.

use itertools::Itertools;

use super::clauses::Clauses;
use super::pattern::{OPENINGS, depth, is_prose, longest, trimmed, words};
use super::task::{Goal, Growth, Question, Task};
use super::values::with_values;
use crate::commands::Fault;
use crate::exercises::form::Form;
use crate::output::wording::Language;
use crate::read::{self, Ambiguity, Context, ReadError, Reading, Span};
use crate::terms::shapes::main_letter;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Kind, Name, Relation};

pub type Built = Result<(Task, Goal), Fault>;

/// Makes the goal from what fills the holes of a pattern.
pub type Build = fn(&mut Reader, &[Span]) -> Built;

pub const NO_WORD_PROBLEMS: &str =
    "give one instruction and its mathematics, such as `Solve 3x + 5 = 20`; word problems are not read";

#[derive(Clone)]
pub struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) clauses: &'a Clauses,
    /// The stretches of givens that have not been read yet.
    pub(super) givens: Vec<Span>,
    pub(super) context: Context,
    pub(super) conditions: Vec<Condition>,
    /// The ends of an interval that is given for the unknown, each with its sign.
    pub(super) interval: Option<[(Relation, Expr); 2]>,
    /// A sequence that the givens describe.
    pub(super) progression: Option<(Option<Growth>, Vec<Expr>)>,
    pub(super) is_complex: bool,
    pub(super) form: Option<Form>,
    /// The letter of the function that the subject defines, as in `f(t) = 3t²`.
    argument: Option<Name>,
    pub(super) asked: Option<Expr>,
    has_common_logarithm: bool,
    doubts: Vec<[Formula; 2]>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, clauses: &'a Clauses, givens: Vec<Span>) -> Self {
        Self {
            text,
            clauses,
            givens,
            context: Context::default(),
            conditions: Vec::new(),
            interval: None,
            progression: None,
            is_complex: clauses.is_complex,
            form: clauses.form,
            argument: None,
            asked: None,
            has_common_logarithm: false,
            doubts: Vec::new(),
        }
    }

    pub fn question(mut self, build: Build, holes: &[Span]) -> Result<Question, Fault> {
        let (task, goal) = build(&mut self, holes)?;
        self.settle_givens()?;
        let template = self.template()?;
        let substitution = self.substitution()?;
        if self.progression.is_some() {
            return Err(Fault::new("a sequence is given, but the question is not about it"));
        } else if self.interval.is_some() {
            return Err(Fault::new("an interval is given, but there is no equation to solve in it"));
        }
        let form = match (&template, self.form) {
            (Some(template), None | Some(Form::Simplest)) => Some(Form::of_template(template)),
            (_, Some(Form::Factorised)) if self.is_complex => {
                self.conditions.push(Condition::Is("i".into(), Kind::Imaginary));
                Some(Form::LinearFactors)
            }
            (_, form) => form,
        };
        let task = match (task, form) {
            (Task::Evaluate | Task::Simplify, Some(form)) => form.task().unwrap_or(task),
            _ => task,
        };
        Ok(Question {
            task,
            goal,
            asked: self.asked,
            definitions: self.context.definitions,
            conditions: self.conditions.into_iter().unique().collect(),
            method: self.clauses.method,
            substitution,
            form,
            is_form_stated: self.clauses.form.is_some() || template.is_some(),
            template,
            marks: self.clauses.marks,
            wants_intervals: self.clauses.wants_intervals,
            language: Language::English,
            has_common_logarithm: self.has_common_logarithm,
            doubts: self.doubts,
        })
    }

    fn substitution(&self) -> Result<Option<(Name, Expr)>, Fault> {
        let Some(text) = &self.clauses.substitution else { return Ok(None) };
        let claim = read::claim(text).ok().map(|reading| reading.value.statement);
        let link = claim
            .as_ref()
            .and_then(Chain::as_link)
            .and_then(|(letter, _, value)| Some((letter.as_letter()?.clone(), value.clone())));
        link.map(Some).ok_or_else(|| Fault::new(format!("the substitution `{text}` is not understood")))
    }

    fn template(&self) -> Result<Option<Expr>, Fault> {
        let Some(text) = &self.clauses.template else { return Ok(None) };
        let right = text.rsplit('=').next().unwrap_or(text);
        let reading = read::expression_in(right, &Context::default());
        reading
            .map(|reading| Some(reading.value))
            .map_err(|_| Fault::new(format!("the form `{text}` is not understood")))
    }

    pub(super) fn not_understood(&self, stretch: &Span) -> Fault {
        Fault { span: Some(stretch.clone()), ..Fault::new("this is not understood") }
    }

    fn reading<T>(
        &mut self,
        stretch: &Span,
        read: fn(&str, &Context) -> Result<Reading<T>, ReadError>,
    ) -> Result<Reading<T>, Fault> {
        let stretch = trimmed(self.text, stretch.clone());
        let placed = |error: ReadError| {
            let span = stretch.start + error.span.start..stretch.start + error.span.end;
            let is_word =
                matches!(&error.kind, read::ErrorKind::UnknownName { is_applied: false, .. }) && is_prose(self.text);
            let fault = Fault::from(ReadError { span, ..error });
            if is_word { fault.hint(NO_WORD_PROBLEMS) } else { fault }
        };
        let mut reading = read(&self.text[stretch.clone()], &self.context).map_err(placed)?;
        // At school, where exercises are set, `log` is to base 10.
        if let Some(place) = reading.rivals.iter().position(|rival| rival.about == Ambiguity::LogTen) {
            (reading.value, self.has_common_logarithm) = (reading.rivals.swap_remove(place).value, true);
        }
        reading.rivals.retain(|rival| rival.about.is_worth_a_note() && !matches!(rival.about, Ambiguity::LogTwo));
        Ok(reading)
    }

    pub(super) fn part<T>(
        &mut self,
        stretch: &Span,
        read: fn(&str, &Context) -> Result<Reading<T>, ReadError>,
    ) -> Result<T, Fault> {
        self.reading(stretch, read).map(|reading| reading.value)
    }

    /// Refuses a short word that stands between spaces with no sign beside it, as in `2 of x`.
    fn refuse_words(&self, stretch: &Span) -> Result<(), Fault> {
        let is_sign = |it: char| "+-−*/=<>≤≥^×·".contains(it);
        let stands_alone = |word: &Span| {
            let (before, after) = (&self.text[stretch.start..word.start], &self.text[word.end..stretch.end]);
            (before.is_empty() || before.ends_with(' '))
                && after.starts_with(' ')
                && !before.trim_end().ends_with(is_sign)
                && !after.trim_start().starts_with(is_sign)
        };
        let is_stray = |word: &str| read::is_short_word(word) && !matches!(word, "or" | "ou" | "et");
        let pairs = words(&self.text[..stretch.end], stretch.clone()).map(|start| start..start + 2);
        let word = pairs.filter(|pair| self.text.get(pair.clone()).is_some_and(is_stray)).find(stands_alone);
        word.map_or(Ok(()), |word| Err(self.not_understood(&word)))
    }

    /// An expression, with the given values put in. It may have a name, as in `y = x²` or `f(x) = x²`.
    pub(super) fn expression(&mut self, stretch: &Span) -> Result<Expr, Fault> {
        self.settle_givens()?;
        let reading = match self.reading(stretch, read::expression_in) {
            Ok(reading) => reading,
            Err(fault) => {
                let sign = self.text[stretch.clone()].find('=').ok_or_else(|| fault.clone())?;
                let named =
                    self.part(stretch, read::definitions_in).ok().and_then(|all| all.into_iter().exactly_one().ok());
                let named = named.filter(|named| !named.body.mentions(&named.name)).ok_or(fault)?;
                self.argument = named.patterns.first().and_then(Expr::as_letter).cloned();
                self.reading(&(stretch.start + sign + 1..stretch.end), read::expression_in)?
            }
        };
        self.refuse_words(stretch)?;
        let alone = |expr: &Expr| Formula::from(Chain { first: expr.clone(), rest: Vec::new() });
        self.doubts.extend(reading.rivals.iter().map(|rival| [alone(&reading.value), alone(&rival.value)]));
        let expr = with_values(&reading.value, &self.context.definitions);
        self.asked = (expr != reading.value).then_some(reading.value);
        Ok(expr)
    }

    /// Forgets how the expression was asked for, where the goal is made from it and is not it.
    pub(super) fn operand(&mut self, stretch: &Span) -> Result<Expr, Fault> {
        let expr = self.expression(stretch)?;
        self.asked = None;
        Ok(expr)
    }

    pub(super) fn claim(&mut self, stretch: &Span) -> Result<Reading<Claim<Formula>>, Fault> {
        self.settle_givens()?;
        let stretch = trimmed(self.text, stretch.clone());
        let mut reading = read::formula_in(&self.text[stretch.clone()], &self.context).map_err(|error| {
            Fault::from(ReadError { span: stretch.start + error.span.start..stretch.start + error.span.end, ..error })
        })?;
        for claim in std::iter::once(&mut reading.value).chain(reading.rivals.iter_mut().map(|rival| &mut rival.value))
        {
            claim.conditions.extend(self.conditions.iter().cloned());
        }
        Ok(reading)
    }

    /// Equations or inequalities, one to a row or with commas or semicolons between them.
    pub(super) fn relations(&mut self, stretch: &Span) -> Result<Vec<Formula>, Fault> {
        let mut all = Vec::new();
        for row in self.rows(stretch) {
            let reading = self.reading(&row, read::formula_in)?;
            if reading.value.conditions.is_empty() {
                self.refuse_words(&row)?;
            }
            self.doubts
                .extend(reading.rivals.iter().map(|it| [reading.value.statement.clone(), it.value.statement.clone()]));
            let Claim { statement, conditions, definitions } = reading.value;
            definitions.into_iter().for_each(|definition| self.context.define(definition));
            self.is_complex |= conditions.iter().any(|it| matches!(it, Condition::Is(_, Kind::Complex)));
            self.conditions.extend(conditions.into_iter().filter(|it| is_stated(it, &self.text[row.clone()])));
            match statement.map(|side| with_values(side, &self.context.definitions)) {
                Formula::And(parts) => all.extend(parts),
                statement => all.push(statement),
            }
        }
        Ok(all)
    }

    fn rows(&self, stretch: &Span) -> Vec<Span> {
        let text = &self.text[stretch.clone()];
        let environment = ["cases", "aligned", "align*", "align"].iter().find_map(|name| {
            let inside = text.strip_prefix(&format!(r"\begin{{{name}}}"))?;
            Some((stretch.end - inside.len(), inside.strip_suffix(&format!(r"\end{{{name}}}"))?))
        });
        let (offset, text) = environment.unwrap_or((stretch.start, text));
        let has_relation =
            |part: &str| part.contains(['=', '<', '>', '≤', '≥']) || part.contains(r"\le") || part.contains(r"\ge");
        let (mut rows, mut start) = (Vec::new(), 0);
        for (place, _) in text.match_indices([',', ';', '\n', '\\']) {
            let end = place + if text[place..].starts_with(r"\\") { 2 } else { 1 };
            let is_decimal = text[..place].ends_with(|it: char| it.is_ascii_digit())
                && text[place..].starts_with(',')
                && text[end..].starts_with(|it: char| it.is_ascii_digit());
            let is_command = text[place..].starts_with('\\') && end == place + 1 || text[..place].ends_with('\\');
            let is_worded = longest(OPENINGS, text, end).is_some();
            if place >= start
                && !is_decimal
                && !is_command
                && !is_worded
                && depth(&text[..place]) == 0
                && has_relation(&text[start..place])
                && has_relation(&text[end..])
            {
                rows.push(offset + start..offset + place);
                start = longest("and|et", text, end).map_or(end, |(word, _)| word.end);
            }
        }
        rows.push(offset + start..offset + text.len());
        rows
    }

    /// `x`, or `x and y`.
    pub(super) fn letters(&mut self, stretch: &Span) -> Result<Vec<Name>, Fault> {
        let words = self.text[stretch.clone()].split([',', ' ']).filter(|word| !["", "and", "et"].contains(word));
        let letter = |word| read::expression_in(word, &Context::default()).ok()?.value.as_letter().cloned();
        words.map(letter).collect::<Option<_>>().ok_or_else(|| self.not_understood(stretch))
    }

    /// The letter to differentiate or integrate by.
    pub(super) fn variable(&self, expr: &Expr) -> Result<Name, Fault> {
        if let Some(word) = &self.clauses.variable {
            let letter =
                read::expression_in(word, &Context::default()).ok().and_then(|it| it.value.as_letter().cloned());
            return letter.ok_or_else(|| Fault::new(format!("`{word}` is not a letter")));
        }
        let found = self.argument.clone().or_else(|| main_letter(expr));
        found.ok_or_else(|| Fault::new("it is not clear which letter is the variable").hint("add `with respect to x`"))
    }
}

/// Whether the text states the condition, as against a kind that a letter has by custom: the `n` of `3n + 1 = 3` is
/// real here.
fn is_stated(condition: &Condition, text: &str) -> bool {
    !matches!(condition, Condition::Is(_, Kind::Integer))
        || ["integer", "entier", "whole", "natural", "ℤ", "ℕ", "mathbb"].iter().any(|word| text.contains(word))
}
