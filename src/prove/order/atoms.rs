//! What is known of the size of each kind of atom.

use itertools::Itertools;

use crate::algebra::{Poly, Rational, Var};
use crate::expr::{Expr, Function, Node, Point};
use crate::kernel::{Goal, Is, Law, Multiple, Rule, Shape, Source, Statement, Value, evaluate};
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};

impl Search {
    /// The goal with bounds of its atoms added to the facts.
    pub(super) fn with_atom_bounds(&mut self, goal: &Goal) -> Step<Goal> {
        let mut goal = goal.clone();
        for var in goal.aim.poly.vars() {
            let is_bounded = goal
                .context
                .facts
                .iter()
                .any(|fact| fact.poly.vars() == [var] && matches!(fact.is, Is::NonNegative | Is::Positive));
            if self.letter_of(var).is_none() && !is_bounded {
                goal = self.attempt(|search| search.with_bounds_of(&goal, var)).unwrap_or(goal);
            }
        }
        Ok(goal)
    }

    /// The goal with each of these laws that applies.
    fn with_laws(&mut self, goal: &Goal, laws: Vec<(Law, Vec<Expr>)>) -> Goal {
        laws.into_iter().fold(goal.clone(), |goal, (law, arguments)| {
            self.attempt(|search| search.have_law(&goal, law, arguments)).unwrap_or(goal)
        })
    }

    fn with_first_law(&mut self, goal: &Goal, laws: Vec<(Law, Vec<Expr>)>) -> Step<Goal> {
        laws.into_iter()
            .find_map(|(law, arguments)| self.attempt(|search| search.have_law(goal, law, arguments)))
            .ok_or(NO_METHOD)
    }

    fn with_bounds_of(&mut self, goal: &Goal, var: Var) -> Step<Goal> {
        let (atom, own) = (self.atom(var), Poly::var(var));
        let parts = self.parts(var).iter().map(|part| self.expr(part)).collect_vec();
        if atom.is_closed
            && let Ok(Value::Between(low, high)) = evaluate(&atom.expr, &[], &Point::new(), 64, &self.budget())
        {
            let unit = Rational::from(1_000_000_000);
            let (low, high) = ((low * &unit).floor() / &unit, (high * &unit).ceil() / &unit);
            let above = self.have(goal, &(&own - Poly::from(low)), Is::Positive, Self::evident)?;
            return self.have(&above, &(Poly::from(high) - own), Is::Positive, Self::evident);
        }
        match &atom.shape {
            Shape::Power(..) => {
                let from_one = vec![Expr::int(1), parts[0].clone(), parts[1].clone()];
                let laws = vec![
                    (Law::PowerMonotone, from_one),
                    (Law::PowerPositive, parts.clone()),
                    (Law::PowerNonNegative, parts.clone()),
                ];
                let goal = self.with_first_law(goal, laws)?;
                let to_one = (Law::PowerMonotone, vec![parts[0].clone(), Expr::int(1), parts[1].clone()]);
                let to_one = Some(to_one).filter(|_| parts[0].as_number().is_none());
                let tangent = (*parts[0].node() == Node::E).then(|| (Law::ExpTangent, vec![parts[1].clone()]));
                Ok(self.with_laws(&goal, to_one.into_iter().chain(tangent).collect()))
            }
            Shape::Inverse(inner) => {
                let sign = [1, -1]
                    .map(Rational::from)
                    .into_iter()
                    .find(|sign| self.knows(&goal.context, &inner.scaled(sign), Is::Positive))
                    .ok_or(NO_METHOD)?;
                self.have(goal, &own.scaled(&sign), Is::Positive, |search, goal| {
                    let cleared = search.step(goal, Rule::Clear(search.expr(&inner.scaled(&sign))))?;
                    search.evident(&cleared)
                })
            }
            Shape::Call(Function::Factorial, _) => self.have_law(goal, Law::FactorialAtLeastOne, parts),
            Shape::Call(Function::Fib, arguments) if self.entails(&goal.context, &arguments[0], Is::Positive) => {
                self.have_law(goal, Law::FibPositive, parts)
            }
            Shape::Call(Function::Gcd, _) => self.have_law(goal, Law::GcdAtLeastOne, parts),
            Shape::Call(Function::Ln, _) => self.have_law(goal, Law::LnTangent, parts),
            Shape::Call(Function::Floor, arguments) => self.with_floor_bounds(goal, &arguments[0]),
            Shape::Call(Function::Abs, arguments) => [own.clone(), &own - &arguments[0], &own + &arguments[0]]
                .iter()
                .try_fold(goal.clone(), |goal, bound| {
                    self.have(&goal, bound, Is::NonNegative, |search, goal| search.by_sign_of(goal, &arguments[0]))
                }),
            Shape::Call(function @ (Function::Sin | Function::Cos), _) => {
                let other =
                    Expr::call(if *function == Function::Sin { Function::Cos } else { Function::Sin }, parts.clone());
                [own.plus(1), (-own).plus(1)].iter().try_fold(goal.clone(), |goal, bound| {
                    self.have(&goal, bound, Is::NonNegative, |search, goal| {
                        let laws = vec![
                            (Law::Pythagoras, parts.clone()),
                            (Law::Square, vec![other.clone()]),
                            (Law::Square, vec![search.expr(bound)]),
                        ];
                        let known = search.with_laws(goal, laws);
                        search.linear(&known)
                    })
                })
            }
            Shape::Fold { high: Some(_), .. } => {
                let index = self.new_letter(&goal.context, "k", &[&atom.expr]);
                let each = |is| Rule::Have(Source::EachTerm { fold: atom.expr.clone(), index: index.clone(), is });
                [Is::Positive, Is::NonNegative]
                    .into_iter()
                    .find_map(|is| self.attempt(|search| search.step(goal, each(is))))
                    .ok_or(NO_METHOD)
            }
            Shape::Call(Function::Fib, _) if goal.aim.poly.as_var().is_none() && self.effort > Effort::Quick => {
                [Is::Positive, Is::NonNegative]
                    .into_iter()
                    .find_map(|is| self.attempt(|search| search.have(goal, &own, is, Self::side)))
                    .ok_or(NO_METHOD)
            }
            _ => Err(NO_METHOD),
        }
    }

    /// Compares powers of different bases, as in `n^(n−1) ≥ (n−1)^(n−1)`.
    pub(super) fn by_comparing_powers(&mut self, goal: &Goal) -> Step {
        let powers = goal
            .aim
            .poly
            .vars()
            .into_iter()
            .filter_map(|var| self.power_of(var))
            .filter(|(_, exponent)| exponent.as_constant().is_none());
        let pairs = powers.collect_vec().into_iter().permutations(2).map(|pair| (pair[0].clone(), pair[1].clone()));
        for ((small, exponent), (large, _)) in pairs
            .filter(|(small, large)| small.0 != large.0 && Self::offset(&small.1, &large.1).is_some())
            .collect_vec()
        {
            let arguments = [&small, &large, &exponent].map(|poly| self.expr(poly));
            let is_proved = self.succeeds(|search| {
                let known = search.have_law(goal, Law::PowerMonotone, arguments)?;
                let (aligned, _) = search.reduced(&known)?;
                search.by_bounds(&aligned)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// Uses `ln(a/b) ≤ a/b − 1`, or Bernoulli's inequality for a power whose base varies with its exponent.
    pub(super) fn by_tangent(&mut self, goal: &Goal) -> Step {
        let vars = goal.aim.poly.vars();
        let logarithms =
            vars.iter().filter_map(|&var| Some((var, self.call_of(var, Function::Ln)?.swap_remove(0)))).collect_vec();
        let mut bounds = Vec::new();
        for pair in logarithms.iter().permutations(2) {
            bounds.push((pair[0].0, Source::Law(Law::LnTangent, vec![self.expr(&pair[0].1) / self.expr(&pair[1].1)])));
        }
        for (var, (base, exponent)) in
            vars.iter().filter_map(|&var| Some((var, self.power_of(var)?))).filter(|_| self.inductions == 0)
        {
            if self.expr(&exponent).letters().iter().any(|letter| self.mentions(&base, letter)) {
                bounds.push((var, bernoulli(self.expr(&base), self.expr(&exponent))));
            }
        }
        for (var, source) in bounds {
            let is_proved = self.succeeds(|search| {
                let (known, _) =
                    search.step_by(goal, Rule::Have(source), Self::prove).and_then(|known| search.reduced(&known))?;
                let fact = known.context.facts.len() - 1;
                let (slope, _) = search.linear_in(&known.context.facts[fact].poly, var).ok_or(NO_METHOD)?;
                let factor =
                    search.expr(&known.aim.poly.coefficients(var).get(1).ok_or(NO_METHOD)?.scaled(&slope.recip()));
                let rest = search.step(&known, Rule::Subtract(vec![Multiple { fact, factor, strict: false }]))?;
                let rest = search.step(&rest, Rule::Forget(fact))?;
                search.prove(&rest)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// Shows first that the sequences in the aim are positive, or not negative.
    pub(super) fn by_positive_sequences(&mut self, goal: &Goal) -> Step {
        let mut known = goal.clone();
        if self.effort < Effort::Full || goal.aim.poly.as_var().is_some() {
            return Err(NO_METHOD);
        }
        for var in self.atoms_in([&goal.aim.poly]) {
            let own = Poly::var(var);
            if self.kernel.definitions.call(&self.atom(var).expr).is_some()
                && !self.entails(&goal.context, &own, Is::NonNegative)
            {
                let signed = [Is::Positive, Is::NonNegative].into_iter().find_map(|is| {
                    self.attempt(|search| {
                        search.have(&known, &own, is, |search, goal| search.insisting(|search| search.side(goal)))
                    })
                });
                known = signed.unwrap_or(known);
            }
        }
        if known.context.facts.len() == goal.context.facts.len() { Err(NO_METHOD) } else { self.prove(&known) }
    }

    /// Puts a proved formula for a sequence that a `let` gives.
    pub(super) fn by_solved_sequence(&mut self, goal: &Goal) -> Step {
        let is_call = |var: &Var| self.kernel.definitions.call(&self.atom(*var).expr).is_some();
        let call = self.atoms_in([&goal.aim.poly]).into_iter().find(is_call);
        let call = call.filter(|_| self.effort == Effort::Full && self.inductions == 0).ok_or(NO_METHOD)?;
        let mut sheet = Sheet::of_goal(goal, false);
        self.by_formula(&mut sheet, call)?;
        self.prove(&sheet.goal(goal))
    }

    /// Bounds each term of a block, such as that from `2ⁿ + 1` to `2ⁿ⁺¹`, by its first or its last.
    pub(super) fn by_end_term(&mut self, goal: &Goal) -> Step {
        let is_block = |sum: &Var| {
            self.effort == Effort::Full && self.range_of(*sum).is_some_and(|(low, _)| !self.is_linear(&low))
        };
        let sum = self.linear_sums(&goal.aim.poly).into_iter().find(is_block).ok_or(NO_METHOD)?;
        let fold = self.fold_of(sum).ok_or(NO_METHOD)?;
        let (range, term) = self.open_fold(&goal.context, &fold)?;
        let weight = goal.aim.poly.coefficients(sum).swap_remove(1);
        for end in [&range.high, &range.low] {
            let least = self.times(&weight, &self.at(&term, &range.index, end)?)?;
            let source = self.termwise(
                &range,
                &[(weight.clone(), term.clone())],
                &(least * Poly::var(self.letter_var(&range.index)?)),
                Is::NonNegative,
            );
            let is_proved = self.succeeds(|search| {
                let known = search.step(goal, Rule::Have(source))?;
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

/// `xⁿ ≥ 1 + n(x − 1)` for `x ≥ 0`, as a lemma that is proved by induction like any other.
fn bernoulli(base: Expr, exponent: Expr) -> Source {
    let (x, n) = (Expr::letter("x"), Expr::letter("n"));
    Source::Lemma {
        integers: vec!["n".into()],
        hypotheses: [&x, &n].map(|letter| Statement::that(letter, Is::NonNegative)).into(),
        conclusion: Statement::at_least(&x.pow(&n), &(&n * x.plus(-1)).plus(1)),
        values: vec![("x".into(), base), ("n".into(), exponent)],
    }
}
