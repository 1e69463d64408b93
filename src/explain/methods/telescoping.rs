//! Telescoping: write the term as a difference, set the terms out in rows, and keep what does not cancel.

use itertools::Itertools;

use super::Outcome;
use super::partial_fractions::PartialFractions;
use crate::explain::link::Link;
use crate::explain::rewrite::Move;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::prove;
use crate::terms::links::{equation, setting};
use crate::terms::order::InOrder;
use crate::terms::tree::{alike, has_fold, signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Fold, FoldKind, Look, Name, Node, Relation};

/// The most rows between a term and the one that cancels it.
const REACH: i64 = 6;

/// `Σ weight·f(k + shift)`, with weights that add up to 0.
struct Family {
    f: Expr,
    members: Vec<(Rational, i64)>,
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    if let Some((product, fold)) = link.only_fold(FoldKind::Product) {
        return of_product(sheet, link, product, fold);
    }
    let (sum, fold) = link.only_fold(FoldKind::Sum)?;
    let total = sheet.name(&["S", "T", "U"], sum);
    let (terms, families) = as_written(sheet, fold, &total, sum)
        .or_else(|| sheet.attempt(|sheet| by_partial_fractions(sheet, fold, &total, sum)))
        .or_else(|| by_antidifference(sheet, link, fold, &total, sum))?;
    let depth = families.iter().flat_map(|family| &family.members).map(|(_, shift)| *shift).max()?;
    sheet.say(say!(InRows, &fold.index));
    // Multiplying by a common denominator makes the terms that cancel look the same.
    let unit = terms.iter().fold(Rational::ONE, |unit, term| unit.gcd(&sheet.algebra.term(term).coefficient));
    let scale = Expr::number(&unit.recip());
    let scaled =
        |sheet: &Sheet, expr: &Expr| sum_of(expr.terms().iter().map(|term| sheet.algebra.product(&scale, term)));
    let (multiple, left) = (scaled(sheet, &total), survivors(sheet, fold, &families));
    let terms = terms.iter().map(|term| if unit.is_one() { term.clone() } else { scaled(sheet, term) }).collect_vec();
    rows(sheet, fold, &multiple, &terms, depth)?;
    let kept = scaled(sheet, &left);
    sheet.state_as(Step::next(Relation::Eq, &kept), say!(RestCancel), &equation(&multiple, &kept))?;
    if !unit.is_one() {
        sheet.equate(&total, &left, say!(DivideBy, &scale))?;
    }
    sheet.finish(link, sum, &left)?;
    Some(say!(Hence))
}

type Split = (Vec<Expr>, Vec<Family>);

fn as_written(sheet: &mut Sheet, fold: &Fold, total: &Expr, sum: &Expr) -> Option<Split> {
    let terms = signed_terms(&fold.body);
    let families = families(sheet, fold, &terms)?;
    sheet.say(say!(Let, equation(total, sum)));
    Some((terms, families))
}

fn by_partial_fractions(sheet: &mut Sheet, fold: &Fold, total: &Expr, sum: &Expr) -> Option<Split> {
    let fractions = PartialFractions::of(sheet, &fold.body, &fold.index)?;
    let terms = fractions.terms(sheet);
    let families = families(sheet, fold, &terms)?;
    sheet.say(say!(LetAndSplit, equation(total, sum)));
    sheet.enter(fold);
    fractions.write(sheet, &fold.body)?;
    Some((terms, families))
}

fn by_antidifference(sheet: &mut Sheet, link: &Link, fold: &Fold, total: &Expr, sum: &Expr) -> Option<Split> {
    let k = Expr::from(&fold.index);
    let from_formula = formula_at_index(sheet, link, sum, fold)
        .map(|formula| sum_of(signed_terms(&formula).into_iter().filter(|term| term.mentions(&fold.index))))
        .map(|formula| less_its_limit(sheet, &formula, &fold.index).unwrap_or(formula));
    let from_search = |sheet: &Sheet| {
        let found = prove::telescoper(sum, None, &sheet.claim(&link.statement(), &[]), &sheet.budget)?;
        Some(
            sheet
                .algebra
                .factored(&(found.antidifference.substitute(&fold.index, &k.plus(1)) / found.coefficients.first()?)),
        )
    };
    let through = |sheet: &mut Sheet, later: Expr| {
        sheet.attempt(|sheet| {
            let earlier = sheet.algebra.at(&later, &fold.index, &k.plus(-1));
            let negated = |expr: &Expr| sheet.algebra.tidy(&-expr);
            let mut terms = vec![later.clone(), negated(&earlier)];
            if sheet.algebra.term(&later).coefficient.is_negative() {
                terms.reverse();
            }
            let difference = Expr::add_all(terms.clone());
            sheet.say(say!(LetAndDifference, equation(total, sum)));
            sheet.enter(fold);
            let moves = sheet.bridge(&difference, &fold.body)?;
            sheet.chain(None, &difference, &moves)?;
            Some((terms, vec![Family { f: earlier, members: vec![(-Rational::ONE, 0), (Rational::ONE, 1)] }]))
        })
    };
    from_formula.and_then(|later| through(sheet, later)).or_else(|| {
        let later = from_search(sheet)?;
        through(sheet, later)
    })
}

/// `−1/(k+1)²` for `k(k+2)/(k+1)²`: a constant makes no difference, and the terms are simpler without it.
fn less_its_limit(sheet: &Sheet, formula: &Expr, index: &Name) -> Option<Expr> {
    let algebra = &sheet.algebra;
    let (below, above) = algebra.factors(formula)?.split_at_line();
    let top = algebra.coefficients(&algebra.written(&above), index)?;
    let bottom = algebra.coefficients(&(Expr::int(1) / algebra.written(&below)), index)?;
    (top.len() == bottom.len()).then_some(())?;
    Some(algebra.factored(&(formula - top.last()? / bottom.last()?)))
}

/// What the right side says that the sum or product comes to when it stops at its index.
fn formula_at_index(sheet: &Sheet, link: &Link, whole: &Expr, fold: &Fold) -> Option<Expr> {
    let n = fold.high.letters().into_iter().find(|n| !fold.body.mentions(n) && !fold.low.mentions(n))?;
    let (_, offset) = sheet.algebra.linear(&fold.high, &n).filter(|(slope, _)| slope.is_one())?;
    let scale = sheet.algebra.factored(&(&link.left / whole));
    let formula = if scale.as_i64() == Some(1) { link.right.clone() } else { &link.right / &scale };
    (!has_fold(&scale)).then(|| sheet.algebra.at(&formula, &n, &(Expr::from(&fold.index) - offset)))
}

/// Sorts the terms into shifted multiples of one another, if each such family cancels.
fn families(sheet: &Sheet, fold: &Fold, terms: &[Expr]) -> Option<Vec<Family>> {
    let k = Expr::from(&fold.index);
    let mut families: Vec<Family> = Vec::new();
    for term in terms {
        let fits = |family: &Family| {
            let mut shifts = (-REACH..=REACH).in_order_of(|shift| (*shift == 0, shift.abs()));
            shifts.find_map(|shift| {
                Some((sheet.algebra.constant(&(term / family.f.substitute(&fold.index, &k.plus(shift))))?, shift))
            })
        };
        match families.iter().enumerate().find_map(|(place, family)| Some((place, fits(family)?))) {
            Some((place, member)) => families[place].members.push(member),
            None => families.push(Family { f: term.clone(), members: vec![(Rational::ONE, 0)] }),
        }
    }
    for family in &mut families {
        let lowest = family.members.iter().map(|(_, shift)| *shift).min()?;
        family.f = family.f.substitute(&fold.index, &k.plus(lowest));
        family.members.iter_mut().for_each(|(_, shift)| *shift -= lowest);
    }
    let cancels =
        |family: &Family| family.members.iter().fold(Rational::ZERO, |sum, (weight, _)| sum + weight).is_zero();
    families.iter().all(cancels).then_some(families)
}

fn rows(sheet: &mut Sheet, fold: &Fold, total: &Expr, terms: &[Expr], depth: i64) -> Option<()> {
    let length = sheet.algebra.length(fold);
    let is_short = length.is_some_and(|length| length <= 2 * depth + 3);
    let first = (0..if is_short { length? } else { (depth + 1).max(3) }).map(|step| Some(fold.low.plus(step)));
    let last = std::iter::once(None).chain((-depth..=0).map(|step| Some(fold.high.plus(step)))).filter(|_| !is_short);
    let split = Expr::from(Fold { body: Expr::add_all(terms.to_vec()), ..fold.clone() });
    for (place, at) in first.chain(last).enumerate() {
        let Some(at) = at.map(|at| sheet.algebra.index(&at)) else {
            sheet.show(Step::start(Math::symbol('⋮')), say!(Nothing));
            continue;
        };
        let has_call = |term: &Expr| term.has(|part| matches!(part.node(), Node::Call(..)));
        let shown = |term: &Expr| {
            if has_call(term) && at.letters().is_empty() {
                sheet.algebra.plugged(term, &fold.index, &at)
            } else {
                sheet.algebra.at(term, &fold.index, &at)
            }
        };
        let row = Expr::add_all(terms.iter().map(shown));
        let row = Expr::new(Node::Add(vec![row.with_look(Look::Bracketed)]));
        let reason = say!(Itself, setting(&fold.index, &at));
        match place {
            0 => sheet.state_as(Step::new(total, Relation::Eq, row), reason, &equation(total, &split))?,
            _ => sheet.show(Step::next(Math::sign('+'), row), reason),
        }
    }
    Some(())
}

fn survivors(sheet: &Sheet, fold: &Fold, families: &[Family]) -> Expr {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for family in families {
        let depth = family.members.iter().map(|(_, shift)| *shift).max().unwrap_or(0);
        for step in 0..depth {
            let weight = family
                .members
                .iter()
                .filter(|(_, shift)| *shift <= step)
                .fold(Rational::ZERO, |sum, (weight, _)| sum + weight);
            let term =
                |weight: &Rational, at: Expr| sheet.algebra.at(&(Expr::number(weight) * &family.f), &fold.index, &at);
            front.push(term(&weight, fold.low.plus(step)));
            back.push(term(&-weight, fold.high.plus(step + 1)));
        }
    }
    if front.first().is_some_and(|first| sheet.algebra.term(first).coefficient.is_negative()) {
        std::mem::swap(&mut front, &mut back);
    }
    sum_of(front.into_iter().chain(back))
}

/// Each factor is the quotient of two consecutive values of the formula.
fn of_product(sheet: &mut Sheet, link: &Link, product: &Expr, fold: &Fold) -> Outcome {
    let formula = sheet.algebra.factors(&formula_at_index(sheet, link, product, fold)?)?;
    let later = sheet.algebra.written(&formula.split_on(&fold.index).0);
    let at = |sheet: &Sheet, index: &Expr| sheet.algebra.at(&later, &fold.index, index);
    let quotient = &later / at(sheet, &Expr::from(&fold.index).plus(-1));
    sheet.attempt(|sheet| {
        sheet.enter(fold);
        if !alike(&quotient, &fold.body) {
            sheet.say(say!(AsQuotient));
            let moves = sheet.bridge(&fold.body, &quotient)?;
            sheet.chain(None, &fold.body, &moves)?;
        }
        Some(())
    })?;
    let factor = |index: Expr| at(sheet, &index) / at(sheet, &index.plus(-1));
    let (leading, trailing) =
        ((0..3).map(|step| factor(fold.low.plus(step))).collect(), vec![factor(fold.high.clone())]);
    let dotted = Expr::from(Fold { body: quotient, ..fold.clone() }).with_look(Look::Dots { leading, trailing });
    let left = sheet.algebra.tidy(&(at(sheet, &fold.high) / at(sheet, &fold.low.plus(-1))));

    sheet.chain(None, product, &[Move::equal(dotted, say!(FromAbove)), Move::equal(left.clone(), say!(RestCancel))])?;
    sheet.finish(link, product, &left)?;
    Some(say!(Hence))
}
