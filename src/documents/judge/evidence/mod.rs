//! Whether a link that follows from nothing is a misprint. Each clue has a weight, and an alarm needs enough in all.

mod clues;
mod edits;
mod intended;
mod lines;
mod suspect;
mod words;

use std::collections::BTreeSet;

use itertools::Itertools;

pub use self::clues::{Clue, ENOUGH};
use self::suspect::{Basis, Suspect};
use super::domain::{self, Conditions};
use super::glossary::{Head, is_name};
use super::known::Fact;
use super::link::{self, Ground, Section, boundary};
use crate::documents::context::Mood;
use crate::prose::cues::Cue;
use crate::sample::{self, Estimator, Truth, Values};
use crate::terms::decimal;
use crate::trusted::expr::{Chain, Expr, Function, Name, Node, Relation};
use crate::working::{Fit, Repair};

/// The most that an edit adds to the weight of an account, unless the next link confirms it.
const MOST_FROM_AN_EDIT: i32 = 13;

/// One account of why a link fails.
pub struct Suspicion<'a> {
    pub ground: &'a Ground,
    /// With the link that it is for: the one that fails, or its premise.
    pub repair: Option<(usize, Repair)>,
    pub clues: Vec<Clue>,
}

impl Suspicion<'_> {
    pub fn weight(&self) -> i32 {
        clues::weight(&self.clues)
    }
}

/// An account for each ground on which a link fails, if that could come near an alarm.
pub fn suspicions<'a>(section: &'a Section<'a>, at: usize) -> impl Iterator<Item = Suspicion<'a>> {
    section.links[at].grounds.iter().filter_map(move |ground| {
        let written = section.links[at].written.as_ref()?;
        let claim = link::meant(written, &ground.glossary).filter(|claim| !link::has_unknown_function(claim))?;
        Suspect { section, at, written, ground, basis: Basis::of(ground, &claim), claim }.suspicion()
    })
}

impl<'a> Suspect<'a> {
    fn suspicion(&self) -> Option<Suspicion<'a>> {
        let is_quantified = self.basis != Basis::Step && (self.fails_on_stated_domain() || self.is_a_false_summation());
        if !is_quantified && !self.may_be_meant() {
            return None;
        }
        let mut clues = [self.of_ground(), self.of_premise(), self.of_neighbours(), self.of_words()].concat();
        clues.extend(is_quantified.then_some(Clue::Quantified));
        let may_be_confirmed = self.neighbours().into_iter().flatten().any(|other| !other.grounds.is_empty());
        let most = MOST_FROM_AN_EDIT + if may_be_confirmed { Clue::Confirmed.weight() } else { 0 };
        if clues::weight(&clues) + most < ENOUGH || !(is_quantified || self.ground.fit(self.written) == Fit::Fails) {
            return None;
        }
        if self.fits_an_earlier_meaning() {
            return None;
        }
        let is_mendable =
            boundary(self.written) == *self.written || matches!(self.basis, Basis::Step | Basis::Arithmetic);
        let own = if is_mendable { self.repairs(self.at, self.written, self.ground) } else { Vec::new() };
        let is_next = clues.contains(&Clue::Under) || clues.contains(&Clue::Derived);
        let repairs = own.into_iter().map(|repair| (self.at, repair)).chain(if is_next {
            self.premise_repairs()
        } else {
            Vec::new()
        });
        let repairs = repairs.map(|(at, repair)| (self.of_repair(at, &repair), at, repair)).collect_vec();
        // The edit that is least likely to fit by chance raises the alarm, but another may be the one that was meant.
        let best = repairs.iter().min_by_key(|(clues, ..)| -clues::weight(clues)).and_then(|(strongest, at, _)| {
            let rivals = repairs.iter().filter(|it| it.1 == *at);
            let intended = rivals.min_by_key(|(clues, _, repair)| self.implausibility(*at, repair, clues))?;
            Some((strongest.clone(), *at, intended.2.clone()))
        });
        // With no edit, only plain arithmetic is sure to have been read as it was meant.
        let is_sure = || {
            self.basis == Basis::Arithmetic
                && ((0..2).any(|side| self.bridges(side) == Some(true)) || self.parts().all(is_arithmetical))
        };
        let (more, repair) = match best {
            Some((more, at, repair)) => (more, Some((at, repair))),
            None if is_quantified => (Vec::new(), None),
            None if is_sure() => (vec![Clue::NoEdit], None),
            None => return None,
        };
        Some(Suspicion { ground: self.ground, repair, clues: [clues, more].concat() })
    }

    /// Whether a link of this shape could have been meant to hold on this ground.
    fn may_be_meant(&self) -> bool {
        let (link, claim, premises) = (self.link(), &self.claim, &self.ground.premises);
        let Some((left, relation, right)) = claim.statement.as_chain().and_then(Chain::as_link) else { return false };
        let is_definition = link.sides.0 == 0 && left.as_letter().is_some_and(|letter| !right.mentions(letter));
        let has_limit = |side: &Expr| side.has(|part| matches!(part.node(), Node::Limit(_)));
        let is_solved = |chain: &Chain| chain.first.as_letter().is_some() && chain.rest[0].1.letters().is_empty();
        let letters: BTreeSet<Name> = premises.iter().flat_map(|(_, it)| it.sides()).flat_map(Expr::letters).collect();
        match &premises[..] {
            _ if relation == Relation::Approx && decimal::roles(left, right).is_none() => false,
            _ if relation == Relation::Ne || self.ground.fixes_a_variable(self.written) => false,
            // A constant of integration takes up any other.
            [] if self.ground.glossary.variable.is_none() && link::has_constant(left) && link::has_constant(right) => {
                false
            }
            // A limit may hold for some values of its parameters only.
            [] if !domain::is_closed(claim) && has_limit(left) != has_limit(right) && !is_name(&self.written.first) => {
                false
            }
            // A substitution in an integral leaves both sides with the one variable.
            [] if self.ground.glossary.variable.is_some()
                && (left.as_i64() == Some(0)
                    || right.as_i64() == Some(0)
                    || self.ground.glossary.meanings.len() > 1) =>
            {
                false
            }
            [] if !claim.definitions.is_empty()
                && self.link().sides.0 == 0
                && matches!(Head::of(&self.written.first, Some(&self.written.rest[0].1)), Some(Head::Rule { .. })) =>
            {
                false
            }
            [] => domain::is_closed(claim) || (relation == Relation::Eq && !is_definition),
            _ if (if relation == Relation::Eq {
                link.sides.0 > 0
            } else {
                claim.letters().len() > 1 && !self.line().is_alone()
            }) || (relation != Relation::Eq && !claim.needed_integers().is_empty()) =>
            {
                false
            }
            // A line may take up either sign of a `±` above it.
            [(at, _)] if self.section.line_of(*at).has_two_signs() && !self.line().has_two_signs() => false,
            [(_, premise)] => {
                claim.letters() == letters
                    && !(is_solved(premise) && left.as_letter().is_none())
                    && !self.is_special(premise)
            }
            _ => claim.letters().len() == 1 && claim.letters().is_subset(&letters),
        }
    }

    /// "Prove that `1 + 3 + … + (2n − 1) = n² + n`" is about every `n`, with no need to say so.
    fn is_a_false_summation(&self) -> bool {
        let (line, letters) = (self.line(), self.claim.letters());
        let is_varying = |side: &Expr| side.as_fold().is_some_and(|sum| !sum.high.letters().is_empty());
        let is_claimed =
            line.mood == Mood::Claimed && !line.cues.sentence.has_any(&[Cue::Special, Cue::Solve, Cue::Even, Cue::Odd]);
        is_claimed
            && line.is_alone()
            && self.basis == Basis::Identity
            && self.written.rest[0].0 == Relation::Eq
            && is_varying(&self.written.first)
            && letters.len() == 1
            && self.written.sides().all(|side| side.letters() == letters && !is_name(side))
            && self.ground.fit(self.written) == Fit::Fails
    }

    /// An equation in one letter may be stated because it has no solution, or because its premise has a pole there.
    fn is_special(&self, premise: &Chain) -> bool {
        let roots = || Fact::new(self.at, self.written, self.claim.clone()).roots();
        let is_pole = |at: &Values| Estimator::default().chain(premise, at) == Truth::Undefined;
        let is_solved = self.written.first.as_letter().is_some();
        self.claim.letters().len() == 1
            && if is_solved {
                roots().iter().any(is_pole)
            } else {
                self.line().cues.sentence.has(Cue::Or) && roots().is_empty()
            }
    }

    /// Whether the text gives the whole domain of a claim that is meant to hold throughout it, and it fails there.
    fn fails_on_stated_domain(&self) -> bool {
        let (link, line, claim) = (self.link(), self.line(), &self.claim);
        let is_explicit = self.written.sides().all(|side| !is_name(side) || side.as_letter().is_some())
            && claim.letters().iter().all(|it| !it.contains(['(', '_']));
        let has_one_range =
            claim.statement.sides().map(Expr::letters).filter(|it| !it.is_empty()).collect::<BTreeSet<_>>().len() == 1;
        // Where no word says so, a link is meant throughout its domain if it is an identity on some domain.
        let is_universal = || {
            let is_said = line.cues.sentence.has(Cue::All)
                || (line.formula.case.is_some()
                    && self.basis == Basis::Identity
                    && !self.written.sides().flat_map(Expr::letters).any(|it| matches!(&*it, "f" | "g")))
                || (line.mood == Mood::Claimed && claim.letters() == claim.integer_letters());
            let is_value = self.written.first.as_letter().is_some() && self.written.rest[0].0 == Relation::Eq;
            // A bound that an inequality needs is easily lost among the words.
            let is_bounded = self.written.rest[0].0 != Relation::Eq
                && claim.letters() != claim.integer_letters()
                && link.conditions.stated.iter().any(|it| it.as_chain().is_some());
            (has_one_range && is_said && !is_value && !is_bounded)
                || (self.rows().all(|(_, other)| self.section.lines[other.line].bounds.is_some())
                    && Conditions::default().widest(claim).is_some())
        };
        link.has_stated_domain(line, claim)
            && is_explicit
            && line.bounds.is_none()
            && self.ground.glossary.variable.is_none()
            && sample::test(&link.conditions.stated(claim)).fails > 0
            && is_universal()
    }
}

fn is_arithmetical(part: &Expr) -> bool {
    let is_counting = matches!(part.node(), Node::Call(Function::Factorial | Function::Binomial | Function::Sqrt, _));
    is_counting
        || matches!(
            part.node(),
            Node::Number(_) | Node::Add(_) | Node::Neg(_) | Node::Mul(_) | Node::Div(..) | Node::Pow(..)
        )
}
