//! Functions that have names, with brackets or without.

use super::Parser;
use super::letters::selections;
use crate::read::lex::{Bracket, Builtin, Symbol};
use crate::read::{Ambiguity, Convention, ErrorKind, Result, Topic};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::limits::NESTED_SUMS;

impl Parser<'_> {
    pub(super) fn call(&mut self, builtin: Builtin) -> Result<Expr> {
        let start = self.at;
        self.at += 1;
        if builtin == Builtin::Count {
            return self.bracketed(Self::count);
        }
        let (mut base, mut power) = (None, None);
        loop {
            if builtin == Builtin::Log && base.is_none() && self.eat(&Symbol::Underscore) {
                base = Some(self.argument()?);
            } else if power.is_none() && self.eat(&Symbol::Caret) {
                power = Some(self.function_power()?);
            } else {
                break;
            }
        }
        let is_wolfram =
            *self.peek() == Symbol::Open(Bracket::Square) && self.written(start).starts_with(char::is_uppercase);
        let mut arguments = self.arguments(builtin)?;
        if builtin == Builtin::Log && is_wolfram {
            base = Some(if arguments.len() == 2 { arguments.remove(0) } else { Expr::new(Node::E) });
        }
        arguments.extend(base);
        match power {
            Some(power) if power.as_i64() == Some(-1) => match builtin {
                Builtin::Plain(Function::Tan) => self.spelt_out(Builtin::Plain(Function::Arctan), arguments, start),
                _ => Err(self
                    .ambiguous(start, "a power of -1 may mean the inverse function: write 1/f(x) for the reciprocal")),
            },
            Some(power) => Ok(self.spelt_out(builtin, arguments, start)?.pow(&power)),
            None => self.spelt_out(builtin, arguments, start),
        }
    }

    fn function_power(&mut self) -> Result<Expr> {
        let is_negative = self.eat(&Symbol::Minus);
        self.argument().map(|power| if is_negative { -power } else { power })
    }

    fn arguments(&mut self, builtin: Builtin) -> Result<Vec<Expr>> {
        let start = self.at;
        let is_trigonometric = matches!(builtin, Builtin::Plain(Function::Sin | Function::Cos | Function::Tan));
        match self.peek() {
            Symbol::Open(Bracket::Round | Bracket::Square | Bracket::Group | Bracket::Curly) => {
                // In `sin (n+1)x` the bracket is only the start of the angle.
                let next = self.past(start);
                let is_sum = self.level(start + 1).any(|at| matches!(self.symbol(at), Symbol::Plus | Symbol::Minus));
                let is_angle =
                    matches!(self.written(next), "x" | "t" | "θ" | "\\theta" | "theta" | "π" | "\\pi" | "pi");
                let is_open = is_trigonometric && is_sum && is_angle && !self.is_spaced(next);
                if !is_open || self.takes_other(Ambiguity::Argument, start - 1) {
                    let arguments = self.bracketed(|parser| parser.separated(Self::expression))?;
                    return match &arguments[..] {
                        [angle] if is_trigonometric => Ok(vec![self.bracketed_angle(angle, start)?]),
                        _ => Ok(arguments),
                    };
                }
            }
            _ if builtin == Builtin::Plain(Function::Sqrt) => return Ok(vec![self.argument()?]),
            _ => {}
        }
        let argument = self.bare_argument()?;
        let may_be_degrees = is_trigonometric && argument.as_i64().is_some_and(|angle| angle >= 15);
        if may_be_degrees && self.takes_other(Ambiguity::Degrees, start) {
            return Ok(vec![in_radians(&argument)]);
        }
        Ok(vec![argument])
    }

    /// An angle in brackets may go on, as in `sin (A+B)/2`, or be in degrees, as in `sin(180 - x)`.
    fn bracketed_angle(&mut self, angle: &Expr, start: usize) -> Result<Expr> {
        let is_halved = *self.peek() == Symbol::Slash && self.ahead(1).is_number() && self.is_spaced(start);
        if is_halved && self.takes_other(Ambiguity::Argument, start) {
            self.at += 1;
            return Ok(angle / self.signed()?);
        }
        let is_right_angles = |term: &Expr| term.as_i64().is_some_and(|size| size != 0 && size % 90 == 0);
        if angle.terms().iter().any(is_right_angles) && self.takes_other(Ambiguity::Degrees, start) {
            let term = |term: &Expr| if term.letters().is_empty() { in_radians(term) } else { term.clone() };
            return Ok(Expr::add_all(angle.terms().iter().map(term)));
        }
        Ok(angle.clone())
    }

    /// The `2x` of `sin 2x cos x`.
    fn bare_argument(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut factors = vec![self.signed()?];
        while matches!(self.peek(), Symbol::Letter(_) | Symbol::Pi | Symbol::Frac | Symbol::Open(Bracket::Round))
            && self.starts_factor()
        {
            let is_coefficient = factors.len() == 1 && factors[0].as_number().is_some();
            let is_inside = !matches!(self.peek(), Symbol::Open(_) | Symbol::Frac) || is_coefficient;
            let is_clear = is_inside && (!self.is_spaced(self.at) || self.written(self.at - 1).starts_with('\\'));
            if !is_clear && is_inside == self.takes_other(Ambiguity::Argument, start) {
                break;
            }
            factors.push(self.signed()?);
        }
        let argument = Expr::mul_all(factors);
        if *self.peek() == Symbol::Slash && self.ahead(1).is_number() {
            let is_inside = !self.is_spaced(self.at) && argument.as_number().is_none();
            if is_inside != self.takes_other(Ambiguity::Argument, start) {
                self.at += 1;
                return Ok(argument / self.signed()?);
            }
        }
        Ok(argument)
    }

    /// The call, in terms of the functions that the tree has.
    fn spelt_out(&mut self, builtin: Builtin, arguments: Vec<Expr>, start: usize) -> Result<Expr> {
        use Function::{Abs, Cos, Exp, Gcd, Ln, Sin};
        let of = |function, argument: &Expr| Expr::call(function, [argument.clone()]);
        let log = |x: &Expr, base: &Expr| if *base.node() == Node::E { of(Ln, x) } else { of(Ln, x) / of(Ln, base) };
        Ok(match (builtin, &arguments[..]) {
            (Builtin::Plain(Function::Sqrt), [x]) if x.as_number().is_some_and(|x| x.is_negative()) => {
                return Err(Topic::ComplexNumbers.at(self.since(start)));
            }
            (Builtin::Plain(function), _) if function.takes(arguments.len()) => Expr::call(function, arguments),
            (Builtin::Plain(Gcd), [first, rest @ ..]) if (2..NESTED_SUMS).contains(&rest.len()) => {
                rest.iter().fold(first.clone(), |so_far, next| Expr::call(Gcd, [so_far, next.clone()]))
            }
            (Builtin::Log, [x, base]) => log(x, base),
            (Builtin::Log | Builtin::Lg, [x]) => log(x, &self.unwritten_base(builtin, start)),
            (Builtin::LogTo(base), [x]) => log(x, &Expr::int(base.into())),
            (Builtin::Sec, [x]) => Expr::int(1) / of(Cos, x),
            (Builtin::Csc, [x]) => Expr::int(1) / of(Sin, x),
            (Builtin::Cot, [x]) => of(Cos, x) / of(Sin, x),
            (Builtin::Sinh, [x]) => (of(Exp, x) - of(Exp, &-x)) / Expr::int(2),
            (Builtin::Cosh, [x]) => (of(Exp, x) + of(Exp, &-x)) / Expr::int(2),
            (Builtin::Tanh, [x]) => (of(Exp, x) - of(Exp, &-x)) / (of(Exp, x) + of(Exp, &-x)),
            (Builtin::Lcm, [a, b]) => {
                let common = Expr::call(Gcd, arguments.clone());
                let counts_zero = self.may_be_zero(a, start) && self.may_be_zero(b, start);
                of(Abs, &(a * b)) / if counts_zero { Expr::call(Function::Max, [common, Expr::int(1)]) } else { common }
            }
            (Builtin::Power, [base, exponent]) => base.pow(exponent),
            (Builtin::Fraction, [top, bottom]) => top / bottom,
            (Builtin::Arrangements, [from, chosen]) => selections(from.clone(), chosen.clone(), true),
            _ => {
                let name = self.written(start).into();
                return Err(ErrorKind::Arguments { name, given: arguments.len() }.at(self.since(start)));
            }
        })
    }

    /// Whether this pass allows for a divisor of 0.
    pub(super) fn may_be_zero(&mut self, divisor: &Expr, start: usize) -> bool {
        divisor.as_number().is_none_or(|number| number.is_zero()) && self.takes_other(Ambiguity::Edge, start)
    }

    fn unwritten_base(&mut self, builtin: Builtin, start: usize) -> Expr {
        self.assume(Convention::LogarithmBase);
        if self.takes_other(Ambiguity::LogTen, start) {
            Expr::int(10)
        } else if builtin == Builtin::Lg || self.takes_other(Ambiguity::LogTwo, start) {
            Expr::int(2)
        } else {
            Expr::new(Node::E)
        }
    }

    /// The inside of `count(x, y : 0 <= x, x + y <= n)`.
    fn count(&mut self) -> Result<Expr> {
        let start = self.at;
        let names = self.separated(Self::name)?;
        if names.iter().enumerate().take(NESTED_SUMS + 1).any(|(at, name)| names[..at].contains(name)) {
            return Err(self.ambiguous(start, "name each counted letter once"));
        }
        if !self.eat(&Symbol::Bar) && !self.eat_phrase(&["such that", "with", "where"]) {
            self.expect(&Symbol::Colon, "`:` and the conditions")?;
        }
        let conditions = self.binding(&names, |parser| {
            let mut conditions = vec![parser.condition_chain()?];
            while parser.eat(&Symbol::Comma) || parser.eat(&Symbol::And) || parser.eat_phrase(&["and"]) {
                conditions.push(parser.condition_chain()?);
            }
            Ok(conditions)
        })?;
        Ok(Expr::new(Node::Count(names, conditions)))
    }
}

pub(super) fn in_radians(degrees: &Expr) -> Expr {
    degrees * Expr::new(Node::Pi) / Expr::int(180)
}
