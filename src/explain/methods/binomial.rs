//! Sums of binomial coefficients by the binomial theorem, with absorption, Pascal's rule and comparing coefficients.

use itertools::Itertools;

use super::Outcome;
use crate::explain::laws::{binomial, falling};
use crate::explain::link::Link;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::links::{equation, setting};
use crate::terms::tree::{alike, rewritten, sum_of};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Node};

/// The highest degree of a polynomial that is absorbed into the coefficients.
const HIGHEST_DEGREE: usize = 4;

/// A term `weight(k)·C(top, stride·k)·scale·xᵏ·y^(top−k)`.
struct Row {
    top: Expr,
    stride: i64,
    weight: Expr,
    scale: Expr,
    x: Expr,
    y: Expr,
}

impl Row {
    fn of(sheet: &Sheet, fold: &Fold) -> Option<Self> {
        let (algebra, k) = (&sheet.algebra, &fold.index);
        let (coefficients, rest) =
            algebra.term(&fold.body).split(|base, _| base.as_call(Function::Binomial).is_some() && base.mentions(k));
        let (coefficient, _) =
            coefficients.powers.iter().exactly_one().ok().filter(|(_, power)| power.as_i64() == Some(1))?;
        let [top, bottom] = coefficient.as_call(Function::Binomial)? else { return None };
        let stride = algebra.constant(&(bottom / Expr::from(k)))?.to_i64().filter(|_| !top.mentions(k))?;
        let (powers, weight) = rest.split(|_, exponent| exponent.mentions(k));
        let (mut x, mut y, mut scale) = (Expr::int(1), Expr::int(1), Expr::int(1));
        for (base, exponent) in &powers.powers {
            let (slope, offset) = algebra.linear(exponent, k).filter(|_| !base.mentions(k))?;
            let step = base.pow(&Expr::number(&slope.abs()));
            if slope.is_negative() && !offset.letters().is_empty() {
                (y, scale) = (algebra.product(&y, &step), scale * base.pow(&(offset + Expr::number(&slope) * top)));
            } else {
                (x, scale) = (algebra.product(&x, &base.pow(&Expr::number(&slope))), scale * base.pow(&offset));
            }
        }
        Some(Self { top: top.clone(), stride, weight: algebra.written(&weight), scale: algebra.tidy(&scale), x, y })
    }

    /// `C(top − drop, at)·xᵃᵗ·y^(top−drop−at)`, times `x^lift`.
    fn term(&self, sheet: &Sheet, drop: i64, at: &Expr, lift: i64) -> Expr {
        let top = self.top.plus(-drop);
        sheet.algebra.tidy(&(binomial(sheet, &top, at) * self.x.pow(&at.plus(lift)) * self.y.pow(&(&top - at))))
    }

    /// `(y + x)^(top − drop)`, with the bracket left as it is.
    fn power(&self, sheet: &Sheet, drop: i64) -> Expr {
        let is_x_first = self.y.as_number().is_none() && self.x.as_number().is_none();
        let bracket = if is_x_first {
            Expr::add_all([self.x.clone(), self.y.clone()])
        } else {
            Expr::add_all([self.y.clone(), self.x.clone()])
        };
        bracket.pow(&sheet.algebra.index(&self.top.plus(-drop)))
    }
}

/// `scale·expr`, with the expression left as it is.
fn scaled(sheet: &Sheet, scale: &Expr, expr: Expr) -> Expr {
    let mut term = sheet.algebra.term(scale);
    let is_negative = term.coefficient.is_negative();
    term.coefficient = term.coefficient.abs();
    let size = Some(sheet.algebra.written(&term))
        .filter(|size| size.as_i64() != Some(1))
        .map_or(expr.clone(), |size| size * expr);
    if is_negative { -size } else { size }
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let (sum, fold) = link.only_fold(FoldKind::Sum).filter(|(sum, _)| **sum == link.left)?;
    let Some(row) = Row::of(sheet, fold) else { return by_coefficients(sheet, link, sum, fold) };
    let mut moves = match sheet.algebra.degree(&row.weight, &fold.index) {
        Some(0) if row.stride == 2 => even_terms(sheet, &row)?,
        Some(degree) if row.stride == 1 && degree <= HIGHEST_DEGREE => absorbing(sheet, fold, &row, degree)?,
        None if row.stride == 1 => raising(sheet, fold, &row)?,
        _ => return None,
    };
    // The theorem does not prove itself.
    let is_the_theorem = !row.x.letters().is_empty() && alike(&end_of(sum, &moves), &link.right);
    (!is_the_theorem).then_some(())?;
    let reached = end_of(sum, &moves);
    let without_zeros = rewritten(&reached, &mut |part| match part.node() {
        Node::Pow(base, _) if sheet.algebra.equal(base, &Expr::int(0)) => Some(Expr::int(0)),
        _ => None,
    });
    moves.push(Move::equal(sheet.algebra.tidy(&without_zeros), say!(Simplify)));
    let (x, y, m, j) = (Expr::letter("a"), Expr::letter("b"), Expr::letter("m"), Expr::letter("j"));
    let body = binomial(sheet, &m, &j) * x.pow(&(&m - &j)) * y.pow(&j);
    sheet.say(say!(
        UseBinomialTheorem,
        equation(&(x + y).pow(&m), &Expr::fold(FoldKind::Sum, j.as_letter()?, &Expr::int(0), &m, &body))
    ));
    sheet.join(link, moves, Vec::new())?;
    Some(say!(Hence))
}

/// Writes the polynomial in falling powers, each of which the coefficient absorbs.
fn absorbing(sheet: &mut Sheet, fold: &Fold, row: &Row, degree: usize) -> Option<Vec<Move>> {
    let j = sheet.fresh_integer(&["j", "i", "t"], &[&fold.clone().into()]);
    let (sheet, k) = (&*sheet, Expr::from(&fold.index));
    let algebra = &sheet.algebra;
    let (mut rest, mut weights) = (row.weight.clone(), Vec::new());
    for count in (0..=degree).rev() {
        let weight =
            algebra.coefficients(&rest, &fold.index)?.get(count).filter(|weight| weight.as_i64() != Some(0)).cloned();
        if let Some(weight) = weight {
            rest = rest - &weight * falling(sheet, &k, count as i64);
            weights.push((count as i64, weight));
        }
    }
    let line = |term: &dyn Fn(i64, &Expr) -> Expr| {
        Expr::add_all(weights.iter().map(|(count, weight)| term(*count, &(weight * &row.scale))))
    };
    let over =
        |low: i64, high: &Expr, index, body: Expr| Expr::fold(FoldKind::Sum, index, &Expr::int(low), high, &body);
    let mut moves = Vec::new();
    // Terms before the first are put back, and taken away again.
    let missing =
        (0..fold.low.as_i64().filter(|low| (0..=3).contains(low))?).map(|at| algebra.tidy(&-fold.term(&Expr::int(at))));
    let missing = sum_of(missing.map(|term| sheet.aligning(&term).1));
    let with_missing = |line: Expr| sum_of([line, missing.clone()]);
    if missing.as_i64() != Some(0) {
        moves.push(Move::equal(with_missing(over(0, &fold.high, &fold.index, fold.body.clone())), say!(AddFirstTerms)));
    }
    if weights.len() > 1 {
        let parts = sum_of(weights.iter().map(|(count, weight)| algebra.product(weight, &falling(sheet, &k, *count))));
        let split = line(&|count, weight| {
            scaled(
                sheet,
                weight,
                over(0, &row.top, &fold.index, algebra.product(&falling(sheet, &k, count), &row.term(sheet, 0, &k, 0))),
            )
        });
        moves.push(Move::equal(
            with_missing(split),
            if alike(&parts, &row.weight) { say!(SplitSum) } else { say!(Itself, equation(&row.weight, &parts)) },
        ));
    }
    if degree > 0 {
        let outside = |count: i64, weight: &Expr| weight * falling(sheet, &row.top, count);
        let absorbed = line(&|count, weight| {
            scaled(
                sheet,
                &outside(count, weight),
                over(count, &row.top, &fold.index, row.term(sheet, count, &k.plus(-count), count)),
            )
        });
        let law = equation(
            &(&k * binomial(sheet, &row.top, &k)),
            &(&row.top * binomial(sheet, &row.top.plus(-1), &k.plus(-1))),
        );
        moves.push(Move::equal(with_missing(absorbed), say!(Itself, law)));
        let shifted = line(&|count, weight| {
            let sum = over(0, &algebra.index(&row.top.plus(-count)), &j, row.term(sheet, count, &(&j).into(), 0));
            scaled(sheet, &(outside(count, weight) * row.x.pow(&Expr::int(count))), sum)
        });
        let reason = if let [(count, _)] = weights.as_slice() {
            say!(Put, setting(&j, &k.plus(-count)))
        } else {
            say!(StartAtZero)
        };
        moves.push(Move::equal(with_missing(shifted), reason));
    }
    let closed = line(&|count, weight| {
        scaled(
            sheet,
            &(weight * falling(sheet, &row.top, count) * row.x.pow(&Expr::int(count))),
            row.power(sheet, count),
        )
    });
    moves.push(Move::equal(with_missing(closed), say!(BinomialTheorem)));
    Some(moves)
}

/// `C(n,k)/(k+1) = C(n+1,k+1)/(n+1)`
fn raising(sheet: &mut Sheet, fold: &Fold, row: &Row) -> Option<Vec<Move>> {
    let j = sheet.fresh_integer(&["j", "i", "t"], &[&fold.clone().into()]);
    let (algebra, k) = (&sheet.algebra, Expr::from(&fold.index));
    let next = algebra.index(&row.top.plus(1));
    let scale = algebra.ratio(&(&row.weight * k.plus(1) * &row.scale), &next, &fold.index)?;
    let law = equation(&(binomial(sheet, &row.top, &k) / k.plus(1)), &(binomial(sheet, &next, &k.plus(1)) / &next));
    let raised = Fold { body: row.term(sheet, -1, &k.plus(1), -1), ..fold.clone() };
    let shifted = Expr::fold(FoldKind::Sum, &j, &Expr::int(1), &next, &row.term(sheet, -1, &(&j).into(), 0));
    let lowered = &scale / &row.x;
    Some(vec![
        Move::equal(scaled(sheet, &scale, raised.into()), say!(Itself, law)),
        Move::equal(scaled(sheet, &lowered, shifted), say!(Put, setting(&j, &k.plus(1)))),
        Move::equal(
            scaled(sheet, &lowered, row.power(sheet, -1) - algebra.tidy(&row.y.pow(&next))),
            say!(BinomialLessFirst),
        ),
    ])
}

/// Adding the expansions of `(1+1)ⁿ` and `(1−1)ⁿ` doubles the even terms and cancels the odd ones.
fn even_terms(sheet: &Sheet, row: &Row) -> Option<Vec<Move>> {
    (row.x.as_i64() == Some(1) && row.y.as_i64() == Some(1)).then_some(())?;
    let both = [1, -1].map(|sign| (Expr::int(1) + Expr::int(sign)).pow(&row.top));
    Some(vec![Move::equal(scaled(sheet, &row.weight, Expr::add_all(both) / Expr::int(2)), say!(OddTermsCancel))])
}

/// Vandermonde's sum is a coefficient of `(1+x)ᵃ(1+x)ᵇ`.
fn by_coefficients(sheet: &mut Sheet, link: &Link, sum: &Expr, fold: &Fold) -> Outcome {
    let (algebra, k) = (sheet.algebra.clone(), Expr::from(&fold.index));
    let term = algebra.term(&fold.body);
    let each = term.powers.iter().flat_map(|(base, power)| {
        std::iter::repeat_n(
            base.as_call(Function::Binomial),
            power.as_i64().map_or(3, |power| power.clamp(0, 3) as usize + 3 * usize::from(power < 0)),
        )
    });
    let (Some([a, own]), Some([b, other])) = each.collect_tuple().filter(|_| term.coefficient.is_one())? else {
        return None;
    };
    (*own == k && !a.mentions(&fold.index) && !b.mentions(&fold.index)).then_some(())?;
    let is_mirrored = algebra.index(&(own + other)).mentions(&fold.index);
    let other = if is_mirrored { algebra.index(&(b - other)) } else { other.clone() };
    let (power, both) =
        (Some(algebra.index(&(own + &other))).filter(|it| !it.mentions(&fold.index))?, algebra.index(&(a + b)));
    let x = Expr::from(&sheet.fresh(&["x", "t", "z"], &[sum]));
    let bracket = Expr::int(1) + &x;
    let product = equation(&Expr::mul_all([bracket.pow(a), bracket.pow(b)]), &bracket.pow(&both));
    let pair = binomial(sheet, a, &k) * binomial(sheet, b, &other);
    sheet.assert(say!(CompareCoefficients, x.pow(&power), &product, x.pow(&k), x.pow(&other), &pair), &product)?;
    let mut moves =
        Vec::from_iter(is_mirrored.then(|| Move::equal(Fold { body: pair, ..fold.clone() }.into(), say!(Symmetry))));
    moves.push(Move::equal(binomial(sheet, &both, &power), say!(CoefficientOf, x.pow(&power), bracket.pow(&both))));
    sheet.join(link, moves, Vec::new())?;
    Some(say!(Hence))
}

/// The lines that write the next row of the binomial theorem in terms of this one.
pub fn by_pascal(sheet: &Sheet, earlier: &Expr, next: &Fold) -> Option<Vec<Move>> {
    let (algebra, now, k) = (&sheet.algebra, earlier.as_fold()?, Expr::from(&next.index));
    let row = Row::of(sheet, next).filter(|row| row.stride == 1 && !row.weight.mentions(&next.index))?;
    let (top, own) = (row.top.plus(-1), binomial(sheet, &row.top, &k));
    let rest = algebra.written(&algebra.over(&algebra.term(&next.body), &algebra.term(&own)));
    let above = binomial(sheet, &top, &k) + binomial(sheet, &top, &k.plus(-1));
    let half = |shift: i64| {
        let body = algebra.product(&binomial(sheet, &top, &k), &algebra.at(&rest, &next.index, &k.plus(shift)));
        Expr::from(Fold { body, index: next.index.clone(), ..now.clone() })
    };
    Some(vec![
        Move::equal(Fold { body: algebra.product(&above, &rest), ..next.clone() }.into(), say!(Pascal)),
        Move::equal(half(0) + half(1), say!(SplitAndShift)),
        Move::equal(algebra.expanded(&(&row.x + &row.y)) * earlier, say!(TakeOut, earlier)),
    ])
}
