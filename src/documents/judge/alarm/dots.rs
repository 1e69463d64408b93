//! A series with dots in which one written term breaks the rule of the others.

use itertools::Itertools;

use super::{Doubt, Suspect, unless};
use crate::documents::context::Cue;
use crate::documents::judge::repair::{self, Edit};
use crate::documents::judge::{Plan, domain};
use crate::prose::tex::{atoms, is_command_among};
use crate::read::ErrorKind;
use crate::trusted::expr::{Expr, FoldKind, Node, Relation};

/// A letter that holds the place of the dots.
const GAP: &str = "Xi";

/// With the dots as one.
const FEW_TERMS: usize = 4;

impl Suspect<'_> {
    /// If changing one number makes the link true, the claim is that series with the written term in its place.
    pub(super) fn misfit_in_dots(&self) -> Doubt<Plan> {
        let (statement, (from, to)) = (self.statement(), self.link().sides);
        let (side, error) =
            [from, to].into_iter().find_map(|side| Some((side, statement.terms[side].as_ref().err()?))).ok_or("")?;
        let unreadable = format!("not readable: {error}");
        let is_put_forward = self.is_stated().and(self.is_meant_to_be_true()).is_ok();
        unless(!is_put_forward || statement.cues.sentence.has(Cue::Question), &unreadable)?;
        let plan = repair::of_numbers(self.text(side)).into_iter().find_map(|edit| self.with_misfit(side, edit));
        plan.ok_or(unreadable)
    }

    fn with_misfit(&self, side: usize, edit: Edit) -> Option<Plan> {
        let (from, to) = self.link().sides;
        let repair = self
            .repaired(vec![(side, edit.clone())], false)
            .filter(|it| it.claim.statement.rest[0].0 == Relation::Eq)?;
        let without_dots = |text: &str| self.statement().reader.read(&with_gaps(text)).ok().map(|term| term.expr);
        let (written, meant) = (without_dots(self.text(side))?, without_dots(&Edit::apply([&edit], self.text(side)))?);
        let mended = self.term_after(side, &repair.edits)?.expr;
        let is_dotted = |part: &&Expr| part.as_fold().is_some() && !meant.walk().contains(part);
        let series = mended.walk().filter(is_dotted).exactly_one().ok()?;
        let (written, meant) = series_in(&written).zip(series_in(&meant))?;
        // With few terms, a series that has several rules may be right as it is written.
        let has_rivals = self.statement().terms[side].as_ref().is_err_and(|it| it.kind == ErrorKind::SeveralRules);
        if has_rivals && written.children().len() <= FEW_TERMS {
            return None;
        }
        let differences =
            written.children().into_iter().zip(meant.children()).filter(|(written, meant)| written != meant);
        let (written, meant) = differences.exactly_one().ok()?;
        let as_written = match series.as_fold()?.kind {
            FoldKind::Sum => series - meant + written,
            FoldKind::Product => series / meant * written,
        };
        let read = |at: usize| {
            if at == side { Some(replaced(&mended, series, &as_written)) } else { Some(self.term_after(at, &[])?.expr) }
        };
        let claim = self.claim(&read(from)?, &read(to)?).filter(|claim| self.is_understood(claim).is_ok())?;
        Some(Plan::Refute { claim: domain::safest(&claim, &self.link().conditions), repair: Some(repair) })
    }
}

/// The text with a letter for its dots.
fn with_gaps(text: &str) -> String {
    let (text, gap) = (text.replace("...", "…"), format!(" \\{GAP} "));
    let is_dots = |atom: &str| matches!(atom, "…" | "⋯") || is_command_among(atom, "dots cdots ldots dotsb dotsm");
    atoms(&text, 0).map(|(_, atom)| if is_dots(atom) { &gap } else { atom }).collect()
}

/// The sum or product that the gap is a term of.
fn series_in(expr: &Expr) -> Option<&Expr> {
    let is_gap = |term: &&Expr| term.mentions(GAP) && term.size() <= 2;
    expr.walk().find(|part| matches!(part.node(), Node::Add(_) | Node::Mul(_)) && part.children().iter().any(is_gap))
}

fn replaced(expr: &Expr, old: &Expr, new: &Expr) -> Expr {
    if expr == old { new.clone() } else { expr.map_children(|child| replaced(child, old, new)) }
}
