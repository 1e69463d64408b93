//! The clues in what a link is held against, and in the lines around it.

use std::rc::Rc;

use super::clues::{Clue, found};
use super::suspect::{Basis, Suspect};
use crate::documents::context::{View, differential};
use crate::documents::judge::domain;
use crate::documents::judge::glossary::{Head, Meaning, is_name};
use crate::documents::judge::link::Link;
use crate::prose::SignKind;
use crate::prose::cues::Cue;
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Chain, Condition, Relation};
use crate::working::Fit;

/// Links after one among which a line that passes it by is looked for.
const BYPASS: usize = 4;

impl Suspect<'_> {
    /// What the link is held against, and how surely that still holds.
    pub fn of_ground(&self) -> Vec<Clue> {
        let (line, links, ground, basis) = (self.line(), &self.section.links, self.ground, self.basis);
        let sources = || ground.sources().map(|at| self.section.line_of(at));
        let is_named = matches!(basis, Basis::Function | Basis::Values) && ground.sources().next().is_some();
        let is_borne_out =
            |source: usize| self.around().any(|(_, other)| other.rests_on().contains(&source) && !other.is_repeated());
        let has_range = |at: usize| {
            let ranges = links[at].conditions.stated.iter().filter(|it| it.as_chain().is_some());
            ranges.flat_map(Condition::letters).any(|letter| !is_customary_integer(&letter))
        };
        let is_partial = |meaning: &Rc<Meaning>| {
            // `g(x) = x` is as often an equation as a definition, and `F_1` has more than one custom.
            let is_sure = meaning.source.map_or(!domain::is_closed(&self.claim), |at| {
                !has_range(at) && !meaning.body.as_ref().is_some_and(is_name)
            });
            meaning.head.function().is_some() && !is_sure
        };
        let head = Head::of(&self.written.first, None).filter(|_| self.link().sides.0 == 0);
        let is_redefined = |meaning: &Rc<Meaning>| {
            let is_by_rule = meaning.source.and_then(|at| links[at].written.as_ref()).is_some_and(|it| {
                it.first.as_letter().is_none() && it.first != self.written.first && meaning.head.function().is_none()
            });
            head.as_ref().is_some_and(|head| head.is_like(&meaning.head)) && !is_by_rule
        };
        let redefines = is_named
            && !matches!(head, Some(Head::Function { order: 1.., .. }))
            && ground.glossary.meanings.iter().any(is_redefined);
        let is_named = is_named && !redefines;
        let is_fresh = is_named && sources().any(|it| line.place.sentence <= it.place.sentence + 1);
        found([
            (basis == Basis::Arithmetic, Clue::Arithmetic),
            (basis == Basis::Function, Clue::Function),
            (basis == Basis::Values && self.is_differential(), Clue::Differential),
            (sources().any(|source| line.place.view_of(&source.place) > View::Close), Clue::Remote),
            (is_named && ground.numbers().next().is_none() && ground.sources().all(is_borne_out), Clue::BorneOut),
            (is_fresh, Clue::Fresh),
            (
                is_fresh
                    && basis == Basis::Values
                    && line.cues.lead.has(Cue::So)
                    && head.is_none()
                    && domain::is_closed(&self.claim)
                    && sources().all(|it| line.place.sentence <= it.place.sentence + 1),
                Clue::Derived,
            ),
            (
                ground.glossary.meanings.iter().any(is_partial)
                    || (basis == Basis::Values && sources().any(|it| it.cues.clause.has(Cue::Or))),
                Clue::Partial,
            ),
            (redefines, Clue::Redefines),
        ])
    }

    pub fn is_differential(&self) -> bool {
        self.written.first.as_letter().is_some_and(|name| differential(name).is_some())
    }

    /// How plainly the link is meant to follow from its last premise.
    pub fn of_premise(&self) -> Vec<Clue> {
        let Some(&(at, _)) = self.ground.premises.last() else { return Vec::new() };
        let (line, links, own, theirs) = (self.line(), &self.section.links, self.link().line, self.section.line_of(at));
        let between = || {
            links[at + 1..self.at]
                .iter()
                .filter(|it| it.line != links[at].line && it.line != own)
                .map(|it| &self.section.lines[it.line])
        };
        let is_under = self.ground.premises.len() == 1
            && line.is_aligned_with(theirs)
            && !between().any(|other| other.is_aligned_with(line));
        let is_next = between().next().is_none() && line.place.sentence <= theirs.place.sentence + 1;
        let is_derived = !is_under && is_next && line.cues.lead.has(Cue::So);
        let follows_a_row = |other: &Link| {
            other.rests_on().iter().any(|it| self.section.line_of(*it).is_aligned_with(&self.section.lines[other.line]))
        };
        let shares_premise = |other: &Link| other.line != own && other.rests_on().contains(&at) && !other.is_repeated();
        let is_alternative = |other: &Link| {
            (other.line + 1 == own && line.cues.lead.has(Cue::Or))
                || (other.line == own + 1 && line.cues.trail.has(Cue::Or))
        };
        found([
            (is_under, Clue::Under),
            (is_under && self.rows().any(|(_, other)| follows_a_row(other)), Clue::Established),
            ((is_under || is_next) && links[self.at + 1..].iter().take(BYPASS).any(shares_premise), Clue::Bypassed),
            (
                !is_under && self.around().any(|(_, other)| shares_premise(other) && is_alternative(other)),
                Clue::Alternative,
            ),
            (is_derived, Clue::Derived),
            (is_derived, Clue::Fresh),
        ])
    }

    pub fn of_neighbours(&self) -> Vec<Clue> {
        let (line, link, basis) = (self.line(), self.link(), self.basis);
        let is_arithmetic = |other: &Link| {
            other.written.as_ref().is_some_and(|it| it.sides().all(|side| side.letters().is_empty() && !is_name(side)))
        };
        let is_denial = |other: &Link| match self.section.lines[other.line].formula.signs[other.sides.0].kind {
            SignKind::Queried => true,
            sign => is_arithmetic(other) && (other.is_open() || sign == SignKind::Is(Relation::Ne)),
        };
        let bridges = |side: usize| {
            let other = self.neighbours()[side].filter(|other| !other.grounds.is_empty())?.written.as_ref()?;
            let (first, last) = if side == 0 { (other, self.written) } else { (self.written, other) };
            Some(
                self.ground.fit(&Chain::new(first.first.clone(), Relation::Eq, last.rest[0].1.clone())) <= Fit::Rounded,
            )
        };
        let is_equation = |other: &Link| {
            let is_plain = other.written.as_ref().is_some_and(|it| !is_name(&it.first));
            is_plain && !is_arithmetic(other) && (other.is_open() || !other.rests_on().is_empty())
        };
        // "`2x + 1 = 7` becomes `5 = 7`"
        let is_its_result = |next: &Link| {
            let is_plain = next
                .written
                .as_ref()
                .is_some_and(|it| it.sides().all(|side| side.as_number().is_some() && side.size() <= 2));
            is_plain
                && next.is_open()
                && next.line != link.line
                && self.section.lines[next.line].place.sentence == line.place.sentence
        };
        let holds = |other: &Link| other.follows() && other.grounds.is_empty();
        let is_no_step = basis != Basis::Step;
        found([
            (is_no_step && self.around().any(|(_, other)| other.line == link.line && holds(other)), Clue::AmongTrue),
            (
                is_no_step && self.rows().any(|(_, other)| holds(other) && other.rests_on().is_empty()),
                Clue::AmongTrueRows,
            ),
            (is_no_step && (0..2).any(|side| bridges(side) == Some(true)), Clue::Bridged),
            (
                basis == Basis::Arithmetic && line.is_alone() && self.column().any(|(_, other)| is_denial(other)),
                Clue::Persistent,
            ),
            (
                domain::is_closed(&self.claim) && self.section.links.get(self.at + 1).is_some_and(is_its_result),
                Clue::Persistent,
            ),
            (
                basis == Basis::Identity && line.is_alone() && self.column().any(|(_, other)| is_equation(other)),
                Clue::Continues,
            ),
        ])
    }
}
