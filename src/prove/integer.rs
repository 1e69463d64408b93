//! Showing that a number is an integer, which is also how divisibility is proved.

use itertools::Itertools;

use super::induction::{Choice, HIGHEST_ORDER, Induction};
use super::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::cas::{divide, nullspace};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Goal, Is, Law, Rule, Source, Statement};

/// The points at which a combination must fit before it is tried.
const SAMPLES: usize = 12;

impl Search {
    pub(super) fn integer(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.integer_as_written(goal))
            || self.succeeds(|search| search.integer_by_atoms(goal))
        {
            return Ok(());
        }
        let by_shape = [Self::integer_by_neighbours, Self::integer_by_binomial, Self::integer_but_for_floors];
        if self.effort > Effort::Quick && by_shape.iter().any(|method| self.succeeds(|search| method(search, goal))) {
            return Ok(());
        }
        let (reduced, sheet) = self.reduced(goal)?;
        self.first_of(&[
            &|search| {
                if reduced.aim == goal.aim && reduced.context.facts == goal.context.facts {
                    Err(NO_METHOD)
                } else {
                    search.integer_by_atoms(&reduced)
                }
            },
            &|search| {
                let cancelled = search.cancelled(&reduced.aim.poly)?;
                let size = |poly: &Poly| (search.atoms_in([poly]).len(), poly.vars().len());
                let is_simpler = size(&cancelled) < size(&reduced.aim.poly);
                let next = if is_simpler {
                    search.change_aim(&reduced, &cancelled, Self::side)?
                } else {
                    return Err(NO_METHOD);
                };
                search.prove(&next)
            },
            &|search| search.integer_by_hypothesis(&reduced),
            &|search| search.integer_over_gcd(&reduced),
            &|search| search.integer_by_ideals(&reduced),
            &|search| search.by_enumeration(&reduced),
            &|search| {
                if search.has_sequence_below(&reduced.aim.poly) {
                    search.by_fibonacci_addition(&reduced)
                } else {
                    Err(NO_METHOD)
                }
            },
            &|search| if search.effort > Effort::Quick { search.use_equation(&reduced) } else { Err(NO_METHOD) },
            &|search| search.by_split(&reduced, sheet.split.as_ref().ok_or(NO_METHOD)?),
            &|search| {
                if search.is_plausible(&reduced) {
                    search.on_some_letter(&reduced, Self::integer_by_recurrence)
                } else {
                    Err(NO_METHOD)
                }
            },
        ])
    }

    /// Shows that the aim, which is `shape` of some values, is an integer because they are.
    pub(super) fn integer_of(
        &mut self,
        goal: &Goal,
        values: &[Expr],
        shape: impl FnOnce(Vec<Expr>) -> Expr,
        method: impl FnMut(&mut Self, &Goal) -> Step,
    ) -> Step {
        let integers: Vec<Name> = (1..=values.len()).map(|place| format!("u_{place}").into()).collect();
        let conclusion = Statement::that(&shape(integers.iter().map(Expr::from).collect()), Is::Integer);
        let values = integers.iter().cloned().zip(values.iter().cloned()).collect();
        let known = self.step_by(
            goal,
            Rule::Have(Source::Lemma { integers, hypotheses: Vec::new(), conclusion, values }),
            method,
        )?;
        self.evident(&known)
    }

    /// Follows the expression as it was written, in which `2^(n−1)` is still one power.
    fn integer_as_written(&mut self, goal: &Goal) -> Step {
        let written = goal
            .written
            .clone()
            .filter(|written| matches!(written.node(), Node::Pow(..)))
            .or(self.merged_power(&goal.aim.poly))
            .or(goal.written.clone())
            .ok_or(NO_METHOD)?;
        match written.node() {
            Node::Call(function @ (Function::Abs | Function::Min | Function::Max), arguments)
                if arguments.iter().any(|argument| argument.depth() > 1) =>
            {
                self.integer_of(goal, arguments, |letters| Expr::call(*function, letters), Self::side)
            }
            Node::Add(terms) => self.integer_of(goal, terms, Expr::add_all, Self::side),
            Node::Mul(factors) => self.integer_of(goal, factors, Expr::mul_all, Self::side),
            Node::Neg(inner) => {
                self.integer_of(goal, std::slice::from_ref(inner), |inner| -Expr::add_all(inner), Self::side)
            }
            Node::Pow(base, exponent) => {
                self.integer_by_law(goal, Law::PowerInteger, vec![base.clone(), exponent.clone()])
            }
            Node::Call(Function::Factorial, arguments) => {
                self.integer_by_law(goal, Law::FactorialInteger, arguments.clone())
            }
            Node::Call(Function::Binomial, arguments) => {
                self.integer_by_law(goal, Law::BinomialInteger, arguments.clone())
            }
            Node::Fold(_) => {
                let index = self.new_letter(&goal.context, "k", &[&written]);
                let known =
                    self.step(goal, Rule::Have(Source::EachTerm { fold: written.clone(), index, is: Is::Integer }))?;
                self.evident(&known)
            }
            _ => Err(NO_METHOD),
        }
    }

    /// `2^n/2` as `2^(n−1)`: the normal form has split it.
    fn merged_power(&self, poly: &Poly) -> Option<Expr> {
        let [(monomial, value)] = poly.terms() else { return None };
        let [(var, times)] = monomial.powers() else { return None };
        let (base, exponent) = self.power_of(*var).filter(|_| !value.is_integer())?;
        let prime = base.as_constant().filter(|prime| prime.is_positive())?;
        let drop = (1..=64).find(|drop| prime.pow(*drop).is_ok_and(|power| (value * power).is_integer()))?;
        let power = self.expr(&base).pow(&self.expr(&exponent.scaled(&i64::from(*times).into()).plus(-drop)));
        let rest = Some(value * prime.pow(drop).ok()?).filter(|rest| !rest.is_one());
        Some(Expr::mul_all(rest.iter().map(Expr::number).chain([power])))
    }

    fn integer_by_law(&mut self, goal: &Goal, law: Law, arguments: Vec<Expr>) -> Step {
        let known = self.have_law(goal, law, arguments)?;
        self.evident(&known)
    }

    /// Shows each atom to be an integer, after which the polynomial may evidently be one.
    fn integer_by_atoms(&mut self, goal: &Goal) -> Step {
        let mut goal = goal.clone();
        for var in goal.aim.poly.vars() {
            let expr = self.atom(var).expr.clone();
            if self.kernel.is_integer_atom(&goal.context, var) {
                continue;
            }
            if self.inverse_of(var).is_some()
                || self.letter_of(var).is_some()
                || self.call_of(var, Function::Abs).is_some()
            {
                return Err(NO_METHOD);
            }
            let is_alone = goal.aim.poly.as_var().is_some();
            let method = |search: &mut Self, atom: &Goal| {
                if is_alone { search.integer_as_written(atom) } else { search.side(atom) }
            };
            goal = self.step_by(&goal, Rule::Have(Source::Proved(Statement::that(&expr, Is::Integer))), method)?;
        }
        self.evident(&goal)
    }

    /// A gcd divides each combination of its arguments.
    fn integer_over_gcd(&mut self, goal: &Goal) -> Step {
        let below = |var| Some((var, self.call_of(self.inverse_of(var)?.as_var()?, Function::Gcd)?));
        let (over, arguments) = goal.aim.poly.vars().into_iter().find_map(below).ok_or(NO_METHOD)?;
        let [rest, top] = <[Poly; 2]>::try_from(goal.aim.poly.coefficients(over)).or(Err(NO_METHOD))?;
        let (first, second) = arguments.iter().collect_tuple().ok_or(NO_METHOD)?;
        let multiples = top.terms().iter().cloned().map(|term| Poly::from_iter([term]));
        let of_second: Poly = multiples.filter(|term| divide(term, first).is_none()).sum();
        let splits = [Poly::ZERO, top.clone(), of_second];
        let weights = splits.iter().find_map(|part| divide(&(&top - part), first).zip(divide(part, second)));
        let ((s, t), mut known) = (weights.ok_or(NO_METHOD)?, goal.clone());
        for argument in [first, second] {
            known = self.have_law(&known, Law::GcdDivides, [argument, first, second].map(|it| self.expr(it)))?;
        }
        let quotients = [first, second].map(|it| it * Poly::var(over));
        let values = [&s, &quotients[0], &t, &quotients[1], &rest].map(|it| self.expr(it));
        self.integer_of(&known, &values, |it| &it[0] * &it[1] + &it[2] * &it[3] + &it[4], Self::side)
    }

    fn has_sequence_below(&self, poly: &Poly) -> bool {
        poly.vars().into_iter().filter_map(|var| self.inverse_of(var)).any(|below| self.grows(&below))
    }

    /// Leaves out the whole multiples of floors, which no recurrence could follow.
    fn integer_but_for_floors(&mut self, goal: &Goal) -> Step {
        let terms = goal.aim.poly.terms().iter().map(|term| Poly::from_iter([term.clone()]));
        let is_whole = |term: &Poly| self.calls(term, Function::Floor) && self.is_evident_integer(&goal.context, term);
        let floors = Some(terms.filter(is_whole).sum()).filter(|floors: &Poly| !floors.is_zero()).ok_or(NO_METHOD)?;
        let values = [self.expr(&(&goal.aim.poly - &floors)), self.expr(&floors)];
        self.integer_of(goal, &values, Expr::add_all, Self::prove)
    }

    /// Takes a binomial out of a quotient of factorials, as `C(m + n, m)` out of `(m + n)!/(m!·n!)`.
    fn integer_by_binomial(&mut self, goal: &Goal) -> Step {
        let aim = Some(&goal.aim.poly).filter(|aim| aim.terms().len() == 1).ok_or(NO_METHOD)?;
        let argument = |var: Var| self.call_of(var, Function::Factorial)?.pop();
        let top = aim.vars().into_iter().find_map(argument).ok_or(NO_METHOD)?;
        let bottom =
            aim.vars().into_iter().find_map(|var| argument(self.inverse_of(var)?.as_var()?)).ok_or(NO_METHOD)?;
        let [n, k] = [top, bottom].map(|it| self.expr(&it));
        let rest = self.normal(&(self.expr(aim) * k.factorial() * (&n - &k).factorial() / n.factorial()))?;
        let rest = self.cancelled(&rest)?;
        let values = [Expr::call(Function::Binomial, [n, k]), self.expr(&rest)];
        let product = self.change_aim(goal, &self.normal(&Expr::mul_all(values.clone()))?, Self::prove)?;
        self.integer_of(&product, &values, Expr::mul_all, Self::prove)
    }

    /// A quotient of a binomial may be a combination of two near it: `C(2n, n)/(n+1)` is `C(2n, n) − C(2n, n+1)`.
    fn integer_by_neighbours(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let binomials = aim.vars().into_iter().filter_map(|var| self.call_of(var, Function::Binomial));
        let (top, bottom) = binomials.flatten().collect_tuple().ok_or(NO_METHOD)?;
        let near =
            |(up, down)| Expr::call(Function::Binomial, [top.plus(up), bottom.plus(down)].map(|at| self.expr(&at)));
        let neighbours: Vec<Poly> = [0, -1, 1, -2]
            .into_iter()
            .cartesian_product([0, -1, 1])
            .map(|shift| self.normal(&near(shift)))
            .try_collect()?;
        let points = self.points(&goal.context, aim, SAMPLES);
        for (first, second) in neighbours.iter().tuple_combinations() {
            let row =
                |at| [first, second, aim].map(|poly| self.estimate(poly, at).map(Poly::from)).into_iter().collect();
            let rows: Vec<Vec<Poly>> = points.iter().filter_map(row).collect();
            let Some(weights) = nullspace(rows, &self.budget())?.pop() else { continue };
            let weight = |place: usize| divide(&-&weights[place], &weights[2])?.as_i64().map(Poly::int);
            let Some((one, other)) = weight(0).zip(weight(1)) else { continue };
            let combination = self.change_aim(goal, &(one * first + other * second), Self::prove)?;
            return self.integer_by_atoms(&combination);
        }
        Err(NO_METHOD)
    }

    /// Uses a known multiple: from `8^k − 1 = 7·floor(…)`, or from a fact that a quotient is an integer.
    fn integer_by_hypothesis(&mut self, goal: &Goal) -> Step {
        for fact in goal.context.facts.iter().filter(|fact| fact.is == Is::Integer && fact.poly.terms().len() > 1) {
            let Some(((own, value), (theirs, weight))) = goal.aim.poly.terms().last().zip(fact.poly.terms().last())
            else {
                continue;
            };
            let Some(factor) = own.over(theirs).map(|monomial| Poly::term(monomial, value / weight)) else { continue };
            let values = [&factor, &fact.poly, &(&goal.aim.poly - &factor * &fact.poly)].map(|poly| self.expr(poly));
            if self.succeeds(|search| search.integer_of(goal, &values, |u| &u[0] * &u[1] + &u[2], Self::side)) {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }

    /// A sequence is one of integers if it starts so and obeys a monic recurrence with integer coefficients.
    fn integer_by_recurrence(&mut self, induction: &Induction) -> Step {
        if self.succeeds(|search| search.integer_by_fibonacci_step(induction)) {
            return Ok(());
        }
        let letter = &induction.letter;
        let sequences = |search: &Self, var: Var| search.varies(var, letter);
        let everything = |search: &Self, var: Var| search.atom(var).expr.mentions(letter);
        let choices: [Choice; 2] = [&sequences, &everything];
        for is_chosen in choices {
            for order in 1..=HIGHEST_ORDER {
                let shifts = self.shifts(induction, order)?;
                let Ok(found) =
                    self.within(400_000, |search| search.dependence(&induction.generic, &shifts, is_chosen))
                else {
                    break;
                };
                let Some(coefficients) = found else { continue };
                // To the linear system a root was one more unknown, with a square of its own.
                let mut sheet = Sheet::new(&induction.generic, coefficients);
                self.aside(|search| search.simplify(&mut sheet))?;
                let coefficients = sheet.polys;
                let Some(leading) = coefficients[0].as_constant() else { break };
                let monic = coefficients.iter().map(|coefficient| coefficient.scaled(&leading.recip())).collect_vec();
                if self.succeeds(|search| search.integer_step(induction, &monic, &shifts)) {
                    return Ok(());
                }
                break;
            }
        }
        if self.succeeds(|search| search.integer_by_last_quotient(induction)) {
            return Ok(());
        }
        self.by_earlier_cases(induction)
    }

    /// With a tower such as `2^(3^n)` in it, a quotient may be a polynomial in the one before, over the integers.
    fn integer_by_last_quotient(&mut self, induction: &Induction) -> Step {
        let mut sheet = Sheet::new(&induction.generic, self.shifts(induction, 1)?);
        self.aside(|search| search.simplify(&mut sheet))?;
        let (this, last) = (&sheet.polys[0], &sheet.polys[1]);
        let has_whole_terms = |factor: &Poly| factor.terms().iter().all(|(_, weight)| weight.is_integer());
        let coefficients = match divide(this, last).filter(has_whole_terms) {
            Some(factor) => vec![Poly::ZERO, factor],
            None => self.in_powers_of(&induction.generic, this, last)?,
        };
        let last = self.expr(&self.shifted(&induction.goal.aim.poly, &induction.letter, -1)?);
        let values = [last].into_iter().chain(coefficients.iter().map(|poly| self.expr(poly))).collect_vec();
        let polynomial = |values: Vec<Expr>| {
            Expr::add_all(values[1..].iter().zip(0..).map(|(value, power)| value * values[0].pow(&Expr::int(power))))
        };
        let goal = self.past_base_cases(induction, 1)?;
        let goal = self.hypothesis(&goal, &induction.letter, 1)?;
        let goal = self.change_aim(&goal, &self.normal(&polynomial(values.clone()))?, Self::side)?;
        self.integer_of(&goal, &values, polynomial, Self::side)
    }

    /// The coefficients of `this` as a polynomial in `last`, which must be linear in a tower.
    fn in_powers_of(&mut self, context: &Context, this: &Poly, last: &Poly) -> Step<Vec<Poly>> {
        let is_tower = |var: &Var| self.power_of(*var).is_some_and(|(_, exponent)| !self.is_polynomial(&exponent));
        let tower = last.vars().into_iter().find(is_tower).ok_or(NO_METHOD)?;
        let Ok([rest, slope]) = <[Poly; 2]>::try_from(last.coefficients(tower)) else { return Err(NO_METHOD) };
        let quotient = self.letter_var(&self.new_letter(context, "q", &[]))?;
        let solved = self.times(&(Poly::var(quotient) - rest), &self.kernel.atoms.inverse(&slope)?)?;
        let in_quotient = this.substitute(tower, &solved, &self.budget())?.coefficients(quotient);
        in_quotient.iter().map(|poly| self.cancelled(poly)).collect()
    }

    fn integer_step(&mut self, induction: &Induction, monic: &[Poly], shifts: &[Poly]) -> Step {
        let mut goal = self.past_base_cases(induction, monic.len() as i64 - 1)?;
        let first = goal.context.facts.len();
        goal = self.have(&goal, &self.combination(monic, shifts)?, Is::Integer, Self::prove)?;
        let mut values = vec![self.expr(&goal.context.facts[first].poly)];
        for back in 1..monic.len() {
            goal = self.hypothesis(&goal, &induction.letter, back)?;
            values.extend([self.expr(&-&monic[back]), self.expr(&shifts[back])]);
        }
        let shape = |letters: Vec<Expr>| {
            Expr::add_all([letters[0].clone()].into_iter().chain(letters[1..].iter().tuples().map(|(a, b)| a * b)))
        };
        self.integer_of(&goal, &values, shape, Self::side)
    }
}
