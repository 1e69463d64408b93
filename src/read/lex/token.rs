//! The tokens that all notations share.

use crate::read::Span;
use crate::terms::decimal::Precision;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{FoldKind, Function, Name, Relation};

#[derive(Clone, Debug)]
pub struct Token {
    pub symbol: Symbol,
    pub span: Span,
    /// Whether a space stands before it.
    pub spaced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Number(Numeral),
    /// Letters in a row. None is left once `names` has sorted them into words, names and products.
    Run(Setting),
    Letter(Name),
    /// An unknown word, which may name a number or a function.
    Name(Name),
    /// A word of a sentence. Its text says which.
    Word,
    Builtin(Builtin),
    Big(FoldKind),
    Integral,
    Limit,
    /// `∂`
    Partial,
    Prime,
    /// `→`
    Arrow,
    /// The bar of `F|_a^b`.
    EvaluatedAt,
    Pi,
    E,
    Infinity,
    /// `ℕ`, `ℤ`, `ℝ` and the like, by their letter.
    Set(char),
    Plus,
    Minus,
    /// `±` or `∓`, by whether its upper sign is plus.
    PlusMinus(bool),
    Times,
    Slash,
    Caret,
    Underscore,
    Bang,
    Percent,
    Degree,
    /// A word such as `million`, by its power of ten.
    Scale(u8),
    /// `(3 s.f.)` or "to 2 decimal places".
    Rounded(Precision),
    Frac,
    Binom,
    Root(u8),
    Choose,
    Over,
    Mod,
    Underline,
    Overline,
    Relation(Relation),
    Congruent,
    NotCongruent,
    NotDivides,
    /// `:=`
    Assign,
    In,
    NotIn,
    Union,
    Intersection,
    EmptySet,
    Without,
    ForAll,
    And,
    Or,
    Implies,
    Iff,
    Open(Bracket),
    Close(Bracket),
    /// `|`, which may open or close an absolute value, or mean "divides".
    Bar,
    Comma,
    Semicolon,
    Colon,
    Stop,
    /// The `&` and the `\\` of a matrix or of cases.
    NextCell,
    NextRow,
    /// `..`
    Range,
    Dots,
    /// A wide space, a new line or a `$` between two things that would otherwise be multiplied.
    Gap,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Numeral {
    pub value: Rational,
    /// The digits, ungrouped, of a numeral with a decimal point.
    pub decimal: Option<Name>,
    /// Whether further digits were left out, as in `3.14159...`.
    pub is_cut: bool,
}

/// How a run of letters was set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Maths,
    /// In `\text`, or upright: never a product of letters.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bracket {
    Round,
    Square,
    /// Braces that only group, as in LaTeX.
    Group,
    /// Braces that are printed.
    Curly,
    Floor,
    Ceil,
    Abs,
    /// `⟦1, n⟧`, a range of integers.
    Double,
    Angle,
    /// `\left.`, until it is known whether a bar with bounds closes it.
    Blank,
    /// The environments that hold rows of cells.
    Matrix,
    Determinant,
    Cases,
}

/// A function that has a name. Those beyond [`Function`] are spelt out in terms of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Plain(Function),
    Log,
    Lg,
    LogTo(u8),
    Derived(Derived),
    Power,
    Fraction,
    Arrangements,
    Count,
    Diff,
    Cases,
    Matrix,
    Inverse,
    /// SymPy's `Eq(a, b)` and its kin.
    Compare(Relation),
}

/// A function that the tree has no node for. It is spelt out with those that it has, and printed by its own name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Derived {
    Sec,
    Csc,
    Cot,
    Arcsec,
    Arccsc,
    Arccot,
    Sinh,
    Cosh,
    Tanh,
    Sech,
    Csch,
    Coth,
    Arsinh,
    Arcosh,
    Artanh,
    Arsech,
    Arcsch,
    Arcoth,
    Cis,
    Sign,
    Lcm,
    RisingFactorial,
    FallingFactorial,
    Zeta,
    Totient,
    Bell,
    Bernoulli,
    Stirling1,
    UnsignedStirling1,
    Stirling2,
    Derangements,
}

impl Symbol {
    pub fn whole(value: i64) -> Self {
        Self::Number(Numeral { value: value.into(), decimal: None, is_cut: false })
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The value of a numeral that has no decimal point.
    pub fn as_whole(&self) -> Option<&Rational> {
        match self {
            Self::Number(Numeral { value, decimal: None, .. }) if value.is_integer() => Some(value),
            _ => None,
        }
    }

    pub fn is_relation(&self) -> bool {
        matches!(
            self,
            Self::Relation(_) | Self::Congruent | Self::NotCongruent | Self::NotDivides | Self::In | Self::NotIn
        )
    }

    pub fn is_connective(&self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Implies | Self::Iff)
    }

    /// Whether no expression reaches past it.
    pub fn ends_side(&self) -> bool {
        self.is_relation()
            || self.is_connective()
            || matches!(self, Self::Word | Self::Comma | Self::Semicolon | Self::Stop | Self::Gap | Self::End)
            || matches!(self, Self::NextCell | Self::NextRow | Self::Rounded(_))
    }

    pub fn starts_operand(&self) -> bool {
        self.is_atom()
            || matches!(
                self,
                Self::Builtin(_) | Self::Big(_) | Self::Frac | Self::Binom | Self::Root(_) | Self::Open(_)
            )
            || matches!(self, Self::Integral | Self::Limit | Self::Partial | Self::Overline)
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom()
            || matches!(self, Self::Close(_) | Self::Prime | Self::Bang | Self::Percent | Self::Degree | Self::Scale(_))
    }

    fn is_atom(&self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Run(_) | Self::Letter(_) | Self::Name(_) | Self::Pi | Self::E | Self::Infinity
        )
    }
}
