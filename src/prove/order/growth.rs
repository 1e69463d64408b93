//! Inequalities by induction: `D(n)` is at least a combination of its earlier values, from some point on.

use itertools::Itertools;

use crate::cas::grouped;
use crate::prove::induction::Induction;
use crate::prove::search::{NO_METHOD, Search, Sheet, Step};
use crate::sample::with_stand_ins;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Function, Name, Point};
use crate::trusted::kernel::{Fact, Is, Multiple, Rule};

/// A step is tried at this many values from the start, to see from where it holds.
const WINDOW: i64 = 40;

/// The steps that one candidate may take.
const CANDIDATE_STEPS: u64 = 2_000_000;

impl Search {
    pub(super) fn by_growth(&mut self, induction: &Induction) -> Step {
        if self.succeeds(|search| search.within(CANDIDATE_STEPS, |search| search.by_earlier_cases(induction))) {
            return Ok(());
        }
        let letter = &induction.letter;
        let points = self.points(&induction.goal.context, &induction.goal.aim.poly, 12);
        let others = points.into_iter().unique_by(|at| {
            at.iter().filter(|(name, _)| *name != letter).map(|(_, value)| value.clone()).collect_vec()
        });
        let others = others.take(4).collect_vec();
        for coefficients in self.comparisons(induction)? {
            if self.succeeds(|search| {
                search.within(CANDIDATE_STEPS, |search| search.by_comparison(induction, &coefficients, &others))
            }) {
                return Ok(());
            }
        }
        self.within(4 * CANDIDATE_STEPS, |search| search.by_tail_estimate(induction, &others))
    }

    /// Combinations of the shifts of the aim in which one of its sequences cancels, the sums first.
    fn comparisons(&mut self, induction: &Induction) -> Step<Vec<Vec<Poly>>> {
        let (letter, aim) = (&induction.letter, &induction.goal.aim.poly);
        let is_sequence = |search: &Self, var: Var| {
            search.varies(var, letter)
                && search.root_of(var).is_none()
                && search
                    .inverse_of(var)
                    .is_none_or(|inner| inner.as_var().is_some_and(|inner| search.varies(inner, letter)))
        };
        let groups = grouped(aim, |var| is_sequence(self, var)).into_iter().filter(|(monomial, _)| !monomial.is_one());
        let has_steps = |poly: &Poly| poly.vars().into_iter().any(|var| self.is_defined_by_steps(var, letter));
        let is_fibonacci = |poly: &Poly| poly.vars().into_iter().any(|var| self.call_of(var, Function::Fib).is_some());
        let parts = groups.map(|(monomial, coefficient)| coefficient * Poly::from(monomial)).collect_vec();
        let (recursive, plain): (Vec<Poly>, Vec<Poly>) =
            parts.into_iter().partition(|part| has_steps(part) || is_fibonacci(part));
        let mut found = Vec::new();
        for part in [recursive.into_iter().sum()].into_iter().chain(plain).filter(|part: &Poly| !part.is_zero()) {
            for order in 1..=4 {
                let shifts: Vec<Poly> = (0..=order).map(|back| self.shifted(&part, letter, -back)).try_collect()?;
                let Ok(dependence) = self.within(CANDIDATE_STEPS / 8, |search| {
                    search.dependence(&induction.generic, &shifts, &|search, var| {
                        search.varies(var, letter)
                            && search.root_of(var).is_none()
                            && (search.is_defined_by_steps(var, letter) || !has_steps_in(search, &part, letter))
                    })
                }) else {
                    break;
                };
                if let Some(coefficients) = dependence {
                    found.push(coefficients);
                    break;
                }
            }
        }
        // Where a `let` did not cancel, differences would only bring in more of its values.
        if self.kernel.definitions.sequences.is_empty() || self.inductions == 1 {
            found.push(vec![Poly::int(1), Poly::int(-1)]);
        }
        Ok(found.into_iter().unique().collect())
    }

    /// The number of first values after which all these hold, as far as a window shows.
    fn threshold(&mut self, induction: &Induction, facts: &[Fact], others: &[Point], least: i64) -> Step<i64> {
        let mut sheet = Sheet::new(&induction.generic, facts.iter().map(|fact| fact.poly.clone()).collect());
        self.aside(|search| search.simplify(&mut sheet))?;
        let tests = facts.iter().zip(sheet.polys).map(|(fact, poly)| self.testable(&Fact { poly, is: fact.is }));
        let definitions = self.kernel.definitions.written();
        let tests = tests.map(|test| test.map(|side| with_stand_ins(side, definitions))).collect_vec();
        let mut cases = least;
        for at in others {
            let start = self.estimate(&induction.start, at).ok_or(NO_METHOD)?;
            let fails = |steps: &i64| {
                let mut at = at.clone();
                at.insert(induction.letter.clone(), &start + Rational::from(*steps));
                // A value that is too large to compute counts as a pass, as the proof will decide.
                tests.iter().any(|test| !self.test(test, &at).unwrap_or(*steps > 4))
            };
            if fails(&WINDOW) {
                return Err(NO_METHOD);
            }
            let probes = (cases..12).chain([16, 24, 32]).filter(|steps| *steps >= cases).collect_vec();
            cases = probes
                .iter()
                .rev()
                .find(|steps| fails(steps))
                .map_or(cases, |&last| if last < 11 { last + 1 } else { last + 8 });
        }
        Ok(cases)
    }

    /// From `c₀·D(n) ≥ Σ −cᵢ·D(n − i)` with `c₀ > 0` and the other `−cᵢ ≥ 0`.
    fn by_comparison(&mut self, induction: &Induction, coefficients: &[Poly], others: &[Point]) -> Step {
        let mut far = others.first().cloned().unwrap_or_default();
        far.insert(
            induction.letter.clone(),
            self.estimate(&induction.start, &far).unwrap_or(Rational::ZERO) + Rational::from(WINDOW),
        );
        let is_flipped = self.estimate(&coefficients[0], &far).is_some_and(|leading| leading.is_negative());
        let coefficients = coefficients
            .iter()
            .map(|coefficient| if is_flipped { -coefficient } else { coefficient.clone() })
            .collect_vec();
        let order = coefficients.len() - 1;
        let shifts = self.shifts(induction, order)?;
        let is = induction.goal.aim.is;
        let weights = coefficients[1..]
            .iter()
            .map(|coefficient| Fact {
                poly: -coefficient,
                is: if coefficient.is_zero() { Is::NonNegative } else { is },
            })
            .collect_vec();
        let step = Fact { poly: self.combination(&coefficients, &shifts)?, is: Is::NonNegative };
        let needed =
            [&[Fact { poly: coefficients[0].clone(), is: Is::Positive }], &weights[..], std::slice::from_ref(&step)]
                .concat();
        let cases = self.threshold(induction, &needed, others, order as i64)?;
        let mut goal = self.past_base_cases(induction, cases)?;
        goal = self.have(&goal, &step.poly, step.is, Self::prove)?;
        goal = self.step(&goal, Rule::Scale(self.expr(&coefficients[0])))?;
        for (back, weight) in (1..).zip(&weights).filter(|(_, weight)| !weight.poly.is_zero()) {
            // The fact may have been rounded or scaled, so the product is derived from it and then used.
            goal = self.hypothesis(&goal, &induction.letter, back)?;
            let fact = goal.context.facts.len() - 1;
            let known = goal.context.facts[fact].clone();
            let scale = known
                .poly
                .terms()
                .last()
                .zip(shifts[back].terms().last())
                .map_or(Rational::ONE, |(own, original)| &original.1 / &own.1);
            let strict = known.is == Is::Positive && goal.aim.is == Is::Positive;
            goal = self.step(
                &goal,
                Rule::Subtract(vec![Multiple { fact, factor: self.expr(&weight.poly.scaled(&scale)), strict }]),
            )?;
        }
        self.side(&goal)
    }

    /// An aim that falls towards a limit is strengthened by an estimate of all that it has still to lose.
    fn by_tail_estimate(&mut self, induction: &Induction, others: &[Point]) -> Step {
        let (letter, aim) = (&induction.letter, &induction.goal.aim.poly);
        if self.inductions > 1 || !aim.vars().into_iter().any(|var| self.fold_of(var).is_some()) {
            return Err(NO_METHOD);
        }
        let mut sheet = Sheet::new(&induction.generic, vec![self.shifted(aim, letter, -1)? - aim]);
        self.aside(|search| search.simplify(&mut sheet))?;
        let (loss, n) = (self.cancelled(&sheet.polys[0])?, Poly::var(self.letter_var(letter)?));
        let weights = [
            Poly::int(1),
            Poly::int(4),
            n.scaled(&Rational::new(1, 2)),
            n.clone(),
            n.scaled(&2.into()),
            n.scaled(&4.into()),
        ];
        for weight in weights {
            let tail = self.cancelled(&(weight * &loss))?;
            let stronger = aim - &tail;
            let rise = Fact { poly: &stronger - self.shifted(&stronger, letter, -1)?, is: Is::NonNegative };
            let needed = [
                Fact { poly: tail.clone(), is: Is::Positive },
                Fact { poly: stronger.clone(), is: Is::NonNegative },
                rise,
            ];
            let Ok(cases) = self.threshold(induction, &needed, others, 1) else { continue };
            let is_proved = self.succeeds(|search| {
                let goal = search.past_base_cases(induction, cases)?;
                let known = search.have(&goal, &stronger, Is::NonNegative, Self::prove)?;
                let rest = search.subtract_and_forget(&known)?;
                search.prove(&rest)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }
}

fn has_steps_in(search: &Search, poly: &Poly, letter: &Name) -> bool {
    poly.vars().into_iter().any(|var| search.is_defined_by_steps(var, letter))
}
