//! A line as the judge takes it: its turn among the others, its conditions, and the readings of each link.

use itertools::Itertools;

use super::domain::Conditions;
use super::glossary::is_name;
use crate::documents::context::{Line, Mood, Term, View, differential};
use crate::documents::directives::Directives;
use crate::prose::SignKind;
use crate::prose::cues::Cue;
use crate::terms::order::InOrder;
use crate::trusted::expr::{Chain, Condition, Expr, Kind, Relation};

/// Lines before and after a formula among which its conditions are looked for.
const CONDITIONS_BACK: usize = 40;
const CONDITIONS_AHEAD: usize = 8;

/// The lines in the order in which each rests on those before it: "… where `a = 3`" comes first in its sentence, and
/// `du = …` after the `u = …` that goes with it.
pub fn order(lines: &[Line]) -> Vec<usize> {
    let key = |at: &usize| {
        let (line, head) = (&lines[*at], lines[*at].side(0));
        // In an integration by parts it is `v` that is worked out from `dv`.
        let integrated = head.and_then(Expr::as_letter).and_then(|name| differential(name)).filter(|it| *it != "v");
        let defines = |other: &usize| {
            lines[*other].side(0).and_then(Expr::as_letter).is_some_and(|it| Some(&**it) == integrated)
                && !lines[*other].formula.signs.is_empty()
        };
        let nearest = [1, -1, -2, 2, -3, 3, 4]
            .into_iter()
            .filter_map(|step| at.checked_add_signed(step))
            .filter(|it| *it < lines.len());
        match nearest.filter(|_| integrated.is_some()).find(defines).filter(|other| other > at) {
            Some(other) => (lines[other].place.sentence, true, other, true),
            None => (
                line.place.sentence,
                !(line.mood == Mood::Conditional && head.is_some_and(is_name) && is_last_of_its_name(lines, *at)),
                *at,
                false,
            ),
        }
    };
    (0..lines.len()).in_order_of(key).collect()
}

/// Whether no earlier line of the sentence gives the same name a value.
fn is_last_of_its_name(lines: &[Line], at: usize) -> bool {
    let sentence = lines[..at].iter().rev().take_while(|other| other.place.sentence == lines[at].place.sentence);
    sentence.take(CONDITIONS_BACK).all(|other| other.side(0) != lines[at].side(0) || other.formula.signs.is_empty())
}

/// What is said of the letters: in the line's own sentence and a "let" just before it, and further up.
pub fn conditions(lines: &[Line], at: usize, directives: &Directives) -> Conditions {
    let line = &lines[at];
    // An inequality that stands over or under another is a step in solving it.
    let is_step = |other: &Line| {
        line.is_aligned_with(other)
            || (line.shares_display_with(other)
                && !line.formula.signs.iter().any(|it| it.kind == SignKind::Is(Relation::Eq))
                && line.bounds.is_some())
    };
    let is_aside = |other: &&Line| {
        other.place.sentence == line.place.sentence
            && (other.bounds.is_some() || other.formula.signs.is_empty())
            && !other.cues.lead.has(Cue::So)
            && !is_step(other)
    };
    let add = |kept: &mut Vec<Condition>, group: &[Condition], others: &[Condition]| {
        let is_alike = |one: &Condition, other: &Condition| {
            one.letters() == other.letters() && one.as_chain().is_some() == other.as_chain().is_some()
        };
        let new = group
            .iter()
            .filter(|it| !kept.iter().chain(others).any(|other| is_alike(it, other)))
            .cloned()
            .collect_vec();
        kept.extend(new);
    };
    let mut stated = directives.conditions(&line.formula, &line.notation);
    let case = line.formula.case.iter().flat_map(|case| line.notation.conditions(case).unwrap_or_default());
    let after = lines[at + 1..]
        .iter()
        .take(CONDITIONS_AHEAD)
        .take_while(is_aside)
        .flat_map(|it| it.bounds.iter().flatten().cloned());
    // In "if `x > 0`, `A`, and if `x < 0`, `B`" each condition is for the formula after it.
    let opening =
        lines[..at].iter().rev().take(CONDITIONS_BACK).take_while(|it| it.place.sentence == line.place.sentence);
    let is_prefixed = opening.filter(|it| !it.formula.signs.is_empty()).last().is_some_and(|it| it.bounds.is_some());
    let (late, after): (Vec<_>, Vec<_>) = after.partition(|_| is_prefixed);
    add(&mut stated, &case.chain(after).collect_vec(), &[]);
    let mut earlier = Vec::new();
    for other in lines[..at].iter().rev().take(CONDITIONS_BACK).filter(|other| !is_step(other)) {
        let (Some(bounds), view) = (&other.bounds, line.place.view_of(&other.place)) else { continue };
        match line.place.sentence - other.place.sentence {
            0 => add(&mut stated, bounds, &[]),
            1 if view == View::Close && matches!(other.mood, Mood::Defining | Mood::Supposed) => {
                add(&mut stated, bounds, &[])
            }
            _ if matches!(view, View::Close | View::Distant) => add(&mut earlier, bounds, &stated),
            _ => {}
        }
    }
    add(&mut stated, &late, &[]);
    // "Let `n` be an integer" seldom means to take in the negative ones, as "for all integers" does.
    let is_general = line.cues.sentence.has(Cue::All);
    stated.retain(|it| is_general || !matches!(it, Condition::Is(_, Kind::Integer | Kind::Real)));
    earlier.retain(|it| !matches!(it, Condition::Is(_, Kind::Integer | Kind::Real)));
    Conditions { stated, earlier }
}

/// The chains that two expressions and the sign before a side may mean.
fn chains(line: &Line, side: usize, left: &Expr, right: &Expr) -> Vec<Chain> {
    let modulus = line.formula.sides[side..].iter().take(50).find_map(|side| side.modulus.as_ref());
    let congruence = modulus.and_then(|text| line.notation.read(text).ok()).map(|modulus| {
        let difference = if right.as_i64() == Some(0) { left.clone() } else { left - right };
        Chain::new(modulus.expr, Relation::Divides, difference)
    });
    let plain = |relation| Chain::new(left.clone(), relation, right.clone());
    match line.formula.signs[side - 1].kind {
        SignKind::Is(Relation::Eq) => congruence.into_iter().chain([plain(Relation::Eq)]).collect(),
        SignKind::Is(relation) => vec![plain(relation)],
        SignKind::Congruent => congruence.into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The readings of a link, the usual one first.
pub fn readings(line: &Line, side: usize, left: &Term, right: &Term) -> Vec<Chain> {
    let converted = left
        .measure
        .as_ref()
        .zip(right.measure.as_ref())
        .filter(|(one, other)| one.0.iter().unique().ne(other.0.iter().unique()));
    let all =
        |term: &'_ Term| std::iter::once(&term.expr).chain(&term.rivals).chain(&term.lower).cloned().collect_vec();
    // Between two known units, the numbers alone say nothing.
    let is_converted = converted.is_some() && left.dimension.is_some() && right.dimension.is_some();
    let pairs = converted
        .map(|(one, other)| (one.1.clone(), other.1.clone()))
        .into_iter()
        .chain(all(left).into_iter().cartesian_product(all(right)).filter(|_| !is_converted));
    pairs.flat_map(|(left, right)| chains(line, side, &left, &right)).unique().collect()
}
