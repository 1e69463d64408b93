//! Showing that a number is not 0.

use itertools::Itertools;

use crate::cas::divide;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Split, Step};
use crate::trusted::algebra::{Monomial, Rational, Var};
use crate::trusted::expr::{Expr, FoldKind, Function};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Multiple, Rule, Shape, Source, Statement};

/// The prime powers to which an equation in integers is tried.
const MODULI: [i64; 9] = [2, 3, 4, 5, 7, 8, 9, 11, 13];

impl Search {
    pub fn non_zero(&mut self, goal: &Goal) -> Step {
        if goal.aim.poly.is_zero() {
            return Err(NO_METHOD);
        }
        let plainly: [&dyn Fn(&mut Self) -> Step; _] = [
            &|search| search.non_zero_atom(goal, goal.aim.poly.as_var().ok_or(NO_METHOD)?),
            &|search| search.non_zero_factors(goal),
            &|search| search.by_known_product(goal),
            &|search| search.by_solving(goal),
            &|search| search.by_known_multiple(goal),
            &|search| search.by_dominant_root(goal),
            &|search| search.by_norm(goal),
        ];
        if self.first_of(&plainly).is_ok() {
            return Ok(());
        }
        if self.is_linear(&goal.aim.poly) && goal.context.facts.iter().all(|fact| self.is_linear(&fact.poly)) {
            return Err(NO_METHOD);
        }
        let (reduced, mut sheet) = self.reduced(goal)?;
        let is_proved = self.succeeds(|search| {
            let cleared = search.cleared(&reduced, &mut sheet)?;
            let is_new = cleared.aim != goal.aim || cleared.context.facts != goal.context.facts;
            if is_new { search.prove(&cleared) } else { Err(NO_METHOD) }
        });
        if is_proved {
            return Ok(());
        }
        self.first_of(&[
            &|search| search.by_modulus(&reduced),
            &|search| search.by_solved_sequence(&reduced),
            &|search| search.by_sign(&reduced),
            &|search| search.by_enumeration(&reduced),
            &|search| search.by_split(&reduced, sheet.split.as_ref().ok_or(NO_METHOD)?),
            &|search| if search.is_plausible(&reduced) { search.by_intervals(&reduced) } else { Err(NO_METHOD) },
            &|search| search.by_split(&reduced, sheet.last_resort.as_ref().ok_or(NO_METHOD)?),
        ])
    }

    fn non_zero_atom(&mut self, goal: &Goal, var: Var) -> Step {
        let atom = self.atom(var);
        let parts = self.parts(var).iter().map(|part| self.expr(part)).collect_vec();
        match &atom.shape {
            Shape::Power(..) if self.effort > Effort::Quick && self.root_of(var).is_some() => {
                let known = self.step_by(goal, Self::law_rule(Law::PowerPositive, parts), Self::prove)?;
                self.linear(&known)
            }
            Shape::Power(..) => self
                .first_of(&[&|search| search.by_law(goal, Law::PowerPositive, parts.clone()), &|search| {
                    search.by_law(goal, Law::PowerNonZero, parts.clone())
                }]),
            Shape::Call(Function::Factorial, _) => self
                .first_of(&[&|search| search.by_law(goal, Law::FactorialAtLeastOne, parts.clone()), &|search| {
                    search.by_law(goal, Law::GammaPositive, parts.clone())
                }]),
            Shape::Call(function @ (Function::Sin | Function::Cos), _) => {
                let other =
                    Expr::call(if *function == Function::Sin { Function::Cos } else { Function::Sin }, parts.clone());
                if !self.entails(&goal.context, &self.normal(&other)?, Is::Zero) {
                    return Err(NO_METHOD);
                }
                let opposite = self.step(goal, Rule::Contradict)?;
                let mut known = self.have_law(&opposite, Law::Pythagoras, parts)?;
                for wave in [&atom.expr, &other] {
                    let zero = Source::Proved(Statement::that(wave, Is::Zero));
                    known = self.step_by(&known, Rule::RewriteEverywhere(zero), Self::linear)?;
                }
                self.absurd(&known)
            }
            Shape::Call(Function::Ln, arguments) => {
                let gap = arguments[0].plus(-1);
                let known = self.have(goal, &gap, Is::NonZero, Self::side)?;
                let [above, below] = self.split(&known, &Fact { poly: gap.clone(), is: Is::Positive })?;
                self.by_law(&above, Law::LnIncreasing, [Expr::int(1), parts[0].clone()])?;
                let below = self.have_law(&below, Law::Strict, [self.expr(&-gap)])?;
                self.by_law(&below, Law::LnIncreasing, [parts[0].clone(), Expr::int(1)])
            }
            Shape::Inverse(_) => {
                self.step(goal, Rule::Clear(parts[0].clone())).and_then(|cleared| self.evident(&cleared))
            }
            Shape::Fold { .. } => {
                let index = self.new_letter(&goal.context, "k", &[&atom.expr]);
                let known =
                    self.step(goal, Rule::Have(Source::EachTerm { fold: atom.expr.clone(), index, is: Is::NonZero }))?;
                self.evident(&known)
            }
            _ => Err(NO_METHOD),
        }
    }

    fn non_zero_factors(&mut self, goal: &Goal) -> Step {
        let factors = &self.factor(&goal.aim.poly)?.1;
        let (factor, _) = factors.first().filter(|(factor, _)| *factor != goal.aim.poly).ok_or(NO_METHOD)?;
        let prove = if self.effort == Effort::Quick { Self::side } else { Self::prove };
        self.split_product(goal, factor)?.iter().try_for_each(|part| prove(self, part))
    }

    /// The aim is one factor of a product that is known not to be 0.
    fn by_known_product(&mut self, goal: &Goal) -> Step {
        let facts = goal.context.facts.iter().filter(|fact| fact.is == Is::NonZero);
        for fold in facts
            .filter_map(|fact| self.fold_of(fact.poly.as_var()?))
            .filter(|fold| fold.kind == FoldKind::Product)
            .collect_vec()
        {
            let index = self.new_letter(&goal.context, "j", &[&self.expr(&goal.aim.poly), &fold.clone().into()]);
            let term = self.normal(&fold.term(&Expr::from(&index)))?;
            for signed in [goal.aim.poly.clone(), -&goal.aim.poly] {
                let Some((slope, rest)) = self.linear_in(&(&term - signed), self.letter_var(&index)?) else { continue };
                let arguments = [fold.clone().into(), self.expr(&rest.scaled(&-slope.recip()))];
                if self.succeeds(|search| search.by_law(goal, Law::FactorNonZero, arguments)) {
                    return Ok(());
                }
            }
        }
        Err(NO_METHOD)
    }

    /// The aim divides the numerator of something that is known not to be 0, or of what stands in such a modulus.
    fn by_known_multiple(&mut self, goal: &Goal) -> Step {
        let own = self.fraction(&goal.aim.poly)?.top;
        for fact in goal.context.facts.iter().filter(|fact| matches!(fact.is, Is::NonZero | Is::Positive)) {
            let modulus = fact.poly.vars().into_iter().exactly_one().ok().filter(|_| fact.poly.terms().len() == 1);
            let modulus = modulus.and_then(|var| self.call_of(var, Function::Abs)?.pop());
            let known = modulus.clone().unwrap_or_else(|| fact.poly.clone());
            if self.is_linear(&fact.poly) || own.as_constant().is_some() {
                continue;
            }
            let Some(_) = divide(&self.fraction(&known)?.top, &own) else { continue };
            let is_proved = self.succeeds(|search| {
                let opposite = search.step(goal, Rule::Contradict)?;
                let zero = search.have(&opposite, &own, Is::Zero, |search, top| search.by_numerators(top))?;
                let mut zero =
                    search.have(&zero, &known, Is::Zero, |search, multiple| search.by_numerators(multiple))?;
                if modulus.is_some() {
                    zero = search.step_by(&zero, Self::law_rule(Law::Abs, [search.expr(&known)]), Self::linear)?;
                }
                let strict =
                    search.step_by(&zero, Self::law_rule(Law::Strict, [search.expr(&fact.poly)]), Self::linear)?;
                search.absurd(&strict)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// `a + b√r` is not 0 if `a² − b²r` is not.
    fn by_norm(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let roots = aim.vars().into_iter().filter(|var| self.root_of(*var).is_some());
        let root = roots.exactly_one().ok().filter(|var| self.root_of(*var).is_some_and(|(_, degree)| degree == 2));
        let root = root.filter(|var| !self.atom(*var).is_closed).ok_or(NO_METHOD)?;
        let Ok([rest, slope]) = <[_; 2]>::try_from(aim.coefficients(root)) else { return Err(NO_METHOD) };
        if rest.is_zero() || self.atoms_in([&rest, &slope]).contains(&root) {
            return Err(NO_METHOD);
        }
        let norm = self.times(aim, &(rest.scaled(&2.into()) - aim))?;
        let known = self.have(goal, &norm, Is::NonZero, |search, norm| {
            let radicand = search.expr(&search.parts(root)[0]);
            let plain = search.step(norm, Rule::Rewrite(Source::Law(Law::Root, vec![radicand, Expr::int(2)])))?;
            search.side(&plain)
        })?;
        self.by_known_multiple(&known)
    }

    /// Proves an equation whose numerator is a multiple of that of the newest fact.
    fn by_numerators(&mut self, goal: &Goal) -> Step {
        let fact = goal.context.facts.len() - 1;
        let quotient = self.quotient(&goal.aim.poly, &goal.context.facts[fact].poly)?;
        let factor = self.fraction_expr(&quotient);
        let rest = self.step(goal, Rule::Subtract(vec![Multiple { fact, factor, strict: false }]))?;
        let cleared = self.clear(&rest, &mut Sheet::of_goal(&rest, false))?;
        self.evident(&cleared)
    }

    /// Supposes that the aim is 0, solves for an atom, and finds that a fact then fails.
    fn by_solving(&mut self, goal: &Goal) -> Step {
        let is_constrained = |var: &Var| {
            goal.context
                .facts
                .iter()
                .any(|fact| fact.poly.degree(*var) > 0 && (fact.is == Is::NonZero || !self.is_linear(&fact.poly)))
        };
        let solvable = goal
            .aim
            .poly
            .vars()
            .into_iter()
            .filter(is_constrained)
            .find_map(|var| Some((var, self.linear_in(&goal.aim.poly, var)?)));
        let (var, (slope, rest)) = solvable.ok_or(NO_METHOD)?;
        let opposite = self.step(goal, Rule::Contradict)?;
        let solved = Statement::equal(&self.atom(var).expr, &self.expr(&rest.scaled(&-slope.recip())));
        let rewritten = self.step_by(&opposite, Rule::RewriteEverywhere(Source::Proved(solved)), Self::linear)?;
        self.absurd(&rewritten)
    }

    /// Splits a letter by its remainders, for a modulus to which a polynomial in integers is never 0.
    fn by_modulus(&mut self, goal: &Goal) -> Step {
        let (aim, vars) = (goal.aim.poly.scaled(&goal.aim.poly.content().recip()), goal.aim.poly.vars());
        if self.effort == Effort::Quick
            || vars.len() > 3
            || !self.is_polynomial(&aim)
            || !self.is_evident_integer(&goal.context, &aim)
        {
            return Err(NO_METHOD);
        }
        for modulus in MODULI {
            let terms =
                aim.terms().iter().filter_map(|(term, value)| Some((term, value.modulo(&modulus.into()).to_i64()?)));
            let terms = terms.filter(|(_, value)| *value != 0).collect_vec();
            let left = terms.iter().flat_map(|(term, _)| term.powers()).map(|(var, _)| *var).unique().collect_vec();
            let is_root = |at: Vec<i64>| {
                let power = |(var, times): &(Var, u32)| {
                    let base = left.iter().position(|it| it == var).map_or(0, |place| at[place]);
                    (0..*times).fold(1, |power, _| power * base % modulus)
                };
                let term = |(term, value): &(&Monomial, i64)| {
                    term.powers().iter().fold(*value, |all, it| all * power(it) % modulus)
                };
                terms.iter().map(term).sum::<i64>() % modulus == 0
            };
            if let Some(letter) = left.first().and_then(|var| self.letter_of(*var))
                && !left.iter().map(|_| 0..modulus).multi_cartesian_product().any(is_root)
            {
                return self.by_split(goal, &Split::Residues(letter, modulus as u32));
            }
        }
        Err(NO_METHOD)
    }

    /// Proves the sign that the aim has at a few points.
    fn by_sign(&mut self, goal: &Goal) -> Step {
        let points = self.points(&goal.context, &goal.aim.poly, 3);
        let values = points.iter().filter_map(|at| self.estimate(&goal.aim.poly, at)).collect_vec();
        let is_possible = |sign: &i64| values.iter().all(|value| (value * Rational::from(*sign)).is_positive());
        for sign in [1, -1].into_iter().filter(is_possible) {
            let is_proved = self.succeeds(|search| {
                let signed = search.step(goal, Rule::Scale(Expr::int(sign)))?;
                let stronger = search.step(&signed, Rule::Strengthen(Is::Positive))?;
                search.prove(&stronger)
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }
}
