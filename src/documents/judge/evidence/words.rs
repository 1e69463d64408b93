//! The clues in the words of a link's sentence and block.

use itertools::Itertools;

use super::clues::{Clue, found};
use super::suspect::{Basis, Suspect};
use crate::documents::context::Mood;
use crate::documents::judge::glossary::is_name;
use crate::documents::judge::{domain, link};
use crate::prose::cues::Cue;
use crate::prose::{Dialect, Role, Side};
use crate::sample::{Estimator, Values};
use crate::trusted::expr::{Expr, Function, Look, Node, Relation};

impl Suspect<'_> {
    pub fn of_words(&self) -> Vec<Clue> {
        let (line, link, cues, basis) = (self.line(), self.link(), self.line().cues, self.basis);
        let is_numeral = |side: &Expr| side.as_number().is_some() && side.size() <= 2;
        let is_row = self.column().any(|(at, _)| at < self.at);
        let is_worked = basis == Basis::Step && is_row && self.claim.letters().len() == 1;
        // An equation may end a chain of rewritings, but a link after a name, or before a true one, is part of the chain.
        let is_rewritten = self.neighbours()[1].is_some_and(|next| next.follows() && next.grounds.is_empty())
            || (link.sides.0 > 0 && line.side(0).is_some_and(is_name));
        let is_equation = cues.so_far.has(Cue::Solve) && line.mood != Mood::Claimed
            || (line.is_alone() && self.written.rest[0].1.as_i64() == Some(0));
        let reach =
            if matches!(line.place.role, Some(Role::Exercise | Role::Proof)) { cues.passage } else { cues.nearby };
        // A word before a chain or a column is about its first link.
        let is_first = link.sides.0 == 0 && !is_row;
        let is_derivative = matches!(self.written.first.node(), Node::Derivative(_)) && basis == Basis::Function;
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
        let is_denied = cues.lead.has(Cue::Quote)
            || (cues.sentence.has(Cue::Question) && is_first)
            || ((is_first || line.is_alone()) && cues.clause.has_any(&[Cue::Not, Cue::False]));
        found([
            (basis != Basis::Step && (line.mood == Mood::Claimed || cues.sentence.has(Cue::All)), Clue::Claimed),
            (matches!(basis, Basis::Identity | Basis::Function) && cues.so_far.has(Cue::Rewrite), Clue::Rewriting),
            (is_set, Clue::Setting),
            (basis == Basis::Identity && is_equation && !is_rewritten, Clue::Solving),
            (
                line.place.role == Some(Role::Exercise) && line.mood != Mood::Claimed && line.is_alone() && !is_worked,
                Clue::Asked,
            ),
            (!is_worked && is_denied, Clue::Denied),
            (!is_worked && (reach.has(Cue::False) || line.place.role == Some(Role::Unasserted)), Clue::False),
            (self.is_fragment(), Clue::Fragment),
            (self.may_be_modular(), Clue::OtherArithmetic),
            (self.has_other_notation() || link::has_other_objects(line, &self.claim), Clue::OtherNotation),
            (is_rough, Clue::Roughly),
            (matches!(basis, Basis::Function | Basis::Values) && cues.sentence.has(Cue::Other), Clue::Another),
            (self.written.sides().all(is_numeral), Clue::Numerals),
        ])
    }

    /// As in "twice `3 + 4 = 14`", or in `tan θ = 1 = 45°`, where `=` stands for "and so θ is".
    fn is_fragment(&self) -> bool {
        let (line, (from, to)) = (self.line(), self.link().sides);
        let sides = &line.formula.sides[from..=to];
        let has_degrees = |side: &Side| side.text.contains('°') || side.text.contains("circ");
        let is_mixed = has_degrees(&sides[0]) != has_degrees(&sides[to - from])
            && self.written.sides().any(|it| it.as_number().is_some())
            && self.parts().all(|it| !matches!(it.node(), Node::Call(..)));
        line.is_fragment
            || is_mixed
            || line.formula.dialect == Dialect::Fragment
            || sides.iter().any(|side| side.is_doubtful)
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
                    && (1..3).contains(&after.bytes().take_while(u8::is_ascii_digit).count())
            })
        };
        // Cycles and Legendre symbols; bits; whole division; iterates; residues; one of two signs; lists; vectors; an exclamation.
        self.written.sides().any(is_bracketed)
            || (left.terms().len() > 1 && self.parts().all(is_bit))
            || is_floored
            || has(&["^{(n", "^{(k", "^{(i", "^{(j", "^{(m", "u^{(", "v^{(", "w^{("])
            || (right.size() == 1 && line.formula.sides[to].text.contains('['))
            || (self.basis != Basis::Step
                && line.terms[from..=to].iter().flatten().filter(|it| it.lower.is_some()).count() == 1)
            || (line.formula.has_decimal_comma && has(&["max", "min"]))
            || (has(&["matrix", "array"]) && self.parts().any(|part| part.as_call(Function::Binomial).is_some()))
            || (!line.formula.has_decimal_comma && line.formula.sides[from..=to].iter().any(has_comma))
            || (line.formula.dialect != Dialect::Latex
                && line.formula.sides[to].text.ends_with('!')
                && right.size() == 2)
    }

    /// In a passage on congruences or rings, sides that differ by 1 are still unequal.
    fn may_be_modular(&self) -> bool {
        let is_real = |part: &Expr| {
            matches!(
                part.node(),
                Node::Pi | Node::E | Node::Call(Function::Sqrt | Function::Sin | Function::Cos | Function::Ln, _)
            )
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
