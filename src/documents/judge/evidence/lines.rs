//! The clues in what a link is held against, and in the lines around it.

use std::rc::Rc;

use itertools::Itertools;

use super::clues::{Clue, found};
use super::suspect::{Basis, Suspect};
use crate::documents::context::{Mood, View, differential};
use crate::documents::judge::domain;
use crate::documents::judge::glossary::{Head, Meaning, is_name};
use crate::documents::judge::link::Link;
use crate::prose::cues::Cue;
use crate::prose::{Role, SignKind};
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Chain, Condition, Node, Relation};
use crate::working::Fit;

/// Links after one among which a line that passes it by is looked for.
const BYPASS: usize = 4;

/// Sentences within which a solution usually follows its equation.
const SOLVED_WITHIN: usize = 5;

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
                !has_range(at) && !meaning.body.as_ref().is_some_and(is_name) && !is_at_a_constant(&meaning.head)
            });
            // `f(−x) = f(x)` is a property of some functions.
            let is_property = matches!(&meaning.head, Head::Term(term) if term.as_letter().is_none() && !term.is_closed())
                && meaning.body.as_ref().is_some_and(|body| is_name(body) && body.as_letter().is_none());
            (meaning.head.function().is_some() && !is_sure) || is_property
        };
        let head = Head::of(&self.written.first, None).filter(|_| self.link().sides.0 == 0);
        let is_redefined = |meaning: &Rc<Meaning>| {
            let is_by_rule = meaning.source.and_then(|at| links[at].written.as_ref()).is_some_and(|it| {
                it.first.as_letter().is_none() && it.first != self.written.first && meaning.head.function().is_none()
            });
            let is_same =
                |head: &Head| head.is_like(&meaning.head) || meaning.head == Head::Term(self.written.first.clone());
            head.as_ref().is_some_and(is_same) && !is_by_rule && !meaning.is_integral()
        };
        // A derivative that was worked out is only put in other words, but one that was set is an equation.
        let is_derivative = matches!(head, Some(Head::Function { order: 1.., .. }));
        let is_set = |meaning: &Rc<Meaning>| {
            !is_derivative || meaning.head.function().is_none() || meaning.source.is_some_and(|at| links[at].is_open())
        };
        let redefines = is_named && ground.glossary.meanings.iter().any(|it| is_redefined(it) && is_set(it));
        let is_summed = |meaning: &Rc<Meaning>| meaning.body.as_ref().is_some_and(|it| it.as_fold().is_some());
        let is_named = is_named && !redefines;
        let is_fresh = is_named && sources().any(|it| line.place.sentence <= it.place.sentence + 1);
        found([
            (basis == Basis::Arithmetic, Clue::Arithmetic),
            (basis == Basis::Function, Clue::Function),
            (basis == Basis::Values && self.is_differential(), Clue::Differential),
            (sources().any(|source| line.place.view_of(&source.place) > View::Close), Clue::Remote),
            (is_named && ground.numbers().next().is_none() && ground.sources().all(is_borne_out), Clue::BorneOut),
            (is_fresh && basis == Basis::Function && domain::is_closed(&self.claim), Clue::Instance),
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
            (
                redefines && ground.glossary.meanings.iter().any(|it| is_redefined(it) && !it.earlier.is_empty()),
                Clue::Renewed,
            ),
            (redefines && ground.glossary.meanings.iter().any(is_summed), Clue::ClosedForm),
            (redefines && line.mood == Mood::Derived && ground.glossary.meanings.len() > 1, Clue::Substituted),
            (
                basis != Basis::Step && !redefines && matches!(self.written.first.node(), Node::Derivative(_)),
                Clue::Derivative,
            ),
            (self.link().follows(), Clue::Otherwise),
            (self.link().follows() && (line.cues.lead | line.cues.trail).has(Cue::Or), Clue::Either),
            (line.has_two_signs() && !line.cues.lead.has(Cue::So) && self.written.rest[0].1.size() < 5, Clue::Either),
            (basis == Basis::Identity, Clue::Identity),
        ])
    }

    pub fn is_differential(&self) -> bool {
        let is_part = || self.ground.glossary.meanings.iter().any(|it| it.is_integral());
        self.written.first.as_letter().is_some_and(|name| differential(name).is_some() || is_part())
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
        let is_stacked = self.ground.premises.len() == 1
            && is_next
            && line.is_stacked
            && theirs.formula.cell.is_some()
            && !line.shares_display_with(theirs);
        let is_derived = !is_under && is_next && line.cues.lead.has(Cue::So);
        let follows_a_row = |other: &Link| {
            other.rests_on().iter().any(|it| self.section.line_of(*it).is_aligned_with(&self.section.lines[other.line]))
        };
        let shares_premise = |other: &Link| other.line != own && other.rests_on().contains(&at) && !other.is_repeated();
        let is_alternative = |other: &Link| {
            (other.line + 1 == own && line.cues.lead.has(Cue::Or))
                || (other.line == own + 1 && line.cues.trail.has(Cue::Or))
        };
        let is_solved = |chain: &Chain| is_name(&chain.first) && chain.rest[0].1.walk().all(|part| !is_name(part));
        let premises = || self.ground.premises.iter().filter_map(|(at, _)| links[*at].written.as_ref());
        let solves = is_solved(self.written) && !premises().any(is_solved);
        let is_near = |other: &Link| self.section.lines[other.line].place.sentence == line.place.sentence;
        let is_fellow =
            |other: &Link| other.written.as_ref().is_some_and(is_solved) && shares_premise(other) && is_near(other);
        let has_alternative =
            !is_under && self.around().any(|(_, other)| shares_premise(other) && is_alternative(other));
        let is_unlinked = !(is_under || is_stacked || is_derived || has_alternative || solves);
        let is_renewed = |meaning: &Rc<Meaning>| meaning.head.function().is_none() && !meaning.earlier.is_empty();
        found([
            (is_unlinked && self.written.rest[0].1.as_i64() == Some(0) && self.claim.letters().len() > 2, Clue::Zero),
            (!is_under && self.ground.glossary.meanings.iter().any(is_renewed), Clue::Renewed),
            (solves && line.place.sentence > theirs.place.sentence + SOLVED_WITHIN, Clue::Distant),
            (line.place.role == Some(Role::Exercise), Clue::Posed),
            (solves && line.cues.so_far.has(Cue::Solve), Clue::Solution),
            (solves && self.around().any(|(_, other)| is_fellow(other)), Clue::FellowSolution),
            (
                premises().any(|it| it.sides().any(|side| side.size() > 2 && self.written.sides().contains(side))),
                Clue::KeepsSide,
            ),
            (is_under, Clue::Under),
            (is_stacked, Clue::Stacked),
            (is_under && self.rows().any(|(_, other)| follows_a_row(other)), Clue::Established),
            ((is_under || is_next) && links[self.at + 1..].iter().take(BYPASS).any(shares_premise), Clue::Bypassed),
            (has_alternative, Clue::Alternative),
            (is_derived, Clue::Derived),
        ])
    }

    /// Whether the chain holds without the side that the link shares with a failing one before it (0) or after it (1).
    pub fn bridges(&self, side: usize) -> Option<bool> {
        let other = self.neighbours()[side].filter(|other| !other.grounds.is_empty())?.written.as_ref()?;
        let (first, last) = if side == 0 { (other, self.written) } else { (self.written, other) };
        Some(self.ground.fit(&Chain::new(first.first.clone(), Relation::Eq, last.rest[0].1.clone())) <= Fit::Rounded)
    }

    /// Whether the link holds under a meaning that its block gave one of its names before.
    pub fn fits_an_earlier_meaning(&self) -> bool {
        let meanings = &self.ground.glossary.meanings;
        let mut rivals = meanings.iter().enumerate().flat_map(|(at, it)| it.earlier.iter().map(move |old| (at, old)));
        rivals.any(|(at, old)| {
            let mut ground = self.ground.clone();
            ground.glossary.meanings[at] = old.clone();
            old.source != Some(self.at) && ground.fit(self.written) <= Fit::Rounded
        })
    }

    pub fn of_neighbours(&self) -> Vec<Clue> {
        let (line, link, basis) = (self.line(), self.link(), self.basis);
        let is_arithmetic = |other: &Link| {
            other.written.as_ref().is_some_and(|it| it.sides().all(|side| side.is_closed() && !is_name(side)))
        };
        let is_denial = |other: &Link| match self.section.lines[other.line].formula.signs[other.sides.0].kind {
            SignKind::Queried => true,
            sign => is_arithmetic(other) && (other.is_open() || sign == SignKind::Is(Relation::Ne)),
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
        let is_restated = |other: &Link| {
            other.written.as_ref() == Some(self.written)
                && self.section.lines[other.line].formula.case.as_deref() == line.formula.case.as_deref()
        };
        let is_no_step = basis != Basis::Step;
        found([
            (
                is_no_step && self.rows().any(|(_, other)| holds(other) && other.rests_on().is_empty()),
                Clue::AmongTrueRows,
            ),
            (line.is_answer, Clue::Answer),
            (self.around().any(|(_, other)| is_restated(other)), Clue::Restated),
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

/// `g(b) = …` is likelier a value at `b` than a definition.
fn is_at_a_constant(head: &Head) -> bool {
    matches!(head, Head::Function { parameters, .. } if parameters.iter().all(|it| matches!(&**it, "a" | "b" | "c")))
}
