//! Integrals, and the bars and brackets that evaluate a formula between bounds.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::derivatives::USUAL_VARIABLES;
use super::{LOOKAHEAD, Mode, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::series::Item;
use crate::read::{Ambiguity, ErrorKind, Hint, Result, Span};
use crate::terms::shapes::is_infinite;
use crate::trusted::expr::{Antiderivative, Approach, Expr, Function, Name, Node, Relation};

const EQUALS: Symbol = Symbol::Relation(Relation::Eq);

/// What stands below and above a sign, and the letter that they name, as in `|_{x=0}^1`.
#[derive(Default)]
struct Scripts {
    letter: Option<Name>,
    low: Option<Expr>,
    high: Option<Expr>,
}

/// Whether a formula may have no value at a point, and yet a limit there.
fn may_have_gaps(body: &Expr, variable: &Name) -> bool {
    body.has(|part| match part.node() {
        Node::Div(_, bottom) => bottom.mentions(variable),
        Node::Call(Function::Ln | Function::Tan, _) => part.mentions(variable),
        _ => false,
    })
}

impl Parser<'_> {
    pub(super) fn integral(&mut self) -> Result<Expr> {
        let start = self.at;
        self.at += 1;
        let is_bracket = matches!(self.peek(), Symbol::Open(Bracket::Round | Bracket::Square));
        let (inside, is_sign) = (self.inside(self.at), !self.written(start).starts_with(char::is_alphabetic));
        let has_range = self.level(self.at + 1).take(LOOKAHEAD).any(|at| self.is_range_mark(at));
        let mut scripts = if is_bracket
            && (inside.has_comma || has_range)
            && (is_sign || self.symbol(self.past(self.at)).starts_operand())
        {
            self.bracketed(Self::worded_bounds)?
        } else if is_bracket && inside.has_comma {
            return self.bracketed(Self::integral_call);
        } else if self.eat_phrase(&["from", "de"]) {
            let end = self.end_of_worded_range();
            self.up_to(end, Self::worded_bounds)?
        } else if is_sign && self.sees_flattened_bounds() {
            let low = Some(self.single()?);
            Scripts { low, ..self.scripts()? }
        } else if is_sign
            && self.peek().as_whole().is_some()
            && self.written(self.at).len() > 1
            && self.written(self.at).starts_with('0')
        {
            self.at += 1;
            return Err(self.ambiguous(start, Hint::BothBounds));
        } else {
            self.scripts()?
        };
        self.eat_phrase(&["of", "de"]);
        let (body, variable) = self.in_mode(Mode { in_bars: false, ..self.mode }, |parser| parser.integrand(start))?;
        if scripts.low.is_none() && self.eat_phrase(&["from"]) {
            scripts = self.worded_bounds()?;
        }
        if scripts.letter.is_some_and(|letter| letter != variable) {
            return Err(self.ambiguous(start, Hint::BoundsOfVariable));
        }
        let body = self.in_terms_of(&body, &variable)?;
        self.integrated = Some(variable.clone());
        match (scripts.low, scripts.high) {
            (Some(low), Some(high)) => Ok(body.integral(&variable, &low, &high)),
            (None, None) => Ok(body.antiderivative(&variable)),
            _ => Err(ErrorKind::MissingBounds.at(self.since(start)).hint(Hint::BothBounds)),
        }
    }

    /// Whether the bounds of `∫0^1 x dx`, which has lost its `_`, come next.
    fn sees_flattened_bounds(&self) -> bool {
        let is_constant = matches!(self.ahead(2), Symbol::Number(_) | Symbol::Infinity | Symbol::Pi | Symbol::E);
        self.peek().is_number() && !self.is_spaced(self.at) && self.written(self.at + 1) == "^" && is_constant
    }

    /// `0 to 1`, `x = 0..1` or `0, 1`.
    fn worded_bounds(&mut self) -> Result<Scripts> {
        let letter = self.bound_letter();
        let low = self.extended_value()?;
        if !self.eat_range_mark() && !self.eat(&Symbol::Arrow) {
            return Err(self.expected("`..` and the upper bound"));
        }
        Ok(Scripts { letter, low: Some(low), high: Some(self.extended_value()?) })
    }

    /// The arguments of `integral(…)` in the explicit form, SymPy, Maxima or Wolfram.
    fn integral_call(&mut self) -> Result<Expr> {
        let mut value = self.expression()?;
        while self.eat(&Symbol::Comma) {
            let over = |parser: &mut Self| parser.integration(&value);
            value = if matches!(self.peek(), Symbol::Open(_)) { self.bracketed(over)? } else { over(self)? };
            value = self.shallow(value)?;
        }
        Ok(value)
    }

    fn integration(&mut self, body: &Expr) -> Result<Expr> {
        let variable = self.name()?;
        let body = self.in_terms_of(body, &variable)?;
        self.integrated = Some(variable.clone());
        let is_ranged = self.eat(&EQUALS);
        if !is_ranged && !self.eat(&Symbol::Comma) {
            return Ok(body.antiderivative(&variable));
        }
        let low = self.extended_value()?;
        if self.eat_range_mark() {
            Ok(body.integral(&variable, &low, &self.extended_value()?))
        } else if is_ranged {
            Err(self.expected("`..` and the upper bound"))
        } else {
            Ok(Expr::new(Node::Antiderivative(Antiderivative { variable, body, at: low })))
        }
    }

    /// An expression, or an infinity with its sign.
    pub(super) fn extended_value(&mut self) -> Result<Expr> {
        self.infinity().map_or_else(|| self.expression(), Ok)
    }

    pub(super) fn infinity(&mut self) -> Option<Expr> {
        let (is_negative, sign) = (*self.peek() == Symbol::Minus, matches!(self.peek(), Symbol::Plus | Symbol::Minus));
        (*self.ahead(sign.into()) == Symbol::Infinity).then(|| {
            self.at += usize::from(sign) + 1;
            if is_negative { -Expr::new(Node::Infinity) } else { Expr::new(Node::Infinity) }
        })
    }

    /// The `x =` before a bound.
    fn bound_letter(&mut self) -> Option<Name> {
        let letter = self.name_at(self.at).filter(|_| *self.ahead(1) == EQUALS).cloned();
        self.at += 2 * usize::from(letter.is_some());
        letter
    }

    fn scripts(&mut self) -> Result<Scripts> {
        let mut scripts = Scripts::default();
        loop {
            let slot = match self.peek() {
                Symbol::Underscore if scripts.low.is_none() => &mut scripts.low,
                Symbol::Caret if scripts.high.is_none() => &mut scripts.high,
                _ => return Ok(scripts),
            };
            self.at += 1;
            let (letter, value) = match self.peek() {
                Symbol::Open(_) => self.bracketed(|parser| Ok((parser.bound_letter(), parser.extended_value()?)))?,
                _ => (None, self.bare_script()?),
            };
            *slot = Some(value);
            scripts.letter = scripts.letter.or(letter);
        }
    }

    /// A bound with no braces: one token in TeX, and in plain text all of `-1`, `2pi` or `pi/2`.
    fn bare_script(&mut self) -> Result<Expr> {
        if let Some(infinity) = self.infinity() {
            return Ok(infinity);
        }
        if self.usage.is_latex && *self.peek() != Symbol::Minus {
            return self.argument();
        }
        let first = self.at + usize::from(*self.peek() == Symbol::Minus);
        let is_constant = |at: &usize| {
            !self.is_spaced(*at)
                && (matches!(self.symbol(*at), Symbol::Pi | Symbol::Slash)
                    || matches!(self.symbol(at - 1), Symbol::Slash | Symbol::Root(_) | Symbol::Builtin(_)))
        };
        let end = self.level(first).skip(1).take(LOOKAHEAD).take_while(is_constant).last().unwrap_or(first);
        self.exactly_to(self.past(end), Self::expression)
    }

    /// What is integrated, and in which letter. The `dx` may end it, or stand in its numerator or at its start.
    fn integrand(&mut self, start: usize) -> Result<(Expr, Name)> {
        let first = self.at;
        let Some((variable, differential, is_outermost)) = self.find_differential() else {
            return self.without_differential(start);
        };
        let after = differential.end;
        let divides = *self.symbol(after) == Symbol::Slash && *self.symbol(after + 1) != Symbol::Integral;
        if is_outermost
            && differential.start > first
            && !divides
            && !matches!(self.symbol(differential.start - 1), Symbol::Minus)
        {
            let end = differential.start - usize::from(*self.symbol(differential.start - 1) == Symbol::Times);
            let body = self.exactly_to(end, Self::expression)?;
            self.at = after;
            return Ok((body, variable));
        }
        let is_next = |at: &usize| {
            *at >= after && *self.symbol(*at) == Symbol::Integral && !(*at == after && differential.start == first)
        };
        let next = self.level(first).take(LOOKAHEAD).find(is_next);
        let end = next.map_or(self.end, |next| {
            next - usize::from(matches!(self.symbol(next - 1), Symbol::Times | Symbol::Slash))
        });
        self.differentials.push(differential);
        let body = self.up_to(end, |parser| parser.product(false));
        self.differentials.pop();
        let body = body?;
        if self.at < after { Err(self.ambiguous(start, Hint::BracketIntegrand)) } else { Ok((body, variable)) }
    }

    /// An integrand with no `dx`, which is read only if it is one term in one letter.
    fn without_differential(&mut self, start: usize) -> Result<(Expr, Name)> {
        let body = self.product(false)?;
        if self.eat_phrase(&["with respect to"]) {
            return Ok((body, self.name()?));
        }
        let is_whole = !matches!(self.peek(), Symbol::Plus | Symbol::Minus);
        match self.unfolded(&body, None)?.letters().into_iter().exactly_one() {
            Ok(variable) if is_whole && &*variable != "d" && !body.mentions("d") => Ok((body, variable)),
            _ => Err(ErrorKind::NoVariable.at(self.since(start)).hint(Hint::Differential)),
        }
    }

    /// The letter and the tokens of this integral's differential, and whether it stands outside all brackets.
    fn find_differential(&self) -> Option<(Name, Span, bool)> {
        let (mut inner_integrals, mut at) = (0, self.at);
        for _ in 0..LOOKAHEAD {
            if self.symbol(at).ends_side() || matches!(self.symbol(at), Symbol::Close(_)) {
                break;
            }
            if let Some(quotient) = self.leibniz_at(at).filter(|quotient| {
                self.differential_at(quotient.end).is_some()
                    || *self.symbol(at) == Symbol::Frac
                    || self.is_operator_d(at)
            }) {
                at = quotient.end;
                continue;
            }
            let found =
                self.lone_differential(at).map(|found| (found, true)).or_else(|| Some((self.in_numerator(at)?, false)));
            match found {
                Some(((name, span), is_outermost)) if inner_integrals == 0 => return Some((name, span, is_outermost)),
                Some(_) => inner_integrals -= 1,
                None => inner_integrals += usize::from(*self.symbol(at) == Symbol::Integral),
            }
            at = self.past(at);
        }
        None
    }

    /// Whether `d/` stands here, so that the `dx` after it belongs to a derivative.
    fn is_operator_d(&self, at: usize) -> bool {
        matches!(self.symbol(at + 1), Symbol::Slash | Symbol::Caret)
    }

    /// A `dx` that is no product, as those of `c + dx` and `dx^2` are.
    fn lone_differential(&self, at: usize) -> Option<(Name, Span)> {
        let (name, end) = self.differential_at(at)?;
        let before = self.symbol(at - 1);
        let is_term = *before == Symbol::Plus || (*before == Symbol::Minus && at - 1 > self.at);
        let is_script = matches!(before, Symbol::Caret | Symbol::Underscore | Symbol::Slash);
        (!is_term && !is_script && *self.symbol(end) != Symbol::Caret).then(|| (name.clone(), at..end))
    }

    /// The `dx` of `\frac{x\,dx}{…}`, `(x dx)/…` or `{x\,dx}`, for the bracket at this place.
    fn in_numerator(&self, at: usize) -> Option<(Name, Span)> {
        let is_below = at >= 2
            && (self.at..at)
                .rev()
                .take(LOOKAHEAD)
                .any(|top| self.past(top) == at && *self.symbol(top - 1) == Symbol::Frac);
        let is_open = matches!(self.symbol(at), Symbol::Open(Bracket::Round | Bracket::Group));
        if !is_open
            || is_below
            || (at > self.at
                && matches!(
                    self.symbol(at - 1),
                    Symbol::Caret | Symbol::Underscore | Symbol::Slash | Symbol::Root(_) | Symbol::Builtin(_)
                ))
        {
            return None;
        }
        let mut found = None;
        for inner in self.level(at + 1).take(LOOKAHEAD).take_while(|inner| *self.symbol(*inner) != Symbol::Over) {
            match self.symbol(inner) {
                Symbol::Integral => return None,
                Symbol::Plus | Symbol::Minus if inner > at + 1 => return None,
                _ if self.leibniz_at(inner).is_some() => return None,
                _ => found = found.or_else(|| self.lone_differential(inner)),
            }
        }
        found.or_else(|| (*self.symbol(at + 1) == Symbol::Frac).then(|| self.in_numerator(at + 2)).flatten())
    }

    /// Whether the `dx` of an integral that is being read comes next.
    pub(super) fn sees_differential(&self) -> bool {
        self.differentials.iter().any(|differential| differential.start == self.at)
    }

    pub(super) fn eat_differential(&mut self) -> bool {
        let found = self.differentials.iter().find(|differential| differential.start == self.at);
        found.map(|differential| differential.end).map(|end| self.at = end).is_some()
    }

    /// Whether the bounds of `[F]_a^b` come next.
    pub(super) fn sees_bounds(&self) -> bool {
        *self.peek() == Symbol::Underscore
            || (*self.peek() == Symbol::Caret && *self.symbol(self.past(self.at + 1)) == Symbol::Underscore)
    }

    /// `[F]_a^b`, with the bounds still to be read.
    pub(super) fn evaluated(&mut self, body: &Expr, start: usize) -> Result<Expr> {
        let scripts = self.scripts()?;
        let variable = self.evaluated_letter(body, &scripts, start)?;
        self.between_bounds(body, &variable, &scripts, start)
    }

    /// The bar of `F|_a^b`. It reaches back to the first term that has its letter.
    pub(super) fn evaluate_terms(&mut self, items: &mut Vec<Item>, start: usize) -> Result<()> {
        self.at += 1;
        let scripts = self.scripts()?;
        let terms: Option<Vec<Expr>> = items.drain(..).map(Item::into_written).collect();
        let mut terms = terms.ok_or_else(|| self.ambiguous(start, Hint::BracketEvaluated))?;
        let last = terms.last().cloned().unwrap_or_else(|| Expr::int(0));
        let variable = match self.evaluated_letter(&last, &scripts, start) {
            Ok(variable) if last.mentions(&variable) => variable,
            _ => self.evaluated_letter(&Expr::add_all(terms.clone()), &scripts, start)?,
        };
        let depends = |term: &Expr| self.unfolded(term, Some(&variable)).is_ok_and(|term| term.mentions(&variable));
        let mut first = terms.iter().position(depends).unwrap_or(terms.len().saturating_sub(1));
        if first > 0 && scripts.high.is_some() && self.takes_other(Ambiguity::Operand, start) {
            first = 0;
        }
        let value = self.between_bounds(&Expr::add_all(terms.split_off(first)), &variable, &scripts, start)?;
        items.extend(terms.into_iter().chain([value]).map(Item::Written));
        Ok(())
    }

    fn evaluated_letter(&self, body: &Expr, scripts: &Scripts, start: usize) -> Result<Name> {
        let letters = self.unfolded(body, None)?.letters();
        let in_bounds: BTreeSet<Name> = scripts.low.iter().chain(&scripts.high).flat_map(Expr::letters).collect();
        let own = if letters.len() == 1 { letters.clone() } else { &letters - &in_bounds };
        let usual =
            own.iter().filter(|letter| USUAL_VARIABLES.contains(&&***letter) || matches!(&***letter, "y" | "z" | "u"));
        let integrated = self.integrated.clone().filter(|letter| letters.is_empty() || letters.contains(letter));
        let only = own.iter().exactly_one().ok().or_else(|| usual.exactly_one().ok()).cloned();
        let variable =
            scripts.letter.clone().or(integrated).or(only).or_else(|| letters.is_empty().then(|| "x".into()));
        variable.ok_or_else(|| ErrorKind::NoVariable.at(self.since(start)).hint(Hint::VariableInBound))
    }

    fn between_bounds(&mut self, body: &Expr, variable: &Name, scripts: &Scripts, start: usize) -> Result<Expr> {
        let body = self.in_terms_of(body, variable)?;
        let takes_limits =
            scripts.high.is_some() && may_have_gaps(&body, variable) && self.takes_other(Ambiguity::Edge, start);
        let at = |bound: &Expr, approach| match () {
            () if is_infinite(bound) => body.limit(variable, bound, Approach::Real),
            () if takes_limits => body.limit(variable, bound, approach),
            () => body.substitute(variable, bound),
        };
        match (&scripts.low, &scripts.high) {
            (Some(low), Some(high)) => {
                self.shallow(Expr::add_all([at(high, Approach::FromBelow), -at(low, Approach::FromAbove)]))
            }
            (Some(point), None) if scripts.letter.is_some() => self.shallow(at(point, Approach::Real)),
            _ => Err(self.ambiguous(start, Hint::BoundsOrPoint)),
        }
    }
}
