//! Which of the edits that mend a link is the one that its author meant.

use itertools::Itertools;

use super::clues::Clue;
use super::suspect::Suspect;
use crate::documents::judge::link::Link;
use crate::sample::{Estimator, Values};
use crate::terms::slips::Slip;
use crate::trusted::expr::{Chain, Expr, Node};
use crate::working::Repair;

impl Suspect<'_> {
    /// How much speaks against this repair of the link `at` being what was meant.
    pub fn implausibility(&self, at: usize, repair: &Repair, clues: &[Clue]) -> i32 {
        let Some(written) = &self.section.links[at].written else { return i32::MAX };
        let (edit, sides) = (&repair.edit, written.sides().collect_vec());
        let (before, other) = (sides[repair.side], sides[1 - repair.side]);
        // A line of working is made of the parts of what it comes from, and of their values.
        let premises = self.ground.premises.iter().map(|(_, it)| it).filter(|_| at == self.at).flat_map(Chain::sides);
        let sources = premises.chain([other]).flat_map(Expr::walk).collect_vec();
        let shared = |side: &Expr| side.walk().unique().filter(|part| sources.contains(part)).count() as i32;
        let is_worked_out =
            |number: &Expr| number.as_number().is_some() && sources.iter().any(|it| is_equal(it, number));
        let is_vouched_for = at == self.at && self.neighbours()[repair.side].is_some_and(Link::follows);
        let slip = match edit.slip {
            Slip::Sign => 0,
            Slip::Digit => 1,
            Slip::Symbol | Slip::Letter | Slip::Exponent | Slip::Factor => 2,
            Slip::Number => 4,
        };
        let costs = [
            (clues.contains(&Clue::Confirmed), -8),
            (clues.contains(&Clue::Bridged), -3),
            (clues.contains(&Clue::Echoed), -3),
            (clues.contains(&Clue::Kept), 2),
            (is_vouched_for, 5),
            // An edit to a result is likelier than one to the numbers that it was worked out from.
            (repair.side == 0 && self.ground.premises.is_empty(), 2),
            (edit.whole.size() > before.size(), 1),
            (clumsy_parts(&edit.whole) > clumsy_parts(before), 6),
            (is_worked_out(&edit.old), 2),
            (is_worked_out(&edit.new), -1),
        ];
        slip + (shared(before) - shared(&edit.whole)).clamp(-2, 2)
            + costs.into_iter().filter(|it| it.0).map(|it| it.1).sum::<i32>()
    }
}

fn is_equal(part: &Expr, number: &Expr) -> bool {
    let gap =
        || Estimator::default().estimate(&(part - number), &Values::default()).ok()?.number().ok()?.integer().ok();
    part.is_closed() && gap() == Some(0)
}

/// Parts that an author would have tidied, such as `2x/2`, `x·x`, `2·5y` and `sin −x`.
fn clumsy_parts(side: &Expr) -> usize {
    let is_clumsy = |part: &&Expr| match part.node() {
        Node::Mul(factors) => {
            let numbers = factors.iter().filter(|it| it.as_number().is_some()).count();
            !factors.iter().map(base).all_unique() || (1 < numbers && numbers < factors.len())
        }
        Node::Div(top, bottom) => base(top).factors().contains(bottom) || matches!(top.node(), Node::Div(..)),
        Node::Call(_, arguments) => arguments.iter().any(|it| matches!(it.node(), Node::Neg(_))),
        _ => false,
    };
    side.walk().filter(is_clumsy).count()
}

fn base(factor: &Expr) -> &Expr {
    if let Node::Pow(base, _) = factor.node() { base } else { factor }
}
