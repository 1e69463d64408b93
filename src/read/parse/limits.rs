//! Limits: `\lim_{x \to 0^+}`, `lim x→∞`, `limit(f, x -> a)` and `f → L as x → a`.

use super::{LOOKAHEAD, Mode, Parser};
use crate::read::Result;
use crate::read::lex::{Bracket, Symbol};
use crate::terms::kinds::is_customary_integer;
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Approach, Chain, Claim, Expr, FoldKind, Name, Relation};

const AS: [&str; 5] = ["as", "when", "for", "quand", "lorsque"];
const TENDS: [&str; 3] = ["tends to", "goes to", "tend vers"];

/// The `x → a⁺` of a limit.
struct Tending {
    variable: Name,
    to: Expr,
    approach: Approach,
}

impl Parser<'_> {
    pub(super) fn limit(&mut self) -> Result<Expr> {
        let start = self.at;
        self.at += 1;
        self.eat(&Symbol::Underscore);
        let is_bracket = matches!(self.peek(), Symbol::Open(_));
        if is_bracket && !self.sees_tending(self.at + 1) && self.inside(self.at).has_comma {
            return self.bracketed(Self::limit_call);
        }
        let tending = if is_bracket && self.sees_tending(self.at + 1) {
            self.bracketed(Self::enclosed_tending)?
        } else {
            self.eat_phrase(&AS);
            if !self.sees_tending(self.at) {
                self.eat_phrase(&["of", "de"]);
                let body = self.expression()?;
                let tending = self.trailing_tending()?;
                return self.limit_of(&body, tending);
            }
            self.bare_tending()?
        };
        let _ = self.eat_phrase(&["of", "de"]) || self.eat(&Symbol::Comma) || self.eat(&Symbol::Colon);
        let (variable, mode) = ([tending.variable.clone()], Mode { in_open_fold: true, ..self.mode });
        let body = self.binding(&variable, |parser| {
            parser.in_mode(mode, |parser| parser.open_body(FoldKind::Sum, &variable, start))
        })?;
        self.limit_of(&body, tending)
    }

    /// The rest of `f → L as x → a`.
    pub(super) fn tends(&mut self, body: &Expr) -> Result<Chain> {
        self.at += self.phrase_at(self.at, &TENDS).unwrap_or(1);
        let value = self.extended_value()?;
        let tending = self.trailing_tending()?;
        Ok(Chain::new(self.limit_of(body, tending)?, Relation::Eq, value))
    }

    pub(super) fn sees_arrow(&self, at: usize) -> bool {
        *self.symbol(at) == Symbol::Arrow || self.phrase_at(at, &TENDS).is_some()
    }

    fn sees_tending(&self, at: usize) -> bool {
        self.name_at(at).is_some() && self.sees_arrow(at + 1)
    }

    fn trailing_tending(&mut self) -> Result<Tending> {
        self.eat(&Symbol::Comma);
        if !self.eat_phrase(&AS) || !self.sees_tending(self.at) {
            return Err(self.expected("where the letter tends, as in `as x -> 0`"));
        }
        self.enclosed_tending()
    }

    /// `x → a`, up to the end of its bracket or its side.
    fn enclosed_tending(&mut self) -> Result<Tending> {
        let first = self.at + 1 + self.phrase_at(self.at + 1, &TENDS).unwrap_or(1);
        let last = self.level(first).take(LOOKAHEAD).take_while(|at| !self.symbol(*at).ends_side()).last();
        self.tending(first, last.map_or(first, |last| self.past(last)))
    }

    /// `x → a` with no brackets, where a space or a bracket starts the term: `lim x→0⁺ ln x`.
    fn bare_tending(&mut self) -> Result<Tending> {
        let first = self.at + 1 + self.phrase_at(self.at + 1, &TENDS).unwrap_or(1);
        let value = first + usize::from(matches!(self.symbol(first), Symbol::Plus | Symbol::Minus));
        let goes_on = |at: &usize| {
            let follows_value = matches!(
                self.symbol(at - 1),
                Symbol::Number(_)
                    | Symbol::Infinity
                    | Symbol::Pi
                    | Symbol::Letter(_)
                    | Symbol::Close(_)
                    | Symbol::Plus
                    | Symbol::Minus
            );
            let starts_term = matches!(
                self.symbol(*at),
                Symbol::Open(Bracket::Round | Bracket::Square) | Symbol::Builtin(_) | Symbol::Frac
            ) && follows_value;
            !self.is_spaced(*at) && !self.symbol(*at).ends_side() && !starts_term
        };
        let last = self.level(value).skip(1).take(LOOKAHEAD).take_while(goes_on).last().unwrap_or(value);
        self.tending(first, self.past(last))
    }

    /// Reads the letter that comes next, and the point that the tokens `first..end` give, with any side.
    fn tending(&mut self, first: usize, end: usize) -> Result<Tending> {
        let variable = self.name()?;
        let is_braced = *self.symbol(end - 1) == Symbol::Close(Bracket::Group) && self.past(end.wrapping_sub(3)) == end;
        let sign = end - 1 - usize::from(is_braced);
        let approach = match (self.symbol(sign), self.written(first - 1)) {
            (Symbol::Plus, _) | (_, "↓" | "↘" | "\\downarrow" | "\\searrow") => Approach::FromAbove,
            (Symbol::Minus, _) | (_, "↑" | "↗" | "\\uparrow" | "\\nearrow") => Approach::FromBelow,
            _ => Approach::Real,
        };
        let mut last = end;
        if matches!(self.symbol(sign), Symbol::Plus | Symbol::Minus) {
            last = sign - usize::from(is_braced);
            last -= usize::from(*self.symbol(last - 1) == Symbol::Caret);
        }
        self.at = first;
        let to = self.exactly_to(last, Self::extended_value)?;
        self.at = end;
        Ok(Tending { variable, approach: if is_infinite(&to) { Approach::Real } else { approach }, to })
    }

    /// The arguments of `limit(f, x -> a)`, or of the `limit(f, x, a, plus)` of other systems.
    fn limit_call(&mut self) -> Result<Expr> {
        let body = self.expression()?;
        self.expect(&Symbol::Comma, "`,` and where the letter tends")?;
        if !self.sees_tending(self.at) && !matches!(self.ahead(1), Symbol::Comma | Symbol::Relation(Relation::Eq)) {
            return Err(self.expected("a letter and where it tends, as in x -> 0"));
        }
        let mut tending = self.enclosed_tending()?;
        if self.eat(&Symbol::Comma) {
            self.eat(&Symbol::Prime);
            tending.approach = match () {
                () if self.eat_phrase(&["integer"]) => Approach::Integers,
                () if self.eat(&Symbol::Plus) => Approach::FromAbove,
                () if self.eat(&Symbol::Minus) => Approach::FromBelow,
                () => return Err(self.expected("the side, + or -")),
            };
            self.eat(&Symbol::Prime);
        }
        self.limit_of(&body, tending)
    }

    /// A letter that tends to infinity goes through the integers if it is one by custom, or if the term needs one.
    fn limit_of(&self, body: &Expr, Tending { variable, to, approach }: Tending) -> Result<Expr> {
        let body = self.in_terms_of(body, &variable)?;
        let is_needed =
            || Claim::new(Chain { first: body.clone(), rest: Vec::new() }).needed_integers().contains(&variable);
        let is_sequence = is_infinite(&to) && (is_customary_integer(&variable) || is_needed());
        Ok(body.limit(&variable, &to, if is_sequence { Approach::Integers } else { approach }))
    }
}
