//! Version 1 of the format. The words and the order of the fields never change; new cases may be added.

use serde_json::Value as Json;

use super::spelling::{Fields, Read, Spelt, cases, record};
use super::terms::{Reader, Writer};
use crate::trusted::expr::{
    Antiderivative, Approach, Cases, Chain, Derivative, Fold, FoldKind, Integral, LimitOf, Name, Node, Relation,
};
use crate::trusted::kernel::{
    Analysis, Argument, Classical, Convergence, Is, Law, Multiple, Null, Rule, Slice, Source, Statement, Tail, Termwise,
};

cases! { Node, "kind of term":
    "num" => Number(value),
    "var" => Letter(name),
    "pi" => Pi,
    "e" => E,
    "inf" => Infinity,
    "+" => Add(terms),
    "-" => Neg(inner),
    "*" => Mul(factors),
    "/" => Div(top, bottom),
    "^" => Pow(base, exponent),
    "call" => Call(function, arguments),
    "apply" => Apply(name, arguments),
    "fold" => Fold(fold),
    "count" => Count(names, conditions),
    "diff" => Derivative(derivative),
    "antiderivative" => Antiderivative(antiderivative),
    "integral" => Integral(integral),
    "limit" => Limit(limit),
    "matrix" => Matrix(rows),
    "cases" => Cases(cases),
}

record!(Fold { kind, index, low, high, body });
record!(Chain { first, rest });
record!(Derivative { variable, body, order, at });
record!(Antiderivative { variable, body, at });
record!(Integral { variable, body, low, high });
record!(LimitOf { variable, body, to, approach });
record!(Cases { branches, otherwise });

cases! { Approach, "approach":
    "real" => Real,
    "above" => FromAbove,
    "below" => FromBelow,
    "integers" => Integers,
}

cases! { FoldKind, "kind of fold":
    "sum" => Sum,
    "prod" => Product,
}

cases! { Relation, "relation":
    "=" => Eq,
    "!=" => Ne,
    "<" => Lt,
    "<=" => Le,
    ">" => Gt,
    ">=" => Ge,
    "|" => Divides,
    "~" => Approx,
}

cases! { Rule, "rule":
    "evident" => Evident,
    "have" => Have(source),
    "rewrite" => Rewrite(source),
    "rewrite-everywhere" => RewriteEverywhere(source),
    "forget" => Forget(place),
    "subtract" => Subtract(multiples),
    "clear" => Clear(denominator),
    "scale" => Scale(factor),
    "factor" => Factor(left, right),
    "strengthen" => Strengthen(is),
    "contradict" => Contradict,
    "cases" => Cases(statement),
    "residues" => Residues { value, modulus, quotient },
    "induction" => Induction { letter, start, general, keeping },
    "isolated" => Isolated { zeros_of, order },
}

cases! { Source, "source":
    "proved" => Proved(statement),
    "law" => Law(law, arguments),
    "value" => Value(expr),
    "congruence" => Congruence { template, letter, left, right },
    "lemma" => Lemma { integers, hypotheses, conclusion, values },
    "hypothesis" => Hypothesis(values),
    "termwise" => Termwise(termwise),
    "each-term" => EachTerm { fold, index, is },
    "slices" => Slices { count, bounds },
    "limit" => Limit(convergence),
    "analysis" => Analysis(analysis),
    "enclosure" => Enclosure { letter, low, high, statement },
}

record!(Analysis { of, letter, by, signs, terms });

cases! { Argument, "argument":
    "differentiation" => Differentiation,
    "difference-quotient" => DifferenceQuotient(near),
    "pattern" => Pattern { index, from, formula },
    "expansion" => Expansion(near),
    "continuity" => Continuity,
    "antiderivative" => Antiderivative(formula),
    "pieces" => Pieces { is_reversed, pieces },
}

record!(Statement { left, right, is });
record!(Multiple { fact, factor, strict });
record!(Termwise { index, low, high, parts, antidifference, is });
record!(Slice { index, low, high });
record!(Convergence { series, index, from, value, tails });
record!(Tail { factor, bound, null });

cases! { Is, "property":
    "zero" => Zero,
    "non-zero" => NonZero,
    "non-negative" => NonNegative,
    "positive" => Positive,
    "integer" => Integer,
}

cases! { Null, "null sequence":
    "geometric" => Geometric { ratio, degree },
    "over-factorial" => OverFactorial { ratio, degree },
    "reciprocal" => Reciprocal { power },
    "remainder" => Remainder { series, at, stride },
    "vanishing" => Vanishing { limit },
}

cases! { Classical, "classical series":
    "exponential" => Exponential,
    "logarithm" => Logarithm,
    "arctangent" => Arctangent,
    "sine" => Sine,
    "cosine" => Cosine,
    "zeta2" => Zeta2,
    "zeta4" => Zeta4,
    "zeta6" => Zeta6,
    "alternating-zeta2" => AlternatingZeta2,
    "binomial" => Binomial(exponent),
    "central-binomial" => CentralBinomial,
    "arcsine" => Arcsine,
    "arcsine-over-root" => ArcsineOverRoot,
    "arcsine-squared" => ArcsineSquared,
}

cases! { Law, "law":
    "square" => Square,
    "antisymmetry" => Antisymmetry,
    "strict" => Strict,
    "power-of-sum" => PowerOfSum,
    "power-of-whole-sum" => PowerOfWholeSum,
    "power-of-natural-sum" => PowerOfNaturalSum,
    "power-of-whole-product" => PowerOfWholeProduct,
    "power-of-product" => PowerOfProduct,
    "power-of-whole-power" => PowerOfWholePower,
    "power-of-power" => PowerOfPower,
    "power-of-zero" => PowerOfZero,
    "power-positive" => PowerPositive,
    "power-non-negative" => PowerNonNegative,
    "power-non-zero" => PowerNonZero,
    "power-integer" => PowerInteger,
    "power-monotone" => PowerMonotone,
    "power-increasing" => PowerIncreasing,
    "odd-power-increasing" => OddPowerIncreasing,
    "root" => Root,
    "root-is" => RootIs,
    "factorial-down" => FactorialDown,
    "factorial-up" => FactorialUp,
    "factorial-pole" => FactorialPole,
    "factorial-at-least-one" => FactorialAtLeastOne,
    "factorial-integer" => FactorialInteger,
    "gamma-positive" => GammaPositive,
    "gamma-half" => GammaHalf,
    "gamma-reflection" => GammaReflection,
    "binomial-factorials" => BinomialFactorials,
    "binomial-below-zero" => BinomialBelowZero,
    "binomial-both-down" => BinomialBothDown,
    "binomial-lower-down" => BinomialLowerDown,
    "binomial-integer" => BinomialInteger,
    "fib-step" => FibStep,
    "fib-positive" => FibPositive,
    "floor-below" => FloorBelow,
    "floor-above" => FloorAbove,
    "floor-is" => FloorIs,
    "divides" => Divides,
    "abs" => Abs,
    "gcd-step" => GcdStep,
    "gcd-zero" => GcdZero,
    "gcd-at-least-one" => GcdAtLeastOne,
    "gcd-non-negative" => GcdNonNegative,
    "gcd-signs" => GcdSigns,
    "gcd-scale" => GcdScale,
    "gcd-absorbs" => GcdAbsorbs,
    "gcd-divides" => GcdDivides,
    "ln-product" => LnProduct,
    "ln-power" => LnPower,
    "ln-e" => LnE,
    "exp-ln" => ExpLn,
    "exp-tangent" => ExpTangent,
    "ln-tangent" => LnTangent,
    "exp-increasing" => ExpIncreasing,
    "ln-increasing" => LnIncreasing,
    "sin-sum" => SinSum,
    "cos-sum" => CosSum,
    "pythagoras" => Pythagoras,
    "sin-whole-turns" => SinWholeTurns,
    "cos-whole-turns" => CosWholeTurns,
    "sin-zero" => SinZero,
    "sin-twelfth" => SinTwelfth,
    "cos-twelfth" => CosTwelfth,
    "arctan-sum" => ArctanSum,
    "arctan-one" => ArctanOne,
    "sin-of-twelfths" => SinOfTwelfths,
    "cos-of-twelfths" => CosOfTwelfths,
    "sin-positive" => SinPositive,
    "sin-non-negative" => SinNonNegative,
    "cos-positive" => CosPositive,
    "cos-non-negative" => CosNonNegative,
    "angle-zero" => AngleZero,
    "sin-arcsin" => SinArcsin,
    "cos-arcsin" => CosArcsin,
    "sin-arctan" => SinArctan,
    "cos-arctan" => CosArctan,
    "arcsin-is" => ArcsinIs,
    "arctan-is" => ArctanIs,
    "arcsin-at-most" => ArcsinAtMost,
    "arctan-below" => ArctanBelow,
    "arcsin-sign" => ArcsinSign,
    "arctan-sign" => ArctanSign,
    "root-as-power" => RootAsPower,
    "odd-root" => OddRoot,
    "unfold" => Unfold,
    "empty" => Empty,
    "first-term" => FirstTerm,
    "last-term" => LastTerm,
    "split" => Split,
    "shift" => Shift,
    "reverse" => Reverse,
    "blocks" => Blocks,
    "factor-non-zero" => FactorNonZero,
    "counted" => Counted,
    "not-counted" => NotCounted,
    "divisor-pairs" => DivisorPairs,
    "gcd-classes" => GcdClasses,
    "multiples" => Multiples,
    "prime-power" => PrimePower,
    "totient-positive" => TotientPositive,
    "totient-even" => TotientEven,
    "totient-of-product" => TotientOfProduct,
    "totient-of-prime-power" => TotientOfPrimePower,
    "euler" => Euler,
}
