//! A series with dots in which one written term breaks the rule of the others.

use itertools::Itertools;

use super::correction::{self, Patch};
use crate::documents::context::Line;
use crate::prose::tex::{atoms, is_command_among};
use crate::read::ErrorKind;
use crate::sample::{Estimator, Values};
use crate::terms::tree::replace;
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Node};

/// A letter that holds the place of the dots.
const GAP: &str = "Xi";

/// Reading dots is slow.
const PATCHES_TRIED: usize = 32;

/// By what factor a patch must bring the first terms of an infinite series closer to its sum.
const CLOSER: f64 = 4.0;

/// With the dots as one.
const FEW_TERMS: usize = 4;

/// A side that can be read after one patch.
pub struct Misfit {
    pub patch: Patch,
    pub mended: Expr,
    /// The mended series, with the term that was written in place of the one that fits.
    pub written: Expr,
}

/// The first patch after which the side can be read and is right. `other` is what it should be equal to.
pub fn misfit(line: &Line, side: usize, other: &Expr, is_right: impl Fn(&Expr) -> bool) -> Option<Misfit> {
    let (text, error) = (&line.formula.sides[side].text, line.terms[side].as_ref().err()?);
    let read = |text: &str| line.notation.read(text).ok().map(|term| term.expr);
    let written = read(&with_gaps(text)).filter(|_| error.kind.is_about_dots())?;
    let terms = series_in(&written)?.children();
    // With few terms, a series that has several rules may be right as it is written.
    let is_infinite = terms.last()?.mentions(GAP);
    if terms.len() < FEW_TERMS + usize::from(error.kind == ErrorKind::SeveralRules && !is_infinite) {
        return None;
    }
    let is_slow = |part: &Expr| matches!(part.node(), Node::Call(function, _) if !matches!(function, Function::Factorial | Function::Binomial));
    let mut patches = correction::blind_patches(text);
    if is_infinite {
        let start =
            other.as_fold().map(|sum| Fold { high: sum.low.plus(terms.len() as i64 - 2), ..sum.clone() }.into());
        let gap = |series: &Expr| gap_near_zero(series, start.as_ref().unwrap_or(other));
        let before = gap(&written)?;
        let after = |patch: Patch| Some((gap(&read(&with_gaps(&patch.applied(text)))?)?, patch));
        let closer = patches.into_iter().filter_map(after).filter(|(after, _)| *after < before / CLOSER);
        patches = closer.sorted_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, it)| it).take(2).collect();
    } else if written.has(|part| is_slow(part) || matches!(part.node(), Node::Limit(_) | Node::E)) {
        return None;
    }
    patches.into_iter().take(PATCHES_TRIED).find_map(|patch| {
        let mended = read(&patch.applied(text)).filter(&is_right)?;
        let meant = read(&with_gaps(&patch.applied(text)))?;
        let series =
            mended.walk().filter(|part| part.as_fold().is_some() && !meant.walk().contains(part)).exactly_one().ok()?;
        let pairs = terms.iter().copied().zip(series_in(&meant)?.children());
        let (wrong, right) = pairs.filter(|(wrong, right)| wrong != right).exactly_one().ok()?;
        let as_written =
            if series.as_fold()?.kind == FoldKind::Sum { series - right + wrong } else { series / right * wrong };
        Some(Misfit { patch, written: replace(&mended, series, &as_written), mended })
    })
}

/// How far the written terms of a series are from a value, where the letters are small.
fn gap_near_zero(series: &Expr, value: &Expr) -> Option<f64> {
    let (gap, mut at) = (series - value, Values::default());
    gap.letters().iter().for_each(|letter| at.set(letter, if &**letter == GAP { 0.0 } else { 0.09 }));
    Estimator::default().estimate(&gap, &at).ok().map(|gap| (gap.size() - gap.error()).max(0.0))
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
