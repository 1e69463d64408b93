//! Conditions, in signs or in English or French words.

use itertools::Itertools;

use super::sets::{Trait, compared};
use super::statements::without_infinite_ends;
use super::{Mode, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, Result, Topic};
use crate::terms::kinds::is_customary_integer;
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Chain, Condition, Expr, Kind, Name, Node, Relation};

pub(super) const INTRODUCERS: [&str; 15] = [
    "for",
    "where",
    "whenever",
    "when",
    "if",
    "provided that",
    "provided",
    "with",
    "given",
    "pour",
    "avec",
    "où",
    "si",
    "lorsque",
    "quel que soit",
];
const QUANTIFIERS: [&str; 11] =
    ["all values of", "all", "every", "any", "each", "tous les", "tout", "tous", "toute", "un", "an"];
const JOINERS: [&str; 5] = ["and", "et", "such that", "tel que", "tels que"];

/// A word that describes numbers.
#[derive(Clone, Copy, PartialEq)]
enum Adjective {
    Kind(Kind),
    /// French "entier", which alone means a natural number.
    Entier,
    Natural,
    FrenchNatural,
    Sign(Relation),
    Noun,
}

const ADJECTIVES: [(&[&str], Adjective); 15] = [
    (&["integer", "integers", "relatif", "relatifs"], Adjective::Kind(Kind::Integer)),
    (&["real", "reals", "réel", "réels"], Adjective::Kind(Kind::Real)),
    (&["complex", "complexe", "complexes"], Adjective::Kind(Kind::Complex)),
    (&["imaginary"], Adjective::Kind(Kind::Imaginary)),
    (&["even", "pair", "pairs"], Adjective::Kind(Kind::Even)),
    (&["odd", "impair", "impairs"], Adjective::Kind(Kind::Odd)),
    (&["entier", "entiers"], Adjective::Entier),
    (&["natural", "naturals", "whole"], Adjective::Natural),
    (&["naturel", "naturels"], Adjective::FrenchNatural),
    (&["strictly positive", "positive", "strictement positif", "strictement positifs"], Adjective::Sign(Relation::Gt)),
    (&["nonnegative", "non negative", "positif ou nul", "positif", "positifs"], Adjective::Sign(Relation::Ge)),
    (&["negative", "strictement négatif"], Adjective::Sign(Relation::Lt)),
    (&["non positive", "négatif"], Adjective::Sign(Relation::Le)),
    (&["nonzero", "non zero", "non nul", "non nuls"], Adjective::Sign(Relation::Ne)),
    (&["number", "numbers", "values of", "nombre", "nombres"], Adjective::Noun),
];

/// `n integer` for the `n` of `-∞ < n`, which would otherwise start at 1.
fn unbounded_integers(chain: &Chain) -> Vec<Condition> {
    let has_no_start = chain.sides().any(|side| is_infinite(side) && *side.node() != Node::Infinity);
    let letters = chain.sides().filter_map(Expr::as_letter).filter(|name| has_no_start && is_customary_integer(name));
    letters.map(|name| Condition::Is(name.clone(), Kind::Integer)).collect()
}

impl Parser<'_> {
    pub(super) fn sees_introducer(&self, at: usize) -> bool {
        *self.symbol(at) == Symbol::ForAll || self.phrase_at(at, &INTRODUCERS).is_some()
    }

    /// A list of conditions, with or without the `for` before it.
    pub(super) fn conditions(&mut self) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        loop {
            while self.eat(&Symbol::ForAll) || self.eat_phrase(&INTRODUCERS) {}
            if matches!(self.peek(), Symbol::Open(Bracket::Round)) && self.inside(self.at).has_statement {
                conditions.extend(self.nested(|parser| parser.bracketed(Self::conditions))?);
            } else {
                let mode = Mode { in_condition: true, ..Mode::default() };
                let start = self.at;
                let (upper, lower) = self.with_each_sign(|parser| parser.in_mode(mode, Self::condition))?;
                let excludes = |condition: &Condition| {
                    condition.as_chain().is_none_or(|chain| chain.links().all(|link| link.1 == Relation::Ne))
                };
                if lower.is_some() && !upper.iter().all(excludes) {
                    return Err(Topic::Connectives.at(self.since(start)));
                }
                conditions.extend(upper.into_iter().chain(lower.into_iter().flatten()));
                self.share_bounds(&mut conditions, start);
            }
            let is_parted = self.eat(&Symbol::Comma) || self.eat(&Symbol::Gap) || self.eat(&Symbol::And);
            let is_joined = self.eat_phrase(&JOINERS);
            let is_aside = matches!(self.peek(), Symbol::Open(Bracket::Round)) && self.inside(self.at).has_statement;
            if !(is_parted || is_joined || is_aside || self.sees_introducer(self.at)) {
                return Ok(conditions);
            }
        }
    }

    /// Gives both bounds of `0 ≤ a, b ≤ 1` to both letters. In the explicit form they stay two conditions.
    fn share_bounds(&mut self, conditions: &mut [Condition], second: usize) {
        let [.., Condition::Holds(lower), Condition::Holds(upper)] = conditions else { return };
        let (Some((low, from, one)), Some((other, to, high))) = (lower.as_link(), upper.as_link()) else { return };
        let is_typed = !self.is_spaced(second) || self.usage.is_latex || !self.written(second + 1).is_ascii();
        let are_letters =
            one.as_letter().is_some() && other.as_letter().is_some() && one != other && one != high && other != low;
        let rise = [from, to].iter().all(|relation| matches!(relation, Relation::Lt | Relation::Le));
        let is_listed = *self.symbol(second.wrapping_sub(1)) == Symbol::Comma && low.as_number().is_some();
        if is_typed && are_letters && rise && is_listed && !self.takes_other(Ambiguity::SharedBounds, second) {
            let between =
                |letter: &Expr| Chain { first: low.clone(), rest: vec![(from, letter.clone()), (to, high.clone())] };
            (*lower, *upper) = (between(one), between(other));
        }
    }

    fn condition(&mut self) -> Result<Vec<Condition>> {
        let start = self.at;
        let is_quantified = self.eat_phrase(&QUANTIFIERS) | (*self.previous() == Symbol::ForAll);
        self.at += usize::from(self.is_article());
        let mut adjectives = self.adjectives();
        let is_described = !adjectives.is_empty();
        let Some(names) = self.subjects(is_described || is_quantified, &adjectives) else {
            let chain = self.condition_chain_or_part()?;
            if chain.rest.is_empty() {
                return Err(self.expected("a relation such as ≥"));
            }
            let unbounded = unbounded_integers(&chain);
            let chain = without_infinite_ends(chain).ok_or_else(|| Topic::Infinity.at(self.since(start)))?;
            let named =
                if is_described { chain.sides().filter_map(Expr::as_letter).cloned().collect() } else { Vec::new() };
            let mut conditions = self.described(&named, &adjectives, Vec::new(), start);
            conditions.extend(unbounded);
            conditions.extend((!chain.rest.is_empty()).then_some(Condition::Holds(chain)));
            return Ok(conditions);
        };
        let before_verb = self.at;
        self.eat_phrase(&["is", "are", "be", "est", "sont"]);
        self.eat_phrase(&["a", "an", "any", "un", "des"]);
        let following = self.adjectives();
        if following.is_empty() {
            self.at = before_verb;
        }
        let is_explicit = !is_described && self.at == before_verb + 1;
        if let (true, [Adjective::Kind(kind)]) = (is_explicit && !self.peek().is_relation(), &following[..]) {
            return Ok(names.into_iter().map(|name| Condition::Is(name, *kind)).collect());
        }
        adjectives.extend(following);
        let mut traits =
            if self.eat(&Symbol::In) || self.eat_phrase(&["in", "dans"]) { self.set()? } else { self.listed_values()? };
        if self.eat_phrase(&["except", "sauf"]) {
            traits.push(Trait::Compared(Relation::Ne, self.expression()?));
        }
        let mut conditions = self.described(&names, &adjectives, traits, start);
        let Some(last) = names.last().map(Expr::from) else { return Ok(conditions) };
        let chain = self.chain_from(last.clone(), start)?;
        let is_quantified = is_quantified || chain.sides().any(is_infinite);
        let unbounded = unbounded_integers(&chain);
        let chain = without_infinite_ends(chain).ok_or_else(|| Topic::Infinity.at(self.since(start)))?;
        conditions.extend(unbounded);
        if !chain.rest.is_empty() {
            let is_bare = |side: &Expr| *side == last;
            let of = |name: &Name| chain.map(|side| if is_bare(side) { Expr::from(name) } else { side.clone() });
            let shares = |name: &&Name| !chain.sides().any(|side| side.mentions(name));
            conditions.extend(names.iter().filter(shares).map(|name| Condition::Holds(of(name))));
            conditions.push(Condition::Holds(chain));
        } else if conditions.is_empty() && !is_quantified {
            return Err(self.expected("a relation such as ≥"));
        }
        Ok(conditions)
    }

    /// Whether `a` is the article of "for a positive integer n", and not the letter of "for a integer".
    fn is_article(&self) -> bool {
        self.written(self.at) == "a"
            && self.sees_adjective(self.at + 1)
            && (self.sees_adjective(self.at + 2) || self.name_at(self.at + 2).is_some())
            && (self.name_at(self.at + 2).or(self.name_at(self.at + 3)).is_some())
    }

    fn sees_adjective(&self, at: usize) -> bool {
        *self.symbol(at) == Symbol::Word && ADJECTIVES.iter().any(|(words, _)| self.phrase_at(at, words).is_some())
    }

    fn adjectives(&mut self) -> Vec<Adjective> {
        let mut found = Vec::new();
        while *self.peek() == Symbol::Word
            && let Some((_, adjective)) = ADJECTIVES.iter().find(|(words, _)| self.eat_phrase(words))
        {
            found.push(*adjective);
        }
        found
    }

    /// The letters of `m, n ≥ 1` or `a and b real`, unless the condition starts with some other expression.
    fn subjects(&mut self, may_stand_alone: bool, adjectives: &[Adjective]) -> Option<Vec<Name>> {
        let start = self.at;
        let are_integers = adjectives
            .iter()
            .any(|word| matches!(word, Adjective::Kind(Kind::Integer) | Adjective::Entier | Adjective::Natural));
        let is_integer = |name: &Name| {
            if are_integers { !matches!(&**name, "x" | "y" | "z" | "t") } else { is_customary_integer(name) }
        };
        let mut names: Vec<(Name, usize)> = Vec::new();
        while let Ok(name) = self.name() {
            let is_listed = *self.peek() == Symbol::Comma || self.sees(&["and", "et"]);
            let is_bare = match self.peek() {
                Symbol::Bang => self.sees_unequal(),
                Symbol::Word | Symbol::End | Symbol::Comma | Symbol::Gap | Symbol::Close(_) | Symbol::ForAll => true,
                Symbol::Letter(_) => !self.starts_factor(),
                symbol => symbol.is_relation(),
            };
            // In "for real x and n ≥ 1" the second letter starts a condition of its own.
            let is_other_sort = names.first().is_some_and(|(first, _)| is_integer(first) != is_integer(&name));
            let has_own_condition =
                self.peek().is_relation() || self.sees_adjective(self.at) || (!are_integers && !adjectives.is_empty());
            if !is_bare || (may_stand_alone && is_other_sort && has_own_condition) {
                break;
            }
            names.push((name, self.at));
            if !is_listed {
                break;
            }
            self.at += 1;
            self.eat_phrase(&["and", "et"]);
        }
        self.at = names.last().map_or(start, |(_, end)| *end);
        (!names.is_empty()).then(|| names.into_iter().map(|(name, _)| name).collect())
    }

    fn described(
        &mut self,
        names: &[Name],
        adjectives: &[Adjective],
        mut traits: Vec<Trait>,
        start: usize,
    ) -> Vec<Condition> {
        let has = |adjective| adjectives.contains(&adjective);
        let is_natural = has(Adjective::Natural)
            || has(Adjective::FrenchNatural)
            || (has(Adjective::Entier) && !has(Adjective::Kind(Kind::Integer)));
        let has_parity = has(Adjective::Kind(Kind::Even)) || has(Adjective::Kind(Kind::Odd));
        let is_whole = is_natural || has_parity || has(Adjective::Kind(Kind::Integer));
        let mut is_bounded = false;
        for adjective in adjectives {
            traits.push(match *adjective {
                Adjective::Kind(Kind::Integer) => Trait::Whole,
                Adjective::Kind(kind) => Trait::Is(kind),
                Adjective::Sign(relation)
                    if (relation == Relation::Gt && is_whole) || (relation == Relation::Ne && is_natural) =>
                {
                    is_bounded = true;
                    compared(Relation::Ge, 1)
                }
                Adjective::Sign(relation) => compared(relation, 0),
                _ => continue,
            });
        }
        if is_natural {
            traits.push(Trait::Whole);
            if !is_bounded {
                let starts_at_one = has(Adjective::Natural) && self.takes_other(Ambiguity::Naturals, start);
                traits.push(compared(Relation::Ge, starts_at_one.into()));
            }
        }
        if has(Adjective::Noun)
            && !is_whole
            && !self.written(start).eq_ignore_ascii_case("values")
            && !self.written(start + 1).eq_ignore_ascii_case("values")
        {
            traits.push(Trait::Continuous);
        }
        let mut conditions = Vec::new();
        for name in names {
            for one in &traits {
                conditions.push(match one {
                    Trait::Is(kind) => Condition::Is(name.clone(), *kind),
                    Trait::Whole => {
                        self.worded_integers.insert(name.clone());
                        Condition::Is(name.clone(), Kind::Integer)
                    }
                    Trait::Continuous => {
                        self.worded_reals.insert(name.clone());
                        continue;
                    }
                    Trait::Compared(_, value) if value.mentions(name) => continue,
                    Trait::Compared(relation, value) => Condition::new(name.into(), *relation, value.clone()),
                });
            }
        }
        conditions
    }

    /// Drops what words have said twice: `n integer` and `n >= 0` beside the `n >= 5` of "natural numbers n ≥ 5".
    pub(super) fn without_repeats(
        &self,
        mut conditions: Vec<Condition>,
        is_integer: impl Fn(&Name) -> bool,
    ) -> Vec<Condition> {
        for name in &self.worded_integers {
            let lower_bound = |condition: &Condition| match condition.as_chain().and_then(Chain::as_link) {
                Some((left, Relation::Ge | Relation::Gt, right)) if left.as_letter() == Some(name) => right.as_i64(),
                _ => None,
            };
            let highest = conditions.iter().filter_map(lower_bound).max();
            conditions.retain(|condition| lower_bound(condition).is_none_or(|bound| Some(bound) == highest));
            let plain = Condition::Is(name.clone(), Kind::Integer);
            let others =
                || conditions.iter().filter(|condition| **condition != plain && condition.letters().contains(name));
            let has_parity = others().any(|condition| matches!(condition, Condition::Is(_, Kind::Even | Kind::Odd)));
            // Without a lower bound, `n integer` is what says that n does not start at 1.
            let is_bounded_below =
                others().filter_map(Condition::as_chain).flat_map(Chain::links).any(|(left, relation, right)| {
                    match relation {
                        Relation::Ge | Relation::Gt | Relation::Eq => left.as_letter() == Some(name),
                        Relation::Le | Relation::Lt => right.as_letter() == Some(name),
                        _ => false,
                    }
                });
            if is_bounded_below && (has_parity || is_integer(name)) {
                conditions.retain(|condition| *condition != plain);
            }
        }
        conditions.into_iter().unique().collect()
    }
}
