//! The tree of a document.

use super::formulas::Part;
use super::role::Role;

#[derive(Debug)]
pub struct Block {
    pub role: Role,
    pub title: Vec<Part>,
    /// A proof, hint, answer or solution that follows its theorem or exercise is among that one's children.
    pub children: Vec<Node>,
}

#[derive(Debug)]
pub enum Node {
    Block(Block),
    /// Always the child of a [`Role::Paragraph`].
    Sentence(Sentence),
}

/// Words and formulas. A sentence runs on through a display.
#[derive(Debug, Default)]
pub struct Sentence {
    pub parts: Vec<Part>,
}

impl Block {
    pub(super) fn new(role: Role) -> Self {
        Self { role, title: Vec::new(), children: Vec::new() }
    }
}
