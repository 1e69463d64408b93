//! Induction: find a recurrence that the aim obeys, and check its first values.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::search::{Effort, NO_METHOD, Search, Step, Stuck};
use crate::cas::{grouped, nullspace};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Name};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Multiple, Rule, Shape, Source, Statement};

/// The most inductions inside one another.
const NESTED_INDUCTIONS: usize = 4;

/// Recurrences are looked for where the letter is this far past its start.
const GENERIC: i64 = 24;

/// The highest order tried for a sum by Zeilberger's algorithm, and for a linear dependence.
const SUM_ORDER: usize = 4;
pub(super) const HIGHEST_ORDER: usize = 16;

/// The steps that an induction on one letter may take while other letters are still untried.
const LETTER_STEPS: u64 = 3_000_000;

/// Chooses the atoms that a recurrence must cancel.
pub(super) type Choice<'a> = &'a dyn Fn(&Search, Var) -> bool;

/// A goal under induction.
#[derive(Clone)]
pub(super) struct Induction {
    pub goal: Goal,
    pub letter: Name,
    pub start: Poly,
    /// The context far from the start, where no base case interferes.
    pub generic: Context,
}

impl Search {
    /// The integer letters that some atom other than a letter depends on, those in bounds of sums first.
    pub(super) fn induction_letters(&self, goal: &Goal) -> Vec<Name> {
        let atoms = self.atoms_in([&goal.aim.poly]);
        let rank = |letter: &Name| {
            let ranks =
                atoms.iter().filter(|&&var| self.atom(var).expr.mentions(letter)).filter_map(|&var| {
                    match &self.atom(var).shape {
                        Shape::Letter(_) | Shape::Inverse(_) | Shape::Call(Function::Abs | Function::Floor, _) => None,
                        Shape::Fold { high: Some(high), .. } if self.mentions(high, letter) => Some(0),
                        Shape::Apply(arguments)
                            if arguments.first().is_some_and(|index| self.mentions(index, letter)) =>
                        {
                            Some(0)
                        }
                        Shape::Call(Function::Binomial, arguments) if self.mentions(&arguments[1], letter) => Some(1),
                        Shape::Power(_, exponent) if !self.mentions(exponent, letter) => Some(3),
                        _ => Some(2),
                    }
                });
            ranks.min()
        };
        goal.context
            .integers
            .iter()
            .filter_map(|letter| Some((rank(letter)?, letter.clone())))
            .sorted()
            .map(|(_, letter)| letter)
            .collect()
    }

    /// Tries a method of induction on each letter in turn.
    pub(super) fn on_some_letter(&mut self, goal: &Goal, method: fn(&mut Self, &Induction) -> Step) -> Step {
        if self.effort < Effort::Full || self.inductions >= NESTED_INDUCTIONS {
            return Err(NO_METHOD);
        }
        let letters = self.induction_letters(goal);
        self.inductions += 1;
        let is_proved = letters.iter().enumerate().any(|(place, letter)| {
            let steps = if place + 1 < letters.len() { LETTER_STEPS } else { u64::MAX };
            !self.is_doomed
                && self.succeeds(|search| search.within(steps, |search| search.on_letter(goal, letter, method)))
        });
        self.inductions -= 1;
        if is_proved { Ok(()) } else { Err(NO_METHOD) }
    }

    fn on_letter(&mut self, goal: &Goal, letter: &Name, method: fn(&mut Self, &Induction) -> Step) -> Step {
        let (context, var) = (&goal.context, self.letter_var(letter)?);
        let bounds = context
            .facts
            .iter()
            .filter(|fact| fact.is == Is::NonNegative && self.is_polynomial(&fact.poly))
            .filter_map(|fact| self.linear_in(&fact.poly, var));
        let starts = bounds.filter(|(slope, _)| slope.is_one()).map(|(_, rest)| -rest).collect_vec();
        let beats = |search: &mut Self, start: &Poly| {
            starts.iter().all(|other| search.entails(context, &(start - other), Is::NonNegative))
        };
        let start = starts.iter().find(|start| beats(self, start)).or(starts.last()).cloned();
        let Some(start) = start.or_else(|| self.lower_bound(context, &Poly::var(var)).map(Poly::int)) else {
            // With no least value, the letter goes up from 0 and its negative goes up from 1.
            let upwards = self.entails(context, &-Poly::var(var), Is::Positive).then(|| goal.clone());
            let downwards = match upwards {
                Some(downwards) => downwards,
                None => self.step_by(
                    goal,
                    Rule::Cases(Statement::that(&letter.into(), Is::NonNegative)),
                    |search, case| search.on_letter(case, letter, method),
                )?,
            };
            let negated = -Expr::from(letter);
            return self.change_letter(
                &downwards,
                letter,
                &negated,
                vec![(letter.clone(), negated.clone())],
                context.integers.to_vec(),
                Vec::new(),
            );
        };
        let past = |search: &Self, context: &Context, steps: i64| {
            search.kernel.assuming(context, &[Statement::at_least(&letter.into(), &search.expr(&start.plus(steps)))])
        };
        let later = past(self, context, 1)?;
        let mut keeping = Vec::new();
        for (place, fact) in
            context.facts.iter().enumerate().filter(|(_, fact)| self.mentions(&fact.poly, letter)).collect_vec()
        {
            let earlier = Goal::new(&later, self.shifted(&fact.poly, letter, -1)?, fact.is);
            let is_inherited = fact.is != Is::Zero
                && self.aside(|search| search.with_effort(Effort::Quick, |search| search.prove(&earlier))).is_ok();
            keeping.extend(is_inherited.then_some(place));
        }
        let is_lost = |(place, fact): (usize, &Rc<Fact>)| {
            !keeping.contains(&place) && self.mentions(&fact.poly, letter) && !self.is_linear(&fact.poly)
        };
        let loses_a_fact = context.facts.iter().enumerate().any(is_lost);
        let goal = self.step(
            goal,
            Rule::Induction { letter: letter.clone(), start: self.expr(&start), general: Vec::new(), keeping },
        )?;
        self.note("induction");
        let far = past(self, &goal.context, GENERIC)?;
        let generic = if self.entails(&far, &Poly::ZERO, Is::Positive) { past(self, &goal.context, 1)? } else { far };
        let outcome = method(self, &Induction { goal, letter: letter.clone(), start, generic });
        // What is false without that fact may be true with it.
        self.is_doomed &= !loses_a_fact;
        outcome
    }

    /// Proves the first values one by one, and gives the goal for the rest.
    pub(super) fn past_base_cases(&mut self, induction: &Induction, cases: i64) -> Step<Goal> {
        let steps = Poly::var(self.letter_var(&induction.letter)?) - &induction.start;
        let early = Statement::above(&Expr::int(cases), &self.expr(&steps));
        self.step_by(&induction.goal, Rule::Cases(early), |search, early| search.each_value(early, &steps))
    }

    /// Adds the hypothesis at `letter − back` to the facts.
    pub(super) fn hypothesis(&mut self, goal: &Goal, letter: &Name, back: usize) -> Step<Goal> {
        self.step(goal, Rule::Have(Source::Hypothesis(vec![(letter.clone(), Expr::from(letter).plus(-(back as i64)))])))
    }

    /// The aim at `letter`, `letter − 1`, …, `letter − order`.
    pub(super) fn shifts(&self, induction: &Induction, order: usize) -> Step<Vec<Poly>> {
        (0..=order as i64).map(|back| self.shifted(&induction.goal.aim.poly, &induction.letter, -back)).collect()
    }

    pub(super) fn combination(&self, coefficients: &[Poly], shifts: &[Poly]) -> Step<Poly> {
        coefficients.iter().zip(shifts).map(|(coefficient, shift)| self.times(coefficient, shift)).sum()
    }

    /// Coefficients, the first not 0, of a combination of the shifts in which the chosen atoms cancel.
    pub(super) fn dependence(
        &mut self,
        context: &Context,
        shifts: &[Poly],
        is_chosen: Choice,
    ) -> Step<Option<Vec<Poly>>> {
        let (tops, bottom) = self.over_one_denominator(context, shifts.iter().rev().cloned().collect())?;
        let is_below = bottom.iter().flat_map(|(factor, _)| factor.vars()).any(|var| is_chosen(self, var));
        let mut rows = BTreeMap::new();
        for (place, top) in tops.iter().enumerate() {
            for (monomial, entry) in grouped(top, |var| is_chosen(self, var))
                .into_iter()
                .filter(|(monomial, _)| is_below || !monomial.is_one())
            {
                rows.entry(monomial).or_insert_with(|| vec![Poly::ZERO; shifts.len()])[place] = entry;
            }
        }
        if rows.is_empty() {
            return Ok(None);
        }
        let solution = nullspace(rows.into_values().collect(), &self.budget())?
            .pop()
            .map(|solution| solution.into_iter().rev().collect_vec());
        Ok(solution.filter(|solution| !solution[0].is_zero()))
    }

    /// Whether an atom is a sequence in the letter: anything but a letter or a reciprocal that varies with it.
    pub(super) fn varies(&self, var: Var, letter: &Name) -> bool {
        self.letter_of(var).is_none() && self.atom(var).expr.mentions(letter)
    }

    /// Whether an atom is a sum, a product or a `let` that varies with the letter.
    pub(super) fn is_defined_by_steps(&self, var: Var, letter: &Name) -> bool {
        matches!(self.atom(var).shape, Shape::Fold { .. } | Shape::Apply(..)) && self.varies(var, letter)
    }

    pub(super) fn equation_by_induction(&mut self, goal: &Goal) -> Step {
        self.on_some_letter(goal, |search, induction| {
            let (letter, aim) = (&induction.letter, &induction.goal.aim.poly);
            let is_definite =
                |search: &Self, var: Var| search.fold_of(var).is_some_and(|fold| fold.body.mentions(letter));
            let definite = search.linear_sums(aim).into_iter().filter(|&var| is_definite(search, var)).collect_vec();
            if !definite.is_empty() {
                return search.by_zeilberger(induction, &definite);
            }
            let has_steps = search.atoms_in([aim]).into_iter().any(|var| search.is_defined_by_steps(var, letter));
            let is_on_top = aim.vars().into_iter().any(|var| search.is_defined_by_steps(var, letter));
            let order =
                search.kernel.definitions.sequences.iter().map(|sequence| sequence.firsts.len()).sum::<usize>().max(1);
            // A sum with a constant coefficient leaves only its last terms in the first difference.
            let has_plain_sum = search
                .linear_sums(aim)
                .into_iter()
                .any(|sum| search.varies(sum, letter) && !search.mentions(&aim.coefficients(sum)[1], letter));
            search.first_of(&[
                &|search| {
                    if has_plain_sum {
                        search.by_recurrence(induction, &[Poly::int(1), Poly::int(-1)], &Self::prove)
                    } else {
                        Err(NO_METHOD)
                    }
                },
                &|search| {
                    if is_on_top {
                        search.by_dependence(induction, order, &|search, var| search.is_defined_by_steps(var, letter))
                    } else {
                        Err(NO_METHOD)
                    }
                },
                &|search| if has_steps { search.by_hypotheses(induction, order) } else { Err(NO_METHOD) },
                &|search| search.by_dependence(induction, HIGHEST_ORDER, &|search, var| search.varies(var, letter)),
            ])
        })
    }

    fn by_zeilberger(&mut self, induction: &Induction, sums: &[Var]) -> Step {
        let index = self.index_for(&induction.goal);
        let mut along_a_row = self.row_recurrence(induction, sums, &index)?;
        for order in 1..=SUM_ORDER {
            let shifts = self.shifts(induction, order)?;
            let found = match along_a_row.take() {
                Some(found) => Some(found),
                None => self.zeilberger(&induction.generic, &shifts, sums, &induction.letter, &index)?,
            };
            let Some((coefficients, antidifference)) = found else { continue };
            let members = self.family(&shifts[0], sums, &index)?.sums();
            self.note_instead("a recurrence from Zeilberger's algorithm");
            return self.by_recurrence(induction, &coefficients, &|search, goal| {
                let mut shifted = Vec::new();
                for (back, &sum) in (0..=order as i64).cartesian_product(&members) {
                    shifted.extend(search.shifted(&Poly::var(sum), &induction.letter, -back)?.as_var());
                }
                let present = shifted.into_iter().unique().filter(|&sum| goal.aim.poly.degree(sum) == 1).collect_vec();
                let family = search.family(&goal.aim.poly, &present, &index)?;
                search.eliminate_family(goal, &family, &antidifference)
            });
        }
        Err(Stuck::Lacks("the sum obeys no short recurrence"))
    }

    fn by_dependence(&mut self, induction: &Induction, highest: usize, is_chosen: Choice) -> Step {
        for order in 1..=highest {
            let shifts = self.shifts(induction, order)?;
            if let Some(coefficients) =
                self.within(LETTER_STEPS / 8, |search| search.dependence(&induction.generic, &shifts, is_chosen))?
            {
                return self.by_recurrence(induction, &coefficients, &Self::prove);
            }
        }
        Err(NO_METHOD)
    }

    /// Assumes the earlier cases and unfolds, which serves for a `let` that is not linear.
    pub(super) fn by_earlier_cases(&mut self, induction: &Induction) -> Step {
        let calls = self
            .atoms_in([&induction.goal.aim.poly])
            .into_iter()
            .filter_map(|var| Some(self.kernel.definitions.call(&self.atom(var).expr)?.0.firsts.len()));
        let order = calls.max().ok_or(NO_METHOD)?;
        self.by_hypotheses(induction, order)
    }

    fn by_hypotheses(&mut self, induction: &Induction, order: usize) -> Step {
        let sums_of_earlier_terms = self.calls_given_by_sums(&induction.goal.aim.poly);
        let mut goal = self.past_base_cases(induction, order as i64 + i64::from(!sums_of_earlier_terms.is_empty()))?;
        for back in 1..=order {
            goal = self.hypothesis(&goal, &induction.letter, back)?;
            goal = self.with_newest_fact_cleared(goal)?;
        }
        // Two consecutive such sums differ by one term, which gives a recurrence with no sum in it.
        for call in sums_of_earlier_terms {
            let previous = call.substitute(&induction.letter, &Expr::from(&induction.letter).plus(-1));
            goal = self.have_law(&goal, Law::Unfold, [call])?;
            goal = self.have_law(&goal, Law::Unfold, [previous])?;
        }
        self.with_effort(Effort::Algebra, |search| search.prove(&goal))
    }

    /// Proves an equation that restates the rule of a sequence given by a sum of its earlier terms.
    pub(super) fn by_defining_sum(&mut self, goal: &Goal) -> Step {
        for fold in self.linear_sums(&goal.aim.poly).into_iter().filter_map(|var| self.fold_of(var)).collect_vec() {
            for end in [fold.high.clone(), fold.high.plus(1)] {
                let calls = fold.body.walk().filter(|part| self.kernel.definitions.call(part).is_some());
                let Some(call) = calls.map(|call| call.substitute(&fold.index, &end)).next() else { continue };
                let as_fact = |search: &mut Self| {
                    let known = search.have_law(goal, Law::Unfold, [call.clone()])?;
                    search.with_effort(Effort::Algebra, |search| search.prove(&known))
                };
                let as_last_term = |search: &mut Self| {
                    let peeled =
                        search.step(goal, Rule::Rewrite(Source::Law(Law::LastTerm, vec![fold.clone().into()])))?;
                    let unfolded = search.step(&peeled, Rule::Rewrite(Source::Law(Law::Unfold, vec![call.clone()])))?;
                    search.with_effort(Effort::Algebra, |search| search.prove(&unfolded))
                };
                if !self.calls_given_by_sums(&self.normal(&call)?).is_empty()
                    && self.first_of(&[&as_fact, &as_last_term]).is_ok()
                {
                    return Ok(());
                }
            }
        }
        Err(NO_METHOD)
    }

    /// The calls of sequences whose rule is a sum or a product of their own terms.
    fn calls_given_by_sums(&self, poly: &Poly) -> Vec<Expr> {
        let definitions = &self.kernel.definitions;
        let is_given_by_sum = |call: &Expr| {
            let rule = definitions.call(call).and_then(|(sequence, index, values)| sequence.general_at(index, values));
            let terms = rule.iter().flat_map(Expr::walk).filter_map(Expr::as_fold).map(|fold| &fold.body);
            terms.flat_map(Expr::walk).any(|part| definitions.call(part).is_some())
        };
        self.atoms_in([poly]).into_iter().map(|var| self.atom(var).expr.clone()).filter(is_given_by_sum).collect()
    }

    /// The aim is 0 if it starts so and obeys `Σ cᵢ·aim(n − i) = 0`, which `method` proves, with `c₀ ≠ 0`.
    fn by_recurrence(
        &mut self,
        induction: &Induction,
        coefficients: &[Poly],
        method: &dyn Fn(&mut Self, &Goal) -> Step,
    ) -> Step {
        let order = coefficients.len() - 1;
        let mut goal = self.past_base_cases(induction, order as i64)?;
        for (factor, _) in &self.factor(&coefficients[0])?.1 {
            goal = self.except(&goal, factor, Is::NonZero)?;
            if self.entails(&goal.context, factor, Is::NonNegative)
                || self.entails(&goal.context, &-factor, Is::NonNegative)
            {
                goal = self.sharpened(&goal)?.unwrap_or(goal);
            }
        }
        let recurrence = Fact { poly: self.combination(coefficients, &self.shifts(induction, order)?)?, is: Is::Zero };
        let first = goal.context.facts.len();
        goal = self.have(&goal, &recurrence.poly, Is::Zero, method)?;
        for back in 1..=order {
            goal = self.hypothesis(&goal, &induction.letter, back)?;
        }
        let factors = [Poly::int(1)].into_iter().chain(coefficients[1..].iter().map(|coefficient| -coefficient));
        let multiples = (first..)
            .zip(factors)
            .map(|(fact, factor)| Multiple { fact, factor: self.expr(&factor), strict: false })
            .collect();
        let scaled = self.step(&goal, Rule::Scale(self.expr(&coefficients[0])))?;
        let rest = self.step(&scaled, Rule::Subtract(multiples))?;
        self.linear(&rest)
    }
}
