//! The parts of a proof, found before any line is judged: the values that it checks, and what its induction assumes.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::target::Target;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::is_condition;
use crate::classroom::proof::ledger::Ledger;
use crate::classroom::proof::script::{Joint, Mood, Statement, says_from, sentence_words};
use crate::terms::links::{ends, lower_bound};
use crate::terms::order::InOrder;
use crate::trusted::expr::{Expr, Name, Node, Relation};

/// One value of the letter that the proof looks at, such as a base case.
pub struct Instance {
    pub value: i64,
    pub line: usize,
    /// The last line of its working, if it has any.
    pub worked: Option<usize>,
    /// The line that calls it true.
    pub affirmed: Option<usize>,
    pub is_denied: bool,
    /// Whether it is first named after the step, as in the conclusion.
    pub is_late: bool,
}

pub struct Hypothesis {
    pub line: usize,
    pub letter: Name,
    /// The cases that are assumed, 0 for `k` and -1 for `k - 1`, each with its line.
    pub offsets: Vec<(i64, usize)>,
    /// The `j` of "for all `j ≤ k`", or the step's own letter where words say the same.
    pub strong: Option<Name>,
    /// The least value that the step is said to be for, and the line that says so.
    pub bound: Option<(i64, usize)>,
    /// The statements that set it out. There are none if it is left unsaid.
    pub statements: Range<usize>,
}

#[derive(Default)]
pub struct Outline {
    pub hypothesis: Option<Hypothesis>,
    pub instances: Vec<Instance>,
    /// For each statement, the value that it is about.
    pub focus: Vec<Option<i64>>,
    /// The statements that only name a case.
    pub labels: BTreeSet<usize>,
}

/// The `k` and the 1 of `k + 1`.
fn letter_and_offset(value: &Expr) -> Option<(Name, i64)> {
    match value.terms() {
        [letter] => Some((letter.as_letter()?.clone(), 0)),
        [letter, offset] => Some((letter.as_letter()?.clone(), offset.as_i64().filter(|it| it.abs() < 10)?)),
        _ => None,
    }
}

fn argument(expr: &Expr) -> Option<&Expr> {
    if let Node::Apply(_, arguments) = expr.node() { arguments.iter().exactly_one().ok() } else { None }
}

pub struct Outliner<'a> {
    pub script: &'a [Statement],
    pub target: &'a Target,
    pub ledger: &'a Ledger<'a>,
}

impl Outliner<'_> {
    pub fn outline(&self, is_induction_asked: bool) -> Outline {
        let Some(letter) = &self.target.letter else {
            return Outline { focus: vec![None; self.script.len()], ..Outline::default() };
        };
        let hypothesis = self.is_induction(letter, is_induction_asked).then(|| self.hypothesis(letter));
        let is_label =
            |at: &usize| self.named_case(*at).is_some_and(|value| hypothesis.is_some() || value.as_i64().is_some());
        let mut outline =
            Outline { labels: (0..self.script.len()).filter(is_label).collect(), hypothesis, ..Outline::default() };
        self.find_instances(letter, &mut outline);
        outline
    }

    /// The value in `n = 1`, `P(k+1)` or "true for `k`".
    fn named_case(&self, at: usize) -> Option<&Expr> {
        let (statement, own) = (&self.script[at], self.target.letter.as_deref()?);
        let is_own = |letter: &Name| {
            letter.eq_ignore_ascii_case(own)
                || (&**letter == "k"
                    && !self.script[..at].iter().any(|it| it.mentions("k"))
                    && !self.ledger.names.letters.contains("k"))
        };
        let is_continued = self.script.get(at + 1).is_some_and(Statement::continues);
        let is_listed = at > 0
            && matches!(statement.joint, Joint::And | Joint::List)
            && self.script[at - 1].equation().is_none()
            && statement.mood == Mood::Assume;
        let is_named = cues::NAMES_CASE.ends(&statement.before)
            || is_listed
            || (statement.mood == Mood::Assume && cues::TRUE.is_in(&statement.before));
        let value = match (statement.equation(), statement.expression()) {
            (Some((letter, value)), _) if is_own(letter) => value,
            (_, Some(expr)) if !is_continued => argument(expr).or(is_named.then_some(expr))?,
            _ => return None,
        };
        let is_small = value.as_i64().is_some_and(|value| i32::try_from(value).is_ok());
        (is_small || letter_and_offset(value).is_some_and(|(letter, _)| self.may_count(&letter))).then_some(value)
    }

    /// Whether an induction could step on this letter.
    fn may_count(&self, letter: &Name) -> bool {
        self.target.letter.as_ref() == Some(letter)
            || (self.ledger.names.is_new(letter) && letter.len() == 1 && letter.chars().all(char::is_lowercase))
    }

    /// The case, such as `k + 1`, that a statement names or states.
    fn general_case(&self, at: usize) -> Option<(Name, i64)> {
        if let Some(value) = self.named_case(at) {
            return letter_and_offset(value);
        }
        let sides = self.script[at].sides().into_iter().map(|side| self.ledger.meant(side)).collect_vec();
        let (first, last) = (sides.first()?, sides.last().filter(|_| sides.len() > 1)?);
        let is_divisibility = ends(&self.target.links[0]).1 == Relation::Divides;
        let states = |(letter, offset): &(Name, i64)| {
            let [left, right] = self.target.at(&Expr::from(letter).plus(*offset)).sides();
            let agree = |one, other| self.ledger.sampler.agree(one, other);
            let is_multiple = || {
                self.script[at]
                    .links()
                    .first()
                    .is_some_and(|link| agree(&left, first) || self.ledger.sampler.agree(&left, ends(link).2))
            };
            if is_divisibility { is_multiple() } else { agree(&left, first) && agree(&right, last) }
        };
        let letters = (&first.letters() | &last.letters()).into_iter().filter(|letter| self.may_count(letter));
        let is_undefined = self.ledger.names.unknown(&first.map_children(|_| Expr::int(0))).is_some();
        letters
            .cartesian_product([0, 1, -1, 2, -2])
            .find(states)
            .or_else(|| letter_and_offset(argument(first).filter(|_| is_undefined)?))
    }

    /// Whether some side is the subject of the claim at this case.
    pub fn speaks_of(&self, letter: &Name, offset: i64) -> bool {
        let case = Expr::from(letter).plus(offset);
        let subject = self.target.at(&case).subject();
        (0..self.script.len()).any(|at| {
            self.named_case(at) == Some(&case)
                || self.script[at].sides().first().is_some_and(|side| {
                    side.mentions(letter) && self.ledger.sampler.agree(&self.ledger.meant(side), &subject)
                })
        })
    }

    fn is_induction(&self, own: &Name, is_asked: bool) -> bool {
        let is_sign = |at: usize| match self.general_case(at) {
            Some((_, offset)) if self.named_case(at).is_some() => offset > 0 || self.script[at].mood == Mood::Assume,
            Some((letter, _)) => {
                self.script[at].mood == Mood::Assume && (letter != *own || says_from(self.script, 0, cues::BASE))
            }
            None => false,
        };
        let has_base_and_assumption = says_from(self.script, 0, cues::BASE) && says_from(self.script, 0, cues::ASSUME);
        has_base_and_assumption
            || says_from(self.script, 0, cues::INDUCTION)
            || (0..self.script.len()).any(is_sign)
            || (is_asked && (self.speaks_of(own, 1) || self.speaks_of(&"k".into(), 1)))
    }

    /// The statement that starts the step.
    fn opening(&self, own: &Name) -> Option<usize> {
        let is_general =
            |at: &usize| self.script[*at].sides().iter().any(|side| side.letters().iter().any(|it| self.may_count(it)));
        let is_assumed = |at: &usize| {
            let starts_instance = (*at..self.script.len())
                .find(|at| !self.script[*at].sides().is_empty())
                .is_some_and(|at| self.named_case(at).is_some_and(|it| it.as_i64().is_some()));
            self.script[*at].mood == Mood::Assume
                && !self.script[*at].is_aside
                && !starts_instance
                && (is_general(at) || self.script[*at].sides().is_empty())
        };
        let is_fixed = |at: &usize| {
            let statement = &self.script[*at];
            let is_naming = statement.after.starts_with("be")
                || statement.before.starts_with("be")
                || statement.before.contains("note");
            let is_supposed =
                statement.mood == Mood::If || (cues::FIX.is_in(&sentence_words(self.script, statement)) && !is_naming);
            self.general_case(*at).is_some_and(|(letter, offset)| {
                offset <= 0 && statement.mood != Mood::Aim && (is_supposed || letter != *own)
            })
        };
        let mut fixed = (0..self.script.len()).filter(is_fixed);
        (0..self.script.len())
            .find(is_assumed)
            .or_else(|| fixed.clone().find(|at| !self.script[*at].mentions(own)).or(fixed.next()))
    }

    fn hypothesis(&self, own: &Name) -> Hypothesis {
        let opening = self.opening(own);
        let start = opening.unwrap_or(0);
        let is_part = |at: &usize| {
            let statement = &self.script[*at];
            let says_true =
                statement.equation().is_none() || statement.joint == Joint::And || cues::TRUE.is_in(&statement.before);
            match self.general_case(*at) {
                Some((_, offset)) if statement.mood == Mood::Assume => {
                    offset <= 0 || (says_true && !statement.before.contains("look"))
                }
                Some((_, offset)) => {
                    Some(offset) == (start..*at).filter_map(|at| self.general_case(at)).map(|it| it.1).max().or(Some(0))
                        && statement.mood != Mood::Aim
                }
                None if statement.is_chain() => {
                    statement.mood == Mood::Assume
                        || (!statement.continues() && statement.links().iter().all(is_condition))
                }
                None => statement.expression().is_none_or(|it| it.size() <= 3),
            }
        };
        let statements =
            start..opening.map_or(0, |at| at + 1 + (at + 1..self.script.len()).take_while(is_part).count());
        let zone = &self.script[statements.clone()];
        let is_assumed =
            |at: &usize| *at == start || self.script[*at].mood == Mood::Assume || self.script[*at].joint == Joint::And;
        let cases = statements
            .clone()
            .filter(is_assumed)
            .filter_map(|at| Some((self.general_case(at)?, self.script[at].line)))
            .collect_vec();
        let used = |script: &[Statement]| {
            let letters = script
                .iter()
                .flat_map(|it| it.sides().into_iter().take(1))
                .flat_map(Expr::letters)
                .filter(|it| self.may_count(it));
            letters.min_by_key(|letter| (&**letter != "k", letter != own))
        };
        let words = zone.iter().filter(|it| it.mood == Mood::Assume).map(|it| &it.before).join(" ");
        let limit = zone.iter().flat_map(Statement::links).find_map(|link| {
            let (left, relation @ (Relation::Le | Relation::Lt), right) = ends(&link) else { return None };
            let (letter, offset) = letter_and_offset(right).filter(|(letter, _)| self.may_count(letter))?;
            Some((left.as_letter()?.clone(), letter, offset - i64::from(relation == Relation::Lt)))
        });
        let last_named = cases.last().map(|(case, _)| case.clone());
        let letter = last_named
            .clone()
            .map(|case| case.0)
            .or_else(|| used(zone))
            .or_else(|| used(&self.script[start..]))
            .unwrap_or(own.clone());
        let in_words = match () {
            () if cues::SMALLER.is_in(&words) && cues::EVERY.is_in(&words) => Some(-1),
            () => cues::STRONG.is_in(&words).then(|| last_named.map_or(0, |case| case.1)),
        };
        let line = self.script.get(start).map_or(0, |it| it.line);
        let (strong, letter, mut offsets) = match limit.or(in_words.map(|last| (letter.clone(), letter.clone(), last)))
        {
            Some((index, letter, last)) => (Some(index), letter, vec![(last, line)]),
            None => (
                None,
                letter.clone(),
                cases.into_iter().filter(|it| it.0.0 == letter).map(|((_, offset), line)| (offset, line)).collect(),
            ),
        };
        offsets.extend(offsets.is_empty().then_some((0, line)));
        let offsets = offsets.into_iter().in_order().unique_by(|it| it.0).collect();
        let near = self.script[..statements.end]
            .iter()
            .filter(|it| it.line + 1 >= line && it.mood != Mood::Reason && it.mood != Mood::Aim);
        let bounds = near.flat_map(|it| it.links().into_iter().map(|link| (link, it.line)));
        let bound = bounds
            .filter_map(|(link, line)| lower_bound(&link).filter(|it| *it.0 == letter).map(|it| (it.1, line)))
            .last();
        Hypothesis { line, letter, offsets, strong, bound, statements }
    }

    fn find_instances(&self, own: &Name, outline: &mut Outline) {
        let (start, hypothesis) = (self.target.start.unwrap_or(1), outline.hypothesis.as_ref());
        let step = hypothesis.map_or(0..0, |it| it.statements.clone());
        let numbered = |at: usize| self.named_case(at).and_then(Expr::as_i64);
        let (mut focus, mut label_line, mut has_step_begun) = (None, 0, false);
        for (at, statement) in self.script.iter().enumerate() {
            let sides = statement.sides();
            let is_own_general = statement.line != label_line
                && (at >= step.start || focus.is_none() || statement.line > label_line + 1)
                && (hypothesis.is_none_or(|it| it.letter == *own)
                    || !statement.is_chain()
                    || statement.links().iter().all(is_condition));
            let is_general = |letter: &Name| {
                if letter == own { is_own_general } else { hypothesis.is_some_and(|it| it.letter == *letter) }
            };
            let is_labelled_on_line =
                || (0..self.script.len()).filter(|at| self.script[*at].line == statement.line).find_map(numbered);
            let is_heading =
                hypothesis.is_some() && cues::BASE.is_in(&statement.before) && outline.instances.is_empty();
            let has_label_ahead =
                || (at..self.script.len()).take_while(|at| !step.contains(at)).take(6).any(|at| numbered(at).is_some());
            if let Some(value) = numbered(at) {
                (focus, label_line) = (Some(value), statement.line);
            } else if step.contains(&at) || sides.iter().flat_map(|side| side.letters()).any(|it| is_general(&it)) {
                has_step_begun |= hypothesis.is_some() && at >= step.end && statement.is_chain();
                focus = None;
            } else if let Some(value) = self.index_of_head(statement, focus).filter(|_| is_labelled_on_line().is_none())
            {
                focus = Some(value);
            } else if is_heading && !has_label_ahead() {
                focus = self.implied_value(&self.script[at..], start).or(Some(start));
            } else if (focus.is_none() || (label_line == 0 && sides.first().is_some_and(|head| head.size() > 2)))
                && !statement.links().iter().all(is_condition)
                && (!has_step_begun || is_labelled_on_line().is_some())
            {
                let is_closed =
                    sides.iter().all(|side| side.letters().iter().all(|it| !self.ledger.names.is_new(it) && it != own));
                let ahead = || {
                    (at..self.script.len())
                        .take_while(|at| !step.contains(at))
                        .take(4)
                        .find_map(numbered)
                        .filter(|_| hypothesis.is_some())
                };
                focus = is_closed
                    .then(|| {
                        is_labelled_on_line()
                            .or_else(ahead)
                            .or_else(|| self.implied_value(&self.script[at..=at], start))
                    })
                    .flatten()
                    .or(focus);
            }
            outline.focus.push(focus);
            let Some(value) = focus else { continue };
            if !outline.instances.iter().any(|it| it.value == value) {
                let is_late =
                    has_step_begun && !is_heading && !cues::OBVIOUS.is_in(&sentence_words(self.script, statement));
                outline.instances.push(Instance {
                    value,
                    line: statement.line,
                    worked: None,
                    affirmed: None,
                    is_denied: false,
                    is_late,
                });
            }
            for instance in outline.instances.iter_mut().filter(|it| it.value == value) {
                let is_asserted = !matches!(statement.mood, Mood::Assume | Mood::Aim);
                instance.worked =
                    (numbered(at).is_none() && !sides.is_empty()).then_some(statement.line).or(instance.worked);
                instance.affirmed = instance
                    .affirmed
                    .or((is_asserted && cues::TRUE.is_in(&statement.before)).then_some(statement.line));
                instance.is_denied |= statement.line == instance.line && statement.is_denied();
            }
        }
    }

    /// The 1 of `f(1) = …`, or of `u₁ = …` where the claim is about `uₙ` and has no such side at the current value.
    fn index_of_head(&self, statement: &Statement, focus: Option<i64>) -> Option<i64> {
        let head = *statement.sides().first().filter(|_| statement.is_chain() && !statement.continues())?;
        let (Node::Apply(name, _) | Node::Letter(name)) = head.node() else {
            let index = head.as_call(crate::trusted::expr::Function::Fib)?.first()?.as_i64();
            return index.filter(|_| self.target.subject().children().iter().all(|it| it.as_letter().is_some()));
        };
        let index = i64::from(i32::try_from(argument(head)?.as_i64()?).ok()?);
        let is_side = |value: i64| {
            self.target
                .at(&Expr::int(value))
                .sides()
                .iter()
                .any(|side| argument(side).and_then(|it| self.ledger.sampler.constant(it)) == Some(index.into()))
        };
        let is_about_term =
            self.target.sides().iter().any(|side| argument(side).is_some_and(|it| it.as_letter().is_some()));
        (!self.ledger.names.sequences.contains(name) || (is_about_term && !focus.is_some_and(is_side))).then_some(index)
    }

    /// The value near the start at which the claim's subject is what the first formula starts with.
    fn implied_value(&self, statements: &[Statement], start: i64) -> Option<i64> {
        let head = statements.iter().find_map(|it| it.sides().into_iter().find(|side| side.is_closed()))?;
        let is_subject = |value: &i64| {
            self.ledger.sampler.agree(&self.ledger.meant(head), &self.target.at(&Expr::int(*value)).subject())
        };
        [0, 1, -1, 2, 3].into_iter().map(|step| start + step).find(is_subject)
    }
}
