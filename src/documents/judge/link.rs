//! A link of a chain, and what became of it.

use std::rc::Rc;

use super::correction::Mended;
use super::domain::{self, Conditions};
use super::glossary::{Glossary, Head, applied_names};
use crate::documents::context::{Line, differential};
use crate::prose::cues::Cue;
use crate::sample::{Estimator, Truth, Values};
use crate::trusted::expr::{Chain, Claim, Condition, Domain, Expr, Formula, Function, Kind, Name, Node, Relation};
use crate::trusted::limits::DOCUMENT_FORMULA_LETTERS;
use crate::working::{Fit, Quantifier, Trial};

pub struct Link {
    pub line: usize,
    pub sides: (usize, usize),
    /// As it was read, if it could be.
    pub written: Option<Chain>,
    pub conditions: Conditions,
    pub state: State,
    /// What it may have been meant to follow from, and does not.
    pub grounds: Vec<Ground>,
}

pub enum State {
    Skipped(Skip),
    /// It seems to follow from some earlier links. That is a claim to prove, unless there is a reason to pass it over.
    Follows {
        claim: Result<Claim<Formula>, Skip>,
        from: Vec<usize>,
    },
    /// It follows from nothing, and so either sets something up or is a misprint.
    Open,
    /// One term of a series with dots is wrong.
    Misfit {
        claim: Claim<Formula>,
        mended: Box<Mended>,
    },
}

/// Some of what is known, and points at which it holds.
#[derive(Clone)]
pub struct Ground {
    pub glossary: Glossary,
    /// Earlier links, with what they mean.
    pub premises: Vec<(usize, Chain)>,
    pub points: Rc<[Values]>,
}

/// Why a link is neither proved nor refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Skip {
    /// What the file holds there could not be read at all.
    Fault(String),
    Ignored,
    Unreadable(String),
    OtherSign(String),
    TooManyLetters,
    Hypothesis,
    Definition,
    Condition,
    Equation,
    Repeated,
    NotNumbers,
    UnlikeUnits,
    Rounded,
    /// It holds for some of the values that the lines above allow.
    OneCase,
    /// It holds at the points tried, but no domain was found on which to claim it.
    NoDomain,
    Doubted(&'static str),
    AfterMisprint,
}

impl Skip {
    /// A short name, by which reasons can be counted.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Ignored => "a comment says to ignore it",
            Self::Fault(_) | Self::Unreadable(_) => "not readable",
            Self::OtherSign(_) => "a sign that no claim can state",
            Self::TooManyLetters => "too many letters",
            Self::Hypothesis => "a hypothesis",
            Self::Definition => "a definition",
            Self::Condition => "a condition",
            Self::Equation => "an equation or inequality that follows from nothing nearby",
            Self::Repeated => "it repeats an earlier line",
            Self::NotNumbers => "its letters may not be numbers",
            Self::UnlikeUnits => "its sides are quantities of different kinds",
            Self::Rounded => "it holds to within rounding",
            Self::OneCase => "it holds in one case of the lines above",
            Self::NoDomain => "it may hold under a condition that was not found",
            Self::Doubted(doubt) => doubt,
            Self::AfterMisprint => "it rests on a misprint that is reported",
        }
    }
}

impl std::fmt::Display for Skip {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Fault(cause) => out.write_str(cause),
            Self::Unreadable(cause) => write!(out, "{}: {cause}", self.kind()),
            Self::OtherSign(sign) => write!(out, "no claim can state `{sign}`"),
            Self::TooManyLetters => write!(out, "it has more than {DOCUMENT_FORMULA_LETTERS} letters"),
            _ => out.write_str(self.kind()),
        }
    }
}

impl Link {
    pub fn follows(&self) -> bool {
        matches!(self.state, State::Follows { .. })
    }

    pub fn is_repeated(&self) -> bool {
        matches!(self.state, State::Follows { claim: Err(Skip::Repeated), .. })
    }

    /// Whether the text gives the whole domain of each letter.
    pub fn has_stated_domain(&self, line: &Line, claim: &Claim<Formula>) -> bool {
        let has_its_parity = !line.cues.sentence.has_any(&[Cue::Even, Cue::Odd])
            || self.conditions.stated.iter().any(|it| matches!(it, Condition::Is(_, Kind::Even | Kind::Odd)));
        let is_all_said = !line.cues.sentence.has_any(&[Cue::Special, Cue::Solve, Cue::Or])
            && !line.mood.is_setting()
            && has_its_parity;
        let is_bounded = || matches!(domain::unstated(&self.conditions.stated(claim)), (integers, reals) if integers.is_empty() && reals.is_empty());
        is_all_said && !self.conditions.stated.is_empty() && !domain::is_closed(claim) && is_bounded()
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open)
    }

    pub fn rests_on(&self) -> &[usize] {
        if let State::Follows { from, .. } = &self.state { from } else { &[] }
    }
}

impl Ground {
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.premises.iter().map(|(link, _)| *link).chain(self.glossary.sources())
    }

    /// An inequality follows from another if it has the same boundary and the same direction.
    pub fn fit(&self, link: &Chain) -> Fit {
        let [(_, premise)] = &self.premises[..] else { return self.try_with(|trial| trial.fit(link)) };
        let fit = self.try_with(|trial| trial.fit(&boundary(link)));
        let Some(claim) =
            (fit <= Fit::Rounded && boundary(link) != *link).then(|| meant(link, &self.glossary)).flatten()
        else {
            return fit;
        };
        let agrees = |at: Values| {
            let truths =
                [Estimator::default().chain(premise, &at), Estimator::default().formula(&claim.statement, &at)];
            !(truths.contains(&Truth::Holds) && truths.contains(&Truth::Fails))
        };
        if [0, 2].map(Values::new).into_iter().all(agrees) { fit } else { Fit::Fails }
    }

    /// The letters that it gives numbers to, each with the link that does so.
    pub fn numbers(&self) -> impl Iterator<Item = (&Name, usize)> {
        self.glossary.meanings.iter().filter_map(|meaning| match (&meaning.head, &meaning.body) {
            (Head::Term(term), Some(body)) if body.is_closed() && !matches!(body.node(), Node::Matrix(_)) => {
                term.as_letter().zip(meaning.source)
            }
            _ => None,
        })
    }

    /// Whether it gives a number to a letter that is plainly a variable of the link.
    pub fn fixes_a_variable(&self, link: &Chain) -> bool {
        let is_calculus = self.glossary.variable.is_some()
            || link.sides().flat_map(Expr::letters).any(|it| differential(&it).is_some());
        self.numbers().any(|(letter, _)| is_calculus || link.sides().all(|side| side.mentions(letter)))
    }

    pub fn try_with<T>(&self, act: impl FnOnce(&Trial) -> T) -> T {
        let estimator = Estimator::new(&self.glossary.recurrences);
        let quantifier = if self.premises.is_empty() { Quantifier::Every } else { Quantifier::Some };
        act(&Trial { estimator, points: &self.points, quantifier, meaning: &|side: &Expr| self.glossary.meaning(side) })
    }
}

/// Whether it ends in `+ C`.
pub fn has_constant(side: &Expr) -> bool {
    matches!(side.terms(), [_, .., last] if last.as_letter().is_some_and(|it| &**it == "C"))
}

/// The link as an equation.
pub fn boundary(link: &Chain) -> Chain {
    let relation = |relation| if relation == Relation::Approx { relation } else { Relation::Eq };
    Chain {
        first: link.first.clone(),
        rest: link.rest.iter().map(|(own, side)| (relation(*own), side.clone())).collect(),
    }
}

/// Whether some letter of the claim may be a matrix, a vector or a member of a group.
pub fn has_other_objects(line: &Line, claim: &Claim<Formula>) -> bool {
    let letters = claim.letters();
    let is_analytic = claim
        .statement
        .sides()
        .flat_map(Expr::walk)
        .any(|it| matches!(it.node(), Node::E | Node::Pi | Node::Div(..) | Node::Call(..)));
    let has_identity = letters.contains("I") && line.cues.document.has(Cue::Matrix);
    // `x^{(2)}` is an iterate.
    let is_marked = line.formula.sides.iter().any(|side| side.text.contains("x^{("));
    let is_about_a_matrix = |part: &Expr| match part.node() {
        Node::Call(Function::Binomial, _) => line.cues.sentence.has(Cue::Matrix),
        Node::Call(function, arguments) if function.domain(0) == Domain::Matrix => arguments
            .iter()
            .flat_map(Expr::factors)
            .any(|it| it.as_letter().is_some_and(|it| it.starts_with(char::is_uppercase))),
        _ => false,
    };
    let is_used = |vector: &Name| letters.iter().any(|it| it.split(['_', '(', '′']).next() == Some(vector));
    line.terms.iter().flatten().flat_map(|term| &term.vectors).any(is_used)
        || has_identity
        || claim.statement.sides().flat_map(Expr::walk).any(is_about_a_matrix)
        || (is_marked && !domain::is_closed(claim))
        || (line.cues.topic.has(Cue::Matrix)
            && letters.iter().any(|it| it.starts_with(char::is_uppercase) && !it.starts_with("C_")))
        || (line.cues.topic.has(Cue::Structure)
            && !is_analytic
            && letters.iter().any(|it| !matches!(&**it, "x" | "n" | "m" | "k" | "i")))
}

/// The link as a claim with its names written out, and with no domain yet.
pub fn meant(written: &Chain, glossary: &Glossary) -> Option<Claim<Formula>> {
    let (left, relation, right) = written.as_link()?;
    let chain = Chain::new(glossary.meaning(left)?, relation, glossary.meaning(right)?);
    Some(Claim { definitions: glossary.recurrences.clone(), ..Claim::new(chain.into()) })
}

/// Whether a sum or an integral in it runs over a function of which nothing is known.
pub fn has_unknown_function(claim: &Claim<Formula>) -> bool {
    claim
        .statement
        .sides()
        .flat_map(applied_names)
        .any(|name| claim.definitions.iter().all(|clause| clause.name != *name))
}

/// The lines of a section, and the links that have been settled so far.
pub struct Section<'a> {
    pub lines: &'a [Line],
    pub links: Vec<Link>,
}

impl<'a> Section<'a> {
    pub fn line_of(&self, link: usize) -> &'a Line {
        &self.lines[self.links[link].line]
    }
}
