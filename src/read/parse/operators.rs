//! Sums, products and quotients.

use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::series::{self, Item, Surroundings};
use crate::read::{Ambiguity, Hint, Remark, Result};
use crate::trusted::expr::{Expr, FoldKind, Function, Node};

/// How a factor is joined to what stands before it.
#[derive(Clone, Copy, PartialEq)]
enum Join {
    Beside,
    Times,
    Over,
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let start = self.at;
        let left = self.sum()?;
        let whole = match self.peek() {
            Symbol::Choose | Symbol::Over => self.stacked(left)?,
            Symbol::Mod if !self.mode.in_congruence && !self.written(self.at).starts_with("\\p") => {
                self.remainder(left, start)?
            }
            _ => left,
        };
        self.shallow(whole)
    }

    /// `n choose k` and `a \over b`.
    fn stacked(&mut self, top: Expr) -> Result<Expr> {
        let (is_binomial, is_word) = (*self.peek() == Symbol::Choose, !self.written(self.at).starts_with('\\'));
        self.at += 1;
        let start = self.at;
        let bottom = self.sum()?;
        if is_word && self.level(start).take_while(|at| *at < self.at).skip(1).any(|at| self.is_spaced(at)) {
            return Err(self.ambiguous(start, Hint::BracketChoose));
        }
        Ok(if is_binomial { Expr::call(Function::Binomial, [top, bottom]) } else { top / bottom })
    }

    /// `a + b mod m`, where `mod` takes the whole sum or else only its last term.
    fn remainder(&mut self, left: Expr, start: usize) -> Result<Expr> {
        let is_bare_sum = self.level(start).take_while(|at| *at < self.at).count() > 1;
        self.at += 1;
        let modulus = self.signed()?;
        let of = |value: &Expr| Expr::call(Function::Mod, [value.clone(), modulus.clone()]);
        let value = match left.terms() {
            [before @ .., last] if is_bare_sum && !before.is_empty() && self.takes_other(Ambiguity::Modulus, start) => {
                let last = if let Node::Neg(inner) = last.node() { -of(inner) } else { of(last) };
                Expr::add_all(before.iter().cloned().chain([last]))
            }
            _ => of(&left),
        };
        if !matches!(self.peek(), Symbol::Plus | Symbol::Minus) {
            return Ok(value);
        }
        let rest = self.nested(Self::expression)?;
        Ok(Expr::add_all(std::iter::once(value).chain(rest.terms().iter().cloned())))
    }

    fn sum(&mut self) -> Result<Expr> {
        let start = self.at;
        let first = self.product(true)?;
        if matches!(self.peek(), Symbol::Plus | Symbol::Minus | Symbol::Dots | Symbol::EvaluatedAt) {
            self.terms(first, start)
        } else {
            Ok(first)
        }
    }

    fn terms(&mut self, first: Expr, start: usize) -> Result<Expr> {
        let mut items = vec![Item::Written(first)];
        loop {
            if *self.peek() == Symbol::EvaluatedAt {
                self.evaluate_terms(&mut items, start)?;
            }
            let is_minus = self.eat(&Symbol::Minus);
            let is_signed = is_minus || self.eat(&Symbol::Plus);
            let follows_dots = matches!(items.last(), Some(Item::Dots { .. }));
            if *self.peek() == Symbol::Dots && (is_signed || items.len() > 1) {
                self.at += 1;
                if !follows_dots {
                    items.push(Item::Dots { is_subtracted: is_minus });
                }
            } else if follows_dots && (*self.peek() == Symbol::Infinity || self.sees(&["to infinity", "to inf"])) {
                self.eat_phrase(&["to"]);
                self.at += 1;
            } else if is_signed || (follows_dots && self.starts_factor()) {
                let term = self.product(false)?;
                items.push(Item::Written(if is_minus { -term } else { term }));
            } else {
                return self.series(FoldKind::Sum, items, start).map(Expr::add_all);
            }
        }
    }

    /// The terms or factors, with a sum or product in place of each run that has dots in it.
    fn series(&mut self, kind: FoldKind, items: Vec<Item>, start: usize) -> Result<Vec<Expr>> {
        if items.iter().all(|item| matches!(item, Item::Written(_))) {
            return Ok(items.into_iter().filter_map(Item::into_written).collect());
        }
        self.usage.count_series().map_err(|kind| kind.at(self.since(start)))?;
        let definitions: Vec<_> = self.definitions.iter().chain(&self.context.definitions).cloned().collect();
        let surroundings = Surroundings {
            definitions: &definitions,
            letters: &self.usage.letters,
            parity: self.usage.parity,
            span: self.since(start),
        };
        let (parts, note) = series::read(kind, items, &surroundings, self.choices)?;
        if let Some(note) = note {
            self.note(start, note);
        }
        Ok(parts)
    }

    /// A product. Only one that opens a sum can end in dots, since those of `1 + 1/2 + 1/4 ...` belong to the sum.
    pub(super) fn product(&mut self, is_first: bool) -> Result<Expr> {
        let start = self.at;
        let first = self.signed()?;
        let goes_on = matches!(self.peek(), Symbol::Times | Symbol::Slash | Symbol::Colon | Symbol::Dots)
            || self.starts_factor()
            || self.sees_differential();
        if goes_on { self.factors(first, start, is_first) } else { Ok(first) }
    }

    fn factors(&mut self, first: Expr, start: usize, is_first: bool) -> Result<Expr> {
        let mut parts = vec![(Join::Beside, Some(first))];
        let (mut last_start, mut is_bare_dot) = (start, false);
        loop {
            self.eat_differential();
            let join = match self.peek() {
                Symbol::Times if !self.restarts_fold(self.at + 1) => Join::Times,
                Symbol::Slash if !self.restarts_fold(self.at + 1) => Join::Over,
                Symbol::Colon if self.colon_divides() => Join::Over,
                Symbol::Word if self.sees(&["of"]) && self.ahead(1).is_number() && self.usage.letters.is_empty() => {
                    // In `12 ÷ 1/2 of 6`, schools take "of" before the division.
                    let share = (start..self.at).rev().take_while(|at| self.written(*at) != "of");
                    let signs = share.filter(|at| *self.symbol(*at) == Symbol::Slash);
                    if signs.map(|at| if self.written(at) == "/" { 1 } else { 2 }).sum::<usize>() > 1 {
                        return Err(self.ambiguous(start, Hint::BracketShare));
                    }
                    Join::Times
                }
                Symbol::Dots if self.dots_multiply(is_first && parts.len() > 1, parts.len()) => Join::Beside,
                _ if self.starts_factor() && !self.restarts_fold(self.at) => Join::Beside,
                _ => break,
            };
            self.at += usize::from(join != Join::Beside);
            if join != Join::Over && self.eat(&Symbol::Dots) {
                parts.push((join, None));
                continue;
            }
            if join == Join::Beside {
                self.check_neighbours()?;
            }
            let factor_start = self.at;
            let factor = if join == Join::Over { self.denominator(last_start)? } else { self.signed()? };
            let product = match parts.last_mut() {
                Some((Join::Beside | Join::Times, Some(last))) if join == Join::Times => {
                    self.vector_product(last, factor_start - 1, &factor, is_bare_dot).map(|product| *last = product)
                }
                _ => None,
            };
            is_bare_dot = product.is_some();
            parts.extend(product.is_none().then_some((join, Some(factor))));
            last_start = factor_start;
        }
        if parts.iter().any(|(_, factor)| factor.is_none()) {
            return self.dotted_product(parts, start);
        }
        self.multiplied(parts.into_iter().filter_map(|(join, factor)| Some((join, factor?))))
    }

    /// Whether a colon is the division sign of `12 : 4` and `6ab : 2a`, or one of the two of `3:4 = 6:8`.
    fn colon_divides(&self) -> bool {
        let is_apart = self.is_spaced(self.at) && self.is_spaced(self.at + 1);
        if self.mode.in_condition || !self.ahead(1).starts_operand() {
            return false;
        }
        if is_apart && self.usage.letters.is_empty() {
            return true;
        }
        // Three terms of a ratio are no quotient, and `P(n) :` labels a statement.
        let start = (0..self.at).rev().take(LOOKAHEAD).find(|at| self.symbol(*at).ends_side()).map_or(0, |at| at + 1);
        let side = || (start..self.end).take(2 * LOOKAHEAD).take_while(|at| !self.symbol(*at).ends_side());
        let is_only = side().filter(|at| *self.symbol(*at) == Symbol::Colon).count() == 1;
        let is_labelled =
            self.written(start).starts_with(char::is_uppercase) && matches!(self.previous(), Symbol::Close(_));
        let is_proportion =
            self.usage.colons == 2 && !side().any(|at| matches!(self.symbol(at), Symbol::Plus | Symbol::Minus));
        let is_set = self.context.is_tex && !self.usage.letters.is_empty();
        is_only && !is_labelled && (is_proportion || (self.is_lone_side && (is_apart || is_set)))
    }

    /// Multiplies and divides from left to right.
    fn multiplied(&self, parts: impl IntoIterator<Item = (Join, Expr)>) -> Result<Expr> {
        let mut factors = Vec::new();
        for (join, factor) in parts {
            if join == Join::Over {
                factors = vec![self.shallow(Expr::mul_all(factors) / factor)?];
            } else {
                factors.push(factor);
            }
        }
        Ok(Expr::mul_all(factors))
    }

    /// Whether dots straight after a factor stand for more factors, and not for more terms.
    fn dots_multiply(&self, may_end: bool, factors: usize) -> bool {
        let next = self.ahead(1);
        // A lone number after `+` is a term, as the 3 of `1 + 2 + 3 ... n` is.
        let follows_sign =
            factors == 1 && self.previous().is_number() && *self.symbol(self.at.wrapping_sub(2)) == Symbol::Plus;
        *next == Symbol::Times
            || (next.starts_operand() && !follows_sign)
            || (may_end && !matches!(next, Symbol::Plus | Symbol::Minus))
    }

    /// Groups the factors as the eye does, so that `2n` in `2·4···2n` and `3/4` in `1/2 · 3/4 ···` are each one.
    fn dotted_product(&mut self, mut parts: Vec<(Join, Option<Expr>)>, start: usize) -> Result<Expr> {
        let leading = || parts.iter().take_while(|(_, factor)| factor.is_some());
        let has_fractions = leading().any(|(join, _)| *join == Join::Over);
        let has_signs = leading().any(|(join, _)| *join == Join::Times);
        let last_dots = parts.iter().rposition(|(_, factor)| factor.is_none()).unwrap_or(0);
        let divided = parts.iter().skip(last_dots).position(|(join, _)| *join == Join::Over && !has_fractions);
        let after = parts.split_off(divided.map_or(parts.len(), |offset| last_dots + offset));
        let mut items = Vec::new();
        for (join, factor) in parts {
            let Some(factor) = factor else {
                items.push(Item::Dots { is_subtracted: false });
                continue;
            };
            match (join, items.last_mut()) {
                (Join::Over, Some(Item::Written(last))) => *last = self.shallow(&*last / factor)?,
                (Join::Beside, Some(Item::Written(last)))
                    if last.as_number().is_some() && (has_signs || factor.as_letter().is_some()) =>
                {
                    *last = &*last * factor;
                }
                _ => items.push(Item::Written(factor)),
            }
        }
        let factors = self.series(FoldKind::Product, items, start)?.into_iter().map(|factor| (Join::Times, factor));
        self.multiplied(factors.chain(after.into_iter().filter_map(|(join, factor)| Some((join, factor?)))))
    }

    /// Whether what comes next multiplies what stands before it, with no sign between.
    pub(super) fn starts_factor(&self) -> bool {
        match self.peek() {
            _ if self.sees_differential() => false,
            Symbol::Open(Bracket::Cases) => true,
            Symbol::Open(Bracket::Square) if self.mode.in_congruence && self.is_spaced(self.at) => {
                !matches!(self.symbol(self.past(self.at)), Symbol::End | Symbol::Word | Symbol::Comma)
            }
            Symbol::Open(Bracket::Square) => true,
            Symbol::Open(_) => !self.inside(self.at).has_statement || self.inside(self.at).close.is_none(),
            Symbol::Bar => !self.mode.in_bars && self.bar_opens(),
            Symbol::Caret => self.sees_raised_combination(),
            Symbol::Letter(_) => {
                !self.sees(&["a positive", "a natural", "a real", "a non", "a nonnegative", "a whole"])
            }
            symbol => symbol.starts_operand(),
        }
    }

    /// Whether a bar after a factor opens an absolute value, as in `2|x|`, or means "divides", as in `2|n`.
    fn bar_opens(&self) -> bool {
        let is_inside = |at: &usize| !self.symbol(*at).ends_side();
        let bars: Vec<_> = self
            .level(self.at)
            .take(LOOKAHEAD)
            .take_while(is_inside)
            .filter(|at| *self.symbol(*at) == Symbol::Bar)
            .collect();
        let starts_side = |at: usize| {
            self.symbol(at).starts_operand()
                || (matches!(self.symbol(at), Symbol::Minus | Symbol::Mod) && !self.is_spaced(at + 1))
        };
        let is_set_apart = |at: &usize| self.is_spaced(*at) && self.is_spaced(at + 1) && starts_side(at + 1);
        bars.len() % 2 == 0 && !bars.iter().all(is_set_apart)
    }

    /// Refuses neighbours that nobody means as a product: two numerals, or a quotient and its remainder.
    fn check_neighbours(&self) -> Result<()> {
        let is_script = matches!(
            self.symbol(self.at.wrapping_sub(2)),
            Symbol::Caret | Symbol::Underscore | Symbol::Frac | Symbol::Root(_)
        );
        let is_remainder =
            matches!(self.written(self.at - 1), "r" | "R") && self.symbol(self.at.wrapping_sub(2)).is_number();
        if is_remainder && self.peek().is_number() && self.is_spaced(self.at - 1) {
            return Err(self.ambiguous(self.at - 2, Hint::Remainder));
        }
        let is_script = is_script || *self.symbol(self.at.wrapping_sub(3)) == Symbol::Frac;
        if self.previous().is_number() && self.peek().is_number() && !is_script && *self.ahead(1) != Symbol::Caret {
            return Err(self.expected("an operator between two numbers"));
        }
        Ok(())
    }

    /// What follows `/`. In `1/2n` the denominator is 2 to some people and 2n to others.
    fn denominator(&mut self, numerator: usize) -> Result<Expr> {
        let start = self.at;
        let mut first = self.signed()?;
        // The point of `1/2.3` is a product only in a series, and then the whole of it is below the line.
        while self.written(self.at) == "."
            && self.previous().is_number()
            && self.ahead(1).is_number()
            && self.at - start < LOOKAHEAD
        {
            self.at += 1;
            first = first * self.signed()?;
        }
        if self.divides_by_a_fraction(start) {
            self.at += 1;
            first = first / self.signed()?;
        }
        let is_standard_form =
            self.written(start - 1) != "/" && *self.peek() == Symbol::Times && self.written(self.at + 1) == "10";
        if is_standard_form && *self.ahead(2) == Symbol::Caret && self.takes_other(Ambiguity::Denominator, start - 1) {
            self.at += 1;
            first = first * self.signed()?;
        }
        while self.may_stay_below_the_line(start) && self.takes_other(Ambiguity::Divisor, start - 1) {
            self.at += 1;
            first = first * self.signed()?;
        }
        let continues =
            |parser: &Self| parser.starts_factor() && !matches!(parser.peek(), Symbol::Big(_) | Symbol::Frac);
        if !continues(self) {
            return Ok(first);
        }
        let is_number = matches!(first.node(), Node::Number(_));
        let is_coefficient =
            is_number && (self.symbol(numerator).is_number() || matches!(self.peek(), Symbol::Open(_)));
        let is_apart = self.is_spaced(self.at) && !self.is_spaced(start);
        let is_coefficient = is_coefficient && self.written(start - 1) != ":";
        let is_tight = !is_coefficient && !is_apart && !matches!(self.peek(), Symbol::Builtin(_) | Symbol::Binom);
        let mut factors = vec![first];
        if is_tight != self.takes_other(Ambiguity::Denominator, start - 1) {
            while continues(self) && (factors.len() == 1 || is_apart || !self.is_spaced(self.at)) {
                self.check_neighbours()?;
                factors.push(self.signed()?);
            }
        }
        let denominator = Expr::mul_all(factors);
        self.note(start - 1, Remark::Denominator(denominator.clone()));
        Ok(denominator)
    }

    /// Whether the divisor that starts here goes on as a fraction, as in `1/2 ÷ 1/4`.
    fn divides_by_a_fraction(&mut self, start: usize) -> bool {
        let (is_slash, is_apart) = (self.written(start - 1) == "/", self.is_spaced(start));
        let is_fraction = self.written(self.at) == "/" && !self.is_spaced(self.at);
        match (is_slash, is_apart) {
            _ if !is_fraction => false,
            (true, false) | (false, true) => is_apart,
            _ => is_slash == self.takes_other(Ambiguity::Denominator, start - 1),
        }
    }

    /// Whether a tight product follows in a term of a series, as the `·3` of `1/2·3 + ...` does.
    fn may_stay_below_the_line(&self, start: usize) -> bool {
        let is_tight = *self.peek() == Symbol::Times && !self.is_spaced(self.at) && self.at - start < LOOKAHEAD;
        let has_dots = |places: &mut dyn Iterator<Item = usize>| {
            places
                .take(LOOKAHEAD)
                .map(|at| self.symbol(at))
                .take_while(|symbol| !symbol.is_relation())
                .any(|symbol| *symbol == Symbol::Dots)
        };
        let is_in_series = || has_dots(&mut (self.at..self.end)) || has_dots(&mut (0..self.at).rev());
        let ends_term = |symbol: &&Symbol| !symbol.starts_operand() && **symbol != Symbol::Times;
        let next = || self.level(self.at).take(LOOKAHEAD).map(|at| self.symbol(at)).find(ends_term);
        self.usage.has_dots
            && is_tight
            && is_in_series()
            && !matches!(next(), Some(Symbol::Slash | Symbol::Dots | Symbol::Caret))
    }
}
