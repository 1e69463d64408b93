//! A series with dots in which one written term breaks the rule of the others.

use itertools::Itertools;

use super::{Doubt, Suspect, unless};
use crate::documents::judge::repair::{self, Edit};
use crate::documents::judge::{Plan, domain};
use crate::documents::tex::{atoms, is_command_among};
use crate::expr::{Expr, FoldKind, Look, Node, Relation};
use crate::read::ErrorKind;

/// A letter that holds the place of the dots.
const GAP: &str = "Xi";

impl Suspect<'_> {
    /// If changing one number makes the link true, the claim is that series with the written term in its place.
    pub(super) fn misfit_in_dots(&self) -> Doubt<Plan> {
        let (statement, (from, to)) = (self.statement(), self.link().sides);
        let (side, error) =
            [from, to].into_iter().find_map(|side| Some((side, statement.terms[side].as_ref().err()?))).ok_or("")?;
        let unreadable = format!("not readable: {error}");
        unless(error.kind == ErrorKind::SeveralRules || self.is_asserted().is_err(), &unreadable)?;
        let plan = repair::of_numbers(self.text(side)).into_iter().find_map(|edit| self.with_misfit(side, edit));
        plan.ok_or(unreadable)
    }

    fn with_misfit(&self, side: usize, edit: Edit) -> Option<Plan> {
        let (from, to) = self.link().sides;
        let repair = self
            .repaired(vec![(side, edit.clone())], false)
            .filter(|it| it.claim.statement.rest[0].0 == Relation::Eq)?;
        let without_dots = |text: &str| self.statement().reader.read(&with_gap(text)?).ok().map(|term| term.expr);
        let (written, meant) = (without_dots(self.text(side))?, without_dots(&Edit::apply([&edit], self.text(side)))?);
        let (written, meant) = series_in(&written).zip(series_in(&meant))?;
        let differences =
            written.children().into_iter().zip(meant.children()).filter(|(written, meant)| written != meant);
        let (written, meant) = differences.exactly_one().ok()?;
        let read = |at: usize| {
            self.term_after(at, &repair.edits)
                .map(|it| if at == side { swapped(&it.expr, written, meant) } else { it.expr })
        };
        let claim = self.claim(&read(from)?, &read(to)?).filter(|claim| self.is_understood(claim).is_ok())?;
        Some(Plan::Refute { claim: domain::safest(&claim, &self.link().conditions), repair: Some(repair) })
    }
}

/// The text with a letter for its dots, if it has them just once.
fn with_gap(text: &str) -> Option<String> {
    let text = text.replace("...", "…");
    let is_dots = |atom: &str| matches!(atom, "…" | "⋯") || is_command_among(atom, "dots cdots ldots dotsb dotsm");
    let (at, dots) = atoms(&text, 0).filter(|(_, atom)| is_dots(atom)).exactly_one().ok()?;
    Some(format!("{} \\{GAP} {}", &text[..at], &text[at + dots.len()..]))
}

/// The sum or product that the gap is a term of.
fn series_in(expr: &Expr) -> Option<&Expr> {
    let is_gap = |term: &&Expr| term.mentions(GAP) && term.size() <= 2;
    expr.walk().find(|part| matches!(part.node(), Node::Add(_) | Node::Mul(_)) && part.children().iter().any(is_gap))
}

/// The expression with one term of its series taken out and another put in.
fn swapped(expr: &Expr, written: &Expr, meant: &Expr) -> Expr {
    match (expr.as_fold().map(|fold| fold.kind), expr.look()) {
        (Some(FoldKind::Sum), Look::Dots { .. }) => expr - meant + written,
        (Some(FoldKind::Product), Look::Dots { .. }) => expr / meant * written,
        _ => expr.map_children(|child| swapped(child, written, meant)),
    }
}
