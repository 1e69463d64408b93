//! The inferences by which one fact takes the place of another.

use std::cmp::Ordering;

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use crate::prove::search::{NO_METHOD, Search, Step};
use crate::trusted::algebra::Poly;
use crate::trusted::expr::{Expr, Function, Name};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Rule, Source, Statement};

/// A function that keeps the order of its arguments.
#[derive(Clone, Copy)]
pub(super) enum Increasing {
    Exp,
    Ln,
    /// On the numbers that are not negative.
    Power(u32),
    OddPower(u32),
}

impl Increasing {
    pub fn of(self, argument: Expr) -> Expr {
        match self {
            Self::Exp => Expr::call(Function::Exp, [argument]),
            Self::Ln => Expr::call(Function::Ln, [argument]),
            Self::Power(degree) | Self::OddPower(degree) => argument.pow(&Expr::int(degree.into())),
        }
    }

    fn law(self, low: Expr, high: Expr) -> Source {
        match self {
            Self::Exp => Source::Law(Law::ExpIncreasing, vec![low, high]),
            Self::Ln => Source::Law(Law::LnIncreasing, vec![low, high]),
            Self::Power(degree) => Source::Law(Law::PowerIncreasing, vec![low, high, Expr::int(degree.into())]),
            Self::OddPower(degree) => Source::Law(Law::OddPowerIncreasing, vec![low, high, Expr::int(degree.into())]),
        }
    }
}

pub(super) fn is_order(is: Is) -> bool {
    matches!(is, Is::NonNegative | Is::Positive)
}

impl Search {
    /// Closes a goal whose facts clash linearly, those that say "not 0" included.
    pub(super) fn contradiction(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.absurd(goal)) {
            return Ok(());
        }
        let mut unequal = goal.context.facts.iter().filter(|fact| fact.is == Is::NonZero);
        let is_zero = |fact: &&std::rc::Rc<Fact>| {
            fact.poly.as_constant().is_none() && self.entails(&goal.context, &fact.poly, Is::Zero)
        };
        let zero = unequal.find(is_zero).ok_or(NO_METHOD)?;
        let positive = self.step_by(goal, Self::law_rule(Law::Strict, [self.expr(&zero.poly)]), Self::linear)?;
        self.absurd(&positive)
    }

    /// Proves a goal whose opposite is a [`Search::contradiction`].
    pub(super) fn concluded(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.linear(goal)) {
            return Ok(());
        }
        let opposite = self.step(goal, Rule::Contradict)?;
        self.contradiction(&opposite)
    }

    /// Proves a premise that the case was split on, or that algebra gives.
    pub(super) fn premise(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.concluded(goal)) {
            return Ok(());
        }
        // The general methods leave out the sign of a power that some other fact bounds.
        let mut known = goal.clone();
        for (base, exponent) in
            goal.aim.poly.vars().into_iter().filter_map(|var| self.power_of(var)).collect::<Vec<_>>()
        {
            let arguments = [self.expr(&base), self.expr(&exponent)];
            let mut laws = [Law::PowerPositive, Law::PowerNonNegative].into_iter().filter(|_| goal.aim.is != Is::Zero);
            let signed = laws.find_map(|law| {
                self.attempt(|search| search.step_by(&known, Self::law_rule(law, arguments.clone()), Self::concluded))
            });
            known = signed.unwrap_or(known);
        }
        self.side(&known)
    }

    /// Adds the fact that two polynomials are equal, unless they are the same.
    pub(super) fn equate(&mut self, goal: &Goal, left: &Poly, right: &Poly) -> Step<Goal> {
        if left == right { Ok(goal.clone()) } else { self.have(goal, &(left - right), Is::Zero, Self::identity) }
    }

    /// Proves an identity. Most need only denominators cleared and powers of roots lowered, which is far quicker.
    fn identity(&mut self, goal: &Goal) -> Step {
        let is_algebraic = self.succeeds(|search| {
            let mut goal = goal.clone();
            while !goal.aim.poly.is_zero() {
                let inverse = goal.aim.poly.vars().into_iter().rev().find_map(|var| search.inverse_of(var));
                let rule = match search.root_law(&goal.aim.poly) {
                    Some(law) => Rule::Rewrite(law),
                    None => Rule::Clear(search.expr(&inverse.ok_or(NO_METHOD)?)),
                };
                goal = search.step_by(&goal, rule, Self::premise)?;
            }
            search.evident(&goal)
        });
        if is_algebraic { Ok(()) } else { self.side(goal) }
    }

    /// The law that lowers a power of the outermost root that has one to lower.
    pub(super) fn root_law(&self, poly: &Poly) -> Option<Source> {
        let mut roots = poly.vars().into_iter().rev().filter_map(|var| Some((var, self.root_of(var)?)));
        let (_, (radicand, degree)) = roots.find(|(var, (_, degree))| poly.degree(*var) >= *degree)?;
        Some(Source::Law(Law::Root, vec![self.expr(&radicand), Expr::int(degree.into())]))
    }

    /// Adds a statement about the named letters at some values. `method` proves it apart from the facts.
    pub(super) fn have_real_lemma(
        &mut self,
        goal: &Goal,
        (hypotheses, conclusion): (Vec<Statement>, Statement),
        values: Vec<(Name, Expr)>,
        method: impl FnOnce(&mut Self, &Goal) -> Step,
    ) -> Step<Goal> {
        let lemma = Source::Lemma { integers: Vec::new(), hypotheses, conclusion, values };
        self.have_lemma(goal, lemma, Self::premise, method)
    }
}

impl Analysis<'_> {
    /// Replaces a fact by the same statement about another polynomial.
    pub fn restate(
        &mut self,
        case: &Case,
        old: &Pending,
        new: &Poly,
        method: impl FnMut(&mut Search, &Goal) -> Step,
    ) -> Move {
        Ok(case.with_goal(self.search.have(&case.goal, new, old.fact.is, method)?).without(old.place))
    }

    /// Replaces a fact by one about a polynomial that algebra shows to be equal.
    pub fn restate_equal(&mut self, case: &Case, old: &Pending, new: &Poly) -> Move {
        self.restate(case, old, new, |search, goal| {
            let equal = search.equate(goal, &old.fact.poly, new)?;
            search.concluded(&equal)
        })
    }

    /// Settles a fact by a stronger one that holds throughout the case, so that it is absurd or says nothing.
    pub fn settle_by(
        &mut self,
        case: &Case,
        old: &Pending,
        (poly, is): (&Poly, Is),
        method: impl FnMut(&mut Search, &Goal) -> Step,
    ) -> Move {
        let next = case.with_goal(self.search.have(&case.goal, poly, is, method)?).without(old.place);
        let stronger = next.newest().place;
        Ok(next.without(stronger))
    }

    /// The factor or its opposite, whichever keeps the relation `is` when one divides by it. None if it is 0.
    pub fn divisor(&mut self, case: &Case, factor: &Poly, is: Is) -> Move<Option<Poly>> {
        if !is_order(is) {
            return Ok(self.whether(case, factor, Is::NonZero)?.then(|| factor.clone()));
        }
        Ok(match self.sign(case, factor)? {
            Ordering::Greater => Some(factor.clone()),
            Ordering::Less => Some(-factor),
            Ordering::Equal => None,
        })
    }

    /// Divides a fact about `factor·quotient` by the factor, or settles it where that is 0.
    pub fn cancel(&mut self, case: &Case, old: &Pending, factor: &Poly, quotient: &Poly) -> Move {
        let (whole, product) = (&old.fact.poly, self.search.times(factor, quotient)?);
        let Some(divisor) = self.divisor(case, factor, old.fact.is)? else {
            // That the factor is 0 may be known only from a fact that this one replaced, so it is stated afresh.
            let case = &case.with_goal(self.search.have(&case.goal, factor, Is::Zero, Search::premise)?);
            return self.settle_by(case, old, (whole, Is::Zero), |search, goal| {
                let known = search.have(goal, &product, Is::Zero, |search, goal| {
                    let zero = search.step(goal, Rule::Factor(search.expr(quotient), search.expr(factor)))?;
                    search.premise(&zero)
                })?;
                let known = search.equate(&known, whole, &product)?;
                search.concluded(&known)
            });
        };
        let signed = if divisor == *factor { quotient.clone() } else { -quotient };
        self.restate(case, old, &signed, |search, goal| {
            let scaled = search.step_by(goal, Rule::Scale(search.expr(&divisor)), Search::premise)?;
            let scaled = search.equate(&scaled, whole, &product)?;
            search.concluded(&scaled)
        })
    }

    /// Divides a fact about `lead·term + rest` by `lead`, which leaves `±(term − value)`.
    pub fn monic(&mut self, case: &Case, old: &Pending, lead: &Poly, term: &Poly) -> Move<Monic> {
        if !is_order(old.fact.is) {
            self.granted(case, lead, Is::NonZero)?;
        }
        let divisor = self.divisor(case, lead, old.fact.is)?.ok_or(Halt::Stuck)?;
        let rest = &old.fact.poly - self.search.times(lead, term)?;
        let value = self.search.quotient(&-rest, lead)?;
        let value = self.search.unfraction(&value)?;
        let case = self.cancel(case, old, lead, &(term - &value))?;
        let (high, low) = if divisor == *lead { (term.clone(), value.clone()) } else { (value.clone(), term.clone()) };
        Ok(Monic { case, value, high, low })
    }

    /// From the newest fact, about `high − low`, to the same about their images under an increasing function.
    pub fn map_sides(&mut self, case: &Case, function: Increasing, high: &Poly, low: &Poly) -> Move {
        let images = self.images(function, high, low)?;
        self.restate(case, &case.newest(), &images, |search, goal| by_order(search, goal, function, high, low))
    }

    /// From the newest fact, about `known`, which is the difference of the images, back to `high − low`.
    pub fn unmap_sides(&mut self, case: &Case, known: &Poly, function: Increasing, high: &Poly, low: &Poly) -> Move {
        let images = self.images(function, high, low)?;
        self.restate(case, &case.newest(), &(high - low), |search, goal| {
            let goal = search.equate(goal, known, &images)?;
            by_order(search, &goal, function, high, low)
        })
    }

    fn images(&self, function: Increasing, high: &Poly, low: &Poly) -> Step<Poly> {
        self.search.normal(&(function.of(self.search.expr(high)) - function.of(self.search.expr(low))))
    }
}

/// A case whose newest fact is about `high − low`: one of them is a term with no coefficient, and the other `value`.
pub(super) struct Monic {
    pub case: Case,
    pub value: Poly,
    pub high: Poly,
    pub low: Poly,
}

/// Proves a goal from the fact that the images are in the same order as the arguments, whichever that is.
fn by_order(search: &mut Search, goal: &Goal, function: Increasing, high: &Poly, low: &Poly) -> Step {
    let mut rest = goal.clone();
    for (above, below) in [(high, low), (low, high)] {
        let law = Rule::Have(function.law(search.expr(below), search.expr(above)));
        let apart = Rule::Cases(Statement::above(&search.expr(above), &search.expr(below)));
        rest = search.step_by(&rest, apart, |search, apart| {
            if search.succeeds(|search| search.contradiction(apart)) {
                return Ok(());
            }
            let known = search.step_by(apart, law.clone(), Search::premise)?;
            search.concluded(&known)
        })?;
    }
    let (left, right, letter) = (search.expr(high), search.expr(low), Name::from("u"));
    let equal = Source::Congruence { template: function.of((&letter).into()), letter, left, right };
    if search.succeeds(|search| search.contradiction(&rest)) {
        return Ok(());
    }
    let known = search.step_by(&rest, Rule::Have(equal), Search::premise)?;
    search.concluded(&known)
}
