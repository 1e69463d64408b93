//! What the other links of its chain tell of a false link.

use super::Suspect;
use crate::documents::context::Cues;
use crate::documents::judge::links::{Link, State};
use crate::documents::judge::{Decision, Plan};
use crate::prose::SignKind;
use crate::trusted::expr::Relation;

/// Links on each side that are looked at.
const REACH: usize = 6;

impl Suspect<'_> {
    /// Whether the link fails only because of a misprint in its left side that has just been reported.
    pub fn is_explained_by(&self, last: &Decision) -> bool {
        let Plan::Refute { repair, .. } = &last.plan else { return false };
        let (from, _) = self.link().sides;
        let is_repaired = repair.as_ref().is_some_and(|repair| repair.edits.iter().any(|(side, _)| *side == from));
        last.statement == self.link().statement
            && last.sides.1 == from
            && (is_repaired || self.stray_side() == Some(from))
    }

    /// The links of its chain that are at most so many steps away.
    fn within(&self, steps: usize) -> impl Iterator<Item = &Link> {
        let places = (self.at.saturating_sub(steps)..=self.at + steps).filter(|at| *at != self.at);
        places.filter_map(|at| self.links.get(at)).filter(|other| other.statement == self.link().statement)
    }

    pub(super) fn has_true_neighbour(&self) -> bool {
        self.within(1).any(Link::holds)
    }

    pub(super) fn is_in_a_long_calculation(&self) -> bool {
        self.has_true_neighbour() && self.within(REACH).filter(|other| other.holds()).count() > 1
    }

    /// Whether a side is also one of a true equation, which a change to it would break.
    pub(super) fn is_confirmed(&self, side: usize) -> bool {
        self.within(1).any(|other| {
            other.holds() && [other.sides.0, other.sides.1].contains(&side) && self.is_equation(other.sides.0)
        })
    }

    /// Whether the sign after a side is `=`.
    pub(super) fn is_equation(&self, side: usize) -> bool {
        self.statement().formula.signs[side].kind == SignKind::Is(Relation::Eq)
    }

    /// The cues in the words beside its row.
    pub(super) fn remark(&self) -> Cues {
        Cues::of_text(&self.statement().formula.sides[self.link().sides.1].remark)
    }

    /// A side of this link that is out of step: the sides before and after it are equal to each other.
    pub(super) fn stray_side(&self) -> Option<usize> {
        let (statement, link) = (self.statement(), self.link());
        self.within(1).filter(|other| matches!(other.state, State::Fails)).find_map(|other| {
            let middle = link.sides.0.max(other.sides.0);
            let (before, after) =
                statement.terms[middle - 1].as_ref().ok().zip(statement.terms[middle + 1].as_ref().ok())?;
            let ends = Link { senses: link.senses.iter().chain(&other.senses).cloned().collect(), ..link.clone() };
            let are_equal = self.is_equation(middle - 1) && self.is_equation(middle);
            (are_equal && ends.true_reading(statement, before, after).is_some()).then_some(middle)
        })
    }
}
