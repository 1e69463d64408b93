//! One law, applied to the parts of two expressions.

use itertools::Itertools;

use crate::explain::wording::{Phrase, Say, say};
use crate::terms::links::equation;
use crate::terms::tree::rewritten;
use crate::trusted::expr::{Expr, Node};

/// A law at work on two expressions.
pub struct Rewriting {
    pub changes: Vec<(Expr, Expr)>,
    pub reason: Phrase,
}

impl Rewriting {
    /// The law at each part that it changes, if there is one.
    pub fn everywhere(ends: &[Expr; 2], reason: Phrase, change: impl Fn(&Expr) -> Option<Expr>) -> Option<Self> {
        let changes = free_parts(ends)
            .into_iter()
            .filter_map(|part| Some((part.clone(), change(part).filter(|new| new != part)?)));
        Some(Self { changes: changes.collect(), reason }).filter(|law| !law.changes.is_empty())
    }

    /// The law at one part. The equation is its own reason.
    pub fn instance(old: &Expr, new: Expr) -> Self {
        Self { reason: say!(Itself, equation(old, &new)), changes: vec![(old.clone(), new)] }
    }

    pub fn applied(&self, expr: &Expr) -> Expr {
        rewritten(expr, &mut |part| match self.changes.iter().find(|(old, _)| old == part) {
            Some((_, new)) => Some(new.clone()),
            None => part.as_fold().map(|_| part.clone()),
        })
    }
}

/// The distinct parts that are not under a sum or product.
pub fn free_parts(ends: &[Expr; 2]) -> Vec<&Expr> {
    let (mut parts, mut waiting) = (Vec::new(), vec![&ends[1], &ends[0]]);
    while let Some(part) = waiting.pop() {
        parts.push(part);
        if !matches!(part.node(), Node::Fold(_) | Node::Count(..)) {
            waiting.extend(part.children().into_iter().rev());
        }
    }
    parts.into_iter().unique().collect()
}
