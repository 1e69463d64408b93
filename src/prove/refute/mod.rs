//! Counterexamples: small points first, then many more, then far ones that the claim itself suggests.

mod calculus;

use itertools::Itertools;

use super::analysis::has_calculus;
use super::search::{Search, Sheet, Step};
use super::{Methods, Refuted, Side};
use crate::cas::real_root_brackets;
use crate::sample::{Axis, Truth, by_size, compare};
use crate::terms::order::InOrder;
use crate::terms::tree::values_at;
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Name, Node, Point, Relation};
use crate::trusted::kernel::{
    self, Context, Disproof, Divergence, Failure, Is, NoValue, differentiated, evaluate, is_in_domain,
};
use crate::trusted::limits::Limit;

const FIRST_POINTS: usize = 6;

/// An equation is tried at the first and the last of so many points before its proof is sought.
const SCREENED_POINTS: usize = 3;
const FIRST_STEPS: u64 = 2000;
const FIRST_CANDIDATES: usize = 200;
const MANY_CANDIDATES: usize = 20_000;

/// The steps for one point.
const POINT_STEPS: u64 = 400_000;

/// What evaluation says of a claim at a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtPoint {
    Holds,
    /// This link fails.
    Fails(usize),
    /// A side of this link is undefined.
    Undefined(usize),
    /// The sides agree as far as they were computed.
    Close,
    /// Evaluation cannot tell, as with a series, a count or a very long sum.
    Beyond,
}

pub(super) struct Refuter<'a> {
    claim: &'a Claim,
    /// What is compared at a point: the statement or, for antiderivatives, the derivatives of its sides.
    compared: Chain,
    by_slopes: bool,
    has_calculus: bool,
    pub search: Search,
    domain: Context,
    pub axes: Vec<Axis>,
    /// The letters that are integers by custom alone, whose poles count as those of real letters do.
    pub customary: Vec<Name>,
    budget: Budget,
    /// The steps that evaluating at one point may take before closed forms are tried.
    point_steps: u64,
    untested: Box<dyn Iterator<Item = Point> + 'a>,
    /// The first point at which a link is undefined for special real values.
    undefined: Option<(Point, usize)>,
    /// The number of points at which the claim held.
    pub tested: usize,
    /// A limit that evaluation met.
    pub limit: Option<Limit>,
}

impl<'a> Refuter<'a> {
    pub fn new(claim: &'a Claim, budget: &Budget) -> Step<Self> {
        let mut search = Search::new(&claim.definitions, Methods::All, budget)?;
        let expanded = search.kernel.expand_chain(&claim.statement)?;
        let has_calculus = expanded.sides().any(has_calculus);
        let slopes = differentiated(&expanded)?.map(|(_, slopes)| slopes);
        let by_slopes = slopes.is_some();
        let compared = slopes.unwrap_or_else(|| if has_calculus { expanded } else { claim.statement.clone() });
        let domain = search.kernel.domain(&claim.with_kinds())?;
        let axes = claim.letters().iter().map(|letter| search.axis(&domain, letter)).collect();
        let untested = Box::new(std::iter::empty());
        let mut refuter = Self {
            claim,
            compared,
            by_slopes,
            has_calculus,
            search,
            domain,
            axes,
            customary: Vec::new(),
            budget: budget.clone(),
            point_steps: POINT_STEPS,
            untested,
            undefined: None,
            tested: 0,
            limit: None,
        };
        refuter.untested = Box::new(refuter.points(MANY_CANDIDATES));
        Ok(refuter)
    }

    /// The points of the domain among so many candidates, smallest first.
    pub fn points(&self, candidates: usize) -> impl Iterator<Item = Point> + use<'a> {
        let (claim, budget) = (self.claim, self.budget.clone());
        let candidates = by_size(self.axes.clone()).take(candidates).take_while({
            let budget = budget.clone();
            move |_| budget.spend(5).is_ok()
        });
        candidates.filter(move |at| is_in_domain(claim, at, &budget.at_most(POINT_STEPS)))
    }

    pub fn has_a_point(&self) -> bool {
        self.points(MANY_CANDIDATES).next().is_some()
    }

    pub fn has_no_domain(&mut self) -> bool {
        let absurd = kernel::Goal::new(&self.domain, Poly::ZERO, Is::Positive);
        let methods: [fn(&mut Search, &kernel::Goal) -> Step; 2] = [Search::prove, Search::by_case_analysis];
        self.points(FIRST_CANDIDATES).next().is_none()
            && methods.iter().any(|method| {
                self.search.aside(|search| search.within(POINT_STEPS, |search| method(search, &absurd))).is_ok()
            })
    }

    pub fn test_at(&mut self, at: &Point) -> AtPoint {
        let exactly = if self.by_slopes { AtPoint::Beyond } else { self.test_exactly(at) };
        if exactly != AtPoint::Beyond || !self.has_calculus {
            return exactly;
        }
        // Floating point only spares the search for a refutation where the claim seems to hold.
        if self.estimated(at) == Truth::Holds { AtPoint::Close } else { AtPoint::Beyond }
    }

    fn test_exactly(&mut self, at: &Point) -> AtPoint {
        let budget = self.budget.at_most(self.point_steps);
        let values = self
            .claim
            .statement
            .sides()
            .map(|side| evaluate(side, &self.claim.definitions, at, 48, &budget))
            .collect_vec();
        let mut outcome = AtPoint::Holds;
        for (link, ((left, right), (relation, _))) in
            values.iter().tuple_windows().zip(&self.claim.statement.rest).enumerate()
        {
            match (left, right) {
                (Err(NoValue::Undefined(_)), _) | (_, Err(NoValue::Undefined(_))) => return AtPoint::Undefined(link),
                (Ok(left), Ok(right)) => match compare(left, *relation, right) {
                    Some(false) => return AtPoint::Fails(link),
                    None if outcome == AtPoint::Holds => outcome = AtPoint::Close,
                    _ => {}
                },
                (Err(why), _) | (_, Err(why)) => {
                    self.limit = if let NoValue::Limit(limit) = why { Some(*limit) } else { self.limit };
                    outcome = AtPoint::Beyond;
                }
            }
        }
        outcome
    }

    /// Whether a side is undefined at these integers whatever the real letters are.
    fn is_always_undefined(&mut self, at: &Point) -> bool {
        let reals = at.keys().filter(|letter| !self.domain.integers.contains(letter)).cloned().collect_vec();
        let elsewhere = [(7, 11), (-5, 13), (29, 3), (-31, 7), (1013, 2)].map(|(top, bottom)| {
            let values = reals.iter().zip(0..).map(|(letter, place)| {
                (letter.clone(), Rational::new(top, bottom + 2 * place) + Rational::new(place, 17))
            });
            let moved = self.customary.iter().zip(1..).filter_map(|(letter, place)| {
                Some((letter.clone(), at.get(letter)? + Rational::from((top.abs() % 40 + 1) * place)))
            });
            at.clone().into_iter().chain(values).chain(moved).collect::<Point>()
        });
        (reals.is_empty() && self.customary.is_empty())
            || elsewhere.iter().all(|other| matches!(self.test_at(other), AtPoint::Undefined(_)))
    }

    /// A failure at one of the first points, other than at a special real value that a proviso might exclude.
    pub fn at_first_points(&mut self) -> Option<Refuted> {
        let allowance = self.budget.at_most(FIRST_STEPS);
        // A false equation seldom holds at two points, and any later failure is found when the proof stalls.
        let is_equation = self.claim.statement.links().all(|(_, relation, _)| relation == Relation::Eq);
        let mut further = self.points(FIRST_CANDIDATES).take(FIRST_POINTS);
        let points = further.by_ref().take(SCREENED_POINTS).collect_vec();
        let mut screen = points.iter().step_by(SCREENED_POINTS - 1).take_while(|_| allowance.spend(1).is_ok());
        let mut decides =
            |at| Some(self.test_at(at)).filter(|outcome| !matches!(outcome, AtPoint::Holds | AtPoint::Close));
        if is_equation
            && points.len() == SCREENED_POINTS
            && screen.find_map(&mut decides).is_none_or(|it| it == AtPoint::Beyond)
        {
            return None;
        }
        let allowance = self.budget.at_most(FIRST_STEPS);
        for at in points.into_iter().chain(further).take_while(|_| allowance.spend(1).is_ok()) {
            match self.test_at(&at) {
                AtPoint::Fails(link) => return self.confirm(&at, link, Failure::Evaluation),
                AtPoint::Undefined(link) if self.is_always_undefined(&at) => {
                    return self.confirm(&at, link, Failure::Evaluation);
                }
                AtPoint::Beyond => break,
                _ => {}
            }
        }
        None
    }

    /// Goes on through the points for so many steps, and then tries far ones. A point at which a side is undefined
    /// for special real values calls for a proviso, so it counts only if the claim holds nowhere and no proof is to come.
    pub fn within(&mut self, steps: u64, is_final: bool) -> Option<Refuted> {
        let allowance = self.budget.at_most(steps / 2);
        self.point_steps = steps / 8;
        while let Some(at) = allowance.spend(20).ok().and_then(|()| self.untested.next()) {
            let refuted = match self.test_at(&at) {
                AtPoint::Fails(link) => self.confirm(&at, link, Failure::Evaluation),
                AtPoint::Undefined(link) if self.is_always_undefined(&at) => {
                    self.confirm(&at, link, Failure::Evaluation)
                }
                AtPoint::Undefined(link) => {
                    self.undefined.get_or_insert((at, link));
                    None
                }
                AtPoint::Beyond => self.by_proof(&at),
                AtPoint::Close if self.tested == 0 => self.by_proof(&at).or_else(|| self.held()),
                AtPoint::Close | AtPoint::Holds => self.held(),
            };
            if refuted.is_some() {
                return refuted;
            }
        }
        let undefined = self.undefined.clone().filter(|_| is_final && self.is_undefined_throughout());
        undefined.and_then(|(at, link)| self.confirm(&at, link, Failure::Evaluation)).or_else(|| self.far_away(steps))
    }

    fn is_undefined_throughout(&mut self) -> bool {
        self.tested == 0 && self.points(MANY_CANDIDATES).all(|at| matches!(self.test_at(&at), AtPoint::Undefined(_)))
    }

    /// A special real value at which a side was found to be undefined.
    pub fn pole(&self) -> Option<&Point> {
        self.undefined.as_ref().map(|(at, _)| at)
    }

    /// A point that a proviso excludes, at which a side is therefore undefined.
    pub fn outside(&mut self, proviso: &Condition) -> Option<Refuted> {
        let (narrowed, base) = (self.claim.given([proviso.clone()]), self.points(FIRST_CANDIDATES).next()?);
        let mut points = self.points(FIRST_CANDIDATES).collect_vec();
        for letter in proviso.letters() {
            let values = self.far_values(&letter, &base).into_iter();
            points.extend(
                values.map(|value| base.clone().into_iter().chain([(letter.clone(), value)]).collect::<Point>()),
            );
        }
        points.iter().filter(|at| !is_in_domain(&narrowed, at, &Budget::steps(POINT_STEPS))).find_map(|at| {
            let AtPoint::Undefined(link) = self.test_at(at) else { return None };
            self.confirm(at, link, Failure::Evaluation)
        })
    }

    fn held(&mut self) -> Option<Refuted> {
        self.tested += 1;
        None
    }

    fn refute_at(&mut self, at: &Point) -> Option<Refuted> {
        if !is_in_domain(self.claim, at, &self.budget.at_most(POINT_STEPS)) {
            return None;
        }
        match self.test_at(at) {
            AtPoint::Undefined(_) if !self.is_always_undefined(at) => None,
            AtPoint::Fails(link) | AtPoint::Undefined(link) => self.confirm(at, link, Failure::Evaluation),
            AtPoint::Beyond => self.by_proof(at),
            AtPoint::Holds | AtPoint::Close => None,
        }
    }

    /// Tries each letter near the numbers in the claim, near the roots of its parts, and at growing powers of 2.
    fn far_away(&mut self, steps: u64) -> Option<Refuted> {
        self.point_steps = steps / 40;
        let bases = self.points(FIRST_CANDIDATES).take(3).collect_vec();
        let allowance = self.budget.at_most(steps);
        for (letter, base) in self
            .claim
            .letters()
            .iter()
            .cartesian_product(&bases)
            .unique_by(|(letter, base)| (*letter, base.iter().filter(|(name, _)| name != letter).collect_vec()))
        {
            let with =
                |value: &Rational| base.clone().into_iter().chain([(letter.clone(), value.clone())]).collect::<Point>();
            for value in self.far_values(letter, base).into_iter().take_while(|_| allowance.spend(20).is_ok()) {
                let Some(mut refuted) = self.refute_at(&with(&value)) else { continue };
                // Halving finds the first failure, where the claim fails from one value on.
                let (mut held, mut failed) = (base[letter].clone(), value);
                while self.domain.integers.contains(letter) && (&failed - &held).abs() > Rational::ONE {
                    let middle = ((&held + &failed) / Rational::from(2)).floor();
                    match self.refute_at(&with(&middle)) {
                        Some(earlier) => (refuted, failed) = (earlier, middle),
                        None => held = middle,
                    }
                }
                return Some(refuted);
            }
        }
        None
    }

    fn far_values(&mut self, letter: &Name, base: &Point) -> Vec<Rational> {
        let numbers = self.claim.expressions().flat_map(Expr::walk).filter(|part| part.size() <= 7 && part.is_closed());
        let budget = self.budget.at_most(POINT_STEPS);
        let mut centres = numbers
            .take(200)
            .filter_map(|part| evaluate(part, &[], &Point::new(), 64, &budget).ok()?.exact().cloned())
            .collect_vec();
        centres.extend(self.roots(letter, base).unwrap_or_default());
        let is_integer = self.domain.integers.contains(letter);
        let near = centres.iter().flat_map(|centre| {
            [0, 1, 2, -1].map(|step| if is_integer { centre.floor() } else { centre.clone() } + Rational::from(step))
        });
        let doubling = (3..=40).map(|power| Rational::from(1_i64 << power));
        let in_order = |values: Vec<Rational>| {
            values
                .into_iter()
                .flat_map(|value| [-&value, value])
                .in_order_of(|value| (value.abs(), value.is_negative()))
        };
        let values = in_order(near.collect())
            .chain(in_order(doubling.flat_map(|value| [&value + Rational::ONE, value]).collect()));
        values.filter(|value| value.bits() < 200).unique().collect()
    }

    /// Values of the letter at and between the roots of each polynomial in the links, the others being fixed.
    fn roots(&mut self, letter: &Name, base: &Point) -> Step<Vec<Rational>> {
        let others = base
            .iter()
            .filter(|(name, _)| *name != letter)
            .map(|(name, value)| (name.clone(), Expr::number(value)))
            .collect_vec();
        let (search, mut found) = (&mut self.search, Vec::new());
        let var = search.letter_var(letter)?;
        for goal in search.kernel.claim_goals(&self.claim.with_kinds())?.concat() {
            let aim = search.kernel.atoms.substitute(&goal.aim.poly, &others)?;
            let top = search.fraction(&aim)?.top;
            let parts =
                search.atoms_in([&aim]).into_iter().flat_map(|var| search.parts(var)).chain([top]).collect_vec();
            for poly in parts.into_iter().filter(|poly| poly.vars() == [var] && poly.total_degree() <= 40) {
                let slope: Poly = (1..)
                    .zip(poly.coefficients(var).into_iter().skip(1))
                    .map(|(power, value)| value * Poly::term(Monomial::power(var, power - 1), i64::from(power).into()))
                    .sum();
                for poly in [poly, slope].iter().filter(|poly| poly.as_constant().is_none()) {
                    let ends = real_root_brackets(poly, var, &search.budget().at_most(POINT_STEPS))?
                        .into_iter()
                        .flat_map(|(low, high)| [low, high])
                        .collect_vec();
                    found.extend(ends.iter().tuple_windows().map(|(a, b)| (a + b) / Rational::from(2)));
                    found.extend(ends);
                }
            }
        }
        Ok(found)
    }

    fn link(&self, link: usize) -> Option<Chain> {
        self.compared.links().nth(link).map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()))
    }

    /// Refutes at a point that evaluation cannot settle, by proving the opposite there or that a series diverges.
    fn by_proof(&mut self, at: &Point) -> Option<Refuted> {
        for link in 0..self.claim.statement.rest.len() {
            let chain = self.link(link)?;
            if self.by_slopes && self.estimated(at) == Truth::Undefined {
                return None;
            }
            let values = chain.sides().map(|side| self.side(side, at)).collect_tuple();
            if matches!(values, Some((Side::Undefined(_), _) | (_, Side::Undefined(_))))
                && !self.is_always_undefined(at)
            {
                return None;
            }
            if let Some((Side::Value(left), Side::Value(right))) = &values {
                match compare(left, chain.rest[0].0, right) {
                    Some(true) => {
                        self.tested += 1;
                        continue;
                    }
                    None if self.has_calculus => {
                        self.tested += 1;
                        continue;
                    }
                    None if self.test_at(at) == AtPoint::Close => return self.confirm(at, link, Failure::Evaluation),
                    _ => {}
                }
            }
            let failures = match self.by_slopes {
                true => vec![Failure::Slopes(Vec::new())],
                false => {
                    [self.divergences(&chain, at), self.tendencies(&chain, at), vec![Failure::Opposite(Vec::new())]]
                        .concat()
                }
            };
            for failure in failures {
                let Ok(goals) = self.search.kernel.failure_goals(&chain, at, &failure) else { continue };
                let Ok(((), found)) = self.search.aside(|search| {
                    search.within(POINT_STEPS, |search| goals.iter().try_for_each(|goal| search.prove(goal)))
                }) else {
                    continue;
                };
                let mut failure = failure;
                if let Failure::Opposite(rules)
                | Failure::Divergence { rules, .. }
                | Failure::Slopes(rules)
                | Failure::Tends(_, rules) = &mut failure
                {
                    *rules = found;
                }
                return self.confirm(at, link, failure);
            }
        }
        None
    }

    /// Tests of divergence that the values of the terms suggest.
    fn divergences(&mut self, link: &Chain, at: &Point) -> Vec<Failure> {
        let Ok(statement) = self.search.kernel.link_at(link, at) else { return Vec::new() };
        let mut failures = Vec::new();
        for series in statement.left.walk().chain(statement.right.walk()).filter(|part| part.is_closed()) {
            let Some(fold) = series.as_fold().filter(|fold| fold.is_infinite() && fold.kind == FoldKind::Sum) else {
                continue;
            };
            let Ok(term) = self.search.normal(&fold.body) else { continue };
            let from = fold.low.as_i64().unwrap_or(0).clamp(0, 1 << 20) + 8;
            let value = |index: i64| self.search.estimate(&term, &Point::from([(fold.index.clone(), index.into())]));
            let Some((near, far)) = value(from).zip(value(40 * from)) else { continue };
            let (near_scaled, far_scaled) = (&near * Rational::from(from), &far * Rational::from(40 * from));
            for (test, near, far) in
                [(Divergence::TermTest, near, far), (Divergence::HarmonicComparison, near_scaled, far_scaled)]
            {
                if !far.is_zero() && far.abs() * Rational::from(3) > near.abs() {
                    let least = near.abs().min(far.abs()).min(Rational::ONE).recip().ceil()
                        * Rational::from(if far.is_negative() { -4 } else { 4 });
                    failures.push(Failure::Divergence {
                        series: series.clone(),
                        from: from.into(),
                        test,
                        size: least.recip(),
                        rules: Vec::new(),
                    });
                }
            }
        }
        failures
    }

    /// The value of a side, through its closed form where evaluation alone cannot give it.
    pub fn side(&mut self, side: &Expr, at: &Point) -> Side {
        let as_side = |value| match value {
            Ok(value) => Some(Side::Value(value)),
            Err(NoValue::Undefined(why)) => Some(Side::Undefined(why)),
            Err(_) => None,
        };
        let budget = self.budget.at_most(4 * POINT_STEPS);
        let closed = |search: &mut Search| -> Step<Expr> {
            let values = values_at(at);
            let mut sheet = Sheet::new(
                &Context::default(),
                vec![search.normal(&search.kernel.definitions.expand(side)?.substitute_all(&values))?],
            );
            search.aside(|search| search.within(POINT_STEPS, |search| search.reduce(&mut sheet)))?;
            Ok(search.expr(&sheet.polys[0]))
        };
        let directly = as_side(evaluate(side, &self.claim.definitions, at, 96, &budget.at_most(self.point_steps)));
        directly
            .or_else(|| as_side(evaluate(&closed(&mut self.search).ok()?, &self.claim.definitions, at, 96, &budget)))
            .unwrap_or(Side::TooLarge)
    }

    /// As [`Refuter::side`], but a closed form counts only if the side is shown to have a value at all.
    fn defined_side(&mut self, side: &Expr, at: &Point) -> Side {
        let is_direct = matches!(
            evaluate(side, &self.claim.definitions, at, 48, &self.budget.at_most(self.point_steps)),
            Ok(_) | Err(NoValue::Undefined(_))
        );
        let is_defined = |search: &mut Search| {
            let written = search.kernel.link_at(&Chain::new(side.clone(), Relation::Eq, Expr::int(0)), at)?;
            let goals = search
                .kernel
                .definedness(&Context::default(), &Chain::new(written.left, Relation::Eq, written.right))?;
            goals.iter().try_for_each(|goal| search.obligation(goal))
        };
        if is_direct || self.search.aside(is_defined).is_ok() { self.side(side, at) } else { Side::TooLarge }
    }

    fn confirm(&mut self, at: &Point, link: usize, failure: Failure) -> Option<Refuted> {
        self.point_steps = 10 * POINT_STEPS;
        let diverges = matches!(failure, Failure::Divergence { .. });
        let refutation =
            kernel::refute(&self.claim.with_kinds(), &Disproof { at: at.clone(), link, failure }, &self.budget).ok()?;
        let (left, right) = self
            .link(link)?
            .sides()
            .map(|side| match self.defined_side(side, at) {
                Side::TooLarge if diverges && side.has(|part| *part.node() == Node::Infinity) => {
                    Side::Undefined("the series diverges".into())
                }
                Side::TooLarge => self.without_a_number(side, at),
                side => side,
            })
            .collect_tuple()?;
        Some(Refuted { refutation, left, right, correction: None })
    }
}
