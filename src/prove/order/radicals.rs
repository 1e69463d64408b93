//! Inequalities with square roots, by squaring both sides or by a tangent to each root.

use itertools::Itertools;

use crate::cas::grouped;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Point};
use crate::trusted::kernel::{Goal, Is, Law, Multiple, Rule, Source, Statement};

/// The points among which the least value of the aim is looked for.
const TOUCHING_POINTS: usize = 40;

const HIGHEST_RAISED: u32 = 6;

impl Search {
    /// `√(u² + c) + u > 0` for a number `c > 0`, whatever `u` is. It is proved once for one letter, as a lemma.
    pub(super) fn by_dominant_root(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let mut roots = aim.vars().into_iter().filter(|var| self.root_of(*var).is_some_and(|(_, degree)| degree == 2));
        let (root, (slope, rest)) = roots.find_map(|var| Some((var, self.linear_in(aim, var)?))).ok_or(NO_METHOD)?;
        // The normal form takes a number out of the root, so it is put back.
        let (u, radicand) = (rest, self.parts(root)[0].scaled(&(&slope * &slope)));
        let c = &radicand - self.times(&u, &u)?;
        if !slope.is_positive() || !c.as_constant().is_some_and(|c| c.is_positive()) {
            return Err(NO_METHOD);
        }
        let t = Expr::letter("t");
        let general = Expr::call(Function::Sqrt, [&t * &t + self.expr(&c)]) + t;
        let (conclusion, values) = (Statement::that(&general, Is::Positive), vec![("t".into(), self.expr(&u))]);
        let lemma = Source::Lemma { integers: Vec::new(), hypotheses: Vec::new(), conclusion, values };
        let known = self.step_by(goal, Rule::Have(lemma), Self::by_squaring)?;
        self.linear(&known)
    }

    /// `P ≥ N` follows from `P ≥ 0` and `P² ≥ N²`, since otherwise `(N − P)(N + P)` would be too large.
    pub(super) fn by_squaring(&mut self, goal: &Goal) -> Step {
        let groups = grouped(&goal.aim.poly, |var| self.root_of(var).is_some_and(|(_, degree)| degree == 2));
        let has_sum = goal.aim.poly.vars().into_iter().any(|var| self.fold_of(var).is_some());
        if has_sum || groups.len() < 2 || groups.len() > 4 {
            return Err(NO_METHOD);
        }
        let mut positive = Poly::ZERO;
        for (roots, coefficient) in groups {
            if self.knows(&goal.context, &coefficient, Is::NonNegative) {
                positive = positive + coefficient * Poly::from(roots);
            }
        }
        self.by_comparing_squares(goal, &positive, Self::side)
    }

    /// With one product of roots of a higher degree, as in the AM–GM inequality, both sides are raised to that power.
    pub(super) fn by_raising(&mut self, goal: &Goal) -> Step {
        let degree = |var| self.root_of(var).filter(|_| !self.atom(var).is_closed).map(|(_, degree)| degree);
        let power = goal.aim.poly.vars().into_iter().filter_map(degree).reduce(num_integer::lcm);
        let power = power.filter(|power| (3..=HIGHEST_RAISED).contains(power)).ok_or(NO_METHOD)?;
        let groups = grouped(&goal.aim.poly, |var| degree(var).is_some());
        let parts = groups.into_iter().map(|(roots, coefficient)| coefficient * Poly::from(roots));
        let (one, other) = parts.collect_tuple().ok_or(NO_METHOD)?;
        let (above, below) =
            if self.knows(&goal.context, &one, Is::NonNegative) { (one, -other) } else { (other, -one) };
        let [large, small, power] = [self.expr(&above), self.expr(&below), Expr::int(power.into())];
        let raised = self.normal(&(large.pow(&power) - small.pow(&power)))?;
        let known = self.have(goal, &raised, goal.aim.is, Self::prove)?;
        let opposite = self.step(&known, Rule::Contradict)?;
        let law = if goal.aim.is == Is::Positive { Law::PowerMonotone } else { Law::PowerIncreasing };
        self.by_law(&opposite, law, [large, small, power])
    }

    /// The aim is `positive` less something whose square is smaller. `method` shows the sign of `positive`.
    pub(super) fn by_comparing_squares(
        &mut self,
        goal: &Goal,
        positive: &Poly,
        method: fn(&mut Self, &Goal) -> Step,
    ) -> Step {
        let negative = positive - &goal.aim.poly;
        if positive.is_zero() || negative.is_zero() {
            return Err(NO_METHOD);
        }
        let (squares, sum) = (self.times(&goal.aim.poly, &(positive + &negative))?, positive + &negative);
        let known = self.have(goal, &squares, goal.aim.is, Self::prove)?;
        let known = self.have(&known, positive, Is::NonNegative, method)?;
        let opposite = self.step(&known, Rule::Contradict)?;
        let multiple = Multiple {
            fact: known.context.facts.len(),
            factor: self.expr(&sum),
            strict: goal.aim.is == Is::NonNegative,
        };
        let rest = self.step_by(&opposite, Rule::Subtract(vec![multiple]), Self::linear)?;
        self.linear(&rest)
    }

    /// Replaces each of three or more roots `R` by a rational bound that touches it where the aim is least:
    /// `R ≤ (R² + t²)/2t` and `R ≥ 2tR²/(R² + t²)`, both from `(R − t)² ≥ 0`.
    pub(super) fn by_tangents_to_roots(&mut self, goal: &Goal) -> Step {
        let is_root = |var: Var| {
            self.root_of(self.inverse_of(var).and_then(|it| it.as_var()).unwrap_or(var)).is_some_and(|it| it.1 == 2)
        };
        let mut groups = grouped(&goal.aim.poly, is_root);
        groups.retain(|(roots, _)| !self.kernel.atoms.is_closed(&roots.clone().into()));
        if groups.len() < 3 || self.grows(&goal.aim.poly) {
            return Err(NO_METHOD);
        }
        let points = self.points(&goal.context, &goal.aim.poly, TOUCHING_POINTS);
        let measured = points.into_iter().filter_map(|at| Some((self.estimate(&goal.aim.poly, &at)?, at)));
        let (_, touching) = measured.min_by(|a, b| a.0.cmp(&b.0)).ok_or(NO_METHOD)?;
        let total = touching.values().fold(Rational::ZERO, |sum, value| sum + value);
        let size = Expr::add_all(touching.keys().map(Expr::from)) / Expr::number(&total);
        let doubled: Point = touching.iter().map(|(letter, value)| (letter.clone(), value + value)).collect();
        let is_scalable = goal.context.facts.iter().all(|fact| fact.poly.constant_term().is_zero());
        let mut rest = goal.clone();
        for (roots, coefficient) in groups {
            let root = Poly::from(roots);
            let mut sheet = Sheet::new(&goal.context, vec![self.times(&root, &root)?]);
            self.aside(|search| search.simplify(&mut sheet))?;
            let square = self.cancelled(&sheet.polys[0])?;
            let [value, larger] =
                [&touching, &doubled].map(|at| self.estimate(&square, at).filter(Rational::is_positive));
            let value = value.ok_or(NO_METHOD)?;
            let degree = larger.filter(|_| is_scalable).map_or(0.0, |larger| (larger / &value).to_f64().log2() / 2.0);
            let near = || Rational::new((value.to_f64().sqrt() * 64.0).ceil() as i64, 64);
            let t = Expr::number(&value.root(2).unwrap_or_else(near)) * size.pow(&Expr::int(degree.round() as i64));
            let (root, square) = (self.expr(&root), self.fraction(&square).map(|it| self.fraction_expr(&it))?);
            let is_added = self.knows(&goal.context, &coefficient, Is::NonNegative);
            let (gap, factor) = match is_added {
                true => (&root - Expr::int(2) * &t * &square / (&square + &t * &t), &root / (&square + &t * &t)),
                false => ((&square + &t * &t) / (Expr::int(2) * &t) - &root, Expr::int(1) / (Expr::int(2) * &t)),
            };
            let known = self.have(&rest, &self.normal(&gap)?, Is::NonNegative, |search, bound| {
                let known = search.have_law(bound, Law::Square, [&root - &t])?;
                let multiple = Multiple { fact: bound.context.facts.len(), factor: factor.clone(), strict: false };
                let difference = search.step(&known, Rule::Subtract(vec![multiple]))?;
                let difference = search.step(&difference, Rule::Forget(bound.context.facts.len()))?;
                let equation = search.step(&difference, Rule::Strengthen(Is::Zero))?;
                search.with_effort(Effort::Algebra, |search| search.prove(&equation))
            })?;
            let factor = self.expr(&if is_added { coefficient } else { -coefficient });
            let place = goal.context.facts.len();
            rest = self.step(&known, Rule::Subtract(vec![Multiple { fact: place, factor, strict: false }]))?;
            rest = self.step(&rest, Rule::Forget(place))?;
        }
        self.note("a tangent to each root");
        self.prove(&rest)
    }
}
