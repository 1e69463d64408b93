use super::interval::Arithmetic;
use super::{NoValue, Stop, Value, evaluate, holds};
use crate::read;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Expr, Function, Node, Point, Relation};
use crate::trusted::limits::{Limit, NESTING};

fn point() -> Point {
    Point::from([("k".into(), 10.into()), ("x".into(), Rational::new(1, 2))])
}

/// The value of an expression, after any `let`s, at `k = 10` and `x = 1/2`.
fn value_within(text: &str, bits: u32, budget: &Budget) -> Result<Value, NoValue> {
    let claim = read::claim(&format!("{text} = 0")).unwrap_or_else(|error| panic!("{text}: {error:?}")).value;
    evaluate(&claim.statement.first, &claim.definitions, &point(), bits, budget)
}

fn value(text: &str) -> Result<Value, NoValue> {
    value_within(text, 64, &Budget::default())
}

fn truth(text: &str) -> Result<bool, NoValue> {
    let claim = read::claim(text).unwrap_or_else(|error| panic!("{text}: {error:?}")).value;
    holds(&claim.statement, &claim.definitions, &point(), &Budget::default())
}

fn assert_exact(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(value(text), Ok(Value::Exact(expected.parse().unwrap())), "{text}");
    }
}

#[test]
fn powers_are_exact_where_they_are_rational() {
    assert_exact(&[
        ("0^0", "1"),
        ("0^(1/2) + 0^pi", "0"),
        ("pi^0 + 1^pi", "2"),
        ("(-1)^(10^30 + 1)", "-1"),
        ("(-1)^(-10^30) + 1^(10^30) + 0^(10^30)", "2"),
        ("(-2/3)^(-3)", "-27/8"),
        ("(8/27)^(-2/3)", "9/4"),
        ("sqrt(49/4) + sqrt(0)", "7/2"),
        ("exp(0) + cos(0) + ln(1) + sin(0) + tan(0) + arctan(0) + 0*pi", "2"),
    ]);
}

#[test]
fn integer_functions() {
    assert_exact(&[
        ("0! + 20!", "2432902008176640001"),
        ("binomial(10, 3)", "120"),
        ("binomial(3, 10) + binomial(3, -1) + binomial(-3, -5) + binomial(pi, -1) + binomial(2, 10^30)", "0"),
        ("binomial(-3, 3)", "-10"),
        ("binomial(-1, 10^30) + binomial(-4, 0) + binomial(0, 0)", "3"),
        ("binomial(x, 3)", "1/16"),
        ("binomial(10^20, 10^20 - 1)", "100000000000000000000"),
        ("fib(100)", "354224848179261915075"),
        ("100*fib(-6) + fib(-7) + fib(0)", "-787"),
        ("100*lucas(-5) + lucas(-4) + lucas(0)", "-1091"),
        ("catalan(0) + catalan(10)", "16797"),
        ("harmonic(0) + harmonic(4)", "25/12"),
        ("harmonic(3, 2) + harmonic(3, -1)", "265/36"),
        ("10*mod(-7, 3) + mod(7, -3)", "18"),
        ("gcd(-12, 18) + gcd(0, 0)", "6"),
        ("floor(-x) + 10*ceil(x) + 100*floor(pi)", "309"),
        ("min(3, x, pi) + max(-1, -e) + abs(-2)", "3/2"),
    ]);
}

#[test]
fn sums_and_their_indices() {
    assert_exact(&[
        ("sum(1/0, j = 1..0) + prod(1/0, j = 5..-5)", "1"),
        ("sum(j, j = -3..4)", "4"),
        ("sum(k, k = 1..k) + k", "65"),
        ("sum(sum(j, j = 1..j), j = 1..3)", "10"),
        ("sum(j - 10^30, j = 10^30..10^30 + 2)", "3"),
        ("prod(1 + 1/j, j = 1..99)", "100"),
    ]);
}

#[test]
fn definitions_see_only_the_point_and_their_patterns() {
    assert_exact(&[
        ("let c = k; sum(c, k = 1..3)", "30"),
        ("let f(n) = n + k; sum(f(k), k = 1..2)", "23"),
        ("let c = 7; sum(c, c = 1..3) + c", "13"),
        ("let c = 7; let f(c) = c; f(2)", "2"),
        ("let f(t) = t^2; f(-x)", "1/4"),
        ("let a(n) = 5; let a(2) = 1; let a(0) = 0; 10*a(2) + a(1)", "15"),
        ("let a(n-1) = n; let a(n) = 0; a(4)", "5"),
        ("let f(n) = 1; let g(n) = 2; 10*f(0) + g(0)", "12"),
    ]);
}

#[test]
fn long_recursions_need_no_deep_stack() {
    assert_exact(&[
        ("let a(0) = 0; let a(n+1) = a(n) + 2; a(100000)", "200000"),
        ("let a(0) = 0; let a(1) = 1; let a(n+2) = a(n+1) + a(n); a(3000) - fib(3000)", "0"),
        ("let a(0) = 1; let b(0) = 0; let a(n+1) = b(n); let b(n+1) = a(n); a(5000) - b(5000)", "1"),
        ("let a(0) = 1; let a(n) = sum(a(j), j = 0..n-1); a(150)/2^149", "1"),
        ("let p(0, t) = 0; let p(n+1, t) = p(n, t) + t; p(500, 10^9)", "500000000000"),
        ("let a(1) = 0; let a(n) = a(floor(n/2)) + 1; a(2^300)", "300"),
        ("let p(n, 0) = 1; let p(0, m) = 1; let p(n, m) = p(n-1, m) + p(n, m-1); p(200, 3)", "1373701"),
    ]);
}

#[test]
fn the_deepest_expression_fits_a_small_stack() {
    let nested = |depth| (0..depth).fold(Expr::int(1), |inner, _| Expr::call(Function::Abs, [inner + Expr::int(0)]));
    let value = |depth| evaluate(&nested(depth), &[], &point(), 64, &Budget::default());
    assert_eq!(value(NESTING), Ok(1.into()));
    assert_eq!(value(3 * NESTING), Err(Limit::Nesting.into()));
}

#[test]
fn forgetting_old_terms_loses_no_value() {
    assert_exact(&[("let a(0) = 2^1000000; let a(n+1) = a(n) + 1; a(1500) - a(3)", "1497")]);
}

#[test]
fn undefined_values_name_their_cause() {
    for (text, phrase) in [
        ("sum(sum(1/(i - j), j = 2..3), i = 1..3)", "division by zero at j = 2"),
        ("sum(1/(j - 5)^2, j = 1..inf)", "division by zero at j = 5"),
        ("0*(1/0)", "division by zero"),
        ("y + 1/0", "division by zero"),
        ("y/0", "division by zero"),
        ("0^(-1)", "division by zero"),
        ("0^(-pi)", "division by zero"),
        ("(-8)^(1/3)", "a fractional power of a negative number"),
        ("(-1)^pi", "a fractional power of a negative number"),
        ("sqrt(3 - pi)", "the square root of a negative number"),
        ("ln(0)", "the logarithm of a number that is not positive"),
        ("(-1)!", "the factorial of a negative number"),
        ("x!", "the factorial of a number that is not an integer"),
        ("catalan(-1)", "a Catalan number with a negative index"),
        ("harmonic(-1)", "a harmonic number with a negative index"),
        ("fib(pi)", "an index that is not an integer"),
        ("binomial(3, x)", "a lower index that is not an integer"),
        ("gcd(2, x)", "the gcd of a number that is not an integer"),
        ("mod(3, 0)", "a remainder on division by zero"),
        ("sum(1, j = 1..x)", "a bound that is not an integer"),
        ("let a(1) = 1; let a(n+1) = a(n); a(0)", "an index before the first term in a(0)"),
        ("let a(1) = 1; let a(n+1) = a(n); a(5/2)", "an index that is not an integer in a(5/2)"),
        ("let a(0) = 1; let a(n+1) = a(n)/(n - 2); a(500)", "division by zero in a(3)"),
    ] {
        assert_eq!(value(text), Err(NoValue::Undefined(phrase.into())), "{text}");
    }
}

#[test]
fn doubt_is_never_called_undefined() {
    for text in [
        "y",
        "1/sin(pi)",
        "tan(pi/2)",
        "sqrt(sqrt(2)^2 - 2)",
        "ln(sin(pi))",
        "0^sin(pi)",
        "(-1)^(sqrt(2)^2)",
        "(sqrt(2)^2)!",
        "mod(x, 2)",
        "sum(1/2^j, j = 0..inf)",
        "count(j : 0 <= j, j <= 3)",
        "count(k : 0 <= k, k <= 3)",
        "let a(0) = 1; a(1)",
    ] {
        assert!(matches!(value(text), Err(NoValue::Undecided(_))), "{text}: {:?}", value(text));
    }
    for node in [Node::Call(Function::Gcd, vec![Expr::int(1)]), Node::Apply("a".into(), vec![Expr::int(1)])] {
        let found = evaluate(&Expr::new(node), &[], &point(), 64, &Budget::default());
        assert!(matches!(found, Err(NoValue::Undecided(_))));
    }
}

#[test]
fn a_count_of_no_letters_is_an_indicator() {
    for (bound, expected) in [(10, 1), (9, 0)] {
        let conditions = [11, bound].map(|bound| Chain::new(Expr::letter("k"), Relation::Le, Expr::int(bound)));
        let indicator = Expr::new(Node::Count(Vec::new(), conditions.into()));
        assert_eq!(evaluate(&indicator, &[], &point(), 64, &Budget::default()), Ok(expected.into()));
    }
}

#[test]
fn huge_work_is_refused_before_it_is_done() {
    for (text, limit) in [
        ("9^9^9^9", Limit::Digits),
        ("(10^9)!", Limit::Digits),
        ("(10^6)!", Limit::Digits),
        ("fib(10^9)", Limit::Digits),
        ("binomial(10^9, 10^6)", Limit::Digits),
        ("exp(10^9)", Limit::Digits),
        ("sum(1/j, j = 1..10^12)", Limit::EvaluatedTerms),
        ("harmonic(10^12)", Limit::EvaluatedTerms),
        ("let a(0) = 0; let a(n+1) = a(n) + 1; a(10^12)", Limit::EvaluatedTerms),
        ("let f(n) = f(n+1); f(1)", Limit::Nesting),
        ("let f(n) = f(n); f(1)", Limit::Nesting),
        ("sum(sum(1, i = 1..10^6), j = 1..10^6)", Limit::Steps),
    ] {
        assert_eq!(value_within(text, 64, &Budget::steps(1_000_000)), Err(limit.into()), "{text}");
    }
}

#[test]
fn only_zero_and_units_take_an_exponent_of_any_size() {
    for text in ["2^(10^30)", "(1/2)^(10^30)", "(-2)^(-10^30)"] {
        assert_eq!(value(text), Err(Limit::Digits.into()), "{text}");
    }
}

#[test]
fn a_long_harmonic_sum_takes_few_steps() {
    let difference = value_within("floor(1000*sum(1/j, j = 1..20000))", 64, &Budget::steps(2_000_000));
    assert_eq!(difference, Ok(10480.into()));
}

/// Each to 45 significant digits, from mpmath.
const KNOWN_DIGITS: [(&str, &str); 21] = [
    ("pi", "3.14159265358979323846264338327950288419716940"),
    ("e", "2.71828182845904523536028747135266249775724709"),
    ("sqrt(2)", "1.41421356237309504880168872420969807856967188"),
    ("ln(2)", "0.693147180559945309417232121458176568075500134"),
    ("ln(10^30/7)", "67.1316426407660572154343908970877464983959599"),
    ("ln(0.999)", "-0.00100050033358353350014298225406834496075520525"),
    ("exp(-50/3)", "0.0000000577774851941913978266473188247082835614847842"),
    ("exp(100)", "26881171418161354484126255515800135873611118.8"),
    ("sin(1)", "0.841470984807896506652502321630298999622563061"),
    ("sin(10^22)", "-0.852200849767188801772705893753029368261762150"),
    ("cos(355)", "-0.999999999545658980165935841692754081123824952"),
    ("sin(-4)", "0.756802495307928251372639094511829094135912887"),
    ("tan(11/7)", "-1581.66604110698370797292908169821815883070685"),
    ("arctan(1)", "0.785398163397448309615660845819875721049292350"),
    ("arctan(-7)", "-1.42889927219073269641847007453719835909080294"),
    ("arctan(2/3)", "0.588002603547567551245611080625085427601707246"),
    ("10^(1/3)", "2.15443469003188372175929356651935049525934494"),
    ("pi^e", "22.4591577183610454734271522045437350275893151"),
    ("(1 - sqrt(2))^7", "-0.00209204105306324748539439143897527827454693870"),
    ("harmonic(10, 1/2)", "5.02099789929266650050620329386725340784501074"),
    ("binomial(pi, 5)", "-0.00777948427135088482176748575138467903369129225"),
];

#[test]
fn intervals_are_narrow_and_hold_the_known_digits() {
    for (text, digits) in KNOWN_DIGITS {
        let known: Rational = digits.parse().unwrap();
        for bits in [4, 16, 64, 90] {
            let found = value_within(text, bits, &Budget::default()).unwrap();
            assert!(*found.low() < known && known < *found.high(), "{text} at {bits} bits: {found:?}");
            let width = (found.high() - found.low()) / known.abs();
            assert!(width < Rational::from(2).pow(-i64::from(bits)).unwrap(), "{text} at {bits} bits: {found:?}");
        }
    }
}

#[test]
fn both_sides_of_an_identity_overlap() {
    for identity in [
        "sin(T)^2 + cos(T)^2 - 1",
        "ln(exp(T)) - T",
        "tan(arctan(T)) - T",
        "sqrt(T^2) - abs(T)",
        "sin(T + pi) + sin(T)",
        "(abs(T)^(1/3))^3 - abs(T)",
        "T^(-3)*T^3 - 1",
    ] {
        for argument in ["1/1000", "-1/2", "11/7", "-40", "pi/2", "-sqrt(3)", "e^3"] {
            let text = identity.replace('T', &format!("({argument})"));
            let (found, tiny) = (value_within(&text, 100, &Budget::default()).unwrap(), Rational::new(1, 1 << 62));
            assert!(!found.low().is_positive() && !found.high().is_negative(), "{text}: {found:?}");
            assert!(found.high() - found.low() < tiny, "{text}: {found:?}");
        }
    }
}

#[test]
fn relations() {
    for text in ["1 <= 1 < 2 != 3", "3 >= 3 > x", "0 | 0", "-3 | 6", "5 | 0", "e^pi > pi^e", "sin(pi/2) <= 1"] {
        assert_eq!(truth(text), Ok(true), "{text}");
    }
    for text in ["1 < 1", "1 > 1", "2 <= 1", "1 >= 2", "0 | 5", "4 | 6", "pi = 355/113", "sin(pi) = 0 > 1"] {
        assert_eq!(truth(text), Ok(false), "{text}");
    }
    for text in ["x | 1", "2 | pi", "2 < 1 < 1/0", "2 < 1 | x"] {
        assert!(matches!(truth(text), Err(NoValue::Undefined(_))), "{text}");
    }
}

#[test]
fn a_false_link_settles_nothing_beside_one_that_may_be_undefined() {
    assert!(matches!(truth("2 < 1 | sqrt(2)^2"), Err(NoValue::Undecided(_))));
}

#[test]
fn precision_rises_but_never_shows_equality() {
    assert_eq!(truth("sqrt(10^600 + 1) > 10^300"), Ok(true));
    assert_eq!(truth("floor(((1 + sqrt(5))/2)^301) = lucas(301)"), Ok(true));
    for text in ["sqrt(2)^2 = 2", "sqrt(2)^2 != 2", "sin(pi) <= 0", "1 < 2 = sqrt(2)^2"] {
        assert!(matches!(truth(text), Err(NoValue::Undecided(_))), "{text}");
    }
}

/// Wide intervals show a bound that is taken from the wrong end, which narrow ones hide.
#[test]
fn each_operation_on_wide_intervals_encloses_its_values_at_points() {
    let budget = Budget::default();
    let (coarse, fine) = (Arithmetic::new(0, &budget), Arithmetic::new(120, &budget));
    let ends = [-27, -13, -7, -2, -1, 0, 1, 3, 8, 14, 22, 33].map(|sevenths| Rational::new(sevenths, 7));
    let intervals =
        || ends.iter().enumerate().flat_map(|(at, low)| ends[at..].iter().take(4).map(move |high| (low, high)));
    let wide = |(low, high): (&Rational, &Rational)| Value::between(low.clone(), high.clone());
    let points = |(low, high): (&Rational, &Rational)| {
        [low.clone(), (low + high) / Rational::from(2), high.clone()].map(Value::Exact)
    };
    let encloses = |outer: &Value, inner: Value| outer.low() <= inner.high() && inner.low() <= outer.high();

    type Unary = fn(Arithmetic, &Value) -> Option<Value>;
    let functions: [Unary; 8] = [
        |math, x| math.exp(x).ok(),
        |math, x| math.sin(x).ok(),
        |math, x| math.cos(x).ok(),
        |math, x| math.arctan(x).ok(),
        |math, x| x.low().is_positive().then(|| math.ln(x).unwrap()),
        |math, x| (!x.low().is_negative()).then(|| math.square_root(x).unwrap()),
        |_, x| Some(x.abs()),
        |_, x| x.reciprocal().ok(),
    ];
    for (number, function) in functions.into_iter().enumerate() {
        for (x, whole) in intervals().filter_map(|x| Some((x, function(coarse, &wide(x))?))) {
            assert!(points(x).iter().all(|x| encloses(&whole, function(fine, x).unwrap())), "{number} on {x:?}");
        }
    }
    type Binary = fn(Arithmetic, &Value, &Value) -> Value;
    let operations: [Binary; 3] =
        [|math, x, y| math.add(x, y).unwrap(), |math, x, y| math.multiply(x, y).unwrap(), |_, x, y| x.max(y)];
    for (operation, x, y) in itertools::iproduct!(operations, intervals(), intervals()) {
        let whole = operation(coarse, &wide(x), &wide(y));
        let mut pairs = itertools::iproduct!(points(x), points(y));
        assert!(pairs.all(|(x, y)| encloses(&whole, operation(fine, &x, &y))), "{x:?} and {y:?}");
    }
}

/// The error bound of a series holds only for a small argument, so a larger one must be reduced first.
#[test]
fn a_coarse_exponential_encloses_a_fine_one() {
    let budget = Budget::default();
    for x in (-150..150).map(|top| Value::Exact(Rational::new(top, 17))) {
        let [coarse, fine] = [0, 120].map(|bits| Arithmetic::new(bits, &budget).exp(&x).unwrap());
        assert!(coarse.low() <= fine.low() && fine.high() <= coarse.high(), "{x:?}");
    }
}

#[test]
fn intervals_that_touch_or_hold_an_integer_decide_nothing() {
    let between = |low: i64, high: i64| Value::Between(Rational::new(low, 2), Rational::new(high, 2));
    for (left, right) in [(between(0, 2), between(2, 4)), (between(2, 4), between(0, 2)), (between(0, 2), 1.into())] {
        assert!(left.equals(&right).is_err(), "{left:?} and {right:?}");
    }
    assert!(between(0, 2).is_below(&between(2, 4)).is_err());
    assert_eq!(between(2, 4).is_below(&between(0, 2)).ok(), Some(false));
    for value in [between(1, 2), between(2, 3), between(1, 3)] {
        assert!(matches!(value.integer(""), Err(Stop::Undecided(_))), "{value:?}");
    }
}
