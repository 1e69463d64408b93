//! A link that follows from nothing, among the others.

use crate::documents::context::Line;
use crate::documents::judge::domain;
use crate::documents::judge::link::{Ground, Link, Section};
use crate::trusted::expr::{Chain, Claim, Expr, Formula};

/// Links before and after one that are looked at for clues.
const NEIGHBOURS: usize = 16;

/// A failing link, held against one ground.
pub struct Suspect<'a> {
    pub section: &'a Section<'a>,
    pub at: usize,
    pub written: &'a Chain,
    pub ground: &'a Ground,
    /// The link with its names written out.
    pub claim: Claim<Formula>,
    pub basis: Basis,
}

/// What a link is held against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Arithmetic,
    Identity,
    Function,
    Values,
    Step,
}

impl Basis {
    pub fn of(ground: &Ground, claim: &Claim<Formula>) -> Self {
        match () {
            () if !ground.premises.is_empty() => Self::Step,
            () if ground.glossary.is_empty() && domain::is_closed(claim) && ground.glossary.variable.is_none() => {
                Self::Arithmetic
            }
            () if ground.glossary.is_empty() => Self::Identity,
            () if ground.glossary.meanings.iter().any(|it| it.head.function().is_none()) => Self::Values,
            () => Self::Function,
        }
    }
}

impl<'a> Suspect<'a> {
    pub fn link(&self) -> &'a Link {
        &self.section.links[self.at]
    }

    pub fn line(&self) -> &'a Line {
        self.section.line_of(self.at)
    }

    /// Every part of its sides as they are written.
    pub fn parts(&self) -> impl Iterator<Item = &'a Expr> {
        self.written.sides().flat_map(Expr::walk)
    }

    /// The links just before and after it in its chain.
    pub fn neighbours(&self) -> [Option<&'a Link>; 2] {
        let (links, own) = (&self.section.links, self.link());
        [self.at.checked_sub(1), Some(self.at + 1)].map(|at| links.get(at?).filter(|other| other.line == own.line))
    }

    pub fn around(&self) -> impl Iterator<Item = (usize, &'a Link)> {
        let (from, own) = (self.at.saturating_sub(NEIGHBOURS), self.at);
        self.section.links.iter().enumerate().skip(from).take(own - from + NEIGHBOURS).filter(move |(at, _)| *at != own)
    }

    /// The links of the other formulas in its display.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &'a Link)> {
        self.around().filter(|(_, other)| {
            other.line != self.link().line && self.section.lines[other.line].shares_display_with(self.line())
        })
    }

    /// The links above and below it in its column.
    pub fn column(&self) -> impl Iterator<Item = (usize, &'a Link)> {
        self.rows().filter(|(_, other)| self.section.lines[other.line].is_aligned_with(self.line()))
    }
}
