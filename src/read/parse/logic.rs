//! Connectives, `±`, and lists of solutions.

use std::collections::BTreeSet;

use super::matrices::entries;
use super::statements::without_infinite_ends;
use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Builtin, Symbol};
use crate::read::{Ambiguity, Hint, Result, Sign, Topic};
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Chain, Expr, Formula, Name, Node, Proposition, Relation};

const IFF: [&str; 4] = ["if and only if", "si et seulement si", "is equivalent to", "équivaut à"];
const IMPLIES: [&str; 7] = ["only if", "seulement si", "so", "hence", "therefore", "thus", "donc"];
const HAS_SOLUTIONS: [&str; 6] =
    ["has the solutions", "has the solution", "has solutions", "has solution", "a pour solutions", "a pour solution"];
const NO_SOLUTIONS: [&str; 9] = [
    "has no real solutions",
    "has no real solution",
    "has no solutions",
    "has no solution",
    "no real solutions",
    "no real solution",
    "no solutions",
    "no solution",
    "aucune solution",
];
const AND: [&str; 2] = ["and", "et"];
const EQUALS: Symbol = Symbol::Relation(Relation::Eq);

/// What a comma between two statements means.
#[derive(Clone, Copy)]
enum Commas<'a> {
    /// It ends the formula.
    End,
    /// "And", as between the equations of a system.
    System,
    /// "Or" between values of one of these unknowns, and "and" between values of two.
    Solutions(&'a BTreeSet<Name>),
}

/// `a = b`, entry by entry where `a` is a pair of unknowns such as `(x, y)`.
pub(super) fn equation(left: &Expr, right: &Expr) -> Formula {
    match (entries(left), entries(right)) {
        (Some(unknowns), Some(values))
            if unknowns.len() == values.len() && unknowns.iter().all(|it| it.as_letter().is_some()) =>
        {
            Formula::all(
                unknowns
                    .into_iter()
                    .zip(values)
                    .map(|(unknown, value)| Chain::new(unknown, Relation::Eq, value).into()),
            )
        }
        _ => Chain::new(left.clone(), Relation::Eq, right.clone()).into(),
    }
}

/// The letter that the last part of a formula gives a value to.
fn last_unknown(formula: &Formula) -> Option<Expr> {
    let chain = *formula.chains().last()?;
    (chain.first.as_letter().is_some() && chain.rest.first()?.0 == Relation::Eq).then(|| chain.first.clone())
}

impl Parser<'_> {
    /// Clauses, and the implications between them. A row of them states each step.
    pub(super) fn formula(&mut self) -> Result<Formula> {
        let is_system = self
            .level(self.at)
            .take(LOOKAHEAD)
            .take_while(|at| !self.sees_introducer(*at) || self.sees_implication(*at))
            .any(|at| self.sees_implication(at));
        let mut left = self.clause(if is_system { Commas::System } else { Commas::End }, None)?;
        let mut steps = Vec::new();
        loop {
            let before = self.at;
            self.eat(&Symbol::Comma);
            if self.eat_phrase(&NO_SOLUTIONS) {
                steps.push(left.clone().iff(Formula::FALSE));
                break;
            }
            let is_equivalence = self.eat(&Symbol::Iff) || self.eat_phrase(&IFF) || self.eat_phrase(&HAS_SOLUTIONS);
            if !(is_equivalence || self.eat(&Symbol::Implies) || self.eat(&Symbol::Arrow) || self.eat_phrase(&IMPLIES))
            {
                self.at = before;
                break;
            }
            let right = self.conclusion(&left)?;
            self.lists_solutions |= is_equivalence;
            steps.push(self.implication(left, right.clone()));
            left = right;
        }
        Ok(if steps.is_empty() { left } else { Formula::all(steps) })
    }

    /// The step to the conclusion just read. One that names the solutions goes both ways, or any value could be added.
    pub(super) fn implication(&mut self, premise: Formula, conclusion: Formula) -> Formula {
        if std::mem::take(&mut self.lists_solutions) { premise.iff(conclusion) } else { premise.implies(conclusion) }
    }

    pub(super) fn sees_implication(&self, at: usize) -> bool {
        let is_phrase = |phrases: &[&str]| self.phrase_at(at, phrases).is_some();
        matches!(self.symbol(at), Symbol::Implies | Symbol::Iff)
            || (self.written(at).starts_with(char::is_alphabetic)
                && [&IFF[..], &IMPLIES, &HAS_SOLUTIONS, &NO_SOLUTIONS].into_iter().any(is_phrase))
    }

    /// The premise of "if …, then".
    pub(super) fn premise(&mut self) -> Result<Formula> {
        self.clause(Commas::System, None)
    }

    /// What follows from a premise. A new integer in it, as in `x = kπ`, means "for some k".
    pub(super) fn conclusion(&mut self, premise: &Formula) -> Result<Formula> {
        let (start, unknowns) = (self.at, premise.sides().flat_map(Expr::letters).collect::<BTreeSet<_>>());
        let conclusion = self.clause(Commas::Solutions(&unknowns), None)?;
        let is_new = |letter: &Name| {
            matches!(&**letter, "j" | "k" | "l" | "m" | "n" | "p" | "q")
                && !unknowns.contains(letter)
                && !self.is_value(letter)
        };
        let witnesses = conclusion.chains().into_iter().flat_map(Chain::links).filter(|link| link.1 == Relation::Eq);
        let witnesses = witnesses.flat_map(|(left, _, right)| &right.letters() - &left.letters()).filter(is_new);
        let witnesses = Vec::from_iter(witnesses.collect::<BTreeSet<_>>());
        match &witnesses[..] {
            [] => {}
            [letter] if self.witness.is_none() => self.witness = Some((letter.clone(), start)),
            _ => return Err(Topic::Quantifiers.at(self.since(start))),
        }
        Ok(conclusion)
    }

    /// An answer to an equation, with nothing round it.
    pub(in crate::read) fn solutions_alone(&mut self, unknowns: &[Name]) -> Result<Formula> {
        self.is_lone_side = true;
        let subject = match unknowns {
            [only] => only.into(),
            _ => Expr::new(Node::Matrix(unknowns.iter().map(|unknown| vec![unknown.into()]).collect())),
        };
        if self.written(self.at) == "S" && *self.ahead(1) == EQUALS && !unknowns.iter().any(|name| &**name == "S") {
            self.at += 2;
            return self.members(&subject);
        }
        if self.eat_phrase(&["all real numbers", "all reals", "tous les réels"]) {
            return Ok(Formula::TRUE);
        }
        let inside = self.inside(self.at);
        let is_set = match self.peek() {
            Symbol::Open(Bracket::Round | Bracket::Square) => {
                unknowns.len() == 1 && (inside.has_comma || inside.has_semicolon || inside.close.is_none())
            }
            Symbol::Open(Bracket::Curly | Bracket::Group) => !inside.has_statement || self.sees_set_builder(),
            symbol => matches!(symbol, Symbol::Close(Bracket::Square) | Symbol::EmptySet | Symbol::Set(_)),
        };
        if is_set {
            self.members(&subject)
        } else {
            self.clause(Commas::Solutions(&unknowns.iter().cloned().collect()), Some(subject))
        }
    }

    /// Alternatives. A value with no relation, as the 3 of `x = 2 or 3`, is one more of the last unknown.
    fn clause(&mut self, commas: Commas, mut subject: Option<Expr>) -> Result<Formula> {
        let mut alternatives = Vec::new();
        loop {
            let alternative = self.conjunction(commas, subject.as_ref(), &mut alternatives)?;
            subject = subject.filter(|given| given.as_letter().is_none()).or_else(|| last_unknown(&alternative));
            alternatives.push(alternative);
            let before = self.at;
            let has_comma = self.eat(&Symbol::Comma) || self.eat(&Symbol::Semicolon) || self.eat(&Symbol::Gap);
            let is_listed = has_comma && matches!(commas, Commas::Solutions(_)) && subject.is_some() && {
                self.sees_value() || self.assigned_unknown(commas).is_some()
            };
            if !self.eat(&Symbol::Or) && !is_listed {
                self.at = before;
                return Ok(Formula::any(alternatives));
            }
        }
    }

    fn conjunction(
        &mut self,
        commas: Commas,
        subject: Option<&Expr>,
        alternatives: &mut Vec<Formula>,
    ) -> Result<Formula> {
        let (start, mut parts) = (self.at, vec![self.listed_part(commas, subject)?]);
        let mut assigned: BTreeSet<Expr> = last_unknown(&parts[0]).into_iter().collect();
        loop {
            let before = self.at;
            let has_comma = self.eat(&Symbol::Comma)
                || self.eat(&Symbol::Gap)
                || (matches!(commas, Commas::Solutions(_)) && self.eat(&Symbol::Semicolon));
            let has_word = self.eat(&Symbol::And) || self.eat_phrase(&AND);
            let unknown = self.assigned_unknown(commas);
            let is_repeated = unknown.as_ref().is_some_and(|unknown| assigned.contains(unknown));
            let is_listed = match commas {
                Commas::End => false,
                Commas::System => {
                    *self.peek() != Symbol::Or && !self.sees_implication(self.at) && *self.peek() != Symbol::End
                }
                Commas::Solutions(_) => unknown.is_some() && !is_repeated,
            };
            if !(has_word || has_comma && is_listed) {
                self.at = before;
                // The two values of a lone `x = ±1` are alternatives among the others.
                if let [Formula::Or(values)] = &mut parts[..]
                    && *self.symbol(start) != Symbol::Open(Bracket::Round)
                    && let Some(last) = values.pop()
                {
                    alternatives.append(values);
                    return Ok(last);
                }
                return Ok(Formula::all(parts));
            }
            // "The solutions are x = 1 and x = 2" lists alternatives.
            let is_value = matches!(commas, Commas::Solutions(_)) && self.sees_value();
            let last = parts.last().and_then(last_unknown);
            if is_value || (is_repeated && self.is_lone_side != self.takes_other(Ambiguity::Solutions, start)) {
                alternatives.push(Formula::all(parts.drain(..)));
                assigned.clear();
                self.lists_solutions |= has_word;
            }
            parts.push(self.listed_part(commas, last.as_ref().filter(|_| is_value))?);
            assigned.extend(parts.last().and_then(last_unknown));
        }
    }

    /// The unknown of an `x = …` that comes next in a list of solutions.
    fn assigned_unknown(&self, commas: Commas) -> Option<Expr> {
        let Commas::Solutions(unknowns) = commas else { return None };
        let plain =
            self.name_at(self.at).filter(|name| unknowns.contains(*name) && *self.ahead(1) == EQUALS).map(Expr::from);
        plain.or_else(|| self.numbered_root(commas).map(|(unknown, _)| unknown))
    }

    /// The unknown of an `x_1 =` or `x_{1,2} =` that comes next, and the place of its `=`.
    fn numbered_root(&self, commas: Commas) -> Option<(Expr, usize)> {
        let Commas::Solutions(unknowns) = commas else { return None };
        let name = self.name_at(self.at)?;
        let (unknown, sign) = match self.ahead(1) {
            Symbol::Underscore => (&**name, self.past(self.at + 2)),
            _ => (name.trim_end_matches(|last: char| last.is_ascii_digit()), self.at + 1),
        };
        let is_own_unknown = unknowns.contains(name) && sign == self.at + 1
            || self.numbered_at(self.at).is_some_and(|(name, _)| unknowns.contains(&name));
        let is_numbered = (self.at + 1..sign).all(|at| self.name_at(at).is_none());
        (unknowns.contains(unknown) && !is_own_unknown && is_numbered && *self.symbol(sign) == EQUALS)
            .then(|| (Expr::letter(unknown), sign))
    }

    /// A part, in which a numbered root stands for its unknown.
    fn listed_part(&mut self, commas: Commas, subject: Option<&Expr>) -> Result<Formula> {
        let Some((unknown, sign)) = self.numbered_root(commas) else { return self.part(subject) };
        self.at = sign + 1;
        let values = self.part(Some(&unknown))?;
        // Of `x_1 = (1 + 3)/2 = 2` all is kept.
        Ok(values.map_chains(&mut |chain| match chain.first == unknown {
            true => chain.clone(),
            false => Chain {
                first: unknown.clone(),
                rest: [vec![(Relation::Eq, chain.first.clone())], chain.rest.clone()].concat(),
            },
        }))
    }

    /// Whether a value with no relation comes next, and ends an item of a list.
    fn sees_value(&self) -> bool {
        let end = self.level(self.at).take(LOOKAHEAD).find(|at| self.symbol(*at).ends_side());
        let is_letter = self.name_at(self.at).is_some() && end == Some(self.at + 1);
        let starts =
            self.peek().starts_operand() || matches!(self.peek(), Symbol::Minus | Symbol::Plus | Symbol::PlusMinus(_));
        starts
            && !is_letter
            && !self.inside(self.at).has_statement
            && end.is_none_or(|end| {
                matches!(self.symbol(end), Symbol::Comma | Symbol::Semicolon | Symbol::Or)
                    || self.sees_introducer(end)
                    || self.phrase_at(end, &AND).is_some()
            })
    }

    fn part(&mut self, subject: Option<&Expr>) -> Result<Formula> {
        if self.eat_phrase(&["true", "vrai"]) {
            return Ok(Formula::TRUE);
        }
        if self.eat_phrase(&["false", "faux", "pas de solution"]) || self.eat_phrase(&NO_SOLUTIONS) {
            return Ok(Formula::FALSE);
        }
        let after = self.symbol(self.past(self.at));
        let is_alone = (after.ends_side() && !after.is_relation()) || matches!(after, Symbol::Close(_));
        let holds_statement = self.inside(self.at).has_statement && is_alone;
        match self.peek() {
            Symbol::Open(Bracket::Cases) if holds_statement && self.sees_system() => {
                self.nested(|parser| parser.bracketed(Self::system))
            }
            Symbol::Open(Bracket::Round | Bracket::Group) if holds_statement => {
                self.nested(|parser| parser.bracketed(Self::formula))
            }
            Symbol::Letter(_) if subject.is_none() && *self.ahead(1) == Symbol::Comma && self.usage.has_connective => {
                self.for_each_letter()
            }
            _ => self.under_both_signs(subject),
        }
    }

    /// `x, y > 0`
    fn for_each_letter(&mut self) -> Result<Formula> {
        let mut others = Vec::new();
        while self.name_at(self.at).is_some() && *self.ahead(1) == Symbol::Comma {
            others.push(self.single()?);
            self.at += 1;
        }
        let (start, last) = (self.at, self.name_at(self.at).filter(|_| self.ahead(1).is_relation()).cloned());
        let last = last.ok_or_else(|| self.expected("a letter and a relation"))?;
        let stated = self.under_both_signs(None)?;
        if stated.sides().any(|side| side.mentions(&last) && side.as_letter().is_none())
            || self.count_double_signs(start..self.at) > 0
        {
            return Err(self.ambiguous(start, Hint::EachSolution));
        }
        let of = |other: &Expr| stated.map(|side| side.substitute(&last, other));
        Ok(Formula::all(others.iter().map(of).chain([stated.clone()])))
    }

    /// Whether the first row under the brace that comes next is a relation, and no value with its condition.
    fn sees_system(&self) -> bool {
        let mut row =
            self.level(self.at + 1).map(|at| self.symbol(at)).skip_while(|symbol| **symbol == Symbol::NextCell);
        row.find(|symbol| symbol.ends_side()).is_some_and(Symbol::is_relation)
    }

    /// The rows of a system under a brace.
    fn system(&mut self) -> Result<Formula> {
        let mut rows = Vec::new();
        while !matches!(self.peek(), Symbol::Close(_) | Symbol::End) {
            self.skip_cell_marks();
            rows.push(self.in_row(Self::premise)?);
        }
        Ok(Formula::all(rows))
    }

    pub(super) fn count_double_signs(&self, places: std::ops::Range<usize>) -> usize {
        self.tokens
            .get(places)
            .unwrap_or_default()
            .iter()
            .filter(|token| matches!(token.symbol, Symbol::PlusMinus(_)))
            .count()
    }

    /// Reads the same tokens with the upper signs of `±` and `∓`, and with the lower ones if there are any.
    pub(super) fn with_each_sign<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<(T, Option<T>)> {
        let (start, outer) = (self.at, self.sign);
        if outer.is_some() {
            return Ok((read(self)?, None));
        }
        self.sign = Some(Sign::Upper);
        let both = read(self).and_then(|upper| {
            if self.count_double_signs(start..self.at) == 0 {
                return Ok((upper, None));
            }
            (self.at, self.sign) = (start, Some(Sign::Lower));
            Ok((upper, Some(read(self)?)))
        });
        self.sign = outer;
        both
    }

    /// A statement with `±` in it. With one side signed, as in `x = ±2`, either sign will do. With several, as in
    /// `sin(a ± b) = sin a cos b ± cos a sin b`, it holds for both.
    fn under_both_signs(&mut self, subject: Option<&Expr>) -> Result<Formula> {
        let start = self.at;
        let (upper, lower) = self.with_each_sign(|parser| parser.relation(subject))?;
        let Some(lower) = lower.filter(|lower| *lower != upper) else { return Ok(upper) };
        let (Some(one), Some(other)) = (upper.as_chain(), lower.as_chain()) else {
            let is_one_sign = self.count_double_signs(start..self.at) == 1;
            return if is_one_sign {
                Ok(Formula::any([upper, lower]))
            } else {
                Err(self.ambiguous(start, Hint::EachSolution))
            };
        };
        let signed = one.sides().zip(other.sides()).filter(|(upper, lower)| upper != lower).count();
        if signed == 1 && self.count_double_signs(start..self.at) > 1 && one.first.as_letter().is_some() {
            return Err(self.ambiguous(start, Hint::EachSolution));
        }
        // `√9 = ±3` says that both are its values.
        let is_constant = one.sides().all(|side| side.is_closed());
        if signed == one.rest.len() + 1 || is_constant || one.links().all(|(_, relation, _)| relation == Relation::Ne) {
            let is_numeric = one.rest.len() == 1 && signed == 2 && one.sides().all(|side| side.is_closed());
            if is_numeric && self.takes_other(Ambiguity::Solutions, start) {
                let crossed =
                    |left: &Chain, right: &Chain| Chain { first: left.first.clone(), rest: right.rest.clone() }.into();
                return Ok(Formula::all([crossed(one, other), crossed(other, one)]));
            }
            return Ok(Formula::all([upper, lower]));
        }
        Ok(Formula::any([upper, lower]))
    }

    fn relation(&mut self, subject: Option<&Expr>) -> Result<Formula> {
        self.sides.clear();
        if let Symbol::Builtin(Builtin::Compare(relation)) = *self.peek() {
            return self.comparison(relation).map(Formula::from);
        }
        let start = self.at;
        let first = self.side()?;
        if self.eat(&Symbol::In) || self.eat_phrase(&["is in", "in"]) {
            return self.members(&first);
        }
        if self.eat(&Symbol::NotIn) {
            return self.non_members(&first);
        }
        if self.sees_arrow(self.at) {
            return self.tends(&first).map(Formula::from);
        }
        let chain = self.chain_from(first, start)?;
        let chain = match subject {
            Some(subject) if chain.rest.is_empty() => return Ok(equation(subject, &chain.first)),
            _ => self.statement(chain, start)?,
        };
        if let Symbol::Rounded(precision) = *self.peek() {
            return self.rounded(chain, precision);
        }
        if chain.sides().any(is_infinite) {
            return self.with_infinity(chain, start);
        }
        Ok(match chain.as_link() {
            Some((left, Relation::Eq, right)) if self.usage.has_connective || self.is_lone_side => {
                equation(left, right)
            }
            _ => chain.into(),
        })
    }

    /// Infinity is the value of a limit, or else says nothing at the end of an inequality: `-∞ < x < 3`.
    fn with_infinity(&self, chain: Chain, start: usize) -> Result<Formula> {
        let is_limit = |part: &Expr| match part.node() {
            Node::Fold(fold) => fold.is_infinite(),
            node => matches!(node, Node::Limit(_) | Node::Integral(_)),
        };
        if chain.sides().flat_map(Expr::walk).any(is_limit)
            && chain.links().all(|(_, relation, _)| relation == Relation::Eq)
        {
            return Ok(chain.into());
        }
        match without_infinite_ends(chain.clone()).filter(|_| !chain.sides().flat_map(Expr::walk).any(is_limit)) {
            Some(finite) if finite.rest.is_empty() => Ok(Formula::TRUE),
            Some(finite) => Ok(finite.into()),
            None => Err(Topic::Infinity.at(self.since(start))),
        }
    }
}
