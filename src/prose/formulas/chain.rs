//! A formula as sides with signs between them.

use super::items::SignKind;
use crate::prose::stream::Dialect;
use crate::prose::tex::{atom, atoms, is_command_among};
use crate::prose::traced::{Span, Traced};

#[derive(Debug)]
pub enum Part {
    Words(String),
    Formula(Formula),
}

/// Sides with a sign between each two.
#[derive(Clone, Debug)]
pub struct Formula {
    pub file: usize,
    pub dialect: Dialect,
    pub sides: Vec<Side>,
    pub signs: Vec<Sign>,
    /// The condition beside it, if it is one of several cases.
    pub case: Option<String>,
    /// Where it starts in its display, if it is in one.
    pub cell: Option<Cell>,
    /// Whether its file writes `2,5` for two and a half.
    pub has_decimal_comma: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The number of the display in its document.
    pub display: usize,
    pub row: usize,
    /// The count of `&` before its first sign, which formulas that stand under one another share.
    pub column: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Side {
    pub text: Traced,
    /// Whether the layout leaves it open that this is only part of the side, or belongs to another chain.
    pub is_doubtful: bool,
    /// The words in its row, such as "by the induction hypothesis".
    pub remark: String,
    pub modulus: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub kind: SignKind,
    pub text: String,
    pub origin: Span,
}

fn is_operator(atom: &str) -> bool {
    ["+", "-", "−", "×", "·", "⋅", "÷", "*", "/"].contains(&atom) || is_command_among(atom, "times cdot div pm")
}

pub fn starts_with_operator(text: &str) -> bool {
    is_operator(atom(text.trim_start(), 0))
}

pub fn ends_with_operator(text: &str) -> bool {
    let text = text.trim_end();
    let last_command = text.rfind('\\').filter(|at| text.len() - at < 8).unwrap_or(text.len().saturating_sub(4));
    let from = (0..=last_command).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0);
    atoms(text, from).last().is_some_and(|(_, atom)| is_operator(atom))
}

pub fn starts_with_minus(text: &str) -> bool {
    text.trim_start().starts_with(['-', '−'])
}

impl Formula {
    pub(super) fn last(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }

    pub(super) fn last_mut(&mut self) -> &mut Side {
        let last = self.sides.len() - 1;
        &mut self.sides[last]
    }

    /// Whether it ends in a sign or an operator.
    pub(super) fn is_open(&self) -> bool {
        self.last().text.trim_end().is_empty() || ends_with_operator(&self.last().text)
    }

    pub(super) fn starts_with_sign(&self) -> bool {
        self.sides[0].text.is_empty()
    }

    /// Goes on with another formula, whose first side finishes the last of this one.
    pub(super) fn append(&mut self, mut next: Self) {
        let first = next.sides.remove(0);
        // Many authors write the sign, or the operator, at both ends of a break.
        let has_two_signs = self.last().text.is_empty() && first.text.is_empty() && !next.signs.is_empty();
        let has_two_operators = ends_with_operator(&self.last().text) && starts_with_operator(&first.text);
        if has_two_signs && self.signs.pop().is_some() {
            self.sides.pop();
        } else if !first.text.is_empty() {
            let last = self.last_mut();
            last.text.push_filler(" ");
            last.text.push_all(&first.text);
            last.is_doubtful |= first.is_doubtful || has_two_operators;
            last.modulus = first.modulus;
        }
        self.sides.extend(next.sides);
        self.signs.extend(next.signs);
    }

    /// The bytes of its file that it covers.
    pub fn origin(&self) -> Span {
        let origins =
            self.sides.iter().map(|side| side.text.whole_origin()).chain(self.signs.iter().map(|it| it.origin.clone()));
        origins
            .filter(|it| !it.is_empty())
            .reduce(|all, next| all.start.min(next.start)..all.end.max(next.end))
            .unwrap_or(0..0)
    }
}
