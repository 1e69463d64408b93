//! Phrases that several kinds of answer share.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::output::print::Math;
use crate::output::render::{Line, prose};
use crate::prove::{Proviso, Unknown};
use crate::read::{Ambiguity, Reading};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Kind, Look, Name, Node, Point};

/// A formula of more nodes than this is not printed back.
const LARGEST_SHOWN: usize = 5_000;

/// The mathematics, unless its expressions are too long for anyone to read.
pub(super) fn unless_huge<'a>(math: impl Into<Math>, parts: impl IntoIterator<Item = &'a Expr>) -> Line {
    let size = parts.into_iter().fold(0_usize, |size, part| size.saturating_add(part.size()));
    if size > LARGEST_SHOWN { format!("a formula of {size} symbols").into() } else { math.into().into() }
}

/// `1 term`, `2 terms`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The lines that say what a claim is about: its definitions, its domain, and what its dots stand for.
/// `also` is a point outside the domain at which it is proved too.
pub(super) fn setting(claim: &Claim, also: Option<&Chain>) -> Vec<Line> {
    let also = also.map(|point| prose![" (also ", point, ")"]).unwrap_or_default();
    let definitions = (!claim.definitions.is_empty()).then(|| prose!["where ", Math::list(&claim.definitions)]);
    [definitions, domain(claim).map(|domain| domain.then(also)), dots(claim.expressions())]
        .into_iter()
        .flatten()
        .collect()
}

/// `for all integers n ≥ 1 and all real r`, unless the claim has no letters.
pub(super) fn domain(claim: &Claim) -> Option<Line> {
    let integers = claim.integer_letters();
    let is_said_anyway = |condition: &&Condition| matches!(condition, Condition::Is(_, Kind::Integer | Kind::Real));
    let mut conditions = claim.conditions.iter().filter(|condition| !is_said_anyway(condition)).collect_vec();
    let mut groups = Vec::new();
    for (words, letters) in [("all integers ", &integers), ("all real ", &(&claim.letters() - &integers))] {
        let ranges = letters.iter().map(|letter| take_range(letter, &mut conditions)).collect_vec();
        groups.extend((!ranges.is_empty()).then(|| prose![words, Math::list(ranges)]));
    }
    let sequences = free_sequences(claim);
    groups.extend((!sequences.is_empty()).then(|| prose!["every sequence ", Math::list(&sequences)]));
    let conditions = (!conditions.is_empty()).then(|| Math::list(conditions));
    match (groups.is_empty(), conditions) {
        (true, None) => None,
        (true, Some(conditions)) => Some(prose!["given ", conditions]),
        (false, None) => Some(prose!["for ", Line::joined(groups, " and ")]),
        (false, Some(conditions)) => Some(prose!["for ", Line::joined(groups, " and "), " with ", conditions]),
    }
}

/// The letter, or else the one condition on it where that reads well in its place, as `n ≥ 1` does.
fn take_range(letter: &Name, conditions: &mut Vec<&Condition>) -> Math {
    let about_it = conditions.iter().positions(|condition| condition.letters().contains(letter)).exactly_one().ok();
    let is_range = |position: &usize| {
        let link = conditions[*position].as_chain().and_then(|chain| chain.as_link());
        link.is_some_and(|(left, _, right)| left.as_letter() == Some(letter) && right.letters().is_empty())
    };
    about_it.filter(is_range).map_or_else(|| letter.into(), |position| conditions.remove(position).into())
}

fn free_sequences(claim: &Claim) -> BTreeSet<Name> {
    let applied = claim.expressions().flat_map(Expr::walk).filter_map(|part| match part.node() {
        Node::Apply(name, _) if !super::check::is_enumerated(name) => Some(name.clone()),
        _ => None,
    });
    applied.filter(|name| claim.definitions.iter().all(|definition| definition.name != *name)).collect()
}

pub(super) fn dots<'a>(expressions: impl IntoIterator<Item = &'a Expr>) -> Option<Line> {
    let series = expressions.into_iter().flat_map(Expr::walk).filter(|part| matches!(part.look(), Look::Dots { .. }));
    let rules = series.unique().take(4).map(as_sigma).collect_vec();
    (!rules.is_empty()).then(|| prose!["reading the dots as ", Line::joined(rules, " and ")])
}

/// A series with its Σ or Π, and with no brackets but those that it needs.
pub(super) fn as_sigma(series: &Expr) -> Expr {
    fn unbracketed(expr: &Expr) -> Expr {
        let inner = expr.map_children(unbracketed);
        if matches!(inner.look(), Look::Bracketed) { inner.with_look(Look::Plain) } else { inner }
    }
    unbracketed(series).with_look(Look::Plain)
}

/// What the reader had to choose, and wants said.
pub(super) fn notes<T>(reading: &Reading<T>) -> Vec<Line> {
    let notes =
        reading.notes.iter().map(ToString::to_string).chain(reading.conventions.iter().map(ToString::to_string));
    notes.unique().map(Line::from).collect()
}

/// As [`notes`], with the other readings of the text.
pub(super) fn notes_and_rivals<T>(reading: &Reading<T>, math: impl Fn(&T) -> Math) -> Vec<Line> {
    let rivals = reading.rivals.iter().filter(|rival| rival.about.is_worth_a_note()).unique_by(|rival| rival.about);
    let rivals = rivals.map(|rival| prose![dispute(rival.about), "; some would read ", math(&rival.value)]);
    notes(reading).into_iter().chain(rivals).collect()
}

pub(super) fn dispute(about: Ambiguity) -> String {
    format!("people disagree on {}", about.phrase())
}

pub(super) fn labelled_notes(notes: &[Line]) -> impl Iterator<Item = Line> {
    notes.iter().map(|note| prose!["note: ", note])
}

/// `provided r ≠ 1; at r = 1 the sum is n`
pub(super) fn proviso(proviso: &Proviso, left: &Expr) -> Line {
    let subject = match left.as_fold().map(|fold| fold.kind) {
        Some(FoldKind::Sum) => " the sum is ",
        Some(FoldKind::Product) => " the product is ",
        None => " the left side is ",
    };
    let cases = proviso.excluded.iter().map(|(case, value)| prose!["; at ", case, subject, value]);
    cases.fold(prose!["provided ", &proviso.condition], Line::then)
}

pub(super) fn method(method: &str, classical: &[&str]) -> Vec<Line> {
    let resting = classical.iter().map(|theorem| prose!["rests on a classical theorem: ", *theorem]);
    std::iter::once(prose!["method: ", method]).chain(resting).collect()
}

/// What the search lacked, with the limit that ended it.
pub(super) fn lack(unknown: &Unknown) -> String {
    let limit = unknown.limit.filter(|limit| !unknown.reason.contains(&limit.to_string()));
    limit.map_or_else(|| unknown.reason.clone(), |limit| format!("{}; {limit}", unknown.reason))
}

/// What the search lacked, and how far it tested.
pub(super) fn unknown(unknown: &Unknown) -> Vec<Line> {
    let reason = format!("reason: {}", lack(unknown));
    let tested = format!(
        "it held at {} tested, which is no proof",
        match unknown.tested {
            1 => "the one point".into(),
            points => format!("all {points} points"),
        }
    );
    [reason].into_iter().chain((unknown.tested > 0).then_some(tested)).map(Line::from).collect()
}

pub(super) fn point_json(point: &Point) -> Json {
    point.iter().map(|(letter, value)| (letter.to_string(), Json::from(value.to_string()))).collect()
}

pub(super) fn plain(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::plain).collect()
}
