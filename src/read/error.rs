//! Why a text could not be read.

use super::{Hint, Span};
use crate::trusted::limits::{DIGITS, DOTTED_SERIES, FILE_BYTES, FORMULA_CHARS, NESTED_SUMS, NESTING};

/// A fault, its place, and advice on the repair.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct ReadError {
    pub kind: ErrorKind,
    pub span: Span,
    pub hint: Option<Box<Hint>>,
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
    #[error("the name `{name}` is not known")]
    UnknownName { name: String, is_applied: bool },
    #[error("`{0}` is differentiated, but nothing says what function it is")]
    UnknownDerivative(String),
    #[error("it is not clear which letter is the variable")]
    NoVariable,
    #[error("the sizes of the matrices or vectors do not fit")]
    Shapes,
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
    #[error("matrices and vectors of unknown size")]
    UnknownSize,
    #[error("gradients, and integrals along a curve or over a region,")]
    VectorCalculus,
    #[error("differentials and dotted letters, other than as dy/dx or in an integral,")]
    Differentials,
    #[error("upper and lower limits and bounds")]
    UpperLimits,
    #[error("claims that a limit exists or does not, with no value given,")]
    Convergence,
    #[error("inverses, compositions and transforms of functions")]
    FunctionAlgebra,
    #[error("values of ζ other than at integers from 2, and rising or falling factorials of a real length,")]
    SpecialValues,
    #[error("blanks to fill in")]
    Blanks,
    #[error("claims of irrationality")]
    Irrationality,
    #[error("`and`, `or` and implications, in this place,")]
    Connectives,
    #[error("orders of growth such as O, Θ and ~")]
    Asymptotics,
    #[error("sets, other than intervals and lists of values,")]
    Sets,
    #[error("`not` and `there exists`")]
    Quantifiers,
    #[error("definitions for some values only, and cases with several conditions,")]
    Cases,
    #[error("expressions with ±, other than as sides of a relation,")]
    PlusMinus,
    #[error("conditions on primes")]
    Primes,
    #[error("sums and products over anything but a range of integers")]
    OtherRanges,
    #[error("chains that mix a congruence with other relations")]
    MixedCongruences,
    #[error("inverses in a congruence")]
    ModularInverses,
    #[error("infinities, other than as a bound or as the value of a limit,")]
    Infinity,
}

impl ErrorKind {
    pub(super) fn at(self, span: Span) -> ReadError {
        ReadError { kind: self, span, hint: None }
    }

    /// Whether another reading of a doubtful notation may be free of the fault.
    pub(super) fn may_be_misread(&self) -> bool {
        self.is_about_dots() || matches!(self, Self::Shapes | Self::Arguments { .. })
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
    pub fn at(self, span: Span) -> ReadError {
        ErrorKind::Unsupported(self).at(span)
    }
}

impl ReadError {
    pub(super) fn hint(self, hint: Hint) -> Self {
        Self { hint: Some(Box::new(hint)), ..self }
    }

    pub(super) fn suggesting(self, nearest: Option<&'static str>) -> Self {
        match nearest {
            Some(name) => self.hint(Hint::Nearest(name)),
            None => self,
        }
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
