//! Arithmetic in the order of operations, one kind of operation a line.

use crate::exercises::working::{Lines, Rule, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{Wording, wording};
use crate::terms::shapes::{
    as_numeral, as_ratio, as_root, decimal, is_plain_number, is_quotient, negated, power, quotient, root, with_sign,
};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Node};

/// A power with more bits than this is left as a power.
const WRITTEN_BITS: u64 = 256;

wording! { pub Say {
    NegativePower: "a negative power is a reciprocal", "un exposant négatif donne l'inverse";
    FractionalPower: "a fractional power is a root", "un exposant fractionnaire donne une racine";
    TakeRoot: "take the root", "on calcule la racine";
    MinusMinus: "two minus signs make a plus", "règle des signes";
    Lowest: "cancel the common factor", "on simplifie par le facteur commun";
    Divide: "divide", "on divise";
    Reciprocal: "to divide, multiply by the reciprocal", "diviser, c'est multiplier par l'inverse";
    TopsAndBottoms: "multiply the tops, and the bottoms", "on multiplie numérateurs et dénominateurs";
    Add: "add and subtract", "on additionne et on soustrait";
} }

pub const RULES: &[(Wording, Rule)] = &[
    (Say::NegativePower, negative_power),
    (Say::FractionalPower, fractional_power),
    (Say::TakeRoot, |working, part| as_root(part).and_then(|_| worked_out(working, part))),
    (Usual::WorkOutPowers, |working, part| matches!(part.node(), Node::Pow(..)).then(|| worked_out(working, part))?),
    (Usual::InFactorials, in_factorials),
    (Usual::WorkOut, |working, part| matches!(part.node(), Node::Call(..)).then(|| worked_out(working, part))?),
    (Say::Divide, whole_quotient),
    (Say::Lowest, lowest_terms),
    (Say::Reciprocal, by_reciprocal),
    (Say::TopsAndBottoms, product_of_fractions),
    (Usual::Multiply, |working, part| matches!(part.node(), Node::Mul(_)).then(|| worked_out(working, part))?),
    (Say::MinusMinus, minus_minus),
    (Usual::CommonDenominator, common_denominator),
    (Say::Add, |working, part| matches!(part.node(), Node::Add(_)).then(|| worked_out(working, part))?),
];

pub fn work_out(working: &Working, lines: &mut Lines) {
    lines.exhaust(working, RULES);
}

/// A number in the question's own style: a decimal if it has decimals, and this one ends.
pub fn number(working: &Working, value: &Rational) -> Expr {
    working.algebra.has_decimals().then(|| decimal(value, 0)).flatten().unwrap_or_else(|| Expr::number(value))
}

/// The value of one operation on numbers.
fn worked_out(working: &Working, part: &Expr) -> Option<Expr> {
    part.children().into_iter().all(|child| as_ratio(child).is_some()).then_some(())?;
    if let Node::Pow(base, exponent) = part.node() {
        let size = base
            .as_number()?
            .bits()
            .saturating_sub(1)
            .saturating_mul(exponent.as_number()?.abs().ceil().to_i64()?.unsigned_abs());
        (size <= WRITTEN_BITS).then_some(())?;
    }
    Some(number(working, &working.algebra.value(part)?))
}

fn negative_power(_: &Working, part: &Expr) -> Option<Expr> {
    let Node::Pow(base, exponent) = part.node() else { return None };
    let (size, (top, bottom)) = (-exponent.as_number().filter(Rational::is_negative)?, as_ratio(base)?);
    let raised = |base: Expr| if size.is_one() { base } else { base.pow(&Expr::number(&size)) };
    (!top.is_zero()).then(|| {
        if bottom.is_one() { Expr::int(1) / raised(base.clone()) } else { raised(Expr::number(&(bottom / top))) }
    })
}

fn fractional_power(working: &Working, part: &Expr) -> Option<Expr> {
    let Node::Pow(base, exponent) = part.node() else { return None };
    let exponent = exponent.as_number().filter(|it| !it.is_integer() && is_plain_number(base))?;
    let taken = root(base.clone(), Rational::from(exponent.denom()).to_i64()?);
    working.algebra.value(&taken)?;
    Some(power(&taken, Rational::from(exponent.numer()).to_i64()?))
}

fn in_factorials(_: &Working, part: &Expr) -> Option<Expr> {
    let [top, bottom] = part.as_call(Function::Binomial)? else { return None };
    let (top, bottom) = (as_numeral(top)?.to_i64()?, as_numeral(bottom)?.to_i64()?);
    let factorial = |number| Expr::int(number).factorial();
    (1 < bottom && bottom < top && top <= 12).then(|| factorial(top) / (factorial(bottom) * factorial(top - bottom)))
}

/// A quotient that comes out exactly, or that has decimals in it.
fn whole_quotient(working: &Working, part: &Expr) -> Option<Expr> {
    let (top, bottom) = as_ratio(part).filter(|_| is_quotient(part))?;
    let value = &top / &bottom;
    (value.is_integer() || !top.is_integer() || !bottom.is_integer()).then(|| number(working, &value))
}

fn lowest_terms(_: &Working, part: &Expr) -> Option<Expr> {
    as_ratio(part).filter(|_| is_quotient(part) && !is_plain_number(part))?;
    Some(Expr::number(&part.as_number()?))
}

fn by_reciprocal(_: &Working, part: &Expr) -> Option<Expr> {
    let Node::Div(top, bottom) = part.node() else { return None };
    let ((_, below), (over, under)) = (as_ratio(top)?, as_ratio(bottom)?);
    let is_compound = !(over.is_zero() || below.is_one() && under.is_one());
    is_compound.then(|| Expr::mul_all([top.clone(), Expr::number(&(under / over))]))
}

fn product_of_fractions(working: &Working, part: &Expr) -> Option<Expr> {
    let Node::Mul(factors) = part.node() else { return None };
    let (tops, bottoms): (Vec<_>, Vec<_>) =
        factors.iter().map(as_ratio).collect::<Option<Vec<_>>>()?.into_iter().unzip();
    let is_negative = tops.iter().chain(&bottoms).filter(|it| it.is_negative()).count() % 2 == 1;
    let all = |numbers: &[Rational]| {
        Expr::mul_all(numbers.iter().map(Rational::abs).filter(|it| !it.is_one()).map(|it| number(working, &it)))
    };
    bottoms.iter().any(|it| !it.is_one()).then(|| with_sign(is_negative, all(&tops) / all(&bottoms)))
}

fn minus_minus(_: &Working, part: &Expr) -> Option<Expr> {
    let Node::Neg(inner) = part.node() else { return None };
    as_ratio(inner).filter(|(top, _)| top.is_negative())?;
    Some(negated(inner))
}

fn common_denominator(working: &Working, part: &Expr) -> Option<Expr> {
    let Node::Add(terms) = part.node() else { return None };
    let ratios = terms.iter().map(as_ratio).collect::<Option<Vec<_>>>()?;
    ratios.iter().any(|(_, bottom)| !bottom.is_one()).then_some(())?;
    let values = ratios.into_iter().map(|(top, bottom)| top / bottom).collect::<Vec<_>>();
    let below = values.iter().fold(Rational::ONE, |unit, value| unit.gcd(value)).recip();
    let tops = Expr::add_all(values.iter().map(|value| number(working, &(value * &below))));
    Some(quotient(tops, Expr::number(&below)))
}
