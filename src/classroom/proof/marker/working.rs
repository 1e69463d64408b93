//! Chains of working: which expression each side stands for, and which side a line goes on from.

use itertools::Itertools;

use super::Marker;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{alike, copies};
use crate::classroom::proof::known::{composed, links};
use crate::classroom::proof::notation::congruence;
use crate::classroom::proof::script::{Mood, Says, Sign, Statement, Written};
use crate::sample::Sampler;
use crate::trusted::expr::{Chain, Expr, Name, Relation};

#[derive(Clone, Debug)]
pub struct Side {
    /// With the proof's own names in it.
    pub written: Expr,
    /// With each name replaced by what it stands for.
    pub meant: Expr,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub line: usize,
    pub relation: Relation,
    /// For a congruence, whose relation is then `=`.
    pub modulus: Option<Expr>,
    pub right: Side,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A step in the general argument.
    Step,
    /// Arithmetic, a definition or the hypothesis once more.
    Background,
    /// The goal, or something that is only wished for.
    Goal,
}

/// A chain, perhaps over many lines.
#[derive(Clone, Debug)]
pub struct Run {
    pub line: usize,
    pub head: Side,
    pub links: Vec<Link>,
    /// Whether it is a reason given for another line.
    pub is_aside: bool,
}

impl Side {
    /// Whether it is just `LHS` or `RHS`.
    pub fn is_label(&self) -> bool {
        self.written.as_letter().is_some_and(|letter| matches!(&**letter, "LHS" | "RHS"))
    }
}

impl Link {
    pub fn statement(&self, left: &Side) -> Chain {
        match &self.modulus {
            Some(modulus) => congruence(&left.meant, &self.right.meant, modulus),
            None => Chain::new(left.meant.clone(), self.relation, self.right.meant.clone()),
        }
    }
}

impl Run {
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.head).chain(self.links.iter().map(|link| &link.right))
    }

    pub fn last(&self) -> &Side {
        self.links.last().map_or(&self.head, |link| &link.right)
    }

    pub fn last_line(&self) -> usize {
        self.links.last().map_or(self.line, |link| link.line)
    }

    pub fn is_working(&self) -> bool {
        self.links.iter().any(|link| link.role == Role::Step)
    }

    /// What each stretch of steps says of its two ends.
    pub fn stretches(&self) -> Vec<(&Side, Relation, &Side)> {
        let mut found = Vec::new();
        for (start, from) in self.sides().enumerate() {
            let mut so_far = Relation::Eq;
            for link in self.links[start..].iter().take_while(|link| link.role != Role::Goal && link.modulus.is_none())
            {
                let Some(relation) = composed(so_far, link.relation) else { break };
                found.push((from, relation, &link.right));
                so_far = relation;
            }
        }
        found
    }
}

impl<'a> Marker<'a> {
    pub(super) fn has_working(&self) -> bool {
        self.runs.iter().any(Run::is_working) || self.progress.announced.is_some()
    }

    /// The ways to take one side, the likeliest first.
    pub(super) fn sides(&self, text: &str) -> Result<Vec<Side>, String> {
        let example = self.example.and_then(|at| self.examples.get(at)).map(|example| Expr::int(example.value));
        let cases = match &example {
            Some(value) => vec![self.task.at(value)],
            None => std::iter::once(self.goal()).chain(self.last_assumed(0).map(|case| self.task.at(&case))).collect(),
        };
        let side = |(written, case): (Expr, &Chain)| {
            let (left, right) = match case.as_link() {
                Some((divisor, Relation::Divides, subject)) => (subject, divisor),
                _ => (&case.first, case.sides().last().unwrap_or(&case.first)),
            };
            let labels: [(Name, Expr); 2] = [("LHS".into(), left.clone()), ("RHS".into(), right.clone())];
            let mut meant = written.substitute_all(&self.names).substitute_all(&labels);
            if let (Some(letter), Some(value)) = (&self.task.letter, &example) {
                meant = meant.substitute(letter, value);
            }
            Side { written, meant }
        };
        let readings = self.notation.readings(text)?;
        Ok(readings.into_iter().cartesian_product(&cases).map(side).unique_by(|side| side.meant.clone()).collect())
    }

    /// Whether an earlier statement of this line is a chain.
    fn follows_chain(&self) -> bool {
        self.earlier_on_line().any(Statement::is_chain)
    }

    /// Takes an expression that stands alone: the head of a chain, the target, or a value.
    pub(super) fn take_mention(&mut self, statement: &'a Statement, text: &str) -> Result<(), String> {
        let is_head = self.is_continued() && !self.follows_chain() && !statement.is_aside && self.is_first_mention();
        let side = match self.sides(text).map(|sides| sides.into_iter().next()) {
            Ok(Some(side)) => side,
            Err(why) if is_head => return Err(why),
            _ => return Ok(()),
        };
        let is_assumed_case = statement.mood == Mood::Assume
            && self.is_induction
            && self.hypothesis.is_none()
            && (cues::TRUE.is_in(&statement.before) || cues::STRONG.is_in(&statement.before));
        if let Some(letter) = side.written.as_letter().filter(|_| is_assumed_case) {
            self.assume(letter, 0);
        }
        let is_before_its_case = self.script.get(self.at + 1).is_some_and(|next| {
            next.line == statement.line && matches!(next.says, Says::Case(..)) && cues::CONDITION.is_in(&next.before)
        });
        if self.example.is_some() || is_before_its_case {
            self.checked_values.push(side.meant.clone());
        }
        self.check_row_of_sum(&side);
        if !is_head && self.is_total_in_words(statement, &side) {
            let rest = vec![(Sign::Plain(Relation::Eq), text.to_owned())];
            return self.take_chain(statement, &Written { first: "LHS".into(), rest });
        }
        let goal = self.goal();
        if let Some((_, Relation::Eq, right)) = goal.as_link()
            && statement.mood == Mood::Aim
            && !is_head
            && self.sampler.agree(&side.meant, right)
        {
            self.progress.targets.push(side.meant.clone());
        }
        if is_head {
            self.tail = Some(self.runs.len());
            self.runs.push(Run { line: statement.line, head: side, links: Vec::new(), is_aside: false });
        }
        Ok(())
    }

    /// Whether words such as "the rest cancels, leaving …" give the value of what the claim is about.
    fn is_total_in_words(&self, statement: &Statement, total: &Side) -> bool {
        let is_announced = statement.mood != Mood::Aim && cues::RESULT.is_in(&statement.before);
        let is_after_working = !self.is_induction && self.example.is_none() && self.has_working();
        let subject = self.task.subject();
        let equation = Chain::new(subject.clone(), Relation::Eq, total.meant.clone());
        (is_announced && is_after_working && self.sampler.agree(subject, &total.meant))
            && (self.is_summed(&equation) || self.known.follows_from_lines(&equation, &[]))
    }

    /// Whether this is the expression that the next line goes on from: the first on its line, or else the last.
    fn is_first_mention(&self) -> bool {
        let line = self.script.iter().enumerate().filter(|(_, it)| it.line == self.line());
        let mentions = line.filter(|(_, it)| matches!(it.says, Says::Mention(_))).collect_vec();
        let opener = mentions.first().filter(|(at, it)| it.before.is_empty() && self.script[at - 1].line < it.line);
        opener.or(mentions.last()).is_some_and(|(at, _)| *at == self.at)
    }

    pub(super) fn take_chain(&mut self, statement: &'a Statement, written: &Written) -> Result<(), String> {
        if written.rest.iter().any(|(_, side)| side.is_empty()) {
            return Err("a side is missing".into());
        }
        let is_reason = statement.mood == Mood::Reason
            || cues::USING.is_in(&statement.before)
            || statement.before.ends_with("where");
        let is_aside = (statement.is_aside || is_reason) && self.follows_chain();
        self.choose_focus(written);
        let mut rest = written.rest.as_slice();
        let mut heads = Vec::new();
        let at = if written.first.is_empty() {
            self.tail = self.resumed_run(written);
            let at = self.tail.ok_or("it goes on from a line that was not read")?;
            heads.push(self.runs[at].last().clone());
            at
        } else {
            let mut first = written.first.as_str();
            if let [(Sign::Plain(Relation::Eq), second), later @ ..] = rest
                && self.take_definition(statement, first, second)?
            {
                (first, rest) = (second, later);
            }
            heads = self.sides(first)?;
            let head = heads.first().cloned().ok_or("a side is missing")?;
            self.runs.push(Run { line: statement.line, head, links: Vec::new(), is_aside });
            self.tail = if is_aside { self.tail } else { Some(self.runs.len() - 1) };
            self.runs.len() - 1
        };
        for (sign, text) in rest {
            let (relation, modulus) = match sign {
                Sign::Plain(relation) => (*relation, None),
                Sign::Congruent(modulus) => (Relation::Eq, Some(self.notation.side(modulus)?)),
            };
            if let Some(left) = heads.first().filter(|_| relation == Relation::Eq && modulus.is_none()) {
                self.name_witness(statement, &left.written.clone(), &self.notation.side(text)?);
            }
            let rights = self.sides(text)?;
            heads.iter().chain(&rights).take(heads.len() + 1).for_each(|side| self.admit_index(&side.meant));
            let link =
                |right| Link { line: statement.line, relation, modulus: modulus.clone(), right, role: Role::Step };
            let ways =
                heads.into_iter().cartesian_product(rights).map(|(left, right)| (left, link(right))).collect_vec();
            let holding = ways
                .iter()
                .position(|(left, link)| ways.len() > 1 && self.known.failure(&link.statement(left)).is_none());
            let (left, mut link) = ways.into_iter().nth(holding.unwrap_or(0)).ok_or("a side is missing")?;
            if self.runs[at].links.is_empty() {
                self.runs[at].head = left.clone();
            }
            link.role = self.take_link(statement, at, &left, &link);
            heads = vec![link.right.clone()];
            self.runs[at].links.push(link);
            self.record_stretch(at);
        }
        Ok(())
    }

    /// Decides whether a chain is about the current example or about the general case.
    fn choose_focus(&mut self, written: &Written) {
        let sides = written.sides().filter_map(|side| self.notation.side(side).ok()).collect_vec();
        let is_general = |letter: &Name| match &self.task.letter {
            Some(own) if own == letter => {
                let is_beside_case = self.earlier_on_line().any(|it| matches!(it.says, Says::Case(..)));
                !is_beside_case
                    && (!self.is_induction || self.hypothesis.as_ref().is_some_and(|it| it.letter == *letter))
            }
            _ => {
                !self.task.claim.letters().contains(letter)
                    && letter.chars().all(char::is_lowercase)
                    && self.names.iter().all(|it| it.0 != *letter)
            }
        };
        if sides.iter().flat_map(Expr::letters).any(|letter| is_general(&letter)) {
            self.example = None;
        } else if !written.first.is_empty() {
            self.find_example(written);
        }
    }

    /// Remembers what a whole run says of its two ends.
    fn record_stretch(&mut self, at: usize) {
        let run = &self.runs[at];
        let whole = run.stretches().into_iter().take(run.links.len()).nth(run.links.len() - 1);
        let whole =
            whole.filter(|(from, ..)| std::ptr::eq(*from, &run.head) && run.links.len() > 1 && run.is_working());
        if let Some((from, relation, to)) = whole {
            let fact = Chain::new(from.meant.clone(), relation, to.meant.clone());
            self.known.facts.push(fact);
        }
    }

    /// Whether a link is a case that is assumed, written out again.
    pub(super) fn restates_hypothesis(&self, link: &Chain) -> bool {
        self.known.hypotheses.iter().any(|hypothesis| self.same_link(link, hypothesis, alike))
    }

    /// Whether a link is a link of the goal, copied out.
    pub(super) fn restates_goal(&self, link: &Chain) -> bool {
        links(&self.goal()).any(|goal| self.same_link(link, &goal, copies))
    }

    fn same_link(&self, link: &Chain, model: &Chain, same: fn(&Expr, &Expr, &Sampler) -> bool) -> bool {
        let (Some((left, relation, right)), Some(model)) = (link.as_link(), model.as_link()) else { return false };
        let is = |left, relation, right| {
            relation == model.1 && same(left, model.0, &self.sampler) && same(right, model.2, &self.sampler)
        };
        is(left, relation, right) || is(right, relation.mirrored(), left)
    }
}
