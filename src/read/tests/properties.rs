//! What holds of all input.

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::read::{self, Context, ErrorKind};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Approach, Cases, Chain, Claim, Condition, Definition, Expr, FoldKind, Function, Kind, Look, Node, Point, Relation,
};
use crate::trusted::kernel::{self, Value};
use crate::trusted::limits::FORMULA_CHARS;

fn seeded(cases: u64) -> QuickCheck {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 7)).tests(cases).max_tests(cases)
}

fn pick<T: Clone>(random: &mut Gen, choices: &[T]) -> T {
    random.choose(choices).unwrap().clone()
}

fn expr(random: &mut Gen, depth: usize) -> Expr {
    let decimal = |digits: &str| Expr::written(Node::Number(digits.parse().unwrap()), Look::Digits(digits.into()));
    let letter = |random: &mut Gen| pick(random, &["a", "x", "n", "k", "C", "E", "F", "f", "k_1", "phi", "y1"]);
    if depth == 0 {
        let constants = [
            Expr::int(0),
            Expr::int(2),
            Expr::int(100),
            decimal("0.25"),
            decimal("2.0"),
            Expr::new(Node::Pi),
            Expr::new(Node::E),
        ];
        return if bool::arbitrary(random) { Expr::letter(letter(random)) } else { pick(random, &constants) };
    }
    let part = |random: &mut Gen| {
        let depth = usize::arbitrary(random) % depth;
        expr(random, depth)
    };
    let parts = |random: &mut Gen| (0..pick(random, &[2, 3])).map(|_| part(random)).collect_vec();
    match u8::arbitrary(random) % 16 {
        0 | 1 => Expr::add_all(parts(random)),
        2 | 3 => Expr::mul_all(parts(random)),
        4 => -part(random),
        5 => part(random) / part(random),
        6 => part(random).pow(&part(random)),
        7 => Expr::call(
            pick(random, &[Function::Factorial, Function::Abs, Function::Fib, Function::Sin]),
            [part(random)],
        ),
        8 => {
            Expr::call(pick(random, &[Function::Binomial, Function::Mod, Function::Max]), [part(random), part(random)])
        }
        9 => Expr::new(Node::Apply(pick(random, &["u", "b"]).into(), vec![part(random)])),
        10 => Expr::new(Node::Count(
            vec!["s".into(), "x1".into()],
            vec![Chain::new(part(random), Relation::Ne, part(random))],
        )),
        11 => part(random).derivative(&"t".into(), &Expr::int(pick(random, &[1, 2]))),
        12 => part(random).integral(&"t".into(), &part(random), &part(random)),
        13 => part(random).limit(&"t".into(), &part(random), pick(random, &[Approach::Real, Approach::FromBelow])),
        14 => {
            let branches = vec![(Chain::new(part(random), Relation::Lt, part(random)), part(random))];
            Expr::new(Node::Cases(Cases { branches, otherwise: bool::arbitrary(random).then(|| part(random)) }))
        }
        _ => {
            let high = if bool::arbitrary(random) { part(random) } else { Expr::new(Node::Infinity) };
            let kind = pick(random, &[FoldKind::Sum, FoldKind::Product]);
            Expr::fold(kind, &pick(random, &["k", "j", "k_1"]).into(), &part(random), &high, &part(random))
        }
    }
}

#[derive(Clone, Debug)]
struct AnyClaim(Claim);

impl Arbitrary for AnyClaim {
    fn arbitrary(random: &mut Gen) -> Self {
        use Relation::{Divides, Eq, Ge, Lt, Ne};
        let chain = |random: &mut Gen, depth| {
            let links = 0..pick(random, &[1, 1, 2]);
            let rest = links.map(|_| (pick(random, &[Eq, Ne, Lt, Ge, Divides]), expr(random, depth))).collect();
            Chain { first: expr(random, depth), rest }
        };
        let definition =
            Definition { name: "u".into(), patterns: vec![Expr::letter("n").plus(1)], body: expr(random, 2) };
        let kind =
            Condition::Is(pick(random, &["a", "n"]).into(), pick(random, &[Kind::Integer, Kind::Real, Kind::Odd]));
        let conditions = [Condition::Holds(chain(random, 1)), kind, Condition::Holds(chain(random, 0))];
        Self(Claim {
            definitions: Vec::from_iter(bool::arbitrary(random).then_some(definition)),
            statement: chain(random, 4),
            conditions: conditions.into_iter().filter(|_| bool::arbitrary(random)).collect(),
        })
    }
}

#[test]
fn the_explicit_form_reads_back_and_has_no_rival_but_degrees() {
    let mut random = Gen::from_size_and_seed(100, 7);
    let fault = |AnyClaim(claim): AnyClaim| {
        let text = claim.to_string();
        match read::claim(&text) {
            Err(error) => Some(format!("{text}: {error}")),
            Ok(reading) if reading.notes.iter().any(|note| matches!(note.remark, read::Remark::Defined(_))) => None,
            Ok(reading) => {
                let has_rival = reading.rivals.iter().any(|rival| rival.about != read::Ambiguity::Degrees);
                (reading.value != claim || has_rival).then(|| format!("{text} is read as {}", reading.value))
            }
        }
    };
    let faults =
        (0..2000).filter_map(|_| fault(AnyClaim::arbitrary(&mut random))).sorted_by_key(String::len).collect_vec();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.iter().take(30).join("\n"));
}

#[derive(Clone, Debug)]
struct Jumble(String);

impl Arbitrary for Jumble {
    fn arbitrary(random: &mut Gen) -> Self {
        const PIECES: &str = r"0 1 2 12 345 0.5 n k x a e C F f ab + + - * / ^ _ ! ( ) ( ) [ ] { } | , . .. ... = = < != ; : % ° ² ₁ ½ √ Σ
            Π ∞ ≡ ≈ ∈ ℕ é $ \ \\ \frac \binom \sum \left \right \text{ \pmod \overline \sqrt \quad \begin \circ \not \{ \}
            ∫ dx d/dx ' → lim \int \lim \to \partial \left. \right| \begin{cases} \end{cases} \begin{pmatrix} \end{pmatrix} & ± ⇔ ⇒ or ∪ \bar i y
            sum( count( diff( limit( integral( cases( if then sin log mod let for is to of and all where from choose odd integer million the";
        let pieces = PIECES.split_whitespace().collect_vec();
        let length = usize::arbitrary(random) % 14;
        Self((0..length).map(|_| format!("{}{}", pick(random, &pieces), pick(random, &["", " "]))).collect())
    }
}

#[test]
fn any_text_gives_a_reading_or_an_error_that_lies_within_it() {
    fn is_handled(Jumble(text): Jumble) {
        let context = Context::default();
        let spans = [
            read::claim(&text).map(|reading| reading.notes),
            read::solutions_in(&text, &["x".into()], &context).map(|reading| reading.notes),
            read::question(&text).map(|reading| reading.notes),
            read::conditions_in(&text, &context).map(|reading| reading.notes),
            read::definitions_in(&text, &context).map(|reading| reading.notes),
        ];
        let places = |notes: Vec<read::Note>| notes.into_iter().map(|note| note.span).collect();
        for span in spans.into_iter().flat_map(|notes| notes.map_or_else(|error| vec![error.span], places)) {
            assert!(text.get(span).is_some(), "{text}");
        }
    }
    seeded(5000).quickcheck(is_handled as fn(Jumble));
}

/// The terms `±(a·k + b)^power · ratio^k`.
#[derive(Clone, Debug)]
struct Row(Vec<i64>);

impl Arbitrary for Row {
    fn arbitrary(random: &mut Gen) -> Self {
        let (a, b) = (pick(random, &[1, 2, 3, 7]), pick(random, &[1, 2, 5]));
        let (power, ratio) = pick(random, &[(1, 1), (2, 1), (3, 1), (0, 2), (0, 3)]);
        let sign: i64 = pick(random, &[1, -1]);
        let term = |k: u32| sign.pow(k) * (a * i64::from(k) + b).pow(power) * i64::pow(ratio, k);
        Self((0..pick(random, &[6, 9, 20])).map(term).collect())
    }
}

#[test]
fn dots_stand_for_the_terms_that_were_left_out() {
    fn sums_alike(Row(terms): Row) {
        let signed = |term: &i64| format!("{term:+}");
        let text = format!(
            "{} {} ... {}",
            terms[..3].iter().map(signed).join(""),
            &signed(&terms[3])[..1],
            signed(&terms[terms.len() - 1])
        );
        let series = read::question(&text).unwrap_or_else(|error| panic!("{text}: {error}")).value.expr;
        let value = kernel::evaluate(&series, &[], &Point::new(), 64, &Budget::default());
        assert_eq!(value, Ok(Value::Exact(Rational::from(terms.iter().sum::<i64>()))), "{text}");
    }
    seeded(100).quickcheck(sums_alike as fn(Row));
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |open: &str, middle: &str, close: &str, times| {
        format!("{}{middle}{} = 1", open.repeat(times), close.repeat(times))
    };
    for (text, expected) in [
        (nested("(", "1", ")", 100_000), ErrorKind::TooDeep),
        (nested("-", "x", "", 1000), ErrorKind::TooDeep),
        (nested("1/", "1", "", 1000), ErrorKind::TooDeep),
        (nested("2^", "2", "", 1000), ErrorKind::TooDeep),
        (nested("sin ", "x", "", 1000), ErrorKind::TooDeep),
        (nested("√", "2", "", 1000), ErrorKind::TooDeep),
        (nested("", "1", "%", 1000), ErrorKind::TooDeep),
        (nested("cosh(", "x", ")", 60), ErrorKind::TooDeep),
        (nested("(", "n", "!!)", 60), ErrorKind::TooDeep),
        (nested("sum(", "1", ", k = 1..n)", 30), ErrorKind::TooManySums),
        (nested(r"\sum_{k=1}^n ", "1", "", 30), ErrorKind::TooManySums),
        (nested("1+2+...+n+", "1", "", 200), ErrorKind::TooManySeries),
        (nested("1+", "1", "", FORMULA_CHARS), ErrorKind::TooLong),
    ] {
        assert_eq!(read::claim(&text).unwrap_err().kind, expected, "{}", &text[..12]);
    }
}

#[test]
fn a_very_long_sum_is_one_flat_node() {
    let sum = read::question(&(1..=100_000).join(" + ")).unwrap().value.expr;
    assert_eq!((sum.terms().len(), sum.depth()), (100_000, 2));
}
