//! Phrases that several kinds of answer share.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value as Json;

use crate::output::print::Math;
use crate::output::render::{Line, prose};
use crate::output::wording::{Language, Phrase, say, wording};
use crate::prove::{Proviso, Unknown};
use crate::read::{Ambiguity, Reading};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Kind, Look, Name, Node, Point, Proposition};

/// A formula of more nodes than this is not printed back.
const LARGEST_SHOWN: usize = 5_000;

wording! { Say {
    Also: " (also {0})", " (et aussi {0})";
    Where: "where {0}", "où {0}";
    Integers: "all integers {0}", "tous entiers {0}";
    Reals: "all real {0}", "tous réels {0}";
    ComplexNumbers: "all complex {0}", "tous complexes {0}";
    Sequences: "every sequence {0}", "toute suite {0}";
    And: " and ", " et ";
    Given: "given {0}", "sachant que {0}";
    For: "for {0}", "pour {0}";
    ForWith: "for {0} with {1}", "pour {0} tels que {1}";
    Unit: "where {0} is the imaginary unit", "où {0} est l’unité imaginaire";
    Dots: "reading the dots as {0}", "les points de suspension se lisent {0}";
    Provided: "provided {0}", "à condition que {0}";
    SumAt: "; at {0} the sum is {1}", " ; pour {0}, la somme vaut {1}";
    ProductAt: "; at {0} the product is {1}", " ; pour {0}, le produit vaut {1}";
    LeftAt: "; at {0} the left side is {1}", " ; pour {0}, le membre de gauche vaut {1}";
    Method: "method: {0}", "méthode : {0}";
    Classical: "rests on a classical theorem: {0}", "repose sur un théorème classique : {0}";
    Reason: "reason: {0}", "raison : {0}";
    TestedOnce: "it held at the one point tested, which is no proof", "c’est vrai au seul point essayé, ce qui ne prouve rien";
    Tested: "it held at all {0} points tested, which is no proof", "c’est vrai aux {0} points essayés, ce qui ne prouve rien";
} }

/// The mathematics, unless its expressions are too long for anyone to read.
pub(super) fn unless_huge<'a>(math: impl Into<Math>, parts: impl IntoIterator<Item = &'a Expr>) -> Line {
    let size = parts.into_iter().fold(0_usize, |size, part| size.saturating_add(part.size()));
    if size > LARGEST_SHOWN { format!("a formula of {size} symbols").into() } else { math.into().into() }
}

/// The lines that say what a claim is about: its definitions, its domain, and what its dots stand for.
/// `also` is a point outside the domain at which it is proved too.
pub(super) fn setting<S: Proposition>(claim: &Claim<S>, also: Option<&Chain>, language: Language) -> Vec<Line> {
    let also = also.map(|point| language.line(say!(Also, point))).unwrap_or_default();
    let definitions =
        (!claim.definitions.is_empty()).then(|| language.line(say!(Where, Math::list(&claim.definitions))));
    let units = of_kind(claim, Kind::Imaginary).iter().map(|unit| language.line(say!(Unit, unit))).collect_vec();
    let domain = domain(claim, language).map(|domain| domain.then(also));
    definitions.into_iter().chain(units).chain(domain).chain(dots(claim.expressions(), language)).collect()
}

fn of_kind<S: Proposition>(claim: &Claim<S>, kind: Kind) -> BTreeSet<Name> {
    claim
        .letters()
        .into_iter()
        .filter(|letter| claim.conditions.contains(&Condition::Is(letter.clone(), kind)))
        .collect()
}

/// `for all integers n ≥ 1 and all real r`, unless the claim has no letters.
fn domain<S: Proposition>(claim: &Claim<S>, language: Language) -> Option<Line> {
    let (integers, complex) = (claim.integer_letters(), of_kind(claim, Kind::Complex));
    let reals = &(&(&claim.letters() - &integers) - &complex) - &of_kind(claim, Kind::Imaginary);
    let is_said_anyway =
        |condition: &&Condition| matches!(condition, Condition::Is(_, kind) if !matches!(kind, Kind::Even | Kind::Odd));
    let mut conditions = claim.conditions.iter().filter(|condition| !is_said_anyway(condition)).collect_vec();
    let mut groups = Vec::new();
    for (say, letters) in [(Say::Integers, &integers), (Say::Reals, &reals), (Say::ComplexNumbers, &complex)] {
        let ranges = letters.iter().map(|letter| take_range(letter, &mut conditions)).collect_vec();
        groups
            .extend((!ranges.is_empty()).then(|| language.line(Phrase { say, with: vec![Math::list(ranges).into()] })));
    }
    let sequences = free_sequences(claim);
    groups.extend((!sequences.is_empty()).then(|| language.line(say!(Sequences, Math::list(&sequences)))));
    let conditions = (!conditions.is_empty()).then(|| Math::list(conditions));
    let groups = (!groups.is_empty()).then(|| Line::joined(groups, &*language.text(Say::And)));
    Some(language.line(match (groups, conditions) {
        (None, conditions) => say!(Given, conditions?),
        (Some(groups), None) => say!(For, groups),
        (Some(groups), Some(conditions)) => say!(ForWith, groups, conditions),
    }))
}

/// The letter, or else the one condition on it where that reads well in its place, as `n ≥ 1` does.
fn take_range(letter: &Name, conditions: &mut Vec<&Condition>) -> Math {
    let about_it = conditions.iter().positions(|condition| condition.letters().contains(letter)).exactly_one().ok();
    let is_range = |position: &usize| {
        let link = conditions[*position].as_chain().and_then(|chain| chain.as_link());
        link.is_some_and(|(left, _, right)| left.as_letter() == Some(letter) && right.is_closed())
    };
    about_it.filter(is_range).map_or_else(|| letter.into(), |position| conditions.remove(position).into())
}

fn free_sequences<S: Proposition>(claim: &Claim<S>) -> BTreeSet<Name> {
    let applied = claim.expressions().flat_map(Expr::walk).filter_map(|part| match part.node() {
        Node::Apply(name, _) if !super::counts::is_enumerated(name) => Some(name.clone()),
        _ => None,
    });
    applied.filter(|name| claim.definitions.iter().all(|definition| definition.name != *name)).collect()
}

pub(super) fn dots<'a>(expressions: impl IntoIterator<Item = &'a Expr>, language: Language) -> Option<Line> {
    let series = expressions.into_iter().flat_map(Expr::walk).filter(|part| matches!(part.look(), Look::Dots { .. }));
    let rules = series.unique().take(4).map(as_sigma).collect_vec();
    (!rules.is_empty()).then(|| language.line(say!(Dots, Line::joined(rules, &*language.text(Say::And)))))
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
pub(super) fn proviso(proviso: &Proviso, left: &Expr, language: Language) -> Line {
    let say = match left.as_fold().map(|fold| fold.kind) {
        Some(FoldKind::Sum) => Say::SumAt,
        Some(FoldKind::Product) => Say::ProductAt,
        None => Say::LeftAt,
    };
    let cases = proviso
        .excluded
        .iter()
        .map(|(case, value)| language.line(Phrase { say, with: vec![case.into(), value.into()] }));
    cases.fold(language.line(say!(Provided, &proviso.condition)), Line::then)
}

pub(super) fn method(method: &str, classical: &[&str], language: Language) -> Vec<Line> {
    let resting = classical.iter().map(|theorem| say!(Classical, *theorem));
    std::iter::once(say!(Method, method)).chain(resting).map(|phrase| language.line(phrase)).collect()
}

/// What the search lacked, and how far it tested.
pub(super) fn unknown(unknown: &Unknown, language: Language) -> Vec<Line> {
    let tested = match unknown.tested {
        0 => None,
        1 => Some(Say::TestedOnce.into()),
        points => Some(say!(Tested, points.to_string())),
    };
    [say!(Reason, unknown.reason.as_str())].into_iter().chain(tested).map(|phrase| language.line(phrase)).collect()
}

pub(super) fn point_json(point: &Point) -> Json {
    point.iter().map(|(letter, value)| (letter.to_string(), Json::from(value.to_string()))).collect()
}

pub(super) fn plain(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::plain).collect()
}
