//! Derivatives: `d/dx`, `∂²z/∂x∂y`, `f''(2)`, `y^{(4)}`, `(cos x)'` and `diff(f, x, 2)`.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{Ambiguity, ErrorKind, Hint, Result, Topic};
use crate::trusted::expr::{Derivative, Expr, Look, Name, Node, Relation};

/// The letters that are taken as the variable where none is named, the likeliest first.
pub(super) const USUAL_VARIABLES: [&str; 3] = ["x", "t", "theta"];

/// The tokens of a quotient such as `d²y/dx²`.
pub(super) struct Leibniz {
    top: Range<usize>,
    bottom: Range<usize>,
    pub end: usize,
}

/// The variable of an expression with these letters.
fn likely_variable(letters: &BTreeSet<Name>) -> Option<Name> {
    let usual = USUAL_VARIABLES.into_iter().find(|usual| letters.contains(*usual) || letters.is_empty());
    usual.map(Name::from).or_else(|| letters.iter().exactly_one().ok().cloned())
}

/// A letter that is likely meant to depend on the variable, as the `y` of `d/dx (x² + y²)` and the `u` of `d/dx u²`.
fn hidden_function(derivative: &Expr) -> Option<Name> {
    let Node::Derivative(of) = derivative.node() else { return None };
    let is_constant = !of.body.mentions(&of.variable);
    let is_rate = |name: &str| &*of.variable == "t" && matches!(name, "r" | "h" | "s" | "theta" | "A" | "V");
    let is_dependent = |name: &str| {
        name == "y" || (is_constant && (is_rate(name) || matches!(name, "f" | "g" | "u" | "v" | "w" | "x" | "z")))
    };
    of.body.walk().find_map(|part| match part.node() {
        Node::Letter(name) if *name != of.variable && is_dependent(name) && of.body.mentions(name) => {
            Some(name.clone())
        }
        Node::Apply(name, _) if is_constant && matches!(part.look(), Look::Subscript) && is_dependent(name) => {
            Some(name.clone())
        }
        _ => None,
    })
}

/// A derivative at a point. At a new letter it is written in that letter.
fn at_point(derivative: &Expr, point: &[(Name, Expr)]) -> Expr {
    let value = derivative.substitute_all(point);
    match value.node() {
        Node::Derivative(of) if let Some(letter) = of.at.as_letter().filter(|letter| !of.body.mentions(letter)) => {
            value.with_binders(std::slice::from_ref(letter))
        }
        _ => value,
    }
}

impl Parser<'_> {
    /// The place after a `d` or a `∂` that stands here.
    fn past_d(&self, at: usize) -> Option<usize> {
        let is_d =
            |at: usize| *self.symbol(at) == Symbol::Partial || self.name_at(at).is_some_and(|name| &**name == "d");
        let is_braced = *self.symbol(at) == Symbol::Open(Bracket::Group) && self.past(at) == at + 3;
        (is_d(at) || (is_braced && is_d(at + 1))).then(|| self.past(at))
    }

    /// The letter of a `dx` that stands here, and the place after it.
    pub(super) fn differential_at(&self, at: usize) -> Option<(&Name, usize)> {
        let next = self.past_d(at)?;
        let is_braced = *self.symbol(next) == Symbol::Open(Bracket::Group) && self.past(next) == next + 3;
        let Symbol::Letter(name) = self.symbol(next + usize::from(is_braced)) else { return None };
        Some((name, self.past(next)))
    }

    /// The quotient of differentials that starts here, if one does.
    pub(super) fn leibniz_at(&self, at: usize) -> Option<Leibniz> {
        let contents = |at: usize| if self.past(at) > at + 1 { at + 1..self.past(at) - 1 } else { at..at + 1 };
        let is_line = |at: usize| matches!(self.symbol(at), Symbol::Slash | Symbol::Over);
        let (top, line) = match self.symbol(at) {
            Symbol::Frac => (contents(at + 1), self.past(at + 1) - 1),
            Symbol::Open(Bracket::Round) if is_line(self.past(at)) => (contents(at), self.past(at)),
            Symbol::Open(Bracket::Round | Bracket::Group) if self.past_d(at).is_none() => {
                // An operator in brackets, as in `(d/dx) f`.
                self.past_d(at + 1)?;
                let inner = self.leibniz_at(at + 1).filter(|inner| inner.end + 1 == self.past(at))?;
                return Some(Leibniz { end: inner.end + 1, ..inner });
            }
            _ => {
                let is_subject = |at: &usize| {
                    matches!(self.symbol(*at), Symbol::Caret | Symbol::Underscore) || self.symbol(*at).starts_operand()
                };
                let line = self.level(self.past_d(at)?).take(6).find(|at| !is_subject(at)).filter(|at| is_line(*at))?;
                (at..line, line)
            }
        };
        let after_d = self.past_d(top.start)?;
        if after_d < top.end && *self.symbol(after_d) != Symbol::Caret && !self.symbol(after_d).starts_operand() {
            return None;
        }
        let is_bracketed = matches!(self.symbol(line + 1), Symbol::Open(_)) && self.past_d(line + 1).is_none();
        let first = line + 1 + usize::from(is_bracketed);
        let mut last = first;
        while (last == first || is_bracketed || *self.symbol(last) == Symbol::Partial)
            && last < first + LOOKAHEAD
            && let Some((_, next)) = self.differential_at(last)
        {
            last = if *self.symbol(next) == Symbol::Caret { self.past(next + 1) } else { next };
        }
        let end = if is_bracketed { self.past(line + 1) } else { last };
        (last > first && last + usize::from(is_bracketed) == end).then_some(Leibniz { top, bottom: first..last, end })
    }

    /// Reads the quotient of differentials that comes next, and what it acts on.
    pub(super) fn leibniz(&mut self, Leibniz { top, bottom, end }: Leibniz) -> Result<Expr> {
        let start = self.at;
        let mut steps = Vec::new();
        self.at = bottom.start;
        while let Some((variable, next)) = self.differential_at(self.at).filter(|_| self.at < bottom.end) {
            let variable = variable.clone();
            self.at = next;
            steps.push((variable, self.order()?));
        }
        self.at = self.past(top.start);
        let order = self.order()?;
        let total: Option<i64> = steps.iter().try_fold(0_i64, |sum, (_, order)| sum.checked_add(order.as_i64()?));
        let (subject, is_partial) = (self.at, *self.symbol(top.start) == Symbol::Partial);
        let Some((variable, _)) = steps
            .last()
            .filter(|(_, only)| total.map_or(*only == order && steps.len() == 1, |total| order.as_i64() == Some(total)))
            .cloned()
        else {
            self.at = end;
            return Err(self.ambiguous(start, Hint::SameOrder));
        };
        let name = self.up_to(top.end, Self::name).ok().filter(|_| self.at == top.end);
        self.at = subject;
        let (body, parameters) = match &name {
            Some(name) => self.as_function(name, Some(&variable), subject)?,
            None if subject < top.end => (self.exactly_to(top.end, Self::expression)?, Vec::new()),
            None => {
                self.at = end;
                (self.operand(start)?, Vec::new())
            }
        };
        self.at = self.at.max(end);
        let mut value = body;
        for (variable, order) in steps.iter().rev() {
            value = self.differentiated(&value, variable, order)?;
        }
        let Some(name) = name else {
            return match hidden_function(&value).filter(|_| !is_partial) {
                Some(name) => Err(ErrorKind::UnknownDerivative(name.to_string())
                    .at(self.since(start))
                    .hint(Hint::DefineOrPartial)),
                None => Ok(value),
            };
        };
        if let Node::Derivative(of) = value.node()
            && !of.body.mentions(&variable)
            && !of.body.is_closed()
            && steps.len() == 1
            && (!is_partial || self.closed_formula(&variable).is_some())
        {
            return self.parametric(&name, &variable, &order, start);
        }
        self.applied_derivative(&value, &parameters, &variable)
    }

    /// `dy/dx`, where both letters are given in terms of a third.
    fn parametric(&self, name: &Name, variable: &Name, order: &Expr, start: usize) -> Result<Expr> {
        let (top, bottom) = (self.unfolded(&name.into(), None)?, self.unfolded(&variable.into(), None)?);
        match likely_variable(&(&top.letters() & &bottom.letters())) {
            Some(parameter) if order.as_i64() == Some(1) && top.mentions(&parameter) && bottom.mentions(&parameter) => {
                Ok(top.derivative(&parameter, order) / bottom.derivative(&parameter, order))
            }
            _ => Err(ErrorKind::NoVariable
                .at(self.since(start))
                .hint(Hint::Independent { name: name.to_string(), variable: variable.to_string() })),
        }
    }

    /// Whether the `D_x` of `D_x sin x` comes next.
    pub(super) fn sees_euler_operator(&self) -> bool {
        let is_variable = self.name_at(self.at + 2).is_some_and(|name| USUAL_VARIABLES.contains(&&**name));
        self.written(self.at) == "D"
            && *self.ahead(1) == Symbol::Underscore
            && is_variable
            && self.ahead(3).starts_operand()
    }

    pub(super) fn euler_derivative(&mut self) -> Result<Expr> {
        let start = self.at;
        self.at += 2;
        let variable = self.name()?;
        let body = self.operand(start)?;
        self.differentiated(&body, &variable, &Expr::int(1))
    }

    fn order(&mut self) -> Result<Expr> {
        if self.eat(&Symbol::Caret) { self.argument() } else { Ok(Expr::int(1)) }
    }

    /// What `d/dx` acts on: a bracket that ends the matter, or else the product that follows.
    fn operand(&mut self, start: usize) -> Result<Expr> {
        self.eat_phrase(&["of"]);
        let first = self.at;
        let stop = self
            .level(first)
            .take(LOOKAHEAD)
            .find(|at| self.symbol(*at).ends_side() || (*at > first && self.leibniz_at(*at).is_some()));
        let stop = stop.unwrap_or(self.end);
        let (after, is_bracket) = (self.past(first), matches!(self.peek(), Symbol::Open(_)));
        let goes_on =
            matches!(self.symbol(after), Symbol::Times | Symbol::Slash) || self.symbol(after).starts_operand();
        let is_closed = is_bracket && *self.symbol(after) != Symbol::Caret;
        if is_closed && goes_on {
            let is_one_product = *self.peek() == Symbol::Open(Bracket::Round)
                && (*self.symbol(after) == Symbol::Slash
                    || (*self.symbol(after) == Symbol::Open(Bracket::Round) && !self.usage.has_two_derivatives));
            if after >= stop || is_one_product == self.takes_other(Ambiguity::Operand, start) {
                return self.signed();
            }
        }
        let is_sign =
            |at: usize| matches!(self.symbol(at), Symbol::Times | Symbol::Slash | Symbol::Plus | Symbol::Minus);
        let end = if self.leibniz_at(stop).is_some() && is_sign(stop - 1) { stop - 1 } else { stop };
        let is_break = |at: &usize| {
            matches!(self.symbol(*at), Symbol::Plus | Symbol::Minus) && *self.symbol(at - 1) != Symbol::Caret
        };
        let sign = self.level(first).skip(1).take(LOOKAHEAD).take_while(|at| *at < end).find(is_break);
        let has_more = !is_closed && sign.is_some();
        let takes_sum = has_more && self.takes_other(Ambiguity::Operand, start);
        self.up_to(end, |parser| if takes_sum { parser.expression() } else { parser.product(false) })
    }

    pub(super) fn differentiated(&self, body: &Expr, variable: &Name, order: &Expr) -> Result<Expr> {
        self.shallow(self.in_terms_of(body, variable)?.derivative(variable, order))
    }

    /// The expression with all that depends on the variable showing it.
    pub(super) fn in_terms_of(&self, body: &Expr, variable: &Name) -> Result<Expr> {
        let body = self.unfolded(body, Some(variable))?;
        let unknown =
            body.letters().into_iter().filter(|name| name != variable && self.context.functions.contains(name));
        let applied = unknown.map(|name| (name.clone(), Expr::new(Node::Apply(name, vec![variable.into()]))));
        Ok(body.substitute_all(&applied.collect::<Vec<_>>()))
    }

    /// What a name that is differentiated stands for, and its parameters if it takes arguments.
    fn as_function(&self, name: &Name, variable: Option<&Name>, at: usize) -> Result<(Expr, Vec<Name>)> {
        if variable == Some(name) {
            return Ok((name.into(), Vec::new()));
        }
        match (self.closed_formula(name), variable) {
            (Some((parameters, body)), Some(variable)) if parameters.len() == 1 && !body.mentions(variable) => {
                Ok((body.substitute(&parameters[0], &variable.into()), vec![variable.clone()]))
            }
            (Some((parameters, body)), _) => Ok((body, parameters)),
            (None, _)
                if self.is_function(name)
                    || (matches!(&**name, "f" | "g" | "h" | "F" | "G") && self.usage.is_applied(name)) =>
            {
                let usual = if &**name == "x"
                    || self.context.is_in_time
                    || (self.usage.letters.contains("t") && !self.usage.letters.contains("x"))
                {
                    "t"
                } else {
                    "x"
                };
                let variable = variable.cloned().unwrap_or_else(|| usual.into());
                Ok((Expr::new(Node::Apply(name.clone(), vec![Expr::from(&variable)])), vec![variable]))
            }
            (None, _) => Err(ErrorKind::UnknownDerivative(name.to_string())
                .at(self.tokens[at].span.clone())
                .hint(Hint::DefineDifferentiated(name.to_string()))),
        }
    }

    /// The derivative of a named function, at the point in the bracket that follows, if that is no factor.
    fn applied_derivative(&mut self, derivative: &Expr, parameters: &[Name], variable: &Name) -> Result<Expr> {
        let start = self.at;
        if *self.peek() != Symbol::Open(Bracket::Round) || self.inside(start).has_statement {
            return Ok(derivative.clone());
        }
        if parameters.is_empty() && !self.sees_point(variable) {
            return Ok(derivative.clone());
        }
        let parameters = if parameters.is_empty() { std::slice::from_ref(variable) } else { parameters };
        let point = self.bracketed(|parser| parser.separated(Self::expression))?;
        if point.len() != parameters.len() {
            let name = derivative.to_string();
            return Err(ErrorKind::Arguments { name, given: point.len() }.at(self.since(start)));
        }
        Ok(at_point(derivative, &parameters.iter().cloned().zip(point).collect::<Vec<_>>()))
    }

    /// Whether the bracket that comes next holds a constant or the variable alone, as in `y(0)` and `y'(x)`.
    fn sees_point(&self, variable: &Name) -> bool {
        let mut inside = self.at + 1..self.past(self.at) - 1;
        let is_variable = inside.len() == 1 && self.name_at(inside.start) == Some(variable);
        !self.is_spaced(self.at) && (is_variable || inside.all(|at| self.name_at(at).is_none()))
    }

    /// `y(0)`, where `y` is given as a formula in `x`.
    pub(super) fn value_at_point(&mut self, name: &Name) -> Result<Option<Expr>> {
        if *self.peek() != Symbol::Open(Bracket::Round) || !self.implicit.contains(name) || self.is_function(name) {
            return Ok(None);
        }
        let body = self.unfolded(&name.into(), None)?;
        match USUAL_VARIABLES.into_iter().find(|usual| body.mentions(usual)).map(Name::from) {
            Some(variable) if self.sees_point(&variable) => {
                Ok(Some(body.substitute(&variable, &self.bracketed(Self::expression)?)))
            }
            _ => Ok(None),
        }
    }

    /// The number of primes that come next.
    pub(super) fn primes(&mut self) -> Option<Expr> {
        let mut count = 0;
        while self.eat(&Symbol::Prime) {
            count += 1;
        }
        (count > 0).then(|| Expr::int(count))
    }

    /// The order of the derivative that the marks after a name stand for: `''`, or `^{(4)}` on a function.
    fn marked_order(&mut self, name: &Name) -> Result<Option<Expr>> {
        if let Some(order) = self.primes() {
            return Ok(Some(order));
        }
        let is_function = self.is_function(name) || (matches!(&**name, "f" | "g") && !self.is_value(name));
        let exponent = self.at + 1 + usize::from(*self.ahead(1) == Symbol::Minus);
        let is_plain = match self.symbol(exponent) {
            Symbol::Letter(letter) => !self.is_function(letter) && !matches!(&**letter, "f" | "g"),
            symbol => matches!(symbol, Symbol::Number(_) | Symbol::Open(_)),
        };
        let is_applied = is_function && is_plain && *self.symbol(self.past(exponent)) == Symbol::Open(Bracket::Round);
        let is_braced = *self.ahead(1) == Symbol::Open(Bracket::Group)
            && *self.ahead(2) == Symbol::Open(Bracket::Round)
            && self.past(self.at + 2) + 1 == self.past(self.at + 1);
        let is_high = self.ahead(3).as_whole().is_some() && self.past(self.at + 2) == self.at + 5;
        let is_negative = (self.at + 1..self.at + 4)
            .find(|at| !matches!(self.symbol(*at), Symbol::Open(_)))
            .is_some_and(|at| *self.symbol(at) == Symbol::Minus);
        let start = self.at - 1;
        match () {
            () if *self.peek() != Symbol::Caret => Ok(None),
            () if is_applied && is_negative => Err(Topic::FunctionAlgebra.at(self.since(start))),
            () if (is_braced && (is_function || (is_high && &**name == "y") || self.implicit.contains(name)))
                || (is_applied && *self.ahead(1) == Symbol::Open(Bracket::Round)) =>
            {
                self.at += 1;
                self.argument().map(Some)
            }
            () if is_applied => {
                self.at = self.past(exponent);
                Err(self.ambiguous(start, Hint::PowerOfFunction))
            }
            () => Ok(None),
        }
    }

    /// `f'(x)`, `y''` or `f^{(4)}(0)`, if the name that has just been read is so marked.
    pub(super) fn primed_name(&mut self, name: &Name, start: usize) -> Result<Option<Expr>> {
        let Some(order) = self.marked_order(name)? else { return Ok(None) };
        let (body, parameters) = self.as_function(name, None, start)?;
        if self.shape(&body).is_some() && !USUAL_VARIABLES.iter().any(|usual| body.mentions(usual)) {
            return Err(self.ambiguous(start, Hint::BracketPrimed));
        }
        let variable = match &parameters[..] {
            [only] => only.clone(),
            [] => self.variable_of(&body, start)?,
            _ => return Err(ErrorKind::NoVariable.at(self.since(start)).hint(Hint::VariableInPartial)),
        };
        let derivative = self.differentiated(&body, &variable, &order)?;
        self.applied_derivative(&derivative, &parameters, &variable).map(Some)
    }

    /// `f_x` or `z_{xy}`, if the name that has just been read has a formula in those letters.
    pub(super) fn subscripted_derivative(&mut self, name: &Name) -> Result<Option<Expr>> {
        let Some((parameters, mut body)) = self.closed_formula(name).filter(|(parameters, _)| parameters.len() != 1)
        else {
            return Ok(None);
        };
        let is_variable =
            |letter: &&Name| parameters.contains(letter) || (parameters.is_empty() && body.mentions(letter));
        let end = self.past(self.at + 1);
        let letters = if end > self.at + 2 { self.at + 2..end - 1 } else { self.at + 1..end };
        let variables: Option<Vec<Name>> = letters.map(|at| self.name_at(at).filter(is_variable).cloned()).collect();
        let Some(variables) = variables.filter(|variables| !variables.is_empty()) else { return Ok(None) };
        self.at = end;
        for variable in &variables {
            body = self.differentiated(&body, variable, &Expr::int(1))?;
        }
        self.applied_derivative(&body, &parameters, &variables[0]).map(Some)
    }

    /// The letter that a prime differentiates in. A letter with a value is still the variable, if it is a usual one.
    fn variable_of(&self, body: &Expr, start: usize) -> Result<Name> {
        for usual in USUAL_VARIABLES.map(Name::from) {
            if self.unfolded(body, Some(&usual))?.mentions(&usual) {
                return Ok(usual);
            }
        }
        let variable = likely_variable(&self.unfolded(body, None)?.letters());
        variable.ok_or_else(|| ErrorKind::NoVariable.at(self.since(start)).hint(Hint::VariableInQuotient))
    }

    /// `(x^2)'`, with the primes still to be read.
    pub(super) fn primed(&mut self, body: &Expr, start: usize) -> Result<Expr> {
        if !matches!(self.previous(), Symbol::Close(Bracket::Round | Bracket::Square | Bracket::Abs) | Symbol::Bar)
            || self.shape(body).is_some()
        {
            return Err(self.ambiguous(start, Hint::BracketPrimed));
        }
        let order = self.primes().unwrap_or_else(|| Expr::int(1));
        self.differentiated(body, &self.variable_of(body, start)?, &order)
    }

    /// `diff(f, x)`, `diff(f, x, 2)`, `diff(f, x = 3)`, `diff(f, x, y)` and "the derivative of f with respect to x".
    pub(super) fn diff_call(&mut self, start: usize) -> Result<Expr> {
        if self.eat_phrase(&["of", "de"]) {
            let body = self.expression()?;
            let variable =
                if self.eat_phrase(&["with respect to"]) { self.name()? } else { self.variable_of(&body, start)? };
            return self.differentiated(&body, &variable, &Expr::int(1));
        }
        self.bracketed(|parser| {
            let mut value = parser.expression()?;
            if *parser.peek() != Symbol::Comma {
                return parser.differentiated(&value, &parser.variable_of(&value, start)?, &Expr::int(1));
            }
            while parser.eat(&Symbol::Comma) {
                value = match parser.peek() {
                    Symbol::Open(_) => parser.bracketed(|parser| parser.differentiation(&value))?,
                    _ => parser.differentiation(&value)?,
                };
            }
            Ok(value)
        })
    }

    /// The `x = 3, 2` of a call. The `y` of `x, y` is the next variable, and no order.
    fn differentiation(&mut self, body: &Expr) -> Result<Expr> {
        let variable = self.name()?;
        let point = if self.eat(&Symbol::Relation(Relation::Eq)) { Some(self.expression()?) } else { None };
        let is_next_variable =
            self.name_at(self.at + 1).is_some_and(|next| *next == variable || matches!(&**next, "x" | "y" | "z" | "t"))
                && matches!(self.ahead(2), Symbol::Comma | Symbol::Close(_));
        let order = if !is_next_variable && self.eat(&Symbol::Comma) { self.expression()? } else { Expr::int(1) };
        let derivative = self.differentiated(body, &variable, &order)?;
        Ok(match (derivative.node(), point) {
            (Node::Derivative(of), Some(at)) => Expr::new(Node::Derivative(Derivative { at, ..of.clone() })),
            _ => derivative,
        })
    }
}
