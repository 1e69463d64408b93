//! Certificates: plain data that untrusted search hands to the kernel.
//!
//! The kernel keeps a stack of goals. Each rule in turn takes the top goal and leaves the goals that it rests on.

use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name, Point};

/// Why a claim is true.
#[derive(Clone, Debug, PartialEq)]
pub enum Certificate {
    /// The claim has no letters, and evaluating it shows that it holds.
    Evaluation,
    /// Rules for the goals of termination, then of definedness, then of each link.
    Rules(Vec<Rule>),
}

/// Why a claim is false at a point of its domain.
#[derive(Clone, Debug, PartialEq)]
pub struct Disproof {
    pub at: Point,
    /// The link that fails, from 0.
    pub link: usize,
    pub failure: Failure,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// Evaluation shows that the link fails or that a side is undefined.
    Evaluation,
    /// Rules for the goals of termination, then for the opposite of the link.
    Opposite(Vec<Rule>),
    /// An infinite sum in the link diverges: from some index on, its terms stay too large.
    Divergence { series: Expr, from: Rational, test: Divergence, size: Rational, rules: Vec<Rule> },
    /// In a statement of antiderivatives: rules for termination, for both derivatives being defined, and for their differing.
    Slopes(Vec<Rule>),
    /// One side is a derivative, an integral or a limit with this tendency, which the other side denies.
    Tends(Tendency, Vec<Rule>),
}

/// What a derivative, an integral or a limit comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tendency {
    Finite,
    Infinity,
    MinusInfinity,
    /// The limits from the two sides differ, or parts of an integral diverge in both directions.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Divergence {
    /// `term² ≥ size²`.
    TermTest,
    /// `k·term/size ≥ 1`.
    HarmonicComparison,
}

/// What is said of a real number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Is {
    Zero,
    NonZero,
    NonNegative,
    Positive,
    Integer,
}

/// Says that `left − right` is zero, positive, and so on. Every function in it is total.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub left: Expr,
    pub right: Expr,
    pub is: Is,
}

/// One step, from a goal to the goals that it rests on. The goal that carries on comes last.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// The goal is a known fact, an integer-valued polynomial, or a number that can be evaluated.
    Evident,
    /// Derives a statement and adds it to the facts.
    Have(Source),
    /// Derives an equation whose left side is one term, and replaces that term in the goal.
    Rewrite(Source),
    /// As `Rewrite`, in the facts too.
    RewriteEverywhere(Source),
    /// Drops the facts from this place on.
    Forget(usize),
    /// Subtracts multiples of facts from the goal.
    Subtract(Vec<Multiple>),
    /// Multiplies the goal by a power of this denominator, which then cancels.
    Clear(Expr),
    /// Multiplies the goal by a factor.
    Scale(Expr),
    /// The goal is the product of these two.
    Factor(Expr, Expr),
    /// Proves more than is asked, such as `> 0` for `≠ 0`.
    Strengthen(Is),
    /// Assumes the opposite of the goal, and aims at `0 > 0`.
    Contradict,
    /// Proves the goal where the statement holds, and then where it does not.
    Cases(Statement),
    /// Proves the goal for each remainder `r`, with `value = modulus·quotient + r` for a new integer letter.
    Residues { value: Expr, modulus: u32, quotient: Name },
    /// Strong induction on an integer letter. Of the facts about it or the `general` letters, only `keeping` stay.
    Induction { letter: Name, start: Expr, general: Vec<Name>, keeping: Vec<usize> },
    /// In a statement of antiderivatives, assumes an expression not to be 0. Where it is, this derivative must not be.
    Isolated { zeros_of: Expr, order: u32 },
}

/// A fact, by its place among the facts, times a factor.
#[derive(Clone, Debug, PartialEq)]
pub struct Multiple {
    pub fact: usize,
    pub factor: Expr,
    /// Whether fact and factor are both positive, so that a strict goal becomes a weak one.
    pub strict: bool,
}

/// A way to derive a statement, from premises that become goals.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The statement itself is the premise.
    Proved(Statement),
    Law(Law, Vec<Expr>),
    /// An expression with no letters equals its exact value.
    Value(Expr),
    /// Equal values for a letter give equal values of an expression.
    Congruence {
        template: Expr,
        letter: Name,
        left: Expr,
        right: Expr,
    },
    /// A lemma, proved apart from all facts, at given values of its letters.
    Lemma {
        integers: Vec<Name>,
        hypotheses: Vec<Statement>,
        conclusion: Statement,
        values: Vec<(Name, Expr)>,
    },
    /// The hypothesis of the innermost induction, at earlier values.
    Hypothesis(Vec<(Name, Expr)>),
    /// Compares a combination of sums with a telescoping sum, term by term.
    Termwise(Termwise),
    /// A finite sum or product inherits a sign, or being an integer, from its terms.
    EachTerm {
        fold: Expr,
        index: Name,
        is: Is,
    },
    /// A count is a nested sum of 0s and 1s over a box that holds all its points.
    Slices {
        count: Expr,
        bounds: Vec<Slice>,
    },
    /// An infinite sum or product has a value.
    Limit(Convergence),
    /// A derivative, an integral or a limit has a value.
    Analysis(Box<Analysis>),
    /// Evaluation by intervals shows a statement about one letter on a whole range.
    Enclosure {
        letter: Name,
        low: Rational,
        high: Rational,
        statement: Statement,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub of: Expr,
    /// A new letter, which stands for the variable in the formulas of the argument.
    pub letter: Name,
    pub by: Argument,
    /// Premises that give the signs of coefficients in expansions, each scaled to coprime integers.
    pub signs: Vec<Statement>,
    /// The terms that each expansion keeps.
    pub terms: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// The rules of differentiation.
    Differentiation,
    /// The definition of the derivative. The list is as for `Expansion`.
    DifferenceQuotient(Vec<(Expr, Expr)>),
    /// A formula for the derivative of each order `index` from `from` on.
    Pattern { index: Name, from: u32, formula: Expr },
    /// An asymptotic expansion. For each side, above first, the list may give an equal function and how far it is so.
    Expansion(Vec<(Expr, Expr)>),
    /// The integrand is continuous from bound to bound, which gives no value but the integral itself.
    Continuity,
    /// One antiderivative from bound to bound.
    Antiderivative(Expr),
    /// From the lesser bound on, an antiderivative on each open interval and the end of that interval.
    Pieces { is_reversed: bool, pieces: Vec<(Expr, Expr)> },
}

/// If `Σ coefficient·body − (G(k+1) − G(k))` is zero (or not negative) for each `k`, so is its sum over the range.
#[derive(Clone, Debug, PartialEq)]
pub struct Termwise {
    pub index: Name,
    pub low: Expr,
    pub high: Expr,
    /// Coefficients and bodies. The first sum is the left side of the conclusion.
    pub parts: Vec<(Expr, Expr)>,
    pub antidifference: Expr,
    pub is: Is,
}

/// A new letter for one counted letter, with bounds that may use the letters before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    pub index: Name,
    pub low: Expr,
    pub high: Expr,
}

/// From `from` on, the partial sum or product up to `index` is `value` plus tails that tend to 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Convergence {
    pub series: Expr,
    pub index: Name,
    pub from: Expr,
    pub value: Expr,
    pub tails: Vec<Tail>,
}

/// A factor that stays between `−bound` and `bound`, times a sequence that tends to 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Tail {
    pub factor: Expr,
    pub bound: Expr,
    pub null: Null,
}

/// Sequences in `n` that tend to 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Null {
    /// `nᵈxⁿ`, for `|x| < 1`.
    Geometric { ratio: Expr, degree: u32 },
    /// `nᵈxⁿ/n!`.
    OverFactorial { ratio: Expr, degree: u32 },
    /// `1/nᵖ`, for `p > 0`.
    Reciprocal { power: Expr },
    /// A classical series summed up to `stride·n`, less its value.
    Remainder { series: Classical, at: Expr, stride: u32 },
    /// The sequence under a limit at infinity that exists and is 0.
    Vanishing { limit: Expr },
}

/// The series whose values are taken from analysis, not proved here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Classical {
    Exponential,
    Logarithm,
    Arctangent,
    Sine,
    Cosine,
    Zeta2,
    Zeta4,
    Zeta6,
    AlternatingZeta2,
    /// With its exponent.
    Binomial(Expr),
    CentralBinomial,
    Arcsine,
    ArcsineOverRoot,
    ArcsineSquared,
}

/// The laws of the built-in functions. Their arguments, premises and conclusions are in `laws.rs` and `divisors.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    Square,
    Antisymmetry,
    Strict,
    PowerOfSum,
    PowerOfWholeSum,
    PowerOfNaturalSum,
    PowerOfWholeProduct,
    PowerOfProduct,
    PowerOfWholePower,
    PowerOfPower,
    PowerOfZero,
    PowerPositive,
    PowerNonNegative,
    PowerNonZero,
    PowerInteger,
    PowerMonotone,
    PowerIncreasing,
    OddPowerIncreasing,
    Root,
    RootIs,
    FactorialDown,
    FactorialUp,
    FactorialPole,
    FactorialAtLeastOne,
    FactorialInteger,
    GammaPositive,
    GammaHalf,
    GammaReflection,
    BinomialFactorials,
    BinomialBelowZero,
    BinomialBothDown,
    BinomialLowerDown,
    BinomialInteger,
    FibStep,
    FibPositive,
    FloorBelow,
    FloorAbove,
    FloorIs,
    Divides,
    Abs,
    GcdStep,
    GcdZero,
    GcdAtLeastOne,
    GcdNonNegative,
    GcdSigns,
    GcdScale,
    GcdAbsorbs,
    GcdDivides,
    LnProduct,
    LnPower,
    LnE,
    ExpLn,
    ExpTangent,
    LnTangent,
    ExpIncreasing,
    LnIncreasing,
    SinSum,
    CosSum,
    Pythagoras,
    SinWholeTurns,
    CosWholeTurns,
    SinZero,
    SinTwelfth,
    CosTwelfth,
    ArctanSum,
    ArctanOne,
    SinOfTwelfths,
    CosOfTwelfths,
    SinPositive,
    SinNonNegative,
    CosPositive,
    CosNonNegative,
    AngleZero,
    SinArcsin,
    CosArcsin,
    SinArctan,
    CosArctan,
    ArcsinIs,
    ArctanIs,
    ArcsinAtMost,
    ArctanBelow,
    ArcsinSign,
    ArctanSign,
    RootAsPower,
    OddRoot,
    Unfold,
    Empty,
    FirstTerm,
    LastTerm,
    Split,
    Shift,
    Reverse,
    Blocks,
    FactorNonZero,
    Counted,
    NotCounted,
    DivisorPairs,
    GcdClasses,
    Multiples,
    PrimePower,
    TotientPositive,
    TotientEven,
    TotientOfProduct,
    TotientOfPrimePower,
    Euler,
}
