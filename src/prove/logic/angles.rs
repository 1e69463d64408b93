//! Moves for sines and cosines. All lead to the sign of one sine, which is known between two multiples of π.

use std::cmp::Ordering;
use std::f64::consts::PI;

use itertools::Itertools;

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use super::infer::Monic;
use crate::cas::{divide, grouped};
use crate::prove::search::Search;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Is, Law, Multiple, Rule, Statement};

/// Floating-point numbers this close are taken to be equal. The kernel checks what follows.
const CLOSE: f64 = 1e-9;

fn sin(angle: Expr) -> Expr {
    Expr::call(Function::Sin, [angle])
}

fn cos(angle: Expr) -> Expr {
    Expr::call(Function::Cos, [angle])
}

fn twelfths(count: i64) -> Expr {
    Expr::number(&Rational::new(count, 12)) * Expr::new(Node::Pi)
}

/// The angle as a multiple of π/12, if it is one.
fn exact(radians: f64) -> Option<Expr> {
    let count = radians * 12.0 / PI;
    ((count - count.round()).abs() < CLOSE.sqrt()).then(|| twelfths(count.round() as i64))
}

impl Analysis<'_> {
    fn angle_of(&self, var: Var) -> Option<Poly> {
        self.search.call_of(var, Function::Sin).or_else(|| self.search.call_of(var, Function::Cos))?.pop()
    }

    /// Whether the addition formulas would only spoil a fact: it has one unknown angle, or is a product.
    pub fn keeps_its_angles(&self, poly: &Poly) -> bool {
        let angles = self.search.atoms_in([poly]).into_iter().filter_map(|var| self.angle_of(var));
        let angles = angles.filter(|angle| !self.unknowns_in(angle).is_empty()).unique().count();
        angles == 1 || (angles > 1 && poly.terms().len() == 1)
    }

    pub fn trigonometric(&mut self, case: &Case, old: &Pending, atoms: &[Var]) -> Move {
        let angle = atoms.iter().map(|&var| self.angle_of(var)).all_equal_value().ok().flatten();
        let angle = angle.filter(|angle| !self.unknowns_in(angle).is_empty()).ok_or(Halt::Stuck)?;
        let written = self.search.expr(&angle);
        let [sine, cosine] = [sin, cos].map(|function| self.search.normal(&function(written.clone())));
        let (sine, cosine) = sine?.as_var().zip(cosine?.as_var()).ok_or(Halt::Stuck)?;
        let poly = &old.fact.poly;
        let groups = grouped(poly, |var| atoms.contains(&var));
        let coefficient = |sines: u32, cosines: u32| {
            let found = groups.iter().find(|(own, _)| (own.degree(sine), own.degree(cosine)) == (sines, cosines));
            found.map_or(Poly::ZERO, |(_, coefficient)| coefficient.clone())
        };
        if groups.iter().all(|(own, _)| own.total_degree() <= 1) {
            return self.wave(case, old, &angle, [coefficient(1, 0), coefficient(0, 1)]);
        }
        let is_even_in = |var: Var| atoms.len() == 2 && groups.iter().all(|(own, _)| own.degree(var) % 2 == 0);
        if let Some((even, other)) = [(cosine, sine), (sine, cosine)].into_iter().find(|(even, _)| is_even_in(*even)) {
            return self.by_pythagoras(case, old, &written, even, other);
        }
        if atoms.len() < 2 || groups.iter().any(|(own, _)| ![0, 2].contains(&own.total_degree())) {
            return Err(Halt::Stuck);
        }
        let [sines, mixed, cosines] = [(2, 0), (1, 1), (0, 2)].map(|(a, b)| self.search.expr(&coefficient(a, b)));
        let double = Expr::int(2) * written;
        let doubled = &sines + &cosines + (&cosines - &sines) * cos(double.clone()) + mixed * sin(double);
        let doubled = self.search.normal(&(doubled / Expr::int(2)))? + coefficient(0, 0);
        self.restate_equal(case, old, &doubled)
    }

    /// Puts `1 − other²` for `even²`.
    fn by_pythagoras(&mut self, case: &Case, old: &Pending, angle: &Expr, even: Var, other: Var) -> Move {
        let square = (-Poly::from(Monomial::power(other, 2))).plus(1);
        let from_the_top = old.fact.poly.coefficients(even).into_iter().step_by(2).rev();
        let new = from_the_top.fold(Poly::ZERO, |sum, part| sum * &square + part);
        let circle = Poly::from(Monomial::power(even, 2)) - square;
        let factor = self.search.expr(&divide(&(&new - &old.fact.poly), &circle).ok_or(Halt::Stuck)?);
        self.restate(case, old, &new, |search, goal| {
            let multiple = Multiple { fact: goal.context.facts.len(), factor: factor.clone(), strict: false };
            let known = search.have_law(goal, Law::Pythagoras, [angle.clone()])?;
            let rest = search.step(&known, Rule::Subtract(vec![multiple]))?;
            search.evident(&rest)
        })
    }

    fn float(&mut self, poly: &Poly) -> Move<f64> {
        self.number(poly).map(|value| value.to_f64()).ok_or(Halt::Stuck)
    }

    /// `a·sin θ + b·cos θ + c` is `r·(sin ψ − sin α)`, with `ψ = θ + phase`, and that is a product of two sines.
    fn wave(&mut self, case: &Case, old: &Pending, angle: &Poly, [a, b]: [Poly; 2]) -> Move {
        let (theta, across, up) = (self.search.expr(angle), self.float(&a)?, self.float(&b)?);
        let [written_a, written_b] = [&a, &b].map(|poly| self.search.expr(poly));
        let wave = |angle: &Expr| &written_a * sin(angle.clone()) + &written_b * cos(angle.clone());
        let constant = &old.fact.poly - self.search.normal(&wave(&theta))?;
        if b.is_zero() && constant.is_zero() {
            let is_general = case.is_periodic && old.fact.is == Is::Zero && self.range(case, angle).is_err();
            return if is_general { self.whole_turns(case, old, angle) } else { self.sine(case, old, angle) };
        }
        // Without bounds on the angle the rest would lead nowhere, unless the wave never reaches 0.
        let height = self.float(&constant)?.abs() / across.hypot(up);
        if height < 1.0 + CLOSE && !(case.is_periodic && old.fact.is == Is::Zero) {
            self.range(case, angle)?;
        }
        let (phase, amplitude) = match (a.is_zero(), b.is_zero()) {
            (_, true) => (Expr::int(0), a.clone()),
            (true, _) => (twelfths(6), b.clone()),
            _ => {
                let inexact = Expr::call(Function::Arctan, [&written_b / &written_a]);
                let square = self.search.simplest(&case.goal.context, &(&a * &a + &b * &b))?;
                let length = Expr::call(Function::Sqrt, [self.search.expr(&square)]);
                let length = self.search.normal(&if across < 0.0 { -length } else { length })?;
                (exact((up / across).atan()).unwrap_or(inexact), self.search.simplest(&case.goal.context, &length)?)
            }
        };
        let psi = &theta + &phase;
        let shifted = self.search.normal(&sin(psi.clone()))?;
        let in_phase = self.search.times(&amplitude, &shifted)? + &constant;
        let t = Name::from("t");
        let identity =
            Statement::equal(&wave(&(&t).into()), &(self.search.expr(&amplitude) * sin(Expr::from(&t) + &phase)));
        let case = &self.restate(case, old, &in_phase, |search, goal| {
            let values = vec![(t.clone(), theta.clone())];
            let known = search.have_real_lemma(goal, (Vec::new(), identity.clone()), values, Search::premise)?;
            search.concluded(&known)
        })?;
        if constant.is_zero() {
            return Ok(case.clone());
        }
        let Monic { case, value, high, low } = self.monic(case, &case.newest(), &amplitude, &shifted)?;
        let level = self.float(&value)?;
        if height >= 1.0 + CLOSE {
            let gap = if level > 0.0 { &value - &shifted } else { &shifted - &value };
            return self.settle_by(&case, &case.newest(), (&gap, Is::Positive), Search::premise);
        }
        let written = self.search.expr(&value);
        let alpha = exact(level.clamp(-1.0, 1.0).asin()).unwrap_or_else(|| Expr::call(Function::Arcsin, [written]));
        let (mean, gap, two) = (Name::from("s"), Name::from("d"), Expr::int(2));
        let (s, d) = (Expr::from(&mean), Expr::from(&gap));
        let identity = Statement::equal(&(sin(&s + &d) - sin(&s - &d)), &(&two * sin(&s + twelfths(6)) * sin(d)));
        let values = vec![(mean, (&psi + &alpha) / &two), (gap, (&psi - &alpha) / &two)];
        let product = self.search.normal(&identity.right.substitute_all(&values))?;
        let at_alpha = self.search.normal(&sin(alpha))?;
        let product = if high - low == &shifted - &value { product } else { -product };
        self.restate(&case, &case.newest(), &product, |search, goal| {
            let known =
                search.have_real_lemma(goal, (Vec::new(), identity.clone()), values.clone(), Search::premise)?;
            let known = search.equate(&known, &at_alpha, &value)?;
            search.concluded(&known)
        })
    }

    /// The least and the greatest value that the bounds on its letter allow an angle, in half turns.
    fn range(&mut self, case: &Case, angle: &Poly) -> Move<(f64, f64)> {
        let letter = self.unknowns_in(angle).into_iter().exactly_one().map_err(|_| Halt::Stuck)?;
        let [offset, slope] = &angle.coefficients(self.search.letter_var(&letter)?)[..] else {
            return Err(Halt::Stuck);
        };
        let (offset, slope) = (self.float(offset)?, self.float(slope)?);
        let [Some(low), Some(high)] = self.tightest(case, &letter) else { return Err(Halt::Stuck) };
        let [low, high] = [low, high].map(|end| (end.number.to_f64() * slope + offset) / PI);
        Ok(if slope < 0.0 { (high, low) } else { (low, high) })
    }

    /// Settles a fact about a multiple of one sine, within the first half turn that its angle can lie in.
    fn sine(&mut self, case: &Case, old: &Pending, angle: &Poly) -> Move {
        let (low, high) = self.range(case, angle)?;
        if low > high + CLOSE || low.abs() > 1e6 || old.fact.poly.vars().len() > 1 {
            return Err(Halt::Stuck);
        }
        let turns = (low + CLOSE).floor() as i64;
        let start = self.search.normal(&twelfths(12 * turns))?;
        let end = self.search.normal(&twelfths(12 * turns + 12))?;
        for gap in [angle - start, end - angle] {
            if self.sign(case, &gap)? != Ordering::Greater {
                return Err(Halt::Stuck);
            }
        }
        let written = self.search.expr(angle);
        let positive = self.search.normal(&(Expr::int(if turns % 2 == 0 { 1 } else { -1 }) * sin(written.clone())))?;
        let law = Search::law_rule(Law::SinPositive, [written, Expr::int(turns)]);
        self.settle_by(case, old, (&positive, Is::Positive), |search, goal| {
            let known = search.step_by(goal, law.clone(), Search::premise)?;
            search.concluded(&known)
        })
    }
}
