//! A series with dots in which one written term breaks the rule of the others.

use itertools::Itertools;

use super::correction::{self, Patch};
use crate::documents::context::Line;
use crate::prose::tex::{atoms, is_command_among};
use crate::read::ErrorKind;
use crate::trusted::expr::{Expr, FoldKind, Function, Node};

/// A letter that holds the place of the dots.
const GAP: &str = "Xi";

/// Reading dots is slow.
const PATCHES_TRIED: usize = 48;

/// With the dots as one.
const FEW_TERMS: usize = 4;

/// A side that can be read after one patch.
pub struct Misfit {
    pub patch: Patch,
    pub mended: Expr,
    /// The mended series, with the term that was written in place of the one that fits.
    pub written: Expr,
}

/// The first patch after which the side can be read and is right.
pub fn misfit(line: &Line, side: usize, is_right: impl Fn(&Expr) -> bool) -> Option<Misfit> {
    let (text, error) = (&line.formula.sides[side].text, line.terms[side].as_ref().err()?);
    let read = |text: &str| line.notation.read(text).ok().map(|term| term.expr);
    let written = read(&with_gaps(text)).filter(|_| error.kind.is_about_dots())?;
    let terms = series_in(&written)?.children();
    let is_slow = |part: &Expr| matches!(part.node(), Node::Call(function, _) if !matches!(function, Function::Factorial | Function::Binomial));
    if written.walk().any(|part| is_slow(part) || matches!(part.node(), Node::Limit(_) | Node::E)) {
        return None;
    }
    // With few terms, a series that has several rules may be right as it is written.
    if terms.len() < FEW_TERMS + usize::from(error.kind == ErrorKind::SeveralRules) {
        return None;
    }
    correction::blind_patches(text).into_iter().take(PATCHES_TRIED).find_map(|patch| {
        let mended = read(&patch.applied(text)).filter(&is_right)?;
        let meant = read(&with_gaps(&patch.applied(text)))?;
        let series =
            mended.walk().filter(|part| part.as_fold().is_some() && !meant.walk().contains(part)).exactly_one().ok()?;
        let pairs = terms.iter().copied().zip(series_in(&meant)?.children());
        let (wrong, right) = pairs.filter(|(wrong, right)| wrong != right).exactly_one().ok()?;
        let as_written =
            if series.as_fold()?.kind == FoldKind::Sum { series - right + wrong } else { series / right * wrong };
        Some(Misfit { patch, written: replaced(&mended, series, &as_written), mended })
    })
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
