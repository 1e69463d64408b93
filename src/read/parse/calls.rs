//! Functions that have names, with brackets or without.

use super::Parser;
use super::derived::{inverse, logarithm};
use super::letters::selections;
use crate::read::lex::{Bracket, Builtin, Derived, Symbol};
use crate::read::{Ambiguity, Convention, ErrorKind, Hint, Result, Topic};
use crate::terms::shapes::in_radians;
use crate::trusted::expr::{Domain, Expr, FoldKind, Function, Name, Node};
use crate::trusted::limits::NESTED_SUMS;

impl Parser<'_> {
    pub(super) fn call(&mut self, builtin: Builtin) -> Result<Expr> {
        let start = self.at;
        self.at += 1;
        match builtin {
            Builtin::Count => return self.bracketed(Self::count),
            Builtin::Cases => return self.bracketed(Self::cases_call),
            Builtin::Diff => return self.diff_call(start),
            Builtin::Matrix => return self.matrix_call(start),
            _ => {}
        }
        if let Some(order) = self.primes() {
            let (variable, point) = (Name::from("x"), self.arguments(builtin)?);
            let [point] = &point[..] else { return Err(self.ambiguous(start, Hint::Operator)) };
            let derivative = self.spelt_out(builtin, vec![(&variable).into()], start)?.derivative(&variable, &order);
            return Ok(derivative.substitute(&variable, point));
        }
        // A copy from a PDF loses the place of the exponent in `sin⁻¹`.
        if inverse(builtin).is_some()
            && *self.peek() == Symbol::Minus
            && self.written(self.at + 1) == "1"
            && self.ahead(2).starts_operand()
        {
            self.at += 2;
            return Err(self.ambiguous(start, Hint::BracketPower));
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
            Some(power) if power.as_i64() == Some(-1) => match inverse(builtin) {
                Some(inverse) => self.spelt_out(inverse, arguments, start),
                None => Err(self.ambiguous(start, Hint::Reciprocal)),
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
        let is_trigonometric = matches!(builtin, Builtin::Plain(Function::Sin | Function::Cos | Function::Tan))
            || matches!(builtin, Builtin::Derived(Derived::Sec | Derived::Csc | Derived::Cot | Derived::Cis));
        let takes_matrix =
            matches!(builtin, Builtin::Plain(function) if function.domain(0) == Domain::Matrix && function.takes(1));
        match self.peek() {
            Symbol::Open(_) if takes_matrix && (self.inside(start).has_comma || self.inside(start).has_semicolon) => {}
            Symbol::Open(Bracket::Round | Bracket::Square | Bracket::Group | Bracket::Curly) => {
                // In `sin (n+1)x` the bracket is only the start of the angle.
                let next = self.past(start);
                let is_sum = self.level(start + 1).any(|at| matches!(self.symbol(at), Symbol::Plus | Symbol::Minus));
                let is_angle =
                    matches!(self.written(next), "x" | "t" | "θ" | "\\theta" | "theta" | "π" | "\\pi" | "pi");
                let is_open = is_trigonometric && is_sum && is_angle && !self.is_spaced(next);
                if !is_open || self.takes_other(Ambiguity::Argument, start - 1) {
                    let arguments = self.bracketed(|parser| parser.separated(Self::expression))?;
                    // Books print `\log(n+1)^2` and `\Re(z)^2` for either reading.
                    let may_be_raised = self.context.is_tex && *self.peek() == Symbol::Caret && !is_trigonometric;
                    return match &arguments[..] {
                        [base] if may_be_raised && self.takes_other(Ambiguity::Argument, start) => {
                            self.at += 1;
                            Ok(vec![base.pow(&self.exponent()?)])
                        }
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
        let is_round = |size: i64| size % 15 == 0 || size % 18 == 0 || self.usage.has_decimals;
        let is_whole_degrees = angle.as_i64().is_some_and(|size| size.unsigned_abs() >= 10 && is_round(size));
        if (is_whole_degrees || angle.terms().iter().any(is_right_angles))
            && self.takes_other(Ambiguity::Degrees, start)
        {
            let term = |term: &Expr| if term.is_closed() { in_radians(term) } else { term.clone() };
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
            && *self.ahead(1) != Symbol::Prime
            && self.leibniz_at(self.at).is_none()
            && !(self.sees_applied_letter() && *self.ahead(1) != Symbol::Underscore)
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
        use Function::Gcd;
        Ok(match (builtin, &arguments[..]) {
            (Builtin::Plain(Function::Sqrt), [x]) => self.square_root(x.clone()),
            (Builtin::Plain(function), _)
                if function.domain(0) == Domain::Matrix
                    && arguments.iter().any(|it| {
                        self.shape(it).is_none() && !matches!(it.node(), Node::Matrix(_)) && !self.is_named_matrix(it)
                    }) =>
            {
                return Err(Topic::UnknownSize.at(self.since(start)));
            }
            (Builtin::Plain(Function::Abs), [inner]) => self.between_bars(inner.clone(), start)?,
            (Builtin::Plain(Function::Harmonic), [last, order])
                if order.as_number().is_some_and(|order| !order.is_integer()) =>
            {
                let index = self.fresh_index();
                Expr::fold(FoldKind::Sum, &index, &Expr::int(1), last, &(Expr::int(1) / Expr::from(&index).pow(order)))
            }
            (Builtin::Derived(function), _) if let Some(value) = self.derived(function, &arguments, start)? => value,
            (Builtin::Plain(function), _) if function.takes(arguments.len()) => Expr::call(function, arguments),
            (Builtin::Plain(Gcd), [first, rest @ ..]) if (2..NESTED_SUMS).contains(&rest.len()) => {
                rest.iter().fold(first.clone(), |so_far, next| Expr::call(Gcd, [so_far, next.clone()]))
            }
            (Builtin::Log, [x, base]) => logarithm(x, base),
            (Builtin::Log | Builtin::Lg, [x]) => logarithm(x, &self.unwritten_base(builtin, start)),
            (Builtin::LogTo(base), [x]) => logarithm(x, &Expr::int(base.into())),
            (Builtin::Inverse, [matrix]) if self.shape(matrix).is_some() => matrix.pow(&Expr::int(-1)),
            (Builtin::Inverse, [_]) => return Err(Topic::FunctionAlgebra.at(self.since(start))),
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
            return Err(self.ambiguous(start, Hint::CountOnce));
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
