//! What checking a claim, or looking for a closed form, can end in.

use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula};
use crate::trusted::kernel::{Refutation, Theorem, Value, Values};
use crate::trusted::limits::Limit;

/// The answer to one claim.
#[derive(Clone, Debug)]
pub struct Outcome<S = Chain, R = Refuted> {
    /// The claim with its whole domain written out.
    pub reading: Claim<S>,
    pub verdict: Verdict<S, R>,
}

#[derive(Clone, Debug)]
pub enum Verdict<S = Chain, R = Refuted> {
    Proved(Box<Proved<S>>),
    Refuted(Box<R>),
    Unknown(Unknown),
    /// The claim means nothing, as with `let f(n) = f(n+1)`, or passes a stated limit.
    Invalid(String),
}

#[derive(Clone, Debug)]
pub struct Proved<S = Chain> {
    /// The reading, under the provisos as further conditions.
    pub theorem: Theorem<S>,
    pub provisos: Vec<Proviso>,
    /// The main idea of the proof, as a phrase: "telescoping".
    pub method: &'static str,
    /// A point just outside a default domain at which the claim is proved too: `n = 0`.
    pub also: Option<Chain>,
}

/// A condition on real letters without which a side is undefined.
#[derive(Clone, Debug)]
pub struct Proviso {
    pub condition: Condition,
    /// Each excluded case, such as `r = 1`, in which the left side has a proved value, and that value.
    pub excluded: Vec<(Chain, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Refuted {
    pub refutation: Refutation,
    /// The two sides of the failing link at the counterexample.
    pub left: Side,
    pub right: Side,
    pub correction: Option<Correction>,
}

/// A point at which the kernel has shown a formula to be false.
#[derive(Clone, Debug)]
pub struct Falsified {
    pub at: Values,
    /// The formula or, in a conjunction such as `a ⇒ b ⇒ c`, the part that fails.
    pub step: Formula,
    pub direction: Direction,
    /// The chain that fails, with its sides there, if the formula is that chain or a conjunction with it.
    pub part: Option<(Chain, Refuted)>,
    pub correction: Option<Correction<Formula>>,
}

/// Which way an implication or an equivalence fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The left side holds and the right side does not: a solution is lost.
    Forward,
    /// The right side holds and the left side does not: a solution is extraneous.
    Backward,
    /// The formula is neither of those.
    Whole,
}

/// The whole set of solutions of an equation, an inequality or a system.
#[derive(Clone, Debug)]
pub struct Solved {
    pub solutions: Formula,
    /// The question is equivalent to the solutions, under its own conditions and the provisos.
    pub theorem: Theorem<Formula>,
    /// What is taken to hold of the parameters, such as `a ≠ 0` in `ax = b`.
    pub provided: Vec<Condition>,
}

impl Falsified {
    pub(super) fn in_chain(chain: &Chain, refuted: Refuted) -> Self {
        let at = refuted.refutation.at().iter().map(|(letter, value)| (letter.clone(), Expr::number(value))).collect();
        let correction =
            refuted.correction.clone().map(|it| Correction { theorem: it.theorem.into(), change: it.change });
        Self {
            at,
            step: chain.clone().into(),
            direction: Direction::Whole,
            part: Some((chain.clone(), refuted)),
            correction,
        }
    }
}

impl From<Outcome> for Outcome<Formula, Falsified> {
    fn from(Outcome { reading, verdict }: Outcome) -> Self {
        let verdict = match verdict {
            Verdict::Proved(proved) => {
                let Proved { theorem, provisos, method, also } = *proved;
                Verdict::Proved(Box::new(Proved { theorem: theorem.into(), provisos, method, also }))
            }
            Verdict::Refuted(refuted) => Verdict::Refuted(Box::new(Falsified::in_chain(&reading.statement, *refuted))),
            Verdict::Unknown(unknown) => Verdict::Unknown(unknown),
            Verdict::Invalid(reason) => Verdict::Invalid(reason),
        };
        Self { reading: reading.into(), verdict }
    }
}

/// What one side comes to at a counterexample.
#[derive(Clone, Debug)]
pub enum Side {
    Value(Value),
    /// A complex number or a matrix.
    Closed(Expr),
    /// With the cause as a phrase: "division by zero at k = 1", "the series diverges".
    Undefined(String),
    /// The failure was shown without the value, which is too large to hold.
    TooLarge,
}

/// A proved claim close to a false one.
#[derive(Clone, Debug)]
pub struct Correction<S = Chain> {
    pub theorem: Theorem<S>,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// A side has a new formula.
    Formula,
    /// The relation is another one, such as `≥` for `>`.
    Relation,
    /// The statement stands under this condition, which is new or replaces a weaker one.
    Condition(Condition),
}

#[derive(Clone, Debug)]
pub struct Unknown {
    /// What the search lacked or which limit it met, as a phrase.
    pub reason: String,
    /// The number of points at which the claim was tested and held.
    pub tested: usize,
    /// The limit that ended the search, if one did.
    pub limit: Option<Limit>,
}

/// One proved closed form: `expression = formula` under conditions.
#[derive(Clone, Debug)]
pub struct Found {
    /// A formula for the whole domain. It uses `min`, `max` or `floor` where there are cases.
    pub whole: Proved,
    /// Where there are cases, a plain formula for each.
    pub cases: Vec<Theorem>,
}

/// `Σ coefficients[i]·F(n+i, k) = G(k+1) − G(k)`, for the term `F` of a sum. Found, not proved.
#[derive(Clone, Debug)]
pub struct Telescoper {
    pub coefficients: Vec<Expr>,
    pub antidifference: Expr,
}
