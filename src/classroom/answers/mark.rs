//! The mark of one answer.

use itertools::Itertools;

use crate::output::render::{Line, Tone};
use crate::output::wording::{Wording, wording};
use crate::trusted::algebra::Rational;

wording! { Say {
    Right: "right", "juste";
    Wrong: "wrong", "faux";
    Review: "review", "à revoir";
} }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Right,
    Wrong,
    Review,
}

#[derive(Clone, Debug)]
pub struct Marked {
    pub mark: Mark,
    pub why: Line,
    /// Whether a wrong answer has the right value.
    pub(super) lacks_form: bool,
    /// For a wrong answer, its first values: answers that share them make the same mistake.
    pub(super) values: Vec<Rational>,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Right, Self::Wrong, Self::Review];

    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        self.wording().english
    }

    pub fn wording(self) -> Wording {
        match self {
            Self::Right => Say::Right,
            Self::Wrong => Say::Wrong,
            Self::Review => Say::Review,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Right => Tone::Good,
            Self::Wrong => Tone::Bad,
            Self::Review => Tone::Unsure,
        }
    }

    pub fn because(self, why: impl Into<Line>) -> Marked {
        Marked { mark: self, why: why.into(), lacks_form: false, values: Vec::new() }
    }
}

/// The mark of something that can be read in several ways: right if any reading is, and wrong only if all are.
pub(super) fn best_reading(marks: impl IntoIterator<Item = Marked>) -> Marked {
    let rank = |marked: &Marked| (marked.mark == Mark::Wrong, marked.mark == Mark::Review, !marked.lacks_form);
    let tried = marks.into_iter().take_while_inclusive(|marked| marked.mark != Mark::Right);
    tried.min_by_key(rank).unwrap_or_else(|| Mark::Review.because(Line::default()))
}
