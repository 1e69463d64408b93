//! The laws of the built-in functions. Each arm gives premises and a conclusion, true of the total functions.

use super::atoms::room_for_copies;
use super::divisors::divisor_law;
use super::goal::Context;
use super::sources::finite;
use super::{Is, Kernel, Law, Rejection, Statement, require};
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Function, Node};

pub(super) type Instance = Result<(Vec<Statement>, Statement), Rejection>;

/// The most terms in one block of [`Law::Blocks`].
const LONGEST_BLOCK: i64 = 1000;

pub(super) const UNFIT: Rejection = Rejection::Misapplied("a law has the wrong arguments");

pub(super) fn whole(x: &Expr) -> Statement {
    Statement::that(x, Is::Integer)
}

fn positive(x: &Expr) -> Statement {
    Statement::that(x, Is::Positive)
}

fn non_negative(x: &Expr) -> Statement {
    Statement::that(x, Is::NonNegative)
}

fn non_zero(x: &Expr) -> Statement {
    Statement::that(x, Is::NonZero)
}

fn eq(left: Expr, right: Expr) -> Statement {
    Statement::equal(&left, &right)
}

impl Kernel {
    pub(super) fn instance(&self, context: &Context, law: Law, arguments: &[Expr]) -> Instance {
        match (law, arguments) {
            (Law::Unfold, [call]) => {
                require(!context.before_definitions, "a definition is used to show that it ends")?;
                self.definitions.unfolding(call, &self.atoms)
            }
            (Law::Counted | Law::NotCounted, [count, rest @ ..]) => indicator_law(law, count, rest),
            (
                Law::Empty
                | Law::FirstTerm
                | Law::LastTerm
                | Law::Split
                | Law::Shift
                | Law::Reverse
                | Law::Blocks
                | Law::FactorNonZero,
                [fold, rest @ ..],
            ) => fold_law(law, fold, rest),
            (Law::DivisorPairs | Law::GcdClasses | Law::Multiples | Law::PrimePower | Law::Euler, _)
            | (Law::TotientPositive | Law::TotientEven | Law::TotientOfProduct | Law::TotientOfPrimePower, _) => {
                divisor_law(law, arguments)
            }
            _ => function_law(law, arguments),
        }
    }
}

#[rustfmt::skip]
fn function_law(law: Law, arguments: &[Expr]) -> Instance {
    use Function::{Abs, Arcsin, Arctan, Binomial, Cos, Exp, Fib, Floor, Gcd, Ln, Mod, Root, Sin, Sqrt};
    use Statement as S;
    let of = |function, x: &Expr| Expr::call(function, [x.clone()]);
    let of2 = |function, x: &Expr, y: &Expr| Expr::call(function, [x.clone(), y.clone()]);
    let (int, pi) = (Expr::int, || Expr::new(Node::Pi));
    let split_power = |x: &Expr, a: &Expr, b: &Expr| eq(x.pow(&(a + b)), x.pow(a) * x.pow(b));
    let split_base = |x: &Expr, y: &Expr, a: &Expr| eq((x * y).pow(a), x.pow(a) * y.pow(a));
    let tower = |x: &Expr, a: &Expr, b: &Expr| eq(x.pow(a).pow(b), x.pow(&(a * b)));
    let within = |x: &Expr, bound: Expr, is| vec![S { left: bound.clone(), right: x.clone(), is }, S { left: bound, right: -x, is }];
    let (right_angle, hypotenuse) = (|| pi() / int(2), |x: &Expr| of(Sqrt, &(x * x).plus(1)));
    let arch = |function, x: &Expr, n: &Expr, top: Expr, is| {
        ([vec![whole(n)], within(&(x - top * pi()), right_angle(), is)].concat(), S::that(&(int(-1).pow(n) * of(function, x)), is))
    };
    Ok(match (law, arguments) {
        (Law::Square, [x]) => (vec![], non_negative(&(x * x))),
        (Law::Antisymmetry, [x]) => (vec![non_negative(x), non_negative(&-x)], eq(x.clone(), int(0))),
        (Law::Strict, [x]) => (vec![non_negative(x), non_zero(x)], positive(x)),

        (Law::PowerOfSum, [x, a, b]) => (vec![positive(x)], split_power(x, a, b)),
        (Law::PowerOfWholeSum, [x, a, b]) => (vec![non_zero(x), whole(a), whole(b)], split_power(x, a, b)),
        (Law::PowerOfNaturalSum, [x, a, b]) => (vec![non_negative(a), non_negative(b), whole(a), whole(b)], split_power(x, a, b)),
        (Law::PowerOfWholeProduct, [x, y, a]) => (vec![whole(a)], split_base(x, y, a)),
        (Law::PowerOfProduct, [x, y, a]) => (vec![non_negative(x), non_negative(y)], split_base(x, y, a)),
        (Law::PowerOfWholePower, [x, a, b]) => (vec![whole(a), whole(b)], tower(x, a, b)),
        (Law::PowerOfPower, [x, a, b]) => (vec![non_negative(x)], tower(x, a, b)),
        (Law::PowerOfZero, [a]) => (vec![non_zero(a)], eq(int(0).pow(a), int(0))),
        (Law::PowerPositive, [x, a]) => (vec![positive(x)], positive(&x.pow(a))),
        (Law::PowerNonNegative, [x, a]) => (vec![non_negative(x)], non_negative(&x.pow(a))),
        (Law::PowerNonZero, [x, a]) => (vec![non_zero(x), whole(a)], non_zero(&x.pow(a))),
        (Law::PowerInteger, [x, a]) => (vec![whole(x), whole(a), non_negative(a)], whole(&x.pow(a))),
        (Law::PowerMonotone, [x, y, a]) => (vec![non_negative(x), S::at_least(y, x), non_negative(a)], S::at_least(&y.pow(a), &x.pow(a))),
        (Law::PowerIncreasing, [x, y, a]) => (vec![non_negative(x), S::above(y, x), positive(a)], S::above(&y.pow(a), &x.pow(a))),
        (Law::OddPowerIncreasing, [x, y, n]) => (vec![whole(&(n.plus(1) / int(2))), S::above(y, x), positive(n)], S::above(&y.pow(n), &x.pow(n))),
        (Law::Root, [x, q]) => (vec![non_negative(x), positive(q)], eq(x.pow(&(int(1) / q)).pow(q), x.clone())),
        (Law::RootIs, [x, q, y]) => (vec![non_negative(y), positive(q), S::equal(&y.pow(q), x)], eq(x.pow(&(int(1) / q)), y.clone())),

        (Law::FactorialDown, [z]) => (vec![non_zero(z)], eq(z.factorial(), z * z.plus(-1).factorial())),
        (Law::FactorialUp, [z]) => (vec![], eq(int(1) / z.factorial(), z.plus(1) / z.plus(1).factorial())),
        (Law::FactorialPole, [z]) => (vec![whole(z), positive(&-z)], eq(z.factorial(), int(0))),
        (Law::FactorialAtLeastOne, [z]) => (vec![whole(z), non_negative(z)], S::at_least(&z.factorial(), &int(1))),
        (Law::FactorialInteger, [z]) => (vec![whole(z)], whole(&z.factorial())),
        (Law::GammaPositive, [z]) => (vec![positive(&z.plus(1))], positive(&z.factorial())),
        (Law::GammaHalf, []) => (vec![], eq((int(-1) / int(2)).factorial(), of(Sqrt, &pi()))),
        (Law::GammaReflection, [z]) => (vec![positive(&(int(1) - z))], eq(z.plus(-1).factorial(), pi() / (of(Sin, &(z * pi())) * (-z).factorial()))),

        (Law::BinomialFactorials, [r, k]) => (vec![whole(k), non_negative(r)], eq(of2(Binomial, r, k), r.factorial() / (k.factorial() * (r - k).factorial()))),
        (Law::BinomialBelowZero, [r, k]) => (vec![whole(k), positive(&-k)], eq(of2(Binomial, r, k), int(0))),
        (Law::BinomialBothDown, [r, k]) => (vec![whole(k), non_zero(k)], eq(of2(Binomial, r, k), r / k * of2(Binomial, &r.plus(-1), &k.plus(-1)))),
        (Law::BinomialLowerDown, [r, k]) => (vec![whole(k), non_zero(k)], eq(of2(Binomial, r, k), (r - k).plus(1) / k * of2(Binomial, r, &k.plus(-1)))),
        (Law::BinomialInteger, [r, k]) => (vec![whole(r), whole(k)], whole(&of2(Binomial, r, k))),
        (Law::FibStep, [n]) => (vec![whole(n)], eq(of(Fib, n), of(Fib, &n.plus(-1)) + of(Fib, &n.plus(-2)))),
        (Law::FibPositive, [n]) => (vec![whole(n), positive(n)], S::at_least(&of(Fib, n), &int(1))),

        (Law::FloorBelow, [x]) => (vec![], S::at_least(x, &of(Floor, x))),
        (Law::FloorAbove, [x]) => (vec![], S::above(&of(Floor, x).plus(1), x)),
        (Law::FloorIs, [x, n]) => (vec![whole(n), S::at_least(x, n), S::above(&n.plus(1), x)], eq(of(Floor, x), n.clone())),
        (Law::Divides, [a, b, q]) => (vec![whole(q), S::equal(b, &(a * q))], eq(of2(Mod, b, a), int(0))),
        (Law::Abs, [x]) => (vec![non_negative(x)], eq(of(Abs, x), x.clone())),
        (Law::GcdStep, [a, b, q]) => (vec![whole(a), whole(b), whole(q)], eq(of2(Gcd, a, b), of2(Gcd, b, &(a - q * b)))),
        (Law::GcdZero, [a]) => (vec![whole(a)], eq(of2(Gcd, a, &int(0)), of(Abs, a))),
        (Law::GcdAtLeastOne, [a, b]) => (vec![whole(a), whole(b), positive(&(a * a + b * b))], S::at_least(&of2(Gcd, a, b), &int(1))),
        (Law::GcdNonNegative, [a, b]) => (vec![], non_negative(&of2(Gcd, a, b))),
        (Law::GcdSigns, [a, b, s, t]) => (vec![eq(s * s, int(1)), eq(t * t, int(1))], eq(of2(Gcd, a, b), of2(Gcd, &(s * a), &(t * b)))),
        (Law::GcdScale, [a, b, n]) => (vec![whole(a), whole(b), whole(n)], eq(of2(Gcd, &(n * a), &(n * b)), of(Abs, n) * of2(Gcd, a, b))),
        (Law::GcdAbsorbs, [c, a, b]) => (vec![whole(a), whole(b), eq((c - a) * (c - b), int(0))], eq(of2(Gcd, c, &of2(Gcd, a, b)), of2(Gcd, a, b))),
        (Law::GcdDivides, [c, a, b]) => (vec![whole(a), whole(b), eq((c - a) * (c - b), int(0))], whole(&(c / of2(Gcd, a, b)))),

        (Law::LnProduct, [z, x, y]) => (vec![positive(x), positive(y), S::equal(z, &(x * y))], eq(of(Ln, z), of(Ln, x) + of(Ln, y))),
        (Law::LnPower, [x, a]) => (vec![positive(x)], eq(of(Ln, &x.pow(a)), a * of(Ln, x))),
        (Law::LnE, []) => (vec![], eq(of(Ln, &Expr::new(Node::E)), int(1))),
        (Law::ExpLn, [x, a]) => (vec![positive(x)], eq(of(Exp, &(a * of(Ln, x))), x.pow(a))),
        (Law::ExpTangent, [x]) => (vec![], S::at_least(&of(Exp, x), &x.plus(1))),
        (Law::LnTangent, [x]) => (vec![positive(x)], S::at_least(&x.plus(-1), &of(Ln, x))),
        (Law::ExpIncreasing, [x, y]) => (vec![S::above(y, x)], S::above(&of(Exp, y), &of(Exp, x))),
        (Law::LnIncreasing, [x, y]) => (vec![positive(x), S::above(y, x)], S::above(&of(Ln, y), &of(Ln, x))),

        (Law::SinSum, [a, b]) => (vec![], eq(of(Sin, &(a + b)), of(Sin, a) * of(Cos, b) + of(Cos, a) * of(Sin, b))),
        (Law::CosSum, [a, b]) => (vec![], eq(of(Cos, &(a + b)), of(Cos, a) * of(Cos, b) - of(Sin, a) * of(Sin, b))),
        (Law::Pythagoras, [a]) => (vec![], eq(of(Cos, a).pow(&int(2)), int(1) - of(Sin, a).pow(&int(2)))),
        (Law::SinWholeTurns, [n]) => (vec![whole(n)], eq(of(Sin, &(n * pi())), int(0))),
        (Law::CosWholeTurns, [n]) => (vec![whole(n)], eq(of(Cos, &(n * pi())), int(-1).pow(n))),
        (Law::SinZero, [x]) => (vec![eq(of(Sin, x), int(0))], whole(&(x / pi()))),
        (Law::SinTwelfth, []) => (vec![], eq(of(Sin, &(pi() / int(12))), (of(Sqrt, &int(6)) - of(Sqrt, &int(2))) / int(4))),
        (Law::CosTwelfth, []) => (vec![], eq(of(Cos, &(pi() / int(12))), (of(Sqrt, &int(6)) + of(Sqrt, &int(2))) / int(4))),
        (Law::ArctanSum, [z, x, y]) => {
            let gap = int(1) - x * y;
            (vec![positive(&gap), S::equal(&(z * &gap), &(x + y))], eq(of(Arctan, z), of(Arctan, x) + of(Arctan, y)))
        }
        (Law::ArctanOne, []) => (vec![], eq(of(Arctan, &int(1)), pi() / int(4))),

        (Law::SinOfTwelfths | Law::CosOfTwelfths, [k]) if let Some(turned) = k.as_i64().map(|k| k.rem_euclid(24)) => {
            let (function, place) = if law == Law::SinOfTwelfths { (Sin, turned) } else { (Cos, (turned + 6) % 24) };
            // Four times the sine of 0°, 15°, …, 90° is `√a + sign·√2`.
            let (a, sign) = [(0, 0), (6, -1), (4, 0), (8, 0), (12, 0), (6, 1), (16, 0)][(6 - (place % 12 - 6).abs()) as usize];
            let size = (of(Sqrt, &int(a)) + int(sign) * of(Sqrt, &int(2))) / int(4);
            (vec![], eq(of(function, &(k * pi() / int(12))), if place < 12 { size } else { -size }))
        }
        (Law::SinPositive, [x, n]) => arch(Sin, x, n, n + int(1) / int(2), Is::Positive),
        (Law::SinNonNegative, [x, n]) => arch(Sin, x, n, n + int(1) / int(2), Is::NonNegative),
        (Law::CosPositive, [x, n]) => arch(Cos, x, n, n.clone(), Is::Positive),
        (Law::CosNonNegative, [x, n]) => arch(Cos, x, n, n.clone(), Is::NonNegative),
        (Law::AngleZero, [x]) => ([within(x, int(2) * pi(), Is::Positive), vec![eq(of(Cos, x), int(1))]].concat(), eq(x.clone(), int(0))),
        (Law::SinArcsin, [x]) => (within(x, int(1), Is::NonNegative), eq(of(Sin, &of(Arcsin, x)), x.clone())),
        (Law::CosArcsin, [x]) => (within(x, int(1), Is::NonNegative), eq(of(Cos, &of(Arcsin, x)), of(Sqrt, &(int(1) - x * x)))),
        (Law::SinArctan, [x]) => (vec![], eq(of(Sin, &of(Arctan, x)), x / hypotenuse(x))),
        (Law::CosArctan, [x]) => (vec![], eq(of(Cos, &of(Arctan, x)), int(1) / hypotenuse(x))),
        (Law::ArcsinIs, [x, y]) => ([within(y, right_angle(), Is::NonNegative), vec![eq(of(Sin, y), x.clone())]].concat(), eq(of(Arcsin, x), y.clone())),
        (Law::ArctanIs, [x, y]) => ([within(y, right_angle(), Is::Positive), vec![eq(of(Sin, y), x * of(Cos, y))]].concat(), eq(of(Arctan, x), y.clone())),
        (Law::ArcsinAtMost, [x]) => (vec![], S::at_least(&right_angle(), &of(Arcsin, x))),
        (Law::ArctanBelow, [x]) => (vec![], S::above(&right_angle(), &of(Arctan, x))),
        (Law::ArcsinSign, [x]) => (vec![non_negative(x), S::at_least(&int(1), x)], S::at_least(&of(Arcsin, x), x)),
        (Law::ArctanSign, [x]) => (vec![positive(x)], positive(&of(Arctan, x))),
        (Law::RootAsPower, [x, n]) => (vec![non_negative(x)], eq(of2(Root, x, n), x.pow(&(int(1) / n)))),
        (Law::OddRoot, [x, n]) => (vec![whole(&(n.plus(1) / int(2)))], eq(of2(Root, x, n), -of2(Root, &-x, n))),
        _ => return Err(UNFIT),
    })
}

/// Laws of a finite sum or product, which runs over the integers between its bounds.
fn fold_law(law: Law, expr: &Expr, arguments: &[Expr]) -> Instance {
    let fold = finite(expr)?;
    let Fold { kind, low, high, .. } = fold;
    let join = |parts: Vec<Expr>| if *kind == FoldKind::Sum { Expr::add_all(parts) } else { Expr::mul_all(parts) };
    let over = |low: &Expr, high: &Expr| Expr::fold(*kind, &fold.index, low, high, &fold.body);
    let index = Expr::fresh_name("k", |name| arguments.iter().chain([expr]).any(|part| part.mentions(name)));
    let (k, at_least) = (Expr::from(&index), Statement::at_least);
    let (premises, value) = match (law, arguments) {
        (Law::Empty, []) => (vec![Statement::above(low, high)], join(vec![])),
        (Law::FirstTerm, []) => {
            (vec![whole(low), at_least(high, low)], join(vec![fold.term(low), over(&low.plus(1), high)]))
        }
        (Law::LastTerm, []) => {
            (vec![whole(high), at_least(high, low)], join(vec![over(low, &high.plus(-1)), fold.term(high)]))
        }
        (Law::Split, [m]) => (
            vec![whole(m), at_least(&m.plus(1), low), at_least(high, m)],
            join(vec![over(low, m), over(&m.plus(1), high)]),
        ),
        (Law::Shift, [s]) => {
            (vec![whole(s)], Expr::fold(*kind, &index, &(low - s), &(high - s), &fold.term(&(&k + s))))
        }
        (Law::Reverse, [s]) => {
            (vec![whole(s)], Expr::fold(*kind, &index, &(s - high), &(s - low), &fold.term(&(s - &k))))
        }
        (Law::Blocks, [size, blocks]) => {
            let length = size.as_i64().filter(|length| (1..=LONGEST_BLOCK).contains(length));
            let offsets = 0..length.ok_or(Rejection::Misapplied("the size of a block is out of range"))?;
            room_for_copies(&fold.body, offsets.end)?;
            let block = join(offsets.map(|offset| fold.term(&(low + size * &k).plus(offset))).collect());
            let premises = vec![whole(low), whole(blocks), Statement::equal(&high.plus(1), &(low + size * blocks))];
            (premises, Expr::fold(*kind, &index, &Expr::int(0), &blocks.plus(-1), &block))
        }
        (Law::FactorNonZero, [j]) if *kind == FoldKind::Product => {
            return Ok((vec![whole(j), at_least(j, low), at_least(high, j), non_zero(expr)], non_zero(&fold.term(j))));
        }
        _ => return Err(UNFIT),
    };
    Ok((premises, Statement::equal(expr, &value)))
}

/// A count of no letters is 1 if all its conditions hold, and 0 if the named one fails.
fn indicator_law(law: Law, count: &Expr, arguments: &[Expr]) -> Instance {
    let Node::Count(names, chains) = count.node() else { return Err(Rejection::Misapplied("not a count")) };
    require(names.is_empty(), "the count still has letters")?;
    let conditions: Vec<_> = chains.iter().flat_map(Chain::links).map(Statement::of_link).collect::<Result<_, _>>()?;
    let named = |place: &Expr| conditions.get(usize::try_from(place.as_i64()?).ok()?);
    match (law, arguments.first().and_then(named)) {
        (Law::NotCounted, Some(failing)) => Ok((vec![failing.opposite()?], eq(count.clone(), Expr::int(0)))),
        (Law::Counted, _) => Ok((conditions.clone(), eq(count.clone(), Expr::int(1)))),
        _ => Err(Rejection::Misapplied("there is no such condition")),
    }
}
