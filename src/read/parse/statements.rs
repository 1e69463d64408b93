//! Chains of relations, congruences, and statements in words.

use super::{Mode, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, Convention, ErrorKind, Hint, Remark, Result, Topic};
use crate::terms::decimal::Precision;
use crate::terms::decimal::{magnitude, power_of_ten, with_places};
use crate::terms::shapes::is_infinite;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Node, Relation};

/// What joins two sides, before it is put in terms of [`Relation`].
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Plain(Relation),
    Congruent,
    NotCongruent,
    NotDivides,
    MultipleOf,
    NotMultipleOf,
}

/// Longer phrases come before those that they start with.
const LINK_WORDS: [(&[&str], Link); 13] = [
    (&["greater than or equal to", "at least", "supérieur ou égal à"], Link::Plain(Relation::Ge)),
    (&["less than or equal to", "at most", "inférieur ou égal à"], Link::Plain(Relation::Le)),
    (&["greater than", "strictement supérieur à"], Link::Plain(Relation::Gt)),
    (&["less than", "strictement inférieur à"], Link::Plain(Relation::Lt)),
    (&["not equal to", "does not equal"], Link::Plain(Relation::Ne)),
    (&["approximately equal to", "approximately", "about"], Link::Plain(Relation::Approx)),
    (&["equal to", "equals", "converges to", "vaut", "égal à", "égale à"], Link::Plain(Relation::Eq)),
    (&["divides", "divise", "a factor of", "a divisor of"], Link::Plain(Relation::Divides)),
    (&["does not divide"], Link::NotDivides),
    (&["divisible by", "a multiple of", "divisible par", "un multiple de", "multiple de"], Link::MultipleOf),
    (&["not divisible by", "not a multiple of"], Link::NotMultipleOf),
    (&["congruent to", "congru à"], Link::Congruent),
    (&["not congruent to"], Link::NotCongruent),
];

const IS: [&str; 3] = ["is always", "is", "est"];

fn remainder(value: &Expr, modulus: &Expr) -> Expr {
    Expr::call(Function::Mod, [value.clone(), modulus.clone()])
}

/// Whether the side of a congruence has an inverse in it, as `2^(-1)` and `1/2` are.
fn has_inverse(side: &Expr) -> bool {
    side.has(|part| match part.node() {
        Node::Pow(base, exponent) => base.as_i64() != Some(-1) && exponent.as_i64().is_some_and(i64::is_negative),
        _ => false,
    }) || matches!(side.node(), Node::Div(..)) && side.as_number().is_some_and(|number| !number.is_integer())
}

fn difference(left: &Expr, right: &Expr) -> Expr {
    if right.as_i64() == Some(0) { left.clone() } else { left - right }
}

/// The chain less the ends of `-∞ < x < ∞`, which say nothing. None if an infinity stands anywhere else.
pub(super) fn without_infinite_ends(mut chain: Chain) -> Option<Chain> {
    let points_outward = |end: &Expr, relation: Relation| match end.node() {
        Node::Infinity => relation == Relation::Lt,
        _ => is_infinite(end) && relation == Relation::Gt,
    };
    chain.rest.pop_if(|(relation, end)| points_outward(end, *relation));
    if chain.rest.first().is_some_and(|(relation, _)| points_outward(&chain.first, relation.mirrored())) {
        chain.first = chain.rest.remove(0).1;
    }
    let is_finite = !chain.sides().any(is_infinite);
    is_finite.then_some(chain)
}

impl Parser<'_> {
    /// An expression whose place in the text is kept.
    pub(super) fn side(&mut self) -> Result<Expr> {
        let start = self.at;
        let side = self.extended_value()?;
        if !self.mode.in_condition {
            self.sides.push(self.since(start));
        }
        Ok(side)
    }

    pub(super) fn condition_chain(&mut self) -> Result<Chain> {
        let start = self.at;
        let chain = self.condition_chain_or_part()?;
        if chain.sides().any(is_infinite) {
            return Err(Topic::Infinity.at(self.since(start)));
        }
        if chain.rest.is_empty() { Err(self.expected("a relation such as ≥")) } else { Ok(chain) }
    }

    /// A condition, or the lone expression that starts one.
    pub(super) fn condition_chain_or_part(&mut self) -> Result<Chain> {
        self.in_mode(Mode { in_condition: true, keeps_digits: false, ..self.mode }, Self::chain)
    }

    /// SymPy's `Eq(a, b)` and its kin.
    pub(super) fn comparison(&mut self, relation: Relation) -> Result<Chain> {
        self.at += 1;
        self.bracketed(|parser| {
            let left = parser.side()?;
            parser.expect(&Symbol::Comma, "`,` and the right side")?;
            Ok(Chain::new(left, relation, parser.side()?))
        })
    }

    /// The chain that has been read from `start`, if it states something.
    pub(super) fn statement(&mut self, chain: Chain, start: usize) -> Result<Chain> {
        match self.peek() {
            _ if !chain.rest.is_empty() => self.with_cut_decimals(chain, start),
            Symbol::End | Symbol::Word if *self.peek() == Symbol::End || self.sees(&["for"]) => {
                Err(ErrorKind::NoRelation.at(self.since(start)).hint(Hint::ClaimNeedsRelation))
            }
            Symbol::Close(_) => Err(ErrorKind::Unopened.at(self.here())),
            _ => Err(self.expected("an operator or a relation")),
        }
    }

    /// `π = 3.14159...` says that the digits are right as far as they go, which is what `≈` says.
    fn with_cut_decimals(&mut self, mut chain: Chain, start: usize) -> Result<Chain> {
        let cut = (start..self.at).filter(|at| matches!(self.symbol(*at), Symbol::Number(numeral) if numeral.is_cut));
        let cut: Vec<_> = cut.map(|at| self.tokens[at].span.start).collect();
        let is_cut =
            |side: Option<&std::ops::Range<usize>>| side.is_some_and(|side| cut.iter().all(|at| side.contains(at)));
        if cut.is_empty() {
            return Ok(chain);
        }
        if let (Some((left, relation, right)), true) = (chain.as_link(), is_cut(self.sides.first())) {
            chain = Chain::new(right.clone(), relation, left.clone());
            self.sides.reverse();
        }
        match chain.rest.last_mut() {
            Some((relation @ (Relation::Eq | Relation::Approx), _)) if is_cut(self.sides.last()) => {
                *relation = Relation::Approx
            }
            _ => return Err(self.ambiguous(start, Hint::CutDecimalLast)),
        }
        Ok(chain)
    }

    /// `x = 2500 (2 s.f.)` says that `2450 ≤ x < 2550`.
    pub(super) fn rounded(&mut self, mut chain: Chain, precision: Precision) -> Result<Formula> {
        let start = self.at - 1;
        self.at += 1;
        // A rounded solution is about one value, and no interval of them.
        if let (Some((relation @ Relation::Eq, _)), true) =
            (chain.rest.last_mut(), self.usage.has_connective || self.is_lone_side)
        {
            *relation = Relation::Approx;
            return Ok(chain.into());
        }
        let last = chain.rest.pop().filter(|(relation, _)| matches!(relation, Relation::Eq | Relation::Approx));
        let Some(value) = last.and_then(|(_, side)| side.as_number()) else {
            return Err(self.ambiguous(start, Hint::Rounding));
        };
        if matches!(precision, Precision::Figures(figures) if figures == 0 || value.is_zero()) {
            return Err(self.ambiguous(start, Hint::Rounding));
        }
        let place = -precision.places(&value);
        let unit = power_of_ten(place);
        if !(&value / &unit).is_integer() {
            return Err(self.ambiguous(start, Hint::Rounding));
        }
        // Just below a power of ten, significant figures reach one place further.
        let is_power = matches!(precision, Precision::Figures(_)) && value.abs() == power_of_ten(magnitude(&value));
        let outward = &unit / Rational::from(2);
        let inward = if is_power { &outward / Rational::from(10) } else { outward.clone() };
        let end = |end: Rational| {
            let places = usize::try_from(1 - place + i64::from(is_power)).unwrap_or(0);
            with_places(&end, places)
        };
        let subject = chain.sides().last().cloned().unwrap_or_else(|| chain.first.clone());
        let interval = match value.is_negative() {
            true => Chain {
                first: end(&value - outward),
                rest: vec![(Relation::Lt, subject), (Relation::Le, end(&value + inward))],
            },
            false => Chain {
                first: end(&value - inward),
                rest: vec![(Relation::Le, subject), (Relation::Lt, end(&value + outward))],
            },
        };
        self.note(start, Remark::Rounded(self.excerpt_since(start)));
        Ok(Formula::all((!chain.rest.is_empty()).then_some(chain).into_iter().chain([interval]).map(Formula::from)))
    }

    fn chain(&mut self) -> Result<Chain> {
        let start = self.at;
        let first = self.side()?;
        self.chain_from(first, start)
    }

    /// The rest of a chain whose first side has been read.
    pub(super) fn chain_from(&mut self, first: Expr, start: usize) -> Result<Chain> {
        if let Some(parity) = self.parity(&first) {
            return Ok(parity);
        }
        let mut rest = Vec::new();
        let mut mode = self.mode;
        while let Some(link) = self.link() {
            mode.keeps_digits |= link == Link::Plain(Relation::Approx);
            mode.in_congruence |= matches!(link, Link::Congruent | Link::NotCongruent) || self.ends_in_modulus(start);
            rest.push((link, self.in_mode(mode, Self::side)?));
        }
        let modulus = if rest.is_empty() { None } else { self.modulus(mode.in_congruence)? };
        self.related(first, rest, modulus, start)
    }

    /// Whether the side that comes next is the `2 mod 5` of `17 = 2 mod 5`.
    fn ends_in_modulus(&mut self, start: usize) -> bool {
        let is_end = |at: &usize| self.symbol(*at).ends_side();
        let Some(sign) = self.level(self.at).take_while(|at| !is_end(at)).find(|at| *self.symbol(*at) == Symbol::Mod)
        else {
            return false;
        };
        let is_first = !(start..sign).any(|at| *self.symbol(at) == Symbol::Mod);
        let is_last = !self.symbol(self.past(sign + 1)).is_relation() && self.symbol(sign - 1).ends_operand();
        let is_operator = self.written(sign) == "\\bmod" || *self.previous() != Symbol::Relation(Relation::Eq);
        is_first && is_last && !is_operator && !self.takes_other(Ambiguity::Modulus, start)
    }

    fn link(&mut self) -> Option<Link> {
        let link = match self.peek() {
            Symbol::Relation(relation) => Link::Plain(*relation),
            Symbol::Bar if !self.mode.in_bars => Link::Plain(Relation::Divides),
            Symbol::Congruent => Link::Congruent,
            Symbol::NotCongruent => Link::NotCongruent,
            Symbol::NotDivides => Link::NotDivides,
            Symbol::Bang if self.sees_unequal() => {
                self.at += 1;
                Link::Plain(Relation::Ne)
            }
            Symbol::Word => return self.worded_link(),
            _ => return None,
        };
        self.at += 1;
        Some(link)
    }

    fn worded_link(&mut self) -> Option<Link> {
        let start = self.at;
        let has_verb = self.eat_phrase(&IS);
        let found = LINK_WORDS.iter().find(|(phrases, _)| self.eat_phrase(phrases)).map(|(_, link)| *link);
        let is_equation = has_verb && self.starts_factor() && *self.ahead(1) != Symbol::Word;
        let link = found.or(is_equation.then_some(Link::Plain(Relation::Eq)));
        if link.is_none() {
            self.at = start;
        }
        link
    }

    /// "… is even", "… is odd", "… is positive", "… is an integer".
    fn parity(&mut self, value: &Expr) -> Option<Chain> {
        let start = self.at;
        let is_terse =
            self.usage.has_connective && !self.mode.in_condition && self.sees(&["even", "odd", "pair", "impair"]);
        if !self.eat_phrase(&IS) && !is_terse {
            return None;
        }
        let (zero, two) = (Expr::int(0), Expr::int(2));
        let (chain, is_reversed) = match value.node() {
            _ if self.eat_phrase(&["even", "pair", "an even number", "an even integer"]) => {
                (Chain::new(two, Relation::Divides, value.clone()), true)
            }
            _ if self.eat_phrase(&["odd", "impair", "an odd number", "an odd integer"]) => {
                (Chain::new(two, Relation::Divides, value.plus(-1)), true)
            }
            _ if self.eat_phrase(&["positive", "strictement positif"]) => {
                (Chain::new(value.clone(), Relation::Gt, zero), false)
            }
            _ if self.eat_phrase(&["nonnegative", "non negative", "positif"]) => {
                (Chain::new(value.clone(), Relation::Ge, zero), false)
            }
            _ if self.eat_phrase(&["negative"]) => (Chain::new(value.clone(), Relation::Lt, zero), false),
            Node::Div(top, bottom) if self.eat_phrase(&["an integer", "un entier", "entier"]) => {
                (Chain::new(bottom.clone(), Relation::Divides, top.clone()), true)
            }
            _ => {
                self.at = start;
                return None;
            }
        };
        if !self.mode.in_condition {
            self.sides.insert(if is_reversed { 0 } else { self.sides.len() }, self.since(start + 1));
        }
        Some(chain)
    }

    /// `(mod m)`, `\pmod{m}`, `mod m` or the French `[m]`.
    fn modulus(&mut self, is_congruence: bool) -> Result<Option<(Expr, usize)>> {
        let start = self.at + usize::from(*self.peek() == Symbol::Gap);
        let after_mod = |parser: &mut Self| {
            parser.at += 1;
            parser.product(false)
        };
        let before = std::mem::replace(&mut self.at, start);
        let modulus = match (self.peek(), self.ahead(1)) {
            (Symbol::Mod, _) => after_mod(self)?,
            (Symbol::Open(Bracket::Round), Symbol::Mod) => self.bracketed(|parser| {
                parser.at += 1;
                parser.expression()
            })?,
            (Symbol::Open(Bracket::Square), _) if is_congruence => self.bracketed(Self::expression)?,
            _ => {
                self.at = before;
                return Ok(None);
            }
        };
        Ok(Some((modulus, start)))
    }

    fn indivisible(&mut self, value: &Expr, divisor: &Expr, start: usize) -> Chain {
        if self.may_be_zero(divisor, start) {
            let common = Expr::call(Function::Gcd, [value.clone(), divisor.clone()]);
            return Chain::new(common, Relation::Ne, Expr::call(Function::Abs, [divisor.clone()]));
        }
        Chain::new(remainder(value, divisor), Relation::Ne, Expr::int(0))
    }

    fn related(
        &mut self,
        first: Expr,
        rest: Vec<(Link, Expr)>,
        modulus: Option<(Expr, usize)>,
        start: usize,
    ) -> Result<Chain> {
        const EQUAL: Link = Link::Plain(Relation::Eq);
        let whole = self.since(start);
        let keeps_sides = !self.mode.in_condition;
        match (&rest[..], modulus) {
            (_, Some(_)) if has_inverse(&first) || rest.iter().any(|(_, side)| has_inverse(side)) => {
                Err(Topic::ModularInverses.at(whole))
            }
            ([(Link::Congruent | EQUAL, right)], Some((modulus, at))) => {
                if keeps_sides {
                    let end = self.sides.last().map_or(whole.end, |side| side.end);
                    self.sides = vec![self.since(at), whole.start..end];
                }
                Ok(Chain::new(modulus, Relation::Divides, difference(&first, right)))
            }
            ([(Link::NotCongruent | Link::Plain(Relation::Ne), right)], Some((modulus, _))) => {
                Ok(self.indivisible(&difference(&first, right), &modulus, start))
            }
            (_, Some((modulus, _))) if rest.iter().all(|(link, _)| *link == Link::Congruent) => {
                let rest = rest.iter().map(|(_, side)| (Relation::Eq, remainder(side, &modulus))).collect();
                Ok(Chain { first: remainder(&first, &modulus), rest })
            }
            (_, Some(_)) => Err(Topic::MixedCongruences.at(whole)),
            ([(Link::MultipleOf, divisor)], None) => {
                if keeps_sides {
                    self.sides.reverse();
                }
                Ok(Chain::new(divisor.clone(), Relation::Divides, first))
            }
            ([(Link::NotMultipleOf, divisor)], None) => Ok(self.indivisible(&first, divisor, start)),
            ([(Link::NotDivides, value)], None) => Ok(self.indivisible(value, &first, start)),
            _ => {
                let plain = rest.into_iter().map(|(link, side)| match link {
                    Link::Plain(relation) => Ok((relation, side)),
                    Link::Congruent if side.as_number().is_none() || !first.letters().is_empty() => {
                        self.assume(Convention::IdentitySign);
                        Ok((Relation::Eq, side))
                    }
                    Link::Congruent | Link::NotCongruent => Err(self.expected("a modulus, such as (mod 5)")),
                    _ => Err(Topic::MixedCongruences.at(whole.clone())),
                });
                Ok(Chain { rest: plain.collect::<Result<_>>()?, first })
            }
        }
    }
}
