//! What in the words or the notation may make a false link harmless.

use super::{Doubt, Suspect, has_fold, is_counting, unless};
use crate::documents::context::{Cue, Mood, Term};
use crate::documents::judge::arithmetic;
use crate::documents::judge::links::{Link, is_numeral};
use crate::documents::judge::probe::is_infinite;
use crate::prose::SignKind;
use crate::prose::{Dialect, Role};
use crate::read::Convention;
use crate::trusted::expr::{Claim, Expr, Function, Name, Node};

impl Suspect<'_> {
    /// Whether the words around the link assert it.
    pub(super) fn is_asserted(&self) -> Doubt {
        self.is_stated()?;
        self.is_meant_to_be_true()?;
        let cues = self.statement().cues.sentence;
        unless(cues.has_any(&[Cue::Question, Cue::Not]) && !self.is_evidence(), "its sentence asks or denies something")
    }

    /// Whether it is all there, and is put forward as an exact fact about numbers.
    pub(super) fn is_stated(&self) -> Doubt {
        let statement = self.statement();
        let (cues, (from, to)) = (statement.cues, self.link().sides);
        unless(statement.mood == Mood::Assumed && statement.is_alone(), "a hypothesis")?;
        unless(statement.mood == Mood::Conditional && statement.is_alone(), "a condition")?;
        unless(statement.place.role == Some(Role::Unasserted), "its block does not assert it")?;
        unless(cues.sentence.has(Cue::Roughly) && !self.is_no_estimate(), "its sentence calls it approximate")?;
        let is_other_algebra = cues.sentence.has(Cue::Algebra) || cues.near.has(Cue::Redefined);
        unless(is_other_algebra, "it may not be about ordinary numbers")?;
        let has_arrow =
            statement.formula.signs.iter().any(|sign| matches!(sign.kind, SignKind::Other | SignKind::Queried));
        unless(has_arrow && !self.is_equation(from), "it may be one side of an implication")?;
        let is_about_logic = cues.near.has(Cue::Logic) || cues.sentence.has(Cue::Statement);
        let is_mentioned = (statement.is_quoted || (is_about_logic && statement.mood != Mood::Derived))
            && !(cues.sentence.has(Cue::Statement) && cues.near.has(Cue::Induction));
        unless(is_mentioned && statement.is_alone(), "it may be quoted rather than asserted")?;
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

    /// Whether it is arithmetic too far out to be an estimate.
    fn is_no_estimate(&self) -> bool {
        let terms = self.link().terms(self.statement());
        let claim = terms.and_then(|(left, right)| self.claim(&left.expr, &right.expr));
        claim.is_some_and(|claim| claim.letters().is_empty() && arithmetic::is_far_out(&claim))
    }

    /// Whether the passage has no use for a false formula.
    pub(super) fn is_meant_to_be_true(&self) -> Doubt {
        let statement = self.statement();
        let (cues, (from, to)) = (statement.cues, self.link().sides);
        // Further off, such words are about a whole argument, whose calculations are still meant to be right.
        let is_called_false =
            cues.adjacent.has(Cue::False) || (cues.near.has(Cue::False) && !self.has_true_neighbour());
        unless(
            (is_called_false || cues.adjacent.has(Cue::Suspect)) && !self.is_evidence(),
            "the text nearby speaks of something false, so it may be false on purpose",
        )?;
        let is_series = statement.terms[from..=to]
            .iter()
            .any(|term| term.as_ref().map_or_else(|error| error.kind.is_about_dots(), |term| has_fold(&term.expr)));
        unless(
            cues.near.has(Cue::Absurd) && !is_series && self.stray_side().is_none(),
            "it may be a step towards a contradiction",
        )
    }

    /// Whether it works out one side of a claim, and a true formula the other: "3·2 = 6 and 2² = 4, so p(2) is false".
    fn is_evidence(&self) -> bool {
        let statement = self.statement();
        let is_evaluation = |link: &Link| {
            let own = &self.statements[link.statement];
            let is_closed = |(left, right): (&Term, &Term)| left.expr.letters().is_empty() && is_numeral(&right.expr);
            own.sentence == statement.sentence
                && own.is_premise
                && own.is_alone()
                && link.terms(own).is_some_and(is_closed)
        };
        let mut beside = [self.at.wrapping_sub(1), self.at + 1].into_iter().filter_map(|at| self.links.get(at));
        is_evaluation(self.link())
            && beside.any(|other| other.holds() && is_evaluation(other))
            && !statement.cues.near.has(Cue::Logic)
            && !statement.cues.sentence.has(Cue::Question)
    }

    /// Whether every name and sign in the link certainly means what it was read as.
    pub(super) fn is_understood(&self, claim: &Claim) -> Doubt {
        is_known(self.sense().doubt.as_ref())?;
        self.has_usual_notation()?;
        has_usual_letters(claim)
    }

    /// Whether it holds if a full stop between digits multiplies them, as in `7.7^n`.
    pub(super) fn holds_with_dots_as_products(&self) -> bool {
        let (link, statement) = (self.link(), self.statement());
        let [left, right] = [link.sides.0, link.sides.1].map(|side| self.text(side));
        let read = |text: &str| statement.reader.read(&text.replace('.', "*")).ok();
        (left.contains('.') || right.contains('.'))
            && read(left)
                .zip(read(right))
                .is_some_and(|(left, right)| link.true_reading(statement, &left, &right).is_some())
    }

    fn has_usual_notation(&self) -> Doubt {
        let (statement, (from, to)) = (self.statement(), self.link().sides);
        let mut conventions = statement.terms[from..=to].iter().flatten().flat_map(|term| &term.conventions);
        is_known(conventions.find_map(|convention| match convention {
            Convention::Product(name)
                if !statement.terms.iter().flatten().any(|term| stands_alone(&term.expr, name)) =>
            {
                Some(name)
            }
            Convention::Word(name) => Some(name),
            _ => None,
        }))?;
        let has_middle_comma =
            |side: usize| side > 0 && side < statement.formula.signs.len() && has_odd_comma(self.text(side));
        let has_own_sign = |side: usize| statement.formula.dialect == Dialect::Latex && has_own_sign(self.text(side));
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
}

fn is_known(doubt: Option<&Name>) -> Doubt {
    doubt.map_or(Ok(()), |name| Err(format!("the meaning of `{name}` is not known")))
}

/// Whether its letters are those that books use for real numbers.
pub(super) fn has_usual_letters(claim: &Claim) -> Doubt {
    let is_unusual = |letter: &&Name| !is_number_letter(letter) || (&***letter == "i" && may_be_imaginary(claim));
    is_known(claim.letters().iter().find(is_unusual))?;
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
    )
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

/// A star, a numeral in bold, or the doubled brackets that count multisets.
fn has_own_sign(text: &str) -> bool {
    let is_numeral = |rest: &str| rest.trim_start_matches([' ', '{']).starts_with(|it: char| it.is_ascii_digit());
    text.contains("\\ast")
        || text.contains("(\\!")
        || ["\\mathbf", "\\mathtt"].iter().any(|font| text.split(font).skip(1).any(is_numeral))
        || has_bracketed_exponent(text)
}

/// As in `x^{(n)}`, a rising factorial or a derivative.
fn has_bracketed_exponent(text: &str) -> bool {
    text.split("^{(").skip(1).any(|rest| rest.split_once(')').is_some_and(|(_, after)| after.starts_with('}')))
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
