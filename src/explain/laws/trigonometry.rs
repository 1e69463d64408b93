//! The laws of sines and cosines.

use itertools::Itertools;

use super::rewriting::{Rewriting, free_parts};
use crate::explain::rewrite::{Ring, Term};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::order::InOrder;
use crate::terms::tree::{alike, has_call, signed_terms};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function, Node};

/// The largest multiple of an angle that is expanded.
const LARGEST_MULTIPLE: i64 = 6;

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

/// The next law to use on two expressions with sines, cosines or tangents.
pub fn law(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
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
            products_to_sums(sheet, ends).or_else(|| over_one_denominator(sheet, ends))
        } else {
            addition_formulas(sheet, ends).or_else(|| by_squares(sheet, ends))
        }
    })
}

/// Brings out the squares of sines and cosines, and trades one kind for the other.
fn by_squares(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let keeps_sines = has_call(&ends[1], &[Function::Sin]) && !has_call(&ends[1], &[Function::Cos]);
    let settles = |law: &Rewriting| sheet.algebra.equal(&law.applied(&ends[0]), &law.applied(&ends[1]));
    if ends.iter().any(|end| end.has(divides_by_letter)) {
        let settling =
            [keeps_sines, !keeps_sines].into_iter().filter_map(|keeps| pythagoras(ends, keeps)).find(settles);
        settling.or_else(|| over_one_denominator(sheet, ends)).or_else(|| pythagoras(ends, keeps_sines))
    } else {
        multiplied_out(sheet, ends).or_else(|| pythagoras(ends, keeps_sines))
    }
}

fn divides_by_letter(part: &Expr) -> bool {
    matches!(part.node(), Node::Div(_, below) if !below.letters().is_empty())
}

/// Both expressions over the denominator that they have in common, with the numerators multiplied out.
fn over_one_denominator(sheet: &Sheet, ends: &[Expr; 2]) -> Option<Rewriting> {
    let algebra = &sheet.algebra;
    let common = algebra.common_factor(&[algebra.factors(&ends[0])?, algebra.factors(&ends[1])?]);
    let scale = Term { coefficient: Rational::from(common.coefficient.denom()).recip(), ..common.split_at_line().0 };
    let below = scale.has_denominator().then(|| algebra.tidy(&(Expr::int(1) / algebra.written(&scale))))?;
    let changes = ends.iter().map(|end| (end.clone(), algebra.expanded(&(end * &below)) / &below));
    let changes = changes.filter(|(old, new)| !alike(old, new) && old.has(divides_by_letter)).collect_vec();
    (!changes.is_empty()).then(|| Rewriting { changes, reason: say!(CommonDenominator) })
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
    let is_bracket =
        |part: &Expr| part.terms().len() > 1 || matches!(part.node(), Node::Pow(base, _) if base.factors().len() > 1);
    let has_bracket = |end: &&Expr| end.terms().iter().any(|term| term.has(is_bracket));
    let changes = ends.iter().filter(has_bracket).map(|end| (end.clone(), sheet.algebra.expanded(end)));
    let changes = changes.filter(|(old, new)| !alike(old, new) && new.has(is_square)).collect_vec();
    (!changes.is_empty()).then(|| Rewriting { changes, reason: say!(ExpandAndCollect) })
}

/// Writes squares of sines in cosines, or the other way round.
fn pythagoras(ends: &[Expr; 2], keeps_sines: bool) -> Option<Rewriting> {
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
        let ((a, a_is_sine), (b, b_is_sine)) = each.flatten().in_order_of(|(_, is_sine)| !is_sine).collect_tuple()?;
        let is_mixed = a_is_sine != b_is_sine;
        let (difference, total) = (wave(a - b, is_mixed)?, wave(a + b, is_mixed)?);
        let sum = if b_is_sine { difference - total } else { difference + total };
        Some(algebra.product(&algebra.written(&rest), &(sum / Expr::int(2))))
    })
}

/// The expression with its constant term, or half of it, times `sin² + cos²`: so written, it may be a sum of squares.
pub fn with_squares(sheet: &Sheet, expr: &Expr) -> Vec<Expr> {
    let Ok(angle) = expr.walk().filter_map(angle_of).map(|(angle, _)| angle).unique().exactly_one() else {
        return Vec::new();
    };
    let constant = Ring::over(&sheet.algebra, &[expr]).poly(expr).map(|poly| poly.constant_term());
    let nothing = (sin(angle).pow(&Expr::int(2)) + cos(angle).pow(&Expr::int(2))).plus(-1);
    let shares = constant.into_iter().flat_map(|constant| [&constant / Rational::from(2), constant]);
    shares.map(|share| expr + Expr::number(&share) * &nothing).collect()
}
