//! One link of a formula, in its place, with what is to be done about it.

use std::sync::Arc;

use itertools::Itertools;

use super::judge::{Decision, Mended, Patch, Plan, Skip};
use crate::prose::{Dialect, Formula, Side, Source, Span};

/// Lines of source past which a side is too long to underline whole.
const LONG_SIDE: usize = 2;

#[derive(Clone, Debug)]
pub struct Task {
    pub source: Arc<Source>,
    /// Where the formula starts or, for a later link of a chain, where that link does.
    pub line: usize,
    /// The bytes of its source, as UTF-8, from the start of its first side to the end of its last.
    pub span: Span,
    /// The part of those to underline.
    pub(super) underlined: Span,
    /// The link as it was typed, on one line.
    pub text: String,
    pub(super) is_latex: bool,
    /// Whether the author should hear that it could not be read.
    pub(super) is_fault: bool,
    /// The link as it would be typed after its repair.
    pub(super) repaired: Option<String>,
    pub(super) plan: Plan,
}

impl Task {
    pub(super) fn of_fault(source: &Arc<Source>, span: Span, cause: String) -> Self {
        let text = source.text.get(span.clone()).unwrap_or_default().chars().take(80).collect();
        let line = source.line(span.start);
        Self {
            source: source.clone(),
            line,
            underlined: span.clone(),
            span,
            text,
            is_latex: true,
            is_fault: true,
            repaired: None,
            plan: Plan::Skip(Skip::Fault(cause)),
        }
    }

    pub(super) fn of_decision(source: &Arc<Source>, formula: &Formula, decision: Decision) -> Self {
        let (from, to) = decision.sides;
        let origin = |side: usize| Some(formula.sides[side].text.whole_origin()).filter(|origin| !origin.is_empty());
        let (first, last) =
            (origin(from).or(origin(to)).unwrap_or_default(), origin(to).or(origin(from)).unwrap_or_default());
        let is_broken_link = matches!(decision.plan, Plan::Refute { .. }) && formula.signs.len() > 1;
        let mended = if let Plan::Refute { repair, .. } = &decision.plan { repair.as_deref() } else { None };
        let second = last.start;
        // A link that is spread over rows is underlined where its fault is likeliest.
        let span = first.start.min(last.start)..last.end.max(first.end);
        let underlined = match mended {
            _ if source.line(first.end) == source.line(last.start) => span.clone(),
            Some(mended) if mended.side == from => first,
            _ => last,
        };
        // In a side of many lines, such as a matrix, that is the place of the edit.
        let is_long = source.line(underlined.end) > source.line(underlined.start) + LONG_SIDE;
        let edited = mended.filter(|it| is_long && !it.patch.span.is_empty());
        let edited = edited.map(|it| formula.sides[it.side].text.origin(it.patch.span.clone()));
        let underlined = edited.filter(|it| !it.is_empty()).unwrap_or(underlined);
        let line = source.line(if mended.is_some() {
            underlined.start
        } else if from > 0 || is_broken_link {
            second
        } else {
            span.start
        });
        let written = |mended: Option<&Mended>| {
            let side =
                |at: usize| as_typed(source, &formula.sides[at], mended.filter(|it| it.side == at).map(|it| &it.patch));
            let rest = (from + 1..=to).map(|at| format!("{} {}", formula.signs[at - 1].text, side(at)));
            let modulus = formula.sides[to]
                .modulus
                .iter()
                .filter(|_| origin(to).is_some())
                .map(|modulus| format!("(mod {modulus})"));
            std::iter::once(side(from)).chain(rest).chain(modulus).join(" ").split_whitespace().join(" ")
        };
        let (text, repaired) = (written(None), mended.map(|it| written(Some(it))));
        let is_latex = formula.dialect == Dialect::Latex && !source.name.ends_with(".typ");
        Self {
            source: source.clone(),
            line,
            span,
            underlined,
            text,
            is_latex,
            is_fault: false,
            repaired,
            plan: decision.plan,
        }
    }
}

/// A side in the author's own macros where it stands in one piece in the file, and else as it was read.
fn as_typed(source: &Source, side: &Side, patch: Option<&Patch>) -> String {
    let origin = side.text.whole_origin();
    let typed = source.text.get(origin.clone()).unwrap_or_default();
    let is_balanced = typed.matches('{').count() == typed.matches('}').count();
    let is_whole = is_balanced && !["&", "%", "\\\\", "\\amp", "<", "--", "──"].iter().any(|mark| typed.contains(mark));
    let Some(patch) = patch else { return if is_whole { typed } else { &side.text }.into() };
    // An insertion is placed by the character after it.
    let after = side.text[patch.span.end..].chars().next().filter(|_| patch.span.is_empty()).map_or(0, char::len_utf8);
    let span = patch.span.start..patch.span.end + after;
    let place = side.text.origin(span.clone());
    if is_whole && !span.is_empty() && source.text.get(place.clone()) == side.text.get(span) {
        Patch { span: place.start - origin.start..place.end - after - origin.start, text: patch.text.clone() }
            .applied(typed)
    } else {
        patch.applied(&side.text)
    }
}
