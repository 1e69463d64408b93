//! The limit of a closed form, and the tails that tend to 0 around it.

use itertools::Itertools;

use crate::cas::{divide, grouped};
use crate::prove::search::{NO_METHOD, Search, Sheet, Step, Stuck};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Approach, Expr, Function, Name, Point};
use crate::trusted::kernel::{Context, Goal, Is, Null, Source, Statement, Tail};

const NO_LIMIT: Stuck = Stuck::Lacks("the partial sums have no limit that could be found");

impl Search {
    /// Whether an atom varies with the letter, and not as a rational function of it.
    pub fn is_transcendental_in(&self, var: Var, letter: &Name) -> bool {
        self.varies(var, letter) && self.inverse_of(var).is_none_or(|inner| !self.is_polynomial_in(&inner, letter))
    }

    /// Whether an atom is a power, or the reciprocal of one.
    fn is_exponential(&self, var: Var) -> bool {
        let var = self.inverse_of(var).and_then(|inner| inner.as_var()).unwrap_or(var);
        self.power_of(var).is_some() && self.root_of(var).is_none()
    }

    /// The ratio of consecutive values of the powers in a monomial.
    pub fn geometric_ratio(&mut self, class: &Monomial, n: &Name) -> Step<Poly> {
        let mut ratio = Poly::int(1);
        for &(var, times) in class.powers().iter().filter(|(var, _)| self.is_exponential(*var)) {
            let inner = self.inverse_of(var).and_then(|inner| inner.as_var());
            let (base, exponent) = self.power_of(inner.unwrap_or(var)).ok_or(NO_METHOD)?;
            let rise = (self.shifted(&exponent, n, 1)? - exponent)
                .scaled(&Rational::from(i64::from(times) * if inner.is_some() { -1 } else { 1 }));
            ratio = self.times(&ratio, &self.normal(&self.expr(&base).pow(&self.expr(&rise)))?)?;
        }
        if self.mentions(&ratio, n) { Err(NO_LIMIT) } else { Ok(ratio) }
    }

    /// The limit as `n` grows. What tends to 0 is added to the tails.
    pub fn limit_of(&mut self, far: &Context, n: &Name, closed: &Poly, tails: &mut Vec<Tail>) -> Step<Poly> {
        let var = self.letter_var(n)?;
        let mut limit = Poly::ZERO;
        for (class, coefficient) in grouped(closed, |var| self.is_transcendental_in(var, n)) {
            let fraction = self.fraction(&coefficient)?;
            let bottom = fraction.denominator();
            let degree = i64::from(fraction.top.degree(var)) - i64::from(bottom.degree(var));
            let (powers, others) = class.split(|var| self.is_exponential(var));
            let at_zero = self.at(&powers.clone().into(), n, &Poly::ZERO)?;
            let per_power = |degree: i64| Expr::from(n).pow(&Expr::int(-degree.max(0)));
            let is_over_factorial = others.powers().iter().all(|&(var, _)| {
                self.inverse_of(var).and_then(|inner| self.call_of(inner.as_var()?, Function::Factorial)).is_some()
            });
            if class.is_one() {
                let leading = |poly: &Poly| poly.coefficients(var).pop().unwrap_or_default();
                let own = match degree {
                    1.. => return Err(NO_LIMIT),
                    0 => self
                        .quotient(&leading(&fraction.top), &leading(&bottom))
                        .and_then(|own| self.unfraction(&own))?,
                    _ => Poly::ZERO,
                };
                let rest = self.cancelled(&((coefficient - &own) * Poly::var(var)))?;
                self.add_tail(far, n, &rest, Null::Reciprocal { power: Expr::int(1) }, tails)?;
                limit = limit + own;
            } else if others.is_one() && bottom.degree(var) == 0 {
                let ratio = self.geometric_ratio(&class, n)?;
                for (degree, part) in (0..).zip(self.cancelled(&coefficient)?.coefficients(var)) {
                    self.add_tail(
                        far,
                        n,
                        &self.times(&part, &at_zero)?,
                        Null::Geometric { ratio: self.expr(&ratio), degree },
                        tails,
                    )?;
                }
            } else if is_over_factorial {
                let ratio = self.geometric_ratio(&class, n)?;
                let (ratio, degree) = (self.expr(&ratio), degree.max(0));
                let mut factor = self.expr(&(coefficient * at_zero * Poly::from(others.clone()))) * per_power(degree);
                let null = match (others.is_one(), ratio.as_i64()) {
                    (true, Some(-1)) => {
                        factor = factor * ratio.pow(&n.into()) * Expr::from(n);
                        Null::Reciprocal { power: Expr::int(1) }
                    }
                    (true, _) => Null::Geometric { ratio, degree: degree as u32 },
                    _ => {
                        factor = factor * Expr::from(n).factorial();
                        Null::OverFactorial { ratio, degree: degree as u32 }
                    }
                };
                self.add_tail(far, n, &self.normal(&factor)?, null, tails)?;
            } else if let Some((rate, excess)) = self.growth(&others, var) {
                let ratio = self.geometric_ratio(&class, n)?.scaled(&rate);
                let (degree, rate) = (degree.max(0) + excess, Expr::number(&rate).pow(&n.into()));
                if ratio.as_constant().is_some_and(|ratio| ratio.abs().is_one()) {
                    self.add_measured_tail(far, n, &(coefficient * Poly::from(class)), tails)?;
                    continue;
                }
                let null = Null::Geometric { ratio: self.expr(&ratio), degree: degree as u32 };
                let sequence = self.normal(&(self.expr(&others.into()) * per_power(degree) / rate))?;
                for (part, weight) in grouped(&(coefficient * at_zero), |var| self.atom(var).expr.mentions(n)) {
                    self.add_weighted_tail(far, n, &weight, &(&sequence * Poly::from(part)), null.clone(), tails)?;
                }
            } else if !self.expr(&powers.clone().into()).letters().iter().all(|letter| letter == n) {
                let ratio = self.geometric_ratio(&class, n)?;
                let sequence = self.times(&coefficient, &at_zero)? * Poly::from(others.clone());
                self.add_tail_of_power_series(far, n, &others.into(), &sequence, &ratio, tails)?;
            } else {
                self.add_measured_tail(far, n, &(coefficient * Poly::from(class)), tails)?;
            }
        }
        Ok(limit)
    }

    /// The limit by an asymptotic expansion, which has Stirling's formula and so gives Wallis's product.
    pub fn limit_by_analysis(
        &mut self,
        context: &Context,
        n: &Name,
        closed: &Poly,
        tails: &mut Vec<Tail>,
    ) -> Step<Poly> {
        let sequence = self.fraction(closed).map(|it| self.fraction_expr(&it))?;
        let limit = |sequence: &Expr| sequence.limit(n, &Expr::infinity(1), Approach::Integers);
        let mut sheet = Sheet::new(context, vec![self.normal(&limit(&sequence))?]);
        self.aside(|search| search.simplify(&mut sheet))?;
        let value = self.expr(&sheet.polys[0]);
        if value.has(Expr::is_analytic) {
            return Err(NO_LIMIT);
        }
        let null = Null::Vanishing { limit: limit(&(sequence - value)) };
        tails.push(Tail { factor: Expr::int(1), bound: Expr::int(0), null });
        Ok(sheet.polys.swap_remove(0))
    }

    /// The `r` and `d` for which a product of harmonic numbers, floors and balanced factorials stays below `rⁿnᵈ`, roughly.
    fn growth(&self, product: &Monomial, n: Var) -> Option<(Rational, i64)> {
        let (mut rate, mut balance, mut excess) = (Rational::ONE, 0, 0);
        for &(var, times) in product.powers() {
            let below = self.inverse_of(var).and_then(|inner| inner.as_var());
            let times = i64::from(times) * if below.is_some() { -1 } else { 1 };
            if let Some(arguments) = self.call_of(below.unwrap_or(var), Function::Factorial) {
                let slope = self.linear_in(&arguments[0], n)?.0;
                let steps = slope.to_i64().filter(|slope| (1..=8).contains(slope))? * times;
                (rate, balance) = (rate * slope.pow(steps).ok()?, balance + steps);
            } else if let Some(arguments) = self.call_of(var, Function::Floor) {
                excess += times * i64::from(arguments[0].degree(n));
            } else {
                self.range_of(var)?;
                excess += times;
            }
        }
        (balance == 0).then_some((rate, excess))
    }

    /// Adds a term whose decay is judged from its values. The kernel checks the bound that this suggests.
    fn add_measured_tail(&mut self, far: &Context, n: &Name, term: &Poly, tails: &mut Vec<Tail>) -> Step {
        let mut at = self.points(far, term, 1).pop().ok_or(NO_METHOD)?;
        let mut size = |index: i64| {
            at.insert(n.clone(), index.into());
            self.estimate(term, &at).map(|value| value.abs().to_f64().ln()).ok_or(NO_LIMIT)
        };
        let (near, further) = (size(40)?, size(80)?);
        let ratio = ((further - near) / 40.0).exp();
        let null = if ratio < 0.95 {
            // The simpler the ratio, the shorter the induction for the bound.
            let parts = (1.25 / (1.0 - ratio)).ceil() as i64;
            let above = Rational::new(parts - 1, parts);
            Null::Geometric { ratio: Expr::number(&above), degree: 0 }
        } else {
            Null::Reciprocal { power: Expr::number(&Rational::new(1, if near - further > 0.6 { 1 } else { 2 })) }
        };
        let factor = self.normal(&(self.expr(term) / null.sequence(n)?.0))?;
        self.add_tail(far, n, &factor, null, tails)
    }

    /// Adds `sequence·ratioⁿ`, by the simplest rate above the growth of `coefficient` at which it still tends to 0.
    fn add_tail_of_power_series(
        &mut self,
        far: &Context,
        n: &Name,
        coefficient: &Poly,
        sequence: &Poly,
        ratio: &Poly,
        tails: &mut Vec<Tail>,
    ) -> Step {
        let mut at = self.points(far, coefficient, 1).pop().ok_or(NO_METHOD)?;
        let mut size = |index: i64| {
            at.insert(n.clone(), index.into());
            self.estimate(coefficient, &at).map(|value| value.abs().to_f64().ln()).ok_or(NO_LIMIT)
        };
        let growth = ((size(80)? - size(40)?) / 40.0).exp();
        let mut rates = [1, 2, 3, 8, 64]
            .into_iter()
            .map(|parts| Rational::new((growth * parts as f64 - 1e-6).ceil() as i64, parts));
        let is_small = |rate: &Rational| {
            [ratio.scaled(rate), ratio.scaled(&-rate)]
                .iter()
                .all(|size| self.aside(|search| search.prove(&Goal::new(far, size.plus(1), Is::Positive))).is_ok())
        };
        let rate = Expr::number(&rates.find(is_small).ok_or(NO_LIMIT)?);
        let null = Null::Geometric { ratio: &rate * self.expr(ratio), degree: 0 };
        let bounded = self.normal(&(self.expr(coefficient) / rate.pow(&n.into())))?;
        let weight = divide(sequence, coefficient).filter(|it| !self.mentions(it, n)).ok_or(NO_LIMIT)?;
        self.add_weighted_tail(far, n, &weight, &bounded, null, tails)
    }

    /// Adds a tail whose factor is a weight, which is free of `n`, times a bounded sequence.
    fn add_weighted_tail(
        &mut self,
        far: &Context,
        n: &Name,
        weight: &Poly,
        bounded: &Poly,
        null: Null,
        tails: &mut Vec<Tail>,
    ) -> Step {
        self.add_tail(far, n, bounded, null, tails)?;
        let tail = tails.last_mut().ok_or(NO_LIMIT)?;
        (tail.factor, tail.bound) =
            (&tail.factor * self.expr(weight), &tail.bound * Expr::call(Function::Abs, [self.expr(weight)]));
        Ok(())
    }

    /// Proves `b·|w| + s·w ≥ 0` from `−b ≤ s ≤ b`, so that the sign of a weight is never looked for.
    pub(super) fn bound_with_weight(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let weighted = |var| Some((self.call_of(var, Function::Abs)?.pop()?, self.linear_in(aim, var)?));
        let (weight, (bound, rest)) = aim.vars().into_iter().find_map(weighted).ok_or(NO_METHOD)?;
        let sequence = divide(&rest, &weight).ok_or(NO_METHOD)?;
        let (b, s, w) = (Expr::number(&bound), Expr::letter("s"), Expr::letter("w"));
        let lemma = Source::Lemma {
            integers: Vec::new(),
            hypotheses: vec![Statement::at_least(&b, &s), Statement::at_least(&s, &-&b)],
            conclusion: Statement::that(&(b * Expr::call(Function::Abs, [w.clone()]) + s * w), Is::NonNegative),
            values: vec![("s".into(), self.expr(&sequence)), ("w".into(), self.expr(&weight))],
        };
        let known = self.have_lemma(goal, lemma, Self::prove, Self::prove)?;
        self.linear(&known)
    }

    fn add_tail(&mut self, far: &Context, n: &Name, factor: &Poly, null: Null, tails: &mut Vec<Tail>) -> Step {
        if factor.is_zero() {
            return Ok(());
        }
        let mut bound = Expr::int(0);
        if self.mentions(factor, n) {
            let top = self.fraction(factor)?.top;
            let parameters = grouped(&top, |var| !self.atom(var).is_closed && !self.atom(var).expr.mentions(n));
            let sizes =
                parameters.into_iter().map(|(monomial, _)| Expr::call(Function::Abs, [self.expr(&monomial.into())]));
            let scale = self.normal(&Expr::add_all(sizes))?;
            let mut largest = Rational::ONE;
            let others = |at: &Point| at.iter().filter(|(name, _)| *name != n).map(|(_, it)| it.clone()).collect_vec();
            for mut at in self.points(far, factor, 4).into_iter().unique_by(others) {
                let (first, unit) = (at[n].clone(), self.estimate(&scale, &at).ok_or(NO_METHOD)?);
                for steps in [0, 1, 2, 4, 8, 16, 64, 256] {
                    at.insert(n.clone(), &first + Rational::from(steps));
                    largest =
                        largest.max(self.estimate(factor, &at).map_or(Rational::ONE, |value| value.abs() / &unit));
                }
            }
            bound = self.expr(&scale.scaled(&(largest * Rational::from(4)).ceil()));
        }
        tails.push(Tail { factor: self.expr(factor), bound, null });
        Ok(())
    }
}
