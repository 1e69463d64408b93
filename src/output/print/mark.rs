//! Mathematics as it stands on the page, with every bracket and sign decided.

use crate::trusted::expr::{FoldKind, Relation};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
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
    Row(Vec<Mark>),
    Fenced(Fence, Box<Mark>),
    Power(Box<Mark>, Box<Mark>),
    Subscript(Box<Mark>, Box<Mark>),
    Root(Box<Mark>),
    /// One above the other, so never in a line of text.
    Fraction(Box<Mark>, Box<Mark>),
    /// One above the other, so never in a line of text.
    Binomial(Box<Mark>, Box<Mark>),
    /// The Σ or Π with its bounds, such as `k = 1` and `n`.
    Big(FoldKind, Box<Mark>, Option<Box<Mark>>),
    /// A sign such as ∫ or a bar, with its lower and upper bound. Either may be an empty row.
    Bounded(Box<Mark>, Box<Mark>, Box<Mark>),
    /// `lim`, and what stands below it.
    Under(Box<Mark>, Box<Mark>),
    /// The degree and the radicand.
    Radical(Box<Mark>, Box<Mark>),
    Overline(Box<Mark>),
    /// Rows and columns, so never in a line of text.
    Table(Vec<Vec<Mark>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fence {
    Round,
    Square,
    Floor,
    Ceil,
    Bars,
    Norm,
    /// An opening brace alone, before cases.
    Brace,
}

impl Fence {
    pub fn signs(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Floor => ('⌊', '⌋'),
            Self::Ceil => ('⌈', '⌉'),
            Self::Bars => ('|', '|'),
            Self::Norm => ('‖', '‖'),
            Self::Brace => ('{', '}'),
        }
    }
}

impl Mark {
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

    /// Whether the test holds of this mark, or of one that stands on its line.
    pub fn has(&self, test: &impl Fn(&Mark) -> bool) -> bool {
        test(self)
            || match self {
                Self::Row(marks) => marks.iter().any(|mark| mark.has(test)),
                Self::Fenced(_, inner) | Self::Root(inner) | Self::Power(inner, _) | Self::Subscript(inner, _) => {
                    inner.has(test)
                }
                _ => false,
            }
    }

    /// Whether brackets around it have to grow.
    pub fn is_tall(&self) -> bool {
        self.has(&|mark| {
            matches!(mark, Self::Fraction(..) | Self::Binomial(..) | Self::Big(..) | Self::Bounded(..) | Self::Table(_))
        })
    }

    /// How many round or square brackets stand inside one another.
    pub fn bracket_depth(&self) -> usize {
        match self {
            Self::Row(marks) => marks.iter().map(Self::bracket_depth).max().unwrap_or(0),
            Self::Fenced(Fence::Round | Fence::Square, inner) => inner.bracket_depth() + 1,
            Self::Root(inner) | Self::Power(inner, _) => inner.bracket_depth(),
            _ => 0,
        }
    }

    /// The mark that the eye meets first.
    pub fn first(&self) -> &Mark {
        match self {
            Self::Row(marks) => marks.first().map_or(self, Self::first),
            Self::Power(base, _) | Self::Subscript(base, _) => base.first(),
            _ => self,
        }
    }

    /// The mark that the eye leaves last, with its scripts.
    pub fn last(&self) -> &Mark {
        match self {
            Self::Row(marks) => marks.last().map_or(self, Self::last),
            _ => self,
        }
    }
}
