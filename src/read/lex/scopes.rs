//! What each open bracket holds, since that settles whether a comma parts a list or marks decimals.

use super::token::Setting;
use super::{Bracket, Lexer, Symbol};
use crate::read::Span;

/// Bytes that are looked at to tell what a bracket holds.
const BRACKET_LOOKAHEAD: usize = 200;

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Expression,
    /// Arguments, between which a comma is a separator.
    List,
    /// `]0,5 ; 1[`, where a comma marks decimals.
    SemicolonList,
    /// `[1 200; 3 400]`, where a space groups no digits.
    SpacedMatrix,
    /// An environment whose `&` and `\\` part cells and rows.
    Table(Bracket),
    /// An environment whose `&` and `\\` only lay it out.
    Lines,
    /// The first argument of `\underset{x \to 0}{\lim}`.
    UnderLimit,
    /// The argument of a command that only sets the type. Its braces make no tokens.
    Styled(Setting),
    /// The argument of `\underbrace`, whose label is dropped with it.
    Labelled,
}

impl Lexer<'_> {
    /// Adds a token, and keeps track of the brackets.
    pub(super) fn emit(&mut self, symbol: Symbol, span: Span) {
        match symbol {
            // The `[` that closes one.
            Symbol::Open(Bracket::Square) if self.has_sets && self.scopes.len() == 1 && self.last().ends_operand() => {
                self.scopes.pop();
            }
            Symbol::Open(bracket) => {
                let scope = self.scope_of(bracket);
                self.scopes.push(scope);
            }
            // The `]` that opens a French interval.
            Symbol::Close(Bracket::Square) if self.has_sets && self.scopes.is_empty() => {
                let scope = self.scope_of(Bracket::Square);
                self.scopes.push(scope);
            }
            Symbol::Close(bracket) => match self.scopes.last() {
                Some(Scope::Table(_) | Scope::Lines) => {}
                Some(Scope::Styled(_) | Scope::Labelled | Scope::UnderLimit) if bracket != Bracket::Group => {}
                _ => match self.scopes.pop() {
                    Some(Scope::Styled(_)) => return,
                    Some(Scope::Labelled) => return self.skip_label(),
                    Some(Scope::UnderLimit) => drop(self.argument(&span)),
                    _ => {}
                },
            },
            _ => {}
        }
        self.push(symbol, span);
    }

    /// What the bracket that has just been passed holds.
    fn scope_of(&mut self, bracket: Bracket) -> Scope {
        let (mut depth, mut has_semicolon, mut has_separator) = (0, false, false);
        let bytes = self.rest().as_bytes();
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        for (at, byte) in bytes.iter().enumerate().take(BRACKET_LOOKAHEAD) {
            let is_escaped = at > 0 && bytes[at - 1] == b'\\';
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => break,
                b')' | b']' | b'}' => depth -= 1,
                b';' if depth == 0 && !is_escaped => has_semicolon = true,
                b',' if depth == 0 && !is_escaped => {
                    has_separator |= !is_digit(at.wrapping_sub(1)) || !is_digit(at + 1)
                }
                _ => {}
            }
        }
        let is_tuple = matches!(bracket, Bracket::Round | Bracket::Square);
        let is_list = match self.last() {
            _ if has_semicolon && (self.has_sets || self.in_conditions || bracket == Bracket::Round) => {
                return Scope::SemicolonList;
            }
            _ if has_semicolon && bracket == Bracket::Square => return Scope::SpacedMatrix,
            Symbol::Run(_) | Symbol::Letter(_) if bracket != Bracket::Group => true,
            Symbol::Builtin(_) | Symbol::Big(_) | Symbol::Integral | Symbol::Underscore | Symbol::In => true,
            Symbol::Open(outer)
                if *outer == bracket && bracket != Bracket::Round && self.scopes.last() == Some(&Scope::List) =>
            {
                true
            }
            Symbol::Open(Bracket::Square) if bracket == Bracket::Square => true,
            Symbol::Comma => self.scopes.last() == Some(&Scope::List),
            _ => {
                self.has_tuples |= is_tuple && has_separator;
                has_separator
                    || bracket == Bracket::Angle
                    || (self.has_sets && self.scopes.is_empty())
                    || (self.has_tuples && is_tuple)
            }
        };
        if is_list { Scope::List } else { Scope::Expression }
    }
}
