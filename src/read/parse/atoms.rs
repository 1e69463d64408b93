//! Numbers, brackets, fractions and roots.

use super::{Mode, Parser};
use crate::read::kinds::looks_complex;
use crate::read::lex::{Bracket, Builtin, Numeral, Symbol};
use crate::read::{Ambiguity, ErrorKind, Hint, Remark, Result, Topic};
use crate::terms::decimal::as_recurring;
use crate::terms::kinds::is_customary_integer;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Function, Look, Name, Node, Relation};

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Result<Expr> {
        if self.eat_differential() {
            return Ok(Expr::int(1));
        }
        if let Some(quotient) = self.leibniz_at(self.at) {
            return self.leibniz(quotient);
        }
        match *self.peek() {
            Symbol::Number(_) => self.number(),
            Symbol::Integral => self.integral(),
            Symbol::Limit => self.limit(),
            Symbol::Partial => Err(Topic::Differentials.at(self.here())),
            Symbol::Overline => {
                let start = self.at;
                self.at += 1;
                let inner = self.argument()?;
                let is_bare = self.name_at(self.at - 1).is_some();
                let numbered = inner.as_letter().filter(|_| is_bare).and_then(|name| self.numbered(name));
                self.conjugate(&numbered.as_ref().map_or(inner, Expr::from), "bar", start)
            }
            Symbol::Letter(_) | Symbol::Name(_) => self.letter(),
            Symbol::Open(bracket) => self.brackets(bracket),
            Symbol::Builtin(builtin) => self.call(builtin),
            Symbol::Mod => self.call(Builtin::Plain(Function::Mod)),
            Symbol::Choose => self.call(Builtin::Plain(Function::Binomial)),
            Symbol::Big(kind) => self.fold(kind),
            Symbol::Frac | Symbol::Binom => self.two_storeys(),
            Symbol::Root(degree) => self.root(Expr::int(degree.into())),
            Symbol::Bar => self.bars(),
            Symbol::Caret | Symbol::Underscore if self.sees_raised_combination() => self.raised_combination(),
            Symbol::Caret if *self.symbol(self.past(self.at + 1)) == Symbol::Root(2) => {
                self.at += 1;
                let degree = self.argument()?;
                self.root(degree)
            }
            Symbol::Word
                if self.sees(&["the", "la"])
                    && matches!(
                        self.ahead(1),
                        Symbol::Big(_) | Symbol::Integral | Symbol::Limit | Symbol::Builtin(_)
                    ) =>
            {
                self.at += 1;
                self.nested(Self::atom)
            }
            _ => self.single(),
        }
    }

    /// One token that is a whole operand, as the unbraced argument of a LaTeX command is.
    pub(super) fn single(&mut self) -> Result<Expr> {
        let expr = match self.peek() {
            Symbol::Number(numeral) => self.numeral(numeral),
            Symbol::Name(name) if !self.is_known(name) => return Err(self.unknown_name(self.at)),
            Symbol::Letter(name) | Symbol::Name(name) => Expr::from(name),
            Symbol::Pi => Expr::new(Node::Pi),
            Symbol::E => Expr::new(Node::E),
            Symbol::Infinity => return Err(Topic::Infinity.at(self.here())),
            _ => return Err(self.expected("a number, a letter or a bracket")),
        };
        self.at += 1;
        Ok(expr)
    }

    /// A bar or a star is a conjugate only on what is plainly complex: `x̄` may be a mean, and `AB` under a bar a length.
    pub(super) fn conjugate(&self, inner: &Expr, mark: &str, start: usize) -> Result<Expr> {
        if !looks_complex(inner) && !looks_complex(&self.unfolded(inner, None)?) && !self.usage.is_about_complex {
            // In a lone side it is one more letter, which the caller may know.
            let marked =
                inner.as_letter().filter(|_| self.is_lone_side).map(|name| Expr::letter(&format!("{name}_{mark}")));
            return marked.ok_or_else(|| self.ambiguous(start, Hint::Conjugate));
        }
        Ok(Expr::call(Function::Conj, [inner.clone()]))
    }

    /// A square root. That of a negative number is the principal one: `√−4` is `√4 i`.
    pub(super) fn square_root(&mut self, radicand: Expr) -> Expr {
        match radicand.as_number().filter(Rational::is_negative) {
            Some(number) => {
                self.has_imaginary_root = true;
                let size = (!(-&number).is_one()).then(|| Expr::call(Function::Sqrt, [Expr::number(&-number)]));
                Expr::mul_all(size.into_iter().chain([Expr::letter("i")]))
            }
            None => Expr::call(Function::Sqrt, [radicand]),
        }
    }

    fn numeral(&self, numeral: &Numeral) -> Expr {
        let digits = match &numeral.decimal {
            Some(digits) => digits.clone(),
            None if self.mode.keeps_digits && numeral.value.is_integer() => numeral.value.to_string().into(),
            None => return Expr::number(&numeral.value),
        };
        Expr::written(Node::Number(numeral.value.clone()), Look::Digits(digits))
    }

    /// A numeral, or a mixed number: `2½`, `2 1/2`, `2\frac{1}{2}`.
    fn number(&mut self) -> Result<Expr> {
        let start = self.at;
        // In `1/2 3/4` the 2 is a denominator, but not in `5 ÷ 2½`.
        let is_denominator = self.written(start.wrapping_sub(1)) == "/" && self.is_in_digits(start + 1);
        let is_whole = self.peek().as_whole().is_some() && !is_denominator;
        let recurs = matches!(self.peek(), Symbol::Number(Numeral { decimal: None, .. }))
            && !self.written(start).ends_with(|last: char| last.is_ascii_digit());
        let whole = self.single()?;
        if recurs && self.written(start).contains(['.', ',']) {
            self.note(start, Remark::Recurring(self.excerpt_since(start), whole.clone()));
            return Ok(whole.as_number().and_then(|value| as_recurring(&whole, &value)).unwrap_or(whole));
        } else if is_whole && self.written(start).contains(',') && *self.peek() == Symbol::Caret {
            self.note(start, Remark::Thousands(self.excerpt_since(start), whole.clone()));
        }
        let Some((top, bottom, length)) = self.proper_fraction().filter(|_| is_whole) else { return Ok(whole) };
        // Only before a factor, as in `3\frac{1}{2}x^2`, does anyone mean a product.
        let is_coefficient = self.written(self.at).starts_with('\\') && self.ahead(length).starts_operand();
        if is_coefficient && self.takes_other(Ambiguity::MixedNumber, start) {
            return Ok(whole);
        }
        self.at += length;
        let mixed = whole + Expr::number(&top) / Expr::number(&bottom);
        self.note(start, Remark::MixedNumber(self.excerpt_since(start), mixed.clone()));
        Ok(mixed)
    }

    /// The two numerals of a fraction below 1 that comes next, and its number of tokens.
    fn proper_fraction(&self) -> Option<(Rational, Rational, usize)> {
        let whole = |offset: usize| self.ahead(offset).as_whole().cloned();
        let (top, bottom, length) = match self.peek() {
            Symbol::Frac if self.past(self.at + 1) == self.at + 4 && self.past(self.at + 4) == self.at + 7 => {
                (whole(2)?, whole(5)?, 7)
            }
            Symbol::Frac if self.written(self.at + 1).len() == 1 => (whole(1)?, whole(2)?, 3),
            Symbol::Frac if self.written(self.at + 1).len() == 2 => {
                let digits = whole(1)?.to_i64()?;
                ((digits / 10).into(), (digits % 10).into(), 2)
            }
            Symbol::Number(_) if *self.ahead(1) == Symbol::Slash && !self.is_spaced(self.at + 1) => {
                (whole(0)?, whole(2)?, 3)
            }
            _ => return None,
        };
        let is_raised = self.is_in_digits(self.at) && matches!(self.ahead(length), Symbol::Caret | Symbol::Bang);
        (!is_raised && top.is_positive() && top < bottom).then_some((top, bottom, length))
    }

    fn is_in_digits(&self, at: usize) -> bool {
        self.written(at).starts_with(|first: char| first.is_ascii_digit())
    }

    /// The argument of a command such as `\frac`: a group, or one token.
    pub(super) fn argument(&mut self) -> Result<Expr> {
        match self.peek() {
            Symbol::Open(Bracket::Group | Bracket::Round) => self.bracketed(Self::expression),
            Symbol::Frac | Symbol::Root(_) => self.nested(Self::atom),
            _ => self.single(),
        }
    }

    /// `\frac` and `\binom`. As in TeX, `\frac12` takes one digit for each storey.
    fn two_storeys(&mut self) -> Result<Expr> {
        let is_binomial = *self.peek() == Symbol::Binom;
        self.at += 1;
        let (top, bottom) = match self.written(self.at).as_bytes() {
            [top @ b'0'..=b'9', bottom @ b'0'..=b'9'] => {
                self.at += 1;
                (Expr::int((top - b'0').into()), Expr::int((bottom - b'0').into()))
            }
            _ => (self.storey()?, self.storey()?),
        };
        Ok(if is_binomial { Expr::call(Function::Binomial, [top, bottom]) } else { top / bottom })
    }

    fn storey(&mut self) -> Result<Expr> {
        let start = self.at;
        let value = self.argument()?;
        if self.symbol(start).is_number() && self.written(start).len() > 1 {
            return Err(self.ambiguous(start, Hint::BraceFraction));
        }
        Ok(value)
    }

    fn root(&mut self, mut degree: Expr) -> Result<Expr> {
        let (start, is_command) = (self.at, self.written(self.at).starts_with('\\'));
        self.at += 1;
        let is_asciimath =
            self.written(self.at - 1) == "root" && matches!(self.symbol(self.past(self.at)), Symbol::Open(_));
        if self.written(start) == "root" && self.inside(self.at).has_comma {
            return self.bracketed(|parser| {
                let radicand = parser.expression()?;
                parser.expect(&Symbol::Comma, "`,` and the degree")?;
                Ok(Expr::call(Function::Root, [radicand, parser.expression()?]))
            });
        }
        if is_asciimath || (is_command && *self.peek() == Symbol::Open(Bracket::Square)) {
            degree = self.bracketed(Self::expression)?;
        }
        let radicand = match self.peek() {
            Symbol::Open(Bracket::Square) => self.bracketed(Self::expression)?,
            Symbol::Minus if self.ahead(1).is_number() => {
                self.at += 1;
                -self.single()?
            }
            _ => self.argument()?,
        };
        Ok(match degree.as_number() {
            Some(number) if number.to_i64() == Some(2) => self.square_root(radicand),
            Some(number) if !number.is_integer() || !number.is_positive() => radicand.pow(&(Expr::int(1) / &degree)),
            _ => Expr::call(Function::Root, [radicand, degree]),
        })
    }

    fn bars(&mut self) -> Result<Expr> {
        let (start, opening) = (self.at, self.here());
        self.at += 1;
        let inner = self.in_mode(Mode { in_bars: true, ..self.mode }, Self::expression)?;
        if !self.eat(&Symbol::Bar) && !self.eat(&Symbol::Close(Bracket::Abs)) {
            return Err(ErrorKind::Unclosed.at(opening));
        }
        self.between_bars(inner, start)
    }

    fn brackets(&mut self, bracket: Bracket) -> Result<Expr> {
        let (start, inside) = (self.at, self.inside(self.at));
        if self.sees_column() {
            let storeys = self.bracketed(|parser| parser.separated(Self::argument))?;
            return Ok(Expr::call(Function::Binomial, storeys));
        }
        if bracket == Bracket::Cases {
            return self.bracketed(Self::case_rows);
        }
        if let Some(matrix) = self.matrix_in_brackets(bracket)? {
            return Ok(matrix);
        }
        if inside.has_comma && inside.close.is_some() {
            return Err(Topic::Sets.at(self.here()));
        }
        if bracket == Bracket::Square && inside.has_statement {
            return self.iverson();
        }
        let bare_functions = self.bare_functions;
        let inner = self.bracketed(Self::expression)?;
        let after_primes = (self.at..self.end).find(|at| *self.symbol(*at) != Symbol::Prime).unwrap_or(self.end);
        if self.bare_functions > bare_functions && *self.symbol(after_primes) == Symbol::Open(Bracket::Round) {
            return Err(Topic::FunctionAlgebra.at(self.since(start)));
        }
        if bracket == Bracket::Square && self.sees_bounds() {
            return self.evaluated(&inner, start);
        }
        self.enclosed(bracket, inner, start)
    }

    /// `((n),(k))`, which is how AsciiMath writes a binomial coefficient.
    fn sees_column(&self) -> bool {
        let is_storey = |at: usize| *self.symbol(at) == Symbol::Open(Bracket::Round) && !self.inside(at).has_comma;
        let comma = self.past(self.at + 1);
        is_storey(self.at + 1)
            && *self.symbol(comma) == Symbol::Comma
            && is_storey(comma + 1)
            && self.inside(self.at).close == Some(self.past(comma + 1))
    }

    /// The meaning of an expression together with the brackets that it stood in.
    fn enclosed(&mut self, bracket: Bracket, inner: Expr, start: usize) -> Result<Expr> {
        let is_sum = matches!(inner.node(), Node::Add(_));
        let may_round = matches!(inner.node(), Node::Div(..) | Node::Letter(_) | Node::Call(Function::Sqrt, _))
            || (*self.symbol(start.wrapping_sub(1)) != Symbol::Minus && self.is_a_whole_term(start));
        let may_round = may_round && !self.usage.has_calculus;
        Ok(match bracket {
            Bracket::Floor => Expr::call(Function::Floor, [inner]),
            Bracket::Ceil => Expr::call(Function::Ceil, [inner]),
            Bracket::Abs => self.between_bars(inner, start)?,
            Bracket::Angle => return Err(self.ambiguous(start, Hint::RoundBrackets)),
            _ if self.shape(&inner).is_some() => inner,
            Bracket::Square if may_round && self.takes_other(Ambiguity::SquareBrackets, start) => {
                Expr::call(Function::Floor, [inner])
            }
            Bracket::Double => return Err(Topic::Sets.at(self.since(start))),
            Bracket::Curly if !is_sum && !self.usage.has_calculus && *self.peek() != Symbol::Caret => {
                return Err(self.ambiguous(start, Hint::BracesOrSet));
            }
            Bracket::Round if matches!(inner.look(), Look::Plain) && self.needs_no_brackets(&inner, start) => {
                inner.with_look(Look::Bracketed)
            }
            _ => inner,
        })
    }

    /// Whether what was read from here is no factor of anything.
    fn is_a_whole_term(&self, start: usize) -> bool {
        let is_loose =
            |symbol: &Symbol| matches!(symbol, Symbol::Plus | Symbol::Minus | Symbol::End | Symbol::Relation(_));
        is_loose(self.symbol(start.wrapping_sub(1))) && is_loose(self.peek())
    }

    fn needs_no_brackets(&self, inner: &Expr, start: usize) -> bool {
        match inner.node() {
            Node::Number(_) | Node::Letter(_) => true,
            Node::Mul(_) | Node::Div(..) | Node::Pow(..) => self.is_a_whole_term(start),
            _ => false,
        }
    }

    /// `[n = 0]`, which is 1 where the condition holds and 0 elsewhere.
    fn iverson(&mut self) -> Result<Expr> {
        let start = self.at;
        let condition = self.bracketed(Self::condition_chain)?;
        let zero = Expr::int(0);
        let is_integer = |letter: &Name| is_customary_integer(letter) || self.bound.contains(letter);
        if !condition.sides().flat_map(Expr::letters).all(|letter| is_integer(&letter)) {
            return Err(Topic::Cases.at(self.since(start)));
        }
        if let Some((left, Relation::Eq, right)) = condition.as_link() {
            let gap = if *right == zero { left.clone() } else { left - right };
            return Ok(zero.pow(&Expr::call(Function::Abs, [gap])));
        }
        let index = self.fresh_index();
        let only_point = Chain::new(Expr::from(&index), Relation::Eq, zero);
        Ok(Expr::new(Node::Count(vec![index], vec![only_point, condition])))
    }
}
