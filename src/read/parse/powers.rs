//! Signs before an operand and marks after it: powers, factorials, percentages, degrees.

use super::Parser;
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, Hint, Remark, Result, series};
use crate::terms::shapes::in_radians;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Node, Relation};

impl Parser<'_> {
    pub(super) fn signed(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            if parser.eat(&Symbol::Minus) {
                parser.signed().map(|inner| -inner)
            } else if parser.eat(&Symbol::Plus) {
                parser.signed()
            } else {
                let start = parser.at;
                let base = parser.atom()?;
                parser.postfixed(base, start)
            }
        })
    }

    fn postfixed(&mut self, mut value: Expr, start: usize) -> Result<Expr> {
        let mut is_power = false;
        loop {
            if *self.peek() == Symbol::Caret
                && let Some(marked) = self.marked(&value, start)?
            {
                value = self.shallow(marked)?;
                continue;
            }
            value = match self.peek() {
                Symbol::Bang if self.mode.in_condition && self.sees_unequal() => return Ok(value),
                Symbol::Bang => self.factorial(&value, start)?,
                Symbol::Caret if self.is_spaced(self.at) && self.sees_raised_combination() => return Ok(value),
                Symbol::Prime => self.primed(&value, start)?,
                Symbol::Caret if is_power => {
                    return Err(self.ambiguous(start, Hint::BracketPower));
                }
                Symbol::Caret => {
                    is_power = true;
                    self.raised(&value, start)?
                }
                Symbol::Letter(_) if self.sees_infix_combination(start) => self.infix_combination(value)?,
                Symbol::Percent | Symbol::Degree | Symbol::Scale(_) | Symbol::Word => match self.scaled(&value)? {
                    Some(scaled) => scaled,
                    None => return Ok(value),
                },
                _ => return Ok(value),
            };
            value = self.shallow(value)?;
        }
    }

    /// A transpose `A^T` or a conjugate `z^*`, if the `^` that comes next makes one.
    fn marked(&mut self, base: &Expr, start: usize) -> Result<Option<Expr>> {
        let is_braced = *self.ahead(1) == Symbol::Open(Bracket::Group) && self.past(self.at + 1) == self.at + 4;
        if matches!(self.written(self.at + 1 + usize::from(is_braced)), "*" | "∗" | "\\ast")
            && self.shape(base).is_none()
        {
            self.at = self.past(self.at + 1);
            return self.conjugate(base, "star", start).map(Some);
        }
        self.transposed(base, start)
    }

    pub(super) fn sees_unequal(&self) -> bool {
        *self.peek() == Symbol::Bang
            && *self.ahead(1) == Symbol::Relation(Relation::Eq)
            && self.written(self.at + 1) == "="
            && !self.is_spaced(self.at + 1)
    }

    /// `n!`, or the double factorial `n!!` as a product.
    fn factorial(&mut self, value: &Expr, start: usize) -> Result<Expr> {
        self.at += 1;
        if *self.peek() != Symbol::Bang || (self.mode.in_condition && self.sees_unequal()) {
            return Ok(value.factorial());
        }
        self.at += 1;
        if self.eat(&Symbol::Bang) {
            return Err(self.ambiguous(start, Hint::RepeatedFactorial));
        }
        if self.takes_other(Ambiguity::DoubleFactorial, start) {
            return Ok(value.factorial().factorial());
        }
        Ok(series::double_factorial(value, &self.fresh_index()))
    }

    /// `5%`, `30°`, `2 million`, `n squared` and a programmer's `n % 2`.
    fn scaled(&mut self, value: &Expr) -> Result<Option<Expr>> {
        let symbol = self.peek().clone();
        if symbol == Symbol::Word {
            let exponent = [("squared", 2), ("cubed", 3)].into_iter().find(|(word, _)| self.eat_phrase(&[word]));
            return Ok(exponent.map(|(_, exponent)| value.pow(&Expr::int(exponent))));
        }
        self.at += 1;
        Ok(Some(match symbol {
            Symbol::Scale(zeros) => value * Expr::int(10).pow(&Expr::int(zeros.into())),
            Symbol::Degree => in_radians(value),
            _ if self.eat_phrase(&["of", "de"]) => value / Expr::int(100) * self.signed()?,
            _ if self.peek().starts_operand() && !self.inside(self.at).has_statement => {
                if matches!(self.symbol(self.at.wrapping_sub(3)), Symbol::Times | Symbol::Slash | Symbol::Caret)
                    || self.symbol(self.at.wrapping_sub(3)).ends_operand()
                    || (*self.symbol(self.at.wrapping_sub(3)) == Symbol::Minus
                        && !self.symbol(self.at.wrapping_sub(4)).ends_operand())
                {
                    return Err(self.ambiguous(self.at - 1, Hint::Mod));
                }
                Expr::call(Function::Mod, [value.clone(), self.signed()?])
            }
            _ => value / Expr::int(100),
        }))
    }

    /// A power, or the falling and rising factorials `x^{\underline{k}}` and `x^{\overline{k}}`.
    fn raised(&mut self, base: &Expr, start: usize) -> Result<Expr> {
        self.at += 1;
        if *self.peek() == Symbol::Open(Bracket::Group) && matches!(self.ahead(1), Symbol::Underline | Symbol::Overline)
        {
            let rises = *self.ahead(1) == Symbol::Overline;
            let length = self.bracketed(|parser| {
                parser.at += 1;
                parser.argument()
            })?;
            let top = if rises { (base + &length).plus(-1) } else { base.clone() };
            return Ok(Expr::call(Function::Binomial, [top, length.clone()]) * length.factorial());
        }
        let mut exponent = self.exponent()?;
        let may_go_on = !self.context.is_tex
            && self.previous().is_number()
            && (base.as_number().is_some() || *base.node() == Node::E);
        let is_touching = matches!(self.peek(), Symbol::Letter(_))
            && !self.is_spaced(self.at)
            && *self.ahead(1) != Symbol::Caret
            && !self.sees_differential();
        if may_go_on && is_touching {
            // With e, as in `e^2x`, nobody means a product.
            if (*base.node() == Node::E) != self.takes_other(Ambiguity::Exponent, start) {
                exponent = exponent * self.single()?;
            }
            self.note(start, Remark::Exponent(exponent.clone()));
        }
        // Nor in `e^ix` or `e^-kt`, though they may in `e^xy`.
        let is_letters =
            *base.node() == Node::E && !self.context.is_tex && matches!(self.previous(), Symbol::Letter(_));
        let goes_on = |parser: &Self| {
            matches!(parser.peek(), Symbol::Letter(_) | Symbol::Pi)
                && !parser.is_spaced(parser.at)
                && !parser.sees_differential()
                && !matches!(parser.ahead(1), Symbol::Caret | Symbol::Prime)
        };
        if is_letters
            && !may_go_on
            && goes_on(self)
            && matches!(self.written(self.at - 1), "x" | "t") == self.takes_other(Ambiguity::Exponent, start)
        {
            while goes_on(self) {
                exponent = exponent * self.single()?;
            }
            self.note(start, Remark::Exponent(exponent.clone()));
        }
        // Schoolbooks take `(-8)^(1/3)` as a cube root. Under a connective that changes which values are solutions.
        let doubt = if self.usage.has_connective { Ambiguity::OddRoot } else { Ambiguity::Edge };
        if let Some(fraction) = exponent
            .as_number()
            .filter(|fraction| !fraction.is_integer() && matches!(exponent.node(), Node::Div(..) | Node::Neg(_)))
            && let Some(degree) = Rational::from(fraction.denom()).to_i64().filter(|degree| degree % 2 == 1)
            && base.as_number().map_or(!base.is_closed(), |base| base.is_negative())
            && self.takes_other(doubt, start)
        {
            let (root, power) =
                (Expr::call(Function::Root, [base.clone(), Expr::int(degree)]), Rational::from(fraction.numer()));
            return Ok(if power.is_one() { root } else { root.pow(&Expr::number(&power)) });
        }
        Ok(base.pow(&exponent))
    }

    /// What follows `^`: braces end it, and anything else may be raised in turn.
    pub(super) fn exponent(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.at;
            let is_braced = *parser.peek() == Symbol::Open(Bracket::Group)
                || (parser.context.is_tex && parser.written(start - 1) == "^");
            let value = match parser.peek() {
                Symbol::Minus => {
                    parser.at += 1;
                    return parser.exponent().map(|inner| -inner);
                }
                Symbol::Open(Bracket::Group | Bracket::Round) => parser.bracketed(Self::expression)?,
                Symbol::Letter(name) if !parser.is_function(name) && !parser.sees_applied_letter() => {
                    parser.single()?
                }
                Symbol::Number(_) => parser.single()?,
                _ => parser.atom()?,
            };
            let goes_on =
                matches!(parser.peek(), Symbol::Caret | Symbol::Bang) && !is_braced && !parser.is_spaced(parser.at);
            let is_typed_apart = *parser.peek() == Symbol::Caret && !is_braced && parser.is_spaced(parser.at + 1);
            if goes_on || is_typed_apart { parser.postfixed(value, start) } else { Ok(value) }
        })
    }
}
