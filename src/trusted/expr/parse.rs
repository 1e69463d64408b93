//! The strict parser of the explicit form. It guesses nothing: every product has its `*`, and a name is one name.
//!
//! ```text
//! claim   = { "let" name [ "(" sums ")" ] "=" sum ";" } formula [ "for" condition { "," condition } ]
//! formula = clause [ ("=>" | "<=>") clause ]        clause = all { "or" all }        all = part { "and" part }
//! part    = chain | "true" | "false" | "(" formula ")"                               chain = sum relation sum { … }
//! sum     = product { ("+" | "-") product }         product = signed { ("*" | "/") signed }
//! signed  = "-" signed | atom [ "!" | "^" signed ]
//! ```

use std::str::FromStr;

use super::{
    Antiderivative, Approach, Cases, Chain, Claim, Condition, Definition, Derivative, Expr, FoldKind, Formula,
    Function, Integral, Kind, LimitOf, Look, Name, Node, Relation,
};
use crate::trusted::limits::{CERTIFICATE_TERM_DEPTH, FORMULA_CHARS};

/// The signs of more than one character, longest first.
const SIGNS: [&str; 7] = ["<=>", "=>", "<=", ">=", "!=", "->", ".."];
const KEYWORDS: [&str; 6] = ["let", "for", "or", "and", "true", "false"];

/// Text that is not in the explicit form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} at byte {place}")]
pub struct SyntaxError {
    pub place: usize,
    pub expected: &'static str,
}

type Parsed<T> = Result<T, SyntaxError>;

impl FromStr for Claim<Formula> {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut parser = Parser { text, place: 0, depth: 0 };
        parser.require(text.len() <= 4 * FORMULA_CHARS, "a shorter claim")?;
        let mut definitions = Vec::new();
        while parser.takes("let") {
            let name = parser.name()?;
            let patterns = if parser.takes("(") { parser.list(Parser::sum, ")")? } else { Vec::new() };
            definitions.push(Definition { name, patterns, body: parser.after("=", Parser::sum)? });
            parser.expect(";")?;
        }
        let statement = parser.formula()?;
        let conditions = if parser.takes("for") { parser.separated(",", Parser::condition)? } else { Vec::new() };
        parser.require(parser.next().is_empty(), "the end of the claim")?;
        Ok(Self { definitions, statement, conditions })
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    place: usize,
    depth: usize,
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '\'' | '′' | '\u{300}'..='\u{36f}' | '\u{20d7}')
}

impl<'a> Parser<'a> {
    /// The next sign, numeral or name; empty at the end.
    fn next(&self) -> &'a str {
        let rest = self.text[self.place..].trim_start_matches(' ');
        let run = |text: &str, is_in: fn(char) -> bool| text.find(|symbol| !is_in(symbol)).unwrap_or(text.len());
        let digits = |text: &str| run(text, |symbol| symbol.is_ascii_digit());
        &rest[..match (digits(rest), run(rest, is_in_name)) {
            (0, 0) => SIGNS
                .iter()
                .find(|sign| rest.starts_with(**sign))
                .map_or_else(|| rest.chars().next().map_or(0, char::len_utf8), |sign| sign.len()),
            (0, name) => name,
            (whole, _) => {
                whole + rest[whole..].strip_prefix('.').map(digits).filter(|&it| it > 0).map_or(0, |it| it + 1)
            }
        }]
    }

    fn advance(&mut self) -> &'a str {
        let token = self.next();
        self.place = self.text.len() - self.text[self.place..].trim_start_matches(' ').len() + token.len();
        token
    }

    fn takes(&mut self, token: &str) -> bool {
        self.next() == token && !self.advance().is_empty()
    }

    fn require(&self, condition: bool, expected: &'static str) -> Parsed<()> {
        if condition { Ok(()) } else { Err(SyntaxError { place: self.place, expected }) }
    }

    fn expect(&mut self, token: &'static str) -> Parsed<()> {
        let is_there = self.takes(token);
        self.require(is_there, token)
    }

    fn after<T>(&mut self, token: &'static str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(token).and_then(|()| item(self))
    }

    fn separated<T>(&mut self, between: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.takes(between) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>, end: &'static str) -> Parsed<Vec<T>> {
        let items = self.separated(",", item)?;
        self.expect(end).map(|()| items)
    }

    fn nested<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.require(self.depth < CERTIFICATE_TERM_DEPTH / 2, "less nesting")?;
        self.depth += 1;
        let parsed = item(self);
        self.depth -= 1;
        parsed
    }

    fn name(&mut self) -> Parsed<Name> {
        let token = self.next();
        let is_reserved = KEYWORDS.contains(&token) || matches!(token, "pi" | "e" | "inf");
        self.require(token.starts_with(char::is_alphabetic) && !is_reserved, "a name")?;
        Ok(self.advance().into())
    }

    fn formula(&mut self) -> Parsed<Formula> {
        let clause = |parser: &mut Self| {
            parser.separated("or", |parser| parser.separated("and", Self::part).map(Formula::all)).map(Formula::any)
        };
        let left = clause(self)?;
        let join = if self.next() == "=>" { Formula::implies } else { Formula::iff };
        Ok(if self.takes("=>") || self.takes("<=>") { join(left, clause(self)?) } else { left })
    }

    fn part(&mut self) -> Parsed<Formula> {
        let start = *self;
        match (self.chain(), start.next()) {
            (Err(_), token @ ("true" | "false" | "(")) => {
                *self = start;
                self.advance();
                if token != "(" {
                    return Ok(if token == "true" { Formula::TRUE } else { Formula::FALSE });
                }
                let inner = self.nested(Self::formula)?;
                self.expect(")").map(|()| inner)
            }
            (chain, _) => chain.map(Formula::Chain),
        }
    }

    fn condition(&mut self) -> Parsed<Condition> {
        use Kind::{Complex, Even, Imaginary, Integer, Odd, Real};
        let mut ahead = *self;
        if let Ok(name) = ahead.name()
            && let Some(kind) =
                [Integer, Real, Even, Odd, Complex, Imaginary].into_iter().find(|it| ahead.takes(it.word()))
        {
            *self = ahead;
            return Ok(Condition::Is(name, kind));
        }
        self.chain().map(Condition::Holds)
    }

    fn chain(&mut self) -> Parsed<Chain> {
        let chain = self.sides()?;
        self.require(!chain.rest.is_empty(), "a relation").map(|()| chain)
    }

    /// A chain, or a lone expression.
    fn sides(&mut self) -> Parsed<Chain> {
        use Relation::{Divides, Eq, Ge, Gt, Le, Lt, Ne};
        let mut chain = Chain { first: self.sum()?, rest: Vec::new() };
        while let Some(relation) = [Eq, Ne, Lt, Le, Gt, Ge, Divides].into_iter().find(|it| self.takes(it.sign())) {
            chain.rest.push((relation, self.sum()?));
        }
        Ok(chain)
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let mut terms = vec![self.product()?];
        while let sign @ ("+" | "-") = self.next() {
            self.advance();
            terms.push(if sign == "-" { -self.product()? } else { self.product()? });
        }
        Ok(Expr::add_all(terms))
    }

    fn product(&mut self) -> Parsed<Expr> {
        let mut factors = vec![self.nested(Self::signed)?];
        while let sign @ ("*" | "/") = self.next() {
            self.advance();
            let factor = self.nested(Self::signed)?;
            let next = if sign == "/" { Expr::mul_all(factors.drain(..)) / factor } else { factor };
            self.require(next.depth() < CERTIFICATE_TERM_DEPTH, "less nesting")?;
            factors.push(next);
        }
        Ok(Expr::mul_all(factors))
    }

    fn signed(&mut self) -> Parsed<Expr> {
        if self.takes("-") {
            return Ok(-self.nested(Self::signed)?);
        }
        let atom = self.atom()?;
        if self.takes("^") {
            return Ok(atom.pow(&self.nested(Self::signed)?));
        }
        Ok(if self.takes("!") { atom.factorial() } else { atom })
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = *self;
        let node = match self.advance() {
            "(" => return self.sum().and_then(|inner| self.expect(")").map(|()| inner)),
            "[" => {
                Node::Matrix(self.list(|parser| parser.expect("[").and_then(|()| parser.list(Self::sum, "]")), "]")?)
            }
            "pi" => Node::Pi,
            "e" => Node::E,
            "inf" => Node::Infinity,
            digits if digits.starts_with(|first: char| first.is_ascii_digit()) => {
                let value = digits.parse().map_err(|_| SyntaxError { place: start.place, expected: "fewer digits" })?;
                return Ok(Expr::written(Node::Number(value), Look::Digits(digits.into())));
            }
            _ => {
                *self = start;
                let name = self.name()?;
                if !self.takes("(") {
                    return Ok((&name).into());
                }
                return self.call(&name).and_then(|call| self.expect(")").map(|()| call));
            }
        };
        Ok(Expr::new(node))
    }

    /// What stands between the brackets of a call.
    fn call(&mut self, name: &str) -> Parsed<Expr> {
        Ok(Expr::new(match (name, Function::named(name)) {
            ("sum" | "prod" | "diff" | "integral" | "limit", _) => return self.binder(name),
            ("count", _) => {
                let letters = if self.next() == ":" { Vec::new() } else { self.separated(",", Self::name)? };
                Node::Count(letters, self.after(":", |parser| parser.separated(",", Self::chain))?)
            }
            ("cases", _) => {
                let mut cases = Cases { branches: Vec::new(), otherwise: None };
                while cases.otherwise.is_none() && (cases.branches.is_empty() || self.takes(",")) {
                    match self.sides()? {
                        Chain { first, rest } if rest.is_empty() => cases.otherwise = Some(first),
                        condition => cases.branches.push((condition, self.after(":", Self::sum)?)),
                    }
                }
                Node::Cases(cases)
            }
            (_, Some(function)) => {
                let arguments = self.separated(",", Self::sum)?;
                self.require(function.takes(arguments.len()), "another number of arguments")?;
                Node::Call(function, arguments)
            }
            (_, None) => {
                let (sequence, arguments) = (name.strip_suffix('_'), self.separated(",", Self::sum)?);
                let look = if sequence.is_some() { Look::Subscript } else { Look::Plain };
                return Ok(Expr::written(Node::Apply(sequence.unwrap_or(name).into(), arguments), look));
            }
        }))
    }

    fn binder(&mut self, name: &str) -> Parsed<Expr> {
        let (body, variable) = (self.sum()?, self.after(",", Self::name)?);
        let optional = |parser: &mut Self, sign, or: Expr| if parser.takes(sign) { parser.sum() } else { Ok(or) };
        Ok(Expr::new(match name {
            "diff" => {
                let at = optional(self, "=", (&variable).into())?;
                Node::Derivative(Derivative { order: optional(self, ",", Expr::int(1))?, variable, body, at })
            }
            "limit" => {
                let to = self.after("->", Self::product)?;
                let sides = [("+", Approach::FromAbove), ("-", Approach::FromBelow), (",", Approach::Integers)];
                let approach = sides.into_iter().find(|(sign, _)| self.takes(sign)).map_or(Approach::Real, |it| it.1);
                if approach == Approach::Integers {
                    self.expect("integer")?;
                }
                Node::Limit(LimitOf { variable, body, to, approach })
            }
            "integral" if self.next() != "=" => {
                Node::Antiderivative(Antiderivative { at: optional(self, ",", (&variable).into())?, variable, body })
            }
            _ => {
                let (low, high) = (self.after("=", Self::sum)?, self.after("..", Self::sum)?);
                if name != "integral" {
                    let kind = if name == "sum" { FoldKind::Sum } else { FoldKind::Product };
                    return Ok(Expr::fold(kind, &variable, &low, &high, &body));
                }
                Node::Integral(Integral { variable, body, low, high })
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_explicit_form_reads_back_as_it_is_printed() {
        for text in [
            "let a(0) = 1; let a(n + 1) = 2*a(n); let c = 0.50; a(n)/c != b_(n - 1) for n integer, 0 <= n < 9, x real",
            "-x^2*y/z*w - (a - b) + 2^(-n) = (n + 1)!/(a*b)",
            "sum(prod(j, j = 1..k), k = 1..inf) = count(x, y : 0 < x, x | y)",
            "(x = 1 or (x + 1)*2 = 2) and true <=> (false => x < 1)",
            "diff(f(x), x) = diff(x, x = 3, n) = integral(t, t = -inf..0) = integral(x, x) = integral(x, x, 2)",
            "limit(x, x -> 0+) = limit(x, x -> -pi/2-) = limit(n, n -> inf, integer) = limit(x, x -> (e + 1))",
            "det([[1, θ], [x_1, 4]]) = cases(x >= 0 : x, -x) = cases(0 < x < 1 : 1) for i imaginary",
        ] {
            assert_eq!(text.parse::<Claim<Formula>>().map(|claim| claim.to_string()), Ok(text.into()));
        }
    }

    #[test]
    fn nothing_is_guessed() {
        let deep = format!("{}1 = 1", "-".repeat(100_000));
        let long = format!("{}1 = 1", "1/".repeat(100_000));
        for text in [
            "2x = x",
            "x y = 1",
            "1 = 1 for all n",
            "sin x = 0",
            "sin(1, 2) = 0",
            "x",
            "1 ≈ 1",
            "e(1) = 1",
            &deep,
            &long,
        ] {
            assert!(text.parse::<Claim<Formula>>().is_err(), "{text:.20}");
        }
    }
}
