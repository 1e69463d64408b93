//! Why a text could not be read.

use super::Span;
use crate::trusted::limits::{DIGITS, DOTTED_SERIES, FILE_BYTES, FORMULA_CHARS, NESTED_SUMS, NESTING};

/// A fault, its place, and advice on the repair.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct ReadError {
    pub kind: ErrorKind,
    pub span: Span,
    pub hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ErrorKind {
    #[error("there is no formula here")]
    Empty,
    #[error("the symbol `{0}` is not known")]
    UnknownSymbol(String),
    #[error("the command `{0}` is not known")]
    UnknownCommand(String),
    #[error("the word `{0}` is not understood here")]
    UnknownWord(String),
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: String },
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket was never opened")]
    Unopened,
    #[error("this is an expression, not a claim")]
    NoRelation,
    #[error("a second statement starts here")]
    SeveralStatements,
    #[error("`{name}` does not take {given} argument{}", if *given == 1 { "" } else { "s" })]
    Arguments { name: String, given: usize },
    #[error("this cannot be defined")]
    BadDefinition,
    #[error("the definition of `{0}` could not be read")]
    BrokenDefinition(String),
    #[error("this sum or product has no range")]
    MissingBounds,
    #[error("`{0}` has more than one reading")]
    Ambiguous(String),
    #[error("the written terms fit more than one rule")]
    SeveralRules,
    #[error("no simple rule fits the written terms")]
    NoRule,
    #[error("the term {written} does not fit the general term, which gives {expected}")]
    TermDoesNotFit { written: String, expected: String },
    #[error("{0} are not supported")]
    Unsupported(Topic),
    #[error("the formula has more than {FORMULA_CHARS} characters")]
    TooLong,
    #[error("the formula is nested more than {NESTING} deep")]
    TooDeep,
    #[error("more than {NESTED_SUMS} sums, products or counted letters stand inside one another")]
    TooManySums,
    #[error("the formula has more than {DOTTED_SERIES} series with dots")]
    TooManySeries,
    #[error("a number has more than {DIGITS} digits")]
    TooManyDigits,
    #[error("the file is larger than {} MB", FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("this is a binary file, not text")]
    Binary,
}

/// Mathematics that is recognised, but that no claim can state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Topic {
    #[error("complex numbers")]
    ComplexNumbers,
    #[error("matrices and vectors")]
    Matrices,
    #[error("integrals")]
    Integrals,
    #[error("derivatives and primed letters")]
    Derivatives,
    #[error("limits")]
    Limits,
    #[error("orders of growth such as O, Θ and ~")]
    Asymptotics,
    #[error("sets")]
    Sets,
    #[error("`or`, `not`, `there exists` and equivalences")]
    Logic,
    #[error("definitions by cases")]
    Cases,
    #[error("formulas with ±")]
    PlusMinus,
    #[error("conditions on primes")]
    Primes,
    #[error("sums and products over anything but a range of integers")]
    OtherRanges,
    #[error("chains that mix a congruence with other relations")]
    MixedCongruences,
    #[error("inverses in a congruence")]
    ModularInverses,
    #[error("infinities, other than as the end of a sum or product,")]
    Infinity,
}

impl ErrorKind {
    pub(super) fn at(self, span: Span) -> ReadError {
        ReadError { kind: self, span, hint: None }
    }

    /// Whether the fault is that no one rule could be found for a series with dots.
    pub fn is_about_dots(&self) -> bool {
        matches!(self, Self::SeveralRules | Self::NoRule | Self::TermDoesNotFit { .. })
    }

    /// Whether the text passed one of the stated limits.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooLong
                | Self::TooDeep
                | Self::TooManySums
                | Self::TooManySeries
                | Self::TooManyDigits
                | Self::FileTooLarge
        )
    }
}

impl Topic {
    pub(super) fn at(self, span: Span) -> ReadError {
        ErrorKind::Unsupported(self).at(span)
    }
}

impl ReadError {
    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// A piece of the user's text that is short and safe to show in a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for (position, character) in text.chars().enumerate() {
        match character {
            _ if position == SHOWN => return shown + "…",
            _ if character.is_whitespace() => shown.push(' '),
            _ if character.is_control() => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}
