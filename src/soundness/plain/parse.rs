//! The explicit form, read by recursive descent. Text that is not in that form is a fault of the caller, and panics.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Number;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Numeral(Number),
    Letter(String),
    /// An operator, such as `+`, or a function.
    Call(String, Vec<Term>),
    /// The operator, the index, and the body with the two bounds, or with the number whose divisors it runs over.
    Fold(&'static str, String, Vec<Term>),
    Count(Vec<String>, Vec<Chain>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub sides: Vec<Term>,
    pub relations: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Holds(Chain),
    /// A letter, and `integer`, `real`, `even` or `odd`.
    Is(String, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub name: String,
    pub patterns: Vec<Term>,
    pub body: Term,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub clauses: Vec<Clause>,
    pub statement: Chain,
    pub conditions: Vec<Condition>,
}

pub type Letters = BTreeSet<String>;

/// The place of each numeral, word and sign.
pub fn tokens(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut places, mut start) = (text.as_bytes(), Vec::new(), 0);
    while let Some(first) = bytes.get(start) {
        let goes_on = |at: &usize| match bytes[*at] {
            b'.' if first.is_ascii_digit() => {
                bytes.get(at + 1).is_some_and(u8::is_ascii_digit) && bytes[at - 1] != b'.'
            }
            byte if first.is_ascii_digit() => byte.is_ascii_digit(),
            byte if first.is_ascii_alphabetic() => byte.is_ascii_alphanumeric() || b"_'".contains(&byte),
            byte => *at == start + 1 && matches!((first, byte), (b'<' | b'>' | b'!', b'=') | (b'.', b'.')),
        };
        let end = start + 1 + (start + 1..bytes.len()).take_while(goes_on).count();
        if *first != b' ' {
            places.push(start..end);
        }
        start = end;
    }
    places
}

/// The tokens that are still to be read, last first.
struct Parser<'a>(&'a str, Vec<&'a str>);

impl<'a> Parser<'a> {
    fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut parser = Self(text, tokens(text).into_iter().rev().map(|place| &text[place]).collect());
        let result = read(&mut parser);
        assert!(parser.1.is_empty(), "not in the explicit form: {text}");
        result
    }

    fn next(&mut self) -> &'a str {
        self.1.pop().unwrap_or_else(|| panic!("cut short: {}", self.0))
    }

    fn take(&mut self, choices: &[&str]) -> Option<&'a str> {
        self.1.pop_if(|token| choices.contains(token))
    }

    fn expect(&mut self, token: &str) {
        assert_eq!(self.next(), token, "not in the explicit form: {}", self.0);
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.take(&[","]).is_some() {
            items.push(item(self));
        }
        items
    }

    fn claim(&mut self) -> Claim {
        let mut clauses = Vec::new();
        while self.take(&["let"]).is_some() {
            let (name, patterns) = match self.atom() {
                Term::Letter(name) => (name, Vec::new()),
                Term::Call(name, patterns) => (name, patterns),
                _ => panic!("not a definition: {}", self.0),
            };
            self.expect("=");
            clauses.push(Clause { name, patterns, body: self.sum() });
            self.expect(";");
        }
        let statement = self.chain();
        let conditions = if self.take(&["for"]).is_some() { self.list(Self::condition) } else { Vec::new() };
        Claim { clauses, statement, conditions }
    }

    fn condition(&mut self) -> Condition {
        match self.1[..] {
            [.., "integer" | "real" | "even" | "odd", _] => Condition::Is(self.next().into(), self.next().into()),
            _ => Condition::Holds(self.chain()),
        }
    }

    fn chain(&mut self) -> Chain {
        let mut chain = Chain { sides: vec![self.sum()], relations: Vec::new() };
        while let Some(relation) = self.take(&["=", "!=", "<", "<=", ">", ">=", "|"]) {
            chain.relations.push(relation.into());
            chain.sides.push(self.sum());
        }
        chain
    }

    fn joined(&mut self, operators: &[&str], operand: fn(&mut Self) -> Term) -> Term {
        let mut term = operand(self);
        while let Some(operator) = self.take(operators) {
            term = Term::Call(operator.into(), vec![term, operand(self)]);
        }
        term
    }

    fn sum(&mut self) -> Term {
        self.joined(&["+", "-"], |parser| parser.joined(&["*", "/"], Self::signed))
    }

    fn signed(&mut self) -> Term {
        if let Some(sign) = self.take(&["+", "-"]) {
            return Term::Call(sign.into(), vec![Term::Numeral(Number::Small(0)), self.signed()]);
        }
        let mut base = self.atom();
        while self.take(&["!"]).is_some() {
            base = Term::Call("factorial".into(), vec![base]);
        }
        if self.take(&["^"]).is_some() { Term::Call("^".into(), vec![base, self.signed()]) } else { base }
    }

    fn atom(&mut self) -> Term {
        let first = self.next();
        if first.starts_with(|first: char| first.is_ascii_digit()) {
            return Term::Numeral(Number::from_decimal(first));
        } else if first != "(" && self.take(&["("]).is_none() {
            return Term::Letter(first.into());
        }
        let term = match first {
            "(" => self.sum(),
            "sum" | "prod" => {
                let body = self.sum();
                self.expect(",");
                let index = self.next().into();
                let operator = if first == "sum" { "+" } else { "*" };
                if self.take(&["|"]).is_some() {
                    Term::Fold(operator, index, vec![body, self.sum()])
                } else {
                    self.expect("=");
                    let low = self.sum();
                    self.expect("..");
                    Term::Fold(operator, index, vec![body, low, self.sum()])
                }
            }
            "count" => {
                let names = if self.1.ends_with(&[":"]) { Vec::new() } else { self.list(|it| it.next().into()) };
                self.expect(":");
                Term::Count(names, self.list(Self::chain))
            }
            "cases" => {
                let holds = Term::Count(Vec::new(), vec![self.chain()]);
                self.expect(":");
                Term::Call("cases".into(), [vec![holds], self.list(Self::sum)].concat())
            }
            _ => Term::Call(first.into(), self.list(Self::sum)),
        };
        self.expect(")");
        term
    }
}

impl Term {
    pub fn parse(text: &str) -> Self {
        Parser::whole(text, Parser::sum)
    }

    /// This term and all below it.
    pub fn parts(&self) -> Vec<&Self> {
        let below: Vec<&Self> = match self {
            Self::Numeral(_) | Self::Letter(_) => Vec::new(),
            Self::Call(_, parts) | Self::Fold(_, _, parts) => parts.iter().collect(),
            Self::Count(_, chains) => chains.iter().flat_map(|chain| &chain.sides).collect(),
        };
        below.into_iter().flat_map(Self::parts).chain([self]).collect()
    }

    /// The free letters.
    pub fn letters(&self) -> Letters {
        match self {
            Self::Letter(name) if !["pi", "e", "inf"].contains(&name.as_str()) => [name.clone()].into(),
            Self::Numeral(_) | Self::Letter(_) => Letters::new(),
            Self::Call(_, parts) => letters(parts),
            Self::Fold(_, index, parts) => &(&parts[0].letters() - &[index.clone()].into()) | &letters(&parts[1..]),
            Self::Count(names, chains) => {
                &letters(chains.iter().flat_map(|chain| &chain.sides)) - &names.iter().cloned().collect()
            }
        }
    }

    /// The letters that the top of this term makes integers.
    fn integers(&self) -> Letters {
        match self {
            Self::Fold(_, _, parts) => letters(&parts[1..]),
            Self::Count(..) => self.letters(),
            Self::Call(name, parts) => match name.as_str() {
                "^" => &parts[1].letters() - &["x", "y", "z", "t"].map(String::from).into(),
                "binomial" => parts[1].letters(),
                "+" | "-" | "*" | "/" | "floor" | "ceil" | "abs" | "min" | "max" => Letters::new(),
                "sqrt" | "exp" | "ln" | "sin" | "cos" | "tan" | "arctan" => Letters::new(),
                _ => self.letters(),
            },
            _ => Letters::new(),
        }
    }
}

pub fn letters<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Letters {
    terms.into_iter().flat_map(Term::letters).collect()
}

impl Condition {
    pub fn parse(text: &str) -> Self {
        Parser::whole(text, Parser::condition)
    }

    pub fn letters(&self) -> Letters {
        match self {
            Self::Holds(chain) => letters(&chain.sides),
            Self::Is(name, _) => [name.clone()].into(),
        }
    }
}

impl Claim {
    pub fn parse(text: &str) -> Self {
        Parser::whole(text, Parser::claim)
    }

    /// Every term in the statement and in the bodies of the definitions.
    pub fn parts(&self) -> Vec<&Term> {
        let bodies = self.clauses.iter().map(|clause| &clause.body);
        self.statement.sides.iter().chain(bodies).flat_map(Term::parts).collect()
    }

    pub fn letters(&self) -> Letters {
        let mut all = letters(&self.statement.sides);
        all.extend(self.conditions.iter().flat_map(Condition::letters));
        all.extend(self.clauses.iter().flat_map(|clause| &clause.body.letters() - &letters(&clause.patterns)));
        all.retain(|letter| !self.clauses.iter().any(|clause| clause.patterns.is_empty() && clause.name == *letter));
        all
    }

    pub fn integers(&self) -> Letters {
        let mut integers: Letters = ["i", "j", "k", "l", "m", "n"].map(String::from).into();
        integers.extend(self.parts().into_iter().flat_map(Term::integers));
        if self.statement.relations.iter().any(|relation| relation == "|") {
            integers.extend(letters(&self.statement.sides));
        }
        for condition in &self.conditions {
            match condition {
                Condition::Is(name, kind) if kind == "real" => integers.remove(name),
                Condition::Is(name, _) => integers.insert(name.clone()),
                Condition::Holds(_) => false,
            };
        }
        &integers & &self.letters()
    }
}
