//! What in the words, the notation or the formulas nearby may make a false link harmless.

use super::{Doubt, Suspect, is_counting, unless};
use crate::documents::containers::{Dialect, Role};
use crate::documents::context::{Cue, Mood, Statement};
use crate::documents::formulas::SignKind;
use crate::documents::judge::links::Link;
use crate::documents::judge::probe::is_infinite;
use crate::documents::judge::{Plan, in_sentences};
use crate::expr::{Claim, Expr, Function, Name, Node, Relation};
use crate::read::Convention;

/// Sentences before and after a link in which an equation may restrict its letters.
const CONSTRAINTS_REACH: (usize, usize) = (12, 3);

impl Suspect<'_> {
    /// Whether the words around the link assert it.
    pub(super) fn is_asserted(&self) -> Doubt {
        let statement = self.statement();
        let (cues, (from, to)) = (statement.cues, self.link().sides);
        unless(statement.mood == Mood::Assumed && statement.formula.signs.len() == 1, "a hypothesis")?;
        unless(statement.mood == Mood::Conditional && statement.formula.signs.len() == 1, "a condition")?;
        unless(statement.place.role == Some(Role::Unasserted), "its block does not assert it")?;
        unless(
            cues.near.has(Cue::False) || cues.adjacent.has(Cue::Suspect),
            "the text nearby speaks of something false, so it may be false on purpose",
        )?;
        let is_series = statement.terms[from..=to]
            .iter()
            .any(|term| term.as_ref().map_or_else(|error| error.kind.is_about_dots(), |term| has_fold(&term.expr)));
        unless(
            cues.near.has(Cue::Absurd) && !is_series && self.stray_side().is_none(),
            "it may be a step towards a contradiction",
        )?;
        unless(cues.sentence.has_any(&[Cue::Question, Cue::Not]), "its sentence asks or denies something")?;
        unless(cues.sentence.has(Cue::Roughly), "its sentence calls it approximate")?;
        unless(cues.sentence.has(Cue::Algebra), "it may not be about ordinary numbers")?;
        let is_about_logic = cues.near.has(Cue::Logic) || cues.sentence.has(Cue::Statement);
        let is_mentioned = (statement.is_quoted || (is_about_logic && statement.mood != Mood::Derived))
            && !(cues.sentence.has(Cue::Statement) && cues.near.has(Cue::Induction));
        unless(is_mentioned && statement.formula.signs.len() == 1, "it may be quoted rather than asserted")?;
        unless(
            statement.formula.case.as_ref().is_some_and(|case| statement.reader.conditions(case).is_err()),
            "its case cannot be read",
        )?;
        let is_at_an_end = from == 0 || to == statement.formula.signs.len();
        let is_cut = statement.is_fragment || statement.formula.dialect == Dialect::Fragment;
        unless(
            (is_cut && is_at_an_end) || statement.formula.sides[from..=to].iter().any(|side| side.is_doubtful),
            "it may be part of a longer formula",
        )
    }

    /// Whether every name and sign in the link certainly means what it was read as.
    pub(super) fn is_understood(&self, claim: &Claim) -> Doubt {
        let (statement, (from, to)) = (self.statement(), self.link().sides);
        let conventions = statement.terms[from..=to].iter().flatten().flat_map(|term| &term.conventions);
        let guessed = conventions.filter_map(|convention| match convention {
            Convention::Product(name)
                if !statement.terms.iter().flatten().any(|term| stands_alone(&term.expr, name)) =>
            {
                Some(name.clone())
            }
            Convention::Word(name) => Some(name.clone()),
            _ => None,
        });
        let is_unusual = |letter: &&Name| !is_number_letter(letter) || (&***letter == "i" && may_be_imaginary(claim));
        let letters = claim.letters();
        let unknown = self.link().senses[0]
            .doubt
            .clone()
            .into_iter()
            .chain(guessed)
            .chain(letters.iter().find(is_unusual).cloned());
        if let Some(name) = unknown.into_iter().next() {
            return Err(format!("the meaning of `{name}` is not known"));
        }
        let parts = || claim.statement.sides().flat_map(Expr::walk);
        let is_analysis = is_infinite(&claim.statement)
            || parts().any(|part| {
                matches!(
                    part.node(),
                    Node::Call(Function::Sin | Function::Cos | Function::Tan | Function::Arctan | Function::Ln, _)
                )
            });
        unless(
            !is_analysis && parts().any(|part| matches!(part.node(), Node::E | Node::Pi)),
            "`e` or `π` may not be the constant",
        )?;
        let has_middle_comma =
            |side: usize| side > 0 && side < statement.formula.signs.len() && has_odd_comma(self.text(side));
        let has_own_sign = |side: usize| {
            statement.formula.dialect == Dialect::Latex
                && (self.text(side).contains("\\ast") || has_bracketed_exponent(self.text(side)))
        };
        let has_brackets = |side: usize| {
            self.text(side).contains('[')
                && !self.text(side).contains(['(', '+', '-'])
                && !self.text(side).contains("sqrt")
        };
        unless(
            [from, to].into_iter().any(|side| has_middle_comma(side) || has_own_sign(side) || has_brackets(side)),
            "its notation may have a meaning of its own",
        )
    }

    /// Whether nothing nearby ties the letters of the link down.
    pub(super) fn is_free(&self, claim: &Claim) -> Doubt {
        let (own, statement, letters) = (self.link().statement, self.statement(), claim.letters());
        let (before, after) = CONSTRAINTS_REACH;
        let first = if statement.place.role.is_some() {
            statement.place.unit
        } else {
            statement.sentence.saturating_sub(before)
        };
        let near =
            in_sentences(self.statements, own, first.max(statement.place.section)..statement.sentence + after + 1);
        let is_relevant = |other: &Statement| statement.is_in_view_of(other);
        let is_restricted = self.statements[near.clone()]
            .iter()
            .any(|other| is_relevant(other) && !other.restricts.is_disjoint(&letters));
        let place = |statement: usize| self.links.partition_point(|link| link.statement < statement);
        let is_reported = |at: &usize| self.decided.get(*at).is_some_and(|it| matches!(it.plan, Plan::Refute { .. }));
        let links =
            (place(near.start)..place(near.end)).take(200).filter(|at| !is_reported(at)).map(|at| &self.links[at]);
        let mut others = links
            .filter(|other| other.statement != own && !other.holds() && is_relevant(&self.statements[other.statement]));
        unless(
            is_restricted || others.any(|other| self.constrains(other, claim)),
            "it may follow from an equation or a hypothesis nearby",
        )
    }

    fn constrains(&self, other: &Link, claim: &Claim) -> bool {
        let statement = &self.statements[other.statement];
        let (letters, integers) = (claim.letters(), claim.integer_letters());
        let Some((left, right)) = other.terms(statement) else {
            // What cannot be read may say anything of the letters that can.
            let readable = statement.terms[other.sides.0..=other.sides.1].iter().flatten();
            return readable
                .into_iter()
                .any(|term| term.expr.as_letter().is_some_and(|letter| letters.contains(letter)));
        };
        let theirs = &left.expr.letters() | &right.expr.letters();
        let is_about_sequences = other.senses.first().is_some_and(|sense| sense.doubt.is_some() || !sense.is_literal());
        let is_equation = statement.formula.signs[other.sides.0].kind == SignKind::Is(Relation::Eq);
        match left.expr.as_letter() {
            _ if is_about_sequences || theirs.is_empty() => false,
            // Values for integers are cases, and have been tried. A value that comes later is a solution.
            Some(letter) if is_equation && !right.expr.mentions(letter) => {
                letters.contains(letter)
                    && (!integers.contains(letter)
                        || other.statement > self.link().statement && statement.mood == Mood::Derived)
            }
            _ if statement.sentence > self.statement().sentence => false,
            _ if !is_equation && claim.statement.rest[0].0 == Relation::Eq => false,
            _ if other.true_reading(statement, left, right).is_some() => false,
            _ => {
                theirs.is_subset(&letters)
                    || theirs.iter().any(|letter| letters.contains(letter) && !integers.contains(letter))
            }
        }
    }
}

/// Whether `i` stands anywhere but in an exponent or the index of a sequence, or beside `e` or a sine.
fn may_be_imaginary(claim: &Claim) -> bool {
    fn is_loose(expr: &Expr) -> bool {
        match expr.node() {
            Node::Letter(name) => &**name == "i",
            Node::Pow(base, _) => is_loose(base),
            _ => expr.mentions("i") && expr.children().into_iter().any(is_loose),
        }
    }
    let is_circular =
        |part: &Expr| matches!(part.node(), Node::E | Node::Call(Function::Sin | Function::Cos | Function::Exp, _));
    claim.statement.sides().any(|side| side.walk().any(is_circular) || (is_loose(side) && !is_counting(claim)))
}

/// As in `x^{(n)}`, a rising factorial or a derivative.
fn has_bracketed_exponent(text: &str) -> bool {
    text.split("^{(").skip(1).any(|rest| rest.split_once(')').is_some_and(|(_, after)| after.starts_with('}')))
}

fn has_fold(expr: &Expr) -> bool {
    expr.walk().any(|part| part.as_fold().is_some())
}

/// Capitals may be sets or matrices, and most Greek letters roots or ordinals.
fn is_number_letter(letter: &str) -> bool {
    letter.len() == 1 && letter.starts_with(char::is_lowercase) || ["N", "theta", "epsilon"].contains(&letter)
}

/// Whether a letter is somewhere used as only a number can be.
fn stands_alone(expr: &Expr, letter: &Name) -> bool {
    expr.as_letter() == Some(letter)
        || expr.walk().any(|part| {
            !matches!(part.node(), Node::Mul(_))
                && part.children().iter().any(|child| child.as_letter() == Some(letter))
        })
}

/// A comma between digits that does not group thousands, and so may part two formulas: `1+1=2,2+2=4`.
fn has_odd_comma(text: &str) -> bool {
    let is_odd = |(at, _): (usize, &str)| {
        text[..at].ends_with(|it: char| it.is_ascii_digit())
            && ![0, 3].contains(&text[at + 1..].bytes().take_while(u8::is_ascii_digit).count())
    };
    text.match_indices(',').any(is_odd)
}
