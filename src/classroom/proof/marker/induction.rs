//! The frame of an induction: the hypothesis, and the range of its letter.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Marker;
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::uses_sequence;
use crate::classroom::proof::known::{links, lower_bound};
use crate::classroom::proof::script::{Mood, Says, Statement};
use crate::classroom::proof::task::{Task, is_condition};
use crate::output::render::prose;
use crate::prove::Methods;
use crate::trusted::expr::{Chain, Expr, Name, Node, Relation};

pub struct Hypothesis {
    pub line: usize,
    pub letter: Name,
    /// The cases that are assumed: 0 for `k`, -1 for `k - 1`.
    pub offsets: BTreeSet<i64>,
    /// Whether every earlier case is assumed too.
    pub is_strong: bool,
}

/// Whether a statement names induction, turns to the case `k + 1`, or assumes something of `k`.
pub fn is_sign_of_induction(statement: &Statement, task: &Task) -> bool {
    let is_next_case = match &statement.says {
        Says::Case(letter, value) => {
            value.contains('+') && (letter.is_none() || letter.as_deref() == task.letter.as_deref())
        }
        _ => false,
    };
    let is_assumed = statement.mood == Mood::Assume && statement.line > task.line;
    is_next_case
        || (cues::INDUCTION.is_in(&statement.before) && !statement.before.contains("relation"))
        || (is_assumed && mentions_step_letter(statement, task))
}

fn mentions_step_letter(statement: &Statement, task: &Task) -> bool {
    let has_new_letter = |text: &str| text.contains('k') && !task.claim.letters().contains("k");
    match &statement.says {
        Says::Case(_, value) => value.contains(char::is_alphabetic),
        Says::Mention(text) => has_new_letter(text),
        Says::Chain(written) => has_new_letter(&written.first),
        Says::Multiple { subject: Some(subject), .. } => has_new_letter(subject),
        _ => false,
    }
}

/// The `k` and the 1 of `k + 1`.
fn letter_and_offset(value: &Expr) -> Option<(Name, i64)> {
    match value.terms() {
        [letter] => Some((letter.as_letter()?.clone(), 0)),
        [letter, offset] => Some((letter.as_letter()?.clone(), offset.as_i64().filter(|it| it.abs() < 10)?)),
        _ => None,
    }
}

impl<'a> Marker<'a> {
    /// The step from one case to the next: 2 for a claim about odd or even numbers.
    pub(super) fn stride(&self) -> i64 {
        let is_parity = |chain: &Chain| {
            chain.as_link().is_some_and(|link| link.1 == Relation::Divides && link.0.as_i64() == Some(2))
        };
        1 + i64::from(self.task.claim.conditions.iter().filter_map(|it| it.as_chain()).any(is_parity))
    }

    /// The last case that is assumed, such as `k`, moved on by so much.
    pub(super) fn last_assumed(&self, moved: i64) -> Option<Expr> {
        let hypothesis = self.hypothesis.as_ref()?;
        Some(Expr::from(&hypothesis.letter).plus(hypothesis.offsets.last()? + moved))
    }

    /// What the working must reach.
    pub(super) fn goal(&self) -> Chain {
        self.last_assumed(self.stride()).map_or(self.task.claim.statement.clone(), |next| self.task.at(&next))
    }

    /// Takes `n = 1`, `n = k`, `P(k+1)` and the like.
    pub(super) fn take_case(
        &mut self,
        statement: &'a Statement,
        letter: Option<&str>,
        value: &str,
    ) -> Result<(), String> {
        let value = self.notation.side(value)?;
        let is_the_letter = |letter: &str| {
            self.task.letter.as_deref() == Some(letter)
                || (self.is_induction && letter == "k" && self.hypothesis.is_none())
        };
        if let Some(letter) = letter.filter(|letter| !is_the_letter(letter)) {
            return self.take_value(statement, &letter.into(), &value);
        }
        if let Some(value) = value.as_i64() {
            // "True for n = 1" may close the working of that case, so its words were heard before it was named.
            self.look_at(value);
            self.hear_about_example(statement);
            return Ok(());
        }
        let Some((step_letter, offset)) = letter_and_offset(&value).filter(|_| self.is_induction) else {
            return Ok(());
        };
        let is_assumed = matches!(statement.mood, Mood::Assume | Mood::If)
            || ["such that", "tel que"].iter().any(|words| statement.before.ends_with(words))
            || (statement.mood == Mood::Plain && offset == 0 && !self.task.claim.letters().contains(&step_letter));
        let is_called_true = self.words_after().split(' ').take(2).any(|word| cues::TRUE.is_in(word));
        let is_joined = matches!(&*statement.before, "and" | "et" | "and for" | "et pour" | "et au rang" | "");
        let says_true = letter.is_none() || is_called_true || cues::TRUE.is_in(&statement.before);
        if self.hypothesis.is_none() && is_assumed && (says_true || offset <= 0) {
            self.assume(&step_letter, offset);
        } else if statement.mood == Mood::Assume && !self.has_working() && !self.is_strong() {
            let is_outright =
                says_true && (cues::ASSUME.is_in(&statement.before) || statement.before.starts_with("and"));
            if is_outright || (is_joined && (offset <= 0 || self.task.order() > 1)) {
                self.assume_too(&step_letter, offset);
            }
        }
        if self.hypothesis.is_some() {
            self.example = None;
        }
        Ok(())
    }

    fn is_strong(&self) -> bool {
        self.hypothesis.as_ref().is_some_and(|hypothesis| hypothesis.is_strong)
    }

    /// Starts the step, from the case that the current statement assumes.
    pub(super) fn assume(&mut self, letter: &Name, offset: i64) {
        let up_to = self
            .strong_limit()
            .or(cues::STRONG.is_in(&self.sentence_words()).then(|| self.last_case_named()).flatten());
        let (letter, offsets) = match &up_to {
            Some((letter, last)) => (letter, (last + 1 - self.task.order()..=*last).collect()),
            None => (letter, BTreeSet::from([offset])),
        };
        self.start_step(letter, offsets, up_to.is_some());
        let clause = self.sentence().skip_while(|it| it.mood != Mood::Assume).take_while(|it| it.mood == Mood::Assume);
        let words = clause.map(|it| &it.before).join(" ");
        let assumed = cues::ASSUME.last_in(&words).map_or("", |at| &words[at..]);
        if up_to.is_none() && cues::EVERY.is_in(assumed) {
            let fault = "This assumes the statement for every value, which is what has to be proved.";
            self.note(Kind::AssumesGoal, prose![fault, " Assume it for one value only."]);
        } else if up_to.is_none() {
            self.check_not_the_goal(offset);
        }
    }

    /// Takes "suppose that it holds for all smaller values", after which the goal is the case `n` itself.
    pub(super) fn hear_about_smaller_cases(&mut self, statement: &Statement) {
        let is_said = statement.mood == Mood::Assume
            && cues::SMALLER.is_in(&statement.before)
            && cues::EVERY.is_in(&statement.before);
        let letter = self.bounds.last().map(|(letter, ..)| letter).or(self.task.letter.as_ref()).cloned();
        if let Some(letter) = letter.filter(|_| is_said && self.is_induction && self.hypothesis.is_none()) {
            self.start_step(&letter, (-self.task.order()..0).collect(), true);
        }
    }

    fn start_step(&mut self, letter: &Name, offsets: BTreeSet<i64>, is_strong: bool) {
        self.hypothesis = Some(Hypothesis { line: self.line(), letter: letter.clone(), offsets, is_strong });
        self.letters.insert(letter.clone());
        self.example = None;
        self.settle_hypothesis();
    }

    fn assume_too(&mut self, letter: &Name, offset: i64) {
        let Some(hypothesis) = self.hypothesis.as_mut().filter(|hypothesis| hypothesis.letter == *letter) else {
            return;
        };
        if hypothesis.offsets.insert(offset) {
            self.settle_hypothesis();
            self.check_not_the_goal(offset);
        }
    }

    /// To assume the case `k + 1` is only right on the way to `k + 2`.
    fn check_not_the_goal(&mut self, offset: i64) {
        let Some(letter) = self.hypothesis.as_ref().map(|hypothesis| hypothesis.letter.clone()) else { return };
        let next = format!("{letter}+{}", offset + 1);
        let goes_on = |it: &Statement| match &it.says {
            Says::Case(_, value) => value.replace(' ', "") == next,
            Says::Chain(written) => self.task.order() > 1 && written.first.replace(' ', "").contains(&next),
            _ => false,
        };
        if offset > 0 && !self.script[self.at..].iter().any(goes_on) {
            let (case, before) = (Expr::from(&letter).plus(offset), Expr::from(&letter).plus(offset - 1));
            let why = prose![", which is what the step has to prove from the case ", before];
            self.note(Kind::AssumesGoal, prose!["This assumes the case ", case, why, "."]);
        }
    }

    /// The `k` of "for all `j ≤ k`" in the current sentence.
    fn strong_limit(&self) -> Option<(Name, i64)> {
        self.sentence().find_map(|statement| {
            let chain = self.notation.chain(&statement.says).ok()?;
            let (left, relation, right) = chain.links().last()?;
            let (letter, offset) = letter_and_offset(right).filter(|_| left.as_letter().is_some())?;
            matches!(relation, Relation::Le | Relation::Lt)
                .then(|| (letter, offset - i64::from(relation == Relation::Lt)))
        })
    }

    fn last_case_named(&self) -> Option<(Name, i64)> {
        let assumed = self.sentence().filter(|it| it.mood == Mood::Assume);
        let values = assumed.filter_map(|it| {
            if let Says::Case(_, text) | Says::Mention(text) = &it.says { self.notation.side(text).ok() } else { None }
        });
        values.filter_map(|value| letter_and_offset(&value)).last()
    }

    /// Works out from which value the step must hold, and what it may use.
    fn settle_hypothesis(&mut self) {
        let (Some(hypothesis), Some(letter)) = (&self.hypothesis, &self.task.letter) else { return };
        let (step_letter, offsets) = (hypothesis.letter.clone(), hypothesis.offsets.clone());
        let (first, last) = (offsets.first().copied().unwrap_or(0), offsets.last().copied().unwrap_or(0));
        let bases = self.bases();
        let lowest = bases.first().copied().unwrap_or(self.task.start) - first;
        let needed = bases.last().map_or(lowest, |top| lowest.max(top - last));
        let stated = self.bounds.iter().rev().find(|(bounded, ..)| *bounded == step_letter).map(|(_, bound, _)| *bound);
        self.known.range(&step_letter, stated.map_or(needed, |stated| stated.max(needed)));
        let case = |offset: i64| Expr::from(&step_letter).plus(offset);
        let others =
            self.task.claim.conditions.iter().filter_map(|it| it.as_chain()).filter(|it| lower_bound(it).is_none());
        for condition in others.map(|condition| condition.map(|side| side.substitute(letter, &case(first)))) {
            if !self.known.conditions.contains(&condition) {
                self.known.conditions.push(condition);
            }
        }
        self.known.hypotheses =
            offsets.iter().flat_map(|offset| links(&self.task.at(&case(*offset))).collect_vec()).collect();
        self.grant_signs();
    }

    /// A root or a quotient in a recurrence needs terms of one sign, and nobody stops to say that they are.
    fn grant_signs(&mut self) {
        let needs_sign = |part: &Expr| match part.node() {
            Node::Call(_, arguments) => arguments.iter().any(uses_sequence),
            Node::Div(_, below) => uses_sequence(below),
            _ => false,
        };
        if !self.known.definitions.iter().flat_map(|clause| clause.body.walk()).any(needs_sign) {
            return;
        }
        let parts = self.known.hypotheses.iter().filter(|it| it.rest[0].0 != Relation::Eq).flat_map(Chain::sides);
        let terms = parts.flat_map(Expr::walk).filter(|part| matches!(part.node(), Node::Apply(..)));
        for term in terms.unique().cloned().collect_vec() {
            let signs = [Relation::Gt, Relation::Ge].map(|sign| Chain::new(term.clone(), sign, Expr::int(0)));
            let is_true = |sign: &Chain| {
                self.known.failure_given(sign, &[]).is_none() && self.known.proves(sign, &[], Methods::All)
            };
            if !signs.iter().any(|sign| self.known.conditions.contains(sign)) {
                let granted = signs.into_iter().find(is_true);
                self.known.conditions.extend(granted);
            }
        }
    }

    /// Takes `k ≥ 1` where it says which values the step is about, or the range of a strong hypothesis.
    pub(super) fn take_range(&mut self, statement: &'a Statement, chain: &Chain) -> bool {
        if !self.is_induction {
            return false;
        }
        let is_assuming = self.sentence().any(|it| it.mood == Mood::Assume) && !self.has_working();
        if is_assuming
            && chain.sides().all(|side| side.as_i64().is_some() || letter_and_offset(side).is_some())
            && lower_bound(chain).is_none()
            && let Some((letter, last)) = self.strong_limit()
        {
            if self.hypothesis.is_none() {
                self.assume(&letter, last);
            }
            return true;
        }
        let Some((letter, bound)) = lower_bound(chain).filter(|_| is_condition(chain)) else { return false };
        let is_step_letter = self.hypothesis.as_ref().is_some_and(|hypothesis| hypothesis.letter == letter);
        let is_the_letter = self.task.letter.as_ref() == Some(&letter);
        if is_the_letter
            && (cues::EVERY.is_in(&statement.before) || (self.hypothesis.is_some() && !is_step_letter))
            && statement.mood != Mood::Reason
        {
            self.progress.concluded_from = self.has_working().then_some((bound, statement.line));
            return true;
        }
        if is_step_letter && self.has_working() && statement.before.ends_with("for") {
            self.check_claimed_range(&letter, bound);
        }
        let is_other_letter = self.letters.contains(&letter) && !is_step_letter && !is_the_letter;
        if self.has_working() || is_other_letter || (statement.mood == Mood::Reason && self.hypothesis.is_some()) {
            return false;
        }
        self.bounds.push((letter, bound, statement.line));
        self.settle_hypothesis();
        true
    }

    /// Doubts "… for `k ≥ 1`" after a line that holds where the step needs it, but not from 1.
    fn check_claimed_range(&mut self, letter: &Name, bound: i64) {
        let is_beside_line = self.earlier_on_line().next().is_some_and(Statement::is_chain);
        let Some(fact) = self.known.facts.last().filter(|_| is_beside_line) else { return };
        let mut wider = self.known.clone();
        wider.range(letter, bound);
        if let Some(failure) = wider.failure(fact) {
            let evidence = self.evidence(fact, &failure);
            self.note(Kind::Unclear, prose![evidence, " The step may not need that value, but the line claims it."]);
        }
    }

    /// Takes the claim written out for `k`, or once more for `n`. Starts the step if nothing else has.
    pub(super) fn take_hypothesis(&mut self, statement: &'a Statement, chain: &Chain) -> bool {
        let is_the_claim = self.agree(chain, &self.task.claim.statement);
        let is_assumed = statement.mood == Mood::Assume
            || (statement.mood == Mood::If && !self.has_working())
            || self.fixes_a_case(statement);
        if !self.is_induction || (is_the_claim && !is_assumed) {
            return is_the_claim && (self.is_induction || (statement.mood == Mood::Aim && self.has_working()));
        }
        let letters: BTreeSet<Name> = chain.sides().flat_map(Expr::letters).collect();
        let mut cases = letters.iter().cartesian_product([0, -1, 1, -2, 2]);
        let case = cases.find(|(letter, offset)| self.agree(chain, &self.task.at(&Expr::from(*letter).plus(*offset))));
        match (case, &self.hypothesis) {
            (Some((letter, offset)), None) if is_assumed || (offset == 0 && statement.mood != Mood::Aim) => {
                self.assume(letter, offset)
            }
            (Some((letter, _)), Some(hypothesis)) if hypothesis.is_strong && hypothesis.letter != *letter => {}
            (Some((letter, offset)), Some(_)) if statement.mood == Mood::Assume && !self.has_working() => {
                self.assume_too(letter, offset)
            }
            (Some((letter, offset)), Some(hypothesis))
                if hypothesis.letter == *letter && hypothesis.offsets.contains(&offset) => {}
            (_, None) => return self.start_step_unannounced(statement, chain, &letters),
            _ => return false,
        }
        self.tail = None;
        chain.as_link().is_none_or(|link| link.1 == Relation::Divides) || !self.is_continued()
    }

    /// Whether the sentence assumes without the word, as "let `n` be such that …" and "say …" do.
    fn fixes_a_case(&self, statement: &Statement) -> bool {
        let words = self.sentence_words();
        let names_the_claim =
            cues::STATEMENT.is_in(&words) || self.sentence().any(|it| matches!(it.says, Says::Case(None, _)));
        let is_before_step = self.hypothesis.is_none() && !self.has_working();
        is_before_step
            && statement.mood == Mood::Plain
            && (cues::SUCH_THAT.is_in(&words) || (cues::FIX.is_in(&words) && !names_the_claim))
    }

    /// Starts the step at a line about `k` that is not the claim word for word, as `5^k - 1 = 4m` is not.
    fn start_step_unannounced(&mut self, statement: &'a Statement, chain: &Chain, letters: &BTreeSet<Name>) -> bool {
        let names_quotient = self.task.claim.statement.links().all(|link| link.1 == Relation::Divides)
            && chain.first.as_letter().is_none()
            && letters.len() > 1;
        let was_announced = self.script[self.task.length..=self.at].iter().any(|it| it.mood == Mood::Assume)
            || (names_quotient && (self.fixes_a_case(statement) || statement.mood == Mood::If));
        let is_new =
            |letter: &&Name| !self.letters.contains(*letter) && self.names.iter().all(|(name, _)| name != *letter);
        let is_small = |letter: &&Name| letter.chars().all(char::is_lowercase) && letter.len() == 1;
        let own = self.task.letter.as_ref().filter(|letter| letters.contains(*letter) && was_announced);
        let new = letters
            .iter()
            .filter(is_new)
            .filter(is_small)
            .min_by_key(|letter| (!chain.first.mentions(letter), &***letter != "k"));
        let is_definition = matches!(chain.first.node(), Node::Apply(name, _) if !self.known.defines(name));
        if let Some(letter) = own.or(new).filter(|_| statement.mood != Mood::Aim && !is_definition).cloned() {
            self.assume(&letter, 0);
            if !was_announced {
                self.note(Kind::Unclear, prose!["The step starts here, but nothing says what is assumed."]);
            }
        }
        false
    }

    /// Whether the next formula goes on from this one.
    pub(super) fn is_continued(&self) -> bool {
        let mut later =
            self.script[self.at + 1..].iter().filter(|it| it.line > self.line() && it.says != Says::Nothing);
        later.next().is_some_and(|next| matches!(&next.says, Says::Chain(written) if written.first.is_empty()))
    }
}
