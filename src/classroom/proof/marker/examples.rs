//! Which value of the letter the lines are about, where a proof checks a base case or tries an example.

use itertools::Itertools;

use super::Marker;
use crate::classroom::proof::cues;
use crate::classroom::proof::script::{Mood, Statement, Written};
use crate::trusted::expr::{Expr, Node};

/// Arithmetic may come this many lines before the words that say which case it is.
const LINES_AHEAD: usize = 3;

/// One value of the letter that the proof looks at.
pub struct Example {
    pub value: i64,
    pub line: usize,
    /// The first line that calls it true.
    pub affirmed: Option<usize>,
    pub is_denied: bool,
    /// The last line of its working, if it has any.
    pub worked: Option<usize>,
    /// Whether it is only named after the step, as in the conclusion.
    pub is_late: bool,
}

impl Marker<'_> {
    /// Notes a heading such as "base case", and words that call the current example true or false.
    pub(super) fn hear_about_example(&mut self, statement: &Statement) {
        let is_heading = self.is_induction && cues::BASE.is_in(&statement.before) && statement.mood != Mood::Assume;
        if is_heading && self.examples.is_empty() && !self.names_a_case_before_step(statement.line) {
            self.look_at(self.task.start);
        }
        if let Some(example) = self.example.and_then(|at| self.examples.get_mut(at))
            && !matches!(statement.mood, Mood::Assume | Mood::If | Mood::Aim)
        {
            example.is_denied |= cues::FALSE.is_in(&statement.before);
            example.affirmed = example.affirmed.or(cues::TRUE.is_in(&statement.before).then_some(statement.line));
        }
    }

    fn names_a_case_before_step(&self, heading: usize) -> bool {
        let is_before_step =
            |it: &&Statement| it.mood != Mood::Assume && (self.hypothesis.is_none() || it.line <= heading + 1);
        self.script[self.at..].iter().take_while(is_before_step).any(|it| it.numbered_case().is_some())
    }

    /// Makes the lines that follow be about one value of the letter.
    pub(super) fn look_at(&mut self, value: i64) {
        let (line, is_late) = (self.line(), self.has_working() && !cues::OBVIOUS.is_in(&self.sentence_words()));
        let known = self.examples.iter().position(|example| example.value == value);
        self.example = known.or(Some(self.examples.len()));
        if known.is_none() {
            self.examples.push(Example { value, line, affirmed: None, is_denied: false, worked: None, is_late });
        }
    }

    /// Finds the value that arithmetic with no heading is about: `f(1) = …`, `u₁ = …`, or `… so P(1) is true`.
    pub(super) fn find_example(&mut self, written: &Written) {
        if self.earlier_on_line().any(|it| it.numbered_case().is_some()) {
            return;
        }
        let is_near = |it: &&Statement| it.mood != Mood::Assume && it.line <= self.line() + LINES_AHEAD;
        let ahead = self.script[self.at..].iter().take_while(is_near).find_map(Statement::numbered_case);
        let is_before_step = !self.has_working() && self.hypothesis.is_none();
        let index = || written.sides().find_map(|side| self.index_of_term(side));
        let by_index = || index().filter(|_| ahead.is_none() || self.task.order() > 1);
        let before_step = || by_index().or(ahead.filter(|_| self.example.is_none())).filter(|_| is_before_step);
        let Some(value) = argument_of_call(&written.first).or_else(before_step) else { return };
        // A heading with no value was taken to mean the first.
        let is_named_somewhere = self.script[self.task.length..].iter().any(|it| it.numbered_case().is_some());
        if !is_named_somewhere && matches!(self.examples.as_slice(), [only] if only.worked.is_none()) {
            self.examples.clear();
        }
        self.look_at(value);
    }

    /// The 2 of `u₂`, where the claim is about `uₙ` and the current example is not.
    fn index_of_term(&self, text: &str) -> Option<i64> {
        let index = |side: &Expr| if let Node::Apply(_, index) = side.node() { index.first().cloned() } else { None };
        self.task.claim.statement.sides().filter_map(index).find(|index| index.as_letter().is_some())?;
        let term = self.notation.side(text).ok().filter(|term| !self.is_side_of_example(term))?;
        i32::try_from(index(&term)?.as_i64()?).ok().map(i64::from)
    }

    /// Whether the claim has this side at the current example, as `uₙ₊₁ ≤ uₙ` has `u₁` at 0.
    fn is_side_of_example(&self, side: &Expr) -> bool {
        let tidied = |value: i64| self.task.at(&Expr::int(value)).map(|side| self.tidied(side));
        self.example.is_some_and(|at| tidied(self.examples[at].value).sides().contains(side))
    }

    /// The values that were checked one after another, from the lowest.
    pub(super) fn bases(&self) -> Vec<i64> {
        let is_checked = |example: &&Example| !example.is_denied && (!example.is_late || example.worked.is_some());
        let holds = |value: &i64| *value >= self.task.start || self.holds_at(*value) == Some(true);
        let values =
            self.examples.iter().filter(is_checked).map(|example| example.value).filter(holds).sorted().collect_vec();
        let in_a_row =
            1 + values.iter().tuple_windows().take_while(|(one, next)| *next - *one == self.stride()).count();
        values.into_iter().take(in_a_row).collect()
    }
}

/// The 1 of `f(1)` or `S_1`.
fn argument_of_call(text: &str) -> Option<i64> {
    let argument = text.strip_prefix(['f', 'g', 'S'])?.strip_prefix(['(', '_'])?.trim_matches(['(', ')', '{', '}']);
    argument.parse::<i32>().ok().map(i64::from)
}
