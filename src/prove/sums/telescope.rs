//! Finds `G` and constants `cᵢ` with `Σ cᵢ·fᵢ(k) = G(k+1) − G(k)`.
//!
//! With one term this is Gosper's algorithm, and with the shifts of a term it is Zeilberger's. Each term is read as
//! a sum of hypergeometric parts times polynomials in `k` and in companions: atoms such as `fib(k)`, `sin(kx)` or
//! `H(k)`, whose shifts are combinations of each other. Companions multiply the unknowns of one linear system.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::gosper::{GosperForm, Ratio};
use crate::cas::{Factors, Fraction, common_denominator, divide, grouped, nullspace};
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Split, Step, Stuck};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Fold, Function, Name};
use crate::trusted::kernel::{Context, Goal, Is, Rule};
use crate::trusted::limits::Limit;

/// Terms are simplified as they are this far inside the range.
const INTERIOR: i64 = 8;

/// The most terms that are taken out at the ends of a range before the rest telescopes.
const MOST_END_TERMS: usize = 8;

const MOST_COMPANIONS: usize = 48;
const LONGEST_PERIOD: usize = 12;
const HIGHEST_DEGREE: i64 = 2000;

#[derive(Clone)]
pub struct Range {
    pub index: Name,
    pub low: Poly,
    pub high: Poly,
}

pub struct Telescoping {
    pub coefficients: Vec<Poly>,
    pub antidifference: Poly,
}

/// One hypergeometric part: `G` has the summand `outside·Σ x·basis`, for unknown numbers `x`.
struct Part {
    outside: Fraction,
    basis: Vec<Poly>,
    /// What each unknown, and then each term, contributes to the equation.
    columns: Vec<Poly>,
}

/// The common denominator of the terms, sorted by how it depends on the index.
#[derive(Default)]
struct Denominator {
    /// All but the mixed factors.
    plain: Factors,
    /// Factors such as `2^k − 1`.
    mixed: Factors,
}

impl Range {
    pub fn shrunk(&self, below: i64, above: i64) -> Self {
        Self { index: self.index.clone(), low: self.low.plus(below), high: self.high.plus(-above) }
    }

    /// The number of terms, if it is not negative.
    pub fn length(&self) -> Poly {
        (&self.high - &self.low).plus(1)
    }
}

impl Search {
    /// The range of a finite sum or product, with an index that is new to the context, and its term.
    pub fn open_fold(&self, context: &Context, fold: &Fold) -> Step<(Range, Poly)> {
        let index = self.new_letter(context, "k", &[&fold.clone().into()]);
        let term = self.normal(&fold.term(&(&index).into()))?;
        Ok((Range { index, low: self.normal(&fold.low)?, high: self.normal(&fold.high)? }, term))
    }

    pub fn inside(&self, context: &Context, range: &Range) -> Step<Context> {
        Ok(self.kernel.in_range(context, &range.index, &self.expr(&range.low), &self.expr(&range.high))?)
    }

    /// Whether a term is more than a sum of hypergeometric ones.
    pub(super) fn has_companions(&mut self, term: &Poly, k: &Name) -> Step<bool> {
        for var in term.vars().into_iter().filter(|&var| self.is_transcendental_in(var, k)).collect_vec() {
            let var = self.inverse_of(var).and_then(|inner| inner.as_var()).unwrap_or(var);
            if self.step_ratio(var, k)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A solution in which the last term takes part.
    pub fn telescope(&mut self, context: &Context, range: &Range, terms: &[Poly]) -> Step<Option<Telescoping>> {
        if let [term] = terms
            && self.is_polynomial_in(term, &range.index)
        {
            let antidifference = self.polynomial_antidifference(term, self.letter_var(&range.index)?)?;
            return Ok(Some(Telescoping { coefficients: vec![Poly::int(1)], antidifference }));
        }
        let mut interior = self.inside(context, &range.shrunk(INTERIOR, INTERIOR))?;
        if self.entails(&interior, &Poly::ZERO, Is::Positive) {
            interior = self.inside(context, range)?;
        }
        let (k, budget) = (&range.index, self.budget());
        let (tops, bottom) = self.over_one_denominator(&interior, terms.to_vec())?;
        let mut denominator = Denominator::default();
        for (factor, times) in bottom {
            let is_plain = self.is_polynomial_in(&factor, k)
                || matches!(factor.as_var(), Some(var) if self.step_ratio(var, k)?.is_some());
            if is_plain { &mut denominator.plain } else { &mut denominator.mixed }.push((factor, times));
        }
        let in_mixed: BTreeSet<Var> = denominator.mixed.iter().flat_map(|(factor, _)| factor.vars()).collect();
        let mut ratios = BTreeMap::new();
        for var in tops.iter().flat_map(Poly::vars).unique().filter(|var| !in_mixed.contains(var)).collect_vec() {
            if self.atom(var).expr.mentions(k)
                && let Some(ratio) = self.step_ratio(var, k)?
            {
                ratios.insert(var, ratio);
            }
        }
        let mut classes: BTreeMap<Monomial, Vec<Poly>> = BTreeMap::new();
        for (place, top) in tops.iter().enumerate() {
            for (class, rest) in grouped(top, |var| ratios.contains_key(&var)) {
                classes.entry(class).or_insert_with(|| vec![Poly::ZERO; tops.len()])[place] = rest;
            }
        }
        let below = self.denominator_ratio(&denominator.plain, k)?;
        let mut parts = Vec::new();
        for (class, tops) in classes {
            let mut ratio = below.clone();
            class.powers().iter().try_for_each(|(var, times)| ratio.multiply(&ratios[var], *times as i32))?;
            let outside = Fraction::from(Poly::from(class))
                .mul(&Fraction { top: Poly::int(1), bottom: denominator.plain.clone() }, &budget)?;
            parts.push(self.part(&interior, k, outside, &ratio, tops, &denominator.mixed)?);
        }
        self.solve_parts(k, &parts, terms.len())
    }

    /// For a polynomial the system is triangular: each power of `G` is read off the highest power that is left.
    fn polynomial_antidifference(&self, term: &Poly, k: Var) -> Step<Poly> {
        let (mut left, mut powers) = (term.coefficients(k), Vec::new());
        while let Some(top) = left.pop() {
            let degree = left.len() as i64 + 1;
            let weight = top.scaled(&Rational::new(1, degree));
            let mut binomial = Rational::ONE;
            for (lower, place) in left.iter_mut().zip(0..).filter(|_| !weight.is_zero()) {
                self.budget()
                    .spend(binomial.cost() * weight.terms().iter().map(|(_, value)| value.cost()).sum::<u64>())?;
                *lower = &*lower - weight.scaled(&binomial);
                binomial = binomial * Rational::new(degree - place, place + 1);
            }
            powers.push(weight * Poly::from(Monomial::power(k, degree as u32)));
        }
        Ok(powers.into_iter().sum())
    }

    /// Simplifies polynomials together, and gives their numerators over a common denominator.
    pub fn over_one_denominator(&mut self, context: &Context, polys: Vec<Poly>) -> Step<(Vec<Poly>, Factors)> {
        let mut sheet = Sheet::new(context, polys);
        self.aside(|search| search.simplify(&mut sheet))?;
        let fractions: Vec<Fraction> = sheet.polys.iter().map(|poly| self.fraction(poly)).try_collect()?;
        let (tops, bottom) = common_denominator(&fractions, &self.budget())?;
        let has_relations = |var: Var| self.power_of(var).is_some() || self.call_of(var, Function::Cos).is_some();
        if !bottom.iter().flat_map(|(factor, _)| factor.vars()).any(has_relations) {
            return Ok((tops, bottom));
        }
        sheet.polys = tops;
        self.aside(|search| search.simplify(&mut sheet))?;
        Ok((sheet.polys, bottom))
    }

    /// The ratio of consecutive values of `1/denominator`.
    fn denominator_ratio(&mut self, factors: &[(Poly, u32)], k: &Name) -> Step<Ratio> {
        let mut ratio = Ratio::one();
        for (factor, times) in factors.iter().filter(|(factor, _)| self.mentions(factor, k)).collect_vec() {
            let times = *times as i32;
            if self.is_polynomial_in(factor, k) {
                ratio.multiply(&self.as_ratio(factor)?, times)?;
                ratio.multiply(&self.as_ratio(&self.shifted(factor, k, 1)?)?, -times)?;
            } else {
                ratio.multiply(&self.step_ratio(factor.as_var().ok_or(NO_METHOD)?, k)?.ok_or(NO_METHOD)?, -times)?;
            }
        }
        Ok(ratio)
    }

    /// Sets up Gosper's equation `a(k)·x(k+1) − b(k−1)·x(k) = c(k)·Σ cᵢ·topᵢ(k)` for one hypergeometric part.
    fn part(
        &mut self,
        context: &Context,
        k: &Name,
        outside: Fraction,
        ratio: &Ratio,
        tops: Vec<Poly>,
        mixed: &[(Poly, u32)],
    ) -> Step<Part> {
        let (budget, var) = (self.budget(), self.letter_var(k)?);
        let GosperForm { a, b, c } = self.gosper_form(ratio, k)?;
        let (b, c) = (self.shifted(&b, k, -1)?, self.product_of(&c)?);
        let outside = outside.mul(&self.quotient(&b, &c)?, &budget)?;
        let right = tops.iter().map(|top| top.degree(var) + c.degree(var)).max().unwrap_or(0);
        let has_companions = !mixed.is_empty() || !tops.iter().all(|top| self.is_polynomial_in(top, k));
        let degree = degree_bound(&a, &b, right, var, has_companions);
        if degree > HIGHEST_DEGREE {
            return Err(Limit::Degree.into());
        }
        let (companions, now, next, tops) = if has_companions {
            let companions = self.companions(context, k, &tops, mixed)?;
            let shifts: Vec<Poly> = companions.iter().map(|companion| self.shifted(companion, k, 1)).try_collect()?;
            let terms: Vec<Poly> =
                tops.into_iter().map(|top| self.unfraction(&Fraction { top, bottom: mixed.to_vec() })).try_collect()?;
            let (mut now, _) = self.over_one_denominator(context, [companions.clone(), shifts, terms].concat())?;
            let (tops, next) = (now.split_off(2 * companions.len()), now.split_off(companions.len()));
            (companions, now, next, tops)
        } else {
            (vec![Poly::int(1)], vec![Poly::int(1)], vec![Poly::int(1)], tops)
        };
        let (mut basis, mut columns, index) = (Vec::new(), Vec::new(), Poly::var(var));
        for ((companion, now), next) in companions.into_iter().zip(now).zip(next) {
            let (mut element, mut behind, mut ahead) = (companion, self.times(&b, &now)?, self.times(&a, &next)?);
            for _ in 0..=degree {
                columns.push(&ahead - &behind);
                (behind, ahead) = (self.times(&behind, &index)?, self.times(&ahead, &index.plus(1))?);
                let higher = self.times(&element, &index)?;
                basis.push(std::mem::replace(&mut element, higher));
            }
        }
        for top in &tops {
            columns.push(-self.times(&c, top)?);
        }
        Ok(Part { outside, basis, columns })
    }

    /// The products of companions that an antidifference may need: those that the terms and their shifts have.
    fn companions(&mut self, context: &Context, k: &Name, tops: &[Poly], mixed: &[(Poly, u32)]) -> Step<Vec<Poly>> {
        let monomials = |search: &Self, polys: &[Poly]| -> Vec<Poly> {
            let is_companion = |var| {
                search.letter_of(var).is_none() && search.inverse_of(var).is_none() && search.atom(var).expr.mentions(k)
            };
            polys
                .iter()
                .flat_map(|poly| grouped(poly, is_companion))
                .map(|(monomial, _)| monomial.into())
                .unique()
                .collect()
        };
        let mut found = monomials(self, tops);
        if !mixed.is_empty() {
            let factors = mixed.iter().map(|(factor, _)| factor.clone()).collect_vec();
            let numerators =
                [Poly::int(1)].into_iter().chain(found).chain(monomials(self, &factors)).unique().collect_vec();
            let mut elements = numerators.clone();
            for (factor, times) in mixed {
                let here = self.kernel.atoms.inverse(factor)?.pow(*times, &self.budget())?;
                let paired = self.times(&here, &self.shifted(&here, k, 1)?)?;
                for (numerator, inverse) in
                    numerators.iter().cartesian_product([&here, &paired].into_iter().take(mixed.len()))
                {
                    elements.push(self.times(numerator, inverse)?);
                }
            }
            return Ok(elements);
        }
        // A sum of `H(k)/k` has the square of `H` in it.
        for sum in found.iter().flat_map(Poly::vars).filter(|&var| self.fold_of(var).is_some()).unique().collect_vec() {
            found.push(
                Monomial::power(sum, found.iter().map(|monomial| monomial.degree(sum)).max().unwrap_or(0) + 1).into(),
            );
        }
        // The shifts of roots and logarithms are always new, so there is no closure to look for.
        let recurs = |var: Var| {
            use crate::trusted::expr::Function::{Cos, Fib, Sin};
            use crate::trusted::kernel::Shape::{Apply, Call, Fold, Power};
            matches!(self.atom(var).shape, Call(Fib | Sin | Cos, _) | Apply(..) | Fold { .. } | Power(..))
                && self.root_of(var).is_none()
        };
        let is_periodic = |var| self.call_of(var, Function::Floor).is_some_and(|at| self.is_polynomial(&at[0]));
        let rounds = match found.iter().flat_map(Poly::vars).collect_vec() {
            vars if vars.iter().copied().all(recurs) => 3,
            vars if vars.iter().copied().all(is_periodic) => LONGEST_PERIOD,
            _ => 0,
        };
        for _ in 0..rounds {
            let shifts: Vec<Poly> = found.iter().map(|monomial| self.shifted(monomial, k, 1)).try_collect()?;
            let mut sheet = Sheet::new(context, [&found[..], &shifts].concat());
            self.aside(|search| search.simplify(&mut sheet))?;
            let closed = monomials(self, &sheet.polys);
            let has_grown = closed.len() > found.len();
            if closed.len() > MOST_COMPANIONS {
                break;
            }
            found = closed;
            if !has_grown {
                break;
            }
        }
        // Summation by parts leaves `H(k − 1)`, which is no polynomial in `H(k)`.
        for sum in found.iter().filter_map(Poly::as_var).filter(|&var| self.fold_of(var).is_some()).collect_vec() {
            found.push(self.shifted(&Poly::var(sum), k, -1)?);
        }
        Ok(found)
    }

    fn solve_parts(&mut self, k: &Name, parts: &[Part], terms: usize) -> Step<Option<Telescoping>> {
        let unknowns: usize = parts.iter().map(|part| part.basis.len()).sum();
        let (mut rows, mut first) = (Vec::new(), 0);
        for part in parts {
            let mut equations: BTreeMap<Monomial, Vec<Poly>> = BTreeMap::new();
            let places = (first..first + part.basis.len()).chain(unknowns..);
            for (place, column) in places.zip(&part.columns) {
                for (monomial, entry) in grouped(column, |var| self.atom(var).expr.mentions(k)) {
                    equations.entry(monomial).or_insert_with(|| vec![Poly::ZERO; unknowns + terms])[place] = entry;
                }
            }
            rows.extend(equations.into_values());
            first += part.basis.len();
        }
        rows.push(vec![Poly::ZERO; unknowns + terms]);
        let budget = self.budget();
        let solution =
            nullspace(rows, &budget)?.pop().filter(|solution| solution.last().is_some_and(|last| !last.is_zero()));
        let Some(mut solution) = solution else { return Ok(None) };
        let (coefficients, mut weights) = (solution.split_off(unknowns), solution.into_iter());
        let mut antidifference = Poly::ZERO;
        for part in parts {
            let inside: Poly = part.basis.iter().zip(&mut weights).map(|(element, weight)| element * weight).sum();
            let whole = self.fraction(&inside)?.mul(&part.outside, &budget)?;
            antidifference = antidifference + self.unfraction(&whole)?;
        }
        Ok(Some(Telescoping { coefficients, antidifference }))
    }

    /// The widest part of the range on which `term = G(k+1) − G(k)` is proved, with the rules that prove it.
    /// Poles of `G` lie at the ends, if anywhere. Gives a case split instead where the obstacle is in another letter.
    pub fn telescoping_range(
        &mut self,
        context: &Context,
        range: &Range,
        term: &Poly,
        antidifference: &Poly,
    ) -> Step<Result<(Range, Vec<Rule>), Split>> {
        let gap = term + antidifference - self.shifted(antidifference, &range.index, 1)?;
        let (mut range, var) = (range.clone(), self.letter_var(&range.index)?);
        for _ in 0..=MOST_END_TERMS {
            let goal = Goal::new(&self.inside(context, &range)?, gap.clone(), Is::Zero);
            self.unmet = None;
            if let Ok(((), rules)) =
                self.aside(|search| search.with_effort(Effort::Quick, |search| search.prove(&goal)))
            {
                return Ok(Ok((range, rules)));
            }
            let split = self.unmet.take().ok_or(NO_METHOD)?;
            let Split::Case(fact) = &split else { return Err(NO_METHOD) };
            if !self.mentions(&fact.poly, &range.index) {
                return Ok(Err(split));
            }
            let (slope, _) = self.linear_in(&fact.poly, var).ok_or(NO_METHOD)?;
            let is_near = |search: &mut Self, poly: &Poly| {
                search.entails(&goal.context, &poly.plus(2 * INTERIOR), Is::NonNegative)
            };
            let falls_at_top = match (is_near(self, &fact.poly), is_near(self, &-&fact.poly)) {
                (true, _) => slope.is_negative(),
                (_, true) => slope.is_positive(),
                _ => return Err(Stuck::Lacks("the antidifference has a pole inside the range")),
            };
            range = range.shrunk((!falls_at_top).into(), falls_at_top.into());
        }
        Err(NO_METHOD)
    }
}

/// The highest degree that a polynomial solution of Gosper's equation can have.
fn degree_bound(a: &Poly, b: &Poly, right: u32, k: Var, has_companions: bool) -> i64 {
    let (above, below) = (a.coefficients(k), b.coefficients(k));
    let top = above.len().max(below.len()) - 1;
    let plain = i64::from(right) - top as i64;
    let cancels = above.len() == below.len() && above[top] == below[top];
    let special =
        (cancels && top > 0).then(|| divide(&(&below[top - 1] - &above[top - 1]), &above[top])?.as_i64()).flatten();
    let bound =
        (plain + i64::from(cancels || has_companions)).max(special.filter(|degree| *degree <= 64).unwrap_or(-1));
    if has_companions { bound.max(0) } else { bound }
}
