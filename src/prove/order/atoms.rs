//! What is known of the size of each kind of atom.

use itertools::Itertools;

use crate::prove::search::{Effort, NO_METHOD, Search, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Node, Point};
use crate::trusted::kernel::{Goal, Is, Law, Multiple, Rule, Shape, Source, Statement, Value, evaluate};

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
            // A fact such as `√x ≤ 1` does not yet say that the root is not negative.
            let is_bounded = is_bounded
                && (self.root_of(var).is_none() || self.entails(&goal.context, &Poly::var(var), Is::NonNegative));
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

    /// A gcd is at most each argument that is not 0, since their quotient is a positive integer.
    pub(super) fn by_size_of_gcd(&mut self, goal: &Goal) -> Step {
        let gcd = |var| Some((var, self.call_of(var, Function::Gcd)?));
        let (var, arguments) = goal.aim.poly.vars().into_iter().find_map(gcd).ok_or(NO_METHOD)?;
        let (mut known, common) = (goal.clone(), self.atom(var).expr.clone());
        for argument in &arguments {
            if !self.knows(&goal.context, argument, Is::Positive) {
                continue;
            }
            let (a, m) = (self.expr(argument), Expr::letter("m"));
            known = self.have_law(
                &known,
                Law::GcdDivides,
                [argument, &arguments[0], &arguments[1]].map(|it| self.expr(it)),
            )?;
            let (hypotheses, conclusion) =
                (vec![Statement::that(&m, Is::Positive)], Statement::at_least(&m, &Expr::int(1)));
            let values = vec![("m".into(), &a / &common)];
            known = self.step(
                &known,
                Rule::Have(Source::Lemma { integers: vec!["m".into()], hypotheses, conclusion, values }),
            )?;
            let fact = known.context.facts.len() - 1;
            known = self.have(&known, &(argument - Poly::var(var)), Is::NonNegative, |search, bound| {
                let rest = search
                    .step(bound, Rule::Subtract(vec![Multiple { fact, factor: common.clone(), strict: false }]))?;
                let equation = search.step(&rest, Rule::Strengthen(Is::Zero))?;
                search.side(&equation)
            })?;
        }
        self.linear(&known)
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
                let Ok(goal) = self.with_first_law(goal, laws) else { return self.with_dominated_power(goal, var) };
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
            Shape::Call(Function::Factorial, _) => {
                self.with_first_law(goal, vec![(Law::FactorialAtLeastOne, parts.clone()), (Law::GammaPositive, parts)])
            }
            Shape::Call(Function::Fib, arguments) if self.entails(&goal.context, &arguments[0], Is::Positive) => {
                self.have_law(goal, Law::FibPositive, parts)
            }
            Shape::Call(Function::Gcd, arguments) => {
                let non_zero = arguments.iter().find(|it| self.entails(&goal.context, it, Is::NonZero));
                let square = non_zero.map(|it| self.expr(&(it * it)));
                let squares = parts.iter().filter(|_| square.is_some()).map(|it| (Law::Square, vec![it.clone()]));
                let known =
                    self.with_laws(goal, squares.chain(square.clone().map(|it| (Law::Strict, vec![it]))).collect());
                self.with_first_law(&known, vec![(Law::GcdAtLeastOne, parts.clone()), (Law::GcdNonNegative, parts)])
            }
            Shape::Call(Function::Ln, _) => {
                let signs = [vec![Expr::int(1), parts[0].clone()], vec![parts[0].clone(), Expr::int(1)]];
                let goal = self.have_law(goal, Law::LnTangent, parts)?;
                Ok(self.with_laws(&goal, signs.map(|arguments| (Law::LnIncreasing, arguments)).into()))
            }
            Shape::Call(Function::Arcsin | Function::Arctan, _) => self.with_angle_bounds(goal, var),
            Shape::Call(Function::Floor, arguments) => self.with_floor_bounds(goal, &arguments[0]),
            Shape::Call(Function::Abs, arguments) => [own.clone(), &own - &arguments[0], &own + &arguments[0]]
                .iter()
                .try_fold(goal.clone(), |goal, bound| {
                    self.have(&goal, bound, Is::NonNegative, |search, goal| search.by_sign_of(goal, &arguments[0]))
                }),
            Shape::Call(function @ (Function::Sin | Function::Cos), _) => {
                let other =
                    Expr::call(if *function == Function::Sin { Function::Cos } else { Function::Sin }, parts.clone());
                let goal =
                    self.attempt(|search| search.with_wave_sign(goal, *function, &parts[0])).unwrap_or(goal.clone());
                [own.plus(1), (-own).plus(1)].iter().try_fold(goal, |goal, bound| {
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

    /// `a·sin t + b·cos t + c ≥ 0` for `c² ≥ a² + b²`, from the squares of `c·sin t + a` and `c·cos t + b`.
    pub(super) fn by_amplitude(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let angle = aim.vars().into_iter().find_map(|var| self.call_of(var, Function::Sin)?.pop()).ok_or(NO_METHOD)?;
        let mut laws = vec![(Law::Pythagoras, vec![self.expr(&angle)])];
        for var in aim.vars() {
            let (weight, _) = self.linear_in(aim, var).filter(|_| aim.vars().len() == 2).ok_or(NO_METHOD)?;
            laws.push((
                Law::Square,
                vec![self.expr(&(Poly::var(var).scaled(&aim.constant_term()) + Poly::from(weight)))],
            ));
        }
        let known = self.with_laws(goal, laws);
        self.linear(&known)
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
