//! Tokens to trees, by one function for each level of precedence.
//!
//! ```text
//! claim      = { definition } [ conditions "," ] formula [ conditions ]
//! formula    = clause { ("=>" | "<=>") clause }
//! clause     = part { ("and" | "or") part }
//! part       = statement  |  expression "∈" set  |  "true"  |  "false"  |  "(" formula ")"
//! statement  = expression { relation expression } [ modulus ]  |  expression "is" property
//! expression = sum [ ("choose" | "\over" | "mod") sum ]
//! sum        = product { ("+" | "-") (product | dots) }
//! product    = signed { [ "*" | "/" ] (signed | dots) }
//! signed     = { "-" } power
//! power      = atom { "!" | "%" | "°" | "^" exponent }
//! atom       = number | letter [ "_" index ] | call | fraction | root | big operator | "(" expression ")"
//!            | derivative | integral | limit | matrix | cases
//! ```

mod atoms;
mod calls;
mod cases;
mod claims;
mod conditions;
mod customs;
mod definitions;
mod derivatives;
mod derived;
mod folds;
mod integrals;
mod letters;
mod limits;
mod logic;
mod matrices;
mod operators;
mod powers;
pub(super) mod prelude;
mod ranges;
mod sets;
mod statements;
mod unfold;
mod witness;

use std::collections::{BTreeMap, BTreeSet};

use super::doubt::Choices;
use super::error::excerpt;
use super::lex::{Bracket, Symbol, Token};
use super::{
    Ambiguity, Context, Convention, ErrorKind, Hint, Note, ReadError, Reading, Remark, Result, Sign, Span, Topic,
};
use crate::trusted::expr::{Definition, Expr, Name};
use crate::trusted::limits::NESTING;
use letters::Usage;

/// Tokens that one decision may look ahead, so that reading stays linear.
const LOOKAHEAD: usize = 200;

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// For each token that opens a bracket, what the bracket holds.
    insides: Vec<Inside>,
    at: usize,
    /// Tokens from here on are out of sight.
    end: usize,
    context: &'a Context,
    choices: &'a mut Choices,
    usage: Usage,
    /// The text's own definitions so far.
    definitions: Vec<Definition>,
    /// Where the clauses of each name stand among them.
    clauses: BTreeMap<Name, Vec<usize>>,
    /// The names that an equation with no `let` defines.
    implicit: BTreeSet<Name>,
    /// The rows and columns of each name that is defined as a matrix.
    shapes: BTreeMap<Name, (usize, usize)>,
    has_matrices: bool,
    /// Whether `√−4` has been read as `2i`.
    has_imaginary_root: bool,
    /// Whether the text is one side alone, whose caller knows more of its letters.
    is_lone_side: bool,
    /// The new integer of a conclusion, and the token at which that starts.
    witness: Option<(Name, usize)>,
    /// Whether the conclusion names the solutions: after `⇔`, or with "and" between two values of one unknown.
    lists_solutions: bool,
    /// The sign that `±` stands for just now.
    sign: Option<Sign>,
    /// The tokens of the `dx` of each integral around this place.
    differentials: Vec<Span>,
    /// The variable of the last integral.
    integrated: Option<Name>,
    /// How many names of functions have stood with no arguments.
    bare_functions: usize,
    mode: Mode,
    depth: usize,
    /// The indices of the sums and counts around this place.
    bound: Vec<Name>,
    /// The letters that words such as "positive integer" make integers.
    worded_integers: BTreeSet<Name>,
    /// The letters that an interval, or words such as "positive numbers", make real.
    worded_reals: BTreeSet<Name>,
    sides: Vec<Span>,
    notes: Vec<Note>,
    conventions: Vec<Convention>,
}

/// What changes the meaning of a sign in part of a formula.
#[derive(Clone, Copy, Default)]
struct Mode {
    /// `!=` is ≠.
    in_condition: bool,
    /// `|` closes an absolute value.
    in_bars: bool,
    /// `mod` gives the modulus of the whole statement.
    in_congruence: bool,
    /// The term of a `Σ` is being read, and no bracket says where it ends.
    in_open_fold: bool,
    /// Every numeral keeps its digits, since they set the precision of `≈`.
    keeps_digits: bool,
}

/// What stands directly inside a bracket.
#[derive(Clone, Copy, Default)]
struct Inside {
    close: Option<usize>,
    has_comma: bool,
    has_semicolon: bool,
    /// Whether it holds a relation or words, and so is no factor.
    has_statement: bool,
}

fn insides(tokens: &[Token]) -> Vec<Inside> {
    let mut insides = vec![Inside::default(); tokens.len()];
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match (&token.symbol, open.last().copied()) {
            (Symbol::Open(_), _) => open.push(at),
            (Symbol::Close(_), Some(start)) => {
                insides[start].close = Some(at);
                open.pop();
            }
            (Symbol::Comma, Some(start)) => insides[start].has_comma = true,
            (Symbol::Semicolon, Some(start)) => insides[start].has_semicolon = true,
            (Symbol::Mod, Some(start)) if start + 1 == at => {
                insides[start].has_statement =
                    !matches!(tokens.get(at + 1), Some(Token { symbol: Symbol::Open(Bracket::Round), .. }));
            }
            (symbol, Some(start))
                if symbol.is_relation()
                    || symbol.is_connective()
                    || matches!(symbol, Symbol::Word | Symbol::ForAll) =>
            {
                insides[start].has_statement = true;
            }
            _ => {}
        }
    }
    insides
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, tokens: Vec<Token>, context: &'a Context, choices: &'a mut Choices) -> Self {
        let mut parser = Self {
            text,
            insides: insides(&tokens),
            usage: Usage::of(text, &tokens),
            at: 0,
            end: tokens.len(),
            tokens,
            context,
            choices,
            definitions: Vec::new(),
            clauses: BTreeMap::new(),
            implicit: BTreeSet::new(),
            shapes: BTreeMap::new(),
            has_matrices: false,
            has_imaginary_root: false,
            is_lone_side: false,
            witness: None,
            lists_solutions: false,
            sign: None,
            differentials: Vec::new(),
            integrated: None,
            bare_functions: 0,
            worded_reals: BTreeSet::new(),
            mode: Mode::default(),
            depth: 0,
            bound: Vec::new(),
            worded_integers: BTreeSet::new(),
            sides: Vec::new(),
            notes: Vec::new(),
            conventions: Vec::new(),
        };
        context.definitions.iter().for_each(|definition| parser.note_shape(definition));
        parser.foresee_definitions();
        parser
    }

    /// The reading, if the whole text has been used.
    pub(super) fn finish<T>(self, value: T) -> Result<Reading<T>> {
        self.expect_end()?;
        Ok(Reading { value, notes: self.notes, rivals: Vec::new(), conventions: self.conventions })
    }

    fn token(&self, at: usize) -> Option<&Token> {
        self.tokens.get(at).filter(|_| at < self.end)
    }

    fn symbol(&self, at: usize) -> &Symbol {
        match (self.token(at).map_or(&Symbol::End, |token| &token.symbol), self.sign) {
            (Symbol::PlusMinus(upper), Some(sign)) if *upper == (sign == Sign::Upper) => &Symbol::Plus,
            (Symbol::PlusMinus(_), Some(_)) => &Symbol::Minus,
            (symbol, _) => symbol,
        }
    }

    fn peek(&self) -> &Symbol {
        self.symbol(self.at)
    }

    fn ahead(&self, offset: usize) -> &Symbol {
        self.symbol(self.at + offset)
    }

    fn previous(&self) -> &Symbol {
        self.symbol(self.at.wrapping_sub(1))
    }

    fn is_spaced(&self, at: usize) -> bool {
        self.token(at).is_some_and(|token| token.spaced)
    }

    fn inside(&self, at: usize) -> Inside {
        self.insides.get(at).copied().unwrap_or_default()
    }

    /// The place after a token, or after the whole bracket that it opens.
    fn past(&self, at: usize) -> usize {
        self.inside(at).close.unwrap_or(at) + 1
    }

    /// The places from here to the end of the enclosing bracket, passing over inner brackets.
    fn level(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |at| Some(self.past(*at)))
            .take_while(|at| !matches!(self.symbol(*at), Symbol::End | Symbol::Close(_)))
    }

    fn written(&self, at: usize) -> &'a str {
        self.token(at).map_or("", |token| &self.text[token.span.clone()])
    }

    /// The span of the next token, or the place where it is missing.
    fn here(&self) -> Span {
        let end = self.tokens.last().map_or(0, |token| token.span.end);
        self.tokens.get(self.at).map_or(end..end, |token| token.span.clone())
    }

    /// The span from the token at `start` to the last one used.
    fn since(&self, start: usize) -> Span {
        match (self.tokens.get(start), self.tokens.get(self.at.wrapping_sub(1))) {
            (Some(first), Some(last)) if start < self.at => first.span.start..last.span.end,
            _ => self.here(),
        }
    }

    fn excerpt_since(&self, start: usize) -> String {
        excerpt(&self.text[self.since(start)])
    }

    fn eat(&mut self, symbol: &Symbol) -> bool {
        let found = self.peek() == symbol;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &Symbol, wanted: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expect_end(&self) -> Result<()> {
        match self.peek() {
            Symbol::End => Ok(()),
            Symbol::Close(_) => Err(ErrorKind::Unopened.at(self.here())),
            _ => Err(self.expected("an operator or the end of the formula")),
        }
    }

    /// The number of tokens in the first of these phrases that stands at a place.
    fn phrase_at(&self, at: usize, phrases: &[&str]) -> Option<usize> {
        let first = self.written(at);
        if !first.starts_with(char::is_alphabetic) {
            return None;
        }
        let is_there = |(offset, word): (usize, &str)| self.written(at + offset).eq_ignore_ascii_case(word);
        phrases
            .iter()
            .filter(|phrase| {
                phrase.bytes().next().is_some_and(|start| start.eq_ignore_ascii_case(&first.as_bytes()[0]))
            })
            .filter(|phrase| phrase.as_bytes().get(first.len()).is_none_or(|next| *next == b' '))
            .find(|phrase| phrase.split(' ').enumerate().all(is_there))
            .map(|phrase| phrase.split(' ').count())
    }

    fn sees(&self, phrases: &[&str]) -> bool {
        self.phrase_at(self.at, phrases).is_some()
    }

    fn eat_phrase(&mut self, phrases: &[&str]) -> bool {
        self.phrase_at(self.at, phrases).map(|length| self.at += length).is_some()
    }

    fn expected(&self, wanted: &'static str) -> ReadError {
        let found = match self.tokens.get(self.at).map(|token| (&token.symbol, excerpt(&self.text[token.span.clone()])))
        {
            None => "the end of the formula".into(),
            Some((Symbol::Name(_), word)) => {
                let nearest = super::lex::nearest(&word);
                return ErrorKind::UnknownWord(word).at(self.here()).suggesting(nearest);
            }
            Some((Symbol::Set(_) | Symbol::In | Symbol::Without | Symbol::Union | Symbol::Intersection, _)) => {
                return Topic::Sets.at(self.here());
            }
            Some((Symbol::PlusMinus(_), _)) if self.sign.is_none() => return Topic::PlusMinus.at(self.here()),
            Some((Symbol::Or | Symbol::Iff, _)) => return Topic::Connectives.at(self.here()),
            Some((Symbol::Gap, _)) => return ErrorKind::SeveralStatements.at(self.here()),
            Some((Symbol::Caret, written)) if written.is_empty() => "a superscript".into(),
            Some((Symbol::Underscore, written)) if written.is_empty() => "a subscript".into(),
            Some((_, written)) => format!("`{written}`"),
        };
        ErrorKind::Expected { wanted, found }.at(self.here())
    }

    fn ambiguous(&self, start: usize, hint: Hint) -> ReadError {
        ErrorKind::Ambiguous(self.excerpt_since(start)).at(self.since(start)).hint(hint)
    }

    /// Records a doubt about the tokens from `start` to here, and says whether to take the less usual reading.
    fn takes_other(&mut self, about: Ambiguity, start: usize) -> bool {
        self.choices.takes_other(about, self.since(start))
    }

    fn note(&mut self, start: usize, remark: Remark) {
        const MOST_NOTES: usize = 8;
        if self.notes.len() < MOST_NOTES && self.notes.iter().all(|old| old.remark != remark) {
            self.notes.push(Note { span: self.since(start), remark });
        }
    }

    fn assume(&mut self, convention: Convention) {
        const MOST_CONVENTIONS: usize = 64;
        if self.conventions.len() < MOST_CONVENTIONS && !self.conventions.contains(&convention) {
            self.conventions.push(convention);
        }
    }

    /// Reads something one level further in. All recursion passes through here.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= NESTING {
            return Err(ErrorKind::TooDeep.at(self.here()));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Refuses a tree that has grown too deep with no recursion, as `1/2/3/…` does, or that doubles at each level, as
    /// `cosh(cosh(…))` does when it is spelt out.
    fn shallow(&self, expr: Expr) -> Result<Expr> {
        const NODES_FOR_A_TOKEN: usize = 100;
        if expr.depth() > NESTING || expr.size() > NODES_FOR_A_TOKEN * self.tokens.len() {
            Err(ErrorKind::TooDeep.at(self.since(self.at.saturating_sub(1))))
        } else {
            Ok(expr)
        }
    }

    fn in_mode<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = read(self);
        self.mode = outer;
        result
    }

    /// Reads with the tokens from `end` on out of sight.
    fn up_to<T>(&mut self, end: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.end;
        self.end = end.min(outer);
        let result = read(self);
        self.end = outer;
        result
    }

    /// Reads all the tokens before `end`, and no others.
    fn exactly_to<T>(&mut self, end: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.up_to(end, |parser| {
            let value = read(parser)?;
            parser.expect_end().map(|()| value)
        })
    }

    /// Reads what stands between the bracket that comes next and its partner.
    fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Symbol::Open(bracket) = *self.peek() else { return Err(self.expected("a bracket")) };
        let opening = self.here();
        self.at += 1;
        let mode = Mode { in_bars: false, in_congruence: false, in_open_fold: false, ..self.mode };
        let value = self.in_mode(mode, read)?;
        match self.peek() {
            Symbol::Close(closing) if *closing == bracket => self.at += 1,
            Symbol::Bar if bracket == Bracket::Abs => self.at += 1,
            Symbol::End | Symbol::Close(_) => return Err(ErrorKind::Unclosed.at(opening)),
            _ if self.inside_is_open(&opening) => return Err(ErrorKind::Unclosed.at(opening)),
            _ => return Err(self.expected("an operator or a closing bracket")),
        }
        Ok(value)
    }

    fn inside_is_open(&self, opening: &Span) -> bool {
        self.tokens.iter().zip(&self.insides).any(|(token, inside)| token.span == *opening && inside.close.is_none())
    }

    fn separated<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat(&Symbol::Comma) {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn name_at(&self, at: usize) -> Option<&Name> {
        if let Symbol::Letter(name) | Symbol::Name(name) = self.symbol(at) { Some(name) } else { None }
    }

    /// A letter that is being bound or described, with any number below it.
    fn name(&mut self) -> Result<Name> {
        let name = self.name_at(self.at).cloned().ok_or_else(|| self.expected("a letter"))?;
        self.at += 1;
        Ok(self.numbered(&name).unwrap_or(name))
    }
}
