//! Advice on how to repair a text that could not be read.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hint {
    #[error("the nearest known name is `{0}`")]
    Nearest(&'static str),
    #[error("define it first, as in `let {0}(x) = …;`, or write * between letters that multiply")]
    DefineFunction(String),
    #[error("add `for {0} real` if it names a number, or write * between letters that multiply")]
    DeclareLetter(String),
    #[error("give it first, as in `{0} = t^2; {0}' = 2t`")]
    DefineDifferentiated(String),
    #[error("{name} is not given in terms of {variable}")]
    Independent { name: String, variable: String },
    #[error("write {name}^{digits}, {name}_{digits} or {name}*{digits}")]
    PlaceDigits { name: String, digits: String },
    #[error("the general term could be {0} or {1}: write it, or write more terms")]
    EitherTerm(String, String),
    #[error("round only a number that stands last, after = or ≈, and write it to that many digits")]
    Rounding,
    #[error("a claim has a relation in it, such as = or <")]
    ClaimNeedsRelation,
    #[error("a decimal that is cut short can only stand last, after = or ≈")]
    CutDecimalLast,
    #[error("a power of -1 may mean the inverse function: write 1/f(x) for the reciprocal")]
    Reciprocal,
    #[error("braces may mean a set or a fractional part: use round brackets")]
    BracesOrSet,
    #[error("correct that term or the general term")]
    CorrectTerm,
    #[error("define a free name as c, a(0), a(n), a(n+1) or f(n, m)")]
    Heads,
    #[error("end the integral with its differential, such as dx")]
    Differential,
    #[error("every row must have as many entries")]
    EqualRows,
    #[error("give an integral both bounds, or neither")]
    BothBounds,
    #[error("give both bounds, or name the letter, as in |_{{x=2}}")]
    BoundsOrPoint,
    #[error("give it first, or write ∂ if it is constant")]
    DefineOrPartial,
    #[error("give one claim at a time, and put `for` before its conditions")]
    OneClaim,
    #[error("give the bounds for the letter of the differential")]
    BoundsOfVariable,
    #[error("i is wanted for √−1 here: give the other i another name")]
    RenameI,
    #[error("name each counted letter once")]
    CountOnce,
    #[error("name it in the bound, as in [F]_{{x=0}}^1")]
    VariableInBound,
    #[error("name it, as in d/du")]
    VariableInQuotient,
    #[error("name it, as in ∂f/∂x")]
    VariableInPartial,
    #[error("put braces round each part of the fraction")]
    BraceFraction,
    #[error("put brackets round each `n choose k`, or write C(n, k)")]
    BracketChoose,
    #[error("put brackets round the base or the exponent")]
    BracketPower,
    #[error("put brackets round the fraction and what it is taken of")]
    BracketShare,
    #[error("put brackets round the subscript, as in u_(n+1)")]
    BracketSubscript,
    #[error("put brackets round what is differentiated, or write ^T for a transpose")]
    BracketPrimed,
    #[error("write φ(n)^2 or φ(φ(n)), and a product with *")]
    RaisedTotient,
    #[error("write a difference out, and a product with *")]
    DifferenceOrProduct,
    #[error("write a whole numeral in base 16 as 0x2F or 10_{{16}}, and a product with *")]
    NumeralOrProduct,
    #[error("put brackets round what is integrated")]
    BracketIntegrand,
    #[error("put square brackets round what is evaluated")]
    BracketEvaluated,
    #[error("use round brackets")]
    RoundBrackets,
    #[error("write (n!)! for a factorial of a factorial")]
    RepeatedFactorial,
    #[error("write a division with a remainder as 17 = 5 × 3 + 2")]
    Remainder,
    #[error("write conj(…) for a conjugate")]
    Conjugate,
    #[error("write d/dx before the function")]
    Operator,
    #[error("write each solution out")]
    EachSolution,
    #[error("write f(x)^2 for a power, f(f(x)) for a repeat, or f''(x) for a derivative")]
    PowerOfFunction,
    #[error("write it as sum(k^2, k = 1..n)")]
    Range,
    #[error("write mod(a, b) for a remainder")]
    Mod,
    #[error("write the general factor, as in 1*3*...*(2n-1) or prod(2k - 1, k = 1..n)")]
    GeneralFactor,
    #[error("write the general term, as in 1 + 4 + ... + n^2 or sum(k^2, k = 1..n)")]
    GeneralTerm,
    #[error("write the same order above and below, as in d^2y/dx^2")]
    SameOrder,
    #[error("write · for a dot product and × for a cross product")]
    VectorProducts,
    #[error("write \\vec i and \\vec j for unit vectors, or add `for j real`")]
    UnitVectors,
    #[error("write gcd(…) or lcm(…), a space after the comma of a pair, or a decimal with no brackets")]
    LonePair,
    #[error("x is a letter elsewhere: write * for a product, or ^ for a power")]
    TimesOrLetter,
}
