//! What a question gives before or after its instruction: definitions, conditions, an interval, equations.

use itertools::Itertools;

use super::pattern::{depth, longest, matches, places, trimmed};
use super::reader::Reader;
use crate::commands::Fault;
use crate::read::{self, Span};
use crate::terms::order::InOrder;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Kind, Name, Relation};

/// Words that only introduce a given.
const INTRODUCTIONS: [&str; 7] = [
    "it_is|you_are? given|let|suppose|assume|assuming|provided|such|sachant|soit|soient|on_pose|on_donne that|que?",
    "and|then|hence|to|where|if|when|for_which|with|at|consider|et|alors|avec|ou|si|lorsque|quand|on_considere",
    "tel|tels|telle que",
    "@the sequence|function|curve|matrix|matrices|polynomial|complex_number|complex_numbers",
    "@le suite|fonction|matrice|matrices|polynome|nombre_complexe",
    "{}? is|are? defined|given recursively|inductively? by",
    "{}? est? definie|defini|donnee par",
];

const SEPARATORS: &str = "and|et|where|with|avec|for|pour|when|if";

/// So many separators are tried as the end of one given.
const MOST_ENDS: usize = 24;

impl Reader<'_> {
    /// Reads the givens, unless that has been done.
    pub(super) fn settle_givens(&mut self) -> Result<(), Fault> {
        std::mem::take(&mut self.givens).into_iter().try_for_each(|stretch| self.each_given(stretch, &mut Self::given))
    }

    /// Reads the givens as equations to solve, with any conditions.
    pub(super) fn given_equations(&mut self) -> Result<Vec<Formula>, Fault> {
        let mut all = Vec::new();
        for stretch in std::mem::take(&mut self.givens) {
            self.each_given(stretch, &mut |reader, stretch| {
                let defines_a_function = read::definitions_in(&reader.text[stretch.clone()], &reader.context)
                    .is_ok_and(|reading| {
                        reading.value.iter().all(|it| it.patterns.iter().any(|it| it.as_letter().is_some()))
                    });
                match reader.relations(&stretch) {
                    Ok(relations) if !defines_a_function => all.extend(relations),
                    _ => reader.given(stretch)?,
                }
                Ok(())
            })?;
        }
        Ok(all)
    }

    /// Cuts the stretch into givens, each as long as it can be.
    fn each_given(
        &mut self,
        stretch: Span,
        take: &mut dyn FnMut(&mut Self, Span) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut trial = self.clone();
        if let Ok(progression) = trial.terms(&self.without_opening(stretch.clone())) {
            trial.progression = Some(progression);
            *self = trial;
            return Ok(());
        }
        let mut rest = self.introduced(stretch);
        while !rest.is_empty() {
            let text = self.text;
            let marks = text[rest.clone()].match_indices([',', ';', '.', '\n']).map(|(place, _)| rest.start + place);
            let marks =
                marks.filter(|place| !text[place + 1..].starts_with(|it: char| it.is_ascii_digit() || it == '.'));
            let words = places(SEPARATORS, text, rest.clone()).into_iter().map(|word| word.start);
            let outside = marks.chain(words).filter(|end| *end > rest.start && depth(&text[rest.start..*end]) == 0);
            let ends = outside.in_order().take(MOST_ENDS).chain([rest.end]).collect_vec();
            let mut fault = None;
            let end = ends.into_iter().rev().find(|end| {
                let mut trial = self.clone();
                let taken = take(&mut trial, trimmed(text, rest.start..*end));
                taken.map(|()| *self = trial).map_err(|own| fault = Some(own)).is_ok()
            });
            let Some(end) = end else { return Err(fault.unwrap_or_else(|| self.not_understood(&rest))) };
            rest = self.introduced(end..rest.end);
        }
        Ok(())
    }

    /// The stretch less `Given` or `Consider`, and the stop after it.
    fn without_opening(&self, stretch: Span) -> Span {
        let stretch = trimmed(self.text, stretch);
        let opening = longest("given|consider|here_is|soit|on_considere", &self.text[..stretch.end], stretch.start);
        opening.map_or(stretch.start, |(words, _)| words.end)..stretch.end
    }

    /// The stretch less the words that introduce it.
    fn introduced(&self, mut stretch: Span) -> Span {
        loop {
            let (text, start) = (&self.text[..stretch.end], stretch.start);
            let opened = text[start..].trim_start_matches(|it: char| it.is_whitespace() || ",;.:".contains(it));
            stretch = trimmed(text, text.len() - opened.len()..stretch.end);
            let spellings = |pattern: &str| [pattern.replace("{}? ", ""), pattern.replace("{}?", "{}")];
            let mut patterns = INTRODUCTIONS.into_iter().flat_map(spellings);
            match patterns.find_map(|pattern| longest(&pattern, &text[..stretch.end], stretch.start)) {
                Some((words, _)) => stretch.start = words.end,
                None => return stretch,
            }
        }
    }

    pub(super) fn given(&mut self, stretch: Span) -> Result<(), Fault> {
        let whole = |pattern| matches(pattern, self.text, stretch.clone()).into_iter().next();
        if whole("{} is|est a|un? complex|complexe number?").is_some() {
            self.is_complex = true;
        } else if let Some(holes) = whole("on|in|over|for|sur|dans the|l'? interval|intervalle|range? {}") {
            return self.interval(&holes[0]).or_else(|_| self.given(holes[0].clone()));
        } else if let Ok(definitions) = self.part(&stretch, read::definitions_in) {
            definitions.into_iter().for_each(|definition| self.context.define(definition));
        } else {
            self.condition(&stretch)?;
        }
        Ok(())
    }

    fn condition(&mut self, stretch: &Span) -> Result<(), Fault> {
        let conditions = self.part(stretch, read::conditions_in)?;
        self.is_complex |= conditions.iter().any(|it| matches!(it, Condition::Is(_, Kind::Complex)));
        self.conditions.extend(conditions);
        Ok(())
    }

    /// `[0, 2π)` or `]0 ; 1]`, in which the unknown lies.
    fn interval(&mut self, stretch: &Span) -> Result<(), Fault> {
        let text = &self.text[stretch.clone()];
        let inside = text.strip_prefix(['[', '(', ']']).and_then(|rest| rest.strip_suffix([']', ')', '[']));
        let comma = inside.and_then(|inside| inside.find(';').or(inside.find(',')));
        let middle = stretch.start + 1 + comma.ok_or_else(|| self.not_understood(stretch))?;
        let (low, high) = (
            self.part(&(stretch.start + 1..middle), read::expression_in)?,
            self.part(&(middle + 1..stretch.end - 1), read::expression_in)?,
        );
        let relation = |is_closed| if is_closed { Relation::Le } else { Relation::Lt };
        self.interval = Some([(relation(text.starts_with('[')), low), (relation(text.ends_with(']')), high)]);
        Ok(())
    }

    /// The condition that the interval puts on the unknown.
    pub(super) fn within(&mut self, unknown: &Name) {
        if let Some([(lower, low), upper]) = self.interval.take() {
            self.conditions
                .push(Condition::Holds(Chain { first: low, rest: vec![(lower, Expr::from(unknown)), upper] }));
        }
    }
}
