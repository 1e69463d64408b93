//! The single edits that would make a link follow, and how unlikely each is to do so by chance.

use itertools::Itertools;

use super::clues::{Clue, found};
use super::suspect::{Basis, Suspect};
use crate::documents::context;
use crate::documents::judge::glossary::{Glossary, is_name};
use crate::documents::judge::known::Fact;
use crate::documents::judge::link::{self, Ground, Link, Skip, State, boundary};
use crate::documents::judge::{correction, domain};
use crate::sample::Values;
use crate::terms::decimal::spelling;
use crate::terms::order::InOrder;
use crate::terms::shapes::without_sign;
use crate::terms::slips::Slip;
use crate::trusted::expr::{Chain, Expr, Function, Look, Node, Relation};
use crate::working::{Fit, Repair};

/// Characters of a decimal after which a calculator's own rounding may show.
const CALCULATOR: usize = 7;

/// Digits of a number that no other value is one keystroke from by chance.
const LONG: usize = 6;

const REPAIRS_WEIGHED: usize = 12;

/// Links after one among which its consequences are looked for.
const LATER: usize = 40;

/// Links after one among which its result is looked for.
const ECHO: usize = 6;

impl Suspect<'_> {
    pub fn repairs(&self, at: usize, written: &Chain, ground: &Ground) -> Vec<Repair> {
        let (line, sides) = (self.section.line_of(at), self.section.links[at].sides);
        let hidden = |side: usize| correction::hidden_edits(line, if side == 0 { sides.0 } else { sides.1 });
        let tried = if ground.premises.is_empty() { written.clone() } else { boundary(written) };
        let restored = ground.try_with(|trial| trial.repairs(&tried, &hidden)).into_iter().map(|mut repair| {
            repair.link.rest[0].0 = written.rest[0].0;
            repair
        });
        // An edit after which a step holds everywhere explains nothing, nor does one that brings in a new name.
        let anywhere = Ground { premises: Vec::new(), points: [0, 2].map(Values::new).into(), ..ground.clone() };
        let letters = |link: &Chain| link::meant(link, &ground.glossary).map(|it| it.letters()).unwrap_or_default();
        let explains = |repair: &Repair| {
            let (edit, before) = (&repair.edit, if repair.side == 0 { &written.first } else { &written.rest[0].1 });
            let is_grown = matches!(edit.slip, Slip::Factor | Slip::Exponent) && edit.new.size() > edit.old.size();
            let gains_letter = is_grown
                && !edit.whole.letters().is_subset(&before.letters())
                && (before.letters().is_empty() || written.sides().any(is_name));
            // Any number can be tuned to make a sum come out, so only the result is taken to be far out.
            let is_far_fetched = match self.basis {
                Basis::Arithmetic => {
                    (repair.side == 0 || before.size() > 3)
                        && !self.neighbours()[repair.side].is_some_and(|other| confirms(other, repair))
                }
                basis => basis == Basis::Values,
            };
            let has_only_names = before.walk().all(|part| part.as_number().is_none());
            // A name is what the link is about, so the edit is to what is said of it.
            let is_renamed = is_name(before) && (before.as_letter().is_none() || self.basis != Basis::Identity);
            // A constant of integration takes up any factor.
            let is_constant = self.basis == Basis::Step && edit.old.as_letter().is_some_and(|it| &**it == "C");
            let is_same = || anywhere.fit(&Chain::new(before.clone(), Relation::Eq, edit.whole.clone())) == Fit::Exact;
            !(is_constant
                || (self.basis == Basis::Step && is_same())
                || !letters(&repair.link).is_subset(&letters(written))
                || gains_letter
                || edit.slip == Slip::Number && is_far_fetched
                || edit.slip == Slip::Letter && ground.glossary.variable.is_some())
                && !(is_grown && has_only_names && self.basis == Basis::Values && !self.is_differential())
                && (!is_renamed || self.neighbours()[repair.side].is_some_and(|other| confirms(other, repair)))
                && !(self.basis == Basis::Step && edit.new.as_i64() == Some(0) && letters(written).len() > 1)
                && (ground.premises.is_empty()
                    || (ground.fit(&repair.link) <= Fit::Rounded
                        && anywhere.fit(&boundary(&repair.link)) != Fit::Exact))
        };
        restored.filter(explains).take(REPAIRS_WEIGHED).collect()
    }

    /// Where a derivation starts wrong and goes on right, the edit is to its first line.
    pub fn premise_repairs(&self) -> Vec<(usize, Repair)> {
        let [(at, _)] = self.ground.premises[..] else { return Vec::new() };
        let premise = &self.section.links[at];
        let Some(theirs) = premise.written.as_ref().filter(|_| premise.is_open()) else { return Vec::new() };
        let reversed =
            Fact::new(self.at, self.written, self.link().conditions.stated(&self.claim)).ground(&self.ground.glossary);
        self.repairs(at, theirs, &reversed).into_iter().map(|repair| (at, repair)).collect()
    }

    /// The clues in a repair of the link `at`.
    pub fn of_repair(&self, at: usize, repair: &Repair) -> Vec<Clue> {
        let (basis, edit) = (self.basis, &repair.edit);
        let Some(meant) = link::meant(&repair.link, &Glossary { variable: None, ..self.ground.glossary.clone() })
        else {
            return Vec::new();
        };
        let is_closed = domain::is_closed(&meant);
        let before = self.section.links[at].written.as_ref().and_then(|it| it.sides().nth(repair.side));
        let measured = if is_closed { repair.link.sides().collect_vec() } else { meant.statement.sides().collect() };
        let (small, large) = measured.iter().map(|side| side.size()).minmax().into_option().unwrap_or_default();
        let is_transcendental = !is_closed && meant.statement.sides().flat_map(Expr::walk).any(is_transcendental);
        // Where decimals are rounded, any digit can be tuned to fit, so only one of the result counts.
        let is_rounded = self.ground.fit(&repair.link) == Fit::Rounded;
        let is_angle = matches!(before.map(Expr::look), Some(Look::Named("°", _)));
        let is_tuned = is_rounded && edit.slip != Slip::Sign && edit.whole.size() > 2 && !is_angle;
        let (old, new) = (spelling(&edit.old), spelling(&edit.new));
        let agreeing = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let is_last_digit = is_rounded
            && old.len() > 2
            && (agreeing >= CALCULATOR || (old.len() == new.len() && agreeing + 1 == old.len()));
        let is_linear = meant.statement.sides().all(context::is_linear);
        let is_system = basis == Basis::Step && meant.letters().len() > 1;
        let is_exercise = basis == Basis::Identity && self.line().is_alone() && meant.letters().len() == 1;
        let is_rich = match basis {
            Basis::Arithmetic => small >= 7,
            // One root can be hit by chance, however long the equation.
            Basis::Step => small + large >= 9 && is_system && !is_linear,
            // Books shift and stretch a sine or a logarithm under one name.
            Basis::Function
                if is_transcendental
                    && matches!(repair.link.first.node(), Node::Apply(..))
                    && self.line().is_alone()
                    && self.ground.glossary.recurrences.is_empty() =>
            {
                false
            }
            _ => small >= 5 || (is_transcendental && small + large >= 8),
        };
        let is_balanced = if basis == Basis::Step {
            is_system && !is_linear && self.ground.premises.iter().any(|(_, it)| !it.sides().all(context::is_linear))
        } else {
            !is_closed && meant.statement.sides().map(Expr::letters).all_equal()
        };
        let vanishes =
            |side: &Expr| self.ground.fit(&Chain::new(side.clone(), Relation::Eq, Expr::int(0))) == Fit::Exact;
        let digits = repair.link.sides().filter(|side| side.as_number().is_some()).map(significant_digits).max();
        let is_own = at == self.at;
        // `u_xy` is `u_yx`.
        let spelt =
            |name: &Expr| name.as_letter().filter(|it| it.contains('_')).map(|it| it.chars().in_order().collect_vec());
        let may_be_rounded = old.ends_with('0') && old.len() == new.len();
        let is_given_just_now = |at: usize| self.line().place.sentence <= self.section.line_of(at).place.sentence + 1;
        let is_evaluated = basis == Basis::Values
            && is_closed
            && self.written.first.size() > 4
            && self.ground.sources().all(is_given_just_now);
        let is_idle = self.is_idle(at, &repair.link);
        found([
            (is_own && basis != Basis::Step && self.bridges(repair.side) == Some(true), Clue::Bridged),
            (
                is_own && self.neighbours()[repair.side].is_some_and(|it| it.follows() && it.grounds.is_empty()),
                Clue::Vouched,
            ),
            (basis != Basis::Step && !is_closed && small > 2 && repair.link.sides().all(vanishes), Clue::Vanishes),
            (is_closed && digits.is_some_and(|digits| digits > 3), Clue::ManyDigits),
            (edit.slip == Slip::Letter, Clue::Letter),
            (spelt(&edit.old).is_some() && spelt(&edit.old) == spelt(&edit.new), Clue::OtherNotation),
            (!is_idle && (self.is_taken_up(at, &edit.whole) || self.is_taken_up(at, &edit.new)), Clue::Echoed),
            (before.is_some_and(|side| self.is_taken_up(at, side)), Clue::Kept),
            (edit.slip == Slip::Factor, Clue::Factor),
            (is_tuned && edit.slip == Slip::Digit && digits.is_some_and(|digits| digits > 3), Clue::Precise),
            (edit.slip <= Slip::Digit && !is_tuned, Clue::Slight),
            (edit.slip > Slip::Digit && edit.slip < Slip::Number && !(basis == Basis::Values && is_closed), Clue::Edit),
            (edit.slip == Slip::Number && !is_tuned && !(basis == Basis::Identity && is_rich), Clue::FarEdit),
            (
                edit.slip == Slip::Number
                    && is_whole_sum(self.written)
                    && is_whole_sum(&repair.link)
                    && !may_be_rounded
                    && self.line().formula.cell.is_some(),
                Clue::WholeResult,
            ),
            (at != self.at, Clue::EditsPremise),
            (is_rich && !is_tuned, Clue::Rich),
            (basis == Basis::Identity && small <= 2 && small + large < 7 && !is_transcendental, Clue::Poor),
            (
                !is_closed
                    && !is_balanced
                    && (basis == Basis::Values
                        || (basis == Basis::Identity
                            && meant.statement.sides().all(|it| !it.is_closed())
                            && meant.statement.sides().flat_map(Expr::letters).all_unique())),
                Clue::Poor,
            ),
            (is_balanced, Clue::Balanced),
            (basis == Basis::Identity && is_transcendental, Clue::Transcendental),
            (is_linear && (is_system || is_exercise), Clue::Linear),
            (is_idle || (edit.slip > Slip::Digit && repair.link.sides().all_equal() && is_closed), Clue::Idle),
            (
                edit.slip == Slip::Digit
                    && edit.whole.size() <= 2
                    && digits > Some(3)
                    && basis != Basis::Arithmetic
                    && !is_last_digit,
                Clue::Miscopied,
            ),
            (
                is_evaluated
                    && edit.slip == Slip::Digit
                    && edit.whole.size() <= 2
                    && digits == Some(3)
                    && !is_last_digit,
                Clue::Evaluated,
            ),
            (
                edit.slip == Slip::Digit
                    && edit.whole.size() <= 2
                    && basis != Basis::Step
                    && significant_digits(&edit.old) >= LONG
                    && agreeing + 2 < old.len()
                    && !is_last_digit,
                Clue::NearMiss,
            ),
            (is_last_digit, Clue::LastDigit),
            (
                at == self.at && self.neighbours()[repair.side].is_some_and(|other| confirms(other, repair)),
                Clue::Confirmed,
            ),
            (basis != Basis::Arithmetic && self.bears_fruit(at), Clue::Fruitful),
        ])
    }

    /// A line is a copy of another if only signs and the order differ.
    fn is_idle(&self, at: usize, repaired: &Chain) -> bool {
        let leaves = |side: &Expr| side.walk().filter(|part| part.size() == 1).cloned().in_order().collect_vec();
        let is_copy =
            |other: &Chain| match is_name(&repaired.first) && is_name(&other.first) && self.basis != Basis::Step {
                true => {
                    leaves(&other.rest[0].1) == leaves(&repaired.rest[0].1)
                        && !(matches!(repaired.first.node(), Node::Derivative(_)) && other.first != repaired.first)
                }
                false => other.sides().map(leaves).in_order().eq(repaired.sides().map(leaves).in_order()),
            };
        let mut others = self
            .ground
            .sources()
            .chain([self.at])
            .filter(|other| *other != at && !self.ground.glossary.recurrence_sources.contains(other));
        // Sides that are alike but for one number were not worked out one from the other.
        let parts = |side: &Expr| side.walk().map(|part| (part.size() == 1).then(|| part.clone())).collect_vec();
        let (left, right) = (parts(&self.written.first), parts(&self.written.rest[0].1));
        let is_twin = left.len() == right.len() && left.iter().zip(&right).filter(|(a, b)| a != b).count() == 1;
        (repaired.sides().all_equal() && self.basis != Basis::Arithmetic)
            || (is_twin && self.basis == Basis::Identity && self.line().is_alone())
            || others.any(|other| self.section.links[other].written.as_ref().is_some_and(is_copy))
    }

    /// Whether one of the next lines has an expression that is too particular to be there by chance.
    fn is_taken_up(&self, at: usize, expr: &Expr) -> bool {
        let (links, size) = (&self.section.links, without_sign(expr).1);
        let is_particular = size.size() > 2 || (size.as_number().is_some() && significant_digits(&size) > 1);
        let is_in = |link: &Link, wanted: &Expr| {
            let has = |part: &Expr| {
                part == wanted || (wanted.factors().len() > 1 && part.factors().starts_with(wanted.factors()))
            };
            link.written.iter().flat_map(Chain::sides).flat_map(Expr::walk).any(has)
        };
        let mut later = links[at + 1..].iter().filter(|it| it.line != links[at].line).take(ECHO);
        is_particular && later.any(|link| is_in(link, expr))
    }

    fn bears_fruit(&self, at: usize) -> bool {
        let links = &self.section.links;
        let is_sure = |later: &Link| {
            !matches!(later.state, State::Follows { claim: Err(Skip::OneCase), .. }) || later.rests_on() == [at]
        };
        links[at + 1..]
            .iter()
            .take(LATER)
            .any(|later| later.line != links[at].line && later.rests_on().contains(&at) && is_sure(later))
    }
}

/// Whether the link that shares the edited side follows too after the edit.
fn confirms(other: &Link, repair: &Repair) -> bool {
    let Some(mut mended) = other.written.clone().filter(|it| boundary(it) == *it) else { return false };
    *(if repair.side == 0 { &mut mended.rest[0].1 } else { &mut mended.first }) = repair.edit.whole.clone();
    other.grounds.iter().any(|ground| ground.fit(&mended) <= Fit::Rounded)
}

fn is_whole_sum(link: &Chain) -> bool {
    let is_plain =
        |part: &Expr| part.as_i64().is_some() || matches!(part.node(), Node::Add(_) | Node::Neg(_) | Node::Mul(_));
    link.first.as_i64().is_none() && link.first.walk().all(is_plain) && link.rest[0].1.as_i64().is_some()
}

fn significant_digits(number: &Expr) -> usize {
    spelling(number.factors().first().unwrap_or(number))
        .trim_start_matches(['-', '0', '.'])
        .replace('.', "")
        .trim_end_matches('0')
        .len()
}

fn is_transcendental(part: &Expr) -> bool {
    match part.node() {
        Node::Call(Function::Abs | Function::Sqrt | Function::Min | Function::Max, _) => false,
        Node::Call(Function::Gcd | Function::Mod | Function::Floor | Function::Ceil, _) => false,
        Node::Call(..) => !part.is_closed(),
        Node::Pow(_, exponent) => !exponent.is_closed(),
        node => !node.binders().is_empty(),
    }
}
