//! Goes through a document in order, learns its definitions, and finds for each link a reading on which it seems true.

mod conditions;
mod definitions;

use itertools::Itertools;

pub use self::definitions::may_be_first_value;
use super::domain::{self, Conditions};
use super::glossary::{Glossary, clause};
use super::probe::Probe;
use super::sense::{Sense, sequences_in};
use crate::documents::context::{Cue, Mood, Statement, Term};
use crate::documents::directives::Directives;
use crate::prose::Dialect;
use crate::prose::SignKind;
use crate::trusted::expr::{Chain, Claim, Expr, Name, Node, Relation};
use crate::trusted::limits::DOCUMENT_FORMULA_LETTERS;

#[derive(Clone)]
pub struct Link {
    pub statement: usize,
    pub sides: (usize, usize),
    pub state: State,
    pub conditions: Conditions,
    /// The ways to understand its names, the plainest first.
    pub senses: Vec<Sense>,
}

#[derive(Clone)]
pub enum State {
    Skipped(String),
    Holds(Claim),
    /// Under every reading, or with dots that fit no rule.
    Fails,
}

pub fn all(statements: &[Statement], directives: &Directives) -> Vec<Link> {
    let mut walk = Walk { statements, directives, glossary: Glossary::default() };
    let mut links = Vec::new();
    for (_, sentence) in &(0..statements.len()).chunk_by(|at| statements[*at].sentence) {
        // What a sentence defines holds for all of it: "... where a_0 = 1".
        let is_setting = |at: &usize| matches!(statements[*at].mood, Mood::Defining | Mood::Conditional);
        let (settings, others): (Vec<usize>, Vec<usize>) = sentence.partition(is_setting);
        links.extend(settings.into_iter().chain(others).flat_map(|at| walk.statement(at)));
    }
    links.sort_by_key(|link| (link.statement, link.sides.0));
    links
}

/// The chains that two expressions and the sign before a side may mean.
pub fn chains(statement: &Statement, side: usize, left: &Expr, right: &Expr) -> Vec<Chain> {
    let modulus = statement.formula.sides[side..].iter().take(50).find_map(|side| side.modulus.as_ref());
    let congruence = modulus.and_then(|text| statement.reader.read(text).ok()).map(|modulus| {
        let difference = if right.as_i64() == Some(0) { left.clone() } else { left - right };
        Chain::new(modulus.expr, Relation::Divides, difference)
    });
    let plain = |relation| Chain::new(left.clone(), relation, right.clone());
    match statement.formula.signs[side - 1].kind {
        SignKind::Is(Relation::Eq) => [plain(Relation::Eq)].into_iter().chain(congruence).collect(),
        SignKind::Is(relation) => vec![plain(relation)],
        SignKind::Congruent => congruence.into_iter().collect(),
        SignKind::Defines | SignKind::Member | SignKind::Queried | SignKind::Other => Vec::new(),
    }
}

impl Link {
    pub fn holds(&self) -> bool {
        matches!(self.state, State::Holds(_))
    }

    pub fn terms<'a>(&self, statement: &'a Statement) -> Option<(&'a Term, &'a Term)> {
        statement.terms[self.sides.0].as_ref().ok().zip(statement.terms[self.sides.1].as_ref().ok())
    }

    /// The first reading on which two terms, as the sides of this link, seem to make a true claim.
    pub fn true_reading(&self, statement: &Statement, left: &Term, right: &Term) -> Option<Claim> {
        let pairs = left.readings_with(right).into_iter();
        let chains = pairs.flat_map(|(left, right)| chains(statement, self.sides.1, left, right)).collect_vec();
        let claims = self.senses.iter().flat_map(|sense| chains.iter().map(|chain| sense.claim(chain))).unique();
        claims.filter(says_something).find_map(|claim| {
            if self.is_pinned(statement, &claim) {
                Some(domain::stated(&claim, &self.conditions)).filter(|stated| Probe::new(stated).seems_true())
            } else {
                domain::widest(&claim, &self.conditions)
            }
        })
    }

    /// Whether the sentence gives the whole domain, as "for all n ≥ 5" does for a formula in `n` alone.
    pub fn is_pinned(&self, statement: &Statement, claim: &Claim) -> bool {
        let cues = statement.cues.sentence;
        let is_asserted = cues.has(Cue::All) || statement.mood == Mood::Claimed;
        let is_all_said = !cues.has_any(&[Cue::Even, Cue::Odd, Cue::Special, Cue::Some, Cue::If]);
        let Ok(letter) = claim.letters().into_iter().exactly_one() else { return false };
        let stated =
            self.conditions.stated.iter().filter(|condition| condition.letters().contains(&letter)).collect_vec();
        let has_start = stated.len() == 1 && domain::lower_bound(stated[0], &letter).is_some();
        is_asserted && is_all_said && has_start && claim.integer_letters().contains(&letter)
    }
}

struct Walk<'a> {
    statements: &'a [Statement],
    directives: &'a Directives,
    glossary: Glossary,
}

impl Walk<'_> {
    fn statement(&mut self, at: usize) -> Vec<Link> {
        let statement = &self.statements[at];
        let (formula, last) = (&statement.formula, statement.formula.signs.len());
        if let (0, Mood::Defining, Some(name)) = (last, statement.mood, head(statement, 0)) {
            self.glossary.introduce(name, statement);
        }
        let says_something = formula
            .signs
            .iter()
            .any(|sign| !matches!(sign.kind, SignKind::Queried | SignKind::Other | SignKind::Member));
        if statement.bounds.is_some()
            || !says_something
            || formula.sides.iter().filter(|side| !side.text.is_empty()).count() < 2
        {
            return Vec::new();
        }
        let conditions = self.conditions(at);
        let blank =
            |sides, state| Link { statement: at, sides, state, conditions: conditions.clone(), senses: Vec::new() };
        if self.directives.ignores(formula) {
            return vec![blank((0, last), State::Skipped("a comment says to ignore it".into()))];
        }
        let mut links: Vec<Link> = Vec::new();
        for side in 1..=last {
            let mut link = blank((side - 1, side), State::Fails);
            link.state = self.link(&mut link).unwrap_or_else(State::Skipped);
            match self.bridge(links.last(), &link) {
                Some(bridge) => *links.last_mut().unwrap_or(&mut link) = bridge,
                None => links.push(link),
            }
        }
        // Neighbours that are skipped for one reason make one entry.
        links.dedup_by(|second, first| {
            let is_alike =
                matches!((&first.state, &second.state), (State::Skipped(one), State::Skipped(other)) if one == other);
            if is_alike {
                first.sides.1 = second.sides.1;
            }
            is_alike
        });
        links
    }

    /// In `a = b = c`, where nothing is known of `b`, the link from `a` to `c`.
    fn bridge(&self, first: Option<&Link>, second: &Link) -> Option<Link> {
        let statement = &self.statements[second.statement];
        let (from, to) = (first.filter(|first| !first.holds() && !second.holds())?.sides.0, second.sides.1);
        let is_opaque =
            statement.terms[to - 1].is_err() || second.senses.first().is_some_and(|sense| sense.doubt.is_some());
        let are_equal = statement.formula.signs[from..to].iter().all(|sign| sign.kind == SignKind::Is(Relation::Eq));
        let mut link = Link { sides: (from, to), ..second.clone() };
        let (left, right) =
            link.terms(statement).filter(|_| is_opaque && are_equal && head(statement, from).is_none())?;
        link.senses = self.glossary.senses(&[&left.expr, &right.expr], statement);
        link.state = State::Holds(link.true_reading(statement, left, right).filter(|_| is_small(left, right))?);
        Some(link)
    }

    fn link(&mut self, link: &mut Link) -> Result<State, String> {
        let statement = &self.statements[link.statement];
        let kind = statement.formula.signs[link.sides.0].kind;
        let is_equation = matches!(kind, SignKind::Is(Relation::Eq) | SignKind::Defines);
        let (left, right) = match (&statement.terms[link.sides.0], &statement.terms[link.sides.1]) {
            (Ok(left), Ok(right)) => (left, right),
            (Ok(other), Err(error)) | (Err(error), Ok(other))
                if error.kind.is_about_dots() && head(statement, link.sides.0).is_none() =>
            {
                link.senses = self.glossary.senses(&[&other.expr], statement);
                return Ok(State::Fails);
            }
            (Err(error), _) | (_, Err(error)) => {
                if let Some(name) =
                    head(statement, link.sides.0).filter(|_| is_equation && statement.mood == Mood::Defining)
                {
                    self.glossary.forget(name, statement);
                }
                return Err(format!("not readable: {error}"));
            }
        };
        let is_alone = statement.is_alone();
        match () {
            () if !is_small(left, right) => return Err(format!("it has more than {DOCUMENT_FORMULA_LETTERS} letters")),
            () if kind != SignKind::Defines && chains(statement, link.sides.1, &left.expr, &right.expr).is_empty() => {
                return Err(format!("no claim can state `{}`", statement.formula.signs[link.sides.0].text));
            }
            () if is_alone && is_numeral(&left.expr) && is_numeral(&right.expr) && kind != SignKind::Congruent => {
                return Err("it compares two plain numbers".into());
            }
            () => {}
        }
        link.senses = self.glossary.senses(&[&left.expr, &right.expr], statement);
        let definition = clause(&left.expr, &right.expr)
            .filter(|_| is_equation && (link.sides.0 == 0 || left.expr.as_letter().is_none()));
        match definition {
            Some(definition) if link.sides.0 == 0 || statement.mood == Mood::Defining => {
                self.definition(link, definition, left, right)
            }
            _ if statement.mood == Mood::Assumed && is_alone => Err("a hypothesis".into()),
            _ if statement.mood == Mood::Conditional && is_alone && !is_equation && kind != SignKind::Congruent => {
                Err("a condition".into())
            }
            _ => self.tried(link, left, right),
        }
    }

    fn tried(&self, link: &Link, left: &Term, right: &Term) -> Result<State, String> {
        let statement = &self.statements[link.statement];
        let reading = link.true_reading(statement, left, right).or_else(|| exclaimed(link, statement, left));
        let Some(claim) = reading else { return Ok(State::Fails) };
        let is_guess = link.senses.first().is_some_and(|sense| sense.doubt.is_some() && !sense.sequences.is_empty());
        let is_named = statement.cues.document.has_any(&[Cue::Fibonacci, Cue::Lucas, Cue::Catalan, Cue::Harmonic]);
        match claim.letters().iter().find(|letter| letter.starts_with(char::is_uppercase)) {
            Some(letter) if statement.cues.near.has(Cue::Algebra) => Err(format!("`{letter}` may not be a number")),
            _ if is_guess && !is_named && claim.definitions.is_empty() && is_famous_value(&claim) => {
                Err("a definition".into())
            }
            _ => Ok(State::Holds(claim)),
        }
    }
}

/// An inequality between unrelated things, such as `u_n ≤ ℓ`, is a condition, even if some domain makes it true.
fn says_something(claim: &Claim) -> bool {
    let Some((left, relation, right)) = claim.statement.as_link() else { return false };
    let is_known = |name: &Name| claim.definitions.iter().any(|clause| clause.name == *name);
    let (ours, theirs) = (left.letters(), right.letters());
    let is_lone = |side: &Expr, other: &Expr| side.as_letter().is_some_and(|letter| !other.mentions(letter));
    let are_related = (ours.is_empty() || theirs.is_empty() || !ours.is_disjoint(&theirs))
        && !is_lone(left, right)
        && !is_lone(right, left);
    // Of a sequence that may be any at all, neither the sign nor the zeros are known.
    let needs_more = |part: &Expr| match part.node() {
        Node::Div(_, inner) | Node::Pow(_, inner) => !sequences_in(inner).all(is_known),
        Node::Call(..) => !sequences_in(part).all(is_known),
        _ => false,
    };
    match relation {
        Relation::Eq => (are_related || !is_lone(left, right)) && !left.walk().chain(right.walk()).any(needs_more),
        Relation::Divides => true,
        Relation::Ne | Relation::Approx => claim.letters().is_empty(),
        _ => are_related && sequences_in(left).chain(sequences_in(right)).all(is_known),
    }
}

/// The name of the sequence or letter that a side consists of.
fn head(statement: &Statement, side: usize) -> Option<&Name> {
    match statement.terms[side].as_ref().ok()?.expr.node() {
        Node::Letter(name) | Node::Apply(name, _) => Some(name),
        _ => None,
    }
}

fn is_small(left: &Term, right: &Term) -> bool {
    (&left.expr.letters() | &right.expr.letters()).len() <= DOCUMENT_FORMULA_LETTERS
}

pub fn is_numeral(expr: &Expr) -> bool {
    match expr.node() {
        Node::Neg(inner) => is_numeral(inner),
        node => matches!(node, Node::Number(_)),
    }
}

/// As `F_1 = 1`, which is true of too many sequences to tell which is meant.
fn is_famous_value(claim: &Claim) -> bool {
    claim.letters().is_empty()
        && matches!(claim.statement.first.node(), Node::Call(..))
        && claim.statement.sides().any(is_numeral)
}

/// The link without a last `!`, which in running text may only end the sentence.
fn exclaimed(link: &Link, statement: &Statement, left: &Term) -> Option<Claim> {
    let text = statement.formula.sides[link.sides.1]
        .text
        .strip_suffix('!')
        .filter(|_| statement.formula.dialect != Dialect::Latex)?;
    link.true_reading(statement, left, &statement.reader.read(text).ok()?)
}
