//! Text to tokens. Plain text, Unicode and LaTeX may be mixed freely, and give the same tokens.

mod bars;
mod bases;
mod latex;
mod names;
mod numerals;
mod scopes;
mod token;
mod unicode;
mod vocabulary;

use std::collections::BTreeSet;

pub use numerals::rounding;
pub use token::{Bracket, Builtin, Derived, Numeral, Symbol, Token};
pub use vocabulary::{WordClass, is_enumeration, is_greek, is_short_word, nearest, word_class};

use super::doubt::Choices;
use super::error::excerpt;
use super::{Context, ErrorKind, Result, Span, Topic};
use crate::trusted::expr::{Name, Relation};
use crate::trusted::limits::{FORMULA_CHARS, NESTING};
use scopes::Scope;
use token::Setting;

/// What a text starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Formula,
    Conditions,
    Definitions,
    Solutions,
}

/// Every name that a text could be using: its words, whole and in parts, and its letters as they are read.
pub fn possible_names(text: &str) -> impl Iterator<Item = Name> {
    let (context, mut choices) = (Context::default(), Choices::default());
    let read = Lexer::new(text, &context, Opening::Formula, &mut choices).run().unwrap_or_default();
    let mut names: BTreeSet<Name> = BTreeSet::new();
    for (at, token) in read.iter().enumerate() {
        let written = &text[token.span.clone()];
        let name = match &token.symbol {
            Symbol::Letter(name) => &**name,
            Symbol::Run(_) | Symbol::Name(_) | Symbol::Builtin(_) => written,
            _ => continue,
        };
        let number = read.iter().skip(at + 2).take(2).find_map(|below| below.symbol.as_whole());
        names.extend(number.map(|number| format!("{name}_{number}").into()));
        names.extend([name, names::identifier(&text[token.span.start..])].map(Name::from));
        names.extend(name.chars().map(|letter| Name::from(letter.to_string())));
        names.extend(name.contains("theta").then(|| "theta".into()));
    }
    names.into_iter()
}

pub fn tokens(text: &str, context: &Context, opening: Opening, choices: &mut Choices) -> Result<Vec<Token>> {
    if let Some((limit, character)) =
        (text.len() > FORMULA_CHARS).then(|| text.char_indices().nth(FORMULA_CHARS)).flatten()
    {
        return Err(ErrorKind::TooLong.at(limit..limit + character.len_utf8()));
    }
    let tokens = Lexer::new(text, context, opening, choices).run()?;
    let tokens = without_idle_marks(names::resolve(text, bars::resolve(tokens), context.is_tex)?, text);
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
    /// Whether a bracket may be an interval or a set, as it may once `∈` has been met.
    has_sets: bool,
    /// Whether a pair such as `(x, y)` has been met, after which `(1,2)` is another.
    has_tuples: bool,
    has_only_pairs: bool,
    has_integral: bool,
}

const ASCII_SIGNS: [(&str, Symbol); 39] = [
    ("<==>", Symbol::Iff),
    ("<=>", Symbol::Iff),
    ("<->", Symbol::Iff),
    ("-->", Symbol::Arrow),
    ("->", Symbol::Arrow),
    ("+/-", Symbol::PlusMinus(true)),
    ("-/+", Symbol::PlusMinus(false)),
    ("|~", Symbol::Open(Bracket::Ceil)),
    ("~|", Symbol::Close(Bracket::Ceil)),
    ("|__", Symbol::Open(Bracket::Floor)),
    ("__|", Symbol::Close(Bracket::Floor)),
    ("|", Symbol::Bar),
    ("'", Symbol::Prime),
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

impl<'a> Lexer<'a> {
    fn new(text: &'a str, context: &'a Context, opening: Opening, choices: &'a mut Choices) -> Self {
        Self {
            text,
            context,
            choices,
            declared: names::declared(text, opening),
            at: 0,
            tokens: Vec::with_capacity(text.len().min(256)),
            spaced: false,
            scopes: Vec::new(),
            in_conditions: opening == Opening::Conditions,
            has_sets: opening == Opening::Solutions,
            has_tuples: false,
            has_only_pairs: !context.decimal_comma && numerals::has_only_pairs(text),
            has_integral: false,
            is_latex: context.is_tex || text.contains(['\\', '$']),
            may_multiply_by_points: ["...", "…", "⋯", "dots", "··", ". .", "divis", "multiple"]
                .iter()
                .any(|sign| text.contains(sign)),
        }
    }

    fn run(mut self) -> Result<Vec<Token>> {
        while let Some(character) = self.rest().chars().next() {
            self.step(character)?;
            if self.scopes.len() > NESTING {
                return Err(ErrorKind::TooDeep.at(self.tokens.last().map_or(0..0, |token| token.span.clone())));
            }
        }
        Ok(self.tokens)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn last(&self) -> &Symbol {
        self.tokens.last().map_or(&Symbol::End, |token| &token.symbol)
    }

    fn push(&mut self, symbol: Symbol, span: Span) {
        self.in_conditions |= matches!(symbol, Symbol::In | Symbol::ForAll);
        self.has_sets |= matches!(symbol, Symbol::In | Symbol::NotIn);
        self.has_integral |= symbol == Symbol::Integral;
        self.tokens.push(Token { symbol, span, spaced: std::mem::take(&mut self.spaced) });
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, symbol: Symbol, length: usize) {
        self.at += length;
        self.emit(symbol, self.at - length..self.at);
    }

    fn skip_space(&mut self, length: usize) {
        self.at += length;
        self.spaced = true;
    }

    /// Whether a box that ends after these bytes closes a proof, and so is no blank to fill in.
    fn ends_proof(&self, length: usize) -> bool {
        matches!(self.last(), Symbol::Stop | Symbol::Gap) && self.rest()[length..].trim_matches([' ', '$']).is_empty()
    }

    /// Whether the `+-` that comes next is ±. In `a+-b` it adds a negative.
    fn is_plus_minus(&self) -> bool {
        let after = &self.rest()[2..];
        !self.last().ends_operand() || after.starts_with([' ', '√']) || after.starts_with("sqrt")
    }

    fn step(&mut self, character: char) -> Result<()> {
        let rest = self.rest();
        if self.last().ends_operand()
            && let Some((precision, length)) = numerals::rounding(rest, self.spaced)
        {
            self.take(Symbol::Rounded(precision), length);
            return Ok(());
        }
        match character {
            '0'..='9' => self.numeral()?,
            'A'..='F' | 'a'..='f' if self.in_another_base()? => {}
            '\\' => self.command()?,
            '.' => self.point()?,
            '(' => self.take(Symbol::Open(Bracket::Round), 1),
            ')' => self.take(Symbol::Close(Bracket::Round), 1),
            '[' => self.take(Symbol::Open(Bracket::Square), 1),
            ']' => self.take(Symbol::Close(Bracket::Square), 1),
            '{' if rest.trim_end() == "{}" && self.has_sets => self.take(Symbol::EmptySet, 2),
            '{' if rest.starts_with("{}") => self.skip_space(2),
            '+' if rest.starts_with("+-") && self.is_plus_minus() => self.take(Symbol::PlusMinus(true), 2),
            '{' => self.take(Symbol::Open(Bracket::Group), 1),
            '}' => self.take(Symbol::Close(Bracket::Group), 1),
            '|' if self.is_latex => self.take(Symbol::Bar, 1),
            '!' if self.spaced && rest.starts_with("!=") => self.take(Symbol::Relation(Relation::Ne), 2),
            '!' => self.take(Symbol::Bang, 1),
            '?' if self.last().ends_operand() && rest[1..].trim().is_empty() => self.take(Symbol::Stop, 1),
            '%' if rest.starts_with("%pi") => self.take(Symbol::Pi, 3),
            '%' if rest.starts_with("%e") => self.take(Symbol::E, 2),
            '%' if rest.starts_with("%i") => self.take(Symbol::Letter("i".into()), 2),
            '%' => self.take(Symbol::Percent, 1),
            '&' if self.is_latex
                || rest[1..].trim_start().starts_with(['=', '<', '>'])
                || self.last().is_relation() =>
            {
                self.ampersand(1);
            }
            '$' | '`' | '"' => self.gap(1),
            ' ' if rest.starts_with("  (") || rest.starts_with("  [") => self.wide_space(),
            _ if character.is_whitespace() => self.skip_space(character.len_utf8()),
            _ if is_latin(character) => self.letters()?,
            _ if !character.is_ascii() => self.unicode(character)?,
            _ => match ASCII_SIGNS
                .iter()
                .find(|(sign, _)| sign.as_bytes()[0] == character as u8 && rest.starts_with(sign))
            {
                Some((sign, symbol)) => self.take(symbol.clone(), sign.len()),
                None if character == '&' => self.take(Symbol::And, 1),
                None if character == '~' && self.is_latex => self.skip_space(1),
                None if character == '~' => return Err(Topic::Asymptotics.at(self.at..self.at + 1)),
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

    fn letters(&mut self) -> Result<()> {
        let rest = self.rest();
        let run = &rest[..rest.find(|character| !is_latin(character)).unwrap_or(rest.len())];
        if matches!(run, "sympy" | "sp" | "math") && rest[run.len()..].starts_with('.') {
            self.skip_space(run.len() + 1);
            return Ok(());
        }
        let is_known = |name: &str| self.declared.contains(name) || self.context.has_name(name);
        if let Some(name) =
            [names::identifier(rest), run].into_iter().find(|name| name.len() >= run.len() && is_known(name))
        {
            self.take(Symbol::Letter(name.into()), name.len());
            return Ok(());
        }
        self.in_conditions |= ["for", "pour", "where"].iter().any(|word| run.eq_ignore_ascii_case(word));
        let setting = if let Some(Scope::Styled(setting)) = self.scopes.last() { *setting } else { Setting::Maths };
        let identifier = names::identifier(rest);
        let digits = identifier.get(run.len()..).unwrap_or_default();
        let is_numbered_call = !digits.is_empty()
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && rest[identifier.len()..].starts_with(['(', '[']);
        self.has_integral |= run.len() > 2 && vocabulary::meaning(run) == Some(Symbol::Integral);
        if rest.starts_with("non-") {
            self.take(Symbol::Word, 3);
            self.skip_space(1);
        } else if vocabulary::is_enumeration(identifier) {
            self.take(Symbol::Name(identifier.into()), identifier.len());
        } else if digits.starts_with(|first: char| first.is_ascii_digit())
            && rest[identifier.len()..].starts_with(['(', '['])
            && let Some(symbol) = vocabulary::meaning(identifier)
        {
            self.take(symbol, identifier.len());
        } else if is_numbered_call
            && run == "log"
            && let Ok(base @ 2..) = digits.parse()
        {
            self.take(Symbol::Builtin(Builtin::LogTo(base)), identifier.len());
        } else if is_numbered_call
            && run.len() > 3
            && run != "sqrt"
            && matches!(vocabulary::meaning(run), Some(Symbol::Builtin(_)))
        {
            return Err(ErrorKind::unknown_name(identifier, true, self.at..self.at + identifier.len()));
        } else {
            self.take(Symbol::Run(setting), self.before_differential(run, setting).unwrap_or(run.len()));
        }
        Ok(())
    }

    /// Where a run must be cut so that a differential stands apart: `sinx|dx`, `d|theta`.
    fn before_differential(&self, run: &str, setting: Setting) -> Option<usize> {
        let (before, variable) = run.rsplit_once('d')?;
        let is_differential = match variable {
            _ if vocabulary::word_class(run).is_some() => false,
            "x" | "y" | "t" if before.is_empty() => setting == Setting::Text,
            _ if variable.len() == 1 => self.has_integral && (setting == Setting::Text || !before.is_empty()),
            _ => vocabulary::is_greek(variable),
        };
        is_differential.then_some(before.len().max(1))
    }
}

pub fn is_latin(character: char) -> bool {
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
