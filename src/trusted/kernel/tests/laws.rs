//! Every law at every sample of its arguments: true premises give a true conclusion, and each premise is needed.

use super::total::{SAMPLES, SEQUENCE, Total};
use super::*;

/// Lists the laws with their arguments. The `match` stops compiling when a law is missing.
macro_rules! laws {
    ($($($law:ident)|+ => $arguments:expr,)*) => {{
        let arguments = |law| -> &[&str] { match law { $($(Law::$law)|+ => &$arguments,)* } };
        [$($(Law::$law,)+)*].map(|law| (law, arguments(law)))
    }};
}

/// Its body has the letter `k`, and so has an argument, to tempt a new index to capture it.
const SUM: &str = "sum(j^2 + j/3 + k + 5, j = a..b)";

#[rustfmt::skip]
fn instances() -> Vec<(Law, Vec<Expr>)> {
    let laws = laws! {
        LnE | SinTwelfth | CosTwelfth | ArctanOne => [],
        Square | Antisymmetry | Strict | PowerOfZero | FactorialDown | FactorialUp | FactorialPole | FactorialAtLeastOne
            | FactorialInteger | FibStep | FibPositive | FloorBelow | FloorAbove | Abs | GcdZero | ExpTangent | LnTangent | Pythagoras
            | SinWholeTurns | CosWholeTurns => ["a"],
        PowerPositive | PowerNonNegative | PowerNonZero | PowerInteger | Root | BinomialFactorials | BinomialBelowZero
            | BinomialBothDown | BinomialLowerDown | BinomialInteger | FloorIs | GcdAtLeastOne | LnPower | ExpLn | SinSum
            | CosSum => ["a", "b"],
        PowerOfSum | PowerOfWholeSum | PowerOfNaturalSum | PowerOfWholeProduct | PowerOfProduct | PowerOfWholePower
            | PowerOfPower | PowerMonotone | RootIs | Divides | GcdStep | LnProduct | ArctanSum => ["a", "b", "c"],
        ExpIncreasing | LnIncreasing => ["a", "b"],
        PowerIncreasing | OddPowerIncreasing => ["a", "b", "c"],
        SinOfTwelfths | CosOfTwelfths => ["1"],
        AngleZero => ["a*pi"],
        SinArcsin | CosArcsin | SinArctan | CosArctan | ArcsinAtMost | ArctanBelow | ArcsinSign | ArctanSign => ["a"],
        SinPositive | SinNonNegative | CosPositive | CosNonNegative => ["a*pi", "b"],
        ArcsinIs => ["sin(a*pi)", "b*pi"],
        ArctanIs => ["tan(a*pi)", "b*pi"],
        RootAsPower | OddRoot => ["a", "b"],
        GammaHalf => [],
        GammaPositive | GammaReflection => ["a"],
        GcdNonNegative => ["a", "b"],
        GcdScale | GcdAbsorbs | GcdDivides => ["a", "b", "c"],
        GcdSigns => ["a", "6", "b", "c"],
        SinZero => ["a*pi"],
        Unfold => ["f(a, b)"],
        Empty | FirstTerm | LastTerm => [SUM],
        Split | Shift | Reverse => [SUM, "k"],
        Blocks => [SUM, "2", "k"],
        FactorNonZero => ["prod((j - 1)*(2j - 3), j = a..b)", "c"],
        DivisorPairs | GcdClasses | Multiples => ["sum(d^2 + k/3, d = 1..2a)"],
        PrimePower => ["sum(d^2 + k/3, d = 1..2a)", "2", "c"],
        TotientPositive | TotientEven => ["2a"],
        TotientOfProduct => ["2a", "2b", "2c"],
        TotientOfPrimePower => ["3", "a"],
        Euler => ["2a", "2b"],
        Counted => ["indicator"],
        NotCounted => ["indicator", "1"],
    };
    let read = |text: &&str| if *text == "indicator" { count(&[], "a <= b, b < c, a | c") } else { expr(text) };
    let mut all = laws.map(|(law, arguments)| (law, arguments.iter().map(read).collect_vec())).to_vec();
    let product = expr("prod(k/4 + 1/3, k = a..b)");
    all.extend([Law::Empty, Law::FirstTerm, Law::LastTerm].map(|law| (law, vec![product.clone()])));
    all.extend([Law::Split, Law::Shift, Law::Reverse].map(|law| (law, vec![product.clone(), expr("k")])));
    all.extend((-25..25).flat_map(|k| [Law::SinOfTwelfths, Law::CosOfTwelfths].map(|law| (law, vec![Expr::int(k)]))));
    all.push((Law::Blocks, vec![product, expr("3"), expr("k")]));
    all
}

/// The premises, by place, that can each be left out, because a function is 0 where it has no value.
#[rustfmt::skip]
const SPARE: [(Law, usize); 27] = [
    (Law::FibStep, 0), (Law::BinomialBelowZero, 0), (Law::BinomialBothDown, 0), (Law::BinomialLowerDown, 0),
    (Law::BinomialInteger, 1), (Law::PowerOfWholeSum, 1), (Law::PowerOfWholeSum, 2), (Law::PowerOfNaturalSum, 2),
    (Law::PowerOfNaturalSum, 3), (Law::PowerOfProduct, 0), (Law::PowerOfProduct, 1), (Law::GcdStep, 0), (Law::GcdStep, 1),
    (Law::SinNonNegative, 0), (Law::CosNonNegative, 0), (Law::GcdDivides, 0), (Law::GcdDivides, 1),
    (Law::DivisorPairs, 0), (Law::GcdClasses, 0), (Law::Multiples, 0), (Law::PrimePower, 0), (Law::PrimePower, 1),
    (Law::TotientPositive, 0), (Law::TotientOfProduct, 0), (Law::TotientOfProduct, 1), (Law::TotientOfProduct, 2),
    (Law::TotientOfProduct, 3),
];

#[test]
fn true_premises_give_a_true_conclusion_and_each_is_needed() {
    let kernel = Kernel::new(&claim(&format!("{SEQUENCE}; 0 = 0")).definitions, &budget()).unwrap();
    let mut spare = Vec::new();
    for (law, arguments) in instances() {
        let (premises, conclusion) = kernel.instance(&Context::default(), law, &arguments).unwrap();
        let letters = arguments.iter().flat_map(Expr::letters).unique().collect_vec();
        let (mut applies, mut needed) = (false, vec![false; premises.len()]);
        for point in letters.iter().map(|letter| SAMPLES.map(|value| (&**letter, value))).multi_cartesian_product() {
            let mut total = Total::at(point.clone());
            match (0..premises.len()).filter(|&place| !total.holds(&premises[place])).take(2).collect_vec()[..] {
                [] => {
                    assert!(total.holds(&conclusion), "{law:?} is false at {point:?}");
                    applies = true;
                }
                [failing] => needed[failing] = needed[failing] || !total.holds(&conclusion),
                _ => {}
            }
        }
        assert!(applies, "{law:?} applies at no sample");
        spare.extend(needed.iter().positions(|needed| !needed).map(|place| (law, place)));
    }
    assert_eq!(spare, SPARE);
}

#[test]
fn a_law_refuses_arguments_of_the_wrong_shape() {
    let wrong = Fails("a law has the wrong arguments");
    derives(law(Law::Square, &[]), wrong);
    derives(law(Law::Empty, &[]), wrong);
    derives(law(Law::Split, &[SUM]), wrong);
    derives(law(Law::FactorNonZero, &[SUM, "1"]), wrong);
    derives(law(Law::Empty, &["x"]), Fails("not a finite sum or product"));
    derives(law(Law::FirstTerm, &["sum(2^k, k = 0..inf)"]), Fails("not a finite sum or product"));
    derives(law(Law::Split, &[SUM, "inf"]), Fails("inf can only end a sum or a product"));
    for size in ["0", "-1", "1/2", "n", "1001"] {
        derives(law(Law::Blocks, &[SUM, size, "n"]), Fails("the size of a block is out of range"));
    }
    for not_a_prime in ["1", "4", "91", "-2", "p", "1000003"] {
        derives(law(Law::PrimePower, &[SUM, not_a_prime, "m"]), wrong);
        derives(law(Law::TotientOfPrimePower, &[not_a_prime, "m"]), wrong);
    }
    derives(law(Law::DivisorPairs, &["prod(d, d = 1..n)"]), wrong);
    derives(law(Law::Counted, &["x"]), Fails("not a count"));
    derives(Source::Law(Law::Counted, vec![count(&["x"], "n >= 1")]), Fails("the count still has letters"));
    for place in ["1", "-1", "n"] {
        let arguments = vec![count(&[], "n >= 1"), expr(place)];
        derives(Source::Law(Law::NotCounted, arguments), Fails("there is no such condition"));
    }
}

#[test]
fn the_premises_of_a_law_become_goals() {
    let split = |power_law, a| [Rule::Have(law(power_law, &["0", a, "-1"]))];
    case("0^(n-1) = 0 for n >= 1", &split(Law::PowerOfSum, "n"), Needs("0 > 0"));
    case("0^(n-1) = 0 for n >= 1", &split(Law::PowerOfWholeSum, "n"), Needs("0 != 0"));
    case("0^(n-1) = 0 for n >= 1", &split(Law::PowerOfNaturalSum, "n"), Needs("-1 >= 0"));
    case("n | n! for n >= 0", &[Rule::Rewrite(law(Law::FactorialDown, &["n"]))], Needs("n != 0"));
    case("(n+1)! = (n+1)*n! for n >= 0", &[Rule::Rewrite(law(Law::FactorialDown, &["n+1"]))], Passes);

    let power_is_whole = |exponent| Rule::Have(law(Law::PowerInteger, &["2", exponent]));
    let divides = Rule::Have(law(Law::Divides, &["2", "2^n", "2^(n-1)"]));
    let script = [power_is_whole("n"), divides, power_is_whole("n-1")];
    case("2 | 2^n for n >= 0", &script, Needs("n >= 1"));
    case("2 | 2^n for n >= 1", &script, Passes);
}
