//! Laws of the gcd. A product of gcds divides each combination of the products of their arguments, and whatever
//! divides both arguments of a gcd divides it. Two numbers that divide each other differ at most in sign.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::cas::{divide, grouped};
use crate::terms::order::InOrder;
use crate::terms::shapes::gcd;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name};
use crate::trusted::kernel::{Goal, Is, Law, Multiple, Rule, Source, Statement};

/// The steps for one equation or divisibility.
const STEPS: u64 = 1_500_000;

/// A multiple of the divisor: `value − divisor·quotient` is a combination of the facts, with these weights.
#[derive(Clone, Default)]
struct Member {
    value: Poly,
    quotient: Poly,
    weights: BTreeMap<usize, Poly>,
}

impl Member {
    /// The newest fact, which must say that `value = divisor·quotient`.
    fn newest(goal: &Goal, value: Poly, quotient: Poly) -> Self {
        Self { value, quotient, weights: [(goal.context.facts.len() - 1, Poly::int(1))].into() }
    }

    fn plus(mut self, factor: &Poly, other: &Self) -> Self {
        (self.value, self.quotient) = (self.value + factor * &other.value, self.quotient + factor * &other.quotient);
        for (fact, weight) in &other.weights {
            let own = self.weights.entry(*fact).or_default();
            *own = &*own + factor * weight;
        }
        self
    }

    fn leading(&self) -> Option<(Monomial, Rational)> {
        self.value.terms().last().cloned()
    }
}

/// The multiples of one divisor, as far as they are known.
struct Ideal {
    divisor: Poly,
    generators: Vec<Member>,
    /// Multiples with a gcd in them that have been found so far.
    found: Vec<Member>,
}

impl Search {
    /// Proves that one product of gcds equals another.
    pub(super) fn equation_by_ideals(&mut self, goal: &Goal, splits: &Sheet) -> Step {
        self.about_gcds(goal, |search| {
            let goal = &search.cleared(goal, &mut splits.clone())?;
            search.first_of(&[&|search| search.by_mutual_division(goal), &|search| search.by_cancelling_a_gcd(goal)])
        })
    }

    /// Proves `mod(value, divisor) = 0`, whether or not the divisor is 0.
    pub(super) fn divisibility_by_ideals(&mut self, goal: &Goal) -> Step {
        self.about_gcds(goal, |search| {
            let aim = &goal.aim.poly;
            let floor = aim.vars().into_iter().rfind(|var| search.call_of(*var, Function::Floor).is_some());
            let [value, slope] = aim.coefficients(floor.ok_or(NO_METHOD)?).try_into().or(Err(NO_METHOD))?;
            let (mut known, divisor) = (goal.clone(), -slope);
            let quotient = search.whole_quotient(&mut known, &value, &divisor)?;
            search.by_law(&known, Law::Divides, [&divisor, &value, &quotient].map(|it| search.expr(it)))
        })
    }

    /// Proves that a fraction is an integer.
    pub(super) fn integer_by_ideals(&mut self, goal: &Goal) -> Step {
        self.about_gcds(goal, |search| {
            let (fraction, mut known) = (search.fraction(&goal.aim.poly)?, goal.clone());
            let scale = Rational::from(fraction.top.content().denom());
            let [value, divisor] = [fraction.top.clone(), fraction.denominator()].map(|it| it.scaled(&scale));
            let quotient = search.whole_quotient(&mut known, &value, &divisor)?;
            let whole = search.change_aim(&known, &quotient, Self::side)?;
            search.evident(&whole)
        })
    }

    /// Runs a method, if the aim or an equation among the facts has a gcd in it.
    fn about_gcds(&mut self, goal: &Goal, method: impl FnOnce(&mut Self) -> Step) -> Step {
        let equations = goal.context.facts.iter().filter(|fact| fact.is == Is::Zero).map(|fact| &fact.poly);
        if self.effort < Effort::Full || !equations.chain([&goal.aim.poly]).any(|it| self.calls(it, Function::Gcd)) {
            return Err(NO_METHOD);
        }
        self.within(STEPS, method)?;
        self.note("common divisors");
        Ok(())
    }

    fn gcd_arguments(&self, var: Var) -> Option<[Poly; 2]> {
        self.call_of(var, Function::Gcd)?.try_into().ok()
    }

    /// A gcd that is a factor of a polynomial, its arguments, and the other factor.
    fn gcd_factor(&self, poly: &Poly) -> Option<([Poly; 2], Poly)> {
        let common = poly.split_common_monomial().0;
        common.powers().iter().find_map(|&(var, _)| self.gcd_arguments(var).zip(divide(poly, &Poly::var(var))))
    }

    fn by_mutual_division(&mut self, goal: &Goal) -> Step {
        let groups = grouped(&goal.aim.poly, |var| self.gcd_arguments(var).is_some());
        let sides = groups.into_iter().map(|(gcds, rest)| rest * Poly::from(gcds));
        let (first, second) = sides.collect_tuple().ok_or(NO_METHOD)?;
        let is_turned = !self.knows(&goal.context, &first, Is::NonNegative);
        let (p, q) = if is_turned { (-first, second) } else { (first, -second) };
        let mut known = goal.clone();
        for (value, divisor) in [(&p, &q), (&q, &p)] {
            let quotient = self.whole_quotient(&mut known, value, divisor)?;
            let [a, b, u] = letters(["a", "b", "u"]);
            let hypotheses = vec![Statement::equal(&a, &(&b * u)), Statement::that(&b, Is::NonNegative)];
            let values = [("a", value), ("b", divisor), ("u", &quotient)];
            let lemma = self.about_integers(hypotheses, Statement::equal(&gcd(&a, &b), &b), values);
            known = self.have_lemma(&known, lemma, Self::side, Self::prove)?;
        }
        self.by_law(&known, Law::GcdStep, [&p, &q, &Poly::ZERO].map(|it| self.expr(it)))
    }

    /// `gcd(a², b²) = gcd(a, b)²` becomes a matter of combinations only when it is multiplied by `gcd(a, b)`.
    fn by_cancelling_a_gcd(&mut self, goal: &Goal) -> Step {
        let aim = &goal.aim.poly;
        let is_raised = |var: &Var| aim.degree(*var) > 1 && self.gcd_arguments(*var).is_some();
        let var = aim.vars().into_iter().find(is_raised).ok_or(NO_METHOD)?;
        let (common, arguments) = (self.atom(var).expr.clone(), self.gcd_arguments(var).ok_or(NO_METHOD)?);
        let is_zero = Statement::that(&common, Is::Zero);
        let mut rest = self.step_by(goal, Rule::Cases(is_zero.clone()), |search, case| {
            let mut known = case.clone();
            for argument in &arguments {
                search.over_gcd(&mut known, argument, &arguments)?;
            }
            let vanished = search.step(&known, Rule::RewriteEverywhere(Source::Proved(is_zero.clone())))?;
            search.prove(&vanished)
        })?;
        for _ in 1..aim.degree(var) {
            rest = self.step(&rest, Rule::Scale(common.clone()))?;
        }
        self.by_mutual_division(&rest)
    }

    /// An integer `q`, with `value = divisor·q` added to the facts.
    fn whole_quotient(&mut self, goal: &mut Goal, value: &Poly, divisor: &Poly) -> Step<Poly> {
        let mut generators = vec![Member { value: divisor.clone(), quotient: Poly::int(1), ..Member::default() }];
        let mut coprime = Vec::new();
        if self.atoms_in([value, divisor]).iter().any(|var| self.call_of(*var, Function::Abs).is_some()) {
            return Err(NO_METHOD);
        }
        for (place, fact) in goal.context.facts.iter().enumerate().filter(|(_, fact)| fact.is == Is::Zero) {
            let equation =
                Member { value: fact.poly.clone(), quotient: Poly::ZERO, weights: [(place, Poly::int(1))].into() };
            let unit = Poly::from(-fact.poly.constant_term().recip());
            let equal_to_one = Member::default().plus(&unit, &equation);
            if equal_to_one.value.plus(1).as_var().is_some_and(|var| self.gcd_arguments(var).is_some()) {
                coprime.extend([equal_to_one.clone(), equal_to_one]);
            } else {
                generators.push(equation.clone());
            }
        }
        let mut refined = 0;
        while let Some(member) = generators.get(refined).cloned() {
            refined += 1;
            let Some((arguments, rest)) = self.gcd_factor(&member.value) else { continue };
            for argument in &arguments {
                let (fact, cofactor) = self.over_gcd(goal, argument, &arguments)?;
                let next = Member::default().plus(&cofactor, &member).plus(&rest, &fact);
                if generators.iter().all(|known| known.value != next.value) {
                    generators.push(next);
                }
            }
        }
        let mut ideal = Ideal { divisor: divisor.clone(), generators, found: Vec::new() };
        let member = self.member(goal, &mut ideal, value, &coprime)?;
        self.establish(goal, &ideal, &member)?;
        Ok(member.quotient)
    }

    /// The fact that an argument of a gcd is that gcd times a cofactor, and the cofactor.
    fn over_gcd(&mut self, goal: &mut Goal, argument: &Poly, arguments: &[Poly; 2]) -> Step<(Member, Poly)> {
        let [a, b] = letters(["a", "b"]);
        let own = if *argument == arguments[0] { &a } else { &b };
        let (common, values) = (gcd(&a, &b), [("a", &arguments[0]), ("b", &arguments[1])]);
        let lemma = self.about_integers(Vec::new(), divides(&common, own), values);
        let cofactor = self.normal(&floor(own / &common).substitute_all(&self.written_values(values)))?;
        let equation = self.kernel.atoms.difference(&self.kernel.derive(&goal.context, &lemma)?.1)?;
        let is_known = |goal: &Goal| goal.context.facts.iter().position(|it| it.is == Is::Zero && it.poly == equation);
        if is_known(goal).is_none() {
            *goal = self.have_lemma(goal, lemma, Self::side, |search, goal| {
                let goal = search.except(goal, &search.normal(own)?, Is::NonZero)?;
                let goal = search.have(&goal, &search.normal(&common)?, Is::Positive, Self::prove)?;
                let goal = search.have_law(&goal, Law::GcdDivides, [own.clone(), a.clone(), b.clone()])?;
                search.by_law(&goal, Law::Divides, [common.clone(), own.clone(), own / &common])
            })?;
        }
        let weights = [(is_known(goal).ok_or(NO_METHOD)?, Poly::int(1))].into();
        Ok((Member { value: equation, quotient: Poly::ZERO, weights }, cofactor))
    }

    /// Shows a value to be in the ideal. `coprime` has the equations `gcd − 1 = 0` that it may still be multiplied by.
    fn member(&mut self, goal: &mut Goal, ideal: &mut Ideal, value: &Poly, coprime: &[Member]) -> Step<Member> {
        let multiple = |known: &Member| {
            let factor = divide(value, &known.value).filter(|it| it.content().is_integer())?;
            Some(Member::default().plus(&factor, known))
        };
        if let Some(member) = ideal.generators.iter().chain(&ideal.found).find_map(multiple) {
            return Ok(member);
        }
        let Some((arguments, rest)) = self.gcd_factor(value) else {
            if let Some(member) = self.combination_of(&ideal.generators, value)? {
                return Ok(member);
            }
            let (equation, others) = coprime.split_first().ok_or(NO_METHOD)?;
            let multiple = self.member(goal, ideal, &(value * equation.value.plus(1)), others)?;
            return Ok(multiple.plus(&-value, equation));
        };
        let mut quotients = Vec::new();
        for argument in &arguments {
            let member = self.member(goal, ideal, &(argument * &rest), coprime)?;
            self.establish(goal, ideal, &member)?;
            quotients.push(member.quotient);
        }
        let [a, b, m, d, x, y] = letters(["a", "b", "m", "d", "x", "y"]);
        let values = [
            ("a", &arguments[0]),
            ("b", &arguments[1]),
            ("m", &rest),
            ("d", &ideal.divisor),
            ("x", &quotients[0]),
            ("y", &quotients[1]),
        ];
        let hypotheses = vec![Statement::equal(&(&m * &a), &(&d * &x)), Statement::equal(&(&m * &b), &(&d * &y))];
        let multiple = &m * gcd(&a, &b);
        let lemma = self.about_integers(hypotheses, divides(&d, &multiple), values);
        *goal = self.have_lemma(goal, lemma, Self::side, Self::greatest)?;
        let quotient = self.normal(&floor(multiple / d).substitute_all(&self.written_values(values)))?;
        let member = Member::newest(goal, value.clone(), quotient);
        ideal.found.push(member.clone());
        Ok(member)
    }

    /// Proves that `d` divides `m·gcd(a, b)` if `ma = dx` and `mb = dy`, by taking the factors out of `gcd(ma, mb)`.
    fn greatest(&mut self, goal: &Goal) -> Step {
        let [a, b, m, d, x, y] = letters(["a", "b", "m", "d", "x", "y"]);
        let mut known = self.with_equal_gcds(goal, [&m * &a, &m * &b], [&d * &x, &d * &y])?;
        known = self.have_law(&known, Law::GcdScale, [a.clone(), b.clone(), m.clone()])?;
        known = self.have_law(&known, Law::GcdScale, [x.clone(), y.clone(), d.clone()])?;
        self.with_sign_of(&known, &m, &|search, goal, s| {
            search.with_sign_of(goal, &d, &|search, goal, t| {
                search.by_law(goal, Law::Divides, [d.clone(), &m * gcd(&a, &b), Expr::int(s * t) * gcd(&x, &y)])
            })
        })
    }

    /// Proves a goal for each sign of a letter, with its absolute value resolved.
    fn with_sign_of(&mut self, goal: &Goal, letter: &Expr, method: &dyn Fn(&mut Self, &Goal, i64) -> Step) -> Step {
        let cases = self.apply(goal, Rule::Cases(Statement::that(letter, Is::NonNegative)))?;
        cases.iter().zip([1, -1]).try_for_each(|(case, sign)| {
            let size = Source::Law(Law::Abs, vec![Expr::int(sign) * letter]);
            let resolved = self.step(case, Rule::RewriteEverywhere(size))?;
            method(self, &resolved, sign)
        })
    }

    /// The value as a combination of the generators over the integers, by elimination among their multiples.
    fn combination_of(&mut self, generators: &[Member], value: &Poly) -> Step<Option<Member>> {
        let is_plain = |it: &&Member| it.value.content().is_integer() && self.gcd_factor(&it.value).is_none();
        let generators = generators.iter().filter(is_plain).collect_vec();
        let (mut echelon, budget) = (BTreeMap::<Monomial, Member>::new(), self.budget());
        let vars =
            generators.iter().map(|it| &it.value).chain([value]).flat_map(Poly::vars).in_order().dedup().collect_vec();
        // An equation such as `ax + by = 1` trades a low degree for a high one.
        let trading = generators.iter().map(|it| &it.value).filter(|it| !it.constant_term().is_zero());
        let degree = trading.chain([value]).map(Poly::total_degree).max().unwrap_or(0);
        for generator in generators {
            let Some(room) = degree.checked_sub(least_degree(&generator.value)) else { continue };
            for factors in (0..=room as usize).flat_map(|count| vars.iter().combinations_with_replacement(count)) {
                let factor = factors.into_iter().fold(Poly::int(1), |product, var| product * Poly::var(*var));
                let mut row = Member::default().plus(&factor, generator);
                while let Some((monomial, weight)) = row.leading() {
                    budget.spend(4 + (row.value.terms().len() + row.quotient.terms().len()) as u64)?;
                    let pivot = echelon.entry(monomial.clone()).or_default();
                    if let Some((_, unit)) = pivot.leading() {
                        row = row.plus(&Poly::from(-(weight / unit).floor()), pivot);
                    }
                    if row.leading().is_some_and(|(own, _)| own == monomial) {
                        std::mem::swap(pivot, &mut row);
                    }
                }
            }
        }
        let mut found = Member::default();
        while let Some((monomial, weight)) = (value - &found.value).terms().last().cloned() {
            let pivot = echelon.get(&monomial).and_then(|pivot| Some((pivot, weight / pivot.leading()?.1)));
            let Some((pivot, times)) = pivot.filter(|(_, times)| times.is_integer()) else { return Ok(None) };
            found = found.plus(&Poly::from(times), pivot);
        }
        Ok(Some(found))
    }

    /// Adds `value = divisor·quotient` to the facts.
    fn establish(&mut self, goal: &mut Goal, ideal: &Ideal, member: &Member) -> Step {
        let multiple =
            |(fact, weight): (&usize, &Poly)| Multiple { fact: *fact, factor: self.expr(weight), strict: false };
        let multiples = member.weights.iter().map(multiple).collect_vec();
        *goal =
            self.have(goal, &(&member.value - &ideal.divisor * &member.quotient), Is::Zero, |search, equation| {
                let rest = search.step(equation, Rule::Subtract(multiples.clone()))?;
                search.evident(&rest)
            })?;
        Ok(())
    }

    fn written_values<const N: usize>(&self, values: [(&str, &Poly); N]) -> Vec<(Name, Expr)> {
        values.map(|(name, value)| (name.into(), self.expr(value))).into()
    }

    fn about_integers<const N: usize>(
        &self,
        hypotheses: Vec<Statement>,
        conclusion: Statement,
        values: [(&str, &Poly); N],
    ) -> Source {
        let integers = values.map(|(name, _)| name.into()).into();
        Source::Lemma { integers, hypotheses, conclusion, values: self.written_values(values) }
    }
}

fn least_degree(poly: &Poly) -> u32 {
    poly.terms().iter().map(|(monomial, _)| monomial.total_degree()).min().unwrap_or(0)
}

fn letters<const N: usize>(names: [&str; N]) -> [Expr; N] {
    names.map(Expr::letter)
}

fn floor(quotient: Expr) -> Expr {
    Expr::call(Function::Floor, [quotient])
}

fn divides(divisor: &Expr, value: &Expr) -> Statement {
    Statement::equal(value, &(divisor * floor(value / divisor)))
}
