//! English.

use super::Say::{self, *};

pub fn template(say: Say) -> &'static str {
    match say {
        // Joining
        Nothing => "",
        Itself => "{0}",
        Comma => "{0}, {1}",
        CommaSo => ", so ",
        Space => "{0} {1}",
        And => "{0} and {1}",
        Where => "{0}, where {1}",
        With => "{0} with {1}",
        Since => "since {0}",
        Left => "LHS",
        Right => "RHS",
        OtherReading => "Note: the claim is read as {0}. Some would read it as {1}.",

        // The statement
        Prove => "*Prove* that {0}.",
        Given => "Let {0}.",
        Fibonacci => "The Fibonacci numbers are given by {0}.",
        Lucas => "The Lucas numbers are given by {0}.",
        Harmonic => "The harmonic numbers are {0}.",
        Catalan => "The Catalan numbers are given by {0}.",
        Divides => "{0} divides {1}",
        For => "for {0}",
        EveryInteger => "all integers {0}",
        EveryEven => "all even integers {0}",
        EveryOdd => "all odd integers {0}",
        AllIntegers => "all integers {0}",
        EveryReal => "all real {0}",
        AllReals => "all real {0}",
        Even => "{0} even",
        Odd => "{0} odd",
        ExcludedCase => "If {0}, the formula has no value, and the left side is {1}.",
        PartOfChain => "*Part* {0}. We show that {1}.",
        Lemma => "*Lemma.* We first show that {0}.",
        LemmaDone => "This proves the lemma.",
        SmallCase => "For {0}:",
        FromNowOn => "From now on, {0}.",
        EnoughToShow => "It is enough to show that {0}.",

        // Conclusions
        Hence => "Hence {0}.",
        Together => "Putting the parts together, {0}.",
        InParticular => "In particular, {0}.",
        EveryCase => "The statement holds in every case. Hence {0}.",
        ByInduction => {
            "*Conclusion.* The statement is true for {0}, and if it is true for {1} then it is true for {2}. So, by mathematical induction, it is true {4}."
        }
        BySameRecurrence => "The two sides start alike and obey the same recurrence. So, by induction, {0}.",
        BySameRecurrenceSince => {
            "The two sides start alike and obey the same recurrence, which fixes each next value because {0} is not zero. So, by induction, {1}."
        }
        NoWorking => {
            "The statement is true, and its proof has been checked, but none of the classroom methods can set that proof out."
        }
        OutOfTime => {
            "The statement is true, and its proof has been checked, but time ran out before a solution was written."
        }
        Undecided => "It has been neither proved nor refuted that {0}.",

        // Induction
        BaseCase => "*Base case*, {0}:",
        SoTrueFor => "so true for {0}",
        NoTerms => "there are no terms",
        Assume => "*Assume* that the statement is true for {0}, where {1}:",
        Aim => "We must show that it is then true for {0}:",
        InductiveStep => "*Inductive step.* For {0}:",
        ByAssumption => "by the assumption",
        ByAssumptionSince => "by the assumption, since {0}",
        IsIncreasing => "the function is increasing",
        ByLemmaFor => "by the lemma, {0} for some integer {1}",
        ForSomeInteger => "for some integer {0}",
        SinceInteger => "Since {0} is an integer, {1}.",
        SameAsSaying => "This is the same as saying that {0}.",
        FormulaAt => "the formula with {0}",
        BringOut => "bring out {0}",
        Remains => "It remains to show that {0}:",
        SoAndHence => "So {0}, and therefore {1}.",
        LastTerm => "split off the last term",
        LastFactor => "split off the last factor",
        EndTerms => "split off the terms that differ",
        TermByTerm => "compare term by term",
        NewBlock => "split off the new terms",
        EachTerm => "{0} terms, each with {1}",
        Throughout => "{0} in this range",
        NameTheTerms => "Write {0}, so that {1}. By the recurrence, {2}.",
        WeShow => "We show that {0}:",
        Therefore => "Therefore {0}.",
        SoTrueHere => "Since {0}, the statement is true for {1}.",

        // Algebra
        Rearrange => "rearrange",
        Simplify => "simplify",
        SimplifyBracket => "simplify the bracket",
        Expand => "expand",
        ExpandAndCollect => "expand and collect terms",
        ExpandWith => "expand, using {0}",
        MultiplyOut => "multiply out",
        Collect => "collect like terms",
        CollectCoefficients => "collect like terms",
        Factorise => "factorise",
        TakeOut => "take out {0}",
        Regroup => "regroup",
        RemoveBracket => "remove the bracket",
        AsProduct => "a power is a product",
        SplitTerms => "split up the terms",
        CommonDenominator => "common denominator",
        BracketFraction => "one fraction in each bracket",
        SplitFraction => "split the fraction",
        Cancel => "cancel",
        Conjugate => "multiply top and bottom by the conjugate",
        MultiplyBoth => "multiply top and bottom alike",
        FromAbove => "shown above",
        Put => "put {0}",
        Replace => "replace {0} by {1}",

        // Laws
        IndexLaw => "index laws",
        FactorialLaw => "definition of the factorial",
        Definition => "by definition",
        Recurrence => "by the recurrence",
        BinomialFormula => "formula for a binomial coefficient",
        InFactorials => "binomial coefficients in factorials",
        CatalanFormula => "formula for a Catalan number",
        Pascal => "Pascal's rule",
        WholePart => "take the whole part",
        AlwaysWhole => "{0} is always an integer",
        DivideOut => "divide term by term",
        Remainder => "take the remainder",
        InThisCase => "in this case",
        LogarithmLaw => "laws of logarithms",
        SquareFactor => "take out square factors",
        RootLaw => "root of a product",
        Tangent => "definition of the tangent",
        KnownAngle => "known values, whole turns apart",
        DoubleAngle => "double-angle formula",
        AdditionFormula => "addition formula",
        Pythagoras => "Pythagorean identity",
        ProductToSum => "product-to-sum formula",
        ArctanLaw => "addition formula for arctan",
        Euclid => "Euclid's rule",
        Binet => "Binet's formula",
        GoldenRatio => "Let {0} and {1}, so that {2}. Binet's formula says:",

        // Signs
        InPowersOf => "in powers of {0}",
        CompleteSquare => "complete the square",
        SquaresNotNegative => "a square is never negative",
        NoPartNegative => "no part is negative",
        ShownBelow => "shown below",
        CompareSquares => "Neither {0} nor {1} is negative, so we may compare their squares:",
        LargerBase => "Here {0}, because {1} and neither is negative.",
        ByCalculation => "By calculation, {0}.",
        TakeTheDifference => "Take the difference of the two sides:",
        SinceThen => "Since {0}, we have {1}.",
        NotAMultiple => "Now {0} is not a multiple of {1}, so it is not 0.",
        HasOneSign => "The factor {0} keeps one sign:",
        NumeratorNotZero => "The numerator is not 0, so {0}.",
        NoFactorZero => "No factor is 0, so {0}.",
        PairIntoSquares => "pair the terms into squares",
        PowerGrows => "Here {0}, because {1} and {2}.",
        TangentLine => "a tangent to a convex or concave curve",
        Bernoulli => "Bernoulli's inequality",
        DifferenceIs => "the difference is {0}",

        // Sums
        Let => "Let {0}.",
        LetAndSplit => "Let {0}. Split the general term into partial fractions:",
        LetAndDifference => "Let {0}. The general term is a difference:",
        PartialFractions => "partial fractions",
        ClearDenominators => "clear the denominators",
        InRows => "Write a row for each value of {0}:",
        RestCancel => "the rest cancel",
        AsQuotient => "Each factor is a quotient of consecutive values:",
        CallTheSum => "Call the sum {0}, and multiply it by the ratio {1}:",
        MultiplyBy => "multiply by {0}",
        SubtractCancel => "subtract: matching terms cancel",
        SubtractPowers => "subtract, power by power",
        DivideBy => "divide by {0}",
        DivideByNonZero => "divide by {0}, which is not zero",
        WriteTwice => "Call the sum {0}, and write it forwards and backwards:",
        Backwards => "in reverse order",
        AddInPairs => "add the two lines in pairs",
        EqualPairs => "there are {0} equal pairs",
        DegreeOfSum => "Let {0}. Its differences are a polynomial in {2}, so it is itself a polynomial, of degree {1}:",
        Differences => "differences of order {0}",
        TryPolynomial => "So {0}. Compare the first entry in each row of its table with ours:",
        WriteOut => "write out the terms",
        InSigma => "in sigma notation",
        SplitSum => "split the sum",
        SplitRange => "split the sum at {0}",
        IsConstant => "{0} is constant",
        PutBackwards => "put {0}, and sum backwards",
        DifferenceOfSums => "a difference of two sums from 1",
        ExchangeSums => "change the order of summation",
        StandardSums => "standard sums",
        GeometricSeries => "sum of a geometric series",
        HarmonicSum => "definition of the harmonic numbers",

        // Binomial sums
        UseBinomialTheorem => "We use the binomial theorem, {0}.",
        BinomialTheorem => "binomial theorem",
        BinomialLessFirst => "binomial theorem, less its first term",
        OddTermsCancel => "expand both: the odd terms cancel",
        AddFirstTerms => "start the sum at 0",
        StartAtZero => "shift each sum to start at 0",
        SplitAndShift => "split, shift the second sum, drop zero terms",
        Symmetry => "symmetry of binomial coefficients",
        CompareCoefficients => {
            "Compare the coefficients of {0} in {1}. On the left, {2} from the first bracket goes with {3} from the second, and gives {4}."
        }
        CoefficientOf => "coefficient of {0} in {1}",
        SameRecurrence => "We show that the two sides obey the same recurrence (the method of Wilf and Zeilberger).",
        NameTheSum => "Let {0}, and define:",
        TheCertificate => "the certificate",
        ThenFor => "Then, for {0}:",
        ThenForInside => {
            "Then the following holds for {0} with {1}, and extends to the other values if the reciprocal of a negative integer's factorial is taken as 0:"
        }
        CheckByRatios => "To check this, cancel factorials to write each term as a multiple of {0}:",
        WhatIsLeft => "The multiples of {0} on the two sides agree:",
        CheckByFactorials => {
            "To check this, write the binomial coefficients in factorials and take out the common factor."
        }
        SumOver => "Add these equations over {0}. The right sides telescope, and with the end terms this leaves:",
        SumByParts => {
            "Multiply these equations by {0}, and add them over {1}. Summing the right sides by parts leaves:"
        }
        RightObeys => "The other side obeys the same recurrence:",

        // Cases
        Case => "*Case* {0}:",
        ByRemainder => "Take cases on the remainder when {0} is divided by {1}. In each, {2} is an integer.",
        ByFractionalPart => "Let {0}, and take cases on the fractional part.",
        CoprimeFactors => "Since {0}, and {1} have no factor in common, we take them one at a time.",
        OnlyRemainders => {
            "On division by {0}, the remainder of {1} depends only on that of {2}, so these values cover every case:"
        }
        AllMultiples => "Each is a multiple of {0}, so {1}.",

        // Limits
        LimitOfSums => "The sum of a series is the limit of its partial sums.",
        LimitOfProducts => "An infinite product is the limit of its partial products.",
        AsLetterGrows => "As {0}:",
        GeometricWins => "since {0}, and a geometric decay beats any power of {1}",
        DenominatorWins => "the denominator grows faster than the numerator",
        Classical => "This rests on a classical result, which is quoted here and not proved ({0}):",

        // Counting and arithmetic
        CountInTurn => "Choose the letters in turn. The conditions leave each of them these values:",
        AddOver => "add up over {0}",
        SoManyValues => "{0} values",
        OneValue => "fixed by the others",
        ByCounting => "counted as above",
        WorkOut => "work out",
        WorkOutPowers => "work out the powers",
        Multiply => "multiply",
        AddUp => "add up",
        ByComputer => "term by term, by computer",
        AndPlainly => "Now {0}.",

        // Refutations
        Claim => "*Claim:* {0}.",
        False => "*This is false:*",
        FalseAt => "*This is false.* At {0}:",
        Undefined => "undefined: {0}",
        TooLarge => "too large to write down",
        DoesNotDivide => "{0} does not divide {1}",
        IsFalse => "{0} is false",
        NoValue => "one side has no value",
        FailsSince => "The claim fails, since {0}.",
        OneIsEnough => "The claim fails here, since {0}. One counterexample is enough.",
        Keeping => "With {0}:",
        Holds => "",
        Fails => "fails",
        FirstFailure => "← first failure",
        CorrectPart => "*Correction:* replace {0} by {1}.",
        CorrectFormula => "*Correction:* the formula is wrong.",
        CorrectBounds => "*Correction:* the range of the index is wrong.",
        CorrectRelation => "*Correction:* the sign is wrong.",
        CorrectCondition => "*Correction:* the claim needs the condition {0}.",
        Corrected => "It is true that {0}.",
    }
}
