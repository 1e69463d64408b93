//! Signs on a range of one real letter, whose ends may be irrational.

use std::f64::consts::PI;

use crate::calculus::estimate;
use crate::cas::grouped;
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::sample::Values;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Rule, Source};

/// An irrational end is rounded outwards to a multiple of one over this number.
const FINENESS: i64 = 1 << 20;

/// The points at which a sign is tested before the kernel is asked for it on the whole range.
const TRIALS: u8 = 16;

fn is_comparison(fact: &Fact) -> bool {
    matches!(fact.is, Is::NonNegative | Is::Positive)
}

impl Search {
    /// The aim is a multiple of a fact plus a number that is not negative, as `x − 0.7` is given `x > π/4`.
    pub(super) fn by_closed_gap(&mut self, goal: &Goal) -> Step {
        let varying = |poly: &Poly| -> Poly {
            let is_varying = |var: &(_, u32)| !self.atom(var.0).is_closed;
            poly.terms().iter().filter(|(monomial, _)| monomial.powers().iter().any(is_varying)).cloned().collect()
        };
        let own = varying(&goal.aim.poly);
        let gaps = goal.context.facts.iter().filter(|fact| is_comparison(fact) && !own.is_zero()).filter_map(|fact| {
            let theirs = varying(&fact.poly);
            let scale = own.content() / theirs.content();
            Some(&goal.aim.poly - fact.poly.scaled(&scale))
                .filter(|gap| theirs.scaled(&scale) == own && gap.as_constant().is_none())
        });
        let gaps: Vec<Poly> = gaps.filter(|gap| !self.is_too_close_to_tell(gap, Is::NonZero)).collect();
        let by_gap = |search: &mut Self, gap: &Poly| {
            let known = search.have(goal, gap, Is::Positive, Self::evident)?;
            search.linear(&known)
        };
        gaps.iter().find_map(|gap| self.attempt(|search| by_gap(search, gap))).ok_or(NO_METHOD)
    }

    /// Rational ends just outside those that the facts give a letter.
    fn rational_range(&self, context: &Context, letter: &Name) -> Option<(Rational, Rational)> {
        let (var, mut low, mut high) = (self.letter_var(letter).ok()?, None::<Rational>, None::<Rational>);
        for fact in context.facts.iter().filter(|fact| is_comparison(fact)) {
            let Some((slope, rest)) =
                self.linear_in(&fact.poly, var).filter(|(_, rest)| self.kernel.atoms.is_closed(rest))
            else {
                continue;
            };
            let (end, outwards) = (rest.scaled(&-slope.recip()), if slope.is_positive() { -1 } else { 1 });
            let rounded = || {
                let units = (estimate(&self.expr(&end), &Values::default())? * FINENESS as f64).round();
                (units.abs() < 1e15).then(|| Rational::new(units as i64 + outwards, FINENESS))
            };
            match end.as_constant().or_else(rounded) {
                Some(end) if slope.is_positive() => low = low.max(Some(end)),
                Some(end) => high = Some(high.map_or(end.clone(), |high| high.min(end))),
                None => {}
            }
        }
        low.zip(high).filter(|(low, high)| low <= high)
    }

    /// Has the kernel evaluate the aim on the whole range of its one letter, by intervals.
    pub(in crate::prove) fn by_enclosure(&mut self, goal: &Goal) -> Step {
        let statement = self.kernel.statement(&goal.aim);
        let [letter] = &Vec::from_iter(statement.left.letters())[..] else { return Err(NO_METHOD) };
        let range = self.rational_range(&goal.context, letter).filter(|_| !goal.context.integers.contains(letter));
        let (low, high) = range.filter(|_| is_comparison(&goal.aim) || goal.aim.is == Is::NonZero).ok_or(NO_METHOD)?;
        let values = (0..=TRIALS).map(|trial| {
            let mut at = Values::default();
            at.set(letter, low.to_f64() + (&high - &low).to_f64() * f64::from(trial) / f64::from(TRIALS));
            estimate(&statement.left, &at).unwrap_or(0.0)
        });
        let values: Vec<f64> = values.collect();
        let is_negative = goal.aim.is == Is::NonZero && values.iter().all(|value| *value < -1e-9);
        if !is_negative && !values.iter().all(|value| *value > 1e-9) {
            return Err(NO_METHOD);
        }
        let source = Source::Enclosure { letter: letter.clone(), low, high, statement };
        let in_range = |search: &mut Self, end: &Goal| {
            search.first_of(&[&|search| search.linear(end), &|search| search.by_closed_gap(end)])
        };
        let known = self.step_by(goal, Rule::Have(source), in_range)?;
        self.evident(&known)
    }

    /// `a sin t + b cos t` is `√(a² + b²)·sin(t + φ)`, whose sign the range of `t` may give.
    pub(super) fn by_phase(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let waves: Vec<_> = grouped(aim, |var| !self.atom(var).is_closed);
        let weight = |function| {
            waves.iter().find_map(|(wave, weight)| {
                Some((self.call_of(Poly::from(wave.clone()).as_var()?, function)?.pop()?, weight))
            })
        };
        let ((angle, a), (same, b)) = weight(Function::Sin).zip(weight(Function::Cos)).ok_or(NO_METHOD)?;
        let [Some(x), Some(y)] = [a, b].map(|own| estimate(&self.expr(own), &Values::default())) else {
            return Err(NO_METHOD);
        };
        let twelfths = y.atan2(x) / PI * 12.0;
        if waves.len() != 2
            || angle != same
            || (twelfths - twelfths.round()).abs() > 1e-9
            || goal.context.facts.len() < 2
        {
            return Err(NO_METHOD);
        }
        let shifted = self.expr(&angle) + Expr::int(twelfths.round() as i64) * Expr::new(Node::Pi) / Expr::int(12);
        let size = Expr::call(Function::Sqrt, [self.expr(a).pow(&Expr::int(2)) + self.expr(b).pow(&Expr::int(2))]);
        let known = self.with_wave_sign(goal, Function::Sin, &shifted)?;
        let single =
            self.change_aim(&known, &self.normal(&(size * Expr::call(Function::Sin, [shifted])))?, Self::side)?;
        self.by_bounds(&single)
    }

    /// The goal with the sign that a sine or a cosine has between two of its zeros, if the facts keep the angle there.
    pub(super) fn with_wave_sign(&mut self, goal: &Goal, function: Function, angle: &Expr) -> Step<Goal> {
        let letters = angle.letters();
        let is_plain =
            |var| self.letter_of(var).is_some() || self.atom(var).is_closed || self.inverse_angle(var).is_some();
        let bounds = goal.context.keeping(|_, fact| is_comparison(fact) && fact.poly.vars().into_iter().all(is_plain));
        if bounds.facts.iter().filter(|fact| letters.iter().any(|own| self.mentions(&fact.poly, own))).count() < 2 {
            return Err(NO_METHOD);
        }
        let at = self.typical_values(&bounds, angle);
        let half_turns = estimate(angle, &at).ok_or(NO_METHOD)? / PI;
        let (n, laws) = match function {
            Function::Sin => (half_turns.floor(), [Law::SinPositive, Law::SinNonNegative]),
            _ => (half_turns.round(), [Law::CosPositive, Law::CosNonNegative]),
        };
        let in_range = |search: &mut Self, end: &Goal| {
            search.first_of(&[&|search| search.linear(end), &|search| search.by_closed_gap(end), &|search| {
                search.side(end)
            }])
        };
        let rules = laws.map(|law| Self::law_rule(law, [angle.clone(), Expr::int(n as i64)]));
        rules.into_iter().find_map(|rule| self.attempt(|search| search.step_by(goal, rule, in_range))).ok_or(NO_METHOD)
    }
}
