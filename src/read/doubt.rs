//! Places where people read the same text in different ways.

use itertools::Itertools;

use super::Span;

/// A kind of notation that has two readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ambiguity {
    /// `1/2n`
    Denominator,
    /// `2^2n`
    Exponent,
    /// `Σ 2k - 1`
    SumBody,
    /// `sin x/2`, `sin (n+1)x`
    Argument,
    /// `sin 30`
    Degrees,
    /// `2\frac{1}{2}`
    MixedNumber,
    /// `1,024`
    Comma,
    /// `1.2 + 2.3 + ...`
    Point,
    /// `2e-1`
    Scientific,
    /// `0.33...`
    Recurring,
    /// `0.1(6)`
    Period,
    /// `n!!`
    DoubleFactorial,
    /// `[n/2]`
    SquareBrackets,
    /// `log 100`
    LogTen,
    /// `log 8`
    LogTwo,
    /// `a + b mod m`, `a = b mod m`
    Modulus,
    /// `C_n^2`
    Combinations,
    /// `n ∈ ℕ`
    Naturals,
    /// `0 ≤ a, b ≤ 1`
    SharedBounds,
    /// `1 + 1/2 + ... + 1/2^n`
    Dots,
    /// `1/1·2 + 1/2·3 + ...`
    Divisor,
    /// `d/dx x^2 + x`, `1 - x^2|_0^1`
    Operand,
    /// `(1,2)`
    Pair,
    /// Two entries, one above the other, in round brackets.
    Column,
    /// `arccot(-1)`
    Branch,
    /// `x = 1 and x = 2`, `(2 ± 4)/(-2) = -1 ± 2`
    Solutions,
    /// `x^(2/3) = 4 ⇔ x = 8`
    OddRoot,
    /// The `j` of `3 + 4j`.
    Unit,
    /// `rf(x, -1)`, `lcm(0, 0)`, `0 ∤ 5`, a sum up to `n/2`: values that the explicit form leaves undefined.
    Edge,
}

impl Ambiguity {
    /// What is in doubt, as a phrase.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Denominator | Self::Divisor => "where the denominator ends",
            Self::Exponent => "where the exponent ends",
            Self::SumBody => "how far the sum or product reaches",
            Self::Argument => "where the function's argument ends",
            Self::Degrees => "whether the angle is in degrees",
            Self::MixedNumber => "whether this is a mixed number or a product",
            Self::Comma => "whether the comma marks thousands or decimals",
            Self::Point => "whether the point marks decimals or a product",
            Self::Scientific => "whether e marks a power of ten",
            Self::Recurring => "whether the decimals recur or are cut short",
            Self::Period => "whether the digits in brackets recur or multiply",
            Self::DoubleFactorial => "whether !! is the double factorial",
            Self::SquareBrackets => "whether square brackets round down",
            Self::LogTen | Self::LogTwo => "the base of the logarithm",
            Self::Modulus => "what mod applies to",
            Self::Combinations => "whether C is a binomial coefficient or a Catalan number",
            Self::Naturals => "whether 0 is a natural number",
            Self::SharedBounds => "whether both bounds are for both letters",
            Self::Dots => "which terms the dots stand for",
            Self::Operand => "how far the derivative or the bar reaches",
            Self::Pair => "whether the comma marks decimals or parts a pair",
            Self::Column => "whether this is a vector or a binomial coefficient",
            Self::Branch => "the values of arccot below zero",
            Self::Solutions => "whether the values are listed in any order",
            Self::OddRoot => "whether a negative number has fractional powers",
            Self::Unit => "whether j is √−1",
            Self::Edge => "whether this has a value at zero, below zero or between integers",
        }
    }

    /// Whether to speak of it where it changes no verdict. Nobody who groups digits needs telling that others do not.
    pub fn is_worth_a_note(self) -> bool {
        !matches!(self, Self::Comma | Self::Edge | Self::Column | Self::Solutions | Self::Unit)
    }

    /// Whether books really write with the less usual reading, so that an equation that holds under it is meant so.
    pub fn is_a_convention(self) -> bool {
        !matches!(self, Self::MixedNumber | Self::DoubleFactorial | Self::Operand)
    }

    /// Whether an author settles it once for the whole text.
    fn is_a_habit(self) -> bool {
        use Ambiguity::{Combinations, Comma, Degrees, Divisor, Edge, LogTen, LogTwo, Naturals, Point};
        matches!(self, Comma | Point | LogTen | LogTwo | Naturals | Combinations | Degrees | Divisor | Edge)
            || matches!(self, Self::Pair | Self::Column | Self::Branch | Self::OddRoot)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Doubt {
    pub about: Ambiguity,
    pub span: Span,
}

/// Doubts of one kind that are kept. Later ones are only ever settled all together.
const KEPT_DOUBTS: usize = 4;

/// The length of text above which doubts are only settled kind by kind, so that reading stays linear.
const LONG_TEXT: usize = 5_000;

/// How one pass over the text settles its doubts, and which it has met.
#[derive(Default)]
pub(super) struct Choices {
    /// The doubts that go the less usual way, by kind and place. No place means every place.
    turned: Vec<(Ambiguity, Option<usize>)>,
    met: Vec<Doubt>,
}

impl Choices {
    /// Records a doubt, and says whether this pass takes the less usual reading of it.
    pub fn takes_other(&mut self, about: Ambiguity, span: Span) -> bool {
        let turned = self.turned.iter().any(|(kind, at)| *kind == about && at.is_none_or(|at| at == span.start));
        let room = if about.is_a_habit() { 1 } else { KEPT_DOUBTS };
        let doubt = Doubt { about, span };
        if self.met.iter().filter(|met| met.about == about).count() < room && !self.met.contains(&doubt) {
            self.met.push(doubt);
        }
        turned
    }

    /// The other ways to settle what this pass met: each kind as a whole, each doubt alone, and two kinds together.
    pub fn alternatives(&self, text_length: usize) -> Vec<(Doubt, Self)> {
        let turning = |doubt: &Doubt, turned| (doubt.clone(), Self { turned, met: Vec::new() });
        let kinds: Vec<&Doubt> = self.met.iter().unique_by(|doubt| doubt.about).collect();
        let mut ways: Vec<_> = kinds.iter().map(|doubt| turning(doubt, vec![(doubt.about, None)])).collect();
        if text_length <= LONG_TEXT {
            let has_fellow = |doubt: &&Doubt| self.met.iter().any(|met| met.about == doubt.about && met != *doubt);
            let alone = self.met.iter().filter(has_fellow);
            ways.extend(alone.map(|doubt| turning(doubt, vec![(doubt.about, Some(doubt.span.start))])));
            let pairs = kinds.iter().take(KEPT_DOUBTS).tuple_combinations();
            ways.extend(pairs.map(|(one, other)| turning(one, vec![(one.about, None), (other.about, None)])));
        }
        ways
    }
}
