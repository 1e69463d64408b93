//! The clues in the words of a link's sentence and block.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::clues::{Clue, found};
use super::suspect::{Basis, Suspect};
use crate::documents::context::Mood;
use crate::documents::judge::glossary::is_name;
use crate::documents::judge::{domain, link};
use crate::prose::cues::Cue;
use crate::prose::{Dialect, Role, Side};
use crate::sample::{Estimator, Values};
use crate::terms::shapes::without_sign;
use crate::trusted::expr::{Chain, Expr, Function, Look, Node, Relation};
use crate::working::Fit;

impl Suspect<'_> {
    pub fn of_words(&self) -> Vec<Clue> {
        let (line, link, cues, basis) = (self.line(), self.link(), self.line().cues, self.basis);
        let is_numeral = |side: &Expr| side.as_number().is_some() && side.size() <= 2;
        let is_row = self.column().any(|(at, _)| at < self.at);
        let is_worked = basis == Basis::Step && is_row && self.claim.letters().len() == 1;
        // An equation may end a chain of rewritings, but a link after a name, or before a true one, is part of the chain.
        let is_rewritten = self.neighbours()[1].is_some_and(|next| next.follows() && next.grounds.is_empty())
            || (link.sides.0 > 0 && line.side(0).is_some_and(is_name));
        let is_asked_for = line.mood != Mood::Claimed && !is_rewritten;
        let is_plain = matches!(basis, Basis::Identity)
            || (basis != Basis::Step && !is_name(&self.written.first) && !domain::is_closed(&self.claim));
        let reach =
            if matches!(line.place.role, Some(Role::Exercise | Role::Proof)) { cues.passage } else { cues.nearby };
        // A word before a chain or a column is about its first link.
        let is_first = link.sides.0 == 0 && !is_row;
        let is_derivative = matches!(self.written.first.node(), Node::Derivative(it) if it.at.as_letter().is_some())
            && basis == Basis::Function;
        let is_set = line.mood.is_setting()
            && match basis {
                Basis::Arithmetic => line.is_alone() && cues.lead.has_any(&[Cue::Suppose, Cue::If]),
                _ => is_first && !is_derivative && !self.is_differential(),
            };
        let is_analytic = |part: &Expr| {
            matches!(part.node(), Node::Integral(_) | Node::Limit(_) | Node::Derivative(_) | Node::Infinity)
        };
        let is_rough = match self.written.rest[0].0 {
            Relation::Approx => {
                self.claim.statement.sides().flat_map(Expr::walk).any(is_analytic)
                    || (basis != Basis::Arithmetic && cues.passage.has(Cue::Roughly))
            }
            _ => {
                (cues.sentence.has(Cue::Roughly) && line.is_alone() && !is_worked)
                    || (cues.trail.has(Cue::Roughly) && link.sides.1 == line.formula.signs.len())
            }
        };
        let has_other_objects = link::has_other_objects(line, &self.claim);
        // The powers of one element behave alike in any group.
        let bases = self
            .written
            .sides()
            .flat_map(Expr::factors)
            .map(|it| if let Node::Pow(base, _) = it.node() { base.as_letter() } else { None });
        let is_about_powers = self.neighbours().iter().flatten().any(|it| it.follows())
            && matches!(bases.dedup().exactly_one(), Ok(Some(_)));
        let is_denied = cues.lead.has(Cue::Quote)
            || (cues.sentence.has(Cue::Question) && is_first)
            || ((is_first || line.is_alone()) && cues.clause.has_any(&[Cue::Not, Cue::False]));
        found([
            (basis != Basis::Step && (line.mood == Mood::Claimed || cues.sentence.has(Cue::All)), Clue::Claimed),
            (matches!(basis, Basis::Identity | Basis::Function) && cues.so_far.has(Cue::Rewrite), Clue::Rewriting),
            (is_set, Clue::Setting),
            (is_plain && is_asked_for && cues.so_far.has(Cue::Solve), Clue::Solving),
            (is_plain && is_asked_for && cues.sentence.has(Cue::Solve), Clue::CalledEquation),
            (is_plain && line.is_alone() && self.written.rest[0].1.as_i64() == Some(0), Clue::Zero),
            (is_rough && !domain::is_closed(&self.claim) && basis != Basis::Step, Clue::ExactAnyway),
            (!is_worked && is_denied, Clue::Denied),
            (!is_worked && (reach.has(Cue::False) || line.place.role == Some(Role::Unasserted)), Clue::False),
            (line.place.role == Some(Role::Exercise) && cues.passage.has(Cue::Quiz), Clue::Quizzed),
            (!is_worked && cues.sentence.has(Cue::False), Clue::CalledFalse),
            ((line.is_qualified || self.has_unused_condition()) && basis != Basis::Arithmetic, Clue::Qualified),
            (line.place.role.is_some_and(Role::is_response), Clue::InSolution),
            (self.may_be_modular() && cues.nearby.has(Cue::Modular), Clue::Modulus),
            (self.may_be_modular() && self.written.sides().any(is_numeral), Clue::Reduced),
            (self.may_be_in_another_base(), Clue::OtherBase),
            (self.is_fragment(), Clue::Fragment),
            (self.may_be_modular(), Clue::OtherArithmetic),
            (self.has_other_notation() || (has_other_objects && !is_about_powers), Clue::OtherNotation),
            (is_rough, Clue::Roughly),
            (matches!(basis, Basis::Function | Basis::Values) && cues.sentence.has(Cue::Other), Clue::Another),
            (self.written.sides().all(is_numeral), Clue::Numerals),
        ])
    }

    /// "When `t = y`, …", where the link has not been held against that.
    fn has_unused_condition(&self) -> bool {
        let letters = |link: &Chain| link.sides().flat_map(Expr::letters).collect::<BTreeSet<_>>();
        self.around().any(|(at, other)| {
            let theirs = self.section.line_of(at);
            other.line < self.link().line
                && theirs.mood == Mood::Conditional
                && theirs.place.sentence == self.line().place.sentence
                && !self.ground.sources().contains(&at)
                && other.written.as_ref().is_some_and(|it| {
                    it.rest[0].0 == Relation::Eq
                        && letters(it).len() > 1
                        && letters(it).is_subset(&letters(self.written))
                })
        })
    }

    /// As in "twice `3 + 4 = 14`", or in `tan θ = 1 = 45°`, where `=` stands for "and so θ is".
    fn is_fragment(&self) -> bool {
        let (line, (from, to)) = (self.line(), self.link().sides);
        let sides = &line.formula.sides[from..=to];
        let has_degrees = |side: &Side| side.text.contains('°') || side.text.contains("circ");
        let is_mixed = has_degrees(&sides[0]) != has_degrees(&sides[to - from])
            && self.written.sides().any(|it| it.as_number().is_some())
            && self.parts().all(|it| !matches!(it.node(), Node::Call(..)));
        // The last of some entries that stand one above the other.
        let above = self.link().line.checked_sub(1).map(|at| &self.section.lines[at]);
        let is_entry = from == 0
            && self.written.first.as_i64().is_some()
            && above.is_some_and(|it| {
                it.shares_display_with(line)
                    && it.side(0).and_then(Expr::as_i64).is_some()
                    && it.formula.signs.is_empty()
            });
        line.is_fragment
            || is_entry
            || [from, to].into_iter().any(|side| self.is_two_sides(side))
            || sides.iter().any(|side| side.text.contains(" . "))
            || line.formula.case.as_ref().is_some_and(|case| line.notation.conditions(case).is_err())
            || is_mixed
            || line.formula.dialect == Dialect::Fragment
            || sides.iter().any(|side| side.is_doubtful)
    }

    /// Whether a side ends one formula and starts the next, as in `x = 2 y = 3` and `cos 0 = 1 sin 0 = 0`.
    fn is_two_sides(&self, at: usize) -> bool {
        let line = self.line();
        let (Some(before), Some(side), Some(after)) =
            (at.checked_sub(1).and_then(|it| line.side(it)), line.side(at), line.side(at + 1))
        else {
            return false;
        };
        let last_term = side.terms().last().map(|term| without_sign(term).1).unwrap_or_else(|| side.clone());
        let [head @ .., _, tail] = last_term.factors() else { return false };
        let starts_anew =
            is_name(before) && is_name(tail) && (tail == before || (head.is_empty() && after.as_number().is_some()));
        let holds = |one: &Expr, other: &Expr| {
            self.ground.fit(&Chain::new(one.clone(), Relation::Eq, other.clone())) == Fit::Exact
        };
        starts_anew || (tail.size() > 1 && holds(tail, after) && (is_name(before) || holds(&(before * tail), side)))
    }

    /// Numerals that are written beside powers of their base are in base 10.
    fn may_be_in_another_base(&self) -> bool {
        let is_long = |part: &Expr| part.as_i64().is_some_and(|it| it > 9);
        self.line().cues.topic.has(Cue::Radix)
            && self.written.rest[0].0 != Relation::Approx
            && self.parts().any(is_long)
            && self.parts().all(|part| !matches!(part.node(), Node::Pow(..) | Node::Letter(_) | Node::Call(..)))
    }

    /// Signs that are read in the usual way here, and that some fields use for something else.
    fn has_other_notation(&self) -> bool {
        let (line, (from, to)) = (self.line(), self.link().sides);
        let has = |marks: &[&str]| {
            line.formula.sides[from..=to].iter().any(|side| marks.iter().any(|mark| side.text.contains(mark)))
        };
        let is_bracketed =
            |side: &Expr| matches!(side.look(), Look::Bracketed) && side.as_number().is_some_and(|it| it.is_positive());
        let is_bit = |part: &Expr| {
            matches!(part.node(), Node::Add(_))
                || part.as_i64().is_some_and(|it| it.to_string().bytes().all(|digit| b"01".contains(&digit)))
        };
        let (left, right) = (&self.written.first, &self.written.rest[0].1);
        let is_floored = has(&["/"])
            && left
                .as_number()
                .zip(right.as_number())
                .is_some_and(|(left, right)| left.floor() == right && right.is_positive());
        let has_comma = |side: &Side| {
            side.text.split(',').tuple_windows().any(|(before, after)| {
                before.ends_with(char::is_numeric)
                    && ![0, 3].contains(&after.bytes().take_while(u8::is_ascii_digit).count())
            })
        };
        // Cycles and Legendre symbols; bits; whole division; iterates; residues; one of two signs; uncertainties; lists; vectors; an exclamation.
        let is_measured =
            |side: &Side| side.text.contains(['.', ',']) && (side.text.contains("\\pm") || side.text.contains('±'));
        self.written.sides().any(is_bracketed)
            || (self.basis == Basis::Arithmetic && line.formula.sides[from..=to].iter().all(is_measured))
            || (left.terms().len() > 1 && self.parts().all(is_bit))
            || is_floored
            || has(&["^{(n", "^{(k", "^{(i", "^{(j", "^{(m", "u^{(", "v^{(", "w^{("])
            || (right.size() == 1 && line.formula.sides[to].text.contains('['))
            || (self.basis != Basis::Step
                && line.terms[from..=to].iter().flatten().filter(|it| it.lower.is_some()).count() == 1)
            || (has(&["max", "min"]) && line.formula.sides[from..=to].iter().any(has_comma))
            || (has(&["matrix", "array"]) && self.parts().any(|part| part.as_call(Function::Binomial).is_some()))
            || (!line.formula.has_decimal_comma
                && !has(&["matrix"])
                && line.formula.sides[from..=to].iter().any(has_comma)
                && self.parts().any(|part| matches!(part.look(), Look::Digits(digits) if !has(&[digits]))))
            || (line.formula.dialect != Dialect::Latex
                && line.formula.sides[to].text.ends_with('!')
                && right.size() == 2)
    }

    /// In a passage on congruences or rings, sides that differ by 1 are still unequal.
    fn may_be_modular(&self) -> bool {
        let is_real = |part: &Expr| {
            matches!(
                part.node(),
                Node::Pi
                    | Node::E
                    | Node::Infinity
                    | Node::Call(Function::Sqrt | Function::Sin | Function::Cos | Function::Ln, _)
            ) || matches!(part.look(), Look::Named(..))
        };
        let is_plainly_false = || {
            let (left, relation, right) = self.claim.statement.as_chain()?.as_link()?;
            let gap = Estimator::default()
                .estimate(&(left - right), &Values::default())
                .ok()?
                .number()
                .ok()?
                .integer()
                .ok()?;
            Some(relation == Relation::Divides || (gap.abs() == 1 && domain::is_closed(&self.claim)))
        };
        self.line().cues.topic.has_any(&[Cue::Modular, Cue::Structure])
            && !self.parts().any(is_real)
            && (is_plainly_false() != Some(true)
                || (self.line().cues.sentence.has(Cue::Modular) && self.written.rest[0].0 == Relation::Eq))
    }
}
