//! Sets of numbers: intervals, lists, `ℕ` and its kin, in a condition or in a formula.

use super::Parser;
use super::logic::equation;
use crate::read::kinds::looks_complex;
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, Result, Topic};
use crate::terms::links::opposite;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Kind, Relation};

/// One thing that a word or a set says of a letter.
#[derive(Clone)]
pub(super) enum Trait {
    Is(Kind),
    /// An integer by a word that says more, so that `n integer` need not be printed.
    Whole,
    /// Real by an interval or by the word "number", unless the mathematics needs an integer.
    Continuous,
    Compared(Relation, Expr),
}

pub(super) fn compared(relation: Relation, value: i64) -> Trait {
    Trait::Compared(relation, Expr::int(value))
}

/// The opposite of a formula of single relations.
fn negated(formula: &Formula) -> Option<Formula> {
    let all = |parts: &[Formula]| parts.iter().map(negated).collect::<Option<Vec<_>>>();
    match formula {
        Formula::And(parts) => all(parts).map(Formula::any),
        Formula::Or(parts) => all(parts).map(Formula::all),
        Formula::Implies(..) | Formula::Iff(..) => None,
        Formula::Chain(chain) => {
            let negated = |(left, relation, right): (&Expr, Relation, &Expr)| {
                Some(Chain::new(left.clone(), opposite(relation)?, right.clone()).into())
            };
            chain.links().map(negated).collect::<Option<Vec<_>>>().map(Formula::any)
        }
    }
}

/// The conjunction of the parts, less those that are `true`.
fn intersection(parts: Vec<Formula>) -> Formula {
    Formula::all(parts.into_iter().flat_map(|part| if let Formula::And(inner) = part { inner } else { vec![part] }))
}

impl Parser<'_> {
    /// The formula which says that the subject is in the set that comes next.
    pub(super) fn members(&mut self, subject: &Expr) -> Result<Formula> {
        let mut union = Vec::new();
        loop {
            let mut parts = vec![self.simple_set(subject)?];
            loop {
                if self.eat(&Symbol::Intersection) {
                    parts.push(self.simple_set(subject)?);
                } else if self.eat(&Symbol::Without) || self.eat(&Symbol::Minus) {
                    let start = self.at;
                    parts.push(negated(&self.simple_set(subject)?).ok_or_else(|| Topic::Sets.at(self.since(start)))?);
                } else {
                    break;
                }
            }
            match intersection(parts) {
                Formula::Or(values) => union.extend(values),
                part => union.push(part),
            }
            let is_typed_union = matches!(self.written(self.at), "U" | "u")
                && matches!(self.ahead(1), Symbol::Open(_) | Symbol::Close(Bracket::Square));
            if *self.peek() != Symbol::Union && !is_typed_union {
                return Ok(Formula::any(union));
            }
            self.at += 1;
        }
    }

    pub(super) fn non_members(&mut self, subject: &Expr) -> Result<Formula> {
        let start = self.at;
        negated(&self.members(subject)?).ok_or_else(|| Topic::Sets.at(self.since(start)))
    }

    fn simple_set(&mut self, subject: &Expr) -> Result<Formula> {
        let start = self.at;
        if self.eat(&Symbol::EmptySet) {
            return Ok(Formula::FALSE);
        }
        if matches!(self.peek(), Symbol::Open(Bracket::Curly | Bracket::Group)) {
            let has_dots = self.level(start + 1).any(|at| matches!(self.symbol(at), Symbol::Dots | Symbol::Range));
            if self.sees_set_builder() {
                return self.nested(|parser| parser.bracketed(|parser| parser.built_set(subject)));
            } else if !has_dots {
                return self.bracketed(|parser| parser.listed_set(subject));
            }
        }
        let stated = |one: Trait| match one {
            Trait::Continuous | Trait::Is(Kind::Real) => None,
            Trait::Is(_) => Some(None),
            Trait::Whole => {
                Some(Some(Chain::new(Expr::call(Function::Floor, [subject.clone()]), Relation::Eq, subject.clone())))
            }
            Trait::Compared(relation, bound) => Some(Some(Chain::new(subject.clone(), relation, bound))),
        };
        let traits = self.named_set()?;
        // A value that is said to be real is perhaps complex, and then that is the claim.
        let is_about_reals = traits.iter().any(|one| matches!(one, Trait::Is(Kind::Real))) && looks_complex(subject);
        let chains: Option<Vec<Chain>> = traits.into_iter().filter_map(stated).collect();
        let mut chains = chains.ok_or_else(|| Topic::Sets.at(self.since(start)))?;
        chains.extend(
            is_about_reals.then(|| Chain::new(Expr::call(Function::Im, [subject.clone()]), Relation::Eq, Expr::int(0))),
        );
        if let [lower, upper] = &chains[..]
            && let (Some((_, from @ (Relation::Gt | Relation::Ge), low)), Some((_, to, high))) =
                (lower.as_link(), upper.as_link())
            && !is_about_reals
        {
            return Ok(Chain {
                first: low.clone(),
                rest: vec![(from.mirrored(), subject.clone()), (to, high.clone())],
            }
            .into());
        }
        Ok(Formula::all(chains.into_iter().map(Formula::from)))
    }

    /// The inside of `{-1, 2}`.
    fn listed_set(&mut self, subject: &Expr) -> Result<Formula> {
        let mut values = Vec::new();
        while !matches!(self.peek(), Symbol::Close(_)) {
            let outer = self.sign.take();
            let both = self.with_each_sign(Self::expression);
            self.sign = outer;
            let (upper, lower) = both?;
            values.extend([upper].iter().chain(&lower).map(|value| equation(subject, value)));
            if !self.eat(&Symbol::Comma) && !self.eat(&Symbol::Semicolon) {
                break;
            }
        }
        Ok(Formula::any(values))
    }

    /// Whether `{x | …}` or `{x ∈ ℝ : …}` comes next.
    pub(super) fn sees_set_builder(&self) -> bool {
        self.name_at(self.at + 1).is_some() && matches!(self.ahead(2), Symbol::Bar | Symbol::Colon | Symbol::In)
    }

    fn built_set(&mut self, subject: &Expr) -> Result<Formula> {
        let letter = self.name()?;
        let mut parts = Vec::new();
        if self.eat(&Symbol::In) {
            parts.push(self.simple_set(&(&letter).into())?);
        }
        if !self.eat(&Symbol::Bar) {
            self.expect(&Symbol::Colon, "`|` and the condition")?;
        }
        parts.push(self.premise()?);
        Ok(intersection(parts).map(|side| side.substitute(&letter, subject)))
    }

    /// What follows a letter in `n = 0, 1, 2, ...`, `k = 1..n` or `n from 1 to 10`.
    pub(super) fn listed_values(&mut self) -> Result<Vec<Trait>> {
        let is_part = |at: &usize| !self.symbol(*at).is_relation() && *self.symbol(*at) != Symbol::Word;
        let ends_list = |at: usize| {
            *self.symbol(at) == Symbol::Range
                || (*self.symbol(at) == Symbol::Dots
                    && !matches!(self.symbol(at - 1), Symbol::Plus | Symbol::Minus | Symbol::Times))
        };
        let is_list = *self.peek() == Symbol::Relation(Relation::Eq)
            && (self.level(self.at + 1).take_while(is_part).any(ends_list)
                || self.phrase_at(self.at + 2, &["to"]).is_some());
        if !is_list && !self.sees(&["from"]) {
            return Ok(Vec::new());
        }
        self.at += 1;
        self.run_of_integers()
    }

    /// `1, 2, ..., n`, `0, 1, 2, ...`, `1..n` or `1 to n`.
    fn run_of_integers(&mut self) -> Result<Vec<Trait>> {
        let start = self.at;
        let low = self.bound_before_dots()?;
        let mut written = 1;
        while self.eat(&Symbol::Comma) && *self.peek() != Symbol::Dots {
            if self.bound_before_dots()? != low.plus(written) {
                return Err(Topic::Sets.at(self.since(start)));
            }
            written += 1;
        }
        let mut traits = vec![Trait::Whole, Trait::Compared(Relation::Ge, low.clone())];
        if self.eat(&Symbol::Dots) || self.eat(&Symbol::Range) || self.eat_phrase(&["to"]) {
            let is_condition = self
                .level(self.at)
                .skip(1)
                .take_while(|at| !matches!(self.symbol(*at), Symbol::Comma | Symbol::Word))
                .any(|at| self.symbol(at).is_relation());
            if !is_condition && *self.peek() == Symbol::Comma && self.ahead(1).starts_operand() {
                self.at += 1;
            }
            if !self.eat(&Symbol::Infinity) && self.starts_factor() {
                traits.push(Trait::Compared(Relation::Le, self.expression()?));
            }
        } else {
            traits.push(Trait::Compared(Relation::Le, low.plus(written - 1)));
        }
        Ok(traits)
    }

    fn named_set(&mut self) -> Result<Vec<Trait>> {
        match (self.peek().clone(), self.written(self.at)) {
            (Symbol::Set('N'), _) | (_, "N") => self.number_set('N'),
            (Symbol::Set('Z'), _) | (_, "Z") => self.number_set('Z'),
            (Symbol::Set('R'), _) | (_, "R") => self.number_set('R'),
            (Symbol::Set('C'), _) | (_, "C") => self.number_set('C'),
            (Symbol::Open(Bracket::Curly | Bracket::Group), _) => self.bracketed(Self::run_of_integers),
            (Symbol::Open(_) | Symbol::Close(Bracket::Square), _) => self.interval(),
            _ => Err(Topic::Sets.at(self.here())),
        }
    }

    /// What follows `∈` in a condition.
    pub(super) fn set(&mut self) -> Result<Vec<Trait>> {
        let start = self.at;
        let mut traits = self.named_set()?;
        if self.eat(&Symbol::Without) || self.eat(&Symbol::Minus) {
            if !matches!(self.peek(), Symbol::Open(Bracket::Curly | Bracket::Group)) {
                return Err(Topic::Sets.at(self.since(start)));
            }
            let excluded = self.bracketed(|parser| parser.separated(Self::expression))?;
            traits.extend(excluded.into_iter().map(|value| Trait::Compared(Relation::Ne, value)));
        }
        Ok(traits)
    }

    /// `ℕ`, `ℤ` or `ℝ`, with marks such as `*`, `+`, `_0` or `_{≥2}`.
    fn number_set(&mut self, letter: char) -> Result<Vec<Trait>> {
        let start = self.at;
        self.at += 1;
        let (mut has_plus, mut has_star, mut bound) = (false, false, None);
        loop {
            let is_script = self.eat(&Symbol::Caret) || self.eat(&Symbol::Underscore);
            let is_braced = is_script && self.eat(&Symbol::Open(Bracket::Group));
            let before = self.at;
            has_star |= self.eat(&Symbol::Times);
            has_plus |= self.eat(&Symbol::Plus);
            has_star |= self.eat(&Symbol::Times);
            match *self.peek() {
                Symbol::Relation(relation) if is_braced => {
                    self.at += 1;
                    bound = Some(Trait::Compared(relation, self.expression()?));
                }
                _ if is_script && letter == 'N' && self.written(self.at) == "0" => {
                    bound = Some(Trait::Compared(Relation::Ge, self.single()?))
                }
                _ => {}
            }
            if (is_script && self.at == before) || (is_braced && !self.eat(&Symbol::Close(Bracket::Group))) {
                return Err(Topic::Sets.at(self.since(start)));
            }
            if self.at == before {
                break;
            }
        }
        let bound = bound.or_else(|| match (letter, has_plus, has_star) {
            ('N', false, false) => Some(compared(Relation::Ge, self.takes_other(Ambiguity::Naturals, start).into())),
            ('N', ..) | ('Z', true, _) => Some(compared(Relation::Ge, 1)),
            (_, true, false) if self.takes_other(Ambiguity::Naturals, start) => Some(compared(Relation::Gt, 0)),
            (_, true, false) => Some(compared(Relation::Ge, 0)),
            (_, true, true) => Some(compared(Relation::Gt, 0)),
            (_, false, true) => Some(compared(Relation::Ne, 0)),
            (_, false, false) => None,
        });
        let kind = match letter {
            'R' => Trait::Is(Kind::Real),
            'C' => Trait::Is(Kind::Complex),
            _ => Trait::Whole,
        };
        Ok([kind].into_iter().chain(bound).collect())
    }

    /// `[0, 1)`, the French `]0 ; 1[`, or the integers `⟦1, n⟧`.
    fn interval(&mut self) -> Result<Vec<Trait>> {
        let opening = self.peek().clone();
        self.at += 1;
        let low = self.interval_end()?;
        let is_integers = self.eat(&Symbol::Range) || opening == Symbol::Open(Bracket::Double);
        if !self.eat(&Symbol::Comma) && !self.eat(&Symbol::Semicolon) && !is_integers {
            return Err(Topic::Sets.at(self.here()));
        }
        let high = self.interval_end()?;
        let includes_high = match self.peek() {
            Symbol::Close(Bracket::Square | Bracket::Double) => true,
            Symbol::Close(Bracket::Round) | Symbol::Open(Bracket::Square) => false,
            _ => return Err(self.expected("the end of the interval")),
        };
        self.at += 1;
        let includes_low = matches!(opening, Symbol::Open(Bracket::Square | Bracket::Double));
        let above = low.map(|low| Trait::Compared(if includes_low { Relation::Ge } else { Relation::Gt }, low));
        let below = high.map(|high| Trait::Compared(if includes_high { Relation::Le } else { Relation::Lt }, high));
        Ok([if is_integers { Trait::Whole } else { Trait::Continuous }].into_iter().chain(above).chain(below).collect())
    }

    /// An end of an interval, or nothing for an infinite one.
    fn interval_end(&mut self) -> Result<Option<Expr>> {
        let sign = usize::from(matches!(self.peek(), Symbol::Plus | Symbol::Minus));
        if *self.ahead(sign) == Symbol::Infinity {
            self.at += sign + 1;
            return Ok(None);
        }
        let bracket = self.level(self.at).find(|at| *self.symbol(*at) == Symbol::Open(Bracket::Square));
        self.up_to(bracket.unwrap_or(self.end), Self::expression).map(Some)
    }
}
