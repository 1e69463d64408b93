//! Whether a link that holds under no reading is a misprint.
//!
//! Most such links are not: they are equations to solve, hypotheses and what follows from them. So an alarm needs all
//! of three things. Nothing in the words or the notation may cast doubt on it. It must fail almost everywhere, so
//! that no unstated condition can save it. And something must show that it was meant as an identity.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::links::{Link, State, chains, is_numeral};
use super::probe::{Probe, Sample, Truth, is_infinite};
use super::repair::{self, Edit};
use super::{Decision, Plan, Repair, arithmetic, domain, in_sentences};
use crate::documents::containers::{Dialect, Role};
use crate::documents::context::{Cue, Cues, Mood, Statement, Term};
use crate::documents::formulas::SignKind;
use crate::expr::{Claim, Expr, Function, Name, Node, Relation};
use crate::read::Convention;

mod dots;

/// Sentences before and after a link in which an equation may restrict its letters.
const CONSTRAINTS_REACH: (usize, usize) = (12, 3);

/// Nodes in the smallest link that is more likely an identity than an equation.
const SUBSTANTIAL: usize = 7;

const NOT_AN_IDENTITY: &str = "an equation or a step under a hypothesis, not an identity";

type Doubt<T = ()> = Result<T, String>;

fn unless(is_doubtful: bool, reason: &str) -> Doubt {
    if is_doubtful { Err(reason.into()) } else { Ok(()) }
}

pub struct Suspect<'a> {
    pub statements: &'a [Statement],
    pub links: &'a [Link],
    pub at: usize,
}

impl Suspect<'_> {
    fn link(&self) -> &Link {
        &self.links[self.at]
    }

    fn statement(&self) -> &Statement {
        &self.statements[self.link().statement]
    }

    fn text(&self, side: usize) -> &str {
        &self.statement().formula.sides[side].text
    }

    /// The link with these sides, in its plainest sense and with no domain.
    fn claim(&self, left: &Expr, right: &Expr) -> Option<Claim> {
        let chain = chains(self.statement(), self.link().sides.1, left, right).pop()?;
        Some(self.link().senses.first()?.claim(&chain))
    }

    pub fn is_plainly_universal(&self) -> bool {
        let terms = self
            .link()
            .terms(self.statement())
            .filter(|(left, right)| left.rivals.is_empty() && right.rivals.is_empty());
        let claim = terms.and_then(|(left, right)| self.claim(&left.expr, &right.expr));
        claim.is_some_and(|claim| {
            self.link().is_pinned(self.statement(), &claim)
                && self.is_asserted().is_ok()
                && self.is_understood(&claim).is_ok()
        })
    }

    /// Whether the link fails only because of a misprint in its left side that has just been reported.
    pub fn is_explained_by(&self, last: &Decision) -> bool {
        let Plan::Refute { repair, .. } = &last.plan else { return false };
        let (from, _) = self.link().sides;
        let is_repaired = repair.as_ref().is_some_and(|repair| repair.edits.iter().any(|(side, _)| *side == from));
        last.statement == self.link().statement
            && last.sides.1 == from
            && (is_repaired || self.stray_side() == Some(from))
    }

    pub fn alarm(&self) -> Doubt<Plan> {
        let Some((left, right)) = self.link().terms(self.statement()) else { return self.misfit_in_dots() };
        let claim = self.claim(&left.expr, &right.expr).ok_or("it cannot be stated")?;
        self.is_understood(&claim)?;
        self.is_asserted()?;
        let relation = claim.statement.rest[0].0;
        unless(matches!(relation, Relation::Approx | Relation::Ne), "it is not exact")?;
        if claim.letters().is_empty() {
            return self.false_arithmetic(claim);
        }
        if self.link().is_pinned(self.statement(), &claim) {
            let stated = domain::stated(&claim, &self.link().conditions);
            let truths = Probe::new(&stated).truths(Sample::Edges).collect_vec();
            let is_literal = self.link().senses[0].is_literal() && left.rivals.is_empty() && right.rivals.is_empty();
            if is_literal
                && truths.contains(&Truth::Fails)
                && !truths.contains(&Truth::Undefined)
                && self.is_free(&claim).is_ok()
            {
                return Ok(Plan::Refute {
                    repair: self.repair(left, right).filter(|_| relation == Relation::Eq && fails_throughout(&stated)),
                    claim: stated,
                });
            }
        }
        let safest = domain::safest(&claim, &self.link().conditions);
        unless(!fails_throughout(&safest), "it holds for some values only, under a condition that was not found")?;
        let repair = if relation == Relation::Eq {
            self.identity(&claim, left, right)?
        } else {
            self.universal(&claim).map(|()| None)?
        };
        Ok(Plan::Refute { claim: safest, repair })
    }

    /// Whether the words around the link assert it.
    fn is_asserted(&self) -> Doubt {
        let statement = self.statement();
        let (cues, (from, to)) = (statement.cues, self.link().sides);
        unless(statement.mood == Mood::Assumed && statement.formula.signs.len() == 1, "a hypothesis")?;
        unless(statement.mood == Mood::Conditional && statement.formula.signs.len() == 1, "a condition")?;
        unless(statement.place.role == Some(Role::Unasserted), "its block does not assert it")?;
        unless(cues.near.has(Cue::False), "the text nearby speaks of something false, so it may be false on purpose")?;
        unless(cues.sentence.has_any(&[Cue::Question, Cue::Not]), "its sentence asks or denies something")?;
        unless(cues.sentence.has(Cue::Roughly), "its sentence calls it approximate")?;
        unless(cues.sentence.has(Cue::Algebra), "it may not be about ordinary numbers")?;
        let is_mentioned = statement.is_quoted || (cues.near.has(Cue::Logic) && statement.mood != Mood::Derived);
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
    fn is_understood(&self, claim: &Claim) -> Doubt {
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
        let is_unusual = |letter: &&Name| !is_number_letter(letter) || (&***letter == "i" && !is_counting(claim));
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
        let has_own_sign =
            |side: usize| statement.formula.dialect == Dialect::Latex && self.text(side).contains("\\ast");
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

    fn false_arithmetic(&self, claim: Claim) -> Doubt<Plan> {
        let statement = self.statement();
        arithmetic::excuse(&claim, statement).map_or(Ok(()), |excuse| Err(excuse.to_owned()))?;
        unless(
            matches!(statement.mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(),
            "a hypothesis",
        )?;
        let is_after_letters = statement.cues.sentence.has(Cue::Equation) && statement.formula.signs.len() == 1;
        unless(is_after_letters && statement.mood != Mood::Derived, "it may be an equation that has no solution")?;
        unless(Probe::new(&claim).truths(Sample::Edges).any(|truth| truth != Truth::Fails), "a side has no value")?;
        let needs_repair = !self.link().senses[0].is_literal();
        let is_series = claim.statement.sides().flat_map(Expr::walk).any(|part| part.as_fold().is_some());
        let wants_repair = needs_repair || self.stray_side().is_some() && !is_series;
        let repair =
            self.link().terms(statement).filter(|_| wants_repair).and_then(|(left, right)| self.repair(left, right));
        unless(needs_repair && repair.is_none(), "a name in it may have another meaning here")?;
        Ok(Plan::Refute { claim, repair })
    }

    /// Whether an inequality or a divisibility, which fails throughout, is asserted for all values of one integer.
    fn universal(&self, claim: &Claim) -> Doubt {
        let (statement, letters) = (self.statement(), claim.letters());
        let cues = statement.cues;
        let is_said = cues.sentence.has(Cue::All) || (statement.mood == Mood::Claimed && has_series(claim));
        let is_whole = letters.len() == 1 && claim.integer_letters() == letters && self.link().senses[0].is_literal();
        let is_restricted = cues.adjacent.has_any(&[Cue::Special, Cue::Even, Cue::Odd])
            || cues.sentence.has_any(&[Cue::If, Cue::Some, Cue::Equation]);
        unless(
            !is_said || !is_whole || is_restricted || statement.mood == Mood::Defining,
            "a condition or a step under a hypothesis",
        )?;
        self.is_free(claim)
    }

    /// Whether an equation that fails throughout was meant as an identity, and if so the slip in it.
    fn identity(&self, claim: &Claim, left: &Term, right: &Term) -> Doubt<Option<Repair>> {
        let statement = self.statement();
        let (cues, sides) = (statement.cues, claim.statement.sides().map(Expr::letters).collect_vec());
        let has_same_letters = sides[0] == sides[1];
        let is_literal = self.link().senses[0].is_literal();
        // Between two expressions that are equal, a third that differs from both is a slip.
        if self.stray_side().is_some() && has_same_letters && is_literal {
            return Ok(self.repair(left, right));
        }
        let is_counting = is_counting(claim);
        let is_series = has_series(claim);
        unless(cues.sentence.has(Cue::Some), NOT_AN_IDENTITY)?;
        unless(cues.sentence.has(Cue::Equation) && !is_series, "an equation to solve")?;
        unless(
            matches!(statement.mood, Mood::Assumed | Mood::Conditional) && !self.has_true_neighbour(),
            "a hypothesis",
        )?;
        let has_constant_side = sides.iter().any(BTreeSet::is_empty);
        unless(!has_same_letters && !has_constant_side && !is_series, NOT_AN_IDENTITY)?;
        let is_called_so = cues.sentence.has(Cue::All) || statement.mood == Mood::Claimed;
        let is_in_a_calculation = self.has_true_neighbour();
        if !is_series {
            let remark = Cues::of_text(&statement.formula.sides[self.link().sides.1].remark);
            unless(remark.has(Cue::Leaning), "it rests on a hypothesis")?;
            unless(statement.mood == Mood::Defining && !is_counting, "a definition")?;
            unless(
                !is_counting && cues.near.has_any(&[Cue::Modular, Cue::Algebra]),
                "it may not be about ordinary numbers",
            )?;
            unless(
                !is_counting && !is_called_so && !is_in_a_calculation && cues.near.has(Cue::Equation),
                "an equation to solve",
            )?;
            self.is_free(claim)?;
        }
        let repair = self.repair(left, right);
        let size: usize = claim.statement.sides().map(Expr::size).sum();
        let is_bare = [left, right].iter().any(|term| term.expr.as_letter().is_some());
        let is_about_integers = claim.integer_letters() == claim.letters();
        let is_substantial = !is_bare && size >= SUBSTANTIAL && (is_about_integers || size >= 2 * SUBSTANTIAL);
        let is_elementary =
            is_literal && has_same_letters && !cues.section.has(Cue::Roughly) && !self.has_estimates(claim);
        let is_meant = match &repair {
            Some(_) => is_series || is_called_so || is_in_a_calculation || is_substantial || is_counting || !is_literal,
            None if !is_elementary || cues.sentence.has_any(&[Cue::Special, Cue::Equation]) => false,
            None => {
                is_series
                    || (is_about_integers && is_substantial && (cues.sentence.has(Cue::All) || is_in_a_calculation))
            }
        };
        unless(!is_meant, NOT_AN_IDENTITY).map(|()| repair)
    }

    /// Whether the link has logarithms or rounding, or its chain has orders of growth: there, `=` is used loosely.
    fn has_estimates(&self, claim: &Claim) -> bool {
        let is_rough = |part: &Expr| {
            matches!(
                part.node(),
                Node::Call(Function::Ln | Function::Floor | Function::Ceil | Function::Mod | Function::Gcd, _)
            )
        };
        claim.statement.sides().flat_map(Expr::walk).any(is_rough) || self.statement().terms.iter().any(Result::is_err)
    }

    fn neighbours(&self) -> impl Iterator<Item = &Link> {
        let near = [self.at.wrapping_sub(1), self.at + 1].into_iter().filter_map(|at| self.links.get(at));
        near.filter(|other| other.statement == self.link().statement)
    }

    fn has_true_neighbour(&self) -> bool {
        self.neighbours().any(Link::holds)
    }

    /// A side of this link that is out of step: the sides before and after it are equal to each other.
    fn stray_side(&self) -> Option<usize> {
        let (statement, link) = (self.statement(), self.link());
        let is_equation = |sign: usize| statement.formula.signs[sign].kind == SignKind::Is(Relation::Eq);
        self.neighbours().filter(|other| matches!(other.state, State::Fails)).find_map(|other| {
            let middle = link.sides.0.max(other.sides.0);
            let (before, after) =
                statement.terms[middle - 1].as_ref().ok().zip(statement.terms[middle + 1].as_ref().ok())?;
            let ends = Link {
                senses: link.senses.iter().chain(&other.senses).cloned().collect(),
                state: State::Fails,
                conditions: link.conditions.clone(),
                ..*link
            };
            (is_equation(middle - 1) && is_equation(middle) && ends.true_reading(statement, before, after).is_some())
                .then_some(middle)
        })
    }

    /// Whether nothing nearby ties the letters of the link down.
    fn is_free(&self, claim: &Claim) -> Doubt {
        let (own, statement, letters) = (self.link().statement, self.statement(), claim.letters());
        let (before, after) = CONSTRAINTS_REACH;
        let first = if statement.place.role.is_some() {
            statement.place.unit
        } else {
            statement.sentence.saturating_sub(before)
        };
        let near =
            in_sentences(self.statements, own, first.max(statement.place.section)..statement.sentence + after + 1);
        let is_relevant = |other: &Statement| other.place.unit == statement.place.unit || other.place.role.is_none();
        let is_restricted = self.statements[near.clone()]
            .iter()
            .any(|other| is_relevant(other) && !other.restricts.is_disjoint(&letters));
        let links = &self.links[self.links.partition_point(|it| it.statement < near.start)
            ..self.links.partition_point(|it| it.statement < near.end)];
        let mut others = links
            .iter()
            .take(200)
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
            _ if !is_equation && claim.statement.rest[0].0 == Relation::Eq => false,
            _ if other.true_reading(statement, left, right).is_some() => false,
            _ => {
                theirs.is_subset(&letters)
                    || theirs.iter().any(|letter| letters.contains(letter) && !integers.contains(letter))
            }
        }
    }

    /// A slip that would explain the link, looked for first where the chain suggests.
    fn repair(&self, left: &Term, right: &Term) -> Option<Repair> {
        let (from, to) = self.link().sides;
        let is_shared = |side: usize| {
            self.neighbours().any(|other| other.holds() && [other.sides.0, other.sides.1].contains(&side))
        };
        let order = match self.stray_side() {
            Some(side) => vec![side],
            // A side with no letters is the one to change: any power can be made constant.
            None if left.expr.letters().is_empty() != right.expr.letters().is_empty() => {
                vec![if right.expr.letters().is_empty() { to } else { from }]
            }
            None if is_shared(to) && !is_shared(from) => vec![from, to],
            None => vec![to, from],
        };
        let letters = repair::letters(self.text(from)).chain(repair::letters(self.text(to))).unique().collect_vec();
        let renamed = letters.iter().map(|letter| {
            [from, to]
                .into_iter()
                .flat_map(|side| repair::of_indices(self.text(side), letter).into_iter().map(move |edit| (side, edit)))
                .collect_vec()
        });
        let single = |side: &usize| {
            let (side, text) = (*side, self.text(*side));
            repair::of_numbers(text)
                .into_iter()
                .chain(repair::of_symbols(text, &letters))
                .map(move |edit| vec![(side, edit)])
        };
        renamed
            .filter(|edits| !edits.is_empty())
            .chain(order.iter().flat_map(single))
            .find_map(|edits| self.repaired(edits))
    }

    /// A side after those of the edits that are in it.
    fn term_after(&self, side: usize, edits: &[(usize, Edit)]) -> Option<Term> {
        let own = edits.iter().filter(|(at, _)| *at == side).map(|(_, edit)| edit).collect_vec();
        let statement = self.statement();
        if own.is_empty() {
            statement.terms[side].clone().ok()
        } else {
            statement.reader.read(&Edit::apply(own, self.text(side))).ok()
        }
    }

    fn repaired(&self, edits: Vec<(usize, Edit)>) -> Option<Repair> {
        let (from, to) = self.link().sides;
        let (left, right) = (self.term_after(from, &edits)?, self.term_after(to, &edits)?);
        let claim =
            self.claim(&left.expr, &right.expr).filter(|_| left.expr != right.expr || self.stray_side().is_some())?;
        let safest = domain::safest(&claim, &self.link().conditions);
        let wanted = if safest.letters().is_empty() { 1 } else { 4 };
        let truths = Probe::new(&safest)
            .truths(Sample::Edges)
            .take_while(|truth| *truth != Truth::Fails)
            .filter(|truth| *truth == Truth::Holds)
            .count();
        let is_degenerate = claim.statement.sides().any(|side| !is_numeral(side) && side.walk().any(is_wiped_out));
        (truths >= wanted && !is_degenerate && Probe::new(&safest).seems_true())
            .then(|| Repair { edits, claim: domain::widest(&claim, &self.link().conditions).unwrap_or(safest) })
    }
}

/// Whether the claim fails at almost every point, well inside its domain, at which it is defined.
fn fails_throughout(claim: &Claim) -> bool {
    let truths = Probe::new(claim).truths(Sample::Interior).collect_vec();
    let count = |wanted: Truth| truths.iter().filter(|truth| **truth == wanted).count();
    let allowed = if claim.letters().len() == 1 { 1 } else { count(Truth::Fails) / 3 };
    count(Truth::Fails) >= 3 && count(Truth::Holds) <= allowed
}

/// Whether a sum or a product runs over a range that varies, or for ever.
fn has_series(claim: &Claim) -> bool {
    let folds = claim.statement.sides().flat_map(Expr::walk).filter_map(Expr::as_fold);
    folds
        .into_iter()
        .any(|fold| fold.is_infinite() || !fold.high.letters().is_empty() || !fold.low.letters().is_empty())
}

/// Whether it has the functions of counting, which are seldom in an equation to solve.
fn is_counting(claim: &Claim) -> bool {
    use Function::{Binomial, Catalan, Factorial, Fib, Harmonic, Lucas};
    let is_counting = |part: &Expr| {
        matches!(part.node(), Node::Fold(_) | Node::Call(Binomial | Factorial | Fib | Lucas | Catalan | Harmonic, _))
    };
    claim.statement.sides().flat_map(Expr::walk).any(is_counting)
}

/// Capitals may be sets or matrices, and most Greek letters roots or ordinals.
fn is_number_letter(letter: &str) -> bool {
    letter.len() == 1 && letter.starts_with(char::is_lowercase) || ["N", "theta"].contains(&letter)
}

/// Whether a letter is somewhere used as only a number can be.
fn stands_alone(expr: &Expr, letter: &Name) -> bool {
    expr.as_letter() == Some(letter)
        || expr.walk().any(|part| {
            !matches!(part.node(), Node::Mul(_))
                && part.children().iter().any(|child| child.as_letter() == Some(letter))
        })
}

/// A product with 0 or a power of 0, by which anything can be repaired.
fn is_wiped_out(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Mul(factors) if factors[0].as_i64() == Some(0) && factors[1..].iter().any(|it| !it.letters().is_empty()) && factors.len() > 2)
}

/// A comma between digits that does not group thousands, and so may part two formulas: `1+1=2,2+2=4`.
fn has_odd_comma(text: &str) -> bool {
    let is_odd = |(at, _): (usize, &str)| {
        text[..at].ends_with(|it: char| it.is_ascii_digit())
            && ![0, 3].contains(&text[at + 1..].bytes().take_while(u8::is_ascii_digit).count())
    };
    text.match_indices(',').any(is_odd)
}
