//! Mathematics as it stands on the page, with every bracket and sign decided.

use crate::trusted::expr::{FoldKind, Relation};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Number(String),
    /// A letter or a longer name, in italics.
    Letter(String),
    /// The name of a function, upright.
    Function(&'static str),
    Words(String),
    /// A sign with room on both sides: `+`, `≤`.
    Operator(char),
    /// A sign with no room around it: `×`, `!`, a leading `−`.
    Symbol(char),
    /// A sign with room after it: `,`.
    Separator(char),
    Row(Vec<Piece>),
    Fenced(Fence, Box<Piece>),
    Power(Box<Piece>, Box<Piece>),
    Subscript(Box<Piece>, Box<Piece>),
    Root(Box<Piece>),
    /// One above the other, so never in a line of text.
    Fraction(Box<Piece>, Box<Piece>),
    /// One above the other, so never in a line of text.
    Binomial(Box<Piece>, Box<Piece>),
    /// The Σ or Π with its bounds, such as `k = 1` and `n`.
    Big(FoldKind, Box<Piece>, Box<Piece>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fence {
    Round,
    Square,
    Floor,
    Ceil,
    Bars,
}

impl Fence {
    pub fn signs(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Floor => ('⌊', '⌋'),
            Self::Ceil => ('⌈', '⌉'),
            Self::Bars => ('|', '|'),
        }
    }
}

impl Piece {
    pub fn relation(relation: Relation) -> Self {
        Self::Operator(match relation {
            Relation::Eq => '=',
            Relation::Ne => '≠',
            Relation::Lt => '<',
            Relation::Le => '≤',
            Relation::Gt => '>',
            Relation::Ge => '≥',
            Relation::Divides => '∣',
            Relation::Approx => '≈',
        })
    }

    pub fn fenced(self, fence: Fence) -> Self {
        Self::Fenced(fence, Box::new(self))
    }

    /// Whether the test holds of this piece, or of one that stands on its line.
    pub fn has(&self, test: &impl Fn(&Piece) -> bool) -> bool {
        test(self)
            || match self {
                Self::Row(pieces) => pieces.iter().any(|piece| piece.has(test)),
                Self::Fenced(_, inner) | Self::Root(inner) | Self::Power(inner, _) | Self::Subscript(inner, _) => {
                    inner.has(test)
                }
                _ => false,
            }
    }

    /// Whether brackets around it have to grow.
    pub fn is_tall(&self) -> bool {
        self.has(&|piece| matches!(piece, Self::Fraction(..) | Self::Binomial(..) | Self::Big(..)))
    }

    /// How many round or square brackets stand inside one another.
    pub fn bracket_depth(&self) -> usize {
        match self {
            Self::Row(pieces) => pieces.iter().map(Self::bracket_depth).max().unwrap_or(0),
            Self::Fenced(Fence::Round | Fence::Square, inner) => inner.bracket_depth() + 1,
            Self::Root(inner) | Self::Power(inner, _) => inner.bracket_depth(),
            _ => 0,
        }
    }

    /// The piece that the eye meets first.
    pub fn first(&self) -> &Piece {
        match self {
            Self::Row(pieces) => pieces.first().map_or(self, Self::first),
            Self::Power(base, _) | Self::Subscript(base, _) => base.first(),
            _ => self,
        }
    }

    /// The piece that the eye leaves last, with its scripts.
    pub fn last(&self) -> &Piece {
        match self {
            Self::Row(pieces) => pieces.last().map_or(self, Self::last),
            _ => self,
        }
    }
}
