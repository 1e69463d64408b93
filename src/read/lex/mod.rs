//! Text to tokens. Plain text, Unicode and LaTeX may be mixed freely, and give the same tokens.

mod latex;
mod names;
mod numerals;
mod token;
mod unicode;
mod vocabulary;

use std::collections::BTreeSet;

pub use token::{Bracket, Builtin, Numeral, Symbol, Token};

use super::doubt::Choices;
use super::error::excerpt;
use super::{Context, ErrorKind, Result, Span, Topic};
use crate::trusted::expr::Relation;
use crate::trusted::limits::{FORMULA_CHARS, NESTING};
use token::Setting;

/// What a text starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Formula,
    Conditions,
    Definitions,
}

pub fn tokens(text: &str, context: &Context, opening: Opening, choices: &mut Choices) -> Result<Vec<Token>> {
    if let Some((limit, character)) =
        (text.len() > FORMULA_CHARS).then(|| text.char_indices().nth(FORMULA_CHARS)).flatten()
    {
        return Err(ErrorKind::TooLong.at(limit..limit + character.len_utf8()));
    }
    let mut lexer = Lexer {
        text,
        context,
        choices,
        declared: names::declared(text, opening),
        at: 0,
        tokens: Vec::with_capacity(text.len().min(256)),
        spaced: false,
        scopes: Vec::new(),
        in_conditions: opening == Opening::Conditions,
        has_inequality: text.contains(['<', '>', '≤', '≥'])
            || ["\\ge", "\\leq", "\\le ", "\\lt", "\\gt"].iter().any(|sign| text.contains(sign)),
        is_latex: text.contains(['\\', '$']),
        may_multiply_by_points: ["...", "…", "⋯", "dots", "··", ". .", "divis", "multiple"]
            .iter()
            .any(|sign| text.contains(sign)),
    };
    while let Some(character) = lexer.rest().chars().next() {
        lexer.step(character)?;
        if lexer.scopes.len() > NESTING {
            return Err(ErrorKind::TooDeep.at(lexer.tokens.last().map_or(0..0, |token| token.span.clone())));
        }
    }
    let tokens = without_idle_marks(names::resolve(text, lexer.tokens)?, text);
    if tokens.is_empty() { Err(ErrorKind::Empty.at(0..text.len())) } else { Ok(tokens) }
}

struct Lexer<'a> {
    text: &'a str,
    context: &'a Context,
    choices: &'a mut Choices,
    /// The names that the text itself introduces, which are never split into letters.
    declared: BTreeSet<&'a str>,
    at: usize,
    tokens: Vec<Token>,
    spaced: bool,
    scopes: Vec<Scope>,
    in_conditions: bool,
    is_latex: bool,
    /// Whether it is about a series or a multiple, where `2.3` is to some people a product.
    may_multiply_by_points: bool,
    has_inequality: bool,
}

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Expression,
    /// Arguments, between which a comma is a separator.
    List,
    /// The argument of a command that only sets the type. Its braces make no tokens.
    Styled(Setting),
    /// The argument of `\underbrace`, whose label is dropped with it.
    Labelled,
}

const ASCII_SIGNS: [(&str, Symbol); 26] = [
    ("-:", Symbol::Slash),
    ("**", Symbol::Caret),
    ("==>", Symbol::Implies),
    ("=>", Symbol::Implies),
    ("=/=", Symbol::Relation(Relation::Ne)),
    ("==", Symbol::Relation(Relation::Eq)),
    ("=<", Symbol::Relation(Relation::Le)),
    ("<=", Symbol::Relation(Relation::Le)),
    (">=", Symbol::Relation(Relation::Ge)),
    ("<>", Symbol::Relation(Relation::Ne)),
    ("~=", Symbol::Relation(Relation::Approx)),
    ("~~", Symbol::Relation(Relation::Approx)),
    (":=", Symbol::Assign),
    ("&&", Symbol::And),
    ("=", Symbol::Relation(Relation::Eq)),
    ("<", Symbol::Relation(Relation::Lt)),
    (">", Symbol::Relation(Relation::Gt)),
    ("+", Symbol::Plus),
    ("-", Symbol::Minus),
    ("*", Symbol::Times),
    ("/", Symbol::Slash),
    ("^", Symbol::Caret),
    ("_", Symbol::Underscore),
    (",", Symbol::Comma),
    (";", Symbol::Semicolon),
    (":", Symbol::Colon),
];

const UNSUPPORTED_SIGNS: [(&str, Topic); 5] = [
    ("<=>", Topic::Logic),
    ("->", Topic::Limits),
    ("+/-", Topic::PlusMinus),
    (" ~ ", Topic::Asymptotics),
    ("%i", Topic::ComplexNumbers),
];

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn last(&self) -> &Symbol {
        self.tokens.last().map_or(&Symbol::End, |token| &token.symbol)
    }

    fn push(&mut self, symbol: Symbol, span: Span) {
        self.in_conditions |= matches!(symbol, Symbol::In | Symbol::ForAll);
        self.tokens.push(Token { symbol, span, spaced: std::mem::take(&mut self.spaced) });
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, symbol: Symbol, length: usize) {
        self.at += length;
        self.emit(symbol, self.at - length..self.at);
    }

    /// Adds a token, and keeps track of the brackets.
    fn emit(&mut self, symbol: Symbol, span: Span) {
        match symbol {
            Symbol::Open(bracket) => self.scopes.push(self.scope_of(bracket)),
            Symbol::Close(bracket) => match self.scopes.pop() {
                Some(Scope::Styled(_)) if bracket == Bracket::Group => return,
                Some(Scope::Labelled) if bracket == Bracket::Group => return self.skip_label(),
                _ => {}
            },
            _ => {}
        }
        self.push(symbol, span);
    }

    fn skip_space(&mut self, length: usize) {
        self.at += length;
        self.spaced = true;
    }

    fn scope_of(&self, bracket: Bracket) -> Scope {
        let is_list = match self.last() {
            Symbol::Run(_) | Symbol::Letter(_) => bracket != Bracket::Group,
            Symbol::Builtin(_) | Symbol::Big(_) | Symbol::Underscore | Symbol::In => true,
            Symbol::Comma => self.scopes.last() == Some(&Scope::List),
            _ => false,
        };
        if is_list { Scope::List } else { Scope::Expression }
    }

    fn step(&mut self, character: char) -> Result<()> {
        let rest = self.rest();
        if matches!(character, '<' | '-' | '+' | ' ' | '%')
            && let Some((sign, topic)) = UNSUPPORTED_SIGNS.iter().find(|(sign, _)| rest.starts_with(sign))
        {
            return Err(topic.at(self.at..self.at + sign.len()));
        }
        match character {
            '0'..='9' => self.numeral()?,
            '\\' => self.command()?,
            '.' => self.point()?,
            '(' => self.take(Symbol::Open(Bracket::Round), 1),
            ')' => self.take(Symbol::Close(Bracket::Round), 1),
            '[' => self.take(Symbol::Open(Bracket::Square), 1),
            ']' => self.take(Symbol::Close(Bracket::Square), 1),
            '{' if rest.starts_with("{}") => self.skip_space(2),
            '{' => self.take(Symbol::Open(Bracket::Group), 1),
            '}' => self.take(Symbol::Close(Bracket::Group), 1),
            '|' => self.take(Symbol::Bar, 1),
            '!' if self.spaced && rest.starts_with("!=") => self.take(Symbol::Relation(Relation::Ne), 2),
            '!' => self.take(Symbol::Bang, 1),
            '%' if rest.starts_with("%pi") => self.take(Symbol::Pi, 3),
            '%' if rest.starts_with("%e") => self.take(Symbol::E, 2),
            '%' => self.take(Symbol::Percent, 1),
            '&' if self.is_latex => self.skip_space(1),
            '$' | '`' | '"' => self.gap(1),
            '\'' => return Err(Topic::Derivatives.at(self.at..self.at + 1)),
            ' ' if rest.starts_with("  (") || rest.starts_with("  [") => self.wide_space(),
            _ if character.is_whitespace() => self.skip_space(character.len_utf8()),
            _ if is_latin(character) => self.letters(),
            _ if !character.is_ascii() => self.unicode(character)?,
            _ => match ASCII_SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
                Some((sign, symbol)) => self.take(symbol.clone(), sign.len()),
                None if matches!(character, '&' | '~') => self.skip_space(1),
                None => return Err(self.unknown_symbol(character)),
            },
        }
        Ok(())
    }

    fn unknown_symbol(&self, character: char) -> super::ReadError {
        let span = self.at..self.at + character.len_utf8();
        ErrorKind::UnknownSymbol(excerpt(&self.text[span.clone()])).at(span)
    }

    fn gap(&mut self, length: usize) {
        self.take(Symbol::Gap, length);
        self.spaced = true;
    }

    /// Several spaces set off an equation's number, but may also just pad a product.
    fn wide_space(&mut self) {
        let inside = self.rest()[3..].trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '*'));
        if matches!(inside.trim_end(), ")" | "]") { self.gap(2) } else { self.skip_space(2) }
    }

    /// A full stop, a range, dots, a decimal such as `.5`, or the product `n.(n+1)`.
    fn point(&mut self) -> Result<()> {
        let rest = self.rest();
        let after = &rest[1..];
        let follows_operand = self.last().ends_operand();
        match rest.len() - rest.trim_start_matches('.').len() {
            1 if rest.starts_with(". . .") => self.take(Symbol::Dots, 5),
            1 if rest.starts_with(".doit()") => self.at += ".doit()".len(),
            1 if after.starts_with(|c: char| c.is_ascii_digit()) && (self.spaced || !follows_operand) => {
                self.numeral()?
            }
            1 if follows_operand && self.point_multiplies(after) => self.take(Symbol::Times, 1),
            1 => self.take(Symbol::Stop, 1),
            2 if matches!(self.last(), Symbol::Plus | Symbol::Minus | Symbol::Times) => self.take(Symbol::Dots, 2),
            2 => self.take(Symbol::Range, 2),
            length => self.take(Symbol::Dots, length),
        }
        Ok(())
    }

    fn point_multiplies(&self, after: &str) -> bool {
        let next = if self.spaced { after.trim_start() } else { after };
        let is_word = next.chars().take_while(|character| is_latin(*character)).count() > 2;
        let is_operand = next.starts_with(|c: char| c.is_alphanumeric() || c == '(');
        (is_operand && !is_word) || ["\\frac", "\\left", "\\binom"].iter().any(|command| next.starts_with(command))
    }

    fn letters(&mut self) {
        let rest = self.rest();
        let run = &rest[..rest.find(|character| !is_latin(character)).unwrap_or(rest.len())];
        if matches!(run, "sympy" | "sp" | "math") && rest[run.len()..].starts_with('.') {
            return self.skip_space(run.len() + 1);
        }
        let is_known = |name: &str| self.declared.contains(name) || self.context.has_name(name);
        if let Some(name) =
            [names::identifier(rest), run].into_iter().find(|name| name.len() >= run.len() && is_known(name))
        {
            return self.take(Symbol::Letter(name.into()), name.len());
        }
        self.in_conditions |= ["for", "pour", "where"].iter().any(|word| run.eq_ignore_ascii_case(word));
        let setting = if let Some(Scope::Styled(setting)) = self.scopes.last() { *setting } else { Setting::Maths };
        let whole = ["non-", "log2", "log10"].into_iter().find(|start| rest.starts_with(start));
        match whole {
            Some("non-") => {
                self.take(Symbol::Word, 3);
                self.skip_space(1);
            }
            Some(name) if rest[name.len()..].starts_with('(') => {
                self.take(Symbol::Builtin(Builtin::LogTo(if name == "log2" { 2 } else { 10 })), name.len());
            }
            _ => self.take(Symbol::Run(setting), run.len()),
        }
    }
}

fn is_latin(character: char) -> bool {
    character.is_ascii_alphabetic() || (matches!(character, 'À'..='ÿ' | 'œ') && !matches!(character, '×' | '÷'))
}

/// Drops the gaps that part nothing, a sign that is repeated after a line break, and whatever closes the sentence.
fn without_idle_marks(tokens: Vec<Token>, text: &str) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut gap: Option<Token> = None;
    let mut depth = 0_usize;
    for token in tokens {
        if token.symbol == Symbol::Gap {
            gap = Some(token);
            continue;
        }
        if let (Some(gap), Some(last)) = (gap.take(), kept.last()) {
            if last.symbol == token.symbol && (token.symbol.is_relation() || token.symbol == Symbol::Times) {
                continue;
            }
            let ends = last.symbol.ends_operand() || matches!(last.symbol, Symbol::Bar | Symbol::Set(_) | Symbol::Dots);
            if depth == 0 && ends && (token.symbol.starts_operand() || token.symbol == Symbol::Bar) {
                kept.push(gap);
            }
        }
        match token.symbol {
            Symbol::Open(_) => depth += 1,
            Symbol::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        kept.push(token);
    }
    let closes = |token: &mut Token| matches!(token.symbol, Symbol::Stop | Symbol::Comma | Symbol::Semicolon);
    while kept.pop_if(closes).is_some() {}
    if let Some(gap) = kept.iter().rposition(|token| token.symbol == Symbol::Gap)
        && is_equation_number(text[kept[gap].span.end..].trim())
    {
        kept.truncate(gap);
        while kept.pop_if(closes).is_some() {}
    }
    kept
}

fn is_equation_number(text: &str) -> bool {
    let inside = text.strip_prefix(['(', '[']).and_then(|text| text.trim_end_matches('$').strip_suffix([')', ']']));
    inside.is_some_and(|inside| inside.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | '*')))
}
