//! Suppositions: a proviso such as `r ≠ 1`, and the cases of a proof by cases.

use itertools::Itertools;

use super::Marker;
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::known::links;
use crate::classroom::proof::script::{Mood, Statement};
use crate::classroom::proof::task::is_condition;
use crate::output::render::prose;
use crate::prove::Methods;
use crate::trusted::expr::{Chain, Expr, Function, Name, Point, Relation};

#[derive(Default)]
pub struct Cases {
    /// What the current case supposes.
    pub current: Option<Chain>,
    pub opened: usize,
    /// The cases in which the goal was reached.
    pub settled: Vec<Chain>,
    /// The conditions without which the claim has no meaning, and which the proof states.
    pub provisos: Vec<Chain>,
    /// The condition that the current case sets aside, as `r = 1` does `r ≠ 1`, and the line that does so.
    pub set_aside: Option<(Chain, usize)>,
    /// The quotients that the current case named.
    witnesses: Vec<Name>,
}

impl<'a> Marker<'a> {
    /// Takes "if `n` is even" or "provided `r ≠ 1`".
    pub(super) fn take_supposition(&mut self, statement: &'a Statement, chain: &Chain) -> bool {
        let letters = chain.sides().flat_map(Expr::letters).collect_vec();
        let is_of_question =
            !letters.is_empty() && letters.iter().all(|letter| self.task.claim.letters().contains(letter));
        if !is_of_question || self.known.failure_given(chain, &[]).is_none() && self.cases.current.is_none() {
            return false;
        }
        if self.is_proviso(chain) {
            if !self.cases.provisos.contains(chain) {
                self.close_case();
                self.cases.provisos.push(chain.clone());
                self.known.conditions.push(chain.clone());
            }
            return true;
        }
        let is_supposed = matches!(statement.mood, Mood::If | Mood::Assume)
            || (statement.mood != Mood::Reason
                && cues::CONDITION.is_in(&statement.before)
                && !cues::EVERY.is_in(&statement.before));
        let is_simple = is_condition(chain)
            || (chain.first.as_letter().is_some() && chain.sides().skip(1).all(|side| side.letters().is_empty()));
        let is_parity = chain.as_link().is_some_and(|link| link.1 == Relation::Divides && link.2.size() <= 4);
        let is_heading = is_parity && statement.before.is_empty() && statement.mood == Mood::Plain;
        let is_of_step = self.is_induction && letters.iter().any(|letter| self.task.letter.as_ref() == Some(letter));
        if !(is_supposed && (is_simple || is_parity) || is_heading)
            || is_of_step
            || self.known.failure_given(chain, &[]).is_none()
        {
            return false;
        }
        self.open_case(chain);
        true
    }

    /// Takes the provisos of the current line early, since "…, provided `r ≠ 1`" comes after what needs it.
    pub(super) fn take_provisos_ahead(&mut self) {
        let line = self.line();
        for statement in self.script[self.at + 1..].iter().take_while(|it| it.line <= line + 1) {
            if let Ok(chain) = self.notation.chain(&statement.says)
                && self.is_proviso(&chain)
            {
                self.take_supposition(statement, &chain);
            }
        }
    }

    /// Whether the chain leaves out just real values at which the claim is undefined.
    fn is_proviso(&self, chain: &Chain) -> bool {
        let Some((left, Relation::Ne, right)) = chain.as_link() else { return false };
        let mut whole = self.known.clone();
        whole.conditions.retain(|condition| {
            Some(condition) != self.cases.current.as_ref() && !self.cases.provisos.contains(condition)
        });
        let (statement, excluded) = (&self.task.claim.statement, Chain::new(left.clone(), Relation::Eq, right.clone()));
        let is_undefined =
            |given: Chain| whole.failure_given(statement, &[given]).is_some_and(|it| it.undefined.is_some());
        (left - right).letters().is_disjoint(&self.known.integers)
            && is_undefined(excluded)
            && !is_undefined(chain.clone())
    }

    fn open_case(&mut self, condition: &Chain) {
        self.close_case();
        if let Some((left, Relation::Eq, right)) = condition.as_link() {
            let opposite = Chain::new(left.clone(), Relation::Ne, right.clone());
            self.cases.set_aside = self.known.conditions.contains(&opposite).then(|| (opposite.clone(), self.line()));
            self.known.conditions.retain(|old| *old != opposite);
        }
        self.known.conditions.extend(links(condition));
        self.cases.current = Some(condition.clone());
        self.cases.opened += 1;
        self.progress.case_from = self.runs.len();
    }

    pub(super) fn close_case(&mut self) {
        let Some(condition) = self.cases.current.clone() else {
            self.progress.is_reached_in_general |= !self.runs.is_empty() && self.is_reached();
            return;
        };
        if self.is_reached() {
            self.cases.settled.push(condition.clone());
        }
        self.known.conditions.retain(|old| !links(&condition).contains(old));
        self.known.conditions.extend(self.cases.set_aside.take().map(|(condition, _)| condition));
        self.known.facts.clear();
        self.names.retain(|(name, _)| !self.cases.witnesses.contains(name));
        (self.cases.current, self.progress.has_arrived, self.progress.case_from) = (None, false, self.runs.len());
    }

    /// In `n = 2k + 1` after `n = 2k`, the `k` is a new one.
    pub(super) fn forget_witness_of_last_case(&mut self, left: &Expr, right: &Expr) {
        let is_of_question = left.as_letter().is_some_and(|letter| self.task.claim.letters().contains(letter));
        let reuses = self.cases.witnesses.iter().any(|witness| right.mentions(witness));
        if is_of_question
            && reuses
            && self.cases.current.is_some()
            && !self.sampler.agree(left, &right.substitute_all(&self.names))
        {
            self.close_case();
        }
    }

    /// Settles whether a new quotient is an integer, which is what `divisibility` says.
    pub(super) fn take_witness(&mut self, statement: &'a Statement, witness: &Name, divisibility: &Chain) {
        let Some((divisor, _, multiple)) = divisibility.as_link() else { return };
        let is_about_integers = self.is_whole(divisor) && multiple.letters().is_subset(&self.known.integers);
        if !is_about_integers {
            return;
        }
        self.known.integers.insert(witness.clone());
        if self.is_goal_subject(multiple) && divisor.as_i64().is_none_or(|it| it.unsigned_abs() > 1) {
            if !self.is_induction && !self.has_working() {
                self.note(Kind::Unclear, prose!["This starts from what has to be proved."]);
            }
            return self.state_goal(statement, divisibility, false);
        }
        self.cases.witnesses.push(witness.clone());
        let is_remainder =
            multiple.size() <= 4 && multiple.letters().is_subset(&self.task.claim.letters()) && !self.is_induction;
        match self.known.failure(divisibility) {
            Some(_)
                if is_remainder
                    && (statement.mood == Mood::If
                        || self.cases.current.is_none() && !self.has_given_remainder(multiple)) =>
            {
                self.cases.witnesses.pop();
                self.open_case(divisibility);
                self.cases.witnesses.push(witness.clone());
            }
            Some(failure) => {
                let kind = match (self.is_induction && !self.has_working(), statement.mood) {
                    (true, _) => Kind::WrongHypothesis,
                    // A case inside a case, which is not followed.
                    (_, Mood::If) => Kind::Unclear,
                    _ if self.is_after_unread_assumption() => Kind::Unclear,
                    _ => Kind::FalseLine,
                };
                self.note(kind, prose![witness, " need not be an integer. ", self.evidence(divisibility, &failure)]);
            }
            None if self.is_step(divisibility) => {}
            None => self.note(Kind::Leap, prose!["Nothing above shows that ", witness, " is an integer."]),
        }
    }

    fn has_given_remainder(&self, multiple: &Expr) -> bool {
        let is_about =
            |link: (&Expr, Relation, &Expr)| link.1 == Relation::Divides && link.2.letters() == multiple.letters();
        self.known.conditions.iter().filter_map(Chain::as_link).any(is_about)
    }

    /// The last case in which the goal was reached, and the opposites of the others.
    fn last_case_and_the_rest(&self) -> Option<(&Chain, Vec<Chain>)> {
        let (last, others) = self.cases.settled.split_last()?;
        Some((last, others.iter().map(opposite).collect::<Option<_>>()?))
    }

    pub(super) fn outside_every_case(&self) -> Option<Point> {
        let (last, outside) = self.last_case_and_the_rest()?;
        self.known.failure_given(last, &outside).map(|failure| failure.at)
    }

    /// Whether the cases in which the goal was reached leave nothing out.
    pub(super) fn cases_cover_everything(&self) -> bool {
        self.last_case_and_the_rest().is_some_and(|(last, outside)| {
            // Remainders repeat, so the small values that are tried meet them all.
            let is_periodic = last.rest[0].0 == Relation::Divides && last.first.as_i64().is_some_and(|by| by <= 10);
            self.outside_every_case().is_none() && (is_periodic || self.known.proves(last, &outside, Methods::All))
        })
    }
}

fn opposite(case: &Chain) -> Option<Chain> {
    let (left, relation, right) = case.as_link()?;
    let opposite = match relation {
        Relation::Divides => {
            let remainder = Expr::call(Function::Mod, [right.clone(), left.clone()]);
            return Some(Chain::new(remainder, Relation::Ge, Expr::int(1)));
        }
        Relation::Eq => Relation::Ne,
        Relation::Ne => Relation::Eq,
        Relation::Lt => Relation::Ge,
        Relation::Le => Relation::Gt,
        Relation::Gt => Relation::Le,
        Relation::Ge => Relation::Lt,
        Relation::Approx => return None,
    };
    Some(Chain::new(left.clone(), opposite, right.clone()))
}
