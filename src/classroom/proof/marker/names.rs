//! The letters that a proof brings in: a name for the sum, a function, a quotient, an index.

use itertools::Itertools;

use super::Marker;
use super::working::Side;
use crate::classroom::proof::cues;
use crate::classroom::proof::finding::Kind;
use crate::classroom::proof::form::{degree, has_fold};
use crate::classroom::proof::script::{Mood, Says, Sign, Statement, Written};
use crate::output::render::prose;
use crate::trusted::expr::{Chain, Definition, Expr, Name, Node, Relation};

const INDEX_LETTERS: [&str; 6] = ["r", "k", "i", "j", "p", "m"];

impl<'a> Marker<'a> {
    pub(super) fn is_new(&self, letter: &Name) -> bool {
        !self.letters.contains(letter)
            && !matches!(&**letter, "LHS" | "RHS")
            && self.names.iter().all(|(name, _)| name != letter)
    }

    fn new_letters(&self, left: &Expr, right: &Expr) -> Vec<Name> {
        (&left.letters() | &right.letters()).into_iter().filter(|letter| self.is_new(letter)).collect_vec()
    }

    pub(super) fn name(&mut self, name: &Name, meaning: &Expr) {
        let meaning = meaning.substitute_all(&self.names);
        self.notation.forget_function(name);
        self.names.retain(|(old, _)| old != name);
        self.names.push((name.clone(), meaning));
    }

    /// In "suppose `S_k = …`", a function that no formula has defined is the sum of the question.
    pub(super) fn name_assumed_sum(&mut self, statement: &Statement) {
        let sum = &self.task.claim.statement.first;
        if self.is_induction
            && statement.mood == Mood::Assume
            && has_fold(sum)
            && let (Ok(chain), Some(letter)) = (self.notation.chain(&statement.says), &self.task.letter)
            && let Node::Apply(name, _) = chain.first.node()
            && !self.known.defines(name)
        {
            self.notation.define(Definition { name: name.clone(), patterns: vec![letter.into()], body: sum.clone() });
        }
    }

    /// Takes `S = …` or `f(n) = …` if it gives a new name its meaning, and says whether it does.
    pub(super) fn take_definition(&mut self, statement: &'a Statement, head: &str, body: &str) -> Result<bool, String> {
        let (head, body) = (self.notation.side(head)?, self.notation.side(body)?);
        let sum = Some(&self.task.claim.statement.first).filter(|side| has_fold(side)).cloned();
        let is_announced = cues::DEFINE.is_in(&statement.before);
        // A name for the sum may be given in words alone, and then its first equation is a step.
        let is_the_sum = |name: &str| name == "S" && sum.is_some() && !is_announced;
        if let Node::Apply(name, arguments) = head.node()
            && !self.known.defines(name)
            && let ([argument], Some(letter)) = (arguments.as_slice(), &self.task.letter)
        {
            let is_in_its_letter =
                body.letters().iter().all(|letter| argument.mentions(letter) || !self.is_new(letter));
            let is_definition = argument.as_letter().is_some()
                && !is_the_sum(name)
                && is_in_its_letter
                && (self.hypothesis.is_none() || is_announced);
            let (pattern, body) =
                if is_definition { (argument.clone(), &body) } else { (letter.into(), self.task.subject()) };
            let body = body.substitute_all(&self.names);
            self.notation.define(Definition { name: name.clone(), patterns: vec![pattern], body });
            return Ok(is_definition);
        }
        if let Some(sum) = sum.as_ref().filter(|_| [&head, &body].iter().any(|side| side.mentions("S")))
            && self.is_new(&"S".into())
            && (is_the_sum("S") || head.as_letter().is_none())
        {
            self.name(&"S".into(), sum);
            return Ok(false);
        }
        match head.as_letter() {
            Some(name) if self.is_new(name) && body.letters().iter().all(|letter| !self.is_new(letter)) => {
                self.name(name, &body);
                if self.is_whole(&body) {
                    self.known.integers.insert(name.clone());
                }
                Ok(true)
            }
            _ => {
                self.name_witness(statement, &head, &body);
                Ok(false)
            }
        }
    }

    /// Gives a new letter of an equation the meaning that the equation forces, as for the `m` of `5^k - 1 = 4m`.
    pub(super) fn name_witness(&mut self, statement: &'a Statement, left: &Expr, right: &Expr) {
        self.forget_witness_of_last_case(left, right);
        for letter in self.new_letters(left, right) {
            if let Some(value) = self.value_given_later(&letter) {
                self.name(&letter, &value);
                if self.is_whole(&value) {
                    self.known.integers.insert(letter);
                }
            }
        }
        let new = self.new_letters(left, right);
        let [letter] = new.as_slice() else { return };
        let (other, own) = if right.mentions(letter) { (left, right) } else { (right, left) };
        if other.mentions(letter)
            || degree(own).is_none() && own.terms().iter().any(|term| term.mentions(letter) && degree(term).is_none())
        {
            return;
        }
        let at = |value: i64| own.substitute(letter, &Expr::int(value)).substitute_all(&self.names);
        let slope = (at(1) - at(0), at(2) - at(1));
        let divisor =
            self.task.claim.statement.as_link().filter(|link| link.1 == Relation::Divides).map(|link| link.0.clone());
        let number =
            self.sampler.constant(&slope.0).filter(|factor| !factor.is_zero()).map(|factor| Expr::number(&factor));
        let factor = number.or(divisor.filter(|divisor| self.sampler.agree(divisor, &slope.0)));
        let Some(factor) = factor.filter(|_| self.sampler.agree(&slope.0, &slope.1)) else { return };
        let Some(other) = self.meaning(other) else { return };
        let multiple = match self.sampler.constant(&at(0)) {
            Some(rest) if rest.is_zero() => other,
            Some(rest) => other - Expr::number(&rest),
            None => other - at(0),
        };
        self.name(letter, &(&multiple / &factor));
        self.take_witness(statement, letter, &Chain::new(factor, Relation::Divides, multiple));
    }

    /// What an expression stands for, with `LHS` and the names written out.
    fn meaning(&self, written: &Expr) -> Option<Expr> {
        match written.as_letter().filter(|letter| matches!(&***letter, "LHS" | "RHS")) {
            Some(label) => self.sides(label).ok()?.into_iter().next().map(|side| side.meant),
            None => Some(written.substitute_all(&self.names)),
        }
    }

    /// The value in "where `p = 5m + 1`", or in the `A = 1` that settles a partial fraction.
    fn value_given_later(&self, letter: &Name) -> Option<Expr> {
        let reach = if letter.chars().all(char::is_uppercase) { 6 } else { 0 };
        let later = self.script[self.at + 1..].iter().take_while(|it| it.line <= self.line() + reach);
        later.into_iter().find_map(|statement| {
            let text = match &statement.says {
                Says::Chain(written)
                    if *written.first == **letter
                        && matches!(written.rest.as_slice(), [(Sign::Plain(Relation::Eq), _), ..]) =>
                {
                    &written.rest[0].1
                }
                Says::Case(Some(named), value) if **named == **letter && !INDEX_LETTERS.contains(&&**letter) => value,
                _ => return None,
            };
            let is_near = |value: &Expr| statement.line == self.line() || value.letters().is_empty();
            self.notation
                .side(text)
                .ok()
                .filter(|value| value.letters().iter().all(|letter| !self.is_new(letter)))
                .filter(is_near)
        })
    }

    /// Lets a free `r` range over the indices of the sum.
    pub(super) fn admit_index(&mut self, side: &Expr) {
        let Some(low) = self.notation.sum.as_ref().map(|sum| sum.low.as_i64().unwrap_or(1)) else { return };
        for letter in side.letters() {
            if self.is_new(&letter) && INDEX_LETTERS.contains(&&*letter) {
                self.known.range(&letter, low);
                self.letters.insert(letter);
            }
        }
    }

    /// Takes `d = 3` or `r = 1`, for a letter that is not the one that the claim counts with.
    pub(super) fn take_value(&mut self, statement: &'a Statement, letter: &Name, value: &Expr) -> Result<(), String> {
        let is_index = INDEX_LETTERS.contains(&&**letter) && !self.task.claim.letters().contains(letter);
        let is_of_progression =
            self.sentence().any(|it| matches!(&it.says, Says::Case(Some(named), _) if named == "a"));
        let chain = Chain::new(letter.into(), Relation::Eq, value.clone());
        if is_index && !is_of_progression || self.letters.contains(letter) && statement.before.ends_with("put") {
            return Ok(());
        }
        if self.is_new(letter) {
            self.name(letter, value);
        } else if !self.take_supposition(statement, &chain) {
            let rest = vec![(Sign::Plain(Relation::Eq), value.to_string())];
            return self.take_chain(statement, &Written { first: letter.to_string(), rest });
        }
        Ok(())
    }

    /// Checks `r = 2: 1/2 - 1/3`, a row of a sum that is set out to telescope.
    pub(super) fn check_row_of_sum(&mut self, row: &Side) {
        let (Some(sum), Some(label)) = (&self.notation.sum, self.script[..self.at].last()) else { return };
        let Says::Case(Some(index), value) = &label.says else { return };
        let is_row = label.line == self.line() && self.script[self.at].before.is_empty() && label.mood != Mood::Assume;
        let is_index =
            INDEX_LETTERS.contains(&&**index) && !self.task.claim.letters().contains(&**index) && !self.is_induction;
        let Some(term) = self.notation.side(value).ok().filter(|_| is_row && is_index).map(|value| sum.term(&value))
        else {
            return;
        };
        // The rows may be those of a multiple of the sum, so only a row that is unlike the others is in doubt.
        let ratio = self.sampler.ratio(&row.meant, &term);
        let first = self.progress.row_ratio.get_or_insert_with(|| ratio.clone()).clone();
        if ratio.is_none() || first != ratio {
            let is_plain_slip =
                first.is_some_and(|ratio| ratio.is_one()) && row.meant.letters().is_subset(&self.letters);
            let kind = if is_plain_slip { Kind::FalseLine } else { Kind::Unclear };
            self.note(kind, prose!["This row is not equal to its term of the sum, ", term, "."]);
        }
    }
}
