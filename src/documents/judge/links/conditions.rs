//! The conditions that the text puts on the letters of a formula.

use itertools::Itertools;

use super::Walk;
use crate::documents::context::{Cue, Mood, Statement};
use crate::documents::judge::domain::Conditions;
use crate::documents::judge::in_sentences;
use crate::documents::judge::sense::sequences_in;
use crate::prose::SignKind;
use crate::trusted::expr::{Condition, Kind, Relation};

/// Sentences for which a condition may stay in force.
const CONDITIONS_LAST: usize = 20;

impl Walk<'_> {
    pub(super) fn conditions(&self, at: usize) -> Conditions {
        let statement = &self.statements[at];
        let sentence = in_sentences(self.statements, at, statement.sentence..statement.sentence + 1);
        let is_aside = |other: &&Statement| {
            other.bounds.is_some() || other.formula.signs.is_empty() || other.mood == Mood::Conditional
        };
        let after = self.statements[at + 1..sentence.end].iter().take_while(is_aside);
        let mut stated = after.flat_map(as_conditions).collect_vec();
        stated.extend(
            statement.formula.case.iter().flat_map(|case| statement.reader.conditions(case).unwrap_or_default()),
        );
        let guide = self.directives.conditions(&statement.formula, &statement.reader);
        let stated =
            latest(latest(guide, [stated]), self.statements[sentence.start..at].iter().rev().map(as_conditions));
        let from = statement.sentence.saturating_sub(CONDITIONS_LAST).max(statement.place.section);
        let before =
            &self.statements[in_sentences(self.statements, at, from..statement.sentence + 1).start..sentence.start];
        let groups = || {
            before
                .iter()
                .rev()
                .filter(|other| statement.is_in_view_of(other))
                .filter_map(|other| other.bounds.clone())
                .filter(|group| !group.is_empty())
        };
        let earlier = std::iter::once(latest(stated.clone(), groups())).chain(groups().unique().take(3)).collect();
        let parities = [(Cue::Even, Kind::Even), (Cue::Odd, Kind::Odd)].into_iter();
        Conditions {
            stated,
            earlier,
            parities: parities.filter(|(cue, _)| statement.cues.so_far.has(*cue)).map(|(_, kind)| kind).collect(),
        }
    }
}

/// Adds from each group the conditions on letters of which nothing nearer speaks.
fn latest(mut kept: Vec<Condition>, groups: impl IntoIterator<Item = Vec<Condition>>) -> Vec<Condition> {
    for group in groups {
        let is_new = |condition: &Condition| kept.iter().all(|other| other.letters() != condition.letters());
        kept.extend(group.into_iter().filter(is_new).collect_vec());
    }
    kept
}

/// What a formula asks of the letters of another in its sentence.
fn as_conditions(statement: &Statement) -> Vec<Condition> {
    match (&statement.bounds, &statement.terms[..], &statement.formula.signs[..]) {
        (Some(bounds), ..) => bounds.clone(),
        (None, [Ok(left), Ok(right)], [sign])
            if sign.kind == SignKind::Is(Relation::Ne) && statement.mood == Mood::Conditional =>
        {
            let is_plain = sequences_in(&left.expr).chain(sequences_in(&right.expr)).next().is_none();
            is_plain.then(|| Condition::new(left.expr.clone(), Relation::Ne, right.expr.clone())).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
