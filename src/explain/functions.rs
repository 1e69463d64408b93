//! The laws of whole parts, absolute values, powers, logarithms, roots and sines.

use itertools::Itertools;

use super::laws::{Rewriting, free_parts};
use super::rewrite::{Ring, Term, alike, has_call, signed_terms, sum_of};
use super::sheet::Sheet;
use super::wording::say;
use crate::algebra::{Poly, Rational};
use crate::expr::{Expr, Function, Node, Relation};

/// Numbers are split into primes below this.
const SMALL_PRIMES: i64 = 1000;

/// The largest multiple of an angle that is expanded.
const LARGEST_MULTIPLE: i64 = 6;

/// The primes of a positive number, each with its power. What is left counts as one more.
pub fn prime_powers(number: i64) -> Vec<(i64, i64)> {
    let (mut rest, mut powers) = (number, Vec::new());
    for prime in 2..SMALL_PRIMES {
        let mut power = 0;
        while rest > 1 && rest % prime == 0 {
            (rest, power) = (rest / prime, power + 1);
        }
        powers.extend((power > 0).then_some((prime, power)));
    }
    powers.extend((rest > 1).then_some((rest, 1)));
    powers
}

/// Works out each floor, ceiling and remainder whose argument is a whole number plus a constant.
pub fn whole_parts(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    let split = |argument: &Expr| {
        let ring = Ring::over(algebra, &[argument]);
        let poly = ring.poly(argument)?;
        let constant = poly.constant_term();
        let whole = &poly - Poly::from(constant.clone());
        let has_integers = whole
            .vars()
            .into_iter()
            .all(|var| ring.atom(var).as_letter().is_some_and(|it| sheet.scope.integers.contains(it)));
        let written = ring.polynomial(&whole);
        let is_whole = has_integers
            && (whole.content().is_integer()
                || whole.total_degree() > 1 && sheet.knows(&Expr::int(1), Relation::Divides, &written));
        is_whole.then_some((written, constant))
    };
    let fractional = free_parts(ends)
        .into_iter()
        .filter_map(|part| split(part.as_call(Function::Floor).or(part.as_call(Function::Ceil))?.first()?));
    let doubtful =
        fractional.map(|(whole, _)| whole).find(|whole| whole.walk().any(|part| matches!(part.node(), Node::Div(..))));
    Rewriting::everywhere(
        ends,
        doubtful.map_or(say!(WholePart), |whole| say!(AlwaysWhole, algebra.factored(&whole))),
        |part| match part.node() {
            Node::Call(function @ (Function::Floor | Function::Ceil), arguments) => {
                let (whole, constant) = split(arguments.first()?)?;
                Some(sum_of([
                    whole,
                    Expr::number(&if *function == Function::Floor { constant.floor() } else { constant.ceil() }),
                ]))
            }
            _ => None,
        },
    )
    .or_else(|| {
        Rewriting::everywhere(ends, say!(Remainder), |part| {
            let [value, modulus] = part.as_call(Function::Mod)? else { return None };
            let (_, constant) = split(&(value / modulus))?;
            Some(Expr::number(&((&constant - constant.floor()) * modulus.as_number()?)))
        })
    })
}

/// Drops each absolute value, minimum and maximum whose outcome the conditions settle.
pub fn signs(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let at_least = |left: &Expr, right: &Expr| sheet.knows(left, Relation::Ge, right);
    Rewriting::everywhere(ends, say!(InThisCase), |part| match part.node() {
        Node::Call(Function::Abs, arguments) => {
            let inner = arguments.first()?;
            [inner.clone(), sheet.algebra.index(&-inner)].into_iter().find(|value| at_least(value, &Expr::int(0)))
        }
        Node::Call(Function::Max, all) => {
            all.iter().find(|best| all.iter().all(|other| other == *best || at_least(best, other))).cloned()
        }
        Node::Call(Function::Min, all) => {
            all.iter().find(|best| all.iter().all(|other| other == *best || at_least(other, best))).cloned()
        }
        _ => None,
    })
}

/// `6ⁿ = 2ⁿ3ⁿ`, `(a/b)ⁿ = aⁿ/bⁿ`, `(aᵐ)ⁿ = aᵐⁿ` and `exp(x) = eˣ`.
pub fn bases(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    Rewriting::everywhere(ends, say!(IndexLaw), |part| {
        if let Some([exponent]) = part.as_call(Function::Exp) {
            return Some(Expr::new(Node::E).pow(exponent));
        }
        let Node::Pow(base, exponent) = part.node() else { return None };
        let factors = algebra.factors(base).filter(|_| exponent.as_number().is_none())?;
        let mut powers = factors.powers;
        powers.extend(factors.coefficient.is_negative().then(|| (Expr::int(-1), Expr::int(1))));
        for (number, side) in [(factors.coefficient.abs().numer(), 1), (factors.coefficient.denom(), -1)] {
            let primes = prime_powers(Rational::from(number).to_i64()?);
            powers.extend(primes.into_iter().map(|(prime, power)| (Expr::int(prime), Expr::int(side * power))));
        }
        if matches!(powers.as_slice(), [(_, power)] if power.as_i64() == Some(1)) {
            return None;
        }
        let raised = powers.iter().map(|(base, power)| match power.as_i64() {
            Some(power @ ..0) => Expr::int(1) / base.pow(&(Expr::int(-power) * exponent)),
            _ => base.pow(&(power * exponent)),
        });
        Some(algebra.written(&algebra.term(&Expr::mul_all(raised)).sorted()))
    })
}

pub fn logarithms(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let ln = |argument: Expr| Expr::call(Function::Ln, [argument]);
    let as_fraction = Rewriting::everywhere(ends, say!(BracketFraction), |part| {
        let argument = part.as_call(Function::Ln)?.first().filter(|argument| argument.terms().len() > 1)?;
        sheet.algebra.factors(argument).filter(Term::has_denominator).map(|term| ln(sheet.algebra.written(&term)))
    });
    as_fraction.or_else(|| {
        Rewriting::everywhere(ends, say!(LogarithmLaw), |part| {
            let mut factors = sheet.algebra.factors(part.as_call(Function::Ln)?.first()?).filter(|it| it.coefficient.is_positive())?;
            for (number, side) in [(factors.coefficient.numer(), 1), (factors.coefficient.denom(), -1)] {
                let primes = prime_powers(Rational::from(number).to_i64()?);
                factors.powers.extend(primes.into_iter().map(|(prime, power)| (Expr::int(prime), Expr::int(side * power))));
            }
            if matches!(factors.powers.as_slice(), [(base, power)] if power.as_i64() == Some(1) && *base.node() != Node::E) {
                return None;
            }
            let term = |(base, power): &(Expr, Expr)| if *base.node() == Node::E { power.clone() } else { sheet.algebra.product(power, &ln(base.clone())) };
            Some(sum_of(factors.powers.iter().map(term).sorted_by_key(|term| matches!(term.node(), Node::Neg(_)))))
        })
    })
}

/// `√8 = 2√2`, and `√2·√3 = √6` by way of the primes.
pub fn roots(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let root = |number| Expr::call(Function::Sqrt, [Expr::int(number)]);
    let primes =
        |part: &Expr| Some(prime_powers(part.as_call(Function::Sqrt)?.first()?.as_i64().filter(|number| *number > 1)?));
    let squares_out = Rewriting::everywhere(ends, say!(SquareFactor), |part| {
        let [outside, inside] = [|power| power / 2, |power| power % 2].map(|share: fn(i64) -> i64| {
            Some(primes(part)?.iter().map(|&(prime, power)| prime.pow(share(power) as u32)).product::<i64>())
        });
        Some(sheet.algebra.product(&Expr::int(outside?), &root(inside?)))
    });
    squares_out.or_else(|| {
        Rewriting::everywhere(ends, say!(RootLaw), |part| {
            Some(Expr::mul_all(primes(part)?.into_iter().map(|(prime, _)| root(prime))))
        })
    })
}

fn sin(angle: &Expr) -> Expr {
    Expr::call(Function::Sin, [angle.clone()])
}

fn cos(angle: &Expr) -> Expr {
    Expr::call(Function::Cos, [angle.clone()])
}

fn angle_of(part: &Expr) -> Option<(&Expr, bool)> {
    match part.node() {
        Node::Call(function @ (Function::Sin | Function::Cos), arguments) => {
            Some((arguments.first()?, *function == Function::Sin))
        }
        _ => None,
    }
}

pub fn trigonometry(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    ends.iter().any(|end| has_call(end, &[Function::Sin, Function::Cos, Function::Tan])).then_some(())?;
    let tangents = Rewriting::everywhere(ends, say!(Tangent), |part| {
        part.as_call(Function::Tan)?.first().map(|angle| sin(angle) / cos(angle))
    });
    let has_counter = free_parts(ends)
        .into_iter()
        .filter_map(angle_of)
        .any(|(angle, _)| !angle.letters().is_disjoint(&sheet.scope.integers));
    tangents.or_else(|| known_angles(sheet, ends)).or_else(|| {
        if has_counter {
            products_to_sums(sheet, ends)
        } else {
            addition_formulas(sheet, ends).or_else(|| multiplied_out(sheet, ends)).or_else(|| pythagoras(ends))
        }
    })
}

/// Drops whole turns, and puts in the sines and cosines of multiples of 30° and 45°.
fn known_angles(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    Rewriting::everywhere(ends, say!(KnownAngle), |part| {
        let (angle, is_sine) = angle_of(part)?;
        let turns = sheet.algebra.expanded(&(angle / (Expr::int(2) * Expr::new(Node::Pi))));
        let ring = Ring::over(&sheet.algebra, &[&turns]);
        let poly = ring.poly(&turns).filter(|_| turns.letters().is_subset(&sheet.scope.integers))?;
        (&poly - Poly::from(poly.constant_term())).content().is_integer().then_some(())?;
        let degrees = (poly.constant_term() * Rational::from(360)).modulo(&360.into()).to_i64()?;
        let degrees = if is_sine { degrees } else { (degrees + 90) % 360 };
        let square = [0, 30, 45, 60, 90].iter().position(|known| *known == (degrees % 180).min(180 - degrees % 180))?;
        let size = Expr::call(Function::Sqrt, [Expr::int(square as i64)]) / Expr::int(2);
        Some(sheet.algebra.tidy(&if degrees > 180 { -size } else { size }))
    })
}

fn addition_formulas(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    let angles = free_parts(ends)
        .into_iter()
        .filter_map(angle_of)
        .flat_map(|(angle, _)| signed_terms(&algebra.expanded(angle)))
        .collect_vec();
    let halves = |angle: &Expr| match algebra.expanded(angle).terms() {
        [only] => {
            let multiples = angles.iter().filter_map(|other| algebra.constant(&(other / only)));
            let unit = multiples.fold(Rational::ONE, |unit, multiple| unit.gcd(&multiple));
            let times = unit.recip().to_i64().filter(|times| (2..=LARGEST_MULTIPLE).contains(times))?;
            let part = |share: i64| algebra.product(&Expr::number(&(&unit * Rational::from(share))), only);
            Some((part(times - times / 2), part(times / 2)))
        }
        [rest @ .., last] => Some((Expr::add_all(rest.to_vec()), last.clone())),
        [] => None,
    };
    let mut are_doubles = true;
    let changes = free_parts(ends).into_iter().filter_map(|part| {
        let (angle, is_sine) = angle_of(part)?;
        if let Node::Neg(opposite) = angle.node() {
            are_doubles = false;
            return Some((part.clone(), if is_sine { -sin(opposite) } else { cos(opposite) }));
        }
        let (a, b) = halves(angle)?;
        let (b, sign) = if let Node::Neg(opposite) = b.node() { (opposite.clone(), -1) } else { (b, 1) };
        are_doubles &= a == b;
        let signed = |sign: i64, product: Expr| algebra.product(&Expr::int(sign), &product);
        let expansion = match is_sine {
            true if a == b => signed(2, sin(&a) * cos(&a)),
            true => sin(&a) * cos(&b) + signed(sign, cos(&a) * sin(&b)),
            false => signed(1, cos(&a) * cos(&b)) + signed(-sign, sin(&a) * sin(&b)),
        };
        Some((part.clone(), expansion))
    });
    let changes = changes.collect_vec();
    (!changes.is_empty())
        .then(|| Rewriting { changes, reason: if are_doubles { say!(DoubleAngle) } else { say!(AdditionFormula) } })
}

/// Opens the brackets that the addition formulas leave, so that the squares show.
fn multiplied_out(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let is_square = |part: &Expr| matches!(part.node(), Node::Pow(base, _) if angle_of(base).is_some());
    let has_bracket = |end: &&Expr| end.terms().iter().any(|term| term.walk().any(|part| part.terms().len() > 1));
    let changes = ends.iter().filter(has_bracket).map(|end| (end.clone(), sheet.algebra.expanded(end)));
    let changes = changes.filter(|(old, new)| !alike(old, new) && new.walk().any(is_square)).collect_vec();
    (!changes.is_empty()).then(|| Rewriting { changes, reason: say!(ExpandAndCollect) })
}

/// Writes squares of sines in cosines, or the other way round, whichever the target has.
fn pythagoras(ends: &[Expr; 2]) -> Option<Rewriting> {
    let keeps_sines = has_call(&ends[1], &[Function::Sin]) && !has_call(&ends[1], &[Function::Cos]);
    Rewriting::everywhere(ends, say!(Pythagoras), |part| {
        let Node::Pow(base, exponent) = part.node() else { return None };
        let (angle, _) = angle_of(base).filter(|(_, is_sine)| *is_sine != keeps_sines)?;
        let power = exponent.as_i64().filter(|power| *power >= 2)?;
        let square = Expr::int(1) - if keeps_sines { sin(angle) } else { cos(angle) }.pow(&Expr::int(2));
        let even = if power < 4 { square } else { square.pow(&Expr::int(power / 2)) };
        Some(if power % 2 == 1 { base * even } else { even })
    })
}

/// `2 sin A sin B = cos(A−B) − cos(A+B)` and its kin, on each product of two sines or cosines.
fn products_to_sums(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    let wave = |angle: Expr, is_sine: bool| {
        let term = algebra.factors(&angle)?;
        let size = algebra.written(&Term { coefficient: term.coefficient.abs(), ..term.clone() });
        Some(match is_sine {
            false => cos(&size),
            true if term.coefficient.is_negative() => -sin(&size),
            true => sin(&size),
        })
    };
    Rewriting::everywhere(ends, say!(ProductToSum), |part| {
        matches!(part.node(), Node::Mul(_) | Node::Pow(..)).then_some(())?;
        let (waves, rest) =
            algebra.term(part).split(|base, power| angle_of(base).is_some() && matches!(power.as_i64(), Some(1 | 2)));
        let each = waves.powers.iter().flat_map(|(base, power)| {
            std::iter::repeat_n(angle_of(base), if power.as_i64() == Some(2) { 2 } else { 1 })
        });
        let ((a, a_is_sine), (b, b_is_sine)) = each.flatten().sorted_by_key(|(_, is_sine)| !is_sine).collect_tuple()?;
        let is_mixed = a_is_sine != b_is_sine;
        let (difference, total) = (wave(a - b, is_mixed)?, wave(a + b, is_mixed)?);
        let sum = if b_is_sine { difference - total } else { difference + total };
        Some(algebra.product(&algebra.written(&rest), &(sum / Expr::int(2))))
    })
}
